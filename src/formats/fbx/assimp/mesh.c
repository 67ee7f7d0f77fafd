/* mesh.c: assimp gives each corner of each face a vertex of its own. Here the alike are welded, which
 * assimp's own step would do without regard to their weights. */
#include "formats/fbx/assimp/reader.h"

#include <string.h>

typedef struct welder {
    fbx_reader *reader;
    const struct aiMesh *mesh;
    const uint32_t *morphs;
    bool has_colors;
    /* For each corner. */
    size_t influence_count;
    uint32_t *joints;
    float *weights;
    /* For each vertex, the first corner that is like it. */
    uint32_t *corners;
    sinew_mat4 place, normal_place;
    sinew_mesh_desc desc;
} welder;

static void *scratch(const welder *w, size_t count, size_t item_size)
{
    return sinewi_source_allocate(w->reader->source, &w->reader->scratch, count, item_size);
}

/* With no arrays yet, it only counts. */
static void spread_weights(welder *w, uint32_t *used)
{
    for (uint32_t bone = 0; bone < w->mesh->mNumBones; bone++) {
        const struct aiBone *source = w->mesh->mBones[bone];
        for (unsigned i = 0; i < source->mNumWeights; i++) {
            const struct aiVertexWeight given = source->mWeights[i];
            if (given.mVertexId >= w->mesh->mNumVertices || !(given.mWeight > 0)) {
                continue;
            }
            const size_t slot = used[given.mVertexId]++;
            if (w->joints == NULL || w->weights == NULL) {
                w->influence_count = SINEWI_MAX(w->influence_count, slot + 1);
            } else {
                w->joints[given.mVertexId * w->influence_count + slot] = bone;
                w->weights[given.mVertexId * w->influence_count + slot] = given.mWeight;
            }
        }
    }
}

static void gather_weights(welder *w)
{
    const size_t corners = w->mesh->mNumVertices;
    uint32_t *used = scratch(w, corners, sizeof *used);
    if (used != NULL) {
        spread_weights(w, used);
    }
    w->joints = scratch(w, corners, w->influence_count * sizeof *w->joints);
    w->weights = scratch(w, corners, w->influence_count * sizeof *w->weights);
    if (used == NULL || w->joints == NULL || w->weights == NULL || w->influence_count == 0) {
        return;
    }
    memset(used, 0, corners * sizeof *used);
    spread_weights(w, used);
    for (size_t corner = 0; corner < corners; corner++) {
        if (used[corner] == 0) {
            w->joints[corner * w->influence_count] = w->mesh->mNumBones;
            w->weights[corner * w->influence_count] = 1;
        }
    }
}

static uint8_t *append(uint8_t *key, const void *items, uint32_t corner, size_t item_size)
{
    return items ? (uint8_t *)memcpy(key, (const uint8_t *)items + corner * item_size, item_size) + item_size : key;
}

static size_t write_key(const welder *w, uint32_t corner, uint8_t *key)
{
    const struct aiMesh *mesh = w->mesh;
    const struct aiVector3D *const vectors[] = {mesh->mVertices, mesh->mNormals, mesh->mTextureCoords[0],
                                                mesh->mTextureCoords[1]};
    uint8_t *end = append(key, w->has_colors ? mesh->mColors[0] : NULL, corner, sizeof(struct aiColor4D));
    for (size_t i = 0; i < SINEWI_COUNT(vectors); i++) {
        end = append(end, vectors[i], corner, sizeof(struct aiVector3D));
    }
    end = append(end, w->joints, corner, w->influence_count * sizeof *w->joints);
    end = append(end, w->weights, corner, w->influence_count * sizeof *w->weights);
    /* Closed lips are in one place until a target parts them. */
    uint64_t morphed = 0;
    for (int32_t i = 0; i < w->desc.morph_count; i++) {
        const struct aiVector3D *targets = mesh->mAnimMeshes[w->morphs[i]]->mVertices;
        morphed = 31 * morphed + (targets ? sinewi_hash(&targets[corner], sizeof *targets) : 0);
    }
    return (size_t)(append(end, &morphed, 0, sizeof morphed) - key);
}

static void weld(welder *w, bool flipped)
{
    const struct aiMesh *mesh = w->mesh;
    uint32_t *indices = scratch(w, mesh->mNumFaces, 3 * sizeof *indices);
    uint8_t *key = scratch(w, w->influence_count + 16, sizeof(uint32_t) + sizeof(float));
    w->corners = scratch(w, mesh->mNumVertices, sizeof *w->corners);
    w->desc.indices = indices;
    sinewi_table seen = {.keys = {w->reader->source->context, NULL}};
    for (unsigned f = 0; indices && key && w->corners && f < mesh->mNumFaces && fbx_ok(w->reader); f++) {
        for (int i = 0; i < 3 && mesh->mFaces[f].mNumIndices == 3; i++) {
            const uint32_t corner = mesh->mFaces[f].mIndices[flipped ? 2 - i : i];
            sinewi_table_entry *entry = sinewi_table_enter(&seen, key, write_key(w, corner, key));
            if (!fbx_fits(w->reader, entry != NULL && w->desc.index_count < INT32_MAX)) {
                break;
            }
            if (entry->value == NULL) {
                w->corners[w->desc.vertex_count] = corner;
                entry->value = &w->corners[w->desc.vertex_count++];
            }
            indices[w->desc.index_count++] = (uint32_t)((uint32_t *)entry->value - w->corners);
        }
    }
    sinewi_table_free(&seen);
}

