/* command.h: a command of the program, and the arguments that it was given. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum exit_status { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_USAGE = 2, EXIT_FAULTS_FOUND = 3 } exit_status;

typedef struct option {
    const char *name;  /* "--time". NULL ends a list. */
    const char *value; /* What follows it, as the help shows it; NULL for a switch. */
    const char *help;
    bool repeatable;
} option;

typedef struct arguments arguments;

typedef struct command {
    const char *name;
    const char *usage; /* What follows the name. */
    const char *summary;
    const char *example;
    const option *const *options; /* Lists of them, so that commands can share some. NULL ends it. */
    bool many_files;
    exit_status (*run)(const arguments *args);
} command;

/* A word of the command line: an option with its value, or, with no option, a file. */
typedef struct argument {
    const option *option;
    const char *value;
} argument;

struct arguments {
    const command *command;
    argument *items;
    int count;
};

/* `args->items` must have room for every word. It prints what is wrong. */
exit_status parse_arguments(arguments *args, int word_count, char **words);
void print_help(const command *owner);

/* Prints the message and a pointer to the help, and returns EXIT_USAGE. */
exit_status usage_error(const arguments *args, const char *format, ...)
#if defined(__GNUC__)
    __attribute__((format(printf, 2, 3)))
#endif
    ;

/* With a NULL name, these count and give the files. A value that is not there is NULL. */
int argument_count(const arguments *args, const char *name);
const char *argument_at(const arguments *args, const char *name, int index);

static inline bool has_option(const arguments *args, const char *name)
{
    return argument_count(args, name) > 0;
}

static inline const char *option_value(const arguments *args, const char *name)
{
    return argument_at(args, name, 0);
}

static inline const char *file_argument(const arguments *args)
{
    return argument_at(args, NULL, 0);
}

/* Each leaves *value alone when the option is absent, and gives false after a usage error. */
bool integer_option(const arguments *args, const char *name, int32_t least, int32_t most, int32_t *value);
bool number_option(const arguments *args, const char *name, double least, double most, double *value);
/* The value's place among `names`, which ends with NULL. */
bool choice_option(const arguments *args, const char *name, const char *const *names, int *value);

/* --max-memory in bytes, which parse_arguments() has checked. */
size_t memory_limit(const arguments *args, size_t fallback);

/* Whether they are alike but for case. */
bool same_letters(const char *a, const char *b);
/* In the pattern, * stands for any text. */
bool matches_pattern(const char *pattern, const char *name);

const char *without_folders(const char *path);

#endif
