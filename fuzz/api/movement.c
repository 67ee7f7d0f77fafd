/* movement.c: collision worlds, casts and movers. */
#include "shelf.h"

sinew_collider_desc some_collider(void)
{
    DESC(sinew_collider_desc, desc);
    desc.kind = (sinew_collider_kind)index_of(3);
    desc.frame = matrix();
    desc.mesh = desc.kind == SINEW_COLLIDER_MESH ? pick(MESH) : NULL;
    vary(&desc.half_extents.x, 0, 8);
    vary(&desc.half_extents.y, 0, 1);
    vary(&desc.half_extents.z, 0, 8);
    vary(&desc.radius, 0, 2);
    vary(&desc.half_height, 0, 2);
    desc.layers = one_in(6) ? (uint32_t)index_of(4) : desc.layers;
    desc.solid = !one_in(6);
    return desc;
}

void make_world(void)
{
    sinew_collision_world *world;
    CALL(sinew_collision_world_create(context, &world, &error));
    shelve(WORLD, world);
    for (int32_t i = below(8); i > 0; i--) {
        const sinew_collider_desc desc = some_collider();
        CALL(sinew_collision_world_add_collider(world, &desc, NULL, &error));
    }
}

/* Level ground at a height of -1. */
static bool cast_on_ground(void *user, const sinew_cast *cast, sinew_hit *hit)
{
    (void)user;
    const float above = cast->origin.y - cast->radius - cast->half_height + 1;
    if (above >= 0 && !(above < -cast->motion.y)) {
        return false;
    }
    hit->fraction = above > 0 ? above / -cast->motion.y : 0;
    hit->depth = above > 0 ? 0 : -above;
    hit->point = (sinew_vec3){cast->origin.x, -1, cast->origin.z};
    hit->normal = (sinew_vec3){0, 1, 0};
    return true;
}

/* Where a ray finds none, the id is made up. */
static sinew_collider collider_of(const sinew_collision_world *world)
{
    DESC(sinew_cast, cast);
    DESC(sinew_hit, hit);
    cast.origin = vector(2);
    cast.radius = 2;
    return !odd() && sinew_collision_world_cast(world, &cast, &hit) ? hit.collider
                                                                    : (sinew_collider){(uint64_t)index_of(8)};
}

static void edit_world(void)
{
    sinew_collision_world *world = pick(WORLD);
    const sinew_collider_desc desc = some_collider();
    const sinew_collider collider = collider_of(world);
    const sinew_collider_desc *own = sinew_collider_describe(world, collider);
    switch (below(7)) {
    case 0: CALL(sinew_collider_remove(world, collider)); break;
    case 1: CALL(sinew_collider_configure(world, collider, flip() ? own : &desc, &error)); break;
    case 2: CALL(sinew_collider_move(world, collider, &desc.frame)); break;
    case 3: CALL(sinew_collision_world_set_host(world, flip() ? cast_on_ground : NULL, NULL)); break;
    default: CALL(sinew_collision_world_add_collider(world, one_in(4) ? own : &desc, NULL, &error)); break;
    }
}

static void cast(void)
{
    const sinew_collision_world *world = pick(WORLD);
    for (int32_t i = 0; i < 8; i++) {
        DESC(sinew_cast, shape);
        DESC(sinew_hit, hit);
        shape.origin = vector(3);
        shape.motion = vector(6);
        vary(&shape.radius, 0, 1);
        vary(&shape.half_height, 0, 1);
        vary_flag(&shape.solid_only);
        if (sinew_collision_world_cast(world, &shape, &hit)) {
            const float told[] = {hit.fraction, hit.depth, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y};
            expect_finite(told, sizeof told, "a hit");
            REQUIRE(extremes_allowed || (hit.fraction >= 0 && hit.fraction <= 1));
        }
    }
}

