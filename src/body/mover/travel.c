/* travel.c: sliding along walls, up slopes and over ledges. Every move is a cast, so nothing is passed through. */
#include "body/mover/travel.h"

enum { MOST_PUSHES = 8, MOST_SLIDES = 10, MOST_ESCAPE_STEPS = 32, STEP_REACHES = 4 };

/* How many times its speed across the map it may go along a slope, or it would shoot up all but sheer faces. */
static const double steepest_pace = 3;

/* Of its radius: a ledge with less room than this is a moulding on a wall, and no step. */
static const double least_tread = 0.25;
/* A normal that points further down than this is a ceiling's, and ends a jump. */
static const double ceiling_y = -0.25;

static const sinewi_dvec nowhere = {0, 0, 0}, up = {0, 1, 0};

static sinewi_dvec flat(sinewi_dvec v)
{
    return (sinewi_dvec){v.x, 0, v.z};
}

/* Without what heads into the plane. */
static sinewi_dvec clipped(sinewi_dvec v, sinewi_dvec normal)
{
    const double into = sinewi_dvec_dot(v, normal);
    return into < 0 ? sinewi_dvec_along(v, normal, -into) : v;
}

static bool is_negligible(const sinewi_traveller *t, sinewi_dvec motion)
{
    return sinewi_dvec_dot(motion, motion) < 1e-12 * t->skin * t->skin;
}

/* ---- Getting free ---- */

static bool push_out(const sinewi_traveller *t, sinewi_dvec feet)
{
    sinewi_contact contact;
    for (int i = 0; i < MOST_PUSHES; i++) {
        if (!sinewi_travel_cast(t, feet, nowhere, &contact) || contact.touch.depth == 0) {
            t->mover->now.position = feet;
            return true;
        }
        const sinewi_dvec normal = contact.touch.normal;
        const double push = contact.touch.depth + t->skin;
        if (normal.y * push < -t->radius) {
            return false; /* It might go through the floor. */
        }
        /* Ground pushes straight up, or it would creep down every slope that rises. */
        feet = normal.y >= SINEWI_MAX(t->mover->least_floor_y, 0.5) ? sinewi_dvec_along(feet, up, push / normal.y)
                                                                    : sinewi_dvec_along(feet, normal, push);
    }
    return false;
}

bool sinewi_travel_free(sinewi_traveller *t)
{
    const sinewi_dvec feet = t->mover->now.position;
    const double half_height = t->half_height;
    /* Under a low ceiling it ducks, and can walk out. */
    for (int quarters = 4; quarters >= 0; quarters--) {
        t->half_height = half_height * quarters / 4;
        if (push_out(t, feet)) {
            return true;
        }
    }
    t->half_height = half_height;
    for (int i = 1; i <= MOST_ESCAPE_STEPS; i++) {
        if (push_out(t, sinewi_dvec_along(feet, up, i * (t->radius + half_height)))) {
            return true;
        }
    }
    return false;
}

/* ---- One straight move ---- */

typedef struct obstacle {
    sinewi_contact contact;
    sinewi_dvec touching; /* Where the feet would be with no gap left. */
} obstacle;

/* Goes as far as it can, and leaves in *motion what is left. Returns whether something stopped it. */
static bool advance(const sinewi_traveller *t, sinewi_dvec *feet, sinewi_dvec *motion, obstacle *hit)
{
    const double length = sinewi_dvec_length(*motion);
    const sinewi_dvec way = sinewi_dvec_scale(*motion, 1 / length);
    /* It looks further than it goes, to keep its gap from what it meets at a slant. */
    const double sight = length + 8 * t->skin;
    const sinewi_touch *touch = &hit->contact.touch;
    const bool seen = sinewi_travel_cast(t, *feet, sinewi_dvec_scale(way, sight), &hit->contact);
    const double reach = seen ? touch->fraction * sight : 0, closing = seen ? -sinewi_dvec_dot(touch->normal, way) : 0;
    if (!seen || (reach - length) * closing > t->skin) {
        *feet = sinewi_dvec_add(*feet, *motion);
        return false;
    }
    hit->touching = sinewi_dvec_along(*feet, way, reach);
    if (touch->depth > 0 || closing <= 0) {
        /* Rounding, most likely a host's, has used up the gap. */
        *feet = sinewi_dvec_along(*feet, touch->normal, touch->depth + t->skin / 2);
        return true;
    }
    const double travelled = sinewi_clamp(reach - t->skin / closing, 0, length);
    *feet = sinewi_dvec_along(*feet, way, travelled);
    *motion = sinewi_dvec_scale(way, length - travelled);
    return true;
}

