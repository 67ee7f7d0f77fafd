/* rigs.c: building rigs, and their poses and masks. */
#include "shelf.h"

/* With R15's names, so that the stock clips play on it. */
static const struct {
    const char *name;
    int32_t parent;
    sinew_vec3 offset;
} person[] = {
    {"HumanoidRootPart", SINEW_NONE, {0, 0, 0}},
    {"LowerTorso", 0, {0, 1, 0}},
    {"UpperTorso", 1, {0, 0.2F, 0}},
    {"Head", 2, {0, 0.4F, 0}},
    {"LeftUpperLeg", 1, {0.1F, 0, 0}},
    {"LeftLowerLeg", 4, {0, -0.45F, 0}},
    {"LeftFoot", 5, {0, -0.45F, 0}},
    {"RightUpperLeg", 1, {-0.1F, 0, 0}},
    {"RightLowerLeg", 7, {0, -0.45F, 0}},
    {"RightFoot", 8, {0, -0.45F, 0}},
    {"LeftUpperArm", 2, {0.2F, 0.3F, 0}},
    {"LeftLowerArm", 10, {0.3F, 0, 0}},
    {"LeftHand", 11, {0.3F, 0, 0}},
    {"RightUpperArm", 2, {-0.2F, 0.3F, 0}},
    {"RightLowerArm", 13, {-0.3F, 0, 0}},
    {"RightHand", 14, {-0.3F, 0, 0}},
};

enum { PERSON_JOINTS = COUNT(person) };

int32_t joint_of(const sinew_rig *rig)
{
    return index_of(sinew_rig_joint_count(rig));
}

const char *joint_name_of(const sinew_rig *rig)
{
    const sinew_joint *joint = sinew_rig_joint(rig, joint_of(rig));
    return joint != NULL ? joint->name : word();
}

