/* draw_list.c: instances are kept as they come, each with its batch, and grouped when the list is
 * finished. The order depends only on the order of adding, never on addresses. */
#include "scene/draw_list.h"

#include "asset/mesh.h"
#include "base/error.h"
#include "base/maths.h"

#include <string.h>

/* An instance may be skinned, mirrored and faded, or not. */
enum { VARIANTS = 8 };

static void destroy_list(void *object)
{
    sinew_draw_list *list = object;
    sinew_context *context = list->object.context;
    sinew_draw_list_clear(list);
    SINEWI_FREE_ARRAY(context, list->batches);
    SINEWI_FREE_ARRAY(context, list->buckets);
    SINEWI_FREE_ARRAY(context, list->order);
    SINEWI_FREE_ARRAY(context, list->added);
    SINEWI_FREE_ARRAY(context, list->batch_of_added);
    SINEWI_FREE_ARRAY(context, list->grouped);
    SINEWI_FREE_ARRAY(context, list->palette);
    SINEWI_FREE_ARRAY(context, list->weights);
    SINEWI_FREE_ARRAY(context, list->lines);
    SINEWI_FREE_ARRAY(context, list->lights);
    SINEWI_FREE_ARRAY(context, list->piece_batches);
    SINEWI_FREE_ARRAY(context, list->bone_parents);
    SINEWI_FREE_ARRAY(context, list->frames);
}

