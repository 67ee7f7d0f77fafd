/* mp4.c: MP4 through the program ffmpeg. It is run with no shell, and fed through a socket, which
 * unlike a pipe can break without raising a signal in the host. */
#include "render/film/film.h"

#if defined(_WIN32)
static void refuse(sinew_film *film)
{
    sinewi_outfile_fail(&film->out, SINEW_ERROR_UNSUPPORTED, "MP4 is not written on Windows; write a .webp or a .gif");
}

const sinewi_encoder sinewi_mp4_encoder = {1, refuse, NULL, refuse};
#else
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct mp4_state {
    pid_t process; /* 0 when it is not running. */
    int socket;
    FILE *complaints;
    int32_t width, height; /* Made even. */
    sinew_pixel *row;
} mp4_state;

/* Returns 0, or an errno. */
static int spawn(sinew_film *film, int input, const char *target)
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
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code != 0) {
        return code;
    }
    code = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (code == 0 && mp4->complaints != NULL) {
        code = posix_spawn_file_actions_adddup2(&actions, fileno(mp4->complaints), STDERR_FILENO);
    }
    pid_t process = 0;
    code = code ? code : posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    mp4->process = code == 0 ? process : 0;
    (void)posix_spawn_file_actions_destroy(&actions);
    return code;
}

static void start(sinew_film *film)
{
    mp4_state *mp4 = film->state;
    mp4->width = film->desc.width + film->desc.width % 2;
    mp4->height = film->desc.height + film->desc.height % 2;
    mp4->row = sinewi_film_allocate(film, (size_t)mp4->width, sizeof *mp4->row);
    /* With the prefix, no name can be taken for an option or for one of ffmpeg's protocols. */
    const size_t target_size = sizeof "file:" + strlen(film->out.temporary);
    char *target = sinewi_film_allocate(film, target_size, 1);
    int ends[2];
    if (!sinewi_outfile_ok(&film->out) || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_IO, "ffmpeg cannot be started: too many files are open");
        return;
    }
    (void)snprintf(target, target_size, "file:%s", film->out.temporary);
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    mp4->socket = ends[0];
    mp4->complaints = tmpfile();
    const int code = spawn(film, ends[1], target);
    (void)close(ends[1]);
    if (code != 0) {
        (void)close(ends[0]);
        sinewi_outfile_fail(&film->out, SINEW_ERROR_UNSUPPORTED,
                            "an MP4 needs the program ffmpeg, which %s; install it (on Debian and Ubuntu: apt install "
                            "ffmpeg), or write a .webp or a .gif",
                            code == ENOENT ? "is not on the PATH" : "cannot be run");
    }
}

/* Returns whether it ended well. */
static bool wait_for_ffmpeg(mp4_state *mp4)
{
    (void)shutdown(mp4->socket, SHUT_WR);
    (void)close(mp4->socket);
    int status = 0;
    while (waitpid(mp4->process, &status, 0) < 0 && errno == EINTR) {
    }
    mp4->process = 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static void fail_with_complaint(sinew_film *film)
{
    const mp4_state *mp4 = film->state;
    char line[512] = "";
    if (mp4->complaints == NULL || fseek(mp4->complaints, 0, SEEK_SET) != 0 ||
        fgets(line, sizeof line, mp4->complaints) == NULL) {
        line[0] = '\0';
    }
    line[strcspn(line, "\r\n")] = '\0';
    sinewi_outfile_fail(&film->out, SINEW_ERROR_IO, "ffmpeg failed (%s); a .webp or a .gif does not need it",
                        line[0] ? line : "it gave no reason");
}

static bool send_all(int socket, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t sent = send(socket, bytes, size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes += SINEWI_MAX(sent, 0);
        size -= (size_t)SINEWI_MAX(sent, 0);
    }
    return true;
}

static void add_frame(sinew_film *film, const sinew_picture *frame)
{
    mp4_state *mp4 = film->state;
    for (int32_t y = 0; y < mp4->height; y++) {
        memcpy(mp4->row, sinewi_picture_row(frame, SINEWI_MIN(y, frame->height - 1)),
               (size_t)frame->width * sizeof *mp4->row);
        mp4->row[mp4->width - 1] = mp4->row[frame->width - 1];
        if (!send_all(mp4->socket, (const char *)mp4->row, (size_t)mp4->width * sizeof *mp4->row)) {
            (void)wait_for_ffmpeg(mp4);
            fail_with_complaint(film);
            return;
        }
    }
}

/* ffmpeg ends well even when the disk fills under its last writes. In a whole file, the boxes reach
 * exactly to the end, and one of them is the index. */
static bool is_whole(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const uint64_t end = fseeko(file, 0, SEEK_END) == 0 ? (uint64_t)ftello(file) : 0;
    uint64_t at = 0;
    bool indexed = false;
    uint8_t header[16] = {0};
    while (at < end && fseeko(file, (off_t)at, SEEK_SET) == 0 && fread(header, 1, sizeof header, file) >= 8) {
        const bool is_long = memcmp(header, "\0\0\0\1", 4) == 0;
        uint64_t size = 0;
        for (int i = is_long ? 8 : 0; i < (is_long ? 16 : 4); i++) {
            size = size << 8 | header[i];
        }
        if (size < 8 || size > end - at) {
            break;
        }
        indexed = indexed || memcmp(header + 4, "moov", 4) == 0;
        at += size;
    }
    (void)fclose(file);
    return indexed && at == end;
}

static void stop(sinew_film *film)
{
    mp4_state *mp4 = film->state;
    if (mp4->process != 0) {
        if (!sinewi_outfile_ok(&film->out)) {
            (void)kill(mp4->process, SIGKILL);
        }
        if (!wait_for_ffmpeg(mp4) || !is_whole(film->out.temporary)) {
            fail_with_complaint(film);
        }
    }
    if (mp4->complaints != NULL) {
        (void)fclose(mp4->complaints);
    }
}

const sinewi_encoder sinewi_mp4_encoder = {sizeof(mp4_state), start, add_frame, stop};
#endif
