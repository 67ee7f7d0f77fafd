/* recorder.h: sampling a live animator into a clip, with its modifiers and the markers that it passes.
 * Sample n is at exactly n / samples_per_second, however uneven the steps. */
#ifndef SINEW_RECORDER_H
#define SINEW_RECORDER_H

#include "events.h"

typedef struct sinew_recorder sinew_recorder;

typedef struct sinew_recorder_desc {
    uint32_t size;
    bool key_all;              /* Also key what never leaves its rest. Default false. */
    double samples_per_second; /* Up to 10,000. Default 30. */
    double duration;           /* Seconds after which it records no more. Default -1: no end. */
} sinew_recorder_desc;

SINEW_API void sinew_recorder_desc_init(sinew_recorder_desc *desc, size_t size);

/* Takes the sample at time 0. If the animator later moves to another rig, the joints that it has
 * now are followed by name. */
SINEW_API sinew_result sinew_recorder_create(sinew_animator *animator, const sinew_recorder_desc *desc,
                                             sinew_recorder **out_recorder, sinew_error *error);
SINEW_API void sinew_recorder_release(sinew_recorder *recorder);

/* Call it after each of your updates, with that update's seconds and events, which may be NULL and
 * may include other animators'. Samples that fall inside the step are blended from its two ends. */
SINEW_API sinew_result sinew_recorder_capture(sinew_recorder *recorder, double seconds, const sinew_event *events,
                                              int32_t event_count, sinew_error *error);

/* In place of your update: advances the animator itself, stopping at each sample, so that none is
 * blended. A failure leaves both where they had got to. */
SINEW_API sinew_result sinew_recorder_advance(sinew_recorder *recorder, double seconds, sinew_error *error);

/* How much has been recorded. */
SINEW_API double sinew_recorder_seconds(const sinew_recorder *recorder);

/* A clip of the recording so far, which can go on. It has a key for each sample and one at its end;
 * sinew_clip_reduce() thins them. The desc's duration is ignored, and with NULL it plays once. */
SINEW_API sinew_result sinew_recorder_make_clip(const sinew_recorder *recorder, const sinew_clip_desc *desc,
                                                sinew_clip **out_clip, sinew_error *error);

#endif
