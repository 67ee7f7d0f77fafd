/* rigs.c: the RIG section. All that is read goes through the builder, and so through its checks. */
#include "asset/anatomy.h"
#include "asset/rig.h"
#include "baked/sections.h"

/* Generous, for all the tables that a rig and its builder keep. */
enum { BYTES_PER_ITEM = 1024 };

static void transfer_transform(sinewi_wire *wire, sinew_transform *transform)
{
    sinewi_wire_floats(wire, &transform->translation, 3);
    sinewi_wire_floats(wire, &transform->rotation, 4);
    sinewi_wire_floats(wire, &transform->scale, 3);
}

static void transfer_desc(sinewi_wire *wire, sinew_rig_desc *desc)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_text(wire, &desc->name);
    sinewi_wire_floats(wire, &desc->metres_per_unit, 1);
    sinewi_wire_floats(wire, &desc->forward, 3);
    sinewi_wire_close(wire, record);
}

static void transfer_joint(sinewi_wire *wire, sinew_joint *joint, int32_t *rank)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_text(wire, &joint->name);
    sinewi_wire_index(wire, &joint->parent);
    sinewi_wire_index(wire, &joint->source_index);
    sinewi_wire_number(wire, rank);
    transfer_transform(wire, &joint->rest);
    transfer_transform(wire, &joint->part);
    sinewi_wire_floats(wire, &joint->bounds.min, 3);
    sinewi_wire_floats(wire, &joint->bounds.max, 3);
    sinewi_wire_flag(wire, &joint->has_rest_angles);
    sinewi_wire_floats(wire, &joint->rest_angles, 3);
    /* A rig plays as well without a role that was added after this release. */
    const int32_t role = sinewi_wire_choice(wire, (int32_t)joint->role, UINT8_MAX, "role");
    joint->role = role < SINEWI_ROLE_COUNT ? (sinew_role)role : SINEW_ROLE_NONE;
    sinewi_wire_close(wire, record);
}

static void transfer_channel(sinewi_wire *wire, sinew_channel *channel)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_text(wire, &channel->name);
    sinewi_wire_index(wire, &channel->joint);
    sinewi_wire_floats(wire, &channel->rest, 1);
    sinewi_wire_close(wire, record);
}

static void transfer_skin(sinewi_wire *wire, sinew_skin *skin)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_text(wire, &skin->name);
    sinewi_wire_count(wire, &skin->joint_count);
    skin->joints = sinewi_wire_array(wire, skin->joints, (uint64_t)skin->joint_count, sizeof(int32_t));
    skin->inverse_binds = sinewi_wire_array(wire, skin->inverse_binds, (uint64_t)skin->joint_count, sizeof(sinew_mat4));
    sinewi_wire_close(wire, record);
}

static void transfer_attachment(sinewi_wire *wire, sinew_attachment *attachment)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_text(wire, &attachment->name);
    sinewi_wire_number(wire, &attachment->joint);
    transfer_transform(wire, &attachment->offset);
    sinewi_wire_close(wire, record);
}

/* Returns the count. */
static int32_t start_list(sinewi_wire *wire, int32_t count)
{
    sinewi_wire_count(wire, &count);
    return sinewi_wire_spend(wire, (uint64_t)count, BYTES_PER_ITEM) ? count : 0;
}

void sinewi_wire_write_rig(sinewi_wire *wire, const sinew_rig *rig)
{
    const sinewi_rig_parts *parts = &rig->parts;
    sinew_rig_desc desc = parts->desc;
    transfer_desc(wire, &desc);
    for (int32_t i = 0, count = start_list(wire, parts->joints.count); i < count; i++) {
        sinew_joint joint = parts->joints.items[i];
        transfer_joint(wire, &joint, &(int32_t){rig->lane_of[i]});
    }
    for (int32_t i = 0, count = start_list(wire, parts->channels.count); i < count; i++) {
        sinew_channel channel = parts->channels.items[i];
        transfer_channel(wire, &channel);
    }
    for (int32_t i = 0, count = start_list(wire, parts->skins.count); i < count; i++) {
        sinew_skin skin = parts->skins.items[i];
        transfer_skin(wire, &skin);
    }
    for (int32_t i = 0, count = start_list(wire, parts->attachments.count); i < count; i++) {
        sinew_attachment attachment = parts->attachments.items[i];
        transfer_attachment(wire, &attachment);
    }
}

static void read_joints(sinewi_wire *wire, sinew_rig_builder *builder)
{
    const int32_t count = start_list(wire, 0);
    int32_t *ranks = sinewi_wire_allocate(wire, (uint64_t)count, sizeof *ranks);
    bool *taken = sinewi_wire_allocate(wire, (uint64_t)count, sizeof *taken);
    for (int32_t i = 0; i < count && sinewi_wire_ok(wire); i++) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        transfer_joint(wire, &joint, &ranks[i]);
        if (sinewi_wire_require(wire, ranks[i] < count && !taken[ranks[i]], "its joints' ranks are not an order")) {
            taken[ranks[i]] = true;
            SINEWI_WIRE_CALL(wire, sinew_rig_builder_add_joint(builder, &joint, NULL, &wire->error));
        }
    }
    builder->lanes = ranks;
}

static void read_lists(sinewi_wire *wire, sinew_rig_builder *builder)
{
    read_joints(wire, builder);
    for (int32_t left = start_list(wire, 0); left > 0 && sinewi_wire_ok(wire); left--) {
        sinew_channel channel;
        sinew_channel_init(&channel, sizeof channel);
        transfer_channel(wire, &channel);
        SINEWI_WIRE_CALL(wire, sinew_rig_builder_add_channel(builder, &channel, NULL, &wire->error));
    }
    for (int32_t left = start_list(wire, 0); left > 0 && sinewi_wire_ok(wire); left--) {
        sinew_skin skin;
        sinew_skin_init(&skin, sizeof skin);
        transfer_skin(wire, &skin);
        sinewi_wire_spend(wire, (uint64_t)skin.joint_count, BYTES_PER_ITEM / 2);
        SINEWI_WIRE_CALL(wire, sinew_rig_builder_add_skin(builder, &skin, NULL, &wire->error));
    }
    for (int32_t left = start_list(wire, 0); left > 0 && sinewi_wire_ok(wire); left--) {
        sinew_attachment attachment;
        sinew_attachment_init(&attachment, sizeof attachment);
        transfer_attachment(wire, &attachment);
        SINEWI_WIRE_CALL(wire, sinew_rig_builder_add_attachment(builder, &attachment, NULL, &wire->error));
    }
}

sinew_rig *sinewi_wire_read_rig(sinewi_wire *wire)
{
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    transfer_desc(wire, &desc);
    sinewi_wire_spend(wire, 2, BYTES_PER_ITEM);
    sinew_rig_builder *builder = NULL;
    sinew_rig *rig = NULL;
    SINEWI_WIRE_CALL(wire, sinew_rig_builder_create(wire->scratch.context, &desc, &builder, &wire->error));
    if (builder != NULL) {
        read_lists(wire, builder);
    }
    SINEWI_WIRE_CALL(wire, sinew_rig_create(builder, &rig, &wire->error));
    sinew_rig_builder_release(builder);
    return rig;
}
