/* ground.c: where a capsule can stand. On an edge it stands at the height of the ground on top, as a flat foot
 * would, and does not roll off. */
#include "body/mover/travel.h"

bool sinewi_travel_cast(const sinewi_traveller *t, sinewi_dvec feet, sinewi_dvec motion, sinewi_contact *contact)
{
    const sinewi_sweep sweep = {
        {feet.x, feet.y + t->radius + t->half_height, feet.z}, motion, t->radius - t->skin, t->half_height};
    return sinewi_collision_sweep(t->world, &sweep, t->filter, &t->mover->near, contact);
}

/* It drops a pebble on the spot, which needs no more of a host than any other cast does. */
sinewi_dvec sinewi_surface_at(const sinewi_traveller *t, const sinewi_contact *contact)
{
    const sinewi_touch *touch = &contact->touch;
    if (touch->on_face || touch->normal.y <= 0 || touch->normal.y == 1) {
        return touch->normal;
    }
    const sinewi_sweep pebble = {
        {touch->point.x, touch->point.y + 4 * t->skin, touch->point.z}, {0, -5 * t->skin, 0}, t->skin, 0};
    sinewi_contact landing;
    const bool landed = sinewi_collision_sweep(t->world, &pebble, t->filter, &t->mover->near, &landing);
    return landed && landing.touch.depth == 0 ? landing.touch.normal : touch->normal;
}

bool sinewi_footing_at(const sinewi_traveller *t, const sinewi_contact *contact, sinewi_dvec surface, sinewi_dvec feet,
                       double highest, sinewi_footing *footing)
{
    if (surface.y < t->mover->least_floor_y) {
        return false;
    }
    const sinewi_dvec point = contact->touch.point;
    const double across = surface.x * (feet.x - point.x) + surface.z * (feet.z - point.z);
    const double rest = point.y + (t->radius * (1 - surface.y) - across) / surface.y;
    if (rest > highest) {
        return false;
    }
    sinewi_contact ceiling;
    const double rise = rest - feet.y;
    if (rise > 2 * t->skin && sinewi_travel_cast(t, feet, (sinewi_dvec){0, rise, 0}, &ceiling)) {
        feet.y += SINEWI_MAX(rise * ceiling.touch.fraction - t->skin, 0);
    } else {
        feet.y = rest;
    }
    *footing = (sinewi_footing){feet, {surface, contact->collider, contact->material}};
    return true;
}

bool sinewi_find_footing(const sinewi_traveller *t, sinewi_dvec feet, double lowest, double highest, bool may_shift,
                         sinewi_footing *footing)
{
    /* An edge at the right height may meet the round bottom as much as a radius late. */
    const double bottom = lowest - t->radius;
    sinewi_dvec at = feet, motion = {0, bottom - feet.y, 0};
    sinewi_contact contact;
    for (int tries = 0; tries < 3 && sinewi_travel_cast(t, at, motion, &contact) && contact.touch.depth == 0; tries++) {
        const sinewi_dvec normal = contact.touch.normal;
        at = sinewi_dvec_along(at, motion, contact.touch.fraction);
        const sinewi_dvec clear = {at.x, feet.y, at.z};
        if (sinewi_footing_at(t, &contact, sinewi_surface_at(t, &contact), clear, highest, footing)) {
            return footing->feet.y >= lowest;
        }
        const double lean = sqrt(normal.x * normal.x + normal.z * normal.z);
        if (!may_shift || lean < 1e-6 || normal.y <= 0) {
            return false;
        }
        /* Slip a little way down it: the floor may be just below. */
        const double drop = SINEWI_MIN(at.y - bottom, t->skin * SINEWI_MAX(3, 2 * lean / normal.y));
        const double out = (drop * normal.y / lean + t->skin / 4) / lean;
        motion = (sinewi_dvec){normal.x * out, -drop, normal.z * out};
    }
    return false;
}
