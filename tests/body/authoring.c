#include "support/bodies.h"
#include "support/sight.h"

static const sinew_table_row punch[] = {
    {.time = 0.4, .joint = "RightUpperArm"},
    {.time = 0.2, .joint = "RightUpperArm", .degrees = {90, 0, 0}, .hold = true},
    {.time = 0, .joint = "RightUpperArm", .easing = SINEW_EASING_QUAD},
    {.time = 0.2, .marker = "Hit", .text = "Right"},
    {.time = 0.1, .channel = "JawDrop", .value = 0.5F},
};

static double angle_at(const sinew_clip *clip, sinew_rig *rig, const char *joint, double time)
{
    const sinew_vec3 down = sinewi_vec3_subtract(part_point(rig, clip, time, joint, (sinew_vec3){0, -1, 0}),
                                                 part_centre(rig, clip, time, joint));
    return atan2f(-down.z, -down.y) * 57.29577951;
}

static void a_table_keys_only_what_it_names(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    sinew_rig *rig = sinew_asset_rig(body, 0);
    sinew_clip *clip = clip_of(table_of(punch, COUNT(punch)));
    assert_int_equal(sinew_clip_curve_count(clip), 2);
    assert_string_equal(sinew_clip_marker(clip, 0)->value, "Right");
    NEAR(sinew_clip_duration(clip), 0.4, 0);
    const sinew_vec3 hand = part_centre(rig, clip, 0.2, "RightHand");
    VEC3_NEAR(hand, 1.5F, 0.76F, -1.61F, 0.01);
    NEAR(angle_at(clip, rig, "RightUpperArm", 0.1), 22.5, 1e-3);
    NEAR(angle_at(clip, rig, "RightUpperArm", 0.39), 90, 1e-3);
    sinew_clip_release(clip);
    sinew_asset_release(body);
}

static void each_motion_takes_its_own_way(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    sinew_rig *rig = sinew_asset_rig(body, 0);
    const sinew_table_row spin[] = {{.joint = "Head"}, {.time = 1, .joint = "Head", .degrees = {360, 0, 0}}};
    static const struct {
        sinew_table_motion motion;
        sinew_loop loop;
        double at_a_quarter;
    } cases[] = {{SINEW_TABLE_SHORTEST, SINEW_LOOP_ONCE, 0},
                 {SINEW_TABLE_ANGLES, SINEW_LOOP_ONCE, 90},
                 {SINEW_TABLE_SMOOTH, SINEW_LOOP_ONCE, 56.25},
                 {SINEW_TABLE_SMOOTH, SINEW_LOOP_REPEAT, 90}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        sinew_table_desc table = table_of(spin, COUNT(spin));
        table.motion = cases[i].motion;
        table.loop = cases[i].loop;
        sinew_clip *clip = clip_of(table);
        NEAR(angle_at(clip, rig, "Head", 0.25), cases[i].at_a_quarter, 1e-3);
        sinew_clip_release(clip);
    }
    sinew_asset_release(body);
}

