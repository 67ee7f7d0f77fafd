#include "body/collision/tree.h"

#include <float.h>
#include <stdlib.h>

/* How much taller than its sibling a branch may be. It only bounds the depth: a vast floor belongs at the top, beside
 * everything else. */
enum { NO_BRANCH = 0, MOST_LEAN = 32 };

static float as_bound(double value, double outward)
{
    return (float)sinewi_clamp(value + outward * (fabs(value) * 2.4e-7 + 1e-30), -FLT_MAX, FLT_MAX);
}

sinew_box sinewi_box_around(sinewi_dvec middle, sinewi_dvec reach)
{
    const sinewi_dvec low = sinewi_dvec_subtract(middle, reach), high = sinewi_dvec_add(middle, reach);
    return (sinew_box){{as_bound(low.x, -1), as_bound(low.y, -1), as_bound(low.z, -1)},
                       {as_bound(high.x, 1), as_bound(high.y, 1), as_bound(high.z, 1)}};
}

static sinew_box joined(const sinew_box *a, const sinew_box *b)
{
    return (sinew_box){
        {SINEWI_MIN(a->min.x, b->min.x), SINEWI_MIN(a->min.y, b->min.y), SINEWI_MIN(a->min.z, b->min.z)},
        {SINEWI_MAX(a->max.x, b->max.x), SINEWI_MAX(a->max.y, b->max.y), SINEWI_MAX(a->max.z, b->max.z)}};
}

