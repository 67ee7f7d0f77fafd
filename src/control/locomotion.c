/* locomotion.c: locomotion is an ordinary machine. Each threshold is crossed at one value going up and at a
 * lower one coming down, so that nothing flickers. */
#include "sinew/locomotion.h"

#include "base/error.h"
#include "control/controller.h"

typedef enum role { IDLE, WALK, RUN, TAKE_OFF, JUMP, FALL, LAND, ROLES } role;

enum { ON_FOOT = 1 << IDLE | 1 << WALK | 1 << RUN, IN_AIR = 1 << TAKE_OFF | 1 << JUMP | 1 << FALL };

static const char *const names[ROLES] = {"idle", "walk", "run", "take_off", "jump", "fall", "land"};

typedef struct plan {
    sinew_locomotion_desc desc;
    sinew_blend_point points[ROLES];
    bool blends;
    float metre;
    sinew_machine *machine;
    sinew_result result;
    sinew_error *error;
} plan;

void sinew_locomotion_desc_init(sinew_locomotion_desc *desc, size_t size)
{
    static const sinew_locomotion_desc defaults = {.fade_seconds = 0.15, .fall_delay = 0.1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* Where a word of the name starts with `stem`, or -1. Words are parted by other signs, or by a capital. */
static int64_t find_stem(const char *name, const char *stem)
{
    for (const char *at = name; *at != 0; at++) {
        const bool after_small = at > name && at[-1] >= 'a' && at[-1] <= 'z';
        const bool after_capital = at > name && at[-1] >= 'A' && at[-1] <= 'Z';
        const bool capital = *at >= 'A' && *at <= 'Z';
        const bool starts = after_small ? capital : !after_capital || (capital && at[1] >= 'a' && at[1] <= 'z');
        size_t i = 0;
        while (starts && stem[i] != 0 && (at[i] | ' ') == stem[i]) {
            i++;
        }
        if (stem[i] == 0) {
            return at - name;
        }
    }
    return -1;
}

/* It is a part of a move, or goes another way, or is another move. */
static bool is_variant(const char *name)
{
    static const char *const stems[] = {"start", "stop", "end",    "land", "anticip", "back",  "left",
                                        "right", "turn", "strafe", "swim", "crouch",  "death", "dead"};
    bool found = false;
    for (size_t i = 0; i < SINEWI_COUNT(stems); i++) {
        found |= find_stem(name, stems[i]) >= 0;
    }
    return found;
}

static sinew_clip *find_by_stem(const sinew_asset *library, const char *stem, bool variants)
{
    sinew_clip *best = NULL, *clip;
    int64_t earliest = INT64_MAX;
    for (int32_t i = 0; (clip = sinew_asset_clip(library, i)) != NULL; i++) {
        const char *name = clip->desc.name;
        const int64_t at = variants || !is_variant(name) ? find_stem(name, stem) : -1;
        if (at >= 0 && (best == NULL || at < earliest || (at == earliest && strlen(name) < strlen(best->desc.name)))) {
            best = clip;
            earliest = at;
        }
    }
    return best;
}

static sinew_clip *find_for_role(const sinew_asset *library, role r)
{
    sinew_clip *clip = r == TAKE_OFF || r == LAND ? NULL : find_by_stem(library, names[r], false);
    clip = clip || r != RUN ? clip : find_by_stem(library, "jog", false);
    clip = clip || r != RUN ? clip : find_by_stem(library, "sprint", false);
    /* The jump stands in for a fall better than a death does. */
    return clip || r == TAKE_OFF || r == LAND || r == FALL ? clip : find_by_stem(library, names[r], true);
}

static sinew_result measure(sinew_blend_point *point, sinew_rig *rig, float stated_speed, sinew_error *error)
{
    sinew_gait gait;
    sinew_gait_init(&gait, sizeof gait);
    const sinew_result result = point->clip ? sinew_clip_measure_gait(point->clip, rig, &gait, error) : SINEW_OK;
    point->x = stated_speed > 0 ? stated_speed : fminf(gait.speed, 1e6F);
    point->cycle_start = gait.cycle_start;
    return result == SINEW_ERROR_UNSUPPORTED ? SINEW_OK : result;
}

static sinew_result choose_clips(plan *p, sinew_rig *rig)
{
    const sinew_locomotion_desc *d = &p->desc;
    sinew_clip *const given[ROLES] = {d->idle, d->walk, d->run, d->take_off, d->jump, d->fall, d->land};
    bool any = false;
    for (role r = 0; r < ROLES; r++) {
        p->points[r].clip = given[r] ? given[r] : find_for_role(d->library, r);
        any |= p->points[r].clip != NULL;
    }
    if (!any) {
        return SINEWI_REFUSE(p->error, "locomotion needs a clip, or a library with one named like idle, walk or run");
    }
    SINEWI_TRY(measure(&p->points[WALK], rig, d->walk_speed, p->error));
    SINEWI_TRY(measure(&p->points[RUN], rig, d->run_speed, p->error));
    const bool both = p->points[WALK].clip && p->points[RUN].clip;
    p->blends = both && d->run_above == 0 && p->points[WALK].x > 0 && p->points[RUN].x > p->points[WALK].x;
    p->desc.walk_above = d->walk_above > 0 ? d->walk_above : 0.1F * p->metre;
    if (d->run_above == 0) {
        p->desc.run_above = both ? fmaxf(3 * p->metre, 2 * p->desc.walk_above) : p->desc.walk_above;
    }
    return SINEW_OK;
}

/* With no idle clip, standing still plays nothing. */
static bool has_state(const plan *p, role r)
{
    return r == IDLE || p->points[r].clip != NULL;
}

static void add_state(plan *p, role r)
{
    sinew_state_desc state;
    sinew_state_desc_init(&state, sizeof state);
    state.name = names[r];
    state.points = &p->points[r];
    state.point_count = p->blends && r == WALK ? 2 : p->points[r].clip != NULL;
    state.loop = r == TAKE_OFF || r == LAND ? SINEW_LOOP_HOLD : r == JUMP ? SINEW_LOOP_FROM_CLIP : SINEW_LOOP_REPEAT;
    if (r == WALK || r == RUN) {
        state.x_parameter = "speed";
        state.smoothing = (float)(p->desc.fade_seconds / 2);
        state.match_speed = p->points[r].x > 0;
        state.sync_markers = p->desc.sync_markers;
        /* No visit's group has this number, since ids start at 1. */
        state.sync_group = p->desc.sync_group ? p->desc.sync_group : sinewi_private_group(0);
    }
    p->result = p->result == SINEW_OK ? sinew_machine_add_state(p->machine, &state, p->error) : p->result;
}

/* From each state of the set that there is. A condition with no parameter ends the list. */
static void join(plan *p, unsigned from, role to, double exit_time, const sinew_condition conditions[3])
{
    sinew_transition_desc transition;
    sinew_transition_desc_init(&transition, sizeof transition);
    transition.to = names[to];
    transition.conditions = conditions;
    while (conditions[transition.condition_count].parameter != NULL) {
        transition.condition_count++;
    }
    transition.fade_seconds = p->desc.fade_seconds;
    transition.exit_time = exit_time;
    transition.inertial = p->desc.inertial;
    for (role r = 0; p->result == SINEW_OK && has_state(p, to) && r < ROLES; r++) {
        transition.from = names[r];
        if (from >> r & 1 && r != to && has_state(p, r)) {
            p->result = sinew_machine_add_transition(p->machine, &transition, p->error);
        }
    }
}

static void add_transitions(plan *p)
{
    const float walk = p->desc.walk_above, run = p->desc.run_above;
    const sinew_condition aloft = {"airborne", SINEW_IS_EQUAL, 1}, down = {"airborne", SINEW_IS_EQUAL, 0};
    const sinew_condition rising = {"rise", SINEW_IS_ABOVE, 0.5F * p->metre}, sinking = {"rise", SINEW_IS_BELOW, 0};
    const sinew_condition for_a_while = {"air_time", SINEW_IS_ABOVE, (float)p->desc.fall_delay};
    const sinew_condition walking = {"speed", SINEW_IS_ABOVE, walk}, stopped = {"speed", SINEW_IS_BELOW, 0.75F * walk};
    const sinew_condition running = {"speed", SINEW_IS_ABOVE, run}, slowed = {"speed", SINEW_IS_BELOW, 0.85F * run};
    const unsigned standing = ON_FOOT | 1 << LAND;
    const role falling = p->points[FALL].clip ? FALL : JUMP;

    join(p, standing, TAKE_OFF, 0, (sinew_condition[3]){aloft, rising});
    join(p, standing | 1 << FALL, JUMP, 0, (sinew_condition[3]){aloft, rising});
    join(p, standing, falling, 0, (sinew_condition[3]){aloft, for_a_while});
    join(p, IN_AIR, FALL, 0, (sinew_condition[3]){aloft, sinking});
    join(p, 1 << TAKE_OFF, JUMP, 1, (sinew_condition[3]){aloft});

    join(p, IN_AIR | standing, RUN, 0, (sinew_condition[3]){down, running});
    join(p, IN_AIR | 1 << IDLE | 1 << LAND, WALK, 0, (sinew_condition[3]){down, walking});
    join(p, IN_AIR, LAND, 0, (sinew_condition[3]){down});
    join(p, IN_AIR, IDLE, 0, (sinew_condition[3]){down});
    join(p, 1 << LAND, IDLE, 1, (sinew_condition[3]){down});
    join(p, ON_FOOT, IDLE, 0, (sinew_condition[3]){down, stopped});
    join(p, 1 << RUN, WALK, 0, (sinew_condition[3]){down, slowed});
}

sinew_result sinew_locomotion_create(sinew_rig *rig, const sinew_locomotion_desc *desc, sinew_machine **out_machine,
                                     sinew_error *error)
{
    SINEWI_NEED(out_machine, error);
    *out_machine = NULL;
    SINEWI_NEED(rig, error);
    SINEWI_READ_DESC(sinew_locomotion_desc, settings, desc, error);
    if (!sinewi_is_weight(settings.walk_speed) || !sinewi_is_weight(settings.run_speed) ||
        !sinewi_is_weight(settings.walk_above) || !sinewi_is_weight(settings.run_above) ||
        !sinewi_is_seconds(settings.fade_seconds) || !sinewi_is_seconds(settings.fall_delay)) {
        return SINEWI_REFUSE(error, "locomotion's speeds must be from 0 to a million, and its times not negative");
    }
    plan p = {.desc = settings, .metre = 1 / rig->parts.desc.metres_per_unit, .error = error};
    SINEWI_TRY(choose_clips(&p, rig));
    if (p.desc.run_above < p.desc.walk_above) {
        return SINEWI_REFUSE(error, "run_above, %g, is less than walk_above, %g", (double)p.desc.run_above,
                             (double)p.desc.walk_above);
    }
    SINEWI_TRY(sinew_machine_create(rig->object.context, &p.machine, error));
    for (role r = 0; r < ROLES; r++) {
        p.points[r].clip = p.blends && r == RUN ? NULL : p.points[r].clip;
        if (has_state(&p, r)) {
            add_state(&p, r);
        }
    }
    add_transitions(&p);
    *out_machine = sinewi_keep_if_ok(p.machine, p.result);
    return p.result;
}
