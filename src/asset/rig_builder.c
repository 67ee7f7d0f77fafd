/* rig_builder.c: checks and collects the description of a rig. */
#include "asset/anatomy.h"
#include "base/error.h"
#include "base/maths.h"
#include "sinew/clip.h"

#include <float.h>

void sinew_joint_init(sinew_joint *joint, size_t size)
{
    static const sinew_joint defaults = {.parent = SINEW_NONE,
                                         .name = "",
                                         .source_index = SINEW_NONE,
                                         .rest = SINEWI_IDENTITY,
                                         .part = SINEWI_IDENTITY,
                                         .bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
    sinewi_desc_init(joint, size, &defaults, sizeof defaults);
}

void sinew_channel_init(sinew_channel *channel, size_t size)
{
    static const sinew_channel defaults = {.joint = SINEW_NONE, .name = ""};
    sinewi_desc_init(channel, size, &defaults, sizeof defaults);
}

void sinew_skin_init(sinew_skin *skin, size_t size)
{
    static const sinew_skin defaults = {.name = ""};
    sinewi_desc_init(skin, size, &defaults, sizeof defaults);
}

void sinew_attachment_init(sinew_attachment *attachment, size_t size)
{
    static const sinew_attachment defaults = {.name = "", .offset = SINEWI_IDENTITY};
    sinewi_desc_init(attachment, size, &defaults, sizeof defaults);
}

void sinew_rig_desc_init(sinew_rig_desc *desc, size_t size)
{
    static const sinew_rig_desc defaults = {.metres_per_unit = 1, .name = "", .forward = {0, 0, 1}};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static sinew_result check_room(int64_t count, const char *what, sinew_error *error)
{
    if (count > SINEWI_MAX_RIG_ITEMS) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "a rig can have at most %d %s", SINEWI_MAX_RIG_ITEMS, what);
    }
    return SINEW_OK;
}

