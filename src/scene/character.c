/* character.c: the component for anything with a rig. A lone character is a crowd of one. */
#include "base/error.h"
#include "base/maths.h"
#include "scene/scene.h"
#include "sinew/player.h"

#include <string.h>

enum { MOST_MEMBERS = 1 << 24 };

void sinew_character_desc_init(sinew_character_desc *desc, size_t size)
{
    static const sinew_character_desc defaults = {.count = 1, .stagger = 1, .autoplay = true, .animated = true};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

size_t sinewi_posture_floats(const sinew_rig *rig, int array)
{
    if (array == SINEWI_CHANNELS) {
        return (size_t)rig->parts.channels.count;
    }
    return 16 * (size_t)(array == SINEWI_PALETTE ? rig->parts.palette_count : rig->parts.joints.count);
}

static void destroy_character(void *object)
{
    sinewi_character *character = object;
    for (int32_t i = 0; i < character->count; i++) {
        sinew_animator_release(character->members[i].animator);
    }
    for (int i = 0; character->outfit != NULL && i < SINEWI_POSTURE_ARRAYS; i++) {
        sinewi_free(character->object.context, character->given[i], (size_t)character->count,
                    sinewi_posture_floats(character->outfit->rig, i) * sizeof(float));
    }
    sinew_outfit_release(character->outfit);
    sinewi_release(character->block);
    SINEWI_FREE_ARRAY(character->object.context, character->aims);
}

double sinewi_member_start(int32_t member, float stagger, double duration)
{
    /* Steps of the golden ratio spread evenly for any count, and keep neighbours out of step. */
    return isfinite(duration) ? fmod(member * 0.6180339887498949, 1) * stagger * duration : 0;
}

/* Settles the rig and the clip. */
static sinew_result complete(const sinew_scene *scene, sinew_character_desc *desc, sinew_error *error)
{
    sinew_rig *const rigs[] = {desc->rig, sinew_animator_rig(desc->animator), sinew_outfit_rig(desc->outfit)};
    for (size_t i = 0; i < SINEWI_COUNT(rigs); i++) {
        if (rigs[i] != NULL && desc->rig != NULL && rigs[i] != desc->rig) {
            return SINEWI_REFUSE(error, "a character's rig, animator and outfit must all be of one rig");
        }
        desc->rig = desc->rig ? desc->rig : rigs[i];
    }
    desc->rig = desc->rig ? desc->rig : sinew_asset_rig(desc->asset, 0);
    if (desc->rig == NULL) {
        return SINEWI_REFUSE(error, "a character needs a rig, and %s", desc->asset ? "the asset has none" : "has none");
    }
    if (desc->rig->object.context != scene->object.context) {
        return SINEWI_REFUSE(error, "the character's rig belongs to another context than the scene");
    }
    if (desc->count < 1 || desc->count > MOST_MEMBERS) {
        return SINEWI_REFUSE(error, "a crowd has from 1 to %d members, and not %d", MOST_MEMBERS, desc->count);
    }
    if (desc->animator != NULL && (desc->count > 1 || !desc->animated)) {
        return SINEWI_REFUSE(error, "an animator of your own is for a single, animated member");
    }
    if (!(desc->stagger >= 0 && desc->stagger <= 1 && desc->spacing >= 0 && isfinite(desc->spacing)) ||
        desc->columns < 0) {
        return SINEWI_REFUSE(error, "a crowd's stagger is from 0 to 1, and its spacing and columns are not negative");
    }
    desc->clip = desc->clip ? desc->clip : sinew_asset_clip(desc->asset, 0);
    return SINEW_OK;
}

static void stand_in_grid(sinewi_character *character, const sinew_character_desc *desc)
{
    const int32_t count = character->count;
    const int32_t columns = desc->columns > 0 ? SINEWI_MIN(desc->columns, count) : (int32_t)ceil(sqrt(count));
    const int32_t last_row = (count - 1) / columns;
    const float spacing = desc->spacing > 0 ? desc->spacing : sinew_rig_extent(desc->rig);
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        sinew_mat4 *transform = &character->members[i].transform;
        *transform = sinew_mat4_identity();
        transform->m[12] = ((float)(i % columns) - (float)(columns - 1) / 2) * spacing;
        transform->m[14] = ((float)last_row / 2 - (float)row) * spacing;
    }
}

