/* frame.c: a scene's update. All of its animators go through one crowd update, into buffers that
 * the scene keeps; then every node is placed. */
#include "base/error.h"
#include "playback/animator.h"
#include "scene/blocks.h"
#include "scene/movement.h"
#include "scene/steering.h"
#include "scene/stillness.h"
#include "sinew/update.h"

static sinewi_character *animated_character(const sinew_scene *scene, int32_t index)
{
    sinewi_character *character = scene->nodes.items[index].character;
    return character && character->animated ? character : NULL;
}

static sinew_result follow_new_rig(sinew_scene *scene, const sinewi_node *node, sinew_rig *rig, sinew_error *error)
{
    sinewi_character *character = node->character;
    if (character->count > 1) {
        return SINEWI_REFUSE(error, "a member of the crowd \"%s\" has moved to another rig; give it a node of its own",
                             sinewi_node_name(node));
    }
    sinew_outfit *refitted;
    SINEWI_TRY(sinew_outfit_copy(character->outfit, rig, &refitted, error));
    sinew_outfit_release(character->outfit);
    character->outfit = refitted;
    character->first_pose = SINEW_NONE;
    scene->revision++;
    return SINEW_OK;
}

static sinew_result gather_character(sinew_scene *scene, const sinewi_node *node, size_t *strides, sinew_error *error)
{
    const sinewi_character *character = node->character;
    if (!SINEWI_RESERVE(scene->object.context, scene->animators, (int64_t)scene->animators.count + character->count)) {
        return SINEWI_NO_MEMORY(error);
    }
    bool parts_differ = false;
    for (int32_t i = 0; i < character->count; i++) {
        sinew_animator *animator = character->members[i].animator;
        if (animator->rig != character->outfit->rig) {
            SINEWI_TRY(follow_new_rig(scene, node, animator->rig, error));
        }
        parts_differ |= animator->rig->has_part_offsets || (animator->extras && animator->extras->overrides.count > 0);
        scene->animators.items[scene->animators.count++] = animator;
    }
    for (int i = 0; i < SINEWI_POSTURE_ARRAYS; i++) {
        const size_t floats = i != SINEWI_PARTS || parts_differ ? sinewi_posture_floats(character->outfit->rig, i) : 0;
        strides[i] = SINEWI_MAX(strides[i], floats);
    }
    return SINEW_OK;
}

/* Lists the animators, and makes room for their poses. The last poses stay as they are. */
static sinew_result gather(sinew_scene *scene, sinew_output *output, sinew_error *error)
{
    size_t strides[SINEWI_POSTURE_ARRAYS] = {0};
    scene->animators.count = 0;
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        if (animated_character(scene, i) != NULL) {
            SINEWI_TRY(gather_character(scene, &scene->nodes.items[i], strides, error));
        }
    }
    /* Parts are written for the whole crowd or for none of it. */
    strides[SINEWI_PARTS] = strides[SINEWI_PARTS] > 0 ? strides[SINEWI_FRAMES] : 0;
    sinew_output_init(output, sizeof *output);
    output->streaming = SINEW_STREAMING_NEVER; /* The draw list reads them next. */
    sinew_buffer *const buffers[] = {&output->palettes, &output->frames, &output->parts, &output->channels};
    for (int i = 0; i < SINEWI_POSTURE_ARRAYS; i++) {
        const int64_t floats = (int64_t)strides[i] * scene->animators.count;
        if (!SINEWI_RESERVE(scene->object.context, scene->poses[i], floats)) {
            return SINEWI_NO_MEMORY(error);
        }
        if (floats > 0) {
            *buffers[i] =
                (sinew_buffer){scene->poses[i].items, (size_t)floats * sizeof(float), strides[i] * sizeof(float)};
        }
    }
    return SINEW_OK;
}

/* Hands the new poses to their characters, and then places every node. */
static void settle(sinew_scene *scene, const sinew_output *output, double time, double step)
{
    const sinew_buffer buffers[] = {output->palettes, output->frames, output->parts, output->channels};
    for (int i = 0; i < SINEWI_POSTURE_ARRAYS; i++) {
        scene->pose_strides[i] = buffers[i].stride / sizeof(float);
    }
    for (int32_t i = 0, next = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        sinewi_character *character = animated_character(scene, i);
        if (character != NULL) {
            character->first_pose = next;
            next += character->count;
        }
    }
    scene->time = time;
    scene->last_step = step;
    sinewi_note_motion(scene);
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        sinewi_node *node = &scene->nodes.items[i];
        if (node->alive) {
            /* A node that has not yet been through an update has nowhere to come from. */
            node->before = step > 0 && node->updated ? node->latest : node->transform;
            node->latest = node->transform;
            node->updated = true;
            sinewi_place_node(scene, i);
        }
    }
    sinewi_list_lively(scene);
}

static void stop_interpolating(sinew_scene *scene)
{
    scene->lag = 0;
    sinewi_note_motion(scene);
}

sinew_result sinew_scene_update(sinew_scene *scene, double seconds, sinew_event_queue *events, sinew_error *error)
{
    SINEWI_NEED(scene, error);
    if (!sinewi_is_seconds(seconds)) {
        return SINEWI_REFUSE(error, "the step is %g seconds; it must be from 0 to %g", seconds, SINEWI_LONGEST_SECONDS);
    }
    sinew_output output;
    SINEWI_TRY(gather(scene, &output, error));
    output.events = events;
    const float lag = scene->lag;
    stop_interpolating(scene);
    sinewi_scene_run_movers(scene, seconds);
    sinewi_scene_steer(scene, scene->time + seconds);
    /* Whether the animators' events fit is known only once the movers have steered them. */
    const sinew_result result =
        sinew_crowd_update(scene->animators.items, scene->animators.count, seconds, &output, error);
    if (result != SINEW_OK) {
        sinewi_scene_recall_movers(scene);
        sinew_scene_interpolate(scene, 1 - lag);
        return result;
    }
    scene->seeking = false;
    sinewi_scene_forget_bookmarks(scene);
    sinewi_scene_follow_roots(scene);
    settle(scene, &output, scene->time + seconds, seconds);
    return SINEW_OK;
}

