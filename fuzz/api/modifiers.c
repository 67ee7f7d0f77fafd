/* modifiers.c: adding every kind of modifier, and steering them, rightly or as another kind. */
#include "shelf.h"

#include <stdlib.h>

/* Ids are counted up, so those a little before the latest are live, removed or another animator's. */
sinew_modifier some_modifier(void)
{
    return (sinew_modifier){odd() ? (uint64_t)index_of(2) : latest_modifier.id - (uint64_t)below(flip() ? 1 : 4)};
}

static void count_and_nudge(void *user, const sinew_modifier_call *call)
{
    uint32_t *runs = user;
    const int32_t joint = (int32_t)(++*runs % 4);
    sinew_transform local = sinew_pose_local(call->pose, joint);
    local.translation.y = sinew_pose_frame(call->pose, joint).m[12];
    (void)sinew_pose_set_local(call->pose, joint, &local);
}

static void free_count(void *user)
{
    free(user);
    loans--;
}

static void add_callback(sinew_animator *animator)
{
    DESC(sinew_modifier_desc, desc);
    vary(&desc.weight, 0, 1);
    desc.apply = odd() ? NULL : count_and_nudge;
    desc.release = free_count;
    desc.user = calloc(1, sizeof(uint32_t));
    desc.state = odd() ? NULL : desc.user;
    desc.state_size = flip() ? sizeof(uint32_t) : 0;
    loans++;
    if (!CALL(sinew_animator_add_modifier(animator, &desc, &latest_modifier, &error))) {
        free_count(desc.user);
    }
}

static void add_ik(sinew_animator *animator)
{
    DESC(sinew_ik_desc, desc);
    vary(&desc.weight, 0, 1);
    desc.limb = (sinew_anatomy_limb_kind)index_of(4);
    const sinew_rig *rig = sinew_animator_rig(animator);
    const int32_t end = joint_of(rig);
    const sinew_joint *last = sinew_rig_joint(rig, end), *middle = last ? sinew_rig_joint(rig, last->parent) : NULL;
    if (middle != NULL && flip()) {
        desc.end = end;
        desc.lower = odd() ? joint_of(rig) : last->parent;
        desc.upper = odd() ? joint_of(rig) : middle->parent;
    }
    vary_vector(&desc.hinge, 1);
    vary(&desc.softness, 0, 1);
    CALL(sinew_animator_add_ik(animator, &desc, &latest_modifier, &error));
}

/* The world may be a scene's, or outlive every other reference. */
static void release_world(void *world)
{
    sinew_collision_world_release(world);
    loans--;
}

static void add_feet(sinew_animator *animator)
{
    DESC(sinew_feet_desc, desc);
    desc.cast = odd() ? NULL : sinew_collision_world_answer;
    desc.user = sinew_collision_world_retain(pick(WORLD));
    desc.release = release_world;
    vary(&desc.weight, 0, 1);
    vary(&desc.reach, 0, 3);
    vary(&desc.slope_limit, 0, 1.6F);
    vary(&desc.smoothing, 0, 1);
    loans++;
    if (!CALL(sinew_animator_add_feet(animator, &desc, &latest_modifier, &error))) {
        release_world(desc.user);
    }
}

static void add_look_at(sinew_animator *animator)
{
    DESC(sinew_look_at_desc, desc);
    const sinew_rig *rig = sinew_animator_rig(animator);
    const int32_t last = joint_of(rig);
    const int32_t joints[] = {sinew_rig_joint(rig, last) && !odd() ? sinew_rig_joint(rig, last)->parent : last, last};
    desc.joint_count = below(3);
    desc.joints = desc.joint_count > 0 && !odd() ? joints : NULL;
    desc.shares = desc.joint_count > 0 && flip() ? numbers(desc.joint_count, 0, 1) : NULL;
    vary(&desc.weight, 0, 1);
    vary(&desc.yaw_limit, 0, 3);
    vary(&desc.pitch_limit, 0, 1.5F);
    vary(&desc.smoothing, 0, 1);
    vary_vector(&desc.eye, 1);
    vary_vector(&desc.forward, 1);
    CALL(sinew_animator_add_look_at(animator, &desc, &latest_modifier, &error));
}

static void add_breathing(sinew_animator *animator)
{
    DESC(sinew_breathing_desc, desc);
    vary_index(&desc.joint, sinew_rig_joint_count(sinew_animator_rig(animator)));
    vary(&desc.rate, 0, 3);
    vary(&desc.depth, -1, 1);
    vary(&desc.phase, -2, 2);
    CALL(sinew_animator_add_breathing(animator, &desc, &latest_modifier, &error));
}

