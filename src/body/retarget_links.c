/* retarget_links.c: says which of the source's joints turns each of the target's. */
#include "asset/joint_words.h"
#include "body/retarget.h"

enum { LONGEST_CHAIN = 32, FINGER_JOINTS = 3 };

/* Joints one after another, each with how far along the whole it ends. */
typedef struct chain {
    int32_t joints[LONGEST_CHAIN];
    float reach[LONGEST_CHAIN];
    int count;
} chain;

static void add_link(sinewi_retargeting *r, sinewi_link link)
{
    if (link.target != SINEW_NONE && link.from != SINEW_NONE && r->link_of[link.target] == SINEW_NONE) {
        r->link_of[link.target] = r->link_count;
        r->links[r->link_count++] = link;
        sinewi_sampler_want(&r->source, link.from);
        sinewi_sampler_want(&r->source, link.to);
    }
}

static void link_joint(sinewi_retargeting *r, int32_t target, int32_t source)
{
    add_link(r, (sinewi_link){target, source, source, 0, false});
}

/* From `first` to `last`, evenly spaced. */
static chain chain_between(const sinew_rig *rig, int32_t first, int32_t last)
{
    int32_t backwards[LONGEST_CHAIN];
    chain found = {{first}, {0}, 1};
    int count = 0;
    int32_t j = last;
    for (; j != first && j != SINEW_NONE && count < LONGEST_CHAIN - 1; j = rig->anatomy->carriers[j]) {
        backwards[count] = j;
        count += j == last || rig->parts.joints.items[j].role != SINEW_ROLE_NONE;
    }
    count = j == SINEW_NONE ? SINEWI_MIN(count, 1) : count;
    for (; found.count <= count; found.count++) {
        found.joints[found.count] = backwards[count - found.count];
        found.reach[found.count] = (float)found.count / (float)count;
    }
    return found;
}

/* From the hips to the chest, spaced by the lengths of its bones. */
static chain spine_of(const sinew_rig *rig)
{
    const sinewi_anatomy *anatomy = rig->anatomy;
    chain spine = chain_between(rig, anatomy->joints[SINEW_ROLE_HIPS], anatomy->joints[SINEW_ROLE_CHEST]);
    const sinew_vec3 shoulders = sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_ARM, anatomy->reference);
    for (int i = 1; i < spine.count; i++) {
        const sinew_vec3 end = i + 1 < spine.count ? anatomy->reference[spine.joints[i + 1]].translation : shoulders;
        spine.reach[i] = spine.reach[i - 1] + 1e-4F * anatomy->facts.leg_length +
                         sinewi_vec3_apart(anatomy->reference[spine.joints[i]].translation, end);
    }
    for (int i = 1; i < spine.count; i++) {
        spine.reach[i] /= spine.reach[spine.count - 1];
    }
    return spine;
}

static void link_along(sinewi_retargeting *r, int32_t target, const chain *source, float reach, bool bends_spine)
{
    int at = 0;
    while (at + 1 < source->count && source->reach[at + 1] <= reach) {
        at++;
    }
    const int next = reach > source->reach[at] && at + 1 < source->count ? at + 1 : at;
    const float fraction = next > at ? (reach - source->reach[at]) / (source->reach[next] - source->reach[at]) : 0;
    add_link(r, (sinewi_link){target, source->joints[at], source->joints[next], fraction, bends_spine});
}

static void link_trunk(sinewi_retargeting *r)
{
    const chain from = spine_of(r->source.rig), to = spine_of(r->rig);
    if (to.count == 1) {
        add_link(r, (sinewi_link){to.joints[0], from.joints[0], from.joints[from.count - 1], 0.5F, true});
    }
    for (int i = 0; i < to.count; i++) {
        link_along(r, to.joints[i], &from, to.reach[i], i > 0);
    }
    if (r->from->joints[SINEW_ROLE_HEAD] != SINEW_NONE && r->to->joints[SINEW_ROLE_HEAD] != SINEW_NONE) {
        const chain source =
            chain_between(r->source.rig, r->from->joints[SINEW_ROLE_CHEST], r->from->joints[SINEW_ROLE_HEAD]);
        const chain neck = chain_between(r->rig, r->to->joints[SINEW_ROLE_CHEST], r->to->joints[SINEW_ROLE_HEAD]);
        for (int i = 1; i < neck.count; i++) {
            link_along(r, neck.joints[i], &source, neck.reach[i], false);
        }
    }
}

enum { FINGER_COUNT = SINEWI_WORD_LITTLE - SINEWI_WORD_THUMB + 1 };

typedef struct hand {
    int32_t joints[FINGER_COUNT][FINGER_JOINTS];
    int counts[FINGER_COUNT];
} hand;

static hand fingers_of(const sinew_rig *rig, int arm)
{
    const int32_t wrist = sinewi_last_joint(&rig->anatomy->limbs[arm]);
    hand found = {0};
    for (int32_t j = wrist + 1; j < rig->parts.joints.count; j++) {
        const sinew_joint *joint = &rig->parts.joints.items[j];
        const int finger = (int)sinewi_read_joint_name(joint->name).word - SINEWI_WORD_THUMB;
        if (finger < 0 || finger >= FINGER_COUNT || joint->role != SINEW_ROLE_AUTOMATIC) {
            continue;
        }
        int *count = &found.counts[finger];
        if (*count < FINGER_JOINTS &&
            sinewi_joint_within(rig, j, *count > 0 ? found.joints[finger][*count - 1] : wrist)) {
            found.joints[finger][(*count)++] = j;
        }
    }
    return found;
}

