/* Wrong calls on rigs, clips, poses, meshes and assets. */
#include "asset/digests.h"

static void a_builder_needs_a_unit_and_a_facing(void **state)
{
    (void)state;
    DESC(sinew_rig_desc, desc);
#define CREATE sinew_rig_builder_create(context, &desc, MADE(builder), &error)
    REFUSED_WITH(desc.size, 0, CREATE, "sinew_rig_desc_init");
    REFUSED_WITH(desc.metres_per_unit, 0, CREATE, "metres_per_unit");
    REFUSED_WITH(desc.metres_per_unit, INFINITY, CREATE, "metres_per_unit");
    REFUSED_WITH(desc.forward.z, 0, CREATE, "forward");
    REFUSED_WITH(desc.forward.z, INFINITY, CREATE, "forward");
#undef CREATE
    REFUSED(sinew_rig_builder_create(NULL, NULL, MADE(builder), &error), "context is NULL");
    REFUSED(sinew_rig_builder_create(context, NULL, NULL, &error), "out_builder is NULL");
    REFUSED(sinew_rig_builder_derive(NULL, MADE(builder), &error), "rig is NULL");
    REFUSED(sinew_rig_builder_derive(simple_rig(), NULL, &error), "out_builder is NULL");
    REFUSED(sinew_rig_create(NULL, MADE(rig), &error), "builder is NULL");
    REFUSED(sinew_rig_create(simple_builder(), NULL, &error), "out_rig is NULL");
}

static void a_rigs_parts_must_be_finite_and_on_its_joints(void **state)
{
    (void)state;
    watch_nothing_yet();
    builder = simple_builder();
    DESC(sinew_joint, joint);
    joint.name = "tail";
    int32_t index = 0;
#define ADD sinew_rig_builder_add_joint(builder, &joint, (index = 0, &index), &error)
    REFUSED_WITH(joint.parent, -2, ADD, "\"tail\": its parent, -2");
    REFUSED_WITH(joint.rest.scale.y, NAN, ADD, "not finite");
    REFUSED_WITH(joint.part.rotation.x, NAN, ADD, "not finite");
    REFUSED_WITH(joint.rest_angles.x, NAN, ADD, "not finite");
    REFUSED_WITH(joint.bounds.min.x, -INFINITY, ADD, "not finite");
    REFUSED_WITH(joint.bounds.max.x, INFINITY, ADD, "not finite");
    REFUSED_WITH(joint.role, (sinew_role)99, ADD, "no role 99");
    assert_int_equal(index, SINEW_NONE);
    REFUSED_WITH(joint.size, 0, ADD, "sinew_joint_init");
    assert_int_equal(index, SINEW_NONE);
#undef ADD
    DESC(sinew_channel, channel);
#define ADD sinew_rig_builder_add_channel(builder, &channel, (index = 0, &index), &error)
    REFUSED_WITH(channel.joint, -2, ADD, "no joint -2");
    REFUSED_WITH(channel.joint, 5, ADD, "no joint 5");
    REFUSED_WITH(channel.rest, NAN, ADD, "not finite");
    REFUSED_WITH(channel.size, 0, ADD, "sinew_channel_init");
    assert_int_equal(index, SINEW_NONE);
#undef ADD
    int32_t member = ARM;
    DESC(sinew_skin, skin);
    skin.joint_count = 1;
    skin.joints = &member;
#define ADD sinew_rig_builder_add_skin(builder, &skin, (index = 0, &index), &error)
    REFUSED_WITH(skin.joint_count, 0, ADD, "has no joints");
    REFUSED_WITH(skin.joints, NULL, ADD, "has no joints");
    REFUSED_WITH(member, SINEW_NONE, ADD, "no joint -1");
    REFUSED_WITH(skin.size, 0, ADD, "sinew_skin_init");
    assert_int_equal(index, SINEW_NONE);
    skin.joint_count = SINEWI_MAX_RIG_ITEMS;
    FAILS_CLEANLY(ADD, SINEW_ERROR_LIMIT, "at most 4194304 matrices");
#undef ADD
    DESC(sinew_attachment, grip);
#define ADD sinew_rig_builder_add_attachment(builder, &grip, (index = 0, &index), &error)
    REFUSED_WITH(grip.joint, SINEW_NONE, ADD, "no joint -1");
    REFUSED_WITH(grip.joint, 5, ADD, "no joint 5");
    REFUSED_WITH(grip.offset.translation.z, NAN, ADD, "not finite");
    REFUSED_WITH(grip.size, 0, ADD, "sinew_attachment_init");
    assert_int_equal(index, SINEW_NONE);
#undef ADD
    REFUSED(sinew_rig_builder_remove_joint(builder, -1, &error), "no joint -1");
    REFUSED(sinew_rig_builder_remove_joint(builder, 5, &error), "no joint 5");
    REFUSED(sinew_rig_builder_set_role(builder, -1, SINEW_ROLE_HEAD, &error), "joint -1 cannot");
    REFUSED(sinew_rig_builder_set_role(builder, 5, SINEW_ROLE_HEAD, &error), "joint 5 cannot");
    REFUSED(sinew_rig_builder_expect_clip(builder, NULL, &error), "clip is NULL");

    REFUSED(sinew_rig_builder_add_joint(NULL, NULL, NULL, &error), "builder is NULL");
    REFUSED(sinew_rig_builder_add_channel(NULL, NULL, NULL, &error), "builder is NULL");
    REFUSED(sinew_rig_builder_add_skin(NULL, NULL, NULL, &error), "builder is NULL");
    REFUSED(sinew_rig_builder_add_attachment(NULL, NULL, NULL, &error), "builder is NULL");
    REFUSED(sinew_rig_builder_remove_joint(NULL, 0, &error), "builder is NULL");
    REFUSED(sinew_rig_builder_set_role(NULL, 0, SINEW_ROLE_HEAD, &error), "builder is NULL");
    REFUSED(sinew_rig_builder_expect_clip(NULL, NULL, &error), "builder is NULL");
}

