/* solids.h: the meshes of parts. */
#ifndef SINEWI_SOLIDS_H
#define SINEWI_SOLIDS_H

#include "sinew/assembly.h"

/* Centred on the origin. `rounding` is the radius of a block's edges, as far as they allow it. */
sinew_result sinewi_solid_mesh(sinew_context *context, sinew_solid solid, sinew_vec3 dimensions, float rounding,
                               sinew_mesh **out_mesh, sinew_error *error);

/* A copy that is scaled by factors above 0, turned and moved; or the mesh itself, for identity. */
sinew_result sinewi_move_mesh(sinew_context *context, sinew_mesh *mesh, const sinew_transform *by,
                              sinew_mesh **out_mesh, sinew_error *error);

/* face.c */
enum { SINEWI_FACE_CONTROL_COUNT = 50 };
/* The face's morph targets are the first of these. */
extern const char *const sinewi_face_controls[SINEWI_FACE_CONTROL_COUNT];
/* Lies just off the solid's front. */
sinew_result sinewi_face_mesh(sinew_context *context, sinew_solid solid, sinew_vec3 dimensions, bool with_morphs,
                              sinew_mesh **out_mesh, sinew_error *error);

#endif
