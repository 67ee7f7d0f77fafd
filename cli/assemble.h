/* assemble.h: gathering clips from other files onto a subject, and editing them, before it is written. */
#ifndef CLI_ASSEMBLE_H
#define CLI_ASSEMBLE_H

#include "subject.h"

extern const option assemble_options[];

/* Whether any of those options, or of edit.h, is given. */
bool assembles(const arguments *args);
/* Whether --add reads that file. */
bool adds_file(const arguments *args, const char *path);

/* Leaves the subject's asset with the clips to write. With a clip chosen, that is the only one of its own that stays,
 * and it stays chosen unless others are added or it is yet to be adapted. */
exit_status assemble(subject *s, const arguments *args);

#endif
