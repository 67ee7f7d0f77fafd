/* draft.h: the document while it is being written, which the parts of the glTF writer share.
 * Every call that is given a JSON value takes over its reference. Failure sticks in the sink, and
 * all of these are safe after it, and with a NULL for any JSON value. */
#ifndef SINEWI_GLTF_DRAFT_H
#define SINEWI_GLTF_DRAFT_H

#include "formats/sink.h"

#include <jansson.h>

enum { GLTF_U16 = 5123, GLTF_U32 = 5125, GLTF_FLOAT = 5126 };
enum { GLTF_NO_TARGET = 0, GLTF_VERTICES = 34962, GLTF_INDICES = 34963 };

/* The channels that are one node's morph weights. */
typedef struct gltf_morphs {
    int32_t node, first_channel, count;
} gltf_morphs;

/* A rig in the scene. */
typedef struct gltf_figure {
    sinew_asset *asset;
    int32_t rig_index;
    const sinew_rig *rig;
    int32_t *nodes; /* For each joint. */
    int32_t top;    /* A node that has no parent. */
    int32_t first_skin;
    gltf_morphs *morphs;
    int32_t morphs_count;
} gltf_figure;

typedef struct gltf_draft {
    sinewi_sink *sink;
    json_t *root;
    json_t *written;       /* What must not be written twice, by a key of its writer's choosing. */
    sinewi_outfile buffer; /* In memory. */
    sinewi_arena scratch;  /* For one mesh, skin or channel at a time. */
    double next_x;         /* Where the next figure stands, in metres. */
    bool warned_of_encoding;
} gltf_draft;

static inline bool gltf_draft_ok(const gltf_draft *draft)
{
    return sinewi_sink_ok(draft->sink);
}

/* draft.c */
void sinewi_draft_set(gltf_draft *draft, json_t *object, const char *key, json_t *value);
/* Leaves a blank name out. */
void sinewi_draft_name(gltf_draft *draft, json_t *object, const char *name);
/* The object under that key, which is made if need be. Borrowed. */
json_t *sinewi_draft_member(gltf_draft *draft, json_t *object, const char *key);
/* Adds to the array under that key, which is made if need be, and returns the index. */
int32_t sinewi_draft_append(gltf_draft *draft, json_t *object, const char *key, json_t *item);
/* The object of one of an element's extensions, which is declared as used. Borrowed. */
json_t *sinewi_draft_extension(gltf_draft *draft, json_t *element, const char *name, bool required);
/* Whatever the bytes, it is UTF-8. */
json_t *sinewi_draft_text(gltf_draft *draft, const char *text);
json_t *sinewi_draft_floats(const float *values, size_t count);
/* Zeroed, from the scratch arena. */
void *sinewi_draft_allocate(gltf_draft *draft, size_t count, size_t item_size);

/* Each returns an index. `width` is 1 to 4, or 16. */
int32_t sinewi_draft_view(gltf_draft *draft, const void *bytes, size_t size, int target);
int32_t sinewi_draft_accessor(gltf_draft *draft, const void *items, size_t count, int width, int type, int target);
/* With its min and max. `width` is 1 or 3. */
int32_t sinewi_draft_bounded(gltf_draft *draft, const float *items, size_t count, int width, int target);

/* materials.c: the document's index for one of the asset's. */
int32_t sinewi_draft_material(gltf_draft *draft, const sinew_asset *asset, int32_t index);

/* primitives.c: `part` is worked into the vertices. */
json_t *sinewi_draft_primitive(gltf_draft *draft, const sinew_asset *asset, const sinew_shape *shape,
                               const sinew_transform *part);

/* figures.c: given its asset and rig index, writes the figure and fills in the rest. */
void sinewi_draft_figure(gltf_draft *draft, gltf_figure *figure);

/* clips.c */
void sinewi_draft_clip(gltf_draft *draft, const gltf_figure *figure, const sinew_clip *clip);

#endif
