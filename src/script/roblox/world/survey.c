/* survey.c: finds what is in the workspace, and which parts are joined to which. */
#include "base/hash.h"
#include "formats/roblox/vocabulary.h"
#include "script/roblox/world/linkage.h"

#include <string.h>

/* Of the parts that are joined together, the first in this order carries the rest. */
typedef enum rank { ANCHORED, FREE_CHARACTER, HELD_CHARACTER, PREFERRED, FREE, HELD, RANK_COUNT } rank;

static void start_hinge(lua_State *L, sinewi_live *live)
{
    (void)L;
    *(sinewi_hinge *)live->state = (sinewi_hinge){.transform = sinewi_cframe_identity, .applied = SINEWI_IDENTITY};
}

sinewi_hinge *sinewi_hinge_of(lua_State *L, sinewi_live *tie)
{
    static const sinewi_state_type type = {sizeof(sinewi_hinge), .start = start_hinge};
    return sinewi_live_state(L, tie, &type);
}

sinewi_face *sinewi_face_of(lua_State *L, sinewi_live *controls)
{
    static const sinewi_state_type type = {sizeof(sinewi_face), .is_copied = true};
    return sinewi_live_state(L, controls, &type);
}

bool sinewi_tie_holds(lua_State *L, sinewi_live *tie)
{
    sinewi_survey(L, tie->game);
    return sinewi_hinge_of(L, tie)->survey == tie->game->survey;
}

static int side_of(const sinewi_live *tie, const sinewi_live *piece)
{
    return ((const sinewi_hinge *)tie->state)->tie.ends[1].piece == piece->instance;
}

static sinewi_live *next_tie(const sinewi_live *tie, const sinewi_live *piece)
{
    return ((const sinewi_hinge *)tie->state)->next[side_of(tie, piece)];
}

static bool is_anchored(const sinewi_instance *piece)
{
    return sinewi_get_number(piece, "Anchored") != 0;
}

/* ---- Tracing one linkage ---- */

static void destroy_linkage(void *object)
{
    sinewi_linkage *linkage = object;
    sinew_pose_release(linkage->pose);
    sinew_rig_release(linkage->rig);
    SINEWI_FREE_ARRAY(linkage->object.context, linkage->bonds);
}

static void add_bond(lua_State *L, sinewi_linkage *linkage, sinewi_bond bond, uint64_t walk)
{
    const sinewi_instance *instance = bond.piece->instance;
    bond.face = sinewi_relative(L, bond.piece, sinewi_instance_child(instance, SINEWI_FACE_CONTROLS, NULL));
    bond.rest = bond.part = sinew_transform_identity();
    if (bond.face != NULL) {
        sinewi_face_of(L, bond.face);
    }
    const sinewi_hinge *hinge = bond.tie ? bond.tie->state : NULL;
    if (hinge != NULL) {
        memcpy(bond.ends, hinge->tie.ends, sizeof bond.ends);
    }
    const int64_t marks[] = {instance->number, bond.parent, hinge ? bond.tie->instance->number : -1,
                             hinge ? hinge->edition : 0, bond.face ? bond.face->instance->number : -1};
    linkage->signature =
        sinewi_hash_text(sinewi_hash_bytes(linkage->signature, marks, sizeof marks), sinewi_name_of(instance));
    sinewi_need_memory(L, SINEWI_PUSH(linkage->object.context, linkage->bonds, bond));
    bond.piece->piece->walk = walk;
}

static bool can_enter(const sinewi_bond *bond, const sinewi_instance *model)
{
    if (model == NULL) {
        return !is_anchored(bond->piece->instance);
    }
    const sinewi_hinge *hinge = bond->tie->state;
    return (hinge->tie.is_motor && bond->side == 1) || sinewi_instance_within(bond->piece->instance, model);
}

void sinewi_trace(lua_State *L, sinewi_game *game, sinewi_live *root, const sinewi_instance *model,
                  sinewi_linkage **slot)
{
    sinewi_release(game->tracing);
    sinewi_linkage *linkage = game->tracing = sinewi_object_create(game->context, sizeof *linkage, destroy_linkage);
    sinewi_need_memory(L, linkage != NULL);
    /* The workspace's linkages share one walk, so that no piece is in two. */
    const uint64_t walk = model ? ++game->walk : game->walk;
    if (root != NULL) {
        add_bond(L, linkage, (sinewi_bond){.piece = root, .parent = SINEW_NONE, .side = 1}, walk);
    }
    for (int32_t i = 0; i < linkage->bonds.count; i++) {
        const sinewi_live *from = linkage->bonds.items[i].piece;
        for (sinewi_live *tie = from->piece->first_tie; tie != NULL; tie = next_tie(tie, from)) {
            sinewi_bond bond = {.tie = tie, .parent = i, .side = !side_of(tie, from)};
            bond.piece = sinewi_live_of(L, game, ((sinewi_hinge *)tie->state)->tie.ends[bond.side].piece);
            if (bond.piece->piece->walk != walk && can_enter(&bond, model)) {
                add_bond(L, linkage, bond, walk);
            }
        }
    }
    if (*slot == NULL || (*slot)->signature != linkage->signature) {
        game->tracing = *slot;
        *slot = linkage;
    }
}

