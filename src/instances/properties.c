/* properties.c: reading and writing an instance's properties. */
#include "instances/tree.h"

#include <math.h>
#include <string.h>

static sinewi_property *find(const sinewi_instance *instance, const char *name)
{
    sinewi_property *property = instance->properties;
    while (property != NULL && (property->name[0] != name[0] || strcmp(property->name, name) != 0)) {
        property = property->next;
    }
    return property;
}

const sinewi_property *sinewi_get(const sinewi_instance *instance, const char *name)
{
    return find(instance, name);
}

static bool copy_out(const sinewi_property *property, sinewi_type type, void *value, size_t size)
{
    const bool fits = property != NULL && property->type == type && property->size == size;
    if (fits) {
        memcpy(value, property->data, size);
    }
    return fits;
}

static sinew_vec3 default_of(const sinewi_instance *instance, const char *name)
{
    const sinewi_member *member = sinewi_kind_member(instance->class->kind, name);
    return member ? (sinew_vec3){member->initial[0], member->initial[1], member->initial[2]} : (sinew_vec3){0, 0, 0};
}

const char *sinewi_get_text(const sinewi_instance *instance, const char *name, size_t *out_size)
{
    const sinewi_property *property = find(instance, name);
    sinewi_shared text = {(const uint8_t *)"", 0, 0};
    const sinewi_shared *shared;
    if (copy_out(property, SINEWI_TYPE_SHARED, &shared, sizeof shared)) {
        text = shared ? *shared : text;
    } else if (property != NULL && property->type <= SINEWI_TYPE_CONTENT) {
        text = (sinewi_shared){property->data, property->size, 0};
    }
    if (out_size != NULL) {
        *out_size = text.size;
    }
    return (const char *)text.data;
}

const char *sinewi_name_of(const sinewi_instance *instance)
{
    const char *name = sinewi_get_text(instance, "Name", NULL);
    return name[0] != '\0' || find(instance, "Name") != NULL ? name : instance->class->name;
}

typedef union any_number {
    uint8_t u8;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    float f32;
    double f64;
} any_number;

bool sinewi_property_number(const sinewi_property *property, double *out_number)
{
    any_number value = {.i64 = 0};
    if (property == NULL || property->size > sizeof value) {
        return false;
    }
    memcpy(&value, property->data, property->size);
    switch (property->type) {
    case SINEWI_TYPE_BOOL: *out_number = value.u8 != 0; return true;
    case SINEWI_TYPE_INT: *out_number = value.i32; return true;
    case SINEWI_TYPE_INT64: *out_number = (double)value.i64; return true;
    case SINEWI_TYPE_FLOAT: *out_number = value.f32; return true;
    case SINEWI_TYPE_DOUBLE: *out_number = value.f64; return true;
    case SINEWI_TYPE_ENUM:
    case SINEWI_TYPE_BRICK_COLOR: *out_number = value.u32; return true;
    default: return false;
    }
}

size_t sinewi_encode_number(sinewi_type type, double number, uint8_t bytes[8])
{
    /* Little-endian, so a narrower integer is the start of a wider one. */
    any_number value = {.i64 = fabs(number) < 0x1p63 ? (int64_t)number : 0};
    size_t size = 0;
    switch (type) {
    case SINEWI_TYPE_BOOL:
        value.u8 = number != 0;
        size = 1;
        break;
    case SINEWI_TYPE_FLOAT:
        value.f32 = (float)number;
        size = 4;
        break;
    case SINEWI_TYPE_DOUBLE:
        value.f64 = number;
        size = 8;
        break;
    case SINEWI_TYPE_INT64: size = 8; break;
    case SINEWI_TYPE_INT:
    case SINEWI_TYPE_ENUM:
    case SINEWI_TYPE_BRICK_COLOR: size = 4; break;
    default: break;
    }
    memcpy(bytes, &value, size);
    return size;
}

double sinewi_get_number(const sinewi_instance *instance, const char *name)
{
    double value;
    return sinewi_property_number(find(instance, name), &value) ? value : default_of(instance, name).x;
}

