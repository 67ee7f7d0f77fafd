/* stock.c: the list of stock clips, and the tables of those that leave the legs to a clip beneath. */
#include "body/stock.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/suggest.h"

#include <string.h>

/* Enough for a sprinting foot to stay put between two of them. */
enum { SAMPLES = 100 };

/* clang-format off */
#define KEY(seconds, part, x, y, z) {.time = (seconds), .joint = (part), .degrees = {x, y, z}}
#define STEP(seconds, side) {.time = (seconds), .marker = "Footstep", .text = (side)}

/* A right cross: coil, throw, sink into it, and recover. */
static const sinew_table_row attack[] = {
    KEY(0,    "UpperTorso", 0, 0, 0),       KEY(0.17, "UpperTorso", 5, -34, -2),   KEY(0.29, "UpperTorso", -12, 36, 3),
    KEY(0.38, "UpperTorso", -14, 43, 4),    KEY(0.62, "UpperTorso", 1, -3, 0),     KEY(0.75, "UpperTorso", 0, 0, 0),
    KEY(0,    "Head", 0, 0, 0),             KEY(0.17, "Head", -7, 30, 0),          KEY(0.30, "Head", 6, -32, 0),
    KEY(0.40, "Head", 7, -38, 0),           KEY(0.64, "Head", -1, 2, 0),           KEY(0.75, "Head", 0, 0, 0),
    KEY(0,    "RightUpperArm", 0, 0, 0),    KEY(0.19, "RightUpperArm", -32, 0, 22), KEY(0.30, "RightUpperArm", 98, 0, 19),
    KEY(0.39, "RightUpperArm", 101, 0, 18), KEY(0.55, "RightUpperArm", 22, 0, 10), KEY(0.75, "RightUpperArm", 0, 0, 0),
    KEY(0,    "RightLowerArm", 0, 0, 0),    KEY(0.19, "RightLowerArm", 118, 0, 0), KEY(0.24, "RightLowerArm", 92, 0, 0),
    KEY(0.30, "RightLowerArm", 3, 0, 0),    KEY(0.39, "RightLowerArm", 8, 0, 0),   KEY(0.53, "RightLowerArm", 68, 0, 0),
    KEY(0.75, "RightLowerArm", 0, 0, 0),
    KEY(0,    "LeftUpperArm", 0, 0, 0),     KEY(0.17, "LeftUpperArm", 58, 0, -10), KEY(0.32, "LeftUpperArm", -18, 0, -14),
    KEY(0.42, "LeftUpperArm", -24, 0, -14), KEY(0.75, "LeftUpperArm", 0, 0, 0),
    KEY(0,    "LeftLowerArm", 0, 0, 0),     KEY(0.17, "LeftLowerArm", 62, 0, 0),   KEY(0.34, "LeftLowerArm", 112, 0, 0),
    KEY(0.46, "LeftLowerArm", 100, 0, 0),   KEY(0.75, "LeftLowerArm", 0, 0, 0),
    {.time = 0.3, .marker = "Hit", .text = "Right"}};

static const sinew_table_row wave[] = {
    KEY(0,    "RightUpperArm", 0, 0, 0),    KEY(0.36, "RightUpperArm", 92, 40, 66), KEY(0.55, "RightUpperArm", 90, 28, 66),
    KEY(0.75, "RightUpperArm", 90, 38, 66), KEY(0.95, "RightUpperArm", 90, 28, 66), KEY(1.15, "RightUpperArm", 90, 38, 66),
    KEY(1.35, "RightUpperArm", 88, 28, 66), KEY(1.80, "RightUpperArm", 0, 0, 0),
    KEY(0,    "RightLowerArm", 0, 0, 0),    KEY(0.20, "RightLowerArm", 62, 0, 0),  KEY(0.40, "RightLowerArm", 72, 0, 0),
    KEY(0.60, "RightLowerArm", 20, 0, 0),   KEY(0.80, "RightLowerArm", 72, 0, 0),  KEY(1.00, "RightLowerArm", 20, 0, 0),
    KEY(1.20, "RightLowerArm", 72, 0, 0),   KEY(1.40, "RightLowerArm", 30, 0, 0),  KEY(1.58, "RightLowerArm", 42, 0, 0),
    KEY(1.80, "RightLowerArm", 0, 0, 0),
    KEY(0,    "RightHand", 0, 0, 0),        KEY(0.20, "RightHand", -12, 0, 0),     KEY(0.46, "RightHand", 14, 0, 0),
    KEY(0.66, "RightHand", -16, 0, 0),      KEY(0.86, "RightHand", 16, 0, 0),      KEY(1.06, "RightHand", -16, 0, 0),
    KEY(1.26, "RightHand", 16, 0, 0),       KEY(1.46, "RightHand", -8, 0, 0),      KEY(1.80, "RightHand", 0, 0, 0),
    KEY(0,    "Head", 0, 0, 0),             KEY(0.45, "Head", 5, -7, 8),           KEY(1.30, "Head", 4, -5, 6),
    KEY(1.80, "Head", 0, 0, 0)};

