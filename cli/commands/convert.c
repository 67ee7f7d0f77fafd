/* convert.c: writes a file, or many, in another format. */
#include "adapt.h"
#include "assemble.h"
#include "bedrock.h"
#include "edit.h"
#include "platform.h"
#include "print.h"
#include "subject.h"

#include <sinew/roblox.h>

#include <stdlib.h>
#include <string.h>

static const option convert_options[] = {
    {"-o", "OUT", "the file to write: .glb, .gltf, .rbxm, .rbxmx, .sinew or .html", false},
    {"--out-dir", "FOLDER", "write a file for each input there, going on past failures", false},
    {"--format", "NAME", "glb, gltf, rbxm, rbxmx, sinew or html (default: OUT's extension, or glb)", false},
    {"--as", "KIND", "keyframes or curves: which of Roblox's kinds of clip to write", false},
    {"--tolerance", "E",
     "how far baked curves may stray, in radians or the rig's units (default 0.0005); "
     "for .sinew and .html, how far any joint may, in the rig's units",
     false},
    {"--clip", "NAME", "keep only this clip (default: all)", false},
    {"--clip-index", "N", "the same by its place in the file, from 0", false},
    {"--rig", "RIG", "write the clips for this rig, by joint names: a file, r15, r6, block or none", false},
    {0}};

typedef struct conversion {
    const char *input;
    char *output;
    exit_status status;
} conversion;

static bool is_roblox_format(const char *format)
{
    return strncmp(format, "rbx", 3) == 0;
}

static exit_status read_format(const arguments *args, sinew_save_desc *desc)
{
    const char *output = option_value(args, "-o"), *given = option_value(args, "--format");
    const char *dot = output ? strrchr(output, '.') : ".glb";
    const char *wanted = given ? given + (given[0] == '.') : dot ? dot + 1 : "";
    char known[128] = "";
    for (int32_t i = 0; sinew_save_format(i) != NULL; i++) {
        desc->format = sinew_save_format(i);
        if (same_letters(wanted, desc->format)) {
            return EXIT_DONE;
        }
        (void)snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i > 0 ? ", " : "", desc->format);
    }
    const bool is_picture = same_letters(wanted, "png") || same_letters(wanted, "gif") ||
                            same_letters(wanted, "webp") || same_letters(wanted, "mp4");
    return usage_error(args, "%s must be one of: %s%s", given ? "--format" : "the extension of OUT", known,
                       is_picture ? ". For a picture or a film, use 'sinew render'" : "");
}

static exit_status read_settings(const arguments *args, sinew_save_desc *desc)
{
    static const char *const kinds[] = {"keyframes", "curves", NULL};
    if (has_option(args, "-o") == has_option(args, "--out-dir")) {
        return usage_error(args, "give either -o OUT or --out-dir FOLDER");
    }
    if (has_option(args, "-o") && argument_count(args, NULL) > 1) {
        return usage_error(args, "-o takes one input; for several, give --out-dir FOLDER");
    }
    int kind = -1;
    if (read_format(args, desc) != EXIT_DONE || !choice_option(args, "--as", kinds, &kind)) {
        return EXIT_USAGE;
    }
    if (kind >= 0 && !is_roblox_format(desc->format)) {
        return usage_error(args, "--as picks one of Roblox's kinds of clip, so it is only for rbxm and rbxmx");
    }
    desc->clip_form = (sinew_clip_form)(SINEW_CLIP_FORM_KEYFRAMES + kind);
    const char *tolerance = option_value(args, "--tolerance");
    char *end = NULL;
    if (tolerance != NULL) {
        const bool packs = !is_roblox_format(desc->format) && strncmp(desc->format, "gl", 2) != 0;
        const float value = strtof(tolerance, &end), most = packs ? 1000 : 1;
        if (!(*end == '\0' && value >= 1e-6F && value <= most)) {
            return usage_error(args, "--tolerance must be a number from 0.000001 to %g", most);
        }
        *(packs ? &desc->pack_tolerance : &desc->tolerance) = value;
    }
    return EXIT_DONE;
}

static void warn(void *output, const char *message)
{
    print_warning(output, message);
}

/* The reader's warnings have been printed already. */
static void warn_unless_told(void *told, const char *message)
{
    const subject *s = told;
    if (!has_warning(s->asset, message)) {
        print_warning(s->path, message);
    }
}

