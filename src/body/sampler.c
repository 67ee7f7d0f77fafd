#include "body/sampler.h"

#include "asset/clip.h"
#include "base/error.h"
#include "base/sort.h"
#include "sinew/packing.h"

/* Over four hours at 60 a second. */
enum { MOST_SAMPLES = 1 << 20, MOST_JOINT_SAMPLES = 1 << 26 };

/* How long before a jump the old value is sampled. */
#define JUMP_SECONDS 1e-4

sinew_result sinewi_sampler_open(sinewi_sampler *sampler, sinew_clip *clip, const sinew_rig *rig, sinew_error *error)
{
    *sampler =
        (sinewi_sampler){.arena = {clip->object.context, NULL}, .rig = rig, .duration = sinew_clip_duration(clip)};
    if (sinew_clip_is_packed(clip)) {
        SINEWI_TRY(sinew_clip_unpack(clip, &sampler->clip, error));
    } else {
        sampler->clip = sinew_clip_retain(clip);
    }
    const int32_t count = rig->parts.joints.count;
    sampler->drivers = SINEWI_NEW(&sampler->arena, sinewi_drivers, sinewi_slot_count(rig));
    sampler->wanted = SINEWI_NEW(&sampler->arena, bool, count);
    sampler->locals = SINEWI_NEW(&sampler->arena, sinew_transform, count);
    sampler->frames = SINEWI_NEW(&sampler->arena, sinew_transform, count);
    if (!sampler->drivers || !sampler->wanted || !sampler->locals || !sampler->frames) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_drivers_match(sampler->clip, rig, sampler->drivers);
    sinewi_sampler_rest(sampler);
    return SINEW_OK;
}

void sinewi_sampler_close(sinewi_sampler *sampler)
{
    sinew_clip_release(sampler->clip);
    sinewi_arena_free(&sampler->arena);
}

sinew_result sinewi_sampler_begin_copy(sinewi_sampler *sampler, sinew_clip *clip, const sinew_rig *rig,
                                       sinew_clip **out_copy, sinew_error *error)
{
    SINEWI_TRY(sinewi_sampler_open(sampler, clip, rig, error));
    if (!isfinite(sampler->duration)) {
        return SINEWI_REFUSE(error, "clip \"%s\" has no end; give it a duration", clip->desc.name);
    }
    return sinewi_clip_copy_outline(clip, out_copy, error);
}

void sinewi_sampler_want(sinewi_sampler *sampler, int32_t joint)
{
    for (; joint != SINEW_NONE && !sampler->wanted[joint]; joint = sampler->rig->parts.joints.items[joint].parent) {
        sampler->wanted[joint] = true;
    }
}

void sinewi_sampler_want_roles(sinewi_sampler *sampler)
{
    for (int role = 0; role < SINEWI_ROLE_COUNT; role++) {
        sinewi_sampler_want(sampler, sampler->rig->anatomy->joints[role]);
    }
}

void sinewi_sampler_rest(sinewi_sampler *sampler)
{
    for (int32_t j = 0; j < sampler->rig->parts.joints.count; j++) {
        const sinew_joint *joint = &sampler->rig->parts.joints.items[j];
        sampler->locals[j] = joint->rest;
        sampler->frames[j] = sinewi_frame_of(sampler->frames, joint->parent, joint->rest);
    }
}

sinew_result sinewi_sampler_seek(sinewi_sampler *sampler, double time, sinew_error *error)
{
    const sinew_rig *rig = sampler->rig;
    for (int32_t j = 0; j < rig->parts.joints.count; j++) {
        sinew_transform *local = &sampler->locals[j];
        for (sinewi_part part = 0; sampler->wanted[j] && part < SINEWI_PART_COUNT; part++) {
            if (!sinewi_drives_part(&sampler->drivers[j], part)) {
                continue;
            }
            const sinewi_value value = sinewi_drivers_sample(&sampler->drivers[j], rig, j, part, time);
            if (!sinewi_value_fits(value)) {
                return SINEWI_FAIL(error, SINEW_ERROR_DATA, "clip \"%s\": \"%s\" is NaN or infinite at %g s",
                                   sampler->clip->desc.name, sinewi_slot_name(rig, j), time);
            }
            if (part == SINEWI_ROTATION) {
                local->rotation = sinewi_dquat_narrow(value);
            } else {
                *(part == SINEWI_SCALE ? &local->scale : &local->translation) = sinewi_value_vector(value);
            }
        }
        if (sampler->wanted[j]) {
            sampler->frames[j] = sinewi_frame_of(sampler->frames, rig->parts.joints.items[j].parent, *local);
        }
    }
    return SINEW_OK;
}

typedef struct moment {
    double time;
    bool jumps;
} moment;

typedef SINEWI_ARRAY(moment) moments;

static bool earlier(const void *first, const void *second)
{
    const moment *a = first, *b = second;
    return a->time != b->time ? a->time < b->time : a->jumps > b->jumps;
}

static bool jumps_at(const sinew_curve *curve, int32_t key)
{
    if (key == 0) {
        return false;
    }
    const sinew_segment before = curve->segments ? curve->segments[key - 1] : curve->segment;
    const int width = sinewi_curve_width(curve);
    bool changes = false;
    for (int i = 0; i < width; i++) {
        changes |= curve->values[(size_t)key * (size_t)width + (size_t)i] !=
                   curve->values[(size_t)(key - 1) * (size_t)width + (size_t)i];
    }
    return changes && (before.interpolation == SINEW_INTERPOLATION_STEP || curve->times[key] == curve->times[key - 1]);
}

