/* binding.c: an instance as a script's value. Each has one object, and each class one table of its members by name. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/neighbours.h"

#include <string.h>

enum { MOST_NAMES_COMPARED = 400 };

static const sinewi_vm_class instance_class;

int sinewi_push_live(lua_State *L, sinewi_live *live)
{
    if (live != NULL && live->handle == 0) {
        *(sinewi_live **)sinewi_vm_new(L, &instance_class, sizeof live) = live;
        live->handle = sinewi_vm_ref(L, -1);
    } else {
        sinewi_vm_push_ref(L, live ? live->handle : 0);
    }
    return 1;
}

sinewi_live *sinewi_test_live(lua_State *L, int index)
{
    sinewi_live **object = sinewi_vm_test(L, index, &instance_class);
    return object ? *object : NULL;
}

sinewi_live *sinewi_check_live(lua_State *L, int index, sinewi_kind kind)
{
    sinewi_live *live = sinewi_test_live(L, index);
    if (live == NULL) {
        sinewi_raise_mismatch(L, index, sinewi_kinds[kind].name);
    }
    if (!sinewi_is_a(live->instance, kind)) {
        sinewi_vm_raise(L, "%s expected, got the %s \"%s\"", sinewi_kinds[kind].name, live->instance->class->name,
                        sinewi_name_of(live->instance));
    }
    return live;
}

sinewi_live *sinewi_optional_live(lua_State *L, int index, sinewi_kind kind)
{
    return lua_isnoneornil(L, index) ? NULL : sinewi_check_live(L, index, kind);
}

/* ---- Members ---- */

typedef struct resolved {
    sinewi_binding binding;
    sinewi_kind owner;
} resolved;

static int call_method(lua_State *L)
{
    const resolved *method = lua_touserdata(L, lua_upvalueindex(1));
    sinewi_live *self = sinewi_test_live(L, 1);
    if (self == NULL || !sinewi_is_a(self->instance, method->owner)) {
        sinewi_vm_raise(L, "Expected ':' not '.' calling member function %s", method->binding.name);
    }
    return method->binding.call(L, self);
}

static void add_members(lua_State *L, sinewi_game *game, sinewi_kind kind)
{
    if (kind != SINEWI_INSTANCE) {
        add_members(L, game, sinewi_kinds[kind].base);
    }
    sinewi_binding binding;
    for (int32_t i = 0; (binding = sinewi_own_member(kind, i)).name != NULL; i++) {
        resolved *member = sinewi_game_allocate(L, game, sizeof *member);
        *member = (resolved){binding, kind};
        lua_pushlightuserdata(L, member);
        if (binding.call != NULL) {
            lua_pushcclosure(L, call_method, 1);
        }
        lua_setfield(L, -2, binding.name);
    }
}

