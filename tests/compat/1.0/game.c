/* A hero in a game loop of your own: it walks and runs by its velocity, attacks with its upper body, and holds a sword.
 * docs/first-game.md goes through it.
 * Usage: game Knight.glb 1H_Melee_Attack_Chop sword_1handed.gltf handslot.r */
#include <sinew/load.h>
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct game {
    sinew_context *context;
    sinew_asset *model, *sword;
    sinew_rig *rig;
    sinew_animator *animator;
    sinew_controller legs;
    sinew_clip *attack;
    sinew_play_desc attacking;
    sinew_socket grip;
    sinew_outfit *outfit, *sword_outfit;
    sinew_mat4 *frames;
    sinew_output output;
    sinew_draw_list *list;
} game;

static sinew_error error;

static void must(sinew_result result)
{
    if (result != SINEW_OK) {
        (void)fprintf(stderr, "%s: %s\n", sinew_result_name(result), error.message);
        exit(1);
    }
}

static void load(game *g, const char *model_path, const char *sword_path)
{
    must(sinew_context_create(NULL, &g->context, &error));
    must(sinew_asset_load(g->context, model_path, NULL, &g->model, &error));
    must(sinew_asset_load(g->context, sword_path, NULL, &g->sword, &error));
    g->rig = sinew_asset_rig(g->model, 0);
    must(sinew_animator_create(g->rig, NULL, &g->animator, &error));
}

static void add_locomotion(game *g)
{
    sinew_locomotion_desc gaits;
    sinew_locomotion_desc_init(&gaits, sizeof gaits);
    gaits.library = g->model; /* Finds Idle, Walking_A, Running_A and Jump_Idle by their names. */

    sinew_controller_desc layer;
    sinew_controller_desc_init(&layer, sizeof layer);
    must(sinew_locomotion_create(g->rig, &gaits, &layer.machine, &error));
    must(sinew_animator_add_controller(g->animator, &layer, &g->legs, &error));
    sinew_machine_release(layer.machine); /* The animator holds its own reference. */
}

static void prepare_attack(game *g, const char *attack_name)
{
    g->attack = sinew_asset_find_clip(g->model, attack_name, &error);
    must(g->attack ? sinew_clip_bind(g->attack, g->rig, NULL, &error) : error.code);

    sinew_marker hit;
    sinew_marker_init(&hit, sizeof hit);
    hit.name = "blow";
    hit.time = 0.55 * sinew_clip_duration(g->attack);
    must(sinew_clip_add_marker(g->attack, &hit, &error));

    sinew_play_desc_init(&g->attacking, sizeof g->attacking);
    g->attacking.loop = SINEW_LOOP_ONCE;           /* A glTF clip repeats unless you say. */
    g->attacking.priority = SINEW_PRIORITY_ACTION; /* Over the locomotion's Movement. */
    g->attacking.fade_seconds = 0.1;
    g->attacking.group = 1; /* A second attack takes over from the first. */
    must(sinew_mask_create(g->rig, 0, &g->attacking.mask, &error));
    must(sinew_mask_set_subtree(g->attacking.mask, sinew_rig_find_role(g->rig, SINEW_ROLE_CHEST), 1));
}

static void dress(game *g, const char *hand)
{
    must(sinew_outfit_create(g->rig, g->model, &g->outfit, &error));
    for (int32_t i = 0; i < sinew_outfit_slot_count(g->outfit); i++) {
        const char *slot = sinew_outfit_slot_name(g->outfit, i);
        must(sinew_outfit_set_visible(g->outfit, slot, !strstr(slot, "Sword") && !strstr(slot, "Shield"), &error));
    }
    must(sinew_outfit_create(sinew_asset_rig(g->sword, 0), g->sword, &g->sword_outfit, &error));
    sinew_socket_init(&g->grip, sizeof g->grip);
    g->grip.joint = hand;
}

