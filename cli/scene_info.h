/* scene_info.h: scene documents on the command line: opening one, and saying what is in it. */
#ifndef CLI_SCENE_INFO_H
#define CLI_SCENE_INFO_H

#include "command.h"

#include <sinew/document.h>

/* Whether the command's file is one. */
bool is_scene_document(const arguments *args);

/* Loads the command's file, and prints every fault and warning. */
exit_status scene_open(sinew_context *context, const arguments *args, sinew_scene **out_scene);

/* The whole of `sinew info`, for a scene document. */
exit_status show_scene_info(const arguments *args);

#endif
