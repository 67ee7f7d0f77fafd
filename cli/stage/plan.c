#include "stage/plan.h"

#include "print.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIDE = 512, DEFAULT_SHEET_SIDE = 256, MOST_FILM_FRAMES = 1000000, LATEST_TIME = 1000000 };
/* The least that one turn of a turntable takes. */
static const double turn_seconds = 4;

const option plan_options[] = {
    {"-o", "OUT", "the .png, .gif, .webp or .mp4 to write", false},
    {"--time", "T[,T...]", "the moment of a PNG, or the start of a film; several make a contact sheet", false},
    {"--frames", "N", "a PNG becomes a contact sheet of N moments; a film has N frames", false},
    {"--seconds", "S", "how much time to cover; the clip loops (default: once through)", false},
    {"--fps", "N", "frames a second (default: 25 for a GIF, otherwise 30)", false},
    {"--turntable", NULL, "take the camera once round the body", false},
    {0}};

static bool ends_in(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    while (dot != NULL && *ending != '\0' && tolower((unsigned char)*dot) == *ending) {
        dot++;
        ending++;
    }
    return dot != NULL && *dot == '\0' && *ending == '\0';
}

static bool choose_kind(plan *p)
{
    static const char *const films[] = {
        [SINEW_FILM_GIF] = ".gif", [SINEW_FILM_WEBP] = ".webp", [SINEW_FILM_MP4] = ".mp4"};
    for (size_t i = 0; i < sizeof films / sizeof films[0]; i++) {
        if (ends_in(p->path, films[i])) {
            p->kind = OUTPUT_FILM;
            p->format = (sinew_film_format)i;
            return true;
        }
    }
    return ends_in(p->path, ".png");
}

static bool parse_times(const char *text, plan *p)
{
    char *end;
    do {
        const double time = strtod(text, &end);
        if (end == text || !(fabs(time) <= LATEST_TIME) || p->time_count == MOST_SHEET_FRAMES) {
            return false;
        }
        p->times[p->time_count++] = time > 0 ? time : 0;
        text = end + 1;
    } while (*end == ',');
    return *end == '\0';
}

/* NULL when the options agree. */
static const char *find_conflict(const plan *p, const arguments *args, const settings *set)
{
    if (p->time_count > 1 && (p->kind == OUTPUT_FILM || has_option(args, "--frames") || p->seconds > 0)) {
        return "a list of times makes a contact sheet of just those: a .png, with no --frames or --seconds";
    }
    if (p->kind == OUTPUT_STILL && (p->turntable || p->seconds > 0)) {
        return "--turntable and --seconds need more than one frame: add --frames N, or write a .gif, .webp or .mp4";
    }
    if (p->kind == OUTPUT_FILM && has_option(args, "--frames") && p->seconds > 0) {
        return "give a film --frames or --seconds, not both";
    }
    if (p->kind == OUTPUT_FILM && p->format == SINEW_FILM_MP4 && set->look.background.a < 255) {
        return "an MP4 cannot be transparent; write a .webp, or choose another --background";
    }
    return NULL;
}

