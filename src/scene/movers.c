/* movers.c: the movers on a scene's nodes, and riding.
 *
 * A mover lives in the world, in double precision, and is carried by each change in its parent's frame. Its node's
 * transform is only a report of that, so rounding never feeds back, and a rider does not drift. */
#include "base/error.h"
#include "scene/movement.h"
#include "scene/stillness.h"

/* A seek runs the movers in ticks of this length, for at most this many. */
static const double seek_tick = 1.0 / 60;
enum { MOST_SEEK_TICKS = 60 * 600 };

static const sinew_vec3 up = {0, 1, 0};

void sinew_node_mover_desc_init(sinew_node_mover_desc *desc, size_t size)
{
    static const sinew_node_mover_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static sinew_mat4 frame_of(sinew_scene *scene, int32_t index)
{
    return sinewi_unscaled(sinewi_place_node(scene, index));
}

static sinew_quat rotation_of(const sinew_mat4 *unscaled)
{
    sinew_transform transform;
    sinew_quat shear;
    sinewi_mat4_decompose(unscaled, &transform, &shear);
    return transform.rotation;
}

static bool same_place(sinew_vec3 a, sinew_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* ---- Between the node and its mover ---- */

static void carry_to(sinew_mover *mover, sinew_mat4 frame)
{
    if (!sinewi_mat4_equal(&frame, &mover->now.carrier_frame)) {
        sinew_mover_carry(mover, &mover->now.carrier_frame, &frame);
        mover->now.carrier_frame = frame;
    }
}

/* The node's transform for where the mover is, under the frame that carries it. */
static sinew_transform reported_transform(const sinewi_node *node)
{
    const sinewi_node_mover *component = node->mover;
    const sinew_mover *mover = component->desc.mover;
    sinewi_dvec position = sinewi_dvec_subtract(sinewi_mover_position(mover), sinewi_dvec_widen(component->desc.feet));
    const float yaw = (float)(sinewi_mover_heading(mover) - component->desc.facing);
    sinew_quat rotation = sinew_quat_multiply(sinew_quat_from_axis_angle(up, yaw), component->lean);
    if (node->parent != SINEWI_ROOT) {
        sinewi_dframe frame = sinewi_dframe_widen(&mover->now.carrier_frame);
        sinewi_dframe_invert(&frame, &frame);
        position = sinewi_dframe_point(&frame, position);
        rotation = sinew_quat_multiply(sinew_quat_inverse(rotation_of(&mover->now.carrier_frame)), rotation);
    }
    return (sinew_transform){sinewi_dvec_narrow(position), rotation, node->transform.scale};
}

static void take_transform(sinewi_node *node, bool moved)
{
    sinewi_node_mover *component = node->mover;
    sinew_mover *mover = component->desc.mover;
    if (moved) {
        const sinewi_dframe frame = sinewi_dframe_widen(&mover->now.carrier_frame);
        const sinewi_dvec position = sinewi_dframe_point(&frame, sinewi_dvec_widen(node->transform.translation));
        sinewi_mover_place(mover, sinewi_dvec_add(position, sinewi_dvec_widen(component->desc.feet)));
    }
    const sinew_quat rotation = sinew_quat_multiply(rotation_of(&mover->now.carrier_frame), node->transform.rotation);
    const float yaw = sinew_quat_to_euler(rotation, SINEW_EULER_YXZ).y;
    sinew_mover_set_heading(mover, yaw + component->desc.facing);
    component->lean = sinew_quat_normalize(sinew_quat_multiply(sinew_quat_from_axis_angle(up, -yaw), rotation));
    component->written = node->transform;
}

static void take_parent(sinew_scene *scene, sinewi_node *node)
{
    sinewi_mover_moment *now = &node->mover->desc.mover->now;
    node->mover->home = node->mover->parent = sinewi_node_id(scene, node->parent);
    now->carrier = node->mover->parent.id;
    now->carrier_frame = frame_of(scene, node->parent);
    now->riding = false;
}

/* Hangs the node on `parent`, with the mover where it is and the parent at `frame`. */
static void hang(sinew_scene *scene, int32_t index, int32_t parent, sinew_mat4 frame, bool riding)
{
    sinewi_node *node = &scene->nodes.items[index];
    sinewi_mover_moment *now = &node->mover->desc.mover->now;
    sinewi_relink_node(scene, index, parent);
    node->mover->parent = sinewi_node_id(scene, parent);
    now->carrier = node->mover->parent.id;
    now->carrier_frame = frame;
    now->riding = riding;
    node->mover->written = node->before = node->latest = node->transform = reported_transform(node);
}

/* The root, when that node is gone or has come to rest on this one. */
static int32_t parent_or_root(sinew_scene *scene, int32_t index, sinew_node parent)
{
    const int32_t found = sinewi_node_index(scene, sinewi_find_node(scene, parent));
    return sinewi_depends_on(scene, found, index) ? SINEWI_ROOT : found;
}

static void send_home(sinew_scene *scene, int32_t index)
{
    const int32_t home = parent_or_root(scene, index, scene->nodes.items[index].mover->home);
    hang(scene, index, home, frame_of(scene, home), false);
}

/* Takes in what has happened since the scene last ran the mover: a snapshot, a new parent or a new transform. */
static void catch_up(sinew_scene *scene, int32_t index)
{
    sinewi_node *node = &scene->nodes.items[index];
    sinewi_node_mover *component = node->mover;
    sinew_mover *mover = component->desc.mover;
    const sinew_quat a = node->transform.rotation, b = component->written.rotation;
    const bool moved = !same_place(node->transform.translation, component->written.translation);
    if (sinewi_node_id(scene, node->parent).id != component->parent.id) {
        take_parent(scene, node);
        take_transform(node, true);
    } else if (mover->now.carrier != component->parent.id) {
        const int32_t parent = parent_or_root(scene, index, (sinew_node){mover->now.carrier});
        const bool found = parent != SINEWI_ROOT;
        hang(scene, index, parent, found ? mover->now.carrier_frame : sinew_mat4_identity(),
             found && mover->now.riding);
    } else if (moved || a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w) {
        carry_to(mover, frame_of(scene, node->parent));
        take_transform(node, moved);
    }
}

/* ---- Riding ---- */

typedef struct own_node {
    const sinew_scene *scene;
    int32_t index;
} own_node;

static bool is_under(const sinew_scene *scene, int32_t index, int32_t top)
{
    while (index != top && index != SINEWI_ROOT) {
        index = scene->nodes.items[index].parent;
    }
    return index == top;
}

static int32_t collider_index(const sinew_scene *scene, sinew_collider collider)
{
    return sinewi_node_index(scene, sinewi_find_node(scene, sinew_collider_node(scene, collider)));
}

static bool is_foreign(void *user, sinew_collider collider, const sinew_collider_desc *desc)
{
    (void)desc;
    const own_node *own = user;
    return !is_under(own->scene, collider_index(own->scene, collider), own->index);
}

/* What it stands on or, in the air, would come down on. */
static int32_t node_below(sinew_scene *scene, int32_t index)
{
    const sinewi_mover_moment *now = &scene->nodes.items[index].mover->desc.mover->now;
    if (now->grounded || !now->riding) {
        return now->grounded ? collider_index(scene, now->floor.collider) : SINEWI_ROOT;
    }
    const double radius = now->profile.radius;
    const sinewi_sweep drop = {{now->position.x, now->position.y + 1.5 * radius, now->position.z},
                               {0, -10 * (radius + now->profile.height), 0},
                               0.9 * radius,
                               0};
    own_node own = {scene, index};
    const sinew_cast filter = {
        .size = sizeof filter, .layers = now->profile.layers, .solid_only = true, .accept = is_foreign, .user = &own};
    sinewi_contact contact;
    const bool hit = sinewi_collision_sweep(scene->collision, &drop, &filter, NULL, &contact);
    return hit ? collider_index(scene, contact.collider) : SINEWI_ROOT;
}

/* What leaves a deck through the air keeps the deck's speed. */
static void throw_off(sinew_scene *scene, const sinewi_node *node, double seconds)
{
    sinewi_mover_moment *now = &node->mover->desc.mover->now;
    const sinew_mat4 moved = frame_of(scene, node->parent);
    const sinewi_dframe after = sinewi_dframe_widen(&moved);
    sinewi_dframe undo = sinewi_dframe_widen(&now->carrier_frame);
    if (!now->grounded && !now->placed && seconds > 0 && sinewi_dframe_invert(&undo, &undo)) {
        const sinewi_dvec carried = sinewi_dframe_point(&after, sinewi_dframe_point(&undo, now->position));
        now->velocity = sinewi_dvec_along(now->velocity, sinewi_dvec_subtract(carried, now->position), 1 / seconds);
    }
}

/* The nodes have moved, and neither the mover nor the colliders yet. So it boards in time for a deck's first move. */
static void board_or_leave(sinew_scene *scene, int32_t index, double seconds)
{
    const sinewi_node *node = &scene->nodes.items[index];
    const int32_t below = node_below(scene, index);
    if (below == node->parent && below != SINEWI_ROOT) {
        return;
    }
    const sinewi_mover_moment *now = &node->mover->desc.mover->now;
    if (below != SINEWI_ROOT && now->knows_floor_frame &&
        !sinewi_mat4_equal(&now->floor_frame, sinewi_place_node(scene, below)) &&
        !sinewi_depends_on(scene, below, index)) {
        const bool is_home = sinewi_node_id(scene, below).id == node->mover->home.id;
        hang(scene, index, below, sinewi_unscaled(&now->floor_frame), !is_home);
    } else if (now->riding) {
        throw_off(scene, node, seconds);
        send_home(scene, index);
    }
}

void sinewi_unload_riders(sinew_scene *scene, int32_t top)
{
    const bool carries = scene->has_movers && scene->nodes.items[top].first_child != SINEWI_ROOT;
    for (int32_t i = 0; carries && i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        const sinewi_node_mover *component = scene->nodes.items[i].mover;
        if (component != NULL && i != top && is_under(scene, i, top)) {
            catch_up(scene, i);
            if (component->desc.mover->now.riding) {
                send_home(scene, i);
            }
        }
    }
}

/* ---- Running them ---- */

static void run_mover(sinew_scene *scene, int32_t index, double seconds)
{
    sinewi_node *node = &scene->nodes.items[index];
    sinew_mover *mover = node->mover->desc.mover;
    if (node->parent != SINEWI_ROOT) {
        carry_to(mover, frame_of(scene, node->parent));
    }
    own_node own = {scene, index};
    const bool may_own_colliders = node->collider != NULL || node->first_child != SINEWI_ROOT;
    sinew_cast filter = {.size = sizeof filter, .accept = may_own_colliders ? is_foreign : NULL, .user = &own};
    sinewi_mover_run(mover, scene->collision, &filter, seconds);
    const bool may_board = node->mover->desc.rides && mover->now.grounded;
    const int32_t floor = may_board ? collider_index(scene, mover->now.floor.collider) : SINEWI_ROOT;
    mover->now.knows_floor_frame = floor != SINEWI_ROOT;
    if (floor != SINEWI_ROOT) {
        mover->now.floor_frame = scene->nodes.items[floor].collider->placed;
    }
    const sinew_transform transform = reported_transform(node);
    if (sinewi_transform_finite(&transform)) {
        node->mover->written = node->transform = transform;
    }
    sinewi_note_motion(scene);
    /* Its own colliders go with it at once, for the movers that come after. */
    for (int32_t at = index, end = sinewi_next_node(scene, index, false); may_own_colliders && at != end;
         at = sinewi_next_node(scene, at, true)) {
        sinewi_place_collider(scene, at);
    }
}

static void prepare_undo(const sinewi_node *node)
{
    const sinew_mover *mover = node->mover->desc.mover;
    node->mover->undo.moment = mover->now;
    node->mover->undo.transform = node->transform;
    node->mover->undo.first_event = mover->first_event;
    node->mover->undo.event_count = mover->event_count;
}

/* Moves the clock to `time`, and the movers by `seconds`. */
static void tick(sinew_scene *scene, double time, double seconds)
{
    const sinewi_node *nodes = scene->nodes.items;
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        if (nodes[i].mover != NULL) {
            catch_up(scene, i);
            prepare_undo(&nodes[i]);
        }
    }
    scene->time = time;
    sinewi_note_motion(scene);
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        if (nodes[i].mover != NULL && nodes[i].mover->desc.rides) {
            board_or_leave(scene, i, seconds);
        }
    }
    sinewi_place_colliders(scene);
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        if (nodes[i].mover != NULL) {
            run_mover(scene, i, seconds);
        }
    }
}

