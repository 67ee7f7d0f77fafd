#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *shared_path(const char *relative)
{
    static char path[4096];
    const char *folder = getenv("SINEW_SHARED");
    folder = folder ? folder : "../shared";
    if (access(folder, R_OK) != 0) {
        printf("skipped: there is no ../shared\n");
        return NULL;
    }
    (void)snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}
