/* A small scene in text FBX: a hip with a pre- and a post-rotation, a knee, a door on a pivot, and a skinned
 * quad with a morph target and a texture. */
#include "support/texts.h"

#define SECOND "46186158000"
#define VECTOR(name, value) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," value "\n"
#define LOCAL(name, value) "P: \"Lcl " name "\", \"Lcl " name "\", \"\", \"A\"," value "\n"
#define MODEL(id, name, properties)                                                                                    \
    "Model: " id ", \"Model::" name "\", \"Null\" {\nProperties70: {\n" properties "}\n}\n"
#define CURVE(id, values)                                                                                              \
    "AnimationCurve: " id ", \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: 0," SECOND                                     \
    "\n}\nKeyValueFloat: *2 {\na: " values "\n}\nKeyAttrFlags: *1 {\na: 4\n}\n}\nAnimationCurveNode: " id              \
    "0, \"AnimCurveNode::R\", \"\" {\n}\n"
#define DRIVES(id, target, property, part)                                                                             \
    "C: \"OO\"," id "0,51\nC: \"OP\"," id "0," target ",\"" property "\"\nC: \"OP\"," id "," id "0,\"d|" part "\"\n"
#define SHIFT(x) "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0," x ",0,0,1\n}\n"

/* clang-format off */
static const char scene[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",1\n"
    "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\nP: \"TimeMode\", \"enum\", \"\", \"\",6\n}\n}\n"
    "Objects: {\n"
    MODEL("1", "rig:Hip", VECTOR("PreRotation", "0,0,90") VECTOR("PostRotation", "0,90,0") LOCAL("Translation", "0,10,0"))
    MODEL("2", "rig:Knee", LOCAL("Translation", "4,0,0") "P: \"InheritType\", \"enum\", \"\", \"\",1\n")
    MODEL("3", "Door", VECTOR("RotationPivot", "2,0,0"))
    MODEL("4", "Body", VECTOR("GeometricTranslation", "0,0,5"))
    MODEL("5", "Badge", LOCAL("Translation", "1,0,0"))
    "Geometry: 10, \"Geometry::\", \"Mesh\" {\nVertices: *12 {\na: 0,0,0,1,0,0,1,1,0,0,1,0\n}\n"
    "PolygonVertexIndex: *6 {\na: 0,1,-3,0,2,-4\n}\n"
    "LayerElementUV: 0 {\nMappingInformationType: \"ByVertice\"\nReferenceInformationType: \"Direct\"\n"
    "UV: *8 {\na: 0,0.25,1,0,1,1,0,1\n}\n}\n"
    "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: \"IndexToDirect\"\n"
    "Materials: *1 {\na: 0\n}\n}\n"
    "Layer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n"
    "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
    "Deformer: 20, \"Deformer::\", \"Skin\" {\n}\n"
    "Deformer: 21, \"SubDeformer::\", \"Cluster\" {\nIndexes: *2 {\na: 0,1\n}\nWeights: *2 {\na: 1,0.5\n}\n"
    "Transform: " SHIFT("-7") "TransformLink: " SHIFT("7") "}\n"
    "Deformer: 30, \"Deformer::\", \"BlendShape\" {\n}\n"
    "Deformer: 31, \"SubDeformer::blendShape1.smile\", \"BlendShapeChannel\" {\nDeformPercent: 25\n}\n"
    "Geometry: 32, \"Geometry::smile\", \"Shape\" {\nIndexes: *1 {\na: 0\n}\nVertices: *3 {\na: 0,3,0\n}\n"
    "Normals: *3 {\na: 0,0,0\n}\n}\n"
    "Material: 40, \"Material::Cloth\", \"\" {\nShadingModel: \"phong\"\nProperties70: {\n"
    "P: \"DiffuseColor\", \"Color\", \"\", \"A\",0.5,0,0\n}\n}\n"
    "Texture: 41, \"Texture::\", \"\" {\nRelativeFilename: \"..\\..\\art\\cloth.png\"\n}\n"
    "Video: 42, \"Video::\", \"Clip\" {\nRelativeFilename: \"..\\..\\art\\cloth.png\"\nContent: , \"iVBORw0K\"\n}\n"
    "AnimationStack: 50, \"AnimStack::Kick\", \"\" {\n}\nAnimationLayer: 51, \"AnimLayer::\", \"\" {\n}\n"
    CURVE("61", "0,90") CURVE("62", "0,90.0") CURVE("63", "0,100")
    "}\nConnections: {\n"
    "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,0\nC: \"OO\",4,0\nC: \"OO\",5,4\nC: \"OO\",10,4\n"
    "C: \"OO\",20,10\nC: \"OO\",21,20\nC: \"OO\",2,21\nC: \"OO\",30,10\nC: \"OO\",31,30\nC: \"OO\",32,31\n"
    "C: \"OO\",40,4\nC: \"OP\",41,40,\"DiffuseColor\"\nC: \"OO\",42,41\nC: \"OO\",51,50\n"
    DRIVES("61", "1", "Lcl Rotation", "X") DRIVES("62", "3", "Lcl Rotation", "Z")
    DRIVES("63", "31", "DeformPercent", "DeformPercent")
    "}\n";
/* clang-format on */

static void pivots_fold_into_one_joint_each(void **state)
{
    (void)state;
    const sinew_asset *asset = load_text(scene);
    sinew_rig *rig = sinew_asset_rig(asset, 0);
    assert_string_equal(sinew_asset_format(asset), "fbx");
    assert_int_equal(sinew_asset_warning_count(asset), 0);
    assert_int_equal(sinew_rig_joint_count(rig), 5);
    NEAR(sinew_rig_describe(rig)->metres_per_unit, 0.0254, 1e-7);
    assert_string_equal(sinew_clip_describe(sinew_asset_clip(asset, 0))->name, "Kick");
    NEAR(sinew_clip_duration(sinew_asset_clip(asset, 0)), 1, 1e-9);
    /* The pre-rotation, the key, and the post-rotation's inverse; at rest and when keyed alike. */
    VEC3_NEAR(point_at(rig, NULL, 0, "rig:Knee", (sinew_vec3){0, 0, 0}), 0, 10, 4, 1e-5);
    VEC3_NEAR(joint_at(asset, 0, "rig:Knee"), 0, 10, 4, 1e-5);
    VEC3_NEAR(joint_at(asset, 1, "rig:Knee"), 4, 10, 0, 1e-5);
    /* Between keys too, a joint swings round its pivot. */
    VEC3_NEAR(joint_at(asset, 0.5, "Door"), 0.585786F, -1.414214F, 0, 2e-4);
    VEC3_NEAR(joint_at(asset, 0, "Badge"), 1, 0, 0, 0);
}

static void a_joint_can_cancel_its_parents_scale(void **state)
{
    (void)state;
    const char *scaled = replaced(scene, LOCAL("Translation", "0,10,0"), LOCAL("Scaling", "3,3,3"));
    const sinew_asset *plain = load_text(scaled);
    const sinew_asset *cancelling = load_text(replaced(scaled, "\"enum\", \"\", \"\",1", "\"enum\", \"\", \"\",2"));
    const sinew_vec3 tip = {1, 0, 0};
    VEC3_NEAR(point_at(sinew_asset_rig(plain, 0), sinew_asset_clip(plain, 0), 0, "rig:Knee", tip), 0, 0, 15, 1e-4);
    VEC3_NEAR(point_at(sinew_asset_rig(cancelling, 0), sinew_asset_clip(cancelling, 0), 0, "rig:Knee", tip), 0, 0, 13,
              1e-4);
}

static void a_mesh_keeps_its_skin_and_its_morphs(void **state)
{
    (void)state;
    const sinew_asset *asset = load_text(scene);
    sinew_rig *rig = sinew_asset_rig(asset, 0);
    const sinew_shape *shape = sinew_asset_shape(asset, 0);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    assert_int_equal(mesh->vertex_count, 4);
    assert_int_equal(mesh->index_count, 6);
    ALL_NEAR(mesh->positions, ((float[]){0, 0, 5, 1, 0, 5}), 6, 1e-6);
    ALL_NEAR(mesh->uvs[0], ((float[]){0, 0.75F}), 2, 0);
    ALL_NEAR(mesh->morph_positions, ((float[]){0, 3, 0, 0, 0, 0}), 6, 1e-6);
    const sinew_skin *skin = sinew_rig_skin(rig, shape->skin);
    assert_int_equal(skin->joints[mesh->joints[0]], sinew_rig_find_joint(rig, "rig:Knee"));
    NEAR(skin->inverse_binds[mesh->joints[0]].m[12], -7, 1e-6);
    /* A vertex that no bone has stays with its mesh. */
    assert_int_equal(skin->joints[mesh->joints[2 * mesh->influence_count]], sinew_rig_find_joint(rig, "Body"));

    assert_string_equal(sinew_rig_channel(rig, shape->first_channel)->name, "smile");
    NEAR(sinew_rig_channel(rig, shape->first_channel)->rest, 0.25, 0);
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_evaluate(sinew_asset_clip(asset, 0), 0.5, pose, &error));
    NEAR(sinew_pose_channel(pose, shape->first_channel), 0.5, 1e-6);
}

