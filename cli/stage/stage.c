#include "stage/stage.h"

#include "adapt.h"
#include "block.h"
#include "running/runner.h"
#include "scene_info.h"

#include <math.h>

/* What is shown of a clip that has no end. */
static const double endless_seconds = 4;

/* Room for each to move in, but a clip that travels need not scatter the crowd. */
static float crowd_spacing(const stage *s)
{
    const sinew_box motion = sinew_framing_bounds(s->framing);
    const float across = fmaxf(motion.max.x - motion.min.x, motion.max.z - motion.min.z);
    const float extent = sinew_rig_extent(s->subject.rig);
    return fminf(fmaxf(across, 0.45f * extent), 1.2f * extent);
}

/* A crowd is made of the body's asset, like any other. */
static sinew_block *live_block(const stage *s)
{
    return s->settings->crowd > 1 ? NULL : posed_block(&s->subject);
}

/* It outlives each scene, so it may still be playing the last clip. */
static sinew_result place_block(const stage *s, sinew_node node, sinew_error *error)
{
    sinew_block *block = live_block(s);
    sinew_animator_stop_all(sinew_block_animator(block), 0);
    sinew_block_set_age(block, 0);
    const sinew_result result = sinew_animator_update(sinew_block_animator(block), 0, NULL, error);
    return result == SINEW_OK ? sinew_node_set_block(s->scene, node, block, error) : result;
}

static sinew_result place_body(const stage *s, sinew_node node, int32_t count, sinew_error *error)
{
    if (live_block(s) != NULL) {
        return place_block(s, node, error);
    }
    sinew_character_desc desc;
    sinew_character_desc_init(&desc, sizeof desc);
    desc.asset = s->subject.body;
    desc.rig = s->subject.rig;
    desc.outfit = sinew_node_outfit(s->scene, node);
    desc.count = count;
    desc.spacing = count > 1 ? crowd_spacing(s) : 0;
    desc.clip = s->subject.clip;
    desc.autoplay = count > 1 && s->subject.clip != NULL;
    return sinew_node_set_character(s->scene, node, &desc, error);
}

/* Held and not looped, so that the clip's last pose can be drawn. */
static sinew_result play_alone(const stage *s, sinew_node node, sinew_error *error)
{
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.loop = SINEW_LOOP_HOLD;
    return s->subject.clip
               ? sinew_animator_play(sinew_node_animator(s->scene, node, 0), s->subject.clip, &play, NULL, error)
               : SINEW_OK;
}

/* The ground is found from one body, before the crowd joins it. */
static sinew_result start_body(stage *s, sinew_node node, sinew_error *error)
{
    sinew_box rest;
    if (measure_rest(s, &rest, error) || play_alone(s, node, error) || measure_motion(s, &rest, error)) {
        return error->code;
    }
    if (s->settings->crowd > 1 && (sinew_scene_seek(s->scene, 0, error) ||
                                   place_body(s, node, s->settings->crowd, error) || measure_motion(s, NULL, error))) {
        return error->code;
    }
    return SINEW_OK;
}

sinew_node first_block_body(const sinew_scene *scene)
{
    sinew_node node = {0};
    do {
        node = sinew_scene_next_node(scene, node);
    } while (node.id != 0 && sinew_node_block(scene, node) == NULL);
    return node;
}

/* Through the first block body's eye. */
static exit_status look_from_eye(stage *s)
{
    if (!has_option(s->args, "--first-person")) {
        return EXIT_DONE;
    }
    sinew_viewer viewer;
    sinew_viewer_init(&viewer, sizeof viewer);
    viewer.player = first_block_body(s->scene);
    if (viewer.player.id == 0 || s->settings->camera_given) {
        return usage_error(s->args, "--first-person needs a block body, and no --camera or --crowd");
    }
    sinew_error error;
    if (sinew_scene_set_viewer(s->scene, &viewer, &error) || pose_stage(s, 0, NULL, &error)) {
        return report(error.code, &error);
    }
    s->has_own_camera = true;
    s->own_camera = *sinew_draw_list_contents(s->list)->camera;
    return EXIT_DONE;
}

static exit_status build_model_scene(stage *s)
{
    const sinew_clip *clip = s->subject.clip;
    s->ages = clip == NULL && live_block(s) != NULL && sinew_block_get_state(live_block(s))->animate;
    const double duration = clip ? sinew_clip_duration(clip) : s->ages ? endless_seconds : 0;
    s->duration = isfinite(duration) ? duration : endless_seconds;
    s->repeats = clip != NULL && sinew_clip_describe(clip)->loop == SINEW_LOOP_REPEAT;
    sinew_scene_release(s->scene);
    sinew_node node;
    sinew_error error;
    if (sinew_scene_create(s->subject.context, &s->scene, &error) ||
        sinew_scene_add_node(s->scene, NULL, &node, &error) || place_body(s, node, 1, &error)) {
        return report(error.code, &error);
    }
    exit_status status = dress_scene(s);
    status = status == EXIT_DONE ? report(start_body(s, node, &error), &error) : status;
    return status == EXIT_DONE ? look_from_eye(s) : status;
}

