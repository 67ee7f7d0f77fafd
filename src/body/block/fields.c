#include "body/block/fields.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "sinew/block_limbs.h"

#include <string.h>

/* Far beyond any use, and small enough that no pose made of them overflows. */
#define ANGLE 1e4
#define LENGTH 1e6
#define COUNTER 1099511627776.0

static const char *const arm_poses[] = {"empty",        "item",     "block", "bow",   "trident", "crossbowCharge",
                                        "crossbowHold", "spyglass", "horn",  "brush", NULL};
static const char *const displays[] = {"model", "hitbox", "hidden", NULL};
static const char *const first_persons[] = {"arm", "hand", "body", "none", NULL};
static const char *const hands[] = {"none", "right", "left", NULL};

/* clang-format off */
#define FLAG(member)                 SINEW_VALUE_FLAG, NULL},    SINEWI_AS_BOOL,   offsetof(HOME, member), 0, 1
#define ARMS(member)                 SINEW_VALUE_FLAG, NULL},    SINEWI_AS_ARMS,   offsetof(HOME, member), 0, SINEW_ARMS_SLIM
#define FLOAT(member, least, most)   SINEW_VALUE_NUMBER, NULL},  SINEWI_AS_FLOAT,  offsetof(HOME, member), least, most
#define DOUBLE(member, least, most)  SINEW_VALUE_NUMBER, NULL},  SINEWI_AS_DOUBLE, offsetof(HOME, member), least, most
#define TEXT(member)                 SINEW_VALUE_TEXT, NULL},    SINEWI_AS_TEXT,   offsetof(HOME, member), 0, 0
#define CHOICE(member, names)        SINEW_VALUE_TEXT, names},   SINEWI_AS_CHOICE, offsetof(HOME, member), 0, (int)SINEWI_COUNT(names) - 2
#define VECTOR(member, least, most)  SINEW_VALUE_VECTOR, NULL},  SINEWI_AS_TRIPLE, offsetof(HOME, member), least, most
#define COLOR(member)                SINEW_VALUE_COLOR, NULL},   SINEWI_AS_TRIPLE, offsetof(HOME, member), 0, 1
#define FRAME(member)                SINEW_VALUE_FRAME, NULL},   SINEWI_AS_FRAME,  offsetof(HOME, member), -LENGTH, LENGTH

#define KEYED(owner, name, key, type, described) {{owner, name, key, type, described}
#define FIELD(owner, name, type, described)      {{owner, name, name, type, described}
#define STATE(name, type)                        {{"character", name, name, type, SINEWI_NOT_DESCRIBED}
#define MEMBER(owner, name, type)                {{owner, name, NULL, type, SINEWI_NOT_DESCRIBED}

/* Snapshots list these in this order. */
#define HOME sinew_block_state
static const sinewi_field state_fields[] = {
    STATE("animate",        FLAG(animate)),
    STATE("lookPitch",      FLOAT(look_pitch, -ANGLE, ANGLE)),
    STATE("lookYaw",        FLOAT(look_yaw, -ANGLE, ANGLE)),
    STATE("moveDistance",   DOUBLE(move_distance, -COUNTER, COUNTER)),
    STATE("moveSpeed",      FLOAT(move_speed, 0, 100)),
    STATE("speedValue",     FLOAT(speed_value, 0.01F, LENGTH)),
    STATE("attackTime",     FLOAT(attack_time, 0, 1)),
    STATE("attackLeft",     FLAG(attack_left)),
    STATE("rightArmPose",   CHOICE(right_arm_pose, arm_poses)),
    STATE("leftArmPose",    CHOICE(left_arm_pose, arm_poses)),
    STATE("usingItem",      FLAG(using_item)),
    STATE("useLeftHand",    FLAG(use_left_hand)),
    STATE("mainLeft",       FLAG(main_left)),
    STATE("chargeProgress", FLOAT(charge_progress, 0, 1)),
    STATE("swimAmount",     FLOAT(swim_amount, 0, 1)),
    STATE("inWater",        FLAG(in_water)),
    STATE("crawling",       FLAG(crawling)),
    STATE("flying",         FLAG(flying)),
    STATE("flyingTime",     FLOAT(flying_time, 0, COUNTER)),
    STATE("flyingYaw",      FLOAT(flying_yaw, -ANGLE, ANGLE)),
    STATE("crouching",      FLAG(crouching)),
    STATE("riding",         FLAG(riding)),
    STATE("sleeping",       FLAG(sleeping)),
    STATE("bedYaw",         FLOAT(bed_yaw, -ANGLE, ANGLE)),
    STATE("deathTime",      FLOAT(death_time, 0, COUNTER)),
    STATE("spinning",       FLAG(spinning)),
    STATE("frozen",         FLAG(frozen)),
    STATE("upsideDown",     FLAG(upside_down)),
    STATE("hurt",           FLAG(hurt)),
    STATE("whiteFlash",     FLOAT(white_flash, 0, 1)),
    STATE("armLowered",     FLOAT(arm_lowered, 0, 1)),
    STATE("airVelocity",    VECTOR(velocity, -LENGTH, LENGTH))};
