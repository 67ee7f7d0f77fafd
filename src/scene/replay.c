/* replay.c: seeking characters that have a history. The first seek after an update takes a snapshot of each,
 * and a seek backwards starts again from those. */
#include "base/error.h"
#include "playback/animator.h"
#include "scene/movement.h"
#include "scene/steering.h"
#include "sinew/snapshot.h"
#include "sinew/update.h"

static const double tick_seconds = 1.0 / 60;

/* A longer way is covered in longer steps. */
enum { MOST_TICKS = 10000 };

/* It holds what the snapshot names, since tracks that end let go of theirs. The arrays follow it. */
typedef struct sinewi_bookmark {
    sinewi_object object;
    sinew_animator *animator;
    sinew_mat4 transform;
    int32_t track_count;
    sinew_clip **clips;
    sinew_mask **masks;
    sinew_pose **poses;
    void *bytes;
    size_t size;
} bookmark;

static void destroy_bookmark(void *object)
{
    bookmark *mark = object;
    for (int32_t i = 0; i < mark->track_count; i++) {
        sinew_clip_release(mark->clips[i]);
        sinew_mask_release(mark->masks[i]);
        sinew_pose_release(mark->poses[i]);
    }
    sinew_animator_release(mark->animator);
}

/* NULL when out of memory. */
static bookmark *make_bookmark(const sinewi_member *member)
{
    sinew_animator *animator = member->animator;
    const size_t tracks = (size_t)animator->track_count;
    size_t size;
    sinew_animator_save(animator, NULL, 0, &size, NULL);
    bookmark *mark = sinewi_object_create(animator->object.context, sizeof *mark + 3 * tracks * sizeof(void *) + size,
                                          destroy_bookmark);
    if (mark == NULL) {
        return NULL;
    }
    mark->animator = sinew_animator_retain(animator);
    mark->transform = member->transform;
    mark->track_count = animator->track_count;
    mark->clips = (sinew_clip **)(mark + 1);
    mark->masks = (sinew_mask **)(mark->clips + tracks);
    mark->poses = (sinew_pose **)(mark->masks + tracks);
    mark->bytes = mark->poses + tracks;
    for (size_t i = 0; i < tracks; i++) {
        mark->clips[i] = sinew_clip_retain(animator->tracks[i].clip);
        mark->masks[i] = sinew_mask_retain(animator->tracks[i].mask);
        mark->poses[i] = sinew_pose_retain(animator->tracks[i].reference);
    }
    sinew_animator_save(animator, mark->bytes, size, &mark->size, NULL);
    return mark;
}

void sinewi_scene_forget_bookmarks(sinew_scene *scene)
{
    while (scene->bookmarks.count > 0) {
        sinewi_release(scene->bookmarks.items[--scene->bookmarks.count]);
    }
}

/* Steps through the members of steered characters. Start from zeros; it ends with NULL. */
static sinewi_member *next_member(const sinew_scene *scene, int32_t *node, int32_t *member)
{
    for (; *node < scene->nodes.count; ++*node, *member = 0) {
        sinewi_character *character = scene->nodes.items[*node].character;
        if ((*member > 0 || sinewi_is_steered(character)) && *member < character->count) {
            return &character->members[(*member)++];
        }
    }
    return NULL;
}

static bool bookmarks_hold(const sinew_scene *scene)
{
    int32_t node = 0, index = 0, count = 0;
    for (const sinewi_member *member; (member = next_member(scene, &node, &index)) != NULL; count++) {
        if (count == scene->bookmarks.count || scene->bookmarks.items[count]->animator != member->animator) {
            return false;
        }
    }
    return count == scene->bookmarks.count;
}

static bool take_bookmarks(sinew_scene *scene)
{
    sinewi_scene_forget_bookmarks(scene);
    scene->replay_start = scene->time;
    int32_t node = 0, index = 0;
    for (const sinewi_member *member; (member = next_member(scene, &node, &index)) != NULL;) {
        bookmark *mark = SINEWI_MAKE_ROOM(scene->object.context, scene->bookmarks) ? make_bookmark(member) : NULL;
        if (mark == NULL) {
            return false;
        }
        scene->bookmarks.items[scene->bookmarks.count++] = mark;
    }
    return true;
}

/* One that has been set up differently since cannot go back, and goes on from where it is. */
static void rewind_members(sinew_scene *scene)
{
    int32_t node = 0, index = 0, count = 0;
    for (sinewi_member *member; (member = next_member(scene, &node, &index)) != NULL; count++) {
        const bookmark *mark = scene->bookmarks.items[count];
        const sinew_restore_desc desc = {sizeof desc, mark->track_count, mark->track_count, mark->track_count,
                                         NULL,        mark->clips,       mark->masks,       mark->poses};
        if (sinew_animator_restore(member->animator, mark->bytes, mark->size, &desc, NULL) == SINEW_OK &&
            scene->nodes.items[node].character->follows_root) {
            member->transform = mark->transform;
        }
    }
}

static sinew_result tick(sinew_scene *scene, double time, sinew_error *error)
{
    sinewi_scene_seek_movers(scene, time);
    sinewi_scene_steer(scene, time);
    int32_t node = 0, index = 0;
    for (const sinewi_member *member; (member = next_member(scene, &node, &index)) != NULL;) {
        SINEWI_TRY(sinew_animator_update(member->animator, time - scene->time, NULL, error));
        /* Springs and feet move on only as they are posed. */
        sinew_mat4 frame;
        SINEWI_TRY(sinew_animator_joint_frames(member->animator, &(int32_t){0}, 0, &frame, error));
    }
    sinewi_scene_follow_roots(scene);
    scene->time = time;
    return SINEW_OK;
}

sinew_result sinewi_scene_replay(sinew_scene *scene, double time, sinew_error *error)
{
    if (!bookmarks_hold(scene) && !take_bookmarks(scene)) {
        return SINEWI_NO_MEMORY(error);
    }
    if (scene->bookmarks.count == 0) {
        sinewi_scene_seek_movers(scene, time);
        return SINEW_OK;
    }
    const double start = scene->time;
    if (time < start || start < scene->replay_start) {
        sinewi_scene_seek_movers(scene, scene->replay_start);
        rewind_members(scene);
        scene->time = scene->replay_start;
    }
    time = fmin(fmax(time, scene->time), scene->time + SINEWI_LONGEST_SECONDS);
    const double step = fmax(tick_seconds, (time - scene->time) / MOST_TICKS);
    /* The first takes no time. It tells them where they start. */
    sinew_result result = tick(scene, scene->time, error);
    while (result == SINEW_OK && scene->time < time) {
        const double next = scene->time + step;
        result = tick(scene, next > scene->time && next < time - 1e-6 ? next : time, error);
    }
    scene->time = start;
    return result;
}