static void link_fingers(sinewi_retargeting *r, int arm)
{
    const hand from = fingers_of(r->source.rig, arm), to = fingers_of(r->rig, arm);
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        /* A hand with fewer fingers moves the missing ones with their neighbours. */
        int source = finger;
        while (source > 1 && from.counts[source] == 0) {
            source--;
        }
        /* A lone "thumb" is only a marker on a captured hand. */
        for (int i = 0; from.counts[source] > 1 && i < SINEWI_MIN(from.counts[source], to.counts[finger]); i++) {
            link_joint(r, to.joints[finger][i], from.joints[source][i]);
        }
    }
}

static void link_limb(sinewi_retargeting *r, int index)
{
    const sinew_anatomy_limb *from = &r->from->limbs[index], *to = &r->to->limbs[index];
    link_joint(r, to->upper, from->upper);
    link_joint(r, to->lower, sinewi_last_bone(from));
    if (index >= SINEWI_FIRST_LEG) {
        link_joint(r, to->end, sinewi_last_joint(from));
        link_joint(r, to->toes, from->toes);
    } else {
        const int collar = sinewi_upper_role(index) - 1;
        link_joint(r, r->to->joints[collar], r->from->joints[collar]);
        link_joint(r, to->end, from->end);
        link_fingers(r, index);
    }
}

static bool is_posed_in_reference(const sinewi_retargeting *r, int32_t j)
{
    const sinew_joint *joint = &r->rig->parts.joints.items[j];
    const sinew_transform local = sinewi_local_of(r->to->reference, joint->parent, r->to->reference[j]);
    return sinewi_quat_apart(local.rotation, joint->rest.rotation) > 1e-3F;
}

static bool gather_moved(sinewi_retargeting *r)
{
    const sinewi_anatomy *to = r->to;
    const int32_t count = r->rig->parts.joints.count, hips = to->joints[SINEW_ROLE_HIPS];
    bool *in_body = SINEWI_NEW(&r->source.arena, bool, count), *needed = SINEWI_NEW(&r->source.arena, bool, count);
    r->moved = SINEWI_NEW(&r->source.arena, sinewi_moved_joint, count);
    if (!in_body || !needed || !r->moved) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t j = to->order[i];
        in_body[j] = j == hips || (to->carriers[j] != SINEW_NONE && in_body[to->carriers[j]]);
        const int32_t parent = r->rig->parts.joints.items[j].parent;
        needed[j] |=
            in_body[j] && (r->link_of[j] != SINEW_NONE || parent != to->carriers[j] || is_posed_in_reference(r, j));
        if (needed[j] && parent != SINEW_NONE) {
            needed[parent] = true;
        }
    }
    for (int role = SINEW_ROLE_HIPS; role < SINEWI_ROLE_COUNT; role++) {
        if (to->joints[role] != SINEW_NONE) {
            needed[to->joints[role]] = true;
        }
    }
    for (int32_t i = count; i-- > 0;) {
        const int32_t j = to->order[i];
        if (needed[j] && to->carriers[j] != SINEW_NONE) {
            needed[to->carriers[j]] = true;
        }
    }
    const sinew_vec3 crotch = sinewi_between_sockets(to, SINEW_ANATOMY_LEFT_LEG, to->reference);
    const sinew_vec3 shoulders = sinewi_between_sockets(to, SINEW_ANATOMY_LEFT_ARM, to->reference);
    for (int32_t i = 0; i < count; i++) {
        const int32_t j = to->order[i], carrier = to->carriers[j];
        const sinew_vec3 origin = to->reference[j].translation;
        const bool hangs = j == to->joints[SINEW_ROLE_CHEST] && carrier == hips &&
                           sinewi_vec3_apart(origin, shoulders) < 0.4F * sinewi_vec3_apart(origin, crotch);
        if (in_body[j] && needed[j]) {
            r->moved[r->moved_count++] = (sinewi_moved_joint){
                j, carrier, r->link_of[j], sinewi_local_of(to->reference, carrier, to->reference[j]),
                hangs ? sinewi_frame_local_point(&to->reference[j], crotch) : (sinew_vec3){0, 0, 0}};
        }
    }
    return true;
}

bool sinewi_link_bodies(sinewi_retargeting *r)
{
    const int32_t count = r->rig->parts.joints.count;
    r->links = SINEWI_NEW(&r->source.arena, sinewi_link, count);
    r->link_of = SINEWI_NEW(&r->source.arena, int32_t, count);
    r->frames = sinewi_arena_copy(&r->source.arena, r->to->reference, (size_t)count, sizeof *r->frames);
    if (!r->links || !r->link_of || !r->frames) {
        return false;
    }
    for (int32_t j = 0; j < count; j++) {
        r->link_of[j] = SINEW_NONE;
    }
    sinewi_sampler_want_roles(&r->source);
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        link_limb(r, i);
    }
    link_trunk(r);
    return gather_moved(r);
}
