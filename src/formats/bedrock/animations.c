/* animations.c: each animation becomes a clip, and its events markers. */
#include "asset/curve.h"
#include "formats/bedrock/keys.h"
#include "formats/markers.h"

#include <string.h>

typedef struct bone_channel {
    const char *bone;
    bedrock_channel *channel;
} bone_channel;

typedef struct animation {
    sinewi_json json;
    bedrock_unknowns *unknowns;
    SINEWI_ARRAY(bone_channel) channels;
    sinew_clip_desc desc;
    sinew_clip *clip;
    sinewi_marker_list markers;
} animation;

static sinew_loop read_loop(const sinewi_json *json)
{
    const json_t *value = json_object_get(json->value, "loop");
    const char *word = json_is_string(value) ? json_string_value(value) : json_is_true(value) ? "loop" : "false";
    if (sinewi_json_has(json, "loop") && !json_is_string(value) && !json_is_boolean(value)) {
        sinewi_json_warn(json, "its loop is not true, false or a word; it plays once");
    }
    if (strcmp(word, "hold_on_last_frame") == 0) {
        return SINEW_LOOP_HOLD;
    }
    if (strcmp(word, "loop") == 0 || strcmp(word, "true") == 0) {
        return SINEW_LOOP_REPEAT;
    }
    if (strcmp(word, "false") != 0 && strcmp(word, "play_once") != 0) {
        sinewi_json_warn(json, "there is no loop \"%.60s\"; it plays once", word);
    }
    return SINEW_LOOP_ONCE;
}

/* These depend on the game that plays the clip. */
static void warn_of_settings(const sinewi_json *json)
{
    static const char *const settings[][2] = {{"anim_time_update", "the clip runs by the clock"},
                                              {"start_delay", "it starts at once"},
                                              {"loop_delay", "it loops at once"},
                                              {"blend_weight", "it has full weight"}};
    for (size_t i = 0; i < SINEWI_COUNT(settings); i++) {
        const json_t *value = json_object_get(json->value, settings[i][0]);
        const char *text = json_string_value(value);
        const bool is_weight = strcmp(settings[i][0], "blend_weight") == 0;
        double number = json_number_value(value);
        const bool is_number = text == NULL || text[0] == '\0' || sinewi_bedrock_parse_time(text, &number);
        if (!is_number || (number != 0 && !is_weight)) {
            sinewi_json_warn(json, "its %s is not followed: %s", settings[i][0], settings[i][1]);
        }
    }
}

static double read_weight(const sinewi_json *json)
{
    const json_t *value = json_object_get(json->value, "blend_weight");
    double weight = json_number_value(value);
    return json_is_number(value) ||
                   (json_is_string(value) && sinewi_bedrock_parse_time(json_string_value(value), &weight))
               ? weight
               : 1;
}

static void read_bone(animation *a, const sinewi_json *bone, const char *name)
{
    static const struct {
        const char *field;
        sinew_property property;
    } kinds[] = {
        {"rotation", SINEW_PROPERTY_EULER}, {"position", SINEW_PROPERTY_TRANSLATION}, {"scale", SINEW_PROPERTY_SCALE}};
    for (size_t i = 0; i < SINEWI_COUNT(kinds); i++) {
        const bone_channel read = {name,
                                   sinewi_bedrock_read_channel(bone, kinds[i].field, kinds[i].property, a->unknowns)};
        if (read.channel == NULL) {
            continue;
        }
        read.channel->loops = a->desc.loop == SINEW_LOOP_REPEAT;
        read.channel->weight = read_weight(&a->json);
        if (!SINEWI_PUSH(bone->source->context, a->channels, read)) {
            sinewi_release(read.channel);
            sinewi_source_fail(bone->source, SINEW_ERROR_MEMORY, "out of memory");
        }
    }
    if (sinewi_json_has(bone, "relative_to")) {
        sinewi_json_warn(bone, "its relative_to is not followed: it turns with its parents");
    }
}

static void list_marker(animation *a, const sinewi_json *events, const char *kind, double time, const json_t *event)
{
    const char *effect = json_string_value(json_is_object(event) ? json_object_get(event, "effect") : event);
    const char *locator = json_string_value(json_object_get(event, "locator"));
    if (locator != NULL && locator[0] != '\0') {
        char placed[512];
        sinewi_format(placed, sizeof placed, "%s@%s", effect ? effect : "", locator);
        effect = sinewi_source_string(events->source, (sinewi_bytes){(const uint8_t *)placed, strlen(placed)});
    }
    if (time >= 0 && time <= (a->desc.duration >= 0 ? a->desc.duration * (1 + 1e-6) : SINEWI_LATEST_TIME)) {
        sinewi_list_marker(events->source, &a->markers, time, kind, effect);
    } else {
        sinewi_json_warn(events, "the event at %g s is outside the clip, and was left out", time);
    }
}

