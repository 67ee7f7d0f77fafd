/* block.h: a block character: boxes cut out of a skin sheet, on a rig that it builds itself.
 * It is in metres, faces -Z with its right hand at +X, and has its origin on the ground between its feet.
 *
 * It has an ordinary animator, whose base pose is the standard pose; so update that, alone or in a crowd, and play
 * on it what you like. Its snapshots hold the state, the age and the mover. block_limbs.h has the limbs, joints
 * and tools, block_properties.h all of it by name, and block_scene.h the drawing. */
#ifndef SINEW_BLOCK_H
#define SINEW_BLOCK_H

#include "asset.h"
#include "mover.h"
#include "sheet.h"

typedef struct sinew_block sinew_block;

typedef enum sinew_arms {
    SINEW_ARMS_FROM_SKIN = 0, /* As the sheet seems to be drawn. */
    SINEW_ARMS_WIDE = 1,
    SINEW_ARMS_SLIM = 2,
    SINEW_ARMS_FORCE_32 = 0x7fffffff
} sinew_arms;

/* How a body is drawn. It changes no limb, and nothing that a ray can hit. */
typedef enum sinew_display {
    SINEW_DISPLAY_MODEL = 0,
    SINEW_DISPLAY_HITBOX = 1,
    SINEW_DISPLAY_HIDDEN = 2,
    SINEW_DISPLAY_FORCE_32 = 0x7fffffff
} sinew_display;

/* What a body's player sees of it. */
typedef enum sinew_first_person {
    SINEW_FIRST_PERSON_ARM = 0,
    SINEW_FIRST_PERSON_HAND = 1, /* The same as the arm. */
    SINEW_FIRST_PERSON_BODY = 2,
    SINEW_FIRST_PERSON_NONE = 3,
    SINEW_FIRST_PERSON_FORCE_32 = 0x7fffffff
} sinew_first_person;

/* Its size, and what it is drawn in. Sheets go by their names in the wardrobe; "", the default, is none. */
typedef struct sinew_block_desc {
    uint32_t size;
    float scale; /* Of the rig: from 0.001 to 1000. The mover's radius and height do not follow it. Default 1. */

    const char *skin;        /* Failing that, */
    const char *player_skin; /* that of whoever drives it; and failing both, sinew's own. */
    const char *cape;
    const char *wings; /* They hide the cape. */
    sinew_arms arms;
    sinew_display display;
    sinew_first_person first_person;
    bool ears;

    bool hat_layered; /* The worn head has its outer layer too. */
    const char *hat;  /* A worn head, which takes the helmet's place. */
    const char *head, *chest, *legs, *feet;
} sinew_block_desc;

typedef enum sinew_arm_pose {
    SINEW_ARM_EMPTY = 0, /* Or that of the tool in the hand. */
    SINEW_ARM_ITEM = 1,
    SINEW_ARM_BLOCK = 2,
    SINEW_ARM_BOW = 3,
    SINEW_ARM_TRIDENT = 4,
    SINEW_ARM_CROSSBOW_CHARGE = 5,
    SINEW_ARM_CROSSBOW_HOLD = 6,
    SINEW_ARM_SPYGLASS = 7,
    SINEW_ARM_HORN = 8,
    SINEW_ARM_BRUSH = 9,
    SINEW_ARM_FORCE_32 = 0x7fffffff
} sinew_arm_pose;

/* What the standard pose is made from. It is yours alone: what the mover does is added to it, and never written
 * here. Angles are radians, a tick is 1/20 s, and all is 0 or false by default except as noted. */
