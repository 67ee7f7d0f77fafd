/* bodies.h: the bodies and clips that are built in, and need no file.
 * R15 and R6 are in studs and face -Z, with the root part at the origin and the floor at y = -3. */
#ifndef SINEW_BODIES_H
#define SINEW_BODIES_H

#include "assembly.h"

/* "r15", "r6", "block" (see block.h), and NULL past the last. */
SINEW_API const char *sinew_builtin_name(int32_t index);

/* An asset of one rig, its shapes and its clips. Its format is "builtin". Any other name
 * gives SINEW_ERROR_NOT_FOUND. */
SINEW_API sinew_result sinew_builtin_create(sinew_context *context, const char *name, sinew_asset **out_asset,
                                            sinew_error *error);

/* "idle", "walk", "run", "jump", "fall", "attack", "wave", "limp", "lean_left", "lean_right", and
 * NULL past the last. */
SINEW_API const char *sinew_stock_clip_name(int32_t index);

/* The clip for R15. Those for R6 are in its asset. */
SINEW_API sinew_result sinew_stock_clip_create(sinew_context *context, const char *name, sinew_clip **out_clip,
                                               sinew_error *error);

/* Stock clips stay in place. This is how fast the body must travel, in studs a second, for its
 * feet not to slide; 0 for a clip that goes nowhere. */
SINEW_API float sinew_stock_clip_speed(const char *name);

/* ---- An R15 body of your own build. ---- */

/* A change to some of the body's parts. */
typedef struct sinew_r15_part {
    uint32_t size;
    bool has_color; /* Default false. */
    /* A part, such as "LeftHand", or a group: "Torso", "LeftArm", "RightArm", "LeftLeg", "RightLeg". */
    const char *name;
    /* Drawn in the part's place: in studs, in the frame of the unscaled part, and scaled with it.
     * Only for a single part. A head that is replaced has no drawn face. Default NULL. */
    sinew_mesh *mesh;
    float color[3];     /* sRGB, 0 to 1. */
    float transparency; /* Default -1: as it was. */
} sinew_r15_part;

typedef struct sinew_r15_desc {
    uint32_t size;
    float width_scale, height_scale, depth_scale, head_scale; /* Above 0. Default 1. */
    float body_type_scale;  /* 0, the default, to 1: taller and slimmer, with a smaller head. */
    float proportion_scale; /* 0, the default, to 1: narrower still, as far as the body type goes. */
    int32_t part_count;
    const sinew_r15_part *parts; /* Later ones win. */
    /* Each is copied into the asset under the stock clip's name. Default NULL: the stock clip. */
    sinew_clip *idle, *walk, *run, *jump, *fall;
} sinew_r15_desc;

SINEW_API void sinew_r15_part_init(sinew_r15_part *part, size_t size);
SINEW_API void sinew_r15_desc_init(sinew_r15_desc *desc, size_t size);

/* An asset like the built-in R15, with the stock clips fitted to its legs. To change a body while
 * it plays, hand the new rig to sinew_animator_set_rig(). */
SINEW_API sinew_result sinew_r15_create(sinew_context *context, const sinew_r15_desc *desc, sinew_asset **out_asset,
                                        sinew_error *error);

/* How far the root part's centre is above the floor, in studs. 0 for a desc that would be refused. */
SINEW_API float sinew_r15_root_height(const sinew_r15_desc *desc);

#endif
