/* rigging.c: a design's rig. The wardrobe keeps rigs by all that is in them, so bodies of one shape share one. */
#include "base/error.h"
#include "base/rigid.h"
#include "body/block/design.h"

#include <string.h>

enum { UNPLACED, BEING_PLACED, PLACED };

typedef struct rigging {
    sinewi_design *design;
    SINEWI_ARRAY(sinew_joint) joints;
    SINEWI_ARRAY(char) key;
    sinew_error *error;
} rigging;

static sinew_transform rigid(sinew_transform frame)
{
    return sinewi_rigid(frame.translation, frame.rotation);
}

static sinewi_hinge *holder_of(const sinewi_design *design, int32_t limb)
{
    for (int32_t i = 0; design->limbs.items[limb].worn && i < design->joints.count; i++) {
        if (design->joints.items[i].limb == limb) {
            return &design->joints.items[i];
        }
    }
    return NULL;
}

static sinew_result add_joint(rigging *r, sinewi_hinge *hinge, sinewi_limb *limb, const sinewi_limb *base)
{
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = hinge->desc.name;
    joint.parent = base->rig_joint;
    joint.rest = sinewi_rigid_multiply(base->seat, rigid(hinge->desc.c0));
    joint.part = limb->seat = sinewi_rigid_invert(rigid(hinge->desc.c1));
    if (hinge->role != SINEWI_ROLE_ROOT) {
        const sinew_vec3 half = sinewi_vec3_scale(limb->desc.dimensions, 0.5F);
        const sinew_mat4 part = sinew_transform_to_mat4(&joint.part);
        joint.bounds = sinew_box_transform((sinew_box){sinewi_vec3_scale(half, -1), half}, &part);
    }
    limb->rig_joint = hinge->rig_joint = r->joints.count;
    return SINEWI_PUSH(r->design->object.context, r->joints, joint) ? SINEW_OK : SINEWI_NO_MEMORY(r->error);
}

static sinew_result place_limb(rigging *r, int32_t index)
{
    static const sinewi_limb body = {.rig_joint = SINEW_NONE, .seat = SINEWI_IDENTITY};
    sinewi_limb *limb = &r->design->limbs.items[index];
    if (limb->placing != UNPLACED) {
        return limb->placing == PLACED
                   ? SINEW_OK
                   : SINEWI_REFUSE(r->error, "the limb \"%s\" would hang from itself", limb->desc.name);
    }
    limb->placing = BEING_PLACED;
    sinewi_hinge *hinge = holder_of(r->design, index);
    const int32_t above = hinge ? sinewi_design_frame(r->design, hinge->desc.part0) : limb->parent;
    SINEWI_TRY(above == SINEW_NONE ? SINEW_OK : place_limb(r, above));
    const sinewi_limb *base = above == SINEW_NONE ? &body : &r->design->limbs.items[above];
    limb->placing = PLACED;
    if (hinge != NULL) {
        return add_joint(r, hinge, limb, base);
    }
    limb->rig_joint = base->rig_joint;
    limb->seat = sinewi_rigid_multiply(base->seat, rigid(limb->desc.offset));
    return SINEW_OK;
}

static bool add_to_key(rigging *r, const void *bytes, size_t size)
{
    if (!SINEWI_RESERVE(r->design->object.context, r->key, r->key.count + (int64_t)size)) {
        return false;
    }
    memcpy(r->key.items + r->key.count, bytes, size);
    r->key.count += (int32_t)size;
    return true;
}

static bool make_key(rigging *r)
{
    bool made = add_to_key(r, &r->design->desc.scale, sizeof(float));
    for (const sinew_joint *j = r->joints.items; made && j < r->joints.items + r->joints.count; j++) {
        made = add_to_key(r, &j->parent, sizeof j->parent) && add_to_key(r, &j->rest, sizeof j->rest) &&
               add_to_key(r, &j->part, sizeof j->part) && add_to_key(r, &j->bounds, sizeof j->bounds) &&
               add_to_key(r, j->name, strlen(j->name) + 1);
    }
    return made;
}

/* `point` is from the joint's pivot; NULL is the middle of its limb. */
static sinew_result attach(const rigging *r, sinew_rig_builder *builder, const char *name, sinewi_role role,
                           const sinew_vec3 *point)
{
    sinew_attachment attachment;
    sinew_attachment_init(&attachment, sizeof attachment);
    attachment.name = name;
    attachment.joint = sinewi_design_role_joint(r->design, role);
    if (attachment.joint == SINEW_NONE) {
        return SINEW_OK;
    }
    if (point != NULL) {
        attachment.offset = sinewi_rigid_within(r->joints.items[attachment.joint].part, sinewi_rigid_at(*point));
    }
    return sinew_rig_builder_add_attachment(builder, &attachment, NULL, r->error);
}

static sinew_result build(const rigging *r, sinew_rig_builder *builder)
{
    for (int32_t i = 0; i < r->joints.count; i++) {
        SINEWI_TRY(sinew_rig_builder_add_joint(builder, &r->joints.items[i], NULL, r->error));
    }
    const sinew_vec3 right = sinewi_grip_point(SINEW_HAND_RIGHT, r->design->desc.scale);
    const sinew_vec3 left = sinewi_grip_point(SINEW_HAND_LEFT, r->design->desc.scale);
    SINEWI_TRY(attach(r, builder, "rightGrip", SINEWI_ROLE_RIGHT_ARM, &right));
    SINEWI_TRY(attach(r, builder, "leftGrip", SINEWI_ROLE_LEFT_ARM, &left));
    SINEWI_TRY(attach(r, builder, "eye", SINEWI_ROLE_HEAD, NULL));
    return sinew_rig_create(builder, &r->design->rig, r->error);
}

static sinew_result find_or_make_rig(rigging *r, sinew_wardrobe *wardrobe)
{
    for (int32_t i = 0; i < r->design->limbs.count; i++) {
        SINEWI_TRY(place_limb(r, i));
    }
    if (!make_key(r)) {
        return SINEWI_NO_MEMORY(r->error);
    }
    const sinewi_shelf_key key = {SINEWI_SHELF_RIG, r->key.items, (size_t)r->key.count};
    if ((r->design->rig = sinewi_wardrobe_find(wardrobe, key)) != NULL) {
        return SINEW_OK;
    }
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    desc.name = "block";
    desc.forward = (sinew_vec3){0, 0, -1};
    sinew_rig_builder *builder;
    SINEWI_TRY(sinew_rig_builder_create(wardrobe->object.context, &desc, &builder, r->error));
    const sinew_result result = build(r, builder);
    sinew_rig_builder_release(builder);
    return result != SINEW_OK || sinewi_wardrobe_keep(wardrobe, key, r->design->rig) ? result
                                                                                     : SINEWI_NO_MEMORY(r->error);
}

sinew_result sinewi_design_rig(sinewi_design *design, sinew_wardrobe *wardrobe, sinew_error *error)
{
    for (int32_t i = 0; i < design->joints.count; i++) {
        sinewi_hinge *joint = &design->joints.items[i];
        if (joint->role != SINEWI_ROLE_OWN) {
            sinewi_plan_joint(joint->role, design->desc.scale, design->slim, &joint->desc);
        }
        joint->rig_joint = SINEW_NONE;
        joint->limb = sinewi_design_frame(design, joint->desc.part1);
    }
    rigging r = {.design = design, .error = error};
    const sinew_result result = find_or_make_rig(&r, wardrobe);
    SINEWI_FREE_ARRAY(design->object.context, r.joints);
    SINEWI_FREE_ARRAY(design->object.context, r.key);
    return result;
}
