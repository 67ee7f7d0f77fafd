/* tracks.c: tracks that add, or that have a mask, for scripts. */
#include "script/module/module.h"
#include "sinew/track.h"

#include <string.h>

static sinew_result weigh_track(sinewi_layer *layer, float weight, double seconds)
{
    return sinew_track_set_weight(layer->animator, (sinew_track){layer->id}, weight, seconds);
}

static void stop_track(sinewi_layer *layer, double seconds)
{
    sinew_track_stop(layer->animator, (sinew_track){layer->id}, seconds);
}

/* One that has ended reads as zeros. */
static sinew_track_status query_track(const sinewi_layer *layer)
{
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    if (sinew_track_query(layer->animator, (sinew_track){layer->id}, &state) != SINEW_OK) {
        state = (sinew_track_status){.stopping = true};
    }
    return state;
}

static void notice_end(lua_State *L, sinewi_layer *layer)
{
    if (query_track(layer).clip == NULL) {
        sinewi_forget_layer(L, 2);
    }
}

static int get_track_member(lua_State *L)
{
    const sinew_track_status state = query_track(sinewi_check_layer(L, true));
    const char *name = lua_tostring(L, 2);
    if (strcmp(name, "IsPlaying") == 0) {
        lua_pushboolean(L, !state.stopping);
    } else {
        lua_pushnumber(L, strcmp(name, "Speed") == 0    ? state.speed
                          : strcmp(name, "Length") == 0 ? state.duration
                                                        : state.time);
    }
    return 1;
}

static int set_track_member(lua_State *L)
{
    const sinewi_layer *layer = sinewi_check_layer(L, true);
    const sinew_track track = {layer->id};
    const double value = luaL_checknumber(L, 3);
    const sinew_result result = strcmp(lua_tostring(L, 2), "Speed") == 0
                                    ? sinew_track_set_speed(layer->animator, track, (float)value)
                                    : sinew_track_seek(layer->animator, track, value);
    if (result == SINEW_ERROR_ARGUMENT) {
        sinewi_vm_raise(L, "%s cannot be %g", lua_tostring(L, 2), value);
    }
    return 0;
}

static const sinewi_layer_kind track_kind = {
    .class = {.name = "Track",
              .methods = (const luaL_Reg[]){{"AdjustWeight", sinewi_layer_adjust_weight},
                                            {"Stop", sinewi_layer_remove},
                                            {NULL, NULL}},
              .getters = (const luaL_Reg[]){{"Weight", sinewi_layer_get_weight},
                                            {"IsPlaying", get_track_member},
                                            {"Length", get_track_member},
                                            {"Speed", get_track_member},
                                            {"TimePosition", get_track_member},
                                            {NULL, NULL}},
              .setters = (const luaL_Reg[]){{"Weight", sinewi_layer_set_weight},
                                            {"Speed", set_track_member},
                                            {"TimePosition", set_track_member},
                                            {NULL, NULL}},
              .destroy = sinewi_destroy_layer},
    .set_weight = weigh_track,
    .remove = stop_track,
    .follow_up = notice_end};

int sinewi_module_play(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OPTION("additive", FLAG, sinew_play_desc, additive),
                                            SINEWI_OPTION("mask", MASK, sinew_play_desc, mask),
                                            SINEWI_OPTION("weight", FLOAT, sinew_play_desc, weight),
                                            SINEWI_OPTION("speed", FLOAT, sinew_play_desc, speed),
                                            SINEWI_OPTION("fade", DOUBLE, sinew_play_desc, fade_seconds),
                                            SINEWI_OPTION("time", DOUBLE, sinew_play_desc, time),
                                            SINEWI_OPTION("looped", LOOP, sinew_play_desc, loop),
                                            SINEWI_OPTION("priority", PRIORITY, sinew_play_desc, priority),
                                            {0}};
    lua_settop(L, 3);
    sinew_clip *clip = sinewi_character_clip(L, 2);
    lua_remove(L, 2);
    sinewi_layer *layer = sinewi_new_layer(L, &track_kind);
    sinew_play_desc desc;
    sinew_play_desc_init(&desc, sizeof desc);
    desc.fade_seconds = 0.1;
    sinewi_read_options(L, 2, options, &desc);
    sinew_track track;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_play(layer->animator, clip, &desc, &track, &error), &error);
    return sinewi_start_layer(L, layer, track.id, desc.weight);
}
