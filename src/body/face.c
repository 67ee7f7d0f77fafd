/* face.c: eyes, brows and a mouth, as flat strips on a part's front. Each morph target is the face
 * drawn again with one control at 1. Across and up run from -1 to 1, and the body's left is -X. */
#include "base/error.h"
#include "base/memory.h"
#include "base/rigid.h"
#include "body/solids.h"

/* A control that comes in a pair has the left one first. */
enum {
    EYE_CLOSED = 0,
    BROW_LOWERER = 2,
    INNER_BROW_RAISER = 4,
    OUTER_BROW_RAISER = 6,
    LIP_CORNER_PULLER = 8,
    LIP_CORNER_DOWN = 10,
    EYES_LOOK_ASIDE = 12,
    MOUTH_ASIDE = 14,
    EYES_LOOK_UP = 16,
    EYES_LOOK_DOWN,
    JAW_DROP,
    PUCKER,
    SHOWN_COUNT
};

#define PAIR(name) "Left" name, "Right" name
/* clang-format off */
const char *const sinewi_face_controls[SINEWI_FACE_CONTROL_COUNT] = {
    PAIR("EyeClosed"), PAIR("BrowLowerer"), PAIR("InnerBrowRaiser"), PAIR("OuterBrowRaiser"),
    PAIR("LipCornerPuller"), PAIR("LipCornerDown"), "EyesLookLeft", "EyesLookRight", "MouthLeft", "MouthRight",
    "EyesLookUp", "EyesLookDown", "JawDrop", "Pucker",

    PAIR("CheekPuff"), PAIR("CheekRaiser"), PAIR("Dimpler"), PAIR("EyeUpperLidRaiser"), PAIR("LipStretcher"),
    PAIR("LowerLipDepressor"), PAIR("NoseWrinkler"), PAIR("UpperLipRaiser"), "ChinRaiser", "ChinRaiserUpperLip",
    "Corrugator", "FlatPucker", "Funneler", "JawLeft", "JawRight", "LipPresser", "LipsTogether", "LowerLipSuck",
    "TongueDown", "TongueOut", "TongueUp", "UpperLipSuck"};
/* clang-format on */

enum { STRIPS = 5, COLUMNS = 13, VERTICES = 2 * STRIPS * COLUMNS, INDICES = 6 * STRIPS * (COLUMNS - 1) };

/* An upright slice through a strip. */
typedef struct slice {
    float across, low, high;
} slice;

/* In each of these, `t` runs from -1 to 1 toward +X, and `bulge` is the half circle over it. */
static slice eye(const float *controls, int right, float t, float bulge)
{
    const float open = 1 - controls[EYE_CLOSED + right];
    const float aside = 0.09F * (controls[EYES_LOOK_ASIDE + 1] - controls[EYES_LOOK_ASIDE]);
    const float middle =
        0.14F + 0.06F * (controls[EYES_LOOK_UP] - controls[EYES_LOOK_DOWN]) - 0.05F * bulge * (1 - open);
    const float half = bulge * (0.025F + 0.145F * open);
    return (slice){(right ? 0.31F : -0.31F) + aside + t * (0.13F - 0.03F * open), middle - half, middle + half};
}

static slice brow(const float *controls, int right, float t, float bulge)
{
    const float outer = (1 + (right ? t : -t)) / 2;
    const float middle = 0.42F + 0.03F * (1 - t * t) - (0.13F - 0.1F * outer) * controls[BROW_LOWERER + right] +
                         0.1F * (1 - outer) * controls[INNER_BROW_RAISER + right] +
                         0.1F * outer * controls[OUTER_BROW_RAISER + right];
    return (slice){(right ? 0.32F : -0.32F) + 0.14F * t, middle - 0.025F * bulge, middle + 0.025F * bulge};
}

