/* feet.c: foot placement. Only breaks in the ground are smoothed over, never its height, so a foot does not
 * lag on a slope or a lift, and is on the ground by the time that the clip plants it. */
#include "base/trig.h"
#include "procedural/limb.h"
#include "sinew/ik.h"

enum { LEGS = 2 };

static const double letting_go_seconds = 0.15;

typedef struct plane {
    sinew_vec3 point, normal;
} plane;

/* All floats, for snapshots. */
typedef struct footing {
    plane in_model, in_world; /* The ground at the last posing. */
    sinew_vec3 tilt;          /* The normal, smoothed. */
    float lift;               /* How high the clip had the foot. */
    float lag;                /* What is left of breaks in the ground. */
} footing;

typedef struct feet {
    sinewi_effect effect;
    sinew_feet_desc desc;
    float steepest_cosine;
    sinewi_limb limbs[LEGS];

    float grip; /* 0 in the air. */
    bool known;
    uint32_t teleports;
    footing footings[LEGS];
} feet;

typedef struct survey {
    const feet *feet;
    const sinew_anatomy *body;
    sinew_mat4 to_world, to_model;
} survey;

void sinew_feet_desc_init(sinew_feet_desc *desc, size_t size)
{
    static const sinew_feet_desc defaults = {.weight = 1,
                                             .layers = UINT32_MAX,
                                             .reach = 0.6F,
                                             .slope_limit = (float)(50 * SINEWI_PI / 180),
                                             .smoothing = 0.04F};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static const sinew_anatomy_limb *leg_of(const sinew_rig *rig, int side)
{
    return sinew_rig_limb(rig, side ? SINEW_ANATOMY_RIGHT_LEG : SINEW_ANATOMY_LEFT_LEG);
}

static sinew_vec3 raised(const survey *s, sinew_vec3 point, float by)
{
    return sinewi_vec3_add(point, sinewi_vec3_scale(s->body->up, by));
}

static sinew_vec3 on_floor(const survey *s, sinew_vec3 point)
{
    return raised(s, point, s->body->floor - sinewi_vec3_dot(point, s->body->up));
}

/* Over a point of the floor. */
static float height_of(const survey *s, plane ground, sinew_vec3 point)
{
    const float upness = sinewi_vec3_dot(ground.normal, s->body->up);
    return sinewi_vec3_dot(sinewi_vec3_subtract(ground.point, point), ground.normal) / fmaxf(upness, 0.05F);
}

static plane moved(const sinew_mat4 *matrix, plane p)
{
    return (plane){sinew_mat4_apply(matrix, p.point),
                   sinewi_vec3_direction(sinewi_mat4_apply_linear(matrix, p.normal))};
}

/* Where there is no ground within reach, the floor stands in. */
static plane probe(const survey *s, sinew_vec3 point)
{
    const sinew_feet_desc *desc = &s->feet->desc;
    const float reach = desc->reach * s->body->leg_length;
    const sinew_cast ray = {.size = sizeof ray,
                            .origin = sinew_mat4_apply(&s->to_world, raised(s, point, reach)),
                            .motion =
                                sinewi_mat4_apply_linear(&s->to_world, sinewi_vec3_scale(s->body->up, -2 * reach)),
                            .layers = desc->layers,
                            .solid_only = true};
    sinew_hit hit = {.size = sizeof hit, .triangle = SINEW_NONE};
    if (!desc->cast(desc->user, &ray, &hit) || !(hit.fraction >= 0 && hit.fraction <= 1)) {
        return (plane){point, s->body->up};
    }
    const sinew_vec3 normal = sinewi_vec3_direction(sinewi_mat4_apply_linear(&s->to_model, hit.normal));
    return (plane){raised(s, point, reach * (1 - 2 * hit.fraction)),
                   sinewi_vec3_dot(normal, s->body->up) >= s->feet->steepest_cosine ? normal : s->body->up};
}

/* A foot whose toes are over a higher stair stands on that. */
static plane ground_under(const survey *s, sinew_pose *pose, int32_t toes, sinew_vec3 ankle)
{
    plane ground = probe(s, ankle);
    if (toes != SINEW_NONE) {
        const sinew_vec3 point = on_floor(s, sinewi_pose_origin(pose, toes));
        const plane front = probe(s, point);
        const bool slopes_alike = sinewi_vec3_dot(front.normal, ground.normal) > 0.99F;
        ground.point = raised(s, ground.point,
                              slopes_alike ? fmaxf(height_of(s, front, point) - height_of(s, ground, point), 0) : 0);
    }
    return ground;
}

/* Returns the height to stand at. `kept` is the share of any lag that outlasts this step. */
static float follow(const survey *s, footing *f, bool known, plane ground, sinew_vec3 ankle, float lift, float kept)
{
    const float height = height_of(s, ground, ankle);
    float lag = 0;
    sinew_vec3 tilt = ground.normal;
    if (known) {
        /* The old ground has either stayed where it was or come along with the body. */
        const float if_still = height_of(s, moved(&s->to_model, f->in_world), ankle) - height;
        const float if_carried = height_of(s, f->in_model, ankle) - height;
        const float gap = fabsf(if_still) < fabsf(if_carried) ? if_still : if_carried;
        const float reach = s->feet->desc.reach * s->body->leg_length;
        lag = (f->lag + (fabsf(gap) > 0.01F * s->body->leg_length ? gap : 0)) * kept;
        /* A foot that is coming down loses it by then, and one that is dragged over an edge hurries. */
        lag *= lift < f->lift ? lift / f->lift : 1;
        lag *= fmaxf(lift, f->lift) < 0.01F * s->body->leg_length ? kept * kept : 1;
        lag = fmaxf(-reach - height, fminf(lag, reach - height));
        tilt = sinewi_vec3_direction_or(sinewi_vec3_lerp(ground.normal, f->tilt, kept), ground.normal);
    }
    const footing next = {ground, moved(&s->to_world, ground), tilt, lift, lag};
    *f = sinewi_first_not_finite((const float *)&next, sizeof next / sizeof(float)) * sizeof(float) == sizeof next
             ? next
             : *f;
    return height + lag;
}

static void place_leg(const survey *s, sinew_pose *pose, int side, sinew_vec3 tip, float height)
{
    const sinewi_limb *limb = &s->feet->limbs[side];
    const footing *f = &s->feet->footings[side];
    const float planted = s->feet->grip * fmaxf(1 - f->lift / (0.25F * s->body->leg_length), 0);
    const sinew_vec3 normal = sinewi_vec3_direction(sinewi_vec3_lerp(s->body->up, f->tilt, planted));
    /* On a slope the ankle is its usual distance from the ground, which is more than that above it. */
    const float leaning =
        leg_of(pose->rig, side)->sole_height * (1 / fmaxf(sinewi_vec3_dot(normal, s->body->up), 0.05F) - 1);
    const sinew_vec3 target = raised(s, tip, height + leaning),
                     shift = sinewi_vec3_subtract(target, sinewi_limb_tip(pose, limb));
    sinew_quat turned = {0, 0, 0, 1};
    if (limb->lower == SINEW_NONE) {
        sinewi_shift_joint(pose, limb->upper, shift);
    } else if (sinewi_vec3_length(shift) > 1e-5F * s->body->leg_length) {
        turned = sinewi_solve_limb(pose, limb, &(sinewi_reach){.target = target}, NULL, 0);
    }
    if (limb->end != SINEW_NONE) {
        sinewi_turn_joint(pose, limb->end,
                          sinew_quat_multiply(sinewi_quat_between(s->body->up, normal), sinew_quat_inverse(turned)));
    }
}

static void apply(void *self, const sinew_modifier_call *call)
{
    feet *f = self;
    sinew_pose *pose = call->pose;
    const bool known = f->known && f->teleports == call->animator->extras->teleports;
    f->known = !f->effect.lost && f->grip > 0;
    f->teleports = call->animator->extras->teleports;
    if (!f->known) {
        return;
    }
    const survey s = {f, sinew_rig_anatomy(pose->rig), sinew_animator_placement(call->animator),
                      sinewi_from_world(call->animator)};
    const float kept = f->desc.smoothing > 0 ? (float)sinewi_exp2(-fmin(call->seconds / f->desc.smoothing, 100)) : 0;
    sinew_vec3 tips[LEGS];
    float heights[LEGS];
    for (int side = 0; side < LEGS; side++) {
        const sinew_anatomy_limb *leg = leg_of(pose->rig, side);
        tips[side] = sinewi_limb_tip(pose, &f->limbs[side]);
        const sinew_vec3 ankle = on_floor(&s, tips[side]);
        const float lift = fmaxf(sinewi_vec3_dot(tips[side], s.body->up) - s.body->floor - leg->sole_height, 0);
        heights[side] = f->grip * follow(&s, &f->footings[side], known, ground_under(&s, pose, leg->toes, ankle), ankle,
                                         lift, kept);
    }
    sinewi_shift_joint(pose, s.body->root, sinewi_vec3_scale(s.body->up, fminf(heights[0], heights[1])));
    for (int side = 0; side < LEGS; side++) {
        place_leg(&s, pose, side, tips[side], heights[side]);
    }
}

static void step(void *self, sinew_animator *animator, double seconds)
{
    feet *f = self;
    f->grip = (float)fmax(0, fmin(f->grip + (animator->extras->airborne ? -seconds : seconds) / letting_go_seconds, 1));
}

static void archive_feet(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    feet *f = self;
    sinewi_archive_float(archive, &f->grip, 0, 1);
    sinewi_archive_bool(archive, &f->known);
    sinewi_archive_unsigned(archive, &f->teleports, 0, UINT32_MAX);
    sinewi_archive_floats(archive, f->footings, sizeof f->footings);
}

static bool can_stand(const sinew_rig *rig)
{
    return leg_of(rig, 0) && leg_of(rig, 1) && sinew_rig_anatomy(rig)->root != SINEW_NONE;
}

static void find_legs(void *self, sinew_animator *animator, const sinew_rig *from)
{
    (void)from;
    feet *f = self;
    f->effect.lost = !can_stand(animator->rig);
    for (int side = 0; !f->effect.lost && side < LEGS; side++) {
        const sinew_anatomy_limb *leg = leg_of(animator->rig, side);
        f->limbs[side] = sinewi_limb_of(animator->rig, leg->upper, leg->lower, leg->end, leg->hinge, leg->tip);
    }
}

static void destroy_feet(void *self)
{
    const feet *f = self;
    if (f->desc.release != NULL) {
        f->desc.release(f->desc.user);
    }
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('F', 'E', 'E', 'T'), .step = step, .archive = archive_feet, .rerig = find_legs};

sinew_result sinew_animator_add_feet(sinew_animator *animator, const sinew_feet_desc *desc,
                                     sinew_modifier *out_modifier, sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_feet_desc, animator, desc, out_modifier, error);
    if (!settings.cast || !sinewi_is_weight(settings.reach) || !sinewi_is_weight(settings.slope_limit) ||
        !sinewi_is_weight(settings.smoothing)) {
        return SINEWI_REFUSE(error,
                             "foot placement needs a cast function, and no negative reach, slope limit or smoothing");
    }
    if (!can_stand(animator->rig)) {
        return SINEWI_FAIL(
            error, SINEW_ERROR_UNSUPPORTED,
            "foot placement needs two legs under one body, and the rig's were not found; give its joints their roles");
    }
    feet *f = sinewi_effect_create(animator, sizeof *f, 0, destroy_feet);
    SINEWI_TRY(sinewi_effect_add(animator, f, &type, apply, settings.weight, out_modifier, error));
    /* Only now, since `release` is not for a modifier that was refused. */
    f->desc = settings;
    f->steepest_cosine = (float)sinewi_cos(fmin(settings.slope_limit, 1.5));
    f->grip = animator->extras->airborne ? 0 : 1;
    find_legs(f, animator, NULL);
    return SINEW_OK;
}
