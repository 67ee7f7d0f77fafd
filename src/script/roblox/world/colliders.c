/* colliders.c: the workspace's parts in the engine's collision world, which is brought up to date on demand. */
#include "script/roblox/world/linkage.h"

/* Half the side of the floor, which no script is likely to walk off. */
#define FLOOR_REACH 1e5F

static bool is_worn(const sinewi_instance *part)
{
    for (const sinewi_instance *above = part->parent; above != NULL; above = above->parent) {
        if (above->class->kind == SINEWI_MODEL && sinewi_instance_child(above, SINEWI_HUMANOID, NULL) != NULL) {
            return true;
        }
    }
    return false;
}

static sinew_result shape(sinewi_live *live, const sinew_mat4 *frame, sinew_error *error)
{
    sinewi_piece *piece = live->piece;
    const sinew_assembly_part part = sinewi_piece_shape(live);
    /* A mesh inside a part changes only how it is drawn. */
    const bool is_plain = sinewi_instance_child(live->instance, SINEWI_DATA_MODEL_MESH, NULL) == NULL;
    const sinew_solid solid = is_plain ? part.solid : SINEW_SOLID_BLOCK;
    sinew_collider_desc desc;
    sinew_collider_desc_init(&desc, sizeof desc);
    desc.frame = *frame;
    desc.half_extents = sinewi_vec3_scale(is_plain ? part.dimensions : sinewi_get_vector(live->instance, "size"), 0.5F);
    desc.material = (uint32_t)sinewi_get_number(live->instance, "Material");
    desc.solid = piece->is_solid;
    desc.user = live;
    if (piece->look.is_floor) {
        desc.half_extents.x = desc.half_extents.z = FLOOR_REACH;
    } else if (solid == SINEW_SOLID_BALL) {
        desc.kind = SINEW_COLLIDER_CAPSULE;
        desc.radius = desc.half_extents.x;
        desc.half_height = 0;
    } else if (solid != SINEW_SOLID_BLOCK) {
        desc.kind = SINEW_COLLIDER_MESH;
        SINEWI_TRY(sinewi_solid_mesh(live->game->context, solid, part.dimensions, 0, &desc.mesh, error));
    }
    sinew_collider_remove(live->game->collision, piece->collider);
    const sinew_result result =
        sinew_collision_world_add_collider(live->game->collision, &desc, &piece->collider, error);
    sinew_mesh_release(desc.mesh);
    return result;
}

static void place(lua_State *L, sinewi_live *live)
{
    sinewi_piece *piece = live->piece;
    const sinew_mat4 frame = sinewi_cframe_matrix(sinewi_part_frame(L, live));
    if (piece->is_shaped) {
        sinew_collider_move(live->game->collision, piece->collider, &frame);
        return;
    }
    sinew_error error;
    const sinew_result result = shape(live, &frame, &error);
    /* A part that is nowhere, being NaN, is refused, and is tried again next time. */
    sinewi_need_memory(L, result != SINEW_ERROR_MEMORY);
    piece->is_shaped = result == SINEW_OK;
}

static void place_all(lua_State *L, sinewi_game *game, bool only_solids)
{
    const bool resurveyed = game->collision_survey != game->survey;
    for (int32_t i = 0; i < game->pieces.count; i++) {
        sinewi_live *live = game->pieces.items[i];
        sinewi_piece *piece = live->piece;
        if (!sinewi_is_a(live->instance, SINEWI_BASE_PART)) {
            continue;
        }
        const bool was_solid = piece->is_solid;
        if (resurveyed || !piece->is_shaped) {
            /* Nothing is pushed, so a character would only trip over what it holds. */
            piece->is_solid = sinewi_get_number(live->instance, "CanCollide") != 0 && !is_worn(live->instance) &&
                              !is_worn(sinewi_assembly_root(L, live)->instance);
            piece->is_shaped = piece->is_shaped && piece->is_solid == was_solid;
        }
        if (!only_solids || piece->is_solid || !piece->is_shaped) {
            place(L, live);
        }
    }
    game->collision_survey = game->survey;
}

sinew_collision_world *sinewi_place_parts(lua_State *L, sinewi_game *game)
{
    sinewi_survey(L, game);
    if (game->moved) {
        place_all(L, game, false);
    }
    game->moved = false;
    return game->collision;
}

sinew_collision_world *sinewi_place_solids(lua_State *L, sinewi_game *game)
{
    sinewi_survey(L, game);
    place_all(L, game, true);
    return game->collision;
}
