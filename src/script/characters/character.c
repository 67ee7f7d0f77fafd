/* character.c: Character, and the pieces of it that are only properties: hitbox, appearance, armour and wings. */
#include "script/characters/thing.h"
#include "sinew/block_scene.h"

#include <string.h>

static const void *load_state(const sinewi_thing *thing)
{
    return sinew_block_get_state(thing->body->block);
}

static void store_state(lua_State *L, sinewi_thing *thing, const void *edited)
{
    sinew_error error;
    sinewi_vm_check(L, sinew_block_set_state(thing->body->block, edited, &error), &error);
}

static const void *load_desc(const sinewi_thing *thing)
{
    return sinew_block_describe(thing->body->block);
}

static void store_desc(lua_State *L, sinewi_thing *thing, const void *edited)
{
    sinew_error error;
    sinewi_check_change(L, thing->body, sinew_block_configure(thing->body->block, edited, &error), &error);
}

static const void *load_profile(const sinewi_thing *thing)
{
    return sinew_mover_get_profile(sinew_block_mover(thing->block));
}

static void store_profile(lua_State *L, sinewi_thing *thing, const void *edited)
{
    sinew_error error;
    sinewi_vm_check(L, sinew_mover_set_profile(sinew_block_mover(thing->block), edited, &error), &error);
}

static int get_slim(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_boolean(L, sinew_block_is_slim(thing->body->block));
}

static void set_slim(lua_State *L, sinewi_thing *thing)
{
    sinew_block_desc desc = *sinew_block_describe(thing->body->block);
    desc.arms = sinewi_check_boolean(L, 3) ? SINEW_ARMS_SLIM : SINEW_ARMS_WIDE;
    store_desc(L, thing, &desc);
}

static int get_hitbox_size(lua_State *L, sinewi_thing *thing)
{
    const sinew_box box = sinew_block_hitbox(thing->body->block);
    return sinewi_push_vector3(L, sinewi_vec3_subtract(box.max, box.min));
}

static void set_hitbox_size(lua_State *L, sinewi_thing *thing)
{
    (void)thing;
    sinewi_host_warn(L, "the hitbox is the engine's output, so writing it does nothing; set radius and height");
}

static sinew_vec3 velocity_of(const sinewi_thing *body)
{
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    sinew_mover_query(sinew_block_mover(body->block), &status);
    return status.velocity;
}

static void launch(lua_State *L, const sinewi_thing *body, sinew_vec3 velocity)
{
    if (sinew_mover_set_velocity(sinew_block_mover(body->block), velocity) != SINEW_OK) {
        sinewi_vm_raise(L, "the velocity is NaN or infinite");
    }
}

static int get_velocity(lua_State *L, sinewi_thing *body)
{
    return sinewi_push_vector3(L, velocity_of(body));
}

static void set_velocity(lua_State *L, sinewi_thing *body)
{
    launch(L, body, sinewi_check_vector3(L, 3));
}

static int apply_impulse(lua_State *L)
{
    const sinewi_thing *body = sinewi_check_thing(L, 1, &sinewi_character_class);
    launch(L, body, sinewi_vec3_add(velocity_of(body), sinewi_check_vector3(L, 2)));
    return 0;
}

/* clang-format off */
#define DESC_RECORD(owner) {&sinewi_fields_in[SINEWI_IN_DESC], owner, NULL, sizeof(sinew_block_desc), load_desc, store_desc}

static const sinewi_thing_class hitbox_class = {
    .name = "Hitbox", .base = &sinewi_placed_thing,
    .accessors = (const sinewi_accessor[]){{"size", get_hitbox_size, set_hitbox_size}, {0}}};
static const sinewi_thing_class appearance_class = {
    .name = "Appearance", .base = &sinewi_any_thing,
    .accessors = (const sinewi_accessor[]){{"slim", get_slim, set_slim}, {0}},
    .records = (const sinewi_record[]){DESC_RECORD("appearance"), {0}}};
static const sinewi_thing_class armour_class = {
    .name = "Armour", .base = &sinewi_any_thing, .records = (const sinewi_record[]){DESC_RECORD("armour"), {0}}};
