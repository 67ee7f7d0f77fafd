/* tree.h: Roblox's tree of instances, for files and scripts alike. It holds what a file would;
 * live state stays in the engine.
 *
 * Invariants: an instance lasts as long as its tree, in or out of the hierarchy, so no pointer to
 * one dangles. Overwriting a value with one that is no longer allocates nothing. */
#ifndef SINEWI_TREE_H
#define SINEWI_TREE_H

#include "instances/classes.h"
#include "instances/table.h"
#include "sinew/maths.h"

/* Files nested deeper than this are refused. */
enum { SINEWI_DEEPEST_INSTANCE = 2000 };

typedef struct sinewi_cframe {
    float position[3];
    float rotation[9]; /* Row by row. */
} sinewi_cframe;

/* Bytes that many properties hold in common. */
typedef struct sinewi_shared {
    const uint8_t *data; /* With a NUL after them. */
    size_t size;
    int32_t number; /* Below the tree's shared_count. */
} sinewi_shared;

typedef struct sinewi_property {
    struct sinewi_property *next;
    const char *name; /* From sinewi_tree_intern(). */
    uint32_t size, capacity;
    sinewi_type type;
    uint8_t data[]; /* Unaligned. Text has a NUL after it. */
} sinewi_property;

/* A property of a binary file whose type is unknown: one run of bytes for the whole class, which
 * stays true for as long as the class has just the instances that it was read with. */
typedef struct sinewi_column {
    struct sinewi_column *next;
    const char *name;
    const uint8_t *data; /* From the type's byte on. */
    size_t size;
    int32_t first_number, count;
} sinewi_column;

/* A class as one tree uses it. */
typedef struct sinewi_class {
    const char *name;
    sinewi_kind kind;
    int32_t number; /* Below the tree's class_count. */
    bool is_service;
    sinewi_column *columns;
} sinewi_class;

typedef struct sinewi_instance {
    sinewi_class *class;
    struct sinewi_instance *parent, *first_child, *next;
    struct sinewi_instance *previous; /* The first child's is the last child. */
    sinewi_property *properties;      /* Newest first. Of two with one name, the newer counts. */
    int32_t number;                   /* In order of creation, for tables kept beside the tree. */
} sinewi_instance;

typedef struct sinewi_tree {
    sinewi_arena arena;
    sinewi_table names, classes;
    /* Its children are a file's top level, and its properties the file's metadata. */
    sinewi_instance *root;
    int32_t instance_count, class_count, shared_count;
    bool out_of_memory; /* It sticks, so a run of edits need be checked only once. */
} sinewi_tree;

/* Told of each instance that is cloned. Zero is nobody. */
typedef struct sinewi_clone_watcher {
    void (*copied)(void *user, const sinewi_instance *original, sinewi_instance *copy);
    void *user;
} sinewi_clone_watcher;

/* False when out of memory. Free the tree either way. */
bool sinewi_tree_init(sinewi_tree *tree, sinew_context *context);
void sinewi_tree_free(sinewi_tree *tree);

/* Calls that allocate give NULL or false when they cannot, and take a NULL from one another. */
const char *sinewi_tree_intern(sinewi_tree *tree, const char *name, size_t size);
sinewi_class *sinewi_tree_class(sinewi_tree *tree, const char *name, size_t size);
sinewi_shared *sinewi_tree_share(sinewi_tree *tree, const void *bytes, size_t size);

/* ---- The hierarchy ---- */

/* With no parent and no properties. */
sinewi_instance *sinewi_instance_create(sinewi_tree *tree, sinewi_class *class);
/* As the last child of `parent`. */
sinewi_instance *sinewi_instance_add(sinewi_tree *tree, sinewi_instance *parent, sinewi_kind kind, const char *name);

/* Makes it the last child, or with NULL takes it out. False when that would make it its own ancestor. */
bool sinewi_instance_move(sinewi_instance *instance, sinewi_instance *parent);
/* Makes an instance with no parent the last child, unchecked and in constant time. */
void sinewi_instance_append(sinewi_instance *parent, sinewi_instance *child);

/* Whether `top`, which may be NULL, is the instance or one of its ancestors. */
bool sinewi_instance_within(const sinewi_instance *instance, const sinewi_instance *top);

