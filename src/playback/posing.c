#include "playback/posing.h"

#include "base/buffer.h"
#include "playback/inertia.h"
#include "playback/outputs.h"
#include "playback/root_motion.h"

#include <string.h>

/* A workspace, divided up for one rig. What every batch uses comes first. */
typedef struct stage {
    size_t moved_size, blocks_size;
    size_t moved, blocks, compose, frames, modified, backup, end;
} stage;

static stage stage_for(const sinew_rig *rig)
{
    stage s = {.moved_size = sinewi_moved_size(rig), .blocks_size = (size_t)rig->block_count * sizeof(sinewi_block)};
    s.blocks = s.moved + sinewi_round_up(SINEWI_WIDEST_BATCH * s.moved_size, 64);
    s.compose = s.blocks + SINEWI_WIDEST_BATCH * s.blocks_size;
    s.frames = s.compose + sinewi_compose_scratch_size(rig);
    s.modified = s.frames + SINEWI_WIDEST_BATCH * (size_t)rig->parts.joints.count * sizeof(sinew_mat4);
    s.backup = s.modified + sinewi_round_up(sinewi_pose_storage_size(rig), 64);
    s.end = s.backup + s.blocks_size;
    return s;
}

sinewi_rig_sizes sinewi_sizes_of(const sinew_rig *rig)
{
    const sinewi_rig_parts *parts = &rig->parts;
    return (sinewi_rig_sizes){parts->joints.count, parts->channels.count, parts->attachments.count,
                              parts->palette_count, stage_for(rig).end};
}

bool sinewi_reserve_posing(const sinew_rig *rig, int32_t most_tracks)
{
    /* Room for more tracks than asked, since a crowd pairs the largest rig with the most tracks. */
    return sinewi_workspace_reserve(rig->object.context,
                                    stage_for(rig).end + sinewi_layers_size(SINEWI_MAX(most_tracks, 16)));
}

static void prepare(sinew_animator *animator)
{
    for (int32_t i = 0; i < animator->extras->extensions.count; i++) {
        const sinewi_extension *extension = &animator->extras->extensions.items[i];
        if (extension->type->prepare != NULL) {
            extension->type->prepare(extension->self, animator);
        }
    }
}

/* A track with no weight makes no layer. */
static void gather_layers(const sinew_animator *animator, sinewi_mix *mix)
{
    sinewi_layer *layer = mix->layers;
    int32_t additive_count = 0;
    unsigned level = 0;
    bool masked = false;
    for (int32_t i = 0, count = animator->track_count; i < count; i++) {
        const sinewi_playhead *playhead = &animator->playheads[i];
        if (playhead->weight == 0) {
            continue;
        }
        layer->packing = playhead->packing;
        layer->time = playhead->time;
        layer->weight = playhead->weight;
        layer->mask = playhead->masked ? animator->tracks[i].mask->rows : NULL;
        layer->ends_level = true;
        if (playhead->additive) {
            layer->reference = animator->tracks[i].reference;
            additive_count++;
        } else {
            if (playhead->priority == level) {
                layer[-1].ends_level = false;
            }
            level = playhead->priority;
            masked |= playhead->masked;
        }
        layer++;
    }
    mix->count = (int32_t)(layer - mix->layers) - additive_count;
    mix->additive_count = additive_count;
    mix->masked = masked;
    mix->base = animator->extras ? animator->extras->base : NULL;
}

/* Writes the rest into the parts that the mixer skipped. */
static void complete(const sinewi_mix *mix)
{
    for (int32_t block = 0; block < mix->rig->block_count; block++) {
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            const int first = sinewi_first_row(part);
            if (!(mix->moved[block] & 1 << part)) {
                memcpy(&mix->blocks[block].row[first], &mix->rig->rest[block].row[first],
                       (size_t)sinewi_row_count(part) * sizeof(sinewi_row));
            }
        }
    }
}

