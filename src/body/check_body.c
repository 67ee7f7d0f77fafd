/* check_body.c: the checks that need a humanoid: knees and elbows, sliding feet, and the floor. Lengths are in legs. */
#include "body/check.h"

/* People's joints go ten degrees or so past straight. */
#define LEAST_BACKWARD SINEWI_DEGREES(15)
#define LEAST_SLIDE 0.25F
#define LEAST_SLIDING_SPEED 0.1F
#define LEAST_DEPTH 0.125F

typedef struct worst {
    float size;
    int32_t sample, joint;
} worst;

typedef struct watching {
    sinewi_checking *c;
    const sinewi_anatomy *anatomy;
    sinewi_feet *feet;
    sinew_vec3 *hips;
    worst backward[SINEWI_LIMB_COUNT];
    worst deepest; /* Of the parts other than feet. */
} watching;

static void keep_worst(worst *w, float size, int32_t sample, int32_t joint)
{
    if (size > w->size) {
        *w = (worst){size, sample, joint};
    }
}

/* How far the lower bone is bent toward the side that the joint should point to; 0 if mostly any other way. */
static float backward_bend(const sinewi_anatomy *anatomy, int index, const sinew_transform *frames)
{
    const sinew_anatomy_limb *limb = &anatomy->limbs[index];
    const sinewi_limb_line line = sinewi_line_of_limb(anatomy, index, frames);
    const sinew_vec3 upper = sinewi_vec3_direction(sinewi_vec3_subtract(line.middle, line.socket));
    const sinew_vec3 lower = sinewi_vec3_subtract(line.tip, line.middle);
    const sinew_vec3 pole = sinewi_frame_vector(&frames[limb->upper], limb->pole);
    const float bend = sinewi_vec3_angle(upper, lower);
    /* A limb folded flat can pass through itself, and is then no longer bent either way. */
    const bool backward = sinewi_vec3_angle(sinewi_vec3_reject(lower, upper), pole) < SINEWI_DEGREES(40);
    if (!backward || bend > SINEWI_DEGREES(155)) {
        return 0;
    }
    /* Where the upper bone has rolled half round and the lower has not, the limb still looks right. */
    const sinew_quat turn = sinewi_quat_change(sinewi_body_turn(anatomy, frames, limb->upper),
                                               sinewi_body_turn(anatomy, frames, limb->lower));
    const sinew_vec3 along = sinewi_quat_unrotate(anatomy->from_body, upper);
    return fabsf(sinewi_vec3_dot((sinew_vec3){turn.x, turn.y, turn.z}, along)) < 1.5F * fabsf(turn.w) ? bend : 0;
}

static void watch(watching *w, int32_t sample)
{
    const sinewi_anatomy *anatomy = w->anatomy;
    const sinew_transform *frames = w->c->sampler.frames;
    w->feet[sample] = sinewi_feet_at(anatomy, frames);
    w->hips[sample] = sinewi_to_body(anatomy, sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_LEG, frames));
    const int32_t head = sinewi_top_joint(anatomy);
    keep_worst(&w->deepest, -w->hips[sample].y, sample, anatomy->joints[SINEW_ROLE_HIPS]);
    keep_worst(&w->deepest, -sinewi_to_body(anatomy, frames[head].translation).y, sample, head);
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        const sinew_anatomy_limb *limb = &anatomy->limbs[i];
        const sinewi_limb_line line = sinewi_line_of_limb(anatomy, i, frames);
        const bool is_leg = i >= SINEWI_FIRST_LEG;
        keep_worst(&w->deepest, -sinewi_to_body(anatomy, is_leg ? line.middle : line.tip).y, sample,
                   is_leg ? sinewi_last_bone(limb) : sinewi_last_joint(limb));
        if (limb->lower != SINEW_NONE) {
            keep_worst(&w->backward[i], backward_bend(anatomy, i, frames), sample, limb->lower);
        }
    }
}

