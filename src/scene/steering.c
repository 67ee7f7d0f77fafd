#include "scene/steering.h"

#include "control/controller.h"
#include "procedural/effect.h"
#include "scene/stillness.h"
#include "sinew/movement.h"
#include "sinew/procedural.h"
#include "sinew/steering.h"

static bool is_steered(const sinew_animator *animator)
{
    const sinewi_extras *extras = animator->extras;
    return extras != NULL && (extras->modifiers.count > 0 || extras->root.enabled ||
                              sinew_animator_find_controller(animator, NULL).id != 0);
}

bool sinewi_is_steered(const sinewi_character *character)
{
    for (int32_t i = 0; character != NULL && character->animated && i < character->count; i++) {
        if (is_steered(character->members[i].animator)) {
            return true;
        }
    }
    return false;
}

static void steer_node(sinew_scene *scene, int32_t index)
{
    const sinewi_character *character = scene->nodes.items[index].character;
    const sinew_mover *mover = sinew_node_mover(scene, sinewi_node_id(scene, index));
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    sinew_mover_query(mover, &status);
    for (const sinewi_member *member = character->members; member < character->members + character->count; member++) {
        if (!is_steered(member->animator)) {
            continue;
        }
        const sinew_mat4 placement = sinew_mat4_multiply(sinewi_place_node(scene, index), &member->transform);
        sinew_animator_set_placement(member->animator, &placement);
        if (mover != NULL) {
            sinewi_feed_controllers(member->animator, status.velocity, !status.grounded);
        }
        for (int32_t i = 0; i < character->aims.count; i++) {
            const sinewi_aim *aim = &character->aims.items[i];
            const sinew_mat4 world = sinew_node_world(scene, aim->target);
            const sinew_vec3 point = sinewi_mat4_column(&world, 3);
            const sinew_vec3 *target = sinew_scene_has_node(scene, aim->target) ? &point : NULL;
            if (sinew_look_at_set_target(member->animator, aim->modifier, target) != SINEW_OK) {
                sinewi_ik_set_target(member->animator, aim->modifier, target);
            }
        }
    }
}

void sinewi_scene_steer(sinew_scene *scene, double time)
{
    const double start = scene->time;
    bool any = false;
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        if (sinewi_is_steered(scene->nodes.items[i].character)) {
            if (!any) {
                scene->time = time;
                sinewi_note_motion(scene);
            }
            any = true;
            steer_node(scene, i);
        }
    }
    if (any) {
        /* Feet cast their rays from other threads, into colliders that must be in place by then. */
        sinew_scene_collision_world(scene);
        scene->time = start;
        sinewi_note_motion(scene);
    }
}

void sinewi_scene_follow_roots(sinew_scene *scene)
{
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        sinewi_character *character = scene->nodes.items[i].character;
        for (int32_t m = 0; character != NULL && character->follows_root && m < character->count; m++) {
            sinewi_member *member = &character->members[m];
            const sinew_transform moved = sinew_animator_root_motion(member->animator);
            const sinew_mat4 step = sinew_transform_to_mat4(&moved);
            member->transform = sinew_mat4_multiply(&member->transform, &step);
        }
    }
}

sinew_result sinew_node_aim(sinew_scene *scene, sinew_node node, sinew_modifier modifier, sinew_node target,
                            sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinewi_character *character = found->character;
    if (character == NULL || !character->animated) {
        return SINEWI_REFUSE(error, "\"%s\" has no animator", sinewi_node_name(found));
    }
    if (target.id != 0 && !sinew_scene_has_node(scene, target)) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "the target is gone");
    }
    if (!SINEWI_MAKE_ROOM(scene->object.context, character->aims)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = character->aims.count; i-- > 0;) {
        if (character->aims.items[i].modifier.id == modifier.id) {
            SINEWI_REMOVE(character->aims, i);
        }
    }
    if (target.id != 0) {
        character->aims.items[character->aims.count++] = (sinewi_aim){modifier, target};
    }
    return SINEW_OK;
}

sinew_result sinew_node_follow_root_motion(sinew_scene *scene, sinew_node node, bool follow)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    if (found->character == NULL || !found->character->animated) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->character->follows_root = follow;
    return SINEW_OK;
}
