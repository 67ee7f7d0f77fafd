/* tree.h: a tree of bounding boxes that takes leaves one at a time. It indexes a world's colliders, and a mesh's
 * triangles. Rotations keep it tight and shallow, whatever order the leaves come in. */
#ifndef SINEWI_COLLISION_TREE_H
#define SINEWI_COLLISION_TREE_H

#include "base/memory.h"
#include "base/precise.h"

typedef struct sinewi_box_branch {
    sinew_box box;
    int32_t children[2]; /* A leaf keeps its item in the first. */
    int32_t parent;      /* Also links the free branches. */
    int32_t height;      /* 0 for a leaf. */
} sinewi_box_branch;

/* Zero is empty. Branch 0 is never used, so as a link it means "none". */
typedef struct sinewi_box_tree {
    SINEWI_ARRAY(sinewi_box_branch) branches;
    int32_t root, first_free, leaf_count;
} sinewi_box_tree;

/* A box that moves in a straight line. */
typedef struct sinewi_passage {
    sinewi_dvec origin, motion, reach;
    sinew_box bounds;
    const double *limit; /* The share of the motion that still matters. A visit may lower it. */
    void (*visit)(void *data, int32_t item);
    void *data;
} sinewi_passage;

/* Holds all within `reach` of `middle`, despite rounding. */
sinew_box sinewi_box_around(sinewi_dvec middle, sinewi_dvec reach);

static inline bool sinewi_boxes_meet(const sinew_box *a, const sinew_box *b)
{
    return a->min.x <= b->max.x && a->max.x >= b->min.x && a->min.z <= b->max.z && a->max.z >= b->min.z &&
           a->min.y <= b->max.y && a->max.y >= b->min.y;
}

static inline bool sinewi_box_holds(const sinew_box *outer, const sinew_box *inner)
{
    return outer->min.x <= inner->min.x && outer->max.x >= inner->max.x && outer->min.y <= inner->min.y &&
           outer->max.y >= inner->max.y && outer->min.z <= inner->min.z && outer->max.z >= inner->max.z;
}

/* Makes room for that many leaves in all, so that inserting cannot fail. */
bool sinewi_box_tree_reserve(sinew_context *context, sinewi_box_tree *tree, int64_t leaves);
/* Returns the leaf. */
int32_t sinewi_box_tree_insert(sinewi_box_tree *tree, sinew_box box, int32_t item);
void sinewi_box_tree_remove(sinewi_box_tree *tree, int32_t leaf);

/* Sets the passage's bounds from its origin, motion and reach. */
void sinewi_passage_bound(sinewi_passage *passage);
/* Visits the items that the passage may touch, roughly the nearest first. */
void sinewi_box_tree_pass(const sinewi_box_tree *tree, const sinewi_passage *passage);

#endif
