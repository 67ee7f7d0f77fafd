/* description.c: applying a HumanoidDescription, and the NumberValues that scale a body. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/characters.h"

#include <string.h>

/* The property of the description that colours the part; or NULL. */
static const char *color_property(const sinewi_instance *part)
{
    const char *name = sinewi_name_of(part);
    const bool is_left = strncmp(name, "Left", strlen("Left")) == 0,
               is_right = strncmp(name, "Right", strlen("Right")) == 0;
    if (!sinewi_is_a(part, SINEWI_BASE_PART)) {
        return NULL;
    }
    if ((is_left || is_right) && (strstr(name, "Arm") || strstr(name, "Hand"))) {
        return is_left ? "LeftArmColor" : "RightArmColor";
    }
    if ((is_left || is_right) && (strstr(name, "Leg") || strstr(name, "Foot"))) {
        return is_left ? "LeftLegColor" : "RightLegColor";
    }
    return strstr(name, "Torso") ? "TorsoColor" : strcmp(name, "Head") == 0 ? "HeadColor" : NULL;
}

static void warn_of_assets(lua_State *L, const sinewi_instance *description)
{
    for (const sinewi_member *member = sinewi_kinds[SINEWI_HUMANOID_DESCRIPTION].members; member->name != NULL;
         member++) {
        const bool is_text = member->type == SINEWI_TYPE_STRING;
        if (is_text ? sinewi_get_text(description, member->name, NULL)[0] != '\0'
                    : member->type == SINEWI_TYPE_INT64 && sinewi_get_number(description, member->name) != 0) {
            sinewi_host_warn(
                L,
                "the description's %s and other asset ids are kept, but nothing is fetched from Roblox; only its "
                "scales and colours are applied",
                member->name);
            return;
        }
    }
}

void sinewi_describe_humanoid(lua_State *L, sinewi_live *humanoid, sinewi_live *description)
{
    sinewi_walker_of(L, humanoid)->description = sinewi_clone(L, description, false);
    warn_of_assets(L, description->instance);
    /* A new description's colours are black, which nobody who left them alone can have meant. */
    const sinewi_instance *model = humanoid->instance->parent;
    for (const sinewi_instance *part = model ? model->first_child : NULL; part != NULL; part = part->next) {
        const char *property = color_property(part);
        if (property != NULL && sinewi_get(description->instance, property) != NULL) {
            sinewi_put_color(L, sinewi_relative(L, humanoid, part), "Color3uint8",
                             sinewi_get_color(description->instance, property));
            sinewi_restyle(sinewi_relative(L, humanoid, part));
        }
    }
    float before[SINEWI_SCALE_COUNT];
    sinewi_read_scales(humanoid->instance, before);
    sinewi_live *changed[SINEWI_SCALE_COUNT] = {0};
    for (int i = 0; i < SINEWI_SCALE_COUNT; i++) {
        const sinewi_instance *value =
            sinewi_instance_child(humanoid->instance, SINEWI_NUMBER_VALUE, sinewi_scale_names[i][0]);
        const double scale = sinewi_get_number(description->instance, sinewi_scale_names[i][1]);
        if (value != NULL && scale != sinewi_get_number(value, "Value")) {
            changed[i] = sinewi_relative(L, humanoid, value);
            sinewi_put_number(L, changed[i], "Value", scale);
        }
    }
    sinewi_rescale(L, humanoid, before);
    for (int i = 0; i < SINEWI_SCALE_COUNT; i++) {
        if (changed[i] != NULL) {
            sinewi_tell_changed(L, changed[i], "Value");
        }
    }
}

int sinewi_apply_description(lua_State *L, sinewi_live *self)
{
    sinewi_describe_humanoid(L, self, sinewi_check_live(L, 2, SINEWI_HUMANOID_DESCRIPTION));
    return 0;
}

int sinewi_get_applied_description(lua_State *L, sinewi_live *self)
{
    sinewi_live *applied = sinewi_walker_of(L, self)->description;
    applied = applied
                  ? applied
                  : sinewi_relative(L, self, sinewi_instance_child(self->instance, SINEWI_HUMANOID_DESCRIPTION, NULL));
    if (applied != NULL) {
        return sinewi_push_live(L, sinewi_clone(L, applied, false));
    }
    sinewi_live *made = sinewi_create(L, self->game, SINEWI_HUMANOID_DESCRIPTION, "HumanoidDescription");
    float scales[SINEWI_SCALE_COUNT];
    sinewi_read_scales(self->instance, scales);
    for (int i = 0; i < SINEWI_SCALE_COUNT; i++) {
        sinewi_put_number(L, made, sinewi_scale_names[i][1], scales[i]);
    }
    return sinewi_push_live(L, made);
}

static const sinewi_member *value_member(void)
{
    return sinewi_kind_member(SINEWI_NUMBER_VALUE, "Value");
}

static int get_value(lua_State *L, sinewi_live *self)
{
    return sinewi_get_stored(L, self, value_member());
}

static void set_value(lua_State *L, sinewi_live *self)
{
    const sinewi_instance *humanoid =
        sinewi_is_a(self->instance->parent, SINEWI_HUMANOID) ? self->instance->parent : NULL;
    float before[SINEWI_SCALE_COUNT];
    sinewi_read_scales(humanoid, before);
    sinewi_set_stored(L, self, value_member());
    if (humanoid != NULL) {
        sinewi_rescale(L, sinewi_relative(L, self, humanoid), before);
    }
}

const sinewi_binding sinewi_number_value_members[] = {SINEWI_PROPERTY("Value", get_value, set_value), {0}};