static void add_chain(sinew_animator *animator)
{
    const sinew_rig *rig = sinew_animator_rig(animator);
    const sinew_chain_collider collider = {flip() ? SINEW_NONE : joint_of(rig), vector(1), vector(1), number(0, 1)};
    DESC(sinew_chain_desc, desc);
    desc.first = joint_of(rig);
    vary_index(&desc.last, sinew_rig_joint_count(rig));
    vary(&desc.weight, 0, 1);
    vary_vector(&desc.tip, 1);
    vary(&desc.stiffness, 0, 1000);
    vary(&desc.damping, 0, 50);
    vary(&desc.drag, 0, 50);
    vary_vector(&desc.gravity, 20);
    vary(&desc.radius, 0, 1);
    desc.collider_count = below(2) - odd();
    desc.colliders = odd() ? NULL : &collider;
    CALL(sinew_animator_add_chain(animator, &desc, &latest_modifier, &error));
}

static void add_joint_edit(sinew_animator *animator)
{
    DESC(sinew_joint_edit_desc, desc);
    desc.joint = joint_of(sinew_animator_rig(animator));
    desc.mode = (sinew_edit_mode)index_of(3);
    vary(&desc.weight, 0, 1);
    vary_transform(&desc.transform);
    CALL(sinew_animator_add_joint_edit(animator, &desc, &latest_modifier, &error));
}

static void add_pose_edit(sinew_animator *animator)
{
    DESC(sinew_pose_edit_desc, desc);
    vary(&desc.weight, 0, 1);
    desc.mask = flip() ? mask_for(sinew_animator_rig(animator)) : NULL;
    CALL(sinew_animator_add_pose_edit(animator, &desc, &latest_modifier, &error));
}

/* Each setter is tried, and those for other kinds must refuse. */
static void aim(sinew_animator *animator, sinew_modifier modifier)
{
    DESC(sinew_ik_goal, goal);
    goal.target = vector(2);
    goal.pole = vector(2);
    goal.rotation = rotation();
    vary_flag(&goal.has_pole);
    vary_flag(&goal.has_rotation);
    const sinew_transform local = transform();
    CALL(sinew_ik_set_goal(animator, modifier, one_in(6) ? NULL : &goal));
    CALL(sinew_look_at_set_target(animator, modifier, one_in(6) ? NULL : &goal.target));
    CALL(sinew_breathing_set_rhythm(animator, modifier, number(0, 3), goal.pole.x));
    CALL(sinew_chain_set_gravity(animator, modifier, vector(20)));
    CALL(sinew_joint_edit_set_transform(animator, modifier, odd() ? NULL : &local));

    const int32_t count = sinew_rig_joint_count(sinew_animator_rig(animator)) + odd();
    sinew_transform *locals = SCRATCH(sinew_transform, count);
    for (int32_t i = 0; i < count; i++) {
        locals[i] = one_in(4) ? local : sinew_transform_identity();
    }
    CALL(flip()
             ? sinew_pose_edit_set_locals(animator, modifier, locals, count)
             : sinew_pose_edit_set_frames(animator, modifier, matrices(count), count, (sinew_pose_space)index_of(2)));
}

static void add_modifier(void)
{
    static void (*const adders[])(sinew_animator *) = {add_callback,  add_ik,    add_feet,       add_look_at,
                                                       add_breathing, add_chain, add_joint_edit, add_pose_edit};
    sinew_animator *animator = pick(ANIMATOR);
    adders[below(COUNT(adders))](animator);
    aim(animator, latest_modifier);
    sinew_mat4 frame = {0};
    const int32_t joint = sinew_rig_joint_count(sinew_animator_rig(animator)) - 1;
    CALL_PARTLY(sinew_animator_update(animator, seconds(0.2), NULL, &error));
    CALL(sinew_animator_joint_frames(animator, &joint, 1, &frame, &error));
    expect_finite(&frame, sizeof frame, "a modified frame");
}

static void steer_modifier(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    const sinew_modifier modifier = some_modifier();
    const double fade = seconds(1);
    switch (below(6)) {
    case 0: CALL(sinew_modifier_remove(animator, modifier)); break;
    case 1: CALL(sinew_modifier_set_weight(animator, modifier, number(0, 1), fade)); break;
    case 2: CALL(sinew_modifier_set_last_level(animator, modifier, index_of(3))); break;
    default: aim(animator, modifier); break;
    }
    const float weight = sinew_modifier_weight(animator, modifier);
    REQUIRE(weight >= 0 && weight <= 1);
}

const action modifier_actions[] = {{"add_modifier", add_modifier, 9}, {"steer_modifier", steer_modifier, 7}, {0}};
