#include "body/block/wardrobe.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>

enum { FIRST_SWEEP = 128 };

void sinew_wardrobe_desc_init(sinew_wardrobe_desc *desc, size_t size)
{
    static const sinew_wardrobe_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void free_entry(sinew_wardrobe *wardrobe, const sinewi_shelved *entry)
{
    sinewi_free(wardrobe->object.context, (void *)entry->key.bytes, entry->key.size, 1);
    sinewi_release(entry->object);
}

static void destroy_wardrobe(void *object)
{
    sinew_wardrobe *wardrobe = object;
    for (int32_t i = 0; i < wardrobe->entries.count; i++) {
        free_entry(wardrobe, &wardrobe->entries.items[i]);
    }
    SINEWI_FREE_ARRAY(wardrobe->object.context, wardrobe->entries);
    sinewi_release(wardrobe->latest);
    if (wardrobe->desc.release != NULL) {
        wardrobe->desc.release(wardrobe->desc.user);
    }
}

sinew_result sinew_wardrobe_create(sinew_context *context, const sinew_wardrobe_desc *desc,
                                   sinew_wardrobe **out_wardrobe, sinew_error *error)
{
    SINEWI_NEED(out_wardrobe, error);
    *out_wardrobe = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_wardrobe_desc, settings, desc, error);
    sinew_wardrobe *wardrobe = sinewi_object_create(context, sizeof *wardrobe, destroy_wardrobe);
    if (wardrobe == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    wardrobe->desc = settings;
    wardrobe->next_sweep = FIRST_SWEEP;
    *out_wardrobe = wardrobe;
    return SINEW_OK;
}

sinew_wardrobe *sinew_wardrobe_retain(sinew_wardrobe *wardrobe)
{
    return sinewi_retain(wardrobe);
}

void sinew_wardrobe_release(sinew_wardrobe *wardrobe)
{
    sinewi_release(wardrobe);
}

static sinewi_shelved *find_entry(const sinew_wardrobe *wardrobe, sinewi_shelf_key key)
{
    const uint64_t hash = sinewi_hash_bytes(key.shelf, key.bytes, key.size);
    for (int32_t i = 0; i < wardrobe->entries.count; i++) {
        sinewi_shelved *entry = &wardrobe->entries.items[i];
        if (entry->hash == hash && entry->key.shelf == key.shelf && entry->key.size == key.size &&
            memcmp(entry->key.bytes, key.bytes, key.size) == 0) {
            return entry;
        }
    }
    return NULL;
}

void *sinewi_wardrobe_find(const sinew_wardrobe *wardrobe, sinewi_shelf_key key)
{
    const sinewi_shelved *entry = find_entry(wardrobe, key);
    return entry ? sinewi_retain(entry->object) : NULL;
}

/* Drops what nobody else holds, so that a body that grows each frame leaves no trail of rigs. */
static void sweep(sinew_wardrobe *wardrobe)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < wardrobe->entries.count; i++) {
        const sinewi_shelved entry = wardrobe->entries.items[i];
        if (entry.object != NULL && entry.key.shelf != SINEWI_SHELF_ADDED &&
            atomic_load(&entry.object->references) == 1) {
            free_entry(wardrobe, &entry);
        } else {
            wardrobe->entries.items[kept++] = entry;
        }
    }
    wardrobe->entries.count = kept;
    wardrobe->next_sweep = SINEWI_MAX(2 * kept, FIRST_SWEEP);
}

bool sinewi_wardrobe_keep(sinew_wardrobe *wardrobe, sinewi_shelf_key key, void *object)
{
    sinew_context *context = wardrobe->object.context;
    sinewi_shelved *entry = find_entry(wardrobe, key);
    if (entry != NULL) {
        sinewi_object *old = entry->object;
        entry->object = sinewi_retain(object);
        sinewi_release(old);
        return true;
    }
    if (wardrobe->entries.count >= wardrobe->next_sweep) {
        sweep(wardrobe);
    }
    void *bytes = SINEWI_MAKE_ROOM(context, wardrobe->entries) ? sinewi_allocate(context, key.size, 1) : NULL;
    if (bytes == NULL) {
        return false;
    }
    key.bytes = memcpy(bytes, key.bytes, key.size);
    wardrobe->entries.items[wardrobe->entries.count++] =
        (sinewi_shelved){sinewi_hash_bytes(key.shelf, key.bytes, key.size), key, sinewi_retain(object)};
    return true;
}

static sinewi_shelf_key name_key(uint32_t shelf, const char *name)
{
    return (sinewi_shelf_key){shelf, name, strlen(name) + 1};
}

static sinew_result check_context(const sinew_wardrobe *wardrobe, const sinew_sheet *sheet, sinew_error *error)
{
    return sheet->object.context == wardrobe->object.context
               ? SINEW_OK
               : SINEWI_REFUSE(error, "the sheet belongs to another context than the wardrobe");
}

