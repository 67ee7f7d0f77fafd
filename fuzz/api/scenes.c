/* scenes.c: a scene's tree, what its nodes carry, and its frames. */
#include "shelf.h"

/* One that was removed, so that ids are sometimes stale. */
static sinew_node removed;

static sinew_node node_of(const sinew_scene *scene)
{
    if (odd()) {
        return flip() ? removed : (sinew_node){(uint64_t)index_of(8)};
    }
    sinew_node node = {0};
    for (int32_t i = below(sinew_scene_node_count(scene)); i >= 0; i--) {
        node = sinew_scene_next_node(scene, node);
    }
    return node;
}

/* Mostly one that has a character. */
static sinew_node character_of(const sinew_scene *scene)
{
    sinew_node node = node_of(scene);
    for (int32_t i = 0; i < 4 && sinew_node_member_count(scene, node) == 0; i++) {
        node = node_of(scene);
    }
    return node;
}

static void add_node(sinew_scene *scene)
{
    DESC(sinew_node_desc, desc);
    desc.name = word();
    desc.parent = flip() ? node_of(scene) : desc.parent;
    desc.visible = !one_in(8);
    vary_transform(&desc.transform);
    sinew_asset *asset = maybe(ASSET);
    CALL(asset != NULL ? sinew_scene_spawn(scene, asset, &desc, NULL, &error)
                       : sinew_scene_add_node(scene, &desc, NULL, &error));
}

void make_scene(void)
{
    sinew_scene *scene;
    CALL(sinew_scene_create(context, &scene, &error));
    shelve(SCENE, scene);
    removed.id = 0;
    for (int32_t i = 0; i < 4; i++) {
        add_node(scene);
    }
}

static void edit_tree(void)
{
    sinew_scene *scene = pick(SCENE);
    const sinew_node node = node_of(scene), other = one_in(4) ? (sinew_node){0} : node_of(scene);
    const sinew_transform local = transform();
    const sinew_mat4 place = matrix();
    switch (below(10)) {
    case 0: removed = CALL(sinew_node_remove(scene, node)) ? node : removed; break;
    case 1: CALL(sinew_node_set_name(scene, node, flip() ? word() : sinew_node_name(scene, other))); break;
    case 2: CALL(sinew_node_set_transform(scene, node, &local)); break;
    case 3: CALL(sinew_node_set_world(scene, node, &place)); break;
    case 4: CALL(sinew_node_set_visible(scene, node, !sinew_node_visible(scene, node))); break;
    case 5: CALL(sinew_node_set_member_transform(scene, character_of(scene), index_of(1), &place)); break;
    case 6:
    case 7: CALL(sinew_node_set_parent(scene, node, other, flip(), &error)); break;
    default: add_node(scene); break;
    }
    const sinew_mat4 world = sinew_node_world(scene, other);
    expect_finite(&world, sizeof world, "a node's world");
}

static void set_character(sinew_scene *scene, sinew_node node)
{
    DESC(sinew_character_desc, desc);
    desc.animator = maybe(ANIMATOR);
    desc.asset = desc.animator == NULL || odd() ? pick(ASSET) : NULL;
    desc.rig = one_in(6) ? pick(RIG) : NULL;
    desc.outfit = one_in(6) ? pick(OUTFIT) : NULL;
    desc.clip = maybe(CLIP);
    desc.count = (desc.animator == NULL && flip()) || odd() ? below(12) - odd() : 1;
    vary(&desc.stagger, 0, 1);
    vary(&desc.spacing, 0, 2);
    vary_index(&desc.columns, 4);
    desc.autoplay = !one_in(5);
    desc.animated = !one_in(5);
    CALL(sinew_node_set_character(scene, node, one_in(8) ? NULL : &desc, &error));
}

static void set_block(sinew_scene *scene, sinew_node node)
{
    sinew_block *block = pick(BLOCK);
    CALL(sinew_node_set_block(scene, node, one_in(6) ? NULL : block, &error));
}

static void set_posture(sinew_scene *scene, sinew_node node)
{
    DESC(sinew_character_desc, still);
    still.asset = pick(ASSET);
    still.animated = false;
    if (!one_in(4)) {
        CALL(sinew_node_set_character(scene, node, &still, &error));
    }
    sinew_posture posture = some_posture(sinew_outfit_rig(sinew_node_outfit(scene, node)));
    if (one_in(3)) {
        CALL(sinew_node_posture(scene, character_of(scene), index_of(1), &posture));
    }
    CALL(sinew_node_set_posture(scene, node, index_of(1), &posture, &error));
}

static sinew_keys some_keys(int32_t width)
{
    const int32_t count = flip() ? below(4) : 0;
    return (sinew_keys){odd() ? -1 : count, key_times(count, 1), odd() ? NULL : numbers(count * width, 0, 1)};
}

static void set_keyframes(sinew_scene *scene, sinew_node node)
{
    DESC(sinew_keyframes_desc, desc);
    desc.duration = 1;
    vary_seconds(&desc.duration, 3);
    desc.position = some_keys(3);
    desc.rotation = some_keys(3);
    desc.scale = some_keys(3);
    desc.alpha = some_keys(1);
    sinew_keyframes *keyframes;
    sinew_transform sampled = {0};
    CALL(sinew_keyframes_create(context, &desc, &keyframes, &error));
    CALL(sinew_keyframes_sample(keyframes, seconds(8) - 4, &sampled, NULL));
    expect_finite(&sampled, sizeof sampled, "keyframes");
    CALL(sinew_node_set_keyframes(scene, node, keyframes));
    sinew_keyframes_release(keyframes);
}

