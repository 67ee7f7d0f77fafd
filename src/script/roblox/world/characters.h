/* characters.h: models with a Humanoid: making them, scaling them and moving them. */
#ifndef SINEWI_ROBLOX_CHARACTERS_H
#define SINEWI_ROBLOX_CHARACTERS_H

#include "script/roblox/world/linkage.h"
#include "sinew/mover.h"

/* Enum.HumanoidRigType. */
typedef enum sinewi_rig_type { SINEWI_R6, SINEWI_R15 } sinewi_rig_type;

/* The members of Enum.HumanoidStateType that a Humanoid is ever in. */
typedef enum sinewi_gait {
    SINEWI_JUMPING = 3,
    SINEWI_FREEFALL = 5,
    SINEWI_LANDED = 7,
    SINEWI_RUNNING = 8,
    SINEWI_SEATED = 13,
    SINEWI_PLATFORM_STANDING = 14,
    SINEWI_DEAD = 15
} sinewi_gait;

enum { SINEWI_AIR = 1792, SINEWI_SCALE_COUNT = 6 };

/* The state of a Humanoid. */
typedef struct sinewi_walker {
    sinew_mover *mover;
    sinew_mover_controls controls;
    sinew_mover_status status;
    bool is_pushed; /* A script has set the velocity in its status. */
    bool is_placed;
    sinewi_cframe placed; /* Where it last put the root part; anywhere else, a script has moved it. */
    float spin;           /* Radians a second. */
    sinewi_gait gait;
    uint32_t disabled_gaits; /* A bit for each. */
    sinewi_live *walk_to_part, *description;
    sinew_vec3 walk_to;
    double walk_deadline;
    /* What scripts were last told. */
    float told_speed;
    uint32_t told_floor;
    sinew_vec3 told_direction;
    bool has_arrived;
} sinewi_walker;

/* Each scale's name under a Humanoid, and in a HumanoidDescription. */
extern const char *const sinewi_scale_names[SINEWI_SCALE_COUNT][2];

/* ---- bodies.c ---- */

/* A built-in, standing at the origin, with no parent. */
sinewi_live *sinewi_make_body(lua_State *L, sinewi_game *game, sinewi_rig_type type);
/* The same for what --rig names. */
sinewi_live *sinewi_make_character(lua_State *L, sinewi_game *game);
void sinewi_add_humanoid(lua_State *L, sinewi_live *model, sinewi_live *root, sinewi_rig_type type, float hip_height);
/* The part that the model's joints hang from. NULL for NULL, and for a model with no parts. */
sinewi_live *sinewi_root_part(lua_State *L, sinewi_live *model);
/* How far above the floor a Humanoid holds that part's centre. */
float sinewi_root_height(const sinewi_instance *humanoid, const sinewi_instance *root);

/* ---- scaling.c ---- */

void sinewi_read_scales(const sinewi_instance *humanoid, float scales[SINEWI_SCALE_COUNT]);
/* From a body of those scales to the one that the Humanoid's values now give. */
void sinewi_rescale(lua_State *L, sinewi_live *humanoid, const float from[SINEWI_SCALE_COUNT]);
/* Scales each part of a model, with its attachments and its side of each joint. */
void sinewi_scale_model(lua_State *L, sinewi_live *model,
                        sinew_vec3 (*factors)(const void *user, const sinewi_instance *part), const void *user);

/* ---- walking.c ---- */

sinewi_walker *sinewi_walker_of(lua_State *L, sinewi_live *humanoid);
/* The Humanoid that moves this part; or NULL. */
sinewi_live *sinewi_mover_of(lua_State *L, sinewi_live *part);
/* Moves one Humanoid among the solids as they were last placed, and tells nobody. */
void sinewi_step_humanoid(lua_State *L, sinewi_live *humanoid, double seconds);
void sinewi_move_humanoids(lua_State *L, sinewi_game *game, double seconds);
void sinewi_change_gait(lua_State *L, sinewi_live *humanoid, sinewi_gait gait);
bool sinewi_is_walking(const sinewi_game *game);

#endif
