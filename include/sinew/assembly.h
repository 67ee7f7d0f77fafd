/* assembly.h: making a rig, and the shapes that it wears, from rigid parts and the links between them.
 *
 * A link holds part1 = part0 * c0 * transform * c1^-1, where the transform is what a clip gives
 * with SINEW_CURVE_AFTER_REST. The root part, and each part that a motor moves, becomes a joint of
 * the same name. A welded part is no joint: it rides on the one that carries it. */
#ifndef SINEW_ASSEMBLY_H
#define SINEW_ASSEMBLY_H

#include "asset.h"

typedef struct sinew_assembly sinew_assembly;

/* Each is stretched to fill the part's dimensions. */
typedef enum sinew_solid {
    SINEW_SOLID_BLOCK = 0,
    SINEW_SOLID_BALL = 1,
    SINEW_SOLID_CYLINDER = 2,     /* Its axis is X. */
    SINEW_SOLID_WEDGE = 3,        /* Highest at +Z, sloping down to -Z. */
    SINEW_SOLID_CORNER_WEDGE = 4, /* Its peak is over the corner at +X, -Z. */
    SINEW_SOLID_HEAD = 5,         /* An upright cylinder with rounded rims. */
    SINEW_SOLID_NONE = 6,         /* Not drawn. */
    SINEW_SOLID_FORCE_32 = 0x7fffffff
} sinew_solid;

typedef struct sinew_assembly_part {
    uint32_t size;
    sinew_solid solid;     /* Default a block. */
    const char *name;      /* Default "Part". */
    sinew_mesh *mesh;      /* Drawn in the solid's place, as it is, in the part's frame. Default NULL. */
    sinew_vec3 dimensions; /* Default 1, 1, 1. */
    /* Where it is now, in any frame that all the parts share; the scale is ignored. It counts only
     * where no link says otherwise. Default identity. */
    sinew_transform placement;
    float color[3];       /* sRGB, 0 to 1. Default a middle grey. */
    float transparency;   /* From 0, the default, to 1: not drawn. */
    int32_t source_index; /* For its joint. Default SINEW_NONE. */
    bool face;            /* Draws eyes and a mouth on its -Z side. */
    /* Gives it Roblox's 50 FaceControls channels. A drawn face follows those of the eyes, jaw and lips. */
    bool face_controls;
} sinew_assembly_part;

typedef enum sinew_link_kind {
    SINEW_LINK_MOTOR = 0,
    SINEW_LINK_WELD = 1, /* Holds the same whichever of its parts is nearer the root. */
    SINEW_LINK_FORCE_32 = 0x7fffffff
} sinew_link_kind;

typedef struct sinew_assembly_link {
    uint32_t size;
    sinew_link_kind kind;   /* Default a motor. */
    int32_t part0, part1;   /* Required. A motor's part0 is the one nearer the root. */
    sinew_transform c0, c1; /* The pivot, in each part's frame; the scales are ignored. Default identity. */
    /* Works out c1 from c0, so that both parts stay where they are placed. Default false. */
    bool as_placed;
} sinew_assembly_link;

typedef struct sinew_assembly_desc {
    uint32_t size;
    float metres_per_unit; /* Default 0.28: a stud. */
    const char *name;      /* The rig's. Default "". */
    sinew_vec3 forward;    /* Default -Z. */
} sinew_assembly_desc;

SINEW_API void sinew_assembly_part_init(sinew_assembly_part *part, size_t size);
SINEW_API void sinew_assembly_link_init(sinew_assembly_link *link, size_t size);
SINEW_API void sinew_assembly_desc_init(sinew_assembly_desc *desc, size_t size);

/* One assembly makes one rig. It copies what it is given, and each out_part may be NULL. */
SINEW_API sinew_result sinew_assembly_create(sinew_context *context, const sinew_assembly_desc *desc,
                                             sinew_assembly **out_assembly, sinew_error *error);
SINEW_API void sinew_assembly_release(sinew_assembly *assembly);

/* Parts are numbered from 0, in the order that they are added. */
SINEW_API sinew_result sinew_assembly_add_part(sinew_assembly *assembly, const sinew_assembly_part *part,
                                               int32_t *out_part, sinew_error *error);
SINEW_API sinew_result sinew_assembly_add_link(sinew_assembly *assembly, const sinew_assembly_link *link,
                                               sinew_error *error);
/* A bone is a part that is not drawn, on a motor whose c0 is `frame`. Its parent may be another. */
SINEW_API sinew_result sinew_assembly_add_bone(sinew_assembly *assembly, int32_t parent, const char *name,
                                               const sinew_transform *frame, int32_t *out_part, sinew_error *error);
/* In these two, `joint` is the number of a part. */
SINEW_API sinew_result sinew_assembly_add_attachment(sinew_assembly *assembly, const sinew_attachment *attachment,
                                                     sinew_error *error);
SINEW_API sinew_result sinew_assembly_add_channel(sinew_assembly *assembly, const sinew_channel *channel,
                                                  sinew_error *error);

/* Adds a motor for each part that no chain of links joins to `root`: nearest first, to the joined
 * part that it is nearest to, with the pivot where the two meet. Nothing moves. */
SINEW_API sinew_result sinew_assembly_join_loose_parts(sinew_assembly *assembly, int32_t root, sinew_error *error);

/* Adds the rig, its shapes and their materials to the asset, with the root part at the origin.
 * With SINEW_NONE, the root is a part that motors hang from and that none moves. Parts that are
 * not joined to it ride on it as they are placed. A link that closes a loop is left out, and a
 * motor that points at the root is turned round; the asset's warnings say so of motors.
 * `out_rig`, which may be NULL, gets the rig's index. */
SINEW_API sinew_result sinew_assembly_build(sinew_assembly *assembly, int32_t root, sinew_asset *asset,
                                            int32_t *out_rig, sinew_error *error);

/* The joint that carries a part in the rig that was last built, or SINEW_NONE. `out_offset`, which
 * may be NULL, gets the part's frame in that of the joint's own part. */
SINEW_API int32_t sinew_assembly_find_carrier(const sinew_assembly *assembly, int32_t part,
                                              sinew_transform *out_offset);

#endif
