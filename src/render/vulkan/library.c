#include "render/vulkan/library.h"

#include <stdio.h>
#include <string.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#endif

void *sinewi_library_open(const char *const *names)
{
    void *library = NULL;
    for (; *names != NULL && library == NULL; names++) {
#if defined(_WIN32)
        library = LoadLibraryA(*names);
#else
        library = dlopen(*names, RTLD_NOW | RTLD_LOCAL);
#endif
#if defined(__APPLE__)
        /* macOS does not look by itself where Homebrew, the Vulkan SDK and MacPorts put libraries. */
        static const char *const folders[] = {"/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib"};
        for (size_t i = 0; i < sizeof folders / sizeof *folders && library == NULL; i++) {
            char path[256];
            (void)snprintf(path, sizeof path, "%s/%s", folders[i], *names);
            library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        }
#endif
    }
    return library;
}

bool sinewi_library_find(void *library, const char *name, void *out_function)
{
#if defined(_WIN32)
    const FARPROC address = GetProcAddress(library, name);
#else
    const void *address = dlsym(library, name);
#endif
    memcpy(out_function, &address, sizeof address);
    return address != NULL;
}
