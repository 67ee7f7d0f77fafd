/* linkage.c: where a linkage's parts are. Roblox's Part1 = Part0 * C0 * Transform * C1^-1 is a joint whose local
 * frame is the parent's C1^-1 * C0 * Transform, and the engine's pose does the rest. */
#include "script/roblox/world/linkage.h"

#include "base/hash.h"

#include <string.h>

/* As the built-in bodies have it. */
#define BODY_EDGE_ROUNDING 0.13F
/* A Motor's MaxVelocity is in radians for each of these. */
#define MOTOR_STEPS_A_SECOND 60

sinew_mat4 sinewi_cframe_matrix(sinewi_cframe cframe)
{
    const float *r = cframe.rotation, *p = cframe.position;
    return (sinew_mat4){{r[0], r[3], r[6], 0, r[1], r[4], r[7], 0, r[2], r[5], r[8], 0, p[0], p[1], p[2], 1}};
}

static sinewi_cframe cframe_of_matrix(const sinew_mat4 *matrix)
{
    const float *m = matrix->m;
    return (sinewi_cframe){{m[12], m[13], m[14]}, {m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]}};
}

/* ---- The rig ---- */

sinew_assembly_part sinewi_piece_shape(const sinewi_live *live)
{
    sinew_assembly_part part;
    sinew_assembly_part_init(&part, sizeof part);
    part.name = sinewi_name_of(live->instance);
    part.solid = SINEW_SOLID_NONE;
    if (sinewi_is_a(live->instance, SINEWI_BASE_PART)) {
        sinewi_describe_part(live->instance, &part);
    }
    return part;
}

static sinew_result dress(const sinewi_bond *bond, bool is_character, sinew_assembly_part *part, sinew_error *error)
{
    const sinew_vec3 drawn_scale = bond->piece->piece->look.drawn_scale;
    part->face = is_character && bond->tie != NULL && strcmp(part->name, "Head") == 0;
    if (drawn_scale.x == 0) {
        return SINEW_OK;
    }
    part->dimensions = sinewi_vec3_stretch(part->dimensions, drawn_scale);
    part->solid = part->face ? SINEW_SOLID_HEAD : part->solid;
    return sinewi_solid_mesh(bond->piece->game->context, part->solid, part->dimensions, BODY_EDGE_ROUNDING, &part->mesh,
                             error);
}

static sinew_result add_bond(sinew_assembly *assembly, const sinewi_linkage *linkage, int32_t index, bool with_shapes,
                             sinew_error *error)
{
    const sinewi_bond *bond = &linkage->bonds.items[index];
    sinew_assembly_part part = sinewi_piece_shape(bond->piece);
    part.face_controls = bond->face != NULL;
    if (with_shapes) {
        SINEWI_TRY(
            dress(bond, sinewi_instance_child(bond->piece->instance->parent, SINEWI_HUMANOID, NULL), &part, error));
    } else if (strstr(part.name, "Foot") == NULL && strstr(part.name, " Leg") == NULL) {
        /* The feet keep their shapes, from which the rig learns where its floor is. */
        part.solid = SINEW_SOLID_NONE;
    }
    const sinew_result added = sinew_assembly_add_part(assembly, &part, NULL, error);
    sinew_mesh_release(part.mesh);
    SINEWI_TRY(added);
    for (const sinewi_instance *child = bond->piece->instance->first_child; child != NULL; child = child->next) {
        if (child->class->kind == SINEWI_ATTACHMENT) {
            const sinew_attachment attachment = {sizeof attachment, index, sinewi_name_of(child),
                                                 sinewi_cframe_transform(sinewi_get_cframe(child, "CFrame"))};
            SINEWI_TRY(sinew_assembly_add_attachment(assembly, &attachment, error));
        }
    }
    if (bond->tie == NULL) {
        return SINEW_OK;
    }
    const sinewi_hinge *hinge = bond->tie->state;
    sinew_assembly_link link;
    sinew_assembly_link_init(&link, sizeof link);
    link.part0 = bond->parent;
    link.part1 = index;
    link.c0 = hinge->rest[!bond->side];
    link.c1 = hinge->rest[bond->side];
    return sinew_assembly_add_link(assembly, &link, error);
}

