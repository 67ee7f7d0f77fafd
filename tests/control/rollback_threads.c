/* A character with every controller and modifier: its snapshots, and its share of the determinism hash. */
#include "base/hash.h"
#include "support/reaching.h"

#include <inttypes.h>

/* It changes only when a change to the engine is meant to change results. */
static const uint64_t expected_hash = UINT64_C(0x1d746d03b9f2dad5);

enum { JOINTS = 16, ROOM = 8192 };

typedef struct hero {
    sinew_animator *animator;
    sinew_controller legs, arms;
    sinew_modifier look, ik, nod, ragdoll;
} hero;

typedef struct snapshot {
    uint8_t bytes[ROOM];
    size_t size;
} snapshot;

static sinew_asset *body;
static sinew_machine *locomotion, *gestures;
static sinew_mask *upper_body;
static terrain ground = {0.3F, 1};

static sinew_clip *clip_named(const char *name)
{
    return sinew_asset_find_clip(body, name, &error);
}

static void make_assets(void)
{
    body = kept(builtin("r15"));
    sinew_rig *rig = sinew_asset_rig(body, 0);
    DESC(sinew_locomotion_desc, desc);
    desc.library = body;
    OK(sinew_locomotion_create(rig, &desc, &locomotion, &error));
    kept(locomotion);
    gestures = new_machine();
    add_clip_state(gestures, "nothing", NULL, SINEW_LOOP_REPEAT);
    add_clip_state(gestures, "wave", clip_named("wave"), SINEW_LOOP_REPEAT);
    add_clip_state(gestures, "attack", clip_named("attack"), SINEW_LOOP_ONCE);
    OK(sinew_mask_create(rig, 0, &upper_body, &error));
    OK(sinew_mask_set_subtree(kept(upper_body), joint_named(rig, "UpperTorso"), 1));
}

static sinew_result equip(hero *h)
{
    const sinew_rig *rig = sinew_animator_rig(h->animator);
    sinew_controller_desc legs = running(locomotion), arms = running(gestures);
    arms.priority = SINEW_PRIORITY_ACTION;
    arms.mask = upper_body;
    arms.inertial = true;
    DESC(sinew_feet_desc, feet);
    feet.cast = cast_on_terrain;
    feet.user = &ground;
    DESC(sinew_chain_desc, chain);
    chain.first = joint_named(rig, "LeftUpperArm");
    DESC(sinew_joint_edit_desc, nod);
    nod.joint = joint_named(rig, "Head");
    DESC(sinew_root_motion_desc, root);
    root.joint = joint_named(rig, "LowerTorso");
    sinew_animator *a = h->animator;
    const bool failed =
        sinew_animator_add_controller(a, &legs, &h->legs, &error) ||
        sinew_animator_add_controller(a, &arms, &h->arms, &error) || sinew_animator_set_root_motion(a, &root, &error) ||
        sinew_animator_add_breathing(a, NULL, NULL, &error) || sinew_animator_add_feet(a, &feet, NULL, &error) ||
        sinew_animator_add_look_at(a, NULL, &h->look, &error) || sinew_animator_add_ik(a, NULL, &h->ik, &error) ||
        sinew_animator_add_chain(a, &chain, NULL, &error) || sinew_animator_add_joint_edit(a, &nod, &h->nod, &error) ||
        sinew_animator_add_pose_edit(a, NULL, &h->ragdoll, &error);
    return failed ? error.code : SINEW_OK;
}

static hero make_hero(void)
{
    hero h = {.animator = animator_of(sinew_asset_rig(body, 0))};
    OK(equip(&h));
    return h;
}

