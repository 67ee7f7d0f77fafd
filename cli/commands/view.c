/* view.c: a window on a model or a scene, which follows the file as it is saved. */
#include "adapt.h"
#include "stage/patience.h"
#include "stage/viewer.h"
#include "stage/watch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double longest_wait = 0.2, shortest_frame = 1.0 / 120;

typedef struct session {
    viewer viewer;
    sinew_context *context;
    sinew_window *window;
    sinew_renderer *renderer;
    sinew_picture *picture;
    char title[512];
    watch watch;
} session;

/* By its place as well as its name, which another clip may share. */
static sinew_clip *find_same_clip(const viewer *v, const sinew_asset *asset)
{
    const char *name = stage_title(&v->stage);
    sinew_clip *in_place = sinew_asset_clip(asset, playing_clip_index(v));
    if (in_place != NULL && strcmp(sinew_clip_describe(in_place)->name, name) == 0) {
        return in_place;
    }
    return v->stage.subject.clip ? sinew_asset_find_clip(asset, name, NULL) : NULL;
}

/* The clip, the time and the camera stay as they are. So does the old stage, if the file is now bad. */
static void reload(session *s)
{
    viewer *v = &s->viewer;
    v->wants_reload = false;
    restart_watch(&s->watch, v->stage.args);
    stage other;
    if (open_stage(&other, v->stage.args, &v->settings) == EXIT_DONE) {
        sinew_clip *same = find_same_clip(v, other.subject.asset);
        const stage old = v->stage;
        v->stage = other;
        other = old;
        v->notice = NULL;
        if (same != NULL && same != own_clip(&v->stage.subject)) {
            play_in_viewer(v, same);
        }
        v->time = fmin(v->time, v->stage.duration);
    } else {
        v->notice = "The file cannot be reloaded; the terminal says why.";
    }
    close_stage(&other);
}

/* The time is there only while it stands still, to spare the window manager. */
static void update_title(session *s)
{
    const viewer *v = &s->viewer;
    char title[sizeof s->title], moment[64] = "";
    if (v->paused) {
        (void)snprintf(moment, sizeof moment, ", paused at %.2f s", v->time);
    }
    (void)snprintf(title, sizeof title, "%.160s%s - %.240s - sinew", stage_title(&v->stage), moment,
                   v->stage.subject.path);
    if (strcmp(title, s->title) != 0) {
        memcpy(s->title, title, sizeof title);
        (void)sinew_window_set_title(s->window, title);
    }
}

static sinew_result draw(session *s, sinew_error *error)
{
    viewer *v = &s->viewer;
    const int32_t width = sinew_window_width(s->window), height = sinew_window_height(s->window);
    if (width == 0 || height == 0) {
        return SINEW_OK;
    }
    if (width != sinew_picture_width(s->picture) || height != sinew_picture_height(s->picture)) {
        sinew_picture_release(s->picture);
        if (sinew_picture_create(s->context, width, height, &s->picture, error) != SINEW_OK) {
            return error->code;
        }
    }
    v->width = width;
    v->height = height;
    if (aim_viewer(v, error) || pose_stage(&v->stage, v->time, &v->camera, error) ||
        sinew_renderer_draw(s->renderer, v->stage.list, &v->stage.look, s->picture, error)) {
        return error->code;
    }
    draw_overlay(v, s->picture);
    const sinew_result result = sinew_window_show(s->window, s->picture, error);
    update_title(s);
    return result;
}

static bool is_moving(const viewer *v)
{
    return !v->paused && v->stage.duration > 0;
}

static sinew_result run_window(session *s, sinew_error *error)
{
    viewer *v = &s->viewer;
    sinew_input input;
    sinew_input_init(&input, sizeof input);
    sinew_result result = draw(s, error);
    for (double last = clock_seconds(); result == SINEW_OK && !v->wants_close && !was_interrupted();) {
        const bool was_moving = is_moving(v);
        double wait = was_moving ? last + shortest_frame - clock_seconds() : longest_wait;
        bool changed = false;
        for (; !v->wants_close && sinew_window_next_input(s->window, wait, &input); wait = 0) {
            changed |= handle_input(v, &input);
        }
        const double now = clock_seconds();
        if (was_moving && is_moving(v)) {
            advance_viewer(v, now - last);
            changed = true;
        }
        last = now;
        if (v->wants_reload || was_saved(&s->watch, now)) {
            reload(s);
            changed = true;
        }
        result = changed && !v->wants_close ? draw(s, error) : SINEW_OK;
    }
    return result;
}

static sinew_result open_window(session *s, sinew_error *error)
{
    const settings *set = &s->viewer.settings;
    sinew_window_desc desc;
    sinew_window_desc_init(&desc, sizeof desc);
    desc.width = s->viewer.width = set->width ? set->width : desc.width;
    desc.height = s->viewer.height = set->height ? set->height : desc.height;
    desc.software = set->renderer.software;
    if (sinew_context_create(NULL, &s->context, error) || sinew_window_create(s->context, &desc, &s->window, error)) {
        return error->code;
    }
    return sinew_renderer_create(s->context, &set->renderer, &s->renderer, error);
}

static exit_status run(const arguments *args)
{
    session s = {.viewer = {.speed = 1, .paused = has_option(args, "--time")}};
    viewer *v = &s.viewer;
    double frames_per_second = 30;
    if (!read_settings(&v->settings, args) || !number_option(args, "--time", 0, 1e6, &v->time) ||
        !number_option(args, "--fps", 0.01, 1000, &frames_per_second)) {
        return EXIT_USAGE;
    }
    if (v->settings.look.background.a < 255) {
        return usage_error(args, "a window cannot be transparent; choose another --background");
    }
    v->step = 1 / frames_per_second;
    v->settings.watch = &s.watch;
    restart_watch(&s.watch, args);
    exit_status status = open_stage(&v->stage, args, &v->settings);
    if (status == EXIT_DONE) {
        v->time = fmin(v->time, v->stage.duration);
        catch_interruptions();
        sinew_error error;
        const sinew_result result = open_window(&s, &error);
        status = report(result == SINEW_OK ? run_window(&s, &error) : result, &error);
    }
    sinew_picture_release(s.picture);
    sinew_renderer_release(s.renderer);
    sinew_window_release(s.window);
    sinew_context_release(s.context);
    close_stage(&v->stage);
    stop_watch(&s.watch);
    return status;
}

static const option own_options[] = {{"--time", "T", "start paused at that moment", false},
                                     {"--fps", "N", "an arrow key steps one frame of this rate (default: 30)", false},
                                     {0}};
static const option *const options[] = {clip_options,  adapt_options, map_options, own_options,
                                        stage_options, load_options,  NULL};

const command view_command = {"view",
                              "FILE [options]",
                              "Play a file in a window, and reload it when it is saved; ? lists the keys",
                              "sinew view Knight.glb --clip Walking_A",
                              options,
                              false,
                              run};
