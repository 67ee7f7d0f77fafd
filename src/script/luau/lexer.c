#include "script/luau/lexer.h"

#include <string.h>

typedef struct sinewi_brace {
    struct sinewi_brace *outer;
    bool in_template;
} brace;

static const char *const spellings[TOKEN_COUNT - TOKEN_DOTS] = {
    "...", "..=", "//=",   "+=",  "-=",  "*=",    "/=",     "%=",     "^=",     "..",   "//",    "==",   "~=",
    "<=",  ">=",  "->",    "::",  "and", "break", "do",     "else",   "elseif", "end",  "false", "for",  "function",
    "if",  "in",  "local", "nil", "not", "or",    "repeat", "return", "then",   "true", "until", "while"};

const char *sinewi_token_spelling(int kind, char spare[2])
{
    spare[0] = (char)(kind < TOKEN_EOF ? kind : 0);
    spare[1] = '\0';
    return kind >= TOKEN_DOTS ? spellings[kind - TOKEN_DOTS] : spare;
}

void sinewi_lexer_fail(sinewi_lexer *lexer, int32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(lexer->error.message, sizeof lexer->error.message, format, arguments);
    va_end(arguments);
    lexer->error.code = SINEW_ERROR_DATA;
    sinewi_error_prefix(&lexer->error, "%s:%d", lexer->name, line);
    longjmp(lexer->failed, 1);
}

void *sinewi_lexer_allocate(sinewi_lexer *lexer, size_t size)
{
    void *memory = sinewi_arena_allocate(lexer->arena, (size + 7) / 8, 8);
    if (memory == NULL) {
        (void)SINEWI_NO_MEMORY(&lexer->error);
        longjmp(lexer->failed, 1);
    }
    return memory;
}

/* -1 past the end. */
static int peek(const sinewi_lexer *lexer, size_t ahead)
{
    return (size_t)(lexer->end - lexer->at) > ahead ? (unsigned char)lexer->at[ahead] : -1;
}

static bool starts_with(const sinewi_lexer *lexer, const char *text)
{
    const size_t size = strlen(text);
    return (size_t)(lexer->end - lexer->at) >= size && memcmp(lexer->at, text, size) == 0;
}

static bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(int c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool is_line_break(int c)
{
    return c == '\n' || c == '\r';
}

static int hex_value(int c)
{
    return is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

static bool skip_line_break(sinewi_lexer *lexer)
{
    if (!is_line_break(peek(lexer, 0))) {
        return false;
    }
    lexer->at += starts_with(lexer, "\r\n") ? 2 : 1;
    lexer->line++;
    return true;
}

static void skip_spaces(sinewi_lexer *lexer)
{
    for (int c; (c = peek(lexer, 0)) == ' ' || (c >= '\t' && c <= '\r');) {
        lexer->at += !skip_line_break(lexer);
    }
}

/* The size of the long bracket, such as [==[, that starts here; or 0. */
static size_t long_bracket(const sinewi_lexer *lexer, int bracket)
{
    size_t size = 1;
    if (peek(lexer, 0) != bracket) {
        return 0;
    }
    while (peek(lexer, size) == '=') {
        size++;
    }
    return peek(lexer, size) == bracket ? size + 1 : 0;
}

/* Each string is read twice: to count its bytes, with no `data`, and then to keep them. */
typedef struct bytes {
    char *data;
    size_t size;
} bytes;

static void put(bytes *to, uint32_t byte)
{
    if (to->data != NULL) {
        to->data[to->size] = (char)byte;
    }
    to->size++;
}

static int read_long(sinewi_lexer *lexer, bytes *to, const char *what)
{
    const int32_t line = lexer->line;
    const size_t size = long_bracket(lexer, '[');
    lexer->at += size;
    skip_line_break(lexer);
    while (long_bracket(lexer, ']') != size) {
        if (lexer->at == lexer->end) {
            sinewi_lexer_fail(lexer, line, "this long %s is never closed", what);
        }
        put(to, skip_line_break(lexer) ? '\n' : (unsigned char)*lexer->at++);
    }
    lexer->at += size;
    return TOKEN_STRING;
}

static void read_code_point(sinewi_lexer *lexer, bytes *to)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t code = 0;
    size_t size = 1;
    for (; hex_value(peek(lexer, size)) >= 0 && code <= 0x10ffff; size++) {
        code = code * 16 + (uint32_t)hex_value(peek(lexer, size));
    }
    if (peek(lexer, 0) != '{' || size == 1 || peek(lexer, size) != '}' || code > 0x10ffff) {
        sinewi_lexer_fail(lexer, lexer->line, "\\u needs a code point in braces, up to \\u{10FFFF}");
    }
    lexer->at += size + 1;
    const int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    put(to, leads[following] | code >> 6 * following);
    for (int i = following; i-- > 0;) {
        put(to, 0x80 | (code >> 6 * i & 0x3f));
    }
}

static void read_escape(sinewi_lexer *lexer, bytes *to)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    const int c = peek(lexer, 0);
    if (skip_line_break(lexer)) {
        put(to, '\n');
    } else if (is_digit(c)) {
        uint32_t code = 0;
        for (int i = 0; i < 3 && is_digit(peek(lexer, 0)); i++) {
            code = code * 10 + (uint32_t)(*lexer->at++ - '0');
        }
        if (code > 255) {
            sinewi_lexer_fail(lexer, lexer->line, "\\%u is not a byte; the largest is \\255", code);
        }
        put(to, code);
    } else if (c == 'x') {
        if (hex_value(peek(lexer, 1)) < 0 || hex_value(peek(lexer, 2)) < 0) {
            sinewi_lexer_fail(lexer, lexer->line, "\\x needs two hexadecimal digits");
        }
        put(to, (uint32_t)(hex_value(peek(lexer, 1)) * 16 + hex_value(peek(lexer, 2))));
        lexer->at += 3;
    } else if (c == 'u') {
        lexer->at++;
        read_code_point(lexer, to);
    } else if (c == 'z') {
        lexer->at++;
        skip_spaces(lexer);
    } else if (c >= 0) {
        const char *letter = memchr(letters, c, sizeof letters - 1);
        put(to, (uint32_t)(letter ? meanings[letter - letters] : c));
        lexer->at++;
    }
}

