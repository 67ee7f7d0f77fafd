/* editing.c: changing a document, and writing it as a person would have typed it. */
#include "base/maths.h"
#include "formats/output.h"
#include "formats/scene/document.h"

#include <stdlib.h>
#include <string.h>

/* ---- Writing ---- */

/* The fewest digits that give the number back. Jansson's printing is used as it ignores the locale. */
static void write_number(sinewi_outfile *out, const json_t *json)
{
    const double number = json_number_value(json);
    char text[40] = "";
    if (number == floor(number) && fabs(number) < 1e18) {
        sinewi_format(text, sizeof text, "%.0f", number);
    } else {
        size_t digits = 14;
        do {
            sinewi_format(text, sizeof text, "%.*g", (int)++digits, number);
        } while (digits < 17 && strtod(text, NULL) != number);
        text[json_dumpb(json, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits))] = '\0';
    }
    sinewi_outfile_text(out, text);
}

static int write_bytes(const char *bytes, size_t size, void *out)
{
    sinewi_outfile_write(out, bytes, size);
    return 0;
}

static void write_plain(sinewi_outfile *out, const json_t *json)
{
    if (json_dump_callback(json, write_bytes, out, JSON_ENCODE_ANY) != 0) {
        sinewi_outfile_fail(out, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static bool is_container(const json_t *json)
{
    return json_is_object(json) || json_is_array(json);
}

/* Vectors, colours and the like go on one line. */
static bool is_flat(json_t *json)
{
    bool flat = json_object_size(json) + json_array_size(json) <= 4;
    for (size_t i = 0; i < json_array_size(json); i++) {
        flat &= !is_container(json_array_get(json, i));
    }
    for (void *at = json_object_iter(json); at != NULL; at = json_object_iter_next(json, at)) {
        flat &= !is_container(json_object_iter_value(at));
    }
    return flat;
}

static void break_line(sinewi_outfile *out, int depth)
{
    sinewi_outfile_text(out, "\n");
    for (int i = 0; i < depth; i++) {
        sinewi_outfile_text(out, "  ");
    }
}

static void write_value(sinewi_outfile *out, json_t *json, int depth)
{
    if (!is_container(json)) {
        (json_is_number(json) ? write_number : write_plain)(out, json);
        return;
    }
    const bool flat = is_flat(json);
    void *field = json_object_iter(json);
    sinewi_outfile_text(out, json_is_array(json) ? "[" : "{");
    for (size_t i = 0; field != NULL || i < json_array_size(json); i++) {
        sinewi_outfile_text(out, i == 0 ? "" : flat ? ", " : ",");
        if (!flat) {
            break_line(out, depth + 1);
        }
        if (field != NULL) {
            json_t *key = json_string(json_object_iter_key(field));
            write_plain(out, key);
            json_decref(key);
            sinewi_outfile_text(out, ": ");
        }
        write_value(out, field ? json_object_iter_value(field) : json_array_get(json, i), depth + 1);
        field = json_object_iter_next(json, field);
    }
    if (!flat) {
        break_line(out, depth);
    }
    sinewi_outfile_text(out, json_is_array(json) ? "]" : "}");
}

/* Leaves `out` to be finished, unless it fails. */
static sinew_result write_document(const sinew_document *document, const char *path, sinewi_outfile *out,
                                   sinew_error *error)
{
    sinew_context *context = document->object.context;
    SINEWI_TRY(sinewi_walk_document(context, document->root, path, NULL, NULL, (sinew_node){0}, error));
    sinewi_outfile_open(out, context, path);
    write_value(out, document->root, 0);
    sinewi_outfile_text(out, "\n");
    return SINEW_OK;
}

sinew_result sinew_document_save(const sinew_document *document, const char *path, sinew_error *error)
{
    SINEWI_NEED(document, error);
    SINEWI_NEED(path, error);
    sinewi_outfile out;
    SINEWI_TRY(write_document(document, path, &out, error));
    return sinewi_outfile_finish(&out, error);
}

sinew_result sinew_document_text(sinew_document *document, const char **out_text, sinew_error *error)
{
    SINEWI_NEED(out_text, error);
    *out_text = NULL;
    SINEWI_NEED(document, error);
    sinewi_outfile out;
    SINEWI_TRY(write_document(document, NULL, &out, error));
    sinewi_outfile_write(&out, "", 1);
    sinewi_arena_free(&document->texts);
    if (sinewi_outfile_ok(&out) &&
        !(*out_text = sinewi_arena_copy(&document->texts, out.memory, (size_t)out.size, 1))) {
        sinewi_outfile_fail(&out, SINEW_ERROR_MEMORY, "out of memory");
    }
    return sinewi_outfile_finish(&out, error);
}

/* ---- Editing ---- */

typedef struct found_node {
    json_t *node, *list;
    size_t index;
} found_node;

static found_node search(json_t *list, const char *name)
{
    found_node found = {0};
    for (size_t i = 0; found.node == NULL && i < json_array_size(list); i++) {
        json_t *node = json_array_get(list, i);
        const char *own = json_string_value(json_object_get(node, "name"));
        found =
            own && !strcmp(own, name) ? (found_node){node, list, i} : search(json_object_get(node, "children"), name);
    }
    return found;
}

static sinew_result need_node(const sinew_document *document, const char *name, found_node *out_found,
                              sinew_error *error)
{
    if (document == NULL || name == NULL) {
        return SINEWI_REFUSE(error, "the document or the node's name is NULL");
    }
    *out_found = search(json_object_get(document->root, "nodes"), name);
    return out_found->node ? SINEW_OK : SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no node is named \"%s\"", name);
}

/* Takes over `item`. */
static sinew_result append(json_t *owner, const char *key, json_t *item, sinew_error *error)
{
    json_t *list = json_object_get(owner, key);
    const int failed = json_is_array(list) ? json_array_append_new(list, item)
                                           : json_object_set_new(owner, key, json_pack("[o]", item));
    return failed ? SINEWI_NO_MEMORY(error) : SINEW_OK;
}

sinew_result sinew_document_add_node(sinew_document *document, const char *parent, const char *name, sinew_error *error)
{
    SINEWI_NEED(document, error);
    SINEWI_NEED(name, error);
    found_node owner = {.node = document->root};
    SINEWI_TRY(parent ? need_node(document, parent, &owner, error) : SINEW_OK);
    if (json_object_get(document->root, "component") != NULL && json_object_get(document->root, "nodes") == NULL) {
        return SINEWI_REFUSE(error, "the document is a lone component, and has no list of nodes");
    }
    if (search(json_object_get(document->root, "nodes"), name).node != NULL) {
        return SINEWI_REFUSE(error, "a node is already named \"%s\", and names must be unique", name);
    }
    json_t *node = name[0] != '\0' ? json_pack("{s:s}", "name", name) : NULL;
    if (node == NULL) {
        return SINEWI_REFUSE(error, "a node's name must be UTF-8, and not blank");
    }
    return append(owner.node, parent ? "children" : "nodes", node, error);
}

sinew_result sinew_document_remove_node(sinew_document *document, const char *node, sinew_error *error)
{
    found_node found;
    SINEWI_TRY(need_node(document, node, &found, error));
    json_array_remove(found.list, found.index);
    return SINEW_OK;
}

/* The shortest decimal that is this float: 0.1, and not 0.100000001490116. */
static double as_typed(float number)
{
    char text[32];
    int digits = 5;
    do {
        sinewi_format(text, sizeof text, "%.*g", ++digits, (double)number + 0);
    } while (digits < 9 && (float)strtod(text, NULL) != number);
    return strtod(text, NULL);
}

static json_t *vector_json(sinew_vec3 v)
{
    return json_pack("{s:f, s:f, s:f}", "x", as_typed(v.x), "y", as_typed(v.y), "z", as_typed(v.z));
}

sinew_result sinew_document_set_transform(sinew_document *document, const char *node, const sinew_transform *transform,
                                          sinew_error *error)
{
    found_node found;
    SINEWI_TRY(need_node(document, node, &found, error));
    if (transform == NULL || !sinewi_transform_finite(transform)) {
        return SINEWI_REFUSE(error, "the transform is NULL, NaN or infinite");
    }
    const sinew_vec3 angles = sinew_quat_to_euler(sinew_quat_normalize(transform->rotation), SINEW_EULER_ZYX);
    json_t *json = json_pack("{s:o, s:o, s:o}", "position", vector_json(transform->translation), "rotation",
                             vector_json(angles), "scale", vector_json(transform->scale));
    return json_object_set_new(found.node, "transform", json) == 0 ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

/* The list's length when there is none. */
static size_t find_component(const json_t *list, const char *kind)
{
    size_t index = 0;
    while (index < json_array_size(list) && strcmp(sinewi_component_kind(json_array_get(list, index)), kind) != 0) {
        index++;
    }
    return index;
}

sinew_result sinew_document_set_component(sinew_document *document, const char *node, const char *json,
                                          sinew_error *error)
{
    found_node found;
    SINEWI_TRY(need_node(document, node, &found, error));
    SINEWI_NEED(json, error);
    json_error_t fault;
    json_t *component = json_loads(json, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    const char *kind = sinewi_component_kind(component);
    if (kind == NULL) {
        sinewi_error_set(error, SINEW_ERROR_DATA, "the component is not a JSON object that names its kind: %s",
                         component ? "\"component\" is missing" : fault.text);
        json_decref(component);
        return SINEW_ERROR_DATA;
    }
    json_t *list = json_object_get(found.node, "components");
    const size_t index = find_component(list, kind);
    if (index == json_array_size(list)) {
        return append(found.node, "components", component, error);
    }
    json_array_set_new(list, index, component);
    return SINEW_OK;
}

sinew_result sinew_document_remove_component(sinew_document *document, const char *node, const char *kind,
                                             sinew_error *error)
{
    found_node found;
    SINEWI_TRY(need_node(document, node, &found, error));
    SINEWI_NEED(kind, error);
    json_t *list = json_object_get(found.node, "components");
    if (json_array_remove(list, find_component(list, kind)) != 0) {
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "\"%s\" has no \"%s\"", node, kind);
    }
    return SINEW_OK;
}
