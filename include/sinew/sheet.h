/* sheet.h: the pictures that block bodies are drawn in, and the wardrobe that finds them by name.
 * resources.h reads them from PNG files and folders. */
#ifndef SINEW_SHEET_H
#define SINEW_SHEET_H

#include "context.h"
#include "material.h"

typedef struct sinew_sheet sinew_sheet;
typedef struct sinew_wardrobe sinew_wardrobe;

/* Sizes are for k = 1, and any whole k will do. */
typedef enum sinew_sheet_kind {
    /* 64k by 64k, or the legacy 64k by 32k, which is made square. Its base layer is made opaque. */
    SINEW_SHEET_SKIN = 0,
    SINEW_SHEET_ARMOUR = 1, /* 64k by 32k. */
    SINEW_SHEET_HEAD = 2,   /* 64k by 32k or 64k. */
    SINEW_SHEET_CAPE = 3,   /* Wings too. 64k by 32k; 22k by 17k and 46k by 22k are padded out to that. */
    SINEW_SHEET_PLAIN = 4,  /* Any size, as it is: a limb's own. */
    SINEW_SHEET_FORCE_32 = 0x7fffffff
} sinew_sheet_kind;

typedef struct sinew_sheet_desc {
    uint32_t size;
    sinew_sheet_kind kind; /* Default skin. */
    const char *name;      /* Of its image. Default "". */
    int32_t width, height; /* Each up to 8192. */
    /* Red, green, blue and alpha, in rows from the top. Keep the colour of what is transparent: it may show. */
    const uint8_t *pixels;
} sinew_sheet_desc;

typedef struct sinew_sheet_facts {
    uint32_t size;
    sinew_sheet_kind kind;
    int32_t width, height;    /* As it was prepared. */
    const sinew_image *image; /* The prepared pixels, as a PNG file. */
    bool legacy;              /* A skin that was half as high as wide. */
    bool slim;                /* A skin that seems to be drawn for arms of three texels. */
    bool translucent;         /* Some pixel is neither clear nor solid. */
} sinew_sheet_facts;

SINEW_API void sinew_sheet_desc_init(sinew_sheet_desc *desc, size_t size);

/* A sheet never changes. A wrong shape is SINEW_ERROR_DATA, and the message gives the right ones. */
SINEW_API sinew_result sinew_sheet_create(sinew_context *context, const sinew_sheet_desc *desc, sinew_sheet **out_sheet,
                                          sinew_error *error);
SINEW_API sinew_sheet *sinew_sheet_retain(sinew_sheet *sheet);
SINEW_API void sinew_sheet_release(sinew_sheet *sheet);
SINEW_API const sinew_sheet_facts *sinew_sheet_get_facts(const sinew_sheet *sheet);

/* ---- A wardrobe holds what block bodies share: sheets, meshes and rigs. Bodies of one wardrobe that have the
 * same shape have the same rig, and so are posed and drawn as a crowd. For threads, making a body, or changing
 * anything of it but its state, its age and its mover, counts as changing its wardrobe. ---- */

typedef struct sinew_sheet_request {
    uint32_t size;
    sinew_sheet_kind kind;
    const char *name;
    sinew_context *context;
    sinew_sheet *sheet; /* For you to set, giving up a reference. */
    sinew_error *error; /* For you to fill, when you fail. */
} sinew_sheet_request;

typedef struct sinew_wardrobe_desc {
    uint32_t size;
    /* Asked for a name that the wardrobe does not hold. SINEW_ERROR_NOT_FOUND is only a warning, and the body
     * does without; any other failure is that of the call that named the sheet. Default NULL: none is found. */
    sinew_result (*find_sheet)(void *user, sinew_sheet_request *request);
    void (*warn)(void *user, const char *message); /* Default NULL. */
    void (*release)(void *user);                   /* Called when a wardrobe that was made is freed. */
    void *user;
} sinew_wardrobe_desc;

SINEW_API void sinew_wardrobe_desc_init(sinew_wardrobe_desc *desc, size_t size);

SINEW_API sinew_result sinew_wardrobe_create(sinew_context *context, const sinew_wardrobe_desc *desc,
                                             sinew_wardrobe **out_wardrobe, sinew_error *error);
SINEW_API sinew_wardrobe *sinew_wardrobe_retain(sinew_wardrobe *wardrobe);
SINEW_API void sinew_wardrobe_release(sinew_wardrobe *wardrobe);

/* From now on the name stands for this sheet, wherever its kind or a limb's own is wanted. A body that already
 * has the name takes the sheet when it is next configured. */
SINEW_API sinew_result sinew_wardrobe_add_sheet(sinew_wardrobe *wardrobe, const char *name, sinew_sheet *sheet,
                                                sinew_error *error);

#endif
