/* Each field of a scene document, seen in the scene that it makes half a second on. */
#include "support/edits.h"

#include <sinew/block_limbs.h>
#include <sinew/block_scene.h>
#include <sinew/document.h>

/* clang-format off */
#define JOINT(name, offset, below) "JOINT " name " { OFFSET " offset " " below " }\n"
#define LIMB(side, upper, lower, end, offset, way)                                                                     \
    JOINT(side upper, offset, JOINT(side lower, way, JOINT(side end, way, "")))

/* In a second, its hips go 1 along z. */
static const char walker[] = "ROOT Hips { OFFSET 0 1 0 CHANNELS 1 Zposition\n"
    JOINT("Chest", "0 0.4 0", JOINT("Head", "0 0.3 0", "") LIMB("Left", "Arm", "ForeArm", "Hand", "0.2 0 0", "0.3 0 0")
                                                           LIMB("Right", "Arm", "ForeArm", "Hand", "-0.2 0 0", "-0.3 0 0"))
    LIMB("Left", "UpLeg", "Leg", "Foot", "0.1 0 0", "0 -0.5 0") LIMB("Right", "UpLeg", "Leg", "Foot", "-0.1 0 0", "0 -0.5 0")
    "}\nMOTION\nFrames: 2\nFrame Time: 1\n0\n1\n";
static const char post[] = "ROOT Post { OFFSET 0 0 0 }";
static const char spin[] = "ROOT Wheel { OFFSET 0 0 0 CHANNELS 1 Zrotation } MOTION Frames: 2 Frame Time: 1\n0\n90\n";
static const char cloak[] =
    "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"Chest\"},{\"name\":\"Hem\"},{\"name\":\"Hood\"},"
    "{\"mesh\":0,\"skin\":0}],\"skins\":[{\"joints\":[0,1,2]}],"
    "\"meshes\":[{\"primitives\":[{\"mode\":0,\"attributes\":{\"POSITION\":0,\"JOINTS_0\":1,\"WEIGHTS_0\":1}}]}],\"accessors\":["
    "{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},{\"componentType\":5121,\"count\":3,\"type\":\"VEC4\"}]}";
static const char only_clips[] = "{\"animations\":{}}";

#define SERVE(path, text) {path, text, sizeof(text) - 1}
static served_file files[] = {SERVE("in/walk.bvh", walker), SERVE("in/props/post.bvh", post), SERVE("in/spin.bvh", spin),
                              SERVE("in/cloak.gltf", cloak), SERVE("in/none.json", only_clips), {0}};

#define MESH(name) "{'component':'mesh_renderer','mesh':'" name "','material':'default'}"
#define WALKER MESH("walk.bvh") ","
#define A(kind, fields) "{'component':'" kind "'," fields "}"
#define PAINTED(color) MESH("cube") "," A("pbr_material", "'baseColorFactor':" color)
#define NOT_A_COLOR "DATA: |pbr_material.baseColorFactor: it must be a colour"

/* The edits put components in the place of the star. */
static const char document[] = "{'version':1,'nodes':[{'name':'hero','components':[*]}]}";

