/* Changing a block body: each change is whole or nothing, whatever is wrong and whichever allocation fails. */
#include "support/blocks.h"
#include "support/sight.h"

static void see_value(const char *owner, const char *name)
{
    char path[128];
    (void)snprintf(path, sizeof path, "%s.%s", owner, name);
    const sinew_value value = get(path);
    SEE(value.flag + value.number);
    SEE_TEXT(value.text);
    SEE_AT(&value.vector);
}

static void see_body(void)
{
    /* Any change but one made in place gives the body another desc. */
    SEE_ADDRESS(sinew_block_describe(body));
    SEE_ADDRESS(rig_of(body));
    SEE(sinew_block_age(body));
    see_mover(sinew_block_mover(body));
    see_value("character", "lookYaw");
    see_value("character", "moveSpeed");
    see_value("head", "transparency");
    see_value("joints.head", "scale");
}

static int open_watched(void **state)
{
    watch(see_body);
    return open_body(state);
}

#define WATCHED(function) cmocka_unit_test_setup_teardown(function, open_watched, close_body)

static void a_missing_body_is_refused_or_empty(void **state)
{
    (void)state;
    sinew_block *made = body;
    sinew_asset *asset;
    sinew_value value;
    sinew_mat4 frame;
    LACKS(sinew_block_create(wardrobe, NULL, NULL, &error), "out_block");
    LACKS(sinew_block_create(NULL, NULL, &made, &error), "wardrobe");
    assert_null(made);
    LACKS(sinew_block_configure(NULL, NULL, &error), "block");
    LACKS(sinew_block_set_state(NULL, NULL, &error), "block");
    LACKS(sinew_block_set_limb(NULL, NULL, &error), "block");
    LACKS(sinew_block_set_joint(NULL, NULL, &error), "block");
    LACKS(sinew_block_set_tool(NULL, NULL, &error), "block");
    LACKS(sinew_block_remove_tool(NULL, "stick", &error), "block");
    LACKS(sinew_block_equip(NULL, "stick", SINEW_HAND_LEFT, &error), "block");
    LACKS(sinew_block_locate(NULL, "head", NULL, &frame, &error), "block");
    LACKS(sinew_block_locate(body, "head", NULL, NULL, &error), "out_frame");
    LACKS(sinew_block_make_asset(NULL, NULL, &asset, &error), "block");
    LACKS(sinew_block_make_asset(body, NULL, NULL, &error), "out_asset");
    LACKS(sinew_block_get_property(NULL, "scale", &value, &error), "block");
    LACKS(sinew_block_get_property(body, NULL, &value, &error), "name");
    LACKS(sinew_block_get_property(body, "scale", NULL, &error), "out_value");
    REFUSED(sinew_block_set_properties(NULL, NULL, 0, &error), "the body or the settings");
    REFUSED(sinew_block_set_properties(body, NULL, 1, &error), "the body or the settings");
    REFUSED(sinew_block_set_properties(body, NULL, -1, &error), "negative");
    LACKS(try_set(body, NULL, "1"), "name");
    OK(sinew_block_set_properties(body, NULL, 0, &error));
    const void *const pointers[] = {sinew_block_animator(NULL),           sinew_block_describe(NULL),
                                    sinew_block_get_state(NULL),          sinew_block_skin(NULL),
                                    sinew_block_find_limb(NULL, "head"),  sinew_block_find_joint(NULL, "head"),
                                    sinew_block_find_tool(NULL, "stick"), sinew_block_limb_at(body, -1),
                                    sinew_block_find_limb(body, NULL)};
    for (size_t i = 0; i < COUNT(pointers); i++) {
        assert_null(pointers[i]);
    }
    REQUIRE(!sinew_block_is_slim(NULL) && sinew_block_age(NULL) == 0 && sinew_block_hitbox(NULL).max.y < 0);
    REQUIRE(!sinew_block_applied_description(NULL, 0, &(sinew_setting){0}) &&
            !sinew_block_applied_description(body, 0, NULL));
}

