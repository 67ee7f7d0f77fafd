/* From a file to a picture and a film. Usage: render Knight.glb Walking_A walk.png walk.gif */
#include <sinew/components.h>
#include <sinew/film.h>
#include <sinew/framing.h>
#include <sinew/load.h>
#include <sinew/render.h>

#include <stdio.h>

enum { SIDE = 256, FRAMES_A_SECOND = 25, FRAMES = 50 };

typedef struct studio {
    sinew_context *context;
    sinew_asset *model;
    sinew_scene *scene;
    sinew_draw_list *list;
    sinew_framing *framing;
    sinew_renderer *renderer;
    sinew_picture *picture;
    sinew_film *film;
    sinew_error error;
} studio;

/* Each of these returns whether it failed. */
static bool build_scene(studio *s, const char *path, const char *clip_name)
{
    if (sinew_context_create(NULL, &s->context, &s->error) ||
        sinew_asset_load(s->context, path, NULL, &s->model, &s->error)) {
        return true;
    }
    sinew_character_desc character;
    sinew_character_desc_init(&character, sizeof character);
    character.asset = s->model;
    character.clip = sinew_asset_find_clip(s->model, clip_name, &s->error);
    sinew_node node;
    return character.clip == NULL || sinew_scene_create(s->context, &s->scene, &s->error) ||
           sinew_scene_add_node(s->scene, NULL, &node, &s->error) ||
           sinew_node_set_character(s->scene, node, &character, &s->error) ||
           sinew_draw_list_create(s->context, &s->list, &s->error);
}

static bool next_frame(studio *s, const sinew_camera *camera)
{
    return sinew_scene_update(s->scene, 1.0 / FRAMES_A_SECOND, NULL, &s->error) ||
           sinew_scene_draw(s->scene, camera, s->list, &s->error);
}

/* Two seconds without drawing, to find a camera that holds all of it. */
static bool frame_motion(studio *s, sinew_camera *camera)
{
    bool failed = sinew_framing_create(s->context, &s->framing, &s->error);
    for (int i = 0; i < FRAMES && !failed; i++) {
        failed = next_frame(s, NULL) || sinew_framing_add(s->framing, s->list, &s->error);
    }
    return failed || sinew_framing_camera(s->framing, NULL, camera, &s->error) ||
           sinew_scene_seek(s->scene, 0, &s->error);
}

static bool shoot(studio *s, const sinew_camera *camera, const char *picture_path, const char *film_path)
{
    sinew_render_desc look;
    sinew_render_desc_init(&look, sizeof look);
    look.focus = sinew_framing_bounds(s->framing);
    sinew_film_desc gif;
    sinew_film_desc_init(&gif, sizeof gif);
    gif.width = gif.height = SIDE;
    gif.frames_per_second = FRAMES_A_SECOND;

    bool failed = sinew_renderer_create(s->context, NULL, &s->renderer, &s->error) ||
                  sinew_picture_create(s->context, SIDE, SIDE, &s->picture, &s->error) ||
                  sinew_film_create(s->context, film_path, &gif, &s->film, &s->error);
    for (int i = 0; i < FRAMES && !failed; i++) {
        failed = next_frame(s, camera) || sinew_renderer_draw(s->renderer, s->list, &look, s->picture, &s->error) ||
                 sinew_film_add_frame(s->film, s->picture, &s->error);
    }
    return failed || sinew_film_finish(s->film, &s->error) || sinew_picture_save(s->picture, picture_path, &s->error);
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        puts("Usage: render MODEL.glb CLIP PICTURE.png FILM.gif");
        return 2;
    }
    studio s = {0};
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    const bool failed =
        build_scene(&s, argv[1], argv[2]) || frame_motion(&s, &camera) || shoot(&s, &camera, argv[3], argv[4]);
    if (failed) {
        puts(s.error.message);
    }
    sinew_film_release(s.film);
    sinew_picture_release(s.picture);
    sinew_renderer_release(s.renderer);
    sinew_framing_release(s.framing);
    sinew_draw_list_release(s.list);
    sinew_scene_release(s.scene);
    sinew_asset_release(s.model);
    sinew_context_release(s.context);
    return failed;
}