static void a_texture_is_embedded_or_beside_or_missed(void **state)
{
    (void)state;
    const sinew_asset *embedded = load_text(scene);
    assert_string_equal(sinew_asset_image(embedded, 0)->media_type, "image/png");
    assert_int_equal(sinew_asset_material(embedded, 0)->base_color_texture.image, 0);
    NEAR(sinew_asset_material(embedded, 0)->base_color[1], 1, 0);

    const char *text = replaced(scene, "Content: , \"iVBORw0K\"\n", "");
    served_file files[] = {{"in/hero.fbm/cloth.png", "\xff\xd8\xff", 3}, {0}};
    assert_string_equal(sinew_asset_image(load_text_as(text, "in/hero.fbx", serving(files)), 0)->media_type,
                        "image/jpeg");
    const sinew_asset *bare = load_text(text);
    REQUIRE(warns(bare, "cloth.png"));
    ALL_NEAR(sinew_asset_material(bare, 0)->base_color, ((float[]){0.5F, 0, 0, 1}), 4, 0);
}

static void z_up_is_stood_upright_on_request(void **state)
{
    (void)state;
    sinew_load_desc desc = serving(NULL);
    desc.stand_upright = true;
    assert_int_equal(sinew_rig_joint_count(sinew_asset_rig(load_text_as(scene, "test", desc), 0)), 5);
    const sinew_asset *asset =
        load_text_as(replaced(scene, "\"Integer\", \"\",1", "\"Integer\", \"\",2"), "test", desc);
    assert_int_equal(sinew_asset_warning_count(asset), 0);
    VEC3_NEAR(joint_at(asset, 0, "rig:Knee"), 0, 4, -10, 1e-5);
    VEC3_NEAR(joint_at(asset, 1, "rig:Knee"), 4, 0, -10, 1e-5);
}

