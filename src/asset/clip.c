/* clip.c: editing a clip. Whatever changes its motion drops the packings that were made from it. */
#include "asset/clip.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

void sinew_marker_init(sinew_marker *marker, size_t size)
{
    static const sinew_marker defaults = {.name = "", .value = ""};
    sinewi_desc_init(marker, size, &defaults, sizeof defaults);
}

void sinew_clip_desc_init(sinew_clip_desc *desc, size_t size)
{
    static const sinew_clip_desc defaults = {
        .loop = SINEW_LOOP_REPEAT, .name = "", .duration = -1, .priority = SINEW_PRIORITY_ACTION};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

const char *sinew_priority_name(sinew_priority priority)
{
    static const char *const names[] = {NULL, "Core", "Idle", "Movement", "Action", "Action2", "Action3", "Action4"};
    return (size_t)priority < SINEWI_COUNT(names) ? names[priority] : NULL;
}

static void forget_identity(sinew_clip *clip)
{
    atomic_store_explicit(&clip->identity, 0, memory_order_relaxed);
}

static void drop_packings(sinew_clip *clip)
{
    forget_identity(clip);
    sinewi_pairs_clear(clip->object.context, &clip->packings);
}

static void destroy_clip(void *object)
{
    sinew_clip *clip = object;
    drop_packings(clip);
    for (int32_t i = 0; i < clip->curves.count; i++) {
        sinewi_curve_release(clip->object.context, clip->curves.items[i]);
    }
    SINEWI_FREE_ARRAY(clip->object.context, clip->curves);
    SINEWI_FREE_ARRAY(clip->object.context, clip->markers);
    sinewi_arena_free(&clip->strings);
    sinewi_release(clip->packing);
    sinew_rig_release(clip->packed_for);
}

sinew_result sinew_clip_create(sinew_context *context, const sinew_clip_desc *desc, sinew_clip **out_clip,
                               sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(context, error);
    sinew_clip *clip = sinewi_object_create(context, sizeof *clip, destroy_clip);
    if (clip == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    clip->strings.context = context;
    sinew_clip_desc_init(&clip->desc, sizeof clip->desc);
    const sinew_result result = sinew_clip_configure(clip, desc, error);
    *out_clip = sinewi_keep_if_ok(clip, result);
    return result;
}

sinew_result sinewi_clip_copy_outline(const sinew_clip *clip, sinew_clip **out_copy, sinew_error *error)
{
    return sinewi_clip_cut_outline(clip, 0, sinew_clip_duration(clip), out_copy, error);
}

bool sinewi_clip_follows_rest(const sinew_clip *clip)
{
    for (int32_t i = 0; i < clip->curves.count; i++) {
        const sinew_curve *curve = &clip->curves.items[i]->desc;
        if (curve->property != SINEW_PROPERTY_CHANNEL && curve->space != SINEW_CURVE_AFTER_REST) {
            return false;
        }
    }
    return true;
}

sinew_clip *sinew_clip_retain(sinew_clip *clip)
{
    return sinewi_retain(clip);
}

void sinew_clip_release(sinew_clip *clip)
{
    sinewi_release(clip);
}

const sinew_clip_desc *sinew_clip_describe(const sinew_clip *clip)
{
    return clip ? &clip->desc : NULL;
}

static double latest_marker(const sinew_clip *clip)
{
    return clip->markers.count > 0 ? clip->markers.items[clip->markers.count - 1].time : 0;
}

double sinew_clip_duration(const sinew_clip *clip)
{
    if (clip == NULL) {
        return 0;
    }
    return clip->desc.duration >= 0 ? clip->desc.duration : SINEWI_MAX(clip->latest_key, latest_marker(clip));
}

static sinew_result check_editable(const sinew_clip *clip, sinew_error *error)
{
    if (clip->packing != NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is packed; sinew_clip_unpack() gives one whose motion can change",
                             clip->desc.name);
    }
    return SINEW_OK;
}

sinew_result sinew_clip_configure(sinew_clip *clip, const sinew_clip_desc *desc, sinew_error *error)
{
    SINEWI_NEED(clip, error);
    SINEWI_READ_DESC(sinew_clip_desc, settings, desc, error);
    const char *name = settings.name ? settings.name : "";
    if (settings.loop < SINEW_LOOP_REPEAT || settings.loop > SINEW_LOOP_HOLD ||
        sinew_priority_name(settings.priority) == NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\": its loop or priority is unknown", name);
    }
    if (!(settings.duration <= SINEWI_LATEST_TIME)) {
        return SINEWI_REFUSE(error, "clip \"%s\": its duration must be at most %g seconds", name, SINEWI_LATEST_TIME);
    }
    if (settings.duration >= 0 && settings.duration < latest_marker(clip)) {
        return SINEWI_REFUSE(error, "clip \"%s\": a duration of %g s would cut off its marker at %g s", name,
                             settings.duration, latest_marker(clip));
    }
    const bool retimed = settings.duration != clip->desc.duration;
    if (retimed) {
        SINEWI_TRY(check_editable(clip, error));
    }
    settings.name = strcmp(name, clip->desc.name) == 0 ? clip->desc.name : sinewi_arena_string(&clip->strings, name);
    if (settings.name == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    clip->desc = settings;
    forget_identity(clip);
    if (retimed) {
        drop_packings(clip);
    }
    return SINEW_OK;
}

/* `index` curves have been counted already. */
static void count_in_duration(sinew_clip *clip, int32_t index)
{
    const sinew_curve *curve = &clip->curves.items[index]->desc;
    if (curve->function != NULL) {
        clip->latest_key = index == 0 ? HUGE_VAL : clip->latest_key;
        return;
    }
    const double end = fmax(curve->times[curve->key_count - 1], 0);
    clip->latest_key = isinf(clip->latest_key) ? end : SINEWI_MAX(clip->latest_key, end);
}

sinew_result sinew_clip_add_curve(sinew_clip *clip, const sinew_curve *curve, sinew_error *error)
{
    SINEWI_NEED(clip, error);
    SINEWI_NEED(curve, error);
    SINEWI_TRY(check_editable(clip, error));
    if (!SINEWI_MAKE_ROOM(clip->object.context, clip->curves)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(sinewi_curve_create(clip->object.context, curve, &clip->curves.items[clip->curves.count], error));
    count_in_duration(clip, clip->curves.count++);
    drop_packings(clip);
    return SINEW_OK;
}

sinew_result sinew_clip_remove_curve(sinew_clip *clip, int32_t index)
{
    if (clip == NULL || !SINEWI_HAS(clip->curves, index)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_curve_release(clip->object.context, clip->curves.items[index]);
    SINEWI_REMOVE(clip->curves, index);
    clip->latest_key = 0;
    for (int32_t i = 0; i < clip->curves.count; i++) {
        count_in_duration(clip, i);
    }
    drop_packings(clip);
    return SINEW_OK;
}

int32_t sinew_clip_curve_count(const sinew_clip *clip)
{
    return clip ? clip->curves.count : 0;
}

const sinew_curve *sinew_clip_curve(const sinew_clip *clip, int32_t index)
{
    return clip && SINEWI_HAS(clip->curves, index) ? &clip->curves.items[index]->desc : NULL;
}

sinew_result sinew_clip_add_marker(sinew_clip *clip, const sinew_marker *marker, sinew_error *error)
{
    SINEWI_NEED(clip, error);
    SINEWI_NEED(marker, error);
    SINEWI_READ_DESC(sinew_marker, copy, marker, error);
    /* A file's times are floats, so 25.0 / 30 can lie a hair past a clip of 25 frames. */
    const double end = sinew_clip_duration(clip);
    copy.time = copy.time > end && copy.time <= end * (1 + 1e-6) ? end : copy.time;
    const double latest = clip->desc.duration >= 0 ? clip->desc.duration : SINEWI_LATEST_TIME;
    if (!(copy.time >= 0 && copy.time <= latest)) {
        return SINEWI_REFUSE(error, "clip \"%s\": marker \"%s\" is at %g, which is not from 0 to %g seconds",
                             clip->desc.name, copy.name ? copy.name : "", copy.time, latest);
    }
    copy.name = sinewi_arena_string(&clip->strings, copy.name);
    copy.value = sinewi_arena_string(&clip->strings, copy.value);
    if (copy.name == NULL || copy.value == NULL || !SINEWI_MAKE_ROOM(clip->object.context, clip->markers)) {
        return SINEWI_NO_MEMORY(error);
    }
    if (copy.time > sinew_clip_duration(clip)) {
        drop_packings(clip);
    }
    int32_t place = clip->markers.count++;
    for (; place > 0 && clip->markers.items[place - 1].time > copy.time; place--) {
        clip->markers.items[place] = clip->markers.items[place - 1];
    }
    clip->markers.items[place] = copy;
    forget_identity(clip);
    return SINEW_OK;
}

sinew_result sinew_clip_remove_marker(sinew_clip *clip, int32_t index)
{
    if (clip == NULL || !SINEWI_HAS(clip->markers, index)) {
        return SINEW_ERROR_ARGUMENT;
    }
    const double duration = sinew_clip_duration(clip);
    SINEWI_REMOVE(clip->markers, index);
    forget_identity(clip);
    if (sinew_clip_duration(clip) != duration) {
        drop_packings(clip);
    }
    return SINEW_OK;
}

int32_t sinew_clip_marker_count(const sinew_clip *clip)
{
    return clip ? clip->markers.count : 0;
}

const sinew_marker *sinew_clip_marker(const sinew_clip *clip, int32_t index)
{
    return clip && SINEWI_HAS(clip->markers, index) ? &clip->markers.items[index] : NULL;
}
