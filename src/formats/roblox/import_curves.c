/* import_curves.c: a CurveAnimation. */
#include "base/maths.h"
#include "formats/roblox/import.h"
#include "formats/roblox/keys.h"
#include "formats/roblox/vocabulary.h"

#include <string.h>

enum { MOST_PIECES = 256 };

/* How far the straight keys that stand for a cubic turn may stray from it, in radians. */
#define TURN_TOLERANCE 0.0002

typedef struct key_list {
    sinewi_curve_key *keys;
    size_t count;
} key_list;

/* False for a curve that is empty or, with a warning, unreadable. */
static bool read_keys(sinewi_clip_importer *importer, const sinewi_instance *curve, key_list *list)
{
    const int32_t count = sinewi_read_curve_keys(curve, NULL);
    if (count < 0) {
        const sinewi_instance *owner = curve->parent;
        owner = sinewi_is_a(owner, SINEWI_FOLDER) || sinewi_is_a(owner, SINEWI_ANIMATION_CLIP) ? owner : owner->parent;
        sinewi_source_warn(importer->source,
                           "clip \"%s\": left out the %s \"%s\" of \"%s\", whose keys are unreadable: damaged, or from "
                           "a newer Studio",
                           importer->name, curve->class->name, sinewi_import_name(importer->file, curve),
                           sinewi_import_name(importer->file, owner));
    }
    if (count <= 0) {
        return false;
    }
    *list = (key_list){sinewi_import_allocate(importer, (size_t)count, sizeof *list->keys), (size_t)count};
    if (list->keys == NULL) {
        return false;
    }
    sinewi_read_curve_keys(curve, list->keys);
    importer->duration = SINEWI_MAX(importer->duration, list->keys[count - 1].time);
    return true;
}

/* A curve with no target counts only toward the duration. */
static void import_floats(sinewi_clip_importer *importer, const sinewi_instance *instance, sinew_curve curve)
{
    key_list list;
    if (instance == NULL || !read_keys(importer, instance, &list) || curve.target == NULL) {
        return;
    }
    double *times = sinewi_import_allocate(importer, list.count, sizeof *times);
    float *values = sinewi_import_allocate(importer, list.count, 3 * sizeof *values);
    sinew_segment *segments = sinewi_import_allocate(importer, list.count, sizeof *segments);
    if (times == NULL || values == NULL || segments == NULL) {
        return;
    }
    float *in_slopes = values + list.count, *out_slopes = in_slopes + list.count;
    for (size_t i = 0; i < list.count; i++) {
        const sinewi_curve_key *key = &list.keys[i];
        times[i] = key->time;
        segments[i] = sinewi_segment_of_mode(key->mode);
        values[i] = key->value[0];
        in_slopes[i] = key->slopes[0];
        out_slopes[i] = key->slopes[1];
    }
    curve.key_count = (int32_t)list.count;
    curve.times = times;
    curve.values = values;
    curve.segments = segments;
    curve.in_slopes = in_slopes;
    curve.out_slopes = out_slopes;
    sinewi_import_curve(importer, &curve);
}

static void import_axes(sinewi_clip_importer *importer, const sinewi_instance *instance, sinew_curve curve)
{
    static const char *const axes[] = {"X", "Y", "Z"};
    for (curve.axis = 0; curve.axis < 3; curve.axis++) {
        import_floats(importer, sinewi_instance_child(instance, SINEWI_FLOAT_CURVE, axes[curve.axis]), curve);
    }
}

/* A cubic turn is a slerp at an uneven pace, so it is cut into pieces that are even enough. With no
 * arrays, this only counts the keys. */
static size_t spread_turns(key_list list, double *times, sinew_quat *rotations, sinew_segment *segments)
{
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        const sinewi_curve_key *from = &list.keys[i], *to = &list.keys[SINEWI_MIN(i + 1, list.count - 1)];
        const double span = to->time - from->time, out = span * from->slopes[1], in = span * to->slopes[0];
        const double cosine = sinewi_dquat_dot(sinewi_key_rotation(from), sinewi_key_rotation(to));
        const double angle_bound = 3.15 * sqrt(fmax(1 - cosine * cosine, 0));
        const double bend = angle_bound * fmax(fabs(6 - 4 * out - 2 * in), fabs(6 - 2 * out - 4 * in));
        const double needed = from->mode == SINEWI_MODE_CUBIC && span > 0 ? sqrt(bend / 8 / TURN_TOLERANCE) : 0;
        const int pieces = needed > 1 ? (int)ceil(fmin(needed, MOST_PIECES)) : 1;
        for (int piece = 0; times != NULL && piece < pieces; piece++) {
            const double u = (double)piece / pieces;
            const size_t at = count + (size_t)piece;
            times[at] = from->time + u * span;
            rotations[at] = piece ? sinewi_dquat_narrow(sinewi_turn_between(from, to, u))
                                  : (sinew_quat){from->value[0], from->value[1], from->value[2], from->value[3]};
            segments[at] = sinewi_segment_of_mode(from->mode == SINEWI_MODE_CUBIC ? SINEWI_MODE_LINEAR : from->mode);
        }
        count += (size_t)pieces;
    }
    return count;
}

