/* assets.c: meshes and their skinning, and assets: made by hand, assembled or built in. */
#include "shelf.h"

enum { SKIN_JOINTS = 4 };

static uint32_t *indices_below(int32_t count, int32_t limit)
{
    uint32_t *indices = SCRATCH(uint32_t, count);
    for (int32_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)(i == 0 ? index_of(limit) : below(limit));
    }
    return indices;
}

void make_mesh(void)
{
    DESC(sinew_mesh_desc, desc);
    const int32_t count = 3 * below(8) + odd();
    desc.topology = one_in(6) ? (sinew_topology)index_of(3) : desc.topology;
    desc.vertex_count = odd() ? -count : count;
    desc.positions = odd() ? NULL : numbers(3 * count, -2, 2);
    desc.normals = flip() ? numbers(3 * count, -1, 1) : NULL;
    desc.tangents = one_in(4) ? numbers(4 * count, -1, 1) : NULL;
    desc.uvs[below(2)] = numbers(2 * count, 0, 1);
    desc.colors = one_in(4) ? numbers(4 * count, 0, 1) : NULL;
    if (flip()) {
        desc.index_count = 6 * below(6);
        desc.indices = indices_below(desc.index_count, count);
    }
    desc.influence_count = flip() ? below(7) : 0;
    desc.joints = odd() ? NULL : indices_below(count * desc.influence_count, SKIN_JOINTS);
    desc.weights = numbers(count * desc.influence_count, 0, 1);
    desc.morph_count = below(3);
    desc.morph_positions = odd() ? NULL : numbers(3 * count * desc.morph_count, -1, 1);
    desc.morph_normals = flip() ? numbers(3 * count * desc.morph_count, -1, 1) : NULL;
    sinew_mesh *mesh;
    CALL(sinew_mesh_create(context, &desc, &mesh, &error));
    shelve(MESH, mesh);
}

static sinew_buffer vertex_buffer(const sinew_mesh *mesh, size_t stride)
{
    const size_t wanted = mesh ? (size_t)sinew_mesh_describe(mesh)->vertex_count * stride : 0;
    const size_t size = odd() ? wanted / 2 : wanted;
    return (sinew_buffer){scratch(size, 1), size, odd() ? (size_t)index_of(64) : stride};
}

static void write_vertices(void)
{
    const sinew_mesh *mesh = pick(MESH);
    DESC(sinew_vertex_layout, layout);
    int32_t *offsets[] = {&layout.position, &layout.normal, &layout.tangent, &layout.uv[0],
                          &layout.uv[1],    &layout.color,  &layout.joints,  &layout.weights};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        *offsets[i] = odd() ? index_of(64) : flip() ? 4 * below(12) : SINEW_NONE;
    }
    vary_index(&layout.influence_count, 9);
    vary_index(&layout.joint_bytes, 5);
    vary_index(&layout.weight_bytes, 5);
    CALL(sinew_mesh_write_vertices(mesh, &layout, vertex_buffer(mesh, 64), &error));
}

static void skin_mesh(void)
{
    const sinew_mesh *mesh = pick(MESH);
    sinew_skinner *skinner;
    CALL(sinew_skinner_create(mesh, &skinner, &error));
    DESC(sinew_skinning_desc, desc);
    desc.layout = (sinew_matrix_layout)index_of(2);
    desc.matrix_count = odd() ? below(SKIN_JOINTS) : SKIN_JOINTS;
    desc.matrices = numbers(desc.matrix_count * (desc.layout == SINEW_MATRIX_3X4 ? 12 : 16), -1, 1);
    vary_flag(&desc.rigid);
    vary_flag(&desc.exact_normals);
    desc.morph_weights = mesh && flip() ? numbers(sinew_mesh_describe(mesh)->morph_count, -1, 1) : NULL;
    desc.positions = vertex_buffer(mesh, flip() ? 12 : 24);
    desc.normals = flip() ? vertex_buffer(mesh, 12) : desc.normals;
    CALL(sinew_skinner_run(skinner, &desc, &error));
    sinew_skinner_release(skinner);
}

sinew_material some_material(void)
{
    DESC(sinew_material, material);
    material.name = word();
    material.alpha_mode = (sinew_alpha_mode)index_of(3);
    vary_color(material.base_color, 4);
    vary(&material.roughness, 0, 1);
    vary_flag(&material.double_sided);
    material.base_color_texture.image = one_in(5) ? index_of(1) : SINEW_NONE;
    return material;
}

static int32_t one_or_none(int32_t count)
{
    return odd() ? index_of(count) : below(count + 1) - 1;
}

static void add_shape(sinew_asset *asset)
{
    DESC(sinew_shape, shape);
    shape.mesh = pick(MESH);
    shape.name = word();
    vary_index(&shape.rig, sinew_asset_rig_count(asset));
    const sinew_rig *rig = sinew_asset_rig(asset, shape.rig);
    shape.joint = joint_of(rig);
    shape.material = one_or_none(sinew_asset_material_count(asset));
    shape.skin = one_or_none(sinew_rig_skin_count(rig));
    shape.first_channel = one_or_none(sinew_rig_channel_count(rig));
    CALL(sinew_asset_add_shape(asset, &shape, &error));
}

static void add_rig_and_clip(sinew_asset *asset)
{
    sinew_rig *rig = pick(RIG);
    sinew_clip *clip = pick(CLIP);
    CALL(sinew_asset_add_rig(asset, rig, &error));
    CALL(sinew_asset_add_clip(asset, clip, &error));
}

