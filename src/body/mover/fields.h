/* fields.h: a mover's profile as a table, for checking it, and for the scripts and documents that name its fields. */
#ifndef SINEWI_MOVER_FIELDS_H
#define SINEWI_MOVER_FIELDS_H

#include "sinew/mover.h"

typedef struct sinewi_mover_field {
    const char *key;  /* As scripts and documents spell it. */
    const char *name; /* As C does. */
    size_t offset;
    float least, most;
    bool is_flag;
    bool in_degrees; /* Under its key. */
} sinewi_mover_field;

/* NULL past the last. */
const sinewi_mover_field *sinewi_mover_field_at(int32_t index);

/* In the key's units. A flag is 0 or 1. */
double sinewi_mover_field_get(const sinewi_mover_field *field, const sinew_mover_profile *profile);
/* Refuses a value out of range, by its key. */
sinew_result sinewi_mover_field_set(const sinewi_mover_field *field, sinew_mover_profile *profile, double value,
                                    sinew_error *error);

sinew_result sinewi_check_mover_profile(const sinew_mover_profile *profile, sinew_error *error);

#endif