/* ---- The survey ---- */

static void leave_linkage(sinewi_piece *piece)
{
    sinewi_release(piece->linkage);
    piece->linkage = NULL;
}

static void list_descendants(lua_State *L, sinewi_game *game, const sinewi_instance *top)
{
    for (const sinewi_instance *at = top; (at = sinewi_instance_walk(top, at, NULL)) != NULL;) {
        sinewi_tie tie;
        if (sinewi_is_piece(at)) {
            sinewi_live *live = sinewi_live_of(L, game, at);
            sinewi_list(L, &game->pieces, live);
            live->piece->survey = game->survey;
            live->piece->first_tie = NULL;
        }
        if (sinewi_read_tie(at, &tie)) {
            sinewi_list(L, &game->ties, sinewi_live_of(L, game, at));
        } else if (at->class->kind == SINEWI_ANIMATOR || at->class->kind == SINEWI_HUMANOID) {
            sinewi_list(L, at->class->kind == SINEWI_ANIMATOR ? &game->animators : &game->humanoids,
                        sinewi_live_of(L, game, at));
        }
    }
}

static void list_workspace(lua_State *L, sinewi_game *game)
{
    const int32_t old_count = game->pieces.count;
    game->ties.count = game->animators.count = game->humanoids.count = 0;
    list_descendants(L, game, game->workspace->instance);
    for (int32_t i = 0; i < old_count; i++) {
        sinewi_piece *piece = game->pieces.items[i]->piece;
        if (piece->survey != game->survey) {
            leave_linkage(piece);
            sinew_collider_remove(game->collision, piece->collider);
            piece->collider.id = 0;
            piece->is_shaped = false;
        }
    }
    game->pieces.count -= old_count;
    for (int32_t i = 0; i < game->pieces.count; i++) {
        game->pieces.items[i] = game->pieces.items[old_count + i];
    }
}

static void take_rest(sinewi_hinge *hinge)
{
    const sinewi_tie_end *ends = hinge->tie.ends;
    for (int side = 0; side < 2; side++) {
        hinge->rest[side] = ends[side].holder
                                ? sinewi_cframe_transform(sinewi_get_cframe(ends[side].holder, ends[side].property))
                                : sinew_transform_identity();
    }
    if (hinge->tie.as_placed) {
        hinge->rest[0] = sinewi_cframe_transform(sinewi_cframe_within(sinewi_get_cframe(ends[0].piece, "CFrame"),
                                                                      sinewi_get_cframe(ends[1].piece, "CFrame")));
    }
    hinge->edition++;
}

/* Many scripts swap a Motor6D for a Weld and animate its C0. Their recording must play on the body as it was. */
static void inherit_rest(sinewi_hinge *hinge, sinewi_piece *const pieces[2])
{
    for (int side = 0; side < 2 && !hinge->tie.is_motor && hinge->tie.ends[side].holder != NULL; side++) {
        const sinewi_hinge *former = pieces[side]->motor ? pieces[side]->motor->state : NULL;
        if (former != NULL && former->tie.ends[1].piece == hinge->tie.ends[side].piece &&
            former->tie.ends[0].piece == hinge->tie.ends[!side].piece && hinge->tie.ends[!side].holder != NULL) {
            hinge->rest[side] = former->rest[1];
            hinge->rest[!side] = former->rest[0];
        }
    }
}

static void hook_up(lua_State *L, sinewi_game *game, sinewi_live *live)
{
    sinewi_hinge *hinge = sinewi_hinge_of(L, live);
    sinewi_tie tie;
    sinewi_read_tie(live->instance, &tie);
    sinewi_piece *pieces[2];
    bool is_new = hinge->survey + 1 != game->survey;
    for (int side = 0; side < 2; side++) {
        pieces[side] = sinewi_live_of(L, game, tie.ends[side].piece)->piece;
        is_new = is_new || tie.ends[side].piece != hinge->tie.ends[side].piece ||
                 tie.ends[side].holder != hinge->tie.ends[side].holder;
    }
    if (pieces[0]->survey != game->survey || pieces[1]->survey != game->survey) {
        game->has_open_tie = true;
        return;
    }
    hinge->tie = tie;
    hinge->survey = game->survey;
    if (is_new) {
        take_rest(hinge);
        inherit_rest(hinge, pieces);
    }
    pieces[1]->motor = tie.is_motor ? live : pieces[1]->motor;
    for (int side = 0; side < 2; side++) {
        hinge->next[side] = pieces[side]->first_tie;
        pieces[side]->first_tie = live;
    }
}

