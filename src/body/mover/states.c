/* states.c: a mover's health, its state, and the events that tell of both. */
#include "body/mover/mover.h"

/* The change of speed that is worth another running event. */
static const double notable_speed = 0.5;

static bool is_state(sinew_mover_state state)
{
    return (unsigned)state < SINEWI_MOVER_STATES;
}

const char *sinew_mover_state_name(sinew_mover_state state)
{
    static const char *const names[SINEWI_MOVER_STATES] = {"standing",         "running",  "jumping", "falling",
                                                           "swimming",         "climbing", "flying",  "seated",
                                                           "platformStanding", "dead"};
    return is_state(state) ? names[state] : NULL;
}

/* ---- Events ---- */

static void push_event(sinew_mover *mover, sinew_mover_event event)
{
    mover->events[(mover->first_event + mover->event_count) % SINEWI_MOVER_EVENTS] = event;
    if (mover->event_count < SINEWI_MOVER_EVENTS) {
        mover->event_count++;
    } else {
        mover->first_event = (mover->first_event + 1) % SINEWI_MOVER_EVENTS;
    }
}

void sinewi_mover_tell(sinew_mover *mover, sinew_mover_event_kind kind, double value)
{
    push_event(mover, (sinew_mover_event){kind, (float)value, mover->now.state, mover->now.state});
}

bool sinew_mover_next_event(sinew_mover *mover, sinew_mover_event *out_event)
{
    if (mover == NULL || out_event == NULL || mover->event_count == 0) {
        return false;
    }
    *out_event = mover->events[mover->first_event];
    mover->first_event = (mover->first_event + 1) % SINEWI_MOVER_EVENTS;
    mover->event_count--;
    return true;
}

/* ---- Health ---- */

void sinewi_mover_update_health(sinew_mover *mover, double seconds)
{
    sinewi_mover_moment *now = &mover->now;
    const double lost = SINEWI_MIN(now->told_health, now->profile.max_health) - now->health;
    if (sinewi_mover_mode(now) != SINEW_MOVER_DEAD) {
        now->health += now->profile.health_regen * seconds;
    }
    now->health = SINEWI_MIN(now->health, now->profile.max_health);
    if (now->health != now->told_health) {
        sinewi_mover_tell(mover, SINEW_MOVER_EVENT_HEALTH_CHANGED, now->health);
    }
    if (lost > 0) {
        sinewi_mover_tell(mover, SINEW_MOVER_EVENT_DAMAGED, lost);
    }
    now->told_health = now->health;
}

sinew_result sinew_mover_set_health(sinew_mover *mover, float health)
{
    if (mover == NULL || isnan(health)) {
        return SINEW_ERROR_ARGUMENT;
    }
    mover->now.health = SINEWI_MAX(health, 0);
    return SINEW_OK;
}

sinew_result sinew_mover_take_damage(sinew_mover *mover, float amount)
{
    return mover ? sinew_mover_set_health(mover, (float)(mover->now.health - amount)) : SINEW_ERROR_ARGUMENT;
}

/* ---- States ---- */

sinew_mover_state sinewi_mover_mode(const sinewi_mover_moment *now)
{
    const sinew_mover_controls *controls = &now->controls;
    const struct {
        bool asked;
        sinew_mover_state state;
    } modes[] = {{now->health <= 0, SINEW_MOVER_DEAD},
                 {controls->sit, SINEW_MOVER_SEATED},
                 {controls->platform_stand, SINEW_MOVER_PLATFORM_STANDING},
                 {controls->fly, SINEW_MOVER_FLYING},
                 {controls->climb, SINEW_MOVER_CLIMBING},
                 {controls->swim, SINEW_MOVER_SWIMMING}};
    for (size_t i = 0; i < SINEWI_COUNT(modes); i++) {
        if (modes[i].asked && sinewi_mover_may(now, modes[i].state)) {
            return modes[i].state;
        }
    }
    return SINEW_MOVER_STANDING;
}

static sinew_mover_state state_of_motion(const sinewi_mover_moment *now, double speed)
{
    if (now->grounded) {
        const bool moving = speed > 0.05 * now->profile.radius;
        return moving && sinewi_mover_may(now, SINEW_MOVER_RUNNING) ? SINEW_MOVER_RUNNING : SINEW_MOVER_STANDING;
    }
    return now->velocity.y > 0 && sinewi_mover_may(now, SINEW_MOVER_JUMPING) ? SINEW_MOVER_JUMPING
                                                                             : SINEW_MOVER_FALLING;
}

