/* player.c: Bedrock nests a player's bones, and a block body hangs each limb off its root. So each limb is given the
 * motion of its whole line of bones, worked out when it is asked for. */
#include "sinew/bedrock.h"

#include "asset/clip.h"
#include "asset/drivers.h"
#include "asset/rig.h"
#include "formats/bedrock/easing.h"
#include "formats/words.h"

#include <string.h>

/* The root is no one's parent here, since a block body has that joint too. */
enum { ROOT, WAIST, BODY, TORSO, HEAD, RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG, BONE_COUNT };

static const struct player_bone {
    const char *name;
    int parent;
    bool is_joint;
    double pivot[3]; /* In texels. */
} bones[BONE_COUNT] = {{"root", SINEW_NONE, true, {0, 0, 0}},
                       {"waist", SINEW_NONE, false, {0, 12, 0}},
                       {"body", WAIST, false, {0, 24, 0}},
                       {"torso", BODY, true, {0, 24, 0}},
                       {"head", BODY, true, {0, 24, 0}},
                       {"rightArm", BODY, true, {5, 22, 0}},
                       {"leftArm", BODY, true, {-5, 22, 0}},
                       {"rightLeg", SINEW_NONE, true, {1.9, 12, 0}},
                       {"leftLeg", SINEW_NONE, true, {-1.9, 12, 0}}};

/* One part of one limb's motion. */
typedef struct limb {
    sinewi_object object;
    sinewi_curve *curves[BONE_COUNT][SINEWI_PART_COUNT]; /* References, for the bones of its line. */
    int bone;
    sinewi_part part;
    double body_scale;
} limb;

/* GeckoLib's templates call them bipedHead and so on. */
static int bone_of(const sinew_curve *curve)
{
    const sinewi_bytes name = {(const uint8_t *)curve->target, strlen(curve->target)};
    const char *plain = curve->target + (sinewi_starts_like(name, "biped") ? strlen("biped") : 0);
    const bool is_bedrock = curve->space == SINEW_CURVE_ADDED && curve->axis == SINEW_NONE &&
                            curve->property != SINEW_PROPERTY_ROTATION && curve->property != SINEW_PROPERTY_CHANNEL;
    for (int i = 0; is_bedrock && i < BONE_COUNT; i++) {
        if (sinewi_bedrock_same_name(plain, bones[i].name)) {
            return i;
        }
    }
    return SINEW_NONE;
}

static sinewi_value sample_part(const limb *l, int bone, sinewi_part part, double time)
{
    const double neutral = part == SINEWI_SCALE;
    const sinewi_curve *curve = l->curves[bone][part];
    sinewi_value value = {{neutral, neutral, neutral, 0}};
    if (curve != NULL) {
        sinewi_curve_sample(&curve->desc, time, value.q);
    }
    return part == SINEWI_ROTATION ? sinewi_dquat_from_euler(value.q, curve ? curve->desc.euler_order : SINEW_EULER_ZYX)
                                   : value;
}

static void call_limb(void *user, const sinew_curve_call *call)
{
    const limb *l = user;
    sinewi_value parts[SINEWI_PART_COUNT] = {[SINEWI_ROTATION] = {{0, 0, 0, 1}}, [SINEWI_SCALE] = {{1, 1, 1, 0}}};
    double *place = parts[SINEWI_TRANSLATION].q;
    for (int i = 0; i < 3; i++) {
        place[i] = bones[l->bone].pivot[i] / 16;
    }
    /* From the limb up, each bone scales and turns what is below it about its own pivot, and moves it. */
    for (int bone = l->bone; bone != SINEW_NONE; bone = bones[bone].parent) {
        const sinewi_value turn = sample_part(l, bone, SINEWI_ROTATION, call->time);
        const sinewi_value scale = sample_part(l, bone, SINEWI_SCALE, call->time);
        const sinewi_value move = sample_part(l, bone, SINEWI_TRANSLATION, call->time);
        double from_pivot[3];
        for (int i = 0; i < 3; i++) {
            from_pivot[i] = (place[i] - bones[bone].pivot[i] / 16) * scale.q[i];
            parts[SINEWI_SCALE].q[i] *= scale.q[i];
        }
        sinewi_dquat_rotate(turn, from_pivot, place);
        for (int i = 0; i < 3; i++) {
            place[i] += bones[bone].pivot[i] / 16 + move.q[i];
        }
        parts[SINEWI_ROTATION] = sinewi_dquat_multiply(turn, parts[SINEWI_ROTATION]);
    }
    for (int i = 0; i < 3; i++) {
        place[i] = (place[i] - bones[l->bone].pivot[i] / 16) * l->body_scale;
    }
    memcpy(call->values, parts[l->part].q, (size_t)call->value_count * sizeof(double));
}

