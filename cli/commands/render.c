/* render.c: a picture, a contact sheet or a film of a model or a scene. */
#include "adapt.h"
#include "print.h"
#include "stage/patience.h"
#include "stage/plan.h"
#include "stage/sheet.h"
#include "stage/watch.h"

static const float full_turn = 6.2831853f;

typedef struct job {
    settings settings;
    plan plan;
    stage stage;
    sinew_renderer *renderer;
    sinew_picture *frame;
    sinew_film *film;
    sheet sheet;
} job;

/* The film comes first, so that one that cannot be written is known before any slow work. */
static sinew_result start(job *j, sinew_error *error)
{
    const plan *p = &j->plan;
    sinew_context *context = j->stage.subject.context;
    sinew_film_desc film;
    sinew_film_desc_init(&film, sizeof film);
    film.format = p->format;
    film.width = p->width;
    film.height = p->height;
    film.frames_per_second = p->frames_per_second;
    film.transparent = j->settings.look.background.a < 255;
    if ((p->kind == OUTPUT_FILM && sinew_film_create(context, p->path, &film, &j->film, error)) ||
        sinew_picture_create(context, p->width, p->height, &j->frame, error) ||
        (p->kind == OUTPUT_SHEET &&
         create_sheet(&j->sheet, context, j->frame, p->frame_count, j->stage.look.background, error))) {
        return error->code;
    }
    return sinew_renderer_create(context, &j->settings.renderer, &j->renderer, error);
}

static sinew_result draw_frame(job *j, int32_t index, sinew_error *error)
{
    const plan *p = &j->plan;
    stage *s = &j->stage;
    sinew_view_desc view = s->view;
    view.aspect = (float)p->width / (float)p->height;
    view.turntable = p->turntable;
    view.yaw += p->turntable ? full_turn * (float)index / (float)p->frame_count : 0;
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    if (sinew_framing_camera(s->framing, &view, &camera, error) ||
        pose_stage(s, stage_time(p, s, index), s->has_own_camera && !p->turntable ? NULL : &camera, error) ||
        sinew_renderer_draw(j->renderer, s->list, &s->look, j->frame, error)) {
        return error->code;
    }
    if (p->kind == OUTPUT_SHEET) {
        char caption[32];
        (void)snprintf(caption, sizeof caption, "%.*f s", p->step > 0 && p->step < 0.02 ? 3 : 2,
                       frame_time(p, s, index));
        place_on_sheet(&j->sheet, index, j->frame, caption);
    }
    return j->film ? sinew_film_add_frame(j->film, j->frame, error) : SINEW_OK;
}

static const sinew_picture *picture_written(const job *j)
{
    return j->plan.kind == OUTPUT_SHEET ? j->sheet.picture : j->frame;
}

static exit_status draw_all(job *j)
{
    sinew_error error;
    catch_interruptions();
    sinew_result result = start(j, &error);
    progress shown = {clock_seconds(), 0};
    for (int32_t i = 0; i < j->plan.frame_count && result == SINEW_OK && !was_interrupted(); i++) {
        result = draw_frame(j, i, &error);
        show_progress(&shown, i + 1, j->plan.frame_count);
    }
    clear_progress(&shown);
    if (was_interrupted()) {
        print_error("interrupted; nothing was written");
        return EXIT_BAD_INPUT;
    }
    if (result == SINEW_OK) {
        result =
            j->film ? sinew_film_finish(j->film, &error) : sinew_picture_save(picture_written(j), j->plan.path, &error);
    }
    return report(result, &error);
}

static void print_json(const job *j)
{
    const sinew_render_report *last = sinew_renderer_report(j->renderer);
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_text(&json, "output", j->plan.path);
    json_number(&json, "width", sinew_picture_width(picture_written(j)));
    json_number(&json, "height", sinew_picture_height(picture_written(j)));
    json_number(&json, "frames", j->plan.frame_count);
    if (j->plan.kind == OUTPUT_FILM) {
        json_number(&json, "fps", j->plan.frames_per_second);
    } else {
        json_open(&json, "times", '[');
        for (int32_t i = 0; i < j->plan.frame_count; i++) {
            json_number(&json, NULL, frame_time(&j->plan, &j->stage, i));
        }
        json_close(&json, ']');
    }
    json_float(&json, "ground_height", j->stage.look.ground_height);
    json_number(&json, "draw_calls", last->draw_calls);
    json_number(&json, "triangles", (double)last->triangles);
    json_text(&json, "device", last->device);
    json_close(&json, '}');
}

static void print_summary(const job *j)
{
    /* A script's standard output is its own. */
    FILE *to = j->stage.take ? stderr : stdout;
    print_text(to, j->plan.path);
    (void)fprintf(to, ": %dx%d, ", sinew_picture_width(picture_written(j)), sinew_picture_height(picture_written(j)));
    print_text(to, stage_title(&j->stage));
    if (j->plan.kind == OUTPUT_STILL) {
        (void)fprintf(to, " at %g s\n", frame_time(&j->plan, &j->stage, 0));
    } else if (j->plan.kind == OUTPUT_SHEET) {
        (void)fprintf(to, " at %d moment%s\n", j->plan.frame_count, j->plan.frame_count == 1 ? "" : "s");
    } else {
        (void)fprintf(to, ", %d frame%s at %g a second\n", j->plan.frame_count, j->plan.frame_count == 1 ? "" : "s",
                      j->plan.frames_per_second);
    }
}

/* Skins and textures are PNG files too. Listing the inputs takes another load, so it is done only when a picture is
 * about to be replaced. */
static exit_status open_sparing_inputs(job *j, const arguments *args)
{
    file_facts facts;
    watch inputs = {0};
    if (j->plan.kind != OUTPUT_FILM && find_file(j->plan.path, &facts)) {
        restart_watch(&inputs, args);
        j->settings.watch = &inputs;
    }
    exit_status status = open_stage(&j->stage, args, &j->settings);
    if (status == EXIT_DONE && is_watched(&inputs, j->plan.path)) {
        status = usage_error(args, "%s is an input, and would be written over; write to another name", j->plan.path);
    }
    j->settings.watch = NULL;
    stop_watch(&inputs);
    return status;
}

static exit_status run(const arguments *args)
{
    job j = {0};
    if (!read_settings(&j.settings, args) || !read_plan(&j.plan, args, &j.settings)) {
        return EXIT_USAGE;
    }
    exit_status status = open_sparing_inputs(&j, args);
    if (status == EXIT_DONE) {
        status = complete_plan(&j.plan, &j.stage);
    }
    if (status == EXIT_DONE) {
        status = draw_all(&j);
    }
    if (status == EXIT_DONE) {
        (has_option(args, "--json") ? print_json : print_summary)(&j);
    }
    sinew_film_release(j.film);
    sinew_picture_release(j.sheet.picture);
    sinew_picture_release(j.frame);
    sinew_renderer_release(j.renderer);
    close_stage(&j.stage);
    return status;
}

static const option *const options[] = {plan_options,  clip_options, adapt_options, map_options,
                                        stage_options, json_options, load_options,  NULL};

const command render_command = {"render",
                                "FILE -o OUT [options]",
                                "Draw a picture, a contact sheet or a film",
                                "sinew render Knight.glb --clip Walking_A -o walk.gif",
                                options,
                                false,
                                run};
