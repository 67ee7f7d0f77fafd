#include "stage/take.h"

#include "subject.h"

#include <sinew/components.h>

#include <math.h>
#include <string.h>

/* A longer run keeps every second frame, and then every fourth. */
enum { MOST_FRAMES = 4096, MOST_LOOKS = 240, SCENERY = 0, BODY = 1 };
static const double follow_seconds = 0.4, still_seconds = 0.5;
/* In sizes of the bodies. */
static const float far_travel = 2, largest_prop = 1.5f, prop_reach = 1.5f;

typedef struct frame {
    sinew_draw_list *list; /* Each instance's tag is SCENERY or BODY. */
    double time;
    sinew_box bodies;
} frame;

struct take {
    sinew_context *context;
    int64_t offered, stride;
    int32_t count;
    bool follows, has_floor;
    frame frames[MOST_FRAMES];
};

take *create_take(sinew_context *context)
{
    take *t = allocate_block(1, sizeof *t);
    t->context = context;
    t->stride = 1;
    return t;
}

void release_take(take *t)
{
    for (int32_t i = 0; t != NULL && i < t->count; i++) {
        sinew_draw_list_release(t->frames[i].list);
    }
    free_block(t);
}

static bool is_empty(sinew_box box)
{
    return box.min.x > box.max.x;
}

static float longest_side(sinew_box box)
{
    return fmaxf(box.max.x - box.min.x, fmaxf(box.max.y - box.min.y, box.max.z - box.min.z));
}

static sinew_vec3 middle(sinew_box box)
{
    return (sinew_vec3){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, (box.min.z + box.max.z) / 2};
}

static sinew_box instance_bounds(const sinew_draw *draw, const sinew_instance *instance)
{
    if (draw->skinned || draw->instance_count == 1) {
        return draw->bounds;
    }
    const sinew_mesh_desc *mesh = sinew_mesh_describe(draw->mesh);
    sinew_box box = sinew_box_empty();
    for (const float *p = mesh->positions; p < mesh->positions + 3 * (size_t)mesh->vertex_count; p += 3) {
        box = sinew_box_union(box, (sinew_box){{p[0], p[1], p[2]}, {p[0], p[1], p[2]}});
    }
    return sinew_box_transform(box, &instance->transform);
}

/* Gives false to leave the instance out, and may change it. */
typedef bool (*instance_filter)(void *user, const sinew_draw *draw, sinew_instance *instance);

static sinew_result copy_list(const sinew_draw_list *from, sinew_draw_list *to, instance_filter keeps, void *user,
                              sinew_error *error)
{
    const sinew_draw_contents *all = sinew_draw_list_contents(from);
    int32_t first = 0;
    sinew_draw_list_clear(to);
    bool failed = sinew_draw_list_add_palette(to, all->palette, all->matrix_count, &first, error) ||
                  sinew_draw_list_add_weights(to, all->weights, all->weight_count, &first, error);
    for (int32_t d = 0; d < all->draw_count; d++) {
        const sinew_draw *draw = sinew_draw_list_draw(from, d);
        for (int32_t i = 0; i < draw->instance_count && !failed; i++) {
            sinew_instance instance = all->instances[draw->first_instance + i];
            failed =
                (keeps == NULL || keeps(user, draw, &instance)) && sinew_draw_list_add(to, draw, &instance, 1, error);
        }
    }
    sinew_draw_list_finish(to);
    return failed ? error->code : sinew_draw_list_set_camera(to, all->camera, error);
}

static sinew_result copy_lines(const sinew_draw_list *from, sinew_draw_list *to, sinew_error *error)
{
    const sinew_draw_contents *all = sinew_draw_list_contents(from);
    const sinew_result result = sinew_draw_list_add_lines(to, all->lines, all->line_count, error);
    sinew_draw_list_finish(to);
    return result;
}

typedef struct tagging {
    sinew_scene *scene;
    sinew_box bodies;
} tagging;

static bool tag_instance(void *user, const sinew_draw *draw, sinew_instance *instance)
{
    tagging *tags = user;
    const sinew_rig *rig = sinew_outfit_rig(sinew_node_outfit(tags->scene, (sinew_node){instance->tag}));
    instance->tag = rig != NULL && sinew_rig_joint_count(rig) > 1 ? BODY : SCENERY;
    if (instance->tag == BODY) {
        tags->bodies = sinew_box_union(tags->bodies, instance_bounds(draw, instance));
    }
    return true;
}

static void thin_out(take *t)
{
    for (int32_t i = 0; i < t->count; i += 2) {
        sinew_draw_list_release(t->frames[i + 1].list);
        t->frames[i / 2] = t->frames[i];
    }
    t->count /= 2;
    t->stride *= 2;
}

sinew_result add_to_take(take *t, sinew_scene *scene, double time, sinew_draw_list *scratch, sinew_error *error)
{
    if (t->offered++ % t->stride != 0) {
        return SINEW_OK;
    }
    if (t->count == MOST_FRAMES) {
        thin_out(t);
    }
    tagging tags = {scene, sinew_box_empty()};
    sinew_draw_list *list = NULL;
    if (sinew_scene_draw(scene, NULL, scratch, error) || sinew_draw_list_create(t->context, &list, error) ||
        copy_list(scratch, list, tag_instance, &tags, error) || copy_lines(scratch, list, error)) {
        sinew_draw_list_release(list);
        return error->code;
    }
    t->frames[t->count++] = (frame){list, time, tags.bodies};
    return SINEW_OK;
}

