/* The rigs and clips that are found in Roblox's instances, and what is said of those that are amiss. */
#include "support/edits.h"

/* clang-format off */
#define ITEM(class, name, properties, children)                                                                        \
    "<Item class='" class "' referent='" name "'><Properties><string name='Name'>" name "</string>" properties         \
    "</Properties>" children "</Item>"
#define VALUE(type, name, text) "<" type " name='" name "'>" text "</" type ">"
#define XYZ(x, y, z) "<X>" #x "</X><Y>" #y "</Y><Z>" #z "</Z>"
#define FRAME(name, x, y, z)                                                                                           \
    VALUE("CoordinateFrame", name, XYZ(x, y, z) "<R00>1</R00><R01>0</R01><R02>0</R02><R10>0</R10><R11>1</R11>"         \
          "<R12>0</R12><R20>0</R20><R21>0</R21><R22>1</R22>")
#define TIE(class, from, to, more) ITEM(class, from to, VALUE("Ref", "Part0", from) VALUE("Ref", "Part1", to) more "", "")
#define CONSTRAINT(class, from, to) ITEM(class, from to, VALUE("Ref", "Attachment0", from) VALUE("Ref", "Attachment1", to), "")

/* Edits add things at these comments. */
static const char figure[] = "<roblox>" ITEM("Model", "Toy", "",
    ITEM("Part", "HumanoidRootPart", "", ITEM("Attachment", "Belt", FRAME("CFrame", 1, 0, 0), ""))
    ITEM("Part", "Head", VALUE("Vector3", "size", XYZ(4, 2, 3)) "<!--head-->", "<!--in head-->")
    TIE("Motor6D", "HumanoidRootPart", "Head", FRAME("C0", 0, 2, 0) "<!--neck-->") "<!--in toy-->") "</roblox>";

#define MESH(type) ITEM("SpecialMesh", "m", VALUE("token", "MeshType", type) VALUE("Vector3", "Scale", XYZ(2, 1, 1)), "")
#define HAT ITEM("Part", "Hat", FRAME("CFrame", 0, 1, 0), ITEM("Attachment", "Brim", "", ""))

