/* The standard pose in an animator: time, tracks, the humanoid, clips, snapshots and the same bits everywhere. */
#include "base/hash.h"
#include "base/trig.h"
#include "support/blocks.h"

#include <inttypes.h>

/* It changes only when a change to the engine is meant to change results. */
static const uint64_t expected_hash = UINT64_C(0xf0f955d33e9cc42d);

enum { MOST_JOINTS = 11 };

static sinew_asset *make_asset(void)
{
    sinew_asset *asset;
    OK(sinew_block_make_asset(body, NULL, &asset, &error));
    return asset;
}

static void play(const sinew_block *block, sinew_asset *asset, const char *clip, float weight)
{
    sinew_play_desc desc;
    sinew_play_desc_init(&desc, sizeof desc);
    desc.weight = weight;
    OK(sinew_animator_play(sinew_block_animator(block), sinew_asset_find_clip(asset, clip, &error), &desc, NULL,
                           &error));
}

static void a_run_of_sines_agrees_with_the_exact_ones(void **state)
{
    (void)state;
    seed_random(1);
    for (int run = 0; run < 2000; run++) {
        float radians[SINEWI_ANGLE_RUN], sines[SINEWI_ANGLE_RUN], cosines[SINEWI_ANGLE_RUN];
        for (int i = 0; i < SINEWI_ANGLE_RUN; i++) {
            radians[i] = random_between(-1, 1) * (i < 4 ? 7.0F : 1e4F);
        }
        sinewi_sines_and_cosines(radians, sines, cosines);
        for (int i = 0; i < SINEWI_ANGLE_RUN; i++) {
            NEAR(sines[i], sinewi_sin(radians[i]), 5e-7);
            NEAR(cosines[i], sinewi_cos(radians[i]), 5e-7);
        }
    }
}

static void the_walk_runs_on_distance_and_the_sway_on_time(void **state)
{
    (void)state;
    SET("moveDistance", "4");
    SET("moveSpeed", "1");
    const sinew_vec3 leg = place_of("rightLeg"), arm = place_of("rightArm");
    NEAR(leg.z, 6 * sinewi_sin(1.4 * sinewi_cos(0.6662 * 4)), 0.01);
    advance(1.5);
    VEC3_NEAR(place_of("rightLeg"), leg.x, leg.y, leg.z, 0);
    REQUIRE(fabsf(place_of("rightArm").x - arm.x) > 0.1F);
    NEAR(sinew_block_age(body), 1.5, 0);
    NEAR(get("moveDistance").number, 4, 0);
    SET("moveSpeed", "0.25");
    NEAR(place_of("rightLeg").z, 6 * sinewi_sin(0.35 * sinewi_cos(0.6662 * 4)), 0.01);
}

static void tracks_lie_over_the_standard_pose_or_over_none(void **state)
{
    (void)state;
    sinew_asset *asset = make_asset();
    SET("lookYaw", "1.57079633");
    SET("moveSpeed", "1");
    SET("joints.rightArm.scale", "2");
    const float striding = place_of("rightLeg").z;
    play(body, asset, "attack", 1);
    advance(0.1);
    const sinew_vec3 striking = place_of("rightArm");
    REQUIRE(striking.z < -7);
    NEAR(frame_of("head").m[8], -1, 1e-5);
    NEAR(place_of("rightLeg").z, striding, 0);

    SET("animate", "false");
    VEC3_NEAR(place_of("rightArm"), striking.x, striking.y, striking.z, 1e-4);
    LIMB_AT("rightLeg", 1.9F, 6, 0);
    OK(try_tail(body, "tail", "torso"));
    VEC3_NEAR(place_of("rightArm"), striking.x, striking.y, striking.z, 0.01);
    sinew_asset_release(asset);
}

