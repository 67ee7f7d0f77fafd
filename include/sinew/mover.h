/* mover.h: an upright capsule that walks, jumps and falls through a collision world, with health, a state and
 * events. It serves a body of any kind. Defaults are in metres and seconds, and any other unit of length will do.
 *
 * It runs in fixed substeps and shows the place between two of them, so its path does not depend on how time is
 * cut into updates, and has the same bits on every CPU. Its position is its feet, and at heading 0 it faces -Z. */
#ifndef SINEW_MOVER_H
#define SINEW_MOVER_H

#include "animator.h"
#include "collision.h"

typedef struct sinew_mover sinew_mover;

/* Speeds are lengths a second, and accelerations speeds a second. Nothing here but the gravities is negative. */
typedef struct sinew_mover_profile {
    uint32_t size;
    float radius; /* Default 0.3. */
    float height; /* Overall; under twice the radius counts as that. Default 1.8. */

    float walk_speed;          /* Across the map, on any slope up to 70 degrees. Default 4.317. */
    float sprint_multiplier;   /* Default 1.3. */
    float sneak_multiplier;    /* Default 0.3. */
    float ground_acceleration; /* Default 22.7. */
    float ground_deceleration; /* Default 22.7. */
    float step_height;         /* The tallest ledge that it walks up. Default 0.6. */
    float slope_limit;         /* The steepest ground that it stands on, in radians. Default a quarter of pi. */
    float slide_acceleration;  /* Stands in for `gravity` on ground that is steeper. Default 32. */

    float jump_power;       /* The speed at which it leaves the ground. Default 8.4. */
    float coyote_time;      /* How long after walking off an edge a jump still counts. Default 0.15. */
    float jump_buffer;      /* How long a jump that is asked for in the air waits for the ground. Default 0.15. */
    float gravity;          /* Downward. Default 32. */
    float gravity_scale;    /* Default 1. */
    float air_speed;        /* The most that steering reaches in the air. Default 4.444. */
    float air_acceleration; /* Default 3.64. */
    float air_deceleration; /* When it is not steered. Default 0. */
    /* The share of its speed that a second of air leaves it; 1 is no drag. Sideways, drag spares the speed that
     * it is steered at. Defaults 0.1516 and 0.6676. */
    float air_drag, fall_drag;

    float turn_speed;   /* Radians a second. Default 10. */
    float walk_radius;  /* This near across the map counts as arrived. Default 0.5. */
    float max_health;   /* Default 20. */
    float health_regen; /* A second, while it lives. Default 0. */
    float substep_rate; /* A second, from 1 to 1000. Default 60. */
    uint32_t layers;    /* Of the colliders that stop it. Default all. */
    bool follow_slopes; /* Keeps its feet on ground that falls away by up to a step. Default true. */
    bool auto_rotate;   /* Turns to face the way it is steered. Default true. */
} sinew_mover_profile;

typedef enum sinew_mover_state {
    SINEW_MOVER_STANDING = 0,
    SINEW_MOVER_RUNNING = 1,
    SINEW_MOVER_JUMPING = 2, /* Rising. */
    SINEW_MOVER_FALLING = 3,
    SINEW_MOVER_SWIMMING = 4,
    SINEW_MOVER_CLIMBING = 5,
    SINEW_MOVER_FLYING = 6,
    SINEW_MOVER_SEATED = 7,
    SINEW_MOVER_PLATFORM_STANDING = 8,
    SINEW_MOVER_DEAD = 9,
    SINEW_MOVER_STATE_FORCE_32 = 0x7fffffff
} sinew_mover_state;

/* What it is told to do. All are zero or false by default, and hold until changed, except as noted. */
typedef struct sinew_mover_controls {
    uint32_t size;
    sinew_vec3 direction; /* In the world. A length under 1 is that share of its speed. */
    sinew_vec3 walk_to;
    bool walking; /* Heads straight for `walk_to`, and not along `direction`. Arriving clears it. */
    bool jump;    /* Cleared by the jump, or when the buffer runs out. */
    bool sprint, sneak;
    bool sit;            /* It takes no steering. A jump clears it. */
    bool platform_stand; /* It takes no steering, and cannot jump. */
    /* You say where the water and the ladders are. In each of these it has no weight, and is steered up and down too.
     */
    bool swim, climb, fly;
} sinew_mover_controls;

typedef struct sinew_mover_status {
    uint32_t size;
    sinew_mover_state state;
    sinew_vec3 position;
    float heading;             /* Radians about +Y, from -pi to pi. */
    sinew_vec3 velocity;       /* Its own, without that of what carries it. */
    sinew_vec3 move_direction; /* The way that it is steered; zero when it is not. */
    float health;
    double distance; /* Across the map under its own power, in all. It is what feeds a walk. */
    bool grounded;
    /* Of the ground under it; zero in the air. */
    uint32_t floor_material;
    sinew_vec3 floor_normal;
    sinew_collider floor;
} sinew_mover_status;

