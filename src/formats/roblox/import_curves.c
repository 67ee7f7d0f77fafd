/* import_curves.c: a CurveAnimation. Each curve's ValuesAndTimes is a block of values and then one
 * of times, each with its own version. Roblox does not document them. */
#include "asset/curve.h"
#include "base/maths.h"
#include "formats/roblox/cursor.h"
#include "formats/roblox/import.h"
#include "formats/roblox/vocabulary.h"

enum { FLOAT_KEY_SIZE = 14, ROTATION_KEY_SIZE = 25, MOST_PIECES = 256 };

/* How far the straight keys that stand for a cubic turn may stray from it, in radians. */
#define TURN_TOLERANCE 0.0002

typedef struct blob {
    uint32_t version;
    size_t count;
    sinewi_cursor values;
    double *times;
} blob;

static void take_marker_values(sinewi_cursor *in, blob *b)
{
    const uint8_t ending = b->version == 0 ? '\n' : '\0';
    const size_t said = sinewi_take_u32(in);
    b->values = *in;
    /* Version 0 gives the length of its text, and the later ones a count. */
    while (!in->overran && (b->version == 0 ? b->values.left - in->left : b->count) < said) {
        b->count += sinewi_take_u8(in) == ending;
    }
}

static bool take_times(sinewi_clip_importer *importer, sinewi_cursor *in, blob *b)
{
    const uint32_t version = sinewi_take_u32(in);
    const double rate = version == 0 ? sinewi_take_float(in) : SINEWI_TICKS_A_SECOND;
    if (version > 1 || sinewi_take_u32(in) != b->count || in->overran || in->left != 4 * b->count) {
        return false;
    }
    b->times = sinewi_import_allocate(importer, b->count, sizeof *b->times);
    for (size_t i = 0; b->times != NULL && i < b->count; i++) {
        b->times[i] = (version == 0 ? (double)sinewi_take_float(in) : (int32_t)sinewi_take_u32(in)) / rate;
        if (!(fabs(b->times[i]) <= SINEWI_LATEST_TIME) || (i > 0 && b->times[i] < b->times[i - 1])) {
            return false;
        }
    }
    return b->times != NULL;
}

/* False for a curve that is empty or, with a warning, unreadable. Markers have a key_size of 0. */
static bool open_blob(sinewi_clip_importer *importer, const sinewi_instance *curve, size_t key_size, blob *b)
{
    sinewi_cursor in = {0};
    in.at = (const uint8_t *)sinewi_get_text(curve, "ValuesAndTimes", &in.left);
    if (in.left == 0) {
        return false;
    }
    *b = (blob){.version = sinewi_take_u32(&in)};
    if (key_size == 0) {
        take_marker_values(&in, b);
    } else {
        const sinewi_bytes values = sinewi_take_counted(&in, key_size);
        b->values = (sinewi_cursor){values.data, values.size, false};
        b->count = values.size / key_size;
    }
    if (!take_times(importer, &in, b)) {
        const sinewi_instance *owner = curve->parent;
        owner = sinewi_is_a(owner, SINEWI_FOLDER) || sinewi_is_a(owner, SINEWI_ANIMATION_CLIP) ? owner : owner->parent;
        sinewi_source_warn(importer->source,
                           "clip \"%s\": left out the %s \"%s\" of \"%s\", whose keys are unreadable: damaged, or from "
                           "a newer Studio",
                           importer->name, curve->class->name, sinewi_import_name(importer->file, curve),
                           sinewi_import_name(importer->file, owner));
        return false;
    }
    if (b->count > 0) {
        importer->duration = SINEWI_MAX(importer->duration, b->times[b->count - 1]);
    }
    return b->count > 0;
}

static sinew_segment segment_of_mode(int mode)
{
    return (sinew_segment){.interpolation = mode == SINEWI_MODE_CONSTANT ? SINEW_INTERPOLATION_STEP
                                            : mode == SINEWI_MODE_CUBIC  ? SINEW_INTERPOLATION_CUBIC
                                                                         : SINEW_INTERPOLATION_LINEAR};
}

