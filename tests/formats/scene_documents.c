/* Scene documents. Their text is written here with ' for ". */
#include "scene/arm.h"

#include <math.h>
#include <sinew/document.h>
#include <stdio.h>
#include <string.h>

static char text[4096], problems[32768];
static sinew_asset *arm;

static const char *json(const char *quoted)
{
    for (size_t i = 0; i <= strlen(quoted); i++) {
        text[i] = (char)(quoted[i] == '\'' ? '"' : quoted[i]);
    }
    return text;
}

static void note(void *user, const sinew_document_problem *problem)
{
    (void)user;
    const size_t used = strlen(problems);
    (void)snprintf(problems + used, sizeof problems - used, "%s %s: %s\n", problem->fault ? "fault" : "warning",
                   problem->node, problem->message);
}

static void find_arm(void *user, sinew_asset_request *request)
{
    (void)user;
    request->asset = strcmp(request->name, "arm") == 0 ? sinew_asset_retain(arm) : NULL;
}

static sinew_result open_text(void *user, sinew_file *file)
{
    (void)user;
    file->bytes = text;
    file->byte_count = strlen(text);
    return strcmp(file->path, "a.scene.json") == 0 ? SINEW_OK : SINEW_ERROR_NOT_FOUND;
}

static sinew_result load_text(sinew_scene **out_scene)
{
    DESC(sinew_load_desc, load);
    load.open_file = open_text;
    DESC(sinew_document_desc, desc);
    desc.load = &load;
    desc.report = note;
    desc.find_asset = find_arm;
    problems[0] = '\0';
    return sinew_scene_load(context, "a.scene.json", &desc, out_scene, &error);
}

static void expect(const char *haystack, const char *words)
{
    if (strstr(haystack, words) == NULL) {
        fail_at(__FILE__, __LINE__, "no \"%s\" in:\n%s", words, haystack);
    }
}

#define ARM "{'component': 'mesh_renderer', 'mesh': 'arm', 'material': 'skinned-material'}"

static const char everything[] =
    "{'nodes': [{'name': 'gem', 'components': [{'component': 'meshRenderer', 'mesh': 'cube', 'material': 'm'},"
    "  {'component': 'pbr_material', 'baseColorFactor': '#F008'}, {'component': 'fog', 'density': 0.1},"
    "  {'component': 'keyframe_animation', 'duration': 2, 'alpha': [{'time': 0, 'value': 1}, {'time': 1, 'value': 0}]},"
    "  {'component': 'socket', 'target': 'hero', 'jointIndex': 0}]},"
    " {'name': 'hero', 'transform': {'position': {'x': 10}}, 'components': [" ARM "], 'children': [{'components': ["
    "  {'component': 'light', 'ambient': 0.5}, {'component': 'camera', 'eye': {'z': 9}}]}]},"
    " {'name': 'army', 'components': [{'component': 'crowd', 'count': 5},"
    "  {'component': 'modular_character', 'rig': 'arm', 'slots': [{'name': 'sleeve', 'mesh': 'arm'}]},"
    "  {'component': 'animator', 'tracks': [{'clip': 'lift', 'weight': 0.5, 'priority': 'Idle'}]}]}]}";

static sinew_result load_everything(void *data)
{
    (void)data;
    sinew_scene *scene;
    const sinew_result result = load_text(&scene);
    sinew_scene_release(scene);
    return result;
}

static void every_component_is_read(void **state)
{
    (void)state;
    arm = make_arm();
    sinew_scene *scene;
    sinew_draw_list *list;
    json(everything);
    OK(load_text(&scene));
    assert_string_equal(problems, "warning gem: components[2]: \"fog\" is not supported, and is skipped\n");
    OK(sinew_draw_list_create(context, &list, &error));
    OK(sinew_scene_update(scene, 0.5, NULL, &error));
    OK(sinew_scene_draw(scene, NULL, list, &error));
    const sinew_draw_contents *all = sinew_draw_list_contents(list);
    assert_int_equal(sinew_draw_list_draw(list, 0)->instance_count, 6);
    ALL_NEAR(sinew_draw_list_draw(list, 1)->material->base_color, ((float[]){1, 0, 0, 1}), 4, 0);
    NEAR(all->instances[6].color[3], 0.5, 1e-6);
    VEC3_NEAR(PLACE(all->instances[6].transform), 10.7071F, 0.7071F, 0, 2e-3);
    VEC3_NEAR(all->camera->eye, 0, 0, 9, 0);
    VEC3_NEAR(sinew_draw_list_light(list, 0)->position, 10, 0, 0, 0);
    NEAR(all->ambient[0], 0.5, 0);
    NEAR(sinew_scene_duration(scene), 2, 0);
    const sinew_animator *last = sinew_node_animator(scene, sinew_scene_find_node(scene, "army"), 4);
    DESC(sinew_track_status, track);
    OK(sinew_track_query(last, sinew_animator_track(last, 0), &track));
    assert_true(track.weight == 0.5F && track.priority == SINEW_PRIORITY_IDLE);
    sinew_draw_list_release(list);
    sinew_scene_release(scene);
    fail_each_allocation(load_everything, NULL);
    sinew_asset_release(arm);
}

