/* shapes.c: the sections that a renderer needs: MESH, IMAG, MATL and SHAP. */
#include "asset/mesh.h"
#include "baked/file.h"
#include "baked/sections.h"

#include <string.h>

/* Each in as few whole bytes as the largest needs. */
static const uint32_t *transfer_integers(sinewi_wire *wire, const uint32_t *given, uint64_t count)
{
    uint32_t any = 0;
    for (size_t i = 0; !wire->reading && i < count; i++) {
        any |= given[i];
    }
    const size_t width = (size_t)1 << sinewi_wire_choice(wire, (any > UINT8_MAX) + (any > UINT16_MAX), 2, "width");
    uint8_t *bytes = sinewi_wire_pass(wire, count * width);
    if (!wire->reading) {
        for (size_t i = 0; bytes != NULL && i < count; i++) {
            memcpy(bytes + i * width, &given[i], width);
        }
        return given;
    }
    uint32_t *read = sinewi_wire_allocate(wire, count, sizeof *read);
    for (size_t i = 0; bytes != NULL && read != NULL && i < count; i++) {
        for (size_t byte = 0; byte < width; byte++) {
            read[i] |= (uint32_t)bytes[i * width + byte] << 8 * byte;
        }
    }
    return read;
}

static void transfer_optional(sinewi_wire *wire, const float **floats, uint64_t count, size_t width)
{
    bool present = *floats != NULL;
    sinewi_wire_flag(wire, &present);
    *floats = present ? sinewi_wire_array(wire, *floats, count, width * sizeof(float)) : NULL;
}

static void transfer_vertices(sinewi_wire *wire, sinew_mesh_desc *mesh)
{
    sinewi_wire_count(wire, &mesh->vertex_count);
    sinewi_wire_count(wire, &mesh->influence_count);
    sinewi_wire_count(wire, &mesh->morph_count);
    sinewi_wire_flag(wire, &mesh->flat_shaded);
    const uint64_t vertices = (uint64_t)mesh->vertex_count, influences = vertices * (uint64_t)mesh->influence_count;
    const uint64_t offsets = vertices * (uint64_t)mesh->morph_count;
    transfer_optional(wire, &mesh->positions, vertices, 3);
    transfer_optional(wire, &mesh->normals, vertices, 3);
    transfer_optional(wire, &mesh->tangents, vertices, 4);
    transfer_optional(wire, &mesh->uvs[0], vertices, 2);
    transfer_optional(wire, &mesh->uvs[1], vertices, 2);
    transfer_optional(wire, &mesh->colors, vertices, 4);
    transfer_optional(wire, &mesh->morph_positions, offsets, 3);
    transfer_optional(wire, &mesh->morph_normals, offsets, 3);
    transfer_optional(wire, &mesh->weights, influences, 1);
    mesh->joints = transfer_integers(wire, mesh->joints, influences);
}

static void transfer_mesh(sinewi_wire *wire, sinew_mesh_desc *mesh, int32_t *vertex_source)
{
    sinewi_wire_index(wire, vertex_source);
    mesh->topology =
        (sinew_topology)sinewi_wire_choice(wire, (int32_t)mesh->topology, SINEW_TOPOLOGY_POINTS, "topology");
    sinewi_wire_count(wire, &mesh->index_count);
    mesh->indices = transfer_integers(wire, mesh->indices, (uint64_t)mesh->index_count);
    if (*vertex_source == SINEW_NONE) {
        transfer_vertices(wire, mesh);
    }
}

void sinewi_wire_write_mesh(sinewi_wire *wire, const sinew_mesh *mesh, int32_t vertex_source)
{
    sinew_mesh_desc desc = mesh->desc;
    transfer_mesh(wire, &desc, &vertex_source);
}

sinew_mesh *sinewi_wire_read_mesh(sinewi_wire *wire, const sinewi_meshes *earlier)
{
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    int32_t source = SINEW_NONE;
    transfer_mesh(wire, &desc, &source);
    sinew_mesh *mesh = NULL;
    if (source == SINEW_NONE) {
        SINEWI_WIRE_CALL(wire, sinew_mesh_create(wire->scratch.context, &desc, &mesh, &wire->error));
    } else if (sinewi_wire_require(wire, SINEWI_HAS(*earlier, source), "it takes its vertices from no earlier mesh")) {
        SINEWI_WIRE_CALL(wire, sinewi_mesh_reindex(earlier->items[source], &desc, &mesh, &wire->error));
    }
    return mesh;
}

