/* block_properties.h: a block body's properties by name, for scripts, documents and command lines, and its
 * descriptions. docs/blocks.md lists them.
 *
 * A name is a key ("crouching", "slim", "chest"), the same by its owner ("appearance.slim", "armour.chest"), that
 * of a limb ("head.overlay.visible") or that of a joint ("joints.head.scale"). One that is not there is
 * SINEW_ERROR_NOT_FOUND, and the message lists the nearest. */
#ifndef SINEW_BLOCK_PROPERTIES_H
#define SINEW_BLOCK_PROPERTIES_H

#include "block.h"

typedef enum sinew_value_kind {
    SINEW_VALUE_FLAG = 0,
    SINEW_VALUE_NUMBER = 1,
    SINEW_VALUE_TEXT = 2, /* A choice too, by its name. */
    SINEW_VALUE_VECTOR = 3,
    SINEW_VALUE_COLOR = 4, /* In `vector`: sRGB, 0 to 1. */
    SINEW_VALUE_FRAME = 5,
    /* Only for setting: `text` as a person would type any of those: true, 0.5, bow, 1,2,3 or #rrggbb; a frame is
     * three angles in radians (Ry Rx Rz), or a place and those. */
    SINEW_VALUE_TYPED = 6,
    SINEW_VALUE_FORCE_32 = 0x7fffffff
} sinew_value_kind;

/* Only the field for its kind counts. The layout is fixed. */
typedef struct sinew_value {
    sinew_value_kind kind;
    bool flag;
    double number;
    const char *text; /* When it is read, it lasts until the body is changed. */
    sinew_vec3 vector;
    sinew_transform frame;
} sinew_value;

typedef struct sinew_setting {
    const char *name;
    sinew_value value;
} sinew_setting;

typedef struct sinew_block_property {
    /* "character", "appearance", "armour", "wings", "humanoid", "limb" or "joint". */
    const char *owner;
    const char *name; /* On its owner. */
    const char *key;  /* What it goes by alone. NULL for those of limbs and joints. */
    sinew_value_kind kind;
    const char *const *choices; /* Ends with NULL. NULL when it is no choice. */
} sinew_block_property;

/* NULL past the last. */
SINEW_API const sinew_block_property *sinew_block_property_at(int32_t index);

SINEW_API sinew_result sinew_block_get_property(const sinew_block *block, const char *name, sinew_value *out_value,
                                                sinew_error *error);
/* In order, and all or none. */
SINEW_API sinew_result sinew_block_set_properties(sinew_block *block, const sinew_setting *settings, int32_t count,
                                                  sinew_error *error);

/* The same, for the keys of a description alone: skin, slim, ears, hat, hatLayered, head, chest, legs, feet,
 * walkSpeed, jumpPower, health, maxHealth, scale, height and radius. */
SINEW_API sinew_result sinew_block_apply_description(sinew_block *block, const sinew_setting *settings, int32_t count,
                                                     sinew_error *error);
/* The keys that are read back, one by one; false past the last. The armour and the health are not among them. */
SINEW_API bool sinew_block_applied_description(const sinew_block *block, int32_t index, sinew_setting *out_setting);

#endif
