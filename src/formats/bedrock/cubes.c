/* cubes.c: a bone's cubes become one mesh. */
#include "formats/bedrock/reader.h"

/* In texels. The first keeps samples inside their rect; the second parts the two faces of a flat cube. */
static const float inset = 1.0F / 64, least_half_thickness = 0.005F;

enum { FACE_COUNT = 6 };

/* Each vector is one axis: the face's normal, and the ways that the sheet's x and y run over it. */
static const struct face {
    const char *name;
    sinew_vec3 normal, across, down;
} faces[FACE_COUNT] = {{"up", {0, 1, 0}, {-1, 0, 0}, {0, 0, -1}},   {"down", {0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
                       {"east", {1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {"north", {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
                       {"west", {-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, {"south", {0, 0, 1}, {1, 0, 0}, {0, -1, 0}}};

/* A negative size flips it. */
typedef struct rect {
    float corner[2], size[2];
    int quarter_turns;
} rect;

typedef struct cube {
    sinewi_json json;
    sinew_vec3 size; /* In texels. */
    sinew_vec3 half; /* Grown, in metres. */
    sinew_vec3 centre;
    sinew_quat rotation;
    bool mirrored;
} cube;

typedef struct mesh_draft {
    bedrock_sheet sheet;
    sinew_vec3 *positions, *normals;
    float *uvs;
    uint32_t *indices;
    uint32_t face_count;
} mesh_draft;

static rect unwrapped_rect(const cube *c, int face)
{
    float uv[2] = {0, 0};
    sinewi_json_floats(&c->json, "uv", 2, uv);
    /* Exporters leave a whole size a hair short. */
    const float w = floorf(c->size.x + 1e-4F), h = floorf(c->size.y + 1e-4F), d = floorf(c->size.z + 1e-4F);
    const float rects[FACE_COUNT][4] = {{d, 0, w, d}, {d + w, d, w, -d}, {0, d, d, h},
                                        {d, d, w, h}, {d + w, d, d, h},  {2 * d + w, d, w, h}};
    const float *r = rects[face];
    return (rect){{uv[0] + r[0], uv[1] + r[1]}, {r[2], r[3]}, 0};
}

static bool own_rect(const cube *c, int face, rect *out_rect)
{
    const sinewi_json all = sinewi_json_object(&c->json, "uv"), json = sinewi_json_object(&all, faces[face].name);
    *out_rect = (rect){.size = {fabsf(sinewi_vec3_dot(c->size, faces[face].across)),
                                fabsf(sinewi_vec3_dot(c->size, faces[face].down))}};
    sinewi_json_floats(&json, "uv", 2, out_rect->corner);
    sinewi_json_floats(&json, "uv_size", 2, out_rect->size);
    out_rect->quarter_turns = (int)lroundf(fmodf(sinewi_json_float(&json, "uv_rotation", 0), 360) / 90) + 4;
    return json.value != NULL;
}

static float place_in_rect(const rect *r, int axis, bool far)
{
    const float margin = copysignf(fminf(inset, fabsf(r->size[axis]) / 2), r->size[axis]);
    return r->corner[axis] + (far ? r->size[axis] - margin : margin);
}

static void add_face(mesh_draft *m, const cube *c, const struct face *face, const rect *r, bool mirrored)
{
    static const bool corners[4][2] = {{false, false}, {true, false}, {true, true}, {false, true}}; /* Clockwise. */
    const sinew_vec3 flip = {mirrored ? -1 : 1, 1, 1};
    const uint32_t first = 4 * m->face_count;
    for (uint32_t i = 0; i < 4; i++) {
        const sinew_vec3 along = sinewi_vec3_add(sinewi_vec3_scale(face->across, corners[i][0] ? 1 : -1),
                                                 sinewi_vec3_scale(face->down, corners[i][1] ? 1 : -1));
        const sinew_vec3 point =
            sinewi_vec3_stretch(sinewi_vec3_stretch(sinewi_vec3_add(face->normal, along), flip), c->half);
        m->positions[first + i] = sinewi_vec3_add(c->centre, sinew_quat_rotate(c->rotation, point));
        m->normals[first + i] = sinew_quat_rotate(c->rotation, sinewi_vec3_stretch(face->normal, flip));
        const bool *shown = corners[(i + 3 * (uint32_t)r->quarter_turns) % 4];
        m->uvs[2 * (first + i)] = place_in_rect(r, 0, shown[0]) / m->sheet.width;
        m->uvs[2 * (first + i) + 1] = place_in_rect(r, 1, shown[1]) / m->sheet.height;
    }
    static const uint32_t triangles[] = {0, 2, 1, 0, 3, 2};
    for (uint32_t i = 0; i < 6; i++) {
        m->indices[6 * m->face_count + i] = first + triangles[mirrored ? 5 - i : i];
    }
    m->face_count++;
}

static float half_side(float size, float growth)
{
    const float half = size / 2 + growth;
    return (half == 0 ? least_half_thickness : half) * (float)BEDROCK_TEXEL;
}

static void add_cube(mesh_draft *m, const sinewi_json *bone, const sinewi_json *json)
{
    static const sinew_vec3 zero = {0, 0, 0};
    cube c = {.json = *json, .size = bedrock_triple(json, "size", zero)};
    c.mirrored = sinewi_json_bool(sinewi_json_has(json, "mirror") ? json : bone, "mirror");
    const float growth = sinewi_json_float(json, "inflate", sinewi_json_float(bone, "inflate", 0));
    c.half = (sinew_vec3){half_side(c.size.x, growth), half_side(c.size.y, growth), half_side(c.size.z, growth)};

    const sinew_vec3 middle = sinewi_vec3_add(bedrock_triple(json, "origin", zero), sinewi_vec3_scale(c.size, 0.5F));
    const sinew_vec3 pivot = bedrock_triple(json, "pivot", middle);
    const sinew_quat own =
        sinew_quat_from_euler(bedrock_angles(bedrock_triple(json, "rotation", zero)), SINEW_EULER_ZYX);
    /* An old file's bind pose turns a bone's cubes, and not its children. */
    const sinew_quat bind =
        sinew_quat_from_euler(bedrock_angles(bedrock_triple(bone, "bind_pose_rotation", zero)), SINEW_EULER_ZYX);
    const sinew_vec3 to_pivot = bedrock_point(sinewi_vec3_subtract(pivot, bedrock_triple(bone, "pivot", zero)));
    const sinew_vec3 to_middle = sinew_quat_rotate(own, bedrock_point(sinewi_vec3_subtract(middle, pivot)));
    c.centre = sinew_quat_rotate(bind, sinewi_vec3_add(to_pivot, to_middle));
    c.rotation = sinew_quat_multiply(bind, own);

    const bool per_face = json_is_object(json_object_get(json->value, "uv"));
    for (int i = 0; i < FACE_COUNT; i++) {
        const bool has_area = fabsf(sinewi_vec3_dot(c.size, faces[i].across)) + 2 * growth != 0 &&
                              fabsf(sinewi_vec3_dot(c.size, faces[i].down)) + 2 * growth != 0;
        rect r = per_face ? (rect){0} : unwrapped_rect(&c, i);
        if (has_area && (!per_face || own_rect(&c, i, &r))) {
            add_face(m, &c, &faces[i], &r, c.mirrored && !per_face);
        }
    }
}

sinew_mesh *sinewi_bedrock_make_mesh(const sinewi_json *bone, bedrock_sheet sheet)
{
    sinewi_source *source = bone->source;
    const int32_t count = sinewi_json_bool(bone, "neverRender") ? 0 : sinewi_json_count(bone, "cubes");
    if (count > INT32_MAX / (6 * FACE_COUNT)) {
        sinewi_json_fail(bone, "it has too many cubes");
    }
    const size_t most_faces = (size_t)count * FACE_COUNT;
    sinewi_arena scratch = {source->context, NULL};
    mesh_draft m = {.sheet = sheet};
    m.positions = sinewi_source_allocate(source, &scratch, most_faces, 4 * sizeof(sinew_vec3));
    m.normals = sinewi_source_allocate(source, &scratch, most_faces, 4 * sizeof(sinew_vec3));
    m.uvs = sinewi_source_allocate(source, &scratch, most_faces, 8 * sizeof(float));
    m.indices = sinewi_source_allocate(source, &scratch, most_faces, 6 * sizeof(uint32_t));
    for (int32_t i = 0; m.positions && m.normals && m.uvs && m.indices && i < count; i++) {
        const sinewi_json json = sinewi_json_item(bone, "cubes", i);
        add_cube(&m, bone, &json);
    }
    sinew_mesh *mesh = NULL;
    if (m.face_count > 0 && sinewi_source_ok(source)) {
        sinew_mesh_desc desc;
        sinew_mesh_desc_init(&desc, sizeof desc);
        desc.vertex_count = 4 * (int32_t)m.face_count;
        desc.index_count = 6 * (int32_t)m.face_count;
        desc.positions = (const float *)m.positions;
        desc.normals = (const float *)m.normals;
        desc.uvs[0] = m.uvs;
        desc.indices = m.indices;
        sinew_error error;
        sinewi_source_check(source, sinew_mesh_create(source->context, &desc, &mesh, &error), &error, bone->place);
    }
    sinewi_arena_free(&scratch);
    return mesh;
}
