#include "playback/outputs.h"

#include "base/buffer.h"

#include <string.h>

void sinew_output_init(sinew_output *output, size_t size)
{
    static const sinew_output defaults = {0};
    sinewi_desc_init(output, size, &defaults, sizeof defaults);
}

bool sinewi_wants_pose(const sinew_output *output)
{
    return output->palettes.data || output->frames.data || output->parts.data || output->attachments.data ||
           output->locals.data || output->channels.data || output->bounds.data;
}

sinew_result sinewi_check_output(sinew_output *output, int32_t count, const sinewi_rig_sizes *sizes, sinew_error *error)
{
    if ((unsigned)output->layout > SINEW_MATRIX_3X4 || (unsigned)output->streaming > SINEW_STREAMING_ALWAYS) {
        return SINEWI_REFUSE(error, "the output's layout or streaming is unknown");
    }
    const size_t matrix = output->layout == SINEW_MATRIX_3X4 ? sizeof(sinew_mat3x4) : sizeof(sinew_mat4);
    const size_t all = (size_t)count, joints = (size_t)sizes->joints;
    SINEWI_TRY(sinewi_buffer_check(&output->palettes, all, (size_t)sizes->palette * matrix, "palettes", error));
    SINEWI_TRY(sinewi_buffer_check(&output->frames, all, joints * matrix, "frames", error));
    SINEWI_TRY(sinewi_buffer_check(&output->parts, all, joints * matrix, "parts", error));
    SINEWI_TRY(
        sinewi_buffer_check(&output->attachments, all, (size_t)sizes->attachments * matrix, "attachments", error));
    SINEWI_TRY(sinewi_buffer_check(&output->locals, all, joints * sizeof(sinew_transform), "locals", error));
    SINEWI_TRY(sinewi_buffer_check(&output->channels, all, (size_t)sizes->channels * sizeof(float), "channels", error));
    return sinewi_buffer_check(&output->bounds, all, sizeof(sinew_box), "bounds", error);
}

static float posed_value(const sinewi_mix *pose, int32_t lane, sinewi_part part, int row)
{
    const sinewi_block *blocks = pose->moved[lane / SINEWI_LANES] & 1 << part ? pose->blocks : pose->rig->rest;
    return sinewi_cell_value(blocks, lane, sinewi_first_row(part) + row);
}

static sinew_vec3 posed_vector(const sinewi_mix *pose, int32_t lane, sinewi_part part)
{
    return (sinew_vec3){posed_value(pose, lane, part, 0), posed_value(pose, lane, part, 1),
                        posed_value(pose, lane, part, 2)};
}

void sinewi_write_locals(const sinew_output *output, int32_t place, const sinewi_mix *pose)
{
    const sinew_rig *rig = pose->rig;
    for (int32_t j = 0; output->locals.data != NULL && j < rig->parts.joints.count; j++) {
        const int32_t lane = rig->lane_of[j];
        const sinew_vec3 axis = posed_vector(pose, lane, SINEWI_ROTATION);
        ((sinew_transform *)sinewi_buffer_at(&output->locals, place))[j] =
            (sinew_transform){posed_vector(pose, lane, SINEWI_TRANSLATION),
                              {axis.x, axis.y, axis.z, posed_value(pose, lane, SINEWI_ROTATION, 3)},
                              posed_vector(pose, lane, SINEWI_SCALE)};
    }
    for (int32_t c = 0; output->channels.data != NULL && c < rig->parts.channels.count; c++) {
        ((float *)sinewi_buffer_at(&output->channels, place))[c] =
            posed_value(pose, sinewi_channel_lane(rig, c), SINEWI_TRANSLATION, 0);
    }
}

static void put_matrix(void *array, int32_t index, sinew_matrix_layout layout, const sinew_mat4 *matrix)
{
    if (layout == SINEW_MATRIX_4X4) {
        ((sinew_mat4 *)array)[index] = *matrix;
        return;
    }
    for (int i = 0; i < 12; i++) {
        ((sinew_mat3x4 *)array)[index].m[i] = matrix->m[i % 4 * 4 + i / 4];
    }
}

static sinew_mat4 part_frame(const sinew_rig *rig, const sinew_animator *animator, int32_t joint,
                             const sinew_mat4 *frames)
{
    const sinewi_override *override = sinewi_find_override(animator, joint);
    if (override != NULL && override->has_part) {
        return sinewi_mat4_moved_by(&frames[joint], &override->part);
    }
    return rig->has_part_offsets ? sinewi_mat4_moved_by(&frames[joint], &rig->parts.joints.items[joint].part)
                                 : frames[joint];
}

/* A joint's bounds hold its part where the rig has it. A part that was moved takes a copy along. */
static sinew_box bound_moved_parts(const sinew_animator *animator, const sinew_mat4 *frames, sinew_box box)
{
    for (int32_t i = 0; animator && animator->extras && i < animator->extras->overrides.count; i++) {
        const sinewi_override *override = &animator->extras->overrides.items[i];
        const sinew_joint *joint = &animator->rig->parts.joints.items[override->joint];
        sinew_mat4 to_part = sinew_transform_to_mat4(&joint->part);
        if (override->has_part && sinew_mat4_invert(&to_part, &to_part)) {
            const sinew_mat4 part = sinewi_mat4_moved_by(&frames[override->joint], &override->part);
            const sinew_mat4 to_model = sinew_mat4_multiply(&part, &to_part);
            box = sinew_box_union(box, sinew_box_transform(joint->bounds, &to_model));
        }
    }
    return box;
}

void sinewi_write_from_frames(const sinewi_posing *posing, const sinewi_cast *cast, int32_t member,
                              const sinew_mat4 *frames)
{
    const sinew_output *output = &posing->output;
    const sinew_rig *rig = cast->rig;
    const sinew_animator *animator = cast->animators[member];
    const int32_t place = cast->places[member];
    for (int32_t j = 0; output->frames.data != NULL && j < rig->parts.joints.count; j++) {
        put_matrix(sinewi_buffer_at(&output->frames, place), j, output->layout, &frames[j]);
    }
    for (int32_t j = 0; output->parts.data != NULL && j < rig->parts.joints.count; j++) {
        const sinew_mat4 part = part_frame(rig, animator, j, frames);
        put_matrix(sinewi_buffer_at(&output->parts, place), j, output->layout, &part);
    }
    for (int32_t a = 0; output->attachments.data != NULL && a < rig->parts.attachments.count; a++) {
        const sinew_attachment *attachment = &rig->parts.attachments.items[a];
        const sinew_mat4 part = part_frame(rig, animator, attachment->joint, frames);
        const sinew_mat4 frame = sinewi_mat4_moved_by(&part, &attachment->offset);
        put_matrix(sinewi_buffer_at(&output->attachments, place), a, output->layout, &frame);
    }
    if (output->bounds.data != NULL) {
        *(sinew_box *)sinewi_buffer_at(&output->bounds, place) =
            bound_moved_parts(animator, frames, posing->kernels->bound(rig, frames));
    }
}
