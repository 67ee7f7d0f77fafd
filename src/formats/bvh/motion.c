/* motion.c: the table of frames in a BVH file. The rows that are there count, not the number stated. */
#include "formats/bvh/reader.h"

#include <float.h>
#include <math.h>

/* NaN when it is not there. */
static double read_setting(bvh_reader *reader, bool present, const char *what)
{
    double value = NAN;
    if (present) {
        sinewi_bvh_take(&reader->text, ":");
        const sinewi_bytes word = sinewi_bvh_word(&reader->text);
        if (!sinewi_bvh_number(reader, word, &value)) {
            sinewi_bvh_expected(reader, what, word);
        }
    }
    return value;
}

/* Moves past the next line that has words, and counts them. */
static size_t count_line(bvh_text *text)
{
    size_t count = 0;
    for (bvh_text ahead = *text; sinewi_bvh_word(&ahead).size > 0 && (count == 0 || ahead.line == text->line);) {
        *text = ahead;
        count++;
    }
    return count;
}

/* A line that is too short or too long would put every later value on the wrong joint. Frames may
 * be wrapped over lines only if the values then come to the stated number of frames. */
static size_t count_frames(bvh_reader *reader, double stated)
{
    const size_t columns = (size_t)reader->column_count;
    size_t total = 0, odd_count = 0;
    int32_t odd_line = 0;
    bool wrapped = false;
    bvh_text text = reader->text;
    for (size_t count; (count = count_line(&text)) > 0; total += count) {
        if (odd_count == 0 && count % columns != 0) {
            odd_count = count;
            odd_line = text.line;
            wrapped = total == 0;
        }
    }
    const size_t frames = total / columns;
    if (odd_count == 0 || (wrapped && (double)total == stated * (double)columns)) {
        return frames;
    }
    if (odd_line == text.line && odd_count < columns && frames > 0) {
        sinewi_source_warn(reader->source, "line %d: the last frame is cut off, at %zu of %zu values, and was left out",
                           odd_line, odd_count, columns);
    } else {
        sinewi_source_fail(reader->source, SINEW_ERROR_DATA,
                           "line %d: it has %zu values, but the joints have %zu channels", odd_line, odd_count,
                           columns);
    }
    return frames;
}

static void read_frames(bvh_reader *reader)
{
    const size_t columns = (size_t)reader->column_count, total = (size_t)reader->frame_count * columns;
    size_t gaps = 0;
    int32_t first_gap = 0;
    for (size_t i = 0; i < total; i++) {
        const sinewi_bytes word = sinewi_bvh_word(&reader->text);
        double value = 0;
        if (!sinewi_bvh_number(reader, word, &value)) {
            sinewi_bvh_expected(reader, "a number", word);
            return;
        }
        /* Capture systems write NaN for a marker that they lost. */
        if (!(fabs(value) <= FLT_MAX)) {
            first_gap = gaps++ == 0 ? reader->text.line : first_gap;
            value = i >= columns ? reader->frames[i - columns] : 0;
        }
        reader->frames[i] = (float)value;
    }
    if (gaps > 0) {
        sinewi_source_warn(reader->source,
                           "line %d: values that are NaN or infinite (%zu in all) were held from the frame before",
                           first_gap, gaps);
    }
}

void sinewi_bvh_read_motion(bvh_reader *reader)
{
    sinewi_source *source = reader->source;
    bvh_text *text = &reader->text;
    const double stated = read_setting(reader, sinewi_bvh_take(text, "frames"), "the number of frames");
    const bool timed =
        sinewi_bvh_take(text, "frametime") || (sinewi_bvh_take(text, "frame") && sinewi_bvh_take(text, "time"));
    reader->frame_seconds = read_setting(reader, timed, "the Frame Time");
    const size_t frames = reader->column_count > 0 && sinewi_source_ok(source) ? count_frames(reader, stated) : 0;
    if (frames == 0) {
        sinewi_source_warn(source, "it has no frames of motion, so only its skeleton was read");
        return;
    }
    if (frames > INT32_MAX) {
        sinewi_source_fail(source, SINEW_ERROR_LIMIT, "it has more than %d frames", INT32_MAX);
        return;
    }
    if (isnan(stated)) {
        sinewi_source_warn(source, "it does not say how many frames it has; all %zu were read", frames);
    } else if (stated != (double)frames) {
        sinewi_source_warn(source, "it says that it has %.0f frames, but has %zu; those were read", stated, frames);
    }
    if (!(reader->frame_seconds > 0 && isfinite(reader->frame_seconds))) {
        reader->frame_seconds = 1.0 / 30;
        sinewi_source_warn(source, "it has no Frame Time above 0; 30 frames a second were assumed");
    }
    reader->frames =
        sinewi_source_allocate(source, &source->arena, frames, (size_t)reader->column_count * sizeof(float));
    if (reader->frames != NULL) {
        reader->frame_count = (int32_t)frames;
        read_frames(reader);
    }
}
