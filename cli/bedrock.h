/* bedrock.h: putting Bedrock's animations on block bodies. */
#ifndef CLI_BEDROCK_H
#define CLI_BEDROCK_H

#include "subject.h"

/* Replaces a Bedrock file's clips with ones for a block body: when the subject's rig is one, or when it has no rig
 * at all and they are mostly for a player's bones. It does nothing for any other file. */
exit_status fit_bedrock_clips(const subject *s);

#endif
