/* collision.h: a world of shapes that movers walk on and rays hit. It is no physics engine: shapes go
 * where you put them. A host's own physics can answer beside them, or instead, through one callback.
 * Lengths are in any one unit. Results do not depend on the CPU. */
#ifndef SINEW_COLLISION_H
#define SINEW_COLLISION_H

#include "mesh.h"

typedef struct sinew_collision_world sinew_collision_world;

/* Names a shape of one world, which never gives the same id twice. Zero is no collider. */
typedef struct sinew_collider {
    uint64_t id;
} sinew_collider;

typedef enum sinew_collider_kind {
    SINEW_COLLIDER_BOX = 0,
    SINEW_COLLIDER_CAPSULE = 1, /* Along Y. With a half height of 0 it is a sphere. */
    SINEW_COLLIDER_MESH = 2,    /* Its triangles, undeformed, from both sides. */
    SINEW_COLLIDER_FORCE_32 = 0x7fffffff
} sinew_collider_kind;

typedef struct sinew_collider_desc {
    uint32_t size;
    sinew_collider_kind kind; /* Default a box. */
    /* From the shape, which is centred on its origin, to the world. A box ignores shear, and a capsule's
     * radius takes the greater of the scales in X and Z. Default identity. */
    sinew_mat4 frame;
    sinew_vec3 half_extents; /* Of a box. Default 0.5 each. */
    float radius;            /* Of a capsule. Default 0.5. */
    float half_height;       /* From a capsule's middle to the centre of either cap. Default 0.5. */
    uint32_t layers;         /* A cast sees it when they share a bit. Default 1. */
    uint32_t material;       /* Yours: hits and floors report it. */
    bool solid;              /* False: movers pass through it, and rays still hit it. Default true. */
    sinew_mesh *mesh;        /* Colliders of one mesh share its index. */
    void *user;              /* Yours. */
} sinew_collider_desc;

/* A ray or, with a radius, a sphere or an upright capsule, moved in a straight line. */
typedef struct sinew_cast {
    uint32_t size;
    sinew_vec3 origin; /* The shape's middle. */
    sinew_vec3 motion; /* How far and which way. With a radius, zero asks only what it overlaps. */
    float radius;      /* Default 0. */
    float half_height; /* Needs a radius. Default 0. */
    uint32_t layers;   /* Default all. */
    bool solid_only;   /* Default false. */
    sinew_collider ignore;
    /* False leaves a collider out. It may be asked of colliders that are not hit. May be NULL. */
    bool (*accept)(void *user, sinew_collider collider, const sinew_collider_desc *desc);
    void *user;
} sinew_cast;

typedef struct sinew_hit {
    uint32_t size;
    float fraction;    /* Of the motion, at the first touch. */
    float depth;       /* Above 0 when the shape began inside: how far along `normal` frees it. */
    sinew_vec3 point;  /* On what was hit. */
    sinew_vec3 normal; /* Of unit length, from there towards the ray or shape. */
    uint32_t material;
    int32_t triangle;        /* Of a mesh; else SINEW_NONE. */
    sinew_collider collider; /* Zero for a host's hit. */
    void *user;              /* The collider's. */
} sinew_hit;

/* A host's physics. On a hit it fills in `fraction`, `point` and `normal`, and what else it likes, and returns
 * true. When a shape begins inside something, that is the hit: the deepest, with its `depth`. */
typedef bool sinew_cast_callback(void *user, const sinew_cast *cast, sinew_hit *hit);

SINEW_API void sinew_collider_desc_init(sinew_collider_desc *desc, size_t size);
SINEW_API void sinew_cast_init(sinew_cast *cast, size_t size);
SINEW_API void sinew_hit_init(sinew_hit *hit, size_t size);

SINEW_API sinew_result sinew_collision_world_create(sinew_context *context, sinew_collision_world **out_world,
                                                    sinew_error *error);
SINEW_API sinew_collision_world *sinew_collision_world_retain(sinew_collision_world *world);
SINEW_API void sinew_collision_world_release(sinew_collision_world *world);

/* Every cast also asks `callback`, on the thread that casts, and the nearer hit wins. NULL asks nobody. */
SINEW_API sinew_result sinew_collision_world_set_host(sinew_collision_world *world, sinew_cast_callback *callback,
                                                      void *user);

/* `out_collider` may be NULL. */
SINEW_API sinew_result sinew_collision_world_add_collider(sinew_collision_world *world, const sinew_collider_desc *desc,
                                                          sinew_collider *out_collider, sinew_error *error);
SINEW_API sinew_result sinew_collider_remove(sinew_collision_world *world, sinew_collider collider);
/* NULL when it is gone. It lasts until the world next changes. To change one thing, copy it and hand it back. */
SINEW_API const sinew_collider_desc *sinew_collider_describe(const sinew_collision_world *world,
                                                             sinew_collider collider);
SINEW_API sinew_result sinew_collider_configure(sinew_collision_world *world, sinew_collider collider,
                                                const sinew_collider_desc *desc, sinew_error *error);
/* Sets only its frame, and allocates nothing. */
SINEW_API sinew_result sinew_collider_move(sinew_collision_world *world, sinew_collider collider,
                                           const sinew_mat4 *frame);

/* Whether anything is hit; `out_hit`, which may be NULL, gets the first. A ray does not see a box or capsule that
 * it starts inside. A cast with a NaN in it hits nothing. Any number of threads may cast at once. */
SINEW_API bool sinew_collision_world_cast(const sinew_collision_world *world, const sinew_cast *cast,
                                          sinew_hit *out_hit);
/* The same in the shape of a sinew_cast_callback, whose `user` is the world. */
SINEW_API bool sinew_collision_world_answer(void *world, const sinew_cast *cast, sinew_hit *hit);
/* The short way, for a ray that sees everything. */
SINEW_API bool sinew_collision_world_cast_ray(const sinew_collision_world *world, sinew_vec3 origin, sinew_vec3 motion,
                                              sinew_hit *out_hit);

#endif
