/* export.h: making a KeyframeSequence or a CurveAnimation from a clip. */
#ifndef SINEWI_ROBLOX_EXPORT_H
#define SINEWI_ROBLOX_EXPORT_H

#include "formats/roblox/fit.h"
#include "instances/tree.h"

/* In the form that the sink's desc asks for, as the last child of `parent`. NULL after any failure. */
sinewi_instance *sinewi_export_clip(sinewi_sink *sink, sinewi_tree *tree, sinewi_instance *parent,
                                    const sinew_clip *clip);

/* ---- Between the exporter's files. ---- */

/* A joint or a channel of the rig that the clip is written for; or a Folder that Roblox needs. */
typedef struct sinewi_outline {
    const char *name;
    struct sinewi_outline *parent;
    sinewi_kind kind;              /* SINEWI_POSE, SINEWI_NUMBER_POSE or SINEWI_FOLDER. */
    const sinewi_drivers *drivers; /* NULL unless it is keyed. */
    const struct sinewi_exporter *exporter;
    int32_t slot;
    /* The instance that stands for it, and the Keyframe or clip which that is inside. */
    sinewi_instance *instance;
    const sinewi_instance *inside;
    struct sinewi_outline *below; /* While a chain is being made. */
} sinewi_outline;

typedef struct sinewi_exporter {
    sinewi_sink *sink;
    sinewi_tree *tree;
    const sinew_clip *clip;
    const char *name;
    double duration;
    sinewi_arena arena; /* Lasts for the one clip. */
    sinew_rig *rig;     /* It has a slot for every curve. */
    sinew_rig *neutral; /* One joint, with no rest. */
    sinewi_outline *outline;
    int32_t outline_count;
    sinewi_fit fit;
} sinewi_exporter;

void sinewi_export_keyframes(sinewi_exporter *exporter, sinewi_instance *sequence);
void sinewi_export_curves(sinewi_exporter *exporter, sinewi_instance *animation);

/* Whether all is well, with the tree's memory too. `allocated` is false to say that memory ran out. */
bool sinewi_export_ok(sinewi_exporter *exporter, bool allocated);

/* One part of the joint's Transform, or the channel's value. */
sinewi_value sinewi_outline_sample(const sinewi_outline *node, sinewi_part part, double time);

/* The node's instance inside `top`, made with its ancestors if need be. Joints become `joint_kind`. */
sinewi_instance *sinewi_outline_place(sinewi_exporter *exporter, sinewi_outline *node, sinewi_instance *top,
                                      sinewi_kind joint_kind);

#endif
