/* keys.h: reading a channel from its JSON, in Bedrock's spelling and in GeckoLib's. */
#ifndef SINEWI_BEDROCK_KEYS_H
#define SINEWI_BEDROCK_KEYS_H

#include "formats/bedrock/channel.h"
#include "formats/bedrock/reader.h"
#include "instances/table.h"

/* The names that a file's Molang reads and nothing sets. Set seen.keys.context and zero the rest. */
typedef struct bedrock_unknowns {
    sinewi_table seen;
    char list[600];
} bedrock_unknowns;

/* Reads a field of `owner`. NULL when it has no value, or the load has failed. */
bedrock_channel *sinewi_bedrock_read_channel(const sinewi_json *owner, const char *field, sinew_property property,
                                             bedrock_unknowns *unknowns);

/* Seconds, from a field's name. */
bool sinewi_bedrock_parse_time(const char *key, double *out_time);

#endif
