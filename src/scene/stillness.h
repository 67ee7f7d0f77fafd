/* stillness.h: lets an update pass over the nodes that never move, so that scenery costs nothing.
 *
 * Each update lists the nodes that can change. The list holds until the scene's revision goes up by any way but
 * sinewi_note_motion(), and without it every node counts as one that can; so forgetting this file is safe. */
#ifndef SINEWI_STILLNESS_H
#define SINEWI_STILLNESS_H

#include "scene/scene.h"

static inline bool sinewi_knows_still(const sinew_scene *scene)
{
    return scene->listed_revision == scene->revision;
}

/* The next node that can change, in the order of their indices, from the root. It ends with the count of nodes. */
static inline int32_t sinewi_next_lively(const sinew_scene *scene, int32_t index)
{
    return sinewi_knows_still(scene) ? scene->nodes.items[index].next_lively : index + 1;
}

/* In place of raising the revision, when only nodes that can change have. */
static inline void sinewi_note_motion(sinew_scene *scene)
{
    scene->listed_revision += sinewi_knows_still(scene);
    scene->revision++;
}

/* The same, when that node's transform has been set. Once a node has been moved, it is expected to move again. */
static inline void sinewi_note_moved(sinew_scene *scene, sinewi_node *node)
{
    node->restless = node->updated;
    if (node->still) {
        scene->revision++;
    } else {
        sinewi_note_motion(scene);
    }
}

/* At the end of an update, when every node has been placed. */
void sinewi_list_lively(sinew_scene *scene);

#endif
