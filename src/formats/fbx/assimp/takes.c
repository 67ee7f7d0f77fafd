/* takes.c: each take that has curves becomes a clip. */
#include "asset/bake.h"
#include "asset/curve.h"
#include "formats/fbx/assimp/reader.h"

#include <string.h>

/* A chain has this many kinds of link that can move a joint, the node itself included. */
enum { MOST_LINKS = 12 };

typedef struct take {
    fbx_reader *reader;
    const struct aiAnimation *animation;
    const fbx_span *span;  /* May be NULL. */
    sinewi_table channels; /* By the name of their node. */
    sinew_clip *clip;
} take;

/* A joint's links, with the curves that drive them. A curve with no keys leaves its link at rest. */
typedef struct chain {
    int32_t count;
    bool is_keyed;
    sinew_transform rests[MOST_LINKS];
    sinew_curve curves[MOST_LINKS][SINEWI_PART_COUNT];
} chain;

static const sinew_property properties[SINEWI_PART_COUNT] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                             [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                             [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};

static sinew_curve curve_for(const take *t, const fbx_joint *joint, sinewi_part part)
{
    const fbx_joint *joints = t->reader->joints.items;
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = properties[part];
    curve.target = joint->name;
    curve.target_parent = joint->parent == SINEW_NONE ? "" : joints[joint->parent].name;
    curve.target_index = (int32_t)(joint - joints);
    return curve;
}

/* Rounding to nanoseconds takes off what the widened span's arithmetic left on. */
static double seconds_of(const take *t, double ticks)
{
    const double seconds = ticks / t->animation->mTicksPerSecond;
    return t->span != NULL && t->span->lead != 0 ? round((seconds - t->span->lead) * 1e9) / 1e9 : seconds;
}

static void *scratch(const take *t, size_t count, size_t item_size)
{
    return sinewi_source_allocate(t->reader->source, &t->reader->scratch, count, item_size);
}

static void read_keys(const take *t, const struct aiNodeAnim *channel, sinewi_part part, sinew_quat last_turn,
                      sinew_curve *curve)
{
    const size_t width = part == SINEWI_ROTATION ? 4 : 3;
    const struct aiVectorKey *vectors = part == SINEWI_SCALE ? channel->mScalingKeys : channel->mPositionKeys;
    const size_t count = part == SINEWI_ROTATION ? channel->mNumRotationKeys
                         : part == SINEWI_SCALE  ? channel->mNumScalingKeys
                                                 : channel->mNumPositionKeys;
    double *times = scratch(t, count, sizeof *times);
    float *values = scratch(t, count, width * sizeof *values);
    if (times == NULL || values == NULL) {
        return;
    }
    bool moves = false;
    for (size_t key = 0; key < count; key++) {
        float *value = values + key * width;
        if (part == SINEWI_ROTATION) {
            const struct aiQuaternion q = channel->mRotationKeys[key].mValue;
            const sinew_quat turn = sinew_quat_multiply((sinew_quat){q.x, q.y, q.z, q.w}, last_turn);
            memcpy(value, &turn, sizeof turn);
        } else {
            memcpy(value, &vectors[key].mValue, 3 * sizeof(float));
        }
        times[key] = seconds_of(t, part == SINEWI_ROTATION ? channel->mRotationKeys[key].mTime : vectors[key].mTime);
        /* assimp's keys have been through a matrix, which leaves noise in a scale that holds still. */
        for (size_t i = 0; i < width; i++) {
            moves |= !(fabsf(value[i] - values[i]) <= (part == SINEWI_SCALE ? 1e-5F * fabsf(values[i]) : 0));
        }
    }
    curve->key_count = (int32_t)(moves ? SINEWI_MIN(count, INT32_MAX) : count > 0);
    curve->times = times;
    curve->values = values;
}

static void read_chain(const take *t, const fbx_joint *joint, chain *c)
{
    const fbx_link *links = t->reader->links.items + joint->first_link;
    const char *name = joint->node->mName.data;
    const bool is_first = sinewi_fbx_find_joint(t->reader, name, strlen(name)) == joint;
    /* A channel on the node itself holds the whole transform, although assimp leaves the links in
     * place. It has the post-rotation where its inverse belongs, which is what that link holds. */
    const bool is_whole = is_first && sinewi_table_find(&t->channels, name, strlen(name)) != NULL;
    sinew_quat last_turn = {0, 0, 0, 1};
    c->count = 0;
    c->is_keyed = false;
    for (const fbx_link *link = links; link < links + joint->link_count && c->count < MOST_LINKS; link++) {
        if (is_whole && link->node != joint->node) {
            const sinew_quat turn = link->rest.rotation;
            last_turn = sinewi_fbx_link_is(link, "PostRotation") ? sinew_quat_multiply(turn, turn) : last_turn;
            continue;
        }
        name = link->node->mName.data;
        const struct aiNodeAnim *channel = is_first ? sinewi_table_find(&t->channels, name, strlen(name)) : NULL;
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            c->curves[c->count][part] = curve_for(t, joint, part);
            if (channel != NULL) {
                read_keys(t, channel, part, last_turn, &c->curves[c->count][part]);
            }
        }
        c->is_keyed |= channel != NULL;
        c->rests[c->count++] = link->rest;
    }
}

