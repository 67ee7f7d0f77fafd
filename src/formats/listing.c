#include "formats/listing.h"

#include "formats/files.h"

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static HANDLE find_first(const char *folder, WIN32_FIND_DATAW *entry)
{
    wchar_t pattern[SINEWI_LONGEST_PATH + 2];
    const int length = MultiByteToWideChar(CP_UTF8, 0, folder, -1, pattern, SINEWI_LONGEST_PATH);
    if (length == 0) {
        return NULL;
    }
    memcpy(pattern + length - 1, L"\\*", sizeof L"\\*");
    HANDLE search = FindFirstFileW(pattern, entry);
    return search != INVALID_HANDLE_VALUE ? search : NULL;
}

const char *sinewi_listing_next(sinewi_listing *listing, const char *folder)
{
    WIN32_FIND_DATAW entry;
    const bool found = listing->handle != NULL ? FindNextFileW(listing->handle, &entry)
                                               : (listing->handle = find_first(folder, &entry)) != NULL;
    return found &&
                   WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, listing->name, sizeof listing->name, NULL, NULL)
               ? listing->name
               : NULL;
}

void sinewi_listing_close(sinewi_listing *listing)
{
    if (listing->handle != NULL) {
        FindClose(listing->handle);
    }
    listing->handle = NULL;
}
#else
#include <dirent.h>

const char *sinewi_listing_next(sinewi_listing *listing, const char *folder)
{
    listing->handle = listing->handle != NULL ? listing->handle : opendir(folder);
    const struct dirent *entry = listing->handle != NULL ? readdir(listing->handle) : NULL;
    return entry != NULL ? entry->d_name : NULL;
}

void sinewi_listing_close(sinewi_listing *listing)
{
    if (listing->handle != NULL) {
        (void)closedir(listing->handle);
    }
    listing->handle = NULL;
}
#endif
