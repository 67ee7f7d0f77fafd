#include "script/luau/parser.h"

#include <string.h>

/* It bounds the recursion of the parser and of the lowering. */
enum { DEEPEST = 1000 };

void sinewi_parser_advance(parser *p)
{
    p->previous_line = p->token.last_line;
    p->token = p->ahead.kind != 0 ? p->ahead : sinewi_lex(p->lexer);
    p->ahead.kind = 0;
}

int sinewi_parser_peek(parser *p)
{
    if (p->ahead.kind == 0) {
        p->ahead = sinewi_lex(p->lexer);
    }
    return p->ahead.kind;
}

bool sinewi_parser_accept(parser *p, int kind)
{
    if (p->token.kind != kind) {
        return false;
    }
    sinewi_parser_advance(p);
    return true;
}

void sinewi_parser_refuse(parser *p, const char *expected)
{
    char spare[2], quoted[80];
    const int kind = p->token.kind;
    sinewi_format(quoted, sizeof quoted, "'%.60s'",
                  kind == TOKEN_NAME ? p->token.text : sinewi_token_spelling(kind, spare));
    const char *found = quoted;
    switch (kind) {
    case TOKEN_EOF: found = "the end of the file"; break;
    case TOKEN_NUMBER: found = "a number"; break;
    case TOKEN_STRING: found = "a string"; break;
    case TOKEN_TEMPLATE_WHOLE:
    case TOKEN_TEMPLATE_START: found = "an interpolated string"; break;
    case TOKEN_TEMPLATE_MIDDLE:
    case TOKEN_TEMPLATE_END: found = "'}'"; break;
    default: break;
    }
    sinewi_lexer_fail(p->lexer, kind == TOKEN_EOF ? SINEWI_MAX(p->previous_line, 1) : p->token.line,
                      "expected %s, got %s", expected, found);
}

void sinewi_parser_expect(parser *p, int kind, const char *where)
{
    if (!sinewi_parser_accept(p, kind)) {
        char spare[2], expected[128];
        sinewi_format(expected, sizeof expected, "'%s' %s", sinewi_token_spelling(kind, spare), where);
        sinewi_parser_refuse(p, expected);
    }
}

void sinewi_parser_close(parser *p, int kind, const sinewi_token *opening)
{
    if (!sinewi_parser_accept(p, kind)) {
        char spare[2], where[64];
        sinewi_format(where, sizeof where, "to close '%s' at line %d", sinewi_token_spelling(opening->kind, spare),
                      opening->line);
        sinewi_parser_expect(p, kind, where);
    }
}

bool sinewi_parser_at_word(const parser *p, const char *word)
{
    return p->token.kind == TOKEN_NAME && strcmp(p->token.text, word) == 0;
}

void sinewi_parser_descend(parser *p)
{
    if (++p->depth > DEEPEST) {
        sinewi_lexer_fail(p->lexer, p->token.line, "this is nested more than %d deep; split it up", DEEPEST);
    }
}

syntax *sinewi_parser_node(parser *p, sinewi_syntax_kind kind)
{
    syntax *node = sinewi_lexer_allocate(p->lexer, sizeof *node);
    *node = (syntax){
        .kind = kind, .token = p->token.kind, .line = p->token.line, .text = p->token.text, .size = p->token.size};
    return node;
}

syntax *sinewi_parse_name(parser *p, sinewi_syntax_kind kind, const char *expected)
{
    syntax *name = sinewi_parser_node(p, kind);
    if (!sinewi_parser_accept(p, TOKEN_NAME)) {
        sinewi_parser_refuse(p, expected);
    }
    return name;
}

void sinewi_parser_declare(parser *p, const syntax *names, bool is_constant)
{
    for (const syntax *name = names; name != NULL; name = name->next) {
        variable *declared = sinewi_lexer_allocate(p->lexer, sizeof *declared);
        *declared = (variable){.outer = p->scope, .name = name->text, .is_constant = is_constant};
        p->scope = declared;
    }
}

variable *sinewi_parser_find(const parser *p, const char *name)
{
    variable *found = p->scope;
    while (found != NULL && (found->name[0] != name[0] || strcmp(found->name, name) != 0)) {
        found = found->outer;
    }
    return found;
}

sinewi_syntax *sinewi_parse(sinewi_lexer *lexer)
{
    parser p = {.lexer = lexer, .token = {.line = 1, .text = ""}};
    syntax *chunk = sinewi_parser_node(&p, SYNTAX_FUNCTION);
    chunk->first = sinewi_parser_node(&p, SYNTAX_KEYWORD);
    chunk->first->token = TOKEN_DOTS;
    p.in = (enclosure){.function = chunk, .takes_varargs = true};
    sinewi_parser_advance(&p);
    chunk->body = sinewi_parse_block(&p);
    if (p.token.kind != TOKEN_EOF) {
        sinewi_parser_refuse(&p, "the end of the file");
    }
    return chunk;
}