static sinew_result animate(sinewi_character *character, const sinew_character_desc *desc, void *user,
                            sinew_error *error)
{
    if (desc->animator != NULL) {
        character->members[0].animator = sinew_animator_retain(desc->animator);
        return SINEW_OK;
    }
    sinew_animator_desc animator;
    sinew_animator_desc_init(&animator, sizeof animator);
    animator.user = user;
    /* As a player would start it, so that one can take over with a cross-fade. */
    sinew_player_desc player;
    sinew_player_desc_init(&player, sizeof player);
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.loop = SINEW_LOOP_REPEAT;
    play.priority = player.priority;
    play.group = player.group;
    for (int32_t i = 0; i < character->count; i++) {
        SINEWI_TRY(sinew_animator_create(desc->rig, &animator, &character->members[i].animator, error));
        if (desc->autoplay && desc->clip != NULL) {
            play.time = sinewi_member_start(i, desc->stagger, sinew_clip_duration(desc->clip));
            SINEWI_TRY(sinew_animator_play(character->members[i].animator, desc->clip, &play, NULL, error));
        }
    }
    return SINEW_OK;
}

static sinew_result make_character(const sinew_scene *scene, const sinew_character_desc *desc, void *user,
                                   sinewi_character **out_character, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_character_desc, settings, desc, error);
    SINEWI_TRY(complete(scene, &settings, error));
    const size_t size = sizeof(sinewi_character) + (size_t)settings.count * sizeof(sinewi_member);
    sinewi_character *character = sinewi_object_create(scene->object.context, size, destroy_character);
    if (character == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    character->count = settings.count;
    character->animated = settings.animated;
    character->first_pose = SINEW_NONE;
    character->outfit = sinew_outfit_retain(settings.outfit);
    stand_in_grid(character, &settings);
    sinew_result result =
        settings.outfit ? SINEW_OK : sinew_outfit_create(settings.rig, settings.asset, &character->outfit, error);
    if (result == SINEW_OK && settings.animated) {
        result = animate(character, &settings, user, error);
    }
    *out_character = sinewi_keep_if_ok(character, result);
    return result;
}

sinew_result sinew_node_set_character(sinew_scene *scene, sinew_node node, const sinew_character_desc *desc,
                                      sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinewi_character *character = NULL;
    if (desc != NULL) {
        SINEWI_TRY(make_character(scene, desc, found->user, &character, error));
    }
    sinewi_release(found->character);
    found->character = character;
    scene->revision++;
    return SINEW_OK;
}

sinew_result sinew_scene_spawn(sinew_scene *scene, sinew_asset *asset, const sinew_node_desc *node,
                               sinew_node *out_node, sinew_error *error)
{
    sinew_character_desc character;
    sinew_character_desc_init(&character, sizeof character);
    character.asset = asset;
    sinew_node made = {0};
    sinew_result result = sinew_scene_add_node(scene, node, &made, error);
    if (result == SINEW_OK && (result = sinew_node_set_character(scene, made, &character, error)) != SINEW_OK) {
        sinew_node_remove(scene, made);
        made = (sinew_node){0};
    }
    if (out_node != NULL) {
        *out_node = made;
    }
    return result;
}

/* ---- Members ---- */

static sinewi_character *find_character(const sinew_scene *scene, sinew_node node, int32_t member)
{
    const sinewi_node *found = sinewi_find_node(scene, node);
    return found && found->character && member >= 0 && member < found->character->count ? found->character : NULL;
}

int32_t sinew_node_member_count(const sinew_scene *scene, sinew_node node)
{
    const sinewi_character *character = find_character(scene, node, 0);
    return character ? character->count : 0;
}

sinew_animator *sinew_node_animator(const sinew_scene *scene, sinew_node node, int32_t member)
{
    const sinewi_character *character = find_character(scene, node, member);
    return character ? character->members[member].animator : NULL;
}

sinew_outfit *sinew_node_outfit(const sinew_scene *scene, sinew_node node)
{
    const sinewi_character *character = find_character(scene, node, 0);
    return character ? character->outfit : NULL;
}

