/* walking.c: the engine's mover behind each Humanoid, set to move as Roblox's do. */
#include "base/trig.h"
#include "script/roblox/world/animation.h"
#include "script/roblox/world/characters.h"

#include <string.h>

/* In studs and seconds. */
#define GROUND_ACCELERATION 750
#define AIR_ACCELERATION 150
#define NOTICED_SPEED 0.05F

static void start_walker(lua_State *L, sinewi_live *live)
{
    (void)L;
    sinewi_walker *walker = live->state;
    sinew_mover_controls_init(&walker->controls, sizeof walker->controls);
    sinew_mover_status_init(&walker->status, sizeof walker->status);
    walker->gait = SINEWI_RUNNING;
}

static void release_walker(sinewi_live *live)
{
    sinew_mover_release(((sinewi_walker *)live->state)->mover);
}

sinewi_walker *sinewi_walker_of(lua_State *L, sinewi_live *humanoid)
{
    static const sinewi_state_type type = {sizeof(sinewi_walker), .start = start_walker, .release = release_walker};
    return sinewi_live_state(L, humanoid, &type);
}

/* NULL when something else decides where the body is. */
static sinewi_live *free_root(lua_State *L, sinewi_live *humanoid)
{
    const sinewi_instance *model = humanoid->instance->parent;
    sinewi_live *root =
        sinewi_is_a(model, SINEWI_MODEL) ? sinewi_root_part(L, sinewi_relative(L, humanoid, model)) : NULL;
    const bool is_free = root != NULL && sinewi_in_workspace(root) && !sinewi_is_a(model, SINEWI_WORKSPACE) &&
                         sinewi_assembly_root(L, root) == root && sinewi_get_number(root->instance, "Anchored") == 0;
    return is_free ? root : NULL;
}

sinewi_live *sinewi_mover_of(lua_State *L, sinewi_live *part)
{
    sinewi_live *root = sinewi_assembly_root(L, part);
    sinewi_live *humanoid =
        sinewi_relative(L, root, sinewi_instance_child(root->instance->parent, SINEWI_HUMANOID, NULL));
    return humanoid && free_root(L, humanoid) == root ? humanoid : NULL;
}

static float setting(const sinewi_instance *instance, const char *name)
{
    return (float)fmin(fmax(sinewi_get_number(instance, name), 0), 1e6);
}

static sinew_mover_profile profile_of(const sinewi_live *humanoid, const sinewi_live *root)
{
    const sinewi_instance *self = humanoid->instance;
    const sinew_vec3 size = sinewi_get_vector(root->instance, "size");
    const float height = fminf(fmaxf(sinewi_root_height(self, root->instance), 0.1F), 1e4F);
    sinew_mover_profile profile;
    sinew_mover_profile_init(&profile, sizeof profile);
    profile.radius = fminf(fmaxf(size.x / 2, 0.05F), height / 2);
    profile.height = height * 5 / 3;
    profile.step_height = height * 2 / 3;
    profile.slope_limit = fminf(setting(self, "MaxSlopeAngle"), 89) * (float)(SINEWI_PI / 180);
    profile.walk_speed = profile.air_speed = setting(self, "WalkSpeed");
    profile.ground_acceleration = profile.ground_deceleration = GROUND_ACCELERATION;
    profile.air_acceleration = profile.air_deceleration = AIR_ACCELERATION;
    profile.air_drag = profile.fall_drag = 1;
    profile.gravity = profile.slide_acceleration = setting(humanoid->game->workspace->instance, "Gravity");
    profile.jump_power = setting(self, "UseJumpPower") > 0 ? setting(self, "JumpPower")
                                                           : sqrtf(2 * profile.gravity * setting(self, "JumpHeight"));
    profile.auto_rotate = setting(self, "AutoRotate") > 0;
    profile.substep_rate = 240;
    return profile;
}

static void steer(lua_State *L, sinewi_walker *walker)
{
    sinew_mover_controls *controls = &walker->controls;
    controls->walk_to = walker->walk_to;
    if (walker->walk_to_part != NULL) {
        const sinewi_cframe frame = sinewi_part_frame(L, walker->walk_to_part);
        controls->walk_to = sinewi_cframe_apply(&frame, walker->walk_to);
    }
    controls->jump = controls->jump && !(walker->disabled_gaits >> SINEWI_JUMPING & 1);
    sinew_mover_controls given = *controls;
    given.platform_stand = controls->platform_stand || walker->gait == SINEWI_DEAD;
    sinew_mover_set_controls(walker->mover, &given, NULL);
}