static sinew_mover_profile some_profile(void)
{
    DESC(sinew_mover_profile, p);
    float *const sizes[] = {
        &p.radius,           &p.height,       &p.walk_speed,  &p.sprint_multiplier, &p.ground_acceleration,
        &p.step_height,      &p.slope_limit,  &p.jump_power,  &p.coyote_time,       &p.ground_deceleration,
        &p.jump_buffer,      &p.gravity,      &p.air_speed,   &p.gravity_scale,     &p.slide_acceleration,
        &p.air_drag,         &p.fall_drag,    &p.turn_speed,  &p.air_acceleration,  &p.air_deceleration,
        &p.sneak_multiplier, &p.health_regen, &p.walk_radius, &p.max_health,        &p.substep_rate,
    };
    for (int32_t i = below(6); i > 0; i--) {
        float *size = sizes[below(COUNT(sizes))];
        *size = number(0, *size + 1);
    }
    vary_flag(&p.follow_slopes);
    vary_flag(&p.auto_rotate);
    return p;
}

void make_mover(void)
{
    const sinew_mover_profile profile = some_profile();
    sinew_mover *mover;
    CALL(sinew_mover_create(context, &profile, &mover, &error));
    shelve(MOVER, mover);
}

static void attach_mover(void)
{
    sinew_mover *mover = pick(MOVER);
    sinew_animator *animator = one_in(4) ? NULL : pick(ANIMATOR);
    CALL(sinew_mover_attach(mover, animator, &error));
}

static sinew_mover_controls some_controls(void)
{
    DESC(sinew_mover_controls, c);
    bool *const flags[] = {&c.walking, &c.jump, &c.sprint, &c.sneak,         &c.sit,
                           &c.swim,    &c.fly,  &c.climb,  &c.platform_stand};
    *flags[below(COUNT(flags))] = true;
    *flags[below(COUNT(flags))] = true;
    c.direction = vector(1);
    c.walk_to = vector(4);
    return c;
}

static void steer_mover(void)
{
    sinew_mover *mover = pick(MOVER);
    const sinew_mover_profile profile = some_profile();
    const sinew_mover_controls controls = some_controls();
    const sinew_mat4 from = matrix(), to = matrix();
    const sinew_mover_state state = (sinew_mover_state)index_of(SINEW_MOVER_DEAD + 1);
    switch (below(13)) {
    case 0: CALL(sinew_mover_set_profile(mover, &profile, &error)); break;
    case 1: CALL(sinew_mover_set_controls(mover, &controls, &error)); break;
    case 2: CALL(sinew_mover_move(mover, vector(1))); break;
    case 3: CALL(sinew_mover_move_to(mover, vector(4))); break;
    case 4: CALL(sinew_mover_jump(mover)); break;
    case 5: CALL(sinew_mover_set_heading(mover, number(-7, 7))); break;
    case 6: CALL(sinew_mover_set_velocity(mover, vector(10))); break;
    case 7: CALL(sinew_mover_carry(mover, &from, &to)); break;
    case 8: CALL(sinew_mover_set_health(mover, number(0, 30))); break;
    case 9: CALL(sinew_mover_take_damage(mover, number(0, 10))); break;
    case 10: CALL(sinew_mover_change_state(mover, state)); break;
    case 11: CALL(sinew_mover_enable_state(mover, state, !sinew_mover_state_enabled(mover, state))); break;
    default: CALL(sinew_mover_set_position(mover, vector(3))); break;
    }
}

static void update_mover(void)
{
    sinew_mover *mover = pick(MOVER);
    const sinew_collision_world *world = pick(WORLD);
    CALL(sinew_mover_update(mover, world, seconds(0.3), &error));
    DESC(sinew_mover_status, status);
    CALL(sinew_mover_query(mover, &status));
    const sinew_vec3 told[] = {status.position, status.velocity, status.move_direction, status.floor_normal,
                               (sinew_vec3){status.heading, 0, (float)status.distance}};
    REQUIRE(status.health >= 0);
    expect_finite(told, sizeof told, "a mover's status");
    for (sinew_mover_event event; flip() && sinew_mover_next_event(mover, &event);) {
        REQUIRE(sinew_mover_state_name(event.to) != NULL);
    }
}

const action movement_actions[] = {
    {"make_world", make_world, 1},
    {"edit_world", edit_world, 4},
    {"cast", cast, 2},
    {"make_mover", make_mover, 1},
    {"attach_mover", attach_mover, 2},
    {"steer_mover", steer_mover, 7},
    {"update_mover", update_mover, 5},
    {0},
};
