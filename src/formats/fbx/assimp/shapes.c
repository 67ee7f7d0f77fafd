/* shapes.c: what the joints wear: a shape for each material of a mesh, with its skin and its morph channels. */
#include "formats/fbx/assimp/reader.h"
#include "formats/words.h"

#include <string.h>

static bool same_skin(const sinew_skin *a, const sinew_skin *b)
{
    const size_t count = (size_t)a->joint_count;
    if (a->joint_count != b->joint_count || memcmp(a->joints, b->joints, count * sizeof *a->joints) != 0) {
        return false;
    }
    for (size_t i = 0; i < 16 * count; i++) {
        if (a->inverse_binds[i / 16].m[i % 16] != b->inverse_binds[i / 16].m[i % 16]) {
            return false;
        }
    }
    return true;
}

/* The materials of one mesh share a skin, and so may the meshes of one character. */
static int32_t add_skin(fbx_reader *reader, const struct aiMesh *mesh, const sinew_shape *shape)
{
    sinewi_source *source = reader->source;
    int32_t *joints = sinewi_source_allocate(source, &source->arena, mesh->mNumBones + 1, sizeof *joints);
    sinew_mat4 *binds = sinewi_source_allocate(source, &source->arena, mesh->mNumBones + 1, sizeof *binds);
    if (joints == NULL || binds == NULL) {
        return SINEW_NONE;
    }
    sinew_skin skin;
    sinew_skin_init(&skin, sizeof skin);
    skin.name = shape->name;
    skin.joints = joints;
    skin.inverse_binds = binds;
    skin.joint_count = (int32_t)mesh->mNumBones;
    const sinew_mesh_desc *desc = sinew_mesh_describe(shape->mesh);
    for (size_t v = 0; v < (size_t)desc->vertex_count; v++) {
        skin.joint_count = SINEWI_MAX(skin.joint_count, (int32_t)desc->joints[v * (size_t)desc->influence_count] + 1);
    }
    for (unsigned i = 0; i < (unsigned)skin.joint_count; i++) {
        const char *name = i < mesh->mNumBones ? mesh->mBones[i]->mName.data : NULL;
        const fbx_joint *bone = name ? sinewi_fbx_find_joint(reader, name, strlen(name)) : NULL;
        if (name != NULL && bone == NULL) {
            sinewi_source_warn(source, "\"%s\" is weighted to \"%s\", which is not in the scene; that part stays put",
                               shape->name, sinewi_fbx_text(reader, &mesh->mBones[i]->mName));
        }
        joints[i] = bone ? (int32_t)(bone - reader->joints.items) : shape->joint;
        binds[i] = bone ? sinewi_fbx_matrix(&mesh->mBones[i]->mOffsetMatrix) : sinew_mat4_identity();
    }
    for (int32_t i = 0; i < reader->skins.count; i++) {
        if (same_skin(&reader->skins.items[i], &skin)) {
            return i;
        }
    }
    sinew_error error;
    sinewi_source_check(source, sinew_rig_builder_add_skin(reader->builder, &skin, NULL, &error), &error, shape->name);
    return fbx_fits(reader, SINEWI_PUSH(source->context, reader->skins, skin)) ? reader->skins.count - 1 : SINEW_NONE;
}

/* A target's in-between shapes come before it, under its name. Returns how many targets there are. */
static int32_t list_morphs(const struct aiMesh *mesh, uint32_t *morphs)
{
    int32_t count = 0;
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        if (i + 1 == mesh->mNumAnimMeshes ||
            strcmp(mesh->mAnimMeshes[i]->mName.data, mesh->mAnimMeshes[i + 1]->mName.data) != 0) {
            morphs[count++] = i;
        }
    }
    return count;
}

/* Maya names a target blendShape1.TARGET, and some exporters TARGET.TARGET. Blender's TARGET.001 must stay whole. */
const char *sinewi_fbx_morph_name(const char *name)
{
    const size_t length = strcspn(name, ".");
    const bool is_maya = sinewi_starts_like((sinewi_bytes){(const uint8_t *)name, length}, "blendshape");
    const bool repeats = strlen(name) == 2 * length + 1 && strncmp(name, name + length + 1, length) == 0;
    return name[length] == '.' && (is_maya || repeats) ? name + length + 1 : name;
}

