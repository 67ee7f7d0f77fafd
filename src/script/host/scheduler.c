/* scheduler.c: starts and resumes threads, and is the task library.
 *
 * A thread that is put off is kept as a job: a list of the thread, the number of its arguments, and those. */
#include "script/host/run.h"

#include <math.h>

static const char deferred_jobs = 0;

/* Puts a thread in the place of the function at that index. */
static lua_State *make_thread(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    if (lua_isthread(L, index)) {
        return lua_tothread(L, index);
    }
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, index);
    lua_xmove(L, thread, 1);
    lua_replace(L, index);
    return thread;
}

void sinewi_host_spawn(lua_State *L, int argument_count)
{
    luaL_checkstack(L, 2, NULL);
    lua_State *thread = make_thread(L, -argument_count - 1);
    if (sinewi_run_of(L)->ended.code != SINEW_OK || !sinewi_vm_is_suspended(thread)) {
        lua_pop(L, argument_count + 1);
        return;
    }
    if (!lua_checkstack(thread, argument_count + 2)) {
        sinewi_vm_check(L, SINEW_ERROR_MEMORY, NULL);
    }
    lua_xmove(L, thread, argument_count);
    int result_count = 0;
    const int status = sinewi_vm_resume(thread, L, argument_count, &result_count);
    if (status == LUA_OK || status == LUA_YIELD) {
        lua_pop(thread, result_count);
    } else {
        sinewi_report_failure(L, thread, status);
    }
    lua_pop(L, 1);
}

/* Pops what sinewi_host_spawn() would, and pushes it as a job. */
static lua_State *push_job(lua_State *L, int argument_count)
{
    luaL_checkstack(L, 4, NULL);
    lua_State *thread = make_thread(L, -argument_count - 1);
    lua_pushnumber(L, argument_count);
    lua_insert(L, -argument_count - 1);
    lua_createtable(L, argument_count + 2, 0);
    lua_insert(L, -argument_count - 3);
    for (int place = argument_count + 2; place >= 1; place--) {
        lua_rawseti(L, -place - 1, place);
    }
    return thread;
}

/* The other way about. Gives the number of arguments. */
static int unpack_job(lua_State *L)
{
    const int job = lua_gettop(L);
    lua_rawgeti(L, job, 2);
    const int argument_count = (int)lua_tonumber(L, -1);
    lua_pop(L, 1);
    luaL_checkstack(L, argument_count + 2, NULL);
    for (int i = 0; i < argument_count; i++) {
        lua_rawgeti(L, job, i + 3);
    }
    lua_rawgeti(L, job, 1);
    lua_replace(L, job);
    return argument_count;
}

void sinewi_host_defer(lua_State *L, int argument_count)
{
    sinew_script *run = sinewi_run_of(L);
    push_job(L, argument_count);
    sinewi_host_push_table(L, &deferred_jobs);
    lua_insert(L, -2);
    lua_rawseti(L, -2, run->deferred_end + 1);
    run->deferred_end++;
    lua_pop(L, 1);
}

void sinewi_resume_deferred(lua_State *L)
{
    sinew_script *run = sinewi_run_of(L);
    while (run->first_deferred < run->deferred_end) {
        sinewi_host_push_table(L, &deferred_jobs);
        lua_rawgeti(L, -1, ++run->first_deferred);
        lua_pushnil(L);
        lua_rawseti(L, -3, run->first_deferred);
        lua_remove(L, -2);
        sinewi_host_spawn(L, unpack_job(L));
    }
    run->first_deferred = run->deferred_end = 0;
}

