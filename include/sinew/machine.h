/* machine.h: the plan of a state machine: states that play clips or blend spaces, and the transitions
 * between them. It is tied to no rig. controller.h runs it, on any number of characters.
 *
 * A parameter is a number with a name, which starts at 0. Naming one in a state or a condition makes it. */
#ifndef SINEW_MACHINE_H
#define SINEW_MACHINE_H

#include "clip.h"

typedef struct sinew_machine sinew_machine;

/* A clip's place in a blend space. Leave y at 0 for one dimension. */
typedef struct sinew_blend_point {
    sinew_clip *clip;
    float x, y;
    double cycle_start; /* As in sinew_play_desc. */
} sinew_blend_point;

/* It plays one clip, a blend space, or nothing. */
typedef struct sinew_state_desc {
    uint32_t size;
    sinew_loop loop;  /* Default: as each clip says. A state that does not repeat holds its last pose. */
    const char *name; /* Required, and unique. */
    sinew_clip *clip;

    /* At a point its clip plays alone. Between points the near ones mix, and outside them the nearest hold.
     * Only the heaviest tells of its markers and loops. */
    const sinew_blend_point *points;
    int32_t point_count;
    float smoothing; /* Seconds in which the blend closes half of the gap to its parameters. Default 0. */
    const char *x_parameter, *y_parameter; /* Default NULL: 0. */

    const char *speed_parameter; /* Multiplies `speed`. Default NULL. */
    float speed;                 /* Default 1. */
    /* The points are the velocities at which their clips travel, and the rate is changed, by up to four
     * times either way, so that the feet keep pace with the parameters. Default false. */
    bool match_speed;

    bool synced;              /* The blend's clips keep in step. Default true. */
    uint32_t sync_group;      /* Not 0: with this group of the animator's, and so with other states too. */
    const char *sync_markers; /* As in sinew_play_desc. */
} sinew_state_desc;

typedef enum sinew_comparison {
    SINEW_IS_TRIGGERED = 0, /* See sinew_controller_trigger(). */
    SINEW_IS_ABOVE = 1,
    SINEW_IS_BELOW = 2,
    SINEW_IS_EQUAL = 3,
    SINEW_IS_NOT_EQUAL = 4,
    SINEW_COMPARISON_FORCE_32 = 0x7fffffff
} sinew_comparison;

typedef struct sinew_condition {
    const char *parameter;
    sinew_comparison comparison;
    float value;
} sinew_condition;

/* An update starts by taking the first transition that is open, trying those from any state before the rest.
 * It may interrupt another at any moment. */
typedef struct sinew_transition_desc {
    uint32_t size;
    int32_t condition_count;
    const sinew_condition *conditions; /* All must hold. */
    /* Default NULL: any state; but only a trigger leads from `to` back to itself. */
    const char *from;
    const char *to;      /* Required. */
    double fade_seconds; /* Default 0.2. */
    /* Above 0, it is open only once the state has played this many of its lengths. In one that repeats, 1 or
     * less means the moment of passing that point of each lap. Default 0. */
    double exit_time;
    bool inertial; /* As in sinew_play_desc. Default false. */
} sinew_transition_desc;

SINEW_API void sinew_state_desc_init(sinew_state_desc *desc, size_t size);
SINEW_API void sinew_transition_desc_init(sinew_transition_desc *desc, size_t size);

SINEW_API sinew_result sinew_machine_create(sinew_context *context, sinew_machine **out_machine, sinew_error *error);
SINEW_API sinew_machine *sinew_machine_retain(sinew_machine *machine);
SINEW_API void sinew_machine_release(sinew_machine *machine);

/* They copy what they are given, and are refused once a controller has used the machine. It starts in the
 * first state. Add states before the transitions that name them. */
SINEW_API sinew_result sinew_machine_add_state(sinew_machine *machine, const sinew_state_desc *desc,
                                               sinew_error *error);
SINEW_API sinew_result sinew_machine_add_transition(sinew_machine *machine, const sinew_transition_desc *desc,
                                                    sinew_error *error);

/* NULL past the last. */
SINEW_API const char *sinew_machine_state_name(const sinew_machine *machine, int32_t index);
SINEW_API const char *sinew_machine_parameter_name(const sinew_machine *machine, int32_t index);

#endif
