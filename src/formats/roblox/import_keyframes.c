/* import_keyframes.c: a KeyframeSequence, as a translation and a rotation curve for each joint.
 *
 * Poses of one name under two parents are two joints. But a keyframe may leave out the links above
 * a pose, so one at or just under the top differs only from another in the same keyframe. */
#include "asset/curve.h"
#include "base/sort.h"
#include "formats/roblox/import.h"
#include "formats/roblox/vocabulary.h"

#include <math.h>
#include <string.h>

typedef struct keyframe {
    const sinewi_instance *instance;
    double time;
    int32_t order;
} keyframe;

typedef struct key {
    const sinewi_instance *pose;
    const keyframe *at;
    struct key *next;
} key;

typedef struct track {
    const char *name, *parent;
    bool is_number, is_shared_name;
    const keyframe *last_seen;
    const char *last_parent, *deep_parent;
    key *first, *last;
    int32_t count;
    struct track *next;
} track;

typedef struct sequence_reader {
    sinewi_clip_importer *clip;
    sinewi_table tracks;
    track *first, **last;
    const char *unknown_easing, *twice, *not_finite; /* A pose with that fault, for a warning. */
} sequence_reader;

/* With `by_parent`, the track of that name under that parent alone. */
static track *find_track(sequence_reader *r, const char *name, const char *parent, bool is_number, bool by_parent)
{
    const uintptr_t identity[] = {(uintptr_t)name, by_parent ? (uintptr_t)parent + 1 : 0, is_number};
    sinewi_table_entry *entry = sinewi_table_enter(&r->tracks, identity, sizeof identity);
    if (entry == NULL) {
        sinewi_source_fail(r->clip->source, SINEW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (entry->value == NULL && (entry->value = sinewi_import_allocate(r->clip, 1, sizeof(track))) != NULL) {
        track *made = *r->last = entry->value;
        *made = (track){.name = name, .is_number = is_number};
        r->last = &made->next;
    }
    return entry->value;
}

/* The Pose above, or for a number that is no face control, whatever holds it. NULL at the top. */
static const char *parent_of(sequence_reader *r, const sinewi_instance *pose, const char *name)
{
    const sinewi_instance *above = pose->parent;
    const bool passes_folders = sinewi_is_a(pose, SINEWI_POSE) || sinewi_is_face_control(name);
    while (passes_folders && sinewi_is_a(above, SINEWI_FOLDER)) {
        above = above->parent;
    }
    return sinewi_is_a(above, SINEWI_KEYFRAME) ? NULL : sinewi_import_name(r->clip->file, above);
}

static void add_key(sequence_reader *r, track *t, const sinewi_instance *pose, const keyframe *at, const char *parent)
{
    if (t->last != NULL && t->last->at == at) {
        r->twice = t->name;
        return;
    }
    key *made = sinewi_import_allocate(r->clip, 1, sizeof *made);
    if (made != NULL) {
        *made = (key){pose, at, NULL};
        *(t->last ? &t->last->next : &t->first) = made;
        t->last = made;
        t->count++;
        t->parent = t->parent ? t->parent : parent;
    }
}

/* The first pass finds the names that are shared, and the second gathers keys. */
static void visit_pose(sequence_reader *r, const sinewi_instance *pose, const keyframe *at, bool gathering)
{
    const bool is_number = sinewi_is_a(pose, SINEWI_NUMBER_POSE);
    const char *name = sinewi_import_name(r->clip->file, pose), *parent = parent_of(r, pose, name);
    track *t = find_track(r, name, parent, is_number, false);
    if (t != NULL && !gathering) {
        t->is_shared_name = t->is_shared_name || (t->last_seen == at && t->last_parent != parent);
        if (parent != NULL && !sinewi_is_a(pose->parent->parent, SINEWI_KEYFRAME)) {
            t->is_shared_name = t->is_shared_name || (t->deep_parent != NULL && t->deep_parent != parent);
            t->deep_parent = parent;
        }
        t->last_seen = at;
        t->last_parent = parent;
        return;
    }
    const bool is_root = !is_number && parent == NULL && sinewi_stands_for_root(r->clip->file, pose);
    if (t != NULL && !is_root && sinewi_get_number(pose, "Weight") > 0) {
        t = t->is_shared_name ? find_track(r, name, parent, is_number, true) : t;
        if (t != NULL) {
            add_key(r, t, pose, at, parent);
        }
    }
}

static void visit_keyframe(sequence_reader *r, const keyframe *at, bool gathering)
{
    const sinewi_instance *top = at->instance, *pose = top->first_child;
    while (pose != NULL && sinewi_source_ok(r->clip->source)) {
        const bool is_pose = sinewi_is_a(pose, SINEWI_POSE_BASE);
        if (is_pose) {
            visit_pose(r, pose, at, gathering);
        }
        pose = (is_pose || sinewi_is_a(pose, SINEWI_FOLDER) ? sinewi_instance_walk : sinewi_instance_skip)(top, pose,
                                                                                                           NULL);
    }
}

static void import_track(sequence_reader *r, const track *t)
{
    const size_t count = (size_t)t->count;
    double *times = sinewi_import_allocate(r->clip, count, sizeof *times);
    sinew_segment *segments = sinewi_import_allocate(r->clip, count, sizeof *segments);
    float *values = sinewi_import_allocate(r->clip, count, 7 * sizeof *values);
    if (times == NULL || segments == NULL || values == NULL) {
        return;
    }
    float *rotations = values + 3 * count;
    size_t kept = 0;
    bool uniform = true;
    for (const key *k = t->first; k != NULL; k = k->next) {
        const sinewi_cframe cframe = sinewi_get_cframe(k->pose, "CFrame");
        const float number = t->is_number ? (float)sinewi_get_number(k->pose, "Value") : 0;
        sinew_transform transform;
        if (!sinewi_cframe_split(&cframe, &transform) || !isfinite(number)) {
            r->not_finite = t->name;
            continue;
        }
        if (!sinewi_segment_from_pose(sinewi_get_number(k->pose, "EasingStyle"),
                                      sinewi_get_number(k->pose, "EasingDirection"), &segments[kept])) {
            r->unknown_easing = t->name;
        }
        uniform = uniform && memcmp(&segments[kept], segments, sizeof *segments) == 0;
        if (t->is_number) {
            values[kept] = number;
        } else {
            memcpy(values + 3 * kept, &transform.translation, sizeof transform.translation);
            memcpy(rotations + 4 * kept, &transform.rotation, sizeof transform.rotation);
        }
        times[kept++] = k->at->time;
    }
    sinew_curve curve =
        sinewi_curve_for(t->is_number ? SINEW_PROPERTY_CHANNEL : SINEW_PROPERTY_TRANSLATION, t->name, t->parent);
    curve.key_count = (int32_t)kept;
    curve.times = times;
    curve.values = values;
    curve.segment = segments[0];
    curve.segments = uniform ? NULL : segments;
    if (kept > 0) {
        sinewi_import_curve(r->clip, &curve);
    }
    if (kept > 0 && !t->is_number) {
        curve.property = SINEW_PROPERTY_ROTATION;
        curve.values = rotations;
        sinewi_import_curve(r->clip, &curve);
    }
}

static void import_markers(sinewi_clip_importer *importer, const keyframe *at)
{
    const char *name = sinewi_import_name(importer->file, at->instance);
    if (strcmp(name, SINEWI_UNNAMED_KEYFRAME) != 0) {
        sinewi_import_marker(importer, at->time, SINEW_KEYFRAME_MARKER, name);
    }
    for (const sinewi_instance *child = at->instance->first_child; child != NULL; child = child->next) {
        if (sinewi_is_a(child, SINEWI_KEYFRAME_MARKER)) {
            size_t size;
            const char *value = sinewi_get_text(child, "Value", &size);
            sinewi_import_marker(importer, at->time, sinewi_import_name(importer->file, child),
                                 sinewi_import_bytes(importer->file, value, size));
        }
    }
}

static bool keyframe_before(const void *first, const void *second)
{
    const keyframe *a = first, *b = second;
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static keyframe *list_keyframes(sinewi_clip_importer *importer, const sinewi_instance *sequence, int32_t *out_count)
{
    size_t children = 0;
    for (const sinewi_instance *child = sequence->first_child; child != NULL; child = child->next) {
        children++;
    }
    keyframe *keyframes = sinewi_import_allocate(importer, children, sizeof *keyframes);
    int32_t count = 0;
    for (const sinewi_instance *child = sequence->first_child; keyframes && child != NULL; child = child->next) {
        const double time = sinewi_get_number(child, "Time");
        if (sinewi_is_a(child, SINEWI_KEYFRAME) && fabs(time) <= SINEWI_LATEST_TIME) {
            keyframes[count] = (keyframe){child, time, count};
            importer->duration = SINEWI_MAX(importer->duration, time);
            count++;
        } else if (sinewi_is_a(child, SINEWI_KEYFRAME)) {
            sinewi_source_warn(importer->source, "clip \"%s\": left out a keyframe whose Time is %g", importer->name,
                               time);
        }
    }
    sinewi_sort(keyframes, (size_t)count, sizeof *keyframes, keyframe_before);
    *out_count = count;
    return keyframes;
}

static void warn_of(const sequence_reader *r, const char *pose, const char *fault)
{
    if (pose != NULL) {
        sinewi_source_warn(r->clip->source, "clip \"%s\": a pose of \"%s\" %s", r->clip->name, pose, fault);
    }
}

void sinewi_import_keyframes(sinewi_clip_importer *importer, const sinewi_instance *sequence)
{
    sequence_reader r = {importer, .tracks.keys.context = importer->source->context, .last = &r.first};
    int32_t count;
    const keyframe *keyframes = list_keyframes(importer, sequence, &count);
    for (int32_t i = 0; i < count; i++) {
        visit_keyframe(&r, &keyframes[i], false);
        import_markers(importer, &keyframes[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        visit_keyframe(&r, &keyframes[i], true);
    }
    for (const track *t = r.first; t != NULL && sinewi_source_ok(importer->source); t = t->next) {
        if (t->count > 0) {
            import_track(&r, t);
        }
    }
    warn_of(&r, r.unknown_easing, "has an unknown easing, and was read as Linear");
    warn_of(&r, r.twice, "is in one keyframe twice, under parents of the same name; the first was used");
    warn_of(&r, r.not_finite, "is NaN or infinite, and was left out");
    sinewi_table_free(&r.tracks);
}