static void what_is_not_there_reads_as_nothing(void **state)
{
    (void)state;
    const sinew_rig *const rigs[] = {NULL, simple_rig(), simple_rig()};
    const sinew_asset *const assets[] = {NULL, furnished_asset(), furnished_asset()};
    const sinew_clip *const clips[] = {NULL, slide_clip("arm", 0, 1, 1), slide_clip("arm", 0, 1, 1)};
    sinew_pose *const poses[] = {NULL, pose_of(simple_rig()), pose_of(simple_rig())};
    const int32_t indices[] = {0, -1, SIMPLE_JOINTS};
    for (size_t i = 0; i < COUNT(indices); i++) {
        const int32_t at = indices[i];
        REQUIRE(!sinew_rig_joint(rigs[i], at) && !sinew_rig_channel(rigs[i], at) && !sinew_rig_skin(rigs[i], at));
        REQUIRE(!sinew_rig_attachment(rigs[i], at) && sinew_rig_palette_start(rigs[i], at) == SINEW_NONE);
        REQUIRE(sinew_rig_find_joint(rigs[i], NULL) == SINEW_NONE && sinew_rig_find_channel(rigs[i], "") == SINEW_NONE);
        assert_int_equal(sinew_rig_find_attachment(rigs[i], NULL), SINEW_NONE);
        assert_int_equal(sinew_rig_find_role(rigs[i], (sinew_role)99), SINEW_NONE);
        assert_null(sinew_rig_limb(rigs[i], (sinew_anatomy_limb_kind)4));
        REQUIRE(!sinew_asset_rig(assets[i], at) && !sinew_asset_clip(assets[i], at));
        REQUIRE(!sinew_asset_shape(assets[i], at) && !sinew_asset_material(assets[i], at));
        REQUIRE(!sinew_asset_image(assets[i], at) && !sinew_asset_warning(assets[i], at));
        REQUIRE(!sinew_clip_curve(clips[i], at) && !sinew_clip_marker(clips[i], at));
        REQUIRE(sinew_pose_local(poses[i], at).translation.y == 0 && sinew_pose_channel(poses[i], at) == 0);
        ALL_NEAR(sinew_pose_frame(poses[i], at).m, sinew_mat4_identity().m, 16, 0);
        REFUSED(sinew_pose_set_local(poses[i], at, &(sinew_transform)SINEWI_IDENTITY), NULL);
        REFUSED(sinew_pose_set_channel(poses[i], at, 1), NULL);
        REFUSED(sinew_clip_remove_curve((sinew_clip *)clips[i], at), NULL);
        REFUSED(sinew_clip_remove_marker((sinew_clip *)clips[i], at), NULL);
        REFUSED(sinew_asset_set_clip((sinew_asset *)assets[i], at, NULL), NULL);
    }
    REQUIRE(!sinew_rig_describe(NULL) && !sinew_rig_anatomy(NULL) && sinew_rig_extent(NULL) == 0);
    REQUIRE(!sinew_rig_joint_count(NULL) && !sinew_rig_channel_count(NULL) && !sinew_rig_attachment_count(NULL));
    REQUIRE(!sinew_rig_skin_count(NULL) && !sinew_rig_palette_count(NULL) && !sinew_pose_rig(NULL));
    REQUIRE(!sinew_asset_format(NULL) && !sinew_asset_origin(NULL) && !sinew_clip_describe(NULL));
    REQUIRE(!sinew_asset_material_count(NULL) && !sinew_asset_image_count(NULL) && !sinew_mesh_describe(NULL));
    sinew_pose_reset(NULL);
    sinew_curve curve = curve_of(NULL, SINEW_PROPERTY_SCALE, 0, NULL, NULL);
    REQUIRE(sinew_curve_find_target(NULL, rigs[1]) == SINEW_NONE &&
            sinew_curve_find_target(&curve, NULL) == SINEW_NONE);
    assert_int_equal(sinew_curve_find_target(&curve, rigs[1]), SINEW_NONE);
    assert_null(sinew_asset_find_clip(NULL, NULL, &error));
    FAILS(error.code, SINEW_ERROR_NOT_FOUND, "there are no clips");
}

