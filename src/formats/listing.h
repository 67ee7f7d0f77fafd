/* listing.h: the names in a folder, in UTF-8 on every platform. */
#ifndef SINEWI_LISTING_H
#define SINEWI_LISTING_H

/* Starts as zero. */
typedef struct sinewi_listing {
    void *handle;
    char name[1024];
} sinewi_listing;

/* In no order, and with "." and "..". NULL at the end, or when the folder cannot be read. */
const char *sinewi_listing_next(sinewi_listing *listing, const char *folder);
void sinewi_listing_close(sinewi_listing *listing);

#endif
