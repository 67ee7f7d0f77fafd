/* motion.c: from a body's velocity and footing to a controller's parameters. */
#include "control/controller.h"

static void set(sinewi_controller *controller, sinewi_motion_parameter which, double value)
{
    const int32_t index = controller->desc.machine->motion[which];
    if (index != SINEW_NONE) {
        controller->values[index] = (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
    }
}

void sinewi_feed_motion(sinewi_controller *controller, sinew_animator *animator, sinew_vec3 velocity, bool airborne)
{
    sinewi_extras *extras = animator->extras;
    sinew_mat4 to_model;
    if (extras->placed && sinew_mat4_invert(&extras->placement, &to_model)) {
        velocity = sinewi_mat4_apply_linear(&to_model, velocity);
    }
    const sinew_vec3 facing = animator->rig->parts.desc.forward;
    const sinew_vec3 forward = sinewi_vec3_direction_or((sinew_vec3){facing.x, 0, facing.z}, (sinew_vec3){0, 0, 1});
    set(controller, SINEWI_SPEED, sqrt((double)velocity.x * velocity.x + (double)velocity.z * velocity.z));
    set(controller, SINEWI_FORWARD, sinewi_vec3_dot(velocity, forward));
    set(controller, SINEWI_RIGHT, sinewi_vec3_dot(velocity, (sinew_vec3){-forward.z, 0, forward.x}));
    set(controller, SINEWI_RISE, velocity.y);
    set(controller, SINEWI_AIRBORNE, airborne);
    if (!airborne) {
        set(controller, SINEWI_AIR_TIME, 0);
    }
    extras->airborne = airborne;
}

static sinew_vec3 position_of(const sinew_animator *animator)
{
    const sinew_mat4 placement = sinew_animator_placement(animator);
    return sinewi_mat4_column(&placement, 3);
}

/* False when this step says nothing of its velocity. */
static bool measure(const sinewi_controller *controller, const sinew_animator *animator, double seconds,
                    sinew_vec3 *velocity)
{
    if (!controller->gauge.started || controller->gauge.teleports != animator->extras->teleports || seconds < 1e-9) {
        return false;
    }
    *velocity = sinewi_vec3_scale(sinewi_vec3_subtract(position_of(animator), controller->gauge.position),
                                  (float)(1 / seconds));
    const sinew_mat4 placement = sinew_animator_placement(animator);
    return sinewi_vec3_finite(*velocity) &&
           sinewi_vec3_length(*velocity) <= sinewi_teleport_speed(animator->rig, &placement);
}

void sinewi_gauge_motion(sinewi_controller *controller, sinew_animator *animator, double seconds)
{
    sinew_vec3 velocity;
    if (measure(controller, animator, seconds, &velocity)) {
        /* At the top of a jump it is slow, but still being pulled down. */
        const float threshold = controller->desc.airborne_above;
        const bool pulled = velocity.y < controller->gauge.rise - 0.1F * threshold * (float)seconds;
        sinewi_feed_motion(controller, animator, velocity,
                           fabsf(velocity.y) > threshold || (controller->gauge.airborne && pulled));
    }
}

void sinewi_step_motion(sinewi_controller *controller, const sinew_animator *animator, double seconds)
{
    const int32_t air_time = controller->desc.machine->motion[SINEWI_AIR_TIME];
    if (air_time != SINEW_NONE) {
        set(controller, SINEWI_AIR_TIME, animator->extras->airborne ? controller->values[air_time] + seconds : 0);
    }
    if (controller->desc.airborne_above > 0 && (seconds > 0 || !controller->gauge.started)) {
        sinew_vec3 velocity = {0};
        const float rise = measure(controller, animator, seconds, &velocity) ? velocity.y : controller->gauge.rise;
        controller->gauge =
            (sinewi_gauge){position_of(animator), rise, animator->extras->teleports, true, animator->extras->airborne};
    }
}
