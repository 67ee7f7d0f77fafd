/* uploads.c: the device's copies of meshes and images, and the samplers that read them. */
#include "asset/mesh.h"
#include "base/maths.h"
#include "render/renderer.h"

#include <float.h>
#include <string.h>

/* An upload goes when nobody else holds its source or, since the other holder may be a second
 * renderer, after this many frames without use. */
enum { IDLE_FRAMES_KEPT = 600 };

/* NULL when out of memory. Valid until the next call. */
static sinewi_upload *find_upload(sinew_renderer *r, void *source)
{
    int32_t low = 0, high = r->uploads.count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if ((uintptr_t)r->uploads.items[middle].source < (uintptr_t)source) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == r->uploads.count || r->uploads.items[low].source != source) {
        if (!SINEWI_MAKE_ROOM(r->object.context, r->uploads)) {
            return NULL;
        }
        sinewi_upload *place = &r->uploads.items[low];
        memmove(place + 1, place, (size_t)(r->uploads.count++ - low) * sizeof *place);
        *place = (sinewi_upload){.source = sinewi_retain(source)};
    }
    r->uploads.items[low].last_frame = r->frame_number;
    return &r->uploads.items[low];
}

static void drop_upload(sinew_renderer *r, sinewi_upload *upload)
{
    sinewi_gpu_buffer_destroy(&r->gpu, &upload->mesh.buffer);
    for (int32_t i = 0; i < upload->textures.count; i++) {
        sinewi_gpu_image_destroy(&r->gpu, &upload->textures.items[i].image);
    }
    SINEWI_FREE_ARRAY(r->object.context, upload->textures);
    sinewi_release(upload->source);
}

void sinewi_uploads_sweep(sinew_renderer *r)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < r->uploads.count; i++) {
        sinewi_upload *upload = &r->uploads.items[i];
        if (atomic_load(&upload->source->references) == 1 || r->frame_number - upload->last_frame > IDLE_FRAMES_KEPT) {
            drop_upload(r, upload);
        } else {
            r->uploads.items[kept++] = *upload;
        }
    }
    r->uploads.count = kept;
}

static void write_vertices(const sinew_mesh_desc *mesh, sinewi_uploaded_mesh *up)
{
    sinew_box bounds = sinew_box_empty();
    for (size_t v = 0; v < (size_t)mesh->vertex_count; v++) {
        sinewi_vertex vertex = {.color = {1, 1, 1, 1}, .weights = {1, 0, 0, 0}};
        memcpy(vertex.position, mesh->positions + 3 * v, sizeof vertex.position);
        memcpy(vertex.normal, mesh->normals + 3 * v, sizeof vertex.normal);
        for (int set = 0; set < 2; set++) {
            if (mesh->uvs[set] != NULL) {
                memcpy(&vertex.uvs[2 * set], mesh->uvs[set] + 2 * v, 2 * sizeof(float));
            }
        }
        if (mesh->colors != NULL) {
            memcpy(vertex.color, mesh->colors + 4 * v, sizeof vertex.color);
        }
        for (size_t k = 0; k < (size_t)SINEWI_MIN(mesh->influence_count, 4); k++) {
            vertex.joints[k] = (int32_t)mesh->joints[v * (size_t)mesh->influence_count + k];
            vertex.weights[k] = mesh->weights[v * (size_t)mesh->influence_count + k];
        }
        const sinew_vec3 position = sinewi_vec3_load(vertex.position);
        bounds = sinew_box_union(bounds, (sinew_box){position, position});
        up->see_through = up->see_through || vertex.color[3] < 1;
        ((sinewi_vertex *)up->buffer.bytes)[v] = vertex;
    }
    up->centre = sinewi_vec3_lerp(bounds.min, bounds.max, 0.5f);
}

/* Not every driver keeps a centroid inside its triangle, and a sheet's pieces lie edge to edge, so the shader holds a
 * sample to these. They are gathered in `bounds`, since the buffer may be slow to read. */
