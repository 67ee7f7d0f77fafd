/* Two characters with every kind of state that a snapshot holds. It plays them for a while and saves them, or restores
 * them; either way it then plays on, and prints where they get to.
 * Usage: saved_game save|restore hero.sinew HERO.snapshot BLOCK.snapshot */
#include <sinew/load.h>
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static sinew_error error;
static sinew_animator *hero;
static sinew_block *block;
static sinew_player *player;
static sinew_controller legs;
static sinew_modifier look, reach, twist, ragdoll;
static sinew_collision_world *world;

static void must(sinew_result result)
{
    if (result != SINEW_OK) {
        fprintf(stderr, "%s: %s\n", sinew_result_name(result), error.message);
        exit(1);
    }
}

static void add_modifiers(const sinew_rig *rig)
{
    sinew_joint_edit_desc edit;
    sinew_chain_desc chain;
    sinew_feet_desc feet;
    sinew_joint_edit_desc_init(&edit, sizeof edit);
    sinew_chain_desc_init(&chain, sizeof chain);
    sinew_feet_desc_init(&feet, sizeof feet);
    edit.joint = sinew_rig_find_joint(rig, "UpperTorso");
    chain.first = sinew_rig_find_joint(rig, "LeftLowerArm");
    feet.cast = sinew_collision_world_answer;
    feet.user = world;
    must(sinew_animator_add_joint_edit(hero, &edit, &twist, &error));
    must(sinew_animator_add_breathing(hero, NULL, NULL, &error));
    must(sinew_animator_add_look_at(hero, NULL, &look, &error));
    must(sinew_animator_add_ik(hero, NULL, &reach, &error));
    must(sinew_animator_add_chain(hero, &chain, NULL, &error));
    must(sinew_animator_add_feet(hero, &feet, NULL, &error));
    must(sinew_animator_add_pose_edit(hero, NULL, &ragdoll, &error));
}

static void set_up(sinew_context *context, sinew_asset *asset)
{
    sinew_collider_desc floor;
    sinew_collider_desc_init(&floor, sizeof floor);
    floor.half_extents = (sinew_vec3){100, 0.5F, 100};
    floor.frame.m[13] = -0.5F;
    must(sinew_collision_world_create(context, &world, &error));
    must(sinew_collision_world_add_collider(world, &floor, NULL, &error));

    sinew_rig *rig = sinew_asset_rig(asset, 0);
    sinew_locomotion_desc gaits;
    sinew_controller_desc layer;
    sinew_player_desc over;
    sinew_root_motion_desc root;
    sinew_locomotion_desc_init(&gaits, sizeof gaits);
    sinew_controller_desc_init(&layer, sizeof layer);
    sinew_player_desc_init(&over, sizeof over);
    sinew_root_motion_desc_init(&root, sizeof root);
    gaits.library = asset;
    gaits.inertial = true;
    over.priority = SINEW_PRIORITY_ACTION;
    root.joint = sinew_rig_find_joint(rig, "LowerTorso");
    must(sinew_animator_create(rig, NULL, &hero, &error));
    must(sinew_locomotion_create(rig, &gaits, &layer.machine, &error));
    must(sinew_animator_add_controller(hero, &layer, &legs, &error));
    must(sinew_player_create(hero, asset, &over, &player, &error));
    must(sinew_animator_set_root_motion(hero, &root, &error));
    add_modifiers(rig);

    sinew_wardrobe *wardrobe;
    must(sinew_wardrobe_create(context, NULL, &wardrobe, &error));
    must(sinew_block_create(wardrobe, NULL, &block, &error));
}

static void run(int frames, sinew_mat4 *frames_out)
{
    const int32_t joints[] = {sinew_rig_find_joint(sinew_animator_rig(hero), "LeftHand"),
                              sinew_rig_find_joint(sinew_animator_rig(hero), "RightHand"),
                              sinew_rig_find_joint(sinew_animator_rig(hero), "LeftFoot")};
    for (int i = 0; i < frames; i++) {
        must(sinew_animator_update(hero, 1.0 / 60, NULL, &error));
        must(sinew_animator_joint_frames(hero, joints, 3, frames_out, &error));
        must(sinew_mover_update(sinew_block_mover(block), world, 1.0 / 60, &error));
        must(sinew_animator_update(sinew_block_animator(block), 1.0 / 60, NULL, &error));
    }
}

