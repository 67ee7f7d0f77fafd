/* unchanged.h: checks that a call which fails says why, and changes nothing. */
#ifndef TEST_UNCHANGED_H
#define TEST_UNCHANGED_H

#include "base/hash.h"
#include "support/support.h"

/* Sums up the objects that a test's calls must leave alone when they fail. In a sweep it must not allocate. */
extern uint64_t (*watched)(void);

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

#define LACKS(call, argument) REFUSED(call, argument " is NULL")

/* For a call that is given a desc which did not come from its _init. */
#define UNREAD(call) REFUSED(call, "_init()")
#define ZEROED(type) (&(type){0})

void refuse_another_allocation(void);
bool went_hungry(sinew_result got, const char *file, int line);

/* Tries the call with each of its allocations refused in turn, until it succeeds. Each failure must change nothing. */
#define STARVED(call)                                                                                                  \
    do {                                                                                                               \
        refuse_another_allocation();                                                                                   \
    } while (went_hungry(call, __FILE__, __LINE__))

#endif
