/* assembly.c: checks and collects parts and links. */
#include "body/assembly.h"

#include "base/error.h"
#include "base/rigid.h"

void sinew_assembly_part_init(sinew_assembly_part *part, size_t size)
{
    static const sinew_assembly_part defaults = {.name = "Part",
                                                 .dimensions = {1, 1, 1},
                                                 .placement = SINEWI_IDENTITY,
                                                 .color = {0.64F, 0.64F, 0.65F},
                                                 .source_index = SINEW_NONE};
    sinewi_desc_init(part, size, &defaults, sizeof defaults);
}

void sinew_assembly_link_init(sinew_assembly_link *link, size_t size)
{
    static const sinew_assembly_link defaults = {
        .part0 = SINEW_NONE, .part1 = SINEW_NONE, .c0 = SINEWI_IDENTITY, .c1 = SINEWI_IDENTITY};
    sinewi_desc_init(link, size, &defaults, sizeof defaults);
}

void sinew_assembly_desc_init(sinew_assembly_desc *desc, size_t size)
{
    static const sinew_assembly_desc defaults = {.metres_per_unit = 0.28F, .name = "", .forward = {0, 0, -1}};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_assembly(void *object)
{
    sinew_assembly *assembly = object;
    for (int32_t i = 0; i < assembly->parts.count; i++) {
        sinew_mesh_release(assembly->parts.items[i].desc.mesh);
    }
    SINEWI_FREE_ARRAY(assembly->object.context, assembly->parts);
    SINEWI_FREE_ARRAY(assembly->object.context, assembly->links);
    SINEWI_FREE_ARRAY(assembly->object.context, assembly->attachments);
    SINEWI_FREE_ARRAY(assembly->object.context, assembly->channels);
    sinewi_arena_free(&assembly->strings);
}

sinew_result sinew_assembly_create(sinew_context *context, const sinew_assembly_desc *desc,
                                   sinew_assembly **out_assembly, sinew_error *error)
{
    SINEWI_NEED(out_assembly, error);
    *out_assembly = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_assembly_desc, settings, desc, error);
    if (!(isnormal(settings.metres_per_unit) && settings.metres_per_unit > 0) ||
        !isnormal(sinewi_vec3_length(settings.forward))) {
        return SINEWI_REFUSE(error, "an assembly needs metres_per_unit above 0, and a direction for forward");
    }
    sinew_assembly *assembly = sinewi_object_create(context, sizeof *assembly, destroy_assembly);
    if (assembly == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    assembly->strings.context = context;
    assembly->desc = settings;
    assembly->desc.name = sinewi_arena_string(&assembly->strings, settings.name);
    const sinew_result result = assembly->desc.name ? SINEW_OK : SINEWI_NO_MEMORY(error);
    *out_assembly = sinewi_keep_if_ok(assembly, result);
    return result;
}

void sinew_assembly_release(sinew_assembly *assembly)
{
    sinewi_release(assembly);
}

sinew_result sinewi_assembly_check_part(const sinew_assembly *assembly, int32_t part, sinew_error *error)
{
    return SINEWI_HAS(assembly->parts, part)
               ? SINEW_OK
               : SINEWI_REFUSE(error, "there is no part %d: the assembly has %d", part, assembly->parts.count);
}

static bool make_rigid(sinew_transform *frame)
{
    frame->scale = (sinew_vec3){1, 1, 1};
    if (!sinewi_transform_finite(frame)) {
        return false;
    }
    frame->rotation = sinew_quat_normalize(frame->rotation);
    return true;
}

sinew_result sinew_assembly_add_part(sinew_assembly *assembly, const sinew_assembly_part *part, int32_t *out_part,
                                     sinew_error *error)
{
    if (out_part != NULL) {
        *out_part = SINEW_NONE;
    }
    SINEWI_NEED(assembly, error);
    SINEWI_READ_DESC(sinew_assembly_part, copy, part, error);
    copy.name = copy.name ? copy.name : "";
    const sinew_vec3 d = copy.dimensions;
    if ((unsigned)copy.solid > SINEW_SOLID_NONE) {
        return SINEWI_REFUSE(error, "part \"%s\": its solid is unknown", copy.name);
    }
    if (!sinewi_vec3_finite(d) || d.x < 0 || d.y < 0 || d.z < 0) {
        return SINEWI_REFUSE(error, "part \"%s\": its dimensions are negative or not finite", copy.name);
    }
    if (!make_rigid(&copy.placement) || sinewi_first_not_finite(copy.color, 3) < 3 || isnan(copy.transparency)) {
        return SINEWI_REFUSE(error, "part \"%s\": its placement, colour or transparency is not finite", copy.name);
    }
    for (int i = 0; i < 3; i++) {
        copy.color[i] = sinewi_within_unit(copy.color[i]);
    }
    copy.transparency = sinewi_within_unit(copy.transparency);
    copy.name = sinewi_arena_string(&assembly->strings, copy.name);
    const sinewi_assembled_part added = {copy, SINEW_NONE, SINEWI_IDENTITY};
    if (copy.name == NULL || !SINEWI_PUSH(assembly->object.context, assembly->parts, added)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_mesh_retain(copy.mesh);
    if (out_part != NULL) {
        *out_part = assembly->parts.count - 1;
    }
    return SINEW_OK;
}

sinew_result sinew_assembly_add_link(sinew_assembly *assembly, const sinew_assembly_link *link, sinew_error *error)
{
    SINEWI_NEED(assembly, error);
    SINEWI_READ_DESC(sinew_assembly_link, copy, link, error);
    SINEWI_TRY(sinewi_assembly_check_part(assembly, copy.part0, error));
    SINEWI_TRY(sinewi_assembly_check_part(assembly, copy.part1, error));
    const sinew_assembly_part *part0 = &assembly->parts.items[copy.part0].desc;
    const sinew_assembly_part *part1 = &assembly->parts.items[copy.part1].desc;
    if ((unsigned)copy.kind > SINEW_LINK_WELD || !make_rigid(&copy.c0) || !make_rigid(&copy.c1)) {
        return SINEWI_REFUSE(error, "the link from \"%s\" to \"%s\": its kind is unknown, or c0 or c1 is not finite",
                             part0->name, part1->name);
    }
    if (copy.as_placed) {
        copy.c1 = sinewi_rigid_within(part1->placement, sinewi_rigid_multiply(part0->placement, copy.c0));
    }
    return SINEWI_PUSH(assembly->object.context, assembly->links, copy) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_assembly_add_bone(sinew_assembly *assembly, int32_t parent, const char *name,
                                     const sinew_transform *frame, int32_t *out_part, sinew_error *error)
{
    if (out_part != NULL) {
        *out_part = SINEW_NONE;
    }
    SINEWI_NEED(assembly, error);
    SINEWI_NEED(name, error);
    SINEWI_NEED(frame, error);
    SINEWI_TRY(sinewi_assembly_check_part(assembly, parent, error));
    sinew_assembly_link link;
    sinew_assembly_link_init(&link, sizeof link);
    link.part0 = parent;
    link.part1 = assembly->parts.count;
    link.c0 = *frame;
    if (!make_rigid(&link.c0)) {
        return SINEWI_REFUSE(error, "bone \"%s\": its frame is not finite", name);
    }
    /* With room for the link in hand, nothing can fail once the part is in. */
    if (!SINEWI_MAKE_ROOM(assembly->object.context, assembly->links)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_assembly_part bone;
    sinew_assembly_part_init(&bone, sizeof bone);
    bone.solid = SINEW_SOLID_NONE;
    bone.name = name;
    bone.dimensions = (sinew_vec3){0, 0, 0};
    bone.placement = sinewi_rigid_multiply(assembly->parts.items[parent].desc.placement, link.c0);
    SINEWI_TRY(sinew_assembly_add_part(assembly, &bone, out_part, error));
    return sinew_assembly_add_link(assembly, &link, error);
}

sinew_result sinew_assembly_add_attachment(sinew_assembly *assembly, const sinew_attachment *attachment,
                                           sinew_error *error)
{
    SINEWI_NEED(assembly, error);
    SINEWI_READ_DESC(sinew_attachment, copy, attachment, error);
    SINEWI_TRY(sinewi_assembly_check_part(assembly, copy.joint, error));
    if (!make_rigid(&copy.offset)) {
        return SINEWI_REFUSE(error, "attachment \"%s\": its offset is not finite", copy.name ? copy.name : "");
    }
    copy.name = sinewi_arena_string(&assembly->strings, copy.name);
    return copy.name && SINEWI_PUSH(assembly->object.context, assembly->attachments, copy) ? SINEW_OK
                                                                                           : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_assembly_add_channel(sinew_assembly *assembly, const sinew_channel *channel, sinew_error *error)
{
    SINEWI_NEED(assembly, error);
    SINEWI_READ_DESC(sinew_channel, copy, channel, error);
    if (copy.joint != SINEW_NONE) {
        SINEWI_TRY(sinewi_assembly_check_part(assembly, copy.joint, error));
    }
    if (!isfinite(copy.rest)) {
        return SINEWI_REFUSE(error, "channel \"%s\": its rest is not finite", copy.name ? copy.name : "");
    }
    copy.name = sinewi_arena_string(&assembly->strings, copy.name);
    return copy.name && SINEWI_PUSH(assembly->object.context, assembly->channels, copy) ? SINEW_OK
                                                                                        : SINEWI_NO_MEMORY(error);
}

int32_t sinew_assembly_find_carrier(const sinew_assembly *assembly, int32_t part, sinew_transform *out_offset)
{
    const bool known = assembly != NULL && SINEWI_HAS(assembly->parts, part);
    if (out_offset != NULL) {
        *out_offset = known ? assembly->parts.items[part].offset : sinew_transform_identity();
    }
    return known ? assembly->parts.items[part].carrier : SINEW_NONE;
}
