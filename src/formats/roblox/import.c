#include "formats/roblox/import.h"

#include "asset/bake.h"
#include "asset/curve.h"
#include "formats/roblox/containers.h"
#include "formats/roblox/roblox.h"
#include "formats/roblox/vocabulary.h"
#include "formats/roblox/xml_text.h"
#include "formats/text.h"

#include <string.h>

#define CLAMP_TOLERANCE 0.0005

static void fail_for_memory(sinewi_source *source)
{
    sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
}

const char *sinewi_import_bytes(sinewi_importer *importer, const char *bytes, size_t size)
{
    sinewi_source *source = importer->source;
    sinewi_table_entry *entry = sinewi_table_enter(&importer->texts, bytes, size);
    if (entry != NULL && entry->value == NULL) {
        sinewi_bytes text = {(const uint8_t *)entry->key, strlen(entry->key)};
        if (text.size < size) {
            sinewi_source_warn(source, "the text \"%s\" goes on past a zero byte, and was cut there", entry->key);
        }
        text = sinewi_is_xml_text(text) ? text : sinewi_to_utf8(source, text);
        char *copy = SINEWI_NEW(&source->arena, char, text.size + 1);
        entry->value = copy ? memcpy(copy, text.data, text.size) : NULL;
    }
    if (entry == NULL || entry->value == NULL) {
        fail_for_memory(source);
        return "";
    }
    return entry->value;
}

const char *sinewi_import_name(sinewi_importer *importer, const sinewi_instance *instance)
{
    size_t size;
    sinewi_get_text(instance, "Name", &size);
    const char *name = sinewi_name_of(instance);
    return sinewi_import_bytes(importer, name, size > 0 ? size : strlen(name));
}

static bool names_a_limb(const char *name)
{
    return strstr(name, "Torso") != NULL || strcmp(name, "Head") == 0 || strncmp(name, "Left", 4) == 0 ||
           strncmp(name, "Right", 5) == 0;
}

bool sinewi_stands_for_root(sinewi_importer *importer, const sinewi_instance *top)
{
    const char *name = sinewi_import_name(importer, top);
    const void *known = sinewi_table_find(&importer->joint_names, name, strlen(name));
    /* The top Pose is the root unless it is plainly a joint; the top Folder only if it is plainly the root. */
    const bool likely = known ? known == importer : sinewi_is_a(top, SINEWI_POSE) && !names_a_limb(name);
    return strcmp(name, SINEWI_ROOT_PART) == 0 ||
           (likely && sinewi_instance_child(top, top->class->kind, NULL) != NULL);
}

void *sinewi_import_allocate(sinewi_clip_importer *importer, size_t count, size_t item_size)
{
    return sinewi_source_allocate(importer->source, &importer->arena, count, item_size);
}

sinew_curve sinewi_curve_for(sinew_property property, const char *target, const char *parent)
{
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = property;
    curve.target = target;
    curve.target_parent = parent;
    curve.space = property == SINEW_PROPERTY_CHANNEL ? SINEW_CURVE_ABSOLUTE : SINEW_CURVE_AFTER_REST;
    return curve;
}

static sinewi_value sample_clamped(const void *curve, double time)
{
    sinewi_value value;
    sinewi_curve_sample(curve, time, value.q);
    return (sinewi_value){{fmin(fmax(value.q[0], 0), 1)}};
}

static bool leaves_unit_range(const sinew_curve *curve)
{
    enum { PROBES = 32 };
    for (int32_t key = 0; key < curve->key_count; key++) {
        const double start = curve->times[key], end = curve->times[SINEWI_MIN(key + 1, curve->key_count - 1)];
        for (int probe = 0; probe < PROBES; probe++) {
            double value[4];
            sinewi_curve_sample(curve, start + (end - start) * probe / PROBES, value);
            if (fabs(value[0] - 0.5) > 0.5 + CLAMP_TOLERANCE) {
                return true;
            }
        }
    }
    return false;
}

