/* import.h: making rigs and clips from a tree of instances. They go into the source's asset. */
#ifndef SINEWI_ROBLOX_IMPORT_H
#define SINEWI_ROBLOX_IMPORT_H

#include "formats/markers.h"
#include "instances/tree.h"

/* The rigs, and then every clip in document order. */
void sinewi_import_tree(sinewi_source *source, const sinewi_tree *tree);
/* Rigs that are already in the asset help to tell a root from a joint. */
void sinewi_import_one_clip(sinewi_source *source, const sinewi_tree *tree, const sinewi_instance *clip);

/* ---- Between the importer's files. ---- */

typedef struct sinewi_importer {
    sinewi_source *source;
    const sinewi_tree *tree;
    sinewi_table texts;       /* From a property's bytes to the UTF-8 that stands for them. */
    sinewi_table joint_names; /* Of the rigs. The value is the importer for a name that only roots have. */
} sinewi_importer;

typedef struct sinewi_clip_importer {
    sinewi_importer *file;
    sinewi_source *source;
    sinewi_arena arena; /* Lasts for the one clip. */
    sinew_clip *clip;
    const char *name;
    double duration;
    sinewi_marker_list markers;
} sinewi_clip_importer;

void sinewi_import_rigs(sinewi_importer *importer);
void sinewi_import_keyframes(sinewi_clip_importer *importer, const sinewi_instance *sequence);
void sinewi_import_curves(sinewi_clip_importer *importer, const sinewi_instance *animation);

/* As UTF-8, for the rest of the load. Equal bytes give equal pointers. Never NULL. */
const char *sinewi_import_bytes(sinewi_importer *importer, const char *bytes, size_t size);
const char *sinewi_import_name(sinewi_importer *importer, const sinewi_instance *instance);

/* Whether a Pose or a Folder at the top of a clip stands for the root part, which no clip moves. A
 * clip may instead start at a joint. */
bool sinewi_stands_for_root(sinewi_importer *importer, const sinewi_instance *top);

/* Zeroed. NULL, having failed the load, when it cannot. */
void *sinewi_import_allocate(sinewi_clip_importer *importer, size_t count, size_t item_size);
sinew_curve sinewi_curve_for(sinew_property property, const char *target, const char *parent);
void sinewi_import_curve(sinewi_clip_importer *importer, const sinew_curve *curve);
void sinewi_import_marker(sinewi_clip_importer *importer, double time, const char *name, const char *value);

#endif