static const edit figure_edits[] = {
    {"Toy", "Toy", "rig Toy|joint HumanoidRootPart under nothing|joint Head under HumanoidRootPart at 0 2 0\n"
                   "|attachment Belt on HumanoidRootPart at 1 0 0|shape Head|size 4 2 3\n"},
    {"'size'", "'Size'", "shape Head|size 4 2 3\n"},
    {"<!--head-->", VALUE("token", "Shape", "0"), "shape Head|size 2 2 2\n"},
    {"<!--head-->", VALUE("token", "shape", "2"), "shape Head|size 4 2 2\n"},
    {"<!--head-->", VALUE("token", "shape", "9"), "shape Head|size 4 2 3\n"},
    {"<!--head-->", VALUE("int", "shape", "-1"), "shape Head|size 4 2 3\n"},
    {"<!--in head-->", MESH("0"), "shape Head|size 3 2 3\n"},
    {"<!--in head-->", MESH("2"), "shape Head|size 8 2 3\n"},
    {"<!--in head-->", MESH("3"), "shape Head|size 8 2 3\n"},
    {"<!--in head-->", MESH("4"), "shape Head|size 8 2 3\n"},
    {"<!--in head-->", MESH("5"), "shape Head|size 3.6 2.4 3.6\n"},
    {"<!--in head-->", ITEM("CylinderMesh", "m", "", ""), "shape Head|size 3 2 3\n"},
    {"<!--in head-->", ITEM("BlockMesh", "m", VALUE("Vector3", "Scale", XYZ(1, 3, 1)), ""), "shape Head|size 4 6 3\n"},
    {"<!--in head-->", ITEM("Bone", "Jaw", FRAME("CFrame", 0, 0, 1), ""), "joint Jaw under Head at 0 0 1\n"},
    {"<Y>2</Y><Z>0", "<Y>NAN</Y><Z>0", "Head under HumanoidRootPart at 0 0 0|warning: the C0 of |is NaN or infinite"},
    {"<R22>1", "<R22>INF", "warning: the C0 of |was read as identity"},
    {"<!--neck-->", VALUE("bool", "Enabled", "0"), "!rig"},
    {"'Part1'>Head", "'Part1'>Gone", "!rig|warning: 1 of its properties refer to something that is not in the file"},
    {"'Part1'>Head", "'Part1'>nil", "!rig"},
    {"'Part1'>Head", "'Part1'>", "!rig"},
    {"'Model'", "'Workspace'", "rig HumanoidRootPart,"},
    {"<!--in toy-->", HAT TIE("WeldConstraint", "Head", "Hat", ""), "attachment Brim on Head at 0 1 0\n|shape Hat"},
    {"<!--in toy-->", HAT TIE("WeldConstraint", "Head", "Hat", VALUE("int", "State", "2")), "rig Toy|!Hat"},
    {"<!--in toy-->", HAT CONSTRAINT("RigidConstraint", "Belt", "Brim"), "Brim on HumanoidRootPart at 1 0 0\n"},
    {"<!--in toy-->", HAT CONSTRAINT("AnimationConstraint", "Belt", "null"), "rig Toy|!Hat"},
    {"<!--in toy-->", ITEM("Part", "Tail", "", ITEM("Bone", "Tip", "", "")) HAT CONSTRAINT("RigidConstraint", "Tip", "Brim"),
     "rig Toy|joint Tip under Tail|attachment Brim on Tip"},
    {"<!--in toy-->", TIE("Weld", "Head", "HumanoidRootPart", ""), "joint Head under HumanoidRootPart"},
    /* Two characters on one bench stay two. */
    {"</roblox>", "<Item class='Part' referent='Other'><Properties>" VALUE("string", "Name", "HumanoidRootPart")
     "</Properties></Item>" HAT TIE("Motor6D", "Other", "Hat", "") TIE("Weld", "Head", "Other", "") "</roblox>",
     "rig Toy|joint Head|rig HumanoidRootPart|joint Hat under HumanoidRootPart"}};

#define POSE(name, x, more, children) ITEM("Pose", name, FRAME("CFrame", x, 0, 0) more "", children)
#define KEYFRAME(name, time, children) ITEM("Keyframe", name, VALUE("float", "Time", time), children)
#define EASED(style, direction) VALUE("int", "EasingStyle", style) VALUE("int", "EasingDirection", direction)
#define NUMBER(name, value) ITEM("NumberPose", name, VALUE("double", "Value", value), "")

static const char sequence[] = "<roblox>" ITEM("KeyframeSequence", "Wave", "<!--clip-->",
    KEYFRAME("Keyframe", "1", ITEM("Pose", "Base", "", POSE("Arm", 7, "", "")) "<!--last-->")
    KEYFRAME("Start", "0", ITEM("Pose", "Base", "", POSE("Arm", 5, "<!--arm-->", "") "<!--first-->"))) "</roblox>";

