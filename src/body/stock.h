/* stock.h: how the stock clips are made. One that uses the legs is a function that places the hips
 * and the feet; the legs are solved to reach them, so feet stay put on a body of any build. */
#ifndef SINEWI_STOCK_H
#define SINEWI_STOCK_H

#include "base/rigid.h"
#include "body/plans.h"
#include "sinew/authoring.h"

/* In studs. */
typedef struct sinewi_legs {
    float thigh, shin, ankle_height;
    float hip_offset; /* From the middle of the body. */
    float half_foot;  /* From the ankle to the toe, and to the heel. */
} sinewi_legs;

/* Lengths here are from the rest pose, in the studs of the plain R15. */
typedef struct sinewi_foot {
    float right, ahead; /* Of where it would lie flat. */
    float lift;         /* Of its lowest edge. */
    float pitch;        /* Degrees. Above 0 it stands on its heel, and below on its toe. */
    float yaw;          /* Degrees to the left. */
} sinewi_foot;

typedef struct sinewi_stance {
    sinew_vec3 hips;
    sinew_vec3 degrees[SINEWI_R15_PART_COUNT]; /* Those of the legs are worked out. */
    sinewi_foot feet[2];                       /* Left, right. */
} sinewi_stance;

/* `phase` runs from 0 to 1 over the clip. The stance starts as zeros. */
typedef void sinewi_motion(float phase, sinewi_stance *stance);

/* stance.c */
sinewi_legs sinewi_measure_legs(const sinewi_part_style *r15_styles);
/* Fills in the legs' degrees, and turns `hips` into the body's own studs. They sink if they must,
 * for a foot on the ground to be reached. */
void sinewi_solve_legs(const sinewi_legs *legs, sinewi_stance *stance);
sinew_vec3 sinewi_quat_to_degrees(sinew_quat rotation);

/* stock_motions.c */
sinewi_motion sinewi_idle, sinewi_walk, sinewi_run, sinewi_jump, sinewi_fall, sinewi_limp;

/* What a gait's feet and its markers must agree on. The left foot lands at phase 0. */
#define SINEWI_WALK_SECONDS 0.9
#define SINEWI_WALK_SPEED 4.0F
#define SINEWI_RUN_SECONDS 0.55
#define SINEWI_RUN_SPEED 16.0F
#define SINEWI_LIMP_SECONDS 1.25
#define SINEWI_LIMP_SPEED 2.0F
#define SINEWI_LIMP_RIGHT_PHASE 0.64

/* stock.c */
sinew_result sinewi_stock_clip(sinew_context *context, int32_t index, const sinewi_legs *legs, sinew_clip **out_clip,
                               sinew_error *error);
/* A table's clip, without the keys that nobody would miss. */
sinew_result sinewi_clip_from_samples(sinew_context *context, const sinew_table_desc *table, sinew_clip **out_clip,
                                      sinew_error *error);

/* stock_r6.c */
sinew_result sinewi_stock_clip_for_r6(sinew_rig *r15, const sinew_clip *clip, sinew_clip **out_clip,
                                      sinew_error *error);

#endif