/* A change of state gives the old state's event, the new one's, STATE_CHANGED and DIED, in that order. */
typedef enum sinew_mover_event_kind {
    SINEW_MOVER_EVENT_STATE_CHANGED = 0,
    SINEW_MOVER_EVENT_DIED = 1,
    SINEW_MOVER_EVENT_HEALTH_CHANGED = 2, /* The value is the health. */
    SINEW_MOVER_EVENT_DAMAGED = 3,        /* The value is what was lost. */
    SINEW_MOVER_EVENT_ARRIVED = 4,
    SINEW_MOVER_EVENT_RUNNING = 5, /* Its speed, on starting and on each change of 0.5; 0 on stopping. */
    /* 1 on entering the state, and 0 on leaving it. */
    SINEW_MOVER_EVENT_JUMPING = 6,
    SINEW_MOVER_EVENT_FREE_FALLING = 7,
    SINEW_MOVER_EVENT_SEATED = 8,
    SINEW_MOVER_EVENT_PLATFORM_STANDING = 9,
    /* The walk speed on entering the state, and 0 on leaving it. */
    SINEW_MOVER_EVENT_SWIMMING = 10,
    SINEW_MOVER_EVENT_CLIMBING = 11,
    SINEW_MOVER_EVENT_FORCE_32 = 0x7fffffff
} sinew_mover_event_kind;

typedef struct sinew_mover_event {
    sinew_mover_event_kind kind;
    float value;
    sinew_mover_state from, to; /* The same, unless it comes of a change of state. */
} sinew_mover_event;

SINEW_API void sinew_mover_profile_init(sinew_mover_profile *profile, size_t size);
SINEW_API void sinew_mover_controls_init(sinew_mover_controls *controls, size_t size);
SINEW_API void sinew_mover_status_init(sinew_mover_status *status, size_t size);

/* It stands at the origin, in full health. */
SINEW_API sinew_result sinew_mover_create(sinew_context *context, const sinew_mover_profile *profile,
                                          sinew_mover **out_mover, sinew_error *error);
SINEW_API sinew_mover *sinew_mover_retain(sinew_mover *mover);
SINEW_API void sinew_mover_release(sinew_mover *mover);

/* Makes all of the mover, its profile included, a part of that animator's snapshots; restoring one drops its unread
 * events. NULL undoes it. */
SINEW_API sinew_result sinew_mover_attach(sinew_mover *mover, sinew_animator *animator, sinew_error *error);

/* Moves it on by `seconds`, of which it runs at most 60. `world` may be NULL, for empty space. It allocates
 * nothing and only reads the world, so threads may update different movers at once. */
SINEW_API sinew_result sinew_mover_update(sinew_mover *mover, const sinew_collision_world *world, double seconds,
                                          sinew_error *error);

SINEW_API sinew_result sinew_mover_query(const sinew_mover *mover, sinew_mover_status *status);
/* Takes the oldest event that is waiting; false when none is. The latest 64 are kept. */
SINEW_API bool sinew_mover_next_event(sinew_mover *mover, sinew_mover_event *out_event);

/* To change one thing, copy what the getter gives, edit it and hand it back. */
SINEW_API const sinew_mover_profile *sinew_mover_get_profile(const sinew_mover *mover);
SINEW_API sinew_result sinew_mover_set_profile(sinew_mover *mover, const sinew_mover_profile *profile,
                                               sinew_error *error);
SINEW_API const sinew_mover_controls *sinew_mover_get_controls(const sinew_mover *mover);
SINEW_API sinew_result sinew_mover_set_controls(sinew_mover *mover, const sinew_mover_controls *controls,
                                                sinew_error *error);

/* The short ways to the controls. Each of the first two ends the other. */
SINEW_API sinew_result sinew_mover_move(sinew_mover *mover, sinew_vec3 direction);
SINEW_API sinew_result sinew_mover_move_to(sinew_mover *mover, sinew_vec3 point);
SINEW_API sinew_result sinew_mover_jump(sinew_mover *mover);

/* Puts it there, keeping its velocity. The next update frees it from whatever it is inside. */
SINEW_API sinew_result sinew_mover_set_position(sinew_mover *mover, sinew_vec3 position);
SINEW_API sinew_result sinew_mover_set_heading(sinew_mover *mover, float radians);
/* An upward one takes it off the ground. */
SINEW_API sinew_result sinew_mover_set_velocity(sinew_mover *mover, sinew_vec3 velocity);
/* Takes it along with something that has gone from one frame to the other, through whatever is in the way. It
 * stays upright, and does not drift as long as each `from` is the last `to`. */
SINEW_API sinew_result sinew_mover_carry(sinew_mover *mover, const sinew_mat4 *from, const sinew_mat4 *to);

/* The next update holds health to the profile's most, and tells of the change; so the two may be raised in either
 * order. It is dead for as long as it has none. */
SINEW_API sinew_result sinew_mover_set_health(sinew_mover *mover, float health);
SINEW_API sinew_result sinew_mover_take_damage(sinew_mover *mover, float amount);

/* Sets the controls, or the health, that lead to that state. Each substep works the state out anew. */
SINEW_API sinew_result sinew_mover_change_state(sinew_mover *mover, sinew_mover_state state);
/* A state that is off is never entered, and takes its ability with it. Standing and falling happen regardless. */
SINEW_API sinew_result sinew_mover_enable_state(sinew_mover *mover, sinew_mover_state state, bool enabled);
SINEW_API bool sinew_mover_state_enabled(const sinew_mover *mover, sinew_mover_state state);
/* Such as "platformStanding". NULL for what is not a state. */
SINEW_API const char *sinew_mover_state_name(sinew_mover_state state);

#endif
