/* base.h: results, errors and buffers, and the habits that the whole API shares.
 *
 * Objects    A call that gives an object through an out_ pointer gives you one reference; _release drops
 *            it and accepts NULL. Objects hold references to what they use, so release them in any order.
 *            A pointer that a getter returns is borrowed: it lives as long as its owner.
 * Descs      A struct that starts with `size` must come from its _init call, and may gain fields in
 *            later releases. Where all of its fields are optional, NULL means the defaults. A call keeps
 *            no pointer into one, other than callbacks and their `user`, unless it says so.
 *            A struct with no `size` never changes.
 * Names      _describe lends an object's desc, and _configure takes an edited copy back. _query fills a
 *            _status of yours. A getter is a noun; it has get_ or _at only where a type has that name.
 * Units      Seconds, radians, and the lengths of the rig's own file, unless a name or a comment says otherwise.
 * Failure    A call that fails changes nothing, unless it says so, and sets what it would have made to NULL or zero.
 *            Calls that take a desc or data also take a sinew_error, which may be NULL.
 * Enums      Only ever grow: give a switch a default.
 * Threads    Any number of threads may read an object; one that changes it must have it alone. */
#ifndef SINEW_BASE_H
#define SINEW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SINEW_VISIBLE __attribute__((visibility("default")))
#else
#define SINEW_VISIBLE
#endif

#ifdef __cplusplus
#define SINEW_API extern "C" SINEW_VISIBLE
#else
#define SINEW_API SINEW_VISIBLE
#endif

/* The index of no joint, skin, image or other list item. */
#define SINEW_NONE (-1)

typedef enum sinew_result {
    SINEW_OK = 0,
    SINEW_ERROR_ARGUMENT = 1,    /* The call is wrong: a NULL, a NaN, an index out of range. */
    SINEW_ERROR_MEMORY = 2,      /* The allocator refused. */
    SINEW_ERROR_STALE = 3,       /* The id names something that is gone. */
    SINEW_ERROR_NOT_FOUND = 4,   /* Nothing has that name or path. */
    SINEW_ERROR_IO = 5,          /* A file exists but cannot be read or written. */
    SINEW_ERROR_DATA = 6,        /* A file is damaged or breaks its format's rules. */
    SINEW_ERROR_UNSUPPORTED = 7, /* A file, or a request, needs what this build or CPU lacks. */
    SINEW_ERROR_LIMIT = 8,       /* A limit was passed; the message names it. */
    SINEW_RESULT_FORCE_32 = 0x7fffffff
} sinew_result;

/* Written only when a call fails. The code is stable; the wording is not. */
typedef struct sinew_error {
    sinew_result code;
    char message[1020]; /* UTF-8: the place, the cause and, where there is one, the cure. */
} sinew_error;

/* Memory of yours that sinew fills. `data` must be aligned to 4 bytes; NULL asks for nothing. */
typedef struct sinew_buffer {
    void *data;
    size_t size;   /* Bytes available at data. */
    size_t stride; /* Bytes from one character or vertex to the next. 0 packs them tightly. */
} sinew_buffer;

/* A few words for a result, such as "out of memory". Never NULL. */
SINEW_API const char *sinew_result_name(sinew_result result);

#endif
