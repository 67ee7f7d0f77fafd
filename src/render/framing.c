#include "render/framing.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/trig.h"

enum { MOST_VERTICES_OF_A_DRAW = 20000, RING_POINTS = 24, CENTRING_ROUNDS = 4 };
static const float full_turn = 6.2831853f;

struct sinew_framing {
    sinewi_object object;
    sinewi_extremes extremes;
};

/* The core's own, since this file is also built for the web, where the C library's would add 9 kB. */
static float sine(float radians)
{
    return (float)sinewi_sin(radians);
}

static float cosine(float radians)
{
    return (float)sinewi_cos(radians);
}

void sinewi_extremes_init(sinewi_extremes *extremes)
{
    *extremes = (sinewi_extremes){.bounds = sinew_box_empty()};
    int count = 0;
    /* The cells after the middle of a 5 by 5 by 5 grid are the opposites of those before it. */
    for (int cell = 0; cell < 125 / 2; cell++) {
        const int x = cell % 5 - 2, y = cell / 5 % 5 - 2, z = cell / 25 - 2;
        if (x % 2 != 0 || y % 2 != 0 || z % 2 != 0) {
            extremes->axes[count] = (sinew_vec3){(float)x, (float)y, (float)z};
            extremes->least[count] = INFINITY;
            extremes->most[count++] = -INFINITY;
        }
    }
}

static void add_point(sinewi_extremes *extremes, sinew_vec3 point)
{
    if (!isfinite(sinewi_vec3_dot(point, point))) {
        return;
    }
    for (int i = 0; i < SINEWI_EXTREME_AXES; i++) {
        const float along = sinewi_vec3_dot(point, extremes->axes[i]);
        if (along < extremes->least[i]) {
            extremes->least[i] = along;
            extremes->points[2 * i] = point;
        }
        if (along > extremes->most[i]) {
            extremes->most[i] = along;
            extremes->points[2 * i + 1] = point;
        }
    }
    extremes->bounds = sinew_box_union(extremes->bounds, (sinew_box){point, point});
}

static sinew_vec3 deform(const sinew_draw_contents *contents, const sinew_instance *instance,
                         const sinew_mesh_desc *mesh, size_t vertex)
{
    sinew_vec3 point = sinewi_vec3_load(mesh->positions + 3 * vertex);
    for (int32_t m = 0; instance->first_weight != SINEW_NONE && m < mesh->morph_count; m++) {
        const float *offset = mesh->morph_positions + 3 * ((size_t)m * (size_t)mesh->vertex_count + vertex);
        const float weight = contents->weights[instance->first_weight + m];
        point = sinewi_vec3_add(point, sinewi_vec3_scale(sinewi_vec3_load(offset), weight));
    }
    if (instance->first_matrix != SINEW_NONE && mesh->influence_count > 0) {
        const sinew_mat4 *palette = contents->palette + instance->first_matrix;
        const size_t first = vertex * (size_t)mesh->influence_count;
        sinew_vec3 sum = {0, 0, 0};
        for (size_t k = first; k < first + (size_t)mesh->influence_count && mesh->weights[k] > 0; k++) {
            sum = sinewi_vec3_add(
                sum, sinewi_vec3_scale(sinew_mat4_apply(&palette[mesh->joints[k]], point), mesh->weights[k]));
        }
        point = sum;
    }
    return sinew_mat4_apply(&instance->transform, point);
}

