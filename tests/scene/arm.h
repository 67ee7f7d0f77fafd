/* arm.h: a small body for the scene's tests. Its hand is 1 along X from its shoulder, and its clip
 * turns the shoulder a quarter turn about Z in a second. */
#ifndef TEST_ARM_H
#define TEST_ARM_H

#include "support/support.h"

#include <sinew/components.h>

#define DESC(type, name)                                                                                               \
    type name;                                                                                                         \
    type##_init(&(name), sizeof(name))

#define PLACE(matrix) ((sinew_vec3){(matrix).m[12], (matrix).m[13], (matrix).m[14]})

/* A triangle from (1, 0, 0) to (2, 0, 0), on the skin's first joint. */
static inline sinew_mesh *make_triangle(void)
{
    DESC(sinew_mesh_desc, desc);
    desc.vertex_count = 3;
    desc.positions = (const float[]){1, 0, 0, 2, 0, 0, 1, 0, 1};
    desc.influence_count = 1;
    desc.joints = (const uint32_t[]){0, 0, 0};
    desc.weights = (const float[]){1, 1, 1};
    desc.morph_count = 1;
    desc.morph_positions = (const float[]){0, 0, 0, 0, 0, 0, 0, 0, 2};
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    return mesh;
}

/* Each joint is the child of the one before. The skin lists the last, and then the first. */
static inline sinew_rig *make_chain(const char *const *names, int32_t count)
{
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    for (int32_t i = 0; i < count; i++) {
        DESC(sinew_joint, joint);
        joint.name = names[i];
        joint.parent = i - 1;
        joint.rest.translation.x = i == count - 1 ? 1 : 0;
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    DESC(sinew_channel, channel);
    channel.name = "swell";
    channel.rest = 0.25F * (float)(count - 1);
    OK(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));
    sinew_mat4 inverse_binds[] = {sinew_mat4_identity(), sinew_mat4_identity()};
    inverse_binds[0].m[12] = -1;
    DESC(sinew_skin, skin);
    skin.joint_count = 2;
    skin.joints = (const int32_t[]){count - 1, 0};
    skin.inverse_binds = inverse_binds;
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_rig_builder_release(builder);
    return rig;
}

static inline sinew_asset *make_body(const char *const *names, int32_t count)
{
    sinew_asset *asset;
    OK(sinew_asset_create(context, NULL, &asset, &error));
    sinew_rig *rig = make_chain(names, count);
    OK(sinew_asset_add_rig(asset, rig, &error));
    DESC(sinew_shape, shape);
    shape.name = "skin";
    shape.mesh = make_triangle();
    shape.skin = shape.first_channel = 0;
    OK(sinew_asset_add_shape(asset, &shape, &error));
    DESC(sinew_clip_desc, named);
    named.name = "lift";
    sinew_clip *clip;
    OK(sinew_clip_create(context, &named, &clip, &error));
    DESC(sinew_curve, curve);
    curve.target = "shoulder";
    curve.property = SINEW_PROPERTY_EULER;
    curve.key_count = 2;
    curve.times = (const double[]){0, 1};
    curve.values = (const float[]){0, 0, 0, 0, 0, 1.5707963F};
    OK(sinew_clip_add_curve(clip, &curve, &error));
    OK(sinew_asset_add_clip(asset, clip, &error));
    sinew_clip_release(clip);
    sinew_mesh_release(shape.mesh);
    sinew_rig_release(rig);
    return asset;
}

static inline sinew_asset *make_arm(void)
{
    return make_body((const char *const[]){"shoulder", "hand"}, 2);
}

/* Where an instance of the triangle puts its tip. */
static inline sinew_vec3 tip_of(const sinew_draw_list *list, int32_t instance)
{
    const sinew_draw_contents *all = sinew_draw_list_contents(list);
    REQUIRE(all != NULL && instance < all->instance_count);
    const sinew_mat4 *skin = &all->palette[all->instances[instance].first_matrix];
    return sinew_mat4_apply(&all->instances[instance].transform, sinew_mat4_apply(skin, (sinew_vec3){2, 0, 0}));
}

#endif
