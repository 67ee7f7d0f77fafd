#include "formats/output.h"
#include "support/support.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static sinew_result write_file(const char *path, const char *text)
{
    sinewi_outfile out;
    sinewi_outfile_open(&out, context, path);
    sinewi_outfile_text(&out, text);
    return sinewi_outfile_finish(&out, &error);
}

static void check_content(const char *path, const char *want)
{
    char text[64] = "";
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    const size_t size = fread(text, 1, sizeof text - 1, file);
    (void)fclose(file);
    assert_int_equal(size, strlen(want));
    assert_string_equal(text, want);
}

/* Empties the folder, and counts what it held. */
static int sweep(void)
{
    int count = 0;
    DIR *folder = opendir(".");
    REQUIRE(folder != NULL);
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        count += unlink(entry->d_name) == 0;
    }
    (void)closedir(folder);
    return count;
}

static void the_old_file_stays_until_the_new_one_is_whole(void **state)
{
    (void)state;
    const char *name = "d\xc3\xa4nce \xe2\x9d\xa4.glb";
    OK(write_file(name, "old"));
    sinewi_outfile first, second;
    REQUIRE(sinewi_outfile_open(&first, context, name) && sinewi_outfile_open(&second, context, name));
    sinewi_outfile_text(&first, "half");
    sinewi_outfile_text(&second, "new");
    sinewi_outfile_fail(&first, SINEW_ERROR_DATA, "the cause");
    sinewi_outfile_fail(&first, SINEW_ERROR_IO, "an effect");
    FAILS(sinewi_outfile_finish(&first, &error), SINEW_ERROR_DATA, ".glb: the cause");
    check_content(name, "old");
    OK(sinewi_outfile_finish(&second, &error));
    check_content(name, "new");
    assert_int_equal(sweep(), 1);
}

static void links_and_permissions_are_kept(void **state)
{
    (void)state;
    OK(write_file("real", "old"));
    REQUIRE(chmod("real", 0600) == 0 && symlink("real", "link") == 0);
    OK(write_file("link", "new"));
    check_content("real", "new");
    struct stat status;
    REQUIRE(stat("real", &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_int_equal(sweep(), 2);
}

static void a_bad_place_gets_its_cure(void **state)
{
    (void)state;
    FAILS(write_file("missing/out.glb", "x"), SINEW_ERROR_IO, "missing/out.glb: its folder does not exist");
    FAILS(write_file(".", "x"), SINEW_ERROR_IO, "give the name of a file");
    FAILS(write_file("", "x"), SINEW_ERROR_ARGUMENT, "empty");
    assert_int_equal(sweep(), 0);
}

static void a_write_that_is_cut_short_leaves_nothing(void **state)
{
    (void)state;
    struct rlimit before;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, before.rlim_max}) == 0);
    const sinew_result result = write_file("big", "more than two bytes");
    REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);
    FAILS(result, SINEW_ERROR_IO, "larger");
    assert_int_equal(sweep(), 0);
}

int main(void)
{
    char folder[] = "output-test-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        TEST(the_old_file_stays_until_the_new_one_is_whole),
        TEST(links_and_permissions_are_kept),
        TEST(a_bad_place_gets_its_cure),
        TEST(a_write_that_is_cut_short_leaves_nothing),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return chdir("..") == 0 && rmdir(folder) == 0 ? failures : EXIT_FAILURE;
}
