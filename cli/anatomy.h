/* anatomy.h: a rig's humanoid map, as `info` shows it. */
#ifndef CLI_ANATOMY_H
#define CLI_ANATOMY_H

#include "print.h"

/* Prints nothing for a rig in which no limb was found. */
void print_anatomy(const sinew_rig *rig);
/* The member "humanoid", whose "map" can be saved, edited and given to --map. */
void json_anatomy(json_writer *json, const sinew_rig *rig);

#endif
