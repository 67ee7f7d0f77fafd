/* outfit.c: slots, and fitting shapes that were made for one rig to another. */
#include "scene/outfit.h"

#include "asset/mesh.h"
#include "base/error.h"
#include "base/suggest.h"

#include <string.h>

void sinew_outfit_part_init(sinew_outfit_part *part, size_t size)
{
    static const sinew_outfit_part defaults = {0};
    sinewi_desc_init(part, size, &defaults, sizeof defaults);
}

static void free_slot(sinewi_slot *slot)
{
    for (int32_t i = 0; i < slot->pieces.count; i++) {
        const sinewi_piece *piece = &slot->pieces.items[i];
        sinew_mesh_release(piece->shape.mesh);
        sinew_rig_release(piece->source);
        sinew_asset_release(piece->images);
        sinewi_release(piece->hull);
    }
    SINEWI_FREE_ARRAY(slot->arena.context, slot->pieces);
    sinewi_arena_free(&slot->arena);
}

static void destroy_outfit(void *object)
{
    sinew_outfit *outfit = object;
    for (int32_t i = 0; i < outfit->slots.count; i++) {
        free_slot(&outfit->slots.items[i]);
    }
    SINEWI_FREE_ARRAY(outfit->object.context, outfit->slots);
    sinew_rig_release(outfit->rig);
}

/* ---- Fitting ---- */

static sinew_mat4 change_of_units(const sinew_rig *wearer, const sinew_rig *source)
{
    const float scale = source->parts.desc.metres_per_unit / wearer->parts.desc.metres_per_unit;
    return (sinew_mat4){{[0] = scale, [5] = scale, [10] = scale, [15] = 1}};
}

/* `offset` is in the frame of the source's joint. */
static sinewi_link link_joint(const sinew_rig *wearer, const sinew_rig *source, int32_t joint, sinew_mat4 offset)
{
    int32_t match = SINEW_NONE;
    while (joint != SINEW_NONE && (match = sinewi_match_slot(wearer, source, joint)) == SINEW_NONE) {
        const sinew_mat4 rest = sinew_transform_to_mat4(&source->parts.joints.items[joint].rest);
        offset = sinew_mat4_multiply(&rest, &offset);
        joint = source->parts.joints.items[joint].parent;
    }
    const sinew_mat4 units = change_of_units(wearer, source);
    return (sinewi_link){.offset = sinew_mat4_multiply(&units, &offset), .joint = match};
}

static sinewi_link link_rigid(const sinew_rig *wearer, const sinew_rig *source, int32_t joint)
{
    const int32_t match = sinewi_match_slot(wearer, source, joint);
    if (match != SINEW_NONE) {
        return (sinewi_link){change_of_units(wearer, source), match, true};
    }
    return link_joint(wearer, source, joint, sinew_transform_to_mat4(&source->parts.joints.items[joint].part));
}

