/* calls.c: from a draw list to draw calls: what each needs of the shaders, the order of the blended
 * ones, and the buffers that they all read. */
#include "asset/mesh.h"
#include "base/maths.h"
#include "base/sort.h"
#include "render/renderer.h"

#include <string.h>

enum { KEEPS_HANDEDNESS = 1, MIRRORS = 2 };

/* 0 for a matrix that flattens, which has no say. */
static unsigned handedness_of(const sinew_mat4 *m)
{
    const float determinant = sinewi_vec3_dot(sinewi_mat4_column(m, 0),
                                              sinewi_vec3_cross(sinewi_mat4_column(m, 1), sinewi_mat4_column(m, 2)));
    return determinant > 0 ? KEEPS_HANDEDNESS : determinant < 0 ? MIRRORS : 0;
}

/* A joint can mirror too, and then the list's word for the whole draw is not enough. */
static void choose_culling(const sinew_draw_contents *contents, sinewi_prepared_draw *p)
{
    const sinew_draw *draw = p->draw;
    if (draw->cull == SINEW_CULL_NONE || draw->mesh->desc.topology != SINEW_TOPOLOGY_TRIANGLES) {
        return;
    }
    unsigned seen = 0;
    for (int32_t i = 0; i < draw->instance_count && (p->features & SINEWI_FEATURE_SKINNED); i++) {
        const sinew_mat4 *palette = contents->palette + contents->instances[draw->first_instance + i].first_matrix;
        for (uint32_t j = 0; j < draw->mesh->joints_needed; j++) {
            seen |= handedness_of(&palette[j]);
        }
    }
    const bool back = draw->cull != SINEW_CULL_FRONT;
    if (seen == (KEEPS_HANDEDNESS | MIRRORS)) {
        p->features |= back ? SINEWI_FEATURE_DROP_BACK : SINEWI_FEATURE_DROP_FRONT;
    } else {
        const bool flipped = draw->mirrored != (seen == MIRRORS);
        p->cull = back != flipped ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
    }
}

/* Exporters mark much as blended that is opaque, wholly or in part. What is opaque is drawn with depth,
 * so that it needs no sorting. */
static void choose_blending(const sinew_draw_contents *contents, bool has_holes, sinewi_prepared_draw *p)
{
    const sinew_draw *draw = p->draw;
    float least = 1, most = 0;
    for (int32_t i = 0; i < draw->instance_count; i++) {
        const float fade = contents->instances[draw->first_instance + i].color[3];
        least = fminf(least, fade * draw->material->base_color[3]);
        most = fmaxf(most, fade * draw->material->base_color[3]);
    }
    if (draw->additive) {
        p->features |= SINEWI_FEATURE_BLENDED | SINEWI_FEATURE_ADDITIVE;
    } else if (draw->material->alpha_mode == SINEW_ALPHA_BLEND && (has_holes || least < 1)) {
        p->features |= SINEWI_FEATURE_BLENDED;
        p->fades = !has_holes && draw->material->base_color[3] >= 1;
        p->has_solid_part = !p->fades && most >= 1;
    } else if (draw->material->alpha_mode == SINEW_ALPHA_MASK) {
        p->features |= SINEWI_FEATURE_MASKED;
    }
}

static const sinew_texture *texture_in(const sinew_material *material, int slot)
{
    const sinew_texture *const textures[] = {[SINEWI_TEXTURE_BASE_COLOR] = &material->base_color_texture,
                                             [SINEWI_TEXTURE_EMISSIVE] = &material->emissive_texture,
                                             [SINEWI_TEXTURE_METALLIC_ROUGHNESS] =
                                                 &material->metallic_roughness_texture,
                                             [SINEWI_TEXTURE_NORMAL] = &material->normal_texture,
                                             [SINEWI_TEXTURE_OCCLUSION] = &material->occlusion_texture};
    return textures[slot];
}

