#include "support/assets.h"

#include <math.h>
#include <sinew/rig_choice.h>
#include <sinew/save.h>
#include <stdlib.h>
#include <string.h>

/* Rigs, clips and shapes past these add time and no new paths. */
enum { MOST_RIGS = 2, MOST_CLIPS = 3, MOST_SHAPES = 6 };

typedef enum slow_use { RETARGET, CHECK, MIRROR, IN_PLACE, TRIM, PACK, SAVE, SLOW_USE_ODDS = 32 } slow_use;

static sinew_result open_nothing(void *user, sinew_file *file)
{
    (void)user;
    (void)file;
    return SINEW_ERROR_NOT_FOUND;
}

sinew_load_desc confined_load_desc(void)
{
    sinew_load_desc desc;
    sinew_load_desc_init(&desc, sizeof desc);
    desc.max_decoded_bytes = 8 << 20;
    desc.open_file = open_nothing;
    return desc;
}

uint32_t choice_for(const void *bytes, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    }
    return hash ^ hash >> 15;
}

/* No larger than is asked for, so that the sanitizer sees a write past it. */
static sinew_buffer make_buffer(int32_t count, size_t item_size)
{
    const size_t size = (size_t)count * item_size;
    return (sinew_buffer){size > 0 ? malloc(size) : NULL, size, 0};
}

static void skin_shape(const sinew_shape *shape, const sinew_rig *rig, const sinew_output *output, uint32_t choice)
{
    sinew_skinner *skinner;
    if (sinew_skinner_create(shape->mesh, &skinner, NULL) != SINEW_OK) {
        return;
    }
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    sinew_skinning_desc desc;
    sinew_skinning_desc_init(&desc, sizeof desc);
    desc.rigid = shape->skin == SINEW_NONE;
    desc.matrices = desc.rigid ? (sinew_mat4 *)output->parts.data + shape->joint
                               : (sinew_mat4 *)output->palettes.data + sinew_rig_palette_start(rig, shape->skin);
    desc.matrix_count = desc.rigid ? 1 : sinew_rig_skin(rig, shape->skin)->joint_count;
    desc.exact_normals = choice >> 20 & 1;
    if (shape->first_channel != SINEW_NONE && mesh->morph_count > 0) {
        desc.morph_weights = (float *)output->channels.data + shape->first_channel;
    }
    desc.positions = make_buffer(mesh->vertex_count, sizeof(sinew_vec3));
    desc.normals = make_buffer(mesh->vertex_count, sizeof(sinew_vec3));
    sinew_skinner_run(skinner, &desc, NULL);
    free(desc.positions.data);
    free(desc.normals.data);
    sinew_skinner_release(skinner);
}

/* Sampling a clip, or packing its functions, rightly takes time in proportion to its length. */
static bool is_long(const sinew_clip *clip)
{
    return sinew_clip_duration(clip) > 20 && isfinite(sinew_clip_duration(clip));
}

static void start_clip(sinew_animator *animator, sinew_clip *clip, uint32_t choice)
{
    for (int32_t i = 0; is_long(clip) && i < sinew_clip_curve_count(clip); i++) {
        if (sinew_clip_curve(clip, i)->function != NULL) {
            return;
        }
    }
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.weight = 0.6F;
    play.speed = choice >> 21 & 1 ? 1 : -2;
    play.additive = (choice >> 22 & 3) == 0;
    play.sync_group = choice >> 24 & 1;
    if (sinew_animator_play(animator, clip, &play, NULL, NULL) == SINEW_OK && choice >> 25 & 1) {
        sinew_root_motion_desc motion;
        sinew_root_motion_desc_init(&motion, sizeof motion);
        motion.joint = sinew_clip_find_root(clip, sinew_animator_rig(animator));
        sinew_animator_set_root_motion(animator, &motion, NULL);
    }
}

static void play_on(const sinew_asset *body, int32_t rig_index, const sinew_asset *clips, uint32_t choice)
{
    sinew_rig *rig = sinew_asset_rig(body, rig_index);
    sinew_animator *animator;
    REQUIRE(sinew_animator_create(rig, NULL, &animator, NULL) == SINEW_OK);
    for (int32_t i = 0; i < sinew_asset_clip_count(clips) && i < MOST_CLIPS; i++) {
        start_clip(animator, sinew_asset_clip(clips, i), choice + ((uint32_t)i << 21));
    }
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.palettes = make_buffer(sinew_rig_palette_count(rig), sizeof(sinew_mat4));
    output.frames = make_buffer(sinew_rig_joint_count(rig), sizeof(sinew_mat4));
    output.parts = make_buffer(sinew_rig_joint_count(rig), sizeof(sinew_mat4));
    output.attachments = make_buffer(sinew_rig_attachment_count(rig), sizeof(sinew_mat4));
    output.locals = make_buffer(sinew_rig_joint_count(rig), sizeof(sinew_transform));
    output.channels = make_buffer(sinew_rig_channel_count(rig), sizeof(float));
    output.bounds = make_buffer(1, sizeof(sinew_box));
    REQUIRE(sinew_animator_pose(animator, &output, NULL) == SINEW_OK);

    sinew_event_queue_desc queue;
    sinew_event_queue_desc_init(&queue, sizeof queue);
    queue.limit = 1000;
    REQUIRE(sinew_event_queue_create(context, &queue, &output.events, NULL) == SINEW_OK);
    static const double steps[] = {0.016, 0.4, 7};
    for (size_t i = 0; i < COUNT(steps); i++) {
        const sinew_result result = sinew_animator_update(animator, steps[i], &output, NULL);
        REQUIRE(result == SINEW_OK || result == SINEW_ERROR_LIMIT);
    }
    for (int32_t i = 0; i < sinew_asset_shape_count(body) && i < MOST_SHAPES; i++) {
        if (sinew_asset_shape(body, i)->rig == rig_index) {
            skin_shape(sinew_asset_shape(body, i), rig, &output, choice);
        }
    }
    sinew_event_queue_release(output.events);
    sinew_animator_release(animator);
    const sinew_buffer made[] = {output.palettes, output.frames,   output.parts, output.attachments,
                                 output.locals,   output.channels, output.bounds};
    for (size_t i = 0; i < COUNT(made); i++) {
        free(made[i].data);
    }
}

