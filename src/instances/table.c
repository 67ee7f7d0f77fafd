#include "instances/table.h"

#include <string.h>

/* FNV-1a, with the high bits folded down, since the table uses the low ones. */
uint64_t sinewi_hash(const void *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash ^ hash >> 32;
}

/* The entry with that key, or the empty one where it belongs. */
static sinewi_table_entry *probe(const sinewi_table *table, const void *key, size_t size, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        sinewi_table_entry *entry = &table->entries[at & (table->capacity - 1)];
        if (entry->key == NULL || (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0)) {
            return entry;
        }
    }
}

void *sinewi_table_find(const sinewi_table *table, const void *key, size_t size)
{
    return table->count > 0 ? probe(table, key, size, (uint32_t)sinewi_hash(key, size))->value : NULL;
}

static bool grow(sinewi_table *table)
{
    sinewi_table grown = *table;
    grown.capacity = SINEWI_MAX(2 * table->capacity, 32);
    grown.entries = sinewi_allocate(table->keys.context, grown.capacity, sizeof *grown.entries);
    if (grown.entries == NULL) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        const sinewi_table_entry *entry = &table->entries[i];
        if (entry->key != NULL) {
            *probe(&grown, entry->key, entry->size, entry->hash) = *entry;
        }
    }
    sinewi_free(table->keys.context, table->entries, table->capacity, sizeof *table->entries);
    *table = grown;
    return true;
}

sinewi_table_entry *sinewi_table_enter(sinewi_table *table, const void *key, size_t size)
{
    if (size >= UINT32_MAX || (table->count >= table->capacity / 4 * 3 && !grow(table))) {
        return NULL;
    }
    const uint32_t hash = (uint32_t)sinewi_hash(key, size);
    sinewi_table_entry *entry = probe(table, key, size, hash);
    if (entry->key == NULL) {
        char *copy = SINEWI_NEW(&table->keys, char, size + 1);
        if (copy == NULL) {
            return NULL;
        }
        *entry = (sinewi_table_entry){memcpy(copy, key, size), NULL, (uint32_t)size, hash};
        table->count++;
    }
    return entry;
}

void sinewi_table_free(sinewi_table *table)
{
    sinewi_free(table->keys.context, table->entries, table->capacity, sizeof *table->entries);
    sinewi_arena_free(&table->keys);
    *table = (sinewi_table){.keys = table->keys};
}
