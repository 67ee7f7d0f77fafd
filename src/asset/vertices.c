/* vertices.c: writes a mesh's vertices in the layout that a host's renderer wants. */
#include "asset/mesh.h"
#include "base/buffer.h"

#include <string.h>

enum { MOST_INFLUENCES = 1 << 16 };

typedef struct attribute {
    int32_t offset;
    uint32_t width;
    const float *values;
    float missing;
} attribute;

void sinew_vertex_layout_init(sinew_vertex_layout *layout, size_t size)
{
    static const sinew_vertex_layout defaults = {.position = SINEW_NONE,
                                                 .normal = SINEW_NONE,
                                                 .tangent = SINEW_NONE,
                                                 .uv = {SINEW_NONE, SINEW_NONE},
                                                 .color = SINEW_NONE,
                                                 .joints = SINEW_NONE,
                                                 .weights = SINEW_NONE,
                                                 .influence_count = 4,
                                                 .joint_bytes = 2,
                                                 .weight_bytes = 4};
    sinewi_desc_init(layout, size, &defaults, sizeof defaults);
}

static void write_unsigned(char *array, int32_t index, int32_t bytes, uint32_t value)
{
    const uint8_t byte = (uint8_t)value;
    const uint16_t pair = (uint16_t)value;
    memcpy(array + (size_t)index * (size_t)bytes,
           bytes == 1   ? (const void *)&byte
           : bytes == 2 ? (const void *)&pair
                        : (const void *)&value,
           (size_t)bytes);
}

static void write_influences(const sinew_mesh_desc *mesh, size_t vertex, const sinew_vertex_layout *layout, char *to)
{
    const int32_t have = SINEWI_MIN(mesh->influence_count, layout->influence_count);
    const size_t first = vertex * (size_t)mesh->influence_count;
    double total = 0;
    for (int32_t k = 0; k < have; k++) {
        total += mesh->weights[first + (size_t)k];
    }
    /* Rounding the running sum, not each weight, makes integer weights add up exactly. */
    const double full = layout->weight_bytes == 1 ? UINT8_MAX : UINT16_MAX;
    double sum = 0;
    for (int32_t k = 0; k < layout->influence_count; k++) {
        const double share = k < have ? mesh->weights[first + (size_t)k] / total : have == 0 && k == 0;
        if (layout->joints != SINEW_NONE) {
            write_unsigned(to + layout->joints, k, layout->joint_bytes, k < have ? mesh->joints[first + (size_t)k] : 0);
        }
        if (layout->weights != SINEW_NONE && layout->weight_bytes == 4) {
            const float weight = (float)share;
            memcpy(to + layout->weights + (size_t)k * sizeof weight, &weight, sizeof weight);
        } else if (layout->weights != SINEW_NONE) {
            write_unsigned(to + layout->weights, k, layout->weight_bytes,
                           (uint32_t)((sum + share) * full + 0.5) - (uint32_t)(sum * full + 0.5));
        }
        sum += share;
    }
}

static bool is_integer_size(int32_t bytes)
{
    return bytes == 1 || bytes == 2 || bytes == 4;
}

static sinew_result check_layout(const sinew_mesh *mesh, const sinew_vertex_layout *layout, sinew_error *error)
{
    if (!is_integer_size(layout->joint_bytes) || !is_integer_size(layout->weight_bytes) ||
        layout->influence_count < 1 || layout->influence_count > MOST_INFLUENCES) {
        return SINEWI_REFUSE(error, "a vertex layout needs joints and weights of 1, 2 or 4 bytes, and 1 to %d of them",
                             MOST_INFLUENCES);
    }
    if (layout->joints != SINEW_NONE && mesh->joints_needed > UINT64_C(1) << 8 * layout->joint_bytes) {
        return SINEWI_REFUSE(error, "the mesh uses joint %u, which does not fit in joint_bytes of %d",
                             mesh->joints_needed - 1, layout->joint_bytes);
    }
    return SINEW_OK;
}

/* Extends a vertex's size to hold an attribute. False for an offset that makes no sense. */
static bool cover(size_t *vertex_size, int32_t offset, size_t bytes)
{
    if (offset >= 0) {
        *vertex_size = SINEWI_MAX(*vertex_size, sinewi_round_up((size_t)offset + bytes, 4));
    }
    return offset >= SINEW_NONE;
}

sinew_result sinew_mesh_write_vertices(const sinew_mesh *mesh, const sinew_vertex_layout *layout, sinew_buffer vertices,
                                       sinew_error *error)
{
    SINEWI_NEED(mesh, error);
    SINEWI_NEED(layout, error);
    SINEWI_NEED(vertices.data, error);
    SINEWI_READ_DESC(sinew_vertex_layout, places, layout, error);
    SINEWI_TRY(check_layout(mesh, &places, error));
    const sinew_mesh_desc *desc = &mesh->desc;
    const attribute attributes[] = {{places.position, 3, desc->positions, 0}, {places.normal, 3, desc->normals, 0},
                                    {places.tangent, 4, desc->tangents, 0},   {places.uv[0], 2, desc->uvs[0], 0},
                                    {places.uv[1], 2, desc->uvs[1], 0},       {places.color, 4, desc->colors, 1}};
    const size_t influences = (size_t)places.influence_count;
    size_t vertex_size = 0;
    bool sensible = cover(&vertex_size, places.joints, influences * (size_t)places.joint_bytes) &&
                    cover(&vertex_size, places.weights, influences * (size_t)places.weight_bytes);
    for (size_t i = 0; i < SINEWI_COUNT(attributes); i++) {
        sensible &= cover(&vertex_size, attributes[i].offset, attributes[i].width * sizeof(float));
    }
    if (!sensible) {
        return SINEWI_REFUSE(error, "a vertex layout has a negative offset");
    }
    SINEWI_TRY(sinewi_buffer_check(&vertices, (size_t)desc->vertex_count, vertex_size, "vertex", error));

    for (int32_t v = 0; v < desc->vertex_count; v++) {
        char *to = sinewi_buffer_at(&vertices, v);
        for (size_t i = 0; i < SINEWI_COUNT(attributes); i++) {
            const attribute *a = &attributes[i];
            const float missing[4] = {a->missing, a->missing, a->missing, a->missing};
            if (a->offset != SINEW_NONE) {
                memcpy(to + a->offset, a->values ? a->values + (size_t)v * a->width : missing,
                       a->width * sizeof(float));
            }
        }
        write_influences(desc, (size_t)v, &places, to);
    }
    return SINEW_OK;
}
