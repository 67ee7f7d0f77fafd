/* parts.h: what instances say about a body: the shape of a part, and what ties two together. */
#ifndef SINEWI_PARTS_H
#define SINEWI_PARTS_H

#include "instances/tree.h"
#include "sinew/assembly.h"

typedef struct sinewi_tie_end {
    sinewi_instance *piece;
    /* Where the pivot in the piece's frame is kept. NULL for identity. */
    const sinewi_instance *holder;
    const char *property;
} sinewi_tie_end;

/* A motor, a weld, a constraint, or a Bone's hold on its parent. */
typedef struct sinewi_tie {
    sinewi_tie_end ends[2];
    bool is_motor;
    bool as_placed; /* It keeps its pieces as it found them. */
} sinewi_tie;

/* A part or a Bone. */
bool sinewi_is_piece(const sinewi_instance *instance);

/* False for what is not a tie, is disabled, or lacks a piece. */
bool sinewi_read_tie(const sinewi_instance *at, sinewi_tie *tie);

/* Fills in how it looks, and whether it has FaceControls. The part must have its name already. */
void sinewi_describe_part(const sinewi_instance *instance, sinew_assembly_part *part);

#endif
