/* One eventful run of movers in a scene: its hash, and that a snapshot taken anywhere in it leads to the same end. */
#include "base/hash.h"
#include "support/figures.h"
#include "support/yard.h"

#include <inttypes.h>

/* It changes only when a change to the engine is meant to change results. */
static const uint64_t expected_hash = UINT64_C(0x154d1bf1605f1a74);

enum { MOVERS = 6, TICKS = 600, SNAPSHOT_BYTES = 2048 };

static sinew_scene *scene;
static sinew_node deck, bodies[MOVERS];
static sinew_animator *animators[MOVERS];
static int boardings;

static sinew_node add_node(sinew_vec3 position, sinew_quat rotation)
{
    sinew_node_desc desc;
    sinew_node_desc_init(&desc, sizeof desc);
    desc.transform.translation = position;
    desc.transform.rotation = rotation;
    sinew_node node;
    OK(sinew_scene_add_node(scene, &desc, &node, &error));
    return node;
}

static void build(void)
{
    const sinew_quat unturned = {0, 0, 0, 1};
    OK(sinew_scene_create(context, &scene, &error));
    world = sinew_scene_collision_world(scene);
    seed_random(11);
    made_of = BOXES;
    add_floor();
    for (int i = 0; i < 30; i++) {
        const sinew_vec3 middle = random_vector(-9, 9), size = random_vector(0.2F, 2);
        made_of = i % 2 ? BOXES : MESHES;
        add_turned_box((sinew_vec3){middle.x, middle.y / 12, middle.z}, size, random_rotation());
    }
    deck = add_node((sinew_vec3){0, 0, 0}, unturned);
    const sinew_collider_desc slab = box_desc((sinew_vec3){0, 0, 0}, (sinew_vec3){7, 0.6F, 7}, unturned);
    OK(sinew_node_set_collider(scene, deck, &slab, &error));
    sinew_rig *rig = simple_rig();
    for (int i = 0; i < MOVERS; i++) {
        sinew_node_mover_desc desc;
        sinew_node_mover_desc_init(&desc, sizeof desc);
        desc.rides = i > 0;
        bodies[i] = add_node((sinew_vec3){(float)i - 3, 3, 1}, unturned);
        OK(sinew_node_set_mover(scene, bodies[i], &desc, &error));
        OK(sinew_animator_create(rig, NULL, &animators[i], &error));
        OK(sinew_mover_attach(sinew_node_mover(scene, bodies[i]), animators[i], &error));
    }
}

static void tear_down(void)
{
    for (int i = 0; i < MOVERS; i++) {
        sinew_animator_release(animators[i]);
    }
    sinew_scene_release(scene);
}

static void direct(int tick, int body)
{
    mover = sinew_node_mover(scene, bodies[body]);
    if ((tick + 7 * body) % 30 == 0) {
        seed_random((uint64_t)tick);
        const sinew_vec3 goal = random_vector(-8, 8);
        OK(sinew_mover_move_to(mover, goal));
        CONTROL(jump, goal.y > 3);
        SET(walk_speed, 7 + goal.y / 2);
        OK(sinew_mover_take_damage(mover, 0.5F));
    }
}

static uint64_t play(int from, int to)
{
    uint64_t hash = 0;
    for (int tick = from; tick < to; tick++) {
        /* The deck is still at first. */
        const sinew_quat turn =
            sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, tick < 50 ? 0 : (float)(tick - 50) / 50);
        OK(sinew_node_set_transform(scene, deck, &(sinew_transform){{0, 0, 0}, turn, {1, 1, 1}}));
        for (int i = 0; i < MOVERS; i++) {
            direct(tick, i);
        }
        OK(sinew_scene_update(scene, 1.0 / 45, NULL, &error));
        for (int i = 0; i < MOVERS; i++) {
            const sinew_mover_status now = status_of(sinew_node_mover(scene, bodies[i]));
            const sinew_mat4 frame = sinew_node_world(scene, bodies[i]);
            const bool aboard = sinew_node_parent(scene, bodies[i]).id == deck.id;
            const double numbers[] = {now.state, now.health, now.distance, now.heading, now.velocity.y, aboard};
            hash = sinewi_hash_bytes(sinewi_hash_bytes(hash, numbers, sizeof numbers), &frame, sizeof frame);
            boardings += aboard;
            for (sinew_mover_event event; sinew_mover_next_event(sinew_node_mover(scene, bodies[i]), &event);) {
                hash = sinewi_hash_number(sinewi_hash_word(hash, event.kind), event.value);
            }
        }
    }
    return hash;
}

static void the_run_has_the_same_bits_everywhere(void **state)
{
    (void)state;
    build();
    const uint64_t hash = play(0, TICKS);
    tear_down();
    assert_in_range(boardings, TICKS / 2, TICKS * (MOVERS - 2));
    if (hash != expected_hash) {
        fail_at(__FILE__, __LINE__, "the hash is 0x%016" PRIx64, hash);
    }
}

static void a_snapshot_replays_the_same_here_and_in_another_scene(void **state)
{
    (void)state;
    for (int moment = 0; moment < 400; moment += 43) {
        static uint8_t bytes[MOVERS][SNAPSHOT_BYTES];
        size_t sizes[MOVERS];
        build();
        play(0, moment);
        for (int i = 0; i < MOVERS; i++) {
            OK(sinew_animator_save(animators[i], bytes[i], SNAPSHOT_BYTES, &sizes[i], &error));
        }
        const uint64_t first = play(moment, moment + 60);
        for (int afresh = 0; afresh < 2; afresh++) {
            for (int i = 0; i < MOVERS; i++) {
                OK(sinew_animator_restore(animators[i], bytes[i], sizes[i], NULL, &error));
            }
            REQUIRE(play(moment, moment + 60) == first);
            tear_down();
            if (!afresh) {
                build();
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIGURE_TEST(the_run_has_the_same_bits_everywhere),
                                       FIGURE_TEST(a_snapshot_replays_the_same_here_and_in_another_scene)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
