/* bedrock.c: telling Bedrock's kinds of file, and the files that go with them. */
#include "formats/bedrock/bedrock.h"

#include "formats/bedrock/reader.h"
#include "formats/text.h"

#include <string.h>

typedef enum kind { FOREIGN, GEOMETRY, ANIMATIONS, PROJECT, CONTROLLERS, ENTITY } kind;

static kind kind_of_key(sinewi_bytes key, bool holds_object)
{
    if (sinewi_spells(key, "minecraft:geometry") || (holds_object && sinewi_starts_like(key, "geometry."))) {
        return GEOMETRY;
    }
    return !holds_object                                 ? FOREIGN
           : sinewi_spells(key, "animations")            ? ANIMATIONS
           : sinewi_spells(key, "animation_controllers") ? CONTROLLERS
           : sinewi_starts_like(key, "minecraft:")       ? ENTITY
                                                         : FOREIGN;
}

/* By the keys near its start, so that a damaged file is still told of its damage. */
static kind kind_of(sinewi_bytes bytes)
{
    uint8_t room[8192];
    sinewi_bytes text = sinewi_peek_text(bytes, room, sizeof room);
    sinewi_json_blank_extras(room, text.size);
    text = sinewi_trim(text);
    if (sinewi_starts_like(text, "<lz>")) {
        return PROJECT;
    }
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < text.size && text.data[0] == '{';) {
        const uint8_t letter = text.data[at];
        const size_t end = letter == '"' ? sinewi_json_skip_string(text, at) : at + 1;
        const sinewi_bytes rest = sinewi_trim((sinewi_bytes){text.data + end, text.size - end});
        if (letter == '"' && rest.size > 1 && rest.data[0] == ':') {
            const sinewi_bytes key = {text.data + at + 1, end - at - 2};
            const kind found =
                kind_of_key(key, sinewi_trim((sinewi_bytes){rest.data + 1, rest.size - 1}).data[0] == '{');
            if (depth == 1 && found != FOREIGN) {
                return found;
            }
            if (depth == 2 && (sinewi_spells(key, "model_format") || sinewi_spells(key, "box_uv"))) {
                return PROJECT;
            }
        }
        depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        at = end;
    }
    return FOREIGN;
}

static bool recognises(sinewi_bytes bytes)
{
    return kind_of(bytes) != FOREIGN;
}

static json_t *parse(sinewi_source *source, sinewi_bytes bytes)
{
    const sinewi_bytes text = sinewi_to_utf8(source, bytes);
    uint8_t *copy = sinewi_source_allocate(source, &source->arena, text.size, 1);
    if (copy == NULL) {
        return NULL;
    }
    sinewi_json_blank_extras(memcpy(copy, text.data, text.size), text.size);
    return sinewi_json_parse_with_repeats(source, (sinewi_bytes){copy, text.size});
}

bool sinewi_bedrock_find(sinewi_source *source, const char *const *patterns, const char *name, const char **out_path,
                         sinewi_bytes *out_bytes)
{
    for (; *patterns != NULL && name[0] != '\0' && sinewi_source_ok(source); patterns++) {
        char path[1024] = "";
        for (const char *letter = *patterns; *letter != '\0'; letter++) {
            const size_t used = strlen(path);
            sinewi_format(path + used, sizeof path - used, "%.*s", *letter == '*' ? 255 : 1,
                          *letter == '*' ? name : letter);
        }
        sinew_error error;
        const sinew_result result = sinewi_source_open_beside(source, path, out_bytes, &error);
        if (result == SINEW_OK) {
            *out_path = sinewi_source_string(source, (sinewi_bytes){(const uint8_t *)path, strlen(path)});
            return true;
        }
        if (result == SINEW_ERROR_MEMORY) {
            sinewi_source_check(source, result, &error, path);
        }
    }
    return false;
}

static const char *model_name(sinewi_source *source)
{
    const char *stem = sinewi_source_stem(source), *dot = strrchr(stem, '.');
    const sinewi_bytes tail = {(const uint8_t *)dot, dot ? strlen(dot) : 0};
    const bool is_kind = sinewi_starts_like(tail, ".geo") || sinewi_starts_like(tail, ".anim");
    return is_kind ? sinewi_source_string(source, (sinewi_bytes){(const uint8_t *)stem, strlen(stem) - tail.size})
                   : stem;
}

/* Beside it, or where a resource pack or a GeckoLib mod keeps it. */
static void read_geometry_of_animations(sinewi_source *source, const char *name)
{
    static const char *const places[] = {"*.geo.json",
                                         "../models/entity/*.geo.json",
                                         "../geo/*.geo.json",
                                         "../models/*.geo.json",
                                         "../../geo/entity/*.geo.json",
                                         "../../models/entity/*.geo.json",
                                         NULL};
    const char *path;
    sinewi_bytes bytes;
    if (!sinewi_bedrock_find(source, places, name, &path, &bytes)) {
        return;
    }
    json_t *root = parse(source, bytes);
    sinewi_bedrock_read_geometries(&(sinewi_json){source, root, ""}, name);
    json_decref(root);
    if (!sinewi_source_ok(source)) {
        sinewi_error_prefix(&source->error, "its geometry, %s", path);
    }
}

static void read_bedrock(sinewi_source *source)
{
    static const char *const refusals[] = {
        [PROJECT] = ("it is a Blockbench project; in Blockbench, use File > Export > Export Bedrock Geometry and "
                     "Animation > Export Animations, and save the texture beside them; or export a glTF model"),
        [CONTROLLERS] = "it holds Bedrock animation controllers, which only choose clips; give the .animation.json",
        [ENTITY] = "it is a Bedrock definition, which only names other files; give a .geo.json or an .animation.json"};
    const kind found = kind_of(source->bytes);
    if (refusals[found] != NULL) {
        sinewi_source_fail(source, SINEW_ERROR_UNSUPPORTED, "%s", refusals[found]);
        return;
    }
    json_t *value = parse(source, source->bytes);
    const sinewi_json root = {source, value, ""};
    const char *name = model_name(source);
    sinewi_bedrock_read_animations(&root);
    sinewi_bedrock_read_geometries(&root, name);
    json_decref(value);
    if (found == ANIMATIONS && sinew_asset_rig_count(source->asset) == 0) {
        read_geometry_of_animations(source, name);
    }
}

const sinewi_format_reader sinewi_bedrock_reader = {"bedrock", recognises, read_bedrock};
