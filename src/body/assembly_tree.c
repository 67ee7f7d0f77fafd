/* assembly_tree.c: picks a tree from links that may form any graph, and finds links for loose parts.
 * Nothing here recurses, since a chain can be of any length. */
#include "base/error.h"
#include "base/rigid.h"
#include "body/assembly.h"

/* In order of preference: a part that a motor could move is better reached by that motor. */
enum { ALONG_MOTOR, THROUGH_WELD, AGAINST_MOTOR, WAY_COUNT };

/* An "end" is twice a link's index, plus 1 for its part1. */
typedef struct walker {
    const sinew_assembly *assembly;
    sinewi_branch *branches;
    int32_t *first_end; /* For each part. */
    int32_t *next_end;  /* Of the same part. */
    struct {
        int32_t *ends;
        int32_t taken, count;
    } waiting[WAY_COUNT];
    int32_t *reached; /* The parts, in the order that they were reached. */
    int32_t reached_count;
} walker;

static int32_t part_at(const walker *w, int32_t end)
{
    const sinew_assembly_link *link = &w->assembly->links.items[end / 2];
    return end % 2 ? link->part1 : link->part0;
}

static int way_from(const walker *w, int32_t end)
{
    return w->assembly->links.items[end / 2].kind == SINEW_LINK_WELD ? THROUGH_WELD
           : end % 2                                                 ? AGAINST_MOTOR
                                                                     : ALONG_MOTOR;
}

/* `stack` has room for every part. */
static void mark_moved(walker *w, int32_t *stack)
{
    int32_t depth = 0;
    for (int32_t end = 1; end < 2 * w->assembly->links.count; end += 2) {
        sinewi_branch *branch = &w->branches[part_at(w, end)];
        if (way_from(w, end) == AGAINST_MOTOR && !branch->moved) {
            branch->moved = true;
            stack[depth++] = part_at(w, end);
        }
    }
    while (depth > 0) {
        for (int32_t end = w->first_end[stack[--depth]]; end != SINEW_NONE; end = w->next_end[end]) {
            sinewi_branch *other = &w->branches[part_at(w, end ^ 1)];
            if (way_from(w, end) == THROUGH_WELD && !other->moved) {
                other->moved = true;
                stack[depth++] = part_at(w, end ^ 1);
            }
        }
    }
}

static bool start_walk(walker *w, const sinew_assembly *assembly, sinewi_arena *arena)
{
    const int32_t parts = assembly->parts.count;
    const size_t ends = 2 * (size_t)assembly->links.count;
    *w = (walker){.assembly = assembly};
    w->branches = SINEWI_NEW(arena, sinewi_branch, parts);
    w->first_end = SINEWI_NEW(arena, int32_t, parts);
    w->next_end = SINEWI_NEW(arena, int32_t, ends);
    w->reached = SINEWI_NEW(arena, int32_t, parts);
    bool ready = w->branches && w->first_end && w->next_end && w->reached && ends < INT32_MAX;
    for (int way = 0; ready && way < WAY_COUNT; way++) {
        w->waiting[way].ends = SINEWI_NEW(arena, int32_t, ends);
        ready = w->waiting[way].ends != NULL;
    }
    if (!ready) {
        return false;
    }
    for (int32_t part = 0; part < parts; part++) {
        w->first_end[part] = SINEW_NONE;
    }
    for (int32_t end = (int32_t)ends; end-- > 0;) {
        w->next_end[end] = w->first_end[part_at(w, end)];
        w->first_end[part_at(w, end)] = end;
    }
    mark_moved(w, w->reached);
    return true;
}

static void reach(walker *w, int32_t part, int32_t parent, int32_t link)
{
    w->branches[part] = (sinewi_branch){parent, link, true, w->branches[part].moved};
    w->reached[w->reached_count++] = part;
    for (int32_t end = w->first_end[part]; end != SINEW_NONE; end = w->next_end[end]) {
        const int way = way_from(w, end);
        w->waiting[way].ends[w->waiting[way].count++] = end;
    }
}

/* Reaches the part, and all that links join to it. */
static void spread_from(walker *w, int32_t part, int32_t parent)
{
    reach(w, part, parent, SINEW_NONE);
    for (int way = 0; way < WAY_COUNT;) {
        if (w->waiting[way].taken == w->waiting[way].count) {
            way++;
            continue;
        }
        const int32_t end = w->waiting[way].ends[w->waiting[way].taken++];
        if (!w->branches[part_at(w, end ^ 1)].reached) {
            reach(w, part_at(w, end ^ 1), part_at(w, end), end / 2);
            way = 0;
        }
    }
}

static int32_t choose_root(const walker *w)
{
    int32_t fallback = SINEW_NONE;
    for (int32_t i = 0; i < w->assembly->links.count; i++) {
        const sinew_assembly_link *link = &w->assembly->links.items[i];
        if (link->kind == SINEW_LINK_MOTOR && !w->branches[link->part0].moved) {
            return link->part0;
        }
        fallback = fallback == SINEW_NONE && link->kind == SINEW_LINK_MOTOR ? link->part0 : fallback;
    }
    return SINEWI_MAX(fallback, 0);
}

/* Siblings keep the order in which they were reached. `room` has a zero for each part. */
static void order_depth_first(const walker *w, int32_t *room, int32_t *order)
{
    for (int32_t i = w->reached_count; i-- > 0;) {
        const int32_t part = w->reached[i];
        room[part]++;
        if (i > 0) {
            room[w->branches[part].parent] += room[part];
        }
    }
    /* Once a part is placed, its entry turns from the size of its subtree to its next free place. */
    for (int32_t i = 0; i < w->reached_count; i++) {
        const int32_t part = w->reached[i];
        int32_t place = 0;
        if (i > 0) {
            place = room[w->branches[part].parent];
            room[w->branches[part].parent] += room[part];
        }
        order[place] = part;
        room[part] = place + 1;
    }
}

