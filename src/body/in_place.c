/* in_place.c: takes the travel out of a clip. Travel is the straight line from the body's first place
 * to its last, and whatever slow wandering is left after that. The quick remainder is sway, and stays. */
#include "base/error.h"
#include "body/sampler.h"
#include "sinew/retarget.h"

/* Half of the time over which the path is averaged: about a step. */
#define HALF_WINDOW 0.5
/* In sizes of the body. Less than this from where it would stand is a lunge or a sway. */
#define LEAST_WANDER 0.3F
#define LEAST_TRAVEL 0.002F

typedef struct route {
    sinewi_sampler source;
    sinewi_times times;
    sinew_vec3 up;
    float size;
    sinew_vec3 *path; /* What to take out at each time. */
} route;

static bool slides(const route *r, int32_t joint)
{
    return sinewi_drives_part(&r->source.drivers[joint], SINEWI_TRANSLATION);
}

/* The hips or, on a rig that has none, the first joint that the clip moves. */
static int32_t find_traveller(const route *r)
{
    const sinew_rig *rig = r->source.rig;
    int32_t found = rig->anatomy->joints[SINEW_ROLE_HIPS];
    for (int32_t j = 0; found == SINEW_NONE && j < rig->parts.joints.count; j++) {
        found = sinewi_drivers_spread(&r->source.drivers[j], rig, j, SINEWI_TRANSLATION) > 0 ? j : found;
    }
    return found;
}

/* Replaces the offsets with their mean about each time. The window narrows toward the ends, which stay as they are. */
static void smooth(sinewi_times times, sinew_vec3 *offsets, sinew_vec3 *room)
{
    const double duration = times.items[times.count - 1];
    for (int32_t i = 0, first = 0; i < times.count; i++) {
        const double now = times.items[i], half = fmin(HALF_WINDOW, fmin(now, duration - now)) + 1e-9;
        while (times.items[first] < now - half) {
            first++;
        }
        sinew_vec3 sum = {0, 0, 0};
        double total = 0;
        for (int32_t k = first; k < times.count && times.items[k] <= now + half; k++) {
            const double span = times.items[SINEWI_MIN(k + 1, times.count - 1)] - times.items[SINEWI_MAX(k - 1, 0)];
            const double weight = span * (1 - fabs(times.items[k] - now) / half);
            sum = sinewi_vec3_add(sum, sinewi_vec3_scale(offsets[k], (float)weight));
            total += weight;
        }
        room[i] = total > 0 ? sinewi_vec3_scale(sum, (float)(1 / total)) : offsets[i];
    }
    for (int32_t i = 0; i < times.count; i++) {
        offsets[i] = room[i];
    }
}

