/* A character with a prop in its hand and a crowd behind it, down to the draw list.
 * Usage: scene Knight.glb sword_1handed.gltf handslot.r */
#include <sinew/components.h>
#include <sinew/load.h>

#include <stdio.h>

static sinew_error error;

static bool populate(sinew_scene *scene, sinew_asset *body, sinew_asset *prop, const char *joint, sinew_node *held)
{
    sinew_socket grip;
    sinew_socket_init(&grip, sizeof grip);
    grip.joint = joint;
    sinew_socket_desc socket;
    sinew_socket_desc_init(&socket, sizeof socket);
    socket.socket = &grip;

    sinew_node behind;
    sinew_node_desc place;
    sinew_node_desc_init(&place, sizeof place);
    place.transform.translation.z = -20;
    sinew_character_desc crowd;
    sinew_character_desc_init(&crowd, sizeof crowd);
    crowd.asset = body;
    crowd.count = 100;

    return sinew_scene_spawn(scene, body, NULL, &socket.target, &error) == SINEW_OK &&
           sinew_scene_spawn(scene, prop, NULL, held, &error) == SINEW_OK &&
           sinew_node_set_socket(scene, *held, &socket, &error) == SINEW_OK &&
           sinew_scene_add_node(scene, &place, &behind, &error) == SINEW_OK &&
           sinew_node_set_character(scene, behind, &crowd, &error) == SINEW_OK;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        puts("Usage: scene MODEL.glb PROP.glb JOINT");
        return 2;
    }
    sinew_context *context = NULL;
    sinew_asset *body = NULL, *prop = NULL;
    sinew_scene *scene = NULL;
    sinew_draw_list *list = NULL;
    sinew_node held = {0};
    bool ok = sinew_context_create(NULL, &context, &error) == SINEW_OK &&
              sinew_asset_load(context, argv[1], NULL, &body, &error) == SINEW_OK &&
              sinew_asset_load(context, argv[2], NULL, &prop, &error) == SINEW_OK &&
              sinew_scene_create(context, &scene, &error) == SINEW_OK &&
              sinew_draw_list_create(context, &list, &error) == SINEW_OK && populate(scene, body, prop, argv[3], &held);

    for (int frame = 0; ok && frame < 5; frame++) {
        ok = sinew_scene_update(scene, 0.1, NULL, &error) == SINEW_OK &&
             sinew_scene_draw(scene, NULL, list, &error) == SINEW_OK;
        if (ok) {
            const sinew_draw_contents *drawn = sinew_draw_list_contents(list);
            const sinew_mat4 world = sinew_node_world(scene, held);
            printf("%.1f s: %d instances in %d draws; the prop is at %.3f %.3f %.3f\n", sinew_scene_time(scene),
                   drawn->instance_count, drawn->draw_count, (double)world.m[12], (double)world.m[13],
                   (double)world.m[14]);
        }
    }
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    sinew_draw_list_release(list);
    sinew_scene_release(scene);
    sinew_asset_release(prop);
    sinew_asset_release(body);
    sinew_context_release(context);
    return ok ? 0 : 1;
}
