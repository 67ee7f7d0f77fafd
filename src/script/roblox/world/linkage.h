/* linkage.h: parts that joints hold together, as a rig and a pose of the engine's.
 *
 * Every joint, welds included, is a joint of the rig, so that a script can animate a C0 with nothing rebuilt. Only
 * a change to what is joined to what makes a new linkage, and that waits until someone needs an answer. */
#ifndef SINEWI_ROBLOX_LINKAGE_H
#define SINEWI_ROBLOX_LINKAGE_H

#include "base/object.h"
#include "base/rigid.h"
#include "body/solids.h"
#include "instances/parts.h"
#include "script/roblox/world/game.h"

/* What a part has beyond its properties, and hands on to a clone. */
typedef struct sinewi_piece_look {
    sinew_vec3 drawn_scale; /* A built-in body is drawn slimmer than its Size. Zero for any other part. */
    /* No joint has ever named it, so it can be placed with no survey, and making thousands takes no time squared. */
    bool is_loose;
    bool is_floor; /* The renderer draws a ground of its own. */
    /* Of a root part that stands for a rig from another format, whose joints are its Bones. */
    const struct sinewi_guest *guest;
    int32_t guest_joint; /* Of such a Bone, from 1. */
} sinewi_piece_look;

typedef struct sinewi_figure {
    sinew_node node;
    sinew_asset *body;
    sinew_animator *animator; /* It plays nothing, and has the pose as its base. */
    sinew_pose *pose;
    uint64_t signature, showing;
} sinewi_figure;

typedef struct sinewi_piece {
    sinewi_piece_look look;
    uint32_t survey; /* The last that found it in the workspace. */
    uint64_t walk;   /* The last that reached it. */
    sinewi_live *first_tie;
    const sinewi_live *motor;       /* The last that moved it. */
    struct sinewi_linkage *linkage; /* NULL outside the workspace. */
    int32_t bond;
    sinew_vec3 velocity;
    sinew_collider collider;
    bool is_solid;
    bool is_shaped;       /* Its collider has its size and shape. */
    sinewi_figure figure; /* Of a root that has been shown. */
} sinewi_piece;

/* The state of a joint, a constraint or a Bone. */
typedef struct sinewi_hinge {
    sinewi_tie tie;
    uint32_t survey;      /* The last that found it holding. */
    uint32_t edition;     /* Raised when its rest is taken anew. */
    sinewi_live *next[2]; /* Of the piece at each end. */
    sinew_transform rest[2];
    sinewi_cframe transform; /* As it was last written. */
    sinew_transform applied; /* As the parts have it. */
    float angle;             /* A Motor's CurrentAngle. */
    bool is_fresh;           /* The two differ. */
    bool is_driven;          /* By an Animator, in the last frame. */
} sinewi_hinge;

typedef struct sinewi_bond {
    sinewi_live *piece, *tie, *face; /* The root has no tie. */
    sinewi_tie_end ends[2];
    int32_t parent;
    int side; /* The tie's end that the piece is at: 1, unless the tie points at the root. */
    int32_t joint, first_channel;
    sinew_transform rest, part; /* As a rig's joint has them. */
} sinewi_bond;

typedef struct sinewi_linkage {
    sinewi_object object;
    uint64_t signature; /* Of which instances are joined, and how. */
    uint64_t build;     /* Of its rig, which a clone has too. */
    uint64_t pivot_edition;
    sinew_rig *rig; /* NULL until it is needed, as is the pose. */
    sinew_pose *pose;
    bool is_posed, is_dressed;
    SINEWI_ARRAY(sinewi_bond) bonds; /* Each after its parent. */
} sinewi_linkage;

/* The state of FaceControls. */
typedef struct sinewi_face {
    float values[SINEWI_FACE_CONTROL_COUNT];
    bool is_driven[SINEWI_FACE_CONTROL_COUNT];
} sinewi_face;

sinewi_hinge *sinewi_hinge_of(lua_State *L, sinewi_live *tie);
sinewi_face *sinewi_face_of(lua_State *L, sinewi_live *controls);

/* ---- survey.c ---- */

/* Brings the game's lists and linkages up to date with the workspace. */
void sinewi_survey(lua_State *L, sinewi_game *game);
/* For what has just entered the workspace. A whole rig is surveyed by itself, so that spawning a crowd takes no time
 * squared. */
void sinewi_survey_arrival(lua_State *L, sinewi_live *arrival);
/* Leaves in *slot what `root` carries, which is the linkage that was there if nothing differs. With a model, it is
 * what an Animator in that model drives. A NULL root has no bonds. */
void sinewi_trace(lua_State *L, sinewi_game *game, sinewi_live *root, const sinewi_instance *model,
                  sinewi_linkage **slot);
/* Whether the last survey found the tie holding its pieces. */
bool sinewi_tie_holds(lua_State *L, sinewi_live *tie);

/* ---- linkage.c ---- */

/* An asset of its rig and, if it is to be drawn, its shapes. The joints are the same either way. */
sinew_result sinewi_build_linkage(sinewi_linkage *linkage, bool with_shapes, sinew_asset **out_body,
                                  sinew_error *error);
sinew_rig *sinewi_linkage_rig(lua_State *L, sinewi_game *game, sinewi_linkage *linkage);
/* Reads each C0 and C1 into the bonds. False when none can have changed. */
bool sinewi_read_pivots(sinewi_game *game, sinewi_linkage *linkage);
sinew_pose *sinewi_linkage_pose(lua_State *L, sinewi_linkage *linkage);
/* Writes where each part is into the tree. */
void sinewi_store_linkage(lua_State *L, sinewi_linkage *linkage);
/* How the part is drawn. */
sinew_assembly_part sinewi_piece_shape(const sinewi_live *live);

sinewi_cframe sinewi_part_frame(lua_State *L, sinewi_live *part);
/* All that is joined to it comes along. */
void sinewi_move_part(lua_State *L, sinewi_live *part, sinewi_cframe frame);
/* The part that carries it, which may be itself. */
sinewi_live *sinewi_assembly_root(lua_State *L, sinewi_live *part);
/* Its look or shape has changed. Anything but a part, and NULL, is passed over. */
void sinewi_restyle(sinewi_live *part);
/* The step of a frame in which Transforms move the parts. */
void sinewi_apply_transforms(lua_State *L, sinewi_game *game, double seconds);

sinew_mat4 sinewi_cframe_matrix(sinewi_cframe cframe);

/* ---- colliders.c ---- */

sinew_collision_world *sinewi_place_parts(lua_State *L, sinewi_game *game);
/* Only those that a Humanoid can meet. */
sinew_collision_world *sinewi_place_solids(lua_State *L, sinewi_game *game);

/* ---- figures.c ---- */

void sinewi_show(lua_State *L, sinewi_game *game);
void sinewi_release_figure(sinewi_piece *piece);

#endif
