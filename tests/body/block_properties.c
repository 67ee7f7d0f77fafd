/* A block body's properties by name, its descriptions, and how it chooses its sheets. */
#include "support/blocks.h"

static void every_property_can_be_read_and_written_back(void **state)
{
    (void)state;
    OK(try_tail(body, "tail", "torso"));
    int32_t count = 0;
    for (const sinew_block_property *p; (p = sinew_block_property_at(count)) != NULL; count++) {
        char name[64];
        const char *owner = p->key ? p->owner : strcmp(p->owner, "limb") == 0 ? "tail" : "joints.tail";
        (void)snprintf(name, sizeof name, "%s.%s", owner, p->name);
        const sinew_setting setting = {p->key ? p->key : name, get(name)};
        assert_int_equal(setting.value.kind, p->kind);
        OK(sinew_block_set_properties(body, &setting, 1, &error));
        for (const char *const *choice = p->choices; choice != NULL && *choice != NULL; choice++) {
            SET(name, *choice);
            assert_string_equal(get(name).text, *choice);
        }
    }
    REQUIRE(count > 70);
}

static void the_defaults_are_the_games(void **state)
{
    (void)state;
    REQUIRE(get("animate").flag && !get("slim").flag && !get("crouching").flag);
    NEAR(get("speedValue").number, 1, 0);
    NEAR(get("radius").number, 0.3, 1e-6);
    NEAR(get("humanoid.walkSpeed").number, 4.317, 1e-6);
    assert_string_equal(get("appearance.firstPerson").text, "arm");
    assert_string_equal(get("display").text, "model");
}

static void typed_values_read_as_people_write_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double number;
    } numbers[] = {{"0.25", 0.25}, {"-.5", -0.5}, {" +2. ", 2}, {"1e-3", 0.001}, {"12345678.125", 12345678.125}};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        SET("moveDistance", numbers[i].text);
        NEAR(get("moveDistance").number, numbers[i].number, 0);
    }
    static const char *const bad[] = {"", "abc", "1,5", "1e", "1.2.3", "--1", "nan", "1e999", "2x"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        FAILS(try_set(body, "lookYaw", bad[i]), SINEW_ERROR_ARGUMENT, "lookYaw");
    }
    SET("speedValue", "0.01");
    SET("leftArmPose", " CrossbowHold ");
    assert_string_equal(get("leftArmPose").text, "crossbowHold");
    SET("hurt", "True");
    REQUIRE(get("hurt").flag);
    SET("head.color", "#f80");
    VEC3_NEAR(get("head.color").vector, 1, 0x88 / 255.0F, 0, 1e-6);
    SET("head.color", "#FFFFFF");
    SET("head.color", "0.1, 0.2 0.3");
    VEC3_NEAR(get("head.color").vector, 0.1F, 0.2F, 0.3F, 0);
    FAILS(try_set(body, "hurt", "maybe"), SINEW_ERROR_ARGUMENT, "true or false");
    FAILS(try_set(body, "rightArmPose", "sword"), SINEW_ERROR_ARGUMENT, "empty, item, block");
    FAILS(try_set(body, "swimAmount", "1.5"), SINEW_ERROR_ARGUMENT, "from 0 to 1");
    FAILS(try_set(body, "crouch", "true"), SINEW_ERROR_NOT_FOUND, "\"crouching\"");
    FAILS(try_set(body, "armour.slim", "true"), SINEW_ERROR_NOT_FOUND, "armour.slim");
    const sinew_setting wrong = {"lookYaw", {.kind = SINEW_VALUE_TEXT, .text = "1"}};
    FAILS(sinew_block_set_properties(body, &wrong, 1, &error), SINEW_ERROR_ARGUMENT, "takes a number");
}

static void a_description_lands_on_each_owner(void **state)
{
    (void)state;
    const sinew_setting guard[] = {typed("skin", "guard"), typed("slim", "true"),   typed("hat", "skull"),
                                   typed("chest", "iron"), typed("scale", "1.2"),   typed("walkSpeed", "8"),
                                   typed("health", "40"),  typed("jumpPower", "9"), typed("maxHealth", "40")};
    OK(sinew_block_apply_description(body, guard, COUNT(guard), &error));
    sinew_mover *humanoid = sinew_block_mover(body);
    OK(sinew_mover_update(humanoid, NULL, 0.05, &error));
    assert_string_equal(sinew_block_describe(body)->skin, "guard");
    assert_string_equal(get("armour.hat").text, "skull");
    NEAR(sinew_mover_get_profile(humanoid)->walk_speed, 8, 0);
    NEAR(get("health").number, 40, 0);
    LIMB_AT("head", 0, 1.2F * 28, 0);

    SET("appearance.skin", "other");
    char keys[200] = "";
    sinew_setting setting;
    for (int32_t i = 0; sinew_block_applied_description(body, i, &setting); i++) {
        (void)snprintf(keys + strlen(keys), sizeof keys - strlen(keys), "%s ", setting.name);
        REQUIRE(strcmp(setting.name, "skin") != 0 || strcmp(setting.value.text, "other") == 0);
    }
    assert_string_equal(keys, "scale skin slim ears radius height walkSpeed jumpPower maxHealth ");
}