static void the_humanoid_feeds_the_walk_and_writes_no_state(void **state)
{
    (void)state;
    sinew_collision_world *world;
    OK(sinew_collision_world_create(context, &world, &error));
    sinew_collider_desc floor;
    sinew_collider_desc_init(&floor, sizeof floor);
    floor.half_extents = (sinew_vec3){50, 1, 50};
    floor.frame.m[13] = -1;
    OK(sinew_collision_world_add_collider(world, &floor, NULL, &error));
    sinew_mover *humanoid = sinew_block_mover(body);
    SET("cape", "red");
    OK(sinew_mover_move(humanoid, (sinew_vec3){1, 0, 0}));
    for (int i = 0; i < 40; i++) {
        OK(sinew_mover_update(humanoid, world, 0.05, &error));
        advance(0.05);
    }
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    OK(sinew_mover_query(humanoid, &status));
    REQUIRE(status.distance > 7);
    NEAR(place_of("rightLeg").z, 6 * sinewi_sin(1.4 * sinewi_cos(0.6662 * 4 * status.distance)), 0.02);
    REQUIRE(place_of("cape").z > 6 && fabsf(place_of("cape").x) < 0.1F);
    REQUIRE(get("moveDistance").number == 0 && get("moveSpeed").number == 0);

    OK(sinew_mover_take_damage(humanoid, 100));
    for (int i = 0; i < 20; i++) {
        OK(sinew_mover_update(humanoid, world, 0.05, &error));
        advance(0.05);
    }
    LIMB_AT("head", -28, 0, 0);
    sinew_collision_world_release(world);
}

static void the_cape_and_the_wings_trail_alike_at_any_frame_rate(void **state)
{
    (void)state;
    SET("cape", "red");
    NEAR(frame_of("cape").m[6], -sinewi_sin(6 * HALF_TURN / 180), 1e-5);
    SET("airVelocity", "0,0,-4");
    for (int i = 0; i < 12; i++) {
        advance(0.1 / 12);
    }
    /* Two ticks close 7/16 of the way to a lag of 0.6 m. */
    NEAR(frame_of("cape").m[6], -sinewi_sin((6 + 60 * 0.4375 / 2) * HALF_TURN / 180), 1e-4);

    SET("wings", "red");
    REQUIRE(sinew_rig_find_joint(rig_of(body), "cape") == SINEW_NONE);
    NEAR(frame_of("leftWing").m[1], -sinewi_sin(15 * HALF_TURN / 180), 1e-5);
    SET("flying", "true");
    advance(0.05);
    NEAR(frame_of("rightWing").m[1], sinewi_sin((15 + 0.3 * 75) * HALF_TURN / 180), 1e-4);
    OK(sinew_block_set_age(body, 0));
    NEAR(frame_of("rightWing").m[1], 1, 1e-5);
}

static double gap(const sinew_pose *a, const sinew_pose *b, int32_t joint)
{
    const sinew_transform x = sinew_pose_local(a, joint), y = sinew_pose_local(b, joint);
    return angle_between(x.rotation, y.rotation) + fabsf(x.translation.y - y.translation.y) +
           fabsf(x.translation.z - y.translation.z);
}

static void the_clips_are_the_standard_pose_and_loop_without_a_seam(void **state)
{
    (void)state;
    static const char *const names[] = {"idle", "walk", "run", "attack", "crouch", "swim"};
    SET("cape", "red");
    SET("leftArmPose", "item");
    sinew_asset *asset = make_asset();
    sinew_pose *start, *end;
    OK(sinew_pose_create(rig_of(body), &start, &error));
    OK(sinew_pose_create(rig_of(body), &end, &error));
    for (int32_t i = 0; i < (int32_t)COUNT(names); i++) {
        const sinew_clip *clip = sinew_asset_clip(asset, i);
        assert_string_equal(sinew_clip_describe(clip)->name, names[i]);
        OK(sinew_clip_evaluate(clip, 0, start, &error));
        OK(sinew_clip_evaluate(clip, sinew_clip_duration(clip), end, &error));
        for (int32_t joint = 0; joint < 8; joint++) {
            NEAR(gap(start, end, joint), 0, 2e-3);
        }
    }
    /* At this age the arms are in the middle of both sways, where a clip holds them. */
    OK(sinew_block_set_age(body, 1.5 * HALF_TURN / 0.09 / 20));
    const sinew_clip *run = sinew_asset_clip(asset, 2);
    for (int step = 0; step < 16; step++) {
        sinew_block_state now = *sinew_block_get_state(body);
        now.move_speed = 1;
        now.move_distance = 9.43138 * step / 16;
        OK(sinew_block_set_state(body, &now, &error));
        OK(sinew_clip_evaluate(run, sinew_clip_duration(run) * step / 16, end, &error));
        for (int32_t joint = 0; joint < 7; joint++) {
            NEAR(gap(sinew_block_base_pose(body), end, joint), 0, joint == 3 || joint == 4 ? 0.02 : 2e-3);
        }
    }
    sinew_pose_release(start);
    sinew_pose_release(end);
    sinew_asset_release(asset);
}

