/* export_curves.c: a clip as a CurveAnimation.
 *
 * Rotations become Euler angles, whose encoding is better known than a RotationCurve's, unless a
 * joint comes near gimbal lock in every order. */
#include "asset/curve.h"
#include "base/sort.h"
#include "base/trig.h"
#include "formats/roblox/export.h"
#include "formats/roblox/keys.h"
#include "formats/roblox/vocabulary.h"

#include <string.h>

/* Radians of the middle angle, which locks at a right angle. */
#define COMFORTABLE_TILT 1.1
#define GREATEST_TILT 1.4

typedef struct curve_writer {
    sinewi_exporter *e;
    sinewi_instance *animation;
    SINEWI_ARRAY(sinewi_curve_key) keys; /* Of the curve that is being written. */
    bool has_end; /* Some curve has a key at the duration, which is all that says how long a clip is. */
} curve_writer;

/* One number of a joint or a channel. */
typedef struct component {
    const sinewi_outline *node;
    sinewi_part part;
    int axis;
    sinew_euler_order order;
    bool as_authored; /* Angles that are a curve's own, and not worked out from the rotation. */
} component;

static const char *const axis_names[] = {"X", "Y", "Z"};

static sinewi_sample sample_component(const void *user, double time, const sinewi_sample *near)
{
    const component *c = user;
    sinewi_value all = {{0}};
    int axis = c->axis;
    if (c->as_authored) {
        const sinew_curve *curve = c->node->drivers->curves[c->part][axis];
        sinewi_curve_sample(curve, time, all.q);
        axis = curve->axis == SINEW_NONE ? axis : 0;
    } else if (c->part == SINEWI_ROTATION) {
        sinewi_dquat_to_euler(sinewi_outline_sample(c->node, c->part, time), c->order, all.q);
        all.q[axis] += 2 * SINEWI_PI * round((near->vector.q[0] - all.q[axis]) / (2 * SINEWI_PI));
    } else {
        all = sinewi_outline_sample(c->node, c->part, time);
    }
    return (sinewi_sample){{{all.q[axis]}}, {{0, 0, 0, 1}}};
}

static sinewi_sample sample_turn(const void *user, double time, const sinewi_sample *near)
{
    const sinewi_value rotation = sinewi_outline_sample(user, SINEWI_ROTATION, time);
    return (sinewi_sample){{{0}}, sinewi_dquat_align(rotation, near->rotation)};
}

static void add_key(curve_writer *w, sinewi_curve_key key)
{
    sinewi_export_ok(w->e, SINEWI_PUSH(w->e->sink->context, w->keys, key));
}

static void finish_curve(curve_writer *w, sinewi_instance *parent, sinewi_kind kind, const char *name)
{
    sinewi_instance *curve = sinewi_instance_add(w->e->tree, parent, kind, name);
    if (sinewi_export_ok(w->e, true)) {
        sinewi_write_curve_keys(w->e->tree, curve, w->keys.items, w->keys.count);
    }
    w->keys.count = 0;
}

/* Of keys that fall on one tick, the last stays, and arrives as the first did. */
static void merge_ticks(sinewi_fit *fit)
{
    sinewi_fitted_key *keys = fit->keys.items;
    int32_t kept = 0;
    for (int32_t i = 0; i < fit->keys.count; i++) {
        const int32_t tick = sinewi_tick_of(keys[i].time);
        fit->baked = fit->baked || fabs(keys[i].time * SINEWI_TICKS_A_SECOND - tick) > 0.05;
        if (kept > 0 && tick == sinewi_tick_of(keys[kept - 1].time)) {
            keys[i].in_slope = keys[--kept].in_slope;
        }
        keys[kept++] = keys[i];
    }
    fit->keys.count = kept;
}

