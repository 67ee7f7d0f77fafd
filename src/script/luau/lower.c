/* lower.c: writes the tree out as Lua 5.4.
 *
 * Invariant: nothing is written before a thing that stood earlier in the source, so each node can be put on the
 * line that it came from, and errors need no map. The two languages give operators the same precedence. */
#include "script/luau/syntax.h"

#include <string.h>

typedef sinewi_syntax syntax;

typedef struct writer {
    sinewi_lexer *lexer;
    char *text;
    size_t size, capacity;
    int32_t line;
} writer;

/* At each loop's turn and each call, as in Luau. A hook would do too, but it slows every instruction. */
#define TICK " _luau_left=_luau_left-1 if _luau_left<0 then _luau_left=_luau_tick() end "

static void write_expression(writer *w, const syntax *node);
static void write_statements(writer *w, const syntax *first, const syntax *end);

static void put_bytes(writer *w, const char *bytes, size_t size)
{
    if (w->capacity - w->size < size) {
        w->capacity = 2 * w->capacity + size;
        w->text = memcpy(sinewi_lexer_allocate(w->lexer, w->capacity), w->text, w->size);
    }
    memcpy(w->text + w->size, bytes, size);
    w->size += size;
}

static void put(writer *w, const char *text)
{
    put_bytes(w, text, strlen(text));
}

static void put_token(writer *w, int kind)
{
    char spare[2];
    put(w, " ");
    put(w, sinewi_token_spelling(kind, spare));
    put(w, " ");
}

static void put_label(writer *w, const char *before, int32_t label, const char *after)
{
    char text[48];
    sinewi_format(text, sizeof text, "%scontinue%d%s", before, label, after);
    put(w, text);
}

static void go_to_line(writer *w, int32_t line)
{
    for (; w->line < line; w->line++) {
        put(w, "\n");
    }
}

static void put_string(writer *w, const char *text, size_t size)
{
    put(w, "\"");
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)text[i] < ' ' || text[i] == '"' || text[i] == '\\') {
            char escape[8];
            sinewi_format(escape, sizeof escape, "\\%03d", text[i]);
            put(w, escape);
        } else {
            put_bytes(w, text + i, 1);
        }
    }
    put(w, "\"");
}

/* Names that are ordinary in Luau, but not in the lowered code. */
static bool is_reserved(const char *name)
{
    return strcmp(name, "goto") == 0 || strcmp(name, "_ENV") == 0 || strncmp(name, "_luau_", 6) == 0;
}

static void write_name(writer *w, const syntax *name)
{
    if (!is_reserved(name->text)) {
        put(w, name->text);
    } else if (name->kind == SYNTAX_LOCAL) {
        put(w, "_luau__");
        put(w, name->text);
    } else {
        put(w, "_ENV[");
        put_string(w, name->text, name->size);
        put(w, "]");
    }
}

static void write_between(writer *w, const char *before, const syntax *node, const char *after)
{
    put(w, before);
    write_expression(w, node);
    put(w, after);
}

static void write_list(writer *w, const syntax *first)
{
    for (const syntax *node = first; node != NULL; node = node->next) {
        write_between(w, "", node, node->next ? "," : "");
    }
}

/* As an argument that must be one value. */
static void write_single(writer *w, const syntax *node)
{
    const bool may_be_many = node->kind == SYNTAX_CALL || (node->kind == SYNTAX_KEYWORD && node->token == TOKEN_DOTS);
    write_between(w, may_be_many ? "(" : "", node, may_be_many ? ")" : "");
}

/* Lua makes an integer of a whole key anyway, and is faster when it is given one. */
static void write_key(writer *w, const syntax *key)
{
    const size_t digits = key->kind == SYNTAX_NUMBER ? strspn(key->text, "0123456789") : 0;
    if (digits > 0 && digits <= 3 && strcmp(key->text + digits, ".0") == 0) {
        put(w, "[");
        put_bytes(w, key->text, digits);
        put(w, "]");
    } else {
        write_between(w, "[", key, "]");
    }
}

