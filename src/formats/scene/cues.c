/* cues.c: a state machine's timetable, which stands in for the game that would steer it. */
#include "control/controller.h"
#include "formats/scene/reader.h"

typedef struct scene_cue {
    double time, fade_seconds;
    int32_t parameter, trigger, state, once; /* Any may be SINEW_NONE. */
    float value, weight;                     /* A weight below 0 is none. */
} scene_cue;

typedef struct timetable {
    sinewi_object object;
    sinew_controller controller;
    sinew_machine *machine;
    double clock;
    int32_t next, count;
    scene_cue cues[];
} timetable;

static int32_t find_in(const scene_value *cue, const char *key, const sinew_machine *machine,
                       int32_t (*find)(const sinew_machine *, const char *, sinew_error *))
{
    const char *name = sinewi_scene_string(cue, key);
    sinew_error error;
    const int32_t index = name ? find(machine, name, &error) : SINEW_NONE;
    if (name != NULL && index == SINEW_NONE) {
        sinewi_scene_fault(cue, "%s", error.message);
    }
    return index;
}

scene_cues sinewi_read_cues(const scene_value *layer, const sinew_machine *machine)
{
    const scene_value list = sinewi_scene_field(layer, "cues", JSON_ARRAY);
    scene_cue *cues = sinewi_scene_allocate(layer->reader, json_array_size(list.json), sizeof *cues);
    int32_t count = 0;
    for (; cues != NULL && (size_t)count < json_array_size(list.json); count++) {
        const scene_value value = sinewi_scene_item(&list, (size_t)count, JSON_OBJECT);
        scene_cue *cue = &cues[count];
        sinewi_warn_of_other_keys(&value, " time set value trigger state once weight fade ");
        const double before = count > 0 ? cue[-1].time : 0;
        cue->time = sinewi_scene_number(&value, "time", before, 1e9, before);
        cue->fade_seconds = sinewi_scene_number(&value, "fade", 0, 1e6, 0.2);
        cue->parameter = find_in(&value, "set", machine, sinewi_find_parameter);
        cue->trigger = find_in(&value, "trigger", machine, sinewi_find_parameter);
        cue->value = sinewi_scene_float(&value, "value", -FLT_MAX, 1);
        cue->state = find_in(&value, "state", machine, sinewi_find_state);
        cue->once = find_in(&value, "once", machine, sinewi_find_state);
        cue->weight = (float)sinewi_scene_number(&value, "weight", 0, 1, -1);
    }
    return (scene_cues){cues, count};
}

static sinew_result follow_cue(const timetable *table, const scene_cue *cue, sinew_animator *animator)
{
    const sinew_controller controller = table->controller;
    const char *parameter = sinew_machine_parameter_name(table->machine, cue->parameter);
    const char *trigger = sinew_machine_parameter_name(table->machine, cue->trigger);
    const char *state = sinew_machine_state_name(table->machine, cue->state);
    const char *once = sinew_machine_state_name(table->machine, cue->once);
    if (parameter != NULL) {
        sinew_controller_set_parameter(animator, controller, parameter, cue->value, NULL);
    }
    if (trigger != NULL) {
        sinew_controller_set_parameter(animator, controller, trigger, 1, NULL);
    }
    if (cue->weight >= 0) {
        sinew_controller_set_weight(animator, controller, cue->weight, cue->fade_seconds);
    }
    SINEWI_TRY(state ? sinew_controller_set_state(animator, controller, state, cue->fade_seconds, NULL) : SINEW_OK);
    return once ? sinew_controller_play_once(animator, controller, once, cue->fade_seconds, NULL, NULL) : SINEW_OK;
}

static bool steer(void *self, sinew_animator *animator, double seconds)
{
    (void)seconds;
    timetable *table = self;
    for (; table->next < table->count && table->cues[table->next].time <= table->clock + 1e-6; table->next++) {
        if (follow_cue(table, &table->cues[table->next], animator) == SINEW_ERROR_MEMORY) {
            return false;
        }
    }
    return true;
}

static void step(void *self, sinew_animator *animator, double seconds)
{
    (void)animator;
    timetable *table = self;
    table->clock = fmin(table->clock + seconds, SINEWI_LONGEST_SECONDS);
}

static void archive_timetable(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    timetable *table = self;
    sinewi_archive_double(archive, &table->clock, 0, SINEWI_LONGEST_SECONDS);
    sinewi_archive_int(archive, &table->next, 0, table->count);
}

/* Until a second after its last cue, to show what that did. */
static double duration_of(const void *self)
{
    const timetable *table = self;
    return table->cues[table->count - 1].time + 1;
}

static void destroy_timetable(void *object)
{
    sinew_machine_release(((timetable *)object)->machine);
}

sinew_result sinewi_add_cued_controller(sinew_animator *animator, const sinew_controller_desc *desc,
                                        const scene_cues *cues, sinew_error *error)
{
    static const sinewi_extension_type type = {.tag = SINEWI_TAG('C', 'U', 'E', 'S'),
                                               .steer = steer,
                                               .step = step,
                                               .archive = archive_timetable,
                                               .duration = duration_of,
                                               .release = sinewi_release};
    if (cues == NULL || cues->count == 0) {
        return sinew_animator_add_controller(animator, desc, NULL, error);
    }
    const size_t size = (size_t)cues->count * sizeof(scene_cue);
    timetable *table = sinewi_object_create(animator->object.context, sizeof *table + size, destroy_timetable);
    /* It goes first, so that the controller sees a cue in the same update. */
    if (table == NULL || !sinewi_animator_extend(animator, &type, table)) {
        sinewi_release(table);
        return SINEWI_NO_MEMORY(error);
    }
    memcpy(table->cues, cues->items, size);
    table->count = cues->count;
    table->machine = sinew_machine_retain(desc->machine);
    return sinew_animator_add_controller(animator, desc, &table->controller, error);
}
