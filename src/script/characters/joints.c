/* joints.c: Joint and Motor. In a body one is a joint of that block; between parts in the scene it hangs the one's
 * node on the other's. */
#include "script/characters/thing.h"

#include <string.h>

static sinewi_link *link_of(const sinewi_thing *joint)
{
    return (sinewi_link *)(void *)joint->data;
}

static bool has_joint(const sinew_block *block, const char *key)
{
    return sinew_block_find_joint(block, key) != NULL;
}

static sinewi_cframe frame_of(const sinew_transform *transform)
{
    return sinewi_cframe_from(transform->translation, transform->rotation);
}

static void leave_body(lua_State *L, sinewi_thing *joint)
{
    sinewi_thing *body = joint->body;
    joint->body = NULL;
    if (body != NULL && has_joint(body->block, joint->key)) {
        sinew_error error;
        sinewi_check_change(L, body, sinew_block_remove_joint(body->block, joint->key, &error), &error);
    }
}

static void install(lua_State *L, sinewi_thing *joint, sinew_block_joint settings)
{
    const sinewi_thing *part0 = link_of(joint)->part0, *part1 = link_of(joint)->part1;
    sinewi_thing *body = joint->built_in ? joint->body : part0 && part1 ? part1->body : NULL;
    if (body != NULL && part0 != NULL && part0 != body &&
        (part0->body != body || sinew_block_find_limb(body->block, part0->key) == NULL)) {
        return; /* Its part0 is on the way into the body, and installs it on arriving. */
    }
    sinew_error error;
    if (body != joint->body) {
        leave_body(L, joint);
        joint->body = body;
        if (body != NULL) {
            sinewi_choose_key(L, joint, has_joint);
        }
    }
    if (body != NULL && !joint->built_in && part0 != NULL && part1 != NULL) {
        settings.name = joint->key;
        settings.part0 = part0 == body ? "" : part0->key;
        settings.part1 = part1->key;
    }
    if (body != NULL) {
        const sinew_rig *rig = sinew_animator_rig(sinew_block_animator(body->block));
        const sinew_result result = sinew_block_set_joint(body->block, &settings, &error);
        sinewi_check_change(L, rig == sinew_animator_rig(sinew_block_animator(body->block)) ? NULL : body, result,
                            &error);
    } else if (part0 != NULL && part1 != NULL) {
        const sinewi_cframe seat = sinewi_cframe_multiply(frame_of(&settings.c0), frame_of(&settings.transform));
        const sinew_transform local =
            sinewi_cframe_transform(sinewi_cframe_multiply(seat, sinewi_cframe_invert(frame_of(&settings.c1))));
        sinew_scene *scene = sinewi_host_scene(L);
        sinewi_vm_check(L, sinew_node_set_parent(scene, part1->node, sinewi_nearest_node(part0), false, &error),
                        &error);
        sinew_node_set_transform(scene, part1->node, &local);
    }
}

void sinewi_install_joint(lua_State *L, sinewi_thing *joint)
{
    install(L, joint, link_of(joint)->joint);
}

/* What it held stays where it is, unless it is `going`. */
static void set_parts(lua_State *L, sinewi_thing *joint, sinewi_thing *part0, sinewi_thing *part1,
                      const sinewi_thing *going)
{
    sinewi_link *link = link_of(joint);
    sinewi_thing *freed = link->part1;
    if (freed != NULL && freed != going && link->part0 != NULL) {
        const sinew_transform local = sinewi_cframe_transform(
            sinewi_cframe_within(sinewi_world_frame(L, freed->parent), sinewi_world_frame(L, freed)));
        sinew_scene *scene = sinewi_host_scene(L);
        sinew_node_set_parent(scene, freed->node, sinewi_nearest_node(freed->parent), false, NULL);
        sinew_node_set_transform(scene, freed->node, &local);
    }
    if (freed != NULL) {
        SINEWI_DATA(sinewi_part, freed)->holder = NULL;
    }
    link->part0 = part0;
    link->part1 = part1;
    if (part1 != NULL) {
        SINEWI_DATA(sinewi_part, part1)->holder = joint;
    }
    leave_body(L, joint);
    if (freed != NULL && freed != going && freed != part1) {
        sinewi_rehouse(L, freed);
    }
    if (part1 != NULL) {
        sinewi_rehouse(L, part1);
    }
}

void sinewi_part_from_joints(lua_State *L, const sinewi_thing *thing)
{
    const sinewi_things *joints = &sinewi_place_of(L)->joints;
    for (int32_t i = 0; i < joints->count; i++) {
        const sinewi_link *link = joints->items[i] ? link_of(joints->items[i]) : NULL;
        if (link != NULL && (link->part0 == thing || link->part1 == thing)) {
            set_parts(L, joints->items[i], link->part0 == thing ? NULL : link->part0,
                      link->part1 == thing ? NULL : link->part1, thing);
        }
    }
}

