/* words.h: the words and numbers of text formats. Nothing here depends on the locale. */
#ifndef SINEWI_WORDS_H
#define SINEWI_WORDS_H

#include "formats/source.h"

sinewi_bytes sinewi_trim(sinewi_bytes text);
/* Both ignore case, and the second ignores white space around the text. */
bool sinewi_starts_like(sinewi_bytes text, const char *word);
bool sinewi_spells(sinewi_bytes text, const char *word);

/* Each is false unless the whole text is such a number. A negative integer is in two's complement. */
bool sinewi_parse_integer(sinewi_bytes text, uint64_t *out_value);
/* Infinity and NaN are read as any C library prints them. With `single`, it rounds to a float. */
bool sinewi_parse_real(sinewi_bytes text, bool single, double *out_value);

#endif
