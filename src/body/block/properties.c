/* properties.c: a block body's properties by name. Settings are gathered on copies, and taken on together. */
#include "base/error.h"
#include "base/suggest.h"
#include "body/block/block.h"
#include "body/block/fields.h"

#include <string.h>

enum { LONGEST_OWNER = 256 };

static const char joint_prefix[] = "joints.";

/* A field, and the limb or joint that it is asked of. */
typedef struct target {
    sinewi_home home;
    const sinewi_field *field;
    int32_t index;
} target;

typedef struct draft {
    sinew_block *block;
    bool alone;            /* There is one setting, so nothing can fail after it. */
    sinewi_design *design; /* NULL until it is needed. */
    sinew_block_state state;
    sinew_mover_profile profile;
    float health;
    unsigned touched; /* A bit for each home. */
} draft;

/* The fields of the homes from `first` to `last` that are at least so described. */
typedef struct selection {
    sinewi_home first, last;
    sinewi_described described;
} selection;

static const selection keyed = {SINEWI_IN_STATE, SINEWI_IN_HEALTH, SINEWI_NOT_DESCRIBED};

/* The field is NULL past the last. */
static target select_field(const selection *among, int32_t index)
{
    for (sinewi_home home = among->first; index >= 0 && home <= among->last; home++) {
        const sinewi_fields *fields = &sinewi_fields_in[home];
        for (int32_t i = 0; i < fields->count; i++) {
            if (fields->items[i].described >= among->described && index-- == 0) {
                return (target){home, &fields->items[i], 0};
            }
        }
    }
    return (target){0};
}

static const char *short_name(const sinewi_field *field)
{
    return field->about.key ? field->about.key : field->about.name;
}

static const char *name_at(const void *among, int32_t index)
{
    return short_name(select_field(among, index).field);
}

/* With no owner, `name` is a key. */
static bool find_field(const selection *among, const char *owner, const char *name, target *found)
{
    for (sinewi_home home = among->first; home <= among->last; home++) {
        const sinewi_fields *fields = &sinewi_fields_in[home];
        for (const sinewi_field *field = fields->items; field < fields->items + fields->count; field++) {
            const char *own = owner ? field->about.name : short_name(field);
            if (field->described >= among->described && own[0] == name[0] && strcmp(own, name) == 0 &&
                (owner == NULL || strcmp(owner, field->about.owner) == 0)) {
                found->home = home;
                found->field = field;
                return true;
            }
        }
    }
    return false;
}

static sinew_result refuse_name(const selection *among, const char *kind, const char *name, const char *last_word,
                                sinew_error *error)
{
    int32_t count = 0;
    while (select_field(among, count).field != NULL) {
        count++;
    }
    char nearest[sizeof error->message / 2];
    sinewi_suggest(nearest, sizeof nearest, last_word, count, name_at, among);
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "\"%s\" is not %s; the nearest: %s", name, kind, nearest);
}

static bool is_owner(const char *owner)
{
    target t;
    for (int32_t i = 0; (t = select_field(&keyed, i)).field != NULL; i++) {
        if (strcmp(owner, t.field->about.owner) == 0) {
            return true;
        }
    }
    return false;
}

static sinew_result resolve(const sinewi_design *design, const char *name, target *found, sinew_error *error)
{
    const char *dot = strrchr(name, '.'), *word = dot ? dot + 1 : name;
    char owner[LONGEST_OWNER];
    sinewi_format(owner, sizeof owner, "%.*s", dot ? (int)(dot - name) : 0, name);
    if (find_field(&keyed, dot ? owner : NULL, word, found)) {
        return SINEW_OK;
    }
    const bool of_limb = sinewi_design_find(design, SINEWI_LIMBS, owner) != SINEW_NONE;
    if (dot == NULL || (!of_limb && is_owner(owner))) {
        return refuse_name(&keyed, "a property of a block body", name, word, error);
    }
    const bool of_joint = !of_limb && strncmp(owner, joint_prefix, sizeof joint_prefix - 1) == 0;
    SINEWI_TRY(sinewi_design_need(design, of_joint ? SINEWI_JOINTS : SINEWI_LIMBS,
                                  owner + (of_joint ? sizeof joint_prefix - 1 : 0), &found->index, error));
    const sinewi_home home = of_joint ? SINEWI_IN_JOINT : SINEWI_IN_LIMB;
    const selection members = {home, home, SINEWI_NOT_DESCRIBED};
    return find_field(&members, NULL, word, found)
               ? SINEW_OK
               : refuse_name(&members, of_joint ? "a property of a joint" : "a property of a limb", name, word, error);
}

