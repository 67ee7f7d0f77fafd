/* Each part of an FBX file, as text and as binary. Both are made from one spelling: a record is its name and its
 * values, then ";" or its children in braces. A value starts with its binary type, and "~" in a string is a space. */
#include "support/edits.h"

/* clang-format off */
#define VECTOR(name, x, y, z) " P S" name " SVector3D SVector S D" #x " D" #y " D" #z " ; "
#define LOCAL(name, x, y, z) " P SLcl~" name " SLcl~" name " S SA D" #x " D" #y " D" #z " ; "
#define WHOLE(name, value) " P S" name " Sint SInteger S I" #value " ; "
#define REAL(name, value) " P S" name " Sdouble SNumber S D" #value " ; "
#define MODEL(id, name, properties) " Model L" #id " SModel::" name " SNull { Properties70 { " properties " } } "
#define LINK(child, parent) " C SOO L" #child " L" #parent " ; "
#define FEED(child, parent, property) " C SOP L" #child " L" #parent " S" property " ; "
#define LAYER(kind, index, values)                                                                                     \
    " LayerElement" kind " I" #index " { MappingInformationType SByPolygonVertex ; ReferenceInformationType SDirect ; " values " ; } "
#define USE(kind, index) " LayerElement { Type SLayerElement" kind " ; TypedIndex I" #index " ; } "
#define SHIFT(x) " d1,0,0,0,0,1,0,0,0,0,1,0," #x ",0,0,1 ; "
#define TARGET(id, name) " Geometry L" #id " SGeometry::" name " SShape { Indexes i0 ; Vertices d0,3,0 ; Normals d1,0,-1 ; } "
#define CURVE(id, values)                                                                                              \
    " AnimationCurve L" #id " SAnimCurve:: S { KeyTime l0,46186158000 ; KeyValueFloat f" values " ; KeyAttrFlags i4 ; } " \
    " AnimationCurveNode L" #id "0 SAnimCurveNode::T S { } "
#define DRIVES(id, target, property, part) LINK(id##0, 51) FEED(id##0, target, property) FEED(id, id##0, "d|" part)

/* Edits add things at the records that end in "Note". */
static const char scene[] =
    "FBXHeaderExtension { FBXVersion I7400 ; Odd Y1 C1 F1 b1 ; } "
    "GlobalSettings { Properties70 { " REAL("UnitScaleFactor", 100) WHOLE("TimeMode", 6) " AxesNote ; } } "
    "Objects { "
    MODEL(1, "Hip", " HipNote ; ") MODEL(2, "Knee", LOCAL("Translation", 4, 0, 0) " KneeNote ; ") MODEL(3, "Body", " BodyNote ; ")
    " Geometry L10 SGeometry:: SMesh { Vertices d0,0,0,1,0,0,0,1,0 ; PolygonVertexIndex i0,1,-3 ; "
    LAYER("Normal", 0, "Normals d0,0,1,0,0,1,0,0,1") LAYER("UV", 0, "UV d0,0,1,0,0,1")
    LAYER("Color", 0, "Colors d1,0,0,1,0,1,0,1,0,0,1,1")
    " LayerElementMaterial I0 { MappingInformationType SAllSame ; ReferenceInformationType SIndexToDirect ; Materials i0 ; } "
    " Layer I0 { " USE("Normal", 0) USE("UV", 0) USE("Color", 0) USE("Material", 0) " } } "
    " Deformer L20 SDeformer:: SSkin { SkinNote ; } "
    " Deformer L21 SSubDeformer:: SCluster { Indexes i0,1,2 ; Weights d1,1,1 ; Transform " SHIFT(-4) " TransformLink " SHIFT(4) " } "
    " Deformer L30 SDeformer:: SBlendShape { } "
    " Deformer L31 SSubDeformer::smile SBlendShapeChannel { DeformPercent D25 ; } " TARGET(32, "smile") TARGET(33, "half")
    " Deformer L34 SSubDeformer::frown SBlendShapeChannel { DeformPercent D0 ; } "
    " Material L40 SMaterial::Cloth S { ShadingModel Sphong ; Properties70 { " VECTOR("DiffuseColor", 0.5, 0, 2) " ClothNote ; } } "
    " Texture L41 STexture:: S { RelativeFilename Sart/a.png ; TextureNote ; } "
    " Texture L42 STexture:: S { RelativeFilename Sgone.png ; } "
    " Video L43 SVideo:: SClip { RelativeFilename Sother/a.png ; Content RiVBORw== ; } "
    " AnimationStack L50 SAnimStack::Kick S { TakeNote ; } AnimationLayer L51 SAnimLayer:: S { } "
    CURVE(61, "0,8") CURVE(62, "1,3") CURVE(63, "0,100") MODEL(4, "Spare", "") " } "
    "Connections { " LINK(1, 0) LINK(2, 1) LINK(3, 0) LINK(10, 3) LINK(20, 10) LINK(21, 20) LINK(2, 21) LINK(30, 10) LINK(31, 30)
    LINK(32, 31) LINK(40, 3) LINK(51, 50) DRIVES(61, 1, "Lcl~Translation", "X") " LinkNote ; }";

