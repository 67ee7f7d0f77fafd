/* mesh.h: the inside of a mesh. */
#ifndef SINEWI_MESH_H
#define SINEWI_MESH_H

#include "asset/rig.h"
#include "sinew/mesh.h"

struct sinew_mesh {
    sinewi_object object;
    sinewi_arena arena;
    sinew_mesh_desc desc;
    uint32_t joints_needed;   /* One more than the highest joint that has any weight. */
    sinew_mesh *vertex_owner; /* The mesh whose vertices it shares, or NULL. */
};

/* A mesh with the vertices of `source`, not copied, and the topology and indices of `desc`. */
sinew_result sinewi_mesh_reindex(sinew_mesh *source, const sinew_mesh_desc *desc, sinew_mesh **out_mesh,
                                 sinew_error *error);

/* sinew_rig_builder_enclose() with no skin, in two halves, so that a mesh on many joints is measured once. */
sinew_box sinewi_mesh_reach(const sinew_mesh *mesh);
void sinewi_enclose_reach(sinew_rig_builder *builder, sinew_box reach, int32_t joint);

/* Whether the mesh can be deformed by that skin of a rig or, with no skin, ride on that joint. */
sinew_result sinewi_check_mesh_place(const sinewi_rig_parts *parts, const sinew_mesh *mesh, int32_t skin, int32_t joint,
                                     sinew_error *error);

#endif
