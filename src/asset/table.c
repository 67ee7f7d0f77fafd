/* table.c: a clip from rows of times and angles. Rows are grouped by name, and each group is a curve. */
#include "asset/rig.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/sort.h"
#include "base/suggest.h"
#include "base/trig.h"
#include "sinew/authoring.h"

#include <string.h>

typedef const sinew_table_row *row_pointer;

/* The arrays have room for a curve of every row. */
typedef struct table {
    sinew_table_desc desc;
    sinew_clip *clip;
    double *times;
    float *values, *slopes;
    sinew_segment *segments;
    sinew_error *error;
} table;

void sinew_table_desc_init(sinew_table_desc *desc, size_t size)
{
    static const sinew_table_desc defaults = {
        .name = "", .duration = -1, .loop = SINEW_LOOP_ONCE, .priority = SINEW_PRIORITY_ACTION};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static const char *joint_name_at(const void *rig, int32_t index)
{
    return sinew_rig_joint(rig, index)->name;
}

static const char *channel_name_at(const void *rig, int32_t index)
{
    return sinew_rig_channel(rig, index)->name;
}

static const char *target_of(row_pointer row)
{
    return row->joint ? row->joint : row->channel;
}

static sinew_result check_name(row_pointer row, const sinew_rig *rig, sinew_error *error)
{
    const char *name = target_of(row);
    if ((row->joint ? sinew_rig_find_joint(rig, name) : sinew_rig_find_channel(rig, name)) != SINEW_NONE) {
        return SINEW_OK;
    }
    char nearest[256];
    const int32_t count = row->joint ? sinew_rig_joint_count(rig) : sinew_rig_channel_count(rig);
    sinewi_suggest(nearest, sizeof nearest, name, count, row->joint ? joint_name_at : channel_name_at, rig);
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "the rig has no %s \"%s\"; %s%s", row->joint ? "joint" : "channel",
                       name, count > 0 ? "the nearest: " : "it has none", nearest);
}

static sinew_result check_row(row_pointer row, const sinew_table_desc *desc, sinew_error *error)
{
    if ((row->joint != NULL) + (row->channel != NULL) + (row->marker != NULL) != 1) {
        return SINEWI_REFUSE(error, "it must name one joint, one channel or one marker");
    }
    if (!(row->time >= 0 && isfinite(row->time)) || (desc->duration >= 0 && row->time > desc->duration)) {
        return SINEWI_REFUSE(error, "its time, %g, is not from 0 to the clip's end", row->time);
    }
    if (!sinewi_vec3_finite(row->degrees) || !sinewi_vec3_finite(row->offset) || !isfinite(row->value)) {
        return SINEWI_REFUSE(error, "its degrees, offset or value are NaN or infinite");
    }
    return row->marker == NULL && desc->rig != NULL ? check_name(row, desc->rig, error) : SINEW_OK;
}

/* Joints come before channels. */
static int compare_targets(row_pointer a, row_pointer b)
{
    const int kinds = (a->joint == NULL) - (b->joint == NULL);
    return kinds != 0 || target_of(a) == target_of(b) ? kinds : strcmp(target_of(a), target_of(b));
}

static bool row_before(const void *first, const void *second)
{
    const row_pointer a = *(const row_pointer *)first, b = *(const row_pointer *)second;
    const int order = compare_targets(a, b);
    return order != 0 ? order < 0 : a->time != b->time ? a->time < b->time : a < b;
}

static double secant(const table *t, int width, int axis, int32_t key)
{
    const double span = t->times[key + 1] - t->times[key];
    const float *value = &t->values[key * width + axis];
    return span > 0 && t->segments[key].interpolation != SINEW_INTERPOLATION_STEP ? (value[width] - value[0]) / span
                                                                                  : 0;
}

/* The harmonic mean of the secants is never steep enough to overshoot (Fritsch and Butland, 1984). */
static void find_slopes(const table *t, int32_t count, int width)
{
    const int32_t last = count - 1;
    for (int axis = 0; axis < width; axis++) {
        const bool closed = t->desc.loop == SINEW_LOOP_REPEAT && last > 0 && t->times[0] == 0 &&
                            t->times[last] == t->desc.duration &&
                            fabs(remainder(t->values[last * width + axis] - t->values[axis], 2 * SINEWI_PI)) < 1e-5;
        for (int32_t key = 0; key < count; key++) {
            const double before = key > 0 || closed ? secant(t, width, axis, (key > 0 ? key : last) - 1) : 0;
            const double after = key < last || closed ? secant(t, width, axis, key < last ? key : 0) : 0;
            t->slopes[key * width + axis] = before * after > 0 ? (float)(2 * before * after / (before + after)) : 0;
        }
    }
}

static sinewi_dquat value_of(row_pointer row, sinew_property property)
{
    const double degree = SINEWI_PI / 180;
    const sinewi_dquat angles = {{row->degrees.x * degree, row->degrees.y * degree, row->degrees.z * degree}};
    switch (property) {
    case SINEW_PROPERTY_ROTATION: return sinewi_dquat_from_euler(angles.q, SINEW_EULER_XYZ);
    case SINEW_PROPERTY_EULER: return angles;
    case SINEW_PROPERTY_CHANNEL: return (sinewi_dquat){{row->value}};
    default: return (sinewi_dquat){{row->offset.x, row->offset.y, row->offset.z}};
    }
}

