/* records.h: a walk over the records of an FBX file, binary or text, which checks that they are whole. */
#ifndef SINEWI_FBX_RECORDS_H
#define SINEWI_FBX_RECORDS_H

#include "formats/source.h"

enum { FBX_DEEPEST_RECORD = 64 };

typedef struct fbx_array {
    uint8_t type; /* The binary format's letter; 't' for numbers in text; 0 for no array. */
    bool deflated;
    size_t count;
    sinewi_bytes bytes;
} fbx_array;

typedef struct fbx_record {
    sinewi_bytes name;
    int depth;
    size_t value_count;
    /* The first few values. Each is a whole number or a string, and the other is zero. */
    uint64_t integers[4];
    sinewi_bytes strings[4];
    /* The last plain number: where it is in the file, and its value if it is whole or if it is a double. */
    sinewi_bytes last_value;
    uint64_t last_integer;
    double last_real;
    fbx_array array;
} fbx_record;

typedef void (*fbx_visitor)(void *user, const fbx_record *record);

/* Parents come before their children. It stops when the load fails. */
void sinewi_fbx_walk(sinewi_source *source, sinewi_bytes file, fbx_visitor visit, void *user);

/* An object is named NAME\0\1CLASS, or CLASS::NAME in text. It lasts until the load is over. */
const char *sinewi_fbx_object_name(sinewi_source *source, sinewi_bytes full_name);

/* NULL when the load has failed. */
double *sinewi_fbx_numbers(sinewi_source *source, sinewi_arena *arena, const fbx_array *array);

#endif
