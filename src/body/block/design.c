#include "body/block/design.h"

#include "base/error.h"
#include "base/rigid.h"
#include "base/suggest.h"
#include "body/block/fields.h"

#include <string.h>

static void destroy_design(void *object)
{
    sinewi_design *design = object;
    sinew_context *context = design->object.context;
    for (int32_t i = 0; i < design->limbs.count; i++) {
        sinew_mesh_release(design->limbs.items[i].mesh);
        sinew_sheet_release(design->limbs.items[i].sheet);
    }
    for (int32_t i = 0; i < design->tools.count; i++) {
        sinew_asset_release(design->tools.items[i].model);
    }
    for (int slot = 0; slot < SINEWI_SHEET_SLOTS; slot++) {
        sinew_sheet_release(design->sheets[slot]);
    }
    sinew_mesh_release(design->cube);
    sinew_rig_release(design->rig);
    SINEWI_FREE_ARRAY(context, design->limbs);
    SINEWI_FREE_ARRAY(context, design->joints);
    SINEWI_FREE_ARRAY(context, design->tools);
    sinewi_arena_free(&design->text);
}

/* NULL when out of memory. */
static sinewi_design *make_design(sinew_context *context, int32_t limbs, int32_t joints, int32_t tools)
{
    sinewi_design *design = sinewi_object_create(context, sizeof *design, destroy_design);
    if (design == NULL) {
        return NULL;
    }
    design->text.context = context;
    const bool roomy = SINEWI_RESERVE(context, design->limbs, limbs) &&
                       SINEWI_RESERVE(context, design->joints, joints) && SINEWI_RESERVE(context, design->tools, tools);
    return sinewi_keep_if_ok(design, roomy ? SINEW_OK : SINEW_ERROR_MEMORY);
}

static sinewi_limb planned_limb(const sinewi_limb_plan *plan)
{
    sinewi_limb limb = {.plan = plan};
    sinew_block_limb_init(&limb.desc, sizeof limb.desc);
    sinewi_plan_limb(plan, 1, false, &limb.desc);
    const sinewi_garment garment = plan->garment;
    limb.desc.name = plan->name;
    limb.desc.parent = plan->parent == SINEWI_ROLE_OWN ? "" : sinewi_limb_plans[plan->parent].name;
    limb.desc.mirrored = plan->mirrored;
    limb.desc.cutout = garment != SINEWI_WEAR_SKIN && garment != SINEWI_WEAR_EARS && garment != SINEWI_WEAR_CAPE;
    limb.desc.collides = garment == SINEWI_WEAR_SKIN && plan != sinewi_limb_plans;
    return limb;
}

