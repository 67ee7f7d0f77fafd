/* blocks.c: block_body, whose keys are the body's properties by their names. When a document is only checked, the body
 * is made all the same, in a wardrobe that opens no files. */
#include "base/color.h"
#include "base/trig.h"
#include "body/block/fields.h"
#include "body/block/standard.h"
#include "body/block/wardrobe.h"
#include "formats/files.h"
#include "formats/scene/reader.h"
#include "formats/skin/skin.h"
#include "sinew/block_limbs.h"
#include "sinew/block_scene.h"
#include "sinew/resources.h"

#include <math.h>
#include <string.h>

enum { BODY_BYTES = 16 << 10, CLIPS_BYTES = 256 << 10 };

static void warn(void *user, const char *message)
{
    sinewi_scene_warn(((const scene_reader *)user)->dressing, "%s", message);
}

/* The document's own folder is the last of the resources. */
static sinew_result open_wardrobe(scene_reader *reader, sinew_error *error)
{
    if (reader->scene == NULL) {
        return sinew_wardrobe_create(reader->context, NULL, &reader->wardrobe, error);
    }
    const int32_t count = reader->desc.resource_folders ? SINEWI_MAX(reader->desc.resource_count, 0) : 0;
    const size_t length = reader->path ? sinewi_folder_length(reader->path) : 0;
    const char **folders = (const char **)sinewi_scene_allocate(reader, (size_t)count + 1, sizeof *folders);
    char *own = sinewi_scene_allocate(reader, length + 1, 1);
    if (folders == NULL || own == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < count; i++) {
        folders[i] = reader->desc.resource_folders[i];
    }
    memcpy(own, length > 0 ? reader->path : "", length);
    folders[count] = reader->desc.root ? reader->desc.root : own;
    const sinew_resources_desc desc = {sizeof desc,   count + 1, folders, folders[count],
                                       &reader->load, warn,      reader,  NULL};
    SINEWI_TRY(sinew_wardrobe_open(reader->context, &desc, &reader->wardrobe, error));
    sinewi_wardrobe_spend_from(reader->wardrobe, &reader->decoded_bytes);
    return SINEW_OK;
}

/* The bodies keep the wardrobe, and the reader that it warns is about to go. */
void sinewi_close_wardrobe(scene_reader *reader)
{
    if (reader->wardrobe != NULL) {
        reader->wardrobe->desc.warn = NULL;
    }
    sinewi_wardrobe_spend_from(reader->wardrobe, NULL);
    sinew_wardrobe_release(reader->wardrobe);
}

/* Vectors, colours and transforms are written as elsewhere in a document. */
static sinew_value read_value(const scene_value *object, const char *key, sinew_value_kind kind)
{
    sinew_value value = {.kind = kind};
    float color[3] = {1, 1, 1};
    switch (kind) {
    case SINEW_VALUE_FLAG: value.flag = sinewi_scene_bool(object, key, false); break;
    case SINEW_VALUE_NUMBER: value.number = sinewi_scene_number(object, key, -HUGE_VAL, HUGE_VAL, 0); break;
    case SINEW_VALUE_TEXT: value.text = sinewi_scene_string(object, key); break;
    case SINEW_VALUE_VECTOR: value.vector = sinewi_scene_vector(object, key, value.vector); break;
    case SINEW_VALUE_COLOR:
        sinewi_scene_color(object, key, 3, color);
        value.vector =
            (sinew_vec3){sinewi_srgb_color(color[0]), sinewi_srgb_color(color[1]), sinewi_srgb_color(color[2])};
        break;
    default: {
        const scene_value frame = sinewi_scene_field(object, key, JSON_OBJECT);
        value.frame = sinewi_scene_transform(&frame, "");
    }
    }
    return value;
}

/* `others` are the keys that the caller reads. False after a fault. */
static bool read_fields(const scene_value *object, sinewi_home home, const char *others, void *fields)
{
    const int32_t faults = object->reader->fault_count;
    char known[400];
    sinewi_format(known, sizeof known, " %s ", others);
    for (int32_t i = 0; i < sinewi_fields_in[home].count; i++) {
        const sinewi_field *field = &sinewi_fields_in[home].items[i];
        sinewi_format(known + strlen(known), sizeof known - strlen(known), "%s ", field->about.name);
        if (sinewi_scene_has(object, field->about.name)) {
            const int32_t before = object->reader->fault_count;
            const sinew_value value = read_value(object, field->about.name, field->about.kind);
            sinew_error error;
            if (object->reader->fault_count == before) {
                sinewi_scene_check(object, sinewi_field_write(field, fields, &value, &error), &error);
            }
        }
    }
    sinewi_warn_of_other_keys(object, known);
    return sinewi_scene_require(object, "name") && object->reader->fault_count == faults;
}

static void read_limb(const scene_value *item, const char *name, sinew_block *block)
{
    const sinew_block_limb *old = sinew_block_find_limb(block, name);
    sinew_block_limb limb;
    sinew_block_limb_init(&limb, sizeof limb);
    limb = old ? *old : limb;
    limb.name = name;
    sinew_error error;
    if (read_fields(item, SINEWI_IN_LIMB, "name", &limb)) {
        sinewi_scene_check(item, sinew_block_set_limb(block, &limb, &error), &error);
    }
}

static void read_joint(const scene_value *item, const char *name, sinew_block *block)
{
    sinew_block_joint joint;
    sinew_block_joint_init(&joint, sizeof joint);
    joint.name = name;
    sinew_error error;
    if (read_fields(item, SINEWI_IN_JOINT, "name", &joint)) {
        sinewi_scene_check(item, sinew_block_set_joint(block, &joint, &error), &error);
    }
}

