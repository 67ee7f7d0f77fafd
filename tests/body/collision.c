/* Rays and shapes cast into a collision world. */
#include "body/collision/world.h"
#include "support/sight.h"
#include "support/yard.h"

static sinew_hit hit;

static sinew_cast make_cast(sinew_vec3 origin, sinew_vec3 motion, float radius, float half_height)
{
    sinew_cast cast;
    sinew_cast_init(&cast, sizeof cast);
    sinew_hit_init(&hit, sizeof hit);
    cast.origin = origin;
    cast.motion = motion;
    cast.radius = radius;
    cast.half_height = half_height;
    return cast;
}

static bool is_not_marked(void *user, sinew_collider collider, const sinew_collider_desc *desc)
{
    (void)collider;
    return desc->user != user;
}

static void a_ray_finds_the_nearest_thing_that_its_filters_allow(void **state)
{
    (void)state;
    open_yard(BOXES);
    static int marks[4];
    sinew_collider boxes[4];
    for (uint32_t i = 0; i < 4; i++) {
        sinew_collider_desc desc =
            box_desc((sinew_vec3){2 + 2 * (float)i, 0, 0}, (sinew_vec3){1, 1, 1}, (sinew_quat){0, 0, 0, 1});
        desc.user = &marks[i];
        desc.material = i;
        desc.solid = i > 0;
        desc.layers = 1U << i;
        OK(sinew_collision_world_add_collider(world, &desc, &boxes[i], &error));
    }
    sinew_cast ray = make_cast((sinew_vec3){0, 0.25F, 0}, (sinew_vec3){10, 0, 0}, 0, 0);
    REQUIRE(sinew_collision_world_cast(world, &ray, &hit) && hit.user == &marks[0] && hit.collider.id == boxes[0].id);
    NEAR(hit.fraction, 0.15, 1e-7);
    VEC3_NEAR(hit.point, 1.5F, 0.25F, 0, 0);
    VEC3_NEAR(hit.normal, -1, 0, 0, 0);
    ray.solid_only = true;
    REQUIRE(sinew_collision_world_cast(world, &ray, &hit) && hit.material == 1);
    ray.ignore = boxes[1];
    REQUIRE(sinew_collision_world_cast(world, &ray, &hit) && hit.material == 2);
    ray.accept = is_not_marked;
    ray.user = &marks[2];
    REQUIRE(sinew_collision_world_cast(world, &ray, &hit) && hit.material == 3);
    ray.layers = 7;
    REQUIRE(!sinew_collision_world_cast(world, &ray, &hit));
    REQUIRE(sinew_collision_world_cast_ray(world, (sinew_vec3){2, 0, 0}, (sinew_vec3){9, 0, 0}, &hit) &&
            hit.material == 1);
    REQUIRE(!sinew_collision_world_cast_ray(world, (sinew_vec3){0, 0, 0}, (sinew_vec3){1.4F, 0, 0}, &hit));
    REQUIRE(!sinew_collision_world_cast_ray(world, (sinew_vec3){NAN, 0, 0}, (sinew_vec3){9, 0, 0}, &hit));
    OK(sinew_collider_remove(world, boxes[0]));
    REQUIRE(add_floor().id != boxes[0].id && sinew_collider_describe(world, boxes[0]) == NULL);
    FAILS(sinew_collider_remove(world, boxes[0]), SINEW_ERROR_STALE, NULL);
    close_yard();
}

static void a_capsule_is_hit_on_its_side_and_its_cap_and_reports_an_overlap(void **state)
{
    (void)state;
    open_yard(BOXES);
    sinew_collider_desc desc =
        box_desc((sinew_vec3){0}, (sinew_vec3){0}, sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, 90 * DEGREE));
    desc.kind = SINEW_COLLIDER_CAPSULE;
    OK(sinew_collision_world_add_collider(world, &desc, NULL, &error));
    sinew_cast cast = make_cast((sinew_vec3){5, 0.3F, 0}, (sinew_vec3){-9, 0, 0}, 0, 0);
    REQUIRE(sinew_collision_world_cast(world, &cast, &hit));
    VEC3_NEAR(hit.point, 0.9F, 0.3F, 0, 1e-5);
    VEC3_NEAR(hit.normal, 0.8F, 0.6F, 0, 1e-5);
    cast = make_cast((sinew_vec3){0.2F, 5, 0}, (sinew_vec3){0, -10, 0}, 0.25F, 1);
    REQUIRE(sinew_collision_world_cast(world, &cast, &hit) && hit.depth == 0);
    NEAR(hit.fraction, 0.325, 1e-6);
    cast = make_cast((sinew_vec3){0, 0, 0.6F}, (sinew_vec3){0}, 0.25F, 1);
    REQUIRE(sinew_collision_world_cast(world, &cast, &hit));
    NEAR(hit.depth, 0.15, 1e-6);
    close_yard();
}