static void settings_out_of_range_are_refused_by_name(void **state)
{
    (void)state;
    sinew_block *made;
    sinew_asset *asset;
    DESC(sinew_block_desc, desc);
    DESC(sinew_block_state, doing);
    UNREAD(sinew_block_create(wardrobe, ZEROED(sinew_block_desc), &made, &error));
    UNREAD(sinew_block_configure(body, ZEROED(sinew_block_desc), &error));
    UNREAD(sinew_block_set_state(body, ZEROED(sinew_block_state), &error));
    UNREAD(sinew_block_make_asset(body, ZEROED(sinew_block_asset_desc), &asset, &error));
    REFUSED_WITH(desc.display, (sinew_display)3, sinew_block_create(wardrobe, &desc, &made, &error),
                 "display cannot be 3");
    REFUSED_WITH(desc.scale, 0, sinew_block_configure(body, &desc, &error), "scale cannot be 0");
    REFUSED_WITH(doing.move_speed, 101, sinew_block_set_state(body, &doing, &error), "from 0 to 100");
    REFUSED_WITH(doing.look_yaw, NAN, sinew_block_set_state(body, &doing, &error), "lookYaw");
    REFUSED(sinew_block_set_age(body, INFINITY), NULL);
    static const char *const typos[][3] = {{"head.color", "#12", "a colour"},
                                           {"head.color", "#12345g", "a colour"},
                                           {"lookYaw", "1,2,3", "a number"},
                                           {"lookYaw", "1e", "a number"},
                                           {"hurt", "true enough", "true or false"},
                                           {"head.offset", "1 2 3 4", "a frame"},
                                           {"joints.head.transform", "1 2 3 4 5 6 7", "a frame"},
                                           {"head.size", "-1E99999", "size cannot be -1e+30"},
                                           {"head.parent", "head.overlay", "its own ancestor"}};
    for (size_t i = 0; i < COUNT(typos); i++) {
        REFUSED(try_set(body, typos[i][0], typos[i][1]), typos[i][2]);
    }
    FAILS_CLEANLY(try_set(body, "joints.head.scal", "2"), SINEW_ERROR_NOT_FOUND,
                  "not a property of a joint; the nearest: \"scale\"");
}

static void bodies_made_one_after_another_share_nothing_that_differs(void **state)
{
    (void)state;
    for (int i = 0; i < 8; i++) {
        DESC(sinew_block_desc, desc);
        desc.ears = i == 1;
        desc.scale = i == 3 ? 2 : 1;
        desc.cape = i == 5 ? "red" : i == 7 ? NULL : "";
        sinew_block *made;
        STARVED(sinew_block_create(wardrobe, &desc, &made, &error));
        const sinew_block_desc *kept = sinew_block_describe(made);
        REQUIRE(kept->ears == desc.ears && kept->scale == desc.scale && strcmp(kept->cape, i == 5 ? "red" : "") == 0);
        sinew_block_release(made);
    }
}

static void a_limb_that_cannot_be_is_refused(void **state)
{
    (void)state;
    sinew_block_limb limb = *sinew_block_find_limb(body, "root");
#define BAD_LIMB(field, value, words) REFUSED_WITH(limb.field, value, sinew_block_set_limb(body, &limb, &error), words)
    BAD_LIMB(size, 0, "sinew_block_limb_init()");
    BAD_LIMB(name, NULL, "a limb needs a name");
    BAD_LIMB(dimensions.y, -1, "size cannot be -1");
    DESC(sinew_block_limb, stand);
    stand.name = "stand";
    OK(sinew_block_set_limb(body, &stand, &error));
    limb = *sinew_block_find_limb(body, "root");
    BAD_LIMB(parent, "stand", "the root can have no parent");
    BAD_LIMB(transparency, 2, "transparency cannot be 2");
    FAILS_CLEANLY(try_set(body, "stand.parent", "hed"), SINEW_ERROR_NOT_FOUND, "the nearest: \"head\"");
    FAILS_CLEANLY(sinew_block_remove_limb(body, NULL, &error), SINEW_ERROR_NOT_FOUND, "no limb named \"\"");
}

