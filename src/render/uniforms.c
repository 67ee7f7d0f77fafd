/* uniforms.c: where a frame's camera, lights, shadow and ground are. */
#include "base/maths.h"
#include "render/framing.h"
#include "render/renderer.h"

#include <string.h>

/* In radii of the focus. */
static const float ground_reach = 2.2f;
/* Lines and bones are drawn in widths of a pen, which grows with a picture larger than this. */
static const float pixels_per_pen = 360;
/* So that a scene with lamps and no ambient light has no side that is wholly black. */
static const float least_ambient = 0.1f;

typedef struct axes {
    sinew_vec3 right, up, back;
} axes;

static bool normalize(sinew_vec3 *v)
{
    const float length = sinewi_vec3_length(*v);
    *v = sinewi_vec3_scale(*v, isnormal(length) ? 1 / length : 0);
    return isnormal(length);
}

/* `back` is of unit length. A camera may well look straight along its up. */
static axes axes_from(sinew_vec3 back, sinew_vec3 up)
{
    (void)normalize(&up);
    sinew_vec3 right = sinewi_vec3_cross(up, back);
    if (sinewi_vec3_length(right) < 1e-5f) {
        right = sinewi_vec3_cross(fabsf(back.y) > 0.9f ? (sinew_vec3){0, 0, -1} : (sinew_vec3){0, 1, 0}, back);
    }
    (void)normalize(&right);
    return (axes){right, sinewi_vec3_cross(back, right), back};
}

/* Makes the row give scale * (the distance from `origin` along `axis`) + offset. */
static void set_row(sinew_mat4 *matrix, int row, sinew_vec3 axis, sinew_vec3 origin, float scale, float offset)
{
    const float values[] = {axis.x * scale, axis.y * scale, axis.z * scale,
                            offset - sinewi_vec3_dot(axis, origin) * scale};
    for (int column = 0; column < 4; column++) {
        matrix->m[4 * column + row] = values[column];
    }
}

static void store(float *to, sinew_vec3 v, float fourth)
{
    memcpy(to, (const float[]){v.x, v.y, v.z, fourth}, 4 * sizeof *to);
}

static sinew_camera choose_camera(const sinewi_frame *frame, float aspect)
{
    if (frame->contents->camera != NULL) {
        return *frame->contents->camera;
    }
    sinew_view_desc view;
    sinew_view_desc_init(&view, sizeof view);
    view.aspect = aspect;
    sinewi_extremes extremes;
    sinewi_extremes_init(&extremes);
    sinewi_extremes_add_list(&extremes, frame->list);
    return sinewi_extremes_camera(&extremes, &view);
}

/* In Vulkan's clip space, y runs down and depth from 0 to 1. */
static void place_camera(sinewi_frame *frame, const sinew_camera *camera, const axes *view, float aspect)
{
    sinew_mat4 *m = &frame->uniforms.to_clip;
    const float half = camera->orthographic ? camera->half_height : tanf(camera->fov_y / 2);
    const float near = camera->near_plane, far = camera->far_plane;
    const float depth_scale = (camera->orthographic ? 1 : far) / (far - near);
    set_row(m, 0, view->right, camera->eye, 1 / (half * aspect), 0);
    set_row(m, 1, view->up, camera->eye, -1 / half, 0);
    set_row(m, 2, view->back, camera->eye, -depth_scale, -near * depth_scale);
    set_row(m, 3, view->back, camera->eye, camera->orthographic ? 0 : -1, camera->orthographic ? 1 : 0);
    store(frame->uniforms.eye, camera->orthographic ? view->back : camera->eye, camera->orthographic ? 0 : 1);
    frame->eye = camera->eye;
    frame->back = view->back;
}

static sinew_vec3 along(const axes *a, float right, float up, float back)
{
    return sinewi_vec3_add(sinewi_vec3_add(sinewi_vec3_scale(a->right, right), sinewi_vec3_scale(a->up, up)),
                           sinewi_vec3_scale(a->back, back));
}

static sinew_vec3 toward(const axes *a, float right, float up, float back)
{
    sinew_vec3 v = along(a, right, up, back);
    (void)normalize(&v);
    return v;
}

/* A warm key from the upper left, a cool fill from beside the camera, and a rim from behind. They turn
 * with the camera, so no side of a body is the dark one. */
