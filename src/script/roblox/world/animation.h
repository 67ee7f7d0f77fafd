/* animation.h: Animators and their tracks, and the clips that ids stand for. */
#ifndef SINEWI_ROBLOX_ANIMATION_H
#define SINEWI_ROBLOX_ANIMATION_H

#include "formats/sink.h"
#include "formats/source.h"
#include "script/roblox/world/linkage.h"

/* The state of an Animator. Its animator's pose is never drawn: it becomes Transforms, which scripts may change
 * before they move the parts. */
typedef struct sinewi_driver {
    sinew_animator *animator; /* NULL until a track is loaded. */
    sinewi_linkage *linkage;
    uint32_t survey;
    bool has_overrides;
    SINEWI_ARRAY(sinew_transform) locals;
    SINEWI_ARRAY(float) channels;
    sinewi_lives tracks; /* Playing or fading out, oldest first. */
} sinewi_driver;

/* The state of an AnimationTrack. */
typedef struct sinewi_script_track {
    sinewi_live *owner, *animation;
    sinew_clip *clip;
    sinew_track track; /* Zero unless its owner lists it. */
    sinew_priority priority;
    float speed;
    bool is_looped, is_playing;
} sinewi_script_track;

/* ---- drivers.c ---- */

sinewi_driver *sinewi_driver_of(lua_State *L, sinewi_live *animator);
/* The Animator of a Model, a Humanoid or an AnimationController, which is made if need be; or itself. */
sinewi_live *sinewi_find_animator(lua_State *L, sinewi_live *live);
/* NULL when it is in none. */
sinewi_live *sinewi_animated_model(lua_State *L, sinewi_live *animator);
/* On the rig that its model has now. */
sinew_animator *sinewi_engine_animator(lua_State *L, sinewi_live *animator);
/* Of the driver's rig; SINEW_NONE when that lacks the bond. */
int32_t sinewi_driven_joint(const sinewi_driver *driver, const sinewi_bond *bond);
/* From the model space of its rig to the world. */
sinew_mat4 sinewi_driver_placement(lua_State *L, const sinewi_driver *driver);
/* These advance one Animator, and every one in the workspace, and write the Transforms. No script runs. */
void sinewi_drive(lua_State *L, sinewi_live *live, double seconds);
void sinewi_write_transforms(lua_State *L, sinewi_game *game, double seconds);
/* Fires the signals for what has happened to tracks since it was last called. */
void sinewi_tell_tracks(lua_State *L, sinewi_game *game);
bool sinewi_is_animating(const sinewi_game *game);
/* What Bones cannot hold of the pose that a guest's Animator last made: its scales and channels. */
void sinewi_copy_guest_pose(const sinewi_live *root, sinew_pose *pose);

/* ---- reaching.c ---- */

void sinewi_steer_ik_controls(lua_State *L, sinewi_game *game, double seconds);

/* ---- classes/track.c ---- */

sinewi_script_track *sinewi_track_of(lua_State *L, sinewi_live *live);
/* Fires the signals that the engine's event calls for. */
void sinewi_hear_event(lua_State *L, sinewi_live *animator, const sinew_event *event);
/* Ends it at once, with no signal. */
void sinewi_drop_track(lua_State *L, sinewi_live *live);

/* ---- clips.c. Clips are borrowed for the run. ---- */

sinew_clip *sinewi_clip_of_instance(lua_State *L, sinewi_live *clip);
/* Gives the hash. */
const char *sinewi_register_clip(lua_State *L, sinewi_live *clip);
/* `rig`, which may be NULL, picks among stock clips. NULL when the id stands for nothing. */
sinew_clip *sinewi_find_clip(lua_State *L, sinewi_game *game, const char *id, const sinew_rig *rig);
/* For such an id, this warns and gives an empty one. */
sinew_clip *sinewi_clip_or_empty(lua_State *L, sinewi_game *game, const char *id, const sinew_rig *rig);
/* A new instance of what the id stands for. */
sinewi_live *sinewi_fetch_clip(lua_State *L, sinewi_game *game, const char *id);
sinewi_live *sinewi_instance_of_clip(lua_State *L, sinewi_game *game, sinew_clip *clip, const sinew_asset *body);

/* ---- files.c ---- */

/* Nothing may raise between a begin and its end, which passes on the warnings and raises any failure. What a source
 * makes is in game->imported until the next begin. A sink with no path writes to memory. */
void sinewi_begin_source(lua_State *L, sinewi_game *game, sinewi_source *source);
void sinewi_end_source(lua_State *L, sinewi_game *game, sinewi_source *source);
void sinewi_begin_sink(lua_State *L, sinewi_game *game, const char *path, sinewi_sink *sink);
void sinewi_end_sink(lua_State *L, sinewi_game *game, sinewi_sink *sink);

/* An instance whose children are the top level of the file; NULL when that is not one of Roblox's. */
sinewi_live *sinewi_read_instances(lua_State *L, sinewi_game *game, const char *path);

#endif
