/* anatomy_roles.c: finds which joint is which. Names only seed the search, since rigs disagree about
 * what a "shoulder" or a "leg" is: a limb is whatever lies between its hand or foot and the trunk. */
#include "asset/anatomy.h"
#include "asset/joint_words.h"

/* No limb has more joints than this, which bounds the search on any rig. */
enum { LONGEST_LIMB = 24 };

typedef struct clue {
    sinewi_joint_words name;
    uint8_t sides_within; /* Those of the limbs' joints that are it or lie below it. */
    bool skinned, stated;
    int32_t first_child, next_sibling;
} clue;

typedef struct search {
    const sinew_rig *rig;
    const sinew_joint *joints;
    const sinew_transform *rest;
    clue *clues;
    int32_t count;
    int32_t *roles;
} search;

/* The words of arms or of legs. */
typedef struct family {
    sinewi_body_word plain, upper, lower, end;
} family;

static const family families[2] = {{SINEWI_WORD_ARM, SINEWI_WORD_UPPER_ARM, SINEWI_WORD_LOWER_ARM, SINEWI_WORD_HAND},
                                   {SINEWI_WORD_LEG, SINEWI_WORD_UPPER_LEG, SINEWI_WORD_LOWER_LEG, SINEWI_WORD_FOOT}};

typedef struct chain {
    int32_t collar, upper, lower, end;
    int score;
} chain;

static const chain no_chain = {SINEW_NONE, SINEW_NONE, SINEW_NONE, SINEW_NONE, INT32_MIN};

static sinewi_joint_words words_for_role(sinew_role role)
{
    static const sinewi_body_word trunk[] = {SINEWI_WORD_HELPER, SINEWI_WORD_HIP,  SINEWI_WORD_TORSO,
                                             SINEWI_WORD_TORSO,  SINEWI_WORD_NECK, SINEWI_WORD_HEAD};
    static const sinewi_body_word limbs[2][4] = {
        {SINEWI_WORD_COLLAR, SINEWI_WORD_UPPER_ARM, SINEWI_WORD_LOWER_ARM, SINEWI_WORD_HAND},
        {SINEWI_WORD_UPPER_LEG, SINEWI_WORD_LOWER_LEG, SINEWI_WORD_FOOT, SINEWI_WORD_TOES}};
    const int at = (int)role - SINEW_ROLE_LEFT_COLLAR;
    return at < 0 ? (sinewi_joint_words){trunk[role - SINEW_ROLE_NONE], 0, 0}
                  : (sinewi_joint_words){limbs[at / 8][at % 4], at / 4 % 2 ? SINEWI_RIGHT : SINEWI_LEFT, 0};
}

static void gather_clues(search *s)
{
    for (int32_t j = 0; j < s->count; j++) {
        const sinew_role role = s->joints[j].role;
        const bool stated = role != SINEW_ROLE_AUTOMATIC;
        s->clues[j] = (clue){stated ? words_for_role(role) : sinewi_read_joint_name(s->joints[j].name),
                             .stated = stated, .first_child = SINEW_NONE, .next_sibling = SINEW_NONE};
    }
    for (int32_t i = 0; i < s->rig->parts.palette_count; i++) {
        s->clues[s->rig->palette_joints[i]].skinned = true;
    }
    for (int32_t j = s->count; j-- > 0;) {
        clue *own = &s->clues[j];
        if (own->name.word >= SINEWI_WORD_SHOULDER && own->name.word <= SINEWI_WORD_FOOT) {
            own->sides_within |= own->name.side;
        }
        if (s->joints[j].parent != SINEW_NONE) {
            clue *parent = &s->clues[s->joints[j].parent];
            parent->sides_within |= own->sides_within;
            own->next_sibling = parent->first_child;
            parent->first_child = j;
        }
    }
}

static sinewi_body_word word_of(const search *s, int32_t joint)
{
    return joint == SINEW_NONE ? SINEWI_WORD_UNKNOWN : s->clues[joint].name.word;
}

/* How likely a joint is to be what its name says, and not a mesh or a control named after it. */
static int merit(const search *s, int32_t joint)
{
    const clue *c = &s->clues[joint];
    return 100 * c->stated + 4 * c->skinned + (c->first_child != SINEW_NONE) - SINEWI_MIN(c->name.strange, 3);
}

