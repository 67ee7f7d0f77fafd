#include "asset/joint_words.h"

#include "base/memory.h"

#include <string.h>

enum { LONGEST_WORD = 15 };

typedef struct entry {
    char text[LONGEST_WORD + 1];
    sinewi_body_word word;
} entry;

#define WORD(text, kind)                                                                                               \
    {                                                                                                                  \
        text, SINEWI_WORD_##kind                                                                                       \
    }

/* In order, for a binary search. Those marked unknown are prefixes that riggers' tools add. */
/* clang-format off */
static const entry vocabulary[] = {
    WORD("abdomen", TORSO), WORD("ankle", FOOT), WORD("arm", ARM), WORD("assimp", HELPER), WORD("b", UNKNOWN),
    WORD("ball", TOES), WORD("base", UNKNOWN), WORD("bip", UNKNOWN), WORD("biped", UNKNOWN), WORD("body", TORSO),
    WORD("bone", UNKNOWN), WORD("buttock", HIP), WORD("calf", LOWER_LEG), WORD("chest", TORSO),
    WORD("clav", COLLAR), WORD("clavicle", COLLAR), WORD("collar", COLLAR), WORD("control", HELPER),
    WORD("ctl", HELPER), WORD("ctrl", HELPER), WORD("def", UNKNOWN), WORD("effector", HELPER),
    WORD("elbow", LOWER_ARM), WORD("end", HELPER), WORD("femur", UPPER_LEG), WORD("fist", HAND), WORD("fk", HELPER),
    WORD("foot", FOOT), WORD("forearm", LOWER_ARM), WORD("hand", HAND), WORD("head", HEAD), WORD("helper", HELPER),
    WORD("hip", HIP), WORD("hips", HIP), WORD("humerus", UPPER_ARM), WORD("ik", HELPER), WORD("index", INDEX),
    WORD("j", UNKNOWN), WORD("jnt", UNKNOWN), WORD("joint", UNKNOWN), WORD("knee", LOWER_LEG), WORD("leaf", HELPER),
    WORD("leg", LEG), WORD("little", LITTLE), WORD("lowarm", LOWER_ARM), WORD("lowerarm", LOWER_ARM),
    WORD("lowerback", TORSO), WORD("lowerleg", LOWER_LEG), WORD("lowerneck", NECK), WORD("lowertorso", HIP),
    WORD("lowleg", LOWER_LEG), WORD("mch", HELPER), WORD("metacarpal", TWIST), WORD("mid", MIDDLE),
    WORD("middle", MIDDLE), WORD("mixamorig", UNKNOWN), WORD("neck", NECK), WORD("nub", HELPER), WORD("pelvis", HIP), WORD("pinky", LITTLE),
    WORD("pole", HELPER), WORD("radius", LOWER_ARM), WORD("ring", RING), WORD("roll", TWIST),
    WORD("scapula", COLLAR), WORD("shin", LOWER_LEG), WORD("shldr", UPPER_ARM), WORD("shoulder", SHOULDER),
    WORD("skeleton", UNKNOWN), WORD("spine", TORSO), WORD("target", HELPER), WORD("thigh", UPPER_LEG),
    WORD("thorax", TORSO), WORD("thumb", THUMB), WORD("tibia", LOWER_LEG), WORD("tip", HELPER), WORD("toe", TOES),
    WORD("toebase", TOES), WORD("toes", TOES), WORD("torso", TORSO), WORD("tweak", TWIST), WORD("twist", TWIST),
    WORD("uparm", UPPER_ARM), WORD("upleg", UPPER_LEG), WORD("upperarm", UPPER_ARM), WORD("upperchest", TORSO),
    WORD("upperleg", UPPER_LEG), WORD("upperneck", NECK), WORD("uppertorso", TORSO), WORD("waist", TORSO),
    WORD("wrist", HAND)};
/* clang-format on */

