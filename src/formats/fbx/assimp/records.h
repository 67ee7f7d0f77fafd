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
    uint64_t integers[3];
    sinewi_bytes strings[3];
    double number; /* The last value, if that is a double or is written as text. */
    fbx_array array;
} fbx_record;

typedef void (*fbx_visitor)(void *user, const fbx_record *record);

/* Parents come before their children. It stops when the load fails. */
void sinewi_fbx_walk(sinewi_source *source, sinewi_bytes file, fbx_visitor visit, void *user);

/* NULL when the load has failed. */
double *sinewi_fbx_numbers(sinewi_source *source, sinewi_arena *arena, const fbx_array *array);

#endif