#define SPAN(start, stop) "Properties70 { P SLocalStart SKTime STime S L" start " ; P SLocalStop SKTime STime S L" stop " ; }"
#define TEXTURED FEED(41, 40, "DiffuseColor")

static const edit scene_edits[] = {
    {"Hip", "Hip", "rig toy, unit 1, forward 0 0 1\n|joint Knee under Hip at 4 0 0\n|channel smile of Body rests at 0.25\n"
     "skin 0 of Knee\n|triangles 0 1 2\n positions 0 0 0 1 0 0 0 1 0\n normals 0 0 1 0 0 1 0 0 1\n uvs 0 1 1 1 0 0\n"
     " colors 1 0 0 1 0 1 0 1 0 0 1 1\n|morph positions 0 3 0 0 0 0 0 0 0\n morph normals 1 0 -1 0 0 0 0 0 0\n"
     "material Cloth, opaque, color 0.5 0 1 1|clip Kick of 1 s plays once|translation of Hip [0: 0 0 0] [1: 8 0 0]\n"},
    {"D100", "D-1", "unit 0.01,"},
    {"D100", "D0", "DATA: |it is damaged, or is FBX that assimp cannot read: "},
    {"D100", "D1e12", "unit 0.01,"},
    {"AxesNote ;", WHOLE("FrontAxis", 0) WHOLE("FrontAxisSign", -1), "forward -1 0 0\n"},
    {"AxesNote ;", WHOLE("FrontAxis", 1), "forward 0 0 1\n"},
    {"AxesNote ;", WHOLE("UpAxis", 7) WHOLE("FrontAxis", -1), "forward 0 0 1\n"},
    {"AxesNote ;", WHOLE("UpAxis", 0), "warning: its up axis is X"},
    {"AxesNote ;", WHOLE("UpAxisSign", -1), "warning: its up axis is -Y"},
    {"SModel::Knee", "SModel::Hip", "joint Hip under nothing|under Hip at 4 0 0|warning: several nodes are named 'Hip'"},
    {"BodyNote ;", VECTOR("GeometricScaling", -1, 1, 1), "triangles 0 1 2\n positions 0 1 0 -1 0 0 0 0 0\n normals 0 0 1 0 0 1"},
    {"HipNote ;  } }  Model L2 SModel::Knee SNull { Properties70 {",
     LOCAL("Scaling", 1, 2, 1) "} } Model L2 SModel::Knee SNull { Properties70 {" LOCAL("Rotation", 0, 0, 90),
     "warning: 'Knee' is turned below an uneven scale"},
    {"HipNote ;", LOCAL("Scaling", 1, 2, 1), "joint Hip under nothing at 0 0 0, scaled 1 2 1\n"},
    {"i0,1,-3", "i0,-2,-3", "!shape|warning: a mesh of 'Body' has only lines or points"},
    {"i0,1,-3", "i0,1,-9", "!shape|warning: 1 of its 1 meshes are damaged or have no faces"},
    {"Normals d0,0,1,0,0,1,", "Normals d0,0,0,0,0,2,", "normals 0 0 0 0 0 1 0 0 1\n"},
    {"UV d0,0,", "UV dinf,0,", "uvs 0 1 1 1 0 0\n"},
    {"Weights d1,1,1", "Weights d1,0,1", "skin 0 of Knee Body\n|joints 0 1 0\n"},
    {"SkinNote", "SkinningType SDualQuaternion", "warning: a mesh is skinned by dual quaternions"},
    {LINK(2, 21), LINK(4, 21), "skin 0 of Body\n|warning: 'Body' is weighted to 'Spare', which is not in the scene"},
    {LINK(20, 10), "", "shape Body, material 0, skin -1"},
    {LINK(30, 10), "", "shape Body|!morph"},
    {"LinkNote ;", LINK(4, 0) LINK(10, 4), "skin 0 of Knee\n|shape Body, material 0, skin 0|shape Spare, material 0, skin 0"},
    {LINK(32, 31), LINK(33, 31) LINK(32, 31), "channel smile of|!half|warning: 'Body' has in-between morph shapes"},
    {"::smile SB", "::smile.smile SB", "channel smile of Body rests at 0.25"},
    {"::smile SB", "::smile.001 SB", "channel smile.001 of Body rests at 0.25"},
    {"D25", "D1e9", "channel smile of Body rests at 0\n"},
    {"ClothNote ;", REAL("Opacity", 0.25) REAL("ShininessExponent", 30) VECTOR("EmissiveColor", 0, 1, 0),
     "blended, color 0.5 0 1 0.25, glow 0 1 0, metallic 0, roughness 0.5\n"},
    {"ClothNote ;", REAL("Opacity", 0) REAL("ShininessExponent", -5), "opaque, color 0.5 0 1 1|roughness 1\n"},
    {"LinkNote ;", TEXTURED FEED(41, 40, "TransparentColor") FEED(41, 40, "NormalMap") FEED(41, 40, "EmissiveColor"),
     "!colors|masked, two-sided, color 1 1 1 1, glow 1 1 1|color is image 0|normal is image 0|glow is image 0|a.png of 3 bytes"},
    {"LinkNote ;", FEED(42, 40, "EmissiveColor"), "glow 0 0 0|warning: the texture 'gone.png' is neither embedded nor beside"},
    {"LinkNote ;", TEXTURED LINK(43, 42) FEED(42, 40, "NormalMap"), "color is image 0|image a.png of |warning: |gone.png"},
    {"LinkNote ;", DRIVES(62, 1, "Lcl~Scaling", "Y"), "scale of Hip [0: 1 1 1] [1: 1 3 1]\n"},
    {"LinkNote ;", DRIVES(63, 31, "DeformPercent", "DeformPercent"), "channel of smile under Body [0: 0] [1: 1]\n"},
    {"TakeNote ;", SPAN("23093079000", "46186158000"), "clip Kick of 0.5 s|translation of Hip [0: 4 0 0] [0.5: 8 0 0]\n"},
    {"LinkNote ;", LINK(34, 30) LINK(33, 34) DRIVES(63, 34, "DeformPercent", "DeformPercent"),
     "channel smile of|channel frown of Body rests at 0\n|channel of frown under Body [0: 0] [1: 1]\n|!of smile"},
    {"TakeNote ;", SPAN("0", "0"), "clip Kick of 1 s"},
    {"Sd|X", "SX", "DATA: |is for none of its axes"},
    {"Sd|X", "Sd|[", "DATA: |is for none of its axes"},
    {"Sd|X", "Sd.X", "DATA: |is for none of its axes"}};

