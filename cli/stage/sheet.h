/* sheet.h: a contact sheet: frames in rows, each with a caption under it. */
#ifndef CLI_STAGE_SHEET_H
#define CLI_STAGE_SHEET_H

#include <sinew/picture.h>

typedef struct sheet {
    sinew_picture *picture; /* Release it when done. */
    int32_t columns, cell_width, cell_height, caption_height;
    sinew_pixel background;
} sheet;

sinew_result create_sheet(sheet *s, sinew_context *context, const sinew_picture *frame, int32_t frame_count,
                          sinew_pixel background, sinew_error *error);
void place_on_sheet(const sheet *s, int32_t index, const sinew_picture *frame, const char *caption);

#endif
