/* lexer.h: Luau's tokens. The first fault ends the whole compilation, by a jump. */
#ifndef SINEWI_LEXER_H
#define SINEWI_LEXER_H

#include "script/luau/luau.h"

#include <setjmp.h>

/* A token of one character is that character. */
enum {
    TOKEN_EOF = 256,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_TEMPLATE_WHOLE,  /* `text` */
    TOKEN_TEMPLATE_START,  /* `text{ */
    TOKEN_TEMPLATE_MIDDLE, /* }text{ */
    TOKEN_TEMPLATE_END,    /* }text` */
    /* From here on, in the order of their spellings in lexer.c. Longer symbols come before those that they start with.
     */
    TOKEN_DOTS,
    TOKEN_CONCAT_ASSIGN,
    TOKEN_FLOOR_DIVIDE_ASSIGN,
    TOKEN_ADD_ASSIGN,
    TOKEN_SUBTRACT_ASSIGN,
    TOKEN_MULTIPLY_ASSIGN,
    TOKEN_DIVIDE_ASSIGN,
    TOKEN_MODULO_ASSIGN,
    TOKEN_POWER_ASSIGN,
    TOKEN_CONCAT,
    TOKEN_FLOOR_DIVIDE,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_ARROW,
    TOKEN_CAST,
    TOKEN_AND,
    TOKEN_BREAK,
    TOKEN_DO,
    TOKEN_ELSE,
    TOKEN_ELSEIF,
    TOKEN_END,
    TOKEN_FALSE,
    TOKEN_FOR,
    TOKEN_FUNCTION,
    TOKEN_IF,
    TOKEN_IN,
    TOKEN_LOCAL,
    TOKEN_NIL,
    TOKEN_NOT,
    TOKEN_OR,
    TOKEN_REPEAT,
    TOKEN_RETURN,
    TOKEN_THEN,
    TOKEN_TRUE,
    TOKEN_UNTIL,
    TOKEN_WHILE,
    TOKEN_COUNT
};

typedef struct sinewi_token {
    int kind;
    int32_t line, last_line;
    /* A name; a string's bytes, with its escapes undone; or a number as Lua reads it. Each has a NUL after it. */
    const char *text;
    size_t size;
} sinewi_token;

typedef struct sinewi_lexer {
    sinewi_arena *arena;
    const char *name;
    const char *start, *at, *end;
    int32_t line;
    struct sinewi_brace *braces; /* Those that are open, innermost first. */
    sinew_error error;
    jmp_buf failed;
} sinewi_lexer;

sinewi_token sinewi_lex(sinewi_lexer *lexer);

/* "then", "<=" and so on. `spare` holds a token of one character. */
const char *sinewi_token_spelling(int kind, char spare[2]);

_Noreturn void sinewi_lexer_fail(sinewi_lexer *lexer, int32_t line, const char *format, ...) SINEWI_PRINTF(3, 4);
/* Zeroed. It fails the compilation rather than give NULL. */
void *sinewi_lexer_allocate(sinewi_lexer *lexer, size_t size);

#endif
