/* overlay.c: the viewer's text, its time bar and its list of keys. */
#include "stage/viewer.h"

#include <math.h>
#include <stdio.h>

static const sinew_pixel accent = {52, 120, 230, 255}, marker_color = {235, 150, 30, 255}, alarm = {214, 58, 48, 255};

static int32_t line_height(const viewer *v)
{
    return (int32_t)fmax(fmin(v->width / 36.0, v->height / 32.0), 12);
}

static sinew_pixel faded(sinew_pixel color, uint8_t alpha)
{
    color.a = alpha;
    return color;
}

/* A negative x is where the text ends, counted from the right. */
static void write_line(const viewer *v, sinew_picture *picture, int32_t x, int32_t y, sinew_pixel color,
                       const char *text)
{
    sinew_label label;
    sinew_label_init(&label, sizeof label);
    label.text = text;
    label.height = line_height(v);
    label.color = color;
    label.x = x >= 0 ? x : v->width + x - sinew_label_width(&label);
    label.y = y;
    const sinew_rectangle behind = {label.x - 2, y, (int32_t)fmin(sinew_label_width(&label), v->width) + 4,
                                    label.height};
    (void)sinew_picture_fill(picture, behind, faded(v->stage.look.background, 190));
    (void)sinew_picture_draw_label(picture, &label, NULL);
}

sinew_rectangle timeline_area(const viewer *v)
{
    const int32_t line = line_height(v);
    return (sinew_rectangle){line, v->height - line, v->width - 2 * line, line / 3};
}

static int32_t place_on_bar(const viewer *v, sinew_rectangle bar, double time)
{
    return (int32_t)lround(bar.width * fmin(fmax(time / v->stage.duration, 0), 1));
}

static void draw_timeline(const viewer *v, sinew_picture *picture, sinew_pixel ink)
{
    const sinew_rectangle bar = timeline_area(v);
    const int32_t played = place_on_bar(v, bar, v->time), thick = bar.height;
    (void)sinew_picture_fill(picture, bar, faded(ink, 50));
    (void)sinew_picture_fill(picture, (sinew_rectangle){bar.x, bar.y, played, thick}, accent);
    const sinew_clip *clip = v->stage.subject.clip;
    for (int32_t i = 0; i < sinew_clip_marker_count(clip); i++) {
        const int32_t x = bar.x + place_on_bar(v, bar, sinew_clip_marker(clip, i)->time);
        (void)sinew_picture_fill(picture, (sinew_rectangle){x - 1, bar.y - thick / 2, 2, 2 * thick}, marker_color);
    }
    (void)sinew_picture_fill(picture, (sinew_rectangle){bar.x + played - thick / 2, bar.y - thick, thick, 3 * thick},
                             ink);
}

static void draw_keys(const viewer *v, sinew_picture *picture, sinew_pixel ink)
{
    const int32_t line = line_height(v), pitch = line * 5 / 4;
    int32_t count = 0;
    while (viewer_keys[count][0] != NULL) {
        count++;
    }
    const sinew_rectangle panel = {line / 2, 3 * line, 21 * line, count * pitch + line};
    (void)sinew_picture_fill(picture, panel, faded(v->stage.look.background, 225));
    for (int32_t i = 0; i < count; i++) {
        const int32_t y = panel.y + line / 2 + i * pitch;
        write_line(v, picture, line, y, accent, viewer_keys[i][0]);
        write_line(v, picture, 7 * line + line / 2, y, ink, viewer_keys[i][1]);
    }
}

void draw_overlay(const viewer *v, sinew_picture *picture)
{
    const int32_t line = line_height(v), index = playing_clip_index(v);
    const sinew_pixel ink = ink_for(v->stage.look.background);
    char text[320];
    write_line(v, picture, -line, line / 2, faded(ink, 150), "? for keys");
    if (index != SINEW_NONE) {
        (void)snprintf(text, sizeof text, "%.200s  (%d of %d)", stage_title(&v->stage), index + 1,
                       sinew_asset_clip_count(v->stage.subject.asset));
    }
    write_line(v, picture, line, line / 2, ink, index != SINEW_NONE ? text : stage_title(&v->stage));
    if (v->notice != NULL) {
        write_line(v, picture, line, 7 * line / 4, alarm, v->notice);
    }
    if (v->stage.duration > 0) {
        const int32_t y = timeline_area(v).y - 3 * line / 2;
        (void)snprintf(text, sizeof text, "%.2f / %.2f s", v->time, v->stage.duration);
        write_line(v, picture, line, y, ink, text);
        (void)snprintf(text, sizeof text, "%s%gx", v->paused ? "paused  " : "", v->speed);
        write_line(v, picture, -line, y, ink, text);
        draw_timeline(v, picture, ink);
    }
    if (v->shows_keys) {
        draw_keys(v, picture, ink);
    }
}
