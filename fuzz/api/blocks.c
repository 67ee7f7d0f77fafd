/* blocks.c: block bodies, their sheets, limbs, joints, tools and properties. */
#include "shelf.h"

#include <stdio.h>
#include <string.h>

static const char *limb_name(void)
{
    static const char *const names[] = {"tail",  "tail", "horn",         "horn",     "root",   "head",
                                        "torso", "cape", "head.overlay", "rightArm", "leftLeg"};
    return WORD_OF(names);
}

void make_wardrobe(void)
{
    sinew_wardrobe *wardrobe;
    CALL(sinew_wardrobe_create(context, NULL, &wardrobe, &error));
    shelve(WARDROBE, wardrobe);
}

static void add_sheet(void)
{
    static const int32_t shapes[][2] = {{64, 32}, {64, 32}, {64, 64}, {22, 17}, {46, 22}, {3, 1}, {0, 0}};
    sinew_wardrobe *wardrobe = pick(WARDROBE);
    const int32_t *shape = shapes[below(COUNT(shapes))];
    const size_t size = 4 * (size_t)shape[0] * (size_t)shape[1];
    DESC(sinew_sheet_desc, desc);
    desc.kind = (sinew_sheet_kind)index_of(5);
    desc.width = odd() ? -shape[0] : shape[0];
    desc.height = shape[1];
    desc.pixels = odd() ? NULL : memset(scratch(size, 1), 85 * below(4), size);
    sinew_sheet *sheet;
    CALL(sinew_sheet_create(context, &desc, &sheet, &error));
    CALL(sinew_wardrobe_add_sheet(wardrobe, word(), sheet, &error));
    sinew_sheet_release(sheet);
}

static sinew_block_desc some_block_desc(const sinew_block *block)
{
    DESC(sinew_block_desc, desc);
    desc = block != NULL ? *sinew_block_describe(block) : desc;
    const char **sheets[] = {&desc.skin, &desc.player_skin, &desc.cape, &desc.wings, &desc.hat,
                             &desc.head, &desc.chest,       &desc.legs, &desc.feet};
    *sheets[below(COUNT(sheets))] = word();
    vary(&desc.scale, 0.25F, 3);
    desc.arms = (sinew_arms)index_of(3);
    desc.display = one_in(4) ? (sinew_display)index_of(3) : SINEW_DISPLAY_MODEL;
    desc.first_person = (sinew_first_person)index_of(4);
    vary_flag(&desc.ears);
    vary_flag(&desc.hat_layered);
    return desc;
}

void make_block(void)
{
    sinew_wardrobe *wardrobe = pick(WARDROBE);
    const sinew_block_desc desc = some_block_desc(NULL);
    sinew_block *block;
    CALL(sinew_block_create(wardrobe, &desc, &block, &error));
    shelve(BLOCK, block);
}

static void take_from_block(void)
{
    sinew_block *block = pick(BLOCK);
    switch (below(4)) {
    case 0: shelve(MOVER, sinew_mover_retain(sinew_block_mover(block))); break;
    case 1: shelve(RIG, sinew_rig_retain(sinew_animator_rig(sinew_block_animator(block)))); break;
    default: shelve(ANIMATOR, sinew_animator_retain(sinew_block_animator(block))); break;
    }
}

static void export_block(void)
{
    const sinew_block *block = pick(BLOCK);
    DESC(sinew_block_asset_desc, desc);
    vary_flag(&desc.exact);
    desc.clips = one_in(8);
    sinew_asset *asset;
    CALL(sinew_block_make_asset(block, &desc, &asset, &error));
    shelve(ASSET, asset);
}

static void set_state(sinew_block *block)
{
    DESC(sinew_block_state, s);
    s = block != NULL ? *sinew_block_get_state(block) : s;
    float *const amounts[] = {&s.move_speed,  &s.speed_value, &s.look_pitch,     &s.look_yaw, &s.attack_time,
                              &s.swim_amount, &s.flying_time, &s.flying_yaw,     &s.bed_yaw,  &s.death_time,
                              &s.white_flash, &s.arm_lowered, &s.charge_progress};
    bool *const flags[] = {&s.animate,  &s.attack_left, &s.using_item, &s.use_left_hand, &s.main_left,
                           &s.in_water, &s.crawling,    &s.flying,     &s.crouching,     &s.riding,
                           &s.sleeping, &s.spinning,    &s.frozen,     &s.upside_down,   &s.hurt};
    for (int32_t i = 0; i < 6; i++) {
        vary(amounts[below(COUNT(amounts))], 0, 1);
        vary_flag(flags[below(COUNT(flags))]);
    }
    vary_seconds(&s.move_distance, 20);
    vary_vector(&s.velocity, 10);
    s.right_arm_pose = (sinew_arm_pose)index_of(SINEW_ARM_BRUSH + 1);
    s.left_arm_pose = (sinew_arm_pose)index_of(SINEW_ARM_BRUSH + 1);
    CALL(sinew_block_set_state(block, &s, &error));
}

static void set_limb(sinew_block *block)
{
    DESC(sinew_block_limb, limb);
    limb.name = limb_name();
    limb = sinew_block_find_limb(block, limb.name) ? *sinew_block_find_limb(block, limb.name) : limb;
    limb.parent = one_in(3) ? limb_name() : limb.parent;
    limb.sheet = one_in(4) ? word() : limb.sheet;
    vary(&limb.dimensions.x, 0, 1);
    vary_transform(&limb.offset);
    vary(&limb.u, 0, 64);
    vary(&limb.texels.y, 0, 32);
    vary(&limb.sheet_width, 0, 128);
    vary_color(limb.color, 3);
    vary(&limb.transparency, 0, 1);
    vary(&limb.swing, -1, 1);
    vary(&limb.swing_phase, -1, 1);
    bool *const flags[] = {&limb.swing_sideways, &limb.plain, &limb.mirrored, &limb.cutout, &limb.visible};
    vary_flag(flags[below(COUNT(flags))]);
    CALL(sinew_block_set_limb(block, &limb, &error));
}

