#include "support/likeness.h"
#include "support/person.h"

static sinew_clip *retargeted(sinew_clip *clip, const sinew_rig *from, const sinew_rig *to, bool whole_body)
{
    sinew_retarget_desc desc;
    sinew_retarget_desc_init(&desc, sizeof desc);
    desc.whole_body = whole_body;
    sinew_clip *made;
    OK(sinew_clip_retarget(clip, from, to, &desc, &made, &error));
    return made;
}

static sinew_clip *stock_for(const sinew_rig *rig, const char *name)
{
    sinew_clip *clip;
    OK(sinew_stock_clip_for_rig(rig, name, NULL, &clip, NULL, &error));
    return clip;
}

static bool keys(const sinew_clip *clip, const sinew_rig *rig, sinew_role role)
{
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        if (sinew_curve_find_target(sinew_clip_curve(clip, i), rig) == sinew_rig_find_role(rig, role)) {
            return true;
        }
    }
    return false;
}

/* The stock walk on that rig, with its root carrying it forward as fast as its feet say. */
static sinew_clip *travelling_walk(const sinew_rig *rig, float *out_distance)
{
    sinew_clip *walk;
    OK(sinew_stock_clip_for_rig(rig, "walk", NULL, &walk, out_distance, &error));
    *out_distance *= (float)sinew_clip_duration(walk);
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = "Armature";
    curve.key_count = 2;
    curve.times = (const double[]){0, sinew_clip_duration(walk)};
    curve.values = (const float[]){0, 0, 0, 0, 0, *out_distance};
    OK(sinew_clip_add_curve(walk, &curve, &error));
    return walk;
}

static void the_same_build_moves_the_same_however_it_is_rigged(void **state)
{
    (void)state;
    seed_random(4);
    const sinew_quat z_up = sinew_quat_from_axis_angle((sinew_vec3){1, 0, 0}, SINEWI_DEGREES(90));
    const sinew_quat turned_round = sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, 2);
    const person riggings[] = {{.droop = 45, .rolled = true},
                               {.droop = 90, .world = {{0, 0, 0}, z_up, {100, 100, 100}}},
                               {.rolled = true, .loose_feet = true, .world = {{0, 0, 0}, turned_round, {3, 3, 3}}},
                               {.droop = 20, .rolled = true, .world = {{0, 0, 0}, {0, 0, 0, 1}, {-1, -1, 1}}}};
    sinew_rig *from = make_person((person){0}, NULL);
    float distance;
    sinew_clip *walk = travelling_walk(from, &distance);
    for (size_t i = 0; i < COUNT(riggings); i++) {
        sinew_rig *to = make_person(riggings[i], NULL);
        sinew_clip *made = retargeted(walk, from, to, true), *back = retargeted(made, to, from, true);
        for (int step = 0; step <= 7; step++) {
            for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
                const sinew_vec3 wanted = role_place(from, walk, step * 0.123, role);
                NEAR(sinewi_vec3_apart(role_place(to, made, step * 0.123, role), wanted), 0, 0.01);
                NEAR(sinewi_vec3_apart(role_place(from, back, step * 0.123, role), wanted), 0, 0.01);
            }
        }
        sinew_clip_release(made);
        sinew_clip_release(back);
        sinew_rig_release(to);
    }
    sinew_clip_release(walk);
    sinew_rig_release(from);
}

