#include "block.h"

#include "print.h"

#include <string.h>

const char **resource_folders(const arguments *args, int32_t *out_count)
{
    *out_count = argument_count(args, "--resources");
    const char **folders = (const char **)allocate_block((size_t)*out_count, sizeof *folders);
    for (int32_t i = 0; i < *out_count; i++) {
        folders[i] = argument_at(args, "--resources", i);
    }
    return folders;
}

static void warn(void *path, const char *message)
{
    print_warning(path, message);
}

sinew_result open_wardrobe(sinew_context *context, const arguments *args, const sinew_load_desc *load, const char *root,
                           sinew_wardrobe **out_wardrobe, sinew_error *error)
{
    sinew_resources_desc desc;
    sinew_resources_desc_init(&desc, sizeof desc);
    desc.folders = resource_folders(args, &desc.folder_count);
    desc.root = root;
    desc.load = load;
    desc.warn = warn;
    desc.user = (void *)file_argument(args);
    const sinew_result result = sinew_wardrobe_open(context, &desc, out_wardrobe, error);
    free_block((void *)desc.folders);
    return result;
}

static sinew_result set_from_text(sinew_block *block, const char *text, sinew_error *error)
{
    const size_t length = strcspn(text, "=");
    char *name = memcpy(allocate_block(length + 1, 1), text, length);
    const sinew_setting setting = {name, {.kind = SINEW_VALUE_TYPED, .text = text + length + (text[length] == '=')}};
    const sinew_result result = sinew_block_set_properties(block, &setting, 1, error);
    free_block(name);
    return result;
}

static exit_status apply_setting(sinew_block *block, const arguments *args, const char *text)
{
    if (strchr(text, '=') == NULL) {
        return usage_error(args, "--set takes NAME=VALUE, such as crouching=true; not \"%s\"", text);
    }
    sinew_error error;
    const sinew_result result = set_from_text(block, text, &error);
    return result == SINEW_ERROR_ARGUMENT || result == SINEW_ERROR_NOT_FOUND
               ? usage_error(args, "--set: %s", error.message)
               : report(result, &error);
}

void open_set_sheets(sinew_context *context, const arguments *args, sinew_load_desc load)
{
    load.allow_outside_paths = true;
    sinew_resources_desc desc;
    sinew_resources_desc_init(&desc, sizeof desc);
    desc.folders = resource_folders(args, &desc.folder_count);
    desc.load = &load;
    sinew_wardrobe *wardrobe = NULL;
    sinew_block *block = NULL;
    if (has_option(args, "--set") && sinew_wardrobe_open(context, &desc, &wardrobe, NULL) == SINEW_OK) {
        (void)sinew_block_create(wardrobe, NULL, &block, NULL);
    }
    for (int i = 0; i < argument_count(args, "--set"); i++) {
        (void)set_from_text(block, argument_at(args, "--set", i), NULL);
    }
    sinew_block_release(block);
    sinew_wardrobe_release(wardrobe);
    free_block((void *)desc.folders);
}

/* The file is the player's skin, so that --set skin= goes before it, and falls back to it. */
static sinew_result create_body(subject *s, const arguments *args, const char *skin, sinew_error *error)
{
    sinew_load_desc load = load_settings(args);
    load.allow_outside_paths = true; /* Every name was typed by the user. */
    sinew_block_desc desc;
    sinew_block_desc_init(&desc, sizeof desc);
    desc.player_skin = skin;
    sinew_wardrobe *wardrobe;
    sinew_result result = open_wardrobe(s->context, args, &load, NULL, &wardrobe, error);
    result = result == SINEW_OK ? sinew_block_create(wardrobe, &desc, &s->block, error) : result;
    sinew_wardrobe_release(wardrobe);
    return result;
}

static sinew_result replace_asset(subject *s, const arguments *args, sinew_asset **asset, sinew_error *error)
{
    sinew_block_asset_desc desc;
    sinew_block_asset_desc_init(&desc, sizeof desc);
    desc.exact = strcmp(args->command->name, "pose") == 0;
    /* Baking them is most of the work, and only --set can make them differ from those that were loaded. */
    desc.clips = has_option(args, "--set");
    sinew_asset *made;
    sinew_result result = sinew_block_make_asset(s->block, &desc, &made, error);
    for (int32_t i = 0; result == SINEW_OK && !desc.clips && i < sinew_asset_clip_count(*asset); i++) {
        result = sinew_asset_add_clip(made, sinew_asset_clip(*asset, i), error);
    }
    if (result == SINEW_OK && s->asset == *asset) {
        sinew_asset_release(s->asset);
        s->asset = sinew_asset_retain(made);
    }
    sinew_asset_release(result == SINEW_OK ? *asset : made);
    *asset = result == SINEW_OK ? made : *asset;
    return result;
}

exit_status embody_block(subject *s, const arguments *args, const char *path, sinew_asset **asset)
{
    const bool is_skin = has_format(*asset, "skin");
    if (!is_skin && strcmp(path, "block") != 0) {
        const bool may_follow = has_option(args, "--to") && asset != &s->target;
        return has_option(args, "--set") && s->block == NULL && !may_follow
                   ? usage_error(args, "--set is for a block body: a skin sheet or `block`, as the file, --rig or --to")
                   : EXIT_DONE;
    }
    sinew_block_release(s->block);
    s->block = NULL;
    sinew_error error;
    exit_status status = report(create_body(s, args, is_skin ? path : "", &error), &error);
    for (int i = 0; status == EXIT_DONE && i < argument_count(args, "--set"); i++) {
        status = apply_setting(s->block, args, argument_at(args, "--set", i));
    }
    return status == EXIT_DONE ? report(replace_asset(s, args, asset, &error), &error) : status;
}

sinew_block *posed_block(const subject *s)
{
    return s->block && s->rig == sinew_animator_rig(sinew_block_animator(s->block)) ? s->block : NULL;
}

static bool is_keyed(const sinew_clip *clip, const sinew_rig *rig, int32_t joint)
{
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        if (curve->property != SINEW_PROPERTY_CHANNEL && sinew_curve_find_target(curve, rig) == joint) {
            return true;
        }
    }
    return false;
}

void lay_over_standard_pose(const subject *s, double time, sinew_pose *pose)
{
    sinew_block_set_age(s->block, time);
    const sinew_pose *standard = sinew_block_base_pose(s->block);
    for (int32_t joint = 0; joint < sinew_rig_joint_count(s->rig); joint++) {
        const sinew_transform under = sinew_pose_local(standard, joint);
        sinew_transform local = is_keyed(s->clip, s->rig, joint) ? sinew_pose_local(pose, joint) : under;
        local.scale = under.scale.x != 1 || under.scale.y != 1 || under.scale.z != 1 ? under.scale : local.scale;
        sinew_pose_set_local(pose, joint, &local);
    }
}
