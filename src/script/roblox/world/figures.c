/* figures.c: the workspace in the host's scene. A run that nobody watches never comes here, and so makes no meshes. */
#include "base/trig.h"
#include "script/roblox/world/animation.h"
#include "script/roblox/world/characters.h"
#include "script/roblox/world/guest.h"
#include "sinew/components.h"

enum { SCRIPTABLE_CAMERA = 6 };

void sinewi_release_figure(sinewi_piece *piece)
{
    sinew_animator_release(piece->figure.animator);
    sinew_pose_release(piece->figure.pose);
    sinew_asset_release(piece->figure.body);
    piece->figure = (sinewi_figure){0};
}

/* The animator and the node stay the same ones, since a recording follows them. */
static sinew_result wear(sinew_scene *scene, sinewi_figure *figure, sinew_rig *rig, sinew_error *error)
{
    SINEWI_TRY(figure->animator ? sinew_animator_set_rig(figure->animator, rig, error)
                                : sinew_animator_create(rig, NULL, &figure->animator, error));
    sinew_pose_release(figure->pose);
    SINEWI_TRY(sinew_pose_create(rig, &figure->pose, error));
    if (sinew_animator_set_base_pose(figure->animator, figure->pose) != SINEW_OK) {
        return SINEWI_NO_MEMORY(error);
    }
    if (figure->node.id == 0) {
        sinew_node_desc node;
        sinew_node_desc_init(&node, sizeof node);
        node.name = sinew_rig_describe(rig)->name;
        SINEWI_TRY(sinew_scene_add_node(scene, &node, &figure->node, error));
    }
    sinew_character_desc character;
    sinew_character_desc_init(&character, sizeof character);
    character.asset = figure->body;
    character.animator = figure->animator;
    return sinew_node_set_character(scene, figure->node, &character, error);
}

static void set_body(lua_State *L, sinewi_live *live, sinew_asset *body, int32_t rig)
{
    sinewi_figure *figure = &live->piece->figure;
    const bool is_new = figure->body == NULL;
    sinew_asset_release(figure->body);
    figure->body = body;
    figure->signature = 0;
    if (is_new) {
        sinewi_list(L, &live->game->figures, live);
    }
    sinew_error error;
    sinewi_vm_check(L, wear(sinewi_host_scene(L), figure, sinew_asset_rig(body, rig), &error), &error);
    live->game->subject = live->game->subject == live ? NULL : live->game->subject;
}

/* From where a script has put a joint's C1 to where the rig has it. A clip cannot move a C1, so the figure's joint
 * makes up the difference, and a recording has it. */
static sinew_transform pivot_shift(const sinewi_bond *bond)
{
    const sinewi_hinge *hinge = bond->tie ? bond->tie->state : NULL;
    return hinge ? sinewi_rigid_multiply(bond->part, hinge->rest[bond->side]) : sinew_transform_identity();
}

static void show_linkage(lua_State *L, sinewi_live *root)
{
    sinewi_linkage *linkage = root->piece->linkage;
    sinewi_figure *figure = &root->piece->figure;
    if (!linkage->is_dressed || figure->signature != linkage->signature) {
        sinew_asset *body;
        sinew_error error;
        sinewi_vm_check(L, sinewi_build_linkage(linkage, true, &body, &error), &error);
        set_body(L, root, body, 0);
        figure->signature = linkage->signature;
        linkage->is_dressed = true;
    }
    const sinew_pose *pose = linkage->bonds.count > 1 ? sinewi_linkage_pose(L, linkage) : figure->pose;
    for (const sinewi_bond *bond = linkage->bonds.items; bond < linkage->bonds.items + linkage->bonds.count; bond++) {
        sinew_transform local = sinew_pose_local(pose, bond->joint);
        if (bond->tie != NULL) {
            const sinew_transform above = sinewi_rigid_invert(pivot_shift(&linkage->bonds.items[bond->parent]));
            local = sinewi_rigid_multiply(sinewi_rigid_multiply(above, local), pivot_shift(bond));
        }
        sinew_pose_set_local(figure->pose, bond->joint, &local);
        for (int i = 0; bond->face != NULL && i < SINEWI_FACE_CONTROL_COUNT; i++) {
            sinew_pose_set_channel(figure->pose, bond->first_channel + i, sinewi_face_of(L, bond->face)->values[i]);
        }
    }
    const sinew_mat4 world = sinewi_cframe_matrix(sinewi_part_frame(L, root));
    sinew_node_set_world(sinewi_host_scene(L), figure->node, &world);
}

/* The guest's own meshes are a second figure, which is kept by its first Bone. */
static sinewi_live *guest_keeper(const sinewi_linkage *linkage, const sinewi_live *root)
{
    for (int32_t i = 1; root->piece->look.guest != NULL && i < linkage->bonds.count; i++) {
        const sinewi_bond *bond = &linkage->bonds.items[i];
        if (bond->piece->piece->look.guest_joint > 0 && linkage->bonds.items[bond->parent].piece == root) {
            return bond->piece;
        }
    }
    return NULL;
}

