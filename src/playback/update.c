/* update.c: an update makes two passes over the crowd, each shared out in chunks. In the first no time
 * passes: it checks the animators, lets their controllers react and counts their events, so that all that can
 * fail does so before anything moves, and each chunk knows where its events go. The second advances and poses. */
#include "base/error.h"
#include "playback/advance.h"
#include "playback/events.h"
#include "playback/lod.h"
#include "playback/outputs.h"

enum {
    MOST_CHUNKS = 128,
    LEAST_CHUNK = 64, /* Fewer characters than this are not worth a thread. */
    WINDOW = 64,      /* So many are gathered for posing, and then sorted into batches by rig. */
    PREFETCH_DISTANCE = 16
};

/* More palettes than this would push everything else out of the cache. */
static const size_t streaming_threshold = (size_t)4 << 20;

typedef enum fault { NO_FAULT, IS_NULL, IS_FOREIGN, IS_REPEATED, LACKS_MEMORY } fault;

/* What the first pass learns of a chunk, or of the whole crowd. */
typedef struct survey {
    sinewi_rig_sizes sizes;
    int32_t most_tracks;
    fault fault;
    int32_t fault_index;
    double event_count;
    sinew_event *events;
} survey;

typedef struct update {
    sinew_context *context;
    sinew_animator *const *animators;
    int32_t count;
    double seconds;
    bool advancing, listening, posing_wanted;
    unsigned stamp; /* Odd, so never that of a new animator. */
    sinewi_posing posing;

    int32_t task_count, chunk_count, chunk_size;
    atomic_int next_chunk;
    survey surveys[MOST_CHUNKS];
    sinewi_workspace *workspaces[SINEWI_MAX_THREADS];
} update;

static void grow_sizes(sinewi_rig_sizes *sizes, sinewi_rig_sizes other)
{
    sizes->joints = SINEWI_MAX(sizes->joints, other.joints);
    sizes->channels = SINEWI_MAX(sizes->channels, other.channels);
    sizes->attachments = SINEWI_MAX(sizes->attachments, other.attachments);
    sizes->palette = SINEWI_MAX(sizes->palette, other.palette);
    sizes->scratch = SINEWI_MAX(sizes->scratch, other.scratch);
}

static void prefetch_animator(const update *u, int32_t index)
{
    if (index < u->count && u->animators[index] != NULL) {
        if (u->posing.output.distances != NULL) {
            SINEWI_PREFETCH(&u->animators[index]->lod_tick);
        }
        SINEWI_PREFETCH(&u->animators[index]->rig);
        SINEWI_PREFETCH((const sinewi_playhead *)(u->animators[index] + 1) + 1);
    }
}

static int32_t chunk_end(const update *u, int32_t chunk)
{
    return (int32_t)SINEWI_MIN((int64_t)(chunk + 1) * u->chunk_size, u->count);
}

/* Whether it has this update's stamp already. An exchange is slow, and one thread has no need of it. */
static bool stamp_again(const update *u, sinew_animator *animator)
{
    if (u->task_count > 1) {
        return atomic_exchange_explicit(&animator->crowd_stamp, u->stamp, memory_order_relaxed) == u->stamp;
    }
    const unsigned last = atomic_load_explicit(&animator->crowd_stamp, memory_order_relaxed);
    atomic_store_explicit(&animator->crowd_stamp, u->stamp, memory_order_relaxed);
    return last == u->stamp;
}

static survey survey_chunk(const update *u, int32_t chunk)
{
    survey s = {0};
    const sinew_rig *rig = NULL;
    for (int32_t i = chunk * u->chunk_size, end = chunk_end(u, chunk); i < end; i++) {
        prefetch_animator(u, i + PREFETCH_DISTANCE);
        sinew_animator *animator = u->animators[i];
        if (animator == NULL) {
            return (survey){.fault = IS_NULL, .fault_index = i};
        }
        if (animator->rig != rig) {
            rig = animator->rig;
            if (rig->object.context != u->context) {
                return (survey){.fault = IS_FOREIGN, .fault_index = i};
            }
            grow_sizes(&s.sizes, sinewi_sizes_of(rig));
        }
        if (stamp_again(u, animator)) {
            return (survey){.fault = IS_REPEATED, .fault_index = i};
        }
        if (animator->extras != NULL && u->advancing && !sinewi_steer(animator, u->seconds)) {
            return (survey){.fault = LACKS_MEMORY};
        }
        s.most_tracks = SINEWI_MAX(s.most_tracks, animator->track_count);
        if (u->listening) {
            s.event_count += sinewi_count_events(animator, u->seconds);
        }
    }
    return s;
}

