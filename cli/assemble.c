/* assemble.c: an edit is for the clips of the --add before it on the command line, or, with none before, FILE's own. */
#include "assemble.h"

#include "adapt.h"
#include "bedrock.h"
#include "edit.h"
#include "platform.h"
#include "print.h"

#include <sinew/retarget.h>
#include <sinew/rig_choice.h>

#include <math.h>
#include <string.h>

const option assemble_options[] = {
    {"--add", "NAME=FILE", "add FILE's clip under that name; FILE#CLIP picks one of several; may be repeated", true},
    {"--drop", "NAME", "leave out one of the input's own clips, or with * all; may be repeated", true},
    {0}};

static bool has_any(const arguments *args, const option *options)
{
    while (options->name != NULL && !has_option(args, options->name)) {
        options++;
    }
    return options->name != NULL;
}

bool assembles(const arguments *args)
{
    return has_any(args, assemble_options) || has_any(args, edit_options);
}

static bool is_option(const argument *item, const char *name)
{
    return item->option != NULL && strcmp(item->option->name, name) == 0;
}

/* What follows --add: [NAME=]FILE[#CLIP]. A file may have either sign in its name, so what exists is believed. */
typedef struct addition {
    char *name, *path; /* With no name, NULL. */
    const char *clip;  /* May be NULL. */
} addition;

static bool exists(const char *path)
{
    file_facts facts;
    return find_file(path, &facts);
}

static addition parse_addition(const char *text)
{
    const char *equals = exists(text) ? NULL : strchr(text, '='), *path = equals ? equals + 1 : text;
    const char *hash = exists(path) ? NULL : strrchr(path, '#');
    return (addition){equals && equals > text ? copy_part(text, (size_t)(equals - text)) : NULL,
                      copy_part(path, hash ? (size_t)(hash - path) : strlen(path)), hash ? hash + 1 : NULL};
}

static void free_addition(addition a)
{
    free_block(a.name);
    free_block(a.path);
}

bool adds_file(const arguments *args, const char *path)
{
    bool found = false;
    for (int i = 0; i < argument_count(args, "--add"); i++) {
        const addition a = parse_addition(argument_at(args, "--add", i));
        found |= is_same_file(a.path, path);
        free_addition(a);
    }
    return found;
}

static void keep_only(sinew_asset *asset, const sinew_clip *kept)
{
    for (int32_t i = sinew_asset_clip_count(asset); i-- > 0;) {
        if (sinew_asset_clip(asset, i) != kept) {
            sinew_asset_set_clip(asset, i, NULL);
        }
    }
}

static char *file_stem(const char *path)
{
    path = without_folders(path);
    const char *dot = strrchr(path, '.');
    return copy_part(path, dot != NULL && dot > path ? (size_t)(dot - path) : strlen(path));
}

/* Leaves the asset with the clips that the addition asks for, under their new names. */
static sinew_result select_clips(sinew_asset *asset, const addition *a, sinew_error *error)
{
    const int32_t count = sinew_asset_clip_count(asset);
    const char *wanted = a->clip ? a->clip : count > 1 ? a->name : NULL;
    sinew_clip *clip = wanted ? sinew_asset_find_clip(asset, wanted, error) : sinew_asset_clip(asset, 0);
    if (clip == NULL) {
        const sinew_error cause = wanted ? *error : (sinew_error){.message = "it holds no clip"};
        (void)snprintf(error->message, sizeof error->message, "%.300s: %.600s%s", a->path, cause.message,
                       count > 1 && a->clip == NULL ? "; pick one with --add NAME=FILE#CLIP" : "");
        return SINEW_ERROR_NOT_FOUND;
    }
    if (wanted == NULL && count > 1) {
        return SINEW_OK;
    }
    keep_only(asset, clip);
    /* Every download from Mixamo has one name, so a file's only clip goes by the file's. */
    char *stem = file_stem(a->path);
    sinew_clip_desc desc = *sinew_clip_describe(clip);
    desc.name = a->name ? a->name : wanted || has_format(asset, "bedrock") ? desc.name : stem;
    const sinew_result result = sinew_clip_configure(clip, &desc, error);
    free_block(stem);
    return result;
}

