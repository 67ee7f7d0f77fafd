/* scene.c: scene documents: read, written again, made into scenes, played, sought and drawn.
 * Dictionary: src/formats/scene src/body/block/fields.c src/body/mover/fields.c */
#include "support/assets.h"
#include "support/characters.h"
#include "support/mutate.h"

#include <sinew/document.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this, a crowd only takes longer. */
enum { MOST_MEMBERS = 200 };

static void hear(void *user, const sinew_document_problem *problem)
{
    *(int *)user += problem->fault;
    REQUIRE(problem->node != NULL && problem->message[0] != '\0');
}

/* "arm" is a small skinned model with a morph target, which no built-in is. */
static void find_arm(void *user, sinew_asset_request *request)
{
    (void)user;
    static const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, weights[] = {1, 1, 1};
    static const uint32_t influences[] = {0, 1, 1};
    static const int32_t joints[] = {0, 1};
    static const sinew_table_row rows[] = {{.joint = "Head"},
                                           {.time = 1, .joint = "Head", .degrees = {90, 0, 0}, .offset = {0, 0, 1}},
                                           {.time = 0.5, .marker = "step"}};
    if (strcmp(request->name, "arm") != 0) {
        return;
    }
    DESC(sinew_joint, root);
    DESC(sinew_joint, head);
    DESC(sinew_channel, channel);
    DESC(sinew_skin, skin);
    DESC(sinew_mesh_desc, mesh);
    DESC(sinew_shape, shape);
    DESC(sinew_table_desc, table);
    root.name = "UpperTorso";
    head.name = "Head";
    head.parent = 0;
    skin.joints = joints;
    skin.joint_count = COUNT(joints);
    mesh.vertex_count = COUNT(weights);
    mesh.positions = mesh.morph_positions = positions;
    mesh.influence_count = mesh.morph_count = 1;
    mesh.joints = influences;
    mesh.weights = weights;
    shape.name = "sleeve";
    shape.skin = shape.first_channel = 0;
    table.name = "walk";
    table.rows = rows;
    table.row_count = COUNT(rows);
    sinew_rig_builder *builder = NULL;
    sinew_rig *rig = NULL;
    sinew_clip *clip = NULL;
    (void)(sinew_rig_builder_create(context, NULL, &builder, NULL) ||
           sinew_rig_builder_add_joint(builder, &root, NULL, NULL) ||
           sinew_rig_builder_add_joint(builder, &head, NULL, NULL) ||
           sinew_rig_builder_add_channel(builder, &channel, NULL, NULL) ||
           sinew_rig_builder_add_skin(builder, &skin, NULL, NULL) || sinew_rig_create(builder, &rig, NULL) ||
           sinew_mesh_create(context, &mesh, &shape.mesh, NULL) ||
           sinew_clip_from_table(context, &table, &clip, NULL) ||
           sinew_asset_create(context, NULL, &request->asset, NULL) || sinew_asset_add_rig(request->asset, rig, NULL) ||
           sinew_asset_add_shape(request->asset, &shape, NULL) || sinew_asset_add_clip(request->asset, clip, NULL));
    sinew_clip_release(clip);
    sinew_mesh_release(shape.mesh);
    sinew_rig_release(rig);
    sinew_rig_builder_release(builder);
}

/* What we write must read back, and then be written the same. */
static void write_again(sinew_document *document, const sinew_document_desc *desc)
{
    const char *text, *second_text;
    sinew_document *second;
    sinew_error error;
    if (sinew_document_text(document, &text, &error) ||
        sinew_document_load_memory(context, text, strlen(text), "again", desc, &second, &error) ||
        sinew_document_text(second, &second_text, &error)) {
        fail_at(__FILE__, __LINE__, error.message);
    }
    REQUIRE(strcmp(text, second_text) == 0);
    sinew_document_release(second);
}

static void edit(sinew_document *document)
{
    const sinew_transform moved = {{1, 2, 3}, {0, 1, 0, 0}, {1, 1, 1}};
    const char *text;
    sinew_document_add_node(document, "hero", "added", NULL);
    sinew_document_set_transform(document, "hero", &moved, NULL);
    sinew_document_set_component(document, "hero", "{\"component\": \"light\"}", NULL);
    sinew_document_remove_component(document, "hero", "animator", NULL);
    sinew_document_remove_node(document, "floor", NULL);
    sinew_document_text(document, &text, NULL);
}

static void play(sinew_scene *scene)
{
    int64_t members = 0;
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        members += sinew_node_member_count(scene, node);
    }
    sinew_draw_list *list;
    if (members > MOST_MEMBERS || sinew_draw_list_create(context, &list, NULL) != SINEW_OK) {
        return;
    }
    sinew_scene_update(scene, 0.02, NULL, NULL);
    sinew_scene_update(scene, 0.5, NULL, NULL);
    sinew_scene_interpolate(scene, 0.5F);
    sinew_scene_draw(scene, NULL, list, NULL);
    read_draw_list(list);
    REQUIRE(sinew_scene_duration(scene) >= 0);
    sinew_scene_seek(scene, 0.6, NULL);
    sinew_scene_seek(scene, 0.55, NULL);
    sinew_scene_seek(scene, 0.1, NULL);
    sinew_scene_update(scene, 1, NULL, NULL);
    sinew_scene_draw(scene, NULL, list, NULL);
    read_draw_list(list);
    sinew_draw_list_release(list);
}

static void instantiate(const sinew_document *document, const sinew_document_desc *desc)
{
    sinew_scene *scene;
    REQUIRE(sinew_scene_create(context, &scene, NULL) == SINEW_OK);
    /* A document may ask for any number of characters. */
    context_memory.budget = 32 << 20;
    sinew_error error = {SINEW_OK, ""};
    const sinew_result result = sinew_document_instantiate(document, desc, scene, (sinew_node){0}, &error);
    if (result == SINEW_OK) {
        play(scene);
    } else {
        REQUIRE(error.code == result && error.message[0] != '\0' && sinew_scene_node_count(scene) == 0);
    }
    sinew_scene_release(scene);
    context_memory.budget = SIZE_MAX;
}

void try_input(const uint8_t *data, size_t size)
{
    const sinew_load_desc load = confined_load_desc();
    int faults = 0;
    DESC(sinew_document_desc, desc);
    desc.load = &load;
    desc.report = hear;
    desc.find_asset = find_arm;
    desc.user = &faults;
    (void)sinew_document_recognise(data, size);
    sinew_document *document;
    sinew_error error = {SINEW_OK, ""};
    const sinew_result result = sinew_document_load_memory(context, data, size, "input", &desc, &document, &error);
    if (result != SINEW_OK) {
        REQUIRE(document == NULL && error.code == result && error.message[0] != '\0');
        return;
    }
    REQUIRE(faults == 0);
    instantiate(document, &desc);
    if (size % 4 == 0) {
        write_again(document, &desc);
        edit(document);
    }
    sinew_document_release(document);
}

void make_seeds(void)
{
    read_each("examples/*.scene.json", add_seed);
    read_each("examples/scenes/*.scene.json", add_seed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
