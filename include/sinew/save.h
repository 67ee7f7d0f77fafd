/* save.h: writing assets as files. The same asset and desc always give the same bytes.
 * This is libsinew-formats. Any number of threads may save at once. */
#ifndef SINEW_SAVE_H
#define SINEW_SAVE_H

#include "asset.h"

/* The bytes of a file that was saved to memory. */
typedef struct sinew_saved sinew_saved;

/* Which of Roblox's two kinds of clip to write. Other formats have only one. */
typedef enum sinew_clip_form {
    SINEW_CLIP_FORM_AUTO = 0,      /* Whichever holds the clip as it is. */
    SINEW_CLIP_FORM_KEYFRAMES = 1, /* A KeyframeSequence. */
    SINEW_CLIP_FORM_CURVES = 2,    /* A CurveAnimation. */
    SINEW_CLIP_FORM_FORCE_32 = 0x7fffffff
} sinew_clip_form;

typedef struct sinew_save_desc {
    uint32_t size;
    sinew_clip_form clip_form;
    const char *format; /* One of sinew_save_format(). Default NULL: the path's extension. */
    /* Written in place of the asset's clips. It need not be one of them. Default NULL. */
    sinew_clip *clip;
    /* The asset whose rigs and shapes the clips are written for. Default NULL: the one being saved,
     * and in glTF and .sinew, for a clip that fits none of its rigs, what sinew_clip_choose_body() finds. */
    const sinew_asset *body;
    /* One of the body's rigs. Default SINEW_NONE: each clip goes to the one that it fits best. */
    int32_t rig;
    /* How far a curve that the format cannot say may stray when it is baked to keys: in radians for
     * rotations, the rig's units for translations, and their own for the rest. Default 0.0005. */
    float tolerance;
    /* Told of whatever was baked, changed or left out. Default NULL. */
    void (*warn)(void *user, const char *message);
    void *user;
    /* For .sinew: sinew_pack_desc's tolerance, in the rig's units. The larger, the smaller the file.
     * Default 0: each clip as it would be played, and a packed one as it is. */
    float pack_tolerance;
    /* For a page, which is a .sinew with a player round it: its heading. Default NULL: "Animation". */
    const char *title;
} sinew_save_desc;

SINEW_API void sinew_save_desc_init(sinew_save_desc *desc, size_t size);

/* "glb", "gltf" and so on, and NULL past the last. Each is also its files' extension. */
SINEW_API const char *sinew_save_format(int32_t index);

/* `path` is UTF-8. A file that is there is replaced only once the new one is whole. */
SINEW_API sinew_result sinew_asset_save(const sinew_asset *asset, const char *path, const sinew_save_desc *desc,
                                        sinew_error *error);

/* The desc must give the format. */
SINEW_API sinew_result sinew_asset_save_memory(const sinew_asset *asset, const sinew_save_desc *desc,
                                               sinew_saved **out_saved, sinew_error *error);
SINEW_API const void *sinew_saved_bytes(const sinew_saved *saved);
SINEW_API size_t sinew_saved_byte_count(const sinew_saved *saved);
SINEW_API void sinew_saved_release(sinew_saved *saved);

#endif
