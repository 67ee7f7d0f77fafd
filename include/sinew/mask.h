/* mask.h: a factor from 0 to 1 for each joint and channel of a rig, which scales a track there.
 * Any number of tracks can share a mask, and they see changes to it at once. */
#ifndef SINEW_MASK_H
#define SINEW_MASK_H

#include "rig.h"

typedef struct sinew_mask sinew_mask;

/* Everything starts at `factor`. */
SINEW_API sinew_result sinew_mask_create(sinew_rig *rig, float factor, sinew_mask **out_mask, sinew_error *error);
SINEW_API sinew_mask *sinew_mask_retain(sinew_mask *mask);
SINEW_API void sinew_mask_release(sinew_mask *mask);

SINEW_API sinew_result sinew_mask_set_joint(sinew_mask *mask, int32_t joint, float factor);
/* The joint, its descendants, and the channels that they own. */
SINEW_API sinew_result sinew_mask_set_subtree(sinew_mask *mask, int32_t joint, float factor);
SINEW_API sinew_result sinew_mask_set_channel(sinew_mask *mask, int32_t channel, float factor);

/* 0 for an index out of range. */
SINEW_API float sinew_mask_joint(const sinew_mask *mask, int32_t joint);
SINEW_API float sinew_mask_channel(const sinew_mask *mask, int32_t channel);

#endif
