/* posture.h: joint frames from whatever a posture has. Each posture here is whole, and has a rig. */
#ifndef SINEWI_POSTURE_H
#define SINEWI_POSTURE_H

#include "asset/rig.h"
#include "sinew/socket.h"

sinew_result sinewi_read_posture(const sinew_posture *given, sinew_posture *out_posture, sinew_error *error);

sinew_mat4 sinewi_posture_frame(const sinew_posture *posture, int32_t joint);
sinew_mat4 sinewi_posture_part(const sinew_posture *posture, int32_t joint);
/* One for each joint, of a posture that lacks them. */
void sinewi_posture_frames(const sinew_posture *posture, sinew_mat4 *frames);

/* Makes a whole, checked copy of a caller's socket, whose name is still the caller's. */
sinew_result sinewi_read_socket(const sinew_socket *given, sinew_socket *out_socket, sinew_error *error);
/* Of a whole socket. */
sinew_result sinewi_socket_locate(const sinew_socket *socket, const sinew_posture *posture, sinew_mat4 *out_frame,
                                  sinew_error *error);

#endif
