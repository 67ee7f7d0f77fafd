/* fit.c: works out what follows from a design: its sheets, what is worn and drawn, and each limb's mesh. */
#include "base/color.h"
#include "base/error.h"
#include "base/rigid.h"
#include "body/block/design.h"

static sinew_result choose_skin(sinewi_design *design, sinew_wardrobe *wardrobe, sinew_error *error)
{
    const sinew_block_desc *desc = &design->desc;
    sinew_sheet **skin = &design->sheets[SINEWI_WEAR_SKIN];
    SINEWI_TRY(sinewi_wardrobe_sheet(wardrobe, desc->skin, SINEW_SHEET_SKIN, skin, error));
    if (*skin == NULL) {
        SINEWI_TRY(sinewi_wardrobe_sheet(wardrobe, desc->player_skin, SINEW_SHEET_SKIN, skin, error));
    }
    design->slim = desc->arms == SINEW_ARMS_FROM_SKIN ? *skin && (*skin)->facts.slim : desc->arms == SINEW_ARMS_SLIM;
    return *skin ? SINEW_OK : sinewi_wardrobe_default_skin(wardrobe, design->slim, skin, error);
}

static sinew_result choose_sheets(sinewi_design *design, sinew_wardrobe *wardrobe, sinew_error *error)
{
    const sinew_block_desc *desc = &design->desc;
    const char *const names[SINEWI_SHEET_SLOTS] = {NULL,       desc->cape,  desc->wings, desc->hat,
                                                   desc->head, desc->chest, desc->legs,  desc->feet};
    for (int slot = SINEWI_WEAR_CAPE; slot < SINEWI_SHEET_SLOTS; slot++) {
        const sinew_sheet_kind kind = slot < SINEWI_WEAR_HAT    ? SINEW_SHEET_CAPE
                                      : slot == SINEWI_WEAR_HAT ? SINEW_SHEET_HEAD
                                                                : SINEW_SHEET_ARMOUR;
        SINEWI_TRY(sinewi_wardrobe_sheet(wardrobe, names[slot], kind, &design->sheets[slot], error));
    }
    return choose_skin(design, wardrobe, error);
}

/* NULL when it is not worn. */
static sinew_sheet *garment_sheet(const sinewi_design *design, sinewi_garment garment)
{
    sinew_sheet *const *sheets = design->sheets;
    switch (garment) {
    case SINEWI_WEAR_OVERLAY: return sheets[SINEWI_WEAR_SKIN];
    case SINEWI_WEAR_EARS: return design->desc.ears ? sheets[SINEWI_WEAR_SKIN] : NULL;
    case SINEWI_WEAR_HAT_LAYER: return design->desc.hat_layered ? sheets[SINEWI_WEAR_HAT] : NULL;
    case SINEWI_WEAR_CAPE: return sheets[SINEWI_WEAR_WINGS] ? NULL : sheets[garment];
    case SINEWI_WEAR_HEAD: return sheets[SINEWI_WEAR_HAT] ? NULL : sheets[garment];
    default: return sheets[garment];
    }
}

static void follow_plan(const sinewi_design *design, sinewi_limb *limb, const sinew_sheet *sheet)
{
    sinew_block_limb planned = limb->desc, *desc = &limb->desc;
    sinewi_plan_limb(limb->plan, design->desc.scale, design->slim, &planned);
    desc->dimensions = limb->own & SINEWI_OWN_DIMENSIONS ? desc->dimensions : planned.dimensions;
    desc->offset = limb->own & SINEWI_OWN_OFFSET ? desc->offset : planned.offset;
    if (!(limb->own & SINEWI_OWN_RECT)) {
        desc->texels = planned.texels;
        /* A worn head's sheet comes in two heights. */
        desc->sheet_height = sheet && sheet->facts.height == sheet->facts.width ? 64 : planned.sheet_height;
    }
}

