/* Plays one file's clip on another file's body, having checked it. Usage: retarget dance.bvh Knight.glb */
#include <sinew/load.h>
#include <sinew/rig_choice.h>
#include <sinew/sinew.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        puts("Usage: retarget MOTION MODEL");
        return 2;
    }
    sinew_context *context = NULL;
    sinew_asset *motion = NULL, *performer = NULL, *model = NULL;
    sinew_clip *dance = NULL, *wave = NULL;
    sinew_findings *findings = NULL;
    sinew_animator *animator = NULL;
    int32_t rig_index = 0;
    sinew_error error;

    /* A clip may come with no rig of its own, as Roblox's do. */
    bool failed = sinew_context_create(NULL, &context, &error) ||
                  sinew_asset_load(context, argv[1], NULL, &motion, &error) ||
                  sinew_asset_load(context, argv[2], NULL, &model, &error) ||
                  sinew_clip_choose_body(sinew_asset_clip(motion, 0), motion, &performer, &rig_index, &error);
    sinew_rig *from = sinew_asset_rig(performer, rig_index), *to = sinew_asset_rig(model, 0);

    /* The stock wave keys only an arm and the head, so the rest of the body goes on dancing. */
    sinew_play_desc on_top;
    sinew_play_desc_init(&on_top, sizeof on_top);
    on_top.priority = SINEW_PRIORITY_ACTION2;
    failed = failed || sinew_clip_retarget(sinew_asset_clip(motion, 0), from, to, NULL, &dance, &error) ||
             sinew_stock_clip_for_rig(to, "wave", NULL, &wave, NULL, &error) ||
             sinew_clip_check(dance, to, NULL, &findings, &error) ||
             sinew_animator_create(to, NULL, &animator, &error) ||
             sinew_animator_play(animator, dance, NULL, NULL, &error) ||
             sinew_animator_play(animator, wave, &on_top, NULL, &error) ||
             sinew_animator_update(animator, 1.0 / 60, NULL, &error); /* Once a frame. */

    if (failed) {
        puts(error.message);
    } else {
        printf("%d curves, from legs of %g to legs of %g\n", sinew_clip_curve_count(dance),
               sinew_rig_anatomy(from)->leg_length, sinew_rig_anatomy(to)->leg_length);
    }
    for (int32_t i = 0; i < sinew_findings_count(findings); i++) {
        printf("%.2f s: %s\n", sinew_findings_at(findings, i)->time, sinew_findings_at(findings, i)->message);
    }
    sinew_animator_release(animator);
    sinew_findings_release(findings);
    sinew_clip_release(dance);
    sinew_clip_release(wave);
    sinew_asset_release(motion);
    sinew_asset_release(performer);
    sinew_asset_release(model);
    sinew_context_release(context);
    return failed;
}
