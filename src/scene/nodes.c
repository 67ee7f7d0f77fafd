/* nodes.c: a scene's life, and its tree. Nothing here recurses, so a tree may be of any depth. */
#include "base/error.h"
#include "base/maths.h"
#include "scene/movement.h"
#include "scene/steering.h"
#include "scene/stillness.h"

#include <string.h>

void sinew_node_desc_init(sinew_node_desc *desc, size_t size)
{
    static const sinew_node_desc defaults = {.visible = true, .name = "", .transform = SINEWI_IDENTITY};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static bool copy_name(sinew_context *context, const char *name, char **out_copy)
{
    const size_t size = name && name[0] != '\0' ? strlen(name) + 1 : 0;
    *out_copy = size > 0 ? sinewi_allocate(context, size, 1) : NULL;
    if (*out_copy != NULL) {
        memcpy(*out_copy, name, size);
    }
    return size == 0 || *out_copy != NULL;
}

static void free_name(sinew_context *context, const sinewi_node *node)
{
    sinewi_free(context, node->name, strlen(sinewi_node_name(node)) + 1, 1);
}

static void empty_node(sinew_context *context, sinewi_node *node)
{
    free_name(context, node);
    sinewi_release(node->character);
    sinewi_release(node->look);
    sinewi_release(node->socket);
    sinewi_release(node->camera);
    sinewi_release(node->light);
    sinewi_release(node->collider);
    sinewi_release(node->mover);
    sinew_keyframes_release(node->keyframes);
    *node = (sinewi_node){.generation = node->generation};
}

static void destroy_scene(void *object)
{
    sinew_scene *scene = object;
    sinew_context *context = scene->object.context;
    for (int32_t i = 0; i < scene->nodes.count; i++) {
        empty_node(context, &scene->nodes.items[i]);
    }
    sinewi_scene_forget_bookmarks(scene);
    SINEWI_FREE_ARRAY(context, scene->bookmarks);
    sinewi_release(scene->viewer);
    sinew_collision_world_release(scene->collision);
    SINEWI_FREE_ARRAY(context, scene->nodes);
    SINEWI_FREE_ARRAY(context, scene->animators);
    SINEWI_FREE_ARRAY(context, scene->overshoots);
    for (int i = 0; i < SINEWI_POSTURE_ARRAYS; i++) {
        SINEWI_FREE_ARRAY(context, scene->poses[i]);
    }
}

sinew_result sinew_scene_create(sinew_context *context, sinew_scene **out_scene, sinew_error *error)
{
    SINEWI_NEED(out_scene, error);
    *out_scene = NULL;
    SINEWI_NEED(context, error);
    sinew_scene *scene = sinewi_object_create(context, sizeof *scene, destroy_scene);
    const sinewi_node root = {.world = sinew_mat4_identity(), .visible = true};
    if (scene == NULL || !SINEWI_PUSH(context, scene->nodes, root) ||
        sinew_collision_world_create(context, &scene->collision, NULL) != SINEW_OK) {
        sinewi_release(scene);
        return SINEWI_NO_MEMORY(error);
    }
    scene->revision = 1;
    sinew_look_init(&scene->default_look, sizeof scene->default_look);
    *out_scene = scene;
    return SINEW_OK;
}

sinew_scene *sinew_scene_retain(sinew_scene *scene)
{
    return sinewi_retain(scene);
}

void sinew_scene_release(sinew_scene *scene)
{
    sinewi_release(scene);
}

sinew_context *sinew_scene_context(const sinew_scene *scene)
{
    return scene ? scene->object.context : NULL;
}

/* ---- The tree ---- */

static void attach(sinewi_node *nodes, int32_t index, int32_t parent)
{
    const int32_t last = nodes[parent].last_child;
    nodes[index].parent = parent;
    nodes[index].previous = last;
    nodes[index].next = SINEWI_ROOT;
    *(last != SINEWI_ROOT ? &nodes[last].next : &nodes[parent].first_child) = index;
    nodes[parent].last_child = index;
}

static void detach(sinewi_node *nodes, int32_t index)
{
    const int32_t parent = nodes[index].parent, previous = nodes[index].previous, next = nodes[index].next;
    *(previous != SINEWI_ROOT ? &nodes[previous].next : &nodes[parent].first_child) = next;
    *(next != SINEWI_ROOT ? &nodes[next].previous : &nodes[parent].last_child) = previous;
}

void sinewi_relink_node(sinew_scene *scene, int32_t index, int32_t parent)
{
    detach(scene->nodes.items, index);
    attach(scene->nodes.items, index, parent);
    scene->revision++;
}

/* Zero is the root; SINEW_NONE is a stale id. */
static int32_t index_or_root(const sinew_scene *scene, sinew_node id)
{
    const sinewi_node *node = sinewi_find_node(scene, id);
    return node != NULL || (scene != NULL && id.id == 0) ? sinewi_node_index(scene, node) : SINEW_NONE;
}

static sinew_transform normalised(sinew_transform transform)
{
    transform.rotation = sinew_quat_normalize(transform.rotation);
    return transform;
}

sinew_result sinew_scene_add_node(sinew_scene *scene, const sinew_node_desc *desc, sinew_node *out_node,
                                  sinew_error *error)
{
    SINEWI_NEED(scene, error);
    sinew_node_desc settings;
    sinew_node_desc_init(&settings, sizeof settings);
    const sinew_result read = sinewi_desc_read(&settings, sizeof settings, desc, "sinew_node_desc", error);
    /* Only now, since it may point at the desc's parent. */
    sinew_node unwanted;
    out_node = out_node ? out_node : &unwanted;
    *out_node = (sinew_node){0};
    SINEWI_TRY(read);
    const int32_t parent = index_or_root(scene, settings.parent);
    if (parent == SINEW_NONE) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "the new node's parent is gone");
    }
    if (!sinewi_transform_finite(&settings.transform)) {
        return SINEWI_REFUSE(error, "the new node's transform is NaN or infinite");
    }
    sinew_context *context = scene->object.context;
    char *name;
    if ((scene->first_free == SINEWI_ROOT && !SINEWI_MAKE_ROOM(context, scene->nodes)) ||
        !copy_name(context, settings.name, &name)) {
        return SINEWI_NO_MEMORY(error);
    }
    const int32_t index = scene->first_free != SINEWI_ROOT ? scene->first_free : scene->nodes.count++;
    sinewi_node *node = &scene->nodes.items[index];
    scene->first_free = node->next;
    *node = (sinewi_node){.transform = normalised(settings.transform),
                          .generation = node->generation + 1,
                          .alive = true,
                          .visible = settings.visible,
                          .name = name,
                          .user = settings.user};
    node->before = node->latest = node->transform;
    attach(scene->nodes.items, index, parent);
    scene->live_count++;
    scene->listed_revision = 0;
    *out_node = sinewi_node_id(scene, index);
    return SINEW_OK;
}

