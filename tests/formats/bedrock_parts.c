/* Each setting of Bedrock's geometries and animations: what it gives, and what is said when it is wrong. */
#include "support/edits.h"

#include <sinew/bedrock.h>

/* clang-format off */
#define KEYS "{'0':0,'1':[0,16,0]}"
#define LOOP "'loop':true"
#define TO(key) "{'0':0,'1':" key "}"
#define EASED(easing) TO("{'vector':[0,16,0],'easing':" easing "}")

static const char animation[] = "{'animations':{'wave':{" LOOP ",'bones':{'arm':{'position':" KEYS "}}}}}";

static const edit setting_edits[] = {
    {LOOP, "'loop':'true'", "clip wave of 1 s repeats|translation of arm [0: 0 0 0] [1: 0 1 0]\n"},
    {LOOP, "'loop':'play_once'", "plays once"},
    {LOOP, "'loop':'twice'", "plays once|warning: wave: there is no loop 'twice'"},
    {LOOP, "'loop':1", "plays once|warning: wave: its loop is not true, false or a word"},
    {LOOP, "'start_delay':'0','loop_delay':''", "clip wave"},
    {LOOP, "'start_delay':2", "warning: wave: its start_delay is not followed: it starts at once"},
    {LOOP, "'anim_time_update':'q.speed'", "warning: |its anim_time_update is not followed"},
    {LOOP, "'blend_weight':'0.5'", "[1: 0 0.5 0]"},
    {LOOP, "'blend_weight':'q.speed'", "[1: 0 1 0]|warning: |it has full weight"},
    {LOOP, "'timeline':{'2':['a',{'effect':'b','locator':''},7]}", "of 2 s|timeline=a at 2|timeline=b at 2|timeline= at 2"},
    {LOOP, "'animation_length':1,'timeline':{'2':'a'}", "!marker|warning: |the event at 2 s is outside the clip"},
    {LOOP, "'timeline':{'1e99':'a'}", "DATA: |wave.timeline: '1e99' is not a time in seconds"},
    {"'position'", "'relative_to':{},'position'", "warning: wave.bones.arm: its relative_to is not followed"},
    {"{'animations'", "<lz>{'animations'", "UNSUPPORTED: |it is a Blockbench project"},
    {"'animations'", "'minecraft:client_entity'", "UNSUPPORTED: |it is a Bedrock definition"}};

static const edit key_edits[] = {
    {KEYS, "[16]", "translation of arm [0: -1 1 1]\n"},
    {KEYS, "[true,'16',false]", "[0: -0.063 1 0]\n"},
    {KEYS, "[{'y':16},{'z':32}]", "[0: 0 1 2]\n"},
    {KEYS, "{'vector':16}", "[0: -1 1 1]\n"},
    {KEYS, "{'pre':16}", "[0: -1 1 1]\n"},
    {KEYS, "{'post':16,'lerp_mode':'linear'}", "[0: -1 1 1]\n"},
    {KEYS, "{}", "clip wave of 0 s|!translation"},
    {KEYS, "{'os':1}", "DATA: |'os' is not a time in seconds"},
    {KEYS, "[0,[1],0]", "DATA: |each axis must be Molang, or a number"},
    {KEYS, "[0,{},0]", "DATA: |each axis"},
    {KEYS, "[0,1e39,0]", "DATA: |each axis"},
    {KEYS, TO("{'x':1}"), "DATA: |a value must be one item or three"},
    {KEYS, TO("{'pre':[0,0,16],'post':[0,0,32]}"), "[1: 0 0 1] [1: 0 0 2]\n"},
    {KEYS, TO("{'pre':[0,16,0],'post':0}"), "[1: 0 1 0] [1: 0 0 0]\n"},
    {KEYS, "{'0':{'post':0,'lerp_mode':'step'},'1':16}", "[0: 0 0 0 step] [1: -1 1 1]\n"},
    {KEYS, "{'0':{'post':[0,0,'64*q.anim_time'],'lerp_mode':'step'},'1':16}", "by function: 0 0 1\n"},
    {KEYS, "{'1':{'pre':['-64*q.anim_time',0,0],'post':0}}", "by function: 1 0 0\n"},
    {KEYS, TO("{'post':16,'lerp_mode':'bezier'}"), "[0: 0 0 0] [1:|warning: |there is no lerp_mode 'bezier'"},
    {KEYS, EASED("'catmullrom'"), "[0: 0 0 0 cubic]"},
    {KEYS, EASED("'none'"), "[0: 0 0 0] [1: 0 1 0]\n"},
    {KEYS, EASED("'ease_out_back'"), "[0: 0 0 0 eased 8 1]"},
    {KEYS, EASED("'easeOutBack','easingArgs':[0]"), "by function: 0 0.578 0\n"},
    {KEYS, EASED("'easeInOutBack','easingArgs':[0]"), "by function: 0 0.063 0\n"},
    {KEYS, "[0,'inf',0]", "[0: 0 0 0]|warning: only the game knows these|: inf\n"},
    {KEYS, "[0,'1.6e+1f + 0e-1 + math.pow(0,-1) + math.pow(-2,0.5) + math.pow(1,1e10) - 1 + math.ln(0)',0]", "[0: 0 1 0]"},
    {KEYS, "[0,'math.mod(1,0) + math.inverse_lerp(1,1,2) + 16 * math.sign(-2) + 0 * 1e300 * (0 && 1)',0]", "[0: 0 -1 0]"},
    {KEYS, "[0,'8 * (1 || 0) + (1 && 0) + (4 ?? 9) + math.pow(2,2) * math.sign(3)',0]", "[0: 0 1 0]"},
    {KEYS, "[0,'; {v.a = math.random_integer(2,2)}; return (v.a == 2) * math.die_roll(4,4,4);',0]", "by function: 0 1 0\n"},
    {KEYS, "[0,'math.abs()',0]", "warning: |math.abs takes 1 argument, at"},
    {KEYS, "[0,'1.2.3',0]", "warning: |a number is malformed at character 1"},
    {KEYS, "[0,'q.f(1,2,3,4,5) + q.f()',0]", "warning: only the game knows these|: query.f\n"}};

