/* molang_compile.c: from Molang's text to a tree, by precedence climbing. */
#include "base/hash.h"
#include "formats/bedrock/molang.h"
#include "formats/words.h"

#include <string.h>

/* Of brackets while parsing, and of the tree while running. */
enum { DEEPEST_NESTING = 100, DEEPEST_TREE = 500, LONGEST_NAME = 200 };

typedef struct parser {
    molang_program *program;
    const char *text, *at;
    int nesting;
    bool failed;
} parser;

static molang_node *fail(parser *p, const char *cause)
{
    if (!p->failed) {
        sinewi_format(p->program->fault, sizeof p->program->fault, "%s at character %td", cause, p->at - p->text + 1);
    }
    p->failed = true;
    p->at = p->text + strlen(p->text);
    return &p->program->stand_in;
}

static molang_node *make(parser *p, molang_node node)
{
    for (int i = 0; i < MOLANG_MOST_ARGUMENTS; i++) {
        node.depth = SINEWI_MAX(node.depth, node.operands[i] ? node.operands[i]->depth + 1 : 0);
    }
    if (p->failed || node.depth > DEEPEST_TREE) {
        return fail(p, "it is too long");
    }
    molang_node *made = sinewi_source_allocate(p->program->source, p->program->arena, 1, sizeof *made);
    return made ? memcpy(made, &node, sizeof node) : fail(p, "out of memory");
}

static void skip_space(parser *p)
{
    while (*p->at != '\0' && (uint8_t)*p->at <= ' ') {
        p->at++;
    }
}

static bool sees(parser *p, const char *symbol)
{
    skip_space(p);
    return strncmp(p->at, symbol, strlen(symbol)) == 0;
}

static bool take(parser *p, const char *symbol)
{
    const bool found = sees(p, symbol);
    p->at += found ? strlen(symbol) : 0;
    return found;
}

