/* drivers.c: the engine's animator behind each Animator, and the Transforms that it writes. */
#include "playback/animator.h"
#include "script/roblox/world/animation.h"
#include "script/roblox/world/characters.h"
#include "script/roblox/world/guest.h"
#include "sinew/update.h"

static void drop_tracks(lua_State *L, sinewi_live *live)
{
    const sinewi_driver *driver = live->state;
    while (driver->tracks.count > 0) {
        sinewi_drop_track(L, driver->tracks.items[0]);
    }
    for (int32_t i = 1; driver->linkage != NULL && i < driver->linkage->bonds.count; i++) {
        sinewi_hinge *hinge = driver->linkage->bonds.items[i].tie->state;
        if (hinge->is_driven) {
            hinge->transform = sinewi_cframe_identity;
            hinge->is_driven = false;
            hinge->is_fresh = true;
        }
    }
}

static void release_driver(sinewi_live *live)
{
    sinewi_driver *driver = live->state;
    sinew_animator_release(driver->animator);
    sinewi_release(driver->linkage);
    SINEWI_FREE_ARRAY(live->game->context, driver->locals);
    SINEWI_FREE_ARRAY(live->game->context, driver->channels);
    SINEWI_FREE_ARRAY(live->game->context, driver->tracks);
}

sinewi_driver *sinewi_driver_of(lua_State *L, sinewi_live *animator)
{
    static const sinewi_state_type type = {sizeof(sinewi_driver), .destroyed = drop_tracks, .release = release_driver};
    return sinewi_live_state(L, animator, &type);
}

sinewi_live *sinewi_find_animator(lua_State *L, sinewi_live *live)
{
    const sinewi_instance *holder = live->instance;
    if (sinewi_is_a(holder, SINEWI_ANIMATOR)) {
        return live;
    }
    if (sinewi_is_a(holder, SINEWI_MODEL)) {
        const sinewi_instance *humanoid = sinewi_instance_child(holder, SINEWI_HUMANOID, NULL);
        holder = humanoid ? humanoid : sinewi_instance_child(holder, SINEWI_ANIMATION_CONTROLLER, NULL);
        holder =
            holder ? holder : sinewi_create_in(L, live, SINEWI_ANIMATION_CONTROLLER, "AnimationController")->instance;
    }
    if (!sinewi_is_a(holder, SINEWI_HUMANOID) && !sinewi_is_a(holder, SINEWI_ANIMATION_CONTROLLER)) {
        sinewi_vm_raise(L, "a %s has no Animator; give a Model, a Humanoid or an AnimationController",
                        holder->class->name);
    }
    const sinewi_instance *animator = sinewi_instance_child(holder, SINEWI_ANIMATOR, NULL);
    return animator ? sinewi_relative(L, live, animator)
                    : sinewi_create_in(L, sinewi_relative(L, live, holder), SINEWI_ANIMATOR, "Animator");
}

sinewi_live *sinewi_animated_model(lua_State *L, sinewi_live *animator)
{
    const sinewi_instance *holder = animator->instance->parent;
    const bool is_held = sinewi_is_a(holder, SINEWI_HUMANOID) || sinewi_is_a(holder, SINEWI_ANIMATION_CONTROLLER);
    return is_held ? sinewi_relative(L, animator, holder->parent) : NULL;
}

static void drop_overrides(sinewi_driver *driver)
{
    for (int32_t i = 0; driver->has_overrides && i < sinew_rig_joint_count(sinew_animator_rig(driver->animator)); i++) {
        sinew_animator_override_rest(driver->animator, i, NULL);
        sinew_animator_override_part(driver->animator, i, NULL);
    }
    driver->has_overrides = false;
}

