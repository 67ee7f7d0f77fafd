/* look_at.c: it is the target that is smoothed, as the body sees it, and not the head. So the aim is exact
 * however the animation sways, and does not depend on how often the character is posed. */
#include "base/trig.h"
#include "procedural/effect.h"
#include "sinew/procedural.h"

/* A target must get this far past straight behind before the head goes over to the other shoulder. */
static const double behind_slack = 0.35;

enum {
    YAW,
    PITCH,
    NEARNESS,
    INTEREST,
    SMOOTHED,
};
enum { USUAL_JOINTS = 2, EYE_PASSES = 4 };

typedef struct look_at {
    sinewi_effect effect;
    sinew_look_at_desc desc;
    sinew_vec3 base_forward, base_up; /* In the frame of the first joint's parent. */
    sinew_vec3 forward, rest_eye;
    bool has_usual_joints;

    sinew_vec3 target;
    bool has_target;
    float goal_yaw;
    float value[SMOOTHED], velocity[SMOOTHED];
    float shares[]; /* Each joint's, of the turn that is left when it comes to it. */
} look_at;

typedef struct basis {
    sinew_vec3 forward, up, right;
} basis;

typedef struct bearing {
    double yaw, pitch; /* To the right, and up. */
} bearing;

void sinew_look_at_desc_init(sinew_look_at_desc *desc, size_t size)
{
    static const sinew_look_at_desc defaults = {.weight = 1,
                                                .yaw_limit = (float)(70 * SINEWI_PI / 180),
                                                .pitch_limit = (float)(40 * SINEWI_PI / 180),
                                                .smoothing = 0.1F};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static basis basis_of(sinew_vec3 forward, sinew_vec3 up)
{
    const sinew_vec3 right = sinewi_vec3_direction(sinewi_vec3_cross(forward, up));
    return (basis){forward, sinewi_vec3_cross(right, forward), right};
}

static basis body_basis(const sinew_rig *rig)
{
    return basis_of(sinew_rig_anatomy(rig)->forward, sinew_rig_anatomy(rig)->up);
}

/* Its yaw is the one nearest to `near_yaw`. */
static bearing bearing_of(const basis *b, sinew_vec3 direction, double near_yaw)
{
    const double ahead = sinewi_vec3_dot(direction, b->forward), aside = sinewi_vec3_dot(direction, b->right);
    const double yaw = sinewi_atan2(aside, ahead);
    return (bearing){yaw - 2 * SINEWI_PI * floor((yaw - near_yaw) / (2 * SINEWI_PI) + 0.5),
                     sinewi_atan2(sinewi_vec3_dot(direction, b->up), sqrt(ahead * ahead + aside * aside))};
}

/* Yaw and pitch alone, so the roll that the animation gave is kept. */
static sinew_quat turn_between(const basis *b, bearing from, bearing to)
{
    const sinew_quat level = sinew_quat_multiply(sinew_quat_from_axis_angle(b->right, (float)(to.pitch - from.pitch)),
                                                 sinew_quat_from_axis_angle(b->up, (float)from.yaw));
    return sinew_quat_multiply(sinew_quat_from_axis_angle(b->up, (float)-to.yaw), level);
}

static void find_goals(look_at *look, const sinew_animator *animator, float goals[SMOOTHED])
{
    memcpy(goals, look->value, sizeof look->value);
    goals[INTEREST] = look->has_target;
    const sinew_mat4 to_model = sinewi_from_world(animator);
    const sinew_vec3 way = sinewi_vec3_subtract(sinew_mat4_apply(&to_model, look->target), look->rest_eye);
    if (!look->has_target || !isfinite(sinewi_vec3_length(way))) {
        return;
    }
    const basis body = body_basis(animator->rig);
    const bearing to = bearing_of(&body, way, look->goal_yaw);
    look->goal_yaw =
        (float)(fabs(to.yaw) <= SINEWI_PI + behind_slack ? to.yaw : to.yaw - copysign(2 * SINEWI_PI, to.yaw));
    goals[YAW] = look->goal_yaw;
    goals[PITCH] = (float)to.pitch;
    goals[NEARNESS] = animator->rig->extent / (animator->rig->extent + sinewi_vec3_length(way));
}

/* Critically damped springs, solved exactly, so the size of the steps makes next to no difference. */
static void step(void *self, sinew_animator *animator, double seconds)
{
    look_at *look = self;
    if (!look->has_target && look->value[INTEREST] == 0) {
        return;
    }
    float goals[SMOOTHED];
    find_goals(look, animator, goals);
    const bool at_once = look->desc.smoothing < 1e-6F || seconds > 30 * look->desc.smoothing;
    const double rate = at_once ? 0 : 1.678 / look->desc.smoothing,
                 kept = at_once ? 0 : sinewi_exp2(-rate * seconds * 1.4426950408889634);
    for (int i = 0; i < SMOOTHED; i++) {
        /* With no interest yet, the head is not turned, and the rest can start where they are wanted. */
        const bool free = i != INTEREST && look->value[INTEREST] == 0;
        const double gap = (double)look->value[i] - goals[i], push = look->velocity[i] + rate * gap;
        double left = free ? 0 : (gap + push * seconds) * kept;
        double velocity = free ? 0 : (look->velocity[i] - rate * push * seconds) * kept;
        /* The way round to the other shoulder is long, and a spring alone would whip across it. */
        if (i == YAW && !free && !at_once && fabs(left - gap) * look->desc.smoothing > seconds) {
            velocity = copysign(1.0 / look->desc.smoothing, left - gap);
            left = gap + velocity * seconds;
        }
        /* Only a damaged snapshot can wind it up so far, and it would then overflow. */
        const bool wound_up = !(fabs(left) + fabs(velocity) < 1e12);
        const bool arrived = wound_up || (fabs(left) < 1e-6 && fabs(velocity) < 1e-4);
        look->value[i] = arrived ? goals[i] : (float)(goals[i] + left);
        look->velocity[i] = arrived ? 0 : (float)velocity;
    }
}

static sinew_vec3 smoothed_target(const look_at *look, const sinew_rig *rig, const float value[SMOOTHED])
{
    const basis body = body_basis(rig);
    const double distance = rig->extent * (1 / fmax(value[NEARNESS], 1e-9) - 1),
                 level = distance * sinewi_cos(value[PITCH]);
    sinew_vec3 point =
        sinewi_vec3_add(look->rest_eye, sinewi_vec3_scale(body.up, (float)(distance * sinewi_sin(value[PITCH]))));
    point = sinewi_vec3_add(point, sinewi_vec3_scale(body.forward, (float)(level * sinewi_cos(value[YAW]))));
    return sinewi_vec3_add(point, sinewi_vec3_scale(body.right, (float)(level * sinewi_sin(value[YAW]))));
}

static bearing within_limits(const look_at *look, bearing b)
{
    return (bearing){fmax(-look->desc.yaw_limit, fmin(b.yaw, look->desc.yaw_limit)),
                     fmax(-look->desc.pitch_limit, fmin(b.pitch, look->desc.pitch_limit))};
}

static void apply(void *self, const sinew_modifier_call *call)
{
    look_at *look = self;
    if (look->desc.smoothing < 1e-6F) {
        /* It must answer to a posing with no update, too. */
        find_goals(look, call->animator, look->value);
    }
    const float interest = fminf(look->value[INTEREST], 1);
    if (look->effect.lost || interest <= 0) {
        return;
    }
    sinew_pose *pose = call->pose;
    const int32_t *joints = look->effect.joints, count = look->effect.joint_count, head = joints[count - 1];
    const int32_t parent = pose->rig->parts.joints.items[joints[0]].parent;
    const basis base = basis_of(sinewi_pose_direction(pose, parent, look->base_forward),
                                sinewi_pose_direction(pose, parent, look->base_up));
    const sinew_vec3 target = smoothed_target(look, pose->rig, look->value);
    for (int32_t i = 0; i < count; i++) {
        const sinew_vec3 pivot = sinewi_pose_origin(pose, head),
                         eye = sinewi_vec3_subtract(sinewi_pose_point(pose, head, look->desc.eye), pivot);
        const sinew_vec3 way = sinewi_vec3_subtract(target, pivot);
        const bearing from = bearing_of(&base, sinewi_pose_direction(pose, head, look->forward), 0);
        bearing to = within_limits(look, bearing_of(&base, sinewi_vec3_subtract(way, eye), look->value[YAW]));
        /* An eye that is off the joint moves as the head turns. */
        for (int pass = 0; i == count - 1 && sinewi_vec3_dot(eye, eye) > 0 && pass < EYE_PASSES; pass++) {
            const sinew_vec3 moved = sinew_quat_rotate(turn_between(&base, from, to), eye);
            to = within_limits(look, bearing_of(&base, sinewi_vec3_subtract(way, moved), look->value[YAW]));
        }
        const double share = look->shares[i] * interest;
        const bearing part = {from.yaw + (to.yaw - from.yaw) * share, from.pitch + (to.pitch - from.pitch) * share};
        sinewi_turn_joint(pose, joints[i], turn_between(&base, from, part));
    }
}

static void archive_look(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    look_at *look = self;
    sinewi_archive_floats(archive, &look->target, sizeof look->target);
    sinewi_archive_bool(archive, &look->has_target);
    sinewi_archive_float(archive, &look->goal_yaw, -4, 4);
    sinewi_archive_floats(archive, look->value, sizeof look->value);
    sinewi_archive_floats(archive, look->velocity, sizeof look->velocity);
}

/* Finds what depends on the rig. */
static void fit(look_at *look, const sinew_rig *rig)
{
    sinewi_effect *effect = &look->effect;
    if (look->has_usual_joints) {
        const int32_t neck = sinew_rig_find_role(rig, SINEW_ROLE_NECK),
                      head = sinew_rig_find_role(rig, SINEW_ROLE_HEAD);
        effect->lost = head == SINEW_NONE;
        effect->joint_count = neck != head && sinewi_hangs_from(rig, head, neck) ? USUAL_JOINTS : 1;
        effect->joints[0] = neck;
        effect->joints[effect->joint_count - 1] = head;
        look->shares[0] = 0.5F;
        look->shares[effect->joint_count - 1] = 1;
    }
    if (effect->lost) {
        return;
    }
    const int32_t head = effect->joints[effect->joint_count - 1],
                  parent = rig->parts.joints.items[effect->joints[0]].parent;
    const basis body = body_basis(rig);
    look->forward = sinewi_vec3_direction_or(look->desc.forward, sinewi_direction_at_rest(rig, head, body.forward));
    look->base_forward = sinewi_direction_at_rest(rig, parent, body.forward);
    look->base_up = sinewi_direction_at_rest(rig, parent, body.up);
    const sinew_mat4 rest = sinewi_rest_frame(rig, head);
    look->rest_eye = sinew_mat4_apply(&rest, look->desc.eye);
}

static void rerig(void *self, sinew_animator *animator, const sinew_rig *from)
{
    sinewi_effect_rerig(self, animator, from);
    fit(self, animator->rig);
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('L', 'O', 'O', 'K'), .step = step, .archive = archive_look, .rerig = rerig};

static sinew_result check_look(const sinew_rig *rig, const sinew_look_at_desc *desc, sinew_error *error)
{
    if (desc->joint_count < 0 || (desc->joint_count > 0 && desc->joints == NULL)) {
        return SINEWI_REFUSE(error, "look-at's joints are NULL, or their count is negative");
    }
    if (desc->joint_count == 0 && sinew_rig_find_role(rig, SINEW_ROLE_HEAD) == SINEW_NONE) {
        return SINEWI_REFUSE(error, "look-at needs its joints, since no head was found in the rig");
    }
    for (int32_t i = 0; i < desc->joint_count; i++) {
        if (!sinewi_hangs_from(rig, desc->joints[i], desc->joints[i > 0 ? i - 1 : 0]) ||
            (desc->shares && !sinewi_is_weight(desc->shares[i]))) {
            return SINEWI_REFUSE(
                error, "look-at's joint %d must be of the rig, below the one before, with no negative share", i);
        }
    }
    if (!sinewi_is_weight(desc->yaw_limit) || !sinewi_is_weight(desc->pitch_limit) ||
        !sinewi_is_weight(desc->smoothing) || !sinewi_vec3_finite(desc->eye) || !sinewi_vec3_finite(desc->forward)) {
        return SINEWI_REFUSE(
            error, "look-at's limits and smoothing cannot be negative, and its eye and forward must be finite");
    }
    return SINEW_OK;
}

static void fill(look_at *look, const sinew_look_at_desc *desc)
{
    float left = 0;
    for (int32_t i = desc->joint_count; i-- > 0;) {
        const float share = desc->shares ? desc->shares[i] : 1;
        left += share;
        look->shares[i] = left > 0 ? share / left : 1;
        look->effect.joints[i] = desc->joints[i];
    }
    look->has_usual_joints = desc->joint_count == 0;
    look->desc = *desc;
    look->desc.joints = NULL;
    look->desc.shares = NULL;
}

sinew_result sinew_animator_add_look_at(sinew_animator *animator, const sinew_look_at_desc *desc,
                                        sinew_modifier *out_modifier, sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_look_at_desc, animator, desc, out_modifier, error);
    SINEWI_TRY(check_look(animator->rig, &settings, error));
    const int32_t count = settings.joint_count > 0 ? settings.joint_count : USUAL_JOINTS;
    look_at *look = sinewi_effect_create(animator, sizeof *look + (size_t)count * sizeof(float), count, NULL);
    if (look != NULL) {
        fill(look, &settings);
        fit(look, animator->rig);
    }
    return sinewi_effect_add(animator, look, &type, apply, settings.weight, out_modifier, error);
}

sinew_result sinew_look_at_set_target(sinew_animator *animator, sinew_modifier modifier, const sinew_vec3 *point)
{
    SINEWI_FIND_EFFECT(look_at, &type, animator, modifier);
    if (point != NULL && !sinewi_vec3_finite(*point)) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->has_target = point != NULL;
    found->target = point ? *point : found->target;
    return SINEW_OK;
}