static void a_joint_or_a_tool_that_cannot_be_is_refused(void **state)
{
    (void)state;
    sinew_block_joint joint = *sinew_block_find_joint(body, "head");
#define BAD_JOINT(field, value, words)                                                                                 \
    REFUSED_WITH(joint.field, value, sinew_block_set_joint(body, &joint, &error), words)
    BAD_JOINT(size, 0, "sinew_block_joint_init()");
    BAD_JOINT(name, "", "a joint needs a name");
    BAD_JOINT(scale.z, 1001, "scale cannot be 1001");
    SET("ears", "true");
    joint = *sinew_block_find_joint(body, "head");
    BAD_JOINT(transform.rotation.x, NAN, "transform cannot be");

    DESC(sinew_block_tool, tool);
    tool.name = "stick";
    sinew_context *other = make_context(SINEW_SIMD_BEST, 1);
    sinew_asset *foreign;
    OK(sinew_asset_create(other, NULL, &foreign, &error));
#define BAD_TOOL(field, value, words) REFUSED_WITH(tool.field, value, sinew_block_set_tool(body, &tool, &error), words)
    BAD_TOOL(size, 0, "sinew_block_tool_init()");
    BAD_TOOL(name, NULL, "a tool needs a name");
    BAD_TOOL(hand, (sinew_hand)3, "hand cannot be 3");
    BAD_TOOL(model, foreign, "another context");
    FAILS_CLEANLY(sinew_block_remove_tool(body, "stick", &error), SINEW_ERROR_NOT_FOUND, "no tool named \"stick\"");
    sinew_asset_release(foreign);
    sinew_context_release(other);
}

static void each_edit_waits_for_all_of_its_memory(void **state)
{
    (void)state;
    DESC(sinew_block_desc, desc);
    desc.player_skin = desc.cape = desc.wings = desc.hat = desc.head = desc.chest = desc.legs = desc.feet =
        "a sheet with a name that is long enough to need room of its own";
    STARVED(sinew_block_configure(body, &desc, &error));
    DESC(sinew_block_limb, limb);
    limb.name = "tail";
    limb.sheet = "fur";
    STARVED(sinew_block_set_limb(body, &limb, &error));
    DESC(sinew_block_joint, joint);
    joint.name = joint.part1 = "tail";
    STARVED(sinew_block_set_joint(body, &joint, &error));
    STARVED(try_tool(body, "stick", SINEW_HAND_LEFT, NULL));
    const sinew_setting settings[] = {typed("walkSpeed", "9"), typed("lookYaw", "1"), typed("tail.size", "2"),
                                      typed("joints.tail.c0", "0 3 0 0 0 0")};
    STARVED(sinew_block_set_properties(body, settings, COUNT(settings), &error));
    LIMB_AT("tail", 0, 48, 0);
    REQUIRE(get("walkSpeed").number == 9 && get("tail.size").vector.z == 2);
    STARVED(sinew_block_remove_joint(body, "tail", &error));
    LIMB_AT("tail", 0, 0, 0);
    STARVED(sinew_block_remove_tool(body, "stick", &error));
    assert_null(sinew_block_tool_at(body, 0));
}

