/* visits.c: the tracks of a controller's states. A transition starts from the shares as they are, and the
 * current state always has what the others leave, so no interruption can jump or show the rest pose. */
#include "base/error.h"
#include "base/trig.h"
#include "control/controller.h"
#include "playback/advance.h"
#include "playback/inertia.h"
#include "playback/sync.h"

/* A state that interruptions have worn this faint is ended. */
static const float faintest_share = 1e-5F;
static const double widest_rate = 4;

static float parameter(const sinewi_controller *controller, int32_t index, float otherwise)
{
    return index == SINEW_NONE ? otherwise : controller->values[index];
}

static float fading_share(const sinewi_controller *controller, const sinewi_visit *visit)
{
    return visit->share * (1 - controller->arrival);
}

float sinewi_current_share(const sinewi_controller *controller)
{
    float share = 1;
    for (int32_t i = 0; i + 1 < controller->visits.count; i++) {
        share -= fading_share(controller, &controller->visits.items[i]);
    }
    return fmaxf(share, 0);
}

static int32_t track_of(const sinew_animator *animator, const sinewi_visit *visit, int32_t point)
{
    const int32_t index = sinewi_track_index(animator, visit->first_track + (uint64_t)point);
    return index != SINEW_NONE && animator->playheads[index].state & SINEWI_STOPPING ? SINEW_NONE : index;
}

static bool is_synced(const sinewi_state *state)
{
    return state->desc.sync_group != 0 || (state->desc.synced && state->desc.point_count > 1);
}

/* Clips in step cover the mean of their strides, at the mean of their cadences. */
static double matching_rate(const sinewi_controller *controller, const sinew_animator *animator,
                            const sinewi_visit *visit)
{
    const sinewi_state *state = sinewi_state_of(controller, visit);
    double stride_x = 0, stride_y = 0, cadence = 0;
    for (int32_t i = 0; i < state->desc.point_count; i++) {
        const int32_t track = controller->weights[i] > 0 ? track_of(animator, visit, i) : SINEW_NONE;
        const double seconds = track == SINEW_NONE ? 0 : is_synced(state) ? sinewi_cycle_seconds(animator, track) : 1;
        if (seconds > 0) {
            stride_x += controller->weights[i] * seconds * state->desc.points[i].x;
            stride_y += controller->weights[i] * seconds * state->desc.points[i].y;
            cadence += controller->weights[i] / seconds;
        }
    }
    const double x = parameter(controller, state->x, 0), y = parameter(controller, state->y, 0);
    const double pace = sqrt(stride_x * stride_x + stride_y * stride_y) * cadence;
    return pace > 0 ? fmax(1 / widest_rate, fmin(sqrt(x * x + y * y) / pace, widest_rate)) : 1;
}

static void drive_visit(sinewi_controller *controller, sinew_animator *animator, sinewi_visit *visit, float share)
{
    const sinewi_state *state = sinewi_state_of(controller, visit);
    if (state->desc.smoothing == 0) {
        visit->x = parameter(controller, state->x, 0);
        visit->y = parameter(controller, state->y, 0);
    }
    sinewi_blend_weights(state, visit->x, visit->y, controller->weights);
    const double rate = state->desc.match_speed ? matching_rate(controller, animator, visit) : 1;
    const float speed = (float)fmax(-1e6, fmin(rate * state->desc.speed * parameter(controller, state->speed, 1), 1e6));
    int32_t heaviest = 0;
    for (int32_t i = 1; i < state->desc.point_count; i++) {
        heaviest = controller->weights[i] > controller->weights[heaviest] ? i : heaviest;
    }
    /* States that share a sync group would tell of each footstep twice. */
    const bool hushed =
        controller->desc.weight == 0 ||
        (state->desc.sync_group != 0 && visit != sinewi_current_visit(controller) &&
         sinewi_state_of(controller, sinewi_current_visit(controller))->desc.sync_group == state->desc.sync_group);
    for (int32_t i = 0; i < state->desc.point_count; i++) {
        const int32_t track = track_of(animator, visit, i);
        if (track != SINEW_NONE) {
            sinewi_playhead *playhead = &animator->playheads[track];
            const float weight = controller->weights[i] * share * controller->desc.weight;
            if (weight != playhead->weight) {
                sinewi_start_fade(playhead, &animator->tracks[track], weight, 0);
            }
            playhead->quiet = i != heaviest || hushed;
            sinewi_synced *synced = is_synced(state) ? sinewi_find_synced(animator, animator->tracks[track].id) : NULL;
            *(synced ? &synced->speed : &playhead->speed) = speed;
        }
    }
}

