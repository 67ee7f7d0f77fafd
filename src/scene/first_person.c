/* first_person.c: a player's eye, and the arm or view model in front of it. The arm has a field of view of its own,
 * which is had by stretching it across the camera's frame, so a renderer needs no second camera. */
#include "base/error.h"
#include "base/rigid.h"
#include "base/trig.h"
#include "scene/blocks.h"

#define USUAL_FOV 1.2217305F

/* The near plane that the arm's numbers were made for. */
static const float arm_near_plane = 0.05F;

void sinew_viewer_init(sinew_viewer *viewer, size_t size)
{
    static const sinew_viewer defaults = {
        .first_person = true, .fov_y = USUAL_FOV, .arm_fov_y = USUAL_FOV, .view_model_frame = SINEWI_IDENTITY};
    sinewi_desc_init(viewer, size, &defaults, sizeof defaults);
}

static void destroy_viewer(void *object)
{
    const sinewi_viewer *viewer = object;
    sinew_asset_release(viewer->desc.view_model);
    sinew_block_release(viewer->desc.stand_in);
}

static bool is_fov(float radians)
{
    return radians > 0 && radians < (float)SINEWI_PI;
}

/* A host may well set the viewer every frame, so the last one's is used again. */
static sinew_result make_stand_in(const sinew_scene *scene, sinewi_viewer *viewer, sinew_error *error)
{
    viewer->has_own_stand_in = true;
    if (scene->viewer != NULL && scene->viewer->has_own_stand_in) {
        viewer->desc.stand_in = sinew_block_retain(scene->viewer->desc.stand_in);
        return SINEW_OK;
    }
    sinew_wardrobe *wardrobe;
    SINEWI_TRY(sinew_wardrobe_create(scene->object.context, NULL, &wardrobe, error));
    const sinew_result result = sinew_block_create(wardrobe, NULL, &viewer->desc.stand_in, error);
    sinew_wardrobe_release(wardrobe);
    return result;
}