#undef HOME

#define HOME sinew_block_desc
static const sinewi_field desc_fields[] = {
    FIELD("character",  "scale",       FLOAT(scale, 0.001F, 1000),          SINEWI_READ_BACK),
    FIELD("appearance", "skin",        TEXT(skin),                          SINEWI_READ_BACK),
    FIELD("appearance", "slim",        ARMS(arms),                          SINEWI_READ_BACK),
    FIELD("appearance", "ears",        FLAG(ears),                          SINEWI_READ_BACK),
    FIELD("appearance", "playerSkin",  TEXT(player_skin),                   SINEWI_NOT_DESCRIBED),
    FIELD("appearance", "cape",        TEXT(cape),                          SINEWI_NOT_DESCRIBED),
    FIELD("appearance", "display",     CHOICE(display, displays),           SINEWI_NOT_DESCRIBED),
    FIELD("appearance", "firstPerson", CHOICE(first_person, first_persons), SINEWI_NOT_DESCRIBED),
    FIELD("armour",     "head",        TEXT(head),                          SINEWI_APPLIED),
    FIELD("armour",     "chest",       TEXT(chest),                         SINEWI_APPLIED),
    FIELD("armour",     "legs",        TEXT(legs),                          SINEWI_APPLIED),
    FIELD("armour",     "feet",        TEXT(feet),                          SINEWI_APPLIED),
    FIELD("armour",     "hat",         TEXT(hat),                           SINEWI_APPLIED),
    FIELD("armour",     "hatLayered",  FLAG(hat_layered),                   SINEWI_APPLIED),
    KEYED("wings",      "sheet", "wings", TEXT(wings),                      SINEWI_NOT_DESCRIBED)};
#undef HOME

#define HOME sinew_mover_profile
static const sinewi_field profile_fields[] = {
    FIELD("character", "radius",    FLOAT(radius, 0.001F, LENGTH), SINEWI_READ_BACK),
    FIELD("character", "height",    FLOAT(height, 0.001F, LENGTH), SINEWI_READ_BACK),
    FIELD("humanoid",  "walkSpeed", FLOAT(walk_speed, 0, LENGTH),  SINEWI_READ_BACK),
    FIELD("humanoid",  "jumpPower", FLOAT(jump_power, 0, LENGTH),  SINEWI_READ_BACK),
    FIELD("humanoid",  "maxHealth", FLOAT(max_health, 0, COUNTER), SINEWI_READ_BACK)};
#undef HOME

static const sinewi_field health_fields[] = {
    {{"humanoid", "health", "health", SINEW_VALUE_NUMBER, NULL}, SINEWI_AS_FLOAT, 0, 0, COUNTER, SINEWI_APPLIED}};

#define HOME sinew_block_limb
static const sinewi_field limb_fields[] = {
    MEMBER("limb", "size",          VECTOR(dimensions, 0, LENGTH)),
    MEMBER("limb", "parent",        TEXT(parent)),
    MEMBER("limb", "offset",        FRAME(offset)),
    MEMBER("limb", "u",             FLOAT(u, -LENGTH, LENGTH)),
    MEMBER("limb", "v",             FLOAT(v, -LENGTH, LENGTH)),
    MEMBER("limb", "texels",        VECTOR(texels, 0, LENGTH)),
    MEMBER("limb", "sheet",         TEXT(sheet)),
    MEMBER("limb", "sheetWidth",    FLOAT(sheet_width, 1, LENGTH)),
    MEMBER("limb", "sheetHeight",   FLOAT(sheet_height, 1, LENGTH)),
    MEMBER("limb", "color",         COLOR(color)),
    MEMBER("limb", "transparency",  FLOAT(transparency, 0, 1)),
    MEMBER("limb", "swing",         FLOAT(swing, -ANGLE, ANGLE)),
    MEMBER("limb", "swingPhase",    FLOAT(swing_phase, -ANGLE, ANGLE)),
    MEMBER("limb", "swingSideways", FLAG(swing_sideways)),
    MEMBER("limb", "plain",         FLAG(plain)),
    MEMBER("limb", "mirrored",      FLAG(mirrored)),
    MEMBER("limb", "cutout",        FLAG(cutout)),
    MEMBER("limb", "visible",       FLAG(visible)),
    MEMBER("limb", "collides",      FLAG(collides))};
