/* movement.c: physics_body, which becomes a collider, and character_controller and movement, which become a mover. */
#include "scene/movement.h"

#include "base/trig.h"
#include "body/mover/fields.h"
#include "formats/scene/reader.h"
#include "scene/posture.h"
#include "sinew/block_scene.h"

#include <float.h>
#include <string.h>

/* ---- Colliders ---- */

typedef enum shape_type { BOX, SPHERE, CAPSULE, MESH, CONVEX_HULL } shape_type;

static void add_collider(const scene_value *at, sinew_node node, const sinew_collider_desc *desc)
{
    sinew_scene *scene = at->reader->scene;
    sinew_error error;
    /* A node carries one, so the rest of a model's go on children. */
    sinew_node_desc child;
    sinew_node_desc_init(&child, sizeof child);
    child.parent = node;
    if (sinew_node_collider(scene, node).id == 0 ||
        sinewi_scene_check(at, sinew_scene_add_node(scene, &child, &node, &error), &error)) {
        sinewi_scene_check(at, sinew_node_set_collider(scene, node, desc, &error), &error);
    }
}

static void add_model(const scene_value *shape, const scene_node *node, sinew_collider_desc desc)
{
    const scene_value *owner = sinewi_scene_has(shape, "mesh") || node->mesh.json == NULL ? shape : &node->mesh;
    const scene_model *model = sinewi_scene_require(owner, "mesh") ? sinewi_scene_model(owner, "mesh") : NULL;
    if (model == NULL || node->id.id == 0) {
        return;
    }
    const sinew_posture rest = {.rig = sinew_asset_rig(model->asset, 0)};
    desc.kind = SINEW_COLLIDER_MESH;
    for (int32_t i = 0; i < sinew_asset_shape_count(model->asset); i++) {
        const sinew_shape *part = sinew_asset_shape(model->asset, i);
        const sinew_mesh_desc *mesh = sinew_mesh_describe(part->mesh);
        if (part->rig == 0 && mesh->topology == SINEW_TOPOLOGY_TRIANGLES && mesh->index_count > 0) {
            desc.mesh = part->mesh;
            desc.frame = part->skin == SINEW_NONE ? sinewi_posture_part(&rest, part->joint) : sinew_mat4_identity();
            add_collider(shape, node->id, &desc);
        }
    }
    if (desc.mesh == NULL) {
        sinewi_scene_fault(shape, "%s has no triangles", model->name);
    }
}

/* The format's boxes, spheres and capsules keep their size whatever the node's scale. */
static sinew_mat4 without_scale(sinew_scene *scene, sinew_node node)
{
    const sinew_mat4 world = sinew_node_world(scene, node);
    sinew_mat4 undo = sinew_mat4_identity();
    for (int axis = 0; axis < 3; axis++) {
        const float scale = sinewi_vec3_length(sinewi_mat4_column(&world, axis));
        undo.m[5 * axis] = scale > 1e-12F ? 1 / scale : 1;
    }
    return undo;
}

static void read_physics_body(scene_reader *reader, const scene_node *node)
{
    static const char *const types[] = {"box", "sphere", "capsule", "mesh", "convex_hull", NULL};
    static const char *const motions[] = {"DYNAMIC", "STATIC", "KINEMATIC", NULL};
    const scene_value *body = &node->body, shape = sinewi_scene_field(body, "shape", JSON_OBJECT);
    const int32_t faults = reader->fault_count;
    if (sinewi_scene_choice(body, "motion", motions, 1) == 0) {
        sinewi_scene_warn(body, "sinew simulates no dynamic bodies, so this one stays where its node is");
    }
    sinew_collider_desc desc;
    sinew_collider_desc_init(&desc, sizeof desc);
    desc.solid = !sinewi_scene_bool(body, "sensor", false);
    desc.layers = 1U << (unsigned)sinewi_scene_number(body, "layer", 0, 31, 0);
    const shape_type type = (shape_type)sinewi_scene_choice(&shape, "type", types, BOX);
    if (type == CONVEX_HULL) {
        sinewi_scene_warn(&shape, "a convex hull collides as its mesh's own triangles");
    }
    if (type >= MESH) {
        add_model(&shape, node, desc);
        return;
    }
    desc.kind = type == BOX ? SINEW_COLLIDER_BOX : SINEW_COLLIDER_CAPSULE;
    desc.half_extents = sinewi_scene_vector(&shape, "halfExtents", desc.half_extents);
    desc.radius = sinewi_scene_float(&shape, "radius", 0, desc.radius);
    desc.half_height = type == CAPSULE ? sinewi_scene_float(&shape, "halfHeight", 0, desc.half_height) : 0;
    if (desc.half_extents.x < 0 || desc.half_extents.y < 0 || desc.half_extents.z < 0) {
        sinewi_scene_fault(&shape, "its halfExtents cannot be negative");
    }
    if (reader->fault_count == faults && node->id.id != 0) {
        desc.frame = without_scale(reader->scene, node->id);
        add_collider(&shape, node->id, &desc);
    }
}

