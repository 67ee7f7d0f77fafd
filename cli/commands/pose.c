/* pose.c: joint frames, and deformed meshes, at given times. */
#include "adapt.h"
#include "block.h"
#include "print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As many as the widest kernels take at once, so that --runtime goes the way that a crowd does. */
enum { BATCH = 8 };
enum { MOST_IDLE_CHANNELS = 16 };

/* The outputs for BATCH characters. The first's are the ones printed. */
typedef struct posed {
    sinew_output output;
    const sinew_mat4 *palette, *parts;
    const sinew_transform *locals;
    const float *channels;
} posed;

static void *make_buffer(sinew_buffer *buffer, int32_t count, size_t item_size)
{
    buffer->size = BATCH * (size_t)count * item_size;
    return buffer->data = allocate_block(buffer->size, 1);
}

static posed make_outputs(const sinew_rig *rig)
{
    posed p;
    sinew_output_init(&p.output, sizeof p.output);
    p.palette = make_buffer(&p.output.palettes, sinew_rig_palette_count(rig), sizeof(sinew_mat4));
    p.parts = make_buffer(&p.output.parts, sinew_rig_joint_count(rig), sizeof(sinew_mat4));
    p.locals = make_buffer(&p.output.locals, sinew_rig_joint_count(rig), sizeof(sinew_transform));
    p.channels = make_buffer(&p.output.channels, sinew_rig_channel_count(rig), sizeof(float));
    return p;
}

static void free_outputs(posed *p)
{
    free_block(p->output.palettes.data);
    free_block(p->output.parts.data);
    free_block(p->output.locals.data);
    free_block(p->output.channels.data);
}

static sinew_result pose_exactly(const subject *s, double time, const posed *p, sinew_error *error)
{
    sinew_pose *pose;
    sinew_result result = sinew_pose_create(s->rig, &pose, error);
    if (result == SINEW_OK && s->clip != NULL) {
        result = sinew_clip_evaluate(s->clip, time, pose, error);
    }
    if (result == SINEW_OK && posed_block(s) != NULL) {
        lay_over_standard_pose(s, time, pose);
    }
    if (result == SINEW_OK) {
        result = sinew_pose_write(pose, &p->output, error);
    }
    sinew_pose_release(pose);
    return result;
}

static sinew_result pose_as_crowd(const subject *s, double time, const posed *p, sinew_error *error)
{
    sinew_animator *animators[BATCH] = {0};
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.loop = SINEW_LOOP_HOLD;
    sinew_result result = SINEW_OK;
    sinew_block_set_age(posed_block(s), time);
    sinew_pose *standard = sinew_block_base_pose(posed_block(s));
    for (int i = 0; i < BATCH && result == SINEW_OK; i++) {
        play.time = i == 0 ? time : sinew_clip_duration(s->clip) * i / BATCH;
        result = sinew_animator_create(s->rig, NULL, &animators[i], error);
        if (result == SINEW_OK && standard != NULL &&
            sinew_animator_set_base_pose(animators[i], standard) != SINEW_OK) {
            print_error("out of memory");
            exit(EXIT_BAD_INPUT);
        }
        if (result == SINEW_OK && s->clip != NULL) {
            result = sinew_animator_play(animators[i], s->clip, &play, NULL, error);
        }
    }
    if (result == SINEW_OK) {
        result = sinew_crowd_update(animators, BATCH, 0, &p->output, error);
    }
    for (int i = 0; i < BATCH; i++) {
        sinew_animator_release(animators[i]);
    }
    return result;
}

static sinew_result deform(const subject *s, const posed *p, const sinew_shape *shape, sinew_buffer positions,
                           sinew_error *error)
{
    sinew_skinning_desc desc;
    sinew_skinning_desc_init(&desc, sizeof desc);
    desc.rigid = shape->skin == SINEW_NONE;
    desc.matrices = desc.rigid ? &p->parts[shape->joint] : &p->palette[sinew_rig_palette_start(s->rig, shape->skin)];
    desc.matrix_count = desc.rigid ? 1 : sinew_rig_skin(s->rig, shape->skin)->joint_count;
    desc.morph_weights = shape->first_channel == SINEW_NONE ? NULL : &p->channels[shape->first_channel];
    desc.positions = positions;
    sinew_skinner *skinner;
    sinew_result result = sinew_skinner_create(shape->mesh, &skinner, error);
    if (result == SINEW_OK) {
        result = sinew_skinner_run(skinner, &desc, error);
    }
    sinew_skinner_release(skinner);
    return result;
}

