/* map_file.h: correcting a rig's humanoid map from a small JSON file. This is libsinew-formats.
 *
 *     {"leftHand": "Bone.012", "rightHand": "Bone.019", "neck": null}
 *
 * Each key is a sinew_role_name(). Its value is a joint's name or index, or null when the joint that
 * was found is wrong and there is no other. Roles that it leaves out are found as usual. */
#ifndef SINEW_MAP_FILE_H
#define SINEW_MAP_FILE_H

#include "anatomy.h"
#include "load.h"

/* Makes a copy of the rig whose joints state those roles. Its joints are in the same order, so clips
 * made for either play on both. SINEW_ERROR_NOT_FOUND when the rig lacks a joint that is named. */
SINEW_API sinew_result sinew_rig_load_map(const sinew_rig *rig, const char *path, const sinew_load_desc *desc,
                                          sinew_rig **out_rig, sinew_error *error);

#endif
