#include "body/plans.h"
#include "support/person.h"
#include "support/sight.h"

/* "kind joint; " for each finding, of a clip on R15 or R6. Their own clips, which are slow to make, are left out. */
static const char *findings_of(const char *body, sinew_table_desc table, const sinew_check_desc *desc)
{
    static char text[1024];
    sinew_asset *asset;
    OK(sinewi_builtin_body(context, strcmp(body, "r6") == 0, &asset, &error));
    sinew_clip *clip = clip_of(table);
    sinew_findings *findings;
    OK(sinew_clip_check(clip, sinew_asset_rig(asset, 0), desc, &findings, &error));
    text[0] = '\0';
    for (int32_t i = 0; i < sinew_findings_count(findings); i++) {
        const sinew_finding *found = sinew_findings_at(findings, i);
        REQUIRE(strstr(found->message, found->joint) != NULL);
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s %s %.1f; ",
                       sinew_finding_kind_name(found->kind), found->joint, found->time);
        (void)snprintf(error.message, sizeof error.message, "%s", found->message);
    }
    sinew_findings_release(findings);
    sinew_clip_release(clip);
    sinew_asset_release(asset);
    return text;
}

#define TABLE(...) table_of((const sinew_table_row[]){__VA_ARGS__}, COUNT(((const sinew_table_row[]){__VA_ARGS__})))
#define KEY(seconds, part, x, y, z)                                                                                    \
    {                                                                                                                  \
        .time = (seconds), .joint = (part), .degrees = { x, y, z }                                                     \
    }
#define MOVE(seconds, x, y, z)                                                                                         \
    {                                                                                                                  \
        .time = (seconds), .joint = "LowerTorso", .offset = { x, y, z }                                                \
    }
#define FINDS(table, want) assert_string_equal(findings_of("r15", table, NULL), want)

static void elbows_and_knees_bend_one_way(void **state)
{
    (void)state;
    FINDS(TABLE(KEY(0, "RightUpperArm", -45, -30, -45), KEY(0, "RightLowerArm", -90, 0, 0),
                KEY(0.2, "RightLowerArm", 0, 0, 0)),
          "hyperextension RightLowerArm 0.0; ");
    REQUIRE(strstr(error.message, "90 degrees") && strstr(error.message, "positive angle about its X"));
    FINDS(TABLE(KEY(0, "LeftLowerLeg", 0, 0, 0), KEY(0.5, "LeftLowerLeg", 40, 0, 0)),
          "hyperextension LeftLowerLeg 0.5; ");
    REQUIRE(strstr(error.message, "negative angle about its X"));
    FINDS(TABLE(KEY(0, "LeftLowerArm", -8, 0, 0), KEY(1, "LeftLowerArm", 150, 0, 0), KEY(2, "LeftLowerArm", 0, 0, 60)),
          "");
}

static void a_loop_must_end_as_it_began(void **state)
{
    (void)state;
    sinew_table_desc open = TABLE(KEY(0, "Head", 0, 0, 0), KEY(1, "Head", 0, 40, 0));
    FINDS(open, "");
    open.loop = SINEW_LOOP_REPEAT;
    FINDS(open, "loop-seam Head 1.0; ");

    sinew_check_desc desc;
    sinew_check_desc_init(&desc, sizeof desc);
    desc.loop_is_guessed = true;
    static const char *const names[] = {"Death", "Idle_to_Run", "Grunt", "LookAround_Loop"};
    for (size_t i = 0; i < COUNT(names); i++) {
        open.name = names[i];
        assert_string_equal(findings_of("r15", open, &desc), i == 3 ? "loop-seam Head 1.0; " : "");
    }
    desc.kinds &= ~(1U << SINEW_FINDING_LOOP_SEAM);
    assert_string_equal(findings_of("r15", open, &desc), "");

    sinew_table_desc ticking = TABLE({0, "Head", .hold = true}, {0.5, "Head", {0, 40, 0}, .hold = true},
                                     {1, "Head", {0, 40, 0}, .hold = true});
    ticking.loop = SINEW_LOOP_REPEAT;
    FINDS(ticking, "");
}

