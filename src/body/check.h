/* check.h: what the checks of a clip share. Each looks only for what an author would want to change: a
 * finding that is wrong teaches them to ignore the rest. */
#ifndef SINEWI_CHECK_H
#define SINEWI_CHECK_H

#include "base/error.h"
#include "body/footing.h"
#include "sinew/check.h"

typedef struct sinewi_checking {
    sinewi_sampler sampler; /* It wants every joint that shows. */
    const sinew_rig *rig;
    sinew_check_desc desc;
    sinewi_times times;
    sinew_findings *findings;
    bool out_of_memory;
} sinewi_checking;

/* Adds a finding, unless its kind is not wanted. */
void sinewi_add_finding(sinewi_checking *c, sinew_finding_kind kind, bool is_error, const char *joint, double time,
                        const char *format, ...) SINEWI_PRINTF(6, 7);

/* Whether the clip's name holds one of the words, which are in small letters and end with NULL. */
bool sinewi_clip_is_named(const sinew_clip *clip, const char *const *words);

static inline double sinewi_in_degrees(double radians)
{
    return radians * 180 / SINEWI_PI;
}

/* check_body.c: hyperextension, foot slide and the floor. Only for a humanoid. */
sinew_result sinewi_check_body(sinewi_checking *c, sinew_error *error);
/* check_motion.c: seams, jitter and frozen joints. */
sinew_result sinewi_check_motion(sinewi_checking *c, sinew_error *error);

#endif
