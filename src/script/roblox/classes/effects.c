/* effects.c: the sounds and particles that markers set off. None is heard or drawn, and a Sound lasts one frame. */
#include "script/roblox/classes/classes.h"

static int get_is_playing(lua_State *L, sinewi_live *self)
{
    return sinewi_push_boolean(L, sinewi_get_number(self->instance, "Playing") != 0);
}

static int get_length(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_number(L, 0);
}

static void change_playing(lua_State *L, sinewi_live *self, bool is_playing, const char *event)
{
    sinewi_put_number(L, self, "Playing", is_playing);
    sinewi_fire(L, self, event, sinewi_push_string(L, sinewi_get_text(self->instance, "SoundId", NULL)));
}

static int finish(lua_State *L)
{
    sinewi_live *self = sinewi_check_live(L, 1, SINEWI_SOUND);
    if (sinewi_get_number(self->instance, "Playing") != 0 && sinewi_get_number(self->instance, "Looped") == 0) {
        change_playing(L, self, false, "Ended");
    }
    return 0;
}

static int start(lua_State *L, sinewi_live *self, const char *event)
{
    lua_pushcfunction(L, finish);
    sinewi_host_delay(L, sinewi_push_live(L, self), 0);
    change_playing(L, self, true, event);
    return 0;
}

static int play(lua_State *L, sinewi_live *self)
{
    return start(L, self, "Played");
}

static int resume(lua_State *L, sinewi_live *self)
{
    return start(L, self, "Resumed");
}

static int stop(lua_State *L, sinewi_live *self)
{
    change_playing(L, self, false, "Stopped");
    return 0;
}

static int pause_sound(lua_State *L, sinewi_live *self)
{
    change_playing(L, self, false, "Paused");
    return 0;
}

const sinewi_binding sinewi_sound_members[] = {SINEWI_READ_ONLY("IsPlaying", get_is_playing),
                                               SINEWI_READ_ONLY("IsLoaded", sinewi_say_yes),
                                               SINEWI_READ_ONLY("TimeLength", get_length),
                                               SINEWI_METHOD("Play", play),
                                               SINEWI_METHOD("Stop", stop),
                                               SINEWI_METHOD("Pause", pause_sound),
                                               SINEWI_METHOD("Resume", resume),
                                               SINEWI_SIGNAL("Played"),
                                               SINEWI_SIGNAL("Stopped"),
                                               SINEWI_SIGNAL("Paused"),
                                               SINEWI_SIGNAL("Resumed"),
                                               SINEWI_SIGNAL("Ended"),
                                               {0}};

const sinewi_binding sinewi_emitter_members[] = {
    SINEWI_METHOD("Emit", sinewi_do_nothing), SINEWI_METHOD("Clear", sinewi_do_nothing), {0}};

const sinewi_binding sinewi_trail_members[] = {SINEWI_METHOD("Clear", sinewi_do_nothing), {0}};
