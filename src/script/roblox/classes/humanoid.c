#include "script/roblox/classes/classes.h"
#include "script/roblox/world/characters.h"

/* MoveTo gives up after this long. */
#define WALK_SECONDS 8

static sinew_vec3 check_place(lua_State *L, int index)
{
    const sinew_vec3 place = sinewi_check_vector3(L, index);
    if (!sinewi_vec3_finite(place)) {
        sinewi_vm_raise(L, "a Humanoid cannot go to a place, or in a direction, that is NaN or infinite");
    }
    return place;
}

static int move(lua_State *L, sinewi_live *self)
{
    /* The Unit of a zero vector is NaN, and means standing still. */
    sinew_vec3 direction = sinewi_check_vector3(L, 2);
    direction = sinewi_vec3_finite(direction) ? (sinew_vec3){direction.x, 0, direction.z} : (sinew_vec3){0, 0, 0};
    const sinewi_instance *camera = sinewi_get_instance(self->game->workspace->instance, "CurrentCamera");
    if (lua_toboolean(L, 3) && camera != NULL) {
        double radians[3];
        sinewi_cframe_angles(sinewi_get_cframe(camera, "CFrame"), SINEW_EULER_YXZ, radians);
        direction = sinew_quat_rotate(sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, (float)radians[1]), direction);
    }
    sinewi_walker *walker = sinewi_walker_of(L, self);
    walker->controls.direction = walker->status.move_direction =
        sinewi_vec3_length(direction) > 1 ? sinewi_vec3_direction(direction) : direction;
    walker->controls.walking = false;
    return 0;
}

static void walk_to(lua_State *L, sinewi_live *self, sinew_vec3 point, sinewi_live *part)
{
    sinewi_walker *walker = sinewi_walker_of(L, self);
    walker->walk_to = point;
    walker->walk_to_part = part;
    walker->walk_deadline = sinewi_host_time(L) + WALK_SECONDS;
    walker->controls.walking = true;
    walker->controls.direction = (sinew_vec3){0, 0, 0};
}

static int move_to(lua_State *L, sinewi_live *self)
{
    const sinew_vec3 point = check_place(L, 2);
    sinewi_live *part = sinewi_optional_live(L, 3, SINEWI_BASE_PART);
    const sinewi_cframe to_part = part ? sinewi_cframe_invert(sinewi_part_frame(L, part)) : sinewi_cframe_identity;
    walk_to(L, self, sinewi_cframe_apply(&to_part, point), part);
    return 0;
}

static int get_walk_to_point(lua_State *L, sinewi_live *self)
{
    return sinewi_push_vector3(L, sinewi_walker_of(L, self)->walk_to);
}

static void set_walk_to_point(lua_State *L, sinewi_live *self)
{
    walk_to(L, self, check_place(L, 3), sinewi_walker_of(L, self)->walk_to_part);
}

static int get_walk_to_part(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, sinewi_walker_of(L, self)->walk_to_part);
}

static void set_walk_to_part(lua_State *L, sinewi_live *self)
{
    sinewi_walker_of(L, self)->walk_to_part = sinewi_optional_live(L, 3, SINEWI_BASE_PART);
}

static int get_direction(lua_State *L, sinewi_live *self)
{
    return sinewi_push_vector3(L, sinewi_walker_of(L, self)->status.move_direction);
}

static int get_move_velocity(lua_State *L, sinewi_live *self)
{
    return sinewi_push_vector3(L, sinewi_vec3_scale(sinewi_walker_of(L, self)->status.move_direction,
                                                    (float)sinewi_get_number(self->instance, "WalkSpeed")));
}

static int get_floor(lua_State *L, sinewi_live *self)
{
    const sinew_mover_status *status = &sinewi_walker_of(L, self)->status;
    return sinewi_push_enum(L, "Material", status->grounded ? status->floor_material : SINEWI_AIR);
}

static int get_root_part(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, sinewi_root_part(L, sinewi_relative(L, self, self->instance->parent)));
}

static bool *control(lua_State *L, sinewi_live *self)
{
    sinew_mover_controls *controls = &sinewi_walker_of(L, self)->controls;
    const char letter = lua_tostring(L, 2)[0];
    return letter == 'J' ? &controls->jump : letter == 'S' ? &controls->sit : &controls->platform_stand;
}

static int get_control(lua_State *L, sinewi_live *self)
{
    return sinewi_push_boolean(L, *control(L, self));
}

static void set_control(lua_State *L, sinewi_live *self)
{
    *control(L, self) = sinewi_check_boolean(L, 3);
}

/* ---- Health and states ---- */

static int get_health(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(
        L, fmin(sinewi_get_number(self->instance, "Health_XML"), sinewi_get_number(self->instance, "MaxHealth")));
}

static void set_health(lua_State *L, sinewi_live *self)
{
    if (!lua_isnumber(L, 3)) {
        sinewi_raise_mismatch(L, 3, "number");
    }
    const float health = (float)fmax(fmin(lua_tonumber(L, 3), sinewi_get_number(self->instance, "MaxHealth")), 0);
    if (health != sinewi_get_number(self->instance, "Health_XML")) {
        sinewi_put_number(L, self, "Health_XML", health);
        sinewi_fire(L, self, "HealthChanged", sinewi_push_number(L, health));
    }
    if (health == 0) {
        sinewi_change_gait(L, self, SINEWI_DEAD);
    }
}

