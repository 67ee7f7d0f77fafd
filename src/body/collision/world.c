/* world.c: a collision world's life, and adding, changing and removing its colliders. */
#include "body/collision/world.h"

#include "base/error.h"

void sinew_collider_desc_init(sinew_collider_desc *desc, size_t size)
{
    static const sinew_collider_desc defaults = {.frame = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
                                                 .half_extents = {0.5F, 0.5F, 0.5F},
                                                 .radius = 0.5F,
                                                 .half_height = 0.5F,
                                                 .layers = 1,
                                                 .solid = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_world(void *object)
{
    sinew_collision_world *world = object;
    for (int32_t i = 0; i < world->colliders.count; i++) {
        sinewi_release(world->colliders.items[i].indexed);
    }
    SINEWI_FREE_ARRAY(world->object.context, world->colliders);
    SINEWI_FREE_ARRAY(world->object.context, world->meshes);
    SINEWI_FREE_ARRAY(world->object.context, world->tree.branches);
}

sinew_result sinew_collision_world_create(sinew_context *context, sinew_collision_world **out_world, sinew_error *error)
{
    SINEWI_NEED(out_world, error);
    *out_world = NULL;
    SINEWI_NEED(context, error);
    *out_world = sinewi_object_create(context, sizeof **out_world, destroy_world);
    if (*out_world == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    (*out_world)->first_free = SINEW_NONE;
    return SINEW_OK;
}

sinew_collision_world *sinew_collision_world_retain(sinew_collision_world *world)
{
    return sinewi_retain(world);
}

void sinew_collision_world_release(sinew_collision_world *world)
{
    sinewi_release(world);
}

sinew_result sinew_collision_world_set_host(sinew_collision_world *world, sinew_cast_callback *callback, void *user)
{
    SINEWI_NEED(world, NULL);
    world->host = callback;
    world->host_user = user;
    return SINEW_OK;
}

/* ---- Meshes ---- */

static void destroy_indexed_mesh(void *object)
{
    sinewi_indexed_mesh *indexed = object;
    for (int32_t i = indexed->world->meshes.count - 1; i >= 0; i--) {
        if (indexed->world->meshes.items[i] == indexed) {
            SINEWI_REMOVE(indexed->world->meshes, i);
        }
    }
    SINEWI_FREE_ARRAY(indexed->object.context, indexed->tree.branches);
    sinew_mesh_release(indexed->mesh);
}

static sinew_box triangle_bounds(const sinew_mesh_desc *mesh, int32_t triangle)
{
    sinew_box box = sinew_box_empty();
    for (int i = 0; i < 3; i++) {
        const sinew_vec3 corner = sinewi_vec3_load(&mesh->positions[(size_t)3 * mesh->indices[3 * triangle + i]]);
        box = sinew_box_union(box, sinewi_box_around(sinewi_dvec_widen(corner), (sinewi_dvec){0}));
    }
    return box;
}

/* A new reference, or NULL when out of memory. */
static sinewi_indexed_mesh *index_mesh(sinew_collision_world *world, sinew_mesh *mesh)
{
    for (int32_t i = world->meshes.count - 1; i >= 0; i--) {
        if (world->meshes.items[i]->mesh == mesh) {
            return sinewi_retain(world->meshes.items[i]);
        }
    }
    sinew_context *context = world->object.context;
    sinewi_indexed_mesh *indexed = sinewi_object_create(context, sizeof *indexed, destroy_indexed_mesh);
    if (indexed == NULL) {
        return NULL;
    }
    indexed->world = world;
    indexed->mesh = sinew_mesh_retain(mesh);
    const sinew_mesh_desc *geometry = sinew_mesh_describe(mesh);
    const int32_t triangles = geometry->index_count / 3;
    if (!sinewi_box_tree_reserve(context, &indexed->tree, triangles) || !SINEWI_PUSH(context, world->meshes, indexed)) {
        sinewi_release(indexed);
        return NULL;
    }
    for (int32_t i = 0; i < triangles; i++) {
        sinewi_box_tree_insert(&indexed->tree, triangle_bounds(geometry, i), i);
    }
    return indexed;
}

/* ---- Shapes in their frames. Each function returns how far the shape reaches from `frame.origin`. ---- */

static sinewi_dvec place_box(sinewi_collider *collider, const sinewi_dframe *frame)
{
    const sinewi_dvec *given = frame->axes;
    const sinew_vec3 half = collider->desc.half_extents;
    const sinewi_dvec sized = {half.x * sinewi_dvec_length(given[0]), half.y * sinewi_dvec_length(given[1]),
                               half.z * sinewi_dvec_length(given[2])};
    collider->as.box = (sinewi_solid_box){sinewi_dframe_square(frame), {sized.x, sized.y, sized.z}};
    return sinewi_dframe_reach(&collider->as.box.frame, sized);
}

static sinewi_dvec place_capsule(sinewi_collider *collider, const sinewi_dframe *frame)
{
    const sinewi_dvec up = sinewi_dvec_scale(frame->axes[1], collider->desc.half_height);
    const double radius =
        collider->desc.radius * fmax(sinewi_dvec_length(frame->axes[0]), sinewi_dvec_length(frame->axes[2]));
    collider->as.capsule =
        (sinewi_solid_capsule){{sinewi_dvec_subtract(frame->origin, up), sinewi_dvec_add(frame->origin, up)}, radius};
    return sinewi_dvec_add(sinewi_dvec_absolute(up), (sinewi_dvec){radius, radius, radius});
}

static sinewi_dvec place_mesh(sinewi_collider *collider, sinewi_dframe *frame)
{
    collider->as.mesh.flattened = !sinewi_dframe_invert(frame, &collider->as.mesh.inverse);
    const sinewi_box_tree *tree = &collider->indexed->tree;
    const sinew_box box = tree->branches.items[tree->root].box;
    const sinewi_dvec half =
        sinewi_dvec_scale(sinewi_dvec_subtract(sinewi_dvec_widen(box.max), sinewi_dvec_widen(box.min)), 0.5);
    frame->origin = sinewi_dframe_point(frame, sinewi_dvec_add(sinewi_dvec_widen(box.min), half));
    return sinewi_dframe_reach(frame, half);
}

static void place(sinew_collision_world *world, sinewi_collider *collider)
{
    sinewi_dframe frame = sinewi_dframe_widen(&collider->desc.frame);
    const sinewi_dvec reach = collider->desc.kind == SINEW_COLLIDER_BOX    ? place_box(collider, &frame)
                              : collider->desc.kind == SINEW_COLLIDER_MESH ? place_mesh(collider, &frame)
                                                                           : place_capsule(collider, &frame);
    sinew_box leaf_box = collider->bounds = sinewi_box_around(frame.origin, reach);
    if (collider->leaf != 0) {
        if (sinewi_box_holds(&world->tree.branches.items[collider->leaf].box, &leaf_box)) {
            return;
        }
        /* What has moved will move again, so give it room. */
        const double room = 0.2 * fmax(reach.x, fmax(reach.y, reach.z));
        leaf_box = sinewi_box_around(frame.origin, sinewi_dvec_add(reach, (sinewi_dvec){room, room, room}));
        sinewi_box_tree_remove(&world->tree, collider->leaf);
    }
    collider->leaf = sinewi_box_tree_insert(&world->tree, leaf_box, (int32_t)(collider - world->colliders.items));
    world->revision += collider->desc.solid;
}

/* ---- Colliders ---- */

sinewi_collider *sinewi_find_collider(const sinew_collision_world *world, sinew_collider id)
{
    const uint32_t slot = (uint32_t)id.id;
    if (world == NULL || slot >= (uint32_t)world->colliders.count) {
        return NULL;
    }
    sinewi_collider *collider = &world->colliders.items[slot];
    return collider->leaf != 0 && collider->generation == id.id >> 32 ? collider : NULL;
}

/* Fills in the desc and the mesh of `made`. */
static sinew_result read_collider(sinew_collision_world *world, const sinew_collider_desc *given, sinewi_collider *made,
                                  sinew_error *error)
{
    SINEWI_READ_DESC(sinew_collider_desc, desc, given, error);
    const float sizes[] = {desc.half_extents.x, desc.half_extents.y, desc.half_extents.z, desc.radius,
                           desc.half_height};
    for (size_t i = 0; i < SINEWI_COUNT(sizes); i++) {
        if (!isfinite(sizes[i]) || sizes[i] < 0) {
            return SINEWI_REFUSE(error, "a size of the collider is %g; it must be finite, and 0 or more", sizes[i]);
        }
    }
    if (sinewi_first_not_finite(desc.frame.m, 16) < 16) {
        return SINEWI_REFUSE(error, "the collider's frame is NaN or infinite");
    }
    if ((unsigned)desc.kind > SINEW_COLLIDER_MESH) {
        return SINEWI_REFUSE(error, "%d is not a kind of collider", (int)desc.kind);
    }
    desc.mesh = desc.kind == SINEW_COLLIDER_MESH ? desc.mesh : NULL;
    const sinew_mesh_desc *mesh = desc.mesh ? sinew_mesh_describe(desc.mesh) : NULL;
    if (desc.kind == SINEW_COLLIDER_MESH &&
        (mesh == NULL || mesh->topology != SINEW_TOPOLOGY_TRIANGLES || mesh->index_count < 3)) {
        return SINEWI_REFUSE(error, "a mesh collider needs a mesh of triangles");
    }
    made->desc = desc;
    made->indexed = mesh ? index_mesh(world, desc.mesh) : NULL;
    return mesh != NULL && made->indexed == NULL ? SINEWI_NO_MEMORY(error) : SINEW_OK;
}

sinew_result sinew_collision_world_add_collider(sinew_collision_world *world, const sinew_collider_desc *desc,
                                                sinew_collider *out_collider, sinew_error *error)
{
    sinew_collider unwanted;
    out_collider = out_collider ? out_collider : &unwanted;
    *out_collider = (sinew_collider){0};
    SINEWI_NEED(world, error);
    /* Read first: the desc may lie in the array that is about to grow. */
    sinewi_collider made = {0};
    SINEWI_TRY(read_collider(world, desc, &made, error));
    if (!SINEWI_MAKE_ROOM(world->object.context, world->colliders) ||
        !sinewi_box_tree_reserve(world->object.context, &world->tree, (int64_t)world->tree.leaf_count + 1)) {
        sinewi_release(made.indexed);
        return SINEWI_NO_MEMORY(error);
    }
    const bool reused = world->first_free != SINEW_NONE;
    const int32_t slot = reused ? world->first_free : world->colliders.count++;
    sinewi_collider *collider = &world->colliders.items[slot];
    made.generation = reused ? collider->generation + 1 : 1;
    world->first_free = reused ? collider->next_free : SINEW_NONE;
    *collider = made;
    place(world, collider);
    *out_collider = sinewi_collider_id(world, slot);
    return SINEW_OK;
}

static void take_out(sinew_collision_world *world, sinewi_collider *collider)
{
    sinewi_box_tree_remove(&world->tree, collider->leaf);
    sinewi_release(collider->indexed);
    collider->indexed = NULL;
    collider->leaf = 0;
    world->revision += collider->desc.solid;
}

sinew_result sinew_collider_remove(sinew_collision_world *world, sinew_collider collider)
{
    sinewi_collider *found = sinewi_find_collider(world, collider);
    if (found == NULL) {
        return SINEW_ERROR_STALE;
    }
    take_out(world, found);
    /* A slot that has used up its generations is never used again. */
    if (found->generation != UINT32_MAX) {
        found->next_free = world->first_free;
        world->first_free = (int32_t)(found - world->colliders.items);
    }
    return SINEW_OK;
}

const sinew_collider_desc *sinew_collider_describe(const sinew_collision_world *world, sinew_collider collider)
{
    const sinewi_collider *found = sinewi_find_collider(world, collider);
    return found ? &found->desc : NULL;
}

sinew_result sinew_collider_configure(sinew_collision_world *world, sinew_collider collider,
                                      const sinew_collider_desc *desc, sinew_error *error)
{
    sinewi_collider *found = sinewi_find_collider(world, collider);
    if (found == NULL) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "the collider is gone, or is zero");
    }
    sinewi_collider made = {.generation = found->generation, .node = found->node};
    SINEWI_TRY(read_collider(world, desc, &made, error));
    take_out(world, found);
    *found = made;
    place(world, found);
    return SINEW_OK;
}

sinew_result sinew_collider_move(sinew_collision_world *world, sinew_collider collider, const sinew_mat4 *frame)
{
    sinewi_collider *found = sinewi_find_collider(world, collider);
    if (found == NULL) {
        return SINEW_ERROR_STALE;
    }
    if (frame == NULL || sinewi_first_not_finite(frame->m, 16) < 16) {
        return SINEW_ERROR_ARGUMENT;
    }
    if (!sinewi_mat4_equal(frame, &found->desc.frame)) {
        found->desc.frame = *frame;
        place(world, found);
    }
    return SINEW_OK;
}
