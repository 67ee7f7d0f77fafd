/* dress.c: what of a scene is shown: --hide and --skeleton. */
#include "print.h"
#include "stage/stage.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 24 };

static bool hide_limbs(sinew_block *block, const char *pattern)
{
    bool found = false;
    for (int32_t i = 0; sinew_block_limb_at(block, i) != NULL; i++) {
        sinew_block_limb limb = *sinew_block_limb_at(block, i);
        limb.visible = false;
        found |= matches_pattern(pattern, limb.name) && sinew_block_set_limb(block, &limb, NULL) == SINEW_OK;
    }
    return found;
}

static bool hide(const stage *s, const char *pattern)
{
    bool found = false;
    for (sinew_node node = {0}; (node = sinew_scene_next_node(s->scene, node)).id != 0;) {
        found |= hide_limbs(sinew_node_block(s->scene, node), pattern);
        sinew_outfit *outfit = sinew_node_outfit(s->scene, node);
        for (int32_t i = 0; i < sinew_outfit_slot_count(outfit); i++) {
            const char *slot = sinew_outfit_slot_name(outfit, i);
            found |= matches_pattern(pattern, slot) && sinew_outfit_set_visible(outfit, slot, false, NULL) == SINEW_OK;
        }
    }
    /* Only then nodes: `--hide '*' --skeleton` must leave the bones. */
    const bool found_mesh = found;
    for (sinew_node node = {0}; s->is_document && (node = sinew_scene_next_node(s->scene, node)).id != 0;) {
        const char *name = sinew_node_name(s->scene, node);
        if (strcmp(pattern, name) == 0 || (!found_mesh && matches_pattern(pattern, name))) {
            found |= sinew_node_set_visible(s->scene, node, false) == SINEW_OK;
        }
    }
    return found;
}

static void list_name(char *text, size_t size, int *count, const char *name)
{
    const size_t used = strlen(text);
    if (name[0] != '\0' && ++*count <= MOST_NAMES_LISTED) {
        (void)snprintf(text + used, size - used, "%s\"%.60s\"", *count == 1 ? "; there are " : ", ", name);
    } else if (name[0] != '\0' && *count == MOST_NAMES_LISTED + 1) {
        (void)snprintf(text + used, size - used, " and more, which `sinew info` lists");
    }
}

static exit_status refuse_pattern(const stage *s, const char *pattern)
{
    char message[2048];
    (void)snprintf(message, sizeof message, "--hide: no mesh%s is named \"%.200s\"", s->is_document ? " or node" : "",
                   pattern);
    int count = 0;
    for (sinew_node node = {0}; (node = sinew_scene_next_node(s->scene, node)).id != 0;) {
        const sinew_outfit *outfit = sinew_node_outfit(s->scene, node);
        list_name(message, sizeof message, &count, sinew_node_name(s->scene, node));
        for (int32_t i = 0; i < sinew_outfit_slot_count(outfit); i++) {
            list_name(message, sizeof message, &count, sinew_outfit_slot_name(outfit, i));
        }
        const sinew_block *block = sinew_node_block(s->scene, node);
        for (int32_t i = 0; sinew_block_limb_at(block, i) != NULL; i++) {
            list_name(message, sizeof message, &count, sinew_block_limb_at(block, i)->name);
        }
    }
    print_error(message);
    return EXIT_BAD_INPUT;
}

exit_status show_skeletons(const stage *s, bool shown)
{
    const sinew_skeleton_overlay from = shown ? SINEW_SKELETON_AUTO : SINEW_SKELETON_ON;
    sinew_error error;
    for (sinew_node node = {0}; (node = sinew_scene_next_node(s->scene, node)).id != 0;) {
        sinew_look look = *sinew_node_look(s->scene, node);
        if (look.skeleton == from) {
            look.skeleton = shown ? SINEW_SKELETON_ON : SINEW_SKELETON_AUTO;
            if (sinew_node_set_look(s->scene, node, &look, &error) != SINEW_OK) {
                return report(error.code, &error);
            }
        }
    }
    return EXIT_DONE;
}

void hide_meshes(const stage *s)
{
    for (int i = 0; i < argument_count(s->args, "--hide"); i++) {
        hide(s, argument_at(s->args, "--hide", i));
    }
}

exit_status dress_scene(const stage *s)
{
    for (int i = 0; i < argument_count(s->args, "--hide"); i++) {
        if (!hide(s, argument_at(s->args, "--hide", i))) {
            return refuse_pattern(s, argument_at(s->args, "--hide", i));
        }
    }
    return s->settings->skeleton ? show_skeletons(s, true) : EXIT_DONE;
}
