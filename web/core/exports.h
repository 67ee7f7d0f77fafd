/* exports.h: what the WebAssembly module offers beyond the public API. Only lib/ calls these. */
#ifndef WEB_EXPORTS_H
#define WEB_EXPORTS_H

#include <sinew/baked.h>
#include <sinew/framing.h>
#include <sinew/sinew.h>

/* A struct, with the kind 'S', or one of the fields of the struct before it. */
typedef struct web_layout_entry {
    const char *name;
    /* f floats, d double, b bool, t text, k track, a a struct within, i any other 32 bits. */
    uint32_t kind;
    uint32_t offset, size;
} web_layout_entry;

/* It ends with a NULL name. */
const web_layout_entry *web_layout(void);

/* Aligned to 64. NULL when out of memory. */
void *web_allocate(size_t size);
void web_free(void *memory);

/* Adds each member of a crowd, from the outputs of its last update. Its tag is its index, plus 1. */
sinew_result web_draw_crowd(const sinew_outfit *outfit, const sinew_output *poses, const sinew_mat4 *transforms,
                            int32_t count, const sinew_look *look, sinew_draw_list *list, sinew_error *error);

#endif
