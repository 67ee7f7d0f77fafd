/* expressions.c: parses expressions, and the functions and tables among them. */
#include "script/luau/parser.h"

enum { UNARY_POWER = 7 };

static syntax *parse_above(parser *p, int power);

/* A node for the token that the parser is at, which is then passed. */
static syntax *take(parser *p, sinewi_syntax_kind kind)
{
    syntax *node = sinewi_parser_node(p, kind);
    sinewi_parser_advance(p);
    return node;
}

syntax *sinewi_parse_expression(parser *p)
{
    return parse_above(p, 0);
}

syntax *sinewi_parse_expressions(parser *p)
{
    syntax *first = sinewi_parse_expression(p);
    for (syntax *last = first; sinewi_parser_accept(p, ','); last = last->next) {
        last->next = sinewi_parse_expression(p);
    }
    return first;
}

syntax *sinewi_parse_binding(parser *p)
{
    syntax *name = sinewi_parse_name(p, SYNTAX_LOCAL, "a name");
    if (sinewi_parser_accept(p, ':')) {
        sinewi_skip_type(p);
    }
    return name;
}

syntax *sinewi_parse_function(parser *p, const sinewi_token *opening, bool has_self)
{
    syntax *function = sinewi_parser_node(p, SYNTAX_FUNCTION), **tail = &function->first;
    const enclosure outside = p->in;
    variable *scope = p->scope;
    p->in = (enclosure){.function = function};
    if (has_self) {
        *tail = sinewi_parser_node(p, SYNTAX_LOCAL);
        (*tail)->text = "self";
        tail = &(*tail)->next;
    }
    sinewi_skip_generics(p, false);
    const sinewi_token bracket = p->token;
    sinewi_parser_expect(p, '(', "before the function's parameters");
    for (bool more = p->token.kind != ')'; more; more = !p->in.takes_varargs && sinewi_parser_accept(p, ',')) {
        p->in.takes_varargs = p->token.kind == TOKEN_DOTS;
        *tail = p->in.takes_varargs ? take(p, SYNTAX_KEYWORD) : sinewi_parse_binding(p);
        tail = &(*tail)->next;
    }
    if (p->in.takes_varargs && sinewi_parser_accept(p, ':')) {
        sinewi_skip_types(p);
    }
    sinewi_parser_close(p, ')', &bracket);
    if (sinewi_parser_accept(p, ':')) {
        sinewi_skip_types(p);
    }
    sinewi_parser_declare(p, function->first, false);
    function->body = sinewi_parse_block(p);
    sinewi_parser_close(p, TOKEN_END, opening);
    p->in = outside;
    p->scope = scope;
    return function;
}

static syntax *parse_item(parser *p)
{
    const sinewi_token opening = p->token;
    if (opening.kind != '[' && (opening.kind != TOKEN_NAME || sinewi_parser_peek(p) != '=')) {
        return sinewi_parse_expression(p);
    }
    syntax *pair = sinewi_parser_node(p, SYNTAX_PAIR);
    if (sinewi_parser_accept(p, '[')) {
        pair->first = sinewi_parse_expression(p);
        sinewi_parser_close(p, ']', &opening);
    } else {
        pair->first = take(p, SYNTAX_STRING);
    }
    sinewi_parser_expect(p, '=', "after the key");
    pair->second = sinewi_parse_expression(p);
    return pair;
}

static syntax *parse_table(parser *p)
{
    const sinewi_token opening = p->token;
    syntax *table = take(p, SYNTAX_TABLE);
    for (syntax **tail = &table->first; p->token.kind != '}'; tail = &(*tail)->next) {
        *tail = parse_item(p);
        if (!sinewi_parser_accept(p, ',') && !sinewi_parser_accept(p, ';')) {
            break;
        }
    }
    sinewi_parser_close(p, '}', &opening);
    return table;
}

static bool at_arguments(const parser *p)
{
    return p->token.kind == '(' || p->token.kind == '{' || p->token.kind == TOKEN_STRING;
}