static void play(void)
{
    sinew_mat4 placement = sinew_mat4_identity(), frames[3];
    sinew_transform turn = sinew_transform_identity();
    sinew_ik_goal goal;
    sinew_ik_goal_init(&goal, sizeof goal);
    placement.m[13] = 2.8F;
    turn.rotation = sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, 0.3F);
    goal.target = (sinew_vec3){1.5F, 4, -1};
    must(sinew_animator_set_placement(hero, &placement));
    must(sinew_animator_override_part(hero, 1, &turn));
    must(sinew_joint_edit_set_transform(hero, twist, &turn));
    must(sinew_look_at_set_target(hero, look, &(sinew_vec3){5, 5, -5}));
    must(sinew_ik_set_goal(hero, reach, &goal));
    must(sinew_mover_move(sinew_block_mover(block), (sinew_vec3){1, 0, 0}));
    run(30, frames);
    must(sinew_controller_set_motion(hero, legs, (sinew_vec3){0, 0, -9}, true));
    must(sinew_player_cross_fade(player, "wave", 0.5, true, &error));
    must(sinew_modifier_set_weight(hero, reach, 0.25F, 1));
    must(sinew_mover_take_damage(sinew_block_mover(block), 3));
    must(sinew_mover_jump(sinew_block_mover(block)));
    run(4, frames);
}

static void keep(bool saving, sinew_animator *animator, const char *path)
{
    static char bytes[8192];
    FILE *file = fopen(path, saving ? "wb" : "rb");
    size_t count = 0;
    must(file ? SINEW_OK : SINEW_ERROR_IO);
    if (saving) {
        must(sinew_animator_save(animator, bytes, sizeof bytes, &count, &error));
        must(fwrite(bytes, 1, count, file) == count ? SINEW_OK : SINEW_ERROR_IO);
    } else {
        count = fread(bytes, 1, sizeof bytes, file);
        must(sinew_animator_restore(animator, bytes, count, NULL, &error));
    }
    fclose(file);
}

static void print_where_they_get_to(void)
{
    sinew_mat4 at[3];
    run(5, at);
    for (int i = 0; i < 3; i++) {
        printf("joint at %.3f %.3f %.3f\n", at[i].m[12], at[i].m[13], at[i].m[14]);
    }
    for (int32_t i = 0; i < sinew_animator_track_count(hero); i++) {
        sinew_track_status track;
        sinew_track_status_init(&track, sizeof track);
        must(sinew_track_query(hero, sinew_animator_track(hero, i), &track));
        printf("%s at %.3f s, weight %.3f\n", sinew_clip_describe(track.clip)->name, track.time, track.weight);
    }
    sinew_mover_status body;
    sinew_mover_status_init(&body, sizeof body);
    must(sinew_mover_query(sinew_block_mover(block), &body));
    must(sinew_block_locate(block, "rightLeg", NULL, at, &error));
    printf("block body %s at %.3f %.3f, health %g, leg at %.3f\n", sinew_mover_state_name(body.state), body.position.x,
           body.position.y, body.health, at[0].m[14]);
}

int main(int argc, char **argv)
{
    sinew_context *context;
    sinew_asset *asset;
    must(argc == 5 ? SINEW_OK : SINEW_ERROR_ARGUMENT);
    must(sinew_context_create(NULL, &context, &error));
    must(sinew_asset_load(context, argv[2], NULL, &asset, &error));
    set_up(context, asset);
    const bool saving = strcmp(argv[1], "save") == 0;
    if (saving) {
        play();
    }
    keep(saving, hero, argv[3]);
    keep(saving, sinew_block_animator(block), argv[4]);
    print_where_they_get_to();
    return 0;
}