/* Half the surface, to which the chance of being hit is proportional. */
static double area(sinew_box box)
{
    const sinewi_dvec size = sinewi_dvec_subtract(sinewi_dvec_widen(box.max), sinewi_dvec_widen(box.min));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

bool sinewi_box_tree_reserve(sinew_context *context, sinewi_box_tree *tree, int64_t leaves)
{
    if (!SINEWI_RESERVE(context, tree->branches, 2 * leaves + 1)) {
        return false;
    }
    tree->branches.count = SINEWI_MAX(tree->branches.count, 1);
    return true;
}

static int32_t take_branch(sinewi_box_tree *tree, sinewi_box_branch branch)
{
    const int32_t index = tree->first_free != NO_BRANCH ? tree->first_free : tree->branches.count++;
    tree->first_free = tree->first_free != NO_BRANCH ? tree->branches.items[index].parent : NO_BRANCH;
    tree->branches.items[index] = branch;
    return index;
}

static void free_branch(sinewi_box_tree *tree, int32_t index)
{
    tree->branches.items[index].parent = tree->first_free;
    tree->first_free = index;
}

static void replace_child(sinewi_box_tree *tree, int32_t parent, int32_t old, int32_t child)
{
    sinewi_box_branch *branches = tree->branches.items;
    int32_t *children = branches[parent].children;
    *(parent == NO_BRANCH ? &tree->root : &children[children[1] == old]) = child;
    branches[child].parent = parent;
}

static void refit(sinewi_box_branch *branches, int32_t index)
{
    const sinewi_box_branch *a = &branches[branches[index].children[0]], *b = &branches[branches[index].children[1]];
    branches[index].box = joined(&a->box, &b->box);
    branches[index].height = 1 + SINEWI_MAX(a->height, b->height);
}

/* Trades one of the branch's children for one of the other's: to mend its lean, or else to shrink a box. */
static void rotate(sinewi_box_tree *tree, int32_t index)
{
    sinewi_box_branch *branches = tree->branches.items;
    int32_t sinking = NO_BRANCH, rising = NO_BRANCH;
    double best = 0;
    for (int side = 0; side < 2; side++) {
        const int32_t child = branches[index].children[side];
        const sinewi_box_branch *down = &branches[child], *other = &branches[branches[index].children[1 - side]];
        for (int which = 0; which < 2 && other->height > 0; which++) {
            const sinewi_box_branch *up = &branches[other->children[which]],
                                    *kept = &branches[other->children[1 - which]];
            const bool needed = other->height - down->height > MOST_LEAN && up->height >= kept->height;
            const bool level = abs(down->height - kept->height) <= MOST_LEAN &&
                               abs(1 + SINEWI_MAX(down->height, kept->height) - up->height) <= MOST_LEAN;
            const double gain = area(other->box) - area(joined(&down->box, &kept->box));
            const double worth = needed ? DBL_MAX : level ? gain : 0;
            if (worth > best) {
                best = worth;
                sinking = child;
                rising = other->children[which];
            }
        }
    }
    if (sinking != NO_BRANCH) {
        const int32_t middle = branches[rising].parent;
        replace_child(tree, index, sinking, rising);
        replace_child(tree, middle, rising, sinking);
        if (best == DBL_MAX) {
            rotate(tree, middle);
        }
        refit(branches, middle);
    }
}

static void mend_upwards(sinewi_box_tree *tree, int32_t index)
{
    for (; index != NO_BRANCH; index = tree->branches.items[index].parent) {
        rotate(tree, index);
        refit(tree->branches.items, index);
    }
}

/* What it costs at least to put the box under that branch. */
static double cost_under(const sinewi_box_branch *branch, const sinew_box *box)
{
    return area(joined(&branch->box, box)) - (branch->height > 0 ? area(branch->box) - area(*box) : 0);
}

static double apart(const sinew_box *a, const sinew_box *b)
{
    const sinewi_dvec gap = sinewi_dvec_subtract(sinewi_dvec_add(sinewi_dvec_widen(a->min), sinewi_dvec_widen(a->max)),
                                                 sinewi_dvec_add(sinewi_dvec_widen(b->min), sinewi_dvec_widen(b->max)));
    return sinewi_dvec_dot(gap, gap);
}

/* Goes down the cheaper side, and stops where nothing below can beat the best place so far. */
static int32_t find_sibling(const sinewi_box_tree *tree, const sinew_box *box)
{
    const sinewi_box_branch *branches = tree->branches.items;
    int32_t best = tree->root;
    double best_cost = HUGE_VAL, growth = 0;
    for (int32_t at = tree->root;;) {
        const double together = area(joined(&branches[at].box, box));
        if (growth + together <= best_cost) {
            best_cost = growth + together;
            best = at;
        }
        growth += together - area(branches[at].box);
        if (branches[at].height == 0 || growth + area(*box) > best_cost) {
            return best;
        }
        const sinewi_box_branch *a = &branches[branches[at].children[0]], *b = &branches[branches[at].children[1]];
        const double cost_a = cost_under(a, box), cost_b = cost_under(b, box);
        const double gap_a = apart(&a->box, box), gap_b = apart(&b->box, box);
        at = branches[at].children[cost_a != cost_b ? cost_b < cost_a
                                   : gap_a != gap_b ? gap_b < gap_a
                                                    : b->height < a->height];
    }
}

int32_t sinewi_box_tree_insert(sinewi_box_tree *tree, sinew_box box, int32_t item)
{
    const int32_t leaf = take_branch(tree, (sinewi_box_branch){.box = box, .children = {item}});
    if (tree->leaf_count++ == 0) {
        tree->root = leaf;
        return leaf;
    }
    sinewi_box_branch *branches = tree->branches.items;
    const int32_t sibling = find_sibling(tree, &box);
    const int32_t fork = take_branch(tree, (sinewi_box_branch){.children = {sibling, leaf}});
    replace_child(tree, branches[sibling].parent, sibling, fork);
    branches[sibling].parent = branches[leaf].parent = fork;
    mend_upwards(tree, fork);
    return leaf;
}

void sinewi_box_tree_remove(sinewi_box_tree *tree, int32_t leaf)
{
    const sinewi_box_branch *branches = tree->branches.items;
    const int32_t fork = branches[leaf].parent;
    free_branch(tree, leaf);
    if (--tree->leaf_count == 0) {
        tree->root = NO_BRANCH;
        return;
    }
    const int32_t above = branches[fork].parent;
    replace_child(tree, above, fork, branches[fork].children[branches[fork].children[0] == leaf]);
    free_branch(tree, fork);
    mend_upwards(tree, above);
}

void sinewi_passage_bound(sinewi_passage *passage)
{
    const sinewi_dvec half = sinewi_dvec_scale(passage->motion, 0.5);
    passage->bounds = sinewi_box_around(sinewi_dvec_add(passage->origin, half),
                                        sinewi_dvec_add(passage->reach, sinewi_dvec_absolute(half)));
}

typedef struct route {
    const sinewi_passage *passage;
    sinewi_dvec front, back; /* The passage's greatest and least corners, at its start. */
    sinewi_dvec per_motion;
    bool is_long; /* Otherwise its bounds are test enough. */
} route;

static double reciprocal(double value)
{
    return fabs(value) > 1e-100 ? 1 / value : 0;
}

static inline void narrow_span(double low, double high, double per_motion, double span[2])
{
    if (per_motion != 0) {
        const double a = low * per_motion, b = high * per_motion;
        span[0] = SINEWI_MAX(span[0], SINEWI_MIN(a, b));
        span[1] = SINEWI_MIN(span[1], SINEWI_MAX(a, b));
    }
}

/* The share of the motion at which the passage enters a box that meets its bounds; infinite when it never does. */
static double crossing(const route *r, const sinew_box *box)
{
    const sinewi_dvec low = sinewi_dvec_subtract(sinewi_dvec_widen(box->min), r->front);
    const sinewi_dvec high = sinewi_dvec_subtract(sinewi_dvec_widen(box->max), r->back);
    double span[2] = {0, 1};
    narrow_span(low.x, high.x, r->per_motion.x, span);
    narrow_span(low.y, high.y, r->per_motion.y, span);
    narrow_span(low.z, high.z, r->per_motion.z, span);
    return span[0] <= span[1] ? span[0] : HUGE_VAL;
}

static inline double entry(const route *r, const sinew_box *box)
{
    return !sinewi_boxes_meet(box, &r->passage->bounds) ? HUGE_VAL : r->is_long ? crossing(r, box) : 0;
}

static void pass_through(const sinewi_box_branch *branches, const sinewi_box_branch *branch, const route *r)
{
    const sinewi_passage *passage = r->passage;
    while (branch->height > 0) {
        const sinewi_box_branch *both[] = {&branches[branch->children[0]], &branches[branch->children[1]]};
        const double entries[] = {entry(r, &both[0]->box), entry(r, &both[1]->box)};
        const int nearer = entries[1] < entries[0];
        if (entries[nearer] > *passage->limit) {
            return;
        }
        branch = both[nearer];
        if (entries[1 - nearer] <= *passage->limit) {
            pass_through(branches, branch, r);
            branch = both[1 - nearer];
            if (entries[1 - nearer] > *passage->limit) {
                return;
            }
        }
    }
    passage->visit(passage->data, branch->children[0]);
}

void sinewi_box_tree_pass(const sinewi_box_tree *tree, const sinewi_passage *passage)
{
    const sinewi_dvec motion = passage->motion;
    route r = {.passage = passage,
               .is_long = sinewi_dvec_dot(motion, motion) > sinewi_dvec_dot(passage->reach, passage->reach)};
    if (r.is_long) {
        r.front = sinewi_dvec_add(passage->origin, passage->reach);
        r.back = sinewi_dvec_subtract(passage->origin, passage->reach);
        r.per_motion = (sinewi_dvec){reciprocal(motion.x), reciprocal(motion.y), reciprocal(motion.z)};
    }
    if (tree->root != NO_BRANCH && entry(&r, &tree->branches.items[tree->root].box) <= 1) {
        pass_through(tree->branches.items, &tree->branches.items[tree->root], &r);
    }
}
