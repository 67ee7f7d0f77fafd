/* clips.c: between clip instances, ids and the engine's clips, by way of the importer and exporter that files use. */
#include "formats/roblox/export.h"
#include "formats/roblox/import.h"
#include "script/roblox/world/animation.h"
#include "sinew/packing.h"
#include "sinew/retarget.h"

#include <string.h>

#define ASSET_SCHEME "rbxassetid://"

/* Takes over the reference. */
static sinew_clip *keep(lua_State *L, sinewi_game *game, sinew_clip *clip)
{
    if (!SINEWI_PUSH(game->context, game->kept_clips, clip)) {
        sinew_clip_release(clip);
        sinewi_need_memory(L, false);
    }
    return clip;
}

sinew_clip *sinewi_clip_of_instance(lua_State *L, sinewi_live *clip)
{
    sinewi_game *game = clip->game;
    sinewi_store(L, clip);
    sinewi_source source;
    sinewi_begin_source(L, game, &source);
    sinewi_import_one_clip(&source, &game->tree, clip->instance);
    sinewi_end_source(L, game, &source);
    return keep(L, game, sinew_clip_retain(sinew_asset_clip(game->imported, 0)));
}

const char *sinewi_register_clip(lua_State *L, sinewi_live *clip)
{
    sinewi_game *game = clip->game;
    const char *id;
    sinew_error error;
    sinewi_vm_check(L, sinew_registry_add(game->registry, sinewi_clip_of_instance(L, clip), &id, &error), &error);
    sinew_clip_release(game->kept_clips.items[--game->kept_clips.count]);
    if (sinewi_table_find(&game->authored, id, strlen(id)) == NULL) {
        sinewi_live *copy = sinewi_clone(L, clip, false);
        sinewi_table_entry *entry = sinewi_table_enter(&game->authored, id, strlen(id));
        sinewi_need_memory(L, entry != NULL);
        entry->value = copy;
        sinewi_need_memory(L, SINEWI_PUSH(game->context, game->registered, copy->instance));
        sinewi_host_add_clip(L, sinew_registry_find(game->registry, id, NULL));
    }
    return id;
}

/* ---- Ids ---- */

typedef struct clip_file {
    const char *path;
    sinew_asset *asset;
    int32_t index;
} clip_file;

/* A path gives the file's first clip, and PATH#NAME the one of that name. It leaves values on the stack. */
static bool find_file(lua_State *L, const char *id, clip_file *file)
{
    const char *mark = strrchr(id, '#'), *name = NULL;
    file->path = sinewi_host_asset_path(L, id);
    if (file->path == NULL && mark != NULL) {
        name = mark + 1;
        id = lua_pushlstring(L, id, (size_t)(mark - id));
        file->path = sinewi_host_asset_path(L, id);
    }
    if (file->path == NULL && (strstr(id, "://") != NULL || sinewi_host_find_file(L, id) == NULL)) {
        return false;
    }
    file->path = file->path ? file->path : id;
    file->asset = sinewi_host_load_asset(L, file->path);
    sinew_error error;
    const sinew_clip *clip = name ? sinew_asset_find_clip(file->asset, name, &error) : sinew_asset_clip(file->asset, 0);
    if (clip == NULL) {
        sinewi_vm_raise(L, "%s: %s", file->path, name ? error.message : "it holds no clip");
    }
    for (file->index = 0; sinew_asset_clip(file->asset, file->index) != clip;) {
        file->index++;
    }
    return true;
}

static sinew_clip *find_stock(lua_State *L, sinewi_game *game, const char *id, const sinew_rig *rig)
{
    if (strncmp(id, ASSET_SCHEME, strlen(ASSET_SCHEME)) != 0) {
        return NULL;
    }
    const char *name = id + strlen(ASSET_SCHEME);
    const bool is_r15 = rig == NULL || sinew_rig_find_joint(rig, "UpperTorso") != SINEW_NONE;
    if (!is_r15 && sinew_rig_find_joint(rig, "Right Arm") != SINEW_NONE) {
        return sinew_asset_find_clip(sinewi_host_load_asset(L, "r6"), name, NULL);
    }
    /* A rig that is no humanoid gets R15's, and a warning that it does not fit. */
    sinew_clip *clip;
    if (!is_r15 && sinew_stock_clip_for_rig(rig, name, NULL, &clip, NULL, NULL) == SINEW_OK) {
        return keep(L, game, clip);
    }
    sinew_error error;
    clip = sinew_registry_find(game->registry, id, &error);
    sinewi_need_memory(L, clip != NULL || error.code != SINEW_ERROR_MEMORY);
    return clip;
}

