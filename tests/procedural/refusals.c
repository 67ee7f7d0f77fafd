/* The built-in modifiers when things go wrong: bad calls, no memory, and joints or ground that are missing. */
#include "support/refusals.h"
#include "support/person.h"

static sinew_animator *animator;
static sinew_modifier made;
static int32_t roles[SINEW_ROLE_RIGHT_TOES + 1];
static int releases;

static uint64_t digest(void)
{
    return animator_digest(animator) + (uint64_t)releases;
}

static void start_on(sinew_rig *rig)
{
    animator = animator_of(rig);
    releases = 0;
    watched = digest;
}

static void start_on_a_person(void)
{
    start_on(kept(make_person((person){0}, roles)));
}

static void breathing_is_checked(void **state)
{
    (void)state;
    start_on(simple_rig());
    DESC(sinew_breathing_desc, desc);
#define ADD sinew_animator_add_breathing(animator, &desc, MADE(made), &error)
    REFUSED(ADD, "no chest");
    desc.joint = SPINE;
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_breathing_desc_init");
    REFUSED_WITH(desc.joint, SIMPLE_JOINTS, ADD, "a joint of the rig");
    REFUSED_WITH(desc.weight, 2, ADD, "weight from 0 to 1");
    REFUSED_WITH(desc.rate, -1, ADD, "a rate that is not negative");
    REFUSED_WITH(desc.depth, NAN, ADD, "finite depth");
    REFUSED_WITH(desc.phase, INFINITY, ADD, "and phase");
    OK(ADD);
#undef ADD
    REFUSED(sinew_breathing_set_rhythm(animator, made, -1, 0), NULL);
    REFUSED(sinew_breathing_set_rhythm(animator, made, 1, NAN), NULL);
    STALE(sinew_breathing_set_rhythm(animator, (sinew_modifier){0}, 1, 0));

    /* An eighth of a breath, and then another at four times the rate. */
    advance_by(animator, 0.5);
    OK(sinew_breathing_set_rhythm(animator, made, 1, 0.5F));
    advance_by(animator, 0.125);
    NEAR(angle_between(posed_local(animator, SPINE).rotation, (sinew_quat){0, 0, 0, 1}), 0.5, 1e-5);
}

static void a_chain_is_checked(void **state)
{
    (void)state;
    start_on(simple_rig());
    sinew_chain_collider ball = {.joint = SINEW_NONE, .radius = 0.1F};
    DESC(sinew_chain_desc, desc);
    desc.first = ARM;
    desc.collider_count = 1;
    desc.colliders = &ball;
#define ADD sinew_animator_add_chain(animator, &desc, MADE(made), &error)
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_chain_desc_init");
    REFUSED_WITH(desc.first, SINEW_NONE, ADD, "first joint");
    REFUSED_WITH(desc.first, SIMPLE_JOINTS, ADD, "first joint");
    REFUSED_WITH(desc.last, LEG, ADD, "that or below it");
    REFUSED_WITH(desc.last, SIMPLE_JOINTS, ADD, "that or below it");
    REFUSED_WITH(desc.last, ARM, ADD, "\"arm\" needs a tip");
    REFUSED_WITH(desc.tip.x, NAN, ADD, "needs a tip");
    REFUSED_WITH(desc.stiffness, -1, ADD, "from 0 to a million");
    REFUSED_WITH(desc.damping, NAN, ADD, "from 0 to a million");
    REFUSED_WITH(desc.drag, 2e6F, ADD, "from 0 to a million");
    REFUSED_WITH(desc.radius, -1, ADD, "from 0 to a million");
    REFUSED_WITH(desc.gravity.y, INFINITY, ADD, "gravity finite");
    REFUSED_WITH(desc.collider_count, -1, ADD, "0 to 65536 colliders");
    REFUSED_WITH(desc.collider_count, INT32_MAX, ADD, "0 to 65536 colliders");
    REFUSED_WITH(desc.colliders, NULL, ADD, "cannot be NULL");
    REFUSED_WITH(ball.joint, -2, ADD, "collider 0");
    REFUSED_WITH(ball.joint, SIMPLE_JOINTS, ADD, "collider 0");
    REFUSED_WITH(ball.radius, -1, ADD, "collider 0");
    REFUSED_WITH(ball.from.x, NAN, ADD, "collider 0");
    REFUSED_WITH(ball.to.x, NAN, ADD, "collider 0");
    desc.stiffness = desc.damping = 0;
    desc.drag = 20;
    OK(ADD);
#undef ADD
    REFUSED(sinew_chain_set_gravity(animator, made, (sinew_vec3){NAN, 0, 0}), NULL);
    STALE(sinew_chain_set_gravity(animator, (sinew_modifier){0}, (sinew_vec3){0, 0, 0}));

    /* With no spring, it streams out along the wind. */
    OK(sinew_chain_set_gravity(animator, made, (sinew_vec3){100, 0, 0}));
    for (int i = 0; i < 20; i++) {
        advance_by(animator, 0.25);
        origin_of(animator, HAND);
    }
    VEC3_NEAR(origin_of(animator, HAND), 1, 3, 0, 0.01);
}

