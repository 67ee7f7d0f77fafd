/* Each part of a glTF file: what it gives, and what is said when it is wrong. */
#include "support/edits.h"

/* clang-format off */
static const struct {
    float triangle[9], times[2], ramp[12], not_numbers[6]; /* At 0, 36, 44 and 92. */
    uint16_t shorts[6];                                    /* At 116. */
    uint8_t bytes[12];                                     /* At 128. */
    uint32_t order[3];                                     /* At 140. */
    float matrix[16];                                      /* At 152. */
} data = {{0, 0, 0, 4, 0, 0, 0, 4, 0}, {0, 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, {NAN, 1, INFINITY, 2, 3, 4},
          {2, 0, 1, 0x7fff, 0x8000, 0xffff}, {1, 0, 2, 0x7f, 0x80, 0xff}, {2, 1, 0},
          {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}};

static served_file files[] = {{"in/data.bin", &data, sizeof data}, {"in/100%20.bin", &data, sizeof data},
                              {"in/skin.png", "\x89PNG", 4}, {0}};

#define AT(offset, type, count, shape)                                                                                 \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #type ",'count':" #count ",'type':'" #shape "'"
#define UVS AT(44, 5126, 3, VEC2)
#define ORDER AT(140, 5125, 3, SCALAR)
#define SPARSE(count, offset, type)                                                                                    \
    ",'sparse':{'count':" #count ",'indices':{'bufferView':0,'byteOffset':" #offset ",'componentType':" #type "},"     \
    "'values':{'bufferView':0,'byteOffset':36}}"

static const char model[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'name':'toy','nodes':[0]}],"
    "'nodes':[{'name':'hip','children':[1]},{'name':'knee','mesh':0,'translation':[0,1,0]}],"
    "'meshes':[{'name':'leg','primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'material':0}]}],"
    "'materials':[{'name':'cloth','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{}],'images':[{'uri':'skin.png'}],"
    "'animations':[{'name':'kick','samplers':[{'input':3,'output':4}],"
    "  'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}],"
    "'accessors':[" AT(0, 5126, 3, VEC3) "}," UVS "}," ORDER "}," AT(36, 5126, 2, SCALAR) "}," AT(44, 5126, 2, VEC3) "},"
    AT(44, 5126, 3, VEC4) "},{'componentType':5121,'count':3,'type':'VEC4'}," AT(152, 5126, 1, MAT4) "},"
    AT(44, 5126, 4, SCALAR) "}," AT(20, 5126, 6, VEC3) "}],"
    "'bufferViews':[{'buffer':0,'byteLength':216}],'buffers':[{'uri':'data.bin','byteLength':216}]}";