static void add_channels(fbx_reader *reader, int32_t index, const struct aiMesh *mesh, const uint32_t *morphs,
                         int32_t count)
{
    sinewi_source *source = reader->source;
    fbx_joint *joint = &reader->joints.items[index];
    if ((unsigned)count < mesh->mNumAnimMeshes) {
        sinewi_source_warn(source, "\"%s\" has in-between morph shapes, which were left out", joint->name);
    }
    joint->morph_names = sinewi_source_allocate(source, &source->arena, (size_t)count, sizeof(const char *));
    for (int32_t i = 0; joint->morph_names != NULL && i < count && fbx_ok(reader); i++) {
        sinew_channel channel;
        sinew_channel_init(&channel, sizeof channel);
        channel.joint = index;
        channel.name = joint->morph_names[joint->morph_count++] =
            sinewi_fbx_morph_name(sinewi_fbx_text(reader, &mesh->mAnimMeshes[morphs[i]]->mName));
        const float *weight = sinewi_table_find(&reader->morph_weights, channel.name, strlen(channel.name));
        channel.rest = weight ? *weight : 0;
        sinew_error error;
        const sinew_result result =
            sinew_rig_builder_add_channel(reader->builder, &channel, i == 0 ? &joint->first_channel : NULL, &error);
        sinewi_source_check(source, result, &error, joint->name);
    }
}

static void add_shape(fbx_reader *reader, int32_t index, unsigned place)
{
    sinewi_source *source = reader->source;
    const fbx_joint *joint = &reader->joints.items[index];
    const struct aiMesh *mesh = reader->scene->mMeshes[joint->node->mMeshes[place]];
    uint32_t *morphs = sinewi_source_allocate(source, &reader->scratch, mesh->mNumAnimMeshes, sizeof *morphs);
    int32_t morph_count = morphs ? list_morphs(mesh, morphs) : 0;
    if (morph_count > 0 && joint->morph_count == 0) {
        add_channels(reader, index, mesh, morphs, morph_count);
    }
    morph_count = SINEWI_MIN(morph_count, joint->morph_count);
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.name = joint->name;
    shape.joint = index;
    shape.source_index = (int32_t)place;
    shape.first_channel = morph_count > 0 ? joint->first_channel : SINEW_NONE;
    shape.material = mesh->mMaterialIndex < reader->scene->mNumMaterials ? (int32_t)mesh->mMaterialIndex : SINEW_NONE;
    shape.mesh = sinewi_fbx_make_mesh(reader, mesh, joint, morphs, morph_count);
    if (shape.mesh == NULL) {
        return;
    }
    if (sinew_mesh_describe(shape.mesh)->influence_count > 0) {
        shape.skin = add_skin(reader, mesh, &shape);
    }
    sinew_error error;
    const sinew_result result = sinew_rig_builder_enclose(reader->builder, shape.mesh, shape.skin, index, &error);
    if (!sinewi_source_check(source, result, &error, joint->name) ||
        !fbx_fits(reader, SINEWI_PUSH(source->context, reader->shapes, shape))) {
        sinew_mesh_release(shape.mesh);
    }
}

void sinewi_fbx_read_shapes(fbx_reader *reader)
{
    size_t wearer_count = 0;
    for (int32_t i = 0; i < reader->joints.count; i++) {
        wearer_count += reader->joints.items[i].node->mNumMeshes > 0;
        for (unsigned place = 0; place < reader->joints.items[i].node->mNumMeshes && fbx_ok(reader); place++) {
            add_shape(reader, i, place);
            sinewi_arena_free(&reader->scratch);
        }
    }
    /* assimp drops a mesh that it cannot read, without a word. */
    if (wearer_count < reader->wearer_count) {
        sinewi_source_warn(reader->source, "%zu of its %zu meshes are damaged or have no faces, and were left out",
                           reader->wearer_count - wearer_count, reader->wearer_count);
    }
}
