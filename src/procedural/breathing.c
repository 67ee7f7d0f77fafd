/* breathing.c: rocks the chest. */
#include "base/trig.h"
#include "procedural/effect.h"
#include "sinew/procedural.h"

typedef struct breathing {
    sinewi_effect effect;
    sinew_vec3 right; /* In the joint's frame. */
    double phase;
    float rate, depth;
    bool on_chest; /* Of whichever rig it has. */
} breathing;

void sinew_breathing_desc_init(sinew_breathing_desc *desc, size_t size)
{
    static const sinew_breathing_desc defaults = {.weight = 1, .joint = SINEW_NONE, .rate = 0.25F, .depth = 0.025F};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void step(void *self, sinew_animator *animator, double seconds)
{
    (void)animator;
    breathing *b = self;
    b->phase += b->rate * seconds;
    b->phase -= floor(b->phase);
}

static void apply(void *self, const sinew_modifier_call *call)
{
    const breathing *b = self;
    const int32_t chest = b->effect.joints[0];
    if (b->effect.lost) {
        return;
    }
    const sinew_quat lean = sinew_quat_from_axis_angle(sinewi_pose_direction(call->pose, chest, b->right),
                                                       b->depth * (float)sinewi_sin(2 * SINEWI_PI * b->phase));
    /* A torso of one piece carries the legs, which must stay where they are. */
    int32_t legs[2];
    sinew_vec3 hips[2];
    int count = 0;
    for (sinew_anatomy_limb_kind kind = SINEW_ANATOMY_LEFT_LEG; kind <= SINEW_ANATOMY_RIGHT_LEG; kind++) {
        const sinew_anatomy_limb *leg = sinew_rig_limb(call->pose->rig, kind);
        if (leg != NULL && leg->upper != chest && sinewi_hangs_from(call->pose->rig, leg->upper, chest)) {
            legs[count] = leg->upper;
            hips[count++] = sinewi_pose_origin(call->pose, leg->upper);
        }
    }
    sinewi_turn_joint(call->pose, chest, lean);
    for (int i = 0; i < count; i++) {
        sinewi_turn_joint(call->pose, legs[i], sinew_quat_inverse(lean));
        sinewi_shift_joint(call->pose, legs[i], sinewi_vec3_subtract(hips[i], sinewi_pose_origin(call->pose, legs[i])));
    }
}

static void archive_breathing(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    breathing *b = self;
    sinewi_archive_double(archive, &b->phase, 0, 1);
    sinewi_archive_float(archive, &b->rate, 0, 1e6F);
    sinewi_archive_float(archive, &b->depth, -1e6F, 1e6F);
}

static void find_right(breathing *b, const sinew_rig *rig)
{
    b->right = sinewi_direction_at_rest(rig, b->effect.joints[0], sinew_rig_anatomy(rig)->right);
}

static void rerig(void *self, sinew_animator *animator, const sinew_rig *from)
{
    breathing *b = self;
    sinewi_effect_rerig(self, animator, from);
    if (b->on_chest) {
        b->effect.joints[0] = sinew_rig_find_role(animator->rig, SINEW_ROLE_CHEST);
        b->effect.lost = b->effect.joints[0] == SINEW_NONE;
    }
    find_right(b, animator->rig);
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('B', 'R', 'T', 'H'), .step = step, .archive = archive_breathing, .rerig = rerig};

sinew_result sinew_animator_add_breathing(sinew_animator *animator, const sinew_breathing_desc *desc,
                                          sinew_modifier *out_modifier, sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_breathing_desc, animator, desc, out_modifier, error);
    const int32_t joint =
        settings.joint == SINEW_NONE ? sinew_rig_find_role(animator->rig, SINEW_ROLE_CHEST) : settings.joint;
    if (!SINEWI_HAS(animator->rig->parts.joints, joint)) {
        return SINEWI_REFUSE(error, "breathing needs a joint of the rig, since no chest was found in it");
    }
    if (!sinewi_is_weight(settings.rate) || !sinewi_is_speed(settings.depth) || !isfinite(settings.phase)) {
        return SINEWI_REFUSE(error, "breathing needs a rate that is not negative, and a finite depth and phase");
    }
    breathing *b = sinewi_effect_create(animator, sizeof *b, 1, NULL);
    if (b != NULL) {
        b->effect.joints[0] = joint;
        b->on_chest = settings.joint == SINEW_NONE;
        find_right(b, animator->rig);
        b->phase = settings.phase - floorf(settings.phase);
        b->rate = settings.rate;
        b->depth = settings.depth;
    }
    return sinewi_effect_add(animator, b, &type, apply, settings.weight, out_modifier, error);
}

sinew_result sinew_breathing_set_rhythm(sinew_animator *animator, sinew_modifier modifier, float rate, float depth)
{
    SINEWI_FIND_EFFECT(breathing, &type, animator, modifier);
    if (!sinewi_is_weight(rate) || !sinewi_is_speed(depth)) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->rate = rate;
    found->depth = depth;
    return SINEW_OK;
}
