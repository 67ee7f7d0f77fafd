/* A user's program, which scripts/test-packages builds as C and as C++. It plays a clip and prints
 * where each joint is. Usage: game MODEL.sinew CLIP SECONDS */
#include <sinew/sinew.h>
#if defined(WITH_FORMATS)
#include <sinew/load.h>
#endif

#include <stdio.h>
#include <stdlib.h>

static sinew_result load(sinew_context *context, const char *path, sinew_asset **out_model, sinew_error *error)
{
#if defined(WITH_FORMATS)
    return sinew_asset_load(context, path, NULL, out_model, error);
#else
    static char bytes[1 << 22];
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file != NULL) {
        (void)fclose(file);
    }
    return sinew_asset_load_baked(context, bytes, size, NULL, out_model, error);
#endif
}

int main(int argc, char **argv)
{
    sinew_context *context = NULL;
    sinew_asset *model = NULL;
    sinew_animator *animator = NULL;
    sinew_clip *clip = NULL;
    sinew_error error = {SINEW_OK, "Usage: game MODEL.sinew CLIP SECONDS"};
    static sinew_mat4 frames[256];
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.frames.data = frames;
    output.frames.size = sizeof frames;
    const bool failed = argc != 4 || sinew_context_create(NULL, &context, &error) ||
                        load(context, argv[1], &model, &error) ||
                        !(clip = sinew_asset_find_clip(model, argv[2], &error)) ||
                        sinew_animator_create(sinew_clip_packed_rig(clip), NULL, &animator, &error) ||
                        sinew_animator_play(animator, clip, NULL, NULL, &error) ||
                        sinew_animator_update(animator, strtod(argv[3], NULL), &output, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    for (int32_t j = 0; !failed && j < sinew_rig_joint_count(sinew_animator_rig(animator)); j++) {
        const float *m = frames[j].m;
        printf("%s %.3f %.3f %.3f\n", sinew_rig_joint(sinew_animator_rig(animator), j)->name, m[12], m[13], m[14]);
    }
    sinew_animator_release(animator);
    sinew_asset_release(model);
    sinew_context_release(context);
    return failed;
}
