/* xml_write.c: the tree, as an XML model. An instance's properties go in order of name. */
#include "base/sort.h"
#include "formats/roblox/layouts.h"
#include "formats/roblox/xml_text.h"
#include "formats/roblox/xml_values.h"

#include <string.h>

typedef struct entry {
    const sinewi_property *property;
    int32_t age;
} entry;

typedef struct xml_writer {
    sinewi_sink *sink;
    sinewi_outfile *out;
    const int32_t *places;
    /* By number, with the empty string last. A key is the string's hash and its place. */
    const sinewi_shared **shared;
    uint64_t (*shared_keys)[2];
    int32_t shared_count;
    uint64_t used_count;
    SINEWI_ARRAY(entry) entries;
    sinewi_table told;
} xml_writer;

static void put(xml_writer *w, const char *text)
{
    sinewi_outfile_text(w->out, text);
}

static void start_line(xml_writer *w, int32_t depth, const char *text)
{
    static const char tabs[] = "\n\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";
    sinewi_outfile_write(w->out, tabs, SINEWI_MIN((size_t)depth + 1, sizeof tabs - 1));
    put(w, text);
}

static void put_name(xml_writer *w, const char *name)
{
    const sinewi_bytes text = {(const uint8_t *)name, strlen(name)};
    if (!sinewi_is_xml_text(text)) {
        sinewi_outfile_fail(w->out, SINEW_ERROR_DATA,
                            "the name of a class or a property is not UTF-8, so only a binary file can hold it");
    }
    sinewi_write_escaped(w->out, text, true);
}

static void put_referent(xml_writer *w, const sinewi_instance *instance)
{
    char text[SINEWI_NUMBER_ROOM] = "null";
    if (instance != NULL && w->places[instance->number] != 0) {
        sinewi_format(text, sizeof text, "RBX%d", w->places[instance->number]);
    }
    put(w, text);
}

static void put_shared_key(xml_writer *w, const sinewi_shared *shared)
{
    const int32_t number = shared ? shared->number : w->shared_count;
    if (w->shared_keys[number][1] == 0) {
        w->shared[number] = shared;
        w->shared_keys[number][0] = shared ? sinewi_hash(shared->data, shared->size) : 0;
        w->shared_keys[number][1] = ++w->used_count;
    }
    sinewi_outfile_base64(w->out, (const uint8_t *)w->shared_keys[number], sizeof *w->shared_keys);
}

/* It is escaped already, but for the control characters. */
static void put_foreign(xml_writer *w, const sinewi_property *property)
{
    for (uint32_t i = 0; i < property->size; i++) {
        if (property->data[i] < ' ') {
            sinewi_write_escaped(w->out, (sinewi_bytes){&property->data[i], 1}, false);
        } else {
            sinewi_outfile_write(w->out, &property->data[i], 1);
        }
    }
}

static void write_property(xml_writer *w, const sinewi_property *property)
{
    const sinewi_bytes value = {property->data, property->size};
    const bool is_bytes = property->type <= SINEWI_TYPE_CONTENT && !sinewi_is_xml_text(value);
    const sinewi_type type = is_bytes ? SINEWI_TYPE_BLOB : property->type;
    if (type == SINEWI_TYPE_FOREIGN) {
        put_foreign(w, property);
        return;
    }
    put(w, "<");
    put(w, sinewi_layouts[type].tag);
    put(w, " name=\"");
    put_name(w, property->name);
    put(w, "\">");
    if (type == SINEWI_TYPE_REFERENCE) {
        put_referent(w, sinewi_pointer_in(property));
    } else if (type == SINEWI_TYPE_SHARED || type == SINEWI_TYPE_NET_ASSET) {
        put_shared_key(w, sinewi_pointer_in(property));
    } else {
        sinewi_write_xml_value(w->out, type, value);
    }
    put(w, "</");
    put(w, sinewi_layouts[type].tag);
    put(w, ">");
}

static bool entry_before(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    const int order = strcmp(a->property->name, b->property->name);
    return order != 0 ? order < 0 : a->age < b->age;
}

