/* What every load and save shares: the bodies that clips are given, a lack of memory, and wrong arguments. */
#define _POSIX_C_SOURCE 200809L
#include "support/edits.h"

#include <sinew/document.h>
#include <sinew/map_file.h>
#include <sinew/resources.h>
#include <sinew/rig_choice.h>
#include <sinew/save.h>
#include <unistd.h>

static void add_channel_curve(sinew_clip *clip, const char *name, const char *owner)
{
    sinew_curve curve = curve_of(name, SINEW_PROPERTY_CHANNEL, 1, (double[]){0}, (float[]){1});
    curve.target_parent = owner;
    OK(sinew_clip_add_curve(clip, &curve, &error));
}

/* Two rigs that each wear a square, a clip for the first, and a clip for neither. */
static sinew_asset *make_troupe(void)
{
    sinew_asset *asset = load_text(quoted("{'geometry.a':{'bones':[{'name':'arm','cubes':[{'size':[1,1,0]}]}]},"
                                          "'geometry.b':{'bones':[{'name':'leg','cubes':[{'size':[2,2,0]}]}]}}"));
    const sinew_image image = {sizeof image, "dot", "image/png", "\x89PNG", 4};
    OK(sinew_asset_add_image(asset, &image, &error));
    sinew_clip *stray = slide_clip("tail", 0, 1, 1);
    add_channel_curve(stray, "wag", "rump");
    add_channel_curve(stray, "glow", NULL);
    add_named_marker(stray, 0.5, "hit");
    OK(sinew_asset_add_clip(asset, slide_clip("arm", 0, 2, 1), &error));
    OK(sinew_asset_add_clip(asset, stray, &error));
    return asset;
}

typedef struct attempt {
    sinew_asset *asset;
    sinew_save_desc desc;
    sinew_saved *whole;
} attempt;

static sinew_result save_all_or_nothing(void *data)
{
    const attempt *a = data;
    sinew_saved *saved;
    const sinew_result result = sinew_asset_save_memory(a->asset, &a->desc, &saved, &error);
    assert_int_equal(sinew_saved_byte_count(saved), result == SINEW_OK ? sinew_saved_byte_count(a->whole) : 0);
    assert_memory_equal(sinew_saved_bytes(saved), sinew_saved_bytes(a->whole), sinew_saved_byte_count(saved));
    sinew_saved_release(saved);
    return result;
}

static attempt saved_as(const char *format, sinew_asset *asset, int32_t rig)
{
    attempt a = {.asset = asset};
    sinew_save_desc_init(&a.desc, sizeof a.desc);
    a.desc.format = format;
    a.desc.rig = rig;
    OK(sinew_asset_save_memory(asset, &a.desc, &a.whole, &error));
    kept(a.whole);
    return a;
}

static bool reads_back(attempt a, const char *wanted)
{
    reading.desc.unpack_clips = true;
    return bytes_give(sinew_saved_bytes(a.whole), sinew_saved_byte_count(a.whole), wanted);
}

static void each_format_is_written_whole_or_not_at_all(void **state)
{
    (void)state;
    static const char *const formats[] = {"glb", "gltf", "rbxm", "rbxmx", "sinew"};
    sinew_asset *asset = make_troupe();
    for (size_t i = 0; i < COUNT(formats); i++) {
        attempt a = saved_as(formats[i], asset, SINEW_NONE);
        REQUIRE(reads_back(a, "translation| of arm|translation| of tail|marker hit"));
        fail_each_allocation(save_all_or_nothing, &a);
    }
    const attempt baked = saved_as("sinew", asset, SINEW_NONE);
    check_shortages(sinew_saved_bytes(baked.whole), sinew_saved_byte_count(baked.whole));
}

