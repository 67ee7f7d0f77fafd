/* Every type of property in both of Roblox's containers, seen by converting a file to XML. */
#define _POSIX_C_SOURCE 200809L
#include "support/edits.h"

#include <sinew/roblox.h>
#include <unistd.h>

/* clang-format off */
#define VALUE(type, name, text) "<" type " name='" name "'>" text "</" type ">"
#define SAME(type, name, text) {VALUE(type, name, text), VALUE(type, name, text)}
#define AS(type, name, text, written) {VALUE(type, name, text), VALUE(type, name, written)}
#define FRAME "<X>1</X><Y>2</Y><Z>3</Z><R00>0</R00><R01>1</R01><R02>0</R02><R10>-1</R10><R11>0</R11><R12>0</R12>" \
              "<R20>0</R20><R21>0</R21><R22>1</R22>"
#define PHYSICS "<CustomPhysics>true</CustomPhysics><Density>1</Density><Friction>2</Friction>" \
                "<Elasticity>3</Elasticity><FrictionWeight>4</FrictionWeight><ElasticityWeight>5</ElasticityWeight>"

/* As it is read, and as it is then written. */
static const char *const values[][2] = {
    AS("string", "text", "a&#x1;&#9;&#65;\r\n<![CDATA[&#1;]]>", "a&#1;\tA\n&amp;#1;"),
    SAME("string", "a&#34;&#9;", "\xef\xbc\xa1\xf0\x9f\x8e\x89"),
    {VALUE("string", "unfit", "\xef\xbf\xbe\xef\xbf\xbf"), VALUE("BinaryString", "unfit", "77++77+/")},
    SAME("BinaryString", "Tags", "AAEC"),
    SAME("ProtectedString", "Source", "x &lt; 1"),
    SAME("Content", "Texture", "<url>a</url>"),
    AS("Content", "MeshId", "<null/>", "<null></null>"),
    SAME("Content", "Picture", "<uri>b</uri>"),
    SAME("Content", "MeshContent", "<null></null>"),
    AS("bool", "yes", "1", "true"),
    AS("bool", "no", "0", "false"),
    AS("int", "whole", "-2.0", "-2"),
    SAME("int", "TeamColor", "194"),
    SAME("int64", "large", "-9007199254740993"),
    SAME("float", "far", "1e+10"),
    SAME("float", "high", "INF"),
    AS("float", "low", "-1.#INF", "-INF"),
    AS("float", "lost", "1.#IND", "NAN"),
    AS("double", "long", "1000000000000000000000000000000000000000000000000000000000000000000.5e-66", "1"),
    AS("double", "tiny", "1e-99999999999", "0"),
    SAME("Vector3int16", "cell", "<X>-1</X><Y>2</Y><Z>3</Z>"),
    {VALUE("CFrame", "frame", FRAME), VALUE("CoordinateFrame", "frame", FRAME)},
    SAME("OptionalCoordinateFrame", "pivot", "<CFrame>" FRAME "</CFrame>"),
    AS("OptionalCoordinateFrame", "unset", " ", ""),
    AS("Color3", "tint", "4294901760", "<R>1</R><G>0</G><B>0</B>"),
    SAME("Color3uint8", "paint", "4278256131"),
    SAME("UDim2", "place", "<XS>0.5</XS><XO>1</XO><YS>2</YS><YO>-3</YO>"),
    SAME("Ray", "ray", "<origin><X>1</X><Y>2</Y><Z>3</Z></origin><direction><X>4</X><Y>5</Y><Z>6</Z></direction>"),
    SAME("Rect2D", "rect", "<min><X>1</X><Y>2</Y></min><max><X>3</X><Y>4</Y></max>"),
    SAME("Faces", "sides", "<faces>5</faces>"),
    SAME("NumberRange", "range", "1 2 "),
    SAME("NumberSequence", "ramp", "0 1 0 1 2 0 "),
    SAME("ColorSequence", "shades", "0 1 0 0 0 "),
    SAME("PhysicalProperties", "usual", "<CustomPhysics>false</CustomPhysics>"),
    SAME("PhysicalProperties", "own", PHYSICS),
    SAME("PhysicalProperties", "newer", PHYSICS "<AcousticAbsorption>6</AcousticAbsorption>"),
    SAME("Font", "plain", "<Family><url>f</url></Family><Weight>400</Weight><Style>Normal</Style>"),
    SAME("Font", "slanted", "<Family><url>f</url></Family><Weight>700</Weight><Style>Italic</Style>"
                            "<CachedFaceId><url>g</url></CachedFaceId>"),
    SAME("UniqueId", "id", "0123456789abcdef0011223344556677"),
    AS("Ref", "self", "me", "RBX1"),
    {VALUE("SharedString", "mesh", "k"), "<SharedString name='mesh'>|>aGk=</SharedString>"},
    {VALUE("NetAssetRef", "SolidMeshHolder", "k"), "<NetAssetRef name='SolidMeshHolder'>"}};