bool read_plan(plan *p, const arguments *args, const settings *set)
{
    *p = (plan){.path = option_value(args, "-o"), .turntable = has_option(args, "--turntable")};
    if (p->path == NULL) {
        usage_error(args, "render needs -o and the name of a .png, .gif, .webp or .mp4 to write");
        return false;
    }
    if (!choose_kind(p)) {
        usage_error(args, "-o takes a name that ends in %s.png, .gif, .webp or .mp4, not \"%s\"%s",
                    is_script_run(args) ? ".rbxm, .rbxmx, .glb, .gltf, .sinew, .html, " : "", p->path,
                    is_script_run(args) ? "" : ". For a model, a clip or a web page, use 'sinew convert'");
        return false;
    }
    const char *times = has_option(args, "--time") ? option_value(args, "--time") : "0";
    if (!parse_times(times, p)) {
        usage_error(args, "--time takes seconds, such as 0.5, or up to %d of them, such as 0,0.25,1; not \"%s\"",
                    MOST_SHEET_FRAMES, times);
        return false;
    }
    const bool film = p->kind == OUTPUT_FILM;
    const bool is_run = is_script_run(args);
    /* A GIF counts in hundredths of a second, which 25 divides; but 30 divides a script's 60. */
    p->frames_per_second = film && p->format == SINEW_FILM_GIF && !is_run ? 25 : 30;
    if (!integer_option(args, "--frames", 1, film ? MOST_FILM_FRAMES : MOST_SHEET_FRAMES, &p->frame_count) ||
        !number_option(args, is_run ? "--film-fps" : "--fps", 0.01, 1000, &p->frames_per_second) ||
        (!is_run && !number_option(args, "--seconds", 0.001, LATEST_TIME, &p->seconds))) {
        return false;
    }
    if (!film) {
        p->kind = p->frame_count > 0 || p->time_count > 1 ? OUTPUT_SHEET : OUTPUT_STILL;
        p->frame_count = p->frame_count > 0 ? p->frame_count : p->time_count;
    }
    const int32_t side = p->kind == OUTPUT_SHEET ? DEFAULT_SHEET_SIDE : DEFAULT_SIDE;
    /* A first-person arm is placed for a wide picture. */
    p->width = set->width ? set->width : has_option(args, "--first-person") ? side / 9 * 16 : side;
    p->height = set->height ? set->height : side;
    const char *conflict = find_conflict(p, args, set);
    if (conflict != NULL) {
        usage_error(args, "%s", conflict);
    }
    return conflict == NULL;
}

static exit_status complete_film(plan *p, const stage *s)
{
    p->step = 1 / p->frames_per_second;
    if (p->frame_count > 0) {
        return EXIT_DONE;
    }
    double length = p->seconds > 0 ? p->seconds : s->duration;
    if (p->turntable && p->seconds == 0) {
        length = length > 0 ? length * ceil(turn_seconds / length) : turn_seconds;
    }
    const double count = fmax(round(length * p->frames_per_second), 1);
    if (count > MOST_FILM_FRAMES) {
        return usage_error(s->args, "%g seconds would take %g frames; choose a part with --time and --seconds", length,
                           count);
    }
    p->frame_count = (int32_t)count;
    /* Stretched by under half a frame, so that the loop closes without a hitch. */
    p->step = p->seconds > 0 || length == 0 ? p->step : length / count;
    if (length == 0) {
        print_warning(s->subject.path, "nothing moves, so the film has one frame; try --clip or --turntable");
    }
    return EXIT_DONE;
}

exit_status complete_plan(plan *p, const stage *s)
{
    if (s->take != NULL && p->kind == OUTPUT_STILL && !has_option(s->args, "--time")) {
        p->times[0] = s->duration;
    }
    if (s->take != NULL && p->kind == OUTPUT_FILM && !p->turntable && p->seconds == 0) {
        p->seconds = fmax(s->duration - p->times[0], 0);
    }
    if (p->kind == OUTPUT_FILM) {
        return complete_film(p, s);
    }
    if (p->time_count == 1 && p->frame_count > 1) {
        /* The end of a loop would only show its start again. */
        const double length =
            p->seconds > 0 ? p->seconds : s->duration - (s->repeats ? 0 : fmin(p->times[0], s->duration));
        p->step = length / (s->repeats ? p->frame_count : p->frame_count - 1);
    }
    return EXIT_DONE;
}

static bool loops(const plan *p, const stage *s)
{
    return p->step > 0 && s->duration > 0 && (s->take == NULL || p->turntable) &&
           (s->repeats || p->kind == OUTPUT_FILM);
}

double frame_time(const plan *p, const stage *s, int32_t frame)
{
    const double time = p->times[p->time_count > 1 ? frame : 0] + p->step * frame;
    return s->is_document || s->ages || loops(p, s) ? time : fmin(time, s->duration);
}

double stage_time(const plan *p, const stage *s, int32_t frame)
{
    const double time = frame_time(p, s, frame);
    return !s->is_document && !s->ages && loops(p, s) ? fmod(time, s->duration) : time;
}
