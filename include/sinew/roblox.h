/* roblox.h: rewriting a Roblox model or place whole. This is libsinew-formats.
 *
 * load.h reads the rigs and clips of such a file, and save.h writes clips as one. Neither keeps
 * anything else; the call here keeps every instance and property. */
#ifndef SINEW_ROBLOX_H
#define SINEW_ROBLOX_H

#include "load.h"
#include "save.h"

typedef struct sinew_roblox_convert_desc {
    uint32_t size;
    /* Keeps only this clip, counted as in the file's asset. Default SINEW_NONE: the whole file. */
    int32_t clip_index;
    const sinew_load_desc *load; /* Default NULL. */
    /* Its format is "rbxm" or "rbxmx". A clip_form replaces each clip of the other kind where it
     * stands. Its warn callback hears of all that cannot be kept. Its clip, body and rig are not
     * used. Default NULL. */
    const sinew_save_desc *save;
} sinew_roblox_convert_desc;

SINEW_API void sinew_roblox_convert_desc_init(sinew_roblox_convert_desc *desc, size_t size);

/* The paths are UTF-8, and may be the same. A place can be written as ".rbxl" or ".rbxlx" too. */
SINEW_API sinew_result sinew_roblox_convert(sinew_context *context, const char *from_path, const char *to_path,
                                            const sinew_roblox_convert_desc *desc, sinew_error *error);

#endif
