/* bvh.h: Biovision motion capture. */
#ifndef SINEWI_BVH_H
#define SINEWI_BVH_H

#include "formats/source.h"

extern const sinewi_format_reader sinewi_bvh_reader;

#endif
