#include "sinew/map_file.h"

#include "asset/anatomy.h"
#include "base/suggest.h"
#include "formats/json.h"
#include "formats/text.h"

/* Whatever the case and the separators: "left_hand" and "Left Hand" are "leftHand". */
static bool spells(const char *key, const char *name)
{
    for (; *key != '\0'; key++) {
        if (*key != '_' && *key != ' ' && *key != '-' && (*name == '\0' || (*key | 0x20) != (*name++ | 0x20))) {
            return false;
        }
    }
    return *name == '\0';
}

static const char *role_at(const void *list, int32_t index)
{
    (void)list;
    return sinew_role_name((sinew_role)(SINEW_ROLE_HIPS + index));
}

static const char *joint_at(const void *rig, int32_t index)
{
    return sinew_rig_joint(rig, index)->name;
}

static sinew_role read_role(sinewi_source *source, const char *key)
{
    for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
        if (spells(key, sinew_role_name(role))) {
            return role;
        }
    }
    char nearest[128];
    sinewi_suggest(nearest, sizeof nearest, key, SINEWI_ROLE_COUNT - SINEW_ROLE_HIPS, role_at, NULL);
    sinewi_source_fail(source, SINEW_ERROR_DATA, "\"%.100s\" is no part of a humanoid; the nearest: %s", key, nearest);
    return SINEW_ROLE_NONE;
}

static int32_t read_joint(sinewi_source *source, const sinew_rig *rig, const char *key, const json_t *value)
{
    const int32_t count = sinew_rig_joint_count(rig);
    if (json_is_string(value)) {
        const int32_t joint = sinew_rig_find_joint(rig, json_string_value(value));
        if (joint == SINEW_NONE) {
            char nearest[400];
            sinewi_suggest(nearest, sizeof nearest, json_string_value(value), count, joint_at, rig);
            sinewi_source_fail(source, SINEW_ERROR_NOT_FOUND,
                               "%s: the rig \"%.100s\" has no joint \"%.100s\"; the nearest: %s", key,
                               rig->parts.desc.name, json_string_value(value), nearest);
        }
        return joint;
    }
    const double index = json_number_value(value);
    if (!json_is_number(value) || index != floor(index)) {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "%s: give a joint's name, its index, or null", key);
    } else if (index < 0 || index >= count) {
        sinewi_source_fail(source, SINEW_ERROR_NOT_FOUND, "%s: the rig \"%.100s\" has no joint %.0f; it has %d", key,
                           rig->parts.desc.name, index, count);
    }
    return sinewi_source_ok(source) ? (int32_t)index : SINEW_NONE;
}

static bool is_of_trunk(sinew_role role)
{
    return role >= SINEW_ROLE_HIPS && role <= SINEW_ROLE_CHEST;
}

static void read_map(sinewi_source *source, json_t *map, const sinew_rig *rig, sinew_rig_builder *builder)
{
    sinew_role *given =
        sinewi_source_allocate(source, &source->arena, (size_t)sinew_rig_joint_count(rig), sizeof *given);
    if (!json_is_object(map)) {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "a map is a JSON object, such as {\"leftHand\": \"hand.l\"}");
    }
    for (void *at = json_object_iter(map); at != NULL && sinewi_source_ok(source);
         at = json_object_iter_next(map, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        const sinew_role role = read_role(source, key);
        const int32_t joint =
            json_is_null(value) ? sinew_rig_find_role(rig, role) : read_joint(source, rig, key, value);
        if (!sinewi_source_ok(source) || joint == SINEW_NONE) {
            continue;
        }
        if (given[joint] == SINEW_ROLE_AUTOMATIC) {
            given[joint] = json_is_null(value) ? SINEW_ROLE_AUTOMATIC : role;
            sinew_rig_builder_set_role(builder, joint, json_is_null(value) ? SINEW_ROLE_NONE : role, NULL);
        } else if (!json_is_null(value) && !(is_of_trunk(role) && is_of_trunk(given[joint]))) {
            /* Only a body of one piece has two roles, and the second follows from its limbs. */
            sinewi_source_fail(source, SINEW_ERROR_DATA, "\"%.100s\" is given as both %s and %s", joint_at(rig, joint),
                               sinew_role_name(given[joint]), sinew_role_name(role));
        }
    }
}

static json_t *parse(sinewi_source *source)
{
    const sinewi_bytes text = sinewi_to_utf8(source, source->bytes);
    uint8_t *copy = sinewi_arena_copy(&source->arena, text.data, text.size, 1);
    if (copy == NULL) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    sinewi_json_blank_extras(copy, text.size);
    return sinewi_json_parse(source, (sinewi_bytes){copy, text.size});
}

sinew_result sinew_rig_load_map(const sinew_rig *rig, const char *path, const sinew_load_desc *desc,
                                sinew_rig **out_rig, sinew_error *error)
{
    SINEWI_NEED(out_rig, error);
    *out_rig = NULL;
    SINEWI_NEED(rig, error);
    SINEWI_NEED(path, error);
    SINEWI_READ_DESC(sinew_load_desc, settings, desc, error);
    sinew_context *context = rig->object.context;
    sinewi_source source = {.context = context, .desc = settings, .path = path, .arena = {context, NULL}};
    sinew_rig_builder *builder = NULL;
    /* An asset only for warnings to go to. */
    source.result = sinew_asset_create(context, "map", &source.asset, &source.error);
    if (sinewi_source_ok(&source)) {
        source.result = sinewi_source_open(&source, path, &source.bytes, &source.error);
    }
    json_t *map = sinewi_source_ok(&source) ? parse(&source) : NULL;
    if (sinewi_source_ok(&source)) {
        source.result = sinew_rig_builder_derive(rig, &builder, &source.error);
    }
    if (sinewi_source_ok(&source)) {
        read_map(&source, map, rig, builder);
    }
    if (sinewi_source_ok(&source)) {
        source.result = sinew_rig_create(builder, out_rig, &source.error);
    }
    json_decref(map);
    sinew_rig_builder_release(builder);
    sinewi_source_close(&source);
    sinew_asset_release(source.asset);
    if (!sinewi_source_ok(&source)) {
        sinewi_error_set(error, source.result, "%s: %s", path, source.error.message);
    }
    return source.result;
}
