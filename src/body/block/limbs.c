/* limbs.c: adding, changing and removing a block body's limbs, joints and tools. */
#include "base/error.h"
#include "base/maths.h"
#include "body/block/block.h"
#include "body/block/fields.h"

#include <string.h>

void sinew_block_limb_init(sinew_block_limb *limb, size_t size)
{
    static const sinew_block_limb defaults = {.dimensions = {1, 1, 1},
                                              .name = "",
                                              .parent = "",
                                              .offset = SINEWI_IDENTITY,
                                              .sheet = "",
                                              .texels = {16, 16, 16},
                                              .sheet_width = 64,
                                              .sheet_height = 64,
                                              .color = {1, 1, 1},
                                              .visible = true,
                                              .collides = true};
    sinewi_desc_init(limb, size, &defaults, sizeof defaults);
}

void sinew_block_joint_init(sinew_block_joint *joint, size_t size)
{
    static const sinew_block_joint defaults = {.scale = {1, 1, 1},
                                               .name = "",
                                               .part0 = "",
                                               .part1 = "",
                                               .c0 = SINEWI_IDENTITY,
                                               .c1 = SINEWI_IDENTITY,
                                               .transform = SINEWI_IDENTITY};
    sinewi_desc_init(joint, size, &defaults, sizeof defaults);
}

void sinew_block_tool_init(sinew_block_tool *tool, size_t size)
{
    static const sinew_block_tool defaults = {.name = "",
                                              .grip = SINEWI_IDENTITY,
                                              .dimensions = {0.0625F, 0.0625F, 0.75F},
                                              .color = {1, 1, 1},
                                              .arm_pose = SINEW_ARM_ITEM};
    sinewi_desc_init(tool, size, &defaults, sizeof defaults);
}

static bool same_text(const char *kept, const char *given)
{
    return strcmp(kept, given ? given : "") == 0;
}

static int32_t find(const sinew_block *block, sinewi_design_list list, const char *name)
{
    return block ? sinewi_design_find(block->design, list, name) : SINEW_NONE;
}

/* A copy of the design, for a change to something that must be in it. */
static sinew_result draft_for(const sinew_block *block, sinewi_design_list list, const char *name, int32_t *out_index,
                              sinewi_design **out_draft, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_TRY(sinewi_design_need(block->design, list, name, out_index, error));
    if (list != SINEWI_TOOLS && *out_index == SINEWI_ROLE_ROOT) {
        return SINEWI_REFUSE(error, "the root cannot be removed: the whole body hangs from it");
    }
    return sinewi_design_copy(block->design, out_draft, error);
}

/* ---- Limbs ---- */

static bool same_box(const sinew_block_limb *a, const sinew_block_limb *b)
{
    const float first[] = {
        a->dimensions.x, a->dimensions.y, a->dimensions.z, a->texels.x, a->texels.y, a->texels.z, a->u, a->v,
        a->sheet_width,  a->sheet_height};
    const float second[] = {
        b->dimensions.x, b->dimensions.y, b->dimensions.z, b->texels.x, b->texels.y, b->texels.z, b->u, b->v,
        b->sheet_width,  b->sheet_height};
    bool same = a->plain == b->plain && a->mirrored == b->mirrored && sinewi_same_frame(&a->offset, &b->offset) &&
                same_text(a->parent, b->parent) && same_text(a->sheet, b->sheet);
    for (size_t i = 0; i < SINEWI_COUNT(first); i++) {
        same = same && first[i] == second[i];
    }
    return same;
}

sinew_result sinew_block_set_limb(sinew_block *block, const sinew_block_limb *limb, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_READ_DESC(sinew_block_limb, whole, limb, error);
    const int32_t index = find(block, SINEWI_LIMBS, whole.name);
    sinew_block_limb *old = index == SINEW_NONE ? NULL : &block->design->limbs.items[index].desc;
    if (old != NULL && sinewi_block_owns_design(block) && same_box(old, &whole)) {
        SINEWI_TRY(sinewi_check_fields(SINEWI_IN_LIMB, &whole, error));
        whole.name = old->name;
        whole.parent = old->parent;
        whole.sheet = old->sheet;
        *old = whole;
        sinewi_design_touch_up(block->design);
        return SINEW_OK;
    }
    sinewi_design *draft;
    SINEWI_TRY(sinewi_design_copy(block->design, &draft, error));
    return sinewi_block_commit(block, draft, sinewi_design_set_limb(draft, &whole, error), error);
}