static sinew_result assemble(sinew_assembly *assembly, sinewi_linkage *linkage, bool with_shapes, sinew_asset *body,
                             sinew_error *error)
{
    for (int32_t i = 0; i < linkage->bonds.count; i++) {
        SINEWI_TRY(add_bond(assembly, linkage, i, with_shapes, error));
    }
    /* An Animator with nothing to move still keeps time, and for that it needs a rig. */
    SINEWI_TRY(linkage->bonds.count > 0 ? SINEW_OK : sinew_assembly_add_part(assembly, NULL, NULL, error));
    SINEWI_TRY(sinew_assembly_build(assembly, 0, body, NULL, error));
    const sinew_rig *rig = sinew_asset_rig(body, 0);
    for (int32_t i = 0; i < linkage->bonds.count; i++) {
        sinewi_bond *bond = &linkage->bonds.items[i];
        bond->joint = sinew_assembly_find_carrier(assembly, i, NULL);
        for (int32_t c = 0; bond->face != NULL && c < sinew_rig_channel_count(rig); c += SINEWI_FACE_CONTROL_COUNT) {
            bond->first_channel = sinew_rig_channel(rig, c)->joint == bond->joint ? c : bond->first_channel;
        }
    }
    return SINEW_OK;
}

sinew_result sinewi_build_linkage(sinewi_linkage *linkage, bool with_shapes, sinew_asset **out_body, sinew_error *error)
{
    sinew_assembly_desc desc;
    sinew_assembly_desc_init(&desc, sizeof desc);
    if (linkage->bonds.count > 0) {
        const sinewi_instance *root = linkage->bonds.items[0].piece->instance;
        desc.name = sinewi_name_of(root->parent && root->parent->class->kind == SINEWI_MODEL ? root->parent : root);
    }
    sinew_assembly *assembly = NULL;
    SINEWI_TRY(sinew_asset_create(linkage->object.context, "roblox", out_body, error));
    sinew_result result = sinew_assembly_create(linkage->object.context, &desc, &assembly, error);
    result = result == SINEW_OK ? assemble(assembly, linkage, with_shapes, *out_body, error) : result;
    sinew_assembly_release(assembly);
    *out_body = sinewi_keep_if_ok(*out_body, result);
    return result;
}

/* Of all that goes into a rig but its name. */
static uint64_t hash_build(const sinewi_linkage *linkage)
{
    uint64_t hash = 0;
    for (int32_t i = 0; i < linkage->bonds.count; i++) {
        const sinewi_bond *bond = &linkage->bonds.items[i];
        const sinewi_hinge *hinge = bond->tie ? bond->tie->state : NULL;
        hash = sinewi_hash_word(sinewi_hash_word(hash, (uint64_t)bond->parent),
                                2U * (bond->face != NULL) + (bond->side == 1));
        hash = sinewi_hash_text(hash, sinewi_name_of(bond->piece->instance));
        const sinew_vec3 size = sinewi_get_vector(bond->piece->instance, "size");
        hash = sinewi_hash_number(sinewi_hash_number(sinewi_hash_number(hash, size.x), size.y), size.z);
        hash = sinewi_hash_bytes(hash, hinge ? hinge->rest : NULL, sizeof hinge->rest);
        for (const sinewi_instance *child = bond->piece->instance->first_child; child != NULL; child = child->next) {
            if (child->class->kind == SINEWI_ATTACHMENT) {
                const sinewi_cframe frame = sinewi_get_cframe(child, "CFrame");
                hash = sinewi_hash_text(sinewi_hash_bytes(hash, &frame, sizeof frame), sinewi_name_of(child));
            }
        }
    }
    return hash;
}

