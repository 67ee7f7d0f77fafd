/* control.c: state machines, the controllers that run them, and the player. */
#include "shelf.h"

static void add_state(sinew_machine *machine, const char *name)
{
    DESC(sinew_state_desc, state);
    state.name = name;
    state.loop = (sinew_loop)index_of(4);
    state.point_count = flip() ? below(5) : 0;
    sinew_blend_point *points = SCRATCH(sinew_blend_point, state.point_count);
    for (sinew_blend_point *point = points; point < points + state.point_count; point++) {
        point->clip = pick(CLIP);
        point->x = number(-2, 2);
        vary(&point->y, -2, 2);
        vary_seconds(&point->cycle_start, 1);
    }
    state.points = odd() ? NULL : points;
    state.clip = (state.point_count == 0 && !one_in(4)) || odd() ? pick(CLIP) : NULL;
    state.x_parameter = word();
    state.y_parameter = flip() ? word() : NULL;
    state.speed_parameter = one_in(3) ? word() : NULL;
    vary(&state.smoothing, 0, 1);
    vary(&state.speed, -2, 2);
    vary_flag(&state.match_speed);
    vary_flag(&state.synced);
    state.sync_group = one_in(3) ? (uint32_t)index_of(3) : 0;
    state.sync_markers = one_in(3) ? word() : NULL;
    CALL(sinew_machine_add_state(machine, &state, &error));
}

static void add_transition(sinew_machine *machine)
{
    DESC(sinew_transition_desc, transition);
    transition.from = flip() ? word() : NULL;
    transition.to = word();
    transition.condition_count = below(3);
    sinew_condition *conditions = SCRATCH(sinew_condition, transition.condition_count);
    for (int32_t i = 0; i < transition.condition_count; i++) {
        conditions[i] = (sinew_condition){word(), (sinew_comparison)index_of(5), number(-2, 2)};
    }
    transition.conditions = odd() ? NULL : conditions;
    vary_seconds(&transition.fade_seconds, 1);
    vary_seconds(&transition.exit_time, 2);
    vary_flag(&transition.inertial);
    CALL(sinew_machine_add_transition(machine, &transition, &error));
}

void make_machine(void)
{
    sinew_machine *machine;
    CALL(sinew_machine_create(context, &machine, &error));
    shelve(MACHINE, machine);
    for (int32_t i = one_in(4) ? below(WORD_COUNT) : 0; i < WORD_COUNT; i++) {
        add_state(machine, usual_words[i]);
    }
    for (int32_t i = below(7); i > 0; i--) {
        add_transition(machine);
    }
}

static void edit_machine(void)
{
    sinew_machine *machine = pick(MACHINE);
    add_state(machine, word());
    add_transition(machine);
}

static void make_locomotion(void)
{
    sinew_rig *rig = pick(RIG);
    DESC(sinew_locomotion_desc, desc);
    desc.library = maybe(ASSET);
    sinew_clip **clips[] = {&desc.idle, &desc.walk, &desc.run, &desc.take_off, &desc.jump, &desc.fall, &desc.land};
    for (size_t i = 0; i < COUNT(clips); i++) {
        *clips[i] = flip() ? pick(CLIP) : NULL;
    }
    vary(&desc.walk_speed, 0, 3);
    vary(&desc.run_speed, 0, 6);
    vary(&desc.walk_above, 0, 1);
    vary(&desc.run_above, 0, 4);
    vary_seconds(&desc.fade_seconds, 1);
    vary_seconds(&desc.fall_delay, 1);
    desc.sync_markers = one_in(3) ? word() : NULL;
    desc.sync_group = (uint32_t)index_of(2);
    vary_flag(&desc.inertial);
    sinew_machine *machine;
    CALL(sinew_locomotion_create(rig, &desc, &machine, &error));
    shelve(MACHINE, machine);
}

static void add_controller_to(sinew_animator *animator)
{
    DESC(sinew_controller_desc, desc);
    desc.machine = pick(MACHINE);
    desc.name = word();
    desc.mask = one_in(3) ? mask_for(sinew_animator_rig(animator)) : NULL;
    desc.priority = (sinew_priority)(1 + below(7) - odd());
    vary(&desc.weight, 0, 1);
    desc.additive = one_in(5);
    vary_flag(&desc.inertial);
    vary(&desc.airborne_above, 0, 3);
    CALL(sinew_animator_add_controller(animator, &desc, NULL, &error));
}

static void add_controller(void)
{
    add_controller_to(pick(ANIMATOR));
}

static void steer_controller(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    if (sinew_animator_find_controller(animator, NULL).id == 0) {
        add_controller_to(animator);
    }
    const sinew_controller controller = odd() ? (sinew_controller){(uint64_t)index_of(8)}
                                              : sinew_animator_find_controller(animator, one_in(4) ? word() : NULL);
    const double fade = seconds(1);
    const char *name = word();
    switch (below(12)) {
    case 0: CALL(sinew_controller_remove(animator, controller, fade)); break;
    case 1: CALL(sinew_controller_set_weight(animator, controller, number(0, 1), fade)); break;
    case 2: CALL(sinew_controller_play_once(animator, controller, name, fade, NULL, &error)); break;
    case 3:
    case 4: CALL(sinew_controller_set_state(animator, controller, name, fade, &error)); break;
    case 5:
    case 6: CALL(sinew_controller_trigger(animator, controller, name, &error)); break;
    case 7:
    case 8: CALL(sinew_controller_set_motion(animator, controller, vector(4), flip())); break;
    default: CALL(sinew_controller_set_parameter(animator, controller, name, number(-2, 2), &error)); break;
    }
    DESC(sinew_controller_status, status);
    CALL(sinew_controller_query(animator, controller, &status));
    const float told[] = {status.weight, status.arrival, (float)status.progress,
                          sinew_controller_parameter(animator, controller, name)};
    expect_finite(told, sizeof told, "a controller's status");
    CALL_PARTLY(sinew_animator_update(animator, seconds(0.5), NULL, &error));
}

void make_player(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    sinew_asset *library = pick(ASSET);
    DESC(sinew_player_desc, desc);
    desc.priority = (sinew_priority)(1 + below(7) - odd());
    desc.group = one_in(3) ? (uint32_t)index_of(3) : desc.group;
    sinew_player *player;
    CALL(sinew_player_create(animator, library, &desc, &player, &error));
    shelve(PLAYER, player);
}

static void steer_player(void)
{
    sinew_player *player = pick(PLAYER);
    const sinew_asset *library = sinew_player_library(player);
    const sinew_clip *clip = sinew_asset_clip(library, index_of(sinew_asset_clip_count(library)));
    const char *name = clip != NULL ? sinew_clip_describe(clip)->name : word();
    const bool loop = flip();
    switch (below(8)) {
    case 0: CALL(sinew_player_play(player, name, loop, flip(), &error)); break;
    case 1: CALL(sinew_player_stop(player, seconds(1))); break;
    case 2: sinew_player_pause(player); break;
    case 3: sinew_player_resume(player); break;
    case 4: CALL(sinew_player_seek(player, seconds(3))); break;
    case 5: CALL(sinew_player_set_speed(player, number(-2, 2))); break;
    default: CALL(sinew_player_cross_fade(player, name, seconds(1), loop, &error)); break;
    }
}

const action control_actions[] = {
    {"make_machine", make_machine, 2},          {"edit_machine", edit_machine, 1},
    {"make_locomotion", make_locomotion, 1},    {"add_controller", add_controller, 4},
    {"steer_controller", steer_controller, 10}, {"make_player", make_player, 1},
    {"steer_player", steer_player, 5},          {0},
};
