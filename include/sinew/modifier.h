/* modifier.h: code that edits a character's pose after its tracks are mixed.
 * An animator's modifiers run in the order that they were added. One with none pays nothing. */
#ifndef SINEW_MODIFIER_H
#define SINEW_MODIFIER_H

#include "animator.h"

/* Names a modifier of one animator. Zero is none. */
typedef struct sinew_modifier {
    uint64_t id;
} sinew_modifier;

typedef struct sinew_modifier_call {
    uint32_t size;
    const sinew_animator *animator;
    sinew_pose *pose; /* Yours to read and write, until you return. Do not retain it. */
    double seconds;   /* How far the animator has advanced since this modifier last ran. */
} sinew_modifier_call;

typedef struct sinew_modifier_desc {
    uint32_t size;
    float weight; /* How much of the edit is kept, 0 to 1. At 0 it does not run. Default 1. */
    /* Required. In a crowd it is called on any of the update's threads. It must not change an
     * animator of the update. */
    void (*apply)(void *user, const sinew_modifier_call *call);
    void (*release)(void *user); /* Called when an added modifier is removed, or its animator freed. */
    void *user;
    /* Memory of yours that snapshots save and restore as it is. Default none. */
    void *state;
    uint32_t state_size;
} sinew_modifier_desc;

SINEW_API void sinew_modifier_desc_init(sinew_modifier_desc *desc, size_t size);

/* `out_modifier` may be NULL. */
SINEW_API sinew_result sinew_animator_add_modifier(sinew_animator *animator, const sinew_modifier_desc *desc,
                                                   sinew_modifier *out_modifier, sinew_error *error);
/* Asking again for the weight that it is heading for does not delay it, so this can be called in every frame. */
SINEW_API sinew_result sinew_modifier_set_weight(sinew_animator *animator, sinew_modifier modifier, float weight,
                                                 double fade_seconds);
/* As it is now, part of the way through any fade. 0 for a modifier that is not there. */
SINEW_API float sinew_modifier_weight(const sinew_animator *animator, sinew_modifier modifier);
/* An update that has the character beyond this level of its sinew_lod leaves the modifier out. At first
 * there is no such level. */
SINEW_API sinew_result sinew_modifier_set_last_level(sinew_animator *animator, sinew_modifier modifier, int32_t level);
SINEW_API sinew_result sinew_modifier_remove(sinew_animator *animator, sinew_modifier modifier);

#endif
