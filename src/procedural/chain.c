/* chain.c: a spring chain is a particle at the end of each link, led by the one before. Substeps see the
 * animation interpolated between two posings, and a posing sees the last two substeps interpolated.
 * Positions are along the world's axes but from the chain's root, so they stay precise far from the origin. */
#include "procedural/effect.h"
#include "sinew/procedural.h"

static const double substep = 1.0 / 120, longest_step = 0.5;

enum { MOST_COLLIDERS = 1 << 16, COLLISION_PASSES = 3 };

/* The first is the root, and follows the animation. */
typedef struct particle {
    sinew_vec3 position, velocity;
    sinew_vec3 led;       /* Where the animation had it at the last substep. */
    sinew_vec3 old_stray; /* position - led, at the substep before. */
} particle;

typedef struct chain {
    sinewi_effect effect; /* Its joints are the links' and then the colliders'. */
    sinew_chain_desc desc;
    int32_t links, point_count; /* Points are the particles, and then each collider's two ends. */
    sinew_vec3 *wanted;         /* The points at this posing. */
    bool has_usual_tip;

    bool started, paused; /* The last update took no time. */
    uint32_t teleports;
    double leftover;   /* Seconds since the last substep. */
    sinew_vec3 root;   /* In the world. */
    sinew_vec3 *posed; /* The points at the last posing. */
    particle particles[];
} chain;

/* What a step needs in the world's units. */
typedef struct scales {
    float unit;
    sinew_vec3 gravity;
} scales;

