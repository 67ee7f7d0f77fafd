/* Snapshots of tracks and overrides. control/rollback_threads.c has those of whole characters. */
#include "support/refusals.h"

typedef struct snapshot {
    uint8_t bytes[2048];
    size_t size;
} snapshot;

/* Where docs/snapshots.md puts them. */
enum { VERSION_AT = 4, CHECKSUM_AT = 8, SIZE_AT = 16, LAST_ID_AT = 32, LOD_TICK_AT = 44, TRACKS_AT = 48, TIME_AT = 80 };

static sinew_rig *rig;
static sinew_clip *clip;
static sinew_mask *mask;
static sinew_pose *reference;
static sinew_animator *animator;
static snapshot saved;
static sinew_restore_desc places;
static int32_t beats;

static uint64_t digest(void)
{
    return animator_digest(animator);
}

static void save(const sinew_animator *source)
{
    OK(sinew_animator_save(source, saved.bytes, sizeof saved.bytes, &saved.size, &error));
}

static sinew_result restore(const snapshot *s)
{
    return sinew_animator_restore(animator, s->bytes, s->size, &places, &error);
}

static void make_things(void)
{
    rig = simple_rig();
    clip = slide_clip("arm", 0, 1, 1);
    OK(sinew_mask_create(rig, 0.5F, &mask, &error));
    kept(mask);
    reference = pose_of(rig);
    OK(sinew_pose_set_local(reference, ARM, &(sinew_transform){{-1, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}));
    sinew_restore_desc_init(&places, sizeof places);
    places.clips = &clip;
    places.masks = &mask;
    places.poses = &reference;
    places.clip_count = places.mask_count = places.pose_count = 1;
    animator = animator_of(rig);
    watched = digest;
}

/* The arm is at 0.25, with half of 1.25 added. */
static void play_layers(sinew_animator *on)
{
    play_with(on, clip, play_defaults());
    sinew_play_desc desc = play_defaults();
    desc.additive = true;
    desc.mask = mask;
    desc.reference = reference;
    const sinew_track added = play_with(on, clip, desc);
    advance_by(on, 0.25);
    float share;
    OK(sinew_track_joint_share(on, added, ARM, &share));
    NEAR(share, 0.5, 0);
}

static void what_tracks_hold_is_found_by_its_content(void **state)
{
    (void)state;
    make_things();
    play_layers(animator);
    save(animator);
    release_kept();

    make_things();
    places.clips = (sinew_clip *[]){NULL, empty_clip(1), clip};
    places.masks = (sinew_mask *[]){NULL, random_mask(simple_rig()), mask};
    places.poses = (sinew_pose *[]){NULL, pose_of(simple_rig()), pose_of(rig), reference};
    places.clip_count = places.mask_count = 2;
    places.pose_count = 3;
    FAILS_CLEANLY(restore(&saved), SINEW_ERROR_NOT_FOUND, "whose clip");
    places.clip_count++;
    FAILS_CLEANLY(restore(&saved), SINEW_ERROR_NOT_FOUND, "whose mask");
    places.mask_count++;
    FAILS_CLEANLY(restore(&saved), SINEW_ERROR_NOT_FOUND, "whose reference pose");
    places.pose_count++;
    OK(restore(&saved));
    NEAR(posed_x(animator, ARM), 0.875, 1e-4);

    /* A track that is still playing keeps its own, though they have been edited since. */
    sinew_pose_reset(reference);
    OK(sinew_mask_set_joint(mask, ARM, 1));
    advance_by(animator, 0.5);
    OK(sinew_animator_restore(animator, saved.bytes, saved.size, NULL, &error));
    NEAR(posed_x(animator, ARM), 0.5, 1e-4);
}

static void give_state(sinew_animator *to, int kind)
{
    sinew_play_desc desc = play_defaults();
    desc.sync_group = kind == 0;
    desc.inertial = kind == 1;
    desc.fade_seconds = desc.time = 0.5;
    play_with(to, clip, desc);
    if (kind == 2) {
        place_at(to, (sinew_vec3){1, 2, 3}, 1);
    }
    OK(sinew_animator_set_airborne(to, kind == 3));
    OK(sinew_animator_override_rest(to, ARM,
                                    kind == 4 ? &(sinew_transform){{7, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}} : NULL));
}

static void each_kind_of_state_comes_and_goes(void **state)
{
    (void)state;
    make_things();
    save(animator);
    const snapshot blank = saved;
    const uint64_t at_first = digest();
    for (int kind = 0; kind < 5; kind++) {
        sinew_animator *source = animator_of(rig);
        give_state(source, kind);
        save(source);
        OK(restore(&saved));
        advance_by(source, 0.125);
        advance_by(animator, 0.125);
        assert_int_equal(digest(), animator_digest(source));
        NEAR(posed_x(animator, ARM), posed_x(source, ARM), 0);
        NEAR(sinew_animator_placement(animator).m[13], kind == 2 ? 2 : 0, 0);
        OK(restore(&blank));
        REQUIRE(digest() == at_first && posed_x(animator, ARM) == 0 && sinew_animator_placement(animator).m[13] == 0);
    }
}

static void beat(void *user, const sinew_modifier_call *call)
{
    (void)call;
    ++*(int32_t *)user;
}

static void add_counter(sinew_animator *to, uint32_t state_size)
{
    DESC(sinew_modifier_desc, desc);
    desc.apply = beat;
    desc.user = desc.state = &beats;
    desc.state_size = state_size;
    OK(sinew_animator_add_modifier(to, &desc, NULL, &error));
}

static void a_modifiers_own_state_is_rolled_back(void **state)
{
    (void)state;
    make_things();
    add_counter(animator, sizeof beats);
    beats = 0;
    posed_x(animator, ARM);
    save(animator);
    posed_x(animator, ARM);
    assert_int_equal(beats, 2);
    OK(restore(&saved));
    assert_int_equal(beats, 1);
    animator = animator_of(rig);
    add_counter(animator, 2);
    FAILS_CLEANLY(restore(&saved), SINEW_ERROR_DATA, "other controllers, modifiers");
}

static void save_a_bit_of_everything(void)
{
    make_things();
    sinew_animator *source = animator_of(rig);
    play_layers(source);
    for (int kind = 0; kind < 5; kind++) {
        give_state(source, kind);
    }
    save(source);
}

/* With the size and the checksum that it would have had. */
static snapshot sealed(snapshot s)
{
    const uint64_t size = s.size;
    memcpy(s.bytes + SIZE_AT, &size, sizeof size);
    const uint64_t checksum = sinewi_hash_bytes(0, s.bytes + SIZE_AT, s.size - SIZE_AT);
    memcpy(s.bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    return s;
}

static void refuse_edited(size_t at, const void *value, size_t size, const char *words)
{
    snapshot edited = saved;
    memcpy(edited.bytes + at, value, size);
    edited = sealed(edited);
    FAILS_CLEANLY(restore(&edited), SINEW_ERROR_DATA, words);
}

static void one_of_any_other_length_is_refused_though_its_checksum_is_right(void **state)
{
    (void)state;
    save_a_bit_of_everything();
    play_layers(animator);
    for (size_t size = SIZE_AT + sizeof(uint64_t); size < saved.size + 8; size++) {
        snapshot cut = saved;
        cut.size = size;
        cut = sealed(cut);
        if (size != saved.size) {
            FAILS_CLEANLY(restore(&cut), SINEW_ERROR_DATA, "snapshot");
        }
    }
    refuse_edited(VERSION_AT, &(uint32_t){0}, sizeof(uint32_t), "damaged");
    refuse_edited(VERSION_AT, &(uint32_t){1000}, sizeof(uint32_t), "version 1000");
    refuse_edited(LAST_ID_AT, &(uint64_t){UINT64_MAX}, sizeof(uint64_t), "damaged");
    refuse_edited(LOD_TICK_AT, &(uint16_t){UINT16_MAX}, sizeof(uint16_t), "damaged");
    refuse_edited(TRACKS_AT, &(uint64_t){4}, sizeof(uint64_t), "out of order");
    refuse_edited(TIME_AT, &(double){1.5}, sizeof(double), "past the end of \"test\"");
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    save_a_bit_of_everything();
    REFUSED_WITH(places.size, 0, restore(&saved), "sinew_restore_desc_init");
    REFUSED_WITH(places.mask_count, -1, restore(&saved), "negative");
    REFUSED_WITH(places.clips, NULL, restore(&saved), "list is NULL");
    REFUSED_WITH(places.masks, NULL, restore(&saved), "list is NULL");
    REFUSED_WITH(places.poses, NULL, restore(&saved), "list is NULL");
    REFUSED_WITH(clip, foreign_clip(), restore(&saved), "different contexts");
    REFUSED_WITH(animator, NULL, restore(&saved), "animator is NULL");
    REFUSED(sinew_animator_restore(animator, NULL, 0, NULL, &error), "bytes is NULL");
    size_t size;
    REFUSED(sinew_animator_save(NULL, NULL, 0, MADE(size), &error), "animator is NULL");
    REFUSED(sinew_animator_save(animator, NULL, 0, NULL, &error), "out_byte_count is NULL");
}

static uint64_t restore_it(void)
{
    ALL_OR_NOTHING(restore(&saved));
    assert_int_equal(digest(), sinewi_hash_bytes(0, saved.bytes, saved.size));
    return 0;
}

static void save_and_start_afresh(void)
{
    save_a_bit_of_everything();
    clip = slide_clip("arm", 0, 1, 1);
}

static void running_out_of_memory_restores_nothing(void **state)
{
    (void)state;
    sweep_allocations(save_and_start_afresh, restore_it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(what_tracks_hold_is_found_by_its_content),
        REFUSAL_TEST(each_kind_of_state_comes_and_goes),
        REFUSAL_TEST(a_modifiers_own_state_is_rolled_back),
        REFUSAL_TEST(one_of_any_other_length_is_refused_though_its_checksum_is_right),
        REFUSAL_TEST(wrong_calls_are_refused),
        REFUSAL_TEST(running_out_of_memory_restores_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
