/* surroundings.c: what a character is told of the world, for its controllers and modifiers. */
#include "playback/animator.h"

sinew_result sinew_animator_set_placement(sinew_animator *animator, const sinew_mat4 *to_world)
{
    if (animator == NULL || to_world == NULL || sinewi_first_not_finite(to_world->m, 16) < 16) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL) {
        return SINEW_ERROR_MEMORY;
    }
    /* Nothing was anywhere before its first placement. */
    extras->teleports += !extras->placed;
    extras->placed = true;
    extras->placement = *to_world;
    return SINEW_OK;
}

sinew_mat4 sinew_animator_placement(const sinew_animator *animator)
{
    return animator && animator->extras && animator->extras->placed ? animator->extras->placement
                                                                    : sinew_mat4_identity();
}

void sinew_animator_teleported(sinew_animator *animator)
{
    if (animator != NULL && animator->extras != NULL) {
        animator->extras->teleports++;
    }
}

sinew_result sinew_animator_set_airborne(sinew_animator *animator, bool airborne)
{
    sinewi_extras *extras = animator ? sinewi_animator_extras(animator) : NULL;
    if (extras == NULL) {
        return animator ? SINEW_ERROR_MEMORY : SINEW_ERROR_ARGUMENT;
    }
    extras->airborne = airborne;
    return SINEW_OK;
}
