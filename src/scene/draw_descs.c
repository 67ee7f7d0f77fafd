/* draw_descs.c: the defaults of what goes into a draw list, and the checks on it. */
#include "base/error.h"
#include "base/maths.h"
#include "scene/draw_list.h"

enum { TEXTURES = 5 };

static const float pi = 3.14159265F;

_Static_assert(sizeof(sinew_instance) == 112, "shaders rely on the layout of an instance");

void sinew_draw_init(sinew_draw *draw, size_t size)
{
    const sinew_draw defaults = {.bounds = sinew_box_empty(), .casts_shadow = true};
    sinewi_desc_init(draw, size, &defaults, sizeof defaults);
}

void sinew_camera_init(sinew_camera *camera, size_t size)
{
    const sinew_camera defaults = {
        .eye = {0, 0, 5}, .up = {0, 1, 0}, .fov_y = pi / 3, .near_plane = 0.1F, .far_plane = 100, .half_height = 2.07F};
    sinewi_desc_init(camera, size, &defaults, sizeof defaults);
}

void sinew_light_init(sinew_light *light, size_t size)
{
    static const sinew_light defaults = {.color = {1, 1, 1},
                                         .intensity = 1,
                                         .range = 10,
                                         .direction = {0.4F, 0.8F, 0.4F},
                                         .shadow_distance = 100,
                                         .casts_shadow = true};
    sinewi_desc_init(light, size, &defaults, sizeof defaults);
}

sinew_instance sinew_instance_default(void)
{
    return (sinew_instance){.transform = sinew_mat4_identity(),
                            .color = {1, 1, 1, 1},
                            .first_matrix = SINEW_NONE,
                            .first_weight = SINEW_NONE};
}

static bool is_amount(float value)
{
    return value >= 0 && isfinite(value);
}

static bool is_length(float value)
{
    return value > 0 && isfinite(value);
}

sinew_result sinewi_read_camera(const sinew_camera *given, sinew_camera *out_camera, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_camera, camera, given, error);
    if (!is_length(sinewi_vec3_length(sinewi_vec3_subtract(camera.target, camera.eye)))) {
        return SINEWI_REFUSE(error, "a camera's eye and the point that it looks at must be finite, and apart");
    }
    if (!is_length(sinewi_vec3_length(camera.up))) {
        return SINEWI_REFUSE(error, "a camera's up must be finite, and not zero");
    }
    if (camera.orthographic ? !is_length(camera.half_height) : !(camera.fov_y > 0 && camera.fov_y < pi)) {
        return SINEWI_REFUSE(error, "a camera needs a field of view between 0 and 180 degrees or, when it is "
                                    "orthographic, a half height above 0");
    }
    if (!is_length(camera.far_plane - camera.near_plane) || !(camera.orthographic || camera.near_plane > 0)) {
        return SINEWI_REFUSE(error, "a camera's near plane (%g) must be above 0, and nearer than its far plane (%g)",
                             (double)camera.near_plane, (double)camera.far_plane);
    }
    *out_camera = camera;
    return SINEW_OK;
}

sinew_result sinewi_read_light(const sinew_light *given, sinew_light *out_light, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_light, light, given, error);
    if ((unsigned)light.kind > SINEW_LIGHT_AMBIENT) {
        return SINEWI_REFUSE(error, "the kind of light is unknown");
    }
    if (!is_amount(light.color[0]) || !is_amount(light.color[1]) || !is_amount(light.color[2]) ||
        !is_amount(light.intensity) || !is_amount(light.shadow_distance)) {
        return SINEWI_REFUSE(error, "a light's colour, intensity and shadow distance must be finite, and not negative");
    }
    if (light.kind == SINEW_LIGHT_POINT && !(is_length(light.range) && sinewi_vec3_finite(light.position))) {
        return SINEWI_REFUSE(error, "a point light needs a finite position, and a range above 0");
    }
    const float length = sinewi_vec3_length(light.direction);
    if (light.kind == SINEW_LIGHT_DIRECTIONAL && !is_length(length)) {
        return SINEWI_REFUSE(error, "a directional light's direction must be finite, and not zero");
    }
    light.direction = is_length(length) ? sinewi_vec3_scale(light.direction, 1 / length) : (sinew_vec3){0, 1, 0};
    *out_light = light;
    return SINEW_OK;
}

static const sinew_texture *texture_at(const sinew_material *material, int index)
{
    const sinew_texture *const textures[TEXTURES] = {&material->base_color_texture,
                                                     &material->metallic_roughness_texture, &material->normal_texture,
                                                     &material->occlusion_texture, &material->emissive_texture};
    return textures[index];
}

sinew_result sinewi_read_material(const sinew_material *given, sinew_material *out_material, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_material, material, given, error);
    const float factors[] = {material.metallic, material.roughness, material.alpha_cutoff};
    if ((unsigned)material.alpha_mode > SINEW_ALPHA_BLEND || sinewi_first_not_finite(material.base_color, 4) < 4 ||
        sinewi_first_not_finite(material.emissive, 3) < 3 || sinewi_first_not_finite(factors, 3) < 3) {
        return SINEWI_REFUSE(error, "the material has an unknown alpha mode, or a number that is not finite");
    }
    material.name = "";
    *out_material = material;
    return SINEW_OK;
}

bool sinewi_has_textures(const sinew_material *material)
{
    bool any = false;
    for (int i = 0; i < TEXTURES; i++) {
        any |= texture_at(material, i)->image != SINEW_NONE;
    }
    return any;
}

sinew_result sinewi_check_images(const sinew_material *material, const sinew_asset *images, sinew_error *error)
{
    for (int i = 0; i < TEXTURES; i++) {
        const sinew_texture *texture = texture_at(material, i);
        if (texture->image != SINEW_NONE && sinew_asset_image(images, texture->image) == NULL) {
            return SINEWI_REFUSE(error, "the material uses image %d, and the asset given for its images has %d",
                                 texture->image, sinew_asset_image_count(images));
        }
        if (texture->uv_set != 0 && texture->uv_set != 1) {
            return SINEWI_REFUSE(error, "the material uses uv set %d, and there are only 0 and 1", texture->uv_set);
        }
    }
    return SINEW_OK;
}

static bool same_floats(const float *a, const float *b, int count)
{
    bool same = true;
    for (int i = 0; i < count; i++) {
        same &= a[i] == b[i];
    }
    return same;
}

static bool same_texture(const sinew_texture *a, const sinew_texture *b)
{
    if (a->image != b->image || a->image == SINEW_NONE) {
        return a->image == b->image;
    }
    return a->uv_set == b->uv_set && a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v && a->nearest == b->nearest &&
           same_floats(a->offset, b->offset, 2) && same_floats(a->scale, b->scale, 2) && a->rotation == b->rotation;
}

bool sinewi_same_material(const sinew_material *a, const sinew_material *b)
{
    bool same = a->alpha_mode == b->alpha_mode && same_floats(a->base_color, b->base_color, 4) &&
                same_floats(a->emissive, b->emissive, 3) && a->metallic == b->metallic &&
                a->roughness == b->roughness && a->normal_scale == b->normal_scale &&
                a->occlusion_strength == b->occlusion_strength && a->alpha_cutoff == b->alpha_cutoff &&
                a->double_sided == b->double_sided && a->unlit == b->unlit;
    for (int i = 0; same && i < TEXTURES; i++) {
        same = same_texture(texture_at(a, i), texture_at(b, i));
    }
    return same;
}
