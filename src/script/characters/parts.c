/* parts.c: Part and Limb. One that hangs from a Character is a limb of that block body; any other is a cube in the
 * scene, with a collider. It moves between the two as its parent and its joint change. */
#include "base/color.h"
#include "formats/scene/reader.h"
#include "script/characters/thing.h"

#include <string.h>

static sinewi_part *part_of(const sinewi_thing *thing)
{
    return sinewi_thing_is(thing, &sinewi_part_class) ? (sinewi_part *)(void *)thing->data : NULL;
}

sinewi_thing *sinewi_holding_part(const sinewi_thing *thing)
{
    const sinewi_part *part = part_of(thing);
    return part && part->holder ? SINEWI_DATA(sinewi_link, part->holder)->part0 : NULL;
}

static bool hangs_from(lua_State *L, sinewi_thing *at, const sinewi_thing *thing, uint64_t search, int depth)
{
    if (depth > SINEWI_DEEPEST_THING) {
        sinewi_vm_raise(L, "\"%s\" would hang more than %d deep", thing->name, SINEWI_DEEPEST_THING);
    }
    if (at == NULL || at == thing || at->visited == search) {
        return at == thing;
    }
    at->visited = search;
    return hangs_from(L, at->parent, thing, search, depth + 1) ||
           hangs_from(L, sinewi_holding_part(at), thing, search, depth + 1);
}

void sinewi_refuse_loop(lua_State *L, const sinewi_thing *thing, sinewi_thing *above)
{
    if (hangs_from(L, above, thing, ++sinewi_place_of(L)->searches, 0)) {
        sinewi_vm_raise(L, "\"%s\" cannot hang from \"%s\", which hangs from it", thing->name, above->name);
    }
}

static sinewi_thing *support(const sinewi_thing *thing)
{
    sinewi_thing *holding = sinewi_holding_part(thing);
    return holding ? holding : thing->parent;
}

/* The Character or the Tool that it hangs from, if any. */
static sinewi_thing *owner_of(const sinewi_thing *thing)
{
    sinewi_thing *at = support(thing);
    while (at != NULL && at->block == NULL && at->class != &sinewi_tool_class) {
        at = support(at);
    }
    return at;
}

/* ---- In the scene ---- */

static sinew_outfit *cube(lua_State *L)
{
    sinewi_place *place = sinewi_place_of(L);
    if (place->cube == NULL) {
        sinew_asset *asset = NULL;
        sinew_error error;
        sinewi_vm_check(L, sinewi_make_shape(place->context, "cube", &asset, &error), &error);
        const sinew_result result = sinew_outfit_create(sinew_asset_rig(asset, 0), asset, &place->cube, &error);
        sinew_asset_release(asset);
        sinewi_vm_check(L, result, &error);
    }
    return place->cube;
}

static void add_cube(lua_State *L, sinewi_thing *thing)
{
    sinew_scene *scene = sinewi_host_scene(L);
    sinew_character_desc model;
    sinew_character_desc_init(&model, sizeof model);
    model.outfit = cube(L);
    model.animated = false;
    sinew_node_desc child;
    sinew_node_desc_init(&child, sizeof child);
    child.parent = thing->node;
    sinew_error error;
    sinewi_vm_check(L, sinew_scene_add_node(scene, &child, &part_of(thing)->drawn, &error), &error);
    sinewi_vm_check(L, sinew_node_set_character(scene, part_of(thing)->drawn, &model, &error), &error);
}

