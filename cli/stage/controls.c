/* controls.c: what the viewer's keys and pointer do. */
#include "stage/viewer.h"

#include <math.h>

static const float half_turn = 3.1415927f, steepest_pitch = 1.55f, zoom_per_step = 0.88f, most_zoom_steps = 30;
static const double slowest = 1.0 / 16, fastest = 16;

const char *const viewer_keys[][2] = {{"drag", "orbit; on the bar, scrub"},
                                      {"right drag", "pan"},
                                      {"wheel", "zoom"},
                                      {"f", "frame the motion again"},
                                      {"space", "play or pause"},
                                      {"left right", "step one frame"},
                                      {"home end", "first or last frame"},
                                      {"+ - 1", "faster, slower, normal"},
                                      {"n p", "next or previous clip"},
                                      {"s", "skeleton"},
                                      {"g", "ground"},
                                      {"r", "reload"},
                                      {"?", "these keys"},
                                      {"q escape", "quit"},
                                      {NULL, NULL}};

static float clamp(float value, float limit)
{
    return fminf(fmaxf(value, -limit), limit);
}

static sinew_vec3 plus(sinew_vec3 a, sinew_vec3 b, float times)
{
    return (sinew_vec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static float length_of(sinew_vec3 v)
{
    return hypotf(hypotf(v.x, v.y), v.z);
}

static float pitch_of(sinew_vec3 back)
{
    return atan2f(back.y, hypotf(back.x, back.z));
}

static void apply_orbit(orbit *o, sinew_camera *camera)
{
    sinew_vec3 back = plus(camera->eye, camera->target, -1);
    const float distance = length_of(back), scale = powf(zoom_per_step, o->zoom);
    if (o->yaw != 0 || o->pitch != 0) {
        /* From straight above or below, only the camera's up tells which way it is turned. */
        const bool upright = hypotf(back.x, back.z) > 1e-3f * distance;
        const sinew_vec3 heading = upright ? back : plus((sinew_vec3){0, 0, 0}, camera->up, -back.y);
        const float yaw = atan2f(heading.x, heading.z) + o->yaw,
                    pitch = clamp(pitch_of(back) + o->pitch, steepest_pitch);
        o->pitch = pitch - pitch_of(back);
        back = plus((sinew_vec3){0, 0, 0}, (sinew_vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)},
                    distance);
        camera->up = (sinew_vec3){0, 1, 0};
    }
    const float moved = camera->orthographic ? 1 : scale;
    camera->target = plus(camera->target, o->pan, 1);
    camera->eye = plus(camera->target, back, moved);
    camera->half_height *= scale;
    camera->near_plane *= moved;
    camera->far_plane += distance * fmaxf(moved - 1, 0) + length_of(o->pan);
}

sinew_result aim_viewer(viewer *v, sinew_error *error)
{
    sinew_view_desc view = v->stage.view;
    view.aspect = (float)v->width / (float)v->height;
    /* Clear of the text above and the bar below. */
    view.fill = 0.76f;
    sinew_camera_init(&v->camera, sizeof v->camera);
    const sinew_result result = sinew_framing_camera(v->stage.framing, &view, &v->camera, error);
    if (v->stage.has_own_camera) {
        v->camera = v->stage.own_camera;
    }
    apply_orbit(&v->orbit, &v->camera);
    return result;
}

/* What is under the pointer at the target's depth stays under it. */
static void pan(viewer *v, float right, float down)
{
    const sinew_camera *c = &v->camera;
    const sinew_vec3 back = plus(c->eye, c->target, -1);
    const float half = c->orthographic ? c->half_height : length_of(back) * tanf(c->fov_y / 2);
    const float per_pixel = 2 * half / (float)v->height, yaw = atan2f(back.x, back.z), pitch = pitch_of(back);
    v->orbit.pan = plus(v->orbit.pan, (sinew_vec3){cosf(yaw), 0, -sinf(yaw)}, -right * per_pixel);
    v->orbit.pan = plus(v->orbit.pan, (sinew_vec3){-sinf(yaw) * sinf(pitch), cosf(pitch), -cosf(yaw) * sinf(pitch)},
                        down * per_pixel);
}

/* A scene at its very end is at its start again. */
static double last_moment(const viewer *v)
{
    return v->stage.duration * (v->stage.is_document ? 1 - 1e-9 : 1);
}

static void drag_to(viewer *v, float x, float y)
{
    const sinew_rectangle bar = timeline_area(v);
    if (v->drag == DRAG_SCRUB) {
        v->time = last_moment(v) * fmin(fmax((x - (float)bar.x) / fmax(bar.width, 1), 0), 1);
    } else if (v->drag == DRAG_PAN) {
        pan(v, x - v->pointer_x, y - v->pointer_y);
    } else if (v->drag == DRAG_ORBIT) {
        v->orbit.yaw -= (x - v->pointer_x) * half_turn / (float)v->height;
        v->orbit.pitch += (y - v->pointer_y) * half_turn / (float)v->height;
    }
    v->pointer_x = x;
    v->pointer_y = y;
}

static void press(viewer *v, const sinew_input *input)
{
    const sinew_rectangle bar = timeline_area(v);
    const bool on_bar = v->stage.duration > 0 && input->y >= (float)(bar.y - 3 * bar.height);
    v->drag = input->code != 0 ? DRAG_PAN : on_bar ? DRAG_SCRUB : DRAG_ORBIT;
    v->paused = v->paused || v->drag == DRAG_SCRUB;
    v->pointer_x = input->x;
    v->pointer_y = input->y;
    drag_to(v, input->x, input->y);
}

void advance_viewer(viewer *v, double seconds)
{
    v->time = v->stage.duration > 0 ? fmod(v->time + seconds * v->speed, v->stage.duration) : 0;
}

/* To the next whole frame that way, stopping at the clip's very end before going round. */
static void step(viewer *v, bool forwards)
{
    const double frame = v->time / v->step, slack = 1e-3, end = last_moment(v);
    if (forwards) {
        v->time = v->time >= end - slack * v->step ? 0 : fmin((floor(frame + slack) + 1) * v->step, end);
    } else {
        v->time = frame <= slack ? end : (ceil(frame - slack) - 1) * v->step;
    }
    v->paused = true;
}

int32_t playing_clip_index(const viewer *v)
{
    const subject *s = &v->stage.subject;
    for (int32_t i = 0; i < sinew_asset_clip_count(s->asset); i++) {
        if (sinew_asset_clip(s->asset, i) == own_clip(s)) {
            return i;
        }
    }
    return SINEW_NONE;
}

void play_in_viewer(viewer *v, sinew_clip *clip)
{
    if (change_clip(&v->stage, clip) != EXIT_DONE) {
        v->notice = "That clip cannot be played; the terminal says why.";
        v->wants_close = change_clip(&v->stage, NULL) != EXIT_DONE;
    }
}

static void next_clip(viewer *v, bool forwards)
{
    const sinew_asset *asset = v->stage.subject.asset;
    const int32_t count = sinew_asset_clip_count(asset), index = playing_clip_index(v);
    if (count > 0) {
        v->time = 0;
        play_in_viewer(v, sinew_asset_clip(asset, forwards ? (index + 1) % count : (index > 0 ? index : count) - 1));
    }
}

static void type(viewer *v, uint32_t character)
{
    stage *s = &v->stage;
    switch (character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) {
    case ' ': v->paused = !v->paused; break;
    case '+':
    case '=': v->speed = fmin(v->speed * 2, fastest); break;
    case '-': v->speed = fmax(v->speed / 2, slowest); break;
    case '1': v->speed = 1; break;
    case 'n': next_clip(v, true); break;
    case 'p': next_clip(v, false); break;
    case 'f': v->orbit = (orbit){0}; break;
    case 's':
        v->settings.skeleton = !v->settings.skeleton;
        v->wants_reload = s->take != NULL;
        (void)show_skeletons(s, v->settings.skeleton);
        break;
    case 'g':
        s->look.ground = s->look.ground == SINEW_GROUND_NONE ? SINEW_GROUND_GRID : SINEW_GROUND_NONE;
        v->settings.look.ground = s->look.ground;
        break;
    case 'r': v->wants_reload = true; break;
    case '?': v->shows_keys = !v->shows_keys; break;
    case 'q': v->wants_close = true; break;
    default: break;
    }
}

static void strike(viewer *v, sinew_key key)
{
    switch (key) {
    case SINEW_KEY_ESCAPE:
        v->wants_close = !v->shows_keys;
        v->shows_keys = false;
        break;
    case SINEW_KEY_LEFT:
    case SINEW_KEY_RIGHT: step(v, key == SINEW_KEY_RIGHT); break;
    case SINEW_KEY_UP:
    case SINEW_KEY_DOWN: next_clip(v, key == SINEW_KEY_DOWN); break;
    case SINEW_KEY_HOME:
    case SINEW_KEY_END:
        v->time = key == SINEW_KEY_END ? last_moment(v) : 0;
        v->paused = true;
        break;
    default: break;
    }
}

bool handle_input(viewer *v, const sinew_input *input)
{
    switch (input->kind) {
    case SINEW_INPUT_CLOSE: v->wants_close = true; break;
    case SINEW_INPUT_CHARACTER: type(v, input->code); break;
    case SINEW_INPUT_KEY: strike(v, (sinew_key)input->code); break;
    case SINEW_INPUT_PRESS: press(v, input); break;
    case SINEW_INPUT_RELEASE: v->drag = DRAG_NONE; break;
    case SINEW_INPUT_MOVE: drag_to(v, input->x, input->y); return v->drag != DRAG_NONE;
    case SINEW_INPUT_SCROLL: v->orbit.zoom = clamp(v->orbit.zoom + input->steps, most_zoom_steps); break;
    default: break;
    }
    return true;
}