void sinewi_stop_visit(const sinewi_controller *controller, sinew_animator *animator, const sinewi_visit *visit,
                       double fade_seconds)
{
    for (int32_t i = 0; i < sinewi_state_of(controller, visit)->desc.point_count; i++) {
        sinew_track_stop(animator, (sinew_track){visit->first_track + (uint64_t)i}, fade_seconds);
    }
}

void sinewi_drive_tracks(sinewi_controller *controller, sinew_animator *animator)
{
    for (int32_t i = controller->visits.count - 1; i-- > 0;) {
        sinewi_visit *visit = &controller->visits.items[i];
        if (fading_share(controller, visit) < faintest_share) {
            sinewi_stop_visit(controller, animator, visit, 0);
            SINEWI_REMOVE(controller->visits, i);
        } else {
            drive_visit(controller, animator, visit, fading_share(controller, visit));
        }
    }
    drive_visit(controller, animator, sinewi_current_visit(controller), sinewi_current_share(controller));
}

/* True if it moved. */
static bool smooth(const sinewi_controller *controller, sinewi_visit *visit, double seconds)
{
    const sinewi_state *state = sinewi_state_of(controller, visit);
    const float x = parameter(controller, state->x, 0), y = parameter(controller, state->y, 0);
    if (state->desc.smoothing == 0 || seconds == 0 || (x == visit->x && y == visit->y)) {
        return false;
    }
    const double kept = sinewi_exp2(-fmin(seconds / state->desc.smoothing, 100));
    const double gap_x = ((double)visit->x - x) * kept, gap_y = ((double)visit->y - y) * kept;
    /* It must arrive, or a clip that it has left would be mixed in for ever. */
    const bool arrived = fabs(gap_x) + fabs(gap_y) < 1e-5 * (1 + fabsf(x) + fabsf(y));
    visit->x = arrived ? x : (float)(x + gap_x);
    visit->y = arrived ? y : (float)(y + gap_y);
    return true;
}

void sinewi_step_visits(sinewi_controller *controller, sinew_animator *animator, double seconds)
{
    const sinewi_visit *current = sinewi_current_visit(controller);
    const int32_t track =
        sinewi_state_of(controller, current)->desc.point_count ? track_of(animator, current, 0) : SINEW_NONE;
    const sinewi_playhead *playhead = track == SINEW_NONE ? NULL : &animator->playheads[track];
    double gain = seconds;
    if (playhead != NULL) {
        const double duration = playhead->packing->duration;
        gain = playhead->state & SINEWI_CLOCK_HELD ? 0 : duration > 0 ? seconds * fabsf(playhead->speed) / duration : 1;
    }
    controller->last_progress = controller->progress;
    controller->progress = fmin(controller->progress + gain, SINEWI_LONGEST_SECONDS);

    const float weight = controller->desc.weight;
    controller->desc.weight = sinewi_fade_advance(&controller->weight_fade, seconds);
    controller->arrival = sinewi_fade_advance(&controller->arrival_fade, seconds);
    bool changed = controller->visits.count > 1 || weight != controller->desc.weight;
    for (int32_t i = 0; i < controller->visits.count; i++) {
        changed |= smooth(controller, &controller->visits.items[i], seconds);
    }
    if (changed) {
        sinewi_drive_tracks(controller, animator);
    }
}

/* A cycle that is still fading out is taken up again where it is, and anything else starts anew. */
static int32_t visit_to_resume(const sinewi_controller *controller, const sinew_animator *animator, int32_t state)
{
    for (int32_t v = 0; v + 1 < controller->visits.count; v++) {
        const sinewi_visit *visit = &controller->visits.items[v];
        bool repeats = visit->state == state;
        for (int32_t i = 0; repeats && i < sinewi_state_of(controller, visit)->desc.point_count; i++) {
            const int32_t track = track_of(animator, visit, i);
            repeats = track != SINEW_NONE && animator->playheads[track].loop == SINEW_LOOP_REPEAT;
        }
        if (repeats) {
            return v;
        }
    }
    return SINEW_NONE;
}

