/* motion.h: what the tests of controllers and modifiers share. Use it with FIGURE_TEST(). */
#ifndef TEST_MOTION_H
#define TEST_MOTION_H

#include "support/bodies.h"
#include "support/figures.h"

/* Declares a desc with its defaults. */
#define DESC(type, name)                                                                                               \
    type name;                                                                                                         \
    type##_init(&(name), sizeof(name))

#define DEGREES(degrees) ((float)((degrees)*0.017453292519943295))

static inline sinew_machine *new_machine(void)
{
    sinew_machine *machine;
    OK(sinew_machine_create(context, &machine, &error));
    return kept(machine);
}

static inline void add_clip_state(sinew_machine *machine, const char *name, sinew_clip *clip, sinew_loop loop)
{
    DESC(sinew_state_desc, state);
    state.name = name;
    state.clip = clip;
    state.loop = loop;
    OK(sinew_machine_add_state(machine, &state, &error));
}

static inline sinew_controller_desc running(sinew_machine *machine)
{
    DESC(sinew_controller_desc, desc);
    desc.machine = machine;
    return desc;
}

static inline sinew_controller control(sinew_animator *animator, sinew_controller_desc desc)
{
    sinew_controller controller;
    OK(sinew_animator_add_controller(animator, &desc, &controller, &error));
    return controller;
}

static inline sinew_controller_status status_of(const sinew_animator *animator, sinew_controller controller)
{
    DESC(sinew_controller_status, status);
    OK(sinew_controller_query(animator, controller, &status));
    return status;
}

static inline sinew_mat4 frame_of(sinew_animator *animator, int32_t joint)
{
    sinew_mat4 frame;
    OK(sinew_animator_joint_frames(animator, &joint, 1, &frame, &error));
    return frame;
}

static inline sinew_vec3 origin_of(sinew_animator *animator, int32_t joint)
{
    const sinew_mat4 frame = frame_of(animator, joint);
    return sinewi_mat4_column(&frame, 3);
}

static inline float apart(sinew_vec3 a, sinew_vec3 b)
{
    return sinewi_vec3_length(sinewi_vec3_subtract(a, b));
}

static inline sinew_mat4 place_at(sinew_animator *animator, sinew_vec3 position, float heading)
{
    const sinew_transform transform = {position, sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, heading), {1, 1, 1}};
    const sinew_mat4 placement = sinew_transform_to_mat4(&transform);
    OK(sinew_animator_set_placement(animator, &placement));
    return placement;
}

static inline sinew_event_queue *new_queue(void)
{
    sinew_event_queue *queue;
    OK(sinew_event_queue_create(context, NULL, &queue, &error));
    return kept(queue);
}

static inline const sinew_event *listen_for(sinew_animator *animator, double seconds, sinew_event_queue *queue,
                                            int32_t *count)
{
    sinew_output output = no_output();
    output.events = queue;
    OK(sinew_animator_update(animator, seconds, &output, &error));
    return sinew_event_queue_take(queue, count);
}

/* A line of joints "j0", "j1" and so on. Each lies at its `places`, with its axes turned at random. */
static inline sinew_rig *rolled_line(const sinew_vec3 *places, int32_t count, float root_scale)
{
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    kept(builder);
    sinew_quat above = {0, 0, 0, 1};
    for (int32_t i = 0; i < count; i++) {
        DESC(sinew_joint, joint);
        const char name[] = {'j', (char)('0' + i), 0};
        const sinew_quat turn = random_rotation();
        const sinew_vec3 step = i > 0 ? sinewi_vec3_subtract(places[i], places[i - 1]) : places[0];
        joint.name = name;
        joint.parent = i - 1;
        joint.rest.translation =
            sinewi_vec3_scale(sinew_quat_rotate(sinew_quat_inverse(above), step), i > 0 ? 1 / root_scale : 1);
        joint.rest.rotation = sinew_quat_multiply(sinew_quat_inverse(above), turn);
        joint.rest.scale = i > 0 ? joint.rest.scale : (sinew_vec3){root_scale, root_scale, root_scale};
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
        above = turn;
    }
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    return kept(rig);
}

#endif
