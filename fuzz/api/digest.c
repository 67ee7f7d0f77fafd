/* digest.c: what can be read of each kind of object, to see that a call which failed has changed none of it. */
#include "asset/identity.h"
#include "base/hash.h"
#include "playback/mask.h"
#include "shelf.h"

#define MIX(hash, value) sinewi_hash_bytes(hash, &(value), sizeof(value))

static uint64_t mix_pointer(uint64_t hash, const void *pointer)
{
    return sinewi_hash_word(hash, (uintptr_t)pointer);
}

static uint64_t of_animator(const sinew_animator *animator)
{
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    const bool fits = sinew_animator_save(animator, bytes, sizeof bytes, &size, NULL) == SINEW_OK;
    /* The header holds a checksum of the rest. */
    return sinewi_hash_bytes(mix_pointer(size, sinew_animator_rig(animator)), bytes, fits ? 16 : 0);
}

static uint64_t of_asset(const sinew_asset *asset)
{
    const int32_t counts[] = {sinew_asset_rig_count(asset),   sinew_asset_clip_count(asset),
                              sinew_asset_shape_count(asset), sinew_asset_material_count(asset),
                              sinew_asset_image_count(asset), sinew_asset_warning_count(asset)};
    return MIX(0, counts);
}

static uint64_t of_clip(const sinew_clip *clip)
{
    const double facts[] = {sinew_clip_curve_count(clip), sinew_clip_marker_count(clip), sinew_clip_duration(clip),
                            sinew_clip_describe(clip)->loop};
    return sinewi_hash_text(MIX(0, facts), sinew_clip_describe(clip)->name);
}

static uint64_t of_machine(const sinew_machine *machine)
{
    uint64_t hash = 0;
    for (int32_t i = 0; i < 16; i++) {
        hash = sinewi_hash_text(hash, sinew_machine_state_name(machine, i));
        hash = sinewi_hash_text(hash, sinew_machine_parameter_name(machine, i));
    }
    return hash;
}

static uint64_t of_player(const sinew_player *player)
{
    DESC(sinew_player_status, status);
    (void)sinew_player_query(player, &status);
    const double facts[] = {status.speed, status.time, (double)status.track.id, status.playing};
    return MIX(0, facts);
}

static uint64_t of_mover(const sinew_mover *mover)
{
    DESC(sinew_mover_status, status);
    (void)sinew_mover_query(mover, &status);
    const float facts[] = {status.heading, status.health, (float)status.state, sinew_mover_get_profile(mover)->radius};
    return MIX(MIX(MIX(MIX(0, facts), status.position), status.velocity), sinew_mover_get_controls(mover)->direction);
}

static uint64_t of_block(const sinew_block *block)
{
    uint64_t hash = MIX(of_animator(sinew_block_animator(block)), sinew_block_describe(block)->scale);
    hash = sinewi_hash_text(mix_pointer(hash, sinew_block_skin(block)), sinew_block_describe(block)->cape);
    const sinew_block_limb *limb;
    for (int32_t i = 0; (limb = sinew_block_limb_at(block, i)) != NULL; i++) {
        hash = MIX(hash, limb->dimensions);
    }
    const sinew_block_joint *joint;
    for (int32_t i = 0; (joint = sinew_block_joint_at(block, i)) != NULL; i++) {
        hash = MIX(hash, joint->scale);
    }
    const sinew_block_tool *tool;
    for (int32_t i = 0; (tool = sinew_block_tool_at(block, i)) != NULL; i++) {
        hash = MIX(hash, tool->hand);
    }
    return hash;
}

static uint64_t of_outfit(const sinew_outfit *outfit)
{
    uint64_t hash = 0;
    for (int32_t i = 0; i < sinew_outfit_slot_count(outfit); i++) {
        hash = sinewi_hash_text(hash + sinew_outfit_slot_visible(outfit, i), sinew_outfit_slot_name(outfit, i));
    }
    return hash;
}

static uint64_t of_scene(const sinew_scene *scene)
{
    uint64_t hash = sinewi_hash_number(0, sinew_scene_time(scene));
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        const sinew_transform local = sinew_node_transform(scene, node);
        const uint64_t facts[] = {node.id,
                                  sinew_node_parent(scene, node).id,
                                  sinew_node_collider(scene, node).id,
                                  (uintptr_t)sinew_node_animator(scene, node, 0),
                                  (uintptr_t)sinew_node_mover(scene, node),
                                  (uintptr_t)sinew_node_block(scene, node),
                                  sinew_node_socket(scene, node) != NULL};
        hash = MIX(MIX(hash, facts), local);
    }
    return hash;
}

uint64_t digest(kind shelf, void *object)
{
    switch (shelf) {
    case POSE: return sinewi_pose_identity(object);
    case MASK: return sinewi_mask_identity(object);
    case ASSET: return of_asset(object);
    case CLIP: return of_clip(object);
    case ANIMATOR: return of_animator(object);
    case RECORDER: return sinewi_hash_number(0, sinew_recorder_seconds(object));
    case MACHINE: return of_machine(object);
    case PLAYER: return of_player(object);
    case MOVER: return of_mover(object);
    case BLOCK: return of_block(object);
    case OUTFIT: return of_outfit(object);
    case SCENE: return of_scene(object);
    default: return 0;
    }
}
