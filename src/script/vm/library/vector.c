/* vector.c: Luau's vector of three floats, and its library. */
#include "script/vm/library/library.h"

#include <math.h>

typedef struct vector {
    float at[3];
} vector;

const float *sinewi_vm_test_vector(lua_State *L, int index)
{
    const sinewi_vm_class *class = sinewi_vm_class_of(L, index);
    return class != NULL && class->is_vector ? lua_touserdata(L, index) : NULL;
}

static vector check_vector(lua_State *L, int argument)
{
    const float *numbers = sinewi_vm_test_vector(L, argument);
    if (numbers == NULL) {
        sinewi_vm_raise_type(L, argument, "vector");
    }
    return (vector){{numbers[0], numbers[1], numbers[2]}};
}

/* What is made from a Vector3 is one too. */
static int return_vector(lua_State *L, vector v)
{
    const sinewi_vm_class *class = &sinewi_vector_class;
    for (int i = 1; i <= 2 && class == &sinewi_vector_class; i++) {
        class = sinewi_vm_test_vector(L, i) ? sinewi_vm_class_of(L, i) : class;
    }
    *(vector *)sinewi_vm_new(L, class, sizeof v) = v;
    return 1;
}

static vector spread(float number)
{
    return (vector){{number, number, number}};
}

static float operate(char operation, float a, float b)
{
    switch (operation) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    case '\\': return floorf(a / b);
    case '<': return b < a ? b : a;
    default: return b > a ? b : a;
    }
}

static vector combine(char operation, vector a, vector b)
{
    for (int i = 0; i < 3; i++) {
        a.at[i] = operate(operation, a.at[i], b.at[i]);
    }
    return a;
}

static int arithmetic(lua_State *L, char operation)
{
    vector operands[2];
    for (int i = 0; i < 2; i++) {
        const bool scales = operation != '+' && operation != '-' && lua_isnumber(L, i + 1);
        operands[i] = scales ? spread((float)lua_tonumber(L, i + 1)) : check_vector(L, i + 1);
    }
    return return_vector(L, combine(operation, operands[0], operands[1]));
}

static int vector_add(lua_State *L)
{
    return arithmetic(L, '+');
}

static int vector_sub(lua_State *L)
{
    return arithmetic(L, '-');
}

static int vector_mul(lua_State *L)
{
    return arithmetic(L, '*');
}

static int vector_div(lua_State *L)
{
    return arithmetic(L, '/');
}

static int vector_idiv(lua_State *L)
{
    return arithmetic(L, '\\');
}

static int vector_unm(lua_State *L)
{
    return return_vector(L, combine('*', check_vector(L, 1), spread(-1)));
}

static int vector_eq(lua_State *L)
{
    const float *a = sinewi_vm_test_vector(L, 1), *b = sinewi_vm_test_vector(L, 2);
    return sinewi_return_flag(L, a != NULL && b != NULL && a[0] == b[0] && a[1] == b[1] && a[2] == b[2]);
}

static int vector_tostring(lua_State *L)
{
    const vector v = check_vector(L, 1);
    char text[3][SINEWI_NUMBER_TEXT];
    for (int i = 0; i < 3; i++) {
        sinewi_number_text(v.at[i], text[i]);
    }
    lua_pushfstring(L, "%s, %s, %s", text[0], text[1], text[2]);
    return 1;
}

static int get_component(lua_State *L)
{
    return sinewi_return_number(L, check_vector(L, 1).at[(*lua_tostring(L, 2) | 0x20) - 'x']);
}

const sinewi_vm_class sinewi_vector_class = {.name = "vector",
                                             .is_vector = true,
                                             .getters = (const luaL_Reg[]){{"x", get_component},
                                                                           {"y", get_component},
                                                                           {"z", get_component},
                                                                           {"X", get_component},
                                                                           {"Y", get_component},
                                                                           {"Z", get_component},
                                                                           {NULL, NULL}},
                                             .metamethods = (const luaL_Reg[]){{"__add", vector_add},
                                                                               {"__sub", vector_sub},
                                                                               {"__mul", vector_mul},
                                                                               {"__div", vector_div},
                                                                               {"__idiv", vector_idiv},
                                                                               {"__unm", vector_unm},
                                                                               {"__eq", vector_eq},
                                                                               {"__tostring", vector_tostring},
                                                                               {NULL, NULL}}};

