/* mirror.c: a clip with left and right swapped. Each joint takes its partner's keys through a fixed
 * reflection, which undoes its partner's, so mirroring twice gives back the first clip. */
#include "asset/clip.h"
#include "asset/joint_words.h"
#include "base/error.h"
#include "body/sampler.h"
#include "sinew/retarget.h"

#include <string.h>

enum { LONGEST_NAME = 256 };
#define BAKE_TOLERANCE 2e-5

typedef struct mirroring {
    sinewi_sampler source;
    const sinew_rig *rig;
    const sinew_transform *even; /* A pose whose two sides match, as frames. */
    sinew_vec3 across;
    int32_t *partners; /* For each joint. It is its own when it lies on the middle, or has none. */
} mirroring;

/* How one part of a joint's values becomes its partner's. */
typedef struct reflection {
    sinewi_part part;
    sinew_quat before, after; /* Rotations are before * value * after. */
    sinew_vec3 axes[3];       /* What each axis of a translation or scale becomes. */
    sinew_vec3 from, to;      /* The value at rest, and its partner's. */
} reflection;

static void pair(mirroring *m, int32_t a, int32_t b)
{
    if (b != SINEW_NONE && m->partners[a] == a && m->partners[b] == b) {
        m->partners[a] = b;
        m->partners[b] = a;
    }
}

static int32_t partner_by_name(const mirroring *m, int32_t joint)
{
    const sinew_joint *joints = m->rig->parts.joints.items;
    const int32_t parent = joints[joint].parent;
    char swapped[LONGEST_NAME];
    if (!sinewi_swap_sides(joints[joint].name, swapped, sizeof swapped)) {
        return SINEW_NONE;
    }
    const char *above = parent == SINEW_NONE ? "" : joints[m->partners[parent]].name;
    return sinewi_names_match(&m->rig->joint_names, (sinewi_name){swapped, above, SINEW_NONE, SINEW_NONE});
}

static bool find_partners(mirroring *m)
{
    const sinewi_anatomy *anatomy = m->rig->anatomy;
    const sinew_joint *joints = m->rig->parts.joints.items;
    const int32_t count = m->rig->parts.joints.count;
    for (int32_t j = 0; j < count; j++) {
        m->partners[j] = j;
    }
    for (int role = SINEW_ROLE_LEFT_COLLAR; role < SINEWI_ROLE_COUNT; role += 8) {
        for (int i = 0; i < 4; i++) {
            /* With what lies between them and the trunk, whatever its names. */
            int32_t left = anatomy->joints[role + i], right = anatomy->joints[role + 4 + i];
            for (; left != right && left != SINEW_NONE && right != SINEW_NONE;
                 left = joints[left].parent, right = joints[right].parent) {
                pair(m, left, right);
            }
        }
    }
    bool any = false;
    sinew_vec3 spread = {0, 0, 0};
    for (int32_t j = 0; j < count; j++) {
        pair(m, j, partner_by_name(m, j));
        if (m->partners[j] != j && sinewi_read_joint_name(joints[j].name).side == SINEWI_RIGHT) {
            spread = sinewi_vec3_add(spread,
                                     sinewi_vec3_subtract(m->even[j].translation, m->even[m->partners[j]].translation));
        }
        any |= m->partners[j] != j;
    }
    const bool known =
        anatomy->facts.leg_length > 0 || sinewi_vec3_angle(spread, anatomy->facts.right) < SINEWI_DEGREES(15);
    m->across = known ? anatomy->facts.right : sinewi_vec3_direction(spread);
    return any;
}

static int32_t parent_of(const mirroring *m, int32_t joint)
{
    return m->rig->parts.joints.items[joint].parent;
}

static const sinew_transform *even_frame(const mirroring *m, int32_t joint)
{
    static const sinew_transform model = SINEWI_IDENTITY;
    return joint == SINEW_NONE ? &model : &m->even[joint];
}

/* A mirror is a half turn about its normal, and then a change of every sign, which no rotation notices.
 * This is the rest of it: from one joint's axes to another's. */
static sinew_quat twist_between(const mirroring *m, int32_t from, int32_t to)
{
    const sinew_quat half_turn = {m->across.x, m->across.y, m->across.z, 0};
    return sinew_quat_multiply(sinew_quat_inverse(even_frame(m, to)->rotation),
                               sinew_quat_multiply(half_turn, even_frame(m, from)->rotation));
}

static sinew_vec3 reflect_vector(const mirroring *m, int32_t from, int32_t to, sinew_vec3 vector)
{
    const sinew_vec3 model = sinewi_frame_vector(even_frame(m, from), vector);
    const sinew_vec3 image =
        sinewi_vec3_subtract(model, sinewi_vec3_scale(m->across, 2 * sinewi_vec3_dot(model, m->across)));
    return sinewi_frame_local_vector(even_frame(m, to), image);
}