/* The two share no geometry but the stepping, so each checks the other. */
static void a_box_and_its_triangles_are_hit_alike(void **state)
{
    (void)state;
    seed_random(3);
    int hits = 0;
    for (int shape = 0; shape < 40; shape++) {
        open_yard(BOXES);
        sinew_transform place = {.translation = random_vector(-1, 1)};
        place.rotation = shape % 4 ? random_rotation() : (sinew_quat){0, 0, 0, 1};
        place.scale = random_vector(0.2F, 3);
        place.scale.x *= shape % 3 ? 1 : -1;
        place.scale.y *= shape % 10 ? 1 : 0;
        sinew_collider_desc desc;
        sinew_collider_desc_init(&desc, sizeof desc);
        desc.frame = sinew_transform_to_mat4(&place);
        OK(sinew_collision_world_add_collider(world, &desc, NULL, &error));
        desc.kind = SINEW_COLLIDER_MESH;
        desc.mesh = box_mesh(desc.half_extents);
        OK(sinew_collision_world_add_collider(host_world, &desc, NULL, &error));
        sinew_mesh_release(desc.mesh);
        for (int i = 0; i < 200; i++) {
            const sinew_vec3 from = sinew_quat_rotate(random_rotation(), (sinew_vec3){7, 0, 0}),
                             to = random_vector(-2, 2);
            const sinew_cast cast = make_cast(from, (sinew_vec3){to.x - from.x, to.y - from.y, to.z - from.z},
                                              0.3F * (float)(i % 3), i % 2 ? 0.8F : 0);
            sinew_hit other = hit;
            const bool found = sinew_collision_world_cast(world, &cast, &hit);
            REQUIRE(found == sinew_collision_world_cast(host_world, &cast, &other));
            NEAR(hit.fraction, other.fraction, 1e-4);
            VEC3_NEAR(hit.normal, other.normal.x, other.normal.y, other.normal.z, 5e-3);
            hits += found;
        }
        close_yard();
    }
    REQUIRE(hits > 1500);
}

static void the_tree_misses_nothing_as_colliders_come_go_and_move(void **state)
{
    (void)state;
    open_yard(BOXES);
    seed_random(5);
    sinew_collider boxes[100] = {{0}};
    for (int round = 0; round < 1500; round++) {
        sinew_collider *box = &boxes[random_below(COUNT(boxes))];
        const sinew_vec3 middle = random_vector(-10, 10), size = random_vector(0.1F, 4);
        const sinew_collider_desc desc = box_desc(middle, size, random_rotation());
        if (box->id == 0) {
            OK(sinew_collision_world_add_collider(world, &desc, box, &error));
        } else if (round % 3 == 0) {
            OK(sinew_collider_remove(world, *box));
            box->id = 0;
        } else {
            OK(sinew_collider_move(world, *box, &desc.frame));
        }
        const sinew_vec3 origin = random_vector(-12, 12);
        const sinew_cast cast = make_cast(origin, random_vector(-20, 20), 0, 0);
        /* Every box on its own, with no tree. */
        const sinewi_sweep ray = {sinewi_dvec_widen(cast.origin), sinewi_dvec_widen(cast.motion), 0, 0};
        double nearest = 2;
        for (size_t i = 0; i < COUNT(boxes); i++) {
            const sinewi_collider *inside = sinewi_find_collider(world, boxes[i]);
            sinewi_touch touch;
            nearest =
                inside && sinewi_sweep_box(&ray, &inside->as.box, 1, &touch) ? fmin(nearest, touch.fraction) : nearest;
        }
        NEAR(sinew_collision_world_cast(world, &cast, &hit) ? hit.fraction : 2, nearest, 1e-6);
    }
    close_yard();
}

