/* plans.c: the joints are those of Roblox's block R15 and its R6. Left is blue, and right is orange. */
#include "body/plans.h"

enum {
    SKIN = 0xf3c98b,
    SHIRT = 0x3aa98f,
    BELT = 0x343b48,
    LEFT_LIGHT = 0x69a8f0,
    LEFT = 0x3f7fd6,
    LEFT_DARK = 0x213f75,
    RIGHT_LIGHT = 0xf59a58,
    RIGHT = 0xe2702f,
    RIGHT_DARK = 0x7e3516
};

#define HALF_ROOT 0.70710678F

/* clang-format off */
static const sinewi_part_plan r15_parts[SINEWI_R15_PART_COUNT] = {
    {"HumanoidRootPart", SINEW_NONE, .dimensions = {2, 2, 1}},
    {"LowerTorso",     0, {0, -1, 0},              {0, -0.2F, 0},          {1.94F, 0.66F, 0.94F},   .color = BELT},
    {"UpperTorso",     1, {0, 0.2F, 0},            {0, -0.8F, 0},          {2, 1.6F, 1},            .color = SHIRT},
    {"Head",           2, {0, 0.8F, 0},            {0, -0.5F, -0.0003F},   {1.2F, 1.2F, 1.2F},      .color = SKIN},
    {"LeftUpperArm",   2, {-1, 0.563F, 0},         {0.5F, 0.3943F, 0},     {0.96F, 1.1687F, 0.92F}, .color = LEFT},
    {"LeftLowerArm",   4, {0.0005F, -0.3341F, 0},  {0.0005F, 0.2587F, 0},  {0.84F, 1.0519F, 0.8F},  .color = LEFT_LIGHT},
    {"LeftHand",       5, {0.0005F, -0.5009F, 0},  {0.0005F, 0.125F, 0},   {0.76F, 0.3F, 0.72F},    .color = SKIN},
    {"RightUpperArm",  2, {1, 0.563F, 0},          {-0.5F, 0.3943F, 0},    {0.96F, 1.1687F, 0.92F}, .color = RIGHT},
    {"RightLowerArm",  7, {0, -0.3342F, 0},        {0, 0.2586F, 0},        {0.84F, 1.0519F, 0.8F},  .color = RIGHT_LIGHT},
    {"RightHand",      8, {0, -0.5009F, 0},        {0, 0.125F, 0},         {0.76F, 0.3F, 0.72F},    .color = SKIN},
    {"LeftUpperLeg",   1, {-0.5F, -0.2F, 0},       {0, 0.4208F, 0},        {0.88F, 1.2166F, 0.86F}, .color = LEFT},
    {"LeftLowerLeg",  10, {0, -0.4011F, 0},        {0, 0.379F, 0},         {0.78F, 1.1931F, 0.72F}, .color = LEFT_LIGHT},
    {"LeftFoot",      11, {0, -0.5472F, 0},        {0, 0.1019F, 0},        {0.86F, 0.3F, 1},        .color = LEFT_DARK},
    {"RightUpperLeg",  1, {0.5F, -0.2F, 0},        {0, 0.4208F, -0.0001F}, {0.88F, 1.2166F, 0.86F}, .color = RIGHT},
    {"RightLowerLeg", 13, {0, -0.4009F, 0},        {0, 0.3792F, 0},        {0.78F, 1.1931F, 0.72F}, .color = RIGHT_LIGHT},
    {"RightFoot",     14, {0, -0.5472F, 0.0001F},  {0, 0.1019F, 0.0001F},  {0.86F, 0.3F, 1},        .color = RIGHT_DARK}};

static const char *const r15_motors[SINEWI_R15_PART_COUNT] = {
    NULL, "Root", "Waist", "Neck",
    "LeftShoulder", "LeftElbow", "LeftWrist", "RightShoulder", "RightElbow", "RightWrist",
    "LeftHip", "LeftKnee", "LeftAnkle", "RightHip", "RightKnee", "RightAnkle"};

