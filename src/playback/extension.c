#include "playback/extension.h"

#include "playback/sync.h"

bool sinewi_animator_extend(sinew_animator *animator, const sinewi_extension_type *type, void *self)
{
    sinewi_extras *extras = sinewi_animator_extras(animator);
    return extras != NULL &&
           SINEWI_PUSH(animator->object.context, extras->extensions, ((sinewi_extension){type, self}));
}

void sinewi_animator_retract(sinew_animator *animator, const void *self)
{
    for (int32_t i = 0; animator != NULL && animator->extras != NULL && i < animator->extras->extensions.count; i++) {
        const sinewi_extension extension = animator->extras->extensions.items[i];
        if (extension.self == self) {
            SINEWI_REMOVE(animator->extras->extensions, i);
            if (extension.type->release != NULL) {
                extension.type->release(extension.self);
            }
            return;
        }
    }
}

bool sinewi_steer(sinew_animator *animator, double seconds)
{
    const sinewi_extras *extras = animator->extras;
    for (int32_t i = 0; i < extras->extensions.count; i++) {
        const sinewi_extension *extension = &extras->extensions.items[i];
        if (extension->type->steer != NULL && !extension->type->steer(extension->self, animator, seconds)) {
            return false;
        }
    }
    if (extras->synced.count > 0) {
        sinewi_sync_steer(animator, seconds);
    }
    return true;
}

void sinewi_step_extras(sinew_animator *animator, double seconds)
{
    sinewi_extras *extras = animator->extras;
    extras->inertia.elapsed += seconds;
    if (extras->inertia.elapsed >= extras->inertia.duration) {
        extras->inertia.elapsed = extras->inertia.duration = 0;
    }
    for (int32_t i = 0; i < extras->extensions.count; i++) {
        const sinewi_extension *extension = &extras->extensions.items[i];
        if (extension->type->step != NULL) {
            extension->type->step(extension->self, animator, seconds);
        }
    }
    for (int32_t i = 0; i < extras->modifiers.count; i++) {
        sinewi_modifier *modifier = &extras->modifiers.items[i];
        modifier->desc.weight = sinewi_fade_advance(&modifier->fade, seconds);
        modifier->seconds_unseen = fmin(modifier->seconds_unseen + seconds, SINEWI_LONGEST_SECONDS);
        if (modifier->type != NULL && modifier->type->step != NULL) {
            modifier->type->step(modifier->desc.user, animator, seconds);
        }
    }
}