/* For a body of parts and motors, the motor's Transform; for any other, the joint's local frame. */
static sinew_transform shown_transform(const subject *s, const posed *p, int32_t joint)
{
    sinew_transform local = p->locals[joint];
    const char *origin = sinew_asset_origin(s->body);
    if (strcmp(origin, "roblox") == 0 || strcmp(origin, "builtin") == 0 || strcmp(origin, "skin") == 0) {
        const sinew_transform *rest = &sinew_rig_joint(s->rig, joint)->rest;
        const sinew_quat undo = sinew_quat_inverse(rest->rotation);
        const sinew_vec3 from = rest->translation, to = local.translation;
        local.translation = sinew_quat_rotate(undo, (sinew_vec3){to.x - from.x, to.y - from.y, to.z - from.z});
        local.rotation = sinew_quat_normalize(sinew_quat_multiply(undo, local.rotation));
    }
    return local;
}

static void write_joints(json_writer *json, const subject *s, const posed *p)
{
    const sinew_rig *rig = s->rig;
    json_open(json, "joints", '[');
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        const sinew_joint *joint = sinew_rig_joint(rig, j);
        json_open(json, NULL, '{');
        json_text(json, "name", joint->name);
        if (joint->source_index != SINEW_NONE) {
            json_number(json, "node", joint->source_index);
        }
        json_floats(json, "world", p->parts[j].m, 16);
        const sinew_transform transform = shown_transform(s, p, j);
        json_floats(json, "transform", sinew_transform_to_mat4(&transform).m, 16);
        json_open(json, "weights", '[');
        for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
            if (sinew_rig_channel(rig, c)->joint == j) {
                json_float(json, NULL, p->channels[c]);
            }
        }
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "channels", '{');
    for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
        /* An object cannot repeat a key. A later channel of the same name is in its joint's weights. */
        if (sinew_rig_find_channel(rig, sinew_rig_channel(rig, c)->name) == c) {
            json_float(json, sinew_rig_channel(rig, c)->name, p->channels[c]);
        }
    }
    json_close(json, '}');
}

static void write_mesh(json_writer *json, const sinew_rig *rig, const sinew_shape *shape, const float *positions)
{
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    json_open(json, NULL, '{');
    json_text(json, "name", shape->name);
    json_number(json, "node", sinew_rig_joint(rig, shape->joint)->source_index);
    json_number(json, "primitive", shape->source_index);
    json_floats(json, "positions", positions, 3 * (size_t)mesh->vertex_count);
    json_floats(json, "uvs", mesh->uvs[0], mesh->uvs[0] ? 2 * (size_t)mesh->vertex_count : 0);
    json_close(json, '}');
}

/* Rounded first, so that nothing is shown as -0.0000. */
static void print_number(double number, int width, int decimals)
{
    const double scale = pow(10, decimals);
    printf(" %*.*f", width, decimals, round(number * scale) / scale + 0.0);
}

static void print_joints(const subject *s, const posed *p, double time)
{
    const sinew_rig *rig = s->rig;
    printf("At %g s\n  %-28s%33s%30s\n", time, "joint", "position in model space", "local turn, degrees XYZ");
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        const char *name = sinew_rig_joint(rig, j)->name;
        const sinew_vec3 turn = sinew_quat_to_euler(shown_transform(s, p, j).rotation, SINEW_EULER_XYZ);
        const float radians[] = {turn.x, turn.y, turn.z};
        printf("  ");
        print_padded(name[0] ? name : "(unnamed)", 28);
        for (int i = 0; i < 3; i++) {
            print_number(p->parts[j].m[12 + i], 10, 4);
        }
        for (int i = 0; i < 3; i++) {
            print_number(radians[i] * 57.29577951308232, 9, 2);
        }
        putchar('\n');
    }
    for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
        /* A face has fifty, and most are at rest. */
        if (sinew_rig_channel_count(rig) > MOST_IDLE_CHANNELS && p->channels[c] == sinew_rig_channel(rig, c)->rest) {
            continue;
        }
        printf("  channel ");
        print_padded(sinew_rig_channel(rig, c)->name, 20);
        print_number(p->channels[c], 10, 4);
        putchar('\n');
    }
}

