#include "subject.h"

#include "print.h"

#include <stdlib.h>
#include <string.h>

const option load_options[] = {
    {"--allow-outside-paths", NULL, "let the file refer to files outside its own folder", false}, {0}};

const option clip_options[] = {{"--clip", "NAME", "the clip to play (default: the first)", false},
                               {"--clip-index", "N", "the same by its place in the file, from 0", false},
                               {"--rig", "FILE", "play the clip on this file's rig, by joint names", false},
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

static exit_status load(const subject *s, const arguments *args, const char *path, sinew_asset **out_asset)
{
    sinew_load_desc desc;
    sinew_load_desc_init(&desc, sizeof desc);
    desc.allow_outside_paths = has_option(args, "--allow-outside-paths");
    sinew_error error;
    const sinew_result result = sinew_asset_load(s->context, path, &desc, out_asset, &error);
    for (int32_t i = 0; i < sinew_asset_warning_count(*out_asset); i++) {
        print_warning(path, sinew_asset_warning(*out_asset, i));
    }
    return report(result, &error);
}

exit_status open_subject(subject *s, const arguments *args, const sinew_context_desc *context_desc)
{
    *s = (subject){.path = file_argument(args)};
    sinew_error error;
    if (report(sinew_context_create(context_desc, &s->context, &error), &error) != EXIT_DONE ||
        load(s, args, s->path, &s->asset) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    const char *rig_path = option_value(args, "--rig");
    if (rig_path == NULL) {
        s->body = sinew_asset_retain(s->asset);
    } else if (load(s, args, rig_path, &s->body) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    s->rig = sinew_asset_rig(s->body, s->rig_index);
    return EXIT_DONE;
}

static void warn_of_unmatched(const subject *s)
{
    int32_t unmatched = 0;
    const char *first = "";
    for (int32_t i = sinew_clip_curve_count(s->clip); i-- > 0;) {
        const sinew_curve *curve = sinew_clip_curve(s->clip, i);
        if (sinew_curve_find_target(curve, s->rig) == SINEW_NONE) {
            unmatched++;
            first = curve->target;
        }
    }
    if (unmatched > 0) {
        char message[256];
        (void)snprintf(message, sizeof message,
                       "%d of the clip's %d curves match nothing on the rig; the first is for \"%.120s\"", unmatched,
                       sinew_clip_curve_count(s->clip), first);
        print_warning(s->path, message);
    }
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
    s->clip = name ? sinew_asset_find_clip(s->asset, name, &error) : sinew_asset_clip(s->asset, index);
    if (s->clip == NULL && name != NULL) {
        return report(SINEW_ERROR_NOT_FOUND, &error);
    }
    if (s->clip == NULL && has_option(args, "--clip-index")) {
        (void)snprintf(error.message, sizeof error.message, "there is no clip %d: the file has %d, counted from 0",
                       index, sinew_asset_clip_count(s->asset));
        return report(SINEW_ERROR_NOT_FOUND, &error);
    }
    warn_of_unmatched(s);
    return EXIT_DONE;
}

void close_subject(subject *s)
{
    sinew_asset_release(s->body);
    sinew_asset_release(s->asset);
    sinew_context_release(s->context);
}
