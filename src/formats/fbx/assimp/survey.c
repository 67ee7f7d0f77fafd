/* survey.c: a look at the file before assimp has it. That library sets no limits, recurses without
 * bound and is silent about what it gets wrong, so those things are seen to here. */
#include "base/sort.h"
#include "formats/fbx/assimp/reader.h"
#include "formats/fbx/assimp/records.h"
#include "formats/words.h"

#include <math.h>
#include <string.h>

enum { OLDEST_VERSION = 7100, DEEPEST_NODE = 256 };
/* About what assimp takes for each, to count against the load's limit. */
enum { TOKEN_BYTES = 96, NODE_BYTES = 4096, KEY_BYTES = 128 };

#define TICKS_A_SECOND 46186158000.0

typedef struct connection {
    uint64_t parent, child;
} connection;

typedef struct survey {
    sinewi_source *source;
    sinewi_table *morph_weights;
    sinewi_bytes object_name;
    sinewi_arena curve_arena;
    sinewi_table models;
    SINEWI_ARRAY(connection) connections; /* Of models to their parents. */
    size_t take_count, layer_count;
    /* Of the curve that is being walked. */
    const double *times;
    size_t time_count;
    bool moves_between_far_keys;
    bool warned_of_curves, has_dual_quaternions;
} survey;

static void check_values(survey *s, const fbx_array *array)
{
    const double *values = sinewi_fbx_numbers(s->source, &s->curve_arena, array);
    for (size_t i = 0; values != NULL && i < array->count; i++) {
        if (!(fabs(values[i]) < 1e9)) {
            sinewi_source_fail(s->source, SINEW_ERROR_DATA, "an animation curve has a key of %g", values[i]);
            return;
        }
        const double change = i > 0 ? fabs(values[i] - values[i - 1]) : 0;
        const double ticks = i > 0 && i < s->time_count ? s->times[i] - s->times[i - 1] : TICKS_A_SECOND;
        /* assimp cuts a turn into steps of under 180 degrees, and never ends if a step rounds to no ticks. */
        if (change >= 180 && ticks < change) {
            sinewi_source_fail(s->source, SINEW_ERROR_DATA, "an animation curve jumps by %g in no time", change);
        }
        sinewi_source_spend(s->source, 1 + (size_t)(change / 180), KEY_BYTES);
        s->moves_between_far_keys |= ticks > TICKS_A_SECOND / 4 && change > 1;
    }
}

static void check_interpolation(survey *s, const fbx_array *array)
{
    enum { STEPPED = 2, CUBIC = 8 };
    const bool matters = s->moves_between_far_keys && !s->warned_of_curves;
    const double *flags = matters ? sinewi_fbx_numbers(s->source, &s->curve_arena, array) : NULL;
    for (size_t i = 0; flags != NULL && i < array->count && !s->warned_of_curves; i++) {
        if (fabs(flags[i]) <= UINT32_MAX && ((int64_t)flags[i] & (STEPPED | CUBIC)) != 0) {
            s->warned_of_curves = true;
            sinewi_source_warn(s->source,
                               "it has eased or stepped keys far apart, which were joined by straight lines; "
                               "export it with the animation baked to keep their shape");
        }
    }
}

static void note_object(survey *s, const fbx_record *record)
{
    s->take_count += sinewi_spells(record->name, "animationstack");
    s->layer_count += sinewi_spells(record->name, "animationlayer");
    s->object_name = record->strings[1];
    s->time_count = 0;
    s->moves_between_far_keys = false;
    sinewi_arena_free(&s->curve_arena);
    bool fits = true;
    if (sinewi_spells(record->name, "model")) {
        sinewi_table_entry *entry = sinewi_table_enter(&s->models, record->integers, sizeof(uint64_t));
        if ((fits = entry != NULL)) {
            entry->value = s;
        }
    } else if (sinewi_spells(record->name, "c")) {
        const connection link = {record->integers[2], record->integers[1]};
        fits = !sinewi_spells(record->strings[0], "oo") || SINEWI_PUSH(s->source->context, s->connections, link);
    }
    if (!fits) {
        sinewi_source_fail(s->source, SINEW_ERROR_MEMORY, "out of memory");
    }
}

