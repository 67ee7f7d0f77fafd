#include "base/maths.h"
#include "base/sort.h"
#include "base/trig.h"
#include "support/support.h"

static void trigonometry_agrees_with_the_c_library(void **state)
{
    (void)state;
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(-200, 200), y = random_between(-200, 200);
        NEAR(sinewi_sin(x), sin(x), 1e-14);
        NEAR(sinewi_cos(x), cos(x), 1e-14);
        NEAR(sinewi_atan2(y, x), atan2(y, x), 1e-14);
        NEAR(sinewi_exp2(x) / exp2(x), 1, 1e-14);
    }
    REQUIRE(isnan(sinewi_sin(INFINITY)) && isnan(sinewi_cos(NAN)) && fabs(sinewi_sin(1e300)) <= 1);
}

static void euler_order_is_the_order_of_the_product(void **state)
{
    (void)state;
    const sinew_quat x = sinew_quat_from_axis_angle((sinew_vec3){2, 0, 0}, 0.3F);
    const sinew_quat y = sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, 0.7F);
    const sinew_quat z = sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, -1.1F);
    const sinew_quat factors[6][3] = {{x, y, z}, {x, z, y}, {y, z, x}, {y, x, z}, {z, x, y}, {z, y, x}};
    for (int order = 0; order < 6; order++) {
        const sinew_quat *f = factors[order];
        NEAR(angle_between(sinew_quat_from_euler((sinew_vec3){0.3F, 0.7F, -1.1F}, (sinew_euler_order)order),
                           sinew_quat_multiply(f[0], sinew_quat_multiply(f[1], f[2]))),
             0, 1e-6);
    }
    const sinew_vec3 turned =
        sinew_quat_rotate(sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, 1.5707963F), (sinew_vec3){1, 0, 0});
    VEC3_NEAR(turned, 0, 1, 0, 1e-6);
}

static void euler_angles_come_back_even_with_axes_in_line(void **state)
{
    (void)state;
    for (int i = 0; i < 3000; i++) {
        const sinew_euler_order order = (sinew_euler_order)(i % 6);
        const float quarter = 1.57079633F * (float)random_below(4);
        const sinew_quat q =
            i < 300 ? sinew_quat_from_euler((sinew_vec3){quarter, 1.57079633F, 1.57079633F}, order) : random_rotation();
        NEAR(angle_between(sinew_quat_from_euler(sinew_quat_to_euler(q, order), order), q), 0, 2e-6);
    }
}

static void slerp_is_even_and_takes_the_short_way(void **state)
{
    (void)state;
    for (int i = 0; i < 1000; i++) {
        const sinew_quat a = random_rotation(), b = random_rotation();
        const float f = random_between(0, 1);
        NEAR(angle_between(a, sinew_quat_slerp(a, b, f)), f * angle_between(a, b), 3e-6);
        NEAR(angle_between(a, sinew_quat_slerp(a, (sinew_quat){-a.x, -a.y, -a.z, -a.w}, f)), 0, 1e-6);
    }
}

static void any_matrix_splits_into_transforms(void **state)
{
    (void)state;
    for (int i = 0; i < 4000; i++) {
        sinew_transform given = {random_vector(-5, 5), random_rotation(), random_vector(-2, 2)};
        given.scale.x = i & 1 ? 0 : given.scale.x;
        given.scale.y = i & 2 ? 0 : given.scale.y;
        given.scale.z = i & 4 ? 0 : given.scale.z;
        sinew_transform turn = sinew_transform_identity(), outer;
        turn.rotation = i & 8 ? random_rotation() : turn.rotation;
        sinew_mat4 a = sinew_transform_to_mat4(&given), b = sinew_transform_to_mat4(&turn);
        const sinew_mat4 whole = sinew_mat4_multiply(&a, &b);
        const bool sheared = sinewi_mat4_decompose(&whole, &outer, &turn.rotation);
        REQUIRE(!sheared || i & 8);
        a = sinew_transform_to_mat4(&outer);
        b = sinew_transform_to_mat4(&turn);
        const sinew_mat4 again = sinew_mat4_multiply(&a, &b);
        ALL_NEAR(again.m, whole.m, 16, 5e-5);
    }
}

static void inverse_undoes_and_refuses_what_is_flat(void **state)
{
    (void)state;
    sinew_transform given = {{1, 2, 3}, random_rotation(), {2, -0.5F, 3}};
    sinew_mat4 matrix = sinew_transform_to_mat4(&given), inverse;
    REQUIRE(sinew_mat4_invert(&matrix, &inverse));
    const sinew_mat4 product = sinew_mat4_multiply(&inverse, &matrix), identity = sinew_mat4_identity();
    ALL_NEAR(product.m, identity.m, 16, 2e-6);
    given.scale.y = 0;
    matrix = sinew_transform_to_mat4(&given);
    REQUIRE(!sinew_mat4_invert(&matrix, &inverse));
}

