/* info.c: what is inside a file. */
#include "adapt.h"
#include "anatomy.h"
#include "scene_info.h"
#include "subject.h"

#include <string.h>

/* What is found out about a clip by putting it on the rig that it would play on. */
typedef struct clip_facts {
    sinew_asset *body;
    int32_t rig_index;
    const char **unmatched; /* The joints and channels that the rig lacks. */
    int32_t unmatched_count;
    bool is_packed;
    sinew_bind_report packed;
} clip_facts;

static const char *const loop_names[] = {
    [SINEW_LOOP_REPEAT] = "repeat", [SINEW_LOOP_ONCE] = "once", [SINEW_LOOP_HOLD] = "hold"};

static int32_t triangle_count(const sinew_mesh_desc *mesh)
{
    return mesh->topology == SINEW_TOPOLOGY_TRIANGLES ? mesh->index_count / 3 : 0;
}

static const char *rig_name(const clip_facts *facts)
{
    return sinew_rig_describe(sinew_asset_rig(facts->body, facts->rig_index))->name;
}

static bool names_keyframe(const sinew_marker *marker)
{
    return strcmp(marker->name, SINEW_KEYFRAME_MARKER) == 0;
}

static void write_rig(json_writer *json, const sinew_rig *rig)
{
    json_open(json, NULL, '{');
    json_text(json, "name", sinew_rig_describe(rig)->name);
    json_float(json, "metres_per_unit", sinew_rig_describe(rig)->metres_per_unit);
    json_float(json, "extent", sinew_rig_extent(rig));
    json_joints(json, rig);
    json_anatomy(json, rig);
    json_open(json, "channels", '[');
    for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
        json_open(json, NULL, '{');
        json_text(json, "name", sinew_rig_channel(rig, c)->name);
        json_number(json, "joint", sinew_rig_channel(rig, c)->joint);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "skins", '[');
    for (int32_t s = 0; s < sinew_rig_skin_count(rig); s++) {
        const sinew_skin *skin = sinew_rig_skin(rig, s);
        json_open(json, NULL, '{');
        json_text(json, "name", skin->name);
        json_open(json, "joints", '[');
        for (int32_t j = 0; j < skin->joint_count; j++) {
            json_number(json, NULL, skin->joints[j]);
        }
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_markers(json_writer *json, const sinew_clip *clip, bool keyframes)
{
    json_open(json, keyframes ? "named_keyframes" : "markers", '[');
    for (int32_t m = 0; m < sinew_clip_marker_count(clip); m++) {
        const sinew_marker *marker = sinew_clip_marker(clip, m);
        if (names_keyframe(marker) == keyframes) {
            json_open(json, NULL, '{');
            json_number(json, "time", marker->time);
            json_text(json, "name", keyframes ? marker->value : marker->name);
            if (!keyframes) {
                json_text(json, "value", marker->value);
            }
            json_close(json, '}');
        }
    }
    json_close(json, ']');
}

static void write_clip(json_writer *json, const sinew_clip *clip, const clip_facts *facts)
{
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    json_open(json, NULL, '{');
    json_text(json, "name", desc->name);
    json_number(json, "duration", sinew_clip_duration(clip));
    json_flag(json, "loop", desc->loop == SINEW_LOOP_REPEAT);
    json_text(json, "priority", sinew_priority_name(desc->priority));
    json_number(json, "curves", sinew_clip_curve_count(clip));
    if (facts->is_packed) {
        json_number(json, "packed_bytes", (double)facts->packed.byte_count);
        json_float(json, "packed_error", facts->packed.error);
    }
    write_markers(json, clip, false);
    write_markers(json, clip, true);
    json_text(json, "rig_name", rig_name(facts));
    json_open(json, "unmatched", '[');
    for (int32_t i = 0; i < facts->unmatched_count; i++) {
        json_text(json, NULL, facts->unmatched[i]);
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_shape(json_writer *json, const sinew_shape *shape)
{
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    json_open(json, NULL, '{');
    json_text(json, "name", shape->name);
    json_number(json, "rig", shape->rig);
    json_number(json, "joint", shape->joint);
    json_number(json, "skin", shape->skin);
    json_number(json, "vertices", mesh->vertex_count);
    json_number(json, "triangles", triangle_count(mesh));
    json_number(json, "influences", mesh->influence_count);
    json_number(json, "morphs", mesh->morph_count);
    json_close(json, '}');
}

/* NULL unless the file is a skin sheet. */
static const sinew_sheet_facts *skin_facts(const subject *s)
{
    return has_format(s->asset, "skin") && s->asset == s->body ? sinew_sheet_get_facts(sinew_block_skin(s->block))
                                                               : NULL;
}

static void write_json(const subject *s, sinew_rig *const *rigs, const clip_facts *facts)
{
    const sinew_asset *asset = s->asset;
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_text(&json, "format", sinew_asset_format(asset));
    const sinew_sheet_facts *skin = skin_facts(s);
    if (skin != NULL) {
        json_open(&json, "skin", '{');
        json_flag(&json, "legacy", skin->legacy);
        json_flag(&json, "slim", sinew_block_is_slim(s->block));
        json_number(&json, "width", skin->width);
        json_close(&json, '}');
    }
    json_open(&json, "rigs", '[');
    for (int32_t i = 0; i < sinew_asset_rig_count(asset); i++) {
        write_rig(&json, rigs[i]);
    }
    json_close(&json, ']');
    json_open(&json, "clips", '[');
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        write_clip(&json, sinew_asset_clip(asset, i), &facts[i]);
    }
    json_close(&json, ']');
    json_open(&json, "meshes", '[');
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        write_shape(&json, sinew_asset_shape(asset, i));
    }
    json_close(&json, ']');
    json_number(&json, "materials", sinew_asset_material_count(asset));
    json_number(&json, "images", sinew_asset_image_count(asset));
    json_close(&json, '}');
}

static void print_count(const char *before, int32_t count, const char *one, const char *many)
{
    printf("%s%d %s", before, count, count == 1 ? one : many);
}

static void print_joints(const sinew_rig *rig)
{
    enum { DEEPEST_INDENT = 24 };
    int *depths = allocate_block((size_t)sinew_rig_joint_count(rig), sizeof *depths);
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        const sinew_joint *joint = sinew_rig_joint(rig, j);
        depths[j] = joint->parent == SINEW_NONE ? 0 : depths[joint->parent] + (depths[joint->parent] < DEEPEST_INDENT);
        printf("%5d  %*s", j, 2 * depths[j], "");
        print_text(stdout, joint->name[0] ? joint->name : "(unnamed)");
        putchar('\n');
    }
    free_block(depths);
}