static void each_part_of_a_limb_that_was_changed_stops_following_the_body(void **state)
{
    (void)state;
    static const char *const edits[][2] = {{"head.u", "3"},
                                           {"head.v", "3"},
                                           {"head.texels", "8,3,8"},
                                           {"head.texels", "8,8,3"},
                                           {"head.sheetWidth", "128"},
                                           {"head.sheetHeight", "128"},
                                           {"head.offset", "0 1.75 0 0.5 0 0"},
                                           {"head.offset", "0 1.75 0 0 0.5 0"},
                                           {"head.offset", "0 1.75 0 0 0 0.5"}};
    for (size_t i = 0; i < COUNT(edits); i++) {
        sinew_block_release(body);
        body = make_body();
        SET(edits[i][0], edits[i][1]);
        const sinew_value before = get(edits[i][0]);
        SET("scale", "2");
        const sinew_value after = get(edits[i][0]);
        NEAR(after.number, before.number, 0);
        ALL_NEAR(&after.vector.x, &before.vector.x, 3, 0);
        NEAR(after.frame.translation.y, before.frame.translation.y, 0);
        NEAR(get("head.size").vector.x, 1, 0);
    }
}

static void a_built_in_limb_that_is_gone_can_be_made_anew(void **state)
{
    (void)state;
    OK(sinew_block_remove_limb(body, "head", &error));
    assert_string_equal(sinew_block_limb_at(body, 1)->name, "torso");
    DESC(sinew_block_limb, pumpkin);
    pumpkin.name = "head";
    OK(sinew_block_set_limb(body, &pumpkin, &error));
    SET("scale", "2");
    REQUIRE(get("head.size").vector.x == 1 && sinew_block_find_limb(body, "head.overlay") == NULL);
    LIMB_AT("head", 0, 56, 0);
}

static void limbs_are_found_in_a_posture_of_the_bodys_own_rig(void **state)
{
    (void)state;
    sinew_mat4 frames[7], found;
    for (size_t i = 0; i < COUNT(frames); i++) {
        frames[i] = sinew_mat4_identity();
        frames[i].m[12] = 10 * (float)i;
    }
    DESC(sinew_posture, posture);
    posture.rig = rig_of(body);
    posture.frames = frames;
    OK(sinew_block_locate(body, "head", &posture, &found, &error));
    ALL_NEAR(&found.m[12], ((float[]){10, 0.25F, 0}), 3, 1e-6);
    const sinew_vec3 above = {10, 5, 0}, down = {0, -1, 0}, lost = {NAN, 0, 0};
    assert_string_equal(sinew_block_cast_ray(body, &posture, above, down, NULL)->name, "head");
    REQUIRE(!sinew_block_cast_ray(body, &posture, lost, down, NULL) &&
            !sinew_block_cast_ray(body, &posture, above, lost, NULL));
    assert_null(sinew_block_cast_ray(NULL, &posture, above, down, NULL));
    frames[1].m[0] = 0;
    assert_null(sinew_block_cast_ray(body, &posture, above, down, NULL));
    FAILS_CLEANLY(sinew_block_locate(body, "hed", &posture, &found, &error), SINEW_ERROR_NOT_FOUND, "\"head\"");
    REFUSED_WITH(posture.frames, NULL, sinew_block_locate(body, "head", &posture, &found, &error), "must have frames");

    sinew_block *giant = make_body();
    OK(try_set(giant, "scale", "3"));
    REFUSED(sinew_block_locate(giant, "head", &posture, &found, &error), "the rig that the body has now");
    OK(sinew_animator_set_rig(sinew_block_animator(giant), rig_of(body), &error));
    REFUSED(sinew_block_locate(giant, "head", NULL, &found, &error), "moved to another rig");
    assert_null(sinew_block_cast_ray(giant, NULL, above, down, NULL));
    sinew_block_release(giant);
}

static const sinew_material *material_of(const sinew_asset *asset, const char *name)
{
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        if (strcmp(sinew_asset_shape(asset, i)->name, name) == 0) {
            return sinew_asset_material(asset, sinew_asset_shape(asset, i)->material);
        }
    }
    fail_at(__FILE__, __LINE__, "no shape is named %s", name);
}