static void install_cube(lua_State *L, sinewi_thing *thing, const sinew_block_limb *limb)
{
    sinew_scene *scene = sinewi_host_scene(L);
    if (part_of(thing)->drawn.id == 0) {
        add_cube(L, thing);
    }
    const sinew_node drawn = part_of(thing)->drawn;
    sinew_node_set_transform(scene, drawn, &(sinew_transform){.rotation = {0, 0, 0, 1}, .scale = limb->dimensions});
    sinew_node_set_visible(scene, drawn, limb->visible && limb->transparency < 1);
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    material.metallic = 0;
    material.roughness = 1;
    sinew_look look;
    sinew_look_init(&look, sizeof look);
    look.material = &material;
    for (int i = 0; i < 3; i++) {
        look.color[i] = sinewi_linear_color(limb->color[i]);
    }
    look.color[3] = 1 - limb->transparency;
    sinew_collider_desc box;
    sinew_collider_desc_init(&box, sizeof box);
    box.half_extents = sinewi_vec3_scale(limb->dimensions, 0.5F);
    box.solid = limb->collides;
    box.user = thing;
    sinew_error error;
    sinewi_vm_check(L, sinew_node_set_look(scene, drawn, &look, &error), &error);
    sinewi_vm_check(L, sinew_node_set_collider(scene, thing->node, &box, &error), &error);
}

static void remove_cube(lua_State *L, sinewi_thing *thing)
{
    sinew_node_remove(sinewi_host_scene(L), part_of(thing)->drawn);
    sinew_node_set_collider(sinewi_host_scene(L), thing->node, NULL, NULL);
    part_of(thing)->drawn.id = 0;
}

/* ---- In a body ---- */

static bool has_limb(const sinew_block *block, const char *key)
{
    return sinew_block_find_limb(block, key) != NULL;
}

static void install_limb(lua_State *L, sinewi_thing *thing, sinew_block_limb limb)
{
    limb.name = thing->key;
    if (!thing->built_in) {
        /* Models in between count towards its offset. */
        sinewi_cframe offset = sinewi_cframe_identity;
        const sinewi_thing *above = thing;
        do {
            const sinew_transform step = sinew_node_transform(sinewi_host_scene(L), above->node);
            offset = sinewi_cframe_multiply(sinewi_cframe_from(step.translation, step.rotation), offset);
            above = above->parent;
        } while (above != NULL && above->block == NULL && part_of(above) == NULL);
        const bool on_limb = above != NULL && part_of(above) != NULL && above->body == thing->body &&
                             has_limb(thing->body->block, above->key);
        limb.parent = on_limb ? above->key : "";
        limb.offset = sinewi_cframe_transform(offset);
    }
    sinew_error error;
    sinewi_check_change(L, thing->body, sinew_block_set_limb(thing->body->block, &limb, &error), &error);
}

static void install(lua_State *L, sinewi_thing *thing, const sinew_block_limb *limb)
{
    sinewi_thing *owner = thing->body ? NULL : owner_of(thing);
    if (thing->body == NULL && (owner == NULL || owner->block != NULL)) {
        install_cube(L, thing, limb);
        return;
    }
    if (!thing->built_in) {
        remove_cube(L, thing);
    }
    if (thing->body != NULL) {
        install_limb(L, thing, *limb);
    } else if (strcmp(thing->name, "Handle") == 0) {
        sinewi_shape_tool(L, owner, limb);
    }
}

static void leave_body(lua_State *L, sinewi_thing *thing)
{
    if (thing->body != NULL && has_limb(thing->body->block, thing->key)) {
        sinew_error error;
        sinewi_check_change(L, thing->body, sinew_block_remove_limb(thing->body->block, thing->key, &error), &error);
    }
    thing->body = NULL;
}