static void print_rig(const sinew_rig *rig)
{
    printf("\nRig \"");
    print_text(stdout, sinew_rig_describe(rig)->name);
    print_count("\": ", sinew_rig_joint_count(rig), "joint", "joints");
    print_count(", ", sinew_rig_skin_count(rig), "skin", "skins");
    print_count(", ", sinew_rig_palette_count(rig), "palette matrix", "palette matrices");
    printf(", %.3g units across\n", (double)sinew_rig_extent(rig));
    print_joints(rig);
    print_anatomy(rig);
    for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
        printf("%s", c == 0 ? "  Channels: " : ", ");
        print_text(stdout, sinew_rig_channel(rig, c)->name);
        printf("%s", c + 1 == sinew_rig_channel_count(rig) ? "\n" : "");
    }
}

static void print_clip(const sinew_clip *clip, int32_t index, const clip_facts *facts, bool names_rig)
{
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    printf("%5d  ", index);
    print_padded(desc->name, 34);
    printf("%8.3f s  %-6s  %s", sinew_clip_duration(clip), loop_names[desc->loop], sinew_priority_name(desc->priority));
    if (names_rig) {
        printf("  on ");
        print_text(stdout, rig_name(facts));
    }
    if (facts->is_packed) {
        printf("  %zu bytes, error %.2g", facts->packed.byte_count, (double)facts->packed.error);
    }
    for (int32_t i = 0; i < facts->unmatched_count; i++) {
        printf("%s", i == 0 ? "\n         no joint matches: " : ", ");
        print_text(stdout, facts->unmatched[i]);
    }
    putchar('\n');
    for (int32_t m = 0; m < sinew_clip_marker_count(clip); m++) {
        const sinew_marker *marker = sinew_clip_marker(clip, m);
        printf("         %s at %.3f s: ", names_keyframe(marker) ? "keyframe" : "marker", marker->time);
        if (!names_keyframe(marker)) {
            print_padded(marker->name, 0);
        }
        print_text(stdout, marker->value);
        putchar('\n');
    }
}

static void print_shape(const sinew_shape *shape, int32_t index)
{
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    printf("%5d  ", index);
    print_padded(shape->name, 34);
    printf("%7d vertices %7d triangles  %s", mesh->vertex_count, triangle_count(mesh),
           shape->skin == SINEW_NONE ? "rigid" : "skinned");
    if (mesh->morph_count > 0) {
        print_count(", ", mesh->morph_count, "morph target", "morph targets");
    }
    putchar('\n');
}