static void expect(parser *p, const char *symbol)
{
    if (!take(p, symbol)) {
        char cause[32];
        sinewi_format(cause, sizeof cause, "\"%s\" is missing", symbol);
        fail(p, cause);
    }
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool is_letter(char letter)
{
    return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || letter == '_';
}

static molang_node *parse_expression(parser *p, int least_rank);
static molang_node *parse_statements(parser *p, bool in_braces);

static molang_node *parse_number(parser *p)
{
    const char *end = p->at + strspn(p->at, "0123456789.");
    if ((*end | 0x20) == 'e' && is_digit(end[1 + (end[1] == '-' || end[1] == '+')])) {
        end += 2 + strspn(end + 2, "0123456789");
    }
    molang_node node = {.operation = MOLANG_NUMBER};
    if (!sinewi_parse_real((sinewi_bytes){(const uint8_t *)p->at, (size_t)(end - p->at)}, false, &node.number)) {
        return fail(p, "a number is malformed");
    }
    p->at = end + ((*end | 0x20) == 'f');
    return make(p, node);
}

/* Strings are only ever compared, so each stands as a number of its own. */
static molang_node *parse_string(parser *p)
{
    const size_t length = strcspn(p->at, "'");
    const molang_node node = {.operation = MOLANG_NUMBER,
                              .number = (double)(sinewi_hash_bytes(0, p->at, length) >> 16)};
    p->at += length;
    expect(p, "'");
    return make(p, node);
}

static void read_name(parser *p, char name[LONGEST_NAME])
{
    static const char *const spaces[] = {"query.", "variable.", "temp.", "context.", "math."};
    size_t length = 0;
    for (size_t i = 0; i < SINEWI_COUNT(spaces) && length == 0; i++) {
        if ((p->at[0] | 0x20) == spaces[i][0] && p->at[1] == '.') {
            length = strlen(spaces[i]);
            memcpy(name, spaces[i], length);
            p->at += 2;
        }
    }
    for (; is_letter(*p->at) || is_digit(*p->at) || *p->at == '.'; p->at++) {
        if (length + 1 < LONGEST_NAME) {
            name[length++] = (char)(*p->at >= 'A' && *p->at <= 'Z' ? *p->at + ('a' - 'A') : *p->at);
        }
    }
    name[length] = '\0';
}

/* Returns how many there were, and keeps the first few. */
static int parse_arguments(parser *p, molang_node *call)
{
    int count = 0;
    if (!take(p, "(") || take(p, ")")) {
        return 0;
    }
    do {
        const molang_node *argument = parse_expression(p, 0);
        if (count < MOLANG_MOST_ARGUMENTS) {
            call->operands[count] = argument;
        }
        count += count <= MOLANG_MOST_ARGUMENTS;
    } while (take(p, ","));
    expect(p, ")");
    return count;
}

static molang_node *parse_call(parser *p, const char *name)
{
    int wanted = 2;
    bool is_random = false;
    molang_node call = {.operation = strcmp(name, "loop") == 0 ? MOLANG_LOOP : MOLANG_CALL};
    if (call.operation == MOLANG_CALL) {
        call.index = sinewi_molang_find_function(name + strlen("math."), &wanted, &is_random);
    }
    p->program->follows_time |= is_random;
    call.number = (double)(p->at - p->text); /* Tells one random call from the next. */
    char cause[96];
    if (call.index == SINEW_NONE) {
        sinewi_format(cause, sizeof cause, "there is no function %.40s,", name);
        return fail(p, cause);
    }
    if (parse_arguments(p, &call) != wanted) {
        sinewi_format(cause, sizeof cause, "%.40s takes %d argument%s,", name, wanted, wanted == 1 ? "" : "s");
        return fail(p, cause);
    }
    return make(p, call);
}

/* A query's arguments and an array's index are parsed and dropped: nothing here could answer to them. */
static molang_node *parse_variable(parser *p, const char *name)
{
    molang_program *program = p->program;
    molang_node node = {.operation = MOLANG_READ};
    parse_arguments(p, &(molang_node){0});
    if (take(p, "[")) {
        parse_expression(p, 0);
        expect(p, "]");
    }
    while (node.index < program->variable_count && strcmp(program->variables[node.index].name, name) != 0) {
        node.index++;
    }
    if (node.index == MOLANG_MOST_VARIABLES) {
        return fail(p, "it has too many variables");
    }
    if (node.index == program->variable_count) {
        program->variables[program->variable_count++] = (molang_variable){
            .name = sinewi_source_string(program->source, (sinewi_bytes){(const uint8_t *)name, strlen(name)})};
    }
    program->variables[node.index].wanted |= !sees(p, "??") && (!sees(p, "=") || sees(p, "=="));
    return make(p, node);
}

static molang_node *parse_name(parser *p)
{
    static const struct {
        const char *name;
        molang_operation operation;
        double number;
    } words[] = {{"true", MOLANG_NUMBER, 1},         {"false", MOLANG_NUMBER, 0},
                 {"this", MOLANG_NUMBER, 0},         {"break", MOLANG_BREAK, 0},
                 {"continue", MOLANG_CONTINUE, 0},   {"query.anim_time", MOLANG_TIME, 0},
                 {"query.life_time", MOLANG_TIME, 0}};
    char name[LONGEST_NAME];
    read_name(p, name);
    for (size_t i = 0; i < SINEWI_COUNT(words); i++) {
        if (strcmp(name, words[i].name) == 0) {
            p->program->follows_time |= words[i].operation == MOLANG_TIME;
            return make(p, (molang_node){.operation = words[i].operation, .number = words[i].number});
        }
    }
    if (strcmp(name, "return") == 0) {
        return make(p, (molang_node){.operation = MOLANG_RETURN, .operands = {parse_expression(p, 0)}});
    }
    return strcmp(name, "loop") == 0 || strncmp(name, "math.", strlen("math.")) == 0 ? parse_call(p, name)
                                                                                     : parse_variable(p, name);
}

enum {
    ASSIGNING = 1,
    DEFAULTING,
    CHOOSING,
    EITHER,
    BOTH,
    EQUATING,
    ORDERING,
    SUMMING,
    MULTIPLYING,
    PREFIXING,
    POINTING
};

static molang_node *parse_operand(parser *p)
{
    if (take(p, "+")) {
        return parse_expression(p, PREFIXING);
    }
    if (sees(p, "-") || sees(p, "!")) {
        const molang_operation operation = *p->at++ == '-' ? MOLANG_NEGATE : MOLANG_NOT;
        return make(p, (molang_node){.operation = operation, .operands = {parse_expression(p, PREFIXING)}});
    }
    if (sees(p, "(") || sees(p, "{")) {
        const bool is_block = *p->at++ == '{';
        molang_node *inner = is_block ? parse_statements(p, true) : parse_expression(p, 0);
        expect(p, is_block ? "}" : ")");
        return inner;
    }
    if (take(p, "'")) {
        return parse_string(p);
    }
    return is_digit(*p->at) || *p->at == '.' ? parse_number(p)
           : is_letter(*p->at)               ? parse_name(p)
                                             : fail(p, "a value is missing");
}

/* Of two that start alike, the longer is first. "->" reads from another entity, and there is only one. */
static const struct infix {
    const char *symbol;
    int rank;
    molang_operation operation;
} infixes[] = {{"->", POINTING, MOLANG_READ},  {"*", MULTIPLYING, MOLANG_MULTIPLY}, {"/", MULTIPLYING, MOLANG_DIVIDE},
               {"+", SUMMING, MOLANG_ADD},     {"-", SUMMING, MOLANG_SUBTRACT},     {"<=", ORDERING, MOLANG_AT_MOST},
               {"<", ORDERING, MOLANG_LESS},   {">=", ORDERING, MOLANG_AT_LEAST},   {">", ORDERING, MOLANG_MORE},
               {"==", EQUATING, MOLANG_EQUAL}, {"!=", EQUATING, MOLANG_UNEQUAL},    {"&&", BOTH, MOLANG_AND},
               {"||", EITHER, MOLANG_OR},      {"??", DEFAULTING, MOLANG_IF_UNSET}, {"?", CHOOSING, MOLANG_CHOOSE},
               {"=", ASSIGNING, MOLANG_ASSIGN}};

static molang_node *parse_infix(parser *p, const struct infix *infix, const molang_node *left)
{
    molang_node node = {.operation = infix->operation, .index = left->index, .operands = {left}};
    if (infix->operation == MOLANG_ASSIGN && left->operation != MOLANG_READ) {
        return fail(p, "only a variable can be set,");
    }
    const bool from_the_right = infix->rank <= CHOOSING;
    molang_node *right = parse_expression(p, infix->rank == CHOOSING ? 0 : infix->rank + !from_the_right);
    node.operands[1] = right;
    if (infix->rank == CHOOSING && take(p, ":")) {
        node.operands[2] = parse_expression(p, CHOOSING);
    }
    if (infix->operation == MOLANG_ASSIGN) {
        p->program->variables[node.index].assigned = true;
    }
    return infix->rank == POINTING ? right : make(p, node);
}

static molang_node *parse_expression(parser *p, int least_rank)
{
    if (p->nesting == DEEPEST_NESTING) {
        return fail(p, "it nests too deep");
    }
    p->nesting++;
    molang_node *left = parse_operand(p);
    for (;;) {
        const struct infix *infix = infixes, *end = infixes + SINEWI_COUNT(infixes);
        while (infix < end && !sees(p, infix->symbol)) {
            infix++;
        }
        if (infix == end || infix->rank < least_rank) {
            p->nesting--;
            return left;
        }
        p->at += strlen(infix->symbol);
        left = parse_infix(p, infix, left);
    }
}

/* An expression with no semicolon is itself; statements give 0 unless one returns. */
static molang_node *parse_statements(parser *p, bool in_braces)
{
    molang_node block = {.operation = MOLANG_BLOCK};
    const molang_node **last = &block.operands[0];
    while (!sees(p, "}") && *p->at != '\0') {
        if (take(p, ";")) {
            continue;
        }
        molang_node *statement = parse_expression(p, 0);
        const bool ended = take(p, ";");
        if (!ended && !in_braces && block.operands[0] == NULL) {
            return statement;
        }
        *last = statement;
        last = &statement->next;
        block.depth = SINEWI_MAX(block.depth, statement->depth + 1);
        if (!ended) {
            break;
        }
    }
    return make(p, block);
}

const molang_node *sinewi_molang_compile(molang_program *program, const char *text)
{
    parser p = {.program = program, .text = text, .at = text};
    const molang_node *root = parse_statements(&p, false);
    skip_space(&p);
    if (*p.at != '\0') {
        fail(&p, "an operator is missing");
    }
    return p.failed ? NULL : root;
}
