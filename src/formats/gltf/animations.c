/* animations.c: each animation becomes a clip, with its keys as they were written. */
#include "formats/gltf/reader.h"
#include "formats/markers.h"

#include <math.h>
#include <string.h>

typedef struct clip_reader {
    gltf_reader *reader;
    sinewi_json json;
    sinew_clip *clip;
    double latest_key; /* Skipped channels count too. */
    int32_t skipped;
    size_t kept_bytes; /* Spent on the curves of the channel that is being read. */
} clip_reader;

/* Where one curve's numbers lie in a sampler's output. */
typedef struct output_layout {
    const float *first;
    size_t width;
    size_t stride; /* From a value to the next, or for a cubic, from a slope to its value. */
} output_layout;

static const float *gather(gltf_reader *reader, output_layout from, size_t keys, size_t per_key, size_t which)
{
    float *values = sinewi_source_allocate(reader->source, &reader->scratch, keys, from.width * sizeof(float));
    for (size_t key = 0; values != NULL && key < keys; key++) {
        memcpy(values + key * from.width, from.first + (key * per_key + which) * from.stride,
               from.width * sizeof(float));
    }
    return values;
}

static void add_curve(clip_reader *c, const sinewi_json *sampler, sinew_curve curve, output_layout from)
{
    const size_t keys = (size_t)curve.key_count;
    if (curve.segment.interpolation == SINEW_INTERPOLATION_CUBIC) {
        curve.in_slopes = gather(c->reader, from, keys, 3, 0);
        curve.values = gather(c->reader, from, keys, 3, 1);
        curve.out_slopes = gather(c->reader, from, keys, 3, 2);
    } else {
        curve.values = gather(c->reader, from, keys, 1, 0);
    }
    const size_t spent_before = c->reader->source->decoded_bytes;
    if (sinewi_source_spend_curve(c->reader->source, &curve)) {
        c->kept_bytes += c->reader->source->decoded_bytes - spent_before;
        sinew_error error;
        sinewi_source_check(c->reader->source, sinew_clip_add_curve(c->clip, &curve, &error), &error, sampler->place);
    }
}

static void read_times(clip_reader *c, const sinewi_json *sampler, sinew_curve *curve)
{
    const gltf_floats input = sinewi_gltf_floats(c->reader, sampler, "input", 1, 1);
    double *times = sinewi_source_allocate(c->reader->source, &c->reader->scratch, (size_t)input.count, sizeof *times);
    for (int32_t key = 0; times != NULL && input.values != NULL && key < input.count; key++) {
        times[key] = input.values[key];
        c->latest_key = fmax(c->latest_key, times[key]);
    }
    curve->times = times;
    curve->key_count = input.count;
}

/* `per_key` is how many elements make one value. NULL after a failure. */
static const float *read_output(clip_reader *c, const sinewi_json *sampler, const sinew_curve *curve, int width,
                                int32_t per_key)
{
    const gltf_floats output = sinewi_gltf_floats(c->reader, sampler, "output", width, width);
    const int thirds = curve->segment.interpolation == SINEW_INTERPOLATION_CUBIC ? 3 : 1;
    const double needed = (double)curve->key_count * per_key * thirds;
    if (output.count != needed) {
        sinewi_json_fail(sampler, "its output has %d elements, but its %d keys need %.0f", output.count,
                         curve->key_count, needed);
    }
    return gltf_ok(c->reader) ? output.values : NULL;
}

static void read_weights(clip_reader *c, const sinewi_json *sampler, const gltf_node *node, sinew_curve curve)
{
    const int32_t count = node->mesh->morph_count;
    const float *output = read_output(c, sampler, &curve, 1, count);
    curve.property = SINEW_PROPERTY_CHANNEL;
    curve.target_parent = node->name;
    for (int32_t i = 0; output != NULL && i < count; i++) {
        curve.target = node->mesh->morph_names[i];
        add_curve(c, sampler, curve, (output_layout){output + i, 1, (size_t)count});
    }
}

static void read_channel(clip_reader *c, const sinewi_json *channel)
{
    /* In the order of sinew_interpolation, and of sinew_property. */
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const char *const paths[] = {"translation", "rotation", "scale"};
    gltf_reader *reader = c->reader;
    const int32_t sampler_index = sinewi_json_index(channel, "sampler", sinewi_json_count(&c->json, "samplers"), true);
    const sinewi_json sampler = sinewi_json_item(&c->json, "samplers", sampler_index);
    const sinewi_json target = sinewi_json_object(channel, "target");
    const char *path = sinewi_json_string(&target, "path", "");

    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target_index = sinewi_json_index(&target, "node", reader->node_count, false);
    curve.segment.interpolation = (sinew_interpolation)sinewi_json_choice(&sampler, "interpolation", interpolations, 0);
    read_times(c, &sampler, &curve);
    if (!gltf_ok(reader)) {
        return;
    }
    const gltf_node *node = curve.target_index == SINEW_NONE ? NULL : &reader->nodes[curve.target_index];
    if (node == NULL || node->joint == SINEW_NONE || curve.key_count == 0) {
        c->skipped++;
        return;
    }
    if (strcmp(path, "weights") == 0 && node->mesh != NULL && node->mesh->morph_count > 0) {
        read_weights(c, &sampler, node, curve);
        return;
    }
    for (size_t i = 0; i < SINEWI_COUNT(paths); i++) {
        if (strcmp(path, paths[i]) == 0) {
            curve.property = (sinew_property)i;
            curve.target = node->name;
            curve.target_parent = node->parent_name;
            const size_t width = curve.property == SINEW_PROPERTY_ROTATION ? 4 : 3;
            const float *output = read_output(c, &sampler, &curve, (int)width, 1);
            if (output != NULL) {
                add_curve(c, &sampler, curve, (output_layout){output, width, width});
            }
            return;
        }
    }
    c->skipped++;
}

