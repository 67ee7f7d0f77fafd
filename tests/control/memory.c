/* Running out of memory while building and running machines, players and recorders. */
#include "control/digests.h"
#include "support/person.h"

static sinew_rig *other_rig;
static sinew_animator *bystander;
static sinew_mask *mask;
static sinew_controller controller;

static uint64_t build_a_machine(void)
{
    ALL_OR_NOTHING(sinew_machine_create(context, MADE(machine), &error));
    kept(machine);
    char names[4][600];
    for (int i = 0; i < 4; i++) {
        (void)snprintf(names[i], sizeof names[i], "%s", long_name(i));
    }
    DESC(sinew_state_desc, blend);
    blend.name = blend.sync_markers = blend.x_parameter = names[0];
    blend.y_parameter = names[1];
    blend.speed_parameter = names[2];
    blend.points = (sinew_blend_point[]){{.clip = clips[1]}, {.clip = clips[2], .x = 1}};
    blend.point_count = 2;
    ALL_OR_NOTHING(sinew_machine_add_state(machine, &blend, &error));
    DESC(sinew_transition_desc, transition);
    transition.to = names[0];
    transition.conditions = (sinew_condition[]){{names[3], SINEW_IS_TRIGGERED, 0}, {"armed", SINEW_IS_ABOVE, 0}};
    transition.condition_count = 2;
    ALL_OR_NOTHING(sinew_machine_add_transition(machine, &transition, &error));
    const sinew_controller_desc desc = running(machine);
    ALL_OR_NOTHING(sinew_animator_add_controller(animator, &desc, MADE(controller), &error));
    OK(sinew_controller_set_parameter(animator, controller, names[0], 0.25F, &error));
    advance_by(animator, 0.1);
    NEAR(posed_x(animator, ARM), 12.5, 1e-4);
    return 0;
}

static void a_machine_is_added_to_whole_or_not_at_all(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_library, build_a_machine);
}

/* The move to another rig leaves it with no bound clips, no mask and no room for a cut. */
static void start_a_controller_and_change_rig(void)
{
    start_with_a_library();
    machine = new_machine();
    add_clip_state(machine, "idle", clips[0], SINEW_LOOP_REPEAT);
    DESC(sinew_state_desc, blend);
    blend.name = "move";
    blend.loop = SINEW_LOOP_HOLD;
    blend.points = (sinew_blend_point[]){{.clip = clips[1]}, {.clip = clips[2], .x = 1}};
    blend.point_count = 2;
    OK(sinew_machine_add_state(machine, &blend, &error));
    DESC(sinew_transition_desc, transition);
    transition.to = "move";
    transition.conditions = &(sinew_condition){"go", SINEW_IS_TRIGGERED, 0};
    transition.condition_count = 1;
    OK(sinew_machine_add_transition(machine, &transition, &error));
    OK(sinew_mask_create(sinew_animator_rig(animator), 0.5F, &mask, &error));
    sinew_controller_desc desc = running(machine);
    desc.mask = kept(mask);
    desc.inertial = true;
    controller = control(animator, desc);
    OK(sinew_animator_set_rig(animator, simple_rig(), &error));
    bystander = animator_of(sinew_animator_rig(animator));
}

static uint64_t cut_to_a_state(void)
{
    ALL_OR_NOTHING(sinew_controller_set_state(animator, controller, "move", 0.5, &error));
    advance_by(animator, 0.5);
    NEAR(posed_x(animator, ARM), 5, 1e-4);
    return 0;
}

static uint64_t play_one_shot(void)
{
    sinew_track track;
    ALL_OR_NOTHING(sinew_controller_play_once(animator, controller, "idle", 0, MADE(track), &error));
    return track.id;
}

/* Each restart leaves the one before fading out, until there are more than it made room for. */
static uint64_t pile_up_transitions(void)
{
    for (int i = 0; i < 7; i++) {
        OK(sinew_controller_trigger(animator, controller, "go", &error));
        ALL_OR_NOTHING(sinew_animator_update(animator, 0.01, NULL, &error));
    }
    assert_int_equal(sinew_animator_track_count(animator), 15);
    return 0;
}

static uint64_t go_in_a_crowd(void)
{
    OK(sinew_controller_trigger(animator, controller, "go", &error));
    ALL_OR_NOTHING(sinew_crowd_update((sinew_animator *[]){bystander, animator}, 2, 0.2, NULL, &error));
    NEAR(posed_x(animator, ARM), 5, 1e-4);
    return 0;
}

static void a_state_is_entered_whole_or_not_at_all(void **state)
{
    (void)state;
    sweep_allocations(start_a_controller_and_change_rig, cut_to_a_state);
    sweep_allocations(start_a_controller_and_change_rig, play_one_shot);
    sweep_allocations(start_a_controller_and_change_rig, pile_up_transitions);
    sweep_allocations(start_a_controller_and_change_rig, go_in_a_crowd);
}

static void start_with_legs(void)
{
    start_with_a_library();
    other_rig = kept(make_person((person){0}, NULL));
    clips[1] = empty_clip(0);
    OK(sinew_clip_bind(clips[1], other_rig, NULL, &error));
}

static uint64_t make_locomotion(void)
{
    DESC(sinew_locomotion_desc, desc);
    desc.walk = desc.jump = clips[1];
    ALL_OR_NOTHING(sinew_locomotion_create(other_rig, &desc, MADE(machine), &error));
    assert_string_equal(sinew_machine_state_name(kept(machine), 2), "jump");
    return 0;
}

static void locomotion_is_made_whole_or_not_at_all(void **state)
{
    (void)state;
    sweep_allocations(start_with_legs, make_locomotion);
}

static uint64_t play_and_record(void)
{
    sinew_player *player;
    ALL_OR_NOTHING(sinew_player_create(animator, library, NULL, MADE(player), &error));
    kept(player);
    ALL_OR_NOTHING(sinew_player_play(player, "walk", true, true, &error));
    ALL_OR_NOTHING(sinew_recorder_create(animator, NULL, MADE(recorder), &error));
    kept(recorder);
    advance_by(animator, 0.5);
    const sinew_event heard[] = {{.animator = animator, .name = "first", .value = ""},
                                 {.animator = animator, .name = long_name(0), .value = long_name(0), .offset = 0.25}};
    ALL_OR_NOTHING(sinew_recorder_capture(recorder, 0.5, heard, COUNT(heard), &error));
    sinew_clip *recording;
    ALL_OR_NOTHING(sinew_recorder_make_clip(recorder, NULL, MADE(recording), &error));
    REQUIRE(sinew_clip_marker_count(kept(recording)) == 2 && sinew_clip_curve(recording, 0)->values[0] == 10);
    return clip_digest(recording);
}

static void a_player_and_a_recorder_lose_nothing(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_library, play_and_record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(a_machine_is_added_to_whole_or_not_at_all),
        REFUSAL_TEST(a_state_is_entered_whole_or_not_at_all),
        REFUSAL_TEST(locomotion_is_made_whole_or_not_at_all),
        REFUSAL_TEST(a_player_and_a_recorder_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
