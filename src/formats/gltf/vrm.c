/* vrm.c: the humanoid map that a VRM avatar states. What is malformed in it is passed over, since the map
 * can be found without it. */
#include "formats/gltf/reader.h"
#include "sinew/anatomy.h"

#include <string.h>

/* VRM's names are ours, but for these. The chest is left out: it is wherever the arms meet. */
static sinew_role role_of(const char *bone)
{
    if (strcmp(bone, "leftShoulder") == 0 || strcmp(bone, "rightShoulder") == 0) {
        return bone[0] == 'l' ? SINEW_ROLE_LEFT_COLLAR : SINEW_ROLE_RIGHT_COLLAR;
    }
    for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
        if (role != SINEW_ROLE_CHEST && strcmp(bone, sinew_role_name(role)) == 0) {
            return role;
        }
    }
    return SINEW_ROLE_AUTOMATIC;
}

static void state_role(gltf_reader *reader, const char *bone, const json_t *entry)
{
    const json_t *node = json_object_get(entry, "node");
    const sinew_role role = bone ? role_of(bone) : SINEW_ROLE_AUTOMATIC;
    if (role != SINEW_ROLE_AUTOMATIC && json_is_number(node) && json_number_value(node) >= 0 &&
        json_number_value(node) < reader->node_count) {
        sinew_rig_builder_set_role(reader->builder, reader->nodes[(int32_t)json_number_value(node)].joint, role, NULL);
    }
}

void sinewi_gltf_read_roles(gltf_reader *reader)
{
    /* Version 0 has a list, and version 1 an object. */
    static const char *const names[] = {"VRM", "VRMC_vrm"};
    for (size_t i = 0; i < SINEWI_COUNT(names); i++) {
        const json_t *extension = json_object_get(json_object_get(reader->root.value, "extensions"), names[i]);
        json_t *bones = json_object_get(json_object_get(extension, "humanoid"), "humanBones");
        for (size_t b = 0; b < json_array_size(bones); b++) {
            const json_t *entry = json_array_get(bones, b);
            state_role(reader, json_string_value(json_object_get(entry, "bone")), entry);
        }
        for (void *at = json_object_iter(bones); at != NULL; at = json_object_iter_next(bones, at)) {
            state_role(reader, json_object_iter_key(at), json_object_iter_value(at));
        }
    }
}
