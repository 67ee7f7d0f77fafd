/* shapes.c: the meshes that a document can name with no file: cube, sphere, plane and quad, each a unit across. */
#include "base/maths.h"
#include "formats/scene/reader.h"

#include <string.h>

enum { FACES = 6, SPHERE_STEPS = 10, MOST_VERTICES = FACES * (SPHERE_STEPS + 1) * (SPHERE_STEPS + 1) };

typedef enum shape_kind { CUBE, SPHERE, PLANE, QUAD } shape_kind;

typedef struct geometry {
    sinew_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
    int32_t vertex_count, index_count;
} geometry;

/* A sphere is a cube that is cut up and blown out, a plane is a cube's top, and a quad its front. */
static void add_face(geometry *g, shape_kind kind, sinew_vec3 normal)
{
    const sinew_vec3 across = {normal.y, normal.z, normal.x}, up = sinewi_vec3_cross(normal, across);
    const int steps = kind == SPHERE ? SPHERE_STEPS : 1;
    for (int row = 0; row <= steps; row++) {
        for (int column = 0; column <= steps; column++) {
            sinew_vec3 point = sinewi_vec3_scale(normal, kind >= PLANE ? 0 : 0.5F);
            point = sinewi_vec3_add(point, sinewi_vec3_scale(across, (float)column / (float)steps - 0.5F));
            point = sinewi_vec3_add(point, sinewi_vec3_scale(up, (float)row / (float)steps - 0.5F));
            const sinew_vec3 outward = sinewi_vec3_scale(point, 1 / sinewi_vec3_length(point));
            const uint32_t at = (uint32_t)g->vertex_count++, above = at + (uint32_t)steps + 1;
            g->positions[at] = kind == SPHERE ? sinewi_vec3_scale(outward, 0.5F) : point;
            g->normals[at] = kind == SPHERE ? outward : normal;
            if (row < steps && column < steps) {
                const uint32_t quad[] = {at, at + 1, above + 1, at, above + 1, above};
                memcpy(g->indices + g->index_count, quad, sizeof quad);
                g->index_count += 6;
            }
        }
    }
}

static sinew_result make_mesh(sinew_context *context, shape_kind kind, sinew_mesh **out_mesh, sinew_error *error)
{
    static const sinew_vec3 normals[FACES] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    geometry *g = sinewi_allocate(context, 1, sizeof *g);
    if (g == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int face = 0; face < (kind >= PLANE ? 1 : FACES); face++) {
        add_face(g, kind, kind == QUAD ? (sinew_vec3){0, 0, 1} : normals[face]);
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = g->vertex_count;
    desc.index_count = g->index_count;
    desc.indices = g->indices;
    desc.positions = (const float *)g->positions;
    desc.normals = (const float *)g->normals;
    const sinew_result result = sinew_mesh_create(context, &desc, out_mesh, error);
    sinewi_free(context, g, 1, sizeof *g);
    return result;
}

static sinew_result assemble(sinew_asset *asset, sinew_rig_builder *builder, const sinew_shape *shape,
                             sinew_error *error)
{
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = shape->name;
    SINEWI_TRY(sinew_rig_builder_add_joint(builder, &joint, NULL, error));
    SINEWI_TRY(sinew_rig_builder_enclose(builder, shape->mesh, SINEW_NONE, 0, error));
    sinew_rig *rig;
    SINEWI_TRY(sinew_rig_create(builder, &rig, error));
    const sinew_result result = sinew_asset_add_rig(asset, rig, error);
    sinew_rig_release(rig);
    return result == SINEW_OK ? sinew_asset_add_shape(asset, shape, error) : result;
}

sinew_result sinewi_make_shape(sinew_context *context, const char *name, sinew_asset **out_asset, sinew_error *error)
{
    static const char *const names[] = {[CUBE] = "cube", [SPHERE] = "sphere", [PLANE] = "plane", [QUAD] = "quad"};
    size_t kind = 0;
    while (kind < SINEWI_COUNT(names) && strcmp(name, names[kind]) != 0) {
        kind++;
    }
    if (kind == SINEWI_COUNT(names)) {
        return SINEW_OK;
    }
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.name = name;
    sinew_rig_builder *builder = NULL;
    sinew_asset *asset = NULL;
    sinew_result result = make_mesh(context, (shape_kind)kind, &shape.mesh, error);
    result = result == SINEW_OK ? sinew_rig_builder_create(context, NULL, &builder, error) : result;
    result = result == SINEW_OK ? sinew_asset_create(context, "shape", &asset, error) : result;
    result = result == SINEW_OK ? assemble(asset, builder, &shape, error) : result;
    *out_asset = result == SINEW_OK ? sinew_asset_retain(asset) : NULL;
    sinew_asset_release(asset);
    sinew_rig_builder_release(builder);
    sinew_mesh_release(shape.mesh);
    return result;
}
