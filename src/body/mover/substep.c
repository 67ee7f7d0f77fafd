/* substep.c: a mover's update: from its controls to a velocity, and from that to a move, in fixed substeps. */
#include "base/error.h"
#include "base/trig.h"
#include "body/mover/travel.h"
#include "playback/fade.h"

static const double longest_update = 60, skin_share = 1.0 / 64;
/* Of a substep. A tick that is a whole number of them but for rounding stays in step. */
static const double rounding = 1e-4;

static bool is_weightless(sinew_mover_state mode)
{
    return mode == SINEW_MOVER_SWIMMING || mode == SINEW_MOVER_CLIMBING || mode == SINEW_MOVER_FLYING;
}

static sinewi_dvec toward(sinewi_dvec from, sinewi_dvec to, double most)
{
    const sinewi_dvec gap = sinewi_dvec_subtract(to, from);
    const double length = sinewi_dvec_length(gap);
    return length <= most ? to : sinewi_dvec_along(from, gap, most / length);
}

/* To within half a turn of 0. */
static double wrapped(double radians)
{
    return fabs(radians) <= SINEWI_PI ? radians : radians - 2 * SINEWI_PI * floor(radians / (2 * SINEWI_PI) + 0.5);
}

/* The way to go, with a length of at most 1. */
static sinewi_dvec steer(sinew_mover *mover, sinew_mover_state mode, double seconds)
{
    sinewi_mover_moment *now = &mover->now;
    if (!is_weightless(mode) && (mode != SINEW_MOVER_STANDING || !sinewi_mover_may(now, SINEW_MOVER_RUNNING))) {
        return (sinewi_dvec){0, 0, 0};
    }
    sinew_mover_controls *controls = &now->controls;
    sinewi_dvec way = controls->walking ? sinewi_dvec_subtract(sinewi_dvec_widen(controls->walk_to), now->position)
                                        : sinewi_dvec_widen(controls->direction);
    way.y = is_weightless(mode) ? way.y : 0;
    const double length = sinewi_dvec_length(way);
    /* A fast one could step right over the goal. */
    if (controls->walking && length <= SINEWI_MAX(now->profile.walk_radius, now->last_stride / 2 + 1e-6 * seconds)) {
        controls->walking = false;
        sinewi_mover_tell(mover, SINEW_MOVER_EVENT_ARRIVED, 0);
        return (sinewi_dvec){0, 0, 0};
    }
    return controls->walking || length > 1 ? sinewi_dvec_scale(way, 1 / length) : way;
}

static void turn(sinewi_mover_moment *now, double seconds)
{
    now->last_turn = 0;
    if (now->profile.auto_rotate && (now->steering.x != 0 || now->steering.z != 0)) {
        const double most = now->profile.turn_speed * seconds;
        const double goal = sinewi_atan2(-now->steering.x, -now->steering.z);
        now->last_turn = sinewi_clamp(wrapped(goal - now->heading), -most, most);
        now->heading = wrapped(now->heading + now->last_turn);
        now->facing = (sinewi_dvec){0, 0, 0};
    }
}

static void jump_if_asked(sinewi_mover_moment *now, sinew_mover_state mode, double seconds)
{
    if (!now->controls.jump) {
        return;
    }
    const bool able = sinewi_mover_may(now, SINEW_MOVER_JUMPING) &&
                      (mode == SINEW_MOVER_STANDING || mode == SINEW_MOVER_SEATED || mode == SINEW_MOVER_CLIMBING);
    now->controls.sit &= !able;
    const bool footed = now->grounded || now->air_time <= now->profile.coyote_time || mode == SINEW_MOVER_CLIMBING;
    if (able && footed && now->profile.jump_power > 0) {
        now->velocity.y = now->profile.jump_power;
        now->air_time = HUGE_VAL;
        now->grounded = now->controls.jump = now->controls.climb = false;
        return;
    }
    now->jump_wait += seconds;
    now->controls.jump = able && now->jump_wait <= now->profile.jump_buffer;
}

static sinewi_dvec velocity_under_way(const sinewi_mover_moment *now, double pace, double seconds)
{
    const sinew_mover_profile *profile = &now->profile;
    const sinewi_dvec goal = sinewi_dvec_scale(now->steering, profile->walk_speed * pace);
    const double wanted = sinewi_dvec_dot(goal, goal);
    const bool slowing = wanted == 0 || sinewi_dvec_dot(goal, now->velocity) > wanted;
    return toward(now->velocity, goal,
                  (slowing ? profile->ground_deceleration : profile->ground_acceleration) * seconds);
}

static sinewi_dvec velocity_in_air(const sinew_mover *mover, double pace, double seconds)
{
    const sinewi_mover_moment *now = &mover->now;
    const sinew_mover_profile *profile = &now->profile;
    const sinewi_dvec way = sinewi_dvec_direction(now->steering);
    const double wanted = sinewi_dvec_length(now->steering) * profile->air_speed * pace;
    sinewi_dvec velocity = {now->velocity.x, 0, now->velocity.z};
    const sinewi_dvec spared = sinewi_dvec_scale(way, sinewi_clamp(sinewi_dvec_dot(velocity, way), 0, wanted));
    velocity = sinewi_dvec_along(spared, sinewi_dvec_subtract(velocity, spared), mover->air_keep);
    /* Steering along with a throw does not brake it. */
    const sinewi_dvec goal = sinewi_dvec_scale(way, SINEWI_MAX(wanted, sinewi_dvec_dot(velocity, way)));
    velocity = toward(velocity, goal, (wanted > 0 ? profile->air_acceleration : profile->air_deceleration) * seconds);
    /* Half of the pull on either side of the drag, which keeps a jump's height true at any rate. */
    const double pull =
        (double)(now->sliding ? profile->slide_acceleration : profile->gravity) * profile->gravity_scale;
    velocity.y = (now->velocity.y - pull * seconds / 2) * mover->fall_keep - pull * seconds / 2;
    return velocity;
}

