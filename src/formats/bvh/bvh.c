/* bvh.c: a BVH file's joints and frames become a rig and a clip. */
#include "formats/bvh/bvh.h"

#include "base/maths.h"
#include "base/trig.h"
#include "formats/bvh/reader.h"
#include "formats/text.h"

#include <string.h>

static const char upright_name[] = "(upright)";

static bool recognises(sinewi_bytes bytes)
{
    uint8_t room[1024];
    bvh_text text = {sinewi_peek_text(bytes, room, sizeof room), 0, 1};
    if (sinewi_bvh_take(&text, "hierarchy")) {
        return true;
    }
    return sinewi_bvh_take(&text, "root") && sinewi_bvh_word(&text).size > 0 && sinewi_bvh_take(&text, "{");
}

/* The longest way along the bones from one tip to another, which is the same in any rest pose. */
static double measure_span(bvh_reader *reader)
{
    sinewi_source *source = reader->source;
    double *depths = sinewi_source_allocate(source, &source->arena, (size_t)reader->joints.count, sizeof *depths);
    double span = 0;
    for (int32_t i = reader->joints.count; depths != NULL && i-- > 0;) {
        const bvh_joint *joint = &reader->joints.items[i];
        if (joint->parent != SINEW_NONE) {
            const double reach = depths[i] + (double)sinewi_vec3_length(joint->offset);
            span = fmax(span, reach + depths[joint->parent]);
            depths[joint->parent] = fmax(depths[joint->parent], reach);
        }
    }
    return span;
}

/* The file states no unit. This is the usual one that brings the skeleton nearest to a person's size. */
static float guess_unit(bvh_reader *reader)
{
    static const double toe_to_finger_metres = 2.4;
    /* Metres, decimetres, the CMU database's 1/0.45 inch, inches, centimetres and millimetres. */
    static const double units[] = {1, 0.1, 0.0254 / 0.45, 0.0254, 0.01, 0.001};
    const double ideal = toe_to_finger_metres / fmax(measure_span(reader), 1e-9);
    size_t best = 0;
    while (best + 1 < SINEWI_COUNT(units) && ideal * ideal < units[best] * units[best + 1]) {
        best++;
    }
    return (float)units[best];
}

static bool has_kind(const bvh_joint *joint, bvh_kind kind)
{
    for (int32_t c = 0; c < joint->channel_count; c++) {
        if (joint->channels[c] / 3 == kind) {
            return true;
        }
    }
    return false;
}

static void read_axes(const bvh_joint *joint, const float *row, bvh_kind kind, bool adds, float xyz[3])
{
    for (int32_t c = 0; c < joint->channel_count; c++) {
        if (joint->channels[c] / 3 == kind) {
            float *value = &xyz[joint->channels[c] % 3];
            *value = adds ? *value + row[c] : row[c];
        }
    }
}

/* Position channels add to OFFSET, but Blender and others write the whole position. That shows as
 * channels that repeat their OFFSET, where adding would double each bone. */
static bool positions_replace_offsets(const bvh_reader *reader)
{
    int32_t votes = 0;
    for (const bvh_joint *joint = reader->joints.items; joint < reader->joints.items + reader->joints.count; joint++) {
        const float length = sinewi_vec3_length(joint->offset);
        if (has_kind(joint, BVH_POSITION) && length > 0) {
            float first[3] = {0};
            read_axes(joint, sinewi_bvh_row(reader, joint, 0), BVH_POSITION, false, first);
            const sinew_vec3 miss = sinewi_vec3_subtract(sinewi_vec3_load(first), joint->offset);
            /* A root may start anywhere on the floor. */
            const float gap = joint->parent == SINEW_NONE ? fabsf(sinewi_vec3_dot(miss, joint->offset)) / length
                                                          : sinewi_vec3_length(miss);
            votes += gap < length / 4 ? 1 : -1;
        }
    }
    return votes > 0;
}

