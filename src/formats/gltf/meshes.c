/* meshes.c: each primitive becomes a mesh. */
#include "asset/mesh.h"
#include "base/sort.h"
#include "formats/gltf/draco.h"
#include "formats/gltf/reader.h"

#include <math.h>
#include <string.h>

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

typedef struct primitive_reader {
    gltf_reader *reader;
    sinewi_json json, attributes;
    sinewi_json draco_attributes;
    sinewi_draco *draco;
    sinew_mesh_desc desc;
} primitive_reader;

static void *scratch(const primitive_reader *p, size_t count, size_t item_size)
{
    return sinewi_source_allocate(p->reader->source, &p->reader->scratch, count, item_size);
}

#if defined(SINEWI_HAS_DRACO)
static void open_draco(primitive_reader *p, const sinewi_json *extension)
{
    const gltf_view *view = sinewi_gltf_view(p->reader, extension);
    enum { DECODER_BYTES = 64 };
    const uint64_t claimed = view ? sinewi_draco_claimed_count(view->bytes.data, view->bytes.size) : 0;
    const bool fits = sinewi_source_borrow(p->reader->source, (size_t)SINEWI_MIN(claimed, SIZE_MAX), DECODER_BYTES);
    p->draco = view && fits ? sinewi_draco_decode(view->bytes.data, view->bytes.size) : NULL;
    if (p->draco == NULL || sinewi_draco_triangle_count(p->draco) > INT32_MAX / 3 ||
        sinewi_draco_vertex_count(p->draco) > INT32_MAX) {
        sinewi_json_fail(extension, "its compressed data is damaged");
        return;
    }
    p->draco_attributes = sinewi_json_object(extension, "attributes");
    p->desc.index_count = 3 * (int32_t)sinewi_draco_triangle_count(p->draco);
    uint32_t *indices = scratch(p, (size_t)p->desc.index_count, sizeof *indices);
    if (indices != NULL) {
        sinewi_draco_read_indices(p->draco, indices);
    }
    p->desc.indices = indices;
}

static gltf_floats read_draco(primitive_reader *p, const char *name, int least_width, int most_width)
{
    const uint32_t id = (uint32_t)sinewi_json_integer(&p->draco_attributes, name, UINT32_MAX, SINEWI_REQUIRED);
    const sinewi_draco_attribute attribute = sinewi_draco_find(p->draco, id);
    if (attribute.width < least_width || attribute.width > most_width) {
        sinewi_json_fail(&p->draco_attributes, "the compressed data has no fitting %s", name);
    }
    gltf_floats floats = {NULL, (int32_t)sinewi_draco_vertex_count(p->draco), attribute.width};
    floats.values = scratch(p, (size_t)floats.count, (size_t)floats.width * sizeof(float));
    if (floats.values != NULL && !sinewi_draco_read(p->draco, id, floats.values)) {
        sinewi_json_fail(&p->draco_attributes, "the compressed %s is damaged", name);
    }
    if (attribute.integers) {
        sinewi_gltf_normalize(p->reader, &p->attributes, name, floats);
    }
    return floats;
}
#else
static void open_draco(primitive_reader *p, const sinewi_json *extension)
{
    const gltf_reader *reader = p->reader;
    const sinewi_json fallback = sinewi_json_item(
        &reader->root, "accessors", sinewi_json_index(&p->attributes, "POSITION", reader->accessor_count, true));
    if (!sinewi_json_has(&fallback, "bufferView")) {
        sinewi_source_fail(reader->source, SINEW_ERROR_UNSUPPORTED, "%s: sinew was built without Draco",
                           extension->place);
    }
}
#endif

/* An attribute of the primitive or of one of its targets. Its values are NULL when it is absent. */
static gltf_floats read_attribute(primitive_reader *p, const sinewi_json *owner, const char *name, int least_width,
                                  int most_width)
{
    gltf_floats floats = {0};
    if (!gltf_ok(p->reader) || sinewi_json_index(owner, name, p->reader->accessor_count, false) == SINEW_NONE) {
        return floats;
    }
#if defined(SINEWI_HAS_DRACO)
    if (owner == &p->attributes && sinewi_json_has(&p->draco_attributes, name)) {
        floats = read_draco(p, name, least_width, most_width);
    }
#endif
    if (floats.values == NULL) {
        floats = sinewi_gltf_floats(p->reader, owner, name, least_width, most_width);
    }
    if (p->desc.positions != NULL && floats.count != p->desc.vertex_count) {
        sinewi_json_fail(owner, "%s has %d elements, but there are %d vertices", name, floats.count,
                         p->desc.vertex_count);
    }
    floats.values = gltf_ok(p->reader) ? floats.values : NULL;
    return floats;
}

