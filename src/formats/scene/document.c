/* document.c: recognising and loading documents, and making scenes of them. */
#include "formats/scene/document.h"

#include "formats/files.h"
#include "formats/text.h"

#include <string.h>

void sinew_document_desc_init(sinew_document_desc *desc, size_t size)
{
    static const sinew_document_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* Reads the string that opens at `at`, and returns where it closes. NULs are passed over, for UTF-16. */
static size_t scan_string(sinewi_bytes text, size_t at, char *word, size_t size)
{
    size_t length = 0;
    bool escaped = false;
    for (at++; at < text.size && (escaped || text.data[at] != '"'); at++) {
        if (text.data[at] != 0) {
            escaped = !escaped && text.data[at] == '\\';
            word[length] = (char)text.data[at];
            length += length + 1 < size;
        }
    }
    word[length] = '\0';
    return at;
}

/* By its outermost keys, without parsing, so that a damaged one gets a document's messages. */
bool sinew_document_recognise(const void *bytes, size_t byte_count)
{
    const sinewi_bytes text = {bytes, byte_count};
    /* One that was pasted with a comment or a code fence above it is told so by the parser. */
    const int first = bytes ? sinewi_first_character(text) : 0;
    if (first != '{' && first != '/' && first != '`') {
        return false;
    }
    bool likely = false;
    char word[24] = "";
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        const uint8_t letter = text.data[at];
        depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (letter == '"') {
            at = scan_string(text, at, word, sizeof word);
        } else if (letter == ':' && depth == 1) {
            if (!strcmp(word, "asset") || !strcmp(word, "accessors") || !strcmp(word, "format_version")) {
                return false;
            }
            likely |= !strcmp(word, "nodes") || !strcmp(word, "version") || !strcmp(word, "component");
        }
    }
    return likely;
}

static sinew_result begin_source(sinewi_source *source, sinew_context *context, const char *path,
                                 const sinew_load_desc *desc, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_load_desc, settings, desc, error);
    *source = (sinewi_source){.context = context, .desc = settings, .path = path, .arena = {.context = context}};
    return SINEW_OK;
}

bool sinew_document_recognise_file(sinew_context *context, const char *path, const sinew_load_desc *desc)
{
    sinewi_source source;
    if (context == NULL || path == NULL || begin_source(&source, context, path, desc, NULL) != SINEW_OK) {
        return false;
    }
    const bool recognised = sinewi_source_open(&source, path, &source.bytes, &source.error) == SINEW_OK &&
                            sinew_document_recognise(source.bytes.data, source.bytes.size);
    sinewi_source_close(&source);
    return recognised;
}

static void destroy_document(void *object)
{
    sinew_document *document = object;
    json_decref(document->root);
    sinewi_arena_free(&document->arena);
    sinewi_arena_free(&document->texts);
}

/* Takes over `root`. */
static sinew_result wrap(sinew_context *context, json_t *root, const char *path, sinew_document **out_document,
                         sinew_error *error)
{
    sinew_document *document = root ? sinewi_object_create(context, sizeof *document, destroy_document) : NULL;
    if (document == NULL) {
        json_decref(root);
        return SINEWI_NO_MEMORY(error);
    }
    document->root = root;
    document->arena.context = document->texts.context = context;
    document->path = path ? sinewi_arena_string(&document->arena, path) : NULL;
    const sinew_result result = path && !document->path ? SINEWI_NO_MEMORY(error) : SINEW_OK;
    *out_document = sinewi_keep_if_ok(document, result);
    return result;
}

