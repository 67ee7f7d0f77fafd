#include "running/runner.h"

#include "block.h"
#include "print.h"
#include "subject.h"

#include <string.h>

const option script_options[] = {
    {"--rig", "RIG", "the player's body: a file, r15 or r6 (default: r15)", false},
    {"--asset", "ID=FILE", "the file for an animation id; may be repeated", true},
    {"--resources", "FOLDER", "where a block body's minecraft: and res:// sheets are; may be repeated", true},
    {"--seconds", "S", "end after this much simulated time (default: 10), or when nothing waits or plays", false},
    {"--fps", "N", "simulated frames a second (default: 60)", false},
    {"--allow", "PATH", "let the script use this file or folder too; may be repeated", true},
    {"--timeout", "S", "stop a script that takes this long over one frame (default: 10)", false},
    {"--max-memory", "MIB", "stop a script that needs more; a file may be half as large (default: 512)", false},
    {"--max-depth", "N", "of nested calls (default: 20000)", false},
    {0}};

bool is_script_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && (same_letters(dot, ".luau") || same_letters(dot, ".lua"));
}

/* Its line breaks are kept, and its other controls escaped. */
static void print_lines(const char *first_prefix, const char *text)
{
    char *copy = memcpy(allocate_block(strlen(text) + 1, 1), text, strlen(text) + 1);
    for (char *line = copy, *end; line == copy || *line != '\0'; line = end + 1) {
        end = line + strcspn(line, "\n");
        const bool is_last = *end == '\0';
        *end = '\0';
        (void)fputs(line == copy ? first_prefix : "  ", stderr);
        print_text(stderr, line);
        (void)fputc('\n', stderr);
        if (is_last) {
            break;
        }
    }
    free_block(copy);
}

static void hear(void *user, const sinew_script_report *heard)
{
    runner *r = user;
    if (heard->kind == SINEW_SCRIPT_PRINTED && !add_to_transcript("print", heard->text)) {
        print_passage(heard->text, heard->text_size);
        putchar('\n');
        /* At once, to stay in order with standard error, and to outlive the watchdog. */
        (void)fflush(stdout);
    } else if (heard->kind == SINEW_SCRIPT_READING && r->on_file != NULL) {
        r->on_file(r, heard->text);
    } else if (heard->kind == SINEW_SCRIPT_WARNED || heard->kind == SINEW_SCRIPT_FAILED) {
        add_to_transcript(heard->kind == SINEW_SCRIPT_WARNED ? "warning" : "error", heard->text);
        print_lines(heard->kind == SINEW_SCRIPT_WARNED ? "sinew: warning: " : "", heard->text);
        if (heard->traceback[0] != '\0') {
            (void)fputs("traceback:\n", stderr);
            print_lines("  ", heard->traceback);
        }
    }
}

#if defined(CLI_HAS_RENDER)
static sinew_result take_picture(void *user, const sinew_script_picture *wanted, sinew_error *error)
{
    const runner *r = user;
    set_watchdog(0);
    const sinew_result result = take_script_picture(r->args, wanted, error);
    set_watchdog(r->watchdog_seconds);
    return result;
}
#endif

static bool read_limits(const arguments *args, sinew_script_desc *desc)
{
    desc->max_bytes = memory_limit(args, desc->max_bytes);
    return number_option(args, "--fps", 1, 10000, &desc->frames_per_second) &&
           number_option(args, "--timeout", 0.01, 1e6, &desc->max_frame_seconds) &&
           integer_option(args, "--max-depth", 1, 150000, &desc->max_depth);
}

/* An id may itself have an = in it, as Roblox's older web addresses do. */
static char *split_asset(const char *pair, const char **out_path)
{
    const char *marker = strstr(pair, "?id="), *sign = strchr(marker ? marker + strlen("?id=") : pair, '=');
    if (sign == NULL || sign == pair || sign[1] == '\0') {
        return NULL;
    }
    *out_path = sign + 1;
    return memcpy(allocate_block((size_t)(sign - pair) + 1, 1), pair, (size_t)(sign - pair));
}