/* At rest, in metres. */
static sinew_mat4 frame_above(sinew_rig *rig, int32_t joint)
{
    sinew_mat4 frame = sinew_mat4_identity();
    frame.m[0] = frame.m[5] = frame.m[10] = sinew_rig_describe(rig)->metres_per_unit;
    while ((joint = sinew_rig_joint(rig, joint)->parent) != SINEW_NONE) {
        const sinew_mat4 local = sinew_transform_to_mat4(&sinew_rig_joint(rig, joint)->rest);
        frame = sinew_mat4_multiply(&local, &frame);
    }
    return frame;
}

static bool nearly_equal(sinew_vec3 a, sinew_vec3 b, float slack)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z) <= 0.02F * hypotf(hypotf(a.x, a.y), a.z) + slack;
}

/* Whether the clip does on one rig what it does on the other: the same names, bones, axes and units. Rests
 * may differ in what it keys, since that of an FBX file is often a frame of its motion. */
static bool plays_alike(const sinew_clip *clip, sinew_rig *from, sinew_rig *to)
{
    int32_t unmatched = 0, top = INT32_MAX, other_top = 0;
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        const int32_t own = sinew_curve_find_target(curve, from), other = sinew_curve_find_target(curve, to);
        unmatched += other == SINEW_NONE && curve->property != SINEW_PROPERTY_CHANNEL;
        if (own == SINEW_NONE || other == SINEW_NONE || curve->property == SINEW_PROPERTY_CHANNEL ||
            curve->space != SINEW_CURVE_ABSOLUTE) {
            continue;
        }
        other_top = own < top ? other : other_top;
        top = own < top ? own : top;
        if (own != sinew_rig_anatomy(from)->root && own != top &&
            !nearly_equal(sinew_rig_joint(from, own)->rest.translation, sinew_rig_joint(to, other)->rest.translation,
                          1e-5F * sinew_rig_extent(from))) {
            return false;
        }
    }
    if (top != INT32_MAX) {
        const sinew_mat4 a = frame_above(from, top), b = frame_above(to, other_top);
        for (int i = 0; i < 12; i += 4) {
            if (!nearly_equal((sinew_vec3){a.m[i], a.m[i + 1], a.m[i + 2]},
                              (sinew_vec3){b.m[i], b.m[i + 1], b.m[i + 2]}, 0)) {
                return false;
            }
        }
    }
    return 4 * unmatched < sinew_clip_curve_count(clip) || unmatched == 0;
}

/* The clip as it should play on the subject's body: retargeted if it was made for another humanoid. */
static exit_status fit_clip(const subject *s, const arguments *args, const subject *from, sinew_clip *clip,
                            sinew_clip **out_fitted)
{
    sinew_rig *rig = sinew_asset_rig(s->body, sinew_asset_best_rig(s->body, clip));
    sinew_asset *body;
    int32_t index;
    sinew_error error;
    sinew_result result = sinew_clip_choose_body(clip, from->asset, &body, &index, &error);
    sinew_rig *own = sinew_asset_rig(body, index);
    if (own != NULL && rig != NULL && !has_option(args, "--rig") && sinew_rig_anatomy(own)->is_humanoid &&
        sinew_rig_anatomy(rig)->is_humanoid && !plays_alike(clip, own, rig)) {
        sinew_retarget_desc desc;
        sinew_retarget_desc_init(&desc, sizeof desc);
        desc.whole_body = true;
        desc.plant_feet = !has_option(args, "--no-plant");
        print_warning(from->path, "its skeleton is not the character's, so the clip was retargeted");
        end_endless_clips(from, args);
        result = sinew_clip_retarget(clip, own, rig, &desc, out_fitted, &error);
    } else if (result == SINEW_OK) {
        *out_fitted = sinew_clip_retain(clip);
        if (rig != NULL) {
            warn_of_unmatched(from->path, clip, rig);
        }
    }
    sinew_asset_release(body);
    return report(result, &error);
}

