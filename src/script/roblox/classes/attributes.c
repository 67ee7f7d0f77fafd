/* attributes.c: attributes, kept as a file keeps them, so that they are cloned, saved and loaded with no more ado.
 * AttributesSerialize is a count, and then for each a name, a type and a value that does not say how long it is. */
#include "formats/roblox/cursor.h"
#include "formats/roblox/layouts.h"
#include "script/roblox/classes/classes.h"

#define PROPERTY "AttributesSerialize"

enum {
    STRING = 0x02,
    BOOLEAN,
    INTEGER,
    FLOAT,
    DOUBLE,
    BRICK_COLOR = 0x0e,
    COLOR3,
    VECTOR2,
    VECTOR3,
    CFRAME = 0x14,
    ENUM_ITEM,
    NUMBER_RANGE = 0x1b
};
enum { LONGEST_NAME = 100 };

typedef struct attribute {
    const uint8_t *start;
    sinewi_bytes name, value;
    uint8_t type;
} attribute;

typedef struct reader {
    sinewi_cursor in; /* It stops before the first attribute that cannot be read. */
    const uint8_t *first;
    uint32_t count, taken;
} reader;

static reader open_attributes(const sinewi_instance *instance)
{
    reader r = {0};
    r.in.at = (const uint8_t *)sinewi_get_text(instance, PROPERTY, &r.in.left);
    r.count = sinewi_take_u32(&r.in);
    r.in.left = r.in.overran ? 0 : r.in.left;
    r.first = r.in.at;
    return r;
}

static void skip_value(sinewi_cursor *in, uint8_t type)
{
    static const uint8_t sizes[] = {
        [BOOLEAN] = 1,     [INTEGER] = 4, [FLOAT] = 4,   [DOUBLE] = 8,   [0x09] = 8,         [0x0a] = 16,
        [BRICK_COLOR] = 4, [COLOR3] = 12, [VECTOR2] = 8, [VECTOR3] = 12, [NUMBER_RANGE] = 8, [0x1c] = 16};
    enum { NUMBER_SEQUENCE = 0x17, COLOR_SEQUENCE = 0x19, FONT = 0x21 };
    if (type == CFRAME) {
        sinewi_take(in, 3, sizeof(float));
        sinewi_take(in, sinewi_take_u8(in) == 0 ? 9 : 0, sizeof(float));
    } else if (type == FONT) {
        sinewi_take(in, 3, 1);
        sinewi_take_counted(in, 1);
        sinewi_take_counted(in, 1);
    } else if (type == STRING || type == ENUM_ITEM || type == NUMBER_SEQUENCE || type == COLOR_SEQUENCE) {
        sinewi_take_counted(in, type == NUMBER_SEQUENCE ? 12 : type == COLOR_SEQUENCE ? 20 : 1);
        sinewi_take(in, type == ENUM_ITEM, sizeof(uint32_t));
    } else if (type < sizeof sizes && sizes[type] > 0) {
        sinewi_take(in, sizes[type], 1);
    } else {
        in->overran = true;
    }
}

static bool next_attribute(reader *r, attribute *a)
{
    sinewi_cursor in = r->in;
    a->start = in.at;
    a->name = sinewi_take_counted(&in, 1);
    a->type = sinewi_take_u8(&in);
    a->value.data = in.at;
    skip_value(&in, a->type);
    a->value.size = (size_t)(in.at - a->value.data);
    if (in.overran || r->taken == r->count) {
        return false;
    }
    r->in = in;
    r->taken++;
    return true;
}

static bool find_attribute(reader *r, const char *name, attribute *a)
{
    while (next_attribute(r, a)) {
        if (a->name.size == strlen(name) && memcmp(a->name.data, name, a->name.size) == 0) {
            return true;
        }
    }
    return false;
}

static int push_cframe(lua_State *L, sinewi_bytes value)
{
    sinewi_cframe cframe = sinewi_cframe_identity;
    const uint8_t *id = value.data + sizeof cframe.position;
    memcpy(cframe.position, value.data, sizeof cframe.position);
    if (*id == 0) {
        memcpy(cframe.rotation, id + 1, sizeof cframe.rotation);
    } else {
        sinewi_rotation_of_id(*id, cframe.rotation);
    }
    return sinewi_push_cframe(L, cframe);
}

static int push_enum_item(lua_State *L, sinewi_cursor in)
{
    const sinewi_bytes name = sinewi_take_counted(&in, 1);
    for (const sinewi_enum *each = sinewi_enums; each->name != NULL; each++) {
        if (strlen(each->name) == name.size && memcmp(each->name, name.data, name.size) == 0) {
            return sinewi_push_enum(L, each->name, sinewi_take_u32(&in));
        }
    }
    return 0;
}

/* Pushes nothing, and gives 0, for a type that scripts here have no value for. */
static int push_value(lua_State *L, const attribute *a)
{
    union {
        int32_t integer;
        float number;
        double wide;
        sinew_vec3 vector;
    } v = {0};
    memcpy(&v, a->value.data, SINEWI_MIN(a->value.size, sizeof v));
    switch (a->type) {
    case STRING: lua_pushlstring(L, (const char *)a->value.data + 4, a->value.size - 4); return 1;
    case BOOLEAN: return sinewi_push_boolean(L, a->value.data[0]);
    case INTEGER: return sinewi_push_number(L, v.integer);
    case FLOAT: return sinewi_push_number(L, v.number);
    case DOUBLE: return sinewi_push_number(L, v.wide);
    case COLOR3: return sinewi_push_color3(L, v.vector);
    case VECTOR2: return sinewi_push_vector2(L, v.vector.x, v.vector.y);
    case NUMBER_RANGE: return sinewi_push_series(L, SINEWI_TYPE_NUMBER_RANGE, a->value.data, a->value.size);
    case VECTOR3: return sinewi_push_vector3(L, v.vector);
    case CFRAME: return push_cframe(L, a->value);
    case ENUM_ITEM: return push_enum_item(L, (sinewi_cursor){a->value.data, a->value.size, false});
    default: return 0;
    }
}

