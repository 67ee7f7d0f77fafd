#include "formats/bedrock/keys.h"

#include "asset/curve.h"
#include "base/sort.h"

#include <float.h>
#include <string.h>

typedef struct key_reader {
    sinewi_json place;
    bedrock_channel *channel;
    molang_program program;
} key_reader;

bool sinewi_bedrock_parse_time(const char *key, double *out_time)
{
    return sinewi_parse_real(sinewi_trim((sinewi_bytes){(const uint8_t *)key, strlen(key)}), false, out_time) &&
           fabs(*out_time) <= SINEWI_LATEST_TIME;
}

/* The caller's Molang goes into each channel that has any, since they share its variables. */
static void compile_prelude(key_reader *r)
{
    sinewi_source *source = r->place.source;
    if (r->channel->prelude == NULL && source->desc.molang != NULL &&
        (r->channel->prelude = sinewi_molang_compile(&r->program, source->desc.molang)) == NULL) {
        sinewi_source_fail(source, SINEW_ERROR_ARGUMENT, "the Molang that it was loaded with (--molang): %s",
                           r->program.fault);
    }
}

static void read_item(key_reader *r, const json_t *item, int axis, bedrock_value *value)
{
    const char *text = json_string_value(item);
    double *number = &value->numbers[axis];
    *number = json_is_true(item) ? 1 : json_number_value(item);
    if (text != NULL &&
        !(sinewi_parse_real(sinewi_trim((sinewi_bytes){(const uint8_t *)text, strlen(text)}), false, number) &&
          isfinite(*number))) {
        *number = 0;
        compile_prelude(r);
        value->expressions[axis] = sinewi_molang_compile(&r->program, text);
        if (value->expressions[axis] == NULL) {
            sinewi_json_warn(&r->place, "\"%.200s\" is not Molang, and was taken as 0: %s", text, r->program.fault);
        }
    } else if (json_is_array(item) || json_is_object(item) || json_is_null(item) || !(fabs(*number) <= FLT_MAX)) {
        sinewi_json_fail(&r->place, "each axis must be Molang, or a number that fits in a float");
    }
}

static bedrock_value read_value(key_reader *r, const json_t *json)
{
    static const char *const axis_names[] = {"x", "y", "z"};
    bedrock_value value = {{0}, {NULL}};
    json = json_object_get(json, "vector") ? json_object_get(json, "vector") : json;
    const size_t count = json_is_array(json) ? json_array_size(json) : 1;
    /* Old files may list their turns as {"y": ...}. */
    const bool by_name = json_is_object(json_array_get(json, 0));
    if (json_is_object(json) || (!by_name && count != 1 && count != 3)) {
        sinewi_json_fail(&r->place, "a value must be one item or three");
    }
    for (int axis = 0; axis < 3 && sinewi_source_ok(r->place.source); axis++) {
        const json_t *item = json_is_array(json) ? json_array_get(json, count == 1 ? 0 : (size_t)axis) : json;
        item = by_name ? NULL : item;
        for (size_t i = 0; by_name && item == NULL && i < count; i++) {
            item = json_object_get(json_array_get(json, i), axis_names[axis]);
        }
        read_item(r, item, axis, &value);
    }
    return value;
}

static void read_easing(key_reader *r, const json_t *json, bedrock_key *key)
{
    const char *name = json_string_value(json_object_get(json, "easing"));
    if (name == NULL) {
        return;
    }
    if (sinewi_bedrock_same_name(name, "catmullrom")) {
        key->is_smooth = true;
    } else if (!sinewi_bedrock_find_easing(name, &key->easing)) {
        sinewi_json_warn(&r->place, "there is no easing \"%.60s\"; it was taken as linear", name);
    }
    const json_t *argument = json_array_get(json_object_get(json, "easingArgs"), 0);
    key->easing.argument = json_is_number(argument) ? json_number_value(argument) : key->easing.argument;
}