static sinew_result add_curve(const table *t, const row_pointer *rows, int32_t count, sinew_property property)
{
    const int width = property == SINEW_PROPERTY_ROTATION ? 4 : property == SINEW_PROPERTY_CHANNEL ? 1 : 3;
    const bool smooth = t->desc.motion == SINEW_TABLE_SMOOTH;
    for (int32_t key = 0; key < count; key++) {
        const row_pointer row = rows[key];
        const sinewi_dquat value = value_of(row, property);
        for (int i = 0; i < width; i++) {
            t->values[key * width + i] = (float)value.q[i];
        }
        t->times[key] = row->time;
        /* An easing is the whole shape of its segment. */
        const bool cubic = smooth && row->easing == SINEW_EASING_NONE;
        t->segments[key] = (sinew_segment){.interpolation = row->hold ? SINEW_INTERPOLATION_STEP
                                                            : cubic   ? SINEW_INTERPOLATION_CUBIC
                                                                      : SINEW_INTERPOLATION_LINEAR,
                                           .easing = row->easing,
                                           .direction = row->direction};
    }
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = property;
    curve.target = target_of(rows[0]);
    curve.space = property == SINEW_PROPERTY_CHANNEL ? SINEW_CURVE_ABSOLUTE : SINEW_CURVE_AFTER_REST;
    curve.key_count = count;
    curve.times = t->times;
    curve.values = t->values;
    curve.segments = t->segments;
    if (smooth) {
        find_slopes(t, count, width);
        curve.in_slopes = curve.out_slopes = t->slopes;
    }
    return sinew_clip_add_curve(t->clip, &curve, t->error);
}

static sinew_result add_group(const table *t, const row_pointer *rows, int32_t count)
{
    if (rows[0]->joint == NULL) {
        return add_curve(t, rows, count, SINEW_PROPERTY_CHANNEL);
    }
    bool moves = false;
    for (int32_t i = 0; i < count; i++) {
        moves |= rows[i]->offset.x != 0 || rows[i]->offset.y != 0 || rows[i]->offset.z != 0;
    }
    if (moves) {
        SINEWI_TRY(add_curve(t, rows, count, SINEW_PROPERTY_TRANSLATION));
    }
    return add_curve(t, rows, count,
                     t->desc.motion == SINEW_TABLE_SHORTEST ? SINEW_PROPERTY_ROTATION : SINEW_PROPERTY_EULER);
}

static sinew_result add_marker(const table *t, row_pointer row)
{
    sinew_marker marker;
    sinew_marker_init(&marker, sizeof marker);
    marker.time = row->time;
    marker.name = row->marker;
    marker.value = row->text;
    return sinew_clip_add_marker(t->clip, &marker, t->error);
}

static sinew_result fill_clip(table *t, sinewi_arena *scratch)
{
    const size_t most = (size_t)t->desc.row_count;
    row_pointer *keys = SINEWI_NEW(scratch, row_pointer, most);
    t->times = SINEWI_NEW(scratch, double, most);
    t->values = SINEWI_NEW(scratch, float, 4 * most);
    t->slopes = SINEWI_NEW(scratch, float, 3 * most);
    t->segments = SINEWI_NEW(scratch, sinew_segment, most);
    if (!keys || !t->times || !t->values || !t->slopes || !t->segments) {
        return SINEWI_NO_MEMORY(t->error);
    }
    int32_t count = 0;
    double latest = 0;
    for (int32_t i = 0; i < t->desc.row_count; i++) {
        const row_pointer row = &t->desc.rows[i];
        const sinew_result result = check_row(row, &t->desc, t->error);
        if (result != SINEW_OK) {
            sinewi_error_prefix(t->error, "clip \"%s\", row %d", sinew_clip_describe(t->clip)->name, i);
            return result;
        }
        latest = SINEWI_MAX(latest, row->time);
        if (row->marker != NULL) {
            SINEWI_TRY(add_marker(t, row));
        } else {
            keys[count++] = row;
        }
    }
    t->desc.duration = SINEWI_MAX(t->desc.duration, latest);
    sinewi_sort(keys, (size_t)count, sizeof *keys, row_before);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_targets(keys[first], keys[end]) == 0) {
            end++;
        }
        SINEWI_TRY(add_group(t, keys + first, end - first));
    }
    return SINEW_OK;
}

sinew_result sinew_clip_from_table(sinew_context *context, const sinew_table_desc *desc, sinew_clip **out_clip,
                                   sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_table_desc, settings, desc, error);
    if (settings.row_count < 0 || settings.row_count > INT32_MAX / 4 || (settings.row_count > 0 && !settings.rows)) {
        return SINEWI_REFUSE(error, "the table's row_count, %d, is out of range, or its rows are NULL",
                             settings.row_count);
    }
    if ((unsigned)settings.motion > SINEW_TABLE_SMOOTH) {
        return SINEWI_REFUSE(error, "the table's motion is unknown");
    }
    sinew_clip_desc clip_desc;
    sinew_clip_desc_init(&clip_desc, sizeof clip_desc);
    clip_desc.name = settings.name;
    clip_desc.duration = settings.duration;
    clip_desc.loop = settings.loop;
    clip_desc.priority = settings.priority;
    table t = {.desc = settings, .error = error};
    SINEWI_TRY(sinew_clip_create(context, &clip_desc, &t.clip, error));
    sinewi_arena scratch = {context, NULL};
    const sinew_result result = fill_clip(&t, &scratch);
    sinewi_arena_free(&scratch);
    *out_clip = sinewi_keep_if_ok(t.clip, result);
    return result;
}