static void ik_is_checked(void **state)
{
    (void)state;
    start_on(simple_rig());
    DESC(sinew_ik_desc, desc);
#define ADD sinew_animator_add_ik(animator, &desc, MADE(made), &error)
    REFUSED(ADD, "that limb was not found");
    REFUSED_WITH(desc.lower, ARM, ADD, "each below the one before");
    REFUSED_WITH(desc.end, HAND, ADD, "each below the one before");
    desc.upper = SPINE;
    desc.lower = ARM;
    desc.end = HAND;
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_ik_desc_init");
    REFUSED_WITH(desc.end, ARM, ADD, "each below the one before");
    REFUSED_WITH(desc.upper, LEG, ADD, "each below the one before");
    REFUSED_WITH(desc.upper, SIMPLE_JOINTS, ADD, "three joints of the rig");
    REFUSED_WITH(desc.end, LEG, ADD, "each below the one before");
    REFUSED_WITH(desc.softness, -1, ADD, "softness from 0 to 1");
    REFUSED_WITH(desc.softness, 2, ADD, "softness from 0 to 1");
    REFUSED_WITH(desc.hinge.x, NAN, ADD, "finite hinge");
    OK(ADD);
#undef ADD
    DESC(sinew_ik_goal, goal);
    REFUSED_WITH(goal.size, 0, sinew_ik_set_goal(animator, made, &goal), NULL);
    REFUSED_WITH(goal.target.x, NAN, sinew_ik_set_goal(animator, made, &goal), NULL);
    STALE(sinew_ik_set_goal(animator, (sinew_modifier){0}, &goal));
    goal.target = (sinew_vec3){1, 3, 0};
    OK(sinew_ik_set_goal(animator, made, &goal));
    VEC3_NEAR(origin_of(animator, HAND), 1, 3, 0, 1e-4);
    OK(sinew_ik_set_goal(animator, made, NULL));
    VEC3_NEAR(origin_of(animator, HAND), 0, 4, 0, 0);
}

static void look_at_is_checked(void **state)
{
    (void)state;
    start_on(simple_rig());
    int32_t joints[] = {SPINE, ARM};
    float shares[] = {1, 0};
    DESC(sinew_look_at_desc, desc);
#define ADD sinew_animator_add_look_at(animator, &desc, MADE(made), &error)
    REFUSED(ADD, "no head");
    desc.joints = joints;
    desc.shares = shares;
    desc.joint_count = 2;
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_look_at_desc_init");
    REFUSED_WITH(desc.joint_count, -1, ADD, "negative");
    REFUSED_WITH(desc.joints, NULL, ADD, "are NULL");
    REFUSED_WITH(joints[0], SINEW_NONE, ADD, "joint 0 must be of the rig");
    REFUSED_WITH(joints[1], LEG, ADD, "joint 1 must be");
    REFUSED_WITH(shares[1], -1, ADD, "no negative share");
    REFUSED_WITH(desc.yaw_limit, -1, ADD, "cannot be negative");
    REFUSED_WITH(desc.pitch_limit, NAN, ADD, "cannot be negative");
    REFUSED_WITH(desc.smoothing, -1, ADD, "cannot be negative");
    REFUSED_WITH(desc.eye.x, NAN, ADD, "must be finite");
    REFUSED_WITH(desc.forward.x, NAN, ADD, "must be finite");
    desc.smoothing = 0;
    OK(ADD);
#undef ADD
    REFUSED(sinew_look_at_set_target(animator, made, &(sinew_vec3){NAN, 0, 0}), NULL);
    OK(sinew_look_at_set_target(animator, made, &(sinew_vec3){5, 3, 5}));
    const sinew_quat none = {0, 0, 0, 1};
    NEAR(angle_between(posed_local(animator, SPINE).rotation, none), DEGREES(45), 1e-3);
    NEAR(angle_between(posed_local(animator, ARM).rotation, none), 0, 1e-3);
}

