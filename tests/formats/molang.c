/* Each expression is the y scale of a bone, which nothing converts. */
#include "support/texts.h"

static sinew_asset *asset;

static double value_with(const char *prelude, const char *expression, double time)
{
    static char text[8192];
    (void)snprintf(text, sizeof text, "{\"animations\":{\"a\":{\"bones\":{\"b\":{\"scale\":[\"v.x=5;\",\"%s\",1]}}}}}",
                   expression);
    sinew_load_desc desc = serving(NULL);
    desc.molang = prelude;
    sinew_asset_release(asset);
    OK(sinew_asset_load_memory(context, text, strlen(text), NULL, &desc, &asset, &error));
    const sinew_curve *curve = sinew_clip_curve(sinew_asset_clip(asset, 0), 0);
    double values[3] = {0};
    if (curve->function == NULL) {
        return curve->values[1];
    }
    curve->function(curve->user, &(sinew_curve_call){sizeof(sinew_curve_call), 3, time, values});
    return values[1];
}

static double value_of(const char *expression)
{
    return value_with(NULL, expression, 2);
}

static int close_asset(void **state)
{
    sinew_asset_release(asset);
    asset = NULL;
    return close_context(state);
}

static void expressions_give_their_values(void **state)
{
    (void)state;
    /* clang-format off */
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3 - 4 / 8", 6.5}, {"10 - 3 - 2", 5}, {"-2 * -(1 + .5f)", 3}, {"1e2 + +1", 101}, {"", 0},
        {"!0 + !3", 1}, {"1 < 2 == 2 >= 2", 1}, {"1 || 0 && 0", 1}, {"2 != 2 || 3 <= 2", 0}, {"7 / 0", 0},
        {"0 ? 1 : 0 ? 2 : 3", 3}, {"1 ? 0 ? 4 : 5 : 6", 5}, {"0 ? 4", 0}, {"v.unset ?? 8", 8}, {"v.x ?? 8", 5},
        {"Q.Anim_Time + query.life_time", 4}, {"'a' == 'a' && 'a' != 'b'", 1}, {"true + this", 1},
        {"t.a = t.b = 2; return temp.a * t.b;", 4}, {"v.k = 3;", 0}, {"Variable.X + 1", 6},
        {"v.x > 1 ? {return 9;}; return 1;", 9}, {"t.n = 0; loop(5, {t.n = t.n + 2;}); return t.n;", 10},
        {"t.n = 0; loop(9, {t.n = t.n + 1; t.n < 3 ? continue; break;}); return t.n;", 3},
        {"t.n = 0; loop(1e9, {loop(1e9, {t.n = t.n + 1;});}); return t.n;", 1023},
        {"Math.sin(30) + math.cos(60)", 1}, {"math.asin(0.5) + math.acos(0.5) + math.atan(1)", 135},
        {"math.atan2(1, -1)", 135}, {"math.pi", 3.14159265}, {"math.ln(math.exp(2))", 2}, {"math.pow(-2, 3)", -8},
        {"math.pow(9, 0.5) + math.pow(2, -1)", 3.5}, {"math.sqrt(-1) + math.sqrt(16)", 4}, {"math.mod(-7, 4)", -3},
        {"math.floor(-1.5) + math.ceil(1.2) * 10 + math.trunc(-1.5) * 100 + math.round(2.5) * 1000", 2918},
        {"math.clamp(5, 0, 2) + math.min(1, 2) + math.max(1, 2) + math.abs(-4)", 9}, {"math.lerp(2, 4, 0.25)", 2.5},
        {"math.lerprotate(350, 10, 0.25)", 355}, {"math.min_angle(270)", -90}, {"math.hermite_blend(0.25)", 0.15625},
        {"math.inverse_lerp(2, 4, 3)", 0.5}, {"math.copy_sign(2, math.sign(-3))", -2},
        {"math.ease_in_quad(1, 5, 0.5)", 2}, {"math.die_roll_integer(3, 2, 2)", 6}, {"math.exp(1e6)", 0}};
    /* clang-format on */
    for (size_t i = 0; i < COUNT(cases); i++) {
        check_near(value_of(cases[i].text), cases[i].value, 1e-6, cases[i].text, __FILE__, __LINE__);
        assert_int_equal(sinew_asset_warning_count(asset), 0);
    }
}

