/* A thousand movers wander among boxes, each a node of one scene. The second field has a hundred times the boxes at the
 * same density, and the movers spread over all of it. Prints the cost of a tick of 1/60 s for each mover, and of a ray.
 */
#include "bench.h"

#include <math.h>

enum { MOVERS = 1000, TICKS = 600, RAYS = 1000 };

static const float area_a_box = 16;

static float random_between(float low, float high)
{
    static uint32_t seed = 1;
    seed = seed * 1664525U + 1013904223U;
    return low + (high - low) * (float)(seed >> 8) / 16777216.0F;
}

static sinew_vec3 random_spot(float reach, float y)
{
    const float x = random_between(-reach, reach);
    return (sinew_vec3){x, y, random_between(-reach, reach)};
}

static sinew_node add_node(sinew_scene *scene, sinew_vec3 position, float yaw)
{
    sinew_node_desc desc;
    sinew_node_desc_init(&desc, sizeof desc);
    desc.transform.translation = position;
    desc.transform.rotation = sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, yaw);
    sinew_node node;
    must(sinew_scene_add_node(scene, &desc, &node, &error));
    return node;
}

static void add_box(sinew_scene *scene, sinew_vec3 middle, sinew_vec3 half, float yaw)
{
    sinew_collider_desc desc;
    sinew_collider_desc_init(&desc, sizeof desc);
    desc.half_extents = half;
    must(sinew_node_set_collider(scene, add_node(scene, middle, yaw), &desc, &error));
}

static sinew_mover *add_walker(sinew_scene *scene, float reach)
{
    const sinew_node node = add_node(scene, random_spot(reach, 2), 0);
    sinew_node_mover_desc desc;
    sinew_node_mover_desc_init(&desc, sizeof desc);
    must(sinew_node_set_mover(scene, node, &desc, &error));
    return sinew_node_mover(scene, node);
}

static double time_rays(const sinew_collision_world *world, float reach)
{
    const double start = seconds_now();
    for (int i = 0; i < RAYS; i++) {
        const sinew_vec3 origin = random_spot(reach, 3);
        sinew_collision_world_cast_ray(world, origin, random_spot(10, -4), NULL);
    }
    return (seconds_now() - start) / RAYS;
}

static double measure(sinew_context *context, int boxes)
{
    const float reach = sqrtf(area_a_box * (float)boxes) / 2;
    sinew_scene *scene;
    must(sinew_scene_create(context, &scene, &error));
    add_box(scene, (sinew_vec3){0, -1, 0}, (sinew_vec3){reach + 100, 1, reach + 100}, 0);
    for (int i = 0; i < boxes; i++) {
        const sinew_vec3 middle = random_spot(reach, 0), half = {0.8F, random_between(0.1F, 1.5F), 0.5F};
        add_box(scene, middle, half, random_between(0, 3));
    }
    static sinew_mover *movers[MOVERS];
    for (int i = 0; i < MOVERS; i++) {
        movers[i] = add_walker(scene, reach - 10);
    }
    static double ticks[TICKS], rays[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = tick % 60; i < MOVERS; i += 60) {
            must(sinew_mover_move(movers[i], random_spot(100, 0)));
            must(random_between(0, 1) < 0.25F ? sinew_mover_jump(movers[i]) : SINEW_OK);
        }
        const double start = seconds_now();
        must(sinew_scene_update(scene, 1.0 / 60, NULL, &error));
        ticks[tick] = (seconds_now() - start) / MOVERS;
    }
    for (int i = 0; i < 51; i++) {
        rays[i] = time_rays(sinew_scene_collision_world(scene), reach);
    }
    const double tick = median(ticks, TICKS);
    printf("%7d boxes: %5.0f ns a mover, %5.0f ns a ray\n", boxes, tick * 1e9, median(rays, 51) * 1e9);
    sinew_scene_release(scene);
    return tick;
}

int main(void)
{
    sinew_context *context = lone_context();
    const double few = measure(context, 1000), many = measure(context, 100000);
    printf("100 times the boxes costs the movers %.2f times as much\n", many / few);
    sinew_context_release(context);
    return 0;
}