static void give_nan(void *user, const sinew_curve_call *call)
{
    (void)user;
    call->values[0] = call->time < 0.5 ? 0 : NAN;
}

static void a_clips_settings_curves_and_markers_are_checked(void **state)
{
    (void)state;
    watch_nothing_yet();
    clip = slide_clip("arm", 0, 1, 1);
    add_named_marker(clip, 0.5, "step");
    sinew_clip_desc desc = *sinew_clip_describe(clip);
#define CONFIGURE sinew_clip_configure(clip, &desc, &error)
    REFUSED_WITH(desc.size, 0, CONFIGURE, "sinew_clip_desc_init");
    REFUSED_WITH(desc.loop, SINEW_LOOP_FROM_CLIP, CONFIGURE, "loop or priority");
    REFUSED_WITH(desc.loop, (sinew_loop)4, CONFIGURE, "loop or priority");
    REFUSED_WITH(desc.priority, SINEW_PRIORITY_FROM_CLIP, CONFIGURE, "loop or priority");
    REFUSED_WITH(desc.duration, NAN, CONFIGURE, "at most 1e+09");
    desc.name = NULL;
    REFUSED_WITH(desc.duration, 0.25, CONFIGURE, "cut off its marker at 0.5");
#undef CONFIGURE
    float slopes[3] = {0};
    sinew_curve curve = curve_of(NULL, SINEW_PROPERTY_SCALE, 1, (double[]){0}, (float[]){1, 1, 1, 1});
    curve.segment.interpolation = SINEW_INTERPOLATION_CUBIC;
    curve.in_slopes = curve.out_slopes = slopes;
#define ADD sinew_clip_add_curve(clip, &curve, &error)
    REFUSED_WITH(curve.size, 0, ADD, "sinew_curve_init");
    REFUSED_WITH(curve.property, (sinew_property)5, ADD, "is unknown");
    REFUSED_WITH(curve.space, (sinew_curve_space)3, ADD, "is unknown");
    REFUSED_WITH(curve.euler_order, (sinew_euler_order)6, ADD, "is unknown");
    REFUSED_WITH(curve.axis, 3, ADD, "no axis 3");
    REFUSED_WITH(curve.axis, -2, ADD, "no axis -2");
    REFUSED_WITH(curve.function, give_nan, ADD, "both keys and a function");
    REFUSED_WITH(curve.key_count, 0, ADD, "no keys");
    REFUSED_WITH(curve.times, NULL, ADD, "no keys");
    REFUSED_WITH(curve.values, NULL, ADD, "no keys");
    REFUSED_WITH(curve.segment.interpolation, (sinew_interpolation)3, ADD, "easing of key 0");
    REFUSED_WITH(curve.segment.easing, (sinew_easing)11, ADD, "easing of key 0");
    REFUSED_WITH(curve.segment.direction, (sinew_easing_direction)3, ADD, "easing of key 0");
    REFUSED_WITH(curve.in_slopes, NULL, ADD, "no slopes");
    REFUSED_WITH(curve.out_slopes, NULL, ADD, "no slopes");
    REFUSED_WITH(slopes[2], INFINITY, ADD, "slope of key 0");
    curve.property = SINEW_PROPERTY_ROTATION;
    REFUSED_WITH(curve.axis, 0, ADD, "no axis 0");
#undef ADD
    DESC(sinew_marker, marker);
    marker.name = NULL;
    REFUSED_WITH(marker.size, 0, sinew_clip_add_marker(clip, &marker, &error), "sinew_marker_init");
    REFUSED_WITH(marker.time, -1, sinew_clip_add_marker(clip, &marker, &error), "not from 0 to 1 seconds");
    REFUSED(sinew_clip_add_marker(clip, NULL, &error), "marker is NULL");
    REFUSED(sinew_clip_add_marker(NULL, &marker, &error), "clip is NULL");
    REFUSED(sinew_clip_add_curve(clip, NULL, &error), "curve is NULL");
    REFUSED(sinew_clip_add_curve(NULL, &curve, &error), "clip is NULL");
    REFUSED(sinew_clip_configure(NULL, NULL, &error), "clip is NULL");
    sinew_clip *made;
    REFUSED(sinew_clip_create(NULL, NULL, MADE(made), &error), "context is NULL");
    REFUSED(sinew_clip_create(context, NULL, NULL, &error), "out_clip is NULL");
}

