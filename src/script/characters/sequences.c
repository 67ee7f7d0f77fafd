/* sequences.c: where a track's clip comes from: an Animation's id, or a KeyframeSequence that a script built. */
#include "base/sort.h"
#include "script/characters/thing.h"
#include "sinew/bodies.h"
#include "sinew/retarget.h"

#include <string.h>

typedef struct animation {
    const char *id;
} animation;

typedef struct sequence {
    const char *mask;
    int32_t blend;
    sinew_priority priority;
    bool looped;
} sequence;

typedef struct keyframe {
    double time;
} keyframe;

typedef struct pose {
    sinew_transform frame;
    int32_t easing, direction;
    float weight;
} pose;

typedef struct marker {
    const char *value;
} marker;

/* Each in the order of the engine's enum. */
static const char *const priorities[] = {"core", "idle", "movement", "action", "action2", "action3", "action4", NULL};
static const char *const easings[] = {"linear", "sine", "quad", "cubic",   "quart",  "quint",
                                      "expo",   "circ", "back", "elastic", "bounce", NULL};
static const char *const directions[] = {"in", "out", "inOut", NULL};
static const char *const blends[] = {"normal", "additive", NULL};

static const char *name_at(const void *names, int32_t index)
{
    return ((const char *const *)names)[index];
}

sinew_priority sinewi_check_priority(lua_State *L, int index)
{
    const int32_t count = SINEWI_COUNT(priorities) - 1;
    if (lua_type(L, index) == LUA_TNUMBER) {
        const int32_t level = sinewi_vm_check_int(L, index);
        return (sinew_priority)(SINEW_PRIORITY_CORE + SINEWI_MAX(0, SINEWI_MIN(level, count - 1)));
    }
    const char *name = sinewi_vm_check_string(L, index, NULL);
    for (int32_t level = 0; level < count; level++) {
        if (strcmp(name, priorities[level]) == 0) {
            return (sinew_priority)(SINEW_PRIORITY_CORE + level);
        }
    }
    sinewi_vm_raise_unknown(L, name, "priority", count, name_at, (const void *)priorities);
}

static void release_clip(void *holder)
{
    sinew_clip_release(*(sinew_clip **)holder);
}

static const sinewi_vm_class clip_holder = {.name = "Clip", .destroy = release_clip};

/* ---- From a sequence ---- */

typedef struct key {
    const sinewi_thing *thing;
    double time;
    int32_t order;
} key;

static bool key_before(const void *a, const void *b)
{
    const key *p = a, *q = b;
    const int names = strcmp(p->thing->name, q->thing->name);
    return names != 0 ? names < 0 : p->time != q->time ? p->time < q->time : p->order < q->order;
}

/* The keys are of one joint. A pose's weight takes it that share of the way from rest. */
static void add_curves(lua_State *L, sinew_clip *clip, const key *keys, int32_t count)
{
    const size_t n = (size_t)count;
    double *times = lua_newuserdatauv(L, n * (sizeof(double) + sizeof(sinew_segment) + 7 * sizeof(float)), 0);
    sinew_segment *segments = (sinew_segment *)(times + n);
    sinew_quat *turns = (sinew_quat *)(segments + n);
    sinew_vec3 *places = (sinew_vec3 *)(turns + n);
    for (int32_t i = 0; i < count; i++) {
        const pose *p = (const pose *)(const void *)keys[i].thing->data;
        times[i] = keys[i].time;
        segments[i] =
            (sinew_segment){SINEW_INTERPOLATION_LINEAR, (sinew_easing)p->easing, (sinew_easing_direction)p->direction};
        turns[i] = sinew_quat_slerp((sinew_quat){0, 0, 0, 1}, p->frame.rotation, p->weight);
        places[i] = sinewi_vec3_scale(p->frame.translation, p->weight);
    }
    for (int rotation = 0; rotation < 2; rotation++) {
        sinew_curve curve;
        sinew_curve_init(&curve, sizeof curve);
        curve.target = keys[0].thing->name;
        curve.property = rotation ? SINEW_PROPERTY_ROTATION : SINEW_PROPERTY_TRANSLATION;
        curve.space = SINEW_CURVE_AFTER_REST;
        curve.key_count = count;
        curve.times = times;
        curve.segments = segments;
        curve.values = rotation ? &turns->x : &places->x;
        sinew_error error;
        sinewi_vm_check(L, sinew_clip_add_curve(clip, &curve, &error), &error);
    }
    lua_pop(L, 1);
}

/* Gives how many poses there are. With `keys` it lists them, and adds the markers to the clip. */
static int32_t gather(lua_State *L, const sinewi_thing *from, sinew_clip *clip, key *keys)
{
    int32_t count = 0;
    for (sinewi_thing *frame = from->first_child; frame != NULL; frame = frame->next) {
        for (sinewi_thing *at = frame; frame->class == &sinewi_keyframe_class && (at = sinewi_next_thing(frame, at));) {
            const double time = SINEWI_DATA(keyframe, frame)->time;
            const bool keyed = at->class == &sinewi_pose_class && SINEWI_DATA(pose, at)->weight > 0;
            if (keys != NULL && keyed) {
                keys[count] = (key){at, time, count};
            } else if (keys != NULL && at->class == &sinewi_marker_class) {
                const sinew_marker mark = {sizeof mark, time, at->name, SINEWI_DATA(marker, at)->value};
                sinew_error error;
                sinewi_vm_check(L, sinew_clip_add_marker(clip, &mark, &error), &error);
            }
            count += keyed;
        }
    }
    return count;
}