/* Roblox clamps a face control after it interpolates, and a channel has no range, so the keys must do it. */
static sinew_result clamp_last_curve(sinewi_clip_importer *importer, const sinew_curve *curve, sinew_error *error)
{
    sinew_context *context = importer->source->context;
    const sinewi_signal signal = {SINEWI_TRANSLATION, sample_clamped, curve, &curve, 1};
    sinewi_keys keys = {0};
    sinew_clip_remove_curve(importer->clip, sinew_clip_curve_count(importer->clip) - 1);
    sinew_result result = sinewi_bake(context, &signal, curve->times[0], curve->times[curve->key_count - 1],
                                      CLAMP_TOLERANCE, &keys, error);
    if (result == SINEW_OK && sinewi_source_spend(importer->source, (size_t)keys.count, sizeof *keys.items)) {
        result = sinewi_clip_add_keys(importer->clip, curve, &keys, error);
    }
    SINEWI_FREE_ARRAY(context, keys);
    return result;
}

void sinewi_import_curve(sinewi_clip_importer *importer, const sinew_curve *curve)
{
    if (!sinewi_source_spend_curve(importer->source, curve)) {
        return;
    }
    sinew_error error;
    sinew_result result = sinew_clip_add_curve(importer->clip, curve, &error);
    if (result == SINEW_OK && curve->property == SINEW_PROPERTY_CHANNEL && sinewi_is_face_control(curve->target) &&
        leaves_unit_range(curve)) {
        result = clamp_last_curve(importer, curve, &error);
    }
    if (result == SINEW_ERROR_ARGUMENT) {
        sinewi_source_warn(importer->source, "clip \"%s\": left out %s", importer->name, error.message);
    } else {
        sinewi_source_check(importer->source, result, &error, importer->name);
    }
}

void sinewi_import_marker(sinewi_clip_importer *importer, double time, const char *name, const char *value)
{
    sinewi_list_marker(importer->source, &importer->markers, SINEWI_MAX(time, 0), name, value);
}

static sinew_result finish_clip(sinewi_clip_importer *c, const sinewi_instance *instance, sinew_error *error)
{
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = c->name;
    desc.duration = c->duration;
    desc.loop = sinewi_get_number(instance, "Loop") != 0 ? SINEW_LOOP_REPEAT : SINEW_LOOP_ONCE;
    if (!sinewi_priority_from_roblox(sinewi_get_number(instance, "Priority"), &desc.priority)) {
        sinewi_source_warn(c->source, "clip \"%s\": its priority is unknown, and was read as Action", c->name);
    }
    SINEWI_TRY(sinew_clip_configure(c->clip, &desc, error));
    sinewi_add_markers(c->source, &c->markers, c->clip, c->name);
    return sinew_asset_add_clip(c->source->asset, c->clip, error);
}

static void import_clip(sinewi_importer *importer, const sinewi_instance *instance)
{
    sinewi_source *source = importer->source;
    sinewi_clip_importer c = {
        importer, source, {source->context, NULL}, .name = sinewi_import_name(importer, instance)};
    sinew_error error;
    if (sinewi_source_check(source, sinew_clip_create(source->context, NULL, &c.clip, &error), &error, c.name)) {
        (sinewi_is_a(instance, SINEWI_CURVE_ANIMATION) ? sinewi_import_curves : sinewi_import_keyframes)(&c, instance);
    }
    if (sinewi_source_ok(source)) {
        sinewi_source_check(source, finish_clip(&c, instance, &error), &error, c.name);
    }
    sinew_clip_release(c.clip);
    SINEWI_FREE_ARRAY(source->context, c.markers);
    sinewi_arena_free(&c.arena);
}