/* assimp loses the weight that a morph target has at rest. Its object is NAME\0\1CLASS, or CLASS::NAME in text. */
static void note_morph_weight(survey *s, double percent)
{
    if (percent == 0 || !(fabs(percent) < 1e6) || s->object_name.size == 0) {
        return;
    }
    const char *name = sinewi_source_string(s->source, s->object_name), *colons = strstr(name, "::");
    name = sinewi_fbx_morph_name(colons ? colons + 2 : name);
    float *weight = sinewi_source_allocate(s->source, &s->source->arena, 1, sizeof *weight);
    sinewi_table_entry *entry = sinewi_table_enter(s->morph_weights, name, strlen(name));
    if (weight == NULL || entry == NULL) {
        sinewi_source_fail(s->source, SINEW_ERROR_MEMORY, "out of memory");
        return;
    }
    *weight = (float)(percent / 100);
    entry->value = weight;
}

static void visit(void *user, const fbx_record *record)
{
    survey *s = user;
    sinewi_source_spend(s->source, record->value_count + 1, TOKEN_BYTES);
    if (record->depth == 1 && sinewi_spells(record->name, "fbxversion") && record->integers[0] < OLDEST_VERSION) {
        sinewi_source_fail(s->source, SINEW_ERROR_UNSUPPORTED,
                           "it is FBX %.1f, and only 7.1 (FBX 2011) and later are read; export it as FBX 7.4",
                           (double)record->integers[0] / 1000);
    } else if (record->depth == 1) {
        note_object(s, record);
    } else if (sinewi_spells(record->name, "keytime")) {
        s->times = sinewi_fbx_numbers(s->source, &s->curve_arena, &record->array);
        s->time_count = s->times ? record->array.count : 0;
    } else if (sinewi_spells(record->name, "keyvaluefloat")) {
        check_values(s, &record->array);
    } else if (sinewi_spells(record->name, "keyattrflags")) {
        check_interpolation(s, &record->array);
    } else if (sinewi_spells(record->name, "deformpercent")) {
        note_morph_weight(s, record->number);
    } else if (sinewi_spells(record->name, "skinningtype")) {
        s->has_dual_quaternions |= sinewi_spells(record->strings[0], "dualquaternion");
    }
}

static bool by_parent(const void *a, const void *b)
{
    return ((const connection *)a)->parent < ((const connection *)b)->parent;
}

/* As assimp will go down them: a node with two parents is made twice. */
static void descend(survey *s, uint64_t parent, int depth)
{
    const connection *link = s->connections.items, *end = link + s->connections.count;
    for (const connection *high = end; link < high;) {
        const connection *middle = link + (high - link) / 2;
        *(middle->parent < parent ? &link : &high) = middle + (middle->parent < parent);
    }
    for (; link < end && link->parent == parent && sinewi_source_spend(s->source, 1, NODE_BYTES); link++) {
        if (sinewi_table_find(&s->models, &link->child, sizeof link->child) == NULL) {
            continue;
        }
        if (depth == DEEPEST_NODE) {
            sinewi_source_fail(s->source, SINEW_ERROR_LIMIT, "its nodes form a cycle, or nest more than %d deep",
                               DEEPEST_NODE);
            return;
        }
        descend(s, link->child, depth + 1);
    }
}

void sinewi_fbx_survey(sinewi_source *source, sinewi_bytes file, sinewi_table *morph_weights)
{
    const sinewi_arena arena = {source->context, NULL};
    survey s = {.source = source, .morph_weights = morph_weights, .curve_arena = arena, .models.keys = arena};
    sinewi_fbx_walk(source, file, visit, &s);
    if (s.connections.count > 0) {
        sinewi_sort(s.connections.items, (size_t)s.connections.count, sizeof(connection), by_parent);
        descend(&s, 0, 0);
    }
    if (s.layer_count > s.take_count) {
        sinewi_source_warn(source, "a take has several animation layers, which were not blended: the last to key a "
                                   "value has it. Export it with the layers merged");
    }
    if (s.has_dual_quaternions) {
        sinewi_source_warn(source, "a mesh is skinned by dual quaternions, and was given linear skinning");
    }
    SINEWI_FREE_ARRAY(source->context, s.connections);
    sinewi_table_free(&s.models);
    sinewi_arena_free(&s.curve_arena);
}