static slice mouth(const float *controls, float t, float bulge)
{
    const int right = t > 0;
    const float pulled = controls[LIP_CORNER_PULLER + right], puckered = controls[PUCKER];
    const float lift = 0.15F + 0.1F * pulled - 0.3F * controls[LIP_CORNER_DOWN + right] - 0.13F * puckered;
    const float half_width = 0.37F + 0.08F * pulled - 0.24F * puckered - 0.05F * controls[JAW_DROP];
    const float middle = -0.34F + lift * t * t, half = bulge * (0.045F + 0.04F * puckered);
    return (slice){t * half_width + 0.12F * (controls[MOUTH_ASIDE + 1] - controls[MOUTH_ASIDE]),
                   middle - half - 0.18F * bulge * controls[JAW_DROP],
                   middle + half + 0.08F * bulge * controls[JAW_DROP]};
}

static sinew_vec3 project(sinew_solid solid, sinew_vec3 half, float across, float up)
{
    /* Features keep their proportions on a part that is wider than it is tall, or taller. */
    const float size = fminf(half.x, half.y);
    const float x = across * size / half.x, y = up * size / half.y;
    const float inside = solid == SINEW_SOLID_BALL ? x * x + y * y : solid == SINEW_SOLID_HEAD ? x * x : 0;
    return (sinew_vec3){across * size, up * size, -half.z * sqrtf(1 - inside) - 0.015F * size};
}

static void draw(sinew_solid solid, sinew_vec3 half, const float *controls, sinew_vec3 *positions)
{
    for (int strip = 0; strip < STRIPS; strip++) {
        for (int column = 0; column < COLUMNS; column++) {
            /* The columns crowd toward the ends, where the outline turns fastest. */
            const float even = 2 * (float)column / (COLUMNS - 1) - 1;
            const float t = even * (3 - even * even) / 2, bulge = sqrtf(1 - t * t);
            const slice s = strip < 2   ? eye(controls, strip, t, bulge)
                            : strip < 4 ? brow(controls, strip - 2, t, bulge)
                                        : mouth(controls, t, bulge);
            *positions++ = project(solid, half, s.across, s.low);
            *positions++ = project(solid, half, s.across, s.high);
        }
    }
}

sinew_result sinewi_face_mesh(sinew_context *context, sinew_solid solid, sinew_vec3 dimensions, bool with_morphs,
                              sinew_mesh **out_mesh, sinew_error *error)
{
    const size_t count = (size_t)(2 + SHOWN_COUNT) * VERTICES;
    sinew_vec3 *positions = sinewi_allocate(context, count, sizeof *positions);
    if (positions == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_vec3 *normals = positions + VERTICES, *morphs = normals + VERTICES;
    const sinew_vec3 half = sinewi_vec3_scale(dimensions, 0.5F);
    float controls[SHOWN_COUNT] = {0};
    draw(solid, half, controls, positions);
    for (int control = 0; control < SHOWN_COUNT; control++) {
        controls[control] = 1;
        draw(solid, half, controls, morphs + control * VERTICES);
        controls[control] = 0;
    }
    for (int v = 0; v < SHOWN_COUNT * VERTICES; v++) {
        morphs[v] = sinewi_vec3_subtract(morphs[v], positions[v % VERTICES]);
        normals[v % VERTICES] = (sinew_vec3){0, 0, -1};
    }
    uint32_t indices[INDICES];
    for (uint32_t i = 0; i < INDICES; i++) {
        static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
        const uint32_t quad = i / 6;
        indices[i] = 2 * (quad + quad / (COLUMNS - 1)) + corners[i % 6];
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = VERTICES;
    desc.index_count = INDICES;
    desc.indices = indices;
    desc.positions = &positions->x;
    desc.normals = &normals->x;
    desc.morph_count = with_morphs ? SHOWN_COUNT : 0;
    desc.morph_positions = with_morphs ? &morphs->x : NULL;
    const sinew_result result = sinew_mesh_create(context, &desc, out_mesh, error);
    sinewi_free(context, positions, count, sizeof *positions);
    return result;
}