/* Tells of entering the state or, with a speed below 0, of leaving it. */
static void tell_of_state(sinew_mover *mover, sinew_mover_event event, sinew_mover_state state, double speed)
{
    static const sinew_mover_event_kind kinds[SINEWI_MOVER_STATES] = {
        [SINEW_MOVER_RUNNING] = SINEW_MOVER_EVENT_RUNNING,
        [SINEW_MOVER_JUMPING] = SINEW_MOVER_EVENT_JUMPING,
        [SINEW_MOVER_FALLING] = SINEW_MOVER_EVENT_FREE_FALLING,
        [SINEW_MOVER_SWIMMING] = SINEW_MOVER_EVENT_SWIMMING,
        [SINEW_MOVER_CLIMBING] = SINEW_MOVER_EVENT_CLIMBING,
        [SINEW_MOVER_SEATED] = SINEW_MOVER_EVENT_SEATED,
        [SINEW_MOVER_PLATFORM_STANDING] = SINEW_MOVER_EVENT_PLATFORM_STANDING};
    event.kind = kinds[state];
    if (speed >= 0) {
        const bool paced = state == SINEW_MOVER_SWIMMING || state == SINEW_MOVER_CLIMBING;
        event.value = state == SINEW_MOVER_RUNNING ? (float)speed : paced ? mover->now.profile.walk_speed : 1;
    }
    if (event.kind != SINEW_MOVER_EVENT_STATE_CHANGED) {
        push_event(mover, event);
    }
}

void sinewi_mover_update_state(sinew_mover *mover)
{
    sinewi_mover_moment *now = &mover->now;
    const double speed = sinewi_dvec_length(now->velocity);
    const sinew_mover_state mode = sinewi_mover_mode(now);
    const sinew_mover_state state = mode != SINEW_MOVER_STANDING ? mode : state_of_motion(now, speed);
    if (state != now->state) {
        sinew_mover_event event = {SINEW_MOVER_EVENT_STATE_CHANGED, 0, now->state, state};
        tell_of_state(mover, event, now->state, -1);
        tell_of_state(mover, event, state, speed);
        push_event(mover, event);
        if (state == SINEW_MOVER_DEAD) {
            event.kind = SINEW_MOVER_EVENT_DIED;
            push_event(mover, event);
        }
        now->state = state;
        now->told_speed = speed;
    } else if (state == SINEW_MOVER_RUNNING && fabs(speed - now->told_speed) >= notable_speed) {
        sinewi_mover_tell(mover, SINEW_MOVER_EVENT_RUNNING, speed);
        now->told_speed = speed;
    }
}

sinew_result sinew_mover_change_state(sinew_mover *mover, sinew_mover_state state)
{
    if (mover == NULL || !is_state(state)) {
        return SINEW_ERROR_ARGUMENT;
    }
    if (!sinewi_mover_may(&mover->now, state)) {
        return SINEW_OK;
    }
    sinew_mover_controls *controls = &mover->now.controls;
    controls->swim = state == SINEW_MOVER_SWIMMING;
    controls->climb = state == SINEW_MOVER_CLIMBING;
    controls->fly = state == SINEW_MOVER_FLYING;
    controls->sit = state == SINEW_MOVER_SEATED;
    controls->platform_stand = state == SINEW_MOVER_PLATFORM_STANDING;
    if (state == SINEW_MOVER_JUMPING) {
        /* Being told to jump needs no ground. */
        mover->now.air_time = 0;
        return sinew_mover_jump(mover);
    }
    return state == SINEW_MOVER_DEAD ? sinew_mover_set_health(mover, 0) : SINEW_OK;
}

sinew_result sinew_mover_enable_state(sinew_mover *mover, sinew_mover_state state, bool enabled)
{
    if (mover == NULL || !is_state(state)) {
        return SINEW_ERROR_ARGUMENT;
    }
    const uint32_t bit = 1U << state;
    mover->now.disabled_states = enabled ? mover->now.disabled_states & ~bit : mover->now.disabled_states | bit;
    return SINEW_OK;
}

bool sinew_mover_state_enabled(const sinew_mover *mover, sinew_mover_state state)
{
    return mover != NULL && is_state(state) && sinewi_mover_may(&mover->now, state);
}
