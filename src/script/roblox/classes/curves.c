/* curves.c: the curves of a CurveAnimation. Keys are edited in a list, and written to the tree only when it is read. */
#include "asset/curve.h"
#include "formats/roblox/vocabulary.h"
#include "script/roblox/classes/classes.h"

#include <string.h>

typedef struct key_list {
    SINEWI_ARRAY(sinewi_curve_key) keys;
    bool is_edited;
} key_list;

static sinewi_kind kind_of(const sinewi_live *curve)
{
    return curve->instance->class->kind;
}

static void read_keys(lua_State *L, sinewi_live *curve)
{
    key_list *list = curve->state;
    const int32_t count = sinewi_read_curve_keys(curve->instance, NULL);
    if (count < 0) {
        sinewi_host_warn(L, "the keys of \"%s\" are unreadable, so it seems empty", sinewi_name_of(curve->instance));
        return;
    }
    sinewi_need_memory(L, SINEWI_RESERVE(curve->game->context, list->keys, count));
    sinewi_read_curve_keys(curve->instance, list->keys.items);
    for (sinewi_curve_key *key = list->keys.items; list->keys.count < count; key++, list->keys.count++) {
        /* The property that it points into will be written over. */
        key->text = sinewi_tree_intern(&curve->game->tree, key->text ? key->text : "", key->text_size);
        sinewi_need_memory(L, key->text != NULL);
    }
}

static void store_keys(lua_State *L, sinewi_live *curve)
{
    key_list *list = curve->state;
    if (list->is_edited) {
        sinewi_need_memory(
            L, sinewi_write_curve_keys(&curve->game->tree, curve->instance, list->keys.items, list->keys.count));
    }
    list->is_edited = false;
}

static void release_keys(sinewi_live *curve)
{
    SINEWI_FREE_ARRAY(curve->game->context, ((key_list *)curve->state)->keys);
}

static key_list *list_of(lua_State *L, sinewi_live *curve)
{
    static const sinewi_state_type type = {sizeof(key_list), .start = read_keys, .store = store_keys,
                                           .release = release_keys};
    return sinewi_live_state(L, curve, &type);
}

