/* check.h: what is wrong with an animation, in words, for an author who cannot watch it. */
#ifndef SINEW_CHECK_H
#define SINEW_CHECK_H

#include "clip.h"

typedef struct sinew_findings sinew_findings;

typedef enum sinew_finding_kind {
    SINEW_FINDING_HYPEREXTENSION = 0, /* A knee or an elbow is bent the wrong way. */
    SINEW_FINDING_LOOP_SEAM = 1,      /* A clip that repeats does not end as it began. */
    SINEW_FINDING_FOOT_SLIDE = 2,     /* The feet that carry the body slide along the floor. */
    SINEW_FINDING_BELOW_FLOOR = 3,
    SINEW_FINDING_JITTER = 4,    /* A joint shakes back and forth from frame to frame. */
    SINEW_FINDING_UNMATCHED = 5, /* Curves are for a joint or channel that the rig lacks. */
    /* An Action clip keys a joint at rest throughout, which stops the walk beneath from moving it. */
    SINEW_FINDING_FROZEN_JOINT = 6,
    SINEW_FINDING_FORCE_32 = 0x7fffffff
} sinew_finding_kind;

typedef enum sinew_severity {
    SINEW_SEVERITY_WARNING = 0, /* It shows, but may be meant. */
    SINEW_SEVERITY_ERROR = 1,   /* It is too large to be. */
    SINEW_SEVERITY_FORCE_32 = 0x7fffffff
} sinew_severity;

typedef struct sinew_finding {
    uint32_t size;
    sinew_finding_kind kind;
    sinew_severity severity;
    const char *joint;   /* Its name, or a channel's. */
    double time;         /* Seconds: when it is at its worst. */
    const char *message; /* What is wrong, and what to change. The wording is not stable. */
} sinew_finding;

typedef struct sinew_check_desc {
    uint32_t size;
    /* A bit, 1 << kind, for each to look for. Default: the seven above, even when there are more. */
    uint32_t kinds;
    /* For a clip from a format that does not say, and so has the default. A seam is then reported only in
     * a clip named as a cycle, and no joint as frozen. Default false. */
    bool loop_is_guessed, priority_is_guessed;
} sinew_check_desc;

SINEW_API void sinew_check_desc_init(sinew_check_desc *desc, size_t size);

/* Plays the clip alone on the rig. Seams, jitter and unmatched curves are found on any rig, and the rest
 * on humanoids. Of a clip with no end, it looks at ten seconds. */
SINEW_API sinew_result sinew_clip_check(sinew_clip *clip, const sinew_rig *rig, const sinew_check_desc *desc,
                                        sinew_findings **out_findings, sinew_error *error);
SINEW_API void sinew_findings_release(sinew_findings *findings);

/* In order of kind. A joint has at most one finding of each. NULL for an index out of range. */
SINEW_API int32_t sinew_findings_count(const sinew_findings *findings);
SINEW_API const sinew_finding *sinew_findings_at(const sinew_findings *findings, int32_t index);

/* "hyperextension", "loop-seam", "foot-slide", "below-floor", "jitter", "unmatched", "frozen-joint"; else NULL. */
SINEW_API const char *sinew_finding_kind_name(sinew_finding_kind kind);

#endif
