#include "stage/sheet.h"

#include "stage/settings.h"

#include <math.h>

enum { SMALLEST_CAPTION = 14 };

/* About twice as wide as it is high, and with the fullest last row of the near choices. */
static int32_t count_columns(int32_t count, double aspect)
{
    const int32_t ideal = (int32_t)fmin(fmax(round(sqrt(2 * count / aspect)), 1), count);
    int32_t best = count <= 5 ? count : ideal;
    for (int32_t columns = ideal + 1; columns >= ideal - 1 && columns > 1; columns--) {
        best = (columns - count % columns) % columns < (best - count % best) % best ? columns : best;
    }
    return best;
}

sinew_result create_sheet(sheet *s, sinew_context *context, const sinew_picture *frame, int32_t frame_count,
                          sinew_pixel background, sinew_error *error)
{
    const int32_t width = sinew_picture_width(frame), height = sinew_picture_height(frame);
    const int32_t caption_height = (int32_t)fmax(fmin(width, height) / 12, SMALLEST_CAPTION);
    *s = (sheet){NULL,           count_columns(frame_count, (double)width / height),
                 width,          height + caption_height,
                 caption_height, background};
    const int32_t rows = (frame_count + s->columns - 1) / s->columns;
    const sinew_rectangle all = {0, 0, s->columns * s->cell_width, rows * s->cell_height};
    const sinew_result result = sinew_picture_create(context, all.width, all.height, &s->picture, error);
    return result == SINEW_OK ? sinew_picture_fill(s->picture, all, background) : result;
}

void place_on_sheet(const sheet *s, int32_t index, const sinew_picture *frame, const char *caption)
{
    const int32_t x = index % s->columns * s->cell_width, y = index / s->columns * s->cell_height;
    (void)sinew_picture_paste(s->picture, frame, x, y);

    sinew_label label;
    sinew_label_init(&label, sizeof label);
    label.text = caption;
    label.color = ink_for(s->background);
    label.height = s->caption_height * 7 / 8;
    while (label.height > 1 && sinew_label_width(&label) > s->cell_width) {
        label.height--;
    }
    label.x = x + (s->cell_width - sinew_label_width(&label)) / 2;
    label.y = y + s->cell_height - s->caption_height;
    (void)sinew_picture_draw_label(s->picture, &label, NULL);

    sinew_pixel rule = label.color;
    rule.a = 40;
    (void)sinew_picture_fill(s->picture, (sinew_rectangle){x + s->cell_width - 1, y, 1, s->cell_height - 1}, rule);
    (void)sinew_picture_fill(s->picture, (sinew_rectangle){x, y + s->cell_height - 1, s->cell_width, 1}, rule);
}