static syntax *parse_arguments(parser *p)
{
    const sinewi_token opening = p->token;
    if (opening.kind == '{') {
        return parse_table(p);
    }
    if (opening.kind == TOKEN_STRING) {
        return take(p, SYNTAX_STRING);
    }
    if (opening.kind == '(' && opening.line != p->previous_line) {
        sinewi_lexer_fail(p->lexer, opening.line,
                          "this '(' could call what ends the line before, or start a statement; join the lines, or put "
                          "';' before it");
    }
    sinewi_parser_expect(p, '(', "before the arguments");
    syntax *arguments = p->token.kind == ')' ? NULL : sinewi_parse_expressions(p);
    sinewi_parser_close(p, ')', &opening);
    return arguments;
}

void sinewi_skip_attributes(parser *p)
{
    while (sinewi_parser_accept(p, '@')) {
        const sinewi_token opening = p->token;
        const bool is_list = sinewi_parser_accept(p, '[');
        do {
            sinewi_parse_name(p, SYNTAX_STRING, "the name of an attribute");
            if (is_list && at_arguments(p)) {
                parse_arguments(p);
            }
        } while (is_list && sinewi_parser_accept(p, ','));
        if (is_list) {
            sinewi_parser_close(p, ']', &opening);
        }
    }
}

syntax *sinewi_parse_variable(parser *p)
{
    syntax *name = sinewi_parse_name(p, SYNTAX_GLOBAL, "a name");
    const variable *found = sinewi_parser_find(p, name->text);
    if (found != NULL && found->skipped_at > 0) {
        sinewi_lexer_fail(p->lexer, name->line,
                          "'until' cannot use %s, because the continue at line %d jumps over its declaration",
                          name->text, found->skipped_at);
    }
    name->kind = found ? SYNTAX_LOCAL : SYNTAX_GLOBAL;
    return name;
}

/* <<T>>, after a function. */
static bool skip_instantiation(parser *p)
{
    const sinewi_token opening = p->token;
    if (opening.kind != '<' || sinewi_parser_peek(p) != '<') {
        return false;
    }
    sinewi_parser_advance(p);
    sinewi_skip_type_arguments(p);
    sinewi_parser_close(p, '>', &opening);
    return true;
}

/* NULL when nothing more follows the object. */
static syntax *parse_suffix(parser *p, syntax *object)
{
    skip_instantiation(p);
    const sinewi_token opening = p->token;
    if (opening.kind != '.' && opening.kind != '[' && opening.kind != ':' && !at_arguments(p)) {
        return NULL;
    }
    syntax *node = sinewi_parser_node(p, SYNTAX_INDEX);
    node->first = object;
    if (sinewi_parser_accept(p, '.')) {
        node->second = sinewi_parse_name(p, SYNTAX_STRING, "the name of a field");
    } else if (sinewi_parser_accept(p, '[')) {
        node->second = sinewi_parse_expression(p);
        sinewi_parser_close(p, ']', &opening);
    } else {
        node->kind = SYNTAX_CALL;
        node->text = NULL;
        if (sinewi_parser_accept(p, ':')) {
            node->text = sinewi_parse_name(p, SYNTAX_STRING, "the name of a method")->text;
            skip_instantiation(p);
        }
        node->second = parse_arguments(p);
        p->in.function->calls = true;
    }
    return node;
}

syntax *sinewi_parse_chain(parser *p)
{
    const sinewi_token opening = p->token;
    const int32_t depth = p->depth;
    syntax *node = NULL;
    if (opening.kind == '(') {
        node = take(p, SYNTAX_GROUP);
        node->first = sinewi_parse_expression(p);
        sinewi_parser_close(p, ')', &opening);
    } else if (opening.kind == TOKEN_NAME) {
        node = sinewi_parse_variable(p);
    } else {
        sinewi_parser_refuse(p, opening.kind == '!' ? "an expression (Luau writes ! as not)" : "an expression");
    }
    for (syntax *longer; (longer = parse_suffix(p, node)) != NULL; node = longer) {
        sinewi_parser_descend(p);
    }
    p->depth = depth;
    return node;
}

