/* stock_r6.c: R6's stock clips, traced from R15's. A limb of one piece points from the shoulder or
 * hip toward the hand or foot, and a leg slides up into the torso in place of bending. */
#include "asset/clip.h"
#include "base/error.h"
#include "body/stock.h"

enum { SAMPLES = 50 };

#define FLOOR (-3.0F)
/* A straight leg that rose as far as a bent one would come out through the torso. */
#define LIFT_KEPT 0.45F

/* The R15 joint that each part stands for. */
static const int32_t counterparts[SINEWI_R6_PART_COUNT] = {
    SINEWI_R15_ROOT,     SINEWI_R15_UPPER_TORSO, SINEWI_R15_HEAD,    SINEWI_R15_RIGHT_ARM,
    SINEWI_R15_LEFT_ARM, SINEWI_R15_RIGHT_LEG,   SINEWI_R15_LEFT_LEG};

static sinew_transform frame_of(const sinew_pose *pose, int32_t joint)
{
    const int32_t parent = sinewi_r15_plan.parts[joint].parent;
    const sinew_transform local = sinew_pose_local(pose, joint);
    return parent == SINEW_NONE ? local : sinewi_rigid_multiply(frame_of(pose, parent), local);
}

/* Halfway between the limb's upper and lower parts. */
static sinew_quat limb_turn(const sinew_pose *pose, int32_t limb)
{
    return sinew_quat_slerp(frame_of(pose, limb).rotation, frame_of(pose, limb + 1).rotation, 0.5F);
}

/* How far a box's lowest corner is below its centre. */
static float depth_below(sinew_quat turn, sinew_vec3 dimensions)
{
    const sinew_vec3 up = sinew_quat_rotate(sinew_quat_inverse(turn), (sinew_vec3){0, 1, 0});
    return (fabsf(up.x) * dimensions.x + fabsf(up.y) * dimensions.y + fabsf(up.z) * dimensions.z) / 2;
}

static sinew_transform trace_leg(const sinew_pose *pose, int32_t part)
{
    const int32_t limb = counterparts[part];
    const sinew_transform foot =
        sinewi_rigid_multiply(frame_of(pose, limb + 2), sinew_rig_joint(sinew_pose_rig(pose), limb + 2)->part);
    const float lift =
        foot.translation.y - depth_below(foot.rotation, sinewi_r15_plan.parts[limb + 2].dimensions) - FLOOR;
    const sinew_quat turn = limb_turn(pose, limb);
    const sinew_vec3 down = sinew_quat_rotate(turn, (sinew_vec3){0, -1, 0});
    const sinew_vec3 hip = frame_of(pose, limb).translation;
    const float height = FLOOR + LIFT_KEPT * lift + depth_below(turn, sinewi_r6_plan.parts[part].dimensions);
    /* It slides along its own length, and only inward: a leg that came out of its socket would float. */
    const float slide = fminf((hip.y - height) / fmaxf(-down.y, 0.3F), 1);
    return sinewi_rigid(sinewi_vec3_add(hip, sinewi_vec3_scale(down, slide)), turn);
}

static sinew_transform trace_torso(const sinew_pose *pose)
{
    const sinew_transform hips = frame_of(pose, SINEWI_R15_LOWER_TORSO);
    const sinew_transform chest = sinewi_rigid(hips.translation, frame_of(pose, SINEWI_R15_UPPER_TORSO).rotation);
    return sinewi_rigid_multiply(chest, sinewi_rigid_at((sinew_vec3){0, 1, 0}));
}

