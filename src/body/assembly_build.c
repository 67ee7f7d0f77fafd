/* assembly_build.c: turns an assembly's tree into a rig and its shapes. All that can be refused is
 * made first, and only then handed to the asset. */
#include "asset/asset.h"
#include "base/color.h"
#include "base/error.h"
#include "base/rigid.h"
#include "body/assembly.h"
#include "body/solids.h"

#include <string.h>

#define EDGE_ROUNDING_METRES 0.014F

/* So that a model of many colours costs a few repeated materials, and not time by its square. */
enum { MATERIALS_SEARCHED = 64, MOST_LINK_WARNINGS = 10 };

typedef struct placed_part {
    int32_t joint;          /* That carries it. */
    sinew_transform offset; /* In the frame of that joint's part. */
    sinew_transform frame;  /* In the frame of the joint itself. */
    int32_t first_face_control;
} placed_part;

typedef struct planned_shape {
    sinew_shape shape;
    float color[4];
} planned_shape;

typedef struct build {
    const sinew_assembly *assembly;
    sinew_context *context;
    sinewi_arena arena;
    sinewi_branch *branches;
    int32_t *order;
    placed_part *placed;
    int32_t *shape_counts; /* For each joint. */
    sinew_rig_builder *builder;
    sinew_rig *rig;
    SINEWI_ARRAY(planned_shape) shapes;
    sinew_error *error;
} build;

static sinew_result place_part(build *b, int32_t part)
{
    const sinew_assembly_part *desc = &b->assembly->parts.items[part].desc;
    const sinewi_branch branch = b->branches[part];
    placed_part *placed = &b->placed[part];
    *placed = (placed_part){SINEW_NONE, SINEWI_IDENTITY, SINEWI_IDENTITY, SINEW_NONE};
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = desc->name;
    joint.source_index = desc->source_index;
    if (branch.parent == SINEW_NONE) {
        return sinew_rig_builder_add_joint(b->builder, &joint, &placed->joint, b->error);
    }
    const placed_part *parent = &b->placed[branch.parent];
    sinew_transform held;
    if (branch.link == SINEW_NONE) {
        held = sinewi_rigid_within(b->assembly->parts.items[branch.parent].desc.placement, desc->placement);
    } else {
        const sinew_assembly_link *link = &b->assembly->links.items[branch.link];
        const sinew_transform pivot = link->part1 == part ? link->c0 : link->c1;
        joint.part = sinewi_rigid_invert(link->part1 == part ? link->c1 : link->c0);
        if (link->kind == SINEW_LINK_MOTOR) {
            joint.parent = parent->joint;
            joint.rest = sinewi_rigid_multiply(parent->frame, pivot);
            placed->frame = joint.part;
            return sinew_rig_builder_add_joint(b->builder, &joint, &placed->joint, b->error);
        }
        held = sinewi_rigid_multiply(pivot, joint.part);
    }
    placed->joint = parent->joint;
    placed->offset = sinewi_rigid_multiply(parent->offset, held);
    placed->frame = sinewi_rigid_multiply(parent->frame, held);
    return SINEW_OK;
}

static sinew_result add_face_controls(build *b, placed_part *placed)
{
    sinew_channel channel;
    sinew_channel_init(&channel, sizeof channel);
    channel.joint = placed->joint;
    for (int i = 0; i < SINEWI_FACE_CONTROL_COUNT; i++) {
        channel.name = sinewi_face_controls[i];
        int32_t *out_index = i == 0 ? &placed->first_face_control : NULL;
        SINEWI_TRY(sinew_rig_builder_add_channel(b->builder, &channel, out_index, b->error));
    }
    return SINEW_OK;
}

/* Takes over the reference to the mesh. */
static sinew_result plan_shape(build *b, const placed_part *placed, planned_shape plan, sinew_mesh *mesh)
{
    const sinew_result result = SINEWI_MAKE_ROOM(b->context, b->shapes)
                                    ? sinewi_move_mesh(b->context, mesh, &placed->offset, &plan.shape.mesh, b->error)
                                    : SINEWI_NO_MEMORY(b->error);
    sinew_mesh_release(mesh);
    SINEWI_TRY(result);
    plan.shape.joint = placed->joint;
    plan.shape.source_index = b->shape_counts[placed->joint]++;
    b->shapes.items[b->shapes.count++] = plan;
    return sinew_rig_builder_enclose(b->builder, plan.shape.mesh, SINEW_NONE, placed->joint, b->error);
}

