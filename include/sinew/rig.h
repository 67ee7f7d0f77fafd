/* rig.h: the structure of a body: joints, float channels, skins and attachments.
 * A rig never changes, and any number of animators share it. */
#ifndef SINEW_RIG_H
#define SINEW_RIG_H

#include "context.h"
#include "maths.h"

typedef struct sinew_rig sinew_rig;
typedef struct sinew_rig_builder sinew_rig_builder;
typedef struct sinew_clip sinew_clip;

/* What a joint is to a humanoid; see anatomy.h. Left and right are the body's own. */
typedef enum sinew_role {
    SINEW_ROLE_AUTOMATIC = 0, /* Whatever its name and place suggest. */
    SINEW_ROLE_NONE = 1,      /* No part of the body, whatever its name. */
    SINEW_ROLE_HIPS = 2,
    SINEW_ROLE_SPINE = 3, /* The first joint above the hips. */
    SINEW_ROLE_CHEST = 4, /* Where the arms meet. */
    SINEW_ROLE_NECK = 5,
    SINEW_ROLE_HEAD = 6,
    SINEW_ROLE_LEFT_COLLAR = 7,
    SINEW_ROLE_LEFT_UPPER_ARM = 8,
    SINEW_ROLE_LEFT_LOWER_ARM = 9,
    SINEW_ROLE_LEFT_HAND = 10,
    SINEW_ROLE_RIGHT_COLLAR = 11,
    SINEW_ROLE_RIGHT_UPPER_ARM = 12,
    SINEW_ROLE_RIGHT_LOWER_ARM = 13,
    SINEW_ROLE_RIGHT_HAND = 14,
    SINEW_ROLE_LEFT_UPPER_LEG = 15,
    SINEW_ROLE_LEFT_LOWER_LEG = 16,
    SINEW_ROLE_LEFT_FOOT = 17,
    SINEW_ROLE_LEFT_TOES = 18,
    SINEW_ROLE_RIGHT_UPPER_LEG = 19,
    SINEW_ROLE_RIGHT_LOWER_LEG = 20,
    SINEW_ROLE_RIGHT_FOOT = 21,
    SINEW_ROLE_RIGHT_TOES = 22,
    SINEW_ROLE_FORCE_32 = 0x7fffffff
} sinew_role;

typedef struct sinew_joint {
    uint32_t size;
    int32_t parent;       /* An earlier joint. Default SINEW_NONE. */
    const char *name;     /* May be blank or repeated. Default "". */
    int32_t source_index; /* Its index in the file, which settles blanks and repeats. Default SINEW_NONE. */
    sinew_transform rest; /* In the parent's frame. Default identity. */
    /* Where the joint carries its rigid part, in the joint's frame. Default identity. */
    sinew_transform part;
    /* What the joint moves, in the joint's frame; see sinew_rig_builder_enclose(). Default empty. */
    sinew_box bounds;
    /* The rest rotation as its author wrote it. Euler curves that add to the rest use these
     * angles; without them they use sinew_quat_to_euler() of the rest. Default false. */
    bool has_rest_angles;
    sinew_vec3 rest_angles;
    sinew_role role; /* Of two joints that state one role, the first has it. Default automatic. */
} sinew_joint;

/* A named number that clips animate and that blends as a joint does: a morph weight, say. */
typedef struct sinew_channel {
    uint32_t size;
    int32_t joint;    /* Its owner, which settles repeated names. Default SINEW_NONE. */
    const char *name; /* Default "". */
    float rest;       /* Default 0. */
} sinew_channel;

typedef struct sinew_skin {
    uint32_t size;
    int32_t joint_count;
    const char *name;                /* Default "". */
    const int32_t *joints;           /* The rig's joints, in the order that vertices count them. */
    const sinew_mat4 *inverse_binds; /* One a joint. Default NULL: identity. */
} sinew_skin;

/* A named frame that follows a joint's part: a grip, a hat's seat. */
typedef struct sinew_attachment {
    uint32_t size;
    int32_t joint;
    const char *name;       /* Default "". */
    sinew_transform offset; /* In the part's frame. Default identity. */
} sinew_attachment;

typedef struct sinew_rig_desc {
    uint32_t size;
    float metres_per_unit; /* Default 1. */
    const char *name;      /* Default "". */
    sinew_vec3 forward;    /* The way the body faces. Default +Z. */
} sinew_rig_desc;