/* `width` values of each corner's `stride` go to its vertex. */
static void *gather(const welder *w, const void *items, size_t stride, size_t width)
{
    const size_t value_size = sizeof(float);
    uint8_t *gathered = items ? scratch(w, (size_t)w->desc.vertex_count, width * value_size) : NULL;
    for (size_t v = 0; gathered != NULL && v < (size_t)w->desc.vertex_count; v++) {
        memcpy(gathered + v * width * value_size, (const uint8_t *)items + w->corners[v] * stride * value_size,
               width * value_size);
    }
    return gathered;
}

static sinew_vec3 place_vector(const welder *w, struct aiVector3D given, bool is_normal)
{
    const sinew_vec3 v = sinew_mat4_apply(is_normal ? &w->normal_place : &w->place, fbx_vec3(given));
    const float length = sinewi_vec3_length(v);
    return !is_normal ? v : length > 0 && isfinite(length) ? sinewi_vec3_scale(v, 1 / length) : (sinew_vec3){0, 0, 0};
}

static const float *gather_vectors(const welder *w, const struct aiVector3D *given, bool is_normal)
{
    sinew_vec3 *vectors = given ? scratch(w, (size_t)w->desc.vertex_count, sizeof *vectors) : NULL;
    for (int32_t v = 0; vectors != NULL && v < w->desc.vertex_count; v++) {
        vectors[v] = place_vector(w, given[w->corners[v]], is_normal);
    }
    return (const float *)vectors;
}

static const float *gather_offsets(const welder *w, const float *base, bool is_normal)
{
    const size_t count = (size_t)w->desc.vertex_count;
    sinew_vec3 *offsets = base ? scratch(w, (size_t)w->desc.morph_count, count * sizeof *offsets) : NULL;
    for (size_t i = 0; offsets != NULL && i < (size_t)w->desc.morph_count; i++) {
        const struct aiAnimMesh *target = w->mesh->mAnimMeshes[w->morphs[i]];
        const struct aiVector3D *given = is_normal ? target->mNormals : target->mVertices;
        for (size_t v = 0; given != NULL && v < count; v++) {
            offsets[i * count + v] =
                sinewi_vec3_subtract(place_vector(w, given[w->corners[v]], is_normal), sinewi_vec3_load(base + 3 * v));
        }
    }
    return (const float *)offsets;
}

static void gather_attributes(welder *w)
{
    sinew_mesh_desc *desc = &w->desc;
    desc->positions = gather_vectors(w, w->mesh->mVertices, false);
    desc->normals = gather_vectors(w, w->mesh->mNormals, true);
    desc->colors = gather(w, w->has_colors ? w->mesh->mColors[0] : NULL, 4, 4);
    for (int set = 0; set < 2; set++) {
        float *uvs = gather(w, w->mesh->mTextureCoords[set], 3, 2);
        for (size_t i = 0; uvs != NULL && i < 2 * (size_t)desc->vertex_count; i++) {
            uvs[i] = !isfinite(uvs[i]) ? 0 : i % 2 == 1 ? 1 - uvs[i] : uvs[i]; /* FBX counts from the bottom. */
        }
        desc->uvs[set] = uvs;
    }
    if (w->influence_count > 0) {
        desc->influence_count = (int32_t)w->influence_count;
        desc->joints = gather(w, w->joints, w->influence_count, w->influence_count);
        desc->weights = gather(w, w->weights, w->influence_count, w->influence_count);
    }
    if (desc->morph_count > 0) {
        desc->morph_positions = gather_offsets(w, desc->positions, false);
        desc->morph_normals = gather_offsets(w, desc->normals, true);
    }
}

/* Sets the matrix of cofactors, which carries normals. Returns whether `place` mirrors. */
static bool prepare_normals(welder *w)
{
    sinew_vec3 columns[3];
    for (int i = 0; i < 3; i++) {
        columns[i] =
            sinewi_vec3_cross(sinewi_mat4_column(&w->place, (i + 1) % 3), sinewi_mat4_column(&w->place, (i + 2) % 3));
    }
    const bool mirrors = sinewi_vec3_dot(columns[0], sinewi_mat4_column(&w->place, 0)) < 0;
    for (int i = 0; i < 3; i++) {
        columns[i] = sinewi_vec3_scale(columns[i], mirrors ? -1 : 1);
        memcpy(&w->normal_place.m[4 * i], &columns[i], sizeof columns[i]);
    }
    return mirrors;
}

sinew_mesh *sinewi_fbx_make_mesh(fbx_reader *reader, const struct aiMesh *mesh, const fbx_joint *owner,
                                 const uint32_t *morphs, int32_t morph_count)
{
    welder w = {.reader = reader, .mesh = mesh, .morphs = morphs, .place = owner->geometric};
    /* Beside a texture, FBX's vertex colours are more often a mask for some shader than a tint. */
    const sinew_material *material = sinew_asset_material(reader->source->asset, (int32_t)mesh->mMaterialIndex);
    w.has_colors = material == NULL || material->base_color_texture.image == SINEW_NONE;
    sinew_mesh_desc_init(&w.desc, sizeof w.desc);
    w.desc.morph_count = morph_count;
    gather_weights(&w);
    if (fbx_ok(reader)) {
        weld(&w, prepare_normals(&w));
    }
    if (w.desc.index_count == 0) {
        sinewi_source_warn(reader->source, "a mesh of \"%s\" has only lines or points, and was left out", owner->name);
        return NULL;
    }
    gather_attributes(&w);
    sinew_mesh *made = NULL;
    sinew_error error;
    if (fbx_ok(reader)) {
        sinewi_source_check(reader->source, sinew_mesh_create(reader->source->context, &w.desc, &made, &error), &error,
                            owner->name);
    }
    return made;
}