static void pose_window(const update *u, const int32_t *places, int32_t count, void *scratch)
{
    uint64_t done = 0;
    for (int32_t start = 0; start < count; start++) {
        if (done >> start & 1) {
            continue;
        }
        sinewi_cast cast;
        cast.rig = u->animators[places[start]]->rig;
        cast.count = 0;
        for (int32_t i = start; i < count && cast.count < u->posing.kernels->width; i++) {
            if (u->animators[places[i]]->rig == cast.rig) {
                done |= UINT64_C(1) << i;
                cast.animators[cast.count] = u->animators[places[i]];
                cast.places[cast.count++] = places[i];
            }
        }
        sinewi_pose_cast(&u->posing, &cast, scratch);
    }
}

static bool is_due(const sinewi_posing *posing, sinew_animator *animator, int32_t place)
{
    if (posing->output.distances == NULL) {
        return true;
    }
    const bool due = sinewi_is_due(animator, &posing->lod, posing->output.distances[place]);
    if (posing->output.posed != NULL) {
        posing->output.posed[place] = due;
    }
    return due;
}

static void run_chunk(const update *u, int32_t chunk, sinewi_workspace *workspace)
{
    sinewi_event_cursor events = {u->surveys[chunk].events, 0};
    for (int32_t i = chunk * u->chunk_size, end = chunk_end(u, chunk); i < end;) {
        int32_t places[WINDOW], count = 0;
        for (; i < end && count < WINDOW; i++) {
            prefetch_animator(u, i + PREFETCH_DISTANCE);
            if (u->advancing) {
                events.animator_index = i;
                sinewi_advance(u->animators[i], u->seconds, &events);
            }
            places[count] = i;
            count += is_due(&u->posing, u->animators[i], i);
        }
        if (u->posing_wanted) {
            pose_window(u, places, count, sinewi_workspace_bytes(workspace));
        }
    }
    if (u->posing.streamed) {
        u->posing.kernels->fence();
    }
}

static int32_t claim_chunk(update *u)
{
    return atomic_fetch_add_explicit(&u->next_chunk, 1, memory_order_relaxed);
}

static void survey_task(void *data, int32_t task)
{
    (void)task;
    update *u = data;
    for (int32_t chunk; (chunk = claim_chunk(u)) < u->chunk_count;) {
        u->surveys[chunk] = survey_chunk(u, chunk);
    }
}

static void run_task(void *data, int32_t task)
{
    update *u = data;
    for (int32_t chunk; (chunk = claim_chunk(u)) < u->chunk_count;) {
        run_chunk(u, chunk, u->workspaces[task]);
    }
}

static void divide(update *u)
{
    const int32_t threads = u->context->desc.thread_count;
    if (threads == 1 || u->count <= LEAST_CHUNK) {
        u->chunk_size = u->count;
        u->chunk_count = u->task_count = 1;
        return;
    }
    u->chunk_size = ((u->count - 1) / (MOST_CHUNKS * LEAST_CHUNK) + 1) * LEAST_CHUNK;
    u->chunk_count = (u->count - 1) / u->chunk_size + 1;
    u->task_count = SINEWI_MIN(threads, u->chunk_count);
}

static sinew_result survey_crowd(update *u, survey *whole, sinew_error *error)
{
    if (u->task_count == 1) {
        u->surveys[0] = survey_chunk(u, 0);
    } else {
        atomic_init(&u->next_chunk, 0);
        sinewi_run_tasks(u->context, u->task_count, survey_task, u);
    }
    for (const survey *s = u->surveys; s < u->surveys + u->chunk_count; s++) {
        if (s->fault == LACKS_MEMORY) {
            return SINEWI_NO_MEMORY(error);
        }
        if (s->fault != NO_FAULT) {
            static const char *const faults[] = {[IS_NULL] = "is NULL",
                                                 [IS_FOREIGN] = "belongs to another context than the first",
                                                 [IS_REPEATED] = "is listed twice"};
            return SINEWI_REFUSE(error, "animator %d of the crowd %s", s->fault_index, faults[s->fault]);
        }
        grow_sizes(&whole->sizes, s->sizes);
        whole->most_tracks = SINEWI_MAX(whole->most_tracks, s->most_tracks);
        whole->event_count += s->event_count;
    }
    return SINEW_OK;
}