static void an_asset_has_each_tint_and_leaves_out_what_it_cannot_hold(void **state)
{
    (void)state;
    SET("head.color", "0,1,1");
    SET("torso.color", "1,0,1");
    SET("leftArm.color", "1,1,0");
    SET("rightArm.transparency", "0.5");
    SET("leftLeg.transparency", "1");
    DESC(sinew_block_tool, tool);
    tool.name = "sheet";
    tool.hand = SINEW_HAND_LEFT;
    tool.dimensions.y = 0;
    OK(sinew_block_set_tool(body, &tool, &error));
    DESC(sinew_block_asset_desc, desc);
    desc.clips = false;
    sinew_asset *asset;
    OK(sinew_block_make_asset(body, &desc, &asset, &error));
    REQUIRE(sinew_asset_shape_count(asset) == 10 && strstr(sinew_asset_warning(asset, 0), "flat or mirrored"));
    ALL_NEAR(material_of(asset, "torso")->base_color, ((float[]){1, 0, 1, 1}), 4, 0);
    ALL_NEAR(material_of(asset, "leftArm")->base_color, ((float[]){1, 1, 0, 1}), 4, 0);
    ALL_NEAR(material_of(asset, "rightLeg")->base_color, ((float[]){1, 1, 1, 1}), 4, 0);
    assert_int_equal(material_of(asset, "rightArm")->alpha_mode, SINEW_ALPHA_BLEND);
    sinew_asset_release(asset);
}

/* ---- Sheets ---- */

static sinew_sheet *sheet_of(sinew_sheet_kind kind, int32_t height, uint8_t byte)
{
    static uint8_t pixels[64 * 64 * 4];
    memset(pixels, byte, sizeof pixels);
    const sinew_sheet_desc desc = {sizeof desc, kind, NULL, 64, height, pixels};
    sinew_sheet *sheet;
    OK(sinew_sheet_create(context, &desc, &sheet, &error));
    return sheet;
}

static sinew_sheet *add_sheet(const char *name, sinew_sheet *sheet)
{
    STARVED(sinew_wardrobe_add_sheet(wardrobe, name, sheet, &error));
    sinew_sheet_release(sheet);
    return sheet;
}

static void an_added_sheet_serves_its_kind_from_the_next_change_on(void **state)
{
    (void)state;
    const sinew_sheet *white = add_sheet("mine", sheet_of(SINEW_SHEET_SKIN, 64, 255));
    SET("skin", "mine");
    REQUIRE(sinew_block_skin(body) == white && sinew_block_is_slim(body));
    const sinew_sheet *misty = add_sheet("mine", sheet_of(SINEW_SHEET_SKIN, 64, 128));
    REQUIRE(sinew_block_skin(body) == white);
    OK(sinew_block_configure(body, sinew_block_describe(body), &error));
    REQUIRE(sinew_block_skin(body) == misty && sinew_sheet_get_facts(misty)->translucent);

    /* The wardrobe can find nothing by this name, so each use is of the one that was added, or a warning. */
    add_sheet("missing", sheet_of(SINEW_SHEET_SKIN, 64, 128));
    SET("hat", "missing");
    SET("torso.sheet", "missing");
    assert_int_equal(missing_count, 0);
    SET("cape", "missing");
    assert_int_equal(missing_count, 1);
    sinew_asset *asset;
    OK(sinew_block_make_asset(body, &(sinew_block_asset_desc){sizeof(sinew_block_asset_desc), .clips = false}, &asset,
                              &error));
    assert_int_equal(material_of(asset, "head.overlay")->alpha_mode, SINEW_ALPHA_BLEND);
    assert_int_equal(sinew_asset_image_count(asset), 2);
    sinew_asset_release(asset);
}

static sinew_result find_wrongly(void *other_context, sinew_sheet_request *request)
{
    if (strcmp(request->name, "locked") == 0) {
        return SINEW_ERROR_IO;
    }
    const bool foreign = strcmp(request->name, "foreign") == 0;
    return strcmp(request->name, "nothing") == 0
               ? SINEW_OK
               : try_sheet(foreign ? other_context : request->context, foreign ? request->kind : SINEW_SHEET_ARMOUR, 64,
                           32, 0, &request->sheet);
}

