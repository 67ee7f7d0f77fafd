/* yard.h: a floor, a mover on it, and things to put in its way. */
#ifndef TEST_YARD_H
#define TEST_YARD_H

#include "support/support.h"

#include <math.h>

#define DEGREE 0.017453292519943295F

static sinew_collision_world *world;
static sinew_mover *mover;

static inline sinew_collider_desc box_desc(sinew_vec3 middle, sinew_vec3 size, sinew_quat rotation)
{
    sinew_collider_desc desc;
    sinew_collider_desc_init(&desc, sizeof desc);
    desc.frame = sinew_transform_to_mat4(&(sinew_transform){middle, rotation, {1, 1, 1}});
    desc.half_extents = (sinew_vec3){size.x / 2, size.y / 2, size.z / 2};
    return desc;
}

static inline sinew_mesh *make_mesh(const float *positions, int32_t vertices, const uint32_t *indices, int32_t count)
{
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.positions = positions;
    desc.vertex_count = vertices;
    desc.indices = indices;
    desc.index_count = count;
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    return mesh;
}

/* The same box, as twelve triangles. */
static inline sinew_mesh *box_mesh(sinew_vec3 half)
{
    static const uint32_t faces[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    sinew_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (sinew_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
    }
    return make_mesh(&corners[0].x, 8, faces, COUNT(faces));
}

/* What the yard's boxes are made of. A host's are in a world that the mover sees only through a callback. */
typedef enum stuff { BOXES, MESHES, HOSTED } stuff;
static stuff made_of;
static sinew_collision_world *host_world;

static inline sinew_collider add_turned_box(sinew_vec3 middle, sinew_vec3 size, sinew_quat rotation)
{
    sinew_collider_desc desc = box_desc(middle, size, rotation);
    desc.kind = made_of == MESHES ? SINEW_COLLIDER_MESH : SINEW_COLLIDER_BOX;
    desc.mesh = made_of == MESHES ? box_mesh(desc.half_extents) : NULL;
    sinew_collider added;
    OK(sinew_collision_world_add_collider(made_of == HOSTED ? host_world : world, &desc, &added, &error));
    sinew_mesh_release(desc.mesh);
    return added;
}

static inline sinew_collider add_box(float x, float y, float z, float width, float height, float depth)
{
    return add_turned_box((sinew_vec3){x, y, z}, (sinew_vec3){width, height, depth}, (sinew_quat){0, 0, 0, 1});
}

static inline sinew_collider add_floor(void)
{
    return add_box(0, -0.5F, 0, 1000, 1, 1000);
}

/* Its top rises towards +X from the floor at x = `foot`. */
static inline void add_ramp(float foot, float radians, float length)
{
    const sinew_quat tilt = sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, radians);
    const sinew_vec3 middle = sinew_quat_rotate(tilt, (sinew_vec3){length / 2, -0.5F, 0});
    add_turned_box((sinew_vec3){foot + middle.x, middle.y, 0}, (sinew_vec3){length, 1, 100}, tilt);
}

static inline bool ask_other_world(void *user, const sinew_cast *cast, sinew_hit *hit)
{
    return sinew_collision_world_cast(user, cast, hit);
}

static inline void open_yard(stuff of)
{
    made_of = of;
    OK(sinew_collision_world_create(context, &world, &error));
    OK(sinew_collision_world_create(context, &host_world, &error));
    OK(sinew_collision_world_set_host(world, of == HOSTED ? ask_other_world : NULL, host_world));
    OK(sinew_mover_create(context, NULL, &mover, &error));
}

static inline void close_yard(void)
{
    sinew_collision_world_release(world);
    sinew_collision_world_release(host_world);
    sinew_mover_release(mover);
}

static inline sinew_mover_status status_of(const sinew_mover *of)
{
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    OK(sinew_mover_query(of, &status));
    return status;
}

static inline sinew_mover_status status(void)
{
    return status_of(mover);
}

#define EDIT_MOVER(part, field, value)                                                                                 \
    do {                                                                                                               \
        sinew_mover_##part edited = *sinew_mover_get_##part(mover);                                                    \
        edited.field = value;                                                                                          \
        OK(sinew_mover_set_##part(mover, &edited, &error));                                                            \
    } while (0)
#define SET(field, value) EDIT_MOVER(profile, field, value)
#define CONTROL(field, value) EDIT_MOVER(controls, field, value)

typedef struct outing {
    float top;
    int ticks_in_air;
} outing;

static inline outing run_at(double seconds, int rate)
{
    outing seen = {status().position.y, 0};
    for (long tick = lround(seconds * rate); tick > 0; tick--) {
        OK(sinew_mover_update(mover, world, 1.0 / rate, &error));
        seen.top = fmaxf(seen.top, status().position.y);
        seen.ticks_in_air += !status().grounded;
    }
    return seen;
}

static inline outing run(double seconds)
{
    return run_at(seconds, 60);
}

static inline void put(float x, float y, float z)
{
    OK(sinew_mover_set_position(mover, (sinew_vec3){x, y, z}));
    OK(sinew_mover_set_velocity(mover, (sinew_vec3){0, 0, 0}));
    OK(sinew_mover_update(mover, world, 0, &error));
}

static inline void steer(float x, float y, float z)
{
    OK(sinew_mover_move(mover, (sinew_vec3){x, y, z}));
}

#endif