/* Clones share one rig, and so each clip is packed once for them all. */
static bool borrow_rig(const sinewi_game *game, sinewi_linkage *linkage)
{
    for (int i = 0; i < SINEWI_RECENT_BUILDS; i++) {
        const sinewi_linkage *like = game->recent_builds[i];
        if (like != NULL && like->build == linkage->build && like->bonds.count == linkage->bonds.count) {
            for (int32_t b = 0; b < linkage->bonds.count; b++) {
                linkage->bonds.items[b].joint = like->bonds.items[b].joint;
                linkage->bonds.items[b].first_channel = like->bonds.items[b].first_channel;
            }
            linkage->rig = sinew_rig_retain(like->rig);
            return true;
        }
    }
    return false;
}

sinew_rig *sinewi_linkage_rig(lua_State *L, sinewi_game *game, sinewi_linkage *linkage)
{
    if (linkage->rig != NULL) {
        return linkage->rig;
    }
    linkage->build = hash_build(linkage);
    if (!borrow_rig(game, linkage)) {
        sinew_asset *body;
        sinew_error error;
        sinewi_vm_check(L, sinewi_build_linkage(linkage, false, &body, &error), &error);
        linkage->rig = sinew_rig_retain(sinew_asset_rig(body, 0));
        sinew_asset_release(body);
        sinewi_linkage **oldest = &game->recent_builds[game->build_count++ % SINEWI_RECENT_BUILDS];
        sinewi_release(*oldest);
        *oldest = sinewi_retain(linkage);
    }
    return linkage->rig;
}

/* ---- The pose ---- */

static sinew_transform pivot_of(const sinewi_bond *bond, int side)
{
    const sinewi_tie_end *end = &bond->ends[side];
    return end->holder ? sinewi_cframe_transform(sinewi_get_cframe(end->holder, end->property))
                       : ((const sinewi_hinge *)bond->tie->state)->rest[side];
}

bool sinewi_read_pivots(sinewi_game *game, sinewi_linkage *linkage)
{
    if (linkage->pivot_edition == game->pivot_edition) {
        return false;
    }
    linkage->pivot_edition = game->pivot_edition;
    sinewi_bond *bonds = linkage->bonds.items;
    for (sinewi_bond *bond = bonds + 1; bond < bonds + linkage->bonds.count; bond++) {
        bond->rest = sinewi_rigid_multiply(bonds[bond->parent].part, pivot_of(bond, !bond->side));
        bond->part = sinewi_rigid_invert(pivot_of(bond, bond->side));
    }
    return true;
}

sinew_pose *sinewi_linkage_pose(lua_State *L, sinewi_linkage *linkage)
{
    const sinewi_bond *bonds = linkage->bonds.items;
    if (linkage->pose == NULL) {
        sinew_error error;
        sinewi_vm_check(
            L, sinew_pose_create(sinewi_linkage_rig(L, bonds->piece->game, linkage), &linkage->pose, &error), &error);
    }
    if (sinewi_read_pivots(bonds->piece->game, linkage) || !linkage->is_posed) {
        for (const sinewi_bond *bond = bonds + 1; bond < bonds + linkage->bonds.count; bond++) {
            const sinew_transform applied = ((const sinewi_hinge *)bond->tie->state)->applied;
            const sinew_transform local =
                sinewi_rigid_multiply(bond->rest, bond->side ? applied : sinewi_rigid_invert(applied));
            sinew_pose_set_local(linkage->pose, bond->joint, &local);
        }
        linkage->is_posed = true;
    }
    return linkage->pose;
}

static sinewi_cframe frame_from_root(lua_State *L, sinewi_linkage *linkage, int32_t index)
{
    sinew_pose *pose = sinewi_linkage_pose(L, linkage);
    const sinewi_bond *bond = &linkage->bonds.items[index];
    const sinew_mat4 joint = sinew_pose_frame(pose, bond->joint), part = sinew_transform_to_mat4(&bond->part);
    const sinew_mat4 frame = sinew_mat4_multiply(&joint, &part);
    return cframe_of_matrix(&frame);
}

static sinewi_cframe frame_in_world(lua_State *L, sinewi_linkage *linkage, int32_t index)
{
    const sinewi_cframe root = sinewi_get_cframe(linkage->bonds.items[0].piece->instance, "CFrame");
    return sinewi_cframe_multiply(root, frame_from_root(L, linkage, index));
}