static void other_builds_point_the_same_way_and_keep_their_feet_planted(void **state)
{
    (void)state;
    sinew_rig *from = make_person((person){0}, NULL);
    sinew_rig *wide = make_person((person){.droop = 45, .hip_width = 0.7F, .more_spine = 3}, NULL);
    sinew_asset *bodies[] = {builtin("r15"), builtin("r6"), builtin("block")};
    sinew_rig *targets[] = {wide, sinew_asset_rig(bodies[0], 0), sinew_asset_rig(bodies[1], 0),
                            sinew_asset_rig(bodies[2], 0)};
    float distance;
    sinew_clip *walk = travelling_walk(from, &distance);
    sinew_retarget_desc loose;
    sinew_retarget_desc_init(&loose, sizeof loose);
    loose.plant_feet = false;
    for (size_t i = 0; i < COUNT(targets); i++) {
        sinew_clip *made = retargeted(walk, from, targets[i], true), *sliding;
        OK(sinew_clip_retarget(walk, from, targets[i], &loose, &sliding, &error));
        const likeness l = measure_likeness((sinew_rig *[]){from, targets[i]}, (sinew_clip *[]){walk, made}, 47);
        const likeness exact = measure_likeness((sinew_rig *[]){from, targets[i]}, (sinew_clip *[]){walk, sliding}, 47);
        REQUIRE(l.limbs.mean < 4 && l.limbs.worst < 12 && l.spine.worst < 2 && exact.limbs.worst < 1);
        NEAR(l.lowest_foot, 0, 0.03);
        NEAR(l.slide, 0, 0.03);
        REQUIRE(targets[i] != wide || exact.slide > 3 * l.slide);
        const sinew_vec3 start = role_place(targets[i], made, 0, SINEW_ROLE_HEAD),
                         end = role_place(targets[i], made, 9, SINEW_ROLE_HEAD);
        VEC3_NEAR(end, start.x, start.y, start.z + distance / 0.8F, 2e-3);
        sinew_clip_release(made);
        sinew_clip_release(sliding);
    }
    for (size_t i = 0; i < COUNT(bodies); i++) {
        sinew_asset_release(bodies[i]);
    }
    sinew_clip_release(walk);
    sinew_rig_release(wide);
    sinew_rig_release(from);
}

static void wider_bodies_stay_out_of_the_floor(void **state)
{
    (void)state;
    /* On its side and one hand, with its feet sweeping the floor. */
    const sinew_table_row rows[] = {{0, "mixamorig:Hips", {0, 0, 66}, .offset = {0, -0.48F, 0}},
                                    {0.5, "mixamorig:Hips", {0, 0, 66}, .offset = {1, -0.48F, 0}}};
    sinew_asset *r15 = builtin("r15");
    sinew_rig *from = make_person((person){0}, NULL), *to = sinew_asset_rig(r15, 0);
    sinew_clip *clip = clip_of(table_of(rows, COUNT(rows))), *made = retargeted(clip, from, to, true);
    const float floor = sinew_rig_anatomy(to)->floor / sinew_rig_anatomy(to)->leg_length;
    NEAR(role_place(to, made, 0.25, SINEW_ROLE_RIGHT_HAND).y - floor, 0, 0.02);
    sinew_clip_release(clip);
    sinew_clip_release(made);
    sinew_rig_release(from);
    sinew_asset_release(r15);
}

static void a_block_body_stays_whole_when_it_bows(void **state)
{
    (void)state;
    sinew_asset *r15 = builtin("r15"), *block = builtin("block");
    sinew_rig *rig = sinew_asset_rig(block, 0);
    sinew_clip *bow = turned("UpperTorso", (sinew_vec3){-60, 0, 0}),
               *made = retargeted(bow, sinew_asset_rig(r15, 0), rig, false);
    const sinew_vec3 waist = part_point(rig, made, 0, "torso", (sinew_vec3){0, -0.375F, 0});
    const sinew_vec3 neck = part_point(rig, made, 0, "torso", (sinew_vec3){0, 0.375F, 0});
    VEC3_NEAR(waist, 0, 0.75F, 0, 1e-3);
    NEAR(sinewi_vec3_apart(part_point(rig, made, 0, "head", (sinew_vec3){0, -0.25F, 0}), neck), 0, 1e-3);
    REQUIRE(neck.z < -0.5F && !keys(made, rig, SINEW_ROLE_LEFT_UPPER_LEG));
    sinew_clip_release(bow);
    sinew_clip_release(made);
    sinew_asset_release(r15);
    sinew_asset_release(block);
}

