/* skin.h: a skin sheet as a format: the asset is a block body that wears it. */
#ifndef SINEWI_SKIN_H
#define SINEWI_SKIN_H

#include "formats/source.h"
#include "sinew/sheet.h"

extern const sinewi_format_reader sinewi_skin_reader;

/* Counts the pixels against the source's limit. A failure is only returned. */
sinew_result sinewi_read_sheet(sinewi_source *source, sinewi_bytes bytes, sinew_sheet_kind kind, const char *name,
                               sinew_sheet **out_sheet, sinew_error *error);

#endif