static const sinew_table_row lean_left[] = {KEY(0, "UpperTorso", -2, 6, 14), KEY(0, "Head", 0, 10, -8)};
static const sinew_table_row lean_right[] = {KEY(0, "UpperTorso", -2, -6, -14), KEY(0, "Head", 0, -10, 8)};

static const sinew_table_row walk_steps[] = {STEP(0, "Left"), STEP(SINEWI_WALK_SECONDS / 2, "Right")};
static const sinew_table_row run_steps[] = {STEP(0, "Left"), STEP(SINEWI_RUN_SECONDS / 2, "Right")};
static const sinew_table_row limp_steps[] = {STEP(0, "Left"), STEP(SINEWI_LIMP_SECONDS * SINEWI_LIMP_RIGHT_PHASE, "Right")};
/* clang-format on */

typedef struct stock_clip {
    const char *name;
    double seconds;
    sinew_loop loop;
    sinew_priority priority;
    sinewi_motion *motion; /* NULL when the rows are all of it. */
    const sinew_table_row *rows;
    int32_t row_count;
    float speed;
} stock_clip;

#define ROWS(table) .rows = (table), .row_count = SINEWI_COUNT(table)

static const stock_clip stock_clips[] = {
    {"idle", 6, SINEW_LOOP_REPEAT, SINEW_PRIORITY_IDLE, .motion = sinewi_idle},
    {"walk", SINEWI_WALK_SECONDS, SINEW_LOOP_REPEAT, SINEW_PRIORITY_MOVEMENT, sinewi_walk, ROWS(walk_steps),
     SINEWI_WALK_SPEED},
    {"run", SINEWI_RUN_SECONDS, SINEW_LOOP_REPEAT, SINEW_PRIORITY_MOVEMENT, sinewi_run, ROWS(run_steps),
     SINEWI_RUN_SPEED},
    {"jump", 0.5, SINEW_LOOP_HOLD, SINEW_PRIORITY_MOVEMENT, .motion = sinewi_jump},
    {"fall", 0.8, SINEW_LOOP_REPEAT, SINEW_PRIORITY_MOVEMENT, .motion = sinewi_fall},
    {"attack", 0.75, SINEW_LOOP_ONCE, SINEW_PRIORITY_ACTION, ROWS(attack)},
    {"wave", 1.8, SINEW_LOOP_ONCE, SINEW_PRIORITY_ACTION, ROWS(wave)},
    {"limp", SINEWI_LIMP_SECONDS, SINEW_LOOP_REPEAT, SINEW_PRIORITY_MOVEMENT, sinewi_limp, ROWS(limp_steps),
     SINEWI_LIMP_SPEED},
    {"lean_left", 1, SINEW_LOOP_REPEAT, SINEW_PRIORITY_MOVEMENT, ROWS(lean_left)},
    {"lean_right", 1, SINEW_LOOP_REPEAT, SINEW_PRIORITY_MOVEMENT, ROWS(lean_right)}};

