#include "formats/rig_choice.h"

#include "asset/clip.h"
#include "asset/rig.h"
#include "base/error.h"
#include "base/hash.h"
#include "body/plans.h"
#include "instances/table.h"
#include "sinew/bodies.h"

#include <string.h>

/* Counts of curves. Channels settle only ties, unless the clip has nothing else. */
typedef struct fit {
    int32_t wanted, matched, channels, same_parent;
} fit;

static bool drives_channel(const sinew_curve *curve)
{
    return curve->property == SINEW_PROPERTY_CHANNEL;
}

static bool has_parent_named(const sinew_rig *rig, int32_t joint, const char *name)
{
    const sinew_joint *parent = sinew_rig_joint(rig, sinew_rig_joint(rig, joint)->parent);
    return name != NULL && parent != NULL && strcmp(parent->name, name) == 0;
}

static fit measure_fit(const sinew_rig *rig, const sinew_clip *clip)
{
    fit f = {0};
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        const int32_t target = sinew_curve_find_target(curve, rig);
        f.wanted += !drives_channel(curve);
        if (target != SINEW_NONE && drives_channel(curve)) {
            f.channels++;
        } else if (target != SINEW_NONE) {
            f.matched++;
            f.same_parent += has_parent_named(rig, target, curve->target_parent);
        }
    }
    return f.wanted > 0 ? f : (fit){sinew_clip_curve_count(clip), f.channels, 0, 0};
}

static bool fits_better(fit a, fit b)
{
    if (a.matched != b.matched) {
        return a.matched > b.matched;
    }
    return a.same_parent != b.same_parent ? a.same_parent > b.same_parent : a.channels > b.channels;
}

static bool is_perfect(fit f, const sinew_clip *clip)
{
    return f.matched + f.channels == sinew_clip_curve_count(clip) && f.same_parent == f.matched;
}

/* A place can hold thousands of rigs, but most are copies of a few. */
typedef struct rigs_seen {
    uint64_t hashes[64];
} rigs_seen;

static bool is_first_of_its_kind(rigs_seen *seen, const sinew_rig *rig)
{
    const uint64_t hash = sinewi_hash_word(rig->joint_names.hash, rig->channel_names.hash);
    uint64_t *slot = &seen->hashes[hash % SINEWI_COUNT(seen->hashes)];
    const bool is_first = *slot != hash || hash == 0;
    *slot = hash;
    return is_first;
}

int32_t sinew_asset_best_rig(const sinew_asset *asset, const sinew_clip *clip)
{
    int32_t best = SINEW_NONE;
    fit best_fit = {.matched = -1};
    for (int32_t i = 0; clip != NULL && clip->packed_for != NULL && i < sinew_asset_rig_count(asset); i++) {
        if (clip->packed_for == sinew_asset_rig(asset, i)) {
            return i;
        }
    }
    rigs_seen seen = {0};
    for (int32_t i = 0; i < sinew_asset_rig_count(asset) && !is_perfect(best_fit, clip); i++) {
        if (!is_first_of_its_kind(&seen, sinew_asset_rig(asset, i))) {
            continue;
        }
        const fit f = measure_fit(sinew_asset_rig(asset, i), clip);
        if (fits_better(f, best_fit)) {
            best = i;
            best_fit = f;
        }
    }
    return best;
}

/* ---- Completing a rig. ---- */

typedef struct node {
    const char *name, *parent_name;
    int32_t source_index;
    int32_t joint;
    bool on_path, repeated; /* Repeated: the clip has its name under another parent too. */
    struct node *next, *below;
} node;

typedef struct completion {
    const sinew_rig *rig;
    sinew_rig_builder *builder;
    sinewi_arena arena;
    sinewi_table by_name, by_identity;
    node *first, **last;
} completion;

static node *make_node(completion *c, const char *name, const char *parent_name, int32_t source_index)
{
    node *made = SINEWI_NEW(&c->arena, node, 1);
    sinewi_table_entry *entry = sinewi_table_enter(&c->by_name, name, strlen(name));
    if (made == NULL || entry == NULL) {
        return NULL;
    }
    *made = (node){name, parent_name, source_index, SINEW_NONE, false, entry->value != NULL, NULL, NULL};
    node *earliest = entry->value = entry->value ? entry->value : made;
    earliest->repeated = made->repeated;
    *c->last = made;
    c->last = &made->next;
    return made;
}

