/* take.h: what a script's run looked like: a draw list for each frame, so that it can be framed as a whole,
 * drawn at any time, and scrubbed. */
#ifndef CLI_STAGE_TAKE_H
#define CLI_STAGE_TAKE_H

#include <sinew/framing.h>
#include <sinew/scene.h>

/* A body is whatever has a rig of more than one joint; the rest is scenery. */
typedef struct take take;

take *create_take(sinew_context *context);
void release_take(take *t);

/* Frames must come evenly. `scratch` is overwritten. */
sinew_result add_to_take(take *t, sinew_scene *scene, double time, sinew_draw_list *scratch, sinew_error *error);
double take_duration(const take *t);
/* Leaves only a moment of the stillness at its end. A handler that is still connected keeps a run going long after. */
void trim_take(take *t);

/* Adds the bodies, and the props near them, to the framing. When they travel far, the camera is to follow, and the
 * framing is of how they move about the point that it follows. */
sinew_result frame_take(take *t, sinew_framing *framing, sinew_draw_list *scratch, sinew_error *error);
/* After frame_take(): whether scenery lies under the bodies, so that no ground need be drawn. */
bool take_has_floor(const take *t);

/* Fills the list with the frame nearest that time, and gives how far the camera has followed by then. */
sinew_result replay_take(const take *t, double time, sinew_draw_list *list, sinew_vec3 *out_followed,
                         sinew_error *error);

#endif