/* From one Roblox file to another, every instance and property is kept. */
static exit_status rewrite_whole(subject *s, const arguments *args, const char *output, sinew_save_desc save)
{
    const sinew_load_desc load = load_settings(args);
    save.warn = warn_unless_told;
    save.user = s;
    sinew_roblox_convert_desc desc;
    sinew_roblox_convert_desc_init(&desc, sizeof desc);
    desc.clip_index = s->clip_index;
    desc.load = &load;
    desc.save = &save;
    sinew_error error;
    return report(sinew_roblox_convert(s->context, s->path, output, &desc, &error), &error);
}

static exit_status save_adapted(subject *s, const arguments *args, const char *output, sinew_save_desc desc)
{
    sinew_asset *adapted;
    exit_status status = adapt_all(s, args, &adapted);
    desc.body = s->body;
    desc.rig = has_option(args, "--to") ? s->rig_index : desc.rig;
    sinew_error error;
    status = status == EXIT_DONE ? report(sinew_asset_save(adapted, output, &desc, &error), &error) : status;
    sinew_asset_release(adapted);
    return status;
}

/* The file would be sound, and in Studio nothing would move. */
static void warn_unless_for_avatars(const subject *s, const arguments *args, const char *output)
{
    const bool is_avatar = sinew_rig_find_joint(s->rig, "LowerTorso") != SINEW_NONE ||
                           sinew_rig_find_joint(s->rig, "Left Arm") != SINEW_NONE;
    if (s->rig != NULL && sinew_rig_anatomy(s->rig)->is_humanoid && !is_avatar && !has_format(s->asset, "roblox") &&
        sinew_asset_clip_count(s->asset) > 0 && !has_option(args, "--to") && !has_option(args, "--rig")) {
        print_warning(output,
                      "it will play only on a rig with the input's own joints; for an avatar, add --to r15 or --to r6");
    }
}

static exit_status save_subject(subject *s, const arguments *args, char *output, sinew_save_desc desc)
{
    if (has_option(args, "--clip") || has_option(args, "--clip-index")) {
        const exit_status status = choose_clip(s, args);
        if (status != EXIT_DONE) {
            return status;
        }
        desc.rig = s->rig_index;
    }
    exit_status status = assembles(args) ? assemble(s, args) : EXIT_DONE;
    status = status == EXIT_DONE ? end_endless_clips(s, args) : status;
    if (status != EXIT_DONE) {
        return status;
    }
    desc.clip = s->clip;
    const bool rewrites = has_format(s->asset, "roblox") && is_roblox_format(desc.format) &&
                          !has_option(args, "--rig") && !wants_adapting(args) && !assembles(args);
    const bool keeps_all = rewrites && desc.clip == NULL;
    if (is_same_file(option_value(args, "--rig"), output) || is_same_file(option_value(args, "--to"), output) ||
        adds_file(args, output) || (!keeps_all && is_same_file(s->path, output))) {
        return usage_error(args, "OUT is also an input, and part of it would be lost; write to another name");
    }
    if (rewrites) {
        return rewrite_whole(s, args, output, desc);
    }
    sinew_error error;
    if (sinew_asset_rig_count(s->asset) == 0 && sinew_asset_clip_count(s->asset) == 0) {
        (void)snprintf(error.message, sizeof error.message, "%.900s: it holds no rig and no clip", s->path);
        return report(SINEW_ERROR_NOT_FOUND, &error);
    }
    if (is_roblox_format(desc.format)) {
        warn_unless_for_avatars(s, args, output);
    }
    desc.body = desc.rig != SINEW_NONE || has_option(args, "--rig") ? s->body : NULL;
    desc.title = without_folders(s->path);
    desc.warn = warn;
    desc.user = output;
    if (wants_adapting(args)) {
        return save_adapted(s, args, output, desc);
    }
    return report(sinew_asset_save(s->asset, output, &desc, &error), &error);
}

static exit_status convert_one(const arguments *args, const conversion *c, const sinew_save_desc *desc)
{
    const arguments own = arguments_for_file(args, c->input);
    subject s;
    exit_status status = open_subject(&s, &own, NULL);
    if (status == EXIT_DONE) {
        status = save_subject(&s, &own, c->output, *desc);
    }
    close_subject(&s);
    free_block(own.items);
    return status;
}

static char *copy_text(const char *text)
{
    return copy_part(text, strlen(text));
}