static void write_curve(curve_writer *w, sinewi_instance *parent, const char *name, sinewi_motion motion)
{
    sinewi_fit *fit = &w->e->fit;
    motion.duration = w->e->duration;
    motion.to_the_end = !w->has_end;
    w->has_end = true;
    if (!sinewi_fit_motion(w->e->sink, &motion, fit)) {
        return;
    }
    merge_ticks(fit);
    const bool turns = motion.kind == SINEWI_KEYS_OF_TURNS;
    for (int32_t i = 0; i < fit->keys.count; i++) {
        const sinewi_fitted_key *key = &fit->keys.items[i];
        const uint8_t mode = key->segment.interpolation == SINEW_INTERPOLATION_STEP    ? SINEWI_MODE_CONSTANT
                             : key->segment.interpolation == SINEW_INTERPOLATION_CUBIC ? SINEWI_MODE_CUBIC
                                                                                       : SINEWI_MODE_LINEAR;
        const bool curved =
            mode == SINEWI_MODE_CUBIC || (i > 0 && key[-1].segment.interpolation == SINEW_INTERPOLATION_CUBIC);
        const double *value = turns ? key->value.rotation.q : key->value.vector.q;
        add_key(w, (sinewi_curve_key){.time = key->time,
                                      .value = {(float)value[0], (float)value[1], (float)value[2], (float)value[3]},
                                      .slopes = {(float)key->in_slope, (float)key->out_slope},
                                      .by_hand = {curved && !turns, curved && !turns},
                                      .mode = mode});
    }
    finish_curve(w, parent, turns ? SINEWI_ROTATION_CURVE : SINEWI_FLOAT_CURVE, name);
}

static bool all_follow_rest(const sinew_curve *const curves[3], sinew_property property)
{
    for (int axis = 0; axis < 3; axis++) {
        if (curves[axis] && (curves[axis]->space != SINEW_CURVE_AFTER_REST || curves[axis]->property != property)) {
            return false;
        }
    }
    return true;
}

/* The errors of three axes can add up. */
static void write_axes(curve_writer *w, sinewi_instance *parent, component c)
{
    const sinew_curve *const *curves = c.node->drivers->curves[c.part];
    for (c.axis = 0; c.axis < 3; c.axis++) {
        sinewi_motion motion = {SINEWI_KEYS_OF_FLOATS, sample_component, &c,
                                .tolerance = w->e->sink->desc.tolerance / 3};
        for (int i = 0; i < 3; i++) {
            motion.curves[i] = curves[c.as_authored ? c.axis : i];
        }
        if (!c.as_authored || curves[c.axis] != NULL) {
            write_curve(w, parent, axis_names[c.axis], motion);
        }
    }
}

/* The first order that stays well clear of gimbal lock, or else the clearest. False if none will do. */
static bool choose_order(const sinewi_outline *node, double duration, sinew_euler_order *out_order)
{
    static const int middle_axis[] = {1, 2, 2, 0, 0, 1};
    const int samples = (int)fmin(64 + 60 * duration, 1e5);
    double least_tilt = HUGE_VAL;
    for (sinew_euler_order order = 0; order <= SINEW_EULER_ZYX && least_tilt > COMFORTABLE_TILT; order++) {
        double tilt = 0, angles[3];
        for (int i = 0; i <= samples && tilt < least_tilt; i++) {
            sinewi_dquat_to_euler(sinewi_outline_sample(node, SINEWI_ROTATION, duration * i / samples), order, angles);
            tilt = fmax(tilt, fabs(angles[middle_axis[order]]));
        }
        if (tilt < least_tilt) {
            least_tilt = tilt;
            *out_order = order;
        }
    }
    return least_tilt <= GREATEST_TILT;
}

static void write_rotation(curve_writer *w, sinewi_instance *folder, const sinewi_outline *node)
{
    const sinew_curve *const *curves = node->drivers->curves[SINEWI_ROTATION];
    component c = {node, SINEWI_ROTATION, 0, SINEW_EULER_XYZ, all_follow_rest(curves, SINEW_PROPERTY_EULER)};
    for (int axis = 3; c.as_authored && axis-- > 0;) {
        c.order = curves[axis] ? curves[axis]->euler_order : c.order;
    }
    if (c.as_authored || choose_order(node, w->e->duration, &c.order)) {
        sinewi_instance *angles = sinewi_instance_add(w->e->tree, folder, SINEWI_EULER_ROTATION_CURVE, "Rotation");
        sinewi_set_number(w->e->tree, angles, "RotationOrder", c.order);
        write_axes(w, angles, c);
    } else {
        write_curve(w, folder, "Rotation",
                    (sinewi_motion){SINEWI_KEYS_OF_TURNS,
                                    sample_turn,
                                    node,
                                    {curves[0], curves[1], curves[2]},
                                    .tolerance = w->e->sink->desc.tolerance});
    }
}

