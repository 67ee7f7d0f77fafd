#define _GNU_SOURCE /* For O_TMPFILE. */

#include "formats/output.h"

#include "formats/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_PATH = 4096, MOST_LINKS = 16, MOST_NAME_TRIES = 1000 };

/* Each of these platform calls sets errno when it fails. */
#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static bool widen(const char *path, wchar_t *wide)
{
    errno = ENAMETOOLONG;
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) != 0;
}

static unsigned long process_number(void)
{
    return GetCurrentProcessId();
}

static bool read_link(const char *path, char *target)
{
    (void)path, (void)target;
    return false;
}

static bool can_replace(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    struct _stat64 status;
    if (!widen(path, wide) || _wstat64(wide, &status) != 0) {
        return errno == ENOENT;
    }
    errno = status.st_mode & _S_IFREG ? EACCES : EISDIR;
    return (status.st_mode & _S_IFREG) && (status.st_mode & _S_IWRITE);
}

static FILE *create_new(const char *path, const char *model)
{
    wchar_t wide[LONGEST_PATH];
    (void)model;
    /* Not every C library here knows fopen's "x". A child that inherited the file would keep it from being renamed. */
    const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    const int descriptor = widen(path, wide) ? _wopen(wide, flags, _S_IREAD | _S_IWRITE) : -1;
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

static bool reach_disk(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

static bool replace(const char *from, const char *to)
{
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    if (!widen(from, wide_from) || !widen(to, wide_to)) {
        return false;
    }
    errno = EACCES;
    return MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) != 0;
}

static void erase(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    if (widen(path, wide)) {
        (void)_wremove(wide);
    }
}
#else
#include <fcntl.h>
#include <unistd.h>

static unsigned long process_number(void)
{
    return (unsigned long)getpid();
}

static bool read_link(const char *path, char *target)
{
    const ssize_t length = readlink(path, target, LONGEST_PATH - 1);
    target[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* A rename would go through a read-only file, or put a file in the place of a device. */
static bool can_replace(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT;
    }
    errno = EISDIR;
    return S_ISREG(status.st_mode) && access(path, W_OK) == 0;
}

static FILE *with_permissions_of(const char *model, FILE *file)
{
    struct stat status;
    if (file != NULL && stat(model, &status) == 0) {
        (void)fchmod(fileno(file), status.st_mode & 0777);
    }
    return file;
}

/* It takes the permissions of `model`, if that exists. */
static FILE *create_new(const char *path, const char *model)
{
    return with_permissions_of(model, fopen(path, "wbx"));
}

static bool reach_disk(FILE *file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

static bool replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static void erase(const char *path)
{
    (void)remove(path);
}
#endif

/* A file with no name vanishes with its process, however that ends. Only Linux has them, and not on every disk. */
#if defined(O_TMPFILE)
static const char *path_through_proc(int descriptor, char path[32])
{
    sinewi_format(path, 32, "/proc/self/fd/%d", descriptor);
    return path;
}

static FILE *create_nameless(const char *folder, const char *model)
{
    char path[32];
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    const bool can_be_named = descriptor >= 0 && access(path_through_proc(descriptor, path), F_OK) == 0;
    FILE *file = can_be_named ? fdopen(descriptor, "wb") : NULL;
    if (file == NULL && descriptor >= 0) {
        (void)close(descriptor);
    }
    return with_permissions_of(model, file);
}

static bool give_name(FILE *file, const char *name)
{
    char path[32];
    return linkat(AT_FDCWD, path_through_proc(fileno(file), path), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}
#else
static FILE *create_nameless(const char *folder, const char *model)
{
    (void)folder, (void)model;
    return NULL;
}

static bool give_name(FILE *file, const char *name)
{
    (void)file, (void)name;
    return false;
}
#endif

void sinewi_outfile_fail(sinewi_outfile *out, sinew_result code, const char *format, ...)
{
    if (!sinewi_outfile_ok(out)) {
        return;
    }
    out->result = out->error.code = code;
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(out->error.message, sizeof out->error.message, format, arguments);
    va_end(arguments);
}

static const char *explain(int cause)
{
    switch (cause) {
    case ENOENT:
    case ENOTDIR: return "its folder does not exist; make the folder first";
    case EISDIR: return "it is a folder or a device; give the name of a file";
    case EACCES:
    case EPERM: return "permission to write it was denied; choose another place, or change the permissions";
    case EROFS: return "its disk is read-only; choose another place";
    case ENOSPC: return "the disk is full; free some space";
    case EFBIG: return "it is larger than this system allows a file to be";
    case ENAMETOOLONG: return "its name is too long; choose a shorter one";
    default: return "it cannot be written";
    }
}

static void fail_by_errno(sinewi_outfile *out)
{
    sinewi_outfile_fail(out, SINEW_ERROR_IO, "%s", explain(errno));
}

/* The path of `name` in the folder of `path`. NULL when out of memory. */
static const char *beside(sinewi_arena *arena, const char *path, const char *name)
{
    const size_t folder = sinewi_is_absolute_path(name) ? 0 : sinewi_folder_length(path);
    const size_t size = strlen(name) + 1;
    char *joined = SINEWI_NEW(arena, char, folder + size);
    if (joined != NULL) {
        memcpy(joined, path, folder);
        memcpy(joined + folder, name, size);
    }
    return joined;
}

/* Names the nameless file or, with none, creates one. */
static void create_temporary(sinewi_outfile *out)
{
    for (int attempt = 0; attempt < MOST_NAME_TRIES; attempt++) {
        char name[64];
        sinewi_format(name, sizeof name, ".sinew-%lu-%d.tmp", process_number(), attempt);
        const char *temporary = beside(&out->arena, out->target, name);
        if (temporary == NULL) {
            sinewi_outfile_fail(out, SINEW_ERROR_MEMORY, "out of memory");
            return;
        }
        if (out->file ? give_name(out->file, temporary) : (out->file = create_new(temporary, out->target)) != NULL) {
            out->temporary = temporary;
            return;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    fail_by_errno(out);
}

bool sinewi_outfile_open(sinewi_outfile *out, sinew_context *context, const char *path)
{
    *out = (sinewi_outfile){.arena = {context, NULL}};
    if (path == NULL) {
        return true;
    }
    out->path = out->target = sinewi_arena_string(&out->arena, path);
    char link[LONGEST_PATH];
    for (int hops = 0; hops < MOST_LINKS && out->target != NULL && read_link(out->target, link); hops++) {
        out->target = beside(&out->arena, out->target, link);
    }
    if (out->target == NULL) {
        sinewi_outfile_fail(out, SINEW_ERROR_MEMORY, "out of memory");
    } else if (path[0] == '\0') {
        sinewi_outfile_fail(out, SINEW_ERROR_ARGUMENT, "the name of the file to write is empty");
    } else if (!can_replace(path)) {
        fail_by_errno(out);
    } else {
        const char *folder = beside(&out->arena, out->target, ".");
        if (folder == NULL) {
            sinewi_outfile_fail(out, SINEW_ERROR_MEMORY, "out of memory");
        } else if ((out->file = create_nameless(folder, out->target)) == NULL) {
            create_temporary(out);
        }
    }
    return sinewi_outfile_ok(out);
}

const char *sinewi_outfile_temporary(sinewi_outfile *out)
{
    if (sinewi_outfile_ok(out) && out->file != NULL && out->temporary == NULL) {
        create_temporary(out);
    }
    return out->temporary ? out->temporary : "";
}

/* Where there is a file to lose, a power cut must not leave its name on bytes that were never stored. */
static void flush(sinewi_outfile *out)
{
    char real[SINEWI_LONGEST_PATH];
    if (fflush(out->file) != 0 ||
        (sinewi_find_real_path(out->target, real) != SINEWI_PATH_ABSENT && !reach_disk(out->file))) {
        fail_by_errno(out);
    }
}

static void write_to_memory(sinewi_outfile *out, const void *bytes, size_t size)
{
    const size_t used = (size_t)out->size;
    if (size > out->capacity - used) {
        const size_t capacity = SINEWI_MAX(2 * (used + size), 4096);
        uint8_t *grown = size < SIZE_MAX / 2 - used ? sinewi_allocate(out->arena.context, capacity, 1) : NULL;
        if (grown == NULL) {
            sinewi_outfile_fail(out, SINEW_ERROR_MEMORY, "out of memory");
            return;
        }
        if (used > 0) {
            memcpy(grown, out->memory, used);
        }
        sinewi_free(out->arena.context, out->memory, out->capacity, 1);
        out->memory = grown;
        out->capacity = capacity;
    }
    memcpy(out->memory + used, bytes, size);
}

void sinewi_outfile_write(sinewi_outfile *out, const void *bytes, size_t size)
{
    if (!sinewi_outfile_ok(out) || size == 0) {
        return;
    }
    if (out->file == NULL) {
        write_to_memory(out, bytes, size);
    } else if (fwrite(bytes, 1, size, out->file) != size) {
        fail_by_errno(out);
    }
    out->size += sinewi_outfile_ok(out) ? size : 0;
}

void sinewi_outfile_text(sinewi_outfile *out, const char *text)
{
    sinewi_outfile_write(out, text, strlen(text));
}

void sinewi_outfile_u32(sinewi_outfile *out, uint32_t value)
{
    sinewi_outfile_write(out, &value, sizeof value);
}

sinew_result sinewi_outfile_finish(sinewi_outfile *out, sinew_error *error)
{
    if (out->file != NULL && sinewi_outfile_ok(out)) {
        flush(out);
        sinewi_outfile_temporary(out);
    }
    if (out->file != NULL && fclose(out->file) != 0) {
        fail_by_errno(out);
    }
    out->file = NULL;
    if (sinewi_outfile_ok(out) && out->temporary != NULL) {
        if (replace(out->temporary, out->target)) {
            out->temporary = NULL;
        } else {
            fail_by_errno(out);
        }
    }
    const sinew_result result = out->result;
    if (result != SINEW_OK) {
        sinewi_error_set(error, result, "%s", out->error.message);
        if (out->path != NULL && out->path[0] != '\0') {
            sinewi_error_prefix(error, "%s", out->path);
        }
    }
    sinewi_outfile_discard(out);
    return result;
}

void sinewi_outfile_discard(sinewi_outfile *out)
{
    if (out->file != NULL) {
        (void)fclose(out->file);
    }
    if (out->temporary != NULL) {
        erase(out->temporary);
    }
    if (out->arena.context != NULL) {
        sinewi_free(out->arena.context, out->memory, out->capacity, 1);
        sinewi_arena_free(&out->arena);
    }
    *out = (sinewi_outfile){0};
}

bool sinewi_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    if (dot == NULL) {
        return false;
    }
    for (const char *letter = dot + 1;; letter++, extension++) {
        if ((*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter) != *extension) {
            return false;
        }
        if (*extension == '\0') {
            return true;
        }
    }
}

size_t sinewi_base64_encode(const uint8_t *bytes, size_t size, char *digits)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    size_t count = 0;
    for (size_t at = 0; at < size; at += 3) {
        const size_t left = size - at;
        const unsigned group =
            (unsigned)bytes[at] << 16 | (left > 1 ? (unsigned)bytes[at + 1] << 8 : 0) | (left > 2 ? bytes[at + 2] : 0);
        for (size_t i = 0; i < 4; i++) {
            digits[count++] = alphabet[i <= left ? group >> (18 - 6 * i) & 63 : 64];
        }
    }
    return count;
}

void sinewi_outfile_base64(sinewi_outfile *out, const uint8_t *bytes, size_t size)
{
    char digits[4096];
    const size_t bytes_at_once = sizeof digits / 4 * 3;
    for (size_t at = 0; at < size; at += bytes_at_once) {
        const size_t count = SINEWI_MIN(size - at, bytes_at_once);
        sinewi_outfile_write(out, digits, sinewi_base64_encode(bytes + at, count, digits));
    }
}