void sinewi_store_linkage(lua_State *L, sinewi_linkage *linkage)
{
    for (int32_t i = 1; i < linkage->bonds.count; i++) {
        sinewi_live *piece = linkage->bonds.items[i].piece;
        if (sinewi_is_a(piece->instance, SINEWI_BASE_PART)) {
            sinewi_put_cframe(L, piece, "CFrame", frame_in_world(L, linkage, i));
        }
    }
}

sinewi_live *sinewi_assembly_root(lua_State *L, sinewi_live *part)
{
    if (part->piece->look.is_loose) {
        return part;
    }
    sinewi_survey(L, part->game);
    return part->piece->linkage ? part->piece->linkage->bonds.items[0].piece : part;
}

sinewi_cframe sinewi_part_frame(lua_State *L, sinewi_live *part)
{
    return sinewi_assembly_root(L, part) == part ? sinewi_get_cframe(part->instance, "CFrame")
                                                 : frame_in_world(L, part->piece->linkage, part->piece->bond);
}

void sinewi_move_part(lua_State *L, sinewi_live *part, sinewi_cframe frame)
{
    sinewi_live *root = sinewi_assembly_root(L, part);
    if (root != part) {
        frame = sinewi_cframe_multiply(
            frame, sinewi_cframe_invert(frame_from_root(L, part->piece->linkage, part->piece->bond)));
        /* Or rounding would grow each time that a script moved the part from where it was. */
        frame = sinewi_cframe_from(sinewi_vec3_load(frame.position), sinewi_cframe_transform(frame).rotation);
    }
    sinewi_put_cframe(L, root, "CFrame", frame);
    part->game->moved = true;
}

void sinewi_restyle(sinewi_live *part)
{
    if (part != NULL && part->piece != NULL) {
        part->piece->is_shaped = false;
        part->game->moved = true;
        if (part->piece->linkage != NULL) {
            part->piece->linkage->is_dressed = false;
        }
    }
}

static void turn_motor(const sinewi_instance *motor, sinewi_hinge *hinge, double seconds)
{
    const double left = sinewi_get_number(motor, "DesiredAngle") - hinge->angle;
    const double most = left == 0 ? 0 : fabs(sinewi_get_number(motor, "MaxVelocity")) * MOTOR_STEPS_A_SECOND * seconds;
    if (most > 0 && isfinite(left)) {
        hinge->angle += (float)fmin(fmax(left, -most), most);
        hinge->is_fresh = true;
    }
}

void sinewi_apply_transforms(lua_State *L, sinewi_game *game, double seconds)
{
    sinewi_survey(L, game);
    for (int32_t i = 0; i < game->ties.count; i++) {
        const sinewi_live *tie = game->ties.items[i];
        sinewi_hinge *hinge = tie->state;
        if (sinewi_is_a(tie->instance, SINEWI_MOTOR)) {
            turn_motor(tie->instance, hinge, seconds);
        }
        if (!hinge->is_fresh || hinge->survey != game->survey) {
            continue;
        }
        hinge->applied = sinewi_cframe_transform(hinge->transform);
        if (hinge->angle != 0) {
            const sinew_quat turn = sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, hinge->angle);
            hinge->applied = sinewi_rigid_multiply(sinewi_rigid((sinew_vec3){0, 0, 0}, turn), hinge->applied);
        }
        hinge->is_fresh = false;
        sinewi_linkage *linkage = sinewi_live_of(L, game, hinge->tie.ends[1].piece)->piece->linkage;
        if (linkage != NULL) {
            linkage->is_posed = false;
            game->moved = true;
        }
        if (linkage != sinewi_live_of(L, game, hinge->tie.ends[0].piece)->piece->linkage &&
            !game->has_warned_of_anchors) {
            game->has_warned_of_anchors = true;
            sinewi_host_warn(L,
                             "%s moves nothing, since Anchored parts hold both of its ends; anchor only the root part",
                             sinewi_push_full_name(L, tie->instance));
        }
    }
}
