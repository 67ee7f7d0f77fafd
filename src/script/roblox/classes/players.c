/* players.c: Players, and its one Player. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/characters.h"

#include <string.h>

/* Long enough for a new body to find the floor that it stands on. */
#define SETTLING_SECONDS 0.02

static sinewi_live *character_of(lua_State *L, const sinewi_live *player)
{
    return sinewi_relative(L, player, sinewi_get_instance(player->instance, "Character"));
}

static sinewi_live *humanoid_of(lua_State *L, const sinewi_live *character)
{
    return sinewi_relative(L, character, sinewi_instance_child(character->instance, SINEWI_HUMANOID, NULL));
}

void sinewi_spawn_character(lua_State *L, sinewi_game *game)
{
    sinewi_live *player = game->player, *character = sinewi_make_character(L, game),
                *humanoid = humanoid_of(L, character);
    const char *name = sinewi_name_of(player->instance);
    sinewi_rename(L, character, name, strlen(name));
    sinewi_put_instance(L, player, "Character", character);
    sinewi_create_in(L, player, SINEWI_BACKPACK, "Backpack");
    sinewi_set_parent(L, character, game->workspace);
    sinewi_place_solids(L, game);
    sinewi_step_humanoid(L, humanoid, SETTLING_SECONDS);
    sinewi_walker_of(L, humanoid)->told_floor = sinewi_walker_of(L, humanoid)->status.floor_material;
    sinewi_live *camera = sinewi_relative(L, player, sinewi_get_instance(game->workspace->instance, "CurrentCamera"));
    if (camera != NULL) {
        sinewi_put_instance(L, camera, "CameraSubject", humanoid);
    }
}

static int load_character(lua_State *L, sinewi_live *self)
{
    sinewi_live *old = character_of(L, self),
                *backpack = sinewi_relative(L, self, sinewi_instance_child(self->instance, SINEWI_BACKPACK, NULL));
    if (self != self->game->player) {
        sinewi_vm_raise(L, "only the LocalPlayer can have a character");
    }
    if (old != NULL) {
        sinewi_fire(L, self, "CharacterRemoving", sinewi_push_live(L, old));
        sinewi_destroy(L, old);
    }
    if (backpack != NULL) {
        sinewi_destroy(L, backpack);
    }
    sinewi_spawn_character(L, self->game);
    sinewi_live *character = character_of(L, self);
    sinewi_tell_changed(L, self, "Character");
    sinewi_fire(L, self, "CharacterAdded", sinewi_push_live(L, character));
    sinewi_fire(L, self, "CharacterAppearanceLoaded", sinewi_push_live(L, character));
    return 0;
}

static int distance_from_character(lua_State *L, sinewi_live *self)
{
    const sinew_vec3 point = sinewi_check_vector3(L, 2);
    sinewi_live *root = sinewi_root_part(L, character_of(L, self));
    const sinewi_cframe frame = root ? sinewi_part_frame(L, root) : sinewi_cframe_identity;
    return sinewi_push_number(
        L, root ? sinewi_vec3_length(sinewi_vec3_subtract(point, sinewi_vec3_load(frame.position))) : 0);
}

const sinewi_binding sinewi_player_members[] = {SINEWI_METHOD("LoadCharacter", load_character),
                                                SINEWI_METHOD("LoadCharacterAsync", load_character),
                                                SINEWI_METHOD("HasAppearanceLoaded", sinewi_say_yes),
                                                SINEWI_METHOD("DistanceFromCharacter", distance_from_character),
                                                SINEWI_SIGNAL("Chatted"),
                                                SINEWI_SIGNAL("CharacterAdded"),
                                                SINEWI_SIGNAL("CharacterRemoving"),
                                                SINEWI_SIGNAL("CharacterAppearanceLoaded"),
                                                {0}};

static int get_local_player(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, self->game->player);
}

static int get_players(lua_State *L, sinewi_live *self)
{
    return sinewi_push_children(L, self, SINEWI_PLAYER);
}

static int player_from_character(lua_State *L, sinewi_live *self)
{
    const sinewi_live *model = sinewi_optional_live(L, 2, SINEWI_INSTANCE);
    return sinewi_push_live(L, model && model == character_of(L, self->game->player) ? self->game->player : NULL);
}

static int player_by_id(lua_State *L, sinewi_live *self)
{
    sinewi_live *player = self->game->player;
    return sinewi_push_live(L, luaL_checknumber(L, 2) == sinewi_get_number(player->instance, "UserId") ? player : NULL);
}

static int model_from_description(lua_State *L, sinewi_live *self)
{
    sinewi_live *description = sinewi_check_live(L, 2, SINEWI_HUMANOID_DESCRIPTION);
    sinewi_live *model = sinewi_make_body(L, self->game, (sinewi_rig_type)sinewi_check_enum(L, 3, "HumanoidRigType"));
    sinewi_describe_humanoid(L, humanoid_of(L, model), description);
    return sinewi_push_live(L, model);
}

const sinewi_binding sinewi_players_members[] = {
    SINEWI_READ_ONLY("LocalPlayer", get_local_player),
    SINEWI_METHOD("GetPlayers", get_players),
    SINEWI_METHOD("GetPlayerFromCharacter", player_from_character),
    SINEWI_METHOD("GetPlayerByUserId", player_by_id),
    SINEWI_METHOD("CreateHumanoidModelFromDescription", model_from_description),
    SINEWI_SIGNAL("PlayerAdded"),
    SINEWI_SIGNAL("PlayerRemoving"),
    {0}};