/* Copies `top` and its descendants, from any tree, into `tree`. The copy has no parent. References
 * among them come to point at the copies; others are kept within one tree, and nil between two.
 * With `only_archivable`, descendants whose
 * Archivable is false are left out. */
sinewi_instance *sinewi_instance_clone(sinewi_tree *tree, const sinewi_tree *from, const sinewi_instance *top,
                                       bool only_archivable, sinewi_clone_watcher watcher);
/* Makes such copies of another tree's instances the top level of an empty one. */
bool sinewi_tree_adopt(sinewi_tree *tree, sinewi_instance *const *tops, int32_t count);
bool sinewi_is_archivable(const sinewi_instance *instance);

/* The one after `at` in document order, among the descendants of `top`; NULL after the last.
 * `depth`, which may be NULL, is raised and lowered to follow. */
sinewi_instance *sinewi_instance_walk(const sinewi_instance *top, const sinewi_instance *at, int32_t *depth);
/* The same, but passing over the descendants of `at`. */
sinewi_instance *sinewi_instance_skip(const sinewi_instance *top, const sinewi_instance *at, int32_t *depth);

/* The first child of that kind, and of that name unless it is NULL. */
sinewi_instance *sinewi_instance_child(const sinewi_instance *parent, sinewi_kind kind, const char *name);

static inline bool sinewi_is_a(const sinewi_instance *instance, sinewi_kind base)
{
    return instance != NULL && sinewi_kind_is(instance->class->kind, base);
}

/* ---- Properties. One that is absent, or of a type that does not convert, reads as its default. ---- */

const sinewi_property *sinewi_get(const sinewi_instance *instance, const char *name);
/* `out_size` may be NULL. */
const char *sinewi_get_text(const sinewi_instance *instance, const char *name, size_t *out_size);
double sinewi_get_number(const sinewi_instance *instance, const char *name);
/* A Vector3 or a colour. */
sinew_vec3 sinewi_get_vector(const sinewi_instance *instance, const char *name);
sinewi_cframe sinewi_get_cframe(const sinewi_instance *instance, const char *name);
sinewi_instance *sinewi_get_instance(const sinewi_instance *instance, const char *name);
/* The default is the name of its class. */
const char *sinewi_name_of(const sinewi_instance *instance);

bool sinewi_set(sinewi_tree *tree, sinewi_instance *instance, const char *name, sinewi_type type, const void *data,
                size_t size);
/* In the type that the class table gives the property. */
bool sinewi_set_number(sinewi_tree *tree, sinewi_instance *instance, const char *name, double number);
/* For readers: adds a property in constant time. Its name must be interned. */
sinewi_property *sinewi_push(sinewi_tree *tree, sinewi_instance *instance, const char *name, sinewi_type type,
                             const void *data, size_t size);

/* Between numbers and the types that hold one. Each gives false, or a size of 0, for any other type. */
bool sinewi_property_number(const sinewi_property *property, double *out_number);
size_t sinewi_encode_number(sinewi_type type, double number, uint8_t bytes[8]);

/* ---- CFrames ---- */

extern const sinewi_cframe sinewi_cframe_identity;

sinewi_cframe sinewi_cframe_from(sinew_vec3 position, sinew_quat rotation);
/* b first, then a. */
sinewi_cframe sinewi_cframe_multiply(sinewi_cframe a, sinewi_cframe b);
sinewi_cframe sinewi_cframe_invert(sinewi_cframe cframe);
/* `cframe` as it is seen from `base`. */
sinewi_cframe sinewi_cframe_within(sinewi_cframe base, sinewi_cframe cframe);
/* Of a direction, and of a point. */
sinew_vec3 sinewi_cframe_turn(const sinewi_cframe *cframe, sinew_vec3 vector);
sinew_vec3 sinewi_cframe_apply(const sinewi_cframe *cframe, sinew_vec3 point);
/* Turns the short way. `fraction` may lie outside 0 to 1. */
sinewi_cframe sinewi_cframe_lerp(sinewi_cframe from, sinewi_cframe to, double fraction);
/* Identity when it is not finite. */
sinew_transform sinewi_cframe_transform(sinewi_cframe cframe);
/* With the rotation normalised. False, and identity, when it is not finite. */
bool sinewi_cframe_split(const sinewi_cframe *cframe, sinew_transform *out_transform);

#endif
