/* block_nodes.c: a block body as a node's character: one with the body's animator and an outfit of nothing. */
#include "base/error.h"
#include "scene/blocks.h"
#include "scene/steering.h"

sinew_result sinew_node_set_block(sinew_scene *scene, sinew_node node, sinew_block *block, sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    if (block == NULL) {
        return sinew_node_block(scene, node) ? sinew_node_set_character(scene, node, NULL, error) : SINEW_OK;
    }
    sinew_character_desc desc;
    sinew_character_desc_init(&desc, sizeof desc);
    desc.animator = block->animator;
    /* The node may hold the only reference, if it has this body already. */
    sinew_block_retain(block);
    const sinew_result result = sinew_node_set_character(scene, node, &desc, error);
    if (sinewi_keep_if_ok(block, result) != NULL) {
        found->character->block = block;
    }
    return result;
}

sinew_block *sinew_node_block(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->character ? found->character->block : NULL;
}

sinew_result sinewi_node_block_frames(const sinew_scene *scene, const sinewi_node *node, const sinew_mat4 **out_frames,
                                      sinew_error *error)
{
    const sinew_block *block = node->character->block;
    const sinew_posture posture = sinewi_member_posture(scene, node->character, 0);
    *out_frames = posture.rig == block->design->rig ? posture.frames : NULL;
    return *out_frames ? SINEW_OK : sinewi_block_frames(block, NULL, out_frames, error);
}

sinew_result sinewi_draw_block_node(sinew_scene *scene, int32_t index, const sinew_look *look, sinew_draw_list *list,
                                    sinew_error *error)
{
    const sinewi_node *node = &scene->nodes.items[index];
    const sinew_block *block = node->character->block;
    bool by_its_player = false;
    const bool inhabited = scene->viewer != NULL && sinewi_is_looked_from(scene, index, &by_its_player);
    if (inhabited && by_its_player && block->design->desc.first_person != SINEW_FIRST_PERSON_BODY) {
        return SINEW_OK;
    }
    const sinew_mat4 *frames;
    SINEWI_TRY(sinewi_node_block_frames(scene, node, &frames, error));
    const sinew_mat4 world =
        sinew_mat4_multiply(sinewi_place_node(scene, index), &node->character->members[0].transform);
    const sinewi_painter painter = sinewi_painter_for(block, look, sinewi_node_id(scene, index).id, list);
    return sinewi_paint_block(&painter, block, frames, &world, inhabited) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

void sinewi_scene_age_blocks(sinew_scene *scene, double time)
{
    for (int32_t i = 0; i < scene->nodes.count; i++) {
        const sinewi_character *character = scene->nodes.items[i].character;
        /* One that is steered is played to that time, and ages on the way. */
        if (character != NULL && character->block != NULL && !sinewi_is_steered(character)) {
            sinew_block_set_age(character->block, character->block->age + (time - scene->time));
        }
    }
}
