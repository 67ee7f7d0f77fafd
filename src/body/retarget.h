/* retarget.h: the steps of retargeting. The source is read into postures, which know no rig: turns
 * from the reference pose and a few points, in body space and in legs. The target is then posed as each. */
#ifndef SINEWI_RETARGET_H
#define SINEWI_RETARGET_H

#include "body/footing.h"

/* A joint of the target that takes its turn from the source: some way between two of its joints' turns. */
typedef struct sinewi_link {
    int32_t target, from, to;
    float fraction;
    bool bends_spine;
} sinewi_link;

/* A joint of the target that is posed. */
typedef struct sinewi_moved_joint {
    int32_t joint, carrier;
    int32_t link;           /* SINEW_NONE when it only follows its carrier. */
    sinew_transform offset; /* From its carrier, in the reference pose. */
    /* Where it turns about, in its own frame: not its origin, for a torso that hangs from its neck. */
    sinew_vec3 pivot;
} sinewi_moved_joint;

typedef struct sinewi_posture {
    sinew_vec3 hips;
    sinew_vec3 lean;   /* The way from the hips to the shoulders, for the target's own build. */
    float lowest_rest; /* The height of the lowest of the hands, head, shoulders and hips. */
    float lift;        /* How much higher the target must be, to keep its own out of the floor. */
} sinewi_posture;

typedef struct sinewi_retargeting {
    sinewi_sampler source;
    const sinew_rig *rig; /* The target. */
    const sinewi_anatomy *from, *to;

    sinewi_link *links;
    int32_t link_count;
    int32_t *link_of;          /* For each joint of the target. */
    sinewi_moved_joint *moved; /* Each after its carrier. */
    int32_t moved_count;

    /* One of each for every time, and then one for the source's rest. */
    sinewi_times times;
    sinewi_posture *postures;
    sinewi_feet *source_feet, *target_feet;
    sinew_quat *turns;       /* link_count each, in body space. */
    sinew_transform *locals; /* moved_count each: the result. */

    sinew_transform *frames; /* For each joint of the target: the pose being worked on. */
} sinewi_retargeting;

/* ---- retarget_links.c ---- */

/* Fills the links and the moved joints, and has the sampler want their sources. False when out of memory. */
bool sinewi_link_bodies(sinewi_retargeting *r);

/* ---- retarget_pose.c ---- */

/* Reads the source's frames into a sample. */
void sinewi_read_source(sinewi_retargeting *r, int32_t sample);
/* Corrects a sample for what the whole clip showed about the ground. */
void sinewi_ground_posture(sinewi_retargeting *r, int32_t sample, const sinewi_ground *ground);
/* Turns the spine until the target leans as the source does. */
void sinewi_lean_spine(sinewi_retargeting *r, int32_t sample);
/* Poses r->frames as a sample: the hips over their place, at the height that puts the body's lowest part right. */
void sinewi_pose_target(sinewi_retargeting *r, int32_t sample);
/* Sets the lifts, for longer arms or a larger head. */
void sinewi_clear_floor(sinewi_retargeting *r, bool repeats);

static inline sinew_quat *sinewi_turns_of(const sinewi_retargeting *r, int32_t sample)
{
    return r->turns + (size_t)sample * (size_t)r->link_count;
}

/* ---- retarget_feet.c ---- */

/* Changes the samples so that planted feet stay put. r->target_feet must be filled. False when out of memory. */
bool sinewi_plant_feet(sinewi_retargeting *r, bool repeats);

#endif
