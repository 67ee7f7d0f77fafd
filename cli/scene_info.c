#include "scene_info.h"

#include "block.h"
#include "print.h"

#include <string.h>

enum { MOST_COMPONENTS = 8, DEEPEST_INDENT = 24 };

typedef struct listener {
    const char *path;
    int fault_count;
} listener;

bool is_scene_document(const arguments *args)
{
    sinew_context *context;
    sinew_context_create(NULL, &context, NULL);
    const sinew_load_desc load = load_settings(args);
    const bool recognised = sinew_document_recognise_file(context, file_argument(args), &load);
    sinew_context_release(context);
    return recognised;
}

static void print_problem(void *user, const sinew_document_problem *problem)
{
    listener *l = user;
    char text[4096];
    (void)snprintf(text, sizeof text, "%s%s%s%s%s", problem->fault ? l->path : "", problem->fault ? ": " : "",
                   problem->node, problem->node[0] ? ": " : "", problem->message);
    if (problem->fault) {
        print_error(text);
        l->fault_count++;
    } else {
        print_warning(l->path, text);
    }
}

exit_status scene_open(sinew_context *context, const arguments *args, sinew_scene **out_scene)
{
    listener l = {file_argument(args), 0};
    sinew_load_desc load;
    sinew_load_desc_init(&load, sizeof load);
    const sinew_load_desc given = load_settings(args);
    load.allow_outside_paths = given.allow_outside_paths;
    load.max_file_bytes = given.max_file_bytes;
    load.max_decoded_bytes = given.max_decoded_bytes;
    sinew_document_desc desc;
    sinew_document_desc_init(&desc, sizeof desc);
    desc.load = &load;
    desc.report = print_problem;
    desc.user = &l;
    desc.resource_folders = resource_folders(args, &desc.resource_count);
    sinew_error error;
    const sinew_result result = sinew_scene_load(context, l.path, &desc, out_scene, &error);
    free_block((void *)desc.resource_folders);
    return l.fault_count > 0 ? EXIT_BAD_INPUT : report(result, &error);
}

static int list_components(const sinew_scene *scene, sinew_node node, const char **names)
{
    const int32_t members = sinew_node_member_count(scene, node);
    const char *const all[MOST_COMPONENTS] = {sinew_node_block(scene, node) ? "block body"
                                              : members > 0                 ? "mesh"
                                                                            : NULL,
                                              members > 1 ? "crowd" : NULL,
                                              sinew_node_keyframes(scene, node) ? "keyframes" : NULL,
                                              sinew_node_socket(scene, node) ? "socket" : NULL,
                                              sinew_node_camera(scene, node) ? "camera" : NULL,
                                              sinew_node_light(scene, node) ? "light" : NULL,
                                              sinew_node_collider(scene, node).id ? "collider" : NULL,
                                              sinew_node_mover(scene, node) ? "mover" : NULL};
    int count = 0;
    for (int i = 0; i < MOST_COMPONENTS; i++) {
        names[count] = all[i];
        count += all[i] != NULL;
    }
    return count;
}

static int depth_of(const sinew_scene *scene, sinew_node node)
{
    int depth = 0;
    while ((node = sinew_node_parent(scene, node)).id != 0) {
        depth++;
    }
    return depth;
}

/* False past the last of the first member's tracks. */
static bool track_of(const sinew_scene *scene, sinew_node node, int32_t index, sinew_track_status *state)
{
    const sinew_animator *animator = sinew_node_animator(scene, node, 0);
    sinew_track_status_init(state, sizeof *state);
    return animator != NULL && index < sinew_animator_track_count(animator) &&
           sinew_track_query(animator, sinew_animator_track(animator, index), state) == SINEW_OK;
}

static void print_node(const sinew_scene *scene, sinew_node node)
{
    const int depth = depth_of(scene, node), indent = 2 + 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT);
    printf("%*s", indent, "");
    print_padded(sinew_node_name(scene, node)[0] ? sinew_node_name(scene, node) : "(unnamed)", 30 - indent);
    const char *names[MOST_COMPONENTS];
    for (int i = 0, count = list_components(scene, node, names); i < count; i++) {
        printf("%s%s", i > 0 ? ", " : "", names[i]);
        if (strcmp(names[i], "crowd") == 0) {
            printf(" of %d", sinew_node_member_count(scene, node));
        } else if (strcmp(names[i], "socket") == 0) {
            printf(" on ");
            print_text(stdout, sinew_node_name(scene, sinew_node_socket(scene, node)->target));
        }
    }
    putchar('\n');
    sinew_track_status track;
    for (int32_t i = 0; track_of(scene, node, i, &track); i++) {
        printf("%*s  plays ", indent, "");
        print_text(stdout, sinew_clip_describe(track.clip)->name);
        printf(": %.3f s, weight %g, %s\n", track.duration, (double)track.weight, sinew_priority_name(track.priority));
    }
}

