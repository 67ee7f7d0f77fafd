#include "asset/names.h"

#include "asset/rig.h"
#include "base/hash.h"
#include "base/sort.h"

#include <string.h>

typedef bool (*ordering)(const void *a, const void *b);

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

static int compare_in_any_case(const char *a, const char *b)
{
    for (; *a != '\0' && (*a == *b || lower_case(*a) == lower_case(*b)); a++, b++) {
    }
    return lower_case(*a) - lower_case(*b);
}

static bool any_case_order(const void *first, const void *second)
{
    return compare_in_any_case(((const sinewi_name *)first)->name, ((const sinewi_name *)second)->name) < 0;
}

/* Names that differ only in case lie together. */
static bool source_order(const void *first, const void *second)
{
    const sinewi_name *a = first, *b = second;
    const int loosely = compare_in_any_case(a->name, b->name);
    const int order = loosely != 0 ? loosely : strcmp(a->name, b->name);
    if (order != 0) {
        return order < 0;
    }
    return a->source_index != b->source_index ? a->source_index < b->source_index : a->index < b->index;
}

static bool parent_order(const void *first, const void *second)
{
    const sinewi_name *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    if (order != 0) {
        return order < 0;
    }
    const int parents = strcmp(a->parent, b->parent);
    return parents != 0 ? parents < 0 : a->index < b->index;
}

sinewi_name sinewi_joint_name(const sinew_rig *rig, int32_t joint)
{
    const sinew_joint *joints = rig->parts.joints.items;
    const int32_t parent = joints[joint].parent;
    return (sinewi_name){joints[joint].name, parent == SINEW_NONE ? "" : joints[parent].name,
                         joints[joint].source_index, joint};
}

sinewi_name sinewi_channel_name(const sinew_rig *rig, int32_t channel)
{
    const sinew_channel *named = &rig->parts.channels.items[channel];
    const sinew_joint *owner = sinew_rig_joint(rig, named->joint);
    return (sinewi_name){named->name, owner ? owner->name : "", owner ? owner->source_index : SINEW_NONE, channel};
}

static bool index_list(sinew_rig *rig, sinewi_names *names, int32_t count,
                       sinewi_name (*name_at)(const sinew_rig *rig, int32_t index))
{
    names->count = count;
    names->by_source = SINEWI_NEW(&rig->parts.arena, sinewi_name, count);
    names->by_parent = SINEWI_NEW(&rig->parts.arena, sinewi_name, count);
    if (names->by_source == NULL || names->by_parent == NULL) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        names->by_source[i] = names->by_parent[i] = name_at(rig, i);
        const sinewi_name *entry = &names->by_source[i];
        names->hash = sinewi_hash_word(sinewi_hash_text(sinewi_hash_text(names->hash, entry->name), entry->parent),
                                       (uint64_t)entry->source_index);
    }
    sinewi_sort(names->by_source, (size_t)count, sizeof(sinewi_name), source_order);
    sinewi_sort(names->by_parent, (size_t)count, sizeof(sinewi_name), parent_order);
    return true;
}

bool sinewi_index_names(sinew_rig *rig)
{
    return index_list(rig, &rig->joint_names, rig->parts.joints.count, sinewi_joint_name) &&
           index_list(rig, &rig->channel_names, rig->parts.channels.count, sinewi_channel_name);
}

/* The place of the first entry that is not before `key`. */
static int32_t bisect(const sinewi_name *sorted, int32_t count, sinewi_name key, ordering before)
{
    key.index = SINEW_NONE;
    int32_t low = 0;
    for (int32_t high = count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (before(&sorted[middle], &key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* That entry, if it has the key's name. */
static const sinewi_name *seek(const sinewi_name *sorted, int32_t count, sinewi_name key, ordering before)
{
    const int32_t at = bisect(sorted, count, key, before);
    return at < count && strcmp(sorted[at].name, key.name) == 0 ? &sorted[at] : NULL;
}

static bool has_parent(const sinewi_name *entry, const char *parent)
{
    return entry != NULL && parent != NULL && strcmp(entry->parent, parent) == 0;
}

int32_t sinewi_names_match(const sinewi_names *names, sinewi_name wanted)
{
    const sinewi_name *same_source = seek(names->by_source, names->count, wanted, source_order);
    if (wanted.source_index == SINEW_NONE || (same_source && same_source->source_index != wanted.source_index)) {
        same_source = NULL;
    }
    if (has_parent(same_source, wanted.parent)) {
        return same_source->index;
    }
    /* A blank name says nothing, so only its index can vouch for it. */
    if (wanted.name[0] == '\0') {
        return same_source ? same_source->index : SINEW_NONE;
    }
    if (wanted.parent != NULL) {
        const sinewi_name *same_parent = seek(names->by_parent, names->count, wanted, parent_order);
        if (has_parent(same_parent, wanted.parent)) {
            return same_parent->index;
        }
    }
    if (same_source != NULL) {
        return same_source->index;
    }
    wanted.source_index = INT32_MIN;
    const sinewi_name *any = seek(names->by_source, names->count, wanted, source_order);
    return any ? any->index : SINEW_NONE;
}

int32_t sinewi_names_first(const sinewi_names *names, const char *name)
{
    const sinewi_name key = {.name = name, .source_index = INT32_MIN};
    const sinewi_name *entry = name ? seek(names->by_source, names->count, key, source_order) : NULL;
    if (entry == NULL) {
        return SINEW_NONE;
    }
    int32_t first = entry->index;
    for (; entry < names->by_source + names->count && strcmp(entry->name, name) == 0; entry++) {
        first = SINEWI_MIN(first, entry->index);
    }
    return first;
}

int32_t sinewi_names_first_in_any_case(const sinewi_names *names, const char *name)
{
    int32_t first = SINEW_NONE;
    for (int32_t at = bisect(names->by_source, names->count, (sinewi_name){.name = name}, any_case_order);
         name[0] != '\0' && at < names->count && compare_in_any_case(names->by_source[at].name, name) == 0; at++) {
        first = first == SINEW_NONE ? names->by_source[at].index : SINEWI_MIN(first, names->by_source[at].index);
    }
    return first;
}
