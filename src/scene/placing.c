/* placing.c: where nodes are in the world. A node rests on its parent or on its socket's target, and
 * is worked out after that, wherever the two lie in the tree. */
#include "base/error.h"
#include "scene/draw_list.h"
#include "scene/movement.h"
#include "scene/stillness.h"

#include <string.h>

static int32_t socket_target(const sinew_scene *scene, const sinewi_node *node)
{
    return sinewi_node_index(scene, node->socket ? sinewi_find_node(scene, node->socket->desc.target) : NULL);
}

static bool is_placed(const sinew_scene *scene, int32_t index)
{
    const sinewi_node *node = &scene->nodes.items[index];
    return index == SINEWI_ROOT || node->placed == scene->revision || (node->still && sinewi_knows_still(scene));
}

/* In the target's frame. False when the node is not, just now, on a socket. */
static bool socket_frame(const sinew_scene *scene, const sinewi_node *node, sinew_mat4 *out_frame)
{
    const sinewi_character *character = scene->nodes.items[socket_target(scene, node)].character;
    if (character == NULL || !node->socket->desc.enabled || node->socket->desc.member >= character->count) {
        return false;
    }
    const int32_t member = node->socket->desc.member;
    const sinew_posture posture = sinewi_member_posture(scene, character, member);
    sinew_mat4 frame;
    if (sinewi_socket_locate(&node->socket->socket, &posture, &frame, NULL) != SINEW_OK) {
        return false;
    }
    *out_frame = sinew_mat4_multiply(&character->members[member].transform, &frame);
    return true;
}

sinew_mat4 sinewi_unscaled(const sinew_mat4 *matrix)
{
    const sinewi_dframe given = sinewi_dframe_widen(matrix), square = sinewi_dframe_square(&given);
    sinew_mat4 unscaled = *matrix;
    for (int i = 0; i < 3; i++) {
        const sinew_vec3 axis = sinewi_dvec_narrow(square.axes[i]);
        memcpy(&unscaled.m[4 * i], &axis, sizeof axis);
    }
    return unscaled;
}

/* A body keeps its shape on a deck that is a stretched cube. */
static sinew_mat4 parent_frame(const sinew_scene *scene, const sinewi_node *node, int32_t parent)
{
    const sinew_mat4 *world = &scene->nodes.items[parent].world;
    return node->mover != NULL && parent != SINEWI_ROOT ? sinewi_unscaled(world) : *world;
}

static sinew_transform between_updates(const sinewi_node *node, float lag)
{
    const sinew_transform *from = &node->latest, *to = &node->before;
    return (sinew_transform){sinewi_vec3_lerp(from->translation, to->translation, lag),
                             sinew_quat_slerp(from->rotation, to->rotation, lag),
                             sinewi_vec3_lerp(from->scale, to->scale, lag)};
}

/* What it rests on is up to date. */
static void place(sinew_scene *scene, sinewi_node *node)
{
    sinew_transform local = scene->lag > 0 ? between_updates(node, scene->lag) : node->transform;
    if (node->keyframes != NULL) {
        const double time = scene->time - scene->lag * scene->last_step;
        sinew_keyframes_sample(node->keyframes, time - node->keyframes_start, &local, NULL);
    }
    sinew_mat4 base = parent_frame(scene, node, node->parent), socket;
    if (node->socket != NULL && socket_frame(scene, node, &socket)) {
        base = sinew_mat4_multiply(&scene->nodes.items[socket_target(scene, node)].world, &socket);
        local = (sinew_transform){.rotation = {0, 0, 0, 1}, .scale = local.scale};
    }
    node->world = sinewi_mat4_moved_by(&base, &local);
    node->placed = scene->revision;
}

const sinew_mat4 *sinewi_place_node(sinew_scene *scene, int32_t index)
{
    sinewi_node *nodes = scene->nodes.items;
    for (int32_t at = index; !is_placed(scene, index);) {
        const int32_t needed = is_placed(scene, nodes[at].parent) ? socket_target(scene, &nodes[at]) : nodes[at].parent;
        if (is_placed(scene, needed)) {
            place(scene, &nodes[at]);
            at = nodes[at].waiting;
        } else {
            nodes[needed].waiting = at;
            at = needed;
        }
    }
    return &nodes[index].world;
}

bool sinewi_depends_on(sinew_scene *scene, int32_t index, int32_t other)
{
    sinewi_node *nodes = scene->nodes.items;
    nodes[SINEWI_ROOT].visited = ++scene->searches;
    nodes[index].waiting = SINEWI_ROOT;
    while (index != SINEWI_ROOT && index != other) {
        const int32_t supports[] = {nodes[index].parent, socket_target(scene, &nodes[index])};
        index = nodes[index].waiting;
        for (size_t i = 0; i < SINEWI_COUNT(supports); i++) {
            if (nodes[supports[i]].visited != scene->searches) {
                nodes[supports[i]].visited = scene->searches;
                nodes[supports[i]].waiting = index;
                index = supports[i];
            }
        }
    }
    return index == other;
}

/* Keeps the whole turn, the length of each axis, and whether it is a mirror image. */
static sinew_transform without_shear(sinew_mat4 matrix)
{
    const float sign = sinewi_is_mirrored(&matrix) ? -1.0F : 1.0F;
    for (int row = 0; row < 3; row++) {
        matrix.m[row] *= sign;
    }
    sinew_transform plain;
    sinew_quat inner;
    sinewi_mat4_decompose(&matrix, &plain, &inner);
    plain.rotation = sinew_quat_multiply(plain.rotation, inner);
    plain.scale = (sinew_vec3){sign * sinewi_vec3_length(sinewi_mat4_column(&matrix, 0)),
                               sinewi_vec3_length(sinewi_mat4_column(&matrix, 1)),
                               sinewi_vec3_length(sinewi_mat4_column(&matrix, 2))};
    return plain;
}

bool sinewi_transform_under(sinew_scene *scene, sinewi_node *node, int32_t parent, const sinew_mat4 *world)
{
    sinewi_place_node(scene, parent);
    const sinew_mat4 base = parent_frame(scene, node, parent);
    sinew_mat4 inverse;
    if (sinewi_first_not_finite(world->m, 16) < 16 || !sinew_mat4_invert(&base, &inverse)) {
        return false;
    }
    const sinew_mat4 matrix = sinew_mat4_multiply(&inverse, world);
    sinew_transform local;
    sinew_quat inner;
    if (sinewi_mat4_decompose(&matrix, &local, &inner)) {
        local = without_shear(matrix);
    }
    if (!sinewi_transform_finite(&local)) {
        return false;
    }
    node->transform = local;
    return true;
}

sinew_mat4 sinew_node_world(sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found ? *sinewi_place_node(scene, sinewi_node_index(scene, found)) : sinew_mat4_identity();
}

sinew_result sinew_node_set_world(sinew_scene *scene, sinew_node node, const sinew_mat4 *world)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    if (world == NULL || !sinewi_transform_under(scene, found, found->parent, world)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_note_moved(scene, found);
    return SINEW_OK;
}

sinew_result sinew_scene_interpolate(sinew_scene *scene, float fraction)
{
    if (scene == NULL || !(fraction >= 0 && fraction <= 1)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_place_colliders(scene);
    scene->lag = 1 - fraction;
    sinewi_note_motion(scene);
    return SINEW_OK;
}