void sinewi_scene_run_movers(sinew_scene *scene, double seconds)
{
    if (scene->has_movers) {
        const double start = scene->time;
        tick(scene, start + seconds, seconds);
        scene->time = start;
    }
}

void sinewi_scene_recall_movers(sinew_scene *scene)
{
    for (int32_t i = 0; i < scene->nodes.count; i++) {
        sinewi_node *node = &scene->nodes.items[i];
        if (node->mover != NULL) {
            sinew_mover *mover = node->mover->desc.mover;
            mover->now = node->mover->undo.moment;
            /* A ring that has run over has lost its oldest. */
            mover->event_count =
                mover->first_event == node->mover->undo.first_event ? node->mover->undo.event_count : 0;
            catch_up(scene, i);
            node->mover->written = node->transform = node->mover->undo.transform;
        }
    }
    sinewi_note_motion(scene);
}

/* Marks where the movers are when the seeks begin, and takes them back there for a seek backwards. */
static void use_bookmarks(sinew_scene *scene, bool rewind)
{
    scene->bookmark_time = scene->seeking ? scene->bookmark_time : scene->time;
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        sinewi_node_mover *component = scene->nodes.items[i].mover;
        if (component != NULL && (!scene->seeking || !component->bookmarked)) {
            catch_up(scene, i);
            component->bookmark = component->desc.mover->now;
            component->bookmarked = true;
        } else if (component != NULL && rewind) {
            component->desc.mover->now = component->bookmark;
            sinewi_mover_derive(component->desc.mover);
        }
    }
    scene->seeking = true;
}