/* Extras belong to anyone, so whatever is not as sinew writes it is passed over, and never an error. */
static void read_playing(const json_t *extras, sinew_clip_desc *desc)
{
    if (json_is_false(json_object_get(extras, "loop"))) {
        desc->loop = json_is_true(json_object_get(extras, "hold")) ? SINEW_LOOP_HOLD : SINEW_LOOP_ONCE;
    }
    const char *wanted = json_string_value(json_object_get(extras, "priority"));
    for (sinew_priority p = SINEW_PRIORITY_CORE; wanted != NULL && sinew_priority_name(p) != NULL; p++) {
        desc->priority = strcmp(wanted, sinew_priority_name(p)) == 0 ? p : desc->priority;
    }
}

static void read_markers(clip_reader *c, const json_t *extras)
{
    const json_t *markers = json_object_get(extras, "markers");
    const double end = fmax(c->latest_key, sinew_clip_duration(c->clip));
    size_t unread = 0;
    sinewi_marker_list list = {0};
    for (size_t i = 0; i < json_array_size(markers) && gltf_ok(c->reader); i++) {
        const json_t *json = json_array_get(markers, i), *time = json_object_get(json, "time");
        const char *name = json_string_value(json_object_get(json, "name"));
        const double seconds = json_number_value(time);
        /* Keys are floats, so a marker at the very end can seem to lie just past it. */
        if (!json_is_number(time) || name == NULL || seconds < 0 || seconds > end * (1 + 1e-6)) {
            unread++;
            continue;
        }
        sinewi_list_marker(c->reader->source, &list, fmin(seconds, end), name,
                           json_string_value(json_object_get(json, "value")));
    }
    sinewi_add_markers(c->reader->source, &list, c->clip, c->json.place);
    if (unread > 0) {
        sinewi_json_warn(&c->json, "%zu of extras.markers lack a name or a time within the clip, and were left out",
                         unread);
    }
}

static sinew_result keep_clip(clip_reader *c, sinew_error *error)
{
    if (c->latest_key > sinew_clip_duration(c->clip)) {
        sinew_clip_desc desc = *sinew_clip_describe(c->clip);
        desc.duration = c->latest_key;
        SINEWI_TRY(sinew_clip_configure(c->clip, &desc, error));
    }
    SINEWI_TRY(sinew_rig_builder_expect_clip(c->reader->builder, c->clip, error));
    return sinew_asset_add_clip(c->reader->source->asset, c->clip, error);
}

static void read_clip(gltf_reader *reader, int32_t index)
{
    clip_reader c = {.reader = reader, .json = sinewi_json_item(&reader->root, "animations", index)};
    char unnamed[24];
    sinewi_format(unnamed, sizeof unnamed, "clip_%d", index);
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = sinewi_json_string(&c.json, "name", "");
    desc.name = desc.name[0] != '\0' ? desc.name : unnamed;
    const json_t *extras = json_object_get(c.json.value, "extras");
    read_playing(extras, &desc);
    sinew_error error;
    sinewi_source_check(reader->source, sinew_clip_create(reader->source->context, &desc, &c.clip, &error), &error,
                        c.json.place);

    for (int32_t i = 0; i < sinewi_json_count(&c.json, "channels") && gltf_ok(reader); i++) {
        const sinewi_json channel = sinewi_json_item(&c.json, "channels", i);
        const size_t spent_before = reader->source->decoded_bytes;
        c.kept_bytes = 0;
        read_channel(&c, &channel);
        sinewi_arena_free(&reader->scratch);
        /* The scratch is gone. A channel that gave nothing still pays for it, which bounds the time. */
        if (c.kept_bytes > 0) {
            reader->source->decoded_bytes = spent_before + c.kept_bytes;
        }
    }
    if (c.skipped > 0) {
        sinewi_json_warn(
            &c.json, "%d of the channels of \"%s\" drive no transform or morph weight in the scene, and were left out",
            c.skipped, desc.name);
    }
    read_markers(&c, extras);
    if (gltf_ok(reader)) {
        sinewi_source_check(reader->source, keep_clip(&c, &error), &error, c.json.place);
    }
    sinew_clip_release(c.clip);
}

void sinewi_gltf_read_clips(gltf_reader *reader)
{
    for (int32_t i = 0; i < sinewi_json_count(&reader->root, "animations") && gltf_ok(reader); i++) {
        read_clip(reader, i);
    }
}
