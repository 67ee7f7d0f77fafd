/* transitions.c: choosing a controller's next state. */
#include "control/controller.h"

/* So that thirty steps of 1/30 reach the end of a one-second clip. */
static const double slack = 1e-6;

static bool holds(const sinewi_controller *controller, const sinewi_condition *condition)
{
    const float value = controller->values[condition->parameter];
    switch (condition->comparison) {
    case SINEW_IS_ABOVE: return value > condition->value;
    case SINEW_IS_BELOW: return value < condition->value;
    case SINEW_IS_EQUAL: return value == condition->value;
    case SINEW_IS_NOT_EQUAL: return value != condition->value;
    default: return value != 0;
    }
}

/* Whether only its exit time could hold it back. */
static bool is_wanted(const sinewi_controller *controller, const sinewi_transition *transition)
{
    const int32_t state = sinewi_current_visit(controller)->state;
    bool wanted =
        transition->from == SINEW_NONE ? transition->to != state || transition->has_trigger : transition->from == state;
    for (int32_t i = 0; wanted && i < transition->condition_count; i++) {
        wanted = holds(controller, &transition->conditions[i]);
    }
    return wanted;
}

static bool is_time(const sinewi_controller *controller, double exit_time)
{
    const sinew_state_desc *state = &sinewi_state_of(controller, sinewi_current_visit(controller))->desc;
    const bool repeats =
        state->point_count > 0 && (state->loop ? state->loop : state->points[0].clip->desc.loop) == SINEW_LOOP_REPEAT;
    const double past = controller->progress + slack - exit_time;
    if (exit_time > 0 && exit_time <= 1 && repeats) {
        return floor(past) > floor(controller->last_progress + slack - exit_time);
    }
    return past >= 0;
}

static bool is_awaited(const sinewi_controller *controller, int32_t trigger)
{
    const sinew_machine *machine = controller->desc.machine;
    for (int32_t t = 0; t < machine->transitions.count; t++) {
        const sinewi_transition *transition = &machine->transitions.items[t];
        for (int32_t i = 0; i < transition->condition_count; i++) {
            if (transition->conditions[i].parameter == trigger && is_wanted(controller, transition)) {
                return true;
            }
        }
    }
    return false;
}

static void clear_triggers(sinewi_controller *controller, const sinewi_transition *transition, bool even_if_awaited)
{
    for (int32_t i = 0; transition->has_trigger && i < transition->condition_count; i++) {
        const sinewi_condition *condition = &transition->conditions[i];
        if (condition->comparison == SINEW_IS_TRIGGERED && controller->values[condition->parameter] != 0 &&
            (even_if_awaited || !is_awaited(controller, condition->parameter))) {
            controller->values[condition->parameter] = 0;
        }
    }
}

sinew_result sinewi_take_transition(sinewi_controller *controller, sinew_animator *animator)
{
    const sinew_machine *machine = controller->desc.machine;
    for (int32_t t = 0; controller->has_stepped && t < machine->transitions.count; t++) {
        const sinewi_transition *transition = &machine->transitions.items[t];
        if (is_wanted(controller, transition) && is_time(controller, transition->exit_time)) {
            const sinew_result result = sinewi_enter_state(controller, animator, transition->to,
                                                           transition->fade_seconds, transition->inertial, NULL);
            if (result != SINEW_OK) {
                return result;
            }
            controller->has_stepped = false;
            clear_triggers(controller, transition, true);
        }
    }
    for (int32_t t = 0; machine->has_triggers && t < machine->transitions.count; t++) {
        clear_triggers(controller, &machine->transitions.items[t], false);
    }
    return SINEW_OK;
}