#define IN_THING(properties)                                                                                           \
    "<roblox><Meta name='Made'>here</Meta><Item class='Thing' referent='me'><Properties>" properties "</Properties>"   \
    "</Item><SharedStrings><SharedString md5='k'>aGk=</SharedString></SharedStrings></roblox>"

/* None is of its type, and none matters to sinew, so each is written back as it was. */
#define MALFORMED                                                                                                      \
    VALUE("Novel", "a", "<b c='d'>e</b>") VALUE("bool", "b", "maybe") VALUE("float", "c", "one")                       \
    VALUE("int", "d", "1.5") VALUE("int", "e", "4294967296") VALUE("int", "f", "1e30") VALUE("int", "g", "two")        \
    VALUE("Vector3", "h", "<X>1</X>") VALUE("Vector3", "i", "<X.Y><Z>1</Z></X.Y>") VALUE("NumberRange", "j", "1")      \
    VALUE("NumberRange", "k", "1 x") VALUE("NumberSequence", "l", "1 2") VALUE("NumberSequence", "m", "x")             \
    VALUE("UniqueId", "n", "12") VALUE("UniqueId", "o", "0123456789abcdef001122334455667z")                            \
    VALUE("BinaryString", "p", "@") VALUE("BinaryString", "q", "<a></a>")                                              \
    VALUE("PhysicalProperties", "r", "<CustomPhysics>true</CustomPhysics>") VALUE("PhysicalProperties", "s", "")       \
    VALUE("Content", "t", "<hash></hash>") VALUE("int64", "u", "99999999999999999999999")                              \
    VALUE("Ray", "v", "<aVeryLongNameForOnePartOfAValueThatGoesOnAndOnAndOnAndOnAndOnAndOnAndOn></aVeryLongNameForOnePartOfAValueThatGoesOnAndOnAndOnAndOnAndOnAndOnAndOn>")

static const char keyframe[] = "<roblox><Item class='Keyframe'><Properties>" VALUE("float", "Time", "1") "</Properties></Item></roblox>";

#define A4 "<a/><a/><a/><a/>"
#define AFTER_ITEM(text) "</roblox>", text "</roblox>"

static const edit xml_edits[] = {
    {">1<", ">soon<", "DATA: in/toy: line 1: the Time of a Keyframe is not a valid float: soon\n"},
    {">1<", "><", "DATA: |is not a valid float\n"},
    {">1<", ">a time that is far too long to be quoted in a message<", "DATA: |is not a valid float\n"},
    {">1<", ">" A4 A4 A4 A4 A4 "<", "DATA: |is not a valid float\n"},
    {"float", "half", VALUE("half", "Time", "1") "|warning: line 1: Keyframe.Time has an unknown type"},
    {" name='Time'", "", "!float|<Item class='Keyframe'"},
    {" class='Keyframe'", "", "DATA: |line 1: an Item has no class"},
    {"</Properties>", "</Propertie>", "DATA: |line 1, column |the XML is damaged: mismatched tag"},
    {">1<", ">&#;<", "DATA: |the XML is damaged"},
    {">1<", ">&#1x;<", "DATA: |the XML is damaged"},
    {"<roblox>", "<model><roblox>", "UNSUPPORTED: |it is XML, but starts with <model>"},
    {"<roblox>", "text <roblox>", "UNSUPPORTED: |it is not a Roblox model or place"},
    {"<roblox>", "<!DOCTYPE roblox><roblox>", VALUE("float", "Time", "1")},
    {"<roblox>", "<!DOCTYPE roblox SYSTEM 'a.dtd'><roblox>", "DATA: |its DOCTYPE can define entities"},
    {"</Item>", "<Meta name='a'/><SharedStrings/><Note><b/></Note></Item>", "<Item|!Note|!Meta"},
    {AFTER_ITEM("<Properties/><Meta/><External>null</External><SharedStrings><SharedString/></SharedStrings>"), "<Item|!Meta"},
    {AFTER_ITEM("<SharedStrings><SharedString md5='k'>@</SharedString></SharedStrings>"), "DATA: |the k of a shared string"},
    {"</Properties>", VALUE("SharedString", "a", "gone") "</Properties>", "warning: 1 of its properties refer to something"}};