void sinew_chain_desc_init(sinew_chain_desc *desc, size_t size)
{
    static const sinew_chain_desc defaults = {.weight = 1,
                                              .first = SINEW_NONE,
                                              .last = SINEW_NONE,
                                              .stiffness = 100,
                                              .damping = 6,
                                              .drag = 1,
                                              .gravity = {0, -9.81F, 0}};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static sinew_vec3 point_at(const chain *c, int32_t point, float fraction)
{
    return sinewi_vec3_lerp(c->posed[point], c->wanted[point], fraction);
}

/* True if it was inside any. */
static bool push_out(const chain *c, sinew_vec3 *position, float fraction, float unit)
{
    bool touched = false;
    for (int32_t i = 0; i < c->desc.collider_count; i++) {
        const sinew_vec3 from = point_at(c, c->links + 1 + 2 * i, fraction);
        const sinew_vec3 line = sinewi_vec3_subtract(point_at(c, c->links + 2 + 2 * i, fraction), from);
        const float square = sinewi_vec3_dot(line, line),
                    along = sinewi_vec3_dot(sinewi_vec3_subtract(*position, from), line);
        const sinew_vec3 nearest = sinewi_vec3_along(from, line, along <= 0 ? 0 : along >= square ? 1 : along / square);
        const sinew_vec3 away = sinewi_vec3_subtract(*position, nearest);
        const float radius = (c->desc.colliders[i].radius + c->desc.radius) * unit;
        if (sinewi_vec3_dot(away, away) < radius * radius) {
            *position = sinewi_vec3_along(nearest, sinewi_vec3_direction_or(away, (sinew_vec3){0, 1, 0}), radius);
            touched = true;
        }
    }
    return touched;
}

static void run_substep(chain *c, float fraction, const scales *s)
{
    const sinew_chain_desc *d = &c->desc;
    const float h = (float)substep, resistance = 1 / (1 + h * (d->damping + d->drag) + h * h * d->stiffness);
    c->particles[0].position = c->particles[0].led = point_at(c, 0, fraction);
    for (particle *p = c->particles + 1; p <= c->particles + c->links; p++) {
        const sinew_vec3 led = point_at(c, (int32_t)(p - c->particles), fraction),
                         link = sinewi_vec3_subtract(led, p[-1].led);
        /* Implicit, so that no stiffness or damping can make it unstable. */
        sinew_vec3 velocity = sinewi_vec3_along(p->velocity, s->gravity, h);
        velocity = sinewi_vec3_along(velocity, sinewi_vec3_subtract(sinewi_vec3_add(p[-1].position, link), p->position),
                                     h * d->stiffness);
        velocity = sinewi_vec3_along(velocity, sinewi_vec3_subtract(led, p->led), d->damping);
        sinew_vec3 position = sinewi_vec3_along(p->position, velocity, h * resistance);
        const float length = sinewi_vec3_length(link);
        int pass = 0;
        do {
            const sinew_vec3 way =
                sinewi_vec3_direction_or(sinewi_vec3_subtract(position, p[-1].position), sinewi_vec3_direction(link));
            position = sinewi_vec3_along(p[-1].position, way, length);
        } while (pass++ < COLLISION_PASSES && push_out(c, &position, fraction, s->unit));
        *p = (particle){position, sinewi_vec3_scale(sinewi_vec3_subtract(position, p->position), 1 / h), led,
                        sinewi_vec3_subtract(p->position, p->led)};
    }
}

/* Gives the root's place in the world. */
static sinew_vec3 find_points(chain *c, sinew_pose *pose, const sinew_mat4 *to_world)
{
    const int32_t *joints = c->effect.joints;
    const sinew_vec3 root = sinewi_pose_origin(pose, joints[0]);
    for (int32_t i = 0; i < c->point_count; i++) {
        const int32_t end = i - c->links - 1;
        const sinew_chain_collider *collider = end >= 0 ? &c->desc.colliders[end / 2] : NULL;
        const sinew_vec3 point =
            collider ? sinewi_pose_point(pose, joints[c->links + end / 2], end % 2 ? collider->to : collider->from)
            : i == c->links ? sinewi_pose_point(pose, joints[i - 1], c->desc.tip)
                            : sinewi_pose_origin(pose, joints[i]);
        c->wanted[i] = sinewi_mat4_apply_linear(to_world, sinewi_vec3_subtract(point, root));
    }
    return sinew_mat4_apply(to_world, root);
}

/* Either the chain stays where it is in the world while its root travels, or it is carried along unshaken. */
static void move_root(chain *c, sinew_vec3 travel, bool carried)
{
    for (int32_t i = 0; i < c->point_count; i++) {
        const sinew_vec3 shift =
            carried ? sinewi_vec3_subtract(c->wanted[i], c->posed[i]) : sinewi_vec3_scale(travel, -1);
        c->posed[i] = carried ? c->wanted[i] : sinewi_vec3_add(c->posed[i], shift);
        if (i <= c->links) {
            c->particles[i].position = sinewi_vec3_add(c->particles[i].position, shift);
            c->particles[i].led = sinewi_vec3_add(c->particles[i].led, shift);
        }
    }
}

static size_t state_size(const chain *c)
{
    return (size_t)(c->links + 1) * sizeof(particle) + (size_t)c->point_count * sizeof(sinew_vec3);
}

static void simulate(chain *c, const sinew_modifier_call *call)
{
    const sinew_mat4 to_world = sinew_animator_placement(call->animator);
    const float unit = sinewi_vec3_length(sinewi_mat4_column(&to_world, 1)),
                metre = unit / call->pose->rig->parts.desc.metres_per_unit;
    const scales s = {unit, sinewi_vec3_scale(c->desc.gravity, metre)};
    const sinew_vec3 root = find_points(c, call->pose, &to_world), travel = sinewi_vec3_subtract(root, c->root);
    const bool put_there = !c->started || c->teleports != call->animator->extras->teleports;
    /* A posing between a move and its update, as for a hit test, must leave the move for that update to feel. */
    if (call->seconds == 0 && !put_there && !c->paused) {
        return;
    }
    move_root(c, travel,
              put_there || call->seconds == 0 || call->seconds > longest_step ||
                  sinewi_vec3_length(travel) > sinewi_teleport_speed(call->pose->rig, &to_world) * call->seconds);
    const double seconds = fmin(call->seconds, longest_step);
    const int steps = (int)((c->leftover + seconds) / substep);
    for (int i = 1; seconds > 0 && i <= steps; i++) {
        run_substep(c, (float)fmin((i * substep - c->leftover) / seconds, 1), &s);
    }
    c->leftover = seconds > 0 ? fmax(0, fmin(c->leftover + seconds - steps * substep, substep)) : c->leftover;
    memcpy(c->posed, c->wanted, (size_t)c->point_count * sizeof *c->posed);
    c->teleports = call->animator->extras->teleports;
    c->root = root;
    /* A pose too large for floats must not spoil the ones after it. */
    c->started = sinewi_vec3_finite(root) &&
                 sinewi_first_not_finite((const float *)c->particles, state_size(c) / sizeof(float)) ==
                     state_size(c) / sizeof(float);
    if (!c->started) {
        memset(c->particles, 0, state_size(c));
        c->root = (sinew_vec3){0, 0, 0};
    }
}

static void apply(void *self, const sinew_modifier_call *call)
{
    chain *c = self;
    if (c->effect.lost) {
        return;
    }
    simulate(c, call);
    const sinew_mat4 to_model = sinewi_from_world(call->animator);
    const int32_t *joints = c->effect.joints;
    const sinew_vec3 root = sinewi_pose_origin(call->pose, joints[0]);
    for (int32_t i = 1; c->started && i <= c->links; i++) {
        const particle *p = &c->particles[i];
        const sinew_vec3 stray =
            sinewi_vec3_lerp(p->old_stray, sinewi_vec3_subtract(p->position, p->led), (float)(c->leftover / substep));
        const sinew_vec3 goal =
            sinewi_vec3_add(root, sinewi_mat4_apply_linear(&to_model, sinewi_vec3_add(c->wanted[i], stray)));
        const sinew_vec3 start = sinewi_pose_origin(call->pose, joints[i - 1]);
        const sinew_vec3 end = i < c->links ? sinewi_pose_origin(call->pose, joints[i])
                                            : sinewi_pose_point(call->pose, joints[i - 1], c->desc.tip);
        sinewi_turn_joint(call->pose, joints[i - 1],
                          sinewi_quat_between(sinewi_vec3_subtract(end, start), sinewi_vec3_subtract(goal, start)));
    }
}

static void step(void *self, sinew_animator *animator, double seconds)
{
    (void)animator;
    ((chain *)self)->paused = seconds == 0;
}

static void archive_chain(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    chain *c = self;
    sinewi_archive_expect(archive, (uint64_t)c->links << 32 | (uint64_t)c->desc.collider_count);
    sinewi_archive_bool(archive, &c->started);
    sinewi_archive_bool(archive, &c->paused);
    sinewi_archive_unsigned(archive, &c->teleports, 0, UINT32_MAX);
    sinewi_archive_double(archive, &c->leftover, 0, substep);
    sinewi_archive_floats(archive, &c->root, sizeof c->root);
    sinewi_archive_floats(archive, &c->desc.gravity, sizeof c->desc.gravity);
    sinewi_archive_floats(archive, c->particles, state_size(c));
}

static int32_t end_of_line(const sinew_rig *rig, int32_t joint)
{
    for (int32_t j = joint + 1; joint >= 0 && j < rig->parts.joints.count; j++) {
        joint = rig->parts.joints.items[j].parent == joint ? j : joint;
    }
    return joint;
}

static sinew_vec3 usual_tip(const sinew_rig *rig, const sinew_chain_desc *desc)
{
    const sinew_joint *last = &rig->parts.joints.items[desc->last];
    if (desc->last != desc->first) {
        const sinew_vec3 link = sinew_quat_rotate(sinew_quat_inverse(last->rest.rotation), last->rest.translation);
        const sinew_vec3 s = last->rest.scale;
        return s.x * s.y * s.z != 0 ? (sinew_vec3){link.x / s.x, link.y / s.y, link.z / s.z} : link;
    }
    return sinewi_box_is_empty(last->bounds) ? (sinew_vec3){0, 0, 0}
                                             : sinewi_vec3_add(last->bounds.min, last->bounds.max);
}

/* The new rig's joints may have other axes and lengths. */
static void rerig(void *self, sinew_animator *animator, const sinew_rig *from)
{
    chain *c = self;
    sinewi_effect_rerig(self, animator, from);
    c->desc.first = c->effect.joints[0];
    c->desc.last = c->effect.joints[c->links - 1];
    c->desc.tip = c->has_usual_tip && !c->effect.lost ? usual_tip(animator->rig, &c->desc) : c->desc.tip;
    c->started = false;
    memset(c->particles, 0, state_size(c));
}

static const sinewi_extension_type type = {
    .tag = SINEWI_TAG('C', 'H', 'A', 'N'), .step = step, .archive = archive_chain, .rerig = rerig};

static sinew_result check_chain(const sinew_rig *rig, sinew_chain_desc *desc, sinew_error *error)
{
    desc->last = desc->last == SINEW_NONE && SINEWI_HAS(rig->parts.joints, desc->first) ? end_of_line(rig, desc->first)
                                                                                        : desc->last;
    if (!sinewi_hangs_from(rig, desc->last, desc->first)) {
        return SINEWI_REFUSE(error, "a chain needs a first joint of the rig, and its last must be that or below it");
    }
    desc->tip = sinewi_vec3_dot(desc->tip, desc->tip) == 0 ? usual_tip(rig, desc) : desc->tip;
    if (!isnormal(sinewi_vec3_dot(desc->tip, desc->tip)) &&
        (desc->last == desc->first || !sinewi_vec3_finite(desc->tip))) {
        return SINEWI_REFUSE(error, "the chain at \"%s\" needs a tip, to give it a length",
                             sinewi_slot_name(rig, desc->first));
    }
    if (!sinewi_is_weight(desc->stiffness) || !sinewi_is_weight(desc->damping) || !sinewi_is_weight(desc->drag) ||
        !sinewi_is_weight(desc->radius) || !sinewi_vec3_finite(desc->gravity)) {
        return SINEWI_REFUSE(
            error, "a chain's stiffness, damping, drag and radius must be from 0 to a million, and its gravity finite");
    }
    if (desc->collider_count < 0 || desc->collider_count > MOST_COLLIDERS ||
        (desc->collider_count > 0 && !desc->colliders)) {
        return SINEWI_REFUSE(error, "a chain can have from 0 to %d colliders, and their list cannot be NULL",
                             MOST_COLLIDERS);
    }
    for (int32_t i = 0; i < desc->collider_count; i++) {
        const sinew_chain_collider *collider = &desc->colliders[i];
        if ((collider->joint != SINEW_NONE && !SINEWI_HAS(rig->parts.joints, collider->joint)) ||
            !sinewi_is_weight(collider->radius) || !sinewi_vec3_finite(collider->from) ||
            !sinewi_vec3_finite(collider->to)) {
            return SINEWI_REFUSE(
                error, "the chain's collider %d needs a joint of the rig or none, finite ends, and no negative radius",
                i);
        }
    }
    return SINEW_OK;
}

/* NULL when out of memory. */
static chain *make_chain(const sinew_animator *animator, const sinew_chain_desc *desc)
{
    const sinew_joint *joints = animator->rig->parts.joints.items;
    int32_t links = 1;
    for (int32_t j = desc->last; j != desc->first; j = joints[j].parent) {
        links++;
    }
    const size_t colliders = (size_t)desc->collider_count, points = (size_t)links + 1 + 2 * colliders;
    const size_t size = sizeof(chain) + (size_t)(links + 1) * sizeof(particle) + 2 * points * sizeof(sinew_vec3) +
                        colliders * sizeof *desc->colliders;
    chain *c = sinewi_effect_create(animator, size, links + desc->collider_count, NULL);
    if (c == NULL) {
        return NULL;
    }
    c->desc = *desc;
    c->links = links;
    c->point_count = (int32_t)points;
    c->posed = (sinew_vec3 *)(c->particles + links + 1);
    c->wanted = c->posed + points;
    sinew_chain_collider *copies = (sinew_chain_collider *)(c->wanted + points);
    c->desc.colliders = copies;
    for (int32_t i = links, j = desc->last; i-- > 0; j = joints[j].parent) {
        c->effect.joints[i] = j;
    }
    for (int32_t i = 0; i < desc->collider_count; i++) {
        copies[i] = desc->colliders[i];
        c->effect.joints[links + i] = copies[i].joint;
    }
    return c;
}

sinew_result sinew_animator_add_chain(sinew_animator *animator, const sinew_chain_desc *desc,
                                      sinew_modifier *out_modifier, sinew_error *error)
{
    SINEWI_BEGIN_ADDING(sinew_chain_desc, animator, desc, out_modifier, error);
    const bool has_usual_tip = sinewi_vec3_dot(settings.tip, settings.tip) == 0;
    SINEWI_TRY(check_chain(animator->rig, &settings, error));
    chain *c = make_chain(animator, &settings);
    if (c != NULL) {
        c->has_usual_tip = has_usual_tip;
    }
    return sinewi_effect_add(animator, c, &type, apply, settings.weight, out_modifier, error);
}

sinew_result sinew_chain_set_gravity(sinew_animator *animator, sinew_modifier modifier, sinew_vec3 gravity)
{
    SINEWI_FIND_EFFECT(chain, &type, animator, modifier);
    if (!sinewi_vec3_finite(gravity)) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->desc.gravity = gravity;
    return SINEW_OK;
}