static sinew_transform sample_chain(const chain *c, double time)
{
    sinew_transform whole = SINEWI_IDENTITY;
    for (int32_t i = 0; i < c->count; i++) {
        sinew_transform link = c->rests[i];
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            sinewi_value v;
            if (c->curves[i][part].key_count == 0) {
                continue;
            }
            sinewi_curve_sample(&c->curves[i][part], time, v.q);
            if (part == SINEWI_ROTATION) {
                link.rotation = sinewi_dquat_narrow(v);
            } else {
                *(part == SINEWI_SCALE ? &link.scale : &link.translation) =
                    (sinew_vec3){(float)v.q[0], (float)v.q[1], (float)v.q[2]};
            }
        }
        whole = sinewi_fbx_compose(whole, link);
    }
    return whole;
}

typedef struct joint_motion {
    chain own;
    chain parent; /* Empty unless the joint cancels its parent's scale. */
    sinewi_part part;
} joint_motion;

static sinewi_value sample_part(const void *user, double time)
{
    const joint_motion *m = user;
    const sinew_transform own = sample_chain(&m->own, time);
    if (m->part == SINEWI_ROTATION) {
        return sinewi_dquat_normalize(sinewi_dquat_widen(own.rotation));
    }
    const sinew_vec3 v = m->part == SINEWI_SCALE
                             ? sinewi_fbx_cancel_scale(own.scale, sample_chain(&m->parent, time).scale)
                             : own.translation;
    return (sinewi_value){{v.x, v.y, v.z, 0}};
}

/* assimp keys every part of a joint. Leaving out a length or a scale that stays at rest lets the
 * clip play on a character of another build. */
static bool says_nothing(const fbx_joint *joint, sinewi_part part, sinew_vec3 only_value)
{
    const sinew_vec3 rest = part == SINEWI_SCALE ? joint->rest.scale : joint->rest.translation;
    return part != SINEWI_ROTATION &&
           sinewi_vec3_length(sinewi_vec3_subtract(only_value, rest)) <= 1e-5F * sinewi_vec3_length(rest);
}

static sinew_result add_baked(const take *t, const fbx_joint *joint, const joint_motion *m, sinew_error *error)
{
    const sinew_curve *curves[2 * MOST_LINKS * SINEWI_PART_COUNT];
    sinewi_signal signal = {m->part, sample_part, m, curves, 0};
    double reach = 0;
    for (int32_t i = 0; i < m->own.count + m->parent.count; i++) {
        const bool own = i < m->own.count;
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            /* A pivot makes a translation of turns and scales, but those follow only their own keys. */
            if (part == m->part || m->part == SINEWI_TRANSLATION) {
                curves[signal.curve_count++] =
                    own ? &m->own.curves[i][part] : &m->parent.curves[i - m->own.count][part];
            }
        }
        reach += own ? (double)sinewi_vec3_length(m->own.rests[i].translation) : 0;
    }
    /* The chain is worked out in floats, so the error allowed follows the size of what goes into it. */
    const sinewi_value first = sample_part(m, 0);
    const double size = sqrt(sinewi_dquat_dot(first, first)) + (m->part == SINEWI_TRANSLATION ? reach : 0);
    sinew_context *context = t->reader->source->context;
    sinewi_keys keys = {0};
    sinew_result result =
        sinewi_bake(context, &signal, 0, sinew_clip_duration(t->clip), 2e-5 * fmax(size, 1), &keys, error);
    const sinew_vec3 start = {(float)first.q[0], (float)first.q[1], (float)first.q[2]};
    const bool still = result == SINEW_OK && keys.count <= 2 &&
                       sinewi_value_distance(m->part, first, keys.items[keys.count - 1].value) == 0;
    if (result == SINEW_OK && !(still && says_nothing(joint, m->part, start)) &&
        sinewi_source_spend(t->reader->source, (size_t)keys.count, sizeof(sinewi_key))) {
        const sinew_curve model = curve_for(t, joint, m->part);
        result = sinewi_clip_add_keys(t->clip, &model, &keys, error);
    }
    SINEWI_FREE_ARRAY(context, keys);
    return result;
}