static void list_joint_names(sinewi_importer *importer)
{
    const sinew_asset *asset = importer->source->asset;
    for (int roots = 1; roots >= 0; roots--) {
        for (int32_t r = 0; r < sinew_asset_rig_count(asset); r++) {
            const sinew_rig *rig = sinew_asset_rig(asset, r);
            for (int32_t j = !roots; j < (roots ? 1 : sinew_rig_joint_count(rig)); j++) {
                const char *name = sinew_rig_joint(rig, j)->name;
                sinewi_table_entry *entry = sinewi_table_enter(&importer->joint_names, name, strlen(name));
                if (entry == NULL) {
                    fail_for_memory(importer->source);
                    return;
                }
                entry->value = roots ? (void *)importer : importer->source;
            }
        }
    }
}

static sinewi_importer importer_for(sinewi_source *source, const sinewi_tree *tree)
{
    return (sinewi_importer){source, tree, .texts.keys.context = source->context,
                             .joint_names.keys.context = source->context};
}

void sinewi_import_one_clip(sinewi_source *source, const sinewi_tree *tree, const sinewi_instance *clip)
{
    sinewi_importer importer = importer_for(source, tree);
    list_joint_names(&importer);
    import_clip(&importer, clip);
    sinewi_table_free(&importer.texts);
    sinewi_table_free(&importer.joint_names);
}

void sinewi_import_tree(sinewi_source *source, const sinewi_tree *tree)
{
    sinewi_importer importer = importer_for(source, tree);
    sinewi_import_rigs(&importer);
    list_joint_names(&importer);
    const sinewi_instance *at = tree->root;
    while (sinewi_source_ok(source) && (at = sinewi_instance_walk(tree->root, at, NULL)) != NULL) {
        if (sinewi_is_a(at, SINEWI_ANIMATION_CLIP)) {
            import_clip(&importer, at);
        }
    }
    sinewi_table_free(&importer.texts);
    sinewi_table_free(&importer.joint_names);
}

/* It is an error when the Animation is plainly what the file was saved for. */
static void explain_animation_ids(sinewi_source *source, const sinewi_tree *tree)
{
    const sinewi_instance *animation = NULL;
    bool has_more = false;
    for (const sinewi_instance *at = tree->root; (at = sinewi_instance_walk(tree->root, at, NULL));) {
        const sinewi_kind kind = at->class->kind;
        animation = animation == NULL && kind == SINEWI_ANIMATION ? at : animation;
        has_more = has_more || (kind != SINEWI_ANIMATION && kind != SINEWI_FOLDER && kind != SINEWI_MODEL &&
                                !sinewi_is_a(at->parent, SINEWI_ANIMATION));
    }
    if (animation == NULL) {
        return;
    }
    const char *id = sinewi_get_text(animation, "AnimationId", NULL);
    char message[sizeof source->error.message];
    sinewi_format(message, sizeof message,
                  "it holds no keyframes: an Animation has only an id (here \"%.200s\"), and its keyframes are on "
                  "Roblox's servers, which sinew never contacts. In Studio, import the animation into the Animation "
                  "Editor, save it, and then save the KeyframeSequence from the rig's AnimSaves to a file",
                  sinewi_is_xml_text((sinewi_bytes){(const uint8_t *)id, strlen(id)}) ? id : "");
    if (has_more) {
        sinewi_source_warn(source, "%s", message);
    } else {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "%s", message);
    }
}

static bool recognises(sinewi_bytes bytes)
{
    return sinewi_is_roblox_binary(bytes) || sinewi_is_roblox_xml(bytes);
}

static void read_file(sinewi_source *source)
{
    sinewi_tree tree;
    sinewi_read_tree(source, &tree, false);
    if (sinewi_source_ok(source)) {
        sinewi_import_tree(source, &tree);
    }
    if (sinewi_source_ok(source) && sinew_asset_clip_count(source->asset) + sinew_asset_rig_count(source->asset) == 0) {
        explain_animation_ids(source, &tree);
    }
    sinewi_tree_free(&tree);
}

const sinewi_format_reader sinewi_roblox_reader = {"roblox", recognises, read_file};
