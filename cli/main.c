/* main.c: finds the command and runs it. */
#include "command.h"
#include "platform.h"
#include "print.h"
#include "subject.h"

#include <string.h>

/* The build lists each file of commands/ in commands.inc, as COMMAND(name). */
#define COMMAND(name) extern const command name##_command;
#include "commands.inc"
#undef COMMAND

static const command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.inc"
    NULL};

static void print_overview(FILE *stream)
{
    (void)fprintf(stream, "sinew %s: character animation\n\nUsage: sinew COMMAND FILE [options]\n\nCommands:\n",
                  sinew_version());
    for (const command *const *c = commands; *c != NULL; c++) {
        (void)fprintf(stream, "  %-9s%s\n", (*c)->name, (*c)->summary);
    }
    (void)fprintf(stream,
                  "\nFILE is glTF, FBX, BVH, a Roblox model or place, Bedrock JSON, a skin's PNG, a scene document\n"
                  "or .sinew; or r15, r6 or block, which are built in.\n"
                  "'sinew COMMAND --help' lists a command's options.\n\nExample:\n  %s\n",
                  info_command.example);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static exit_status start_command(const command *chosen, int word_count, char **words)
{
    for (int i = 0; i < word_count && strcmp(words[i], "--") != 0; i++) {
        if (is_help(words[i])) {
            print_help(chosen);
            return EXIT_DONE;
        }
    }
    arguments args = {chosen, allocate_block((size_t)word_count, sizeof(argument)), 0};
    exit_status status = parse_arguments(&args, word_count, words);
    if (status == EXIT_DONE) {
        status = chosen->run(&args);
    }
    free_block(args.items);
    return status;
}

static const command *find_command(const char *name)
{
    const command *const *c = commands;
    while (*c != NULL && strcmp(name, (*c)->name) != 0) {
        c++;
    }
    return *c;
}

static exit_status dispatch(int word_count, char **words)
{
    if (word_count > 1 && strcmp(words[0], "help") == 0 && find_command(words[1]) != NULL) {
        print_help(find_command(words[1]));
        return EXIT_DONE;
    }
    if (word_count == 0 || is_help(words[0]) || strcmp(words[0], "help") == 0) {
        print_overview(word_count == 0 ? stderr : stdout);
        return word_count == 0 ? EXIT_USAGE : EXIT_DONE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("sinew %s\n", sinew_version());
        return EXIT_DONE;
    }
    const command *chosen = find_command(words[0]);
    if (chosen != NULL) {
        return start_command(chosen, word_count - 1, words + 1);
    }
    file_facts facts;
    char message[512];
    (void)snprintf(message, sizeof message, "there is no command \"%.160s\"; %s'sinew --help' lists them", words[0],
                   find_file(words[0], &facts) ? "a command, such as info or view, comes before the file. " : "");
    print_error(message);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    prepare_output();
    const exit_status status = dispatch(argc > 0 ? argc - 1 : 0, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        print_error("the output could not all be written");
        return EXIT_BAD_INPUT;
    }
    return (int)status;
}