#define CUBE "'size':[16,16,16]"
#define ARM "'name':'arm'"

static const char geometry[] =
    "{'minecraft:geometry':[{'description':{'identifier':'toy'},'bones':[{" ARM ",'cubes':[{" CUBE "}]}]}]}";

static const edit geometry_edits[] = {
    {CUBE, CUBE ",'inflate':8", "shape arm, material 0, skin -1, 24 vertices, size 2 2 2\n"},
    {CUBE, "'size':[0,16,16]", "8 vertices"},
    {CUBE, CUBE ",'mirror':true,'uv':{'up':{}}", "4 vertices"},
    {CUBE, CUBE ",'uv':{}", "joint arm|!shape"},
    {CUBE, CUBE ",'mirror':'yes'", "DATA: |cubes[0].mirror: it must be true or false"},
    {ARM, ARM ",'neverRender':true", "joint arm|!shape"},
    {ARM, ARM ",'locators':{'grip':{'offset':[16,0,0],'rotation':[0,0,180]}}", "grip on arm at -1 0 0, turned 0 0 1 0\n"},
    {ARM, ARM ",'poly_mesh':{}", "warning: |only cubes are read"},
    {ARM, ARM ",'texture_meshes':[]", "warning: |only cubes are read"},
    {ARM, "'name':'ARM'},{" ARM, "joint ARM|joint arm|warning: |an earlier bone is also named 'arm'"},
    {ARM, ARM ",'parent':'gone'", "arm under nothing|warning: |its parent, 'gone', is not another bone"},
    {"'bones'", "'limbs'", "!rig|warning: 'toy' has no bones, and was left out"},
    {"geometry':[", "geometry':[{'bones':[{'name':'leg'}]},", "rig toy|joint leg|rig toy|image 0|image 0|image toy.png of 4 bytes\n"}};

static const char old_geometry[] =
    "{'geometry.ab':{},'geometry.a':{'bones':[{" ARM ",'pivot':[0,16,0],'cubes':[{" CUBE "}]}]},"
    "'geometry.b:geometry.a':{'bones':[{" ARM ",'reset':false}]}}";

static const edit old_edits[] = {
    {"false", "false", "rig geometry.b|arm under nothing at 0 1 0|24 vertices|24 vertices|warning: 'geometry.ab' has no"},
    {"false", "true", "rig geometry.b|!material 1|warning: "},
    {"false", "true,'cubes':[{'size':[0,1,1]}]", "material 1, skin -1, 8 vertices|warning: "},
    {"false", "false,'cubes':[{'size':[0,1,1]}]", "material 1, skin -1, 32 vertices|warning: "},
    {":geometry.a", ":geometry.z", "warning: |it builds on geometry.z, which is not in this file"}};
/* clang-format on */

static served_file files[] = {{"in/toy.png", "\x89PNG", 4}, {"art/b.png", "\x89PNG!", 5}, {0}, {0}};

