/* The instance tree: its hierarchy, its properties and their defaults. */
#include "instances/tree.h"
#include "support/support.h"

#include <string.h>

static void check_order(const sinewi_tree *tree, const char *want)
{
    char got[64] = "";
    size_t length = 0;
    int32_t depth = 0;
    for (const sinewi_instance *at = tree->root; (at = sinewi_instance_walk(tree->root, at, &depth));) {
        got[length++] = sinewi_name_of(at)[0];
        got[length++] = (char)('0' + depth);
    }
    assert_string_equal(got, want);
    assert_int_equal(depth, 0);
}

static void moves_keep_order_and_refuse_loops(void **state)
{
    (void)state;
    sinewi_tree tree;
    REQUIRE(sinewi_tree_init(&tree, context));
    sinewi_instance *a = sinewi_instance_add(&tree, tree.root, SINEWI_MODEL, "a");
    sinewi_instance *b = sinewi_instance_add(&tree, a, SINEWI_PART, "b");
    sinewi_instance *c = sinewi_instance_add(&tree, a, SINEWI_MESH_PART, "c");
    sinewi_instance *d = sinewi_instance_add(&tree, a, SINEWI_BONE, "d");
    check_order(&tree, "a1b2c2d2");
    REQUIRE(sinewi_instance_child(a, SINEWI_BASE_PART, "c") == c);
    REQUIRE(sinewi_instance_child(a, SINEWI_ATTACHMENT, NULL) == d);
    REQUIRE(sinewi_instance_move(d, b));
    check_order(&tree, "a1b2d3c2");
    REQUIRE(sinewi_instance_skip(tree.root, b, NULL) == c);
    REQUIRE(!sinewi_instance_move(a, d) && !sinewi_instance_move(a, a));
    REQUIRE(sinewi_instance_move(b, a));
    check_order(&tree, "a1c2b2d3");
    REQUIRE(sinewi_instance_move(b, NULL) && sinewi_instance_move(c, tree.root) && sinewi_instance_move(b, a));
    check_order(&tree, "a1b2d3c1");
    sinewi_tree_free(&tree);
}

static void properties_have_defaults_and_are_overwritten_in_place(void **state)
{
    (void)state;
    sinewi_tree tree;
    REQUIRE(sinewi_tree_init(&tree, context));
    sinewi_instance *pose = sinewi_instance_create(&tree, sinewi_tree_class(&tree, "Pose", 4));
    assert_string_equal(sinewi_name_of(pose), "Pose");
    NEAR(sinewi_get_number(pose, "Weight"), 1, 0);
    REQUIRE(sinewi_set_number(&tree, pose, "Weight", 0.25));
    assert_int_equal(sinewi_get(pose, "Weight")->type, SINEWI_TYPE_FLOAT);
    const size_t calls = allocations.calls;
    for (int i = 0; i < 100000; i++) {
        sinewi_set_number(&tree, pose, "Weight", i);
    }
    assert_int_equal(allocations.calls, calls);

    const char *longer = "a name that needs more room";
    REQUIRE(sinewi_set(&tree, pose, "Name", SINEWI_TYPE_STRING, "", 0));
    assert_string_equal(sinewi_name_of(pose), "");
    REQUIRE(sinewi_set(&tree, pose, "Name", SINEWI_TYPE_STRING, longer, strlen(longer)));
    assert_string_equal(sinewi_name_of(pose), longer);
    NEAR(sinewi_get_number(pose, "Weight"), 99999, 0);
    REQUIRE(pose->properties->next->next == NULL);
    sinewi_tree_free(&tree);
}

static void cframes_keep_any_rotation(void **state)
{
    (void)state;
    const sinew_quat half_turns[] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    for (size_t i = 0; i < 200; i++) {
        const sinew_quat rotation = i < COUNT(half_turns) ? half_turns[i] : random_rotation();
        const sinewi_cframe cframe = sinewi_cframe_from((sinew_vec3){1, 2, 3}, rotation);
        const sinew_vec3 x = sinew_quat_rotate(rotation, (sinew_vec3){1, 0, 0});
        VEC3_NEAR(x, cframe.rotation[0], cframe.rotation[3], cframe.rotation[6], 1e-6);
        sinew_transform back;
        REQUIRE(sinewi_cframe_split(&cframe, &back));
        NEAR(angle_between(back.rotation, rotation), 0, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(moves_keep_order_and_refuse_loops),
                                       TEST(properties_have_defaults_and_are_overwritten_in_place),
                                       TEST(cframes_keep_any_rotation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