sinew_mat4 sinew_node_member_transform(const sinew_scene *scene, sinew_node node, int32_t member)
{
    const sinewi_character *character = find_character(scene, node, member);
    return character ? character->members[member].transform : sinew_mat4_identity();
}

sinew_result sinew_node_set_member_transform(sinew_scene *scene, sinew_node node, int32_t member,
                                             const sinew_mat4 *transform)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    if (!find_character(scene, node, member) || transform == NULL || sinewi_first_not_finite(transform->m, 16) < 16) {
        return SINEW_ERROR_ARGUMENT;
    }
    found->character->members[member].transform = *transform;
    scene->revision++;
    return SINEW_OK;
}

static const void *posture_array(const sinew_scene *scene, const sinewi_character *character, int32_t member, int array)
{
    if (character->first_pose != SINEW_NONE && scene->pose_strides[array] > 0) {
        return scene->poses[array].items + (size_t)(character->first_pose + member) * scene->pose_strides[array];
    }
    if (character->members[member].given[array]) {
        return character->given[array] + (size_t)member * sinewi_posture_floats(character->outfit->rig, array);
    }
    return NULL;
}

sinew_posture sinewi_member_posture(const sinew_scene *scene, const sinewi_character *character, int32_t member)
{
    return (sinew_posture){.size = sizeof(sinew_posture),
                           .rig = character->outfit->rig,
                           .palette = posture_array(scene, character, member, SINEWI_PALETTE),
                           .frames = posture_array(scene, character, member, SINEWI_FRAMES),
                           .parts = posture_array(scene, character, member, SINEWI_PARTS),
                           .channels = posture_array(scene, character, member, SINEWI_CHANNELS)};
}

sinew_result sinew_node_posture(const sinew_scene *scene, sinew_node node, int32_t member, sinew_posture *posture)
{
    SINEWI_NEED_NODE(found, scene, node, NULL);
    if (find_character(scene, node, member) == NULL) {
        return SINEW_ERROR_ARGUMENT;
    }
    const sinew_posture now = sinewi_member_posture(scene, found->character, member);
    return sinewi_desc_write(posture, &now, sizeof now);
}

static sinew_result prepare_given(sinewi_character *character, int array, const void *values, sinew_error *error)
{
    const size_t floats = sinewi_posture_floats(character->outfit->rig, array);
    if (sinewi_first_not_finite(values, floats) < floats) {
        return SINEWI_REFUSE(error, "the posture has a number that is NaN or infinite");
    }
    if (character->given[array] == NULL) {
        character->given[array] =
            sinewi_allocate(character->object.context, (size_t)character->count, floats * sizeof(float));
    }
    return character->given[array] ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_node_set_posture(sinew_scene *scene, sinew_node node, int32_t member, const sinew_posture *posture,
                                    sinew_error *error)
{
    SINEWI_NEED_NODE(found, scene, node, error);
    sinewi_character *character = find_character(scene, node, member);
    if (character == NULL) {
        return SINEWI_REFUSE(error, "\"%s\" has no member %d", sinewi_node_name(found), member);
    }
    if (character->animated) {
        return SINEWI_REFUSE(error, "\"%s\" is posed by its animators; make its character with animated = false",
                             sinewi_node_name(found));
    }
    sinew_posture whole = {.rig = character->outfit->rig};
    if (posture != NULL) {
        SINEWI_TRY(sinewi_read_posture(posture, &whole, error));
    }
    if (whole.rig != character->outfit->rig) {
        return SINEWI_REFUSE(error, "the posture is of another rig than \"%s\"", sinewi_node_name(found));
    }
    const void *const arrays[SINEWI_POSTURE_ARRAYS] = {whole.palette, whole.frames, whole.parts, whole.channels};
    for (int i = 0; i < SINEWI_POSTURE_ARRAYS; i++) {
        SINEWI_TRY(arrays[i] ? prepare_given(character, i, arrays[i], error) : SINEW_OK);
    }
    for (int i = 0; i < SINEWI_POSTURE_ARRAYS; i++) {
        const size_t floats = sinewi_posture_floats(whole.rig, i);
        character->members[member].given[i] = arrays[i] != NULL;
        if (arrays[i] != NULL) {
            memmove(character->given[i] + (size_t)member * floats, arrays[i], floats * sizeof(float));
        }
    }
    scene->revision++;
    return SINEW_OK;
}
