#include "instances/parts.h"

#include "base/maths.h"

#include <string.h>

bool sinewi_is_piece(const sinewi_instance *instance)
{
    return sinewi_is_a(instance, SINEWI_BASE_PART) || sinewi_is_a(instance, SINEWI_BONE);
}

static sinewi_tie_end read_end(const sinewi_instance *at, const sinewi_tie *tie, int side)
{
    if (sinewi_is_a(at, SINEWI_BONE)) {
        /* Only the caller can say whether it may change what it walks. */
        return side == 0 ? (sinewi_tie_end){at->parent, at, "CFrame"}
                         : (sinewi_tie_end){.piece = (sinewi_instance *)at};
    }
    if (sinewi_is_a(at, SINEWI_CONSTRAINT)) {
        sinewi_instance *end = sinewi_get_instance(at, side ? "Attachment1" : "Attachment0");
        const bool in_parent = sinewi_is_a(end, SINEWI_ATTACHMENT) && (tie->is_motor || !sinewi_is_piece(end));
        return in_parent ? (sinewi_tie_end){end->parent, end, "CFrame"} : (sinewi_tie_end){.piece = end};
    }
    sinewi_instance *part = sinewi_get_instance(at, side ? "Part1" : "Part0");
    if (tie->as_placed) {
        sinewi_instance *newer = sinewi_get_instance(at, side ? "Part1Internal" : "Part0Internal");
        return (sinewi_tie_end){.piece = newer ? newer : part};
    }
    return (sinewi_tie_end){part, at, side ? "C1" : "C0"};
}

bool sinewi_read_tie(const sinewi_instance *at, sinewi_tie *tie)
{
    if (at->class->kind < SINEWI_JOINT_INSTANCE || at->class->kind > SINEWI_BONE ||
        at->class->kind == SINEWI_ATTACHMENT) {
        return false;
    }
    const bool is_bone = sinewi_is_a(at, SINEWI_BONE);
    tie->as_placed = sinewi_is_a(at, SINEWI_WELD_CONSTRAINT);
    tie->is_motor = is_bone || sinewi_is_a(at, SINEWI_MOTOR) || sinewi_is_a(at, SINEWI_ANIMATION_CONSTRAINT);
    tie->ends[0] = read_end(at, tie, 0);
    tie->ends[1] = read_end(at, tie, 1);
    /* The lowest bit of a WeldConstraint's State is its Enabled. */
    const bool enabled = is_bone || (sinewi_get_number(at, "Enabled") != 0 &&
                                     (!tie->as_placed || fmod(sinewi_get_number(at, "State"), 2) != 0));
    const sinewi_instance *first = tie->ends[0].piece, *second = tie->ends[1].piece;
    return enabled && sinewi_is_piece(first) && sinewi_is_piece(second) && first != second;
}

static float positive(float size)
{
    const float least = 0.001F, most = 1e6F;
    return fabsf(size) > least ? fminf(fabsf(size), most) : least;
}

static sinew_solid solid_of_part(const sinewi_instance *instance)
{
    static const sinew_solid shapes[] = {SINEW_SOLID_BALL, SINEW_SOLID_BLOCK, SINEW_SOLID_CYLINDER, SINEW_SOLID_WEDGE,
                                         SINEW_SOLID_CORNER_WEDGE};
    const double shape = sinewi_get_number(instance, "shape");
    if (sinewi_is_a(instance, SINEWI_PART) && shape >= 0 && shape <= 4) {
        return shapes[(int)shape];
    }
    return sinewi_is_a(instance, SINEWI_WEDGE_PART)          ? SINEW_SOLID_WEDGE
           : sinewi_is_a(instance, SINEWI_CORNER_WEDGE_PART) ? SINEW_SOLID_CORNER_WEDGE
                                                             : SINEW_SOLID_BLOCK;
}

/* A mesh inside a part is drawn in its place. One on Roblox's servers has a size that we cannot know. */
static void apply_mesh(const sinewi_instance *mesh, sinew_assembly_part *part)
{
    enum { HEAD, TORSO, WEDGE, SPHERE, CYLINDER, FILE_MESH };
    const double type = sinewi_is_a(mesh, SINEWI_SPECIAL_MESH)    ? sinewi_get_number(mesh, "MeshType")
                        : sinewi_is_a(mesh, SINEWI_CYLINDER_MESH) ? HEAD
                                                                  : TORSO;
    const bool remote_head = type == FILE_MESH && strcmp(part->name, "Head") == 0;
    sinew_vec3 *size = &part->dimensions;
    const sinew_vec3 scale = type == FILE_MESH ? (sinew_vec3){1, 1, 1} : sinewi_get_vector(mesh, "Scale");
    part->solid = type == HEAD || remote_head ? SINEW_SOLID_HEAD
                  : type == WEDGE             ? SINEW_SOLID_WEDGE
                  : type == SPHERE            ? SINEW_SOLID_BALL
                  : type == CYLINDER          ? SINEW_SOLID_CYLINDER
                                              : SINEW_SOLID_BLOCK;
    *size = (sinew_vec3){size->x * scale.x, size->y * scale.y, size->z * scale.z};
    if (part->solid == SINEW_SOLID_HEAD) {
        size->x = size->z = fminf(size->x, size->z);
        *size = sinewi_vec3_scale(*size, remote_head ? 1.2F : 1);
    }
}

void sinewi_describe_part(const sinewi_instance *instance, sinew_assembly_part *part)
{
    part->solid = solid_of_part(instance);
    sinew_vec3 *size = &part->dimensions;
    *size = sinewi_get_vector(instance, "size");
    const sinewi_instance *mesh = sinewi_instance_child(instance, SINEWI_DATA_MODEL_MESH, NULL);
    if (mesh != NULL) {
        apply_mesh(mesh, part);
    } else if (part->solid == SINEW_SOLID_CYLINDER) {
        size->y = size->z = fminf(size->y, size->z);
    } else if (part->solid == SINEW_SOLID_BALL) {
        size->x = size->y = size->z = fminf(size->x, fminf(size->y, size->z));
    }
    *size = (sinew_vec3){positive(size->x), positive(size->y), positive(size->z)};
    const sinew_vec3 color = sinewi_get_vector(instance, "Color3uint8");
    const float channels[] = {color.x, color.y, color.z};
    for (int i = 0; i < 3; i++) {
        part->color[i] = fminf(fmaxf(channels[i] / 255, 0), 1);
    }
    part->transparency = (float)fmin(fmax(sinewi_get_number(instance, "Transparency"), 0), 1);
    part->face_controls = sinewi_instance_child(instance, SINEWI_FACE_CONTROLS, NULL) != NULL;
}
