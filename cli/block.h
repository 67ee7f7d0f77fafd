/* block.h: a skin sheet or the built-in `block` as a live body, with --set and --resources. */
#ifndef CLI_BLOCK_H
#define CLI_BLOCK_H

#include "subject.h"

#include <sinew/resources.h>

/* The folders of --resources, to be freed with free_block(). */
const char **resource_folders(const arguments *args, int32_t *out_count);
/* It prints its warnings. `root` may be NULL. */
sinew_result open_wardrobe(sinew_context *context, const arguments *args, const sinew_load_desc *load, const char *root,
                           sinew_wardrobe **out_wardrobe, sinew_error *error);

/* If the subject's body or target, which came from `path`, is a skin or `block`: makes it the live body, applies
 * --set, and replaces the asset by one of the body as it then is. */
exit_status embody_block(subject *s, const arguments *args, const char *path, sinew_asset **asset);

/* Asks `load` for each sheet that --set names, and prints nothing. */
void open_set_sheets(sinew_context *context, const arguments *args, sinew_load_desc load);

/* The live body, if it is the one that is being posed. */
sinew_block *posed_block(const subject *s);
/* Lays the clip's pose over the standard pose at that age, as a track at full weight would. */
void lay_over_standard_pose(const subject *s, double time, sinew_pose *pose);

#endif
