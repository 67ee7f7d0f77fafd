/* root_motion.c: at each time a clip has made a "stride": the move and turn that take its root from where it
 * starts to where it is. The pose gets the stride's inverse, and the caller the change in it. */
#include "playback/root_motion.h"

#include "base/error.h"
#include "base/trig.h"
#include "playback/advance.h"

#define WIDTH 1
#include "playback/kernels/sample.h"

/* A turn about +Y, as the sine and cosine of half its angle, and then a move. */
typedef struct stride {
    double x, y, z, sine, cosine;
} stride;

static const stride no_stride = {0, 0, 0, 0, 1};

static stride then(stride a, stride b)
{
    const double sine = 2 * a.sine * a.cosine, cosine = 1 - 2 * a.sine * a.sine;
    const double s = a.sine * b.cosine + a.cosine * b.sine, c = a.cosine * b.cosine - a.sine * b.sine;
    const double length = sqrt(s * s + c * c);
    return (stride){a.x + (cosine * b.x + sine * b.z), a.y + b.y, a.z + (cosine * b.z - sine * b.x), s / length,
                    c / length};
}

static stride undone(stride a)
{
    return then((stride){0, 0, 0, -a.sine, a.cosine}, (stride){-a.x, -a.y, -a.z, 0, 1});
}

static stride repeated(stride lap, double laps)
{
    stride all = no_stride;
    lap = laps < 0 ? undone(lap) : lap;
    for (uint64_t left = (uint64_t)fmin(fabs(laps), 1e18); left > 0; left >>= 1) {
        all = left & 1 ? then(all, lap) : all;
        lap = then(lap, lap);
    }
    return all;
}

static sinew_transform sample_root(const sinew_animator *animator, int32_t track, double time)
{
    const int32_t joint = animator->extras->root.desc.joint, lane = animator->rig->lane_of[joint];
    const sinewi_packing *packing = animator->playheads[track].packing;
    const sinewi_packed_part *parts = packing->blocks[lane / SINEWI_LANES].parts;
    sinewi_layer layer = {.packing = packing, .time = time, .stream = SINEW_NONE};
    sinew_transform local = animator->rig->parts.joints.items[joint].rest;
    float q[4], t[3] = {local.translation.x, local.translation.y, local.translation.z};
    sample_rotation(&layer, &parts[SINEWI_ROTATION], lane % SINEWI_LANES, 1, q);
    add_vector(&layer, &parts[SINEWI_TRANSLATION], 3, lane % SINEWI_LANES, 1, t);
    local.translation = sinewi_vec3_load(t);
    local.rotation = sinew_quat_normalize((sinew_quat){q[0], q[1], q[2], q[3]});
    return local;
}

static stride place_of(const sinewi_root *root, sinew_vec3 translation)
{
    const sinew_vec3 at = sinew_mat4_apply(&root->to_model, translation);
    return (stride){root->desc.horizontal ? at.x : 0, root->desc.vertical ? at.y : 0, root->desc.horizontal ? at.z : 0,
                    0, 1};
}

static stride stride_between(const sinewi_root *root, const sinew_transform *start, const sinew_transform *now)
{
    stride reached = place_of(root, now->translation);
    const sinew_quat turn = sinew_quat_multiply(now->rotation, sinew_quat_inverse(start->rotation));
    const double sine = sinewi_vec3_dot((sinew_vec3){turn.x, turn.y, turn.z}, root->up);
    const double length = sqrt(sine * sine + (double)turn.w * turn.w);
    /* Upside down, a body has no heading. */
    if (root->desc.turn && length > 1e-6) {
        reached.sine = sine / length;
        reached.cosine = turn.w / length;
    }
    return then(reached, undone(place_of(root, start->translation)));
}

static stride stride_at(const sinew_animator *animator, int32_t track, const sinew_transform *start, double time)
{
    const sinew_transform now = sample_root(animator, track, time);
    return stride_between(&animator->extras->root, start, &now);
}

static float share_of_root(const sinew_animator *animator, int32_t track)
{
    return animator->playheads[track].additive
               ? 0
               : sinewi_share_of_lane(animator, track, animator->rig->lane_of[animator->extras->root.desc.joint]);
}

