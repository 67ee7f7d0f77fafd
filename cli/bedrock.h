/* bedrock.h: what Bedrock's animations need before they play: a body that fits, and an end. */
#ifndef CLI_BEDROCK_H
#define CLI_BEDROCK_H

#include "subject.h"

/* Replaces a Bedrock file's clips with ones for a block body: when the subject's rig is one, or when it has no rig
 * at all and they are mostly for a player's bones. It does nothing for any other file. */
exit_status fit_bedrock_clips(const subject *s);

/* Molang can run for ever, and a clip must end to be packed or written. Each such clip is ended where it comes
 * round to its start, or after a few seconds if it never does; but not before the last --time. */
exit_status end_endless_clips(const subject *s, const arguments *args);

#endif