const sinew_block_property *sinew_block_property_at(int32_t index)
{
    const sinewi_field *field =
        select_field(&(selection){SINEWI_IN_STATE, SINEWI_IN_JOINT, SINEWI_NOT_DESCRIBED}, index).field;
    return field ? &field->about : NULL;
}

/* ---- Reading ---- */

static float health_of(const sinew_block *block)
{
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    sinew_mover_query(block->humanoid, &status);
    return status.health;
}

static sinew_value read_target(const sinew_block *block, target t)
{
    const sinewi_design *design = block->design;
    switch (t.home) {
    case SINEWI_IN_STATE: return sinewi_field_read(t.field, &block->state);
    case SINEWI_IN_PROFILE: return sinewi_field_read(t.field, sinew_mover_get_profile(block->humanoid));
    case SINEWI_IN_HEALTH: return sinewi_field_read(t.field, &(float){health_of(block)});
    case SINEWI_IN_LIMB: return sinewi_field_read(t.field, &design->limbs.items[t.index].desc);
    case SINEWI_IN_JOINT: return sinewi_field_read(t.field, &design->joints.items[t.index].desc);
    default: break;
    }
    sinew_value value = sinewi_field_read(t.field, &design->desc);
    value.flag = t.field->storage == SINEWI_AS_ARMS ? design->slim : value.flag;
    return value;
}

sinew_result sinew_block_get_property(const sinew_block *block, const char *name, sinew_value *out_value,
                                      sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_NEED(name, error);
    SINEWI_NEED(out_value, error);
    target t = {0};
    SINEWI_TRY(resolve(block->design, name, &t, error));
    *out_value = read_target(block, t);
    return SINEW_OK;
}

bool sinew_block_applied_description(const sinew_block *block, int32_t index, sinew_setting *out_setting)
{
    const target t = select_field(&(selection){keyed.first, keyed.last, SINEWI_READ_BACK}, index);
    if (block == NULL || out_setting == NULL || t.field == NULL) {
        return false;
    }
    *out_setting = (sinew_setting){t.field->about.key, read_target(block, t)};
    return true;
}

/* ---- Writing ---- */

static const sinewi_design *design_of(const draft *d)
{
    return d->design ? d->design : d->block->design;
}

static sinew_result copy_design(draft *d, sinew_error *error)
{
    return d->design ? SINEW_OK : sinewi_design_copy(d->block->design, &d->design, error);
}

static sinew_result write_desc(draft *d, target t, const sinew_value *value, sinew_error *error)
{
    sinew_block_desc desc = design_of(d)->desc;
    SINEWI_TRY(sinewi_field_write(t.field, &desc, value, error));
    SINEWI_TRY(copy_design(d, error));
    return sinewi_design_configure(d->design, &desc, error);
}

static sinew_result write_limb(draft *d, target t, const sinew_value *value, sinew_error *error)
{
    sinew_block_limb limb = design_of(d)->limbs.items[t.index].desc;
    SINEWI_TRY(sinewi_field_write(t.field, &limb, value, error));
    if (d->alone) {
        return sinew_block_set_limb(d->block, &limb, error);
    }
    SINEWI_TRY(copy_design(d, error));
    return sinewi_design_set_limb(d->design, &limb, error);
}

