/* signals.c: an instance's signals. Each is made when a script first asks for it. */
#include "script/roblox/world/game.h"

#include <string.h>

typedef struct sinewi_slot {
    struct sinewi_slot *next;
    const char *name;
    sinewi_signal *signal;
    sinewi_topic topic;
} sinewi_slot;

static sinewi_slot *find_slot(const sinewi_live *live, sinewi_topic topic, const char *name)
{
    sinewi_slot *slot = live ? live->slots : NULL;
    while (slot != NULL && (slot->topic != topic || strcmp(slot->name, name) != 0)) {
        slot = slot->next;
    }
    return slot;
}

int sinewi_push_signal(lua_State *L, sinewi_live *live, sinewi_topic topic, const char *name)
{
    sinewi_slot *slot = find_slot(live, topic, name);
    if (slot == NULL) {
        slot = sinewi_game_allocate(L, live->game, sizeof *slot);
        *slot = (sinewi_slot){live->slots, sinewi_game_intern(L, live->game, name), NULL, topic};
        live->slots = slot;
        live->game->hears_hierarchy = live->game->hears_hierarchy || topic >= SINEWI_OF_TAG_ADDED ||
                                      strstr(name, "Descendant") != NULL || strstr(name, "Ancestry") != NULL;
    }
    sinewi_signal_push_lazy(L, &slot->signal, name);
    return 1;
}

void sinewi_fire_topic(lua_State *L, sinewi_live *live, sinewi_topic topic, const char *name, int argument_count)
{
    const sinewi_slot *slot = find_slot(live, topic, name);
    sinewi_signal_fire(L, slot ? slot->signal : NULL, argument_count);
}

void sinewi_fire(lua_State *L, sinewi_live *live, const char *event, int argument_count)
{
    sinewi_fire_topic(L, live, SINEWI_OF_EVENT, event, argument_count);
}

bool sinewi_is_heard(const sinewi_live *live, const char *event)
{
    const sinewi_slot *slot = find_slot(live, SINEWI_OF_EVENT, event);
    return slot != NULL && sinewi_signal_is_heard(slot->signal);
}

void sinewi_tell_changed(lua_State *L, sinewi_live *live, const char *property)
{
    if (live->slots == NULL) {
        return;
    }
    /* A NumberValue and its kin tell only of their Value, and give it in place of its name. */
    if (!sinewi_is_a(live->instance, SINEWI_VALUE_BASE)) {
        sinewi_fire(L, live, "Changed", sinewi_push_string(L, property));
    } else if (strcmp(property, "Value") == 0) {
        sinewi_push_live(L, live);
        lua_getfield(L, -1, property);
        lua_remove(L, -2);
        sinewi_fire(L, live, "Changed", 1);
    }
    sinewi_fire_topic(L, live, SINEWI_OF_PROPERTY, property, 0);
}

void sinewi_disconnect_all(lua_State *L, sinewi_live *live)
{
    for (sinewi_slot *slot = live->slots; slot != NULL; slot = slot->next) {
        sinewi_signal *signal = slot->signal;
        slot->signal = NULL;
        sinewi_signal_destroy(L, signal);
    }
}