void sinewi_scene_seek_movers(sinew_scene *scene, double time)
{
    if (!scene->has_movers) {
        return;
    }
    const double start = scene->time;
    use_bookmarks(scene, time < start);
    double at = time < start ? scene->bookmark_time : SINEWI_MAX(start, scene->bookmark_time);
    for (int32_t i = 0; i < MOST_SEEK_TICKS && at + seek_tick < time; i++) {
        at += seek_tick;
        tick(scene, at, seek_tick);
    }
    tick(scene, time, sinewi_clamp(time - at, 0, seek_tick));
    scene->time = start;
    /* Like tracks, movers tell of nothing that a seek passes. */
    for (int32_t i = 0; i < scene->nodes.count; i = sinewi_next_lively(scene, i)) {
        if (scene->nodes.items[i].mover != NULL) {
            scene->nodes.items[i].mover->desc.mover->event_count = 0;
        }
    }
}

double sinewi_walk_seconds(const sinewi_node_mover *component)
{
    const sinewi_mover_moment *now = component ? &component->desc.mover->now : NULL;
    if (now == NULL || !now->controls.walking || now->profile.walk_speed == 0) {
        return 0;
    }
    const sinewi_dvec way = sinewi_dvec_subtract(sinewi_dvec_widen(now->controls.walk_to), now->position);
    const double starting_and_stopping = 0.5;
    return sinewi_dvec_length((sinewi_dvec){way.x, 0, way.z}) / now->profile.walk_speed + starting_and_stopping;
}

