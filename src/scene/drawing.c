/* drawing.c: a scene's draw list: the camera, and then each visible node in the tree's order. */
#include "base/error.h"
#include "base/maths.h"
#include "scene/blocks.h"

/* Keyframes may take a scale through 0, which must not cost the frame. */
static sinew_vec3 turned(const sinew_mat4 *world, sinew_vec3 direction)
{
    const sinew_vec3 result = sinewi_mat4_apply_linear(world, direction);
    return sinewi_vec3_length(result) > 0 ? result : direction;
}

static int32_t camera_node(const sinew_scene *scene)
{
    const sinewi_node *chosen = sinewi_find_node(scene, scene->chosen_camera);
    if (chosen != NULL && chosen->camera != NULL) {
        return sinewi_node_index(scene, chosen);
    }
    int32_t index = SINEWI_ROOT;
    do {
        index = sinewi_next_node(scene, index, true);
    } while (index != SINEWI_ROOT && scene->nodes.items[index].camera == NULL);
    return index;
}

static sinew_result add_camera(sinew_scene *scene, sinew_draw_list *list, sinew_error *error)
{
    SINEWI_TRY(sinewi_add_eye(scene, list, error));
    const int32_t index = list->contents.camera ? SINEWI_ROOT : camera_node(scene);
    const sinewi_node_camera *component = scene->nodes.items[index].camera;
    if (component == NULL) {
        return SINEW_OK;
    }
    sinew_camera camera = component->camera;
    if (!component->in_world) {
        const sinew_mat4 *world = sinewi_place_node(scene, index);
        const sinew_vec3 ahead = sinewi_vec3_subtract(camera.target, camera.eye);
        camera.eye = sinew_mat4_apply(world, camera.eye);
        camera.target = sinew_mat4_apply(world, camera.target);
        if (sinewi_vec3_length(sinewi_vec3_subtract(camera.target, camera.eye)) == 0) {
            camera.target = sinewi_vec3_add(camera.eye, ahead);
        }
        camera.up = turned(world, camera.up);
    }
    return sinew_draw_list_set_camera(list, &camera, error);
}

static sinew_result add_light(sinew_light light, const sinew_mat4 *world, sinew_draw_list *list, sinew_error *error)
{
    light.position = sinew_mat4_apply(world, light.position);
    light.direction = turned(world, light.direction);
    return sinew_draw_list_add_light(list, &light, error);
}

static void apply_keyed_alpha(const sinew_scene *scene, const sinewi_node *node, sinew_look *look,
                              sinew_material *material)
{
    if (node->keyframes == NULL || sinew_keyframes_describe(node->keyframes)->alpha.count == 0) {
        return;
    }
    float alpha = 1;
    sinew_keyframes_sample(node->keyframes, scene->time - node->keyframes_start, NULL, &alpha);
    /* In the instance and not the material, so that nodes that fade at different times share a draw. */
    look->color[3] *= SINEWI_MIN(SINEWI_MAX(alpha, 0), 1);
    if (look->material != NULL) {
        *material = *look->material;
        material->base_color[3] = 1;
        look->material = material;
    }
}

static sinew_result add_character(sinew_scene *scene, int32_t index, sinew_draw_list *list, sinew_error *error)
{
    const sinewi_node *node = &scene->nodes.items[index];
    const sinewi_character *character = node->character;
    const sinew_mat4 *world = sinewi_place_node(scene, index);
    sinew_look look = node->look ? node->look->look.desc : scene->default_look;
    sinew_material material;
    apply_keyed_alpha(scene, node, &look, &material);
    if (character->block != NULL) {
        return sinewi_draw_block_node(scene, index, &look, list, error);
    }

    sinewi_dresser dresser;
    bool added = sinewi_dresser_begin(&dresser, character->outfit, &look, list);
    for (int32_t i = 0; added && i < character->count; i++) {
        added =
            sinewi_dress(&dresser, sinewi_member_posture(scene, character, i),
                         sinew_mat4_multiply(world, &character->members[i].transform), sinewi_node_id(scene, index).id);
    }
    return added ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

static sinew_result fill(sinew_scene *scene, const sinew_camera *camera, sinew_draw_list *list, sinew_error *error)
{
    SINEWI_TRY(camera ? sinew_draw_list_set_camera(list, camera, error) : add_camera(scene, list, error));
    const sinewi_node *nodes = scene->nodes.items;
    for (int32_t i = SINEWI_ROOT; (i = sinewi_next_node(scene, i, nodes[i].visible)) != SINEWI_ROOT;) {
        if (nodes[i].visible && nodes[i].light != NULL) {
            SINEWI_TRY(add_light(nodes[i].light->light, sinewi_place_node(scene, i), list, error));
        }
        if (nodes[i].visible && nodes[i].character != NULL) {
            SINEWI_TRY(add_character(scene, i, list, error));
        }
    }
    return sinewi_add_first_person(scene, list, error);
}

sinew_result sinew_scene_draw(sinew_scene *scene, const sinew_camera *camera, sinew_draw_list *list, sinew_error *error)
{
    SINEWI_NEED(scene, error);
    SINEWI_NEED(list, error);
    sinew_draw_list_clear(list);
    const sinew_result result = fill(scene, camera, list, error);
    if (result != SINEW_OK) {
        sinew_draw_list_clear(list);
    }
    sinew_draw_list_finish(list);
    return result;
}
