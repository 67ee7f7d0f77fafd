/* viewer.h: the state of `sinew view`, which controls.c changes and overlay.c shows. */
#ifndef CLI_STAGE_VIEWER_H
#define CLI_STAGE_VIEWER_H

#include "stage/stage.h"

#include <sinew/window.h>

/* The user's changes to the camera that frames the motion. Zero is none. */
typedef struct orbit {
    float yaw, pitch;
    float zoom;     /* In steps of the wheel. */
    sinew_vec3 pan; /* Of the target, in the world. */
} orbit;

typedef enum drag_kind { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_SCRUB } drag_kind;

typedef struct viewer {
    settings settings;
    stage stage;
    int32_t width, height; /* Of the last picture. */
    sinew_camera camera;   /* Likewise. */
    orbit orbit;
    drag_kind drag;
    float pointer_x, pointer_y;

    double time, speed, step;
    bool paused, shows_keys;
    bool wants_reload, wants_close;
    const char *notice; /* Shown until it no longer holds; or NULL. */
} viewer;

/* controls.c. Returns whether the picture must be drawn again. */
bool handle_input(viewer *v, const sinew_input *input);
void advance_viewer(viewer *v, double seconds);
sinew_result aim_viewer(viewer *v, sinew_error *error);
/* The clip's place in its file, or SINEW_NONE. */
int32_t playing_clip_index(const viewer *v);
/* Falls back to the rest pose, with a notice, when the clip cannot be played. */
void play_in_viewer(viewer *v, sinew_clip *clip);
/* Pairs of keys and what they do. NULL ends it. */
extern const char *const viewer_keys[][2];

/* overlay.c */
void draw_overlay(const viewer *v, sinew_picture *picture);
/* The time bar, which can be dragged. */
sinew_rectangle timeline_area(const viewer *v);

#endif