static void a_packed_clip_keeps_its_motion_to_itself(void **state)
{
    (void)state;
    watch_nothing_yet();
    sinew_clip *source = slide_clip("arm", 0, 1, 1), *made;
    OK(sinew_clip_pack(source, simple_rig(), NULL, &clip, &error));
    sinew_clip_desc desc = *sinew_clip_describe(kept(clip));
    REFUSED_WITH(desc.duration, 2, sinew_clip_configure(clip, &desc, &error), "sinew_clip_unpack");
    REFUSED(sinew_clip_add_curve(clip, sinew_clip_curve(source, 0), &error), "sinew_clip_unpack");
    REFUSED(sinew_clip_trim(clip, 0, 1, MADE(made), &error), "sinew_clip_unpack");
    REFUSED(sinew_clip_reduce(clip, NULL, MADE(made), &error), "sinew_clip_unpack");
    desc.name = "renamed";
    OK(sinew_clip_configure(clip, &desc, &error));
    assert_string_equal(sinew_clip_describe(clip)->name, "renamed");
}

static void a_pose_survives_what_cannot_be_evaluated(void **state)
{
    (void)state;
    watch_nothing_yet();
    pose = pose_of(simple_rig());
    sinew_clip *broken = slide_clip("spine", 1, 2, 1), *made;
    sinew_curve curve = curve_of("leg", SINEW_PROPERTY_TRANSLATION, 0, NULL, NULL);
    curve.function = give_nan;
    OK(sinew_clip_add_curve(broken, &curve, &error));
    FAILS_CLEANLY(sinew_clip_evaluate(broken, 0.75, pose, &error), SINEW_ERROR_DATA, "\"leg\" is NaN");
    FAILS_CLEANLY(sinew_clip_reduce(broken, NULL, MADE(made), &error), SINEW_ERROR_DATA, "\"leg\": it is NaN");
    sinew_clip *lengthy = empty_clip(1e9);
    OK(sinew_clip_add_curve(lengthy, &curve, &error));
    FAILS_CLEANLY(sinew_clip_reduce(lengthy, NULL, MADE(made), &error), SINEW_ERROR_LIMIT, "4194304 keys");
    REFUSED(sinew_clip_evaluate(broken, INFINITY, pose, &error), "time to evaluate");
    REFUSED(sinew_clip_evaluate(NULL, 0, pose, &error), "clip is NULL");
    REFUSED(sinew_clip_evaluate(broken, 0, NULL, &error), "pose is NULL");
    REFUSED(sinew_pose_set_local(pose, ARM, NULL), NULL);
    REFUSED(sinew_pose_set_local(pose, ARM, &(sinew_transform){.rotation.w = NAN}), NULL);
    REFUSED(sinew_pose_set_channel(pose, 0, NAN), NULL);
    FAILS_CLEANLY(sinew_pose_set_reference(pose, &error), SINEW_ERROR_UNSUPPORTED, "not a humanoid");
    REFUSED(sinew_pose_set_reference(NULL, &error), "pose is NULL");
    REFUSED(sinew_rig_require_humanoid(NULL, &error), "rig is NULL");
    sinew_pose *other;
    REFUSED(sinew_pose_create(NULL, MADE(other), &error), "rig is NULL");
    REFUSED(sinew_pose_create(simple_rig(), NULL, &error), "out_pose is NULL");
}

