/* statements.c: parses statements and blocks. */
#include "script/luau/parser.h"

#include <string.h>

static syntax *parse_statement(parser *p);

static bool at_block_end(const parser *p)
{
    const int kind = p->token.kind;
    return kind == TOKEN_EOF || kind == TOKEN_END || kind == TOKEN_ELSE || kind == TOKEN_ELSEIF || kind == TOKEN_UNTIL;
}

/* Leaves its variables in scope. For a repeat, it finds the first statement that has a continue in it, and
 * gives the scope before that. */
static syntax *parse_statements(parser *p, syntax *repeat, variable **out_before_continue)
{
    sinewi_parser_descend(p);
    syntax *first = NULL, **tail = &first;
    while (!at_block_end(p)) {
        variable *scope = p->scope;
        syntax *statement = parse_statement(p);
        sinewi_parser_accept(p, ';');
        if (statement == NULL) {
            continue;
        }
        *tail = statement;
        tail = &statement->next;
        if (repeat != NULL && repeat->label != 0 && repeat->second == NULL) {
            repeat->second = statement;
            *out_before_continue = scope;
        }
        const sinewi_syntax_kind kind = statement->kind;
        if ((kind == SYNTAX_RETURN || kind == SYNTAX_BREAK || kind == SYNTAX_CONTINUE) && !at_block_end(p)) {
            char expected[64];
            sinewi_format(expected, sizeof expected, "the block to end after '%s'", statement->text);
            sinewi_parser_refuse(p, expected);
        }
    }
    p->depth--;
    return first;
}

syntax *sinewi_parse_block(parser *p)
{
    variable *scope = p->scope;
    syntax *statements = parse_statements(p, NULL, NULL);
    p->scope = scope;
    return statements;
}

/* From `do` to `end`. */
static syntax *parse_loop_body(parser *p, syntax *loop, const syntax *names, const sinewi_token *opening)
{
    const enclosure outside = p->in;
    variable *scope = p->scope;
    sinewi_parser_expect(p, TOKEN_DO, "before the loop's body");
    sinewi_parser_declare(p, names, false);
    p->in.loop = loop;
    loop->body = sinewi_parse_block(p);
    p->in = outside;
    p->scope = scope;
    sinewi_parser_close(p, TOKEN_END, opening);
    return loop;
}

static syntax *parse_repeat(parser *p, syntax *loop, const sinewi_token *opening)
{
    const enclosure outside = p->in;
    variable *scope = p->scope, *before_continue = NULL;
    p->in.loop = loop;
    loop->body = parse_statements(p, loop, &before_continue);
    for (variable *v = p->scope; loop->second != NULL && v != before_continue; v = v->outer) {
        v->skipped_at = p->in.continue_line;
    }
    p->in = outside;
    sinewi_parser_close(p, TOKEN_UNTIL, opening);
    loop->first = sinewi_parse_expression(p);
    p->scope = scope;
    return loop;
}

static syntax *parse_bindings(parser *p)
{
    syntax *first = sinewi_parse_binding(p);
    for (syntax *last = first; sinewi_parser_accept(p, ','); last = last->next) {
        last->next = sinewi_parse_binding(p);
    }
    return first;
}

static syntax *parse_for(parser *p, syntax *loop, const sinewi_token *opening)
{
    loop->first = parse_bindings(p);
    if (loop->first->next == NULL && sinewi_parser_accept(p, '=')) {
        loop->kind = SYNTAX_COUNT;
        loop->second = sinewi_parse_expression(p);
        sinewi_parser_expect(p, ',', "after the loop's start");
        loop->second->next = sinewi_parse_expression(p);
        if (sinewi_parser_accept(p, ',')) {
            loop->second->next->next = sinewi_parse_expression(p);
        }
    } else {
        sinewi_parser_expect(p, TOKEN_IN, "after the loop's names");
        loop->second = sinewi_parse_expressions(p);
    }
    return parse_loop_body(p, loop, loop->first, opening);
}