/* Returns the time of the latest. Until there is a clip, that is all it does. */
static double read_events(animation *a)
{
    static const char *const kinds[][2] = {
        {"timeline", "timeline"}, {"sound_effects", "sound"}, {"particle_effects", "particle"}};
    double latest = 0;
    for (size_t i = 0; i < SINEWI_COUNT(kinds); i++) {
        const sinewi_json events = sinewi_json_object(&a->json, kinds[i][0]);
        BEDROCK_EACH_KEY(&events, key)
        {
            double time = 0;
            if (!sinewi_bedrock_parse_time(key, &time)) {
                sinewi_json_fail(&events, "\"%.60s\" is not a time in seconds", key);
            }
            latest = fmax(latest, time);
            const json_t *value = json_object_get(events.value, key);
            for (size_t e = 0; a->clip != NULL && e < (json_is_array(value) ? json_array_size(value) : 1); e++) {
                list_marker(a, &events, kinds[i][1], time, json_is_array(value) ? json_array_get(value, e) : value);
            }
        }
    }
    return latest;
}

/* With no length, the last key ends it. With no keys either, Molang runs on for ever, which is -1. */
static double measure(animation *a)
{
    const json_t *length = json_object_get(a->json.value, "animation_length");
    if (sinewi_json_float(&a->json, "animation_length", 0) > 0) {
        return json_number_value(length);
    }
    double latest = 0;
    bool follows_time = false;
    for (int32_t i = 0; i < a->channels.count; i++) {
        const bedrock_channel *channel = a->channels.items[i].channel;
        latest = fmax(latest, channel->keys[channel->key_count - 1].time);
        follows_time |= channel->follows_time;
    }
    return latest == 0 && follows_time ? -1 : fmax(latest, read_events(a));
}

/* Packing runs each expression some hundreds of times for each second, so a short text could keep it busy for hours. */
static void limit_molang(const animation *a)
{
    enum { ALWAYS_ALLOWED = 64, MOST_STEP_SECONDS = 1 << 22 };
    double steps = 0;
    for (int32_t i = 0; i < a->channels.count; i++) {
        steps += fmax(sinewi_bedrock_channel_steps(a->channels.items[i].channel) - ALWAYS_ALLOWED, 0);
    }
    if (steps * a->desc.duration > MOST_STEP_SECONDS) {
        sinewi_source_fail(a->json.source, SINEW_ERROR_LIMIT,
                           "%s: its Molang takes up to %.0f steps and it lasts %g s, which multiplied are past the "
                           "limit of %d; shorten it, or its loops",
                           a->json.place, steps, a->desc.duration, MOST_STEP_SECONDS);
    }
}

static void read_animation(animation *a, const char *name)
{
    sinewi_source *source = a->json.source;
    sinew_clip_desc_init(&a->desc, sizeof a->desc);
    a->desc.name = name;
    a->desc.loop = read_loop(&a->json);
    warn_of_settings(&a->json);
    const sinewi_json bones = sinewi_json_object(&a->json, "bones");
    BEDROCK_EACH_KEY(&bones, bone_name)
    {
        const sinewi_json bone = sinewi_json_object(&bones, bone_name);
        read_bone(a, &bone, bone_name);
    }
    a->desc.duration = measure(a);
    limit_molang(a);
    sinew_error error;
    sinew_result result = sinew_clip_create(source->context, &a->desc, &a->clip, &error);
    for (int32_t i = 0; i < a->channels.count; i++) {
        const bone_channel *read = &a->channels.items[i];
        if (result == SINEW_OK) {
            /* A clip is endless only when all its curves are functions. */
            result = sinewi_bedrock_add_curve(a->clip, read->bone, read->channel, a->desc.duration < 0, &error);
        }
        sinewi_release(read->channel);
    }
    result = result == SINEW_OK ? sinew_asset_add_clip(source->asset, a->clip, &error) : result;
    if (sinewi_source_check(source, result, &error, a->json.place)) {
        read_events(a);
        sinewi_add_markers(source, &a->markers, a->clip, a->json.place);
    }
    sinew_clip_release(a->clip);
    SINEWI_FREE_ARRAY(source->context, a->channels);
}

void sinewi_bedrock_read_animations(const sinewi_json *root)
{
    const sinewi_json animations = sinewi_json_object(root, "animations");
    bedrock_unknowns unknowns = {.seen.keys = {root->source->context, NULL}};
    BEDROCK_EACH_KEY(&animations, name)
    {
        animation a = {.json = sinewi_json_object(&animations, name), .unknowns = &unknowns};
        sinewi_format(a.json.place, sizeof a.json.place, "%s", name);
        read_animation(&a, name);
    }
    if (unknowns.list[0] != '\0') {
        sinewi_source_warn(root->source,
                           "only the game knows these, so they were taken as 0 (--molang can set them): %s",
                           unknowns.list);
    }
    sinewi_table_free(&unknowns.seen);
}
