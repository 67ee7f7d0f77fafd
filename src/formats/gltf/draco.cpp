#include "formats/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <exception>
#include <memory>

struct sinewi_draco {
    std::unique_ptr<draco::Mesh> mesh;
};

uint64_t sinewi_draco_claimed_count(const uint8_t *bytes, size_t size)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        draco::DracoHeader header{};
        draco::GeometryMetadata metadata;
        if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
            ((header.flags & METADATA_FLAG_MASK) != 0 &&
             !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))) {
            return 0;
        }
        const int version = header.version_major * 256 + header.version_minor;
        const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
        const bool varints = version >= (edgebreaker ? 0x200 : 0x202);
        uint8_t traversal = 0;
        if (edgebreaker && !buffer.Decode(&traversal)) {
            return 0;
        }
        uint64_t total = 0;
        for (int field = edgebreaker && version < 0x202 ? 3 : 2; field > 0; field--) {
            uint32_t count = 0;
            total += (varints ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count)) ? count : 0;
        }
        return total;
    } catch (const std::exception &) {
        return 0;
    }
}

sinewi_draco *sinewi_draco_decode(const uint8_t *bytes, size_t size)
{
    // No exception may cross into C.
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        return decoded.ok() ? new sinewi_draco{std::move(decoded).value()} : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

void sinewi_draco_free(sinewi_draco *draco)
{
    delete draco;
}

uint32_t sinewi_draco_vertex_count(const sinewi_draco *draco)
{
    return draco->mesh->num_points();
}

uint32_t sinewi_draco_triangle_count(const sinewi_draco *draco)
{
    return draco->mesh->num_faces();
}

void sinewi_draco_read_indices(const sinewi_draco *draco, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < draco->mesh->num_faces(); ++face) {
        for (const draco::PointIndex &corner : draco->mesh->face(face)) {
            *indices++ = corner.value();
        }
    }
}

sinewi_draco_attribute sinewi_draco_find(const sinewi_draco *draco, uint32_t id)
{
    const draco::PointAttribute *attribute = draco->mesh->GetAttributeByUniqueId(id);
    if (attribute == nullptr) {
        return {0, false};
    }
    return {attribute->num_components(), draco::IsDataTypeIntegral(attribute->data_type())};
}

bool sinewi_draco_read(sinewi_draco *draco, uint32_t id, float *values)
{
    draco::PointAttribute *attribute = draco->mesh->attribute(draco->mesh->GetAttributeIdByUniqueId(id));
    attribute->set_normalized(false);
    for (draco::PointIndex point(0); point < draco->mesh->num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() || !attribute->ConvertValue(value, values)) {
            return false;
        }
        values += attribute->num_components();
    }
    return true;
}
