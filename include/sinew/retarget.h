/* retarget.h: a clip made for one body, remade for another; and its mirror image, and its motion on
 * the spot. Each call makes an ordinary new clip with the same name, markers, loop and priority, and
 * changes nothing that it is given, so any thread may make one while others play. The clip may be a
 * packed one, but must have an end. */
#ifndef SINEW_RETARGET_H
#define SINEW_RETARGET_H

#include "anatomy.h"
#include "clip.h"

typedef struct sinew_retarget_desc {
    uint32_t size;
    /* How often the motion is sampled, or up to twice that where it has keys. Keys that add nothing are then dropped.
     * Default 60. */
    float keys_per_second;
    /* Keeps a foot that is planted in the source from sliding or floating on a body of another build,
     * by turning the leg a few degrees. Default true. */
    bool plant_feet;
    /* For a clip that keys only part of the body. By default the new clip leaves the same parts to the
     * tracks beneath it. With this it holds them as the source's rest does, for playing alone on a rig
     * whose own rest is a T. Default false. */
    bool whole_body;
} sinew_retarget_desc;

SINEW_API void sinew_retarget_desc_init(sinew_retarget_desc *desc, size_t size);

/* `clip` plays on `from`, and the new clip does the same on `to`: limbs point the same way, and travel
 * scales with the length of the legs. Both must be humanoids, unless they are the same skeleton, when
 * the clip is only copied. Channels carry over by name. */
SINEW_API sinew_result sinew_clip_retarget(sinew_clip *clip, const sinew_rig *from, const sinew_rig *to,
                                           const sinew_retarget_desc *desc, sinew_clip **out_clip, sinew_error *error);

/* Swaps left and right: joints, channels, and those words in markers. It works on any rig whose joints
 * come in pairs, by role or by name. Keys stay as they were, but for those of Euler angles and of
 * single axes, which are baked. */
SINEW_API sinew_result sinew_clip_mirror(sinew_clip *clip, const sinew_rig *rig, sinew_clip **out_clip,
                                         sinew_error *error);

/* Takes out the travel along the ground, and keeps the sway, the rise and fall, and the turning. It
 * works on any rig. `out_travel`, which may be NULL, gets what was taken out from start to end, in model space. */
SINEW_API sinew_result sinew_clip_in_place(sinew_clip *clip, const sinew_rig *rig, sinew_clip **out_clip,
                                           sinew_vec3 *out_travel, sinew_error *error);

/* One of sinew_stock_clip_name(), for any humanoid. `out_speed`, which may be NULL, gets how fast the
 * body must travel for its feet not to slide, in the rig's units a second. */
SINEW_API sinew_result sinew_stock_clip_for_rig(const sinew_rig *rig, const char *name, const sinew_retarget_desc *desc,
                                                sinew_clip **out_clip, float *out_speed, sinew_error *error);

#endif