static bool is_edge(const obstacle *hit, sinewi_dvec surface)
{
    return sinewi_dvec_dot(surface, hit->contact.touch.normal) < 0.9999;
}

static void stand(sinewi_mover_moment *now, const sinewi_footing *footing)
{
    now->position = footing->feet;
    now->floor = footing->floor;
    now->grounded = true;
    now->velocity.y = 0;
}

/* What is left of `v` by the newest plane, and then by the crease that it makes with an older one. */
static sinewi_dvec between_planes(sinewi_dvec v, const sinewi_dvec *planes, int count)
{
    const sinewi_dvec newest = planes[count - 1];
    const double noise = -1e-9 * sinewi_dvec_length(v);
    v = clipped(v, newest);
    bool in_crease = false;
    for (int i = 0; i + 1 < count; i++) {
        if (sinewi_dvec_dot(v, planes[i]) < noise && sinewi_dvec_dot(newest, planes[i]) < 0.9999) {
            const sinewi_dvec crease = sinewi_dvec_direction(sinewi_dvec_cross(planes[i], newest));
            v = in_crease ? nowhere : sinewi_dvec_scale(crease, sinewi_dvec_dot(crease, v));
            in_crease = true;
        }
    }
    return v;
}

/* Stands it in a gully or a pocket whose sides are each too steep, if they would let it slip no faster than a slope
 * at the limit does. Otherwise it would fall there for ever, and could not jump out. */
static bool stand_if_wedged(const sinewi_traveller *t)
{
    sinewi_mover_moment *now = &t->mover->now;
    const double trial = 16 * t->skin, level = t->mover->least_floor_y;
    const double most = trial * sinewi_clamp(0.8 * (1 - level * level), 0.1, 0.5);
    sinewi_dvec feet = now->position, motion = {0, -trial, 0}, planes[MOST_SLIDES];
    obstacle hit;
    sinewi_floor floor = {up, {0}, 0};
    int count = 0;
    for (; count < MOST_SLIDES && !is_negligible(t, motion) && advance(t, &feet, &motion, &hit); count++) {
        planes[count] = hit.contact.touch.normal;
        motion = between_planes(motion, planes, count + 1);
        floor = (sinewi_floor){up, hit.contact.collider, hit.contact.material};
    }
    if (count < 2 || now->position.y - feet.y > most) {
        return false;
    }
    stand(now, &(sinewi_footing){now->position, floor});
    return true;
}

/* ---- On the ground ---- */

/* On a slope the capsule's bottom hangs below what it touches, and has that much more to rise at the crest. */
static double greatest_rise(const sinewi_traveller *t)
{
    const sinewi_mover_moment *now = &t->mover->now;
    return SINEWI_MAX(now->profile.step_height * 1.00001, 2 * t->skin) + t->radius * (1 - now->floor.normal.y);
}

static bool has_tread(const sinewi_traveller *t, sinewi_dvec feet, sinewi_dvec inward)
{
    sinewi_contact wall;
    return !sinewi_travel_cast(t, feet, sinewi_dvec_scale(inward, least_tread * t->radius), &wall) ||
           sinewi_dvec_dot(wall.touch.normal, inward) > -0.95;
}

/* Lifts it, carries it just past the obstacle's edge and puts it down. A ledge's face may lean, and then the edge is
 * looked for up to a radius further on. */
