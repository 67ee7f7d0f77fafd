/* export.c: a block body as an asset. */
#include "base/color.h"
#include "base/error.h"
#include "base/rigid.h"
#include "body/block/block.h"
#include "body/solids.h"

#include <string.h>

/* An image of another asset that has been copied. */
typedef struct copied_image {
    const sinew_asset *owner;
    int32_t index;
} copied_image;

typedef struct exporting {
    const sinewi_design *design;
    bool exact;
    sinew_asset *asset;
    SINEWI_ARRAY(copied_image) images;
    sinew_error *error;
} exporting;

void sinew_block_asset_desc_init(sinew_block_asset_desc *desc, size_t size)
{
    static const sinew_block_asset_desc defaults = {.clips = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* Turns the index of one of the owner's images into that of its copy. */
static sinew_result copy_image(exporting *e, const sinew_asset *owner, int32_t *image)
{
    int32_t at = 0;
    while (at < e->images.count && (e->images.items[at].owner != owner || e->images.items[at].index != *image)) {
        at++;
    }
    if (at == e->images.count) {
        if (!SINEWI_PUSH(e->design->object.context, e->images, ((copied_image){owner, *image}))) {
            return SINEWI_NO_MEMORY(e->error);
        }
        SINEWI_TRY(sinew_asset_add_image(e->asset, sinew_asset_image(owner, *image), e->error));
    }
    *image = at;
    return SINEW_OK;
}

static sinew_result add_material(exporting *e, sinew_material material, const sinew_asset *images)
{
    sinew_texture *const textures[] = {&material.base_color_texture, &material.metallic_roughness_texture,
                                       &material.normal_texture, &material.occlusion_texture,
                                       &material.emissive_texture};
    for (size_t i = 0; i < SINEWI_COUNT(textures); i++) {
        SINEWI_TRY(textures[i]->image == SINEW_NONE ? SINEW_OK : copy_image(e, images, &textures[i]->image));
    }
    return sinew_asset_add_material(e->asset, &material, e->error);
}

/* `frame` is in that of the rig's joint. It takes the reference to the mesh. */
static sinew_result add_shape(const exporting *e, sinew_shape shape, sinew_transform frame)
{
    const sinew_transform part = sinew_rig_joint(e->design->rig, shape.joint)->part;
    const sinew_vec3 scale = frame.scale;
    frame = sinewi_rigid_within(part, frame);
    frame.scale = scale;
    sinew_mesh *source = shape.mesh;
    sinew_result result = sinewi_move_mesh(e->design->object.context, source, &frame, &shape.mesh, e->error);
    sinew_mesh_release(source);
    if (result == SINEW_OK) {
        result = sinew_asset_add_shape(e->asset, &shape, e->error);
        sinew_mesh_release(shape.mesh);
    }
    return result;
}

static bool look_alike(const sinewi_limb *a, const sinewi_limb *b)
{
    return a->sheet == b->sheet && a->desc.cutout == b->desc.cutout && a->tint[0] == b->tint[0] &&
           a->tint[1] == b->tint[1] && a->tint[2] == b->tint[2] && a->tint[3] == b->tint[3];
}

static sinew_result find_limb_material(exporting *e, const sinewi_limb *limb, int32_t *out_index)
{
    int32_t shape = 0;
    for (const sinewi_limb *earlier = e->design->limbs.items; earlier < limb; shape += earlier++->drawn) {
        if (earlier->drawn && look_alike(earlier, limb)) {
            *out_index = sinew_asset_shape(e->asset, shape)->material;
            return SINEW_OK;
        }
    }
    sinew_material material;
    sinewi_limb_material(limb, &material);
    material.name = limb->desc.name;
    memcpy(material.base_color, limb->tint, sizeof material.base_color);
    material.alpha_mode = limb->tint[3] < 1 ? SINEW_ALPHA_BLEND : material.alpha_mode;
    *out_index = sinew_asset_material_count(e->asset);
    return add_material(e, material, limb->sheet ? limb->sheet->images : NULL);
}

static sinew_result add_limb(exporting *e, const sinewi_limb *limb)
{
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.name = limb->desc.name;
    /* Every shape needs a joint, and the root's is the nearest to none. */
    shape.joint = limb->rig_joint == SINEW_NONE ? 0 : limb->rig_joint;
    SINEWI_TRY(find_limb_material(e, limb, &shape.material));
    const sinewi_cut cut = sinewi_limb_cut(&limb->desc, e->exact);
    SINEWI_TRY(sinewi_box_mesh(e->design->object.context, &cut, sinewi_limb_drawn_size(e->design, limb, e->exact),
                               &shape.mesh, e->error));
    return add_shape(e, shape, limb->seat);
}

static sinew_result add_tool_piece(exporting *e, const sinew_block_tool *tool, const sinew_shape *piece)
{
    const sinewi_limb *arm = &e->design->limbs.items[sinewi_arm_of(tool->hand)];
    sinew_mat4 frame = sinewi_tool_frame(e->design, tool);
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    if (piece != NULL) {
        const sinew_mat4 rest = sinewi_shape_at_rest(tool->model, piece);
        frame = sinew_mat4_multiply(&frame, &rest);
        material = piece->material == SINEW_NONE ? material : *sinew_asset_material(tool->model, piece->material);
    }
    sinew_transform place;
    sinewi_mat4_decompose(&frame, &place, &(sinew_quat){0, 0, 0, 1});
    if (!(place.scale.x > 0 && place.scale.y > 0 && place.scale.z > 0)) {
        return sinew_asset_add_warning(e->asset, "a piece of a tool is flat or mirrored, and is left out", e->error);
    }
    for (int i = 0; i < 3; i++) {
        material.base_color[i] *= sinewi_linear_color(tool->color[i]);
    }
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.name = tool->name;
    shape.joint = arm->rig_joint == SINEW_NONE ? 0 : arm->rig_joint;
    shape.material = sinew_asset_material_count(e->asset);
    SINEWI_TRY(add_material(e, material, tool->model));
    shape.mesh = sinew_mesh_retain(piece ? piece->mesh : e->design->cube);
    return add_shape(e, shape, place);
}

static sinew_result add_tool(exporting *e, const sinew_block_tool *tool)
{
    for (int32_t i = 0; i < sinew_asset_shape_count(tool->model); i++) {
        const sinew_shape *piece = sinew_asset_shape(tool->model, i);
        SINEWI_TRY(piece->rig == 0 ? add_tool_piece(e, tool, piece) : SINEW_OK);
    }
    return tool->model ? SINEW_OK : add_tool_piece(e, tool, NULL);
}

static sinew_result add_body(exporting *e)
{
    SINEWI_TRY(sinew_asset_add_rig(e->asset, e->design->rig, e->error));
    for (int32_t i = 0; i < e->design->limbs.count; i++) {
        const sinewi_limb *limb = &e->design->limbs.items[i];
        SINEWI_TRY(limb->drawn ? add_limb(e, limb) : SINEW_OK);
    }
    for (sinew_hand hand = SINEW_HAND_RIGHT; hand <= SINEW_HAND_LEFT; hand++) {
        const sinew_block_tool *tool = sinewi_design_held(e->design, hand);
        SINEWI_TRY(tool ? add_tool(e, tool) : SINEW_OK);
    }
    return SINEW_OK;
}

sinew_result sinew_block_make_asset(const sinew_block *block, const sinew_block_asset_desc *desc,
                                    sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(block, error);
    SINEWI_READ_DESC(sinew_block_asset_desc, settings, desc, error);
    exporting e = {.design = block->design, .exact = settings.exact, .error = error};
    const char *format = sinew_block_skin(block)->is_default ? "builtin" : "skin";
    SINEWI_TRY(sinew_asset_create(block->object.context, format, &e.asset, error));
    sinew_result result = add_body(&e);
    SINEWI_FREE_ARRAY(block->object.context, e.images);
    result = result == SINEW_OK && settings.clips ? sinewi_block_add_clips(block, e.asset, error) : result;
    *out_asset = sinewi_keep_if_ok(e.asset, result);
    return result;
}

sinew_result sinewi_block_asset_in(sinew_context *context, sinew_sheet *skin, bool clips, sinew_asset **out_asset,
                                   sinew_error *error)
{
    *out_asset = NULL;
    sinew_wardrobe *wardrobe;
    SINEWI_TRY(sinew_wardrobe_create(context, NULL, &wardrobe, error));
    sinew_block_desc desc;
    sinew_block_desc_init(&desc, sizeof desc);
    desc.skin = skin ? "skin" : "";
    const sinew_block_asset_desc wanted = {sizeof wanted, false, clips};
    sinew_block *block = NULL;
    sinew_result result = skin ? sinew_wardrobe_add_sheet(wardrobe, desc.skin, skin, error) : SINEW_OK;
    result = result == SINEW_OK ? sinew_block_create(wardrobe, &desc, &block, error) : result;
    result = result == SINEW_OK ? sinew_block_make_asset(block, &wanted, out_asset, error) : result;
    sinew_block_release(block);
    sinew_wardrobe_release(wardrobe);
    return result;
}
