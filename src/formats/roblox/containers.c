#include "formats/roblox/containers.h"

#include <string.h>

bool sinewi_reader_wants(const sinewi_tree_reader *reader, const sinewi_class *class, const char *property)
{
    return reader->keep_all || (class->kind != SINEWI_INSTANCE && sinewi_kind_member(class->kind, property) != NULL);
}

bool sinewi_reader_ok(sinewi_tree_reader *reader)
{
    if (reader->tree->out_of_memory) {
        sinewi_source_fail(reader->source, SINEW_ERROR_MEMORY, "out of memory");
    }
    return sinewi_source_ok(reader->source);
}

sinewi_property *sinewi_reader_push(sinewi_tree_reader *reader, sinewi_instance *instance, const char *name,
                                    sinewi_type type, const void *data, size_t size)
{
    if (!sinewi_source_spend(reader->source, sizeof(sinewi_property) + size, 1)) {
        return NULL;
    }
    sinewi_property *property = sinewi_push(reader->tree, instance, name, type, data, size);
    return sinewi_reader_ok(reader) ? property : NULL;
}

sinewi_instance *sinewi_reader_create(sinewi_tree_reader *reader, sinewi_class *class)
{
    if (!sinewi_source_spend(reader->source, 1, sizeof(sinewi_instance))) {
        return NULL;
    }
    sinewi_instance *instance = sinewi_instance_create(reader->tree, class);
    return sinewi_reader_ok(reader) ? instance : NULL;
}

void sinewi_reader_too_deep(sinewi_tree_reader *reader)
{
    sinewi_source_fail(reader->source, SINEW_ERROR_LIMIT, "it is nested more than %d deep", SINEWI_DEEPEST_INSTANCE);
}

void sinewi_read_tree(sinewi_source *source, sinewi_tree *tree, bool keep_all)
{
    sinewi_tree_reader reader = {source, tree, keep_all, 0};
    sinewi_tree_init(tree, source->context);
    if (sinewi_reader_ok(&reader)) {
        (sinewi_is_roblox_binary(source->bytes) ? sinewi_read_binary_tree : sinewi_read_xml_tree)(&reader);
    }
    /* Studio saves these when a model points at something outside itself, so they are no fault. */
    if (sinewi_reader_ok(&reader) && reader.dangling_count > 0) {
        sinewi_source_warn(source, "%d of its properties refer to something that is not in the file, and are now nil",
                           reader.dangling_count);
    }
}

int32_t *sinewi_number_instances(sinewi_sink *sink, const sinewi_tree *tree, int32_t *out_count)
{
    int32_t *places = sinewi_sink_allocate(sink, (size_t)tree->instance_count, sizeof *places);
    int32_t depth = 0;
    *out_count = 0;
    for (const sinewi_instance *at = tree->root; places && (at = sinewi_instance_walk(tree->root, at, &depth));) {
        places[at->number] = ++*out_count;
        if (depth > SINEWI_DEEPEST_INSTANCE) {
            sinewi_outfile_fail(&sink->out, SINEW_ERROR_LIMIT, "\"%s\" would be nested more than %d deep",
                                sinewi_name_of(at), SINEWI_DEEPEST_INSTANCE);
            return NULL;
        }
    }
    return places;
}

void *sinewi_pointer_in(const sinewi_property *property)
{
    void *pointer = NULL;
    if (property != NULL && property->size == sizeof pointer) {
        memcpy(&pointer, property->data, sizeof pointer);
    }
    return pointer;
}

void sinewi_warn_of_loss(sinewi_sink *sink, sinewi_table *told, const sinewi_class *class, const char *property,
                         const char *what)
{
    const void *const key[] = {class, property};
    sinewi_table_entry *entry = sinewi_table_enter(told, key, sizeof key);
    if (entry == NULL) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
    } else if (entry->value == NULL) {
        entry->value = told;
        sinewi_sink_warn(sink, "%s.%s %s", class->name, property, what);
    }
}