/* For what only affects the look. Exporters do leave NaN in the normals of flat triangles. */
static gltf_floats read_forgivingly(primitive_reader *p, const sinewi_json *owner, const char *name, int least_width,
                                    int most_width)
{
    const gltf_floats floats = read_attribute(p, owner, name, least_width, most_width);
    size_t mended = 0;
    for (size_t i = 0; floats.values != NULL && i < (size_t)floats.count * (size_t)floats.width; i++) {
        if (!isfinite(floats.values[i])) {
            floats.values[i] = 0;
            mended++;
        }
    }
    if (mended > 0) {
        sinewi_json_warn(owner, "%zu numbers of %s are NaN or infinite, and were taken as 0", mended, name);
    }
    return floats;
}

static void read_colors(primitive_reader *p)
{
    const gltf_floats given = read_forgivingly(p, &p->attributes, "COLOR_0", 3, 4);
    float *colors = given.values ? scratch(p, (size_t)given.count, 4 * sizeof(float)) : NULL;
    for (size_t v = 0; colors != NULL && v < (size_t)given.count; v++) {
        colors[4 * v + 3] = 1;
        memcpy(colors + 4 * v, given.values + (size_t)given.width * v, (size_t)given.width * sizeof(float));
    }
    p->desc.colors = colors;
}

static const char *set_name(char name[32], const char *kind, size_t set)
{
    sinewi_format(name, 32, "%s_%zu", kind, set);
    return name;
}

static void read_influences(primitive_reader *p)
{
    char name[32];
    size_t sets = 0;
    while (sinewi_json_has(&p->attributes, set_name(name, "JOINTS", sets)) &&
           sinewi_json_has(&p->attributes, set_name(name, "WEIGHTS", sets))) {
        sets++;
    }
    const size_t vertices = (size_t)p->desc.vertex_count;
    uint32_t *joints = scratch(p, vertices, 4 * sets * sizeof *joints);
    float *weights = scratch(p, vertices, 4 * sets * sizeof *weights);
    for (size_t set = 0; set < sets; set++) {
        const float *set_joints = read_attribute(p, &p->attributes, set_name(name, "JOINTS", set), 4, 4).values;
        const float *set_weights = read_attribute(p, &p->attributes, set_name(name, "WEIGHTS", set), 4, 4).values;
        for (size_t i = 0; joints && weights && set_joints && set_weights && i < 4 * vertices; i++) {
            const size_t at = (i / 4 * sets + set) * 4 + i % 4;
            joints[at] = set_joints[i] >= 0 && set_joints[i] < 1e9F ? (uint32_t)set_joints[i] : UINT32_MAX;
            weights[at] = set_weights[i];
        }
    }
    p->desc.influence_count = (int32_t)(4 * sets);
    p->desc.joints = joints;
    p->desc.weights = weights;
}

static void read_morphs(primitive_reader *p)
{
    const int32_t count = sinewi_json_count(&p->json, "targets");
    const size_t floats = 3 * (size_t)p->desc.vertex_count;
    float *positions = scratch(p, (size_t)count, floats * sizeof(float)), *normals = NULL;
    for (int32_t t = 0; t < count && positions != NULL && gltf_ok(p->reader); t++) {
        const sinewi_json target = sinewi_json_item(&p->json, "targets", t);
        const float *offsets = read_attribute(p, &target, "POSITION", 3, 3).values;
        const float *turns = read_forgivingly(p, &target, "NORMAL", 3, 3).values;
        if (offsets != NULL) {
            memcpy(positions + (size_t)t * floats, offsets, floats * sizeof(float));
        }
        if (turns != NULL &&
            (normals != NULL || (normals = scratch(p, (size_t)count, floats * sizeof(float))) != NULL)) {
            memcpy(normals + (size_t)t * floats, turns, floats * sizeof(float));
        }
    }
    p->desc.morph_count = count;
    p->desc.morph_positions = positions;
    p->desc.morph_normals = normals;
}

