/* Random tracks on random rigs, against the blending rule written out plainly over the exact evaluator. */
#include "support/figures.h"

#include <math.h>

enum { MOST_TRACKS = 6 };

typedef struct played {
    sinew_clip *clip;
    sinew_play_desc desc;
    sinew_track track;
    sinew_pose *exact;
} played;

static float claim_on(const played *p, const sinew_rig *rig, int32_t index, bool channel)
{
    for (int32_t c = 0; c < sinew_clip_curve_count(p->clip); c++) {
        const sinew_curve *curve = sinew_clip_curve(p->clip, c);
        if ((curve->property == SINEW_PROPERTY_CHANNEL) == channel && sinew_curve_find_target(curve, rig) == index) {
            return p->desc.weight *
                   (p->desc.mask ? (channel ? sinew_mask_channel : sinew_mask_joint)(p->desc.mask, index) : 1);
        }
    }
    return 0;
}

/* Returns what is left for the base. */
static float share_out(const played *tracks, int count, const sinew_rig *rig, int32_t index, bool channel,
                       float *shares)
{
    float left = 1;
    for (int i = 0; i < count; i++) {
        shares[i] = claim_on(&tracks[i], rig, index, channel);
    }
    for (sinew_priority level = SINEW_PRIORITY_ACTION4; level >= SINEW_PRIORITY_CORE; level--) {
        float total = 0;
        for (int i = 0; i < count; i++) {
            total += !tracks[i].desc.additive && tracks[i].desc.priority == level ? shares[i] : 0;
        }
        for (int i = 0; total > 0 && i < count; i++) {
            shares[i] *= !tracks[i].desc.additive && tracks[i].desc.priority == level ? fminf(total, left) / total : 1;
        }
        left -= fminf(total, left);
    }
    return left;
}

/* A channel is read as the x of a translation. */
static sinew_transform value_in(const sinew_pose *pose, int32_t index, bool channel)
{
    sinew_transform value = sinew_pose_local(pose, channel ? SINEW_NONE : index);
    value.translation.x += channel ? sinew_pose_channel(pose, index) : 0;
    return value;
}

static void add_scaled(sinew_vec3 *sum, sinew_vec3 v, float weight)
{
    *sum = (sinew_vec3){sum->x + v.x * weight, sum->y + v.y * weight, sum->z + v.z * weight};
}

static void add_share(sinew_transform *sum, sinew_transform value, float share, sinew_quat guide)
{
    const sinew_quat q = value.rotation, s = sum->rotation;
    const float w = q.x * guide.x + q.y * guide.y + q.z * guide.z + q.w * guide.w < 0 ? -share : share;
    sum->rotation = (sinew_quat){s.x + q.x * w, s.y + q.y * w, s.z + q.z * w, s.w + q.w * w};
    add_scaled(&sum->translation, value.translation, share);
    add_scaled(&sum->scale, value.scale, share);
}

static void add_difference(sinew_transform *sum, sinew_transform value, sinew_transform from, float weight)
{
    const sinew_quat turn = sinew_quat_multiply(sinew_quat_inverse(from.rotation), value.rotation);
    sum->rotation = sinew_quat_multiply(sum->rotation, sinew_quat_slerp((sinew_quat){0, 0, 0, 1}, turn, weight));
    add_scaled(&sum->translation, value.translation, weight);
    add_scaled(&sum->translation, from.translation, -weight);
    sum->scale.x *= 1 + weight * (value.scale.x / from.scale.x - 1);
    sum->scale.y *= 1 + weight * (value.scale.y / from.scale.y - 1);
    sum->scale.z *= 1 + weight * (value.scale.z / from.scale.z - 1);
}

