#include "script/roblox/world/guest.h"

#include "base/trig.h"
#include "formats/roblox/vocabulary.h"
#include "script/roblox/world/characters.h"
#include "sinew/update.h"

#define METRES_A_STUD 0.28F

const sinewi_guest *sinewi_guest_of(const sinewi_linkage *linkage)
{
    return linkage->bonds.count > 0 ? linkage->bonds.items[0].piece->piece->look.guest : NULL;
}

int32_t sinewi_guest_joint(const sinewi_live *root, const sinewi_live *bone)
{
    const int32_t joint = bone->piece->look.guest_joint - 1;
    const bool belongs = joint < sinew_rig_joint_count(root->piece->look.guest->rig) &&
                         sinewi_instance_within(bone->instance, root->instance);
    return belongs ? joint : SINEW_NONE;
}

sinew_transform sinewi_guest_motion(const sinewi_guest *guest, int32_t joint, sinew_transform local)
{
    sinew_transform motion = sinewi_rigid_within(sinew_rig_joint(guest->rig, joint)->rest, local);
    motion.translation = sinewi_vec3_scale(motion.translation, guest->studs[joint]);
    return motion;
}

void sinewi_guest_move(const sinewi_guest *guest, int32_t joint, sinew_transform motion, sinew_transform *local)
{
    const sinew_vec3 scale = local->scale;
    motion.translation = sinewi_vec3_scale(motion.translation, 1 / guest->studs[joint]);
    *local = sinewi_rigid_multiply(sinew_rig_joint(guest->rig, joint)->rest, motion);
    local->scale = scale;
}

/* Writes each joint's frame at rest, and gives the box round the body, or round its joints if it has none. */
static sinew_result measure(sinew_rig *rig, sinew_mat4 *frames, sinew_box *box, sinew_error *error)
{
    const int32_t count = sinew_rig_joint_count(rig);
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.frames = (sinew_buffer){frames, (size_t)count * sizeof *frames, 0};
    output.bounds = (sinew_buffer){box, sizeof *box, 0};
    sinew_pose *pose;
    SINEWI_TRY(sinew_pose_create(rig, &pose, error));
    const sinew_result result = sinew_pose_write(pose, &output, error);
    sinew_pose_release(pose);
    const bool is_bare = result == SINEW_OK && sinewi_box_is_empty(*box);
    for (int32_t i = 0; is_bare && i < count; i++) {
        *box = sinew_box_union(*box, (sinew_box){sinewi_mat4_column(&frames[i], 3), sinewi_mat4_column(&frames[i], 3)});
    }
    return result;
}

static sinewi_cframe without_scale(const sinew_mat4 *frame)
{
    return sinewi_cframe_from(sinewi_mat4_column(frame, 3), sinewi_mat4_rotation(frame));
}

static void add_bones(lua_State *L, sinewi_live *root, sinewi_guest *guest, sinew_mat4 *frames)
{
    const int32_t count = sinew_rig_joint_count(guest->rig);
    sinewi_live **bones = sinewi_game_allocate(L, root->game, (size_t)count * sizeof *bones);
    const sinew_mat4 placement = sinew_transform_to_mat4(&guest->placement);
    for (int32_t i = 0; i < count; i++) {
        const sinew_joint *joint = sinew_rig_joint(guest->rig, i);
        const bool is_top = joint->parent == SINEW_NONE;
        const sinew_mat4 *above = is_top ? &placement : &frames[joint->parent];
        frames[i] = sinew_mat4_multiply(&placement, &frames[i]);
        guest->studs[i] = fmaxf(sinewi_vec3_length(sinewi_mat4_column(above, 0)), 1e-9F);
        bones[i] = sinewi_create_in(L, is_top ? root : bones[joint->parent], SINEWI_BONE, joint->name);
        bones[i]->piece->look.guest_joint = i + 1;
        sinewi_put_cframe(
            L, bones[i], "CFrame",
            sinewi_cframe_within(is_top ? sinewi_cframe_identity : without_scale(above), without_scale(&frames[i])));
    }
}

sinewi_live *sinewi_make_guest(lua_State *L, sinewi_game *game, sinew_asset *body, int32_t rig_index)
{
    sinew_rig *rig = sinew_asset_rig(body, rig_index);
    const sinew_rig_desc *desc = sinew_rig_describe(rig);
    const size_t count = (size_t)sinew_rig_joint_count(rig);
    sinew_mat4 *frames = sinewi_game_allocate(L, game, count * sizeof *frames);
    sinew_box box = sinew_box_empty();
    sinew_error error;
    sinewi_vm_check(L, measure(rig, frames, &box, &error), &error);

    const float studs = desc->metres_per_unit / METRES_A_STUD, height = fmaxf((box.max.y - box.min.y) * studs / 2, 1);
    const float heading = (float)sinewi_atan2(desc->forward.x, -desc->forward.z);
    sinewi_guest *guest = sinewi_game_allocate(L, game, sizeof *guest + count * sizeof(float));
    *guest = (sinewi_guest){body,
                            rig_index,
                            rig,
                            {{0, -height - box.min.y * studs, 0},
                             sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, heading),
                             {studs, studs, studs}}};

    sinewi_live *model = sinewi_create(L, game, SINEWI_MODEL, desc->name);
    sinewi_live *root = sinewi_create_in(L, model, SINEWI_PART, SINEWI_ROOT_PART);
    root->piece->look.guest = guest;
    sinewi_put_vector(L, root, "size", (sinew_vec3){2, 2, 1});
    sinewi_put_number(L, root, "Transparency", 1);
    sinewi_put_cframe(L, root, "CFrame", sinewi_cframe_from((sinew_vec3){0, height, 0}, (sinew_quat){0, 0, 0, 1}));
    add_bones(L, root, guest, frames);
    sinewi_add_humanoid(L, model, root, SINEWI_R15, height - 1);
    return model;
}