#undef HOME

#define HOME sinew_block_joint
static const sinewi_field joint_fields[] = {
    MEMBER("joint", "transform", FRAME(transform)),
    MEMBER("joint", "scale",     VECTOR(scale, -1000, 1000)),
    MEMBER("joint", "part0",     TEXT(part0)),
    MEMBER("joint", "part1",     TEXT(part1)),
    MEMBER("joint", "c0",        FRAME(c0)),
    MEMBER("joint", "c1",        FRAME(c1))};
#undef HOME

#define HOME sinew_block_tool
static const sinewi_field tool_fields[] = {
    MEMBER("tool", "hand",    CHOICE(hand, hands)),
    MEMBER("tool", "grip",    FRAME(grip)),
    MEMBER("tool", "size",    VECTOR(dimensions, 0, LENGTH)),
    MEMBER("tool", "color",   COLOR(color)),
    MEMBER("tool", "armPose", CHOICE(arm_pose, arm_poses))};
#undef HOME

#define LIST(fields) {fields, SINEWI_COUNT(fields)}
/* clang-format on */

const sinewi_fields sinewi_fields_in[SINEWI_HOME_COUNT] = {LIST(state_fields),  LIST(desc_fields), LIST(profile_fields),
                                                           LIST(health_fields), LIST(limb_fields), LIST(joint_fields),
                                                           LIST(tool_fields)};

/* The numbers that a field holds; a flag or a text has none. */
static int read_numbers(const sinewi_field *field, const void *home, double numbers[10])
{
    const char *at = (const char *)home + field->offset;
    if (field->storage == SINEWI_AS_DOUBLE) {
        memcpy(numbers, at, sizeof(double));
        return 1;
    }
    if (field->storage == SINEWI_AS_CHOICE || field->storage == SINEWI_AS_ARMS) {
        int32_t choice;
        memcpy(&choice, at, sizeof choice);
        numbers[0] = choice;
        return 1;
    }
    static const int float_counts[] = {[SINEWI_AS_FLOAT] = 1, [SINEWI_AS_TRIPLE] = 3, [SINEWI_AS_FRAME] = 10};
    for (int i = 0; i < float_counts[field->storage]; i++) {
        float number;
        memcpy(&number, at + (size_t)i * sizeof number, sizeof number);
        numbers[i] = number;
    }
    return float_counts[field->storage];
}

static sinew_result refuse_number(const sinewi_field *field, double number, sinew_error *error)
{
    return SINEWI_REFUSE(error, "%s cannot be %g; it runs from %g to %g", field->about.name, number, field->least,
                         field->most);
}

static sinew_result check_field(const sinewi_field *field, const void *home, sinew_error *error)
{
    double numbers[10];
    for (int i = read_numbers(field, home, numbers); i-- > 0;) {
        if (!(numbers[i] >= field->least && numbers[i] <= field->most)) {
            return refuse_number(field, numbers[i], error);
        }
    }
    return SINEW_OK;
}

sinew_result sinewi_check_fields(sinewi_home home, const void *fields, sinew_error *error)
{
    const sinewi_fields *list = &sinewi_fields_in[home];
    for (const sinewi_field *field = list->items; field < list->items + list->count; field++) {
        /* A crowd sets its state every frame, and that is nearly all flags and floats. */
        bool is_sound = field->storage == SINEWI_AS_BOOL;
        if (field->storage == SINEWI_AS_FLOAT) {
            float number;
            memcpy(&number, (const char *)fields + field->offset, sizeof number);
            is_sound = number >= field->least && number <= field->most;
        }
        SINEWI_TRY(is_sound ? SINEW_OK : check_field(field, fields, error));
    }
    return SINEW_OK;
}

