/* lanes.c: a part of a block costs memory and time in every clip that animates any of its lanes,
 * so joints that tend to move together, and in the same way, should share blocks. */
#include "asset/lanes.h"

#include "asset/drivers.h"
#include "asset/rig.h"
#include "base/sort.h"

/* Clips beyond this many share bits, which only blurs the estimate. */
enum { CLIP_WORDS = 4, MOST_TRIAL_BLOCKS = 32 };

typedef struct joint_use {
    uint64_t animated_in[SINEWI_PART_COUNT][CLIP_WORDS];
    int32_t turns;  /* Clips that animate its rotation. */
    int32_t slides; /* Clips that animate its translation, and far more for its scale. */
    int32_t holds;  /* Tells joints that are keyed, or held away from rest, from idle ones. */
    int32_t joint;
} joint_use;

sinew_transform sinewi_lane_read(const sinewi_block *blocks, int32_t lane)
{
    float v[SINEWI_ROWS];
    for (int row = 0; row < SINEWI_ROWS; row++) {
        v[row] = sinewi_cell_value(blocks, lane, row);
    }
    return (sinew_transform){
        .rotation = {v[0], v[1], v[2], v[3]}, .translation = {v[4], v[5], v[6]}, .scale = {v[7], v[8], v[9]}};
}

void sinewi_lane_write(sinewi_block *blocks, int32_t lane, const sinew_transform *local)
{
    const sinew_quat q = local->rotation;
    const sinew_vec3 t = local->translation, s = local->scale;
    const float values[SINEWI_ROWS] = {q.x, q.y, q.z, q.w, t.x, t.y, t.z, s.x, s.y, s.z};
    for (int row = 0; row < SINEWI_ROWS; row++) {
        *sinewi_cell(blocks, lane, row) = values[row];
    }
}

static void note_clip(const sinew_rig *rig, const sinew_clip *clip, int32_t clip_index, joint_use *uses)
{
    for (int32_t c = 0; c < sinew_clip_curve_count(clip); c++) {
        const sinew_curve *curve = sinew_clip_curve(clip, c);
        const int32_t joint = sinew_curve_find_target(curve, rig);
        if (joint == SINEW_NONE || curve->property == SINEW_PROPERTY_CHANNEL) {
            continue;
        }
        joint_use *use = &uses[joint];
        const sinewi_part part = sinewi_part_of(curve);
        sinewi_drivers drivers = {0};
        sinewi_drivers_add(&drivers, curve);
        const double noise = 2e-5 * (part == SINEWI_TRANSLATION ? rig->extent : 1);
        if (sinewi_drivers_spread(&drivers, rig, joint, part) > noise) {
            use->animated_in[part][clip_index / 64 % CLIP_WORDS] |= UINT64_C(1) << clip_index % 64;
            use->turns += part == SINEWI_ROTATION;
            use->slides += part == SINEWI_ROTATION ? 0 : part == SINEWI_SCALE ? 4 : 1;
            continue;
        }
        const sinewi_value value = sinewi_drivers_sample(&drivers, rig, joint, part, 0);
        use->holds += sinewi_value_distance(part, value, sinewi_rest_value(rig, joint, part)) > noise ? 16 : 1;
    }
}

static bool turns_more(const void *first, const void *second)
{
    const joint_use *a = first, *b = second;
    if (a->turns + a->slides != b->turns + b->slides) {
        return a->turns + a->slides > b->turns + b->slides;
    }
    return a->holds != b->holds ? a->holds > b->holds : a->joint < b->joint;
}

static bool slides_more(const void *first, const void *second)
{
    const joint_use *a = first, *b = second;
    return a->slides != b->slides ? a->slides > b->slides : turns_more(a, b);
}

static int count_bits(uint64_t bits)
{
    int count = 0;
    for (; bits != 0; bits &= bits - 1) {
        count++;
    }
    return count;
}

/* The joints that slide most go first, in so many blocks; the others follow by how much they turn.
 * Returns the rows that all the clips would then store. */
static int64_t arrange(joint_use *uses, int32_t count, int32_t sliding_blocks)
{
    const int32_t sliding = SINEWI_MIN(count, sliding_blocks * SINEWI_LANES);
    sinewi_sort(uses, (size_t)count, sizeof *uses, slides_more);
    sinewi_sort(uses + sliding, (size_t)(count - sliding), sizeof *uses, turns_more);
    int64_t rows = 0;
    for (int32_t first = 0; first < count; first += SINEWI_LANES) {
        for (int slot = 0; slot < SINEWI_PART_COUNT * CLIP_WORDS; slot++) {
            uint64_t clips = 0;
            for (int32_t i = first; i < SINEWI_MIN(count, first + SINEWI_LANES); i++) {
                clips |= uses[i].animated_in[slot / CLIP_WORDS][slot % CLIP_WORDS];
            }
            rows += (int64_t)count_bits(clips) * sinewi_row_count((sinewi_part)(slot / CLIP_WORDS));
        }
    }
    return rows;
}

bool sinewi_order_lanes(sinew_rig *rig, sinew_clip *const *clips, int32_t clip_count)
{
    const int32_t count = rig->parts.joints.count;
    joint_use *uses = sinewi_allocate(rig->object.context, (size_t)count, sizeof *uses);
    if (uses == NULL) {
        return false;
    }
    for (int32_t i = 0; i < clip_count; i++) {
        note_clip(rig, clips[i], i, uses);
    }
    int32_t sliders = 0;
    for (int32_t j = 0; j < count; j++) {
        uses[j].joint = j;
        sliders += uses[j].slides > 0;
    }

    const int32_t trials = SINEWI_MIN((sliders + SINEWI_LANES - 1) / SINEWI_LANES, MOST_TRIAL_BLOCKS);
    int32_t best = 0;
    int64_t fewest_rows = INT64_MAX;
    for (int32_t blocks = 0; blocks <= trials; blocks++) {
        const int64_t rows = arrange(uses, count, blocks);
        if (rows < fewest_rows) {
            fewest_rows = rows;
            best = blocks;
        }
    }
    arrange(uses, count, best);
    for (int32_t lane = 0; lane < count; lane++) {
        rig->lane_of[uses[lane].joint] = lane;
    }
    sinewi_free(rig->object.context, uses, (size_t)count, sizeof *uses);
    return true;
}
