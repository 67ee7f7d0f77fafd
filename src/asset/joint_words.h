/* joint_words.h: what a joint's name says about it. */
#ifndef SINEWI_JOINT_WORDS_H
#define SINEWI_JOINT_WORDS_H

#include "sinew/base.h"

/* Where a name has several, the last of this list wins: "HandThumb" is a thumb. */
typedef enum sinewi_body_word {
    SINEWI_WORD_UNKNOWN,
    SINEWI_WORD_TORSO,
    SINEWI_WORD_HIP,
    SINEWI_WORD_NECK,
    SINEWI_WORD_HEAD,
    SINEWI_WORD_SHOULDER, /* A collar in some rigs, and the upper arm in others. */
    SINEWI_WORD_ARM,
    SINEWI_WORD_COLLAR,
    SINEWI_WORD_UPPER_ARM,
    SINEWI_WORD_LOWER_ARM,
    SINEWI_WORD_HAND,
    SINEWI_WORD_LEG,
    SINEWI_WORD_UPPER_LEG,
    SINEWI_WORD_LOWER_LEG,
    SINEWI_WORD_FOOT,
    SINEWI_WORD_THUMB,
    SINEWI_WORD_INDEX,
    SINEWI_WORD_MIDDLE,
    SINEWI_WORD_RING,
    SINEWI_WORD_LITTLE,
    SINEWI_WORD_TOES,
    SINEWI_WORD_TWIST, /* Part of a limb, but none of its bones. */
    SINEWI_WORD_HELPER /* A control, a target or a tip. */
} sinewi_body_word;

enum { SINEWI_LEFT = 1, SINEWI_RIGHT = 2 };

typedef struct sinewi_joint_words {
    sinewi_body_word word;
    uint8_t side;    /* 0 for neither. */
    uint8_t strange; /* How many of its words mean nothing here. */
} sinewi_joint_words;

sinewi_joint_words sinewi_read_joint_name(const char *name);

/* Writes the name with each word for a side swapped for the other's, in the same case. False when it
 * has none, or does not fit. */
bool sinewi_swap_sides(const char *name, char *swapped, size_t size);

#endif
