/* instance.c: the members that every instance has. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/neighbours.h"

#include <string.h>

static int get_name(lua_State *L, sinewi_live *self)
{
    size_t size;
    const char *name = sinewi_get_text(self->instance, "Name", &size);
    if (size == 0) {
        return sinewi_push_string(L, sinewi_name_of(self->instance));
    }
    lua_pushlstring(L, name, size);
    return 1;
}

static void set_name(lua_State *L, sinewi_live *self)
{
    if (!lua_isstring(L, 3)) {
        sinewi_raise_mismatch(L, 3, "string");
    }
    size_t size;
    const char *name = sinewi_vm_check_string(L, 3, &size);
    sinewi_rename(L, self, name, size);
}

static int get_class_name(lua_State *L, sinewi_live *self)
{
    return sinewi_push_string(L, self->instance->class->name);
}

static int push_relative(lua_State *L, const sinewi_live *self, const sinewi_instance *instance)
{
    return sinewi_push_live(L, sinewi_relative(L, self, instance));
}

static int get_parent(lua_State *L, sinewi_live *self)
{
    return push_relative(L, self, self->instance->parent);
}

static void set_parent(lua_State *L, sinewi_live *self)
{
    sinewi_set_parent(L, self, sinewi_optional_live(L, 3, SINEWI_INSTANCE));
}

static int get_archivable(lua_State *L, sinewi_live *self)
{
    return sinewi_push_boolean(L, sinewi_is_archivable(self->instance));
}

static void set_archivable(lua_State *L, sinewi_live *self)
{
    sinewi_put(L, self, "Archivable", SINEWI_TYPE_BOOL, &(uint8_t){sinewi_check_boolean(L, 3)}, 1);
}

/* ---- Finding ---- */

typedef bool matcher(const sinewi_instance *instance, const char *word);

static bool is_named(const sinewi_instance *instance, const char *name)
{
    return strcmp(sinewi_name_of(instance), name) == 0;
}

static bool is_of_class(const sinewi_instance *instance, const char *name)
{
    return strcmp(instance->class->name, name) == 0;
}

static bool inherits(const sinewi_instance *instance, const char *name)
{
    for (sinewi_kind kind = instance->class->kind; kind != SINEWI_INSTANCE; kind = sinewi_kinds[kind].base) {
        if (strcmp(sinewi_kinds[kind].name, name) == 0) {
            return true;
        }
    }
    return is_of_class(instance, name) || strcmp(name, "Instance") == 0 || strcmp(name, "Object") == 0;
}

static int find_below(lua_State *L, sinewi_live *self, matcher *matches, bool is_recursive)
{
    const char *word = sinewi_vm_check_string(L, 2, NULL);
    const sinewi_instance *at = self->instance->first_child;
    while (at != NULL && !matches(at, word)) {
        at = is_recursive ? sinewi_instance_walk(self->instance, at, NULL) : at->next;
    }
    return push_relative(L, self,
                         at == NULL && matches == is_named ? sinewi_child_or_neighbour(L, self->instance, word) : at);
}

static int find_above(lua_State *L, sinewi_live *self, matcher *matches)
{
    const char *word = sinewi_vm_check_string(L, 2, NULL);
    const sinewi_instance *at = self->instance->parent;
    while (at != NULL && !matches(at, word)) {
        at = at->parent;
    }
    return push_relative(L, self, at);
}

#define FINDER(function, search)                                                                                       \
    static int function(lua_State *L, sinewi_live *self)                                                               \
    {                                                                                                                  \
        return (search);                                                                                               \
    }

FINDER(find_child, find_below(L, self, is_named, lua_toboolean(L, 3)))
FINDER(find_child_of_class, find_below(L, self, is_of_class, false))
FINDER(find_child_which_is, find_below(L, self, inherits, lua_toboolean(L, 3)))
FINDER(find_descendant, find_below(L, self, is_named, true))
FINDER(find_ancestor, find_above(L, self, is_named))
FINDER(find_ancestor_of_class, find_above(L, self, is_of_class))
FINDER(find_ancestor_which_is, find_above(L, self, inherits))
FINDER(get_children, (sinewi_fill_folder(L, self->instance, false), sinewi_push_children(L, self, SINEWI_INSTANCE)))
FINDER(get_descendants, (sinewi_fill_folder(L, self->instance, true), sinewi_push_descendants(L, self, false)))