/* Two Keyframes, whose referents are 0 and 1. Numbers in planes are big-endian, with the sign lowest. */
static const char binary[] =
    "x3c726f626c6f782189ff0d0a1a0a0000 i1 i2 i0 i0 sMETA ( i1 tMade there ) sSSTR ( i0 i1 i0 i0 i0 i0 thi ) "
    "sINST ( i0 tKeyframe b0 i2 x0000000000000002 ) sPROP ( i0 tTime b4 x7f80000000000000 ) "
    "sPRNT ( b0 i2 x0000000000000002 x0000000000000100 ) sEND b0 ( )";

#define PROPERTY(words) "sPRNT", "sPROP ( i0 " words " ) sPRNT"
#define CUT_SHORT "DATA: |the PROP chunk at byte |ends before all the values that it counts"

static const edit binary_edits[] = {
    {"sEND", "sEND", "<Meta name='Made'>here</Meta>|'Time'>1<|'Time'>2<"},
    {PROPERTY("ta b28 i0 i0"), "<SharedString name='a'>|aGk="},
    {PROPERTY("ta b28 i0 x00000001"), "DATA: |gives a shared string 1, and the file has 1"},
    {PROPERTY("ta b34 x0000000000000204 i1 tweb"), "<uri>web</uri>|warning: Keyframe.a holds an object"},
    {PROPERTY("ta b19 x0000000000001200"), "'a'>null<|warning: 2 of its properties refer to something"},
    {PROPERTY("ta b16 b1 b2 i0 i0 i0 i0 i0 i0"), "DATA: |gives a the unknown rotation id 0x01"},
    {PROPERTY("ta b99 i7"), "<Item|warning: Keyframe.a "},
    {PROPERTY("ta b1 tone tx"), "'a'>one<|'a'>x<"},
    {PROPERTY("ta b1 i3 xeda080 i4 xf4908080"), VALUE("BinaryString", "a", "7aCA") "|" VALUE("BinaryString", "a", "9JCAgA==")},
    {PROPERTY("ta b1 i3 xe08080 i4 xf0808080"), VALUE("BinaryString", "a", "4ICA") "|" VALUE("BinaryString", "a", "8ICAgA==")},
    {PROPERTY("ta b1 tone"), CUT_SHORT},
    {PROPERTY("ta b4 i0"), CUT_SHORT},
    {PROPERTY("ta b16 b2 b2"), CUT_SHORT},
    {PROPERTY("ta b30 b16 b2 b2 i0 i0 i0 i0 i0 i0"), CUT_SHORT},
    {PROPERTY("ta b19 i0"), CUT_SHORT},
    {PROPERTY("ta b28 i0"), CUT_SHORT},
    {PROPERTY("ta b34 i0"), CUT_SHORT},
    {PROPERTY("ta b34 x0000000000000202 i2"), CUT_SHORT},
    {"i1 tMade", "i3 tMade", "DATA: |the META chunk at byte 32 ends before"},
    {"i0 i1 i0 i0 i0 i0 thi ) sINST ( i0 tKeyframe b0 i2 x0000000000000002 )",
     "i0 i3 ) sINST ( i0 tKeyframe b0 i2 x0000000000000002 ) sPROP ( i0 ta b28 i0 i0 )",
     "DATA: |the SSTR chunk |ends before all the strings that it counts"},
    {"sPRNT", "sINST ( i0 tPart b0 i0 ) sPRNT", "DATA: |repeats the class id 0"},
    {"sPRNT", "sINST ( i1 tPart b0 i1 x00000001 ) sPRNT", "DATA: |gives a Part the referent -1"},
    {"sEND", "sPRNT ( b0 i1 i0 x00000001 ) sEND", "DATA: |gives instance 0 two parents"},
    {"sEND", "sSIGN ( i0 ) sEND", "warning: its SIGN chunk is of an unknown kind, and cannot be kept"}};
