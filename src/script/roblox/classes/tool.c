/* tool.c: what a character holds and wears. As in Roblox, being a child of the character is what equips it. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/linkage.h"

#include <string.h>

#define GRIP "RightGrip"
#define ACCESSORY_WELD "AccessoryWeld"

static bool is_character(const sinewi_instance *model)
{
    return sinewi_instance_child(model, SINEWI_HUMANOID, NULL) != NULL;
}

static sinewi_live *child_part(lua_State *L, const sinewi_live *parent, const char *name)
{
    return sinewi_relative(L, parent, sinewi_instance_child(parent->instance, SINEWI_BASE_PART, name));
}

static sinewi_live *hand_of(lua_State *L, const sinewi_live *character)
{
    sinewi_live *hand = child_part(L, character, "RightHand");
    return hand ? hand : child_part(L, character, "Right Arm");
}

/* The weld that holds this tool; or NULL. */
static sinewi_live *grip_of(lua_State *L, const sinewi_live *tool, const sinewi_live *character)
{
    const sinewi_live *hand = character ? hand_of(L, character) : NULL;
    for (const sinewi_instance *at = hand ? hand->instance->first_child : NULL; at != NULL; at = at->next) {
        if (at->class->kind == SINEWI_WELD && strcmp(sinewi_name_of(at), GRIP) == 0 &&
            sinewi_instance_within(sinewi_get_instance(at, "Part1"), tool->instance)) {
            return sinewi_relative(L, tool, at);
        }
    }
    return NULL;
}

static void weld(lua_State *L, sinewi_live *parent, const char *name, sinewi_live *const parts[2], sinewi_cframe c0,
                 sinewi_cframe c1)
{
    sinewi_live *made = sinewi_create(L, parent->game, SINEWI_WELD, name);
    sinewi_join(L, made, parts[0], parts[1], c0, c1);
    sinewi_set_parent(L, made, parent);
}

static void take_hold(lua_State *L, sinewi_live *tool, sinewi_live *character)
{
    sinewi_live *const parts[] = {hand_of(L, character), child_part(L, tool, "Handle")};
    if (parts[0] == NULL || parts[1] == NULL || sinewi_get_number(tool->instance, "RequiresHandle") == 0) {
        return;
    }
    /* R6's attachment is not turned, though its grip is, like R15's. */
    const sinewi_instance *attachment = sinewi_instance_child(parts[0]->instance, SINEWI_ATTACHMENT, GRIP "Attachment");
    const sinewi_cframe at = attachment ? sinewi_get_cframe(attachment, "CFrame") : sinewi_cframe_identity;
    const sinew_vec3 palm = attachment ? sinewi_vec3_load(at.position)
                                       : (sinew_vec3){0, -sinewi_get_vector(parts[0]->instance, "size").y / 2, 0};
    weld(L, parts[0], GRIP, parts, sinewi_cframe_from(palm, (sinew_quat){-1, 0, 0, 1}),
         sinewi_get_cframe(tool->instance, "Grip"));
}

/* The body's attachment of the same name as the one in the accessory's handle. */
static const sinewi_instance *matching_attachment(const sinewi_instance *character, const sinewi_instance *own)
{
    for (const sinewi_instance *part = character->first_child; own != NULL && part != NULL; part = part->next) {
        const sinewi_instance *match = sinewi_instance_child(part, SINEWI_ATTACHMENT, sinewi_name_of(own));
        if (match != NULL && sinewi_is_a(part, SINEWI_BASE_PART)) {
            return match;
        }
    }
    return NULL;
}

static void rewear_accessory(lua_State *L, sinewi_live *accessory, sinewi_live *character)
{
    sinewi_live *handle = child_part(L, accessory, "Handle");
    if (handle == NULL) {
        return;
    }
    sinewi_live *old = sinewi_relative(L, handle, sinewi_instance_child(handle->instance, SINEWI_WELD, ACCESSORY_WELD));
    if (old != NULL) {
        sinewi_destroy(L, old);
    }
    const sinewi_instance *own = sinewi_instance_child(handle->instance, SINEWI_ATTACHMENT, NULL);
    const sinewi_instance *match = character ? matching_attachment(character->instance, own) : NULL;
    sinewi_live *const parts[] = {handle, match       ? sinewi_relative(L, handle, match->parent)
                                          : character ? child_part(L, character, "Head")
                                                      : NULL};
    if (match != NULL) {
        weld(L, handle, ACCESSORY_WELD, parts, sinewi_get_cframe(own, "CFrame"), sinewi_get_cframe(match, "CFrame"));
    } else if (parts[1] != NULL) {
        weld(L, handle, ACCESSORY_WELD, parts, sinewi_get_cframe(accessory->instance, "AttachmentPoint"),
             sinewi_cframe_from((sinew_vec3){0, 0.5F, 0}, (sinew_quat){0, 0, 0, 1}));
    }
}