static void what_is_read_wrongly_is_a_warning(void **state)
{
    (void)state;
    REQUIRE(warns(load_text(replaced(scene, "a: 4\n", "a: 8\n")), "straight lines"));
    REQUIRE(warns(load_text(replaced(scene, "\"Integer\", \"\",1", "\"Integer\", \"\",2")), "up axis is Z"));
    REQUIRE(warns(load_text(replaced(
                      scene, "AnimationStack:", "AnimationLayer: 52, \"AnimLayer::\", \"\" {\n}\nAnimationStack:")),
                  "layers"));
}

static void a_node_may_have_properties_of_any_type(void **state)
{
    (void)state;
    static const char properties[] =
        "P: \"Born\", \"KTime\", \"Time\", \"U\",5\n"
        "P: \"Serial\", \"ULongLong\", \"\", \"U\",7\n"
        "P: \"Tint\", \"ColorAndAlpha\", \"\", \"U\",1,0,0,1\n" LOCAL("Translation", "3,0,0");
    const sinew_asset *asset = load_text(replaced(scene, LOCAL("Translation", "1,0,0"), properties));
    VEC3_NEAR(joint_at(asset, 0, "Badge"), 3, 0, 0, 0);
}

static void what_would_hang_or_crash_assimp_is_refused(void **state)
{
    (void)state;
    FAILS(try_text(replaced(scene, "7400", "6100")), SINEW_ERROR_UNSUPPORTED, "FBX 6.1");
    FAILS(try_text(replaced(scene, "C: \"OO\",2,1\n", "C: \"OO\",2,1\nC: \"OO\",1,2\n")), SINEW_ERROR_LIMIT, "cycle");
    FAILS(try_text(replaced(scene, "0,90.0", "0,1e30")), SINEW_ERROR_DATA, "a key of 1e+30");
    FAILS(try_text(replaced(replaced(scene, SECOND, "1"), "0,90.0", "0,900")), SINEW_ERROR_DATA, "in no time");
    FAILS(try_bytes(scene, sizeof scene - 40, NULL, serving(NULL)), SINEW_ERROR_DATA, "cut off");
    FAILS(try_text(replaced(scene, "iVBORw0K", "iVB:Rw0K")), SINEW_ERROR_DATA, "embedded file is damaged");
    FAILS(try_text(replaced(scene, "a: 0,1\n", "a: 0,4\n")), SINEW_ERROR_DATA, "vertex 4 of a mesh that has only 4");
    FAILS(try_text(replaced(scene, "*2 {\na: 0," SECOND, "*0 {\na: ")), SINEW_ERROR_DATA, "has no keys");
    FAILS(try_text(replaced(scene, "d|Z", "d|W")), SINEW_ERROR_DATA, "none of its axes");
    FAILS(try_text(replaced(scene, "Vertices: *12", "Vertices: *2147483648")), SINEW_ERROR_DATA, "damaged at byte");
    FAILS(try_text(replaced(scene, "\"OO\",2,1\n", "\"OO\",1e-20,1\n")), SINEW_ERROR_LIMIT, "cycle");
    FAILS(try_text(replaced(replaced(scene, "\"OO\",2,1\n", "\"OO\",1,1\n"), "Deformer: 31,", "Deformer: 1,")),
          SINEW_ERROR_LIMIT, "cycle");
    char deep[1024] = "; FBX 7.4.0\n";
    for (size_t at = strlen(deep); at + 4 < sizeof deep; at += 3) {
        memcpy(deep + at, "a:{", 4);
    }
    FAILS(try_text(deep), SINEW_ERROR_LIMIT, "nest");

    /* One record, whose array claims a million doubles. */
    uint8_t bomb[9000] = "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"
                         "\x76\x1f\0\0\1\0\0\0\x4d\x1f\0\0\1V"
                         "d\x40\x42\x0f\0\1\0\0\0\x40\x1f\0\0";
    sinew_load_desc desc = serving(NULL);
    desc.max_decoded_bytes = 1 << 20;
    FAILS(try_bytes(bomb, sizeof bomb, NULL, desc), SINEW_ERROR_LIMIT, "max_decoded_bytes");
    FAILS(try_bytes(bomb, 4000, NULL, desc), SINEW_ERROR_DATA, "cut off");
}

