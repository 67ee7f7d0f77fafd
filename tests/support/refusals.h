/* refusals.h: checks that a call which fails says why, and changes nothing. Use it with REFUSAL_TEST(). */
#ifndef TEST_REFUSALS_H
#define TEST_REFUSALS_H

#include "base/hash.h"
#include "support/motion.h"

/* Sums up the objects that a test's calls must leave alone when they fail. It must not allocate. */
extern uint64_t (*watched)(void);

int close_refusals(void **state);
#define REFUSAL_TEST(function) cmocka_unit_test_setup_teardown(function, open_context, close_refusals)

uint64_t animator_digest(const sinew_animator *animator);
uint64_t clip_digest(const sinew_clip *clip);

void before_call(void);
void after_failure(sinew_result got, sinew_result want, const char *words, const char *file, int line);
void soil(void *place, size_t size);
void set_aside(const void *place, size_t size);
void put_back(void *place, size_t size);

/* `words` is NULL for a call that takes no sinew_error. */
#define FAILS_CLEANLY(call, code, words) (before_call(), after_failure(call, code, words, __FILE__, __LINE__))
#define REFUSED(call, words) FAILS_CLEANLY(call, SINEW_ERROR_ARGUMENT, words)
#define STALE(call) FAILS_CLEANLY(call, SINEW_ERROR_STALE, NULL)

/* With one field spoilt for that call alone. */
#define REFUSED_WITH(field, bad, call, words)                                                                          \
    (set_aside(&(field), sizeof(field)), (field) = (bad), REFUSED(call, words), put_back(&(field), sizeof(field)))

/* In place of &variable, for an output that a failure must leave NULL or zero. */
#define MADE(variable) (soil(&(variable), sizeof(variable)), &(variable))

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
