/* drawing.c: outfits, sockets and draw lists. */
#include "shelf.h"

sinew_look some_look(void)
{
    DESC(sinew_look, look);
    if (one_in(3)) {
        sinew_material *material = SCRATCH(sinew_material, 1);
        *material = some_material();
        look.material = material;
    }
    look.skeleton = (sinew_skeleton_overlay)index_of(4);
    look.cull = (sinew_cull)index_of(4);
    vary_color(look.color, 4);
    vary_color(look.wash, 4);
    vary_flag(&look.transparent);
    vary_flag(&look.additive);
    vary_flag(&look.billboard);
    return look;
}

sinew_camera some_camera(void)
{
    DESC(sinew_camera, camera);
    vary_vector(&camera.eye, 5);
    vary_vector(&camera.target, 5);
    vary_vector(&camera.up, 1);
    vary(&camera.fov_y, 0, 3);
    vary(&camera.near_plane, 0, 1);
    vary(&camera.half_height, 0, 4);
    camera.orthographic = one_in(5);
    return camera;
}

sinew_light some_light(void)
{
    DESC(sinew_light, light);
    light.kind = (sinew_light_kind)index_of(3);
    vary_color(light.color, 3);
    vary(&light.intensity, 0, 4);
    vary(&light.range, 0, 20);
    vary_vector(&light.position, 5);
    vary_vector(&light.direction, 1);
    return light;
}

/* Postures are taken on trust, so these hold only finite numbers. */
static const sinew_mat4 *some_matrices(int32_t count)
{
    sinew_mat4 *values = SCRATCH(sinew_mat4, count);
    for (int32_t i = 0; i < count; i++) {
        values[i] = sinew_mat4_identity();
        values[i].m[5 * (size_t)below(3)] = (float)(below(4) - 1);
    }
    return flip() ? values : NULL;
}

sinew_posture some_posture(const sinew_rig *rig)
{
    DESC(sinew_posture, posture);
    posture.rig = rig = odd() ? pick(RIG) : rig;
    posture.palette = some_matrices(sinew_rig_palette_count(rig));
    posture.frames = some_matrices(sinew_rig_joint_count(rig));
    posture.parts = some_matrices(sinew_rig_joint_count(rig));
    posture.channels = flip() ? SCRATCH(float, sinew_rig_channel_count(rig)) : NULL;
    return posture;
}

sinew_socket some_socket(const sinew_rig *rig)
{
    DESC(sinew_socket, socket);
    socket.joint = one_in(4) ? NULL : one_in(4) ? word() : joint_name_of(rig);
    vary_index(&socket.skin, 2);
    vary_index(&socket.skin_joint, 4);
    vary_transform(&socket.offset);
    vary_flag(&socket.ignore_scale);
    return socket;
}

static void locate_socket(void)
{
    const sinew_posture posture = some_posture(pick(RIG));
    const sinew_socket socket = some_socket(posture.rig);
    sinew_mat4 frame = {0};
    CALL(sinew_socket_locate(&socket, &posture, &frame, &error));
    expect_finite(&frame, sizeof frame, "a socket");
}

void make_outfit(void)
{
    sinew_asset *asset = pick(ASSET);
    sinew_rig *rig = one_in(4) ? pick(RIG) : sinew_asset_rig(asset, 0);
    sinew_outfit *outfit;
    CALL(sinew_outfit_create(rig, one_in(4) ? NULL : asset, &outfit, &error));
    shelve(OUTFIT, outfit);
}

