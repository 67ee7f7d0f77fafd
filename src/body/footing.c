#include "body/footing.h"

#include "base/sort.h"

static const sinew_vec3 up = {0, 1, 0};

static sinew_vec3 origin_of(const sinewi_anatomy *anatomy)
{
    const sinew_vec3 hips = sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_LEG, anatomy->reference);
    return sinewi_vec3_add(sinewi_vec3_reject(hips, anatomy->facts.up),
                           sinewi_vec3_scale(anatomy->facts.up, anatomy->facts.floor));
}

sinew_vec3 sinewi_to_body(const sinewi_anatomy *anatomy, sinew_vec3 point)
{
    return sinewi_vec3_scale(sinewi_quat_unrotate(anatomy->from_body, sinewi_vec3_subtract(point, origin_of(anatomy))),
                             1 / anatomy->facts.leg_length);
}

sinew_vec3 sinewi_from_body(const sinewi_anatomy *anatomy, sinew_vec3 point)
{
    return sinewi_vec3_add(origin_of(anatomy),
                           sinewi_quat_apply(anatomy->from_body, sinewi_vec3_scale(point, anatomy->facts.leg_length)));
}

sinew_quat sinewi_body_turn(const sinewi_anatomy *anatomy, const sinew_transform *frames, int32_t joint)
{
    const sinew_quat turn = sinewi_quat_change(anatomy->reference[joint].rotation, frames[joint].rotation);
    return sinewi_quat_times(sinewi_quat_undo(anatomy->from_body), sinewi_quat_times(turn, anatomy->from_body));
}

sinewi_feet sinewi_feet_at(const sinewi_anatomy *anatomy, const sinew_transform *frames)
{
    sinewi_feet feet;
    for (int side = 0; side < 2; side++) {
        const int leg = SINEWI_FIRST_LEG + side;
        const int32_t foot = sinewi_last_joint(&anatomy->limbs[leg]);
        feet.sides[side] =
            (sinewi_footprint){sinewi_to_body(anatomy, sinewi_line_of_limb(anatomy, leg, frames).tip),
                               sinewi_to_body(anatomy, sinewi_frame_point(&frames[foot], anatomy->shapes[leg].heel)),
                               sinewi_to_body(anatomy, sinewi_frame_point(&frames[foot], anatomy->shapes[leg].ball)),
                               sinewi_body_turn(anatomy, frames, foot), 0};
    }
    return feet;
}

sinew_vec3 sinewi_foot_step(const sinewi_footprint *before, const sinewi_footprint *after)
{
    const sinew_vec3 heel = sinewi_vec3_reject(sinewi_vec3_subtract(after->heel, before->heel), up);
    const sinew_vec3 ball = sinewi_vec3_reject(sinewi_vec3_subtract(after->ball, before->ball), up);
    const float heel_rise = (before->heel.y + after->heel.y - before->ball.y - after->ball.y) / 2;
    return sinewi_vec3_lerp(heel, ball, sinewi_ramp(heel_rise, -0.02F, 0.02F));
}

static bool smaller(const void *a, const void *b)
{
    return *(const float *)a < *(const float *)b;
}

float sinewi_percentile(float *values, int32_t count, float share)
{
    sinewi_sort(values, (size_t)count, sizeof *values, smaller);
    return count > 0 ? values[(int32_t)(share * (float)(count - 1) + 0.5F)] : 0;
}

/* Over a twentieth of a second or so, which smooths a capture's noise. */
static sinew_vec3 velocity_at(sinewi_times times, const sinewi_feet *feet, int32_t at, int side)
{
    const int32_t first = SINEWI_MAX(at - 1, 0), last = SINEWI_MIN(at + 1, times.count - 1);
    const double seconds = times.items[last] - times.items[first];
    return sinewi_vec3_scale(sinewi_foot_step(&feet[first].sides[side], &feet[last].sides[side]),
                             seconds > 0 ? (float)(1 / seconds) : 0);
}

static float find_level(sinewi_times times, const sinewi_feet *feet, float *room)
{
    for (int32_t i = 0; i < times.count; i++) {
        room[i] = sinewi_lowest_foot(&feet[i]);
    }
    return sinewi_percentile(room, times.count, 0.1F);
}

/* A capture's rest is no stance, so its feet may be tilted there. When they are still and low, they are flat. */
static sinew_quat find_flat(sinewi_times times, const sinewi_feet *feet, int side, float level, float *room)
{
    float *across = room, *along = room + times.count;
    int32_t count = 0;
    for (int32_t i = 0; i < times.count; i++) {
        const sinewi_footprint *foot = &feet[i].sides[side];
        const sinew_vec3 normal = sinewi_quat_unrotate(foot->turn, up);
        if (sinewi_foot_height(foot) < level + 0.08F && normal.y > 0.8F &&
            sinewi_vec3_length(velocity_at(times, feet, i, side)) < 0.2F) {
            across[count] = normal.x / normal.y;
            along[count++] = normal.z / normal.y;
        }
    }
    count = count >= 10 ? count : 0;
    return sinewi_quat_between(
        up, (sinew_vec3){sinewi_percentile(across, count, 0.5F), 1, sinewi_percentile(along, count, 0.5F)});
}

