/* clips.c: the standard pose's common states as clips. The game's waves have periods that never meet, so a clip
 * runs each a whole number of times, or holds it at its middle, in order to loop. */
#include "asset/bake.h"
#include "base/error.h"
#include "base/rigid.h"
#include "base/trig.h"
#include "body/block/block.h"

#define TURN (2 * SINEWI_PI)
#define STRIDE (TURN / SINEWI_STRIDE_RATE)
#define SPRINT_SPEED (1.3F * SINEWI_FULL_SWING_SPEED)

enum { LOOKS = 24 };
/* In radians: about a millimetre at the foot. */
static const double tolerance = 1.6e-3;

typedef struct motion {
    const char *name;
    double duration;
    double distance; /* Of move_distance, in all. */
    float swing;
    sinew_priority priority;
    bool sways, strikes, crouches, swims;
} motion;

/* The walk swings as far as the game's does at that speed. */
static const motion motions[] = {
    {"idle", TURN / 0.09 / SINEWI_TICKS_A_SECOND, 0, 0, SINEW_PRIORITY_IDLE, .sways = true},
    {"walk", STRIDE / SINEWI_STRIDE_A_METRE / SINEWI_FULL_SWING_SPEED, STRIDE, 0.8634F, SINEW_PRIORITY_MOVEMENT,
     .sways = false},
    {"run", STRIDE / SINEWI_STRIDE_A_METRE / SPRINT_SPEED, STRIDE, 1, SINEW_PRIORITY_MOVEMENT, .sways = false},
    {"attack", 6.0 / SINEWI_TICKS_A_SECOND, 0, 0, SINEW_PRIORITY_ACTION, .strikes = true},
    {"crouch", TURN / 0.09 / SINEWI_TICKS_A_SECOND, 0, 0, SINEW_PRIORITY_MOVEMENT, .sways = true, .crouches = true},
    {"swim", 1.625, SINEWI_STROKE_LENGTH, 0, SINEW_PRIORITY_MOVEMENT, .swims = true}};

typedef struct baking {
    const sinewi_design *design;
    const motion *motion;
    sinewi_moment start;
    const sinewi_hinge *joint;
    sinewi_part part;
} baking;

static sinewi_moment moment_at(const baking *b, double time)
{
    const motion *m = b->motion;
    const double share = time / m->duration;
    sinewi_moment moment = b->start;
    sinew_block_state *state = &moment.state;
    state->animate = true;
    state->crouching |= m->crouches;
    state->attack_time = m->strikes ? (float)share : state->attack_time;
    if (m->distance > 0) {
        state->move_distance = m->distance * share;
        state->move_speed = m->swing;
        state->velocity.z -= (float)(m->distance / SINEWI_STRIDE_A_METRE / m->duration);
    }
    if (m->swims) {
        state->swim_amount = 1;
        state->in_water = state->crawling = true;
    }
    sinewi_moment_phases(&moment);
    moment.spread_phase = TURN / 4 + (m->sways ? TURN * share : 0);
    moment.sway_phase = m->sways ? TURN * share : 0;
    if (m->distance > 0) {
        moment.kick_phase = moment.flap_phase = TURN * share;
    }
    moment.trail = sinewi_trail_target(state);
    return moment;
}

static sinewi_value part_of(sinew_transform transform, sinewi_part part)
{
    const sinew_vec3 v = part == SINEWI_SCALE ? transform.scale : transform.translation;
    return part == SINEWI_ROTATION ? sinewi_dquat_normalize(sinewi_dquat_widen(transform.rotation))
                                   : (sinewi_value){{v.x, v.y, v.z, 0}};
}

static sinewi_value sample(const void *user, double time)
{
    const baking *b = user;
    const sinewi_moment moment = moment_at(b, time);
    sinewi_turns turns;
    sinewi_standard_pose(b->design, &moment, &turns);
    return part_of(sinewi_joint_motion(b->design, b->joint, &moment, &turns), b->part);
}