static const edit accessor_edits[] = {
    {UVS, UVS, "triangles 2 1 0\n positions 0 0 0 4 0 0 0 4 0\n|uvs 1 2 3 4 5 6\n"},
    {UVS, AT(128, 5120, 3, VEC2), "uvs 1 0 2 127 -128 -1\n"},
    {UVS, AT(128, 5120, 3, VEC2) ",'normalized':true", "uvs 0.008 0 0.016 1 -1 -0.008\n"},
    {UVS, AT(128, 5121, 3, VEC2) ",'normalized':true", "uvs 0.004 0 0.008 0.498 0.502 1\n"},
    {UVS, AT(116, 5122, 3, VEC2), "uvs 2 0 1 32767 -32768 -1\n"},
    {UVS, AT(116, 5123, 3, VEC2) ",'normalized':true", "uvs 0 0 0 0.5 0.5 1\n"},
    {UVS, AT(92, 5126, 3, VEC2), "uvs 0 1 0 2 3 4\n|warning: |2 numbers of TEXCOORD_0 are NaN or infinite"},
    {UVS, UVS SPARSE(1, 116, 5123), "uvs 1 2 3 4 0 2\n"},
    {UVS, "{'componentType':5126,'count':3,'type':'VEC2'" SPARSE(2, 128, 5121), "uvs 1 2 0 2 0 0\n"},
    {UVS, UVS SPARSE(1, 131, 5121), "DATA: |accessors[1].sparse.indices: index 127 is out of range"},
    {UVS, UVS SPARSE(1, 128, 5120), "DATA: |sparse.indices: they must be unsigned integers"},
    {UVS, UVS SPARSE(4, 128, 5121), "DATA: |sparse.count: it must be a whole number from 0 to 3"},
    {UVS, UVS SPARSE(2, 215, 5121), "DATA: |sparse.indices: it is out of range"},
    {UVS, AT(44, 5124, 3, VEC2), "DATA: |componentType 5124 is not one of"},
    {UVS, AT(44, 5127, 3, VEC2), "DATA: |componentType 5127 is not one of"},
    {UVS, AT(44, 5126, 2, VEC2), "DATA: |TEXCOORD_0 has 2 elements, but there are 3 vertices"},
    {UVS, AT(44, 5126, 3, VEC4), "DATA: |TEXCOORD_0 needs 2 numbers to an element, but accessors[1] is a VEC4"},
    {UVS, AT(44, 5126, 3, PAIR), "DATA: |accessors[1].type: 'PAIR' is not one of SCALAR, VEC2"},
    {UVS, AT(44, 5126, 2.5, VEC2), "DATA: |accessors[1].count: it must be a whole number"},
    {UVS, AT(-4, 5126, 3, VEC2), "DATA: |accessors[1].byteOffset: it must be a whole number"},
    {UVS, "{'componentType':5126,'count':3", "DATA: |accessors[1].type: it is missing"},
    {ORDER, AT(116, 5123, 3, SCALAR), "triangles 2 0 1\n"},
    {ORDER, AT(128, 5121, 3, SCALAR), "triangles 1 0 2\n"},
    {ORDER, AT(44, 5126, 3, SCALAR), "DATA: |indices must be unsigned integers, and accessors[2] is not"},
    {ORDER, AT(128, 5121, 3, VEC2), "DATA: |indices must be unsigned integers"},
    {ORDER, AT(129, 5121, 3, SCALAR), "DATA: |meshes[0].primitives[0]: |127"},
    {"'buffer':0,", "'buffer':0,'byteStride':8,", "DATA: |have 12 bytes, but its buffer view|byteStride is 8"},
    {"'buffer':0,", "", "DATA: |bufferViews[0].buffer: it is missing"},
    {"'buffer':0,", "'buffer':'0',", "DATA: |bufferViews[0].buffer: it must be an index"},
    {"'uri':'data.bin',", "", "DATA: |buffers[0]: it has no uri, and there is no binary chunk"},
    {"data.bin", "100%20.bin", "triangles 2 1 0"},
    {"data.bin", "./%64ata%2Ebin", "NOT_FOUND: |buffers[0]: './data.bin'"},
    {"data.bin", "%64ata%2ebin", "triangles 2 1 0"},
    {"data.bin", "data:nothing", "DATA: |its data URI has no comma"},
    {"data.bin", "data:,a%2x%", "DATA: |buffers[0]: its data is cut off: it has 5 bytes of 216"},
    {"data.bin", "data:;base64,a-_%2B /w==", "DATA: |its data is cut off: it has 4 bytes of 216"}};

#define INDICES "'indices':2"
#define ATTRIBUTE "'TEXCOORD_0':1"
#define TARGETS "'targets':[{'POSITION':0},{'NORMAL':0}]"