static bool is_operation(const syntax *node, int token)
{
    return node->kind == SYNTAX_BINARY && node->token == token;
}

/* Whether it can be neither nil nor false. */
static bool is_truthy(const syntax *node)
{
    switch (node->kind) {
    case SYNTAX_NUMBER:
    case SYNTAX_STRING:
    case SYNTAX_TEMPLATE:
    case SYNTAX_TABLE:
    case SYNTAX_FUNCTION: return true;
    case SYNTAX_KEYWORD: return node->token == TOKEN_TRUE;
    case SYNTAX_GROUP: return is_truthy(node->first);
    case SYNTAX_UNARY: return node->token == '#' || (node->token == '-' && node->first->kind == SYNTAX_NUMBER);
    default: return false;
    }
}

/* With `and` and `or`, not a function, which could not see the `...` round it. */
static void write_choice(writer *w, const syntax *choice)
{
    bool needs_box = false;
    for (const syntax *c = choice; c->kind == SYNTAX_CHOICE; c = c->body) {
        needs_box = needs_box || !is_truthy(c->second);
    }
    put(w, needs_box ? "_luau_unbox(" : "(");
    for (; choice->kind == SYNTAX_CHOICE; choice = choice->body) {
        write_between(w, "(", choice->first, ") and ");
        put(w, is_truthy(choice->second) ? "(" : "_luau_box(");
        write_single(w, choice->second);
        put(w, ") or ");
    }
    write_between(w, "(", choice, "))");
}

static const char *helper_for(int token)
{
    return token == TOKEN_CONCAT ? "_luau_concat(" : token == '%' ? "_luau_modulo(" : NULL;
}

static void write_binary(writer *w, const syntax *node)
{
    const char *helper = helper_for(node->token);
    if (helper == NULL) {
        write_expression(w, node->first);
        go_to_line(w, node->line);
        put_token(w, node->token);
        write_expression(w, node->second);
        return;
    }
    const syntax *leftmost = node;
    while (leftmost->kind == SYNTAX_BINARY || leftmost->kind == SYNTAX_INDEX || leftmost->kind == SYNTAX_CALL) {
        leftmost = leftmost->first;
    }
    go_to_line(w, leftmost->line);
    write_between(w, helper, node->first, ",");
    for (; node->token == TOKEN_CONCAT && is_operation(node->second, TOKEN_CONCAT); node = node->second) {
        write_between(w, "", node->second->first, ",");
    }
    write_single(w, node->second);
    put(w, ")");
}

static void write_call(writer *w, const syntax *call)
{
    const bool is_goto = call->text != NULL && strcmp(call->text, "goto") == 0;
    write_between(w, is_goto ? "_luau_method(" : "", call->first, is_goto ? ",'goto')" : "");
    go_to_line(w, call->line);
    if (call->text != NULL && !is_goto) {
        put(w, ":");
        put(w, call->text);
    }
    put(w, "(");
    write_list(w, call->second);
    put(w, ")");
}

static void write_function(writer *w, const syntax *function)
{
    put(w, "(");
    write_list(w, function->first);
    put(w, function->calls ? ")" TICK : ") ");
    write_statements(w, function->body, NULL);
    put(w, " end");
}

static void write_template(writer *w, const syntax *template)
{
    put(w, "_luau_interpolate(");
    const char *separator = "";
    for (const syntax *piece = template->first; piece != NULL; piece = piece->next) {
        if (piece->kind != SYNTAX_STRING || piece->size > 0) {
            put(w, separator);
            write_single(w, piece);
            separator = ",";
        }
    }
    put(w, ")");
}

