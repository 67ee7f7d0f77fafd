/* reader.h: what the parts of the Bedrock reader share. Its files count in texels and degrees, with x
 * running to a body's left; what is read is in metres and radians, with x to its right. */
#ifndef SINEWI_BEDROCK_READER_H
#define SINEWI_BEDROCK_READER_H

#include "base/maths.h"
#include "base/trig.h"
#include "formats/json.h"
#include "formats/words.h"

#define BEDROCK_TEXEL (1.0 / 16)
#define BEDROCK_DEGREE (SINEWI_PI / 180)

static inline sinew_vec3 bedrock_point(sinew_vec3 texels)
{
    return sinewi_vec3_scale((sinew_vec3){-texels.x, texels.y, texels.z}, (float)BEDROCK_TEXEL);
}

/* For SINEW_EULER_ZYX. */
static inline sinew_vec3 bedrock_angles(sinew_vec3 degrees)
{
    return sinewi_vec3_scale((sinew_vec3){-degrees.x, -degrees.y, degrees.z}, (float)BEDROCK_DEGREE);
}

static inline sinew_vec3 bedrock_triple(const sinewi_json *object, const char *key, sinew_vec3 fallback)
{
    float xyz[3];
    return sinewi_json_floats(object, key, 3, xyz) ? sinewi_vec3_load(xyz) : fallback;
}

/* Runs with `key` naming each field of an object in turn. */
#define BEDROCK_EACH_KEY(object, key)                                                                                  \
    for (const char *(key) = json_object_iter_key(json_object_iter((json_t *)(object)->value));                        \
         (key) != NULL && sinewi_source_ok((object)->source);                                                          \
         (key) = json_object_iter_key(json_object_iter_next((json_t *)(object)->value, json_object_key_to_iter(key))))

/* Opens the first of the patterns that is there, from the file's folder, with `name` for each '*'. */
bool sinewi_bedrock_find(sinewi_source *source, const char *const *patterns, const char *name, const char **out_path,
                         sinewi_bytes *out_bytes);

/* `name` is the file's, without ".geo.json" or the like. */
void sinewi_bedrock_read_geometries(const sinewi_json *root, const char *name);
void sinewi_bedrock_read_animations(const sinewi_json *root);

/* The size that a geometry's uvs count in. */
typedef struct bedrock_sheet {
    float width, height;
} bedrock_sheet;

/* Adds the geometry's material, and settles a size that is 0 or is that of one frame in a stack. */
void sinewi_bedrock_add_material(sinewi_source *source, const char *name, const char *identifier, bedrock_sheet *sheet);

/* The cubes of a bone, in its frame. NULL when it has none that shows. */
sinew_mesh *sinewi_bedrock_make_mesh(const sinewi_json *bone, bedrock_sheet sheet);

#endif