int sinewi_get_attribute(lua_State *L, sinewi_live *self)
{
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    reader r = open_attributes(self->instance);
    attribute a;
    lua_pushnil(L);
    if (find_attribute(&r, name, &a) && push_value(L, &a) == 0) {
        sinewi_vm_raise(L, "the attribute \"%s\" is of a type that sinew's scripts do not have", name);
    }
    return 1;
}

int sinewi_get_attributes(lua_State *L, sinewi_live *self)
{
    reader r = open_attributes(self->instance);
    lua_newtable(L);
    for (attribute a; next_attribute(&r, &a);) {
        const char *name = lua_pushlstring(L, (const char *)a.name.data, a.name.size);
        if (push_value(L, &a) > 0) {
            lua_rawset(L, -3);
        } else {
            sinewi_host_warn(L, "the attribute \"%s\" is of a type that sinew's scripts do not have, and is not listed",
                             name);
            lua_pop(L, 1);
        }
    }
    return 1;
}

/* ---- Writing, in pieces on the stack ---- */

static void put_bytes(lua_State *L, const void *bytes, size_t size)
{
    lua_pushlstring(L, bytes, size);
}

static void put_text(lua_State *L, const char *text, size_t size)
{
    put_bytes(L, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    put_bytes(L, text, size);
}

static void put_typed(lua_State *L, uint8_t type, const void *bytes, size_t size)
{
    put_bytes(L, &type, 1);
    put_bytes(L, bytes, size);
}

static void put_value(lua_State *L, int index)
{
    const sinewi_cframe *cframe = sinewi_vm_test(L, index, sinewi_cframe_type.class);
    const sinew_vec3 *color = sinewi_vm_test(L, index, sinewi_color3_type.class);
    const float *pair = sinewi_vm_test(L, index, sinewi_vector2_type.class);
    const sinewi_series *range = sinewi_vm_test(L, index, sinewi_range_type.class);
    const char *enumeration = sinewi_test_enum(L, index);
    sinew_vec3 vector;
    if (lua_type(L, index) == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        put_typed(L, STRING, "", 0);
        put_text(L, text, size);
    } else if (lua_isboolean(L, index)) {
        put_typed(L, BOOLEAN, &(uint8_t){(uint8_t)lua_toboolean(L, index)}, 1);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        put_typed(L, DOUBLE, &(double){lua_tonumber(L, index)}, sizeof(double));
    } else if (sinewi_test_vector3(L, index, &vector) || color != NULL) {
        put_typed(L, color ? COLOR3 : VECTOR3, color ? color : &vector, sizeof vector);
    } else if (pair != NULL || range != NULL) {
        put_typed(L, pair ? VECTOR2 : NUMBER_RANGE, pair ? pair : range->numbers, 2 * sizeof(float));
    } else if (cframe != NULL) {
        put_typed(L, CFRAME, cframe->position, sizeof cframe->position);
        put_typed(L, 0, cframe->rotation, sizeof cframe->rotation);
    } else if (enumeration != NULL) {
        put_typed(L, ENUM_ITEM, "", 0);
        put_text(L, enumeration, strlen(enumeration));
        put_bytes(L, &(int32_t){sinewi_check_enum(L, index, enumeration)}, sizeof(int32_t));
    } else {
        sinewi_vm_raise(L, "%s is not a supported attribute type", sinewi_vm_typeof(L, index));
    }
}

static const char *check_name(lua_State *L)
{
    size_t size;
    const char *name = sinewi_vm_check_string(L, 2, &size);
    if (size == 0 || size > LONGEST_NAME ||
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") != size) {
        sinewi_vm_raise(L, "\"%.120s\" cannot name an attribute: use up to %d letters, digits and underscores", name,
                        LONGEST_NAME);
    }
    return name;
}

int sinewi_set_attribute(lua_State *L, sinewi_live *self)
{
    const char *name = check_name(L);
    lua_settop(L, 3);
    reader r = open_attributes(self->instance);
    attribute old;
    const bool had = find_attribute(&r, name, &old), has = !lua_isnil(L, 3);
    if (!had && !has) {
        return 0;
    }
    put_bytes(L, &(uint32_t){r.count - had + has}, sizeof(uint32_t));
    put_bytes(L, r.first, (size_t)((had ? old.start : r.in.at) - r.first));
    if (has) {
        put_text(L, name, strlen(name));
        put_value(L, 3);
    }
    put_bytes(L, r.in.at, r.in.left);
    lua_concat(L, lua_gettop(L) - 3);
    size_t size, old_size;
    const char *blob = lua_tolstring(L, 4, &size), *old_blob = sinewi_get_text(self->instance, PROPERTY, &old_size);
    if (size != old_size || memcmp(blob, old_blob, size) != 0) {
        sinewi_put(L, self, PROPERTY, SINEWI_TYPE_BLOB, blob, size);
        sinewi_fire(L, self, "AttributeChanged", sinewi_push_string(L, name));
        sinewi_fire_topic(L, self, SINEWI_OF_ATTRIBUTE, name, 0);
    }
    return 0;
}

int sinewi_attribute_signal(lua_State *L, sinewi_live *self)
{
    return sinewi_push_signal(L, self, SINEWI_OF_ATTRIBUTE, check_name(L));
}