static void write_uv_bounds(const sinew_mesh_desc *mesh, float (*bounds)[4], sinewi_vertex *vertices)
{
    const bool bounded = mesh->uvs[0] != NULL && mesh->topology == SINEW_TOPOLOGY_TRIANGLES;
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        const float least = bounded ? FLT_MAX : -FLT_MAX;
        memcpy(bounds[v], (const float[]){least, least, -least, -least}, sizeof *bounds);
    }
    for (size_t i = 0; bounded && i < (size_t)mesh->index_count / 3 * 9; i++) {
        const uint32_t *triangle = mesh->indices + i / 9 * 3;
        const float *uv = mesh->uvs[0] + 2 * (size_t)triangle[i % 3];
        float *own = bounds[triangle[i / 3 % 3]];
        for (int axis = 0; axis < 2; axis++) {
            own[axis] = SINEWI_MIN(own[axis], uv[axis]);
            own[2 + axis] = SINEWI_MAX(own[2 + axis], uv[axis]);
        }
    }
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        memcpy(vertices[v].uv_bounds, bounds[v], sizeof *bounds);
    }
}

static void write_extras(const sinew_mesh_desc *mesh, float *to)
{
    const size_t vertices = (size_t)mesh->vertex_count, influences = (size_t)mesh->influence_count;
    for (size_t v = 0; v < vertices; v++) {
        for (size_t k = 4; k < influences; k++) {
            *to++ = (float)mesh->joints[v * influences + k];
            *to++ = mesh->weights[v * influences + k];
        }
    }
    static const float none[3] = {0};
    for (size_t i = 0; i < vertices * (size_t)mesh->morph_count; i++, to += 6) {
        memcpy(to, mesh->morph_positions + 3 * i, sizeof none);
        memcpy(to + 3, mesh->morph_normals ? mesh->morph_normals + 3 * i : none, sizeof none);
    }
}

static sinew_result copy_mesh(sinewi_gpu *gpu, const sinew_mesh_desc *mesh, float (*uv_bounds)[4],
                              sinewi_uploaded_mesh *up, sinew_error *error)
{
    const size_t vertices = (size_t)mesh->vertex_count, index_bytes = (size_t)mesh->index_count * sizeof(uint32_t);
    up->extra_influences = SINEWI_MAX(mesh->influence_count - 4, 0);
    const size_t morph_start = 2 * vertices * (size_t)up->extra_influences;
    const size_t extra_bytes = (morph_start + 6 * vertices * (size_t)mesh->morph_count) * sizeof(float);
    /* Less what the buffer is rounded up by. */
    const size_t most_bytes = gpu->properties.limits.maxStorageBufferRange - 256;
    if (extra_bytes > most_bytes) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "a mesh of %zu vertices and %d morph targets needs %zu bytes in one buffer, and the device "
                           "allows %zu; split the mesh",
                           vertices, mesh->morph_count, extra_bytes, most_bytes);
    }
    up->morph_start = (int32_t)morph_start;
    up->index_offset = vertices * sizeof(sinewi_vertex);
    up->extras_offset = sinewi_round_up(up->index_offset + index_bytes, 256);
    SINEWI_TRY(sinewi_gpu_buffer_reserve(gpu, &up->buffer, up->extras_offset + extra_bytes,
                                         VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                         error));
    char *bytes = up->buffer.bytes;
    write_vertices(mesh, up);
    write_uv_bounds(mesh, uv_bounds, up->buffer.bytes);
    memcpy(bytes + up->index_offset, mesh->indices, index_bytes);
    write_extras(mesh, (float *)(bytes + up->extras_offset));
    return SINEW_OK;
}