static void write_node(json_writer *json, sinew_scene *scene, sinew_node node)
{
    json_open(json, NULL, '{');
    json_text(json, "name", sinew_node_name(scene, node));
    json_number(json, "depth", depth_of(scene, node));
    const sinew_mat4 world = sinew_node_world(scene, node);
    json_floats(json, "world", world.m, 16);
    json_number(json, "members", sinew_node_member_count(scene, node));
    json_open(json, "components", '[');
    const char *names[MOST_COMPONENTS];
    for (int i = 0, count = list_components(scene, node, names); i < count; i++) {
        json_text(json, NULL, names[i]);
    }
    json_close(json, ']');
    json_close(json, '}');
}

/* Each node's rig and clips, with `node` its place in "nodes". */
static void write_rigs_and_clips(json_writer *json, const sinew_scene *scene)
{
    json_open(json, "rigs", '[');
    sinew_node node = {0};
    for (int index = 0; (node = sinew_scene_next_node(scene, node)).id != 0; index++) {
        const sinew_rig *rig = sinew_animator_rig(sinew_node_animator(scene, node, 0));
        if (rig == NULL) {
            continue;
        }
        json_open(json, NULL, '{');
        json_text(json, "name", sinew_node_name(scene, node));
        json_number(json, "node", index);
        json_joints(json, rig);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "clips", '[');
    for (int index = 0; (node = sinew_scene_next_node(scene, node)).id != 0; index++) {
        sinew_track_status track;
        for (int32_t i = 0; track_of(scene, node, i, &track); i++) {
            json_open(json, NULL, '{');
            json_text(json, "name", sinew_clip_describe(track.clip)->name);
            json_number(json, "node", index);
            json_number(json, "duration", track.duration);
            json_flag(json, "loop", track.loop == SINEW_LOOP_REPEAT);
            json_text(json, "priority", sinew_priority_name(track.priority));
            json_open(json, "markers", '[');
            for (int32_t m = 0; m < sinew_clip_marker_count(track.clip); m++) {
                json_open(json, NULL, '{');
                json_number(json, "time", sinew_clip_marker(track.clip, m)->time);
                json_text(json, "name", sinew_clip_marker(track.clip, m)->name);
                json_text(json, "value", sinew_clip_marker(track.clip, m)->value);
                json_close(json, '}');
            }
            json_close(json, ']');
            json_close(json, '}');
        }
    }
    json_close(json, ']');
}

static void write_scene(sinew_scene *scene, const sinew_draw_contents *drawn)
{
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_text(&json, "format", "scene");
    json_number(&json, "duration", sinew_scene_duration(scene));
    json_number(&json, "draws", drawn->draw_count);
    json_number(&json, "instances", drawn->instance_count);
    json_open(&json, "nodes", '[');
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        write_node(&json, scene, node);
    }
    json_close(&json, ']');
    write_rigs_and_clips(&json, scene);
    json_close(&json, '}');
}

static void print_scene(const char *path, const sinew_scene *scene, const sinew_draw_contents *drawn)
{
    const int32_t nodes = sinew_scene_node_count(scene);
    print_text(stdout, path);
    printf(": scene, %d node%s, %d draw%s, %.3f s\n\n", nodes, nodes == 1 ? "" : "s", drawn->draw_count,
           drawn->draw_count == 1 ? "" : "s", sinew_scene_duration(scene));
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        print_node(scene, node);
    }
}

exit_status show_scene_info(const arguments *args)
{
    sinew_context *context = NULL;
    sinew_scene *scene = NULL;
    sinew_draw_list *list = NULL;
    sinew_error error;
    const bool ready = report(sinew_context_create(NULL, &context, &error), &error) == EXIT_DONE &&
                       scene_open(context, args, &scene) == EXIT_DONE &&
                       report(sinew_draw_list_create(context, &list, &error), &error) == EXIT_DONE &&
                       report(sinew_scene_update(scene, 0, NULL, &error), &error) == EXIT_DONE &&
                       report(sinew_scene_draw(scene, NULL, list, &error), &error) == EXIT_DONE;
    if (ready && has_option(args, "--json")) {
        write_scene(scene, sinew_draw_list_contents(list));
    } else if (ready) {
        print_scene(file_argument(args), scene, sinew_draw_list_contents(list));
    }
    sinew_draw_list_release(list);
    sinew_scene_release(scene);
    sinew_context_release(context);
    return ready ? EXIT_DONE : EXIT_BAD_INPUT;
}
