/* archive.h: the bytes of a snapshot. One function of an owner lists its state, and so serves to
 * save it, to check bytes before anything is changed, and to restore it.
 *
 * While checking, nothing is written through the pointers. Each call returns the value that is in the
 * bytes, so a count can steer a loop in every mode. What is out of range marks the archive as bad, and
 * comes back as the least value allowed. */
#ifndef SINEWI_ARCHIVE_H
#define SINEWI_ARCHIVE_H

#include "base/memory.h"
#include "playback/fade.h"

#include <float.h>
#include <string.h>

typedef enum sinewi_archive_mode { SINEWI_SAVING, SINEWI_CHECKING, SINEWI_RESTORING } sinewi_archive_mode;

typedef struct sinewi_archive {
    sinewi_archive_mode mode;
    uint8_t *to; /* Saving. What does not fit is only counted. */
    const uint8_t *from;
    size_t at, size;
    bool bad;
    bool out_of_memory; /* For an owner to set, when it cannot make room while checking. */
} sinewi_archive;

/* Gives the bytes to read, or NULL when saving or past the end. Targets are all little-endian. */
static inline const uint8_t *sinewi_archive_pass(sinewi_archive *archive, const void *value, size_t size)
{
    const size_t at = archive->at;
    const bool fits = at <= archive->size && size <= archive->size - at;
    archive->at += size;
    if (archive->mode != SINEWI_SAVING) {
        archive->bad |= !fits;
        return fits ? archive->from + at : NULL;
    }
    if (fits && size > 0) {
        memcpy(archive->to + at, value, size);
    }
    return NULL;
}

/* Bytes that any value is right for. */
static inline void sinewi_archive_bytes(sinewi_archive *archive, void *value, size_t size)
{
    const uint8_t *bytes = sinewi_archive_pass(archive, value, size);
    if (bytes != NULL && size > 0 && archive->mode == SINEWI_RESTORING) {
        memcpy(value, bytes, size);
    }
}

#define SINEWI_DEFINE_ARCHIVE(name, type)                                                                              \
    static inline type sinewi_archive_##name(sinewi_archive *archive, type value[], type least, type most)             \
    {                                                                                                                  \
        const uint8_t *bytes = sinewi_archive_pass(archive, value, sizeof(type));                                      \
        if (archive->mode == SINEWI_SAVING) {                                                                          \
            return *value;                                                                                             \
        }                                                                                                              \
        type stored = least;                                                                                           \
        if (bytes != NULL) {                                                                                           \
            memcpy(&stored, bytes, sizeof stored);                                                                     \
        }                                                                                                              \
        if (!(stored >= least && stored <= most)) {                                                                    \
            archive->bad = true;                                                                                       \
            stored = least;                                                                                            \
        }                                                                                                              \
        if (archive->mode == SINEWI_RESTORING) {                                                                       \
            *value = stored;                                                                                           \
        }                                                                                                              \
        return stored;                                                                                                 \
    }

SINEWI_DEFINE_ARCHIVE(byte, uint8_t)
SINEWI_DEFINE_ARCHIVE(int, int32_t)
SINEWI_DEFINE_ARCHIVE(unsigned, uint32_t)
SINEWI_DEFINE_ARCHIVE(word, uint64_t)
SINEWI_DEFINE_ARCHIVE(float, float)
SINEWI_DEFINE_ARCHIVE(double, double)

static inline bool sinewi_archive_bool(sinewi_archive *archive, bool *value)
{
    uint8_t byte = *value;
    const bool stored = sinewi_archive_byte(archive, &byte, 0, 1);
    if (archive->mode == SINEWI_RESTORING) {
        *value = byte;
    }
    return stored;
}

/* An array or a struct of nothing but finite floats, `size` bytes long. */
static inline void sinewi_archive_floats(sinewi_archive *archive, void *floats, size_t size)
{
    const uint8_t *bytes = sinewi_archive_pass(archive, floats, size);
    if (bytes != NULL && size > 0 && archive->mode == SINEWI_RESTORING) {
        memcpy(floats, bytes, size);
    }
    for (size_t at = 0; bytes != NULL && archive->mode == SINEWI_CHECKING && at < size; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, bytes + at, sizeof bits);
        archive->bad |= (~bits & UINT32_C(0x7f800000)) == 0;
    }
}

/* What never changes, but must be the same on both sides: a count of joints, say. */
static inline void sinewi_archive_expect(sinewi_archive *archive, uint64_t value)
{
    sinewi_archive_word(archive, &value, value, value);
}

/* The count of a SINEWI_ARRAY. Checking makes room for that many, so that its items can be named in every
 * mode; when it cannot, the count comes back as 0. */
#define SINEWI_ARCHIVE_COUNT(archive, context, array)                                                                  \
    sinewi_archive_count(archive, context, &(array).items, &(array).count, &(array).capacity, sizeof *(array).items)

static inline int32_t sinewi_archive_count(sinewi_archive *archive, sinew_context *context, void *items_pointer,
                                           int32_t *count, int32_t *capacity, size_t item_size)
{
    const int32_t stored = sinewi_archive_int(archive, count, 0, (int32_t)SINEWI_MIN(archive->size / 4, INT32_MAX));
    if (archive->mode == SINEWI_CHECKING && stored > *capacity &&
        !sinewi_array_reserve(context, items_pointer, capacity, stored, item_size)) {
        archive->out_of_memory = true;
        return 0;
    }
    return stored;
}

/* Of a weight from 0 to `most`. */
static inline void sinewi_archive_fade(sinewi_archive *archive, sinewi_fade *fade, float most)
{
    const double duration = sinewi_archive_double(archive, &fade->duration, 0, SINEWI_LONGEST_SECONDS);
    sinewi_archive_double(archive, &fade->elapsed, 0, duration);
    sinewi_archive_float(archive, &fade->from, 0, most);
    sinewi_archive_float(archive, &fade->to, 0, most);
}

#endif