static void write_expression(writer *w, const syntax *node)
{
    /* These have the line of their operator, which comes after their first operand. */
    if (node->kind != SYNTAX_BINARY && node->kind != SYNTAX_INDEX && node->kind != SYNTAX_CALL) {
        go_to_line(w, node->line);
    }
    switch (node->kind) {
    case SYNTAX_KEYWORD: put_token(w, node->token); break;
    case SYNTAX_NUMBER: put(w, node->text); break;
    case SYNTAX_STRING: put_string(w, node->text, node->size); break;
    case SYNTAX_GROUP: write_between(w, "(", node->first, ")"); break;
    case SYNTAX_CALL: write_call(w, node); break;
    case SYNTAX_BINARY: write_binary(w, node); break;
    case SYNTAX_CHOICE: write_choice(w, node); break;
    case SYNTAX_TEMPLATE: write_template(w, node); break;
    case SYNTAX_INDEX:
        write_expression(w, node->first);
        go_to_line(w, node->line);
        write_key(w, node->second);
        break;
    case SYNTAX_UNARY:
        if (node->token == '#') {
            write_between(w, "(#", node->first, "+0.0)");
        } else {
            put_token(w, node->token);
            write_expression(w, node->first);
        }
        break;
    case SYNTAX_TABLE:
        put(w, "{");
        write_list(w, node->first);
        put(w, "}");
        break;
    case SYNTAX_PAIR:
        write_key(w, node->first);
        write_between(w, "=", node->second, "");
        break;
    case SYNTAX_FUNCTION:
        put(w, "function");
        write_function(w, node);
        break;
    default: write_name(w, node); break;
    }
}

/* Such a part of a compound assignment's target needs no temporary, and so keeps its name in error messages. */
static bool is_plain(const syntax *node)
{
    return node->kind == SYNTAX_LOCAL || node->kind == SYNTAX_STRING || node->kind == SYNTAX_NUMBER;
}

static void write_target(writer *w, const syntax *target)
{
    if (target->kind != SYNTAX_INDEX) {
        write_expression(w, target);
        return;
    }
    if (is_plain(target->first)) {
        write_expression(w, target->first);
    } else {
        put(w, "_luau_object");
    }
    if (is_plain(target->second)) {
        write_key(w, target->second);
    } else {
        put(w, "[_luau_key]");
    }
}

static void write_compound(writer *w, const syntax *node)
{
    const syntax *target = node->first;
    const char *helper = helper_for(node->token);
    put(w, "do ");
    if (target->kind == SYNTAX_INDEX && !is_plain(target->first)) {
        write_between(w, "local _luau_object=", target->first, ";");
    }
    if (target->kind == SYNTAX_INDEX && !is_plain(target->second)) {
        write_between(w, "local _luau_key=", target->second, ";");
    }
    write_target(w, target);
    put(w, "=");
    put(w, helper ? helper : "(");
    write_target(w, target);
    put_token(w, helper ? ',' : node->token);
    write_between(w, "(", node->second, ")) end");
}

/* A continue jumps to just after a block that holds the rest of the body, so it enters no local's scope. */
static void write_loop_body(writer *w, const syntax *loop, const syntax *first_skipped)
{
    put(w, TICK);
    if (loop->label == 0) {
        write_statements(w, loop->body, NULL);
        return;
    }
    write_statements(w, loop->body, first_skipped);
    put(w, "do ");
    write_statements(w, first_skipped, NULL);
    put_label(w, " end ::", loop->label, "::");
}

static void write_loop(writer *w, const syntax *loop)
{
    if (loop->kind == SYNTAX_WHILE) {
        write_between(w, "while ", loop->first, " do");
    } else {
        put(w, "for ");
        write_list(w, loop->first);
        put(w, loop->kind == SYNTAX_COUNT ? "=" : " in _luau_iterate(");
        write_list(w, loop->second);
        put(w, loop->kind == SYNTAX_COUNT ? " do" : ") do");
    }
    write_loop_body(w, loop, loop->body);
    put(w, " end");
}

