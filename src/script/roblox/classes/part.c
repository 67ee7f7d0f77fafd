/* part.c: BasePart. */
#include "base/trig.h"
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/characters.h"

#include <string.h>

#define DEGREES (180 / SINEWI_PI)
#define PLASTIC_DENSITY 0.7F

static sinew_euler_order order_named(const char *name)
{
    return strstr(name, "Orientation") ? SINEW_EULER_YXZ : SINEW_EULER_XYZ;
}

/* Roblox rounds to a thousandth. */
static float in_degrees(double radians)
{
    return (float)(round(radians * DEGREES * 1000) / 1000) + 0.0F;
}

int sinewi_push_frame_aspect(lua_State *L, sinewi_cframe frame)
{
    const char *name = lua_tostring(L, 2);
    if (strstr(name, "CFrame") != NULL) {
        return sinewi_push_cframe(L, frame);
    }
    if (strstr(name, "Position") != NULL) {
        return sinewi_push_vector3(L, sinewi_vec3_load(frame.position));
    }
    if (strstr(name, "Axis") != NULL) {
        const bool is_second = strstr(name, "Secondary") != NULL;
        return sinewi_push_vector3(L, sinewi_cframe_turn(&frame, (sinew_vec3){(float)!is_second, (float)is_second, 0}));
    }
    double radians[3];
    sinewi_cframe_angles(frame, order_named(name), radians);
    return sinewi_push_vector3(L, (sinew_vec3){in_degrees(radians[0]), in_degrees(radians[1]), in_degrees(radians[2])});
}

sinewi_cframe sinewi_with_frame_aspect(lua_State *L, sinewi_cframe frame)
{
    const char *name = lua_tostring(L, 2);
    if (strstr(name, "CFrame") != NULL) {
        return sinewi_check_cframe(L, 3);
    }
    const sinew_vec3 v = sinewi_check_vector3(L, 3);
    if (strstr(name, "Position") != NULL) {
        memcpy(frame.position, &v, sizeof v);
        return frame;
    }
    const sinewi_cframe turned =
        sinewi_cframe_of_angles((const double[]){v.x / DEGREES, v.y / DEGREES, v.z / DEGREES}, order_named(name));
    memcpy(frame.rotation, turned.rotation, sizeof frame.rotation);
    return frame;
}

static int get_frame(lua_State *L, sinewi_live *self)
{
    return sinewi_push_frame_aspect(L, sinewi_part_frame(L, self));
}

static void set_frame(lua_State *L, sinewi_live *self)
{
    sinewi_move_part(L, self, sinewi_with_frame_aspect(L, sinewi_part_frame(L, self)));
}

static int get_brick_color(lua_State *L, sinewi_live *self)
{
    return sinewi_push_brick_color(L, sinewi_get_color(self->instance, "Color3uint8"));
}

static void set_brick_color(lua_State *L, sinewi_live *self)
{
    sinewi_put_color(L, self, "Color3uint8", sinewi_check_brick_color(L, 3));
    sinewi_restyle(self);
}

static int get_velocity(lua_State *L, sinewi_live *self)
{
    sinewi_live *humanoid = sinewi_mover_of(L, self);
    return sinewi_push_vector3(L, humanoid ? sinewi_walker_of(L, humanoid)->status.velocity
                                           : sinewi_assembly_root(L, self)->piece->velocity);
}

static void give_velocity(lua_State *L, sinewi_live *self, sinew_vec3 velocity)
{
    sinewi_live *humanoid = sinewi_mover_of(L, self);
    if (humanoid != NULL) {
        sinewi_walker_of(L, humanoid)->status.velocity = velocity;
        sinewi_walker_of(L, humanoid)->is_pushed = true;
        return;
    }
    sinewi_assembly_root(L, self)->piece->velocity = velocity;
    if (sinewi_vec3_length(velocity) > 0) {
        sinewi_host_warn(L, "only a Humanoid moves by itself here, so this velocity is kept and moves nothing");
    }
}

static void set_velocity(lua_State *L, sinewi_live *self)
{
    give_velocity(L, self, sinewi_check_vector3(L, 3));
}

static void set_spin(lua_State *L, sinewi_live *self)
{
    (void)self;
    if (sinewi_vec3_length(sinewi_check_vector3(L, 3)) > 0) {
        sinewi_host_warn(L, "nothing spins by itself here, so this angular velocity is dropped");
    }
}

static int get_spin(lua_State *L, sinewi_live *self)
{
    sinewi_live *humanoid = sinewi_mover_of(L, self);
    return sinewi_push_vector3(L, (sinew_vec3){0, humanoid ? sinewi_walker_of(L, humanoid)->spin : 0, 0});
}

