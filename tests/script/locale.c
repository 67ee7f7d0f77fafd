/* A host that has set a locale with a decimal comma gets the same files and the same script output as any other. */
#include "support/texts.h"

#include <sinew/document.h>
#include <sinew/script.h>

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static void use_commas(bool commas)
{
    char half[8];
    REQUIRE(setlocale(LC_NUMERIC, commas ? "comma-locale" : "C") != NULL);
    (void)snprintf(half, sizeof half, "%g", 0.5);
    assert_string_equal(half, commas ? "0,5" : "0.5");
}

static sinew_saved *save_as(const sinew_asset *asset, const char *format)
{
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.format = format;
    sinew_saved *saved;
    OK(sinew_asset_save_memory(asset, &desc, &saved, &error));
    return saved;
}

/* Read, written, read back and written again. */
static sinew_saved *pass_through(const char *text, const char *format)
{
    sinew_saved *first = save_as(load_text(text), format);
    sinew_asset *again;
    OK(sinew_asset_load_memory(context, sinew_saved_bytes(first), sinew_saved_byte_count(first), NULL, NULL, &again,
                               &error));
    sinew_saved_release(first);
    return save_as(kept(again), format);
}

static void files_are_read_and_written_alike(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "HIERARCHY ROOT a { OFFSET 0 1.25e0 0 CHANNELS 1 Xrotation } MOTION Frames: 2 Frame Time: 0.25\n0.5\n22.5\n",
        "{\"minecraft:geometry\":[{\"bones\":[{\"name\":\"b\",\"pivot\":[0,1.5,0]}]}],\"animations\":{\"a\":{\"bones\":"
        "{\"b\":{\"rotation\":{\"0.0\":[0,0,0],\"0.25\":[\"2.5*1.5\",0,0]}}}}}}"};
    for (size_t i = 0; i < 2 * COUNT(texts); i++) {
        use_commas(false);
        sinew_saved *plain = pass_through(texts[i / 2], i % 2 ? "gltf" : "rbxmx");
        use_commas(true);
        sinew_saved *local = pass_through(texts[i / 2], i % 2 ? "gltf" : "rbxmx");
        assert_int_equal(sinew_saved_byte_count(local), sinew_saved_byte_count(plain));
        assert_memory_equal(sinew_saved_bytes(local), sinew_saved_bytes(plain), sinew_saved_byte_count(plain));
        sinew_saved_release(plain);
        sinew_saved_release(local);
    }
}

static void a_document_keeps_its_points(void **state)
{
    (void)state;
    use_commas(true);
    sinew_document *document;
    OK(sinew_document_create(context, NULL, &document, &error));
    OK(sinew_document_add_node(document, NULL, "a", &error));
    sinew_transform transform = sinew_transform_identity();
    transform.translation.x = 0.1F;
    OK(sinew_document_set_transform(document, "a", &transform, &error));
    const char *text;
    OK(sinew_document_text(document, &text, &error));
    REQUIRE(strstr(text, "0.1,") != NULL);
    sinew_document_release(document);
}

enum { HEARD_SIZE = 128 };

static void hear(void *heard, const sinew_script_report *report)
{
    (void)snprintf(heard, HEARD_SIZE, "%s", report->text);
}

static void a_script_prints_points_and_the_host_keeps_its_commas(void **state)
{
    (void)state;
    use_commas(true);
    static const char source[] = "print(0.5, string.format('%.2f', 1.5), tonumber('1,5'), Vector3.new(0.25, 0, 0))";
    char path[] = "/tmp/sinew-locale-XXXXXX", heard[HEARD_SIZE] = "";
    const int file = mkstemp(path);
    REQUIRE(file >= 0 && write(file, source, strlen(source)) > 0 && close(file) == 0);
    sinew_script_desc desc;
    sinew_script_desc_init(&desc, sizeof desc);
    desc.report = hear;
    desc.user = heard;
    sinew_script *script;
    OK(sinew_script_create(context, path, &desc, &script, &error));
    REQUIRE(remove(path) == 0);
    OK(sinew_script_step(script, &error));
    sinew_script_release(script);
    assert_string_equal(heard, "0.5\t1.50\tnil\t0.25, 0, 0");
    assert_string_equal(localeconv()->decimal_point, ",");
}

int main(void)
{
    const char *build = getenv("SINEW_BUILD");
    if (build == NULL || setenv("LOCPATH", build, 1) != 0 || setlocale(LC_NUMERIC, "comma-locale") == NULL) {
        printf("skipped: there is no localedef to make a locale with\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {FIGURE_TEST(files_are_read_and_written_alike),
                                       FIGURE_TEST(a_document_keeps_its_points),
                                       FIGURE_TEST(a_script_prints_points_and_the_host_keeps_its_commas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