/* Which of a strip's, fan's or loop's points is the given corner of the given line or triangle. */
static int64_t point_of(int mode, int64_t shape, int corner, int64_t points)
{
    if (mode == TRIANGLE_FAN) {
        return corner == 2 ? 0 : shape + corner + 1;
    }
    /* Every other triangle of a strip is wound the other way. */
    return mode == TRIANGLE_STRIP && shape % 2 == 1 && corner > 0 ? shape + 3 - corner : (shape + corner) % points;
}

static void read_topology(primitive_reader *p)
{
    sinew_mesh_desc *desc = &p->desc;
    const int mode = p->draco ? TRIANGLES : (int)sinewi_json_integer(&p->json, "mode", TRIANGLE_FAN, TRIANGLES);
    if (p->draco == NULL && sinewi_json_has(&p->json, "indices")) {
        desc->indices = sinewi_gltf_indices(p->reader, &p->json, "indices", &desc->index_count);
    }
    desc->topology = mode == POINTS     ? SINEW_TOPOLOGY_POINTS
                     : mode < TRIANGLES ? SINEW_TOPOLOGY_LINES
                                        : SINEW_TOPOLOGY_TRIANGLES;
    const int corners = 3 - (int)desc->topology;
    const int64_t points = desc->indices ? desc->index_count : desc->vertex_count;
    const bool is_list = mode == POINTS || mode == LINES || mode == TRIANGLES;
    if (is_list && points % corners != 0) {
        sinewi_json_warn(&p->json, "its last %d indices make no whole shape, and were left out",
                         (int)(points % corners));
    }
    const int64_t shapes = is_list             ? points / corners
                           : mode == LINE_LOOP ? points
                                               : SINEWI_MAX(points - corners + 1, 0);
    if (shapes * corners > INT32_MAX) {
        sinewi_json_fail(&p->json, "it has too many indices");
    }
    uint32_t *indices = scratch(p, (size_t)shapes, (size_t)corners * sizeof *indices);
    for (int64_t i = 0; indices != NULL && i < shapes * corners; i++) {
        const int64_t point = is_list ? i : point_of(mode, i / corners, (int)(i % corners), points);
        indices[i] = desc->indices ? desc->indices[point] : (uint32_t)point;
    }
    desc->indices = indices;
    desc->index_count = indices ? (int32_t)(shapes * corners) : 0;
}

static sinew_mesh *read_geometry(primitive_reader *p)
{
    sinewi_source *source = p->reader->source;
    const size_t spent_before = source->decoded_bytes;
    const sinewi_json draco = gltf_extension(&p->json, "KHR_draco_mesh_compression");
    if (draco.value != NULL) {
        open_draco(p, &draco);
    }
    const gltf_floats positions = read_attribute(p, &p->attributes, "POSITION", 3, 3);
    if (positions.values == NULL || positions.count == 0) {
        sinewi_json_warn(&p->json, "it has no positions, and was left out");
        return NULL;
    }
    p->desc.positions = positions.values;
    p->desc.vertex_count = positions.count;
    p->desc.normals = read_forgivingly(p, &p->attributes, "NORMAL", 3, 3).values;
    p->desc.tangents = read_forgivingly(p, &p->attributes, "TANGENT", 4, 4).values;
    p->desc.uvs[0] = read_forgivingly(p, &p->attributes, "TEXCOORD_0", 2, 2).values;
    p->desc.uvs[1] = read_forgivingly(p, &p->attributes, "TEXCOORD_1", 2, 2).values;
    read_colors(p);
    read_influences(p);
    read_morphs(p);
    read_topology(p);
    sinew_mesh *mesh = NULL;
    const size_t made_normals = p->desc.normals ? 0 : (size_t)p->desc.vertex_count;
    /* The mesh copies what was read. */
    if (sinewi_source_borrow(source, source->decoded_bytes - spent_before, 1) &&
        sinewi_source_spend(source, made_normals, 2 * sizeof(sinew_vec3))) {
        sinew_error error;
        const sinew_result result = sinew_mesh_create(p->reader->source->context, &p->desc, &mesh, &error);
        sinewi_source_check(p->reader->source, result, &error, p->json.place);
    }
    return mesh;
}

static bool same_field(const sinewi_json *a, const sinewi_json *b, const char *key)
{
    const json_t *first = json_object_get(a->value, key), *second = json_object_get(b->value, key);
    return first == second || json_equal(first, second);
}

