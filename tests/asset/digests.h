/* digests.h: one object of each kind, and a sum of all that they hold. */
#ifndef TEST_ASSET_DIGESTS_H
#define TEST_ASSET_DIGESTS_H

#include "asset/identity.h"
#include "asset/rig.h"
#include "support/refusals.h"

static sinew_rig_builder *builder;
static sinew_rig *rig;
static sinew_clip *clip;
static sinew_pose *pose;
static sinew_asset *asset;

static inline uint64_t parts_digest(const sinewi_rig_parts *parts)
{
    const int32_t counts[] = {parts->channels.count, parts->skins.count, parts->attachments.count,
                              parts->palette_count};
    uint64_t hash = sinewi_hash_bytes(0, counts, sizeof counts);
    for (int32_t j = 0; j < parts->joints.count; j++) {
        const sinew_joint *joint = &parts->joints.items[j];
        hash = sinewi_hash_text(sinewi_hash_number(hash, joint->parent * 100 + (int)joint->role), joint->name);
        hash = sinewi_hash_bytes(hash, &joint->bounds, sizeof joint->bounds);
    }
    return hash;
}

static inline uint64_t all_digest(void)
{
    const uint64_t digests[] = {builder ? parts_digest(&builder->parts) + (uint64_t)builder->expected_clips.count : 0,
                                clip_digest(clip), pose ? sinewi_pose_identity(pose) : 0};
    const int32_t counts[] = {sinew_asset_rig_count(asset),      sinew_asset_clip_count(asset),
                              sinew_asset_shape_count(asset),    sinew_asset_image_count(asset),
                              sinew_asset_material_count(asset), sinew_asset_warning_count(asset)};
    return sinewi_hash_bytes(sinewi_hash_bytes(0, digests, sizeof digests), counts, sizeof counts);
}

static inline void watch_nothing_yet(void)
{
    builder = NULL;
    rig = NULL;
    clip = NULL;
    pose = NULL;
    asset = NULL;
    watched = all_digest;
}

static inline sinew_asset *furnished_asset(void)
{
    sinew_asset *made;
    OK(sinew_asset_create(context, NULL, &made, &error));
    OK(sinew_asset_add_rig(kept(made), simple_rig(), &error));
    OK(sinew_asset_add_clip(made, empty_clip(1), &error));
    OK(sinew_asset_add_image(made, NULL, &error));
    OK(sinew_asset_add_material(made, NULL, &error));
    OK(sinew_asset_add_warning(made, "a guess", &error));
    DESC(sinew_shape, shape);
    shape.name = "cape";
    shape.mesh = mesh_of(full_triangle());
    shape.skin = 0;
    OK(sinew_asset_add_shape(made, &shape, &error));
    return made;
}

#endif
