/* assets.h: loading a file that nobody trusts, and then using all that it holds. */
#ifndef FUZZ_ASSETS_H
#define FUZZ_ASSETS_H

#include "support/fuzz.h"

/* With limits that keep a run short, and an open_file that finds nothing. */
sinew_load_desc confined_load_desc(void);

/* Binds, plays and skins it. The bits of `choice` pick which of the slower things are done too. */
void use_asset(sinew_asset *asset, uint32_t choice);

/* Loads the file and, if that works, uses it. A NULL desc is confined_load_desc(). */
void try_file(const void *bytes, size_t size, const sinew_load_desc *desc);

/* For make_seeds(): gives `take` each model of fuzz/seeds/, as our own writer saves it in that format. */
void convert_seeds(const char *format, void (*take)(const void *bytes, size_t size));

/* The same number for the same bytes, so that a finding can be repeated. */
uint32_t choice_for(const void *bytes, size_t size);

#endif
