/* load.h: reading files into assets. The format is told by content, never by name.
 * This is libsinew-formats. Any number of threads may load at once. */
#ifndef SINEW_LOAD_H
#define SINEW_LOAD_H

#include "asset.h"

/* A request for one whole file. */
typedef struct sinew_file {
    uint32_t size;
    const char *path; /* UTF-8. */
    /* For you to set. They must stay valid until close_file is called. */
    const void *bytes;
    size_t byte_count;
    void *handle;
} sinew_file;

typedef struct sinew_load_desc {
    uint32_t size;
    /* Whether a file may refer to one outside its own folder, by name or through a link. Default false. */
    bool allow_outside_paths;
    size_t max_file_bytes;    /* For each file. Default 256 MiB. */
    size_t max_decoded_bytes; /* For all that it decodes, builds and refers to. Default 512 MiB. */
    /* In place of the file system. Return SINEW_ERROR_NOT_FOUND for a file that is not there.
     * close_file, which may be NULL, is called once for each file that was opened. */
    sinew_result (*open_file)(void *user, sinew_file *file);
    void (*close_file)(void *user, sinew_file *file);
    void *user;
    /* A .sinew file's clips come packed, ready to play. This gives clips of curves instead, to evaluate
     * or edit. Default false. */
    bool unpack_clips;
    /* For Bedrock's files: the path of a geometry's texture, which is otherwise looked for beside it; and Molang
     * that runs before each expression, to set what only the game knows: "q.is_sneaking = 1". Default NULL. */
    const char *texture;
    const char *molang;
    /* An FBX file or a BVH humanoid whose up axis is not +Y goes under a joint named "(upright)" that makes it so.
     * Default false: its frames stay in its own axes. */
    bool stand_upright;
    /* A BVH file's position channels add to their OFFSETs even where they plainly repeat them. Default false: those
     * replace them. */
    bool always_add_offsets;
} sinew_load_desc;

SINEW_API void sinew_load_desc_init(sinew_load_desc *desc, size_t size);

SINEW_API sinew_result sinew_asset_load(sinew_context *context, const char *path, const sinew_load_desc *desc,
                                        sinew_asset **out_asset, sinew_error *error);

/* The bytes are not kept. `path` names them in messages, and says where the files that they refer
 * to are; with NULL, those are asked only of desc->open_file. */
SINEW_API sinew_result sinew_asset_load_memory(sinew_context *context, const void *bytes, size_t byte_count,
                                               const char *path, const sinew_load_desc *desc, sinew_asset **out_asset,
                                               sinew_error *error);

#endif
