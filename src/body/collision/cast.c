/* cast.c: the first thing that a ray or a shape touches, among a world's colliders and its host's. */
#include "base/error.h"
#include "body/collision/world.h"

void sinew_cast_init(sinew_cast *cast, size_t size)
{
    static const sinew_cast defaults = {.layers = UINT32_MAX};
    sinewi_desc_init(cast, size, &defaults, sizeof defaults);
}

void sinew_hit_init(sinew_hit *hit, size_t size)
{
    static const sinew_hit defaults = {.triangle = SINEW_NONE};
    sinewi_desc_init(hit, size, &defaults, sizeof defaults);
}

typedef struct search {
    const sinew_collision_world *world;
    const sinewi_sweep *sweep;
    const sinew_cast *filter;
    sinewi_passage passage;
    double limit; /* A little past the best touch, so that rounding in a tree cannot hide its equal. */
    sinewi_touch best;
    int32_t best_slot, best_triangle;
    /* The mesh that is being searched. */
    int32_t slot;
    const sinew_mesh_desc *mesh;
    sinewi_dframe frame;
} search;

/* Negative when `a` comes first. */
static double order(const sinewi_touch *a, const sinewi_touch *b)
{
    return a->depth != b->depth ? b->depth - a->depth : a->fraction - b->fraction;
}

static void consider(search *s, const sinewi_touch *touch, int32_t slot, int32_t triangle)
{
    const double lateness = s->best_slot == SINEW_NONE ? -1 : order(touch, &s->best);
    if (lateness < 0 || (lateness == 0 && (slot != s->best_slot ? slot < s->best_slot : triangle < s->best_triangle))) {
        s->best = *touch;
        s->best_slot = slot;
        s->best_triangle = triangle;
        s->limit = SINEWI_MIN(1, touch->fraction + 1e-6);
    }
}

static void visit_triangle(void *data, int32_t triangle)
{
    search *s = data;
    sinewi_dvec corners[3];
    for (int i = 0; i < 3; i++) {
        const float *position = &s->mesh->positions[(size_t)3 * s->mesh->indices[3 * triangle + i]];
        corners[i] = sinewi_dframe_point(&s->frame, sinewi_dvec_widen(sinewi_vec3_load(position)));
    }
    sinewi_touch touch;
    if (sinewi_sweep_triangle(s->sweep, corners, s->limit, &touch)) {
        consider(s, &touch, s->slot, triangle);
    }
}

static void search_mesh(search *s, const sinewi_collider *collider, int32_t slot)
{
    s->slot = slot;
    s->mesh = sinew_mesh_describe(collider->desc.mesh);
    s->frame = sinewi_dframe_widen(&collider->desc.frame);
    sinewi_passage local = {.reach = {1e38, 1e38, 1e38}, .limit = &s->limit, .visit = visit_triangle, .data = s};
    if (!collider->as.mesh.flattened) {
        const sinewi_dframe *inverse = &collider->as.mesh.inverse;
        local.origin = sinewi_dframe_point(inverse, s->sweep->origin);
        local.motion = sinewi_dframe_vector(inverse, s->sweep->motion);
        local.reach = sinewi_dframe_reach(inverse, s->passage.reach);
    }
    sinewi_passage_bound(&local);
    sinewi_box_tree_pass(&collider->indexed->tree, &local);
}

static bool is_wanted(const search *s, const sinew_collider_desc *desc, sinew_collider id)
{
    const sinew_cast *filter = s->filter;
    return (desc->layers & filter->layers) != 0 && (desc->solid || !filter->solid_only) && id.id != filter->ignore.id &&
           (filter->accept == NULL || filter->accept(filter->user, id, desc));
}

static void visit_collider(void *data, int32_t slot)
{
    search *s = data;
    const sinewi_collider *collider = &s->world->colliders.items[slot];
    if (!sinewi_boxes_meet(&collider->bounds, &s->passage.bounds) ||
        !is_wanted(s, &collider->desc, sinewi_collider_id(s->world, slot))) {
        return;
    }
    sinewi_touch touch;
    if (collider->desc.kind == SINEW_COLLIDER_MESH) {
        search_mesh(s, collider, slot);
    } else if (collider->desc.kind == SINEW_COLLIDER_BOX
                   ? sinewi_sweep_box(s->sweep, &collider->as.box, s->limit, &touch)
                   : sinewi_sweep_capsule(s->sweep, &collider->as.capsule, s->limit, &touch)) {
        consider(s, &touch, slot, SINEW_NONE);
    }
}

static void note_neighbour(void *data, int32_t slot)
{
    sinewi_neighbourhood *near = data;
    if (near->world->colliders.items[slot].desc.solid && near->count++ < SINEWI_MOST_NEIGHBOURS) {
        near->slots[near->count - 1] = slot;
    }
}

/* Whether the neighbourhood, brought up to date, lists all that the search might touch. */
static bool knows_enough(sinewi_neighbourhood *near, const search *s)
{
    if (near->world != s->world) {
        sinewi_release(near->world);
        near->world = sinewi_retain((void *)s->world);
    } else if (near->revision == s->world->revision && sinewi_box_holds(&near->bounds, &s->passage.bounds)) {
        return near->count <= SINEWI_MOST_NEIGHBOURS;
    }
    static const double whole = 1;
    const double room = 2 * (s->sweep->radius + s->sweep->half_height);
    const sinewi_dvec spare =
        sinewi_dvec_add(sinewi_dvec_absolute(s->sweep->motion), (sinewi_dvec){room / 2, room, room / 2});
    sinewi_passage around = {.origin = s->sweep->origin,
                             .reach = sinewi_dvec_add(s->passage.reach, spare),
                             .limit = &whole,
                             .visit = note_neighbour,
                             .data = near};
    sinewi_passage_bound(&around);
    near->bounds = around.bounds;
    near->revision = s->world->revision;
    near->count = 0;
    sinewi_box_tree_pass(&s->world->tree, &around);
    return near->count <= SINEWI_MOST_NEIGHBOURS;
}

