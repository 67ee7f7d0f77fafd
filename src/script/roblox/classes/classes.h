/* classes.h: what scripts see of each class. Saved properties come straight from the class table in
 * instances/classes.c; the tables here add methods, signals and the properties that are worked out. */
#ifndef SINEWI_ROBLOX_CLASSES_H
#define SINEWI_ROBLOX_CLASSES_H

#include "script/roblox/world/game.h"

/* The stack of a getter is the object and the name, and a setter's has the value next. A method's arguments start at 2.
 */
typedef int sinewi_action(lua_State *L, sinewi_live *self);
typedef void sinewi_setter(lua_State *L, sinewi_live *self);

/* A row with nothing but a name is a signal. */
typedef struct sinewi_binding {
    const char *name; /* NULL ends a list. */
    sinewi_action *call, *get;
    sinewi_setter *set;
    const sinewi_member *stored;
} sinewi_binding;

/* clang-format off */
#define SINEWI_METHOD(label, function) {.name = (label), .call = (function)}
#define SINEWI_PROPERTY(label, getter, setter) {.name = (label), .get = (getter), .set = (setter)}
#define SINEWI_READ_ONLY(label, getter) {.name = (label), .get = (getter)}
#define SINEWI_SIGNAL(label) {.name = (label)}
/* clang-format on */

typedef enum sinewi_origin { SINEWI_ABSTRACT, SINEWI_CREATABLE, SINEWI_SERVICE } sinewi_origin;

typedef struct sinewi_script_class {
    sinewi_origin origin;
    const sinewi_binding *bindings; /* May be NULL. */
} sinewi_script_class;

extern const sinewi_script_class sinewi_script_classes[SINEWI_KIND_COUNT];

/* The class's own members, not its base's, one by one from 0. Past the last, the name is NULL. */
sinewi_binding sinewi_own_member(sinewi_kind kind, int32_t index);
/* Raises, naming the nearest, unless a class of that name has that origin. */
sinewi_kind sinewi_check_class(lua_State *L, int index, sinewi_origin origin);
/* The name of a property that the instance has, or raises. */
const char *sinewi_check_property(lua_State *L, int index, sinewi_live *self, bool must_be_writable);

/* ---- stored.c ---- */

int sinewi_get_stored(lua_State *L, sinewi_live *self, const sinewi_member *member);
void sinewi_set_stored(lua_State *L, sinewi_live *self, const sinewi_member *member);

/* ---- Each of the rest is in the file of its class. ---- */

extern const sinewi_binding sinewi_instance_members[], sinewi_pv_members[], sinewi_model_members[],
    sinewi_part_members[], sinewi_workspace_members[], sinewi_joint_members[], sinewi_motor_members[],
    sinewi_animation_constraint_members[], sinewi_attachment_members[], sinewi_bone_members[],
    sinewi_humanoid_members[], sinewi_tool_members[], sinewi_number_value_members[], sinewi_controller_members[],
    sinewi_track_members[], sinewi_sequence_members[], sinewi_keyframe_members[], sinewi_pose_members[],
    sinewi_sequence_provider_members[], sinewi_clip_provider_members[], sinewi_content_provider_members[],
    sinewi_float_curve_members[], sinewi_rotation_curve_members[], sinewi_marker_curve_members[],
    sinewi_vector_curve_members[], sinewi_euler_curve_members[], sinewi_game_members[], sinewi_run_service_members[],
    sinewi_debris_members[], sinewi_bindable_members[], sinewi_players_members[], sinewi_player_members[],
    sinewi_tween_service_members[], sinewi_tween_members[], sinewi_collection_members[], sinewi_http_members[],
    sinewi_bindable_function_members[], sinewi_remote_event_members[], sinewi_remote_function_members[],
    sinewi_sound_members[], sinewi_emitter_members[], sinewi_trail_members[], sinewi_input_service_members[],
    sinewi_action_service_members[], sinewi_animator_members[];

sinewi_action sinewi_say_yes, sinewi_say_no, sinewi_say_nil, sinewi_do_nothing, sinewi_get_touching_parts,
    sinewi_build_rig;
sinewi_action sinewi_get_face_control, sinewi_load_animation, sinewi_get_playing_tracks;
sinewi_setter sinewi_set_face_control;
sinewi_action sinewi_get_attribute, sinewi_set_attribute, sinewi_get_attributes, sinewi_attribute_signal;
sinewi_action sinewi_add_tag, sinewi_remove_tag, sinewi_has_tag, sinewi_get_tags;
sinewi_action sinewi_equip_tool, sinewi_unequip_tools, sinewi_add_accessory, sinewi_get_accessories,
    sinewi_apply_description, sinewi_get_applied_description;

/* Pushes a list of the children of one kind. */
int sinewi_push_children(lua_State *L, sinewi_live *self, sinewi_kind kind);
/* Fires CollectionService's signal for each of the instance's tags. */
void sinewi_tell_tags(lua_State *L, sinewi_live *live, sinewi_topic topic);
/* After a move: puts a Tool in a hand or an Accessory on a body, or takes it off. */
void sinewi_wear(lua_State *L, sinewi_live *live, sinewi_live *old_parent);
void sinewi_join(lua_State *L, sinewi_live *joint, sinewi_live *part0, sinewi_live *part1, sinewi_cframe c0,
                 sinewi_cframe c1);
void sinewi_describe_humanoid(lua_State *L, sinewi_live *humanoid, sinewi_live *description);
/* Puts a new character in the workspace as the player's. */
void sinewi_spawn_character(lua_State *L, sinewi_game *game);

/* NULL unless it is a part inside the model. */
const sinewi_instance *sinewi_primary_part(const sinewi_instance *model);
/* Moves every part as something that went from one frame to the other would. */
void sinewi_carry_model(lua_State *L, sinewi_live *model, sinewi_cframe from, sinewi_cframe to);
/* Round its parts, as seen from `frame`. A point at the origin when it has none. */
sinew_box sinewi_model_box(lua_State *L, sinewi_live *model, sinewi_cframe frame);

/* A part's Position and Orientation, and the like, by the getter's or setter's name. */
int sinewi_push_frame_aspect(lua_State *L, sinewi_cframe frame);
sinewi_cframe sinewi_with_frame_aspect(lua_State *L, sinewi_cframe frame);

void sinewi_run_render_steps(lua_State *L, sinewi_game *game, double seconds);
void sinewi_step_tweens(lua_State *L, sinewi_game *game, double seconds);

#endif
