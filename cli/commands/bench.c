/* bench.c: the crowd benchmark. It uses the public API as a game would: real animators, looping
 * tracks, events read each frame, and a palette for each character. */
#include "platform.h"
#include "print.h"
#include "subject.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { WARM_UP_FRAMES = 2, CHARACTERS_PER_READING = 2000 };

typedef struct settings {
    int32_t characters, frames, threads;
    int simd, layout, streaming;
} settings;

typedef struct crowd {
    settings settings;
    int32_t layers, joints;
    sinew_clip **clips;
    sinew_mask *mask;
    sinew_animator **animators;
    sinew_output output;
    size_t clip_bytes, state_bytes;
} crowd;

static void *counted_allocate(void *user, size_t size, size_t alignment)
{
    (void)alignment;
    atomic_fetch_add((atomic_size_t *)user, size);
    return allocate_block(size, 1);
}

static void counted_deallocate(void *user, void *memory, size_t size)
{
    atomic_fetch_sub((atomic_size_t *)user, size);
    free_block(memory);
}

static double fraction(double x)
{
    return x - floor(x);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median time of a frame. Small frames are timed many at once, or the clock would be the cost. */
static sinew_result time_frames(const crowd *c, sinew_result (*frame)(const void *data, sinew_error *error),
                                const void *data, int32_t per_reading, double *out_nanoseconds, sinew_error *error)
{
    sinew_result result = SINEW_OK;
    for (int i = 0; i < WARM_UP_FRAMES && result == SINEW_OK; i++) {
        result = frame(data, error);
    }
    double *readings = allocate_block((size_t)(c->settings.frames / per_reading) + 1, sizeof *readings);
    size_t reading_count = 0;
    for (int32_t left = c->settings.frames; left > 0 && result == SINEW_OK; left -= per_reading) {
        const int32_t frames = left < per_reading ? left : per_reading;
        const double start = clock_seconds();
        for (int32_t i = 0; i < frames && result == SINEW_OK; i++) {
            result = frame(data, error);
        }
        readings[reading_count++] = (clock_seconds() - start) * 1e9 / frames;
    }
    qsort(readings, reading_count, sizeof *readings, by_value);
    *out_nanoseconds = readings[reading_count > 0 ? (reading_count - 1) / 2 : 0];
    free_block(readings);
    return result;
}

static sinew_result crowd_frame(const void *data, sinew_error *error)
{
    const crowd *c = data;
    const sinew_result result = sinew_crowd_update(c->animators, c->settings.characters, 1.0 / 60, &c->output, error);
    int32_t event_count;
    sinew_event_queue_take(c->output.events, &event_count);
    return result;
}

static sinew_result gather_clips(crowd *c, const subject *s, const arguments *args, sinew_error *error)
{
    const int named = argument_count(args, "--clip");
    c->layers = named > 0 ? named : sinew_asset_clip_count(s->asset) > 0;
    c->clips = allocate_block((size_t)c->layers, sizeof(sinew_clip *));
    for (int32_t i = 0; i < c->layers; i++) {
        c->clips[i] = named > 0 ? sinew_asset_find_clip(s->asset, argument_at(args, "--clip", i), error)
                                : sinew_asset_clip(s->asset, 0);
        sinew_bind_report packed;
        sinew_bind_report_init(&packed, sizeof packed);
        const sinew_result result =
            c->clips[i] ? sinew_clip_bind(c->clips[i], s->rig, &packed, error) : SINEW_ERROR_NOT_FOUND;
        if (result != SINEW_OK) {
            return result;
        }
        c->clip_bytes += packed.byte_count;
    }
    return SINEW_OK;
}

static sinew_result make_mask(crowd *c, const subject *s, const char *joint, sinew_error *error)
{
    const sinew_result result = sinew_mask_create(s->rig, 0, &c->mask, error);
    if (result == SINEW_OK && sinew_mask_set_subtree(c->mask, sinew_rig_find_joint(s->rig, joint), 1) != SINEW_OK) {
        (void)snprintf(error->message, sizeof error->message, "no joint is named \"%s\"; 'sinew info' lists them",
                       joint);
        return SINEW_ERROR_NOT_FOUND;
    }
    return result;
}

static double weight_of(double track)
{
    return 0.2 + fraction(track * 0.7548776662);
}

/* Start times and weights are spread evenly, so that no two characters are alike. */
static sinew_result spawn(const crowd *c, sinew_rig *rig, int32_t character, sinew_animator **out_animator,
                          sinew_error *error)
{
    sinew_result result = sinew_animator_create(rig, NULL, out_animator, error);
    const double first_track = (double)character * c->layers;
    double total = 0;
    for (int32_t i = 0; i < c->layers; i++) {
        total += weight_of(first_track + i);
    }
    for (int32_t i = 0; i < c->layers && result == SINEW_OK; i++) {
        sinew_play_desc play;
        sinew_play_desc_init(&play, sizeof play);
        play.loop = SINEW_LOOP_REPEAT;
        play.time = fraction((first_track + i) * 0.6180339887) * sinew_clip_duration(c->clips[i]);
        play.weight = (float)(weight_of(first_track + i) / total);
        play.priority = SINEW_PRIORITY_MOVEMENT;
        if (c->mask != NULL) {
            play.weight = i == 0 ? 1 : play.weight;
            play.priority = i == 1 ? SINEW_PRIORITY_ACTION : play.priority;
            play.mask = i == 1 ? c->mask : NULL;
            play.additive = i >= 2;
        }
        result = sinew_animator_play(*out_animator, c->clips[i], &play, NULL, error);
    }
    return result;
}

static sinew_result populate(crowd *c, const subject *s, const atomic_size_t *live_bytes, sinew_error *error)
{
    /* The first animator of a context also sets up the scratch memory that all of them share. */
    sinew_animator *first;
    sinew_result result = spawn(c, s->rig, 0, &first, error);
    sinew_animator_release(first);
    const size_t before = *live_bytes, count = (size_t)c->settings.characters;
    c->animators = allocate_block(count, sizeof(sinew_animator *));
    for (int32_t i = 0; i < c->settings.characters && result == SINEW_OK; i++) {
        result = spawn(c, s->rig, i, &c->animators[i], error);
    }
    c->state_bytes = (*live_bytes - before) / count;

    sinew_output_init(&c->output, sizeof c->output);
    c->output.layout = (sinew_matrix_layout)c->settings.layout;
    c->output.streaming = (sinew_streaming)c->settings.streaming;
    const bool skinned = sinew_rig_palette_count(s->rig) > 0;
    c->joints = skinned ? sinew_rig_palette_count(s->rig) : sinew_rig_joint_count(s->rig);
    const size_t matrix = c->output.layout == SINEW_MATRIX_3X4 ? sizeof(sinew_mat3x4) : sizeof(sinew_mat4);
    const size_t stride = ((size_t)c->joints * matrix + 63) / 64 * 64;
    *(skinned ? &c->output.palettes : &c->output.frames) =
        (sinew_buffer){allocate_block(count, stride), count * stride, stride};
    return result == SINEW_OK ? sinew_event_queue_create(s->context, NULL, &c->output.events, error) : result;
}

static void disband(crowd *c)
{
    for (int32_t i = 0; c->animators != NULL && i < c->settings.characters; i++) {
        sinew_animator_release(c->animators[i]);
    }
    sinew_event_queue_release(c->output.events);
    sinew_mask_release(c->mask);
    free_block(c->output.palettes.data);
    free_block(c->output.frames.data);
    free_block(c->animators);
    free_block(c->clips);
}

/* One character's skinned shapes. */
typedef struct wardrobe {
    int32_t count;
    double vertices;
    sinew_skinner **skinners;
    sinew_skinning_desc *jobs;
} wardrobe;

static sinew_result skinning_frame(const void *data, sinew_error *error)
{
    const wardrobe *w = data;
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; i < w->count && result == SINEW_OK; i++) {
        result = sinew_skinner_run(w->skinners[i], &w->jobs[i], error);
    }
    return result;
}