static const edit mesh_edits[] = {
    {INDICES, "'mode':0", "points 0 1 2\n"},
    {INDICES, INDICES ",'mode':1", "lines 2 1\n|warning: |its last 1 indices make no whole shape"},
    {INDICES, INDICES ",'mode':2", "lines 2 1 1 0 0 2\n"},
    {INDICES, "'mode':3", "lines 0 1 1 2\n"},
    {INDICES, "'mode':7", "DATA: |primitives[0].mode: it must be a whole number from 0 to 6"},
    {"'POSITION':0,", "", "!shape|warning: meshes[0].primitives[0]: it has no positions, and was left out"},
    {AT(0, 5126, 3, VEC3), AT(0, 5126, 0, VEC3), "!shape|warning: |it has no positions"},
    {ATTRIBUTE, "'TEXCOORD_1':1,'COLOR_0':0", "second uvs 1 2 3 4 5 6\n colors 0 0 0 1 4 0 0 1 0 4 0 1\n"},
    {ATTRIBUTE, "'COLOR_0':5", "colors 1 2 3 4 5 6 7 8 9 10 11 12\n"},
    {ATTRIBUTE, "'JOINTS_0':6", "!weights|shape knee"},
    {INDICES, TARGETS, "channel morph #0 of knee rests at 0\nchannel morph #1 |morph positions 0 0 0 4 0 0 0 4 0 0 0 0\n"
                       " morph normals 0 0 0 0 0 0 0 0 0 0 0 0\n"},
    {"'material':0}]", TARGETS "}],'weights':[0.5],'extras':{'targetNames':['a','a']}",
     "channel a of knee rests at 0.5\nchannel morph #1 of knee rests at 0\n|warning: |1 weights for 2 morph targets"},
    {"'material':0}]", TARGETS "}],'extras':{'targetNames':['','b']}", "channel morph #0 of|channel b of"},
    {"'name':'knee',", "", "shape leg,"},
    {"'material':0", "'material':1", "DATA: |material: index 1 is out of range: there is only 1"}};

#define SKIN "'skins':[{'joints':[0],'inverseBindMatrices':7}]"
#define ROOT_FIELD "'scene':0"
#define BONES(version, bones) "'extensions':{'" version "':{'humanoid':{'humanBones':" bones "}}}"

static const edit node_edits[] = {
    {"'children':[1]", "'children':[1,1],'rotation':[0,1,0,0],'scale':[2,2,2]",
     "joint hip under nothing at 0 0 0, turned 0 1 0 0, scaled 2 2 2\njoint knee under hip at 0 1 0\n"},
    {"'children':[1]", "'children':[2]", "DATA: |nodes[0].children[0]: index 2 is out of range: there are only 2"},
    {"'children':[1]", "'children':1", "DATA: |nodes[0].children: it must be an array"},
    {"'name':'hip'", "'name':7", "DATA: |nodes[0].name: it must be a string"},
    {"'scenes':[{'name':'toy','nodes':[0]}]", "'scenes':[]", "rig , |joint hip|joint knee"},
    {"'nodes':[0]}", "'nodes':[0]},{}", "rig toy|warning: it has 2 scenes; only scene 0 was read"},
    {"'nodes':[0]", "'nodes':[5]", "DATA: |scenes[0].nodes[0]: index 5"},
    {ROOT_FIELD, "'scene':1", "DATA: |scene: index 1 is out of range"},
    {",'children':[1]", "", "!knee|clip kick of 2 s|warning: |1 of the channels of 'kick' drive no transform"},
    {ROOT_FIELD, "'skins':[{'joints':[0,1],'inverseBindMatrices':7}]", "DATA: |2 joints, but only 1 inverse bind"},
    {ROOT_FIELD, "'skins':[{'joints':[3]}]", "DATA: |skins[0].joints[0]: index 3"},
    {ROOT_FIELD, "'skins':[{'joints':[]},{'joints':[1]}]", "skin 0 of knee\n"},
    {"[0,1,0]}]", "[0,1,0],'skin':0},{'name':'stray'}],'skins':[{'joints':[2]}]",
     "joint stray under nothing|skin 0 of stray|skin -1|warning: |primitive 0 has no weights"},
    {ROOT_FIELD, BONES("VRM", "[{'bone':'hips','node':0},{'bone':'leftShoulder','node':1},{'node':0},{'bone':'head'}]"),
     "hip under nothing at 0 0 0, as hips\n|0 1 0, as leftCollar\n"},
    {ROOT_FIELD, BONES("VRMC_vrm", "{'rightShoulder':{'node':1},'chest':{'node':0},'head':{'node':2},'neck':{'node':-1}}"),
     "hip under nothing at 0 0 0\n|0 1 0, as rightCollar\n"},
    {ROOT_FIELD, "'extensionsUsed':['VRM','VRMC_vrm',7,'KHR_materials_unlit','ACME_fur']",
     "warning: of the extension VRM,|VRMC_vrm, only the humanoid map|ACME_fur is not supported, and was left out|!unlit"},
    {ROOT_FIELD, "'extensionsRequired':['KHR_lights_punctual']", "joint knee"},
    {"'2.0'", "2", "joint knee"},
    {"'2.0'", "1", "UNSUPPORTED: |it is glTF version ?"},
    {"'2.0'", "'20'", "UNSUPPORTED: |it is glTF version 20"},
    {"'asset':{'version':'2.0'}", "'version':1", "UNSUPPORTED: |a scene document is not a model"},
    {"216}]}", "216}]}\x1a", "joint knee"}};

