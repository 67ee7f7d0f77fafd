/* anatomy_shape.c: measures a body whose joints are known: its limbs' lines, its facing and its soles. */
#include "asset/anatomy.h"

#include <string.h>

static const sinew_vec3 zero = {0, 0, 0};

static sinew_vec3 nearest_axis(sinew_vec3 v)
{
    const float x = fabsf(v.x), y = fabsf(v.y), z = fabsf(v.z);
    if (y >= x && y >= z) {
        return (sinew_vec3){0, v.y < 0 ? -1 : 1, 0};
    }
    return x > z ? (sinew_vec3){v.x < 0 ? -1 : 1, 0, 0} : (sinew_vec3){0, 0, v.z < 0 ? -1 : 1};
}

/* Half of the box's thickness along a direction. */
static float reach_along(sinew_box box, sinew_vec3 way)
{
    const sinew_vec3 size = sinewi_vec3_subtract(box.max, box.min);
    return (fabsf(way.x) * size.x + fabsf(way.y) * size.y + fabsf(way.z) * size.z) / 2;
}

/* A joint's bounds, or else those of the meshes that hang off it as nodes of their own. */
static sinew_box solid_of(const sinew_rig *rig, const sinewi_anatomy *anatomy, int32_t joint)
{
    const sinew_joint *joints = rig->parts.joints.items;
    sinew_box box = joints[joint].bounds;
    const bool bare = sinewi_box_is_empty(box);
    for (int32_t j = joint + 1; bare && j < rig->parts.joints.count; j++) {
        bool counts = joints[j].parent == joint;
        for (int role = 0; counts && role < SINEWI_ROLE_COUNT; role++) {
            counts = anatomy->joints[role] != j;
        }
        if (counts) {
            const sinew_mat4 place = sinew_transform_to_mat4(&joints[j].rest);
            box = sinew_box_union(box, sinew_box_transform(joints[j].bounds, &place));
        }
    }
    return box;
}

/* In the joint's frame: the mean of its children or, for want of any, its end site. Else zero. */
static sinew_vec3 far_end_of(const sinew_rig *rig, int32_t joint)
{
    const sinew_joint *joints = rig->parts.joints.items;
    sinew_vec3 sum = zero;
    float count = 0;
    for (int32_t j = joint + 1; j < rig->parts.joints.count; j++) {
        if (joints[j].parent == joint && sinewi_vec3_length(joints[j].rest.translation) > 0) {
            sum = sinewi_vec3_add(sum, joints[j].rest.translation);
            count++;
        }
    }
    for (int32_t i = 0; count == 0 && i < rig->parts.attachments.count; i++) {
        const sinew_attachment *attachment = &rig->parts.attachments.items[i];
        if (attachment->joint == joint && strstr(attachment->name, "_end") != NULL) {
            return sinewi_frame_point(&joints[joint].part, attachment->offset.translation);
        }
    }
    return count > 0 ? sinewi_vec3_scale(sum, 1 / count) : zero;
}

/* The line down the length of a box, from level with the joint to the far face. */
static void line_through(sinew_box box, sinew_vec3 *start, sinew_vec3 *end)
{
    const sinew_vec3 centre = sinewi_box_centre(box), size = sinewi_vec3_subtract(box.max, box.min);
    /* The way that the box is both long and off its joint, so that a stubby limb is not taken crosswise. */
    const sinew_vec3 axis = nearest_axis(sinewi_vec3_stretch(centre, size));
    *start = sinewi_vec3_reject(centre, axis);
    *end = sinewi_vec3_add(centre, sinewi_vec3_scale(axis, reach_along(box, axis)));
}

static void measure_limb(const sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy, int index)
{
    sinew_anatomy_limb *limb = &anatomy->limbs[index];
    sinew_vec3 *socket = &anatomy->shapes[index].socket;
    const int32_t last = sinewi_last_bone(limb);
    const sinew_box upper = solid_of(rig, anatomy, limb->upper), box = solid_of(rig, anatomy, last);
    const bool one_piece = limb->lower == SINEW_NONE;
    limb->tip = limb->end != SINEW_NONE ? sinewi_frame_local_point(&rest[last], rest[limb->end].translation)
                                        : far_end_of(rig, last);
    const bool ends_at_nothing = sinewi_vec3_length(limb->tip) == 0;
    if (!sinewi_box_is_empty(box) && (ends_at_nothing || (one_piece && limb->end == SINEW_NONE))) {
        sinew_vec3 start;
        line_through(box, &start, &limb->tip);
        *socket = one_piece ? start : zero;
    } else if (ends_at_nothing && !one_piece) {
        const sinew_vec3 bone = sinewi_vec3_subtract(rest[last].translation, rest[limb->upper].translation);
        limb->tip = sinewi_frame_local_vector(&rest[last], bone);
    }
    if (!one_piece && !sinewi_box_is_empty(upper)) {
        /* The joint is off-centre if the part runs along one of its axes to the next, and the bone does not. */
        const sinew_vec3 next = sinewi_frame_local_point(&rest[limb->upper], rest[limb->lower].translation);
        const sinew_vec3 along = sinewi_vec3_subtract(next, sinewi_box_centre(upper)), axis = nearest_axis(along);
        if (sinewi_vec3_angle(along, axis) < SINEWI_DEGREES(3) && sinewi_vec3_angle(next, axis) > SINEWI_DEGREES(8) &&
            sinewi_vec3_dot(next, axis) > 0) {
            *socket = sinewi_vec3_reject(next, axis);
        }
    }
    const sinewi_limb_line line = sinewi_line_of_limb(anatomy, index, rest);
    limb->length = sinewi_vec3_apart(line.socket, line.middle) + sinewi_vec3_apart(line.middle, line.tip);
}

