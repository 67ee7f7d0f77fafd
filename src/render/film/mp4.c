/* mp4.c: MP4 through the program ffmpeg. */
#include "formats/files.h"
#include "render/film/child.h"
#include "render/film/film.h"

#include <errno.h>
#include <string.h>

typedef struct mp4_state {
    sinewi_child ffmpeg;
    int32_t width, height; /* Made even. */
    sinew_pixel *row;
} mp4_state;

/* Returns 0, or an errno. */
static int run_ffmpeg(sinew_film *film, const char *target)
{
    mp4_state *mp4 = film->state;
    char size[32], rate[32];
    sinewi_format(size, sizeof size, "%dx%d", mp4->width, mp4->height);
    /* A fraction, since a decimal point would follow the host's locale. */
    sinewi_format(rate, sizeof rate, "%.0f/1000", film->desc.frames_per_second * 1000);
    /* clang-format off */
    const char *const words[] = {
        "ffmpeg", "-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size,
        "-framerate", rate, "-i", "pipe:0", "-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-crf", "18",
        "-movflags", "+faststart", "-f", "mp4", target, NULL};
    /* clang-format on */
    return sinewi_child_start(&mp4->ffmpeg, words);
}

static void start(sinew_film *film)
{
    mp4_state *mp4 = film->state;
    mp4->width = film->desc.width + film->desc.width % 2;
    mp4->height = film->desc.height + film->desc.height % 2;
    mp4->row = sinewi_film_allocate(film, (size_t)mp4->width, sizeof *mp4->row);
    /* With the prefix, no name can be taken for an option or for one of ffmpeg's protocols. */
    const char *temporary = sinewi_outfile_temporary(&film->out);
    const size_t target_size = sizeof "file:" + strlen(temporary);
    char *target = sinewi_film_allocate(film, target_size, 1);
    if (!sinewi_outfile_ok(&film->out)) {
        return;
    }
    (void)snprintf(target, target_size, "file:%s", temporary);
    const int code = run_ffmpeg(film, target);
    if (code == EMFILE) {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_IO, "ffmpeg cannot be started: too many files are open");
    } else if (code != 0) {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_UNSUPPORTED,
                            "an MP4 needs the program ffmpeg, which %s; install it (on Debian and Ubuntu: apt install "
                            "ffmpeg), or write a .webp or a .gif",
                            code == ENOENT ? "is not on the PATH" : "cannot be run");
    }
}

static bool skip_bytes(FILE *file, uint64_t count)
{
    /* A long has only 32 bits on Windows. */
    for (uint64_t step; count > 0; count -= step) {
        step = SINEWI_MIN(count, INT32_MAX);
        if (fseek(file, (long)step, SEEK_CUR) != 0) {
            return false;
        }
    }
    return true;
}

static uint64_t read_big_endian(FILE *file, int bytes)
{
    uint64_t number = 0;
    for (int i = 0; i < bytes; i++) {
        number = number << 8 | (uint8_t)fgetc(file);
    }
    return number;
}

/* ffmpeg ends well even when the disk fills under its last writes. In a whole file, the boxes reach
 * exactly to the end, and one of them is the index. */
static bool is_whole(const char *path)
{
    uint64_t left = 0;
    FILE *file = sinewi_open_plain_file(path, &left);
    if (file == NULL) {
        return false;
    }
    bool indexed = false;
    while (left >= 8) {
        uint64_t size = read_big_endian(file, 4);
        const uint64_t type = read_big_endian(file, 4), header = size == 1 ? 16 : 8;
        size = size == 1 ? read_big_endian(file, 8) : size;
        if (size < header || size > left || !skip_bytes(file, size - header)) {
            break;
        }
        indexed = indexed || type == ('m' << 24 | 'o' << 16 | 'o' << 8 | 'v');
        left -= size;
    }
    (void)fclose(file);
    return indexed && left == 0;
}

static void wait_for_ffmpeg(sinew_film *film, bool took_all)
{
    mp4_state *mp4 = film->state;
    char line[512];
    const bool ended_well = sinewi_child_finish(&mp4->ffmpeg, !sinewi_outfile_ok(&film->out), line, sizeof line);
    if (!ended_well || !took_all || !is_whole(film->out.temporary)) {
        line[strcspn(line, "\r\n")] = '\0';
        sinewi_outfile_fail(&film->out, SINEW_ERROR_IO, "ffmpeg failed (%s); a .webp or a .gif does not need it",
                            line[0] ? line : "it gave no reason");
    }
}

static void add_frame(sinew_film *film, const sinew_picture *frame)
{
    mp4_state *mp4 = film->state;
    for (int32_t y = 0; y < mp4->height; y++) {
        memcpy(mp4->row, sinewi_picture_row(frame, SINEWI_MIN(y, frame->height - 1)),
               (size_t)frame->width * sizeof *mp4->row);
        mp4->row[mp4->width - 1] = mp4->row[frame->width - 1];
        if (!sinewi_child_send(&mp4->ffmpeg, mp4->row, (size_t)mp4->width * sizeof *mp4->row)) {
            wait_for_ffmpeg(film, false);
            return;
        }
    }
}

static void stop(sinew_film *film)
{
    const mp4_state *mp4 = film->state;
    if (mp4->ffmpeg.process != 0) {
        wait_for_ffmpeg(film, true);
    }
}

const sinewi_encoder sinewi_mp4_encoder = {sizeof(mp4_state), start, add_frame, stop};
