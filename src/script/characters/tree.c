/* tree.c: making, finding, moving and destroying things. Those that have nodes keep them in a tree of the same shape.
 */
#include "script/characters/thing.h"

#include <string.h>

static const sinewi_thing_class *const addable[] = {
    &sinewi_character_class, &sinewi_part_class,     &sinewi_limb_class,    &sinewi_joint_class, &sinewi_motor_class,
    &sinewi_folder_class,    &sinewi_model_class,    &sinewi_tool_class,    &sinewi_pose_class,  &sinewi_marker_class,
    &sinewi_animation_class, &sinewi_sequence_class, &sinewi_keyframe_class};

bool sinewi_thing_is(const sinewi_thing *thing, const sinewi_thing_class *class)
{
    const sinewi_thing_class *own = thing ? thing->class : NULL;
    while (own != NULL && own != class) {
        own = own->base;
    }
    return own != NULL;
}

sinewi_thing *sinewi_find_child(const sinewi_thing *thing, const char *name)
{
    sinewi_thing *child = thing->first_child;
    while (child != NULL && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return child;
}

sinewi_thing *sinewi_next_thing(const sinewi_thing *top, const sinewi_thing *thing)
{
    if (thing->first_child != NULL) {
        return thing->first_child;
    }
    while (thing != top && thing->next == NULL) {
        thing = thing->parent;
    }
    return thing == top ? NULL : thing->next;
}

sinew_node sinewi_nearest_node(const sinewi_thing *thing)
{
    while (thing != NULL && thing->node.id == 0) {
        thing = thing->parent;
    }
    return thing ? thing->node : (sinew_node){0};
}

static bool is_within(const sinewi_thing *thing, const sinewi_thing *top)
{
    while (thing != NULL && thing != top) {
        thing = thing->parent;
    }
    return thing != NULL;
}

/* NULL only takes it from its parent. */
static void relink(sinewi_thing *thing, sinewi_thing *parent)
{
    if (thing->parent != NULL) {
        *(thing->previous ? &thing->previous->next : &thing->parent->first_child) = thing->next;
        *(thing->next ? &thing->next->previous : &thing->parent->last_child) = thing->previous;
    }
    thing->parent = parent;
    thing->previous = parent ? parent->last_child : NULL;
    thing->next = NULL;
    if (parent != NULL) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = thing;
        parent->last_child = thing;
    }
}

static sinewi_thing *make(lua_State *L, const sinewi_thing_class *class, sinewi_thing *parent, const char *name)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    sinewi_thing *thing = sinewi_vm_new(L, &sinewi_thing_type, sizeof *thing + class->data_size);
    thing->class = class;
    thing->name = class->name;
    thing->self = sinewi_vm_ref(L, -1);
    thing->name = name ? sinewi_hold_text(L, thing, "name", name) : class->name;
    relink(thing, parent);
    return thing;
}

sinewi_thing *sinewi_make_thing(lua_State *L, const sinewi_thing_class *class, sinewi_thing *parent, const char *name)
{
    sinewi_thing *thing = make(L, class, parent, name);
    if (class->has_node) {
        sinew_node_desc desc;
        sinew_node_desc_init(&desc, sizeof desc);
        desc.name = thing->name;
        desc.parent = sinewi_nearest_node(parent);
        desc.user = thing;
        sinew_error error;
        sinewi_vm_check(L, sinew_scene_add_node(sinewi_host_scene(L), &desc, &thing->node, &error), &error);
    }
    return thing;
}

sinewi_thing *sinewi_make_piece(lua_State *L, const sinewi_thing_class *class, sinewi_thing *parent, const char *name,
                                const char *key)
{
    sinewi_thing *piece = make(L, class, parent, name);
    piece->built_in = true;
    piece->body = parent->body;
    piece->key = key ? sinewi_hold_text(L, piece, "key", key) : NULL;
    lua_pop(L, 1);
    return piece;
}

void sinewi_follow_player(lua_State *L)
{
    const sinewi_place *place = sinewi_place_of(L);
    const sinew_scene *scene = sinewi_host_scene(L);
    const sinew_node carrier = place->player ? sinew_node_parent(scene, place->player->node) : (sinew_node){0};
    if (place->player != NULL && carrier.id != sinewi_nearest_node(place->player->parent).id) {
        sinewi_thing *deck = sinew_node_user(scene, carrier);
        deck = deck && !is_within(deck, place->player) ? deck : place->world;
        relink(place->player, deck);
    }
}

