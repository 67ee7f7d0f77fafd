/* members.c: reading and writing a thing's members, by its class's tables. */
#include "body/mover/fields.h"
#include "script/characters/thing.h"

#include <string.h>

enum { MOST_NAMES = 200, LARGEST_RECORD = 32 };

/* One member. Only the fields for its kind are set. */
typedef struct member {
    const char *name;
    lua_CFunction method;
    const sinewi_accessor *accessor;
    const sinewi_record *record;
    const sinewi_field *field;
    const sinewi_mover_field *profile;
    sinewi_signal **signal;
} member;

/* Either looks for one name, or lists them all. */
typedef struct search {
    const char *wanted;
    member found;
    const char **names;
    int32_t count;
} search;

static bool offer(search *s, member candidate)
{
    if (s->names != NULL) {
        s->names[s->count] = candidate.name;
        s->count += s->count + 1 < MOST_NAMES;
    } else if (candidate.name[0] == s->wanted[0] && strcmp(candidate.name, s->wanted) == 0) {
        s->found = candidate;
    }
    return s->found.name != NULL;
}

static bool record_has(const sinewi_record *record, const sinewi_field *field)
{
    const size_t length = strlen(field->about.name);
    const char *at = record->only;
    while (at != NULL && (at = strstr(at + 1, field->about.name)) != NULL && (at[-1] != ' ' || at[length] != ' ')) {
    }
    return (record->only == NULL || at != NULL) &&
           (record->owner == NULL || strcmp(record->owner, field->about.owner) == 0);
}

static bool search_records(search *s, const sinewi_record *record)
{
    for (; record != NULL && record->fields != NULL; record++) {
        for (int32_t i = 0; i < record->fields->count; i++) {
            const sinewi_field *field = &record->fields->items[i];
            if ((s->names != NULL || strcmp(field->about.name, s->wanted) == 0) && record_has(record, field) &&
                offer(s, (member){field->about.name, .record = record, .field = field})) {
                return true;
            }
        }
    }
    return false;
}

static bool search_class(search *s, sinewi_thing *thing, const sinewi_thing_class *class)
{
    bool found = false;
    for (const sinewi_accessor *a = class->accessors; !found && a != NULL && a->name != NULL; a++) {
        found = offer(s, (member){a->name, .accessor = a});
    }
    for (const luaL_Reg *m = class->methods; !found && m != NULL && m->name != NULL; m++) {
        found = offer(s, (member){m->name, .method = m->func});
    }
    for (int i = 0; !found && class->signals != NULL && class->signals[i] != NULL; i++) {
        found = offer(s, (member){class->signals[i], .signal = &thing->signals[i]});
    }
    for (int32_t i = 0; !found && class->has_profile && sinewi_mover_field_at(i) != NULL; i++) {
        found = offer(s, (member){sinewi_mover_field_at(i)->key, .profile = sinewi_mover_field_at(i)});
    }
    return found || search_records(s, class->records);
}

static void search_thing(search *s, sinewi_thing *thing)
{
    for (const sinewi_thing_class *class = thing->class; class != NULL && !search_class(s, thing, class);) {
        class = class->base;
    }
}

static const char *name_at(const void *names, int32_t index)
{
    return ((const char *const *)names)[index];
}

static _Noreturn void refuse_member(lua_State *L, sinewi_thing *thing, const char *wanted)
{
    const char *names[MOST_NAMES];
    search s = {.names = names};
    search_thing(&s, thing);
    for (const sinewi_thing *child = thing->first_child; child != NULL; child = child->next) {
        offer(&s, (member){.name = child->name});
    }
    const char *what = lua_pushfstring(L, "member of %s \"%s\"", thing->class->name, thing->name);
    sinewi_vm_raise_unknown(L, wanted, what, s.count, name_at, (const void *)names);
}

static const void *load(const sinewi_record *record, const sinewi_thing *thing)
{
    return record->load ? record->load(thing) : thing->data;
}

/* What a destroyed thing can still be asked. */
static bool survives(const char *name)
{
    return strstr(" name parent className isA destroy ", name) != NULL;
}

static int get_member(lua_State *L)
{
    sinewi_thing *thing = sinewi_vm_check_object(L, 1, &sinewi_thing_type);
    search s = {.wanted = sinewi_vm_check_string(L, 2, NULL)};
    search_thing(&s, thing);
    const member *m = &s.found;
    if (m->name == NULL || !survives(m->name) || m->record != NULL) {
        sinewi_check_thing(L, 1, &sinewi_any_thing);
    }
    if (m->accessor != NULL) {
        return m->accessor->get(L, thing);
    }
    if (m->record != NULL) {
        const sinew_value value = sinewi_field_read(m->field, load(m->record, thing));
        return sinewi_push_value(L, &value);
    }
    if (m->profile != NULL) {
        const sinew_mover *mover = sinew_block_mover(thing->body->block);
        const double value = sinewi_mover_field_get(m->profile, sinew_mover_get_profile(mover));
        return m->profile->is_flag ? sinewi_push_boolean(L, value != 0) : sinewi_push_tidy(L, value);
    }
    if (m->signal != NULL) {
        sinewi_signal_push_lazy(L, m->signal, m->name);
    } else if (m->method != NULL) {
        lua_pushcfunction(L, m->method);
    } else if (sinewi_push_thing(L, sinewi_find_child(thing, s.wanted)) && lua_isnil(L, -1)) {
        refuse_member(L, thing, s.wanted);
    }
    return 1;
}

