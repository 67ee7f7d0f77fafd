/* blocks.h: what the tests of block bodies share. Each BLOCK_TEST has a wardrobe and a plain body. */
#ifndef TEST_BLOCKS_H
#define TEST_BLOCKS_H

#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define HALF_TURN 3.14159265F

static sinew_wardrobe *wardrobe;
static sinew_block *body;
static char last_missing[sizeof error.message];
static int missing_count;

/* Of one colour, and solid. */
static inline sinew_result try_sheet(sinew_context *owner, sinew_sheet_kind kind, int32_t width, int32_t height,
                                     uint8_t grey, sinew_sheet **out_sheet)
{
    static uint8_t pixels[128 * 128 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = i % 4 == 3 ? 255 : grey;
    }
    const sinew_sheet_desc desc = {sizeof desc, kind, "", width, height, pixels};
    return sinew_sheet_create(owner, &desc, out_sheet, &error);
}

/* Any name is a sheet, except those that start with "missing" or "bad". A skin named "slim" looks it. */
static inline sinew_result find_test_sheet(void *user, sinew_sheet_request *request)
{
    (void)user;
    if (strncmp(request->name, "missing", 7) == 0) {
        return SINEW_ERROR_NOT_FOUND;
    }
    const int32_t height = strncmp(request->name, "bad", 3) == 0 ? 50 : request->kind == SINEW_SHEET_SKIN ? 64 : 32;
    const uint8_t grey = strcmp(request->name, "slim") == 0 ? 0 : 100;
    const sinew_result result = try_sheet(request->context, request->kind, 64, height, grey, &request->sheet);
    if (result != SINEW_OK) {
        *request->error = error;
    }
    return result;
}

static inline void note_missing(void *user, const char *message)
{
    (void)user;
    (void)snprintf(last_missing, sizeof last_missing, "%s", message);
    missing_count++;
}

static inline sinew_result try_wardrobe(sinew_context *owner, sinew_wardrobe **out_wardrobe)
{
    const sinew_wardrobe_desc desc = {sizeof desc, find_test_sheet, note_missing, NULL, NULL};
    return sinew_wardrobe_create(owner, &desc, out_wardrobe, &error);
}

static inline sinew_block *make_body(void)
{
    sinew_block *made;
    OK(sinew_block_create(wardrobe, NULL, &made, &error));
    return made;
}

static inline int open_body(void **state)
{
    REQUIRE(open_context(state) == 0);
    missing_count = 0;
    OK(try_wardrobe(context, &wardrobe));
    body = make_body();
    return 0;
}

static inline int close_body(void **state)
{
    sinew_wardrobe_release(wardrobe);
    sinew_block_release(body);
    return close_context(state);
}

#define BLOCK_TEST(function) cmocka_unit_test_setup_teardown(function, open_body, close_body)

static inline sinew_setting typed(const char *name, const char *text)
{
    return (sinew_setting){name, {.kind = SINEW_VALUE_TYPED, .text = text}};
}

static inline sinew_result try_set(sinew_block *block, const char *name, const char *text)
{
    const sinew_setting setting = typed(name, text);
    return sinew_block_set_properties(block, &setting, 1, &error);
}

#define SET(name, text) OK(try_set(body, name, text))

static inline sinew_value get(const char *name)
{
    sinew_value value;
    OK(sinew_block_get_property(body, name, &value, &error));
    return value;
}

static inline sinew_mat4 frame_of(const char *limb)
{
    sinew_mat4 frame;
    OK(sinew_block_locate(body, limb, NULL, &frame, &error));
    return frame;
}

/* In texels, as the reference figures are. */
static inline sinew_vec3 place_of(const char *limb)
{
    const sinew_mat4 frame = frame_of(limb);
    return (sinew_vec3){16 * frame.m[12], 16 * frame.m[13], 16 * frame.m[14]};
}

#define LIMB_AT(limb, x, y, z) VEC3_NEAR(place_of(limb), x, y, z, 0.01)

static inline sinew_rig *rig_of(const sinew_block *block)
{
    return sinew_animator_rig(sinew_block_animator(block));
}

static inline void advance(double seconds)
{
    OK(sinew_animator_update(sinew_block_animator(body), seconds, NULL, &error));
}

/* A limb behind the torso, on a joint of the same name. */
static inline sinew_result try_tail(sinew_block *block, const char *name, const char *part0)
{
    sinew_block_limb limb;
    sinew_block_limb_init(&limb, sizeof limb);
    limb.name = name;
    limb.parent = part0;
    limb.dimensions = (sinew_vec3){0.125F, 0.5F, 0.125F};
    limb.texels = (sinew_vec3){2, 8, 2};
    limb.v = 56;
    sinew_block_joint joint;
    sinew_block_joint_init(&joint, sizeof joint);
    joint.name = joint.part1 = name;
    joint.part0 = part0;
    joint.c0.translation = (sinew_vec3){0, -0.25F, 0.125F};
    const sinew_result result = sinew_block_set_limb(block, &limb, &error);
    return result == SINEW_OK ? sinew_block_set_joint(block, &joint, &error) : result;
}

static inline sinew_result try_tool(sinew_block *block, const char *name, sinew_hand hand, sinew_asset *model)
{
    sinew_block_tool tool;
    sinew_block_tool_init(&tool, sizeof tool);
    tool.name = name;
    tool.hand = hand;
    tool.model = model;
    return sinew_block_set_tool(block, &tool, &error);
}

#endif