sinew_result sinewi_assembly_grow_tree(const sinew_assembly *assembly, int32_t root, sinewi_arena *arena,
                                       sinewi_branch **out_branches, int32_t **out_order, sinew_error *error)
{
    const int32_t count = assembly->parts.count;
    walker w;
    int32_t *room = SINEWI_NEW(arena, int32_t, count);
    *out_order = SINEWI_NEW(arena, int32_t, count);
    if (room == NULL || *out_order == NULL || !start_walk(&w, assembly, arena)) {
        return SINEWI_NO_MEMORY(error);
    }
    root = root == SINEW_NONE ? choose_root(&w) : root;
    spread_from(&w, root, SINEW_NONE);
    /* A loose group is taken by a part that no motor moves, if it has one, so that none is turned round. */
    for (int any = 0; any < 2; any++) {
        for (int32_t part = 0; part < count; part++) {
            if (!w.branches[part].reached && (any || !w.branches[part].moved)) {
                spread_from(&w, part, root);
            }
        }
    }
    order_depth_first(&w, room, *out_order);
    *out_branches = w.branches;
    return SINEW_OK;
}

typedef struct neighbour {
    sinew_box box;
    int32_t nearest; /* Among the joined parts. */
    float distance;
} neighbour;

/* Between two boxes: their overlap, or, where min is above max, the gap. */
static sinew_box meeting(sinew_box a, sinew_box b)
{
    return (sinew_box){{fmaxf(a.min.x, b.min.x), fmaxf(a.min.y, b.min.y), fmaxf(a.min.z, b.min.z)},
                       {fminf(a.max.x, b.max.x), fminf(a.max.y, b.max.y), fminf(a.max.z, b.max.z)}};
}

/* The centres settle it among parts that all touch. */
static float distance_between(sinew_box a, sinew_box b)
{
    const sinew_box between = meeting(a, b);
    const sinew_vec3 gap = sinewi_vec3_subtract(between.min, between.max);
    return sinewi_vec3_length((sinew_vec3){fmaxf(gap.x, 0), fmaxf(gap.y, 0), fmaxf(gap.z, 0)}) +
           0.01F * sinewi_vec3_length(sinewi_vec3_subtract(sinewi_box_centre(a), sinewi_box_centre(b)));
}

/* Measures the loose parts against those reached since `first_new`, and gives the next to join. */
static int32_t nearest_loose(const walker *w, neighbour *neighbours, int32_t first_new)
{
    int32_t best = SINEW_NONE;
    for (int32_t part = 0; part < w->assembly->parts.count; part++) {
        if (w->branches[part].reached) {
            continue;
        }
        neighbour *n = &neighbours[part];
        for (int32_t i = first_new; i < w->reached_count; i++) {
            const float distance = distance_between(n->box, neighbours[w->reached[i]].box);
            if (n->nearest == SINEW_NONE || distance < n->distance) {
                n->nearest = w->reached[i];
                n->distance = distance;
            }
        }
        if (best == SINEW_NONE || w->branches[part].moved < w->branches[best].moved ||
            (w->branches[part].moved == w->branches[best].moved && n->distance < neighbours[best].distance)) {
            best = part;
        }
    }
    return best;
}

static sinew_result join_all(sinew_assembly *assembly, int32_t root, sinewi_arena *arena, sinew_error *error)
{
    const sinewi_assembled_part *parts = assembly->parts.items;
    walker w;
    neighbour *neighbours = SINEWI_NEW(arena, neighbour, assembly->parts.count);
    if (neighbours == NULL || !start_walk(&w, assembly, arena)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t part = 0; part < assembly->parts.count; part++) {
        const sinew_vec3 half = sinewi_vec3_scale(parts[part].desc.dimensions, 0.5F);
        const sinew_mat4 placement = sinew_transform_to_mat4(&parts[part].desc.placement);
        neighbours[part].box = sinew_box_transform((sinew_box){sinewi_vec3_scale(half, -1), half}, &placement);
        neighbours[part].nearest = SINEW_NONE;
    }
    spread_from(&w, root, SINEW_NONE);
    for (int32_t first_new = 0; w.reached_count < assembly->parts.count;) {
        sinew_assembly_link link;
        sinew_assembly_link_init(&link, sizeof link);
        link.part1 = nearest_loose(&w, neighbours, first_new);
        link.part0 = neighbours[link.part1].nearest;
        const sinew_vec3 pivot = sinewi_box_centre(meeting(neighbours[link.part0].box, neighbours[link.part1].box));
        link.c0 = sinewi_rigid_within(parts[link.part0].desc.placement, sinewi_rigid_at(pivot));
        link.as_placed = true;
        SINEWI_TRY(sinew_assembly_add_link(assembly, &link, error));
        first_new = w.reached_count;
        spread_from(&w, link.part1, link.part0);
    }
    return SINEW_OK;
}

sinew_result sinew_assembly_join_loose_parts(sinew_assembly *assembly, int32_t root, sinew_error *error)
{
    SINEWI_NEED(assembly, error);
    SINEWI_TRY(sinewi_assembly_check_part(assembly, root, error));
    const int32_t links_before = assembly->links.count;
    sinewi_arena scratch = {assembly->object.context, NULL};
    const sinew_result result = join_all(assembly, root, &scratch, error);
    sinewi_arena_free(&scratch);
    if (result != SINEW_OK) {
        assembly->links.count = links_before;
    }
    return result;
}