void sinewi_wear(lua_State *L, sinewi_live *live, sinewi_live *old_parent)
{
    const bool is_tool = sinewi_is_a(live->instance, SINEWI_TOOL);
    if (!is_tool && !sinewi_is_a(live->instance, SINEWI_ACCOUTREMENT)) {
        return;
    }
    const sinewi_instance *parent = live->instance->parent;
    sinewi_live *character = is_character(parent) ? sinewi_relative(L, live, parent) : NULL;
    if (!is_tool) {
        rewear_accessory(L, live, character);
        return;
    }
    sinewi_live *grip = grip_of(L, live, old_parent);
    if (grip != NULL) {
        sinewi_destroy(L, grip);
    }
    if (old_parent != NULL && is_character(old_parent->instance)) {
        sinewi_fire(L, live, "Unequipped", 0);
    }
    if (character != NULL && live->instance->parent == parent) {
        take_hold(L, live, character);
        sinewi_fire(L, live, "Equipped", 0);
    }
}

/* ---- Humanoid's members ---- */

static sinewi_live *character_of(lua_State *L, const sinewi_live *humanoid)
{
    if (humanoid->instance->parent == NULL) {
        sinewi_vm_raise(L, "the Humanoid is in no character%s", humanoid->is_destroyed ? ": it was destroyed" : "");
    }
    return sinewi_relative(L, humanoid, humanoid->instance->parent);
}

static void put_away(lua_State *L, sinewi_live *character, const sinewi_live *except)
{
    const sinewi_live *player = character->game->player;
    const bool is_players = sinewi_get_instance(player->instance, "Character") == character->instance;
    sinewi_live *backpack =
        is_players ? sinewi_relative(L, player, sinewi_instance_child(player->instance, SINEWI_BACKPACK, NULL)) : NULL;
    sinewi_push_children(L, character, SINEWI_TOOL);
    const int list = lua_gettop(L);
    sinewi_live *tool;
    for (int32_t i = 1; (tool = sinewi_listed(L, list, i)) != NULL; i++) {
        if (tool != except && !tool->is_locked) {
            sinewi_set_parent(L, tool, backpack);
        }
    }
}

int sinewi_equip_tool(lua_State *L, sinewi_live *self)
{
    sinewi_live *tool = sinewi_check_live(L, 2, SINEWI_TOOL), *character = character_of(L, self);
    put_away(L, character, tool);
    sinewi_set_parent(L, tool, character);
    return 0;
}

int sinewi_unequip_tools(lua_State *L, sinewi_live *self)
{
    put_away(L, character_of(L, self), NULL);
    return 0;
}

int sinewi_add_accessory(lua_State *L, sinewi_live *self)
{
    sinewi_live *accessory = sinewi_check_live(L, 2, SINEWI_ACCOUTREMENT);
    sinewi_set_parent(L, accessory, character_of(L, self));
    return 0;
}

int sinewi_get_accessories(lua_State *L, sinewi_live *self)
{
    return sinewi_push_children(L, character_of(L, self), SINEWI_ACCESSORY);
}

/* ---- Tool's ---- */

static int use(lua_State *L, sinewi_live *self, const char *event)
{
    const sinewi_instance *tool = self->instance;
    if (!is_character(tool->parent)) {
        sinewi_host_warn(L, "the tool \"%s\" does nothing until it is equipped", sinewi_name_of(tool));
    } else if (sinewi_get_number(tool, "Enabled") != 0) {
        sinewi_fire(L, self, event, 0);
    }
    return 0;
}

static int activate(lua_State *L, sinewi_live *self)
{
    return use(L, self, "Activated");
}

static int deactivate(lua_State *L, sinewi_live *self)
{
    return use(L, self, "Deactivated");
}

static int get_grip(lua_State *L, sinewi_live *self)
{
    const sinewi_cframe grip = sinewi_get_cframe(self->instance, "Grip");
    return strcmp(lua_tostring(L, 2), "Grip") == 0 ? sinewi_push_cframe(L, grip)
                                                   : sinewi_push_vector3(L, sinewi_vec3_load(grip.position));
}

static void set_grip(lua_State *L, sinewi_live *self)
{
    sinewi_cframe grip = sinewi_get_cframe(self->instance, "Grip");
    if (strcmp(lua_tostring(L, 2), "Grip") == 0) {
        grip = sinewi_check_cframe(L, 3);
    } else {
        const sinew_vec3 position = sinewi_check_vector3(L, 3);
        memcpy(grip.position, &position, sizeof position);
    }
    sinewi_put_cframe(L, self, "Grip", grip);
    sinewi_live *held = grip_of(L, self, sinewi_relative(L, self, self->instance->parent));
    if (held != NULL) {
        sinewi_put_cframe(L, held, "C1", grip);
        self->game->pivot_edition++;
        self->game->moved = true;
    }
}

const sinewi_binding sinewi_tool_members[] = {SINEWI_PROPERTY("Grip", get_grip, set_grip),
                                              SINEWI_PROPERTY("GripPos", get_grip, set_grip),
                                              SINEWI_METHOD("Activate", activate),
                                              SINEWI_METHOD("Deactivate", deactivate),
                                              SINEWI_SIGNAL("Activated"),
                                              SINEWI_SIGNAL("Deactivated"),
                                              SINEWI_SIGNAL("Equipped"),
                                              SINEWI_SIGNAL("Unequipped"),
                                              {0}};
