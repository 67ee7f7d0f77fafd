/* survey.c: a look at the file before assimp has it. That library sets no limits, recurses without
 * bound and is silent about what it gets wrong, so those things are seen to here. */
#include "formats/fbx/assimp/objects.h"
#include "formats/fbx/assimp/reader.h"
#include "formats/words.h"

#include <math.h>
#include <string.h>

enum { OLDEST_VERSION = 7100 };
/* About what assimp takes for each, to count against the load's limit. */
enum { TOKEN_BYTES = 128, KEY_BYTES = 128 };

#define TICKS_A_SECOND ((double)FBX_TICKS_A_SECOND)

typedef struct survey {
    sinewi_source *source;
    fbx_reader *reader;
    fbx_objects objects;
    sinewi_bytes object_name;
    bool in_model;
    sinewi_arena curve_arena;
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
    s->in_model = sinewi_spells(record->name, "model");
    s->time_count = 0;
    s->moves_between_far_keys = false;
    sinewi_arena_free(&s->curve_arena);
}

/* assimp loses the weight that a morph target has at rest. */
static void note_morph_weight(survey *s, double percent)
{
    if (percent == 0 || !(fabs(percent) < 1e6)) {
        return;
    }
    const char *name = sinewi_fbx_morph_name(sinewi_fbx_object_name(s->source, s->object_name));
    float *weight = sinewi_source_allocate(s->source, &s->source->arena, 1, sizeof *weight);
    sinewi_table_entry *entry = sinewi_table_enter(&s->reader->morph_weights, name, strlen(name));
    if (weight == NULL || entry == NULL) {
        sinewi_source_fail(s->source, SINEW_ERROR_MEMORY, "out of memory");
        return;
    }
    *weight = (float)(percent / 100);
    entry->value = weight;
}

/* assimp aborts on a node's property of these types, and passes over one whose type it does not know. */
static void disguise_type(survey *s, sinewi_bytes type)
{
    if ((sinewi_spells(type, "ktime") || sinewi_spells(type, "ulonglong") || sinewi_spells(type, "colorandalpha")) &&
        !SINEWI_PUSH(s->source->context, s->reader->spans.patches, ((fbx_patch){{type.data, 1}, 0}))) {
        sinewi_source_fail(s->source, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static void visit(void *user, const fbx_record *record)
{
    survey *s = user;
    sinewi_source_spend(s->source, record->value_count + 1, TOKEN_BYTES);
    sinewi_fbx_objects_note(&s->objects, record);
    sinewi_fbx_spans_note(s->source, &s->reader->spans, record);
    if (record->depth == 1 && sinewi_spells(record->name, "fbxversion") && record->integers[0] < OLDEST_VERSION) {
        sinewi_source_fail(s->source, SINEW_ERROR_UNSUPPORTED,
                           "it is FBX %.1f, and only 7.1 (FBX 2011) and later are read; export it as FBX 7.4",
                           (double)record->integers[0] / 1000);
    } else if (record->depth == 1) {
        note_object(s, record);
    } else if (s->in_model && sinewi_spells(record->name, "p")) {
        disguise_type(s, record->strings[1]);
    } else if (sinewi_spells(record->name, "keytime")) {
        s->times = sinewi_fbx_numbers(s->source, &s->curve_arena, &record->array);
        s->time_count = s->times ? record->array.count : 0;
        if (record->array.count == 0) {
            sinewi_source_fail(s->source, SINEW_ERROR_DATA,
                               "an animation curve has no keys; export it with the animation baked");
        }
    } else if (sinewi_spells(record->name, "keyvaluefloat")) {
        check_values(s, &record->array);
    } else if (sinewi_spells(record->name, "keyattrflags")) {
        check_interpolation(s, &record->array);
    } else if (sinewi_spells(record->name, "deformpercent")) {
        note_morph_weight(s, record->last_real);
    } else if (sinewi_spells(record->name, "skinningtype")) {
        s->has_dual_quaternions |= sinewi_spells(record->strings[0], "dualquaternion");
    }
}

void sinewi_fbx_survey(fbx_reader *reader, sinewi_bytes file)
{
    sinewi_source *source = reader->source;
    const sinewi_arena arena = {source->context, NULL};
    survey s = {
        .source = source, .reader = reader, .objects = {.source = source, .by_id.keys = arena}, .curve_arena = arena};
    sinewi_fbx_walk(source, file, visit, &s);
    sinewi_fbx_objects_finish(&s.objects);
    reader->wearer_count = s.objects.wearer_count;
    if (s.layer_count > s.take_count) {
        sinewi_source_warn(source, "a take has several animation layers, which were not blended: the last to key a "
                                   "value has it. Export it with the layers merged");
    }
    if (s.has_dual_quaternions) {
        sinewi_source_warn(source, "a mesh is skinned by dual quaternions, and was given linear skinning");
    }
    sinewi_arena_free(&s.curve_arena);
}
