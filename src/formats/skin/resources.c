/* resources.c: finds a sheet's file from its name. */
#include "sinew/resources.h"

#include "base/object.h"
#include "body/block/wardrobe.h"
#include "formats/files.h"
#include "formats/skin/skin.h"

#include <string.h>

enum { LONGEST_PATH = 1024 };

static const char own_scheme[] = "res://";

typedef struct resources {
    sinewi_object object;
    sinewi_arena arena;
    sinew_resources_desc desc; /* Each folder, and the root, is blank or ends with a slash. */
    sinew_load_desc load;
    size_t *decoded_bytes; /* What all its sheets count toward. NULL: each counts alone. */
} resources;

typedef struct search {
    const resources *resources;
    sinew_sheet_request *request;
    sinew_result result; /* SINEW_ERROR_NOT_FOUND while it goes on. */
} search;

void sinew_resources_desc_init(sinew_resources_desc *desc, size_t size)
{
    static const sinew_resources_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void try_file(search *s, const char *folder, const char *path)
{
    sinew_sheet_request *request = s->request;
    sinewi_source source = {
        .context = request->context, .desc = s->resources->load, .path = folder, .arena = {request->context, NULL}};
    size_t *shared = s->resources->decoded_bytes;
    source.decoded_bytes = shared ? *shared : 0;
    sinewi_bytes bytes;
    s->result = sinewi_source_open_beside(&source, path, &bytes, request->error);
    if (s->result == SINEW_OK) {
        const sinew_resources_desc *desc = &s->resources->desc;
        if (desc->found != NULL) {
            char whole[2 * LONGEST_PATH];
            sinewi_format(whole, sizeof whole, "%s%s", sinewi_is_absolute_path(path) ? "" : folder, path);
            desc->found(desc->user, whole);
        }
        const char *name = path + sinewi_folder_length(path);
        s->result = sinewi_read_sheet(&source, bytes, request->kind, name, &request->sheet, request->error);
    }
    if (shared != NULL) {
        *shared = source.decoded_bytes;
    }
    sinewi_source_close(&source);
}

/* The path is `before`, the first `length` bytes of `space`, a slash if there are any, and `rest`. */
static void try_path(search *s, const char *folder, const char *before, const char *space, int length, const char *rest)
{
    const bool bare = strchr(rest + sinewi_folder_length(rest), '.') == NULL;
    for (int attempt = 0; attempt <= bare && s->result == SINEW_ERROR_NOT_FOUND; attempt++) {
        char path[LONGEST_PATH];
        sinewi_format(path, sizeof path, "%s%.*s%s%s%s", before, length, space, length > 0 ? "/" : "", rest,
                      bare && attempt == 0 ? ".png" : "");
        try_file(s, folder, path);
    }
}

/* 0 when the name has none. One letter is a drive. */
static int namespace_length(const char *name)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-.");
    return length > 1 && length < LONGEST_PATH && name[length] == ':' ? (int)length : 0;
}

static sinew_result find_sheet(void *user, sinew_sheet_request *request)
{
    search s = {user, request, SINEW_ERROR_NOT_FOUND};
    const sinew_resources_desc *desc = &s.resources->desc;
    const char *name = request->name;
    const bool own = strncmp(name, own_scheme, sizeof own_scheme - 1) == 0;
    const int space = namespace_length(name);
    const char *rest = own ? name + sizeof own_scheme - 1 : name + space + 1;
    for (int32_t i = 0; space > 0 && i < desc->folder_count; i++) {
        if (!own) {
            try_path(&s, desc->folders[i], "assets/", name, space, rest);
            try_path(&s, desc->folders[i], "", name, space, rest);
        }
        try_path(&s, desc->folders[i], "", "", 0, rest);
    }
    /* A file's own name may have a colon in it, though not on every system. */
    if (!own && s.result == SINEW_ERROR_NOT_FOUND) {
        try_path(&s, desc->root, "", "", 0, name);
        s.result = space > 0 && s.result == SINEW_ERROR_IO ? SINEW_ERROR_NOT_FOUND : s.result;
    }
    if (space > 0 && s.result == SINEW_ERROR_NOT_FOUND) {
        sinewi_error_set(request->error, s.result, "%s",
                         desc->folder_count > 0 ? "it is in none of the folders of resources"
                                                : "name the folder that it is in as resources (--resources DIR)");
    }
    return s.result;
}

static void warn(void *user, const char *message)
{
    const sinew_resources_desc *desc = &((const resources *)user)->desc;
    if (desc->warn != NULL) {
        desc->warn(desc->user, message);
    }
}

static const char *copy_folder(sinewi_arena *arena, const char *folder)
{
    const size_t length = folder ? strlen(folder) : 0;
    char *copy = SINEWI_NEW(arena, char, length + 2);
    if (copy != NULL && length > 0) {
        sinewi_format(copy, length + 2, "%s%s", folder, sinewi_folder_length(folder) == length ? "" : "/");
    }
    return copy;
}

static bool copy_text(resources *r)
{
    const char **folders = (const char **)SINEWI_NEW(&r->arena, const char *, r->desc.folder_count);
    bool copied = folders != NULL && (r->desc.root = copy_folder(&r->arena, r->desc.root)) != NULL;
    for (int32_t i = 0; copied && i < r->desc.folder_count; i++) {
        copied = (folders[i] = copy_folder(&r->arena, r->desc.folders[i])) != NULL;
    }
    r->desc.folders = folders;
    r->desc.load = NULL;
    r->load.texture = r->load.molang = NULL;
    return copied;
}

static void destroy_resources(void *object)
{
    sinewi_arena_free(&((resources *)object)->arena);
}

sinew_result sinew_wardrobe_open(sinew_context *context, const sinew_resources_desc *desc,
                                 sinew_wardrobe **out_wardrobe, sinew_error *error)
{
    SINEWI_NEED(out_wardrobe, error);
    *out_wardrobe = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_resources_desc, settings, desc, error);
    SINEWI_READ_DESC(sinew_load_desc, load, settings.load, error);
    if (settings.folder_count < 0 || (settings.folder_count > 0 && settings.folders == NULL)) {
        return SINEWI_REFUSE(error, "the folders are NULL, or their count is negative");
    }
    resources *r = sinewi_object_create(context, sizeof *r, destroy_resources);
    if (r == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    r->arena.context = context;
    r->desc = settings;
    r->load = load;
    const sinew_wardrobe_desc finding = {sizeof finding, find_sheet, warn, sinewi_release, r};
    const sinew_result result =
        copy_text(r) ? sinew_wardrobe_create(context, &finding, out_wardrobe, error) : SINEWI_NO_MEMORY(error);
    sinewi_keep_if_ok(r, result);
    return result;
}

void sinewi_wardrobe_spend_from(sinew_wardrobe *wardrobe, size_t *decoded_bytes)
{
    if (wardrobe != NULL && wardrobe->desc.find_sheet == find_sheet) {
        ((resources *)wardrobe->desc.user)->decoded_bytes = decoded_bytes;
    }
}