static sinew_result fit_joints(const sinew_rig *wearer, sinewi_arena *arena, sinewi_piece *piece, sinew_error *error)
{
    const sinew_rig *source = piece->source;
    const sinew_skin *skin = sinew_rig_skin(source, piece->shape.skin);
    piece->link_count = skin ? skin->joint_count : 1;
    piece->links = SINEWI_NEW(arena, sinewi_link, piece->link_count);
    if (piece->links == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (skin == NULL) {
        piece->links[0] = link_rigid(wearer, source, piece->shape.joint);
        return SINEW_OK;
    }
    const sinew_mat4 *inverse_binds = source->inverse_binds + source->palette_starts[piece->shape.skin];
    bool any_match = false;
    for (int32_t i = 0; i < skin->joint_count; i++) {
        piece->links[i] = link_joint(wearer, source, skin->joints[i], inverse_binds[i]);
        any_match |= sinewi_match_slot(wearer, source, skin->joints[i]) != SINEW_NONE;
    }
    if (!any_match) {
        return SINEWI_REFUSE(error,
                             "shape \"%s\" shares no joint with the rig that is to wear it; joints are matched by "
                             "name, and its first is \"%s\"",
                             piece->shape.name, source->parts.joints.items[skin->joints[0]].name);
    }
    return SINEW_OK;
}

static bool fit_channels(const sinew_rig *wearer, sinewi_arena *arena, sinewi_piece *piece)
{
    const int32_t count = piece->shape.mesh->desc.morph_count;
    if (count == 0 || piece->shape.first_channel == SINEW_NONE) {
        return true;
    }
    piece->channels = SINEWI_NEW(arena, int32_t, count);
    for (int32_t i = 0; piece->channels != NULL && i < count; i++) {
        const int32_t channel = piece->shape.first_channel + i;
        piece->channels[i] = wearer == piece->source ? channel
                                                     : sinewi_names_match(&wearer->channel_names,
                                                                          sinewi_channel_name(piece->source, channel));
    }
    return piece->channels != NULL;
}

/* `model` has a shape, source, material and images, and may have a hull to share. */
static sinew_result add_piece(const sinew_rig *wearer, sinewi_slot *slot, const sinewi_piece *model, sinew_error *error)
{
    sinewi_piece piece = {
        .shape = model->shape, .source = model->source, .material = model->material, .images = model->images};
    piece.shape.name = sinewi_arena_string(&slot->arena, piece.shape.name);
    if (piece.shape.name == NULL || !fit_channels(wearer, &slot->arena, &piece) ||
        !SINEWI_MAKE_ROOM(slot->arena.context, slot->pieces)) {
        return SINEWI_NO_MEMORY(error);
    }
    if (piece.source != wearer) {
        SINEWI_TRY(fit_joints(wearer, &slot->arena, &piece, error));
    }
    piece.hull =
        model->hull ? sinewi_retain(model->hull) : sinewi_hull_create(piece.shape.mesh, piece.shape.skin != SINEW_NONE);
    if (piece.hull == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_mesh_retain(piece.shape.mesh);
    sinew_rig_retain(piece.source);
    sinew_asset_retain(piece.images);
    slot->pieces.items[slot->pieces.count++] = piece;
    return SINEW_OK;
}

static sinew_result add_shape(const sinew_rig *wearer, sinewi_slot *slot, const sinew_outfit_part *part,
                              const sinew_shape *shape, sinew_error *error)
{
    sinewi_piece model = {.shape = *shape, .source = sinew_asset_rig(part->asset, shape->rig)};
    model.images = part->material && part->images ? part->images : part->asset;
    const sinew_material *own = sinew_asset_material(part->asset, shape->material);
    SINEWI_TRY(sinewi_read_material(part->material ? part->material : own, &model.material, error));
    SINEWI_TRY(sinewi_check_images(&model.material, model.images, error));
    return add_piece(wearer, slot, &model, error);
}

/* ---- Making ---- */

/* It is at the end of the list, which has room for it, and is not yet counted. NULL when out of memory. */
static sinewi_slot *prepare_slot(sinew_outfit *outfit, const char *name)
{
    if (!SINEWI_MAKE_ROOM(outfit->object.context, outfit->slots)) {
        return NULL;
    }
    sinewi_slot *slot = &outfit->slots.items[outfit->slots.count];
    *slot = (sinewi_slot){.arena = {.context = outfit->object.context}};
    slot->name = sinewi_arena_string(&slot->arena, name);
    return slot->name ? slot : NULL;
}

static sinewi_slot *add_slot(sinew_outfit *outfit, const char *name)
{
    sinewi_slot *slot = prepare_slot(outfit, name);
    outfit->slots.count += slot != NULL;
    return slot;
}

static sinew_result wear_own_shapes(sinew_outfit *outfit, sinew_asset *asset, sinew_error *error)
{
    const sinew_outfit_part part = {.asset = asset};
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        const sinew_shape *shape = sinew_asset_shape(asset, i);
        if (sinew_asset_rig(asset, shape->rig) != outfit->rig) {
            continue;
        }
        const int32_t index = sinew_outfit_find_slot(outfit, shape->name);
        sinewi_slot *slot = index == SINEW_NONE ? add_slot(outfit, shape->name) : &outfit->slots.items[index];
        SINEWI_TRY(slot ? add_shape(outfit->rig, slot, &part, shape, error) : SINEWI_NO_MEMORY(error));
    }
    return SINEW_OK;
}

sinew_result sinew_outfit_create(sinew_rig *rig, sinew_asset *asset, sinew_outfit **out_outfit, sinew_error *error)
{
    SINEWI_NEED(out_outfit, error);
    *out_outfit = NULL;
    SINEWI_NEED(rig, error);
    sinew_outfit *outfit = sinewi_object_create(rig->object.context, sizeof *outfit, destroy_outfit);
    if (outfit == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    outfit->rig = sinew_rig_retain(rig);
    const sinew_result result = wear_own_shapes(outfit, asset, error);
    *out_outfit = sinewi_keep_if_ok(outfit, result);
    return result;
}

static sinew_result copy_slot(sinew_outfit *outfit, const sinewi_slot *original, sinew_error *error)
{
    sinewi_slot *slot = add_slot(outfit, original->name);
    if (slot == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    slot->hidden = original->hidden;
    for (int32_t i = 0; i < original->pieces.count; i++) {
        SINEWI_TRY(add_piece(outfit->rig, slot, &original->pieces.items[i], error));
    }
    return SINEW_OK;
}

sinew_result sinew_outfit_copy(const sinew_outfit *outfit, sinew_rig *rig, sinew_outfit **out_outfit,
                               sinew_error *error)
{
    SINEWI_NEED(out_outfit, error);
    *out_outfit = NULL;
    SINEWI_NEED(outfit, error);
    sinew_outfit *copy;
    sinew_result result = sinew_outfit_create(rig, NULL, &copy, error);
    for (int32_t i = 0; result == SINEW_OK && i < outfit->slots.count; i++) {
        result = copy_slot(copy, &outfit->slots.items[i], error);
    }
    *out_outfit = sinewi_keep_if_ok(copy, result);
    return result;
}

sinew_outfit *sinew_outfit_retain(sinew_outfit *outfit)
{
    return sinewi_retain(outfit);
}

void sinew_outfit_release(sinew_outfit *outfit)
{
    sinewi_release(outfit);
}

sinew_rig *sinew_outfit_rig(const sinew_outfit *outfit)
{
    return outfit ? outfit->rig : NULL;
}

/* ---- Slots ---- */

static const char *shape_name_at(const void *asset, int32_t index)
{
    return sinew_asset_shape(asset, index)->name;
}

static sinew_result fill_slot(const sinew_rig *wearer, sinewi_slot *slot, const sinew_outfit_part *part,
                              sinew_error *error)
{
    const int32_t count = sinew_asset_shape_count(part->asset);
    for (int32_t i = 0; i < count; i++) {
        const sinew_shape *shape = sinew_asset_shape(part->asset, i);
        if (shape->rig == part->rig && (part->shape == NULL || strcmp(part->shape, shape->name) == 0)) {
            SINEWI_TRY(add_shape(wearer, slot, part, shape, error));
            const sinewi_link *links = slot->pieces.items[slot->pieces.count - 1].links;
            if (shape->skin == SINEW_NONE && links != NULL && links->joint == SINEW_NONE) {
                return SINEWI_REFUSE(error,
                                     "shape \"%s\" has no skin, and is under no joint that the rig has; "
                                     "put a loose prop on a socket",
                                     shape->name);
            }
        }
    }
    if (slot->pieces.count > 0) {
        return SINEW_OK;
    }
    if (part->shape == NULL || count == 0) {
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "the part has no shapes");
    }
    char nearest[sizeof error->message / 2];
    sinewi_suggest(nearest, sizeof nearest, part->shape, count, shape_name_at, part->asset);
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no shape is named \"%s\"; the nearest: %s", part->shape, nearest);
}

sinew_result sinew_outfit_equip(sinew_outfit *outfit, const char *slot, const sinew_outfit_part *part,
                                sinew_error *error)
{
    SINEWI_NEED(outfit, error);
    SINEWI_NEED(slot, error);
    SINEWI_READ_DESC(sinew_outfit_part, whole, part, error);
    if (sinew_asset_rig(whole.asset, whole.rig) == NULL) {
        return SINEWI_REFUSE(error, "a part needs an asset, and one of its rigs");
    }
    sinewi_slot *fresh = prepare_slot(outfit, slot);
    if (fresh == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    const sinew_result result = fill_slot(outfit->rig, fresh, &whole, error);
    const int32_t index = sinew_outfit_find_slot(outfit, slot);
    if (result != SINEW_OK) {
        free_slot(fresh);
    } else if (index == SINEW_NONE) {
        outfit->slots.count++;
    } else {
        fresh->hidden = outfit->slots.items[index].hidden;
        free_slot(&outfit->slots.items[index]);
        outfit->slots.items[index] = *fresh;
    }
    return result;
}

static const char *slot_name_at(const void *outfit, int32_t index)
{
    return sinew_outfit_slot_name(outfit, index);
}

static sinew_result need_slot(const sinew_outfit *outfit, const char *slot, int32_t *out_index, sinew_error *error)
{
    if (outfit == NULL || slot == NULL) {
        return SINEWI_REFUSE(error, "the outfit or the slot's name is NULL");
    }
    *out_index = sinew_outfit_find_slot(outfit, slot);
    if (*out_index != SINEW_NONE) {
        return SINEW_OK;
    }
    char nearest[sizeof error->message / 2];
    sinewi_suggest(nearest, sizeof nearest, slot, outfit->slots.count, slot_name_at, outfit);
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no mesh or slot is named \"%s\"; %s%s", slot,
                       outfit->slots.count == 0 ? "there are none" : "the nearest: ", nearest);
}

sinew_result sinew_outfit_unequip(sinew_outfit *outfit, const char *slot, sinew_error *error)
{
    int32_t index;
    SINEWI_TRY(need_slot(outfit, slot, &index, error));
    free_slot(&outfit->slots.items[index]);
    SINEWI_REMOVE(outfit->slots, index);
    return SINEW_OK;
}

sinew_result sinew_outfit_set_visible(sinew_outfit *outfit, const char *slot, bool visible, sinew_error *error)
{
    int32_t index;
    SINEWI_TRY(need_slot(outfit, slot, &index, error));
    outfit->slots.items[index].hidden = !visible;
    return SINEW_OK;
}

int32_t sinew_outfit_slot_count(const sinew_outfit *outfit)
{
    return outfit ? outfit->slots.count : 0;
}

int32_t sinew_outfit_find_slot(const sinew_outfit *outfit, const char *slot)
{
    /* Backwards, since a file's shapes of one name come together. */
    int32_t index = outfit && slot ? outfit->slots.count - 1 : SINEW_NONE;
    while (index >= 0 && strcmp(outfit->slots.items[index].name, slot) != 0) {
        index--;
    }
    return index;
}

const char *sinew_outfit_slot_name(const sinew_outfit *outfit, int32_t index)
{
    return outfit && SINEWI_HAS(outfit->slots, index) ? outfit->slots.items[index].name : NULL;
}

bool sinew_outfit_slot_visible(const sinew_outfit *outfit, int32_t index)
{
    return outfit && SINEWI_HAS(outfit->slots, index) && !outfit->slots.items[index].hidden;
}
