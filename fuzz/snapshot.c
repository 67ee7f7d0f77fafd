/* snapshot.c: restoring forged snapshots, whose checksums are made right, to characters that have everything. */
#include "base/hash.h"
#include "support/characters.h"
#include "support/mutate.h"

#include <stdlib.h>
#include <string.h>

#define OK(call) ((call) == SINEW_OK ? (void)0 : fail_at(__FILE__, __LINE__, error.message))

enum { MOST_JOINTS = 32, CHECKSUM_AT = 8, LENGTH_AT = 16, HEADER_SIZE = 48 };

typedef struct character {
    sinew_animator *animator;
    sinew_asset *library;
    sinew_player *player;
    sinew_mover *mover;
    sinew_block *block;
    sinew_controller legs, arms;
    sinew_modifier look, ik, nod, ragdoll, chain;
    uint32_t count;
    snapshot start;
} character;

/* Making these takes far longer than a restore, so they last, and go back to `start` after each input. */
static character hero, blocky;
static sinew_collision_world *world;
static sinew_event_queue *queue;
static sinew_skinner *skinner;
static sinew_mask *upper_body;
static sinew_pose *reference;
static sinew_error error;

static void count_up(void *user, const sinew_modifier_call *call)
{
    (void)call;
    ++*(uint32_t *)user;
}

static sinew_clip *clip_of(const character *c, const char *name)
{
    return sinew_asset_find_clip(c->library, name, &error);
}

static void add_controllers(character *c, sinew_context *lasting)
{
    DESC(sinew_locomotion_desc, gaits);
    DESC(sinew_controller_desc, legs);
    gaits.library = c->library;
    legs.airborne_above = 2;
    OK(sinew_locomotion_create(sinew_animator_rig(c->animator), &gaits, &legs.machine, &error));
    OK(sinew_animator_add_controller(c->animator, &legs, &c->legs, &error));
    sinew_machine_release(legs.machine);

    const sinew_blend_point points[] = {
        {clip_of(c, "wave"), 0, 0, 0}, {clip_of(c, "lean_left"), 1, 0, 0}, {clip_of(c, "limp"), 0, 1, 0.2}};
    const sinew_condition strike = {"strike", SINEW_IS_TRIGGERED, 0};
    DESC(sinew_state_desc, gesture);
    DESC(sinew_state_desc, attack);
    DESC(sinew_transition_desc, there);
    DESC(sinew_transition_desc, back);
    DESC(sinew_controller_desc, arms);
    gesture.name = back.to = "gesture";
    gesture.points = points;
    gesture.point_count = COUNT(points);
    gesture.x_parameter = gesture.speed_parameter = "x";
    gesture.y_parameter = "y";
    gesture.smoothing = 0.1F;
    attack.name = there.to = back.from = "attack";
    attack.clip = clip_of(c, "attack");
    there.conditions = &strike;
    there.condition_count = 1;
    there.inertial = true;
    back.exit_time = 0.5;
    arms.mask = upper_body;
    arms.priority = SINEW_PRIORITY_ACTION;
    OK(sinew_machine_create(lasting, &arms.machine, &error) ||
       sinew_machine_add_state(arms.machine, &gesture, &error) ||
       sinew_machine_add_state(arms.machine, &attack, &error) ||
       sinew_machine_add_transition(arms.machine, &there, &error) ||
       sinew_machine_add_transition(arms.machine, &back, &error) ||
       sinew_animator_add_controller(c->animator, &arms, &c->arms, &error));
    sinew_machine_release(arms.machine);
}

static void add_modifiers(character *c)
{
    sinew_animator *a = c->animator;
    const sinew_rig *rig = sinew_animator_rig(a);
    DESC(sinew_feet_desc, feet);
    DESC(sinew_chain_desc, chain);
    DESC(sinew_joint_edit_desc, nod);
    DESC(sinew_modifier_desc, own);
    DESC(sinew_root_motion_desc, root);
    feet.cast = sinew_collision_world_answer;
    feet.user = world;
    chain.first = sinew_rig_find_role(rig, SINEW_ROLE_LEFT_UPPER_ARM);
    nod.joint = sinew_rig_find_role(rig, SINEW_ROLE_HEAD);
    own.apply = count_up;
    own.user = own.state = &c->count;
    own.state_size = sizeof c->count;
    root.joint = sinew_rig_find_role(rig, SINEW_ROLE_HIPS);
    OK(sinew_animator_set_root_motion(a, &root, &error) || sinew_animator_add_breathing(a, NULL, NULL, &error) ||
       sinew_animator_add_feet(a, &feet, NULL, &error) || sinew_animator_add_look_at(a, NULL, &c->look, &error) ||
       sinew_animator_add_ik(a, NULL, &c->ik, &error) || sinew_animator_add_chain(a, &chain, &c->chain, &error) ||
       sinew_animator_add_joint_edit(a, &nod, &c->nod, &error) ||
       sinew_animator_add_pose_edit(a, NULL, &c->ragdoll, &error) ||
       sinew_animator_add_modifier(a, &own, NULL, &error));
}