void make_asset(void)
{
    sinew_asset *asset;
    CALL(sinew_asset_create(context, word(), &asset, &error));
    shelve(ASSET, asset);
    add_rig_and_clip(asset);
    add_shape(asset);
}

static void edit_asset(void)
{
    sinew_asset *asset = pick(ASSET);
    sinew_clip *clip = maybe(CLIP);
    const sinew_material material = some_material();
    DESC(sinew_image, image);
    image.byte_count = (size_t)below(12);
    image.bytes = odd() ? NULL : scratch(image.byte_count, 1);
    switch (below(7)) {
    case 0: add_rig_and_clip(asset); break;
    case 1: CALL(sinew_asset_add_image(asset, &image, &error)); break;
    case 2: CALL(sinew_asset_add_material(asset, &material, &error)); break;
    case 3: CALL(sinew_asset_add_warning(asset, word(), &error)); break;
    case 4: CALL(sinew_asset_set_clip(asset, index_of(sinew_asset_clip_count(asset)), clip)); break;
    default: add_shape(asset); break;
    }
}

static void take_from_asset(void)
{
    const sinew_asset *asset = pick(ASSET);
    shelve(RIG, sinew_rig_retain(sinew_asset_rig(asset, index_of(sinew_asset_rig_count(asset)))));
    shelve(CLIP, sinew_clip_retain(sinew_asset_clip(asset, index_of(sinew_asset_clip_count(asset)))));
    shelve(CLIP, sinew_clip_retain(sinew_asset_find_clip(asset, word(), &error)));
}

static void make_builtin(void)
{
    static const char *const names[] = {"Head", "Torso", "LeftHand", "RightLeg"};
    DESC(sinew_r15_part, part);
    part.name = WORD_OF(names);
    part.mesh = maybe(MESH);
    vary_flag(&part.has_color);
    vary_color(part.color, 3);
    vary(&part.transparency, 0, 1);
    DESC(sinew_r15_desc, desc);
    vary(&desc.width_scale, 0.1F, 3);
    vary(&desc.height_scale, 0.1F, 3);
    vary(&desc.head_scale, 0.1F, 3);
    vary(&desc.body_type_scale, 0, 1);
    vary(&desc.proportion_scale, 0, 1);
    desc.parts = odd() ? NULL : &part;
    desc.part_count = below(2);
    desc.walk = maybe(CLIP);
    const float height = sinew_r15_root_height(&desc);
    expect_finite(&height, sizeof height, "root height");
    /* One of these takes as long as a whole script. */
    sinew_asset *asset = NULL;
    if (one_in(4)) {
        CALL(flip() ? sinew_r15_create(context, &desc, &asset, &error)
                    : sinew_builtin_create(context, sinew_builtin_name(index_of(3)), &asset, &error));
    }
    shelve(ASSET, asset);
}

static void add_part(sinew_assembly *assembly, int32_t parts)
{
    DESC(sinew_assembly_part, part);
    part.name = word();
    part.solid = (sinew_solid)index_of(SINEW_SOLID_NONE + 1);
    part.mesh = one_in(4) ? pick(MESH) : NULL;
    vary(&part.dimensions.y, 0, 3);
    vary_transform(&part.placement);
    vary_color(part.color, 3);
    vary(&part.transparency, 0, 1);
    part.face = one_in(8);
    part.face_controls = one_in(12);
    CALL(sinew_assembly_add_part(assembly, &part, NULL, &error));

    DESC(sinew_assembly_link, link);
    link.kind = (sinew_link_kind)index_of(2);
    link.part0 = index_of(parts + 1);
    link.part1 = index_of(parts + 1);
    vary_transform(&link.c0);
    vary_transform(&link.c1);
    vary_flag(&link.as_placed);
    CALL(sinew_assembly_add_link(assembly, &link, &error));
}

static void assemble(void)
{
    sinew_asset *asset = pick(ASSET);
    DESC(sinew_assembly_desc, desc);
    vary(&desc.metres_per_unit, 0.1F, 1);
    vary_vector(&desc.forward, 1);
    sinew_assembly *assembly;
    CALL(sinew_assembly_create(context, &desc, &assembly, &error));
    const int32_t parts = below(7);
    for (int32_t i = 0; i < parts; i++) {
        add_part(assembly, i);
    }
    DESC(sinew_attachment, attachment);
    attachment.joint = index_of(parts);
    attachment.offset = transform();
    DESC(sinew_channel, channel);
    vary_index(&channel.joint, parts);
    CALL(sinew_assembly_add_bone(assembly, index_of(parts), word(), &attachment.offset, NULL, &error));
    CALL(sinew_assembly_add_attachment(assembly, &attachment, &error));
    CALL(sinew_assembly_add_channel(assembly, &channel, &error));
    if (flip()) {
        CALL(sinew_assembly_join_loose_parts(assembly, index_of(parts), &error));
    }
    int32_t rig = SINEW_NONE;
    if (CALL_PARTLY(sinew_assembly_build(assembly, flip() ? SINEW_NONE : index_of(parts), asset, &rig, &error))) {
        shelve(RIG, sinew_rig_retain(sinew_asset_rig(asset, rig)));
    }
    (void)sinew_assembly_find_carrier(assembly, index_of(parts), &attachment.offset);
    sinew_assembly_release(assembly);
}

const action asset_actions[] = {
    {"make_mesh", make_mesh, 2},
    {"write_vertices", write_vertices, 1},
    {"skin_mesh", skin_mesh, 2},
    {"make_asset", make_asset, 1},
    {"edit_asset", edit_asset, 3},
    {"take_from_asset", take_from_asset, 2},
    {"make_builtin", make_builtin, 1},
    {"assemble", assemble, 1},
    {0},
};