static void free_leaf(sinew_scene *scene, int32_t index)
{
    sinewi_node *node = &scene->nodes.items[index];
    detach(scene->nodes.items, index);
    empty_node(scene->object.context, node);
    scene->live_count--;
    /* A place that has used up its generations is never used again. */
    if (node->generation != UINT32_MAX) {
        node->next = scene->first_free;
        scene->first_free = index;
    }
}

sinew_result sinew_node_remove(sinew_scene *scene, sinew_node node)
{
    SINEWI_NEED_NODE(top, scene, node, NULL);
    sinewi_unload_riders(scene, sinewi_node_index(scene, top));
    const int32_t above = top->parent;
    for (int32_t index = sinewi_node_index(scene, top); index != above;) {
        const int32_t child = scene->nodes.items[index].first_child, parent = scene->nodes.items[index].parent;
        if (child == SINEWI_ROOT) {
            free_leaf(scene, index);
        }
        index = child == SINEWI_ROOT ? parent : child;
    }
    scene->revision++;
    return SINEW_OK;
}

int32_t sinew_scene_node_count(const sinew_scene *scene)
{
    return scene ? scene->live_count : 0;
}

bool sinew_scene_has_node(const sinew_scene *scene, sinew_node node)
{
    return sinewi_find_node(scene, node) != NULL;
}