static void edits_are_checked(void **state)
{
    (void)state;
    start_on(simple_rig());
    DESC(sinew_joint_edit_desc, one);
#define ADD sinew_animator_add_joint_edit(animator, &one, MADE(made), &error)
    REFUSED(ADD, "a joint of the rig");
    one.joint = ARM;
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(one.size, 0, ADD, "sinew_joint_edit_desc_init");
    REFUSED_WITH(one.joint, SIMPLE_JOINTS, ADD, "a joint of the rig");
    REFUSED_WITH(one.mode, (sinew_edit_mode)3, ADD, "a known mode");
    REFUSED_WITH(one.transform.scale.z, NAN, ADD, "a finite transform");
    one.mode = SINEW_EDIT_AFTER_REST;
    one.transform.translation.x = 1;
    OK(ADD);
#undef ADD
    REFUSED(sinew_joint_edit_set_transform(animator, made, NULL), NULL);
    REFUSED(sinew_joint_edit_set_transform(animator, made, &(sinew_transform){.scale.x = NAN}), NULL);
    STALE(sinew_joint_edit_set_transform(animator, (sinew_modifier){0}, &one.transform));
    OK(sinew_animator_override_part(animator, ARM, &one.transform));
    NEAR(posed_x(animator, ARM), 1, 0);
    OK(sinew_animator_override_rest(animator, ARM, &one.transform));
    NEAR(posed_x(animator, ARM), 2, 0);

    DESC(sinew_pose_edit_desc, all);
#define ADD sinew_animator_add_pose_edit(animator, &all, MADE(made), &error)
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(all.size, 0, ADD, "sinew_pose_edit_desc_init");
    REFUSED_WITH(all.mask, random_mask(simple_rig()), ADD, "another rig");
    OK(ADD);
#undef ADD
    sinew_mat4 frames[SIMPLE_JOINTS] = {0};
    REFUSED(sinew_pose_edit_set_locals(animator, made, NULL, SIMPLE_JOINTS), NULL);
    REFUSED(sinew_pose_edit_set_frames(animator, made, frames, SIMPLE_JOINTS - 1, SINEW_SPACE_MODEL), NULL);
    REFUSED(sinew_pose_edit_set_frames(animator, made, frames, SIMPLE_JOINTS, (sinew_pose_space)2), NULL);
    STALE(sinew_pose_edit_set_frames(animator, (sinew_modifier){0}, frames, SIMPLE_JOINTS, SINEW_SPACE_MODEL));
    frames[LEG].m[15] = NAN;
    REFUSED(sinew_pose_edit_set_frames(animator, made, frames, SIMPLE_JOINTS, SINEW_SPACE_MODEL), NULL);
}

static bool has_ground;
static sinew_hit ground;

static bool answer(void *user, const sinew_cast *cast, sinew_hit *hit)
{
    (void)user, (void)cast;
    hit->fraction = ground.fraction;
    hit->normal = ground.normal;
    return has_ground;
}

static void count_release(void *user)
{
    (void)user;
    releases++;
}

/* On ground that is a tenth of a leg above the floor. */
static sinew_feet_desc feet_on_a_step(void)
{
    has_ground = true;
    ground = (sinew_hit){.fraction = 0.4F, .normal = {0, 1, 0}};
    DESC(sinew_feet_desc, desc);
    desc.cast = answer;
    desc.release = count_release;
    desc.reach = 0.5F;
    desc.smoothing = 0;
    return desc;
}

static void feet_are_checked_and_stand_on_the_floor_where_there_is_no_ground(void **state)
{
    (void)state;
    start_on_a_person();
    sinew_feet_desc desc = feet_on_a_step();
#define ADD sinew_animator_add_feet(animator, &desc, MADE(made), &error)
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_feet_desc_init");
    REFUSED_WITH(desc.weight, -1, ADD, "weight from 0 to 1");
    REFUSED_WITH(desc.cast, NULL, ADD, "cast function");
    REFUSED_WITH(desc.reach, -1, ADD, "no negative reach");
    REFUSED_WITH(desc.slope_limit, -1, ADD, "slope limit");
    REFUSED_WITH(desc.smoothing, NAN, ADD, "smoothing");
    OK(sinew_animator_set_airborne(animator, true));
    OK(ADD);
#undef ADD
    const int32_t foot = roles[SINEW_ROLE_LEFT_FOOT], toes = roles[SINEW_ROLE_LEFT_TOES];
    NEAR(origin_of(animator, foot).y, 0.08, 1e-5);
    OK(sinew_animator_set_airborne(animator, false));
    advance_by(animator, 1);
    NEAR(origin_of(animator, foot).y, 0.16, 1e-4);
    ground.normal = (sinew_vec3){0, 0.1F, -1};
    NEAR(origin_of(animator, toes).y, 0.08, 1e-4);
    const float nonsense[] = {-1, 2, NAN, 0.4F};
    for (size_t i = 0; i < COUNT(nonsense); i++) {
        ground.fraction = nonsense[i];
        has_ground = i < 3;
        NEAR(origin_of(animator, foot).y, 0.08, 1e-4);
    }
}