static sinew_result time_skinning(const crowd *c, const subject *s, double *out_per_vertex, sinew_error *error)
{
    const size_t shapes = (size_t)sinew_asset_shape_count(s->asset);
    const size_t matrix = c->output.layout == SINEW_MATRIX_3X4 ? sizeof(sinew_mat3x4) : sizeof(sinew_mat4);
    wardrobe w = {0, 0, allocate_block(shapes, sizeof(sinew_skinner *)), allocate_block(shapes, sizeof *w.jobs)};
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; i < (int32_t)shapes && result == SINEW_OK; i++) {
        const sinew_shape *shape = sinew_asset_shape(s->asset, i);
        if (shape->skin == SINEW_NONE || shape->rig != s->rig_index) {
            continue;
        }
        const size_t vertices = (size_t)sinew_mesh_describe(shape->mesh)->vertex_count,
                     size = vertices * sizeof(sinew_vec3);
        sinew_skinning_desc *job = &w.jobs[w.count];
        sinew_skinning_desc_init(job, sizeof *job);
        job->layout = c->output.layout;
        job->matrices = (char *)c->output.palettes.data + (size_t)sinew_rig_palette_start(s->rig, shape->skin) * matrix;
        job->matrix_count = sinew_rig_skin(s->rig, shape->skin)->joint_count;
        job->positions = (sinew_buffer){allocate_block(size, 1), size, 0};
        job->normals = (sinew_buffer){allocate_block(size, 1), size, 0};
        w.vertices += (double)vertices;
        result = sinew_skinner_create(shape->mesh, &w.skinners[w.count++], error);
    }
    if (result == SINEW_OK) {
        result = time_frames(c, skinning_frame, &w, 1, out_per_vertex, error);
        *out_per_vertex /= w.vertices;
    }
    for (int32_t i = 0; i < w.count; i++) {
        sinew_skinner_release(w.skinners[i]);
        free_block(w.jobs[i].positions.data);
        free_block(w.jobs[i].normals.data);
    }
    free_block(w.skinners);
    free_block(w.jobs);
    return result;
}

