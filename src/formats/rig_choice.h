/* rig_choice.h: the part of choosing a rig that writers use. */
#ifndef SINEWI_RIG_CHOICE_H
#define SINEWI_RIG_CHOICE_H

#include "sinew/rig_choice.h"

/* A copy of `rig`, which may be NULL, with a joint or a channel added for each curve that has none
 * of its own there. */
sinew_result sinewi_rig_complete(const sinew_rig *rig, const sinew_clip *clip, sinew_rig **out_rig, sinew_error *error);

#endif
