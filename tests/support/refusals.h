/* refusals.h: what the tests of failing calls on rigs, clips and animators share. Use it with REFUSAL_TEST(). */
#ifndef TEST_REFUSALS_H
#define TEST_REFUSALS_H

#include "support/motion.h"
#include "support/unchanged.h"

int close_refusals(void **state);
#define REFUSAL_TEST(function) cmocka_unit_test_setup_teardown(function, open_context, close_refusals)

uint64_t animator_digest(const sinew_animator *animator);
uint64_t clip_digest(const sinew_clip *clip);

/* Runs `prepare` and then `work` in a new context, once for each allocation of `work`, which is refused. That makes
 * its calls through ALL_OR_NOTHING(), and must end with the same digest, and the same `watched`, every time. */
void sweep_allocations(void (*prepare)(void), uint64_t (*work)(void));

bool ran_out(sinew_result got, const char *file, int line);

/* When it runs out of memory it must have changed nothing, and must work the second time. */
#define ALL_OR_NOTHING(call) OK((before_call(), ran_out(call, __FILE__, __LINE__) ? (call) : SINEW_OK))

/* A name of its own for each number, too long to share the memory of the names before it. Valid until the next call. */
const char *long_name(int number);

/* It has every attribute but normals, one morph target, and two influences from the first three joints. */
sinew_mesh_desc full_triangle(void);
sinew_mesh *mesh_of(sinew_mesh_desc desc);

/* A rig and a clip of another context. */
sinew_rig *foreign_rig(void);
sinew_clip *foreign_clip(void);

#endif