static syntax *parse_if(parser *p, syntax *node, const sinewi_token *opening)
{
    syntax **tail = &node->first;
    do {
        syntax *branch = *tail = sinewi_parser_node(p, SYNTAX_BRANCH);
        branch->first = sinewi_parse_expression(p);
        sinewi_parser_expect(p, TOKEN_THEN, "after the condition");
        branch->body = sinewi_parse_block(p);
        tail = &branch->next;
    } while (sinewi_parser_accept(p, TOKEN_ELSEIF));
    if (sinewi_parser_accept(p, TOKEN_ELSE)) {
        *tail = sinewi_parser_node(p, SYNTAX_BRANCH);
        (*tail)->body = sinewi_parse_block(p);
    }
    sinewi_parser_close(p, TOKEN_END, opening);
    return node;
}

static void check_target(parser *p, const syntax *target)
{
    if (target->kind != SYNTAX_LOCAL && target->kind != SYNTAX_GLOBAL && target->kind != SYNTAX_INDEX) {
        sinewi_lexer_fail(p->lexer, target->line, "only a variable or a field can be assigned to");
    }
    if (target->kind == SYNTAX_LOCAL && sinewi_parser_find(p, target->text)->is_constant) {
        sinewi_lexer_fail(p->lexer, target->line, "%s is a constant, and cannot be assigned to", target->text);
    }
}

static syntax *parse_named_function(parser *p, syntax *assignment, const sinewi_token *opening)
{
    const int32_t depth = p->depth;
    bool is_method = false;
    assignment->first = sinewi_parse_variable(p);
    while (!is_method && (p->token.kind == '.' || p->token.kind == ':')) {
        is_method = p->token.kind == ':';
        syntax *field = sinewi_parser_node(p, SYNTAX_INDEX);
        sinewi_parser_advance(p);
        sinewi_parser_descend(p);
        field->first = assignment->first;
        field->second = sinewi_parse_name(p, SYNTAX_STRING, "the function's name");
        assignment->first = field;
    }
    p->depth = depth;
    check_target(p, assignment->first);
    assignment->second = sinewi_parse_function(p, opening, is_method);
    return assignment;
}

/* After `local` or `const`. */
static syntax *parse_declaration(parser *p, syntax *node, bool is_constant)
{
    const sinewi_token opening = p->token;
    if (sinewi_parser_accept(p, TOKEN_FUNCTION)) {
        node->kind = SYNTAX_DECLARE_FUNCTION;
        node->first = sinewi_parse_name(p, SYNTAX_LOCAL, "the function's name");
        sinewi_parser_declare(p, node->first, is_constant);
        node->second = sinewi_parse_function(p, &opening, false);
        return node;
    }
    node->kind = SYNTAX_DECLARE;
    node->first = parse_bindings(p);
    if (is_constant || p->token.kind == '=') {
        sinewi_parser_expect(p, '=', "and the constant's value");
        node->second = sinewi_parse_expressions(p);
    }
    sinewi_parser_declare(p, node->first, is_constant);
    return node;
}

/* After `type`. */
static void skip_type_declaration(parser *p)
{
    const sinewi_token opening = p->token;
    const bool is_function = sinewi_parser_accept(p, TOKEN_FUNCTION);
    sinewi_parse_name(p, SYNTAX_STRING, "the type's name");
    if (is_function) {
        sinewi_parse_function(p, &opening, false);
        return;
    }
    sinewi_skip_generics(p, true);
    sinewi_parser_expect(p, '=', "after the type's name");
    sinewi_skip_type(p);
}

static syntax *parse_jump(parser *p, syntax *jump, sinewi_syntax_kind kind)
{
    syntax *loop = p->in.loop;
    if (loop == NULL) {
        sinewi_lexer_fail(p->lexer, jump->line, "'%s' is not inside a loop", jump->text);
    }
    if (kind == SYNTAX_CONTINUE && loop->label == 0) {
        loop->label = ++p->label_count;
        p->in.continue_line = jump->line;
    }
    jump->kind = kind;
    jump->label = loop->label;
    return jump;
}

/* These words are keywords only when nothing that could follow a name does. */
static syntax *parse_soft_keyword(parser *p, syntax *word)
{
    const bool is_name = word->kind == SYNTAX_LOCAL || word->kind == SYNTAX_GLOBAL;
    if (is_name && strcmp(word->text, "continue") == 0) {
        return parse_jump(p, word, SYNTAX_CONTINUE);
    }
    if (is_name && strcmp(word->text, "const") == 0) {
        return parse_declaration(p, word, true);
    }
    if (is_name && strcmp(word->text, "export") == 0) {
        if (!sinewi_parser_at_word(p, "type")) {
            sinewi_parser_refuse(p, "'type' after 'export' (a module gives its values by returning them)");
        }
        sinewi_parser_advance(p);
    } else if (!is_name || strcmp(word->text, "type") != 0) {
        sinewi_lexer_fail(p->lexer, word->line, "this statement is incomplete: expected an assignment or a call");
    }
    skip_type_declaration(p);
    return NULL;
}