static sinew_result add_joint(sinewi_rig_parts *parts, sinew_joint joint, sinew_error *error)
{
    SINEWI_TRY(check_room(parts->joints.count + 1, "joints", error));
    joint.name = sinewi_arena_string(&parts->arena, joint.name);
    if (joint.name == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (joint.parent != SINEW_NONE && !SINEWI_HAS(parts->joints, joint.parent)) {
        return SINEWI_REFUSE(error, "joint \"%s\": its parent, %d, is not one of the %d joints before it", joint.name,
                             joint.parent, parts->joints.count);
    }
    if (!sinewi_transform_finite(&joint.rest) || !sinewi_transform_finite(&joint.part) ||
        !sinewi_vec3_finite(joint.rest_angles) || !sinewi_vec3_finite(joint.bounds.min) ||
        !sinewi_vec3_finite(joint.bounds.max)) {
        return SINEWI_REFUSE(error, "joint \"%s\": its rest, part or bounds are not finite", joint.name);
    }
    if ((uint32_t)joint.role >= SINEWI_ROLE_COUNT) {
        return SINEWI_REFUSE(error, "joint \"%s\": there is no role %d", joint.name, (int)joint.role);
    }
    joint.rest.rotation = sinew_quat_normalize(joint.rest.rotation);
    joint.part.rotation = sinew_quat_normalize(joint.part.rotation);
    return SINEWI_PUSH(parts->arena.context, parts->joints, joint) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

static sinew_result add_channel(sinewi_rig_parts *parts, sinew_channel channel, sinew_error *error)
{
    SINEWI_TRY(check_room(parts->channels.count + 1, "channels", error));
    channel.name = sinewi_arena_string(&parts->arena, channel.name);
    if (channel.name == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (channel.joint != SINEW_NONE && !SINEWI_HAS(parts->joints, channel.joint)) {
        return SINEWI_REFUSE(error, "channel \"%s\": there is no joint %d", channel.name, channel.joint);
    }
    if (!isfinite(channel.rest)) {
        return SINEWI_REFUSE(error, "channel \"%s\": its rest is not finite", channel.name);
    }
    return SINEWI_PUSH(parts->arena.context, parts->channels, channel) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

static sinew_result add_skin(sinewi_rig_parts *parts, sinew_skin skin, sinew_error *error)
{
    skin.name = sinewi_arena_string(&parts->arena, skin.name);
    if (skin.name == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (skin.joint_count < 1 || skin.joints == NULL) {
        return SINEWI_REFUSE(error, "skin \"%s\" has no joints", skin.name);
    }
    SINEWI_TRY(check_room((int64_t)parts->palette_count + skin.joint_count, "matrices in its palette", error));
    sinew_mat4 *inverse_binds = SINEWI_NEW(&parts->arena, sinew_mat4, skin.joint_count);
    skin.joints = sinewi_arena_copy(&parts->arena, skin.joints, (size_t)skin.joint_count, sizeof *skin.joints);
    if (inverse_binds == NULL || skin.joints == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < skin.joint_count; i++) {
        if (!SINEWI_HAS(parts->joints, skin.joints[i])) {
            return SINEWI_REFUSE(error, "skin \"%s\": there is no joint %d", skin.name, skin.joints[i]);
        }
        inverse_binds[i] = skin.inverse_binds ? skin.inverse_binds[i] : sinew_mat4_identity();
        if (sinewi_first_not_finite(inverse_binds[i].m, 16) < 16) {
            return SINEWI_REFUSE(error, "skin \"%s\": inverse bind matrix %d is not finite", skin.name, i);
        }
    }
    skin.inverse_binds = inverse_binds;
    if (!SINEWI_PUSH(parts->arena.context, parts->skins, skin)) {
        return SINEWI_NO_MEMORY(error);
    }
    parts->palette_count += skin.joint_count;
    return SINEW_OK;
}

static sinew_result add_attachment(sinewi_rig_parts *parts, sinew_attachment attachment, sinew_error *error)
{
    SINEWI_TRY(check_room(parts->attachments.count + 1, "attachments", error));
    attachment.name = sinewi_arena_string(&parts->arena, attachment.name);
    if (attachment.name == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if (!SINEWI_HAS(parts->joints, attachment.joint)) {
        return SINEWI_REFUSE(error, "attachment \"%s\": there is no joint %d", attachment.name, attachment.joint);
    }
    if (!sinewi_transform_finite(&attachment.offset)) {
        return SINEWI_REFUSE(error, "attachment \"%s\": its offset is not finite", attachment.name);
    }
    attachment.offset.rotation = sinew_quat_normalize(attachment.offset.rotation);
    return SINEWI_PUSH(parts->arena.context, parts->attachments, attachment) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

sinew_result sinewi_rig_parts_copy(sinewi_rig_parts *to, const sinewi_rig_parts *from, sinew_error *error)
{
    to->arena.context = from->arena.context;
    to->desc = from->desc;
    to->desc.name = sinewi_arena_string(&to->arena, from->desc.name);
    if (to->desc.name == NULL || !SINEWI_RESERVE(to->arena.context, to->joints, from->joints.count)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < from->joints.count; i++) {
        SINEWI_TRY(add_joint(to, from->joints.items[i], error));
    }
    for (int32_t i = 0; i < from->channels.count; i++) {
        SINEWI_TRY(add_channel(to, from->channels.items[i], error));
    }
    for (int32_t i = 0; i < from->skins.count; i++) {
        SINEWI_TRY(add_skin(to, from->skins.items[i], error));
    }
    for (int32_t i = 0; i < from->attachments.count; i++) {
        SINEWI_TRY(add_attachment(to, from->attachments.items[i], error));
    }
    return SINEW_OK;
}

void sinewi_rig_parts_free(sinewi_rig_parts *parts)
{
    SINEWI_FREE_ARRAY(parts->arena.context, parts->joints);
    SINEWI_FREE_ARRAY(parts->arena.context, parts->channels);
    SINEWI_FREE_ARRAY(parts->arena.context, parts->skins);
    SINEWI_FREE_ARRAY(parts->arena.context, parts->attachments);
    sinewi_arena_free(&parts->arena);
}

static void destroy_builder(void *object)
{
    sinew_rig_builder *builder = object;
    for (int32_t i = 0; i < builder->expected_clips.count; i++) {
        sinew_clip_release(builder->expected_clips.items[i]);
    }
    SINEWI_FREE_ARRAY(builder->object.context, builder->expected_clips);
    sinewi_rig_parts_free(&builder->parts);
}

static sinew_result create_from(const sinewi_rig_parts *parts, sinew_rig_builder **out_builder, sinew_error *error)
{
    sinew_rig_builder *builder = sinewi_object_create(parts->arena.context, sizeof *builder, destroy_builder);
    if (builder == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    const sinew_result result = sinewi_rig_parts_copy(&builder->parts, parts, error);
    *out_builder = sinewi_keep_if_ok(builder, result);
    return result;
}

sinew_result sinew_rig_builder_create(sinew_context *context, const sinew_rig_desc *desc,
                                      sinew_rig_builder **out_builder, sinew_error *error)
{
    SINEWI_NEED(out_builder, error);
    *out_builder = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_rig_desc, settings, desc, error);
    if (!(settings.metres_per_unit > 0 && isfinite(settings.metres_per_unit))) {
        return SINEWI_REFUSE(error, "a rig's metres_per_unit must be above 0");
    }
    const float length = sinewi_vec3_length(settings.forward);
    if (!(length > 0 && isfinite(length))) {
        return SINEWI_REFUSE(error, "a rig's forward must be a direction");
    }
    settings.forward = sinewi_vec3_scale(settings.forward, 1 / length);
    return create_from(&(sinewi_rig_parts){.arena = {context, NULL}, .desc = settings}, out_builder, error);
}

sinew_result sinew_rig_builder_derive(const sinew_rig *rig, sinew_rig_builder **out_builder, sinew_error *error)
{
    SINEWI_NEED(out_builder, error);
    *out_builder = NULL;
    SINEWI_NEED(rig, error);
    return create_from(&rig->parts, out_builder, error);
}

void sinew_rig_builder_release(sinew_rig_builder *builder)
{
    sinewi_release(builder);
}

static void report_index(int32_t *out_index, int32_t index)
{
    if (out_index != NULL) {
        *out_index = index;
    }
}

sinew_result sinew_rig_builder_add_joint(sinew_rig_builder *builder, const sinew_joint *joint, int32_t *out_index,
                                         sinew_error *error)
{
    report_index(out_index, SINEW_NONE);
    SINEWI_NEED(builder, error);
    SINEWI_READ_DESC(sinew_joint, copy, joint, error);
    SINEWI_TRY(add_joint(&builder->parts, copy, error));
    report_index(out_index, builder->parts.joints.count - 1);
    return SINEW_OK;
}

sinew_result sinew_rig_builder_add_channel(sinew_rig_builder *builder, const sinew_channel *channel, int32_t *out_index,
                                           sinew_error *error)
{
    report_index(out_index, SINEW_NONE);
    SINEWI_NEED(builder, error);
    SINEWI_READ_DESC(sinew_channel, copy, channel, error);
    SINEWI_TRY(add_channel(&builder->parts, copy, error));
    report_index(out_index, builder->parts.channels.count - 1);
    return SINEW_OK;
}

sinew_result sinew_rig_builder_add_skin(sinew_rig_builder *builder, const sinew_skin *skin, int32_t *out_index,
                                        sinew_error *error)
{
    report_index(out_index, SINEW_NONE);
    SINEWI_NEED(builder, error);
    SINEWI_READ_DESC(sinew_skin, copy, skin, error);
    SINEWI_TRY(add_skin(&builder->parts, copy, error));
    report_index(out_index, builder->parts.skins.count - 1);
    return SINEW_OK;
}

sinew_result sinew_rig_builder_add_attachment(sinew_rig_builder *builder, const sinew_attachment *attachment,
                                              int32_t *out_index, sinew_error *error)
{
    report_index(out_index, SINEW_NONE);
    SINEWI_NEED(builder, error);
    SINEWI_READ_DESC(sinew_attachment, copy, attachment, error);
    SINEWI_TRY(add_attachment(&builder->parts, copy, error));
    report_index(out_index, builder->parts.attachments.count - 1);
    return SINEW_OK;
}

static sinew_result check_unskinned(const sinewi_rig_parts *parts, const int32_t *renumbered, sinew_error *error)
{
    for (int32_t s = 0; s < parts->skins.count; s++) {
        const sinew_skin *skin = &parts->skins.items[s];
        for (int32_t i = 0; i < skin->joint_count; i++) {
            if (renumbered[skin->joints[i]] == SINEW_NONE) {
                return SINEWI_REFUSE(error, "joint \"%s\" cannot be removed: skin %d uses it",
                                     parts->joints.items[skin->joints[i]].name, s);
            }
        }
    }
    return SINEW_OK;
}

/* Renumbers a reference to a joint. False when that joint is going. */
static bool follow(int32_t *joint, const int32_t *renumbered)
{
    return *joint == SINEW_NONE || (*joint = renumbered[*joint]) != SINEW_NONE;
}

static void renumber(sinewi_rig_parts *parts, const int32_t *renumbered)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < parts->joints.count; i++) {
        if (renumbered[i] != SINEW_NONE) {
            follow(&parts->joints.items[i].parent, renumbered);
            parts->joints.items[kept++] = parts->joints.items[i];
        }
    }
    parts->joints.count = kept;
    kept = 0;
    for (int32_t i = 0; i < parts->channels.count; i++) {
        if (follow(&parts->channels.items[i].joint, renumbered)) {
            parts->channels.items[kept++] = parts->channels.items[i];
        }
    }
    parts->channels.count = kept;
    kept = 0;
    for (int32_t i = 0; i < parts->attachments.count; i++) {
        if (follow(&parts->attachments.items[i].joint, renumbered)) {
            parts->attachments.items[kept++] = parts->attachments.items[i];
        }
    }
    parts->attachments.count = kept;
    for (int32_t s = 0; s < parts->skins.count; s++) {
        int32_t *own_copy = (int32_t *)parts->skins.items[s].joints;
        for (int32_t i = 0; i < parts->skins.items[s].joint_count; i++) {
            own_copy[i] = renumbered[own_copy[i]];
        }
    }
}

sinew_result sinew_rig_builder_remove_joint(sinew_rig_builder *builder, int32_t joint, sinew_error *error)
{
    SINEWI_NEED(builder, error);
    sinewi_rig_parts *parts = &builder->parts;
    if (!SINEWI_HAS(parts->joints, joint)) {
        return SINEWI_REFUSE(error, "there is no joint %d to remove", joint);
    }
    const int32_t count = parts->joints.count;
    int32_t *renumbered = sinewi_allocate(builder->object.context, (size_t)count, sizeof *renumbered);
    if (renumbered == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0, next = 0; i < count; i++) {
        const int32_t parent = parts->joints.items[i].parent;
        const bool going = i == joint || (parent != SINEW_NONE && renumbered[parent] == SINEW_NONE);
        renumbered[i] = going ? SINEW_NONE : next++;
    }
    const sinew_result result = check_unskinned(parts, renumbered, error);
    if (result == SINEW_OK) {
        renumber(parts, renumbered);
    }
    sinewi_free(builder->object.context, renumbered, (size_t)count, sizeof *renumbered);
    return result;
}

sinew_result sinew_rig_builder_set_role(sinew_rig_builder *builder, int32_t joint, sinew_role role, sinew_error *error)
{
    SINEWI_NEED(builder, error);
    if (!SINEWI_HAS(builder->parts.joints, joint) || (uint32_t)role >= SINEWI_ROLE_COUNT) {
        return SINEWI_REFUSE(error, "joint %d cannot take role %d: one of them does not exist", joint, (int)role);
    }
    sinew_joint *joints = builder->parts.joints.items;
    for (int32_t j = 0; role != SINEW_ROLE_NONE && j < builder->parts.joints.count; j++) {
        joints[j].role = joints[j].role == role ? SINEW_ROLE_AUTOMATIC : joints[j].role;
    }
    joints[joint].role = role;
    return SINEW_OK;
}

sinew_result sinew_rig_builder_expect_clip(sinew_rig_builder *builder, sinew_clip *clip, sinew_error *error)
{
    SINEWI_NEED(builder, error);
    SINEWI_NEED(clip, error);
    if (!SINEWI_PUSH(builder->object.context, builder->expected_clips, clip)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_clip_retain(clip);
    return SINEW_OK;
}
