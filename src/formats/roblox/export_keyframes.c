/* export_keyframes.c: a clip as a KeyframeSequence. A joint is only in the keyframes that it needs. */
#include "base/sort.h"
#include "formats/roblox/export.h"
#include "formats/roblox/vocabulary.h"

#include <string.h>

/* A pose, a marker, or with neither just the clip's end. */
typedef struct entry {
    float time;
    int32_t order;
    sinewi_outline *node;
    const sinew_marker *marker;
    sinew_vec3 vector;
    sinew_quat rotation;
    sinew_segment segment;
} entry;

typedef SINEWI_ARRAY(entry) entry_list;

/* Rounded down, so that a step has been taken by the time that it was asked for. */
static void add_entry(sinewi_exporter *e, entry_list *entries, double time, entry added)
{
    added.time = (float)time > time ? nextafterf((float)time, 0) : (float)time;
    added.order = entries->count;
    sinewi_export_ok(e, SINEWI_PUSH(e->sink->context, *entries, added));
}

static sinewi_sample sample_pose(const void *user, double time, const sinewi_sample *near)
{
    (void)near;
    const sinewi_outline *node = user;
    const sinewi_value none = {{0, 0, 0, 1}};
    return (sinewi_sample){sinewi_outline_sample(node, SINEWI_TRANSLATION, time),
                           node->kind == SINEWI_POSE ? sinewi_outline_sample(node, SINEWI_ROTATION, time) : none};
}

static void list_poses(sinewi_exporter *e, entry_list *entries, sinewi_outline *node)
{
    sinewi_motion motion = {SINEWI_KEYS_OF_POSES, sample_pose, node, {0}, e->duration, e->sink->desc.tolerance, false};
    for (int axis = 0; axis < 3; axis++) {
        motion.curves[axis] = node->drivers->curves[SINEWI_ROTATION][axis];
        motion.curves[3 + axis] = node->drivers->curves[SINEWI_TRANSLATION][axis];
    }
    sinewi_fit_motion(e->sink, &motion, &e->fit);
    for (int32_t i = 0; i < e->fit.keys.count && sinewi_sink_ok(e->sink); i++) {
        const sinewi_fitted_key *key = &e->fit.keys.items[i];
        const double *v = key->value.vector.q;
        add_entry(e, entries, key->time,
                  (entry){.node = node,
                          .vector = {(float)v[0], (float)v[1], (float)v[2]},
                          .rotation = sinewi_dquat_narrow(key->value.rotation),
                          .segment = key->segment});
    }
}

static void write_pose(sinewi_exporter *e, sinewi_instance *keyframe, const entry *key)
{
    sinewi_instance *pose = sinewi_outline_place(e, key->node, keyframe, SINEWI_POSE);
    uint32_t style, direction;
    sinewi_segment_to_pose(key->segment, &style, &direction);
    sinewi_set_number(e->tree, pose, "Weight", 1);
    sinewi_set_number(e->tree, pose, "EasingStyle", style);
    sinewi_set_number(e->tree, pose, "EasingDirection", direction);
    if (key->node->kind == SINEWI_NUMBER_POSE) {
        sinewi_set_number(e->tree, pose, "Value", key->vector.x);
    } else {
        const sinewi_cframe cframe = sinewi_cframe_from(key->vector, key->rotation);
        sinewi_set(e->tree, pose, "CFrame", SINEWI_TYPE_CFRAME, &cframe, sizeof cframe);
    }
}

static bool entry_before(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static void write_entries(sinewi_exporter *e, sinewi_instance *sequence, const entry_list *entries)
{
    sinewi_instance *keyframe = NULL;
    bool named = false;
    for (int32_t i = 0; i < entries->count && sinewi_export_ok(e, true); i++) {
        const entry *at = &entries->items[i];
        const sinew_marker *marker = at->marker;
        const bool names = marker != NULL && strcmp(marker->name, SINEW_KEYFRAME_MARKER) == 0;
        if (i == 0 || at->time != at[-1].time || (names && named)) {
            keyframe = sinewi_instance_add(e->tree, sequence, SINEWI_KEYFRAME, SINEWI_UNNAMED_KEYFRAME);
            sinewi_set_number(e->tree, keyframe, "Time", at->time);
            named = false;
        }
        if (at->node != NULL && keyframe != NULL) {
            write_pose(e, keyframe, at);
        } else if (marker != NULL) {
            sinewi_instance *holder =
                names ? keyframe : sinewi_instance_add(e->tree, keyframe, SINEWI_KEYFRAME_MARKER, marker->name);
            sinewi_set(e->tree, holder, names ? "Name" : "Value", SINEWI_TYPE_STRING, marker->value,
                       strlen(marker->value));
            named = named || names;
        }
    }
}

void sinewi_export_keyframes(sinewi_exporter *exporter, sinewi_instance *sequence)
{
    entry_list entries = {0};
    for (int32_t i = 0; i < exporter->outline_count && sinewi_sink_ok(exporter->sink); i++) {
        if (exporter->outline[i].drivers != NULL) {
            list_poses(exporter, &entries, &exporter->outline[i]);
        }
    }
    for (int32_t i = 0; i < sinew_clip_marker_count(exporter->clip); i++) {
        const sinew_marker *marker = sinew_clip_marker(exporter->clip, i);
        add_entry(exporter, &entries, marker->time, (entry){.marker = marker});
    }
    if (exporter->duration > 0) {
        add_entry(exporter, &entries, exporter->duration, (entry){0});
    }
    sinewi_sort(entries.items, (size_t)entries.count, sizeof(entry), entry_before);
    write_entries(exporter, sequence, &entries);
    SINEWI_FREE_ARRAY(exporter->sink->context, entries);
}