sinew_result sinew_wardrobe_add_sheet(sinew_wardrobe *wardrobe, const char *name, sinew_sheet *sheet,
                                      sinew_error *error)
{
    SINEWI_NEED(wardrobe, error);
    SINEWI_NEED(name, error);
    SINEWI_NEED(sheet, error);
    SINEWI_TRY(check_context(wardrobe, sheet, error));
    if (!sinewi_wardrobe_keep(wardrobe, name_key(SINEWI_SHELF_ADDED, name), sheet)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_release(wardrobe->latest);
    wardrobe->latest = NULL;
    return SINEW_OK;
}

static bool serves_as(const sinew_sheet *sheet, sinew_sheet_kind kind)
{
    const sinew_sheet_kind own = sheet->facts.kind;
    return own == kind || kind == SINEW_SHEET_PLAIN || (kind == SINEW_SHEET_HEAD && own == SINEW_SHEET_SKIN);
}

static sinew_result ask_for_sheet(sinew_wardrobe *wardrobe, const char *name, sinew_sheet_kind kind,
                                  sinew_sheet **out_sheet, sinew_error *error)
{
    sinew_error problem = {SINEW_OK, "the wardrobe has none of that name"};
    sinew_sheet_request request = {sizeof request, kind, name, wardrobe->object.context, NULL, &problem};
    sinew_result result =
        wardrobe->desc.find_sheet ? wardrobe->desc.find_sheet(wardrobe->desc.user, &request) : SINEW_OK;
    if (result == SINEW_OK && request.sheet != NULL) {
        result = serves_as(request.sheet, kind) ? check_context(wardrobe, request.sheet, &problem)
                                                : SINEWI_REFUSE(&problem, "it is of another kind than was asked for");
    }
    *out_sheet = sinewi_keep_if_ok(request.sheet, result);
    if (result != SINEW_OK && result != SINEW_ERROR_NOT_FOUND) {
        return SINEWI_FAIL(error, result, "%s: %s", name, problem.code ? problem.message : sinew_result_name(result));
    }
    if (*out_sheet == NULL && wardrobe->desc.warn != NULL) {
        sinewi_error_prefix(&problem, "the sheet \"%s\" is missing, and is left out", name);
        wardrobe->desc.warn(wardrobe->desc.user, problem.message);
    }
    return SINEW_OK;
}

/* The last step of making something that is shared. */
static void *shelve(sinew_wardrobe *wardrobe, sinewi_shelf_key key, void *made, sinew_result *result,
                    sinew_error *error)
{
    if (*result == SINEW_OK && !sinewi_wardrobe_keep(wardrobe, key, made)) {
        *result = SINEWI_NO_MEMORY(error);
    }
    return sinewi_keep_if_ok(made, *result);
}

sinew_result sinewi_wardrobe_sheet(sinew_wardrobe *wardrobe, const char *name, sinew_sheet_kind kind,
                                   sinew_sheet **out_sheet, sinew_error *error)
{
    *out_sheet = NULL;
    if (name[0] == '\0') {
        return SINEW_OK;
    }
    const sinewi_shelved *entry = find_entry(wardrobe, name_key(SINEWI_SHELF_ADDED, name));
    if (entry == NULL || !serves_as((const sinew_sheet *)entry->object, kind)) {
        entry = find_entry(wardrobe, name_key(kind, name));
    }
    if (entry != NULL) {
        *out_sheet = sinewi_retain(entry->object);
        return SINEW_OK;
    }
    sinew_result result = ask_for_sheet(wardrobe, name, kind, out_sheet, error);
    *out_sheet = shelve(wardrobe, name_key(kind, name), *out_sheet, &result, error);
    return result;
}

sinew_result sinewi_wardrobe_default_skin(sinew_wardrobe *wardrobe, bool slim, sinew_sheet **out_sheet,
                                          sinew_error *error)
{
    const sinewi_shelf_key key = name_key(SINEWI_SHELF_DEFAULT, slim ? "slim" : "wide");
    sinew_result result = SINEW_OK;
    if ((*out_sheet = sinewi_wardrobe_find(wardrobe, key)) == NULL) {
        result = sinewi_default_skin(wardrobe->object.context, slim, out_sheet, error);
        *out_sheet = shelve(wardrobe, key, *out_sheet, &result, error);
    }
    return result;
}

sinew_result sinewi_wardrobe_cube(sinew_wardrobe *wardrobe, const sinewi_cut *cut, sinew_mesh **out_mesh,
                                  sinew_error *error)
{
    const sinewi_shelf_key key = {SINEWI_SHELF_MESH, cut, sizeof *cut};
    sinew_result result = SINEW_OK;
    if ((*out_mesh = sinewi_wardrobe_find(wardrobe, key)) == NULL) {
        result = sinewi_box_mesh(wardrobe->object.context, cut, (sinew_vec3){1, 1, 1}, out_mesh, error);
        *out_mesh = shelve(wardrobe, key, *out_mesh, &result, error);
    }
    return result;
}