static rank rank_of(const sinewi_live *live)
{
    bool is_held = false;
    for (const sinewi_live *tie = live->piece->first_tie; tie != NULL; tie = next_tie(tie, live)) {
        is_held = is_held || side_of(tie, live) == 1;
    }
    if (is_anchored(live->instance)) {
        return ANCHORED;
    }
    if (strcmp(sinewi_name_of(live->instance), SINEWI_ROOT_PART) == 0) {
        return is_held ? HELD_CHARACTER : FREE_CHARACTER;
    }
    return sinewi_get_number(live->instance, "RootPriority") > 0 ? PREFERRED : is_held ? HELD : FREE;
}

static void link_from(lua_State *L, sinewi_game *game, sinewi_live *root)
{
    sinewi_trace(L, game, root, NULL, &root->piece->linkage);
    sinewi_linkage *linkage = root->piece->linkage;
    root->piece->bond = 0;
    for (int32_t i = 1; i < linkage->bonds.count; i++) {
        sinewi_piece *piece = linkage->bonds.items[i].piece->piece;
        leave_linkage(piece);
        piece->linkage = sinewi_retain(linkage);
        piece->bond = i;
    }
    sinewi_list(L, &game->roots, root);
}

/* Of the ties and pieces that were listed from those places on. */
static void link_listed(lua_State *L, sinewi_game *game, int32_t first_tie, int32_t first_piece)
{
    game->walk++;
    for (int32_t i = game->ties.count; i-- > first_tie;) {
        hook_up(L, game, game->ties.items[i]);
    }
    for (rank wanted = ANCHORED; wanted < RANK_COUNT; wanted++) {
        for (int32_t i = first_piece; i < game->pieces.count; i++) {
            sinewi_live *live = game->pieces.items[i];
            if (live->piece->walk != game->walk && sinewi_is_a(live->instance, SINEWI_BASE_PART) &&
                rank_of(live) == wanted) {
                link_from(L, game, live);
            }
        }
    }
    for (int32_t i = first_piece; i < game->pieces.count; i++) {
        if (game->pieces.items[i]->piece->walk != game->walk) {
            leave_linkage(game->pieces.items[i]->piece);
        }
    }
    game->rearranged = false;
    game->moved = true;
}

void sinewi_survey(lua_State *L, sinewi_game *game)
{
    if (!game->rearranged) {
        return;
    }
    /* A part whose joint has gone stays where that left it. */
    for (int32_t i = 0; i < game->roots.count; i++) {
        sinewi_store_linkage(L, game->roots.items[i]->piece->linkage);
    }
    game->roots.count = 0;
    game->survey++;
    game->has_open_tie = false;
    list_workspace(L, game);
    link_listed(L, game, 0, 0);
}

/* Whether it is a Model that no other holds, and that is joined to nothing outside itself. */
static bool stands_alone(const sinewi_instance *top)
{
    const sinewi_instance *above = top->parent;
    while (above->class->kind == SINEWI_FOLDER) {
        above = above->parent;
    }
    bool alone = top->class->kind == SINEWI_MODEL && above->class->kind == SINEWI_WORKSPACE;
    sinewi_tie tie;
    for (const sinewi_instance *at = top; alone && (at = sinewi_instance_walk(top, at, NULL)) != NULL;) {
        alone = !sinewi_read_tie(at, &tie) ||
                (sinewi_instance_within(tie.ends[0].piece, top) && sinewi_instance_within(tie.ends[1].piece, top));
    }
    return alone;
}

void sinewi_survey_arrival(lua_State *L, sinewi_live *arrival)
{
    sinewi_game *game = arrival->game;
    const bool is_only_change = !game->rearranged && !game->has_open_tie && stands_alone(arrival->instance);
    game->rearranged = true;
    if (is_only_change) {
        const int32_t first_tie = game->ties.count, first_piece = game->pieces.count;
        list_descendants(L, game, arrival->instance);
        /* Its joints take their rest anew, however lately they held. */
        for (int32_t i = first_tie; i < game->ties.count; i++) {
            sinewi_hinge_of(L, game->ties.items[i])->survey = 0;
        }
        link_listed(L, game, first_tie, first_piece);
        game->has_arrivals = true;
    }
}