static const edit plain_edits[] = {
    {"*", PAINTED("'#FF000080'"), "color 1 0 0 0.502"},
    {"*", PAINTED("'#0f0'"), "color 0 1 0 1"},
    {"*", PAINTED("{'g':0.5,'a':0.25}"), "color 0 0.5 0 0.25"},
    {"*", PAINTED("[0.1,0.2,0.3]"), "color 0.1 0.2 0.3 1"},
    {"*", PAINTED("[0.1,0.2,0.3,0.4]"), "color 0.1 0.2 0.3 0.4"},
    {"*", PAINTED("0.5"), "color 0.5 0.5 0.5 1"},
    {"*", PAINTED("{'R':1}"), "color 0 0 0 1|warning: hero: pbr_material.baseColorFactor: 'R' was skipped"},
    {"*", PAINTED("[1,1]"), NOT_A_COLOR},
    {"*", PAINTED("'#12345'"), NOT_A_COLOR},
    {"*", PAINTED("'#12g'"), NOT_A_COLOR},
    {"*", PAINTED("-1"), "DATA: |it is -1, and must be at least 0"},
    {"*", PAINTED("1,'alphaMode':'Opaq'"), "DATA: |it is 'Opaq', and must be one of: Opaque, Masked, Blend"},
    {"*", PAINTED("1,'alphaMode':'Blended'"), "DATA: |must be one of"},
    {"*", A("mesh_renderer", "'mesh':'quad','material':'gold','cull_mode':'front'"), "cull 3|warning: |'gold' is unknown"},
    {"*", MESH("cube") "," MESH("sphere"), "warning: hero: components[1]: a second 'mesh_renderer' is skipped"},
    {"*", MESH("props\\\\post.bvh"), "1 members|warning: hero: mesh_renderer.mesh: props\\post.bvh: it has no frames"},
    {"*", MESH("none.json"), "DATA: |none.json has no meshes or joints"},
    {"*", MESH("a\\u0000b"), "DATA: |it has a NUL character in it"},
    {"*", "{},{'component':7},true", "DATA: |3 faults|'component' is missing|it must be a string|it must be an object"},
    {"*", A("custom", "'type':'t','payload':{}"), "node hero"},
    {"*", A("custom", "'type':'t'"), "DATA: |'payload' is missing"},
    {"*", A("camera", "'primary':false,'projection':'orthographic'"), "orthographic camera"},
    {"*", A("camera", "'near':5,'far':1"), "DATA: |hero: camera: "},
    {"*", A("light", "'type':'Directional','direction':{'x':0}"), "DATA: |hero: light: "},
    {"*", A("ambient_light", "'color':1"), "light 2 of 0.2"},
    {"*", A("keyframe_animation", "'duration':0"), "DATA: |its duration is 0, and must be above 0"},
    {"*", A("keyframe_animation", "'duration':2,'scale':[{'time':1,'value':{}},{'time':0,'value':{}}]"),
     "DATA: |scale[1]: its time, 0, is before that of the key above it, 1"},
    {"*", A("socket", "'joint':'a','jointIndex':0.5"), "DATA: |must be a whole number|either 'joint' or|'target' is missing"},
    {"*", A("socket", "'joint':'a','target':'nobody'"), "DATA: |its target, 'nobody', is not the name of a node"},
    {"'hero','components':[*]", "'','transform':{'translation':{},'rotation':{'w':1}}",
     "warning: #0: transform: 'translation' was skipped; the keys here are: position rotation scale\n"
     "warning: #0: transform.rotation: 'w' was skipped; the keys here are: x y z\n"},
    {"{'name':'hero','components':[*]}]", "],'extensions':[{'id':'fog','version':1,'payload':{}}]", "warning: |'fog' is not supported"},
    {"{'name':'hero','components':[*]}]", "],'extensions':[{}]", "DATA: |'id' is missing|'version' is missing"},
    {"'nodes':[{'name':'hero','components':[*]}]", "'component':'light'", "light 0 of 1"},
    {"{'name':'hero','components':[*]}]", "],'component':'light'", "!light"},
    {"'version':1,'nodes':[{'name':'hero','components':[*]}]", "'asset':{}", "DATA: |not a scene document"},
    {"'hero','components':[*]", "'caf\xe9'", "node caf\xc3\xa9|warning: |Windows-1252"},
    {"'hero','components':[*]", "'a','name':'b'", "DATA: in/toy: line 1, column |duplicate"},
    {"*", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "DATA: |30 faults:\n|\nand | more"}};

#define TRACK(fields) A("animator", "'tracks':[{" fields "}]")
#define SLOT(fields) A("modular_character", "'slots':[{" fields "}]")
#define PHYSICS(shape) A("physics_body", "'shape':{" shape "}")