SINEW_API void sinew_joint_init(sinew_joint *joint, size_t size);
SINEW_API void sinew_channel_init(sinew_channel *channel, size_t size);
SINEW_API void sinew_skin_init(sinew_skin *skin, size_t size);
SINEW_API void sinew_attachment_init(sinew_attachment *attachment, size_t size);
SINEW_API void sinew_rig_desc_init(sinew_rig_desc *desc, size_t size);

/* ---- Building. A builder copies what it is given. Each out_index may be NULL. ---- */

SINEW_API sinew_result sinew_rig_builder_create(sinew_context *context, const sinew_rig_desc *desc,
                                                sinew_rig_builder **out_builder, sinew_error *error);
/* Starts from a copy of `rig`, to add or remove limbs. See sinew_animator_set_rig(). */
SINEW_API sinew_result sinew_rig_builder_derive(const sinew_rig *rig, sinew_rig_builder **out_builder,
                                                sinew_error *error);
SINEW_API void sinew_rig_builder_release(sinew_rig_builder *builder);

SINEW_API sinew_result sinew_rig_builder_add_joint(sinew_rig_builder *builder, const sinew_joint *joint,
                                                   int32_t *out_index, sinew_error *error);
SINEW_API sinew_result sinew_rig_builder_add_channel(sinew_rig_builder *builder, const sinew_channel *channel,
                                                     int32_t *out_index, sinew_error *error);
SINEW_API sinew_result sinew_rig_builder_add_skin(sinew_rig_builder *builder, const sinew_skin *skin,
                                                  int32_t *out_index, sinew_error *error);
SINEW_API sinew_result sinew_rig_builder_add_attachment(sinew_rig_builder *builder, const sinew_attachment *attachment,
                                                        int32_t *out_index, sinew_error *error);
/* Removes the joint, its descendants and their channels and attachments. Later ones move down.
 * Refused when a skin uses any of them. */
SINEW_API sinew_result sinew_rig_builder_remove_joint(sinew_rig_builder *builder, int32_t joint, sinew_error *error);
/* Takes the role from any other joint that states it. */
SINEW_API sinew_result sinew_rig_builder_set_role(sinew_rig_builder *builder, int32_t joint, sinew_role role,
                                                  sinew_error *error);
/* A hint: the rig will lay itself out so that such clips pack small and play fast. Any clip can
 * be played on it all the same. */
SINEW_API sinew_result sinew_rig_builder_expect_clip(sinew_rig_builder *builder, sinew_clip *clip, sinew_error *error);

/* The builder stays usable. */
SINEW_API sinew_result sinew_rig_create(const sinew_rig_builder *builder, sinew_rig **out_rig, sinew_error *error);
SINEW_API sinew_rig *sinew_rig_retain(sinew_rig *rig);
SINEW_API void sinew_rig_release(sinew_rig *rig);

/* ---- Reading. An index out of range gives NULL; a name not found gives SINEW_NONE. ---- */

SINEW_API const sinew_rig_desc *sinew_rig_describe(const sinew_rig *rig);
/* The longest side of its bounds at rest, in its units. A metre, for a rig that has no size. */
SINEW_API float sinew_rig_extent(const sinew_rig *rig);

SINEW_API int32_t sinew_rig_joint_count(const sinew_rig *rig);
SINEW_API const sinew_joint *sinew_rig_joint(const sinew_rig *rig, int32_t index);
/* The first of that name. */
SINEW_API int32_t sinew_rig_find_joint(const sinew_rig *rig, const char *name);

SINEW_API int32_t sinew_rig_channel_count(const sinew_rig *rig);
SINEW_API const sinew_channel *sinew_rig_channel(const sinew_rig *rig, int32_t index);
SINEW_API int32_t sinew_rig_find_channel(const sinew_rig *rig, const char *name);

SINEW_API int32_t sinew_rig_attachment_count(const sinew_rig *rig);
SINEW_API const sinew_attachment *sinew_rig_attachment(const sinew_rig *rig, int32_t index);
SINEW_API int32_t sinew_rig_find_attachment(const sinew_rig *rig, const char *name);

SINEW_API int32_t sinew_rig_skin_count(const sinew_rig *rig);
SINEW_API const sinew_skin *sinew_rig_skin(const sinew_rig *rig, int32_t index);

/* A rig's palette holds the matrices of all its skins, one skin after another. These give its
 * length, and where a skin starts in it. */
SINEW_API int32_t sinew_rig_palette_count(const sinew_rig *rig);
SINEW_API int32_t sinew_rig_palette_start(const sinew_rig *rig, int32_t skin);

#endif