static void light_studio(sinewi_frame_uniforms *u, const axes *view)
{
    sinew_vec3 level_back = {-view->right.z, 0, view->right.x};
    const axes level = axes_from(normalize(&level_back) ? level_back : (sinew_vec3){0, 0, 1}, (sinew_vec3){0, 1, 0});
    u->lights[0] = (sinewi_light_uniforms){toward(&level, -0.42f, 1, 0.5f), 0, {0.8f, 0.76f, 0.7f}, 1};
    u->lights[1] = (sinewi_light_uniforms){toward(view, 0.3f, 0, 0.95f), 0, {0.24f, 0.245f, 0.26f}, 0};
    u->lights[2] = (sinewi_light_uniforms){toward(&level, 0.7f, 0.35f, -0.65f), 0, {0.25f, 0.26f, 0.28f}, 0};
    u->light_count = 3;
    store(u->sky, (sinew_vec3){0.3f, 0.32f, 0.36f}, 0);
    store(u->earth, (sinew_vec3){0.17f, 0.16f, 0.15f}, 0);
}

/* Returns the light that casts the shadow, or SINEW_NONE. */
static int32_t light_as_listed(sinew_renderer *r, sinewi_frame *frame)
{
    sinewi_frame_uniforms *u = &frame->uniforms;
    const sinew_draw_contents *contents = frame->contents;
    int32_t caster = SINEW_NONE;
    u->light_count = SINEWI_MIN(contents->light_count, SINEWI_MAX_LIGHTS);
    for (int32_t i = 0; i < u->light_count; i++) {
        const sinew_light *light = sinew_draw_list_light(frame->list, i);
        const bool point = light->kind == SINEW_LIGHT_POINT;
        const float power = point && light->range <= 0 ? 0 : light->intensity;
        caster = caster == SINEW_NONE && !point && light->casts_shadow ? i : caster;
        u->lights[i] =
            (sinewi_light_uniforms){point ? light->position : light->direction,
                                    point ? light->range : 0,
                                    {light->color[0] * power, light->color[1] * power, light->color[2] * power},
                                    i == caster ? 1 : 0};
    }
    for (int c = 0; c < 3; c++) {
        u->sky[c] = u->earth[c] = contents->has_ambient ? contents->ambient[c] : least_ambient;
    }
    if (contents->light_count > SINEWI_MAX_LIGHTS && !r->warned_of_lights) {
        sinew_error warning;
        sinewi_error_set(&warning, SINEW_ERROR_LIMIT, "there are %d lights, and only the first %d are drawn",
                         contents->light_count, SINEWI_MAX_LIGHTS);
        sinewi_renderer_warn(r, &warning);
        r->warned_of_lights = true;
    }
    return caster;
}

/* The part of the focus that the camera sees within that distance. A distance that falls short of what
 * it looks at was not meant for this scene's units, and is ignored. */
static sinew_box seen_within(sinew_box focus, const sinew_camera *camera, const axes *view, float aspect,
                             float distance)
{
    if (distance < sinewi_vec3_length(sinewi_vec3_subtract(camera->eye, camera->target))) {
        return focus;
    }
    sinew_box seen = sinew_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        const sinew_vec3 unit = sinewi_box_corner((sinew_box){{-aspect, -1, 0}, {aspect, 1, distance}}, corner);
        const float half = camera->orthographic ? camera->half_height : unit.z * tanf(camera->fov_y / 2);
        const sinew_vec3 point = sinewi_vec3_add(camera->eye, along(view, unit.x * half, unit.y * half, -unit.z));
        seen = sinew_box_union(seen, (sinew_box){point, point});
    }
    const sinew_box both = {
        {fmaxf(focus.min.x, seen.min.x), fmaxf(focus.min.y, seen.min.y), fmaxf(focus.min.z, seen.min.z)},
        {fminf(focus.max.x, seen.max.x), fminf(focus.max.y, seen.max.y), fminf(focus.max.z, seen.max.z)}};
    return both.min.x <= both.max.x && both.min.y <= both.max.y && both.min.z <= both.max.z ? both : focus;
}

/* The map is square, so that a shadow is equally soft all round. It just holds what is `shaded`, and is
 * deep enough for all of the focus to cast onto that. */
static void place_shadow(sinewi_frame_uniforms *u, sinew_vec3 to_light, sinew_box focus, sinew_box shaded,
                         uint32_t side)
{
    sinew_vec3 centre, focus_centre;
    float radius, focus_radius;
    sinewi_box_sphere(shaded, &centre, &radius);
    sinewi_box_sphere(focus, &focus_centre, &focus_radius);
    const axes light = axes_from(to_light, (sinew_vec3){0, 1, 0});
    float half = radius / 4;
    for (int corner = 0; corner < 8; corner++) {
        const sinew_vec3 offset = sinewi_vec3_subtract(sinewi_box_corner(shaded, corner), centre);
        half =
            fmaxf(half, fmaxf(fabsf(sinewi_vec3_dot(offset, light.right)), fabsf(sinewi_vec3_dot(offset, light.up))));
    }
    half *= 1.1f;
    set_row(&u->to_shadow, 0, light.right, centre, 1 / half, 0);
    set_row(&u->to_shadow, 1, light.up, centre, -1 / half, 0);
    set_row(&u->to_shadow, 2, light.back, focus_centre, -1 / (4 * focus_radius), 0.5f);
    set_row(&u->to_shadow, 3, light.back, centre, 0, 1);
    u->shadow_texel = 1 / (float)side;
    /* A surface looks itself up this far off, to clear the filter's reach. */
    u->shadow_offset = 2 * (2 * half / (float)side);
}