static void feet_stay_on_the_floor_and_in_their_place(void **state)
{
    (void)state;
    FINDS(TABLE(MOVE(0, 0, 0, 0), MOVE(0.5, 0, 0, 0), MOVE(1.5, 0, 0, -2)), "foot-slide LeftFoot 0.5; ");
    FINDS(TABLE(MOVE(0, 0, 0, 0), MOVE(0.5, 1, 0, 0), MOVE(1, 0, 0, 0)), "foot-slide LeftFoot 0.0; ");
    FINDS(TABLE(MOVE(0, 0, 0, 0), MOVE(0.2, 0, 1, 0), MOVE(1, 0, 1, -3), MOVE(1.2, 0, 0, -3)), "");
    FINDS(TABLE(MOVE(0, 0, 0, 0), MOVE(0.5, 0, -0.6F, 0), MOVE(1, 0, 0, 0)), "below-floor LeftFoot 0.5; ");
    REQUIRE(strstr(error.message, "0.6 units"));
    assert_string_equal(findings_of("r6",
                                    TABLE(KEY(0, "Left Leg", 0, 0, -40), KEY(0, "Right Leg", 0, 0, -40),
                                          KEY(0.4, "Left Leg", 0, 0, 40), KEY(0.4, "Right Leg", 0, 0, 40)),
                                    NULL),
                        "");
}

static void shaking_is_jitter_and_waving_is_not(void **state)
{
    (void)state;
    sinew_table_row rows[20];
    for (int slow = 0; slow < 2; slow++) {
        for (int i = 0; i < 20; i++) {
            rows[i] = (sinew_table_row)KEY(1 + i / (slow ? 6.0 : 30.0), "RightHand", (float)(i % 2 * 6 + i), 0, 0);
        }
        REQUIRE(strncmp(findings_of("r15", table_of(rows, COUNT(rows)), NULL), "jitter RightHand 1.", 19) == 0 || slow);
    }
    FINDS(table_of(rows, COUNT(rows)), "");
}

static void toes_may_shake_a_little(void **state)
{
    (void)state;
    sinew_rig *rig = make_person((person){0}, NULL);
    for (int degrees = 8; degrees <= 24; degrees += 16) {
        sinew_table_row rows[20];
        for (int i = 0; i < 20; i++) {
            rows[i] = (sinew_table_row)KEY(i / 30.0, "mixamorig:LeftToeBase", (float)(i % 2 * degrees), 0, 0);
        }
        sinew_clip *clip = clip_of(table_of(rows, COUNT(rows)));
        sinew_findings *findings;
        OK(sinew_clip_check(clip, rig,
                            &(sinew_check_desc){sizeof(sinew_check_desc), .kinds = 1U << SINEW_FINDING_JITTER},
                            &findings, &error));
        assert_int_equal(sinew_findings_count(findings), degrees > 15);
        sinew_findings_release(findings);
        sinew_clip_release(clip);
    }
    sinew_rig_release(rig);
}

static void names_must_match_and_unused_limbs_be_left_alone(void **state)
{
    (void)state;
    FINDS(TABLE(KEY(0.3, "RightUperArm", 90, 0, 0), KEY(0, "Head", 5, 0, 0)), "unmatched RightUperArm 0.3; ");
    REQUIRE(strstr(error.message, "nearest: \"RightUpperArm\""));
    sinew_table_desc punch =
        TABLE(KEY(0, "RightUpperArm", 90, 0, 0), KEY(0, "RightHand", 0, 0, 0), KEY(0, "LeftUpperLeg", 0, 0, 0));
    FINDS(punch, "frozen-joint LeftUpperLeg 0.0; ");
    punch.priority = SINEW_PRIORITY_IDLE;
    FINDS(punch, "");
}

static void stock_clips_are_clean_on_every_body(void **state)
{
    (void)state;
    for (int32_t b = 0; sinew_builtin_name(b) != NULL; b++) {
        sinew_asset *body = builtin(sinew_builtin_name(b));
        for (int32_t i = 0; i < sinew_asset_clip_count(body); i++) {
            sinew_findings *findings;
            OK(sinew_clip_check(sinew_asset_clip(body, i), sinew_asset_rig(body, 0), NULL, &findings, &error));
            if (sinew_findings_count(findings) > 0) {
                fail_at(__FILE__, __LINE__, "%s, clip %d: %s", sinew_builtin_name(b), i,
                        sinew_findings_at(findings, 0)->message);
            }
            sinew_findings_release(findings);
        }
        sinew_asset_release(body);
    }
}

