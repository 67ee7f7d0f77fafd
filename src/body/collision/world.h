/* world.h: the inside of a collision world.
 *
 * Invariant: a cast's result depends on the colliders and their slots, never on the tree's shape or on what a
 * neighbourhood remembers. Ties go to the lower slot, and then to the lower triangle. */
#ifndef SINEWI_COLLISION_WORLD_H
#define SINEWI_COLLISION_WORLD_H

#include "base/object.h"
#include "body/collision/convex.h"
#include "body/collision/tree.h"
#include "sinew/collision.h"

typedef struct sinewi_indexed_mesh {
    sinewi_object object;
    sinew_collision_world *world; /* Which lists it, and outlives it. */
    sinew_mesh *mesh;
    sinewi_box_tree tree;
} sinewi_indexed_mesh;

typedef struct sinewi_collider {
    sinew_box bounds;
    int32_t leaf; /* 0 when the slot is free. */
    uint32_t generation;
    union {
        sinewi_solid_box box;
        sinewi_solid_capsule capsule;
        struct {
            sinewi_dframe inverse;
            bool flattened; /* It has no inverse. */
        } mesh;
    } as;
    sinew_collider_desc desc;
    sinewi_indexed_mesh *indexed;
    uint64_t node; /* The id of the scene's node that it is on. */
    int32_t next_free;
} sinewi_collider;

struct sinew_collision_world {
    sinewi_object object;
    SINEWI_ARRAY(sinewi_collider) colliders;
    SINEWI_ARRAY(sinewi_indexed_mesh *) meshes;
    sinewi_box_tree tree;
    int32_t first_free;
    uint64_t revision; /* Goes up when a solid collider's leaf comes, goes or moves. */
    sinew_cast_callback *host;
    void *host_user;
};

enum { SINEWI_MOST_NEIGHBOURS = 30 };

/* The solid colliders near a mover, which spare most of its casts the tree. Zero remembers nothing. */
typedef struct sinewi_neighbourhood {
    sinew_collision_world *world; /* Held, so that no other can take its address. */
    uint64_t revision;
    sinew_box bounds;
    int32_t count; /* Above the most when they did not fit. */
    int32_t slots[SINEWI_MOST_NEIGHBOURS];
} sinewi_neighbourhood;

typedef struct sinewi_contact {
    sinewi_touch touch;
    sinew_collider collider;
    int32_t triangle;
    uint32_t material;
    void *user;
} sinewi_contact;

/* NULL for zero, a stale id or no world. */
sinewi_collider *sinewi_find_collider(const sinew_collision_world *world, sinew_collider id);

static inline sinew_collider sinewi_collider_id(const sinew_collision_world *world, int32_t slot)
{
    return (sinew_collider){(uint64_t)world->colliders.items[slot].generation << 32 | (uint32_t)slot};
}

/* Only the layers and the fields after them are read from `filter`. `near` may be NULL. */
bool sinewi_collision_sweep(const sinew_collision_world *world, const sinewi_sweep *sweep, const sinew_cast *filter,
                            sinewi_neighbourhood *near, sinewi_contact *contact);

#endif