/* Such as "a positive turn about its X axis", when the hinge is near enough to one. */
static void describe_hinge(const sinewi_anatomy *anatomy, const sinew_anatomy_limb *limb, char *text, size_t size)
{
    const sinew_transform *upper = &anatomy->reference[limb->upper], *lower = &anatomy->reference[limb->lower];
    const sinew_vec3 hinge =
        sinewi_vec3_direction(sinewi_frame_local_vector(lower, sinewi_frame_vector(upper, limb->hinge)));
    const float parts[3] = {hinge.x, hinge.y, hinge.z};
    sinewi_format(text, size, "Turn it the other way");
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(parts[axis]) > 0.8F) {
            sinewi_format(text, size, "It bends with a %s angle about its %c axis, so change the sign",
                          parts[axis] > 0 ? "positive" : "negative", 'X' + axis);
        }
    }
}

static void report_bends(const watching *w)
{
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        const worst *found = &w->backward[i];
        if (found->size > LEAST_BACKWARD) {
            const char *name = sinewi_slot_name(w->c->rig, found->joint);
            char cure[96];
            describe_hinge(w->anatomy, &w->anatomy->limbs[i], cure, sizeof cure);
            sinewi_add_finding(w->c, SINEW_FINDING_HYPEREXTENSION, found->size > SINEWI_DEGREES(25), name,
                               w->c->times.items[found->sample],
                               "The %s %s, %.100s, is bent %.0f degrees the wrong way. %s.", i % 2 ? "right" : "left",
                               i < SINEWI_FIRST_LEG ? "elbow" : "knee", name, sinewi_in_degrees(found->size), cure);
        }
    }
}

static int32_t foot_joint(const watching *w, int side)
{
    return sinewi_last_joint(&w->anatomy->limbs[SINEWI_FIRST_LEG + side]);
}

/* How far the body's support slid in a step; below 0 when it has none. One foot may be dragged while the
 * other holds, and legs that swing past each other on the spot are a walk. */
static float support_slide(const watching *w, int32_t sample, int *side)
{
    sinew_vec3 steps[2];
    float least = INFINITY;
    int down = 0;
    for (int s = 0; s < 2; s++) {
        const sinewi_footprint *before = &w->feet[sample - 1].sides[s], *now = &w->feet[sample].sides[s];
        const float height = sinewi_foot_height(now);
        steps[s] = sinewi_foot_step(before, now);
        const float pivot = sinewi_vec3_apart(now->ankle, before->ankle);
        if (height < 0.1F && fminf(sinewi_vec3_length(steps[s]), pivot) < 0.99F * least) {
            least = fminf(sinewi_vec3_length(steps[s]), pivot);
            *side = s;
        }
        down += height < 0.1F;
    }
    const bool stands = sinewi_lowest_foot(&w->feet[sample]) < 0.03F && w->hips[sample].y > 0.5F;
    return !stands     ? -1
           : down == 2 ? fminf(least, sinewi_vec3_length(sinewi_vec3_lerp(steps[0], steps[1], 0.5F)))
                       : least;
}

/* Whether the legs stride past each other while the hips get nowhere. The game then moves the body, at a
 * pace that the clip does not say. */
static bool walks_on_the_spot(const watching *w, const sinewi_ground *ground)
{
    float least = INFINITY, most = -INFINITY, travel = 0;
    for (int32_t i = 0; i < w->c->times.count; i++) {
        const float stride = w->feet[i].sides[0].ankle.z - w->feet[i].sides[1].ankle.z;
        least = fminf(least, stride);
        most = fmaxf(most, stride);
        travel = fmaxf(travel, sinewi_vec3_length(sinewi_vec3_reject(sinewi_vec3_subtract(w->hips[i], w->hips[0]),
                                                                     (sinew_vec3){0, 1, 0})));
    }
    return travel < 0.5F && (sinewi_vec3_length(ground->velocity) > 0 || (least < -0.2F && most > 0.2F));
}

/* On very short legs, a part of one does not show. */
static float least_that_shows(const watching *w, float legs)
{
    return legs * fmaxf(1, 0.33F * w->anatomy->facts.height / w->anatomy->facts.leg_length);
}

