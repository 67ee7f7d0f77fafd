/* mover.c: a mover's life, its profile and controls, and putting it in places. */
#include "body/mover/mover.h"

#include "base/error.h"
#include "base/trig.h"
#include "body/mover/fields.h"

void sinew_mover_profile_init(sinew_mover_profile *profile, size_t size)
{
    static const sinew_mover_profile defaults = {.radius = 0.3F,
                                                 .height = 1.8F,
                                                 .walk_speed = 4.317F,
                                                 .sprint_multiplier = 1.3F,
                                                 .sneak_multiplier = 0.3F,
                                                 .ground_acceleration = 22.7F,
                                                 .ground_deceleration = 22.7F,
                                                 .step_height = 0.6F,
                                                 .slope_limit = (float)(SINEWI_PI / 4),
                                                 .slide_acceleration = 32,
                                                 .jump_power = 8.4F,
                                                 .coyote_time = 0.15F,
                                                 .jump_buffer = 0.15F,
                                                 .gravity = 32,
                                                 .gravity_scale = 1,
                                                 .air_speed = 4.444F,
                                                 .air_acceleration = 3.64F,
                                                 .air_drag = 0.1516F,
                                                 .fall_drag = 0.6676F,
                                                 .turn_speed = 10,
                                                 .walk_radius = 0.5F,
                                                 .max_health = 20,
                                                 .substep_rate = 60,
                                                 .layers = UINT32_MAX,
                                                 .follow_slopes = true,
                                                 .auto_rotate = true};
    sinewi_desc_init(profile, size, &defaults, sizeof defaults);
}

void sinew_mover_controls_init(sinew_mover_controls *controls, size_t size)
{
    static const sinew_mover_controls defaults = {0};
    sinewi_desc_init(controls, size, &defaults, sizeof defaults);
}

void sinew_mover_status_init(sinew_mover_status *status, size_t size)
{
    static const sinew_mover_status defaults = {0};
    sinewi_desc_init(status, size, &defaults, sizeof defaults);
}

static double share_kept(double a_second, double rate)
{
    return a_second > 0 ? sinewi_exp2(sinewi_log2(a_second) / rate) : 0;
}

void sinewi_mover_derive(sinew_mover *mover)
{
    const sinew_mover_profile *profile = &mover->now.profile;
    /* A slope of just the limit counts, however it was rounded; a wall never does. */
    mover->least_floor_y = fmax(sinewi_cos(profile->slope_limit) - 1e-6, 0.01);
    mover->air_keep = share_kept(profile->air_drag, profile->substep_rate);
    mover->fall_keep = share_kept(profile->fall_drag, profile->substep_rate);
}

static void destroy_mover(void *object)
{
    sinew_mover *mover = object;
    sinew_mover_attach(mover, NULL, NULL);
    sinewi_release(mover->near.world);
}

