#include "support/figures.h"

#include <stdlib.h>
#include <string.h>

enum { CROWD = 21, MOST_MATRICES = 2 * MOST_TEST_JOINTS };

static void check_matrix(const float *array, int32_t index, sinew_matrix_layout layout, const sinew_mat4 *want)
{
    for (int i = 0; i < (layout == SINEW_MATRIX_4X4 ? 16 : 12); i++) {
        const float got = array[index * (layout == SINEW_MATRIX_4X4 ? 16 : 12) + i];
        NEAR(got, want->m[layout == SINEW_MATRIX_4X4 ? i : i % 4 * 4 + i / 4], 0);
    }
}

typedef struct results {
    _Alignas(64) float palette[MOST_MATRICES * 16];
    float frames[MOST_TEST_JOINTS * 16];
    sinew_transform locals[MOST_TEST_JOINTS];
    float untouched;
} results;

static void check_results(sinew_rig *rig, const results *r, sinew_matrix_layout layout, bool frames)
{
    sinew_pose *pose = pose_of(rig);
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        OK(sinew_pose_set_local(pose, j, &r->locals[j]));
        const sinew_mat4 frame = sinew_pose_frame(pose, j);
        if (frames) {
            check_matrix(r->frames, j, layout, &frame);
        }
    }
    for (int32_t s = 0; s < sinew_rig_skin_count(rig); s++) {
        const sinew_skin *skin = sinew_rig_skin(rig, s);
        for (int32_t i = 0; i < skin->joint_count; i++) {
            const sinew_mat4 frame = sinew_pose_frame(pose, skin->joints[i]);
            const sinew_mat4 want = sinew_mat4_multiply(&frame, &skin->inverse_binds[i]);
            check_matrix(r->palette, sinew_rig_palette_start(rig, s) + i, layout, &want);
        }
    }
    REQUIRE(r->palette[sinew_rig_palette_count(rig) * (layout == SINEW_MATRIX_4X4 ? 16 : 12)] == 0 &&
            r->untouched == 0);
}

static void a_mixed_crowd_gets_exactly_its_matrices_in_each_layout(void **state)
{
    (void)state;
    sinew_rig *rigs[2];
    rigs[0] = random_rig(37, 0);
    rigs[1] = random_rig(5, 2);
    sinew_clip *clips[2];
    clips[0] = random_clip(rigs[0], 1);
    clips[1] = random_clip(rigs[0], 1);
    sinew_animator *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = animator_of(rigs[i % 3 == 0]);
        sinew_play_desc desc = play_defaults();
        desc.time = i * 0.1;
        play_with(crowd[i], clips[i % 2], desc);
    }
    static results all[CROWD];
    for (int way = 0; way < 8 * 3; way++) {
        const int32_t count = (int32_t[]){CROWD, 7, 1}[way / 8];
        memset(all, 0, sizeof all);
        sinew_output output = no_output();
        output.layout = (sinew_matrix_layout)(way & 1);
        output.streaming = way & 2 ? SINEW_STREAMING_ALWAYS : SINEW_STREAMING_NEVER;
        output.palettes = (sinew_buffer){all[0].palette, sizeof all, sizeof all[0]};
        output.frames = (sinew_buffer){way & 4 ? all[0].frames : NULL, sizeof all, sizeof all[0]};
        output.locals = (sinew_buffer){all[0].locals, sizeof all, sizeof all[0]};
        OK(sinew_crowd_update(crowd, count, 0.01, &output, &error));
        for (int i = 0; i < count; i++) {
            check_results(sinew_animator_rig(crowd[i]), &all[i], output.layout, way & 4);
        }
    }
}

static void parts_and_attachments_follow_their_offsets(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.parent = HAND;
    joint.part.translation.x = 2;
    joint.bounds = (sinew_box){{1, -1, -1}, {3, 1, 1}};
    sinew_attachment grip;
    sinew_attachment_init(&grip, sizeof grip);
    grip.offset.translation.z = 3;
    OK(sinew_rig_builder_add_joint(builder, &joint, &grip.joint, &error));
    OK(sinew_rig_builder_add_attachment(builder, &grip, NULL, &error));
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_animator *animator = animator_of(kept(rig));
    play_with(animator, slide_clip("arm", 10, 10, 1), play_defaults());

    sinew_mat3x4 frames[SIMPLE_JOINTS + 1], parts[SIMPLE_JOINTS + 1], attachment;
    sinew_box bounds;
    sinew_output output = no_output();
    output.layout = SINEW_MATRIX_3X4;
    output.frames = (sinew_buffer){frames, sizeof frames, 0};
    output.parts = (sinew_buffer){parts, sizeof parts, 0};
    output.attachments = (sinew_buffer){&attachment, sizeof attachment, 0};
    output.bounds = (sinew_buffer){&bounds, sizeof bounds, 0};
    OK(sinew_animator_pose(animator, &output, &error));
    REQUIRE(frames[grip.joint].m[3] == 10 && parts[grip.joint].m[3] == 12 && parts[HAND].m[3] == 10);
    REQUIRE(attachment.m[3] == 12 && attachment.m[7] == 4 && attachment.m[11] == 3);
    VEC3_NEAR(bounds.min, 11, 3, -1, 0);

    joint.part.translation.x = 7;
    OK(sinew_animator_override_part(animator, grip.joint, &joint.part));
    OK(sinew_animator_pose(animator, &output, &error));
    REQUIRE(frames[grip.joint].m[3] == 10 && parts[grip.joint].m[3] == 17 && attachment.m[3] == 17 &&
            bounds.max.x == 18);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_mixed_crowd_gets_exactly_its_matrices_in_each_layout),
        FIGURE_TEST(parts_and_attachments_follow_their_offsets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
