/* A block body: dressed by a description, given a tail and a stick, walked, shot at, and saved as glTF.
 * Usage: block OUT.glb [SKIN.png] */
#include <sinew/block_limbs.h>
#include <sinew/block_properties.h>
#include <sinew/resources.h>
#include <sinew/save.h>
#include <sinew/update.h>

#include <stdio.h>

static sinew_error error;

/* Each of these returns whether it failed. */
static bool dress(sinew_block *body, const char *skin)
{
    const sinew_setting description[] = {{"skin", {.kind = SINEW_VALUE_TEXT, .text = skin}},
                                         {"scale", {.kind = SINEW_VALUE_NUMBER, .number = 1.1}},
                                         {"walkSpeed", {.kind = SINEW_VALUE_NUMBER, .number = 6}}};
    sinew_block_tool stick;
    sinew_block_tool_init(&stick, sizeof stick);
    stick.name = "stick";
    stick.hand = SINEW_HAND_RIGHT;
    return sinew_block_apply_description(body, description, 3, &error) || sinew_block_set_tool(body, &stick, &error);
}

static bool add_tail(sinew_block *body)
{
    sinew_block_limb tail;
    sinew_block_limb_init(&tail, sizeof tail);
    tail.name = "tail";
    tail.parent = "torso";
    tail.dimensions = (sinew_vec3){0.125F, 0.125F, 0.5F};
    tail.texels = (sinew_vec3){2, 2, 8};
    tail.swing = 0.5F;
    tail.swing_sideways = true;
    sinew_block_joint joint;
    sinew_block_joint_init(&joint, sizeof joint);
    joint.name = joint.part1 = "tail";
    joint.part0 = "torso";
    joint.c0.translation = (sinew_vec3){0, -0.3F, 0.125F}; /* From the middle of the torso. */
    joint.c1.translation = (sinew_vec3){0, 0, -0.25F};     /* From the middle of the tail. */
    return sinew_block_set_limb(body, &tail, &error) || sinew_block_set_joint(body, &joint, &error);
}

/* Half a second of ground, and a shot at the knee in each tick of it. */
static bool walk(sinew_block *body)
{
    for (int tick = 0; tick < 10; tick++) {
        sinew_block_state state = *sinew_block_get_state(body);
        state.move_distance += 0.86;
        state.move_speed = 1;
        if (sinew_block_set_state(body, &state, &error) ||
            sinew_animator_update(sinew_block_animator(body), 0.05, NULL, &error)) {
            return true;
        }
        const sinew_block_limb *hit =
            sinew_block_cast_ray(body, NULL, (sinew_vec3){5, 0.4F, 0.3F}, (sinew_vec3){-1, 0, 0}, NULL);
        printf("tick %d: %s\n", tick, hit ? hit->name : "a miss");
    }
    return false;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        puts("Usage: block OUT.glb [SKIN.png]");
        return 2;
    }
    sinew_load_desc anywhere;
    sinew_load_desc_init(&anywhere, sizeof anywhere);
    anywhere.allow_outside_paths = true;
    sinew_resources_desc resources;
    sinew_resources_desc_init(&resources, sizeof resources);
    resources.load = &anywhere;

    sinew_context *context = NULL;
    sinew_wardrobe *wardrobe = NULL;
    sinew_block *body = NULL;
    sinew_asset *asset = NULL;
    const bool failed =
        sinew_context_create(NULL, &context, &error) || sinew_wardrobe_open(context, &resources, &wardrobe, &error) ||
        sinew_block_create(wardrobe, NULL, &body, &error) || dress(body, argc > 2 ? argv[2] : "") || add_tail(body) ||
        walk(body) || sinew_block_set_state(body, NULL, &error) || sinew_block_make_asset(body, NULL, &asset, &error) ||
        sinew_asset_save(asset, argv[1], NULL, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    sinew_asset_release(asset);
    sinew_block_release(body);
    sinew_wardrobe_release(wardrobe);
    sinew_context_release(context);
    return failed;
}
