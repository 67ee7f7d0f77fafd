/* texts.h: loading a text as a file, with others served beside it, and looking at what was read. */
#ifndef TEST_TEXTS_H
#define TEST_TEXTS_H

#include "support/figures.h"

#include <stdio.h>
#include <string.h>

typedef struct served_file {
    const char *path;
    const void *bytes;
    size_t size;
} served_file;

static inline sinew_result open_served(void *files, sinew_file *file)
{
    for (const served_file *served = files; served != NULL && served->path != NULL; served++) {
        if (strcmp(served->path, file->path) == 0) {
            file->bytes = served->bytes;
            file->byte_count = served->size;
            return SINEW_OK;
        }
    }
    return SINEW_ERROR_NOT_FOUND;
}

/* `files` ends with a NULL path, and may be NULL. */
static inline sinew_load_desc serving(served_file *files)
{
    sinew_load_desc desc;
    sinew_load_desc_init(&desc, sizeof desc);
    desc.open_file = open_served;
    desc.user = files;
    return desc;
}

/* It releases what it loads. */
static inline sinew_result try_bytes(const void *bytes, size_t size, const char *path, sinew_load_desc desc)
{
    sinew_asset *asset;
    const sinew_result result = sinew_asset_load_memory(context, bytes, size, path, &desc, &asset, &error);
    sinew_asset_release(asset);
    return result;
}

static inline sinew_result try_text(const char *text)
{
    return try_bytes(text, strlen(text), "test", serving(NULL));
}

static inline sinew_asset *load_text_as(const char *text, const char *path, sinew_load_desc desc)
{
    sinew_asset *asset;
    OK(sinew_asset_load_memory(context, text, strlen(text), path, &desc, &asset, &error));
    return kept(asset);
}

static inline sinew_asset *load_text(const char *text)
{
    return load_text_as(text, "test", serving(NULL));
}

/* With every `from` replaced; there must be one. It lasts until the call after next. */
static inline const char *replaced(const char *text, const char *from, const char *to)
{
    static char copies[2][16384];
    static int turn;
    char *copy = copies[turn ^= 1];
    size_t used = 0;
    REQUIRE(strstr(text, from) != NULL);
    for (const char *at; (at = strstr(text, from)) != NULL; text = at + strlen(from)) {
        used += (size_t)snprintf(copy + used, sizeof copies[0] - used, "%.*s%s", (int)(at - text), text, to);
        REQUIRE(used < sizeof copies[0]);
    }
    (void)snprintf(copy + used, sizeof copies[0] - used, "%s", text);
    return copy;
}

static inline bool warns(const sinew_asset *asset, const char *words)
{
    for (int32_t i = 0; i < sinew_asset_warning_count(asset); i++) {
        if (strstr(sinew_asset_warning(asset, i), words) != NULL) {
            return true;
        }
    }
    return false;
}

/* Where a point of a joint's frame is in model space. With no clip, at rest. */
static inline sinew_vec3 point_at(sinew_rig *rig, const sinew_clip *clip, double time, const char *joint,
                                  sinew_vec3 point)
{
    sinew_pose *pose;
    OK(sinew_pose_create(rig, &pose, &error));
    OK(clip ? sinew_clip_evaluate(clip, time, pose, &error) : SINEW_OK);
    REQUIRE(sinew_rig_find_joint(rig, joint) != SINEW_NONE);
    const sinew_mat4 frame = sinew_pose_frame(pose, sinew_rig_find_joint(rig, joint));
    sinew_pose_release(pose);
    return sinew_mat4_apply(&frame, point);
}

/* By the asset's first rig and clip. */
static inline sinew_vec3 joint_at(const sinew_asset *asset, double time, const char *joint)
{
    return point_at(sinew_asset_rig(asset, 0), sinew_asset_clip(asset, 0), time, joint, (sinew_vec3){0, 0, 0});
}

/* Cut short at every `stride` bytes, and with a few bytes changed, it must load or be refused in words. */
static inline void survives_damage(const char *text, size_t stride, int changes)
{
    static const char letters[] = "0123456789-.e{}[]:,\"* \n";
    static char copy[16384];
    const size_t size = strlen(text);
    REQUIRE(size < sizeof copy);
    seed_random(size);
    for (size_t round = 0; round < size / stride + (size_t)changes; round++) {
        const bool cuts = round < size / stride;
        memcpy(copy, text, size + 1);
        for (int i = cuts ? 0 : 1 + random_below(3); i > 0; i--) {
            const int32_t at = random_below((int32_t)size);
            copy[at] = letters[random_below((int32_t)strlen(letters))];
        }
        error.message[0] = '\0';
        const sinew_result result = try_bytes(copy, cuts ? round * stride : size, "test", serving(NULL));
        REQUIRE(result == SINEW_OK || (result >= SINEW_ERROR_DATA && strlen(error.message) > strlen("test: ")));
    }
}

#endif