sinew_quat sinewi_bvh_rotation(const bvh_reader *reader, const bvh_joint *joint, int32_t frame)
{
    const float *row = sinewi_bvh_row(reader, joint, frame);
    sinewi_dquat rotation = {{0, 0, 0, 1}};
    for (int32_t c = 0; c < joint->channel_count; c++) {
        if (joint->channels[c] / 3 == BVH_ROTATION && row[c] != 0) {
            const double half = (double)row[c] * (SINEWI_PI / 360);
            sinewi_dquat turn = {{0, 0, 0, sinewi_cos(half)}};
            turn.q[joint->channels[c] % 3] = sinewi_sin(half);
            rotation = sinewi_dquat_multiply(rotation, turn);
        }
    }
    return sinewi_dquat_narrow(rotation);
}

typedef struct clip_draft {
    sinew_clip *clip;
    double *times;
    float *values;
    bool positions_add;
} clip_draft;

static void add_curve(const bvh_reader *reader, const clip_draft *draft, const bvh_joint *joint, bvh_kind kind)
{
    static const sinew_property properties[] = {SINEW_PROPERTY_TRANSLATION, SINEW_PROPERTY_ROTATION,
                                                SINEW_PROPERTY_SCALE};
    const size_t width = kind == BVH_ROTATION ? 4 : 3;
    const sinew_vec3 start = kind == BVH_POSITION ? joint->offset : (sinew_vec3){1, 1, 1};
    bool moves = false;
    for (int32_t frame = 0; frame < reader->frame_count; frame++) {
        float *value = draft->values + (size_t)frame * width;
        if (kind == BVH_ROTATION) {
            const sinew_quat rotation = sinewi_bvh_rotation(reader, joint, frame);
            memcpy(value, &rotation, sizeof rotation);
        } else {
            memcpy(value, &start, sizeof start);
            read_axes(joint, sinewi_bvh_row(reader, joint, frame), kind, kind == BVH_POSITION && draft->positions_add,
                      value);
        }
        for (size_t i = 0; i < width; i++) {
            moves |= value[i] != draft->values[i];
        }
    }
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = properties[kind];
    curve.target = joint->name;
    curve.target_parent = joint->parent != SINEW_NONE     ? reader->joints.items[joint->parent].name
                          : reader->stance.stands_upright ? upright_name
                                                          : "";
    curve.target_index = joint->index;
    curve.key_count = moves ? reader->frame_count : 1;
    curve.times = draft->times;
    curve.values = draft->values;
    sinew_error error;
    if (sinewi_source_spend_curve(reader->source, &curve)) {
        sinewi_source_check(reader->source, sinew_clip_add_curve(draft->clip, &curve, &error), &error, "MOTION");
    }
}

static void add_clip(bvh_reader *reader)
{
    sinewi_source *source = reader->source;
    const size_t frames = (size_t)reader->frame_count;
    const bool repeated = positions_replace_offsets(reader);
    clip_draft draft = {.positions_add = !repeated || source->desc.always_add_offsets};
    draft.times = sinewi_source_allocate(source, &source->arena, frames, sizeof(double));
    draft.values = sinewi_source_allocate(source, &source->arena, frames, sizeof(sinew_quat));
    if (draft.times == NULL || draft.values == NULL) {
        return;
    }
    for (size_t frame = 0; frame < frames; frame++) {
        draft.times[frame] = (double)frame * reader->frame_seconds;
    }
    if (repeated) {
        sinewi_source_warn(source, "its position channels repeat their OFFSETs, %s",
                           draft.positions_add ? "and were added to them all the same, which doubles each"
                                               : "so they replace them and are not added");
    }
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = source->path ? sinewi_source_stem(source) : "clip_0";
    desc.loop = SINEW_LOOP_ONCE;
    desc.duration = draft.times[frames - 1];
    sinew_error error;
    sinewi_source_check(source, sinew_clip_create(source->context, &desc, &draft.clip, &error), &error, "MOTION");
    for (int32_t i = 0; i < reader->joints.count && sinewi_source_ok(source); i++) {
        const bvh_joint *joint = &reader->joints.items[i];
        for (bvh_kind kind = BVH_POSITION; kind < BVH_KIND_COUNT; kind++) {
            if (!joint->is_end_site && has_kind(joint, kind)) {
                add_curve(reader, &draft, joint, kind);
            }
        }
    }
    if (sinewi_source_ok(source)) {
        sinewi_source_check(source, sinew_asset_add_clip(source->asset, draft.clip, &error), &error, "MOTION");
    }
    sinew_clip_release(draft.clip);
}

