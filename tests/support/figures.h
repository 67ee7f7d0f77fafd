/* figures.h: rigs, clips and animators for the engine's tests. All that these make is released
 * when a FIGURE_TEST() ends. */
#ifndef TEST_FIGURES_H
#define TEST_FIGURES_H

#include "support/support.h"

enum { MOST_TEST_JOINTS = 48 };

int close_figures(void **state);
#define FIGURE_TEST(function) cmocka_unit_test_setup_teardown(function, open_context, close_figures)

/* Takes over one reference to any of the library's objects. */
void *kept(void *object);
void release_kept(void);

/* root - spine - arm - hand, and root - leg, each 1 above its parent. The channel "smile" belongs to
 * the spine and rests at 0. One skin holds every joint, with no inverse binds. */
enum { ROOT, SPINE, ARM, HAND, LEG, SIMPLE_JOINTS };
sinew_rig_builder *simple_builder(void);
sinew_rig *simple_rig(void);

sinew_clip *empty_clip(double duration);
sinew_curve curve_of(const char *target, sinew_property property, int32_t keys, const double *times,
                     const float *values);
/* Slides a joint along x, from one value to another over the clip's duration. */
sinew_clip *slide_clip(const char *joint, float from, float to, double duration);
void add_slide(sinew_clip *clip, const char *joint, float from, float to);
void add_named_marker(sinew_clip *clip, double time, const char *name);

/* Joints are named "j0" and so on, and channels "c0". It has scales, two skins and bounds. */
sinew_rig *random_rig(int32_t joints, int32_t channels);
/* Every kind of curve, on some of the joints. Rotations stay within `swing` radians of rest. */
sinew_clip *random_clip(const sinew_rig *rig, float swing);
sinew_mask *random_mask(sinew_rig *rig);

sinew_animator *animator_of(sinew_rig *rig);
sinew_pose *pose_of(sinew_rig *rig);
sinew_play_desc play_defaults(void);
sinew_output no_output(void);
sinew_track play_with(sinew_animator *animator, sinew_clip *clip, sinew_play_desc desc);
sinew_track play_at(sinew_animator *animator, sinew_clip *clip, sinew_priority priority, float weight);
sinew_track_status track_state(const sinew_animator *animator, sinew_track track);
void advance_by(sinew_animator *animator, double seconds);
sinew_transform posed_local(sinew_animator *animator, int32_t joint);

static inline float posed_x(sinew_animator *animator, int32_t joint)
{
    return posed_local(animator, joint).translation.x;
}

#endif
