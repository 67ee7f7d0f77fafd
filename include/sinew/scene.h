/* scene.h: a tree of nodes, and the frame that runs it. components.h has what a node can carry.
 *
 * A frame has one order: keyframes and every animator (as one crowd), then sockets and world
 * matrices, then the draw list. So nothing lags, whatever order the nodes were made in. Once a scene
 * has run at its largest, a frame allocates nothing. */
#ifndef SINEW_SCENE_H
#define SINEW_SCENE_H

#include "draw.h"
#include "events.h"

typedef struct sinew_scene sinew_scene;

/* Names a node of one scene, which never gives the same id twice. Zero is no node. Once the node is
 * gone, calls that are given its id return SINEW_ERROR_STALE, and getters NULL, zero or identity. */
typedef struct sinew_node {
    uint64_t id;
} sinew_node;

typedef struct sinew_node_desc {
    uint32_t size;
    bool visible;              /* Default true. */
    const char *name;          /* May be blank or repeated. Default "". */
    sinew_node parent;         /* Default none. */
    sinew_transform transform; /* In the parent's frame. Default identity. */
    void *user;                /* Yours. */
} sinew_node_desc;

SINEW_API void sinew_node_desc_init(sinew_node_desc *desc, size_t size);

SINEW_API sinew_result sinew_scene_create(sinew_context *context, sinew_scene **out_scene, sinew_error *error);
SINEW_API sinew_scene *sinew_scene_retain(sinew_scene *scene);
SINEW_API void sinew_scene_release(sinew_scene *scene);

SINEW_API sinew_context *sinew_scene_context(const sinew_scene *scene);

/* ---- The frame ---- */

/* Advances by `seconds`, from 0 to 1e12, and poses. A character is at rest until its first update.
 * The animators' events are added to `events`, which may be NULL. */
SINEW_API sinew_result sinew_scene_update(sinew_scene *scene, double seconds, sinew_event_queue *events,
                                          sinew_error *error);
/* For scrubbing: moves the scene's clock either way, with no events, and poses. Keyframes and
 * tracks move by as much. A track that is taken past its end holds there until it is brought back.
 * steering.h has what becomes of controllers and modifiers. If memory runs out it may stop part of the way. */
SINEW_API sinew_result sinew_scene_seek(sinew_scene *scene, double time, sinew_error *error);
SINEW_API double sinew_scene_time(const sinew_scene *scene);
/* Seconds that the longest of its keyframes and tracks takes to play once, or about as long as a mover needs to walk to
 * its goal; 0 when nothing that ends is playing. */
SINEW_API double sinew_scene_duration(const sinew_scene *scene);

/* Clears the list, fills it and finishes it. `camera` is used in place of the scene's, and may be
 * NULL. After a failure the list is empty. */
SINEW_API sinew_result sinew_scene_draw(sinew_scene *scene, const sinew_camera *camera, sinew_draw_list *list,
                                        sinew_error *error);

/* ---- The tree ---- */

/* It becomes its parent's last child. `out_node` may be NULL. */
SINEW_API sinew_result sinew_scene_add_node(sinew_scene *scene, const sinew_node_desc *desc, sinew_node *out_node,
                                            sinew_error *error);
/* With all its descendants. A node whose socket was on one of them goes back to its parent. */
SINEW_API sinew_result sinew_node_remove(sinew_scene *scene, sinew_node node);

SINEW_API int32_t sinew_scene_node_count(const sinew_scene *scene);
SINEW_API bool sinew_scene_has_node(const sinew_scene *scene, sinew_node node);
/* Walks the whole tree, each node before its children. Start from zero; it ends with zero. */
SINEW_API sinew_node sinew_scene_next_node(const sinew_scene *scene, sinew_node node);
/* The first of that name in that walk. */
SINEW_API sinew_node sinew_scene_find_node(const sinew_scene *scene, const char *name);

SINEW_API sinew_node sinew_node_parent(const sinew_scene *scene, sinew_node node);
/* The children of zero are the nodes with no parent. */
SINEW_API sinew_node sinew_node_first_child(const sinew_scene *scene, sinew_node node);
SINEW_API sinew_node sinew_node_next_sibling(const sinew_scene *scene, sinew_node node);
/* With `keep_world` its transform is changed so that it stays where it is, as nearly as a transform
 * with no shear can. A node cannot come to depend on itself, through parents or sockets. */
SINEW_API sinew_result sinew_node_set_parent(sinew_scene *scene, sinew_node node, sinew_node parent, bool keep_world,
                                             sinew_error *error);

/* ---- One node ---- */

SINEW_API const char *sinew_node_name(const sinew_scene *scene, sinew_node node);
SINEW_API sinew_result sinew_node_set_name(sinew_scene *scene, sinew_node node, const char *name);
SINEW_API void *sinew_node_user(const sinew_scene *scene, sinew_node node);

/* What you set. Keyframes and sockets lie over it, and never change it. */
SINEW_API sinew_transform sinew_node_transform(const sinew_scene *scene, sinew_node node);
/* The rotation is normalised; numbers that are not finite are refused. */
SINEW_API sinew_result sinew_node_set_transform(sinew_scene *scene, sinew_node node, const sinew_transform *transform);
/* Sets the transform that puts it there under its parent. Refused when the parent has no inverse. */
SINEW_API sinew_result sinew_node_set_world(sinew_scene *scene, sinew_node node, const sinew_mat4 *world);
/* Always up to date with the transforms and the last update's poses. Straight after an update it
 * only reads; after any other change to the scene it counts, for threads, as changing it. */
SINEW_API sinew_mat4 sinew_node_world(sinew_scene *scene, sinew_node node);

/* Hiding a node hides its descendants and its light. They go on animating. */
SINEW_API sinew_result sinew_node_set_visible(sinew_scene *scene, sinew_node node, bool visible);
/* Its own setting, whatever its ancestors'. */
SINEW_API bool sinew_node_visible(const sinew_scene *scene, sinew_node node);

#endif