static void edit_outfit(void)
{
    sinew_outfit *outfit = pick(OUTFIT), *copy = NULL;
    sinew_rig *rig = pick(RIG);
    const sinew_material material = some_material();
    DESC(sinew_outfit_part, part);
    part.asset = pick(ASSET);
    part.images = maybe(ASSET);
    part.shape = one_in(3) ? word() : NULL;
    part.material = one_in(3) ? &material : NULL;
    vary_index(&part.rig, sinew_asset_rig_count(part.asset));
    const char *slot = flip() ? word() : sinew_outfit_slot_name(outfit, index_of(sinew_outfit_slot_count(outfit)));
    switch (below(6)) {
    case 0: CALL(sinew_outfit_copy(outfit, rig, &copy, &error)); break;
    case 1: CALL(sinew_outfit_unequip(outfit, slot, &error)); break;
    case 2: CALL(sinew_outfit_set_visible(outfit, slot, flip(), &error)); break;
    default: CALL(sinew_outfit_equip(outfit, slot, &part, &error)); break;
    }
    shelve(OUTFIT, copy);
}

void make_list(void)
{
    sinew_draw_list *list;
    CALL(sinew_draw_list_create(context, &list, &error));
    shelve(LIST, list);
}

static void draw_body(void)
{
    sinew_draw_list *list = pick(LIST);
    const sinew_block *block = maybe(BLOCK);
    const sinew_outfit *outfit = pick(OUTFIT);
    const sinew_posture posture =
        some_posture(block ? sinew_animator_rig(sinew_block_animator(block)) : sinew_outfit_rig(outfit));
    const sinew_posture *given = flip() ? &posture : NULL;
    const sinew_mat4 place = matrix();
    const sinew_look look = some_look();
    CALL_PARTLY(block == NULL ? sinew_outfit_draw(outfit, given, &place, &look, 1, list, &error)
                : one_in(3)   ? sinew_block_draw_arm(block, number(0, 3), list, &error)
                              : sinew_block_draw(block, given, &place, &look, 2, list, &error));
}

static void add_draw(sinew_draw_list *list)
{
    const sinew_material material = some_material();
    DESC(sinew_draw, draw);
    draw.mesh = pick(MESH);
    draw.images = maybe(ASSET);
    draw.material = flip() ? &material : NULL;
    draw.cull = (sinew_cull)index_of(4);
    vary_flag(&draw.foreground);
    sinew_instance instances[] = {sinew_instance_default(), sinew_instance_default()};
    instances[0].transform = matrix();
    vary_color(instances[0].color, 4);
    const int32_t matrix_count = below(6), weight_count = below(3);
    if (flip()) {
        CALL(sinew_draw_list_add_palette(list, matrices(matrix_count), matrix_count, &instances[1].first_matrix,
                                         &error));
        CALL(sinew_draw_list_add_weights(list, numbers(weight_count, 0, 1), weight_count, &instances[0].first_weight,
                                         &error));
    }
    instances[0].first_matrix = odd() ? index_of(4) : SINEW_NONE;
    instances[1].first_weight = odd() ? index_of(4) : SINEW_NONE;
    CALL(sinew_draw_list_add(list, &draw, instances, odd() ? -1 : below(3), &error));
}

static void fill_list(void)
{
    sinew_draw_list *list = pick(LIST);
    const sinew_line line = {vector(1), vector(1), {1, 1, 1, 1}};
    const sinew_camera camera = some_camera();
    const sinew_light light = some_light();
    switch (below(7)) {
    case 0: sinew_draw_list_clear(list); break;
    case 1: CALL(sinew_draw_list_add_lines(list, &line, odd() ? -1 : 1, &error)); break;
    case 2: CALL(sinew_draw_list_add_light(list, &light, &error)); break;
    case 3: CALL(sinew_draw_list_set_camera(list, one_in(4) ? NULL : &camera, &error)); break;
    default: add_draw(list); break;
    }
    sinew_draw_list_finish(list);
    read_draw_list(list);
}

const action drawing_actions[] = {
    {"locate_socket", locate_socket, 1}, {"make_outfit", make_outfit, 1}, {"edit_outfit", edit_outfit, 3},
    {"draw_body", draw_body, 3},         {"fill_list", fill_list, 3},     {0},
};