/* Makes a whole pose of the mix, with its root in place and any cut hidden. */
static sinew_pose settle(const sinew_animator *animator, const sinewi_mix *mix, void *storage, double ahead)
{
    complete(mix);
    sinew_pose pose = {.object = {.context = animator->object.context, .references = 1}};
    sinewi_pose_place(&pose, animator->rig, storage);
    pose.blocks = mix->blocks;
    pose.moved = mix->moved;
    sinewi_pose_forget_frames(&pose);
    if (animator->extras != NULL && animator->extras->root.enabled) {
        sinewi_remove_root_motion(animator, &pose, ahead);
    }
    if (animator->extras != NULL && animator->extras->inertia.duration > 0) {
        sinewi_apply_inertia(animator, &pose, ahead);
    }
    return pose;
}

static void modify(sinew_animator *animator, sinew_pose *pose, void *backup, int32_t lod_level)
{
    sinewi_apply_overrides(animator, pose);
    for (int32_t i = 0; animator->extras->amended && i < animator->extras->extensions.count; i++) {
        const sinewi_extension *extension = &animator->extras->extensions.items[i];
        if (extension->type->amend != NULL) {
            extension->type->amend(extension->self, pose);
        }
    }
    sinewi_apply_modifiers(animator, pose, backup, lod_level);
}

static bool edits_the_mix(const sinewi_extras *extras, int32_t lod_level)
{
    bool edits = extras->amended || extras->overrides.count > 0 || extras->root.enabled || extras->inertia.duration > 0;
    for (int32_t i = 0; !edits && i < extras->modifiers.count; i++) {
        edits = extras->modifiers.items[i].desc.weight > 0 && lod_level <= extras->modifiers.items[i].last_level;
    }
    return edits;
}

static void aim(sinewi_matrices *matrices, const sinew_buffer *buffer, const sinewi_cast *cast)
{
    matrices->to[0] = NULL;
    for (int32_t c = 0; buffer->data != NULL && c < cast->count; c++) {
        matrices->to[c] = sinewi_buffer_at(buffer, cast->places[c]);
    }
}

static void write_outputs(const sinewi_posing *posing, const sinewi_cast *cast, const sinewi_mix *poses, const stage *s,
                          char *scratch)
{
    const sinew_output *output = &posing->output;
    sinewi_batch batch;
    batch.rig = cast->rig;
    batch.count = cast->count;
    batch.poses = poses;
    batch.scratch = scratch + s->compose;
    batch.palettes.layout = batch.frames.layout = output->layout;
    batch.palettes.streamed = posing->streamed;
    batch.frames.streamed = false;
    aim(&batch.palettes, &output->palettes, cast);
    aim(&batch.frames, &output->frames, cast);

    /* These are worked out from frames, which then go by way of the workspace. */
    const bool derived = output->parts.data || output->attachments.data || output->bounds.data;
    for (int32_t c = 0; derived && c < cast->count; c++) {
        batch.frames.layout = SINEW_MATRIX_4X4;
        batch.frames.to[c] =
            ((sinew_mat4 *)(scratch + s->frames) + (size_t)c * (size_t)cast->rig->parts.joints.count)->m;
    }
    if (batch.palettes.to[0] != NULL || batch.frames.to[0] != NULL) {
        posing->kernels->compose(&batch);
    }
    for (int32_t c = 0; derived && c < cast->count; c++) {
        sinewi_write_from_frames(posing, cast, c, (const sinew_mat4 *)batch.frames.to[c]);
    }
    for (int32_t c = 0; (output->locals.data || output->channels.data) && c < cast->count; c++) {
        sinewi_write_locals(output, cast->places[c], &poses[c]);
    }
}