static const edit sequence_edits[] = {
    {"Wave", "Wave", "clip Wave of 1 s repeats at Action\n translation of Arm under Base [0: 5 0 0] [1: 7 0 0]\n"
                     "|marker NamedKeyframeEvent=Start at 0|!of Base"},
    {"Base", "Head", "translation of Head ["},
    {"Base", "UpperTorso", "translation of UpperTorso ["},
    {"Base", "LeftFoot", "translation of LeftFoot ["},
    {"Base", "RightFoot", "translation of RightFoot ["},
    {"<!--clip-->", VALUE("token", "Priority", "1000") VALUE("bool", "Loop", "FALSE"), "plays once at Core"},
    {"<!--clip-->", VALUE("token", "Priority", "1.0") VALUE("bool", "Loop", "1"), "repeats at Movement"},
    {"<!--clip-->", VALUE("token", "Priority", "6"), "at Action\n|warning: clip 'Wave': its priority is unknown"},
    {"<!--clip-->", VALUE("int", "Priority", "-1"), "at Action\n|warning: |its priority is unknown"},
    {"<!--arm-->", EASED("1", "0"), "[0: 5 0 0 step]"},
    {"<!--arm-->", EASED("3", "0"), "[0: 5 0 0 eased 3 1]"},
    {"<!--arm-->", EASED("3", "2"), "[0: 5 0 0 eased 3 2]"},
    {"<!--arm-->", EASED("5", "0"), "[0: 5 0 0 eased 3 0]"},
    {"<!--arm-->", EASED("6", "0"), "[0: 5 0 0]|warning: |a pose of 'Arm' has an unknown easing"},
    {"<!--arm-->", EASED("-1", "0"), "warning: |unknown easing"},
    {"<!--arm-->", EASED("2", "3"), "warning: |unknown easing"},
    {"<!--arm-->", EASED("2", "-1"), "warning: |unknown easing"},
    {"<!--arm-->", VALUE("float", "Weight", "0"), "Arm under Base [1: 7 0 0]\n"},
    {"<X>5", "<X>1.#QNAN", "Arm under Base [1: 7 0 0]\n|warning: |a pose of 'Arm' is NaN or infinite, and was left out"},
    {"<!--first-->", POSE("Arm", 9, "", ""), "[0: 5 0 0]|warning: |is in one keyframe twice"},
    {"<!--first-->", POSE("Leg", 1, "", POSE("Arm", 9, "", "")), "Arm under Base [0: 5 0 0] [1: 7|Arm under Leg [0: 9 0 0]\n"},
    {"<!--first-->", NUMBER("Glow", "0.5"), "channel of Glow under Base [0: 0.5]\n"},
    {"<!--first-->", NUMBER("Glow", "-1.#INF"), "!of Glow|warning: |a pose of 'Glow' is NaN or infinite"},
    {"<!--last-->", ITEM("KeyframeMarker", "Step", VALUE("string", "Value", "a&#0;b"), ""),
     "marker Step=a at 1|warning: the text 'a' goes on past a zero byte"},
    {"<!--last-->", ITEM("KeyframeMarker", "Step", VALUE("BinaryString", "Value", "Y2Fm6Q=="), ""),
     "marker Step=caf\xc3\xa9 at 1|warning: |Windows-1252"},
    {"</Item></roblox>", KEYFRAME("Keyframe", "1", ITEM("KeyframeMarker", "Step", VALUE("SharedString", "Value", "k"), ""))
     "</Item><SharedStrings><SharedString md5='k'>aGk=</SharedString></SharedStrings></roblox>", "marker Step=hi at 1"},
    {"'Time'>1", "'Time'>1e10", "clip Wave of 0 s|warning: |left out a keyframe whose Time is 1e+10"}};

#define ANIMATION(id) ITEM("Animation", "Run", VALUE("Content", "AnimationId", id), "<!--in-->")

static const edit animation_edits[] = {
    {"<!--in-->", ITEM("NumberValue", "Weight", "", ""), "DATA: |only an id (here 'rbxassetid://7')"},
    {"<!--after-->", ITEM("Model", "Set", "", ANIMATION("<url>8</url>")), "DATA: |(here 'rbxassetid://7')"},
    {"<url>rbxassetid://7</url>", " 9 ", "DATA: |(here '9')"},
    {"<!--after-->", ITEM("Part", "Floor", "", ""), "warning: it holds no keyframes"}};

