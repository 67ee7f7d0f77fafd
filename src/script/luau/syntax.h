/* syntax.h: a script as a tree, with its types left out. */
#ifndef SINEWI_SYNTAX_H
#define SINEWI_SYNTAX_H

#include "script/luau/lexer.h"

/* Beside each is what its `first`, `second` and `body` hold. A plural is a list. */
typedef enum sinewi_syntax_kind {
    SYNTAX_KEYWORD, /* nil, true, false or ..., by `token`. */
    SYNTAX_NUMBER,
    SYNTAX_STRING,
    SYNTAX_LOCAL,
    SYNTAX_GLOBAL,
    SYNTAX_GROUP,    /* expression, of which one value is kept */
    SYNTAX_INDEX,    /* object, key */
    SYNTAX_CALL,     /* function, arguments. With `text`, that method of `first`. */
    SYNTAX_UNARY,    /* operand */
    SYNTAX_BINARY,   /* left, right */
    SYNTAX_CHOICE,   /* condition, value, other value */
    SYNTAX_TEMPLATE, /* pieces */
    SYNTAX_TABLE,    /* items, each a value or a pair */
    SYNTAX_PAIR,     /* key, value */
    SYNTAX_FUNCTION, /* parameters, -, statements */

    SYNTAX_DECLARE,          /* names, values */
    SYNTAX_DECLARE_FUNCTION, /* name, function */
    SYNTAX_ASSIGN,           /* targets, values */
    SYNTAX_COMPOUND,         /* target, value. `token` is the plain operator. */
    SYNTAX_DO,               /* -, -, statements */
    SYNTAX_IF,               /* branches */
    SYNTAX_BRANCH,           /* condition or NULL, -, statements */
    SYNTAX_WHILE,            /* condition, -, statements */
    SYNTAX_REPEAT,           /* condition, the first statement that has a continue in it, statements */
    SYNTAX_COUNT,            /* name, bounds, statements */
    SYNTAX_EACH,             /* names, values, statements */
    SYNTAX_RETURN,           /* values */
    SYNTAX_BREAK,
    SYNTAX_CONTINUE
} sinewi_syntax_kind;

typedef struct sinewi_syntax {
    sinewi_syntax_kind kind;
    int token;
    int32_t line;
    int32_t label; /* Of a continue, and of a loop that has one; else 0. */
    bool calls;    /* Of a function: whether it calls any. */
    const char *text;
    size_t size;
    struct sinewi_syntax *first, *second, *body, *next;
} sinewi_syntax;

/* The whole text, as a function. */
sinewi_syntax *sinewi_parse(sinewi_lexer *lexer);

#endif
