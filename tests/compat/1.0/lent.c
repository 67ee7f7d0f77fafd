/* What a getter lends must state no greater size than this program's own struct has, or a copy of it that is handed
 * back would be read past its end. */
#include <sinew/sinew.h>

#include <stdio.h>

static int count, failures;

static void check(const char *what, uint32_t stated, size_t own)
{
    count++;
    if (stated > own) {
        printf("%s states %u bytes, and has %zu\n", what, (unsigned)stated, own);
        failures++;
    }
}

#define CHECK(lent) check(#lent, (lent)->size, sizeof *(lent))

static void check_asset(const sinew_asset *asset)
{
    const sinew_rig *rig = sinew_asset_rig(asset, 0);
    const sinew_clip *clip = sinew_asset_find_clip(asset, "walk", NULL);
    CHECK(sinew_rig_describe(rig));
    CHECK(sinew_rig_joint(rig, 0));
    CHECK(sinew_rig_channel(rig, 0));
    CHECK(sinew_rig_attachment(rig, 0));
    CHECK(sinew_clip_describe(clip));
    CHECK(sinew_clip_curve(clip, 0));
    CHECK(sinew_clip_marker(clip, 0));
    CHECK(sinew_asset_shape(asset, 0));
    CHECK(sinew_asset_material(asset, 0));
    CHECK(sinew_mesh_describe(sinew_asset_shape(asset, 0)->mesh));
}

static void check_block(const sinew_block *block)
{
    CHECK(sinew_block_describe(block));
    CHECK(sinew_block_get_state(block));
    CHECK(sinew_block_limb_at(block, 0));
    CHECK(sinew_block_joint_at(block, 0));
    CHECK(sinew_block_tool_at(block, 0));
    CHECK(sinew_sheet_get_facts(sinew_block_skin(block))->image);
    CHECK(sinew_mover_get_profile(sinew_block_mover(block)));
    CHECK(sinew_mover_get_controls(sinew_block_mover(block)));
}

static bool check_scene(sinew_scene *scene, sinew_asset *asset, sinew_draw_list *list)
{
    sinew_node body, node;
    sinew_camera camera;
    sinew_light light;
    sinew_collider_desc collider;
    sinew_socket socket;
    sinew_socket_desc hold;
    sinew_camera_init(&camera, sizeof camera);
    sinew_light_init(&light, sizeof light);
    sinew_collider_desc_init(&collider, sizeof collider);
    sinew_socket_init(&socket, sizeof socket);
    sinew_socket_desc_init(&hold, sizeof hold);
    socket.joint = "Head";
    hold.socket = &socket;
    if (sinew_scene_spawn(scene, asset, NULL, &body, NULL) || sinew_scene_add_node(scene, NULL, &node, NULL)) {
        return false;
    }
    hold.target = body;
    if (sinew_node_set_camera(scene, node, &camera, true, NULL) || sinew_node_set_light(scene, node, &light, NULL) ||
        sinew_node_set_collider(scene, node, &collider, NULL) || sinew_node_set_socket(scene, node, &hold, NULL) ||
        sinew_scene_draw(scene, NULL, list, NULL)) {
        return false;
    }
    CHECK(sinew_node_look(scene, body));
    CHECK(sinew_node_camera(scene, node));
    CHECK(sinew_node_light(scene, node));
    CHECK(sinew_node_socket(scene, node));
    CHECK(sinew_node_socket(scene, node)->socket);
    CHECK(sinew_collider_describe(sinew_scene_collision_world(scene), sinew_node_collider(scene, node)));
    CHECK(sinew_draw_list_draw(list, 0));
    return true;
}

int main(void)
{
    sinew_context *context;
    sinew_asset *asset;
    sinew_wardrobe *wardrobe;
    sinew_block *block;
    sinew_scene *scene;
    sinew_draw_list *list;
    sinew_block_tool tool;
    sinew_block_tool_init(&tool, sizeof tool);
    tool.name = "stick";
    if (sinew_context_create(NULL, &context, NULL) || sinew_builtin_create(context, "r15", &asset, NULL) ||
        sinew_wardrobe_create(context, NULL, &wardrobe, NULL) || sinew_block_create(wardrobe, NULL, &block, NULL) ||
        sinew_block_set_tool(block, &tool, NULL) || sinew_scene_create(context, &scene, NULL) ||
        sinew_draw_list_create(context, &list, NULL) || !check_scene(scene, asset, list)) {
        return 1;
    }
    check_asset(asset);
    check_block(block);
    printf("%d of %d can be copied and handed back\n", count - failures, count);
    return failures != 0;
}