static bool ever_leaves(const baking *b, sinew_transform from)
{
    for (int i = 0; i < LOOKS; i++) {
        const sinewi_value value = sample(b, b->motion->duration * i / LOOKS);
        if (sinewi_value_distance(b->part, value, part_of(from, b->part)) > 1e-5) {
            return true;
        }
    }
    return false;
}

/* A joint that only stands as it always does is left to the base pose and to other tracks. A cape or a wing rests
 * in a pose that it is never seen in, so it is always keyed. */
static bool is_keyed(baking b, const sinewi_turns *standing)
{
    sinew_transform usual = SINEWI_IDENTITY;
    usual.rotation = b.joint->role < SINEWI_ROLE_CAPE ? standing->rotation[b.joint->role] : usual.rotation;
    for (b.part = 0; b.part < SINEWI_PART_COUNT; b.part++) {
        if (ever_leaves(&b, usual)) {
            return true;
        }
    }
    return false;
}

static sinew_result add_curve(const baking *b, sinew_clip *clip, sinew_error *error)
{
    static const sinew_property properties[] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};
    const sinew_rig *rig = b->design->rig;
    const sinew_joint *parent = sinew_rig_joint(rig, sinew_rig_joint(rig, b->joint->rig_joint)->parent);
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = properties[b->part];
    curve.target = b->joint->desc.name;
    curve.target_parent = parent ? parent->name : NULL;
    curve.space = SINEW_CURVE_AFTER_REST;
    sinew_context *context = b->design->object.context;
    const sinewi_signal signal = {b->part, sample, b, NULL, 0};
    sinewi_keys keys = {0};
    sinew_result result = sinewi_bake(context, &signal, 0, b->motion->duration, tolerance, &keys, error);
    result = result == SINEW_OK ? sinewi_clip_add_keys(clip, &curve, &keys, error) : result;
    SINEWI_FREE_ARRAY(context, keys);
    return result;
}

static sinew_result add_curves(baking b, sinew_clip *clip, sinew_error *error)
{
    sinewi_moment still = {.spread_phase = TURN / 4};
    sinew_block_state_init(&still.state, sizeof still.state);
    sinewi_turns standing;
    sinewi_standard_pose(&(sinewi_design){.desc.scale = 1}, &still, &standing);
    for (int32_t i = 0; i < b.design->joints.count; i++) {
        b.joint = &b.design->joints.items[i];
        const bool keyed = b.joint->rig_joint != SINEW_NONE && is_keyed(b, &standing);
        for (b.part = 0; keyed && b.part < SINEWI_PART_COUNT; b.part++) {
            if (b.part == SINEWI_ROTATION || ever_leaves(&b, (sinew_transform)SINEWI_IDENTITY)) {
                SINEWI_TRY(add_curve(&b, clip, error));
            }
        }
    }
    return SINEW_OK;
}

sinew_result sinewi_block_add_clips(const sinew_block *block, sinew_asset *asset, sinew_error *error)
{
    baking b = {.design = block->design};
    sinewi_block_moment(block, &b.start);
    sinew_result result = SINEW_OK;
    for (b.motion = motions; result == SINEW_OK && b.motion < motions + SINEWI_COUNT(motions); b.motion++) {
        sinew_clip_desc desc;
        sinew_clip_desc_init(&desc, sizeof desc);
        desc.name = b.motion->name;
        desc.duration = b.motion->duration;
        desc.priority = b.motion->priority;
        desc.loop = b.motion->strikes ? SINEW_LOOP_ONCE : SINEW_LOOP_REPEAT;
        sinew_clip *clip;
        SINEWI_TRY(sinew_clip_create(block->object.context, &desc, &clip, error));
        result = add_curves(b, clip, error);
        result = result == SINEW_OK ? sinew_asset_add_clip(asset, clip, error) : result;
        sinew_clip_release(clip);
    }
    return result;
}
