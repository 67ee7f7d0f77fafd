/* What LOD saves, what a full game character costs, and how fast snapshots are, on one thread.
 * Usage: characters [FILE [ACTION_CLIP]]. The default is r15, with "attack". */
#include "bench.h"

#include <sinew/load.h>

#include <math.h>

enum { FAR_CROWD = 10000, GAME_CROWD = 2000, FRAMES = 120, SNAPSHOT_ROOM = 2048 };

static const double frame_seconds = 1.0 / 60;

typedef struct hero {
    sinew_controller legs;
    sinew_modifier look;
} hero;

static sinew_animator *crowd[FAR_CROWD];
static hero heroes[GAME_CROWD];
static float distances[FAR_CROWD];
static sinew_asset *model;
static sinew_rig *rig;
static sinew_machine *locomotion;
static sinew_output output;

static double spread(int index, double step)
{
    return fmod(index * step, 1);
}

static void make_crowd(int count)
{
    for (int i = 0; i < FAR_CROWD; i++) {
        sinew_animator_release(crowd[i]);
        crowd[i] = NULL;
    }
    for (int i = 0; i < count; i++) {
        must(sinew_animator_create(rig, NULL, &crowd[i], &error));
    }
}

/* LOD spreads the work over frames, so the mean is what counts. */
static double nanoseconds_each(int count, void (*steer)(int index, int frame), double *out_worst)
{
    double samples[FRAMES], total = 0;
    for (int frame = -FRAMES / 4; frame < FRAMES; frame++) {
        const double start = seconds_now();
        for (int i = 0; steer != NULL && i < count; i++) {
            steer(i, frame + FRAMES);
        }
        must(sinew_crowd_update(crowd, count, frame_seconds, &output, &error));
        if (frame >= 0) {
            total += samples[frame] = (seconds_now() - start) * 1e9 / count;
        }
    }
    median(samples, FRAMES);
    *out_worst = samples[FRAMES * 95 / 100];
    return total / FRAMES;
}

static void measure_lod(sinew_clip *walk)
{
    make_crowd(FAR_CROWD);
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    for (int i = 0; i < FAR_CROWD; i++) {
        play.time = spread(i, 0.6180339887) * sinew_clip_duration(walk);
        must(sinew_animator_play(crowd[i], walk, &play, NULL, &error));
        distances[i] = 400 * (float)sqrt(spread(i, 0.7548776662));
    }
    double best[2] = {INFINITY, INFINITY}, slow[2] = {0};
    for (int run = 0; run < 6; run++) {
        double worst;
        output.distances = run % 2 ? distances : NULL;
        const double mean = nanoseconds_each(FAR_CROWD, NULL, &worst);
        slow[run % 2] = mean < best[run % 2] ? worst : slow[run % 2];
        best[run % 2] = fmin(best[run % 2], mean);
    }
    output.distances = NULL;
    printf("%d bodies on a disc of radius 400: %.0f ns each, and %.0f with LOD (95%% of frames under %.0f): %.1fx\n",
           FAR_CROWD, best[0], best[1], slow[1], best[0] / best[1]);
}

/* Rolling hills, so that the rays themselves cost next to nothing. */
static bool cast_on_hills(void *user, const sinew_cast *cast, sinew_hit *hit)
{
    (void)user;
    const float across = cast->origin.x - 4 * floorf(cast->origin.x / 4) - 2;
    hit->normal = (sinew_vec3){across < 0 ? 0.196F : -0.196F, 0.9806F, 0};
    hit->fraction = (0.2F * fabsf(across) - cast->origin.y) / cast->motion.y;
    return hit->fraction >= 0 && hit->fraction <= 1;
}

static void steer_hero(int index, int frame)
{
    const sinew_anatomy *body = sinew_rig_anatomy(rig);
    const float speed = body->leg_length * (float)(1 + 7 * spread(index * 3 + frame / 40, 0.6180339887));
    sinew_mat4 placement = sinew_mat4_identity();
    placement.m[12] = (float)(4 * spread(index, 0.7548776662) + frame * 0.01);
    placement.m[13] = 0.2F * fabsf(fmodf(placement.m[12], 4) - 2) - body->floor;
    must(sinew_animator_set_placement(crowd[index], &placement));
    must(sinew_controller_set_motion(crowd[index], heroes[index].legs, (sinew_vec3){0, 0, speed}, true));
    must(sinew_look_at_set_target(crowd[index], heroes[index].look, &(sinew_vec3){0, 1, 9 * body->forward.z}));
}