int32_t sinewi_next_node(const sinew_scene *scene, int32_t index, bool descend)
{
    const sinewi_node *nodes = scene->nodes.items;
    if (descend && nodes[index].first_child != SINEWI_ROOT) {
        return nodes[index].first_child;
    }
    while (index != SINEWI_ROOT && nodes[index].next == SINEWI_ROOT) {
        index = nodes[index].parent;
    }
    return nodes[index].next;
}

sinew_node sinew_scene_next_node(const sinew_scene *scene, sinew_node node)
{
    const int32_t index = index_or_root(scene, node);
    return index == SINEW_NONE ? (sinew_node){0} : sinewi_node_id(scene, sinewi_next_node(scene, index, true));
}

sinew_node sinew_scene_find_node(const sinew_scene *scene, const char *name)
{
    for (int32_t i = SINEWI_ROOT; scene && name && (i = sinewi_next_node(scene, i, true)) != SINEWI_ROOT;) {
        if (strcmp(sinewi_node_name(&scene->nodes.items[i]), name) == 0) {
            return sinewi_node_id(scene, i);
        }
    }
    return (sinew_node){0};
}

sinew_node sinew_node_parent(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? sinewi_node_id(scene, found->parent) : (sinew_node){0};
}

sinew_node sinew_node_first_child(const sinew_scene *scene, sinew_node node)
{
    const int32_t index = index_or_root(scene, node);
    return index == SINEW_NONE ? (sinew_node){0} : sinewi_node_id(scene, scene->nodes.items[index].first_child);
}

sinew_node sinew_node_next_sibling(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? sinewi_node_id(scene, found->next) : (sinew_node){0};
}

sinew_result sinew_node_set_parent(sinew_scene *scene, sinew_node node, sinew_node parent, bool keep_world,
                                   sinew_error *error)
{
    SINEWI_NEED_NODE(child, scene, node, error);
    const int32_t index = sinewi_node_index(scene, child), above = index_or_root(scene, parent);
    if (above == SINEW_NONE) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "the new parent of \"%s\" is gone", sinewi_node_name(child));
    }
    if (sinewi_depends_on(scene, above, index)) {
        return SINEWI_REFUSE(error, "\"%s\" cannot go under \"%s\", which follows it", sinewi_node_name(child),
                             sinewi_node_name(&scene->nodes.items[above]));
    }
    if (keep_world && !sinewi_transform_under(scene, child, above, sinewi_place_node(scene, index))) {
        return SINEWI_REFUSE(error, "\"%s\" cannot stay where it is: its new parent is scaled to nothing",
                             sinewi_node_name(child));
    }
    sinewi_relink_node(scene, index, above);
    child->before = child->latest = child->transform;
    return SINEW_OK;
}

/* ---- One node ---- */

const char *sinew_node_name(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? sinewi_node_name(found) : NULL;
}

sinew_result sinew_node_set_name(sinew_scene *scene, sinew_node node, const char *name)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    char *copy;
    if (!copy_name(scene->object.context, name, &copy)) {
        return SINEW_ERROR_MEMORY;
    }
    free_name(scene->object.context, found);
    found->name = copy;
    return SINEW_OK;
}

void *sinew_node_user(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? found->user : NULL;
}

sinew_transform sinew_node_transform(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? found->transform : sinew_transform_identity();
}

sinew_result sinew_node_set_transform(sinew_scene *scene, sinew_node node, const sinew_transform *transform)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    if (transform == NULL || !sinewi_transform_finite(transform)) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->transform = normalised(*transform);
    sinewi_note_moved(scene, found);
    return SINEW_OK;
}

sinew_result sinew_node_set_visible(sinew_scene *scene, sinew_node node, bool visible)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    found->visible = visible;
    return SINEW_OK;
}

bool sinew_node_visible(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found != NULL && found->visible;
}
