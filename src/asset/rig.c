/* rig.c: makes a rig from its description, with the tables that posing reads. */
#include "asset/rig.h"

#include "asset/anatomy.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/sort.h"

#include <string.h>

/* Exporters leave scales such as 0.9999993 on joints that never had one. Taking those as 1 lets
 * the kernels skip scale for the whole rig. */
static const float scale_noise = 2e-6F;

static void destroy_rig(void *object)
{
    sinew_rig *rig = object;
    sinewi_pairs_clear(rig->object.context, &rig->packings);
    sinewi_rig_parts_free(&rig->parts);
}

static bool measure_extent(sinew_rig *rig, sinewi_arena *scratch)
{
    sinew_mat4 *frames = SINEWI_NEW(scratch, sinew_mat4, rig->parts.joints.count);
    rig->rest_boxes = SINEWI_NEW(&rig->parts.arena, sinew_box, rig->parts.joints.count);
    if (frames == NULL || rig->rest_boxes == NULL) {
        return false;
    }
    sinew_box box = sinew_box_empty();
    for (int32_t j = 0; j < rig->parts.joints.count; j++) {
        const sinew_joint *joint = &rig->parts.joints.items[j];
        frames[j] = sinew_transform_to_mat4(&joint->rest);
        if (joint->parent != SINEW_NONE) {
            frames[j] = sinew_mat4_multiply(&frames[joint->parent], &frames[j]);
        }
        rig->rest_boxes[j] = sinew_box_transform(joint->bounds, &frames[j]);
        box = sinew_box_union(box, rig->rest_boxes[j]);
    }
    /* Cameras, lights and IK handles can stand far off, so joints count only for want of shapes. */
    const bool bare = sinewi_box_is_empty(box);
    for (int32_t j = 0; bare && j < rig->parts.joints.count; j++) {
        const sinew_vec3 origin = sinewi_mat4_column(&frames[j], 3);
        rig->rest_boxes[j] = (sinew_box){origin, origin};
        box = sinew_box_union(box, rig->rest_boxes[j]);
    }
    const float longest = sinewi_box_longest_side(box);
    rig->extent = longest > 0 && isfinite(longest) ? longest : 1 / rig->parts.desc.metres_per_unit;
    return true;
}

static void fill_rest(sinew_rig *rig)
{
    const sinew_transform identity = SINEWI_IDENTITY;
    for (int32_t lane = 0; lane < rig->block_count * SINEWI_LANES; lane++) {
        const int32_t slot = rig->slot_of[lane];
        const bool is_joint = SINEWI_HAS(rig->parts.joints, slot);
        sinewi_lane_write(rig->rest, lane, is_joint ? &rig->parts.joints.items[slot].rest : &identity);
        if (!is_joint && slot != SINEW_NONE) {
            *sinewi_cell(rig->rest, lane, SINEWI_TRANSLATION_ROW) =
                rig->parts.channels.items[slot - rig->parts.joints.count].rest;
        }
        for (int row = SINEWI_SCALE_ROW; row < SINEWI_ROWS; row++) {
            float *scale = sinewi_cell(rig->rest, lane, row);
            *scale = fabsf(*scale - 1) <= scale_noise ? 1 : *scale;
            rig->rest_scaled[lane / SINEWI_LANES] |= *scale != 1;
        }
    }
}

static bool lay_out_lanes(sinew_rig *rig, const sinew_rig_builder *builder)
{
    sinewi_arena *arena = &rig->parts.arena;
    const int32_t joint_count = rig->parts.joints.count;
    rig->joint_blocks = (joint_count + SINEWI_LANES - 1) / SINEWI_LANES;
    rig->block_count = rig->joint_blocks + (rig->parts.channels.count + SINEWI_LANES - 1) / SINEWI_LANES;
    rig->lane_of = SINEWI_NEW(arena, int32_t, sinewi_slot_count(rig));
    rig->slot_of = SINEWI_NEW(arena, int32_t, rig->block_count * SINEWI_LANES);
    rig->rest = SINEWI_NEW(arena, sinewi_block, rig->block_count);
    rig->rest_scaled = SINEWI_NEW(arena, uint8_t, rig->block_count);
    if (!rig->lane_of || !rig->slot_of || !rig->rest || !rig->rest_scaled ||
        (!builder->lanes && !sinewi_order_lanes(rig, builder->expected_clips.items, builder->expected_clips.count))) {
        return false;
    }
    for (int32_t lane = 0; lane < rig->block_count * SINEWI_LANES; lane++) {
        rig->slot_of[lane] = SINEW_NONE;
    }
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        if (slot >= joint_count) {
            rig->lane_of[slot] = sinewi_channel_lane(rig, slot - joint_count);
        } else if (builder->lanes != NULL) {
            rig->lane_of[slot] = builder->lanes[slot];
        }
        rig->slot_of[rig->lane_of[slot]] = slot;
    }
    fill_rest(rig);
    return true;
}

