/* measure.c: where a stage's motion goes, where its ground is, which way its body faces, and what
 * it shows best against. */
#include "print.h"
#include "stage/stage.h"

#include <math.h>

/* A motion is looked at this often, within a budget for all the vertices that it takes. */
enum { LOOKS_A_SECOND = 30, FEWEST_LOOKS = 6, MOST_LOOKS = 240, VERTEX_BUDGET = 2000000 };
/* A crowd is seen from higher, so that its back rows show. */
static const float crowd_pitch = 0.55f, crowd_fill = 0.94f;
static const sinew_pixel dark_background = {52, 58, 72, 255};

static int count_looks(const stage *s)
{
    double vertices = 1;
    for (int32_t i = 0; i < sinew_draw_list_contents(s->list)->draw_count; i++) {
        const sinew_draw *draw = sinew_draw_list_draw(s->list, i);
        vertices += (double)draw->instance_count * sinew_mesh_describe(draw->mesh)->vertex_count;
    }
    const double wanted = fmin(ceil(s->duration * LOOKS_A_SECOND), VERTEX_BUDGET / vertices);
    return s->duration > 0 ? (int)fmin(fmax(wanted, FEWEST_LOOKS), MOST_LOOKS) : 0;
}

static sinew_result follow_motion(stage *s, sinew_error *error)
{
    for (int look = 0, last = 0; look <= last; look++) {
        /* At its very end, a loop is back at its start. */
        const double time = look == 0 ? 0 : s->duration * (1 - 1e-6) * look / last;
        if (pose_stage(s, time, NULL, error) || sinew_framing_add(s->framing, s->list, error)) {
            return error->code;
        }
        last = look == 0 ? count_looks(s) : last;
    }
    return SINEW_OK;
}

static bool is_empty(sinew_box box)
{
    return box.min.x > box.max.x;
}

static float longest_side(sinew_box box)
{
    return fmaxf(box.max.x - box.min.x, fmaxf(box.max.y - box.min.y, box.max.z - box.min.z));
}

/* Most files stand their bodies on y = 0; some, as Roblox does, have the origin at the hips. Either way
 * the ground must not follow the motion, or it would hide feet that float or sink. */
static float find_ground(sinew_box rest, sinew_box motion)
{
    const float lowest = motion.min.y;
    if (is_empty(rest)) {
        return lowest < 0 || lowest > longest_side(motion) ? lowest : 0;
    }
    const float height = rest.max.y - rest.min.y, soles = fabsf(rest.min.y) < 0.03f * height ? 0 : rest.min.y;
    const bool on_soles = soles < 0 ? fabsf(soles - lowest) < fabsf(lowest) : fminf(soles, lowest) > longest_side(rest);
    const float ground = on_soles ? soles : 0;
    return lowest < ground - 0.3f * height ? lowest : ground;
}

float find_heading(sinew_scene *scene, float otherwise)
{
    float heading = otherwise;
    int32_t most_joints = 1;
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        const sinew_rig *rig = sinew_outfit_rig(sinew_node_outfit(scene, node));
        if (rig != NULL && sinew_rig_joint_count(rig) > most_joints) {
            sinew_mat4 turn = sinew_node_world(scene, node);
            turn.m[12] = turn.m[13] = turn.m[14] = 0;
            const sinew_vec3 forward = sinew_mat4_apply(&turn, sinew_rig_describe(rig)->forward);
            heading = atan2f(forward.x, forward.z);
            most_joints = sinew_rig_joint_count(rig);
        }
    }
    return heading;
}

static bool is_pale(const float *color)
{
    return fminf(color[0], fminf(color[1], color[2])) >= 0.6f;
}

