#include "support/motion.h"

enum { CROWD = 200 };

static sinew_animator *crowds[2][CROWD];
static sinew_mat4 frames[2][CROWD][SIMPLE_JOINTS];
static float distances[CROWD];
static bool posed[CROWD];

static void make_crowds(void)
{
    sinew_rig *rig = simple_rig();
    sinew_clip *clip = slide_clip("root", 0, 1, 0.4);
    add_named_marker(clip, 0.1, "step");
    DESC(sinew_root_motion_desc, root);
    root.joint = ROOT;
    add_slide(clip, "arm", 0, 1);
    for (int i = 0; i < 2 * CROWD; i++) {
        sinew_animator *animator = crowds[i / CROWD][i % CROWD] = animator_of(rig);
        sinew_play_desc play = play_defaults();
        play.time = 0.0017 * (i % CROWD);
        play_with(animator, clip, play);
        OK(sinew_animator_set_root_motion(animator, i % 2 ? &root : NULL, &error));
    }
}

/* The second crowd has LOD. Returns how many of it were posed. */
static int update(int crowd, sinew_event_queue *events)
{
    sinew_output output = no_output();
    output.frames = (sinew_buffer){frames[crowd], sizeof frames[crowd], 0};
    output.events = events;
    output.distances = crowd ? distances : NULL;
    output.posed = posed;
    OK(sinew_crowd_update(crowds[crowd], CROWD, 1.0 / 60, &output, &error));
    int count = 0;
    for (int i = 0; i < CROWD; i++) {
        count += posed[i];
    }
    return count;
}

static void it_changes_no_event_no_root_motion_and_no_pose_that_it_writes(void **state)
{
    (void)state;
    make_crowds();
    sinew_event_queue *queues[] = {new_queue(), new_queue()};
    seed_random(4);
    for (int frame = 0; frame < 40; frame++) {
        static sinew_mat4 before[CROWD][SIMPLE_JOINTS];
        memcpy(before, frames[1], sizeof before);
        for (int i = 0; i < CROWD; i++) {
            distances[i] = frame % 13 == 0 ? random_between(-50, 400) : distances[i];
        }
        update(0, queues[0]);
        update(1, queues[1]);
        int32_t counts[2];
        const sinew_event *plain = sinew_event_queue_take(queues[0], &counts[0]);
        const sinew_event *thinned = sinew_event_queue_take(queues[1], &counts[1]);
        REQUIRE(counts[0] == counts[1] && counts[0] > 0);
        for (int32_t e = 0; e < counts[0]; e++) {
            REQUIRE(plain[e].kind == thinned[e].kind && plain[e].animator_index == thinned[e].animator_index &&
                    plain[e].offset == thinned[e].offset);
        }
        for (int i = 0; i < CROWD; i++) {
            REQUIRE(sinew_animator_root_motion(crowds[0][i]).translation.x ==
                    sinew_animator_root_motion(crowds[1][i]).translation.x);
            ALL_NEAR(frames[1][i][0].m, (posed[i] ? frames[0][i] : before[i])[0].m, 16, 0);
            ALL_NEAR(frames[1][i][HAND].m, (posed[i] ? frames[0][i] : before[i])[HAND].m, 16, 0);
            ALL_NEAR(frame_of(crowds[1][i], HAND).m, frames[0][i][HAND].m, 16, 0);
        }
    }
}

static int posed_at(float distance)
{
    for (int i = 0; i < CROWD; i++) {
        distances[i] = distance;
    }
    return update(1, NULL);
}

static void far_characters_take_even_turns_and_levels_do_not_flicker(void **state)
{
    (void)state;
    make_crowds();
    REQUIRE(posed_at(300) == CROWD);
    const float steps[][2] = {{300, 10}, {190, 10}, {170, 4}, {200, 4}, {95, 4},
                              {89, 2},   {46, 2},   {44, 1},  {50, 1},  {51, 2}};
    for (size_t i = 0; i < 10 * COUNT(steps); i++) {
        REQUIRE(posed_at(steps[i / 10][0]) == CROWD / (int)steps[i / 10][1]);
    }
    REQUIRE(posed_at(SINEW_HIDDEN) == 0);
    REQUIRE(posed_at(300) == CROWD && sinew_animator_lod_level(crowds[1][0]) == 3);
}

static void far_characters_drop_the_modifiers_that_they_are_told_to(void **state)
{
    (void)state;
    make_crowds();
    DESC(sinew_joint_edit_desc, edit);
    edit.joint = LEG;
    edit.transform.translation.z = 5;
    sinew_modifier modifier;
    OK(sinew_animator_add_joint_edit(crowds[1][0], &edit, &modifier, &error));
    OK(sinew_modifier_set_last_level(crowds[1][0], modifier, 1));
    posed_at(150);
    REQUIRE(frames[1][0][LEG].m[14] == 0 && origin_of(crowds[1][0], LEG).z == 5);
    posed_at(60);
    posed_at(60);
    REQUIRE(frames[1][0][LEG].m[14] == 5);

    DESC(sinew_lod, lod);
    lod.levels = (sinew_lod_level[]){{10, 2}, {5, 4}, {20, 8}};
    sinew_output output = no_output();
    output.distances = distances;
    output.lod = &lod;
    FAILS(sinew_animator_update(crowds[1][0], 0, &output, &error), SINEW_ERROR_ARGUMENT, "LOD level 2");
}

static void turns_stay_even_when_the_count_of_updates_wraps(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_output output = no_output();
    output.distances = &(float){1000};
    output.posed = posed;
    for (int frame = 0, last = 0; frame < 56000; frame++) {
        OK(sinew_animator_update(animator, 0, &output, &error));
        REQUIRE(frame < 20 || posed[0] == (frame - last == 10));
        last = posed[0] ? frame : last;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(it_changes_no_event_no_root_motion_and_no_pose_that_it_writes),
        FIGURE_TEST(far_characters_take_even_turns_and_levels_do_not_flicker),
        FIGURE_TEST(far_characters_drop_the_modifiers_that_they_are_told_to),
        FIGURE_TEST(turns_stay_even_when_the_count_of_updates_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
