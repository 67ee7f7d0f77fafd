#include "script/roblox/datatypes/datatypes.h"

enum { QUAD = 3 };

static const sinewi_vm_class tween_info_class;

/* EasingDirection has the numbers of sinew_easing_direction. */
double sinewi_tween_ease(int32_t style, int32_t direction, double fraction)
{
    static const sinew_easing easings[] = {SINEW_EASING_NONE,     SINEW_EASING_SINE,    SINEW_EASING_BACK,
                                           SINEW_EASING_QUAD,     SINEW_EASING_QUART,   SINEW_EASING_QUINT,
                                           SINEW_EASING_BOUNCE,   SINEW_EASING_ELASTIC, SINEW_EASING_EXPONENTIAL,
                                           SINEW_EASING_CIRCULAR, SINEW_EASING_CUBIC};
    return sinew_ease(easings[style], (sinew_easing_direction)direction, fraction);
}

static int create(lua_State *L)
{
    const sinewi_tween_info info = {.seconds = fmax(sinewi_optional_finite(L, 1, 1), 0),
                                    .style = sinewi_optional_enum(L, 2, "EasingStyle", QUAD),
                                    .direction = sinewi_optional_enum(L, 3, "EasingDirection", SINEW_EASE_OUT),
                                    .repeat_count = trunc(luaL_optnumber(L, 4, 0)),
                                    .reverses = lua_toboolean(L, 5),
                                    .delay = fmax(sinewi_optional_finite(L, 6, 0), 0)};
    *(sinewi_tween_info *)sinewi_vm_new(L, &tween_info_class, sizeof info) = info;
    return 1;
}

#define GETTER(function, push)                                                                                         \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        const sinewi_tween_info *info = sinewi_vm_check_object(L, 1, &tween_info_class);                               \
        return (push);                                                                                                 \
    }

GETTER(seconds, sinewi_push_number(L, info->seconds))
GETTER(delay, sinewi_push_number(L, info->delay))
GETTER(repeat_count, sinewi_push_number(L, info->repeat_count))
GETTER(reverses, sinewi_push_boolean(L, info->reverses))
GETTER(style, sinewi_push_enum(L, "EasingStyle", info->style))
GETTER(direction, sinewi_push_enum(L, "EasingDirection", info->direction))

/* clang-format off */
static const sinewi_vm_class tween_info_class = {
    .name = "TweenInfo",
    .getters = (const luaL_Reg[]){
        {"Time", seconds}, {"EasingStyle", style}, {"EasingDirection", direction}, {"RepeatCount", repeat_count},
        {"Reverses", reverses}, {"DelayTime", delay}, {0}}};
/* clang-format on */

const sinewi_datatype sinewi_tween_info_type = {&tween_info_class, (const luaL_Reg[]){{"new", create}, {0}}, NULL};
