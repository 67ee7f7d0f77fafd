/* sinew.h: the whole of libsinew. base.h has the habits that every header shares.
 * Reading files is a library of its own: see load.h. */
#ifndef SINEW_SINEW_H
#define SINEW_SINEW_H

#include "animator.h"
#include "assembly.h"
#include "asset.h"
#include "authoring.h"
#include "baked.h"
#include "base.h"
#include "bodies.h"
#include "clip.h"
#include "components.h"
#include "context.h"
#include "draw.h"
#include "easing.h"
#include "events.h"
#include "keyframes.h"
#include "mask.h"
#include "material.h"
#include "maths.h"
#include "mesh.h"
#include "modifier.h"
#include "outfit.h"
#include "packing.h"
#include "player.h"
#include "pose.h"
#include "recorder.h"
#include "registry.h"
#include "rig.h"
#include "scene.h"
#include "skinning.h"
#include "socket.h"
#include "track.h"
#include "update.h"

#endif