static const edit character_edits[] = {
    {"*", WALKER TRACK("'speed':0.5"), "track walk at 0.25|Head at 0 1.7 0.25"},
    {"*", WALKER TRACK("'from':'spin.bvh'"), "track spin|warning: |1 of the 1 curves of 'spin' match nothing on the rig"},
    {"*", MESH("cube") "," TRACK(""), "DATA: |animator.tracks[0]: cube: it has no clips"},
    {"*", WALKER A("crowd", "'members':[{},{'position':{'x':3}}]"), "2 members, the last at 3 0 0"},
    {"*", WALKER A("crowd", "'count':1,'members':[{},{}]"), "DATA: |crowd.count: it is 1, and must be at least 2"},
    {"*", MESH("cube") "," SLOT("'name':'cube','visible':false"), "slot cube hidden"},
    {"*", WALKER SLOT("'name':'back','mesh':'cloak.gltf'"), "slot back shown|warning: |2 of the part|match none of the rig"},
    {"*", WALKER SLOT("'name':'back','mesh':'gone.glb'"), "DATA: |slots[0].mesh: in/gone.glb|!faults"},
    {"*", WALKER SLOT(""), "DATA: |slots[0]: 'name' is missing"},
    {"*", WALKER A("modular_character", "'rig':'r6'"), "DATA: |already gives one"},
    {"*", PHYSICS("'type':'sphere','radius':2"), "ground at 2"},
    {"*", PHYSICS("'type':'capsule','radius':1,'halfHeight':2"), "ground at 3"},
    {"*", MESH("cube") "," PHYSICS("'type':'convex_hull'"), "ground at 0.5|warning: |collides as its mesh"},
    {"*", PHYSICS("'type':'mesh','mesh':'cloak.gltf'"), "DATA: |cloak.gltf has no triangles"},
    {"*", PHYSICS("'halfExtents':{'x':-1}"), "DATA: |its halfExtents cannot be negative"},
    {"*", PHYSICS("'halfExtents':{'y':-1}"), "DATA: |cannot be negative"},
    {"*", PHYSICS("'halfExtents':{'z':-1}"), "DATA: |cannot be negative"},
    {"*", A("character_controller", "'slopeLimit':1.571,'gravity':0") "," A("movement", "'maxHealth':7"), "slopes to 1.571, health 7"}};

#define BLOCK(fields) A("block_body", fields)

static const edit block_edits[] = {
    {"*", BLOCK("'limbs':[{'name':'head','color':'#800000'},{'name':'horn','parent':'head','size':{'x':1,'y':1,'z':1}}],"
                "'remove':['leftArm'],'skin':null"), "limb head 0.502 0 0|limb horn|!leftArm"},
    {"*", BLOCK("'tools':[{'name':'stick','mesh':'cube','hand':'right'}]"), "tool stick with a model"},
    {"*", BLOCK("'limbs':[{'name':'head','visible':3},7],'joints':[{}],'tools':[{'name':'a','hand':'foot'}],'remove':[1]"),
     "DATA: |5 faults|limbs[0].visible|limbs[1]|joints[0]: 'name' is missing|tools[0]|remove[0]"},
    {"*", BLOCK("'scale':'big','wobble':1"), "DATA: |2 faults|block_body.scale: it must be a number|wobble"},
    {"*", BLOCK("'skin':'gone'"), "limb head|warning: hero: block_body: |gone"},
    {"*", WALKER BLOCK("'scale':1"), "DATA: |its node can have no mesh_renderer"},
    {"*", SLOT("'name':'a'") "," BLOCK("'scale':1"), "DATA: |its node can have no mesh_renderer"}};

