/* block_drawing.c: a block body's limbs and tools as instances. A limb's mesh is a cube that every limb with the
 * same rect shares, so a crowd in one skin takes a draw for each kind of limb, whatever their sizes and tints. */
#include "base/color.h"
#include "base/error.h"
#include "base/maths.h"
#include "scene/blocks.h"

#include <string.h>

_Static_assert((int)SINEWI_PLANNED_LIMBS < (int)SINEWI_BATCH_HINTS,
               "each built-in limb has a hint, and the rest share one");

static const float white[4] = {1, 1, 1, 1};

static void wash_over(float wash[4], const float color[3], float amount)
{
    const float under = wash[3] * (1 - amount), total = under + amount;
    for (int i = 0; amount > 0 && i < 3; i++) {
        wash[i] = (wash[i] * under + color[i] * amount) / total;
    }
    wash[3] = total;
}

sinewi_painter sinewi_painter_for(const sinew_block *block, const sinew_look *look, uint64_t tag, sinew_draw_list *list)
{
    sinewi_painter painter = {.list = list, .look = look, .tag = tag};
    if (block != NULL) {
        wash_over(painter.wash, (const float[]){1, 0, 0}, block->state.hurt ? 0.3F : 0);
        wash_over(painter.wash, white, 0.75F * block->state.white_flash);
    }
    wash_over(painter.wash, look->wash, look->wash[3]);
    return painter;
}

/* Round a cube of side 1. */
static sinew_box cube_bounds(const sinew_mat4 *transform)
{
    const float *m = transform->m;
    const sinew_vec3 middle = sinewi_mat4_column(transform, 3);
    const sinew_vec3 half = {(fabsf(m[0]) + fabsf(m[4]) + fabsf(m[8])) / 2,
                             (fabsf(m[1]) + fabsf(m[5]) + fabsf(m[9])) / 2,
                             (fabsf(m[2]) + fabsf(m[6]) + fabsf(m[10])) / 2};
    return (sinew_box){sinewi_vec3_subtract(middle, half), sinewi_vec3_add(middle, half)};
}

/* As sinew_mat4_multiply(), by whole columns, which compilers keep in vectors. */
static inline void multiply(const float *restrict a, const float *restrict b, float *restrict product)
{
    for (int column = 0; column < 16; column += 4) {
        for (int row = 0; row < 4; row++) {
            product[column + row] = a[row] * b[column] + a[4 + row] * b[column + 1] + a[8 + row] * b[column + 2] +
                                    a[12 + row] * b[column + 3];
        }
    }
}

/* All of an instance but its transform. */
static void tint_instance(const sinewi_painter *painter, const float color[4], const float wash[4],
                          sinew_instance *instance)
{
    for (int i = 0; i < 4; i++) {
        instance->color[i] = color[i] * painter->look->color[i];
        instance->wash[i] = wash[i];
    }
    instance->first_matrix = instance->first_weight = SINEW_NONE;
    instance->tag = painter->tag;
}

/* Of the draw, it needs the mesh, the material and the images. */
static int32_t find_batch(const sinewi_painter *painter, sinew_draw draw, const sinew_instance *instance)
{
    const sinew_look *look = painter->look;
    draw.size = sizeof draw;
    draw.cull = look->cull;
    draw.additive = look->additive;
    draw.casts_shadow = look->casts_shadow && !painter->foreground;
    draw.foreground = painter->foreground;
    draw.mirrored = sinewi_is_mirrored(&instance->transform);
    return sinewi_draw_list_batch(painter->list, &draw, look->transparent || instance->color[3] < 1);
}

/* The draw has its bounds too. */
static void paint(const sinewi_painter *painter, sinew_draw draw, const sinew_mat4 *transform, const float color[4])
{
    sinew_instance instance = {.transform = *transform};
    tint_instance(painter, color, painter->look->wash, &instance);
    sinewi_draw_list_push(painter->list, find_batch(painter, draw, &instance), &instance, draw.bounds);
}