/* Children go first, so that each still finds its body whole. */
void sinewi_destroy_thing(lua_State *L, sinewi_thing *thing)
{
    sinewi_thing *player = sinewi_place_of(L)->player;
    if (player != NULL && player != thing && is_within(player, thing)) {
        sinew_node_set_parent(sinewi_host_scene(L), player->node, (sinew_node){0}, true, NULL);
        relink(player, sinewi_place_of(L)->world);
    }
    for (sinewi_thing *at = thing, *above = thing->parent; at != above;) {
        if (at->first_child != NULL) {
            at->going = true;
            at = at->last_child;
            continue;
        }
        if (at->class->destroy != NULL) {
            at->class->destroy(L, at);
        }
        for (int i = 0; i < SINEWI_MOST_SIGNALS; i++) {
            sinewi_signal *signal = at->signals[i];
            at->signals[i] = NULL;
            sinewi_signal_destroy(L, signal);
        }
        sinew_node_remove(sinewi_host_scene(L), at->node);
        sinewi_thing *parent = at->parent;
        const sinewi_ref self = at->self;
        relink(at, NULL);
        at->self = 0;
        at->body = NULL;
        sinewi_vm_unref(L, self);
        at = parent;
    }
}

void sinewi_set_thing_parent(lua_State *L, sinewi_thing *thing, sinewi_thing *parent)
{
    if (thing->built_in) {
        sinewi_vm_raise(L, "\"%s\" is built in, and cannot be given another parent", thing->name);
    }
    sinewi_refuse_loop(L, thing, parent);
    /* Its own node, or else the highest of its descendants'. A node that a joint holds stays with that. */
    const sinew_node from = sinewi_nearest_node(thing->parent), to = sinewi_nearest_node(parent);
    for (sinewi_thing *at = thing; at != NULL; at = thing->node.id != 0 ? NULL : sinewi_next_thing(thing, at)) {
        sinew_error error;
        if (at->node.id != 0 && sinewi_nearest_node(at->parent).id == from.id && sinewi_holding_part(at) == NULL) {
            sinewi_vm_check(L, sinew_node_set_parent(sinewi_host_scene(L), at->node, to, false, &error), &error);
        }
    }
    relink(thing, parent);
    if (thing->class->moved != NULL) {
        thing->class->moved(L, thing);
    }
    sinewi_rehouse(L, thing);
}

/* ---- What every thing has ---- */

static const char *addable_name(const void *unused, int32_t index)
{
    (void)unused;
    return addable[index]->name;
}

/* Takes the new thing and its properties. */
static int furnish(lua_State *L)
{
    sinewi_thing *thing = lua_touserdata(L, 1);
    if (thing->class->create != NULL) {
        thing->class->create(L, thing);
    }
    lua_settop(L, 2);
    for (lua_pushnil(L); !lua_isnil(L, 2) && sinewi_vm_next(L, 2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_settable(L, 1);
    }
    return 0;
}

static int add(lua_State *L)
{
    sinewi_thing *parent = sinewi_check_thing(L, 1, &sinewi_any_thing);
    const char *class_name = sinewi_vm_check_string(L, 2, NULL);
    lua_settop(L, 3);
    if (!lua_isnil(L, 3) && !lua_istable(L, 3)) {
        sinewi_vm_raise_type(L, 3, "table");
    }
    size_t kind = 0;
    while (strcmp(addable[kind]->name, class_name) != 0) {
        if (++kind == SINEWI_COUNT(addable)) {
            sinewi_vm_raise_unknown(L, class_name, "class to add", SINEWI_COUNT(addable), addable_name, NULL);
        }
    }
    const bool named = lua_istable(L, 3) && lua_getfield(L, 3, "name") == LUA_TSTRING;
    sinewi_check_thing(L, 1, &sinewi_any_thing); /* Reading the table may have run a script. */
    sinewi_thing *thing = sinewi_make_thing(L, addable[kind], parent, named ? lua_tostring(L, -1) : NULL);
    lua_pushcfunction(L, furnish);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, 3);
    if (lua_pcall(L, 2, 0, 0) != LUA_OK) {
        sinewi_destroy_thing(L, thing);
        lua_error(L);
    }
    return 1;
}