sinew_result sinew_block_remove_limb(sinew_block *block, const char *name, sinew_error *error)
{
    int32_t index;
    sinewi_design *draft;
    SINEWI_TRY(draft_for(block, SINEWI_LIMBS, name, &index, &draft, error));
    sinewi_design_remove_limb(draft, index);
    return sinewi_block_commit(block, draft, SINEW_OK, error);
}

const sinew_block_limb *sinew_block_find_limb(const sinew_block *block, const char *name)
{
    const int32_t index = find(block, SINEWI_LIMBS, name);
    return index == SINEW_NONE ? NULL : &block->design->limbs.items[index].desc;
}

const sinew_block_limb *sinew_block_limb_at(const sinew_block *block, int32_t index)
{
    for (int32_t i = 0; block != NULL && index >= 0 && i < block->design->limbs.count; i++) {
        if (!block->design->limbs.items[i].gone && index-- == 0) {
            return &block->design->limbs.items[i].desc;
        }
    }
    return NULL;
}

/* ---- Joints ---- */

static bool same_seats(const sinewi_hinge *old, const sinew_block_joint *joint)
{
    return old->role != SINEWI_ROLE_OWN ||
           (same_text(old->desc.part0, joint->part0) && same_text(old->desc.part1, joint->part1) &&
            sinewi_same_frame(&old->desc.c0, &joint->c0) && sinewi_same_frame(&old->desc.c1, &joint->c1));
}

sinew_result sinew_block_set_joint(sinew_block *block, const sinew_block_joint *joint, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_READ_DESC(sinew_block_joint, whole, joint, error);
    const int32_t index = find(block, SINEWI_JOINTS, whole.name);
    sinewi_hinge *old = index == SINEW_NONE ? NULL : &block->design->joints.items[index];
    if (old != NULL && sinewi_block_owns_design(block) && same_seats(old, &whole)) {
        SINEWI_TRY(sinewi_check_fields(SINEWI_IN_JOINT, &whole, error));
        old->desc.transform = whole.transform;
        old->desc.scale = whole.scale;
        sinewi_design_note_turns(block->design);
        return SINEW_OK;
    }
    sinewi_design *draft;
    SINEWI_TRY(sinewi_design_copy(block->design, &draft, error));
    return sinewi_block_commit(block, draft, sinewi_design_set_joint(draft, &whole, error), error);
}

sinew_result sinew_block_remove_joint(sinew_block *block, const char *name, sinew_error *error)
{
    int32_t index;
    sinewi_design *draft;
    SINEWI_TRY(draft_for(block, SINEWI_JOINTS, name, &index, &draft, error));
    SINEWI_REMOVE(draft->joints, index);
    return sinewi_block_commit(block, draft, SINEW_OK, error);
}

const sinew_block_joint *sinew_block_joint_at(const sinew_block *block, int32_t index)
{
    return block && SINEWI_HAS(block->design->joints, index) ? &block->design->joints.items[index].desc : NULL;
}

const sinew_block_joint *sinew_block_find_joint(const sinew_block *block, const char *name)
{
    return sinew_block_joint_at(block, find(block, SINEWI_JOINTS, name));
}

/* ---- Tools ---- */

sinew_result sinew_block_set_tool(sinew_block *block, const sinew_block_tool *tool, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_READ_DESC(sinew_block_tool, whole, tool, error);
    sinewi_design *draft;
    SINEWI_TRY(sinewi_design_copy(block->design, &draft, error));
    return sinewi_block_commit(block, draft, sinewi_design_set_tool(draft, &whole, error), error);
}

sinew_result sinew_block_remove_tool(sinew_block *block, const char *name, sinew_error *error)
{
    int32_t index;
    sinewi_design *draft;
    SINEWI_TRY(draft_for(block, SINEWI_TOOLS, name, &index, &draft, error));
    sinew_asset_release(draft->tools.items[index].model);
    SINEWI_REMOVE(draft->tools, index);
    return sinewi_block_commit(block, draft, SINEW_OK, error);
}

const sinew_block_tool *sinew_block_tool_at(const sinew_block *block, int32_t index)
{
    return block && SINEWI_HAS(block->design->tools, index) ? &block->design->tools.items[index] : NULL;
}

const sinew_block_tool *sinew_block_find_tool(const sinew_block *block, const char *name)
{
    return sinew_block_tool_at(block, find(block, SINEWI_TOOLS, name));
}

sinew_result sinew_block_equip(sinew_block *block, const char *tool, sinew_hand hand, sinew_error *error)
{
    SINEWI_NEED(block, error);
    int32_t index;
    SINEWI_TRY(sinewi_design_need(block->design, SINEWI_TOOLS, tool, &index, error));
    sinew_block_tool changed = block->design->tools.items[index];
    changed.hand = hand;
    return sinew_block_set_tool(block, &changed, error);
}
