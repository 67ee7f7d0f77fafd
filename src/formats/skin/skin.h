/* skin.h: a skin sheet as a format: the asset is a block body that wears it. */
#ifndef SINEWI_SKIN_H
#define SINEWI_SKIN_H

#include "formats/source.h"
#include "sinew/resources.h"

extern const sinewi_format_reader sinewi_skin_reader;

/* Counts the pixels against the source's limit. A failure is only returned. */
sinew_result sinewi_read_sheet(sinewi_source *source, sinewi_bytes bytes, sinew_sheet_kind kind, const char *name,
                               sinew_sheet **out_sheet, sinew_error *error);

/* Has the sheets of a wardrobe from sinew_wardrobe_open() share one count of decoded bytes, until it is given NULL. */
void sinewi_wardrobe_spend_from(sinew_wardrobe *wardrobe, size_t *decoded_bytes);

#endif
