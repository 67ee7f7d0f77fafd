#include "asset/identity.h"

#include "base/hash.h"

enum { FORMULA_SAMPLES = 16 };

static uint64_t hash_curve(uint64_t hash, const sinew_curve *curve)
{
    const double settings[] = {curve->property, curve->target_index, curve->axis, curve->space, curve->euler_order};
    hash = sinewi_hash_bytes(hash, settings, sizeof settings);
    hash = sinewi_hash_text(sinewi_hash_text(hash, curve->target), curve->target_parent);
    const size_t width = (size_t)sinewi_curve_width(curve);
    if (curve->function != NULL) {
        /* A formula cannot be read, so it is known by its values at some uneven times. */
        for (int i = 0; i < FORMULA_SAMPLES; i++) {
            double values[4];
            sinewi_curve_sample(curve, i * i * 0.0173, values);
            hash = sinewi_hash_bytes(hash, values, width * sizeof(double));
        }
        return hash;
    }
    const size_t keys = (size_t)curve->key_count, bytes = keys * width * sizeof(float);
    hash = sinewi_hash_bytes(hash, curve->times, keys * sizeof(double));
    hash = sinewi_hash_bytes(hash, curve->values, bytes);
    hash = sinewi_hash_bytes(sinewi_hash_bytes(hash, curve->in_slopes, bytes), curve->out_slopes, bytes);
    for (size_t key = 0; key < keys; key++) {
        const sinew_segment way = curve->segments ? curve->segments[key] : curve->segment;
        hash = sinewi_hash_word(hash, (uint64_t)way.interpolation << 16 | (uint64_t)way.easing << 8 | way.direction);
    }
    return hash;
}

uint64_t sinewi_clip_motion_identity(const sinew_clip *clip)
{
    if (clip->packing != NULL) {
        return clip->packed_motion | 1;
    }
    uint64_t hash = 0;
    for (int32_t i = 0; i < clip->curves.count; i++) {
        hash = hash_curve(hash, &clip->curves.items[i]->desc);
    }
    return hash | 1;
}

/* Threads that race to fill either cache store the same number. */
uint64_t sinewi_clip_identity(sinew_clip *clip)
{
    uint64_t hash = atomic_load_explicit(&clip->identity, memory_order_relaxed);
    if (hash != 0) {
        return hash;
    }
    const double settings[] = {clip->desc.loop, clip->desc.priority, sinew_clip_duration(clip)};
    hash = sinewi_hash_bytes(sinewi_clip_motion_identity(clip), settings, sizeof settings);
    hash = sinewi_hash_text(hash, clip->desc.name);
    for (const sinew_marker *marker = clip->markers.items; marker && marker < clip->markers.items + clip->markers.count;
         marker++) {
        hash = sinewi_hash_text(sinewi_hash_text(sinewi_hash_number(hash, marker->time), marker->name), marker->value);
    }
    atomic_store_explicit(&clip->identity, hash | 1, memory_order_relaxed);
    return hash | 1;
}

uint64_t sinewi_rig_identity(sinew_rig *rig)
{
    uint64_t hash = atomic_load_explicit(&rig->identity, memory_order_relaxed);
    if (hash != 0) {
        return hash;
    }
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        const bool is_joint = slot < rig->parts.joints.count;
        hash = sinewi_hash_number(hash, is_joint ? rig->parts.joints.items[slot].parent : 0.5);
        hash = sinewi_hash_text(hash, sinewi_slot_name(rig, slot));
    }
    atomic_store_explicit(&rig->identity, hash | 1, memory_order_relaxed);
    return hash | 1;
}

uint64_t sinewi_pose_identity(const sinew_pose *pose)
{
    uint64_t hash = 0;
    for (int32_t slot = 0; slot < sinewi_slot_count(pose->rig); slot++) {
        const sinew_transform local = sinewi_lane_read(pose->blocks, pose->rig->lane_of[slot]);
        hash = sinewi_hash_bytes(hash, &local, sizeof local);
    }
    return hash | 1;
}