#define SPAN(start, stop)                                                                                              \
    "Kick\", \"\" {\nProperties70: {\nP: \"LocalStart\", \"KTime\", \"Time\", \"\"," start                             \
    "\nP: \"LocalStop\", \"KTime\", \"Time\", \"\"," stop "\n}\n"

static void a_take_may_lie_between_keys(void **state)
{
    (void)state;
    const char *sliding = replaced(scene, ",1,\"Lcl Rotation\"", ",1,\"Lcl Translation\"");
    const sinew_asset *asset = load_text(replaced(sliding, "Kick\", \"\" {\n", SPAN("11546539500", "23093079000")));
    NEAR(sinew_clip_duration(sinew_asset_clip(asset, 0)), 0.25, 1e-9);
    VEC3_NEAR(joint_at(asset, 0, "rig:Hip"), 22.5F, 10, 0, 1e-5);
    VEC3_NEAR(joint_at(asset, 0.25, "rig:Hip"), 45, 10, 0, 1e-5);
}

static sinew_result try_scene(void *unused)
{
    (void)unused;
    return try_text(scene);
}

static void running_out_of_memory_is_a_clean_error(void **state)
{
    (void)state;
    fail_each_allocation(try_scene, NULL);
}

/* assimp never frees the keys that it gathers for morph targets. */
const char *__lsan_default_suppressions(void);
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libassimp\n";
}

int main(void)
{
    open_context(NULL);
    const bool is_absent = try_text("; FBX ") == SINEW_ERROR_UNSUPPORTED && strstr(error.message, "without assimp");
    close_context(NULL);
    if (is_absent) {
        puts("skipped: this build has no assimp");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(pivots_fold_into_one_joint_each),
        FIGURE_TEST(a_joint_can_cancel_its_parents_scale),
        FIGURE_TEST(a_mesh_keeps_its_skin_and_its_morphs),
        FIGURE_TEST(a_texture_is_embedded_or_beside_or_missed),
        FIGURE_TEST(z_up_is_stood_upright_on_request),
        FIGURE_TEST(what_is_read_wrongly_is_a_warning),
        FIGURE_TEST(a_node_may_have_properties_of_any_type),
        FIGURE_TEST(what_would_hang_or_crash_assimp_is_refused),
        FIGURE_TEST(a_take_may_lie_between_keys),
        FIGURE_TEST(running_out_of_memory_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