static void take_up(sinewi_walker *walker, sinewi_cframe frame, float height)
{
    const sinew_vec3 look = sinewi_cframe_turn(&frame, (sinew_vec3){0, 0, -1});
    sinew_mover_set_position(walker->mover,
                             (sinew_vec3){frame.position[0], frame.position[1] - height, frame.position[2]});
    sinew_mover_set_heading(walker->mover, (float)sinewi_atan2(-look.x, -look.z));
    sinew_mover_query(walker->mover, &walker->status);
}

static bool same_frame(const sinewi_cframe *a, const sinewi_cframe *b)
{
    bool same = true;
    for (int i = 0; i < 9; i++) {
        same = same && a->rotation[i] == b->rotation[i] && a->position[i / 3] == b->position[i / 3];
    }
    return same;
}

void sinewi_step_humanoid(lua_State *L, sinewi_live *humanoid, double seconds)
{
    sinewi_walker *walker = sinewi_walker_of(L, humanoid);
    sinewi_live *root = free_root(L, humanoid);
    if (root == NULL) {
        walker->is_placed = walker->controls.jump = false;
        walker->status.velocity = (sinew_vec3){0, 0, 0};
        return;
    }
    sinew_error error;
    const sinew_mover_profile profile = profile_of(humanoid, root);
    sinewi_vm_check(L,
                    walker->mover ? sinew_mover_set_profile(walker->mover, &profile, &error)
                                  : sinew_mover_create(humanoid->game->context, &profile, &walker->mover, &error),
                    &error);
    const float height = sinewi_root_height(humanoid->instance, root->instance);
    sinewi_cframe frame = sinewi_part_frame(L, root);
    if (!walker->is_placed || !same_frame(&frame, &walker->placed)) {
        take_up(walker, frame, height);
    }
    if (walker->is_pushed) {
        sinew_mover_set_velocity(walker->mover, walker->status.velocity);
    }
    steer(L, walker);
    const float heading = walker->status.heading;
    sinewi_vm_check(L, sinew_mover_update(walker->mover, humanoid->game->collision, seconds, &error), &error);
    sinew_mover_query(walker->mover, &walker->status);
    const sinew_mover_controls *left = sinew_mover_get_controls(walker->mover);
    walker->has_arrived = walker->has_arrived || (walker->controls.walking && !left->walking);
    walker->controls.walking = left->walking;
    walker->controls.jump = left->jump;
    walker->controls.sit = left->sit;

    walker->spin = (float)(remainder((double)walker->status.heading - heading, 2 * SINEWI_PI) / seconds);
    /* A body that has not turned keeps any tilt that a script gave it. */
    if (walker->status.heading != heading) {
        frame = sinewi_cframe_of_angles((const double[]){0, walker->status.heading, 0}, SINEW_EULER_YXZ);
    }
    const sinew_vec3 position = sinewi_vec3_add(walker->status.position, (sinew_vec3){0, height, 0});
    memcpy(frame.position, &position, sizeof position);
    sinewi_move_part(L, root, frame);
    walker->placed = frame;
    walker->is_placed = true;
    walker->is_pushed = false;
    const sinewi_live *animator =
        sinewi_relative(L, humanoid, sinewi_instance_child(humanoid->instance, SINEWI_ANIMATOR, NULL));
    const sinewi_driver *driver = animator ? animator->state : NULL;
    if (driver != NULL && driver->animator != NULL && driver->has_overrides) {
        sinew_animator_set_airborne(driver->animator, !walker->status.grounded);
    }
}

/* ---- Telling scripts ---- */

static void tell_gait(lua_State *L, sinewi_live *humanoid, sinewi_gait gait, bool active)
{
    switch (gait) {
    case SINEWI_JUMPING: sinewi_fire(L, humanoid, "Jumping", sinewi_push_boolean(L, active)); break;
    case SINEWI_FREEFALL: sinewi_fire(L, humanoid, "FreeFalling", sinewi_push_boolean(L, active)); break;
    case SINEWI_SEATED: sinewi_fire(L, humanoid, "Seated", sinewi_push_boolean(L, active)); break;
    case SINEWI_PLATFORM_STANDING: sinewi_fire(L, humanoid, "PlatformStanding", sinewi_push_boolean(L, active)); break;
    default: break;
    }
}

