/* adapt.h: what --to, --map, --mirror and --in-place make of a subject's clips. */
#ifndef CLI_ADAPT_H
#define CLI_ADAPT_H

#include "subject.h"

extern const option adapt_options[];
extern const option map_options[];

bool wants_adapting(const arguments *args);

/* Puts the adapted clip, and the body that it is for, in place of the subject's. */
exit_status adapt_subject(subject *s, const arguments *args);
/* Puts the subject's own clip and body back. */
void restore_subject(subject *s);
/* A new asset of the chosen clip or, with none, of all, adapted. The subject's body is theirs. */
exit_status adapt_all(subject *s, const arguments *args, sinew_asset **out_asset);

/* Applies each --map to those of the rigs that have the joints which it names. Each is a reference of
 * the caller's, or NULL, and may be replaced by another. `target` may be NULL too. */
exit_status apply_maps(const arguments *args, sinew_rig **source, sinew_rig **target);

bool is_stock_clip(const char *name);
/* When `name` asks for a stock clip, makes it for the subject's rig, and gives it as a clip of the
 * subject's file. Otherwise it gives NULL. */
exit_status find_stock_clip(subject *s, const arguments *args, const char *name, sinew_clip **out_clip);

#endif
