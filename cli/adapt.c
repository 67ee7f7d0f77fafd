#include "adapt.h"

#include "block.h"
#include "print.h"

#include <sinew/map_file.h>

#include <math.h>
#include <string.h>

const option adapt_options[] = {
    {"--to", "RIG", "retarget it to any humanoid: a file, r15, r6 or block", false},
    {"--mirror", NULL, "swap left and right", false},
    {"--in-place", NULL, "take out the travel along the ground", false},
    {"--no-plant", NULL, "with --to, point the legs exactly as the source's, and let the feet slide", false},
    {0}};

const option map_options[] = {
    {"--map", "JSON", "correct the humanoid map; source=JSON or target=JSON says of which rig", true}, {0}};

bool wants_adapting(const arguments *args)
{
    return has_option(args, "--to") || has_option(args, "--mirror") || has_option(args, "--in-place");
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static exit_status apply_map(const arguments *args, const char *given, sinew_rig **rigs[2])
{
    const char *only[2] = {after_prefix(given, "source="), after_prefix(given, "target=")};
    const char *path = only[0] ? only[0] : only[1] ? only[1] : given;
    const sinew_load_desc desc = load_settings(args);
    sinew_error error = {SINEW_ERROR_ARGUMENT, "there is no rig for --map to apply to"};
    int applied = 0;
    /* The last failure is the one told, so a rig that needs a map goes last. */
    const int needy = *rigs[0] != NULL && !sinew_rig_anatomy(*rigs[0])->is_humanoid ? 0 : 1;
    for (int turn = 0; turn < 2; turn++) {
        const int i = turn == 1 ? needy : 1 - needy;
        sinew_rig *mapped;
        if (*rigs[i] != NULL && only[1 - i] == NULL &&
            sinew_rig_load_map(*rigs[i], path, &desc, &mapped, &error) == SINEW_OK) {
            sinew_rig_release(*rigs[i]);
            *rigs[i] = mapped;
            applied++;
        }
    }
    return applied > 0 ? EXIT_DONE : report(error.code, &error);
}

exit_status apply_maps(const arguments *args, sinew_rig **source, sinew_rig **target)
{
    sinew_rig *none = NULL;
    exit_status status = EXIT_DONE;
    for (int i = 0; status == EXIT_DONE && i < argument_count(args, "--map"); i++) {
        status = apply_map(args, argument_at(args, "--map", i), (sinew_rig * *[]){source, target ? target : &none});
    }
    return status;
}

/* Says whose rig it is, and how to map it. */
static exit_status report_unmapped(const char *path, const sinew_rig *rig)
{
    sinew_error cause;
    char text[2048];
    sinew_rig_require_humanoid(rig, &cause);
    (void)snprintf(text, sizeof text,
                   "%.300s: %s. 'sinew info' lists its joints. Name the missing ones in a JSON file, such as "
                   "{\"leftUpperArm\": \"JOINT\", \"rightUpperArm\": \"JOINT\"}, and give that to --map",
                   path, cause.message);
    print_error(text);
    return EXIT_BAD_INPUT;
}

static int32_t first_humanoid(const sinew_asset *asset)
{
    for (int32_t i = 0; i < sinew_asset_rig_count(asset); i++) {
        if (sinew_rig_anatomy(sinew_asset_rig(asset, i))->is_humanoid) {
            return i;
        }
    }
    return 0;
}

static exit_status open_target(subject *s, const arguments *args)
{
    const char *path = option_value(args, "--to");
    if (path == NULL || s->target != NULL) {
        return EXIT_DONE;
    }
    exit_status status = load_asset(s, args, path, &s->target);
    status = status == EXIT_DONE ? embody_block(s, args, path, &s->target) : status;
    return status == EXIT_DONE && sinew_asset_rig_count(s->target) == 0
               ? refuse(path, "it holds no rig; give --to a file that has one, or r15, r6 or block")
               : status;
}

static sinew_retarget_desc retarget_settings(const arguments *args)
{
    sinew_retarget_desc desc;
    sinew_retarget_desc_init(&desc, sizeof desc);
    desc.plant_feet = !has_option(args, "--no-plant");
    desc.whole_body = true;
    return desc;
}

static void replace(sinew_clip **clip, sinew_clip *made)
{
    sinew_clip_release(*clip);
    *clip = made;
}

/* Replaces *clip, a reference of the caller's. */
static exit_status adapt_clip(const subject *s, const arguments *args, sinew_rig *from, sinew_rig *to,
                              sinew_clip **clip)
{
    const sinew_retarget_desc desc = retarget_settings(args);
    sinew_error error;
    sinew_result result = SINEW_OK;
    sinew_clip *made;
    if (isinf(sinew_clip_duration(*clip))) {
        print_warning(s->path, "the clip has no end, so only its first 4 seconds are used");
        result = sinew_clip_trim(*clip, 0, 4, &made, &error);
        replace(clip, made);
    }
    if (result == SINEW_OK && has_option(args, "--mirror")) {
        result = sinew_clip_mirror(*clip, from, &made, &error);
        replace(clip, made);
    }
    if (result == SINEW_OK && to != NULL) {
        result = sinew_clip_retarget(*clip, from, to, &desc, &made, &error);
        replace(clip, made);
        if (result == SINEW_ERROR_UNSUPPORTED) {
            return sinew_rig_anatomy(from)->is_humanoid ? report_unmapped(option_value(args, "--to"), to)
                                                        : report_unmapped(s->path, from);
        }
    }
    if (result == SINEW_OK && has_option(args, "--in-place")) {
        result = sinew_clip_in_place(*clip, to ? to : from, &made, NULL, &error);
        replace(clip, made);
    }
    return result == SINEW_OK ? EXIT_DONE : refuse(s->path, error.message);
}

exit_status adapt_subject(subject *s, const arguments *args)
{
    if (!wants_adapting(args)) {
        return EXIT_DONE;
    }
    exit_status status = open_target(s, args);
    const int32_t index = first_humanoid(s->target);
    sinew_rig *from = sinew_rig_retain(s->rig), *to = sinew_rig_retain(sinew_asset_rig(s->target, index));
    sinew_clip *clip = sinew_clip_retain(s->clip);
    if (status == EXIT_DONE) {
        status = apply_maps(args, &from, &to);
    }
    if (status == EXIT_DONE && clip != NULL) {
        status = adapt_clip(s, args, from, to, &clip);
    }
    if (status == EXIT_DONE) {
        s->own = (unadapted){s->body, s->rig_index, s->clip};
        s->clip = sinew_clip_retain(clip);
        s->body = sinew_asset_retain(to ? s->target : s->body);
        s->rig_index = to ? index : s->rig_index;
        s->rig = sinew_asset_rig(s->body, s->rig_index);
    }
    sinew_clip_release(clip);
    sinew_rig_release(from);
    sinew_rig_release(to);
    return status;
}

void restore_subject(subject *s)
{
    if (s->own.body != NULL) {
        sinew_clip_release(s->clip);
        sinew_asset_release(s->body);
        s->clip = s->own.clip;
        s->body = s->own.body;
        s->rig_index = s->own.rig_index;
        s->rig = sinew_asset_rig(s->body, s->rig_index);
        s->own = (unadapted){0};
    }
}

exit_status adapt_all(subject *s, const arguments *args, sinew_asset **out_asset)
{
    sinew_error error;
    const bool chosen = s->clip != NULL;
    const int32_t count = chosen ? 1 : sinew_asset_clip_count(s->asset);
    exit_status status = report(sinew_asset_create(s->context, NULL, out_asset, &error), &error);
    for (int32_t i = 0; status == EXIT_DONE && i < count; i++) {
        status = chosen ? EXIT_DONE : use_clip(s, args, sinew_asset_clip(s->asset, i));
        if (status == EXIT_DONE) {
            status = report(sinew_asset_add_clip(*out_asset, s->clip, &error), &error);
        }
    }
    return count > 0 ? status : refuse(s->path, "it holds no clip to retarget, mirror or hold in place");
}

bool is_stock_clip(const char *name)
{
    int32_t i = 0;
    while (sinew_stock_clip_name(i) != NULL && strcmp(name, sinew_stock_clip_name(i)) != 0) {
        i++;
    }
    return sinew_stock_clip_name(i) != NULL;
}

exit_status find_stock_clip(subject *s, const arguments *args, const char *name, sinew_clip **out_clip)
{
    const char *stock = after_prefix(name, "stock:");
    /* Where the clips are somebody's own, a name that is not among them is more likely a slip. */
    const bool has_own_clips =
        sinew_asset_clip_count(s->asset) > 0 && !has_format(s->asset, "skin") && strcmp(s->path, "block") != 0;
    if (!has_own_clips && is_stock_clip(name) && sinew_asset_find_clip(s->asset, name, NULL) == NULL) {
        stock = name;
    }
    *out_clip = NULL;
    if (stock == NULL || s->rig == NULL) {
        return EXIT_DONE;
    }
    sinew_rig *rig = sinew_rig_retain(sinew_asset_rig(s->body, first_humanoid(s->body)));
    exit_status status = has_option(args, "--to") ? EXIT_DONE : apply_maps(args, &rig, NULL);
    if (status == EXIT_DONE) {
        const sinew_retarget_desc desc = retarget_settings(args);
        sinew_error error;
        sinew_result result = sinew_stock_clip_for_rig(rig, stock, &desc, out_clip, NULL, &error);
        result = result == SINEW_OK ? sinew_asset_add_clip(s->asset, *out_clip, &error) : result;
        sinew_clip_release(*out_clip);
        status = result == SINEW_ERROR_UNSUPPORTED ? report_unmapped(s->path, rig) : report(result, &error);
    }
    sinew_rig_release(rig);
    return status;
}