void sinewi_change_gait(lua_State *L, sinewi_live *humanoid, sinewi_gait gait)
{
    sinewi_walker *walker = sinewi_walker_of(L, humanoid);
    const sinewi_gait old = walker->gait;
    if (old == gait || old == SINEWI_DEAD || (gait == SINEWI_DEAD && walker->disabled_gaits >> gait & 1)) {
        return;
    }
    walker->gait = gait;
    /* So that Running fires on landing, as scripts that pick a clip by it expect. */
    walker->told_speed = -1;
    tell_gait(L, humanoid, old, false);
    tell_gait(L, humanoid, gait, true);
    sinewi_push_enum(L, "HumanoidStateType", old);
    sinewi_push_enum(L, "HumanoidStateType", gait);
    sinewi_fire(L, humanoid, "StateChanged", 2);
    if (gait == SINEWI_DEAD) {
        sinewi_fire(L, humanoid, "Died", 0);
    }
}

/* Jumping and Landed each last one frame. */
static sinewi_gait next_gait(const sinewi_walker *walker)
{
    const bool was_airborne = walker->gait == SINEWI_JUMPING || walker->gait == SINEWI_FREEFALL;
    if (walker->controls.sit || walker->controls.platform_stand) {
        return walker->controls.sit ? SINEWI_SEATED : SINEWI_PLATFORM_STANDING;
    }
    if (walker->status.grounded || !walker->is_placed) {
        return was_airborne ? SINEWI_LANDED : SINEWI_RUNNING;
    }
    return !was_airborne && walker->status.state == SINEW_MOVER_JUMPING ? SINEWI_JUMPING : SINEWI_FREEFALL;
}

static void tell(lua_State *L, sinewi_live *humanoid)
{
    sinewi_walker *walker = sinewi_walker_of(L, humanoid);
    const sinew_mover_status now = walker->status;
    sinewi_change_gait(L, humanoid, next_gait(walker));
    const float speed = sinewi_vec3_length((sinew_vec3){now.velocity.x, 0, now.velocity.z});
    if (walker->gait == SINEWI_RUNNING &&
        (fabsf(speed - walker->told_speed) > NOTICED_SPEED || (speed == 0 && walker->told_speed != 0))) {
        sinewi_fire(L, humanoid, "Running", sinewi_push_number(L, walker->told_speed = speed));
    }
    if (walker->told_floor != now.floor_material) {
        walker->told_floor = now.floor_material;
        sinewi_tell_changed(L, humanoid, "FloorMaterial");
    }
    if (sinewi_vec3_length(sinewi_vec3_subtract(walker->told_direction, now.move_direction)) > 1e-4F) {
        walker->told_direction = now.move_direction;
        sinewi_tell_changed(L, humanoid, "MoveDirection");
    }
    const bool arrived = walker->has_arrived;
    if (arrived || (walker->controls.walking && sinewi_host_time(L) >= walker->walk_deadline)) {
        walker->has_arrived = walker->controls.walking = false;
        sinewi_fire(L, humanoid, "MoveToFinished", sinewi_push_boolean(L, arrived));
    }
}

void sinewi_move_humanoids(lua_State *L, sinewi_game *game, double seconds)
{
    sinewi_place_solids(L, game);
    for (int32_t i = 0; i < game->humanoids.count; i++) {
        sinewi_step_humanoid(L, game->humanoids.items[i], seconds);
    }
    /* Handlers may change the list. One that is passed over is told in the next frame. */
    for (int32_t i = 0; i < game->humanoids.count; i++) {
        tell(L, game->humanoids.items[i]);
    }
}

bool sinewi_is_walking(const sinewi_game *game)
{
    for (int32_t i = 0; i < game->humanoids.count; i++) {
        const sinewi_walker *walker = game->humanoids.items[i]->state;
        if (walker != NULL && walker->is_placed &&
            (walker->controls.walking || walker->controls.jump || !walker->status.grounded ||
             sinewi_vec3_length(walker->controls.direction) + sinewi_vec3_length(walker->status.velocity) > 0)) {
            return true;
        }
    }
    return false;
}