static void shuffle_state(sinew_block *block)
{
    for (int32_t i = 0; strcmp(sinew_block_property_at(i)->name, "scale") != 0; i++) {
        const sinew_block_property *p = sinew_block_property_at(i);
        sinew_setting setting = {p->key, {.kind = p->kind}};
        setting.value.flag = random_below(4) == 0 ? i > 0 : i == 0;
        setting.value.text = p->choices ? p->choices[random_below(10)] : "";
        setting.value.number = random_between(0.02F, 1);
        setting.value.number *= strstr(p->name, "Distance") || strstr(p->name, "hTime") ? 30 : 1;
        setting.value.vector = random_vector(-5, 5);
        if (random_below(3) == 0) {
            OK(sinew_block_set_properties(block, &setting, 1, &error));
        }
    }
}

static void a_snapshot_holds_the_state_the_age_and_the_humanoid(void **state)
{
    (void)state;
    static uint8_t bytes[4096];
    size_t size;
    seed_random(2);
    SET("cape", "red");
    shuffle_state(body);
    OK(sinew_mover_move(sinew_block_mover(body), (sinew_vec3){1, 0, 0}));
    OK(sinew_mover_update(sinew_block_mover(body), NULL, 0.3, &error));
    advance(0.07);
    OK(sinew_animator_save(sinew_block_animator(body), bytes, sizeof bytes, &size, &error));
    sinew_mat4 seen[2][2];
    for (int pass = 0; pass < 2; pass++) {
        OK(sinew_mover_update(sinew_block_mover(body), NULL, 0.05, &error));
        advance(0.05);
        seen[pass][0] = frame_of("cape");
        seen[pass][1] = frame_of("leftArm");
        shuffle_state(body);
        SET("joints.head.scale", "2");
        advance(3);
        OK(sinew_animator_restore(sinew_block_animator(body), bytes, size, NULL, &error));
    }
    assert_memory_equal(seen[0], seen[1], sizeof seen[0]);
}

static void an_update_allocates_nothing_and_an_animator_outlives_its_body(void **state)
{
    (void)state;
    SET("wings", "red");
    SET("joints.head.scale", "2");
    (void)frame_of("head");
    const size_t calls = allocations.calls;
    SET("lookYaw", "1");
    SET("joints.head.transform", "1,0,0");
    SET("head.color", "#123");
    advance(0.1);
    (void)frame_of("head");
    assert_int_equal(allocations.calls, calls);

    sinew_animator *animator = sinew_animator_retain(sinew_block_animator(body));
    sinew_block_release(body);
    body = NULL;
    sinew_transform locals[MOST_JOINTS];
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.locals = (sinew_buffer){locals, sizeof locals, 0};
    OK(sinew_animator_update(animator, 1, &output, &error));
    NEAR(locals[1].scale.x, 2, 0);
    sinew_animator_release(animator);
}

