/* author.c: makes a sword slash from a table of angles, plays it over a walk, records the two
 * together, thins the recording, and saves it.
 *
 * Usage: author [OUT]    OUT may be a .glb, .gltf, .rbxm or .rbxmx. With none, nothing is saved. */
#include <sinew/save.h>
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>

static const sinew_table_row slash[] = {
    {.time = 0, .joint = "UpperTorso"},
    {.time = 0, .joint = "RightUpperArm"},
    {.time = 0, .joint = "RightLowerArm"},
    /* Wind up: turn right, and raise the arm. */
    {.time = 0.25, .joint = "UpperTorso", .degrees = {6, -30, 0}},
    {.time = 0.25, .joint = "RightUpperArm", .degrees = {155, 0, 25}},
    {.time = 0.25, .joint = "RightLowerArm", .degrees = {70, 0, 0}},
    /* Cut down and across. */
    {.time = 0.36, .marker = "Hit", .text = "Right"},
    {.time = 0.42, .joint = "UpperTorso", .degrees = {-14, 40, 0}},
    {.time = 0.42, .joint = "RightUpperArm", .degrees = {45, 0, -15}},
    {.time = 0.42, .joint = "RightLowerArm", .degrees = {5, 0, 0}},
    {.time = 0.8, .joint = "UpperTorso"},
    {.time = 0.8, .joint = "RightUpperArm"},
    {.time = 0.8, .joint = "RightLowerArm"},
};

static sinew_error error;

static void check(sinew_result result)
{
    if (result != SINEW_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static int count_keys(const sinew_clip *clip)
{
    int keys = 0;
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        keys += sinew_clip_curve(clip, i)->key_count;
    }
    return keys;
}

static sinew_clip *record(sinew_rig *rig, sinew_registry *registry, const char *slash_id)
{
    sinew_animator *animator;
    check(sinew_animator_create(rig, NULL, &animator, &error));
    sinew_clip *walk = sinew_registry_find(registry, "rbxassetid://walk", &error);
    check(sinew_animator_play(animator, walk, NULL, NULL, &error));

    sinew_recorder *recorder;
    check(sinew_recorder_create(animator, NULL, &recorder, &error));
    check(sinew_recorder_advance(recorder, 0.4, &error));
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.fade_seconds = 0.1;
    check(sinew_animator_play(animator, sinew_registry_find(registry, slash_id, &error), &play, NULL, &error));
    check(sinew_recorder_advance(recorder, 1.4, &error));

    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = "WalkAndSlash";
    sinew_clip *recording;
    check(sinew_recorder_make_clip(recorder, &desc, &recording, &error));
    sinew_recorder_release(recorder);
    sinew_animator_release(animator);
    return recording;
}

int main(int argc, char **argv)
{
    sinew_context *context;
    sinew_asset *body;
    check(sinew_context_create(NULL, &context, &error));
    check(sinew_builtin_create(context, "r15", &body, &error));

    sinew_table_desc table;
    sinew_table_desc_init(&table, sizeof table);
    table.name = "Slash";
    table.rows = slash;
    table.row_count = sizeof slash / sizeof slash[0];
    table.rig = sinew_asset_rig(body, 0);
    table.motion = SINEW_TABLE_SMOOTH;
    sinew_clip *clip;
    check(sinew_clip_from_table(context, &table, &clip, &error));

    sinew_registry *registry;
    const char *id;
    check(sinew_registry_create(context, &registry, &error));
    check(sinew_registry_add(registry, clip, &id, &error));
    printf("The slash has the id %s.\n", id);

    sinew_clip *recording = record(sinew_asset_rig(body, 0), registry, id), *thinned;
    sinew_reduce_desc limits;
    sinew_reduce_desc_init(&limits, sizeof limits);
    limits.radians = limits.distance = 0.01F;
    check(sinew_clip_reduce(recording, &limits, &thinned, &error));
    printf("Recorded %.1f s and %d markers in %d keys, and thinned them to %d.\n", sinew_clip_duration(thinned),
           sinew_clip_marker_count(thinned), count_keys(recording), count_keys(thinned));

    if (argc > 1) {
        sinew_save_desc save;
        sinew_save_desc_init(&save, sizeof save);
        save.clip = thinned;
        check(sinew_asset_save(body, argv[1], &save, &error));
        printf("Wrote %s\n", argv[1]);
    }
    sinew_clip_release(thinned);
    sinew_clip_release(recording);
    sinew_clip_release(clip);
    sinew_registry_release(registry);
    sinew_asset_release(body);
    sinew_context_release(context);
    return EXIT_SUCCESS;
}