static exit_status create_script(runner *r, sinew_script_desc *desc)
{
    const arguments *args = r->args;
    const size_t room = (size_t)args->count;
    char **ids = allocate_block(room, sizeof *ids);
    const char **paths = allocate_block(2 * room, sizeof *paths), **allowed = paths + room;
    exit_status status = EXIT_DONE;
    for (const char *pair; status == EXIT_DONE && (pair = argument_at(args, "--asset", desc->asset_count));
         desc->asset_count++) {
        if ((ids[desc->asset_count] = split_asset(pair, &paths[desc->asset_count])) == NULL) {
            status =
                usage_error(args, "--asset takes an id and a file, as in rbxassetid://123=walk.rbxm; not \"%s\"", pair);
        }
    }
    while ((allowed[desc->allowed_count] = argument_at(args, "--allow", desc->allowed_count)) != NULL) {
        desc->allowed_count++;
    }
    desc->asset_ids = (const char *const *)ids;
    desc->asset_paths = paths;
    desc->allowed_paths = allowed;
    desc->resource_folders = resource_folders(args, &desc->resource_count);
    sinew_error error;
    if (status == EXIT_DONE && (sinew_context_create(NULL, &r->context, &error) ||
                                sinew_script_create(r->context, file_argument(args), desc, &r->script, &error))) {
        /* A syntax error reads as any other error of the script's does. */
        print_lines(error.code == SINEW_ERROR_DATA ? "" : "sinew: ", error.message);
        add_to_transcript("error", error.message);
        status = EXIT_BAD_INPUT;
    }
    for (int32_t i = 0; i < desc->asset_count; i++) {
        free_block(ids[i]);
    }
    free_block(ids);
    free_block(paths);
    free_block((void *)desc->resource_folders);
    return status;
}

/* A test that is cut short must not look as if it had passed. */
static void warn_if_unfinished(const runner *r)
{
    const int32_t line = sinew_script_waiting_line(r->script);
    if (line > 0 && (sinew_script_is_idle(r->script) || !has_option(r->args, "--seconds"))) {
        char message[160];
        (void)snprintf(message, sizeof message, "the run ended after %g s with line %d still waiting%s",
                       sinew_script_time(r->script), line,
                       sinew_script_is_idle(r->script) ? ", for something that nothing can bring about"
                                                       : "; --seconds gives it longer");
        print_warning(file_argument(r->args), message);
        add_to_transcript("warning", message);
    }
}

exit_status run_script(runner *r)
{
    sinew_script_desc desc;
    sinew_script_desc_init(&desc, sizeof desc);
    double seconds = r->least_seconds > 10 ? r->least_seconds : 10;
    if (!read_limits(r->args, &desc) || !number_option(r->args, "--seconds", 0, 1e6, &seconds)) {
        return EXIT_USAGE;
    }
    r->watchdog_seconds = 2 * desc.max_frame_seconds;
    desc.drawn = r->drawn;
    desc.recorded = clip_format_of(option_value(r->args, "-o")) != NULL || has_option(r->args, "--export");
    desc.rig = option_value(r->args, "--rig");
    desc.report = hear;
#if defined(CLI_HAS_RENDER)
    desc.take_picture = take_picture;
#endif
    desc.user = r;
    exit_status status = create_script(r, &desc);
    for (bool more = true; more && status == EXIT_DONE;) {
        sinew_error error;
        set_watchdog(r->watchdog_seconds);
        status = report(sinew_script_step(r->script, &error), &error);
        if (status != EXIT_DONE) {
            add_to_transcript("error", error.message);
        }
        status = status == EXIT_DONE && r->on_frame != NULL ? r->on_frame(r) : status;
        more = !sinew_script_is_idle(r->script) && sinew_script_time(r->script) < seconds - 1e-9 && !ferror(stdout);
    }
    set_watchdog(0);
    if (status != EXIT_DONE || sinew_script_failure_count(r->script) > 0) {
        return status == EXIT_DONE ? EXIT_BAD_INPUT : status;
    }
    warn_if_unfinished(r);
    return save_products(r);
}

void close_runner(runner *r)
{
    sinew_script_release(r->script);
    sinew_context_release(r->context);
    r->script = NULL;
    r->context = NULL;
}

sinew_result check_script(const char *path, sinew_error *error)
{
    runner r = {0};
    sinew_result result = sinew_context_create(NULL, &r.context, error);
    result = result == SINEW_OK ? sinew_script_create(r.context, path, NULL, &r.script, error) : result;
    close_runner(&r);
    return result;
}