static bool step_up(const sinewi_traveller *t, const obstacle *hit, sinewi_dvec surface)
{
    sinewi_mover_moment *now = &t->mover->now;
    const sinewi_touch *touch = &hit->contact.touch;
    const double rise = greatest_rise(t), height = touch->point.y - now->position.y;
    if (height > rise || touch->normal.y < -0.5) {
        return false;
    }
    const bool edge = is_edge(hit, surface);
    sinewi_dvec lifted = now->position, lift = {0, edge ? SINEWI_MAX(height, 0) + t->skin : rise, 0};
    obstacle other;
    advance(t, &lifted, &lift, &other);
    const sinewi_dvec inward = sinewi_dvec_direction(flat(sinewi_dvec_scale(touch->normal, -1)));
    const int reaches = !edge && touch->normal.y > 0.01 ? STEP_REACHES : 1;
    for (int i = 0; i < reaches; i++) {
        const sinewi_dvec forward = sinewi_dvec_along(flat(sinewi_dvec_subtract(hit->touching, lifted)), inward,
                                                      t->skin / 2 + t->radius * i / (STEP_REACHES - 1));
        if (sinewi_travel_cast(t, lifted, forward, &other.contact)) {
            return false;
        }
        sinewi_footing footing;
        if (sinewi_find_footing(t, sinewi_dvec_add(lifted, forward), now->position.y - (edge ? rise : 0),
                                now->position.y + rise, false, &footing) &&
            has_tread(t, footing.feet, inward)) {
            stand(now, &footing);
            return true;
        }
    }
    return false;
}

/* The wall as it is seen from above by something that keeps to the floor. */
static sinewi_dvec wall_on_floor(sinewi_dvec wall, sinewi_dvec floor)
{
    return sinewi_dvec_direction(flat(sinewi_dvec_along(wall, floor, -wall.y / floor.y)));
}

/* Whether sliding along the new wall, or being steered along it, only leads back into the last. */
static bool is_corner(sinewi_dvec last, sinewi_dvec wall, sinewi_dvec sliding, sinewi_dvec steering)
{
    return sinewi_dvec_dot(last, wall) < 0.9999 &&
           (sinewi_dvec_dot(sinewi_dvec_direction(sliding), last) < -1e-6 ||
            (sinewi_dvec_dot(steering, wall) < 0 && sinewi_dvec_dot(clipped(steering, wall), last) < -1e-6));
}

static void slide_on_ground(const sinewi_traveller *t, sinewi_dvec across)
{
    sinewi_mover_moment *now = &t->mover->now;
    sinewi_dvec floor = now->profile.follow_slopes ? now->floor.normal : up, last_wall = nowhere;
    for (int i = 0; i < MOST_SLIDES && !is_negligible(t, across); i++) {
        sinewi_dvec motion = {across.x, -sinewi_dvec_dot(floor, across) / floor.y, across.z};
        const double most = steepest_pace * sinewi_dvec_length(across), length = sinewi_dvec_length(motion);
        motion = length > most ? sinewi_dvec_scale(motion, most / length) : motion;
        obstacle hit;
        if (!advance(t, &now->position, &motion, &hit)) {
            return;
        }
        across = flat(motion);
        const sinewi_dvec normal = hit.contact.touch.normal, surface = sinewi_surface_at(t, &hit.contact);
        const sinewi_dvec before = now->position;
        if (normal.y >= t->mover->least_floor_y && !is_edge(&hit, surface)) {
            floor = normal;
        } else if (step_up(t, &hit, surface)) {
            const double used = sinewi_dvec_length(flat(sinewi_dvec_subtract(now->position, before))),
                         left = sinewi_dvec_length(across);
            across = used < left ? sinewi_dvec_scale(across, 1 - used / left) : nowhere;
            floor = now->floor.normal;
        } else {
            const sinewi_dvec wall = wall_on_floor(normal, floor);
            across = clipped(across, wall);
            now->velocity = clipped(now->velocity, wall);
            if (is_corner(last_wall, wall, across, now->steering)) {
                now->velocity = nowhere;
                return;
            }
            last_wall = wall;
        }
    }
}