#define REFERENCE "{'index':0}"
#define IMAGE "'uri':'skin.png'"

static const edit material_edits[] = {
    {"'name':'cloth'", "'alphaMode':'BLEND','doubleSided':true,'emissiveFactor':[1,0.5,0],'normalTexture':" REFERENCE
     ",'extensions':{'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'emissiveStrength':2}}",
     "blended, two-sided, unlit, color 1 1 1 1, glow 2 1 0, metallic 1, roughness 1\n|normal is image 0"},
    {"'pbrMetallicRoughness':{'baseColorTexture':" REFERENCE "}",
     "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0,0,1],'diffuseTexture':" REFERENCE "}}",
     "color 1 0 0 1, glow 0 0 0, metallic 0|color is image 0"},
    {"'name':'cloth'", "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0,0,1]}}", "color 1 1 1 1"},
    {"'name':'cloth'", "'doubleSided':1", "warning: |doubleSided: it must be true or false; the material goes without"},
    {REFERENCE, "{'index':0,'extensions':{'KHR_texture_transform':{'offset':[1,2],'scale':[3,4],'texCoord':1}}}",
     "uv set 1, wraps 0 0, offset 1 2, scale 3 4\n"},
    {REFERENCE, "{'index':0,'texCoord':-1}", "uv set 0|warning: |it uses uv set -1"},
    {"'samplers':[{}]", "'samplers':[{'wrapS':33648,'wrapT':33071}]", "wraps 2 1"},
    {"'source':0", "'extensions':{'KHR_texture_basisu':{'source':0}}", "color is image 0"},
    {"'source':0", "'name':'blank'", "!is image|material cloth"},
    {IMAGE, "'bufferView':0,'name':'packed'", "image packed of 216 bytes"},
    {IMAGE, "'uri':'data:image/png;base64,iVBORw=='", "image  of 4 bytes"},
    {IMAGE, "'name':'none'", "image none of 0 bytes|warning: images[0]: the texture is left out: it has no uri"}};

#define SAMPLER "'output':4"
#define NAME "'name':'kick'"