/* Keys are spelled out, and made base64 before the file is read. A tick is 1/2400 s. */
#define CURVE(class, name, keys) ITEM(class, name, "<BinaryString name='ValuesAndTimes'>@" keys "</BinaryString>", "")
#define TWO_TIMES " i1 i2 i0 i2400"
#define RAMP(name) CURVE("FloatCurve", name, "i2 i2 b1 b0 f0 f0 f0  b1 b0 f2 f0 f0" TWO_TIMES)
#define TURN(name) CURVE("RotationCurve", name, "i1 i2 b13 f0 f0 f0 f1 f0 f0  b13 f0 f1 f0 f0 f0 f0" TWO_TIMES)
#define GLOW_TIMES "f7 f0 f0" TWO_TIMES
#define UNREADABLE "!of Glow|warning: clip 'Sway': left out the FloatCurve 'Glow' of 'Arm', whose keys are unreadable"

static const char curves[] = "<roblox>" ITEM("CurveAnimation", "Sway", "", ITEM("Folder", "HumanoidRootPart", "",
    ITEM("Folder", "Arm", "", CURVE("FloatCurve", "Glow", "i2 i2 b0 b0 f5 f0 f0  b2 b0 " GLOW_TIMES) "<!--arm-->")
    "<!--root-->") "<!--top-->") "</roblox>";

static const edit curve_edits[] = {
    {"Sway", "Sway", "clip Sway of 1 s|channel of Glow under Arm [0: 5 step] [1: 7 cubic]\n"},
    {TWO_TIMES, " i0 f30 i2 f0 f15", "clip Sway of 0.5 s"},
    {TWO_TIMES, " i2 i2 i0 i2400", UNREADABLE},
    {TWO_TIMES, " i1 i3 i0 i2400", UNREADABLE},
    {TWO_TIMES, " i1 i2 i0", UNREADABLE},
    {TWO_TIMES, " i1 i2 i2400 i0", UNREADABLE},
    {TWO_TIMES, " i0 f1 i2 f0 f1e10", UNREADABLE},
    {"<!--arm-->", ITEM("Vector3Curve", "Position", "", RAMP("Y")), "translation y of Arm under HumanoidRootPart [0: 0] [1: 2]"},
    {"<!--arm-->", ITEM("Vector3Curve", "Position", "", CURVE("FloatCurve", "Y", "i2")), "warning: |FloatCurve 'Y' of 'Arm'"},
    {"<!--arm-->", ITEM("EulerRotationCurve", "Rotation", "", RAMP("Z")), "angles z of Arm"},
    {"<!--arm-->", ITEM("EulerRotationCurve", "Rotation", VALUE("int", "RotationOrder", "6"), RAMP("Z")),
     "!angles|warning: clip 'Sway': left out "},
    {"<!--arm-->", ITEM("EulerRotationCurve", "Rotation", VALUE("int", "RotationOrder", "-1"), RAMP("Z")), "!angles|warning: "},
    {"<!--arm-->", TURN("Rotation"), "rotation of Arm under HumanoidRootPart [0: 0 0 0 1] [1: 0 1 0 0]\n"},
    {"<!--arm-->", CURVE("RotationCurve", "Rotation", "i1 i0 i1 i0"), "clip Sway|!rotation"},
    /* With slopes of 1 by hand a cubic turn is even, and needs no more keys. */
    {"<!--arm-->", CURVE("RotationCurve", "Rotation", "i1 i3 b2 f0 f0 f0 f1 f1 f1  b2 f0 f1 f0 f0 f1 f1  b14 f1 f0 f0 f0 f0 f0"
     " i1 i3 i0 i2400 i2400"), "rotation of Arm under HumanoidRootPart [0: 0 0 0 1] [1: 0 1 0 0] [1: 1 0 0 0]\n"},
    {"<!--arm-->", TURN("Spin"), "warning: |left out the RotationCurve 'Spin'; only a Position or a Rotation"},
    {"<!--arm-->", ITEM("Vector3Curve", "Size", "", ""), "warning: |left out the Vector3Curve 'Size'"},
    {"<!--arm-->", ITEM("EulerRotationCurve", "Spin", "", ""), "warning: |left out the EulerRotationCurve 'Spin'"},
    {"<!--arm-->", ITEM("StringValue", "Note", "", ""), "clip Sway"},
    {"<!--root-->", TURN("Rotation"), "clip Sway|!rotation"},
    {"<!--top-->", TURN("Rotation") ITEM("Vector3Curve", "Position", "", "") ITEM("EulerRotationCurve", "Rotation", "", ""),
     "warning: |the RotationCurve|the Vector3Curve|the EulerRotationCurve"},
    {"<!--top-->", CURVE("MarkerCurve", "Step", "i1 i2 sleft b0 sright b0" TWO_TIMES), "Step=left at 0\n marker Step=right at 1"},
    {"<!--top-->", CURVE("MarkerCurve", "Step", "i0 i4 sa b10 sb b10" TWO_TIMES), "Step=a at 0\n marker Step=b at 1"},
    {"<!--top-->", CURVE("MarkerCurve", "Step", "i1 i2 sleft"), "!marker|warning: |MarkerCurve 'Step' of 'Sway'"},
    /* A face control is held between 0 and 1. */
    {"<!--arm-->", ITEM("Folder", "FaceControls", "", RAMP("JawDrop")), "channel of JawDrop under Arm [0: 0] |: 1]\n|!: 2]"}};