sinew_vec3 sinewi_get_vector(const sinewi_instance *instance, const char *name)
{
    const sinewi_property *property = find(instance, name);
    uint8_t bytes[3];
    if (copy_out(property, SINEWI_TYPE_COLOR3_UINT8, bytes, sizeof bytes)) {
        return (sinew_vec3){bytes[0], bytes[1], bytes[2]};
    }
    sinew_vec3 vector;
    const bool found = copy_out(property, SINEWI_TYPE_VECTOR3, &vector, sizeof vector) ||
                       copy_out(property, SINEWI_TYPE_COLOR3, &vector, sizeof vector);
    return found ? vector : default_of(instance, name);
}

sinewi_cframe sinewi_get_cframe(const sinewi_instance *instance, const char *name)
{
    sinewi_cframe cframe = sinewi_cframe_identity;
    copy_out(find(instance, name), SINEWI_TYPE_CFRAME, &cframe, sizeof cframe);
    return cframe;
}

sinewi_instance *sinewi_get_instance(const sinewi_instance *instance, const char *name)
{
    sinewi_instance *target = NULL;
    copy_out(find(instance, name), SINEWI_TYPE_REFERENCE, &target, sizeof target);
    return target;
}

static void fill(sinewi_property *property, sinewi_type type, const void *data, size_t size)
{
    property->type = type;
    property->size = (uint32_t)size;
    memmove(property->data, data, size);
    property->data[size] = '\0';
}

/* Empty, with room for `size` bytes. */
static sinewi_property *push_empty(sinewi_tree *tree, sinewi_instance *instance, const char *name, size_t size)
{
    const size_t head = offsetof(sinewi_property, data);
    const size_t bytes = sinewi_round_up(head + size + 1, sizeof(void *));
    const bool possible = instance != NULL && name != NULL && size < INT32_MAX;
    sinewi_property *property = possible ? sinewi_arena_allocate(&tree->arena, bytes, 1) : NULL;
    if (property == NULL) {
        tree->out_of_memory = true;
        return NULL;
    }
    property->next = instance->properties;
    property->name = name;
    property->capacity = (uint32_t)(bytes - head - 1);
    return instance->properties = property;
}

sinewi_property *sinewi_push(sinewi_tree *tree, sinewi_instance *instance, const char *name, sinewi_type type,
                             const void *data, size_t size)
{
    sinewi_property *property = push_empty(tree, instance, name, size);
    if (property != NULL) {
        fill(property, type, data, size);
    }
    return property;
}

bool sinewi_set(sinewi_tree *tree, sinewi_instance *instance, const char *name, sinewi_type type, const void *data,
                size_t size)
{
    sinewi_property *old = instance ? find(instance, name) : NULL;
    if (old != NULL && size <= old->capacity) {
        fill(old, type, data, size);
        return true;
    }
    /* Nothing in a tree is freed, so a value that keeps growing must not be copied at each step. */
    const size_t room = old ? SINEWI_MAX(size, SINEWI_MIN(2 * (size_t)old->capacity, INT32_MAX - 1)) : size;
    sinewi_property *fresh = push_empty(tree, instance, sinewi_tree_intern(tree, name, strlen(name)), room);
    if (fresh != NULL) {
        fill(fresh, type, data, size);
    }
    for (sinewi_property *before = fresh; old != NULL && before != NULL; before = before->next) {
        before->next = before->next == old ? old->next : before->next;
    }
    return fresh != NULL;
}

bool sinewi_set_number(sinewi_tree *tree, sinewi_instance *instance, const char *name, double value)
{
    const sinewi_member *member = instance ? sinewi_kind_member(instance->class->kind, name) : NULL;
    const sinewi_type type = member ? member->type : SINEWI_TYPE_DOUBLE;
    uint8_t bytes[8];
    return sinewi_set(tree, instance, name, type, bytes, sinewi_encode_number(type, value, bytes));
}
