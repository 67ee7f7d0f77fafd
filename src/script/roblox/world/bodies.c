/* bodies.c: a character as instances: from the plan of a built-in body, or from the file that --rig names. */
#include "body/plans.h"
#include "formats/roblox/vocabulary.h"
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/animation.h"
#include "script/roblox/world/characters.h"
#include "script/roblox/world/guest.h"

#include <string.h>

#define STANDING_HEIGHT 3

static const char *const r6_motors[SINEWI_R6_PART_COUNT] = {
    NULL, "RootJoint", "Neck", "Right Shoulder", "Left Shoulder", "Right Hip", "Left Hip"};

/* Roblox's own, which the plans draw a little differently. */
static sinew_vec3 size_of(sinewi_rig_type type, int32_t index, sinew_vec3 drawn)
{
    if (index == (type == SINEWI_R15 ? (int32_t)SINEWI_R15_HEAD : SINEWI_R6_HEAD)) {
        return (sinew_vec3){2, 1, 1};
    }
    return (sinew_vec3){roundf(drawn.x), type == SINEWI_R15 && index == SINEWI_R15_LOWER_TORSO ? 0.4F : drawn.y, 1};
}

static void attach(lua_State *L, sinewi_live *part, const char *stem, const char *kind, sinewi_cframe frame)
{
    char name[48];
    sinewi_format(name, sizeof name, "%s%sAttachment", stem, kind);
    sinewi_put_cframe(L, sinewi_create_in(L, part, SINEWI_ATTACHMENT, name), "CFrame", frame);
}

static void add_motor(lua_State *L, const sinewi_body_plan *plan, int32_t index, sinewi_live *const *parts)
{
    const sinewi_part_plan *part = &plan->parts[index];
    sinewi_live *part0 = parts[part->parent], *part1 = parts[index];
    const sinewi_cframe c0 = sinewi_cframe_from(part->c0, part->turn), c1 = sinewi_cframe_from(part->c1, part->turn);
    if (plan->motors != NULL) {
        attach(L, part0, plan->motors[index], "Rig", c0);
        attach(L, part1, plan->motors[index], "Rig", c1);
    }
    sinewi_live *motor = plan->motors ? sinewi_create_in(L, part1, SINEWI_MOTOR_6D, plan->motors[index])
                                      : sinewi_create_in(L, part0, SINEWI_MOTOR_6D, r6_motors[index]);
    sinewi_join(L, motor, part0, part1, c0, c1);
    sinewi_put_number(L, motor, "MaxVelocity", plan->motors ? 0 : 0.1);
    const sinewi_cframe pivot = sinewi_cframe_multiply(sinewi_get_cframe(part0->instance, "CFrame"), c0);
    sinewi_put_cframe(L, part1, "CFrame", sinewi_cframe_multiply(pivot, sinewi_cframe_invert(c1)));
}

static void complete_humanoid(lua_State *L, sinewi_live *humanoid)
{
    sinewi_find_animator(L, humanoid);
    const bool is_r15 = sinewi_get_number(humanoid->instance, "RigType") == SINEWI_R15;
    float scales[SINEWI_SCALE_COUNT];
    sinewi_read_scales(humanoid->instance, scales);
    for (int i = 0; is_r15 && i < SINEWI_SCALE_COUNT; i++) {
        if (sinewi_instance_child(humanoid->instance, SINEWI_NUMBER_VALUE, sinewi_scale_names[i][0]) == NULL) {
            sinewi_put_number(L, sinewi_create_in(L, humanoid, SINEWI_NUMBER_VALUE, sinewi_scale_names[i][0]), "Value",
                              scales[i]);
        }
    }
}

void sinewi_add_humanoid(lua_State *L, sinewi_live *model, sinewi_live *root, sinewi_rig_type type, float hip_height)
{
    sinewi_live *humanoid = sinewi_create_in(L, model, SINEWI_HUMANOID, "Humanoid");
    sinewi_put_number(L, humanoid, "RigType", type);
    sinewi_put_number(L, humanoid, "HipHeight", hip_height);
    sinewi_put_instance(L, model, "PrimaryPart", root);
    complete_humanoid(L, humanoid);
}