static const edit text_edits[] = {
    {"Rk9P", "Rk9", "DATA: |an embedded file is damaged"},
    {"Rk9P", "Rk-_", "DATA: |an embedded file is damaged"},
    {"Rk9P", "Rk=P", "DATA: |an embedded file is damaged"},
    {"a: 1", "a: {", "DATA: |it is damaged at byte"},
    {"Objects: {", "} Objects: {", "DATA: |it is damaged at byte"},
    {"; FBX 7.4.0\n", "; Made by hand\r\n;\n", "!rig"}};
/* clang-format on */

static uint8_t file[16384];
static size_t file_size;
static uint32_t version = 7400; /* 0 is text. */
static bool deflated;

static void put(const void *bytes, size_t size)
{
    REQUIRE(size < sizeof file - file_size);
    memcpy(file + file_size, bytes, size);
    file_size += size;
}

static void put_text(const char *text)
{
    put(text, strlen(text));
}

static void put_integer(uint64_t value, size_t size)
{
    put(&value, size);
}

/* Returns where it ends. */
static const char *put_number(char type, const char *text)
{
    char *end;
    const double real = strtod(text, &end);
    const char kind = (char)(type | 0x20);
    if (kind == 'd' || kind == 'f') {
        put(kind == 'd' ? (const void *)&real : &(float){(float)real}, kind == 'd' ? 8 : 4);
    } else {
        put_integer((uint64_t)(int64_t)real, kind == 'l' ? 8 : kind == 'i' ? 4 : kind == 'y' ? 2 : 1);
    }
    return end;
}