static sinew_result dress_limb(const sinewi_design *design, sinewi_limb *limb, sinew_wardrobe *wardrobe,
                               sinew_error *error)
{
    sinew_sheet *usual = garment_sheet(design, limb->plan ? limb->plan->garment : SINEWI_WEAR_SKIN);
    if (limb->plan != NULL) {
        follow_plan(design, limb, usual);
    }
    limb->parent = sinewi_design_frame(design, limb->desc.parent);
    limb->worn = usual != NULL;
    if (!limb->worn || limb->gone || limb->plan == sinewi_limb_plans) {
        return SINEW_OK;
    }
    if (limb->desc.plain) {
        limb->mesh = sinew_mesh_retain(design->cube);
        return SINEW_OK;
    }
    SINEWI_TRY(sinewi_wardrobe_sheet(wardrobe, limb->desc.sheet, SINEW_SHEET_PLAIN, &limb->sheet, error));
    limb->sheet = limb->sheet ? limb->sheet : sinew_sheet_retain(usual);
    const sinewi_cut cut = sinewi_limb_cut(&limb->desc, false);
    return sinewi_wardrobe_cube(wardrobe, &cut, &limb->mesh, error);
}

static void tint_limb(const sinewi_design *design, sinewi_limb *limb)
{
    const bool is_overlay = limb->plan != NULL && limb->plan->garment == SINEWI_WEAR_OVERLAY;
    static const sinew_block_limb white = {.color = {1, 1, 1}};
    const sinew_block_limb *under =
        is_overlay && limb->parent != SINEW_NONE ? &design->limbs.items[limb->parent].desc : &white;
    for (int i = 0; i < 3; i++) {
        const float color = limb->desc.color[i] * under->color[i];
        limb->tint[i] = color == 1 ? 1 : sinewi_linear_color(color);
    }
    limb->tint[3] = (1 - limb->desc.transparency) * (1 - under->transparency);
    limb->drawn = limb->mesh != NULL && limb->tint[3] > 0 && limb->desc.visible;
    for (int32_t above = limb->parent; above != SINEW_NONE; above = design->limbs.items[above].parent) {
        limb->drawn = limb->drawn && design->limbs.items[above].desc.visible;
    }
}

void sinewi_design_touch_up(sinewi_design *design)
{
    for (int32_t i = 0; i < design->limbs.count; i++) {
        tint_limb(design, &design->limbs.items[i]);
    }
    sinewi_design_note_turns(design);
}

void sinewi_design_note_turns(sinewi_design *design)
{
    design->ordinary = sinew_rig_joint_count(design->rig) == SINEWI_ROLE_CAPE;
    design->scales = design->trails = false;
    for (int32_t i = 0; i < design->joints.count; i++) {
        const sinewi_hinge *joint = &design->joints.items[i];
        if (joint->rig_joint != SINEW_NONE) {
            design->scales |= sinewi_is_scaled(joint->desc.scale);
            design->trails |= joint->role >= SINEWI_ROLE_CAPE && joint->role < SINEWI_ROLE_COUNT;
            design->ordinary &= joint->rig_joint == (int32_t)joint->role && !design->scales &&
                                sinewi_transform_is_identity(&joint->desc.transform) &&
                                design->limbs.items[joint->limb].desc.swing == 0;
        }
    }
}

sinew_result sinewi_design_fit(sinewi_design *design, sinew_wardrobe *wardrobe, sinew_error *error)
{
    static const sinewi_cut no_cut = {.sheet_width = 1, .sheet_height = 1};
    SINEWI_TRY(choose_sheets(design, wardrobe, error));
    SINEWI_TRY(sinewi_wardrobe_cube(wardrobe, &no_cut, &design->cube, error));
    for (int32_t i = 0; i < design->limbs.count; i++) {
        SINEWI_TRY(dress_limb(design, &design->limbs.items[i], wardrobe, error));
    }
    SINEWI_TRY(sinewi_design_rig(design, wardrobe, error));
    for (int32_t i = 0; i < design->limbs.count; i++) {
        sinewi_limb *limb = &design->limbs.items[i];
        const sinew_transform box = {limb->seat.translation, limb->seat.rotation,
                                     sinewi_limb_drawn_size(design, limb, false)};
        limb->box = sinew_transform_to_mat4(&box);
    }
    for (int side = 0; side < 2; side++) {
        const sinew_block_tool *tool = sinewi_design_held(design, (sinew_hand)(SINEW_HAND_RIGHT + side));
        design->held_poses[side] = tool ? tool->arm_pose : SINEW_ARM_EMPTY;
    }
    sinewi_design_touch_up(design);
    return SINEW_OK;
}