static void what_is_not_motion_carries_over_and_layers_stay_layers(void **state)
{
    (void)state;
    sinew_asset *r15 = builtin("r15");
    sinew_rig *rig = make_person((person){0}, NULL);
    sinew_clip *attack = stock_for(rig, "attack"), *packed;
    assert_string_equal(sinew_clip_describe(attack)->name, "attack");
    assert_string_equal(sinew_clip_marker(attack, 0)->name, "Hit");
    REQUIRE(sinew_clip_describe(attack)->loop == SINEW_LOOP_ONCE && sinew_clip_duration(attack) == 0.75);
    REQUIRE(sinew_clip_describe(attack)->priority == SINEW_PRIORITY_ACTION);
    REQUIRE(keys(attack, rig, SINEW_ROLE_RIGHT_LOWER_ARM) && !keys(attack, rig, SINEW_ROLE_HIPS) &&
            !keys(attack, rig, SINEW_ROLE_LEFT_UPPER_LEG));

    OK(sinew_clip_pack(sinew_asset_find_clip(r15, "wave", NULL), sinew_asset_rig(r15, 0), NULL, &packed, &error));
    sinew_clip *layer = retargeted(packed, sinew_asset_rig(r15, 0), rig, false),
               *alone = retargeted(packed, sinew_asset_rig(r15, 0), rig, true);
    REQUIRE(!keys(layer, rig, SINEW_ROLE_LEFT_UPPER_ARM));
    NEAR(role_place(rig, alone, 1, SINEW_ROLE_LEFT_HAND).y, (1.45 - 0.54) / 0.8, 1e-2);
    sinew_clip *const clips[] = {attack, packed, layer, alone};
    for (size_t i = 0; i < COUNT(clips); i++) {
        sinew_clip_release(clips[i]);
    }
    sinew_rig_release(rig);
    sinew_asset_release(r15);
}

static void held_keys_still_jump(void **state)
{
    (void)state;
    const sinew_table_row rows[] = {{0, "RightUpperArm", .hold = true},
                                    {0.51, "RightUpperArm", {90, 0, 0}, .hold = true},
                                    {1, "RightUpperArm", .hold = true}};
    sinew_asset *r15 = builtin("r15");
    sinew_rig *rig = make_person((person){0}, NULL);
    sinew_clip *clip = clip_of(table_of(rows, COUNT(rows))),
               *made = retargeted(clip, sinew_asset_rig(r15, 0), rig, true);
    NEAR(clip_gap(rig, made, 0, made, 0.509), 0, 1e-3);
    NEAR(clip_gap(rig, made, 0.509, made, 0.51), SINEWI_PI / 2, 1e-2);
    sinew_clip_release(clip);
    sinew_clip_release(made);
    sinew_rig_release(rig);
    sinew_asset_release(r15);
}

static void a_mirror_swaps_sides_and_a_second_swaps_them_back(void **state)
{
    (void)state;
    seed_random(5);
    sinew_asset *r15 = builtin("r15");
    sinew_rig *rolled = make_person((person){.droop = 30, .rolled = true}, NULL),
              *rigs[] = {rolled, sinew_asset_rig(r15, 0)};
    for (int i = 0; i < 4; i++) {
        sinew_rig *rig = rigs[i % 2];
        sinew_clip *clip = stock_for(rig, i < 2 ? "limp" : "attack"), *image, *twice;
        OK(sinew_clip_mirror(clip, rig, &image, &error));
        OK(sinew_clip_mirror(image, rig, &twice, &error));
        for (int step = 0; step < 6; step++) {
            const double time = step * 0.137;
            const sinew_vec3 hand = role_place(rig, clip, time, SINEW_ROLE_RIGHT_HAND),
                             foot = role_place(rig, clip, time, SINEW_ROLE_LEFT_FOOT);
            const sinew_vec3 other_hand = role_place(rig, image, time, SINEW_ROLE_LEFT_HAND),
                             other_foot = role_place(rig, image, time, SINEW_ROLE_RIGHT_FOOT);
            VEC3_NEAR(other_hand, -hand.x, hand.y, hand.z, 2e-3);
            VEC3_NEAR(other_foot, -foot.x, foot.y, foot.z, 2e-3);
            NEAR(clip_gap(rig, clip, time, twice, time), 0, 5e-4);
        }
        assert_string_equal(sinew_clip_marker(image, 0)->value, i < 2 ? "Right" : "Left");
        assert_string_equal(sinew_clip_marker(twice, 0)->value, sinew_clip_marker(clip, 0)->value);
        sinew_clip_release(clip);
        sinew_clip_release(image);
        sinew_clip_release(twice);
    }
    sinew_rig_release(rolled);
    sinew_asset_release(r15);
}

