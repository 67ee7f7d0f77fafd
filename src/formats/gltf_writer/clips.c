/* clips.c: a clip as an animation. Keys that glTF can say go as they are, and the rest are baked. */
#include "asset/bake.h"
#include "asset/curve.h"
#include "asset/rig.h"
#include "base/sort.h"
#include "formats/gltf_writer/draft.h"

#include <string.h>

typedef struct animation {
    gltf_draft *draft;
    const gltf_figure *figure;
    const sinew_clip *clip;
    double duration;
    sinewi_drivers *drivers; /* For each slot. */
    json_t *json;
    /* glTF ends an animation at its last key, so one channel at least must have a key at the end. */
    bool end_is_keyed;
    int32_t baked_count;
} animation;

/* What one channel drives: a part of a joint, or a run of the rig's channels. */
typedef struct target {
    int32_t node, first_slot, slot_count;
    sinewi_part part;
    size_t width; /* For each slot. */
    const char *path;
} target;

typedef struct sampler {
    sinew_interpolation interpolation;
    size_t key_count;
    float *times, *values;
} sampler;

static sinew_segment segment_at(const sinew_curve *curve, int32_t key)
{
    return curve->segments ? curve->segments[key] : curve->segment;
}

static bool has_unit_keys(const sinew_curve *curve)
{
    for (size_t key = 0; key < (size_t)curve->key_count; key++) {
        const float *q = curve->values + 4 * key;
        if (fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) > 5e-4F) {
            return false;
        }
    }
    return true;
}

static bool gltf_can_say(const sinew_curve *curve, double duration)
{
    if (curve->function != NULL || curve->axis != SINEW_NONE || curve->property == SINEW_PROPERTY_EULER ||
        curve->times[0] < 0 || (float)curve->times[curve->key_count - 1] > (float)duration) {
        return false;
    }
    const sinew_interpolation kind = segment_at(curve, 0).interpolation;
    for (int32_t key = 0; key + 1 < curve->key_count; key++) {
        const sinew_segment segment = segment_at(curve, key);
        if (segment.interpolation != kind ||
            (segment.easing != SINEW_EASING_NONE && kind != SINEW_INTERPOLATION_STEP) ||
            (float)curve->times[key] >= (float)curve->times[key + 1]) {
            return false;
        }
    }
    return kind != SINEW_INTERPOLATION_CUBIC || (curve->space == SINEW_CURVE_ABSOLUTE && curve->key_count > 1 &&
                                                 (curve->property != SINEW_PROPERTY_ROTATION || has_unit_keys(curve)));
}

static bool keyed_alike(const sinew_curve *a, const sinew_curve *b)
{
    for (int32_t key = 0; a != b && a->key_count == b->key_count && key < a->key_count; key++) {
        if (a->times[key] != b->times[key]) {
            return false;
        }
    }
    return a->key_count == b->key_count && segment_at(a, 0).interpolation == segment_at(b, 0).interpolation;
}

/* The curve whose times and interpolation will do for all of the target, or NULL. */
static const sinew_curve *find_pattern(const animation *a, const target *t)
{
    const sinew_curve *pattern = NULL;
    for (int32_t slot = t->first_slot; slot < t->first_slot + t->slot_count; slot++) {
        const sinew_curve *const *axes = a->drivers[slot].curves[t->part];
        if (axes[0] != axes[1] || axes[1] != axes[2]) {
            return NULL;
        }
        if (axes[0] != NULL && !(gltf_can_say(axes[0], a->duration) && (!pattern || keyed_alike(pattern, axes[0])))) {
            return NULL;
        }
        pattern = pattern ? pattern : axes[0];
    }
    return pattern;
}

static void store(float *to, sinewi_value value, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        to[i] = (float)value.q[i];
    }
}