static sinewi_cframe standing_at(float height)
{
    return sinewi_cframe_from((sinew_vec3){0, height, 0}, (sinew_quat){0, 0, 0, 1});
}

sinewi_live *sinewi_make_body(lua_State *L, sinewi_game *game, sinewi_rig_type type)
{
    const sinewi_body_plan *plan = type == SINEWI_R15 ? &sinewi_r15_plan : &sinewi_r6_plan;
    sinewi_live *model = sinewi_create(L, game, SINEWI_MODEL, plan->name), *parts[SINEWI_R15_PART_COUNT] = {0};
    sinewi_part_style styles[SINEWI_R15_PART_COUNT];
    sinewi_plain_styles(plan, styles);
    for (int32_t i = 0; i < plan->part_count; i++) {
        const sinew_vec3 drawn = plan->parts[i].dimensions, size = size_of(type, i, drawn);
        parts[i] = sinewi_create_in(L, model, SINEWI_PART, plan->parts[i].name);
        parts[i]->piece->look.drawn_scale = (sinew_vec3){drawn.x / size.x, drawn.y / size.y, drawn.z / size.z};
        sinewi_put_vector(L, parts[i], "size", size);
        sinewi_put_color(L, parts[i], "Color3uint8", sinewi_vec3_load(styles[i].color));
        sinewi_put_number(L, parts[i], "Transparency", styles[i].transparency);
        sinewi_put_number(L, parts[i], "CanCollide", i > 0 && i <= plan->head);
        sinewi_put_cframe(L, parts[i], "CFrame", standing_at(STANDING_HEIGHT));
        if (i > 0) {
            add_motor(L, plan, i, parts);
        }
    }
    for (const sinewi_attachment_plan *a = plan->attachments; a->name != NULL; a++) {
        attach(L, parts[a->part], a->name, "",
               sinewi_cframe_from(a->position, (sinew_quat){a->points_down ? -1 : 0, 0, 0, 1}));
    }
    for (int32_t i = 0; type == SINEWI_R15 && i < plan->part_count; i++) {
        if (strstr(plan->parts[i].name, "Foot") != NULL) {
            attach(L, parts[i], plan->parts[i].name, "", standing_at(-plan->parts[i].dimensions.y / 2));
        }
    }
    if (plan->face_controls) {
        sinewi_create_in(L, parts[plan->head], SINEWI_FACE_CONTROLS, "FaceControls");
    }
    sinewi_add_humanoid(L, model, parts[0], type, type == SINEWI_R15 ? 2 : 0);
    return model;
}

/* The piece that a motor in the model holds this one to; or NULL. */
static sinewi_instance *holder_of(const sinewi_instance *model, const sinewi_instance *piece)
{
    sinewi_tie tie;
    for (const sinewi_instance *at = model; (at = sinewi_instance_walk(model, at, NULL)) != NULL;) {
        if (sinewi_read_tie(at, &tie) && tie.is_motor && tie.ends[1].piece == piece &&
            sinewi_instance_within(tie.ends[0].piece, model)) {
            return tie.ends[0].piece;
        }
    }
    return NULL;
}

sinewi_live *sinewi_root_part(lua_State *L, sinewi_live *model)
{
    enum { LONGEST_CLIMB = 256 };
    const sinewi_instance *top = model ? model->instance : NULL;
    const sinewi_instance *root = sinewi_instance_child(top, SINEWI_BASE_PART, SINEWI_ROOT_PART);
    if (root != NULL || top == NULL) {
        return root ? sinewi_relative(L, model, root) : NULL;
    }
    root = sinewi_primary_part(top);
    sinewi_tie tie;
    for (const sinewi_instance *at = top; root == NULL && (at = sinewi_instance_walk(top, at, NULL)) != NULL;) {
        root = sinewi_read_tie(at, &tie) && tie.is_motor ? tie.ends[0].piece : NULL;
    }
    root = root ? root : sinewi_instance_child(top, SINEWI_BASE_PART, NULL);
    /* Motors can form a ring, so the climb is bounded. */
    const sinewi_instance *holder;
    for (int i = 0; i < LONGEST_CLIMB && (holder = holder_of(top, root)) != NULL; i++) {
        root = holder;
    }
    return sinewi_is_a(root, SINEWI_BASE_PART) ? sinewi_relative(L, model, root) : NULL;
}

