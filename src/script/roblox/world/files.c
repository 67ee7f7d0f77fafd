/* files.c: instances from and to files. */
#include "formats/roblox/containers.h"
#include "script/roblox/world/animation.h"
#include "script/roblox/world/characters.h"
#include "script/roblox/world/guest.h"

#include <string.h>

static void renew_imported(lua_State *L, sinewi_game *game)
{
    sinew_error error;
    sinew_asset_release(game->imported);
    sinewi_vm_check(L, sinew_asset_create(game->context, "roblox", &game->imported, &error), &error);
}

static void pass_on_warnings(lua_State *L, const sinewi_game *game)
{
    for (int32_t i = 0; i < sinew_asset_warning_count(game->imported); i++) {
        sinewi_host_warn(L, "%s", sinew_asset_warning(game->imported, i));
    }
}

void sinewi_begin_source(lua_State *L, sinewi_game *game, sinewi_source *source)
{
    renew_imported(L, game);
    *source = (sinewi_source){.context = game->context, .asset = game->imported, .arena = {game->context, NULL}};
    source->desc = sinewi_host_load_desc(L);
}

void sinewi_end_source(lua_State *L, sinewi_game *game, sinewi_source *source)
{
    sinewi_source_close(source);
    if (!sinewi_source_ok(source) && source->path != NULL) {
        sinewi_error_prefix(&source->error, "%s", source->path);
    }
    sinewi_vm_check(L, source->result, &source->error);
    pass_on_warnings(L, game);
}

static void keep_warning(void *asset, const char *message)
{
    sinew_asset_add_warning(asset, message, NULL);
}

void sinewi_begin_sink(lua_State *L, sinewi_game *game, const char *path, sinewi_sink *sink)
{
    renew_imported(L, game);
    *sink = (sinewi_sink){.context = game->context, .arena = {game->context, NULL}};
    sinew_save_desc_init(&sink->desc, sizeof sink->desc);
    sink->desc.body = sink->desc.user = game->imported;
    sink->desc.warn = keep_warning;
    sinewi_outfile_open(&sink->out, game->context, path);
}

void sinewi_end_sink(lua_State *L, sinewi_game *game, sinewi_sink *sink)
{
    sinew_error error;
    const sinew_result result = sinewi_outfile_finish(&sink->out, &error);
    sinewi_arena_free(&sink->arena);
    sinewi_vm_check(L, result, &error);
    pass_on_warnings(L, game);
}

/* ---- Reading ---- */

sinewi_live *sinewi_read_instances(lua_State *L, sinewi_game *game, const char *path)
{
    const int top = lua_gettop(L);
    const char *found = sinewi_host_find_file(L, path);
    if (found == NULL) {
        return NULL;
    }
    sinewi_source source;
    sinewi_begin_source(L, game, &source);
    source.path = found;
    source.result = sinewi_source_open(&source, found, &source.bytes, &source.error);
    const sinewi_instance *copy = NULL;
    if (sinewi_source_ok(&source) && (sinewi_is_roblox_binary(source.bytes) || sinewi_is_roblox_xml(source.bytes))) {
        sinewi_tree tree;
        sinewi_read_tree(&source, &tree, true);
        if (sinewi_source_ok(&source) &&
            (copy = sinewi_instance_clone(&game->tree, &tree, tree.root, false, (sinewi_clone_watcher){0})) == NULL) {
            sinewi_source_fail(&source, SINEW_ERROR_MEMORY, "out of memory");
        }
        sinewi_tree_free(&tree);
    }
    sinewi_end_source(L, game, &source);
    lua_settop(L, top);
    return sinewi_live_of(L, game, copy);
}

static void append(lua_State *L, sinewi_live *live)
{
    const int32_t count = sinewi_vm_length(L, lua_gettop(L));
    sinewi_push_live(L, live);
    lua_rawseti(L, -2, count + 1);
}

void sinewi_roblox_load(lua_State *L, const char *path)
{
    sinewi_game *game = sinewi_game_of(L);
    const bool is_r6 = strcmp(path, "r6") == 0, is_builtin = is_r6 || strcmp(path, "r15") == 0;
    const sinewi_live *top = is_builtin ? NULL : sinewi_read_instances(L, game, path);
    lua_newtable(L);
    if (top != NULL) {
        for (sinewi_instance *child; (child = top->instance->first_child) != NULL;) {
            sinewi_instance_move(child, NULL);
            append(L, sinewi_live_of(L, game, child));
        }
        return;
    }
    sinew_asset *asset = sinewi_host_load_asset(L, path);
    for (int32_t i = 0; i < sinew_asset_rig_count(asset); i++) {
        append(L, is_builtin ? sinewi_make_body(L, game, is_r6 ? SINEWI_R6 : SINEWI_R15)
                             : sinewi_make_guest(L, game, asset, i));
    }
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        append(L, sinewi_instance_of_clip(L, game, sinew_asset_clip(asset, i), asset));
    }
}

/* ---- Writing ---- */

static void write_instances(sinewi_sink *sink, bool is_xml, sinewi_instance *const *tops, int32_t count)
{
    sinewi_tree tree;
    if (sinewi_tree_init(&tree, sink->context) && sinewi_tree_adopt(&tree, tops, count) &&
        sinewi_set(&tree, tree.root, "ExplicitAutoJoints", SINEWI_TYPE_STRING, "true", strlen("true"))) {
        (is_xml ? sinewi_write_xml_tree : sinewi_write_binary_tree)(sink, &tree);
    } else {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    sinewi_tree_free(&tree);
}

int32_t sinewi_roblox_registered_count(lua_State *L)
{
    return sinewi_host_is_open(L, &sinewi_roblox_vocabulary) ? sinewi_game_of(L)->registered.count : 0;
}

sinew_result sinewi_roblox_export(lua_State *L, const char *path, bool is_xml, const sinew_save_desc *desc,
                                  sinew_error *error)
{
    const sinewi_game *game = sinewi_game_of(L);
    sinewi_sink sink = {.context = game->context, .desc = *desc, .arena = {game->context, NULL}};
    sinewi_outfile_open(&sink.out, game->context, path);
    write_instances(&sink, is_xml, game->registered.items, game->registered.count);
    sinewi_arena_free(&sink.arena);
    return sinewi_outfile_finish(&sink.out, error);
}

void sinewi_roblox_save(lua_State *L, int index, const char *path)
{
    sinewi_game *game = sinewi_game_of(L);
    const bool is_xml = sinewi_has_extension(path, "rbxmx"), is_list = lua_istable(L, index);
    if (!is_xml && !sinewi_has_extension(path, "rbxm")) {
        sinewi_vm_raise(L, "%s: instances are saved as .rbxm or .rbxmx", path);
    }
    const int32_t count = is_list ? sinewi_vm_length(L, index) : 1;
    sinewi_instance **tops = sinewi_game_allocate(L, game, (size_t)count * sizeof *tops);
    for (int32_t i = 0; i < count; i++) {
        sinewi_live *live = is_list ? sinewi_listed(L, index, i + 1) : sinewi_check_live(L, index, SINEWI_INSTANCE);
        if (live == NULL) {
            sinewi_vm_raise(L, "item %d of the list to be saved is not an instance", i + 1);
        }
        sinewi_store(L, live);
        tops[i] = live->instance;
    }
    sinewi_sink sink;
    sinewi_begin_sink(L, game, path, &sink);
    write_instances(&sink, is_xml, tops, count);
    sinewi_end_sink(L, game, &sink);
}