/* Unity and VRM exporters give a mesh one set of vertices, and each of its materials only indices. */
static bool shares_vertices(const primitive_reader *p, const sinewi_json *previous)
{
    return sinewi_json_has(&p->attributes, "NORMAL") && same_field(&p->json, previous, "attributes") &&
           same_field(&p->json, previous, "targets") &&
           gltf_extension(&p->json, "KHR_draco_mesh_compression").value == NULL &&
           gltf_extension(previous, "KHR_draco_mesh_compression").value == NULL;
}

static sinew_mesh *read_indices_only(primitive_reader *p, sinew_mesh *vertices)
{
    p->desc.vertex_count = sinew_mesh_describe(vertices)->vertex_count;
    read_topology(p);
    sinew_mesh *mesh = NULL;
    if (gltf_ok(p->reader)) {
        sinew_error error;
        sinewi_source_check(p->reader->source, sinewi_mesh_reindex(vertices, &p->desc, &mesh, &error), &error,
                            p->json.place);
    }
    return mesh;
}

/* `previous_mesh` is NULL unless the primitive before it made one. */
static gltf_primitive read_primitive(gltf_reader *reader, const sinewi_json *json, const sinewi_json *previous,
                                     sinew_mesh *previous_mesh)
{
    primitive_reader p = {.reader = reader, .json = *json, .attributes = sinewi_json_object(json, "attributes")};
    sinew_mesh_desc_init(&p.desc, sizeof p.desc);
    const int32_t material = sinewi_json_index(json, "material", reader->material_count, false);
    sinew_mesh *mesh =
        previous_mesh && shares_vertices(&p, previous) ? read_indices_only(&p, previous_mesh) : read_geometry(&p);
#if defined(SINEWI_HAS_DRACO)
    sinewi_draco_free(p.draco);
#endif
    sinewi_arena_free(&reader->scratch);
    return (gltf_primitive){.mesh = mesh, .material = material};
}

static bool name_order(const void *first, const void *second)
{
    const char **const *a = first, **const *b = second;
    const int order = strcmp(**a, **b);
    return order != 0 ? order < 0 : *a < *b;
}

/* Curves find their channels by name, so a target with none, or a repeated one, is named by its index. */
static void name_morphs(gltf_reader *reader, const sinewi_json *json, gltf_mesh *mesh)
{
    enum { NAME_SIZE = 24 };
    const json_t *given = json_object_get(json_object_get(json->value, "extras"), "targetNames");
    const size_t count = (size_t)mesh->morph_count;
    const char **names = sinewi_source_allocate(reader->source, &reader->source->arena, count, sizeof *names);
    const char ***sorted = sinewi_source_allocate(reader->source, &reader->scratch, count, sizeof *sorted);
    char *made = sinewi_source_allocate(reader->source, &reader->source->arena, count, NAME_SIZE);
    if (!names || !sorted || !made) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(given, i));
        sinewi_format(made + i * NAME_SIZE, NAME_SIZE, "morph #%zu", i);
        names[i] = name != NULL && name[0] != '\0' ? name : made + i * NAME_SIZE;
        sorted[i] = &names[i];
    }
    sinewi_sort(sorted, count, sizeof *sorted, name_order);
    for (size_t i = count; i-- > 1;) {
        if (strcmp(*sorted[i], *sorted[i - 1]) == 0) {
            *sorted[i] = made + (size_t)(sorted[i] - names) * NAME_SIZE;
        }
    }
    mesh->morph_names = names;
}

const gltf_mesh *sinewi_gltf_mesh(gltf_reader *reader, int32_t index)
{
    gltf_mesh *mesh = &reader->meshes[index];
    if (mesh->read) {
        return mesh;
    }
    mesh->read = true;
    const sinewi_json json = sinewi_json_item(&reader->root, "meshes", index);
    const int32_t count = sinewi_json_count(&json, "primitives");
    mesh->primitives =
        sinewi_source_allocate(reader->source, &reader->source->arena, (size_t)count, sizeof *mesh->primitives);
    while (mesh->primitive_count < count && mesh->primitives != NULL && gltf_ok(reader)) {
        const sinewi_json primitive = sinewi_json_item(&json, "primitives", mesh->primitive_count);
        const int32_t at = mesh->primitive_count++;
        const sinewi_json previous = sinewi_json_item(&json, "primitives", at - 1);
        mesh->primitives[at] =
            read_primitive(reader, &primitive, &previous, at > 0 ? mesh->primitives[at - 1].mesh : NULL);
        mesh->morph_count = SINEWI_MAX(mesh->morph_count, sinewi_json_count(&primitive, "targets"));
    }
    name_morphs(reader, &json, mesh);
    return mesh;
}