/* ---- The component ---- */

static void destroy_component(void *object)
{
    sinewi_node_mover *component = object;
    if (component->desc.mover != NULL && component->desc.mover->component == component) {
        component->desc.mover->component = NULL;
    }
    sinew_mover_release(component->desc.mover);
}

static sinew_result make_component(const sinew_scene *scene, const sinewi_node *node, const sinew_node_mover_desc *desc,
                                   sinewi_node_mover **out_component, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_node_mover_desc, settings, desc, error);
    if (!sinewi_vec3_finite(settings.feet) || !isfinite(settings.facing)) {
        return SINEWI_REFUSE(error, "the mover's feet or facing is NaN or infinite");
    }
    if (settings.mover != NULL && settings.mover->component != NULL && settings.mover->component != node->mover) {
        return SINEWI_REFUSE(error, "the mover for \"%s\" is on another node", sinewi_node_name(node));
    }
    sinewi_node_mover *made = sinewi_object_create(scene->object.context, sizeof *made, destroy_component);
    if (made == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    made->desc = settings;
    const sinew_result result = sinew_mover_retain(settings.mover) != NULL
                                    ? SINEW_OK
                                    : sinew_mover_create(scene->object.context, NULL, &made->desc.mover, error);
    *out_component = sinewi_keep_if_ok(made, result);
    return result;
}

sinew_result sinew_node_set_mover(sinew_scene *scene, sinew_node node, const sinew_node_mover_desc *desc,
                                  sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinewi_node_mover *component = NULL;
    if (desc != NULL) {
        SINEWI_TRY(make_component(scene, found, desc, &component, error));
    }
    const int32_t index = sinewi_node_index(scene, found);
    if (found->mover != NULL) {
        catch_up(scene, index);
        if (found->mover->desc.mover->now.riding) {
            send_home(scene, index);
        }
    }
    /* Its parent's scale is about to count, or to stop counting, and it must stay where it is. */
    const sinew_mat4 world = *sinewi_place_node(scene, index);
    const bool restate = found->parent != SINEWI_ROOT && (found->mover == NULL) != (component == NULL);
    sinewi_release(found->mover);
    found->mover = component;
    scene->revision++;
    if (restate) {
        sinewi_transform_under(scene, found, found->parent, &world);
    }
    if (component != NULL) {
        component->desc.mover->component = component;
        scene->has_movers = true;
        take_parent(scene, found);
        take_transform(found, true);
    }
    return SINEW_OK;
}

sinew_mover *sinew_node_mover(const sinew_scene *scene, sinew_node node)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->mover ? found->mover->desc.mover : NULL;
}
