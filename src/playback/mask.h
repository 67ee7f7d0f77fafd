/* mask.h: the inside of a mask. */
#ifndef SINEWI_MASK_H
#define SINEWI_MASK_H

#include "asset/rig.h"
#include "sinew/mask.h"

struct sinew_mask {
    sinewi_object object;
    sinew_rig *rig;
    sinewi_row rows[]; /* One for each block. A bool for each joint follows, as scratch. */
};

static inline float sinewi_row_value(const sinewi_row *rows, int32_t lane)
{
    return rows[lane / SINEWI_LANES].lane[lane % SINEWI_LANES];
}

/* See asset/identity.h. */
uint64_t sinewi_mask_identity(const sinew_mask *mask);

/* A copy for another rig, in which what is new takes after its parent. NULL when out of memory. */
sinew_mask *sinewi_mask_for_rig(const sinew_mask *mask, sinew_rig *rig);

#endif