static void import_turns(sinewi_clip_importer *importer, const sinewi_instance *instance, sinew_curve curve)
{
    key_list list;
    if (!read_keys(importer, instance, &list) || curve.target == NULL) {
        return;
    }
    const size_t count = spread_turns(list, NULL, NULL, NULL);
    double *times = sinewi_import_allocate(importer, count, sizeof *times);
    sinew_quat *rotations = sinewi_import_allocate(importer, count, sizeof *rotations);
    sinew_segment *segments = sinewi_import_allocate(importer, count, sizeof *segments);
    if (times != NULL && rotations != NULL && segments != NULL) {
        curve.key_count = (int32_t)spread_turns(list, times, rotations, segments);
        curve.times = times;
        curve.values = (const float *)rotations;
        curve.segments = segments;
        sinewi_import_curve(importer, &curve);
    }
}

static void import_markers(sinewi_clip_importer *importer, const sinewi_instance *instance)
{
    key_list list;
    if (!read_keys(importer, instance, &list)) {
        return;
    }
    for (size_t i = 0; i < list.count && sinewi_source_ok(importer->source); i++) {
        const sinewi_curve_key *key = &list.keys[i];
        sinewi_import_marker(importer, key->time, sinewi_import_name(importer->file, instance),
                             sinewi_import_bytes(importer->file, key->text, key->text_size));
    }
}

static const char *folder_name(sinewi_clip_importer *importer, const sinewi_instance *instance)
{
    return sinewi_is_a(instance, SINEWI_FOLDER) ? sinewi_import_name(importer->file, instance) : NULL;
}

static void import_member(sinewi_clip_importer *importer, const sinewi_instance *member)
{
    const char *name = sinewi_import_name(importer->file, member);
    const char *joint = folder_name(importer, member->parent);
    const char *parent = joint ? folder_name(importer, member->parent->parent) : NULL;
    const char *moved =
        joint != NULL && (parent != NULL || !sinewi_stands_for_root(importer->file, member->parent)) ? joint : NULL;
    const sinewi_kind kind = member->class->kind;
    if (kind == SINEWI_MARKER_CURVE) {
        import_markers(importer, member);
    } else if (kind == SINEWI_FLOAT_CURVE) {
        const char *owner = sinewi_is_face_control(name) ? parent : joint;
        import_floats(importer, member, sinewi_curve_for(SINEW_PROPERTY_CHANNEL, name, owner));
    } else if (kind == SINEWI_VECTOR3_CURVE && joint != NULL && strcmp(name, "Position") == 0) {
        import_axes(importer, member, sinewi_curve_for(SINEW_PROPERTY_TRANSLATION, moved, parent));
    } else if (kind == SINEWI_ROTATION_CURVE && joint != NULL && strcmp(name, "Rotation") == 0) {
        import_turns(importer, member, sinewi_curve_for(SINEW_PROPERTY_ROTATION, moved, parent));
    } else if (kind == SINEWI_EULER_ROTATION_CURVE && joint != NULL && strcmp(name, "Rotation") == 0) {
        sinew_curve curve = sinewi_curve_for(SINEW_PROPERTY_EULER, moved, parent);
        /* RotationOrder has the numbers of sinew_euler_order. The clip refuses any other. */
        const double order = sinewi_get_number(member, "RotationOrder");
        curve.euler_order = order >= 0 && order <= SINEW_EULER_ZYX ? (sinew_euler_order)order : SINEW_EULER_FORCE_32;
        import_axes(importer, member, curve);
    } else if (kind == SINEWI_VECTOR3_CURVE || kind == SINEWI_ROTATION_CURVE || kind == SINEWI_EULER_ROTATION_CURVE) {
        sinewi_source_warn(
            importer->source,
            "clip \"%s\": left out the %s \"%s\"; only a Position or a Rotation in a joint's Folder plays",
            importer->name, member->class->name, name);
    }
}

void sinewi_import_curves(sinewi_clip_importer *importer, const sinewi_instance *animation)
{
    for (const sinewi_instance *at = animation->first_child; at != NULL && sinewi_source_ok(importer->source);) {
        if (sinewi_is_a(at, SINEWI_FOLDER)) {
            at = sinewi_instance_walk(animation, at, NULL);
        } else {
            import_member(importer, at);
            at = sinewi_instance_skip(animation, at, NULL);
        }
    }
}
