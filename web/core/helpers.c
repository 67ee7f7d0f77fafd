#include "exports.h"

#include <stdlib.h>

enum { ALIGNMENT = 64 };

void *web_allocate(size_t size)
{
    return size < SIZE_MAX / 2 ? aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT) : NULL;
}

void web_free(void *memory)
{
    free(memory);
}

static const void *member_of(sinew_buffer buffer, int32_t index)
{
    return buffer.data ? (const char *)buffer.data + (size_t)index * buffer.stride : NULL;
}

sinew_result web_draw_crowd(const sinew_outfit *outfit, const sinew_output *poses, const sinew_mat4 *transforms,
                            int32_t count, const sinew_look *look, sinew_draw_list *list, sinew_error *error)
{
    sinew_posture posture;
    sinew_posture_init(&posture, sizeof posture);
    posture.rig = sinew_outfit_rig(outfit);
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; i < count && result == SINEW_OK; i++) {
        posture.palette = member_of(poses->palettes, i);
        posture.frames = member_of(poses->frames, i);
        posture.parts = member_of(poses->parts, i);
        posture.channels = member_of(poses->channels, i);
        result = sinew_outfit_draw(outfit, &posture, &transforms[i], look, (uint64_t)i + 1, list, error);
    }
    return result;
}