void sinewi_travel_on_ground(const sinewi_traveller *t, sinewi_dvec motion)
{
    sinewi_mover_moment *now = &t->mover->now;
    slide_on_ground(t, flat(motion));
    double drop = 2 * t->skin;
    if (now->profile.follow_slopes) {
        /* Over a crest it has left the old slope behind, by more than a step when it is fast. */
        const double overshoot = -sinewi_dvec_dot(now->floor.normal, flat(motion)) / now->floor.normal.y;
        drop = SINEWI_MAX(drop, now->profile.step_height * 1.00001 + t->radius / 3) + SINEWI_MAX(overshoot, 0);
    }
    sinewi_footing footing;
    if (sinewi_find_footing(t, now->position, now->position.y - drop, now->position.y + greatest_rise(t), true,
                            &footing)) {
        stand(now, &footing);
    } else {
        now->grounded = stand_if_wedged(t);
    }
}

/* ---- In the air ---- */

static bool is_on_a_slope(const sinewi_traveller *t)
{
    const double reach = 16 * t->skin;
    sinewi_contact below;
    return sinewi_travel_cast(t, t->mover->now.position, (sinewi_dvec){0, -reach, 0}, &below) &&
           below.touch.fraction * reach * below.touch.normal.y <= 2 * t->skin &&
           sinewi_surface_at(t, &below).y < t->mover->least_floor_y;
}

void sinewi_travel_in_air(const sinewi_traveller *t, sinewi_dvec motion, bool weight)
{
    sinewi_mover_moment *now = &t->mover->now;
    /* It catches a ledge that it has only just fallen past. */
    const double catches = now->position.y + SINEWI_MIN(now->profile.step_height, t->radius / 3) + 2 * t->skin;
    sinewi_dvec planes[MOST_SLIDES];
    sinewi_footing footing;
    obstacle hit;
    const bool rising = now->velocity.y > 0;
    bool touched = false;
    for (int i = 0; i < MOST_SLIDES && !is_negligible(t, motion) && advance(t, &now->position, &motion, &hit); i++) {
        const sinewi_dvec normal = planes[i] = hit.contact.touch.normal;
        touched = true;
        if (weight && normal.y > 0) {
            const sinewi_dvec surface = sinewi_surface_at(t, &hit.contact);
            const bool edge = is_edge(&hit, surface);
            const sinewi_dvec clear = sinewi_dvec_along(hit.touching, up, t->skin / 2);
            if ((!edge || now->velocity.y <= 0) &&
                sinewi_footing_at(t, &hit.contact, surface, clear, edge ? catches : HUGE_VAL, &footing)) {
                const sinewi_dvec used = sinewi_dvec_subtract(hit.touching, now->position);
                stand(now, &footing);
                sinewi_travel_on_ground(t, sinewi_dvec_subtract(motion, used));
                return;
            }
            /* Pushing at a slope that is too steep must not lift it. */
            motion = clipped(motion, sinewi_dvec_direction(flat(normal)));
            now->velocity = clipped(now->velocity, sinewi_dvec_direction(flat(normal)));
        } else if (weight && normal.y < ceiling_y) {
            /* As a flat head would. A round one is thrown back out of a doorway by its lintel. */
            motion.y = SINEWI_MIN(motion.y, 0);
            now->velocity.y = SINEWI_MIN(now->velocity.y, 0);
        }
        motion = between_planes(motion, planes, i + 1);
        now->velocity = between_planes(now->velocity, planes, i + 1);
    }
    if (!weight || (rising && now->velocity.y > 0)) {
        return;
    }
    if (sinewi_find_footing(t, now->position, now->position.y - t->skin, catches, true, &footing)) {
        stand(now, &footing);
    } else if (!touched || !stand_if_wedged(t)) {
        now->sliding = is_on_a_slope(t);
    }
}