void sinewi_extremes_add_list(sinewi_extremes *extremes, const sinew_draw_list *list)
{
    const sinew_draw_contents *contents = sinew_draw_list_contents(list);
    for (int32_t d = 0; d < contents->draw_count; d++) {
        const sinew_draw *draw = sinew_draw_list_draw(list, d);
        const sinew_mesh_desc *mesh = sinew_mesh_describe(draw->mesh);
        const uint64_t vertices = (uint64_t)mesh->vertex_count, all = vertices * (uint64_t)draw->instance_count;
        const uint64_t step = (all + MOST_VERTICES_OF_A_DRAW - 1) / MOST_VERTICES_OF_A_DRAW;
        for (uint64_t start = 0; start < all; start += step) {
            /* Jittered, since an even step could meet the same few vertices of every instance. */
            const uint64_t at = SINEWI_MIN(start + (start * 0x9e3779b97f4a7c15u >> 32) % step, all - 1);
            const sinew_instance *instance = &contents->instances[draw->first_instance + (int32_t)(at / vertices)];
            add_point(extremes, deform(contents, instance, mesh, (size_t)(at % vertices)));
        }
    }
    for (int32_t i = 0; i < contents->line_count; i++) {
        add_point(extremes, contents->lines[i].from);
        add_point(extremes, contents->lines[i].to);
    }
}

void sinewi_box_sphere(sinew_box box, sinew_vec3 *out_centre, float *out_radius)
{
    const bool usable = !sinewi_box_is_empty(box) && sinewi_vec3_finite(box.min) && sinewi_vec3_finite(box.max);
    const float radius = usable ? sinewi_vec3_length(sinewi_vec3_subtract(box.max, box.min)) / 2 : 0;
    *out_centre = usable ? sinewi_vec3_lerp(box.min, box.max, 0.5f) : (sinew_vec3){0, 0, 0};
    *out_radius = isnormal(radius) ? radius : 1;
}

/* How far the points push each side of the view out: right, left, up, down. A side leans by its
 * slope, which is 0 for an orthographic view. */
typedef struct fit {
    sinew_vec3 right, up, back;
    float slope_x, slope_y;
    float reach[4];
} fit;

static void hold(fit *f, sinew_vec3 offset)
{
    const float x = sinewi_vec3_dot(offset, f->right), y = sinewi_vec3_dot(offset, f->up);
    const float z = sinewi_vec3_dot(offset, f->back);
    const float reach[4] = {x + f->slope_x * z, -x + f->slope_x * z, y + f->slope_y * z, -y + f->slope_y * z};
    for (int side = 0; side < 4; side++) {
        f->reach[side] = fmaxf(f->reach[side], reach[side]);
    }
}

/* The ring starts at the camera's yaw, so that it looks the same from any. */
static void hold_all_round(fit *f, sinew_vec3 offset, float yaw)
{
    const float radius = hypotf(offset.x, offset.z);
    for (int i = 0; i < RING_POINTS; i++) {
        const float angle = yaw + full_turn * (float)i / RING_POINTS;
        hold(f, (sinew_vec3){radius * sine(angle), offset.y, radius * cosine(angle)});
    }
}

static void hold_all(fit *f, const sinewi_extremes *extremes, sinew_vec3 centre, const sinew_view_desc *view)
{
    for (int side = 0; side < 4; side++) {
        f->reach[side] = -INFINITY;
    }
    for (size_t i = 0; i < SINEWI_COUNT(extremes->points); i++) {
        const sinew_vec3 offset = sinewi_vec3_subtract(extremes->points[i], centre);
        if (view->turntable) {
            hold_all_round(f, offset, view->yaw);
        } else {
            hold(f, offset);
        }
    }
}

