/* frames.c: where things are: cframe, against the parent, and worldCframe and position, in the world. */
#include "base/precise.h"
#include "script/characters/thing.h"

#include <string.h>

sinew_transform sinewi_check_frame(lua_State *L, int index)
{
    const sinewi_cframe frame = sinewi_check_cframe(L, index);
    sinew_transform transform;
    if (!sinewi_cframe_split(&frame, &transform)) {
        sinewi_vm_raise(L, "the cframe is NaN or infinite");
    }
    return transform;
}

static sinewi_cframe without_scale(const sinew_mat4 *matrix)
{
    const sinewi_dframe given = sinewi_dframe_widen(matrix), square = sinewi_dframe_square(&given);
    const sinew_vec3 x = sinewi_dvec_narrow(square.axes[0]), y = sinewi_dvec_narrow(square.axes[1]);
    const sinew_vec3 z = sinewi_dvec_narrow(square.axes[2]);
    const sinewi_cframe frame = {{matrix->m[12], matrix->m[13], matrix->m[14]},
                                 {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z}};
    return sinewi_cframe_multiply(frame, sinewi_cframe_identity); /* Which leaves no negative zeros. */
}

sinewi_cframe sinewi_world_frame(lua_State *L, const sinewi_thing *thing)
{
    while (thing != NULL && !sinewi_thing_is(thing, &sinewi_placed_thing)) {
        thing = thing->parent;
    }
    const sinewi_thing *body = thing && thing->class != &sinewi_model_class ? thing->body : NULL;
    sinew_mat4 world = sinew_node_world(sinewi_host_scene(L), sinewi_nearest_node(body ? body : thing));
    sinew_mat4 within = sinew_mat4_identity();
    if (body != NULL && thing->key != NULL) {
        sinew_error error;
        sinewi_vm_check(L, sinew_block_locate(body->block, thing->key, NULL, &within, &error), &error);
    } else if (body != NULL && body != thing) {
        const sinew_box hitbox = sinew_block_hitbox(body->block);
        within.m[13] = (hitbox.min.y + hitbox.max.y) / 2;
    }
    world = sinew_mat4_multiply(&world, &within);
    return without_scale(&world);
}

static bool is_output(const sinewi_thing *thing)
{
    return thing->built_in || sinewi_holding_part(thing) != NULL;
}

static sinewi_cframe local_frame(lua_State *L, const sinewi_thing *thing)
{
    if (is_output(thing)) {
        return sinewi_cframe_within(sinewi_world_frame(L, thing->parent), sinewi_world_frame(L, thing));
    }
    const sinew_transform local = sinew_node_transform(sinewi_host_scene(L), thing->node);
    return sinewi_cframe_from(local.translation, local.rotation);
}

static void place(lua_State *L, sinewi_thing *thing, sinewi_cframe frame)
{
    if (is_output(thing)) {
        sinewi_host_warn(L, "the frame of \"%s\" is the engine's output, so writing it does nothing%s", thing->name,
                         thing->key != NULL || !thing->built_in ? "; write its joint's transform" : "");
        return;
    }
    sinew_transform local;
    if (!sinewi_cframe_split(&frame, &local)) {
        sinewi_vm_raise(L, "the frame of \"%s\" would be NaN or infinite", thing->name);
    }
    sinew_node_set_transform(sinewi_host_scene(L), thing->node, &local);
    if (thing->body != NULL && thing->body != thing) {
        sinewi_rehouse(L, thing);
    }
}

static int get_cframe(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_cframe(L, local_frame(L, thing));
}

static void set_cframe(lua_State *L, sinewi_thing *thing)
{
    place(L, thing, sinewi_check_cframe(L, 3));
}

static int get_world_cframe(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_cframe(L, sinewi_world_frame(L, thing));
}

static void set_world_cframe(lua_State *L, sinewi_thing *thing)
{
    place(L, thing, sinewi_cframe_within(sinewi_world_frame(L, thing->parent), sinewi_check_cframe(L, 3)));
}

static int get_position(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_vector3(L, sinewi_vec3_load(sinewi_world_frame(L, thing).position));
}

static void set_position(lua_State *L, sinewi_thing *thing)
{
    const sinewi_cframe undo = sinewi_cframe_invert(sinewi_world_frame(L, thing->parent));
    const sinew_vec3 position = sinewi_cframe_apply(&undo, sinewi_check_vector3(L, 3));
    sinewi_cframe frame = local_frame(L, thing);
    memcpy(frame.position, &position, sizeof position);
    place(L, thing, frame);
}

/* clang-format off */
const sinewi_thing_class sinewi_placed_thing = {
    .name = "Spatial", .base = &sinewi_any_thing,
    .accessors = (const sinewi_accessor[]){
        {"cframe", get_cframe, set_cframe}, {"worldCframe", get_world_cframe, set_world_cframe},
        {"position", get_position, set_position}, {0}}};

const sinewi_thing_class sinewi_model_class = {.name = "Model", .base = &sinewi_placed_thing, .has_node = true};
/* clang-format on */
