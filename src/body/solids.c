#include "body/solids.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/rigid.h"
#include "base/trig.h"

enum { SIDES = 28, MOST_RINGS = 15, MOST_VERTICES = SIDES * MOST_RINGS };

typedef struct surface {
    sinew_vec3 half; /* Of the dimensions. */
    int32_t vertex_count, index_count;
    sinew_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
    uint32_t indices[6 * MOST_VERTICES];
} surface;

static void add_vertex(surface *s, sinew_vec3 position, sinew_vec3 normal)
{
    s->positions[s->vertex_count] = position;
    s->normals[s->vertex_count++] = sinewi_vec3_direction(normal);
}

/* A vertex of a solid that runs from -1 to 1. The normal takes cofactors, which need no division. */
static void add_unit_vertex(surface *s, sinew_vec3 position, sinew_vec3 normal)
{
    const sinew_vec3 h = sinewi_vec3_direction(s->half);
    add_vertex(s, sinewi_vec3_stretch(position, s->half),
               sinewi_vec3_stretch(normal, (sinew_vec3){h.y * h.z, h.x * h.z, h.x * h.y}));
}

static bool same_place(const surface *s, int32_t a, int32_t b)
{
    const sinew_vec3 p = s->positions[a], q = s->positions[b];
    return p.x == q.x && p.y == q.y && p.z == q.z;
}

static void add_triangle(surface *s, int32_t a, int32_t b, int32_t c)
{
    if (!same_place(s, a, b) && !same_place(s, b, c) && !same_place(s, c, a)) {
        s->indices[s->index_count++] = (uint32_t)a;
        s->indices[s->index_count++] = (uint32_t)b;
        s->indices[s->index_count++] = (uint32_t)c;
    }
}

static void add_quad(surface *s, int32_t a, int32_t b, int32_t c, int32_t d)
{
    add_triangle(s, a, b, c);
    add_triangle(s, a, c, d);
}

/* Each side is a grid of 4 by 4, whose rim is drawn in toward a smaller box. */
static void add_block_side(surface *s, int axis, float sign, float radius)
{
    const float inner[3] = {s->half.x - radius, s->half.y - radius, s->half.z - radius};
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const int32_t first = s->vertex_count;
    for (int i = 0; i < 16; i++) {
        const int column = i % 4, row = i / 4;
        float corner[3], outward[3];
        corner[axis] = outward[axis] = sign;
        corner[u] = column < 2 ? -sign : sign;
        corner[v] = row < 2 ? -1 : 1;
        outward[u] = column % 3 == 0 ? corner[u] : 0;
        outward[v] = row % 3 == 0 ? corner[v] : 0;
        const sinew_vec3 normal = sinewi_vec3_direction(sinewi_vec3_load(outward));
        const sinew_vec3 centre = sinewi_vec3_stretch(sinewi_vec3_load(corner), sinewi_vec3_load(inner));
        add_vertex(s, sinewi_vec3_add(centre, sinewi_vec3_scale(normal, radius)), normal);
    }
    for (int32_t i = 0; i < 9; i++) {
        const int32_t at = first + i / 3 * 4 + i % 3;
        add_quad(s, at, at + 1, at + 5, at + 4);
    }
}

static void add_block(surface *s, float rounding)
{
    const float radius = fminf(rounding, 0.5F * fminf(s->half.x, fminf(s->half.y, s->half.z)));
    for (int side = 0; side < 6; side++) {
        add_block_side(s, side / 2, side % 2 ? -1 : 1, radius);
    }
}

/* One ring of a solid that is turned about Y, or about X. Rings go from the bottom up. */
static void add_ring(surface *s, bool about_x, double radius, double height, double slope_radians)
{
    const int32_t first = s->vertex_count;
    const double out = sinewi_cos(slope_radians), up = sinewi_sin(slope_radians);
    for (int32_t i = 0; i < SIDES; i++) {
        const double a = sinewi_sin(2 * SINEWI_PI * i / SIDES), b = sinewi_cos(2 * SINEWI_PI * i / SIDES);
        const sinew_vec3 p = {(float)(a * radius), (float)height, (float)(b * radius)};
        const sinew_vec3 n = {(float)(a * out), (float)up, (float)(b * out)};
        add_unit_vertex(s, about_x ? (sinew_vec3){p.y, p.z, p.x} : p, about_x ? (sinew_vec3){n.y, n.z, n.x} : n);
    }
    for (int32_t i = 0; first > 0 && i < SIDES; i++) {
        const int32_t next = (i + 1) % SIDES;
        add_quad(s, first - SIDES + i, first - SIDES + next, first + next, first + i);
    }
}

static void add_ball(surface *s)
{
    for (int ring = 0; ring < MOST_RINGS; ring++) {
        const double slope = SINEWI_PI * ((double)ring / (MOST_RINGS - 1) - 0.5);
        const bool pole = ring == 0 || ring == MOST_RINGS - 1;
        add_ring(s, false, pole ? 0 : sinewi_cos(slope), sinewi_sin(slope), slope);
    }
}

