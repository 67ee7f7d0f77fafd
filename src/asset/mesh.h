/* mesh.h: the inside of a mesh. */
#ifndef SINEWI_MESH_H
#define SINEWI_MESH_H

#include "asset/rig.h"
#include "sinew/mesh.h"

struct sinew_mesh {
    sinewi_object object;
    sinewi_arena arena;
    sinew_mesh_desc desc;
    uint32_t joints_needed; /* One more than the highest joint that has any weight. */
};

/* Whether the mesh can be deformed by that skin of a rig or, with no skin, ride on that joint. */
sinew_result sinewi_check_mesh_place(const sinewi_rig_parts *parts, const sinew_mesh *mesh, int32_t skin, int32_t joint,
                                     sinew_error *error);

#endif