static void a_sheet_that_will_not_do_is_named(void **state)
{
    (void)state;
    sinew_context *other = make_context(SINEW_SIMD_BEST, 1);
    DESC(sinew_wardrobe_desc, desc);
    desc.find_sheet = find_wrongly;
    desc.user = other;
    sinew_wardrobe_release(wardrobe);
    sinew_block_release(body);
    OK(sinew_wardrobe_create(context, &desc, &wardrobe, &error));
    body = make_body();
    FAILS_CLEANLY(try_set(body, "playerSkin", "locked"), SINEW_ERROR_IO, "locked: ");
    REFUSED(try_set(body, "head.sheet", "foreign"), "foreign: the sheet belongs to another context");
    REFUSED(try_set(body, "hat", "plates"), "plates: it is of another kind");
    SET("cape", "nothing");
    assert_int_equal(sinew_rig_joint_count(rig_of(body)), 7);

    sinew_sheet *sheet;
    OK(try_sheet(other, SINEW_SHEET_PLAIN, 1, 1, 0, &sheet));
    REFUSED(sinew_wardrobe_add_sheet(wardrobe, "name", sheet, &error), "another context");
    LACKS(sinew_wardrobe_add_sheet(NULL, "name", sheet, &error), "wardrobe");
    LACKS(sinew_wardrobe_add_sheet(wardrobe, NULL, sheet, &error), "name");
    LACKS(sinew_wardrobe_add_sheet(wardrobe, "name", NULL, &error), "sheet");
    sinew_sheet_release(sheet);
    sinew_context_release(other);
    REFUSED(try_sheet(context, (sinew_sheet_kind)5, 64, 64, 0, &sheet), "kind of sheet");
    FAILS_CLEANLY(try_sheet(context, SINEW_SHEET_PLAIN, 1, 0, 0, &sheet), SINEW_ERROR_DATA, "1x0");
    FAILS_CLEANLY(try_sheet(context, SINEW_SHEET_PLAIN, 8193, 1, 0, &sheet), SINEW_ERROR_DATA, "from 1 to 8192");
    LACKS(try_sheet(NULL, SINEW_SHEET_PLAIN, 1, 1, 0, &sheet), "context");
    LACKS(try_sheet(context, SINEW_SHEET_PLAIN, 1, 1, 0, NULL), "out_sheet");
    LACKS(sinew_sheet_create(context, NULL, &sheet, &error), "pixels");
    UNREAD(sinew_sheet_create(context, ZEROED(sinew_sheet_desc), &sheet, &error));
    assert_null(sinew_sheet_get_facts(sheet));
    sinew_wardrobe *made;
    LACKS(try_wardrobe(NULL, &made), "context");
    LACKS(try_wardrobe(context, NULL), "out_wardrobe");
    UNREAD(sinew_wardrobe_create(context, ZEROED(sinew_wardrobe_desc), &made, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WATCHED(a_missing_body_is_refused_or_empty),
        WATCHED(settings_out_of_range_are_refused_by_name),
        WATCHED(bodies_made_one_after_another_share_nothing_that_differs),
        WATCHED(a_limb_that_cannot_be_is_refused),
        WATCHED(a_joint_or_a_tool_that_cannot_be_is_refused),
        WATCHED(each_edit_waits_for_all_of_its_memory),
        WATCHED(each_part_of_a_limb_that_was_changed_stops_following_the_body),
        WATCHED(a_built_in_limb_that_is_gone_can_be_made_anew),
        WATCHED(limbs_are_found_in_a_posture_of_the_bodys_own_rig),
        WATCHED(an_asset_has_each_tint_and_leaves_out_what_it_cannot_hold),
        WATCHED(an_added_sheet_serves_its_kind_from_the_next_change_on),
        WATCHED(a_sheet_that_will_not_do_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
