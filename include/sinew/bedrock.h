/* bedrock.h: playing Bedrock's player animations on block bodies. load.h reads the files.
 * This is libsinew-formats. */
#ifndef SINEW_BEDROCK_H
#define SINEW_BEDROCK_H

#include "clip.h"

/* Whether it is a Bedrock curve for root, waist, body, torso, head, or an arm or a leg. Case and underscores make
 * no difference: "right_arm" is "rightArm". */
SINEW_API bool sinew_bedrock_drives_player(const sinew_curve *curve);

/* A clip for a block body that moves as `clip` moves Bedrock's player, whose waist carries its body, and whose body
 * carries its head and arms. It has the same name, settings and markers; curves for other bones are left out.
 * `body` gives the size, and may be NULL for a body at scale 1. */
SINEW_API sinew_result sinew_bedrock_fit_player(const sinew_clip *clip, const sinew_rig *body, sinew_clip **out_clip,
                                                sinew_error *error);

#endif