/* A curve with no target counts only toward the duration. */
static void import_floats(sinewi_clip_importer *importer, const sinewi_instance *instance, sinew_curve curve)
{
    blob b;
    if (instance == NULL || !open_blob(importer, instance, FLOAT_KEY_SIZE, &b) || curve.target == NULL) {
        return;
    }
    float *values = sinewi_import_allocate(importer, b.count, 3 * sizeof *values);
    sinew_segment *segments = sinewi_import_allocate(importer, b.count, sizeof *segments);
    if (values == NULL || segments == NULL) {
        return;
    }
    float *in_slopes = values + b.count, *out_slopes = in_slopes + b.count;
    for (size_t i = 0; i < b.count; i++) {
        segments[i] = segment_of_mode(sinewi_take_u8(&b.values));
        sinewi_take_u8(&b.values); /* Which slopes were set by hand. The others are saved too. */
        values[i] = sinewi_take_float(&b.values);
        const float in = sinewi_take_float(&b.values), out = sinewi_take_float(&b.values);
        in_slopes[i] = isfinite(in) ? in : 0;
        out_slopes[i] = isfinite(out) ? out : 0;
    }
    curve.key_count = (int32_t)b.count;
    curve.times = b.times;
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

typedef struct turn_key {
    int mode;
    sinew_quat rotation;
    double in, out; /* Of the fraction of the way, per second. */
} turn_key;

static turn_key turn_at(const blob *b, size_t index)
{
    enum { MODE_BITS = 3, AUTOMATIC_IN = 4, AUTOMATIC_OUT = 8 };
    sinewi_cursor in = {b->values.at + index * ROTATION_KEY_SIZE, ROTATION_KEY_SIZE, false};
    const uint8_t bits = sinewi_take_u8(&in);
    float numbers[6];
    for (int i = 0; i < 6; i++) {
        numbers[i] = sinewi_take_float(&in);
    }
    const double *t = b->times + index;
    const bool inner = index > 0 && index + 1 < b->count && t[-1] < t[0] && t[0] < t[1];
    const double automatic = inner ? (1 / (t[0] - t[-1]) + 1 / (t[1] - t[0])) / 2 : 0;
    return (turn_key){bits & MODE_BITS,
                      {numbers[0], numbers[1], numbers[2], numbers[3]},
                      bits & AUTOMATIC_IN ? automatic : numbers[4],
                      bits & AUTOMATIC_OUT ? automatic : numbers[5]};
}

/* A cubic turn is a slerp at an uneven pace, so it is cut into pieces that are even enough. With no
 * arrays, this only counts the keys. */
static size_t spread_turns(const blob *b, double *times, sinew_quat *rotations, sinew_segment *segments)
{
    size_t count = 0;
    for (size_t i = 0; i < b->count; i++) {
        const size_t after = SINEWI_MIN(i + 1, b->count - 1);
        const turn_key from = turn_at(b, i), to = turn_at(b, after);
        const double span = b->times[after] - b->times[i], out = span * from.out, in = span * to.in;
        const sinewi_dquat start = sinewi_dquat_normalize(sinewi_dquat_widen(from.rotation));
        const sinewi_dquat end = sinewi_dquat_normalize(sinewi_dquat_widen(to.rotation));
        const double cosine = sinewi_dquat_dot(start, end), angle_bound = 3.15 * sqrt(fmax(1 - cosine * cosine, 0));
        const double bend = angle_bound * fmax(fabs(6 - 4 * out - 2 * in), fabs(6 - 2 * out - 4 * in));
        const double needed = from.mode == SINEWI_MODE_CUBIC && span > 0 ? sqrt(bend / 8 / TURN_TOLERANCE) : 0;
        const int pieces = needed > 1 ? (int)ceil(fmin(needed, MOST_PIECES)) : 1;
        for (int piece = 0; times != NULL && piece < pieces; piece++) {
            const double u = (double)piece / pieces;
            const double fraction = u * u * (3 - 2 * u) + u * (1 - u) * ((1 - u) * out - u * in);
            const size_t at = count + (size_t)piece;
            times[at] = b->times[i] + u * span;
            rotations[at] = piece ? sinewi_dquat_narrow(sinewi_dquat_slerp(start, end, fraction)) : from.rotation;
            segments[at] = segment_of_mode(from.mode == SINEWI_MODE_CUBIC ? SINEWI_MODE_LINEAR : from.mode);
        }
        count += (size_t)pieces;
    }
    return count;
}

static void import_turns(sinewi_clip_importer *importer, const sinewi_instance *instance, sinew_curve curve)
{
    blob b;
    if (!open_blob(importer, instance, ROTATION_KEY_SIZE, &b) || curve.target == NULL) {
        return;
    }
    const size_t count = spread_turns(&b, NULL, NULL, NULL);
    double *times = sinewi_import_allocate(importer, count, sizeof *times);
    sinew_quat *rotations = sinewi_import_allocate(importer, count, sizeof *rotations);
    sinew_segment *segments = sinewi_import_allocate(importer, count, sizeof *segments);
    if (times != NULL && rotations != NULL && segments != NULL) {
        curve.key_count = (int32_t)spread_turns(&b, times, rotations, segments);
        curve.times = times;
        curve.values = (const float *)rotations;
        curve.segments = segments;
        sinewi_import_curve(importer, &curve);
    }
}

static void import_markers(sinewi_clip_importer *importer, const sinewi_instance *instance)
{
    blob b;
    if (!open_blob(importer, instance, 0, &b)) {
        return;
    }
    for (size_t i = 0; i < b.count && sinewi_source_ok(importer->source); i++) {
        const char *value = (const char *)b.values.at;
        const size_t size = (size_t)((const char *)memchr(value, b.version == 0 ? '\n' : '\0', b.values.left) - value);
        sinewi_take(&b.values, size + 1, 1);
        sinewi_import_marker(importer, b.times[i], sinewi_import_name(importer->file, instance),
                             sinewi_import_bytes(importer->file, value, size));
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