/* With the folders above it. What cannot be made shows when a file is written there. */
static void make_folder(const char *folder)
{
    char *path = copy_text(folder);
    for (size_t end = 1; end <= strlen(folder); end++) {
        if (strchr(PATH_SEPARATORS, folder[end]) != NULL) {
            path[end] = '\0';
            make_one_folder(path);
            path[end] = folder[end];
        }
    }
    free_block(path);
}

/* By an earlier output, or by any input, under whatever name. Some disks ignore letter case. */
static bool is_taken(const char *path, const conversion *all, int count)
{
    for (const conversion *c = all; c < all + count; c++) {
        if ((c->output != NULL && same_letters(c->output, path)) || is_same_file(c->input, path)) {
            return true;
        }
    }
    return false;
}

/* The input's name with the new extension, and a number if it needs one. */
static char *name_output(const char *folder, const char *input, const char *format, const conversion *all, int count)
{
    input = without_folders(input);
    const char *dot = strrchr(input, '.');
    const int stem = (int)(dot != NULL && dot > input ? (size_t)(dot - input) : strlen(input));
    const char *slash = folder[0] == '\0' || strchr(PATH_SEPARATORS, folder[strlen(folder) - 1]) ? "" : "/";
    const size_t size = strlen(folder) + strlen(input) + strlen(format) + 16;
    char *path = allocate_block(size, 1);
    (void)snprintf(path, size, "%s%s%.*s.%s", folder, slash, stem, input, format);
    for (int number = 2; is_taken(path, all, count); number++) {
        (void)snprintf(path, size, "%s%s%.*s-%d.%s", folder, slash, stem, input, number, format);
    }
    return path;
}

static void sum_up_as_json(const conversion *all, int count, int failed)
{
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_number(&json, "converted", count - failed);
    json_number(&json, "failed", failed);
    json_open(&json, "files", '[');
    for (const conversion *c = all; c < all + count; c++) {
        json_open(&json, NULL, '{');
        json_text(&json, "input", c->input);
        json_text(&json, "output", c->output);
        json_flag(&json, "written", c->status == EXIT_DONE);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

static void sum_up(const conversion *all, int count, int failed)
{
    printf("Converted %d of %d%s\n", count - failed, count, failed > 0 ? ". These failed:" : ".");
    for (const conversion *c = all; c < all + count; c++) {
        if (c->status != EXIT_DONE) {
            printf("  ");
            print_text(stdout, c->input);
            printf("\n");
        }
    }
}

static exit_status convert_all(const arguments *args, conversion *all, int count, const sinew_save_desc *desc)
{
    const char *folder = option_value(args, "--out-dir");
    const bool as_json = has_option(args, "--json");
    if (folder != NULL) {
        make_folder(folder);
    }
    int failed = 0;
    for (conversion *c = all; c < all + count; c++) {
        c->output =
            folder ? name_output(folder, c->input, desc->format, all, count) : copy_text(option_value(args, "-o"));
        if ((c->status = convert_one(args, c, desc)) == EXIT_USAGE) {
            return EXIT_USAGE;
        }
        failed += c->status != EXIT_DONE;
        if (c->status == EXIT_DONE && !as_json) {
            printf("Wrote ");
            print_text(stdout, c->output);
            printf("\n");
        }
    }
    if (as_json) {
        sum_up_as_json(all, count, failed);
    } else if (folder != NULL) {
        sum_up(all, count, failed);
    }
    return failed > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}

static exit_status run_convert(const arguments *args)
{
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    if (read_settings(args, &desc) != EXIT_DONE) {
        return EXIT_USAGE;
    }
    const int count = argument_count(args, NULL);
    conversion *all = allocate_block((size_t)count, sizeof *all);
    for (int i = 0; i < count; i++) {
        all[i].input = argument_at(args, NULL, i);
    }
    const exit_status status = convert_all(args, all, count, &desc);
    for (int i = 0; i < count; i++) {
        free_block(all[i].output);
    }
    free_block(all);
    return status;
}

const command convert_command = {.name = "convert",
                                 .usage = "FILE -o OUT | FILE... --out-dir FOLDER",
                                 .summary = "Write a file as glTF, a Roblox model, .sinew or a web page",
                                 .example = "sinew convert dance.rbxm -o dance.glb",
                                 .options = (const option *const[]){convert_options, assemble_options, edit_options,
                                                                    adapt_options, map_options, load_options,
                                                                    json_options, NULL},
                                 .many_files = true,
                                 .run = run_convert};
