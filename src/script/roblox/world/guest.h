/* guest.h: a rig from another format, as a Model whose root part holds a Bone for each joint.
 *
 * Bones are rigid and in studs, and the rig may be neither. So clips play on the rig itself, which is also what is
 * drawn, and only each joint's motion away from its rest crosses between the two. */
#ifndef SINEWI_ROBLOX_GUEST_H
#define SINEWI_ROBLOX_GUEST_H

#include "script/roblox/world/linkage.h"

typedef struct sinewi_guest {
    sinew_asset *body; /* The host keeps it for the run. */
    int32_t rig_index;
    sinew_rig *rig;
    sinew_transform placement; /* From the rig's model space to the root part's frame. */
    float studs[];             /* For each joint, in one unit of its parent's frame. */
} sinewi_guest;

/* With a Humanoid, standing on y = 0 and facing -Z. */
sinewi_live *sinewi_make_guest(lua_State *L, sinewi_game *game, sinew_asset *body, int32_t rig_index);

/* NULL for a linkage of ordinary parts. */
const sinewi_guest *sinewi_guest_of(const sinewi_linkage *linkage);
/* The joint that a Bone under that root part stands for, or SINEW_NONE. */
int32_t sinewi_guest_joint(const sinewi_live *root, const sinewi_live *bone);
sinew_transform sinewi_guest_motion(const sinewi_guest *guest, int32_t joint, sinew_transform local);
/* Keeps the scale that `local` has. */
void sinewi_guest_move(const sinewi_guest *guest, int32_t joint, sinew_transform motion, sinew_transform *local);

#endif
