/* roblox.h: what the rest of the script host may ask of Roblox's vocabulary. Each call that needs the
 * world opens it, and any may raise. datatypes/datatypes.h has Vector3, CFrame and the other values. */
#ifndef SINEWI_SCRIPT_ROBLOX_H
#define SINEWI_SCRIPT_ROBLOX_H

#include "script/roblox/datatypes/datatypes.h"
#include "sinew/collision.h"
#include "sinew/save.h"
#include "sinew/track.h"

extern const sinewi_vocabulary sinewi_roblox_vocabulary;

/* ---- Instances. They last as long as the run, destroyed or not. ---- */

/* NULL pushes nil. */
int sinewi_roblox_push_instance(lua_State *L, const sinewi_instance *instance);
/* NULL when the value is anything else. It does not open the world. */
sinewi_instance *sinewi_roblox_test_instance(lua_State *L, int index);
/* Pushes a new LocalScript inside the player's character, as `script`. */
void sinewi_roblox_push_script(lua_State *L, const char *name);
/* The player's; NULL once a script has taken it away. */
sinewi_instance *sinewi_roblox_character(lua_State *L);

/* sinew.press and sinew.chat. */
int sinewi_roblox_press(lua_State *L);
int sinewi_roblox_chat(lua_State *L);

/* ---- Files ---- */

/* Pushes a list of new instances with no parent: the top level of a Roblox file, or else a Model for each rig
 * and a clip instance for each clip of any other file or built-in. */
void sinewi_roblox_load(lua_State *L, const char *path);
/* Writes an instance or a list of them, as they are now. The caller has checked that scripts may write there. */
void sinewi_roblox_save(lua_State *L, int index, const char *path);
/* How many clips were registered as instances; and, if any were, writes each as it was then. Neither raises. */
int32_t sinewi_roblox_registered_count(lua_State *L);
sinew_result sinewi_roblox_export(lua_State *L, const char *path, bool is_xml, const sinew_save_desc *desc,
                                  sinew_error *error);

/* ---- The engine's side. What is given is borrowed for the run. ---- */

/* Of a Model, a Humanoid, an AnimationController or an Animator, which must be in the workspace. Its model space is
 * the root part's frame. What it does to a motor's joint becomes that motor's Transform, before PreSimulation. It
 * moves to another rig when the model's joints change. */
sinew_animator *sinewi_roblox_animator(lua_State *L, int index);
/* The joint, in that animator's rig, of the part, motor or Bone at `index`; or of that name. */
int32_t sinewi_roblox_joint(lua_State *L, int animator_index, int index);
/* From that animator's model space to the world. */
sinew_mat4 sinewi_roblox_placement(lua_State *L, int animator_index);
/* Of an Animation, an AnimationTrack, a clip instance or an id. `animator`, which may be NULL, picks stock clips. */
sinew_clip *sinewi_roblox_clip(lua_State *L, int index, const sinew_animator *animator);
/* Pushes a new KeyframeSequence or CurveAnimation, whichever holds the clip. `body` may be NULL. */
void sinewi_roblox_push_clip(lua_State *L, sinew_clip *clip, const sinew_asset *body);

/* The workspace's parts, as they are now. Characters' parts are not solid. */
sinew_collision_world *sinewi_roblox_collision(lua_State *L);

#endif