static bool should_stream(const sinew_output *output, int32_t count)
{
    const sinew_buffer *palettes = &output->palettes;
    if (palettes->data == NULL || ((uintptr_t)palettes->data | palettes->stride) % 64 != 0) {
        return false;
    }
    return output->streaming == SINEW_STREAMING_ALWAYS ||
           (output->streaming == SINEW_STREAMING_AUTO && (size_t)count * palettes->stride > streaming_threshold);
}

static sinew_result place_events(update *u, double count, sinew_error *error)
{
    sinew_event *next;
    SINEWI_TRY(sinewi_event_queue_extend(u->posing.output.events, count, &next, error));
    for (survey *s = u->surveys; s < u->surveys + u->chunk_count; s++) {
        s->events = next;
        next += (size_t)s->event_count;
    }
    return SINEW_OK;
}

static sinew_result run_crowd(update *u, const survey *whole, sinew_error *error)
{
    sinew_result result = SINEW_OK;
    const size_t scratch = whole->sizes.scratch + sinewi_layers_size(whole->most_tracks);
    for (int32_t t = 0; t < u->task_count; t++) {
        u->workspaces[t] = u->posing_wanted ? sinewi_workspace_borrow(u->context, scratch) : NULL;
        result = u->posing_wanted && u->workspaces[t] == NULL ? SINEWI_NO_MEMORY(error) : result;
    }
    if (result == SINEW_OK && u->listening) {
        result = place_events(u, whole->event_count, error);
    }
    if (result == SINEW_OK && u->task_count == 1) {
        run_chunk(u, 0, u->workspaces[0]);
    } else if (result == SINEW_OK) {
        atomic_init(&u->next_chunk, 0);
        sinewi_run_tasks(u->context, u->task_count, run_task, u);
    }
    for (int32_t t = u->task_count; t-- > 0;) {
        sinewi_workspace_return(u->context, u->workspaces[t]);
    }
    if (result == SINEW_OK && u->listening) {
        sinewi_event_queue_settle(u->posing.output.events);
    }
    return result;
}

static sinew_result read_output(sinewi_posing *posing, const sinew_output *output, bool advancing, sinew_error *error)
{
    /* Nearly every caller has this release's header, and one character is too quick for two copies. */
    if (output != NULL && output->size == sizeof *output) {
        posing->output = *output;
    } else {
        sinew_output_init(&posing->output, sizeof posing->output);
        SINEWI_TRY(sinewi_desc_read(&posing->output, sizeof posing->output, output, "sinew_output", error));
    }
    if (!advancing) {
        posing->output.distances = NULL;
    }
    return posing->output.distances ? sinewi_read_lod(posing->output.lod, &posing->lod, error) : SINEW_OK;
}