static void set_socket(sinew_scene *scene, sinew_node node)
{
    DESC(sinew_socket_desc, desc);
    desc.target = character_of(scene);
    const sinew_socket socket = some_socket(sinew_animator_rig(sinew_node_animator(scene, desc.target, 0)));
    desc.socket = odd() ? NULL : &socket;
    vary_index(&desc.member, 3);
    vary_flag(&desc.enabled);
    CALL(sinew_node_set_socket(scene, node, one_in(4) ? sinew_node_socket(scene, node) : &desc, &error));
    CALL(sinew_node_enable_socket(scene, node, !one_in(4)));
}

static void set_collider(sinew_scene *scene, sinew_node node)
{
    const sinew_collider_desc desc = some_collider();
    CALL(sinew_node_set_collider(scene, node, one_in(6) ? NULL : &desc, &error));
    (void)sinew_collider_node(scene, sinew_node_collider(scene, node_of(scene)));
}

static void set_mover(sinew_scene *scene, sinew_node node)
{
    DESC(sinew_node_mover_desc, desc);
    desc.mover = flip() ? pick(MOVER) : sinew_block_mover(sinew_node_block(scene, node));
    vary_vector(&desc.feet, 1);
    vary(&desc.facing, -4, 4);
    desc.rides = flip();
    CALL(sinew_node_set_mover(scene, node, one_in(6) ? NULL : &desc, &error));
}

static void set_viewer(sinew_scene *scene, sinew_node node)
{
    DESC(sinew_viewer, viewer);
    viewer.player = flip() ? node : viewer.player;
    viewer.subject = one_in(3) ? node_of(scene) : viewer.subject;
    viewer.view_model = maybe(ASSET);
    viewer.stand_in = maybe(BLOCK);
    vary_flag(&viewer.first_person);
    vary_flag(&viewer.hand_switch);
    vary(&viewer.fov_y, 0, 3);
    vary(&viewer.arm_fov_y, 0, 3);
    vary_transform(&viewer.view_model_frame);
    CALL(sinew_scene_set_viewer(scene, one_in(4) ? NULL : &viewer, &error));
}

static void set_small_component(sinew_scene *scene, sinew_node node)
{
    const sinew_look look = some_look();
    const sinew_camera camera = some_camera();
    const sinew_light light = some_light();
    const bool as_it_is = one_in(4);
    switch (below(6)) {
    case 0: CALL(sinew_node_set_look(scene, node, as_it_is ? sinew_node_look(scene, node) : &look, &error)); break;
    case 1: CALL(sinew_node_set_light(scene, node, as_it_is ? sinew_node_light(scene, node) : &light, &error)); break;
    case 2: CALL(sinew_node_set_camera(scene, node, as_it_is ? NULL : &camera, flip(), &error)); break;
    case 3: CALL(sinew_scene_choose_camera(scene, node)); break;
    case 4: CALL(sinew_node_follow_root_motion(scene, character_of(scene), !as_it_is)); break;
    default: CALL(sinew_node_aim(scene, character_of(scene), some_modifier(), node_of(scene), &error)); break;
    }
}

static void set_component(void)
{
    static void (*const setters[])(sinew_scene *, sinew_node) = {
        set_character, set_character, set_block, set_posture, set_keyframes,       set_socket,          set_socket,
        set_collider,  set_collider,  set_mover, set_viewer,  set_small_component, set_small_component,
    };
    sinew_scene *scene = pick(SCENE);
    const sinew_node node = node_of(scene);
    setters[below(COUNT(setters))](scene, node);
}

static void take_from_scene(void)
{
    sinew_scene *scene = pick(SCENE);
    const sinew_node node = node_of(scene);
    switch (below(5)) {
    case 0: shelve(OUTFIT, sinew_outfit_retain(sinew_node_outfit(scene, node))); break;
    case 1: shelve(MOVER, sinew_mover_retain(sinew_node_mover(scene, node))); break;
    case 2: shelve(WORLD, sinew_collision_world_retain(sinew_scene_collision_world(scene))); break;
    default:
        shelve(ANIMATOR, sinew_animator_retain(sinew_node_animator(scene, character_of(scene), index_of(1))));
        break;
    }
}

static void run_scene(void)
{
    sinew_scene *scene = pick(SCENE);
    sinew_event_queue *events = maybe(QUEUE);
    switch (below(5)) {
    case 0: CALL(sinew_scene_seek(scene, sinew_scene_time(scene) + seconds(0.4) - 0.2, &error)); break;
    case 1: CALL(sinew_scene_interpolate(scene, number(0, 1))); break;
    default: CALL(sinew_scene_update(scene, seconds(0.3), events, &error)); break;
    }
    REQUIRE(sinew_scene_duration(scene) >= 0);
}

static void draw_scene(void)
{
    sinew_scene *scene = pick(SCENE);
    sinew_draw_list *list = pick(LIST);
    const sinew_camera camera = some_camera();
    if (CALL(sinew_scene_draw(scene, flip() ? &camera : NULL, list, &error))) {
        const sinew_draw_contents *contents = sinew_draw_list_contents(list);
        read_draw_list(list);
        for (int32_t i = 0; i < contents->instance_count; i++) {
            expect_finite(&contents->instances[i].transform, sizeof(sinew_mat4), "an instance");
        }
    }
}

const action scene_actions[] = {
    {"edit_tree", edit_tree, 7}, {"set_component", set_component, 14}, {"take_from_scene", take_from_scene, 3},
    {"run_scene", run_scene, 9}, {"draw_scene", draw_scene, 4},        {0},
};
