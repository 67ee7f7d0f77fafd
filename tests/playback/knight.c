#include "support/figures.h"

#include <math.h>

enum { NODES = 57 };

static double worst_error(sinew_clip *clip, sinew_rig *rig)
{
    sinew_animator *animator = animator_of(rig);
    sinew_pose *pose = pose_of(rig);
    sinew_play_desc desc = play_defaults();
    desc.loop = SINEW_LOOP_HOLD;
    const sinew_track track = play_with(animator, clip, desc);
    sinew_mat4 frames[NODES];
    sinew_output output = no_output();
    output.frames = (sinew_buffer){frames, sizeof frames, 0};
    double worst = 0;
    /* A rate that falls at every distance from the keys, which are 30 a second. */
    for (int i = 0; i <= sinew_clip_duration(clip) * 47; i++) {
        OK(sinew_track_seek(animator, track, i / 47.0));
        OK(sinew_animator_pose(animator, &output, &error));
        OK(sinew_clip_evaluate(clip, i / 47.0, pose, &error));
        for (int32_t j = 0; j < NODES; j++) {
            const sinew_mat4 exact = sinew_pose_frame(pose, j);
            double squares[4] = {0};
            for (int k = 0; k < 16; k++) {
                squares[k / 4] += pow(frames[j].m[k] - exact.m[k], 2);
            }
            /* No point 10 cm from the joint can be off by more than this. */
            worst = fmax(worst, sqrt(squares[3]) + 0.1 * sqrt(squares[0] + squares[1] + squares[2]));
        }
    }
    return worst;
}

static void all_its_clips_pack_small_and_true(void **state)
{
    (void)state;
    sinew_asset *knight;
    OK(sinew_asset_load(context, shared_path("corpus/gltf/Knight.glb"), NULL, &knight, &error));
    sinew_rig *rig = sinew_asset_rig(kept(knight), 0);
    REQUIRE(sinew_asset_clip_count(knight) == 76 && sinew_rig_joint_count(rig) == NODES);
    const size_t before = allocations.live_bytes;
    for (int32_t i = 0; i < 76; i++) {
        OK(sinew_clip_bind(sinew_asset_clip(knight, i), rig, NULL, &error));
    }
    const size_t bytes = allocations.live_bytes - before;
    double worst = 0;
    for (int32_t i = 0; i < 76; i++) {
        worst = fmax(worst, worst_error(sinew_asset_clip(knight, i), rig));
    }
    print_message("%zu bytes at the allocator, worst error %.3f mm\n", bytes, worst * 1000);
    REQUIRE(bytes <= 1200000 && worst < 0.0005);
}

int main(void)
{
    if (shared_path("") == NULL) {
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(all_its_clips_pack_small_and_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