/* Does all of starting a state's tracks that can fail. */
static sinew_result prepare_visit(sinew_animator *animator, const sinewi_state *state, sinew_error *error)
{
    const int32_t count = state->desc.point_count;
    for (int32_t i = 0; i < count; i++) {
        SINEWI_TRY(sinew_clip_bind(state->desc.points[i].clip, animator->rig, NULL, error));
    }
    return sinewi_animator_make_room(animator, count) && (!is_synced(state) || sinewi_sync_make_room(animator, count))
               ? SINEW_OK
               : SINEWI_NO_MEMORY(error);
}

/* Its tracks have no weight as yet. */
static void start_visit(sinewi_controller *controller, sinew_animator *animator, sinewi_visit *visit)
{
    const sinewi_state *state = sinewi_state_of(controller, visit);
    visit->first_track = animator->last_id + 1;
    visit->x = parameter(controller, state->x, 0);
    visit->y = parameter(controller, state->y, 0);
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.weight = 0;
    play.speed = state->desc.speed * parameter(controller, state->speed, 1) < 0 ? -1 : 1;
    play.priority = controller->desc.priority;
    play.mask = controller->desc.mask;
    play.additive = controller->desc.additive;
    play.sync_markers = state->desc.sync_markers;
    play.sync_group =
        state->desc.sync_group || !is_synced(state) ? state->desc.sync_group : sinewi_private_group(visit->first_track);
    for (int32_t i = 0; i < state->desc.point_count; i++) {
        const sinew_blend_point *point = &state->desc.points[i];
        const sinew_loop loop = state->desc.loop ? state->desc.loop : point->clip->desc.loop;
        play.loop = loop == SINEW_LOOP_REPEAT ? loop : SINEW_LOOP_HOLD;
        play.cycle_start = point->cycle_start;
        sinew_animator_play(animator, point->clip, &play, NULL, NULL);
    }
}

bool sinewi_refit_mask(sinewi_controller *controller, sinew_rig *rig)
{
    sinew_mask *old = controller->desc.mask;
    sinew_mask *mask = old && old->rig != rig ? sinewi_mask_for_rig(old, rig) : old;
    if (mask != old && mask != NULL) {
        controller->desc.mask = mask;
        sinew_mask_release(old);
    }
    return mask != NULL || old == NULL;
}

sinew_result sinewi_enter_state(sinewi_controller *controller, sinew_animator *animator, int32_t state,
                                double fade_seconds, bool inertial, sinew_error *error)
{
    const int32_t resumed = visit_to_resume(controller, animator, state);
    sinewi_visit next = resumed == SINEW_NONE ? (sinewi_visit){.state = state} : controller->visits.items[resumed];
    if (!SINEWI_MAKE_ROOM(animator->object.context, controller->visits) ||
        !sinewi_refit_mask(controller, animator->rig)) {
        return SINEWI_NO_MEMORY(error);
    }
    if (resumed == SINEW_NONE) {
        SINEWI_TRY(prepare_visit(animator, sinewi_state_of(controller, &next), error));
    }
    const bool cuts = inertial && fade_seconds > 0;
    sinewi_workspace *cut = cuts ? sinewi_begin_cut(animator) : NULL;
    if (cuts && cut == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (resumed == SINEW_NONE) {
        start_visit(controller, animator, &next);
    }
    const float current = sinewi_current_share(controller);
    for (int32_t i = 0; i < controller->visits.count; i++) {
        sinewi_visit *visit = &controller->visits.items[i];
        visit->share = i + 1 == controller->visits.count ? current : fading_share(controller, visit);
    }
    if (resumed != SINEW_NONE) {
        SINEWI_REMOVE(controller->visits, resumed);
    }
    controller->visits.items[controller->visits.count++] = next;
    controller->arrival = sinewi_fade_start(&controller->arrival_fade, 0, 1, cuts ? 0 : fade_seconds);
    sinewi_drive_tracks(controller, animator);
    if (cuts) {
        sinewi_end_cut(animator, cut, fade_seconds);
    }
    /* One that was resumed, or has joined a sync group, is part of the way through already. */
    const int32_t track =
        sinewi_state_of(controller, &next)->desc.point_count ? track_of(animator, &next, 0) : SINEW_NONE;
    const sinewi_playhead *playhead = track == SINEW_NONE ? NULL : &animator->playheads[track];
    controller->progress = 0;
    if (playhead != NULL && playhead->loop == SINEW_LOOP_REPEAT && playhead->packing->duration > 0) {
        const double fraction = playhead->time / playhead->packing->duration;
        controller->progress = playhead->speed < 0 ? 1 - fraction : fraction;
    }
    controller->last_progress = controller->progress;
    return SINEW_OK;
}
