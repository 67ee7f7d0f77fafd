/* files.c: which files a script may use, and reading them. A path is judged by where it really leads. */
#include "formats/files.h"
#include "formats/listing.h"
#include "formats/text.h"
#include "script/host/run.h"
#include "sinew/bodies.h"

#include <string.h>

enum { LONGEST_PATH = SINEWI_LONGEST_PATH };

static const char loaded_assets = 0;

/* False when there is no such file. */
static bool resolve(const char *path, char real[LONGEST_PATH])
{
    return sinewi_find_real_path(path[0] != '\0' ? path : ".", real) != SINEWI_PATH_ABSENT;
}

static bool resolve_folder(const char *path, char real[LONGEST_PATH])
{
    return sinewi_find_real_folder(path, real) != SINEWI_PATH_ABSENT;
}

static bool allow(sinew_script *run, const char *path, bool with_folder)
{
    char real[LONGEST_PATH];
    if (path == NULL || !(with_folder ? resolve_folder(path, real) : resolve(path, real))) {
        return true;
    }
    const char *copy = sinewi_arena_string(&run->arena, real);
    return copy != NULL && SINEWI_PUSH(run->object.context, run->allowed, copy);
}

sinew_result sinewi_allow_files(sinew_script *run, sinew_error *error)
{
    const sinew_script_desc *desc = &run->desc;
    bool ok = allow(run, run->path, true) && allow(run, run->path, false) && allow(run, ".", false) &&
              allow(run, desc->rig, false);
    for (int32_t i = 0; i < desc->asset_count; i++) {
        ok = ok && allow(run, desc->asset_paths[i], false);
    }
    for (int32_t i = 0; i < desc->allowed_count; i++) {
        ok = ok && allow(run, desc->allowed_paths[i], false);
    }
    char real[LONGEST_PATH];
    run->folder = sinewi_arena_string(&run->arena, resolve_folder(run->path, real) ? real : ".");
    return ok && run->folder != NULL ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

const char *sinewi_host_folder(lua_State *L)
{
    return sinewi_run_of(L)->folder;
}

bool sinewi_host_may_use(lua_State *L, const char *real_path)
{
    const sinew_script *run = sinewi_run_of(L);
    for (int32_t i = 0; i < run->allowed.count; i++) {
        if (sinewi_path_is_within(real_path, run->allowed.items[i])) {
            return true;
        }
    }
    return false;
}

static void check_allowed(lua_State *L, const char *path, const char *real)
{
    if (!sinewi_host_may_use(L, real)) {
        sinewi_vm_raise(
            L, "%.600s is outside the script's folder and the working folder; --allow lets a script use another", path);
    }
}

static bool has_entry(lua_State *L, const char *path, sinewi_file_kind kind)
{
    char real[LONGEST_PATH];
    if (sinewi_find_real_path(path, real) != kind) {
        return false;
    }
    check_allowed(L, path, real);
    return true;
}

bool sinewi_has_file(lua_State *L, const char *path)
{
    return has_entry(L, path, SINEWI_PATH_FILE);
}

bool sinewi_host_has_folder(lua_State *L, const char *path)
{
    return has_entry(L, path, SINEWI_PATH_FOLDER);
}

static void close_listing(void *listing)
{
    sinewi_listing_close(listing);
}

size_t sinewi_module_ending(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && (strcmp(dot, ".luau") == 0 || strcmp(dot, ".lua") == 0) ? strlen(dot) : 0;
}

bool sinewi_is_init_file(const char *path)
{
    const char *name = path + sinewi_folder_length(path);
    return strcmp(name, "init.luau") == 0 || strcmp(name, "init.lua") == 0;
}

const char *sinewi_host_find_module(lua_State *L, const char *stem)
{
    static const char *const endings[] = {".luau", ".lua", "/init.luau", "/init.lua", ""};
    for (size_t i = 0; i < SINEWI_COUNT(endings) - (sinewi_module_ending(stem) == 0); i++) {
        if (sinewi_has_file(L, lua_pushfstring(L, "%s%s", stem, endings[i]))) {
            return lua_tostring(L, -1);
        }
        lua_pop(L, 1);
    }
    return NULL;
}

void sinewi_host_push_module_names(lua_State *L, const char *folder)
{
    static const sinewi_vm_class listing_class = {.name = "Listing", .destroy = close_listing};
    lua_newtable(L);
    sinewi_listing *listing = sinewi_vm_new(L, &listing_class, sizeof *listing);
    *listing = (sinewi_listing){0};
    const bool may_list = sinewi_host_has_folder(L, folder);
    for (const char *name; may_list && (name = sinewi_listing_next(listing, folder)) != NULL;) {
        lua_pushlstring(L, name, strlen(name) - sinewi_module_ending(name));
        lua_pushboolean(L, true);
        lua_rawset(L, -4);
    }
    sinewi_listing_close(listing);
    lua_pop(L, 1);
}

const char *sinewi_push_real_path(lua_State *L, const char *path)
{
    char real[LONGEST_PATH];
    return lua_pushstring(L, resolve(path, real) ? real : path);
}

static bool is_named_by_user(const sinew_script *run, const char *path)
{
    bool is_named = run->desc.rig != NULL && strcmp(run->desc.rig, path) == 0;
    for (int32_t i = 0; i < run->desc.asset_count; i++) {
        is_named = is_named || strcmp(run->desc.asset_paths[i], path) == 0;
    }
    return is_named;
}

const char *sinewi_host_find_file(lua_State *L, const char *path)
{
    sinew_script *run = sinewi_run_of(L);
    const bool may_be_beside = !sinewi_is_absolute_path(path) && !is_named_by_user(run, path);
    for (int beside = may_be_beside; beside >= 0; beside--) {
        lua_pushlstring(L, run->path, beside ? sinewi_folder_length(run->path) : 0);
        lua_pushstring(L, path);
        lua_concat(L, 2);
        if (sinewi_has_file(L, lua_tostring(L, -1))) {
            sinewi_report(run, SINEW_SCRIPT_READING, lua_tostring(L, -1));
            return lua_tostring(L, -1);
        }
        lua_pop(L, 1);
    }
    return NULL;
}

const char *sinewi_host_place_file(lua_State *L, const char *path)
{
    char real[LONGEST_PATH];
    if (!resolve(path, real) && (sinewi_is_link(path) || !resolve_folder(path, real))) {
        sinewi_vm_raise(L, "%.600s cannot be written: its folder does not exist, or it is a link to nothing", path);
    }
    check_allowed(L, path, real);
    return lua_pushstring(L, path);
}

sinew_load_desc sinewi_host_load_desc(lua_State *L)
{
    sinew_load_desc load;
    sinew_load_desc_init(&load, sizeof load);
    load.max_decoded_bytes = sinewi_run_of(L)->desc.max_bytes;
    load.max_file_bytes = load.max_decoded_bytes / 2;
    return load;
}

const char *sinewi_host_rig(lua_State *L)
{
    return sinewi_run_of(L)->desc.rig;
}

const char *const *sinewi_host_resource_folders(lua_State *L, int32_t *out_count)
{
    sinew_script *run = sinewi_run_of(L);
    const int32_t given = run->desc.resource_count;
    const size_t length = sinewi_folder_length(run->path);
    const char **folders = SINEWI_NEW(&run->arena, const char *, given + 1);
    char *own = SINEWI_NEW(&run->arena, char, length + 1);
    if (folders == NULL || own == NULL) {
        sinewi_vm_raise(L, "not enough memory");
    }
    for (int32_t i = 0; i < given; i++) {
        folders[i] = run->desc.resource_folders[i];
    }
    folders[given] = length > 0 ? memcpy(own, run->path, length) : ".";
    *out_count = given + 1;
    return folders;
}

const char *sinewi_host_asset_path(lua_State *L, const char *id)
{
    const sinew_script_desc *desc = &sinewi_run_of(L)->desc;
    for (int32_t i = desc->asset_count; i-- > 0;) {
        if (strcmp(desc->asset_ids[i], id) == 0) {
            return desc->asset_paths[i];
        }
    }
    return NULL;
}

/* What is being read is held by an object of the machine's, so that an error on the way leaks nothing. */
typedef struct reading {
    sinew_asset *asset;
    sinewi_arena arena;
} reading;

static void end_reading(void *object)
{
    reading *r = object;
    sinew_asset_release(r->asset);
    sinewi_arena_free(&r->arena);
    r->asset = NULL;
}

static const sinewi_vm_class reading_class = {.name = "File", .destroy = end_reading};

static void pass_on_warnings(lua_State *L, const char *path, const sinew_asset *asset)
{
    for (int32_t i = 0; i < sinew_asset_warning_count(asset); i++) {
        sinewi_host_warn(L, "%s: %s", path, sinew_asset_warning(asset, i));
    }
}

sinew_asset *sinewi_host_load_asset(lua_State *L, const char *path)
{
    const int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    sinewi_host_push_table(L, &loaded_assets);
    lua_getfield(L, -1, path);
    reading *r = sinewi_vm_test(L, -1, &reading_class);
    if (r == NULL) {
        sinew_error error;
        r = sinewi_vm_new(L, &reading_class, sizeof *r);
        sinew_result result = sinew_builtin_create(sinewi_host_context(L), path, &r->asset, &error);
        if (result == SINEW_ERROR_NOT_FOUND) {
            const char *found = sinewi_host_find_file(L, path);
            if (found == NULL) {
                sinewi_vm_raise(L, "%.600s: there is no such file, beside the script or in the working folder", path);
            }
            sinew_load_desc load = sinewi_host_load_desc(L);
            load.unpack_clips = true; /* A script may read or edit any clip's curves. */
            result = sinew_asset_load(sinewi_host_context(L), found, &load, &r->asset, &error);
            lua_pop(L, 1);
        }
        sinewi_vm_check(L, result, &error);
        pass_on_warnings(L, path, r->asset);
        lua_setfield(L, top + 1, path);
    }
    lua_settop(L, top);
    return r->asset;
}

sinew_result sinewi_push_source(lua_State *L, const char *path, sinew_error *error)
{
    sinew_context *context = sinewi_host_context(L);
    sinewi_report(sinewi_run_of(L), SINEW_SCRIPT_READING, path);
    reading *r = sinewi_vm_new(L, &reading_class, sizeof *r);
    sinewi_source source = {.context = context, .desc = sinewi_host_load_desc(L), .arena = {context, NULL}};
    source.result = sinewi_source_open(&source, path, &source.bytes, &source.error);
    if (sinewi_source_ok(&source)) {
        source.result = sinew_asset_create(context, NULL, &source.asset, &source.error);
    }
    const sinewi_bytes text = sinewi_source_ok(&source) ? sinewi_to_utf8(&source, source.bytes) : source.bytes;
    *r = (reading){source.asset, source.arena};
    if (!sinewi_source_ok(&source)) {
        lua_pop(L, 1);
        return SINEWI_FAIL(error, source.result, "%s: %s", path, source.error.message);
    }
    pass_on_warnings(L, path, r->asset);
    lua_pushlstring(L, (const char *)text.data, text.size);
    end_reading(r);
    lua_remove(L, -2);
    return SINEW_OK;
}