sinew_result sinew_draw_list_create(sinew_context *context, sinew_draw_list **out_list, sinew_error *error)
{
    SINEWI_NEED(out_list, error);
    *out_list = NULL;
    SINEWI_NEED(context, error);
    *out_list = sinewi_object_create(context, sizeof **out_list, destroy_list);
    return *out_list ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

void sinew_draw_list_release(sinew_draw_list *list)
{
    sinewi_release(list);
}

static int32_t *bucket_of(const sinew_draw_list *list, uint32_t hash)
{
    return &list->buckets.items[(uint64_t)hash * (uint64_t)list->buckets.capacity >> 32];
}

void sinew_draw_list_clear(sinew_draw_list *list)
{
    if (list == NULL) {
        return;
    }
    for (int32_t i = 0; i < list->batches.count; i++) {
        const sinewi_batch *batch = &list->batches.items[i];
        *bucket_of(list, batch->hash) = 0;
        sinew_mesh_release(batch->draw.mesh);
        sinew_asset_release(batch->draw.images);
    }
    list->batches.count = list->added.count = list->palette.count = 0;
    list->weights.count = list->lines.count = list->lights.count = 0;
    memset(list->hints, 0, sizeof list->hints);
    list->contents = (sinew_draw_contents){0};
    list->finished = false;
}

static void link_batch(sinew_draw_list *list, int32_t index)
{
    int32_t *bucket = bucket_of(list, list->batches.items[index].hash);
    list->batches.items[index].next_in_bucket = *bucket - 1;
    *bucket = index + 1;
}

static bool reserve_batches(sinew_draw_list *list, int64_t wanted)
{
    sinew_context *context = list->object.context;
    const int32_t bucket_count = list->buckets.capacity;
    if (!SINEWI_RESERVE(context, list->batches, wanted) || !SINEWI_RESERVE(context, list->order, wanted) ||
        !SINEWI_RESERVE(context, list->buckets, 2 * wanted)) {
        return false;
    }
    if (list->buckets.capacity != bucket_count) {
        memset(list->buckets.items, 0, (size_t)list->buckets.capacity * sizeof(int32_t));
        for (int32_t i = 0; i < list->batches.count; i++) {
            link_batch(list, i);
        }
    }
    return true;
}

bool sinewi_draw_list_reserve(sinew_draw_list *list, sinewi_draw_room room)
{
    sinew_context *context = list->object.context;
    const int64_t instances = list->added.count + room.instances;
    const bool reserved =
        reserve_batches(list, list->batches.count + room.batches) && SINEWI_RESERVE(context, list->added, instances) &&
        SINEWI_RESERVE(context, list->batch_of_added, instances) && SINEWI_RESERVE(context, list->grouped, instances) &&
        SINEWI_RESERVE(context, list->palette, list->palette.count + room.matrices) &&
        SINEWI_RESERVE(context, list->weights, list->weights.count + room.weights) &&
        SINEWI_RESERVE(context, list->lines, list->lines.count + room.lines);
    if (reserved) {
        list->finished = false;
    } else if (list->finished) {
        sinew_draw_list_finish(list); /* Some arrays may have moved. */
    }
    return reserved;
}

static uint32_t hash_batch(const sinewi_batch *batch)
{
    uint32_t color[4];
    memcpy(color, batch->material.base_color, sizeof color);
    const uint64_t words[] = {(uintptr_t)batch->draw.mesh, (uintptr_t)batch->draw.images,
                              (uint64_t)color[0] << 32 | color[1], (uint64_t)color[2] << 32 | color[3],
                              (uint32_t)batch->material.base_color_texture.image};
    uint64_t hash = 0;
    for (size_t i = 0; i < SINEWI_COUNT(words); i++) {
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(hash >> 32);
}

static bool same_batch(const sinewi_batch *first, const sinewi_batch *second)
{
    const sinew_draw *a = &first->draw, *b = &second->draw;
    return a->mesh == b->mesh && a->images == b->images && a->cull == b->cull && a->additive == b->additive &&
           a->casts_shadow == b->casts_shadow && a->skinned == b->skinned && a->mirrored == b->mirrored &&
           a->foreground == b->foreground && sinewi_same_material(&first->material, &second->material);
}

int32_t sinewi_draw_list_batch(sinew_draw_list *list, const sinew_draw *draw, bool blended)
{
    sinewi_batch batch = {.draw = *draw, .material = *draw->material};
    batch.material.name = "";
    batch.material.alpha_mode = blended || draw->additive ? SINEW_ALPHA_BLEND : batch.material.alpha_mode;
    batch.draw.images = sinewi_has_textures(&batch.material) ? draw->images : NULL;
    if (draw->cull == SINEW_CULL_FROM_MATERIAL) {
        batch.draw.cull = batch.material.double_sided ? SINEW_CULL_NONE : SINEW_CULL_BACK;
    }
    batch.hash = hash_batch(&batch);
    for (int32_t i = *bucket_of(list, batch.hash) - 1; i != SINEW_NONE; i = list->batches.items[i].next_in_bucket) {
        if (same_batch(&list->batches.items[i], &batch)) {
            return i;
        }
    }
    batch.draw.bounds = sinew_box_empty();
    batch.draw.instance_count = 0;
    sinew_mesh_retain(batch.draw.mesh);
    sinew_asset_retain(batch.draw.images);
    list->batches.items[list->batches.count] = batch;
    link_batch(list, list->batches.count);
    return list->batches.count++;
}

void sinewi_draw_list_push(sinew_draw_list *list, int32_t batch, const sinew_instance *instance, sinew_box bounds)
{
    sinew_draw *draw = &list->batches.items[batch].draw;
    draw->instance_count++;
    draw->bounds = sinew_box_union(draw->bounds, bounds);
    list->batch_of_added.items[list->added.count] = batch;
    list->added.items[list->added.count++] = *instance;
}

bool sinewi_is_mirrored(const sinew_mat4 *matrix)
{
    const sinew_vec3 normal = sinewi_vec3_cross(sinewi_mat4_column(matrix, 0), sinewi_mat4_column(matrix, 1));
    return sinewi_vec3_dot(normal, sinewi_mat4_column(matrix, 2)) < 0;
}

static sinew_result prepare_append(sinew_draw_list *list, const void *items, int32_t count, sinewi_draw_room room,
                                   sinew_error *error)
{
    if (list == NULL || count < 0 || (count > 0 && items == NULL)) {
        return SINEWI_REFUSE(error, "the draw list or the array is NULL, or the count is negative");
    }
    return sinewi_draw_list_reserve(list, room) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

/* Returns where they start. */
static int32_t append(void *array, int32_t *array_count, const void *items, int32_t count, size_t item_size)
{
    if (count > 0) {
        memcpy((char *)array + (size_t)*array_count * item_size, items, (size_t)count * item_size);
    }
    *array_count += count;
    return *array_count - count;
}

sinew_result sinew_draw_list_add_palette(sinew_draw_list *list, const sinew_mat4 *matrices, int32_t count,
                                         int32_t *out_first, sinew_error *error)
{
    SINEWI_NEED(out_first, error);
    *out_first = SINEW_NONE;
    SINEWI_TRY(prepare_append(list, matrices, count, (sinewi_draw_room){.matrices = count}, error));
    *out_first = append(list->palette.items, &list->palette.count, matrices, count, sizeof *matrices);
    return SINEW_OK;
}

sinew_result sinew_draw_list_add_weights(sinew_draw_list *list, const float *weights, int32_t count, int32_t *out_first,
                                         sinew_error *error)
{
    SINEWI_NEED(out_first, error);
    *out_first = SINEW_NONE;
    SINEWI_TRY(prepare_append(list, weights, count, (sinewi_draw_room){.weights = count}, error));
    *out_first = append(list->weights.items, &list->weights.count, weights, count, sizeof *weights);
    return SINEW_OK;
}

sinew_result sinew_draw_list_add_lines(sinew_draw_list *list, const sinew_line *lines, int32_t count,
                                       sinew_error *error)
{
    SINEWI_TRY(prepare_append(list, lines, count, (sinewi_draw_room){.lines = count}, error));
    append(list->lines.items, &list->lines.count, lines, count, sizeof *lines);
    return SINEW_OK;
}

static bool has_stretch(int32_t first, int64_t length, int32_t count)
{
    return first == SINEW_NONE || (first >= 0 && first + length <= count);
}

static sinew_result check_instance(const sinew_draw_list *list, const sinew_mesh *mesh, const sinew_instance *instance,
                                   int32_t index, sinew_error *error)
{
    if (instance->first_matrix != SINEW_NONE && mesh->desc.influence_count == 0) {
        return SINEWI_REFUSE(error, "instance %d has a palette, but the mesh has no weights", index);
    }
    if (!has_stretch(instance->first_matrix, mesh->joints_needed, list->palette.count)) {
        return SINEWI_REFUSE(error, "instance %d needs %u matrices from %d on, and the list's palette has %d", index,
                             mesh->joints_needed, instance->first_matrix, list->palette.count);
    }
    if (!has_stretch(instance->first_weight, mesh->desc.morph_count, list->weights.count)) {
        return SINEWI_REFUSE(error, "instance %d needs %d morph weights from %d on, and the list has %d", index,
                             mesh->desc.morph_count, instance->first_weight, list->weights.count);
    }
    return SINEW_OK;
}

sinew_result sinew_draw_list_add(sinew_draw_list *list, const sinew_draw *draw, const sinew_instance *instances,
                                 int32_t count, sinew_error *error)
{
    SINEWI_NEED(list, error);
    SINEWI_READ_DESC(sinew_draw, whole, draw, error);
    if (whole.mesh == NULL || (unsigned)whole.cull > SINEW_CULL_FRONT) {
        return SINEWI_REFUSE(error, "a draw needs a mesh, and a known way of culling");
    }
    sinew_material material;
    SINEWI_TRY(sinewi_read_material(whole.material, &material, error));
    SINEWI_TRY(sinewi_check_images(&material, whole.images, error));
    whole.material = &material;
    for (int32_t i = 0; instances != NULL && i < count; i++) {
        SINEWI_TRY(check_instance(list, whole.mesh, &instances[i], i, error));
    }
    const sinewi_draw_room room = {.batches = VARIANTS, .instances = count};
    SINEWI_TRY(prepare_append(list, instances, count, room, error));

    int32_t batches[VARIANTS] = {0};
    unsigned seen = 0;
    for (int32_t i = 0; i < count; i++) {
        const bool faded = instances[i].color[3] < 1;
        whole.skinned = instances[i].first_matrix != SINEW_NONE;
        whole.mirrored = sinewi_is_mirrored(&instances[i].transform);
        const int variant = faded + 2 * whole.skinned + 4 * whole.mirrored;
        if (!(seen >> variant & 1)) {
            batches[variant] = sinewi_draw_list_batch(list, &whole, faded);
            seen |= 1U << variant;
        }
        sinewi_draw_list_push(list, batches[variant], &instances[i], whole.bounds);
    }
    return SINEW_OK;
}

sinew_result sinew_draw_list_add_light(sinew_draw_list *list, const sinew_light *light, sinew_error *error)
{
    SINEWI_NEED(list, error);
    sinew_light whole;
    SINEWI_TRY(sinewi_read_light(light, &whole, error));
    if (whole.kind == SINEW_LIGHT_AMBIENT) {
        for (int i = 0; i < 3; i++) {
            list->contents.ambient[i] += whole.color[i] * whole.intensity;
        }
        list->contents.has_ambient = true;
    } else if (!SINEWI_PUSH(list->object.context, list->lights, whole)) {
        return SINEWI_NO_MEMORY(error);
    }
    list->finished = false;
    return SINEW_OK;
}

sinew_result sinew_draw_list_set_camera(sinew_draw_list *list, const sinew_camera *camera, sinew_error *error)
{
    SINEWI_NEED(list, error);
    SINEWI_TRY(sinewi_read_camera(camera, &list->camera, error));
    list->contents.camera = camera ? &list->camera : NULL;
    return SINEW_OK;
}

static void group_instances(sinew_draw_list *list)
{
    int32_t placed = 0, next_instance = 0;
    for (int mode = SINEW_ALPHA_OPAQUE; mode <= SINEW_ALPHA_BLEND; mode++) {
        for (int32_t i = 0; i < list->batches.count; i++) {
            sinewi_batch *batch = &list->batches.items[i];
            if ((int)batch->material.alpha_mode == mode) {
                list->order.items[placed++] = i;
                batch->draw.material = &batch->material;
                batch->draw.first_instance = next_instance;
                next_instance += batch->draw.instance_count;
                batch->draw.instance_count = 0;
            }
        }
    }
    for (int32_t i = 0; i < list->added.count; i++) {
        sinew_draw *draw = &list->batches.items[list->batch_of_added.items[i]].draw;
        list->grouped.items[draw->first_instance + draw->instance_count++] = list->added.items[i];
    }
}

static sinew_box bound_all(const sinew_draw_list *list)
{
    sinew_box bounds = sinew_box_empty();
    for (int32_t i = 0; i < list->batches.count; i++) {
        bounds = sinew_box_union(bounds, list->batches.items[i].draw.bounds);
    }
    for (int32_t i = 0; i < list->lines.count; i++) {
        const sinew_line *line = &list->lines.items[i];
        bounds = sinew_box_union(bounds, (sinew_box){line->from, line->from});
        bounds = sinew_box_union(bounds, (sinew_box){line->to, line->to});
    }
    return bounds;
}

void sinew_draw_list_finish(sinew_draw_list *list)
{
    if (list == NULL) {
        return;
    }
    group_instances(list);
    sinew_draw_contents *contents = &list->contents;
    contents->size = sizeof *contents;
    contents->draw_count = list->batches.count;
    contents->light_count = list->lights.count;
    contents->instance_count = list->added.count;
    contents->matrix_count = list->palette.count;
    contents->weight_count = list->weights.count;
    contents->line_count = list->lines.count;
    contents->instances = list->grouped.items;
    contents->palette = list->palette.items;
    contents->weights = list->weights.items;
    contents->lines = list->lines.items;
    contents->bounds = bound_all(list);
    list->finished = true;
}

const sinew_draw_contents *sinew_draw_list_contents(const sinew_draw_list *list)
{
    return list && list->finished ? &list->contents : NULL;
}

const sinew_draw *sinew_draw_list_draw(const sinew_draw_list *list, int32_t index)
{
    const bool there = list && list->finished && SINEWI_HAS(list->batches, index);
    return there ? &list->batches.items[list->order.items[index]].draw : NULL;
}

const sinew_light *sinew_draw_list_light(const sinew_draw_list *list, int32_t index)
{
    return list && list->finished && SINEWI_HAS(list->lights, index) ? &list->lights.items[index] : NULL;
}