static void build_clip(lua_State *L, sinewi_thing *from, sinew_clip **out_clip)
{
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = from->name;
    desc.loop = SINEWI_DATA(sequence, from)->looped ? SINEW_LOOP_REPEAT : SINEW_LOOP_ONCE;
    desc.priority = SINEWI_DATA(sequence, from)->priority;
    desc.duration = 0;
    for (sinewi_thing *frame = from->first_child; frame != NULL; frame = frame->next) {
        if (frame->class == &sinewi_keyframe_class) {
            desc.duration = SINEWI_MAX(desc.duration, SINEWI_DATA(keyframe, frame)->time);
        }
    }
    sinew_error error;
    sinewi_vm_check(L, sinew_clip_create(sinewi_host_context(L), &desc, out_clip, &error), &error);
    const int32_t count = gather(L, from, NULL, NULL);
    key *keys = lua_newuserdatauv(L, ((size_t)count + 1) * sizeof *keys, 0);
    gather(L, from, *out_clip, keys);
    sinewi_sort(keys, (size_t)count, sizeof *keys, key_before);
    for (int32_t first = 0, end = 1; end <= count; end++) {
        if (end == count || strcmp(keys[end].thing->name, keys[first].thing->name) != 0) {
            add_curves(L, *out_clip, keys + first, end - first);
            first = end;
        }
    }
    lua_pop(L, 1);
    sinewi_host_add_clip(L, *out_clip);
}

/* ---- From an id: one of the body's own clips, a stock one, or a file and, after a #, one of its clips ---- */

static bool drives(const sinew_clip *clip, const sinew_rig *rig)
{
    int32_t matched = 0;
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        matched += sinew_curve_find_target(sinew_clip_curve(clip, i), rig) != SINEW_NONE;
    }
    return 2 * matched > sinew_clip_curve_count(clip);
}

/* The stock clip that the id names, as a Roblox script or the command would, or NULL. The body's own come first. */
static const char *stock_name(lua_State *L, const char *id)
{
    static const char *const prefixes[] = {"rbxassetid://", "stock:", ""};
    for (size_t p = 0; p < SINEWI_COUNT(prefixes); p++) {
        const size_t length = strlen(prefixes[p]);
        for (int32_t i = 0; strncmp(id, prefixes[p], length) == 0 && sinew_stock_clip_name(i) != NULL; i++) {
            if (strcmp(id + length, sinew_stock_clip_name(i)) == 0) {
                const bool is_own = length == 0 && sinew_asset_find_clip(sinewi_host_load_asset(L, "block"), id, NULL);
                return is_own ? NULL : id + length;
            }
        }
    }
    return NULL;
}

static void load_clip(lua_State *L, const char *id, const sinew_rig *rig, sinew_clip **out_clip)
{
    sinew_error error;
    const char *mapped = sinewi_host_asset_path(L, id), *stock = mapped ? NULL : stock_name(L, id);
    if (stock != NULL) {
        sinewi_vm_check(L, sinew_stock_clip_for_rig(rig, stock, NULL, out_clip, NULL, &error), &error);
        return;
    }
    const char *path = mapped ? mapped : strncmp(id, "res://", 6) == 0 ? id + 6 : id, *hash = strrchr(path, '#');
    const bool is_own = mapped == NULL && strpbrk(id, "./\\#") == NULL;
    const char *name = is_own ? id : hash ? hash + 1 : NULL;
    path = is_own ? "block" : lua_pushlstring(L, path, hash ? (size_t)(hash - path) : strlen(path));
    const sinew_asset *asset = sinewi_host_load_asset(L, path);
    sinew_clip *clip = name ? sinew_asset_find_clip(asset, name, &error) : sinew_asset_clip(asset, 0);
    if (clip == NULL) {
        sinewi_vm_raise(L, "%.300s: %.600s", id, name ? error.message : "it has no clips");
    }
    const sinew_rig *source = sinew_asset_rig(asset, 0);
    if (source == NULL || drives(clip, rig)) {
        *out_clip = sinew_clip_retain(clip);
    } else {
        sinewi_vm_check(L, sinew_clip_retarget(clip, source, rig, NULL, out_clip, &error), &error);
    }
}

/* The sequence that the value is, or that the Animation holds. */
static sinewi_thing *sequence_at(lua_State *L, int index)
{
    sinewi_thing *thing = sinewi_vm_test(L, index, &sinewi_thing_type);
    sinewi_thing *found = thing && thing->class == &sinewi_animation_class ? thing->first_child : thing;
    while (found != NULL && found->class != &sinewi_sequence_class) {
        found = found == thing ? NULL : found->next;
    }
    return found;
}

