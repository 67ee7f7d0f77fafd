/* Worker threads may not use cmocka's checks, so they count their faults for the main one. */
#include "support/figures.h"

#include <pthread.h>
#include <string.h>

enum { CROWD = 700, THREADS = 3 };

static atomic_int faults, tasks_run;
static sinew_mat3x4 palettes[2][CROWD][SIMPLE_JOINTS];

static void populate(sinew_animator *crowd[CROWD], sinew_rig *rig, sinew_clip *clip)
{
    for (int i = 0; i < CROWD; i++) {
        sinew_play_desc desc = play_defaults();
        desc.time = i / (double)CROWD;
        desc.loop = i % 5 ? SINEW_LOOP_REPEAT : SINEW_LOOP_ONCE;
        play_with(crowd[i] = animator_of(rig), clip, desc);
    }
}

static int32_t run_frames(sinew_animator *const *crowd, int which)
{
    sinew_output output = no_output();
    output.layout = SINEW_MATRIX_3X4;
    output.palettes = (sinew_buffer){palettes[which], sizeof palettes[which], 0};
    faults += sinew_event_queue_create(context, NULL, &output.events, NULL) != SINEW_OK;
    int32_t total = 0;
    for (int frame = 0; frame < 30; frame++) {
        faults += sinew_crowd_update(crowd, CROWD, 0.05, &output, NULL) != SINEW_OK;
        int32_t count;
        const sinew_event *events = sinew_event_queue_take(output.events, &count);
        for (int32_t i = 0; i < count; i++) {
            faults += events[i].animator != crowd[events[i].animator_index] ||
                      (i > 0 && events[i].animator_index < events[i - 1].animator_index);
        }
        total += count;
    }
    sinew_event_queue_release(output.events);
    return total;
}

static void *run_second_crowd(void *crowd)
{
    run_frames(crowd, 1);
    return NULL;
}

static void two_callers_share_one_pool(void **state)
{
    (void)state;
    sinew_context_release(context);
    context = make_context(SINEW_SIMD_BEST, 4);
    sinew_rig *rig = simple_rig();
    sinew_clip *clip = slide_clip("arm", 0, 1, 1);
    static sinew_animator *crowds[2][CROWD];
    populate(crowds[0], rig, clip);
    populate(crowds[1], rig, clip);
    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, run_second_crowd, crowds[1]) == 0);
    const int32_t events = run_frames(crowds[0], 0);
    pthread_join(other, NULL);
    REQUIRE(faults == 0 && events > CROWD);
    assert_memory_equal(palettes[0], palettes[1], sizeof palettes[0]);
    crowds[0][CROWD - 1] = crowds[0][0];
    FAILS(sinew_crowd_update(crowds[0], CROWD, 0, NULL, &error), SINEW_ERROR_ARGUMENT, "listed twice");
}

static void *run_task(void *data)
{
    const sinew_tasks *one = data;
    one->run(one->data, one->count);
    tasks_run++;
    return NULL;
}

static void run_on_own_threads(void *user, const sinew_tasks *tasks)
{
    (void)user;
    pthread_t threads[THREADS];
    sinew_tasks each[THREADS];
    for (int32_t i = 0; i < tasks->count; i++) {
        each[i] = *tasks;
        each[i].count = i;
        faults += pthread_create(&threads[i], NULL, run_task, &each[i]) != 0;
    }
    for (int32_t i = 0; i < tasks->count; i++) {
        pthread_join(threads[i], NULL);
    }
}

static void the_hosts_task_system_gives_the_same_result(void **state)
{
    (void)state;
    static sinew_animator *crowd[CROWD];
    populate(crowd, simple_rig(), slide_clip("arm", 0, 1, 1));
    const int32_t events = run_frames(crowd, 0);
    sinew_context_release(context);
    sinew_context_desc desc;
    sinew_context_desc_init(&desc, sizeof desc);
    desc.thread_count = THREADS;
    desc.run_tasks = run_on_own_threads;
    OK(sinew_context_create(&desc, &context, &error));
    populate(crowd, simple_rig(), slide_clip("arm", 0, 1, 1));
    REQUIRE(run_frames(crowd, 1) == events && faults == 0 && tasks_run >= 30 * THREADS);
    assert_memory_equal(palettes[0], palettes[1], sizeof palettes[0]);
}

typedef struct shared {
    sinew_rig_builder *builder;
    sinew_rig *rig;
    sinew_clip *clips[20];
} shared;

/* Binds the same clips as the other threads, to their rig and to rigs that come and go. */
static void *bind_and_play(void *data)
{
    const shared *s = data;
    for (size_t i = 0; i < 2 * COUNT(s->clips); i++) {
        sinew_rig *own = NULL;
        sinew_animator *animator = NULL;
        sinew_transform locals[SIMPLE_JOINTS];
        sinew_output output = no_output();
        output.locals = (sinew_buffer){locals, sizeof locals, 0};
        faults += sinew_rig_create(s->builder, &own, NULL) ||
                  sinew_animator_create(i % 2 ? own : s->rig, NULL, &animator, NULL) ||
                  sinew_animator_play(animator, s->clips[i / 2], NULL, NULL, NULL) ||
                  sinew_animator_update(animator, 0.1, &output, NULL) || (size_t)locals[ARM].translation.x != i / 2;
        sinew_rig_release(own);
        sinew_animator_release(animator);
    }
    return NULL;
}

static void clips_can_be_bound_while_other_threads_play(void **state)
{
    (void)state;
    shared s = {.builder = simple_builder()};
    s.rig = simple_rig();
    for (size_t i = 0; i < COUNT(s.clips); i++) {
        s.clips[i] = slide_clip("arm", (float)i, (float)i + 1, 1);
    }
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        REQUIRE(pthread_create(&threads[i], NULL, bind_and_play, &s) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(two_callers_share_one_pool),
        FIGURE_TEST(the_hosts_task_system_gives_the_same_result),
        FIGURE_TEST(clips_can_be_bound_while_other_threads_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