static float apart(const search *s, int32_t a, int32_t b)
{
    return sinewi_vec3_apart(s->rest[a].translation, s->rest[b].translation);
}

static bool same_place(const search *s, int32_t a, int32_t b)
{
    return apart(s, a, b) <= 1e-5F * s->rig->extent;
}

static bool is_trunk(const search *s, int32_t joint)
{
    const clue *c = &s->clues[joint];
    return c->sides_within == (SINEWI_LEFT | SINEWI_RIGHT) ||
           (c->name.side == 0 && c->name.word >= SINEWI_WORD_TORSO && c->name.word <= SINEWI_WORD_HEAD);
}

static chain climb_from(const search *s, const family *f, int32_t end)
{
    int32_t bones[LONGEST_LIMB];
    int count = 0;
    int32_t j = s->joints[end].parent;
    for (int steps = 0; steps < LONGEST_LIMB && j != SINEW_NONE && !is_trunk(s, j); steps++, j = s->joints[j].parent) {
        const sinewi_body_word word = word_of(s, j);
        if (word == f->end) {
            return no_chain;
        }
        /* A bone in several pieces, such as "forearm" and "forearm.001", starts at the first. */
        const bool piece = count > 0 && word == word_of(s, bones[count - 1]) && (word == f->upper || word == f->lower);
        if (piece) {
            bones[count - 1] = j;
        } else if (word < SINEWI_WORD_TWIST && !same_place(s, j, count > 0 ? bones[count - 1] : end)) {
            bones[count++] = j;
        }
    }
    const bool one_piece = count == 1 || (count > 1 && word_of(s, bones[1]) == SINEWI_WORD_COLLAR);
    if (count == 0) {
        return no_chain;
    }
    const int upper = one_piece ? 0 : 1;
    return (chain){count > upper + 1 ? bones[count - 1] : SINEW_NONE, bones[upper], one_piece ? SINEW_NONE : bones[0],
                   end, 20 + 10 * upper + merit(s, end) + merit(s, bones[upper])};
}

/* The best joint below `joint` that has the word, looking through twist joints and further pieces. */
static int32_t find_below(const search *s, int32_t joint, sinewi_body_word word, int depth)
{
    int32_t best = SINEW_NONE;
    const sinewi_body_word own = word_of(s, joint);
    for (int32_t c = s->clues[joint].first_child; c != SINEW_NONE; c = s->clues[c].next_sibling) {
        int32_t found = SINEW_NONE;
        if (word_of(s, c) == word && !same_place(s, c, joint) && s->clues[c].skinned >= s->clues[joint].skinned) {
            found = c;
        } else if (depth > 0 && (word_of(s, c) == own || word_of(s, c) == SINEWI_WORD_TWIST)) {
            found = find_below(s, c, word, depth - 1);
        }
        best = found != SINEW_NONE && (best == SINEW_NONE || merit(s, found) > merit(s, best)) ? found : best;
    }
    return best;
}

/* For a limb with no hand or foot by name. Its joints may all be "leg", and differ by number. */
static chain descend_from(const search *s, const family *f, int32_t upper)
{
    const int32_t parent = s->joints[upper].parent;
    const sinewi_body_word above = word_of(s, parent);
    if (!s->clues[upper].stated && (above == f->plain || above == f->upper || above == f->lower)) {
        return no_chain;
    }
    const bool collared = above == SINEWI_WORD_COLLAR || above == SINEWI_WORD_SHOULDER;
    chain found = {collared && !is_trunk(s, parent) ? parent : SINEW_NONE, upper, find_below(s, upper, f->lower, 3),
                   SINEW_NONE, merit(s, upper)};
    if (found.lower == SINEW_NONE) {
        found.lower = find_below(s, upper, f->plain, 0);
        /* A lone child may be no more than the mesh of a limb of one piece. */
        const bool jointed =
            found.lower != SINEW_NONE && (word_of(s, upper) == f->upper || s->clues[found.lower].skinned ||
                                          s->clues[found.lower].first_child != SINEW_NONE);
        found.lower = jointed ? found.lower : SINEW_NONE;
        found.end = jointed ? find_below(s, found.lower, f->plain, 0) : SINEW_NONE;
    }
    found.score += found.lower != SINEW_NONE ? 24 : 0;
    return found;
}

