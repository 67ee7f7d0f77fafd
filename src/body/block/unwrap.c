#include "body/block/unwrap.h"

#include "base/rigid.h"

enum { CORNERS = 4 * SINEWI_SIDE_COUNT, INDICES = 6 * SINEWI_SIDE_COUNT };

/* Each side's normal, and the ways that the sheet's x and y run on it. The bottom is laid out as seen from above. */
static const struct {
    sinew_vec3 normal, across, down;
} sides[SINEWI_SIDE_COUNT] = {
    [SINEWI_TOP] = {{0, 1, 0}, {-1, 0, 0}, {0, 0, -1}},   [SINEWI_BOTTOM] = {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
    [SINEWI_RIGHT] = {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, [SINEWI_FRONT] = {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
    [SINEWI_LEFT] = {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  [SINEWI_BACK] = {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}};

sinewi_rect sinewi_side_rect(float u, float v, sinew_vec3 texels, sinewi_side side)
{
    const float w = texels.x, h = texels.y, d = texels.z;
    const sinewi_rect rects[SINEWI_SIDE_COUNT] = {
        [SINEWI_TOP] = {u + d, v, w, d},          [SINEWI_BOTTOM] = {u + d + w, v, w, d},
        [SINEWI_RIGHT] = {u, v + d, d, h},        [SINEWI_FRONT] = {u + d, v + d, w, h},
        [SINEWI_LEFT] = {u + d + w, v + d, d, h}, [SINEWI_BACK] = {u + 2 * d + w, v + d, w, h}};
    return rects[side];
}

/* The near or the far end of a stretch of the sheet, drawn in. */
static float edge(float start, float length, float inset, bool far)
{
    inset = inset < length / 2 ? inset : length / 2;
    return far ? start + length - inset : start + inset;
}

sinew_result sinewi_box_mesh(sinew_context *context, const sinewi_cut *cut, sinew_vec3 dimensions,
                             sinew_mesh **out_mesh, sinew_error *error)
{
    sinew_vec3 positions[CORNERS], normals[CORNERS];
    float uvs[CORNERS][2];
    uint32_t indices[INDICES];
    const sinew_vec3 flip = {cut->mirrored ? -1.0F : 1.0F, 1, 1};
    const sinew_vec3 half = sinewi_vec3_stretch(sinewi_vec3_scale(dimensions, 0.5F), flip);
    for (uint32_t side = 0; side < SINEWI_SIDE_COUNT; side++) {
        const sinewi_rect rect = sinewi_side_rect(cut->u, cut->v, cut->texels, (sinewi_side)side);
        for (uint32_t corner = 0; corner < 4; corner++) {
            const bool right = corner & 1, low = corner & 2;
            const sinew_vec3 way = sinewi_vec3_add(sinewi_vec3_scale(sides[side].across, right ? 1.0F : -1.0F),
                                                   sinewi_vec3_scale(sides[side].down, low ? 1.0F : -1.0F));
            positions[4 * side + corner] = sinewi_vec3_stretch(sinewi_vec3_add(sides[side].normal, way), half);
            normals[4 * side + corner] = sinewi_vec3_stretch(sides[side].normal, flip);
            uvs[4 * side + corner][0] = edge(rect.x, rect.width, cut->inset, right) / cut->sheet_width;
            uvs[4 * side + corner][1] = edge(rect.y, rect.height, cut->inset, low) / cut->sheet_height;
        }
        static const uint32_t windings[2][6] = {{0, 2, 3, 0, 3, 1}, {0, 3, 2, 0, 1, 3}};
        for (uint32_t i = 0; i < 6; i++) {
            indices[6 * side + i] = 4 * side + windings[(side == SINEWI_BOTTOM) != (cut->mirrored != 0)][i];
        }
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = CORNERS;
    desc.index_count = INDICES;
    desc.indices = indices;
    desc.positions = (const float *)positions;
    desc.normals = (const float *)normals;
    desc.uvs[0] = (const float *)uvs;
    return sinew_mesh_create(context, &desc, out_mesh, error);
}