static reflection find_reflection(const mirroring *m, int32_t joint, sinewi_part part, sinew_curve_space space)
{
    const int32_t partner = m->partners[joint], above = parent_of(m, joint), partner_above = parent_of(m, partner);
    const sinew_transform *rest = &m->rig->parts.joints.items[joint].rest,
                          *other = &m->rig->parts.joints.items[partner].rest;
    const bool absolute = space == SINEW_CURVE_ABSOLUTE, follows_rest = space == SINEW_CURVE_AFTER_REST;
    reflection found = {
        part,     twist_between(m, above, partner_above), twist_between(m, partner, joint), {{0, 0, 0}}, {0, 0, 0},
        {0, 0, 0}};
    if (!absolute) {
        found.before =
            sinew_quat_multiply(sinew_quat_inverse(other->rotation), sinew_quat_multiply(found.before, rest->rotation));
    }
    for (int i = 0; i < 3; i++) {
        sinew_vec3 axis = {i == 0, i == 1, i == 2};
        if (part == SINEWI_SCALE) {
            axis = sinewi_quat_unrotate(found.after, axis);
            const sinew_vec3 size = {fabsf(axis.x), fabsf(axis.y), fabsf(axis.z)};
            const bool x = size.x > 0.75F, y = size.y > 0.75F, z = size.z > 0.75F;
            found.axes[i] = (sinew_vec3){x, y, z};
        } else {
            axis = reflect_vector(m, above, partner_above, follows_rest ? sinewi_frame_vector(rest, axis) : axis);
            found.axes[i] = follows_rest ? sinewi_frame_local_vector(other, axis) : axis;
        }
    }
    if (part == SINEWI_SCALE &&
        sinewi_vec3_apart(sinewi_vec3_add(found.axes[0], sinewi_vec3_add(found.axes[1], found.axes[2])),
                          (sinew_vec3){1, 1, 1}) > 0) {
        memcpy(found.axes, (const sinew_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, sizeof found.axes);
    }
    if (absolute) {
        found.from = part == SINEWI_SCALE ? rest->scale : rest->translation;
        found.to = part == SINEWI_SCALE ? other->scale : other->translation;
    }
    return found;
}

/* In place. A slope is a difference of values, so the rests do not count for it. */
static void reflect_value(const reflection *r, float *value, bool is_slope)
{
    if (r->part == SINEWI_ROTATION) {
        sinew_quat turn;
        memcpy(&turn, value, sizeof turn);
        turn = sinew_quat_multiply(r->before, sinew_quat_multiply(turn, r->after));
        memcpy(value, &turn, sizeof turn);
        return;
    }
    const sinew_vec3 change = sinewi_vec3_subtract(sinewi_vec3_load(value), sinewi_vec3_scale(r->from, !is_slope));
    const float amounts[3] = {change.x, change.y, change.z};
    sinew_vec3 image = sinewi_vec3_scale(r->to, !is_slope);
    for (int i = 0; i < 3; i++) {
        image = sinewi_vec3_add(image, sinewi_vec3_scale(r->axes[i], amounts[i]));
    }
    memcpy(value, &image, sizeof image);
}

static sinew_result add_reflected(mirroring *m, int32_t joint, const sinew_curve *curve, sinew_clip *clip,
                                  sinew_error *error)
{
    const reflection r = find_reflection(m, joint, sinewi_part_of(curve), curve->space);
    const size_t width = (size_t)sinewi_curve_width(curve), count = (size_t)curve->key_count;
    const sinew_curve name = sinewi_curve_for_joint(m->rig, m->partners[joint], curve->property, curve->space);
    sinew_curve image = *curve;
    image.target = name.target;
    image.target_parent = name.target_parent;
    image.target_index = name.target_index;
    const float **arrays[3] = {&image.values, &image.in_slopes, &image.out_slopes};
    for (int a = 0; a < 3; a++) {
        if (*arrays[a] != NULL) {
            float *copy = sinewi_arena_copy(&m->source.arena, *arrays[a], count, width * sizeof *copy);
            if (copy == NULL) {
                return SINEWI_NO_MEMORY(error);
            }
            for (size_t key = 0; key < count; key++) {
                reflect_value(&r, copy + key * width, a > 0);
            }
            *arrays[a] = copy;
        }
    }
    return sinew_clip_add_curve(clip, &image, error);
}

typedef struct driven_part {
    const mirroring *m;
    int32_t joint;
    sinewi_part part;
} driven_part;

/* As a curve that follows the rest holds it. */
static sinewi_value sample_after_rest(const void *user, double time)
{
    const driven_part *d = user;
    const sinew_transform *rest = &d->m->rig->parts.joints.items[d->joint].rest;
    const sinewi_value value =
        sinewi_drivers_sample(&d->m->source.drivers[d->joint], d->m->rig, d->joint, d->part, time);
    if (d->part == SINEWI_ROTATION) {
        return sinewi_dquat_multiply(sinewi_dquat_widen(sinew_quat_inverse(rest->rotation)), value);
    }
    const sinew_vec3 vector = sinewi_value_vector(value);
    return sinewi_vector_value(d->part == SINEWI_SCALE ? sinewi_vec3_shrink(vector, rest->scale)
                                                       : sinewi_frame_local_point(rest, vector));
}

static sinew_result mirror_part(mirroring *m, int32_t joint, sinewi_part part, sinew_clip *clip, sinew_error *error)
{
    static const sinew_property properties[] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};
    const sinew_curve *const *axes = m->source.drivers[joint].curves[part];
    if (axes[0] == axes[1] && axes[1] == axes[2] && axes[0]->property != SINEW_PROPERTY_EULER && !axes[0]->function) {
        return add_reflected(m, joint, axes[0], clip, error);
    }
    const driven_part driven = {m, joint, part};
    const sinewi_signal signal = {part, sample_after_rest, &driven, axes, 3};
    const double size = part == SINEWI_TRANSLATION ? m->rig->extent : 10;
    sinewi_keys keys = {0};
    sinew_result result =
        sinewi_bake(clip->object.context, &signal, 0, m->source.duration, BAKE_TOLERANCE * size, &keys, error);
    const reflection r = find_reflection(m, joint, part, SINEW_CURVE_AFTER_REST);
    for (int32_t key = 0; key < keys.count; key++) {
        double *value = keys.items[key].value.q;
        float narrow[4] = {(float)value[0], (float)value[1], (float)value[2], (float)value[3]};
        reflect_value(&r, narrow, false);
        keys.items[key].value = (sinewi_value){{narrow[0], narrow[1], narrow[2], narrow[3]}};
    }
    const sinew_curve model =
        sinewi_curve_for_joint(m->rig, m->partners[joint], properties[part], SINEW_CURVE_AFTER_REST);
    result = result == SINEW_OK ? sinewi_clip_add_keys(clip, &model, &keys, error) : result;
    SINEWI_FREE_ARRAY(clip->object.context, keys);
    return result;
}

