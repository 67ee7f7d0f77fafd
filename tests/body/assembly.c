#include "support/bodies.h"
#include "support/sight.h"

static sinew_assembly *assembly;
static sinew_asset *asset;

static void begin(void)
{
    OK(sinew_assembly_create(context, NULL, &assembly, &error));
    OK(sinew_asset_create(context, NULL, &asset, &error));
}

static void end(void)
{
    sinew_assembly_release(assembly);
    sinew_asset_release(asset);
}

static sinew_assembly_part part_at(const char *name, sinew_vec3 place)
{
    sinew_assembly_part part;
    sinew_assembly_part_init(&part, sizeof part);
    part.name = name;
    part.placement.translation = place;
    return part;
}

static void add_parts(const char *const *names)
{
    for (; *names != NULL; names++) {
        const sinew_assembly_part part = part_at(*names, (sinew_vec3){0, 0, 0});
        OK(sinew_assembly_add_part(assembly, &part, NULL, &error));
    }
}

static sinew_transform random_frame(void)
{
    const sinew_vec3 place = random_vector(-2, 2);
    return sinewi_rigid(place, random_rotation());
}

static sinew_assembly_link add_link(sinew_link_kind kind, int32_t part0, int32_t part1)
{
    sinew_assembly_link link;
    sinew_assembly_link_init(&link, sizeof link);
    link.kind = kind;
    link.part0 = part0;
    link.part1 = part1;
    link.c0 = random_frame();
    link.c1 = random_frame();
    OK(sinew_assembly_add_link(assembly, &link, &error));
    return link;
}

static sinew_rig *build(int32_t root)
{
    int32_t index;
    OK(sinew_assembly_build(assembly, root, asset, &index, &error));
    return sinew_asset_rig(asset, index);
}

static sinew_vec3 through(sinew_assembly_link link, sinew_quat turn, sinew_vec3 point)
{
    point = sinew_quat_rotate(turn, sinewi_rigid_apply(sinewi_rigid_invert(link.c1), point));
    return sinewi_rigid_apply(link.c0, point);
}

static void motors_and_welds_follow_robloxs_formula(void **state)
{
    (void)state;
    begin();
    add_parts((const char *[]){"Blade", "Handle", "Arm", "Root", NULL});
    const sinew_assembly_link blade = add_link(SINEW_LINK_MOTOR, 1, 0);
    const sinew_assembly_link weld = add_link(SINEW_LINK_WELD, 1, 2); /* Its part1 is the nearer to the root. */
    const sinew_assembly_link arm = add_link(SINEW_LINK_MOTOR, 3, 2);
    const sinew_assembly_link grip = {.c0 = weld.c1, .c1 = weld.c0};
    sinew_rig *rig = build(SINEW_NONE);
    assert_int_equal(sinew_rig_joint_count(rig), 3);
    assert_string_equal(sinew_rig_joint(rig, 0)->name, "Root");
    assert_int_equal(sinew_asset_warning_count(asset), 0);

    const sinew_quat still = {0, 0, 0, 1}, turn = sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, 1.5707963F);
    const sinew_vec3 point = {1, 2, 3};
    sinew_clip *clip = turned("Arm", (sinew_vec3){0, 90, 0});
    const sinew_vec3 got = part_point(rig, clip, 0, "Blade", point);
    const sinew_vec3 want = through(arm, turn, through(grip, still, through(blade, still, point)));
    VEC3_NEAR(got, want.x, want.y, want.z, 1e-4);
    sinew_clip_release(clip);

    sinew_transform offset;
    assert_int_equal(sinew_assembly_find_carrier(assembly, 1, &offset), joint_named(rig, "Arm"));
    const sinew_vec3 held = through(grip, still, (sinew_vec3){0, 0, 0});
    VEC3_NEAR(offset.translation, held.x, held.y, held.z, 1e-5);
    const sinew_shape *handle = sinew_asset_shape(asset, 2);
    assert_string_equal(handle->name, "Handle");
    const sinew_vec3 corner = sinewi_vec3_load(sinew_mesh_describe(handle->mesh)->positions);
    NEAR(sinewi_vec3_length(sinewi_vec3_subtract(corner, held)), 0.83, 0.01);
    end();
}

