/* parser.h: what the parts of the parser share: the tokens ahead, and the names in scope. */
#ifndef SINEWI_PARSER_H
#define SINEWI_PARSER_H

#include "script/luau/syntax.h"

typedef sinewi_syntax syntax;

typedef struct variable {
    struct variable *outer; /* The one declared before it. */
    const char *name;
    bool is_constant;
    int32_t skipped_at; /* While an `until` is read: the line of a continue that jumps over it. */
} variable;

/* What starts afresh in each function. */
typedef struct enclosure {
    syntax *function, *loop;
    bool takes_varargs;
    int32_t continue_line; /* Of the loop's first. */
} enclosure;

typedef struct parser {
    sinewi_lexer *lexer;
    sinewi_token token, ahead; /* A kind of 0 means that `ahead` is not read yet. */
    int32_t previous_line;     /* Where the token before ended. */
    int32_t depth, label_count;
    variable *scope;
    enclosure in;
} parser;

/* ---- parser.c ---- */

void sinewi_parser_advance(parser *p);
int sinewi_parser_peek(parser *p);
bool sinewi_parser_accept(parser *p, int kind);
/* `where` ends the message: "after the condition". */
void sinewi_parser_expect(parser *p, int kind, const char *where);
void sinewi_parser_close(parser *p, int kind, const sinewi_token *opening);
_Noreturn void sinewi_parser_refuse(parser *p, const char *expected);
bool sinewi_parser_at_word(const parser *p, const char *word);
/* Counts one more level of nesting, which the caller takes off `depth` again. */
void sinewi_parser_descend(parser *p);

/* With the line, kind and text of the token that the parser is at. */
syntax *sinewi_parser_node(parser *p, sinewi_syntax_kind kind);
syntax *sinewi_parse_name(parser *p, sinewi_syntax_kind kind, const char *expected);
void sinewi_parser_declare(parser *p, const syntax *names, bool is_constant);
variable *sinewi_parser_find(const parser *p, const char *name);

/* ---- expressions.c ---- */

syntax *sinewi_parse_expression(parser *p);
syntax *sinewi_parse_expressions(parser *p);
/* A name or a bracket, and the fields, indices and calls after it. */
syntax *sinewi_parse_chain(parser *p);
syntax *sinewi_parse_variable(parser *p);
/* A name that is being declared, and its type. */
syntax *sinewi_parse_binding(parser *p);
/* From the generics to the `end`. */
syntax *sinewi_parse_function(parser *p, const sinewi_token *opening, bool has_self);
void sinewi_skip_attributes(parser *p);

/* ---- statements.c ---- */

/* Its variables go out of scope afterwards. */
syntax *sinewi_parse_block(parser *p);

/* ---- types.c ---- */

void sinewi_skip_type(parser *p);
/* A type, or a pack of them: what a function returns. */
void sinewi_skip_types(parser *p);
/* <T, U...> where they are declared, if they are there. */
void sinewi_skip_generics(parser *p, bool with_defaults);
/* <number, (string)> where they are given. */
void sinewi_skip_type_arguments(parser *p);

#endif
