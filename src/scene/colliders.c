/* colliders.c: the colliders that follow a scene's nodes. */
#include "base/error.h"
#include "scene/movement.h"
#include "scene/stillness.h"

static void destroy_collider(void *object)
{
    sinewi_node_collider *collider = object;
    sinew_collider_remove(collider->world, collider->id);
    sinew_collision_world_release(collider->world);
}

sinew_result sinew_node_set_collider(sinew_scene *scene, sinew_node node, const sinew_collider_desc *desc,
                                     sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    if (desc == NULL) {
        sinewi_release(found->collider);
        found->collider = NULL;
        return SINEW_OK;
    }
    SINEWI_READ_DESC(sinew_collider_desc, placed, desc, error);
    const sinew_mat4 frame = placed.frame, *world = sinewi_place_node(scene, sinewi_node_index(scene, found));
    placed.frame = sinew_mat4_multiply(world, &frame);
    sinewi_node_collider *collider = found->collider;
    if (collider != NULL && sinewi_find_collider(scene->collision, collider->id) != NULL) {
        SINEWI_TRY(sinew_collider_configure(scene->collision, collider->id, &placed, error));
    } else {
        collider = sinewi_object_create(scene->object.context, sizeof *collider, destroy_collider);
        if (collider == NULL) {
            return SINEWI_NO_MEMORY(error);
        }
        collider->world = sinew_collision_world_retain(scene->collision);
        const sinew_result added = sinew_collision_world_add_collider(scene->collision, &placed, &collider->id, error);
        if (sinewi_keep_if_ok(collider, added) == NULL) {
            return added;
        }
        sinewi_find_collider(scene->collision, collider->id)->node = node.id;
        sinewi_release(found->collider);
        found->collider = collider;
    }
    collider->frame = frame;
    collider->placed = *world;
    scene->has_colliders = true;
    return SINEW_OK;
}

sinew_collider sinew_node_collider(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->collider ? found->collider->id : (sinew_collider){0};
}

sinew_node sinew_collider_node(const sinew_scene *scene, sinew_collider collider)
{
    const sinewi_collider *found = scene ? sinewi_find_collider(scene->collision, collider) : NULL;
    return (sinew_node){found ? found->node : 0};
}

void sinewi_place_collider(sinew_scene *scene, int32_t index)
{
    sinewi_node_collider *collider = scene->nodes.items[index].collider;
    const sinew_mat4 *world = collider ? sinewi_place_node(scene, index) : NULL;
    if (world != NULL && !sinewi_mat4_equal(world, &collider->placed)) {
        const sinew_mat4 frame = sinew_mat4_multiply(world, &collider->frame);
        collider->placed = *world;
        sinew_collider_move(scene->collision, collider->id, &frame);
    }
}

void sinewi_place_colliders(sinew_scene *scene)
{
    if (scene->has_colliders && scene->colliders_placed != scene->revision && scene->lag == 0) {
        for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
            sinewi_place_collider(scene, i);
        }
        scene->colliders_placed = scene->revision;
    }
}

sinew_collision_world *sinew_scene_collision_world(sinew_scene *scene)
{
    if (scene == NULL) {
        return NULL;
    }
    sinewi_place_colliders(scene);
    return scene->collision;
}
