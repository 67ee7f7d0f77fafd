/* overlaps.c: which parts share space, and the Touched signals that follow. A part counts as its box, or its ball. */
#include "script/roblox/world/overlaps.h"

/* A body that stands on a part touches it. */
#define TOUCHING_GAP 0.02F

sinewi_volume sinewi_volume_of(lua_State *L, sinewi_live *part)
{
    const sinew_vec3 half = sinewi_vec3_scale(sinewi_get_vector(part->instance, "size"), 0.5F);
    const bool is_ball = sinewi_is_a(part->instance, SINEWI_PART) && sinewi_get_number(part->instance, "shape") == 0;
    const sinewi_cframe frame = sinewi_part_frame(L, part);
    return is_ball ? (sinewi_volume){frame, {0, 0, 0}, fminf(half.x, fminf(half.y, half.z))}
                   : (sinewi_volume){frame, half, 0};
}

static sinew_vec3 axis_of(const sinewi_cframe *frame, int axis)
{
    return (sinew_vec3){frame->rotation[axis], frame->rotation[3 + axis], frame->rotation[6 + axis]};
}

static float reach_along(const sinewi_volume *box, sinew_vec3 way)
{
    return box->half.x * fabsf(sinewi_vec3_dot(axis_of(&box->frame, 0), way)) +
           box->half.y * fabsf(sinewi_vec3_dot(axis_of(&box->frame, 1), way)) +
           box->half.z * fabsf(sinewi_vec3_dot(axis_of(&box->frame, 2), way));
}

bool sinewi_volumes_meet(const sinewi_volume *a, const sinewi_volume *b, float gap)
{
    const sinew_vec3 between =
        sinewi_vec3_subtract(sinewi_vec3_load(b->frame.position), sinewi_vec3_load(a->frame.position));
    gap += a->radius + b->radius;
    if (!(sinewi_vec3_length(between) <= sinewi_vec3_length(a->half) + sinewi_vec3_length(b->half) + gap)) {
        return false;
    }
    if (a->radius > 0 || b->radius > 0) {
        const sinewi_volume *box = a->radius > 0 ? b : a;
        float outside[3];
        for (int i = 0; i < 3; i++) {
            const sinew_vec3 axis = axis_of(&box->frame, i);
            outside[i] = fmaxf(fabsf(sinewi_vec3_dot(between, axis)) - reach_along(box, axis), 0);
        }
        return sinewi_vec3_length(sinewi_vec3_load(outside)) <= gap;
    }
    /* Two boxes that are apart are so across a face of one, or across an edge of each. */
    for (int i = 0; i < 15; i++) {
        const sinew_vec3 way = i < 6 ? axis_of(i < 3 ? &a->frame : &b->frame, i % 3)
                                     : sinewi_vec3_cross(axis_of(&a->frame, i / 3 - 2), axis_of(&b->frame, i % 3));
        const float length = sinewi_vec3_length(way);
        if (length > 1e-3F &&
            fabsf(sinewi_vec3_dot(between, way)) > reach_along(a, way) + reach_along(b, way) + gap * length) {
            return false;
        }
    }
    return true;
}

static bool can_touch(const sinewi_live *live)
{
    return sinewi_is_a(live->instance, SINEWI_BASE_PART) && sinewi_get_number(live->instance, "CanTouch") != 0;
}

static bool is_held_still(lua_State *L, sinewi_live *part)
{
    return sinewi_get_number(part->instance, "Anchored") != 0 && sinewi_assembly_root(L, part) == part;
}

static void note_touch(lua_State *L, sinewi_live *part, sinewi_live *other)
{
    sinewi_game *game = part->game;
    for (int32_t i = 0; i < game->touches.count; i++) {
        if (game->touches.items[i].part == part && game->touches.items[i].other == other) {
            game->touches.items[i].has_ended = false;
            return;
        }
    }
    const sinewi_touch touch = {part, other, .is_new = true};
    sinewi_need_memory(L, SINEWI_PUSH(game->context, game->touches, touch));
}

static void find_touches(lua_State *L, sinewi_live *part)
{
    const sinewi_lives *pieces = &part->game->pieces;
    const sinewi_volume volume = sinewi_volume_of(L, part);
    for (int32_t i = 0; i < pieces->count; i++) {
        sinewi_live *other = pieces->items[i];
        if (can_touch(other) && other->piece->linkage != part->piece->linkage &&
            !(is_held_still(L, part) && is_held_still(L, other))) {
            const sinewi_volume others = sinewi_volume_of(L, other);
            if (sinewi_volumes_meet(&volume, &others, TOUCHING_GAP)) {
                note_touch(L, part, other);
            }
        }
    }
}

void sinewi_tell_touches(lua_State *L, sinewi_game *game)
{
    sinewi_survey(L, game);
    for (int32_t i = 0; i < game->touches.count; i++) {
        game->touches.items[i].has_ended = true;
    }
    for (int32_t i = 0; i < game->pieces.count; i++) {
        sinewi_live *part = game->pieces.items[i];
        if ((sinewi_is_heard(part, "Touched") || sinewi_is_heard(part, "TouchEnded")) && can_touch(part)) {
            find_touches(L, part);
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < game->touches.count; i++) {
        const sinewi_touch touch = game->touches.items[i];
        game->touches.items[kept] = (sinewi_touch){touch.part, touch.other, false, false};
        kept += !touch.has_ended;
        if ((touch.is_new && sinewi_in_workspace(touch.other)) || touch.has_ended) {
            sinewi_fire(L, touch.part, touch.is_new ? "Touched" : "TouchEnded", sinewi_push_live(L, touch.other));
        }
    }
    game->touches.count = kept;
}
