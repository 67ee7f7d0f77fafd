/* outfit.h: what a rig wears: parts in named slots, all deformed by one pose. That is a modular
 * character, and a plain one too. An outfit holds no pose, so a whole crowd can share one, and it
 * needs no scene. */
#ifndef SINEW_OUTFIT_H
#define SINEW_OUTFIT_H

#include "draw.h"
#include "socket.h"

typedef struct sinew_outfit sinew_outfit;

/* Shapes of an asset, for one slot. They may be made for another rig, from another file. Joints and
 * channels are then matched by name, and a joint with no match follows its nearest ancestor that has one. */
typedef struct sinew_outfit_part {
    uint32_t size;
    int32_t rig;                    /* Of the asset. Default 0. */
    sinew_asset *asset;             /* Required. */
    const char *shape;              /* Only the shapes of this name. Default NULL: all that the rig has. */
    const sinew_material *material; /* In place of the shapes' own. Default NULL. */
    sinew_asset *images;            /* For that material's textures. Default NULL: `asset`. */
} sinew_outfit_part;

typedef enum sinew_skeleton_overlay {
    SINEW_SKELETON_AUTO = 0, /* When the outfit has no slots. */
    SINEW_SKELETON_OFF = 1,
    SINEW_SKELETON_ON = 2,
    SINEW_SKELETON_ONLY = 3, /* And no meshes. */
    SINEW_SKELETON_FORCE_32 = 0x7fffffff
} sinew_skeleton_overlay;

/* How one wearer of an outfit is drawn. Wearers that differ only in colour and wash share their draws. */
typedef struct sinew_look {
    uint32_t size;
    sinew_skeleton_overlay skeleton; /* Default auto. */
    /* Its colours, metallic, roughness and alpha settings replace those of every shape. The shapes keep
     * their textures. Default NULL. */
    const sinew_material *material;
    float color[4];    /* As in sinew_instance. An alpha below 1 fades it. Default white. */
    float wash[4];     /* Likewise. Default none. */
    sinew_cull cull;   /* Default: from each material. */
    bool transparent;  /* Blend, whatever the materials say. Default false. */
    bool additive;     /* Default false. */
    bool billboard;    /* Turn its +Z to the list's camera, which must be set first. Default false. */
    bool casts_shadow; /* Default true. */
} sinew_look;

SINEW_API void sinew_outfit_part_init(sinew_outfit_part *part, size_t size);
SINEW_API void sinew_look_init(sinew_look *look, size_t size);

/* It starts with the shapes that `asset`, which may be NULL, has for this rig, each in a slot of
 * the shape's name. */
SINEW_API sinew_result sinew_outfit_create(sinew_rig *rig, sinew_asset *asset, sinew_outfit **out_outfit,
                                           sinew_error *error);
/* The same slots on `rig`, which may be another one. */
SINEW_API sinew_result sinew_outfit_copy(const sinew_outfit *outfit, sinew_rig *rig, sinew_outfit **out_outfit,
                                         sinew_error *error);
SINEW_API sinew_outfit *sinew_outfit_retain(sinew_outfit *outfit);
SINEW_API void sinew_outfit_release(sinew_outfit *outfit);

SINEW_API sinew_rig *sinew_outfit_rig(const sinew_outfit *outfit);

/* Makes the slot, or replaces what it holds; a hidden slot stays hidden. A part that shares no joint
 * with the rig is refused: a loose prop goes on a socket. */
SINEW_API sinew_result sinew_outfit_equip(sinew_outfit *outfit, const char *slot, const sinew_outfit_part *part,
                                          sinew_error *error);
/* An unknown slot is SINEW_ERROR_NOT_FOUND, and the message lists the nearest. */
SINEW_API sinew_result sinew_outfit_unequip(sinew_outfit *outfit, const char *slot, sinew_error *error);
SINEW_API sinew_result sinew_outfit_set_visible(sinew_outfit *outfit, const char *slot, bool visible,
                                                sinew_error *error);

SINEW_API int32_t sinew_outfit_slot_count(const sinew_outfit *outfit);
/* SINEW_NONE when there is no such slot. */
SINEW_API int32_t sinew_outfit_find_slot(const sinew_outfit *outfit, const char *slot);
/* NULL and false for an index out of range. The name lasts until the slot is next equipped or unequipped. */
SINEW_API const char *sinew_outfit_slot_name(const sinew_outfit *outfit, int32_t index);
SINEW_API bool sinew_outfit_slot_visible(const sinew_outfit *outfit, int32_t index);

/* Adds one wearer. A NULL posture is the rest pose, a NULL transform is identity, and a NULL look is
 * the default. `tag` goes into its instances. */
SINEW_API sinew_result sinew_outfit_draw(const sinew_outfit *outfit, const sinew_posture *posture,
                                         const sinew_mat4 *transform, const sinew_look *look, uint64_t tag,
                                         sinew_draw_list *list, sinew_error *error);

#endif
