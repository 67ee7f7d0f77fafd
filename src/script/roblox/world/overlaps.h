/* overlaps.h: which parts share space. */
#ifndef SINEWI_ROBLOX_OVERLAPS_H
#define SINEWI_ROBLOX_OVERLAPS_H

#include "script/roblox/world/linkage.h"

/* A box, or with a radius and no half-extents a ball. */
typedef struct sinewi_volume {
    sinewi_cframe frame;
    sinew_vec3 half;
    float radius;
} sinewi_volume;

sinewi_volume sinewi_volume_of(lua_State *L, sinewi_live *part);
/* Whether they are within `gap` of each other. */
bool sinewi_volumes_meet(const sinewi_volume *a, const sinewi_volume *b, float gap);
/* Fires Touched and TouchEnded for what has changed since it was last called. */
void sinewi_tell_touches(lua_State *L, sinewi_game *game);

#endif
