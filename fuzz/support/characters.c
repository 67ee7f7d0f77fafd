#include "support/characters.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

bool all_finite(const void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        if ((~bits & UINT32_C(0x7f800000)) == 0) {
            return false;
        }
    }
    return true;
}

static void read_draw(const sinew_draw_contents *contents, const sinew_draw *draw)
{
    const sinew_mesh_desc *mesh = sinew_mesh_describe(draw->mesh);
    const int32_t image = draw->material->base_color_texture.image;
    REQUIRE(image == SINEW_NONE || sinew_asset_image(draw->images, image) != NULL);
    REQUIRE(draw->first_instance >= 0 && draw->instance_count <= contents->instance_count - draw->first_instance);
    int64_t last_joint = 0;
    for (int32_t i = 0; draw->skinned && i < mesh->vertex_count * mesh->influence_count; i++) {
        last_joint = mesh->joints[i] > last_joint ? mesh->joints[i] : last_joint;
    }
    for (int32_t i = 0; i < draw->instance_count; i++) {
        const sinew_instance *instance = &contents->instances[draw->first_instance + i];
        REQUIRE(!draw->skinned ||
                (instance->first_matrix >= 0 && instance->first_matrix + last_joint < contents->matrix_count));
        REQUIRE(instance->first_weight == SINEW_NONE ||
                (instance->first_weight >= 0 && mesh->morph_count <= contents->weight_count - instance->first_weight));
    }
}

void read_draw_list(const sinew_draw_list *list)
{
    const sinew_draw_contents *contents = sinew_draw_list_contents(list);
    for (int32_t i = 0; contents != NULL && i < contents->draw_count; i++) {
        read_draw(contents, sinew_draw_list_draw(list, i));
    }
    for (int32_t i = 0; contents != NULL && i < contents->light_count; i++) {
        REQUIRE(sinew_draw_list_light(list, i)->kind != SINEW_LIGHT_AMBIENT);
    }
}

void read_each(const char *pattern, void (*take)(const void *bytes, size_t size))
{
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char text[1 << 14] = "";
        FILE *file = fopen(found.gl_pathv[i], "rb");
        REQUIRE(file != NULL);
        const size_t size = fread(text, 1, sizeof text - 1, file);
        REQUIRE(fclose(file) == 0);
        take(text, size);
    }
    globfree(&found);
}