/* Finding a batch costs more than all the rest, and a limb nearly always goes where the last body's did. */
static int32_t find_limb_batch(const sinewi_painter *painter, const sinewi_limb *limb, const sinew_instance *instance)
{
    const sinew_look *look = painter->look;
    const unsigned blended = look->transparent || instance->color[3] < 1;
    const unsigned variant = blended | (unsigned)limb->desc.cutout << 1 | (unsigned)look->additive << 2 |
                             (unsigned)look->casts_shadow << 3 | (unsigned)painter->foreground << 4 |
                             (unsigned)sinewi_is_mirrored(&instance->transform) << 5 | (unsigned)look->cull << 6;
    sinew_asset *images = limb->sheet ? limb->sheet->images : NULL;
    sinewi_batch_hint *hint = &painter->list->hints[limb->plan ? limb->plan - sinewi_limb_plans : SINEWI_PLANNED_LIMBS];
    if (hint->mesh != limb->mesh || hint->images != images || hint->variant != variant) {
        sinew_material material;
        sinewi_limb_material(limb, &material);
        const sinew_draw draw = {.mesh = limb->mesh, .material = &material, .images = images};
        *hint = (sinewi_batch_hint){limb->mesh, images, variant, find_batch(painter, draw, instance)};
    }
    return hint->batch;
}

void sinewi_paint_limb(const sinewi_painter *painter, const sinewi_limb *limb, const sinew_mat4 *frame)
{
    sinew_instance instance;
    multiply(frame->m, limb->box.m, instance.transform.m);
    tint_instance(painter, limb->tint, painter->wash, &instance);
    sinewi_draw_list_push(painter->list, find_limb_batch(painter, limb, &instance), &instance,
                          cube_bounds(&instance.transform));
}

static void paint_cube(const sinewi_painter *painter, sinew_mesh *cube, const float color[4], const sinew_mat4 *frame)
{
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    const sinew_draw draw = {.mesh = cube, .material = &material, .bounds = cube_bounds(frame)};
    paint(painter, draw, frame, color);
}

static sinew_box mesh_bounds(const sinew_mesh_desc *mesh)
{
    sinew_box bounds = sinew_box_empty();
    for (size_t i = 0; i < (size_t)mesh->vertex_count; i++) {
        const sinew_vec3 point = sinewi_vec3_load(mesh->positions + 3 * i);
        bounds = sinew_box_union(bounds, (sinew_box){point, point});
    }
    return bounds;
}

/* A joint's bounds hold its rigid shapes, which spares reading their vertices. */
static sinew_box shape_bounds(const sinew_asset *model, const sinew_shape *shape, const sinew_mat4 *transform)
{
    const sinew_joint *joint = sinew_rig_joint(sinew_asset_rig(model, 0), shape->joint);
    const bool known =
        shape->skin == SINEW_NONE && !sinewi_box_is_empty(joint->bounds) && sinewi_transform_is_identity(&joint->part);
    return sinew_box_transform(known ? joint->bounds : mesh_bounds(sinew_mesh_describe(shape->mesh)), transform);
}

void sinewi_paint_model(const sinewi_painter *painter, sinew_asset *model, const float color[4],
                        const sinew_mat4 *frame)
{
    sinew_material plain;
    sinew_material_init(&plain, sizeof plain);
    for (int32_t i = 0; i < sinew_asset_shape_count(model); i++) {
        const sinew_shape *shape = sinew_asset_shape(model, i);
        if (shape->rig == 0) {
            const sinew_mat4 rest = sinewi_shape_at_rest(model, shape), transform = sinew_mat4_multiply(frame, &rest);
            const sinew_material *own = sinew_asset_material(model, shape->material);
            const sinew_draw draw = {.mesh = shape->mesh,
                                     .material = own ? own : &plain,
                                     .images = model,
                                     .bounds = shape_bounds(model, shape, &transform)};
            paint(painter, draw, &transform, color ? color : white);
        }
    }
}

void sinewi_paint_tool(const sinewi_painter *painter, const sinewi_design *design, const sinew_block_tool *tool,
                       const sinew_mat4 *frame)
{
    const sinew_mat4 held = sinewi_tool_frame(design, tool), transform = sinew_mat4_multiply(frame, &held);
    const float color[4] = {sinewi_linear_color(tool->color[0]), sinewi_linear_color(tool->color[1]),
                            sinewi_linear_color(tool->color[2]), 1};
    if (tool->model != NULL) {
        sinewi_paint_model(painter, tool->model, color, &transform);
    } else {
        paint_cube(painter, design->cube, color, &transform);
    }
}