static const entry *look_up(const char *text)
{
    size_t low = 0, high = SINEWI_COUNT(vocabulary);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(text, vocabulary[middle].text);
        if (order == 0) {
            return &vocabulary[middle];
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    return NULL;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c)
{
    return c >= 'a' && c <= 'z';
}

typedef struct word {
    const char *start, *end;
    char text[LONGEST_WORD + 1]; /* In small letters; empty when it is too long to be known. */
} word;

/* The next run of letters, split where the case changes: "LHipJoint" is L, Hip and Joint. It starts
 * at the name's end when there is none. */
static word next_word(const char *at)
{
    while (*at != '\0' && !is_capital(*at) && !is_small(*at)) {
        at++;
    }
    word found = {at, at, {0}};
    while (is_capital(*found.end) && (found.end == at || !is_small(found.end[1]))) {
        found.end++;
    }
    while (is_small(*found.end)) {
        found.end++;
    }
    for (int i = 0; found.end - at <= LONGEST_WORD && at + i < found.end; i++) {
        found.text[i] = (char)(at[i] | 0x20);
    }
    return found;
}

static const char *const side_words[] = {"left", "right", "l", "r"};

/* The index of the side word that this is, or that starts it as in "lhand"; else SINEW_NONE. */
static int find_side(const word *w)
{
    for (int i = 0; i < (int)SINEWI_COUNT(side_words); i++) {
        const size_t length = strlen(side_words[i]);
        if (strncmp(w->text, side_words[i], length) == 0 &&
            (w->text[length] == '\0' || (look_up(w->text) == NULL && look_up(w->text + length) != NULL))) {
            return i;
        }
    }
    return SINEW_NONE;
}

static const char *past_namespace(const char *name)
{
    for (const char *at = name; *at != '\0'; at++) {
        name = *at == ':' || *at == '|' ? at + 1 : name;
    }
    return name;
}

sinewi_joint_words sinewi_read_joint_name(const char *name)
{
    sinewi_joint_words read = {SINEWI_WORD_UNKNOWN, 0, 0};
    char pair[2 * LONGEST_WORD + 1] = "";
    bool last_was_strange = false;
    for (word w = next_word(past_namespace(name)); w.start != w.end; w = next_word(w.end)) {
        const int side = find_side(&w);
        const char *text = w.text;
        if (side != SINEW_NONE) {
            read.side = side % 2 ? SINEWI_RIGHT : SINEWI_LEFT;
            text += strlen(side_words[side]);
            if (*text == '\0') {
                continue;
            }
        }
        /* Two words may be one of ours, as "upper" and "arm" are. */
        const size_t size = strlen(text) + 1;
        memcpy(pair + strlen(pair), text, size);
        const entry *joined = look_up(pair), *known = joined ? joined : look_up(text);
        read.strange = (uint8_t)(read.strange - (joined != NULL && last_was_strange));
        last_was_strange = known == NULL && read.strange < UINT8_MAX;
        read.strange = (uint8_t)(read.strange + last_was_strange);
        read.word = known != NULL && known->word > read.word ? known->word : read.word;
        memcpy(pair, text, size);
    }
    return read;
}

bool sinewi_swap_sides(const char *name, char *swapped, size_t size)
{
    size_t used = 0;
    const char *copied = name;
    for (word w = next_word(past_namespace(name)); w.start != w.end; w = next_word(w.end)) {
        const int side = find_side(&w);
        if (side == SINEW_NONE) {
            continue;
        }
        const char *other = side_words[side ^ 1];
        const size_t before = (size_t)(w.start - copied), length = strlen(other);
        if (used + before + length >= size) {
            return false;
        }
        memcpy(swapped + used, copied, before);
        used += before;
        for (size_t i = 0; i < length; i++) {
            swapped[used++] = (char)(is_capital(w.start[i > 0]) ? other[i] & ~0x20 : other[i]);
        }
        copied = w.start + strlen(side_words[side]);
    }
    const size_t rest = strlen(copied) + 1;
    if (copied == name || used + rest > size) {
        return false;
    }
    memcpy(swapped + used, copied, rest);
    return true;
}