static sinew_rig *stranger;
static sinew_mask *mask;

static void start_with_a_stranger(void)
{
    start_on_a_person();
    stranger = simple_rig();
    mask = random_mask(sinew_animator_rig(animator));
}

/* Every kind goes on a person, who then becomes a body with none of those joints. */
static uint64_t add_all_and_lose_their_joints(void)
{
    const sinew_vec3 target = {1, 1, 1};
    DESC(sinew_breathing_desc, breathing);
    breathing.joint = roles[SINEW_ROLE_CHEST];
    ALL_OR_NOTHING(sinew_animator_add_breathing(animator, &breathing, MADE(made), &error));
    DESC(sinew_look_at_desc, look);
    ALL_OR_NOTHING(sinew_animator_add_look_at(animator, &look, MADE(made), &error));
    OK(sinew_look_at_set_target(animator, made, &target));
    look.joints = &roles[SINEW_ROLE_HEAD];
    look.joint_count = 1;
    ALL_OR_NOTHING(sinew_animator_add_look_at(animator, &look, MADE(made), &error));
    OK(sinew_look_at_set_target(animator, made, &target));
    DESC(sinew_ik_desc, ik);
    DESC(sinew_ik_goal, goal);
    for (int by_joints = 0; by_joints < 2; by_joints++) {
        ALL_OR_NOTHING(sinew_animator_add_ik(animator, &ik, MADE(made), &error));
        OK(sinew_ik_set_goal(animator, made, &goal));
        ik.upper = roles[SINEW_ROLE_LEFT_UPPER_ARM];
        ik.lower = roles[SINEW_ROLE_LEFT_LOWER_ARM];
        ik.end = roles[SINEW_ROLE_LEFT_HAND];
    }
    DESC(sinew_chain_desc, chain);
    chain.first = roles[SINEW_ROLE_NECK];
    chain.collider_count = 1;
    chain.colliders = &(sinew_chain_collider){.joint = SINEW_NONE};
    ALL_OR_NOTHING(sinew_animator_add_chain(animator, &chain, MADE(made), &error));
    const sinew_feet_desc feet = feet_on_a_step();
    ALL_OR_NOTHING(sinew_animator_add_feet(animator, &feet, MADE(made), &error));
    DESC(sinew_joint_edit_desc, edit);
    edit.joint = roles[SINEW_ROLE_HIPS];
    edit.transform.translation = target;
    ALL_OR_NOTHING(sinew_animator_add_joint_edit(animator, &edit, MADE(made), &error));
    DESC(sinew_pose_edit_desc, ragdoll);
    ragdoll.mask = mask;
    ALL_OR_NOTHING(sinew_animator_add_pose_edit(animator, &ragdoll, MADE(made), &error));
    advance_by(animator, 0.25);
    const sinew_mat4 head = frame_of(animator, roles[SINEW_ROLE_HEAD]);

    ALL_OR_NOTHING(sinew_animator_set_rig(animator, stranger, &error));
    const sinew_transform locals[SIMPLE_JOINTS] = {0};
    ALL_OR_NOTHING(sinew_pose_edit_set_locals(animator, made, locals, SIMPLE_JOINTS));
    advance_by(animator, 0.25);
    for (int32_t j = 0; j < SIMPLE_JOINTS; j++) {
        const sinew_transform local = posed_local(animator, j);
        assert_memory_equal(&local, &sinew_rig_joint(stranger, j)->rest, sizeof local);
    }
    return sinewi_hash_bytes(0, &head, sizeof head);
}

static void each_is_added_whole_or_not_at_all_and_rests_once_its_joints_are_gone(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_stranger, add_all_and_lose_their_joints);
    assert_int_equal(releases, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(breathing_is_checked),
        REFUSAL_TEST(a_chain_is_checked),
        REFUSAL_TEST(ik_is_checked),
        REFUSAL_TEST(look_at_is_checked),
        REFUSAL_TEST(edits_are_checked),
        REFUSAL_TEST(feet_are_checked_and_stand_on_the_floor_where_there_is_no_ground),
        REFUSAL_TEST(each_is_added_whole_or_not_at_all_and_rests_once_its_joints_are_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
