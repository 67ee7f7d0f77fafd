/* rig.h: the inside of a rig and of its builder. */
#ifndef SINEWI_RIG_H
#define SINEWI_RIG_H

#include "asset/lanes.h"
#include "asset/names.h"
#include "base/memory.h"
#include "base/object.h"

/* Keeps every count of lanes, rows and matrices well inside 32 bits. */
enum { SINEWI_MAX_RIG_ITEMS = 1 << 22 };

enum { SINEWI_SPREAD_ROWS = 12 * 4 / SINEWI_LANES };

/* A rig as it was described. */
typedef struct sinewi_rig_parts {
    sinewi_arena arena;
    sinew_rig_desc desc;
    SINEWI_ARRAY(sinew_joint) joints;
    SINEWI_ARRAY(sinew_channel) channels;
    SINEWI_ARRAY(sinew_skin) skins;
    SINEWI_ARRAY(sinew_attachment) attachments;
    int32_t palette_count;
} sinewi_rig_parts;

struct sinew_rig_builder {
    sinewi_object object;
    sinewi_rig_parts parts;
    SINEWI_ARRAY(sinew_clip *) expected_clips;
    const int32_t *lanes; /* In their place: each joint's lane, as a file recorded it. Borrowed. */
};

/* One joint's turn in going to model space. */
typedef struct sinewi_step {
    int32_t joint, parent, lane;
} sinewi_step;

/* Steps in order of depth, so that neighbours do not wait for each other. */
typedef struct sinewi_steps {
    sinewi_step *items;
    int32_t count;
    int32_t block_count; /* Their lanes all lie in the first so many blocks. */
} sinewi_steps;

/* A joint's bounds, as the centre and half the size. The fourth floats are 0. */
typedef struct sinewi_joint_box {
    float centre[4], half[4];
    int32_t joint;
} sinewi_joint_box;

/* A "slot" is a joint's index, or the joint count plus a channel's. */
struct sinew_rig {
    sinewi_object object;
    sinewi_rig_parts parts;
    sinewi_names joint_names, channel_names;
    sinewi_pairs packings;
    _Atomic(uint64_t) identity; /* 0 until it is asked for. */
    const struct sinewi_anatomy *anatomy;
    float extent;
    sinew_box *rest_boxes; /* For each joint: its bounds in model space at rest. */

    int32_t joint_blocks, block_count;
    int32_t *lane_of; /* For each slot. */
    int32_t *slot_of; /* For each lane; SINEW_NONE for padding. */
    sinewi_block *rest;
    uint8_t *rest_scaled; /* For each block: whether any scale at rest is not 1. */

    sinewi_steps all_steps;
    sinewi_steps palette_steps; /* Only the skins' joints and their ancestors. */
    int32_t *palette_joints;
    sinew_mat4 *inverse_binds;
    sinewi_row *spread_binds; /* The same by rows, with each entry four times over, for a lone character. */
    int32_t *palette_starts;

    sinewi_joint_box *boxes;
    int32_t box_count;
    bool has_part_offsets;
};

static inline int32_t sinewi_slot_count(const sinew_rig *rig)
{
    return rig->parts.joints.count + rig->parts.channels.count;
}

static inline int32_t sinewi_channel_lane(const sinew_rig *rig, int32_t channel)
{
    return rig->joint_blocks * SINEWI_LANES + channel;
}

/* The bytes in an array of moved bits, which are combined a word at a time. */
static inline size_t sinewi_moved_size(const sinew_rig *rig)
{
    return sinewi_round_up((size_t)rig->block_count, sizeof(uint64_t));
}

static inline const char *sinewi_slot_name(const sinew_rig *rig, int32_t slot)
{
    const int32_t channel = slot - rig->parts.joints.count;
    return channel < 0 ? rig->parts.joints.items[slot].name : rig->parts.channels.items[channel].name;
}

/* Fills zeroed parts. When it fails they must still be freed. */
sinew_result sinewi_rig_parts_copy(sinewi_rig_parts *to, const sinewi_rig_parts *from, sinew_error *error);
void sinewi_rig_parts_free(sinewi_rig_parts *parts);

/* In model space. Identity for SINEW_NONE. */
sinew_mat4 sinewi_rest_frame(const sinew_rig *rig, int32_t joint);

/* The slot of `to` that stands for a slot of `from`, or SINEW_NONE. */
int32_t sinewi_match_slot(const sinew_rig *to, const sinew_rig *from, int32_t slot);

#endif
