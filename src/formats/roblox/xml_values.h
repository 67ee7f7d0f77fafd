/* xml_values.h: one property's value, from and to what is inside its element. */
#ifndef SINEWI_ROBLOX_XML_VALUES_H
#define SINEWI_ROBLOX_XML_VALUES_H

#include "formats/roblox/containers.h"

enum { SINEWI_MOST_LEAVES = 16 };

/* The elements that hold text, inside a property's. A property with none is its own leaf. */
typedef struct sinewi_xml_leaves {
    const uint8_t *text;
    int32_t count;
    struct {
        char path[32]; /* As in sinewi_layout's elements. */
        size_t start, size;
    } items[SINEWI_MOST_LEAVES];
} sinewi_xml_leaves;

/* Writes the value's bytes to `out`, and may refine `type`. References and shared strings give
 * their keys. False when the leaves are not a value of that type. */
bool sinewi_parse_xml_value(sinewi_source *source, const sinewi_xml_leaves *leaves, sinewi_type *type,
                            sinewi_outfile *out);

/* For any type but those three, and SINEWI_TYPE_FOREIGN. */
void sinewi_write_xml_value(sinewi_outfile *out, sinewi_type type, sinewi_bytes value);

#endif
