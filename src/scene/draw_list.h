/* draw_list.h: the inside of a draw list. Whoever adds to one reserves room first, so that a call
 * that fails has added nothing. */
#ifndef SINEWI_DRAW_LIST_H
#define SINEWI_DRAW_LIST_H

#include "base/memory.h"
#include "base/object.h"
#include "sinew/draw.h"

typedef struct sinewi_batch {
    sinew_draw draw;
    sinew_material material;
    uint32_t hash;
    int32_t next_in_bucket;
} sinewi_batch;

/* Where something that is drawn many times last went. Its batch holds the mesh and the images, so neither address
 * can come to mean another. */
typedef struct sinewi_batch_hint {
    const sinew_mesh *mesh;
    const sinew_asset *images;
    uint32_t variant;
    int32_t batch;
} sinewi_batch_hint;

enum { SINEWI_BATCH_HINTS = 32 };

struct sinew_draw_list {
    sinewi_object object;
    SINEWI_ARRAY(sinewi_batch) batches;
    SINEWI_ARRAY(int32_t) buckets; /* One more than the first batch of each, so that zero is empty. */
    SINEWI_ARRAY(int32_t) order;

    SINEWI_ARRAY(sinew_instance) added;
    SINEWI_ARRAY(int32_t) batch_of_added;
    SINEWI_ARRAY(sinew_instance) grouped;

    SINEWI_ARRAY(sinew_mat4) palette;
    SINEWI_ARRAY(float) weights;
    SINEWI_ARRAY(sinew_line) lines;
    SINEWI_ARRAY(sinew_light) lights;
    sinew_camera camera;
    sinew_draw_contents contents; /* Its camera and ambient are always up to date. */
    bool finished;

    /* Scratch for drawing outfits, which are shared and so cannot keep any. */
    SINEWI_ARRAY(int32_t) piece_batches, bone_parents;
    SINEWI_ARRAY(sinew_mat4) frames;
    sinewi_batch_hint hints[SINEWI_BATCH_HINTS]; /* For the limbs of block bodies. */
};

/* How many more of each. */
typedef struct sinewi_draw_room {
    int64_t batches, instances, matrices, weights, lines;
} sinewi_draw_room;

bool sinewi_draw_list_reserve(sinew_draw_list *list, sinewi_draw_room room);

/* Finds or makes the batch. The draw is whole: it has a material, and says if it is skinned and mirrored. */
int32_t sinewi_draw_list_batch(sinew_draw_list *list, const sinew_draw *draw, bool blended);
void sinewi_draw_list_push(sinew_draw_list *list, int32_t batch, const sinew_instance *instance, sinew_box bounds);

bool sinewi_is_mirrored(const sinew_mat4 *matrix);

/* Each makes a whole, checked copy of a caller's desc. A material loses its name. */
sinew_result sinewi_read_material(const sinew_material *given, sinew_material *out_material, sinew_error *error);
sinew_result sinewi_read_camera(const sinew_camera *given, sinew_camera *out_camera, sinew_error *error);
sinew_result sinewi_read_light(const sinew_light *given, sinew_light *out_light, sinew_error *error);

bool sinewi_has_textures(const sinew_material *material);
sinew_result sinewi_check_images(const sinew_material *material, const sinew_asset *images, sinew_error *error);
bool sinewi_same_material(const sinew_material *a, const sinew_material *b);

#endif
