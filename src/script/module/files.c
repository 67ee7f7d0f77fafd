/* files.c: loading, saving, pictures and recordings, for scripts. */
#include "formats/output.h"
#include "script/characters/characters.h"
#include "script/characters/thing.h"
#include "script/module/module.h"
#include "script/roblox/roblox.h"
#include "sinew/save.h"
#include "sinew/script.h"

enum { LONGEST_SIDE = 8192 };

static bool is_among_blocks(lua_State *L)
{
    return sinewi_host_is_open(L, &sinewi_characters_vocabulary) && !sinewi_host_is_open(L, &sinewi_roblox_vocabulary);
}

/* Opening Roblox's world would put an R15 among the block bodies. */
static void need_instances(lua_State *L, const char *function)
{
    if (is_among_blocks(L)) {
        sinewi_vm_raise(L, "sinew.%s works with Roblox's instances, and not among block bodies", function);
    }
    sinewi_host_vocabulary(L, &sinewi_roblox_vocabulary);
}

static int load(lua_State *L)
{
    need_instances(L, "load");
    const char *path = sinewi_vm_check_string(L, 1, NULL);
    lua_getglobal(L, "Instance");
    lua_getfield(L, -1, "new");
    lua_pushliteral(L, "Folder");
    lua_call(L, 1, 1);
    const int folder = lua_gettop(L);
    lua_pushvalue(L, 1);
    lua_setfield(L, folder, "Name");
    sinewi_roblox_load(L, path);
    for (int32_t i = 1; sinewi_vm_item(L, folder + 1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        lua_pushvalue(L, folder);
        lua_setfield(L, -2, "Parent");
    }
    lua_settop(L, folder);
    return 1;
}

static void destroy_saving(void *object)
{
    sinew_asset_release(*(sinew_asset **)object);
}

static void pass_on_warning(void *asset, const char *message)
{
    (void)sinew_asset_add_warning(asset, message, NULL);
}

/* Other formats hold no instances, so they get the clips, on the player's body if the run has shown one. */
static void save_clips(lua_State *L, const char *path)
{
    static const sinewi_vm_class saving = {.name = "Saving", .destroy = destroy_saving};
    sinew_asset **held = sinewi_vm_new(L, &saving, sizeof *held), **told = sinewi_vm_new(L, &saving, sizeof *told);
    sinew_error error;
    sinewi_vm_check(L, sinew_asset_create(sinewi_host_context(L), "script", held, &error), &error);
    sinewi_vm_check(L, sinew_asset_create(sinewi_host_context(L), "script", told, &error), &error);
    const bool is_list = lua_istable(L, 1);
    const int top = lua_gettop(L);
    for (int32_t i = 1; i <= (is_list ? sinewi_vm_length(L, 1) : 1); i++, lua_settop(L, top)) {
        const int at = is_list ? (sinewi_vm_item(L, 1, i), lua_gettop(L)) : 1;
        sinew_clip *clip = is_among_blocks(L) ? sinewi_push_clip_of(L, at, NULL) : sinewi_roblox_clip(L, at, NULL);
        sinewi_vm_check(L, sinew_asset_add_clip(*held, clip, &error), &error);
    }
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.body = sinewi_host_subject_body(L, &desc.rig);
    desc.warn = pass_on_warning;
    desc.user = *told;
    sinewi_vm_check(L, sinew_asset_save(*held, path, &desc, &error), &error);
    for (int32_t i = 0; i < sinew_asset_warning_count(*told); i++) {
        sinewi_host_warn(L, "%s: %s", path, sinew_asset_warning(*told, i));
    }
}

static int save(lua_State *L)
{
    if (!is_among_blocks(L)) {
        need_instances(L, "save");
    }
    const char *path = sinewi_host_place_file(L, sinewi_vm_check_string(L, 2, NULL));
    if (!is_among_blocks(L) && (sinewi_has_extension(path, "rbxm") || sinewi_has_extension(path, "rbxmx"))) {
        sinewi_roblox_save(L, 1, path);
    } else {
        save_clips(L, path);
    }
    return 0;
}

static int picture(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OPTION("width", INT, sinew_script_picture, width),
                                            SINEWI_OPTION("height", INT, sinew_script_picture, height),
                                            SINEWI_OPTION("camera", TEXT, sinew_script_picture, camera),
                                            {0}};
    sinew_script_picture wanted = {.size = sizeof wanted, .width = 512, .height = 512};
    lua_settop(L, 2);
    wanted.path = sinewi_host_place_file(L, sinewi_vm_check_string(L, 1, NULL));
    sinewi_read_options(L, 2, options, &wanted);
    if (!sinewi_has_extension(wanted.path, "png")) {
        sinewi_vm_raise(L, "a picture's name must end in .png, and %.600s does not", wanted.path);
    }
    if (wanted.width < 1 || wanted.width > LONGEST_SIDE || wanted.height < 1 || wanted.height > LONGEST_SIDE) {
        sinewi_vm_raise(L, "a picture's width and height must be from 1 to %d", LONGEST_SIDE);
    }
    sinewi_host_take_picture(L, &wanted);
    return 0;
}

static void destroy_recording(void *object)
{
    sinew_recorder_release(*(sinew_recorder **)object);
}

static const sinewi_vm_class recording_class;

static int stop_recording(lua_State *L)
{
    sinew_recorder *recorder = *(sinew_recorder **)sinewi_vm_check_object(L, 1, &recording_class);
    sinewi_host_stop_recorder(L, recorder);
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = luaL_optstring(L, 2, "Recording");
    desc.loop = SINEW_LOOP_ONCE;
    sinew_clip **clip = sinewi_push_clip_holder(L);
    sinew_error error;
    sinewi_vm_check(L, sinew_recorder_make_clip(recorder, &desc, clip, &error), &error);
    if (!is_among_blocks(L)) {
        sinewi_roblox_push_clip(L, *clip, sinewi_host_subject_body(L, NULL));
    }
    return 1;
}

static int get_seconds(lua_State *L)
{
    lua_pushnumber(L, sinew_recorder_seconds(*(sinew_recorder **)sinewi_vm_check_object(L, 1, &recording_class)));
    return 1;
}

static const sinewi_vm_class recording_class = {.name = "Recording",
                                                .methods = (const luaL_Reg[]){{"Stop", stop_recording}, {NULL, NULL}},
                                                .getters = (const luaL_Reg[]){{"Length", get_seconds}, {NULL, NULL}},
                                                .destroy = destroy_recording};

static int press(lua_State *L)
{
    need_instances(L, "press");
    return sinewi_roblox_press(L);
}

static int chat(lua_State *L)
{
    need_instances(L, "chat");
    return sinewi_roblox_chat(L);
}

static int record(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OPTION("rate", DOUBLE, sinew_recorder_desc, samples_per_second),
                                            SINEWI_OPTION("keyAll", FLAG, sinew_recorder_desc, key_all),
                                            {0}};
    sinew_recorder_desc desc;
    sinew_recorder_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, 1, options, &desc);
    if (!is_among_blocks(L)) {
        need_instances(L, "record");
    }
    sinewi_host_start_recorder(L, &desc, sinewi_vm_new(L, &recording_class, sizeof(sinew_recorder *)));
    return 1;
}

const luaL_Reg sinewi_file_functions[] = {{"load", load},   {"save", save}, {"picture", picture}, {"record", record},
                                          {"press", press}, {"chat", chat}, {NULL, NULL}};
