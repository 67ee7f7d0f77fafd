/* socket.c: a socket keeps no state. Its joint is looked up each time, so it outlives a change of rig. */
#include "base/error.h"
#include "base/maths.h"
#include "base/suggest.h"
#include "scene/posture.h"

void sinew_socket_init(sinew_socket *socket, size_t size)
{
    static const sinew_socket defaults = {.offset = SINEWI_IDENTITY};
    sinewi_desc_init(socket, size, &defaults, sizeof defaults);
}

sinew_result sinewi_read_socket(const sinew_socket *given, sinew_socket *out_socket, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_socket, socket, given, error);
    if (!sinewi_transform_finite(&socket.offset)) {
        return SINEWI_REFUSE(error, "the socket's offset is NaN or infinite");
    }
    socket.offset.rotation = sinew_quat_normalize(socket.offset.rotation);
    *out_socket = socket;
    return SINEW_OK;
}

/* Joints, and then attachments. */
static const char *place_name_at(const void *list, int32_t index)
{
    const sinewi_rig_parts *parts = list;
    const int32_t attachment = index - parts->joints.count;
    return attachment < 0 ? parts->joints.items[index].name : parts->attachments.items[attachment].name;
}

static sinew_result locate_name(const char *name, const sinew_posture *posture, sinew_mat4 *out_frame,
                                sinew_error *error)
{
    const sinew_rig *rig = posture->rig;
    const int32_t joint = sinew_rig_find_joint(rig, name);
    if (joint != SINEW_NONE) {
        *out_frame = sinewi_posture_frame(posture, joint);
        return SINEW_OK;
    }
    const sinew_attachment *attachment = sinew_rig_attachment(rig, sinew_rig_find_attachment(rig, name));
    if (attachment != NULL) {
        const sinew_mat4 part = sinewi_posture_part(posture, attachment->joint);
        *out_frame = sinewi_mat4_moved_by(&part, &attachment->offset);
        return SINEW_OK;
    }
    char nearest[sizeof error->message / 2] = "";
    if (error != NULL) {
        const int32_t count = rig->parts.joints.count + rig->parts.attachments.count;
        sinewi_suggest(nearest, sizeof nearest, name, count, place_name_at, &rig->parts);
    }
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no joint or attachment is named \"%s\"; the nearest: %s", name,
                       nearest);
}

static sinew_result locate_index(const sinew_socket *socket, const sinew_posture *posture, sinew_mat4 *out_frame,
                                 sinew_error *error)
{
    const sinew_skin *skin = sinew_rig_skin(posture->rig, socket->skin);
    if (skin == NULL) {
        return SINEWI_REFUSE(error, "the rig has no skin %d to count joints in; name the joint instead", socket->skin);
    }
    if (socket->skin_joint < 0 || socket->skin_joint >= skin->joint_count) {
        return SINEWI_REFUSE(error, "the skin has no joint %d; it has %d", socket->skin_joint, skin->joint_count);
    }
    *out_frame = sinewi_posture_frame(posture, skin->joints[socket->skin_joint]);
    return SINEW_OK;
}

sinew_result sinewi_socket_locate(const sinew_socket *socket, const sinew_posture *posture, sinew_mat4 *out_frame,
                                  sinew_error *error)
{
    sinew_mat4 frame;
    SINEWI_TRY(socket->joint ? locate_name(socket->joint, posture, &frame, error)
                             : locate_index(socket, posture, &frame, error));
    for (int column = 0; socket->ignore_scale && column < 3; column++) {
        const float length = sinewi_vec3_length(sinewi_mat4_column(&frame, column));
        for (int row = 0; length > 0 && row < 3; row++) {
            frame.m[4 * column + row] /= length;
        }
    }
    *out_frame = sinewi_mat4_moved_by(&frame, &socket->offset);
    return SINEW_OK;
}

sinew_result sinew_socket_locate(const sinew_socket *socket, const sinew_posture *posture, sinew_mat4 *out_frame,
                                 sinew_error *error)
{
    SINEWI_NEED(socket, error);
    SINEWI_NEED(out_frame, error);
    sinew_socket whole_socket;
    sinew_posture whole_posture;
    SINEWI_TRY(sinewi_read_socket(socket, &whole_socket, error));
    SINEWI_TRY(sinewi_read_posture(posture, &whole_posture, error));
    return sinewi_socket_locate(&whole_socket, &whole_posture, out_frame, error);
}
