/* digests.h: an animator with what may drive or watch it, and a sum of all that they hold. */
#ifndef TEST_CONTROL_DIGESTS_H
#define TEST_CONTROL_DIGESTS_H

#include "control/machine.h"
#include "support/refusals.h"

static sinew_animator *animator;
static sinew_machine *machine;
static sinew_recorder *recorder;
static sinew_asset *library;
static sinew_clip *clips[3];

static inline uint64_t all_digest(void)
{
    uint64_t hash = sinewi_hash_number(animator_digest(animator), sinew_recorder_seconds(recorder));
    if (machine != NULL) {
        const int32_t counts[] = {machine->states.count, machine->transitions.count, machine->parameters.count,
                                  machine->clips.count, machine->in_use};
        hash = sinewi_hash_bytes(hash ^ machine->identity, counts, sizeof counts);
    }
    return hash;
}

/* "idle", "walk" and "run" hold the arm at 0, 10 and 20. */
static inline void start_with_a_library(void)
{
    static const char *const names[] = {"idle", "walk", "run"};
    machine = NULL;
    recorder = NULL;
    animator = animator_of(simple_rig());
    OK(sinew_asset_create(context, NULL, &library, &error));
    kept(library);
    for (int i = 0; i < 3; i++) {
        clips[i] = slide_clip("arm", (float)(10 * i), (float)(10 * i), 1);
        sinew_clip_desc desc = *sinew_clip_describe(clips[i]);
        desc.name = names[i];
        OK(sinew_clip_configure(clips[i], &desc, &error));
        OK(sinew_asset_add_clip(library, clips[i], &error));
    }
    watched = all_digest;
}

#endif
