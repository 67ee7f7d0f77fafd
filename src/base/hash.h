/* hash.h: a quick 64-bit hash that is the same on every platform. It tells contents apart and finds
 * damage; it is no defence against forgery. Stored data depends on it, so it must never change. */
#ifndef SINEWI_HASH_H
#define SINEWI_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* For a given hash so far, different words always give different results. */
static inline uint64_t sinewi_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 32;
}

static inline uint64_t sinewi_hash_number(uint64_t hash, double number)
{
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    return sinewi_hash_word(hash, word);
}

/* NULL counts as no bytes. */
static inline uint64_t sinewi_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    size = bytes ? size : 0;
    hash = sinewi_hash_word(hash, size);
    size_t at = 0;
    for (uint64_t word; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = sinewi_hash_word(hash, word);
    }
    for (; at < size; at++) {
        hash = sinewi_hash_word(hash, ((const uint8_t *)bytes)[at]);
    }
    return hash;
}

static inline uint64_t sinewi_hash_text(uint64_t hash, const char *text)
{
    return sinewi_hash_bytes(hash, text, text ? strlen(text) : 0);
}

#endif
