/* version.h: which release this is. docs/compatibility.md says what each later one keeps. */
#ifndef SINEW_VERSION_H
#define SINEW_VERSION_H

#include "base.h"

/* Of these headers. */
#define SINEW_VERSION_MAJOR 1
#define SINEW_VERSION_MINOR 0
#define SINEW_VERSION_PATCH 0

/* Of the library that is running, as "major.minor.patch". */
SINEW_API const char *sinew_version(void);

/* Goes up with each release that changes any bit of a result of libsinew's. Peers that each work out the same
 * characters should compare this when they meet; their releases and platforms may then differ. */
SINEW_API uint32_t sinew_simulation_version(void);

#endif
