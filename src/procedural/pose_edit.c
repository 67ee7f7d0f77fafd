/* pose_edit.c: a whole pose of the user's, under a mask. */
#include "procedural/effect.h"
#include "sinew/pose_edits.h"

typedef enum contents { IN_MODEL = SINEW_SPACE_MODEL, IN_WORLD = SINEW_SPACE_WORLD, LOCALS } contents;

typedef struct pose_edit {
    sinewi_effect effect;
    sinew_mask *mask;
    SINEWI_ARRAY(float) numbers; /* A transform or a matrix for each joint, or none. */
    int32_t contents;
} pose_edit;

void sinew_pose_edit_desc_init(sinew_pose_edit_desc *desc, size_t size)
{
    static const sinew_pose_edit_desc defaults = {.weight = 1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static int32_t floats_each(int32_t kind)
{
    return (int32_t)((kind == LOCALS ? sizeof(sinew_transform) : sizeof(sinew_mat4)) / sizeof(float));
}

static float factor_of(const pose_edit *edit, int32_t joint)
{
    return edit->mask ? sinew_mask_joint(edit->mask, joint) : 1;
}

/* False when the parent has no inverse. */
static bool local_from_frames(const pose_edit *edit, sinew_pose *pose, const sinew_mat4 *to_model, int32_t joint,
                              sinew_transform *local)
{
    const sinew_mat4 *frames = (const sinew_mat4 *)edit->numbers.items;
    const int32_t parent = pose->rig->parts.joints.items[joint].parent;
    const bool supplied = parent != SINEW_NONE && factor_of(edit, parent) > 0;
    sinew_mat4 above = supplied ? frames[parent] : sinew_pose_frame(pose, parent);
    const sinew_mat4 own = supplied ? frames[joint] : sinew_mat4_multiply(to_model, &frames[joint]);
    if (!sinew_mat4_invert(&above, &above)) {
        return false;
    }
    const sinew_mat4 relative = sinew_mat4_multiply(&above, &own);
    sinew_quat shear;
    sinewi_mat4_decompose(&relative, local, &shear);
    local->rotation = sinew_quat_multiply(local->rotation, shear);
    return true;
}

static void apply(void *self, const sinew_modifier_call *call)
{
    const pose_edit *edit = self;
    const int32_t joints = call->pose->rig->parts.joints.count;
    const sinew_mat4 to_model = edit->contents == IN_WORLD ? sinewi_from_world(call->animator) : sinew_mat4_identity();
    for (int32_t joint = 0; edit->numbers.count == joints * floats_each(edit->contents) && joint < joints; joint++) {
        const float factor = factor_of(edit, joint);
        sinew_transform local = ((const sinew_transform *)edit->numbers.items)[joint];
        if (factor == 0 ||
            (edit->contents != LOCALS && !local_from_frames(edit, call->pose, &to_model, joint, &local))) {
            continue;
        }
        if (factor < 1) {
            const sinew_transform animated = sinew_pose_local(call->pose, joint);
            local = sinewi_transform_between(&animated, &local, factor);
        }
        sinew_pose_set_local(call->pose, joint, &local);
    }
}

/* False when out of memory. */
static bool make_room(pose_edit *edit, sinew_rig *rig)
{
    if (edit->mask != NULL && edit->mask->rig != rig) {
        sinew_mask *refitted = sinewi_mask_for_rig(edit->mask, rig);
        if (refitted == NULL) {
            return false;
        }
        sinew_mask_release(edit->mask);
        edit->mask = refitted;
    }
    return SINEWI_RESERVE(rig->object.context, edit->numbers, (int64_t)rig->parts.joints.count * floats_each(IN_MODEL));
}

static void archive_edit(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    pose_edit *edit = self;
    archive->out_of_memory |= archive->mode == SINEWI_CHECKING && !make_room(edit, animator->rig);
    sinewi_archive_int(archive, &edit->contents, IN_MODEL, LOCALS);
    const int32_t count =
        sinewi_archive_int(archive, &edit->numbers.count, 0, animator->rig->parts.joints.count * floats_each(IN_MODEL));
    sinewi_archive_floats(archive, edit->numbers.items, (size_t)count * sizeof(float));
}

static void forget(void *self, sinew_animator *animator, const sinew_rig *from)
{
    (void)animator, (void)from;
    ((pose_edit *)self)->numbers.count = 0;
}

static void destroy_edit(void *self)
{
    pose_edit *edit = self;
    sinew_mask_release(edit->mask);
    SINEWI_FREE_ARRAY(edit->effect.object.context, edit->numbers);
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('P', 'O', 'S', 'E'), .archive = archive_edit, .rerig = forget};

sinew_result sinew_animator_add_pose_edit(sinew_animator *animator, const sinew_pose_edit_desc *desc,
                                          sinew_modifier *out_modifier, sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_pose_edit_desc, animator, desc, out_modifier, error);
    if (settings.mask != NULL && settings.mask->rig != animator->rig) {
        return SINEWI_REFUSE(error, "the mask was made for another rig");
    }
    pose_edit *edit = sinewi_effect_create(animator, sizeof *edit, 0, destroy_edit);
    if (edit != NULL) {
        edit->mask = sinew_mask_retain(settings.mask);
        edit = sinewi_keep_if_ok(edit, make_room(edit, animator->rig) ? SINEW_OK : SINEW_ERROR_MEMORY);
    }
    return sinewi_effect_add(animator, edit, &type, apply, settings.weight, out_modifier, error);
}

static sinew_result supply(sinew_animator *animator, sinew_modifier modifier, const void *numbers, int32_t count,
                           contents kind)
{
    SINEWI_FIND_EFFECT(pose_edit, &type, animator, modifier);
    const int32_t floats = animator->rig->parts.joints.count * floats_each((int32_t)kind);
    if (numbers == NULL || count != animator->rig->parts.joints.count ||
        sinewi_first_not_finite(numbers, (size_t)floats) < (size_t)floats) {
        return SINEW_ERROR_ARGUMENT;
    }
    if (!make_room(found, animator->rig)) {
        return SINEW_ERROR_MEMORY;
    }
    if (floats > 0) {
        memcpy(found->numbers.items, numbers, (size_t)floats * sizeof(float));
    }
    found->numbers.count = floats;
    found->contents = (int32_t)kind;
    return SINEW_OK;
}

sinew_result sinew_pose_edit_set_locals(sinew_animator *animator, sinew_modifier modifier,
                                        const sinew_transform *locals, int32_t count)
{
    return supply(animator, modifier, locals, count, LOCALS);
}

sinew_result sinew_pose_edit_set_frames(sinew_animator *animator, sinew_modifier modifier, const sinew_mat4 *frames,
                                        int32_t count, sinew_pose_space space)
{
    return (unsigned)space > SINEW_SPACE_WORLD ? SINEW_ERROR_ARGUMENT
                                               : supply(animator, modifier, frames, count, (contents)space);
}
