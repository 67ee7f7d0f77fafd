/* joints.c: motors, constraints, attachments, Bones and FaceControls: all that a clip drives. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/characters.h"

#include <string.h>

void sinewi_join(lua_State *L, sinewi_live *joint, sinewi_live *part0, sinewi_live *part1, sinewi_cframe c0,
                 sinewi_cframe c1)
{
    sinewi_put_instance(L, joint, "Part0", part0);
    sinewi_put_instance(L, joint, "Part1", part1);
    sinewi_put_cframe(L, joint, "C0", c0);
    sinewi_put_cframe(L, joint, "C1", c1);
}

static void join_at(lua_State *L, const sinewi_live *humanoid, const sinewi_instance *inner,
                    const sinewi_instance *outer, size_t stem_size)
{
    const char *name = lua_pushlstring(L, sinewi_name_of(inner), stem_size);
    sinewi_live *part = sinewi_relative(L, humanoid, outer->parent);
    sinewi_live *motor = sinewi_relative(L, part, sinewi_instance_child(part->instance, SINEWI_MOTOR_6D, name));
    sinewi_join(L, motor ? motor : sinewi_create_in(L, part, SINEWI_MOTOR_6D, name),
                sinewi_relative(L, part, inner->parent), part, sinewi_get_cframe(inner, "CFrame"),
                sinewi_get_cframe(outer, "CFrame"));
    lua_pop(L, 1);
}

/* Outwards from the root part, each two attachments with one name that ends in RigAttachment get a Motor6D. */
int sinewi_build_rig(lua_State *L, sinewi_live *self)
{
    const sinewi_instance *model = self->instance->parent;
    sinewi_live *part = sinewi_root_part(L, sinewi_relative(L, self, model));
    lua_settop(L, 0);
    lua_newtable(L);
    sinewi_push_live(L, part);
    lua_rawseti(L, 1, 1);
    const uint64_t walk = ++self->game->walk;
    for (int32_t i = 1, count = 1; (part = sinewi_listed(L, 1, i)) != NULL; i++) {
        part->piece->walk = walk;
        for (const sinewi_instance *inner = part->instance->first_child; inner != NULL; inner = inner->next) {
            const char *name = sinewi_name_of(inner), *ending = strstr(name, "RigAttachment");
            for (const sinewi_instance *other = model->first_child; ending && other; other = other->next) {
                const sinewi_instance *outer = sinewi_instance_child(other, SINEWI_ATTACHMENT, name);
                sinewi_live *next = sinewi_relative(L, self, other);
                if (outer != NULL && next->piece != NULL && next->piece->walk != walk) {
                    next->piece->walk = walk;
                    join_at(L, self, inner, outer, (size_t)(ending - name));
                    sinewi_push_live(L, next);
                    lua_rawseti(L, 1, ++count);
                }
            }
        }
    }
    self->game->pivot_edition++;
    self->game->rearranged = true;
    return 0;
}

static int get_active(lua_State *L, sinewi_live *self)
{
    return sinewi_push_boolean(L, sinewi_tie_holds(L, self));
}

const sinewi_binding sinewi_joint_members[] = {SINEWI_READ_ONLY("Active", get_active), {0}};

static int get_transform(lua_State *L, sinewi_live *self)
{
    return sinewi_push_cframe(L, sinewi_hinge_of(L, self)->transform);
}

static void set_transform(lua_State *L, sinewi_live *self)
{
    sinewi_hinge *hinge = sinewi_hinge_of(L, self);
    hinge->transform = sinewi_check_cframe(L, 3);
    hinge->is_fresh = true;
}

static int get_angle(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(L, sinewi_hinge_of(L, self)->angle);
}

static void set_angle(lua_State *L, sinewi_live *self)
{
    sinewi_hinge *hinge = sinewi_hinge_of(L, self);
    hinge->angle = (float)sinewi_check_finite(L, 3);
    hinge->is_fresh = true;
}

static int set_desired_angle(lua_State *L, sinewi_live *self)
{
    sinewi_put_number(L, self, "DesiredAngle", sinewi_check_finite(L, 2));
    return 0;
}

const sinewi_binding sinewi_motor_members[] = {SINEWI_PROPERTY("Transform", get_transform, set_transform),
                                               SINEWI_PROPERTY("CurrentAngle", get_angle, set_angle),
                                               SINEWI_METHOD("SetDesiredAngle", set_desired_angle),
                                               {0}};

/* The one whose number ends the property's name. */
static const sinewi_instance *constraint_attachment(lua_State *L, const sinewi_live *self)
{
    return sinewi_get_instance(self->instance, strchr(lua_tostring(L, 2), '1') ? "Attachment1" : "Attachment0");
}

