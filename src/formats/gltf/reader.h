/* reader.h: what the parts of the glTF reader share. The default scene becomes one rig, with a
 * joint for each node and a channel for each of a node's morph weights. */
#ifndef SINEWI_GLTF_READER_H
#define SINEWI_GLTF_READER_H

#include "formats/json.h"

typedef struct gltf_view {
    sinewi_bytes bytes; /* Its data is NULL until it is first wanted. */
    size_t stride;
} gltf_view;

typedef struct gltf_primitive {
    sinew_mesh *mesh; /* NULL for one with nothing to draw. */
    int32_t material;
    bool has_reach, was_skinned;
    sinew_box reach;
} gltf_primitive;

typedef struct gltf_mesh {
    bool read;
    int32_t primitive_count, morph_count;
    gltf_primitive *primitives;
    const char **morph_names; /* No two alike. */
} gltf_mesh;

typedef struct gltf_node {
    const char *name;
    const char *parent_name; /* Of its joint's parent. */
    int32_t parent, first_child, next_sibling, root;
    int32_t joint; /* SINEW_NONE outside the scene. */
    const gltf_mesh *mesh;
    bool animated;
} gltf_node;

typedef struct gltf_reader {
    sinewi_source *source;
    sinewi_json root;
    sinewi_bytes binary_chunk;
    sinewi_arena scratch; /* For one mesh, skin, image or channel at a time. */

    int32_t buffer_count, view_count, accessor_count, mesh_count, node_count, skin_count, material_count;
    sinewi_bytes *buffers;
    gltf_view *views;
    gltf_mesh *meshes;
    gltf_node *nodes;
    int32_t *rig_skins; /* The rig's index for each of the file's skins. */

    sinew_rig_builder *builder;
    SINEWI_ARRAY(sinew_shape) shapes; /* They wait for the rig. */
} gltf_reader;

/* An accessor's contents, in the scratch arena. `values` is NULL after a failure. */
typedef struct gltf_floats {
    float *values;
    int32_t count, width;
} gltf_floats;

static inline bool gltf_ok(const gltf_reader *reader)
{
    return sinewi_source_ok(reader->source);
}

/* The object of one of an element's extensions. */
static inline sinewi_json gltf_extension(const sinewi_json *element, const char *name)
{
    const sinewi_json extensions = sinewi_json_object(element, "extensions");
    return sinewi_json_object(&extensions, name);
}

/* buffers.c */
sinew_result sinewi_gltf_read_uri(gltf_reader *reader, const char *uri, sinewi_bytes *out_bytes, sinew_error *error);
/* The view that the element's "bufferView" names. NULL after a failure. */
const gltf_view *sinewi_gltf_view(gltf_reader *reader, const sinewi_json *element);

/* meshopt.c: false, with nothing done, when the view is to be read as if it were not compressed. */
bool sinewi_gltf_decode_meshopt(gltf_reader *reader, const sinewi_json *view, gltf_view *out_view);
/* The stretch of a buffer that the element's "buffer", "byteOffset" and "byteLength" name. */
sinewi_bytes sinewi_gltf_buffer_range(gltf_reader *reader, const sinewi_json *element);

/* accessors.c: each reads the accessor that a field names. Its width must be within the bounds. */
gltf_floats sinewi_gltf_floats(gltf_reader *reader, const sinewi_json *owner, const char *key, int least_width,
                               int most_width);
uint32_t *sinewi_gltf_indices(gltf_reader *reader, const sinewi_json *owner, const char *key, int32_t *out_count);
/* Applies that accessor's "normalized" to integers that came from elsewhere. */
void sinewi_gltf_normalize(gltf_reader *reader, const sinewi_json *owner, const char *key, gltf_floats floats);

/* meshes.c: reads a mesh the first time that it is asked for. */
const gltf_mesh *sinewi_gltf_mesh(gltf_reader *reader, int32_t index);

/* The stages, in their order. */
void sinewi_gltf_read_materials(gltf_reader *reader);
void sinewi_gltf_read_joints(gltf_reader *reader);
void sinewi_gltf_read_roles(gltf_reader *reader);
void sinewi_gltf_read_skins(gltf_reader *reader);
void sinewi_gltf_read_shapes(gltf_reader *reader);
void sinewi_gltf_read_clips(gltf_reader *reader);

#endif
