#include "subject.h"

#include "adapt.h"
#include "assemble.h"
#include "bedrock.h"
#include "block.h"
#include "platform.h"
#include "print.h"

#include <sinew/rig_choice.h>

#include <stdlib.h>
#include <string.h>

const option load_options[] = {
    {"--allow-outside-paths", NULL, "let the file refer to files outside its own folder", false},
    {"--max-memory", "MIB", "refuse a file that expands to more, or is over half as large (default: 512)", false},
    {"--set", "NAME=VALUE", "a block body's property, such as crouching=true or chest=iron.png; may be repeated", true},
    {"--resources", "FOLDER", "where a block body's minecraft: and res:// sheets are; may be repeated", true},
    {"--texture", "PNG", "a Bedrock geometry's texture (default: the one beside it)", false},
    {"--molang", "TEXT", "run before each Bedrock expression: 'q.is_sneaking = 1; v.attack_time = q.anim_time'", false},
    {0}};

const option clip_options[] = {
    {"--clip", "NAME", "the clip to play (default: a file's first); stock:wave and the like fit any humanoid", false},
    {"--clip-index", "N", "the same by its place in the file, from 0", false},
    {"--rig", "RIG", "play it on this rig, by joint names: a file, r15, r6, block or none", false},
    {0}};

const option json_options[] = {{"--json", NULL, "print one JSON document", false}, {0}};

exit_status report(sinew_result result, const sinew_error *error)
{
    if (result != SINEW_OK) {
        print_error(error->message);
    }
    return result == SINEW_OK ? EXIT_DONE : EXIT_BAD_INPUT;
}

enum { ALIGNMENT = 64 };

void *allocate_block(size_t count, size_t item_size)
{
    const bool fits = item_size == 0 || count <= SIZE_MAX / 2 / item_size;
    unsigned char *memory = fits ? calloc(count * item_size + ALIGNMENT, 1) : NULL;
    if (memory == NULL) {
        print_error("out of memory");
        exit(EXIT_BAD_INPUT);
    }
    /* The byte before the block says how far in it starts. */
    const size_t skipped = ALIGNMENT - (uintptr_t)memory % ALIGNMENT;
    memory[skipped - 1] = (unsigned char)skipped;
    return memory + skipped;
}

void free_block(void *block)
{
    if (block != NULL) {
        free((unsigned char *)block - ((unsigned char *)block)[-1]);
    }
}

char *copy_part(const char *text, size_t length)
{
    return memcpy(allocate_block(length + 1, 1), text, length);
}

/* NULL for a file. Roblox writes "R15", so any case will do unless a file has that name. */
static const char *builtin_named(const char *name)
{
    file_facts facts;
    for (int32_t i = 0; sinew_builtin_name(i) != NULL; i++) {
        const char *own = sinew_builtin_name(i);
        if (strcmp(name, own) == 0 || (same_letters(name, own) && !(find_file(name, &facts) && facts.is_plain))) {
            return own;
        }
    }
    return NULL;
}

arguments arguments_for_file(const arguments *args, const char *file)
{
    arguments own = {args->command, allocate_block((size_t)args->count, sizeof(argument)), 0};
    own.items[own.count++] = (argument){NULL, file};
    for (int i = 0; i < args->count; i++) {
        if (args->items[i].option != NULL) {
            own.items[own.count++] = args->items[i];
        }
    }
    return own;
}

bool has_format(const sinew_asset *asset, const char *format)
{
    return asset != NULL && strcmp(sinew_asset_format(asset), format) == 0;
}

sinew_load_desc load_settings(const arguments *args)
{
    sinew_load_desc desc;
    sinew_load_desc_init(&desc, sizeof desc);
    desc.allow_outside_paths = has_option(args, "--allow-outside-paths");
    desc.max_decoded_bytes = memory_limit(args, desc.max_decoded_bytes);
    desc.max_file_bytes = desc.max_decoded_bytes / 2;
    /* These two report a file's own numbers. All else is for looking at it or using it. */
    const bool reports = (strcmp(args->command->name, "pose") == 0 || strcmp(args->command->name, "info") == 0) &&
                         !has_option(args, "--to");
    desc.stand_upright = !reports;
    desc.always_add_offsets = reports;
    desc.texture = option_value(args, "--texture");
    desc.molang = option_value(args, "--molang");
    /* What shows or measures the runtime plays a .sinew file's clips as a game would. */
    const bool wants_packed = strcmp(args->command->name, "bench") == 0 || has_option(args, "--runtime");
    /* Packing them a second time would add to their error. */
    const bool copies = strcmp(args->command->name, "convert") == 0 && !wants_adapting(args) && !assembles(args) &&
                        !has_option(args, "--tolerance");
    desc.unpack_clips = !(wants_packed || copies) || has_option(args, "--rig");
    return desc;
}

bool has_warning(const sinew_asset *asset, const char *message)
{
    for (int32_t i = 0; i < sinew_asset_warning_count(asset); i++) {
        if (strcmp(sinew_asset_warning(asset, i), message) == 0) {
            return true;
        }
    }
    return false;
}

