/* anatomy_structure.c: finds the limbs of a rig whose names say nothing. It takes only what is plainly a
 * person standing along Y: two like limbs that reach down, two above them, and no others of their size. */
#include "asset/anatomy.h"

/* What lies below a joint. Only joints of a skin count, when there is one. */
typedef struct branch {
    bool counts;
    float least_x, most_x;
    float reach;  /* Along its longest way out. */
    int32_t heir; /* The next joint on that way. */
} branch;

typedef struct survey {
    const sinew_rig *rig;
    const sinew_transform *rest;
    branch *branches;
    float middle, margin;
} survey;

static float bone_length(const survey *s, int32_t joint)
{
    const int32_t next = joint == SINEW_NONE ? SINEW_NONE : s->branches[joint].heir;
    return next == SINEW_NONE ? 0 : sinewi_vec3_apart(s->rest[joint].translation, s->rest[next].translation);
}

static void measure_branches(survey *s)
{
    const int32_t count = s->rig->parts.joints.count;
    for (int32_t j = 0; j < count; j++) {
        const float x = s->rest[j].translation.x;
        s->branches[j] = (branch){s->rig->parts.palette_count == 0, x, x, 0, SINEW_NONE};
    }
    for (int32_t i = 0; i < s->rig->parts.palette_count; i++) {
        s->branches[s->rig->palette_joints[i]].counts = true;
    }
    float least = INFINITY, most = -INFINITY;
    for (int32_t j = count; j-- > 0;) {
        const branch *own = &s->branches[j];
        const int32_t parent = s->rig->parts.joints.items[j].parent;
        if (!own->counts || parent == SINEW_NONE) {
            continue;
        }
        least = fminf(least, own->least_x);
        most = fmaxf(most, own->most_x);
        branch *above = &s->branches[parent];
        const float reach = own->reach + sinewi_vec3_apart(s->rest[j].translation, s->rest[parent].translation);
        *above = (branch){above->counts, fminf(above->least_x, own->least_x), fmaxf(above->most_x, own->most_x),
                          fmaxf(above->reach, reach), reach >= above->reach ? j : above->heir};
    }
    s->middle = (least + most) / 2;
    s->margin = 0.02F * (most - least);
}

/* -1 or 1 for a branch that keeps to one side; else 0. */
static int side_of(const survey *s, int32_t joint)
{
    const branch *b = &s->branches[joint];
    return (b->most_x > s->middle + s->margin) - (b->least_x < s->middle - s->margin);
}

static int32_t tip_of(const survey *s, int32_t joint)
{
    while (s->branches[joint].heir != SINEW_NONE) {
        joint = s->branches[joint].heir;
    }
    return joint;
}

/* The three longest branches that leave the middle toward one side. */
static void find_longest(const survey *s, int side, int32_t longest[3])
{
    for (int32_t j = 0; j < s->rig->parts.joints.count; j++) {
        const int32_t parent = s->rig->parts.joints.items[j].parent;
        if (!s->branches[j].counts || parent == SINEW_NONE || side_of(s, j) != side || side_of(s, parent) != 0) {
            continue;
        }
        int32_t moving = j;
        for (int i = 0; i < 3 && moving != SINEW_NONE; i++) {
            if (longest[i] == SINEW_NONE || s->branches[moving].reach > s->branches[longest[i]].reach) {
                const int32_t displaced = longest[i];
                longest[i] = moving;
                moving = displaced;
            }
        }
    }
}

/* A limb's two bones are its longest neighbours. SINEW_NONE when it has no two. */
static int32_t find_upper(const survey *s, int32_t root)
{
    int32_t best = SINEW_NONE;
    float longest = 0;
    for (int32_t j = root; j != SINEW_NONE; j = s->branches[j].heir) {
        const float size = bone_length(s, j) * bone_length(s, s->branches[j].heir);
        best = size > longest ? j : best;
        longest = fmaxf(longest, size);
    }
    return best;
}