static void the_tree_stays_shallow_for_rows_heaps_and_nests(void **state)
{
    (void)state;
    for (int layout = 0; layout < 3; layout++) {
        open_yard(BOXES);
        for (int i = 1; i <= 2000; i++) {
            const float size = layout == 2 ? (float)i : 1;
            add_box(layout == 0 ? (float)i : 0, 0, 0, size, size, size);
        }
        assert_in_range(world->tree.branches.items[world->tree.root].height, 11, layout == 2 ? 120 : 24);
        close_yard();
    }
}

static sinew_result fill_a_world(void *mesh)
{
    sinew_collision_world *made;
    sinew_result result = sinew_collision_world_create(context, &made, &error);
    sinew_collider_desc desc;
    sinew_collider_desc_init(&desc, sizeof desc);
    desc.mesh = mesh;
    for (int i = 0; i < 20 && result == SINEW_OK; i++) {
        desc.kind = (sinew_collider_kind)(i % 3);
        result = sinew_collision_world_add_collider(made, &desc, NULL, &error);
    }
    sinew_collision_world_release(made);
    return result;
}

static void bad_shapes_and_lack_of_memory_are_errors(void **state)
{
    (void)state;
    open_yard(BOXES);
    sinew_collider_desc desc = box_desc((sinew_vec3){0}, (sinew_vec3){1, -2, 1}, (sinew_quat){0, 0, 0, 1});
    FAILS(sinew_collision_world_add_collider(world, &desc, NULL, &error), SINEW_ERROR_ARGUMENT, "is -1");
    desc.half_extents.y = 1;
    desc.kind = SINEW_COLLIDER_MESH;
    FAILS(sinew_collision_world_add_collider(world, &desc, NULL, &error), SINEW_ERROR_ARGUMENT, "triangles");
    close_yard();
    sinew_mesh *mesh = box_mesh((sinew_vec3){1, 1, 1});
    fail_each_allocation(fill_a_world, mesh);
    sinew_mesh_release(mesh);
}

static void see_from_above(void)
{
    const sinew_cast cast = make_cast((sinew_vec3){0, 10, 0}, (sinew_vec3){0, -20, 0}, 0, 0);
    SEE(sinew_collision_world_cast(world, &cast, &hit));
    SEE(hit.fraction);
    SEE(hit.collider.id);
}

static void a_collider_that_cannot_be_changed_stays_as_it_was(void **state)
{
    (void)state;
    open_yard(BOXES);
    watch(see_from_above);
    const sinew_collider gone = add_floor();
    OK(sinew_collider_remove(world, gone));
    const sinew_collider floor = add_floor();
    DESC(sinew_collider_desc, desc);
#define BAD_SHAPE(field, value, words)                                                                                 \
    REFUSED_WITH(desc.field, value, sinew_collider_configure(world, floor, &desc, &error), words)
    BAD_SHAPE(size, 0, "_init()");
    BAD_SHAPE(radius, INFINITY, "must be finite");
    BAD_SHAPE(kind, (sinew_collider_kind)3, "3 is not a kind");
    FAILS_CLEANLY(sinew_collider_configure(world, gone, &desc, &error), SINEW_ERROR_STALE, "gone");
    FAILS_CLEANLY(sinew_collider_move(world, gone, &desc.frame), SINEW_ERROR_STALE, NULL);
    FAILS_CLEANLY(sinew_collider_move(NULL, floor, &desc.frame), SINEW_ERROR_STALE, NULL);
    REFUSED(sinew_collider_move(world, floor, NULL), NULL);
    REFUSED_WITH(desc.frame.m[13], NAN, sinew_collider_move(world, floor, &desc.frame), NULL);
    sinew_collision_world *made;
    LACKS(sinew_collision_world_create(context, NULL, &error), "out_world");
    LACKS(sinew_collision_world_create(NULL, &made, &error), "context");
    LACKS(sinew_collision_world_add_collider(made, &desc, NULL, &error), "world");
    REFUSED(sinew_collision_world_set_host(made, NULL, NULL), NULL);

    desc.kind = SINEW_COLLIDER_MESH;
    desc.mesh = box_mesh((sinew_vec3){1, 2, 1});
    sinew_mesh_desc dots = *sinew_mesh_describe(desc.mesh);
    dots.topology = SINEW_TOPOLOGY_POINTS;
    sinew_mesh *cloud;
    OK(sinew_mesh_create(context, &dots, &cloud, &error));
    BAD_SHAPE(mesh, cloud, "a mesh of triangles");
    STARVED(sinew_collider_configure(world, floor, &desc, &error));
    see_from_above();
    REQUIRE(hit.collider.id == floor.id && hit.point.y == 2);
    sinew_mesh_release(cloud);
    sinew_mesh_release(desc.mesh);
    watch(NULL);
    close_yard();
}

