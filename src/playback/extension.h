/* extension.h: how a higher layer joins an animator, so that an ordinary update runs it and one
 * snapshot holds its state. Hooks run on any of an update's threads, in the order that extensions were
 * added, and must touch nothing that belongs to another animator. */
#ifndef SINEWI_EXTENSION_H
#define SINEWI_EXTENSION_H

#include "playback/archive.h"
#include "sinew/track.h"

/* Four letters. */
#define SINEWI_TAG(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

/* Every hook is optional. */
typedef struct sinewi_extension_type {
    uint32_t tag; /* Names the kind in snapshots, for ever. */
    /* Before events are counted: the only hook that may start or stop tracks or change their speeds.
     * No time passes in it, and running it twice must do no more than running it once, since the update
     * may yet be refused. It returns false when out of memory. */
    bool (*steer)(void *self, sinew_animator *animator, double seconds);
    /* After the tracks have advanced, whether or not a pose follows. */
    void (*step)(void *self, sinew_animator *animator, double seconds);
    /* Before the mixer, each time that the character is posed: the place to write a base pose. */
    void (*prepare)(void *self, sinew_animator *animator);
    /* After the mixer and before the modifiers, while its `prepare` leaves the extras' `amended` set. */
    void (*amend)(void *self, sinew_pose *pose);
    /* Lists its changing state; see archive.h. The tracks are restored before it. */
    void (*archive)(void *self, sinew_animator *animator, sinewi_archive *archive);
    /* Gives its clips one by one, and NULL past the last, for restoring tracks that play them. */
    sinew_clip *(*clip)(const void *self, int32_t index);
    sinew_mask *(*mask)(const void *self); /* Likewise. */
    /* Seconds that it takes to show all that it does, for a film of it. */
    double (*duration)(const void *self);
    /* The animator has just left `from` for another rig. */
    void (*rerig)(void *self, sinew_animator *animator, const sinew_rig *from);
    /* With this the animator owns it, and calls this when it is removed or the animator freed. Without,
     * it must hold a reference to the animator, and remove itself before it dies. */
    void (*release)(void *self);
} sinewi_extension_type;

typedef struct sinewi_extension {
    const sinewi_extension_type *type;
    void *self;
} sinewi_extension;

/* False when out of memory. */
bool sinewi_animator_extend(sinew_animator *animator, const sinewi_extension_type *type, void *self);
/* Does nothing if it is not there. */
void sinewi_animator_retract(sinew_animator *animator, const void *self);

/* For an animator that has extras. False when out of memory. */
bool sinewi_steer(sinew_animator *animator, double seconds);
void sinewi_step_extras(sinew_animator *animator, double seconds);

#endif
