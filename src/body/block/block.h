/* block.h: the inside of a block body. */
#ifndef SINEWI_BLOCK_H
#define SINEWI_BLOCK_H

#include "body/block/standard.h"

/* What its humanoid was doing at the last step. */
typedef struct sinewi_drive {
    double distance;     /* Metres. */
    sinew_vec3 velocity; /* In the body's frame. */
    float heading;
    float swim_amount, death_time;
    bool swimming, seated, sneaking;
} sinewi_drive;

struct sinew_block {
    sinewi_object object;
    sinewi_design *design;
    sinew_pose *base;
    sinew_mover *humanoid;
    double age;
    sinewi_drive drive;
    sinew_block_state state;
    sinewi_trail trail;

    sinew_animator *animator;
    sinew_wardrobe *wardrobe;
};

/* ---- block.c ---- */

/* Fits an edited copy of the body's design and takes it on, if `result` of the edits is SINEW_OK. Either way it
 * takes the reference. */
sinew_result sinewi_block_commit(sinew_block *block, sinewi_design *draft, sinew_result result, sinew_error *error);
/* Whether no other body has its design, so that what needs no fitting can be changed in place. */
bool sinewi_block_owns_design(const sinew_block *block);

/* ---- posing.c ---- */

/* Joins the animator; false when out of memory. The second leaves it. */
bool sinewi_block_join(sinew_block *block);
void sinewi_block_leave(sinew_block *block);
/* Brings the trail to where it is heading. */
void sinewi_block_settle(sinew_block *block);
/* The user's state with what the humanoid adds. */
void sinewi_block_moment(const sinew_block *block, sinewi_moment *moment);

/* ---- locate.c ---- */

/* The rig's frames: the posture's, or with NULL those of the animator as it is now. */
sinew_result sinewi_block_frames(const sinew_block *block, const sinew_posture *posture, const sinew_mat4 **out_frames,
                                 sinew_error *error);

/* ---- clips.c ---- */

sinew_result sinewi_block_add_clips(const sinew_block *block, sinew_asset *asset, sinew_error *error);

/* ---- export.c ---- */

/* A plain body as an asset, in a skin, or with NULL in sinew's own. */
sinew_result sinewi_block_asset_in(sinew_context *context, sinew_sheet *skin, bool clips, sinew_asset **out_asset,
                                   sinew_error *error);

#endif