static float dot(vector a, vector b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static vector cross(vector a, vector b)
{
    return (vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static int vector_create(lua_State *L)
{
    const double x = luaL_checknumber(L, 1), y = luaL_checknumber(L, 2), z = luaL_optnumber(L, 3, 0);
    return return_vector(L, (vector){{(float)x, (float)y, (float)z}});
}

static int vector_magnitude(lua_State *L)
{
    const vector v = check_vector(L, 1);
    return sinewi_return_number(L, sqrtf(dot(v, v)));
}

static int vector_normalize(lua_State *L)
{
    const vector v = check_vector(L, 1);
    return return_vector(L, combine('*', v, spread(1 / sqrtf(dot(v, v)))));
}

static int vector_dot(lua_State *L)
{
    return sinewi_return_number(L, dot(check_vector(L, 1), check_vector(L, 2)));
}

static int vector_cross(lua_State *L)
{
    return return_vector(L, cross(check_vector(L, 1), check_vector(L, 2)));
}

static int vector_angle(lua_State *L)
{
    const vector a = check_vector(L, 1), b = check_vector(L, 2), normal = cross(a, b);
    const double angle = atan2(sqrt((double)dot(normal, normal)), (double)dot(a, b));
    return sinewi_return_number(L, !lua_isnoneornil(L, 3) && dot(normal, check_vector(L, 3)) < 0 ? -angle : angle);
}

static int each_component(lua_State *L, float (*function)(float x))
{
    const vector v = check_vector(L, 1);
    return return_vector(L, (vector){{function(v.at[0]), function(v.at[1]), function(v.at[2])}});
}

static float sign(float x)
{
    return (float)((x > 0) - (x < 0));
}

static int vector_floor(lua_State *L)
{
    return each_component(L, floorf);
}

static int vector_ceil(lua_State *L)
{
    return each_component(L, ceilf);
}

static int vector_abs(lua_State *L)
{
    return each_component(L, fabsf);
}

static int vector_sign(lua_State *L)
{
    return each_component(L, sign);
}

static int extreme(lua_State *L, char operation)
{
    vector best = check_vector(L, 1);
    for (int i = 2, count = lua_gettop(L); i <= count; i++) {
        best = combine(operation, best, check_vector(L, i));
    }
    return return_vector(L, best);
}

static int vector_min(lua_State *L)
{
    return extreme(L, '<');
}

static int vector_max(lua_State *L)
{
    return extreme(L, '>');
}

static int vector_clamp(lua_State *L)
{
    const vector v = check_vector(L, 1), low = check_vector(L, 2), high = check_vector(L, 3);
    for (int i = 0; i < 3; i++) {
        luaL_argcheck(L, low.at[i] <= high.at[i], 3, "max must be greater than or equal to min");
    }
    return return_vector(L, combine('<', combine('>', v, low), high));
}

static int vector_lerp(lua_State *L)
{
    const vector a = check_vector(L, 1), b = check_vector(L, 2);
    const float t = (float)luaL_checknumber(L, 3);
    return return_vector(L, t == 1 ? b : combine('+', a, combine('*', combine('-', b, a), spread(t))));
}

void sinewi_open_vector(lua_State *L)
{
    static const luaL_Reg functions[] = {{"abs", vector_abs},
                                         {"angle", vector_angle},
                                         {"ceil", vector_ceil},
                                         {"clamp", vector_clamp},
                                         {"create", vector_create},
                                         {"cross", vector_cross},
                                         {"dot", vector_dot},
                                         {"floor", vector_floor},
                                         {"lerp", vector_lerp},
                                         {"magnitude", vector_magnitude},
                                         {"max", vector_max},
                                         {"min", vector_min},
                                         {"normalize", vector_normalize},
                                         {"sign", vector_sign},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return_vector(L, spread(0));
    lua_setfield(L, -2, "zero");
    return_vector(L, spread(1));
    lua_setfield(L, -2, "one");
    lua_setglobal(L, "vector");
}