static bool gather_palette(sinew_rig *rig)
{
    sinewi_arena *arena = &rig->parts.arena;
    rig->palette_joints = SINEWI_NEW(arena, int32_t, rig->parts.palette_count);
    rig->inverse_binds = SINEWI_NEW(arena, sinew_mat4, rig->parts.palette_count);
    rig->palette_starts = SINEWI_NEW(arena, int32_t, rig->parts.skins.count);
    rig->spread_binds = SINEWI_NEW(arena, sinewi_row, rig->parts.palette_count * SINEWI_SPREAD_ROWS);
    if (!rig->palette_joints || !rig->inverse_binds || !rig->spread_binds || !rig->palette_starts) {
        return false;
    }
    for (int32_t s = 0, start = 0; s < rig->parts.skins.count; s++) {
        const sinew_skin *skin = &rig->parts.skins.items[s];
        rig->palette_starts[s] = start;
        memcpy(rig->palette_joints + start, skin->joints, (size_t)skin->joint_count * sizeof(int32_t));
        memcpy(rig->inverse_binds + start, skin->inverse_binds, (size_t)skin->joint_count * sizeof(sinew_mat4));
        start += skin->joint_count;
    }
    for (int32_t at = 0; at < rig->parts.palette_count * SINEWI_SPREAD_ROWS * SINEWI_LANES; at++) {
        const int32_t matrix = at / 48, row = at / 16 % 3, column = at / 4 % 4;
        rig->spread_binds[at / SINEWI_LANES].lane[at % SINEWI_LANES] = rig->inverse_binds[matrix].m[4 * column + row];
    }
    return true;
}

typedef struct ranked_joint {
    int32_t depth, joint;
} ranked_joint;

static bool shallower(const void *first, const void *second)
{
    const ranked_joint *a = first, *b = second;
    return a->depth != b->depth ? a->depth < b->depth : a->joint < b->joint;
}

static void add_step(sinewi_steps *steps, sinewi_step step)
{
    steps->items[steps->count++] = step;
    steps->block_count = SINEWI_MAX(steps->block_count, step.lane / SINEWI_LANES + 1);
}

static bool plan_steps(sinew_rig *rig, sinewi_arena *scratch)
{
    const int32_t count = rig->parts.joints.count;
    const sinew_joint *joints = rig->parts.joints.items;
    ranked_joint *ranked = SINEWI_NEW(scratch, ranked_joint, count);
    bool *skinned = SINEWI_NEW(scratch, bool, count);
    rig->all_steps.items = SINEWI_NEW(&rig->parts.arena, sinewi_step, count);
    rig->palette_steps.items = SINEWI_NEW(&rig->parts.arena, sinewi_step, count);
    if (!ranked || !skinned || !rig->all_steps.items || !rig->palette_steps.items) {
        return false;
    }
    for (int32_t i = 0; i < rig->parts.palette_count; i++) {
        for (int32_t j = rig->palette_joints[i]; j != SINEW_NONE && !skinned[j]; j = joints[j].parent) {
            skinned[j] = true;
        }
    }
    for (int32_t j = 0; j < count; j++) {
        ranked[j] = (ranked_joint){joints[j].parent == SINEW_NONE ? 0 : ranked[joints[j].parent].depth + 1, j};
    }
    sinewi_sort(ranked, (size_t)count, sizeof *ranked, shallower);
    for (int32_t i = 0; i < count; i++) {
        const int32_t j = ranked[i].joint;
        const sinewi_step step = {j, joints[j].parent, rig->lane_of[j]};
        add_step(&rig->all_steps, step);
        if (skinned[j]) {
            add_step(&rig->palette_steps, step);
        }
    }
    return true;
}

static bool gather_boxes(sinew_rig *rig)
{
    const int32_t count = rig->parts.joints.count;
    rig->boxes = SINEWI_NEW(&rig->parts.arena, sinewi_joint_box, count);
    if (rig->boxes == NULL) {
        return false;
    }
    for (int32_t j = 0; j < count; j++) {
        const sinew_joint *joint = &rig->parts.joints.items[j];
        rig->has_part_offsets |= !sinewi_transform_is_identity(&joint->part);
        if (!sinewi_box_is_empty(joint->bounds)) {
            const sinew_vec3 half = sinewi_vec3_scale(sinewi_vec3_subtract(joint->bounds.max, joint->bounds.min), 0.5F);
            const sinew_vec3 centre = sinewi_vec3_add(joint->bounds.min, half);
            rig->boxes[rig->box_count++] =
                (sinewi_joint_box){{centre.x, centre.y, centre.z, 0}, {half.x, half.y, half.z, 0}, j};
        }
    }
    /* A bare skeleton is bounded by its joints. */
    if (rig->box_count == 0) {
        for (; rig->box_count < count; rig->box_count++) {
            rig->boxes[rig->box_count].joint = rig->box_count;
        }
    }
    return true;
}