static void easings_have_their_known_values(void **state)
{
    (void)state;
    NEAR(sinew_ease(SINEW_EASING_CUBIC, SINEW_EASE_IN, 0.5), 0.125, 1e-15);
    NEAR(sinew_ease(SINEW_EASING_CUBIC, SINEW_EASE_OUT, 0.5), 0.875, 1e-15);
    NEAR(sinew_ease(SINEW_EASING_CUBIC, SINEW_EASE_IN_OUT, 0.25), 0.0625, 1e-15);
    NEAR(sinew_ease(SINEW_EASING_BOUNCE, SINEW_EASE_OUT, 1.5 / 2.75), 0.75, 1e-15);
    NEAR(sinew_ease(SINEW_EASING_ELASTIC, SINEW_EASE_OUT, 0.15), 1 + exp2(-1.5), 1e-14);
    for (int easing = SINEW_EASING_NONE; easing <= SINEW_EASING_BOUNCE; easing++) {
        for (int direction = 0; direction < 3; direction++) {
            const sinew_easing e = (sinew_easing)easing;
            const sinew_easing_direction d = (sinew_easing_direction)direction;
            REQUIRE(sinew_ease(e, d, 0) == 0 && sinew_ease(e, d, 1) == 1 && sinew_ease(e, d, NAN) == 0);
            NEAR(sinew_ease(e, d, 1e-9), 0, 1e-3);
            NEAR(sinew_ease(e, d, 1 - 1e-9), 1, 1e-3);
        }
    }
}

static bool less(const void *a, const void *b)
{
    return *(const int32_t *)a < *(const int32_t *)b;
}

static void sorting_orders_and_loses_nothing(void **state)
{
    (void)state;
    for (size_t count = 0; count < 100; count++) {
        int32_t items[100], tally[20] = {0};
        for (size_t i = 0; i < count; i++) {
            tally[items[i] = random_below(20)]++;
        }
        sinewi_sort(items, count, sizeof *items, less);
        for (size_t i = 0; i < count; i++) {
            REQUIRE(tally[items[i]]-- > 0 && (i == 0 || items[i - 1] <= items[i]));
        }
    }
}

static void powers_logarithms_and_runs_of_angles_agree_with_the_c_library(void **state)
{
    (void)state;
    for (int i = 0; i < 200; i++) {
        const double power = random_between(-60, 60);
        NEAR(sinewi_exp2(power) / exp2(power), 1, 1e-14);
        NEAR(sinewi_log2(exp2(power)), power, 1e-13);
        float radians[SINEWI_ANGLE_RUN], sines[SINEWI_ANGLE_RUN], cosines[SINEWI_ANGLE_RUN];
        for (int k = 0; k < SINEWI_ANGLE_RUN; k++) {
            radians[k] = random_between(-100, 100);
        }
        sinewi_sines_and_cosines(radians, sines, cosines);
        for (int k = 0; k < SINEWI_ANGLE_RUN; k++) {
            NEAR(sines[k], sin((double)radians[k]), 5e-7);
            NEAR(cosines[k], cos((double)radians[k]), 5e-7);
        }
    }
    REQUIRE(sinewi_exp2(-1e300) == 0 && isinf(sinewi_exp2(1e300)) && sinewi_atan2(0, 0) == 0);
}

static void opposites_are_half_a_turn_apart_along_any_axis(void **state)
{
    (void)state;
    const sinew_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT(axes); i++) {
        const sinew_vec3 back = sinewi_vec3_scale(axes[i], -1);
        const sinew_vec3 turned = sinew_quat_rotate(sinewi_quat_between(axes[i], back), axes[i]);
        VEC3_NEAR(turned, back.x, back.y, back.z, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(trigonometry_agrees_with_the_c_library),
        TEST(euler_order_is_the_order_of_the_product),
        TEST(euler_angles_come_back_even_with_axes_in_line),
        TEST(slerp_is_even_and_takes_the_short_way),
        TEST(any_matrix_splits_into_transforms),
        TEST(inverse_undoes_and_refuses_what_is_flat),
        TEST(easings_have_their_known_values),
        TEST(sorting_orders_and_loses_nothing),
        cmocka_unit_test(powers_logarithms_and_runs_of_angles_agree_with_the_c_library),
        cmocka_unit_test(opposites_are_half_a_turn_apart_along_any_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