static void set_joint(sinew_block *block)
{
    DESC(sinew_block_joint, joint);
    joint.name = joint.part1 = limb_name();
    joint = sinew_block_find_joint(block, joint.name) ? *sinew_block_find_joint(block, joint.name) : joint;
    joint.part0 = one_in(3) ? limb_name() : joint.part0;
    joint.part1 = one_in(6) ? limb_name() : joint.part1;
    vary_transform(flip() ? &joint.c0 : &joint.c1);
    vary_transform(&joint.transform);
    vary(&joint.scale.y, 0, 2);
    CALL(sinew_block_set_joint(block, &joint, &error));
}

static void set_tool(sinew_block *block)
{
    DESC(sinew_block_tool, tool);
    tool.name = word();
    tool.hand = (sinew_hand)index_of(3);
    tool.model = maybe(ASSET);
    tool.arm_pose = (sinew_arm_pose)index_of(SINEW_ARM_BRUSH + 1);
    vary_transform(&tool.grip);
    vary(&tool.dimensions.z, 0, 1);
    vary_color(tool.color, 3);
    CALL(sinew_block_set_tool(block, &tool, &error));
    CALL(sinew_block_equip(block, flip() ? tool.name : word(), (sinew_hand)index_of(3), &error));
}

static void edit_block(void)
{
    sinew_block *block = pick(BLOCK);
    const sinew_block_desc desc = some_block_desc(block);
    const sinew_block_limb *limb = sinew_block_find_limb(block, limb_name());
    switch (below(14)) {
    case 0: CALL(sinew_block_configure(block, &desc, &error)); break;
    case 1: CALL(sinew_block_set_age(block, seconds(100))); break;
    case 2: CALL(sinew_block_remove_limb(block, limb != NULL ? limb->name : limb_name(), &error)); break;
    case 3: CALL(sinew_block_remove_joint(block, limb_name(), &error)); break;
    case 4: CALL(sinew_block_remove_tool(block, word(), &error)); break;
    case 5:
    case 6: set_tool(block); break;
    case 7:
    case 8: set_limb(block); break;
    case 9:
    case 10: set_joint(block); break;
    default: set_state(block); break;
    }
}

static sinew_setting some_setting(const sinew_block *block)
{
    static const char *const typed[] = {"true",        "0.5", "bow",   "1,2,3", "#80ff00",
                                        "1,2,3,0,1,0", "nan", "1e999", "idle"};
    enum { NAME_SIZE = 80 };
    int32_t count = 0;
    while (sinew_block_property_at(count) != NULL) {
        count++;
    }
    const sinew_block_property *property = sinew_block_property_at(below(count));
    const char *limb = limb_name();
    char *name = SCRATCH(char, NAME_SIZE);
    (void)snprintf(name, NAME_SIZE, "%s%s.%s", strcmp(property->owner, "joint") == 0 ? "joints." : "",
                   property->key || !limb ? property->owner : limb, property->name);
    sinew_setting setting = {odd() ? word() : property->key && flip() ? property->key : name, {.kind = property->kind}};
    if (one_in(4) && CALL(sinew_block_get_property(block, setting.name, &setting.value, &error))) {
        return setting;
    }
    setting.value.kind = one_in(4) ? SINEW_VALUE_TYPED : odd() ? (sinew_value_kind)index_of(7) : property->kind;
    setting.value.flag = flip();
    setting.value.number = seconds(2);
    setting.value.text = property->choices && flip() ? property->choices[below(2)] : WORD_OF(typed);
    vary_color(&setting.value.vector.x, 1);
    setting.value.frame = transform();
    return setting;
}

static void set_properties(void)
{
    sinew_block *block = pick(BLOCK);
    const sinew_setting settings[] = {some_setting(block), some_setting(block), some_setting(block)};
    const int32_t count = odd() ? -1 : 1 + below(3);
    sinew_setting applied;
    if (one_in(6) && sinew_block_applied_description(block, index_of(10), &applied)) {
        CALL(sinew_block_apply_description(block, flip() ? &applied : settings, 1, &error));
    } else {
        CALL(sinew_block_set_properties(block, settings, count, &error));
    }
}

static void examine_block(void)
{
    sinew_block *block = pick(BLOCK);
    sinew_mat4 frame = sinew_pose_frame(sinew_block_base_pose(block), index_of(8));
    expect_finite(&frame, sizeof frame, "the standard pose");
    const sinew_posture posture = some_posture(sinew_animator_rig(sinew_block_animator(block)));
    CALL_PARTLY(sinew_block_locate(block, limb_name(), odd() ? &posture : NULL, &frame, &error));
    float distance = 0;
    (void)sinew_block_cast_ray(block, flip() ? &posture : NULL, vector(1), vector(1), &distance);
    const sinew_box box = sinew_block_hitbox(block);
    REQUIRE(block == NULL || box.min.x <= box.max.x);
}

const action block_actions[] = {
    {"add_sheet", add_sheet, 1},
    {"make_block", make_block, 1},
    {"take_from_block", take_from_block, 2},
    {"export_block", export_block, 1},
    {"edit_block", edit_block, 10},
    {"set_properties", set_properties, 4},
    {"examine_block", examine_block, 2},
    {0},
};