static uint64_t run_crowd(sinew_simd simd, int32_t threads, int32_t at_a_time)
{
    enum { CROWD = 70 };
    static sinew_mat4 parts[CROWD][MOST_JOINTS];
    sinew_context *own = make_context(simd, threads);
    sinew_wardrobe *clothes;
    OK(try_wardrobe(own, &clothes));
    sinew_block *blocks[CROWD];
    sinew_animator *animators[CROWD];
    sinew_asset *asset = NULL;
    for (int i = 0; i < CROWD; i++) {
        OK(sinew_block_create(clothes, NULL, &blocks[i], &error));
        animators[i] = sinew_block_animator(blocks[i]);
        OK(i == 0 ? sinew_block_make_asset(blocks[0], NULL, &asset, &error) : SINEW_OK);
        OK(i % 7 == 1 ? try_set(blocks[i], i % 2 ? "cape" : "wings", "red") : SINEW_OK);
        OK(i % 9 == 2 ? try_tail(blocks[i], "tail", "torso") : SINEW_OK);
        OK(i % 9 == 2 ? try_set(blocks[i], "tail.swing", "1") : SINEW_OK);
        play(blocks[i], asset, i % 2 ? "walk" : "swim", (float)(i % 3) / 2);
    }
    seed_random(3);
    memset(parts, 0, sizeof parts);
    uint64_t hash = 0;
    for (int frame = 0; frame < 6; frame++) {
        for (int i = 0; i < CROWD; i++) {
            shuffle_state(blocks[i]);
        }
        for (int first = 0; first < CROWD; first += at_a_time) {
            sinew_output output;
            sinew_output_init(&output, sizeof output);
            output.parts = (sinew_buffer){parts[first], (size_t)at_a_time * sizeof *parts, sizeof *parts};
            OK(sinew_crowd_update(animators + first, at_a_time, 0.03, &output, &error));
        }
        hash = sinewi_hash_bytes(hash, parts, sizeof parts);
    }
    for (int i = 0; i < CROWD; i++) {
        sinew_block_release(blocks[i]);
    }
    sinew_asset_release(asset);
    sinew_wardrobe_release(clothes);
    sinew_context_release(own);
    return hash;
}

static void every_way_of_running_gives_the_same_bits(void **state)
{
    (void)state;
    for (sinew_simd simd = SINEW_SIMD_PLAIN; sinew_simd_name(simd) != NULL; simd++) {
        /* One by one on one thread is the reference for whole crowds on several. */
        const bool alone = simd == SINEW_SIMD_PLAIN;
        const uint64_t got =
            sinew_simd_available(simd) ? run_crowd(simd, alone ? 1 : 3, alone ? 1 : 70) : expected_hash;
        if (got != expected_hash) {
            fail_at(__FILE__, __LINE__, "%s: the hash is 0x%016" PRIx64, sinew_simd_name(simd), got);
        }
    }
}

static void a_body_flung_past_the_range_of_floats_can_still_be_saved_and_restored(void **state)
{
    (void)state;
    sinew_mover *mover = sinew_block_mover(body);
    OK(try_set(body, "cape", "cape"));
    OK(sinew_mover_set_position(mover, (sinew_vec3){3e38F, 0, 3e38F}));
    OK(sinew_mover_set_heading(mover, 0.8F));
    OK(sinew_mover_set_velocity(mover, (sinew_vec3){3e38F, 3e38F, 3e38F}));
    OK(sinew_mover_update(mover, NULL, 1, &error));
    advance(1);
    sinew_mover_status status = {.size = sizeof status};
    OK(sinew_mover_query(mover, &status));
    VEC3_NEAR(status.position, 1e30F, 0, 1e30F, 1e30);
    VEC3_NEAR(place_of("cape"), 0, 16, 0, 8);
    uint8_t bytes[2048];
    size_t size;
    OK(sinew_animator_save(sinew_block_animator(body), bytes, sizeof bytes, &size, &error));
    OK(sinew_animator_restore(sinew_block_animator(body), bytes, size, NULL, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BLOCK_TEST(a_run_of_sines_agrees_with_the_exact_ones),
        BLOCK_TEST(the_walk_runs_on_distance_and_the_sway_on_time),
        BLOCK_TEST(tracks_lie_over_the_standard_pose_or_over_none),
        BLOCK_TEST(the_humanoid_feeds_the_walk_and_writes_no_state),
        BLOCK_TEST(the_cape_and_the_wings_trail_alike_at_any_frame_rate),
        BLOCK_TEST(the_clips_are_the_standard_pose_and_loop_without_a_seam),
        BLOCK_TEST(a_snapshot_holds_the_state_the_age_and_the_humanoid),
        BLOCK_TEST(an_update_allocates_nothing_and_an_animator_outlives_its_body),
        BLOCK_TEST(every_way_of_running_gives_the_same_bits),
        BLOCK_TEST(a_body_flung_past_the_range_of_floats_can_still_be_saved_and_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