static sinew_track_status track_state(const sinew_animator *animator, int32_t index)
{
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    sinew_track_query(animator, sinew_animator_track(animator, index), &state);
    return state;
}

/* Where a track would be if its clip had no ends, so that scrubbing past one and back loses nothing. */
static double unclamped_time(const sinew_scene *scene, const sinewi_overshoot *last, sinewi_overshoot now,
                             const sinew_track_status *state)
{
    if (last->animator == now.animator && last->track.id == now.track.id && last->time == state->time) {
        return last->unclamped + (scene->time - last->scene_time) * state->speed;
    }
    if (state->finished) {
        /* How long ago it finished is not known, so take it to have begun with the scene. */
        return state->speed > 0 ? fmax(state->time, scene->time * state->speed)
                                : fmin(state->time, state->duration + scene->time * state->speed);
    }
    return state->time;
}

/* `overshoots` has a place for each of the animator's tracks. */
static void seek_tracks(const sinew_scene *scene, sinew_animator *animator, double to, sinewi_overshoot *overshoots)
{
    for (int32_t i = 0; i < animator->track_count; i++) {
        const sinew_track_status state = track_state(animator, i);
        sinewi_overshoot now = {.animator = animator, .track = sinew_animator_track(animator, i), .scene_time = to};
        if (!state.paused && state.speed != 0) {
            const double from =
                state.loop == SINEW_LOOP_REPEAT ? state.time : unclamped_time(scene, &overshoots[i], now, &state);
            now.unclamped = from + (to - scene->time) * state.speed;
            sinew_track_seek(animator, now.track, now.unclamped);
            now.time = track_state(animator, i).time;
            overshoots[i] = now;
        }
    }
}

sinew_result sinew_scene_seek(sinew_scene *scene, double time, sinew_error *error)
{
    SINEWI_NEED(scene, error);
    if (!sinewi_is_seconds(fabs(time))) {
        return SINEWI_REFUSE(error, "the time is %g; it must be within %g seconds of 0", time, SINEWI_LONGEST_SECONDS);
    }
    sinew_output output;
    SINEWI_TRY(gather(scene, &output, error));
    /* With no output this only checks the crowd, before any track has moved. */
    SINEWI_TRY(sinew_crowd_pose(scene->animators.items, scene->animators.count, NULL, error));
    int64_t tracks = 0;
    for (int32_t i = 0; i < scene->animators.count; i++) {
        tracks += scene->animators.items[i]->track_count;
    }
    if (!SINEWI_RESERVE(scene->object.context, scene->overshoots, tracks + 1)) {
        return SINEWI_NO_MEMORY(error);
    }
    stop_interpolating(scene);
    SINEWI_TRY(sinewi_scene_replay(scene, time, error));
    sinewi_scene_age_blocks(scene, time);
    sinewi_overshoot *overshoots = scene->overshoots.items;
    for (int32_t i = 0; i < scene->nodes.count; i++) {
        const sinewi_character *character = animated_character(scene, i);
        const int32_t count = character == NULL || sinewi_is_steered(character) ? 0 : character->count;
        for (int32_t member = 0; member < count; member++) {
            seek_tracks(scene, character->members[member].animator, time, overshoots);
            overshoots += character->members[member].animator->track_count;
        }
    }
    /* The clock goes with the tracks even if they cannot be posed, or another try would move them twice. */
    scene->time = time;
    sinewi_note_motion(scene);
    SINEWI_TRY(sinew_crowd_pose(scene->animators.items, scene->animators.count, &output, error));
    settle(scene, &output, time, 0);
    return SINEW_OK;
}

double sinew_scene_time(const sinew_scene *scene)
{
    return scene ? scene->time : 0;
}

static double longest_track(const sinew_animator *animator, double longest)
{
    for (int32_t i = 0; animator->extras != NULL && i < animator->extras->extensions.count; i++) {
        const sinewi_extension *extension = &animator->extras->extensions.items[i];
        longest = extension->type->duration ? fmax(longest, extension->type->duration(extension->self)) : longest;
    }
    for (int32_t i = 0; i < animator->track_count; i++) {
        const sinew_track_status state = track_state(animator, i);
        if (!state.paused && state.speed != 0 && isfinite(state.duration)) {
            longest = SINEWI_MAX(longest, state.duration / fabsf(state.speed));
        }
    }
    return longest;
}

double sinew_scene_duration(const sinew_scene *scene)
{
    double longest = 0;
    for (int32_t i = 0; scene != NULL && i < scene->nodes.count; i++) {
        const sinew_keyframes_desc *keyframes = sinew_keyframes_describe(scene->nodes.items[i].keyframes);
        longest = keyframes ? SINEWI_MAX(longest, keyframes->duration) : longest;
        longest = SINEWI_MAX(longest, sinewi_walk_seconds(scene->nodes.items[i].mover));
        const sinewi_character *character = animated_character(scene, i);
        for (int32_t member = 0; character != NULL && member < character->count; member++) {
            longest = longest_track(character->members[member].animator, longest);
        }
    }
    return longest;
}