static void make_heroes(sinew_clip *action)
{
    make_crowd(GAME_CROWD);
    sinew_controller_desc legs;
    sinew_controller_desc_init(&legs, sizeof legs);
    legs.machine = locomotion;
    sinew_play_desc upper;
    sinew_play_desc_init(&upper, sizeof upper);
    upper.loop = SINEW_LOOP_REPEAT;
    upper.priority = SINEW_PRIORITY_ACTION;
    must(sinew_mask_create(rig, 0, &upper.mask, &error));
    must(sinew_mask_set_subtree(upper.mask, sinew_rig_find_role(rig, SINEW_ROLE_CHEST), 1));
    sinew_feet_desc feet;
    sinew_feet_desc_init(&feet, sizeof feet);
    feet.cast = cast_on_hills;
    for (int i = 0; i < GAME_CROWD; i++) {
        upper.time = spread(i, 0.6180339887) * sinew_clip_duration(action);
        must(sinew_animator_add_controller(crowd[i], &legs, &heroes[i].legs, &error));
        must(sinew_animator_play(crowd[i], action, &upper, NULL, &error));
        must(sinew_animator_add_feet(crowd[i], &feet, NULL, &error));
        must(sinew_animator_add_look_at(crowd[i], NULL, &heroes[i].look, &error));
    }
    sinew_mask_release(upper.mask);
}

static void measure_snapshots(const char *what)
{
    static char bytes[GAME_CROWD][SNAPSHOT_ROOM];
    static size_t sizes[GAME_CROWD];
    double saves[FRAMES / 4], restores[FRAMES / 4];
    for (int frame = 0; frame < FRAMES / 4; frame++) {
        const double start = seconds_now();
        for (int i = 0; i < GAME_CROWD; i++) {
            must(sinew_animator_save(crowd[i], bytes[i], SNAPSHOT_ROOM, &sizes[i], &error));
        }
        saves[frame] = seconds_now() - start;
        must(sinew_crowd_update(crowd, GAME_CROWD, 5 * frame_seconds, &output, &error));
        const double resumed = seconds_now();
        for (int i = 0; i < GAME_CROWD; i++) {
            must(sinew_animator_restore(crowd[i], bytes[i], sizes[i], NULL, &error));
        }
        restores[frame] = seconds_now() - resumed;
    }
    printf("%d %s: %.2f ms to save and %.2f ms to restore, %zu bytes each\n", GAME_CROWD, what,
           median(saves, FRAMES / 4) * 1e3, median(restores, FRAMES / 4) * 1e3, sizes[0]);
}

/* The clip that locomotion plays when it goes slowly. */
static sinew_clip *walk_clip(void)
{
    make_heroes(sinew_asset_clip(model, 0));
    must(sinew_controller_set_motion(crowd[0], heroes[0].legs, (sinew_vec3){0, 0, 0.4F}, true));
    must(sinew_animator_update(crowd[0], 1, NULL, &error));
    sinew_controller_status status;
    sinew_controller_status_init(&status, sizeof status);
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    must(sinew_controller_query(crowd[0], heroes[0].legs, &status));
    must(sinew_track_query(crowd[0], status.track, &state));
    return state.clip;
}

int main(int count, char **words)
{
    sinew_context *context = lone_context();
    must(count > 1 ? sinew_asset_load(context, words[1], NULL, &model, &error)
                   : sinew_builtin_create(context, "r15", &model, &error));
    rig = sinew_asset_rig(model, 0);
    sinew_clip *action = sinew_asset_find_clip(model, count > 2 ? words[2] : "attack", &error);
    must(action ? SINEW_OK : error.code);
    sinew_locomotion_desc desc;
    sinew_locomotion_desc_init(&desc, sizeof desc);
    desc.library = model;
    must(sinew_locomotion_create(rig, &desc, &locomotion, &error));

    const int32_t palette = sinew_rig_palette_count(rig), matrices = palette > 0 ? palette : sinew_rig_joint_count(rig);
    const size_t stride = ((size_t)matrices * sizeof(sinew_mat3x4) + 63) / 64 * 64;
    char *memory = malloc(FAR_CROWD * stride + 64);
    must(memory ? SINEW_OK : SINEW_ERROR_MEMORY);
    sinew_output_init(&output, sizeof output);
    output.layout = SINEW_MATRIX_3X4;
    *(palette > 0 ? &output.palettes : &output.frames) =
        (sinew_buffer){memory + (64 - (uintptr_t)memory % 64), FAR_CROWD * stride, stride};

    measure_lod(walk_clip());
    measure_snapshots("bodies with one track");
    make_heroes(action);
    double worst, best = INFINITY;
    for (int run = 0; run < 3; run++) {
        best = fmin(best, nanoseconds_each(GAME_CROWD, steer_hero, &worst));
    }
    printf("%d game characters (locomotion, an upper-body action, look-at, feet): %.0f ns each\n", GAME_CROWD, best);
    measure_snapshots("game characters");

    make_crowd(0);
    free(memory);
    sinew_machine_release(locomotion);
    sinew_asset_release(model);
    sinew_context_release(context);
    return 0;
}
