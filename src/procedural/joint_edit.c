/* joint_edit.c: a transform of the user's on one joint. */
#include "procedural/effect.h"
#include "sinew/pose_edits.h"

typedef struct joint_edit {
    sinewi_effect effect;
    sinew_edit_mode mode;
    sinew_transform transform;
} joint_edit;

void sinew_joint_edit_desc_init(sinew_joint_edit_desc *desc, size_t size)
{
    static const sinew_joint_edit_desc defaults = {.weight = 1, .joint = SINEW_NONE, .transform = SINEWI_IDENTITY};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void apply(void *self, const sinew_modifier_call *call)
{
    const joint_edit *edit = self;
    const int32_t joint = edit->effect.joints[0];
    if (edit->effect.lost) {
        return;
    }
    const sinewi_override *override = sinewi_find_override(call->animator, joint);
    sinew_transform local = edit->mode == SINEW_EDIT_OVER       ? sinew_pose_local(call->pose, joint)
                            : edit->mode == SINEW_EDIT_ABSOLUTE ? sinew_transform_identity()
                            : override && override->has_rest    ? override->rest
                                                                : call->pose->rig->parts.joints.items[joint].rest;
    const sinew_vec3 shift =
        sinew_quat_rotate(local.rotation, sinewi_vec3_stretch(edit->transform.translation, local.scale));
    local.translation = sinewi_vec3_add(local.translation, shift);
    local.rotation = sinew_quat_multiply(local.rotation, edit->transform.rotation);
    local.scale = sinewi_vec3_stretch(local.scale, edit->transform.scale);
    sinew_pose_set_local(call->pose, joint, &local);
}

static void archive_edit(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    joint_edit *edit = self;
    sinewi_archive_floats(archive, &edit->transform, sizeof edit->transform);
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('J', 'O', 'I', 'N'), .archive = archive_edit, .rerig = sinewi_effect_rerig};

sinew_result sinew_animator_add_joint_edit(sinew_animator *animator, const sinew_joint_edit_desc *desc,
                                           sinew_modifier *out_modifier, sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_joint_edit_desc, animator, desc, out_modifier, error);
    if (!SINEWI_HAS(animator->rig->parts.joints, settings.joint) || (unsigned)settings.mode > SINEW_EDIT_ABSOLUTE ||
        !sinewi_transform_finite(&settings.transform)) {
        return SINEWI_REFUSE(error, "a joint edit needs a joint of the rig, a known mode and a finite transform");
    }
    joint_edit *edit = sinewi_effect_create(animator, sizeof *edit, 1, NULL);
    if (edit != NULL) {
        edit->effect.joints[0] = settings.joint;
        edit->mode = settings.mode;
        edit->transform = settings.transform;
    }
    return sinewi_effect_add(animator, edit, &type, apply, settings.weight, out_modifier, error);
}

sinew_result sinew_joint_edit_set_transform(sinew_animator *animator, sinew_modifier modifier,
                                            const sinew_transform *transform)
{
    SINEWI_FIND_EFFECT(joint_edit, &type, animator, modifier);
    if (transform == NULL || !sinewi_transform_finite(transform)) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->transform = *transform;
    return SINEW_OK;
}