/* What the player does depends only on the seed. */
static void steer(const hero *h, uint64_t seed, int frame)
{
    sinew_animator *a = h->animator;
    seed_random(seed * 1000 + (uint64_t)frame / 7);
    const sinew_vec3 velocity = random_vector(-11, 11), point = random_vector(-3, 3);
    OK(sinew_controller_set_motion(a, h->legs, velocity, random_below(4) > 0));
    place_at(a, (sinew_vec3){(float)frame / 20, 3 + (float)frame / 70, 0}, (float)frame / 30);
    OK(sinew_look_at_set_target(a, h->look, &point));
    const int action = frame % 7 == 0 ? random_below(9) : -1;
    DESC(sinew_ik_goal, goal);
    goal.target = point;
    sinew_play_desc lean = play_defaults();
    lean.additive = true;
    lean.loop = SINEW_LOOP_ONCE;
    OK(action >= 0 && action < 3
           ? sinew_controller_set_state(a, h->arms, sinew_machine_state_name(gestures, action), 0.3, &error)
       : action == 3 ? sinew_ik_set_goal(a, h->ik, &goal)
       : action == 4 ? sinew_modifier_set_weight(a, h->ik, random_between(0, 1), 0.4)
       : action == 5
           ? sinew_joint_edit_set_transform(a, h->nod, &(sinew_transform){point, random_rotation(), {1, 1, 1}})
       : action == 6 ? sinew_animator_play(a, clip_named("lean_left"), &lean, NULL, &error)
       : action == 7 ? sinew_animator_override_part(a, 3, &(sinew_transform){point, {0, 0, 0, 1}, {1, 1, 1}})
       : action == 8 ? sinew_controller_play_once(a, h->arms, "attack", 0.1, NULL, &error)
                     : SINEW_OK);
}

static uint64_t play_frames(const hero *heroes, int32_t count, int from, int to, sinew_event_queue *queue)
{
    static sinew_mat4 parts[70][JOINTS];
    sinew_animator *animators[COUNT(parts)];
    uint64_t hash = 0;
    for (int frame = from; frame < to; frame++) {
        for (int32_t i = 0; i < count; i++) {
            steer(&heroes[i], (uint64_t)i, frame);
            animators[i] = heroes[i].animator;
        }
        sinew_output output = no_output();
        output.parts = (sinew_buffer){parts, sizeof parts, sizeof parts[0]};
        output.events = queue;
        OK(sinew_crowd_update(animators, count, 1.0 / 60, &output, &error));
        hash = sinewi_hash_bytes(hash, parts, (size_t)count * sizeof parts[0]);
        const sinew_transform moved = sinew_animator_root_motion(animators[0]);
        hash = sinewi_hash_bytes(hash, &moved, sizeof moved);
        int32_t told;
        const sinew_event *events = sinew_event_queue_take(queue, &told);
        for (const sinew_event *e = events; e < events + told; e++) {
            hash = sinewi_hash_bytes(hash, (double[]){e->kind, (double)e->track.id, e->offset, e->weight},
                                     4 * sizeof(double));
        }
    }
    return hash;
}

static const snapshot *save(const sinew_animator *animator, snapshot *saved)
{
    OK(sinew_animator_save(animator, saved->bytes, ROOM, &saved->size, &error));
    return saved;
}

static sinew_result restore(sinew_animator *animator, const snapshot *saved)
{
    DESC(sinew_restore_desc, desc);
    desc.library = body;
    return sinew_animator_restore(animator, saved->bytes, saved->size, &desc, &error);
}

static bool is_as_saved(const sinew_animator *animator, const snapshot *saved)
{
    static snapshot now;
    return save(animator, &now)->size == saved->size && memcmp(now.bytes, saved->bytes, now.size) == 0;
}

static void a_replay_from_any_frame_gives_the_same_bits_and_allocates_nothing(void **state)
{
    (void)state;
    make_assets();
    const hero h = make_hero();
    sinew_event_queue *queue = new_queue();
    int in_transition = 0;
    for (int frame = 0; frame < 240; frame += 3) {
        static snapshot saved;
        save(h.animator, &saved);
        in_transition += status_of(h.animator, h.legs).arrival < 1;
        const sinew_track track = status_of(h.animator, h.legs).track;
        const uint64_t first_time = play_frames(&h, 1, frame, frame + 25, queue);
        const size_t calls = allocations.calls;
        OK(restore(h.animator, &saved));
        REQUIRE(allocations.calls == calls && is_as_saved(h.animator, &saved));
        REQUIRE(track_state(h.animator, track).clip != NULL);
        REQUIRE(play_frames(&h, 1, frame, frame + 25, queue) == first_time);
        OK(restore(h.animator, &saved));
        play_frames(&h, 1, frame, frame + 3, queue);
    }
    REQUIRE(in_transition > 10);
}

