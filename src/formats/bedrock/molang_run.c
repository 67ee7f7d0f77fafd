/* molang_run.c: working out a Molang tree. */
#include "base/hash.h"
#include "formats/bedrock/molang.h"

#include <float.h>
#include <math.h>

/* The game allows a loop this many turns. Here all loops share them, so that nesting cannot multiply the work. */
enum { MOST_TURNS = 1024, TICKS_A_SECOND = 20 };

static double evaluate(molang_run *run, const molang_node *node);

/* The same for the same tick and call, since a curve must give the same value for the same time. */
static double chance_at(const molang_run *run, const molang_node *call)
{
    const uint64_t tick = sinewi_hash_number((uint64_t)run->turns, floor(run->time * TICKS_A_SECOND) + 1);
    return ldexp((double)(sinewi_hash_word(sinewi_hash_number(tick, call->number), 0) >> 11), -53);
}

static double call_function(molang_run *run, const molang_node *node)
{
    double arguments[MOLANG_MOST_ARGUMENTS] = {0};
    for (int i = 0; i < MOLANG_MOST_ARGUMENTS; i++) {
        arguments[i] = evaluate(run, node->operands[i]);
    }
    return sinewi_molang_call(node->index, arguments, chance_at(run, node));
}

static void run_loop(molang_run *run, const molang_node *node)
{
    const double count = evaluate(run, node->operands[0]);
    for (int turn = 1; turn <= count && run->turns < MOST_TURNS && run->leaving == MOLANG_NUMBER; turn++) {
        run->turns++;
        evaluate(run, node->operands[1]);
        run->leaving = run->leaving == MOLANG_CONTINUE ? MOLANG_NUMBER : run->leaving;
    }
    run->leaving = run->leaving == MOLANG_BREAK ? MOLANG_NUMBER : run->leaving;
}

static double combine(molang_run *run, const molang_node *node)
{
    const double a = evaluate(run, node->operands[0]);
    const double b = evaluate(run, node->operands[1]);
    switch (node->operation) {
    case MOLANG_NEGATE: return -a;
    case MOLANG_NOT: return a == 0;
    case MOLANG_MULTIPLY: return a * b;
    case MOLANG_DIVIDE: return b == 0 ? 0 : a / b;
    case MOLANG_ADD: return a + b;
    case MOLANG_SUBTRACT: return a - b;
    case MOLANG_LESS: return a < b;
    case MOLANG_AT_MOST: return a <= b;
    case MOLANG_MORE: return a > b;
    case MOLANG_AT_LEAST: return a >= b;
    case MOLANG_EQUAL: return a == b;
    default: return a != b;
    }
}

static double evaluate(molang_run *run, const molang_node *node)
{
    if (node == NULL) {
        return 0;
    }
    const molang_node *first = node->operands[0], *second = node->operands[1];
    switch (node->operation) {
    case MOLANG_NUMBER: return node->number;
    case MOLANG_TIME: return run->time;
    case MOLANG_READ: return run->values[node->index];
    case MOLANG_CALL: return call_function(run, node);
    case MOLANG_AND: return evaluate(run, first) != 0 && evaluate(run, second) != 0;
    case MOLANG_OR: return evaluate(run, first) != 0 || evaluate(run, second) != 0;
    case MOLANG_CHOOSE: return evaluate(run, evaluate(run, first) != 0 ? second : node->operands[2]);
    case MOLANG_IF_UNSET:
        return evaluate(run, first->operation == MOLANG_READ && !run->is_set[first->index] ? second : first);
    case MOLANG_ASSIGN:
        run->values[node->index] = evaluate(run, second);
        run->is_set[node->index] = true;
        return run->values[node->index];
    case MOLANG_BLOCK:
        for (; first != NULL && run->leaving == MOLANG_NUMBER; first = first->next) {
            evaluate(run, first);
        }
        return 0;
    case MOLANG_LOOP: run_loop(run, node); return 0;
    case MOLANG_RETURN:
    case MOLANG_BREAK:
    case MOLANG_CONTINUE:
        run->returned = evaluate(run, first);
        run->leaving = node->operation;
        return 0;
    default: return combine(run, node);
    }
}

double sinewi_molang_run(molang_run *run, const molang_node *expression)
{
    double value = evaluate(run, expression);
    value = run->leaving == MOLANG_RETURN ? run->returned : value;
    run->leaving = MOLANG_NUMBER;
    return fabs(value) <= FLT_MAX ? value : 0;
}

/* `turns` is how often the loops round the node can run it. */
static double steps_within(const molang_node *node, double turns)
{
    double steps = 0;
    for (; node != NULL; node = node->next) {
        const molang_node *count = node->operation == MOLANG_LOOP ? node->operands[0] : NULL;
        const double repeats = count == NULL ? 1 : count->operation == MOLANG_NUMBER ? count->number : MOST_TURNS;
        steps += turns;
        for (int i = 0; i < MOLANG_MOST_ARGUMENTS; i++) {
            steps += steps_within(node->operands[i], i == 1 ? fmin(turns * fmax(repeats, 1), MOST_TURNS) : turns);
        }
    }
    return steps;
}

double sinewi_molang_steps(const molang_node *expression)
{
    return steps_within(expression, 1);
}