static bool give_answer(void *answer, const sinew_cast *cast, sinew_hit *out_hit)
{
    (void)cast;
    *out_hit = *(const sinew_hit *)answer;
    return true;
}

static void the_nearer_of_a_host_and_a_collider_wins_and_nonsense_never_does(void **state)
{
    (void)state;
    open_yard(BOXES);
    const sinew_collider floor = add_floor();
    const sinew_hit answers[] = {{.fraction = 0.25F, .normal = {0, 2, 0}},
                                 {.fraction = 0.75F},
                                 {.fraction = -1},
                                 {.fraction = 2},
                                 {.depth = NAN},
                                 {.point.x = NAN},
                                 {.normal.x = INFINITY}};
    for (size_t i = 0; i < COUNT(answers); i++) {
        sinew_hit answer = answers[i];
        OK(sinew_collision_world_set_host(world, give_answer, &answer));
        see_from_above();
        REQUIRE(hit.collider.id == (i ? floor.id : 0) && hit.fraction == (i ? 0.5F : 0.25F) && hit.normal.y == 1);
    }
    OK(sinew_collision_world_set_host(world, NULL, NULL));
    sinew_cast cast = make_cast((sinew_vec3){0, 10, 0}, (sinew_vec3){0, -20, 0}, 1, 1);
    float *const numbers[] = {&cast.origin.x, &cast.motion.z, &cast.radius, &cast.half_height};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        *numbers[i] = NAN;
        assert_false(sinew_collision_world_cast(world, &cast, NULL));
        *numbers[i] = 1;
        assert_true(sinew_collision_world_cast(world, &cast, NULL));
    }
    assert_false(sinew_collision_world_cast(world, ZEROED(sinew_cast), NULL));
    close_yard();
}

static void a_shape_that_starts_right_through_something_is_told_a_way_out(void **state)
{
    (void)state;
    open_yard(MESHES);
    add_box(0, -5, 0, 10, 10, 10);
    DESC(sinew_collider_desc, pole);
    pole.kind = SINEW_COLLIDER_CAPSULE;
    pole.frame.m[12] = 50;
    OK(sinew_collision_world_add_collider(world, &pole, NULL, &error));
    sinew_cast cast = make_cast((sinew_vec3){1, 0.25F, 2}, (sinew_vec3){0, 0, 0}, 0.5F, 1);
    REQUIRE(sinew_collision_world_cast(world, &cast, &hit) && hit.normal.y == 1);
    NEAR(hit.depth, 1.25, 1e-6);
    cast.origin = (sinew_vec3){50, 0, 0};
    REQUIRE(sinew_collision_world_cast(world, &cast, &hit) && hit.normal.y == 0);
    NEAR(hit.depth, 1, 1e-6);
    /* A ray that lies in a face meets only what stands across it. */
    assert_false(sinew_collision_world_cast_ray(world, (sinew_vec3){-1, 0, 0}, (sinew_vec3){2, 0, 0}, NULL));
    close_yard();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_ray_finds_the_nearest_thing_that_its_filters_allow),
        TEST(a_capsule_is_hit_on_its_side_and_its_cap_and_reports_an_overlap),
        TEST(a_box_and_its_triangles_are_hit_alike),
        TEST(the_tree_misses_nothing_as_colliders_come_go_and_move),
        TEST(the_tree_stays_shallow_for_rows_heaps_and_nests),
        TEST(bad_shapes_and_lack_of_memory_are_errors),
        TEST(a_collider_that_cannot_be_changed_stays_as_it_was),
        TEST(the_nearer_of_a_host_and_a_collider_wins_and_nonsense_never_does),
        TEST(a_shape_that_starts_right_through_something_is_told_a_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