static void in_place_takes_out_the_travel_and_keeps_the_sway(void **state)
{
    (void)state;
    sinew_rig *rig = make_person((person){0}, NULL);
    float distance;
    sinew_clip *walk = travelling_walk(rig, &distance), *on_the_spot = stock_for(rig, "walk"), *held, *again;
    sinew_vec3 travel;
    OK(sinew_clip_in_place(walk, rig, &held, &travel, &error));
    VEC3_NEAR(travel, 0, 0, distance, 1e-3);
    OK(sinew_clip_in_place(on_the_spot, rig, &again, &travel, &error));
    VEC3_NEAR(travel, 0, 0, 0, 0);
    for (int step = 0; step < 7; step++) {
        NEAR(clip_gap(rig, held, step * 0.14, on_the_spot, step * 0.14), 0, 1e-3);
        NEAR(clip_gap(rig, again, step * 0.14, on_the_spot, step * 0.14), 0, 1e-6);
    }
    sinew_clip *const clips[] = {walk, on_the_spot, held, again};
    for (size_t i = 0; i < COUNT(clips); i++) {
        sinew_clip_release(clips[i]);
    }
    sinew_rig_release(rig);
}

static sinew_result do_everything(void *rigs)
{
    sinew_rig *const *pair = rigs;
    const sinew_table_row rows[] = {{.joint = "LowerTorso"}, {0.05, "LowerTorso", {0, 20, 0}, .offset = {0, 0, -2}}};
    sinew_table_desc table = table_of(rows, COUNT(rows));
    table.motion = SINEW_TABLE_ANGLES;
    sinew_clip *clips[4] = {0};
    sinew_findings *findings = NULL;
    sinew_result result = sinew_clip_from_table(context, &table, &clips[0], &error);
    result = result ? result : sinew_clip_mirror(clips[0], pair[0], &clips[1], &error);
    result = result ? result : sinew_clip_retarget(clips[1], pair[0], pair[1], NULL, &clips[2], &error);
    result = result ? result : sinew_clip_in_place(clips[2], pair[1], &clips[3], NULL, &error);
    result = result ? result : sinew_clip_check(clips[0], pair[1], NULL, &findings, &error);
    for (size_t i = 0; i < COUNT(clips); i++) {
        sinew_clip_release(clips[i]);
    }
    sinew_findings_release(findings);
    return result;
}

static void failures_are_errors(void **state)
{
    (void)state;
    sinew_asset *r15 = builtin("r15");
    sinew_rig *rigs[] = {sinew_asset_rig(r15, 0), make_person((person){0}, NULL)}, *empty;
    fail_each_allocation(do_everything, rigs);

    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    OK(sinew_rig_create(builder, &empty, &error));
    sinew_clip *clip = turned("Head", (sinew_vec3){10, 0, 0}), *made;
    FAILS(sinew_clip_retarget(clip, rigs[0], empty, NULL, &made, &error), SINEW_ERROR_UNSUPPORTED, "found for hips");
    FAILS(sinew_clip_mirror(clip, empty, &made, &error), SINEW_ERROR_UNSUPPORTED, "left and right");
    FAILS(sinew_stock_clip_for_rig(rigs[1], "wlak", NULL, &made, NULL, &error), SINEW_ERROR_NOT_FOUND, "\"walk\"");
    sinew_clip_desc endless = *sinew_clip_describe(clip);
    endless.duration = 1e8;
    OK(sinew_clip_configure(clip, &endless, &error));
    FAILS(sinew_clip_retarget(clip, rigs[0], rigs[1], NULL, &made, &error), SINEW_ERROR_LIMIT, "trim it");
    REQUIRE(made == NULL);
    sinew_clip_release(clip);
    sinew_rig_builder_release(builder);
    sinew_rig_release(empty);
    sinew_rig_release(rigs[1]);
    sinew_asset_release(r15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_same_build_moves_the_same_however_it_is_rigged),
        TEST(other_builds_point_the_same_way_and_keep_their_feet_planted),
        TEST(wider_bodies_stay_out_of_the_floor),
        TEST(a_block_body_stays_whole_when_it_bows),
        TEST(what_is_not_motion_carries_over_and_layers_stay_layers),
        TEST(held_keys_still_jump),
        TEST(a_mirror_swaps_sides_and_a_second_swaps_them_back),
        TEST(in_place_takes_out_the_travel_and_keeps_the_sway),
        TEST(failures_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