static sinew_result find_path(route *r, int32_t traveller, sinew_error *error)
{
    const int32_t count = r->times.count;
    sinew_vec3 *room = SINEWI_NEW(&r->source.arena, sinew_vec3, count);
    r->path = SINEWI_NEW(&r->source.arena, sinew_vec3, count);
    if (room == NULL || r->path == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    /* A bare skeleton's rest can be any frame of a capture, far from the origin. */
    sinew_vec3 home = sinewi_vec3_reject(r->source.frames[traveller].translation, r->up);
    home = sinewi_vec3_scale(home,
                             r->source.rig->anatomy->has_shapes || sinewi_vec3_length(home) < LEAST_WANDER * r->size);
    for (int32_t i = 0; i < count; i++) {
        SINEWI_TRY(sinewi_sampler_seek(&r->source, r->times.items[i], error));
        r->path[i] = sinewi_vec3_reject(sinewi_vec3_subtract(r->source.frames[traveller].translation, home), r->up);
    }
    const sinew_vec3 start = r->path[0], travel = sinewi_vec3_subtract(r->path[count - 1], start);
    const double duration = fmax(r->source.duration, 1e-9);
    float wander = 0;
    for (int32_t i = 0; i < count; i++) {
        const sinew_vec3 straight =
            sinewi_vec3_add(start, sinewi_vec3_scale(travel, (float)(r->times.items[i] / duration)));
        r->path[i] = sinewi_vec3_subtract(r->path[i], straight);
        wander = fmaxf(wander, sinewi_vec3_length(r->path[i]));
    }
    const bool wanders = wander > LEAST_WANDER * r->size,
               starts_away = sinewi_vec3_length(start) > LEAST_WANDER * r->size;
    if (wanders) {
        smooth(r->times, r->path, room);
    }
    for (int32_t i = 0; i < count; i++) {
        const sinew_vec3 along = sinewi_vec3_scale(travel, (float)(r->times.items[i] / duration));
        r->path[i] = sinewi_vec3_add(sinewi_vec3_add(sinewi_vec3_scale(r->path[i], wanders), along),
                                     sinewi_vec3_scale(start, starts_away));
    }
    return SINEW_OK;
}

/* Marks the joints that carry the travel: the first on each branch that goes a fair part of the way. A
 * root that travels is stilled itself, and not by walking the hips back under it. */
static sinew_result find_carriers(route *r, int32_t traveller, int32_t at, bool *carries, sinew_error *error)
{
    const sinew_rig *rig = r->source.rig;
    const int32_t count = rig->parts.joints.count;
    const float farthest = sinewi_vec3_length(r->path[at]);
    bool *carried = SINEWI_NEW(&r->source.arena, bool, count);
    if (carried == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t j = 0; j < count; j++) {
        sinewi_sampler_want(&r->source, slides(r, j) ? j : SINEW_NONE);
    }
    SINEWI_TRY(sinewi_sampler_seek(&r->source, r->times.items[at], error));
    for (int32_t j = 0; j < count; j++) {
        const sinew_joint *joint = &rig->parts.joints.items[j];
        const sinew_vec3 unmoved = sinewi_frame_of(r->source.frames, joint->parent, joint->rest).translation;
        const sinew_vec3 moved = sinewi_vec3_subtract(r->source.frames[j].translation, unmoved);
        const bool goes_along = j == traveller || sinewi_vec3_dot(moved, r->path[at]) > 0.3F * farthest * farthest;
        const bool above = joint->parent != SINEW_NONE && carried[joint->parent];
        carries[j] = !above && slides(r, j) && goes_along;
        carried[j] = above || carries[j];
    }
    return SINEW_OK;
}

static sinew_result hold_back(route *r, int32_t joint, sinewi_keys *keys, sinew_clip *clip, sinew_error *error)
{
    const sinew_rig *rig = r->source.rig;
    const sinew_joint *own = &rig->parts.joints.items[joint];
    for (int32_t j = 0; j < rig->parts.joints.count; j++) {
        r->source.wanted[j] = false;
    }
    sinewi_sampler_want(&r->source, joint);
    sinew_transform frame = SINEWI_IDENTITY;
    for (keys->count = 0; keys->count < r->times.count; keys->count++) {
        SINEWI_TRY(sinewi_sampler_seek(&r->source, r->times.items[keys->count], error));
        frame = r->source.frames[joint];
        frame.translation = sinewi_vec3_subtract(frame.translation, r->path[keys->count]);
        const sinew_vec3 local = sinewi_local_of(r->source.frames, own->parent, frame).translation;
        keys->items[keys->count] =
            (sinewi_key){r->times.items[keys->count], sinewi_vector_value(sinewi_frame_local_point(&own->rest, local))};
    }
    sinewi_thin(keys, SINEWI_TRANSLATION, 1e-4 * r->size / fmaxf(sinewi_vec3_length(frame.scale), 1e-20F));
    const sinew_curve curve = sinewi_curve_for_joint(rig, joint, SINEW_PROPERTY_TRANSLATION, SINEW_CURVE_AFTER_REST);
    return sinewi_clip_add_keys(clip, &curve, keys, error);
}

static sinew_result take_out_travel(route *r, bool *carries, sinew_clip *clip, sinew_vec3 *travel, sinew_error *error)
{
    const int32_t traveller = find_traveller(r);
    if (traveller == SINEW_NONE) {
        return SINEW_OK;
    }
    sinewi_sampler_want(&r->source, traveller);
    SINEWI_TRY(sinewi_sampler_times(&r->source, 120, &r->times, error));
    SINEWI_TRY(find_path(r, traveller, error));
    int32_t at = 0;
    for (int32_t i = 0; i < r->times.count; i++) {
        at = sinewi_vec3_length(r->path[i]) > sinewi_vec3_length(r->path[at]) ? i : at;
    }
    const float farthest = sinewi_vec3_length(r->path[at]);
    if (!(farthest > LEAST_TRAVEL * r->size)) {
        return SINEW_OK;
    }
    SINEWI_TRY(find_carriers(r, traveller, at, carries, error));
    sinewi_keys keys = {SINEWI_NEW(&r->source.arena, sinewi_key, r->times.count), 0, r->times.count};
    if (keys.items == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t j = 0; j < r->source.rig->parts.joints.count; j++) {
        if (carries[j]) {
            *travel = sinewi_vec3_subtract(r->path[r->times.count - 1], r->path[0]);
            SINEWI_TRY(hold_back(r, j, &keys, clip, error));
        }
    }
    return SINEW_OK;
}

static sinew_result fill_clip(route *r, sinew_clip *clip, sinew_vec3 *travel, sinew_error *error)
{
    const sinew_rig *rig = r->source.rig;
    bool *carries = SINEWI_NEW(&r->source.arena, bool, rig->parts.joints.count);
    if (carries == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(take_out_travel(r, carries, clip, travel, error));
    for (int32_t i = 0; i < sinew_clip_curve_count(r->source.clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(r->source.clip, i);
        const int32_t joint = sinew_curve_find_target(curve, rig);
        if (curve->property != SINEW_PROPERTY_TRANSLATION || joint == SINEW_NONE || !carries[joint]) {
            SINEWI_TRY(sinewi_clip_take_curve(clip, curve, error));
        }
    }
    return SINEW_OK;
}

sinew_result sinew_clip_in_place(sinew_clip *clip, const sinew_rig *rig, sinew_clip **out_clip, sinew_vec3 *out_travel,
                                 sinew_error *error)
{
    if (out_travel != NULL) {
        *out_travel = (sinew_vec3){0, 0, 0};
    }
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    SINEWI_NEED(rig, error);
    const sinew_anatomy *facts = &rig->anatomy->facts;
    route r = {.up = facts->up, .size = facts->is_humanoid ? facts->height / 2 : rig->extent / 2};
    sinew_clip *made = NULL;
    sinew_vec3 travel = {0, 0, 0};
    sinew_result result = sinewi_sampler_begin_copy(&r.source, clip, rig, &made, error);
    result = result == SINEW_OK ? fill_clip(&r, made, &travel, error) : result;
    sinewi_sampler_close(&r.source);
    if (out_travel != NULL && result == SINEW_OK) {
        *out_travel = travel;
    }
    *out_clip = sinewi_keep_if_ok(made, result);
    return result;
}