sinew_animator *sinewi_engine_animator(lua_State *L, sinewi_live *animator)
{
    sinewi_game *game = animator->game;
    sinewi_driver *driver = sinewi_driver_of(L, animator);
    sinewi_survey(L, game);
    if (driver->animator != NULL && (driver->survey == game->survey || !sinewi_in_workspace(animator))) {
        return driver->animator;
    }
    if (!sinewi_in_workspace(animator)) {
        sinewi_vm_raise(L, "%s is not in the workspace, so it cannot play anything yet; parent its model first",
                        sinewi_push_full_name(L, animator->instance));
    }
    sinewi_live *model = sinewi_animated_model(L, animator), *root = sinewi_root_part(L, model);
    sinewi_trace(L, game, sinewi_in_workspace(root) ? root : NULL, model ? model->instance : animator->instance,
                 &driver->linkage);
    const sinewi_guest *guest = sinewi_guest_of(driver->linkage);
    sinew_rig *rig = guest ? guest->rig : sinewi_linkage_rig(L, game, driver->linkage);
    sinewi_need_memory(L, SINEWI_RESERVE(game->context, driver->locals, sinew_rig_joint_count(rig)) &&
                              SINEWI_RESERVE(game->context, driver->channels, sinew_rig_channel_count(rig) + 1));
    sinew_error error;
    if (driver->animator == NULL) {
        sinew_animator_desc desc;
        sinew_animator_desc_init(&desc, sizeof desc);
        desc.user = animator;
        sinewi_vm_check(L, sinew_animator_create(rig, &desc, &driver->animator, &error), &error);
    } else if (rig != sinew_animator_rig(driver->animator)) {
        drop_overrides(driver);
        driver->locals.count = 0;
        sinewi_vm_check(L, sinew_animator_set_rig(driver->animator, rig, &error), &error);
    }
    driver->survey = game->survey;
    return driver->animator;
}

int32_t sinewi_driven_joint(const sinewi_driver *driver, const sinewi_bond *bond)
{
    return sinewi_guest_of(driver->linkage) ? sinewi_guest_joint(driver->linkage->bonds.items->piece, bond->piece)
                                            : bond->joint;
}

sinew_mat4 sinewi_driver_placement(lua_State *L, const sinewi_driver *driver)
{
    if (driver->linkage->bonds.count == 0) {
        return sinew_mat4_identity();
    }
    const sinewi_guest *guest = sinewi_guest_of(driver->linkage);
    const sinew_mat4 root = sinewi_cframe_matrix(sinewi_part_frame(L, driver->linkage->bonds.items->piece));
    const sinew_mat4 inner = guest ? sinew_transform_to_mat4(&guest->placement) : sinew_mat4_identity();
    return sinew_mat4_multiply(&root, &inner);
}

/* ---- One frame ---- */

/* Tracks alone need no more than the rig. Look-at, IK and the like must see the body where it really is. */
static bool sees_the_world(const sinew_animator *animator)
{
    return animator->extras != NULL && animator->extras->modifiers.count > 0;
}

static void show_the_world(lua_State *L, sinewi_game *game, sinewi_driver *driver)
{
    const sinew_mat4 placement = sinewi_driver_placement(L, driver);
    sinew_animator_set_placement(driver->animator, &placement);
    sinewi_place_parts(L, game);
    if (sinewi_guest_of(driver->linkage) != NULL ||
        (!sinewi_read_pivots(game, driver->linkage) && driver->has_overrides)) {
        return;
    }
    for (int32_t i = 1; i < driver->linkage->bonds.count; i++) {
        const sinewi_bond *bond = &driver->linkage->bonds.items[i];
        sinewi_need_memory(L, sinew_animator_override_rest(driver->animator, bond->joint, &bond->rest) !=
                                  SINEW_ERROR_MEMORY);
        sinew_animator_override_part(driver->animator, bond->joint, &bond->part);
    }
    driver->has_overrides = true;
}

/* Whatever its weight: in Roblox a silent track overwrites what it keys all the same. */
static bool is_keyed(const sinew_animator *animator, int32_t lane)
{
    for (int32_t i = 0; i < animator->track_count; i++) {
        if (sinewi_row_value(animator->playheads[i].packing->keyed, lane) > 0) {
            return true;
        }
    }
    return false;
}

static bool is_moved(sinew_transform motion)
{
    return sinewi_vec3_length(motion.translation) + sinewi_vec3_length(sinewi_vec3_load(&motion.rotation.x)) > 1e-5F;
}

static void write_transform(const sinewi_driver *driver, const sinewi_bond *bond)
{
    const sinew_animator *animator = driver->animator;
    const sinewi_guest *guest = sinewi_guest_of(driver->linkage);
    const int32_t joint = sinewi_driven_joint(driver, bond);
    sinewi_hinge *hinge = bond->tie->state;
    if (joint == SINEW_NONE || !hinge->tie.is_motor || bond->side == 0) {
        return;
    }
    const sinew_transform local = driver->locals.items[joint];
    const sinew_transform rest = driver->has_overrides ? bond->rest : sinew_rig_joint(animator->rig, joint)->rest;
    const sinew_transform motion = guest ? sinewi_guest_motion(guest, joint, local) : sinewi_rigid_within(rest, local);
    const bool is_driven = is_keyed(animator, animator->rig->lane_of[joint]) || (animator->extras && is_moved(motion));
    if (is_driven || hinge->is_driven) {
        hinge->transform = is_driven ? sinewi_cframe_from(motion.translation, motion.rotation) : sinewi_cframe_identity;
        hinge->is_fresh = true;
    }
    hinge->is_driven = is_driven;
}