static void each_setting_and_key_of_an_animation_is_read(void **state)
{
    (void)state;
    CHECK_EDITS(animation, setting_edits);
    CHECK_EDITS(animation, key_edits);
    const char *text = replaced(animation, "'position'", "'scale':['v.a = q.b; return q.anim_time;',1,1],'position'");
    reading.desc.molang = "q.c = 1";
    check_text_shortages(replaced(text, LOOP, "'timeline':{'0':'caf\xe9'}"));
    reading.desc.molang = "q.c =";
    REQUIRE(gives(text, "ARGUMENT: |(--molang): a value is missing"));
}

static void a_long_list_of_unknowns_is_cut_short(void **state)
{
    (void)state;
    char keys[2048] = "{'0':0";
    for (int i = 1; i < 12; i++) {
        (void)snprintf(keys + strlen(keys), sizeof keys - strlen(keys), ",'%d':'q.a%099d'", i, i);
    }
    REQUIRE(gives(replaced(animation, "{'0':0,'1':[0,16,0]", keys),
                  "warning: only the game knows these|01, query.a|, ...\n"));
}

static void each_part_of_a_geometry_is_read(void **state)
{
    (void)state;
    reading.desc = serving(files);
    CHECK_EDITS(geometry, geometry_edits);
    CHECK_EDITS(old_geometry, old_edits);
    check_text_shortages(replaced(old_geometry, "false", "false,'locators':{'a':[0,0,0]},'cubes':[{" CUBE "}]"));
    check_cuts(quoted(geometry), strlen(geometry));
    check_cuts(quoted(animation), strlen(animation));
}

static void the_files_that_go_with_it_are_found_or_missed_by_name(void **state)
{
    (void)state;
    reading.desc = serving(files);
    reading.desc.texture = "art/b.png";
    REQUIRE(gives(geometry, "image b.png of 5 bytes"));
    reading.desc.texture = "art/gone.png";
    REQUIRE(gives(geometry, "NOT_FOUND: in/toy: art/gone.png"));
    files[2] = (served_file){"in/toy.geo.json", "{", 1};
    REQUIRE(gives(animation, "DATA: in/toy: its geometry, toy.geo.json: |cut off"));
    files[2] = (served_file){0};
    reading.path = NULL;
    reading.desc = serving(NULL);
    reading.desc.allow_outside_paths = true;
    REQUIRE(gives(geometry, "warning: there is no texture.png beside it|!--allow"));
}

static sinew_result fit_to_player(void *clip)
{
    sinew_clip *fitted;
    const sinew_result result = sinew_bedrock_fit_player(clip, NULL, &fitted, &error);
    assert_int_equal(sinew_clip_curve_count(fitted), result == SINEW_OK ? 2 : 0);
    sinew_clip_release(fitted);
    return result;
}

static void only_a_players_curves_are_fitted_to_a_block_body(void **state)
{
    (void)state;
    const char *text = replaced(animation, "'arm':", "'root':{'scale':2},'bipedHead':");
    sinew_clip *clip = sinew_asset_clip(load_text(quoted(text)), 0), *fitted;
    fail_each_allocation(fit_to_player, clip);
    const sinew_curve own = *sinew_clip_curve(clip, 1);
    sinew_curve others[] = {own, own, own, own, own};
    others[0].space = SINEW_CURVE_ABSOLUTE;
    others[1].axis = 0;
    others[2].property = SINEW_PROPERTY_ROTATION;
    others[3].property = SINEW_PROPERTY_CHANNEL;
    others[4].target = NULL;
    for (size_t i = 0; i < COUNT(others); i++) {
        REQUIRE(!sinew_bedrock_drives_player(&others[i]));
    }
    REQUIRE(sinew_bedrock_drives_player(&own) && !sinew_bedrock_drives_player(NULL));
    FAILS(sinew_bedrock_fit_player(NULL, NULL, &fitted, &error), SINEW_ERROR_ARGUMENT, "clip");
    FAILS(sinew_bedrock_fit_player(clip, NULL, NULL, &error), SINEW_ERROR_ARGUMENT, "out_clip");
}

int main(void)
{
    const struct CMUnitTest tests[] = {READING_TEST(each_setting_and_key_of_an_animation_is_read),
                                       READING_TEST(a_long_list_of_unknowns_is_cut_short),
                                       READING_TEST(each_part_of_a_geometry_is_read),
                                       READING_TEST(the_files_that_go_with_it_are_found_or_missed_by_name),
                                       READING_TEST(only_a_players_curves_are_fitted_to_a_block_body)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