static void travel(const sinewi_traveller *t, bool weightless, double seconds)
{
    sinewi_mover_moment *now = &t->mover->now;
    const double pace = now->controls.sneak    ? now->profile.sneak_multiplier
                        : now->controls.sprint ? now->profile.sprint_multiplier
                                               : 1;
    now->grounded &= !weightless && now->profile.gravity * now->profile.gravity_scale >= 0;
    const sinewi_dvec before = now->velocity;
    now->velocity =
        now->grounded || weightless ? velocity_under_way(now, pace, seconds) : velocity_in_air(t->mover, pace, seconds);
    now->sliding = false;
    const sinewi_dvec motion = sinewi_dvec_scale(sinewi_dvec_add(before, now->velocity), seconds / 2);
    if (now->grounded) {
        sinewi_travel_on_ground(t, motion);
    } else {
        sinewi_travel_in_air(t, motion, !weightless);
    }
}

static sinewi_traveller traveller(sinew_mover *mover, const sinew_collision_world *world, const sinew_cast *filter)
{
    const double radius = mover->now.profile.radius;
    return (sinewi_traveller){
        mover, world, filter, radius, SINEWI_MAX(mover->now.profile.height / 2.0 - radius, 0), radius * skin_share};
}

static void substep(sinewi_traveller t, double seconds)
{
    sinew_mover *mover = t.mover;
    sinewi_mover_moment *now = &mover->now;
    sinewi_mover_update_health(mover, seconds);
    jump_if_asked(now, sinewi_mover_mode(now), seconds);
    const sinew_mover_state mode = sinewi_mover_mode(now);
    now->steering = steer(mover, mode, seconds);
    turn(now, seconds);

    const bool has_room = sinewi_travel_free(&t);
    const sinewi_dvec start = now->position;
    if (has_room) {
        travel(&t, is_weightless(mode), seconds);
    } else {
        now->velocity = (sinewi_dvec){0, 0, 0};
    }
    now->position = sinewi_mover_confine(now->position);
    now->velocity = sinewi_mover_confine(now->velocity);
    now->last_move = sinewi_mover_confine(sinewi_dvec_subtract(now->position, start));
    now->last_stride = sinewi_dvec_length((sinewi_dvec){now->last_move.x, 0, now->last_move.z});
    now->distance = SINEWI_MIN(now->distance + now->last_stride, SINEWI_MOVER_FARTHEST);
    now->air_time = now->grounded ? 0 : now->air_time + seconds;
    sinewi_mover_update_state(mover);
}

/* So that what is put on the ground is on it from the first. */
static void settle(sinewi_traveller t)
{
    sinewi_mover_moment *now = &t.mover->now;
    now->placed = false;
    if (sinewi_travel_free(&t) && !is_weightless(sinewi_mover_mode(now))) {
        sinewi_travel_in_air(&t, (sinewi_dvec){0, 0, 0}, true);
    }
    now->position = sinewi_mover_confine(now->position);
}

void sinewi_mover_run(sinew_mover *mover, const sinew_collision_world *world, sinew_cast *filter, double seconds)
{
    sinewi_mover_moment *now = &mover->now;
    filter->layers = now->profile.layers;
    filter->solid_only = true;
    const sinewi_traveller t = traveller(mover, world, filter);
    if (now->placed) {
        settle(t);
    }
    now->lead -= SINEWI_MIN(seconds, longest_update) * now->profile.substep_rate;
    while (now->lead < -rounding) {
        substep(t, 1.0 / now->profile.substep_rate);
        now->lead = fabs(now->lead + 1) <= rounding ? 0 : now->lead + 1;
    }
}

sinew_result sinew_mover_update(sinew_mover *mover, const sinew_collision_world *world, double seconds,
                                sinew_error *error)
{
    SINEWI_NEED(mover, error);
    if (!sinewi_is_seconds(seconds)) {
        return SINEWI_REFUSE(error, "the step is %g seconds; it must be from 0 to %g", seconds, SINEWI_LONGEST_SECONDS);
    }
    sinew_cast filter = {.size = sizeof filter};
    sinewi_mover_run(mover, world, &filter, seconds);
    return SINEW_OK;
}

sinewi_dvec sinewi_mover_position(const sinew_mover *mover)
{
    return sinewi_dvec_along(mover->now.position, mover->now.last_move, -mover->now.lead);
}

double sinewi_mover_heading(const sinew_mover *mover)
{
    return wrapped(mover->now.heading - mover->now.last_turn * mover->now.lead);
}

sinew_result sinew_mover_set_heading(sinew_mover *mover, float radians)
{
    if (mover == NULL || !isfinite(radians)) {
        return SINEW_ERROR_ARGUMENT;
    }
    mover->now.heading = wrapped(fmod(radians, 2 * SINEWI_PI));
    mover->now.last_turn = 0;
    mover->now.facing = (sinewi_dvec){0, 0, 0};
    return SINEW_OK;
}
