#include "formats/gltf/draco.h"

#include <draco/compression/decode.h>

#include <exception>
#include <memory>

struct sinewi_draco {
    std::unique_ptr<draco::Mesh> mesh;
};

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