static sinew_transform expected(const sinew_animator *animator, const played *tracks, int count, const sinew_pose *base,
                                const sinew_pose *rest, int32_t index, bool channel)
{
    float shares[MOST_TRACKS];
    const float left = share_out(tracks, count, sinew_animator_rig(animator), index, channel, shares);
    const sinew_quat guide = value_in(rest, index, channel).rotation;
    sinew_transform sum = {0};
    add_share(&sum, value_in(base, index, channel), left, guide);
    for (int i = 0; i < count; i++) {
        float told;
        OK((channel ? sinew_track_channel_share : sinew_track_joint_share)(animator, tracks[i].track, index, &told));
        NEAR(told, shares[i], 1e-6);
        add_share(&sum, value_in(tracks[i].exact, index, channel), tracks[i].desc.additive ? 0 : shares[i], guide);
    }
    sum.rotation = sinew_quat_normalize(sum.rotation);
    for (int i = 0; i < count; i++) {
        if (tracks[i].desc.additive) {
            const sinew_pose *reference = tracks[i].desc.reference ? tracks[i].desc.reference : rest;
            add_difference(&sum, value_in(tracks[i].exact, index, channel), value_in(reference, index, channel),
                           shares[i]);
        }
    }
    return sum;
}

static sinew_pose *somewhere_in(sinew_clip *clip, sinew_rig *rig, double time)
{
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_evaluate(clip, time, pose, &error));
    return pose;
}

static played play_at_random(sinew_animator *animator, sinew_clip *clip)
{
    sinew_rig *rig = sinew_animator_rig(animator);
    played p = {.clip = clip, .desc = play_defaults()};
    p.desc.additive = random_below(4) == 0;
    p.desc.priority = p.desc.additive ? SINEW_PRIORITY_CORE : (sinew_priority)(SINEW_PRIORITY_IDLE + random_below(3));
    p.desc.weight = random_below(8) == 0 ? 0 : random_between(0, p.desc.additive ? 1 : 1.3F);
    p.desc.mask = random_below(3) == 0 ? random_mask(rig) : NULL;
    p.desc.reference = p.desc.additive && random_below(2) ? somewhere_in(clip, rig, 0.2) : NULL;
    p.desc.speed = random_between(-2, 2);
    p.desc.loop = random_below(2) ? SINEW_LOOP_HOLD : SINEW_LOOP_REPEAT;
    p.track = play_with(animator, clip, p.desc);
    return p;
}

static void check_one_character(sinew_rig *rig, sinew_clip *const clips[3])
{
    sinew_animator *animator = animator_of(rig);
    sinew_pose *rest = pose_of(rig), *base = random_below(3) == 0 ? somewhere_in(clips[0], rig, 0.25) : rest;
    OK(sinew_animator_set_base_pose(animator, base == rest ? NULL : base));
    played tracks[MOST_TRACKS];
    const int count = random_below(MOST_TRACKS + 1);
    for (int i = 0; i < count; i++) {
        tracks[i] = play_at_random(animator, clips[random_below(3)]);
    }
    sinew_transform locals[MOST_TEST_JOINTS];
    float channels[MOST_TEST_JOINTS];
    sinew_output output = no_output();
    output.locals = (sinew_buffer){locals, sizeof locals, 0};
    output.channels = (sinew_buffer){channels, sizeof channels, 0};
    OK(sinew_animator_update(animator, random_between(0, 2), &output, &error));
    for (int i = 0; i < count; i++) {
        tracks[i].exact = somewhere_in(tracks[i].clip, rig, track_state(animator, tracks[i].track).time);
    }
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        const sinew_transform want = expected(animator, tracks, count, base, rest, j, false);
        NEAR(angle_between(locals[j].rotation, want.rotation), 0, 1e-3);
        VEC3_NEAR(locals[j].translation, want.translation.x, want.translation.y, want.translation.z, 3e-4);
        VEC3_NEAR(locals[j].scale, want.scale.x, want.scale.y, want.scale.z, 3e-4);
    }
    for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
        NEAR(channels[c], expected(animator, tracks, count, base, rest, c, true).translation.x, 3e-4);
    }
}

static void random_tracks_blend_by_the_rule(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 25; seed++) {
        seed_random(seed);
        const int32_t joints = 1 + random_below(24);
        sinew_rig *rig = random_rig(joints, random_below(10));
        sinew_clip *clips[3];
        for (int i = 0; i < 3; i++) {
            clips[i] = random_clip(rig, 0.6F);
        }
        for (int character = 0; character < 12; character++) {
            check_one_character(rig, clips);
        }
        release_kept();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(random_tracks_blend_by_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