/* `per_vertex` is not finite when skinning was not timed. */
static void show(const crowd *c, const subject *s, bool as_json, double per_frame, double per_vertex)
{
    const char *simd = sinew_simd_name(sinew_context_simd(s->context));
    const int32_t threads = sinew_context_thread_count(s->context);
    const double per_character = per_frame / c->settings.characters;
    if (!as_json) {
        printf("characters %d, joints %d, layers %d, threads %d, kernels %s\n", c->settings.characters, c->joints,
               c->layers, threads, simd);
        printf("%10.1f ns a character (%.3f ms a frame)\n", per_character, per_frame / 1e6);
        printf("%10zu bytes of state a character\n%10zu bytes of packed clips\n", c->state_bytes, c->clip_bytes);
        if (isfinite(per_vertex)) {
            printf("%10.2f ns a skinned vertex\n", per_vertex);
        }
        return;
    }
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_number(&json, "characters", c->settings.characters);
    json_number(&json, "joints", c->joints);
    json_number(&json, "layers", c->layers);
    json_number(&json, "threads", threads);
    json_text(&json, "simd", simd);
    json_number(&json, "ns_per_character", round(per_character * 10) / 10);
    json_number(&json, "bytes_per_character", (double)c->state_bytes);
    json_number(&json, "clip_bytes", (double)c->clip_bytes);
    if (isfinite(per_vertex)) {
        json_number(&json, "ns_per_vertex", round(per_vertex * 1000) / 1000);
    }
    json_close(&json, '}');
}

static sinew_result measure(crowd *c, const subject *s, const arguments *args, const atomic_size_t *live_bytes,
                            sinew_error *error)
{
    sinew_result result = gather_clips(c, s, args, error);
    if (result == SINEW_OK && has_option(args, "--layered")) {
        result = make_mask(c, s, option_value(args, "--layered"), error);
    }
    if (result == SINEW_OK) {
        result = populate(c, s, live_bytes, error);
    }
    double per_frame = 0, per_vertex = NAN;
    if (result == SINEW_OK) {
        const int32_t per_reading = CHARACTERS_PER_READING / c->settings.characters;
        result = time_frames(c, crowd_frame, c, per_reading > 0 ? per_reading : 1, &per_frame, error);
    }
    if (result == SINEW_OK && has_option(args, "--skinning")) {
        result = time_skinning(c, s, &per_vertex, error);
    }
    if (result == SINEW_OK) {
        show(c, s, has_option(args, "--json"), per_frame, per_vertex);
    }
    return result;
}

static exit_status run(const arguments *args)
{
    /* In the order of their enums. */
    static const char *const kernels[] = {"best", "plain", "sse2", "avx2", "neon", NULL};
    static const char *const layouts[] = {"4x4", "3x4", NULL};
    static const char *const streamings[] = {"auto", "never", "always", NULL};
    crowd c = {.settings = {.characters = 1000, .frames = 120, .threads = 1, .layout = SINEW_MATRIX_3X4}};
    if (!integer_option(args, "--characters", 1, 10000000, &c.settings.characters) ||
        !integer_option(args, "--frames", 1, 100000000, &c.settings.frames) ||
        !integer_option(args, "--threads", 1, 64, &c.settings.threads) ||
        !choice_option(args, "--simd", kernels, &c.settings.simd) ||
        !choice_option(args, "--layout", layouts, &c.settings.layout) ||
        !choice_option(args, "--streaming", streamings, &c.settings.streaming)) {
        return EXIT_USAGE;
    }
    atomic_size_t live_bytes = 0;
    sinew_context_desc desc;
    sinew_context_desc_init(&desc, sizeof desc);
    desc.thread_count = c.settings.threads;
    desc.simd = (sinew_simd)c.settings.simd;
    desc.allocate = counted_allocate;
    desc.deallocate = counted_deallocate;
    desc.allocator_user = &live_bytes;
    subject s;
    exit_status status = open_subject(&s, args, &desc);
    if (status == EXIT_DONE) {
        sinew_error error;
        status = report(measure(&c, &s, args, &live_bytes, &error), &error);
    }
    disband(&c);
    close_subject(&s);
    return status;
}

static const option own_options[] = {
    {"--clip", "NAME", "a clip for every character to blend; repeat it for more (default: the first)", true},
    {"--characters", "N", "default: 1000", false},
    {"--frames", "N", "how many to time; the figure is the median's (default: 120)", false},
    {"--threads", "N", "default: 1", false},
    {"--layered", "JOINT", "play the second clip over the first on this joint's subtree, and the rest additively",
     false},
    {"--skinning", NULL, "also time CPU skinning of positions and normals", false},
    {"--simd", "KIND", "best, plain, sse2, avx2 or neon", false},
    {"--layout", "3x4|4x4", "of the palettes (default: 3x4)", false},
    {"--streaming", "WHEN", "write palettes past the cache: auto, never or always", false},
    {0}};
static const option *const options[] = {own_options, json_options, load_options, NULL};

const command bench_command = {"bench",
                               "FILE [--clip A [--clip B ...]] [options]",
                               "Time a crowd of characters, from tracks to palettes",
                               "sinew bench Knight.glb --clip Walking_A --clip Idle --characters 10000",
                               options,
                               false,
                               run};