static sinew_result draw_part(build *b, const sinew_assembly_part *part, const placed_part *placed)
{
    const sinew_vec3 d = part->dimensions;
    const bool has_size = isnormal(d.x) && isnormal(d.y) && isnormal(d.z);
    if (part->transparency >= 1 || (part->mesh == NULL && (part->solid == SINEW_SOLID_NONE || !has_size))) {
        return SINEW_OK;
    }
    planned_shape plan = {.color = {part->color[0], part->color[1], part->color[2], 1 - part->transparency}};
    sinew_shape_init(&plan.shape, sizeof plan.shape);
    plan.shape.name = part->name;
    sinew_mesh *mesh = sinew_mesh_retain(part->mesh);
    if (mesh == NULL) {
        const float rounding = EDGE_ROUNDING_METRES / b->assembly->desc.metres_per_unit;
        SINEWI_TRY(sinewi_solid_mesh(b->context, part->solid, d, rounding, &mesh, b->error));
    }
    SINEWI_TRY(plan_shape(b, placed, plan, mesh));
    if (!part->face || !has_size) {
        return SINEW_OK;
    }
    const bool dark = part->color[0] + 2 * part->color[1] + part->color[2] < 1;
    plan.color[0] = plan.color[1] = plan.color[2] = dark ? 0.92F : 0.11F;
    plan.shape.name = "face";
    plan.shape.first_channel = placed->first_face_control;
    SINEWI_TRY(sinewi_face_mesh(b->context, part->solid, d, part->face_controls, &mesh, b->error));
    return plan_shape(b, placed, plan, mesh);
}

static sinew_result add_fittings(build *b)
{
    for (int32_t i = 0; i < b->assembly->attachments.count; i++) {
        sinew_attachment attachment = b->assembly->attachments.items[i];
        const placed_part *placed = &b->placed[attachment.joint];
        attachment.joint = placed->joint;
        attachment.offset = sinewi_rigid_multiply(placed->offset, attachment.offset);
        SINEWI_TRY(sinew_rig_builder_add_attachment(b->builder, &attachment, NULL, b->error));
    }
    for (int32_t i = 0; i < b->assembly->channels.count; i++) {
        sinew_channel channel = b->assembly->channels.items[i];
        channel.joint = channel.joint == SINEW_NONE ? SINEW_NONE : b->placed[channel.joint].joint;
        SINEWI_TRY(sinew_rig_builder_add_channel(b->builder, &channel, NULL, b->error));
    }
    return SINEW_OK;
}

static sinew_result make_rig(build *b, int32_t root)
{
    const sinew_assembly *assembly = b->assembly;
    SINEWI_TRY(sinewi_assembly_grow_tree(assembly, root, &b->arena, &b->branches, &b->order, b->error));
    b->placed = SINEWI_NEW(&b->arena, placed_part, assembly->parts.count);
    b->shape_counts = SINEWI_NEW(&b->arena, int32_t, assembly->parts.count);
    if (b->placed == NULL || b->shape_counts == NULL) {
        return SINEWI_NO_MEMORY(b->error);
    }
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    desc.name = assembly->desc.name;
    desc.metres_per_unit = assembly->desc.metres_per_unit;
    desc.forward = assembly->desc.forward;
    SINEWI_TRY(sinew_rig_builder_create(b->context, &desc, &b->builder, b->error));
    for (int32_t i = 0; i < assembly->parts.count; i++) {
        const int32_t part = b->order[i];
        SINEWI_TRY(place_part(b, part));
        if (assembly->parts.items[part].desc.face_controls) {
            SINEWI_TRY(add_face_controls(b, &b->placed[part]));
        }
        SINEWI_TRY(draw_part(b, &assembly->parts.items[part].desc, &b->placed[part]));
    }
    SINEWI_TRY(add_fittings(b));
    return sinew_rig_create(b->builder, &b->rig, b->error);
}

