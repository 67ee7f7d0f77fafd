/* components.c: setting and getting a node's look, keyframes, socket, camera and light. Those that a
 * game may set every frame are rewritten in place. */
#include "base/error.h"
#include "scene/scene.h"

#include <string.h>

void sinew_socket_desc_init(sinew_socket_desc *desc, size_t size)
{
    static const sinew_socket_desc defaults = {.enabled = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* The component that the node is to have: none, the one that it has, or a new one (NULL when out of memory). */
static void *keep_or_make(const sinew_scene *scene, void *component, bool wanted, size_t size)
{
    if (!wanted) {
        sinewi_release(component);
        return NULL;
    }
    return component ? component : sinewi_object_create(scene->object.context, size, NULL);
}

sinew_result sinew_node_set_look(sinew_scene *scene, sinew_node node, const sinew_look *look, sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinewi_look whole = {0};
    SINEWI_TRY(sinewi_read_look(look, &whole, error));
    found->look = keep_or_make(scene, found->look, look != NULL, sizeof *found->look);
    if (found->look == NULL) {
        return look ? SINEWI_NO_MEMORY(error) : SINEW_OK;
    }
    found->look->look = whole;
    found->look->look.desc.material = whole.desc.material ? &found->look->look.material : NULL;
    return SINEW_OK;
}

const sinew_look *sinew_node_look(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    if (found == NULL) {
        return NULL;
    }
    return found->look ? &found->look->look.desc : &scene->default_look;
}

sinew_result sinew_node_set_keyframes(sinew_scene *scene, sinew_node node, sinew_keyframes *keyframes)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    sinew_keyframes *old = found->keyframes;
    found->keyframes = sinew_keyframes_retain(keyframes);
    found->keyframes_start = scene->time;
    sinew_keyframes_release(old);
    scene->revision++;
    return SINEW_OK;
}

sinew_keyframes *sinew_node_keyframes(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? found->keyframes : NULL;
}

static sinew_result check_target(sinew_scene *scene, const sinewi_node *node, const sinew_socket_desc *desc,
                                 sinew_error *error)
{
    const sinewi_node *target = sinewi_find_node(scene, desc->target);
    if (target == NULL) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "the socket's target is gone, or is zero");
    }
    const char *name = sinewi_node_name(target);
    if (target->character == NULL) {
        return SINEWI_REFUSE(error, "the socket's target, \"%s\", has no character, and so no joints", name);
    }
    if (desc->member < 0 || desc->member >= target->character->count) {
        return SINEWI_REFUSE(error, "\"%s\" has no member %d; it has %d", name, desc->member, target->character->count);
    }
    if (sinewi_depends_on(scene, sinewi_node_index(scene, target), sinewi_node_index(scene, node))) {
        return SINEWI_REFUSE(error, "\"%s\" cannot follow \"%s\", which follows it", sinewi_node_name(node), name);
    }
    const sinew_posture rest = {.rig = target->character->outfit->rig};
    sinew_mat4 frame;
    return sinewi_socket_locate(desc->socket, &rest, &frame, error);
}

static sinew_result make_socket(sinew_scene *scene, const sinewi_node *node, const sinew_socket_desc *desc,
                                sinewi_node_socket **out_socket, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_socket_desc, settings, desc, error);
    if (settings.socket == NULL) {
        return SINEWI_REFUSE(error, "the desc has no socket");
    }
    sinew_socket socket;
    SINEWI_TRY(sinewi_read_socket(settings.socket, &socket, error));
    settings.socket = &socket;
    SINEWI_TRY(check_target(scene, node, &settings, error));

    const size_t name_size = socket.joint ? strlen(socket.joint) + 1 : 0;
    sinewi_node_socket *made = sinewi_object_create(scene->object.context, sizeof *made + name_size, NULL);
    if (made == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    made->desc = settings;
    made->desc.socket = &made->socket;
    made->socket = socket;
    made->socket.joint = socket.joint ? memcpy(made->joint, socket.joint, name_size) : NULL;
    *out_socket = made;
    return SINEW_OK;
}

sinew_result sinew_node_set_socket(sinew_scene *scene, sinew_node node, const sinew_socket_desc *desc,
                                   sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinewi_node_socket *socket = NULL;
    if (desc != NULL) {
        SINEWI_TRY(make_socket(scene, found, desc, &socket, error));
    }
    sinewi_release(found->socket);
    found->socket = socket;
    scene->revision++;
    return SINEW_OK;
}

const sinew_socket_desc *sinew_node_socket(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->socket ? &found->socket->desc : NULL;
}

sinew_result sinew_node_enable_socket(sinew_scene *scene, sinew_node node, bool enabled)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    SINEWI_NEED(found->socket, NULL);
    found->socket->desc.enabled = enabled;
    scene->revision++;
    return SINEW_OK;
}

sinew_result sinew_node_set_camera(sinew_scene *scene, sinew_node node, const sinew_camera *camera, bool in_world,
                                   sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinew_camera whole;
    SINEWI_TRY(sinewi_read_camera(camera, &whole, error));
    found->camera = keep_or_make(scene, found->camera, camera != NULL, sizeof *found->camera);
    if (found->camera == NULL) {
        return camera ? SINEWI_NO_MEMORY(error) : SINEW_OK;
    }
    found->camera->camera = whole;
    found->camera->in_world = in_world;
    return SINEW_OK;
}

const sinew_camera *sinew_node_camera(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->camera ? &found->camera->camera : NULL;
}

sinew_result sinew_scene_choose_camera(sinew_scene *scene, sinew_node node)
{
    SINEWI_NEED(scene, NULL);
    if (node.id != 0 && !sinew_scene_has_node(scene, node)) {
        return SINEW_ERROR_STALE;
    }
    scene->chosen_camera = node;
    return SINEW_OK;
}

sinew_result sinew_node_set_light(sinew_scene *scene, sinew_node node, const sinew_light *light, sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinew_light whole;
    SINEWI_TRY(sinewi_read_light(light, &whole, error));
    found->light = keep_or_make(scene, found->light, light != NULL, sizeof *found->light);
    if (found->light == NULL) {
        return light ? SINEWI_NO_MEMORY(error) : SINEW_OK;
    }
    found->light->light = whole;
    return SINEW_OK;
}

const sinew_light *sinew_node_light(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->light ? &found->light->light : NULL;
}
