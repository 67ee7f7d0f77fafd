#include "body/mover/fields.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/trig.h"

#include <math.h>

/* clang-format off */
#define RANGE(key, name, least, most) {key, #name, offsetof(sinew_mover_profile, name), least, most, false, false}
#define AMOUNT(key, name) RANGE(key, name, 0, 1e9F)
#define FLAG(key, name) {key, #name, offsetof(sinew_mover_profile, name), 0, 1, true, false}
/* clang-format on */

/* Snapshots list these in this order. */
static const sinewi_mover_field fields[] = {
    RANGE("radius", radius, 1e-4F, 1e9F),
    AMOUNT("height", height),
    AMOUNT("walkSpeed", walk_speed),
    AMOUNT("sprintMultiplier", sprint_multiplier),
    AMOUNT("sneakMultiplier", sneak_multiplier),
    AMOUNT("groundAcceleration", ground_acceleration),
    AMOUNT("groundDeceleration", ground_deceleration),
    AMOUNT("stepHeight", step_height),
    {"slopeLimit", "slope_limit", offsetof(sinew_mover_profile, slope_limit), 0, (float)(SINEWI_PI / 2), false, true},
    AMOUNT("slideAcceleration", slide_acceleration),
    AMOUNT("jumpPower", jump_power),
    AMOUNT("coyoteTime", coyote_time),
    AMOUNT("jumpBuffer", jump_buffer),
    RANGE("gravity", gravity, -1e9F, 1e9F),
    RANGE("gravityScale", gravity_scale, -1e9F, 1e9F),
    AMOUNT("airSpeed", air_speed),
    AMOUNT("airAcceleration", air_acceleration),
    AMOUNT("airDeceleration", air_deceleration),
    RANGE("airDrag", air_drag, 0, 1),
    RANGE("fallDrag", fall_drag, 0, 1),
    AMOUNT("turnSpeed", turn_speed),
    AMOUNT("walkRadius", walk_radius),
    RANGE("maxHealth", max_health, 0, HUGE_VALF),
    AMOUNT("healthRegen", health_regen),
    RANGE("substepRate", substep_rate, 1, 1000),
    FLAG("followSlopes", follow_slopes),
    FLAG("autoRotate", auto_rotate),
};

const sinewi_mover_field *sinewi_mover_field_at(int32_t index)
{
    return (size_t)index < SINEWI_COUNT(fields) ? &fields[index] : NULL;
}

static float stored(const sinewi_mover_field *field, const sinew_mover_profile *profile)
{
    const void *at = (const char *)profile + field->offset;
    return field->is_flag ? (float)*(const bool *)at : *(const float *)at;
}

static double key_units(const sinewi_mover_field *field)
{
    return field->in_degrees ? 180 / SINEWI_PI : 1;
}

double sinewi_mover_field_get(const sinewi_mover_field *field, const sinew_mover_profile *profile)
{
    const double value = stored(field, profile);
    /* A float's worth of radians does not come back as the degrees that it was. */
    return field->in_degrees ? floor(value * key_units(field) * 1e4 + 0.5) / 1e4 : value;
}

sinew_result sinewi_mover_field_set(const sinewi_mover_field *field, sinew_mover_profile *profile, double value,
                                    sinew_error *error)
{
    const double units = key_units(field);
    if (!(value / units >= field->least && value / units <= field->most)) {
        return SINEWI_REFUSE(error, "%s is %g; it must be from %g to %g", field->key, value, field->least * units,
                             field->most * units);
    }
    void *at = (char *)profile + field->offset;
    if (field->is_flag) {
        *(bool *)at = value != 0;
    } else {
        *(float *)at = (float)(value / units);
    }
    return SINEW_OK;
}

sinew_result sinewi_check_mover_profile(const sinew_mover_profile *profile, sinew_error *error)
{
    for (const sinewi_mover_field *field = fields; field < fields + SINEWI_COUNT(fields); field++) {
        const float value = stored(field, profile);
        if (!(value >= field->least && value <= field->most)) {
            return SINEWI_REFUSE(error, "the mover's %s is %g; it must be from %g to %g", field->name, value,
                                 field->least, field->most);
        }
    }
    return SINEW_OK;
}