static void loops_and_backward_motors_are_warned_of(void **state)
{
    (void)state;
    begin();
    add_parts((const char *[]){"A", "B", "C", "D", NULL});
    add_link(SINEW_LINK_MOTOR, 0, 1);
    add_link(SINEW_LINK_MOTOR, 1, 2);
    add_link(SINEW_LINK_MOTOR, 2, 0);
    add_link(SINEW_LINK_MOTOR, 3, 2);
    add_link(SINEW_LINK_MOTOR, 1, 1);
    assert_int_equal(sinew_rig_joint_count(build(0)), 4);
    assert_int_equal(sinew_asset_warning_count(asset), 3);
    REQUIRE(strstr(sinew_asset_warning(asset, 0), "\"C\" to \"A\" closes a loop") != NULL);
    REQUIRE(strstr(sinew_asset_warning(asset, 1), "\"D\" to \"C\" points at the root") != NULL);
    REQUIRE(build(3) != sinew_asset_rig(asset, 0));
    assert_int_equal(sinew_asset_shape(asset, 7)->rig, 1);
    assert_int_equal(sinew_asset_material_count(asset), 1);
    end();
}

static void loose_parts_are_joined_to_their_neighbours_and_stay_put(void **state)
{
    (void)state;
    begin();
    sinew_assembly_part parts[] = {part_at("Tip", (sinew_vec3){10, 5, 4}), part_at("Body", (sinew_vec3){10, 5, 0}),
                                   part_at("Tail", (sinew_vec3){10, 5, 3}), part_at("Head", (sinew_vec3){10, 6, -2})};
    parts[1].dimensions.z = 5;
    for (size_t i = 0; i < COUNT(parts); i++) {
        OK(sinew_assembly_add_part(assembly, &parts[i], NULL, &error));
    }
    assert_int_equal(sinew_rig_joint_count(build(1)), 1);
    OK(sinew_assembly_join_loose_parts(assembly, 1, &error));
    sinew_rig *rig = build(1);
    assert_int_equal(sinew_rig_joint(rig, joint_named(rig, "Tip"))->parent, joint_named(rig, "Tail"));
    assert_int_equal(sinew_rig_joint(rig, joint_named(rig, "Head"))->parent, 0);
    VEC3_NEAR(sinew_rig_joint(rig, joint_named(rig, "Tail"))->rest.translation, 0, 0, 2.5F, 1e-6);
    for (size_t i = 0; i < COUNT(parts); i++) {
        const sinew_vec3 got = part_centre(rig, NULL, 0, parts[i].name), place = parts[i].placement.translation;
        VEC3_NEAR(got, place.x - 10, place.y - 5, place.z, 1e-5);
    }
    end();
}

static void a_long_chain_of_bones_builds(void **state)
{
    (void)state;
    begin();
    add_parts((const char *[]){"Root", NULL});
    const sinew_transform step = sinewi_rigid_at((sinew_vec3){0, 1, 0});
    for (int32_t bone = 0; bone < 20000;) {
        OK(sinew_assembly_add_bone(assembly, bone, bone == 19999 ? "Last" : "Bone", &step, &bone, &error));
    }
    NEAR(part_centre(build(SINEW_NONE), NULL, 0, "Last").y, 20000, 0);
    assert_int_equal(sinew_asset_shape_count(asset), 1);
    end();
}

/* The signed volume comes out right only if the surface is closed and faces outward. */
static void solids_have_their_volumes(void **state)
{
    (void)state;
    static const double shares[] = {1, 0.5236, 0.7854, 0.5, 1.0 / 3, 0.736};
    begin();
    for (size_t solid = 0; solid < COUNT(shares); solid++) {
        sinew_assembly_part part = part_at("Part", (sinew_vec3){0, 0, 0});
        part.solid = (sinew_solid)solid;
        part.dimensions = (sinew_vec3){2, 3, 4};
        OK(sinew_assembly_add_part(assembly, &part, NULL, &error));
    }
    build(0);
    for (size_t solid = 0; solid < COUNT(shares); solid++) {
        const sinew_mesh_desc *mesh = sinew_mesh_describe(sinew_asset_shape(asset, (int32_t)solid)->mesh);
        double volume = 0;
        for (int32_t i = 0; i < mesh->index_count; i += 3) {
            const uint32_t *at = &mesh->indices[i];
            const sinew_vec3 a = sinewi_vec3_load(mesh->positions + 3 * at[0]);
            const sinew_vec3 outward =
                sinewi_vec3_cross(sinewi_vec3_subtract(sinewi_vec3_load(mesh->positions + 3 * at[1]), a),
                                  sinewi_vec3_subtract(sinewi_vec3_load(mesh->positions + 3 * at[2]), a));
            REQUIRE(sinewi_vec3_dot(outward, sinewi_vec3_load(mesh->normals + 3 * at[0])) > 0);
            volume += sinewi_vec3_dot(a, outward) / 6;
        }
        NEAR(volume / 24, shares[solid], 0.025 * shares[solid]);
    }
    end();
}

