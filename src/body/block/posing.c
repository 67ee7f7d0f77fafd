/* posing.c: a block body's part in its animator's update: it ages, follows its humanoid, and writes the base pose. */
#include "asset/pose.h"
#include "base/rigid.h"
#include "base/trig.h"
#include "body/block/block.h"
#include "body/block/fields.h"
#include "playback/animator.h"

static const float swim_change_a_tick = 0.09F, longest_death = 1e6F;
/* As much as the state may hold. A mover can go faster, and the square of that would overflow. */
static const float fastest = 1e6F;

/* ---- Time ---- */

static float held(float speed)
{
    return SINEWI_MAX(-fastest, SINEWI_MIN(speed, fastest));
}

/* The body has aged by `seconds`, which is negative for a seek backwards. */
static void follow_humanoid(sinew_block *block, double seconds)
{
    sinew_mover_status status;
    status.size = sizeof status;
    sinew_mover_query(block->humanoid, &status);
    sinewi_drive *drive = &block->drive;
    const sinew_vec3 v = drive->velocity =
        (sinew_vec3){held(status.velocity.x), held(status.velocity.y), held(status.velocity.z)};
    if (v.x != 0 || v.z != 0) {
        const float sine = (float)sinewi_sin(status.heading), cosine = (float)sinewi_cos(status.heading);
        drive->velocity = (sinew_vec3){v.x * cosine - v.z * sine, v.y, v.x * sine + v.z * cosine};
    }
    drive->distance = status.distance;
    drive->heading = status.heading;
    drive->swimming = status.state == SINEW_MOVER_SWIMMING;
    drive->seated = status.state == SINEW_MOVER_SEATED;
    drive->sneaking = sinew_mover_get_controls(block->humanoid)->sneak;
    const float ticks = (float)seconds * SINEWI_TICKS_A_SECOND;
    const float swim = drive->swim_amount + (drive->swimming ? 1.0F : -1.0F) * fabsf(ticks) * swim_change_a_tick;
    /* When it took to the water is not known, but it was not before it was made. */
    const float most_swim = seconds < 0 ? (float)block->age * SINEWI_TICKS_A_SECOND * swim_change_a_tick : 1;
    drive->swim_amount = SINEWI_MAX(SINEWI_MIN(swim, SINEWI_MIN(most_swim, 1)), 0);
    const float dead_for = SINEWI_MAX(SINEWI_MIN(drive->death_time + ticks, longest_death), 0);
    drive->death_time = status.state == SINEW_MOVER_DEAD ? dead_for : 0;
}

static void driven_state(const sinew_block *block, sinew_block_state *state)
{
    const sinewi_drive *drive = &block->drive;
    const sinew_vec3 v = drive->velocity;
    const float swing = sqrtf(v.x * v.x + v.z * v.z) * (1 / SINEWI_FULL_SWING_SPEED);
    *state = block->state;
    state->move_distance += SINEWI_STRIDE_A_METRE * drive->distance;
    state->move_speed = SINEWI_MAX(state->move_speed, SINEWI_MIN(swing, 1));
    state->velocity = sinewi_vec3_add(state->velocity, v);
    state->swim_amount = SINEWI_MAX(state->swim_amount, drive->swim_amount);
    state->death_time = SINEWI_MAX(state->death_time, drive->death_time);
    state->bed_yaw -= drive->heading;
    state->in_water |= drive->swimming;
    state->crawling |= drive->swimming;
    state->riding |= drive->seated;
    state->crouching |= drive->sneaking;
}

static sinewi_trail trail_target(const sinew_block *block)
{
    sinew_block_state state;
    driven_state(block, &state);
    return sinewi_trail_target(&state);
}