int sinewi_push_children(lua_State *L, sinewi_live *self, sinewi_kind kind)
{
    lua_newtable(L);
    int count = 0;
    for (const sinewi_instance *child = self->instance->first_child; child != NULL; child = child->next) {
        if (sinewi_is_a(child, kind)) {
            push_relative(L, self, child);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int wait_for_child(lua_State *L, sinewi_live *self)
{
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    const sinewi_instance *child = sinewi_child_or_neighbour(L, self->instance, name);
    return child ? push_relative(L, self, child)
                 : sinewi_wait_for_child(L, self, name, lua_isnoneornil(L, 3) ? -1 : fmax(luaL_checknumber(L, 3), 0));
}

static int is_a(lua_State *L, sinewi_live *self)
{
    return sinewi_push_boolean(L, inherits(self->instance, sinewi_vm_check_string(L, 2, NULL)));
}

static int is_descendant_of(lua_State *L, sinewi_live *self)
{
    const sinewi_live *other = sinewi_optional_live(L, 2, SINEWI_INSTANCE);
    return sinewi_push_boolean(L, other == NULL || sinewi_instance_within(self->instance->parent, other->instance));
}

static int is_ancestor_of(lua_State *L, sinewi_live *self)
{
    const sinewi_live *other = sinewi_optional_live(L, 2, SINEWI_INSTANCE);
    return sinewi_push_boolean(L, other != NULL && sinewi_instance_within(other->instance->parent, self->instance));
}

static int get_full_name(lua_State *L, sinewi_live *self)
{
    sinewi_push_full_name(L, self->instance);
    return 1;
}

/* ---- Making and unmaking ---- */

static int clone(lua_State *L, sinewi_live *self)
{
    const sinewi_kind kind = self->instance->class->kind;
    if (sinewi_script_classes[kind].origin == SINEWI_SERVICE || kind == SINEWI_DATA_MODEL || kind == SINEWI_PLAYER ||
        kind == SINEWI_ANIMATION_TRACK || kind == SINEWI_TWEEN) {
        sinewi_vm_raise(L, "%s cannot be cloned", self->instance->class->name);
    }
    return sinewi_push_live(L, sinewi_is_archivable(self->instance) ? sinewi_clone(L, self, true) : NULL);
}

static int destroy(lua_State *L, sinewi_live *self)
{
    sinewi_destroy(L, self);
    return 0;
}

static int take_out(lua_State *L, sinewi_live *self)
{
    sinewi_set_parent(L, self, NULL);
    return 0;
}

static int clear_children(lua_State *L, sinewi_live *self)
{
    lua_settop(L, 1);
    sinewi_push_children(L, self, SINEWI_INSTANCE);
    sinewi_live *child;
    for (int32_t i = 1; (child = sinewi_listed(L, 2, i)) != NULL; i++) {
        if (!child->is_locked) {
            sinewi_destroy(L, child);
        }
    }
    return 0;
}

static int property_signal(lua_State *L, sinewi_live *self)
{
    return sinewi_push_signal(L, self, SINEWI_OF_PROPERTY, sinewi_check_property(L, 2, self, false));
}

const sinewi_binding sinewi_instance_members[] = {SINEWI_PROPERTY("Name", get_name, set_name),
                                                  SINEWI_READ_ONLY("ClassName", get_class_name),
                                                  SINEWI_READ_ONLY("className", get_class_name),
                                                  SINEWI_PROPERTY("Parent", get_parent, set_parent),
                                                  SINEWI_PROPERTY("Archivable", get_archivable, set_archivable),
                                                  SINEWI_METHOD("FindFirstChild", find_child),
                                                  SINEWI_METHOD("FindFirstChildOfClass", find_child_of_class),
                                                  SINEWI_METHOD("FindFirstChildWhichIsA", find_child_which_is),
                                                  SINEWI_METHOD("FindFirstDescendant", find_descendant),
                                                  SINEWI_METHOD("FindFirstAncestor", find_ancestor),
                                                  SINEWI_METHOD("FindFirstAncestorOfClass", find_ancestor_of_class),
                                                  SINEWI_METHOD("FindFirstAncestorWhichIsA", find_ancestor_which_is),
                                                  SINEWI_METHOD("WaitForChild", wait_for_child),
                                                  SINEWI_METHOD("GetChildren", get_children),
                                                  SINEWI_METHOD("GetDescendants", get_descendants),
                                                  SINEWI_METHOD("GetFullName", get_full_name),
                                                  SINEWI_METHOD("IsA", is_a),
                                                  SINEWI_METHOD("IsDescendantOf", is_descendant_of),
                                                  SINEWI_METHOD("IsAncestorOf", is_ancestor_of),
                                                  SINEWI_METHOD("Clone", clone),
                                                  SINEWI_METHOD("Destroy", destroy),
                                                  SINEWI_METHOD("ClearAllChildren", clear_children),
                                                  SINEWI_METHOD("GetPropertyChangedSignal", property_signal),
                                                  SINEWI_METHOD("GetAttribute", sinewi_get_attribute),
                                                  SINEWI_METHOD("SetAttribute", sinewi_set_attribute),
                                                  SINEWI_METHOD("GetAttributes", sinewi_get_attributes),
                                                  SINEWI_METHOD("GetAttributeChangedSignal", sinewi_attribute_signal),
                                                  SINEWI_METHOD("AddTag", sinewi_add_tag),
                                                  SINEWI_METHOD("RemoveTag", sinewi_remove_tag),
                                                  SINEWI_METHOD("HasTag", sinewi_has_tag),
                                                  SINEWI_METHOD("GetTags", sinewi_get_tags),
                                                  SINEWI_METHOD("findFirstChild", find_child),
                                                  SINEWI_METHOD("getChildren", get_children),
                                                  SINEWI_METHOD("isA", is_a),
                                                  SINEWI_METHOD("clone", clone),
                                                  SINEWI_METHOD("destroy", destroy),
                                                  SINEWI_METHOD("Remove", take_out),
                                                  SINEWI_METHOD("remove", take_out),
                                                  SINEWI_METHOD("children", get_children),
                                                  SINEWI_SIGNAL("Changed"),
                                                  SINEWI_SIGNAL("AttributeChanged"),
                                                  SINEWI_SIGNAL("ChildAdded"),
                                                  SINEWI_SIGNAL("ChildRemoved"),
                                                  SINEWI_SIGNAL("DescendantAdded"),
                                                  SINEWI_SIGNAL("DescendantRemoving"),
                                                  SINEWI_SIGNAL("AncestryChanged"),
                                                  SINEWI_SIGNAL("Destroying"),
                                                  {0}};
