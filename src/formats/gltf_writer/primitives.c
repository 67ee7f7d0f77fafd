/* primitives.c: a shape's vertices. A mesh may hold what glTF forbids, such as normals that are not
 * of unit length, so each attribute is put right on its way out. */
#include "base/rigid.h"
#include "body/solids.h"
#include "formats/gltf_writer/draft.h"

#include <string.h>

typedef struct primitive {
    gltf_draft *draft;
    const sinew_mesh_desc *mesh;
    size_t count; /* Of vertices. */
    json_t *json, *attributes;
} primitive;

static void add_attribute(const primitive *p, const char *name, const void *items, int width, int type)
{
    const int32_t accessor = sinewi_draft_accessor(p->draft, items, p->count, width, type, GLTF_VERTICES);
    sinewi_draft_set(p->draft, p->attributes, name, json_integer(accessor));
}

/* Normals, or with a width of 4, tangents. */
static void add_directions(const primitive *p, const char *name, const float *given, size_t width)
{
    float *fixed = sinewi_draft_allocate(p->draft, p->count, width * sizeof(float));
    for (size_t at = 0; fixed != NULL && at < p->count * width; at += width) {
        sinew_vec3 v = sinewi_vec3_load(given + at);
        if (fabsf(sinewi_vec3_length(v) - 1) > 1e-5F) {
            v = sinewi_vec3_direction(v);
            v = sinewi_vec3_length(v) > 0.5F ? v : (sinew_vec3){width == 4, width == 3, 0};
        }
        memcpy(fixed + at, &v, sizeof v);
        if (width == 4) {
            fixed[at + 3] = given[at + 3] < 0 ? -1 : 1;
        }
    }
    add_attribute(p, name, fixed, (int)width, GLTF_FLOAT);
}

static void add_colors(const primitive *p)
{
    float *colors = sinewi_draft_allocate(p->draft, p->count, 4 * sizeof(float));
    for (size_t i = 0; colors != NULL && i < 4 * p->count; i++) {
        colors[i] = fminf(fmaxf(p->mesh->colors[i], 0), 1);
    }
    add_attribute(p, "COLOR_0", colors, 4, GLTF_FLOAT);
}

/* A joint may appear only once in a vertex, and the weights must sum to 1 as floats. */
static void merge_influences(const primitive *p, size_t vertex, uint16_t *joints, float *weights)
{
    const size_t given = (size_t)p->mesh->influence_count;
    size_t used = 0;
    for (size_t at = vertex * given; at < (vertex + 1) * given && p->mesh->weights[at] > 0; at++) {
        size_t place = 0;
        while (place < used && joints[place] != p->mesh->joints[at]) {
            place++;
        }
        used = SINEWI_MAX(used, place + 1);
        joints[place] = (uint16_t)p->mesh->joints[at];
        weights[place] += p->mesh->weights[at];
        if (p->mesh->joints[at] > UINT16_MAX) {
            sinewi_outfile_fail(&p->draft->sink->out, SINEW_ERROR_LIMIT, "a glTF skin can use at most 65,536 joints");
        }
    }
    double others = 0;
    for (size_t i = 1; i < used; i++) {
        others += weights[i];
    }
    weights[0] = (float)(1 - others);
}

static void add_influences(const primitive *p)
{
    const size_t room = sinewi_round_up((size_t)p->mesh->influence_count, 4);
    uint16_t *joints = sinewi_draft_allocate(p->draft, p->count, (room + 4) * sizeof *joints);
    float *weights = sinewi_draft_allocate(p->draft, p->count, (room + 4) * sizeof *weights);
    if (joints == NULL || weights == NULL) {
        return;
    }
    for (size_t v = 0; v < p->count; v++) {
        merge_influences(p, v, joints + v * room, weights + v * room);
    }
    uint16_t *joint_set = joints + p->count * room;
    float *weight_set = weights + p->count * room;
    for (size_t set = 0; set < room / 4; set++) {
        for (size_t v = 0; v < p->count; v++) {
            memcpy(joint_set + 4 * v, joints + v * room + 4 * set, 4 * sizeof *joints);
            memcpy(weight_set + 4 * v, weights + v * room + 4 * set, 4 * sizeof *weights);
        }
        char name[32];
        sinewi_format(name, sizeof name, "JOINTS_%zu", set);
        add_attribute(p, name, joint_set, 4, GLTF_U16);
        sinewi_format(name, sizeof name, "WEIGHTS_%zu", set);
        add_attribute(p, name, weight_set, 4, GLTF_FLOAT);
    }
}