static void paint_body(const sinewi_painter *painter, const sinewi_design *design, const sinew_mat4 *frames,
                       const sinew_mat4 *world, bool from_within)
{
    for (const sinewi_limb *limb = design->limbs.items; limb < design->limbs.items + design->limbs.count; limb++) {
        if (limb->drawn && !(from_within && limb->plan != NULL && limb->plan->parent == SINEWI_ROLE_HEAD)) {
            sinew_mat4 frame = *world;
            if (limb->rig_joint != SINEW_NONE) {
                multiply(world->m, frames[limb->rig_joint].m, frame.m);
            }
            sinewi_paint_limb(painter, limb, &frame);
        }
    }
    for (sinew_hand hand = SINEW_HAND_RIGHT; hand <= SINEW_HAND_LEFT; hand++) {
        const sinew_block_tool *tool = sinewi_design_held(design, hand);
        const int32_t arm = tool ? sinewi_design_role_joint(design, sinewi_arm_of(hand)) : SINEW_NONE;
        if (arm != SINEW_NONE) {
            const sinew_mat4 frame = sinew_mat4_multiply(world, &frames[arm]);
            sinewi_paint_tool(painter, design, tool, &frame);
        }
    }
}

static void paint_hitbox(const sinewi_painter *painter, const sinew_block *block, const sinew_mat4 *world)
{
    const sinew_box box = sinew_block_hitbox(block);
    const sinew_transform place = {
        sinewi_vec3_lerp(box.min, box.max, 0.5F), {0, 0, 0, 1}, sinewi_vec3_subtract(box.max, box.min)};
    const sinew_mat4 frame = sinewi_mat4_moved_by(world, &place);
    paint_cube(painter, block->design->cube, (const float[]){0.1F, 0.45F, 1, 0.6F}, &frame);
}

static int64_t most_boxes(const sinewi_design *design)
{
    int64_t count = design->limbs.count;
    for (int32_t i = 0; i < design->tools.count; i++) {
        count += 1 + sinew_asset_shape_count(design->tools.items[i].model);
    }
    return count;
}

bool sinewi_make_room_for_block(const sinewi_design *design, sinew_draw_list *list)
{
    const int64_t count = most_boxes(design);
    return sinewi_draw_list_reserve(list, (sinewi_draw_room){.batches = count, .instances = count});
}

/* It makes room for the boxes too, so that the list gets all of the body or none. */
static bool paint_skeleton(const sinewi_painter *painter, const sinewi_design *design, const sinew_mat4 *frames,
                           const sinew_mat4 *world)
{
    const sinew_outfit nothing = {.rig = design->rig};
    sinew_look look = *painter->look;
    look.billboard = false;
    sinewi_dresser dresser;
    if (!sinewi_dresser_begin(&dresser, &nothing, &look, painter->list)) {
        return false;
    }
    dresser.room.batches = dresser.room.instances = most_boxes(design);
    return sinewi_dress(&dresser, (sinew_posture){.rig = design->rig, .frames = frames}, *world, painter->tag);
}

bool sinewi_paint_block(const sinewi_painter *painter, const sinew_block *block, const sinew_mat4 *frames,
                        const sinew_mat4 *world, bool from_within)
{
    const sinewi_design *design = block->design;
    const sinew_skeleton_overlay skeleton = painter->look->skeleton;
    const bool bones = skeleton == SINEW_SKELETON_ON || skeleton == SINEW_SKELETON_ONLY;
    if (!(bones ? paint_skeleton(painter, design, frames, world) : sinewi_make_room_for_block(design, painter->list))) {
        return false;
    }
    if (skeleton != SINEW_SKELETON_ONLY && design->desc.display == SINEW_DISPLAY_HITBOX) {
        paint_hitbox(painter, block, world);
    } else if (skeleton != SINEW_SKELETON_ONLY && design->desc.display == SINEW_DISPLAY_MODEL) {
        paint_body(painter, design, frames, world, from_within);
    }
    return true;
}

sinew_result sinew_block_draw(const sinew_block *block, const sinew_posture *posture, const sinew_mat4 *transform,
                              const sinew_look *look, uint64_t tag, sinew_draw_list *list, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_NEED(list, error);
    const sinew_mat4 *frames, world = transform ? *transform : sinew_mat4_identity();
    sinewi_look style;
    SINEWI_TRY(sinewi_read_look(look, &style, error));
    SINEWI_TRY(sinewi_block_frames(block, posture, &frames, error));
    const sinewi_painter painter = sinewi_painter_for(block, &style.desc, tag, list);
    return sinewi_paint_block(&painter, block, frames, &world, false) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}