static syntax *parse_assignment_or_call(parser *p)
{
    static const int operators[] = {TOKEN_CONCAT, TOKEN_FLOOR_DIVIDE, '+', '-', '*', '/', '%', '^'};
    syntax *node = sinewi_parser_node(p, SYNTAX_ASSIGN);
    node->first = sinewi_parse_chain(p);
    const int kind = p->token.kind;
    if (kind >= TOKEN_CONCAT_ASSIGN && kind <= TOKEN_POWER_ASSIGN) {
        check_target(p, node->first);
        sinewi_parser_advance(p);
        node->kind = SYNTAX_COMPOUND;
        node->token = operators[kind - TOKEN_CONCAT_ASSIGN];
        node->second = sinewi_parse_expression(p);
        return node;
    }
    if (kind != ',' && kind != '=') {
        return node->first->kind == SYNTAX_CALL ? node->first : parse_soft_keyword(p, node->first);
    }
    for (syntax *target = node->first; target != NULL; target = target->next) {
        check_target(p, target);
        target->next = sinewi_parser_accept(p, ',') ? sinewi_parse_chain(p) : NULL;
    }
    sinewi_parser_expect(p, '=', "after what is assigned to");
    node->second = sinewi_parse_expressions(p);
    return node;
}

static void skip_statement_attributes(parser *p)
{
    sinewi_skip_attributes(p);
    const bool declares = p->token.kind == TOKEN_LOCAL || sinewi_parser_at_word(p, "const");
    if ((declares ? sinewi_parser_peek(p) : p->token.kind) != TOKEN_FUNCTION) {
        sinewi_parser_refuse(p, "a function after an attribute");
    }
}

/* NULL for one that only declares a type. */
static syntax *parse_statement(parser *p)
{
    static const struct {
        int token;
        sinewi_syntax_kind kind;
    } starts[] = {{TOKEN_LOCAL, SYNTAX_DECLARE}, {TOKEN_FUNCTION, SYNTAX_ASSIGN}, {TOKEN_IF, SYNTAX_IF},
                  {TOKEN_FOR, SYNTAX_EACH},      {TOKEN_WHILE, SYNTAX_WHILE},     {TOKEN_REPEAT, SYNTAX_REPEAT},
                  {TOKEN_DO, SYNTAX_DO},         {TOKEN_RETURN, SYNTAX_RETURN},   {TOKEN_BREAK, SYNTAX_BREAK}};
    if (p->token.kind == '@') {
        skip_statement_attributes(p);
    }
    const sinewi_token opening = p->token;
    if (opening.kind == TOKEN_NAME || opening.kind == '(') {
        return parse_assignment_or_call(p);
    }
    size_t found = 0;
    while (starts[found].token != opening.kind) {
        if (++found == SINEWI_COUNT(starts)) {
            sinewi_parser_refuse(p, "a statement");
        }
    }
    syntax *node = sinewi_parser_node(p, starts[found].kind);
    sinewi_parser_advance(p);
    switch (opening.kind) {
    case TOKEN_LOCAL: return parse_declaration(p, node, false);
    case TOKEN_FUNCTION: return parse_named_function(p, node, &opening);
    case TOKEN_IF: return parse_if(p, node, &opening);
    case TOKEN_FOR: return parse_for(p, node, &opening);
    case TOKEN_WHILE: node->first = sinewi_parse_expression(p); return parse_loop_body(p, node, NULL, &opening);
    case TOKEN_REPEAT: return parse_repeat(p, node, &opening);
    case TOKEN_BREAK: return parse_jump(p, node, SYNTAX_BREAK);
    case TOKEN_RETURN:
        node->first = at_block_end(p) || p->token.kind == ';' ? NULL : sinewi_parse_expressions(p);
        break;
    default:
        node->body = sinewi_parse_block(p);
        sinewi_parser_close(p, TOKEN_END, &opening);
        break;
    }
    return node;
}