static sinew_result prepare_draw(sinew_renderer *r, const sinewi_frame *frame, sinewi_prepared_draw *p,
                                 sinew_error *error)
{
    const sinew_draw *draw = p->draw;
    const sinew_mesh_desc *mesh = &draw->mesh->desc;
    SINEWI_TRY(sinewi_upload_mesh(r, draw->mesh, &p->mesh, error));
    /* Lines and points that came with no normals have nothing to be lit by. */
    const bool unlit = draw->material->unlit || (mesh->flat_shaded && mesh->topology != SINEW_TOPOLOGY_TRIANGLES);
    bool has_holes = p->mesh.see_through;
    for (int slot = 0; slot < SINEWI_TEXTURE_COUNT; slot++) {
        const sinew_texture *texture = texture_in(draw->material, slot);
        const bool base = slot == SINEWI_TEXTURE_BASE_COLOR;
        sinewi_uploaded_texture up;
        SINEWI_TRY(sinewi_upload_texture(r, draw->images, base || !unlit ? texture->image : SINEW_NONE,
                                         base || slot == SINEWI_TEXTURE_EMISSIVE, &up, error));
        p->textures[slot] =
            (VkDescriptorImageInfo){sinewi_sampler_for(r, texture), up.image.view ? up.image.view : r->white.view,
                                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        p->features |= up.image.view ? 1u << slot : 0;
        has_holes = has_holes || (base && up.see_through);
    }
    if (draw->skinned && mesh->influence_count > 0) {
        p->features |= SINEWI_FEATURE_SKINNED | (p->mesh.extra_influences > 0 ? SINEWI_FEATURE_MANY_INFLUENCES : 0);
    }
    p->features |= draw->material->base_color_texture.nearest ? SINEWI_FEATURE_SHEET : 0;
    p->features |= mesh->morph_count > 0 ? SINEWI_FEATURE_MORPHED : 0;
    p->features |=
        unlit ? SINEWI_FEATURE_UNLIT
              : (mesh->flat_shaded ? SINEWI_FEATURE_FLAT : 0) | (frame->shadowed ? SINEWI_FEATURE_SHADOWED : 0);
    p->features |= !unlit && frame->uniforms.light_count > SINEWI_FEW_LIGHTS ? SINEWI_FEATURE_MANY_LIGHTS : 0;
    choose_blending(frame->contents, has_holes, p);
    choose_culling(frame->contents, p);
    return SINEW_OK;
}

static sinewi_draw_uniforms uniforms_of(const sinewi_prepared_draw *p)
{
    const sinew_material *m = p->draw->material;
    sinewi_draw_uniforms u = {.alpha_cutoff = m->alpha_cutoff,
                              .metallic = m->metallic,
                              .roughness = m->roughness,
                              .normal_scale = m->normal_scale,
                              .occlusion_strength = m->occlusion_strength,
                              .vertex_count = p->draw->mesh->desc.vertex_count,
                              .extra_influences = p->mesh.extra_influences,
                              .morph_count = p->draw->mesh->desc.morph_count,
                              .morph_start = p->mesh.morph_start};
    memcpy(u.base_color, m->base_color, sizeof u.base_color);
    /* The factor is there to scale the texture; without it the whole surface would glow. */
    if (m->emissive_texture.image == SINEW_NONE || (p->features & 1u << SINEWI_TEXTURE_EMISSIVE)) {
        memcpy(u.emissive, m->emissive, sizeof u.emissive);
    }
    for (int slot = 0; slot < SINEWI_TEXTURE_COUNT; slot++) {
        const sinew_texture *t = texture_in(m, slot);
        const float c = cosf(t->rotation), s = sinf(t->rotation);
        const float rows[8] = {c * t->scale[0],  s * t->scale[1], t->offset[0], (float)t->uv_set,
                               -s * t->scale[0], c * t->scale[1], t->offset[1], 0};
        memcpy(u.mappings[slot], rows, sizeof rows);
    }
    return u;
}

static float depth_of(const sinewi_frame *frame, const sinewi_prepared_draw *p, const sinew_instance *instance)
{
    sinew_vec3 centre = p->mesh.centre;
    if (p->features & SINEWI_FEATURE_SKINNED) {
        const sinew_mat4 *palette = frame->contents->palette + instance->first_matrix;
        centre = sinew_mat4_apply(&palette[p->draw->mesh->desc.joints[0]], centre);
    }
    centre = sinew_mat4_apply(&instance->transform, centre);
    const float depth = sinewi_vec3_dot(sinewi_vec3_subtract(frame->eye, centre), frame->back);
    return isnan(depth) ? 0 : depth;
}

static bool is_further(const void *first, const void *second)
{
    const sinewi_blended_instance *a = first, *b = second;
    return a->depth != b->depth ? a->depth > b->depth
           : a->draw != b->draw ? a->draw < b->draw
                                : a->instance < b->instance;
}

/* Fading instances that share a call hide each other, as the members of one crowd may. */
static bool shares_call(const sinew_renderer *r, const sinew_draw_contents *contents, const sinewi_blended_instance *a,
                        const sinewi_blended_instance *b)
{
    const sinew_instance *first = &contents->instances[a->instance], *second = &contents->instances[b->instance];
    const bool fade_as_one = first->tag != 0 && first->tag == second->tag && first->color[3] == second->color[3];
    return a->draw == b->draw && (!r->draws.items[a->draw].fades || fade_as_one);
}

/* The instance buffer has the list's instances as they lie, and after them the blended ones again, from
 * back to front. A call takes a run of those that share a draw. */
static sinew_result sort_blended(sinew_renderer *r, const sinewi_frame *frame, sinew_error *error)
{
    const sinew_draw_contents *contents = frame->contents;
    sinew_context *context = r->object.context;
    r->blended.count = r->calls.count = 0;
    for (int32_t d = 0; d < r->draws.count; d++) {
        const sinewi_prepared_draw *p = &r->draws.items[d];
        for (int32_t i = 0; (p->features & SINEWI_FEATURE_BLENDED) && i < p->draw->instance_count; i++) {
            const int32_t instance = p->draw->first_instance + i;
            const sinewi_blended_instance item = {depth_of(frame, p, &contents->instances[instance]), d, instance};
            if (!SINEWI_PUSH(context, r->blended, item)) {
                return SINEWI_NO_MEMORY(error);
            }
        }
    }
    sinewi_sort(r->blended.items, (size_t)r->blended.count, sizeof *r->blended.items, is_further);
    for (int32_t i = 0; i < r->blended.count; i++) {
        const sinewi_call call = {r->blended.items[i].draw, (uint32_t)contents->instance_count + (uint32_t)i, 1};
        if (i > 0 && shares_call(r, contents, &r->blended.items[i - 1], &r->blended.items[i])) {
            r->calls.items[r->calls.count - 1].instance_count++;
        } else if (!SINEWI_PUSH(context, r->calls, call)) {
            return SINEWI_NO_MEMORY(error);
        }
    }
    return SINEW_OK;
}

/* Makes room for `room` items, and copies the first `count`. */
static sinew_result fill(sinewi_gpu *gpu, sinewi_gpu_buffer *buffer, VkBufferUsageFlags usage, const void *items,
                         int32_t count, size_t room, size_t item_size, sinew_error *error)
{
    const uint32_t most = gpu->properties.limits.maxStorageBufferRange;
    if (usage == VK_BUFFER_USAGE_STORAGE_BUFFER_BIT && room * item_size > most) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "the poses need %zu bytes in one buffer, and the device allows %u; draw fewer characters",
                           room * item_size, most);
    }
    SINEWI_TRY(sinewi_gpu_buffer_reserve(gpu, buffer, room * item_size, usage, error));
    if (count > 0) {
        memcpy(buffer->bytes, items, (size_t)count * item_size);
    }
    return SINEW_OK;
}

