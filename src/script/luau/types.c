/* types.c: reads types, to find where they end and whether they are well formed. Nothing of them is kept. */
#include "script/luau/parser.h"

static void skip_compound(parser *p, bool pack_allowed);

void sinewi_skip_type(parser *p)
{
    skip_compound(p, false);
}

static void close_angle(parser *p, const sinewi_token *opening)
{
    /* In `local a: List<T>= b` the lexer has seen >=. */
    if (p->token.kind == TOKEN_GREATER_EQUAL) {
        p->token.kind = '=';
    } else {
        sinewi_parser_close(p, '>', opening);
    }
}

/* ...T or T... */
static bool skip_variadic(parser *p)
{
    if (sinewi_parser_accept(p, TOKEN_DOTS)) {
        sinewi_skip_type(p);
        return true;
    }
    if (p->token.kind == TOKEN_NAME && sinewi_parser_peek(p) == TOKEN_DOTS) {
        sinewi_parser_advance(p);
        sinewi_parser_advance(p);
        return true;
    }
    return false;
}

void sinewi_skip_types(parser *p)
{
    if (!skip_variadic(p)) {
        skip_compound(p, true);
    }
}

void sinewi_skip_generics(parser *p, bool with_defaults)
{
    const sinewi_token opening = p->token;
    if (!sinewi_parser_accept(p, '<')) {
        return;
    }
    do {
        sinewi_parse_name(p, SYNTAX_LOCAL, "the name of a generic type");
        sinewi_parser_accept(p, TOKEN_DOTS);
        if (with_defaults && sinewi_parser_accept(p, '=')) {
            sinewi_skip_types(p);
        }
    } while (sinewi_parser_accept(p, ','));
    close_angle(p, &opening);
}

void sinewi_skip_type_arguments(parser *p)
{
    const sinewi_token opening = p->token;
    sinewi_parser_advance(p);
    if (p->token.kind != '>') {
        do {
            sinewi_skip_types(p);
        } while (sinewi_parser_accept(p, ','));
    }
    close_angle(p, &opening);
}

static void skip_table(parser *p)
{
    const sinewi_token opening = p->token;
    sinewi_parser_advance(p);
    for (bool is_first = true; p->token.kind != '}'; is_first = false) {
        if (sinewi_parser_at_word(p, "read") || sinewi_parser_at_word(p, "write")) {
            const int after = sinewi_parser_peek(p);
            if (after != ':' && after != '}') {
                sinewi_parser_advance(p);
            }
        }
        const sinewi_token key = p->token;
        if (sinewi_parser_accept(p, '[')) {
            sinewi_skip_type(p);
            sinewi_parser_close(p, ']', &key);
        } else if (is_first && (key.kind != TOKEN_NAME || sinewi_parser_peek(p) != ':')) {
            sinewi_skip_type(p);
            break;
        } else {
            sinewi_parse_name(p, SYNTAX_STRING, "the name of a field");
        }
        sinewi_parser_expect(p, ':', "before the field's type");
        sinewi_skip_type(p);
        if (!sinewi_parser_accept(p, ',') && !sinewi_parser_accept(p, ';')) {
            break;
        }
    }
    sinewi_parser_close(p, '}', &opening);
}

/* A function's type, a type in brackets, or a pack, for which it gives true. */
static bool skip_brackets(parser *p, bool pack_allowed)
{
    bool needs_arrow = p->token.kind == '<', is_variadic = false;
    sinewi_skip_generics(p, false);
    const sinewi_token opening = p->token;
    sinewi_parser_expect(p, '(', "before the types of the parameters");
    int32_t count = 0;
    while (p->token.kind != ')' && !is_variadic && (count == 0 || sinewi_parser_accept(p, ','))) {
        if (p->token.kind == TOKEN_NAME && sinewi_parser_peek(p) == ':') {
            sinewi_parser_advance(p);
            sinewi_parser_advance(p);
            needs_arrow = true;
        }
        is_variadic = skip_variadic(p);
        if (!is_variadic) {
            sinewi_skip_type(p);
        }
        count++;
    }
    sinewi_parser_close(p, ')', &opening);
    const bool is_pack = count != 1 || is_variadic;
    if (p->token.kind != TOKEN_ARROW && !needs_arrow && (pack_allowed || !is_pack)) {
        return is_pack;
    }
    sinewi_parser_expect(p, TOKEN_ARROW, "after the types of the parameters");
    sinewi_skip_types(p);
    return false;
}

static void skip_named(parser *p)
{
    const bool is_typeof = sinewi_parser_at_word(p, "typeof");
    sinewi_parse_name(p, SYNTAX_STRING, "a type");
    const sinewi_token opening = p->token;
    if (sinewi_parser_accept(p, '.')) {
        sinewi_parse_name(p, SYNTAX_STRING, "the name of a type");
    } else if (is_typeof) {
        sinewi_parser_expect(p, '(', "after typeof");
        sinewi_parse_expression(p);
        sinewi_parser_close(p, ')', &opening);
        return;
    }
    if (p->token.kind == '<') {
        sinewi_skip_type_arguments(p);
    }
}

static bool skip_simple(parser *p, bool pack_allowed)
{
    switch (p->token.kind) {
    case TOKEN_NIL:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_STRING: sinewi_parser_advance(p); break;
    case '{': skip_table(p); break;
    case '(':
    case '<': return skip_brackets(p, pack_allowed);
    default: skip_named(p); break;
    }
    return false;
}

static void skip_compound(parser *p, bool pack_allowed)
{
    sinewi_parser_descend(p);
    const bool has_lead = sinewi_parser_accept(p, '|') || sinewi_parser_accept(p, '&');
    const bool is_pack = skip_simple(p, pack_allowed && !has_lead);
    while (!is_pack) {
        if (sinewi_parser_accept(p, '|') || sinewi_parser_accept(p, '&')) {
            skip_simple(p, false);
        } else if (!sinewi_parser_accept(p, '?')) {
            break;
        }
    }
    p->depth--;
}