exit_status load_asset(const subject *s, const arguments *args, const char *path, sinew_asset **out_asset)
{
    if (strncmp(path, "rbxassetid://", strlen("rbxassetid://")) == 0) {
        return refuse(path,
                      "sinew never contacts Roblox. In Studio, save the animation with Save to File, and give that");
    }
    const sinew_load_desc desc = load_settings(args);
    sinew_error error;
    const char *builtin = builtin_named(path);
    guard_reading(path);
    const sinew_result result = builtin ? sinew_builtin_create(s->context, builtin, out_asset, &error)
                                        : sinew_asset_load(s->context, path, &desc, out_asset, &error);
    guard_reading(NULL);
    for (int32_t i = 0; i < sinew_asset_warning_count(*out_asset); i++) {
        /* A Bedrock animation has read the geometry beside it already. */
        const char *warning = sinew_asset_warning(*out_asset, i);
        if (out_asset != &s->body || !has_warning(s->asset, warning)) {
            print_warning(path, warning);
        }
    }
    return report(result, &error);
}

exit_status refuse(const char *path, const char *cause)
{
    sinew_error error;
    (void)snprintf(error.message, sizeof error.message, "%.700s: %s", path, cause);
    return report(SINEW_ERROR_NOT_FOUND, &error);
}

exit_status choose_rig(subject *s, const arguments *args, const sinew_clip *clip)
{
    const char *given = option_value(args, "--rig");
    sinew_asset *body = NULL;
    int32_t index = 0;
    sinew_error error;
    sinew_result result = SINEW_OK;
    if (given == NULL) {
        result = sinew_clip_choose_body(clip, s->asset, &body, &index, &error);
    } else if (strcmp(given, "none") == 0) {
        result = sinew_clip_make_bare_body(clip, &body, &error);
    } else {
        body = sinew_asset_retain(s->body);
        index = sinew_asset_best_rig(body, clip);
    }
    if (result == SINEW_OK) {
        sinew_asset_release(s->body);
        s->body = body;
        s->rig_index = index;
        s->rig = sinew_asset_rig(body, index);
    }
    return report(result, &error);
}

/* Until a clip is chosen, the rig is the one for a clip that drives all that any of them does. */
static exit_status choose_rig_for_all(subject *s, const arguments *args)
{
    static const float one_key[4] = {0};
    static const double at_start = 0;
    sinew_error error;
    sinew_clip *all;
    sinew_result result = sinew_clip_create(s->context, NULL, &all, &error);
    for (int32_t i = 0; i < sinew_asset_clip_count(s->asset); i++) {
        const sinew_clip *clip = sinew_asset_clip(s->asset, i);
        for (int32_t c = 0; result == SINEW_OK && c < sinew_clip_curve_count(clip); c++) {
            const sinew_curve *curve = sinew_clip_curve(clip, c);
            const sinew_curve stub = {.size = sizeof stub,
                                      .property = curve->property,
                                      .target = curve->target,
                                      .target_parent = curve->target_parent,
                                      .target_index = curve->target_index,
                                      .axis = curve->axis,
                                      .space = curve->space,
                                      .key_count = 1,
                                      .times = &at_start,
                                      .values = one_key};
            result = sinew_clip_add_curve(all, &stub, &error);
        }
    }
    const exit_status status = result == SINEW_OK ? choose_rig(s, args, all) : report(result, &error);
    sinew_clip_release(all);
    return status;
}