/* A deflated one is one stored block of zlib. */
static void put_array(const char *word, size_t count)
{
    const size_t size = count * (strchr("dl", word[0]) ? 8 : word[0] == 'b' ? 1 : 4);
    put_integer(count, 4);
    put_integer(deflated, 4);
    put_integer(size + (deflated ? 11 : 0), 4);
    put("\x78\x01\x01", deflated ? 3 : 0);
    put_integer(size | ~size << 16, deflated ? 4 : 0);
    for (const char *at = word; *at != '\0';) {
        at = put_number(word[0], at + 1);
    }
    uint32_t low = 1, high = 0;
    for (size_t i = file_size - size; i < file_size; i++) {
        low = (low + file[i]) % 65521;
        high = (high + low) % 65521;
    }
    put((uint8_t[]){(uint8_t)(high >> 8), (uint8_t)high, (uint8_t)(low >> 8), (uint8_t)low}, deflated ? 4 : 0);
}

static void put_value(char *word)
{
    size_t count = 1;
    for (const char *at = word; *at != '\0'; at++) {
        count += *at == ',';
    }
    swap_quotes(word, '~', ' ');
    const bool is_string = word[0] == 'S' || word[0] == 'R';
    const char *colons = strstr(word, "::");
    if (version == 0) {
        char text[256];
        (void)(word[0] >= 'a' ? snprintf(text, sizeof text, "*%zu {\na: %s\n}", count, word + 1)
                              : snprintf(text, sizeof text, is_string ? "\"%s\"" : "%s", word + 1));
        put_text(text);
        return;
    }
    put(word, 1);
    put_integer(strlen(word + 1), is_string ? 4 : 0);
    if (colons != NULL) {
        put_text(colons + 2);
        put("\0\1", 2);
        put(word + 1, (size_t)(colons - word - 1));
    } else if (is_string) {
        put_text(word + 1);
    } else if (word[0] >= 'a') {
        put_array(word, count);
    } else {
        put_number(word[0], word + 1);
    }
}

static char *next_word(const char **words)
{
    static char word[128];
    *words += strspn(*words, " ");
    *words += snprintf(word, sizeof word, "%.*s", (int)strcspn(*words, " "), *words);
    return word;
}

static void put_records(const char **words)
{
    static const uint8_t blank[25] = {0};
    const size_t width = version == 0 ? 0 : version >= 7500 ? 8 : 4;
    for (char *word; (word = next_word(words))[0] != '\0' && word[0] != '}';) {
        const size_t start = file_size;
        put(blank, 3 * width);
        put_integer(strlen(word), width > 0);
        put_text(word);
        put(": ", width ? 0 : 2);
        const size_t first_value = file_size;
        uint64_t head[3] = {0};
        for (; !strchr(";{", (word = next_word(words))[0]); head[1]++) {
            put(",", width == 0 && head[1] > 0);
            put_value(word);
        }
        head[2] = file_size - first_value;
        if (word[0] == '{') {
            put(" {\n", width ? 0 : 3);
            put_records(words);
            put("}", width == 0);
        }
        put("\n", width == 0);
        head[0] = file_size;
        for (size_t i = 0; i < 3; i++) {
            memcpy(file + start + i * width, &head[i], width);
        }
    }
    put(blank, 3 * width + (width > 0));
}

