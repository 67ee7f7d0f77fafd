/* stance.c: bends R15's legs to put its feet where a stance wants them. Positions here start from
 * the middle of the hips at rest. */
#include "base/trig.h"
#include "body/stock.h"

#define DEGREE ((float)(SINEWI_PI / 180))
#define PLAIN_LEG_LENGTH 1.748F
/* A knee that straightens all the way snaps. */
#define LONGEST_REACH 0.998F

static const sinew_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

sinewi_legs sinewi_measure_legs(const sinewi_part_style *r15_styles)
{
    const sinewi_part_plan *leg = &sinewi_r15_plan.parts[SINEWI_R15_RIGHT_LEG];
    const sinew_vec3 scale = r15_styles[SINEWI_R15_RIGHT_LEG].scale;
    return (sinewi_legs){.thigh = scale.y * (leg[0].c1.y - leg[1].c0.y),
                         .shin = scale.y * (leg[1].c1.y - leg[2].c0.y),
                         .ankle_height = scale.y * (leg[2].c1.y + leg[2].dimensions.y / 2),
                         .hip_offset = r15_styles[SINEWI_R15_LOWER_TORSO].scale.x * leg[0].c0.x,
                         .half_foot = scale.z * leg[2].dimensions.z / 2};
}

sinew_vec3 sinewi_quat_to_degrees(sinew_quat rotation)
{
    return sinewi_vec3_scale(sinew_quat_to_euler(rotation, SINEW_EULER_XYZ), 1 / DEGREE);
}

static sinew_transform place_ankle(const sinewi_legs *legs, float size, float hip_x, const sinewi_foot *foot)
{
    const sinew_quat yaw = sinew_quat_from_axis_angle(y_axis, foot->yaw * DEGREE);
    const sinew_quat turn = sinew_quat_multiply(yaw, sinew_quat_from_axis_angle(x_axis, foot->pitch * DEGREE));
    const sinew_vec3 edge = {0, -legs->ankle_height, foot->pitch > 0 ? legs->half_foot : -legs->half_foot};
    const sinew_vec3 flat = {hip_x + size * foot->right, size * foot->lift - legs->thigh - legs->shin,
                             -size * foot->ahead};
    const sinew_vec3 rolled = sinewi_vec3_subtract(sinew_quat_rotate(yaw, edge), sinew_quat_rotate(turn, edge));
    return sinewi_rigid(sinewi_vec3_add(flat, rolled), turn);
}

/* The angle between sides a and b of a triangle. */
static float corner_angle(float a, float b, float opposite)
{
    const double cosine = fmin(fmax((a * a + b * b - opposite * opposite) / (2 * a * b), -1), 1);
    return (float)sinewi_atan2(sqrt(1 - cosine * cosine), cosine);
}

/* The knee points the way that the foot does. */
static void bend_leg(const sinewi_legs *legs, sinew_quat pelvis, sinew_vec3 hip, sinew_transform ankle, float yaw,
                     sinew_vec3 degrees[3])
{
    const sinew_quat facing = sinew_quat_from_axis_angle(y_axis, yaw * DEGREE);
    const sinew_vec3 way = sinew_quat_rotate(sinew_quat_inverse(facing), sinewi_vec3_subtract(ankle.translation, hip));
    const float reach = fminf(sinewi_vec3_length(way), LONGEST_REACH * (legs->thigh + legs->shin));
    const float spread = (float)sinewi_atan2(way.x, -way.y);
    const float swing = (float)sinewi_atan2(-way.z, sqrtf(way.x * way.x + way.y * way.y));
    const float knee = corner_angle(legs->thigh, legs->shin, reach) - (float)SINEWI_PI;
    const sinew_quat thigh =
        sinew_quat_multiply(sinew_quat_multiply(facing, sinew_quat_from_axis_angle(z_axis, spread)),
                            sinew_quat_from_axis_angle(x_axis, swing + corner_angle(legs->thigh, reach, legs->shin)));
    const sinew_quat shin = sinew_quat_multiply(thigh, sinew_quat_from_axis_angle(x_axis, knee));
    degrees[0] = sinewi_quat_to_degrees(sinew_quat_multiply(sinew_quat_inverse(pelvis), thigh));
    degrees[1] = (sinew_vec3){knee / DEGREE, 0, 0};
    degrees[2] = sinewi_quat_to_degrees(sinew_quat_multiply(sinew_quat_inverse(shin), ankle.rotation));
}

void sinewi_solve_legs(const sinewi_legs *legs, sinewi_stance *stance)
{
    const float size = (legs->thigh + legs->shin) / PLAIN_LEG_LENGTH;
    const float longest = LONGEST_REACH * (legs->thigh + legs->shin);
    const sinew_quat pelvis =
        sinew_quat_from_euler(sinewi_vec3_scale(stance->degrees[SINEWI_R15_LOWER_TORSO], DEGREE), SINEW_EULER_XYZ);
    stance->hips = sinewi_vec3_scale(stance->hips, size);
    sinew_transform ankles[2];
    sinew_vec3 sockets[2];
    for (int side = 0; side < 2; side++) {
        const float hip_x = side ? legs->hip_offset : -legs->hip_offset;
        ankles[side] = place_ankle(legs, size, hip_x, &stance->feet[side]);
        sockets[side] = sinew_quat_rotate(pelvis, (sinew_vec3){hip_x, 0, 0});
        const sinew_vec3 way =
            sinewi_vec3_subtract(sinewi_vec3_add(stance->hips, sockets[side]), ankles[side].translation);
        const float highest = sqrtf(fmaxf(longest * longest - way.x * way.x - way.z * way.z, 0));
        /* A lifted foot lets go of the hips by degrees, so that they do not jump. */
        stance->hips.y -= fmaxf(way.y - highest - 2 * size * stance->feet[side].lift, 0);
    }
    for (int side = 0; side < 2; side++) {
        bend_leg(legs, pelvis, sinewi_vec3_add(stance->hips, sockets[side]), ankles[side], stance->feet[side].yaw,
                 &stance->degrees[side ? SINEWI_R15_RIGHT_LEG : SINEWI_R15_LEFT_LEG]);
    }
}
