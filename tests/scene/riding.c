/* Movers and colliders on nodes: riding, seeking, and frames between updates. */
#include "support/sight.h"
#include "support/yard.h"

static const sinew_vec3 up = {0, 1, 0}, one = {1, 1, 1};
static const sinew_quat unturned = {0, 0, 0, 1};
static sinew_scene *scene;
static sinew_node deck;

static sinew_node add_node(sinew_node parent, sinew_vec3 position, sinew_vec3 scale)
{
    sinew_node_desc desc;
    sinew_node_desc_init(&desc, sizeof desc);
    desc.parent = parent;
    desc.transform = (sinew_transform){position, unturned, scale};
    sinew_node node;
    OK(sinew_scene_add_node(scene, &desc, &node, &error));
    return node;
}

/* A stretched cube, as documents make them. */
static sinew_node add_slab(sinew_vec3 position, sinew_vec3 size)
{
    const sinew_node node = add_node((sinew_node){0}, position, size);
    sinew_collider_desc cube;
    sinew_collider_desc_init(&cube, sizeof cube);
    OK(sinew_node_set_collider(scene, node, &cube, &error));
    return node;
}

static sinew_node add_body(sinew_vec3 position, bool rides)
{
    const sinew_node node = add_node((sinew_node){0}, position, one);
    sinew_node_mover_desc desc;
    sinew_node_mover_desc_init(&desc, sizeof desc);
    desc.rides = rides;
    OK(sinew_node_set_mover(scene, node, &desc, &error));
    mover = sinew_node_mover(scene, node);
    return node;
}

static void move_deck(sinew_vec3 position, sinew_quat rotation)
{
    OK(sinew_node_set_transform(scene, deck, &(sinew_transform){position, rotation, {7, 0.5F, 9}}));
}

static void turn_deck(float radians)
{
    move_deck((sinew_vec3){20, 0.25F, 0}, sinew_quat_from_axis_angle(up, radians));
}

static void update(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        OK(sinew_scene_update(scene, 0.05, NULL, &error));
    }
}

static sinew_vec3 where(sinew_node node)
{
    const sinew_mat4 frame = sinew_node_world(scene, node);
    return sinew_mat4_apply(&frame, (sinew_vec3){0, 0, 0});
}

static int open_harbour(void **state)
{
    open_context(state);
    OK(sinew_scene_create(context, &scene, &error));
    add_slab((sinew_vec3){0, -0.5F, 0}, (sinew_vec3){200, 1, 200});
    deck = add_slab((sinew_vec3){20, 0.25F, 0}, (sinew_vec3){7, 0.5F, 9});
    return 0;
}

static int close_harbour(void **state)
{
    sinew_scene_release(scene);
    return close_context(state);
}

#define IN_HARBOUR(function) cmocka_unit_test_setup_teardown(function, open_harbour, close_harbour)

static void riders_on_a_deck_that_turns_rises_sinks_and_rocks_do_not_drift_in_ten_minutes(void **state)
{
    (void)state;
    const sinew_node riders[] = {add_body((sinew_vec3){22, 0.5F, 1}, true),
                                 add_body((sinew_vec3){18, 0.5F, -2}, false)};
    OK(sinew_node_set_parent(scene, riders[1], deck, true, &error));
    update(1);
    const size_t calls = allocations.calls;
    for (int tick = 1; tick <= 12000; tick++) {
        const float t = (float)tick / 20, rock = tick > 6000 && tick < 12000 ? 0.2F : 0;
        const sinew_vec3 angles = {rock * sinf(t), t * 1.3F, rock * cosf(t)};
        move_deck((sinew_vec3){20 + t, 30.25F - 30 * cosf(t), 0}, sinew_quat_from_euler(angles, SINEW_EULER_YXZ));
        update(1);
        for (int i = 0; i < 2; i++) {
            const sinew_mover_status now = status_of(sinew_node_mover(scene, riders[i]));
            REQUIRE(now.grounded && now.state == SINEW_MOVER_STANDING && now.distance == 0);
            REQUIRE(sinew_node_parent(scene, riders[i]).id == deck.id);
            const sinew_transform local = sinew_node_transform(scene, riders[i]);
            if (rock == 0) {
                VEC3_NEAR(local.translation, i ? -2.0F : 2, 0.25F, i ? -2.0F : 1, 1e-4);
                NEAR(angle_between(local.rotation, unturned), 0, 1e-3);
            }
            /* Upright, and of its own size. */
            const sinew_mat4 frame = sinew_node_world(scene, riders[i]);
            ALL_NEAR(&frame.m[4], &up.x, 3, 1e-5);
        }
    }
    assert_int_equal(allocations.calls, calls);
}

