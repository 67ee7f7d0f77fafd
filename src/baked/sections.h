/* sections.h: the content of each kind of section, as docs/format.md lays it out. A read gives a
 * new reference, or NULL when the wire has failed. */
#ifndef SINEWI_BAKED_SECTIONS_H
#define SINEWI_BAKED_SECTIONS_H

#include "baked/wire.h"
#include "sinew/asset.h"

typedef SINEWI_ARRAY(sinew_mesh *) sinewi_meshes;

void sinewi_wire_write_rig(sinewi_wire *wire, const sinew_rig *rig);
sinew_rig *sinewi_wire_read_rig(sinewi_wire *wire);

/* A mesh may share the vertices of an earlier one. */
void sinewi_wire_write_mesh(sinewi_wire *wire, const sinew_mesh *mesh, int32_t vertex_source);
sinew_mesh *sinewi_wire_read_mesh(sinewi_wire *wire, const sinewi_meshes *earlier);

/* These go either way. An image's bytes are left in the file. */
void sinewi_wire_image(sinewi_wire *wire, sinew_image *image);
void sinewi_wire_material(sinewi_wire *wire, sinew_material *material);
void sinewi_wire_shape(sinewi_wire *wire, sinew_shape *shape, int32_t *mesh);

/* The clip is packed for the rig of that index. */
void sinewi_wire_write_clip(sinewi_wire *wire, const sinew_clip *clip, int32_t rig);
sinew_clip *sinewi_wire_read_clip(sinewi_wire *wire, const sinew_asset *asset, bool unpack);

#endif