static void write_if(writer *w, const syntax *node)
{
    for (const syntax *branch = node->first; branch != NULL; branch = branch->next) {
        if (branch->first != NULL) {
            write_between(w, branch == node->first ? "if " : " elseif ", branch->first, " then ");
        } else {
            put(w, " else ");
        }
        write_statements(w, branch->body, NULL);
    }
    put(w, " end");
}

/* Luau makes no tail calls: error levels and tracebacks count every call. Lua makes none where something is to be
 * closed. */
static void write_return(writer *w, const syntax *values)
{
    const bool is_tail = values != NULL && values->next == NULL &&
                         (values->kind == SYNTAX_CALL || values->kind == SYNTAX_TEMPLATE ||
                          (values->kind == SYNTAX_BINARY && helper_for(values->token) != NULL));
    put(w, is_tail ? "do local _luau_stay<close> return " : "return ");
    write_list(w, values);
    put(w, is_tail ? " end" : "");
}

static void write_statement(writer *w, const syntax *node)
{
    if (node->kind != SYNTAX_CALL) {
        go_to_line(w, node->line);
    }
    switch (node->kind) {
    case SYNTAX_DECLARE:
    case SYNTAX_ASSIGN:
        put(w, node->kind == SYNTAX_DECLARE ? "local " : "");
        write_list(w, node->first);
        put(w, node->second ? "=" : "");
        write_list(w, node->second);
        break;
    case SYNTAX_DECLARE_FUNCTION:
        write_between(w, "local function ", node->first, "");
        write_function(w, node->second);
        break;
    case SYNTAX_DO:
        put(w, "do ");
        write_statements(w, node->body, NULL);
        put(w, " end");
        break;
    case SYNTAX_REPEAT:
        put(w, "repeat");
        write_loop_body(w, node, node->second);
        write_between(w, " until ", node->first, "");
        break;
    case SYNTAX_WHILE:
    case SYNTAX_COUNT:
    case SYNTAX_EACH: write_loop(w, node); break;
    case SYNTAX_COMPOUND: write_compound(w, node); break;
    case SYNTAX_IF: write_if(w, node); break;
    case SYNTAX_RETURN: write_return(w, node->first); break;
    case SYNTAX_BREAK: put(w, "break"); break;
    case SYNTAX_CONTINUE: put_label(w, "goto ", node->label, ""); break;
    default: write_expression(w, node); break;
    }
}

static void write_statements(writer *w, const syntax *first, const syntax *end)
{
    for (const syntax *node = first; node != end; node = node->next) {
        write_statement(w, node);
        put(w, ";");
    }
}

static sinew_result lower(writer *w)
{
    if (setjmp(w->lexer->failed) != 0) {
        return w->lexer->error.code;
    }
    const syntax *chunk = sinewi_parse(w->lexer);
    w->capacity = 2 * (size_t)(w->lexer->end - w->lexer->start) + 256;
    w->text = sinewi_lexer_allocate(w->lexer, w->capacity);
    /* As upvalues, the helpers take none of the script's 200 locals. The first upvalue is always the globals. */
    put(w, "local " SINEWI_LUAU_HELPERS "=... local _luau_left=0 return function(...) do local _=_ENV end ");
    write_statements(w, chunk->body, NULL);
    put(w, " end");
    return SINEW_OK;
}

sinew_result sinewi_luau_lower(sinewi_arena *arena, const char *name, const char *source, size_t size,
                               const char **out_lua, size_t *out_size, sinew_error *error)
{
    sinewi_lexer lexer = {.arena = arena, .name = name, .start = source, .at = source, .end = source + size, .line = 1};
    writer w = {.lexer = &lexer, .line = 1};
    const sinew_result result = lower(&w);
    if (result != SINEW_OK) {
        return SINEWI_FAIL(error, result, "%s", lexer.error.message);
    }
    *out_lua = w.text;
    *out_size = w.size;
    return SINEW_OK;
}