static void only_a_body_that_rides_is_hung_off_the_deck_and_only_once_it_moves(void **state)
{
    (void)state;
    const sinew_node bystander = add_body((sinew_vec3){18, 0.5F, 0}, false),
                     player = add_body((sinew_vec3){22, 1, 0}, true);
    update(20);
    REQUIRE(sinew_node_parent(scene, player).id == 0);
    turn_deck(90 * DEGREE);
    update(1);
    REQUIRE(sinew_node_parent(scene, player).id == deck.id && sinew_node_parent(scene, bystander).id == 0);
    VEC3_NEAR(where(player), 20, 0.5F, -2, 1e-5);
    NEAR(status().heading, 90 * DEGREE, 1e-5);
    VEC3_NEAR(where(bystander), 18, 0.5F, 0, 1e-5);
    steer(1, 0, 0);
    update(40);
    REQUIRE(sinew_node_parent(scene, player).id == 0);
    VEC3_NEAR(sinew_node_transform(scene, player).translation, 28.224F, 0, -2, 0.01);
}

static void a_jump_stays_aboard_and_a_fall_keeps_the_decks_speed(void **state)
{
    (void)state;
    const sinew_node player = add_body((sinew_vec3){20, 0.5F, 0}, true);
    SET(air_drag, 1);
    update(1);
    for (int tick = 1; tick < 60 && (tick == 1 || sinew_node_parent(scene, player).id != 0); tick++) {
        move_deck((sinew_vec3){20 + 0.5F * (float)tick, 10.25F, 0}, unturned);
        CONTROL(jump, tick == 5);
        steer(0, 0, tick > 25 ? 1 : 0);
        update(1);
        NEAR(where(player).x, 20 + 0.5 * tick, 0.01);
    }
    REQUIRE(!status().grounded && status().velocity.x > 9.5F);
}

static void frames_between_updates_follow_the_arc(void **state)
{
    (void)state;
    const sinew_node player = add_body((sinew_vec3){23, 0.5F, 0}, true);
    update(1);
    for (int tick = 1; tick <= 2; tick++) {
        turn_deck((float)tick);
        update(1);
        for (int quarter = 0; quarter <= 4; quarter++) {
            const float fraction = (float)quarter / 4, angle = (float)tick - 1 + fraction;
            OK(sinew_scene_interpolate(scene, fraction));
            VEC3_NEAR(where(player), 20 + 3 * cosf(angle), 0.5F, -3 * sinf(angle), 1e-4);
        }
        OK(sinew_scene_interpolate(scene, 0.5F));
    }
    update(1);
    VEC3_NEAR(where(player), 20 + 3 * cosf(2), 0.5F, -3 * sinf(2), 1e-4);
}

static void setting_the_node_puts_the_mover_there_and_removing_the_deck_spares_its_rider(void **state)
{
    (void)state;
    const sinew_node player = add_body((sinew_vec3){0, 0, 0}, true);
    const sinew_transform there = {
        {21, 0.5F, 0}, sinew_quat_from_euler((sinew_vec3){0.3F, 2, 0}, SINEW_EULER_YXZ), one};
    OK(sinew_node_set_transform(scene, player, &there));
    update(1);
    VEC3_NEAR(status().position, 21, 0.5F, 0, 0);
    NEAR(status().heading, 2, 1e-5);
    NEAR(angle_between(sinew_node_transform(scene, player).rotation, there.rotation), 0, 1e-3);
    turn_deck(180 * DEGREE);
    update(1);
    OK(sinew_node_remove(scene, deck));
    update(20);
    VEC3_NEAR(where(player), 19, 0, 0, 1e-5);

    sinew_node_mover_desc desc;
    sinew_node_mover_desc_init(&desc, sizeof desc);
    desc.mover = mover;
    FAILS(sinew_node_set_mover(scene, add_node(player, up, one), &desc, &error), SINEW_ERROR_ARGUMENT, "another node");
}

