/* A rig and two clips built in code: a walk, with a wave on top at a higher priority. The wave keys
 * only one arm, so the rest of the body walks on. It draws a few frames as text. */
#include <sinew/sinew.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { JOINTS = 15, FRAMES = 6, ROWS = 20, COLUMNS = 20 };

static sinew_error error;

static void check(sinew_result result)
{
    if (result != SINEW_OK) {
        puts(error.message);
        exit(1);
    }
}

static sinew_rig *make_rig(sinew_context *context)
{
    static const struct {
        const char *name;
        int32_t parent;
        float rise;
    } joints[JOINTS] = {{"hips", SINEW_NONE, 0.9F},
                        {"chest", 0, 0.5F},
                        {"head", 1, 0.3F},
                        {"arm.l", 1, 0},
                        {"elbow.l", 3, -0.3F},
                        {"hand.l", 4, -0.3F},
                        {"arm.r", 1, 0},
                        {"elbow.r", 6, -0.3F},
                        {"hand.r", 7, -0.3F},
                        {"leg.l", 0, 0},
                        {"knee.l", 9, -0.45F},
                        {"foot.l", 10, -0.45F},
                        {"leg.r", 0, 0},
                        {"knee.r", 12, -0.45F},
                        {"foot.r", 13, -0.45F}};
    sinew_rig_builder *builder;
    check(sinew_rig_builder_create(context, NULL, &builder, &error));
    for (int i = 0; i < JOINTS; i++) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = joints[i].name;
        joint.parent = joints[i].parent;
        joint.rest.translation.y = joints[i].rise;
        check(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    sinew_rig *rig;
    check(sinew_rig_create(builder, &rig, &error));
    sinew_rig_builder_release(builder);
    return rig;
}

/* Turns a joint about X through four angles in a second, and back to the first. */
static void swing(sinew_clip *clip, const char *joint, float a, float b, float c, float d)
{
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = joint;
    curve.property = SINEW_PROPERTY_EULER;
    curve.axis = 0;
    curve.key_count = 5;
    curve.times = (double[]){0, 0.25, 0.5, 0.75, 1};
    curve.values = (float[]){a, b, c, d, a};
    check(sinew_clip_add_curve(clip, &curve, &error));
}

static void mark(sinew_clip *clip, double time, const char *value)
{
    sinew_marker marker;
    sinew_marker_init(&marker, sizeof marker);
    marker.time = time;
    marker.name = "footstep";
    marker.value = value;
    check(sinew_clip_add_marker(clip, &marker, &error));
}

/* From the side, facing right. */
static void draw(char page[ROWS][FRAMES * COLUMNS], int frame, const sinew_rig *rig, const sinew_mat4 *frames)
{
    for (int32_t j = 1; j < JOINTS; j++) {
        const float *from = frames[sinew_rig_joint(rig, j)->parent].m, *to = frames[j].m;
        for (int step = 0; step <= 12; step++) {
            const float along = (float)step / 12;
            const long column = lroundf((from[14] + (to[14] - from[14]) * along) * 18) + COLUMNS / 2;
            const long row = ROWS - 1 - lroundf((from[13] + (to[13] - from[13]) * along) * 9);
            if (row >= 0 && row < ROWS && column >= 0 && column < COLUMNS) {
                page[row][frame * COLUMNS + column] = j == 2 && step == 12 ? '@' : '#';
            }
        }
    }
}

int main(void)
{
    sinew_context *context;
    sinew_clip *walk, *wave;
    check(sinew_context_create(NULL, &context, &error));
    check(sinew_clip_create(context, NULL, &walk, &error));
    check(sinew_clip_create(context, NULL, &wave, &error));
    swing(walk, "leg.l", -0.5F, 0, 0.4F, -0.3F);
    swing(walk, "leg.r", 0.4F, -0.3F, -0.5F, 0);
    swing(walk, "knee.l", 0.1F, 0.1F, 0.2F, 1.1F);
    swing(walk, "knee.r", 0.2F, 1.1F, 0.1F, 0.1F);
    swing(walk, "arm.l", 0.6F, 0, -0.6F, 0);
    swing(walk, "arm.r", -0.6F, 0, 0.6F, 0);
    mark(walk, 0, "left");
    mark(walk, 0.5, "right");
    swing(wave, "arm.r", -2.2F, -2.2F, -2.2F, -2.2F);
    swing(wave, "elbow.r", 0, -1, 0, -1);

    sinew_rig *rig = make_rig(context);
    sinew_animator *animator;
    check(sinew_animator_create(rig, NULL, &animator, &error));
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.priority = SINEW_PRIORITY_MOVEMENT;
    check(sinew_animator_play(animator, walk, &play, NULL, &error));
    play.priority = SINEW_PRIORITY_ACTION;
    play.fade_seconds = 0.5;
    check(sinew_animator_play(animator, wave, &play, NULL, &error));

    sinew_mat4 frames[JOINTS];
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.frames = (sinew_buffer){frames, sizeof frames, 0};
    check(sinew_event_queue_create(context, NULL, &output.events, &error));
    char page[ROWS][FRAMES * COLUMNS];
    memset(page, ' ', sizeof page);
    for (int frame = 0; frame < FRAMES; frame++) {
        check(sinew_animator_update(animator, frame == 0 ? 0 : 0.25, &output, &error));
        draw(page, frame, rig, frames);
        int32_t count;
        const sinew_event *events = sinew_event_queue_take(output.events, &count);
        for (int32_t i = 0; i < count; i++) {
            if (events[i].kind == SINEW_EVENT_MARKER) {
                printf("frame %d: %s %s\n", frame, events[i].name, events[i].value);
            }
        }
    }
    for (int row = 0; row < ROWS; row++) {
        printf("%.*s\n", FRAMES * COLUMNS, page[row]);
    }

    sinew_event_queue_release(output.events);
    sinew_animator_release(animator);
    sinew_rig_release(rig);
    sinew_clip_release(wave);
    sinew_clip_release(walk);
    sinew_context_release(context);
    return 0;
}
