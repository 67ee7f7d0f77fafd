/* body.c: assembles a body from its plan. Pivots and attachments scale with the part that they are in. */
#include "base/error.h"
#include "base/object.h"
#include "base/rigid.h"
#include "body/plans.h"
#include "body/solids.h"

#define EDGE_ROUNDING 0.13F

typedef struct body {
    sinew_context *context;
    const sinewi_body_plan *plan;
    const sinewi_part_style *styles;
    sinew_assembly *assembly;
    sinew_error *error;
} body;

void sinewi_plain_styles(const sinewi_body_plan *plan, sinewi_part_style *styles)
{
    for (int32_t i = 0; i < plan->part_count; i++) {
        styles[i] = (sinewi_part_style){.scale = {1, 1, 1}, .transparency = i == 0 ? 1 : 0};
        for (int channel = 0; channel < 3; channel++) {
            styles[i].color[channel] = (float)(plan->parts[i].color >> (16 - 8 * channel) & 0xff) / 255;
        }
    }
}

static sinew_result add_part(const body *b, int32_t index)
{
    const sinewi_part_style *style = &b->styles[index];
    const bool is_head = index == b->plan->head;
    sinew_assembly_part part;
    sinew_assembly_part_init(&part, sizeof part);
    part.name = b->plan->parts[index].name;
    part.solid = is_head ? SINEW_SOLID_HEAD : SINEW_SOLID_BLOCK;
    part.dimensions = sinewi_vec3_stretch(b->plan->parts[index].dimensions, style->scale);
    for (int channel = 0; channel < 3; channel++) {
        part.color[channel] = style->color[channel];
    }
    part.transparency = style->transparency;
    part.face = is_head && style->mesh == NULL;
    part.face_controls = is_head && b->plan->face_controls;
    const sinew_transform scaling = {{0, 0, 0}, {0, 0, 0, 1}, style->scale};
    SINEWI_TRY(style->mesh
                   ? sinewi_move_mesh(b->context, style->mesh, &scaling, &part.mesh, b->error)
                   : sinewi_solid_mesh(b->context, part.solid, part.dimensions, EDGE_ROUNDING, &part.mesh, b->error));
    const sinew_result result = sinew_assembly_add_part(b->assembly, &part, NULL, b->error);
    sinew_mesh_release(part.mesh);
    return result;
}

static sinew_transform frame_in(const body *b, int32_t part, sinew_vec3 position, sinew_quat turn)
{
    return sinewi_rigid(sinewi_vec3_stretch(position, b->styles[part].scale), turn);
}

static sinew_result attach(const body *b, const char *stem, const char *kind, int32_t part, sinew_transform frame)
{
    char name[48];
    sinewi_format(name, sizeof name, "%s%sAttachment", stem, kind);
    sinew_attachment attachment;
    sinew_attachment_init(&attachment, sizeof attachment);
    attachment.name = name;
    attachment.joint = part;
    attachment.offset = frame;
    return sinew_assembly_add_attachment(b->assembly, &attachment, b->error);
}

static sinew_result add_motor(const body *b, int32_t index)
{
    const sinewi_part_plan *part = &b->plan->parts[index];
    sinew_assembly_link link;
    sinew_assembly_link_init(&link, sizeof link);
    link.part0 = part->parent;
    link.part1 = index;
    link.c0 = frame_in(b, link.part0, part->c0, part->turn);
    link.c1 = frame_in(b, link.part1, part->c1, part->turn);
    if (b->plan->motors != NULL) {
        SINEWI_TRY(attach(b, b->plan->motors[index], "Rig", link.part0, link.c0));
        SINEWI_TRY(attach(b, b->plan->motors[index], "Rig", link.part1, link.c1));
    }
    return sinew_assembly_add_link(b->assembly, &link, b->error);
}

static sinew_result assemble(body *b, sinew_asset *asset)
{
    sinew_assembly_desc desc;
    sinew_assembly_desc_init(&desc, sizeof desc);
    desc.name = b->plan->name;
    SINEWI_TRY(sinew_assembly_create(b->context, &desc, &b->assembly, b->error));
    for (int32_t i = 0; i < b->plan->part_count; i++) {
        SINEWI_TRY(add_part(b, i));
    }
    for (const sinewi_attachment_plan *a = b->plan->attachments; a->name != NULL; a++) {
        const sinew_quat turn = {a->points_down ? -1 : 0, 0, 0, 1};
        SINEWI_TRY(attach(b, a->name, "", a->part, frame_in(b, a->part, a->position, turn)));
    }
    for (int32_t i = 1; i < b->plan->part_count; i++) {
        SINEWI_TRY(add_motor(b, i));
    }
    return sinew_assembly_build(b->assembly, 0, asset, NULL, b->error);
}

sinew_result sinewi_body_create(sinew_context *context, const sinewi_body_plan *plan, const sinewi_part_style *styles,
                                sinew_asset **out_asset, sinew_error *error)
{
    sinew_asset *asset;
    *out_asset = NULL;
    SINEWI_TRY(sinew_asset_create(context, "builtin", &asset, error));
    body b = {context, plan, styles, NULL, error};
    const sinew_result result = assemble(&b, asset);
    sinew_assembly_release(b.assembly);
    *out_asset = sinewi_keep_if_ok(asset, result);
    return result;
}
