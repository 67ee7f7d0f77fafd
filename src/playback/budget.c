/* budget.c: shares a tolerance in model space among the joints. A joint's turn moves everything
 * below it, so it may stray less the farther its descendants reach. The errors along a chain are
 * rounding, and seldom point one way, so they are taken to add as squares. */
#include "playback/packer.h"

/* Floats cannot hold a value closer than this share of its size. */
static const double float_grain = 2.5e-7;

enum { PROBES = 8 };

typedef struct chain {
    double own_scale, model_scale; /* The largest of each. */
    double bone;                   /* The longest that its translation gets, in its parent's units. */
    double below;                  /* The longest way to a descendant, in model space. */
    int32_t above_count, below_count;
} chain;

static double largest_value(const sinewi_packer *packer, int32_t slot, sinewi_part part)
{
    const int probes = sinewi_drives_part(&packer->drivers[slot], part) ? PROBES : 0;
    double largest = 0;
    for (int i = 0; i <= probes; i++) {
        const double time = packer->duration * i / PROBES;
        const sinewi_value v = sinewi_drivers_sample(&packer->drivers[slot], packer->rig, slot, part, time);
        const double size =
            part == SINEWI_SCALE ? fmax(fabs(v.q[0]), fmax(fabs(v.q[1]), fabs(v.q[2]))) : sqrt(sinewi_dquat_dot(v, v));
        largest = isfinite(size) ? fmax(largest, size) : largest;
    }
    /* A part may be hidden by a scale of 0 at every probe, and shown between two of them. */
    const double spread = sinewi_drivers_spread(&packer->drivers[slot], packer->rig, slot, part);
    return part == SINEWI_SCALE && isfinite(spread) ? fmax(largest, spread) : largest;
}

static double parent_scale(const sinewi_packer *packer, const chain *chains, int32_t joint)
{
    const int32_t parent = packer->rig->parts.joints.items[joint].parent;
    return parent == SINEW_NONE ? 1 : chains[parent].model_scale;
}

static void measure_chains(const sinewi_packer *packer, chain *chains)
{
    const sinew_joint *joints = packer->rig->parts.joints.items;
    const int32_t count = packer->rig->parts.joints.count;
    for (int32_t j = 0; j < count; j++) {
        chains[j].own_scale = largest_value(packer, j, SINEWI_SCALE);
        chains[j].model_scale = fmin(fmax(parent_scale(packer, chains, j) * chains[j].own_scale, 1e-12), 1e12);
        chains[j].bone = largest_value(packer, j, SINEWI_TRANSLATION);
        chains[j].above_count = joints[j].parent == SINEW_NONE ? 0 : chains[joints[j].parent].above_count;
        chains[j].above_count += sinewi_drives_any(&packer->drivers[j]);
    }
    for (int32_t j = count; j-- > 0;) {
        if (joints[j].parent != SINEW_NONE) {
            chain *parent = &chains[joints[j].parent];
            const int32_t keyed = chains[j].below_count + sinewi_drives_any(&packer->drivers[j]);
            parent->below = fmax(parent->below, chains[j].below + chains[j].bone * parent->model_scale);
            parent->below_count = SINEWI_MAX(parent->below_count, keyed);
        }
    }
}

bool sinewi_find_moving_extent(sinewi_packer *packer)
{
    const sinew_rig *rig = packer->rig;
    bool *moves = SINEWI_NEW(&packer->scratch, bool, rig->parts.joints.count);
    sinew_box box = sinew_box_empty();
    for (int32_t j = 0; moves != NULL && j < rig->parts.joints.count; j++) {
        const int32_t parent = rig->parts.joints.items[j].parent;
        moves[j] = sinewi_drives_any(&packer->drivers[j]) || (parent != SINEW_NONE && moves[parent]);
        box = moves[j] ? sinew_box_union(box, rig->rest_boxes[j]) : box;
    }
    packer->extent = sinewi_box_longest_side(box) > 0 ? fminf(sinewi_box_longest_side(box), rig->extent) : rig->extent;
    return moves != NULL;
}

bool sinewi_share_budget(sinewi_packer *packer, double strictness)
{
    const sinew_rig *rig = packer->rig;
    chain *chains = SINEWI_NEW(&packer->scratch, chain, rig->parts.joints.count);
    if (chains == NULL) {
        return false;
    }
    measure_chains(packer, chains);
    const double tolerance = packer->tolerance / strictness;
    /* A rigid shape may reach across the whole model, whatever the joints do. */
    const double widest_angle = 0.6 * tolerance / packer->extent;
    for (int32_t j = 0; j < rig->parts.joints.count; j++) {
        const double share = tolerance / sqrt(fmax(chains[j].above_count + chains[j].below_count, 1));
        const double angle = fmax(fmin(1.5 * share / (chains[j].below + packer->reach), widest_angle), float_grain);
        packer->budget[j][SINEWI_ROTATION] = angle;
        packer->budget[j][SINEWI_SCALE] = fmax(angle / 2, float_grain) * fmax(chains[j].own_scale, 1e-6);
        packer->budget[j][SINEWI_TRANSLATION] =
            fmax(share / 2 / parent_scale(packer, chains, j), float_grain * chains[j].bone);
    }
    for (int32_t slot = rig->parts.joints.count; slot < sinewi_slot_count(rig); slot++) {
        packer->budget[slot][SINEWI_TRANSLATION] =
            fmax(widest_angle, float_grain) * fmax(largest_value(packer, slot, SINEWI_TRANSLATION), 1);
    }
    return true;
}