static sinew_result find_material(sinew_asset *asset, const float color[4], int32_t *out_index, sinew_error *error)
{
    unsigned bytes[4];
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    for (int i = 0; i < 4; i++) {
        bytes[i] = (unsigned)lroundf(255 * color[i]);
        material.base_color[i] = i < 3 ? sinewi_linear_color(color[i]) : color[i];
    }
    char name[32];
    sinewi_format(name, sizeof name, "plastic_%02x%02x%02x%02x", bytes[0], bytes[1], bytes[2], bytes[3]);
    const int32_t count = sinew_asset_material_count(asset);
    for (*out_index = SINEWI_MAX(count - MATERIALS_SEARCHED, 0); *out_index < count; ++*out_index) {
        if (strcmp(sinew_asset_material(asset, *out_index)->name, name) == 0) {
            return SINEW_OK;
        }
    }
    material.name = name;
    material.roughness = 0.6F;
    material.alpha_mode = color[3] < 1 ? SINEW_ALPHA_BLEND : SINEW_ALPHA_OPAQUE;
    return sinew_asset_add_material(asset, &material, error);
}

static sinew_result warn_of_motors(const build *b, sinew_asset *asset)
{
    int warned = 0;
    for (int32_t i = 0; i < b->assembly->links.count && warned < MOST_LINK_WARNINGS; i++) {
        const sinew_assembly_link *link = &b->assembly->links.items[i];
        if (link->kind != SINEW_LINK_MOTOR || b->branches[link->part1].link == i) {
            continue;
        }
        char text[512];
        sinewi_format(text, sizeof text, "the motor from \"%.120s\" to \"%.120s\" %s",
                      b->assembly->parts.items[link->part0].desc.name, b->assembly->parts.items[link->part1].desc.name,
                      b->branches[link->part0].link == i ? "points at the root, and was turned round"
                                                         : "closes a loop, and was left out");
        SINEWI_TRY(sinew_asset_add_warning(asset, text, b->error));
        warned++;
    }
    return SINEW_OK;
}

static sinew_result hand_over(build *b, sinew_asset *asset)
{
    SINEWI_TRY(sinew_asset_add_rig(asset, b->rig, b->error));
    for (int32_t i = 0; i < b->shapes.count; i++) {
        planned_shape *plan = &b->shapes.items[i];
        plan->shape.rig = sinew_asset_rig_count(asset) - 1;
        SINEWI_TRY(find_material(asset, plan->color, &plan->shape.material, b->error));
        SINEWI_TRY(sinew_asset_add_shape(asset, &plan->shape, b->error));
    }
    return warn_of_motors(b, asset);
}

sinew_result sinew_assembly_build(sinew_assembly *assembly, int32_t root, sinew_asset *asset, int32_t *out_rig,
                                  sinew_error *error)
{
    if (out_rig != NULL) {
        *out_rig = SINEW_NONE;
    }
    SINEWI_NEED(assembly, error);
    SINEWI_NEED(asset, error);
    SINEWI_TRY(sinewi_assembly_check_part(assembly, root == SINEW_NONE ? 0 : root, error));
    sinew_context *context = assembly->object.context;
    build b = {.assembly = assembly, .context = context, .arena = {context, NULL}, .error = error};
    const sinewi_asset_mark before = sinewi_asset_mark_of(asset);
    sinew_result result = make_rig(&b, root);
    result = result == SINEW_OK ? hand_over(&b, asset) : result;
    if (result != SINEW_OK) {
        sinewi_asset_rewind(asset, before);
    }
    for (int32_t i = 0; result == SINEW_OK && i < assembly->parts.count; i++) {
        assembly->parts.items[i].carrier = b.placed[i].joint;
        assembly->parts.items[i].offset = b.placed[i].offset;
    }
    if (result == SINEW_OK && out_rig != NULL) {
        *out_rig = sinew_asset_rig_count(asset) - 1;
    }
    for (int32_t i = 0; i < b.shapes.count; i++) {
        sinew_mesh_release(b.shapes.items[i].shape.mesh);
    }
    SINEWI_FREE_ARRAY(context, b.shapes);
    sinew_rig_release(b.rig);
    sinew_rig_builder_release(b.builder);
    sinewi_arena_free(&b.arena);
    return result;
}
