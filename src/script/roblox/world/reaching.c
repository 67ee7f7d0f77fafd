/* reaching.c: IKControls, each as one of the engine's modifiers on its model's animator. */
#include "base/trig.h"
#include "script/roblox/world/animation.h"
#include "sinew/ik.h"
#include "sinew/procedural.h"

#include <string.h>

/* Enum.IKControlType. */
typedef enum aim { TRANSFORM, POSITION, ROTATION, LOOK_AT } aim;

enum { LONGEST_CHAIN = 16 };

typedef struct joint_chain {
    aim type;
    int32_t count, joints[LONGEST_CHAIN]; /* From its root to its end. */
} joint_chain;

/* The state of an IKControl. */
typedef struct control {
    sinewi_driver *driver; /* NULL while it has no modifier. */
    const sinewi_linkage *linkage;
    sinew_modifier modifier;
    joint_chain chain;
    sinewi_cframe goal; /* As far as SmoothTime has let it come. */
    bool is_wanted;
} control;

static control *control_of(lua_State *L, sinewi_live *live)
{
    static const sinewi_state_type type = {.size = sizeof(control)};
    return sinewi_live_state(L, live, &type);
}

static sinewi_live *named(lua_State *L, const sinewi_live *live, const char *property)
{
    return sinewi_relative(L, live, sinewi_get_instance(live->instance, property));
}

/* Of a part, an attachment, a Bone or a motor; false for anything else. */
static bool locate(lua_State *L, sinewi_live *live, sinewi_cframe *out_frame)
{
    if (live != NULL && live->piece != NULL) {
        *out_frame = sinewi_part_frame(L, live);
        return true;
    }
    const sinewi_instance *instance = live ? live->instance : NULL;
    const bool is_motor = sinewi_is_a(instance, SINEWI_MOTOR);
    sinewi_live *holder = is_motor                                   ? named(L, live, "Part1")
                          : sinewi_is_a(instance, SINEWI_ATTACHMENT) ? sinewi_relative(L, live, instance->parent)
                                                                     : NULL;
    if (!is_motor && !sinewi_is_a(instance, SINEWI_ATTACHMENT)) {
        return false;
    }
    *out_frame = sinewi_cframe_multiply(holder && holder->piece ? sinewi_part_frame(L, holder) : sinewi_cframe_identity,
                                        sinewi_get_cframe(instance, is_motor ? "C1" : "CFrame"));
    return true;
}

static const sinewi_bond *bond_of(const sinewi_linkage *linkage, const sinewi_live *live)
{
    for (const sinewi_bond *bond = linkage->bonds.items; bond < linkage->bonds.items + linkage->bonds.count; bond++) {
        if (bond->piece == live || bond->tie == live ||
            (live->piece == NULL && live->instance->class->kind == SINEWI_ATTACHMENT &&
             bond->piece->instance == live->instance->parent)) {
            return bond;
        }
    }
    return NULL;
}

/* Its count is 0 unless motors lead from `root` to `end`. */
static joint_chain find_chain(const sinewi_driver *driver, const sinewi_bond *root, const sinewi_bond *end, aim type)
{
    joint_chain found = {.type = type};
    for (const sinewi_bond *bond = end; bond != NULL && bond->tie != NULL;
         bond = &driver->linkage->bonds.items[bond->parent]) {
        if (found.count < LONGEST_CHAIN && ((const sinewi_hinge *)bond->tie->state)->tie.is_motor) {
            memmove(found.joints + 1, found.joints, (size_t)found.count++ * sizeof *found.joints);
            found.joints[0] = sinewi_driven_joint(driver, bond);
        }
        if (bond == root || (root != NULL && root->tie == NULL && bond->parent == 0)) {
            return found;
        }
    }
    return (joint_chain){.type = type};
}

static void let_go(control *c)
{
    if (c->driver != NULL) {
        sinew_modifier_remove(c->driver->animator, c->modifier);
    }
    c->driver = NULL;
}

static sinew_result add_modifier(control *c, sinew_animator *animator, sinewi_cframe effector, sinew_error *error)
{
    const joint_chain *chain = &c->chain;
    if (chain->type == LOOK_AT) {
        sinew_look_at_desc desc;
        sinew_look_at_desc_init(&desc, sizeof desc);
        desc.joints = chain->joints;
        desc.joint_count = chain->count;
        desc.smoothing = 0;
        desc.yaw_limit = (float)SINEWI_PI;
        desc.pitch_limit = (float)SINEWI_PI / 2;
        desc.eye = sinewi_vec3_load(effector.position);
        desc.forward = sinewi_cframe_turn(&effector, (sinew_vec3){0, 0, -1});
        return sinew_animator_add_look_at(animator, &desc, &c->modifier, error);
    }
    sinew_ik_desc desc;
    sinew_ik_desc_init(&desc, sizeof desc);
    desc.upper = chain->joints[chain->count - 3];
    desc.lower = chain->joints[chain->count - 2];
    desc.end = chain->joints[chain->count - 1];
    return sinew_animator_add_ik(animator, &desc, &c->modifier, error);
}