/* A limb takes its children and its joints with it when it leaves a body, so those are all put back too. */
static void rehouse(lua_State *L, sinewi_thing *thing, int depth)
{
    if (depth > SINEWI_DEEPEST_THING) {
        sinewi_vm_raise(L, "\"%s\" hangs more than %d deep", thing->name, SINEWI_DEEPEST_THING);
    }
    sinewi_part *part = thing->built_in ? NULL : part_of(thing);
    if (part != NULL) {
        sinewi_thing *owner = owner_of(thing), *body = owner && owner->block ? owner : NULL;
        const bool changed = body != thing->body;
        if (changed) {
            leave_body(L, thing);
            thing->body = body;
        }
        if (body != NULL && changed) {
            sinewi_choose_key(L, thing, has_limb);
        }
        const bool was_there = !changed && (body == NULL || has_limb(body->block, thing->key));
        install(L, thing, &part->limb);
        if (part->holder != NULL) {
            sinewi_install_joint(L, part->holder);
        }
        if (was_there) {
            return;
        }
    }
    for (sinewi_thing *child = thing->first_child; thing->block == NULL && child != NULL; child = child->next) {
        rehouse(L, child, depth + 1);
    }
    const sinewi_things *joints = &sinewi_place_of(L)->joints;
    for (int32_t i = 0; part != NULL && i < joints->count; i++) {
        const sinewi_link *link = joints->items[i] ? SINEWI_DATA(sinewi_link, joints->items[i]) : NULL;
        if (link != NULL && link->part0 == thing && link->part1 != NULL) {
            rehouse(L, link->part1, depth + 1);
        }
    }
}

void sinewi_rehouse(lua_State *L, sinewi_thing *thing)
{
    rehouse(L, thing, 0);
}

/* ---- The classes ---- */

static const void *load_limb(const sinewi_thing *thing)
{
    return thing->built_in ? sinew_block_find_limb(thing->body->block, thing->key) : &part_of(thing)->limb;
}

static void store_limb(lua_State *L, sinewi_thing *thing, const void *edited)
{
    install(L, thing, edited);
    part_of(thing)->limb = *(const sinew_block_limb *)edited;
}

static void store_part(lua_State *L, sinewi_thing *thing, const void *edited)
{
    *part_of(thing) = *(const sinewi_part *)edited;
    if (!part_of(thing)->anchored && thing->body == NULL && part_of(thing)->holder == NULL) {
        sinewi_host_warn(L, "\"%s\" is not anchored, but parts do not fall here", thing->name);
    }
}

static void create_part(lua_State *L, sinewi_thing *thing)
{
    sinewi_part *part = part_of(thing);
    sinew_block_limb_init(&part->limb, sizeof part->limb);
    part->limb.plain = thing->class == &sinewi_part_class;
    for (int i = 0; part->limb.plain && i < 3; i++) {
        part->limb.color[i] = 0.64F;
    }
    part->anchored = true;
    part->material = "plastic";
    sinewi_rehouse(L, thing);
}

static void destroy_part(lua_State *L, sinewi_thing *thing)
{
    sinewi_part_from_joints(L, thing);
    /* A body that is going as a whole need not be rebuilt for each limb. */
    if (thing->body != NULL && !thing->body->going) {
        leave_body(L, thing);
    }
}

static const sinewi_field part_fields[] = {SINEWI_FLAG_FIELD(sinewi_part, "anchored", anchored),
                                           SINEWI_TEXT_FIELD(sinewi_part, "material", material)};

/* clang-format off */
#define LIMB_RECORD(names) {&sinewi_fields_in[SINEWI_IN_LIMB], NULL, names, sizeof(sinew_block_limb), load_limb, store_limb}

const sinewi_thing_class sinewi_part_class = {
    .name = "Part", .base = &sinewi_placed_thing, .data_size = sizeof(sinewi_part), .has_node = true,
    .records = (const sinewi_record[]){
        LIMB_RECORD(" size color transparency visible collides swing swingPhase swingSideways "),
        {SINEWI_FIELDS(part_fields), .size = sizeof(sinewi_part), .store = store_part}, {0}},
    .create = create_part, .destroy = destroy_part};

const sinewi_thing_class sinewi_limb_class = {
    .name = "Limb", .base = &sinewi_part_class, .data_size = sizeof(sinewi_part), .has_node = true,
    .records = (const sinewi_record[]){LIMB_RECORD(" u v texels sheet sheetWidth sheetHeight mirrored cutout "), {0}},
    .create = create_part, .destroy = destroy_part};
/* clang-format on */