void sinewi_measure_limbs(const sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy)
{
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        const int32_t *joints = &anatomy->joints[sinewi_upper_role(i)];
        anatomy->limbs[i] = (sinew_anatomy_limb){sizeof(sinew_anatomy_limb), joints[0], joints[1], joints[2],
                                                 .toes = i >= SINEWI_FIRST_LEG ? joints[3] : SINEW_NONE};
        if (joints[0] != SINEW_NONE) {
            measure_limb(rig, rest, anatomy, i);
        }
    }
}

/* The turn that takes X and Y to two unit vectors that are square to each other. */
static sinew_quat turn_to(sinew_vec3 x, sinew_vec3 y)
{
    const sinew_vec3 z = sinewi_vec3_cross(x, y);
    const sinew_mat4 axes = {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
    sinew_transform split;
    sinew_quat shear;
    sinewi_mat4_decompose(&axes, &split, &shear);
    return split.rotation;
}

sinew_quat sinewi_quat_square(sinew_quat turn)
{
    const sinew_vec3 y = nearest_axis(sinew_quat_rotate(turn, (sinew_vec3){0, 1, 0}));
    return turn_to(nearest_axis(sinewi_vec3_reject(sinew_quat_rotate(turn, (sinew_vec3){1, 0, 0}), y)), y);
}

void sinewi_measure_facing(const sinew_rig *rig, const sinew_transform *frames, bool snap, sinewi_anatomy *anatomy)
{
    sinew_vec3 across = zero, upward = zero;
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        if (anatomy->limbs[i].upper != SINEW_NONE && anatomy->limbs[i ^ 1].upper != SINEW_NONE) {
            const sinewi_limb_line line = sinewi_line_of_limb(anatomy, i, frames);
            across = sinewi_vec3_add(across, sinewi_vec3_scale(line.socket, i % 2 ? 1 : -1));
            upward =
                i >= SINEWI_FIRST_LEG ? sinewi_vec3_add(upward, sinewi_vec3_subtract(line.socket, line.tip)) : upward;
        }
    }
    if (anatomy->facts.is_humanoid) {
        upward =
            sinewi_vec3_subtract(sinewi_vec3_scale(sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_ARM, frames), 2),
                                 sinewi_vec3_add(sinewi_line_of_limb(anatomy, SINEW_ANATOMY_LEFT_LEG, frames).tip,
                                                 sinewi_line_of_limb(anatomy, SINEW_ANATOMY_RIGHT_LEG, frames).tip));
    }
    const sinew_vec3 up = nearest_axis(upward);
    sinew_vec3 right = sinewi_vec3_direction(sinewi_vec3_reject(across, up));
    if (sinewi_vec3_length(right) == 0) {
        right = sinewi_vec3_direction(sinewi_vec3_cross(rig->parts.desc.forward, up));
    }
    if (sinewi_vec3_length(right) == 0) {
        right = (sinew_vec3){up.y, up.z, up.x};
    }
    /* A few degrees off an axis is a lopsided pose, and more is a model that was turned. */
    right = snap || sinewi_vec3_angle(right, nearest_axis(right)) < SINEWI_DEGREES(12) ? nearest_axis(right) : right;
    anatomy->facts.right = right;
    anatomy->facts.up = up;
    anatomy->facts.forward = sinewi_vec3_add(sinewi_vec3_cross(up, right), zero); /* Adding 0 leaves no -0. */
    anatomy->from_body = turn_to(right, up);
}

/* How far a joint's solid reaches along a direction of model space. False when it has none. */
static bool solid_reach(const sinew_rig *rig, const sinewi_anatomy *anatomy, const sinew_transform *frames,
                        int32_t joint, sinew_vec3 way, float *reach)
{
    const sinew_box box = solid_of(rig, anatomy, joint);
    if (sinewi_box_is_empty(box)) {
        return false;
    }
    const sinew_vec3 local =
        sinewi_vec3_stretch(sinewi_quat_unrotate(frames[joint].rotation, way), frames[joint].scale);
    *reach = sinewi_vec3_dot(sinewi_frame_point(&frames[joint], sinewi_box_centre(box)), way) + reach_along(box, local);
    return true;
}