static void clips_take_the_rigs_that_fit_them_unless_one_is_chosen(void **state)
{
    (void)state;
    sinew_asset *asset = make_troupe();
    REQUIRE(reads_back(saved_as("sinew", asset, SINEW_NONE),
                       "rig geometry.a|rig none|joint tail|channel wag of rump|channel glow of nothing|rig geometry.b"
                       "|shape arm, material 0|shape leg, material 1"));
    REQUIRE(reads_back(saved_as("sinew", asset, 1), "rig geometry.b|shape leg|!rig geometry.a"));
    OK(sinew_asset_set_clip(asset, 1, NULL));
    OK(sinew_asset_set_clip(asset, 0, NULL));
    REQUIRE(reads_back(saved_as("sinew", asset, 1), "rig geometry.b|!rig geometry.a|!clip"));
    OK(sinew_asset_create(context, NULL, &asset, &error));
    FAILS(sinew_asset_save(kept(asset), "never.sinew", NULL, &error), SINEW_ERROR_DATA, "no rig and no clip");
}

static sinew_result load_from_disk(void *path)
{
    sinew_asset *asset;
    const sinew_result result = sinew_asset_load(context, path, NULL, &asset, &error);
    assert_int_equal(sinew_asset_clip_count(asset), result == SINEW_OK);
    sinew_asset_release(asset);
    return result;
}

static void a_save_that_runs_out_of_memory_leaves_the_old_file(void **state)
{
    (void)state;
    char path[] = "/tmp/sinew-saving-XXXXXX";
    REQUIRE(close(mkstemp(path)) == 0);
    attempt a = saved_as("glb", make_troupe(), 0);
    a.desc.clip = sinew_asset_clip(a.asset, 0);
    for (size_t nth = 1;; nth++) {
        allocations.failing_call = allocations.calls + nth;
        const sinew_result result = sinew_asset_save(a.asset, path, &a.desc, &error);
        allocations.failing_call = 0;
        if (result == SINEW_OK) {
            break;
        }
        FAILS(result, SINEW_ERROR_MEMORY, NULL);
        FAILS(load_from_disk(path), SINEW_ERROR_DATA, "the file is empty");
    }
    fail_each_allocation(load_from_disk, path);
    REQUIRE(remove(path) == 0);
    FAILS(load_from_disk(path), SINEW_ERROR_NOT_FOUND, "no such file");
    FAILS(load_from_disk("."), SINEW_ERROR_IO, "not a file");
}

#define REFUSED(call, words) FAILS(call, SINEW_ERROR_ARGUMENT, words)

static void a_missing_argument_is_named(void **state)
{
    (void)state;
    const sinew_load_desc unmade = {0};
    sinew_asset *asset;
    REFUSED(sinew_asset_load(NULL, "a", NULL, &asset, &error), "context");
    REFUSED(sinew_asset_load(context, NULL, NULL, &asset, &error), "path");
    REFUSED(sinew_asset_load(context, "a", &unmade, &asset, &error), "sinew_load_desc");
    REFUSED(sinew_asset_load(context, "a", NULL, NULL, &error), "out_asset");
    REFUSED(sinew_asset_load_memory(NULL, "a", 1, NULL, NULL, &asset, &error), "context");
    REFUSED(sinew_asset_load_memory(context, NULL, 1, NULL, NULL, &asset, &error), "bytes");
    REFUSED(sinew_asset_load_memory(context, "a", 1, NULL, NULL, NULL, &error), "out_asset");

    sinew_rig *rig = simple_rig(), *mapped;
    REFUSED(sinew_rig_load_map(NULL, "a", NULL, &mapped, &error), "rig");
    REFUSED(sinew_rig_load_map(rig, NULL, NULL, &mapped, &error), "path");
    REFUSED(sinew_rig_load_map(rig, "a", &unmade, &mapped, &error), "sinew_load_desc");
    REFUSED(sinew_rig_load_map(rig, "a", NULL, NULL, &error), "out_rig");

    sinew_clip *clip = empty_clip(1);
    int32_t index;
    REFUSED(sinew_clip_make_bare_body(NULL, &asset, &error), "clip");
    REFUSED(sinew_clip_make_bare_body(clip, NULL, &error), "out_body");
    REFUSED(sinew_clip_choose_body(NULL, NULL, &asset, &index, &error), "clip");
    REFUSED(sinew_clip_choose_body(clip, NULL, NULL, &index, &error), "out_body");
    REFUSED(sinew_clip_choose_body(clip, NULL, &asset, NULL, &error), "out_rig");

    sinew_sheet *sheet;
    REFUSED(sinew_sheet_decode(NULL, "a", 1, SINEW_SHEET_SKIN, NULL, &sheet, &error), "context");
    REFUSED(sinew_sheet_decode(context, NULL, 1, SINEW_SHEET_SKIN, NULL, &sheet, &error), "bytes");
    REFUSED(sinew_sheet_decode(context, "a", 1, SINEW_SHEET_SKIN, NULL, NULL, &error), "out_sheet");
    sinew_wardrobe *wardrobe;
    const sinew_resources_desc resources[] = {{0},
                                              {.size = sizeof *resources, .load = &unmade},
                                              {.size = sizeof *resources, .folder_count = -1},
                                              {.size = sizeof *resources, .folder_count = 1}};
    for (size_t i = 0; i < COUNT(resources); i++) {
        REFUSED(sinew_wardrobe_open(context, &resources[i], &wardrobe, &error), i < 2 ? "_desc" : "folders");
    }
    REFUSED(sinew_wardrobe_open(NULL, NULL, &wardrobe, &error), "context");
    REFUSED(sinew_wardrobe_open(context, NULL, NULL, &error), "out_wardrobe");
}

