/* model.c: Model, and the pivots of models and parts. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/characters.h"

#include <string.h>

typedef struct model_state {
    bool has_pivot; /* For when it has no PrimaryPart. */
    sinewi_cframe pivot;
    double scale; /* 0 until it is scaled. */
} model_state;

static model_state *state_of(lua_State *L, sinewi_live *model)
{
    static const sinewi_state_type type = {sizeof(model_state), .is_copied = true};
    return sinewi_live_state(L, model, &type);
}

const sinewi_instance *sinewi_primary_part(const sinewi_instance *model)
{
    const sinewi_instance *part = sinewi_get_instance(model, "PrimaryPart");
    return sinewi_is_a(part, SINEWI_BASE_PART) && sinewi_instance_within(part, model) ? part : NULL;
}

/* The model's next part after `at`, which starts as the model. */
static sinewi_live *next_part(lua_State *L, sinewi_live *model, const sinewi_live *after)
{
    const sinewi_instance *at = after->instance;
    do {
        at = sinewi_instance_walk(model->instance, at, NULL);
    } while (at != NULL && !sinewi_is_a(at, SINEWI_BASE_PART));
    return sinewi_relative(L, model, at);
}

sinew_box sinewi_model_box(lua_State *L, sinewi_live *model, sinewi_cframe frame)
{
    sinew_box box = sinew_box_empty();
    for (sinewi_live *part = model; (part = next_part(L, model, part)) != NULL;) {
        const sinew_vec3 half = sinewi_vec3_scale(sinewi_get_vector(part->instance, "size"), 0.5F);
        const sinew_mat4 matrix = sinewi_cframe_matrix(sinewi_cframe_within(frame, sinewi_part_frame(L, part)));
        box = sinew_box_union(box, sinew_box_transform((sinew_box){sinewi_vec3_scale(half, -1), half}, &matrix));
    }
    return sinewi_box_is_empty(box) ? (sinew_box){{0, 0, 0}, {0, 0, 0}} : box;
}

static sinewi_cframe shifted(sinewi_cframe frame, sinew_vec3 position)
{
    memcpy(frame.position, &position, sizeof position);
    return frame;
}

static sinewi_cframe centre_of(sinewi_cframe frame, sinew_box box)
{
    return shifted(frame, sinewi_cframe_apply(&frame, sinewi_box_centre(box)));
}

static sinewi_live *pivot_part(lua_State *L, sinewi_live *self)
{
    return self->piece ? self : sinewi_relative(L, self, sinewi_primary_part(self->instance));
}

static sinewi_cframe pivot_of(lua_State *L, sinewi_live *self)
{
    sinewi_live *part = pivot_part(L, self);
    if (part != NULL) {
        return sinewi_cframe_multiply(sinewi_part_frame(L, part), sinewi_get_cframe(part->instance, "PivotOffset"));
    }
    const model_state *state = state_of(L, self);
    return state->has_pivot ? state->pivot
                            : centre_of(sinewi_cframe_identity, sinewi_model_box(L, self, sinewi_cframe_identity));
}

void sinewi_carry_model(lua_State *L, sinewi_live *model, sinewi_cframe from, sinewi_cframe to)
{
    for (sinewi_live *part = model->piece ? model : next_part(L, model, model); part != NULL;
         part = next_part(L, model, part)) {
        if (sinewi_assembly_root(L, part) == part) {
            const sinewi_cframe frame =
                sinewi_cframe_multiply(to, sinewi_cframe_within(from, sinewi_part_frame(L, part)));
            /* Or rounding would grow with each move. */
            sinewi_move_part(
                L, part, sinewi_cframe_from(sinewi_vec3_load(frame.position), sinewi_cframe_transform(frame).rotation));
        }
    }
}

static int move_pivot(lua_State *L, sinewi_live *self, sinewi_cframe to)
{
    sinewi_live *part = pivot_part(L, self);
    sinewi_carry_model(L, self, pivot_of(L, self), to);
    if (part != NULL) {
        sinewi_move_part(
            L, part,
            sinewi_cframe_multiply(to, sinewi_cframe_invert(sinewi_get_cframe(part->instance, "PivotOffset"))));
    } else {
        state_of(L, self)->has_pivot = true;
        state_of(L, self)->pivot = to;
    }
    return 0;
}

static int get_pivot(lua_State *L, sinewi_live *self)
{
    return sinewi_push_cframe(L, pivot_of(L, self));
}

static int pivot_to(lua_State *L, sinewi_live *self)
{
    return move_pivot(L, self, sinewi_check_cframe(L, 2));
}