static void add_indices(const primitive *p)
{
    const size_t count = (size_t)p->mesh->index_count;
    /* An index of 65,535 would restart the primitive. */
    uint16_t *narrow = p->count <= UINT16_MAX ? sinewi_draft_allocate(p->draft, count, sizeof *narrow) : NULL;
    for (size_t i = 0; narrow != NULL && i < count; i++) {
        narrow[i] = (uint16_t)p->mesh->indices[i];
    }
    const int32_t accessor = narrow
                                 ? sinewi_draft_accessor(p->draft, narrow, count, 1, GLTF_U16, GLTF_INDICES)
                                 : sinewi_draft_accessor(p->draft, p->mesh->indices, count, 1, GLTF_U32, GLTF_INDICES);
    sinewi_draft_set(p->draft, p->json, "indices", json_integer(accessor));
    if (p->mesh->topology != SINEW_TOPOLOGY_TRIANGLES) {
        sinewi_draft_set(p->draft, p->json, "mode", json_integer(p->mesh->topology == SINEW_TOPOLOGY_LINES));
    }
}

static void add_morphs(const primitive *p)
{
    for (size_t i = 0; i < (size_t)p->mesh->morph_count; i++) {
        const size_t start = 3 * i * p->count;
        const int32_t offsets =
            sinewi_draft_bounded(p->draft, p->mesh->morph_positions + start, p->count, 3, GLTF_VERTICES);
        json_t *target = json_pack("{si}", "POSITION", offsets);
        if (p->mesh->morph_normals != NULL && !p->mesh->flat_shaded) {
            const int32_t normals =
                sinewi_draft_accessor(p->draft, p->mesh->morph_normals + start, p->count, 3, GLTF_FLOAT, GLTF_VERTICES);
            sinewi_draft_set(p->draft, target, "NORMAL", json_integer(normals));
        }
        sinewi_draft_append(p->draft, p->json, "targets", target);
    }
}

static json_t *write_geometry(gltf_draft *draft, const sinew_mesh_desc *mesh, const sinew_shape *shape, int uv_sets)
{
    json_t *json = json_object();
    const primitive p = {draft, mesh, (size_t)mesh->vertex_count, json, sinewi_draft_member(draft, json, "attributes")};
    sinewi_draft_set(draft, p.attributes, "POSITION",
                     json_integer(sinewi_draft_bounded(draft, mesh->positions, p.count, 3, GLTF_VERTICES)));
    /* Having no normals is how glTF says flat. */
    if (!mesh->flat_shaded) {
        add_directions(&p, "NORMAL", mesh->normals, 3);
        if (mesh->tangents != NULL) {
            add_directions(&p, "TANGENT", mesh->tangents, 4);
        }
    }
    for (int set = 0; set < uv_sets; set++) {
        const float *uvs = mesh->uvs[set] ? mesh->uvs[set] : sinewi_draft_allocate(draft, p.count, 2 * sizeof(float));
        add_attribute(&p, set == 0 ? "TEXCOORD_0" : "TEXCOORD_1", uvs, 2, GLTF_FLOAT);
    }
    if (mesh->colors != NULL) {
        add_colors(&p);
    }
    if (shape->skin != SINEW_NONE) {
        add_influences(&p);
    }
    add_indices(&p);
    if (shape->first_channel != SINEW_NONE) {
        add_morphs(&p);
    }
    return json;
}

/* As many as the mesh has, or its material needs. */
static int count_uv_sets(const sinew_mesh_desc *mesh, const sinew_material *material)
{
    int sets = mesh->uvs[1] ? 2 : mesh->uvs[0] != NULL;
    if (material != NULL) {
        const sinew_texture *const textures[] = {&material->base_color_texture, &material->metallic_roughness_texture,
                                                 &material->normal_texture, &material->occlusion_texture,
                                                 &material->emissive_texture};
        for (size_t i = 0; i < SINEWI_COUNT(textures); i++) {
            sets = textures[i]->image == SINEW_NONE ? sets : SINEWI_MAX(sets, textures[i]->uv_set + 1);
        }
    }
    return sets;
}

json_t *sinewi_draft_primitive(gltf_draft *draft, const sinew_asset *asset, const sinew_shape *shape,
                               const sinew_transform *part)
{
    sinew_error error;
    sinew_mesh *mesh = NULL;
    if (!gltf_draft_ok(draft) ||
        !sinewi_sink_check(draft->sink, sinewi_move_mesh(draft->sink->context, shape->mesh, part, &mesh, &error),
                           &error)) {
        return NULL;
    }
    const int uv_sets = count_uv_sets(sinew_mesh_describe(mesh), sinew_asset_material(asset, shape->material));
    char key[64] = "a moved mesh";
    if (mesh == shape->mesh) {
        sinewi_format(key, sizeof key, "mesh %p %d %d %d", (void *)mesh, uv_sets, shape->skin != SINEW_NONE,
                      shape->first_channel != SINEW_NONE);
    }
    if (mesh != shape->mesh || json_object_get(draft->written, key) == NULL) {
        sinewi_draft_set(draft, draft->written, key, write_geometry(draft, sinew_mesh_describe(mesh), shape, uv_sets));
    }
    sinew_mesh_release(mesh);
    sinewi_arena_free(&draft->scratch);
    json_t *json = json_copy(json_object_get(draft->written, key));
    if (shape->material != SINEW_NONE) {
        sinewi_draft_set(draft, json, "material", json_integer(sinewi_draft_material(draft, asset, shape->material)));
    }
    return json;
}