static void add_joint(sinew_rig_builder *builder, int32_t *count, bool as_person)
{
    DESC(sinew_joint, joint);
    const int32_t model = as_person ? *count : below(PERSON_JOINTS);
    joint.name = as_person || flip() ? person[model].name : word();
    joint.parent = as_person ? person[model].parent : below(*count + 1) - 1;
    joint.rest.translation = person[model].offset;
    if (!as_person || one_in(8)) {
        vary_transform(&joint.rest);
        vary_transform(&joint.part);
        vary_vector(&joint.bounds.min, 1);
        vary_vector(&joint.bounds.max, 1);
        vary_flag(&joint.has_rest_angles);
        vary_vector(&joint.rest_angles, 3);
        vary_index(&joint.source_index, 4);
        joint.role = one_in(3) ? (sinew_role)index_of(SINEW_ROLE_RIGHT_TOES + 1) : joint.role;
    }
    joint.parent = odd() ? index_of(*count) : joint.parent;
    *count += CALL(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
}

static void add_trimmings(sinew_rig_builder *builder, int32_t joints)
{
    DESC(sinew_channel, channel);
    channel.name = word();
    vary_index(&channel.joint, joints);
    vary(&channel.rest, 0, 1);
    CALL(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));

    DESC(sinew_attachment, attachment);
    attachment.name = word();
    attachment.joint = index_of(joints);
    vary_transform(&attachment.offset);
    CALL(sinew_rig_builder_add_attachment(builder, &attachment, NULL, &error));

    DESC(sinew_skin, skin);
    skin.joint_count = below(12);
    int32_t *members = SCRATCH(int32_t, skin.joint_count);
    for (int32_t i = 0; i < skin.joint_count; i++) {
        members[i] = index_of(joints);
    }
    skin.joints = odd() ? NULL : members;
    skin.inverse_binds = flip() ? matrices(skin.joint_count) : NULL;
    CALL(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
}

static void finish_rig(sinew_rig_builder *builder, int32_t joints)
{
    for (int32_t i = below(3); i > 0; i--) {
        add_trimmings(builder, joints);
    }
    if (one_in(3)) {
        const sinew_mesh *mesh = pick(MESH);
        CALL(sinew_rig_builder_enclose(builder, mesh, flip() ? SINEW_NONE : index_of(2), index_of(joints), &error));
    }
    if (one_in(4)) {
        CALL(sinew_rig_builder_set_role(builder, index_of(joints), (sinew_role)index_of(23), &error));
    }
    sinew_rig *rig;
    CALL(sinew_rig_create(builder, &rig, &error));
    shelve(RIG, rig);
    sinew_rig_builder_release(builder);
}

void make_rig(void)
{
    DESC(sinew_rig_desc, desc);
    vary(&desc.metres_per_unit, 0.01F, 2);
    vary_vector(&desc.forward, 1);
    sinew_rig_builder *builder;
    CALL(sinew_rig_builder_create(context, &desc, &builder, &error));
    const bool as_person = !one_in(3);
    int32_t joints = 0;
    for (int32_t i = as_person ? PERSON_JOINTS : below(20); i > 0; i--) {
        add_joint(builder, &joints, as_person);
    }
    finish_rig(builder, joints);
}

static void derive_rig(void)
{
    const sinew_rig *rig = pick(RIG);
    sinew_clip *clip = maybe(CLIP);
    int32_t joints = sinew_rig_joint_count(rig);
    sinew_rig_builder *builder;
    CALL(sinew_rig_builder_derive(rig, &builder, &error));
    for (int32_t i = below(4); i > 0; i--) {
        add_joint(builder, &joints, false);
    }
    if (flip()) {
        CALL(sinew_rig_builder_remove_joint(builder, index_of(joints), &error));
    }
    CALL(sinew_rig_builder_expect_clip(builder, clip, &error));
    finish_rig(builder, joints);
}

static void read_rig(void)
{
    const sinew_rig *rig = pick(RIG);
    const float extent = sinew_rig_extent(rig);
    expect_finite(&extent, sizeof extent, "extent");
    CALL(sinew_rig_require_humanoid(rig, &error));
    const int32_t count = sinew_rig_joint_count(rig);
    REQUIRE(sinew_rig_find_role(rig, (sinew_role)index_of(23)) < count);
    REQUIRE(sinew_rig_find_joint(rig, joint_name_of(rig)) < count);
    REQUIRE(sinew_rig_find_channel(rig, word()) < sinew_rig_channel_count(rig));
    REQUIRE(sinew_rig_find_attachment(rig, word()) < sinew_rig_attachment_count(rig));
    REQUIRE(sinew_rig_palette_start(rig, index_of(2)) <= sinew_rig_palette_count(rig));
    const sinew_anatomy_limb *limb = sinew_rig_limb(rig, (sinew_anatomy_limb_kind)index_of(4));
    if (limb != NULL) {
        expect_finite(&limb->hinge, sizeof limb->hinge, "hinge");
        expect_finite(&limb->pole, sizeof limb->pole, "pole");
    }
}

static void edit_this_pose(sinew_pose *pose)
{
    const sinew_rig *rig = sinew_pose_rig(pose);
    const sinew_transform local = transform();
    switch (below(6)) {
    case 0: sinew_pose_reset(pose); break;
    case 1: CALL(sinew_pose_set_reference(pose, &error)); break;
    case 2: CALL(sinew_pose_set_channel(pose, index_of(2), number(-1, 1))); break;
    default: CALL(sinew_pose_set_local(pose, joint_of(rig), &local)); break;
    }
    const sinew_mat4 frame = sinew_pose_frame(pose, joint_of(rig));
    expect_finite(&frame, sizeof frame, "a pose's frame");
}

static sinew_pose *new_pose(sinew_rig *rig)
{
    sinew_pose *pose;
    CALL(sinew_pose_create(rig, &pose, &error));
    shelve(POSE, pose);
    edit_this_pose(pose);
    return pose;
}

void make_pose(void)
{
    new_pose(pick(RIG));
}

sinew_pose *pose_for(sinew_rig *rig)
{
    return one_in(3) ? pick(POSE) : new_pose(rig);
}

static void edit_pose(void)
{
    edit_this_pose(pick(POSE));
}

static void edit_this_mask(sinew_mask *mask)
{
    const int32_t joint = index_of(PERSON_JOINTS);
    switch (below(3)) {
    case 0: CALL(sinew_mask_set_joint(mask, joint, number(0, 1))); break;
    case 1: CALL(sinew_mask_set_subtree(mask, joint, number(0, 1))); break;
    default: CALL(sinew_mask_set_channel(mask, joint / 8, number(0, 1))); break;
    }
    REQUIRE(sinew_mask_joint(mask, joint) <= 1 && sinew_mask_channel(mask, joint) <= 1);
}

static sinew_mask *new_mask(sinew_rig *rig)
{
    sinew_mask *mask;
    CALL(sinew_mask_create(rig, number(0, 1), &mask, &error));
    shelve(MASK, mask);
    edit_this_mask(mask);
    return mask;
}

void make_mask(void)
{
    new_mask(pick(RIG));
}

sinew_mask *mask_for(sinew_rig *rig)
{
    return one_in(3) ? pick(MASK) : new_mask(rig);
}

static void edit_mask(void)
{
    edit_this_mask(pick(MASK));
}

const action rig_actions[] = {
    {"make_rig", make_rig, 2},   {"derive_rig", derive_rig, 2}, {"read_rig", read_rig, 1},
    {"edit_pose", edit_pose, 2}, {"edit_mask", edit_mask, 2},   {0},
};
