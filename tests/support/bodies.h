/* bodies.h: what the tests of bodies and their clips share. */
#ifndef TEST_BODIES_H
#define TEST_BODIES_H

#include "base/rigid.h"
#include "support/support.h"

#include <string.h>

static inline sinew_asset *builtin(const char *name)
{
    sinew_asset *asset;
    OK(sinew_builtin_create(context, name, &asset, &error));
    return asset;
}

static inline int32_t joint_named(const sinew_rig *rig, const char *name)
{
    const int32_t joint = sinew_rig_find_joint(rig, name);
    REQUIRE(joint != SINEW_NONE);
    return joint;
}

static inline const sinew_shape *shape_named(const sinew_asset *asset, const char *name)
{
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        if (strcmp(sinew_asset_shape(asset, i)->name, name) == 0) {
            return sinew_asset_shape(asset, i);
        }
    }
    return NULL;
}

/* A point of a part, in model space. With no clip, at rest. */
static inline sinew_vec3 part_point(sinew_rig *rig, const sinew_clip *clip, double time, const char *name,
                                    sinew_vec3 point)
{
    sinew_pose *pose;
    OK(sinew_pose_create(rig, &pose, &error));
    OK(clip ? sinew_clip_evaluate(clip, time, pose, &error) : SINEW_OK);
    const sinew_mat4 frame = sinew_pose_frame(pose, joint_named(rig, name));
    sinew_pose_release(pose);
    return sinew_mat4_apply(&frame, sinewi_rigid_apply(sinew_rig_joint(rig, joint_named(rig, name))->part, point));
}

static inline sinew_vec3 part_centre(sinew_rig *rig, const sinew_clip *clip, double time, const char *name)
{
    return part_point(rig, clip, time, name, (sinew_vec3){0, 0, 0});
}

static inline sinew_table_desc table_of(const sinew_table_row *rows, size_t count)
{
    sinew_table_desc table;
    sinew_table_desc_init(&table, sizeof table);
    table.rows = rows;
    table.row_count = (int32_t)count;
    return table;
}

static inline sinew_clip *clip_of(sinew_table_desc table)
{
    sinew_clip *clip;
    OK(sinew_clip_from_table(context, &table, &clip, &error));
    return clip;
}

static inline sinew_clip *turned(const char *joint, sinew_vec3 degrees)
{
    return clip_of(table_of(&(sinew_table_row){.joint = joint, .degrees = degrees}, 1));
}

/* In radians and units: the most that any joint of one pose differs from the other's. */
static inline double pose_gap(const sinew_pose *a, const sinew_pose *b)
{
    double gap = 0;
    for (int32_t joint = 0; joint < sinew_rig_joint_count(sinew_pose_rig(a)); joint++) {
        const sinew_transform from = sinew_pose_local(a, joint), to = sinew_pose_local(b, joint);
        gap = fmax(gap, angle_between(from.rotation, to.rotation));
        gap = fmax(gap, sinewi_vec3_length(sinewi_vec3_subtract(from.translation, to.translation)));
    }
    return gap;
}

static inline double clip_gap(sinew_rig *rig, const sinew_clip *a, double a_time, const sinew_clip *b, double b_time)
{
    sinew_pose *poses[2];
    for (int i = 0; i < 2; i++) {
        OK(sinew_pose_create(rig, &poses[i], &error));
        OK(sinew_clip_evaluate(i ? b : a, i ? b_time : a_time, poses[i], &error));
    }
    const double gap = pose_gap(poses[0], poses[1]);
    sinew_pose_release(poses[0]);
    sinew_pose_release(poses[1]);
    return gap;
}

#endif
