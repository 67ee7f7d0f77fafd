/* check_motion.c: the checks that follow each joint by itself: seams, jitter and frozen joints. */
#include "asset/clip.h"
#include "body/check.h"

#include <string.h>

/* A joint's turn and its place are two signals, each scaled so that these hold for both. A move of
 * a hundredth of the rig's size counts as a turn of two degrees. */
#define RADIANS_FOR_SIZE SINEWI_DEGREES(200)
#define LEAST_SEAM SINEWI_DEGREES(5)
#define LEAST_SHAKE SINEWI_DEGREES(2.8)
/* Captured fingers and toes are always noisy, and move little. */
#define LEAST_DIGIT_SHAKE SINEWI_DEGREES(15)
#define LEAST_STIR SINEWI_DEGREES(0.1)
#define FRAME_SECONDS (1.0 / 24)
/* Nobody shakes a limb seven times a second on purpose. */
#define LONGEST_SHAKE 0.07
#define BURST_SECONDS 0.5

enum { BURST = 6, MOST_JITTERS = 8 };

/* One signal of one joint, followed through the clip. */
typedef struct trace {
    sinew_vec3 run; /* All of the change since it last turned back. */
    double run_start;
    double shakes[BURST]; /* When the latest short runs began. */
    float sizes[BURST];
    int32_t shake_count;
    float jitter; /* The usual size of the worst burst of them. */
    double jitter_time;
    float fastest; /* The most that it changes in a frame. */
    float stir;    /* The farthest that it gets from rest. */
} trace;

typedef struct tracing {
    sinewi_checking *c;
    trace *traces; /* Two for each joint. */
    sinew_transform *first, *before;
} tracing;

/* From one local transform to another, as a vector in radians. */
static sinew_vec3 change_of(const tracing *t, int32_t joint, int signal, const sinew_transform *from,
                            const sinew_transform *to)
{
    const sinew_rig *rig = t->c->rig;
    if (signal == 0) {
        const sinew_quat turn = sinewi_quat_change(from->rotation, to->rotation);
        const sinew_vec3 axis = sinewi_vec3_direction((sinew_vec3){turn.x, turn.y, turn.z});
        return sinewi_vec3_scale(axis, sinewi_quat_apart(from->rotation, to->rotation) * (turn.w < 0 ? -1.0F : 1.0F));
    }
    const int32_t parent = rig->parts.joints.items[joint].parent;
    const sinew_vec3 move = sinewi_vec3_subtract(to->translation, from->translation);
    return sinewi_vec3_scale(parent == SINEW_NONE ? move : sinewi_frame_vector(&t->c->sampler.frames[parent], move),
                             RADIANS_FOR_SIZE / rig->extent);
}

static void end_run(trace *t, double now)
{
    const float size = sinewi_vec3_length(t->run);
    if (size >= LEAST_SHAKE && now - t->run_start <= LONGEST_SHAKE) {
        t->shakes[t->shake_count % BURST] = t->run_start;
        t->sizes[t->shake_count++ % BURST] = size;
        float sizes[BURST];
        memcpy(sizes, t->sizes, sizeof sizes);
        const float usual = sinewi_percentile(sizes, BURST, 0.4F);
        const double began = t->shakes[t->shake_count % BURST];
        if (t->shake_count >= BURST && now - began <= BURST_SECONDS && usual > t->jitter) {
            t->jitter = usual;
            t->jitter_time = began;
        }
    }
    t->run = (sinew_vec3){0, 0, 0};
    t->run_start = now;
}

static void follow(trace *t, sinew_vec3 step, double before, double now)
{
    const float size = sinewi_vec3_length(step);
    if (size > 1e-4F && sinewi_vec3_dot(step, t->run) <= -0.3F * size * sinewi_vec3_length(t->run)) {
        end_run(t, before);
    }
    t->run = sinewi_vec3_add(t->run, step);
    /* A held key's jump is a frame's worth, however suddenly it comes. */
    t->fastest = fmaxf(t->fastest, now - before < 1e-3 ? size : (float)(size * FRAME_SECONDS / (now - before)));
}