static int take_damage(lua_State *L, sinewi_live *self)
{
    const double damage = luaL_checknumber(L, 2);
    get_health(L, self);
    lua_pushnumber(L, lua_tonumber(L, -1) - damage);
    lua_setfield(L, 1, "Health");
    return 0;
}

static int32_t check_state(lua_State *L)
{
    return sinewi_check_enum(L, 2, "HumanoidStateType");
}

static int get_state(lua_State *L, sinewi_live *self)
{
    return sinewi_push_enum(L, "HumanoidStateType", sinewi_walker_of(L, self)->gait);
}

static int change_state(lua_State *L, sinewi_live *self)
{
    enum { GETTING_UP = 2 };
    const int32_t state = check_state(L);
    sinew_mover_controls *controls = &sinewi_walker_of(L, self)->controls;
    if (state == SINEWI_DEAD) {
        lua_pushnumber(L, 0);
        lua_setfield(L, 1, "Health");
    } else if (state == SINEWI_JUMPING || state == SINEWI_SEATED || state == SINEWI_PLATFORM_STANDING ||
               state == SINEWI_RUNNING || state == SINEWI_LANDED || state == SINEWI_FREEFALL || state == GETTING_UP) {
        controls->jump = state == SINEWI_JUMPING;
        controls->sit = state == SINEWI_SEATED;
        controls->platform_stand = state == SINEWI_PLATFORM_STANDING;
    } else {
        sinewi_host_warn(L, "a Humanoid here is never in the state %s, so it stays as it was",
                         sinewi_vm_tostring(L, 2, NULL));
    }
    return 0;
}

static int get_state_enabled(lua_State *L, sinewi_live *self)
{
    return sinewi_push_boolean(L, !(sinewi_walker_of(L, self)->disabled_gaits >> check_state(L) & 1));
}

static int set_state_enabled(lua_State *L, sinewi_live *self)
{
    const uint32_t bit = 1U << check_state(L);
    uint32_t *disabled = &sinewi_walker_of(L, self)->disabled_gaits;
    *disabled = lua_toboolean(L, 3) ? *disabled & ~bit : *disabled | bit;
    return 0;
}

const sinewi_binding sinewi_humanoid_members[] = {
    SINEWI_PROPERTY("Health", get_health, set_health),
    SINEWI_PROPERTY("Jump", get_control, set_control),
    SINEWI_PROPERTY("Sit", get_control, set_control),
    SINEWI_PROPERTY("PlatformStand", get_control, set_control),
    SINEWI_PROPERTY("WalkToPoint", get_walk_to_point, set_walk_to_point),
    SINEWI_PROPERTY("WalkToPart", get_walk_to_part, set_walk_to_part),
    SINEWI_READ_ONLY("MoveDirection", get_direction),
    SINEWI_READ_ONLY("FloorMaterial", get_floor),
    SINEWI_READ_ONLY("RootPart", get_root_part),
    SINEWI_READ_ONLY("SeatPart", sinewi_say_nil),
    SINEWI_METHOD("GetMoveVelocity", get_move_velocity),
    SINEWI_METHOD("BuildRigFromAttachments", sinewi_build_rig),
    SINEWI_METHOD("Move", move),
    SINEWI_METHOD("MoveTo", move_to),
    SINEWI_METHOD("GetState", get_state),
    SINEWI_METHOD("ChangeState", change_state),
    SINEWI_METHOD("GetStateEnabled", get_state_enabled),
    SINEWI_METHOD("SetStateEnabled", set_state_enabled),
    SINEWI_METHOD("TakeDamage", take_damage),
    SINEWI_METHOD("EquipTool", sinewi_equip_tool),
    SINEWI_METHOD("UnequipTools", sinewi_unequip_tools),
    SINEWI_METHOD("AddAccessory", sinewi_add_accessory),
    SINEWI_METHOD("GetAccessories", sinewi_get_accessories),
    SINEWI_METHOD("ApplyDescription", sinewi_apply_description),
    SINEWI_METHOD("ApplyDescriptionAsync", sinewi_apply_description),
    SINEWI_METHOD("ApplyDescriptionReset", sinewi_apply_description),
    SINEWI_METHOD("GetAppliedDescription", sinewi_get_applied_description),
    SINEWI_METHOD("LoadAnimation", sinewi_load_animation),
    SINEWI_METHOD("GetPlayingAnimationTracks", sinewi_get_playing_tracks),
    SINEWI_SIGNAL("Running"),
    SINEWI_SIGNAL("Jumping"),
    SINEWI_SIGNAL("FreeFalling"),
    SINEWI_SIGNAL("Seated"),
    SINEWI_SIGNAL("PlatformStanding"),
    SINEWI_SIGNAL("Climbing"),
    SINEWI_SIGNAL("Swimming"),
    SINEWI_SIGNAL("FallingDown"),
    SINEWI_SIGNAL("GettingUp"),
    SINEWI_SIGNAL("StateChanged"),
    SINEWI_SIGNAL("MoveToFinished"),
    SINEWI_SIGNAL("HealthChanged"),
    SINEWI_SIGNAL("Died"),
    SINEWI_SIGNAL("AnimationPlayed"),
    {0}};