sinew_result sinewi_design_create(sinew_context *context, sinewi_design **out_design, sinew_error *error)
{
    sinewi_design *design = *out_design = make_design(context, SINEWI_PLANNED_LIMBS, SINEWI_ROLE_COUNT, 0);
    if (design == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_block_desc_init(&design->desc, sizeof design->desc);
    for (int i = 0; i < SINEWI_PLANNED_LIMBS; i++) {
        design->limbs.items[design->limbs.count++] = planned_limb(&sinewi_limb_plans[i]);
    }
    for (sinewi_role role = 0; role < SINEWI_ROLE_COUNT; role++) {
        sinewi_hinge *joint = &design->joints.items[design->joints.count++];
        *joint = (sinewi_hinge){.role = role};
        sinew_block_joint_init(&joint->desc, sizeof joint->desc);
        sinewi_plan_joint(role, 1, false, &joint->desc);
    }
    return SINEW_OK;
}

/* Points at a copy that the design owns. False when out of memory. */
static bool keep(sinewi_design *design, const char **text)
{
    *text = *text == NULL || (*text)[0] == '\0' ? "" : sinewi_arena_string(&design->text, *text);
    return *text != NULL;
}

static bool keep_desc_text(sinewi_design *design, sinew_block_desc *desc)
{
    return keep(design, &desc->skin) && keep(design, &desc->player_skin) && keep(design, &desc->cape) &&
           keep(design, &desc->wings) && keep(design, &desc->hat) && keep(design, &desc->head) &&
           keep(design, &desc->chest) && keep(design, &desc->legs) && keep(design, &desc->feet);
}

static bool keep_limb_text(sinewi_design *design, sinew_block_limb *limb)
{
    return keep(design, &limb->name) && keep(design, &limb->parent) && keep(design, &limb->sheet);
}

static bool keep_joint_text(sinewi_design *design, sinew_block_joint *joint)
{
    return keep(design, &joint->name) && keep(design, &joint->part0) && keep(design, &joint->part1);
}

static bool copy_lists(sinewi_design *copy, const sinewi_design *design)
{
    bool kept = true;
    for (int32_t i = 0; kept && i < design->limbs.count; i++) {
        const sinewi_limb *limb = &design->limbs.items[i];
        copy->limbs.items[copy->limbs.count++] =
            (sinewi_limb){.gone = limb->gone, .own = limb->own, .plan = limb->plan, .desc = limb->desc};
        kept = keep_limb_text(copy, &copy->limbs.items[i].desc);
    }
    for (int32_t i = 0; kept && i < design->joints.count; i++) {
        copy->joints.items[copy->joints.count++] = design->joints.items[i];
        kept = keep_joint_text(copy, &copy->joints.items[i].desc);
    }
    for (int32_t i = 0; kept && i < design->tools.count; i++) {
        copy->tools.items[copy->tools.count++] = design->tools.items[i];
        sinew_asset_retain(design->tools.items[i].model);
        kept = keep(copy, &copy->tools.items[i].name);
    }
    return kept;
}

sinew_result sinewi_design_copy(const sinewi_design *design, sinewi_design **out_design, sinew_error *error)
{
    sinewi_design *copy =
        make_design(design->object.context, design->limbs.count, design->joints.count, design->tools.count);
    if (copy != NULL) {
        copy->desc = design->desc;
        copy->slim = design->slim;
    }
    const bool copied = copy != NULL && keep_desc_text(copy, &copy->desc) && copy_lists(copy, design);
    *out_design = sinewi_keep_if_ok(copy, copied ? SINEW_OK : SINEW_ERROR_MEMORY);
    return copied ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

/* ---- Names ---- */

typedef struct name_list {
    const sinewi_design *design;
    sinewi_design_list list;
} name_list;

static int32_t list_length(name_list names)
{
    const int32_t counts[] = {names.design->limbs.count, names.design->joints.count, names.design->tools.count};
    return counts[names.list];
}

static const char *name_at(const void *list, int32_t index)
{
    const name_list *names = list;
    if (names->list == SINEWI_LIMBS) {
        const sinewi_limb *limb = &names->design->limbs.items[index];
        return limb->gone ? "" : limb->desc.name;
    }
    return names->list == SINEWI_JOINTS ? names->design->joints.items[index].desc.name
                                        : names->design->tools.items[index].name;
}

int32_t sinewi_design_find(const sinewi_design *design, sinewi_design_list list, const char *name)
{
    const name_list names = {design, list};
    for (int32_t i = 0, count = list_length(names); name != NULL && name[0] != '\0' && i < count; i++) {
        if (strcmp(name_at(&names, i), name) == 0) {
            return i;
        }
    }
    return SINEW_NONE;
}

sinew_result sinewi_design_need(const sinewi_design *design, sinewi_design_list list, const char *name,
                                int32_t *out_index, sinew_error *error)
{
    static const char *const kinds[] = {"limb", "joint", "tool"};
    if ((*out_index = sinewi_design_find(design, list, name)) != SINEW_NONE) {
        return SINEW_OK;
    }
    const name_list names = {design, list};
    char nearest[sizeof error->message / 2];
    sinewi_suggest(nearest, sizeof nearest, name ? name : "", list_length(names), name_at, &names);
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "the body has no %s named \"%s\"%s%s", kinds[list],
                       name ? name : "", nearest[0] ? "; the nearest: " : "", nearest);
}

int32_t sinewi_design_frame(const sinewi_design *design, const char *limb)
{
    for (int32_t i = 0; i < design->limbs.count; i++) {
        if (strcmp(design->limbs.items[i].desc.name, limb) == 0) {
            return i;
        }
    }
    return SINEW_NONE;
}

const sinew_block_tool *sinewi_design_held(const sinewi_design *design, sinew_hand hand)
{
    for (int32_t i = 0; i < design->tools.count && !design->limbs.items[sinewi_arm_of(hand)].gone; i++) {
        if (design->tools.items[i].hand == hand) {
            return &design->tools.items[i];
        }
    }
    return NULL;
}

int32_t sinewi_design_role_joint(const sinewi_design *design, sinewi_role role)
{
    for (int32_t i = 0; i < design->joints.count; i++) {
        if (design->joints.items[i].role == role) {
            return design->joints.items[i].rig_joint;
        }
    }
    return SINEW_NONE;
}

/* ---- Edits ---- */

sinew_result sinewi_design_configure(sinewi_design *design, const sinew_block_desc *desc, sinew_error *error)
{
    sinew_block_desc copy = *desc;
    SINEWI_TRY(sinewi_check_fields(SINEWI_IN_DESC, &copy, error));
    if (!keep_desc_text(design, &copy)) {
        return SINEWI_NO_MEMORY(error);
    }
    design->desc = copy;
    return SINEW_OK;
}

static bool same_vector(sinew_vec3 a, sinew_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static unsigned changes(const sinew_block_limb *a, const sinew_block_limb *b)
{
    const bool same_rect = same_vector(a->texels, b->texels) && a->u == b->u && a->v == b->v &&
                           a->sheet_width == b->sheet_width && a->sheet_height == b->sheet_height;
    return (same_vector(a->dimensions, b->dimensions) ? 0U : SINEWI_OWN_DIMENSIONS) |
           (sinewi_same_frame(&a->offset, &b->offset) ? 0U : SINEWI_OWN_OFFSET) | (same_rect ? 0U : SINEWI_OWN_RECT);
}

static sinew_result check_parent(const sinewi_design *design, const sinew_block_limb *limb, sinew_error *error)
{
    for (const char *name = limb->parent; name[0] != '\0';) {
        int32_t index;
        if (strcmp(name, limb->name) == 0) {
            return SINEWI_REFUSE(error, "the limb \"%s\" cannot be its own ancestor", limb->name);
        }
        SINEWI_TRY(sinewi_design_need(design, SINEWI_LIMBS, name, &index, error));
        name = design->limbs.items[index].desc.parent;
    }
    return SINEW_OK;
}

static sinew_result check_name(const char *name, const char *kind, sinew_error *error)
{
    return name[0] != '\0' ? SINEW_OK : SINEWI_REFUSE(error, "a %s needs a name", kind);
}

sinew_result sinewi_design_set_limb(sinewi_design *design, const sinew_block_limb *limb, sinew_error *error)
{
    sinew_block_limb copy = *limb;
    if (!keep_limb_text(design, &copy) || !SINEWI_MAKE_ROOM(design->object.context, design->limbs)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(check_name(copy.name, "limb", error));
    SINEWI_TRY(sinewi_check_fields(SINEWI_IN_LIMB, &copy, error));
    SINEWI_TRY(check_parent(design, &copy, error));
    const int32_t index = sinewi_design_frame(design, copy.name);
    if (index == SINEWI_ROLE_ROOT && copy.parent[0] != '\0') {
        return SINEWI_REFUSE(error, "the root can have no parent");
    }
    sinewi_limb *place = &design->limbs.items[index == SINEW_NONE ? design->limbs.count++ : index];
    if (index == SINEW_NONE || place->gone) {
        *place = (sinewi_limb){.desc = copy};
    } else {
        place->own |= (uint8_t)changes(&place->desc, &copy);
        place->desc = copy;
    }
    return SINEW_OK;
}

static sinew_result check_parts(const sinewi_design *design, const sinew_block_joint *joint, sinew_error *error)
{
    int32_t index;
    if (joint->part0[0] != '\0' && sinewi_design_frame(design, joint->part0) == SINEW_NONE) {
        return sinewi_design_need(design, SINEWI_LIMBS, joint->part0, &index, error);
    }
    SINEWI_TRY(sinewi_design_need(design, SINEWI_LIMBS, joint->part1, &index, error));
    for (int32_t i = 0; i < design->joints.count; i++) {
        const sinew_block_joint *other = &design->joints.items[i].desc;
        if (strcmp(other->part1, joint->part1) == 0 && strcmp(other->name, joint->name) != 0) {
            return SINEWI_REFUSE(error, "the limb \"%s\" is already held by the joint \"%s\"", joint->part1,
                                 other->name);
        }
    }
    return SINEW_OK;
}

sinew_result sinewi_design_set_joint(sinewi_design *design, const sinew_block_joint *joint, sinew_error *error)
{
    sinew_block_joint copy = *joint;
    if (!keep_joint_text(design, &copy) || !SINEWI_MAKE_ROOM(design->object.context, design->joints)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(check_name(copy.name, "joint", error));
    SINEWI_TRY(sinewi_check_fields(SINEWI_IN_JOINT, &copy, error));
    const int32_t index = sinewi_design_find(design, SINEWI_JOINTS, copy.name);
    if (index != SINEW_NONE && design->joints.items[index].role != SINEWI_ROLE_OWN) {
        design->joints.items[index].desc.transform = copy.transform;
        design->joints.items[index].desc.scale = copy.scale;
        return SINEW_OK;
    }
    SINEWI_TRY(check_parts(design, &copy, error));
    design->joints.items[index == SINEW_NONE ? design->joints.count++ : index] =
        (sinewi_hinge){.desc = copy, .role = SINEWI_ROLE_OWN};
    return SINEW_OK;
}

static sinew_result check_tool(const sinewi_design *design, const sinew_block_tool *tool, sinew_error *error)
{
    SINEWI_TRY(check_name(tool->name, "tool", error));
    SINEWI_TRY(sinewi_check_fields(SINEWI_IN_TOOL, tool, error));
    if (tool->model != NULL && ((const sinewi_object *)tool->model)->context != design->object.context) {
        return SINEWI_REFUSE(error, "the model of the tool \"%s\" belongs to another context", tool->name);
    }
    return SINEW_OK;
}

sinew_result sinewi_design_set_tool(sinewi_design *design, const sinew_block_tool *tool, sinew_error *error)
{
    sinew_block_tool copy = *tool;
    if (!keep(design, &copy.name) || !SINEWI_MAKE_ROOM(design->object.context, design->tools)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(check_tool(design, &copy, error));
    for (int32_t i = 0; i < design->tools.count; i++) {
        sinew_hand *hand = &design->tools.items[i].hand;
        *hand = *hand == copy.hand ? SINEW_HAND_NONE : *hand;
    }
    const int32_t index = sinewi_design_find(design, SINEWI_TOOLS, copy.name);
    sinew_asset_retain(copy.model);
    sinew_asset_release(index == SINEW_NONE ? NULL : design->tools.items[index].model);
    design->tools.items[index == SINEW_NONE ? design->tools.count++ : index] = copy;
    return SINEW_OK;
}

void sinewi_design_remove_limb(sinewi_design *design, int32_t index)
{
    const char *name = design->limbs.items[index].desc.name;
    if (index < SINEWI_PLANNED_LIMBS) {
        design->limbs.items[index].gone = true;
        design->limbs.items[index].desc.parent = index < SINEWI_ROLE_COUNT ? "root" : "";
    } else {
        SINEWI_REMOVE(design->limbs, index);
    }
    for (int32_t i = design->joints.count; i-- > 0;) {
        const sinewi_hinge *joint = &design->joints.items[i];
        if (joint->role == SINEWI_ROLE_OWN &&
            (strcmp(joint->desc.part0, name) == 0 || strcmp(joint->desc.part1, name) == 0)) {
            SINEWI_REMOVE(design->joints, i);
        }
    }
    for (int32_t i = 0; i < design->limbs.count; i++) {
        if (!design->limbs.items[i].gone && strcmp(design->limbs.items[i].desc.parent, name) == 0) {
            sinewi_design_remove_limb(design, i);
            i = 0; /* The list may have moved up by any amount, and the root is nobody's child. */
        }
    }
}
