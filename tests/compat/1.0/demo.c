/* demo.c: an R15 body walks along, waves without breaking its stride, and is filmed as a GIF that loops.
 *
 * Usage: demo [OUT.gif [PIXELS]] */
#include <sinew/film.h>
#include <sinew/render.h>
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>

/* Three strides exactly, so that the film ends as it began. */
enum { FRAMES_A_SECOND = 20, FRAMES = 54, WAVE_FRAME = 8 };

typedef struct demo {
    sinew_context *context;
    sinew_asset *body;
    sinew_scene *scene;
    sinew_node walker;
    sinew_draw_list *list;
    sinew_renderer *renderer;
    sinew_picture *picture;
    sinew_film *film;
    sinew_error error;
} demo;

/* Each of these returns whether it failed. */
static bool start_walking(demo *d)
{
    if (sinew_context_create(NULL, &d->context, &d->error) ||
        sinew_builtin_create(d->context, "r15", &d->body, &d->error)) {
        return true;
    }
    sinew_character_desc character;
    sinew_character_desc_init(&character, sizeof character);
    character.asset = d->body;
    character.clip = sinew_asset_find_clip(d->body, "walk", &d->error);
    return sinew_scene_create(d->context, &d->scene, &d->error) ||
           sinew_scene_add_node(d->scene, NULL, &d->walker, &d->error) ||
           sinew_node_set_character(d->scene, d->walker, &character, &d->error) ||
           sinew_scene_update(d->scene, 0, NULL, &d->error);
}

/* The wave outranks the walk, but keys only the right arm and the head. */
static bool start_waving(demo *d)
{
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.fade_seconds = play.end_fade_seconds = 0.25;
    return sinew_animator_play(sinew_node_animator(d->scene, d->walker, 0),
                               sinew_asset_find_clip(d->body, "wave", &d->error), &play, NULL, &d->error);
}

static bool set_up_camera(demo *d, const char *path, int32_t side)
{
    sinew_film_desc gif;
    sinew_film_desc_init(&gif, sizeof gif);
    gif.width = gif.height = side;
    gif.frames_per_second = FRAMES_A_SECOND;
    return sinew_draw_list_create(d->context, &d->list, &d->error) ||
           sinew_picture_create(d->context, side, side, &d->picture, &d->error) ||
           sinew_renderer_create(d->context, NULL, &d->renderer, &d->error) ||
           sinew_film_create(d->context, path, &gif, &d->film, &d->error);
}

static bool shoot_frame(demo *d, int frame)
{
    const float speed = sinew_stock_clip_speed("walk"), z = -speed * (float)frame / FRAMES_A_SECOND;
    sinew_transform place = sinew_transform_identity();
    place.translation = (sinew_vec3){0, sinew_r15_root_height(NULL), z};
    sinew_node_set_transform(d->scene, d->walker, &place);

    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    camera.eye = (sinew_vec3){7.5F, 5.6F, z - 11.5F};
    camera.target = (sinew_vec3){0.2F, 2.6F, z};
    camera.fov_y = 0.49F;
    sinew_render_desc look;
    sinew_render_desc_init(&look, sizeof look);
    look.focus = (sinew_box){{-2.5F, 0, z - 2}, {2.5F, 5.6F, z + 2}};
    look.grid_spacing = speed * FRAMES / FRAMES_A_SECOND / 6;
    return sinew_scene_draw(d->scene, &camera, d->list, &d->error) ||
           sinew_renderer_draw(d->renderer, d->list, &look, d->picture, &d->error) ||
           sinew_film_add_frame(d->film, d->picture, &d->error);
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "demo.gif";
    demo d = {0};
    bool failed = start_walking(&d) || set_up_camera(&d, path, argc > 2 ? (int32_t)strtol(argv[2], NULL, 10) : 480);
    for (int frame = 0; frame < FRAMES && !failed; frame++) {
        failed = (frame == WAVE_FRAME && start_waving(&d)) || shoot_frame(&d, frame) ||
                 sinew_scene_update(d.scene, 1.0 / FRAMES_A_SECOND, NULL, &d.error);
    }
    failed = failed || sinew_film_finish(d.film, &d.error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", d.error.message);
    } else {
        printf("Wrote %s: an R15 body walking, with a wave on top.\n", path);
    }
    sinew_film_release(d.film);
    sinew_renderer_release(d.renderer);
    sinew_picture_release(d.picture);
    sinew_draw_list_release(d.list);
    sinew_scene_release(d.scene);
    sinew_asset_release(d.body);
    sinew_context_release(d.context);
    return failed;
}
