/* reader.h: what the parts of the FBX reader share. */
#ifndef SINEWI_FBX_READER_H
#define SINEWI_FBX_READER_H

#include "base/maths.h"
#include "formats/fbx/assimp/spans.h"
#include "instances/table.h"

#include <assimp/scene.h>

/* FBX builds a node's transform from a chain of pivots, offsets and turns, and assimp makes a node of
 * each link. They are folded back into one joint. */
typedef struct fbx_link {
    const struct aiNode *node;
    sinew_transform rest;
} fbx_link;

typedef struct fbx_joint {
    const struct aiNode *node;
    const char *name;
    int32_t parent;
    int32_t first_link, link_count; /* The last is the node itself. */
    bool cancels_parent_scale;      /* Maya's "segment scale compensate". */
    sinew_transform rest;
    sinew_vec3 own_scale; /* Before any cancelling. */
    sinew_mat4 geometric; /* It moves the joint's meshes, and not its children. */
    int32_t morph_count;
    const char **morph_names;
    int32_t first_channel;
} fbx_joint;

typedef struct fbx_reader {
    sinewi_source *source;
    const struct aiScene *scene;
    sinewi_arena scratch; /* For one mesh, or one joint's curves. */
    sinew_rig_builder *builder;
    bool stands_upright; /* By a joint above all the file's, with this turn. */
    sinew_quat to_upright;
    SINEWI_ARRAY(fbx_link) links;
    SINEWI_ARRAY(fbx_joint) joints; /* As in the rig. */
    sinewi_table joints_by_name;
    sinewi_table morph_weights; /* At rest, by name, for those that are not 0. */
    fbx_spans spans;
    size_t wearer_count; /* The nodes that the file gives a mesh. */
    SINEWI_ARRAY(sinew_skin) skins;
    SINEWI_ARRAY(sinew_shape) shapes;
} fbx_reader;

static inline bool fbx_ok(const fbx_reader *reader)
{
    return sinewi_source_ok(reader->source);
}

/* Fails the load for want of memory unless it fits. Returns whether all is well. */
static inline bool fbx_fits(const fbx_reader *reader, bool fits)
{
    if (!fits) {
        sinewi_source_fail(reader->source, SINEW_ERROR_MEMORY, "out of memory");
    }
    return fits && fbx_ok(reader);
}

static inline sinew_vec3 fbx_vec3(struct aiVector3D v)
{
    return (sinew_vec3){v.x, v.y, v.z};
}

/* As UTF-8, until the load is over. */
const char *sinewi_fbx_text(const fbx_reader *reader, const struct aiString *text);
sinew_mat4 sinewi_fbx_matrix(const struct aiMatrix4x4 *matrix);
double sinewi_fbx_setting(const struct aiMetadata *settings, const char *key, double fallback);

/* The first of that name, or NULL. */
fbx_joint *sinewi_fbx_find_joint(const fbx_reader *reader, const char *name, size_t length);
/* `inner` happens first. It is exact for a chain, in which nothing turns after it scales. */
sinew_transform sinewi_fbx_compose(sinew_transform outer, sinew_transform inner);
sinew_vec3 sinewi_fbx_cancel_scale(sinew_vec3 scale, sinew_vec3 parent_scale);
bool sinewi_fbx_link_is(const fbx_link *link, const char *kind);
/* The end of a target's name in the file, without what its exporter put before. */
const char *sinewi_fbx_morph_name(const char *name);

/* In this order. */
void sinewi_fbx_survey(fbx_reader *reader, sinewi_bytes file);
void sinewi_fbx_read_joints(fbx_reader *reader);
void sinewi_fbx_read_materials(fbx_reader *reader);
void sinewi_fbx_read_shapes(fbx_reader *reader);
void sinewi_fbx_read_takes(fbx_reader *reader);

/* NULL for one with no triangles. The skin's last joint takes the vertices that no bone has. */
sinew_mesh *sinewi_fbx_make_mesh(fbx_reader *reader, const struct aiMesh *mesh, const fbx_joint *owner,
                                 const uint32_t *morphs, int32_t morph_count);

#endif