#define MACHINE(fields) WALKER A("state_machine", "'name':'main','states':[{'name':'a'},{'name':'b','clip':'walk'},{'name':'c'}]," fields)
#define GO "'transitions':[{'from':'a','to':'b','fade':0,'when':[{'trigger':'go'},{'parameter':'speed','above':1}]}]"
#define MODIFY(fields) WALKER TRACK("'speed':0") "," A("modifiers", "'stack':[{" fields "}]")
#define BLEND "'states':[{'name':'a','x':'x','points':[{'clip':'walk','x':0},{'clip':'walk','x':1}]}]"

static const edit steering_edits[] = {
    {"*", MACHINE(GO ",'cues':[{'trigger':'go'}]"), "state a"},
    {"*", MACHINE(GO ",'cues':[{'trigger':'go','set':'speed','value':2}]"), "state b"},
    {"*", MACHINE("'cues':[{'time':0.1,'once':'b'},{'time':0.2,'weight':0.25,'fade':0}]"), "state a at weight 0.25\ntrack walk at 0.4,"},
    {"*", MACHINE("'cues':[{'time':1},{'time':0}]"), "DATA: |cues[1].time: it is 0, and must be at least 1"},
    {"*", MACHINE("'cues':[{'state':'z','once':'b'}]"), "DATA: |no state is named 'z'"},
    {"*", MACHINE("'transitions':[{'to':'a','when':[{'above':1}]}]"), "DATA: |when[0]: it needs a 'trigger'"},
    {"*", WALKER A("state_machine", BLEND ",'mask':'Hips'"), "track walk at 0.5|Head at 0 1.7 0.5"},
    {"*", WALKER A("state_machine", BLEND ",'mask':'Chest'"), "Head at 0 1.7 0\n"},
    {"*", WALKER A("state_machine", "'states':[{}]"), "DATA: |states[0]: 'name' is missing"},
    {"*", MACHINE("'priority':'Action3','layers':[{'from':'spin.bvh','states':[{'name':'s','clip':'spin'}]},{" BLEND "}]"),
     "track spin at 0.5, Action4\n|!Action2"},
    {"*", WALKER A("locomotion_animation", "'idle':'walk','walk':'walk','blend':true"), "track walk"},
    {"*", WALKER A("locomotion_animation", "'idle':'rest'"), "!track|warning: |no clip is named 'rest'"},
    {"*", WALKER A("locomotion_animation", "'from':'gone.glb'"), "DATA: |locomotion_animation.from: in/gone.glb"},
    {"*", WALKER A("animator", "'tracks':[{},{}]") "," A("root_motion", "'turn':false"), "the last at 0 0 0.5|Head at 0 1.7 0\n"},
    {"*", MESH("spin.bvh") "," A("animator", "'tracks':[]") "," A("root_motion", "'turn':false"), "DATA: |so it needs a 'joint'"},
    {"*", MODIFY("'kind':'joint_edit','joint':'Head','position':{'y':1},'weight':0.5"), "Head at 0 2.2 0\n"},
    {"*", MODIFY("'kind':'look_at','joints':['Head'],'target':{'x':9,'y':1.7},'yawLimitDegrees':60,'smoothing':0"),
     "Head at 0 1.7 0, facing 0.866 0 0.5"},
    {"*", MODIFY("'kind':'look_at'"), "DATA: |stack[0]: 'target' is missing"},
    {"*", MODIFY("'kind':'ik','limb':'rightArm','target':{'x':-0.2,'y':1.4,'z':0.4}"), "RightHand at -0.2 1.4 0.4"},
    {"*", MODIFY("'kind':'chain','first':'RightArm','stiffness':0,'colliders':[{'joint':'Hips'}]"), "DATA: |'radius' is missing"},
    {"*", MODIFY("'weight':1"), "DATA: |stack[0]: 'kind' is missing"}};

