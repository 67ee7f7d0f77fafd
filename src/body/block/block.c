/* block.c: a block body's life, and its settings. */
#include "body/block/block.h"

#include "base/error.h"
#include "body/block/fields.h"

#include <string.h>

void sinew_block_desc_init(sinew_block_desc *desc, size_t size)
{
    static const sinew_block_desc defaults = {.scale = 1,
                                              .skin = "",
                                              .player_skin = "",
                                              .cape = "",
                                              .wings = "",
                                              .hat = "",
                                              .head = "",
                                              .chest = "",
                                              .legs = "",
                                              .feet = ""};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_block_state_init(sinew_block_state *state, size_t size)
{
    static const sinew_block_state defaults = {.speed_value = 1, .animate = true};
    sinewi_desc_init(state, size, &defaults, sizeof defaults);
}

static void destroy_block(void *object)
{
    sinew_block *block = object;
    if (block->animator != NULL) {
        sinewi_block_leave(block);
    }
    if (block->humanoid != NULL) {
        sinew_mover_attach(block->humanoid, NULL, NULL);
    }
    sinew_mover_release(block->humanoid);
    sinew_animator_release(block->animator);
    sinew_pose_release(block->base);
    sinewi_release(block->design);
    sinew_wardrobe_release(block->wardrobe);
}

static bool same_desc(const sinew_block_desc *a, const sinew_block_desc *b)
{
    const sinewi_fields *fields = &sinewi_fields_in[SINEWI_IN_DESC];
    bool same = a->arms == b->arms;
    for (int32_t i = 0; same && i < fields->count; i++) {
        const sinew_value x = sinewi_field_read(&fields->items[i], a), y = sinewi_field_read(&fields->items[i], b);
        same = x.flag == y.flag && x.number == y.number && strcmp(x.text, y.text ? y.text : "") == 0;
    }
    return same;
}

static sinew_result find_design(sinew_wardrobe *wardrobe, const sinew_block_desc *desc, sinew_error *error)
{
    SINEWI_TRY(sinewi_check_fields(SINEWI_IN_DESC, desc, error));
    if (wardrobe->latest != NULL && same_desc(&wardrobe->latest->desc, desc)) {
        return SINEW_OK;
    }
    sinewi_design *design;
    SINEWI_TRY(sinewi_design_create(wardrobe->object.context, &design, error));
    sinew_result result = sinewi_design_configure(design, desc, error);
    result = result == SINEW_OK ? sinewi_design_fit(design, wardrobe, error) : result;
    sinewi_release(wardrobe->latest);
    wardrobe->latest = sinewi_keep_if_ok(design, result);
    return result;
}

static sinew_result assemble(sinew_block *block, sinew_error *error)
{
    sinew_block_state_init(&block->state, sizeof block->state);
    SINEWI_TRY(sinew_animator_create(block->design->rig, NULL, &block->animator, error));
    SINEWI_TRY(sinew_pose_create(block->design->rig, &block->base, error));
    SINEWI_TRY(sinew_mover_create(block->object.context, NULL, &block->humanoid, error));
    SINEWI_TRY(sinew_mover_attach(block->humanoid, block->animator, error));
    if (sinew_animator_set_base_pose(block->animator, block->base) != SINEW_OK || !sinewi_block_join(block)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_block_settle(block);
    return SINEW_OK;
}

sinew_result sinew_block_create(sinew_wardrobe *wardrobe, const sinew_block_desc *desc, sinew_block **out_block,
                                sinew_error *error)
{
    SINEWI_NEED(out_block, error);
    *out_block = NULL;
    SINEWI_NEED(wardrobe, error);
    SINEWI_READ_DESC(sinew_block_desc, settings, desc, error);
    SINEWI_TRY(find_design(wardrobe, &settings, error));
    sinew_block *block = sinewi_object_create(wardrobe->object.context, sizeof *block, destroy_block);
    if (block == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    block->wardrobe = sinew_wardrobe_retain(wardrobe);
    block->design = sinewi_retain(wardrobe->latest);
    const sinew_result result = assemble(block, error);
    *out_block = sinewi_keep_if_ok(block, result);
    return result;
}

sinew_block *sinew_block_retain(sinew_block *block)
{
    return sinewi_retain(block);
}

void sinew_block_release(sinew_block *block)
{
    sinewi_release(block);
}

static sinew_result move_to_rig(sinew_block *block, sinew_rig *rig, sinew_error *error)
{
    if (rig == block->design->rig) {
        return SINEW_OK;
    }
    sinew_pose *base;
    SINEWI_TRY(sinew_pose_create(rig, &base, error));
    const sinew_result result = sinew_animator_set_rig(block->animator, rig, error);
    if (result == SINEW_OK) {
        /* This cannot fail: the animator already has a base pose. */
        sinew_animator_set_base_pose(block->animator, base);
        sinew_pose_release(block->base);
        block->base = sinew_pose_retain(base);
    }
    sinew_pose_release(base);
    return result;
}

sinew_result sinewi_block_commit(sinew_block *block, sinewi_design *draft, sinew_result result, sinew_error *error)
{
    result = result == SINEW_OK ? sinewi_design_fit(draft, block->wardrobe, error) : result;
    result = result == SINEW_OK ? move_to_rig(block, draft->rig, error) : result;
    if (result != SINEW_OK) {
        sinewi_release(draft);
        return result;
    }
    const bool trailed = block->design->trails;
    sinewi_release(block->design);
    block->design = draft;
    if (!trailed) {
        sinewi_block_settle(block);
    }
    return SINEW_OK;
}

bool sinewi_block_owns_design(const sinew_block *block)
{
    return atomic_load(&block->design->object.references) == 1;
}

sinew_animator *sinew_block_animator(const sinew_block *block)
{
    return block ? block->animator : NULL;
}

sinew_mover *sinew_block_mover(const sinew_block *block)
{
    return block ? block->humanoid : NULL;
}

const sinew_block_desc *sinew_block_describe(const sinew_block *block)
{
    return block ? &block->design->desc : NULL;
}

sinew_result sinew_block_configure(sinew_block *block, const sinew_block_desc *desc, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_READ_DESC(sinew_block_desc, settings, desc, error);
    sinewi_design *draft;
    SINEWI_TRY(sinewi_design_copy(block->design, &draft, error));
    return sinewi_block_commit(block, draft, sinewi_design_configure(draft, &settings, error), error);
}

const sinew_block_state *sinew_block_get_state(const sinew_block *block)
{
    return block ? &block->state : NULL;
}

sinew_result sinew_block_set_state(sinew_block *block, const sinew_block_state *state, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_READ_DESC(sinew_block_state, whole, state, error);
    SINEWI_TRY(sinewi_check_fields(SINEWI_IN_STATE, &whole, error));
    block->state = whole;
    return SINEW_OK;
}

sinew_sheet *sinew_block_skin(const sinew_block *block)
{
    return block ? block->design->sheets[SINEWI_WEAR_SKIN] : NULL;
}

bool sinew_block_is_slim(const sinew_block *block)
{
    return block && block->design->slim;
}

sinew_box sinew_block_hitbox(const sinew_block *block)
{
    if (block == NULL) {
        return sinew_box_empty();
    }
    const sinew_mover_profile *profile = sinew_mover_get_profile(block->humanoid);
    const float radius = profile->radius;
    return (sinew_box){{-radius, 0, -radius}, {radius, SINEWI_MAX(profile->height, 2 * radius), radius}};
}