/* ---- Movers ---- */

/* It has no drag, and its node is the middle of its capsule. */
static void read_controller(const scene_value *value, sinew_mover_profile *profile, sinew_node_mover_desc *desc)
{
    const double half_height = sinewi_scene_number(value, "halfHeight", 0, 1e8, 0.5);
    profile->radius = (float)sinewi_scene_number(value, "radius", 0.001, 1e8, 0.5);
    profile->height = (float)(2 * (half_height + profile->radius));
    profile->step_height = (float)sinewi_scene_number(value, "stepHeight", 0, 1e8, 0.3);
    const double slope = sinewi_scene_number(value, "slopeLimit", 0, 1.571, SINEWI_PI / 4);
    profile->slope_limit = (float)SINEWI_MIN(slope, SINEWI_PI / 2);
    profile->jump_power = (float)sinewi_scene_number(value, "jumpSpeed", 0, 1e8, 0);
    profile->gravity = -(float)sinewi_scene_number(value, "gravity", -1e8, 1e8, -9.81);
    profile->slide_acceleration = fabsf(profile->gravity);
    profile->air_drag = profile->fall_drag = 1;
    desc->feet.y = -profile->height / 2;
}

static void read_profile(const scene_value *value, sinew_mover_profile *profile)
{
    char known[600] = " move walkTo rides feet ";
    const sinewi_mover_field *field;
    for (int32_t i = 0; (field = sinewi_mover_field_at(i)) != NULL; i++) {
        sinewi_format(known + strlen(known), sizeof known - strlen(known), "%s ", field->key);
        const double was = sinewi_mover_field_get(field, profile);
        const double given = field->is_flag ? sinewi_scene_bool(value, field->key, was != 0)
                                            : sinewi_scene_number(value, field->key, -DBL_MAX, DBL_MAX, was);
        sinew_error error;
        if (given != was && sinewi_mover_field_set(field, profile, given, &error) != SINEW_OK) {
            sinewi_scene_fault(value, "its %s", error.message);
        }
    }
    sinewi_warn_of_other_keys(value, known);
}

static float facing_of(const sinew_scene *scene, sinew_node node)
{
    const sinew_outfit *outfit = sinew_node_outfit(scene, node);
    if (outfit == NULL) {
        return 0;
    }
    const sinew_vec3 forward = sinew_rig_describe(sinew_outfit_rig(outfit))->forward;
    return (float)sinewi_atan2(-forward.x, -forward.z);
}

static void read_mover(scene_reader *reader, const scene_node *node)
{
    const scene_value *movement = &node->movement, *at = movement->json ? movement : &node->controller;
    const int32_t faults = reader->fault_count;
    sinew_node_mover_desc desc;
    sinew_node_mover_desc_init(&desc, sizeof desc);
    sinew_mover_profile profile;
    sinew_mover_profile_init(&profile, sizeof profile);
    desc.mover = sinew_block_mover(sinew_node_block(reader->scene, node->id));
    profile = desc.mover ? *sinew_mover_get_profile(desc.mover) : profile;
    if (node->controller.json != NULL) {
        read_controller(&node->controller, &profile, &desc);
        /* A block body stands on its node, and would float at the middle. */
        desc.feet.y = desc.mover ? 0 : desc.feet.y;
    }
    read_profile(movement, &profile);
    desc.feet = sinewi_scene_vector(movement, "feet", desc.feet);
    desc.rides = sinewi_scene_bool(movement, "rides", false);
    desc.facing = facing_of(reader->scene, node->id);
    sinew_mover_controls controls;
    sinew_mover_controls_init(&controls, sizeof controls);
    controls.direction = sinewi_scene_vector(movement, "move", controls.direction);
    controls.walk_to = sinewi_scene_vector(movement, "walkTo", controls.walk_to);
    controls.walking = sinewi_scene_has(movement, "walkTo");
    sinew_error error;
    if (reader->fault_count == faults && node->id.id != 0 &&
        sinewi_scene_check(at, sinew_node_set_mover(reader->scene, node->id, &desc, &error), &error)) {
        sinew_mover *mover = sinew_node_mover(reader->scene, node->id);
        sinewi_scene_check(at, sinew_mover_set_profile(mover, &profile, &error), &error);
        sinewi_scene_check(at, sinew_mover_set_controls(mover, &controls, &error), &error);
        if (sinewi_scene_has(movement, "maxHealth")) {
            mover->now.health = mover->now.told_health = profile.max_health;
        }
    }
}

void sinewi_read_movement_components(scene_reader *reader, const scene_node *node)
{
    if (node->body.json != NULL) {
        read_physics_body(reader, node);
    }
    if (node->controller.json != NULL || node->movement.json != NULL) {
        read_mover(reader, node);
    }
}