static const edit clip_edits[] = {
    {NAME, NAME, "clip kick of 2 s repeats|scale of knee under hip [0: 1 2 3] [2: 4 5 6]\n"},
    {SAMPLER, SAMPLER ",'interpolation':'STEP'", "[0: 1 2 3 step]"},
    {SAMPLER, "'output':9,'interpolation':'CUBICSPLINE'", "[0: 0 0 2 cubic] [2: 7 8 9 cubic]"},
    {SAMPLER, SAMPLER ",'interpolation':'EASED'", "DATA: |'EASED' is not one of LINEAR, STEP, CUBICSPLINE"},
    {"'scale'", "'pointer'", "clip kick of 2 s|!scale of|warning: |1 of the channels"},
    {"'scale'", "'weights'", "warning: |1 of the channels"},
    {"'node':1,", "", "warning: |1 of the channels"},
    {"'node':1,", "'node':-1,", "warning: |1 of the channels"},
    {"'node':1,", "'node':2,", "DATA: |channels[0].target.node: index 2"},
    {AT(36, 5126, 2, SCALAR), AT(36, 5126, 0, SCALAR), "clip kick of 0 s|warning: |1 of the channels"},
    {NAME, "'extras':{'loop':false,'hold':true,'priority':'Idle'}", "clip clip_0 of 2 s holds at Idle"},
    {NAME, "'extras':{'markers':[{'time':1,'name':'hit','value':'hard'},{'time':-1,'name':'a'},{'time':3,'name':'b'},"
     "{'time':1},{'name':'c'}]}", "marker hit=hard at 1\n|warning: |4 of extras.markers lack a name or a time"}};

/* The streams were made by meshoptimizer's and Draco's encoders, of the same triangle. */
#define PACKED(name, stream, length, accessor, settings)                                                               \
    "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" name "}]}],"                          \
    "'accessors':[" AT(0, 5126, 3, VEC3) "},{'bufferView':1,'count':3," accessor "}],"                                 \
    "'buffers':[{'uri':'data.bin','byteLength':216},{'byteLength':36},"                                                \
    "{'uri':'data:;base64," stream "','byteLength':" #length "}],"                                                     \
    "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':1,'byteLength':36,'extensions':"                            \
    "{'EXT_meshopt_compression':{'buffer':2,'byteLength':" #length ",'count':3," settings "}}}]}"
#define AS_POSITIONS "'attributes':{'POSITION':1}"
#define AS_COLORS "'attributes':{'POSITION':0,'COLOR_0':1}"
#define AS_INDICES "'attributes':{'POSITION':0},'indices':1"
#define FLOATS "'componentType':5126,'type':'VEC3'"
#define SHORTS "'componentType':5123,'type':'SCALAR'"

static const char packed_positions[] = PACKED(AS_POSITIONS,
    "oAAAATwAAAD//wE8AAAAgH8AAAEMAAAA/wEMAAAAgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA==", 67, FLOATS,
    "'byteStride':12,'mode':'ATTRIBUTES'");
static const char packed_triangles[] =
    PACKED(AS_INDICES, "4f7wBAB2h1ZneKmGZYlomAFpAAA=", 20, SHORTS, "'byteStride':2,'mode':'TRIANGLES'");

static const char *const packed_others[][2] = {
    {PACKED(AS_INDICES, "0QgCAgAAAAA=", 8, "'componentType':5125,'type':'SCALAR'", "'byteStride':4,'mode':'INDICES'"),
     "triangles 2 1 0\n"},
    {PACKED(AS_COLORS, "oAE8AAAA/f4BMAAAAP4AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB/AH9/", 48,
            "'componentType':5120,'normalized':true,'type':'VEC4'",
            "'byteStride':4,'mode':'ATTRIBUTES','filter':'OCTAHEDRAL'"), "colors 1 0 0 1 0 1 0 1 0 0 -1 1\n"},
    {PACKED(AS_COLORS, "oAAAATwAAADHyAE8AAAA2NcAAAEMAAAABQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/fw==", 58,
            "'componentType':5122,'normalized':true,'type':'VEC4'",
            "'byteStride':8,'mode':'ATTRIBUTES','filter':'QUATERNION'"), "colors 0 0 0 1 0 0.6 0 0.8 1 0 0 0\n"},
    {PACKED(AS_POSITIONS, "oAABPAAAAGBfAAEoAAAAAAEMAAAARwEEAAAAASgAAAAAAAABKAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA8gAAAPIAAADy",
            72, FLOATS, "'byteStride':12,'mode':'ATTRIBUTES','filter':'EXPONENTIAL'"), "positions 0 0 0 1.5 0 0 0 -2.25 0\n"}};