/* The game closes a share of each gap every tick. As an exponential, that is the same at any frame rate. */
static void ease_trail(sinew_block *block, double seconds)
{
    static const double lag_halvings = 0.41503749927884376, bob_halvings = 0.7369655941662062,
                        wing_halvings = 0.5145731728297583; /* Leaving 0.75, 0.6 and 0.7 of it. */
    const double ticks = seconds * SINEWI_TICKS_A_SECOND;
    const sinewi_trail target = trail_target(block);
    sinewi_trail *trail = &block->trail;
    trail->lag = sinewi_vec3_lerp(target.lag, trail->lag, (float)sinewi_exp2(-lag_halvings * ticks));
    trail->bob = target.bob + (trail->bob - target.bob) * (float)sinewi_exp2(-bob_halvings * ticks);
    const float left = (float)sinewi_exp2(-wing_halvings * ticks);
    for (int i = 0; i < 4; i++) {
        trail->wing[i] = target.wing[i] + (trail->wing[i] - target.wing[i]) * left;
    }
}

static void step(void *self, sinew_animator *animator, double seconds)
{
    (void)animator;
    sinew_block *block = self;
    block->age = SINEWI_MIN(block->age + seconds, SINEWI_LONGEST_SECONDS);
    follow_humanoid(block, seconds);
    if (block->design->trails) {
        ease_trail(block, seconds);
    }
}

void sinewi_block_settle(sinew_block *block)
{
    block->trail = trail_target(block);
}

double sinew_block_age(const sinew_block *block)
{
    return block ? block->age : 0;
}

sinew_result sinew_block_set_age(sinew_block *block, double seconds)
{
    if (block == NULL || !sinewi_is_seconds(fabs(seconds))) {
        return SINEW_ERROR_ARGUMENT;
    }
    const double passed = seconds - block->age;
    block->age = seconds;
    follow_humanoid(block, passed);
    sinewi_block_settle(block);
    return SINEW_OK;
}

/* ---- The pose ---- */

void sinewi_block_moment(const sinew_block *block, sinewi_moment *moment)
{
    driven_state(block, &moment->state);
    moment->ticks = block->age * SINEWI_TICKS_A_SECOND;
    moment->height = block->state.upside_down ? sinew_mover_get_profile(block->humanoid)->height : 0;
    moment->trail = block->trail;
    sinewi_moment_phases(moment);
}

/* The seven joints fill one block in their order, rest unturned and are never scaled. */
static void write_ordinary(sinew_pose *pose, const sinewi_turns *turns)
{
    sinewi_row *rows = pose->blocks->row;
    const sinewi_row *rest = &pose->rig->rest->row[SINEWI_TRANSLATION_ROW];
    for (int role = 0; role < SINEWI_ROLE_CAPE; role++) {
        const int32_t lane = pose->rig->lane_of[role];
        const sinew_quat q = turns->rotation[role];
        const sinew_vec3 offset = turns->offset[role];
        rows[SINEWI_ROTATION_ROW].lane[lane] = q.x;
        rows[SINEWI_ROTATION_ROW + 1].lane[lane] = q.y;
        rows[SINEWI_ROTATION_ROW + 2].lane[lane] = q.z;
        rows[SINEWI_ROTATION_ROW + 3].lane[lane] = q.w;
        rows[SINEWI_TRANSLATION_ROW].lane[lane] = rest[0].lane[lane] + offset.x;
        rows[SINEWI_TRANSLATION_ROW + 1].lane[lane] = rest[1].lane[lane] + offset.y;
        rows[SINEWI_TRANSLATION_ROW + 2].lane[lane] = rest[2].lane[lane] + offset.z;
    }
    pose->moved[0] = SINEWI_MOVED_ROTATION | SINEWI_MOVED_TRANSLATION;
}

static void write_base_pose(const sinew_block *block)
{
    const sinewi_design *design = block->design;
    sinew_pose *pose = block->base;
    sinewi_moment moment;
    sinewi_turns turns;
    sinewi_block_moment(block, &moment);
    sinewi_standard_pose(design, &moment, &turns);
    if (design->ordinary && !(pose->moved[0] & SINEWI_MOVED_SCALE)) {
        write_ordinary(pose, &turns);
        return;
    }
    for (const sinewi_hinge *joint = design->joints.items; joint < design->joints.items + design->joints.count;
         joint++) {
        if (joint->rig_joint != SINEW_NONE) {
            const sinew_transform *rest = &design->rig->parts.joints.items[joint->rig_joint].rest;
            const sinew_transform motion = sinewi_joint_motion(design, joint, &moment, &turns);
            const sinew_transform local = {sinewi_rigid_apply(*rest, motion.translation),
                                           sinew_quat_multiply(rest->rotation, motion.rotation), motion.scale};
            const int32_t lane = design->rig->lane_of[joint->rig_joint];
            sinewi_lane_write(pose->blocks, lane, &local);
            pose->moved[lane / SINEWI_LANES] =
                design->scales ? SINEWI_MOVED_ALL : SINEWI_MOVED_ROTATION | SINEWI_MOVED_TRANSLATION;
        }
    }
}