static void every_fault_is_listed_with_its_node(void **state)
{
    (void)state;
    arm = make_arm();
    sinew_scene *scene;
    json("{'nodes': [{'name': 'a', 'transform': {'scale': 2}, 'children': [3, {'components': ["
         "  {'component': 'camera'}, {'component': 'camera'}, {'component': 'light', 'color': 'red'}]},"
         " {'name': 'a', 'components': [{'component': 'mesh_renderer', 'mesh': 'gone.glb'}]}]},"
         " {'name': 'b', 'components': [" ARM ", {'component': 'animator', 'tracks': [{'clip': 'lft'}]},"
         "  {'component': 'keyframe_animation', 'duration': 1, 'alpha': [{'time': 2, 'value': 1}]}]},"
         " {'name': 'c', 'components': [{'component': 'socket', 'target': 'b', 'joint': 'foot'}]}]}");
    FAILS(load_text(&scene), SINEW_ERROR_DATA, "10 faults");
    assert_null(scene);
    const char *const wanted[] = {"fault a: transform.scale: it must be a vector",
                                  "fault a/#0: a node must be",
                                  "fault a/#1: components[1]: a node has at most one camera",
                                  "fault a/#1: light.color",
                                  "fault a/a: mesh_renderer: \"material\" is missing",
                                  "fault a/a: mesh_renderer.mesh: gone.glb",
                                  "fault a/a: an earlier node",
                                  "fault b: animator.tracks[0]: arm: no clip is named \"lft\"",
                                  "fault b: keyframe_animation.alpha[0].time",
                                  "fault c: socket: no joint"};
    for (size_t i = 0; i < COUNT(wanted); i++) {
        expect(problems, wanted[i]);
    }
    json("{'version': 2}");
    FAILS(load_text(&scene), SINEW_ERROR_DATA, "version 2");
    json("{'nodes': [{'components': [" ARM ", {'component': 'crowd', 'count': 16000000}]}]}");
    FAILS(load_text(&scene), SINEW_ERROR_LIMIT, "max_decoded_bytes");
    sinew_asset_release(arm);
}

static void an_edited_document_keeps_what_is_not_understood(void **state)
{
    (void)state;
    sinew_document *first, *second;
    json(everything);
    OK(sinew_document_load_memory(context, text, strlen(text), NULL, NULL, &first, &error));
    OK(sinew_document_add_node(first, "gem", "\xc3\xa9p\xc3\xa9\"e", &error));
    FAILS(sinew_document_add_node(first, NULL, "hero", &error), SINEW_ERROR_ARGUMENT, "unique");
    sinew_transform moved = sinew_transform_identity();
    moved.translation.y = 0.3F;
    OK(sinew_document_set_transform(first, "army", &moved, &error));
    OK(sinew_document_set_component(first, "army", json("{'component': 'crowd', 'count': 77}"), &error));
    const char *written, *rewritten;
    OK(sinew_document_text(first, &written, &error));
    expect(written, json("{'component': 'fog', 'density': 0.1}"));
    expect(written, json("{'x': 0, 'y': 0.3, 'z': 0}"));
    expect(written, json("'count': 77}"));
    expect(written, "\xc3\xa9p\xc3\xa9\\\"e");
    OK(sinew_document_save(first, "scene_documents.scene.json", &error));
    assert_true(sinew_document_recognise_file(context, "scene_documents.scene.json", NULL));
    OK(sinew_document_load(context, "scene_documents.scene.json", NULL, &second, &error));
    assert_int_equal(remove("scene_documents.scene.json"), 0);
    OK(sinew_document_text(second, &rewritten, &error));
    assert_string_equal(written, rewritten);
    OK(sinew_document_remove_node(second, "hero", &error));
    FAILS(sinew_document_text(second, &rewritten, &error), SINEW_ERROR_DATA, "gem: socket");
    OK(sinew_document_remove_component(second, "gem", "socket", &error));
    OK(sinew_document_text(second, &rewritten, &error));
    sinew_document_release(first);
    sinew_document_release(second);
}

