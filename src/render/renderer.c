/* renderer.c: the life of a renderer, and the order of a frame's steps. */
#include "render/renderer.h"

#include "base/maths.h"

void sinew_renderer_desc_init(sinew_renderer_desc *desc, size_t size)
{
    static const sinew_renderer_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_render_desc_init(sinew_render_desc *desc, size_t size)
{
    const sinew_render_desc defaults = {
        .background = {226, 230, 237, 255}, .focus = sinew_box_empty(), .shadows = true, .antialias = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_renderer(void *object)
{
    sinew_renderer *r = object;
    sinewi_gpu *gpu = &r->gpu;
    if (gpu->device != VK_NULL_HANDLE) {
        sinewi_gpu_buffer *const buffers[] = {&r->frame_uniforms, &r->draw_uniforms, &r->instances,
                                              &r->palette,        &r->morph_weights, &r->lines};
        for (size_t i = 0; i < SINEWI_COUNT(buffers); i++) {
            sinewi_gpu_buffer_destroy(gpu, buffers[i]);
        }
        gpu->DestroyDescriptorPool(gpu->device, r->pool, NULL);
        sinewi_targets_destroy(r);
        sinewi_uploads_stop(r);
        sinewi_pipelines_stop(r);
    }
    sinewi_gpu_close(gpu);
    SINEWI_FREE_ARRAY(r->object.context, r->draws);
    SINEWI_FREE_ARRAY(r->object.context, r->blended);
    SINEWI_FREE_ARRAY(r->object.context, r->calls);
}

static sinew_result start(sinew_renderer *r, sinew_error *error)
{
    SINEWI_TRY(sinewi_gpu_open_instance(&r->gpu, r->object.context, NULL, 0, error));
    SINEWI_TRY(sinewi_gpu_open_device(&r->gpu, r->desc.software, error));
    r->report = (sinew_render_report){.size = sizeof r->report,
                                      .device = r->gpu.properties.deviceName,
                                      .software = r->gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    SINEWI_TRY(sinewi_pipelines_start(r, error));
    return sinewi_uploads_start(r, error);
}

sinew_result sinew_renderer_create(sinew_context *context, const sinew_renderer_desc *desc,
                                   sinew_renderer **out_renderer, sinew_error *error)
{
    SINEWI_NEED(out_renderer, error);
    *out_renderer = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_renderer_desc, copy, desc, error);
    sinew_renderer *renderer = sinewi_object_create(context, sizeof *renderer, destroy_renderer);
    if (renderer == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    renderer->desc = copy;
    const sinew_result result = start(renderer, error);
    *out_renderer = sinewi_keep_if_ok(renderer, result);
    return result;
}

void sinew_renderer_release(sinew_renderer *renderer)
{
    sinewi_release(renderer);
}

void sinewi_renderer_warn(const sinew_renderer *renderer, const sinew_error *warning)
{
    if (renderer->desc.warn != NULL) {
        renderer->desc.warn(renderer->desc.user, warning->message);
    }
}

sinew_result sinew_renderer_draw(sinew_renderer *renderer, const sinew_draw_list *list, const sinew_render_desc *desc,
                                 sinew_picture *picture, sinew_error *error)
{
    SINEWI_NEED(renderer, error);
    SINEWI_NEED(list, error);
    SINEWI_NEED(picture, error);
    SINEWI_READ_DESC(sinew_render_desc, copy, desc, error);
    if ((unsigned)copy.ground > SINEW_GROUND_NONE || !isfinite(copy.ground_height) || !isfinite(copy.grid_spacing) ||
        copy.grid_spacing < 0) {
        return SINEWI_REFUSE(error, "the ground needs a known kind, a finite height, and a spacing of 0 or more");
    }
    sinewi_frame frame = {.list = list, .contents = sinew_draw_list_contents(list), .desc = copy};
    if (frame.contents == NULL) {
        return SINEWI_REFUSE(error, "the draw list is not finished");
    }
    renderer->frame_number++;
    SINEWI_TRY(sinewi_targets_fit(renderer, picture, copy.antialias, error));
    SINEWI_TRY(sinewi_frame_compose(renderer, &frame, error));
    SINEWI_TRY(sinewi_calls_prepare(renderer, &frame, error));
    SINEWI_TRY(sinewi_passes_run(renderer, &frame, error));
    sinewi_targets_read(renderer, picture);
    sinewi_uploads_sweep(renderer);
    return SINEW_OK;
}

const sinew_render_report *sinew_renderer_report(const sinew_renderer *renderer)
{
    return renderer ? &renderer->report : NULL;
}