static void evaluate(const sinew_clip *clip, sinew_rig *rig)
{
    sinew_pose *pose;
    REQUIRE(sinew_pose_create(rig, &pose, NULL) == SINEW_OK);
    sinew_clip_evaluate(clip, fmin(sinew_clip_duration(clip), 9) / 3, pose, NULL);
    sinew_pose_release(pose);
}

static void rework(sinew_clip *clip, sinew_rig *rig, slow_use use)
{
    sinew_clip *made = NULL, *unpacked = NULL;
    sinew_asset *r6 = NULL;
    sinew_findings *findings = NULL;
    if (use == RETARGET && sinew_builtin_create(context, "r6", &r6, NULL) == SINEW_OK) {
        sinew_clip_retarget(clip, rig, sinew_asset_rig(r6, 0), NULL, &made, NULL);
    } else if (use == CHECK) {
        sinew_clip_check(clip, rig, NULL, &findings, NULL);
    } else if (use == MIRROR) {
        sinew_clip_mirror(clip, rig, &made, NULL);
    } else if (use == IN_PLACE) {
        sinew_clip_in_place(clip, rig, &made, NULL, NULL);
    } else if (use == TRIM) {
        sinew_clip_trim(clip, 0.01, 0.7, &made, NULL);
    } else if (use == PACK && sinew_clip_pack(clip, rig, NULL, &made, NULL) == SINEW_OK) {
        sinew_clip_unpack(made, &unpacked, NULL);
    }
    sinew_findings_release(findings);
    sinew_asset_release(r6);
    sinew_clip_release(unpacked);
    sinew_clip_release(made);
}

/* What we write, we must be able to read. */
static void save_and_load(const sinew_asset *asset, uint32_t choice)
{
    static const char *const formats[] = {"sinew", "glb", "rbxm", "rbxmx"};
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.format = formats[choice % COUNT(formats)];
    desc.clip_form = (sinew_clip_form)(choice / COUNT(formats) % 3);
    sinew_saved *saved;
    if (sinew_asset_save_memory(asset, &desc, &saved, NULL) != SINEW_OK) {
        return;
    }
    const sinew_load_desc load = confined_load_desc();
    sinew_asset *again;
    sinew_error error;
    if (sinew_asset_load_memory(context, sinew_saved_bytes(saved), sinew_saved_byte_count(saved), desc.format, &load,
                                &again, &error) == SINEW_ERROR_DATA) {
        fail_at(__FILE__, __LINE__, error.message);
    }
    sinew_asset_release(again);
    sinew_saved_release(saved);
}

static bool has_long_clip(const sinew_asset *asset)
{
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        if (is_long(sinew_asset_clip(asset, i))) {
            return true;
        }
    }
    return false;
}

void use_asset(sinew_asset *asset, uint32_t choice)
{
    for (int32_t i = 0; i < sinew_asset_rig_count(asset) && i < MOST_RIGS; i++) {
        play_on(asset, i, asset, choice);
    }
    const slow_use use = has_long_clip(asset) ? SLOW_USE_ODDS : (slow_use)(choice % SLOW_USE_ODDS);
    sinew_clip *clip = sinew_asset_clip(asset, 0);
    sinew_asset *body;
    int32_t rig;
    if (clip != NULL && sinew_clip_choose_body(clip, asset, &body, &rig, NULL) == SINEW_OK) {
        if (body != asset) {
            play_on(body, rig, asset, choice);
        }
        evaluate(clip, sinew_asset_rig(body, rig));
        rework(clip, sinew_asset_rig(body, rig), use);
        sinew_asset_release(body);
    }
    if (use >= SAVE && use < SAVE + 2) {
        save_and_load(asset, choice / SLOW_USE_ODDS);
    }
}

void try_file(const void *bytes, size_t size, const sinew_load_desc *desc)
{
    const uint32_t choice = choice_for(bytes, size);
    sinew_load_desc load = desc ? *desc : confined_load_desc();
    load.unpack_clips = choice >> 28 & 1;
    load.stand_upright = choice >> 29 & 1;
    sinew_asset *asset;
    sinew_error error = {SINEW_OK, ""};
    const sinew_result result = sinew_asset_load_memory(context, bytes, size, "input", &load, &asset, &error);
    if (result == SINEW_OK) {
        use_asset(asset, choice);
        sinew_asset_release(asset);
    } else if (result == SINEW_ERROR_ARGUMENT || result == SINEW_ERROR_MEMORY) {
        fail_at(__FILE__, __LINE__, error.message);
    } else {
        REQUIRE(asset == NULL && error.code == result && strlen(error.message) > strlen("input: "));
    }
}