/* With no bytes, it reads the path. The document is not checked. */
static sinew_result parse(sinew_context *context, sinewi_bytes bytes, const char *path, const sinew_document_desc *desc,
                          sinew_document **out_document, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_document_desc, settings, desc, error);
    sinewi_source source;
    SINEWI_TRY(begin_source(&source, context, path, settings.load, error));
    source.result = bytes.data ? sinewi_check_file_size(bytes.size, source.desc.max_file_bytes, &source.error)
                               : sinewi_source_open(&source, path, &bytes, &source.error);
    /* The asset is only somewhere for warnings about the text to go. */
    source.result =
        sinewi_source_ok(&source) ? sinew_asset_create(context, NULL, &source.asset, &source.error) : source.result;
    json_t *root = sinewi_source_ok(&source) ? sinewi_json_parse(&source, bytes) : NULL;
    for (int32_t i = 0; settings.report != NULL && i < sinew_asset_warning_count(source.asset); i++) {
        const sinew_document_problem warning = {sizeof warning, false, "", sinew_asset_warning(source.asset, i)};
        settings.report(settings.user, &warning);
    }
    sinew_asset_release(source.asset);
    sinewi_source_close(&source);
    if (sinewi_source_ok(&source)) {
        return wrap(context, root, path, out_document, error);
    }
    json_decref(root);
    return SINEWI_FAIL(error, source.result, "%s%s%s", path ? path : "", path ? ": " : "", source.error.message);
}

static sinew_result load(sinew_context *context, sinewi_bytes bytes, const char *path, const sinew_document_desc *desc,
                         sinew_document **out_document, sinew_error *error)
{
    SINEWI_NEED(out_document, error);
    *out_document = NULL;
    if (context == NULL || (bytes.data == NULL && path == NULL)) {
        return SINEWI_REFUSE(error, "loading a document takes a context, and a path or bytes");
    }
    sinew_document *document;
    SINEWI_TRY(parse(context, bytes, path, desc, &document, error));
    const sinew_result result = sinewi_walk_document(context, document->root, path, desc, NULL, (sinew_node){0}, error);
    *out_document = sinewi_keep_if_ok(document, result);
    return result;
}

sinew_result sinew_document_load(sinew_context *context, const char *path, const sinew_document_desc *desc,
                                 sinew_document **out_document, sinew_error *error)
{
    return load(context, (sinewi_bytes){NULL, 0}, path, desc, out_document, error);
}

sinew_result sinew_document_load_memory(sinew_context *context, const void *bytes, size_t byte_count, const char *path,
                                        const sinew_document_desc *desc, sinew_document **out_document,
                                        sinew_error *error)
{
    return load(context, (sinewi_bytes){bytes, byte_count}, bytes ? path : NULL, desc, out_document, error);
}

sinew_result sinew_document_create(sinew_context *context, const char *name, sinew_document **out_document,
                                   sinew_error *error)
{
    SINEWI_NEED(out_document, error);
    *out_document = NULL;
    SINEWI_NEED(context, error);
    json_error_t fault;
    json_t *root = json_pack_ex(&fault, 0, "{s:i, s:s*, s:[]}", "version", 1, "name", name, "nodes");
    if (root == NULL && json_error_code(&fault) == json_error_invalid_utf8) {
        return SINEWI_REFUSE(error, "the document's name is not UTF-8");
    }
    return wrap(context, root, NULL, out_document, error);
}

void sinew_document_release(sinew_document *document)
{
    sinewi_release(document);
}

sinew_result sinew_document_instantiate(const sinew_document *document, const sinew_document_desc *desc,
                                        sinew_scene *scene, sinew_node parent, sinew_error *error)
{
    SINEWI_NEED(document, error);
    SINEWI_NEED(scene, error);
    if (parent.id != 0 && !sinew_scene_has_node(scene, parent)) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "the parent for the document's nodes is gone");
    }
    return sinewi_walk_document(sinew_scene_context(scene), document->root, document->path, desc, scene, parent, error);
}

sinew_result sinew_scene_load(sinew_context *context, const char *path, const sinew_document_desc *desc,
                              sinew_scene **out_scene, sinew_error *error)
{
    SINEWI_NEED(out_scene, error);
    *out_scene = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(path, error);
    sinew_document *document;
    SINEWI_TRY(parse(context, (sinewi_bytes){NULL, 0}, path, desc, &document, error));
    sinew_scene *scene;
    sinew_result result = sinew_scene_create(context, &scene, error);
    if (result == SINEW_OK) {
        result = sinew_document_instantiate(document, desc, scene, (sinew_node){0}, error);
    }
    sinew_document_release(document);
    *out_scene = sinewi_keep_if_ok(scene, result);
    return result;
}
