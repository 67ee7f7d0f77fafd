/* platform.h: all that the command asks of the operating system, beyond the C library. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32)
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

/* Before anything is printed. */
void prepare_output(void);
bool errors_go_to_a_terminal(void);
bool output_goes_to_a_terminal(void);

/* Libraries such as assimp abort on some damaged files. Until it is called with NULL, a crash is reported as that
 * file's fault, with the exit status for bad input. */
void guard_reading(const char *path);

/* From a clock that never goes back. */
double clock_seconds(void);

typedef struct file_facts {
    bool is_plain; /* Not a folder or a device. */
    uint64_t size;
    uint64_t disk, number; /* Together, the same under each of its names. */
    uint64_t changed;      /* When, in the system's own units. */
} file_facts;

/* False when there is no such file. */
bool find_file(const char *path, file_facts *facts);
/* `a` may be NULL. */
bool is_same_file(const char *a, const char *b);
/* Its parent must be there. A failure shows when a file is written in it. */
void make_one_folder(const char *path);

#endif