static void show_guest(lua_State *L, sinewi_live *root, sinewi_live *keeper)
{
    const sinewi_guest *guest = root->piece->look.guest;
    const sinewi_linkage *linkage = root->piece->linkage;
    sinewi_figure *figure = &keeper->piece->figure;
    if (figure->signature == 0) {
        set_body(L, keeper, sinew_asset_retain(guest->body), guest->rig_index);
        figure->signature = 1;
    }
    sinewi_copy_guest_pose(root, figure->pose);
    for (const sinewi_bond *bond = linkage->bonds.items + 1; bond < linkage->bonds.items + linkage->bonds.count;
         bond++) {
        const int32_t joint = sinewi_guest_joint(root, bond->piece);
        if (joint != SINEW_NONE) {
            sinew_transform local = sinew_pose_local(figure->pose, joint);
            sinewi_guest_move(guest, joint, ((const sinewi_hinge *)bond->tie->state)->applied, &local);
            sinew_pose_set_local(figure->pose, joint, &local);
        }
    }
    const sinew_mat4 frame = sinewi_cframe_matrix(sinewi_part_frame(L, root)),
                     placement = sinew_transform_to_mat4(&guest->placement);
    const sinew_mat4 world = sinew_mat4_multiply(&frame, &placement);
    sinew_node_set_world(sinewi_host_scene(L), figure->node, &world);
}

/* The player's character or, with that gone, the first thing that has an Animator, or else a joint. */
static sinewi_live *find_subject(lua_State *L, sinewi_game *game)
{
    sinewi_live *part = sinewi_root_part(L, sinewi_live_of(L, game, sinewi_roblox_character(L)));
    for (int32_t i = 0; !sinewi_in_workspace(part) && i < game->animators.count; i++) {
        part = sinewi_root_part(L, sinewi_animated_model(L, game->animators.items[i]));
    }
    for (int32_t i = 0; !sinewi_in_workspace(part) && i < game->roots.count; i++) {
        part = game->roots.items[i]->piece->linkage->bonds.count > 1 ? game->roots.items[i] : NULL;
    }
    if (part == NULL || !sinewi_in_workspace(part)) {
        return NULL;
    }
    sinewi_live *keeper = guest_keeper(part->piece->linkage, part);
    return keeper ? keeper : sinewi_assembly_root(L, part);
}

static void show_camera(lua_State *L, sinewi_game *game)
{
    const sinewi_instance *instance = sinewi_get_instance(game->workspace->instance, "CurrentCamera");
    sinew_scene *scene = sinewi_host_scene(L);
    if (!sinewi_is_a(instance, SINEWI_CAMERA) || sinewi_get_number(instance, "CameraType") != SCRIPTABLE_CAMERA) {
        sinew_node_remove(scene, game->camera);
        game->camera.id = 0;
        return;
    }
    sinew_error error;
    if (game->camera.id == 0) {
        sinewi_vm_check(L, sinew_scene_add_node(scene, NULL, &game->camera, &error), &error);
    }
    const sinewi_cframe frame = sinewi_get_cframe(instance, "CFrame");
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    camera.eye = sinewi_vec3_load(frame.position);
    camera.target = sinewi_cframe_apply(&frame, (sinew_vec3){0, 0, -10});
    camera.up = sinewi_cframe_turn(&frame, (sinew_vec3){0, 1, 0});
    camera.fov_y = (float)(fmin(fmax(sinewi_get_number(instance, "FieldOfView"), 1), 120) * SINEWI_PI / 180);
    camera.far_plane = 2000;
    sinewi_need_memory(L, sinew_node_set_camera(scene, game->camera, &camera, true, &error) != SINEW_ERROR_MEMORY);
}

static void remove_unshown(lua_State *L, sinewi_game *game)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < game->figures.count; i++) {
        sinewi_live *live = game->figures.items[i];
        if (live->piece->figure.showing == game->showing) {
            game->figures.items[kept++] = live;
        } else {
            sinew_node_remove(sinewi_host_scene(L), live->piece->figure.node);
            sinewi_release_figure(live->piece);
        }
    }
    game->figures.count = kept;
}

void sinewi_show(lua_State *L, sinewi_game *game)
{
    sinewi_survey(L, game);
    game->showing++;
    for (int32_t i = 0; i < game->pieces.count; i++) {
        sinewi_live *live = game->pieces.items[i];
        const sinewi_linkage *linkage = live->piece->linkage;
        sinewi_live *keeper = linkage ? guest_keeper(linkage, live) : NULL;
        if (linkage != NULL && live->piece->bond == 0 && !live->piece->look.is_floor) {
            show_linkage(L, live);
            live->piece->figure.showing = game->showing;
            /* A rig with no shapes would be drawn as its skeleton. */
            sinew_node_set_visible(sinewi_host_scene(L), live->piece->figure.node,
                                   sinew_asset_shape_count(live->piece->figure.body) > 0 ||
                                       (!keeper && linkage->bonds.count > 2));
        }
        if (keeper != NULL) {
            show_guest(L, live, keeper);
            keeper->piece->figure.showing = game->showing;
        }
    }
    remove_unshown(L, game);
    show_camera(L, game);
    sinewi_live *subject = find_subject(L, game);
    if (subject != NULL && subject != game->subject && subject->piece->figure.body != NULL) {
        const sinewi_figure *figure = &subject->piece->figure;
        int32_t rig = 0;
        while (sinew_asset_rig(figure->body, rig) != sinew_animator_rig(figure->animator)) {
            rig++;
        }
        sinewi_host_set_subject(L, figure->node, figure->body, rig);
    }
    game->subject = subject;
    sinew_error error;
    sinewi_vm_check(L, sinew_scene_seek(sinewi_host_scene(L), sinew_scene_time(sinewi_host_scene(L)), &error), &error);
}