/* clang-format on */

static char path[] = "/tmp/sinew-properties-XXXXXX";
static char warnings[2048];
static bool through_binary;

static void note_warning(void *user, const char *message)
{
    (void)user;
    (void)snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "warning: %s\n", message);
}

static sinew_result convert_to_xml(const void *bytes, size_t size, sinew_load_desc load)
{
    served_file files[] = {{reading.path, bytes, size}, {0}};
    load.user = files;
    sinew_save_desc save;
    sinew_save_desc_init(&save, sizeof save);
    save.format = through_binary ? "rbxm" : "rbxmx";
    save.warn = note_warning;
    warnings[0] = '\0';
    const sinew_roblox_convert_desc desc = {sizeof desc, SINEW_NONE, &load, &save};
    sinew_result result = sinew_roblox_convert(context, reading.path, path, &desc, &error);
    if (result == SINEW_OK && through_binary) {
        save.format = "rbxmx";
        load.open_file = NULL;
        result = sinew_roblox_convert(context, path, path, &desc, &error);
    }
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    outline[fread(outline, 1, sizeof outline - 1, file)] = '\0';
    (void)fclose(file);
    say("%s", warnings);
    return result;
}

static sinew_result convert_spelled(const void *words, size_t length, sinew_load_desc load)
{
    (void)length;
    uint8_t bytes[1024];
    return convert_to_xml(bytes, spell_bytes(words, bytes), load);
}

static void every_type_comes_back_from_either_container(void **state)
{
    (void)state;
    reading.read = convert_to_xml;
    static char all[8192];
    for (size_t i = 0; i < COUNT(values); i++) {
        (void)snprintf(all + strlen(all), sizeof all - strlen(all), "%s", values[i][0]);
    }
    const char *text = replaced(IN_THING("*"), "*", all);
    for (int pass = 0; pass < 2; pass++) {
        through_binary = pass == 1;
        REQUIRE(gives(text, "<Meta name='Made'>here</Meta>"));
        for (size_t i = 0; i < COUNT(values); i++) {
            if (!outline_matches(SINEW_OK, values[i][1])) {
                fail_at(__FILE__, __LINE__, "no %s in:\n%s", values[i][1], strstr(outline, "<Item"));
            }
        }
    }
    check_text_shortages(IN_THING(VALUE("Ref", "a", "me") VALUE("SharedString", "b", "k") VALUE("string", "c", "d")
                                      VALUE("Content", "e", "<uri>f</uri>") VALUE("Novel", "g", "h")));
    through_binary = false;
}

static void what_is_not_understood_is_kept_and_what_is_needed_must_be_right(void **state)
{
    (void)state;
    reading.read = convert_to_xml;
    REQUIRE(gives(IN_THING(MALFORMED), replaced(MALFORMED, "><", ">|<")));
    CHECK_EDITS(keyframe, xml_edits);
}

static void each_chunk_is_read_or_its_fault_is_named(void **state)
{
    (void)state;
    reading.read = convert_spelled;
    CHECK_EDITS(binary, binary_edits);
    check_text_shortages(
        replaced(binary, PROPERTY("ta b28 i0 i0 ) sPROP ( i0 tb b99 ) sPROP ( i0 tc b16 b2 b2 i0 i0 i0 i0 i0 i0")));
    through_binary = true;
    const bool kept_whole = gives(replaced(binary, PROPERTY("ta b99 i7")), "warning: Keyframe.a ");
    through_binary = false;
    REQUIRE(kept_whole);
}

int main(void)
{
    if (close(mkstemp(path)) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {READING_TEST(every_type_comes_back_from_either_container),
                                       READING_TEST(what_is_not_understood_is_kept_and_what_is_needed_must_be_right),
                                       READING_TEST(each_chunk_is_read_or_its_fault_is_named)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + (remove(path) != 0);
}
