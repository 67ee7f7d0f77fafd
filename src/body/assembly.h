/* assembly.h: the inside of an assembly, and the tree that its links make. */
#ifndef SINEWI_ASSEMBLY_H
#define SINEWI_ASSEMBLY_H

#include "base/memory.h"
#include "base/object.h"
#include "sinew/assembly.h"

typedef struct sinewi_assembled_part {
    sinew_assembly_part desc;
    /* As of the last build. */
    int32_t carrier;
    sinew_transform offset;
} sinewi_assembled_part;

struct sinew_assembly {
    sinewi_object object;
    sinewi_arena strings;
    sinew_assembly_desc desc;
    SINEWI_ARRAY(sinewi_assembled_part) parts;
    SINEWI_ARRAY(sinew_assembly_link) links;
    SINEWI_ARRAY(sinew_attachment) attachments;
    SINEWI_ARRAY(sinew_channel) channels;
};

/* A part's place in the tree. */
typedef struct sinewi_branch {
    int32_t parent; /* SINEW_NONE for the root. */
    int32_t link;   /* To its parent; SINEW_NONE for a part that rides as it is placed. */
    bool reached;
    bool moved; /* A motor moves it, or a part that it is welded to. */
} sinewi_branch;

/* One for each part, in `arena`; and in *out_order the parts, depth first. */
sinew_result sinewi_assembly_grow_tree(const sinew_assembly *assembly, int32_t root, sinewi_arena *arena,
                                       sinewi_branch **out_branches, int32_t **out_order, sinew_error *error);

sinew_result sinewi_assembly_check_part(const sinew_assembly *assembly, int32_t part, sinew_error *error);

#endif