static bool points_up(const survey *s, int32_t from, int32_t to)
{
    const sinew_vec3 way = sinewi_vec3_subtract(s->rest[to].translation, s->rest[from].translation);
    return way.y > 0.8F * sinewi_vec3_length(way);
}

/* The last joint up the middle that moves something. */
static int32_t find_head(const survey *s, int32_t chest)
{
    const sinew_joint *joints = s->rig->parts.joints.items;
    int32_t head = SINEW_NONE;
    for (int32_t j = chest + 1; j < s->rig->parts.joints.count; j++) {
        const int32_t below = head == SINEW_NONE ? chest : head;
        if (joints[j].parent == below && s->branches[j].counts && side_of(s, j) == 0 &&
            s->rest[j].translation.y >= s->rest[below].translation.y &&
            (!sinewi_box_is_empty(joints[j].bounds) || s->rig->parts.palette_count == 0)) {
            head = j;
        }
    }
    return head;
}

static void give_roles(const survey *s, int32_t roots[2][3], int32_t uppers[2][2], int32_t *roles)
{
    /* Toes say which way it faces. */
    const int32_t foot = s->branches[s->branches[uppers[0][1]].heir].heir;
    const float toes = s->rest[tip_of(s, foot)].translation.z - s->rest[foot].translation.z;
    const bool faces_z = fabsf(toes) > s->margin ? toes > 0 : s->rig->parts.desc.forward.z >= 0;
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        const int side = (i % 2 == 0) == faces_z, is_leg = i >= SINEWI_FIRST_LEG;
        int32_t *own = &roles[sinewi_upper_role(i)];
        own[0] = uppers[side][is_leg];
        for (int k = 1; k < 3 + is_leg; k++) {
            own[k] = s->branches[own[k - 1]].heir;
        }
        if (!is_leg && roots[side][0] != own[0]) {
            own[-1] = roots[side][0];
        }
    }
    const int32_t chest = sinewi_common_ancestor(s->rig, uppers[0][0], uppers[1][0]);
    roles[SINEW_ROLE_HEAD] = chest == SINEW_NONE ? SINEW_NONE : find_head(s, chest);
}

bool sinewi_find_limbs_by_structure(const sinew_rig *rig, const sinew_transform *rest, int32_t *roles,
                                    sinewi_arena *scratch)
{
    survey s = {rig, rest, SINEWI_NEW(scratch, branch, rig->parts.joints.count), 0, 0};
    if (s.branches == NULL) {
        return false;
    }
    measure_branches(&s);
    /* For the side toward -X and that toward +X: the arm, and then the leg. */
    int32_t roots[2][3] = {{SINEW_NONE, SINEW_NONE, SINEW_NONE}, {SINEW_NONE, SINEW_NONE, SINEW_NONE}}, uppers[2][2];
    for (int side = 0; side < 2; side++) {
        int32_t *own = roots[side];
        find_longest(&s, side ? 1 : -1, own);
        if (own[1] == SINEW_NONE ||
            (own[2] != SINEW_NONE && s.branches[own[2]].reach > 0.7F * s.branches[own[1]].reach)) {
            return true;
        }
        if (rest[own[0]].translation.y < rest[own[1]].translation.y) {
            const int32_t leg = own[0];
            own[0] = own[1];
            own[1] = leg;
        }
        uppers[side][0] = find_upper(&s, own[0]);
        uppers[side][1] = find_upper(&s, own[1]);
        if (uppers[side][0] == SINEW_NONE || uppers[side][1] == SINEW_NONE ||
            !points_up(&s, tip_of(&s, own[1]), uppers[side][1]) || !points_up(&s, uppers[side][1], uppers[side][0])) {
            return true;
        }
    }
    for (int limb = 0; limb < 2; limb++) {
        if (fabsf(bone_length(&s, uppers[0][limb]) / bone_length(&s, uppers[1][limb]) - 1) > 0.15F) {
            return true;
        }
    }
    give_roles(&s, roots, uppers, roles);
    return true;
}
