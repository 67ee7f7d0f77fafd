/* updates.c: advancing and posing, alone and in crowds; events, snapshots and recordings. */
#include "playback/animator.h"
#include "shelf.h"

#include <string.h>

enum { MOST_EXTRAS = 40 };

void make_queue(void)
{
    DESC(sinew_event_queue_desc, desc);
    desc.capacity = index_of(4);
    desc.limit = odd() ? -1 : one_in(4) ? 4 : 1000;
    sinew_event_queue *queue;
    CALL(sinew_event_queue_create(context, &desc, &queue, &error));
    shelve(QUEUE, queue);
}

static const sinew_event *take_events(sinew_event_queue *queue, int32_t *out_count)
{
    const sinew_event *events = sinew_event_queue_take(queue, out_count);
    for (int32_t i = 0; i < *out_count; i++) {
        const sinew_event *event = &events[i];
        REQUIRE(strlen(event->name) + strlen(event->value) < 100 && sinew_clip_duration(event->clip) >= 0);
        REQUIRE(sinew_animator_rig(event->animator) != NULL && event->offset >= 0 && event->time >= 0);
    }
    return events;
}

static void read_events(void)
{
    int32_t count;
    take_events(pick(QUEUE), &count);
}

static sinew_buffer some_buffer(int32_t characters, int32_t items, size_t item_size)
{
    if (flip()) {
        return (sinew_buffer){0};
    }
    const size_t each = (size_t)items * item_size, stride = flip() ? 0 : sinewi_round_up(each, 64);
    size_t size = characters > 0 ? (size_t)(characters - 1) * SINEWI_MAX(stride, each) + each : 0;
    size = odd() ? size / 8 * 4 : size;
    return (sinew_buffer){scratch(size, 1), size, odd() ? (size_t)index_of(100) : stride};
}

typedef struct room {
    int32_t joints, palette, attachments, channels;
} room;

static room with_room_for(room most, const sinew_rig *rig)
{
    return (room){SINEWI_MAX(most.joints, sinew_rig_joint_count(rig)),
                  SINEWI_MAX(most.palette, sinew_rig_palette_count(rig)),
                  SINEWI_MAX(most.attachments, sinew_rig_attachment_count(rig)),
                  SINEWI_MAX(most.channels, sinew_rig_channel_count(rig))};
}

static sinew_output some_output(int32_t count, room most)
{
    DESC(sinew_output, output);
    output.layout = (sinew_matrix_layout)index_of(2);
    const size_t matrix_size = output.layout == SINEW_MATRIX_3X4 ? sizeof(sinew_mat3x4) : sizeof(sinew_mat4);
    output.palettes = some_buffer(count, most.palette, matrix_size);
    output.frames = some_buffer(count, most.joints, matrix_size);
    output.parts = some_buffer(count, most.joints, matrix_size);
    output.attachments = some_buffer(count, most.attachments, matrix_size);
    output.locals = some_buffer(count, most.joints, sizeof(sinew_transform));
    output.channels = some_buffer(count, most.channels, sizeof(float));
    output.bounds = some_buffer(count, 1, sizeof(sinew_box));
    output.streaming = (sinew_streaming)index_of(3);
    output.events = maybe(QUEUE);
    if (one_in(4)) {
        sinew_lod *lod = SCRATCH(sinew_lod, 1);
        sinew_lod_level *levels = SCRATCH(sinew_lod_level, 2);
        sinew_lod_init(lod, sizeof *lod);
        levels[0] = (sinew_lod_level){number(0, 50), index_of(4)};
        levels[1] = (sinew_lod_level){number(50, 200), index_of(20)};
        lod->levels = odd() ? NULL : levels;
        lod->level_count = below(3) - odd();
        vary(&lod->hysteresis, 0, 1);
        output.lod = flip() ? lod : NULL;
        output.distances = numbers(count, SINEW_HIDDEN, 300);
        output.posed = flip() ? SCRATCH(bool, count) : NULL;
    }
    return output;
}

static void check_output(const sinew_output *output)
{
    expect_finite(output->locals.data, output->locals.size, "locals");
    expect_finite(output->frames.data, output->frames.size, "frames");
    expect_finite(output->palettes.data, output->palettes.size, "palettes");
    expect_finite(output->parts.data, output->parts.size, "parts");
    expect_finite(output->attachments.data, output->attachments.size, "attachments");
    expect_finite(output->channels.data, output->channels.size, "channels");
}

/* Controllers and sync groups react before an update can be refused. */
static void allow_for_steering(const sinew_animator *animator)
{
    const sinewi_extras *extras = animator != NULL ? animator->extras : NULL;
    if (extras != NULL && extras->extensions.count + extras->synced.count > 0) {
        forget_picks();
    }
}

static void update(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    const sinew_output output = some_output(1, with_room_for((room){0}, sinew_animator_rig(animator)));
    allow_for_steering(animator);
    for (int32_t i = below(3); i >= 0; i--) {
        const double step = seconds(one_in(4) ? 3 : 0.1);
        CALL(one_in(8) ? sinew_animator_pose(animator, &output, &error)
                       : sinew_animator_update(animator, step, &output, &error));
        check_output(&output);
    }
    const sinew_transform moved = sinew_animator_root_motion(animator);
    expect_finite(&moved, sizeof moved, "root motion");
}