typedef struct sinew_block_state {
    uint32_t size;
    float move_speed;           /* How far the walk swings: 1 is fully. */
    double move_distance;       /* The phase of the walk: 4 for each metre. */
    float speed_value;          /* Divides the swing; at least 0.01. Default 1. */
    float look_pitch, look_yaw; /* From the body: down, and to its right. */
    float attack_time;          /* Through a swing, 0 to 1. */
    sinew_arm_pose right_arm_pose, left_arm_pose;
    float charge_progress; /* Of a crossbow, 0 to 1. */
    float swim_amount;     /* 0 to 1. */
    float flying_time;     /* Ticks since it began to glide. */
    float flying_yaw;      /* The glide's bank. */
    float bed_yaw;         /* Turns it about +Y while it sleeps. */
    float death_time;      /* Ticks since it died. */
    float white_flash;     /* 0 to 1. */
    float arm_lowered;     /* How far the first-person arm is out of sight, 0 to 1. */
    sinew_vec3 velocity;   /* In its own frame, a second. The cape and the wings answer to it. */
    bool animate;          /* False turns the standard pose off. Default true. */
    bool attack_left;
    bool using_item, use_left_hand; /* The second means the off hand, whichever that is. */
    bool main_left;
    bool in_water; /* A swimmer tilts with its look. */
    bool crawling; /* A swimmer lies at ground level. */
    bool flying, crouching, riding, sleeping, spinning, frozen, upside_down, hurt;
} sinew_block_state;

SINEW_API void sinew_block_desc_init(sinew_block_desc *desc, size_t size);
SINEW_API void sinew_block_state_init(sinew_block_state *state, size_t size);

SINEW_API sinew_result sinew_block_create(sinew_wardrobe *wardrobe, const sinew_block_desc *desc,
                                          sinew_block **out_block, sinew_error *error);
SINEW_API sinew_block *sinew_block_retain(sinew_block *block);
SINEW_API void sinew_block_release(sinew_block *block);

/* Each is the same for the body's whole life. Leave the animator's rig and base pose to the body, which moves it
 * to another rig, with its tracks, whenever the shape changes. The mover moves only once it is updated. */
SINEW_API sinew_animator *sinew_block_animator(const sinew_block *block);
SINEW_API sinew_mover *sinew_block_mover(const sinew_block *block);

/* To change one thing, copy what the getter gives, edit it and hand it back. It lasts until the body is changed. */
SINEW_API const sinew_block_desc *sinew_block_describe(const sinew_block *block);
SINEW_API sinew_result sinew_block_configure(sinew_block *block, const sinew_block_desc *desc, sinew_error *error);
SINEW_API const sinew_block_state *sinew_block_get_state(const sinew_block *block);
SINEW_API sinew_result sinew_block_set_state(sinew_block *block, const sinew_block_state *state, sinew_error *error);

/* The skin that it is drawn in, and whether its arms are slim. */
SINEW_API sinew_sheet *sinew_block_skin(const sinew_block *block);
SINEW_API bool sinew_block_is_slim(const sinew_block *block);
/* Round the mover's capsule, in the body's frame. */
SINEW_API sinew_box sinew_block_hitbox(const sinew_block *block);

/* Seconds that its animator has advanced; the arms sway with it. Setting it also brings whatever trails, such as
 * the cape, to where it was heading. */
SINEW_API double sinew_block_age(const sinew_block *block);
SINEW_API sinew_result sinew_block_set_age(sinew_block *block, double seconds);

/* The standard pose as it is now, with your joints' turns and no tracks. It lasts until the body is changed. */
SINEW_API sinew_pose *sinew_block_base_pose(sinew_block *block);

/* The body as it is now, as an asset to save or to play like any other: its rig, a shape for each limb that shows
 * and each tool that is held, and the standard pose as the clips idle, walk, run, attack, crouch and swim. Each is
 * made from the present state, so a body that holds a bow walks with it; a joint that stays as it stands by default
 * is not keyed. */
typedef struct sinew_block_asset_desc {
    uint32_t size;
    /* Boxes and their rects to the letter. Otherwise boxes that overlap differ in size by a millimetre, so that no
     * two faces lie in one plane, and rects are drawn in by as little, so that none bleeds. Default false. */
    bool exact;
    bool clips; /* Default true. */
} sinew_block_asset_desc;

SINEW_API void sinew_block_asset_desc_init(sinew_block_asset_desc *desc, size_t size);

/* Its format is "skin", or "builtin" for a body in sinew's own. */
SINEW_API sinew_result sinew_block_make_asset(const sinew_block *block, const sinew_block_asset_desc *desc,
                                              sinew_asset **out_asset, sinew_error *error);

#endif