#define MISMATCHED "DATA: |its mode, filter, count and byteStride do not go together"

static const edit position_edits[] = {
    {"EXT_", "KHR_", "positions 0 0 0 4 0 0 0 4 0\n"},
    {"oAAAATwA", "AAAAATwA", "DATA: |EXT_meshopt_compression: its compressed data is damaged"},
    {"'byteStride':12", "'byteStride':0", MISMATCHED},
    {"'byteStride':12", "'byteStride':10", MISMATCHED},
    {"'mode'", "'filter':'OCTAHEDRAL','mode'", MISMATCHED},
    {"'mode'", "'filter':'QUATERNION','mode'", MISMATCHED},
    {"'mode'", "'filter':'COLOR','mode'", "UNSUPPORTED: |bufferViews[1]: its EXT_meshopt_compression cannot be decoded"},
    {"{'buffer':1,'byteLength':36,'extensions':{'EXT_meshopt_compression':{",
     "{'buffer':0,'byteOffset':44,'byteLength':36,'extensions':{'EXT_meshopt_compression':{'filter':'COLOR',",
     "positions 1 2 3 4 5 6 7 8 9\n"}};

static const edit triangle_edits[] = {
    {"EXT_", "EXT_", "triangles 0 2 1\n"},
    {"'byteStride':2", "'byteStride':3", MISMATCHED},
    {"'count':3,'byteStride'", "'count':4,'byteStride'", MISMATCHED},
    {"'mode'", "'filter':'EXPONENTIAL','mode'", MISMATCHED}};

static const char draco[] =
    "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'meshes':[{'primitives':[{"
    "'attributes':{'POSITION':0,'COLOR_0':1,'TEXCOORD_0':2},"
    "'extensions':{'KHR_draco_mesh_compression':{'bufferView':1,'attributes':{'POSITION':0,'COLOR_0':1}}}}]}],"
    "'accessors':[{'count':3," FLOATS "},{'count':3,'componentType':5121,'normalized':true,'type':'VEC3'}," UVS "}],"
    "'bufferViews':[{'buffer':0,'byteLength':216},{'buffer':1,'byteLength':96}],"
    "'buffers':[{'uri':'data.bin','byteLength':216},{'byteLength':96,'uri':'data:;base64,RFJBQ08CAgEAAAABAwEAAQIBAgAJAw"
    "AAAgIDAAEAAQAAAAAAAAAAAAAAAAAAgEAAAAAAAAAAAAAAAAAAAIBAAAAAAAABAQAIA1UVE60qAwRwgRGYAYByAAAAAAD/AAAA'}]}";

static const edit draco_edits[] = {
    {"RFJB", "RFJB", "triangles 0 1 2\n positions 0 0 0 4 0 0 0 4 0\n|uvs 1 2 3 4 5 6\n colors 1 0 0 1 0 0.2 0 1 0 0 1 1\n"},
    {"RFJB", "AAAA", "DATA: |KHR_draco_mesh_compression: its compressed data is damaged"},
    {"'bufferView':1", "'bufferView':2", "DATA: |KHR_draco_mesh_compression.bufferView: index 2"},
    {"'COLOR_0':1}", "'COLOR_0':5}", "DATA: |the compressed data has no fitting COLOR_0"},
    {"'COLOR_0':1}", "'TEXCOORD_0':0}", "DATA: |the compressed data has no fitting TEXCOORD_0"},
    {"'componentType':5121", "'componentType':1", "DATA: |componentType 1 is not one of"}};
/* clang-format on */

static void each_part_is_read_or_its_fault_is_named(void **state)
{
    (void)state;
    reading.desc = serving(files);
    CHECK_EDITS(model, accessor_edits);
    CHECK_EDITS(model, mesh_edits);
    CHECK_EDITS(model, node_edits);
    CHECK_EDITS(model, material_edits);
    CHECK_EDITS(model, clip_edits);
}

