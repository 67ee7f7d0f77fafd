/* resources.h: the sheets of block bodies from PNG files, and the folders that their names are looked up in.
 * This is libsinew-formats. */
#ifndef SINEW_RESOURCES_H
#define SINEW_RESOURCES_H

#include "load.h"
#include "sheet.h"

/* A name is one of these, and a name with no extension is also tried with ".png":
 *   res://PATH      PATH in each of the folders.
 *   NAMESPACE:PATH  assets/NAMESPACE/PATH, as in a resource pack, then NAMESPACE/PATH and PATH, in each of them.
 *   any other       A path from `root`. */
typedef struct sinew_resources_desc {
    uint32_t size;
    int32_t folder_count;
    const char *const *folders; /* Searched in order. */
    const char *root;           /* Default NULL: the working directory. */
    /* Limits and callbacks. Without its allow_outside_paths, no name may lead out of its folder. Default NULL. */
    const sinew_load_desc *load;
    void (*warn)(void *user, const char *message); /* Told of each sheet that is missing. Default NULL. */
    void *user;
    void (*found)(void *user, const char *path); /* Told of the file that each sheet is read from. Default NULL. */
} sinew_resources_desc;

SINEW_API void sinew_resources_desc_init(sinew_resources_desc *desc, size_t size);

/* A wardrobe that reads its sheets from files. It copies the desc; the users that it names must outlive it. */
SINEW_API sinew_result sinew_wardrobe_open(sinew_context *context, const sinew_resources_desc *desc,
                                           sinew_wardrobe **out_wardrobe, sinew_error *error);

/* From the bytes of a PNG file in any of its encodings. `name` may be NULL. */
SINEW_API sinew_result sinew_sheet_decode(sinew_context *context, const void *bytes, size_t byte_count,
                                          sinew_sheet_kind kind, const char *name, sinew_sheet **out_sheet,
                                          sinew_error *error);

#endif
