/* fields.h: the one table of a block body's properties. Checking, snapshots, names and descriptions all read it. */
#ifndef SINEWI_FIELDS_H
#define SINEWI_FIELDS_H

#include "sinew/block_properties.h"

/* The struct that a field is in. */
typedef enum sinewi_home {
    SINEWI_IN_STATE,
    SINEWI_IN_DESC,
    SINEWI_IN_PROFILE,
    SINEWI_IN_HEALTH, /* A float. */
    SINEWI_IN_LIMB,
    SINEWI_IN_JOINT,
    SINEWI_IN_TOOL, /* Only checked: these have no names in a body. */
    SINEWI_HOME_COUNT
} sinewi_home;

/* How it is kept. A choice is an enum, and a colour or a vector three floats. */
typedef enum sinewi_storage {
    SINEWI_AS_BOOL,
    SINEWI_AS_FLOAT,
    SINEWI_AS_DOUBLE,
    SINEWI_AS_TEXT,
    SINEWI_AS_CHOICE,
    SINEWI_AS_ARMS, /* A sinew_arms that is seen as a flag. */
    SINEWI_AS_TRIPLE,
    SINEWI_AS_FRAME
} sinewi_storage;

typedef enum sinewi_described { SINEWI_NOT_DESCRIBED, SINEWI_APPLIED, SINEWI_READ_BACK } sinewi_described;

typedef struct sinewi_field {
    sinew_block_property about;
    sinewi_storage storage;
    uint16_t offset;
    double least, most; /* Of each number in it. */
    sinewi_described described;
} sinewi_field;

typedef struct sinewi_fields {
    const sinewi_field *items;
    int32_t count;
} sinewi_fields;

extern const sinewi_fields sinewi_fields_in[SINEWI_HOME_COUNT];

sinew_value sinewi_field_read(const sinewi_field *field, const void *home);
/* Takes a value of the field's kind, or a typed one, and checks it. Text is borrowed. */
sinew_result sinewi_field_write(const sinewi_field *field, void *home, const sinew_value *value, sinew_error *error);
sinew_result sinewi_check_fields(sinewi_home home, const void *fields, sinew_error *error);

/* ---- typed.c ---- */

/* Its place among `words`, which ends with NULL, whatever its case and the blanks round it; or SINEW_NONE. */
int32_t sinewi_find_word(const char *text, const char *const *words);
/* False unless the whole text is a value of that kind. */
bool sinewi_parse_typed(const char *text, sinew_value_kind kind, sinew_value *out_value);

static inline bool sinewi_same_frame(const sinew_transform *a, const sinew_transform *b)
{
    const sinew_vec3 s = a->translation, t = b->translation;
    const sinew_quat p = a->rotation, q = b->rotation;
    return s.x == t.x && s.y == t.y && s.z == t.z && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

#endif
