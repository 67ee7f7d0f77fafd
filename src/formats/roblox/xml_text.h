/* xml_text.h: numbers and characters as Roblox's XML has them. Nothing here depends on the locale. */
#ifndef SINEWI_ROBLOX_XML_TEXT_H
#define SINEWI_ROBLOX_XML_TEXT_H

#include "formats/output.h"
#include "formats/words.h"

enum { SINEWI_NUMBER_ROOM = 32, SINEWI_FILTER_STEP = 16 };

/* `field` is a letter of sinewi_layout. False when the text is no such number. */
bool sinewi_parse_field(sinewi_bytes text, char field, void *out_value);
void sinewi_print_field(char text[SINEWI_NUMBER_ROOM], char field, const void *value);

/* Studio writes control characters, as they are or as &#1;, which XML forbids. The filter hides them
 * from the parser, and sinewi_unhide() brings them back. Set `text` and zero the rest. */
typedef struct sinewi_xml_filter {
    sinewi_bytes text;
    size_t at;
    const char *closing; /* What ends the CDATA section or comment that `at` is in. */
} sinewi_xml_filter;

/* Fills `out`, which has room for more than SINEWI_FILTER_STEP, and returns how much. 0 is the end. */
size_t sinewi_xml_filter_next(sinewi_xml_filter *filter, uint8_t *out, size_t room);
/* In place. Returns the new size. */
size_t sinewi_unhide(uint8_t *text, size_t size);

/* Whether it is UTF-8 that sinewi_write_escaped() can write. */
bool sinewi_is_xml_text(sinewi_bytes text);
void sinewi_write_escaped(sinewi_outfile *out, sinewi_bytes text, bool in_attribute);

#endif