/* `effector` is within `joint`, which is the end joint's frame in the world as the last frame left it. */
static void aim_modifier(lua_State *L, sinewi_live *live, sinewi_cframe joint, sinewi_cframe effector)
{
    const control *c = live->state;
    const sinew_vec3 target = sinewi_vec3_load(c->goal.position);
    if (c->chain.type == LOOK_AT) {
        sinew_look_at_set_target(c->driver->animator, c->modifier, &target);
        return;
    }
    sinew_ik_goal goal;
    sinew_ik_goal_init(&goal, sizeof goal);
    goal.has_rotation = c->chain.type == TRANSFORM;
    joint = goal.has_rotation ? sinewi_cframe_multiply(c->goal, sinewi_cframe_invert(effector)) : joint;
    goal.rotation = sinewi_cframe_transform(joint).rotation;
    goal.target = sinewi_vec3_subtract(target, sinewi_cframe_turn(&joint, sinewi_vec3_load(effector.position)));
    sinewi_cframe pole = sinewi_cframe_identity;
    goal.has_pole = locate(L, named(L, live, "Pole"), &pole);
    goal.pole = sinewi_vec3_load(pole.position);
    sinew_ik_set_goal(c->driver->animator, c->modifier, &goal);
}

static void steer(lua_State *L, sinewi_live *live, sinewi_live *animator, double seconds)
{
    const sinewi_instance *self = live->instance;
    sinewi_live *root = named(L, live, "ChainRoot"), *end = named(L, live, "EndEffector");
    sinewi_cframe target, effector, joint;
    if (sinewi_get_number(self, "Enabled") == 0 || root == NULL || !locate(L, end, &effector) ||
        !locate(L, named(L, live, "Target"), &target)) {
        return;
    }
    sinewi_engine_animator(L, animator);
    sinewi_driver *driver = animator->state;
    const sinewi_bond *last = bond_of(driver->linkage, end);
    const joint_chain found =
        find_chain(driver, bond_of(driver->linkage, root), last, (aim)sinewi_get_number(self, "Type"));
    if (last == NULL || found.type == ROTATION || found.count < (found.type == LOOK_AT ? 1 : 3)) {
        sinewi_host_warn(L, "%s does nothing: here it must be a LookAt, or a Position or a Transform over 3 joints",
                         sinewi_push_full_name(L, self));
        lua_pop(L, 1);
        return;
    }
    while (!((const sinewi_hinge *)last->tie->state)->tie.is_motor) {
        last = &driver->linkage->bonds.items[last->parent];
    }
    locate(L, sinewi_is_a(last->tie->instance, SINEWI_MOTOR) ? last->tie : last->piece, &joint);
    effector = sinewi_cframe_multiply(effector, sinewi_get_cframe(self, "EndEffectorOffset"));
    control *c = control_of(L, live);
    if (c->driver != driver || c->linkage != driver->linkage || memcmp(&c->chain, &found, sizeof found) != 0) {
        const bool is_listed = c->driver != NULL;
        let_go(c);
        *c = (control){.linkage = driver->linkage, .chain = found};
        sinew_error error;
        const sinew_result result = add_modifier(c, driver->animator, sinewi_cframe_within(joint, effector), &error);
        if (result != SINEW_OK) {
            sinewi_host_warn(L, "the IKControl \"%s\" does nothing: %s", sinewi_name_of(self), error.message);
            return;
        }
        c->driver = driver;
        c->goal = found.type == LOOK_AT ? target : effector;
        if (!is_listed) {
            sinewi_list(L, &live->game->reaching, live);
        }
    }
    const double lag = fmax(sinewi_get_number(self, "SmoothTime"), 0) / 2;
    target = sinewi_cframe_multiply(target, sinewi_get_cframe(self, "Offset"));
    c->goal = lag > 0 ? sinewi_cframe_lerp(c->goal, target, seconds / (lag + seconds)) : target;
    c->is_wanted = true;
    sinew_modifier_set_weight(driver->animator, c->modifier, (float)fmin(fmax(sinewi_get_number(self, "Weight"), 0), 1),
                              0);
    aim_modifier(L, live, joint, sinewi_cframe_within(joint, effector));
}

void sinewi_steer_ik_controls(lua_State *L, sinewi_game *game, double seconds)
{
    for (int32_t i = 0; i < game->animators.count; i++) {
        sinewi_live *animator = game->animators.items[i];
        const sinewi_instance *holder = sinewi_animated_model(L, animator) ? animator->instance->parent : NULL;
        for (const sinewi_instance *at = holder; holder && (at = sinewi_instance_walk(holder, at, NULL)) != NULL;) {
            if (at->class->kind == SINEWI_IK_CONTROL) {
                steer(L, sinewi_relative(L, animator, at), animator, seconds);
            }
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < game->reaching.count; i++) {
        control *c = game->reaching.items[i]->state;
        game->reaching.items[kept] = game->reaching.items[i];
        kept += c->is_wanted;
        if (!c->is_wanted) {
            let_go(c);
        }
        c->is_wanted = false;
    }
    game->reaching.count = kept;
}