static void tables_and_reductions_are_checked(void **state)
{
    (void)state;
    sinew_clip *made, *source = slide_clip("arm", 0, 1, 1);
    sinew_table_row row = {.time = 0.5, .channel = "smile"};
    DESC(sinew_table_desc, table);
    table.row_count = 1;
    table.rows = &row;
    table.rig = simple_rig();
#define CREATE sinew_clip_from_table(context, &table, MADE(made), &error)
    REFUSED_WITH(table.size, 0, CREATE, "sinew_table_desc_init");
    REFUSED_WITH(table.row_count, -1, CREATE, "row_count, -1");
    REFUSED_WITH(table.row_count, INT32_MAX, CREATE, "out of range");
    REFUSED_WITH(table.rows, NULL, CREATE, "rows are NULL");
    REFUSED_WITH(table.motion, (sinew_table_motion)3, CREATE, "motion is unknown");
    REFUSED_WITH(table.duration, 0.25, CREATE, "row 0: its time, 0.5");
    REFUSED_WITH(row.offset.y, NAN, CREATE, "NaN");
    REFUSED_WITH(row.value, NAN, CREATE, "NaN");
    row.channel = "smirk";
    FAILS_CLEANLY(CREATE, SINEW_ERROR_NOT_FOUND, "no channel \"smirk\"; the nearest: \"smile\"");
    table.rig = random_rig(2, 0);
    FAILS_CLEANLY(CREATE, SINEW_ERROR_NOT_FOUND, "it has none");
#undef CREATE
    REFUSED(sinew_clip_from_table(NULL, &table, MADE(made), &error), "context is NULL");
    REFUSED(sinew_clip_from_table(context, &table, NULL, &error), "out_clip is NULL");

    DESC(sinew_reduce_desc, limits);
#define REDUCE sinew_clip_reduce(source, &limits, MADE(made), &error)
    REFUSED_WITH(limits.size, 0, REDUCE, "sinew_reduce_desc_init");
    REFUSED_WITH(limits.radians, 0, REDUCE, "above 0");
    REFUSED_WITH(limits.distance, NAN, REDUCE, "above 0");
    REFUSED_WITH(limits.amount, -1, REDUCE, "above 0");
#undef REDUCE
    REFUSED(sinew_clip_reduce(NULL, NULL, MADE(made), &error), "clip is NULL");
    REFUSED(sinew_clip_reduce(source, NULL, NULL, &error), "out_clip is NULL");
    REFUSED(sinew_clip_trim(NULL, 0, 1, MADE(made), &error), "clip is NULL");
    REFUSED(sinew_clip_trim(source, 0, 1, NULL, &error), "out_clip is NULL");
}

