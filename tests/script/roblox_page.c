/* The manual's list of Roblox's classes and members says what the binding's tables do.
 * Given a path, this writes the page there instead. */
#include "support/support.h"

#include "script/roblox/classes/classes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char page[1 << 16];

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...)
{
    const size_t used = strlen(page);
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(page + used, sizeof page - used, format, arguments);
    va_end(arguments);
}

typedef enum column { PROPERTIES, METHODS, SIGNALS, COLUMN_COUNT } column;

static void list_members(sinewi_kind kind, column wanted)
{
    sinewi_binding member;
    for (int32_t i = 0; (member = sinewi_own_member(kind, i)).name != NULL; i++) {
        if ((member.call ? METHODS : member.get || member.stored ? PROPERTIES : SIGNALS) == wanted) {
            say(member.get && !member.set ? "*%s* " : "%s ", member.name);
        }
    }
    say("| ");
}

static void list_classes(const char *heading, sinewi_origin origin)
{
    say("\n## %s\n\n| Class | Is a | Properties | Methods | Signals |\n| --- | --- | --- | --- | --- |\n", heading);
    for (sinewi_kind kind = 0; kind < SINEWI_KIND_COUNT; kind++) {
        const sinewi_kind base = sinewi_kinds[kind].base;
        if (sinewi_script_classes[kind].origin == origin) {
            say("| %s | %s | ", sinewi_kinds[kind].name, base == SINEWI_INSTANCE ? "" : sinewi_kinds[base].name);
            for (column each = PROPERTIES; each < COLUMN_COUNT; each++) {
                list_members(kind, each);
            }
            page[strlen(page) - 1] = '\n';
        }
    }
}

static void list_names(const luaL_Reg *list, const char *format)
{
    for (; list != NULL && list->name != NULL; list++) {
        say("%s%s%s ", format, list->name, format);
    }
}

static void list_datatypes(void)
{
    say("\n## Datatypes\n\n| Type | Constructors and constants | Properties | Methods |\n| --- | --- | --- | --- |\n");
    for (const sinewi_datatype *const *each = sinewi_datatypes; *each != NULL; each++) {
        const sinewi_vm_class *class = (*each)->class;
        say("| %s | ", class->name);
        list_names((*each)->constructors, "");
        list_names((*each)->constants, "*");
        say("| ");
        list_names(class->getters, class->setters ? "" : "*");
        say("| ");
        list_names(class->methods, "");
        say("|\n");
    }
    say("\n## Enums\n\n| Enum | Items |\n| --- | --- |\n");
    for (const sinewi_enum *each = sinewi_enums; each->name != NULL; each++) {
        say("| %s | ", each->name);
        for (const sinewi_enum_item *item = each->items; item->name != NULL; item++) {
            say("%s ", item->name);
        }
        say("|\n");
    }
}

static void make_page(void)
{
    say("# Roblox classes and members\n\n"
        "All that a [Roblox script](roblox-scripts.md) can use. Anything else is an error that names the nearest.\n"
        "A class also has the members of what it *is*, and of Instance. Names in italics are read-only.\n\n"
        "<!-- Made from the binding's tables: build/tests/script.roblox_page docs/roblox-api.md -->\n");
    list_classes("Made by Instance.new", SINEWI_CREATABLE);
    list_classes("Services", SINEWI_SERVICE);
    list_classes("Bases, and classes that come from a call or a file", SINEWI_ABSTRACT);
    list_datatypes();
}

static void the_page_is_true_to_the_tables(void **state)
{
    (void)state;
    static char path[4096], saved[sizeof page];
    sinewi_format(path, sizeof path, "%s/docs/roblox-api.md", getenv("SINEW_SOURCE"));
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL && fread(saved, 1, sizeof saved - 1, file) > 0 && fclose(file) == 0);
    if (strcmp(saved, page) != 0) {
        fail_msg("%s is out of date; run this program with that path", path);
    }
}

static void every_stored_enum_exists(void **state)
{
    (void)state;
    for (sinewi_kind kind = 0; kind < SINEWI_KIND_COUNT; kind++) {
        for (const sinewi_member *member = sinewi_kinds[kind].members; member && member->name; member++) {
            const sinewi_enum *found = sinewi_enums;
            REQUIRE((member->type == SINEWI_TYPE_ENUM) == (member->enumeration != NULL));
            while (member->enumeration != NULL && strcmp(found->name, member->enumeration) != 0) {
                found++;
                REQUIRE(found->name != NULL);
            }
        }
    }
}

int main(int argc, char **argv)
{
    make_page();
    if (argc > 1) {
        FILE *file = fopen(argv[1], "wb");
        return file == NULL || fputs(page, file) < 0 || fclose(file) != 0;
    }
    const struct CMUnitTest tests[] = {TEST(the_page_is_true_to_the_tables), TEST(every_stored_enum_exists)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