static void save(const character *c, snapshot *saved)
{
    OK(sinew_animator_save(c->animator, saved->bytes, sizeof saved->bytes, &saved->size, &error));
}

static sinew_result restore(const character *c, const void *bytes, size_t size)
{
    DESC(sinew_restore_desc, desc);
    desc.library = c->library;
    desc.poses = &reference;
    desc.pose_count = 1;
    return sinew_animator_restore(c->animator, bytes, size, &desc, &error);
}

static void set_up(void)
{
    static sinew_context *lasting;
    if (lasting != NULL) {
        return;
    }
    DESC(sinew_collider_desc, ground);
    ground.half_extents = (sinew_vec3){9, 1, 9};
    ground.frame.m[13] = -1;
    OK(sinew_context_create(NULL, &lasting, &error) || sinew_collision_world_create(lasting, &world, &error) ||
       sinew_collision_world_add_collider(world, &ground, NULL, &error) ||
       sinew_event_queue_create(lasting, NULL, &queue, &error) ||
       sinew_builtin_create(lasting, "r15", &hero.library, &error));
    sinew_rig *rig = sinew_asset_rig(hero.library, 0);
    OK(sinew_animator_create(rig, NULL, &hero.animator, &error) || sinew_mask_create(rig, 0.5F, &upper_body, &error) ||
       sinew_pose_create(rig, &reference, &error) || sinew_mover_create(lasting, NULL, &hero.mover, &error) ||
       sinew_mover_attach(hero.mover, hero.animator, &error) ||
       sinew_player_create(hero.animator, hero.library, NULL, &hero.player, &error));
    add_controllers(&hero, lasting);
    add_modifiers(&hero);
    save(&hero, &hero.start);

    sinew_wardrobe *wardrobe = NULL;
    OK(sinew_wardrobe_create(lasting, NULL, &wardrobe, &error) ||
       sinew_block_create(wardrobe, NULL, &blocky.block, &error) ||
       sinew_block_make_asset(blocky.block, NULL, &blocky.library, &error) ||
       sinew_skinner_create(sinew_asset_shape(blocky.library, 0)->mesh, &skinner, &error));
    sinew_wardrobe_release(wardrobe);
    blocky.animator = sinew_block_animator(blocky.block);
    blocky.mover = sinew_block_mover(blocky.block);
    OK(sinew_player_create(blocky.animator, blocky.library, NULL, &blocky.player, &error));
    save(&blocky, &blocky.start);
}

/* Tells whether all that came out is finite. */
static bool run_frame(const character *c, double seconds)
{
    sinew_mat4 parts[MOST_JOINTS] = {0};
    sinew_vec3 positions[64] = {0};
    DESC(sinew_output, output);
    output.parts = (sinew_buffer){parts, sizeof parts, 0};
    OK(sinew_mover_update(c->mover, world, seconds, &error));
    /* Markers at a million times the speed are too many to list. */
    output.events = seconds < 0.001 ? queue : NULL;
    OK(sinew_animator_update(c->animator, seconds, &output, &error));
    int32_t count;
    sinew_event_queue_take(queue, &count);
    DESC(sinew_skinning_desc, skinning);
    skinning.matrices = &parts[sinew_rig_joint_count(sinew_animator_rig(c->animator)) - 1];
    skinning.matrix_count = 1;
    skinning.rigid = true;
    skinning.positions = (sinew_buffer){positions, sizeof positions, 0};
    OK(sinew_skinner_run(skinner, &skinning, &error));
    DESC(sinew_mover_status, mover);
    DESC(sinew_player_status, player);
    OK(sinew_mover_query(c->mover, &mover) || sinew_player_query(c->player, &player));
    return all_finite(parts, sizeof parts) && all_finite(positions, sizeof positions) &&
           all_finite(&mover.position, sizeof mover.position);
}

