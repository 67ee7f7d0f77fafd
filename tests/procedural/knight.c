/* The same trials on a real skinned character. */
#include "support/reaching.h"

static sinew_asset *knight;

static sinew_animator *posed_as(const char *clip, float speed)
{
    seed_random(33);
    OK(sinew_asset_load(context, shared_path("corpus/gltf/Knight.glb"), NULL, &knight, &error));
    sinew_animator *animator = animator_of(sinew_asset_rig(kept(knight), 0));
    sinew_play_desc play = play_defaults();
    play.speed = speed;
    play.time = 0.3;
    play_with(animator, sinew_asset_find_clip(knight, clip, &error), play);
    return animator;
}

static void it_reaches_without_flipping(void **state)
{
    (void)state;
    sinew_animator *animator = posed_as("Running_A", 0);
    try_mapped_limb(animator, SINEW_ANATOMY_LEFT_ARM, true);
    try_mapped_limb(animator, SINEW_ANATOMY_RIGHT_LEG, true);
}

static void it_looks_and_plants_its_feet(void **state)
{
    (void)state;
    DESC(sinew_look_at_desc, desc);
    try_looking(posed_as("Walking_A", 1), desc);
    try_slopes_and_stairs(sinew_asset_rig(knight, 0), sinew_asset_find_clip(knight, "Walking_A", &error));
    try_slopes_and_stairs(sinew_asset_rig(knight, 0), sinew_asset_find_clip(knight, "Idle", &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIGURE_TEST(it_reaches_without_flipping),
                                       FIGURE_TEST(it_looks_and_plants_its_feet)};
    return shared_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