static sinew_result trace_clip(tracing *t, sinew_error *error)
{
    sinewi_checking *c = t->c;
    const sinew_transform *locals = c->sampler.locals;
    for (int32_t i = 0; i < c->times.count; i++) {
        SINEWI_TRY(sinewi_sampler_seek(&c->sampler, c->times.items[i], error));
        for (int32_t j = 0; j < c->rig->parts.joints.count; j++) {
            for (int signal = 0; signal < 2; signal++) {
                trace *own = &t->traces[2 * j + signal];
                if (!sinewi_drives_part(&c->sampler.drivers[j], signal ? SINEWI_TRANSLATION : SINEWI_ROTATION)) {
                    continue;
                }
                if (own->stir <= LEAST_STIR) {
                    own->stir =
                        sinewi_vec3_length(change_of(t, j, signal, &c->rig->parts.joints.items[j].rest, &locals[j]));
                }
                if (i > 0) {
                    follow(own, change_of(t, j, signal, &t->before[j], &locals[j]), c->times.items[i - 1],
                           c->times.items[i]);
                }
            }
            t->before[j] = locals[j];
            t->first[j] = i == 0 ? locals[j] : t->first[j];
        }
    }
    return SINEW_OK;
}

/* "12 degrees" or "0.35 units". */
static void describe(const sinewi_checking *c, int signal, float radians, char text[32])
{
    sinewi_format(text, 32, signal ? "%.2g units" : "%.0f degrees",
                  signal ? radians * c->rig->extent / RADIANS_FOR_SIZE : sinewi_in_degrees(radians));
}

static bool is_digit(const sinew_rig *rig, int32_t joint)
{
    bool found = false;
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        const int32_t end = rig->anatomy->limbs[i].end;
        found |= end != SINEW_NONE && end != joint && sinewi_joint_within(rig, joint, end);
    }
    return found;
}

static void check_jitter(tracing *t)
{
    for (int32_t j = 0; j < t->c->rig->parts.joints.count; j++) {
        trace *turn = &t->traces[2 * j];
        if (turn->jitter > 0 && turn->jitter < LEAST_DIGIT_SHAKE && is_digit(t->c->rig, j)) {
            turn->jitter = 0;
        }
    }
    for (int count = 0; count < MOST_JITTERS; count++) {
        int32_t worst = 0;
        for (int32_t i = 0; i < 2 * t->c->rig->parts.joints.count; i++) {
            worst = t->traces[i].jitter > t->traces[worst].jitter ? i : worst;
        }
        const trace found = t->traces[worst];
        if (found.jitter == 0) {
            return;
        }
        t->traces[worst].jitter = t->traces[worst ^ 1].jitter = 0;
        const char *name = sinewi_slot_name(t->c->rig, worst / 2);
        char size[32];
        describe(t->c, worst % 2, found.jitter, size);
        sinewi_add_finding(
            t->c, SINEW_FINDING_JITTER, false, name, found.jitter_time,
            "%.100s shakes back and forth by %s every frame or two. Smooth its keys there, or remove some.", name,
            size);
    }
}

static bool should_loop(const sinewi_checking *c)
{
    static const char *const cycles[] = {"loop", "cycle", "idle", "walk", "run", "sprint", "jog", NULL};
    static const char *const passages[] = {"start", "stop", "end", "enter", "exit", "to_", "jump", NULL};
    const sinew_clip *clip = c->sampler.clip;
    return clip->desc.loop == SINEW_LOOP_REPEAT && isfinite(sinew_clip_duration(clip)) &&
           (!c->desc.loop_is_guessed || (sinewi_clip_is_named(clip, cycles) && !sinewi_clip_is_named(clip, passages)));
}

static void check_channel_seams(sinewi_checking *c)
{
    for (int32_t slot = c->rig->parts.joints.count; slot < sinewi_slot_count(c->rig); slot++) {
        const sinewi_drivers *drivers = &c->sampler.drivers[slot];
        const double first = sinewi_drivers_sample(drivers, c->rig, slot, SINEWI_TRANSLATION, 0).q[0];
        const double last = sinewi_drivers_sample(drivers, c->rig, slot, SINEWI_TRANSLATION, c->sampler.duration).q[0];
        if (fabs(last - first) > 0.15) {
            const char *name = sinewi_slot_name(c->rig, slot);
            sinewi_add_finding(
                c, SINEW_FINDING_LOOP_SEAM, false, name, c->sampler.duration,
                "%.100s ends at %.2g and starts at %.2g, so it jumps each time round. Copy its first key to the "
                "end, or turn looping off.",
                name, last, first);
        }
    }
}

