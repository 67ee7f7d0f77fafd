/* One scripted scenario, and one hash of all that it gives. CI runs it under both compilers, optimised and not. */
#include "support/figures.h"

#include <inttypes.h>
#include <string.h>

/* It changes only when a change to the engine is meant to change results. */
static const uint64_t expected_hash = UINT64_C(0x77f7f07e89400bde);

enum { CROWD = 139, CLIPS = 5, FRAMES = 24, JOINTS = 27, CHANNELS = 3, VERTICES = 30 };

typedef struct results {
    _Alignas(64) sinew_mat3x4 palette[2 * JOINTS];
    sinew_mat3x4 frames[JOINTS];
    sinew_transform locals[JOINTS];
    float channels[CHANNELS];
    sinew_box bounds;
} results;

static results all[CROWD];
static uint64_t hash;

static void hash_bytes(const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * UINT64_C(0x100000001b3);
        hash ^= hash >> 29;
    }
}

static void hash_events(sinew_event_queue *queue, int32_t first_animator)
{
    int32_t count;
    const sinew_event *events = sinew_event_queue_take(queue, &count);
    for (const sinew_event *e = events; e < events + count; e++) {
        const double fields[] = {e->kind, first_animator + e->animator_index, (double)e->track.id, e->time, e->offset};
        hash_bytes(fields, sizeof fields);
        hash_bytes(e->name, strlen(e->name));
    }
}

static void nod(void *user, const sinew_modifier_call *call)
{
    (void)user;
    sinew_transform local = sinew_pose_local(call->pose, 3);
    const float height = sinew_pose_frame(call->pose, 9).m[13];
    local.rotation = sinew_quat_multiply(local.rotation, sinew_quat_from_axis_angle((sinew_vec3){1, 2, 3}, height));
    sinew_pose_set_local(call->pose, 3, &local);
}

static void equip(sinew_animator *animator, int index, sinew_pose *pose)
{
    sinew_modifier_desc modifier;
    sinew_modifier_desc_init(&modifier, sizeof modifier);
    modifier.apply = nod;
    modifier.weight = index % 2 ? 1 : 0.4F;
    const sinew_transform rest = sinew_pose_local(pose, 2);
    OK(index % 11 == 0 ? sinew_animator_add_modifier(animator, &modifier, NULL, &error) : SINEW_OK);
    OK(index % 13 == 0 ? sinew_animator_override_rest(animator, 1, &rest) : SINEW_OK);
    OK(index % 7 == 0 ? sinew_animator_set_base_pose(animator, pose) : SINEW_OK);
}

static void act(sinew_animator *animator, sinew_clip *const *clips, sinew_mask *mask, sinew_pose *pose)
{
    const sinew_track track = sinew_animator_track(animator, random_below(sinew_animator_track_count(animator)));
    const int action = random_below(track.id == 0 ? 3 : 16);
    const float amount = random_between(0, 1);
    if (action < 2) {
        sinew_play_desc desc = play_defaults();
        desc.weight = action ? 1 : amount * 1.5F;
        desc.speed = random_between(-2, 3);
        desc.fade_seconds = random_below(3) * 0.2;
        desc.loop = (sinew_loop)random_below(4);
        desc.priority = (sinew_priority)(SINEW_PRIORITY_MOVEMENT + random_below(2));
        desc.group = (uint32_t)random_below(3);
        desc.mask = random_below(5) == 0 ? mask : NULL;
        desc.additive = random_below(6) == 0;
        desc.reference = desc.additive && random_below(2) ? pose : NULL;
        play_with(animator, clips[random_below(CLIPS)], desc);
    }
    OK(action == 3   ? sinew_track_stop(animator, track, amount)
       : action == 4 ? sinew_track_seek(animator, track, amount)
       : action == 5 ? sinew_track_set_weight(animator, track, amount, 0.3)
                     : SINEW_OK);
}