/* The entry for what a curve drives, whose value is NULL the first time. */
static sinewi_table_entry *identify(completion *c, const sinew_curve *curve)
{
    const char *parent = curve->target_parent ? curve->target_parent : "";
    const uint64_t key[] = {sinewi_hash(curve->target, strlen(curve->target)), sinewi_hash(parent, strlen(parent)),
                            (uint64_t)curve->target_index, drives_channel(curve)};
    return sinewi_table_enter(&c->by_identity, key, sizeof key);
}

static bool list_nodes(completion *c, const sinew_clip *clip)
{
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        if (drives_channel(curve)) {
            continue;
        }
        sinewi_table_entry *entry = identify(c, curve);
        if (entry != NULL && entry->value == NULL) {
            node *made = entry->value = make_node(c, curve->target, curve->target_parent, curve->target_index);
            if (made != NULL) {
                made->joint = sinew_curve_find_target(curve, c->rig);
            }
        }
        if (entry == NULL || entry->value == NULL) {
            return false;
        }
    }
    /* Two of one name must not share a joint, or one would be lost. */
    for (node *n = c->first; n != NULL; n = n->next) {
        if (n->repeated && n->joint != SINEW_NONE && n->source_index == SINEW_NONE &&
            !has_parent_named(c->rig, n->joint, n->parent_name)) {
            n->joint = SINEW_NONE;
        }
    }
    return true;
}

/* NULL only when out of memory. */
static node *node_named(completion *c, const char *name)
{
    node *found = sinewi_table_find(&c->by_name, name, strlen(name));
    if (found == NULL && (found = make_node(c, name, NULL, SINEW_NONE)) != NULL) {
        found->joint = sinew_rig_find_joint(c->rig, name);
    }
    return found;
}

/* Climbs to a joint that exists, or to the top, or round a loop of names; and adds from there down. */
static sinew_result add_with_ancestors(completion *c, node *n, sinew_error *error)
{
    node *top = NULL;
    while (n != NULL && n->joint == SINEW_NONE && !n->on_path) {
        n->on_path = true;
        n->below = top;
        top = n;
        const bool has_parent = n->parent_name != NULL && n->parent_name[0] != '\0';
        n = has_parent ? node_named(c, n->parent_name) : NULL;
        if (has_parent && n == NULL) {
            return SINEWI_NO_MEMORY(error);
        }
    }
    for (int32_t parent = n ? n->joint : SINEW_NONE; top != NULL; parent = top->joint, top = top->below) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = top->name;
        joint.parent = parent;
        joint.source_index = top->source_index;
        SINEWI_TRY(sinew_rig_builder_add_joint(c->builder, &joint, &top->joint, error));
    }
    return SINEW_OK;
}

