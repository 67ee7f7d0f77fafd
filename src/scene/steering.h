/* steering.h: the scene's part in controllers and modifiers. */
#ifndef SINEWI_SCENE_STEERING_H
#define SINEWI_SCENE_STEERING_H

#include "scene/scene.h"

/* Whether how it is posed depends on how it got there. */
bool sinewi_is_steered(const sinewi_character *character);

/* Before and after the animators advance to `time`. */
void sinewi_scene_steer(sinew_scene *scene, double time);
void sinewi_scene_follow_roots(sinew_scene *scene);

/* For a seek: takes the movers and the steered characters to `time`, and leaves the scene's clock. */
sinew_result sinewi_scene_replay(sinew_scene *scene, double time, sinew_error *error);
void sinewi_scene_forget_bookmarks(sinew_scene *scene);

#endif