sinew_value sinewi_field_read(const sinewi_field *field, const void *home)
{
    const char *at = (const char *)home + field->offset;
    sinew_value value = {.kind = field->about.kind, .text = "", .frame = SINEWI_IDENTITY};
    double numbers[10] = {0};
    read_numbers(field, home, numbers);
    switch (field->storage) {
    case SINEWI_AS_BOOL: memcpy(&value.flag, at, sizeof value.flag); break;
    case SINEWI_AS_TEXT: memcpy((void *)&value.text, at, sizeof value.text); break;
    case SINEWI_AS_CHOICE: value.text = field->about.choices[(int)numbers[0]]; break;
    case SINEWI_AS_ARMS: value.flag = numbers[0] == SINEW_ARMS_SLIM; break;
    case SINEWI_AS_TRIPLE: memcpy(&value.vector, at, sizeof value.vector); break;
    case SINEWI_AS_FRAME: memcpy(&value.frame, at, sizeof value.frame); break;
    default: value.number = numbers[0]; break;
    }
    return value;
}

static sinew_result choose(const sinewi_field *field, const char *text, int32_t *out_choice, sinew_error *error)
{
    if ((*out_choice = sinewi_find_word(text, field->about.choices)) != SINEW_NONE) {
        return SINEW_OK;
    }
    char listed[160] = "";
    for (const char *const *choice = field->about.choices; *choice != NULL; choice++) {
        const size_t used = strlen(listed);
        sinewi_format(listed + used, sizeof listed - used, "%s%s", used > 0 ? ", " : "", *choice);
    }
    return SINEWI_REFUSE(error, "%s cannot be \"%s\"; it is one of: %s", field->about.name, text, listed);
}

static sinew_result convert(const sinewi_field *field, sinew_value *value, sinew_error *error)
{
    static const char *const kinds[] = {"true or false",
                                        "a number",
                                        "text",
                                        "three numbers, such as 1,2,3",
                                        "a colour, such as #ff8000 or 1,0.5,0",
                                        "a frame: three angles, or a place and three angles"};
    const sinew_value_kind wanted = field->about.kind;
    const char *text = value->text = value->text ? value->text : "";
    if (value->kind == SINEW_VALUE_TYPED && !sinewi_parse_typed(text, wanted, value)) {
        return SINEWI_REFUSE(error, "%s takes %s, not \"%s\"", field->about.name, kinds[wanted], text);
    }
    const bool triples =
        field->storage == SINEWI_AS_TRIPLE && (value->kind == SINEW_VALUE_VECTOR || value->kind == SINEW_VALUE_COLOR);
    return value->kind == wanted || triples ? SINEW_OK
                                            : SINEWI_REFUSE(error, "%s takes %s", field->about.name, kinds[wanted]);
}

sinew_result sinewi_field_write(const sinewi_field *field, void *home, const sinew_value *value, sinew_error *error)
{
    char *at = (char *)home + field->offset;
    sinew_value given = *value;
    SINEWI_TRY(convert(field, &given, error));
    /* What no float can hold must not be cast to one. */
    if (given.kind == SINEW_VALUE_NUMBER && !(fabs(given.number) <= COUNTER)) {
        return refuse_number(field, given.number, error);
    }
    int32_t choice = given.flag ? SINEW_ARMS_SLIM : SINEW_ARMS_WIDE;
    SINEWI_TRY(field->storage == SINEWI_AS_CHOICE ? choose(field, given.text, &choice, error) : SINEW_OK);
    switch (field->storage) {
    case SINEWI_AS_BOOL: memcpy(at, &given.flag, sizeof given.flag); break;
    case SINEWI_AS_FLOAT: memcpy(at, &(float){(float)given.number}, sizeof(float)); break;
    case SINEWI_AS_DOUBLE: memcpy(at, &given.number, sizeof given.number); break;
    case SINEWI_AS_TEXT: memcpy(at, (const void *)&given.text, sizeof given.text); break;
    case SINEWI_AS_TRIPLE: memcpy(at, &given.vector, sizeof given.vector); break;
    case SINEWI_AS_FRAME: memcpy(at, &given.frame, sizeof given.frame); break;
    default: memcpy(at, &choice, sizeof choice); break;
    }
    return check_field(field, home, error);
}