static sinew_result write_joint(draft *d, target t, const sinew_value *value, sinew_error *error)
{
    const sinewi_hinge *old = &design_of(d)->joints.items[t.index];
    sinew_block_joint joint = old->desc;
    if (old->role != SINEWI_ROLE_OWN && t.field->offset != offsetof(sinew_block_joint, transform) &&
        t.field->offset != offsetof(sinew_block_joint, scale)) {
        return SINEWI_REFUSE(error, "the %s of the built-in joint \"%s\" is the body's own; set its transform",
                             t.field->about.name, joint.name);
    }
    SINEWI_TRY(sinewi_field_write(t.field, &joint, value, error));
    if (d->alone) {
        return sinew_block_set_joint(d->block, &joint, error);
    }
    SINEWI_TRY(copy_design(d, error));
    return sinewi_design_set_joint(d->design, &joint, error);
}

static sinew_result write_target(draft *d, target t, const sinew_value *value, sinew_error *error)
{
    d->touched |= 1U << t.home;
    switch (t.home) {
    case SINEWI_IN_STATE: return sinewi_field_write(t.field, &d->state, value, error);
    case SINEWI_IN_PROFILE: return sinewi_field_write(t.field, &d->profile, value, error);
    case SINEWI_IN_HEALTH: return sinewi_field_write(t.field, &d->health, value, error);
    case SINEWI_IN_LIMB: return write_limb(d, t, value, error);
    case SINEWI_IN_JOINT: return write_joint(d, t, value, error);
    default: return write_desc(d, t, value, error);
    }
}

static sinew_result gather(draft *d, const sinew_setting *setting, bool describing, sinew_error *error)
{
    static const selection described = {SINEWI_IN_STATE, SINEWI_IN_HEALTH, SINEWI_APPLIED};
    SINEWI_NEED(setting->name, error);
    target t = {0};
    if (!describing) {
        SINEWI_TRY(resolve(design_of(d), setting->name, &t, error));
    } else if (!find_field(&described, NULL, setting->name, &t)) {
        return refuse_name(&described, "a key of a description", setting->name, setting->name, error);
    }
    return write_target(d, t, &setting->value, error);
}

static sinew_result apply(sinew_block *block, const sinew_setting *settings, int32_t count, bool describing,
                          sinew_error *error)
{
    if (block == NULL || count < 0 || (count > 0 && settings == NULL)) {
        return SINEWI_REFUSE(error, "the body or the settings are NULL, or the count is negative");
    }
    const sinew_mover_profile before = *sinew_mover_get_profile(block->humanoid);
    draft d = {.block = block, .alone = count == 1, .state = block->state, .profile = before};
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; result == SINEW_OK && i < count; i++) {
        result = gather(&d, &settings[i], describing, error);
    }
    /* The profile goes first, since it can be put back without fail. */
    const bool profiled = result == SINEW_OK && (d.touched >> SINEWI_IN_PROFILE & 1);
    result = profiled ? sinew_mover_set_profile(block->humanoid, &d.profile, error) : result;
    result = d.design ? sinewi_block_commit(block, d.design, result, error) : result;
    if (result == SINEW_OK) {
        block->state = d.state;
        return d.touched >> SINEWI_IN_HEALTH & 1 ? sinew_mover_set_health(block->humanoid, d.health) : SINEW_OK;
    }
    if (profiled) {
        sinew_mover_set_profile(block->humanoid, &before, NULL);
    }
    return result;
}

sinew_result sinew_block_set_properties(sinew_block *block, const sinew_setting *settings, int32_t count,
                                        sinew_error *error)
{
    return apply(block, settings, count, false, error);
}

sinew_result sinew_block_apply_description(sinew_block *block, const sinew_setting *settings, int32_t count,
                                           sinew_error *error)
{
    return apply(block, settings, count, true, error);
}