static sinew_result add_channel(completion *c, const sinew_curve *curve, sinew_error *error)
{
    sinewi_table_entry *entry = identify(c, curve);
    if (entry == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (entry->value != NULL || sinew_curve_find_target(curve, c->rig) != SINEW_NONE) {
        return SINEW_OK;
    }
    entry->value = c;
    sinew_channel channel;
    sinew_channel_init(&channel, sizeof channel);
    channel.name = curve->target;
    if (curve->target_parent != NULL) {
        node *owner = node_named(c, curve->target_parent);
        if (owner == NULL) {
            return SINEWI_NO_MEMORY(error);
        }
        SINEWI_TRY(add_with_ancestors(c, owner, error));
        channel.joint = owner->joint;
    }
    return sinew_rig_builder_add_channel(c->builder, &channel, NULL, error);
}

static sinew_result complete(completion *c, const sinew_clip *clip, sinew_error *error)
{
    if (!list_nodes(c, clip) || (c->first == NULL && c->rig == NULL && node_named(c, "Root") == NULL)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (node *n = c->first; n != NULL; n = n->next) {
        SINEWI_TRY(add_with_ancestors(c, n, error));
    }
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        if (drives_channel(sinew_clip_curve(clip, i))) {
            SINEWI_TRY(add_channel(c, sinew_clip_curve(clip, i), error));
        }
    }
    return SINEW_OK;
}

sinew_result sinewi_rig_complete(const sinew_rig *rig, const sinew_clip *clip, sinew_rig **out_rig, sinew_error *error)
{
    const sinewi_arena arena = {clip->object.context, NULL};
    completion c = {.rig = rig, .arena = arena, .by_name.keys = arena, .by_identity.keys = arena, .last = &c.first};
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    desc.name = "none";
    if (sinewi_clip_follows_rest(clip)) {
        sinew_assembly_desc studs;
        sinew_assembly_desc_init(&studs, sizeof studs);
        desc.metres_per_unit = studs.metres_per_unit;
        desc.forward = studs.forward;
    }
    *out_rig = NULL;
    sinew_result result = rig ? sinew_rig_builder_derive(rig, &c.builder, error)
                              : sinew_rig_builder_create(arena.context, &desc, &c.builder, error);
    result = result == SINEW_OK ? complete(&c, clip, error) : result;
    result = result == SINEW_OK ? sinew_rig_create(c.builder, out_rig, error) : result;
    sinew_rig_builder_release(c.builder);
    sinewi_table_free(&c.by_name);
    sinewi_table_free(&c.by_identity);
    sinewi_arena_free(&c.arena);
    return result;
}

sinew_result sinew_clip_make_bare_body(const sinew_clip *clip, sinew_asset **out_body, sinew_error *error)
{
    SINEWI_NEED(out_body, error);
    *out_body = NULL;
    SINEWI_NEED(clip, error);
    sinew_rig *rig;
    SINEWI_TRY(sinewi_rig_complete(NULL, clip, &rig, error));
    sinew_asset *body;
    sinew_result result = sinew_asset_create(clip->object.context, "bare", &body, error);
    result = result == SINEW_OK ? sinew_asset_add_rig(body, rig, error) : result;
    sinew_rig_release(rig);
    *out_body = sinewi_keep_if_ok(body, result);
    return result;
}

/* Leaves *out_body NULL when none fits. A clip may drive a whole body and many props besides. */
static sinew_result choose_builtin(const sinew_clip *clip, fit to_beat, sinew_asset **out_body, sinew_error *error)
{
    for (int32_t i = 0; sinew_builtin_name(i) != NULL && !is_perfect(to_beat, clip); i++) {
        sinew_asset *body;
        const sinew_result result = sinewi_builtin_body(clip->object.context, i, &body, error);
        if (result != SINEW_OK) {
            *out_body = sinewi_keep_if_ok(*out_body, result);
            return result;
        }
        const sinew_rig *rig = sinew_asset_rig(body, 0);
        const fit f = measure_fit(rig, clip);
        if (fits_better(f, to_beat) && (2 * f.matched >= f.wanted || f.same_parent >= sinew_rig_joint_count(rig))) {
            sinew_asset_release(*out_body);
            *out_body = sinew_asset_retain(body);
            to_beat = f;
        }
        sinew_asset_release(body);
    }
    return SINEW_OK;
}

sinew_result sinew_clip_choose_body(const sinew_clip *clip, sinew_asset *asset, sinew_asset **out_body,
                                    int32_t *out_rig, sinew_error *error)
{
    SINEWI_NEED(out_body, error);
    *out_body = NULL;
    SINEWI_NEED(out_rig, error);
    *out_rig = 0;
    SINEWI_NEED(clip, error);
    const int32_t own = sinew_asset_best_rig(asset, clip);
    const fit own_fit = measure_fit(sinew_asset_rig(asset, own), clip);
    if (2 * own_fit.matched < own_fit.wanted && sinewi_clip_follows_rest(clip)) {
        SINEWI_TRY(choose_builtin(clip, own_fit, out_body, error));
    }
    if (*out_body == NULL && own != SINEW_NONE && (own_fit.matched > 0 || own_fit.wanted == 0)) {
        *out_body = sinew_asset_retain(asset);
        *out_rig = own;
    }
    return *out_body ? SINEW_OK : sinew_clip_make_bare_body(clip, out_body, error);
}