static void destroy_limb(void *object)
{
    limb *l = object;
    for (int i = 0; i < BONE_COUNT * SINEWI_PART_COUNT; i++) {
        sinewi_curve_release(l->object.context, l->curves[i / SINEWI_PART_COUNT][i % SINEWI_PART_COUNT]);
    }
}

static sinew_result add_limb(sinew_clip *clip, const limb *model, sinew_error *error)
{
    static const sinew_property properties[] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};
    limb *l = sinewi_object_create(clip->object.context, sizeof *l, destroy_limb);
    if (l == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    l->bone = model->bone;
    l->part = model->part;
    l->body_scale = model->body_scale;
    bool moves = false;
    for (int bone = l->bone; bone != SINEW_NONE; bone = bones[bone].parent) {
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            l->curves[bone][part] = sinewi_curve_retain(model->curves[bone][part]);
            const bool swings_it = l->part == SINEWI_TRANSLATION && bone != l->bone;
            moves |= l->curves[bone][part] != NULL && (part == l->part || swings_it);
        }
    }
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = bones[l->bone].name;
    curve.target_parent = l->bone == ROOT ? NULL : bones[ROOT].name;
    curve.property = properties[l->part];
    curve.space = SINEW_CURVE_AFTER_REST;
    curve.function = call_limb;
    curve.release = sinewi_release;
    curve.user = l;
    const sinew_result result = moves ? sinew_clip_add_curve(clip, &curve, error) : SINEW_OK;
    if (!moves || result != SINEW_OK) {
        sinewi_release(l);
    }
    return result;
}

bool sinew_bedrock_drives_player(const sinew_curve *curve)
{
    return curve != NULL && curve->target != NULL && bone_of(curve) != SINEW_NONE;
}

sinew_result sinew_bedrock_fit_player(const sinew_clip *clip, const sinew_rig *body, sinew_clip **out_clip,
                                      sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    const sinew_joint *head = sinew_rig_joint(body, sinew_rig_find_joint(body, bones[HEAD].name));
    if (body != NULL && head == NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\": the rig is not a block body's, as it has no head", clip->desc.name);
    }
    limb model = {.body_scale = head ? (double)head->rest.translation.y * 16 / bones[HEAD].pivot[1] : 1};
    for (int32_t i = 0; i < clip->curves.count; i++) {
        sinewi_curve *curve = clip->curves.items[i];
        const int bone = bone_of(&curve->desc);
        if (bone != SINEW_NONE) {
            model.curves[bone][sinewi_part_of(&curve->desc)] = curve;
        }
    }
    sinew_clip *fitted;
    sinew_result result = sinewi_clip_cut_outline(clip, 0, sinew_clip_duration(clip), &fitted, error);
    for (model.bone = 0; model.bone < BONE_COUNT; model.bone++) {
        for (model.part = 0; model.part < SINEWI_PART_COUNT && result == SINEW_OK; model.part++) {
            result = bones[model.bone].is_joint ? add_limb(fitted, &model, error) : SINEW_OK;
        }
    }
    *out_clip = sinewi_keep_if_ok(fitted, result);
    return result;
}
