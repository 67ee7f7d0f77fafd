/* vocabulary.h: the numbers and names that Roblox's clips use, and what they are to sinew. */
#ifndef SINEWI_ROBLOX_VOCABULARY_H
#define SINEWI_ROBLOX_VOCABULARY_H

#include "sinew/clip.h"

#define SINEWI_ROOT_PART "HumanoidRootPart"
#define SINEWI_UNNAMED_KEYFRAME "Keyframe"

/* Curves count time in these. */
enum { SINEWI_TICKS_A_SECOND = 2400 };

/* KeyInterpolationMode. */
enum { SINEWI_MODE_CONSTANT = 0, SINEWI_MODE_LINEAR = 1, SINEWI_MODE_CUBIC = 2 };

/* Each gives false, and the default, for a number that it does not know. */
bool sinewi_priority_from_roblox(double number, sinew_priority *out_priority);
bool sinewi_segment_from_pose(double style, double direction, sinew_segment *out_segment);

uint32_t sinewi_priority_to_roblox(sinew_priority priority);
/* False when a Pose cannot say it. */
bool sinewi_segment_to_pose(sinew_segment segment, uint32_t *out_style, uint32_t *out_direction);

#endif
