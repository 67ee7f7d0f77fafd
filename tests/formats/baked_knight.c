#include "support/figures.h"

#include <sinew/save.h>

#include <math.h>

enum { NODES = 57 };

/* Of the joints' places, against the exact evaluator on the original. */
static double worst_error(sinew_asset *original, sinew_asset *baked, int32_t index, sinew_pose *exact)
{
    sinew_clip *clip = sinew_asset_clip(original, index);
    sinew_animator *animator;
    OK(sinew_animator_create(sinew_asset_rig(baked, 0), NULL, &animator, &error));
    sinew_play_desc desc = play_defaults();
    desc.loop = SINEW_LOOP_HOLD;
    const sinew_track track = play_with(animator, sinew_asset_clip(baked, index), desc);
    sinew_mat4 frames[NODES];
    sinew_output output = no_output();
    output.frames = (sinew_buffer){frames, sizeof frames, 0};
    double worst = 0;
    for (int i = 0; i <= sinew_clip_duration(clip) * 13; i++) {
        OK(sinew_track_seek(animator, track, i / 13.0));
        OK(sinew_animator_pose(animator, &output, &error));
        OK(sinew_clip_evaluate(clip, i / 13.0, exact, &error));
        for (int32_t j = 0; j < NODES; j++) {
            const sinew_mat4 want = sinew_pose_frame(exact, j);
            const float *got = frames[j].m;
            const double x = got[12] - want.m[12], y = got[13] - want.m[13], z = got[14] - want.m[14];
            worst = fmax(worst, sqrt(x * x + y * y + z * z));
        }
    }
    sinew_animator_release(animator);
    return worst;
}

static void it_poses_as_the_original_does_within_the_stated_error(void **state)
{
    (void)state;
    static const struct {
        float tolerance;
        size_t most_bytes;
    } ways[] = {{0, 850000}, {0.005F, 680000}};
    sinew_asset *knight, *baked;
    OK(sinew_asset_load(context, shared_path("corpus/gltf/Knight.glb"), NULL, &knight, &error));
    sinew_pose *exact = pose_of(sinew_asset_rig(kept(knight), 0));
    for (size_t way = 0; way < COUNT(ways); way++) {
        sinew_save_desc desc;
        sinew_save_desc_init(&desc, sizeof desc);
        desc.format = "sinew";
        desc.pack_tolerance = ways[way].tolerance;
        sinew_saved *saved;
        OK(sinew_asset_save_memory(knight, &desc, &saved, &error));
        kept(saved);
        OK(sinew_asset_load_memory(context, sinew_saved_bytes(saved), sinew_saved_byte_count(saved), NULL, NULL, &baked,
                                   &error));
        REQUIRE(sinew_asset_clip_count(kept(baked)) == 76 && sinew_asset_shape_count(baked) == 15);
        double worst = 0;
        for (int32_t i = 0; i < 76; i++) {
            sinew_bind_report report;
            sinew_bind_report_init(&report, sizeof report);
            OK(sinew_clip_bind(sinew_asset_clip(baked, i), sinew_asset_rig(baked, 0), &report, &error));
            const double strays = worst_error(knight, baked, i, exact);
            REQUIRE(strays <= report.tolerance && report.tolerance <= fmaxf(ways[way].tolerance, 0.00045F));
            worst = fmax(worst, strays);
        }
        print_message("%zu bytes, worst error %.3f mm\n", sinew_saved_byte_count(saved), worst * 1000);
        REQUIRE(sinew_saved_byte_count(saved) <= ways[way].most_bytes);
    }
}

int main(void)
{
    if (shared_path("") == NULL) {
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(it_poses_as_the_original_does_within_the_stated_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