static sampler copy_keys(const animation *a, const target *t, const sinew_curve *pattern)
{
    sampler s = {segment_at(pattern, 0).interpolation, (size_t)pattern->key_count, NULL, NULL};
    const bool cubic = s.interpolation == SINEW_INTERPOLATION_CUBIC;
    const size_t row = (size_t)t->slot_count * t->width, bytes = t->width * sizeof(float);
    s.times = sinewi_draft_allocate(a->draft, s.key_count, sizeof(float));
    s.values = sinewi_draft_allocate(a->draft, s.key_count, (cubic ? 3 : 1) * row * sizeof(float));
    for (int32_t i = 0; s.times != NULL && s.values != NULL && i < t->slot_count; i++) {
        const sinewi_drivers *drivers = &a->drivers[t->first_slot + i];
        const sinew_curve *curve = drivers->curves[t->part][0];
        sinewi_value before = {{0}};
        for (size_t key = 0; key < s.key_count; key++) {
            s.times[key] = (float)pattern->times[key];
            float *to = s.values + (cubic ? 3 * key + 1 : key) * row + (size_t)i * t->width;
            if (cubic && curve != NULL) {
                memcpy(to - row, curve->in_slopes + key * t->width, bytes);
                memcpy(to, curve->values + key * t->width, bytes);
                memcpy(to + row, curve->out_slopes + key * t->width, bytes);
                continue;
            }
            const sinewi_value value =
                sinewi_drivers_sample(drivers, a->figure->rig, t->first_slot + i, t->part, pattern->times[key]);
            before = t->part == SINEWI_ROTATION ? sinewi_dquat_align(value, before) : value;
            store(to, before, t->width);
        }
    }
    return s;
}

/* glTF's times are floats that must rise, so a jump starts one float early. */
static void round_times(sinewi_keys *keys)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < keys->count; i++) {
        const sinewi_key key = {(float)keys->items[i].time, keys->items[i].value};
        if (kept > 0 && key.time <= keys->items[kept - 1].time) {
            const double earlier = nextafterf((float)key.time, -1);
            keys->items[kept - 1].time = earlier;
            kept -= earlier < 0 || (kept > 1 && earlier <= keys->items[kept - 2].time);
        }
        keys->items[kept++] = key;
    }
    keys->count = kept;
}

static bool sooner(const void *a, const void *b)
{
    return *(const float *)a < *(const float *)b;
}

static void merge_times(sampler *s, const sinewi_keys *lists, int32_t count)
{
    size_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t key = 0; key < lists[i].count; key++) {
            s->times[total++] = (float)lists[i].items[key].time;
        }
    }
    sinewi_sort(s->times, total, sizeof *s->times, sooner);
    for (size_t i = 0; i < total; i++) {
        if (i == 0 || s->times[i] != s->times[s->key_count - 1]) {
            s->times[s->key_count++] = s->times[i];
        }
    }
}

static void resample(const sampler *s, const target *t, int32_t column, const sinewi_keys *keys)
{
    const sinewi_key *from = keys->items, *last = keys->items + keys->count - 1;
    for (size_t key = 0; key < s->key_count; key++) {
        while (from < last && from[1].time <= s->times[key]) {
            from++;
        }
        sinewi_value value = from->value;
        if (from < last && s->times[key] > from->time) {
            value = sinewi_value_mix(t->part, value, from[1].value,
                                     (s->times[key] - from->time) / (from[1].time - from->time));
        }
        store(s->values + (key * (size_t)t->slot_count + (size_t)column) * t->width, value, t->width);
    }
}

static bool bends(const sinewi_drivers *drivers, sinewi_part part)
{
    const sinew_curve *const *axes = drivers->curves[part];
    return (axes[0] && !sinewi_curve_is_straight(axes[0])) || (axes[1] && !sinewi_curve_is_straight(axes[1])) ||
           (axes[2] && !sinewi_curve_is_straight(axes[2]));
}

static sampler bake_keys(animation *a, const target *t)
{
    sinewi_sink *sink = a->draft->sink;
    sampler s = {SINEW_INTERPOLATION_LINEAR, 0, NULL, NULL};
    sinewi_keys *lists = sinewi_draft_allocate(a->draft, (size_t)t->slot_count, sizeof *lists);
    if (lists == NULL) {
        return s;
    }
    size_t total = 0;
    for (int32_t i = 0; i < t->slot_count && sinewi_sink_ok(sink); i++) {
        const int32_t slot = t->first_slot + i;
        sinew_error error;
        const sinew_result result = sinewi_bake_slot(&a->drivers[slot], a->figure->rig, slot, t->part, a->duration,
                                                     sink->desc.tolerance, &lists[i], &error);
        if (result != SINEW_OK) {
            sinewi_outfile_fail(&sink->out, result, "clip \"%s\": \"%s\": %s", sinew_clip_describe(a->clip)->name,
                                sinewi_slot_name(a->figure->rig, slot), error.message);
        }
        round_times(&lists[i]);
        total += (size_t)lists[i].count;
        a->baked_count += lists[i].count > 2 && bends(&a->drivers[slot], t->part);
    }
    if ((s.times = sinewi_draft_allocate(a->draft, total, sizeof(float))) != NULL) {
        merge_times(&s, lists, t->slot_count);
        s.values = sinewi_draft_allocate(a->draft, s.key_count, (size_t)t->slot_count * t->width * sizeof(float));
    }
    for (int32_t i = 0; i < t->slot_count; i++) {
        if (s.values != NULL) {
            resample(&s, t, i, &lists[i]);
        }
        SINEWI_FREE_ARRAY(sink->context, lists[i]);
    }
    return s;
}