static bool is_sooner(const sinewi_timer *a, const sinewi_timer *b)
{
    return a->frame != b->frame ? a->frame < b->frame : a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void add_timer(lua_State *L, int argument_count, double seconds, bool tells_time)
{
    sinew_script *run = sinewi_run_of(L);
    const double now = sinewi_host_time(L);
    seconds = seconds > 0 ? seconds : 0;
    /* The slack keeps 0.1 s at 60 frames a second from taking a seventh frame by rounding. */
    const double frames = fmin(fmax(ceil(seconds * run->desc.frames_per_second - 1e-6), 1), 0x1p53);
    sinewi_timer timer = {run->frame + (int64_t)frames, now + seconds,
                          tells_time ? now : -1,        run->timer_order++,
                          push_job(L, argument_count),  0};
    sinewi_vm_check(L, SINEWI_MAKE_ROOM(run->object.context, run->timers) ? SINEW_OK : SINEW_ERROR_MEMORY, NULL);
    timer.job = sinewi_vm_ref(L, -1);
    lua_pop(L, 1);
    int32_t at = run->timers.count++;
    for (; at > 0 && is_sooner(&timer, &run->timers.items[(at - 1) / 2]); at = (at - 1) / 2) {
        run->timers.items[at] = run->timers.items[(at - 1) / 2];
    }
    run->timers.items[at] = timer;
}

static sinewi_timer take_soonest(sinew_script *run)
{
    sinewi_timer *timers = run->timers.items;
    const int32_t count = --run->timers.count;
    const sinewi_timer soonest = timers[0], last = timers[count];
    int32_t at = 0;
    for (int32_t child; at < count / 2; at = child) {
        child = 2 * at + 1;
        child += child + 1 < count && is_sooner(&timers[child + 1], &timers[child]);
        if (!is_sooner(&timers[child], &last)) {
            break;
        }
        timers[at] = timers[child];
    }
    timers[at] = last;
    return soonest;
}

void sinewi_resume_timers(lua_State *L)
{
    sinew_script *run = sinewi_run_of(L);
    while (run->timers.count > 0 && run->timers.items[0].frame <= run->frame) {
        const sinewi_timer timer = take_soonest(run);
        sinewi_vm_push_ref(L, timer.job);
        sinewi_vm_unref(L, timer.job);
        const int argument_count = unpack_job(L);
        if (timer.started >= 0) {
            lua_pushnumber(L, sinewi_host_time(L) - timer.started);
            lua_insert(L, -argument_count - 1);
        }
        sinewi_host_spawn(L, argument_count + (timer.started >= 0));
        sinewi_resume_deferred(L);
    }
}

/* A cancelled thread's timer stays until it is due, and counts for nothing. */
bool sinewi_has_timers(const sinew_script *run)
{
    for (int32_t i = 0; i < run->timers.count; i++) {
        if (sinewi_vm_is_suspended(run->timers.items[i].thread)) {
            return true;
        }
    }
    return false;
}

void sinewi_host_delay(lua_State *L, int argument_count, double seconds)
{
    add_timer(L, argument_count, seconds, false);
}

void sinewi_host_push_waiter(lua_State *L)
{
    if (!lua_isyieldable(L)) {
        sinewi_vm_raise(L, "attempt to wait inside a metamethod, a sort or a gsub, where nothing can yield");
    }
    lua_pushthread(L);
}

void sinewi_resume_next_frame(lua_State *L)
{
    sinewi_host_push_waiter(L);
    add_timer(L, 0, 0, false);
}

int sinewi_host_wait(lua_State *L, double seconds)
{
    sinewi_host_push_waiter(L);
    add_timer(L, 0, seconds, true);
    return lua_yield(L, 0);
}

/* The arguments end with a function or a thread, from `first`, and its own. Leaves the thread under them, for the
 * caller to return, and gives their number. */
static int check_task(lua_State *L, int first)
{
    if (!lua_isfunction(L, first) && !lua_isthread(L, first)) {
        sinewi_vm_raise_type(L, first, "function or thread");
    }
    make_thread(L, first);
    lua_pushvalue(L, first);
    lua_insert(L, first);
    return lua_gettop(L) - first - 1;
}

static int task_spawn(lua_State *L)
{
    const int argument_count = check_task(L, 1);
    if (!sinewi_vm_is_suspended(lua_tothread(L, 1))) {
        sinewi_vm_raise(L, "cannot spawn a thread that is running or dead");
    }
    sinewi_host_spawn(L, argument_count);
    return 1;
}

static int task_defer(lua_State *L)
{
    sinewi_host_defer(L, check_task(L, 1));
    return 1;
}

static int task_delay(lua_State *L)
{
    const double seconds = luaL_optnumber(L, 1, 0);
    sinewi_host_delay(L, check_task(L, 2), seconds);
    return 1;
}

static int task_wait(lua_State *L)
{
    return sinewi_host_wait(L, luaL_optnumber(L, 1, 0));
}

static int task_cancel(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, 1);
    if (sinewi_vm_is_running(thread)) {
        sinewi_vm_raise(L, "cannot cancel a thread that is running");
    }
    sinewi_vm_close_thread(thread);
    return 0;
}

/* There is only ever one thread of the system's. */
static int stay_in_step(lua_State *L)
{
    (void)L;
    return 0;
}

/* Roblox's older wait, delay and spawn take at least this long. */
static double check_old_seconds(lua_State *L)
{
    return fmax(luaL_optnumber(L, 1, 0), 1.0 / 30);
}

static int old_wait(lua_State *L)
{
    return sinewi_host_wait(L, check_old_seconds(L));
}

static int old_delay(lua_State *L)
{
    const double seconds = check_old_seconds(L);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    add_timer(L, 0, seconds, true);
    return 0;
}

static int old_spawn(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushnil(L);
    lua_insert(L, 1);
    return old_delay(L);
}

void sinewi_open_task(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"cancel", task_cancel}, {"defer", task_defer},         {"delay", task_delay},           {"spawn", task_spawn},
        {"wait", task_wait},     {"synchronize", stay_in_step}, {"desynchronize", stay_in_step}, {NULL, NULL}};
    sinewi_vm_push_library(L, "task", functions);
    lua_setglobal(L, "task");
    lua_register(L, "wait", old_wait);
    lua_register(L, "delay", old_delay);
    lua_register(L, "spawn", old_spawn);
}
