/* rig_choice.h: finding a rig for a clip that came without one, or with several.
 * This is libsinew-formats. A packed clip fits the rig that it was packed for; on any other it
 * counts as an empty one. */
#ifndef SINEW_RIG_CHOICE_H
#define SINEW_RIG_CHOICE_H

#include "asset.h"

/* The rig on which most of the clip's curves find a target; among equals, the one that agrees most
 * about their parents, and then the first. SINEW_NONE only when the asset has no rigs. */
SINEW_API int32_t sinew_asset_best_rig(const sinew_asset *asset, const sinew_clip *clip);

/* An asset of one rig, with no shapes: a joint at the origin for each that the clip names, and its
 * channels. Its format is "bare". */
SINEW_API sinew_result sinew_clip_make_bare_body(const sinew_clip *clip, sinew_asset **out_body, sinew_error *error);

/* As the sinew command chooses: the best rig of `asset` if it has half of what the clip drives;
 * else the built-in body that fits, without its stock clips; else any rig of `asset` that the clip
 * moves; else a bare one.
 * `asset` may be NULL. Release *out_body, which may be `asset` itself; *out_rig is the index of
 * one of its rigs. */
SINEW_API sinew_result sinew_clip_choose_body(const sinew_clip *clip, sinew_asset *asset, sinew_asset **out_body,
                                              int32_t *out_rig, sinew_error *error);

#endif