/* A hand or foot that an animator's rig hangs off its root, at about the place where the limb ends. */
static int32_t find_loose_end(const search *s, const family *f, uint8_t side, const chain *limb)
{
    const float bone = apart(s, limb->upper, limb->lower);
    for (int32_t j = 0; j < s->count; j++) {
        const clue *c = &s->clues[j];
        if (c->name.word == f->end && c->name.side == side && c->skinned == s->clues[limb->lower].skinned &&
            word_of(s, s->joints[j].parent) != f->end && apart(s, j, limb->lower) > 0.4F * bone &&
            apart(s, j, limb->lower) < 2.5F * bone && apart(s, j, limb->upper) > bone) {
            return j;
        }
    }
    return SINEW_NONE;
}

static void find_limb(search *s, int limb)
{
    const bool is_leg = limb >= SINEWI_FIRST_LEG;
    const family *f = &families[is_leg];
    const uint8_t side = limb % 2 ? SINEWI_RIGHT : SINEWI_LEFT;
    chain best = no_chain;
    for (int32_t j = 0; j < s->count; j++) {
        const sinewi_body_word word = s->clues[j].name.side == side ? word_of(s, j) : SINEWI_WORD_UNKNOWN;
        chain found = no_chain;
        if (word == f->end) {
            found = climb_from(s, f, j);
        } else if (word == f->upper || word == f->plain) {
            found = descend_from(s, f, j);
        } else if (word == (is_leg ? SINEWI_WORD_HIP : SINEWI_WORD_SHOULDER) &&
                   find_below(s, j, f->lower, 0) != SINEW_NONE) {
            found = descend_from(s, f, j);
            found.score -= 2;
        }
        best = found.score > best.score ? found : best;
    }
    if (best.lower != SINEW_NONE && best.end == SINEW_NONE) {
        best.end = find_loose_end(s, f, side, &best);
    }
    int32_t *roles = &s->roles[sinewi_upper_role(limb)];
    roles[0] = best.upper;
    roles[1] = best.lower;
    roles[2] = best.end;
    if (!is_leg) {
        roles[-1] = best.collar;
    } else if (best.end != SINEW_NONE) {
        roles[3] = find_below(s, best.end, SINEWI_WORD_TOES, 1);
        roles[3] = roles[3] != SINEW_NONE ? roles[3] : find_below(s, best.end, word_of(s, best.end), 0);
    }
}

/* Stated roles have the last word, and take their joints from any role that was only guessed. */
static void obey_stated(search *s)
{
    for (int32_t j = s->count; j-- > 0;) {
        const sinew_role stated = s->joints[j].role;
        for (int role = SINEW_ROLE_NECK; stated != SINEW_ROLE_AUTOMATIC && role < SINEWI_ROLE_COUNT; role++) {
            s->roles[role] = s->roles[role] == j ? SINEW_NONE : s->roles[role];
        }
        if (stated >= SINEW_ROLE_HIPS) {
            s->roles[stated] = j;
        }
    }
}

/* The best unsided joint with the word: below `above`, or with `child` directly below. */
static int32_t find_central(const search *s, sinewi_body_word word, int32_t above, bool child)
{
    int32_t best = SINEW_NONE;
    for (int32_t j = above + 1; j < s->count; j++) {
        if (word_of(s, j) == word && s->clues[j].name.side == 0 &&
            (best == SINEW_NONE || merit(s, j) > merit(s, best)) &&
            (child ? s->joints[j].parent == above
                   : word_of(s, s->joints[j].parent) != word && sinewi_joint_within(s->rig, j, above))) {
            best = j;
        }
    }
    return best;
}

/* The first joint on the way down from `top` to `bottom` that may have a role, or SINEW_NONE. */
static int32_t first_between(const search *s, int32_t top, int32_t bottom)
{
    int32_t first = SINEW_NONE;
    if (top == SINEW_NONE || bottom == SINEW_NONE || top == bottom || !sinewi_joint_within(s->rig, bottom, top)) {
        return first;
    }
    for (int32_t j = s->joints[bottom].parent; j != top; j = s->joints[j].parent) {
        first = word_of(s, j) == SINEWI_WORD_HELPER ? first : j;
    }
    return first;
}