static void read_tool(const scene_value *item, const char *name, sinew_block *block)
{
    const scene_model *model = sinewi_scene_model(item, "mesh");
    sinew_block_tool tool;
    sinew_block_tool_init(&tool, sizeof tool);
    tool.name = name;
    tool.model = model ? model->asset : NULL;
    sinew_error error;
    if (read_fields(item, SINEWI_IN_TOOL, "name mesh", &tool)) {
        sinewi_scene_check(item, sinew_block_set_tool(block, &tool, &error), &error);
    }
}

static void read_list(const scene_value *component, const char *key, sinew_block *block,
                      void (*read_item)(const scene_value *item, const char *name, sinew_block *block))
{
    const scene_value list = sinewi_scene_field(component, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const scene_value item = sinewi_scene_item(&list, i, JSON_OBJECT);
        if (item.json != NULL) {
            read_item(&item, sinewi_scene_string(&item, "name"), block);
        }
    }
}

static bool is_property(const char *key)
{
    static const char *const lists[] = {"component", "limbs", "joints", "tools", "remove"};
    bool is = true;
    for (size_t i = 0; i < SINEWI_COUNT(lists); i++) {
        is = is && strcmp(key, lists[i]) != 0;
    }
    return is;
}

static void read_properties(const scene_value *component, sinew_block *block)
{
    const char *key;
    json_t *json;
    json_object_foreach ((json_t *)component->json, key, json) {
        const int32_t faults = component->reader->fault_count;
        sinew_setting setting = {.name = key};
        sinew_error error;
        if (is_property(key) && !json_is_null(json) &&
            sinewi_scene_check(component, sinew_block_get_property(block, key, &setting.value, &error), &error)) {
            setting.value = read_value(component, key, setting.value.kind);
            if (component->reader->fault_count == faults) {
                sinewi_scene_check(component, sinew_block_set_properties(block, &setting, 1, &error), &error);
            }
        }
    }
}

static void remove_limbs(const scene_value *component, sinew_block *block)
{
    const scene_value list = sinewi_scene_field(component, "remove", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const scene_value item = sinewi_scene_item(&list, i, JSON_STRING);
        sinew_error error;
        if (item.json != NULL) {
            sinewi_scene_check(&item, sinew_block_remove_limb(block, json_string_value(item.json), &error), &error);
        }
    }
}

/* The clips that tracks and controllers may name. NULL after a fault. */
static scene_model *make_clips(const scene_value *component, const sinew_block *block)
{
    scene_reader *reader = component->reader;
    scene_model *model = sinewi_scene_allocate(reader, 1, sizeof *model);
    if (model == NULL || !SINEWI_PUSH(reader->context, reader->models, model)) {
        reader->out_of_memory = true;
        return NULL;
    }
    model->name = "the block body";
    model->error.code = sinew_block_make_asset(block, NULL, &model->asset, &model->error);
    return sinewi_scene_check(component, model->error.code, &model->error) ? model : NULL;
}

/* Its stiff legs touch the ground only at their fastest, so measuring them would have it walk in slow motion. */
float sinewi_block_clip_speed(const sinew_asset *library, const sinew_clip *clip, const char *usual)
{
    const sinew_rig *rig = sinew_asset_rig(library, 0);
    const char *format = sinew_asset_format(library);
    const bool is_block = rig != NULL && strcmp(sinew_rig_describe(rig)->name, "block") == 0 &&
                          (strcmp(format, "skin") == 0 || strcmp(format, "builtin") == 0);
    const char *name = clip ? sinew_clip_describe(clip)->name : usual;
    if (!is_block || (strcmp(name, "walk") != 0 && strcmp(name, "run") != 0)) {
        return 0;
    }
    const double stride = 2 * SINEWI_PI / SINEWI_STRIDE_RATE / SINEWI_STRIDE_A_METRE;
    return (float)(stride / sinew_clip_duration(sinew_asset_find_clip(library, name, NULL)));
}

scene_model *sinewi_read_block_body(scene_reader *reader, const scene_node *node)
{
    const scene_value *component = reader->dressing = &node->block;
    if (node->mesh.json != NULL || node->modular.json != NULL || node->crowd.json != NULL) {
        sinewi_scene_fault(component, "its node can have no mesh_renderer, modular_character or crowd; for a crowd, "
                                      "give a mesh_renderer the skin as its mesh");
        return NULL;
    }
    sinew_error error;
    sinew_block *block;
    if (!sinewi_scene_spend(component, 1, BODY_BYTES) ||
        (reader->wardrobe == NULL && !sinewi_scene_check(component, open_wardrobe(reader, &error), &error)) ||
        !sinewi_scene_check(component, sinew_block_create(reader->wardrobe, NULL, &block, &error), &error)) {
        return NULL;
    }
    read_list(component, "limbs", block, read_limb);
    read_list(component, "joints", block, read_joint);
    read_list(component, "tools", block, read_tool);
    read_properties(component, block);
    remove_limbs(component, block);
    sinew_block_set_age(block, 0);
    const bool placed =
        node->id.id != 0 &&
        sinewi_scene_check(component, sinew_node_set_block(reader->scene, node->id, block, &error), &error);
    const bool plays = sinewi_scene_has(&node->animator, "tracks") || node->locomotion.json || node->machine.json;
    scene_model *clips =
        placed && plays && sinewi_scene_spend(component, 1, CLIPS_BYTES) ? make_clips(component, block) : NULL;
    sinew_block_release(block);
    return clips;
}