static void a_meshs_arrays_are_checked(void **state)
{
    (void)state;
    static const float spoilt[12] = {[8] = NAN}, spoilt_pairs[6] = {[3] = NAN};
    sinew_mesh_desc desc = full_triangle();
    sinew_mesh *made;
#define CREATE sinew_mesh_create(context, &desc, MADE(made), &error)
    REFUSED_WITH(desc.size, 0, CREATE, "sinew_mesh_desc_init");
    REFUSED_WITH(desc.vertex_count, 0, CREATE, "at least one position");
    REFUSED_WITH(desc.positions, NULL, CREATE, "at least one position");
    REFUSED_WITH(desc.topology, (sinew_topology)3, CREATE, "topology is unknown");
    REFUSED_WITH(desc.index_count, -1, CREATE, "negative");
    REFUSED_WITH(desc.influence_count, -1, CREATE, "negative");
    REFUSED_WITH(desc.morph_count, -1, CREATE, "negative");
    REFUSED_WITH(desc.joints, NULL, CREATE, "no arrays");
    REFUSED_WITH(desc.morph_positions, NULL, CREATE, "no arrays");
    REFUSED_WITH(desc.vertex_count, 2, CREATE, "2 indices do not make whole triangles");
    REFUSED_WITH(desc.topology, SINEW_TOPOLOGY_LINES, CREATE, "3 indices do not make whole lines");
    REFUSED_WITH(desc.tangents, spoilt, CREATE, "tangent of vertex 2");
    REFUSED_WITH(desc.uvs[0], spoilt_pairs, CREATE, "uv of vertex 1");
    REFUSED_WITH(desc.colors, spoilt, CREATE, "colour of vertex 2");
    REFUSED_WITH(desc.morph_normals, spoilt, CREATE, "morph normal of vertex 2");
    REFUSED_WITH(desc.weights, spoilt_pairs, CREATE, "weight of vertex 1");
    REFUSED_WITH(desc.joints, ((uint32_t[6]){UINT32_MAX}), CREATE, "no skin can have");
#undef CREATE
    REFUSED(sinew_mesh_create(NULL, &desc, MADE(made), &error), "context is NULL");
    REFUSED(sinew_mesh_create(context, &desc, NULL, &error), "out_mesh is NULL");

    static const float untouched[16];
    float vertices[16] = {0};
    sinew_buffer buffer = {vertices, sizeof vertices, 0};
    const sinew_mesh *mesh = mesh_of(desc);
    DESC(sinew_vertex_layout, layout);
    layout.position = 0;
#define WRITE sinew_mesh_write_vertices(mesh, &layout, buffer, &error)
    REFUSED_WITH(layout.size, 0, WRITE, "sinew_vertex_layout_init");
    REFUSED_WITH(layout.joint_bytes, 3, WRITE, "1, 2 or 4 bytes");
    REFUSED_WITH(layout.weight_bytes, 0, WRITE, "1, 2 or 4 bytes");
    REFUSED_WITH(layout.influence_count, 0, WRITE, "1 to 65536");
    REFUSED_WITH(layout.influence_count, INT32_MAX, WRITE, "1 to 65536");
    REFUSED_WITH(layout.joints, -2, WRITE, "negative offset");
    REFUSED_WITH(layout.weights, -2, WRITE, "negative offset");
    REFUSED_WITH(layout.color, -2, WRITE, "negative offset");
    REFUSED_WITH(buffer.data, NULL, WRITE, "data is NULL");
    REFUSED_WITH(buffer.stride, 14, WRITE, "aligned to 4");
    REFUSED_WITH(buffer.stride, 8, WRITE, "stride of 8 bytes, and needs 12");
    REFUSED_WITH(buffer.size, 35, WRITE, "35 bytes, and needs 36");
#undef WRITE
    REFUSED(sinew_mesh_write_vertices(NULL, &layout, buffer, &error), "mesh is NULL");
    REFUSED(sinew_mesh_write_vertices(mesh, NULL, buffer, &error), "layout is NULL");
    ALL_NEAR(vertices, untouched, COUNT(vertices), 0);
}