static sinew_result assemble_a_head(void *unused)
{
    (void)unused;
    sinew_assembly_part head = part_at("Head", (sinew_vec3){0, 1, 0});
    head.face = head.face_controls = true;
    asset = NULL;
    sinew_result result = sinew_assembly_create(context, NULL, &assembly, &error);
    result = result ? result : sinew_asset_create(context, NULL, &asset, &error);
    result = result ? result : sinew_assembly_add_part(assembly, NULL, NULL, &error);
    result = result ? result : sinew_assembly_add_part(assembly, &head, NULL, &error);
    result = result ? result : sinew_assembly_add_bone(assembly, 1, "Jaw", &head.placement, NULL, &error);
    result = result ? result : sinew_assembly_join_loose_parts(assembly, 0, &error);
    result = result ? result : sinew_assembly_build(assembly, SINEW_NONE, asset, NULL, &error);
    end();
    return result;
}

static void failures_are_errors(void **state)
{
    (void)state;
    begin();
    FAILS(sinew_assembly_build(assembly, SINEW_NONE, asset, NULL, &error), SINEW_ERROR_ARGUMENT, "has 0");
    const sinew_assembly_part lost = part_at("Lost", (sinew_vec3){NAN, 0, 0});
    FAILS(sinew_assembly_add_part(assembly, &lost, NULL, &error), SINEW_ERROR_ARGUMENT, "\"Lost\"");
    FAILS(sinew_assembly_add_link(assembly, NULL, &error), SINEW_ERROR_ARGUMENT, "no part -1");
    end();
    fail_each_allocation(assemble_a_head, NULL);
}

static void see_asset(void)
{
    SEE(sinew_asset_rig_count(asset));
    SEE(sinew_asset_shape_count(asset));
    SEE(sinew_asset_material_count(asset));
    SEE(sinew_asset_warning_count(asset));
}

static void see_assembly(void)
{
    sinew_asset *scratch;
    OK(sinew_asset_create(context, NULL, &scratch, &error));
    if (sinew_assembly_build(assembly, 0, scratch, NULL, NULL) == SINEW_OK) {
        const sinew_rig *rig = sinew_asset_rig(scratch, 0);
        SEE(sinew_rig_joint_count(rig));
        SEE(sinew_rig_channel_count(rig));
        SEE(sinew_rig_attachment_count(rig));
        SEE(sinew_asset_shape_count(scratch));
        SEE(sinew_asset_warning_count(scratch));
    }
    sinew_asset_release(scratch);
}

