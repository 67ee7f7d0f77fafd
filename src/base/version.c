#include "sinew/version.h"

#define SPELL(number) #number
#define DOTTED(major, minor, patch) SPELL(major) "." SPELL(minor) "." SPELL(patch)

const char *sinew_version(void)
{
    return DOTTED(SINEW_VERSION_MAJOR, SINEW_VERSION_MINOR, SINEW_VERSION_PATCH);
}

/* tests/compat/interface.txt ties each number to the hashes of the determinism tests. */
uint32_t sinew_simulation_version(void)
{
    return 1;
}
