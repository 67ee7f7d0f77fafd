/* outputs.h: the outputs that the kernels do not write themselves. */
#ifndef SINEWI_OUTPUTS_H
#define SINEWI_OUTPUTS_H

#include "playback/posing.h"

/* Checks the buffers for `count` characters no larger than `sizes`, and resolves their strides. */
sinew_result sinewi_check_output(sinew_output *output, int32_t count, const sinewi_rig_sizes *sizes,
                                 sinew_error *error);
bool sinewi_wants_pose(const sinew_output *output);

/* Locals and channels. */
void sinewi_write_locals(const sinew_output *output, int32_t place, const sinewi_mix *pose);
/* Frames, parts, attachments and bounds, for one of the cast. */
void sinewi_write_from_frames(const sinewi_posing *posing, const sinewi_cast *cast, int32_t member,
                              const sinew_mat4 *frames);

#endif