static syntax *parse_choice(parser *p)
{
    sinewi_parser_descend(p);
    syntax *choice = take(p, SYNTAX_CHOICE);
    choice->first = sinewi_parse_expression(p);
    sinewi_parser_expect(p, TOKEN_THEN, "after the condition");
    choice->second = sinewi_parse_expression(p);
    if (p->token.kind == TOKEN_ELSEIF) {
        choice->body = parse_choice(p);
    } else {
        sinewi_parser_expect(p, TOKEN_ELSE, "in an if-expression");
        choice->body = sinewi_parse_expression(p);
    }
    p->depth--;
    return choice;
}

static syntax *parse_template(parser *p)
{
    syntax *template = sinewi_parser_node(p, SYNTAX_TEMPLATE);
    syntax *last = template->first = take(p, SYNTAX_STRING);
    while (last->token != TOKEN_TEMPLATE_END) {
        last->next = sinewi_parse_expression(p);
        if (p->token.kind != TOKEN_TEMPLATE_MIDDLE && p->token.kind != TOKEN_TEMPLATE_END) {
            sinewi_parser_refuse(p, "'}' after the interpolated expression");
        }
        last = last->next->next = take(p, SYNTAX_STRING);
    }
    return template;
}

static syntax *parse_simple(parser *p)
{
    if (p->token.kind == TOKEN_DOTS && !p->in.takes_varargs) {
        sinewi_lexer_fail(p->lexer, p->token.line, "'...' is used in a function that does not take it");
    }
    switch (p->token.kind) {
    case TOKEN_DOTS:
    case TOKEN_NIL:
    case TOKEN_TRUE:
    case TOKEN_FALSE: return take(p, SYNTAX_KEYWORD);
    case TOKEN_NUMBER: return take(p, SYNTAX_NUMBER);
    case TOKEN_STRING:
    case TOKEN_TEMPLATE_WHOLE: return take(p, SYNTAX_STRING);
    case TOKEN_TEMPLATE_START: return parse_template(p);
    case TOKEN_IF: return parse_choice(p);
    case '{': return parse_table(p);
    case '@':
    case TOKEN_FUNCTION: {
        sinewi_skip_attributes(p);
        const sinewi_token opening = p->token;
        sinewi_parser_expect(p, TOKEN_FUNCTION, "after an attribute");
        return sinewi_parse_function(p, &opening, false);
    }
    default: return sinewi_parse_chain(p);
    }
}

static syntax *parse_operand(parser *p)
{
    if (p->token.kind == TOKEN_NOT || p->token.kind == '-' || p->token.kind == '#') {
        syntax *unary = take(p, SYNTAX_UNARY);
        unary->first = parse_above(p, UNARY_POWER);
        return unary;
    }
    syntax *value = parse_simple(p);
    if (!sinewi_parser_accept(p, TOKEN_CAST)) {
        return value;
    }
    syntax *cast = sinewi_parser_node(p, SYNTAX_GROUP);
    cast->line = value->line;
    cast->first = value;
    sinewi_skip_type(p);
    return cast;
}

/* How tightly it binds; 0 for a token that is no binary operator. */
static int power_of(int token)
{
    switch (token) {
    case TOKEN_OR: return 1;
    case TOKEN_AND: return 2;
    case '<':
    case '>':
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL: return 3;
    case TOKEN_CONCAT: return 4;
    case '+':
    case '-': return 5;
    case '*':
    case '/':
    case '%':
    case TOKEN_FLOOR_DIVIDE: return 6;
    case '^': return UNARY_POWER + 1;
    default: return 0;
    }
}

static syntax *parse_above(parser *p, int power)
{
    const int32_t depth = p->depth;
    sinewi_parser_descend(p);
    syntax *left = parse_operand(p);
    while (power_of(p->token.kind) > power) {
        syntax *binary = take(p, SYNTAX_BINARY);
        const bool from_right = binary->token == '^' || binary->token == TOKEN_CONCAT;
        binary->first = left;
        binary->second = parse_above(p, power_of(binary->token) - from_right);
        left = binary;
        sinewi_parser_descend(p);
    }
    p->depth = depth;
    return left;
}