float sinewi_root_height(const sinewi_instance *humanoid, const sinewi_instance *root)
{
    const sinewi_instance *leg = sinewi_get_number(humanoid, "RigType") == SINEWI_R6
                                     ? sinewi_instance_child(humanoid->parent, SINEWI_BASE_PART, "Left Leg")
                                     : NULL;
    return (float)sinewi_get_number(humanoid, "HipHeight") + sinewi_get_vector(root, "size").y / 2 +
           (leg ? sinewi_get_vector(leg, "size").y : 0);
}

/* ---- From a file ---- */

/* The first Model that has motors and a Humanoid, or else the first that has motors. */
static sinewi_instance *find_model(const sinewi_instance *top)
{
    sinewi_instance *found = NULL;
    sinewi_tie tie;
    for (const sinewi_instance *at = top; (at = sinewi_instance_walk(top, at, NULL)) != NULL;) {
        for (sinewi_instance *model = sinewi_read_tie(at, &tie) && tie.is_motor ? at->parent : NULL; model != NULL;
             model = model->parent) {
            if (model->class->kind != SINEWI_MODEL || !sinewi_instance_within(tie.ends[0].piece, model) ||
                !sinewi_instance_within(tie.ends[1].piece, model)) {
                continue;
            }
            if (sinewi_instance_child(model, SINEWI_HUMANOID, NULL) != NULL) {
                return model;
            }
            found = found ? found : model;
        }
    }
    return found;
}

static void stand_up(lua_State *L, sinewi_live *model, sinewi_live *root)
{
    for (sinewi_instance *at = model->instance; (at = sinewi_instance_walk(model->instance, at, NULL)) != NULL;) {
        if (sinewi_is_a(at, SINEWI_BASE_PART)) {
            sinewi_put_number(L, sinewi_relative(L, model, at), "Anchored", false);
        }
    }
    sinewi_carry_model(L, model, sinewi_part_frame(L, root), sinewi_cframe_identity);
    if (sinewi_instance_child(model->instance, SINEWI_HUMANOID, NULL) == NULL) {
        const float lowest = sinewi_model_box(L, model, sinewi_cframe_identity).min.y;
        sinewi_add_humanoid(L, model, root, SINEWI_R15, -lowest - sinewi_get_vector(root->instance, "size").y / 2);
    }
    sinewi_live *humanoid = sinewi_relative(L, model, sinewi_instance_child(model->instance, SINEWI_HUMANOID, NULL));
    complete_humanoid(L, humanoid);
    sinewi_put_instance(L, model, "PrimaryPart", root);
    sinewi_carry_model(L, model, sinewi_cframe_identity,
                       standing_at(sinewi_root_height(humanoid->instance, root->instance)));
}

sinewi_live *sinewi_make_character(lua_State *L, sinewi_game *game)
{
    const char *rig = sinewi_host_rig(L);
    if (rig == NULL || strcmp(rig, "r15") == 0 || strcmp(rig, "r6") == 0) {
        return sinewi_make_body(L, game, rig && strcmp(rig, "r6") == 0 ? SINEWI_R6 : SINEWI_R15);
    }
    const sinewi_live *top = sinewi_read_instances(L, game, rig);
    sinewi_live *model = sinewi_live_of(L, game, top ? find_model(top->instance) : NULL),
                *root = sinewi_root_part(L, model);
    if (root != NULL) {
        sinewi_instance_move(model->instance, NULL);
        stand_up(L, model, root);
        return model;
    }
    sinew_asset *body = sinewi_host_load_asset(L, rig);
    if (sinew_asset_rig_count(body) == 0) {
        sinewi_vm_raise(L, "--rig %s: the file holds no rig", rig);
    }
    return sinewi_make_guest(L, game, body, 0);
}