exit_status open_subject(subject *s, const arguments *args, const sinew_context_desc *context_desc)
{
    *s = (subject){.path = file_argument(args), .clip_index = SINEW_NONE};
    sinew_error error;
    if (report(sinew_context_create(context_desc, &s->context, &error), &error) != EXIT_DONE ||
        load_asset(s, args, s->path, &s->asset) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    const char *rig_path = option_value(args, "--rig");
    if (rig_path == NULL || strcmp(rig_path, "none") == 0) {
        s->body = sinew_asset_retain(s->asset);
    } else if (load_asset(s, args, rig_path, &s->body) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    } else if (sinew_asset_rig_count(s->body) == 0) {
        return refuse(rig_path, "it holds no rig; give --rig a file that has one, or r15, r6, block or none");
    }
    const exit_status embodied = embody_block(s, args, s->body == s->asset ? s->path : rig_path, &s->body);
    if (embodied != EXIT_DONE) {
        return embodied;
    }
    s->rig = sinew_asset_rig(s->body, s->rig_index);
    if ((rig_path == NULL || s->body != s->asset) && fit_bedrock_clips(s) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    /* These show a clip as it is; convert sees to it once the clips are trimmed. */
    const char *name = args->command->name;
    const bool is_exact = strcmp(name, "info") == 0 || strcmp(name, "convert") == 0 ||
                          (strcmp(name, "pose") == 0 && !has_option(args, "--runtime") && !has_option(args, "--to"));
    if (!is_exact && end_endless_clips(s, args) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    const bool settled = rig_path == NULL && sinew_asset_rig_count(s->asset) == 1 && !has_format(s->asset, "roblox");
    return settled || sinew_asset_clip_count(s->asset) == 0 ? EXIT_DONE : choose_rig_for_all(s, args);
}

/* No clip moves a Roblox rig's root part. A file's reader sees to that for the rigs that it knows. */
static void leave_root_alone(const subject *s)
{
    const bool foreign = s->body != s->asset && has_format(s->asset, "roblox") && has_format(s->body, "roblox");
    for (int32_t i = foreign ? sinew_clip_curve_count(s->clip) : 0; i-- > 0;) {
        const sinew_curve *curve = sinew_clip_curve(s->clip, i);
        if (curve->property != SINEW_PROPERTY_CHANNEL && sinew_curve_find_target(curve, s->rig) == 0) {
            sinew_clip_remove_curve(s->clip, i);
        }
    }
}

void warn_of_unmatched(const char *path, const sinew_clip *clip, const sinew_rig *rig)
{
    int32_t unmatched = 0;
    const char *first = "";
    for (int32_t i = sinew_clip_curve_count(clip); i-- > 0;) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        if (sinew_curve_find_target(curve, rig) == SINEW_NONE) {
            unmatched++;
            first = curve->target;
        }
    }
    if (unmatched > 0) {
        const bool is_foreign = 2 * unmatched > sinew_clip_curve_count(clip) && sinew_rig_anatomy(rig)->is_humanoid;
        char message[320];
        (void)snprintf(message, sizeof message,
                       "%d of the clip's %d curves match nothing on the rig; the first is for \"%.120s\"%s", unmatched,
                       sinew_clip_curve_count(clip), first,
                       is_foreign ? ". To retarget it from another humanoid, give the rig to --to" : "");
        print_warning(path, message);
    }
}

/* Roblox's editor gives many clips one name. */
static void warn_of_namesakes(const subject *s, const char *name)
{
    int32_t count = 0;
    for (int32_t i = 0; i < sinew_asset_clip_count(s->asset); i++) {
        count += strcmp(sinew_clip_describe(sinew_asset_clip(s->asset, i))->name, name) == 0;
    }
    if (count > 1) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "%d clips are named \"%.100s\"; this is clip %d, and --clip-index picks another", count, name,
                       s->clip_index);
        print_warning(s->path, text);
    }
}

exit_status use_clip(subject *s, const arguments *args, sinew_clip *clip)
{
    restore_subject(s);
    s->clip = clip;
    if (clip != NULL && choose_rig(s, args, clip) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    leave_root_alone(s);
    if (strcmp(args->command->name, "check") != 0) {
        warn_of_unmatched(s->path, s->clip, s->rig);
    }
    return adapt_subject(s, args);
}

exit_status choose_clip(subject *s, const arguments *args)
{
    const char *name = option_value(args, "--clip");
    int32_t index = 0;
    if (!integer_option(args, "--clip-index", 0, INT32_MAX, &index)) {
        return EXIT_USAGE;
    }
    if (name != NULL && has_option(args, "--clip-index")) {
        return usage_error(args, "give --clip or --clip-index, not both");
    }
    sinew_error error;
    const bool asked = name != NULL || has_option(args, "--clip-index");
    if (!asked && (builtin_named(s->path) != NULL || has_format(s->asset, "skin"))) {
        index = SINEW_NONE;
    }
    sinew_clip *stock = NULL;
    if (name != NULL && find_stock_clip(s, args, name, &stock) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    s->clip = stock ? stock : name ? sinew_asset_find_clip(s->asset, name, &error) : sinew_asset_clip(s->asset, index);
    if (s->clip == NULL && name != NULL) {
        const size_t used = strlen(error.message);
        if (is_stock_clip(name) && s->rig != NULL && sinew_rig_anatomy(s->rig)->is_humanoid) {
            (void)snprintf(error.message + used, sizeof error.message - used, "; stock:%s is sinew's own", name);
        }
        return report(SINEW_ERROR_NOT_FOUND, &error);
    }
    if (s->clip == NULL && has_option(args, "--clip-index")) {
        (void)snprintf(error.message, sizeof error.message, "there is no clip %d: the file has %d, counted from 0",
                       index, sinew_asset_clip_count(s->asset));
        return report(SINEW_ERROR_NOT_FOUND, &error);
    }
    if (s->clip == NULL) {
        return s->rig ? use_clip(s, args, NULL) : refuse(s->path, "it holds no rig and no clip");
    }
    for (s->clip_index = 0; sinew_asset_clip(s->asset, s->clip_index) != s->clip;) {
        s->clip_index++;
    }
    if (name != NULL) {
        warn_of_namesakes(s, name);
    }
    return use_clip(s, args, s->clip);
}

void close_subject(subject *s)
{
    restore_subject(s);
    sinew_asset_release(s->target);
    sinew_block_release(s->block);
    sinew_asset_release(s->body);
    sinew_asset_release(s->asset);
    sinew_context_release(s->context);
}