static void prepare(void *self, sinew_animator *animator)
{
    const sinew_block *block = self;
    write_base_pose(block);
    animator->extras->amended = block->design->scales;
}

sinew_pose *sinew_block_base_pose(sinew_block *block)
{
    if (block == NULL) {
        return NULL;
    }
    write_base_pose(block);
    sinewi_pose_forget_frames(block->base);
    return block->base;
}

/* A track claims the whole of a joint, and would take a big head back to its usual size. */
static void restore_scales(void *self, sinew_pose *pose)
{
    const sinewi_design *design = ((const sinew_block *)self)->design;
    for (int32_t i = 0; pose->rig == design->rig && i < design->joints.count; i++) {
        const sinewi_hinge *joint = &design->joints.items[i];
        if (joint->rig_joint != SINEW_NONE && sinewi_is_scaled(joint->desc.scale)) {
            sinew_transform local = sinew_pose_local(pose, joint->rig_joint);
            local.scale = joint->desc.scale;
            sinew_pose_set_local(pose, joint->rig_joint, &local);
        }
    }
}

/* ---- Snapshots ---- */

static void archive_field(sinewi_archive *archive, const sinewi_field *field, void *at)
{
    switch (field->storage) {
    case SINEWI_AS_BOOL: sinewi_archive_bool(archive, at); break;
    case SINEWI_AS_DOUBLE: sinewi_archive_double(archive, at, field->least, field->most); break;
    case SINEWI_AS_CHOICE: sinewi_archive_unsigned(archive, at, 0, (uint32_t)field->most); break;
    default:
        for (int i = 0; i < (field->storage == SINEWI_AS_TRIPLE ? 3 : 1); i++) {
            sinewi_archive_float(archive, (float *)at + i, (float)field->least, (float)field->most);
        }
    }
}

/* A struct of floats, each of which is a speed or less. */
static void archive_speeds(sinewi_archive *archive, void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        sinewi_archive_float(archive, (void *)((char *)floats + at), -4 * fastest, 4 * fastest);
    }
}

static void archive_block(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    sinew_block *block = self;
    const sinewi_fields *fields = &sinewi_fields_in[SINEWI_IN_STATE];
    for (int32_t i = 0; i < fields->count; i++) {
        archive_field(archive, &fields->items[i], (char *)&block->state + fields->items[i].offset);
    }
    sinewi_drive *drive = &block->drive;
    sinewi_archive_double(archive, &block->age, -SINEWI_LONGEST_SECONDS, SINEWI_LONGEST_SECONDS);
    archive_speeds(archive, &block->trail, sizeof block->trail);
    sinewi_archive_double(archive, &drive->distance, 0, FLT_MAX);
    archive_speeds(archive, &drive->velocity, sizeof drive->velocity);
    sinewi_archive_float(archive, &drive->heading, -4, 4);
    sinewi_archive_float(archive, &drive->swim_amount, 0, 1);
    sinewi_archive_float(archive, &drive->death_time, 0, longest_death);
    sinewi_archive_bool(archive, &drive->swimming);
    sinewi_archive_bool(archive, &drive->seated);
    sinewi_archive_bool(archive, &drive->sneaking);
}

static const sinewi_extension_type extension = {.tag = SINEWI_TAG('b', 'l', 'o', 'k'),
                                                .step = step,
                                                .prepare = prepare,
                                                .amend = restore_scales,
                                                .archive = archive_block};

bool sinewi_block_join(sinew_block *block)
{
    return sinewi_animator_extend(block->animator, &extension, block);
}

void sinewi_block_leave(sinew_block *block)
{
    sinewi_animator_retract(block->animator, block);
}