const sinewi_binding sinewi_pv_members[] = {
    SINEWI_METHOD("GetPivot", get_pivot), SINEWI_METHOD("PivotTo", pivot_to), {0}};

static void set_world_pivot(lua_State *L, sinewi_live *self)
{
    state_of(L, self)->pivot = sinewi_check_cframe(L, 3);
    state_of(L, self)->has_pivot = true;
}

static sinewi_cframe primary_frame(lua_State *L, sinewi_live *self)
{
    sinewi_live *part = pivot_part(L, self);
    if (part == NULL) {
        sinewi_vm_raise(L, "%s has no PrimaryPart", sinewi_name_of(self->instance));
    }
    return sinewi_part_frame(L, part);
}

static int get_primary_frame(lua_State *L, sinewi_live *self)
{
    return sinewi_push_cframe(L, primary_frame(L, self));
}

static int set_primary_frame(lua_State *L, sinewi_live *self)
{
    sinewi_carry_model(L, self, primary_frame(L, self), sinewi_check_cframe(L, 2));
    return 0;
}

static int move_to(lua_State *L, sinewi_live *self)
{
    return move_pivot(L, self, shifted(pivot_of(L, self), sinewi_check_vector3(L, 2)));
}

static int translate_by(lua_State *L, sinewi_live *self)
{
    const sinewi_cframe pivot = pivot_of(L, self);
    return move_pivot(L, self,
                      shifted(pivot, sinewi_vec3_add(sinewi_vec3_load(pivot.position), sinewi_check_vector3(L, 2))));
}

static int get_bounding_box(lua_State *L, sinewi_live *self)
{
    const sinewi_cframe pivot = pivot_of(L, self);
    const sinew_box box = sinewi_model_box(L, self, pivot);
    sinewi_push_cframe(L, centre_of(pivot, box));
    return 1 + sinewi_push_vector3(L, sinewi_vec3_subtract(box.max, box.min));
}

static int get_extents(lua_State *L, sinewi_live *self)
{
    return get_bounding_box(L, self) - 1;
}

static double scale_of(lua_State *L, sinewi_live *self)
{
    return state_of(L, self)->scale > 0 ? state_of(L, self)->scale : 1;
}

static int get_scale(lua_State *L, sinewi_live *self)
{
    return sinewi_push_number(L, scale_of(L, self));
}

static sinew_vec3 evenly(const void *factor, const sinewi_instance *part)
{
    (void)part;
    return sinewi_vec3_scale((sinew_vec3){1, 1, 1}, *(const float *)factor);
}

static int scale_to(lua_State *L, sinewi_live *self)
{
    const double scale = sinewi_check_finite(L, 2);
    if (!(scale >= 1e-3 && scale <= 1e3)) {
        sinewi_vm_raise(L, "a model's scale must be from 0.001 to 1000, and not %g", scale);
    }
    const float factor = (float)(scale / scale_of(L, self));
    const sinewi_cframe pivot = pivot_of(L, self);
    sinewi_store(L, self);
    for (sinewi_live *part = self; (part = next_part(L, self, part)) != NULL;) {
        const sinewi_cframe frame = sinewi_get_cframe(part->instance, "CFrame");
        sinewi_put_cframe(L, part, "CFrame",
                          shifted(frame, sinewi_vec3_lerp(sinewi_vec3_load(pivot.position),
                                                          sinewi_vec3_load(frame.position), factor)));
    }
    sinewi_scale_model(L, self, evenly, &factor);
    sinewi_live *humanoid = sinewi_relative(L, self, sinewi_instance_child(self->instance, SINEWI_HUMANOID, NULL));
    if (humanoid != NULL) {
        sinewi_put_number(L, humanoid, "HipHeight", sinewi_get_number(humanoid->instance, "HipHeight") * factor);
    }
    state_of(L, self)->scale = scale;
    return 0;
}

const sinewi_binding sinewi_model_members[] = {SINEWI_PROPERTY("WorldPivot", get_pivot, set_world_pivot),
                                               SINEWI_METHOD("MoveTo", move_to),
                                               SINEWI_METHOD("TranslateBy", translate_by),
                                               SINEWI_METHOD("GetPrimaryPartCFrame", get_primary_frame),
                                               SINEWI_METHOD("SetPrimaryPartCFrame", set_primary_frame),
                                               SINEWI_METHOD("GetBoundingBox", get_bounding_box),
                                               SINEWI_METHOD("GetExtentsSize", get_extents),
                                               SINEWI_METHOD("GetScale", get_scale),
                                               SINEWI_METHOD("ScaleTo", scale_to),
                                               {0}};