static void change_parts(lua_State *L, sinewi_thing *joint, sinewi_thing *part0, sinewi_thing *part1)
{
    if (joint->built_in) {
        sinewi_vm_raise(L, "the joint \"%s\" is built in; only its transform and scale can be set", joint->name);
    }
    const sinewi_thing *holder = part1 ? SINEWI_DATA(sinewi_part, part1)->holder : NULL;
    if (part1 != NULL && (part1->built_in || (holder != NULL && holder != joint))) {
        sinewi_vm_raise(L, "\"%s\" is already held by another joint", part1->name);
    }
    if (part1 != NULL) {
        sinewi_refuse_loop(L, part1, part0);
    }
    set_parts(L, joint, part0, part1, NULL);
}

/* A built-in joint's, which may have been destroyed. */
static int push_limb(lua_State *L, const sinewi_thing *body, const char *key)
{
    const sinewi_thing *at = body;
    while (key[0] != '\0' && at != NULL &&
           (at->body != body || !at->built_in || at->class != &sinewi_limb_class || strcmp(at->key, key) != 0)) {
        at = sinewi_next_thing(body, at);
    }
    return sinewi_push_thing(L, at);
}

static const void *load_joint(const sinewi_thing *joint)
{
    const sinew_block_joint *found = joint->built_in ? sinew_block_find_joint(joint->body->block, joint->key) : NULL;
    return found ? found : &link_of(joint)->joint;
}

static void store_joint(lua_State *L, sinewi_thing *joint, const void *edited)
{
    if (!joint->built_in || has_joint(joint->body->block, joint->key)) {
        install(L, joint, *(const sinew_block_joint *)edited);
    }
    link_of(joint)->joint = *(const sinew_block_joint *)edited;
}

static int get_part(lua_State *L, sinewi_thing *joint)
{
    const bool first = lua_tostring(L, 2)[4] == '0';
    const sinew_block_joint *own = joint->built_in ? sinew_block_find_joint(joint->body->block, joint->key) : NULL;
    return own ? push_limb(L, joint->body, first ? own->part0 : own->part1)
               : sinewi_push_thing(L, first ? link_of(joint)->part0 : link_of(joint)->part1);
}

static void set_part0(lua_State *L, sinewi_thing *joint)
{
    sinewi_thing *part0 = lua_isnil(L, 3) ? NULL : sinewi_check_thing(L, 3, &sinewi_placed_thing);
    if (part0 != NULL && part0->block == NULL && !sinewi_thing_is(part0, &sinewi_part_class)) {
        sinewi_vm_raise(L, "part0 is a %s; it must be a Part, a Limb or a Character", part0->class->name);
    }
    change_parts(L, joint, part0, link_of(joint)->part1);
}

static void set_part1(lua_State *L, sinewi_thing *joint)
{
    change_parts(L, joint, link_of(joint)->part0,
                 lua_isnil(L, 3) ? NULL : sinewi_check_thing(L, 3, &sinewi_part_class));
}

static void create_joint(lua_State *L, sinewi_thing *joint)
{
    sinew_block_joint_init(&link_of(joint)->joint, sizeof(sinew_block_joint));
    if (!joint->built_in) {
        sinewi_enlist(L, &sinewi_place_of(L)->joints, joint);
    }
}

static void destroy_joint(lua_State *L, sinewi_thing *joint)
{
    if (!joint->built_in) {
        set_parts(L, joint, NULL, NULL, NULL);
        sinewi_delist(&sinewi_place_of(L)->joints, joint);
    }
}

/* clang-format off */
const sinewi_thing_class sinewi_joint_class = {
    .name = "Joint", .base = &sinewi_any_thing, .data_size = sizeof(sinewi_link),
    .accessors = (const sinewi_accessor[]){{"part0", get_part, set_part0}, {"part1", get_part, set_part1}, {0}},
    .records = (const sinewi_record[]){
        {&sinewi_fields_in[SINEWI_IN_JOINT], NULL, " transform scale c0 c1 ", sizeof(sinew_block_joint), load_joint,
         store_joint}, {0}},
    .create = create_joint, .destroy = destroy_joint};

const sinewi_thing_class sinewi_motor_class = {
    .name = "Motor", .base = &sinewi_joint_class, .data_size = sizeof(sinewi_link),
    .create = create_joint, .destroy = destroy_joint};
/* clang-format on */
