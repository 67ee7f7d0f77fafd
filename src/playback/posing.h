/* posing.h: from a batch of animators to the caller's buffers. */
#ifndef SINEWI_POSING_H
#define SINEWI_POSING_H

#include "playback/animator.h"
#include "playback/kernels.h"
#include "sinew/update.h"

/* What all the batches of one update share. */
typedef struct sinewi_posing {
    const sinewi_kernels *kernels;
    sinew_output output; /* Checked, with its strides resolved. */
    bool streamed;
    int32_t most_tracks;
    sinew_lod lod; /* When the output has distances. */
} sinewi_posing;

/* Characters of one rig, and their places in the output. */
typedef struct sinewi_cast {
    sinew_rig *rig;
    int32_t count;
    sinew_animator *animators[SINEWI_WIDEST_BATCH]; /* NULL for a pose that no animator made. */
    int32_t places[SINEWI_WIDEST_BATCH];
} sinewi_cast;

/* The largest of each count among some rigs. */
typedef struct sinewi_rig_sizes {
    int32_t joints, channels, attachments, palette;
    size_t scratch; /* Apart from the layers. */
} sinewi_rig_sizes;

sinewi_rig_sizes sinewi_sizes_of(const sinew_rig *rig);

static inline size_t sinewi_layers_size(int32_t most_tracks)
{
    return (size_t)most_tracks * SINEWI_WIDEST_BATCH * sizeof(sinewi_layer);
}

/* Gets workspaces ready for such an animator, so that its updates allocate nothing. */
bool sinewi_reserve_posing(const sinew_rig *rig, int32_t most_tracks);

/* `scratch` has sinewi_layers_size() and the rig's scratch size, together. */
void sinewi_pose_cast(const sinewi_posing *posing, const sinewi_cast *cast, void *scratch);
void sinewi_write_pose(const sinewi_posing *posing, const sinew_pose *pose, void *scratch);

/* A workspace for posing one animator at any time, or NULL when out of memory. */
sinewi_workspace *sinewi_borrow_for(const sinew_animator *animator);
/* Its pose `ahead` seconds on, as far as the modifiers. There are SINEWI_WIDEST_BATCH places, which lie one
 * after another at sinewi_mixed_alone(). */
sinew_pose sinewi_mix_alone(sinew_animator *animator, sinewi_workspace *workspace, int32_t place, double ahead);
const sinewi_block *sinewi_mixed_alone(const sinew_animator *animator, sinewi_workspace *workspace);

#endif
