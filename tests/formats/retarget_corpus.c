#include "support/likeness.h"
#include "support/person.h"

#include <sinew/rig_choice.h>

/* Loading takes most of the time, so each file is kept until close_bodies(). */
static struct {
    const char *name;
    sinew_asset *asset;
} opened[16];

static sinew_asset *open_body(const char *name)
{
    size_t i = 0;
    while (opened[i].name != NULL && strcmp(opened[i].name, name) != 0) {
        i++;
    }
    if (opened[i].name == NULL && strchr(name, '/') == NULL) {
        opened[i].asset = builtin(name);
    } else if (opened[i].name == NULL) {
        char path[128];
        (void)snprintf(path, sizeof path, "corpus/%s", name);
        OK(sinew_asset_load(context, shared_path(path), NULL, &opened[i].asset, &error));
    }
    opened[i].name = name;
    return opened[i].asset;
}

static void close_bodies(void)
{
    for (size_t i = 0; i < COUNT(opened); i++) {
        sinew_asset_release(opened[i].asset);
    }
    memset(opened, 0, sizeof opened);
}

static void real_pairs_are_alike(void **state)
{
    (void)state;
    static const char *const pairs[][3] = {{"mocap/cmu_01_01.bvh", NULL, "r15"},
                                           {"mocap/cmu_01_01.bvh", NULL, "block"},
                                           {"mocap/cmu_131_03.bvh", NULL, "gltf/Mannequin.glb"},
                                           {"gltf/Mannequin.glb", "Walk_Loop", "gltf/Knight.glb"},
                                           {"gltf/Mannequin.glb", "Sword_Attack", "gltf/Knight.glb"},
                                           {"gltf/Knight.glb", "Running_A", "r15"},
                                           {"gltf/Knight.glb", "Walking_A", "r6"},
                                           {"roblox/r15_bow.rbxm", NULL, "gltf/Mannequin.glb"},
                                           {"gltf/RobotExpressive.glb", "Walking", "gltf/CesiumMan.glb"},
                                           {"gltf/CesiumMan.glb", NULL, "gltf/RobotExpressive.glb"}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        sinew_asset *file = open_body(pairs[i][0]), *target = open_body(pairs[i][2]), *source;
        sinew_clip *clips[2] = {pairs[i][1] ? sinew_asset_find_clip(file, pairs[i][1], NULL)
                                            : sinew_asset_clip(file, 0)};
        int32_t index;
        OK(sinew_clip_choose_body(clips[0], file, &source, &index, &error));
        sinew_rig *rigs[2] = {sinew_asset_rig(source, index), sinew_asset_rig(target, 0)};
        OK(sinew_clip_retarget(clips[0], rigs[0], rigs[1], NULL, &clips[1], &error));
        const likeness l = measure_likeness(rigs, clips, 23);
        if (!(l.limbs.mean < 4 && l.limbs.worst < 15 && l.spine.mean < 15 && l.spine.worst < 22 && l.facing.mean < 18 &&
              l.facing.worst < 25 && fabs(l.lowest_foot) < 0.1)) {
            fail_at(__FILE__, __LINE__, "%s on %s: limbs %g/%g, spine %g/%g, facing %g/%g, foot %g", pairs[i][0],
                    pairs[i][2], l.limbs.mean, l.limbs.worst, l.spine.mean, l.spine.worst, l.facing.mean,
                    l.facing.worst, l.lowest_foot);
        }
        sinew_clip_release(clips[1]);
        sinew_asset_release(source);
    }
    close_bodies();
}

static void to_itself_and_mirrored_twice_change_nothing(void **state)
{
    (void)state;
    static const char *const files[] = {"gltf/Knight.glb", "gltf/RobotExpressive.glb", "gltf/CesiumMan.glb",
                                        "gltf/Fox.glb", "mocap/cmu_85_02.bvh"};
    for (size_t i = 0; i < COUNT(files); i++) {
        sinew_asset *file = open_body(files[i]);
        sinew_rig *rig = sinew_asset_rig(file, 0);
        sinew_clip *clip = sinew_asset_clip(file, 0), *same, *image, *twice;
        OK(sinew_clip_retarget(clip, rig, rig, NULL, &same, &error));
        OK(sinew_clip_mirror(clip, rig, &image, &error));
        OK(sinew_clip_mirror(image, rig, &twice, &error));
        for (int step = 1; step < 6; step++) {
            NEAR(clip_gap(rig, clip, step * 0.17, same, step * 0.17), 0, 1e-7);
            NEAR(clip_gap(rig, clip, step * 0.17, twice, step * 0.17), 0, 5e-4 * fmax(1, sinew_rig_extent(rig) / 20));
            REQUIRE(clip_gap(rig, clip, step * 0.17, image, step * 0.17) > 0.01);
            for (int role = SINEW_ROLE_LEFT_UPPER_LEG; role <= SINEW_ROLE_LEFT_FOOT; role++) {
                const sinew_vec3 left = role_place(rig, clip, step * 0.17, (sinew_role)role),
                                 right = role_place(rig, image, step * 0.17, (sinew_role)(role + 4));
                VEC3_NEAR(right, -left.x, left.y, left.z, 0.05);
            }
        }
        sinew_clip_release(same);
        sinew_clip_release(image);
        sinew_clip_release(twice);
    }
    close_bodies();
}

int main(void)
{
    if (shared_path("") == NULL) {
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {TEST(real_pairs_are_alike), TEST(to_itself_and_mirrored_twice_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
