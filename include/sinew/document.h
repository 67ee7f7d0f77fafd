/* document.h: scene documents (*.scene.json): reading, editing and writing them, and making scenes
 * of them. This is libsinew-formats. docs/scenes.md has the format.
 *
 * A document is the scene as it was authored. It keeps what sinew does not understand, so saving one
 * loses nothing. */
#ifndef SINEW_DOCUMENT_H
#define SINEW_DOCUMENT_H

#include "components.h"
#include "load.h"

typedef struct sinew_document sinew_document;

typedef struct sinew_document_problem {
    uint32_t size;
    bool fault;          /* Otherwise it is a warning: something was skipped or guessed. */
    const char *node;    /* Names joined by "/", with "#2" for an unnamed node; "" for the document itself. */
    const char *message; /* Without the file or the node. */
} sinew_document_problem;

/* A name in a document, which may be one of yours. */
typedef struct sinew_asset_request {
    uint32_t size;
    const char *name;
    sinew_asset *asset; /* For you to set, giving up a reference. Left NULL, it is a built-in or a file. */
} sinew_asset_request;

typedef struct sinew_document_desc {
    uint32_t size;
    const sinew_load_desc *load; /* For the document and every file that it names. Default NULL. */
    const char *root;            /* The folder that its paths start from. Default NULL: its own. */
    /* Hears of every fault and warning. A sinew_error holds as many faults as fit, and no warnings. */
    void (*report)(void *user, const sinew_document_problem *problem);
    void (*find_asset)(void *user, sinew_asset_request *request);
    void *user;
    /* The folders that block bodies' sheets are looked up in (resources.h), before `root`. The bodies go on using
     * them, and the callbacks of `load`, for sheets that you name later. */
    const char *const *resource_folders;
    int32_t resource_count;
} sinew_document_desc;

SINEW_API void sinew_document_desc_init(sinew_document_desc *desc, size_t size);

/* Whether the bytes, or the file, are meant as a scene document, even a damaged one. `desc` may be NULL. */
SINEW_API bool sinew_document_recognise(const void *bytes, size_t byte_count);
SINEW_API bool sinew_document_recognise_file(sinew_context *context, const char *path, const sinew_load_desc *desc);

/* The short way: a new scene from a file, with the faults of the document and of what it names together. */
SINEW_API sinew_result sinew_scene_load(sinew_context *context, const char *path, const sinew_document_desc *desc,
                                        sinew_scene **out_scene, sinew_error *error);

/* These check the document, but open nothing that it names. `path` is as for sinew_asset_load_memory(). */
SINEW_API sinew_result sinew_document_load(sinew_context *context, const char *path, const sinew_document_desc *desc,
                                           sinew_document **out_document, sinew_error *error);
SINEW_API sinew_result sinew_document_load_memory(sinew_context *context, const void *bytes, size_t byte_count,
                                                  const char *path, const sinew_document_desc *desc,
                                                  sinew_document **out_document, sinew_error *error);
/* An empty one. `name` may be NULL. */
SINEW_API sinew_result sinew_document_create(sinew_context *context, const char *name, sinew_document **out_document,
                                             sinew_error *error);
SINEW_API void sinew_document_release(sinew_document *document);

/* Loads what it names, and adds its nodes to the scene under `parent`, which may be zero. */
SINEW_API sinew_result sinew_document_instantiate(const sinew_document *document, const sinew_document_desc *desc,
                                                  sinew_scene *scene, sinew_node parent, sinew_error *error);

/* ---- Writing. A document with faults is refused. ---- */

/* Replaces the file only once all is written. Paths in the document are written as they stand. */
SINEW_API sinew_result sinew_document_save(const sinew_document *document, const char *path, sinew_error *error);
/* UTF-8, valid until this is next called or the document released. */
SINEW_API sinew_result sinew_document_text(sinew_document *document, const char **out_text, sinew_error *error);

/* ---- Editing. Nodes go by their names, which are unique. ---- */

/* `parent` is NULL for the top. */
SINEW_API sinew_result sinew_document_add_node(sinew_document *document, const char *parent, const char *name,
                                               sinew_error *error);
SINEW_API sinew_result sinew_document_remove_node(sinew_document *document, const char *node, sinew_error *error);
SINEW_API sinew_result sinew_document_set_transform(sinew_document *document, const char *node,
                                                    const sinew_transform *transform, sinew_error *error);
/* `json` is one component, as a document would have it. It replaces the node's other one of that kind. */
SINEW_API sinew_result sinew_document_set_component(sinew_document *document, const char *node, const char *json,
                                                    sinew_error *error);
SINEW_API sinew_result sinew_document_remove_component(sinew_document *document, const char *node, const char *kind,
                                                       sinew_error *error);

#endif
