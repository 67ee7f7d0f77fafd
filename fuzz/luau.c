/* luau.c: scripts: what lowers must be Lua, line for line, and then it runs for a few frames, with no files.
 * Dictionary: src/script */
#include "script/luau/luau.h"
#include "formats/files.h"
#include "formats/listing.h"
#include "formats/output.h"
#include "support/characters.h"
#include "support/mutate.h"

#include <lauxlib.h>
#include <sinew/script.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES = 5 };

static const char script_path[] = "input.luau";
static sinewi_bytes script_text;

/* The linker sends the library's calls to these. The script is the only file, and nothing can be written. */
__typeof__(sinewi_read_file) read_only_script __asm__("__wrap_sinewi_read_file");
__typeof__(sinewi_find_real_path) find_no_path __asm__("__wrap_sinewi_find_real_path");
__typeof__(sinewi_find_real_folder) find_no_folder __asm__("__wrap_sinewi_find_real_folder");
__typeof__(sinewi_listing_next) list_nothing __asm__("__wrap_sinewi_listing_next");
__typeof__(sinewi_outfile_open) write_only_to_memory __asm__("__wrap_sinewi_outfile_open");
__typeof__(sinewi_outfile_open) open_outfile __asm__("__real_sinewi_outfile_open");

sinew_result read_only_script(sinewi_arena *arena, const char *path, size_t most_bytes, sinewi_bytes *out_bytes,
                              sinew_error *error)
{
    (void)arena, (void)most_bytes;
    *out_bytes = script_text;
    return strcmp(path, script_path) == 0 ? SINEW_OK : SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no such file");
}

sinewi_file_kind find_no_path(const char *path, char real[SINEWI_LONGEST_PATH])
{
    (void)path;
    real[0] = '\0';
    return SINEWI_PATH_ABSENT;
}

sinewi_file_kind find_no_folder(const char *path, char real[SINEWI_LONGEST_PATH])
{
    return find_no_path(path, real);
}

const char *list_nothing(sinewi_listing *listing, const char *folder)
{
    (void)listing, (void)folder;
    return NULL;
}

bool write_only_to_memory(sinewi_outfile *out, sinew_context *owner, const char *path)
{
    REQUIRE(path == NULL);
    return open_outfile(out, owner, NULL);
}

static size_t count_lines(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n' || text[i] == '\r';
    }
    return count;
}

/* Lua has limits of its own on locals, registers and nesting. */
static bool is_limit(const char *message)
{
    return strstr(message, "too many") || strstr(message, "overflow") || strstr(message, "limit is");
}

static bool compiles(const uint8_t *data, size_t size)
{
    sinewi_arena arena = {context, NULL};
    sinew_error error;
    const char *lowered;
    size_t lowered_size;
    const sinew_result result =
        sinewi_luau_lower(&arena, "input", (const char *)data, size, &lowered, &lowered_size, &error);
    if (result == SINEW_OK) {
        REQUIRE(count_lines(lowered, lowered_size) <= count_lines((const char *)data, size));
        lua_State *L = luaL_newstate();
        if (luaL_loadbufferx(L, lowered, lowered_size, "=lowered", "t") != LUA_OK && !is_limit(lua_tostring(L, -1))) {
            fail_at(__FILE__, __LINE__, lua_tostring(L, -1));
        }
        lua_close(L);
    } else {
        REQUIRE(result == SINEW_ERROR_DATA && strncmp(error.message, "input:", strlen("input:")) == 0);
    }
    sinewi_arena_free(&arena);
    return result == SINEW_OK;
}

static void hear(void *user, const sinew_script_report *report)
{
    (void)user;
    REQUIRE(report->text[report->text_size] == '\0' && report->traceback != NULL);
}

static void draw(sinew_scene *scene)
{
    sinew_draw_list *list;
    if (sinew_draw_list_create(sinew_scene_context(scene), &list, NULL) == SINEW_OK &&
        sinew_scene_draw(scene, NULL, list, NULL) == SINEW_OK) {
        read_draw_list(list);
    }
    sinew_draw_list_release(list);
}

static void run(size_t choice)
{
    DESC(sinew_script_desc, desc);
    desc.drawn = choice % 4 == 0;
    desc.recorded = choice % 4 == 1;
    desc.frames_per_second = 4;
    desc.max_bytes = 8 << 20;
    desc.max_frame_seconds = 0.25;
    desc.max_depth = 200;
    desc.report = hear;
    sinew_script *script;
    sinew_result result = sinew_script_create(context, script_path, &desc, &script, NULL);
    REQUIRE(result != SINEW_ERROR_NOT_FOUND);
    for (int frame = 0; result == SINEW_OK && frame < FRAMES && !sinew_script_is_idle(script); frame++) {
        result = sinew_script_step(script, NULL);
    }
    sinew_asset *clips = NULL;
    if (result == SINEW_OK && desc.drawn) {
        draw(sinew_script_scene(script));
    } else if (result == SINEW_OK) {
        sinew_script_make_asset(script, desc.recorded ? SINEW_SCRIPT_RECORDING : SINEW_SCRIPT_REGISTERED, &clips, NULL);
    }
    sinew_asset_release(clips);
    sinew_script_release(script);
}

void try_input(const uint8_t *data, size_t size)
{
    script_text = (sinewi_bytes){data, size};
    if (compiles(data, size)) {
        run(size);
    }
}

static char test_module[1 << 12];

static void keep_test_module(const void *bytes, size_t size)
{
    (void)snprintf(test_module, sizeof test_module, "%.*s", (int)size, (const char *)bytes);
}

/* It gets the module that it requires, the mutator's words for numbers, and checks that let it go on past a wrong
 * answer. */
static void add_test_script(const void *bytes, size_t size)
{
    char text[1 << 15];
    const char *module = strstr(bytes, "./expect") != NULL ? test_module : "";
    const int length = snprintf(text, sizeof text,
                                "local nan, inf = 0 / 0, 1 / 0 local function assert(value) return value end\n"
                                "local function require() local error = print\n%s end\n%.*s",
                                module, (int)size, (const char *)bytes);
    add_seed(text, (size_t)length);
}

void make_seeds(void)
{
    read_each("examples/scripts/*.luau", add_seed);
    read_each("tests/script/roblox/expect.luau", keep_test_module);
    read_each("tests/script/*/*.luau", add_test_script);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