static void a_documents_missing_argument_is_named(void **state)
{
    (void)state;
    const sinew_load_desc unmade = {0};
    sinew_document *document, *other;
    sinew_scene *scene;
    const char *text;
    OK(sinew_document_create(context, NULL, &document, &error));
    OK(sinew_scene_create(context, &scene, &error));
    kept(document);
    kept(scene);
    const sinew_document_desc descs[] = {{0}, {.size = sizeof *descs, .load = &unmade}};
    for (size_t i = 0; i < COUNT(descs); i++) {
        REFUSED(sinew_document_load(context, "a", &descs[i], &other, &error), "_desc");
        REFUSED(sinew_document_instantiate(document, &descs[i], scene, (sinew_node){0}, &error), "_desc");
    }
    REFUSED(sinew_document_load(NULL, "a", NULL, &other, &error), "context");
    REFUSED(sinew_document_load(context, "a", NULL, NULL, &error), "out_document");
    REFUSED(sinew_document_load_memory(context, NULL, 0, "a", NULL, &other, &error), "bytes");
    REFUSED(sinew_document_create(NULL, NULL, &other, &error), "context");
    REFUSED(sinew_document_create(context, NULL, NULL, &error), "out_document");
    REFUSED(sinew_document_instantiate(NULL, NULL, scene, (sinew_node){0}, &error), "document");
    REFUSED(sinew_document_instantiate(document, NULL, NULL, (sinew_node){0}, &error), "scene");
    REFUSED(sinew_document_save(NULL, "a", &error), "document");
    REFUSED(sinew_document_save(document, NULL, &error), "path");
    REFUSED(sinew_document_text(NULL, &text, &error), "document");
    REFUSED(sinew_document_text(document, NULL, &error), "out_text");
    REFUSED(sinew_scene_load(NULL, "a", NULL, &scene, &error), "context");
    REFUSED(sinew_scene_load(context, NULL, NULL, &scene, &error), "path");
    REFUSED(sinew_scene_load(context, "a", NULL, NULL, &error), "out_scene");
    REQUIRE(!sinew_document_recognise(NULL, 1) && !sinew_document_recognise_file(NULL, "a", NULL));
    REQUIRE(!sinew_document_recognise_file(context, NULL, NULL) &&
            !sinew_document_recognise_file(context, "a", &unmade));
}

int main(void)
{
    const struct CMUnitTest tests[] = {READING_TEST(each_format_is_written_whole_or_not_at_all),
                                       READING_TEST(clips_take_the_rigs_that_fit_them_unless_one_is_chosen),
                                       READING_TEST(a_save_that_runs_out_of_memory_leaves_the_old_file),
                                       READING_TEST(a_missing_argument_is_named),
                                       READING_TEST(a_documents_missing_argument_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
