/* plans.h: the built-in bodies, as tables of parts. */
#ifndef SINEWI_PLANS_H
#define SINEWI_PLANS_H

#include "sinew/bodies.h"

/* The parts of each, which are also its joints. A limb's parts follow one another. */
typedef enum sinewi_r15_part {
    SINEWI_R15_ROOT,
    SINEWI_R15_LOWER_TORSO,
    SINEWI_R15_UPPER_TORSO,
    SINEWI_R15_HEAD,
    SINEWI_R15_LEFT_ARM,
    SINEWI_R15_RIGHT_ARM = SINEWI_R15_LEFT_ARM + 3,
    SINEWI_R15_LEFT_LEG = SINEWI_R15_RIGHT_ARM + 3,
    SINEWI_R15_RIGHT_LEG = SINEWI_R15_LEFT_LEG + 3,
    SINEWI_R15_PART_COUNT = SINEWI_R15_RIGHT_LEG + 3
} sinewi_r15_part;

typedef enum sinewi_r6_part {
    SINEWI_R6_ROOT,
    SINEWI_R6_TORSO,
    SINEWI_R6_HEAD,
    SINEWI_R6_RIGHT_ARM,
    SINEWI_R6_LEFT_ARM,
    SINEWI_R6_RIGHT_LEG,
    SINEWI_R6_LEFT_LEG,
    SINEWI_R6_PART_COUNT
} sinewi_r6_part;

typedef struct sinewi_part_plan {
    const char *name;
    int32_t parent;
    sinew_vec3 c0, c1;
    /* As it is drawn, which is not quite Roblox's size: no two surfaces lie in one plane, and no gaps open. */
    sinew_vec3 dimensions;
    uint32_t color;  /* 0xRRGGBB */
    sinew_quat turn; /* Of both c0 and c1. Zero is none. */
} sinewi_part_plan;

typedef struct sinewi_attachment_plan {
    const char *name; /* NULL ends a list. */
    int32_t part;
    sinew_vec3 position;
    bool points_down; /* Turned -90 degrees about X. */
} sinewi_attachment_plan;

typedef struct sinewi_body_plan {
    const char *name;
    const sinewi_part_plan *parts;
    int32_t part_count, head;
    const sinewi_attachment_plan *attachments;
    const char *const *motors; /* For each part, to name its rig attachments. May be NULL. */
    bool face_controls;
} sinewi_body_plan;

extern const sinewi_body_plan sinewi_r15_plan, sinewi_r6_plan;

/* How one part of a body differs from its plan. */
typedef struct sinewi_part_style {
    sinew_vec3 scale;
    sinew_mesh *mesh;
    float color[3];
    float transparency;
} sinewi_part_style;

/* body.c: `styles` has one for each part. */
void sinewi_plain_styles(const sinewi_body_plan *plan, sinewi_part_style *styles);
/* An asset of the rig and its shapes. */
sinew_result sinewi_body_create(sinew_context *context, const sinewi_body_plan *plan, const sinewi_part_style *styles,
                                sinew_asset **out_asset, sinew_error *error);

/* r15.c: sets only the scales, of R15's parts. */
sinew_result sinewi_scale_parts(const sinew_r15_desc *desc, sinewi_part_style *styles, sinew_error *error);
/* A built-in by its index, without its clips, which take most of the time to make. */
sinew_result sinewi_builtin_body(sinew_context *context, int32_t index, sinew_asset **out_asset, sinew_error *error);

#endif
