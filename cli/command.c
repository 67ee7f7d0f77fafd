#include "command.h"

#include "platform.h"
#include "print.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

exit_status usage_error(const arguments *args, const char *format, ...)
{
    char message[1024];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    print_error(message);
    (void)fprintf(stderr, "Try 'sinew %s --help'.\n", args->command->name);
    return EXIT_USAGE;
}

static const option *find_option(const command *owner, const char *name, size_t length)
{
    for (const option *const *list = owner->options; *list != NULL; list++) {
        for (const option *o = *list; o->name != NULL; o++) {
            if (strlen(o->name) == length && strncmp(o->name, name, length) == 0) {
                return o;
            }
        }
    }
    return NULL;
}

/* Reads the option at *index, and steps past its value. */
static exit_status parse_option(arguments *args, int word_count, char **words, int *index)
{
    const char *word = words[*index];
    const size_t length = strcspn(word, "=");
    const option *found = find_option(args->command, word, length);
    if (found == NULL) {
        return usage_error(args, "%s has no option %.*s", args->command->name, (int)length, word);
    }
    const char *value = word[length] == '=' ? word + length + 1 : NULL;
    if (found->value == NULL && value != NULL) {
        return usage_error(args, "%s takes no value", found->name);
    }
    if (found->value != NULL && value == NULL) {
        if (++*index == word_count) {
            return usage_error(args, "%s needs a value: %s", found->name, found->value);
        }
        value = words[*index];
    }
    if (found->value != NULL && !found->repeatable && has_option(args, found->name)) {
        return usage_error(args, "%s is given twice", found->name);
    }
    args->items[args->count++] = (argument){found, value ? value : ""};
    return EXIT_DONE;
}

exit_status parse_arguments(arguments *args, int word_count, char **words)
{
    bool options_over = false;
    for (int i = 0; i < word_count; i++) {
        if (options_over || words[i][0] != '-' || words[i][1] == '\0') {
            args->items[args->count++] = (argument){NULL, words[i]};
        } else if (strcmp(words[i], "--") == 0) {
            options_over = true;
        } else if (parse_option(args, word_count, words, &i) != EXIT_DONE) {
            return EXIT_USAGE;
        }
    }
    if (!number_option(args, "--max-memory", 1, sizeof(size_t) > 4 ? 1e6 : 4000, &(double){0})) {
        return EXIT_USAGE;
    }
    if (file_argument(args) == NULL) {
        return usage_error(args, "%s needs a file", args->command->name);
    }
    if (argument_count(args, NULL) > 1 && !args->command->many_files) {
        return usage_error(args, "%s takes one file, and \"%s\" is a second", args->command->name,
                           argument_at(args, NULL, 1));
    }
    return EXIT_DONE;
}

void print_help(const command *owner)
{
    printf("Usage: sinew %s %s\n\n%s.\n\nOptions:\n", owner->name, owner->usage, owner->summary);
    for (const option *const *list = owner->options; *list != NULL; list++) {
        for (const option *o = *list; o->name != NULL; o++) {
            const int used = printf("  %s %s", o->name, o->value ? o->value : "");
            printf("%*s%s\n", used < 26 ? 27 - used : 2, "", o->help);
        }
    }
    printf("\nExample:\n  %s\n", owner->example);
}

static bool is_named(const argument *item, const char *name)
{
    return name == NULL ? item->option == NULL : item->option != NULL && strcmp(item->option->name, name) == 0;
}

int argument_count(const arguments *args, const char *name)
{
    int count = 0;
    for (int i = 0; i < args->count; i++) {
        count += is_named(&args->items[i], name);
    }
    return count;
}

const char *argument_at(const arguments *args, const char *name, int index)
{
    for (int i = 0; i < args->count; i++) {
        if (is_named(&args->items[i], name) && index-- == 0) {
            return args->items[i].value;
        }
    }
    return NULL;
}

bool integer_option(const arguments *args, const char *name, int32_t least, int32_t most, int32_t *value)
{
    const char *text = option_value(args, name);
    if (text == NULL) {
        return true;
    }
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || number < least || number > most) {
        usage_error(args, "%s takes a whole number from %d to %d, not \"%s\"", name, least, most, text);
        return false;
    }
    *value = (int32_t)number;
    return true;
}

bool choice_option(const arguments *args, const char *name, const char *const *names, int *value)
{
    const char *text = option_value(args, name);
    char listed[256] = "";
    for (int i = 0; text != NULL && names[i] != NULL; i++) {
        if (strcmp(text, names[i]) == 0) {
            *value = i;
            return true;
        }
        const size_t used = strlen(listed);
        (void)snprintf(listed + used, sizeof listed - used, "%s%s",
                       i == 0         ? ""
                       : names[i + 1] ? ", "
                                      : " or ",
                       names[i]);
    }
    if (text != NULL) {
        usage_error(args, "%s takes %s, not \"%s\"", name, listed, text);
    }
    return text == NULL;
}

bool number_option(const arguments *args, const char *name, double least, double most, double *value)
{
    const char *text = option_value(args, name);
    if (text == NULL) {
        return true;
    }
    char *end;
    const double number = strtod(text, &end);
    if (end == text || *end != '\0' || !(number >= least && number <= most)) {
        usage_error(args, "%s takes a number from %g to %g, not \"%s\"", name, least, most, text);
        return false;
    }
    *value = number;
    return true;
}

size_t memory_limit(const arguments *args, size_t fallback)
{
    const char *text = option_value(args, "--max-memory");
    return text ? (size_t)(strtod(text, NULL) * (1 << 20)) : fallback;
}

bool same_letters(const char *a, const char *b)
{
    for (; *a != '\0' && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++, b++) {
    }
    return *a == '\0' && *b == '\0';
}

bool matches_pattern(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star != NULL) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

const char *without_folders(const char *path)
{
    for (const char *letter = path; *letter != '\0'; letter++) {
        path = strchr(PATH_SEPARATORS, *letter) ? letter + 1 : path;
    }
    return path;
}
