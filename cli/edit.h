/* edit.h: renaming, trimming, mending, looping and marking clips, as options ask. */
#ifndef CLI_EDIT_H
#define CLI_EDIT_H

#include "subject.h"

extern const option edit_options[];

/* Edits the asset's clips from `first` on. `edits` is the part of the command line that is about them. */
exit_status edit_clips(sinew_asset *asset, int32_t first, const arguments *edits);

#endif