static sinew_table_row trace_part(const sinew_pose *pose, int32_t part, sinew_transform torso)
{
    const sinewi_part_plan *plan = &sinewi_r6_plan.parts[part];
    const sinew_transform c0 = sinewi_rigid(plan->c0, plan->turn), c1 = sinewi_rigid(plan->c1, plan->turn);
    const sinew_transform socket = part == SINEWI_R6_TORSO ? c0 : sinewi_rigid_multiply(torso, c0);
    sinew_transform placed = torso;
    if (part >= SINEWI_R6_RIGHT_LEG) {
        placed = trace_leg(pose, part);
    } else if (part != SINEWI_R6_TORSO) {
        placed.rotation =
            part == SINEWI_R6_HEAD ? frame_of(pose, SINEWI_R15_HEAD).rotation : limb_turn(pose, counterparts[part]);
    }
    const sinew_transform moved = sinewi_rigid_within(socket, sinewi_rigid_multiply(placed, c1));
    const bool slides = part == SINEWI_R6_TORSO || part >= SINEWI_R6_RIGHT_LEG;
    return (sinew_table_row){.joint = plan->name,
                             .degrees = sinewi_quat_to_degrees(moved.rotation),
                             .offset = slides ? moved.translation : (sinew_vec3){0, 0, 0}};
}

/* R6's torso carries its legs, so an action does without it, and leaves them to the clip beneath. */
static void find_keyed(const sinew_rig *r15, const sinew_clip *clip, bool *keyed)
{
    for (int32_t i = 0; i < clip->curves.count; i++) {
        for (int32_t part = 1; part < SINEWI_R6_PART_COUNT; part++) {
            keyed[part] |= sinew_curve_find_target(sinew_clip_curve(clip, i), r15) == counterparts[part];
        }
    }
    keyed[SINEWI_R6_TORSO] &= clip->desc.priority < SINEW_PRIORITY_ACTION;
    keyed[SINEWI_R6_LEFT_LEG] = keyed[SINEWI_R6_RIGHT_LEG] = keyed[SINEWI_R6_TORSO];
}

static sinew_result trace_clip(sinew_pose *pose, const sinew_clip *clip, sinew_table_row *rows, sinew_clip **out_clip,
                               sinew_error *error)
{
    bool keyed[SINEWI_R6_PART_COUNT] = {false};
    find_keyed(sinew_pose_rig(pose), clip, keyed);
    sinew_table_desc table;
    sinew_table_desc_init(&table, sizeof table);
    table.name = clip->desc.name;
    table.duration = sinew_clip_duration(clip);
    table.loop = clip->desc.loop;
    table.priority = clip->desc.priority;
    table.rows = rows;
    for (int sample = 0; sample <= SAMPLES; sample++) {
        const double time = table.duration * ((double)sample / SAMPLES);
        SINEWI_TRY(sinew_clip_evaluate(clip, time, pose, error));
        const sinew_transform torso = keyed[SINEWI_R6_TORSO] ? trace_torso(pose) : sinew_transform_identity();
        for (int32_t part = 1; part < SINEWI_R6_PART_COUNT; part++) {
            if (keyed[part]) {
                rows[table.row_count] = trace_part(pose, part, torso);
                rows[table.row_count++].time = time;
            }
        }
    }
    for (int32_t i = 0; i < clip->markers.count; i++) {
        const sinew_marker *marker = &clip->markers.items[i];
        rows[table.row_count++] = (sinew_table_row){marker->time, .marker = marker->name, .text = marker->value};
    }
    return sinewi_clip_from_samples(clip->object.context, &table, out_clip, error);
}

sinew_result sinewi_stock_clip_for_r6(sinew_rig *r15, const sinew_clip *clip, sinew_clip **out_clip, sinew_error *error)
{
    sinew_pose *pose;
    SINEWI_TRY(sinew_pose_create(r15, &pose, error));
    const size_t most = (size_t)(SAMPLES + 1) * SINEWI_R6_PART_COUNT + (size_t)clip->markers.count;
    sinew_table_row *rows = sinewi_allocate(clip->object.context, most, sizeof *rows);
    const sinew_result result = rows ? trace_clip(pose, clip, rows, out_clip, error) : SINEWI_NO_MEMORY(error);
    sinewi_free(clip->object.context, rows, most, sizeof *rows);
    sinew_pose_release(pose);
    return result;
}