static exit_status add_clips(const subject *s, const arguments *args, const char *text)
{
    const addition a = parse_addition(text);
    subject from = {.context = s->context, .path = a.path, .rig = s->rig};
    sinew_error error;
    exit_status status = load_asset(s, args, a.path, &from.asset);
    status = status == EXIT_DONE ? report(select_clips(from.asset, &a, &error), &error) : status;
    status = status == EXIT_DONE ? fit_bedrock_clips(&from) : status;
    for (int32_t i = 0; status == EXIT_DONE && i < sinew_asset_clip_count(from.asset); i++) {
        sinew_clip *fitted = NULL;
        status = fit_clip(s, args, &from, sinew_asset_clip(from.asset, i), &fitted);
        status = status == EXIT_DONE ? report(sinew_asset_add_clip(s->asset, fitted, &error), &error) : status;
        sinew_clip_release(fitted);
    }
    sinew_asset_release(from.asset);
    free_addition(a);
    return status;
}

/* Each clip from `first` on takes the place of an earlier one of its name. */
static void replace_namesakes(const subject *s, int32_t first)
{
    for (int32_t i = sinew_asset_clip_count(s->asset); i-- > first;) {
        sinew_clip *clip = sinew_asset_clip(s->asset, i);
        const char *name = sinew_clip_describe(clip)->name;
        for (int32_t old = 0; old < first; old++) {
            if (strcmp(sinew_clip_describe(sinew_asset_clip(s->asset, old))->name, name) == 0) {
                char message[256];
                (void)snprintf(message, sizeof message, "the clip \"%.160s\" was replaced by one added later", name);
                print_warning(s->path, message);
                sinew_asset_set_clip(s->asset, old, clip);
                sinew_asset_set_clip(s->asset, i, NULL);
                break;
            }
        }
    }
}

static exit_status drop_clips(const subject *s, const arguments *args)
{
    for (int d = 0; d < argument_count(args, "--drop"); d++) {
        const char *name = argument_at(args, "--drop", d);
        if (strcmp(name, "*") == 0) {
            keep_only(s->asset, NULL);
            continue;
        }
        sinew_error error;
        const sinew_clip *clip = sinew_asset_find_clip(s->asset, name, &error);
        if (clip == NULL) {
            return report(SINEW_ERROR_NOT_FOUND, &error);
        }
        int32_t index = 0;
        while (sinew_asset_clip(s->asset, index) != clip) {
            index++;
        }
        sinew_asset_set_clip(s->asset, index, NULL);
    }
    return EXIT_DONE;
}

exit_status assemble(subject *s, const arguments *args)
{
    restore_subject(s);
    const bool chosen = s->clip != NULL;
    if (chosen) {
        keep_only(s->asset, s->clip);
    }
    exit_status status = drop_clips(s, args);
    for (int start = 0, end; status == EXIT_DONE && start < args->count; start = end) {
        for (end = start + 1; end < args->count && !is_option(&args->items[end], "--add");) {
            end++;
        }
        const bool adds = is_option(&args->items[start], "--add");
        const int32_t first = adds ? sinew_asset_clip_count(s->asset) : 0;
        status = adds ? add_clips(s, args, args->items[start].value) : EXIT_DONE;
        const arguments edits = {args->command, args->items + start, end - start};
        status = status == EXIT_DONE ? edit_clips(s->asset, first, &edits) : status;
        replace_namesakes(s, first);
    }
    s->clip = chosen && !has_option(args, "--add") && !wants_adapting(args) ? sinew_asset_clip(s->asset, 0) : NULL;
    return status;
}
