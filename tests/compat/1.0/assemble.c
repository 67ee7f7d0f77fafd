/* Puts the first second of one file's clip on another's character, looping, with a marker.
 * Usage: assemble hero.fbx walking.fbx hero.glb */
#include <sinew/load.h>
#include <sinew/save.h>
#include <sinew/sinew.h>

#include <stdio.h>

static sinew_result make_walk(const sinew_clip *source, sinew_clip **out_walk, sinew_error *error)
{
    const sinew_result result = sinew_clip_trim(source, 0, 1, out_walk, error);
    if (result != SINEW_OK) {
        return result;
    }
    sinew_clip_desc desc = *sinew_clip_describe(*out_walk);
    desc.name = "Walk";
    desc.loop = SINEW_LOOP_REPEAT;
    desc.priority = SINEW_PRIORITY_MOVEMENT;

    sinew_marker step;
    sinew_marker_init(&step, sizeof step);
    step.time = desc.duration / 2;
    step.name = "Footstep";
    return sinew_clip_configure(*out_walk, &desc, error) ? error->code : sinew_clip_add_marker(*out_walk, &step, error);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        puts("Usage: assemble CHARACTER CLIP_FILE OUT");
        return 2;
    }
    sinew_context *context = NULL;
    sinew_asset *character = NULL, *motion = NULL;
    sinew_clip *walk = NULL;
    sinew_error error;
    const bool failed =
        sinew_context_create(NULL, &context, &error) || sinew_asset_load(context, argv[1], NULL, &character, &error) ||
        sinew_asset_load(context, argv[2], NULL, &motion, &error) ||
        make_walk(sinew_asset_clip(motion, 0), &walk, &error) || sinew_asset_add_clip(character, walk, &error) ||
        sinew_asset_save(character, argv[3], NULL, &error);
    if (failed) {
        puts(error.message);
    }
    sinew_clip_release(walk);
    sinew_asset_release(motion);
    sinew_asset_release(character);
    sinew_context_release(context);
    return failed;
}
