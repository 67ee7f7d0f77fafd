/* retarget.c: runs the steps of retargeting over a clip, and writes the result as curves. */
#include "body/retarget.h"

#include "asset/clip.h"
#include "base/error.h"
#include "body/plans.h"
#include "sinew/retarget.h"

#include <string.h>

/* How far a dropped key may be from the line between its neighbours: in radians, and in legs. */
#define TURN_TOLERANCE 0.001
#define PLACE_TOLERANCE 0.0005
/* A joint that is nearer than this to where it would be anyway needs no curve. */
#define LEAST_TURN 0.002
#define LEAST_MOVE 0.001

void sinew_retarget_desc_init(sinew_retarget_desc *desc, size_t size)
{
    static const sinew_retarget_desc defaults = {.keys_per_second = 60, .plant_feet = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static bool same_skeleton(const sinew_rig *a, const sinew_rig *b)
{
    bool same = a->parts.joints.count == b->parts.joints.count &&
                memcmp(a->anatomy->joints, b->anatomy->joints, sizeof a->anatomy->joints) == 0;
    for (int32_t j = 0; same && j < a->parts.joints.count; j++) {
        const sinew_joint *x = &a->parts.joints.items[j], *y = &b->parts.joints.items[j];
        same = x->parent == y->parent && strcmp(x->name, y->name) == 0 &&
               sinewi_quat_apart(x->rest.rotation, y->rest.rotation) < 1e-4F &&
               sinewi_vec3_apart(x->rest.scale, y->rest.scale) <= 1e-4F * sinewi_vec3_length(x->rest.scale) &&
               sinewi_vec3_apart(x->rest.translation, y->rest.translation) <=
                   1e-3F * sinewi_vec3_length(x->rest.translation) + 1e-6F * a->extent;
    }
    return same;
}

static bool allocate_samples(sinewi_retargeting *r)
{
    sinewi_arena *arena = &r->source.arena;
    const size_t count = (size_t)r->times.count + 1;
    r->postures = SINEWI_NEW(arena, sinewi_posture, count);
    r->source_feet = SINEWI_NEW(arena, sinewi_feet, count);
    r->target_feet = SINEWI_NEW(arena, sinewi_feet, count);
    r->turns = sinewi_arena_allocate(arena, count, (size_t)r->link_count * sizeof *r->turns);
    r->locals = sinewi_arena_allocate(arena, count, (size_t)r->moved_count * sizeof *r->locals);
    return r->postures && r->source_feet && r->target_feet && r->turns && r->locals;
}

static sinew_transform *locals_of(const sinewi_retargeting *r, int32_t sample)
{
    return r->locals + (size_t)sample * (size_t)r->moved_count;
}

static sinew_result read_source(sinewi_retargeting *r, sinew_error *error)
{
    sinewi_read_source(r, r->times.count);
    for (int32_t i = 0; i < r->times.count; i++) {
        SINEWI_TRY(sinewi_sampler_seek(&r->source, r->times.items[i], error));
        sinewi_read_source(r, i);
    }
    sinewi_ground ground;
    if (!sinewi_find_ground(r->from, r->times, r->source_feet, &r->source.arena, &ground)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < r->times.count; i++) {
        sinewi_ground_posture(r, i, &ground);
    }
    return SINEW_OK;
}

static bool pose_all(sinewi_retargeting *r, bool plant_feet)
{
    for (int32_t i = 0; i <= r->times.count; i++) {
        sinewi_lean_spine(r, i);
        if (plant_feet) {
            sinewi_pose_target(r, i);
            r->target_feet[i] = sinewi_feet_at(r->to, r->frames);
        }
    }
    const bool repeats = r->source.clip->desc.loop == SINEW_LOOP_REPEAT;
    if (plant_feet && !sinewi_plant_feet(r, repeats)) {
        return false;
    }
    sinewi_clear_floor(r, repeats);
    for (int32_t i = 0; i <= r->times.count; i++) {
        sinewi_pose_target(r, i);
        for (int32_t m = 0; m < r->moved_count; m++) {
            const int32_t j = r->moved[m].joint;
            locals_of(r, i)[m] = sinewi_local_of(r->frames, r->rig->parts.joints.items[j].parent, r->frames[j]);
        }
    }
    return true;
}

/* As a curve that follows the rest holds it. */
static sinewi_value after_rest(const sinew_joint *joint, const sinew_transform *local, sinewi_part part)
{
    return part == SINEWI_ROTATION
               ? sinewi_dquat_widen(sinewi_quat_times(sinewi_quat_undo(joint->rest.rotation), local->rotation))
               : sinewi_vector_value(sinewi_frame_local_point(&joint->rest, local->translation));
}

/* Fills `keys`, and returns how far they ever are from `idle`. */
static double gather_keys(const sinewi_retargeting *r, int32_t moved, sinewi_part part, const sinew_transform *idle,
                          sinewi_keys *keys)
{
    const sinew_joint *joint = &r->rig->parts.joints.items[r->moved[moved].joint];
    const sinewi_value still = after_rest(joint, idle, part);
    double farthest = 0;
    for (keys->count = 0; keys->count < r->times.count; keys->count++) {
        const sinewi_value value = after_rest(joint, &locals_of(r, keys->count)[moved], part);
        keys->items[keys->count] = (sinewi_key){r->times.items[keys->count], value};
        const double distance = sinewi_value_fits(value) ? sinewi_value_distance(part, still, value) : INFINITY;
        farthest = fmax(farthest, distance);
    }
    return farthest;
}

static bool source_keys(const sinewi_retargeting *r, int32_t link)
{
    return link != SINEW_NONE && (sinewi_drives_any(&r->source.drivers[r->links[link].from]) ||
                                  sinewi_drives_any(&r->source.drivers[r->links[link].to]));
}

/* Whether the source keys the joint's counterpart, or that of the nearest carrier that has one. */
static bool is_claimed(const sinewi_retargeting *r, int32_t joint)
{
    while (joint != SINEW_NONE && r->link_of[joint] == SINEW_NONE) {
        joint = r->to->carriers[joint];
    }
    return joint != SINEW_NONE && source_keys(r, r->link_of[joint]);
}

static sinew_result write_joint(const sinewi_retargeting *r, int32_t moved, bool whole_body, sinewi_keys *keys,
                                sinew_clip *clip, sinew_error *error)
{
    const int32_t j = r->moved[moved].joint;
    const sinew_joint *joint = &r->rig->parts.joints.items[j];
    const sinew_vec3 scale = r->to->reference[j].scale;
    const double leg = r->to->facts.leg_length / fmaxf(sinewi_vec3_length(scale) / sqrtf(3), 1e-20F);
    const sinew_transform *unasked = &locals_of(r, r->times.count)[moved];
    const bool keyed = whole_body || is_claimed(r, j) ||
                       gather_keys(r, moved, SINEWI_ROTATION, unasked, keys) > LEAST_TURN ||
                       gather_keys(r, moved, SINEWI_TRANSLATION, unasked, keys) > LEAST_MOVE * leg;
    for (int pass = 0; keyed && pass < 2; pass++) {
        const sinewi_part part = pass == 0 ? SINEWI_ROTATION : SINEWI_TRANSLATION;
        const double farthest = gather_keys(r, moved, part, &joint->rest, keys);
        if (isinf(farthest)) {
            return SINEWI_FAIL(error, SINEW_ERROR_DATA, "clip \"%s\" moves \"%s\" too far for a float to hold",
                               clip->desc.name, joint->name);
        }
        const bool rotates = part == SINEWI_ROTATION;
        if (farthest > (rotates ? LEAST_TURN : LEAST_MOVE * leg) || (rotates && source_keys(r, r->moved[moved].link))) {
            sinewi_thin(keys, part, rotates ? TURN_TOLERANCE : PLACE_TOLERANCE * leg);
            const sinew_curve curve = sinewi_curve_for_joint(
                r->rig, j, rotates ? SINEW_PROPERTY_ROTATION : SINEW_PROPERTY_TRANSLATION, SINEW_CURVE_AFTER_REST);
            SINEWI_TRY(sinewi_clip_add_keys(clip, &curve, keys, error));
        }
    }
    return SINEW_OK;
}

static sinew_result write_joints(sinewi_retargeting *r, const sinew_retarget_desc *desc, sinew_clip *clip,
                                 sinew_error *error)
{
    if (!sinewi_link_bodies(r)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(sinewi_sampler_times(&r->source, desc->keys_per_second, &r->times, error));
    sinewi_keys keys = {SINEWI_NEW(&r->source.arena, sinewi_key, r->times.count), 0, r->times.count};
    if (keys.items == NULL || !allocate_samples(r)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(read_source(r, error));
    if (!pose_all(r, desc->plant_feet)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t m = 0; m < r->moved_count; m++) {
        SINEWI_TRY(write_joint(r, m, desc->whole_body, &keys, clip, error));
    }
    return SINEW_OK;
}

static sinew_result need_humanoid(const sinew_rig *rig, const char *which, sinew_error *error)
{
    const sinew_result result = sinew_rig_require_humanoid(rig, error);
    if (result != SINEW_OK) {
        sinewi_error_prefix(error, "cannot retarget %s \"%s\"", which, rig->parts.desc.name);
    }
    return result;
}

static sinew_result fill_clip(sinewi_retargeting *r, const sinew_retarget_desc *desc, sinew_clip *clip,
                              sinew_error *error)
{
    const bool same = same_skeleton(r->source.rig, r->rig);
    if (!same) {
        SINEWI_TRY(need_humanoid(r->source.rig, "from", error));
        SINEWI_TRY(need_humanoid(r->rig, "to", error));
        SINEWI_TRY(write_joints(r, desc, clip, error));
    }
    for (int32_t i = 0; i < sinew_clip_curve_count(r->source.clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(r->source.clip, i);
        if (same ||
            (curve->property == SINEW_PROPERTY_CHANNEL && sinew_curve_find_target(curve, r->rig) != SINEW_NONE)) {
            SINEWI_TRY(sinewi_clip_take_curve(clip, curve, error));
        }
    }
    return SINEW_OK;
}

sinew_result sinew_clip_retarget(sinew_clip *clip, const sinew_rig *from, const sinew_rig *to,
                                 const sinew_retarget_desc *desc, sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    SINEWI_NEED(from, error);
    SINEWI_NEED(to, error);
    SINEWI_READ_DESC(sinew_retarget_desc, settings, desc, error);
    if (!(settings.keys_per_second >= 1 && settings.keys_per_second <= 1000)) {
        return SINEWI_REFUSE(error, "keys_per_second must be from 1 to 1000");
    }
    sinewi_retargeting r = {.rig = to, .from = from->anatomy, .to = to->anatomy};
    sinew_clip *made = NULL;
    sinew_result result = sinewi_sampler_begin_copy(&r.source, clip, from, &made, error);
    result = result == SINEW_OK ? fill_clip(&r, &settings, made, error) : result;
    sinewi_sampler_close(&r.source);
    *out_clip = sinewi_keep_if_ok(made, result);
    return result;
}

sinew_result sinew_stock_clip_for_rig(const sinew_rig *rig, const char *name, const sinew_retarget_desc *desc,
                                      sinew_clip **out_clip, float *out_speed, sinew_error *error)
{
    if (out_speed != NULL) {
        *out_speed = 0;
    }
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(rig, error);
    sinew_asset *r15 = NULL;
    sinew_clip *stock;
    sinew_result result = sinew_stock_clip_create(rig->object.context, name, &stock, error);
    result = result == SINEW_OK ? sinewi_builtin_body(rig->object.context, 0, &r15, error) : result;
    const sinew_rig *from = sinew_asset_rig(r15, 0);
    result = result == SINEW_OK ? sinew_clip_retarget(stock, from, rig, desc, out_clip, error) : result;
    if (out_speed != NULL && result == SINEW_OK) {
        *out_speed = sinew_stock_clip_speed(name) * rig->anatomy->facts.leg_length / from->anatomy->facts.leg_length;
    }
    sinew_clip_release(stock);
    sinew_asset_release(r15);
    return result;
}