sinew_result sinewi_clip_from_samples(sinew_context *context, const sinew_table_desc *table, sinew_clip **out_clip,
                                      sinew_error *error)
{
    sinew_clip *dense;
    SINEWI_TRY(sinew_clip_from_table(context, table, &dense, error));
    sinew_reduce_desc limits;
    sinew_reduce_desc_init(&limits, sizeof limits);
    limits.radians = 0.002F;
    const sinew_result result = sinew_clip_reduce(dense, &limits, out_clip, error);
    sinew_clip_release(dense);
    return result;
}

static void sample_motion(const stock_clip *stock, const sinewi_legs *legs, sinew_table_row *row)
{
    for (int sample = 0; sample <= SAMPLES; sample++) {
        const bool at_seam = sample == SAMPLES && stock->loop == SINEW_LOOP_REPEAT;
        sinewi_stance stance = {0};
        stock->motion(at_seam ? 0 : (float)sample / SAMPLES, &stance);
        sinewi_solve_legs(legs, &stance);
        for (int32_t part = 1; part < SINEWI_R15_PART_COUNT; part++) {
            *row++ = (sinew_table_row){.time = stock->seconds * ((double)sample / SAMPLES),
                                       .joint = sinewi_r15_plan.parts[part].name,
                                       .degrees = stance.degrees[part],
                                       .offset = part == SINEWI_R15_LOWER_TORSO ? stance.hips : (sinew_vec3){0, 0, 0}};
        }
    }
}

sinew_result sinewi_stock_clip(sinew_context *context, int32_t index, const sinewi_legs *legs, sinew_clip **out_clip,
                               sinew_error *error)
{
    const stock_clip *stock = &stock_clips[index];
    sinew_table_desc table;
    sinew_table_desc_init(&table, sizeof table);
    table.name = stock->name;
    table.duration = stock->seconds;
    table.loop = stock->loop;
    table.priority = stock->priority;
    table.rows = stock->rows;
    table.row_count = stock->row_count;
    if (stock->motion == NULL) {
        table.motion = SINEW_TABLE_SMOOTH;
        return sinew_clip_from_table(context, &table, out_clip, error);
    }
    table.row_count += (SAMPLES + 1) * (SINEWI_R15_PART_COUNT - 1);
    sinew_table_row *rows = sinewi_allocate(context, (size_t)table.row_count, sizeof *rows);
    if (rows == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < stock->row_count; i++) {
        rows[i] = stock->rows[i];
    }
    sample_motion(stock, legs, rows + stock->row_count);
    table.rows = rows;
    const sinew_result result = sinewi_clip_from_samples(context, &table, out_clip, error);
    sinewi_free(context, rows, (size_t)table.row_count, sizeof *rows);
    return result;
}

const char *sinew_stock_clip_name(int32_t index)
{
    return (size_t)index < SINEWI_COUNT(stock_clips) ? stock_clips[index].name : NULL;
}

static int32_t find_stock(const char *name)
{
    for (int32_t i = 0; name != NULL && i < (int32_t)SINEWI_COUNT(stock_clips); i++) {
        if (strcmp(name, stock_clips[i].name) == 0) {
            return i;
        }
    }
    return SINEW_NONE;
}

static const char *stock_name_at(const void *list, int32_t index)
{
    return ((const stock_clip *)list)[index].name;
}

sinew_result sinew_stock_clip_create(sinew_context *context, const char *name, sinew_clip **out_clip,
                                     sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(name, error);
    const int32_t index = find_stock(name);
    if (index == SINEW_NONE) {
        char nearest[128];
        sinewi_suggest(nearest, sizeof nearest, name, SINEWI_COUNT(stock_clips), stock_name_at, stock_clips);
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no stock clip is named \"%s\"; the nearest: %s", name,
                           nearest);
    }
    sinewi_part_style styles[SINEWI_R15_PART_COUNT];
    sinewi_plain_styles(&sinewi_r15_plan, styles);
    const sinewi_legs legs = sinewi_measure_legs(styles);
    return sinewi_stock_clip(context, index, &legs, out_clip, error);
}

float sinew_stock_clip_speed(const char *name)
{
    const int32_t index = find_stock(name);
    return index == SINEW_NONE ? 0 : stock_clips[index].speed;
}
