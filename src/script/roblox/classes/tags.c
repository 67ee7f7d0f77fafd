/* tags.c: tags and CollectionService. A file keeps an instance's tags as names with NULs between. */
#include "script/roblox/classes/classes.h"

#include <string.h>

static const char *find_tag(const sinewi_instance *instance, const char *tag)
{
    size_t size;
    const char *tags = sinewi_get_text(instance, "Tags", &size);
    for (const char *at = tags; at < tags + size; at += strlen(at) + 1) {
        if (strcmp(at, tag) == 0) {
            return at;
        }
    }
    return NULL;
}

static void tell(lua_State *L, sinewi_live *live, sinewi_topic topic, const char *tag)
{
    sinewi_fire_topic(L, live->game->services[SINEWI_COLLECTION_SERVICE], topic, tag, sinewi_push_live(L, live));
}

void sinewi_tell_tags(lua_State *L, sinewi_live *live, sinewi_topic topic)
{
    size_t size;
    const char *tags = sinewi_get_text(live->instance, "Tags", &size);
    /* A handler may change them. */
    tags = lua_pushlstring(L, tags, size);
    for (const char *at = tags; at < tags + size; at += strlen(at) + 1) {
        tell(L, live, topic, at);
    }
    lua_pop(L, 1);
}

static int retag(lua_State *L, sinewi_live *self, bool wanted)
{
    const char *tag = sinewi_vm_check_string(L, 2, NULL), *found = find_tag(self->instance, tag);
    if (wanted == (found != NULL) || tag[0] == '\0') {
        return 0;
    }
    size_t size;
    const char *tags = sinewi_get_text(self->instance, "Tags", &size);
    /* Each piece ends with a NUL, and the last of those is left off. */
    const char *end = tags + size + (size > 0), *after = found ? found + strlen(found) + 1 : end;
    lua_pushlstring(L, tags, (size_t)((found ? found : end) - tags));
    lua_pushlstring(L, found ? after : tag, found ? (size_t)(end - after) : strlen(tag) + 1);
    lua_concat(L, 2);
    tags = lua_tolstring(L, -1, &size);
    sinewi_put(L, self, "Tags", SINEWI_TYPE_BLOB, tags, size - (size > 0));
    if (sinewi_instance_within(self->instance, self->game->tree.root)) {
        tell(L, self, wanted ? SINEWI_OF_TAG_ADDED : SINEWI_OF_TAG_REMOVED, tag);
    }
    return 0;
}

/* CollectionService's methods are those of the instance that is their first argument. */
static sinewi_live *subject_of(lua_State *L, sinewi_live *self)
{
    if (self == self->game->services[SINEWI_COLLECTION_SERVICE]) {
        self = sinewi_check_live(L, 2, SINEWI_INSTANCE);
        lua_remove(L, 1);
    }
    return self;
}

int sinewi_add_tag(lua_State *L, sinewi_live *self)
{
    return retag(L, subject_of(L, self), true);
}

int sinewi_remove_tag(lua_State *L, sinewi_live *self)
{
    return retag(L, subject_of(L, self), false);
}

int sinewi_has_tag(lua_State *L, sinewi_live *self)
{
    const sinewi_instance *instance = subject_of(L, self)->instance;
    return sinewi_push_boolean(L, find_tag(instance, sinewi_vm_check_string(L, 2, NULL)) != NULL);
}

int sinewi_get_tags(lua_State *L, sinewi_live *self)
{
    size_t size;
    const char *tags = sinewi_get_text(subject_of(L, self)->instance, "Tags", &size);
    lua_newtable(L);
    int count = 0;
    for (const char *at = tags; at < tags + size; at += strlen(at) + 1) {
        lua_pushstring(L, at);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int get_tagged(lua_State *L, sinewi_live *self)
{
    const char *tag = sinewi_vm_check_string(L, 2, NULL);
    const sinewi_instance *root = self->game->tree.root;
    lua_newtable(L);
    int count = 0;
    for (const sinewi_instance *at = root; (at = sinewi_instance_walk(root, at, NULL)) != NULL;) {
        if (find_tag(at, tag) != NULL) {
            sinewi_push_live(L, sinewi_relative(L, self, at));
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int added_signal(lua_State *L, sinewi_live *self)
{
    return sinewi_push_signal(L, self, SINEWI_OF_TAG_ADDED, sinewi_vm_check_string(L, 2, NULL));
}

static int removed_signal(lua_State *L, sinewi_live *self)
{
    return sinewi_push_signal(L, self, SINEWI_OF_TAG_REMOVED, sinewi_vm_check_string(L, 2, NULL));
}

const sinewi_binding sinewi_collection_members[] = {SINEWI_METHOD("GetTagged", get_tagged),
                                                    SINEWI_METHOD("GetInstanceAddedSignal", added_signal),
                                                    SINEWI_METHOD("GetInstanceRemovedSignal", removed_signal),
                                                    {0}};