/* From its opening quote, or the brace that ends a template's expression. Gives the token's kind. */
static int read_string(sinewi_lexer *lexer, bytes *to)
{
    const int opening = peek(lexer, 0), closing = opening == '}' ? '`' : opening;
    if (opening == '[') {
        return read_long(lexer, to, "string");
    }
    for (lexer->at++;;) {
        const int c = peek(lexer, 0);
        if (c < 0 || is_line_break(c)) {
            sinewi_lexer_fail(lexer, lexer->line, "this string has no closing %c before the end of the line", closing);
        }
        lexer->at++;
        if (c == closing) {
            return opening == '`' ? TOKEN_TEMPLATE_WHOLE : opening == '}' ? TOKEN_TEMPLATE_END : TOKEN_STRING;
        }
        if (c == '{' && closing == '`') {
            if (peek(lexer, 0) == '{') {
                sinewi_lexer_fail(lexer, lexer->line,
                                  "{{ is not allowed in an interpolated string; write \\{ for a brace");
            }
            return opening == '`' ? TOKEN_TEMPLATE_START : TOKEN_TEMPLATE_MIDDLE;
        }
        if (c == '\\') {
            read_escape(lexer, to);
        } else {
            put(to, (uint32_t)c);
        }
    }
}

static void open_brace(sinewi_lexer *lexer, bool in_template)
{
    brace *opened = sinewi_lexer_allocate(lexer, sizeof *opened);
    *opened = (brace){lexer->braces, in_template};
    lexer->braces = opened;
}

static void lex_string(sinewi_lexer *lexer, sinewi_token *token)
{
    const char *start = lexer->at;
    bytes counted = {0};
    read_string(lexer, &counted);
    lexer->at = start;
    lexer->line = token->line;
    bytes kept = {sinewi_lexer_allocate(lexer, counted.size + 1), 0};
    token->kind = read_string(lexer, &kept);
    token->text = kept.data;
    token->size = kept.size;
    if (token->kind == TOKEN_TEMPLATE_START || token->kind == TOKEN_TEMPLATE_MIDDLE) {
        open_brace(lexer, true);
    }
}

/* Past 64 bits it stays at the largest, as in Luau. */
static bool read_whole(const char *digits, unsigned base, unsigned long long *out_value)
{
    unsigned long long value = 0;
    for (const char *d = digits; *d != '\0'; d++) {
        const unsigned digit = (unsigned)hex_value(*d);
        if (digit >= base) {
            return false;
        }
        value = value > (UINT64_MAX - digit) / base ? UINT64_MAX : value * base + digit;
    }
    *out_value = value;
    return *digits != '\0';
}

static bool is_decimal(const char *text)
{
    static const char digits[] = "0123456789";
    text += strspn(text, digits);
    if (*text == '.') {
        text += 1 + strspn(text + 1, digits);
    }
    if (*text == 'e' || *text == 'E') {
        text += text[1] == '+' || text[1] == '-' ? 2 : 1;
        return *text != '\0' && text[strspn(text, digits)] == '\0';
    }
    return *text == '\0';
}