static void an_assets_parts_must_refer_to_what_it_has(void **state)
{
    (void)state;
    watch_nothing_yet();
    asset = furnished_asset();
    builder = simple_builder();
    DESC(sinew_material, material);
#define ADD sinew_asset_add_material(asset, &material, &error)
    REFUSED_WITH(material.size, 0, ADD, "sinew_material_init");
    REFUSED_WITH(material.normal_texture.image, -2, ADD, "no image -2");
    REFUSED_WITH(material.emissive_texture.uv_set, 2, ADD, "no uv set 2");
    REFUSED_WITH(material.alpha_mode, (sinew_alpha_mode)3, ADD, "alpha mode");
    REFUSED_WITH(material.base_color_texture.wrap_u, (sinew_wrap)3, ADD, "wrap");
    REFUSED_WITH(material.base_color_texture.wrap_v, (sinew_wrap)3, ADD, "wrap");
#undef ADD
    sinew_mesh_desc rigid = full_triangle();
    rigid.influence_count = 0;
    sinew_shape shape = *sinew_asset_shape(asset, 0);
#define ADD sinew_asset_add_shape(asset, &shape, &error)
    REFUSED_WITH(shape.size, 0, ADD, "sinew_shape_init");
    REFUSED_WITH(shape.mesh, NULL, ADD, "shape \"cape\": it needs a mesh");
    shape.name = NULL;
    REFUSED_WITH(shape.rig, -1, ADD, "a rig of the asset");
    REFUSED_WITH(shape.rig, 1, ADD, "a rig of the asset");
    REFUSED_WITH(shape.material, -2, ADD, "no material -2");
    REFUSED_WITH(shape.first_channel, -2, ADD, "too few channels");
    REFUSED_WITH(shape.joint, 5, ADD, "no joint 5");
    REFUSED_WITH(shape.skin, -2, ADD, "no skin -2");
    REFUSED_WITH(shape.mesh, mesh_of(rigid), ADD, "no weights");
#undef ADD
    REFUSED(sinew_rig_builder_enclose(builder, shape.mesh, SINEW_NONE, -1, &error), "no joint -1");
    REFUSED(sinew_rig_builder_enclose(builder, NULL, 0, 0, &error), "mesh is NULL");
    REFUSED(sinew_rig_builder_enclose(NULL, shape.mesh, 0, 0, &error), "builder is NULL");
    REFUSED(sinew_asset_add_image(asset, &(sinew_image){0}, &error), "sinew_image_init");
    REFUSED(sinew_asset_add_rig(asset, NULL, &error), "rig is NULL");
    REFUSED(sinew_asset_add_clip(asset, NULL, &error), "clip is NULL");
    REFUSED(sinew_asset_add_rig(NULL, NULL, &error), "asset is NULL");
    REFUSED(sinew_asset_add_clip(NULL, NULL, &error), "asset is NULL");
    REFUSED(sinew_asset_add_image(NULL, NULL, &error), "asset is NULL");
    REFUSED(sinew_asset_add_material(NULL, NULL, &error), "asset is NULL");
    REFUSED(sinew_asset_add_shape(NULL, NULL, &error), "asset is NULL");
    REFUSED(sinew_asset_add_warning(NULL, NULL, &error), "asset is NULL");
    sinew_asset *made;
    REFUSED(sinew_asset_create(NULL, NULL, MADE(made), &error), "context is NULL");
    REFUSED(sinew_asset_create(context, NULL, NULL, &error), "out_asset is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(a_builder_needs_a_unit_and_a_facing),
        REFUSAL_TEST(a_rigs_parts_must_be_finite_and_on_its_joints),
        REFUSAL_TEST(what_is_not_there_reads_as_nothing),
        REFUSAL_TEST(a_clips_settings_curves_and_markers_are_checked),
        REFUSAL_TEST(a_packed_clip_keeps_its_motion_to_itself),
        REFUSAL_TEST(a_pose_survives_what_cannot_be_evaluated),
        REFUSAL_TEST(tables_and_reductions_are_checked),
        REFUSAL_TEST(a_meshs_arrays_are_checked),
        REFUSAL_TEST(an_assets_parts_must_refer_to_what_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
