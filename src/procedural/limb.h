/* limb.h: the two-bone solver. Everything is in model space. */
#ifndef SINEWI_LIMB_H
#define SINEWI_LIMB_H

#include "procedural/effect.h"

typedef struct sinewi_limb {
    int32_t upper, lower, end; /* As in sinew_anatomy_limb. */
    sinew_vec3 hinge, tip;
    bool carries_end;
    /* Its pivots are set off to the side, as at an R15 shoulder, so its longest reach is not a straight line. */
    bool cranked;
} sinewi_limb;

typedef struct sinewi_reach {
    sinew_vec3 target, pole;
    bool has_pole;
    float softness;
} sinewi_reach;

/* How the limb last lay, so that it need not turn over at once. Zero is no memory. */
typedef struct sinewi_limb_memory {
    sinew_vec3 aim, bend, target, pole; /* The last two are from its root. */
    bool known, behind;
} sinewi_limb_memory;

sinewi_limb sinewi_limb_of(const sinew_rig *rig, int32_t upper, int32_t lower, int32_t end, sinew_vec3 hinge,
                           sinew_vec3 tip);
sinew_vec3 sinewi_limb_tip(sinew_pose *pose, const sinewi_limb *limb);

/* Returns how the end joint has been turned. `memory` may be NULL. */
sinew_quat sinewi_solve_limb(sinew_pose *pose, const sinewi_limb *limb, const sinewi_reach *reach,
                             sinewi_limb_memory *memory, double seconds);

#endif