static void rays_find_nodes_where_they_are_now_hidden_or_not(void **state)
{
    (void)state;
    move_deck((sinew_vec3){0, 5, 0}, unturned);
    OK(sinew_node_set_visible(scene, deck, false));
    sinew_hit hit;
    sinew_hit_init(&hit, sizeof hit);
    REQUIRE(sinew_collision_world_cast_ray(sinew_scene_collision_world(scene), (sinew_vec3){3, 9, 4},
                                           (sinew_vec3){0, -20, 0}, &hit));
    REQUIRE(sinew_collider_node(scene, hit.collider).id == deck.id && hit.point.y == 5.25F);
    OK(sinew_node_set_collider(scene, deck, NULL, &error));
    REQUIRE(sinew_collision_world_cast_ray(sinew_scene_collision_world(scene), (sinew_vec3){3, 9, 4},
                                           (sinew_vec3){0, -20, 0}, &hit));
    REQUIRE(hit.point.y == 0);
}

static void bodies_with_colliders_stop_each_other_and_not_themselves(void **state)
{
    (void)state;
    sinew_collider_desc capsule = box_desc((sinew_vec3){0, 0.9F, 0}, one, unturned);
    capsule.kind = SINEW_COLLIDER_CAPSULE;
    capsule.radius = 0.3F;
    capsule.half_height = 0.6F;
    const sinew_node guard = add_body((sinew_vec3){3, 0, 0}, false), walker = add_body((sinew_vec3){0, 0, 0}, false);
    OK(sinew_node_set_collider(scene, guard, &capsule, &error));
    OK(sinew_node_set_collider(scene, add_node(walker, (sinew_vec3){0, 0, 0}, one), &capsule, &error));
    steer(1, 0, 0);
    update(40);
    VEC3_NEAR(where(walker), 2.4F, 0, 0, 1e-4);
    VEC3_NEAR(where(guard), 3, 0, 0, 1e-4);
}

static void scrubbing_runs_a_mover_either_way(void **state)
{
    (void)state;
    const sinew_node walker = add_body((sinew_vec3){0, 0, 0}, true);
    steer(0, 0, 1);
    static const double times[] = {2, 1, 3.01, 0.5, 0};
    for (size_t i = 0; i < COUNT(times); i++) {
        OK(sinew_scene_seek(scene, times[i], &error));
        NEAR(where(walker).z, fmax(4.317 * times[i] - 0.411, 0), 1e-3);
    }
}

static void scenery_that_has_long_been_still_can_be_moved_in_every_way(void **state)
{
    (void)state;
    const sinew_node crate = add_slab((sinew_vec3){0, 3, 0}, one), lid = add_node(crate, up, one);
    update(3);
    OK(sinew_node_set_parent(scene, crate, deck, true, &error));
    update(3);
    sinew_hit hit;
    sinew_hit_init(&hit, sizeof hit);
    for (int step = 1; step <= 3; step++) {
        move_deck((sinew_vec3){20, 0.25F + (float)step, 0}, unturned);
        VEC3_NEAR(where(lid), 0, 4 + (float)step, 0, 1e-5);
        REQUIRE(sinew_collision_world_cast_ray(sinew_scene_collision_world(scene), (sinew_vec3){0, 9, 0},
                                               (sinew_vec3){0, -9, 0}, &hit));
        NEAR(hit.point.y, 3.5 + step, 1e-5);
        update(1);
        OK(sinew_scene_interpolate(scene, 0.5F));
        VEC3_NEAR(where(lid), 0, 3.5F + (float)step, 0, 1e-5);
        update(2);
    }
    add_body((sinew_vec3){9, 1, 0}, false);
    update(20);
    NEAR(status().position.y, 0, 0);
}

