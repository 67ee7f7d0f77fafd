/* filming.c: a script's run as a stage, and the pictures that a script takes itself. */
#include "running/runner.h"
#include "stage/stage.h"
#include "stage/watch.h"

#include <sinew/block_scene.h>
#include <sinew/picture.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Which way the body faces is taken from the first frame that has one. */
static sinew_result add_frame(stage *s, double time, sinew_error *error)
{
    s->heading = isnan(s->heading) ? find_heading(s->scene, NAN) : s->heading;
    hide_meshes(s);
    if (s->settings->skeleton && show_skeletons(s, true) != EXIT_DONE) {
        *error = (sinew_error){SINEW_ERROR_MEMORY, "the skeleton cannot be shown"};
        return error->code;
    }
    sinew_viewer viewer;
    sinew_viewer_init(&viewer, sizeof viewer);
    viewer.player = has_option(s->args, "--first-person") ? first_block_body(s->scene) : viewer.player;
    if (viewer.player.id != 0 && sinew_scene_set_viewer(s->scene, &viewer, error) != SINEW_OK) {
        return error->code;
    }
    s->has_eye |= viewer.player.id != 0;
    return add_to_take(s->take, s->scene, time, s->list, error);
}

static sinew_result start_take(stage *s, sinew_error *error)
{
    s->heading = NAN;
    if (sinew_context_create(NULL, &s->subject.context, error) ||
        sinew_draw_list_create(s->subject.context, &s->list, error)) {
        return error->code;
    }
    s->take = create_take(s->subject.context);
    return SINEW_OK;
}

static exit_status keep_frame(runner *r)
{
    stage *s = r->user;
    sinew_error error;
    s->scene = s->scene ? s->scene : sinew_scene_retain(sinew_script_scene(r->script));
    return report(add_frame(s, sinew_script_time(r->script), &error), &error);
}

static void watch_script_file(runner *r, const char *path)
{
    const stage *s = r->user;
    if (s->settings->watch != NULL) {
        watch_file(s->settings->watch, path);
    }
}

/* The latest that --time lists. */
static double latest_time(const arguments *args)
{
    double latest = 0;
    for (const char *at = option_value(args, "--time"); at != NULL; at = strchr(at, ',')) {
        at += *at == ',';
        latest = fmax(latest, strtod(at, NULL));
    }
    return latest;
}

exit_status open_script_stage(stage *s)
{
    static const char *const refused[] = {"--crowd", "--clip", "--clip-index"};
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++) {
        if (has_option(s->args, refused[i])) {
            return usage_error(s->args, "%s is for a model; a script says itself who plays what", refused[i]);
        }
    }
    sinew_error error;
    runner r = {.args = s->args,
                .drawn = true,
                .least_seconds = latest_time(s->args),
                .on_frame = keep_frame,
                .on_file = watch_script_file,
                .user = s};
    exit_status status = report(start_take(s, &error), &error);
    status = status == EXIT_DONE ? run_script(&r) : status;
    close_runner(&r);
    if (status == EXIT_DONE && !has_option(s->args, "--seconds") && !has_option(s->args, "--time")) {
        trim_take(s->take);
    }
    if (status == EXIT_DONE && has_option(s->args, "--first-person") && (!s->has_eye || s->settings->camera_given)) {
        return usage_error(s->args, "--first-person needs a block body, and no --camera");
    }
    status = status == EXIT_DONE ? dress_scene(s) : status;
    return status == EXIT_DONE ? report(measure_take(s, &error), &error) : status;
}

static sinew_result draw_picture(stage *s, const sinew_script_picture *wanted, sinew_error *error)
{
    sinew_context *context = s->subject.context;
    sinew_renderer *renderer = NULL;
    sinew_picture *picture = NULL;
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    s->view.aspect = (float)wanted->width / (float)wanted->height;
    const bool failed = sinew_framing_camera(s->framing, &s->view, &camera, error) ||
                        pose_stage(s, 0, &camera, error) ||
                        sinew_picture_create(context, wanted->width, wanted->height, &picture, error) ||
                        sinew_renderer_create(context, &s->settings->renderer, &renderer, error) ||
                        sinew_renderer_draw(renderer, s->list, &s->look, picture, error) ||
                        sinew_picture_save(picture, wanted->path, error);
    sinew_renderer_release(renderer);
    sinew_picture_release(picture);
    return failed ? error->code : SINEW_OK;
}

sinew_result take_script_picture(const arguments *args, const sinew_script_picture *wanted, sinew_error *error)
{
    settings set;
    if (!read_settings(&set, args) || (wanted->camera != NULL && !parse_camera(wanted->camera, &set))) {
        *error =
            (sinew_error){SINEW_ERROR_ARGUMENT,
                          "the camera must be front, back, left, right, top, bottom, or two angles such as \"-30,15\""};
        return error->code;
    }
    stage s = {.args = args,
               .settings = &set,
               .subject.path = wanted->path,
               .look = set.look,
               .scene = sinew_scene_retain(wanted->scene)};
    const bool failed =
        start_take(&s, error) || add_frame(&s, 0, error) || measure_take(&s, error) || draw_picture(&s, wanted, error);
    close_stage(&s);
    return failed ? error->code : SINEW_OK;
}