#define REFUSED(call, words) FAILS(call, SINEW_ERROR_ARGUMENT, words)
#define UNKNOWN(call) FAILS(call, SINEW_ERROR_NOT_FOUND, "no node is named \"z\"")

static sinew_result write_new_document(void *unused)
{
    (void)unused;
    sinew_document *document;
    SINEWI_TRY(sinew_document_create(context, "new", &document, &error));
    OK(sinew_document_add_node(document, NULL, "a", &error));
    OK(sinew_document_set_component(document, "a", json("{'component': 'light', 'range': 1e20}"), &error));
    OK(sinew_document_set_component(document, "a", json("{'component': 'camera', 'near': 0.30000000000000004}"),
                                    &error));
    const sinew_transform third = {{1 / 3.0F, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    OK(sinew_document_set_transform(document, "a", &third, &error));
    const char *written;
    sinew_result result = sinew_document_save(document, "new.scene.json", &error);
    assert_int_equal(remove("new.scene.json") == 0, result == SINEW_OK);
    result = result == SINEW_OK ? sinew_document_text(document, &written, &error) : result;
    if (result == SINEW_OK) {
        expect(written, json("'name': 'new'"));
        expect(written, json("'range': 1e20}"));
        expect(written, json("'near': 0.30000000000000004}"));
        expect(written, json("{'x': 0.33333334, 'y': 0, 'z': 0}"));
    }
    sinew_document_release(document);
    return result;
}

static void a_new_document_is_written_with_the_fewest_digits(void **state)
{
    (void)state;
    fail_each_allocation(write_new_document, NULL);
}

static void a_wrong_edit_says_why_and_changes_nothing(void **state)
{
    (void)state;
    sinew_document *document, *other;
    REFUSED(sinew_document_create(context, "\xff", &document, &error), "not UTF-8");
    OK(sinew_document_create(context, NULL, &document, &error));
    OK(sinew_document_add_node(document, NULL, "a", &error));
    const sinew_transform still = sinew_transform_identity(), lost = {.translation.x = NAN};
    UNKNOWN(sinew_document_add_node(document, "z", "b", &error));
    UNKNOWN(sinew_document_remove_node(document, "z", &error));
    UNKNOWN(sinew_document_set_transform(document, "z", &still, &error));
    UNKNOWN(sinew_document_set_component(document, "z", "{}", &error));
    UNKNOWN(sinew_document_remove_component(document, "z", "light", &error));
    REFUSED(sinew_document_add_node(document, NULL, "", &error), "not blank");
    REFUSED(sinew_document_add_node(document, NULL, NULL, &error), "name");
    REFUSED(sinew_document_add_node(NULL, NULL, "b", &error), "document");
    REFUSED(sinew_document_remove_node(NULL, "a", &error), "NULL");
    REFUSED(sinew_document_remove_node(document, NULL, &error), "NULL");
    REFUSED(sinew_document_set_transform(document, "a", NULL, &error), "transform");
    REFUSED(sinew_document_set_transform(document, "a", &lost, &error), "NaN");
    REFUSED(sinew_document_set_component(document, "a", NULL, &error), "json");
    REFUSED(sinew_document_remove_component(document, "a", NULL, &error), "kind");
    FAILS(sinew_document_set_component(document, "a", "{}", &error), SINEW_ERROR_DATA, "\"component\" is missing");
    FAILS(sinew_document_set_component(document, "a", "{", &error), SINEW_ERROR_DATA, "expected");
    FAILS(sinew_document_remove_component(document, "a", "light", &error), SINEW_ERROR_NOT_FOUND, "has no \"light\"");
    const char *written;
    OK(sinew_document_text(document, &written, &error));
    assert_string_equal(written, json("{\n  'version': 1,\n  'nodes': [\n    {'name': 'a'}\n  ]\n}\n"));

    OK(sinew_document_set_component(document, "a", json("{'component': 'socket'}"), &error));
    FAILS(sinew_document_save(document, "never.scene.json", &error), SINEW_ERROR_DATA, "\"target\" is missing");
    json("{'component': 'light'}");
    OK(sinew_document_load_memory(context, text, strlen(text), NULL, NULL, &other, &error));
    REFUSED(sinew_document_add_node(other, NULL, "a", &error), "a lone component");
    sinew_scene *scene;
    OK(sinew_scene_create(context, &scene, &error));
    FAILS(sinew_document_instantiate(other, NULL, scene, (sinew_node){7}, &error), SINEW_ERROR_STALE, "is gone");
    sinew_scene_release(scene);
    sinew_document_release(other);
    sinew_document_release(document);
}

static void documents_are_told_by_content(void **state)
{
    (void)state;
    const char *const samples[] = {"{'nodes': [{'asset': 1}",
                                   "// Mine\n{'version': 1}",
                                   "```\n{'component': 'cut",
                                   "{'nodes': [], 'accessors': []}",
                                   "{'format_version': 1, 'version': 1}",
                                   "{'nodes': [], 'asset': {}}",
                                   "{'name': 'nodes', 'a': {'version': 1}}"};
    for (size_t i = 0; i < COUNT(samples); i++) {
        assert_int_equal(sinew_document_recognise(json(samples[i]), strlen(samples[i])), i < 3);
    }
}

/* The model that the first names is not with the guide, so only the second becomes a scene. */
static void the_guides_examples_load_unchanged(void **state)
{
    (void)state;
    const char *path = shared_path("guides/skinned-animation.txt");
    if (path == NULL) {
        skip();
        return;
    }
    static char guide[32768];
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    guide[fread(guide, 1, sizeof guide - 1, file)] = '\0';
    (void)fclose(file);
    const char *end = guide;
    for (int i = 0; i < 2; i++) {
        const char *start = strstr(end, "\n{\n");
        REQUIRE(start != NULL && (end = strstr(start, "\n}\n")) != NULL);
        (void)snprintf(text, sizeof text, "%.*s", (int)(end + 2 - start), start);
        sinew_document *document;
        OK(sinew_document_load_memory(context, text, strlen(text), NULL, NULL, &document, &error));
        sinew_document_release(document);
    }
    sinew_scene *scene;
    OK(load_text(&scene));
    OK(sinew_scene_update(scene, 0.5, NULL, &error));
    NEAR(sinew_node_world(scene, sinew_scene_next_node(scene, (sinew_node){0})).m[13], 1, 1e-6);
    sinew_scene_release(scene);
}

static void bodies_walk_on_the_documents_colliders(void **state)
{
    (void)state;
    json("{'nodes': [{'transform': {'scale': {'x': 40, 'y': 1, 'z': 40}}, 'components': ["
         "  {'component': 'physics_body', 'shape': {'type': 'mesh', 'mesh': 'plane'}}]},"
         " {'transform': {'position': {'x': 5}, 'scale': {'x': 4, 'y': 4, 'z': 4}}, 'components': ["
         "  {'component': 'physics_body', 'motion': 'DYNAMIC', 'shape': {'halfExtents': {'x': 1, 'y': 2, 'z': 1}}}]},"
         " {'transform': {'position': {'z': 2}}, 'components': [{'component': 'physics_body', 'sensor': true}]},"
         " {'name': 'ball', 'transform': {'position': {'y': 3}}, 'components': ["
         "  {'component': 'character_controller'}, {'component': 'movement', 'move': {'x': 1}}]},"
         " {'name': 'walker', 'components': [{'component': 'block_body'},"
         "  {'component': 'movement', 'walkSpeed': 2, 'walkTo': {'z': 5}, 'slopeLimit': 30, 'jumpPowr': 1}]}]}");
    sinew_scene *scene;
    OK(load_text(&scene));
    expect(problems, "no dynamic bodies");
    expect(problems, "\"jumpPowr\" was skipped");
    NEAR(sinew_scene_duration(scene), 3, 1e-6);
    OK(sinew_scene_seek(scene, 4, &error));
    const sinew_node walker = sinew_scene_find_node(scene, "walker");
    VEC3_NEAR(sinew_node_transform(scene, sinew_scene_find_node(scene, "ball")).translation, 3.5F, 1, 0, 1e-3);
    VEC3_NEAR(sinew_node_transform(scene, walker).translation, 0, 0, 4.6F, 0.05);
    REQUIRE(sinew_node_mover(scene, walker) == sinew_block_mover(sinew_node_block(scene, walker)));
    NEAR(sinew_mover_get_profile(sinew_node_mover(scene, walker))->slope_limit, 0.5236, 1e-4);
    sinew_scene_release(scene);

    json("{'nodes': [{'components': [{'component': 'movement', 'airDrag': 2},"
         " {'component': 'physics_body', 'shape': {'type': 'mesh'}}]}]}");
    FAILS(load_text(&scene), SINEW_ERROR_DATA, "2 faults");
    expect(problems, "airDrag is 2; it must be from 0 to 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(every_component_is_read),
                                       TEST(bodies_walk_on_the_documents_colliders),
                                       TEST(every_fault_is_listed_with_its_node),
                                       TEST(an_edited_document_keeps_what_is_not_understood),
                                       TEST(a_new_document_is_written_with_the_fewest_digits),
                                       TEST(a_wrong_edit_says_why_and_changes_nothing),
                                       TEST(documents_are_told_by_content),
                                       TEST(the_guides_examples_load_unchanged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