static void a_seam_counts_its_joints_and_channels_and_forgives_travel(void **state)
{
    (void)state;
    sinew_table_desc open =
        TABLE(KEY(0, "Head", 0, 0, 0), KEY(1, "Head", 0, 40, 0), KEY(0, "LeftHand", 0, 0, 0),
              KEY(1, "LeftHand", 0, 20, 0), KEY(0, "RightHand", 0, 0, 0), KEY(1, "RightHand", 0, 20, 0));
    open.loop = SINEW_LOOP_REPEAT;
    FINDS(open, "loop-seam Head 1.0; ");
    REQUIRE(strstr(error.message, "as do 2 other joints."));
    open.row_count = 4;
    FINDS(open, "loop-seam Head 1.0; ");
    REQUIRE(strstr(error.message, "as does 1 other joint."));
    sinew_table_desc face = TABLE({0, .channel = "JawDrop"}, {1, .channel = "JawDrop", .value = 0.5F});
    face.loop = SINEW_LOOP_REPEAT;
    FINDS(face, "loop-seam JawDrop 1.0; ");
    REQUIRE(strstr(error.message, "ends at 0.5 and starts at 0"));
    sinew_table_desc rising = TABLE(MOVE(0, 0, 1, 0), MOVE(1, 0, 2, -9));
    rising.loop = SINEW_LOOP_REPEAT;
    FINDS(rising, "loop-seam LowerTorso 1.0; ");
    REQUIRE(strstr(error.message, "ends 1 units from"));
}

static void a_dodge_may_slide_and_a_channel_must_be_there(void **state)
{
    (void)state;
    sinew_table_desc slide = TABLE(MOVE(0, 0, 0, 0), MOVE(1, 0, 0, -2));
    slide.name = "Dodge";
    FINDS(slide, "");
    FINDS(TABLE(KEY(0, "Head", 0, 9, 0), {0, .channel = "JawDorp"}), "unmatched JawDorp 0.0; ");
    REQUIRE(strstr(error.message, "has no channel") && strstr(error.message, "the nearest: \"JawDrop\""));
    assert_string_equal(findings_of("r6", TABLE(KEY(0, "Head", 0, 9, 0), {0, .channel = "JawDrop"}), NULL),
                        "unmatched JawDrop 0.0; ");
    REQUIRE(strstr(error.message, "or correct the name."));
}

static void findings_are_bounded_and_a_check_that_fails_has_none(void **state)
{
    (void)state;
    static char names[30][2];
    sinew_table_row rows[30];
    for (int i = 0; i < 30; i++) {
        names[i][0] = (char)('A' + i);
        rows[i] = (sinew_table_row){.joint = names[i], .time = 0.5};
    }
    sinew_clip *clip = clip_of(table_of(rows, COUNT(rows)));
    sinew_rig *rig = make_person((person){0}, NULL);
    sinew_findings *findings;
    STARVED(sinew_clip_check(clip, rig, NULL, &findings, &error));
    REQUIRE(sinew_findings_count(findings) == 24 && sinew_findings_at(findings, 23)->severity == SINEW_SEVERITY_ERROR);
    REQUIRE(sinew_findings_at(findings, 24) == NULL && sinew_findings_at(findings, -1) == NULL);
    sinew_findings_release(findings);
    LACKS(sinew_clip_check(NULL, rig, NULL, &findings, &error), "clip");
    LACKS(sinew_clip_check(clip, NULL, NULL, &findings, &error), "rig");
    LACKS(sinew_clip_check(clip, rig, NULL, NULL, &error), "out_findings");
    UNREAD(sinew_clip_check(clip, rig, ZEROED(sinew_check_desc), &findings, &error));
    REQUIRE(sinew_findings_count(findings) == 0 && sinew_findings_at(findings, 0) == NULL);
    sinew_rig_release(rig);
    sinew_clip_release(clip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(elbows_and_knees_bend_one_way),
        TEST(a_loop_must_end_as_it_began),
        TEST(feet_stay_on_the_floor_and_in_their_place),
        TEST(shaking_is_jitter_and_waving_is_not),
        TEST(toes_may_shake_a_little),
        TEST(names_must_match_and_unused_limbs_be_left_alone),
        TEST(stock_clips_are_clean_on_every_body),
        TEST(a_seam_counts_its_joints_and_channels_and_forgives_travel),
        TEST(a_dodge_may_slide_and_a_channel_must_be_there),
        TEST(findings_are_bounded_and_a_check_that_fails_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
