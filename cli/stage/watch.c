/* watch.c: the files are found by loading once through a callback, which hears of every one. */
#include "stage/watch.h"

#include "block.h"
#include "platform.h"
#include "scene_info.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 30 };
static const double seconds_between_checks = 0.2;

typedef struct watched_file {
    struct watched_file *next;
    uint64_t loaded_stamp, last_stamp;
    char path[];
} watched_file;

/* Changes when the file is written or replaced. */
static uint64_t stamp_file(const char *path)
{
    file_facts facts;
    return find_file(path, &facts) ? (facts.changed * 1000003 + facts.size) * 1000003 + facts.number : 0;
}

void watch_file(watch *w, const char *path)
{
    for (const watched_file *file = w->files; file != NULL; file = file->next) {
        if (strcmp(file->path, path) == 0) {
            return;
        }
    }
    watched_file *noted = allocate_block(sizeof *noted + strlen(path) + 1, 1);
    memcpy(noted->path, path, strlen(path) + 1);
    noted->loaded_stamp = noted->last_stamp = stamp_file(path);
    noted->next = w->files;
    w->files = noted;
}

static sinew_result note_and_read(void *user, sinew_file *file)
{
    watch_file(user, file->path);
    file_facts facts;
    const bool readable = find_file(file->path, &facts) && facts.is_plain && facts.size <= LARGEST_FILE;
    FILE *stream = readable ? fopen(file->path, "rb") : NULL;
    if (stream == NULL) {
        return SINEW_ERROR_NOT_FOUND;
    }
    file->bytes = file->handle = malloc((size_t)facts.size + 1);
    file->byte_count = file->handle ? fread(file->handle, 1, (size_t)facts.size, stream) : 0;
    (void)fclose(stream);
    return SINEW_OK;
}

static void free_bytes(void *user, sinew_file *file)
{
    (void)user;
    free(file->handle);
}

/* A load that fails has still named the file that failed it, which is the one to wait for. */
void restart_watch(watch *w, const arguments *args)
{
    stop_watch(w);
    sinew_load_desc load = load_settings(args);
    load.open_file = note_and_read;
    load.close_file = free_bytes;
    load.user = w;
    sinew_document_desc document;
    sinew_document_desc_init(&document, sizeof document);
    document.load = &load;
    document.resource_folders = resource_folders(args, &document.resource_count);
    sinew_context *context;
    sinew_scene *scene = NULL;
    sinew_asset *model = NULL, *body = NULL;
    (void)sinew_context_create(NULL, &context, NULL);
    if (is_scene_document(args)) {
        (void)sinew_scene_load(context, file_argument(args), &document, &scene, NULL);
    } else {
        (void)sinew_asset_load(context, file_argument(args), &load, &model, NULL);
    }
    if (has_option(args, "--rig")) {
        (void)sinew_asset_load(context, option_value(args, "--rig"), &load, &body, NULL);
    }
    sinew_asset_release(body);
    if (has_option(args, "--to") &&
        sinew_asset_load(context, option_value(args, "--to"), &load, &body, NULL) == SINEW_OK) {
        sinew_asset_release(body);
    }
    open_set_sheets(context, args, load);
    free_block((void *)document.resource_folders);
    sinew_asset_release(model);
    sinew_scene_release(scene);
    sinew_context_release(context);
}

bool was_saved(watch *w, double now)
{
    if (now - w->last_check < seconds_between_checks) {
        return false;
    }
    w->last_check = now;
    bool changed = false, settled = true;
    for (watched_file *file = w->files; file != NULL; file = file->next) {
        const uint64_t stamp = stamp_file(file->path);
        changed = changed || stamp != file->loaded_stamp;
        settled = settled && stamp == file->last_stamp;
        file->last_stamp = stamp;
    }
    return changed && settled;
}

bool is_watched(const watch *w, const char *path)
{
    const watched_file *file = w->files;
    while (file != NULL && !is_same_file(file->path, path)) {
        file = file->next;
    }
    return file != NULL;
}

void stop_watch(watch *w)
{
    while (w->files != NULL) {
        watched_file *first = w->files;
        w->files = first->next;
        free_block(first);
    }
}
