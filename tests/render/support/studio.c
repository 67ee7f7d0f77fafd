#include "render/support/studio.h"

#include <dirent.h>
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

sinew_renderer *renderer;
sinew_draw_list *list;
sinew_picture *picture;
sinew_camera camera;
sinew_render_desc look;
char last_warning[1024];
int warning_count;

static void note_warning(void *user, const char *message)
{
    (void)user;
    (void)snprintf(last_warning, sizeof last_warning, "%s", message);
    warning_count++;
}

int open_studio(void **state)
{
    /* Unloaded, the driver leaves a few bytes that the leak checker cannot account for. */
    (void)dlopen("libvulkan_lvp.so", RTLD_NOW);
    REQUIRE(open_context(state) == 0);
    sinew_renderer_desc desc;
    sinew_renderer_desc_init(&desc, sizeof desc);
    desc.software = true;
    desc.warn = note_warning;
    warning_count = 0;
    OK(sinew_renderer_create(context, &desc, &renderer, &error));
    /* The loader passes over a layer that is missing, and silence would then prove nothing. */
    REQUIRE(!getenv("VK_INSTANCE_LAYERS") || dlopen("libVkLayer_khronos_validation.so", RTLD_NOW | RTLD_NOLOAD));
    OK(sinew_draw_list_create(context, &list, &error));
    OK(sinew_picture_create(context, SIDE, SIDE, &picture, &error));
    sinew_camera_init(&camera, sizeof camera);
    camera.orthographic = true;
    camera.half_height = 1;
    sinew_render_desc_init(&look, sizeof look);
    look.background = (sinew_pixel){0};
    look.ground = SINEW_GROUND_NONE;
    look.shadows = look.antialias = false;
    return 0;
}

int close_studio(void **state)
{
    sinew_picture_release(picture);
    sinew_draw_list_release(list);
    sinew_renderer_release(renderer);
    return close_context(state);
}

void shoot(void)
{
    OK(sinew_draw_list_set_camera(list, &camera, &error));
    sinew_draw_list_finish(list);
    OK(sinew_renderer_draw(renderer, list, &look, picture, &error));
    sinew_draw_list_clear(list);
}

sinew_pixel pixel_at(float x, float y)
{
    const int32_t side = sinew_picture_width(picture);
    const int column = (int)((x + 1) / 2 * (float)side), row = (int)((1 - y) / 2 * (float)side);
    REQUIRE(column >= 0 && column < side && row >= 0 && row < side);
    return sinew_picture_pixels(picture)[row * side + column];
}

void check_pixel(sinew_pixel got, sinew_pixel want, int tolerance, const char *file, int line)
{
    if (abs(got.r - want.r) > tolerance || abs(got.g - want.g) > tolerance || abs(got.b - want.b) > tolerance ||
        abs(got.a - want.a) > tolerance) {
        fail_at(file, line, "the pixel is %d %d %d %d, not %d %d %d %d", got.r, got.g, got.b, got.a, want.r, want.g,
                want.b, want.a);
    }
}

int count_covered(float *out_x, float *out_y)
{
    const int32_t side = sinew_picture_width(picture);
    int count = 0, columns = 0, rows = 0;
    for (int i = 0; i < side * side; i++) {
        if (sinew_picture_pixels(picture)[i].a > 0) {
            count++;
            columns += i % side;
            rows += i / side;
        }
    }
    if (out_x != NULL) {
        *out_x = count ? ((float)columns / (float)count + 0.5f) / (float)side * 2 - 1 : NAN;
        *out_y = count ? 1 - ((float)rows / (float)count + 0.5f) / (float)side * 2 : NAN;
    }
    return count;
}

sinew_mesh_desc square_desc(void)
{
    static const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 4;
    desc.index_count = 6;
    desc.indices = indices;
    desc.positions = positions;
    desc.normals = normals;
    desc.uvs[0] = uvs;
    return desc;
}

sinew_mesh *make_mesh(const sinew_mesh_desc *desc)
{
    const sinew_mesh_desc square = square_desc();
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, desc ? desc : &square, &mesh, &error));
    return mesh;
}

sinew_material unlit(float red, float green, float blue, float alpha)
{
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    memcpy(material.base_color, (const float[]){red, green, blue, alpha}, sizeof material.base_color);
    material.unlit = true;
    return material;
}

sinew_instance placed(float x, float y, float z, float scale)
{
    sinew_instance instance = sinew_instance_default();
    instance.transform = (sinew_mat4){{scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, x, y, z, 1}};
    return instance;
}

void add(sinew_mesh *mesh, const sinew_material *material, sinew_asset *images, sinew_instance instance)
{
    sinew_draw draw;
    sinew_draw_init(&draw, sizeof draw);
    draw.mesh = mesh;
    draw.material = material;
    draw.images = images;
    OK(sinew_draw_list_add(list, &draw, &instance, 1, &error));
}

static char scratch_folder[1024];

static void remove_scratch_folder(void)
{
    (void)rmdir(scratch_folder);
}

const char *scratch_path(const char *name)
{
    static char path[1280];
    if (scratch_folder[0] == '\0') {
        (void)snprintf(scratch_folder, sizeof scratch_folder, "%s/sinew-XXXXXX",
                       getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        REQUIRE(mkdtemp(scratch_folder) != NULL && atexit(remove_scratch_folder) == 0);
    }
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder, name);
    return path;
}

int count_scratch_files(void)
{
    DIR *folder = opendir(scratch_folder);
    REQUIRE(folder != NULL);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    }
    (void)closedir(folder);
    return count;
}

uint8_t *read_whole(const char *path, size_t *out_size)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL && fseek(file, 0, SEEK_END) == 0);
    *out_size = (size_t)ftell(file);
    uint8_t *bytes = malloc(*out_size + 1);
    REQUIRE(bytes != NULL && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, *out_size, file) == *out_size);
    (void)fclose(file);
    return bytes;
}

uint8_t *encode_png(const sinew_picture *source, size_t *out_size)
{
    const char *path = scratch_path("encoded.png");
    OK(sinew_picture_save(source, path, &error));
    uint8_t *bytes = read_whole(path, out_size);
    REQUIRE(remove(path) == 0);
    return bytes;
}