/* As a model with no materials is, which the pale background would swallow. */
static bool is_all_white(const sinew_draw_list *list)
{
    const int32_t count = sinew_draw_list_contents(list)->draw_count;
    int64_t white = 0, all = 0;
    for (int32_t i = 0; i < count; i++) {
        const sinew_draw *draw = sinew_draw_list_draw(list, i);
        const sinew_mesh_desc *mesh = sinew_mesh_describe(draw->mesh);
        const bool plain =
            draw->material->base_color_texture.image == SINEW_NONE && is_pale(draw->material->base_color);
        for (size_t v = 0; plain && v < (size_t)mesh->vertex_count; v++) {
            white += mesh->colors == NULL || is_pale(mesh->colors + 4 * v);
        }
        all += mesh->vertex_count;
    }
    return 4 * white > 3 * all;
}

static void aim(stage *s)
{
    const settings *set = s->settings;
    sinew_view_desc_init(&s->view, sizeof s->view);
    if (set->camera_given) {
        s->view.yaw = set->yaw;
        s->view.pitch = set->pitch;
        s->view.orthographic = set->orthographic;
    } else if (set->crowd > 1) {
        s->view.pitch = crowd_pitch;
        s->view.fill = crowd_fill;
    }
    s->view.yaw += s->take == NULL ? find_heading(s->scene, 0) : isnan(s->heading) ? 0 : s->heading;
}

sinew_result measure_motion(stage *s, const sinew_box *rest, sinew_error *error)
{
    sinew_framing_release(s->framing);
    if (sinew_framing_create(s->subject.context, &s->framing, error) || follow_motion(s, error) ||
        pose_stage(s, 0, NULL, error)) {
        return error->code;
    }
    aim(s);
    const sinew_box motion = sinew_framing_bounds(s->framing);
    if (is_empty(motion)) {
        print_warning(s->subject.path,
                      s->is_document && !has_option(s->args, "--hide")
                          ? "there is nothing to draw; give a node a mesh_renderer, whose mesh may be \"cube\""
                          : "there is nothing to draw");
        return SINEW_OK;
    }
    if (!has_option(s->args, "--background")) {
        s->look.background = is_all_white(s->list) ? dark_background : s->settings->look.background;
    }
    if (rest != NULL) {
        s->look.ground_height = find_ground(*rest, motion);
    }
    /* So that what flies is seen with the ground under it. */
    if (s->look.ground != SINEW_GROUND_NONE) {
        const sinew_vec3 foot = {(motion.min.x + motion.max.x) / 2, s->look.ground_height,
                                 (motion.min.z + motion.max.z) / 2};
        (void)sinew_framing_add_point(s->framing, foot);
    }
    s->look.focus = sinew_framing_bounds(s->framing);
    return SINEW_OK;
}

sinew_result measure_rest(stage *s, sinew_box *out_bounds, sinew_error *error)
{
    sinew_framing *framing;
    const bool failed = sinew_framing_create(s->subject.context, &framing, error) || pose_stage(s, 0, NULL, error) ||
                        sinew_framing_add(framing, s->list, error);
    *out_bounds = sinew_framing_bounds(framing);
    sinew_framing_release(framing);
    return failed ? error->code : SINEW_OK;
}

/* A script's ground is at 0, unless it has built a floor of its own. */
sinew_result measure_take(stage *s, sinew_error *error)
{
    s->duration = take_duration(s->take);
    if (sinew_framing_create(s->subject.context, &s->framing, error) ||
        frame_take(s->take, s->framing, s->list, error)) {
        return error->code;
    }
    aim(s);
    const sinew_box motion = sinew_framing_bounds(s->framing);
    if (is_empty(motion)) {
        print_warning(s->subject.path, "there is nothing to draw; the script uses no character and no part");
    } else if (!take_has_floor(s->take) && !s->has_eye) {
        const sinew_vec3 foot = {(motion.min.x + motion.max.x) / 2, 0, (motion.min.z + motion.max.z) / 2};
        (void)sinew_framing_add_point(s->framing, foot);
    } else if (!has_option(s->args, "--ground")) {
        s->look.ground = SINEW_GROUND_NONE;
    }
    return SINEW_OK;
}