static void make_room(game *g)
{
    const size_t size = (size_t)sinew_rig_joint_count(g->rig) * sizeof *g->frames;
    g->frames = malloc(size);
    must(g->frames ? SINEW_OK : SINEW_ERROR_MEMORY);
    sinew_output_init(&g->output, sizeof g->output);
    g->output.frames = (sinew_buffer){g->frames, size, 0};
    must(sinew_event_queue_create(g->context, NULL, &g->output.events, &error));
    must(sinew_draw_list_create(g->context, &g->list, &error));
}

/* Returns whether a blow landed. */
static bool update(game *g, double seconds, const sinew_mat4 *placement, sinew_vec3 velocity, bool attack_pressed)
{
    if (attack_pressed) {
        must(sinew_animator_play(g->animator, g->attack, &g->attacking, NULL, &error));
    }
    must(sinew_animator_set_placement(g->animator, placement));
    must(sinew_controller_set_motion(g->animator, g->legs, velocity, true));
    must(sinew_animator_update(g->animator, seconds, &g->output, &error));

    int32_t count;
    const sinew_event *events = sinew_event_queue_take(g->output.events, &count);
    bool landed = false;
    for (int32_t i = 0; i < count; i++) {
        landed |= strcmp(events[i].name, "blow") == 0;
    }
    return landed;
}

/* Returns where the sword is, in the world. */
static sinew_mat4 draw(game *g, const sinew_mat4 *placement)
{
    sinew_posture posture;
    sinew_posture_init(&posture, sizeof posture);
    posture.rig = g->rig;
    posture.frames = g->frames;
    sinew_mat4 held;
    must(sinew_socket_locate(&g->grip, &posture, &held, &error));
    held = sinew_mat4_multiply(placement, &held);

    sinew_draw_list_clear(g->list);
    must(sinew_outfit_draw(g->outfit, &posture, placement, NULL, 0, g->list, &error));
    must(sinew_outfit_draw(g->sword_outfit, NULL, &held, NULL, 0, g->list, &error));
    sinew_draw_list_finish(g->list); /* Your renderer reads it from here. */
    return held;
}

static void release(game *g)
{
    sinew_draw_list_release(g->list);
    sinew_event_queue_release(g->output.events);
    free(g->frames);
    sinew_outfit_release(g->sword_outfit);
    sinew_outfit_release(g->outfit);
    sinew_mask_release(g->attacking.mask);
    sinew_animator_release(g->animator);
    sinew_asset_release(g->sword);
    sinew_asset_release(g->model);
    sinew_context_release(g->context);
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        puts("Usage: game MODEL ATTACK_CLIP SWORD HAND_JOINT");
        return 2;
    }
    game g = {0};
    load(&g, argv[1], argv[3]);
    add_locomotion(&g);
    prepare_attack(&g, argv[2]);
    dress(&g, argv[4]);
    make_room(&g);

    /* In place of a player: stand, speed up along +Z, which a glTF model faces, and attack on the run. */
    sinew_transform body = sinew_transform_identity();
    for (int frame = 0; frame < 240; frame++) {
        const sinew_vec3 velocity = {0, 0, frame < 30 ? 0 : (float)(frame - 30) / 60};
        body.translation.z += velocity.z / 60;
        const sinew_mat4 placement = sinew_transform_to_mat4(&body);
        const bool landed = update(&g, 1.0 / 60, &placement, velocity, frame == 150);
        const sinew_mat4 held = draw(&g, &placement);
        if (frame % 60 == 0 || landed) {
            printf("frame %3d: %.1f m/s, %d draws, sword at %.2f %.2f %.2f%s\n", frame, (double)velocity.z,
                   sinew_draw_list_contents(g.list)->draw_count, (double)held.m[12], (double)held.m[13],
                   (double)held.m[14], landed ? ": the blow lands" : "");
        }
    }
    release(&g);
    return 0;
}
