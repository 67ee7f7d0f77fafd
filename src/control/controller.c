/* controller.c: a controller's life, its place in an animator, and the calls that steer it. */
#include "control/controller.h"

#include "base/error.h"
#include "playback/inertia.h"
#include "playback/sync.h"

/* Room for a transition, one that interrupts it, and the tracks that those end. */
enum { EXPECTED_VISITS = 4 };

/* Declares `found` for a live id, or returns. */
#define FIND_CONTROLLER(animator, handle, error)                                                                       \
    sinewi_controller *const found = find_controller(animator, handle);                                                \
    if (found == NULL) {                                                                                               \
        return SINEWI_FAIL(error, (animator) ? SINEW_ERROR_STALE : SINEW_ERROR_ARGUMENT,                               \
                           "the animator is NULL, or has no such controller");                                         \
    }

void sinew_controller_desc_init(sinew_controller_desc *desc, size_t size)
{
    static const sinew_controller_desc defaults = {.weight = 1, .name = "", .priority = SINEW_PRIORITY_MOVEMENT};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_controller_status_init(sinew_controller_status *status, size_t size)
{
    static const sinew_controller_status defaults = {0};
    sinewi_desc_init(status, size, &defaults, sizeof defaults);
}

static bool steer(void *self, sinew_animator *animator, double seconds)
{
    sinewi_controller *controller = self;
    if (controller->desc.airborne_above > 0) {
        sinewi_gauge_motion(controller, animator, seconds);
    }
    const sinew_result result = sinewi_take_transition(controller, animator);
    sinewi_drive_tracks(controller, animator);
    return result != SINEW_ERROR_MEMORY;
}

static void step(void *self, sinew_animator *animator, double seconds)
{
    sinewi_controller *controller = self;
    controller->has_stepped = true;
    sinewi_step_motion(controller, animator, seconds);
    sinewi_step_visits(controller, animator, seconds);
}

static void archive_controller(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    sinewi_controller *controller = self;
    const sinew_machine *machine = controller->desc.machine;
    sinewi_archive_expect(archive, machine->identity);
    sinewi_archive_floats(archive, controller->values, (size_t)machine->parameters.count * sizeof(float));
    sinewi_archive_float(archive, &controller->desc.weight, 0, 1);
    sinewi_archive_fade(archive, &controller->weight_fade, 1);
    sinewi_archive_float(archive, &controller->arrival, 0, 1);
    sinewi_archive_fade(archive, &controller->arrival_fade, 1);
    sinewi_archive_double(archive, &controller->progress, 0, SINEWI_LONGEST_SECONDS);
    sinewi_archive_double(archive, &controller->last_progress, 0, SINEWI_LONGEST_SECONDS);
    sinewi_archive_bool(archive, &controller->has_stepped);
    const int32_t visits = SINEWI_ARCHIVE_COUNT(archive, animator->object.context, controller->visits);
    archive->bad |= visits == 0;
    for (sinewi_visit *visit = controller->visits.items; visit < controller->visits.items + visits; visit++) {
        sinewi_archive_word(archive, &visit->first_track, 1, UINT64_MAX / 2 + 1);
        sinewi_archive_int(archive, &visit->state, 0, machine->states.count - 1);
        sinewi_archive_float(archive, &visit->share, 0, 1);
        sinewi_archive_float(archive, &visit->x, -FLT_MAX, FLT_MAX);
        sinewi_archive_float(archive, &visit->y, -FLT_MAX, FLT_MAX);
    }
    sinewi_gauge *gauge = &controller->gauge;
    if (sinewi_archive_bool(archive, &gauge->started)) {
        sinewi_archive_floats(archive, &gauge->position, sizeof gauge->position);
        sinewi_archive_floats(archive, &gauge->rise, sizeof gauge->rise);
        sinewi_archive_unsigned(archive, &gauge->teleports, 0, UINT32_MAX);
        sinewi_archive_bool(archive, &gauge->airborne);
    } else if (archive->mode == SINEWI_RESTORING) {
        *gauge = (sinewi_gauge){0};
    }
}

static sinew_clip *clip_at(const void *self, int32_t index)
{
    const sinew_machine *machine = ((const sinewi_controller *)self)->desc.machine;
    return SINEWI_HAS(machine->clips, index) ? machine->clips.items[index] : NULL;
}

static sinew_mask *mask_of(const void *self)
{
    return ((const sinewi_controller *)self)->desc.mask;
}

static const sinewi_extension_type controller_type = {.tag = SINEWI_TAG('C', 'T', 'R', 'L'),
                                                      .steer = steer,
                                                      .step = step,
                                                      .archive = archive_controller,
                                                      .clip = clip_at,
                                                      .mask = mask_of,
                                                      .release = sinewi_release};

static sinewi_controller *next_controller(const sinew_animator *animator, int32_t *index)
{
    while (animator != NULL && animator->extras != NULL && *index < animator->extras->extensions.count) {
        const sinewi_extension *extension = &animator->extras->extensions.items[(*index)++];
        if (extension->type == &controller_type) {
            return extension->self;
        }
    }
    return NULL;
}

static sinewi_controller *find_controller(const sinew_animator *animator, sinew_controller handle)
{
    sinewi_controller *controller;
    for (int32_t index = 0; (controller = next_controller(animator, &index)) != NULL && controller->id != handle.id;) {
    }
    return controller;
}

sinew_controller sinew_animator_find_controller(const sinew_animator *animator, const char *name)
{
    const sinewi_controller *controller;
    for (int32_t index = 0; (controller = next_controller(animator, &index)) != NULL;) {
        if (name == NULL || strcmp(name, controller->desc.name) == 0) {
            return (sinew_controller){controller->id};
        }
    }
    return (sinew_controller){0};
}

static void destroy_controller(void *object)
{
    sinewi_controller *controller = object;
    SINEWI_FREE_ARRAY(controller->object.context, controller->visits);
    sinew_machine_release(controller->desc.machine);
    sinew_mask_release(controller->desc.mask);
}

static sinew_result check_desc(const sinew_animator *animator, const sinew_controller_desc *desc, sinew_error *error)
{
    if (desc->machine == NULL || desc->machine->states.count == 0) {
        return SINEWI_REFUSE(error, "a controller needs a machine with a state");
    }
    if (desc->machine->object.context != animator->object.context || (desc->mask && desc->mask->rig != animator->rig)) {
        return SINEWI_REFUSE(error, "the machine belongs to another context, or the mask to another rig");
    }
    if (!(desc->weight >= 0 && desc->weight <= 1) || !sinewi_is_weight(desc->airborne_above) ||
        !sinew_priority_name(desc->priority)) {
        return SINEWI_REFUSE(
            error,
            "a controller needs a weight from 0 to 1, one of the seven priorities, and no negative airborne_above");
    }
    for (int32_t i = 0; i < desc->machine->clips.count; i++) {
        SINEWI_TRY(sinew_clip_bind(desc->machine->clips.items[i], animator->rig, NULL, error));
    }
    return SINEW_OK;
}

/* NULL when out of memory. */
static sinewi_controller *make_controller(sinew_context *context, const sinew_controller_desc *desc)
{
    const char *name = desc->name ? desc->name : "";
    const size_t values = (size_t)desc->machine->parameters.count, floats = values + (size_t)desc->machine->most_points;
    sinewi_controller *controller = sinewi_object_create(
        context, sizeof *controller + floats * sizeof(float) + strlen(name) + 1, destroy_controller);
    if (controller != NULL) {
        controller->desc = *desc;
        sinew_machine_retain(desc->machine);
        sinew_mask_retain(desc->mask);
        controller->values = (float *)(controller + 1);
        controller->weights = controller->values + values;
        controller->desc.name = memcpy(controller->values + floats, name, strlen(name) + 1);
        controller->weight_fade.to = desc->weight;
        controller->has_stepped = true;
    }
    return controller;
}

/* All that its updates are likely to need. */
static bool make_room(sinewi_controller *controller, sinew_animator *animator)
{
    const sinew_machine *machine = controller->desc.machine;
    bool inertial = controller->desc.inertial, synced = machine->most_points > 1;
    for (int32_t i = 0; i < machine->transitions.count; i++) {
        inertial |= machine->transitions.items[i].inertial;
    }
    for (int32_t i = 0; i < machine->states.count; i++) {
        synced |= machine->states.items[i].desc.sync_group != 0;
    }
    const int32_t tracks =
        SINEWI_MIN(machine->clips.count, 2 * machine->most_points + EXPECTED_VISITS - 2) + machine->most_points;
    sinewi_extras *extras = sinewi_animator_extras(animator);
    return extras != NULL && SINEWI_MAKE_ROOM(animator->object.context, extras->extensions) &&
           SINEWI_RESERVE(animator->object.context, controller->visits, EXPECTED_VISITS + 1) &&
           sinewi_animator_make_room(animator, tracks) && (!synced || sinewi_sync_make_room(animator, tracks)) &&
           (!inertial || sinewi_inertia_make_room(animator));
}

sinew_result sinew_animator_add_controller(sinew_animator *animator, const sinew_controller_desc *desc,
                                           sinew_controller *out_controller, sinew_error *error)
{
    if (out_controller != NULL) {
        out_controller->id = 0;
    }
    SINEWI_NEED(animator, error);
    SINEWI_READ_DESC(sinew_controller_desc, settings, desc, error);
    SINEWI_TRY(check_desc(animator, &settings, error));
    sinewi_controller *controller = make_controller(animator->object.context, &settings);
    const sinew_result result = controller && make_room(controller, animator)
                                    ? sinewi_enter_state(controller, animator, 0, 0, false, error)
                                    : SINEWI_NO_MEMORY(error);
    if (result != SINEW_OK) {
        sinewi_release(controller);
        return result;
    }
    atomic_store(&settings.machine->in_use, true);
    controller->id = ++animator->extras->last_id;
    sinewi_animator_extend(animator, &controller_type, controller);
    if (out_controller != NULL) {
        out_controller->id = controller->id;
    }
    return SINEW_OK;
}

sinew_result sinew_controller_remove(sinew_animator *animator, sinew_controller controller, double fade_seconds)
{
    FIND_CONTROLLER(animator, controller, NULL);
    if (!sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    for (int32_t i = 0; i < found->visits.count; i++) {
        sinewi_stop_visit(found, animator, &found->visits.items[i], fade_seconds);
    }
    sinewi_animator_retract(animator, found);
    return SINEW_OK;
}

sinew_result sinew_controller_set_weight(sinew_animator *animator, sinew_controller controller, float weight,
                                         double fade_seconds)
{
    FIND_CONTROLLER(animator, controller, NULL);
    if (!(weight >= 0 && weight <= 1) || !sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    if (!sinewi_fade_serves(&found->weight_fade, weight, fade_seconds)) {
        found->desc.weight = sinewi_fade_start(&found->weight_fade, found->desc.weight, weight, fade_seconds);
        sinewi_drive_tracks(found, animator);
    }
    return SINEW_OK;
}

static sinew_result find_state(const sinewi_controller *controller, const char *name, double fade_seconds,
                               int32_t *out_state, sinew_error *error)
{
    if (!sinewi_is_seconds(fade_seconds)) {
        return SINEWI_REFUSE(error, "a fade must last from 0 to %g seconds", SINEWI_LONGEST_SECONDS);
    }
    *out_state = sinewi_find_state(controller->desc.machine, name, error);
    return *out_state == SINEW_NONE ? SINEW_ERROR_NOT_FOUND : SINEW_OK;
}

/* SINEW_NONE when the current state has no track that is playing. */
static int32_t heaviest_track(const sinewi_controller *controller, const sinew_animator *animator)
{
    const sinewi_visit *visit = sinewi_current_visit(controller);
    int32_t heaviest = SINEW_NONE;
    for (int32_t i = 0; i < sinewi_state_of(controller, visit)->desc.point_count; i++) {
        const int32_t track = sinewi_track_index(animator, visit->first_track + (uint64_t)i);
        if (track != SINEW_NONE && !(animator->playheads[track].state & SINEWI_STOPPING) &&
            (heaviest == SINEW_NONE || animator->playheads[track].weight > animator->playheads[heaviest].weight)) {
            heaviest = track;
        }
    }
    return heaviest;
}

sinew_result sinew_controller_set_state(sinew_animator *animator, sinew_controller controller, const char *state,
                                        double fade_seconds, sinew_error *error)
{
    FIND_CONTROLLER(animator, controller, error);
    int32_t index;
    SINEWI_TRY(find_state(found, state, fade_seconds, &index, error));
    const int32_t track = heaviest_track(found, animator);
    const bool going_on = track == SINEW_NONE ? found->desc.machine->states.items[index].desc.point_count == 0
                                              : !(animator->playheads[track].state & SINEWI_FINISHED);
    return index == sinewi_current_visit(found)->state && going_on
               ? SINEW_OK
               : sinewi_enter_state(found, animator, index, fade_seconds, found->desc.inertial, error);
}

sinew_result sinew_controller_play_once(sinew_animator *animator, sinew_controller controller, const char *state,
                                        double fade_seconds, sinew_track *out_track, sinew_error *error)
{
    if (out_track != NULL) {
        out_track->id = 0;
    }
    FIND_CONTROLLER(animator, controller, error);
    int32_t index;
    SINEWI_TRY(find_state(found, state, fade_seconds, &index, error));
    const sinew_state_desc *desc = &found->desc.machine->states.items[index].desc;
    if (desc->point_count != 1) {
        return SINEWI_REFUSE(error, "state \"%s\" must have one clip to be played once", desc->name);
    }
    if (!sinewi_refit_mask(found, animator->rig)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.loop = SINEW_LOOP_ONCE;
    play.weight = found->weight_fade.to;
    play.speed = desc->speed;
    play.priority = SINEWI_MIN(found->desc.priority + 1, SINEW_PRIORITY_ACTION4);
    play.group = sinewi_private_group(found->id);
    play.fade_seconds = play.end_fade_seconds = fade_seconds;
    play.mask = found->desc.mask;
    play.additive = found->desc.additive;
    return sinew_animator_play(animator, desc->points[0].clip, &play, out_track, error);
}

sinew_result sinew_controller_set_parameter(sinew_animator *animator, sinew_controller controller,
                                            const char *parameter, float value, sinew_error *error)
{
    FIND_CONTROLLER(animator, controller, error);
    const int32_t index = sinewi_find_parameter(found->desc.machine, parameter, error);
    if (index == SINEW_NONE) {
        return SINEW_ERROR_NOT_FOUND;
    }
    if (!isfinite(value)) {
        return SINEWI_REFUSE(error, "parameter \"%s\" cannot be NaN or infinite", parameter);
    }
    found->values[index] = value;
    return SINEW_OK;
}

sinew_result sinew_controller_trigger(sinew_animator *animator, sinew_controller controller, const char *parameter,
                                      sinew_error *error)
{
    return sinew_controller_set_parameter(animator, controller, parameter, 1, error);
}

sinew_result sinew_controller_set_motion(sinew_animator *animator, sinew_controller controller, sinew_vec3 velocity,
                                         bool grounded)
{
    FIND_CONTROLLER(animator, controller, NULL);
    if (!sinewi_vec3_finite(velocity)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_feed_motion(found, animator, velocity, !grounded);
    return SINEW_OK;
}

void sinewi_feed_controllers(sinew_animator *animator, sinew_vec3 velocity, bool airborne)
{
    animator->extras->airborne = airborne;
    sinewi_controller *controller;
    for (int32_t index = 0; (controller = next_controller(animator, &index)) != NULL;) {
        sinewi_feed_motion(controller, animator, velocity, airborne);
    }
}

float sinew_controller_parameter(const sinew_animator *animator, sinew_controller controller, const char *parameter)
{
    const sinewi_controller *found = find_controller(animator, controller);
    const int32_t index = found ? sinewi_find_parameter(found->desc.machine, parameter, NULL) : SINEW_NONE;
    return index == SINEW_NONE ? 0 : found->values[index];
}

sinew_result sinew_controller_query(const sinew_animator *animator, sinew_controller controller,
                                    sinew_controller_status *status)
{
    FIND_CONTROLLER(animator, controller, NULL);
    const int32_t track = heaviest_track(found, animator);
    const sinew_controller_status now = {.weight = found->desc.weight,
                                         .name = found->desc.name,
                                         .state = sinewi_state_of(found, sinewi_current_visit(found))->desc.name,
                                         .track = {track == SINEW_NONE ? 0 : animator->tracks[track].id},
                                         .progress = found->progress,
                                         .arrival = sinewi_current_share(found)};
    return sinewi_desc_write(status, &now, sizeof now);
}
