/* molang.h: Bedrock's expression language. A program holds expressions that share their variables.
 * Running one changes nothing in it, so it may run on any number of threads. */
#ifndef SINEWI_MOLANG_H
#define SINEWI_MOLANG_H

#include "formats/source.h"

enum { MOLANG_MOST_VARIABLES = 128, MOLANG_MOST_ARGUMENTS = 3 };

typedef enum molang_operation {
    MOLANG_NUMBER,
    MOLANG_TIME,
    MOLANG_READ,
    MOLANG_ASSIGN,
    MOLANG_CALL,
    MOLANG_NEGATE,
    MOLANG_NOT,
    MOLANG_MULTIPLY,
    MOLANG_DIVIDE,
    MOLANG_ADD,
    MOLANG_SUBTRACT,
    MOLANG_LESS,
    MOLANG_AT_MOST,
    MOLANG_MORE,
    MOLANG_AT_LEAST,
    MOLANG_EQUAL,
    MOLANG_UNEQUAL,
    MOLANG_AND,
    MOLANG_OR,
    MOLANG_CHOOSE,
    MOLANG_IF_UNSET,
    MOLANG_BLOCK, /* Its statements are its first operand and those that follow from that by `next`. */
    MOLANG_LOOP,
    MOLANG_RETURN,
    MOLANG_BREAK,
    MOLANG_CONTINUE
} molang_operation;

typedef struct molang_node {
    molang_operation operation;
    int32_t index; /* Of its variable or function. */
    int32_t depth;
    double number;
    const struct molang_node *operands[MOLANG_MOST_ARGUMENTS], *next;
} molang_node;

typedef struct molang_variable {
    const char *name; /* In full and in lower case: "query.is_sneaking". */
    bool assigned;
    bool wanted; /* It is read with no "??" to stand in for it. */
} molang_variable;

/* For compiling. Its nodes go to `arena`, and need nothing else afterwards. Set the first two and zero the rest. */
typedef struct molang_program {
    sinewi_source *source;
    sinewi_arena *arena;
    molang_variable variables[MOLANG_MOST_VARIABLES];
    int32_t variable_count;
    bool follows_time; /* Some expression reads the clock, or is random. */
    char fault[160];
    molang_node stand_in; /* What parsing goes on with after a fault, so that no step need check. */
} molang_program;

/* NULL for text that is not Molang, with the reason in `fault`; or when the load has failed. */
const molang_node *sinewi_molang_compile(molang_program *program, const char *text);

/* Set the time and zero the rest. */
typedef struct molang_run {
    double time;
    double values[MOLANG_MOST_VARIABLES];
    bool is_set[MOLANG_MOST_VARIABLES];
    int32_t turns;            /* Of all loops. */
    molang_operation leaving; /* MOLANG_NUMBER, or the return, break or continue that is under way. */
    double returned;
} molang_run;

/* It is always finite. */
double sinewi_molang_run(molang_run *run, const molang_node *expression);

/* About how many nodes a run can visit, at the most. */
double sinewi_molang_steps(const molang_node *expression);

/* The index of a name that follows "math.", or SINEW_NONE. */
int32_t sinewi_molang_find_function(const char *name, int *out_argument_count, bool *out_is_random);
/* `chance` lies from 0 to 1, for the functions that are random. */
double sinewi_molang_call(int32_t function, const double *arguments, double chance);

#endif