static int get_constraint_pivot(lua_State *L, sinewi_live *self)
{
    const sinewi_instance *attachment = constraint_attachment(L, self);
    return sinewi_push_cframe(L, attachment ? sinewi_get_cframe(attachment, "CFrame") : sinewi_cframe_identity);
}

static int get_constraint_part(lua_State *L, sinewi_live *self)
{
    const sinewi_instance *attachment = constraint_attachment(L, self);
    return sinewi_push_live(L, sinewi_relative(L, self, attachment ? attachment->parent : NULL));
}

const sinewi_binding sinewi_animation_constraint_members[] = {
    SINEWI_PROPERTY("Transform", get_transform, set_transform),
    SINEWI_READ_ONLY("C0", get_constraint_pivot),
    SINEWI_READ_ONLY("C1", get_constraint_pivot),
    SINEWI_READ_ONLY("Part0", get_constraint_part),
    SINEWI_READ_ONLY("Part1", get_constraint_part),
    {0}};

/* ---- Attachments and Bones ---- */

static sinewi_cframe local_frame(lua_State *L, sinewi_live *self, bool is_transformed)
{
    const sinewi_cframe frame = sinewi_get_cframe(self->instance, "CFrame");
    return is_transformed && self->piece ? sinewi_cframe_multiply(frame, sinewi_hinge_of(L, self)->transform) : frame;
}

/* The frame that its CFrame is in. Bones above it count as they are animated, with their Transforms as last written. */
static sinewi_cframe parent_frame(lua_State *L, const sinewi_live *self)
{
    sinewi_cframe frame = sinewi_cframe_identity;
    sinewi_live *above = sinewi_relative(L, self, self->instance->parent);
    for (; above != NULL && sinewi_is_a(above->instance, SINEWI_ATTACHMENT);
         above = sinewi_relative(L, self, above->instance->parent)) {
        frame = sinewi_cframe_multiply(local_frame(L, above, true), frame);
    }
    return above && above->piece ? sinewi_cframe_multiply(sinewi_part_frame(L, above), frame) : frame;
}

static int get_frame(lua_State *L, sinewi_live *self)
{
    const char *name = lua_tostring(L, 2);
    const sinewi_cframe local = local_frame(L, self, strstr(name, "Transformed") != NULL);
    return sinewi_push_frame_aspect(L, strstr(name, "World") ? sinewi_cframe_multiply(parent_frame(L, self), local)
                                                             : local);
}

static void set_frame(lua_State *L, sinewi_live *self)
{
    const sinewi_cframe base = strstr(lua_tostring(L, 2), "World") ? parent_frame(L, self) : sinewi_cframe_identity;
    const sinewi_cframe frame = sinewi_with_frame_aspect(L, sinewi_cframe_multiply(base, local_frame(L, self, false)));
    sinewi_put_cframe(L, self, "CFrame", sinewi_cframe_within(base, frame));
    self->game->pivot_edition++;
    self->game->moved = true;
}

const sinewi_binding sinewi_attachment_members[] = {SINEWI_PROPERTY("Position", get_frame, set_frame),
                                                    SINEWI_PROPERTY("Orientation", get_frame, set_frame),
                                                    SINEWI_READ_ONLY("Axis", get_frame),
                                                    SINEWI_READ_ONLY("SecondaryAxis", get_frame),
                                                    SINEWI_PROPERTY("WorldCFrame", get_frame, set_frame),
                                                    SINEWI_PROPERTY("WorldPosition", get_frame, set_frame),
                                                    SINEWI_PROPERTY("WorldOrientation", get_frame, set_frame),
                                                    SINEWI_READ_ONLY("WorldAxis", get_frame),
                                                    SINEWI_READ_ONLY("WorldSecondaryAxis", get_frame),
                                                    {0}};

const sinewi_binding sinewi_bone_members[] = {SINEWI_PROPERTY("Transform", get_transform, set_transform),
                                              SINEWI_READ_ONLY("TransformedCFrame", get_frame),
                                              SINEWI_READ_ONLY("TransformedWorldCFrame", get_frame),
                                              {0}};

/* ---- FaceControls ---- */

static float *face_control(lua_State *L, sinewi_live *self)
{
    int index = 0;
    while (strcmp(sinewi_face_controls[index], lua_tostring(L, 2)) != 0) {
        index++;
    }
    return &sinewi_face_of(L, self)->values[index];
}

int sinewi_get_face_control(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(L, *face_control(L, self));
}

void sinewi_set_face_control(lua_State *L, sinewi_live *self)
{
    *face_control(L, self) = (float)fmin(fmax(sinewi_check_finite(L, 3), 0), 1);
}