static const char *const crowded[] = {
    MACHINE(GO ",'mask':'Hips','cues':[{'trigger':'go','state':'c','once':'b'}],'layers':[{" BLEND "}]") ","
    A("locomotion_animation", "'idle':'walk'") "," A("root_motion", "'joint':'Hips'") "," A("movement", "'rides':true") ","
    A("modifiers", "'stack':[{'kind':'look_at','joints':['Head'],'target':'hero'},{'kind':'breathing'},{'kind':'feet','layer':1},"
      "{'kind':'ik','target':{}},{'kind':'chain','first':'RightArm','colliders':[{'radius':0.1}]}]"),
    MESH("cube") "," TRACK("'from':'spin.bvh'") "," PHYSICS("'type':'mesh'") "," A("light", "'ambient':0.5") "," A("camera", "'far':9") ","
    A("keyframe_animation", "'duration':1,'alpha':[{'time':0,'value':1}]") "," SLOT("'name':'a','mesh':'cube'")};
/* clang-format on */

static char warnings[2048];
static const char *root;

static void note(void *user, const sinew_document_problem *problem)
{
    (void)user;
    const size_t used = strlen(warnings);
    (void)snprintf(warnings + used, sizeof warnings - used, "warning: %s: %s\n", problem->node, problem->message);
}

static void say_animator(sinew_animator *animator)
{
    sinew_controller_status layer = {.size = sizeof layer};
    if (sinew_controller_query(animator, sinew_animator_find_controller(animator, "main"), &layer) == SINEW_OK) {
        say("state %s at weight %g\n", layer.state, rounded(layer.weight));
    }
    for (int32_t i = 0; i < sinew_animator_track_count(animator); i++) {
        sinew_track_status track = {.size = sizeof track};
        OK(sinew_track_query(animator, sinew_animator_track(animator, i), &track));
        say("track %s at %g, %s\n", sinew_clip_describe(track.clip)->name, rounded(track.time),
            sinew_priority_name(track.priority));
    }
}

static void say_joints(sinew_scene *scene, sinew_node node)
{
    sinew_posture posture = {.size = sizeof posture};
    const sinew_rig *rig = sinew_animator_rig(sinew_node_animator(scene, node, 0));
    for (int i = 0; i < 2 && sinew_rig_find_joint(rig, "Head") != SINEW_NONE; i++) {
        const char *name = i == 0 ? "Head" : "RightHand";
        OK(sinew_node_posture(scene, node, 0, &posture));
        const sinew_mat4 frame = posture.frames[sinew_rig_find_joint(rig, name)];
        say("%s", name);
        say_floats(" at", frame.m + 12, 3);
        say_floats(", facing", frame.m[10] < 0.999F ? frame.m + 8 : NULL, 3);
        say("\n");
    }
}

static void say_character(sinew_scene *scene, sinew_node node, int32_t members)
{
    say("%d members,", members);
    say_floats(" the last at", sinew_node_member_transform(scene, node, members - 1).m + 12, 3);
    const sinew_look *look = sinew_node_look(scene, node);
    say(", cull %d", look->cull);
    say_floats(", color", look->material ? look->material->base_color : NULL, 4);
    const sinew_outfit *outfit = sinew_node_outfit(scene, node);
    for (int32_t i = 0; i < sinew_outfit_slot_count(outfit); i++) {
        say(", slot %s %s", sinew_outfit_slot_name(outfit, i),
            sinew_outfit_slot_visible(outfit, i) ? "shown" : "hidden");
    }
    const sinew_block *block = sinew_node_block(scene, node);
    const sinew_block_limb *limb;
    for (int32_t i = 0; (limb = sinew_block_limb_at(block, i)) != NULL; i++) {
        say(", limb %s", limb->name);
        say_floats("", limb->color, 3);
    }
    const sinew_block_tool *tool = sinew_block_tool_at(block, 0);
    if (tool != NULL) {
        say(", tool %s%s", tool->name, tool->model ? " with a model" : "");
    }
    say("\n");
    say_animator(sinew_node_animator(scene, node, 0));
    say_joints(scene, node);
}