static void check_seam(const tracing *t)
{
    sinewi_checking *c = t->c;
    const sinewi_anatomy *anatomy = c->rig->anatomy;
    int32_t worst = SINEW_NONE, joints = 0, counted = SINEW_NONE;
    float largest = 0;
    for (int32_t i = 0; i < 2 * c->rig->parts.joints.count; i++) {
        const int32_t j = i / 2;
        sinew_vec3 gap = change_of(t, j, i % 2, &t->before[j], &t->first[j]);
        /* A long way along the ground is root motion, which is meant. */
        const sinew_vec3 along = sinewi_vec3_reject(gap, anatomy->facts.up);
        if (i % 2 && sinewi_vec3_length(along) > 0.2F * RADIANS_FOR_SIZE) {
            gap = sinewi_vec3_subtract(gap, along);
        }
        /* A baked cycle often stops one frame short, which does not show. */
        const float size = sinewi_vec3_length(gap);
        if (size > fmaxf(LEAST_SEAM, 1.2F * t->traces[i].fastest)) {
            joints += counted != j;
            counted = j;
            worst = size > largest ? i : worst;
            largest = fmaxf(largest, size);
        }
    }
    if (worst != SINEW_NONE) {
        const char *name = sinewi_slot_name(c->rig, worst / 2);
        char size[32], others[64] = "";
        describe(c, worst % 2, largest, size);
        if (joints > 1) {
            sinewi_format(others, sizeof others, ", as %s %d other joint%s", joints > 2 ? "do" : "does", joints - 1,
                          joints > 2 ? "s" : "");
        }
        sinewi_add_finding(
            c, SINEW_FINDING_LOOP_SEAM, largest > 6 * LEAST_SEAM, name, c->sampler.duration,
            "%.100s ends %s from where it starts, so it jumps each time round%s. Copy the first pose to the end, "
            "or turn looping off.",
            name, size, others);
    }
    check_channel_seams(c);
}

static bool stirs(const tracing *t, int32_t joint)
{
    return fmaxf(t->traces[2 * joint].stir, t->traces[2 * joint + 1].stir) > LEAST_STIR;
}

static bool limb_stirs(const tracing *t, int index)
{
    const sinew_anatomy_limb *limb = &t->c->rig->anatomy->limbs[index];
    return stirs(t, limb->upper) || stirs(t, sinewi_last_bone(limb)) || stirs(t, sinewi_last_joint(limb));
}

static void check_frozen(const tracing *t)
{
    sinewi_checking *c = t->c;
    const int32_t *roles = c->rig->anatomy->joints;
    /* A clip that uses both legs takes the walk's place, and loses nothing by holding a hand or the head. */
    const bool whole_body = limb_stirs(t, SINEW_ANATOMY_LEFT_LEG) && limb_stirs(t, SINEW_ANATOMY_RIGHT_LEG);
    for (int role = SINEW_ROLE_HIPS; role < SINEWI_ROLE_COUNT; role++) {
        const int32_t j = roles[role];
        const int limb = role < SINEW_ROLE_LEFT_COLLAR ? SINEW_NONE : (role - SINEW_ROLE_LEFT_COLLAR) / 4;
        if (j == SINEW_NONE || !sinewi_drives_any(&c->sampler.drivers[j]) || stirs(t, j) ||
            sinewi_drivers_spread(&c->sampler.drivers[j], c->rig, j, SINEWI_SCALE) > 0 ||
            (role == SINEW_ROLE_CHEST && j == roles[SINEW_ROLE_HIPS]) ||
            (limb == SINEW_NONE ? whole_body : limb_stirs(t, limb))) {
            continue;
        }
        const char *name = sinewi_slot_name(c->rig, j);
        sinewi_add_finding(
            c, SINEW_FINDING_FROZEN_JOINT, false, name, 0,
            "%.100s is keyed at rest throughout, so at %s priority it stops a walk from moving it. Remove its "
            "keys, or in Roblox give its poses a Weight of 0.",
            name, sinew_priority_name(c->sampler.clip->desc.priority));
    }
}

sinew_result sinewi_check_motion(sinewi_checking *c, sinew_error *error)
{
    const int32_t count = c->rig->parts.joints.count;
    sinewi_arena *arena = &c->sampler.arena;
    tracing t = {c, SINEWI_NEW(arena, trace, 2 * count + 1), SINEWI_NEW(arena, sinew_transform, count),
                 SINEWI_NEW(arena, sinew_transform, count)};
    if (!t.traces || !t.first || !t.before) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(trace_clip(&t, error));
    check_jitter(&t);
    if (should_loop(c)) {
        check_seam(&t);
    }
    if (c->rig->anatomy->facts.is_humanoid && !c->desc.priority_is_guessed &&
        c->sampler.clip->desc.priority >= SINEW_PRIORITY_ACTION) {
        check_frozen(&t);
    }
    return SINEW_OK;
}