static int32_t find_head(const search *s, int32_t chest, int32_t hips)
{
    int32_t head = find_central(s, SINEWI_WORD_HEAD, chest, false);
    if (head != SINEW_NONE || chest == SINEW_NONE) {
        return head;
    }
    /* With none by name, it is the last of the neck or of the spine. */
    for (int32_t at = chest, steps = 0; steps < LONGEST_LIMB; steps++) {
        int32_t next = find_central(s, SINEWI_WORD_NECK, at, true);
        next = next != SINEW_NONE ? next : find_central(s, SINEWI_WORD_TORSO, at, true);
        if (next == SINEW_NONE || same_place(s, next, at) || s->clues[next].skinned != s->clues[chest].skinned) {
            break;
        }
        head = at = next;
    }
    const int32_t beside = find_central(s, SINEWI_WORD_HEAD, hips == chest ? s->joints[hips].parent : hips, false);
    return beside != SINEW_NONE && (head == SINEW_NONE || !s->clues[head].skinned) ? beside : head;
}

static int32_t meeting_of(const search *s, int left_limb)
{
    return sinewi_common_ancestor(s->rig, s->roles[sinewi_upper_role(left_limb)],
                                  s->roles[sinewi_upper_role(left_limb + 1)]);
}

static void guess(search *s, sinew_role role, int32_t joint)
{
    s->roles[role] = s->roles[role] == SINEW_NONE ? joint : s->roles[role];
}

static void find_trunk(search *s)
{
    int32_t chest = meeting_of(s, SINEW_ANATOMY_LEFT_ARM);
    /* Some rigs hang the collars off the neck. */
    while (word_of(s, chest) == SINEWI_WORD_NECK && s->joints[chest].parent != SINEW_NONE) {
        chest = s->joints[chest].parent;
    }
    const int32_t crotch = meeting_of(s, SINEW_ANATOMY_LEFT_LEG);
    int32_t hips = chest == SINEW_NONE ? crotch : sinewi_common_ancestor(s->rig, crotch, chest);
    /* A block body's limbs all hang off its root, beside its torso. */
    const bool has_arm = s->roles[SINEW_ROLE_LEFT_UPPER_ARM] != SINEW_NONE;
    if (has_arm && (chest == SINEW_NONE || (chest == hips && word_of(s, chest) != SINEWI_WORD_TORSO))) {
        const int32_t torso = find_central(s, SINEWI_WORD_TORSO, chest, true);
        chest = torso != SINEW_NONE ? torso : chest;
    }
    if (hips == SINEW_NONE && s->roles[SINEW_ROLE_LEFT_UPPER_LEG] != SINEW_NONE) {
        hips = crotch != SINEW_NONE ? crotch : chest;
    }
    guess(s, SINEW_ROLE_CHEST, chest);
    guess(s, SINEW_ROLE_HIPS, hips);
    chest = s->roles[SINEW_ROLE_CHEST];
    hips = s->roles[SINEW_ROLE_HIPS];
    guess(s, SINEW_ROLE_SPINE, first_between(s, hips, chest));
    guess(s, SINEW_ROLE_HEAD, find_head(s, chest, hips));
    const int32_t head = s->roles[SINEW_ROLE_HEAD];
    guess(s, SINEW_ROLE_NECK, first_between(s, chest, head));
    if (head != SINEW_NONE && word_of(s, s->joints[head].parent) == SINEWI_WORD_NECK) {
        guess(s, SINEW_ROLE_NECK, s->joints[head].parent);
    }
}

bool sinewi_find_roles(const sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy,
                       sinewi_arena *scratch)
{
    const int32_t count = rig->parts.joints.count;
    search s = {rig, rig->parts.joints.items, rest, SINEWI_NEW(scratch, clue, count), count, anatomy->joints};
    if (s.clues == NULL) {
        return false;
    }
    for (int role = 0; role < SINEWI_ROLE_COUNT; role++) {
        s.roles[role] = SINEW_NONE;
    }
    gather_clues(&s);
    bool any_named = false;
    for (int limb = 0; limb < SINEWI_LIMB_COUNT; limb++) {
        find_limb(&s, limb);
        any_named |= s.roles[sinewi_upper_role(limb)] != SINEW_NONE;
    }
    if (!any_named && !sinewi_find_limbs_by_structure(rig, rest, s.roles, scratch)) {
        return false;
    }
    obey_stated(&s);
    find_trunk(&s);
    return true;
}