static float narrowed(double value)
{
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

void sinewi_measure_root_motion(sinew_animator *animator, double seconds)
{
    double x = 0, y = 0, z = 0, half_angle = 0;
    for (int32_t i = 0; i < animator->track_count; i++) {
        const sinewi_playhead *playhead = &animator->playheads[i];
        const float share = share_of_root(animator, i);
        double laps;
        const double arrival = sinewi_arrival(playhead, &animator->tracks[i], seconds, &laps);
        if (share == 0 || (laps == 0 && arrival == playhead->time)) {
            continue;
        }
        const sinew_transform start = sample_root(animator, i, 0);
        stride step = undone(stride_at(animator, i, &start, playhead->time));
        if (laps != 0) {
            step = then(step, repeated(stride_at(animator, i, &start, playhead->packing->duration), laps));
        }
        step = then(step, stride_at(animator, i, &start, arrival));
        x += share * step.x;
        y += share * step.y;
        z += share * step.z;
        half_angle += share * sinewi_atan2(step.cosine < 0 ? -step.sine : step.sine, fabs(step.cosine));
    }
    animator->extras->root.moved =
        (sinew_transform){{narrowed(x), narrowed(y), narrowed(z)},
                          {0, (float)sinewi_sin(half_angle), 0, (float)sinewi_cos(half_angle)},
                          {1, 1, 1}};
}

static void add_turn(sinewi_dquat *sum, sinew_quat rotation, double share)
{
    const sinewi_dquat aligned = sinewi_dquat_align(sinewi_dquat_widen(rotation), *sum);
    for (int i = 0; i < 4; i++) {
        sum->q[i] += aligned.q[i] * share;
    }
}

/* Each track is put in place before they are mixed: clips that face opposite ways would not mix after. */
void sinewi_remove_root_motion(const sinew_animator *animator, sinew_pose *pose, double ahead)
{
    const sinewi_root *root = &animator->extras->root;
    sinew_transform local = sinew_pose_local(pose, root->desc.joint);
    sinewi_dquat as_mixed = {{0}}, in_place = {{0}};
    double left = 1;
    bool additive = false;
    for (int32_t i = 0; i < animator->track_count; i++) {
        additive |= animator->playheads[i].additive;
        const float share = share_of_root(animator, i);
        if (share == 0) {
            continue;
        }
        const sinew_transform start = sample_root(animator, i, 0);
        const sinew_transform now = sample_root(animator, i, sinewi_time_ahead(&animator->playheads[i], ahead));
        const stride back = undone(stride_between(root, &start, &now));
        const sinew_vec3 at = sinew_mat4_apply(&root->to_model, now.translation);
        const stride kept = then(back, (stride){at.x, at.y, at.z, 0, 1});
        const sinew_vec3 place =
            sinew_mat4_apply(&root->from_model, (sinew_vec3){narrowed(kept.x), narrowed(kept.y), narrowed(kept.z)});
        local.translation =
            sinewi_vec3_add(local.translation, sinewi_vec3_scale(sinewi_vec3_subtract(place, now.translation), share));
        const sinew_vec3 axis = sinewi_vec3_scale(root->up, (float)back.sine);
        add_turn(&as_mixed, now.rotation, share);
        add_turn(&in_place, sinew_quat_multiply((sinew_quat){axis.x, axis.y, axis.z, (float)back.cosine}, now.rotation),
                 share);
        left -= share;
    }
    const sinew_pose *base = animator->extras->base;
    const sinew_quat beneath = base ? sinew_pose_local(base, root->desc.joint).rotation
                                    : animator->rig->parts.joints.items[root->desc.joint].rest.rotation;
    add_turn(&as_mixed, beneath, fmax(left, 0));
    add_turn(&in_place, beneath, fmax(left, 0));
    sinew_quat rotation = sinewi_dquat_narrow(sinewi_dquat_normalize(in_place));
    if (additive) {
        const sinew_quat mixed = sinewi_dquat_narrow(sinewi_dquat_normalize(as_mixed));
        rotation = sinew_quat_multiply(rotation, sinew_quat_multiply(sinew_quat_inverse(mixed), local.rotation));
    }
    local.rotation = rotation;
    sinew_pose_set_local(pose, root->desc.joint, &local);
}

/* False when what is above the joint has no inverse. */
static bool find_spaces(sinewi_root *root, const sinew_rig *rig)
{
    root->to_model = sinewi_rest_frame(rig, rig->parts.joints.items[root->desc.joint].parent);
    root->up = sinewi_axis_within(&root->to_model, (sinew_vec3){0, 1, 0});
    return sinew_mat4_invert(&root->to_model, &root->from_model);
}

void sinewi_rerig_root_motion(sinew_animator *animator, const sinew_rig *from)
{
    sinewi_root *root = &animator->extras->root;
    if (root->enabled) {
        root->desc.joint = sinewi_match_slot(animator->rig, from, root->desc.joint);
        root->enabled = root->desc.joint != SINEW_NONE && find_spaces(root, animator->rig);
    }
}

void sinew_root_motion_desc_init(sinew_root_motion_desc *desc, size_t size)
{
    static const sinew_root_motion_desc defaults = {.joint = SINEW_NONE, .horizontal = true, .turn = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

sinew_result sinew_animator_set_root_motion(sinew_animator *animator, const sinew_root_motion_desc *desc,
                                            sinew_error *error)
{
    SINEWI_NEED(animator, error);
    SINEWI_READ_DESC(sinew_root_motion_desc, settings, desc, error);
    sinewi_root root = {.enabled = desc != NULL, .desc = settings, .moved = SINEWI_IDENTITY};
    if (root.enabled && !SINEWI_HAS(animator->rig->parts.joints, settings.joint)) {
        return SINEWI_REFUSE(error, "root motion needs the joint that travels, and the rig has no joint %d",
                             settings.joint);
    }
    if (root.enabled && !find_spaces(&root, animator->rig)) {
        return SINEWI_REFUSE(error, "a joint above \"%s\" has a scale of 0",
                             sinewi_slot_name(animator->rig, settings.joint));
    }
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    extras->root = root;
    return SINEW_OK;
}

sinew_transform sinew_animator_root_motion(const sinew_animator *animator)
{
    return animator && animator->extras && animator->extras->root.enabled ? animator->extras->root.moved
                                                                          : sinew_transform_identity();
}

static bool travels(const sinewi_packing *packing, int32_t lane, float noise)
{
    const sinewi_packed_part *part = &packing->blocks[lane / SINEWI_LANES].parts[SINEWI_TRANSLATION];
    float first[3] = {0};
    const bool is_keyed = part->form >= SINEWI_FORM_SHORT && part->stream != SINEW_NONE;
    for (int32_t key = 0; is_keyed && key < packing->streams[part->stream].key_count; key++) {
        const double time = fmin(packing->streams[part->stream].keys[key].time, packing->duration);
        sinewi_layer layer = {.packing = packing, .time = fmax(time, 0), .stream = SINEW_NONE};
        float at[3] = {0};
        add_vector(&layer, part, 3, lane % SINEWI_LANES, 1, key == 0 ? first : at);
        if (key > 0 &&
            sinewi_vec3_length(sinewi_vec3_subtract(sinewi_vec3_load(at), sinewi_vec3_load(first))) > noise) {
            return true;
        }
    }
    return false;
}

int32_t sinew_clip_find_root(sinew_clip *clip, sinew_rig *rig)
{
    sinewi_packing *packing;
    if (clip == NULL || rig == NULL || sinewi_bind(clip, rig, &packing, NULL) != SINEW_OK) {
        return SINEW_NONE;
    }
    /* Steps are in order of depth, and the skins' leave out controls that move nothing. */
    const sinewi_steps *steps = rig->palette_steps.count > 0 ? &rig->palette_steps : &rig->all_steps;
    int32_t found = SINEW_NONE;
    for (int32_t i = 0; found == SINEW_NONE && i < steps->count; i++) {
        found = travels(packing, steps->items[i].lane, rig->extent * 1e-6F) ? steps->items[i].joint : SINEW_NONE;
    }
    sinewi_release(packing);
    return found;
}