/* Most channels share their times with another. */
static int32_t write_times(gltf_draft *draft, const sampler *s)
{
    uint64_t hash = s->key_count;
    for (size_t i = 0; i < s->key_count * sizeof(float); i++) {
        hash = (hash ^ ((const uint8_t *)s->times)[i]) * 0x100000001b3;
    }
    char key[48];
    sinewi_format(key, sizeof key, "times %zu %llx", s->key_count, (unsigned long long)hash);
    json_int_t offset = (json_int_t)draft->buffer.size;
    int32_t accessor;
    json_t *known = json_object_get(draft->written, key);
    json_int_t known_offset;
    if (known != NULL && json_unpack(known, "[iI]", &accessor, &known_offset) == 0 &&
        memcmp(draft->buffer.memory + known_offset, s->times, s->key_count * sizeof(float)) == 0) {
        return accessor;
    }
    accessor = sinewi_draft_bounded(draft, s->times, s->key_count, 1, GLTF_NO_TARGET);
    sinewi_draft_set(draft, draft->written, key, json_pack("[iI]", accessor, offset));
    return accessor;
}

static void write_channel(const animation *a, const target *t, const sampler *s)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    gltf_draft *draft = a->draft;
    if (s->times == NULL || s->values == NULL || !gltf_draft_ok(draft)) {
        return;
    }
    const size_t count = s->key_count * (size_t)t->slot_count * (s->interpolation == SINEW_INTERPOLATION_CUBIC ? 3 : 1);
    const int32_t input = write_times(draft, s);
    const int32_t output = sinewi_draft_accessor(draft, s->values, count, (int)t->width, GLTF_FLOAT, GLTF_NO_TARGET);
    const int32_t index = sinewi_draft_append(
        draft, a->json, "samplers",
        json_pack("{si si ss}", "input", input, "output", output, "interpolation", interpolations[s->interpolation]));
    sinewi_draft_append(draft, a->json, "channels",
                        json_pack("{si s{si ss}}", "sampler", index, "target", "node", t->node, "path", t->path));
    sinewi_arena_free(&draft->scratch);
}

/* Every part of every joint, and then each node's morph weights. False for one that is not driven. */
static bool find_target(const animation *a, int32_t index, target *t)
{
    static const char *const paths[] = {
        [SINEWI_ROTATION] = "rotation", [SINEWI_TRANSLATION] = "translation", [SINEWI_SCALE] = "scale"};
    const int32_t joints = sinew_rig_joint_count(a->figure->rig), joint = index / SINEWI_PART_COUNT;
    if (joint < joints) {
        const sinewi_part part = (sinewi_part)(index % SINEWI_PART_COUNT);
        *t = (target){a->figure->nodes[joint], joint, 1, part, (size_t)sinewi_row_count(part), paths[part]};
    } else {
        const gltf_morphs *morphs = &a->figure->morphs[index - joints * SINEWI_PART_COUNT];
        *t = (target){morphs->node, joints + morphs->first_channel, morphs->count, SINEWI_TRANSLATION, 1, "weights"};
    }
    bool driven = false;
    for (int32_t i = 0; i < t->slot_count; i++) {
        driven |= sinewi_drives_part(&a->drivers[t->first_slot + i], t->part);
    }
    return driven;
}

/* An animation must have a channel, so one that moves nothing holds a node where it is. */
static void hold_still(const animation *a)
{
    const json_t *node = json_array_get(json_object_get(a->draft->root, "nodes"), (size_t)a->figure->top);
    float time = (float)a->duration, place[3];
    for (size_t i = 0; i < 3; i++) {
        place[i] = (float)json_real_value(json_array_get(json_object_get(node, "translation"), i));
    }
    write_channel(a, &(target){a->figure->top, 0, 1, SINEWI_TRANSLATION, 3, "translation"},
                  &(sampler){SINEW_INTERPOLATION_LINEAR, 1, &time, place});
}

