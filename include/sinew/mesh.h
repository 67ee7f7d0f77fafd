/* mesh.h: geometry with one material, and its skin weights and morph targets. Never changes. */
#ifndef SINEW_MESH_H
#define SINEW_MESH_H

#include "rig.h"

typedef struct sinew_mesh sinew_mesh;

typedef enum sinew_topology {
    SINEW_TOPOLOGY_TRIANGLES = 0, /* Counter-clockwise. */
    SINEW_TOPOLOGY_LINES = 1,
    SINEW_TOPOLOGY_POINTS = 2,
    SINEW_TOPOLOGY_FORCE_32 = 0x7fffffff
} sinew_topology;

/* Arrays are tightly packed. Only positions are required. */
typedef struct sinew_mesh_desc {
    uint32_t size;
    sinew_topology topology; /* Default triangles. */
    int32_t vertex_count;
    int32_t index_count;
    const uint32_t *indices; /* NULL: the vertices in order, which are then written out. */
    const float *positions;  /* 3 a vertex. */
    const float *normals;    /* 3. NULL: made from the triangles, and flat_shaded is set. */
    const float *tangents;   /* 4 */
    const float *uvs[2];     /* 2, from the image's top left. */
    const float *colors;     /* 4: linear RGBA. */
    bool flat_shaded;        /* A renderer should light each triangle by its own plane. */

    /* Joints count along a skin. The mesh keeps them strongest first, with weights that sum to 1,
     * and drops the columns that no vertex needs. */
    int32_t influence_count; /* For each vertex. */
    const uint32_t *joints;
    const float *weights;

    /* Offsets that are added before skinning: 3 a vertex, one target after another. */
    int32_t morph_count;
    const float *morph_positions;
    const float *morph_normals; /* May be NULL. */
} sinew_mesh_desc;

/* An interleaved vertex of your choosing: the byte offset of each attribute, or SINEW_NONE (the
 * default) to leave it out. Attributes are floats, as many as in sinew_mesh_desc; one that the
 * mesh lacks is zero, or white for colours. */
typedef struct sinew_vertex_layout {
    uint32_t size;
    int32_t position, normal, tangent, uv[2], color, joints, weights;
    /* The strongest this many are written, and scaled to sum to 1. Default 4. */
    int32_t influence_count;
    int32_t joint_bytes;  /* Unsigned integers of 1, 2 or 4 bytes. Default 2. */
    int32_t weight_bytes; /* 4 for floats (the default); 1 or 2 for normalised integers. */
} sinew_vertex_layout;

SINEW_API void sinew_mesh_desc_init(sinew_mesh_desc *desc, size_t size);
SINEW_API void sinew_vertex_layout_init(sinew_vertex_layout *layout, size_t size);

/* Copies the arrays. */
SINEW_API sinew_result sinew_mesh_create(sinew_context *context, const sinew_mesh_desc *desc, sinew_mesh **out_mesh,
                                         sinew_error *error);
SINEW_API sinew_mesh *sinew_mesh_retain(sinew_mesh *mesh);
SINEW_API void sinew_mesh_release(sinew_mesh *mesh);

/* Its indices and normals are never NULL. */
SINEW_API const sinew_mesh_desc *sinew_mesh_describe(const sinew_mesh *mesh);

/* Writes vertices that are ready to upload. A stride of 0 ends each with its last attribute. */
SINEW_API sinew_result sinew_mesh_write_vertices(const sinew_mesh *mesh, const sinew_vertex_layout *layout,
                                                 sinew_buffer vertices, sinew_error *error);

/* Grows the bounds of the builder's joints so that the animated bounds hold this mesh in any pose,
 * with morph weights from -1 to 1. It is deformed by `skin`, or, when that is SINEW_NONE, rides on
 * the part of `joint`. */
SINEW_API sinew_result sinew_rig_builder_enclose(sinew_rig_builder *builder, const sinew_mesh *mesh, int32_t skin,
                                                 int32_t joint, sinew_error *error);

#endif