static sinew_result furnish_a_scene(void *data)
{
    (void)data;
    sinew_scene *made;
    sinew_node node = {0};
    sinew_collider_desc cube;
    sinew_collider_desc_init(&cube, sizeof cube);
    sinew_node_mover_desc body;
    sinew_node_mover_desc_init(&body, sizeof body);
    sinew_result result = sinew_scene_create(context, &made, &error);
    result = result == SINEW_OK ? sinew_scene_add_node(made, NULL, &node, &error) : result;
    result = result == SINEW_OK ? sinew_node_set_collider(made, node, &cube, &error) : result;
    result = result == SINEW_OK ? sinew_node_set_mover(made, node, &body, &error) : result;
    result = result == SINEW_OK ? sinew_scene_update(made, 1, NULL, &error) : result;
    sinew_scene_release(made);
    return result;
}

static void lack_of_memory_is_an_error(void **state)
{
    (void)state;
    fail_each_allocation(furnish_a_scene, NULL);
}

static void a_node_stays_where_it_is_when_its_mover_is_replaced_or_removed(void **state)
{
    (void)state;
    const sinew_node player = add_body((sinew_vec3){22, 0.5F, 0}, true);
    update(1);
    turn_deck(90 * DEGREE);
    update(1);
    DESC(sinew_node_mover_desc, desc);
    desc.mover = mover;
#define BAD_MOVER(field, value, words)                                                                                 \
    REFUSED_WITH(desc.field, value, sinew_node_set_mover(scene, player, &desc, &error), words)
    BAD_MOVER(size, 0, "sinew_node_mover_desc_init()");
    BAD_MOVER(feet.y, NAN, "feet or facing");
    BAD_MOVER(facing, INFINITY, "feet or facing");
    REQUIRE(sinew_node_parent(scene, player).id == deck.id);
    OK(sinew_node_set_mover(scene, player, &desc, &error));
    REQUIRE(sinew_node_parent(scene, player).id == 0 && sinew_node_mover(scene, player) == mover);
    OK(sinew_node_set_parent(scene, player, deck, true, &error));
    OK(sinew_node_set_mover(scene, player, &desc, &error));
    update(1);
    const sinew_mat4 before = sinew_node_world(scene, player);
    VEC3_NEAR(where(player), 20, 0.5F, -2, 1e-5);
    OK(sinew_node_set_mover(scene, player, NULL, &error));
    assert_null(sinew_node_mover(scene, player));
    ALL_NEAR(sinew_node_world(scene, player).m, before.m, 16, 1e-5);
}

static void turning_a_node_turns_its_mover_and_moving_it_along_any_axis_moves_it(void **state)
{
    (void)state;
    const sinew_node player = add_body((sinew_vec3){0, 0, 0}, false);
    SET(gravity, 0);
    sinew_transform there = {{0, 0, 0}, sinew_quat_from_axis_angle(up, 1), one};
    float *const numbers[] = {&there.translation.x, &there.translation.y, &there.translation.z};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        *numbers[i] = i > 0 ? 3 : 0;
        OK(sinew_node_set_transform(scene, player, &there));
        update(1);
        VEC3_NEAR(status().position, there.translation.x, there.translation.y, there.translation.z, 1e-6);
        NEAR(status().heading, 1, 1e-6);
    }
}