static void report_slide(const watching *w)
{
    const sinewi_times times = w->c->times;
    worst found = {0};
    float slid = 0;
    int32_t start = 0, last = 0;
    for (int32_t i = 1; i < times.count; i++) {
        const float seconds = (float)(times.items[i] - times.items[i - 1]);
        int side = 0;
        const float step = support_slide(w, i, &side);
        const bool sliding = step > LEAST_SLIDING_SPEED * seconds && seconds > 1e-3F;
        slid = sliding ? slid + step : 0;
        start = sliding ? start : i;
        last = slid > found.size ? i : last;
        keep_worst(&found, slid, start, foot_joint(w, side));
    }
    if (found.size > least_that_shows(w, LEAST_SLIDE)) {
        const char *name = sinewi_slot_name(w->c->rig, found.joint);
        sinewi_add_finding(
            w->c, SINEW_FINDING_FOOT_SLIDE, false, name, times.items[found.sample],
            "%.100s slides %.2g units along the floor by %.2f s, while it carries the body. Turn the leg to keep "
            "it still as the hips move, or lift it.",
            name, (double)(found.size * w->anatomy->facts.leg_length), times.items[last]);
    }
}

static void report_depth(const watching *w, const sinewi_ground *ground, float *room)
{
    const sinewi_times times = w->c->times;
    const sinew_anatomy *facts = &w->anatomy->facts;
    worst found = {0};
    for (int32_t i = 0; i < 2 * times.count; i++) {
        /* The corner of a leg with no ankle dips in any stride. */
        const sinewi_footprint *foot = &w->feet[i / 2].sides[i % 2];
        const bool has_ankle = w->anatomy->limbs[SINEWI_FIRST_LEG + i % 2].end != SINEW_NONE;
        keep_worst(&found, has_ankle ? -sinewi_foot_height(foot) : -foot->ankle.y, i / 2, foot_joint(w, i % 2));
        room[i / 2] = sinewi_lowest_foot(&w->feet[i / 2]);
    }
    keep_worst(&found, w->deepest.size + ground->level, w->deepest.sample, w->deepest.joint);
    /* A bare skeleton's ground was taken from its lowest feet, which are the fault if it mostly stands higher. */
    found.size += fmaxf(fminf(sinewi_percentile(room, times.count, 0.5F), -ground->level), 0);
    const float least = least_that_shows(w, LEAST_DEPTH);
    if (found.size > least) {
        const char *name = sinewi_slot_name(w->c->rig, found.joint);
        sinewi_add_finding(
            w->c, SINEW_FINDING_BELOW_FLOOR, found.size > 4 * least, name, times.items[found.sample],
            "%.100s goes %.2g units below the floor. Raise %.100s by that much, or bend the limb to clear it.", name,
            (double)(found.size * facts->leg_length), sinewi_slot_name(w->c->rig, w->anatomy->joints[SINEW_ROLE_HIPS]));
    }
}

sinew_result sinewi_check_body(sinewi_checking *c, sinew_error *error)
{
    sinewi_arena *arena = &c->sampler.arena;
    watching w = {c, c->rig->anatomy, SINEWI_NEW(arena, sinewi_feet, c->times.count),
                  SINEWI_NEW(arena, sinew_vec3, c->times.count), .deepest.size = -INFINITY};
    float *room = SINEWI_NEW(arena, float, c->times.count);
    if (!w.feet || !w.hips || !room) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < c->times.count; i++) {
        SINEWI_TRY(sinewi_sampler_seek(&c->sampler, c->times.items[i], error));
        watch(&w, i);
    }
    sinewi_ground ground;
    if (!sinewi_find_ground(w.anatomy, c->times, w.feet, arena, &ground)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < c->times.count; i++) {
        w.hips[i].y -= ground.level;
    }
    report_bends(&w);
    /* These are played with the body off the ground, or moved along it by the game. */
    static const char *const aloft[] = {"swim", "climb", "hang", "dive", "fly", "jump", "air_", "fall", NULL};
    static const char *const thrown[] = {"dodge", "dash", "roll", NULL};
    if (!sinewi_clip_is_named(c->sampler.clip, aloft)) {
        if (!walks_on_the_spot(&w, &ground) && !sinewi_clip_is_named(c->sampler.clip, thrown)) {
            report_slide(&w);
        }
        report_depth(&w, &ground, room);
    }
    return SINEW_OK;
}
