/* document.h: a document is its JSON, which is how it keeps what sinew does not understand. */
#ifndef SINEWI_DOCUMENT_H
#define SINEWI_DOCUMENT_H

#include "base/object.h"
#include "formats/scene/reader.h"

struct sinew_document {
    sinewi_object object;
    json_t *root;
    sinewi_arena arena;
    const char *path;   /* May be NULL. */
    sinewi_arena texts; /* The last that sinew_document_text() gave. */
};

#endif