static bool same_times(const sinew_curve *a, const sinew_curve *b)
{
    bool same = b != NULL && a->key_count == b->key_count;
    for (int32_t key = 0; same && key < a->key_count; key++) {
        same = a->times[key] == b->times[key];
    }
    return same;
}

static bool gather_moments(const sinewi_sampler *sampler, moments *found)
{
    sinew_context *context = sampler->arena.context;
    const sinew_curve *longest = NULL;
    bool ok = true;
    for (int32_t i = 0; i < sinew_clip_curve_count(sampler->clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(sampler->clip, i);
        const int32_t joint = sinew_curve_find_target(curve, sampler->rig);
        if (curve->property == SINEW_PROPERTY_CHANNEL || joint == SINEW_NONE || !sampler->wanted[joint]) {
            continue;
        }
        /* Captured and baked clips have the same times on every curve. */
        const bool seen = same_times(curve, longest);
        longest = longest == NULL || curve->key_count > longest->key_count ? curve : longest;
        for (int32_t key = 0; ok && key < curve->key_count; key++) {
            const moment at = {curve->times[key], jumps_at(curve, key)};
            if ((at.jumps || !seen) && at.time > 0 && at.time <= sampler->duration) {
                ok = SINEWI_PUSH(context, *found, at);
            }
        }
    }
    ok = ok && SINEWI_PUSH(context, *found, ((moment){sampler->duration, false}));
    if (ok) {
        sinewi_sort(found->items, (size_t)found->count, sizeof *found->items, earlier);
    }
    return ok;
}

/* Counts the times, and with `items` writes them too. */
static double space_out(const moments *found, double duration, double rate, double *items)
{
    double count = 1, last = 0;
    for (const moment *at = found->items; at < found->items + found->count; at++) {
        const bool splits = at->jumps && at->time - last > 2 * JUMP_SECONDS;
        const double reached = splits ? at->time - JUMP_SECONDS : at->time, gap = reached - last;
        if (gap <= 0 || (!splits && at->time < duration && gap * rate < 0.45)) {
            continue;
        }
        const double steps = fmax(ceil(gap * rate - 0.25), 1);
        for (int32_t i = 1; items != NULL && i <= steps; i++) {
            items[(int32_t)count + i - 1] = i == steps ? reached : last + gap * i / steps;
        }
        count += steps + splits;
        last = at->time;
        if (items != NULL) {
            items[(int32_t)count - 1] = last;
        }
    }
    return count;
}

sinew_result sinewi_sampler_times(sinewi_sampler *sampler, double rate, sinewi_times *out_times, sinew_error *error)
{
    moments found = {0};
    sinew_result result = gather_moments(sampler, &found) ? SINEW_OK : SINEWI_NO_MEMORY(error);
    const double count = result == SINEW_OK ? space_out(&found, sampler->duration, rate, NULL) : 0;
    const int32_t most =
        SINEWI_MIN(MOST_SAMPLES, MOST_JOINT_SAMPLES / SINEWI_MAX(sinew_rig_joint_count(sampler->rig), 1));
    if (count > most) {
        result =
            SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                        "clip \"%s\" is %g s long, which takes more than %d samples, the limit for its rig; trim it",
                        sampler->clip->desc.name, sampler->duration, most);
    }
    if (result == SINEW_OK) {
        *out_times = (sinewi_times){SINEWI_NEW(&sampler->arena, double, count), (int32_t)count};
        result = out_times->items ? SINEW_OK : SINEWI_NO_MEMORY(error);
    }
    if (result == SINEW_OK) {
        space_out(&found, sampler->duration, rate, out_times->items);
    }
    SINEWI_FREE_ARRAY(sampler->arena.context, found);
    return result;
}

sinew_curve sinewi_curve_for_joint(const sinew_rig *rig, int32_t joint, sinew_property property,
                                   sinew_curve_space space)
{
    const sinewi_name name = sinewi_joint_name(rig, joint);
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = property;
    curve.space = space;
    curve.target = name.name;
    curve.target_parent = name.parent;
    curve.target_index = name.source_index;
    return curve;
}

static sinewi_value sample_curve(const void *curve, double time)
{
    sinewi_value value = {{0}};
    sinewi_curve_sample(curve, time, value.q);
    return value;
}

sinew_result sinewi_clip_take_curve(sinew_clip *clip, const sinew_curve *curve, sinew_error *error)
{
    if (curve->function == NULL) {
        return sinew_clip_add_curve(clip, curve, error);
    }
    const sinewi_part part = curve->property == SINEW_PROPERTY_ROTATION ? SINEWI_ROTATION : SINEWI_TRANSLATION;
    const sinewi_signal signal = {part, sample_curve, curve, &curve, 1};
    sinewi_keys keys = {0};
    sinew_result result = sinewi_bake(clip->object.context, &signal, 0, sinew_clip_duration(clip), 1e-4, &keys, error);
    result = result == SINEW_OK ? sinewi_clip_add_keys(clip, curve, &keys, error) : result;
    SINEWI_FREE_ARRAY(clip->object.context, keys);
    return result;
}
