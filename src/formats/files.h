/* files.h: the file system, with UTF-8 paths on every platform. */
#ifndef SINEWI_FILES_H
#define SINEWI_FILES_H

#include "formats/source.h"

#include <stdio.h>

/* Reads a whole file into the arena. The message does not repeat the path. */
sinew_result sinewi_read_file(sinewi_arena *arena, const char *path, size_t most_bytes, sinewi_bytes *out_bytes,
                              sinew_error *error);
sinew_result sinewi_check_file_size(uint64_t size, size_t most_bytes, sinew_error *error);

/* By any platform's rules. */
bool sinewi_is_absolute_path(const char *path);
/* The length of the path's folder, with its last separator. */
size_t sinewi_folder_length(const char *path);

enum { SINEWI_LONGEST_PATH = 4096 };
typedef enum sinewi_file_kind { SINEWI_PATH_ABSENT, SINEWI_PATH_FILE, SINEWI_PATH_FOLDER } sinewi_file_kind;

/* The absolute path, with links followed. */
sinewi_file_kind sinewi_find_real_path(const char *path, char real[SINEWI_LONGEST_PATH]);
/* The same for the folder that `path` is in. */
sinewi_file_kind sinewi_find_real_folder(const char *path, char real[SINEWI_LONGEST_PATH]);
/* Whether one real path is the other, or lies below it. */
bool sinewi_path_is_within(const char *real_path, const char *real_place);
bool sinewi_is_link(const char *path);

/* To read. NULL, with errno set, when it cannot. */
FILE *sinewi_open_plain_file(const char *path, uint64_t *out_size);

#endif