/* As if it were a block of plastic, which is enough to weigh one part against another. */
static float mass_of(const sinewi_instance *part)
{
    const sinew_vec3 size = sinewi_get_vector(part, "size");
    return PLASTIC_DENSITY * size.x * size.y * size.z;
}

static int get_mass(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(L, mass_of(self->instance));
}

static float assembly_mass(lua_State *L, sinewi_live *part)
{
    const sinewi_live *root = sinewi_assembly_root(L, part);
    const sinewi_linkage *linkage = root->piece->linkage;
    float mass = mass_of(root->instance);
    for (int32_t i = 1; linkage != NULL && i < linkage->bonds.count; i++) {
        const sinewi_instance *other = linkage->bonds.items[i].piece->instance;
        mass += sinewi_is_a(other, SINEWI_BASE_PART) && sinewi_get_number(other, "Massless") == 0 ? mass_of(other) : 0;
    }
    return mass;
}

static int get_assembly_mass(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(L, assembly_mass(L, self));
}

static int apply_impulse(lua_State *L, sinewi_live *self)
{
    const sinew_vec3 change = sinewi_vec3_scale(sinewi_check_vector3(L, 2), 1 / assembly_mass(L, self));
    get_velocity(L, self);
    give_velocity(L, self, sinewi_vec3_add(sinewi_check_vector3(L, -1), change));
    return 0;
}

static int get_root(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, sinewi_in_workspace(self) ? sinewi_assembly_root(L, self) : NULL);
}

static int push_ties(lua_State *L, sinewi_live *self, bool as_parts)
{
    sinewi_survey(L, self->game);
    lua_newtable(L);
    int count = 0;
    for (sinewi_live *tie = self->piece->linkage ? self->piece->first_tie : NULL; tie != NULL;) {
        const sinewi_hinge *hinge = tie->state;
        const int side = hinge->tie.ends[1].piece == self->instance;
        const sinewi_instance *other = hinge->tie.ends[!side].piece;
        if (sinewi_is_a(other, SINEWI_BASE_PART)) {
            sinewi_push_live(L, as_parts ? sinewi_relative(L, self, other) : tie);
            lua_rawseti(L, -2, ++count);
        }
        tie = hinge->next[side];
    }
    return 1;
}

static int get_joints(lua_State *L, sinewi_live *self)
{
    return push_ties(L, self, false);
}

static int get_connected(lua_State *L, sinewi_live *self)
{
    if (!lua_toboolean(L, 2)) {
        return push_ties(L, self, true);
    }
    sinewi_survey(L, self->game);
    const sinewi_linkage *linkage = self->piece->linkage;
    lua_newtable(L);
    for (int32_t i = 0, count = 0; linkage != NULL && i < linkage->bonds.count; i++) {
        if (sinewi_is_a(linkage->bonds.items[i].piece->instance, SINEWI_BASE_PART)) {
            sinewi_push_live(L, linkage->bonds.items[i].piece);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

const sinewi_binding sinewi_part_members[] = {SINEWI_PROPERTY("CFrame", get_frame, set_frame),
                                              SINEWI_PROPERTY("Position", get_frame, set_frame),
                                              SINEWI_PROPERTY("Orientation", get_frame, set_frame),
                                              SINEWI_PROPERTY("Rotation", get_frame, set_frame),
                                              SINEWI_PROPERTY("BrickColor", get_brick_color, set_brick_color),
                                              SINEWI_PROPERTY("AssemblyLinearVelocity", get_velocity, set_velocity),
                                              SINEWI_PROPERTY("Velocity", get_velocity, set_velocity),
                                              SINEWI_PROPERTY("AssemblyAngularVelocity", get_spin, set_spin),
                                              SINEWI_PROPERTY("RotVelocity", get_spin, set_spin),
                                              SINEWI_READ_ONLY("AssemblyMass", get_assembly_mass),
                                              SINEWI_READ_ONLY("AssemblyRootPart", get_root),
                                              SINEWI_READ_ONLY("Mass", get_mass),
                                              SINEWI_METHOD("GetMass", get_mass),
                                              SINEWI_METHOD("GetJoints", get_joints),
                                              SINEWI_METHOD("GetConnectedParts", get_connected),
                                              SINEWI_METHOD("GetRootPart", get_root),
                                              SINEWI_METHOD("GetTouchingParts", sinewi_get_touching_parts),
                                              SINEWI_METHOD("ApplyImpulse", apply_impulse),
                                              SINEWI_METHOD("SetNetworkOwner", sinewi_do_nothing),
                                              SINEWI_METHOD("GetNetworkOwner", sinewi_say_nil),
                                              SINEWI_SIGNAL("Touched"),
                                              SINEWI_SIGNAL("TouchEnded"),
                                              {0}};
