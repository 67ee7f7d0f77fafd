/* registry.c: a list of ids and their clips. An id is never taken out, so that its text stays valid. */
#include "sinew/registry.h"

#include "asset/clip.h"
#include "asset/reduce.h"
#include "base/error.h"
#include "sinew/bodies.h"

#include <string.h>

static const char asset_scheme[] = "rbxassetid://";

typedef struct entry {
    const char *id;
    sinew_clip *clip; /* NULL once the id is freed. */
} entry;

struct sinew_registry {
    sinewi_object object;
    sinewi_arena ids;
    SINEWI_ARRAY(entry) entries;
};

static void destroy_registry(void *object)
{
    sinew_registry *registry = object;
    for (int32_t i = 0; i < registry->entries.count; i++) {
        sinew_clip_release(registry->entries.items[i].clip);
    }
    SINEWI_FREE_ARRAY(registry->object.context, registry->entries);
    sinewi_arena_free(&registry->ids);
}

sinew_result sinew_registry_create(sinew_context *context, sinew_registry **out_registry, sinew_error *error)
{
    SINEWI_NEED(out_registry, error);
    *out_registry = NULL;
    SINEWI_NEED(context, error);
    *out_registry = sinewi_object_create(context, sizeof **out_registry, destroy_registry);
    if (*out_registry == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    (*out_registry)->ids.context = context;
    return SINEW_OK;
}

void sinew_registry_release(sinew_registry *registry)
{
    sinewi_release(registry);
}

static entry *find_entry(const sinew_registry *registry, const char *id)
{
    for (int32_t i = 0; i < registry->entries.count; i++) {
        if (strcmp(registry->entries.items[i].id, id) == 0) {
            return &registry->entries.items[i];
        }
    }
    return NULL;
}

sinew_result sinew_registry_set(sinew_registry *registry, const char *id, sinew_clip *clip, sinew_error *error)
{
    SINEWI_NEED(registry, error);
    SINEWI_NEED(id, error);
    entry *known = find_entry(registry, id);
    if (known != NULL) {
        sinew_clip *former = known->clip;
        known->clip = sinew_clip_retain(clip);
        sinew_clip_release(former);
    } else if (clip != NULL) {
        const entry added = {sinewi_arena_string(&registry->ids, id), clip};
        if (added.id == NULL || !SINEWI_PUSH(registry->object.context, registry->entries, added)) {
            return SINEWI_NO_MEMORY(error);
        }
        sinew_clip_retain(clip);
    }
    return SINEW_OK;
}

/* FNV-1a of 128 bits, whose prime is 2^88 + 315. */
typedef struct hash {
    uint64_t high, low;
} hash;

static void hash_bytes(hash *h, const void *bytes, size_t size)
{
    for (size_t i = 0; bytes != NULL && i < size; i++) {
        const uint64_t low = h->low ^ ((const uint8_t *)bytes)[i];
        const uint64_t carry = ((low >> 32) * 315 + ((low & UINT32_MAX) * 315 >> 32)) >> 32;
        *h = (hash){h->high * 315 + carry + (low << 24), low * 315};
    }
}

static void hash_number(hash *h, double number)
{
    uint8_t bytes[sizeof number];
    memcpy(bytes, &number, sizeof number);
    hash_bytes(h, bytes, sizeof bytes);
}

static void hash_text(hash *h, const char *text)
{
    hash_bytes(h, text, text ? strlen(text) + 1 : 0);
}

static void hash_curve(hash *h, const sinew_curve *curve)
{
    const double settings[] = {curve->property, curve->target_index, curve->axis,
                               curve->space,    curve->euler_order,  curve->key_count};
    const size_t keys = (size_t)curve->key_count, bytes = keys * (size_t)sinewi_curve_width(curve) * sizeof(float);
    for (size_t i = 0; i < SINEWI_COUNT(settings); i++) {
        hash_number(h, settings[i]);
    }
    hash_text(h, curve->target);
    hash_text(h, curve->target_parent);
    hash_bytes(h, curve->times, keys * sizeof(double));
    hash_bytes(h, curve->values, bytes);
    hash_bytes(h, curve->in_slopes, bytes);
    hash_bytes(h, curve->out_slopes, bytes);
    for (size_t key = 0; key < keys; key++) {
        const sinew_segment s = curve->segments ? curve->segments[key] : curve->segment;
        const uint8_t way[] = {(uint8_t)s.interpolation, (uint8_t)s.easing, (uint8_t)s.direction};
        hash_bytes(h, way, sizeof way);
    }
}

static hash hash_clip(const sinew_clip *clip)
{
    hash h = {0x6c62272e07bb0142, 0x62b821756295c58d};
    const double settings[] = {clip->desc.loop, clip->desc.priority, sinew_clip_duration(clip), clip->curves.count};
    for (size_t i = 0; i < SINEWI_COUNT(settings); i++) {
        hash_number(&h, settings[i]);
    }
    hash_text(&h, clip->desc.name);
    for (int32_t i = 0; i < clip->curves.count; i++) {
        hash_curve(&h, sinew_clip_curve(clip, i));
    }
    for (int32_t i = 0; i < clip->markers.count; i++) {
        hash_number(&h, clip->markers.items[i].time);
        hash_text(&h, clip->markers.items[i].name);
        hash_text(&h, clip->markers.items[i].value);
    }
    return h;
}

sinew_result sinew_registry_add(sinew_registry *registry, const sinew_clip *clip, const char **out_id,
                                sinew_error *error)
{
    SINEWI_NEED(out_id, error);
    *out_id = NULL;
    SINEWI_NEED(registry, error);
    SINEWI_NEED(clip, error);
    sinew_clip *copy;
    SINEWI_TRY(sinewi_clip_copy(clip, NULL, &copy, error));
    const hash h = hash_clip(copy);
    char id[33];
    sinewi_format(id, sizeof id, "%016llx%016llx", (unsigned long long)h.high, (unsigned long long)h.low);
    const entry *known = find_entry(registry, id);
    const sinew_result result = known && known->clip ? SINEW_OK : sinew_registry_set(registry, id, copy, error);
    sinew_clip_release(copy);
    known = find_entry(registry, id);
    *out_id = result == SINEW_OK && known != NULL ? known->id : NULL;
    return result;
}

sinew_clip *sinew_registry_find(sinew_registry *registry, const char *id, sinew_error *error)
{
    if (registry == NULL || id == NULL) {
        sinewi_error_set(error, SINEW_ERROR_ARGUMENT, "sinew_registry_find: the registry or the id is NULL");
        return NULL;
    }
    const entry *known = find_entry(registry, id);
    if (known != NULL && known->clip != NULL) {
        return known->clip;
    }
    const size_t scheme = sizeof asset_scheme - 1;
    sinew_clip *stock = NULL;
    sinew_result result = strncmp(id, asset_scheme, scheme) == 0
                              ? sinew_stock_clip_create(registry->object.context, id + scheme, &stock, error)
                              : SINEW_ERROR_NOT_FOUND;
    if (result == SINEW_OK) {
        result = sinew_registry_set(registry, id, stock, error);
        sinew_clip_release(stock);
    } else if (result == SINEW_ERROR_NOT_FOUND) {
        sinewi_error_set(error, result,
                         "no clip has the id \"%.200s\", and nothing is fetched from Roblox; load the clip from a "
                         "file and give it that id",
                         id);
    }
    return result == SINEW_OK ? stock : NULL;
}

const char *sinew_registry_id(const sinew_registry *registry, int32_t index)
{
    return registry && SINEWI_HAS(registry->entries, index) ? registry->entries.items[index].id : NULL;
}
