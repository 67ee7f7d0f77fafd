/* player.h: one clip at a time, by name, with cross-fades. It only starts and stops tracks: update
 * its animator as usual, and play other tracks over it as you like. */
#ifndef SINEW_PLAYER_H
#define SINEW_PLAYER_H

#include "asset.h"
#include "track.h"

typedef struct sinew_player sinew_player;

typedef struct sinew_player_desc {
    uint32_t size;
    /* Of its tracks. Default SINEW_PRIORITY_MOVEMENT, which leaves the Action levels to lie over it. */
    sinew_priority priority;
    uint32_t group; /* Its tracks' group, not 0. Two players of one animator need two. Default 1. */
} sinew_player_desc;

/* Filled by sinew_player_query(). */
typedef struct sinew_player_status {
    uint32_t size;
    float speed;
    sinew_clip *clip;  /* The active clip, or NULL. During a cross-fade, the one that is coming in. */
    sinew_track track; /* Its track. */
    double time;
    bool playing;  /* There is an active clip, and it is neither paused nor finished. */
    bool finished; /* It was played once, and holds its last pose. */
} sinew_player_status;

SINEW_API void sinew_player_desc_init(sinew_player_desc *desc, size_t size);
SINEW_API void sinew_player_status_init(sinew_player_status *status, size_t size);

/* It plays the clips of `library`. */
SINEW_API sinew_result sinew_player_create(sinew_animator *animator, sinew_asset *library,
                                           const sinew_player_desc *desc, sinew_player **out_player,
                                           sinew_error *error);
/* Its tracks play on. */
SINEW_API void sinew_player_release(sinew_player *player);

SINEW_API sinew_asset *sinew_player_library(const sinew_player *player);

/* Cuts to the clip, and resumes. Without `loop` it plays once and keeps its last pose. Without
 * `restart`, a clip that is already active and unfinished carries on. */
SINEW_API sinew_result sinew_player_play(sinew_player *player, const char *clip, bool loop, bool restart,
                                         sinew_error *error);
/* Blends from the current pose to the start of the clip, and resumes. */
SINEW_API sinew_result sinew_player_cross_fade(sinew_player *player, const char *clip, double fade_seconds, bool loop,
                                               sinew_error *error);
/* Fades to no clip. */
SINEW_API sinew_result sinew_player_stop(sinew_player *player, double fade_seconds);

/* A pause holds a cross-fade too. */
SINEW_API void sinew_player_pause(sinew_player *player);
SINEW_API void sinew_player_resume(sinew_player *player);
/* SINEW_ERROR_STALE when there is no active clip. */
SINEW_API sinew_result sinew_player_seek(sinew_player *player, double time);
/* It lasts from clip to clip, and starts at 1. */
SINEW_API sinew_result sinew_player_set_speed(sinew_player *player, float speed);

SINEW_API sinew_result sinew_player_query(const sinew_player *player, sinew_player_status *status);

#endif
