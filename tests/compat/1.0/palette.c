/* From a file to a joint palette. Usage: palette Knight.glb Walking_A */
#include <sinew/load.h>
#include <sinew/sinew.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        puts("Usage: palette MODEL.glb CLIP");
        return 2;
    }
    const char *path = argv[1], *clip_name = argv[2];

    sinew_context *context = NULL;
    sinew_asset *model = NULL;
    sinew_animator *animator = NULL;
    sinew_clip *clip = NULL;
    sinew_error error;
    sinew_mat4 palette[256] = {0};
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.palettes = (sinew_buffer){palette, sizeof palette, 0};

    bool failed = sinew_context_create(NULL, &context, &error) ||
                  sinew_asset_load(context, path, NULL, &model, &error) ||
                  sinew_animator_create(sinew_asset_rig(model, 0), NULL, &animator, &error) ||
                  !(clip = sinew_asset_find_clip(model, clip_name, &error)) ||
                  sinew_animator_play(animator, clip, NULL, NULL, &error) ||
                  sinew_animator_update(animator, 1.0 / 60, &output, &error); /* Once a frame. */

    if (failed) {
        puts(error.message);
    }
    for (int32_t i = 0; !failed && i < sinew_rig_palette_count(sinew_animator_rig(animator)); i++) {
        printf("%3d: moved by %8.4f %8.4f %8.4f\n", i, palette[i].m[12], palette[i].m[13], palette[i].m[14]);
    }
    sinew_animator_release(animator);
    sinew_asset_release(model);
    sinew_context_release(context);
    return failed;
}
