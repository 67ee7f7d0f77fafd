/* table.h: a hash table from bytes to pointers. */
#ifndef SINEWI_TABLE_H
#define SINEWI_TABLE_H

#include "base/memory.h"

typedef struct sinewi_table_entry {
    const char *key; /* The table's own copy, with a NUL after it. */
    void *value;     /* NULL in a new entry. */
    uint32_t size, hash;
} sinewi_table_entry;

/* Set keys.context and zero the rest. */
typedef struct sinewi_table {
    sinewi_arena keys;
    sinewi_table_entry *entries;
    size_t count, capacity;
} sinewi_table;

uint64_t sinewi_hash(const void *bytes, size_t size);

/* The value, or NULL. */
void *sinewi_table_find(const sinewi_table *table, const void *key, size_t size);
/* Adds the key unless it is there. The entry is valid until the next is added; NULL when out of memory. */
sinewi_table_entry *sinewi_table_enter(sinewi_table *table, const void *key, size_t size);
/* It can be used again afterwards. */
void sinewi_table_free(sinewi_table *table);

#endif
