/* r15.c: an R15 body to a description, with its clips. */
#include "asset/reduce.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/object.h"
#include "base/suggest.h"
#include "body/stock.h"

#include <string.h>

typedef struct group {
    const char *name;
    int32_t first, count;
    sinew_vec3 tall;   /* Its scale at a body type of 1. Roblox does not publish its own. */
    sinew_vec3 narrow; /* A further one at a proportion of 1. */
} group;

static const group groups[] = {{"Head", SINEWI_R15_HEAD, 1, {0.92F, 0.92F, 0.92F}, {0.95F, 0.95F, 0.95F}},
                               {"Torso", SINEWI_R15_LOWER_TORSO, 2, {0.9F, 1.15F, 0.95F}, {0.85F, 1, 0.92F}},
                               {"LeftArm", SINEWI_R15_LEFT_ARM, 3, {0.75F, 1.35F, 0.8F}, {0.85F, 1, 0.9F}},
                               {"RightArm", SINEWI_R15_RIGHT_ARM, 3, {0.75F, 1.35F, 0.8F}, {0.85F, 1, 0.9F}},
                               {"LeftLeg", SINEWI_R15_LEFT_LEG, 3, {0.88F, 1.45F, 0.95F}, {0.85F, 1.03F, 0.92F}},
                               {"RightLeg", SINEWI_R15_RIGHT_LEG, 3, {0.88F, 1.45F, 0.95F}, {0.85F, 1.03F, 0.92F}}};

void sinew_r15_part_init(sinew_r15_part *part, size_t size)
{
    static const sinew_r15_part defaults = {.name = "", .transparency = -1};
    sinewi_desc_init(part, size, &defaults, sizeof defaults);
}

void sinew_r15_desc_init(sinew_r15_desc *desc, size_t size)
{
    static const sinew_r15_desc defaults = {.width_scale = 1, .height_scale = 1, .depth_scale = 1, .head_scale = 1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

sinew_result sinewi_scale_parts(const sinew_r15_desc *desc, sinewi_part_style *styles, sinew_error *error)
{
    const float scales[] = {desc->width_scale, desc->height_scale, desc->depth_scale, desc->head_scale};
    static const char *const names[] = {"width", "height", "depth", "head"};
    for (size_t i = 0; i < SINEWI_COUNT(scales); i++) {
        if (!(scales[i] >= 0.001F && scales[i] <= 1000)) {
            return SINEWI_REFUSE(error, "%s_scale is %g, and must be from 0.001 to 1000", names[i], (double)scales[i]);
        }
    }
    const float type = desc->body_type_scale, proportion = desc->proportion_scale;
    if (!(type >= 0 && type <= 1 && proportion >= 0 && proportion <= 1)) {
        return SINEWI_REFUSE(error, "body_type_scale and proportion_scale must be from 0 to 1");
    }
    const sinew_vec3 one = {1, 1, 1}, head = {desc->head_scale, desc->head_scale, desc->head_scale};
    styles[SINEWI_R15_ROOT].scale = sinewi_vec3_load(scales);
    for (const group *g = groups; g < groups + SINEWI_COUNT(groups); g++) {
        const sinew_vec3 build = sinewi_vec3_stretch(sinewi_vec3_lerp(one, g->tall, type),
                                                     sinewi_vec3_lerp(one, g->narrow, type * proportion));
        for (int32_t part = g->first; part < g->first + g->count; part++) {
            styles[part].scale = sinewi_vec3_stretch(build, part == SINEWI_R15_HEAD ? head : sinewi_vec3_load(scales));
        }
    }
    return SINEW_OK;
}

/* The parts but the root, and then the groups but the head. */
enum { NAMED_PARTS = SINEWI_R15_PART_COUNT - 1, NAME_COUNT = NAMED_PARTS + SINEWI_COUNT(groups) - 1 };

static group named_group(int32_t index)
{
    return index < NAMED_PARTS ? (group){sinewi_r15_plan.parts[index + 1].name, index + 1, .count = 1}
                               : groups[index - NAMED_PARTS + 1];
}

static const char *group_name_at(const void *unused, int32_t index)
{
    (void)unused;
    return named_group(index).name;
}

static sinew_result change_parts(const sinew_r15_part *given, sinewi_part_style *styles, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_r15_part, change, given, error);
    change.name = change.name ? change.name : "";
    int32_t index = 0;
    while (index < NAME_COUNT && strcmp(named_group(index).name, change.name) != 0) {
        index++;
    }
    if (index == NAME_COUNT) {
        char nearest[128];
        sinewi_suggest(nearest, sizeof nearest, change.name, NAME_COUNT, group_name_at, NULL);
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "R15 has no part \"%s\"; the nearest: %s", change.name,
                           nearest);
    }
    if (isnan(change.transparency) || (change.has_color && sinewi_first_not_finite(change.color, 3) < 3)) {
        return SINEWI_REFUSE(error, "the colour or transparency of \"%s\" is not finite", change.name);
    }
    const group g = named_group(index);
    if (change.mesh != NULL && g.count > 1) {
        return SINEWI_REFUSE(error, "\"%s\" is %d parts, and a mesh can replace only one; name one, such as \"%s\"",
                             g.name, g.count, sinewi_r15_plan.parts[g.first].name);
    }
    for (sinewi_part_style *style = styles + g.first; style < styles + g.first + g.count; style++) {
        style->mesh = change.mesh ? change.mesh : style->mesh;
        style->transparency = change.transparency < 0 ? style->transparency : change.transparency;
        if (change.has_color) {
            memcpy(style->color, change.color, sizeof style->color);
        }
    }
    return SINEW_OK;
}