static void print_for_people(const subject *s, sinew_rig *const *rigs, const clip_facts *facts)
{
    const sinew_asset *asset = s->asset;
    print_text(stdout, s->path);
    printf(": %s", sinew_asset_format(asset));
    print_count(", ", sinew_asset_clip_count(asset), "clip", "clips");
    print_count(", ", sinew_asset_shape_count(asset), "mesh", "meshes");
    print_count(", ", sinew_asset_material_count(asset), "material", "materials");
    print_count(", ", sinew_asset_image_count(asset), "image\n", "images\n");
    const sinew_sheet_facts *skin = skin_facts(s);
    if (skin != NULL) {
        printf("A %s sheet, %d pixels across, with %s arms\n", skin->legacy ? "legacy" : "modern", skin->width,
               sinew_block_is_slim(s->block) ? "slim" : "wide");
    }
    for (int32_t i = 0; i < sinew_asset_rig_count(asset); i++) {
        print_rig(rigs[i]);
    }
    size_t packed_bytes = 0;
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        printf("%s", i == 0 ? "\nClips\n" : "");
        print_clip(sinew_asset_clip(asset, i), i, &facts[i],
                   facts[i].body != asset || sinew_asset_rig_count(asset) > 1);
        packed_bytes += facts[i].packed.byte_count;
    }
    if (packed_bytes > 0) {
        printf("       Packed in %zu bytes in all.\n", packed_bytes);
    }
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        printf("%s", i == 0 ? "\nMeshes\n" : "");
        print_shape(sinew_asset_shape(asset, i), i);
    }
}

static exit_status examine(subject *s, const arguments *args, sinew_clip *clip, clip_facts *facts)
{
    if (choose_rig(s, args, clip) != EXIT_DONE) {
        return EXIT_BAD_INPUT;
    }
    facts->body = sinew_asset_retain(s->body);
    facts->rig_index = s->rig_index;
    facts->unmatched = allocate_block((size_t)sinew_clip_curve_count(clip), sizeof *facts->unmatched);
    const char *last = NULL;
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        /* One joint's curves lie together. */
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        if (sinew_curve_find_target(curve, s->rig) == SINEW_NONE &&
            (last == NULL || strcmp(last, curve->target) != 0)) {
            last = facts->unmatched[facts->unmatched_count++] = curve->target;
        }
    }
    facts->is_packed = has_option(args, "--packed");
    sinew_bind_report_init(&facts->packed, sizeof facts->packed);
    sinew_error error;
    return facts->is_packed ? report(sinew_clip_bind(clip, s->rig, &facts->packed, &error), &error) : EXIT_DONE;
}

/* A built-in is made afresh for each clip, and a file can hold thousands. */
static void share_builtin(clip_facts *facts, int32_t latest)
{
    clip_facts *own = &facts[latest];
    for (int32_t i = latest; has_format(own->body, "builtin") && i-- > 0;) {
        if (has_format(facts[i].body, "builtin") && strcmp(rig_name(&facts[i]), rig_name(own)) == 0) {
            sinew_asset_release(own->body);
            own->body = sinew_asset_retain(facts[i].body);
            return;
        }
    }
}

static exit_status run(const arguments *args)
{
    if (is_scene_document(args)) {
        return show_scene_info(args);
    }
    subject s;
    exit_status status = open_subject(&s, args, NULL);
    const int32_t clip_count = sinew_asset_clip_count(s.asset);
    clip_facts *facts = allocate_block((size_t)clip_count, sizeof *facts);
    for (int32_t i = 0; status == EXIT_DONE && i < clip_count; i++) {
        status = examine(&s, args, sinew_asset_clip(s.asset, i), &facts[i]);
        share_builtin(facts, i);
    }
    const int32_t rig_count = sinew_asset_rig_count(s.asset);
    sinew_rig **rigs = allocate_block((size_t)rig_count + 1, sizeof *rigs);
    for (int32_t i = 0; i < rig_count; i++) {
        rigs[i] = sinew_rig_retain(sinew_asset_rig(s.asset, i));
    }
    if (status == EXIT_DONE) {
        status = apply_maps(args, &rigs[s.body == s.asset ? s.rig_index : 0], NULL);
    }
    if (status == EXIT_DONE && has_option(args, "--json")) {
        write_json(&s, rigs, facts);
    } else if (status == EXIT_DONE) {
        print_for_people(&s, rigs, facts);
    }
    for (int32_t i = 0; i < clip_count; i++) {
        sinew_asset_release(facts[i].body);
        free_block((void *)facts[i].unmatched);
    }
    for (int32_t i = 0; i < rig_count; i++) {
        sinew_rig_release(rigs[i]);
    }
    free_block((void *)rigs);
    free_block(facts);
    close_subject(&s);
    return status;
}

static const option own_options[] = {
    {"--packed", NULL, "pack each clip, and show its size and measured error", false},
    {"--rig", "RIG", "match the clips to this rig: a file, r15, r6, block or none", false},
    {0}};
static const option *const options[] = {own_options, map_options, json_options, load_options, NULL};

const command info_command = {"info",
                              "FILE [options]",
                              "Show what is inside a file: rigs, clips, markers and meshes",
                              "sinew info Knight.glb",
                              options,
                              false,
                              run};