/* Whether a joint's axes lie along the body's, so that its bounds fit closely. */
static bool is_square(const sinew_transform *frame, sinew_vec3 way)
{
    const sinew_vec3 local = sinewi_quat_unrotate(frame->rotation, way);
    return sinewi_vec3_angle(local, nearest_axis(local)) < SINEWI_DEGREES(3);
}

float sinewi_measure_soles(const sinew_rig *rig, const sinew_transform *frames, const sinewi_anatomy *anatomy)
{
    const sinew_vec3 up = anatomy->facts.up, down = sinewi_vec3_scale(up, -1);
    float by_joints = INFINITY, by_bounds = INFINITY, by_close_bounds = INFINITY;
    for (int i = SINEWI_FIRST_LEG; i < SINEWI_LIMB_COUNT; i++) {
        const sinew_anatomy_limb *leg = &anatomy->limbs[i];
        if (leg->upper == SINEW_NONE) {
            continue;
        }
        by_joints = fminf(by_joints, sinewi_vec3_dot(sinewi_line_of_limb(anatomy, i, frames).tip, up));
        const int32_t feet[2] = {sinewi_last_joint(leg), leg->toes};
        for (int f = 0; f < 2 && feet[f] != SINEW_NONE; f++) {
            const sinew_vec3 far = f > 0 || leg->end != SINEW_NONE ? far_end_of(rig, feet[f]) : zero;
            by_joints = fminf(by_joints, sinewi_vec3_dot(sinewi_frame_point(&frames[feet[f]], far), up));
            float depth;
            if (solid_reach(rig, anatomy, frames, feet[f], down, &depth)) {
                by_bounds = fminf(by_bounds, -depth);
                by_close_bounds = is_square(&frames[feet[f]], up) ? fminf(by_close_bounds, -depth) : by_close_bounds;
            }
        }
    }
    /* Bounds about a slanting bone reach too low. Most models stand on 0, so it wins wherever it could be right. */
    const float slack = 0.03F * anatomy->facts.leg_length;
    const float lowest = isfinite(by_bounds) ? fminf(by_bounds, by_joints) : by_joints - 4 * slack;
    if (!isfinite(by_joints) || (lowest <= slack && by_joints >= -slack)) {
        return 0;
    }
    return fminf(by_close_bounds, by_joints);
}

static void measure_sole(const sinew_rig *rig, const sinew_transform *reference, float level, sinewi_anatomy *anatomy,
                         int index)
{
    sinew_anatomy_limb *leg = &anatomy->limbs[index];
    const sinew_vec3 up = anatomy->facts.up, forward = anatomy->facts.forward;
    const sinew_vec3 tip = sinewi_line_of_limb(anatomy, index, reference).tip;
    const int32_t foot = sinewi_last_joint(leg);
    const float along = sinewi_vec3_dot(tip, forward);
    leg->sole_height = sinewi_vec3_dot(tip, up) - level;
    float behind = -along, ahead = along;
    if (leg->toes != SINEW_NONE) {
        ahead = sinewi_vec3_dot(reference[leg->toes].translation, forward);
    } else if (is_square(&reference[foot], up) && solid_reach(rig, anatomy, reference, foot, forward, &ahead)) {
        solid_reach(rig, anatomy, reference, foot, sinewi_vec3_scale(forward, -1), &behind);
    } else if (leg->end != SINEW_NONE) {
        ahead = sinewi_vec3_dot(sinewi_frame_point(&reference[foot], far_end_of(rig, foot)), forward);
    }
    const sinew_vec3 below = sinewi_vec3_subtract(tip, sinewi_vec3_scale(up, leg->sole_height));
    const sinew_vec3 heel = sinewi_vec3_add(below, sinewi_vec3_scale(forward, -behind - along));
    const sinew_vec3 ball = sinewi_vec3_add(below, sinewi_vec3_scale(forward, ahead - along));
    anatomy->shapes[index].heel = sinewi_frame_local_point(&reference[foot], heel);
    anatomy->shapes[index].ball = sinewi_frame_local_point(&reference[foot], ball);
}

void sinewi_measure_reference(const sinew_rig *rig, const sinew_transform *reference, float level,
                              sinewi_anatomy *anatomy)
{
    for (int i = SINEWI_FIRST_LEG; i < SINEWI_LIMB_COUNT; i++) {
        if (anatomy->limbs[i].upper != SINEW_NONE) {
            measure_sole(rig, reference, level, anatomy, i);
        }
    }
    if (!anatomy->facts.is_humanoid) {
        return;
    }
    const sinew_vec3 up = anatomy->facts.up;
    const int32_t head = sinewi_top_joint(anatomy);
    float top;
    if (!solid_reach(rig, anatomy, reference, head, up, &top)) {
        top = sinewi_vec3_dot(sinewi_frame_point(&reference[head], far_end_of(rig, head)), up);
    }
    anatomy->facts.height = top - level;
}