static void a_faulty_description_applies_nothing(void **state)
{
    (void)state;
    static const struct {
        const char *key, *value;
        sinew_result code;
        const char *words;
    } faults[] = {{"walkSped", "3", SINEW_ERROR_NOT_FOUND, "\"walkSped\" is not a key of a description"},
                  {"crouching", "true", SINEW_ERROR_NOT_FOUND, "crouching"},
                  {"radius", "-1", SINEW_ERROR_ARGUMENT, "radius"},
                  {"feet", "bad", SINEW_ERROR_DATA, "64x32"}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        const sinew_setting settings[] = {typed("scale", "2"), typed("jumpPower", "1"), typed("health", "3"),
                                          typed(faults[i].key, faults[i].value)};
        FAILS(sinew_block_apply_description(body, settings, COUNT(settings), &error), faults[i].code, faults[i].words);
        NEAR(get("scale").number, 1, 0);
        NEAR(get("jumpPower").number, 8.4, 1e-6);
        NEAR(get("health").number, 20, 0);
    }
}

static void the_skin_is_the_places_then_the_players_then_our_own(void **state)
{
    (void)state;
    const sinew_sheet *own = sinew_block_skin(body);
    SET("playerSkin", "slim");
    const sinew_sheet *players = sinew_block_skin(body);
    REQUIRE(players != own && sinew_block_is_slim(body));
    SET("skin", "guard");
    REQUIRE(sinew_block_skin(body) != players && sinew_block_skin(body) != own && !sinew_block_is_slim(body));
    SET("skin", "missing.png");
    REQUIRE(sinew_block_skin(body) == players && missing_count == 1 && strstr(last_missing, "\"missing.png\""));
    assert_string_equal(get("skin").text, "missing.png");
    SET("playerSkin", "");
    REQUIRE(sinew_block_skin(body) == own && missing_count == 1);

    sinew_sheet *late;
    OK(try_sheet(context, SINEW_SHEET_SKIN, 64, 32, 9, &late));
    OK(sinew_wardrobe_add_sheet(wardrobe, "missing.png", late, &error));
    OK(sinew_block_configure(body, sinew_block_describe(body), &error));
    REQUIRE(sinew_block_skin(body) == late);
    sinew_sheet_release(late);
}

static void slim_narrows_the_arms_alone_and_a_stated_value_wins(void **state)
{
    (void)state;
    SET("animate", "false");
    SET("skin", "slim");
    LIMB_AT("rightArm", 5.5F, 18, 0);
    LIMB_AT("leftArm.chestplate", -6, 18, 0);
    VEC3_NEAR(sinew_block_hitbox(body).max, 0.3F, 1.8F, 0.3F, 0);
    SET("slim", "false");
    LIMB_AT("rightArm", 6, 18, 0);
}

static void a_sheet_of_the_wrong_shape_says_which_are_right(void **state)
{
    (void)state;
    sinew_sheet *sheet;
    FAILS(try_sheet(context, SINEW_SHEET_SKIN, 64, 48, 0, &sheet), SINEW_ERROR_DATA,
          "64x48; a skin is 64x64, or the legacy 64x32");
    FAILS(try_sheet(context, SINEW_SHEET_SKIN, 32, 32, 0, &sheet), SINEW_ERROR_DATA, "whole multiple");
    FAILS(try_sheet(context, SINEW_SHEET_ARMOUR, 64, 64, 0, &sheet), SINEW_ERROR_DATA, "armour is 64x32");
    FAILS(try_sheet(context, SINEW_SHEET_PLAIN, 0, 4, 0, &sheet), SINEW_ERROR_DATA, "from 1 to 8192");
    static const int32_t capes[][3] = {{22, 17, 64}, {46, 22, 64}, {44, 34, 128}, {128, 64, 128}};
    for (size_t i = 0; i < COUNT(capes); i++) {
        OK(try_sheet(context, SINEW_SHEET_CAPE, capes[i][0], capes[i][1], 0, &sheet));
        assert_int_equal(sinew_sheet_get_facts(sheet)->width, capes[i][2]);
        assert_int_equal(sinew_sheet_get_facts(sheet)->height, capes[i][2] / 2);
        sinew_sheet_release(sheet);
    }
}

static void a_list_has_nothing_at_a_negative_index(void **state)
{
    (void)state;
    sinew_setting setting;
    REQUIRE(sinew_block_property_at(INT32_MIN) == NULL && sinew_block_limb_at(body, INT32_MIN) == NULL);
    REQUIRE(!sinew_block_applied_description(body, INT32_MIN, &setting));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BLOCK_TEST(every_property_can_be_read_and_written_back),
        BLOCK_TEST(the_defaults_are_the_games),
        BLOCK_TEST(typed_values_read_as_people_write_them),
        BLOCK_TEST(a_description_lands_on_each_owner),
        BLOCK_TEST(a_faulty_description_applies_nothing),
        BLOCK_TEST(the_skin_is_the_places_then_the_players_then_our_own),
        BLOCK_TEST(slim_narrows_the_arms_alone_and_a_stated_value_wins),
        BLOCK_TEST(a_sheet_of_the_wrong_shape_says_which_are_right),
        BLOCK_TEST(a_list_has_nothing_at_a_negative_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
