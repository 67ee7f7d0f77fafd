/* machine.c: building the plan of a state machine. */
#include "control/machine.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "playback/animator.h"

static const char *const motion_names[SINEWI_MOTION_PARAMETERS] = {"speed", "forward",  "right",
                                                                   "rise",  "airborne", "air_time"};

void sinew_state_desc_init(sinew_state_desc *desc, size_t size)
{
    static const sinew_state_desc defaults = {.speed = 1, .synced = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_transition_desc_init(sinew_transition_desc *desc, size_t size)
{
    static const sinew_transition_desc defaults = {.fade_seconds = 0.2};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_machine(void *object)
{
    sinew_machine *machine = object;
    for (int32_t i = 0; i < machine->clips.count; i++) {
        sinew_clip_release(machine->clips.items[i]);
    }
    SINEWI_FREE_ARRAY(machine->object.context, machine->clips);
    SINEWI_FREE_ARRAY(machine->object.context, machine->states);
    SINEWI_FREE_ARRAY(machine->object.context, machine->transitions);
    SINEWI_FREE_ARRAY(machine->object.context, machine->parameters);
    sinewi_arena_free(&machine->arena);
}

sinew_result sinew_machine_create(sinew_context *context, sinew_machine **out_machine, sinew_error *error)
{
    SINEWI_NEED(out_machine, error);
    *out_machine = NULL;
    SINEWI_NEED(context, error);
    sinew_machine *machine = sinewi_object_create(context, sizeof *machine, destroy_machine);
    if (machine == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    machine->arena.context = context;
    for (int i = 0; i < SINEWI_MOTION_PARAMETERS; i++) {
        machine->motion[i] = SINEW_NONE;
    }
    *out_machine = machine;
    return SINEW_OK;
}

sinew_machine *sinew_machine_retain(sinew_machine *machine)
{
    return sinewi_retain(machine);
}

void sinew_machine_release(sinew_machine *machine)
{
    sinewi_release(machine);
}

const char *sinew_machine_state_name(const sinew_machine *machine, int32_t index)
{
    return machine && SINEWI_HAS(machine->states, index) ? machine->states.items[index].desc.name : NULL;
}

const char *sinew_machine_parameter_name(const sinew_machine *machine, int32_t index)
{
    return machine && SINEWI_HAS(machine->parameters, index) ? machine->parameters.items[index] : NULL;
}

static const char *state_name(const void *machine, int32_t index)
{
    return sinew_machine_state_name(machine, index);
}

static const char *parameter_name(const void *machine, int32_t index)
{
    return sinew_machine_parameter_name(machine, index);
}

static int32_t find(const sinew_machine *machine, const char *(*name_at)(const void *, int32_t), int32_t count,
                    const char *kind, const char *name, sinew_error *error)
{
    name = name ? name : "";
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(name_at(machine, i), name) == 0) {
            return i;
        }
    }
    if (error != NULL) {
        char nearest[sizeof error->message / 2];
        sinewi_suggest(nearest, sizeof nearest, name, count, name_at, machine);
        sinewi_error_set(error, SINEW_ERROR_NOT_FOUND, "no %s is named \"%s\"; %s%s", kind, name,
                         count == 0 ? "the machine has none" : "the nearest: ", nearest);
    }
    return SINEW_NONE;
}

int32_t sinewi_find_state(const sinew_machine *machine, const char *name, sinew_error *error)
{
    return find(machine, state_name, machine->states.count, "state", name, error);
}

int32_t sinewi_find_parameter(const sinew_machine *machine, const char *name, sinew_error *error)
{
    return find(machine, parameter_name, machine->parameters.count, "parameter", name, error);
}

/* Gives SINEW_NONE for no name. False when out of memory. */
static bool use_parameter(sinew_machine *machine, const char *name, int32_t *out_index)
{
    *out_index = name ? sinewi_find_parameter(machine, name, NULL) : SINEW_NONE;
    if (name == NULL || *out_index != SINEW_NONE) {
        return true;
    }
    *out_index = machine->parameters.count;
    const char *copy = sinewi_arena_string(&machine->arena, name);
    return copy != NULL && SINEWI_PUSH(machine->object.context, machine->parameters, copy);
}

/* Keeps the parameters that an addition has made, or takes them back if it failed. */
static sinew_result settle_parameters(sinew_machine *machine, int32_t count_before, bool added, sinew_error *error)
{
    if (!added) {
        machine->parameters.count = count_before;
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t p = count_before; p < machine->parameters.count; p++) {
        machine->identity = sinewi_hash_text(machine->identity, machine->parameters.items[p]);
        for (int i = 0; i < SINEWI_MOTION_PARAMETERS; i++) {
            machine->motion[i] = strcmp(machine->parameters.items[p], motion_names[i]) == 0 ? p : machine->motion[i];
        }
    }
    return SINEW_OK;
}

static sinew_result check_unused(const sinew_machine *machine, sinew_error *error)
{
    return atomic_load(&machine->in_use) ? SINEWI_REFUSE(error, "a machine cannot change once a controller has used it")
                                         : SINEW_OK;
}

static sinew_result check_points(const sinew_machine *machine, const sinew_state_desc *desc, sinew_error *error)
{
    for (const sinew_blend_point *point = desc->points; point && point < desc->points + desc->point_count; point++) {
        if (point->clip == NULL || point->clip->object.context != machine->object.context) {
            return SINEWI_REFUSE(error, "a clip is NULL, or belongs to another context");
        }
        if (!sinewi_is_speed(point->x) || !sinewi_is_speed(point->y) || !sinewi_is_seconds(point->cycle_start)) {
            return SINEWI_REFUSE(error,
                                 "\"%s\" must lie within a million of 0, and its cycle start at no negative time",
                                 point->clip->desc.name);
        }
        for (const sinew_blend_point *other = desc->points; other < point; other++) {
            if (fabsf(other->x - point->x) + fabsf(other->y - point->y) < 1e-9F) {
                return SINEWI_REFUSE(error, "\"%s\" and \"%s\" are at the same point", other->clip->desc.name,
                                     point->clip->desc.name);
            }
        }
    }
    return SINEW_OK;
}

static sinew_result check_state(const sinew_machine *machine, const sinew_state_desc *desc, sinew_error *error)
{
    if (sinewi_find_state(machine, desc->name, NULL) != SINEW_NONE) {
        return SINEWI_REFUSE(error, "another has that name");
    }
    if (desc->point_count < 0 || (desc->point_count > 0 && desc->points == NULL)) {
        return SINEWI_REFUSE(error, "its points are NULL, or their count is negative");
    }
    if ((unsigned)desc->loop > SINEW_LOOP_HOLD || !sinewi_is_speed(desc->speed) ||
        !sinewi_is_seconds(desc->smoothing)) {
        return SINEWI_REFUSE(error, "its loop is unknown, its speed is beyond a million, or its smoothing is negative");
    }
    return check_points(machine, desc, error);
}

static float y_stretch(const sinew_state_desc *desc)
{
    float width = 0, height = 0;
    for (int32_t i = 0; i < desc->point_count; i++) {
        for (int32_t j = 0; j < i; j++) {
            width = fmaxf(width, fabsf(desc->points[i].x - desc->points[j].x));
            height = fmaxf(height, fabsf(desc->points[i].y - desc->points[j].y));
        }
    }
    /* Velocities are in one unit already. */
    return width > 1e-6F && height > 1e-6F && !desc->match_speed ? width / height : 1;
}

static bool copy_state(sinew_machine *machine, const sinew_state_desc *desc)
{
    sinew_context *context = machine->object.context;
    sinewi_state state = {.desc = *desc, .y_stretch = y_stretch(desc)};
    state.desc.name = sinewi_arena_string(&machine->arena, desc->name);
    state.desc.sync_markers = desc->sync_markers ? sinewi_arena_string(&machine->arena, desc->sync_markers) : NULL;
    state.desc.points = desc->point_count > 0 ? sinewi_arena_copy(&machine->arena, desc->points,
                                                                  (size_t)desc->point_count, sizeof *desc->points)
                                              : NULL;
    state.desc.x_parameter = state.desc.y_parameter = state.desc.speed_parameter = NULL;
    if (!state.desc.name || (desc->sync_markers && !state.desc.sync_markers) ||
        (desc->point_count > 0 && !state.desc.points) || !use_parameter(machine, desc->x_parameter, &state.x) ||
        !use_parameter(machine, desc->y_parameter, &state.y) ||
        !use_parameter(machine, desc->speed_parameter, &state.speed) ||
        !SINEWI_RESERVE(context, machine->clips, (int64_t)machine->clips.count + desc->point_count) ||
        !SINEWI_PUSH(context, machine->states, state)) {
        return false;
    }
    for (int32_t i = 0; i < desc->point_count; i++) {
        machine->clips.items[machine->clips.count++] = sinew_clip_retain(desc->points[i].clip);
    }
    machine->most_points = SINEWI_MAX(machine->most_points, desc->point_count);
    machine->identity = sinewi_hash_word(sinewi_hash_text(machine->identity, desc->name), (uint64_t)desc->point_count);
    return true;
}

sinew_result sinew_machine_add_state(sinew_machine *machine, const sinew_state_desc *desc, sinew_error *error)
{
    SINEWI_NEED(machine, error);
    SINEWI_NEED(desc, error);
    SINEWI_READ_DESC(sinew_state_desc, state, desc, error);
    SINEWI_TRY(check_unused(machine, error));
    if (state.name == NULL || state.name[0] == 0 || (state.clip != NULL && state.point_count != 0)) {
        return SINEWI_REFUSE(error, "a state needs a name, and cannot have both a clip and points");
    }
    const sinew_blend_point lone = {.clip = state.clip};
    if (state.clip != NULL) {
        state.points = &lone;
        state.point_count = 1;
    }
    const sinew_result checked = check_state(machine, &state, error);
    if (checked != SINEW_OK) {
        sinewi_error_prefix(error, "state \"%s\"", state.name);
        return checked;
    }
    const int32_t parameters = machine->parameters.count;
    return settle_parameters(machine, parameters, copy_state(machine, &state), error);
}

static sinew_result check_transition(const sinew_transition_desc *desc, sinew_error *error)
{
    if (!sinewi_is_seconds(desc->fade_seconds) || !sinewi_is_seconds(desc->exit_time) || desc->condition_count < 0 ||
        (desc->condition_count > 0 && desc->conditions == NULL)) {
        return SINEWI_REFUSE(
            error, "the transition to \"%s\" has a negative fade, exit time or count, or NULL conditions", desc->to);
    }
    if (desc->condition_count == 0 && desc->exit_time == 0) {
        return SINEWI_REFUSE(error, "the transition to \"%s\" needs a condition or an exit time", desc->to);
    }
    for (int32_t i = 0; i < desc->condition_count; i++) {
        const sinew_condition *condition = &desc->conditions[i];
        if (!condition->parameter || (unsigned)condition->comparison > SINEW_IS_NOT_EQUAL || isnan(condition->value)) {
            return SINEWI_REFUSE(
                error, "condition %d of the transition to \"%s\" needs a parameter, a comparison and a number", i,
                desc->to);
        }
    }
    return SINEW_OK;
}

static bool copy_transition(sinew_machine *machine, const sinew_transition_desc *desc, sinewi_transition transition)
{
    sinewi_condition *conditions = SINEWI_NEW(&machine->arena, sinewi_condition, desc->condition_count + 1);
    for (int32_t i = 0; conditions != NULL && i < desc->condition_count; i++) {
        conditions[i] = (sinewi_condition){0, desc->conditions[i].comparison, desc->conditions[i].value};
        transition.has_trigger |= conditions[i].comparison == SINEW_IS_TRIGGERED;
        if (!use_parameter(machine, desc->conditions[i].parameter, &conditions[i].parameter)) {
            return false;
        }
    }
    if (conditions == NULL || !SINEWI_MAKE_ROOM(machine->object.context, machine->transitions)) {
        return false;
    }
    transition.conditions = conditions;
    sinewi_transition *all = machine->transitions.items;
    int32_t at = machine->transitions.count++;
    for (; at > 0 && transition.from == SINEW_NONE && all[at - 1].from != SINEW_NONE; at--) {
        all[at] = all[at - 1];
    }
    all[at] = transition;
    machine->has_triggers |= transition.has_trigger;
    return true;
}

sinew_result sinew_machine_add_transition(sinew_machine *machine, const sinew_transition_desc *desc, sinew_error *error)
{
    SINEWI_NEED(machine, error);
    SINEWI_NEED(desc, error);
    SINEWI_READ_DESC(sinew_transition_desc, settings, desc, error);
    SINEWI_TRY(check_unused(machine, error));
    const sinewi_transition transition = {.from = settings.from ? sinewi_find_state(machine, settings.from, error)
                                                                : SINEW_NONE,
                                          .to = sinewi_find_state(machine, settings.to, error),
                                          .condition_count = settings.condition_count,
                                          .inertial = settings.inertial,
                                          .fade_seconds = settings.fade_seconds,
                                          .exit_time = settings.exit_time};
    if (transition.to == SINEW_NONE || (settings.from != NULL && transition.from == SINEW_NONE)) {
        return SINEW_ERROR_NOT_FOUND;
    }
    SINEWI_TRY(check_transition(&settings, error));
    const int32_t parameters = machine->parameters.count;
    return settle_parameters(machine, parameters, copy_transition(machine, &settings, transition), error);
}
