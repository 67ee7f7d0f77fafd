#include "support/figures.h"

static sinew_animator *animator;

/* "walk" slides the arm from 0 to 1 in a second, and "run" from 10 to 11. */
static sinew_player *make_player(void)
{
    sinew_asset *library;
    OK(sinew_asset_create(context, NULL, &library, &error));
    kept(library);
    for (int i = 0; i < 2; i++) {
        sinew_clip *clip = slide_clip("arm", (float)(10 * i), (float)(10 * i + 1), 1);
        sinew_clip_desc desc = *sinew_clip_describe(clip);
        desc.name = i ? "run" : "walk";
        OK(sinew_clip_configure(clip, &desc, &error));
        OK(sinew_asset_add_clip(library, clip, &error));
    }
    animator = animator_of(simple_rig());
    sinew_player *player;
    OK(sinew_player_create(animator, library, NULL, &player, &error));
    return kept(player);
}

static sinew_player_status state_of(const sinew_player *player)
{
    sinew_player_status now;
    sinew_player_status_init(&now, sizeof now);
    OK(sinew_player_query(player, &now));
    return now;
}

static void it_loops_and_restarts_only_when_asked(void **state)
{
    (void)state;
    sinew_player *player = make_player();
    REQUIRE(state_of(player).clip == NULL && !state_of(player).playing);
    OK(sinew_player_play(player, "walk", true, true, &error));
    advance_by(animator, 1.25);
    OK(sinew_player_play(player, "walk", true, false, &error));
    REQUIRE(state_of(player).time == 0.25 && state_of(player).playing);
    OK(sinew_player_play(player, "walk", true, true, &error));
    NEAR(posed_x(animator, ARM), 0, 1e-4);
    FAILS(sinew_player_play(player, "Runn", true, true, &error), SINEW_ERROR_NOT_FOUND, "nearest: \"run\"");
    REQUIRE(state_of(player).clip == sinew_asset_clip(sinew_player_library(player), 0));
}

static void once_finishes_on_its_last_pose(void **state)
{
    (void)state;
    sinew_player *player = make_player();
    OK(sinew_player_set_speed(player, 2));
    OK(sinew_player_play(player, "run", false, true, &error));
    advance_by(animator, 0.75);
    REQUIRE(state_of(player).finished && !state_of(player).playing && state_of(player).speed == 2);
    NEAR(posed_x(animator, ARM), 11, 1e-4);
    OK(sinew_player_seek(player, 0.5));
    REQUIRE(state_of(player).playing && !state_of(player).finished);
    OK(sinew_player_stop(player, 0));
    REQUIRE(state_of(player).clip == NULL && posed_x(animator, ARM) == 0);
    FAILS(sinew_player_seek(player, 0), SINEW_ERROR_STALE, NULL);
}

static void a_pause_holds_a_cross_fade(void **state)
{
    (void)state;
    sinew_player *player = make_player();
    const sinew_track own = play_at(animator, slide_clip("leg", 0, 8, 8), SINEW_PRIORITY_MOVEMENT, 1);
    OK(sinew_player_play(player, "walk", true, true, &error));
    advance_by(animator, 0.25);
    OK(sinew_player_cross_fade(player, "run", 0.5, true, &error));
    NEAR(posed_x(animator, ARM), 0.25, 1e-4);
    advance_by(animator, 0.25);
    sinew_player_pause(player);
    advance_by(animator, 5);
    NEAR(posed_x(animator, ARM), (0.5 + 10.25) / 2, 1e-4);
    REQUIRE(!state_of(player).playing && track_state(animator, own).time == 5.5);
    sinew_player_resume(player);
    advance_by(animator, 0.25);
    NEAR(posed_x(animator, ARM), 10.5, 1e-4);
    REQUIRE(sinew_animator_track_count(animator) == 2);
}

static void a_change_of_speed_reaches_both_sides_of_a_cross_fade(void **state)
{
    (void)state;
    sinew_player *player = make_player();
    OK(sinew_player_play(player, "walk", true, true, &error));
    OK(sinew_player_cross_fade(player, "run", 0.5, false, &error));
    OK(sinew_player_set_speed(player, 2));
    advance_by(animator, 0.25);
    NEAR(posed_x(animator, ARM), 5.5, 1e-4);
    advance_by(animator, 1);
    REQUIRE(state_of(player).finished);
    OK(sinew_player_play(player, "run", false, false, &error));
    REQUIRE(state_of(player).playing && state_of(player).time == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(it_loops_and_restarts_only_when_asked),
        FIGURE_TEST(once_finishes_on_its_last_pose),
        FIGURE_TEST(a_pause_holds_a_cross_fade),
        FIGURE_TEST(a_change_of_speed_reaches_both_sides_of_a_cross_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
