#include "scene/stillness.h"

#include "scene/movement.h"

static bool moves_itself(const sinewi_node *node)
{
    return node->restless || node->mover != NULL || node->keyframes != NULL || node->socket != NULL ||
           (node->character != NULL && node->character->animated);
}

void sinewi_list_lively(sinew_scene *scene)
{
    sinewi_place_colliders(scene);
    if (sinewi_knows_still(scene)) {
        return;
    }
    sinewi_node *nodes = scene->nodes.items;
    nodes[SINEWI_ROOT].still = true;
    for (int32_t i = SINEWI_ROOT; (i = sinewi_next_node(scene, i, true)) != SINEWI_ROOT;) {
        nodes[i].still = nodes[nodes[i].parent].still && !moves_itself(&nodes[i]);
    }
    for (int32_t i = scene->nodes.count - 1, next = scene->nodes.count; i >= 0; i--) {
        nodes[i].next_lively = next;
        next = nodes[i].alive && !nodes[i].still ? i : next;
    }
    scene->listed_revision = scene->revision;
}