static int find(lua_State *L)
{
    const sinewi_thing *thing = sinewi_check_thing(L, 1, &sinewi_any_thing);
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    const sinewi_thing *found = sinewi_find_child(thing, name);
    for (const sinewi_thing *at = thing; !found && lua_toboolean(L, 3) && (at = sinewi_next_thing(thing, at));) {
        found = strcmp(at->name, name) == 0 ? at : NULL;
    }
    return sinewi_push_thing(L, found);
}

static int list(lua_State *L, bool deep)
{
    const sinewi_thing *thing = sinewi_check_thing(L, 1, &sinewi_any_thing);
    lua_newtable(L);
    int32_t count = 0;
    for (const sinewi_thing *at = thing->first_child; at != NULL; at = deep ? sinewi_next_thing(thing, at) : at->next) {
        sinewi_push_thing(L, at);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int children(lua_State *L)
{
    return list(L, false);
}

static int descendants(lua_State *L)
{
    return list(L, true);
}

static int is_a(lua_State *L)
{
    const sinewi_thing_class *class = ((sinewi_thing *)sinewi_vm_check_object(L, 1, &sinewi_thing_type))->class;
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    while (class != NULL && strcmp(class->name, name) != 0) {
        class = class->base;
    }
    return sinewi_push_boolean(L, class != NULL);
}

static int is_descendant_of(lua_State *L)
{
    const sinewi_thing *thing = sinewi_check_thing(L, 1, &sinewi_any_thing);
    return sinewi_push_boolean(L, is_within(thing->parent, sinewi_check_thing(L, 2, &sinewi_any_thing)));
}

static int destroy(lua_State *L)
{
    sinewi_thing *thing = sinewi_vm_check_object(L, 1, &sinewi_thing_type);
    const bool is_limb = sinewi_thing_is(thing, &sinewi_limb_class) && thing->self != 0 && thing->key != NULL &&
                         strcmp(thing->key, "root") != 0;
    if (thing->self != 0 && thing->built_in && !is_limb) {
        sinewi_vm_raise(L, "\"%s\" is built in, and cannot be destroyed on its own", thing->name);
    }
    /* The cape is the Character's child, but goes with the torso. */
    for (sinewi_thing *at = thing->built_in && is_limb ? thing->body->first_child : NULL, *next; at != NULL;
         at = next) {
        next = at->next;
        if (at->built_in && at->class == &sinewi_limb_class &&
            strcmp(sinew_block_find_limb(at->body->block, at->key)->parent, thing->key) == 0) {
            sinewi_destroy_thing(L, at);
        }
    }
    if (thing->self != 0) {
        sinewi_destroy_thing(L, thing);
    }
    return 0;
}

static int get_name(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_string(L, thing->name);
}

static void set_name(lua_State *L, sinewi_thing *thing)
{
    thing->name = sinewi_hold_text(L, thing, "name", sinewi_vm_check_string(L, 3, NULL));
    sinew_node_set_name(sinewi_host_scene(L), thing->node, thing->name);
}

static int get_class_name(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_string(L, thing->class->name);
}

static int get_parent(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_thing(L, thing->parent);
}

static void set_parent(lua_State *L, sinewi_thing *thing)
{
    sinewi_set_thing_parent(L, thing, sinewi_check_thing(L, 3, &sinewi_any_thing));
}

/* clang-format off */
const sinewi_thing_class sinewi_any_thing = {
    .name = "Instance",
    .methods = (const luaL_Reg[]){
        {"add", add}, {"find", find}, {"children", children}, {"descendants", descendants}, {"isA", is_a},
        {"isDescendantOf", is_descendant_of}, {"destroy", destroy}, {0}},
    .accessors = (const sinewi_accessor[]){
        {"name", get_name, set_name}, {"parent", get_parent, set_parent}, {"className", get_class_name, NULL}, {0}}};

const sinewi_thing_class sinewi_folder_class = {.name = "Folder", .base = &sinewi_any_thing};
/* clang-format on */