/* Its text is always a float's, so that Lua never does integer arithmetic. */
static void lex_number(sinewi_lexer *lexer, sinewi_token *token)
{
    enum { SPARE = 32 };
    size_t size = 0;
    for (int c; is_digit(c = peek(lexer, size)) || c == '.' || c == '_';) {
        size++;
    }
    if ((peek(lexer, size) | 0x20) == 'e') {
        size += peek(lexer, size + 1) == '+' || peek(lexer, size + 1) == '-' ? 2 : 1;
    }
    while (is_digit(peek(lexer, size)) || is_letter(peek(lexer, size))) {
        size++;
    }
    char *text = sinewi_lexer_allocate(lexer, size + SPARE);
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        if (lexer->at[i] != '_') {
            text[kept++] = lexer->at[i];
        }
    }
    const unsigned base = text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : (text[1] | 0x20) == 'b' ? 2 : 10;
    unsigned long long whole = 0;
    if (base == 10 ? !is_decimal(text) : !read_whole(text + 2, base, &whole)) {
        sinewi_lexer_fail(lexer, lexer->line, "%.*s is not a number", (int)SINEWI_MIN(size, 40), lexer->at);
    }
    if (base != 10) {
        sinewi_format(text, SPARE, "%llu.0", whole);
    } else if (strpbrk(text, ".eE") == NULL) {
        memcpy(text + kept, ".0", 3);
    }
    lexer->at += size;
    token->kind = TOKEN_NUMBER;
    token->text = text;
    token->size = strlen(text);
}

static void lex_word(sinewi_lexer *lexer, sinewi_token *token)
{
    size_t size = 1;
    while (is_letter(peek(lexer, size)) || is_digit(peek(lexer, size))) {
        size++;
    }
    token->text = memcpy(sinewi_lexer_allocate(lexer, size + 1), lexer->at, size);
    token->size = size;
    token->kind = TOKEN_NAME;
    lexer->at += size;
    for (int kind = TOKEN_AND; kind < TOKEN_COUNT; kind++) {
        const char *word = spellings[kind - TOKEN_DOTS];
        if (word[0] == token->text[0] && strcmp(word, token->text) == 0) {
            token->kind = kind;
        }
    }
}

static _Noreturn void refuse_character(sinewi_lexer *lexer)
{
    const int c = peek(lexer, 0);
    const int following = (c >= 0xc0) + (c >= 0xe0) + (c >= 0xf0);
    unsigned code = (unsigned)c & (following > 0 ? 0x3fU >> following : 0xffU);
    for (int i = 1; i <= following; i++) {
        code = code << 6 | ((unsigned)peek(lexer, (size_t)i) & 0x3f);
    }
    const char *cure = code >= 0x2018 && code <= 0x201d                     ? "; use a straight quote"
                       : code == 0xa0                                       ? "; use a plain space"
                       : code == 0x2013 || code == 0x2014 || code == 0x2212 ? "; use a plain -"
                                                                            : "";
    sinewi_lexer_fail(lexer, lexer->line, "the character U+%04X cannot stand outside a string or a comment%s", code,
                      cure);
}

static int lex_symbol(sinewi_lexer *lexer)
{
    const int c = peek(lexer, 0);
    for (int kind = TOKEN_DOTS; kind < TOKEN_AND; kind++) {
        const char *symbol = spellings[kind - TOKEN_DOTS];
        if (symbol[0] == c && starts_with(lexer, symbol)) {
            lexer->at += strlen(symbol);
            return kind;
        }
    }
    if (c < ' ' || c > '~') {
        refuse_character(lexer);
    }
    if (starts_with(lexer, "!=") || starts_with(lexer, "&&") || starts_with(lexer, "||")) {
        sinewi_lexer_fail(lexer, lexer->line, "Luau has no %.2s; write %s", lexer->at,
                          c == '!'   ? "~="
                          : c == '&' ? "and"
                                     : "or");
    }
    if (c == '{') {
        open_brace(lexer, false);
    }
    lexer->at++;
    return c;
}

/* A #! line and the fences of a block pasted from Markdown count as comments. */
static void skip_comments(sinewi_lexer *lexer)
{
    for (skip_spaces(lexer);; skip_spaces(lexer)) {
        const bool is_first = lexer->at == lexer->start;
        if (starts_with(lexer, "--")) {
            lexer->at += 2;
        } else if (!(is_first && starts_with(lexer, "#!")) &&
                   !((is_first || is_line_break(lexer->at[-1])) && starts_with(lexer, "```"))) {
            return;
        }
        if (long_bracket(lexer, '[') > 0) {
            read_long(lexer, &(bytes){0}, "comment");
            continue;
        }
        while (lexer->at < lexer->end && !is_line_break(*lexer->at)) {
            lexer->at++;
        }
    }
}

sinewi_token sinewi_lex(sinewi_lexer *lexer)
{
    skip_comments(lexer);
    sinewi_token token = {.kind = TOKEN_EOF, .line = lexer->line, .text = ""};
    const int c = peek(lexer, 0);
    bool resumes_template = false;
    if (c == '}' && lexer->braces != NULL) {
        resumes_template = lexer->braces->in_template;
        lexer->braces = lexer->braces->outer;
    }
    if (is_letter(c)) {
        lex_word(lexer, &token);
    } else if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1)))) {
        lex_number(lexer, &token);
    } else if (c == '"' || c == '\'' || c == '`' || resumes_template || long_bracket(lexer, '[') > 0) {
        lex_string(lexer, &token);
    } else if (c >= 0) {
        token.kind = lex_symbol(lexer);
    }
    token.last_line = lexer->line;
    return token;
}