static void fittings_of_a_welded_part_go_to_its_carrier(void **state)
{
    (void)state;
    begin();
    watch(see_assembly);
    const sinew_assembly_part base = part_at("Base", (sinew_vec3){0, 0, 0}),
                              lamp = part_at("Lamp", (sinew_vec3){0, 2, 0});
    STARVED(sinew_assembly_add_part(assembly, &base, NULL, &error));
    STARVED(sinew_assembly_add_part(assembly, &lamp, NULL, &error));
    DESC(sinew_assembly_link, weld);
    weld.kind = SINEW_LINK_WELD;
    weld.part0 = 0;
    weld.part1 = 1;
    weld.as_placed = true;
    STARVED(sinew_assembly_add_link(assembly, &weld, &error));
    STARVED(sinew_assembly_add_bone(assembly, 1, "Wick", &lamp.placement, NULL, &error));
    DESC(sinew_attachment, hook);
    hook.name = "Hook";
    hook.joint = 1;
    hook.offset.translation.x = 1;
    STARVED(sinew_assembly_add_attachment(assembly, &hook, &error));
    DESC(sinew_channel, glow);
    glow.name = "Glow";
    STARVED(sinew_assembly_add_channel(assembly, &glow, &error));
    glow.joint = 1;
    glow.rest = 0.5F;
    STARVED(sinew_assembly_add_channel(assembly, &glow, &error));
    watch(see_asset);
    STARVED(sinew_assembly_build(assembly, 0, asset, NULL, &error));
    watch(NULL);
    const sinew_rig *rig = sinew_asset_rig(asset, 0);
    REQUIRE(sinew_rig_joint_count(rig) == 2 && sinew_rig_channel(rig, 0)->joint == SINEW_NONE);
    REQUIRE(sinew_rig_channel(rig, 1)->joint == 0 && sinew_rig_channel(rig, 1)->rest == 0.5F);
    REQUIRE(sinew_assembly_find_carrier(assembly, 2, NULL) == 1);
    VEC3_NEAR(sinew_rig_joint(rig, 1)->rest.translation, 0, 4, 0, 1e-6);
    VEC3_NEAR(sinew_rig_attachment(rig, 0)->offset.translation, 1, 2, 0, 1e-6);
    sinew_transform offset;
    REQUIRE(sinew_assembly_find_carrier(assembly, 3, &offset) == SINEW_NONE && offset.rotation.w == 1);
    REQUIRE(sinew_assembly_find_carrier(assembly, -1, NULL) == SINEW_NONE &&
            sinew_assembly_find_carrier(NULL, 0, NULL) == SINEW_NONE);
    end();
}