/* The animators of the shelf, among others that are made for the occasion. */
static void update_crowd(void)
{
    const int32_t count = 2 + below(one_in(4) ? MOST_EXTRAS : 8);
    sinew_animator **crowd = SCRATCH(sinew_animator *, count);
    sinew_animator *first = pick(ANIMATOR), *second = pick(ANIMATOR);
    sinew_rig *rigs[] = {sinew_animator_rig(first), sinew_animator_rig(first), pick(RIG)};
    sinew_clip *clip = pick(CLIP);
    room most = {0};
    for (int32_t i = 0; i < count; i++) {
        if (i == count / 2 || (i == 0 && (second != first || odd()))) {
            crowd[i] = sinew_animator_retain(i == 0 ? second : first);
        } else if (sinew_animator_create(rigs[below(3)], NULL, &crowd[i], NULL) == SINEW_OK && flip()) {
            (void)sinew_animator_play(crowd[i], clip, NULL, NULL, NULL);
        }
        most = with_room_for(most, sinew_animator_rig(crowd[i]));
    }
    const sinew_output output = some_output(count, most);
    allow_for_steering(first);
    allow_for_steering(second);
    CALL(one_in(4) ? sinew_crowd_pose(crowd, odd() ? -1 : count, &output, &error)
                   : sinew_crowd_update(crowd, count, seconds(0.5), &output, &error));
    check_output(&output);
    for (int32_t i = 0; i < count; i++) {
        sinew_animator_release(crowd[i]);
    }
}

static void pose_joints(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    const int32_t joints[] = {joint_of(sinew_animator_rig(animator)), joint_of(sinew_animator_rig(animator))};
    sinew_mat4 frames[2] = {0};
    CALL(sinew_animator_joint_frames(animator, joints, below(3) - odd(), frames, &error));
    expect_finite(frames, sizeof frames, "joint frames");
}

static void write_pose(void)
{
    const sinew_pose *pose = pick(POSE);
    const sinew_output output = some_output(1, with_room_for((room){0}, sinew_pose_rig(pose)));
    CALL(sinew_pose_write(pose, &output, &error));
    check_output(&output);
}

void require_restorable(sinew_animator *animator)
{
    static snapshot saved, again;
    if (sinew_animator_save(animator, saved.bytes, sizeof saved.bytes, &saved.size, NULL) != SINEW_OK) {
        return;
    }
    if (sinew_animator_restore(animator, saved.bytes, saved.size, NULL, &error) == SINEW_OK) {
        REQUIRE(sinew_animator_save(animator, again.bytes, saved.size, &again.size, NULL) == SINEW_OK);
        REQUIRE(memcmp(again.bytes, saved.bytes, saved.size) == 0);
    } else if (error.code == SINEW_ERROR_DATA && strstr(error.message, "past the end") == NULL) {
        fail_at(__FILE__, __LINE__, error.message);
    }
}

static void save(void)
{
    const sinew_animator *animator = pick(ANIMATOR);
    size_t size;
    const size_t capacity = odd() ? (size_t)below(200) : sizeof kept_snapshot.bytes;
    kept_snapshot.size = CALL(sinew_animator_save(animator, kept_snapshot.bytes, capacity, &size, &error)) ? size : 0;
}

static void restore(void)
{
    if (kept_snapshot.size == 0) {
        save();
    }
    sinew_animator *animator = pick(ANIMATOR);
    sinew_clip *clips[] = {pick(CLIP), pick(CLIP), pick(CLIP)};
    sinew_mask *mask = maybe(MASK);
    sinew_pose *pose = maybe(POSE);
    DESC(sinew_restore_desc, desc);
    desc.library = maybe(ASSET);
    desc.clips = clips;
    desc.masks = &mask;
    desc.poses = odd() ? NULL : &pose;
    desc.clip_count = COUNT(clips);
    desc.mask_count = desc.pose_count = 1;
    CALL(sinew_animator_restore(animator, kept_snapshot.bytes, odd() ? kept_snapshot.size / 2 : kept_snapshot.size,
                                &desc, &error));
}

void make_recorder(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    DESC(sinew_recorder_desc, desc);
    vary_flag(&desc.key_all);
    vary_seconds(&desc.samples_per_second, 40);
    vary_seconds(&desc.duration, 2);
    sinew_recorder *recorder;
    CALL(sinew_recorder_create(animator, &desc, &recorder, &error));
    shelve(RECORDER, recorder);
}

static void record(void)
{
    sinew_recorder *recorder = pick(RECORDER);
    int32_t count = 0;
    const sinew_event *events = take_events(maybe(QUEUE), &count);
    sinew_clip *clip = NULL;
    switch (below(5)) {
    case 0: CALL(sinew_recorder_make_clip(recorder, NULL, &clip, &error)); break;
    case 1: CALL_PARTLY(sinew_recorder_advance(recorder, seconds(0.3), &error)); break;
    default: CALL(sinew_recorder_capture(recorder, seconds(0.2), events, count, &error)); break;
    }
    shelve(CLIP, clip);
}

const action update_actions[] = {
    {"make_queue", make_queue, 1},
    {"read_events", read_events, 2},
    {"update", update, 20},
    {"update_crowd", update_crowd, 4},
    {"pose_joints", pose_joints, 2},
    {"write_pose", write_pose, 1},
    {"save", save, 4},
    {"restore", restore, 4},
    {"make_recorder", make_recorder, 1},
    {"record", record, 4},
    {0},
};
