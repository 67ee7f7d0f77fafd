/* What a file costs as it grows: in proportion below the limit on decoded bytes, and never much past that limit. */
#include "support/texts.h"

#include "formats/output.h"

#include <sinew/rig_choice.h>

#include <math.h>

/* A file is its start, `count` copies of an item in which each # is the copy's number, and its end. */
typedef struct pattern {
    const char *start, *item, *end;
} pattern;

#define GLTF "{\"asset\":{\"version\":\"2.0\"},"
#define PART(referent) "<Item class='Part' referent='" referent "'/>"
#define MOTOR                                                                                                          \
    "<Item class='Motor6D'><Properties><Ref name='Part0'>r</Ref><Ref name='Part1'>p#</Ref></Properties></Item>"

static const pattern patterns[] = {
    {GLTF "\"nodes\":[", "{},", "{}]}"},
    {GLTF "\"accessors\":[{\"count\":3,\"type\":\"VEC3\",\"componentType\":5126}],\"meshes\":[{\"primitives\":[{"
          "\"attributes\":{\"POSITION\":0},\"targets\":[{},{},{},{},{},{},{},{}]}]}],\"nodes\":[",
     "{\"mesh\":0},", "{}]}"},
    {"HIERARCHY ROOT r {", "JOINT j# { OFFSET 0 1 0 }", "}"},
    {"<roblox version='4'>" PART("r"), PART("p#") MOTOR, "</roblox>"},
    {"<roblox version='4'><Item class='KeyframeSequence'><Item class='Keyframe'>",
     "<Item class='Pose'><Properties><string name='Name'>p#</string></Properties></Item>", "</Item></Item></roblox>"},
    {"{\"minecraft:geometry\":[{\"bones\":[", "{\"name\":\"b#\",\"parent\":\"r\"},", "{\"name\":\"r\"}]}]}"}};

static sinew_result load_pattern(const pattern *p, int32_t count, size_t limit, sinew_asset **out_asset,
                                 size_t *out_peak)
{
    sinewi_outfile text;
    sinewi_outfile_open(&text, context, NULL);
    sinewi_outfile_text(&text, p->start);
    for (int32_t i = count; i > 0; i--) {
        char number[16];
        sinewi_format(number, sizeof number, "%d", i);
        for (const char *letter = p->item; *letter != '\0'; letter++) {
            sinewi_outfile_write(&text, *letter == '#' ? number : letter, *letter == '#' ? strlen(number) : 1);
        }
    }
    sinewi_outfile_text(&text, p->end);
    sinew_load_desc desc = serving(NULL);
    desc.max_decoded_bytes = limit;
    const size_t before = allocations.live_bytes;
    allocations.peak_bytes = before;
    const sinew_result result =
        sinew_asset_load_memory(context, text.memory, (size_t)text.size, "test", &desc, out_asset, &error);
    *out_peak = allocations.peak_bytes - before;
    sinewi_outfile_discard(&text);
    return result;
}

static sinew_asset *load_kept(const pattern *p, int32_t count)
{
    sinew_asset *asset;
    OK(load_pattern(p, count, SIZE_MAX, &asset, &(size_t){0}));
    return kept(asset);
}

static void memory_grows_in_proportion_and_the_limit_bounds_it(void **state)
{
    (void)state;
    for (const pattern *p = patterns; p < patterns + COUNT(patterns); p++) {
        size_t small, large, refused;
        sinew_asset *asset;
        OK(load_pattern(p, 60, SIZE_MAX, &asset, &small));
        sinew_asset_release(asset);
        OK(load_pattern(p, 600, SIZE_MAX, &asset, &large));
        sinew_asset_release(asset);
        assert_in_range(large, 2 * small, 15 * small);
        FAILS(load_pattern(p, 600, large / 3 * 2, &asset, &refused), SINEW_ERROR_LIMIT, "max_decoded_bytes");
        assert_in_range(refused, 0, large);
    }
}

static void a_long_name_counts_each_time_that_it_is_used(void **state)
{
    (void)state;
    char start[9000];
    sinewi_format(start, sizeof start, "HIERARCHY ROOT %08000d {", 0);
    sinew_asset *asset;
    FAILS(load_pattern(&(pattern){start, "JOINT j# {}", "}"}, 100, 1 << 20, &asset, &(size_t){0}), SINEW_ERROR_LIMIT,
          "max_decoded_bytes");
}

static void markers_in_any_order_come_sorted(void **state)
{
    (void)state;
    static const pattern events = {"{\"animations\":{\"a\":{\"timeline\":{", "\"#\":[\"first\",\"second\"],",
                                   "\"0\":[]}}}}"};
    const sinew_clip *clip = sinew_asset_clip(load_kept(&events, 50), 0);
    assert_int_equal(sinew_clip_marker_count(clip), 100);
    for (int32_t i = 0; i < 100; i++) {
        NEAR(sinew_clip_marker(clip, i)->time, 1 + floor(i / 2.0), 0);
        assert_string_equal(sinew_clip_marker(clip, i)->value, i % 2 ? "second" : "first");
    }
}

static void the_best_rig_is_found_among_copies_and_in_any_case(void **state)
{
    (void)state;
    static const pattern rigs = {
        "{\"animations\":{\"a\":{\"bones\":{\"ARM\":{\"scale\":2},\"leg\":{\"scale\":2}}}},\"minecraft:geometry\":[",
        "{\"bones\":[{\"name\":\"arm\"}]},",
        "{\"bones\":[{\"name\":\"Zip\"},{\"name\":\"Leg\"},{\"name\":\"_\"},{\"name\":\"arms\"},{\"name\":\"aRm\"}]}]"
        "}"};
    const sinew_asset *asset = load_kept(&rigs, 20);
    const sinew_clip *clip = sinew_asset_clip(asset, 0);
    assert_int_equal(sinew_asset_best_rig(asset, clip), 20);
    assert_int_equal(sinew_curve_find_target(sinew_clip_curve(clip, 0), sinew_asset_rig(asset, 20)), 4);
    assert_int_equal(sinew_curve_find_target(sinew_clip_curve(clip, 1), sinew_asset_rig(asset, 20)), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIGURE_TEST(memory_grows_in_proportion_and_the_limit_bounds_it),
                                       FIGURE_TEST(a_long_name_counts_each_time_that_it_is_used),
                                       FIGURE_TEST(markers_in_any_order_come_sorted),
                                       FIGURE_TEST(the_best_rig_is_found_among_copies_and_in_any_case)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