static void say_scene(sinew_scene *scene)
{
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        say("node %s\n", sinew_node_name(scene, node));
        if (sinew_node_member_count(scene, node) > 0) {
            say_character(scene, node, sinew_node_member_count(scene, node));
        }
        const sinew_light *light = sinew_node_light(scene, node);
        if (light != NULL) {
            say("light %d of %g\n", light->kind, rounded(light->intensity));
        }
        const sinew_camera *camera = sinew_node_camera(scene, node);
        if (camera != NULL) {
            say("%s camera\n", camera->orthographic ? "orthographic" : "perspective");
        }
        const sinew_mover_profile *profile = sinew_mover_get_profile(sinew_node_mover(scene, node));
        if (profile != NULL) {
            say("slopes to %g, health %g\n", rounded(profile->slope_limit), rounded(profile->max_health));
        }
    }
    sinew_hit hit = {.size = sizeof hit};
    if (sinew_collision_world_cast_ray(sinew_scene_collision_world(scene), (sinew_vec3){0, 9, 0},
                                       (sinew_vec3){0, -9, 0}, &hit)) {
        say("ground at %g\n", rounded(hit.point.y));
    }
    say("%s", warnings);
}

/* Under a node that is there already, and is all that must be left after a failure. */
static sinew_result play(const sinew_document *read, const sinew_document_desc *desc, sinew_scene *scene)
{
    sinew_node parent;
    SINEWI_TRY(sinew_scene_add_node(scene, NULL, &parent, &error));
    const sinew_result result = sinew_document_instantiate(read, desc, scene, parent, &error);
    REQUIRE(result == SINEW_OK || sinew_scene_node_count(scene) == 1);
    SINEWI_TRY(result);
    for (int step = 0; step < 5; step++) {
        SINEWI_TRY(sinew_scene_update(scene, 0.1, NULL, &error));
    }
    say_scene(scene);
    return SINEW_OK;
}

static sinew_result read_scene(const void *bytes, size_t size, sinew_load_desc load)
{
    const sinew_document_desc desc = {.size = sizeof desc, .load = &load, .root = root, .report = note};
    warnings[0] = '\0';
    sinew_document *read;
    SINEWI_TRY(sinew_document_load_memory(context, bytes, size, reading.path, &desc, &read, &error));
    sinew_scene *scene;
    sinew_result result = sinew_scene_create(context, &scene, &error);
    result = result == SINEW_OK ? play(read, &desc, scene) : result;
    sinew_scene_release(scene);
    sinew_document_release(read);
    return result;
}

static void each_field_is_followed_or_its_fault_is_named(void **state)
{
    (void)state;
    reading.read = read_scene;
    reading.desc = serving(files);
    CHECK_EDITS(document, plain_edits);
    CHECK_EDITS(document, character_edits);
    CHECK_EDITS(document, block_edits);
    CHECK_EDITS(document, steering_edits);
    REQUIRE(gives("[]", "DATA: |it is JSON, but not a scene document"));
    reading.path = NULL;
    REQUIRE(gives(replaced(document, "*", MESH("in/walk.bvh")), "track walk"));
    root = "in";
    const bool rooted = gives(replaced(document, "*", MESH("walk.bvh")), "track walk");
    root = NULL;
    REQUIRE(rooted);
}

static void a_scene_gains_all_of_a_document_or_none(void **state)
{
    (void)state;
    reading.read = read_scene;
    reading.desc = serving(files);
    for (size_t i = 0; i < COUNT(crowded); i++) {
        check_text_shortages(replaced(document, "*", crowded[i]));
    }
    const char *text = quoted(replaced(document, "*", MESH("cube")));
    check_cuts(text, strlen(text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {READING_TEST(each_field_is_followed_or_its_fault_is_named),
                                       READING_TEST(a_scene_gains_all_of_a_document_or_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
