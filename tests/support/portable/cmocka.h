/* cmocka.h: as much of cmocka as the core's tests use, for targets that it is not packaged for.
 * WebAssembly has no longjmp, so the first failure ends the program. With SINEW_ONLY_TESTS in the
 * environment, it runs only the tests that have that in their names. */
#ifndef TEST_PORTABLE_CMOCKA_H
#define TEST_PORTABLE_CMOCKA_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int (*CMFixtureFunction)(void **state);

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    CMFixtureFunction setup_func, teardown_func;
};

#define print_message(...) ((void)printf(__VA_ARGS__))
#define print_error(...) ((void)fprintf(stderr, __VA_ARGS__))

static inline _Noreturn void _fail(const char *file, int line)
{
    print_error("%s:%d: failed\n", file, line);
    exit(1);
}

#define fail() _fail(__FILE__, __LINE__)
#define skip()                                                                                                         \
    do {                                                                                                               \
        print_message("skipped\n");                                                                                    \
        return;                                                                                                        \
    } while (0)
#define fail_msg(...) (print_error(__VA_ARGS__), fail())
#define assert_true(condition) ((condition) ? (void)0 : fail_msg("not true: %s\n", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_int_not_equal(a, b) assert_true((unsigned long long)(a) != (unsigned long long)(b))
#define assert_int_equal(a, b) check_equal((unsigned long long)(a), (unsigned long long)(b), __FILE__, __LINE__)
#define assert_in_range(value, low, high)                                                                              \
    assert_true((unsigned long long)(value) - (unsigned long long)(low) <=                                             \
                (unsigned long long)(high) - (unsigned long long)(low))

static inline void check_equal(unsigned long long a, unsigned long long b, const char *file, int line)
{
    if (a != b) {
        print_error("%#llx is not %#llx\n", a, b);
        _fail(file, line);
    }
}

/* clang-format off */
#define cmocka_unit_test_setup_teardown(test, setup, teardown) {#test, test, setup, teardown}
#define cmocka_unit_test(test) {#test, test, NULL, NULL}
/* clang-format on */
#define cmocka_run_group_tests(tests, setup, teardown)                                                                 \
    run_group(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)

static inline int run_group(const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
                            CMFixtureFunction teardown)
{
    const char *only = getenv("SINEW_ONLY_TESTS");
    int run_count = 0;
    void *group_state = NULL;
    assert_true(setup == NULL || setup(&group_state) == 0);
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        if (only != NULL && strstr(test->name, only) == NULL) {
            continue;
        }
        run_count++;
        void *state = group_state;
        print_message("%s\n", test->name);
        (void)fflush(stdout);
        assert_true(test->setup_func == NULL || test->setup_func(&state) == 0);
        test->test_func(&state);
        assert_true(test->teardown_func == NULL || test->teardown_func(&state) == 0);
    }
    assert_true(run_count > 0);
    return teardown != NULL && teardown(&group_state) != 0;
}

#endif
