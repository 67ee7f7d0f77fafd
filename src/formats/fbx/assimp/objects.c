#include "formats/fbx/assimp/objects.h"

#include "base/sort.h"
#include "formats/words.h"

#include <math.h>

enum { DEEPEST_NODE = 256, NODE_BYTES = 10240 /* About what assimp takes for one. */ };

typedef enum object_kind { MODEL, GEOMETRY, DEFORMER, CURVE_NODE, CURVE, KIND_COUNT } object_kind;

typedef struct fbx_object {
    object_kind kind;
    size_t vertex_count;
    double last_index; /* Of the vertices that a cluster or a shape moves, or -1. */
} fbx_object;

static fbx_object *find(const fbx_objects *objects, uint64_t id)
{
    return sinewi_table_find(&objects->by_id, &id, sizeof id);
}

static bool add_object(fbx_objects *objects, const fbx_record *record, object_kind kind)
{
    sinewi_source *source = objects->source;
    sinewi_table_entry *entry = sinewi_table_enter(&objects->by_id, record->integers, sizeof(uint64_t));
    fbx_object *object = sinewi_source_allocate(source, &source->arena, 1, sizeof *object);
    if (entry == NULL || object == NULL) {
        return false;
    }
    *object = (fbx_object){kind, 0, -1};
    objects->current = object;
    /* Of two with one id, assimp keeps the kind that is later in the alphabet, and so earlier here. */
    if (entry->value == NULL || kind <= ((const fbx_object *)entry->value)->kind) {
        entry->value = object;
    }
    return true;
}

static void note_indices(const fbx_objects *objects, const fbx_array *array)
{
    sinewi_arena scratch = {objects->source->context, NULL};
    const double *indices = sinewi_fbx_numbers(objects->source, &scratch, array);
    for (size_t i = 0; indices != NULL && i < array->count; i++) {
        objects->current->last_index = fmax(objects->current->last_index, indices[i]);
    }
    sinewi_arena_free(&scratch);
}

void sinewi_fbx_objects_note(fbx_objects *objects, const fbx_record *record)
{
    static const char *const kinds[KIND_COUNT] = {"model", "geometry", "deformer", "animationcurvenode",
                                                  "animationcurve"};
    bool fits = true;
    if (record->depth == 1) {
        objects->current = NULL;
        for (object_kind kind = MODEL; kind < KIND_COUNT && fits; kind++) {
            fits = !sinewi_spells(record->name, kinds[kind]) || add_object(objects, record, kind);
        }
        const fbx_connection link = {record->integers[2], record->integers[1], record->strings[3]};
        fits = fits &&
               (!sinewi_spells(record->name, "c") || SINEWI_PUSH(objects->source->context, objects->connections, link));
    } else if (objects->current != NULL && sinewi_spells(record->name, "vertices")) {
        objects->current->vertex_count = record->array.count / 3;
    } else if (objects->current != NULL && sinewi_spells(record->name, "indexes")) {
        note_indices(objects, &record->array);
    }
    if (!fits) {
        sinewi_source_fail(objects->source, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static bool by_parent(const void *a, const void *b)
{
    return ((const fbx_connection *)a)->parent < ((const fbx_connection *)b)->parent;
}

static bool is_axis(sinewi_bytes property)
{
    return property.size == 3 && property.data[0] == 'd' && property.data[1] == '|' && property.data[2] >= 'X' &&
           property.data[2] <= 'Z';
}

/* What is handed down from a model to the things that hang off it. */
typedef struct descent {
    int depth;
    object_kind kind;
    size_t vertex_count;
    bool drives_transform;
} descent;

static bool belongs_below(object_kind parent, object_kind child)
{
    switch (parent) {
    case MODEL: return child == MODEL || child == GEOMETRY || child == CURVE_NODE;
    case GEOMETRY: return child == DEFORMER;
    case DEFORMER: return child == DEFORMER || child == GEOMETRY;
    default: return parent == CURVE_NODE && child == CURVE;
    }
}

/* As assimp will go down them: a node with two parents is made twice. */
static void descend(fbx_objects *objects, uint64_t parent, descent above)
{
    sinewi_source *source = objects->source;
    const fbx_connection *link = objects->connections.items, *end = link + objects->connections.count;
    for (const fbx_connection *high = end; link < high;) {
        const fbx_connection *middle = link + (high - link) / 2;
        *(middle->parent < parent ? &link : &high) = middle + (middle->parent < parent);
    }
    bool wears = false;
    for (; link < end && link->parent == parent && sinewi_source_spend(source, 1, sizeof *link); link++) {
        const fbx_object *child = find(objects, link->child);
        if (child == NULL || !belongs_below(above.kind, child->kind) ||
            (child->kind == MODEL && (link->property.size > 0 || !sinewi_source_spend(source, 1, NODE_BYTES)))) {
            continue;
        }
        if (above.depth == DEEPEST_NODE) {
            sinewi_source_fail(source, SINEW_ERROR_LIMIT, "its nodes form a cycle, or nest more than %d deep",
                               DEEPEST_NODE);
        } else if (child->kind == DEFORMER && child->last_index >= (double)above.vertex_count) {
            sinewi_source_fail(source, SINEW_ERROR_DATA, "a skin weights vertex %.0f of a mesh that has only %zu",
                               child->last_index, above.vertex_count);
        } else if (child->kind == CURVE && above.drives_transform && !is_axis(link->property)) {
            sinewi_source_fail(source, SINEW_ERROR_DATA, "a curve of a node's transform is for none of its axes");
        } else {
            const bool is_mesh = above.kind == MODEL && child->kind == GEOMETRY;
            wears |= is_mesh && child->vertex_count > 0;
            descend(objects, link->child,
                    (descent){above.depth + 1, child->kind, is_mesh ? child->vertex_count : above.vertex_count,
                              sinewi_starts_like(link->property, "Lcl ")});
        }
    }
    objects->wearer_count += wears && above.depth > 0;
}

void sinewi_fbx_objects_finish(fbx_objects *objects)
{
    if (objects->connections.count > 0) {
        sinewi_sort(objects->connections.items, (size_t)objects->connections.count, sizeof(fbx_connection), by_parent);
        descend(objects, 0, (descent){.kind = MODEL});
    }
    SINEWI_FREE_ARRAY(objects->source->context, objects->connections);
    sinewi_table_free(&objects->by_id);
}
