/* run.c: runs a Luau script. To draw it, it hands over to `render` or `view`, for which a script is one more stage. */
#include "running/runner.h"
#include "subject.h"

#include <string.h>

#if defined(CLI_HAS_RENDER)
#include "stage/settings.h"

extern const command render_command, view_command;
#endif

static const option output_options[] = {
    {"-o", "OUT",
     "record the run: a .png, .gif, .webp or .mp4, or its motion as .glb, .gltf, .rbxm, .rbxmx, .sinew or .html",
     false},
    {"--export", "OUT", "write the clips that the script registers, as it authored them", false},
    {"--as", "KIND", "keyframes or curves: which of Roblox's kinds of clip to write", false},
    {"--view", NULL, "play the run in a window, and run it again when a file is saved", false},
    {"--time", "T[,T...]",
     "the moment of a PNG (default: the end), or the start of a film; several make a contact sheet", false},
    {"--frames", "N", "a PNG becomes a contact sheet of N moments; a film has N frames", false},
    {"--film-fps", "N", "a film's frames a second (default: 30)", false},
    {"--turntable", NULL, "take the camera once round the body", false},
    {0}};

/* Before the run, which may be long, and may write files of its own. */
static exit_status check_outputs(const arguments *args)
{
    const char *output = option_value(args, "-o"), *exported = option_value(args, "--export");
    int kind = 0;
    if (exported != NULL && clip_format_of(exported) == NULL) {
        return usage_error(args,
                           "--export takes a name that ends in .rbxm, .rbxmx, .glb, .gltf, .sinew or .html, not \"%s\"",
                           exported);
    }
    if (output != NULL && exported != NULL && (strcmp(output, exported) == 0 || is_same_file(output, exported))) {
        return usage_error(args, "-o and --export name the same file");
    }
    if (output != NULL && clip_format_of(output) == NULL && has_option(args, "--view")) {
        return usage_error(args, "give either --view or a picture or film for -o");
    }
    for (const argument *a = args->items; a < args->items + args->count; a++) {
        const char *name = a->option ? a->option->name : "", *sign = strrchr(a->value, '=');
        const char *input = strcmp(name, "--asset") == 0 && sign            ? sign + 1
                            : name[0] == '\0' || strcmp(name, "--rig") == 0 ? a->value
                                                                            : NULL;
        if ((output != NULL && is_same_file(input, output)) || (exported != NULL && is_same_file(input, exported))) {
            return usage_error(args, "%s is an input, and would be written over; write to another name", input);
        }
    }
    return choice_option(args, "--as", (const char *const[]){"keyframes", "curves", NULL}, &kind) ? EXIT_DONE
                                                                                                  : EXIT_USAGE;
}

static exit_status run_and_write(const arguments *args)
{
    if (has_option(args, "--view") || (has_option(args, "-o") && clip_format_of(option_value(args, "-o")) == NULL)) {
#if defined(CLI_HAS_RENDER)
        return (has_option(args, "--view") ? view_command : render_command).run(args);
#else
        return usage_error(
            args, "this build has no renderer, so it can only write clips: .glb, .gltf, .rbxm, .rbxmx or .sinew");
#endif
    }
    runner r = {.args = args};
    const exit_status status = run_script(&r);
    close_runner(&r);
    return status;
}

static exit_status run(const arguments *args)
{
    exit_status status = check_outputs(args);
    if (status != EXIT_DONE || !has_option(args, "--json")) {
        return status == EXIT_DONE ? run_and_write(args) : status;
    }
    /* Without it, or `render` would write a second document. */
    arguments others = {args->command, allocate_block((size_t)args->count, sizeof *args->items), 0};
    for (int i = 0; i < args->count; i++) {
        others.items[others.count] = args->items[i];
        others.count += args->items[i].option != json_options;
    }
    start_transcript(file_argument(args));
    status = run_and_write(&others);
    end_transcript(status);
    free_block(others.items);
    return status;
}

static const option *const options[] = {script_options, output_options, json_options,
#if defined(CLI_HAS_RENDER)
                                        stage_options,
#endif
                                        NULL};

const command run_command = {"run",
                             "SCRIPT [options]",
                             "Run a Luau animation script, and film it or save its clips",
                             "sinew run punch.luau -o punch.gif --export punch.rbxm",
                             options,
                             false,
                             run};
