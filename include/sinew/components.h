/* components.h: what a scene's node can carry: a character or a crowd, a look, keyframes, a socket, a
 * camera and a light. It has at most one of each. Setting one replaces it, and NULL removes it. A
 * getter gives NULL for what the node lacks; what it gives lasts until that is next set. */
#ifndef SINEW_COMPONENTS_H
#define SINEW_COMPONENTS_H

#include "keyframes.h"
#include "outfit.h"
#include "scene.h"

/* Anything with a rig: a character, a prop, or a crowd of them, whose members share their draws.
 * It needs one of `asset`, `rig`, `outfit` and `animator`; the rest default to NULL. */
typedef struct sinew_character_desc {
    uint32_t size;
    int32_t count;        /* Members. Default 1. */
    sinew_asset *asset;   /* Gives the shapes and the first clip. */
    sinew_rig *rig;       /* Default: the animator's, the outfit's or the asset's first. */
    sinew_outfit *outfit; /* Shared, not copied. Default: a new one with the asset's shapes. */
    /* One of yours, for a single member; no other node may have it. Nothing is started on it.
     * Default: a new one for each member, with the node's user pointer. */
    sinew_animator *animator;
    sinew_clip *clip; /* New animators loop it. Default: the asset's first. */
    /* Members stand in a grid round the node, and each starts at another time in the clip. The first
     * starts at 0, and the rest are spread over this fraction of it. Default 1. */
    float stagger;
    float spacing;   /* Default 0: enough to keep them apart at rest. */
    int32_t columns; /* Default 0: a square. */
    bool autoplay;   /* False starts no clip. Default true. */
    /* False gives no animators: members are at rest, or as sinew_node_set_posture() says. Default true. */
    bool animated;
} sinew_character_desc;

typedef struct sinew_socket_desc {
    uint32_t size;
    int32_t member;             /* Of the target's crowd. Default 0. */
    sinew_node target;          /* It must have a character. Required. */
    const sinew_socket *socket; /* Required. */
    bool enabled;               /* Default true. */
} sinew_socket_desc;

SINEW_API void sinew_character_desc_init(sinew_character_desc *desc, size_t size);
SINEW_API void sinew_socket_desc_init(sinew_socket_desc *desc, size_t size);

/* ---- Characters. `member` is 0 for one that is not a crowd. ---- */

/* The short way: a new node with the asset's first rig, looping its first clip. `node` may be NULL. */
SINEW_API sinew_result sinew_scene_spawn(sinew_scene *scene, sinew_asset *asset, const sinew_node_desc *node,
                                         sinew_node *out_node, sinew_error *error);
SINEW_API sinew_result sinew_node_set_character(sinew_scene *scene, sinew_node node, const sinew_character_desc *desc,
                                                sinew_error *error);

SINEW_API int32_t sinew_node_member_count(const sinew_scene *scene, sinew_node node);
/* Play on it as you like; the scene updates it. When a single member's moves to another rig, the
 * next update gives the node a copy of its outfit for that rig. */
SINEW_API sinew_animator *sinew_node_animator(const sinew_scene *scene, sinew_node node, int32_t member);
/* To equip, unequip and hide parts. */
SINEW_API sinew_outfit *sinew_node_outfit(const sinew_scene *scene, sinew_node node);

/* In the node's frame. */
SINEW_API sinew_mat4 sinew_node_member_transform(const sinew_scene *scene, sinew_node node, int32_t member);
SINEW_API sinew_result sinew_node_set_member_transform(sinew_scene *scene, sinew_node node, int32_t member,
                                                       const sinew_mat4 *transform);

/* Fills in the member's pose, which lasts until the next update or sinew_node_set_posture(). */
SINEW_API sinew_result sinew_node_posture(const sinew_scene *scene, sinew_node node, int32_t member,
                                          sinew_posture *posture);
/* Copies a pose of yours to a member that has no animator. A palette alone will do. */
SINEW_API sinew_result sinew_node_set_posture(sinew_scene *scene, sinew_node node, int32_t member,
                                              const sinew_posture *posture, sinew_error *error);

SINEW_API sinew_result sinew_node_set_look(sinew_scene *scene, sinew_node node, const sinew_look *look,
                                           sinew_error *error);
/* A node that was given none has the default. To change one thing, copy it, edit it and hand it back. */
SINEW_API const sinew_look *sinew_node_look(const sinew_scene *scene, sinew_node node);

/* ---- Keyframes. They start at once, from 0. Their alpha stands in for that of the look's material. ---- */

SINEW_API sinew_result sinew_node_set_keyframes(sinew_scene *scene, sinew_node node, sinew_keyframes *keyframes);
SINEW_API sinew_keyframes *sinew_node_keyframes(const sinew_scene *scene, sinew_node node);

/* ---- Sockets. An enabled one stands in for the node's parent, position and rotation; the node's
 * scale still counts. While it is disabled, or its joint is gone, the node is where its own transform
 * says: to drop something where it is, hand its world matrix to sinew_node_set_world() first. ---- */

SINEW_API sinew_result sinew_node_set_socket(sinew_scene *scene, sinew_node node, const sinew_socket_desc *desc,
                                             sinew_error *error);
SINEW_API const sinew_socket_desc *sinew_node_socket(const sinew_scene *scene, sinew_node node);
SINEW_API sinew_result sinew_node_enable_socket(sinew_scene *scene, sinew_node node, bool enabled);

/* ---- Cameras and lights ---- */

/* Its points are in the node's frame or, with `in_world`, in world space wherever the node goes. */
SINEW_API sinew_result sinew_node_set_camera(sinew_scene *scene, sinew_node node, const sinew_camera *camera,
                                             bool in_world, sinew_error *error);
SINEW_API const sinew_camera *sinew_node_camera(const sinew_scene *scene, sinew_node node);
/* The node whose camera is drawn from. With zero, or when that has none, it is the first that has one. */
SINEW_API sinew_result sinew_scene_choose_camera(sinew_scene *scene, sinew_node node);

/* Its position and direction are in the node's frame. */
SINEW_API sinew_result sinew_node_set_light(sinew_scene *scene, sinew_node node, const sinew_light *light,
                                            sinew_error *error);
SINEW_API const sinew_light *sinew_node_light(const sinew_scene *scene, sinew_node node);

#endif
