/* ik.c: the modifier that brings one limb to a goal. */
#include "sinew/ik.h"

#include "procedural/limb.h"

typedef struct ik {
    sinewi_effect effect; /* Its joints are the upper, the lower and the end. */
    sinew_ik_desc desc;
    sinewi_limb limb;
    bool has_goal;
    sinew_ik_goal goal;
    sinewi_limb_memory memory;
} ik;

void sinew_ik_desc_init(sinew_ik_desc *desc, size_t size)
{
    static const sinew_ik_desc defaults = {
        .weight = 1, .limb = SINEW_ANATOMY_RIGHT_ARM, .upper = SINEW_NONE, .lower = SINEW_NONE, .end = SINEW_NONE};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_ik_goal_init(sinew_ik_goal *goal, size_t size)
{
    static const sinew_ik_goal defaults = {.rotation = {0, 0, 0, 1}};
    sinewi_desc_init(goal, size, &defaults, sizeof defaults);
}

static void apply(void *self, const sinew_modifier_call *call)
{
    ik *solver = self;
    if (solver->effect.lost || !solver->has_goal) {
        return;
    }
    const sinew_ik_goal *goal = &solver->goal;
    const sinew_mat4 to_model = sinewi_from_world(call->animator);
    const sinewi_reach reach = {sinew_mat4_apply(&to_model, goal->target), sinew_mat4_apply(&to_model, goal->pole),
                                goal->has_pole, solver->desc.softness};
    sinewi_solve_limb(call->pose, &solver->limb, &reach, &solver->memory, call->seconds);
    if (goal->has_rotation && solver->limb.end != SINEW_NONE) {
        const sinew_mat4 frame = sinew_pose_frame(call->pose, solver->limb.end);
        const sinew_quat wanted =
            sinew_quat_multiply(sinewi_mat4_rotation(&to_model), sinew_quat_normalize(goal->rotation));
        sinewi_turn_joint(call->pose, solver->limb.end,
                          sinew_quat_multiply(wanted, sinew_quat_inverse(sinewi_mat4_rotation(&frame))));
    }
}

static void archive_ik(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    ik *solver = self;
    sinew_vec3 *const vectors[] = {&solver->goal.target, &solver->goal.pole,     &solver->memory.aim,
                                   &solver->memory.bend, &solver->memory.target, &solver->memory.pole};
    bool *const flags[] = {&solver->has_goal, &solver->goal.has_pole, &solver->goal.has_rotation, &solver->memory.known,
                           &solver->memory.behind};
    for (size_t i = 0; i < SINEWI_COUNT(vectors); i++) {
        sinewi_archive_floats(archive, vectors[i], sizeof(sinew_vec3));
    }
    sinewi_archive_floats(archive, &solver->goal.rotation, sizeof solver->goal.rotation);
    for (size_t i = 0; i < SINEWI_COUNT(flags); i++) {
        sinewi_archive_bool(archive, flags[i]);
    }
}

/* The humanoid map's limb with those joints, or NULL. */
static const sinew_anatomy_limb *mapped_limb(const sinew_rig *rig, int32_t upper, int32_t lower)
{
    for (sinew_anatomy_limb_kind kind = 0; kind <= SINEW_ANATOMY_RIGHT_LEG; kind++) {
        const sinew_anatomy_limb *limb = sinew_rig_limb(rig, kind);
        if (limb != NULL && limb->upper == upper && limb->lower == lower) {
            return limb;
        }
    }
    return NULL;
}

static sinew_vec3 guess_hinge(const sinew_rig *rig, const sinew_ik_desc *desc)
{
    const sinew_anatomy_limb *mapped = mapped_limb(rig, desc->upper, desc->lower);
    if (mapped != NULL) {
        return mapped->hinge;
    }
    const sinew_mat4 frames[] = {sinewi_rest_frame(rig, desc->upper), sinewi_rest_frame(rig, desc->lower),
                                 sinewi_rest_frame(rig, desc->end)};
    const sinew_vec3 middle = sinewi_mat4_column(&frames[1], 3);
    const sinew_vec3 upper = sinewi_vec3_direction(sinewi_vec3_subtract(middle, sinewi_mat4_column(&frames[0], 3)));
    const sinew_vec3 lower = sinewi_vec3_direction(sinewi_vec3_subtract(sinewi_mat4_column(&frames[2], 3), middle));
    const sinew_anatomy *body = sinew_rig_anatomy(rig);
    sinew_vec3 axis = sinewi_vec3_cross(upper, lower);
    if (sinewi_vec3_length(axis) < 0.02F) {
        axis = sinewi_vec3_cross(fabsf(sinewi_vec3_dot(lower, body->forward)) < 0.9F ? body->forward : body->up, lower);
    }
    return sinewi_axis_within(&frames[0], sinewi_vec3_direction(axis));
}

static sinew_result choose_limb(const sinew_rig *rig, const sinew_ik_desc *desc, sinewi_limb *limb, sinew_error *error)
{
    if (desc->upper == SINEW_NONE && desc->lower == SINEW_NONE && desc->end == SINEW_NONE) {
        const sinew_anatomy_limb *mapped = sinew_rig_limb(rig, desc->limb);
        if (mapped == NULL) {
            return SINEWI_REFUSE(error, "IK needs its three joints, since that limb was not found in the rig");
        }
        *limb = sinewi_limb_of(rig, mapped->upper, mapped->lower, mapped->end, mapped->hinge, mapped->tip);
        return SINEW_OK;
    }
    if (desc->upper == desc->lower || desc->lower == desc->end || !sinewi_hangs_from(rig, desc->lower, desc->upper) ||
        !sinewi_hangs_from(rig, desc->end, desc->lower)) {
        return SINEWI_REFUSE(error, "IK needs three joints of the rig, each below the one before");
    }
    *limb = sinewi_limb_of(rig, desc->upper, desc->lower, desc->end,
                           sinewi_vec3_direction_or(desc->hinge, guess_hinge(rig, desc)), (sinew_vec3){0, 0, 0});
    return SINEW_OK;
}

/* A limb that was named by its kind is that of the new rig. Either way its hinge may lie differently there. */
static void rerig(void *self, sinew_animator *animator, const sinew_rig *from)
{
    ik *solver = self;
    sinew_ik_desc desc = solver->desc;
    sinewi_effect_rerig(self, animator, from);
    const bool by_kind = desc.upper == SINEW_NONE;
    if (!by_kind) {
        desc.upper = solver->effect.joints[0];
        desc.lower = solver->effect.joints[1];
        desc.end = solver->effect.joints[2];
    }
    solver->effect.lost =
        (solver->effect.lost && !by_kind) || choose_limb(animator->rig, &desc, &solver->limb, NULL) != SINEW_OK;
    solver->memory.known = false;
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('L', 'I', 'M', 'B'), .archive = archive_ik, .rerig = rerig};

sinew_result sinew_animator_add_ik(sinew_animator *animator, const sinew_ik_desc *desc, sinew_modifier *out_modifier,
                                   sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_ik_desc, animator, desc, out_modifier, error);
    if (!(settings.softness >= 0 && settings.softness <= 1) || !sinewi_vec3_finite(settings.hinge)) {
        return SINEWI_REFUSE(error, "IK needs a softness from 0 to 1, and a finite hinge");
    }
    sinewi_limb limb;
    SINEWI_TRY(choose_limb(animator->rig, &settings, &limb, error));
    ik *solver = sinewi_effect_create(animator, sizeof *solver, 3, NULL);
    if (solver != NULL) {
        memcpy(solver->effect.joints, (int32_t[]){limb.upper, limb.lower, limb.end}, 3 * sizeof(int32_t));
        solver->limb = limb;
        solver->desc = settings;
    }
    return sinewi_effect_add(animator, solver, &type, apply, settings.weight, out_modifier, error);
}

sinew_result sinew_ik_set_goal(sinew_animator *animator, sinew_modifier modifier, const sinew_ik_goal *goal)
{
    SINEWI_FIND_EFFECT(ik, &type, animator, modifier);
    SINEWI_READ_DESC(sinew_ik_goal, settings, goal, NULL);
    if (!sinewi_transform_finite(&(sinew_transform){settings.target, settings.rotation, settings.pole})) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->has_goal = goal != NULL;
    found->goal = settings;
    found->memory.known &= found->has_goal;
    return SINEW_OK;
}

sinew_result sinewi_ik_set_target(sinew_animator *animator, sinew_modifier modifier, const sinew_vec3 *target)
{
    SINEWI_FIND_EFFECT(ik, &type, animator, modifier);
    sinew_ik_goal goal = found->goal;
    goal.size = sizeof goal;
    goal.target = target ? *target : goal.target;
    return sinew_ik_set_goal(animator, modifier, target ? &goal : NULL);
}
