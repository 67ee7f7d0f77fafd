/* reduce.h: copies of a clip that has curves, and so is not packed. */
#ifndef SINEWI_REDUCE_H
#define SINEWI_REDUCE_H

#include "sinew/authoring.h"

/* With fewer keys within `limits`. With NULL, keys stay as they are, and only functions are baked. */
sinew_result sinewi_clip_copy(const sinew_clip *clip, const sinew_reduce_desc *limits, sinew_clip **out_copy,
                              sinew_error *error);

#endif
