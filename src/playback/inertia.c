/* inertia.c: both sides of a cut are mixed on the spot, so it does not matter whether the character was
 * being posed. A turn is kept as its axis times the tangent of a quarter of its angle: three numbers that
 * can be scaled freely, and need no trigonometry. */
#include "playback/inertia.h"

#include "playback/posing.h"

/* Velocities are measured across this. */
static const double glance_seconds = 1.0 / 120;

enum { OLD_NOW, OLD_NEXT, NEW_NOW, NEW_NEXT };

void sinewi_inertia_free(sinew_animator *animator)
{
    sinewi_inertia *inertia = &animator->extras->inertia;
    sinewi_free(animator->object.context, inertia->offsets, (size_t)inertia->count, sizeof *inertia->offsets);
    *inertia = (sinewi_inertia){0};
}

bool sinewi_inertia_make_room(sinew_animator *animator)
{
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras != NULL && extras->inertia.offsets == NULL) {
        const int32_t count = sinewi_slot_count(animator->rig);
        extras->inertia.offsets = sinewi_allocate(animator->object.context, (size_t)count, sizeof(sinewi_offset));
        extras->inertia.count = extras->inertia.offsets ? count : 0;
    }
    return extras != NULL && extras->inertia.offsets != NULL;
}

sinewi_workspace *sinewi_begin_cut(sinew_animator *animator)
{
    sinewi_workspace *workspace = sinewi_inertia_make_room(animator) ? sinewi_borrow_for(animator) : NULL;
    if (workspace != NULL) {
        sinewi_mix_alone(animator, workspace, OLD_NOW, 0);
        sinewi_mix_alone(animator, workspace, OLD_NEXT, glance_seconds);
    }
    return workspace;
}

static sinewi_dquat turn_between(const sinew_transform *from, const sinew_transform *to)
{
    return sinewi_dquat_multiply(sinewi_dquat_widen(to->rotation),
                                 sinewi_dquat_widen(sinew_quat_inverse(from->rotation)));
}

static void write_gap(float gap[9], const sinew_transform *from, const sinew_transform *to, sinewi_dquat turn)
{
    const sinew_vec3 shift = sinewi_vec3_subtract(to->translation, from->translation);
    const sinew_vec3 growth = sinewi_vec3_subtract(to->scale, from->scale);
    for (int i = 0; i < 3; i++) {
        gap[i] = (float)(turn.q[i] / fmax(1 + turn.q[3], 0.25));
    }
    memcpy(&gap[3], &shift, sizeof shift);
    memcpy(&gap[6], &growth, sizeof growth);
}

void sinewi_end_cut(sinew_animator *animator, sinewi_workspace *workspace, double seconds)
{
    sinewi_inertia *inertia = &animator->extras->inertia;
    inertia->elapsed = inertia->duration = 0;
    sinewi_mix_alone(animator, workspace, NEW_NOW, 0);
    sinewi_mix_alone(animator, workspace, NEW_NEXT, glance_seconds);
    const sinew_rig *rig = animator->rig;
    const sinewi_block *poses = sinewi_mixed_alone(animator, workspace);
    for (int32_t slot = 0; slot < inertia->count; slot++) {
        sinew_transform at[4];
        for (int i = 0; i < 4; i++) {
            at[i] = sinewi_lane_read(poses + (size_t)i * (size_t)rig->block_count, rig->lane_of[slot]);
        }
        sinewi_offset *offset = &inertia->offsets[slot];
        const sinewi_dquat turn =
            sinewi_dquat_align(turn_between(&at[NEW_NOW], &at[OLD_NOW]), (sinewi_dquat){{0, 0, 0, 1}});
        write_gap(offset->gap, &at[NEW_NOW], &at[OLD_NOW], turn);
        write_gap(offset->drift, &at[NEW_NEXT], &at[OLD_NEXT],
                  sinewi_dquat_align(turn_between(&at[NEW_NEXT], &at[OLD_NEXT]), turn));
        for (int i = 0; i < 9; i++) {
            /* A stepped key looks like a great speed, which must not fling the joint away. */
            const double most = i / 3 == 1 && slot < rig->parts.joints.count ? rig->extent : 1.5;
            const double drift = (offset->drift[i] - offset->gap[i]) * (seconds / glance_seconds);
            offset->drift[i] = (float)fmax(-most, fmin(drift, most));
        }
        /* A gap too wide for floats is cut across, since a snapshot could not hold it. */
        if (sinewi_first_not_finite(offset->gap, 9) < 9 || sinewi_first_not_finite(offset->drift, 9) < 9) {
            *offset = (sinewi_offset){0};
        }
    }
    inertia->duration = seconds;
    sinewi_workspace_return(animator->object.context, workspace);
}

void sinewi_apply_inertia(const sinew_animator *animator, sinew_pose *pose, double ahead)
{
    const sinewi_inertia *inertia = &animator->extras->inertia;
    /* The cubic that starts with the gap and its drift, and ends at rest with neither. */
    const float f = (float)fmin((inertia->elapsed + ahead) / inertia->duration, 1);
    const float of_gap = (1 - f) * (1 - f) * (1 + 2 * f), of_drift = (1 - f) * (1 - f) * f;
    for (int32_t slot = 0; slot < inertia->count; slot++) {
        float v[9];
        bool moves = false;
        for (int i = 0; i < 9; i++) {
            v[i] = inertia->offsets[slot].gap[i] * of_gap + inertia->offsets[slot].drift[i] * of_drift;
            moves |= v[i] != 0;
        }
        const int32_t channel = slot - pose->rig->parts.joints.count;
        if (moves && channel >= 0) {
            sinew_pose_set_channel(pose, channel, sinew_pose_channel(pose, channel) + v[3]);
        } else if (moves) {
            const float square = v[0] * v[0] + v[1] * v[1] + v[2] * v[2], scale = 2 / (1 + square);
            sinew_transform local = sinew_pose_local(pose, slot);
            local.rotation =
                sinew_quat_multiply((sinew_quat){v[0] * scale, v[1] * scale, v[2] * scale, scale - 1}, local.rotation);
            local.translation = sinewi_vec3_add(local.translation, sinewi_vec3_load(&v[3]));
            local.scale = sinewi_vec3_add(local.scale, sinewi_vec3_load(&v[6]));
            sinew_pose_set_local(pose, slot, &local);
        }
    }
}

void sinewi_inertia_archive(sinew_animator *animator, sinewi_inertia *inertia, sinewi_archive *archive)
{
    const double duration = sinewi_archive_double(archive, &inertia->duration, 0, SINEWI_LONGEST_SECONDS);
    sinewi_archive_double(archive, &inertia->elapsed, 0, duration);
    if (duration == 0) {
        return;
    }
    if (archive->mode == SINEWI_CHECKING && !sinewi_inertia_make_room(animator)) {
        archive->out_of_memory = true;
        return;
    }
    sinewi_archive_floats(archive, inertia->offsets, (size_t)inertia->count * sizeof *inertia->offsets);
}