static void write_node(curve_writer *w, sinewi_outline *node)
{
    const sinew_curve *const *moves = node->drivers->curves[SINEWI_TRANSLATION];
    component c = {node, SINEWI_TRANSLATION, 0, SINEW_EULER_XYZ, false};
    if (node->kind == SINEWI_NUMBER_POSE) {
        write_curve(
            w, sinewi_outline_place(w->e, node->parent, w->animation, SINEWI_FOLDER), node->name,
            (sinewi_motion){
                SINEWI_KEYS_OF_FLOATS, sample_component, &c, {moves[0]}, .tolerance = w->e->sink->desc.tolerance});
        return;
    }
    sinewi_instance *folder = sinewi_outline_place(w->e, node, w->animation, SINEWI_FOLDER);
    if (sinewi_drives_part(node->drivers, SINEWI_TRANSLATION)) {
        c.as_authored = all_follow_rest(moves, SINEW_PROPERTY_TRANSLATION);
        write_axes(w, sinewi_instance_add(w->e->tree, folder, SINEWI_VECTOR3_CURVE, "Position"), c);
    }
    if (sinewi_drives_part(node->drivers, SINEWI_ROTATION)) {
        write_rotation(w, folder, node);
    }
}

/* They lie in one array, in order of time. */
static bool marker_before(const void *first, const void *second)
{
    const sinew_marker *a = *(const sinew_marker *const *)first, *b = *(const sinew_marker *const *)second;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order < 0 : a < b;
}

static void write_marker_curve(curve_writer *w, const sinew_marker *const *markers, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const char *value = markers[i]->value;
        add_key(w, (sinewi_curve_key){.time = markers[i]->time, .text = value, .text_size = strlen(value)});
        w->has_end = w->has_end || sinewi_tick_of(markers[i]->time) == sinewi_tick_of(w->e->duration);
    }
    finish_curve(w, w->animation, SINEWI_MARKER_CURVE, markers[0]->name);
}

static void write_markers(curve_writer *w)
{
    const int32_t count = sinew_clip_marker_count(w->e->clip);
    const sinew_marker **markers = SINEWI_NEW(&w->e->arena, const sinew_marker *, count);
    if (!sinewi_export_ok(w->e, markers != NULL)) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        markers[i] = sinew_clip_marker(w->e->clip, i);
    }
    sinewi_sort(markers, (size_t)count, sizeof *markers, marker_before);
    for (int32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(markers[end]->name, markers[start]->name) == 0) {
            end++;
        }
        write_marker_curve(w, markers + start, end - start);
    }
}

static sinewi_sample sample_nothing(const void *user, double time, const sinewi_sample *near)
{
    (void)user;
    (void)time;
    return (sinewi_sample){near->vector, {{0, 0, 0, 1}}};
}

void sinewi_export_curves(sinewi_exporter *exporter, sinewi_instance *animation)
{
    curve_writer w = {.e = exporter, .animation = animation, .has_end = exporter->duration == 0};
    for (int32_t i = 0; i < exporter->outline_count && sinewi_export_ok(exporter, true); i++) {
        if (exporter->outline[i].drivers != NULL) {
            write_node(&w, &exporter->outline[i]);
        }
    }
    write_markers(&w);
    /* With nothing else to say how long it is, the root part stands still for that long. */
    if (!w.has_end) {
        sinewi_instance *root = sinewi_instance_add(exporter->tree, animation, SINEWI_FOLDER, SINEWI_ROOT_PART);
        write_curve(&w, sinewi_instance_add(exporter->tree, root, SINEWI_VECTOR3_CURVE, "Position"), "X",
                    (sinewi_motion){SINEWI_KEYS_OF_FLOATS, sample_nothing, .tolerance = 1});
    }
    SINEWI_FREE_ARRAY(exporter->sink->context, w.keys);
}
