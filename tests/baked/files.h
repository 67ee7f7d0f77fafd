/* files.h: .sinew files in memory, for the tests of this folder. */
#ifndef TEST_BAKED_FILES_H
#define TEST_BAKED_FILES_H

#include "asset/mesh.h"
#include "baked/file.h"
#include "support/figures.h"

#include <string.h>

typedef struct file {
    uint8_t bytes[1 << 20];
    size_t size;
} file;

static inline void append(void *to, const void *bytes, size_t size)
{
    file *f = to;
    REQUIRE(size <= sizeof f->bytes - f->size);
    memcpy(f->bytes + f->size, bytes, size);
    f->size += size;
}

/* Sets the size and the checksum, as a careful forger would. */
static inline void seal(file *f)
{
    const uint64_t size = f->size;
    memcpy(f->bytes + 16, &size, sizeof size);
    const uint32_t checksum = sinewi_crc32(f->bytes + 12, f->size - 12);
    memcpy(f->bytes + 8, &checksum, sizeof checksum);
}

static inline sinew_result try_loading(const file *f, bool unpack, sinew_asset **out_asset)
{
    sinew_baked_desc desc;
    sinew_baked_desc_init(&desc, sizeof desc);
    desc.unpack_clips = unpack;
    desc.max_decoded_bytes = 1 << 25;
    return sinew_asset_load_baked(context, f->bytes, f->size, &desc, out_asset, &error);
}

static inline sinew_asset *loaded(const file *f, bool unpack)
{
    sinew_asset *asset;
    OK(try_loading(f, unpack, &asset));
    return kept(asset);
}

static inline void write_to(file *f, const sinew_asset *asset)
{
    f->size = 0;
    OK(sinewi_baked_write(asset, append, f, &error));
}

static inline sinew_asset *asset_with(sinew_rig *rig)
{
    sinew_asset *asset;
    OK(sinew_asset_create(context, "made up", &asset, &error));
    OK(sinew_asset_add_rig(kept(asset), rig, &error));
    return asset;
}

/* Packed for the first rig; compactly, if a tolerance is given. */
static inline sinew_clip *add_packed(sinew_asset *asset, sinew_clip *clip, float tolerance)
{
    sinew_pack_desc desc;
    sinew_pack_desc_init(&desc, sizeof desc);
    desc.tolerance = tolerance;
    desc.compact = tolerance > 0;
    sinew_clip *packed;
    OK(sinew_clip_pack(clip, sinew_asset_rig(asset, 0), &desc, &packed, &error));
    OK(sinew_asset_add_clip(asset, kept(packed), &error));
    return packed;
}

/* A textured shape with every attribute, the same mesh again, and another that shares its vertices. */
static inline void add_looks(sinew_asset *asset)
{
    static const float numbers[12] = {1, 0.5F, 0.25F, 0, 1, 0, 0.75F, 0.25F, 1, 0, 0, 1};
    static const float weights[6] = {0.75F, 0.25F, 1, 0, 0.5F, 0.5F};
    static const uint32_t joints[6] = {0}, line[2] = {2, 0};
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    OK(sinew_asset_add_image(asset, &image, &error));
    image.name = "h\xc3\xa5r";
    image.bytes = "\x89PNG\0 and so on";
    image.byte_count = 15;
    OK(sinew_asset_add_image(asset, &image, &error));
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    material.alpha_mode = SINEW_ALPHA_MASK;
    material.emissive[2] = 0.5F;
    material.normal_texture = (sinew_texture){1, 1, SINEW_WRAP_CLAMP, SINEW_WRAP_MIRROR, true, {1, 2}, {3, 4}, 5};
    OK(sinew_asset_add_material(asset, &material, &error));

    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 3;
    desc.influence_count = 2;
    desc.morph_count = 1;
    desc.positions = desc.tangents = desc.uvs[1] = desc.colors = desc.morph_positions = desc.morph_normals = numbers;
    desc.weights = weights;
    desc.joints = joints;
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.material = shape.skin = shape.first_channel = 0;
    OK(sinew_mesh_create(context, &desc, &shape.mesh, &error));
    kept(shape.mesh);
    OK(sinew_asset_add_shape(asset, &shape, &error));
    shape.joint = 1;
    OK(sinew_asset_add_shape(asset, &shape, &error));
    desc = (sinew_mesh_desc){.topology = SINEW_TOPOLOGY_LINES, .index_count = 2, .indices = line};
    OK(sinewi_mesh_reindex(shape.mesh, &desc, &shape.mesh, &error));
    kept(shape.mesh);
    OK(sinew_asset_add_shape(asset, &shape, &error));
}

#endif