static const sinewi_thing_class wings_class = {
    .name = "Wings", .base = &sinewi_any_thing, .records = (const sinewi_record[]){DESC_RECORD("wings"), {0}}};
static const sinewi_thing_class backpack_class = {.name = "Backpack", .base = &sinewi_any_thing};
/* clang-format on */

/* A limb's key is its path, such as "head.overlay", and a parent is listed before its children. */
static void add_limbs(lua_State *L, sinewi_thing *body)
{
    const sinew_block_limb *limb;
    for (int32_t i = 0; (limb = sinew_block_limb_at(body->block, i)) != NULL; i++) {
        const char *dot = strrchr(limb->name, '.');
        sinewi_thing *parent = dot ? sinewi_find_child(body, limb->parent) : NULL;
        sinewi_thing *made =
            sinewi_make_piece(L, &sinewi_limb_class, parent ? parent : body, dot ? dot + 1 : limb->name, limb->name);
        SINEWI_DATA(sinewi_part, made)->material = "plastic";
    }
}

static void add_pieces(lua_State *L, sinewi_thing *body)
{
    static const struct {
        const sinewi_thing_class *class;
        const char *name;
    } pieces[] = {
        {&hitbox_class, "hitbox"},     {&sinewi_humanoid_class, "humanoid"}, {&sinewi_animator_class, "animator"},
        {&backpack_class, "backpack"}, {&appearance_class, "appearance"},    {&armour_class, "armour"},
        {&wings_class, "wings"}};
    for (size_t i = 0; i < SINEWI_COUNT(pieces); i++) {
        sinewi_make_piece(L, pieces[i].class, body, pieces[i].name, NULL);
    }
    sinewi_thing *joints = sinewi_make_piece(L, &sinewi_folder_class, body, "joints", NULL);
    const sinew_block_joint *joint;
    for (int32_t i = 0; (joint = sinew_block_joint_at(body->block, i)) != NULL; i++) {
        sinewi_motor_class.create(L, sinewi_make_piece(L, &sinewi_motor_class, joints, joint->name, joint->name));
    }
}

static void create_character(lua_State *L, sinewi_thing *body)
{
    sinewi_place *place = sinewi_place_of(L);
    sinew_scene *scene = sinewi_host_scene(L);
    sinew_block *block;
    sinew_error error;
    sinewi_vm_check(L, sinew_block_create(place->wardrobe, NULL, &block, &error), &error);
    const sinew_result given = sinew_node_set_block(scene, body->node, block, &error);
    sinew_block_release(block);
    sinewi_vm_check(L, given, &error);
    body->block = sinew_node_block(scene, body->node);
    body->body = body;

    sinew_node_mover_desc desc;
    sinew_node_mover_desc_init(&desc, sizeof desc);
    desc.mover = sinew_block_mover(body->block);
    desc.rides = body == place->player;
    sinewi_vm_check(L, sinew_node_set_mover(scene, body->node, &desc, &error), &error);
    add_limbs(L, body);
    add_pieces(L, body);
    sinewi_enlist(L, &place->bodies, body);
}

static void destroy_character(lua_State *L, sinewi_thing *body)
{
    sinewi_place *place = sinewi_place_of(L);
    sinewi_part_from_joints(L, body);
    sinewi_delist(&place->bodies, body);
    place->player = place->player == body ? NULL : place->player;
    place->subject = place->subject == body ? NULL : place->subject;
    body->block = NULL;
}

/* clang-format off */
const sinewi_thing_class sinewi_character_class = {
    .name = "Character", .base = &sinewi_placed_thing, .has_node = true,
    .methods = (const luaL_Reg[]){{"applyImpulse", apply_impulse}, {0}},
    .accessors = (const sinewi_accessor[]){{"velocity", get_velocity, set_velocity}, {0}},
    .records = (const sinewi_record[]){
        {&sinewi_fields_in[SINEWI_IN_STATE], NULL, NULL, sizeof(sinew_block_state), load_state, store_state},
        {&sinewi_fields_in[SINEWI_IN_PROFILE], "character", NULL, sizeof(sinew_mover_profile), load_profile, store_profile},
        DESC_RECORD("character"), {0}},
    .create = create_character, .destroy = destroy_character};
/* clang-format on */
