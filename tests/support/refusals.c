#include "support/refusals.h"

#include "asset/identity.h"

#include <stdio.h>
#include <string.h>

uint64_t (*watched)(void);

static uint64_t digest_before;
static const unsigned char *soiled;
static size_t soiled_size;
static unsigned char field_before[sizeof(sinew_mat4)];

int close_refusals(void **state)
{
    watched = NULL;
    return close_figures(state);
}

uint64_t animator_digest(const sinew_animator *animator)
{
    static uint8_t bytes[1 << 14];
    size_t size = 0;
    REQUIRE(animator == NULL || sinew_animator_save(animator, bytes, sizeof bytes, &size, NULL) == SINEW_OK);
    return sinewi_hash_bytes(0, bytes, size);
}

/* Not the clip's identity, which is remembered, and so would hide an edit that was left half done. */
uint64_t clip_digest(const sinew_clip *clip)
{
    if (clip == NULL) {
        return 0;
    }
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    const double settings[] = {desc->loop, desc->priority, sinew_clip_duration(clip)};
    uint64_t hash = sinewi_hash_bytes(sinewi_clip_motion_identity(clip), settings, sizeof settings);
    for (int32_t i = 0; i < sinew_clip_marker_count(clip); i++) {
        const sinew_marker *marker = sinew_clip_marker(clip, i);
        hash = sinewi_hash_text(sinewi_hash_text(sinewi_hash_number(hash, marker->time), marker->name), marker->value);
    }
    return sinewi_hash_text(hash, desc->name);
}

static uint64_t digest_now(void)
{
    return watched ? watched() : 0;
}

void before_call(void)
{
    error = (sinew_error){0};
    soiled_size = 0;
    digest_before = digest_now();
}

void after_failure(sinew_result got, sinew_result want, const char *words, const char *file, int line)
{
    check_result(got, want, words, file, line);
    if (words != NULL && error.code != want) {
        fail_at(file, line, "the error's code is not the result");
    }
    for (size_t i = 0; i < soiled_size; i++) {
        if (soiled[i] != 0) {
            fail_at(file, line, "it failed, and left its output set");
        }
    }
    if (digest_now() != digest_before) {
        fail_at(file, line, "it failed, and changed something");
    }
}

bool ran_out(sinew_result got, const char *file, int line)
{
    if (got != SINEW_OK) {
        after_failure(got, SINEW_ERROR_MEMORY, NULL, file, line);
    }
    return got != SINEW_OK;
}

static struct {
    size_t nth, live_bytes;
    int restarts;
} famine;

void refuse_another_allocation(void)
{
    before_call();
    famine.live_bytes = allocations.live_bytes;
    allocations.failing_call = allocations.calls + ++famine.nth;
}

bool went_hungry(sinew_result got, const char *file, int line)
{
    const bool refused = allocations.calls >= allocations.failing_call;
    const bool kept_some = allocations.live_bytes != famine.live_bytes;
    allocations.failing_call = 0;
    if (!ran_out(got, file, line)) {
        famine.nth = 0;
        famine.restarts = 0;
        return false;
    }
    /* Room that was kept is not asked for again, so the count starts afresh. Only a leak would do so for ever. */
    famine.nth = kept_some ? 0 : famine.nth;
    famine.restarts += kept_some;
    if (!refused || famine.restarts > 100) {
        fail_at(file, line, refused ? "it leaks when it fails" : "it ran out of memory that it was given");
    }
    return true;
}

void soil(void *place, size_t size)
{
    soiled = memset(place, 0x55, size);
    soiled_size = size;
}

void set_aside(const void *place, size_t size)
{
    REQUIRE(size <= sizeof field_before);
    memcpy(field_before, place, size);
}

void put_back(void *place, size_t size)
{
    memcpy(place, field_before, size);
}

void sweep_allocations(void (*prepare)(void), uint64_t (*work)(void))
{
    sinew_context *const outer = context;
    const size_t live_before = allocations.live_bytes;
    uint64_t expected = 0;
    bool refused = true;
    for (size_t nth = 0; refused; nth++) {
        context = make_context(SINEW_SIMD_BEST, 1);
        seed_random(1);
        prepare();
        allocations.failing_call = nth > 0 ? allocations.calls + nth : 0;
        const uint64_t outcome = work();
        refused = allocations.calls >= allocations.failing_call;
        allocations.failing_call = 0;
        const uint64_t digest = sinewi_hash_word(outcome, digest_now());
        expected = nth == 0 ? digest : expected;
        if (digest != expected) {
            fail_at(__FILE__, __LINE__, "refusing allocation %zu changed the outcome", nth);
        }
        REQUIRE(refused || nth > 1);
        release_kept();
        sinew_context_release(context);
        context = outer;
        assert_int_equal(allocations.live_bytes, live_before);
    }
}

const char *long_name(int number)
{
    static char name[600];
    (void)snprintf(name, sizeof name, "%0*d", (int)sizeof name - 1, number);
    return name;
}

sinew_mesh_desc full_triangle(void)
{
    static const float numbers[12] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0.5F, 0.5F, 1};
    static const float weights[6] = {0.75F, 0.25F, 1, 0, 0.5F, 0.5F};
    static const uint32_t joints[6] = {0, 1, 1, 0, 1, 2};
    DESC(sinew_mesh_desc, desc);
    desc.vertex_count = 3;
    desc.influence_count = 2;
    desc.morph_count = 1;
    desc.positions = desc.tangents = desc.uvs[0] = desc.uvs[1] = desc.colors = numbers;
    desc.morph_positions = desc.morph_normals = numbers;
    desc.weights = weights;
    desc.joints = joints;
    return desc;
}

sinew_mesh *mesh_of(sinew_mesh_desc desc)
{
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    return kept(mesh);
}

sinew_rig *foreign_rig(void)
{
    sinew_context *const own = context;
    context = make_context(SINEW_SIMD_BEST, 1);
    sinew_rig *rig = simple_rig();
    sinew_context_release(context);
    context = own;
    return rig;
}

sinew_clip *foreign_clip(void)
{
    sinew_context *const own = context;
    context = make_context(SINEW_SIMD_BEST, 1);
    sinew_clip *clip = slide_clip("arm", 0, 1, 1);
    sinew_context_release(context);
    context = own;
    return clip;
}