static exit_status open_document(stage *s)
{
    const char *refused = has_option(s->args, "--crowd") ? "--crowd" : has_option(s->args, "--set") ? "--set" : NULL;
    const option *const for_models[] = {clip_options, adapt_options, map_options};
    for (size_t i = 0; i < sizeof for_models / sizeof *for_models; i++) {
        for (const option *o = for_models[i]; o->name != NULL; o++) {
            refused = has_option(s->args, o->name) ? o->name : refused;
        }
    }
    if (refused != NULL) {
        return usage_error(s->args, "%s is for a model; a scene document says itself who plays what", refused);
    }
    sinew_error error;
    if (sinew_context_create(NULL, &s->subject.context, &error) != SINEW_OK) {
        return report(error.code, &error);
    }
    exit_status status = scene_open(s->subject.context, s->args, &s->scene);
    if (status == EXIT_DONE) {
        status = dress_scene(s);
    }
    if (status != EXIT_DONE) {
        return status;
    }
    s->duration = sinew_scene_duration(s->scene);
    s->repeats = true;
    const sinew_box no_rest = sinew_box_empty();
    if (sinew_draw_list_create(s->subject.context, &s->list, &error) || measure_motion(s, &no_rest, &error) ||
        pose_stage(s, 0, NULL, &error)) {
        return report(error.code, &error);
    }
    const sinew_camera *camera = sinew_draw_list_contents(s->list)->camera;
    s->has_own_camera = camera != NULL && !s->settings->camera_given;
    if (s->has_own_camera) {
        s->own_camera = *camera;
    }
    return look_from_eye(s);
}

static exit_status open_model(stage *s)
{
    exit_status status = open_subject(&s->subject, s->args, NULL);
    if (status == EXIT_DONE) {
        status = choose_clip(&s->subject, s->args);
    }
    sinew_error error;
    if (status == EXIT_DONE) {
        status = report(sinew_draw_list_create(s->subject.context, &s->list, &error), &error);
    }
    return status == EXIT_DONE ? build_model_scene(s) : status;
}

exit_status open_stage(stage *s, const arguments *args, const settings *set)
{
    *s = (stage){.args = args, .settings = set, .subject.path = file_argument(args), .look = set->look};
#if defined(CLI_HAS_SCRIPT)
    if (is_script_run(args) || is_script_path(s->subject.path)) {
        return open_script_stage(s);
    }
#endif
    s->is_document = is_scene_document(args);
    return s->is_document ? open_document(s) : open_model(s);
}

exit_status change_clip(stage *s, sinew_clip *clip)
{
    const exit_status status = use_clip(&s->subject, s->args, clip);
    return status == EXIT_DONE ? build_model_scene(s) : status;
}

void close_stage(stage *s)
{
    release_take(s->take);
    sinew_framing_release(s->framing);
    sinew_draw_list_release(s->list);
    sinew_scene_release(s->scene);
    close_subject(&s->subject);
    *s = (stage){0};
}

static sinew_vec3 moved(sinew_vec3 point, sinew_vec3 by)
{
    return (sinew_vec3){point.x + by.x, point.y + by.y, point.z + by.z};
}

/* The camera, and the focus of the ground and the shadows, go where the take has followed its bodies. A camera
 * that the script has aimed comes first, unless --camera or --turntable asks for another. */
static sinew_result pose_take(stage *s, double time, const sinew_camera *camera, sinew_error *error)
{
    sinew_vec3 followed;
    const sinew_result result = replay_take(s->take, time, s->list, &followed, error);
    if (result != SINEW_OK || camera == NULL) {
        return result;
    }
    const sinew_box focus = sinew_framing_bounds(s->framing);
    s->look.focus = (sinew_box){moved(focus.min, followed), moved(focus.max, followed)};
    if (sinew_draw_list_contents(s->list)->camera != NULL && !s->settings->camera_given &&
        !has_option(s->args, "--turntable")) {
        return SINEW_OK;
    }
    sinew_camera following = *camera;
    following.eye = moved(camera->eye, followed);
    following.target = moved(camera->target, followed);
    return sinew_draw_list_set_camera(s->list, &following, error);
}

/* The first-person arm follows the state and no track, so the body's own attack is shown through that. */
static sinew_result draw_swing(stage *s, double time, const sinew_camera *camera, sinew_error *error)
{
    const sinew_block_state before = *sinew_block_get_state(live_block(s));
    sinew_block_state swinging = before;
    swinging.attack_time = (float)fmin(fmax(time / s->duration, 0), 1);
    (void)sinew_block_set_state(live_block(s), &swinging, NULL);
    const sinew_result result = sinew_scene_draw(s->scene, camera, s->list, error);
    (void)sinew_block_set_state(live_block(s), &before, NULL);
    return result;
}

sinew_result pose_stage(stage *s, double time, const sinew_camera *camera, sinew_error *error)
{
    if (s->take != NULL) {
        return pose_take(s, time, camera, error);
    }
    if (sinew_scene_seek(s->scene, time, error) != SINEW_OK) {
        return error->code;
    }
    const bool swings = live_block(s) != NULL && has_option(s->args, "--first-person") &&
                        s->subject.clip == sinew_asset_find_clip(s->subject.body, "attack", NULL);
    return swings ? draw_swing(s, time, camera, error) : sinew_scene_draw(s->scene, camera, s->list, error);
}

const char *stage_title(const stage *s)
{
    return s->subject.clip  ? sinew_clip_describe(s->subject.clip)->name
           : s->is_document ? "scene"
           : s->take        ? "script"
           : s->ages        ? "standard pose"
                            : "rest pose";
}
