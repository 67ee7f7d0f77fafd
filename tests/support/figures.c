#include "support/figures.h"

#include "base/object.h"

#include <stdio.h>

enum { MOST_KEPT = 4096, MOST_KEYS = 12 };

static void *kept_objects[MOST_KEPT];
static int kept_count;

void *kept(void *object)
{
    REQUIRE(object != NULL && kept_count < MOST_KEPT);
    return kept_objects[kept_count++] = object;
}

/* Oldest first, which is the order least likely to be safe. */
void release_kept(void)
{
    for (int i = 0; i < kept_count; i++) {
        sinewi_release(kept_objects[i]);
    }
    kept_count = 0;
}

int close_figures(void **state)
{
    release_kept();
    return close_context(state);
}

sinew_rig_builder *simple_builder(void)
{
    static const char *const names[] = {"root", "spine", "arm", "hand", "leg"};
    static const int32_t parents[] = {SINEW_NONE, ROOT, SPINE, ARM, ROOT};
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    for (int i = 0; i < SIMPLE_JOINTS; i++) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = names[i];
        joint.parent = parents[i];
        joint.rest.translation.y = 1;
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    sinew_channel channel;
    sinew_channel_init(&channel, sizeof channel);
    channel.name = "smile";
    channel.joint = SPINE;
    OK(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));
    sinew_skin skin;
    sinew_skin_init(&skin, sizeof skin);
    skin.joint_count = SIMPLE_JOINTS;
    skin.joints = (int32_t[]){ROOT, SPINE, ARM, HAND, LEG};
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    return kept(builder);
}

sinew_rig *simple_rig(void)
{
    sinew_rig *rig;
    OK(sinew_rig_create(simple_builder(), &rig, &error));
    return kept(rig);
}

sinew_clip *empty_clip(double duration)
{
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = "test";
    desc.duration = duration;
    sinew_clip *clip;
    OK(sinew_clip_create(context, &desc, &clip, &error));
    return kept(clip);
}

sinew_curve curve_of(const char *target, sinew_property property, int32_t keys, const double *times,
                     const float *values)
{
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = target;
    curve.property = property;
    curve.key_count = keys;
    curve.times = times;
    curve.values = values;
    return curve;
}

void add_slide(sinew_clip *clip, const char *joint, float from, float to)
{
    sinew_curve curve =
        curve_of(joint, SINEW_PROPERTY_TRANSLATION, 2, (double[]){0, sinew_clip_duration(clip)}, (float[]){from, to});
    curve.axis = 0;
    OK(sinew_clip_add_curve(clip, &curve, &error));
}

sinew_clip *slide_clip(const char *joint, float from, float to, double duration)
{
    sinew_clip *clip = empty_clip(duration);
    add_slide(clip, joint, from, to);
    return clip;
}

void add_named_marker(sinew_clip *clip, double time, const char *name)
{
    sinew_marker marker;
    sinew_marker_init(&marker, sizeof marker);
    marker.time = time;
    marker.name = name;
    marker.value = "value";
    OK(sinew_clip_add_marker(clip, &marker, &error));
}

static sinew_transform random_transform(void)
{
    sinew_transform made = sinew_transform_identity();
    made.translation = random_vector(-0.4F, 0.4F);
    made.rotation = random_rotation();
    made.scale = random_below(12) == 0 ? random_vector(0.7F, 1.3F) : made.scale;
    return made;
}

static void add_random_skin(sinew_rig_builder *builder, int32_t joints)
{
    int32_t members[MOST_TEST_JOINTS];
    sinew_mat4 binds[MOST_TEST_JOINTS];
    sinew_skin skin;
    sinew_skin_init(&skin, sizeof skin);
    skin.joint_count = 1 + random_below(joints);
    skin.joints = members;
    skin.inverse_binds = binds;
    for (int32_t i = 0; i < skin.joint_count; i++) {
        const sinew_transform bind = random_transform();
        members[i] = random_below(joints);
        binds[i] = sinew_transform_to_mat4(&bind);
    }
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
}

sinew_rig *random_rig(int32_t joints, int32_t channels)
{
    char name[16];
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    for (int32_t j = 0; j < joints; j++) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        (void)snprintf(name, sizeof name, "j%d", j);
        joint.name = name;
        joint.parent = j - 1 - random_below(j < 6 ? j + 1 : 6);
        joint.rest = random_transform();
        joint.bounds.min = random_vector(-0.3F, 0);
        joint.bounds.max = random_vector(0, 0.3F);
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    for (int32_t c = 0; c < channels; c++) {
        sinew_channel channel;
        sinew_channel_init(&channel, sizeof channel);
        (void)snprintf(name, sizeof name, "c%d", c);
        channel.name = name;
        channel.rest = random_between(0, 1);
        OK(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));
    }
    add_random_skin(builder, joints);
    add_random_skin(builder, joints);
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_rig_builder_release(builder);
    return kept(rig);
}

/* `style` is 0 for plain lines, 1 for lines and steps, and 2 for anything. */
static sinew_segment random_segment(int style)
{
    sinew_segment segment = {(sinew_interpolation)random_below(style + 1), SINEW_EASING_NONE, SINEW_EASE_IN};
    if (style == 2 && random_below(4) == 0) {
        segment.easing = (sinew_easing)random_below(SINEW_EASING_BOUNCE + 1);
        segment.direction = (sinew_easing_direction)random_below(3);
    }
    return segment;
}

