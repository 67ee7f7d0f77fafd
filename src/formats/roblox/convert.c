/* convert.c: from one Roblox file to another, through a tree that keeps everything. */
#include "sinew/roblox.h"

#include "formats/roblox/containers.h"
#include "formats/roblox/export.h"
#include "formats/roblox/import.h"

#include <string.h>

void sinew_roblox_convert_desc_init(sinew_roblox_convert_desc *desc, size_t size)
{
    static const sinew_roblox_convert_desc defaults = {.clip_index = SINEW_NONE};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* What a clip is made of, as against what has been left inside it. */
static bool is_motion(const sinewi_instance *child, const sinewi_instance *clip)
{
    if (sinewi_is_a(clip, SINEWI_KEYFRAME_SEQUENCE)) {
        return sinewi_is_a(child, SINEWI_KEYFRAME);
    }
    return sinewi_is_a(child, SINEWI_FOLDER) || sinewi_is_a(child, SINEWI_MARKER_CURVE) ||
           sinewi_is_a(child, SINEWI_FLOAT_CURVE);
}

static bool is_curve_or_key(const sinewi_instance *instance)
{
    const sinewi_kind kind = instance->class->kind;
    return kind == SINEWI_FOLDER || (kind >= SINEWI_KEYFRAME && kind != SINEWI_CURVE_ANIMATION);
}

/* A joint for each path of names among the clip's Poses or Folders, keyed or not. */
static sinew_result add_hierarchy(sinew_rig_builder *builder, sinewi_table *paths, const sinewi_instance *clip,
                                  sinew_error *error)
{
    const sinewi_kind joint_kind = sinewi_is_a(clip, SINEWI_CURVE_ANIMATION) ? SINEWI_FOLDER : SINEWI_POSE;
    int32_t *above = SINEWI_NEW(&paths->keys, int32_t, SINEWI_DEEPEST_INSTANCE + 2), depth = 0;
    if (above == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    above[0] = SINEW_NONE;
    for (const sinewi_instance *at = sinewi_instance_walk(clip, clip, &depth); at != NULL;) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = sinewi_name_of(at);
        joint.parent = above[depth] = above[depth - 1];
        if (at->class->kind == joint_kind) {
            const uint64_t key[] = {sinewi_hash(joint.name, strlen(joint.name)), (uint64_t)joint.parent};
            int32_t *index = sinewi_table_find(paths, key, sizeof key);
            if (index == NULL) {
                sinewi_table_entry *entry = sinewi_table_enter(paths, key, sizeof key);
                if (entry == NULL || (entry->value = index = SINEWI_NEW(&paths->keys, int32_t, 1)) == NULL) {
                    return SINEWI_NO_MEMORY(error);
                }
                SINEWI_TRY(sinew_rig_builder_add_joint(builder, &joint, index, error));
            }
            above[depth] = *index;
        }
        at = (is_curve_or_key(at) ? sinewi_instance_walk : sinewi_instance_skip)(clip, at, &depth);
    }
    return SINEW_OK;
}

/* An asset with the clip's own hierarchy as its rig; or with no rig, if the clip has no joints. */
static sinew_result make_own_body(sinew_context *context, const sinewi_instance *clip, sinew_asset **out_body,
                                  sinew_error *error)
{
    SINEWI_TRY(sinew_asset_create(context, NULL, out_body, error));
    sinew_rig_builder *builder;
    SINEWI_TRY(sinew_rig_builder_create(context, NULL, &builder, error));
    sinewi_table paths = {.keys.context = context};
    sinew_rig *rig = NULL;
    sinew_result result = add_hierarchy(builder, &paths, clip, error);
    if (result == SINEW_OK && paths.count > 0) {
        result = sinew_rig_create(builder, &rig, error);
        result = result == SINEW_OK ? sinew_asset_add_rig(*out_body, rig, error) : result;
    }
    sinew_rig_release(rig);
    sinewi_table_free(&paths);
    sinew_rig_builder_release(builder);
    return result;
}

static sinewi_instance *export_in_own_hierarchy(sinewi_sink *sink, sinewi_tree *tree, const sinewi_instance *instance,
                                                const sinew_clip *clip)
{
    const sinew_save_desc before = sink->desc;
    sinewi_instance *made = NULL;
    sinew_asset *body = NULL;
    sinew_error error;
    if (sinewi_sink_check(sink, make_own_body(sink->context, instance, &body, &error), &error)) {
        sink->desc.body = body;
        sink->desc.rig = sinew_asset_rig_count(body) > 0 ? 0 : SINEW_NONE;
        made = sinewi_export_clip(sink, tree, tree->root, clip);
        sink->desc = before;
    }
    sinew_asset_release(body);
    return made;
}

/* Anything that is not motion, and is not blank or as a new instance has it. */
static bool is_extra(const sinewi_instance *instance, const sinewi_property *property)
{
    bool blank = true;
    for (uint32_t i = 0; i < property->size; i++) {
        blank = blank && (property->data[i] == 0 || (property->type == SINEWI_TYPE_INT64 && property->data[i] == 0xff));
    }
    const sinewi_shared *shared = property->type == SINEWI_TYPE_SHARED ? sinewi_pointer_in(property) : NULL;
    return !blank && !(shared != NULL && shared->size == 0) && property->type != SINEWI_TYPE_UNIQUE_ID &&
           sinewi_kind_member(instance->class->kind, property->name) == NULL;
}

static void warn_of_extras(sinewi_sink *sink, sinewi_table *told, const sinewi_instance *motion)
{
    static const char what[] = "is left out, with the keys that held it, where a clip changes its form";
    for (const sinewi_instance *at = motion; at != NULL; at = sinewi_instance_walk(motion, at, NULL)) {
        if (!is_curve_or_key(at)) {
            sinewi_warn_of_loss(sink, told, at->class, "*", what);
            continue;
        }
        for (const sinewi_property *p = at->properties; p != NULL; p = p->next) {
            if (is_extra(at, p)) {
                sinewi_warn_of_loss(sink, told, at->class, p->name, what);
            }
        }
    }
}

/* The instance stays, with its attributes and whatever refers to it; its class and motion change. */
static void change_form(sinewi_sink *sink, sinewi_tree *tree, sinewi_instance *instance, const sinew_clip *clip)
{
    sinewi_instance *made = export_in_own_hierarchy(sink, tree, instance, clip);
    if (made == NULL) {
        return;
    }
    sinewi_instance_move(made, NULL);
    sinewi_table told = {.keys.context = sink->context};
    for (sinewi_instance *child = instance->first_child, *next; child != NULL; child = next) {
        next = child->next;
        if (is_motion(child, instance)) {
            warn_of_extras(sink, &told, child);
            sinewi_instance_move(child, NULL);
        }
    }
    while (made->first_child != NULL) {
        sinewi_instance_move(made->first_child, instance);
    }
    instance->class = made->class;
    for (sinewi_property **link = &instance->properties; *link != NULL;) {
        if (strcmp((*link)->name, "AuthoredHipHeight") == 0) {
            sinewi_warn_of_loss(sink, &told, instance->class, (*link)->name, "does not exist, so that is left out");
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
    sinewi_table_free(&told);
}

/* In document order, which is that of the asset's clips. */
static sinewi_instance **list_clips(sinewi_sink *sink, const sinewi_tree *tree, int32_t *out_count)
{
    sinewi_instance **clips = sinewi_sink_allocate(sink, (size_t)tree->instance_count, sizeof *clips);
    *out_count = 0;
    for (sinewi_instance *at = tree->root; clips != NULL && (at = sinewi_instance_walk(tree->root, at, NULL));) {
        if (sinewi_is_a(at, SINEWI_ANIMATION_CLIP)) {
            clips[(*out_count)++] = at;
        }
    }
    return clips;
}

static void edit(sinewi_sink *sink, sinewi_tree *tree, int32_t only)
{
    int32_t count;
    sinewi_instance **clips = list_clips(sink, tree, &count);
    if (only < SINEW_NONE || only >= count) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_NOT_FOUND, "there is no clip %d: the file has %d, counted from 0",
                            only, count);
    }
    while (sinewi_sink_ok(sink) && only != SINEW_NONE && tree->root->first_child != NULL) {
        sinewi_instance_move(tree->root->first_child, NULL);
    }
    const sinew_clip_form form = sink->desc.clip_form;
    const sinewi_kind wanted = form == SINEW_CLIP_FORM_CURVES ? SINEWI_CURVE_ANIMATION : SINEWI_KEYFRAME_SEQUENCE;
    for (int32_t i = 0; i < count && sinewi_sink_ok(sink); i++) {
        if (only != SINEW_NONE) {
            sinewi_instance_move(clips[i], i == only ? tree->root : NULL);
        }
        if ((only == SINEW_NONE || i == only) && form != SINEW_CLIP_FORM_AUTO && !sinewi_is_a(clips[i], wanted)) {
            change_form(sink, tree, clips[i], sinew_asset_clip(sink->desc.body, i));
        }
    }
}

static void read_whole(sinewi_source *source, sinewi_tree *tree, bool with_clips)
{
    source->result = sinewi_source_open(source, source->path, &source->bytes, &source->error);
    if (sinewi_source_ok(source)) {
        source->result = sinew_asset_create(source->context, "roblox", &source->asset, &source->error);
    }
    if (sinewi_source_ok(source) && !sinewi_is_roblox_binary(source->bytes) && !sinewi_is_roblox_xml(source->bytes)) {
        source->result = SINEWI_FAIL(&source->error, SINEW_ERROR_UNSUPPORTED, "it is not a Roblox model or place");
    }
    sinewi_read_tree(source, tree, true);
    if (sinewi_source_ok(source) && with_clips) {
        sinewi_import_tree(source, tree);
    }
    sinewi_source_close(source);
}

static bool is_format(const char *path, const char *format, const char *name)
{
    return format ? strcmp(format, name) == 0 : sinewi_has_extension(path, name);
}

sinew_result sinew_roblox_convert(sinew_context *context, const char *from_path, const char *to_path,
                                  const sinew_roblox_convert_desc *desc, sinew_error *error)
{
    SINEWI_NEED(context, error);
    SINEWI_NEED(from_path, error);
    SINEWI_NEED(to_path, error);
    SINEWI_READ_DESC(sinew_roblox_convert_desc, settings, desc, error);
    SINEWI_READ_DESC(sinew_load_desc, load, settings.load, error);
    SINEWI_READ_DESC(sinew_save_desc, save, settings.save, error);
    const bool xml = is_format(to_path, save.format, "rbxmx") || is_format(to_path, save.format, "rbxlx");
    if (!xml && !is_format(to_path, save.format, "rbxm") && !is_format(to_path, save.format, "rbxl")) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "%s: the format must be rbxm, rbxmx, rbxl or rbxlx",
                           to_path);
    }
    if ((unsigned)save.clip_form > SINEW_CLIP_FORM_CURVES || !(save.tolerance > 0)) {
        return SINEWI_REFUSE(error, "%s: the clip form is unknown, or the tolerance is not above 0", to_path);
    }
    sinewi_source source = {.context = context, .desc = load, .path = from_path, .arena = {context, NULL}};
    sinewi_tree tree;
    read_whole(&source, &tree, save.clip_form != SINEW_CLIP_FORM_AUTO);
    sinew_result result = source.result;
    if (result == SINEW_OK) {
        save.body = source.asset;
        save.rig = SINEW_NONE;
        sinewi_sink sink = {.context = context, .desc = save, .arena = {context, NULL}};
        sinewi_outfile_open(&sink.out, context, to_path);
        for (int32_t i = 0; i < sinew_asset_warning_count(source.asset); i++) {
            sinewi_sink_warn(&sink, "%s", sinew_asset_warning(source.asset, i));
        }
        edit(&sink, &tree, settings.clip_index);
        (xml ? sinewi_write_xml_tree : sinewi_write_binary_tree)(&sink, &tree);
        result = sinewi_outfile_finish(&sink.out, error);
        sinewi_arena_free(&sink.arena);
    } else {
        sinewi_error_set(error, result, "%s", source.error.message);
        sinewi_error_prefix(error, "%s", from_path);
    }
    sinewi_tree_free(&tree);
    sinew_asset_release(source.asset);
    return result;
}