static bool ask_host(const search *s, sinewi_contact *contact)
{
    sinew_cast cast = *s->filter;
    cast.origin = sinewi_dvec_narrow(s->sweep->origin);
    cast.motion = sinewi_dvec_narrow(s->sweep->motion);
    cast.radius = (float)s->sweep->radius;
    cast.half_height = (float)s->sweep->half_height;
    sinew_hit hit;
    sinew_hit_init(&hit, sizeof hit);
    if (!s->world->host(s->world->host_user, &cast, &hit) || !(hit.fraction >= 0 && hit.fraction <= 1) ||
        !isfinite(hit.depth) || !sinewi_vec3_finite(hit.point) || !sinewi_vec3_finite(hit.normal)) {
        return false;
    }
    const sinewi_touch touch = {hit.fraction, SINEWI_MAX(hit.depth, 0), sinewi_dvec_widen(hit.point),
                                sinewi_dvec_direction(sinewi_dvec_widen(hit.normal)), false};
    if (s->best_slot != SINEW_NONE && order(&touch, &s->best) >= 0) {
        return false;
    }
    *contact = (sinewi_contact){touch, {0}, hit.triangle, hit.material, hit.user};
    return true;
}

bool sinewi_collision_sweep(const sinew_collision_world *world, const sinewi_sweep *sweep, const sinew_cast *filter,
                            sinewi_neighbourhood *near, sinewi_contact *contact)
{
    if (world == NULL) {
        return false;
    }
    /* Not zeroed as a whole: this is the hottest path. */
    search s;
    s.world = world;
    s.sweep = sweep;
    s.filter = filter;
    s.limit = 1;
    s.best_slot = SINEW_NONE;
    s.passage = (sinewi_passage){.origin = sweep->origin,
                                 .motion = sweep->motion,
                                 .reach = {sweep->radius, sweep->radius + sweep->half_height, sweep->radius},
                                 .limit = &s.limit,
                                 .visit = visit_collider,
                                 .data = &s};
    sinewi_passage_bound(&s.passage);
    if (near != NULL && knows_enough(near, &s)) {
        for (int32_t i = 0; i < near->count; i++) {
            visit_collider(&s, near->slots[i]);
        }
    } else {
        sinewi_box_tree_pass(&world->tree, &s.passage);
    }
    if (world->host != NULL && ask_host(&s, contact)) {
        return true;
    }
    if (s.best_slot == SINEW_NONE) {
        return false;
    }
    const sinew_collider_desc *desc = &world->colliders.items[s.best_slot].desc;
    *contact =
        (sinewi_contact){s.best, sinewi_collider_id(world, s.best_slot), s.best_triangle, desc->material, desc->user};
    return true;
}

bool sinew_collision_world_cast(const sinew_collision_world *world, const sinew_cast *cast, sinew_hit *out_hit)
{
    sinew_cast whole;
    sinew_cast_init(&whole, sizeof whole);
    if (sinewi_desc_read(&whole, sizeof whole, cast, "sinew_cast", NULL) != SINEW_OK ||
        !sinewi_vec3_finite(whole.origin) || !sinewi_vec3_finite(whole.motion) || !isfinite(whole.radius) ||
        !isfinite(whole.half_height)) {
        return false;
    }
    const sinewi_sweep sweep = {sinewi_dvec_widen(whole.origin), sinewi_dvec_widen(whole.motion),
                                SINEWI_MAX(whole.radius, 0), whole.radius > 0 ? SINEWI_MAX(whole.half_height, 0) : 0};
    sinewi_contact contact;
    if (!sinewi_collision_sweep(world, &sweep, &whole, NULL, &contact)) {
        return false;
    }
    /* Adding zero turns a negative zero into the plain one. */
    const sinewi_dvec zero = {0, 0, 0};
    const sinew_hit hit = {.fraction = (float)(contact.touch.fraction + 0.0),
                           .depth = (float)contact.touch.depth,
                           .point = sinewi_dvec_narrow(sinewi_dvec_add(contact.touch.point, zero)),
                           .normal = sinewi_dvec_narrow(sinewi_dvec_add(contact.touch.normal, zero)),
                           .material = contact.material,
                           .triangle = contact.triangle,
                           .collider = contact.collider,
                           .user = contact.user};
    if (out_hit != NULL) {
        sinewi_desc_write(out_hit, &hit, sizeof hit);
    }
    return true;
}

bool sinew_collision_world_answer(void *world, const sinew_cast *cast, sinew_hit *hit)
{
    return sinew_collision_world_cast(world, cast, hit);
}

bool sinew_collision_world_cast_ray(const sinew_collision_world *world, sinew_vec3 origin, sinew_vec3 motion,
                                    sinew_hit *out_hit)
{
    sinew_cast cast;
    sinew_cast_init(&cast, sizeof cast);
    cast.origin = origin;
    cast.motion = motion;
    return sinew_collision_world_cast(world, &cast, out_hit);
}
