/* The script API, and the compiler under damaged text. */
#include "support/support.h"

#include "script/luau/luau.h"

#include <sinew/script.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char path[] = "/tmp/sinew-script-XXXXXX";
static char heard[1024];

static const char sample[] =
    "type T<A...> = { [string]: (n: number, A...) -> () }? | 'x'\n"
    "local t = table.freeze({ 0x10, 1_0.5e1, a = `{1}\\u{41}`, [true] = [==[b]==] })\n"
    "for k, v in t do if k == 1 then continue end print(if v then k .. '' else -#t % 2) break end\n"
    "@native local function f<U>(a: U, ...: any): U a ..= 'c' return a :: any end\n"
    "repeat task.defer(f, 'd') until task.wait(0.05) > 0 -- e\n";

static void write_script(const char *source)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fputs(source, file) >= 0 && fclose(file) == 0);
}

static void hear(void *user, const sinew_script_report *report)
{
    (void)user;
    if (report->kind != SINEW_SCRIPT_READING) {
        const char *text = strncmp(report->text, path, strlen(path)) == 0 ? report->text + strlen(path) : report->text;
        (void)snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%d %s|", (int)report->kind, text);
    }
}

static sinew_script_desc listening(void)
{
    sinew_script_desc desc;
    sinew_script_desc_init(&desc, sizeof desc);
    desc.report = hear;
    heard[0] = '\0';
    return desc;
}

static void steps_are_frames_and_errors_end_only_their_thread(void **state)
{
    (void)state;
    write_script("print('a', 1) task.delay(0.1, function() error('b') end)\ntask.wait(0.2) warn('c')");
    sinew_script_desc desc = listening();
    desc.frames_per_second = 10;
    sinew_script *script;
    OK(sinew_script_create(context, path, &desc, &script, &error));
    assert_string_equal(heard, "");
    for (int step = 0; step < 3; step++) {
        assert_false(sinew_script_is_idle(script));
        OK(sinew_script_step(script, &error));
        NEAR(sinew_script_time(script), step * 0.1, 1e-12);
        NEAR(sinew_scene_time(sinew_script_scene(script)), step * 0.1, 1e-12);
        assert_int_equal(sinew_script_waiting_line(script), step < 2 ? 2 : 0);
    }
    assert_true(sinew_script_is_idle(script));
    assert_int_equal(sinew_script_failure_count(script), 1);
    assert_string_equal(heard, "0 a\t1|2 :1: b|1 :2: c|");

    /* What it has made outlives it. */
    sinew_scene *scene = sinew_scene_retain(sinew_script_scene(script));
    sinew_script_release(script);
    OK(sinew_scene_add_node(scene, NULL, NULL, &error));
    sinew_scene_release(scene);
}

static void a_limit_ends_the_run_for_good(void **state)
{
    (void)state;
    write_script("task.defer(print, 'never') local t while true do t = { t } end");
    sinew_script_desc desc = listening();
    desc.max_bytes = 1 << 20;
    sinew_script *script;
    OK(sinew_script_create(context, path, &desc, &script, &error));
    FAILS(sinew_script_step(script, &error), SINEW_ERROR_LIMIT, "limit on memory");
    FAILS(sinew_script_step(script, &error), SINEW_ERROR_LIMIT, "limit on memory");
    REQUIRE(strstr(heard, "never") == NULL && allocations.peak_bytes < desc.max_bytes + 65536);
    sinew_script_release(script);
}

static void bad_calls_are_refused(void **state)
{
    (void)state;
    sinew_script_desc desc = listening();
    sinew_script *script;
    write_script("\n\nlocal = 1");
    FAILS(sinew_script_create(context, path, NULL, &script, &error), SINEW_ERROR_DATA, ":3: expected a name, got '='");
    desc.asset_count = 1;
    FAILS(sinew_script_create(context, path, &desc, &script, &error), SINEW_ERROR_ARGUMENT, "has a NULL");
    desc.frames_per_second = 0;
    FAILS(sinew_script_create(context, path, &desc, &script, &error), SINEW_ERROR_ARGUMENT, "frames_per_second");
    assert_null(script);
}

static sinew_result run_to_the_end(void *data)
{
    (void)data;
    sinew_script *script;
    sinew_result result = sinew_script_create(context, path, NULL, &script, &error);
    while (result == SINEW_OK && !sinew_script_is_idle(script)) {
        result = sinew_script_step(script, &error);
    }
    REQUIRE(result != SINEW_OK || sinew_script_failure_count(script) == 0);
    sinew_script_release(script);
    return result;
}

static void running_out_of_memory_is_an_error(void **state)
{
    (void)state;
    write_script(sample);
    fail_each_allocation(run_to_the_end, NULL);
}

static int count_lines(const char *text, size_t size)
{
    int count = 1;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n';
    }
    return count;
}

static void damaged_text_is_refused_with_a_line_or_lowered_to_valid_lua(void **state)
{
    (void)state;
    seed_random(7);
    int accepted = 0;
    for (int round = 0; round < 1500; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        const size_t size = round % 3 == 0 ? (size_t)random_below(sizeof text) : sizeof text - 1;
        for (int edits = 1 + random_below(2); edits > 0; edits--) {
            const char letter = sample[random_below(sizeof sample - 1)];
            text[random_below(sizeof text - 1)] = letter;
        }
        text[size] = '\0';
        sinewi_arena arena = {context, NULL};
        const char *lua = NULL;
        size_t lua_size = 0;
        if (sinewi_luau_lower(&arena, "x", text, size, &lua, &lua_size, &error) != SINEW_OK) {
            const long line = strtol(error.message + 2, NULL, 10);
            REQUIRE(error.code == SINEW_ERROR_DATA && line >= 1 && line <= count_lines(text, size));
        } else {
            sinew_script *script;
            REQUIRE(count_lines(lua, lua_size) <= count_lines(text, size));
            write_script(text);
            OK(sinew_script_create(context, path, NULL, &script, &error));
            sinew_script_release(script);
            accepted++;
        }
        sinewi_arena_free(&arena);
    }
    assert_in_range(accepted, 100, 1000);
}

int main(void)
{
    const int file = mkstemp(path);
    if (file < 0 || close(file) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {TEST(steps_are_frames_and_errors_end_only_their_thread),
                                       TEST(a_limit_ends_the_run_for_good), TEST(bad_calls_are_refused),
                                       TEST(running_out_of_memory_is_an_error),
                                       TEST(damaged_text_is_refused_with_a_line_or_lowered_to_valid_lua)};
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return remove(path) != 0 || failed;
}