static void set_field(lua_State *L, sinewi_thing *thing, const member *m)
{
    sinew_value value = sinewi_to_value(L, 3, m->name);
    if (m->field->least == 0 && m->field->most == 1) {
        /* Scripts count a swing or a fade up until it has passed its end. */
        value.number = value.number < 0 ? 0 : SINEWI_MIN(1, value.number);
    }
    double edited[LARGEST_RECORD];
    sinew_error error;
    memcpy(edited, load(m->record, thing), m->record->size);
    sinewi_vm_check(L, sinewi_field_write(m->field, edited, &value, &error), &error);
    if (m->record->store != NULL) {
        m->record->store(L, thing, edited);
    } else {
        memcpy(thing->data, edited, m->record->size);
    }
    if (m->field->storage == SINEWI_AS_TEXT) {
        lua_pushvalue(L, 3);
        sinewi_hold(L, thing, m->name);
    }
}

static void set_profile(lua_State *L, const sinewi_thing *thing, const sinewi_mover_field *field)
{
    if (!field->is_flag && !lua_isnumber(L, 3)) {
        sinewi_raise_mismatch(L, 3, "number");
    }
    const double value = field->is_flag ? sinewi_check_boolean(L, 3) : lua_tonumber(L, 3);
    sinew_mover *mover = sinew_block_mover(thing->body->block);
    sinew_mover_profile profile = *sinew_mover_get_profile(mover);
    sinew_error error;
    sinewi_vm_check(L, sinewi_mover_field_set(field, &profile, value, &error), &error);
    sinewi_vm_check(L, sinew_mover_set_profile(mover, &profile, &error), &error);
}

static int set_member(lua_State *L)
{
    sinewi_thing *thing = sinewi_check_thing(L, 1, &sinewi_any_thing);
    search s = {.wanted = sinewi_vm_check_string(L, 2, NULL)};
    search_thing(&s, thing);
    const member *m = &s.found;
    if (m->accessor != NULL && m->accessor->set != NULL) {
        m->accessor->set(L, thing);
    } else if (m->record != NULL) {
        set_field(L, thing, m);
    } else if (m->profile != NULL) {
        set_profile(L, thing, m->profile);
    } else if (m->name != NULL || sinewi_find_child(thing, s.wanted) != NULL) {
        sinewi_vm_raise(L, "%s of %s cannot be assigned to", s.wanted, thing->class->name);
    } else {
        refuse_member(L, thing, s.wanted);
    }
    return 0;
}

static int show_name(lua_State *L)
{
    return sinewi_push_string(L, ((sinewi_thing *)sinewi_vm_check_object(L, 1, &sinewi_thing_type))->name);
}

const sinewi_vm_class sinewi_thing_type = {
    .name = "Instance",
    .metamethods =
        (const luaL_Reg[]){{"__index", get_member}, {"__newindex", set_member}, {"__tostring", show_name}, {0}}};

_Static_assert(sizeof(sinew_block_limb) <= LARGEST_RECORD * sizeof(double) &&
                   sizeof(sinew_block_joint) <= LARGEST_RECORD * sizeof(double) &&
                   sizeof(sinew_block_state) <= LARGEST_RECORD * sizeof(double) &&
                   sizeof(sinewi_part) <= LARGEST_RECORD * sizeof(double),
               "every record is edited in a buffer of that size");

int sinewi_push_thing(lua_State *L, const sinewi_thing *thing)
{
    sinewi_vm_push_ref(L, thing ? thing->self : 0);
    return 1;
}

sinewi_thing *sinewi_check_thing(lua_State *L, int index, const sinewi_thing_class *class)
{
    sinewi_thing *thing = sinewi_vm_test(L, index, &sinewi_thing_type);
    if (thing == NULL || !sinewi_thing_is(thing, class)) {
        sinewi_raise_mismatch(L, index, class->name);
    }
    if (thing->self == 0) {
        sinewi_vm_raise(L, "the %s \"%s\" has been destroyed", thing->class->name, thing->name);
    }
    return thing;
}

void sinewi_hold(lua_State *L, const sinewi_thing *thing, const char *name)
{
    luaL_checkstack(L, 4, NULL);
    sinewi_push_thing(L, thing);
    sinewi_vm_push_fields(L, -1);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, name);
    lua_pop(L, 3);
}

const char *sinewi_hold_text(lua_State *L, const sinewi_thing *thing, const char *name, const char *text)
{
    const char *copy = lua_pushstring(L, text);
    sinewi_hold(L, thing, name);
    return copy;
}

void sinewi_choose_key(lua_State *L, sinewi_thing *thing, bool (*is_taken)(const sinew_block *block, const char *key))
{
    char key[120];
    sinewi_format(key, sizeof key, "%.100s", thing->name[0] != '\0' ? thing->name : thing->class->name);
    for (int number = 2; is_taken(thing->body->block, key); number++) {
        sinewi_format(key, sizeof key, "%.100s#%d", thing->name, number);
    }
    thing->key = sinewi_hold_text(L, thing, "key", key);
}
