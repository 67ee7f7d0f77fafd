/* socket.h: a posed body's matrices, and a place on it for something to follow: a sword in a hand.
 * Neither needs a scene. */
#ifndef SINEW_SOCKET_H
#define SINEW_SOCKET_H

#include "rig.h"

/* One character's outputs (update.h), as 4x4 matrices. Each is optional. What is missing is worked
 * out from the others, more slowly, and what none of them tells is at rest. */
typedef struct sinew_posture {
    uint32_t size;
    const sinew_rig *rig; /* Required. */
    const sinew_mat4 *palette;
    const sinew_mat4 *frames;
    const sinew_mat4 *parts;
    const float *channels;
} sinew_posture;

typedef struct sinew_socket {
    uint32_t size;
    /* With no name, the joint is the one at `skin_joint` in this skin's list. Both default to 0. */
    int32_t skin, skin_joint;
    const char *joint;      /* The name of a joint or, failing that, of an attachment. Default NULL. */
    sinew_transform offset; /* In the joint's frame, so that a grip turns with the hand. Default identity. */
    /* Take only the joint's place and turn, as for a rig that is scaled at its root. Default false. */
    bool ignore_scale;
} sinew_socket;

SINEW_API void sinew_posture_init(sinew_posture *posture, size_t size);
SINEW_API void sinew_socket_init(sinew_socket *socket, size_t size);

/* The socket's frame in the body's model space. Allocates nothing. A name that the rig lacks is
 * SINEW_ERROR_NOT_FOUND, and the message lists the nearest. */
SINEW_API sinew_result sinew_socket_locate(const sinew_socket *socket, const sinew_posture *posture,
                                           sinew_mat4 *out_frame, sinew_error *error);

#endif