static void flatten(sinewi_footprint *foot, sinew_quat flat)
{
    const sinew_quat turn = sinewi_quat_times(foot->turn, flat), change = sinewi_quat_change(foot->turn, turn);
    foot->turn = turn;
    foot->heel = sinewi_vec3_add(foot->ankle, sinewi_quat_apply(change, sinewi_vec3_subtract(foot->heel, foot->ankle)));
    foot->ball = sinewi_vec3_add(foot->ankle, sinewi_quat_apply(change, sinewi_vec3_subtract(foot->ball, foot->ankle)));
}

/* The ground passes only under a gait on the spot: the supporting foot keeps going one way, and gets nowhere. */
static sinew_vec3 find_velocity(sinewi_times times, const sinewi_feet *feet, float level, float *room)
{
    float *across = room, *along = room + times.count, any_way = 0;
    sinew_vec3 one_way = {0, 0, 0};
    int32_t count = 0;
    for (int32_t i = 1; i < times.count; i++) {
        const int side = sinewi_foot_height(&feet[i].sides[1]) < sinewi_foot_height(&feet[i].sides[0]);
        if (sinewi_foot_height(&feet[i].sides[side]) < level + 0.04F) {
            const sinew_vec3 step = sinewi_foot_step(&feet[i - 1].sides[side], &feet[i].sides[side]);
            const sinew_vec3 velocity = velocity_at(times, feet, i, side);
            one_way = sinewi_vec3_add(one_way, step);
            any_way += sinewi_vec3_length(step);
            across[count] = velocity.x;
            along[count++] = velocity.z;
        }
    }
    const sinewi_footprint *first = feet[0].sides, *last = feet[times.count - 1].sides;
    const float got = sinewi_vec3_apart(sinewi_vec3_lerp(first[0].ankle, first[1].ankle, 0.5F),
                                        sinewi_vec3_lerp(last[0].ankle, last[1].ankle, 0.5F));
    const sinew_vec3 median = {sinewi_percentile(across, count, 0.5F), 0, sinewi_percentile(along, count, 0.5F)};
    const bool treads =
        sinewi_vec3_length(one_way) > fmaxf(0.5F * any_way, 2 * got) && sinewi_vec3_length(median) > 0.15F;
    return treads ? median : (sinew_vec3){0, 0, 0};
}

bool sinewi_find_ground(const sinewi_anatomy *anatomy, sinewi_times times, sinewi_feet *feet, sinewi_arena *scratch,
                        sinewi_ground *out_ground)
{
    float *room = SINEWI_NEW(scratch, float, 2 * times.count);
    if (room == NULL) {
        return false;
    }
    sinewi_ground ground = {0, {{0, 0, 0, 1}, {0, 0, 0, 1}}, {0, 0, 0}};
    float level = find_level(times, feet, room);
    for (int side = 0; !anatomy->stands && side < 2; side++) {
        ground.flat[side] = find_flat(times, feet, side, level, room);
        for (int32_t i = 0; i < times.count; i++) {
            flatten(&feet[i].sides[side], ground.flat[side]);
        }
    }
    level = anatomy->stands ? level : find_level(times, feet, room);
    /* A bare skeleton that stands in its rest, and is far above that all through the clip, is falling. */
    ground.level = !anatomy->has_shapes && (!anatomy->stands || level < 0.15F) ? level : 0;
    /* Some clips are made a little above or below their floor. */
    const float contact = fminf(fmaxf(level, ground.level), ground.level + 0.1F);
    ground.velocity = find_velocity(times, feet, contact, room);
    const float pace = sinewi_vec3_length(ground.velocity);
    for (int32_t i = 0; i < times.count; i++) {
        for (int side = 0; side < 2; side++) {
            sinewi_footprint *foot = &feet[i].sides[side];
            const sinew_vec3 velocity = velocity_at(times, feet, i, side);
            /* Gaits on the spot are seldom even, so going the ground's way is enough. */
            const float steady =
                pace > 0 ? sinewi_ramp(sinewi_vec3_dot(velocity, ground.velocity) / (pace * pace), 0.1F, 0.4F)
                         : sinewi_ramp(sinewi_vec3_length(velocity), 0.5F, 0.25F);
            foot->planted = steady * sinewi_ramp(sinewi_foot_height(foot) - contact, 0.12F, 0.06F);
        }
    }
    for (int32_t i = 0; i < 2 * times.count; i++) {
        sinewi_raise_foot(&feet[i / 2].sides[i % 2], -ground.level);
    }
    *out_ground = ground;
    return true;
}