sinew_result sinewi_upload_mesh(sinew_renderer *r, sinew_mesh *mesh, sinewi_uploaded_mesh *out_mesh, sinew_error *error)
{
    sinewi_upload *upload = find_upload(r, mesh);
    if (upload == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (upload->mesh.buffer.bytes == NULL) {
        const size_t count = (size_t)mesh->desc.vertex_count;
        float(*uv_bounds)[4] = sinewi_allocate(r->object.context, count, sizeof *uv_bounds);
        const sinew_result result =
            uv_bounds ? copy_mesh(&r->gpu, &mesh->desc, uv_bounds, &upload->mesh, error) : SINEWI_NO_MEMORY(error);
        sinewi_free(r->object.context, uv_bounds, count, sizeof *uv_bounds);
        SINEWI_TRY(result);
    }
    *out_mesh = upload->mesh;
    return SINEW_OK;
}

static void record_mipmaps(sinewi_gpu *gpu, VkImage image, const sinewi_gpu_image_desc *desc)
{
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkOffset3D size = {(int32_t)desc->width, (int32_t)desc->height, 1};
    for (uint32_t level = 0; level < desc->levels; level++) {
        sinewi_gpu_transition(gpu, image, level, target, source);
        if (level + 1 < desc->levels) {
            const VkOffset3D half = {SINEWI_MAX(size.x / 2, 1), SINEWI_MAX(size.y / 2, 1), 1};
            const VkImageBlit blit = {{VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                      {{0, 0, 0}, size},
                                      {VK_IMAGE_ASPECT_COLOR_BIT, level + 1, 0, 1},
                                      {{0, 0, 0}, half}};
            sinewi_gpu_transition(gpu, image, level + 1, VK_IMAGE_LAYOUT_UNDEFINED, target);
            gpu->CmdBlitImage(gpu->commands, image, source, image, target, 1, &blit, VK_FILTER_LINEAR);
            size = half;
        }
        sinewi_gpu_transition(gpu, image, level, source, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
}

static sinew_result stage_picture(sinewi_gpu *gpu, const sinew_picture *picture, bool is_color,
                                  sinewi_gpu_buffer *staging, sinewi_gpu_image *image, sinew_error *error)
{
    sinewi_gpu_image_desc desc = {.width = (uint32_t)picture->width,
                                  .height = (uint32_t)picture->height,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .format = is_color ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                                  .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                           VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    while ((desc.width | desc.height) >> desc.levels != 0) {
        desc.levels++;
    }
    const size_t size = sinewi_pixel_count(picture) * sizeof(sinew_pixel);
    SINEWI_TRY(sinewi_gpu_buffer_reserve(gpu, staging, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, error));
    memcpy(staging->bytes, picture->pixels, size);
    SINEWI_TRY(sinewi_gpu_image_create(gpu, &desc, image, error));
    SINEWI_TRY(sinewi_gpu_begin(gpu, error));
    const VkBufferImageCopy whole = sinewi_gpu_whole_image(desc.width, desc.height);
    sinewi_gpu_transition(gpu, image->image, 0, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    gpu->CmdCopyBufferToImage(gpu->commands, staging->buffer, image->image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                              &whole);
    record_mipmaps(gpu, image->image, &desc);
    return sinewi_gpu_submit(gpu, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

static sinew_result copy_picture(sinewi_gpu *gpu, const sinew_picture *picture, bool is_color, sinewi_gpu_image *image,
                                 sinew_error *error)
{
    const uint32_t longest = gpu->properties.limits.maxImageDimension2D;
    if ((uint32_t)SINEWI_MAX(picture->width, picture->height) > longest) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "it is past the device's limit of %u pixels a side", longest);
    }
    sinewi_gpu_buffer staging = {0};
    const sinew_result result = stage_picture(gpu, picture, is_color, &staging, image, error);
    sinewi_gpu_buffer_destroy(gpu, &staging);
    if (result != SINEW_OK) {
        sinewi_gpu_image_destroy(gpu, image);
    }
    return result;
}

static sinew_result copy_image(sinew_renderer *r, const sinew_image *image, int32_t index, bool is_color,
                               size_t *asset_pixels, sinewi_uploaded_texture *texture, sinew_error *error)
{
    /* As 32 images of 4,096 squared. A few kilobytes of PNG can ask for that much. */
    enum { MOST_PIXELS = 1 << 29 };
    sinew_picture *picture = NULL;
    sinew_error problem;
    sinew_result result =
        *asset_pixels < MOST_PIXELS
            ? sinew_picture_decode(r->object.context, image->bytes, image->byte_count, &picture, &problem)
            : SINEWI_FAIL(&problem, SINEW_ERROR_LIMIT, "the asset's images have reached the limit of %d pixels in all",
                          MOST_PIXELS);
    if (result == SINEW_OK) {
        *asset_pixels += sinewi_pixel_count(picture);
        result = copy_picture(&r->gpu, picture, is_color, &texture->image, &problem);
    }
    for (size_t i = 0; result == SINEW_OK && i < sinewi_pixel_count(picture) && !texture->see_through; i++) {
        texture->see_through = picture->pixels[i].a < 255;
    }
    sinew_picture_release(picture);
    if (result == SINEW_ERROR_MEMORY) {
        return SINEWI_FAIL(error, result, "%s", problem.message);
    }
    if (result != SINEW_OK) {
        sinewi_error_prefix(&problem, "image %d (\"%s\") is left out", index, image->name);
        sinewi_renderer_warn(r, &problem);
    }
    texture->tried = true;
    return SINEW_OK;
}

sinew_result sinewi_upload_texture(sinew_renderer *r, sinew_asset *asset, int32_t image, bool is_color,
                                   sinewi_uploaded_texture *out_texture, sinew_error *error)
{
    *out_texture = (sinewi_uploaded_texture){0};
    const sinew_image *source = sinew_asset_image(asset, image);
    if (source == NULL || source->bytes == NULL) {
        return SINEW_OK;
    }
    sinewi_upload *upload = find_upload(r, asset);
    const int32_t slot = 2 * image + is_color;
    if (upload == NULL || !SINEWI_RESERVE(r->object.context, upload->textures, slot + 1)) {
        return SINEWI_NO_MEMORY(error);
    }
    while (upload->textures.count <= slot) {
        upload->textures.items[upload->textures.count++] = (sinewi_uploaded_texture){0};
    }
    if (!upload->textures.items[slot].tried) {
        SINEWI_TRY(
            copy_image(r, source, image, is_color, &upload->texture_pixels, &upload->textures.items[slot], error));
    }
    *out_texture = upload->textures.items[slot];
    return SINEW_OK;
}

VkSampler sinewi_sampler_for(const sinew_renderer *r, const sinew_texture *texture)
{
    return r->samplers[(unsigned)texture->wrap_u % 3 + (unsigned)texture->wrap_v % 3 * 3 + (texture->nearest ? 9 : 0)];
}

static sinew_result create_samplers(sinew_renderer *r, sinew_error *error)
{
    static const VkSamplerAddressMode wraps[] = {[SINEW_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 [SINEW_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 [SINEW_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    sinewi_gpu *gpu = &r->gpu;
    for (int i = 0; i < SINEWI_SAMPLER_KINDS; i++) {
        /* A sheet of square texels packs its pieces edge to edge, and mipmaps would run them together. */
        const bool nearest = i >= 9;
        const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                          .magFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                          .minFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                          .mipmapMode =
                                              nearest ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                          .addressModeU = wraps[i % 3],
                                          .addressModeV = wraps[i / 3 % 3],
                                          .maxLod = nearest ? 0 : VK_LOD_CLAMP_NONE};
        SINEWI_GPU_TRY(gpu->CreateSampler(gpu->device, &info, NULL, &r->samplers[i]), "making a sampler", error);
    }
    VkFormatProperties depth;
    gpu->GetPhysicalDeviceFormatProperties(gpu->physical, VK_FORMAT_D16_UNORM, &depth);
    const bool smooth = (depth.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
    const VkSamplerCreateInfo shadow = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                        .magFilter = smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                        .minFilter = smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                                        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                                        .compareEnable = VK_TRUE,
                                        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
                                        .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    return sinewi_gpu_check(gpu->CreateSampler(gpu->device, &shadow, NULL, &r->shadow_sampler), "making a sampler",
                            error);
}

sinew_result sinewi_uploads_start(sinew_renderer *r, sinew_error *error)
{
    SINEWI_TRY(create_samplers(r, error));
    sinew_pixel white = {255, 255, 255, 255};
    const sinew_picture picture = {.width = 1, .height = 1, .pixels = &white};
    return copy_picture(&r->gpu, &picture, false, &r->white, error);
}

void sinewi_uploads_stop(sinew_renderer *r)
{
    for (int32_t i = 0; i < r->uploads.count; i++) {
        drop_upload(r, &r->uploads.items[i]);
    }
    SINEWI_FREE_ARRAY(r->object.context, r->uploads);
    sinewi_gpu_image_destroy(&r->gpu, &r->white);
    for (int i = 0; i < SINEWI_SAMPLER_KINDS; i++) {
        r->gpu.DestroySampler(r->gpu.device, r->samplers[i], NULL);
    }
    r->gpu.DestroySampler(r->gpu.device, r->shadow_sampler, NULL);
}