double take_duration(const take *t)
{
    return t->count > 0 ? t->frames[t->count - 1].time : 0;
}

static bool same_bytes(const void *a, const void *b, int32_t count, size_t item_size)
{
    return count == 0 || memcmp(a, b, (size_t)count * item_size) == 0;
}

static bool look_alike(const frame *first, const frame *second)
{
    const sinew_draw_contents *a = sinew_draw_list_contents(first->list), *b = sinew_draw_list_contents(second->list);
    return a->instance_count == b->instance_count && a->matrix_count == b->matrix_count &&
           a->weight_count == b->weight_count && a->line_count == b->line_count &&
           (a->camera == NULL) == (b->camera == NULL) &&
           same_bytes(a->instances, b->instances, a->instance_count, sizeof *a->instances) &&
           same_bytes(a->palette, b->palette, a->matrix_count, sizeof *a->palette) &&
           same_bytes(a->weights, b->weights, a->weight_count, sizeof *a->weights) &&
           same_bytes(a->lines, b->lines, a->line_count, sizeof *a->lines) &&
           same_bytes(a->camera, b->camera, a->camera != NULL, offsetof(sinew_camera, orthographic));
}

void trim_take(take *t)
{
    int32_t last_change = t->count - 1;
    while (last_change > 0 && look_alike(&t->frames[last_change - 1], &t->frames[last_change])) {
        last_change--;
    }
    while (t->count > 0 && take_duration(t) > t->frames[last_change].time + still_seconds) {
        sinew_draw_list_release(t->frames[--t->count].list);
    }
}

static int32_t nearest_frame(const take *t, double time)
{
    return t->count > 1 ? (int32_t)lround(fmin(fmax(time / take_duration(t), 0), 1) * (t->count - 1)) : 0;
}

/* The bodies' middle on the ground, averaged over a while so that a swinging arm does not shake the camera. */
static sinew_vec3 followed_point(const take *t, int32_t index)
{
    const int32_t reach = t->follows ? nearest_frame(t, follow_seconds) : -1;
    double x = 0, z = 0, count = 0;
    for (int32_t i = index - reach; i <= index + reach; i++) {
        const sinew_box bodies = t->frames[i < 0 ? 0 : i < t->count ? i : t->count - 1].bodies;
        if (!is_empty(bodies)) {
            x += middle(bodies).x;
            z += middle(bodies).z;
            count++;
        }
    }
    return count > 0 ? (sinew_vec3){(float)(x / count), 0, (float)(z / count)} : (sinew_vec3){0, 0, 0};
}

typedef struct look {
    take *take;
    sinew_box bodies;
    sinew_vec3 followed;
    bool has_bodies; /* In any frame. */
} look;

static bool is_worth_framing(void *user, const sinew_draw *draw, sinew_instance *instance)
{
    const look *l = user;
    const sinew_box box = instance_bounds(draw, instance);
    instance->transform.m[12] -= l->followed.x;
    instance->transform.m[14] -= l->followed.z;
    if (instance->tag == BODY || is_empty(l->bodies)) {
        return instance->tag == BODY || !l->has_bodies;
    }
    const float size = longest_side(l->bodies);
    const sinew_vec3 at = middle(box), near = middle(l->bodies);
    l->take->has_floor |= box.min.x < l->bodies.min.x - size && box.max.x > l->bodies.max.x + size &&
                          box.min.z < l->bodies.min.z - size && box.max.z > l->bodies.max.z + size &&
                          box.max.y < near.y;
    return !l->take->follows && longest_side(box) <= largest_prop * size &&
           hypotf(hypotf(at.x - near.x, at.y - near.y), at.z - near.z) <= prop_reach * size;
}

sinew_result frame_take(take *t, sinew_framing *framing, sinew_draw_list *scratch, sinew_error *error)
{
    sinew_box travelled = sinew_box_empty();
    float size = 0;
    for (const frame *f = t->frames; f < t->frames + t->count; f++) {
        travelled = sinew_box_union(travelled, f->bodies);
        size = is_empty(f->bodies) ? size : fmaxf(size, longest_side(f->bodies));
    }
    t->follows =
        size > 0 && fmaxf(travelled.max.x - travelled.min.x, travelled.max.z - travelled.min.z) > far_travel * size;
    const int32_t looks = t->count < MOST_LOOKS ? t->count : MOST_LOOKS;
    for (int32_t i = 0; i < looks; i++) {
        const int32_t index = looks > 1 ? i * (t->count - 1) / (looks - 1) : 0;
        const frame *f = &t->frames[index];
        look l = {t, f->bodies, followed_point(t, index), size > 0};
        /* A body with no meshes is only its lines, which are not moved to follow. */
        if (copy_list(f->list, scratch, is_worth_framing, &l, error) ||
            (!t->follows && copy_lines(f->list, scratch, error)) || sinew_framing_add(framing, scratch, error)) {
            return error->code;
        }
    }
    return SINEW_OK;
}

bool take_has_floor(const take *t)
{
    return t->has_floor;
}

sinew_result replay_take(const take *t, double time, sinew_draw_list *list, sinew_vec3 *out_followed,
                         sinew_error *error)
{
    const int32_t index = nearest_frame(t, time);
    *out_followed = followed_point(t, index);
    const sinew_result result = copy_list(t->frames[index].list, list, NULL, NULL, error);
    return result == SINEW_OK ? copy_lines(t->frames[index].list, list, error) : result;
}
