/* scene.c: the order of reading, the file's units and axes, and assimp's plain values. */
#include "formats/fbx/assimp/importer.h"
#include "formats/fbx/assimp/reader.h"
#include "formats/fbx/fbx.h"
#include "formats/text.h"

#include <string.h>

const char *sinewi_fbx_text(const fbx_reader *reader, const struct aiString *text)
{
    const sinewi_bytes bytes = {(const uint8_t *)text->data, strlen(text->data)};
    return sinewi_source_string(reader->source, sinewi_to_utf8(reader->source, bytes));
}

sinew_mat4 sinewi_fbx_matrix(const struct aiMatrix4x4 *m)
{
    return (sinew_mat4){
        {m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4, m->b4, m->c4, 1}};
}

double sinewi_fbx_setting(const struct aiMetadata *settings, const char *key, double fallback)
{
    for (unsigned i = 0; settings != NULL && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) == 0 && entry->mData != NULL) {
            switch (entry->mType) {
            case AI_INT32: return *(const int32_t *)entry->mData;
            case AI_FLOAT: return *(const float *)entry->mData;
            case AI_DOUBLE: return *(const double *)entry->mData;
            default: return fallback;
            }
        }
    }
    return fallback;
}

static sinew_vec3 read_axis(const struct aiMetadata *settings, const char *key, const char *sign_key, int fallback)
{
    const double axis = sinewi_fbx_setting(settings, key, fallback);
    float xyz[3] = {0};
    xyz[axis >= 0 && axis <= 2 ? (int)axis : fallback] = sinewi_fbx_setting(settings, sign_key, 1) < 0 ? -1 : 1;
    return sinewi_vec3_load(xyz);
}

static void start_rig(fbx_reader *reader)
{
    const struct aiMetadata *settings = reader->scene->mMetaData;
    const double centimetres = sinewi_fbx_setting(settings, "UnitScaleFactor", 1);
    const sinew_vec3 up = read_axis(settings, "UpAxis", "UpAxisSign", 1);
    const sinew_quat to_upright = sinewi_quat_between(up, (sinew_vec3){0, 1, 0});
    const sinew_vec3 front = sinew_quat_rotate(to_upright, read_axis(settings, "FrontAxis", "FrontAxisSign", 2));
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    desc.name = sinewi_source_stem(reader->source);
    desc.metres_per_unit = centimetres > 1e-6 && centimetres < 1e9 ? (float)(centimetres / 100) : 0.01F;
    if (fabsf(front.y) < 0.5F && (up.y > 0 || reader->source->desc.stand_upright)) {
        desc.forward = (sinew_vec3){roundf(front.x), 0, roundf(front.z)};
    }
    if (up.y <= 0 && reader->source->desc.stand_upright) {
        reader->to_upright = to_upright;
        reader->stands_upright = true;
    } else if (up.y <= 0) {
        sinewi_source_warn(reader->source, "its up axis is %s, not +Y, and its frames are in its own axes",
                           up.z != 0   ? "Z"
                           : up.x != 0 ? "X"
                                       : "-Y");
    }
    sinew_error error;
    const sinew_result result = sinew_rig_builder_create(reader->source->context, &desc, &reader->builder, &error);
    sinewi_source_check(reader->source, result, &error, "GlobalSettings");
}

static void convert(fbx_reader *reader)
{
    static void (*const steps[])(fbx_reader *) = {start_rig, sinewi_fbx_read_joints, sinewi_fbx_read_materials,
                                                  sinewi_fbx_read_shapes, sinewi_fbx_read_takes};
    sinewi_source *source = reader->source;
    for (size_t i = 0; i < SINEWI_COUNT(steps) && fbx_ok(reader); i++) {
        steps[i](reader);
    }
    if (reader->joints.count > 0) {
        sinewi_source_add_rig(source, reader->builder);
    }
    for (const sinew_shape *shape = reader->shapes.items; reader->shapes.count-- > 0; shape++) {
        sinew_error error;
        if (fbx_ok(reader)) {
            sinewi_source_check(source, sinew_asset_add_shape(source->asset, shape, &error), &error, shape->name);
        }
        sinew_mesh_release(shape->mesh);
    }
}

/* NULL, having failed the load, when assimp cannot read it. */
static struct aiScene *import(sinewi_source *source, sinewi_bytes file)
{
    char cause[256] = "";
    struct aiScene *scene = sinewi_assimp_import(file.data, file.size, cause, sizeof cause);
    if (scene != NULL) {
        return scene;
    }
    /* Its messages quote the file, whatever bytes that holds. */
    for (char *letter = cause; *letter != '\0'; letter++) {
        *letter = (char)(*letter >= ' ' && *letter <= '~' ? *letter : ' ');
    }
    if (strstr(cause, "bad_alloc") != NULL) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
    } else {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "it is damaged, or is FBX that assimp cannot read: %s", cause);
    }
    return NULL;
}

void sinewi_fbx_read(sinewi_source *source)
{
    const sinewi_bytes file =
        sinewi_fbx_is_binary(source->bytes) ? source->bytes : sinewi_to_utf8(source, source->bytes);
    const sinewi_arena arena = {source->context, NULL};
    fbx_reader reader = {.source = source, .scratch = arena, .joints_by_name.keys = arena, .morph_weights.keys = arena};
    sinewi_fbx_survey(&reader, file);
    const sinewi_bytes widened = sinewi_fbx_spans_widen(source, &reader.spans, file);
    struct aiScene *scene = sinewi_source_ok(source) ? import(source, widened) : NULL;
    if (scene != NULL && scene->mRootNode != NULL) {
        reader.scene = scene;
        convert(&reader);
    }
    sinew_rig_builder_release(reader.builder);
    SINEWI_FREE_ARRAY(source->context, reader.links);
    SINEWI_FREE_ARRAY(source->context, reader.joints);
    SINEWI_FREE_ARRAY(source->context, reader.skins);
    SINEWI_FREE_ARRAY(source->context, reader.shapes);
    sinewi_table_free(&reader.joints_by_name);
    sinewi_table_free(&reader.morph_weights);
    sinewi_fbx_spans_free(source->context, &reader.spans);
    sinewi_arena_free(&reader.scratch);
    sinewi_assimp_free(scene);
}
