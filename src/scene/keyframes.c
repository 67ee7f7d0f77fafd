/* keyframes.c: four curves of the kind that clips have, and a loop round them. */
#include "sinew/keyframes.h"

#include "asset/curve.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/object.h"

enum { POSITION, ROTATION, SCALE, ALPHA, TRACKS };

struct sinew_keyframes {
    sinewi_object object;
    sinew_keyframes_desc desc;
    sinewi_curve *curves[TRACKS];
};

void sinew_keyframes_desc_init(sinew_keyframes_desc *desc, size_t size)
{
    static const sinew_keyframes_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_keyframes(void *object)
{
    sinew_keyframes *keyframes = object;
    for (int i = 0; i < TRACKS; i++) {
        if (keyframes->curves[i] != NULL) {
            sinewi_curve_release(keyframes->object.context, keyframes->curves[i]);
        }
    }
}

/* Leaves `keys` pointing at the copy. */
static sinew_result copy_track(sinew_keyframes *keyframes, int track, sinew_keys *keys, sinew_error *error)
{
    static const char *const names[TRACKS] = {"position", "rotation", "scale", "alpha"};
    static const sinew_property properties[TRACKS] = {SINEW_PROPERTY_TRANSLATION, SINEW_PROPERTY_EULER,
                                                      SINEW_PROPERTY_SCALE, SINEW_PROPERTY_CHANNEL};
    if (keys->count == 0) {
        *keys = (sinew_keys){0};
        return SINEW_OK;
    }
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = names[track];
    curve.property = properties[track];
    curve.key_count = keys->count;
    curve.times = keys->times;
    curve.values = keys->values;
    SINEWI_TRY(sinewi_curve_create(keyframes->object.context, &curve, &keyframes->curves[track], error));
    keys->times = keyframes->curves[track]->desc.times;
    keys->values = keyframes->curves[track]->desc.values;
    if (keys->times[0] < 0 || keys->times[keys->count - 1] > keyframes->desc.duration) {
        return SINEWI_REFUSE(error, "the %s keys run from %g to %g, outside the duration of %g", names[track],
                             keys->times[0], keys->times[keys->count - 1], keyframes->desc.duration);
    }
    return SINEW_OK;
}

sinew_result sinew_keyframes_create(sinew_context *context, const sinew_keyframes_desc *desc,
                                    sinew_keyframes **out_keyframes, sinew_error *error)
{
    SINEWI_NEED(out_keyframes, error);
    *out_keyframes = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_keyframes_desc, settings, desc, error);
    if (!(settings.duration > 0 && settings.duration <= SINEWI_LATEST_TIME)) {
        return SINEWI_REFUSE(error, "the duration is %g; it must be above 0, and at most %g", settings.duration,
                             SINEWI_LATEST_TIME);
    }
    sinew_keyframes *keyframes = sinewi_object_create(context, sizeof *keyframes, destroy_keyframes);
    if (keyframes == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_keyframes_desc *kept = &keyframes->desc;
    *kept = settings;
    sinew_keys *const tracks[TRACKS] = {&kept->position, &kept->rotation, &kept->scale, &kept->alpha};
    sinew_result result = SINEW_OK;
    for (int i = 0; result == SINEW_OK && i < TRACKS; i++) {
        result = copy_track(keyframes, i, tracks[i], error);
    }
    *out_keyframes = sinewi_keep_if_ok(keyframes, result);
    return result;
}

sinew_keyframes *sinew_keyframes_retain(sinew_keyframes *keyframes)
{
    return sinewi_retain(keyframes);
}

void sinew_keyframes_release(sinew_keyframes *keyframes)
{
    sinewi_release(keyframes);
}

const sinew_keyframes_desc *sinew_keyframes_describe(const sinew_keyframes *keyframes)
{
    return keyframes ? &keyframes->desc : NULL;
}

static bool sample_track(const sinew_keyframes *keyframes, int track, double time, double values[4])
{
    if (keyframes->curves[track] != NULL) {
        sinewi_curve_sample(&keyframes->curves[track]->desc, time, values);
    }
    return keyframes->curves[track] != NULL;
}

static sinew_vec3 narrow(const double values[4])
{
    return (sinew_vec3){(float)values[0], (float)values[1], (float)values[2]};
}

sinew_result sinew_keyframes_sample(const sinew_keyframes *keyframes, double time, sinew_transform *transform,
                                    float *alpha)
{
    if (keyframes == NULL || !isfinite(time)) {
        return SINEW_ERROR_ARGUMENT;
    }
    time = fmod(time, keyframes->desc.duration);
    time += time < 0 ? keyframes->desc.duration : 0;
    double values[4];
    if (transform != NULL && sample_track(keyframes, POSITION, time, values)) {
        transform->translation = narrow(values);
    }
    if (transform != NULL && sample_track(keyframes, ROTATION, time, values)) {
        transform->rotation = sinewi_dquat_narrow(sinewi_dquat_from_euler(values, SINEW_EULER_ZYX));
    }
    if (transform != NULL && sample_track(keyframes, SCALE, time, values)) {
        transform->scale = narrow(values);
    }
    if (alpha != NULL && sample_track(keyframes, ALPHA, time, values)) {
        *alpha = (float)values[0];
    }
    return SINEW_OK;
}
