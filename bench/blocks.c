/* Block bodies as a crowd, on one thread: nanoseconds a body for a frame's work, by what is asked of it.
 * Usage: blocks [BODIES] */
#include "bench.h"

enum { FRAMES = 41, JOINTS = 7 };

typedef struct crowd {
    int32_t count;
    sinew_block **blocks;
    sinew_animator **animators;
    sinew_output output;
    sinew_scene *scene;
    sinew_draw_list *list;
} crowd;

static void advance(const crowd *c)
{
    must(sinew_crowd_update(c->animators, c->count, 1.0 / 60, NULL, &error));
}

static void pose(const crowd *c)
{
    must(sinew_crowd_update(c->animators, c->count, 1.0 / 60, &c->output, &error));
}

static void steer_and_pose(const crowd *c)
{
    for (int32_t i = 0; i < c->count; i++) {
        sinew_block_state state = *sinew_block_get_state(c->blocks[i]);
        state.move_distance += 0.2 + 0.01 * (i % 9);
        state.move_speed = 0.8F;
        state.look_yaw = 0.1F * (float)(i % 7);
        must(sinew_block_set_state(c->blocks[i], &state, &error));
    }
    pose(c);
}

static void draw(const crowd *c)
{
    must(sinew_scene_update(c->scene, 1.0 / 60, NULL, &error));
    must(sinew_scene_draw(c->scene, NULL, c->list, &error));
}

static void time_frames(const crowd *c, const char *label, void (*frame)(const crowd *c))
{
    double samples[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        const double start = seconds_now();
        frame(c);
        samples[i] = seconds_now() - start;
    }
    printf("%-42s%8.0f ns\n", label, 1e9 * median(samples, FRAMES) / c->count);
}

int main(int argc, char **argv)
{
    const long count = argc > 1 ? strtol(argv[1], NULL, 10) : 1000;
    if (count < 1 || count > 1000000) {
        puts("Usage: blocks [BODIES]");
        return 2;
    }
    sinew_context *context = lone_context();
    sinew_wardrobe *wardrobe;
    crowd c = {.count = (int32_t)count};
    c.blocks = (sinew_block **)calloc((size_t)count, sizeof *c.blocks);
    c.animators = (sinew_animator **)calloc((size_t)count, sizeof *c.animators);
    sinew_output_init(&c.output, sizeof c.output);
    c.output.frames.size = (size_t)count * JOINTS * sizeof(sinew_mat4);
    c.output.frames.data = malloc(c.output.frames.size);
    must(c.blocks && c.animators && c.output.frames.data ? SINEW_OK : SINEW_ERROR_MEMORY);
    must(sinew_wardrobe_create(context, NULL, &wardrobe, &error));
    must(sinew_scene_create(context, &c.scene, &error));
    must(sinew_draw_list_create(context, &c.list, &error));
    for (int32_t i = 0; i < c.count; i++) {
        sinew_node node;
        must(sinew_block_create(wardrobe, NULL, &c.blocks[i], &error));
        must(sinew_scene_add_node(c.scene, NULL, &node, &error));
        must(sinew_node_set_block(c.scene, node, c.blocks[i], &error));
        c.animators[i] = sinew_block_animator(c.blocks[i]);
        sinew_block_release(c.blocks[i]);
    }
    time_frames(&c, "a new state, and the joints' frames", steer_and_pose);
    time_frames(&c, "the joints' frames", pose);
    time_frames(&c, "advancing alone", advance);
    time_frames(&c, "a scene's update and its draw list", draw);
    sinew_draw_list_release(c.list);
    sinew_scene_release(c.scene);
    sinew_wardrobe_release(wardrobe);
    sinew_context_release(context);
    free(c.output.frames.data);
    free((void *)c.animators);
    free((void *)c.blocks);
    return 0;
}
