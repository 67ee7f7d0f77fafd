/* buffer.c: the buffer library. sinew builds only for little-endian machines, which is a buffer's order too. */
#include "script/vm/library/library.h"

#include <string.h>

enum { LARGEST_BUFFER = 1 << 30 };

typedef struct buffer {
    int64_t size;
    uint8_t bytes[];
} buffer;

const sinewi_vm_class sinewi_buffer_class = {.name = "buffer"};

static const struct number_format {
    const char *name;
    size_t size;
} number_formats[] = {{"i8", 1}, {"u8", 1}, {"i16", 2}, {"u16", 2}, {"i32", 4}, {"u32", 4}, {"f32", 4}, {"f64", 8}};

static buffer *check_buffer(lua_State *L, int argument)
{
    return sinewi_vm_check_object(L, argument, &sinewi_buffer_class);
}

static uint8_t *check_range(lua_State *L, buffer *b, int64_t offset, int64_t size)
{
    if (offset < 0 || size < 0 || offset > b->size - size) {
        sinewi_vm_raise(L, "buffer access out of bounds");
    }
    return b->bytes + offset;
}

/* In the buffer at 1, from the offset at 2. */
static uint8_t *check_bytes(lua_State *L, int64_t size)
{
    buffer *b = check_buffer(L, 1);
    return check_range(L, b, sinewi_vm_check_int(L, 2), size);
}

static uint8_t *push_buffer(lua_State *L, int64_t size)
{
    luaL_argcheck(L, size >= 0 && size <= LARGEST_BUFFER, 1, "size out of range");
    buffer *b = sinewi_vm_new(L, &sinewi_buffer_class, sizeof *b + (size_t)size);
    b->size = size;
    return b->bytes;
}

static int buffer_create(lua_State *L)
{
    push_buffer(L, sinewi_vm_check_int(L, 1));
    return 1;
}

static int buffer_fromstring(lua_State *L)
{
    size_t size = 0;
    const char *text = sinewi_vm_check_string(L, 1, &size);
    memcpy(push_buffer(L, (int64_t)size), text, size);
    return 1;
}

static int buffer_tostring(lua_State *L)
{
    const buffer *b = check_buffer(L, 1);
    lua_pushlstring(L, (const char *)b->bytes, (size_t)b->size);
    return 1;
}

static int buffer_len(lua_State *L)
{
    return sinewi_return_number(L, (double)check_buffer(L, 1)->size);
}

typedef union number_bytes {
    uint32_t whole;
    float single;
    double number;
} number_bytes;

static int read_number(lua_State *L)
{
    const struct number_format *format = lua_touserdata(L, lua_upvalueindex(1));
    number_bytes value = {.number = 0};
    memcpy(&value, check_bytes(L, (int64_t)format->size), format->size);
    if (format->name[0] == 'f') {
        return sinewi_return_number(L, format->size == sizeof(float) ? value.single : value.number);
    }
    const int64_t sign = format->name[0] == 'i' ? INT64_C(1) << (8 * format->size - 1) : 0;
    return sinewi_return_number(L, (double)((value.whole ^ sign) - sign));
}

static int write_number(lua_State *L)
{
    const struct number_format *format = lua_touserdata(L, lua_upvalueindex(1));
    uint8_t *bytes = check_bytes(L, (int64_t)format->size);
    number_bytes value = {.number = luaL_checknumber(L, 3)};
    if (format->name[0] != 'f') {
        value.whole = sinewi_check_bits(L, 3);
    } else if (format->size == sizeof(float)) {
        value.single = (float)value.number;
    }
    memcpy(bytes, &value, format->size);
    return 0;
}

static int buffer_readstring(lua_State *L)
{
    const int32_t size = sinewi_vm_check_int(L, 3);
    luaL_argcheck(L, size >= 0, 3, "size cannot be negative");
    lua_pushlstring(L, (const char *)check_bytes(L, size), (size_t)size);
    return 1;
}

static int buffer_writestring(lua_State *L)
{
    size_t size = 0;
    const char *text = sinewi_vm_check_string(L, 3, &size);
    const int64_t count = lua_isnoneornil(L, 4) ? (int64_t)size : sinewi_vm_check_int(L, 4);
    luaL_argcheck(L, count >= 0, 4, "count cannot be negative");
    luaL_argcheck(L, count <= (int64_t)size, 4, "string length overflow");
    memcpy(check_bytes(L, count), text, (size_t)count);
    return 0;
}

static int buffer_copy(lua_State *L)
{
    buffer *source = check_buffer(L, 3);
    const int64_t offset = sinewi_vm_optional_int(L, 4, 0);
    const int64_t size = lua_isnoneornil(L, 5) ? source->size - offset : sinewi_vm_check_int(L, 5);
    memmove(check_bytes(L, size), check_range(L, source, offset, size), (size_t)size);
    return 0;
}

static int buffer_fill(lua_State *L)
{
    const int64_t size =
        lua_isnoneornil(L, 4) ? check_buffer(L, 1)->size - sinewi_vm_check_int(L, 2) : sinewi_vm_check_int(L, 4);
    memset(check_bytes(L, size), (int)(sinewi_check_bits(L, 3) & 0xff), (size_t)size);
    return 0;
}

typedef struct bit_field {
    uint8_t *bytes;
    size_t size;
    uint64_t around, mask; /* The bytes that it lies in, and its own bits of them. */
    int shift;
} bit_field;

static bit_field check_bit_field(lua_State *L)
{
    buffer *b = check_buffer(L, 1);
    const int64_t offset = sinewi_truncate(luaL_checknumber(L, 2)), count = sinewi_vm_check_int(L, 3);
    if (count < 0 || count > 32) {
        sinewi_vm_raise(L, "bit count is out of range of [0; 32]");
    }
    bit_field field = {.shift = (int)(offset & 7)};
    field.size = (size_t)(field.shift + count + 7) / 8;
    field.bytes = check_range(L, b, offset < 0 ? -1 : offset / 8, (int64_t)field.size);
    field.mask = ((UINT64_C(1) << count) - 1) << field.shift;
    memcpy(&field.around, field.bytes, field.size);
    return field;
}

static int buffer_readbits(lua_State *L)
{
    const bit_field field = check_bit_field(L);
    return sinewi_return_number(L, (double)((field.around & field.mask) >> field.shift));
}

static int buffer_writebits(lua_State *L)
{
    const bit_field field = check_bit_field(L);
    const uint64_t bits =
        (field.around & ~field.mask) | ((uint64_t)sinewi_check_bits(L, 4) << field.shift & field.mask);
    memcpy(field.bytes, &bits, field.size);
    return 0;
}

void sinewi_open_buffer(lua_State *L)
{
    static const luaL_Reg functions[] = {{"copy", buffer_copy},
                                         {"create", buffer_create},
                                         {"fill", buffer_fill},
                                         {"fromstring", buffer_fromstring},
                                         {"len", buffer_len},
                                         {"readbits", buffer_readbits},
                                         {"readstring", buffer_readstring},
                                         {"tostring", buffer_tostring},
                                         {"writebits", buffer_writebits},
                                         {"writestring", buffer_writestring},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    for (size_t i = 0; i < 2 * SINEWI_COUNT(number_formats); i++) {
        const struct number_format *format = &number_formats[i / 2];
        lua_pushfstring(L, "%s%s", i % 2 ? "write" : "read", format->name);
        lua_pushlightuserdata(L, (void *)format);
        lua_pushcclosure(L, i % 2 ? write_number : read_number, 1);
        lua_rawset(L, -3);
    }
    lua_setglobal(L, "buffer");
}