static sinew_result add_joint_curves(const take *t, const fbx_joint *joint, joint_motion *m, sinew_error *error)
{
    read_chain(t, joint, &m->own);
    m->parent.count = 0;
    m->parent.is_keyed = false;
    if (joint->cancels_parent_scale) {
        read_chain(t, &t->reader->joints.items[joint->parent], &m->parent);
    }
    for (m->part = 0; m->part < SINEWI_PART_COUNT && fbx_ok(t->reader); m->part++) {
        const sinew_curve *curve = &m->own.curves[0][m->part];
        const bool cancels = m->part == SINEWI_SCALE && joint->cancels_parent_scale;
        if (cancels ? m->own.is_keyed || m->parent.is_keyed : m->own.is_keyed && m->own.count > 1) {
            SINEWI_TRY(add_baked(t, joint, m, error));
        } else if (m->own.is_keyed && curve->key_count > 0 &&
                   !(curve->key_count == 1 && says_nothing(joint, m->part, sinewi_vec3_load(curve->values)))) {
            SINEWI_TRY(sinew_clip_add_curve(t->clip, curve, error));
        }
    }
    return SINEW_OK;
}

/* A key holds only the targets that were keyed at its time. */
static sinew_result add_morph_curves(const take *t, const struct aiMeshMorphAnim *channel, sinew_error *error)
{
    const char *name = channel->mName.data, *star = strrchr(name, '*');
    const fbx_joint *owner = sinewi_fbx_find_joint(t->reader, name, star ? (size_t)(star - name) : strlen(name));
    double *times = scratch(t, channel->mNumKeys, sizeof *times);
    float *values = scratch(t, channel->mNumKeys, sizeof *values);
    for (int32_t target = 0; owner != NULL && times != NULL && values != NULL && target < owner->morph_count;
         target++) {
        sinew_curve curve = curve_for(t, owner, SINEWI_TRANSLATION);
        curve.property = SINEW_PROPERTY_CHANNEL;
        curve.target = owner->morph_names[target];
        curve.target_parent = owner->name;
        curve.times = times;
        curve.values = values;
        for (const struct aiMeshMorphKey *key = channel->mKeys; key < channel->mKeys + channel->mNumKeys; key++) {
            for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
                if (key->mValues[i] == (unsigned)target) {
                    times[curve.key_count] = seconds_of(t, key->mTime);
                    values[curve.key_count++] = (float)key->mWeights[i];
                    break;
                }
            }
        }
        if (curve.key_count > 0) {
            SINEWI_TRY(sinew_clip_add_curve(t->clip, &curve, error));
        }
    }
    return SINEW_OK;
}

static sinew_result fill_clip(take *t, joint_motion *motion, sinew_error *error)
{
    fbx_reader *reader = t->reader;
    for (unsigned i = 0; i < t->animation->mNumChannels; i++) {
        const char *name = t->animation->mChannels[i]->mNodeName.data;
        sinewi_table_entry *entry = sinewi_table_enter(&t->channels, name, strlen(name));
        if (entry == NULL) {
            return SINEWI_NO_MEMORY(error);
        }
        entry->value = t->animation->mChannels[i];
    }
    for (int32_t i = 0; i < reader->joints.count && fbx_ok(reader); i++) {
        SINEWI_TRY(add_joint_curves(t, &reader->joints.items[i], motion, error));
        sinewi_arena_free(&reader->scratch);
    }
    for (unsigned i = 0; i < t->animation->mNumMorphMeshChannels; i++) {
        SINEWI_TRY(add_morph_curves(t, t->animation->mMorphMeshChannels[i], error));
    }
    /* Takes may be spans of one long timeline, and each then has all of its keys. */
    sinew_clip *cut;
    SINEWI_TRY(sinew_clip_trim(t->clip, 0, INFINITY, &cut, error));
    const sinew_result result = sinew_asset_add_clip(reader->source->asset, cut, error);
    sinew_clip_release(cut);
    return result;
}

/* Where a take states no span and has only morphs, assimp gives it a length of nonsense. */
static double duration_of(const take *t)
{
    return fmax(t->span ? t->span->stop - t->span->start : seconds_of(t, t->animation->mDuration), 0);
}

void sinewi_fbx_read_takes(fbx_reader *reader)
{
    sinewi_source *source = reader->source;
    joint_motion *motion = sinewi_source_allocate(source, &source->arena, 1, sizeof *motion);
    for (unsigned i = 0; motion != NULL && i < reader->scene->mNumAnimations && fbx_ok(reader); i++) {
        const struct aiAnimation *animation = reader->scene->mAnimations[i];
        take t = {reader,
                  animation,
                  sinewi_fbx_spans_find(&reader->spans, animation->mName.data),
                  {.keys = {source->context, NULL}},
                  NULL};
        sinew_clip_desc desc;
        sinew_clip_desc_init(&desc, sizeof desc);
        desc.name = sinewi_fbx_text(reader, &animation->mName);
        desc.loop = SINEW_LOOP_ONCE;
        desc.duration = duration_of(&t);
        sinew_error error;
        sinew_result result = sinew_clip_create(source->context, &desc, &t.clip, &error);
        result = result == SINEW_OK ? fill_clip(&t, motion, &error) : result;
        sinewi_source_check(source, result, &error, desc.name);
        sinew_clip_release(t.clip);
        sinewi_table_free(&t.channels);
    }
}