sinew_result sinew_mover_create(sinew_context *context, const sinew_mover_profile *profile, sinew_mover **out_mover,
                                sinew_error *error)
{
    SINEWI_NEED(out_mover, error);
    *out_mover = NULL;
    SINEWI_NEED(context, error);
    sinew_mover *mover = sinewi_object_create(context, sizeof *mover, destroy_mover);
    if (mover == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    const sinew_result result = sinew_mover_set_profile(mover, profile, error);
    sinew_mover_controls_init(&mover->now.controls, sizeof mover->now.controls);
    mover->now.health = mover->now.told_health = mover->now.profile.max_health;
    sinewi_mover_place(mover, (sinewi_dvec){0, 0, 0});
    *out_mover = sinewi_keep_if_ok(mover, result);
    return result;
}

sinew_mover *sinew_mover_retain(sinew_mover *mover)
{
    return sinewi_retain(mover);
}

void sinew_mover_release(sinew_mover *mover)
{
    sinewi_release(mover);
}

sinew_result sinew_mover_query(const sinew_mover *mover, sinew_mover_status *status)
{
    SINEWI_NEED(mover, NULL);
    const sinewi_mover_moment *now = &mover->now;
    const sinewi_floor floor = now->grounded ? now->floor : (sinewi_floor){0};
    const sinew_mover_status whole = {.state = now->state,
                                      .position = sinewi_dvec_narrow(sinewi_mover_position(mover)),
                                      .heading = (float)sinewi_mover_heading(mover),
                                      .velocity = sinewi_dvec_narrow(now->velocity),
                                      .move_direction = sinewi_dvec_narrow(now->steering),
                                      .health = (float)now->health,
                                      .distance = SINEWI_MAX(now->distance - now->last_stride * now->lead, 0),
                                      .grounded = now->grounded,
                                      .floor_material = floor.material,
                                      .floor_normal = sinewi_dvec_narrow(floor.normal),
                                      .floor = floor.collider};
    return sinewi_desc_write(status, &whole, sizeof whole);
}

/* ---- The profile and the controls ---- */

const sinew_mover_profile *sinew_mover_get_profile(const sinew_mover *mover)
{
    return mover ? &mover->now.profile : NULL;
}

sinew_result sinew_mover_set_profile(sinew_mover *mover, const sinew_mover_profile *profile, sinew_error *error)
{
    SINEWI_NEED(mover, error);
    SINEWI_READ_DESC(sinew_mover_profile, whole, profile, error);
    SINEWI_TRY(sinewi_check_mover_profile(&whole, error));
    mover->now.profile = whole;
    sinewi_mover_derive(mover);
    return SINEW_OK;
}

const sinew_mover_controls *sinew_mover_get_controls(const sinew_mover *mover)
{
    return mover ? &mover->now.controls : NULL;
}

sinew_result sinew_mover_set_controls(sinew_mover *mover, const sinew_mover_controls *controls, sinew_error *error)
{
    SINEWI_NEED(mover, error);
    SINEWI_READ_DESC(sinew_mover_controls, whole, controls, error);
    if (!sinewi_vec3_finite(whole.direction) || !sinewi_vec3_finite(whole.walk_to)) {
        return SINEWI_REFUSE(error, "the mover's direction or goal is NaN or infinite");
    }
    mover->now.jump_wait = mover->now.controls.jump ? mover->now.jump_wait : 0;
    mover->now.controls = whole;
    return SINEW_OK;
}

sinew_result sinew_mover_move(sinew_mover *mover, sinew_vec3 direction)
{
    if (mover == NULL || !sinewi_vec3_finite(direction)) {
        return SINEW_ERROR_ARGUMENT;
    }
    mover->now.controls.direction = direction;
    mover->now.controls.walking = false;
    return SINEW_OK;
}

sinew_result sinew_mover_move_to(sinew_mover *mover, sinew_vec3 point)
{
    if (mover == NULL || !sinewi_vec3_finite(point)) {
        return SINEW_ERROR_ARGUMENT;
    }
    mover->now.controls.direction = (sinew_vec3){0, 0, 0};
    mover->now.controls.walk_to = point;
    mover->now.controls.walking = true;
    return SINEW_OK;
}

sinew_result sinew_mover_jump(sinew_mover *mover)
{
    SINEWI_NEED(mover, NULL);
    mover->now.controls.jump = true;
    mover->now.jump_wait = 0;
    return SINEW_OK;
}

/* ---- Putting it in places ---- */

void sinewi_mover_place(sinew_mover *mover, sinewi_dvec position)
{
    sinewi_mover_moment *now = &mover->now;
    now->position = sinewi_mover_confine(position);
    now->last_move = (sinewi_dvec){0, 0, 0};
    now->air_time = HUGE_VAL;
    now->grounded = false;
    now->knows_floor_frame = false;
    now->placed = true;
}

sinew_result sinew_mover_set_position(sinew_mover *mover, sinew_vec3 position)
{
    if (mover == NULL || !sinewi_vec3_finite(position)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_mover_place(mover, sinewi_dvec_widen(position));
    return SINEW_OK;
}

sinew_result sinew_mover_set_velocity(sinew_mover *mover, sinew_vec3 velocity)
{
    if (mover == NULL || !sinewi_vec3_finite(velocity)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_mover_moment *now = &mover->now;
    now->velocity = sinewi_mover_confine(sinewi_dvec_widen(velocity));
    if (velocity.y > 0) {
        now->grounded = false;
        now->air_time = HUGE_VAL;
    } else if (now->grounded) {
        now->velocity.y = 0;
    }
    return SINEW_OK;
}

sinew_result sinew_mover_carry(sinew_mover *mover, const sinew_mat4 *from, const sinew_mat4 *to)
{
    if (mover == NULL || from == NULL || to == NULL || sinewi_first_not_finite(from->m, 16) < 16 ||
        sinewi_first_not_finite(to->m, 16) < 16) {
        return SINEW_ERROR_ARGUMENT;
    }
    const sinewi_dframe before = sinewi_dframe_widen(from), after = sinewi_dframe_widen(to);
    sinewi_dframe undo, unused;
    if (!sinewi_dframe_invert(&before, &undo) || !sinewi_dframe_invert(&after, &unused)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_mover_moment *now = &mover->now;
    /* The centre of the round bottom, since tilting the ground leaves that as far from it as it was. */
    const sinewi_dvec lift = {0, now->profile.radius, 0};
    const sinewi_dvec centre = sinewi_dframe_point(&undo, sinewi_dvec_add(now->position, lift));
    now->position = sinewi_mover_confine(sinewi_dvec_subtract(sinewi_dframe_point(&after, centre), lift));
    if (sinewi_dvec_dot(now->facing, now->facing) == 0) {
        now->facing = (sinewi_dvec){-sinewi_sin(now->heading), 0, -sinewi_cos(now->heading)};
    }
    now->facing = sinewi_mover_confine(sinewi_dframe_vector(&after, sinewi_dframe_vector(&undo, now->facing)));
    now->heading = sinewi_atan2(-now->facing.x, -now->facing.z);
    return SINEW_OK;
}
