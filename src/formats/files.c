#include "formats/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static const char separators[] = "/\\:";

FILE *sinewi_open_plain_file(const char *path, uint64_t *out_size)
{
    wchar_t wide[4096];
    struct _stat64 status;
    errno = ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, (int)SINEWI_COUNT(wide)) || _wstat64(wide, &status) != 0) {
        return NULL;
    }
    *out_size = (uint64_t)status.st_size;
    errno = EISDIR;
    return status.st_mode & _S_IFREG ? _wfopen(wide, L"rb") : NULL;
}
#else
static const char separators[] = "/";

/* Looks before it opens, since opening a pipe would wait for ever. */
FILE *sinewi_open_plain_file(const char *path, uint64_t *out_size)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return NULL;
    }
    *out_size = (uint64_t)status.st_size;
    errno = EISDIR;
    return S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
}
#endif

sinew_result sinewi_check_file_size(uint64_t size, size_t most_bytes, sinew_error *error)
{
    if (size > most_bytes) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "it has %.0f bytes, past the limit of %zu (max_file_bytes)",
                           (double)size, most_bytes);
    }
    return SINEW_OK;
}

static sinew_result read_all(FILE *file, sinewi_arena *arena, size_t size, sinewi_bytes *out_bytes, sinew_error *error)
{
    uint8_t *data = SINEWI_NEW(arena, uint8_t, size);
    if (data == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (fread(data, 1, size, file) != size) {
        return SINEWI_FAIL(error, SINEW_ERROR_IO, "reading it failed part of the way through");
    }
    *out_bytes = (sinewi_bytes){data, size};
    return SINEW_OK;
}

sinew_result sinewi_read_file(sinewi_arena *arena, const char *path, size_t most_bytes, sinewi_bytes *out_bytes,
                              sinew_error *error)
{
    uint64_t size = 0;
    FILE *file = sinewi_open_plain_file(path, &size);
    if (file == NULL) {
        const int cause = errno;
        if (cause == ENOENT || cause == ENOTDIR) {
            return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "there is no such file");
        }
        return SINEWI_FAIL(error, SINEW_ERROR_IO, "%s",
                           cause == EISDIR   ? "it is a folder or a device, not a file"
                           : cause == EACCES ? "permission to read it was denied"
                                             : "it cannot be opened");
    }
    sinew_result result = sinewi_check_file_size(size, most_bytes, error);
    if (result == SINEW_OK) {
        result = read_all(file, arena, (size_t)size, out_bytes, error);
    }
    (void)fclose(file);
    return result;
}

bool sinewi_is_absolute_path(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
}

size_t sinewi_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && strchr(separators, path[length - 1]) == NULL) {
        length--;
    }
    return length;
}
