/* wardrobe.h: the inside of a wardrobe: shared objects, each under a key of bytes. What the calls here give is a
 * new reference. */
#ifndef SINEWI_WARDROBE_H
#define SINEWI_WARDROBE_H

#include "body/block/sheet.h"
#include "body/block/unwrap.h"

/* Sheets that were found are on the shelf of their kind. */
enum { SINEWI_SHELF_ADDED = SINEW_SHEET_PLAIN + 1, SINEWI_SHELF_DEFAULT, SINEWI_SHELF_MESH, SINEWI_SHELF_RIG };

typedef struct sinewi_shelf_key {
    uint32_t shelf;
    const void *bytes;
    size_t size;
} sinewi_shelf_key;

typedef struct sinewi_shelved {
    uint64_t hash;
    sinewi_shelf_key key;
    sinewi_object *object; /* NULL for a sheet that is known to be missing. */
} sinewi_shelved;

struct sinew_wardrobe {
    sinewi_object object;
    sinew_wardrobe_desc desc;
    SINEWI_ARRAY(sinewi_shelved) entries;
    int32_t next_sweep;
    struct sinewi_design *latest; /* That of the body last made, which the next may well share. */
};

/* NULL when it is not there. */
void *sinewi_wardrobe_find(const sinew_wardrobe *wardrobe, sinewi_shelf_key key);
/* False when out of memory. */
bool sinewi_wardrobe_keep(sinew_wardrobe *wardrobe, sinewi_shelf_key key, void *object);

/* Gives NULL for a blank name, and for a sheet that is missing. */
sinew_result sinewi_wardrobe_sheet(sinew_wardrobe *wardrobe, const char *name, sinew_sheet_kind kind,
                                   sinew_sheet **out_sheet, sinew_error *error);
sinew_result sinewi_wardrobe_default_skin(sinew_wardrobe *wardrobe, bool slim, sinew_sheet **out_sheet,
                                          sinew_error *error);
/* A cube of side 1, so that bodies of any size share it. */
sinew_result sinewi_wardrobe_cube(sinew_wardrobe *wardrobe, const sinewi_cut *cut, sinew_mesh **out_mesh,
                                  sinew_error *error);

#endif
