/* names.h: finding a rig's joints and channels by name, when names can be blank or repeated. */
#ifndef SINEWI_NAMES_H
#define SINEWI_NAMES_H

#include "sinew/rig.h"

typedef struct sinewi_name {
    const char *name;
    const char *parent;   /* The joint's parent's name, or the channel's owner's. NULL when unknown. */
    int32_t source_index; /* The joint's, or the owner's. */
    int32_t index;
} sinewi_name;

/* Two sorted copies of one list, so that a thousand joints of one name are found as fast as any. */
typedef struct sinewi_names {
    sinewi_name *by_source, *by_parent;
    int32_t count;
    uint64_t hash; /* Lists with the same one give the same matches. */
} sinewi_names;

sinewi_name sinewi_joint_name(const sinew_rig *rig, int32_t joint);
sinewi_name sinewi_channel_name(const sinew_rig *rig, int32_t channel);

/* Fills rig->joint_names and rig->channel_names. False when out of memory. */
bool sinewi_index_names(sinew_rig *rig);

/* The index of the best match for `wanted`, or SINEW_NONE. */
int32_t sinewi_names_match(const sinewi_names *names, sinewi_name wanted);
/* The lowest index with that name. */
int32_t sinewi_names_first(const sinewi_names *names, const char *name);
int32_t sinewi_names_first_in_any_case(const sinewi_names *names, const char *name);

#endif