/* How many keys are before that time or, with `inclusive`, not after it. Times within a tick are the same. */
static int32_t keys_before(const key_list *list, double time, bool inclusive)
{
    const double tick = round(time * SINEWI_TICKS_A_SECOND);
    int32_t low = 0;
    for (int32_t high = list->keys.count; low < high;) {
        const int32_t middle = low + (high - low) / 2, at = sinewi_tick_of(list->keys.items[middle].time);
        if (at < tick || (inclusive && at == tick)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void edited_at(const sinewi_live *curve, int32_t index)
{
    key_list *list = curve->state;
    list->is_edited = true;
    for (int32_t i = SINEWI_MAX(index - 1, 0); i <= index + 1 && i < list->keys.count; i++) {
        sinewi_settle_slopes(kind_of(curve), list->keys.items, list->keys.count, i);
    }
}

/* It replaces a key at the same time. Pushes whether it was added, and its place, as a list. */
static int insert(lua_State *L, sinewi_live *self, sinewi_curve_key key)
{
    key_list *list = list_of(L, self);
    const int32_t index = keys_before(list, key.time, false);
    const bool is_new = index == keys_before(list, key.time, true);
    if (is_new) {
        sinewi_need_memory(L, SINEWI_MAKE_ROOM(self->game->context, list->keys));
        sinewi_curve_key *place = list->keys.items + index;
        memmove(place + 1, place, (size_t)(list->keys.count++ - index) * sizeof key);
    }
    list->keys.items[index] = key;
    edited_at(self, index);
    lua_createtable(L, 2, 0);
    lua_pushboolean(L, is_new);
    lua_rawseti(L, -2, 1);
    lua_pushnumber(L, index + 1);
    lua_rawseti(L, -2, 2);
    return 1;
}

static int push_key(lua_State *L, const sinewi_live *self, sinewi_curve_key key)
{
    if (kind_of(self) != SINEWI_MARKER_CURVE) {
        return sinewi_push_curve_key(L, kind_of(self), key);
    }
    lua_createtable(L, 0, 2);
    lua_pushnumber(L, (float)key.time);
    lua_setfield(L, -2, "Time");
    lua_pushstring(L, key.text);
    lua_setfield(L, -2, "Value");
    return 1;
}

static int get_length(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(L, list_of(L, self)->keys.count);
}

static int32_t check_index(lua_State *L, sinewi_live *self)
{
    const int32_t place = sinewi_vm_check_int(L, 2), count = list_of(L, self)->keys.count;
    if (place < 1 || place > count) {
        sinewi_vm_raise(L, "there is no key %d: the curve has %d", place, count);
    }
    return place - 1;
}

static int get_key(lua_State *L, sinewi_live *self)
{
    const int32_t index = check_index(L, self);
    return push_key(L, self, list_of(L, self)->keys.items[index]);
}

static int get_keys(lua_State *L, sinewi_live *self)
{
    const key_list *list = list_of(L, self);
    lua_newtable(L);
    for (int32_t i = 0; i < list->keys.count; i++) {
        push_key(L, self, list->keys.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int insert_key(lua_State *L, sinewi_live *self)
{
    return insert(L, self, sinewi_check_curve_key(L, 2, kind_of(self)));
}

static int insert_marker(lua_State *L, sinewi_live *self)
{
    sinewi_curve_key key = {.time = sinewi_check_key_time(L, 2)};
    key.text = sinewi_game_intern(L, self->game, sinewi_vm_check_string(L, 3, NULL));
    key.text_size = strlen(key.text);
    return insert(L, self, key);
}

static int set_keys(lua_State *L, sinewi_live *self)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    key_list *list = list_of(L, self);
    const int32_t count = sinewi_vm_length(L, 2);
    /* The first pass only checks, so that a bad list loses nothing. */
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 1; i <= count; i++) {
            lua_settop(L, 2);
            sinewi_vm_item(L, 2, i);
            const sinewi_curve_key key = sinewi_check_curve_key(L, 3, kind_of(self));
            if (pass > 0) {
                insert(L, self, key);
            }
        }
        list->keys.count = pass == 0 ? 0 : list->keys.count;
    }
    list->is_edited = true;
    return get_length(L, self);
}

static int remove_keys(lua_State *L, sinewi_live *self)
{
    key_list *list = list_of(L, self);
    const int32_t index = check_index(L, self), wanted = sinewi_vm_optional_int(L, 3, 1);
    const int32_t count = SINEWI_MAX(SINEWI_MIN(wanted, list->keys.count - index), 0);
    list->keys.count -= count;
    memmove(list->keys.items + index, list->keys.items + index + count,
            (size_t)(list->keys.count - index) * sizeof(sinewi_curve_key));
    edited_at(self, index);
    return sinewi_push_number(L, count);
}

static int get_indices(lua_State *L, sinewi_live *self)
{
    const key_list *list = list_of(L, self);
    const double time = sinewi_check_finite(L, 2);
    const int32_t count = list->keys.count, before = SINEWI_MIN(SINEWI_MAX(keys_before(list, time, true), 1), count);
    const int32_t after = SINEWI_MIN(keys_before(list, time, false) + 1, count);
    lua_createtable(L, 2, 0);
    lua_pushnumber(L, before);
    lua_rawseti(L, -2, 1);
    lua_pushnumber(L, after);
    lua_rawseti(L, -2, 2);
    return 1;
}

/* The two keys round a time, which are one key outside them all. False for an empty curve. */
static bool find_segment(lua_State *L, sinewi_live *curve, double time, const sinewi_curve_key *ends[2])
{
    const key_list *list = curve ? list_of(L, curve) : NULL;
    if (list == NULL || list->keys.count == 0) {
        return false;
    }
    const int32_t passed = keys_before(list, time, true);
    ends[0] = &list->keys.items[SINEWI_MAX(passed - 1, 0)];
    ends[1] = &list->keys.items[SINEWI_MIN(passed, list->keys.count - 1)];
    return true;
}

static bool sample(lua_State *L, sinewi_live *curve, double time, double *out_value)
{
    const sinewi_curve_key *ends[2];
    *out_value = 0;
    if (!find_segment(L, curve, time, ends)) {
        return false;
    }
    const float slopes[] = {ends[0]->slopes[1], ends[1]->slopes[0]};
    const sinew_curve segment = {.property = SINEW_PROPERTY_CHANNEL,
                                 .axis = SINEW_NONE,
                                 .key_count = ends[0] == ends[1] ? 1 : 2,
                                 .segment = sinewi_segment_of_mode(ends[0]->mode),
                                 .times = (const double[]){ends[0]->time, ends[1]->time},
                                 .values = (const float[]){ends[0]->value[0], ends[1]->value[0]},
                                 .in_slopes = slopes,
                                 .out_slopes = slopes};
    double values[4];
    sinewi_curve_sample(&segment, time, values);
    *out_value = (float)values[0];
    return true;
}

static int push_sample(lua_State *L, sinewi_live *curve, double time)
{
    double value;
    if (!sample(L, curve, time, &value)) {
        lua_pushnil(L);
        return 1;
    }
    return sinewi_push_number(L, value);
}

static int get_number_at(lua_State *L, sinewi_live *self)
{
    return push_sample(L, self, sinewi_check_finite(L, 2));
}

static int get_turn_at(lua_State *L, sinewi_live *self)
{
    const double time = sinewi_check_finite(L, 2);
    const sinewi_curve_key *ends[2];
    if (!find_segment(L, self, time, ends)) {
        lua_pushnil(L);
        return 1;
    }
    const double span = ends[1]->time - ends[0]->time, fraction = span > 0 ? fmax(time - ends[0]->time, 0) / span : 0;
    const sinew_quat turn = sinewi_dquat_narrow(sinewi_turn_between(ends[0], ends[1], fraction));
    return sinewi_push_cframe(L, sinewi_cframe_from((sinew_vec3){0, 0, 0}, turn));
}

#define KEY_MEMBERS(get_value_at)                                                                                      \
    {                                                                                                                  \
        SINEWI_READ_ONLY("Length", get_length), SINEWI_METHOD("GetValueAtTime", get_value_at),                         \
            SINEWI_METHOD("GetKeyAtIndex", get_key), SINEWI_METHOD("GetKeyIndicesAtTime", get_indices),                \
            SINEWI_METHOD("GetKeys", get_keys), SINEWI_METHOD("SetKeys", set_keys),                                    \
            SINEWI_METHOD("InsertKey", insert_key), SINEWI_METHOD("RemoveKeyAtIndex", remove_keys),                    \
        {                                                                                                              \
            0                                                                                                          \
        }                                                                                                              \
    }

const sinewi_binding sinewi_float_curve_members[] = KEY_MEMBERS(get_number_at);
const sinewi_binding sinewi_rotation_curve_members[] = KEY_MEMBERS(get_turn_at);

const sinewi_binding sinewi_marker_curve_members[] = {SINEWI_READ_ONLY("Length", get_length),
                                                      SINEWI_METHOD("GetMarkerAtIndex", get_key),
                                                      SINEWI_METHOD("GetMarkers", get_keys),
                                                      SINEWI_METHOD("InsertMarkerAtTime", insert_marker),
                                                      SINEWI_METHOD("RemoveMarkerAtIndex", remove_keys),
                                                      {0}};

/* ---- Curves of three axes ---- */

static const char *const axis_names[] = {"X", "Y", "Z"};

static sinewi_live *axis_curve(lua_State *L, const sinewi_live *self, int axis)
{
    return sinewi_relative(L, self, sinewi_instance_child(self->instance, SINEWI_FLOAT_CURVE, axis_names[axis]));
}

#define AXIS(function, axis)                                                                                           \
    static int function(lua_State *L, sinewi_live *self)                                                               \
    {                                                                                                                  \
        sinewi_live *curve = axis_curve(L, self, axis);                                                                \
        return sinewi_push_live(L, curve ? curve : sinewi_create_in(L, self, SINEWI_FLOAT_CURVE, axis_names[axis]));   \
    }

AXIS(x_curve, 0)
AXIS(y_curve, 1)
AXIS(z_curve, 2)

static int get_axes_at(lua_State *L, sinewi_live *self)
{
    const double time = sinewi_check_finite(L, 2);
    lua_createtable(L, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        push_sample(L, axis_curve(L, self, axis), time);
        lua_rawseti(L, -2, axis + 1);
    }
    return 1;
}

static int get_rotation_at(lua_State *L, sinewi_live *self)
{
    const double time = sinewi_check_finite(L, 2), order = sinewi_get_number(self->instance, "RotationOrder");
    double radians[3];
    for (int axis = 0; axis < 3; axis++) {
        sample(L, axis_curve(L, self, axis), time, &radians[axis]);
    }
    return sinewi_push_cframe(L, sinewi_cframe_of_angles(radians, order >= 0 && order <= SINEW_EULER_ZYX
                                                                      ? (sinew_euler_order)order
                                                                      : SINEW_EULER_XYZ));
}

const sinewi_binding sinewi_vector_curve_members[] = {SINEWI_METHOD("X", x_curve),
                                                      SINEWI_METHOD("Y", y_curve),
                                                      SINEWI_METHOD("Z", z_curve),
                                                      SINEWI_METHOD("GetValueAtTime", get_axes_at),
                                                      {0}};

const sinewi_binding sinewi_euler_curve_members[] = {SINEWI_METHOD("X", x_curve),
                                                     SINEWI_METHOD("Y", y_curve),
                                                     SINEWI_METHOD("Z", z_curve),
                                                     SINEWI_METHOD("GetAnglesAtTime", get_axes_at),
                                                     SINEWI_METHOD("GetRotationAtTime", get_rotation_at),
                                                     {0}};
