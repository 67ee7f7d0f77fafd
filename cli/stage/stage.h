/* stage.h: a model, a scene document or a script's run that can be drawn at any time, with its motion
 * measured so that the camera and the ground hold still. */
#ifndef CLI_STAGE_STAGE_H
#define CLI_STAGE_STAGE_H

#include "stage/settings.h"
#include "stage/take.h"
#include "subject.h"

#include <sinew/components.h>
#include <sinew/framing.h>

typedef struct stage {
    const arguments *args;
    const settings *settings;
    subject subject; /* A document or a script has only its context and its path. */
    bool is_document;
    take *take;    /* A script's, which is drawn in place of the scene; else NULL. */
    float heading; /* Of the take's first body. */
    bool has_eye;  /* The take has found a body for --first-person. */
    sinew_scene *scene;
    sinew_draw_list *list;

    double duration; /* 0 when nothing moves. */
    bool repeats;    /* Its end is its start again. */
    bool ages;       /* A block body with no clip, whose time has no end. */
    sinew_framing *framing;
    sinew_render_desc look; /* The settings', with the ground in its place. */
    sinew_view_desc view;   /* The settings', in the world's axes. */
    bool has_own_camera;    /* The document's, which --camera has not overruled. */
    sinew_camera own_camera;
} stage;

/* Each prints its own errors and warnings. Close the stage whatever they return. */
exit_status open_stage(stage *s, const arguments *args, const settings *set);
/* For a model: plays another of its clips, or with NULL none. */
exit_status change_clip(stage *s, sinew_clip *clip);
void close_stage(stage *s);

/* Poses the scene and fills the list. A model's time is clamped to its clip. A NULL camera is the scene's. */
sinew_result pose_stage(stage *s, double time, const sinew_camera *camera, sinew_error *error);

/* Zero when there is none. */
sinew_node first_block_body(const sinew_scene *scene);

/* The clip's name, or what stands for it. */
const char *stage_title(const stage *s);

/* measure.c. Sets the framing, the look and the view. `rest` is round the body at rest; with NULL, the
 * ground stays where it is. */
sinew_result measure_motion(stage *s, const sinew_box *rest, sinew_error *error);
sinew_result measure_rest(stage *s, sinew_box *out_bounds, sinew_error *error);
/* In place of both, for a take. */
sinew_result measure_take(stage *s, sinew_error *error);
/* That of the rig with the most joints, as its node stands. */
float find_heading(sinew_scene *scene, float otherwise);

/* running/filming.c, which a build with no scripts lacks. */
exit_status open_script_stage(stage *s);

/* dress.c. Applies --hide and --skeleton to every node. */
exit_status dress_scene(const stage *s);
/* Only --hide, and with no complaint about a name that matches nothing. */
void hide_meshes(const stage *s);
exit_status show_skeletons(const stage *s, bool shown);

#endif