static sinew_result read_styles(const sinew_r15_desc *desc, sinewi_part_style *styles, sinew_error *error)
{
    sinewi_plain_styles(&sinewi_r15_plan, styles);
    SINEWI_TRY(sinewi_scale_parts(desc, styles, error));
    if (desc->part_count < 0 || (desc->part_count > 0 && desc->parts == NULL)) {
        return SINEWI_REFUSE(error, "the humanoid's part_count is negative, or its parts are NULL");
    }
    for (int32_t i = 0; i < desc->part_count; i++) {
        /* The caller's items are as long as its header made them. */
        const void *part = (const char *)desc->parts + (size_t)i * desc->parts->size;
        SINEWI_TRY(change_parts(part, styles, error));
    }
    return SINEW_OK;
}

static sinew_result copy_as(const sinew_clip *clip, const char *name, sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_TRY(sinewi_clip_copy(clip, NULL, out_clip, error));
    sinew_clip_desc desc = *sinew_clip_describe(*out_clip);
    desc.name = name;
    return sinew_clip_configure(*out_clip, &desc, error);
}

static sinew_result add_clips(sinew_context *context, const sinew_r15_desc *desc, const sinewi_legs *legs,
                              sinew_asset *asset, sinew_error *error)
{
    /* In the order of the stock clips. */
    const sinew_clip *const own[] = {desc->idle, desc->walk, desc->run, desc->jump, desc->fall};
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; result == SINEW_OK && sinew_stock_clip_name(i) != NULL; i++) {
        sinew_clip *clip = NULL;
        result = i < (int32_t)SINEWI_COUNT(own) && own[i] ? copy_as(own[i], sinew_stock_clip_name(i), &clip, error)
                                                          : sinewi_stock_clip(context, i, legs, &clip, error);
        if (result == SINEW_OK) {
            result = sinew_asset_add_clip(asset, clip, error);
        }
        sinew_clip_release(clip);
    }
    return result;
}

sinew_result sinew_r15_create(sinew_context *context, const sinew_r15_desc *desc, sinew_asset **out_asset,
                              sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_r15_desc, settings, desc, error);
    sinewi_part_style styles[SINEWI_R15_PART_COUNT];
    SINEWI_TRY(read_styles(&settings, styles, error));
    sinew_asset *asset;
    SINEWI_TRY(sinewi_body_create(context, &sinewi_r15_plan, styles, &asset, error));
    const sinewi_legs legs = sinewi_measure_legs(styles);
    const sinew_result result = add_clips(context, &settings, &legs, asset, error);
    *out_asset = sinewi_keep_if_ok(asset, result);
    return result;
}

float sinew_r15_root_height(const sinew_r15_desc *desc)
{
    sinew_r15_desc settings;
    sinew_r15_desc_init(&settings, sizeof settings);
    sinewi_part_style styles[SINEWI_R15_PART_COUNT];
    if (sinewi_desc_read(&settings, sizeof settings, desc, "sinew_r15_desc", NULL) != SINEW_OK ||
        read_styles(&settings, styles, NULL) != SINEW_OK) {
        return 0;
    }
    const sinewi_legs legs = sinewi_measure_legs(styles);
    const float hips = sinewi_r15_plan.parts[SINEWI_R15_LOWER_TORSO].c0.y * styles[SINEWI_R15_ROOT].scale.y;
    return legs.thigh + legs.shin + legs.ankle_height - hips;
}
