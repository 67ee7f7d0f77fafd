/* layouts.h: how each type of property is spelled in the two containers. */
#ifndef SINEWI_ROBLOX_LAYOUTS_H
#define SINEWI_ROBLOX_LAYOUTS_H

#include "instances/tree.h"

#define SINEWI_BINARY_MAGIC "<roblox!\x89\xff\r\n\x1a\n"

typedef struct sinewi_layout {
    uint8_t id;      /* In a binary file. Several types can share one; the first listed is the usual. */
    const char *tag; /* In XML. */
    /* A letter for each field, for the types that are only fields; otherwise NULL. A binary file
     * holds a field in byte planes if it is in lower case, and whole values in a row if in upper.
     *   b u8    H i16    i zigzag i32    u u32    l zigzag i64    q rotated u64
     *   f rotated f32    F f32    D f64 */
    const char *fields;
    /* The fields' elements in XML, with spaces between, and a dot after an enclosing one. "" for a
     * value that is the property's own text. */
    const char *elements;
} sinewi_layout;

extern const sinewi_layout sinewi_layouts[SINEWI_TYPE_COUNT];

/* Each gives SINEWI_TYPE_FOREIGN for one that is not known. */
sinewi_type sinewi_type_of_tag(const char *tag);
sinewi_type sinewi_type_of_id(uint8_t id, const char *class_name, const char *property);

/* XML writes a BrickColor as a plain integer, and binary has one type for all text. These tell the
 * finer type from the property's name. */
bool sinewi_is_brick_color(const char *class_name, const char *property);

size_t sinewi_field_size(char field);
/* Of the first `count` fields, or all if there are fewer. */
size_t sinewi_fields_size(const char *fields, size_t count);
/* The field that a binary file holds in that place. */
size_t sinewi_field_at(sinewi_type type, size_t place);
/* Bytes in one point of a sequence, and after the flags of physical properties. */
size_t sinewi_point_size(sinewi_type type);
size_t sinewi_physical_size(uint8_t flags);

/* The rotation that a binary file abbreviates as `id`. False when the id stands for none. */
bool sinewi_rotation_of_id(uint8_t id, float rotation[9]);

#endif
