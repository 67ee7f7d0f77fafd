/* scaling.c: resizing a body in place, so that a script's hold on its parts and joints stays good. */
#include "body/plans.h"
#include "script/roblox/world/characters.h"

#include <string.h>

const char *const sinewi_scale_names[SINEWI_SCALE_COUNT][2] = {
    {"BodyWidthScale", "WidthScale"}, {"BodyHeightScale", "HeightScale"}, {"BodyDepthScale", "DepthScale"},
    {"HeadScale", "HeadScale"},       {"BodyTypeScale", "BodyTypeScale"}, {"BodyProportionScale", "ProportionScale"}};

void sinewi_read_scales(const sinewi_instance *humanoid, float scales[SINEWI_SCALE_COUNT])
{
    for (int i = 0; i < SINEWI_SCALE_COUNT; i++) {
        const sinewi_instance *value = sinewi_instance_child(humanoid, SINEWI_NUMBER_VALUE, sinewi_scale_names[i][0]);
        const bool is_factor = i < 4;
        scales[i] =
            value ? (float)fmin(fmax(sinewi_get_number(value, "Value"), is_factor ? 0.001F : 0), is_factor ? 1000 : 1)
                  : (float)is_factor;
    }
}

static void stretch(lua_State *L, sinewi_live *model, const sinewi_instance *holder, const char *property,
                    sinew_vec3 factors)
{
    sinewi_cframe frame = sinewi_get_cframe(holder, property);
    const sinew_vec3 position = sinewi_vec3_stretch(sinewi_vec3_load(frame.position), factors);
    memcpy(frame.position, &position, sizeof position);
    sinewi_put_cframe(L, sinewi_relative(L, model, holder), property, frame);
}

void sinewi_scale_model(lua_State *L, sinewi_live *model,
                        sinew_vec3 (*factors)(const void *user, const sinewi_instance *part), const void *user)
{
    const sinewi_instance *top = model->instance;
    for (const sinewi_instance *at = top; (at = sinewi_instance_walk(top, at, NULL)) != NULL;) {
        sinewi_live *live = sinewi_relative(L, model, at);
        if (sinewi_is_a(at, SINEWI_BASE_PART)) {
            sinewi_put_vector(L, live, "size", sinewi_vec3_stretch(sinewi_get_vector(at, "size"), factors(user, at)));
            sinewi_restyle(live);
            live->piece->motor = NULL;
        } else if (sinewi_is_a(at, SINEWI_ATTACHMENT)) {
            stretch(L, model, at, "CFrame", factors(user, at->parent));
        }
        for (int side = 0; sinewi_is_a(at, SINEWI_JOINT_INSTANCE) && side < 2; side++) {
            const sinewi_instance *part = sinewi_get_instance(at, side ? "Part1" : "Part0");
            stretch(L, model, at, side ? "C1" : "C0", factors(user, part ? part : at));
        }
        sinewi_tie tie;
        if (sinewi_read_tie(at, &tie)) {
            /* A WeldConstraint has no C0 but its rest. Each rest is then taken anew. */
            sinewi_hinge *hinge = sinewi_hinge_of(L, live);
            hinge->rest[0].translation =
                sinewi_vec3_stretch(hinge->rest[0].translation, factors(user, tie.ends[0].piece));
            hinge->survey = 0;
        }
    }
    model->game->pivot_edition++;
    model->game->rearranged = true;
}

typedef struct build {
    sinewi_part_style styles[SINEWI_R15_PART_COUNT];
    float hip_height;
} build;

static build build_for(const float scales[SINEWI_SCALE_COUNT])
{
    sinew_r15_desc desc;
    sinew_r15_desc_init(&desc, sizeof desc);
    desc.width_scale = scales[0];
    desc.height_scale = scales[1];
    desc.depth_scale = scales[2];
    desc.head_scale = scales[3];
    desc.body_type_scale = scales[4];
    desc.proportion_scale = scales[5];
    build made = {.hip_height = sinew_r15_root_height(&desc) - desc.height_scale};
    sinewi_scale_parts(&desc, made.styles, NULL);
    return made;
}

static sinew_vec3 growth(const void *user, const sinewi_instance *part)
{
    const build *builds = user;
    for (int i = 0; sinewi_is_a(part, SINEWI_BASE_PART) && i < SINEWI_R15_PART_COUNT; i++) {
        if (strcmp(sinewi_name_of(part), sinewi_r15_plan.parts[i].name) == 0) {
            const sinew_vec3 from = builds[0].styles[i].scale, to = builds[1].styles[i].scale;
            return (sinew_vec3){to.x / from.x, to.y / from.y, to.z / from.z};
        }
    }
    return (sinew_vec3){1, 1, 1};
}

void sinewi_rescale(lua_State *L, sinewi_live *humanoid, const float from[SINEWI_SCALE_COUNT])
{
    const sinewi_instance *self = humanoid->instance;
    sinewi_live *model = sinewi_relative(L, humanoid, self->parent), *root = sinewi_root_part(L, model);
    float to[SINEWI_SCALE_COUNT];
    sinewi_read_scales(self, to);
    bool differs = false;
    for (int i = 0; i < SINEWI_SCALE_COUNT; i++) {
        differs = differs || from[i] != to[i];
    }
    if (!differs || root == NULL || root->piece->look.guest != NULL ||
        sinewi_get_number(self, "RigType") != SINEWI_R15 || sinewi_get_number(self, "AutomaticScalingEnabled") == 0) {
        return;
    }
    const build builds[] = {build_for(from), build_for(to)};
    sinewi_cframe frame = sinewi_part_frame(L, root);
    frame.position[1] -= sinewi_root_height(self, root->instance);
    sinewi_scale_model(L, model, growth, builds);
    sinewi_put_number(L, humanoid, "HipHeight",
                      sinewi_get_number(self, "HipHeight") * builds[1].hip_height / builds[0].hip_height);
    frame.position[1] += sinewi_root_height(self, root->instance);
    sinewi_move_part(L, root, frame);
}
