/* sight.h: sums up, for unchanged.h, what a test can see of scenes and bodies. */
#ifndef TEST_SIGHT_H
#define TEST_SIGHT_H

#include "support/unchanged.h"

#include <math.h>
#include <string.h>

#ifndef DESC
#define DESC(type, name)                                                                                               \
    type name;                                                                                                         \
    type##_init(&(name), sizeof(name))
#endif

static void (*observe)(void);
static uint64_t sight;

static inline void see_bytes(const void *bytes, size_t size)
{
    sight = sinewi_hash_bytes(sight + 1, bytes, bytes ? size : 0);
}

#define SEE(number) (sight = sinewi_hash_number(sight, (double)(number)))
#define SEE_AT(pointer) see_bytes(pointer, sizeof *(pointer))
#define SEE_ADDRESS(pointer) (sight = sinewi_hash_word(sight, (uintptr_t)(pointer)))
#define SEE_TEXT(text) (sight = sinewi_hash_text(sight, text))

static inline uint64_t look_round(void)
{
    sight = 0;
    observe();
    return sight;
}

/* `reader`, which may be NULL, goes over all that the test's calls might change with SEE(). */
static inline void watch(void (*reader)(void))
{
    observe = reader;
    watched = reader ? look_round : NULL;
}

static inline void see_draw_list(const sinew_draw_list *drawn)
{
    const sinew_draw_contents *all = sinew_draw_list_contents(drawn);
    SEE(all != NULL);
    if (all != NULL) {
        SEE(all->draw_count);
        SEE(all->light_count);
        SEE_AT(all->camera);
        SEE_AT(&all->ambient);
        see_bytes(all->instances, (size_t)all->instance_count * sizeof *all->instances);
        see_bytes(all->palette, (size_t)all->matrix_count * sizeof *all->palette);
        see_bytes(all->weights, (size_t)all->weight_count * sizeof *all->weights);
        see_bytes(all->lines, (size_t)all->line_count * sizeof *all->lines);
    }
}

static inline void see_mover(const sinew_mover *seen)
{
    DESC(sinew_mover_status, now);
    if (sinew_mover_query(seen, &now) == SINEW_OK) {
        SEE_AT(&now.position);
        SEE_AT(&now.velocity);
        SEE(now.heading);
        SEE(now.health);
        SEE(now.state);
        SEE_AT(&sinew_mover_get_controls(seen)->direction);
        SEE_AT(&sinew_mover_get_controls(seen)->walk_to);
        see_bytes(sinew_mover_get_profile(seen), offsetof(sinew_mover_profile, follow_slopes));
    }
}

#endif