sinew_result sinew_rig_create(const sinew_rig_builder *builder, sinew_rig **out_rig, sinew_error *error)
{
    SINEWI_NEED(out_rig, error);
    *out_rig = NULL;
    SINEWI_NEED(builder, error);
    sinew_rig *rig = sinewi_object_create(builder->object.context, sizeof *rig, destroy_rig);
    if (rig == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_arena scratch = {builder->object.context, NULL};
    sinew_result result = sinewi_rig_parts_copy(&rig->parts, &builder->parts, error);
    if (result == SINEW_OK && !(sinewi_index_names(rig) && measure_extent(rig, &scratch) &&
                                lay_out_lanes(rig, builder) && gather_palette(rig) && plan_steps(rig, &scratch) &&
                                gather_boxes(rig) && (SINEWI_SMALL_CORE || sinewi_find_anatomy(rig, &scratch)))) {
        result = SINEWI_NO_MEMORY(error);
    }
    sinewi_arena_free(&scratch);
    *out_rig = sinewi_keep_if_ok(rig, result);
    return result;
}

sinew_rig *sinew_rig_retain(sinew_rig *rig)
{
    return sinewi_retain(rig);
}

void sinew_rig_release(sinew_rig *rig)
{
    sinewi_release(rig);
}

static int32_t nearest_slot(const sinew_rig *to, const sinew_rig *from, int32_t slot)
{
    if (slot < from->parts.joints.count) {
        return sinewi_names_match(&to->joint_names, sinewi_joint_name(from, slot));
    }
    const int32_t channel =
        sinewi_names_match(&to->channel_names, sinewi_channel_name(from, slot - from->parts.joints.count));
    return channel == SINEW_NONE ? SINEW_NONE : to->parts.joints.count + channel;
}

sinew_mat4 sinewi_rest_frame(const sinew_rig *rig, int32_t joint)
{
    sinew_mat4 frame = sinew_mat4_identity();
    for (; joint != SINEW_NONE; joint = rig->parts.joints.items[joint].parent) {
        const sinew_mat4 rest = sinew_transform_to_mat4(&rig->parts.joints.items[joint].rest);
        frame = sinew_mat4_multiply(&rest, &frame);
    }
    return frame;
}

int32_t sinewi_match_slot(const sinew_rig *to, const sinew_rig *from, int32_t slot)
{
    /* Both ways, so that a right hand that is gone is not taken for the left one of the same name. */
    const int32_t match = nearest_slot(to, from, slot);
    return match != SINEW_NONE && nearest_slot(from, to, match) == slot ? match : SINEW_NONE;
}

const sinew_rig_desc *sinew_rig_describe(const sinew_rig *rig)
{
    return rig ? &rig->parts.desc : NULL;
}

float sinew_rig_extent(const sinew_rig *rig)
{
    return rig ? rig->extent : 0;
}

int32_t sinew_rig_joint_count(const sinew_rig *rig)
{
    return rig ? rig->parts.joints.count : 0;
}

const sinew_joint *sinew_rig_joint(const sinew_rig *rig, int32_t index)
{
    return rig && SINEWI_HAS(rig->parts.joints, index) ? &rig->parts.joints.items[index] : NULL;
}

int32_t sinew_rig_find_joint(const sinew_rig *rig, const char *name)
{
    return rig ? sinewi_names_first(&rig->joint_names, name) : SINEW_NONE;
}

int32_t sinew_rig_channel_count(const sinew_rig *rig)
{
    return rig ? rig->parts.channels.count : 0;
}

const sinew_channel *sinew_rig_channel(const sinew_rig *rig, int32_t index)
{
    return rig && SINEWI_HAS(rig->parts.channels, index) ? &rig->parts.channels.items[index] : NULL;
}

int32_t sinew_rig_find_channel(const sinew_rig *rig, const char *name)
{
    return rig ? sinewi_names_first(&rig->channel_names, name) : SINEW_NONE;
}

int32_t sinew_rig_attachment_count(const sinew_rig *rig)
{
    return rig ? rig->parts.attachments.count : 0;
}

const sinew_attachment *sinew_rig_attachment(const sinew_rig *rig, int32_t index)
{
    return rig && SINEWI_HAS(rig->parts.attachments, index) ? &rig->parts.attachments.items[index] : NULL;
}

int32_t sinew_rig_find_attachment(const sinew_rig *rig, const char *name)
{
    for (int32_t i = 0; name != NULL && i < sinew_rig_attachment_count(rig); i++) {
        if (strcmp(rig->parts.attachments.items[i].name, name) == 0) {
            return i;
        }
    }
    return SINEW_NONE;
}

int32_t sinew_rig_skin_count(const sinew_rig *rig)
{
    return rig ? rig->parts.skins.count : 0;
}

const sinew_skin *sinew_rig_skin(const sinew_rig *rig, int32_t index)
{
    return rig && SINEWI_HAS(rig->parts.skins, index) ? &rig->parts.skins.items[index] : NULL;
}

int32_t sinew_rig_palette_count(const sinew_rig *rig)
{
    return rig ? rig->parts.palette_count : 0;
}

int32_t sinew_rig_palette_start(const sinew_rig *rig, int32_t skin)
{
    return rig && SINEWI_HAS(rig->parts.skins, skin) ? rig->palette_starts[skin] : SINEW_NONE;
}
