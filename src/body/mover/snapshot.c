/* snapshot.c: a mover's part in an animator's snapshots. */
#include "base/error.h"
#include "body/mover/fields.h"
#include "body/mover/mover.h"
#include "playback/extension.h"

/* A game changes the profile as it plays, so it is state too. */
static void archive_profile(sinewi_archive *archive, sinew_mover_profile *profile)
{
    const sinewi_mover_field *field;
    for (int32_t i = 0; (field = sinewi_mover_field_at(i)) != NULL; i++) {
        void *value = (char *)profile + field->offset;
        if (field->is_flag) {
            sinewi_archive_bool(archive, value);
        } else {
            sinewi_archive_float(archive, value, field->least, field->most);
        }
    }
    sinewi_archive_unsigned(archive, &profile->layers, 0, UINT32_MAX);
}

static void archive_vector(sinewi_archive *archive, sinewi_dvec *v, double most)
{
    sinewi_archive_double(archive, &v->x, -most, most);
    sinewi_archive_double(archive, &v->y, -most, most);
    sinewi_archive_double(archive, &v->z, -most, most);
}

static void archive_motion(sinewi_archive *archive, sinewi_mover_moment *now)
{
    sinewi_dvec *const vectors[] = {&now->position, &now->velocity, &now->steering, &now->last_move, &now->facing};
    for (size_t i = 0; i < SINEWI_COUNT(vectors); i++) {
        archive_vector(archive, vectors[i], SINEWI_MOVER_FARTHEST);
    }
    sinewi_archive_double(archive, &now->heading, -4, 4);
    sinewi_archive_double(archive, &now->last_turn, -4, 4);
    sinewi_archive_double(archive, &now->lead, -1, 1);
    sinewi_archive_double(archive, &now->distance, 0, SINEWI_MOVER_FARTHEST);
    sinewi_archive_double(archive, &now->last_stride, 0, 2 * SINEWI_MOVER_FARTHEST);
    double *const amounts[] = {&now->air_time, &now->jump_wait, &now->health, &now->told_health, &now->told_speed};
    for (size_t i = 0; i < SINEWI_COUNT(amounts); i++) {
        sinewi_archive_double(archive, amounts[i], 0, HUGE_VAL);
    }
    uint32_t state = now->state;
    sinewi_archive_unsigned(archive, &state, 0, SINEWI_MOVER_STATES - 1);
    if (archive->mode == SINEWI_RESTORING) {
        now->state = (sinew_mover_state)state;
    }
    sinewi_archive_unsigned(archive, &now->disabled_states, 0, UINT32_MAX);
    if (sinewi_archive_bool(archive, &now->grounded)) {
        sinewi_archive_double(archive, &now->floor.normal.x, -2, 2);
        sinewi_archive_double(archive, &now->floor.normal.y, 0.001, 2);
        sinewi_archive_double(archive, &now->floor.normal.z, -2, 2);
        sinewi_archive_word(archive, &now->floor.collider.id, 0, UINT64_MAX);
        sinewi_archive_unsigned(archive, &now->floor.material, 0, UINT32_MAX);
    }
}

static void archive_mover(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    sinew_mover *mover = self;
    sinewi_mover_moment *now = &mover->now;
    sinew_mover_controls *controls = &now->controls;
    archive_profile(archive, &now->profile);
    sinewi_archive_floats(archive, &controls->direction, sizeof controls->direction);
    sinewi_archive_floats(archive, &controls->walk_to, sizeof controls->walk_to);
    bool *const flags[] = {&controls->walking, &controls->jump,  &controls->sprint,
                           &controls->sneak,   &controls->sit,   &controls->platform_stand,
                           &controls->swim,    &controls->climb, &controls->fly,
                           &now->sliding,      &now->placed,     &now->riding};
    for (size_t i = 0; i < SINEWI_COUNT(flags); i++) {
        sinewi_archive_bool(archive, flags[i]);
    }
    archive_motion(archive, now);
    if (sinewi_archive_word(archive, &now->carrier, 0, UINT64_MAX) != 0) {
        sinewi_archive_floats(archive, &now->carrier_frame, sizeof now->carrier_frame);
    } else if (archive->mode == SINEWI_RESTORING) {
        now->carrier_frame = sinew_mat4_identity();
    }
    if (sinewi_archive_bool(archive, &now->knows_floor_frame)) {
        sinewi_archive_floats(archive, &now->floor_frame, sizeof now->floor_frame);
    }
    if (archive->mode == SINEWI_RESTORING) {
        sinewi_mover_derive(mover);
        mover->event_count = 0;
    }
}

static const sinewi_extension_type extension = {.tag = SINEWI_TAG('M', 'O', 'V', 'E'), .archive = archive_mover};

sinew_result sinew_mover_attach(sinew_mover *mover, sinew_animator *animator, sinew_error *error)
{
    SINEWI_NEED(mover, error);
    if (animator == mover->animator) {
        return SINEW_OK;
    }
    if (animator != NULL && !sinewi_animator_extend(animator, &extension, mover)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_animator_retract(mover->animator, mover);
    sinew_animator_release(mover->animator);
    mover->animator = sinew_animator_retain(animator);
    return SINEW_OK;
}
