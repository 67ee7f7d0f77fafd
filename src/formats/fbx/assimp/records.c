#include "formats/fbx/assimp/records.h"

#include "formats/fbx/fbx.h"
#include "formats/text.h"
#include "formats/words.h"

#include <string.h>
#include <zlib.h>

typedef struct walk {
    sinewi_source *source;
    sinewi_bytes file;
    size_t at;
    fbx_visitor visit;
    void *user;
} walk;

static bool may_descend(const walk *w, int depth)
{
    if (depth >= FBX_DEEPEST_RECORD) {
        sinewi_source_fail(w->source, SINEW_ERROR_LIMIT, "its records nest more than %d deep", FBX_DEEPEST_RECORD);
    }
    return sinewi_source_ok(w->source);
}

/* ---- Binary. ---- */

static size_t item_size(uint8_t type)
{
    switch (type | 0x20) {
    case 'b':
    case 'c': return 1;
    case 'y': return 2;
    case 'i':
    case 'f': return 4;
    case 'l':
    case 'd': return 8;
    default: return 0;
    }
}

static uint64_t read_integer(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

static void fail_damaged(const walk *w)
{
    sinewi_source_fail(w->source, SINEW_ERROR_DATA, "it is damaged at byte %zu", w->at);
}

/* Empty, having failed the load, when they run past `end`. */
static sinewi_bytes take_bytes(walk *w, uint64_t size, size_t end)
{
    if (size > end - w->at) {
        fail_damaged(w);
        size = 0;
    }
    w->at += (size_t)size;
    return (sinewi_bytes){w->file.data + w->at - size, (size_t)size};
}

static uint64_t take_integer(walk *w, size_t size, size_t end)
{
    const sinewi_bytes bytes = take_bytes(w, size, end);
    return read_integer(bytes.data, bytes.size);
}

static void take_value(walk *w, fbx_record *record, size_t end)
{
    const size_t place = record->value_count++;
    const uint8_t type = (uint8_t)take_integer(w, 1, end);
    uint64_t integer = 0;
    sinewi_bytes string = {NULL, 0};
    if (type == 'S' || type == 'R') {
        string = take_bytes(w, take_integer(w, 4, end), end);
    } else if (item_size(type) == 0) {
        sinewi_source_fail(w->source, SINEW_ERROR_DATA,
                           "it is damaged at byte %zu, or has a kind of value there that assimp cannot read", w->at);
    } else if (type < 'a') {
        record->last_value = take_bytes(w, item_size(type), end);
        record->last_integer = integer = read_integer(record->last_value.data, record->last_value.size);
        memcpy(&record->last_real, &(uint64_t){type == 'D' ? integer : 0}, sizeof record->last_real);
    } else {
        fbx_array *array = &record->array;
        array->type = type;
        array->count = (size_t)take_integer(w, 4, end);
        array->deflated = take_integer(w, 4, end) != 0;
        array->bytes = take_bytes(w, take_integer(w, 4, end), end);
        /* Deflate cannot shrink anything to less than a 1032nd. */
        const uint64_t size = (uint64_t)array->count * item_size(type);
        if (array->deflated ? size / 1032 > array->bytes.size : size != array->bytes.size) {
            fail_damaged(w);
        }
        sinewi_source_spend(w->source, array->count, item_size(type));
    }
    if (place < SINEWI_COUNT(record->integers)) {
        record->integers[place] = integer;
        record->strings[place] = string;
    }
}

static void fail_cut_off(const walk *w)
{
    sinewi_source_fail(w->source, SINEW_ERROR_DATA,
                       "the file is cut off, or damaged at byte %zu: it has only %zu bytes", w->at, w->file.size);
}

static void walk_binary_list(walk *w, size_t width, size_t list_end, int depth)
{
    while ((depth == 0 || w->at < list_end) && may_descend(w, depth)) {
        if (depth == 0 && list_end - w->at <= 3 * width) {
            fail_cut_off(w);
            return;
        }
        const uint64_t end = take_integer(w, width, list_end), count = take_integer(w, width, list_end);
        take_integer(w, width, list_end);
        fbx_record record = {.name = take_bytes(w, take_integer(w, 1, list_end), list_end), .depth = depth};
        if (end == 0) {
            return;
        }
        if (end < w->at || end > list_end) {
            (depth == 0 && end > list_end ? fail_cut_off : fail_damaged)(w);
            return;
        }
        while (record.value_count < count && sinewi_source_ok(w->source)) {
            take_value(w, &record, (size_t)end);
        }
        if (sinewi_source_ok(w->source)) {
            w->visit(w->user, &record);
        }
        walk_binary_list(w, width, (size_t)end, depth + 1);
        w->at = (size_t)end;
    }
}

static void walk_binary(walk *w)
{
    enum { BYTE_ORDER_AT = 22, VERSION_AT = 23, HEADER_SIZE = 27, FIRST_WIDE_VERSION = 7500 };
    if (w->file.size < HEADER_SIZE) {
        fail_cut_off(w);
    } else if (w->file.data[BYTE_ORDER_AT] == 1) {
        sinewi_source_fail(w->source, SINEW_ERROR_UNSUPPORTED, "it is big-endian FBX; export it again from a PC");
    } else {
        /* Text files state their version in a record of this name, and binary ones need not. */
        const fbx_record version = {.name = {(const uint8_t *)"FBXVersion", strlen("FBXVersion")},
                                    .depth = 1,
                                    .integers = {sinewi_read_u32(w->file.data + VERSION_AT)}};
        w->visit(w->user, &version);
        w->at = HEADER_SIZE;
        walk_binary_list(w, version.integers[0] >= FIRST_WIDE_VERSION ? 8 : 4, w->file.size, 0);
    }
}

/* ---- Text. ---- */

static bool is_separator(uint8_t letter)
{
    return letter <= ' ' || letter == ',';
}

static bool stands_alone(uint8_t letter)
{
    return letter == '{' || letter == '}' || letter == ':';
}

/* A word, a string with its first quote, a brace or a colon. Empty at the end. */
static sinewi_bytes next_token(sinewi_bytes text, size_t *at)
{
    const uint8_t *b = text.data;
    for (bool in_comment = false; *at < text.size; ++*at) {
        in_comment = b[*at] == ';' || (in_comment && b[*at] != '\n' && b[*at] != '\r');
        if (!in_comment && !is_separator(b[*at])) {
            break;
        }
    }
    const size_t start = *at;
    if (start < text.size && b[start] == '"') {
        const uint8_t *quote = memchr(b + start + 1, '"', text.size - start - 1);
        *at = quote ? (size_t)(quote - b) + 1 : text.size;
        return (sinewi_bytes){b + start, *at - start - (quote != NULL)};
    }
    while (*at < text.size && !is_separator(b[*at]) && !stands_alone(b[*at]) && b[*at] != ';') {
        ++*at;
    }
    *at += *at == start && start < text.size;
    return (sinewi_bytes){b + start, *at - start};
}

static bool takes_colon(walk *w)
{
    size_t at = w->at;
    while (at < w->file.size && (w->file.data[at] == ' ' || w->file.data[at] == '\t')) {
        at++;
    }
    const bool found = at < w->file.size && w->file.data[at] == ':';
    w->at = found ? at + 1 : w->at;
    return found;
}

/* As assimp reads an id or a count: "1e-20" is 1. */
static uint64_t leading_digits(sinewi_bytes token)
{
    uint64_t value = 0;
    for (size_t i = 0; i < token.size && token.data[i] >= '0' && token.data[i] <= '9'; i++) {
        value = value * 10 + (uint64_t)(token.data[i] - '0');
    }
    return value;
}

/* It is written as *COUNT { a: NUMBER,NUMBER }. */
static void take_text_array(walk *w, fbx_record *record)
{
    const size_t before = w->at;
    if (!sinewi_spells(next_token(w->file, &w->at), "{") || !sinewi_spells(next_token(w->file, &w->at), "a") ||
        !takes_colon(w)) {
        w->at = before;
        return;
    }
    const size_t start = w->at;
    record->array = (fbx_array){.type = 't'};
    for (sinewi_bytes token; (token = next_token(w->file, &w->at)).size > 0 && token.data[0] != '}';) {
        record->array.count++;
        if (token.data[0] == '{') {
            fail_damaged(w);
        }
    }
    record->array.bytes = (sinewi_bytes){w->file.data + start, w->at - start};
    enum { NUMBER_BYTES = 128 }; /* assimp makes a token of each number, and of each comma. */
    sinewi_source_spend(w->source, record->array.count, NUMBER_BYTES);
}

/* assimp frees an embedded file twice when it is not whole base64. */
static void check_base64(const walk *w, sinewi_bytes text)
{
    sinewi_arena scratch = {w->source->context, NULL};
    sinewi_bytes decoded = {NULL, 0};
    size_t padding = 0;
    while (padding < 2 && padding < text.size && text.data[text.size - 1 - padding] == '=') {
        padding++;
    }
    if (!sinewi_decode_base64(w->source, &scratch, text, &decoded) || text.size % 4 != 0 ||
        decoded.size + padding != text.size / 4 * 3 || memchr(text.data, '-', text.size) ||
        memchr(text.data, '_', text.size)) {
        sinewi_source_fail(w->source, SINEW_ERROR_DATA, "an embedded file is damaged, before byte %zu", w->at);
    }
    sinewi_arena_free(&scratch);
}

static void take_text_value(walk *w, fbx_record *record, sinewi_bytes token)
{
    const size_t place = record->value_count++;
    if (token.data[0] == '"' && sinewi_spells(record->name, "content")) {
        check_base64(w, (sinewi_bytes){token.data + 1, token.size - 1});
    } else if (token.data[0] == '*') {
        /* assimp makes room for the count before it looks at the numbers. */
        if (leading_digits((sinewi_bytes){token.data + 1, token.size - 1}) > w->file.size) {
            fail_damaged(w);
        }
        take_text_array(w, record);
    } else if (place < SINEWI_COUNT(record->strings) && token.data[0] == '"') {
        record->strings[place] = (sinewi_bytes){token.data + 1, token.size - 1};
    } else if (token.data[0] != '"') {
        record->last_value = token;
        record->last_integer = 0;
        const bool is_whole = sinewi_parse_integer(token, &record->last_integer);
        sinewi_parse_real(token, false, &record->last_real);
        if (place < SINEWI_COUNT(record->integers)) {
            record->integers[place] = is_whole ? record->last_integer : leading_digits(token);
        }
    }
}

static void walk_text(walk *w)
{
    fbx_record record = {0};
    int depth = 0;
    while (may_descend(w, depth)) {
        const sinewi_bytes token = next_token(w->file, &w->at);
        const uint8_t first = token.size > 0 ? token.data[0] : 0;
        if (first != 0 && first != '{' && first != '}' && (first == '"' || !takes_colon(w))) {
            take_text_value(w, &record, token);
            continue;
        }
        if (record.name.size > 0) {
            w->visit(w->user, &record);
        }
        depth += (first == '{') - (first == '}');
        record = (fbx_record){.name = stands_alone(first) ? (sinewi_bytes){NULL, 0} : token, .depth = depth};
        if (depth < 0) {
            fail_damaged(w);
        } else if (first == 0 && depth > 0) {
            fail_cut_off(w);
        } else if (first == 0) {
            return;
        }
    }
}

void sinewi_fbx_walk(sinewi_source *source, sinewi_bytes file, fbx_visitor visit, void *user)
{
    walk w = {source, file, 0, visit, user};
    (sinewi_fbx_is_binary(file) ? walk_binary : walk_text)(&w);
}

const char *sinewi_fbx_object_name(sinewi_source *source, sinewi_bytes full_name)
{
    const char *name = full_name.size > 0 ? sinewi_source_string(source, full_name) : "";
    const char *colons = strlen(name) == full_name.size ? strstr(name, "::") : NULL;
    return colons ? colons + 2 : name;
}

/* ---- Arrays. ---- */

static double read_number(uint8_t type, const uint8_t *bytes)
{
    const uint64_t wide = read_integer(bytes, item_size(type));
    const uint32_t narrow = (uint32_t)wide;
    float single;
    double real;
    memcpy(&single, &narrow, sizeof single);
    memcpy(&real, &wide, sizeof real);
    return type == 'f' ? (double)single : type == 'd' ? real : type == 'i' ? (int32_t)narrow : (double)(int64_t)wide;
}

double *sinewi_fbx_numbers(sinewi_source *source, sinewi_arena *arena, const fbx_array *array)
{
    const size_t size = array->count * item_size(array->type);
    double *numbers = sinewi_source_allocate(source, arena, array->count, sizeof *numbers);
    uint8_t *inflated = array->deflated ? sinewi_source_allocate(source, arena, size, 1) : NULL;
    uLongf length = (uLongf)size;
    if (inflated != NULL && size > 0 &&
        (uncompress(inflated, &length, array->bytes.data, (uLong)array->bytes.size) != Z_OK || length != size)) {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "a compressed array is damaged, at byte %td",
                           array->bytes.data - source->bytes.data);
    }
    if (numbers == NULL || !sinewi_source_ok(source)) {
        return NULL;
    }
    const uint8_t *items = inflated ? inflated : array->bytes.data;
    for (size_t i = 0, at = 0; i < array->count; i++) {
        if (array->type == 't') {
            sinewi_parse_real(next_token(array->bytes, &at), false, &numbers[i]);
        } else {
            numbers[i] = read_number(array->type, items + i * item_size(array->type));
        }
    }
    return numbers;
}
