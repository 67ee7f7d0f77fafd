/* plan.h: which frames `sinew render` draws, and what it makes of them. */
#ifndef CLI_STAGE_PLAN_H
#define CLI_STAGE_PLAN_H

#include "stage/stage.h"

#include <sinew/film.h>

enum { MOST_SHEET_FRAMES = 400 };

typedef enum output_kind { OUTPUT_STILL, OUTPUT_SHEET, OUTPUT_FILM } output_kind;

typedef struct plan {
    const char *path;
    output_kind kind;
    sinew_film_format format;
    bool turntable;
    int32_t width, height; /* Of one frame. */
    int32_t frame_count;   /* 0 until it is known. */
    double frames_per_second;
    double seconds; /* 0 when --seconds is absent. */
    double step;    /* From one frame's time to the next; 0 when the times are listed. */
    int32_t time_count;
    double times[MOST_SHEET_FRAMES];
} plan;

extern const option plan_options[];

/* False after a usage error. */
bool read_plan(plan *p, const arguments *args, const settings *set);
/* Settles what depends on the length of the motion. It prints what is wrong. */
exit_status complete_plan(plan *p, const stage *s);

/* A frame's time as it is labelled, and the same wrapped into the clip that loops. */
double frame_time(const plan *p, const stage *s, int32_t frame);
double stage_time(const plan *p, const stage *s, int32_t frame);

#endif