static void add_random_curve(sinew_clip *clip, const char *target, sinew_property property, int style, float swing)
{
    double times[MOST_KEYS];
    float values[MOST_KEYS * 4], slopes[2][MOST_KEYS * 4];
    sinew_segment segments[MOST_KEYS];
    sinew_curve curve = curve_of(target, property, 1 + random_below(style == 2 ? 4 : MOST_KEYS), times, values);
    const bool turns = property == SINEW_PROPERTY_ROTATION, vector = !turns && property != SINEW_PROPERTY_CHANNEL;
    curve.space =
        (sinew_curve_space)(vector && property != SINEW_PROPERTY_EULER ? random_below(3) : SINEW_CURVE_AFTER_REST);
    curve.axis = vector && random_below(4) == 0 ? random_below(3) : SINEW_NONE;
    curve.euler_order = (sinew_euler_order)random_below(6);
    curve.segments = segments;
    curve.in_slopes = slopes[0];
    curve.out_slopes = slopes[1];
    const int width = turns ? 4 : vector && curve.axis == SINEW_NONE ? 3 : 1;
    const float centre = property == SINEW_PROPERTY_SCALE, size = property == SINEW_PROPERTY_EULER ? swing / 2 : 0.25F;
    for (int key = 0; key < curve.key_count; key++) {
        const double slot = sinew_clip_duration(clip) / curve.key_count;
        times[key] = slot * (key + (random_below(2) ? 1.0 : random_between(0.1F, 1)));
        segments[key] = random_segment(style);
        const sinew_vec3 axis = random_vector(-1, 1);
        const sinew_quat q = sinew_quat_from_axis_angle(axis, random_between(-swing, swing));
        for (int i = 0; i < width; i++) {
            values[key * width + i] = turns ? (float[]){q.x, q.y, q.z, q.w}[i] : centre + random_between(-size, size);
            slopes[0][key * width + i] = random_between(-0.3F, 0.3F);
            slopes[1][key * width + i] = random_between(-0.3F, 0.3F);
        }
    }
    OK(sinew_clip_add_curve(clip, &curve, &error));
}

sinew_clip *random_clip(const sinew_rig *rig, float swing)
{
    sinew_clip *clip = empty_clip(random_between(0.3F, 2));
    const int style = random_below(3);
    const bool every_joint = random_below(2), scales = random_below(3) == 0;
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        const char *name = sinew_rig_joint(rig, j)->name;
        if (every_joint || random_below(2)) {
            const bool euler = style == 2 && random_below(3) == 0;
            add_random_curve(clip, name, euler ? SINEW_PROPERTY_EULER : SINEW_PROPERTY_ROTATION, style, swing);
        }
        if (random_below(8) == 0) {
            add_random_curve(clip, name, SINEW_PROPERTY_TRANSLATION, style, swing);
        }
        if (scales && random_below(8) == 0) {
            add_random_curve(clip, name, SINEW_PROPERTY_SCALE, style, swing);
        }
    }
    for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
        if (random_below(2)) {
            add_random_curve(clip, sinew_rig_channel(rig, c)->name, SINEW_PROPERTY_CHANNEL, style, swing);
        }
    }
    return clip;
}

sinew_mask *random_mask(sinew_rig *rig)
{
    sinew_mask *mask;
    OK(sinew_mask_create(rig, random_between(0, 1), &mask, &error));
    for (int i = 0; i < 3; i++) {
        const int32_t joint = random_below(sinew_rig_joint_count(rig));
        OK(sinew_mask_set_subtree(mask, joint, (float)random_below(3) / 2));
    }
    return kept(mask);
}

sinew_animator *animator_of(sinew_rig *rig)
{
    sinew_animator *animator;
    OK(sinew_animator_create(rig, NULL, &animator, &error));
    return kept(animator);
}

sinew_pose *pose_of(sinew_rig *rig)
{
    sinew_pose *pose;
    OK(sinew_pose_create(rig, &pose, &error));
    return kept(pose);
}

sinew_play_desc play_defaults(void)
{
    sinew_play_desc desc;
    sinew_play_desc_init(&desc, sizeof desc);
    return desc;
}

sinew_output no_output(void)
{
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    return output;
}

sinew_track play_with(sinew_animator *animator, sinew_clip *clip, sinew_play_desc desc)
{
    sinew_track track;
    OK(sinew_animator_play(animator, clip, &desc, &track, &error));
    return track;
}

sinew_track play_at(sinew_animator *animator, sinew_clip *clip, sinew_priority priority, float weight)
{
    sinew_play_desc desc = play_defaults();
    desc.priority = priority;
    desc.weight = weight;
    return play_with(animator, clip, desc);
}

sinew_track_status track_state(const sinew_animator *animator, sinew_track track)
{
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    OK(sinew_track_query(animator, track, &state));
    return state;
}

void advance_by(sinew_animator *animator, double seconds)
{
    OK(sinew_animator_update(animator, seconds, NULL, &error));
}

sinew_transform posed_local(sinew_animator *animator, int32_t joint)
{
    sinew_transform locals[MOST_TEST_JOINTS];
    sinew_output output = no_output();
    output.locals = (sinew_buffer){locals, sizeof locals, 0};
    OK(sinew_animator_pose(animator, &output, &error));
    return locals[joint];
}