static sinew_result fill_buffers(sinew_renderer *r, const sinewi_frame *frame, sinew_error *error)
{
    const VkBufferUsageFlags uniform = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, vertex = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                             storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    sinewi_gpu *gpu = &r->gpu;
    const sinew_draw_contents *c = frame->contents;
    SINEWI_TRY(fill(gpu, &r->frame_uniforms, uniform, &frame->uniforms, 1, 1, sizeof frame->uniforms, error));
    SINEWI_TRY(fill(gpu, &r->lines, vertex, c->lines, c->line_count, (size_t)c->line_count, sizeof *c->lines, error));
    SINEWI_TRY(fill(gpu, &r->morph_weights, storage, c->weights, c->weight_count, (size_t)c->weight_count,
                    sizeof *c->weights, error));

    SINEWI_TRY(fill(gpu, &r->instances, vertex, c->instances, c->instance_count,
                    (size_t)c->instance_count + (size_t)r->blended.count, sizeof *c->instances, error));
    sinew_instance *sorted = (sinew_instance *)r->instances.bytes + c->instance_count;
    for (int32_t i = 0; i < r->blended.count; i++) {
        sorted[i] = c->instances[r->blended.items[i].instance];
    }

    SINEWI_TRY(fill(gpu, &r->palette, storage, NULL, 0, (size_t)c->matrix_count, sizeof(sinew_mat3x4), error));
    float *rows = r->palette.bytes;
    for (int32_t i = 0; i < c->matrix_count; i++) {
        for (int k = 0; k < 12; k++) {
            *rows++ = c->palette[i].m[k % 4 * 4 + k / 4];
        }
    }

    SINEWI_TRY(
        fill(gpu, &r->draw_uniforms, uniform, NULL, 0, (size_t)c->draw_count + 1, sizeof(sinewi_draw_uniforms), error));
    for (int32_t d = 0; d < c->draw_count; d++) {
        const sinewi_draw_uniforms u = uniforms_of(&r->draws.items[d]);
        memcpy((char *)r->draw_uniforms.bytes + (size_t)d * sizeof u, &u, sizeof u);
    }
    return SINEW_OK;
}

sinew_result sinewi_calls_prepare(sinew_renderer *r, const sinewi_frame *frame, sinew_error *error)
{
    if (!SINEWI_RESERVE(r->object.context, r->draws, frame->contents->draw_count)) {
        return SINEWI_NO_MEMORY(error);
    }
    r->draws.count = frame->contents->draw_count;
    for (int32_t d = 0; d < r->draws.count; d++) {
        r->draws.items[d] = (sinewi_prepared_draw){.draw = sinew_draw_list_draw(frame->list, d)};
        SINEWI_TRY(prepare_draw(r, frame, &r->draws.items[d], error));
    }
    SINEWI_TRY(sort_blended(r, frame, error));
    return fill_buffers(r, frame, error);
}