static void a_bad_row_is_named(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    static const struct {
        sinew_table_row row;
        sinew_result code;
        const char *words;
    } cases[] = {{{.joint = "RightUperArm"}, SINEW_ERROR_NOT_FOUND, "\"RightUpperArm\""},
                 {{.time = 1}, SINEW_ERROR_ARGUMENT, "row 0: it must name"},
                 {{.joint = "Head", .marker = "Hit"}, SINEW_ERROR_ARGUMENT, "it must name"},
                 {{.time = -1, .joint = "Head"}, SINEW_ERROR_ARGUMENT, "its time"},
                 {{.joint = "Head", .degrees = {NAN, 0, 0}}, SINEW_ERROR_ARGUMENT, "NaN"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        sinew_table_desc table = table_of(&cases[i].row, 1);
        table.rig = sinew_asset_rig(body, 0);
        sinew_clip *clip;
        FAILS(sinew_clip_from_table(context, &table, &clip, &error), cases[i].code, cases[i].words);
        REQUIRE(clip == NULL);
    }
    sinew_asset_release(body);
}

static void reduction_stays_within_its_error(void **state)
{
    (void)state;
    enum { ROWS = 400 };
    sinew_asset *body = builtin("r15");
    for (int round = 0; round < 12; round++) {
        sinew_table_row rows[ROWS];
        const sinew_vec3 rates = random_vector(0.2F, 2);
        for (int i = 0; i < ROWS; i++) {
            const float t = (float)i / 200;
            rows[i] = (sinew_table_row){t,
                                        "Head",
                                        {80 * sinf(rates.x * t), 50 * sinf(rates.y * t), 200 * t},
                                        .offset = {sinf(rates.z * t), 0, 0},
                                        .hold = round % 2 && i % 97 == 0};
        }
        sinew_table_desc table = table_of(rows, ROWS);
        table.motion = (sinew_table_motion)(round % 3);
        sinew_clip *dense = clip_of(table), *thin;
        sinew_reduce_desc limits;
        sinew_reduce_desc_init(&limits, sizeof limits);
        limits.radians = limits.distance = random_between(0.001F, 0.02F);
        OK(sinew_clip_reduce(dense, &limits, &thin, &error));
        NEAR(sinew_clip_duration(thin), sinew_clip_duration(dense), 0);
        REQUIRE(sinew_clip_curve(thin, 0)->key_count + sinew_clip_curve(thin, 1)->key_count < ROWS / 3);
        for (int i = 0; i < 500; i++) {
            const double time = random_between(0, 2);
            NEAR(clip_gap(sinew_asset_rig(body, 0), dense, time, thin, time), 0, limits.radians);
        }
        sinew_clip_release(dense);
        sinew_clip_release(thin);
    }
    sinew_asset_release(body);
}

static void an_id_stands_for_the_clip_as_it_was(void **state)
{
    (void)state;
    sinew_registry *registry;
    OK(sinew_registry_create(context, &registry, &error));
    sinew_clip *clip = clip_of(table_of(punch, COUNT(punch)));
    const char *first, *again, *edited;
    OK(sinew_registry_add(registry, clip, &first, &error));
    OK(sinew_registry_add(registry, clip, &again, &error));
    OK(sinew_clip_remove_marker(clip, 0));
    OK(sinew_registry_add(registry, clip, &edited, &error));
    assert_int_equal(strlen(first), 32);
    assert_string_equal(first, again);
    assert_string_not_equal(first, edited);
    assert_int_equal(sinew_clip_marker_count(sinew_registry_find(registry, first, &error)), 1);
    REQUIRE(sinew_registry_id(registry, 1) == edited && sinew_registry_id(registry, 2) == NULL);

    assert_string_equal(sinew_clip_describe(sinew_registry_find(registry, "rbxassetid://wave", &error))->name, "wave");
    REQUIRE(sinew_registry_find(registry, "rbxassetid://123", &error) == NULL);
    FAILS(error.code, SINEW_ERROR_NOT_FOUND, "nothing is fetched");
    OK(sinew_registry_set(registry, "rbxassetid://wave", clip, &error));
    REQUIRE(sinew_registry_find(registry, "rbxassetid://wave", &error) == clip);
    sinew_clip_release(clip);
    sinew_registry_release(registry);
}

static sinew_result author_and_register(void *unused)
{
    (void)unused;
    const sinew_table_desc table = table_of(punch, COUNT(punch));
    sinew_clip *clip, *thin = NULL;
    sinew_registry *registry = NULL;
    const char *id;
    sinew_result result = sinew_clip_from_table(context, &table, &clip, &error);
    result = result ? result : sinew_clip_reduce(clip, NULL, &thin, &error);
    result = result ? result : sinew_registry_create(context, &registry, &error);
    result = result ? result : sinew_registry_add(registry, thin, &id, &error);
    sinew_registry_release(registry);
    sinew_clip_release(thin);
    sinew_clip_release(clip);
    return result;
}

static void running_out_of_memory_is_an_error(void **state)
{
    (void)state;
    fail_each_allocation(author_and_register, NULL);
}

static sinew_registry *shelf;

static void see_registry(void)
{
    const char *id;
    for (int32_t i = 0; (id = sinew_registry_id(shelf, i)) != NULL; i++) {
        SEE_TEXT(id);
    }
}

static void an_id_that_was_freed_comes_back_and_one_that_failed_was_never_there(void **state)
{
    (void)state;
    sinew_clip *clip = turned("Head", (sinew_vec3){10, 0, 0});
    const char *id, *again;
    LACKS(sinew_registry_create(context, NULL, &error), "out_registry");
    LACKS(sinew_registry_create(NULL, &shelf, &error), "context");
    LACKS(sinew_registry_add(shelf, clip, &id, &error), "registry");
    LACKS(sinew_registry_set(shelf, "id", clip, &error), "registry");
    REQUIRE(!sinew_registry_find(shelf, "id", &error) && error.code == SINEW_ERROR_ARGUMENT);
    watch(see_registry);
    OK(sinew_registry_create(context, &shelf, &error));
    LACKS(sinew_registry_add(shelf, NULL, &id, &error), "clip");
    LACKS(sinew_registry_add(shelf, clip, NULL, &error), "out_id");
    LACKS(sinew_registry_set(shelf, NULL, clip, &error), "id");
    assert_null(sinew_registry_find(shelf, NULL, &error));
    OK(sinew_registry_set(shelf, "unused", NULL, &error));
    REQUIRE(sinew_registry_id(shelf, 0) == NULL && sinew_registry_id(shelf, -1) == NULL);

    STARVED(sinew_registry_add(shelf, clip, &id, &error));
    OK(sinew_registry_set(shelf, id, NULL, &error));
    REQUIRE(!sinew_registry_find(shelf, id, &error) && error.code == SINEW_ERROR_NOT_FOUND);
    OK(sinew_registry_add(shelf, clip, &again, &error));
    REQUIRE(again == id && sinew_registry_find(shelf, id, &error) != NULL);
    STARVED(sinew_registry_find(shelf, "rbxassetid://lean_left", &error) ? SINEW_OK : error.code);
    assert_string_equal(sinew_registry_id(shelf, 1), "rbxassetid://lean_left");
    watch(NULL);
    sinew_registry_release(shelf);
    sinew_clip_release(clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_table_keys_only_what_it_names),
        TEST(each_motion_takes_its_own_way),
        TEST(a_bad_row_is_named),
        TEST(reduction_stays_within_its_error),
        TEST(an_id_stands_for_the_clip_as_it_was),
        TEST(running_out_of_memory_is_an_error),
        TEST(an_id_that_was_freed_comes_back_and_one_that_failed_was_never_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
