/* machine.h: the inside of a machine, with names resolved to indices. */
#ifndef SINEWI_MACHINE_H
#define SINEWI_MACHINE_H

#include "base/memory.h"
#include "base/object.h"
#include "sinew/machine.h"

/* The parameters that sinew_controller_set_motion() knows. */
typedef enum sinewi_motion_parameter {
    SINEWI_SPEED,
    SINEWI_FORWARD,
    SINEWI_RIGHT,
    SINEWI_RISE,
    SINEWI_AIRBORNE,
    SINEWI_AIR_TIME,
    SINEWI_MOTION_PARAMETERS
} sinewi_motion_parameter;

typedef struct sinewi_state {
    sinew_state_desc desc; /* A single clip is its one point. */
    int32_t x, y, speed;   /* Parameters, or SINEW_NONE. */
    float y_stretch;       /* Makes the two axes of a blend space alike in extent. */
} sinewi_state;

typedef struct sinewi_condition {
    int32_t parameter;
    sinew_comparison comparison;
    float value;
} sinewi_condition;

typedef struct sinewi_transition {
    int32_t from, to; /* From SINEW_NONE for any state. */
    const sinewi_condition *conditions;
    int32_t condition_count;
    bool has_trigger, inertial;
    double fade_seconds, exit_time;
} sinewi_transition;

struct sinew_machine {
    sinewi_object object;
    sinewi_arena arena;
    SINEWI_ARRAY(sinewi_state) states;
    SINEWI_ARRAY(sinewi_transition) transitions; /* Those from any state first. */
    SINEWI_ARRAY(const char *) parameters;
    SINEWI_ARRAY(sinew_clip *) clips; /* Every point's, each with a reference. */
    int32_t motion[SINEWI_MOTION_PARAMETERS];
    int32_t most_points;
    uint64_t identity; /* Of its shape, for snapshots. */
    bool has_triggers;
    atomic_bool in_use;
};

/* SINEW_NONE, and a message with the nearest names, when it is not there. */
int32_t sinewi_find_state(const sinew_machine *machine, const char *name, sinew_error *error);
int32_t sinewi_find_parameter(const sinew_machine *machine, const char *name, sinew_error *error);

/* One for each point; they add up to 1. */
void sinewi_blend_weights(const sinewi_state *state, float x, float y, float *weights);

#endif