/* Takes back the numbers that a program sets directly. They may be large enough to overflow, and are its own affair. */
static void calm_down(const character *c)
{
    const int32_t joints = sinew_rig_joint_count(sinew_animator_rig(c->animator));
    const sinew_mat4 origin = sinew_mat4_identity();
    sinew_transform locals[MOST_JOINTS];
    for (int32_t i = 0; i < joints; i++) {
        locals[i] = sinew_transform_identity();
        OK(sinew_animator_override_rest(c->animator, i, NULL) || sinew_animator_override_part(c->animator, i, NULL));
    }
    OK(sinew_animator_set_placement(c->animator, &origin));
    /* An inertial cut holds what the pose was, so a short one takes its place. */
    DESC(sinew_play_desc, cut);
    cut.inertial = true;
    cut.fade_seconds = 0.01;
    OK(sinew_animator_play(c->animator, clip_of(c, "idle"), &cut, NULL, &error));
    sinew_joint_edit_set_transform(c->animator, c->nod, locals);
    sinew_pose_edit_set_locals(c->animator, c->ragdoll, locals, joints);
}

static void try_on(character *c, const uint8_t *bytes, size_t size)
{
    static snapshot now;
    if (restore(c, bytes, size) != SINEW_OK) {
        REQUIRE(error.code == SINEW_ERROR_DATA || error.code == SINEW_ERROR_NOT_FOUND);
        save(c, &now);
        REQUIRE(now.size == c->start.size && memcmp(now.bytes, c->start.bytes, now.size) == 0);
        return;
    }
    run_frame(c, 0.0005);
    run_frame(c, 0.03);
    /* Whatever it has come to, it can be saved and restored. */
    save(c, &now);
    OK(restore(c, now.bytes, now.size));
    calm_down(c);
    run_frame(c, 0.05);
    sinew_player_cross_fade(c->player, "idle", 0.1, true, NULL);
    sinew_controller_trigger(c->animator, c->arms, "strike", NULL);
    REQUIRE(run_frame(c, 0.1));
    OK(restore(c, c->start.bytes, c->start.size));
}

void try_input(const uint8_t *data, size_t size)
{
    set_up();
    uint8_t *bytes = malloc(size + (size == 0));
    REQUIRE(bytes != NULL);
    memcpy(bytes, data, size);
    if (size >= HEADER_SIZE) {
        const uint64_t length = size;
        memcpy(bytes + LENGTH_AT, &length, sizeof length);
        const uint64_t checksum = sinewi_hash_bytes(0, bytes + LENGTH_AT, size - LENGTH_AT);
        memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    }
    try_on(&hero, bytes, size);
    try_on(&blocky, bytes, size);
    free(bytes);
}

/* Calls on what the character lacks are refused, and do no harm. */
static void steer(const character *c, int step)
{
    sinew_animator *a = c->animator;
    const sinew_transform place = {{0.3F * (float)step, 3, 0}, {0, 0.6F, 0, 0.8F}, {1, 1, 1}};
    const sinew_mat4 placement = sinew_transform_to_mat4(&place);
    DESC(sinew_ik_goal, goal);
    goal.target = (sinew_vec3){1, 3, -1};
    goal.has_pole = goal.has_rotation = step % 2;
    DESC(sinew_play_desc, play);
    play.additive = step == 3;
    play.reference = play.additive && c == &hero ? reference : NULL;
    play.inertial = step == 5;
    play.sync_group = 7;
    play.fade_seconds = 0.3;
    play.loop = (sinew_loop)(step % 4);
    sinew_animator_set_placement(a, &placement);
    sinew_mover_move(c->mover, goal.target);
    switch (step) {
    case 0: sinew_player_play(c->player, "walk", true, true, NULL); break;
    case 1:
        sinew_look_at_set_target(a, c->look, &goal.target);
        sinew_ik_set_goal(a, c->ik, &goal);
        sinew_controller_set_parameter(a, c->arms, "x", 0.4F, NULL);
        break;
    case 2:
        sinew_mover_jump(c->mover);
        sinew_animator_override_rest(a, 2, &place);
        sinew_animator_override_part(a, 3, &place);
        break;
    case 4:
        sinew_controller_trigger(a, c->arms, "strike", NULL);
        sinew_modifier_set_weight(a, c->chain, 0.5F, 1);
        sinew_player_cross_fade(c->player, "attack", 0.3, false, NULL);
        break;
    case 6: calm_down(c); break;
    default: sinew_animator_play(a, clip_of(c, "run"), &play, NULL, NULL); break;
    }
}

void make_seeds(void)
{
    static snapshot saved;
    set_up();
    character *const characters[] = {&hero, &blocky};
    for (size_t i = 0; i < COUNT(characters); i++) {
        for (int step = 0; step < 8; step++) {
            steer(characters[i], step);
            REQUIRE(run_frame(characters[i], 0.1));
            save(characters[i], &saved);
            add_seed(saved.bytes, saved.size);
        }
        OK(restore(characters[i], characters[i]->start.bytes, characters[i]->start.size));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_binary(data, size, room, seed);
}