static void write_channels(animation *a)
{
    const int32_t count = sinew_rig_joint_count(a->figure->rig) * SINEWI_PART_COUNT + a->figure->morphs_count;
    target t;
    for (int32_t i = 0; i < count && !a->end_is_keyed; i++) {
        if (find_target(a, i, &t)) {
            const sinew_curve *pattern = find_pattern(a, &t);
            a->end_is_keyed = pattern == NULL || (float)pattern->times[pattern->key_count - 1] == (float)a->duration;
        }
    }
    for (int32_t i = 0; i < count && gltf_draft_ok(a->draft); i++) {
        if (find_target(a, i, &t)) {
            const sinew_curve *pattern = a->end_is_keyed ? find_pattern(a, &t) : NULL;
            const sampler s = pattern ? copy_keys(a, &t, pattern) : bake_keys(a, &t);
            write_channel(a, &t, &s);
            a->end_is_keyed = true;
        }
    }
    if (!a->end_is_keyed) {
        hold_still(a);
    }
}

static void write_extras(const animation *a)
{
    const sinew_clip_desc *desc = sinew_clip_describe(a->clip);
    json_t *extras = sinewi_draft_member(a->draft, a->json, "extras");
    sinewi_draft_set(a->draft, extras, "loop", json_boolean(desc->loop == SINEW_LOOP_REPEAT));
    if (desc->loop == SINEW_LOOP_HOLD) {
        sinewi_draft_set(a->draft, extras, "hold", json_true());
    }
    sinewi_draft_set(a->draft, extras, "priority", json_string(sinew_priority_name(desc->priority)));
    for (int32_t i = 0; i < sinew_clip_marker_count(a->clip); i++) {
        const sinew_marker *marker = sinew_clip_marker(a->clip, i);
        json_t *json = json_pack("{sf}", "time", marker->time);
        sinewi_draft_set(a->draft, json, "name", sinewi_draft_text(a->draft, marker->name));
        sinewi_draft_set(a->draft, json, "value", sinewi_draft_text(a->draft, marker->value));
        sinewi_draft_append(a->draft, extras, "markers", json);
    }
}

static bool has_place(const gltf_figure *figure, const sinew_curve *curve)
{
    const int32_t index = sinew_curve_find_target(curve, figure->rig);
    if (curve->property != SINEW_PROPERTY_CHANNEL) {
        return index != SINEW_NONE;
    }
    for (const gltf_morphs *m = figure->morphs; m < figure->morphs + figure->morphs_count; m++) {
        if (index >= m->first_channel && index < m->first_channel + m->count) {
            return true;
        }
    }
    return false;
}

static void warn_of_losses(const animation *a)
{
    sinewi_sink *sink = a->draft->sink;
    const char *name = sinew_clip_describe(a->clip)->name, *first = "";
    int32_t lost = 0;
    for (int32_t i = sinew_clip_curve_count(a->clip); i-- > 0;) {
        if (!has_place(a->figure, sinew_clip_curve(a->clip, i))) {
            first = sinew_clip_curve(a->clip, i)->target;
            lost++;
        }
    }
    if (lost > 0) {
        sinewi_sink_warn(sink,
                         "clip \"%s\": %d of its %d curves move no joint or morph target of the rig, and were left "
                         "out; the first is for \"%s\"",
                         name, lost, sinew_clip_curve_count(a->clip), first);
    }
    if (a->baked_count > 0) {
        sinewi_sink_warn(sink, "clip \"%s\": glTF cannot say %d of its curves, so they were baked to keys, within %g",
                         name, a->baked_count, (double)sink->desc.tolerance);
    }
}

void sinewi_draft_clip(gltf_draft *draft, const gltf_figure *figure, const sinew_clip *clip)
{
    sinewi_sink *sink = draft->sink;
    const char *name = sinew_clip_describe(clip)->name;
    const size_t slots = (size_t)sinewi_slot_count(figure->rig);
    animation a = {draft, figure, clip, sinew_clip_duration(clip), .json = NULL};
    if (isinf(a.duration)) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_ARGUMENT, "clip \"%s\" has no end; give it a duration", name);
        return;
    }
    if ((a.drivers = sinewi_allocate(sink->context, slots, sizeof *a.drivers)) == NULL) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
        return;
    }
    sinewi_drivers_match(clip, figure->rig, a.drivers);
    a.json = json_object();
    sinewi_draft_name(draft, a.json, name);
    write_channels(&a);
    write_extras(&a);
    warn_of_losses(&a);
    sinewi_draft_append(draft, draft->root, "animations", a.json);
    sinewi_free(sink->context, a.drivers, slots, sizeof *a.drivers);
}