static sinew_result add_end_site(sinew_rig_builder *builder, const bvh_joint *site, const bvh_joint *parent,
                                 sinew_error *error)
{
    char name[256];
    sinewi_format(name, sizeof name, "%s_end", parent->name);
    sinew_attachment attachment;
    sinew_attachment_init(&attachment, sizeof attachment);
    attachment.joint = parent->index;
    attachment.name = name;
    attachment.offset.translation = site->offset;
    return sinew_rig_builder_add_attachment(builder, &attachment, NULL, error);
}

static sinew_result add_joints(bvh_reader *reader, sinew_rig_builder *builder, sinew_error *error)
{
    int32_t count = 0, top = SINEW_NONE;
    sinew_joint joint;
    if (reader->stance.stands_upright) {
        sinew_joint_init(&joint, sizeof joint);
        joint.name = upright_name;
        joint.source_index = count++;
        joint.rest.rotation = sinewi_quat_between((sinew_vec3){0, 0, 1}, (sinew_vec3){0, 1, 0});
        SINEWI_TRY(sinew_rig_builder_add_joint(builder, &joint, &top, error));
    }
    for (bvh_joint *read = reader->joints.items; read < reader->joints.items + reader->joints.count; read++) {
        if (read->is_end_site) {
            SINEWI_TRY(add_end_site(builder, read, &reader->joints.items[read->parent], error));
            continue;
        }
        sinew_joint_init(&joint, sizeof joint);
        joint.name = read->name;
        joint.parent = read->parent == SINEW_NONE ? top : reader->joints.items[read->parent].index;
        joint.source_index = count++;
        joint.rest.translation = read->offset;
        if (reader->stance.rests_in_first_frame) {
            joint.rest.rotation = sinewi_bvh_rotation(reader, read, 0);
        } else if (reader->stance.stands_upright && reader->stance.is_built_along_y && read->parent == SINEW_NONE) {
            /* Only its motion has Z up, so its rest must not be tipped over with it. */
            joint.rest.rotation = sinewi_quat_between((sinew_vec3){0, 1, 0}, (sinew_vec3){0, 0, 1});
        }
        SINEWI_TRY(sinew_rig_builder_add_joint(builder, &joint, &read->index, error));
    }
    return SINEW_OK;
}

/* The caller releases the builder, whatever the result. */
static sinew_result describe_rig(bvh_reader *reader, sinew_rig_builder **out_builder, sinew_error *error)
{
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    desc.name = sinewi_source_stem(reader->source);
    desc.metres_per_unit = guess_unit(reader);
    SINEWI_TRY(sinew_rig_builder_create(reader->source->context, &desc, out_builder, error));
    return add_joints(reader, *out_builder, error);
}

/* Which joints are the hips and legs is known only once there is a rig. */
static sinew_result find_stance(bvh_reader *reader, sinew_error *error)
{
    sinew_rig_builder *builder = NULL;
    sinew_rig *rig = NULL;
    sinew_result result = describe_rig(reader, &builder, error);
    result = result == SINEW_OK ? sinew_rig_create(builder, &rig, error) : result;
    if (result == SINEW_OK) {
        reader->stance = sinewi_bvh_find_stance(reader, rig);
    }
    sinew_rig_release(rig);
    sinew_rig_builder_release(builder);
    return result;
}

static void build(bvh_reader *reader)
{
    sinew_rig_builder *builder = NULL;
    sinew_error error;
    sinew_result result = find_stance(reader, &error);
    result = result == SINEW_OK ? describe_rig(reader, &builder, &error) : result;
    if (sinewi_source_check(reader->source, result, &error, "HIERARCHY") && reader->frame_count > 0) {
        add_clip(reader);
    }
    sinewi_source_add_rig(reader->source, builder);
    sinew_rig_builder_release(builder);
}

static void read_bvh(sinewi_source *source)
{
    bvh_reader reader = {.source = source, .text = {sinewi_to_utf8(source, source->bytes), 0, 1}};
    sinewi_bvh_read_hierarchy(&reader);
    if (sinewi_source_ok(source)) {
        sinewi_bvh_read_motion(&reader);
    }
    if (sinewi_source_ok(source)) {
        build(&reader);
    }
    SINEWI_FREE_ARRAY(source->context, reader.joints);
}

const sinewi_format_reader sinewi_bvh_reader = {"bvh", recognises, read_bvh};