/* Pushes a method's function, any other member's `resolved`, or nil; and gives the type of that. */
static int look_up(lua_State *L, const sinewi_live *self, int name)
{
    sinewi_ref *members = &self->game->members[self->instance->class->kind];
    if (*members == 0) {
        lua_newtable(L);
        add_members(L, self->game, self->instance->class->kind);
        *members = sinewi_vm_ref(L, -1);
    } else {
        sinewi_vm_push_ref(L, *members);
    }
    lua_pushvalue(L, name);
    const int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

static const char *name_in_list(const void *names, int32_t index)
{
    return ((const char *const *)names)[index];
}

static bool is_property(const sinewi_binding *binding)
{
    return binding->get != NULL || binding->stored != NULL;
}

_Noreturn static void raise_unknown(lua_State *L, const sinewi_live *self, const char *wanted, bool only_properties)
{
    const char *names[MOST_NAMES_COMPARED];
    int32_t count = 0;
    for (sinewi_kind kind = self->instance->class->kind;; kind = sinewi_kinds[kind].base) {
        sinewi_binding binding;
        for (int32_t i = 0; count < MOST_NAMES_COMPARED && (binding = sinewi_own_member(kind, i)).name != NULL; i++) {
            names[count] = binding.name;
            count += !only_properties || is_property(&binding);
        }
        if (kind == SINEWI_INSTANCE) {
            break;
        }
    }
    for (const sinewi_instance *child = self->instance->first_child;
         child && !only_properties && count < MOST_NAMES_COMPARED; child = child->next) {
        names[count++] = sinewi_name_of(child);
    }
    const char *path = sinewi_push_full_name(L, self->instance);
    sinewi_vm_raise_unknown(L, wanted, lua_pushfstring(L, "member of %s \"%s\"", self->instance->class->name, path),
                            count, name_in_list, names);
}

static int get(lua_State *L, sinewi_live *self, const sinewi_binding *binding)
{
    return binding->stored ? sinewi_get_stored(L, self, binding->stored)
           : binding->get  ? binding->get(L, self)
                           : sinewi_push_signal(L, self, SINEWI_OF_EVENT, binding->name);
}

static int index_instance(lua_State *L)
{
    sinewi_live *self = sinewi_check_live(L, 1, SINEWI_INSTANCE);
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    const int type = look_up(L, self, 2);
    if (type != LUA_TNIL) {
        return type == LUA_TFUNCTION ? 1 : get(L, self, lua_touserdata(L, -1));
    }
    const sinewi_instance *child = sinewi_child_or_neighbour(L, self->instance, name);
    if (child != NULL) {
        return sinewi_push_live(L, sinewi_relative(L, self, child));
    }
    const sinewi_kind service = sinewi_kind_named(name);
    if (self->instance == self->game->tree.root && sinewi_script_classes[service].origin == SINEWI_SERVICE) {
        return sinewi_push_live(L, sinewi_service(L, self->game, service));
    }
    raise_unknown(L, self, name, false);
}

static const sinewi_binding *find_property(lua_State *L, int index, const sinewi_live *self, bool must_be_writable)
{
    const char *name = sinewi_vm_check_string(L, index, NULL);
    const sinewi_binding *binding = look_up(L, self, index) == LUA_TLIGHTUSERDATA ? lua_touserdata(L, -1) : NULL;
    lua_pop(L, 1);
    if (binding == NULL || !is_property(binding)) {
        raise_unknown(L, self, name, true);
    }
    if (must_be_writable && binding->set == NULL && binding->stored == NULL) {
        sinewi_vm_raise(L, "Unable to assign property %s. Property is read only", name);
    }
    return binding;
}

const char *sinewi_check_property(lua_State *L, int index, sinewi_live *self, bool must_be_writable)
{
    return find_property(L, index, self, must_be_writable)->name;
}

/* Properties that are another's under a different aspect, and so change with it. */
static const char *const frame_aspects[] = {"CFrame", "Position", "Orientation"};

static int assign(lua_State *L)
{
    sinewi_live *self = sinewi_check_live(L, 1, SINEWI_INSTANCE);
    const sinewi_binding *binding = find_property(L, 2, self, true);
    /* A move tells of itself, however it came about. */
    const bool is_heard = self->slots != NULL && strcmp(binding->name, "Parent") != 0;
    const bool has_aspects = self->piece != NULL || sinewi_is_a(self->instance, SINEWI_ATTACHMENT);
    const char *watched[1 + SINEWI_COUNT(frame_aspects)] = {binding->name};
    int count = is_heard;
    for (size_t i = 0; is_heard && has_aspects && i < SINEWI_COUNT(frame_aspects); i++) {
        watched[count] = frame_aspects[i];
        count += strcmp(binding->name, frame_aspects[i]) != 0;
    }
    for (int i = 0; i < count; i++) {
        lua_getfield(L, 1, watched[i]);
    }
    if (binding->stored != NULL) {
        sinewi_set_stored(L, self, binding->stored);
    } else {
        binding->set(L, self);
    }
    for (int i = 0; i < count; i++) {
        lua_getfield(L, 1, watched[i]);
        if (!lua_compare(L, 4 + i, -1, LUA_OPEQ)) {
            sinewi_tell_changed(L, self, watched[i]);
        }
    }
    return 0;
}

static int to_text(lua_State *L)
{
    return sinewi_push_string(L, sinewi_name_of(sinewi_check_live(L, 1, SINEWI_INSTANCE)->instance));
}

static const sinewi_vm_class instance_class = {
    .name = "Instance",
    .metamethods =
        (const luaL_Reg[]){{"__index", index_instance}, {"__newindex", assign}, {"__tostring", to_text}, {0}}};