static void read_key(key_reader *r, const json_t *json, double time)
{
    bedrock_key *key = &r->channel->keys[r->channel->key_count++];
    const json_t *pre = json_object_get(json, "pre"), *post = json_object_get(json, "post");
    key->time = time;
    key->post = read_value(r, post ? post : pre ? pre : json);
    key->pre = pre && post ? read_value(r, pre) : key->post;
    const char *mode = json_string_value(json_object_get(json, "lerp_mode"));
    key->is_smooth = mode != NULL && sinewi_bedrock_same_name(mode, "catmullrom");
    key->holds = mode != NULL && sinewi_bedrock_same_name(mode, "step");
    if (mode != NULL && !key->is_smooth && !key->holds && !sinewi_bedrock_same_name(mode, "linear")) {
        sinewi_json_warn(&r->place, "there is no lerp_mode \"%.60s\"; it was taken as linear", mode);
    }
    read_easing(r, post, key);
    read_easing(r, pre, key);
    read_easing(r, json, key);
}

static bool earlier(const void *a, const void *b)
{
    return ((const bedrock_key *)a)->time < ((const bedrock_key *)b)->time;
}

static bool is_field_of_key(const char *name)
{
    static const char *const fields[] = {"vector", "pre", "post", "lerp_mode", "easing", "easingArgs"};
    bool found = false;
    for (size_t i = 0; i < SINEWI_COUNT(fields); i++) {
        found |= strcmp(name, fields[i]) == 0;
    }
    return found;
}

static void read_keys(key_reader *r)
{
    const json_t *json = r->place.value;
    const sinewi_json map = {r->place.source, json_is_object(json) ? json : NULL, ""};
    BEDROCK_EACH_KEY(&map, name)
    {
        double time;
        if (sinewi_bedrock_parse_time(name, &time)) {
            read_key(r, json_object_get(json, name), time);
        } else if (!is_field_of_key(name)) {
            sinewi_json_fail(&r->place, "\"%.60s\" is not a time in seconds", name);
        }
    }
    if (r->channel->key_count == 0 && (map.value == NULL || json_object_get(json, "vector") ||
                                       json_object_get(json, "pre") || json_object_get(json, "post"))) {
        read_key(r, json, 0);
    }
    sinewi_sort(r->channel->keys, (size_t)r->channel->key_count, sizeof(bedrock_key), earlier);
}

static void note_unknowns(const key_reader *r, bedrock_unknowns *unknowns)
{
    for (int32_t i = 0; i < r->program.variable_count; i++) {
        const molang_variable *variable = &r->program.variables[i];
        if (variable->assigned || !variable->wanted) {
            continue;
        }
        sinewi_table_entry *entry = sinewi_table_enter(&unknowns->seen, variable->name, strlen(variable->name));
        const size_t used = strlen(unknowns->list);
        if (entry == NULL) {
            sinewi_source_fail(r->place.source, SINEW_ERROR_MEMORY, "out of memory");
        } else if (entry->value == NULL) {
            entry->value = unknowns;
            const bool fits = used + strlen(variable->name) + sizeof ", , ..." < sizeof unknowns->list;
            if (strstr(unknowns->list, "...") == NULL) {
                sinewi_format(unknowns->list + used, sizeof unknowns->list - used, "%s%s", used > 0 ? ", " : "",
                              fits ? variable->name : "...");
            }
        }
    }
}

bedrock_channel *sinewi_bedrock_read_channel(const sinewi_json *owner, const char *field, sinew_property property,
                                             bedrock_unknowns *unknowns)
{
    sinewi_source *source = owner->source;
    if (!sinewi_json_has(owner, field)) {
        return NULL;
    }
    bedrock_channel *channel = sinewi_bedrock_channel_create(source->context);
    if (channel == NULL) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    key_reader r = {
        {source, json_object_get(owner->value, field), ""}, channel, {.source = source, .arena = &channel->arena}};
    sinewi_format(r.place.place, sizeof r.place.place, "%s.%s", owner->place, field);
    channel->property = property;
    channel->weight = 1;
    channel->keys =
        sinewi_source_allocate(source, &channel->arena, json_object_size(r.place.value) + 1, sizeof(bedrock_key));
    if (channel->keys != NULL) {
        read_keys(&r);
    }
    channel->follows_time = r.program.follows_time;
    note_unknowns(&r, unknowns);
    if (channel->key_count == 0 || !sinewi_source_ok(source)) {
        sinewi_release(channel);
        return NULL;
    }
    return channel;
}