/* Into w->entries, with only the newest of each name. */
static void list_properties(xml_writer *w, const sinewi_instance *instance)
{
    w->entries.count = 0;
    for (const sinewi_property *p = instance->properties; p != NULL; p = p->next) {
        const entry listed = {p, w->entries.count};
        if (!SINEWI_PUSH(w->sink->context, w->entries, listed)) {
            sinewi_outfile_fail(w->out, SINEW_ERROR_MEMORY, "out of memory");
        }
    }
    entry *entries = w->entries.items;
    sinewi_sort(entries, (size_t)w->entries.count, sizeof(entry), entry_before);
    int32_t kept = 0;
    for (int32_t i = 0; i < w->entries.count; i++) {
        if (kept == 0 || entries[i].property->name != entries[kept - 1].property->name) {
            entries[kept++] = entries[i];
        }
    }
    w->entries.count = kept;
}

static void open_item(xml_writer *w, const sinewi_instance *instance, int32_t depth)
{
    start_line(w, depth, "<Item class=\"");
    put_name(w, instance->class->name);
    put(w, "\" referent=\"");
    put_referent(w, instance);
    put(w, "\">");
    start_line(w, depth + 1, "<Properties>");
    list_properties(w, instance);
    for (int32_t i = 0; i < w->entries.count; i++) {
        start_line(w, depth + 2, "");
        write_property(w, w->entries.items[i].property);
    }
    start_line(w, depth + 1, "</Properties>");
    for (const sinewi_column *column = instance->class->columns; column != NULL; column = column->next) {
        sinewi_warn_of_loss(w->sink, &w->told, instance->class, column->name,
                            "is left out: only a binary file can hold its type");
    }
}

static void write_shared_strings(xml_writer *w)
{
    start_line(w, 1, "<SharedStrings>");
    for (int32_t i = 0; i <= w->shared_count; i++) {
        if (w->shared_keys[i][1] != 0) {
            start_line(w, 2, "<SharedString md5=\"");
            put_shared_key(w, w->shared[i]);
            put(w, "\">");
            if (w->shared[i] != NULL) {
                sinewi_outfile_base64(w->out, w->shared[i]->data, w->shared[i]->size);
            }
            put(w, "</SharedString>");
        }
    }
    start_line(w, 1, "</SharedStrings>");
}

static void write_file(xml_writer *w, const sinewi_instance *root)
{
    put(w, "<roblox version=\"4\">");
    list_properties(w, root);
    for (int32_t i = 0; i < w->entries.count; i++) {
        const sinewi_property *meta = w->entries.items[i].property;
        start_line(w, 1, "<Meta name=\"");
        put_name(w, meta->name);
        put(w, "\">");
        put_name(w, (const char *)meta->data);
        put(w, "</Meta>");
    }
    int32_t depth = 0, open = 0;
    for (const sinewi_instance *at = root; at != NULL && sinewi_sink_ok(w->sink);) {
        at = sinewi_instance_walk(root, at, &depth);
        for (; open >= SINEWI_MAX(depth, 1); open--) {
            start_line(w, open, "</Item>");
        }
        if (at != NULL) {
            open_item(w, at, open = depth);
        }
    }
    if (w->used_count > 0) {
        write_shared_strings(w);
    }
    put(w, "\n</roblox>\n");
}

void sinewi_write_xml_tree(sinewi_sink *sink, const sinewi_tree *tree)
{
    xml_writer w = {
        .sink = sink, .out = &sink->out, .shared_count = tree->shared_count, .told.keys.context = sink->context};
    int32_t count;
    w.places = sinewi_number_instances(sink, tree, &count);
    w.shared = sinewi_sink_allocate(sink, (size_t)tree->shared_count + 1, sizeof *w.shared);
    w.shared_keys = sinewi_sink_allocate(sink, (size_t)tree->shared_count + 1, sizeof *w.shared_keys);
    if (w.places != NULL && w.shared != NULL && w.shared_keys != NULL) {
        write_file(&w, tree->root);
    }
    SINEWI_FREE_ARRAY(sink->context, w.entries);
    sinewi_table_free(&w.told);
}