sinew_clip **sinewi_push_clip_holder(lua_State *L)
{
    return sinewi_vm_new(L, &clip_holder, sizeof(sinew_clip *));
}

sinew_clip *sinewi_push_clip_of(lua_State *L, int index, const sinewi_thing *body)
{
    sinew_clip **holder = sinewi_push_clip_holder(L);
    const int top = lua_gettop(L);
    const sinew_rig *rig = body ? sinew_animator_rig(sinew_block_animator(body->block))
                                : sinew_asset_rig(sinewi_host_load_asset(L, "block"), 0);
    sinew_clip *const *held = sinewi_vm_test(L, index, &clip_holder);
    if (held != NULL) {
        *holder = sinew_clip_retain(*held);
    } else if (sequence_at(L, index) != NULL) {
        sinewi_check_thing(L, index, &sinewi_any_thing);
        build_clip(L, sequence_at(L, index), holder);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        load_clip(L, lua_tostring(L, index), rig, holder);
    } else {
        load_clip(L, SINEWI_DATA(animation, sinewi_check_thing(L, index, &sinewi_animation_class))->id, rig, holder);
    }
    lua_settop(L, top);
    for (int32_t i = 0; body != NULL && i < sinew_clip_curve_count(*holder); i++) {
        const sinew_curve *curve = sinew_clip_curve(*holder, i);
        if (sinew_curve_find_target(curve, rig) == SINEW_NONE) {
            sinewi_host_warn(L, "\"%s\" moves \"%s\", and the body has no such joint",
                             sinew_clip_describe(*holder)->name, curve->target);
        }
    }
    return *holder;
}

void sinewi_read_sequence_options(lua_State *L, int index, const char **out_mask, bool *out_additive)
{
    sinewi_thing *found = sequence_at(L, index);
    *out_mask = found ? SINEWI_DATA(sequence, found)->mask : "";
    *out_additive = found && SINEWI_DATA(sequence, found)->blend == 1;
}

/* ---- The classes ---- */

static void create(lua_State *L, sinewi_thing *thing)
{
    (void)L;
    if (thing->class == &sinewi_sequence_class) {
        *SINEWI_DATA(sequence, thing) = (sequence){.mask = "", .priority = SINEW_PRIORITY_CORE};
    } else if (thing->class == &sinewi_pose_class) {
        *SINEWI_DATA(pose, thing) = (pose){SINEWI_IDENTITY, SINEW_EASING_NONE, SINEW_EASE_IN_OUT, 1};
    } else if (thing->class == &sinewi_marker_class) {
        SINEWI_DATA(marker, thing)->value = "";
    } else {
        SINEWI_DATA(animation, thing)->id = "";
    }
}

static int get_priority(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_number(L, (int)SINEWI_DATA(sequence, thing)->priority - SINEW_PRIORITY_CORE);
}

static void set_priority(lua_State *L, sinewi_thing *thing)
{
    SINEWI_DATA(sequence, thing)->priority = sinewi_check_priority(L, 3);
}

/* clang-format off */
static const sinewi_field animation_fields[] = {SINEWI_TEXT_FIELD(animation, "animationId", id)};
static const sinewi_field sequence_fields[] = {
    SINEWI_FLAG_FIELD(sequence, "looped", looped), SINEWI_TEXT_FIELD(sequence, "mask", mask),
    SINEWI_CHOICE_FIELD(sequence, "blend", blend, blends)};
static const sinewi_field keyframe_fields[] = {SINEWI_FIELD(keyframe, "time", time, NUMBER, DOUBLE, 0, 1e6, NULL)};
static const sinewi_field pose_fields[] = {
    SINEWI_FIELD(pose, "cframe", frame, FRAME, FRAME, -1e6, 1e6, NULL),
    SINEWI_FIELD(pose, "weight", weight, NUMBER, FLOAT, 0, 1, NULL),
    SINEWI_CHOICE_FIELD(pose, "easing", easing, easings), SINEWI_CHOICE_FIELD(pose, "direction", direction, directions)};
static const sinewi_field marker_fields[] = {SINEWI_TEXT_FIELD(marker, "value", value)};

#define PLAIN_DATA(type) .base = &sinewi_any_thing, .data_size = sizeof(type), \
    .records = (const sinewi_record[]){{SINEWI_FIELDS(type##_fields), .size = sizeof(type)}, {0}}

const sinewi_thing_class sinewi_animation_class = {.name = "Animation", PLAIN_DATA(animation), .create = create};
const sinewi_thing_class sinewi_sequence_class = {.name = "KeyframeSequence", PLAIN_DATA(sequence), .create = create,
    .accessors = (const sinewi_accessor[]){{"priority", get_priority, set_priority}, {0}}};
const sinewi_thing_class sinewi_keyframe_class = {.name = "Keyframe", PLAIN_DATA(keyframe)};
const sinewi_thing_class sinewi_pose_class = {.name = "Pose", PLAIN_DATA(pose), .create = create};
const sinewi_thing_class sinewi_marker_class = {.name = "KeyframeMarker", PLAIN_DATA(marker), .create = create};
/* clang-format on */
