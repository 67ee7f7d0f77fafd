/* A mover walks up a step and jumps onto a crate, with no scene. A ray tells it when to jump. */
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>

static sinew_error error;

static void must(sinew_result result)
{
    if (result != SINEW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* Ground that reaches from x to the far distance. */
static void add_terrace(sinew_collision_world *world, float x, float top)
{
    sinew_collider_desc box;
    sinew_collider_desc_init(&box, sizeof box);
    box.half_extents = (sinew_vec3){50, 1, 50};
    box.frame.m[12] = x + 50;
    box.frame.m[13] = top - 1;
    must(sinew_collision_world_add_collider(world, &box, NULL, &error));
}

int main(void)
{
    sinew_context *context;
    sinew_collision_world *world;
    sinew_mover *mover;
    must(sinew_context_create(NULL, &context, &error));
    must(sinew_collision_world_create(context, &world, &error));
    must(sinew_mover_create(context, NULL, &mover, &error));
    add_terrace(world, -10, 0);
    add_terrace(world, 2, 0.5F);
    add_terrace(world, 6, 1.4F);

    must(sinew_mover_move_to(mover, (sinew_vec3){10, 0, 0}));
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    for (int tick = 0; tick < 80; tick++) {
        must(sinew_mover_update(mover, world, 1.0 / 20, &error));
        must(sinew_mover_query(mover, &status));
        const sinew_vec3 hip = {status.position.x, status.position.y + 0.7F, status.position.z};
        if (status.grounded && sinew_collision_world_cast_ray(world, hip, (sinew_vec3){1.4F, 0, 0}, NULL)) {
            must(sinew_mover_jump(mover));
        }
        for (sinew_mover_event event; sinew_mover_next_event(mover, &event);) {
            if (event.kind == SINEW_MOVER_EVENT_STATE_CHANGED) {
                printf("%-8s at x = %.1f, y = %.1f\n", sinew_mover_state_name(event.to), status.position.x,
                       status.position.y);
            }
        }
    }

    sinew_mover_release(mover);
    sinew_collision_world_release(world);
    sinew_context_release(context);
    return 0;
}