/* clang-format on */

static size_t write_base64(const uint8_t *bytes, size_t size, char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = 0;
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        const unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0U);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    return length;
}

static sinew_result read_with_keys(const void *bytes, size_t size, sinew_load_desc desc)
{
    static char file[16384];
    size_t length = 0;
    for (const char *at = bytes; at < (const char *)bytes + size;) {
        if (*at == '@') {
            uint8_t keys[256];
            length += write_base64(keys, spell_bytes(at + 1, keys), file + length);
            at += strcspn(at, "<");
        } else {
            file[length++] = *at++;
        }
    }
    return read_asset(file, length, desc);
}

static void parts_and_their_ties_become_rigs(void **state)
{
    (void)state;
    CHECK_EDITS(figure, figure_edits);
    check_text_shortages(replaced(figure, "<!--in toy-->", HAT TIE("WeldConstraint", "Head", "Hat", "")));
}

static void poses_become_curves(void **state)
{
    (void)state;
    CHECK_EDITS(sequence, sequence_edits);
    CHECK_EDITS("<roblox>" ANIMATION("<url>rbxassetid://7</url>") "<!--after--></roblox>", animation_edits);
    check_text_shortages(replaced(sequence, "<!--first-->", POSE("Leg", 1, "", POSE("Arm", 9, "", ""))));
}

static void curves_keep_their_keys(void **state)
{
    (void)state;
    reading.read = read_with_keys;
    CHECK_EDITS(curves, curve_edits);
    check_text_shortages(replaced(curves, "<!--arm-->",
                                  TURN("Rotation") RAMP("JawDrop")
                                      CURVE("MarkerCurve", "Step", "i1 i2 sleft b0 sright b0" TWO_TIMES)));
}

static void xml_that_is_cut_anywhere_is_refused(void **state)
{
    (void)state;
    static const char small[] = "\n<?xml version='1.0'?><roblox><!--a-->" ITEM(
        "KeyframeSequence", "a&#1;", VALUE("string", "b", "<![CDATA[c]]>"),
        KEYFRAME("\xef\xb7\x90", "1", "")) "</roblox>";
    REQUIRE(gives(small, "clip a"));
    check_cuts(small, strlen(small));
}

int main(void)
{
    const struct CMUnitTest tests[] = {READING_TEST(parts_and_their_ties_become_rigs),
                                       READING_TEST(poses_become_curves), READING_TEST(curves_keep_their_keys),
                                       READING_TEST(xml_that_is_cut_anywhere_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