static void spell(const char *words)
{
    file_size = 0;
    if (version == 0) {
        put_text("; FBX 7.4.0\n");
    } else {
        put("Kaydara FBX Binary  \0\x1a", 23);
        put_integer(version, 4);
    }
    put_records(&words);
}

static sinew_result read_spelled(const void *words, size_t length, sinew_load_desc desc)
{
    (void)length;
    spell(words);
    return read_asset(file, file_size, desc);
}

static served_file files[] = {{"in/art/a.png", "\xff\xd8\xff", 3}, {0}};

static void text_and_binary_give_the_same_parts(void **state)
{
    (void)state;
    reading.read = read_spelled;
    reading.desc = serving(files);
    for (int pass = 0; pass < 2; pass++) {
        version = pass == 0 ? 0 : 7500;
        deflated = true;
        CHECK_EDITS(scene, scene_edits);
    }
    version = 7400;
    deflated = false;
    check_edits(scene, scene_edits, 1);
}

static void a_joint_cancels_a_parents_scale_that_moves(void **state)
{
    (void)state;
    reading.read = read_spelled;
    const char *text = replaced(scene, "LinkNote ;", DRIVES(62, 1, "Lcl~Scaling", "Y"));
    REQUIRE(gives(replaced(text, "KneeNote ;", WHOLE("InheritType", 2)), "scale of Knee under Hip [0: 1 1 1] ["));
}

static void damage_is_named_with_its_place(void **state)
{
    (void)state;
    CHECK_EDITS("; FBX 7.4.0\nFBXHeaderExtension: {\nFBXVersion: 7400\nOdd: *1 { a: 1 }\nContent: 'Rk9P'\n}\n"
                "Objects: {\n}\nConnections: {\n}\n",
                text_edits);
    /* One record, from byte 27, whose array has its type at 47, its count at 48 and its bytes from 60. */
    static const struct {
        size_t at;
        uint8_t byte;
        bool deflated;
        const char *wanted;
    } changes[] = {{22, 1, false, "UNSUPPORTED: |big-endian"},
                   {27, 30, false, "DATA: |it is damaged at byte 47"},
                   {31, 2, false, "DATA: |it is damaged at byte"},
                   {47, 'Q', false, "DATA: |or has a kind of value there that assimp cannot read"},
                   {48, 3, false, "DATA: |it is damaged at byte 76"},
                   {50, 1, true, "DATA: |it is damaged at byte 87"},
                   {48, 3, true, "DATA: |a compressed array is damaged, at byte 60"},
                   {70, 1, true, "DATA: |a compressed array is damaged, at byte 60"}};
    version = 7400;
    for (size_t i = 0; i < COUNT(changes); i++) {
        deflated = changes[i].deflated;
        spell("KeyTime l0,1 ;");
        file[changes[i].at] = changes[i].byte;
        REQUIRE(bytes_give(file, file_size, changes[i].wanted));
    }
}

static void a_file_is_whole_or_refused_when_it_is_cut_or_memory_is_short(void **state)
{
    (void)state;
    reading.desc = serving(files);
    for (version = 0; version <= 7400; version += 7400) {
        spell("FBXHeaderExtension { FBXVersion I7400 ; } Objects { " MODEL(1, "Hip", "")
                  CURVE(61, "0,8") "} Connections { " LINK(1, 0) "}");
        REQUIRE(bytes_give(file, file_size, "joint Hip"));
        check_cuts(file, file_size - 1);
    }
    version = 7400;
    const char *text = replaced(scene, "LinkNote ;", TEXTURED DRIVES(63, 31, "DeformPercent", "DeformPercent"));
    text = replaced(text, "TakeNote ;", SPAN("0", "46186158000"));
    spell(replaced(text, "HipNote ;", VECTOR("RotationPivot", 1, 0, 0)));
    check_shortages(file, file_size);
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
    const struct CMUnitTest tests[] = {READING_TEST(text_and_binary_give_the_same_parts),
                                       READING_TEST(a_joint_cancels_a_parents_scale_that_moves),
                                       READING_TEST(damage_is_named_with_its_place),
                                       READING_TEST(a_file_is_whole_or_refused_when_it_is_cut_or_memory_is_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
