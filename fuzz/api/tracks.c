/* tracks.c: animators, and the tracks that play on them. */
#include "shelf.h"

void make_animator(void)
{
    sinew_rig *rig = pick(RIG);
    DESC(sinew_animator_desc, desc);
    vary_index(&desc.track_capacity, 8);
    sinew_animator *animator;
    CALL(sinew_animator_create(rig, &desc, &animator, &error));
    shelve(ANIMATOR, animator);
}

static void set_up_animator(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    sinew_rig *rig = sinew_animator_rig(animator);
    sinew_pose *pose = one_in(3) ? pose_for(rig) : NULL;
    const sinew_transform local = transform(), *given = one_in(4) ? NULL : &local;
    const sinew_mat4 placement = matrix();
    DESC(sinew_root_motion_desc, root);
    root.joint = flip() ? joint_of(rig) : sinew_clip_find_root(pick(CLIP), rig);
    vary_flag(&root.horizontal);
    vary_flag(&root.vertical);
    vary_flag(&root.turn);
    switch (below(8)) {
    case 0: CALL(sinew_animator_set_base_pose(animator, pose)); break;
    case 1: CALL(sinew_animator_override_rest(animator, joint_of(rig), given)); break;
    case 2: CALL(sinew_animator_override_part(animator, joint_of(rig), given)); break;
    case 3: sinew_animator_teleported(animator); break;
    case 4: CALL(sinew_animator_set_airborne(animator, flip())); break;
    case 5: CALL(sinew_animator_set_root_motion(animator, given ? &root : NULL, &error)); break;
    default: CALL(sinew_animator_set_placement(animator, odd() ? NULL : &placement)); break;
    }
}

static void set_rig(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    sinew_rig *rig = pick(RIG);
    CALL(sinew_animator_set_rig(animator, rig, &error));
}

static void play_on(sinew_animator *animator)
{
    sinew_clip *clip = pick(CLIP);
    DESC(sinew_play_desc, desc);
    vary(&desc.weight, 0, 2);
    vary(&desc.speed, -3, 3);
    desc.loop = (sinew_loop)index_of(4);
    desc.priority = (sinew_priority)index_of(8);
    desc.group = (uint32_t)index_of(3);
    vary_seconds(&desc.fade_seconds, 1);
    vary_seconds(&desc.end_fade_seconds, 1);
    vary_seconds(&desc.time, 3);
    desc.mask = one_in(4) ? mask_for(sinew_animator_rig(animator)) : NULL;
    desc.additive = one_in(5);
    desc.reference = desc.additive && flip() ? pose_for(sinew_animator_rig(animator)) : NULL;
    desc.paused = one_in(8);
    desc.inertial = one_in(5);
    desc.sync_group = one_in(3) ? (uint32_t)index_of(3) : 0;
    desc.sync_markers = flip() ? word() : NULL;
    vary_seconds(&desc.cycle_start, 2);
    desc.size = odd() ? 4 * (uint32_t)below(sizeof desc / 4) : desc.size;
    sinew_track track = {1};
    REQUIRE(CALL(sinew_animator_play(animator, clip, &desc, &track, &error)) == (track.id != 0));
}

static void play(void)
{
    play_on(pick(ANIMATOR));
}

static void query_track(const sinew_animator *animator, sinew_track track)
{
    DESC(sinew_track_status, status);
    float shares[2] = {0};
    if (CALL(sinew_track_query(animator, track, &status))) {
        REQUIRE(status.time >= 0 && status.time <= status.duration && status.weight >= 0);
    }
    CALL(sinew_track_joint_share(animator, track, joint_of(sinew_animator_rig(animator)), &shares[0]));
    CALL(sinew_track_channel_share(animator, track, index_of(2), &shares[1]));
    expect_finite(shares, sizeof shares, "shares");
}

static void steer_track(void)
{
    sinew_animator *animator = pick(ANIMATOR);
    if (sinew_animator_track_count(animator) == 0) {
        play_on(animator);
    }
    sinew_clip *clip = pick(CLIP);
    sinew_mask *mask = one_in(4) ? mask_for(sinew_animator_rig(animator)) : NULL;
    const sinew_track track = odd() ? (sinew_track){(uint64_t)index_of(20)}
                                    : sinew_animator_track(animator, index_of(sinew_animator_track_count(animator)));
    const double fade = seconds(1);
    switch (below(10)) {
    case 0: CALL(one_in(4) ? sinew_animator_stop_all(animator, fade) : sinew_track_stop(animator, track, fade)); break;
    case 1: CALL(sinew_track_set_weight(animator, track, number(0, 2), fade)); break;
    case 2: CALL(sinew_track_set_speed(animator, track, number(-3, 3))); break;
    case 3: CALL(sinew_track_seek(animator, track, seconds(6) - 2)); break;
    case 4: CALL(sinew_track_set_paused(animator, track, flip())); break;
    case 5: CALL(sinew_track_set_loop(animator, track, (sinew_loop)index_of(4))); break;
    case 6: CALL(sinew_track_set_priority(animator, track, (sinew_priority)index_of(8))); break;
    case 7: CALL(sinew_track_set_mask(animator, track, mask)); break;
    default: CALL(sinew_track_set_clip(animator, track, clip, &error)); break;
    }
    query_track(animator, track);
}

const action track_actions[] = {
    {"make_animator", make_animator, 1},
    {"set_up_animator", set_up_animator, 7},
    {"set_rig", set_rig, 3},
    {"play", play, 10},
    {"steer_track", steer_track, 12},
    {0},
};