void sinewi_wire_image(sinewi_wire *wire, sinew_image *image)
{
    bool found = image->bytes != NULL;
    int32_t size = (int32_t)SINEWI_MIN(image->byte_count, INT32_MAX);
    sinewi_wire_require(wire, (size_t)size == image->byte_count, "an image takes 2 GiB or more");
    sinewi_wire_text(wire, &image->name);
    sinewi_wire_text(wire, &image->media_type);
    sinewi_wire_flag(wire, &found);
    sinewi_wire_count(wire, &size);
    image->byte_count = (size_t)size;
    if (wire->reading && sinewi_wire_spend(wire, image->byte_count, 1)) {
        const uint8_t *bytes = sinewi_wire_pass(wire, image->byte_count);
        image->bytes = found ? bytes : NULL;
    } else if (!wire->reading && found) {
        sinewi_wire_bytes(wire, (void *)image->bytes, image->byte_count);
    }
}

sinew_texture *sinewi_texture_in(sinew_material *material, int slot)
{
    sinew_texture *const textures[SINEWI_TEXTURE_SLOTS] = {
        &material->base_color_texture, &material->metallic_roughness_texture, &material->normal_texture,
        &material->occlusion_texture, &material->emissive_texture};
    return textures[slot];
}

static void transfer_texture(sinewi_wire *wire, sinew_texture *texture)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_index(wire, &texture->image);
    sinewi_wire_number(wire, &texture->uv_set);
    texture->wrap_u = (sinew_wrap)sinewi_wire_choice(wire, (int32_t)texture->wrap_u, SINEW_WRAP_MIRROR, "wrap");
    texture->wrap_v = (sinew_wrap)sinewi_wire_choice(wire, (int32_t)texture->wrap_v, SINEW_WRAP_MIRROR, "wrap");
    sinewi_wire_flag(wire, &texture->nearest);
    sinewi_wire_floats(wire, texture->offset, 2);
    sinewi_wire_floats(wire, texture->scale, 2);
    sinewi_wire_floats(wire, &texture->rotation, 1);
    sinewi_wire_close(wire, record);
}

void sinewi_wire_material(sinewi_wire *wire, sinew_material *material)
{
    sinewi_wire_text(wire, &material->name);
    material->alpha_mode =
        (sinew_alpha_mode)sinewi_wire_choice(wire, (int32_t)material->alpha_mode, SINEW_ALPHA_BLEND, "alpha mode");
    sinewi_wire_flag(wire, &material->double_sided);
    sinewi_wire_flag(wire, &material->unlit);
    sinewi_wire_floats(wire, material->base_color, 4);
    sinewi_wire_floats(wire, material->emissive, 3);
    sinewi_wire_floats(wire, &material->metallic, 1);
    sinewi_wire_floats(wire, &material->roughness, 1);
    sinewi_wire_floats(wire, &material->normal_scale, 1);
    sinewi_wire_floats(wire, &material->occlusion_strength, 1);
    sinewi_wire_floats(wire, &material->alpha_cutoff, 1);
    for (int slot = 0; slot < SINEWI_TEXTURE_SLOTS; slot++) {
        transfer_texture(wire, sinewi_texture_in(material, slot));
    }
}

void sinewi_wire_shape(sinewi_wire *wire, sinew_shape *shape, int32_t *mesh)
{
    sinewi_wire_text(wire, &shape->name);
    sinewi_wire_number(wire, &shape->rig);
    sinewi_wire_number(wire, mesh);
    sinewi_wire_number(wire, &shape->joint);
    sinewi_wire_index(wire, &shape->material);
    sinewi_wire_index(wire, &shape->skin);
    sinewi_wire_index(wire, &shape->first_channel);
    sinewi_wire_index(wire, &shape->source_index);
}
