/* containers.h: Roblox's binary and XML files, to and from the instance tree. */
#ifndef SINEWI_ROBLOX_CONTAINERS_H
#define SINEWI_ROBLOX_CONTAINERS_H

#include "formats/sink.h"
#include "formats/source.h"
#include "instances/tree.h"

typedef struct sinewi_tree_reader {
    sinewi_source *source;
    sinewi_tree *tree;
    /* Every property, so that the tree can be saved again. Otherwise only those in the class table. */
    bool keep_all;
    int32_t dangling_count;
} sinewi_tree_reader;

bool sinewi_is_roblox_binary(sinewi_bytes bytes);
bool sinewi_is_roblox_xml(sinewi_bytes bytes);

/* Reads the source, in either container, into a fresh tree. */
void sinewi_read_tree(sinewi_source *source, sinewi_tree *tree, bool keep_all);

/* Each writes the descendants of the tree's root. */
void sinewi_write_binary_tree(sinewi_sink *sink, const sinewi_tree *tree);
void sinewi_write_xml_tree(sinewi_sink *sink, const sinewi_tree *tree);

/* ---- What the two containers share. ---- */

void sinewi_read_binary_tree(sinewi_tree_reader *reader);
void sinewi_read_xml_tree(sinewi_tree_reader *reader);

bool sinewi_reader_wants(const sinewi_tree_reader *reader, const sinewi_class *class, const char *property);
/* Whether all is well, with the tree's memory too. */
bool sinewi_reader_ok(sinewi_tree_reader *reader);
/* Counts `size` bytes against the load's limit, and adds the property. NULL after any failure. */
sinewi_property *sinewi_reader_push(sinewi_tree_reader *reader, sinewi_instance *instance, const char *name,
                                    sinewi_type type, const void *data, size_t size);
sinewi_instance *sinewi_reader_create(sinewi_tree_reader *reader, sinewi_class *class);
void sinewi_reader_too_deep(sinewi_tree_reader *reader);

/* For each instance's number, its place among those to be written, from 1; or 0. NULL after any failure. */
int32_t *sinewi_number_instances(sinewi_sink *sink, const sinewi_tree *tree, int32_t *out_count);

/* The value of a reference or a shared string. */
void *sinewi_pointer_in(const sinewi_property *property);

/* Warns, once for each class and property, that it was not written as it was. `told` remembers. */
void sinewi_warn_of_loss(sinewi_sink *sink, sinewi_table *told, const sinewi_class *class, const char *property,
                         const char *what);

#endif