static void write_face(const sinewi_driver *driver, const sinewi_bond *bond)
{
    sinewi_face *face = bond->face->state;
    for (int32_t i = 0; i < SINEWI_FACE_CONTROL_COUNT; i++) {
        const int32_t channel = bond->first_channel + i;
        const bool is_driven = is_keyed(driver->animator, sinewi_channel_lane(driver->animator->rig, channel));
        if (is_driven || face->is_driven[i]) {
            face->values[i] = fminf(fmaxf(driver->channels.items[channel], 0), 1);
        }
        face->is_driven[i] = is_driven;
    }
}

void sinewi_drive(lua_State *L, sinewi_live *live, double seconds)
{
    sinew_animator *animator = sinewi_engine_animator(L, live);
    sinewi_driver *driver = live->state;
    if (sees_the_world(animator)) {
        show_the_world(L, live->game, driver);
    }
    driver->locals.count = sinew_rig_joint_count(animator->rig);
    driver->channels.count = sinew_rig_channel_count(animator->rig);
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.locals = (sinew_buffer){driver->locals.items, (size_t)driver->locals.count * sizeof(sinew_transform), 0};
    output.channels = (sinew_buffer){driver->channels.items, (size_t)driver->channels.capacity * sizeof(float), 0};
    output.events = live->game->events;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_update(animator, seconds, &output, &error), &error);
    for (int32_t i = 0; i < driver->linkage->bonds.count; i++) {
        const sinewi_bond *bond = &driver->linkage->bonds.items[i];
        if (bond->tie != NULL) {
            write_transform(driver, bond);
        }
        if (bond->face != NULL && sinewi_guest_of(driver->linkage) == NULL) {
            write_face(driver, bond);
        }
    }
}

static const sinewi_driver *started_driver(const sinewi_game *game, int32_t index)
{
    const sinewi_driver *driver = game->animators.items[index]->state;
    return driver && driver->animator ? driver : NULL;
}

void sinewi_write_transforms(lua_State *L, sinewi_game *game, double seconds)
{
    sinewi_survey(L, game);
    sinewi_steer_ik_controls(L, game, seconds);
    for (int32_t i = 0; i < game->animators.count; i++) {
        if (started_driver(game, i) != NULL) {
            sinewi_drive(L, game->animators.items[i], seconds);
        }
    }
}

void sinewi_tell_tracks(lua_State *L, sinewi_game *game)
{
    int32_t count;
    const sinew_event *events = sinew_event_queue_take(game->events, &count);
    for (int32_t i = 0; i < count; i++) {
        sinewi_live *animator = sinew_animator_user(events[i].animator);
        const sinewi_live *model = sinewi_animated_model(L, animator), *subject = game->subject;
        if (events[i].kind == SINEW_EVENT_MARKER && model && subject &&
            sinewi_instance_within(subject->instance, model->instance)) {
            sinewi_host_add_marker(L, events[i].name, events[i].value);
        }
        sinewi_hear_event(L, animator, &events[i]);
    }
}

bool sinewi_is_animating(const sinewi_game *game)
{
    for (int32_t i = 0; i < game->animators.count; i++) {
        const sinewi_driver *driver = started_driver(game, i);
        if (driver != NULL && (driver->animator->track_count > 0 || sees_the_world(driver->animator))) {
            return true;
        }
    }
    return false;
}

void sinewi_copy_guest_pose(const sinewi_live *root, sinew_pose *pose)
{
    for (int32_t i = 0; i < root->game->animators.count; i++) {
        const sinewi_driver *driver = started_driver(root->game, i);
        if (driver == NULL || driver->animator->rig != sinew_pose_rig(pose) || driver->locals.count == 0 ||
            driver->linkage->bonds.count == 0 || driver->linkage->bonds.items->piece != root) {
            continue;
        }
        for (int32_t joint = 0; joint < driver->locals.count; joint++) {
            sinew_pose_set_local(pose, joint, &driver->locals.items[joint]);
        }
        for (int32_t channel = 0; channel < driver->channels.count; channel++) {
            sinew_pose_set_channel(pose, channel, driver->channels.items[channel]);
        }
    }
}