/* For one character or pose. *out_workspace is NULL when no buffer is to be written. */
static sinew_result prepare_one(sinewi_posing *posing, const sinew_rig *rig, int32_t tracks,
                                sinewi_workspace **out_workspace, sinew_error *error)
{
    *out_workspace = NULL;
    if (!sinewi_wants_pose(&posing->output)) {
        return SINEW_OK;
    }
    const sinewi_rig_sizes sizes = sinewi_sizes_of(rig);
    SINEWI_TRY(sinewi_check_output(&posing->output, 1, &sizes, error));
    posing->kernels = sinewi_kernels_for(rig->object.context);
    posing->streamed = false;
    posing->most_tracks = tracks;
    *out_workspace = sinewi_workspace_borrow(rig->object.context, sizes.scratch + sinewi_layers_size(tracks));
    return *out_workspace ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

static sinew_result check_step(double seconds, sinew_error *error)
{
    if (!sinewi_is_seconds(seconds)) {
        return SINEWI_REFUSE(error,
                             "the step is %g seconds; it must be from 0 to %g, and a negative speed plays backwards",
                             seconds, SINEWI_LONGEST_SECONDS);
    }
    return SINEW_OK;
}

/* The steps of a crowd's update without its bookkeeping, which would be a fifth of one character's cost. */
static sinew_result update_one(sinew_animator *animator, bool advancing, double seconds, const sinew_output *output,
                               sinew_error *error)
{
    SINEWI_TRY(check_step(seconds, error));
    if (animator == NULL) {
        return SINEWI_REFUSE(error, "the animator is NULL");
    }
    sinewi_posing posing;
    SINEWI_TRY(read_output(&posing, output, advancing, error));
    if (animator->extras != NULL && advancing && !sinewi_steer(animator, seconds)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_workspace *workspace;
    SINEWI_TRY(prepare_one(&posing, animator->rig, animator->track_count, &workspace, error));
    sinew_event_queue *queue = advancing ? posing.output.events : NULL;
    sinewi_event_cursor events = {NULL, 0};
    const double event_count = queue ? sinewi_count_events(animator, seconds) : 0;
    const sinew_result result =
        event_count > 0 ? sinewi_event_queue_extend(queue, event_count, &events.next, error) : SINEW_OK;
    if (result == SINEW_OK && advancing) {
        sinewi_advance(animator, seconds, &events);
    }
    if (result == SINEW_OK && is_due(&posing, animator, 0) && workspace != NULL) {
        sinewi_cast cast;
        cast.rig = animator->rig;
        cast.count = 1;
        cast.animators[0] = animator;
        cast.places[0] = 0;
        sinewi_pose_cast(&posing, &cast, sinewi_workspace_bytes(workspace));
    }
    sinewi_workspace_return(animator->object.context, workspace);
    if (result == SINEW_OK && queue != NULL) {
        sinewi_event_queue_settle(queue);
    }
    return result;
}

static sinew_result update_crowd(sinew_animator *const *animators, int32_t count, bool advancing, double seconds,
                                 const sinew_output *output, sinew_error *error)
{
    if (count == 1 && animators != NULL) {
        return update_one(animators[0], advancing, seconds, output, error);
    }
    SINEWI_TRY(check_step(seconds, error));
    if (count < 0 || (count > 0 && (animators == NULL || animators[0] == NULL))) {
        return SINEWI_REFUSE(error, "the crowd or its first animator is NULL, or its count is negative");
    }
    /* Left uninitialised: it is large, and a small crowd uses little of it. */
    update u;
    SINEWI_TRY(read_output(&u.posing, output, advancing, error));
    if (count == 0) {
        return SINEW_OK;
    }
    u.context = animators[0]->rig->object.context;
    u.animators = animators;
    u.count = count;
    u.seconds = seconds;
    u.advancing = advancing;
    u.listening = advancing && u.posing.output.events != NULL;
    u.posing_wanted = sinewi_wants_pose(&u.posing.output);
    u.stamp = atomic_fetch_add_explicit(&u.context->crowd_stamp, 2, memory_order_relaxed) + 1;
    divide(&u);

    survey whole = {0};
    SINEWI_TRY(survey_crowd(&u, &whole, error));
    SINEWI_TRY(sinewi_check_output(&u.posing.output, count, &whole.sizes, error));
    u.posing.kernels = sinewi_kernels_for(u.context);
    u.posing.streamed = should_stream(&u.posing.output, count);
    u.posing.most_tracks = whole.most_tracks;
    return run_crowd(&u, &whole, error);
}

sinew_result sinew_crowd_update(sinew_animator *const *animators, int32_t count, double seconds,
                                const sinew_output *output, sinew_error *error)
{
    return update_crowd(animators, count, true, seconds, output, error);
}

sinew_result sinew_crowd_pose(sinew_animator *const *animators, int32_t count, const sinew_output *output,
                              sinew_error *error)
{
    return update_crowd(animators, count, false, 0, output, error);
}

sinew_result sinew_animator_update(sinew_animator *animator, double seconds, const sinew_output *output,
                                   sinew_error *error)
{
    return update_one(animator, true, seconds, output, error);
}

sinew_result sinew_animator_pose(sinew_animator *animator, const sinew_output *output, sinew_error *error)
{
    return update_one(animator, false, 0, output, error);
}

sinew_result sinew_pose_write(const sinew_pose *pose, const sinew_output *output, sinew_error *error)
{
    SINEWI_NEED(pose, error);
    sinewi_posing posing;
    sinewi_workspace *workspace;
    SINEWI_TRY(read_output(&posing, output, false, error));
    SINEWI_TRY(prepare_one(&posing, pose->rig, 0, &workspace, error));
    if (workspace != NULL) {
        sinewi_write_pose(&posing, pose, sinewi_workspace_bytes(workspace));
        sinewi_workspace_return(pose->rig->object.context, workspace);
    }
    return SINEW_OK;
}
