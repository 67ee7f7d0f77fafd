/* shelf.h: the objects that a script holds, and what must be true of every call that is made on them. */
#ifndef FUZZ_SHELF_H
#define FUZZ_SHELF_H

#include "dice.h"

typedef enum kind {
    RIG,
    POSE,
    MASK,
    MESH,
    ASSET,
    CLIP,
    ANIMATOR,
    QUEUE,
    RECORDER,
    MACHINE,
    PLAYER,
    WORLD,
    MOVER,
    WARDROBE,
    BLOCK,
    OUTFIT,
    LIST,
    SCENE,
    KINDS
} kind;

/* One kind of line. Each file's list ends with a zero. */
typedef struct action {
    const char *name;
    void (*run)(void);
    int32_t frequency; /* In scripts that are made up. */
} action;

extern const action rig_actions[], asset_actions[], clip_actions[], track_actions[], update_actions[],
    control_actions[], modifier_actions[], movement_actions[], block_actions[], drawing_actions[], scene_actions[];

extern sinew_error error;
/* Callbacks' data that sinew has accepted, and has yet to release. */
extern int32_t loans;

/* What lines leave for later ones, beside objects. */
extern snapshot kept_snapshot;
extern sinew_modifier latest_modifier;

/* Puts a context that can refuse allocations in the place of `context`, until it is closed. */
void open_shelf(sinew_simd simd, int32_t threads);
/* Releases everything, in any order. Nothing may be left. */
void close_shelf(void);
void trace_line(const char *line, size_t length);
void end_line(void);

/* One of that kind, made now if there is none. NULL when that fails, or the dice are odd. It lasts through the line. */
void *pick(kind wanted);
/* The same one time in three, and otherwise NULL. */
void *maybe(kind wanted);
/* Takes over a reference, which may be NULL, in place of an earlier one. */
void shelve(kind shelf, void *object);
void release_one(void);

/* Each shelves a new one, unless it is refused. */
void make_rig(void);
void make_pose(void);
void make_mask(void);
void make_mesh(void);
void make_asset(void);
void make_clip(void);
void make_animator(void);
void make_queue(void);
void make_recorder(void);
void make_machine(void);
void make_player(void);
void make_world(void);
void make_mover(void);
void make_wardrobe(void);
void make_block(void);
void make_outfit(void);
void make_list(void);
void make_scene(void);

/* What more than one file draws. Those that take a rig mostly fit it. */
int32_t joint_of(const sinew_rig *rig);
const char *joint_name_of(const sinew_rig *rig);
sinew_pose *pose_for(sinew_rig *rig);
sinew_mask *mask_for(sinew_rig *rig);
sinew_modifier some_modifier(void);
sinew_collider_desc some_collider(void);
sinew_material some_material(void);
sinew_look some_look(void);
sinew_camera some_camera(void);
sinew_light some_light(void);
sinew_posture some_posture(const sinew_rig *rig);
sinew_socket some_socket(const sinew_rig *rig);

/* Makes a call, in which an allocation may be refused, and tells whether it succeeded. If it fails, it must have
 * changed nothing that the line has picked, and if it was given `error` it must say why. Pick before it, not inside. */
#define CALL(call) (begin_call(), end_call(call, #call))
/* For the few calls whose headers say that a failure may leave something changed. */
#define CALL_PARTLY(call) (forget_picks(), CALL(call))
void begin_call(void);
bool end_call(sinew_result result, const char *text);
void forget_picks(void);

/* Whatever a program can bring about must be. Only a clip that has been edited may stand in the way. */
void require_restorable(sinew_animator *animator);
/* Unless the script has allowed extremes. */
void expect_finite(const void *floats, size_t size, const char *what);

/* A hash of what can be read of the object. */
uint64_t digest(kind shelf, void *object);

#endif
