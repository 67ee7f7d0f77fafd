/* looks.c: how limbs and tools look, alike in a draw list and in an asset. */
#include "base/rigid.h"
#include "body/block/design.h"

/* In texels: too little to see, and enough for a depth buffer and a sampler to tell. */
static const float hair = 1.0F / 128;

sinewi_cut sinewi_limb_cut(const sinew_block_limb *limb, bool exact)
{
    return (sinewi_cut){limb->u,          limb->v,       limb->texels, limb->sheet_width, limb->sheet_height,
                        exact ? 0 : hair, limb->mirrored};
}

sinew_vec3 sinewi_limb_drawn_size(const sinewi_design *design, const sinewi_limb *limb, bool exact)
{
    if (exact || limb->plan == NULL) {
        return limb->desc.dimensions;
    }
    const ptrdiff_t index = limb->plan - sinewi_limb_plans;
    const float rank = sinewi_joint_plans[index < SINEWI_ROLE_COUNT ? (sinewi_role)index : limb->plan->parent].rank;
    const float growth = 2 * rank * hair * SINEWI_METRES_PER_TEXEL * design->desc.scale;
    return sinewi_vec3_add(limb->desc.dimensions, (sinew_vec3){growth, growth, growth});
}

void sinewi_limb_material(const sinewi_limb *limb, sinew_material *material)
{
    sinew_material_init(material, sizeof *material);
    if (limb->sheet == NULL) {
        return;
    }
    sinew_texture *texture = &material->base_color_texture;
    texture->image = 0;
    texture->nearest = true;
    texture->wrap_u = texture->wrap_v = SINEW_WRAP_CLAMP;
    if (limb->desc.cutout) {
        /* Blended instances must be sorted one by one, so only a sheet that needs it is blended. */
        const sinew_sheet_facts *sheet = &limb->sheet->facts;
        const bool blends = sheet->translucent && (sheet->kind == SINEW_SHEET_SKIN || sheet->kind == SINEW_SHEET_PLAIN);
        material->alpha_mode = blends ? SINEW_ALPHA_BLEND : SINEW_ALPHA_MASK;
        material->alpha_cutoff = 0.1F;
        material->double_sided = true;
    }
}

static sinew_mat4 then(sinew_mat4 outer, sinew_transform inner)
{
    const sinew_mat4 matrix = sinew_transform_to_mat4(&inner);
    return sinew_mat4_multiply(&outer, &matrix);
}

sinew_mat4 sinewi_tool_frame(const sinewi_design *design, const sinew_block_tool *tool)
{
    const float scale = design->desc.scale;
    const sinew_transform hand = {sinewi_grip_point(tool->hand, scale), {0, 0, 0, 1}, {scale, scale, scale}};
    const sinew_transform grip = {tool->grip.translation, sinew_quat_normalize(tool->grip.rotation), tool->grip.scale};
    const sinew_mat4 frame = then(sinew_transform_to_mat4(&hand), grip);
    return tool->model
               ? frame
               : then(frame, (sinew_transform){{0, 0, -tool->dimensions.z / 2}, {0, 0, 0, 1}, tool->dimensions});
}

sinew_mat4 sinewi_shape_at_rest(const sinew_asset *asset, const sinew_shape *shape)
{
    const sinew_rig *rig = sinew_asset_rig(asset, shape->rig);
    const sinew_skin *skin = sinew_rig_skin(rig, shape->skin);
    /* A skin is taken to rest as it was bound, so one joint speaks for all. */
    const sinew_joint *joint = sinew_rig_joint(rig, skin ? skin->joints[0] : shape->joint);
    sinew_mat4 frame = skin ? skin->inverse_binds[0] : sinew_transform_to_mat4(&joint->part);
    for (; joint != NULL; joint = sinew_rig_joint(rig, joint->parent)) {
        const sinew_mat4 rest = sinew_transform_to_mat4(&joint->rest);
        frame = sinew_mat4_multiply(&rest, &frame);
    }
    const float metres = sinew_rig_describe(rig)->metres_per_unit;
    const sinew_mat4 units = {{[0] = metres, [5] = metres, [10] = metres, [15] = 1}};
    return sinew_mat4_multiply(&units, &frame);
}
