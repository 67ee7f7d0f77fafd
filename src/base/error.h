/* error.h: filling a sinew_error, and reading the descs that callers hand in. */
#ifndef SINEWI_ERROR_H
#define SINEWI_ERROR_H

#include "sinew/base.h"

#include <stdarg.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SINEWI_PRINTF(at, first) __attribute__((format(printf, at, first)))
#else
#define SINEWI_PRINTF(at, first)
#endif

/* Formats into `text`. What does not fit is cut between characters, never inside one. */
void sinewi_format_list(char *text, size_t size, const char *format, va_list arguments) SINEWI_PRINTF(3, 0);
void sinewi_format(char *text, size_t size, const char *format, ...) SINEWI_PRINTF(3, 4);

void sinewi_error_set(sinew_error *error, sinew_result code, const char *format, ...) SINEWI_PRINTF(3, 4);
/* Puts a place, and ": ", before the message that is there. */
void sinewi_error_prefix(sinew_error *error, const char *format, ...) SINEWI_PRINTF(2, 3);

/* Macros, so that static analysis sees which code comes back. */
#define SINEWI_FAIL(error, code, ...) (sinewi_error_set(error, code, __VA_ARGS__), (sinew_result)(code))
#define SINEWI_REFUSE(error, ...) SINEWI_FAIL(error, SINEW_ERROR_ARGUMENT, __VA_ARGS__)
#define SINEWI_NO_MEMORY(error) SINEWI_FAIL(error, SINEW_ERROR_MEMORY, "out of memory")

#define SINEWI_TRY(call)                                                                                               \
    do {                                                                                                               \
        const sinew_result tried = (call);                                                                             \
        if (tried != SINEW_OK) {                                                                                       \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

/* Refuses the call, naming the function and the argument, when a pointer is NULL. */
#define SINEWI_NEED(pointer, error)                                                                                    \
    do {                                                                                                               \
        if ((pointer) == NULL) {                                                                                       \
            return SINEWI_REFUSE(error, "%s: %s is NULL", __func__, #pointer);                                         \
        }                                                                                                              \
    } while (0)

/* The body of every _init: copies as much of `defaults` as the caller's struct holds. */
void sinewi_desc_init(void *desc, size_t size, const void *defaults, size_t known_size);

/* Lays a caller's desc, which may be NULL or from an older header, over the defaults in `desc`. */
sinew_result sinewi_desc_read(void *desc, size_t size, const void *given, const char *type, sinew_error *error);

/* Declares `name` as a whole, current copy of the caller's desc. */
#define SINEWI_READ_DESC(type, name, given, error)                                                                     \
    type name;                                                                                                         \
    type##_init(&(name), sizeof(name));                                                                                \
    SINEWI_TRY(sinewi_desc_read(&(name), sizeof(name), given, #type, error))

/* Fills as much of a caller's result struct as it holds. */
sinew_result sinewi_desc_write(void *given, const void *desc, size_t size);

#endif