static void a_model_with_every_part_is_whole_or_refused_when_memory_is_short(void **state)
{
    (void)state;
    reading.desc = serving(files);
    const char *text = replaced(model, INDICES, INDICES "," TARGETS);
    text = replaced(text, ATTRIBUTE, "'COLOR_0':0,'JOINTS_0':6,'WEIGHTS_0':5,'JOINTS_1':6,'WEIGHTS_1':5");
    text = replaced(text, "[0,1,0]}]", "[0,1,0],'skin':0,'weights':[0.25,1]}]," SKIN);
    text = replaced(text, "'scale'}}]", "'scale'}},{'sampler':1,'target':{'node':1,'path':'weights'}}]");
    text =
        replaced(text, SAMPLER "}]", SAMPLER "},{'input':3,'output':8}],'extras':{'markers':[{'time':1,'name':'m'}]}");
    text = replaced(text, IMAGE "}", IMAGE "},{'uri':'data:;base64,iVBORw%3D%3D'}");
    REQUIRE(gives(text, "rests at 0.25\n|skin 0 of hip\n|joints 0|channel of morph #1 under knee [0: 2] [2: 4]\n"));
    check_text_shortages(text);
}

static void skip_unless_built_for(const char *text)
{
    reading.desc = serving(files);
    if (read_bytes(quoted(text), strlen(text)) == SINEW_ERROR_UNSUPPORTED && strstr(outline, "built without")) {
        skip();
    }
}

static void meshopt_streams_are_decoded(void **state)
{
    (void)state;
    skip_unless_built_for(packed_positions);
    CHECK_EDITS(packed_positions, position_edits);
    CHECK_EDITS(packed_triangles, triangle_edits);
    for (size_t i = 0; i < COUNT(packed_others); i++) {
        REQUIRE(gives(packed_others[i][0], packed_others[i][1]));
    }
    check_text_shortages(packed_positions);
}

static void draco_streams_are_decoded(void **state)
{
    (void)state;
    skip_unless_built_for(draco);
    CHECK_EDITS(draco, draco_edits);
    check_text_shortages(draco);
}

static void a_binary_container_says_what_is_wrong_with_it(void **state)
{
    (void)state;
    REQUIRE(bytes_give("glTF\1\0\0\0\14\0\0\0", 12, "UNSUPPORTED: |it is binary glTF version 1"));
    REQUIRE(bytes_give("glTF\2\0\0\0\24\0\0\0\0\0\0\0BIN", 20, "DATA: |it has no JSON chunk"));
    REQUIRE(bytes_give("glTF\2\0\0\0\24\0\0\0\11\0\0\0JSON", 20, "DATA: |the chunk at byte 12 claims 9 bytes"));
    REQUIRE(bytes_give("glTF\2\0\0\0\24\0\0\0\0\0\0\0JSON", 20, "DATA: |the JSON is cut off"));
}

static void with_no_path_other_files_come_only_from_the_callback(void **state)
{
    (void)state;
    reading.path = NULL;
    reading.desc = serving(files);
    REQUIRE(gives(replaced(replaced(model, "data.bin", "in/data.bin"), "skin.png", "in/skin.png"), "of 4 bytes"));
    reading.desc.open_file = NULL;
    REQUIRE(gives(model, "NOT_FOUND: buffers[0]: |neither a path nor an open_file callback"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        READING_TEST(each_part_is_read_or_its_fault_is_named),
        READING_TEST(a_model_with_every_part_is_whole_or_refused_when_memory_is_short),
        READING_TEST(meshopt_streams_are_decoded),
        READING_TEST(draco_streams_are_decoded),
        READING_TEST(a_binary_container_says_what_is_wrong_with_it),
        READING_TEST(with_no_path_other_files_come_only_from_the_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
