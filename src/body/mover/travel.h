/* travel.h: taking a mover's capsule through the world. These write its position, its floor, and what the world
 * leaves of its velocity. */
#ifndef SINEWI_MOVER_TRAVEL_H
#define SINEWI_MOVER_TRAVEL_H

#include "body/mover/mover.h"

/* One substep's view of the capsule. Casts use one that is thinner by `skin`, and stop that far short, so that they
 * never begin in touch, and seams between flush colliders pass beneath them. */
typedef struct sinewi_traveller {
    sinew_mover *mover;
    const sinew_collision_world *world;
    const sinew_cast *filter;
    double radius, half_height, skin;
} sinewi_traveller;

typedef struct sinewi_footing {
    sinewi_dvec feet;
    sinewi_floor floor;
} sinewi_footing;

/* ---- ground.c ---- */

bool sinewi_travel_cast(const sinewi_traveller *t, sinewi_dvec feet, sinewi_dvec motion, sinewi_contact *contact);
/* The normal of the ground at a contact, which on an edge is that of the ground on top. */
sinewi_dvec sinewi_surface_at(const sinewi_traveller *t, const sinewi_contact *contact);
/* Whether a capsule that is at `feet`, clear above the contact, can stand on it no higher than `highest`. */
bool sinewi_footing_at(const sinewi_traveller *t, const sinewi_contact *contact, sinewi_dvec surface, sinewi_dvec feet,
                       double highest, sinewi_footing *footing);
/* Looks for ground from `lowest` to `highest`. With `may_shift` it gets past a wall that it is brushing. */
bool sinewi_find_footing(const sinewi_traveller *t, sinewi_dvec feet, double lowest, double highest, bool may_shift,
                         sinewi_footing *footing);

/* ---- travel.c ---- */

/* Gets it out of whatever it is inside. False when there is no way out. It may shorten the capsule. */
bool sinewi_travel_free(sinewi_traveller *t);
void sinewi_travel_on_ground(const sinewi_traveller *t, sinewi_dvec motion);
/* Without `weight` it never lands, and slides up whatever it meets. */
void sinewi_travel_in_air(const sinewi_traveller *t, sinewi_dvec motion, bool weight);

#endif