static void it_restores_among_other_objects_of_the_same_content(void **state)
{
    (void)state;
    static snapshot saved;
    make_assets();
    hero h = make_hero();
    play_frames(&h, 1, 0, 100, new_queue());
    play_with(h.animator, clip_named("limp"), play_defaults());
    save(h.animator, &saved);
    const uint64_t expected = play_frames(&h, 1, 100, 160, new_queue());
    release_kept();

    make_assets();
    h = make_hero();
    FAILS(sinew_animator_restore(h.animator, saved.bytes, saved.size, NULL, &error), SINEW_ERROR_NOT_FOUND,
          "clip is not here");
    OK(restore(h.animator, &saved));
    REQUIRE(play_frames(&h, 1, 100, 160, new_queue()) == expected);
    add_named_marker(clip_named("limp"), 0, "edited");
    FAILS(restore(h.animator, &saved), SINEW_ERROR_NOT_FOUND, "has been edited");
}

static void damaged_and_foreign_bytes_are_refused_and_change_nothing(void **state)
{
    (void)state;
    static snapshot good, bad, before;
    make_assets();
    const hero h = make_hero();
    sinew_event_queue *queue = new_queue();
    play_frames(&h, 1, 0, 60, queue);
    save(h.animator, &good);
    play_frames(&h, 1, 60, 90, queue);
    save(h.animator, &before);
    for (size_t at = 0; at < good.size; at++) {
        bad = good;
        bad.bytes[at] ^= (uint8_t)(1 << at % 8);
        FAILS(restore(h.animator, &bad), SINEW_ERROR_DATA, NULL);
        FAILS(sinew_animator_restore(h.animator, good.bytes, at, NULL, &error), SINEW_ERROR_DATA, NULL);
    }
    sinew_animator *plain = animator_of(sinew_asset_rig(body, 0));
    FAILS(restore(h.animator, save(plain, &bad)), SINEW_ERROR_DATA, "other controllers");
    REQUIRE(restore(plain, &good) != SINEW_OK);
    REQUIRE(is_as_saved(plain, &bad));
    FAILS(restore(h.animator, save(animator_of(simple_rig()), &bad)), SINEW_ERROR_DATA, "other joints");
    REQUIRE(is_as_saved(h.animator, &before));
    FAILS(sinew_animator_save(h.animator, bad.bytes, 100, &bad.size, &error), SINEW_ERROR_LIMIT, "capacity is 100");
    REQUIRE(bad.size == before.size);
}

static const snapshot *signed_again(snapshot *forged)
{
    const uint64_t checksum = sinewi_hash_bytes(0, forged->bytes + 16, forged->size - 16);
    memcpy(forged->bytes + 8, &checksum, sizeof checksum);
    return forged;
}

/* The checksum is no defence against a forger, so what lies behind it must be checked too. */
static void forged_bytes_are_refused_or_harmless(void **state)
{
    (void)state;
    static snapshot good, forged;
    make_assets();
    const hero h = make_hero();
    sinew_event_queue *queue = new_queue();
    play_frames(&h, 1, 0, 45, queue);
    save(h.animator, &good);
    int refused = 0;
    for (size_t at = 16; at < good.size; at++) {
        forged = good;
        forged.bytes[at] = at % 3 ? (uint8_t)~forged.bytes[at] : 0x7e;
        if (restore(h.animator, signed_again(&forged)) == SINEW_OK) {
            play_frames(&h, 1, 45, 46, queue);
            OK(restore(h.animator, &good));
        } else {
            REQUIRE(is_as_saved(h.animator, &good));
            refused++;
        }
    }
    REQUIRE(refused > 100);
}

static sinew_result set_up_and_restore(void *saved)
{
    hero h;
    sinew_result result = sinew_animator_create(sinew_asset_rig(body, 0), NULL, &h.animator, &error);
    result = result == SINEW_OK ? equip(&h) : result;
    result = result == SINEW_OK ? restore(h.animator, saved) : result;
    sinew_animator_release(h.animator);
    return result;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    static snapshot saved;
    make_assets();
    const hero h = make_hero();
    play_frames(&h, 1, 0, 100, new_queue());
    save(h.animator, &saved);
    fail_each_allocation(set_up_and_restore, &saved);
}

