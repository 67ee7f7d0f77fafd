/* cast.h: the rigs that go into a file that always has a body for each of its clips. */
#ifndef SINEWI_CAST_H
#define SINEWI_CAST_H

#include "formats/sink.h"

typedef struct sinewi_cast_member {
    sinew_asset *asset; /* A reference: the sink's body, or a built-in or bare one. */
    int32_t rig;
} sinewi_cast_member;

typedef struct sinewi_cast {
    sinewi_cast_member *members;
    int32_t count;
    int32_t *member_of_clip; /* For each of the sink's clips. */
} sinewi_cast;

/* It has a member at least, unless the sink has failed. Release it either way. */
sinewi_cast sinewi_cast_choose(sinewi_sink *sink);
void sinewi_cast_release(sinewi_cast *cast);

#endif