static void chance_is_the_same_for_the_same_time(void **state)
{
    (void)state;
    double sum = 0, squares = 0;
    for (int tick = 0; tick < 100; tick++) {
        const double value = value_with(NULL, "math.random(2, 4)", tick * 0.05 + 0.01);
        REQUIRE(value >= 2 && value <= 4 && value == value_with(NULL, "math.random(2, 4)", tick * 0.05 + 0.02));
        sum += value;
        squares += (value - 3) * (value - 3);
    }
    NEAR(sum / 100, 3, 0.2);
    NEAR(squares / 100, 1.0 / 3, 0.1);
}

static void what_only_the_game_knows_is_named_or_given(void **state)
{
    (void)state;
    static const char text[] = "1 + q.is_sneaking * 2 + c.other->q.health + q.position(1) + v.swing";
    NEAR(value_of(text), 1, 0);
    REQUIRE(warns(asset, "query.is_sneaking, context.other, query.health, query.position, variable.swing"));
    NEAR(value_with("Query.is_sneaking = 1; v.swing = q.anim_time", text, 4), 7, 0);
    REQUIRE(!warns(asset, "sneaking") && warns(asset, "health"));
}

static void bad_text_is_a_warning_that_says_where(void **state)
{
    (void)state;
    static const char *const faults[][2] = {{"1 +", "a value is missing at character 4"},
                                            {"(1", "\")\" is missing"},
                                            {"1 2", "an operator is missing at character 3"},
                                            {"math.sine(1)", "no function math.sine"},
                                            {"math.clamp(1, 2)", "takes 3 arguments"},
                                            {"1.2.3", "malformed"},
                                            {"2 = 3", "only a variable"}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        NEAR(value_of(faults[i][0]), 0, 0);
        REQUIRE(warns(asset, faults[i][1]) && warns(asset, "a.bones.b.scale"));
    }
    static const char *const endless[][2] = {{"((", "nests too deep"}, {"--", "nests too deep"}, {"1+", "too long"}};
    for (size_t i = 0; i < COUNT(endless); i++) {
        char text[4002] = "";
        for (size_t at = 0; at < sizeof text - 1; at++) {
            text[at] = endless[i][0][at % 2];
        }
        NEAR(value_of(text), 0, 0);
        REQUIRE(warns(asset, endless[i][1]));
    }
}

static void loops_cannot_keep_packing_busy_for_hours(void **state)
{
    (void)state;
    static const char text[] =
        "{\"animations\": {\"spin\": {\"animation_length\": 20000, \"bones\": {\"b\": {\"scale\":"
        "\"loop(1000, {t.n = t.n + math.sin(q.anim_time);}); return t.n;\"}}}}}";
    FAILS(try_text(text), SINEW_ERROR_LIMIT, "spin: its Molang takes up to");
    FAILS(try_text(replaced(text, "1000", "q.anim_time")), SINEW_ERROR_LIMIT, "lasts 20000 s");
    OK(try_text(replaced(text, "20000", "60")));
    OK(try_text(replaced(text, "1000", "3")));
    OK(try_text(replaced(text, "q.anim_time", "9")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(expressions_give_their_values, open_context, close_asset),
        cmocka_unit_test_setup_teardown(chance_is_the_same_for_the_same_time, open_context, close_asset),
        cmocka_unit_test_setup_teardown(what_only_the_game_knows_is_named_or_given, open_context, close_asset),
        cmocka_unit_test_setup_teardown(bad_text_is_a_warning_that_says_where, open_context, close_asset),
        TEST(loops_cannot_keep_packing_busy_for_hours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