static sinew_result make_viewer(const sinew_scene *scene, const sinew_viewer *given, sinewi_viewer **out_viewer,
                                sinew_error *error)
{
    SINEWI_READ_DESC(sinew_viewer, desc, given, error);
    if (!is_fov(desc.fov_y) || !is_fov(desc.arm_fov_y) || !sinewi_transform_finite(&desc.view_model_frame)) {
        return SINEWI_REFUSE(error, "a viewer's fields of view lie between 0 and pi, and its frame is finite");
    }
    sinewi_viewer *viewer = sinewi_object_create(scene->object.context, sizeof *viewer, destroy_viewer);
    if (viewer == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    desc.view_model_frame.rotation = sinew_quat_normalize(desc.view_model_frame.rotation);
    viewer->desc = desc;
    sinew_asset_retain(desc.view_model);
    sinew_block_retain(desc.stand_in);
    const sinew_result result = desc.hand_switch && !desc.stand_in ? make_stand_in(scene, viewer, error) : SINEW_OK;
    *out_viewer = sinewi_keep_if_ok(viewer, result);
    return result;
}

sinew_result sinew_scene_set_viewer(sinew_scene *scene, const sinew_viewer *viewer, sinew_error *error)
{
    SINEWI_NEED(scene, error);
    sinewi_viewer *made = NULL;
    SINEWI_TRY(viewer ? make_viewer(scene, viewer, &made, error) : SINEW_OK);
    sinewi_release(scene->viewer);
    scene->viewer = made;
    return SINEW_OK;
}

/* ---- The eye ---- */

/* NULL unless the camera is the player's own eye. */
static const sinew_viewer *own_eye(const sinew_scene *scene)
{
    const sinew_viewer *viewer = scene->viewer ? &scene->viewer->desc : NULL;
    const bool own =
        viewer && viewer->first_person && (viewer->subject.id == 0 || viewer->subject.id == viewer->player.id);
    return own ? viewer : NULL;
}

static sinew_node looked_from(const sinew_scene *scene)
{
    const sinew_viewer *viewer = scene->viewer ? &scene->viewer->desc : NULL;
    return !viewer || !viewer->first_person ? (sinew_node){0} : viewer->subject.id ? viewer->subject : viewer->player;
}

bool sinewi_is_looked_from(const sinew_scene *scene, int32_t index, bool *out_by_its_player)
{
    *out_by_its_player = own_eye(scene) != NULL;
    return looked_from(scene).id == sinewi_node_id(scene, index).id;
}

static sinew_vec3 turned(const sinew_mat4 *world, sinew_quat turn, sinew_vec3 direction)
{
    direction = sinew_quat_rotate(turn, direction);
    /* Keyframes may take a scale through 0. */
    return sinewi_vec3_direction_or(sinewi_mat4_apply_linear(world, direction), direction);
}

sinew_result sinewi_add_eye(sinew_scene *scene, sinew_draw_list *list, sinew_error *error)
{
    const sinew_node subject = looked_from(scene);
    const sinew_block *block = sinew_node_block(scene, subject);
    if (block == NULL) {
        return SINEW_OK;
    }
    const sinewi_node *node = sinewi_find_node(scene, subject);
    const sinew_mat4 world = sinew_mat4_multiply(sinewi_place_node(scene, sinewi_node_index(scene, node)),
                                                 &node->character->members[0].transform);
    const sinew_mat4 *frames;
    SINEWI_TRY(sinewi_node_block_frames(scene, node, &frames, error));
    const sinewi_limb *head = &block->design->limbs.items[SINEWI_ROLE_HEAD];
    const sinew_vec3 middle = head->seat.translation;
    /* By the look and not by the head, which a glide or a track may turn away. */
    const sinew_quat look =
        sinew_quat_from_euler((sinew_vec3){-block->state.look_pitch, -block->state.look_yaw, 0}, SINEW_EULER_YXZ);
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    camera.eye = sinew_mat4_apply(
        &world, head->rig_joint == SINEW_NONE ? middle : sinew_mat4_apply(&frames[head->rig_joint], middle));
    camera.target = sinewi_vec3_add(camera.eye, turned(&world, look, (sinew_vec3){0, 0, -1}));
    camera.up = turned(&world, look, (sinew_vec3){0, 1, 0});
    camera.fov_y = scene->viewer->desc.fov_y;
    camera.near_plane = arm_near_plane * block->design->desc.scale;
    camera.far_plane = 5000 * camera.near_plane;
    return sinew_draw_list_set_camera(list, &camera, error);
}

/* ---- The arm ---- */

static double half_tangent(float fov)
{
    return sinewi_sin(fov / 2.0) / sinewi_cos(fov / 2.0);
}

/* From the frame that the arm is placed in to the world. */
static sinew_mat4 before_camera(const sinew_camera *camera, float fov)
{
    const sinew_vec3 back = sinewi_vec3_direction(sinewi_vec3_subtract(camera->eye, camera->target));
    const sinew_vec3 right = sinewi_vec3_direction(sinewi_vec3_cross(camera->up, back));
    const float depth = camera->near_plane / arm_near_plane;
    const float across = depth * (float)(half_tangent(camera->fov_y) / half_tangent(fov));
    const sinew_vec3 x = sinewi_vec3_scale(right, across),
                     y = sinewi_vec3_scale(sinewi_vec3_cross(back, right), across);
    const sinew_vec3 z = sinewi_vec3_scale(back, depth), at = camera->eye;
    return (sinew_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

static void paint_arm(const sinewi_painter *painter, const sinew_block *block, sinew_hand hand, const sinew_mat4 *view)
{
    const sinewi_design *design = block->design;
    const bool strikes = block->state.attack_left == (hand == SINEW_HAND_LEFT);
    sinew_transform pivot =
        sinewi_first_person_arm(hand, strikes ? block->state.attack_time : 0, block->state.arm_lowered);
    pivot.scale = sinewi_vec3_scale(pivot.scale, 1 / design->desc.scale);
    const sinew_mat4 frame = sinewi_mat4_moved_by(view, &pivot);
    const int32_t joint = sinewi_design_role_joint(design, sinewi_arm_of(hand));
    for (int32_t i = 0; joint != SINEW_NONE && i < design->limbs.count; i++) {
        const sinewi_limb *limb = &design->limbs.items[i];
        const bool is_plate = limb->plan != NULL && limb->plan->garment == SINEWI_WEAR_CHEST;
        if (limb->drawn && limb->rig_joint == joint && !is_plate) {
            sinewi_paint_limb(painter, limb, &frame);
        }
    }
    const sinew_block_tool *tool = sinewi_design_held(design, hand);
    if (tool != NULL) {
        sinewi_paint_tool(painter, design, tool, &frame);
    }
}

/* The off arm shows only when it holds something. */
static void paint_arms(const sinewi_painter *painter, const sinew_block *block, const sinew_mat4 *view)
{
    const sinew_hand main_hand = block->state.main_left ? SINEW_HAND_LEFT : SINEW_HAND_RIGHT;
    const sinew_hand off_hand = block->state.main_left ? SINEW_HAND_RIGHT : SINEW_HAND_LEFT;
    paint_arm(painter, block, main_hand, view);
    if (sinewi_design_held(block->design, off_hand) != NULL) {
        paint_arm(painter, block, off_hand, view);
    }
}

static bool has_perspective(const sinew_draw_list *list)
{
    return list->contents.camera != NULL && !list->contents.camera->orthographic;
}

sinew_result sinew_block_draw_arm(const sinew_block *block, float fov_y, sinew_draw_list *list, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_NEED(list, error);
    if (!has_perspective(list) || !is_fov(fov_y)) {
        return SINEWI_REFUSE(error, "an arm needs a list whose camera is set and in perspective, and a field of view "
                                    "between 0 and pi");
    }
    sinew_look look;
    sinew_look_init(&look, sizeof look);
    sinewi_painter painter = sinewi_painter_for(block, &look, 0, list);
    painter.foreground = true;
    const sinew_mat4 view = before_camera(list->contents.camera, fov_y);
    if (!sinewi_make_room_for_block(block->design, list)) {
        return SINEWI_NO_MEMORY(error);
    }
    paint_arms(&painter, block, &view);
    return SINEW_OK;
}

sinew_result sinewi_add_first_person(const sinew_scene *scene, sinew_draw_list *list, sinew_error *error)
{
    const sinew_viewer *viewer = own_eye(scene);
    if (viewer == NULL || !has_perspective(list)) {
        return SINEW_OK;
    }
    const sinew_block *body = sinew_node_block(scene, viewer->player);
    const sinew_first_person wanted = body ? body->design->desc.first_person : SINEW_FIRST_PERSON_NONE;
    if (wanted == SINEW_FIRST_PERSON_BODY || (wanted == SINEW_FIRST_PERSON_NONE && !viewer->hand_switch)) {
        return SINEW_OK;
    }
    if (viewer->view_model == NULL) {
        return sinew_block_draw_arm(body ? body : viewer->stand_in, viewer->arm_fov_y, list, error);
    }
    sinewi_painter painter = sinewi_painter_for(NULL, &scene->default_look, 0, list);
    painter.foreground = true;
    const sinew_mat4 view = before_camera(list->contents.camera, viewer->arm_fov_y);
    const sinew_mat4 frame = sinewi_mat4_moved_by(&view, &viewer->view_model_frame);
    const int32_t count = sinew_asset_shape_count(viewer->view_model);
    if (!sinewi_draw_list_reserve(list, (sinewi_draw_room){.batches = count, .instances = count})) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_paint_model(&painter, viewer->view_model, NULL, &frame);
    return SINEW_OK;
}