static void a_body_that_was_given_its_parent_goes_with_it_and_a_rider_over_nothing_goes_home(void **state)
{
    (void)state;
    const sinew_node crew = add_body((sinew_vec3){18, 0.5F, 0}, false),
                     player = add_body((sinew_vec3){22, 0.5F, 0}, true);
    OK(sinew_node_set_parent(scene, crew, deck, true, &error));
    update(1);
    move_deck((sinew_vec3){20, 500.25F, 0}, unturned);
    update(1);
    REQUIRE(sinew_node_parent(scene, player).id == deck.id);
    OK(sinew_mover_set_position(mover, (sinew_vec3){30, 500, 0}));
    update(1);
    REQUIRE(sinew_node_parent(scene, player).id == 0);
    OK(sinew_node_remove(scene, deck));
    REQUIRE(!sinew_scene_has_node(scene, crew) && sinew_scene_has_node(scene, player));
}

static void a_walk_to_a_goal_counts_in_the_duration_and_a_late_mover_can_be_scrubbed(void **state)
{
    (void)state;
    add_body((sinew_vec3){5, 0, 0}, false);
    OK(sinew_scene_seek(scene, 0, &error));
    const sinew_node walker = add_body((sinew_vec3){0, 0, 0}, false);
    SET(walk_speed, 0);
    OK(sinew_mover_move_to(mover, (sinew_vec3){0, 0, 8}));
    NEAR(sinew_scene_duration(scene), 0, 0);
    SET(walk_speed, 4);
    NEAR(sinew_scene_duration(scene), 2.5, 1e-9);
    OK(sinew_scene_seek(scene, 2.5, &error));
    NEAR(where(walker).z, 8, 0.5);
    OK(sinew_scene_seek(scene, 0, &error));
    NEAR(where(walker).z, 0, 0);
}

static void a_nodes_collider_keeps_its_id_unless_it_was_taken_out_of_the_world(void **state)
{
    (void)state;
    const sinew_collider first = sinew_node_collider(scene, deck);
    sinew_collision_world *all = sinew_scene_collision_world(scene);
    DESC(sinew_collider_desc, desc);
    desc.material = 7;
    OK(sinew_node_set_collider(scene, deck, &desc, &error));
    UNREAD(sinew_node_set_collider(scene, deck, ZEROED(sinew_collider_desc), &error));
    REFUSED_WITH(desc.radius, -1, sinew_node_set_collider(scene, deck, &desc, &error), "is -1");
    assert_int_equal(sinew_collider_describe(all, first)->material, 7);
    OK(sinew_collider_remove(all, first));
    OK(sinew_node_set_collider(scene, deck, &desc, &error));
    REQUIRE(sinew_collider_node(scene, first).id == 0);
    REQUIRE(sinew_collider_node(scene, sinew_node_collider(scene, deck)).id == deck.id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_HARBOUR(riders_on_a_deck_that_turns_rises_sinks_and_rocks_do_not_drift_in_ten_minutes),
        IN_HARBOUR(only_a_body_that_rides_is_hung_off_the_deck_and_only_once_it_moves),
        IN_HARBOUR(a_jump_stays_aboard_and_a_fall_keeps_the_decks_speed),
        IN_HARBOUR(frames_between_updates_follow_the_arc),
        IN_HARBOUR(setting_the_node_puts_the_mover_there_and_removing_the_deck_spares_its_rider),
        IN_HARBOUR(rays_find_nodes_where_they_are_now_hidden_or_not),
        IN_HARBOUR(bodies_with_colliders_stop_each_other_and_not_themselves),
        IN_HARBOUR(scenery_that_has_long_been_still_can_be_moved_in_every_way),
        IN_HARBOUR(scrubbing_runs_a_mover_either_way),
        TEST(lack_of_memory_is_an_error),
        IN_HARBOUR(a_node_stays_where_it_is_when_its_mover_is_replaced_or_removed),
        IN_HARBOUR(turning_a_node_turns_its_mover_and_moving_it_along_any_axis_moves_it),
        IN_HARBOUR(a_body_that_was_given_its_parent_goes_with_it_and_a_rider_over_nothing_goes_home),
        IN_HARBOUR(a_walk_to_a_goal_counts_in_the_duration_and_a_late_mover_can_be_scrubbed),
        IN_HARBOUR(a_nodes_collider_keeps_its_id_unless_it_was_taken_out_of_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
