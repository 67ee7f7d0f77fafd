/* stored.c: the properties that a file saves, read and written by their type in the class table. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/linkage.h"

#include <string.h>

#define LEAST_SIZE 0.001F

static int push_floats(lua_State *L, const sinewi_property *property, const sinewi_member *member)
{
    uint8_t otherwise[SINEWI_LONGEST_DEFAULT];
    const size_t least = sinewi_default_floats(member, otherwise);
    const bool is_set = property != NULL && property->type == member->type && property->size >= least;
    const uint8_t *bytes = is_set ? property->data : otherwise;
    if (member->type != SINEWI_TYPE_VECTOR2) {
        return sinewi_push_series(L, member->type, bytes, is_set ? property->size : least);
    }
    float pair[2];
    memcpy(pair, bytes, sizeof pair);
    return sinewi_push_vector2(L, pair[0], pair[1]);
}

int sinewi_get_stored(lua_State *L, sinewi_live *self, const sinewi_member *member)
{
    const sinewi_instance *instance = self->instance;
    const char *name = member->name;
    if (member->type <= SINEWI_TYPE_CONTENT) {
        size_t size;
        const char *text = sinewi_get_text(instance, name, &size);
        lua_pushlstring(L, text, size);
        return 1;
    }
    switch (member->type) {
    case SINEWI_TYPE_BOOL: return sinewi_push_boolean(L, sinewi_get_number(instance, name) != 0);
    case SINEWI_TYPE_ENUM: return sinewi_push_enum(L, member->enumeration, sinewi_get_number(instance, name));
    case SINEWI_TYPE_REFERENCE:
        return sinewi_push_live(L, sinewi_relative(L, self, sinewi_get_instance(instance, name)));
    case SINEWI_TYPE_VECTOR3: return sinewi_push_vector3(L, sinewi_get_vector(instance, name));
    case SINEWI_TYPE_VECTOR2:
    case SINEWI_TYPE_NUMBER_RANGE:
    case SINEWI_TYPE_NUMBER_SEQUENCE:
    case SINEWI_TYPE_COLOR_SEQUENCE: return push_floats(L, sinewi_get(instance, name), member);
    case SINEWI_TYPE_CFRAME: return sinewi_push_cframe(L, sinewi_get_cframe(instance, name));
    case SINEWI_TYPE_COLOR3:
    case SINEWI_TYPE_COLOR3_UINT8: return sinewi_push_color3(L, sinewi_get_color(instance, name));
    default: return sinewi_push_number(L, sinewi_get_number(instance, name));
    }
}

static sinewi_kind kind_referred_to(const char *name)
{
    return strstr(name, "Part")            ? SINEWI_BASE_PART
           : strstr(name, "Attachment")    ? SINEWI_ATTACHMENT
           : strstr(name, "CurrentCamera") ? SINEWI_CAMERA
           : strstr(name, "Character")     ? SINEWI_MODEL
                                           : SINEWI_INSTANCE;
}

static sinew_vec3 checked_vector(lua_State *L, const sinewi_live *self)
{
    const sinew_vec3 v = sinewi_check_vector3(L, 3);
    return self->piece ? (sinew_vec3){fmaxf(v.x, LEAST_SIZE), fmaxf(v.y, LEAST_SIZE), fmaxf(v.z, LEAST_SIZE)} : v;
}

static void write(lua_State *L, sinewi_live *self, const sinewi_member *member)
{
    const char *name = member->name;
    if (member->type <= SINEWI_TYPE_CONTENT) {
        if (!lua_isstring(L, 3)) {
            sinewi_raise_mismatch(L, 3, "string");
        }
        size_t size;
        const char *text = sinewi_vm_check_string(L, 3, &size);
        sinewi_put(L, self, name, member->type, text, size);
        return;
    }
    switch (member->type) {
    case SINEWI_TYPE_BOOL: sinewi_put_number(L, self, name, sinewi_check_boolean(L, 3)); break;
    case SINEWI_TYPE_ENUM: sinewi_put_number(L, self, name, sinewi_check_enum(L, 3, member->enumeration)); break;
    case SINEWI_TYPE_REFERENCE:
        sinewi_put_instance(L, self, name, sinewi_optional_live(L, 3, kind_referred_to(name)));
        break;
    case SINEWI_TYPE_VECTOR3: sinewi_put_vector(L, self, name, checked_vector(L, self)); break;
    case SINEWI_TYPE_CFRAME: sinewi_put_cframe(L, self, name, sinewi_check_cframe(L, 3)); break;
    case SINEWI_TYPE_COLOR3:
    case SINEWI_TYPE_COLOR3_UINT8: sinewi_put_color(L, self, name, sinewi_check_color3(L, 3)); break;
    case SINEWI_TYPE_VECTOR2:
        sinewi_put(L, self, name, member->type, sinewi_check_datatype(L, 3, &sinewi_vector2_type), 2 * sizeof(float));
        break;
    case SINEWI_TYPE_NUMBER_RANGE:
    case SINEWI_TYPE_NUMBER_SEQUENCE:
    case SINEWI_TYPE_COLOR_SEQUENCE: {
        const sinewi_series *series = sinewi_check_series(L, 3, member->type);
        sinewi_put(L, self, name, member->type, series->numbers, series->count * sizeof(float));
        break;
    }
    case SINEWI_TYPE_INT:
    case SINEWI_TYPE_INT64: sinewi_put_number(L, self, name, round(sinewi_check_finite(L, 3))); break;
    default:
        if (!lua_isnumber(L, 3)) {
            sinewi_raise_mismatch(L, 3, "number");
        }
        sinewi_put_number(L, self, name, lua_tonumber(L, 3));
    }
}

static bool rearranges(const sinewi_instance *instance, const sinewi_member *member)
{
    if (sinewi_is_a(instance, SINEWI_BASE_PART)) {
        return strcmp(member->name, "Anchored") == 0 || strcmp(member->name, "RootPriority") == 0;
    }
    const bool is_tie = sinewi_is_a(instance, SINEWI_JOINT_INSTANCE) || sinewi_is_a(instance, SINEWI_CONSTRAINT) ||
                        sinewi_is_a(instance, SINEWI_WELD_CONSTRAINT);
    return (is_tie || sinewi_is_a(instance, SINEWI_MODEL)) &&
           (member->type == SINEWI_TYPE_REFERENCE || strcmp(member->name, "Enabled") == 0);
}

void sinewi_set_stored(lua_State *L, sinewi_live *self, const sinewi_member *member)
{
    const sinewi_instance *instance = self->instance;
    sinewi_game *game = self->game;
    write(L, self, member);
    if (sinewi_is_a(instance, SINEWI_WELD_CONSTRAINT)) {
        sinewi_put_number(L, self, "State", sinewi_get_number(instance, "Enabled") != 0 ? 3 : 2);
    }
    game->rearranged = game->rearranged || (rearranges(instance, member) && sinewi_in_workspace(self));
    if (member->type == SINEWI_TYPE_CFRAME &&
        (sinewi_is_a(instance, SINEWI_JOINT_INSTANCE) || sinewi_is_a(instance, SINEWI_ATTACHMENT))) {
        game->pivot_edition++;
        game->moved = true;
    } else {
        sinewi_restyle(sinewi_is_a(instance, SINEWI_DATA_MODEL_MESH) ? sinewi_relative(L, self, instance->parent)
                                                                     : self);
    }
}
