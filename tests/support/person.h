/* person.h: one skeleton of a person, rigged in the many ways that real files rig it. */
#ifndef TEST_PERSON_H
#define TEST_PERSON_H

#include "base/frames.h"
#include "support/bodies.h"

#include <stdio.h>

/* Hips, spine, chest, neck and head; then a side's collar, arm, forearm and hand, and thigh, shin, foot and
 * toes, in which % stands for the side's word. */
typedef struct naming {
    const char *trunk[5], *limbs[8], *sides[2];
} naming;

static const naming mixamo_names = {
    {"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine2", "mixamorig:Neck", "mixamorig:Head"},
    {"mixamorig:%Shoulder", "mixamorig:%Arm", "mixamorig:%ForeArm", "mixamorig:%Hand", "mixamorig:%UpLeg",
     "mixamorig:%Leg", "mixamorig:%Foot", "mixamorig:%ToeBase"},
    {"Left", "Right"}};

typedef struct person {
    const naming *names; /* NULL for Mixamo's. */
    float droop;         /* Of the arms, in degrees below level. */
    float hip_width;     /* Beyond the usual, in metres. */
    int more_spine;
    bool rolled;           /* Gives every joint random axes. */
    bool loose_feet;       /* Hangs them off the root. */
    sinew_transform world; /* Of a node above it all. Zero for none. */
} person;

typedef struct rigger {
    const person *plan;
    sinew_rig_builder *builder;
    sinew_transform frames[64];
    int32_t count;
} rigger;

static inline int32_t add_bone(rigger *r, const char *pattern, const char *side, int32_t parent, sinew_vec3 where)
{
    char name[96];
    const char *mark = strchr(pattern, '%');
    (void)snprintf(name, sizeof name, "%.*s%s%s", (int)(mark ? (size_t)(mark - pattern) : strlen(pattern)), pattern,
                   mark ? side : "", mark ? mark + 1 : "");
    r->frames[r->count] = sinewi_rigid(where, r->plan->rolled ? random_rotation() : (sinew_quat){0, 0, 0, 1});
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = name;
    joint.parent = parent;
    joint.source_index = r->count;
    joint.rest = sinewi_local_of(r->frames, parent, r->frames[r->count]);
    OK(sinew_rig_builder_add_joint(r->builder, &joint, NULL, &error));
    return r->count++;
}

/* In metres, facing +Z, with legs 0.8 long. `out_roles`, which may be NULL, gets each role's joint. */
static inline sinew_rig *make_person(person plan, int32_t *out_roles)
{
    const naming *names = plan.names ? plan.names : &mixamo_names;
    rigger r = {&plan, NULL, {SINEWI_IDENTITY}, 1};
    int32_t unused[SINEW_ROLE_RIGHT_TOES + 1], *roles = out_roles ? out_roles : unused;
    OK(sinew_rig_builder_create(context, NULL, &r.builder, &error));
    sinew_joint root;
    sinew_joint_init(&root, sizeof root);
    root.name = "Armature";
    root.rest = plan.world.scale.x != 0 ? plan.world : root.rest;
    OK(sinew_rig_builder_add_joint(r.builder, &root, NULL, &error));
    static const float heights[] = {0.95F, 1.05F, 1.3F, 1.5F, 1.6F};
    for (int32_t i = 0, below = 0; i < 5; i++) {
        for (int extra = 0; i == 2 && extra < plan.more_spine; extra++) {
            below = add_bone(&r, "spine%", (char[]){(char)('5' + extra), 0}, below,
                             (sinew_vec3){0, 1.1F + 0.05F * (float)extra, 0});
        }
        below = roles[SINEW_ROLE_HIPS + i] = add_bone(&r, names->trunk[i], "", below, (sinew_vec3){0, heights[i], 0});
    }
    for (int side = 0; side < 2; side++) {
        const float out = side ? -1 : 1, x = out * (0.09F + plan.hip_width / 2);
        const sinew_vec3 way = {out * cosf(SINEWI_DEGREES(plan.droop)), -sinf(SINEWI_DEGREES(plan.droop)), 0};
        const sinew_vec3 shoulder = {out * 0.19F, 1.45F, 0};
        const sinew_vec3 places[8] = {{out * 0.04F, 1.44F, 0},
                                      shoulder,
                                      sinewi_vec3_add(shoulder, sinewi_vec3_scale(way, 0.28F)),
                                      sinewi_vec3_add(shoulder, sinewi_vec3_scale(way, 0.54F)),
                                      {x, 0.88F, 0},
                                      {x, 0.48F, 0},
                                      {x, 0.08F, 0},
                                      {x, 0, 0.14F}};
        for (int32_t i = 0, above = 0; i < 8; i++) {
            above = i == 0                      ? roles[SINEW_ROLE_CHEST]
                    : i == 4                    ? roles[SINEW_ROLE_HIPS]
                    : i == 6 && plan.loose_feet ? 0
                                                : above;
            above = roles[SINEW_ROLE_LEFT_COLLAR + i / 4 * 8 + 4 * side + i % 4] =
                add_bone(&r, names->limbs[i], names->sides[side], above, places[i]);
        }
    }
    sinew_rig *rig;
    OK(sinew_rig_create(r.builder, &rig, &error));
    sinew_rig_builder_release(r.builder);
    return rig;
}

/* Where a role's joint is, along the body's right, up and forward, in legs. With no clip, in the reference pose. */
static inline sinew_vec3 role_place(sinew_rig *rig, const sinew_clip *clip, double time, sinew_role role)
{
    const sinew_anatomy *a = sinew_rig_anatomy(rig);
    sinew_pose *pose;
    OK(sinew_pose_create(rig, &pose, &error));
    OK(clip ? sinew_clip_evaluate(clip, time, pose, &error) : sinew_pose_set_reference(pose, &error));
    const sinew_mat4 frame = sinew_pose_frame(pose, sinew_rig_find_role(rig, role));
    sinew_pose_release(pose);
    const sinew_vec3 p = sinewi_vec3_scale(sinewi_mat4_column(&frame, 3), 1 / a->leg_length);
    return (sinew_vec3){sinewi_vec3_dot(p, a->right), sinewi_vec3_dot(p, a->up), sinewi_vec3_dot(p, a->forward)};
}

#endif
