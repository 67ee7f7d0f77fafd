/* outfit.h: the inside of an outfit, and drawing many wearers of one. */
#ifndef SINEWI_OUTFIT_H
#define SINEWI_OUTFIT_H

#include "scene/draw_list.h"
#include "scene/hull.h"
#include "scene/posture.h"
#include "sinew/outfit.h"

/* How a joint of another rig follows the wearer: the frame of the wearer's joint, times the offset. */
typedef struct sinewi_link {
    sinew_mat4 offset;
    int32_t joint; /* SINEW_NONE: it stays still in model space. */
    bool on_part;  /* The joint's part, and not its frame. */
} sinewi_link;

/* One shape, fitted to the wearer's rig. */
typedef struct sinewi_piece {
    sinew_shape shape; /* Its joint, skin and channels are those of `source`. */
    sinew_rig *source;
    sinew_material material;
    sinew_asset *images;
    sinewi_hull *hull;
    sinewi_link *links; /* One for each joint of its skin, or one. NULL when the source is the wearer. */
    int32_t link_count;
    int32_t *channels; /* The wearer's, or SINEW_NONE, for each morph target. NULL when it has none. */
} sinewi_piece;

typedef struct sinewi_slot {
    sinewi_arena arena;
    const char *name;
    SINEWI_ARRAY(sinewi_piece) pieces;
    bool hidden;
} sinewi_slot;

struct sinew_outfit {
    sinewi_object object;
    sinew_rig *rig;
    SINEWI_ARRAY(sinewi_slot) slots;
};

/* A look that owns its material. Its pointer to it is good only where it was read to. */
typedef struct sinewi_look {
    sinew_look desc;
    sinew_material material;
} sinewi_look;

sinew_result sinewi_read_look(const sinew_look *given, sinewi_look *out_look, sinew_error *error);

/* Works out once what every wearer shares. It borrows the list's scratch, so one is in use at a time. */
typedef struct sinewi_dresser {
    const sinew_outfit *outfit;
    const sinew_look *look;
    sinew_draw_list *list;
    sinewi_draw_room room; /* For one wearer. */
    bool meshes, skeleton, needs_palette, needs_frames;
} sinewi_dresser;

/* Both are false when out of memory. */
bool sinewi_dresser_begin(sinewi_dresser *dresser, const sinew_outfit *outfit, const sinew_look *look,
                          sinew_draw_list *list);
bool sinewi_dress(const sinewi_dresser *dresser, sinew_posture posture, sinew_mat4 transform, uint64_t tag);

#endif
