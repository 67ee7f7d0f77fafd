/* reader.h: one walk over a document both checks it and, when there is a scene, builds it. Unlike the
 * other readers it goes on after a fault, so as to list them all. */
#ifndef SINEWI_SCENE_READER_H
#define SINEWI_SCENE_READER_H

#include "formats/json.h"
#include "instances/table.h"
#include "sinew/controller.h"
#include "sinew/document.h"

/* A node's place in the document. */
typedef struct scene_path {
    const struct scene_path *parent;
    const char *name; /* NULL when it has none. */
    size_t index;
} scene_path;

/* A value, and where it is. It is NULL when it is absent, null, or of the wrong type. */
typedef struct scene_value {
    struct scene_reader *reader;
    const scene_path *path;
    const json_t *json;
    char place[80];
} scene_value;

typedef struct scene_model {
    const char *name;
    sinew_asset *asset;   /* NULL when it could not be loaded. */
    sinew_outfit *outfit; /* Of its first rig, for nodes to copy. */
    sinew_error error;
} scene_model;

/* A component that names other nodes, and so is read after them all. */
typedef struct scene_deferred {
    scene_value value;
    sinew_node node;
} scene_deferred;

typedef struct scene_reader {
    sinew_context *context;
    sinew_document_desc desc;
    sinew_load_desc load;
    const char *path;   /* May be NULL. */
    sinew_scene *scene; /* NULL: only check. */
    sinewi_arena arena;

    json_t *names; /* Each node's id, by its name. */
    SINEWI_ARRAY(scene_model *) models;
    sinewi_table models_by_name;
    SINEWI_ARRAY(scene_deferred) sockets, modifiers;
    SINEWI_ARRAY(sinew_node) top_nodes;
    sinew_node camera;
    size_t decoded_bytes;            /* Its models and characters share one allowance. */
    struct sinew_wardrobe *wardrobe; /* Made for the first block body. */
    const scene_value *dressing;     /* The one that is being read, for the wardrobe's warnings. */

    bool out_of_memory, past_limit;
    int32_t fault_count, listed_count;
    char listed[800];
} scene_reader;

/* The components of one node that sinew supports. */
typedef struct scene_node {
    sinew_node id; /* Zero when only checking. */
    scene_value mesh, material, keyframes, camera, light, ambient, animator, socket, modular, crowd;
    scene_value block, body, controller, movement;
    scene_value locomotion, machine, root_motion, modifiers;
    const scene_model *model; /* Whose rig it has. NULL when only checking. */
} scene_node;

/* ---- walk.c ---- */

sinew_result sinewi_walk_document(sinew_context *context, const json_t *root, const char *path,
                                  const sinew_document_desc *desc, sinew_scene *scene, sinew_node parent,
                                  sinew_error *error);
/* A component's kind, in today's spelling; NULL when it names none. */
const char *sinewi_component_kind(const json_t *component);

/* ---- values.c. Each reads a field of `object`, and gives the default when it is absent or at fault. ---- */

void sinewi_scene_fault(const scene_value *at, const char *format, ...) SINEWI_PRINTF(2, 3);
void sinewi_scene_warn(const scene_value *at, const char *format, ...) SINEWI_PRINTF(2, 3);
/* Takes on the failure of a call into the library. Returns whether the call succeeded. */
bool sinewi_scene_check(const scene_value *at, sinew_result result, const sinew_error *error);
/* Counts against max_decoded_bytes. Past it, the walk ends. */
bool sinewi_scene_spend(const scene_value *at, size_t count, size_t item_size);
void *sinewi_scene_allocate(scene_reader *reader, size_t count, size_t item_size);

bool sinewi_scene_has(const scene_value *object, const char *key);
/* A fault unless it is there. */
bool sinewi_scene_require(const scene_value *object, const char *key);
scene_value sinewi_scene_field(const scene_value *object, const char *key, json_type type);
scene_value sinewi_scene_item(const scene_value *array, size_t index, json_type type);

const char *sinewi_scene_string(const scene_value *object, const char *key);
bool sinewi_scene_bool(const scene_value *object, const char *key, bool fallback);
double sinewi_scene_number(const scene_value *object, const char *key, double least, double most, double fallback);
float sinewi_scene_float(const scene_value *object, const char *key, float least, float fallback);
int32_t sinewi_scene_integer(const scene_value *object, const char *key, int32_t least, int32_t fallback);
/* Its place among `names`, which ends with NULL, in either case. */
int sinewi_scene_choice(const scene_value *object, const char *key, const char *const *names, int fallback);
sinew_vec3 sinewi_scene_vector(const scene_value *object, const char *key, sinew_vec3 fallback);
/* Writes `count` channels, 3 or 4, and leaves them when it is absent. */
void sinewi_scene_color(const scene_value *object, const char *key, int count, float *color);
/* Of the object itself, which may also have the keys in `others`, each after a space. */
sinew_transform sinewi_scene_transform(const scene_value *object, const char *others);

/* ---- components.c and characters.c ---- */

void sinewi_read_plain_components(scene_reader *reader, const scene_node *node);
/* False when the node was to have a character, and has none. */
bool sinewi_read_character(scene_reader *reader, scene_node *node);
void sinewi_read_socket_component(scene_reader *reader, const scene_deferred *socket);

/* `known` has a space on either side of each key. */
void sinewi_warn_of_other_keys(const scene_value *object, const char *known);

/* ---- blocks.c ---- */

/* Gives the body's clips, if the node has tracks to play them. */
scene_model *sinewi_read_block_body(scene_reader *reader, const scene_node *node);
/* How fast the clip travels, if it is a block body's own walk or run; otherwise 0. NULL is the one named `usual`. */
float sinewi_block_clip_speed(const sinew_asset *library, const sinew_clip *clip, const char *usual);
void sinewi_close_wardrobe(scene_reader *reader);

/* ---- controllers.c, cues.c and modifiers.c ---- */

typedef struct scene_cues {
    const struct scene_cue *items;
    int32_t count;
} scene_cues;

void sinewi_read_controllers(scene_reader *reader, const scene_node *node);
scene_cues sinewi_read_cues(const scene_value *layer, const sinew_machine *machine);
/* `cues` may be NULL. */
sinew_result sinewi_add_cued_controller(sinew_animator *animator, const sinew_controller_desc *desc,
                                        const scene_cues *cues, sinew_error *error);
void sinewi_read_modifiers_component(const scene_deferred *component);
/* By its name. SINEW_NONE when it is absent or at fault, and when there is no rig. */
int32_t sinewi_scene_joint(const scene_value *object, const char *key, const sinew_rig *rig);

/* ---- movement.c ---- */

void sinewi_read_movement_components(scene_reader *reader, const scene_node *node);

/* ---- models.c and shapes.c ---- */

/* Loads it once. NULL after a fault, and when only checking. */
scene_model *sinewi_scene_model(const scene_value *object, const char *key);
/* Leaves *out_asset NULL for a name that is not a built-in shape's. */
sinew_result sinewi_make_shape(sinew_context *context, const char *name, sinew_asset **out_asset, sinew_error *error);

#endif