static void hash_skinning(const sinew_rig *rig)
{
    float numbers[VERTICES * 3], out[2][VERTICES * 3];
    uint32_t joints[VERTICES * 3];
    for (int i = 0; i < VERTICES * 3; i++) {
        numbers[i] = random_between(0, 1);
        joints[i] = (uint32_t)random_below(sinew_rig_palette_count(rig));
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = VERTICES;
    desc.influence_count = 3;
    desc.morph_count = 1;
    desc.positions = desc.weights = desc.morph_positions = numbers;
    desc.joints = joints;
    sinew_mesh *mesh;
    sinew_skinner *skinner;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    OK(sinew_skinner_create(kept(mesh), &skinner, &error));
    kept(skinner);
    for (int exact = 0; exact < 2; exact++) {
        sinew_skinning_desc job;
        sinew_skinning_desc_init(&job, sizeof job);
        job.layout = SINEW_MATRIX_3X4;
        job.matrices = all[1].palette;
        job.matrix_count = sinew_rig_palette_count(rig);
        job.exact_normals = exact;
        job.morph_weights = exact ? all[1].channels : NULL;
        job.positions = (sinew_buffer){out[0], sizeof out[0], 0};
        job.normals = (sinew_buffer){out[1], sizeof out[1], 0};
        OK(sinew_skinner_run(skinner, &job, &error));
        hash_bytes(out, sizeof out);
    }
}

static void update_group(sinew_animator *const *crowd, int32_t first, int32_t count, double seconds,
                         sinew_output output)
{
    const size_t size = (size_t)count * sizeof *all;
    output.palettes = (sinew_buffer){all[first].palette, size, sizeof *all};
    output.frames = (sinew_buffer){all[first].frames, size, sizeof *all};
    output.locals = (sinew_buffer){all[first].locals, size, sizeof *all};
    output.channels = (sinew_buffer){all[first].channels, size, sizeof *all};
    output.bounds = (sinew_buffer){&all[first].bounds, size, sizeof *all};
    OK(sinew_crowd_update(crowd + first, count, seconds, &output, &error));
    hash_events(output.events, first);
}

/* Updates the characters `together` at a time. */
static uint64_t run_scenario(sinew_simd simd, int32_t threads, int32_t together)
{
    sinew_context_release(context);
    context = make_context(simd, threads);
    seed_random(2024);
    memset(all, 0, sizeof all);
    hash = 0;
    sinew_rig *rig = random_rig(JOINTS, CHANNELS);
    sinew_clip *clips[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        clips[i] = i == 0 ? slide_clip("j20", 0, 1, 0.5) : random_clip(rig, 2);
        add_named_marker(clips[i], i * 0.07, "step");
    }
    sinew_mask *mask = random_mask(rig);
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_evaluate(clips[1], 0.2, pose, &error));
    sinew_animator *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        equip(crowd[i] = animator_of(rig), i, pose);
    }
    sinew_output output = no_output();
    output.layout = SINEW_MATRIX_3X4;
    output.streaming = threads > 1 ? SINEW_STREAMING_ALWAYS : SINEW_STREAMING_NEVER;
    OK(sinew_event_queue_create(context, NULL, &output.events, &error));
    kept(output.events);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CROWD; i++) {
            act(crowd[i], clips, mask, pose);
        }
        const double seconds = frame == 9 ? 3.5 : random_between(0, 0.1F);
        for (int32_t first = 0; first < CROWD; first += together) {
            update_group(crowd, first, together < CROWD - first ? together : CROWD - first, seconds, output);
        }
        hash_bytes(all, sizeof all);
    }
    hash_skinning(rig);
    release_kept();
    return hash;
}

static void every_way_of_running_gives_the_same_bits(void **state)
{
    (void)state;
    for (sinew_simd simd = SINEW_SIMD_PLAIN; sinew_simd_name(simd) != NULL; simd++) {
        const int32_t ways[][2] = {{1, CROWD}, {4, CROWD}, {1, 1}, {1, 6}};
        for (size_t i = 0; sinew_simd_available(simd) && i < COUNT(ways); i++) {
            const uint64_t got = run_scenario(simd, ways[i][0], ways[i][1]);
            if (got != expected_hash) {
                fail_at(__FILE__, __LINE__, "%s, %d threads, %d at a time: the hash is 0x%016" PRIx64,
                        sinew_simd_name(simd), ways[i][0], ways[i][1], got);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(every_way_of_running_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