void sinewi_pose_cast(const sinewi_posing *posing, const sinewi_cast *cast, void *scratch)
{
    const stage s = stage_for(cast->rig);
    sinewi_layer *layers = scratch;
    char *rest_of_scratch = (char *)scratch + sinewi_layers_size(posing->most_tracks);
    sinewi_mix mixes[SINEWI_WIDEST_BATCH];
    for (int32_t c = 0; c < cast->count; c++) {
        sinewi_mix *mix = &mixes[c];
        mix->rig = cast->rig;
        mix->layers = layers;
        mix->moved = (uint8_t *)rest_of_scratch + s.moved + (size_t)c * s.moved_size;
        mix->blocks = (sinewi_block *)(rest_of_scratch + s.blocks + (size_t)c * s.blocks_size);
        if (cast->animators[c]->extras != NULL) {
            prepare(cast->animators[c]);
        }
        gather_layers(cast->animators[c], mix);
        layers += mix->count + mix->additive_count;
    }
    posing->kernels->mix(mixes, cast->count);
    for (int32_t c = 0; c < cast->count; c++) {
        sinew_animator *animator = cast->animators[c];
        if (animator->extras == NULL) {
            continue;
        }
        const int32_t level = posing->output.distances ? animator->lod_level : 0;
        if (edits_the_mix(animator->extras, level)) {
            sinew_pose pose = settle(animator, &mixes[c], rest_of_scratch + s.modified, 0);
            modify(animator, &pose, rest_of_scratch + s.backup, level);
        }
    }
    write_outputs(posing, cast, mixes, &s, rest_of_scratch);
}

void sinewi_write_pose(const sinewi_posing *posing, const sinew_pose *pose, void *scratch)
{
    const stage s = stage_for(pose->rig);
    const sinewi_mix whole = {.rig = pose->rig, .blocks = pose->blocks, .moved = (uint8_t *)scratch + s.moved};
    memset(whole.moved, SINEWI_MOVED_ALL, s.moved_size);
    write_outputs(posing, &(sinewi_cast){.rig = pose->rig, .count = 1}, &whole, &s, scratch);
}

sinewi_workspace *sinewi_borrow_for(const sinew_animator *animator)
{
    return sinewi_workspace_borrow(animator->object.context,
                                   stage_for(animator->rig).end +
                                       (size_t)animator->track_capacity * sizeof(sinewi_layer));
}

const sinewi_block *sinewi_mixed_alone(const sinew_animator *animator, sinewi_workspace *workspace)
{
    return (const sinewi_block *)((char *)sinewi_workspace_bytes(workspace) + stage_for(animator->rig).blocks);
}

sinew_pose sinewi_mix_alone(sinew_animator *animator, sinewi_workspace *workspace, int32_t place, double ahead)
{
    const stage s = stage_for(animator->rig);
    char *scratch = sinewi_workspace_bytes(workspace);
    sinewi_mix mix = {.rig = animator->rig,
                      .layers = (sinewi_layer *)(scratch + s.end),
                      .moved = (uint8_t *)scratch + s.moved,
                      .blocks = (sinewi_block *)(scratch + s.blocks + (size_t)place * s.blocks_size)};
    if (animator->extras != NULL) {
        prepare(animator);
    }
    gather_layers(animator, &mix);
    for (int32_t i = 0, layer = 0; ahead > 0 && i < animator->track_count; i++) {
        if (animator->playheads[i].weight != 0) {
            mix.layers[layer++].time = sinewi_time_ahead(&animator->playheads[i], ahead);
        }
    }
    sinewi_kernels_for(animator->object.context)->mix(&mix, 1);
    return settle(animator, &mix, scratch + s.modified, ahead);
}

sinew_result sinew_animator_joint_frames(sinew_animator *animator, const int32_t *joints, int32_t count,
                                         sinew_mat4 *out_frames, sinew_error *error)
{
    SINEWI_NEED(animator, error);
    SINEWI_NEED(joints, error);
    SINEWI_NEED(out_frames, error);
    if (count < 0) {
        return SINEWI_REFUSE(error, "the count of joints is negative");
    }
    for (int32_t i = 0; i < count; i++) {
        if (!SINEWI_HAS(animator->rig->parts.joints, joints[i])) {
            return SINEWI_REFUSE(error, "the rig has no joint %d", joints[i]);
        }
    }
    sinewi_workspace *workspace = sinewi_borrow_for(animator);
    if (workspace == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_pose pose = sinewi_mix_alone(animator, workspace, 0, 0);
    if (animator->extras != NULL) {
        modify(animator, &pose, (char *)sinewi_workspace_bytes(workspace) + stage_for(animator->rig).backup, 0);
    }
    for (int32_t i = 0; i < count; i++) {
        out_frames[i] = sinew_pose_frame(&pose, joints[i]);
    }
    sinewi_workspace_return(animator->object.context, workspace);
    return SINEW_OK;
}