/* False for such as a sword in one hand, which has nothing to swap with. */
static bool has_image(const mirroring *m, int32_t joint)
{
    const int32_t above = parent_of(m, joint);
    return parent_of(m, m->partners[joint]) == (above == SINEW_NONE ? SINEW_NONE : m->partners[above]);
}

static sinew_result mirror_curves(mirroring *m, sinew_clip *clip, sinew_error *error)
{
    for (int32_t j = 0; j < m->rig->parts.joints.count; j++) {
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            if (has_image(m, j) && sinewi_drives_part(&m->source.drivers[j], part)) {
                SINEWI_TRY(mirror_part(m, j, part, clip, error));
            }
        }
    }
    for (int32_t i = 0; i < sinew_clip_curve_count(m->source.clip); i++) {
        sinew_curve curve = *sinew_clip_curve(m->source.clip, i);
        const int32_t target = sinew_curve_find_target(&curve, m->rig);
        char swapped[LONGEST_NAME];
        if (curve.property == SINEW_PROPERTY_CHANNEL && sinewi_swap_sides(curve.target, swapped, sizeof swapped) &&
            (target == SINEW_NONE || sinew_rig_find_channel(m->rig, swapped) != SINEW_NONE)) {
            curve.target = swapped;
        }
        if (curve.property == SINEW_PROPERTY_CHANNEL || target == SINEW_NONE || !has_image(m, target)) {
            SINEWI_TRY(sinewi_clip_take_curve(clip, &curve, error));
        }
    }
    return SINEW_OK;
}

static sinew_result mirror_markers(const sinew_clip *source, sinew_clip *clip, sinew_error *error)
{
    clip->markers.count = 0;
    for (int32_t i = 0; i < source->markers.count; i++) {
        sinew_marker marker = source->markers.items[i];
        char name[LONGEST_NAME], value[LONGEST_NAME];
        marker.name = sinewi_swap_sides(marker.name, name, sizeof name) ? name : marker.name;
        marker.value = sinewi_swap_sides(marker.value, value, sizeof value) ? value : marker.value;
        SINEWI_TRY(sinew_clip_add_marker(clip, &marker, error));
    }
    return SINEW_OK;
}

static sinew_result mirror_into(mirroring *m, sinew_clip *clip, sinew_error *error)
{
    m->even = m->rig->anatomy->reference ? m->rig->anatomy->reference : m->source.frames;
    m->partners = SINEWI_NEW(&m->source.arena, int32_t, m->rig->parts.joints.count);
    if (m->partners == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (!find_partners(m)) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                           "cannot mirror on \"%s\": no two of its joints are named as left and right",
                           m->rig->parts.desc.name);
    }
    SINEWI_TRY(mirror_markers(m->source.clip, clip, error));
    return mirror_curves(m, clip, error);
}

sinew_result sinew_clip_mirror(sinew_clip *clip, const sinew_rig *rig, sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    SINEWI_NEED(rig, error);
    mirroring m = {.rig = rig};
    sinew_clip *made = NULL;
    sinew_result result = sinewi_sampler_begin_copy(&m.source, clip, rig, &made, error);
    result = result == SINEW_OK ? mirror_into(&m, made, error) : result;
    sinewi_sampler_close(&m.source);
    *out_clip = sinewi_keep_if_ok(made, result);
    return result;
}