/* A cylinder whose rims are arcs of `steps` pieces. */
static void add_drum(surface *s, bool about_x, double rim, int steps)
{
    add_ring(s, about_x, 0, -1, -SINEWI_PI / 2);
    for (int top = 0; top < 2; top++) {
        for (int step = 0; step <= steps; step++) {
            const double slope = SINEWI_PI / 2 * (top - 1 + (double)step / steps);
            add_ring(s, about_x, 1 - rim + rim * sinewi_cos(slope), (top ? 1 - rim : rim - 1) + rim * sinewi_sin(slope),
                     slope);
        }
    }
    add_ring(s, about_x, 0, 1, SINEWI_PI / 2);
}

/* Each face lists corners of the box, anticlockwise: a digit whose bits are +X, +Y and +Z. */
static void add_faces(surface *s, const char *const *faces)
{
    for (; *faces != NULL; faces++) {
        sinew_vec3 corners[4] = {{0}};
        int32_t count = 0;
        for (const char *digit = *faces; *digit != '\0'; digit++) {
            const int bits = *digit - '0';
            corners[count++] = (sinew_vec3){bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1};
        }
        const sinew_vec3 normal = sinewi_vec3_cross(sinewi_vec3_subtract(corners[1], corners[0]),
                                                    sinewi_vec3_subtract(corners[2], corners[0]));
        const int32_t first = s->vertex_count;
        for (int32_t i = 0; i < count; i++) {
            add_unit_vertex(s, corners[i], normal);
        }
        for (int32_t i = 2; i < count; i++) {
            add_triangle(s, first, first + i - 1, first + i);
        }
    }
}

sinew_result sinewi_solid_mesh(sinew_context *context, sinew_solid solid, sinew_vec3 dimensions, float rounding,
                               sinew_mesh **out_mesh, sinew_error *error)
{
    surface *s = sinewi_allocate(context, 1, sizeof *s);
    if (s == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    s->half = sinewi_vec3_scale(dimensions, 0.5F);
    switch (solid) {
    case SINEW_SOLID_BALL: add_ball(s); break;
    case SINEW_SOLID_CYLINDER: add_drum(s, true, 0, 1); break;
    case SINEW_SOLID_HEAD: add_drum(s, false, 0.4, 4); break;
    case SINEW_SOLID_WEDGE: add_faces(s, (const char *[]){"0154", "4576", "0671", "046", "175", NULL}); break;
    case SINEW_SOLID_CORNER_WEDGE: add_faces(s, (const char *[]){"0154", "031", "135", "453", "043", NULL}); break;
    default: add_block(s, rounding); break;
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = s->vertex_count;
    desc.index_count = s->index_count;
    desc.indices = s->indices;
    desc.positions = &s->positions->x;
    desc.normals = &s->normals->x;
    const sinew_result result = sinew_mesh_create(context, &desc, out_mesh, error);
    sinewi_free(context, s, 1, sizeof *s);
    return result;
}

/* Replaces an array, if there is one, with a copy whose vectors have been through `by`. */
static bool move_vectors(sinewi_arena *arena, const float **array, size_t count, size_t width, sinew_transform by,
                         bool unit)
{
    if (*array == NULL) {
        return true;
    }
    float *copy = sinewi_arena_copy(arena, *array, count, width * sizeof(float));
    for (size_t i = 0; copy != NULL && i < count; i++) {
        float *xyz = copy + i * width;
        sinew_vec3 v = sinewi_rigid_apply(by, sinewi_vec3_stretch(sinewi_vec3_load(xyz), by.scale));
        v = unit ? sinewi_vec3_direction(v) : v;
        xyz[0] = v.x;
        xyz[1] = v.y;
        xyz[2] = v.z;
    }
    *array = copy;
    return copy != NULL;
}

sinew_result sinewi_move_mesh(sinew_context *context, sinew_mesh *mesh, const sinew_transform *by,
                              sinew_mesh **out_mesh, sinew_error *error)
{
    if (sinewi_transform_is_identity(by)) {
        *out_mesh = sinew_mesh_retain(mesh);
        return SINEW_OK;
    }
    const sinew_transform along = {{0, 0, 0}, by->rotation, by->scale};
    const sinew_transform across = {{0, 0, 0}, by->rotation, {1 / by->scale.x, 1 / by->scale.y, 1 / by->scale.z}};
    sinew_mesh_desc desc = *sinew_mesh_describe(mesh);
    const size_t vertices = (size_t)desc.vertex_count, morphed = vertices * (size_t)desc.morph_count;
    sinewi_arena scratch = {context, NULL};
    const bool moved = move_vectors(&scratch, &desc.positions, vertices, 3, *by, false) &&
                       move_vectors(&scratch, &desc.normals, vertices, 3, across, true) &&
                       move_vectors(&scratch, &desc.tangents, vertices, 4, along, true) &&
                       move_vectors(&scratch, &desc.morph_positions, morphed, 3, along, false) &&
                       move_vectors(&scratch, &desc.morph_normals, morphed, 3, across, false);
    const sinew_result result = moved ? sinew_mesh_create(context, &desc, out_mesh, error) : SINEWI_NO_MEMORY(error);
    sinewi_arena_free(&scratch);
    return result;
}