sinew_camera sinewi_extremes_camera(const sinewi_extremes *extremes, const sinew_view_desc *view)
{
    sinew_vec3 centre;
    float radius;
    sinewi_box_sphere(extremes->bounds, &centre, &radius);
    const float level = cosine(view->pitch),
                slope = view->orthographic ? 0 : sine(view->fov_y / 2) / cosine(view->fov_y / 2) * view->fill;
    fit f = {.right = {cosine(view->yaw), 0, -sine(view->yaw)},
             .back = {sine(view->yaw) * level, sine(view->pitch), cosine(view->yaw) * level},
             .slope_x = slope * view->aspect,
             .slope_y = slope};
    f.up = sinewi_vec3_cross(f.back, f.right);
    hold_all(&f, extremes, centre, view);
    const float half_height = fmaxf((f.reach[0] + f.reach[1]) / view->aspect, f.reach[2] + f.reach[3]) / 2;
    /* A thin thing that is seen end on would otherwise pull the camera inside itself. */
    const float distance = view->orthographic ? 4 * radius : fmaxf(half_height / slope, 1.25f * radius);
    /* Where there is room to spare, the sides close in until they touch, and so find the middle. */
    for (int round = 0; round < CENTRING_ROUNDS && !view->orthographic; round++) {
        f.slope_x = (f.reach[0] + f.reach[1]) / (2 * distance);
        f.slope_y = (f.reach[2] + f.reach[3]) / (2 * distance);
        hold_all(&f, extremes, centre, view);
    }

    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    camera.target = sinewi_vec3_add(centre, sinewi_vec3_add(sinewi_vec3_scale(f.right, (f.reach[0] - f.reach[1]) / 2),
                                                            sinewi_vec3_scale(f.up, (f.reach[2] - f.reach[3]) / 2)));
    camera.eye = sinewi_vec3_add(camera.target, sinewi_vec3_scale(f.back, distance));
    camera.up = f.up;
    camera.fov_y = view->fov_y;
    camera.orthographic = view->orthographic;
    camera.half_height = fmaxf(half_height / view->fill, radius / 100);
    /* With room for the ground. */
    camera.near_plane = distance / 20;
    camera.far_plane = distance + 8 * radius;
    return camera;
}

void sinew_view_desc_init(sinew_view_desc *desc, size_t size)
{
    static const sinew_view_desc defaults = {.yaw = -0.55f, .pitch = 0.25f, .aspect = 1, .fov_y = 0.5f, .fill = 0.86f};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

sinew_result sinew_framing_create(sinew_context *context, sinew_framing **out_framing, sinew_error *error)
{
    SINEWI_NEED(out_framing, error);
    *out_framing = NULL;
    SINEWI_NEED(context, error);
    sinew_framing *framing = sinewi_object_create(context, sizeof *framing, NULL);
    if (framing == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_extremes_init(&framing->extremes);
    *out_framing = framing;
    return SINEW_OK;
}

void sinew_framing_release(sinew_framing *framing)
{
    sinewi_release(framing);
}

sinew_result sinew_framing_add(sinew_framing *framing, const sinew_draw_list *list, sinew_error *error)
{
    SINEWI_NEED(framing, error);
    SINEWI_NEED(list, error);
    if (sinew_draw_list_contents(list) == NULL) {
        return SINEWI_REFUSE(error, "the draw list is not finished");
    }
    sinewi_extremes_add_list(&framing->extremes, list);
    return SINEW_OK;
}

sinew_result sinew_framing_add_point(sinew_framing *framing, sinew_vec3 point)
{
    if (framing == NULL || !sinewi_vec3_finite(point)) {
        return SINEW_ERROR_ARGUMENT;
    }
    add_point(&framing->extremes, point);
    return SINEW_OK;
}

sinew_box sinew_framing_bounds(const sinew_framing *framing)
{
    return framing ? framing->extremes.bounds : sinew_box_empty();
}

sinew_result sinew_framing_camera(const sinew_framing *framing, const sinew_view_desc *desc, sinew_camera *camera,
                                  sinew_error *error)
{
    SINEWI_NEED(framing, error);
    SINEWI_READ_DESC(sinew_view_desc, view, desc, error);
    if (!isfinite(view.yaw + view.pitch + view.aspect) || view.aspect <= 0 ||
        !(view.fov_y > 0 && view.fov_y < full_turn / 2) || !(view.fill > 0 && view.fill <= 1)) {
        return SINEWI_REFUSE(error, "a view needs finite angles, an aspect above 0, a fov_y between 0 and pi, and a "
                                    "fill between 0 and 1");
    }
    const sinew_camera made = sinewi_extremes_camera(&framing->extremes, &view);
    return sinewi_desc_write(camera, &made, sizeof made) == SINEW_OK
               ? SINEW_OK
               : SINEWI_REFUSE(error, "the camera must come from sinew_camera_init()");
}
