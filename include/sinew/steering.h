/* steering.h: what a scene does for its characters' controllers and modifiers.
 *
 * Before they run, each update gives their animators their placements, and their nodes' movers' velocity and
 * footing. A node on a socket is where the last pose left it. Such characters cannot simply be put at a time,
 * so a seek plays them there in steps of 1/60 s: on from the last seek, or again from the last update. */
#ifndef SINEW_STEERING_H
#define SINEW_STEERING_H

#include "modifier.h"
#include "scene.h"

/* Keeps a look-at's or an IK's target on another node's origin; zero stops that. In a crowd it is the
 * modifier of that id on each member. */
SINEW_API sinew_result sinew_node_aim(sinew_scene *scene, sinew_node node, sinew_modifier modifier, sinew_node target,
                                      sinew_error *error);

/* While this is on, each update moves the node's members by their root motion, within the node. */
SINEW_API sinew_result sinew_node_follow_root_motion(sinew_scene *scene, sinew_node node, bool follow);

#endif