static const sinewi_attachment_plan r15_attachments[] = {
    {"LeftGrip",      SINEWI_R15_LEFT_ARM + 2,  {0, -0.15F, 0},     true},
    {"RightGrip",     SINEWI_R15_RIGHT_ARM + 2, {0, -0.15F, 0},     true},
    {"LeftShoulder",  SINEWI_R15_LEFT_ARM,      {0, 0.584F, 0},     false},
    {"RightShoulder", SINEWI_R15_RIGHT_ARM,     {0, 0.584F, 0},     false},
    {"Hat",           SINEWI_R15_HEAD,          {0, 0.6F, 0},       false},
    {"Hair",          SINEWI_R15_HEAD,          {0, 0.6F, 0},       false},
    {"FaceFront",     SINEWI_R15_HEAD,          {0, 0, -0.6F},      false},
    {"FaceCenter",    SINEWI_R15_HEAD,          {0, 0, 0},          false},
    {"Neck",          SINEWI_R15_UPPER_TORSO,   {0, 0.8F, 0},       false},
    {"BodyFront",     SINEWI_R15_UPPER_TORSO,   {0, -0.2F, -0.5F},  false},
    {"BodyBack",      SINEWI_R15_UPPER_TORSO,   {0, -0.2F, 0.5F},   false},
    {"LeftCollar",    SINEWI_R15_UPPER_TORSO,   {-1, 0.8F, 0},      false},
    {"RightCollar",   SINEWI_R15_UPPER_TORSO,   {1, 0.8F, 0},       false},
    {"WaistCenter",   SINEWI_R15_LOWER_TORSO,   {0, -0.2F, 0},      false},
    {"WaistFront",    SINEWI_R15_LOWER_TORSO,   {0, -0.2F, -0.5F},  false},
    {"WaistBack",     SINEWI_R15_LOWER_TORSO,   {0, -0.2F, 0.5F},   false},
    {0}};

static const sinewi_part_plan r6_parts[SINEWI_R6_PART_COUNT] = {
    {"HumanoidRootPart", SINEW_NONE, .dimensions = {2, 2, 1}},
    {"Torso",     0, {0, 0, 0},     {0, 0, 0},        {2, 2, 1},          SHIRT,       {0, HALF_ROOT, HALF_ROOT, 0}},
    {"Head",      1, {0, 1, 0},     {0, -0.5F, 0},    {1.2F, 1.2F, 1.2F}, SKIN,        {0, HALF_ROOT, HALF_ROOT, 0}},
    {"Right Arm", 1, {1, 0.5F, 0},  {-0.5F, 0.5F, 0}, {0.98F, 2, 0.96F},  RIGHT_LIGHT, {0, HALF_ROOT, 0, HALF_ROOT}},
    {"Left Arm",  1, {-1, 0.5F, 0}, {0.5F, 0.5F, 0},  {0.98F, 2, 0.96F},  LEFT_LIGHT,  {0, -HALF_ROOT, 0, HALF_ROOT}},
    {"Right Leg", 1, {1, -1, 0},    {0.5F, 1, 0},     {0.94F, 2, 0.94F},  RIGHT,       {0, HALF_ROOT, 0, HALF_ROOT}},
    {"Left Leg",  1, {-1, -1, 0},   {-0.5F, 1, 0},    {0.94F, 2, 0.94F},  LEFT,        {0, -HALF_ROOT, 0, HALF_ROOT}}};

static const sinewi_attachment_plan r6_attachments[] = {
    {"LeftGrip",      SINEWI_R6_LEFT_ARM,  {0, -1, 0},    false},
    {"RightGrip",     SINEWI_R6_RIGHT_ARM, {0, -1, 0},    false},
    {"LeftFoot",      SINEWI_R6_LEFT_LEG,  {0, -1, 0},    false},
    {"RightFoot",     SINEWI_R6_RIGHT_LEG, {0, -1, 0},    false},
    {"LeftShoulder",  SINEWI_R6_LEFT_ARM,  {0, 1, 0},     false},
    {"RightShoulder", SINEWI_R6_RIGHT_ARM, {0, 1, 0},     false},
    {"Neck",          SINEWI_R6_TORSO,     {0, 1, 0},     false},
    {"Hat",           SINEWI_R6_HEAD,      {0, 0.6F, 0},  false},
    {"Hair",          SINEWI_R6_HEAD,      {0, 0.6F, 0},  false},
    {"FaceFront",     SINEWI_R6_HEAD,      {0, 0, -0.6F}, false},
    {"FaceCenter",    SINEWI_R6_HEAD,      {0, 0, 0},     false},
    {0}};

const sinewi_body_plan sinewi_r15_plan = {
    "R15", r15_parts, SINEWI_R15_PART_COUNT, SINEWI_R15_HEAD, r15_attachments, r15_motors, true};
const sinewi_body_plan sinewi_r6_plan = {
    "R6", r6_parts, SINEWI_R6_PART_COUNT, SINEWI_R6_HEAD, r6_attachments, NULL, false};
/* clang-format on */
