/* channel.h: the position, rotation or scale of one bone in one animation, and how it becomes a curve. */
#ifndef SINEWI_BEDROCK_CHANNEL_H
#define SINEWI_BEDROCK_CHANNEL_H

#include "base/object.h"
#include "formats/bedrock/easing.h"
#include "formats/bedrock/molang.h"

/* A number, or Molang where there is an expression. */
typedef struct bedrock_value {
    double numbers[3];
    const molang_node *expressions[3];
} bedrock_value;

typedef struct bedrock_key {
    double time;
    bedrock_value pre, post; /* As it is reached, and as it is left. */
    bedrock_easing easing;   /* Of the segment that arrives. */
    bool is_smooth, holds;
} bedrock_key;

/* A shared object, since a curve that is a function keeps it. Its keys and expressions are in its arena. */
typedef struct bedrock_channel {
    sinewi_object object;
    sinewi_arena arena;
    sinew_property property;
    bedrock_key *keys; /* In order of time. */
    int32_t key_count;
    bool loops, follows_time;
    const molang_node *prelude; /* Runs before each value. */
    double weight;
} bedrock_channel;

/* NULL when out of memory. Release it with sinewi_release(). */
bedrock_channel *sinewi_bedrock_channel_create(sinew_context *context);

/* The Molang steps of its costliest value; 0 when that is worked out only once. */
double sinewi_bedrock_channel_steps(const bedrock_channel *channel);

/* As keys wherever keys can say it exactly, unless `as_function` is set. */
sinew_result sinewi_bedrock_add_curve(sinew_clip *clip, const char *bone, bedrock_channel *channel, bool as_function,
                                      sinew_error *error);

#endif
