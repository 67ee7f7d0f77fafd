#define _XOPEN_SOURCE 700 /* For realpath(). */

#include "formats/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static const char separators[] = "/\\:";

FILE *sinewi_open_plain_file(const char *path, uint64_t *out_size)
{
    wchar_t wide[SINEWI_LONGEST_PATH];
    struct _stat64 status;
    errno = ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, (int)SINEWI_COUNT(wide)) || _wstat64(wide, &status) != 0) {
        return NULL;
    }
    *out_size = (uint64_t)status.st_size;
    errno = EISDIR;
    return status.st_mode & _S_IFREG ? _wfopen(wide, L"rbN") : NULL;
}

sinewi_file_kind sinewi_find_real_path(const char *path, char real[SINEWI_LONGEST_PATH])
{
    wchar_t wide[SINEWI_LONGEST_PATH];
    HANDLE file = MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, SINEWI_LONGEST_PATH)
                      ? CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                      : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return SINEWI_PATH_ABSENT;
    }
    const DWORD length = GetFinalPathNameByHandleW(file, wide, SINEWI_LONGEST_PATH, 0);
    CloseHandle(file);
    /* It starts with \\?\, after which no "/" or ".." could be added. A drive's path does without. */
    const wchar_t *start = length > 6 && wide[5] == L':' ? wide + 4 : wide;
    if (length == 0 || length >= SINEWI_LONGEST_PATH ||
        !WideCharToMultiByte(CP_UTF8, 0, start, -1, real, SINEWI_LONGEST_PATH, NULL, NULL)) {
        return SINEWI_PATH_ABSENT;
    }
    return GetFileAttributesW(wide) & FILE_ATTRIBUTE_DIRECTORY ? SINEWI_PATH_FOLDER : SINEWI_PATH_FILE;
}

bool sinewi_is_link(const char *path)
{
    wchar_t wide[SINEWI_LONGEST_PATH];
    const DWORD attributes = MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, SINEWI_LONGEST_PATH)
                                 ? GetFileAttributesW(wide)
                                 : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}
#else
static const char separators[] = "/";

sinewi_file_kind sinewi_find_real_path(const char *path, char real[SINEWI_LONGEST_PATH])
{
    struct stat status;
    if (realpath(path, real) == NULL || stat(real, &status) != 0) {
        return SINEWI_PATH_ABSENT;
    }
    return S_ISDIR(status.st_mode) ? SINEWI_PATH_FOLDER : SINEWI_PATH_FILE;
}

bool sinewi_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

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
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "it has %.0f bytes, past the limit of %g MiB (max_file_bytes; --max-memory raises it)",
                           (double)size, (double)most_bytes / (1 << 20));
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

bool sinewi_path_is_within(const char *real_path, const char *real_place)
{
    const size_t length = strlen(real_place);
    return strncmp(real_place, real_path, length) == 0 &&
           (strchr(separators, real_path[length]) != NULL || sinewi_folder_length(real_place) == length);
}

sinewi_file_kind sinewi_find_real_folder(const char *path, char real[SINEWI_LONGEST_PATH])
{
    char folder[SINEWI_LONGEST_PATH];
    sinewi_format(folder, sizeof folder, "%.*s", (int)sinewi_folder_length(path), path);
    return sinewi_find_real_path(folder[0] != '\0' ? folder : ".", real);
}