/* The spacing, among 1, 2 and 5 times the powers of ten, that is nearest. */
static float round_spacing(float spacing)
{
    const float power = powf(10, floorf(log10f(spacing))), digits = spacing / power;
    return power * (digits < 1.5f ? 1.0f : digits < 3.2f ? 2.0f : digits < 7 ? 5.0f : 10.0f);
}

static void place_ground(sinewi_frame *frame, const sinew_camera *camera, const axes *view, sinew_box focus)
{
    sinewi_frame_uniforms *u = &frame->uniforms;
    const sinew_render_desc *desc = &frame->desc;
    sinew_vec3 centre;
    float radius;
    sinewi_box_sphere(focus, &centre, &radius);
    /* A little under, so as not to fight with a floor that the scene has at that height. */
    centre.y = desc->ground_height - radius / 10000;
    store(u->ground, centre, ground_reach * radius);
    u->grid_spacing = desc->grid_spacing > 0 ? desc->grid_spacing : round_spacing(radius / 4);

    const float *back = frame->clear_color;
    const bool dark = back[3] > 0.5f && 0.2f * back[0] + 0.7f * back[1] + 0.1f * back[2] < 0.1f * back[3];
    const float strength = desc->ground != SINEW_GROUND_GRID ? 0 : dark ? 0.07f : 0.3f;
    store(u->ink, dark ? (sinew_vec3){0.8f, 0.85f, 1} : (sinew_vec3){0.01f, 0.015f, 0.03f}, strength);
    for (int c = 0; c < 4 && desc->ground == SINEW_GROUND_GRID && desc->background.a == 255; c++) {
        /* A dark ground is lit a little, or no shadow would show on it. */
        u->veil[c] = 0.5f * back[c] + (dark && c < 3 ? 0.035f * u->ink[c] : 0);
    }

    const bool edge_on = camera->orthographic && view->up.y > 0.99999f;
    const bool above = camera->orthographic ? view->back.y > 0 : camera->eye.y > centre.y;
    frame->shows_ground = desc->ground != SINEW_GROUND_NONE && above && !edge_on;
    const float row = (1 + (camera->eye.y - desc->ground_height) / camera->half_height) * u->half_size[1];
    const bool on_picture = edge_on && row >= 0 && row < 2 * u->half_size[1] - 1;
    frame->horizon_row = on_picture && desc->ground == SINEW_GROUND_GRID ? (int32_t)lroundf(row) : SINEW_NONE;
}

sinew_result sinewi_frame_compose(sinew_renderer *r, sinewi_frame *frame, sinew_error *error)
{
    sinewi_frame_uniforms *u = &frame->uniforms;
    const float width = (float)r->targets.width, height = (float)r->targets.height;
    u->half_size[0] = width / 2;
    u->half_size[1] = height / 2;
    u->pen = fmaxf(fminf(width, height) / pixels_per_pen, 1);

    const sinew_pixel background = frame->desc.background;
    const uint8_t channels[] = {background.r, background.g, background.b, 255};
    for (int c = 0; c < 4; c++) {
        frame->clear_color[c] = sinewi_srgb_to_linear((float)channels[c] / 255) * (float)background.a / 255;
    }

    const sinew_camera camera = choose_camera(frame, width / height);
    sinew_vec3 back = sinewi_vec3_subtract(camera.eye, camera.target);
    if (!normalize(&back)) {
        return SINEWI_REFUSE(error, "the camera's eye is at its target, or too far from it to measure");
    }
    const axes view = axes_from(back, camera.up);
    place_camera(frame, &camera, &view, width / height);

    int32_t caster = 0;
    if (frame->contents->light_count > 0 || frame->contents->has_ambient) {
        caster = light_as_listed(r, frame);
    } else {
        light_studio(u, &view);
    }
    const sinew_box focus = sinewi_box_is_empty(frame->desc.focus) ? frame->contents->bounds : frame->desc.focus;
    frame->shadowed = frame->desc.shadows && caster != SINEW_NONE && !sinewi_box_is_empty(focus);
    if (frame->shadowed) {
        const sinew_light *light = sinew_draw_list_light(frame->list, caster);
        const sinew_box shaded =
            light ? seen_within(focus, &camera, &view, width / height, light->shadow_distance) : focus;
        place_shadow(u, u->lights[caster].place, focus, shaded, r->targets.shadow_side);
    }
    place_ground(frame, &camera, &view, focus);
    return SINEW_OK;
}