static void print_mesh(const sinew_shape *shape, const float *positions)
{
    printf("  mesh ");
    print_text(stdout, shape->name);
    for (int32_t i = 0; i < 3 * sinew_mesh_describe(shape->mesh)->vertex_count; i++) {
        if (i % 3 == 0) {
            printf("\n    %-26d", i / 3);
        }
        print_number(positions[i], 10, 4);
    }
    putchar('\n');
}

/* `json` is NULL when it prints for people. */
static sinew_result show_meshes(const subject *s, const posed *p, json_writer *json, sinew_error *error)
{
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; i < sinew_asset_shape_count(s->body) && result == SINEW_OK; i++) {
        const sinew_shape *shape = sinew_asset_shape(s->body, i);
        if (shape->rig != s->rig_index) {
            continue;
        }
        const size_t size = (size_t)sinew_mesh_describe(shape->mesh)->vertex_count * sizeof(sinew_vec3);
        float *positions = allocate_block(size, 1);
        result = deform(s, p, shape, (sinew_buffer){positions, size, 0}, error);
        if (result == SINEW_OK && json != NULL) {
            write_mesh(json, s->rig, shape, positions);
        } else if (result == SINEW_OK) {
            print_mesh(shape, positions);
        }
        free_block(positions);
    }
    return result;
}

static sinew_result show_frame(const subject *s, const arguments *args, double time, const posed *p, json_writer *json,
                               sinew_error *error)
{
    const bool vertices = has_option(args, "--vertices");
    if (json == NULL) {
        print_joints(s, p, time);
        return vertices ? show_meshes(s, p, NULL, error) : SINEW_OK;
    }
    if (json->depth == 0) {
        json_open(json, NULL, '{');
        json_open(json, "frames", '[');
    }
    json_open(json, NULL, '{');
    json_number(json, "time", time);
    write_joints(json, s, p);
    json_open(json, "meshes", '[');
    const sinew_result result = vertices ? show_meshes(s, p, json, error) : SINEW_OK;
    json_close(json, ']');
    json_close(json, '}');
    return result;
}

static exit_status show_frames(const subject *s, const arguments *args, const double *times, size_t count)
{
    posed p = make_outputs(s->rig);
    json_writer json = {0};
    sinew_error error;
    sinew_result result = SINEW_OK;
    for (size_t i = 0; i < count && result == SINEW_OK; i++) {
        result = (has_option(args, "--runtime") ? pose_as_crowd : pose_exactly)(s, times[i], &p, &error);
        if (result == SINEW_OK) {
            result = show_frame(s, args, times[i], &p, has_option(args, "--json") ? &json : NULL, &error);
        }
    }
    if (json.depth > 0) {
        json_close(&json, ']');
        json_close(&json, '}');
    }
    free_outputs(&p);
    return report(result, &error);
}

/* Returns how many there are, or 0 when the text is not a list of times. */
static size_t parse_times(const char *text, double *times)
{
    for (size_t count = 0;; text++) {
        char *end;
        times[count] = strtod(text, &end);
        if (end == text || !isfinite(times[count++]) || (*end != ',' && *end != '\0')) {
            return 0;
        }
        text = end;
        if (*text == '\0') {
            return count;
        }
    }
}

static exit_status run(const arguments *args)
{
    const char *text = has_option(args, "--time") ? option_value(args, "--time") : "0";
    double *times = allocate_block(strlen(text) + 1, sizeof *times);
    const size_t count = parse_times(text, times);
    subject s = {0};
    exit_status status = count > 0
                             ? open_subject(&s, args, NULL)
                             : usage_error(args, "--time takes seconds, such as 0.5 or 0,0.25,1, not \"%s\"", text);
    if (status == EXIT_DONE) {
        status = choose_clip(&s, args);
    }
    if (status == EXIT_DONE) {
        status = show_frames(&s, args, times, count);
    }
    close_subject(&s);
    free_block(times);
    return status;
}

static const option own_options[] = {
    {"--time", "T[,T...]", "seconds into the clip, clamped to it (default: 0)", false},
    {"--vertices", NULL, "add each mesh's deformed positions", false},
    {"--runtime", NULL, "pose through a packed clip and a batch of animators, not the exact evaluator", false},
    {0}};
static const option *const options[] = {own_options,  clip_options, adapt_options, map_options,
                                        json_options, load_options, NULL};

const command pose_command = {"pose",
                              "FILE --time T[,T...] [options]",
                              "Print joint frames, and deformed meshes, at given times",
                              "sinew pose Knight.glb --clip Walking_A --time 0,0.5",
                              options,
                              false,
                              run};