static void what_is_wrong_is_named_and_not_added(void **state)
{
    (void)state;
    begin();
    watch(see_assembly);
    add_parts((const char *[]){"A", "B", NULL});
    sinew_assembly_part part = part_at("Odd", (sinew_vec3){0, 0, 0});
#define BAD(kind, field, value, words)                                                                                 \
    REFUSED_WITH((kind).field, value, sinew_assembly_add_##kind(assembly, &(kind), &error), words)
#define BAD_PART(field, value, words)                                                                                  \
    REFUSED_WITH(part.field, value, sinew_assembly_add_part(assembly, &part, NULL, &error), words)
    BAD_PART(size, 0, "_init()");
    BAD_PART(solid, (sinew_solid)7, "\"Odd\": its solid");
    BAD_PART(dimensions.x, -1, "dimensions");
    BAD_PART(dimensions.y, -1, "dimensions");
    BAD_PART(dimensions.z, -1, "dimensions");
    BAD_PART(dimensions.z, INFINITY, "dimensions");
    BAD_PART(color[2], NAN, "colour");
    DESC(sinew_assembly_link, link);
    link.part0 = 0;
    link.part1 = 1;
    BAD(link, size, 0, "_init()");
    BAD(link, part1, 2, "no part 2");
    BAD(link, kind, (sinew_link_kind)2, "from \"A\" to \"B\"");
    BAD(link, c0.translation.x, NAN, "not finite");
    BAD(link, c1.rotation.x, NAN, "not finite");
    DESC(sinew_attachment, attachment);
    attachment.name = "Hook";
    attachment.joint = 0;
    BAD(attachment, size, 0, "_init()");
    BAD(attachment, joint, 2, "no part 2");
    BAD(attachment, offset.translation.x, NAN, "\"Hook\": its offset");
    DESC(sinew_channel, channel);
    channel.name = NULL;
    BAD(channel, size, 0, "_init()");
    BAD(channel, joint, 2, "no part 2");
    BAD(channel, rest, NAN, "\"\": its rest");
    REFUSED(sinew_assembly_add_bone(assembly, 2, "Bone", &link.c0, NULL, &error), "no part 2");
    REFUSED_WITH(link.c0.translation.x, NAN, sinew_assembly_add_bone(assembly, 0, "Bone", &link.c0, NULL, &error),
                 "\"Bone\"");
    REFUSED(sinew_assembly_join_loose_parts(assembly, 2, &error), "no part 2");
    LACKS(sinew_assembly_add_bone(assembly, 0, NULL, &link.c0, NULL, &error), "name");
    LACKS(sinew_assembly_add_bone(assembly, 0, "Bone", NULL, NULL, &error), "frame");
    LACKS(sinew_assembly_build(assembly, 0, NULL, NULL, &error), "asset");
    watch(NULL);
    end();

    DESC(sinew_assembly_desc, desc);
    UNREAD(sinew_assembly_create(context, ZEROED(sinew_assembly_desc), &assembly, &error));
    REFUSED_WITH(desc.metres_per_unit, -1, sinew_assembly_create(context, &desc, &assembly, &error), "above 0");
    REFUSED_WITH(desc.forward.z, 0, sinew_assembly_create(context, &desc, &assembly, &error), "forward");
    LACKS(sinew_assembly_create(context, NULL, NULL, &error), "out_assembly");
    LACKS(sinew_assembly_create(NULL, NULL, &assembly, &error), "context");
    LACKS(sinew_assembly_add_part(assembly, NULL, NULL, &error), "assembly");
    LACKS(sinew_assembly_add_link(assembly, NULL, &error), "assembly");
    LACKS(sinew_assembly_add_bone(assembly, 0, "Bone", &link.c0, NULL, &error), "assembly");
    LACKS(sinew_assembly_add_attachment(assembly, NULL, &error), "assembly");
    LACKS(sinew_assembly_add_channel(assembly, NULL, &error), "assembly");
    LACKS(sinew_assembly_join_loose_parts(assembly, 0, &error), "assembly");
    LACKS(sinew_assembly_build(assembly, 0, asset, NULL, &error), "assembly");
}

static void rings_of_motors_still_build_and_warn_only_so_often(void **state)
{
    (void)state;
    begin();
    add_parts((const char *[]){"Welded", "A", "B", "C", "D", "Still", NULL});
    add_link(SINEW_LINK_WELD, 0, 1);
    for (int i = 0; i < 20; i++) {
        add_link(SINEW_LINK_MOTOR, 1 + i % 4, 1 + (i % 4 ^ 1));
    }
    watch(see_asset);
    STARVED(sinew_assembly_build(assembly, SINEW_NONE, asset, NULL, &error));
    watch(NULL);
    const sinew_rig *rig = sinew_asset_rig(asset, 0);
    assert_string_equal(sinew_rig_joint(rig, 0)->name, "A");
    REQUIRE(sinew_rig_joint_count(rig) == 3 && sinew_asset_warning_count(asset) == 10);
    OK(sinew_assembly_join_loose_parts(assembly, 1, &error));
    assert_int_equal(sinew_rig_joint_count(build(1)), 5);
    end();
}

static void a_dark_ball_has_a_light_face_and_a_flat_part_has_no_shape(void **state)
{
    (void)state;
    begin();
    sinew_assembly_part part = part_at(NULL, (sinew_vec3){0, 0, 0});
    part.solid = SINEW_SOLID_BALL;
    part.face = true;
    part.color[0] = part.color[1] = part.color[2] = -3;
    OK(sinew_assembly_add_part(assembly, &part, NULL, &error));
    part.dimensions.y = 0;
    OK(sinew_assembly_add_part(assembly, &part, NULL, &error));
    build(SINEW_NONE);
    assert_int_equal(sinew_asset_shape_count(asset), 2);
    const sinew_shape *face = shape_named(asset, "face");
    REQUIRE(sinew_asset_material(asset, 0)->base_color[0] == 0 &&
            sinew_asset_material(asset, face->material)->base_color[0] > 0.8F);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(face->mesh);
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        NEAR(sinewi_vec3_length(sinewi_vec3_load(mesh->positions + 3 * v)), 0.505, 0.005);
    }
    end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(motors_and_welds_follow_robloxs_formula),
        TEST(loops_and_backward_motors_are_warned_of),
        TEST(loose_parts_are_joined_to_their_neighbours_and_stay_put),
        TEST(a_long_chain_of_bones_builds),
        TEST(solids_have_their_volumes),
        TEST(failures_are_errors),
        TEST(fittings_of_a_welded_part_go_to_its_carrier),
        TEST(what_is_wrong_is_named_and_not_added),
        TEST(rings_of_motors_still_build_and_warn_only_so_often),
        TEST(a_dark_ball_has_a_light_face_and_a_flat_part_has_no_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