static void every_way_of_running_gives_the_same_bits(void **state)
{
    (void)state;
    for (sinew_simd simd = SINEW_SIMD_PLAIN; sinew_simd_name(simd) != NULL; simd++) {
        if (!sinew_simd_available(simd)) {
            continue;
        }
        sinew_context_release(context);
        context = make_context(simd, simd == SINEW_SIMD_PLAIN ? 1 : 3);
        make_assets();
        hero heroes[70];
        for (size_t i = 0; i < COUNT(heroes); i++) {
            heroes[i] = make_hero();
        }
        static snapshot saved;
        uint64_t hash = play_frames(heroes, COUNT(heroes), 0, 40, new_queue());
        save(heroes[5].animator, &saved);
        hash = sinewi_hash_bytes(hash, saved.bytes, saved.size);
        release_kept();
        if (hash != expected_hash) {
            fail_at(__FILE__, __LINE__, "%s: the hash is 0x%016" PRIx64, sinew_simd_name(simd), hash);
        }
    }
}

static void numbers_that_overflow_leave_a_character_that_can_be_restored(void **state)
{
    (void)state;
    static snapshot saved;
    make_assets();
    for (int way = 0; way < 6; way++) {
        const hero h = make_hero();
        sinew_animator *a = h.animator;
        sinew_controller_desc gauged = running(locomotion);
        gauged.airborne_above = 1;
        OK(sinew_animator_add_controller(a, &gauged, NULL, &error));
        for (int frame = 0; frame < 4; frame++) {
            const float size = frame % 2 ? -3e38F : 3e38F;
            const sinew_transform far = {{size, size, size}, {0, 0, 0, 1}, {1, 1, 1}};
            const sinew_transform vast = {{0, 0, 0}, {0, 0, 0, 1}, far.translation};
            const sinew_mat4 place = sinew_transform_to_mat4(frame < 2 ? &far : &vast);
            DESC(sinew_ik_goal, goal);
            goal.target = goal.pole = far.translation;
            goal.has_pole = true;
            sinew_play_desc cut = play_defaults();
            cut.inertial = true;
            cut.fade_seconds = 1;
            cut.group = 1;
            switch (way) {
            case 0: OK(sinew_controller_set_motion(a, h.legs, far.translation, true)); break;
            case 1: OK(sinew_animator_set_placement(a, &place)); break;
            case 2: OK(sinew_ik_set_goal(a, h.ik, &goal) || sinew_look_at_set_target(a, h.look, &goal.pole)); break;
            case 3: OK(sinew_animator_override_rest(a, frame / 2, frame % 2 ? &far : &vast)); break;
            case 4: play_with(a, slide_clip("Head", size, size, 1), cut); break;
            default: play_with(a, slide_clip("LowerTorso", size, -size, 0.01), cut); break;
            }
            advance_by(a, 0.1);
            posed_local(a, 0);
            OK(restore(a, save(a, &saved)));
        }
    }
}

static void a_forged_spring_does_not_spoil_later_snapshots(void **state)
{
    (void)state;
    static snapshot good, forged;
    make_assets();
    const hero h = make_hero();
    sinew_event_queue *queue = new_queue();
    play_frames(&h, 1, 0, 3, queue);
    save(h.animator, &good);
    size_t look = 0;
    while (memcmp(good.bytes + look, "LOOK", 4) != 0) {
        REQUIRE(++look < good.size);
    }
    int accepted = 0;
    for (size_t at = look; at < look + 100; at++) {
        forged = good;
        memcpy(forged.bytes + at, &(float){-3e38F}, sizeof(float));
        if (restore(h.animator, signed_again(&forged)) == SINEW_OK) {
            advance_by(h.animator, 0.03);
            OK(restore(h.animator, save(h.animator, &forged)));
            accepted++;
        }
    }
    REQUIRE(accepted > 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_replay_from_any_frame_gives_the_same_bits_and_allocates_nothing),
        FIGURE_TEST(it_restores_among_other_objects_of_the_same_content),
        FIGURE_TEST(damaged_and_foreign_bytes_are_refused_and_change_nothing),
        FIGURE_TEST(forged_bytes_are_refused_or_harmless),
        FIGURE_TEST(running_out_of_memory_leaks_nothing),
        FIGURE_TEST(every_way_of_running_gives_the_same_bits),
        FIGURE_TEST(numbers_that_overflow_leave_a_character_that_can_be_restored),
        FIGURE_TEST(a_forged_spring_does_not_spoil_later_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