sinew_clip *sinewi_find_clip(lua_State *L, sinewi_game *game, const char *id, const sinew_rig *rig)
{
    if (sinewi_table_find(&game->authored, id, strlen(id)) != NULL) {
        return sinew_registry_find(game->registry, id, NULL);
    }
    const int top = lua_gettop(L);
    clip_file file;
    sinew_clip *clip =
        find_file(L, id, &file) ? sinew_asset_clip(file.asset, file.index) : find_stock(L, game, id, rig);
    lua_settop(L, top);
    return clip;
}

static void say_unknown(char *text, size_t size, const char *id)
{
    sinewi_format(text, size,
                  "no animation has the id \"%.200s\", and nothing is fetched from Roblox; to give it a file, pass "
                  "--asset \"%.200s=FILE\"",
                  id, id);
}

sinew_clip *sinewi_clip_or_empty(lua_State *L, sinewi_game *game, const char *id, const sinew_rig *rig)
{
    sinew_clip *clip = sinewi_find_clip(L, game, id, rig);
    if (clip != NULL) {
        return clip;
    }
    sinew_error error;
    say_unknown(error.message, sizeof error.message, id);
    sinewi_host_warn(L, "%s. Its track is empty", error.message);
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.loop = SINEW_LOOP_ONCE;
    sinewi_vm_check(L, sinew_clip_create(game->context, &desc, &clip, &error), &error);
    return keep(L, game, clip);
}

/* ---- Back to instances ---- */

sinewi_live *sinewi_instance_of_clip(lua_State *L, sinewi_game *game, sinew_clip *clip, const sinew_asset *body)
{
    sinew_error error;
    if (sinew_clip_is_packed(clip)) {
        sinewi_vm_check(L, sinew_clip_unpack(clip, &clip, &error), &error);
        keep(L, game, clip);
    }
    sinewi_live *holder = sinewi_create(L, game, SINEWI_FOLDER, "");
    sinewi_sink sink;
    sinewi_begin_sink(L, game, NULL, &sink);
    sink.desc.body = body ? body : game->imported;
    sinewi_instance *made = sinewi_export_clip(&sink, &game->tree, holder->instance, clip);
    sinewi_end_sink(L, game, &sink);
    sinewi_instance_move(made, NULL);
    return sinewi_live_of(L, game, made);
}

static sinewi_live *fetch_from_file(lua_State *L, sinewi_game *game, const clip_file *file)
{
    const sinewi_live *top = sinewi_read_instances(L, game, file->path);
    int32_t index = 0;
    for (sinewi_instance *at = top ? top->instance : NULL; at != NULL;
         at = sinewi_instance_walk(top->instance, at, NULL)) {
        if (sinewi_is_a(at, SINEWI_ANIMATION_CLIP) && index++ == file->index) {
            sinewi_instance_move(at, NULL);
            return sinewi_live_of(L, game, at);
        }
    }
    return sinewi_instance_of_clip(L, game, sinew_asset_clip(file->asset, file->index), file->asset);
}

sinewi_live *sinewi_fetch_clip(lua_State *L, sinewi_game *game, const char *id)
{
    sinewi_live *authored = sinewi_table_find(&game->authored, id, strlen(id));
    clip_file file;
    if (authored != NULL || find_file(L, id, &file)) {
        return authored ? sinewi_clone(L, authored, false) : fetch_from_file(L, game, &file);
    }
    const bool is_r6 = sinewi_host_rig(L) != NULL && strcmp(sinewi_host_rig(L), "r6") == 0;
    sinew_clip *stock = find_stock(L, game, id, is_r6 ? sinew_asset_rig(sinewi_host_load_asset(L, "r6"), 0) : NULL);
    if (stock == NULL) {
        char message[600];
        say_unknown(message, sizeof message, id);
        sinewi_vm_raise(L, "%s", message);
    }
    return sinewi_instance_of_clip(L, game, stock, NULL);
}
