/* A Roblox script that runs out of memory anywhere ends cleanly, and leaves nothing allocated. */
#include "support/support.h"

#include <sinew/script.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRAMES = 3, ATTEMPTS = 100 };

static char path[] = "/tmp/sinew-roblox-XXXXXX";

/* Each pcall lets the script go on with whatever a failure left behind. */
static const char source[] = "local character = game.Players.LocalPlayer.Character\n"
                             "local twin, clip = character:Clone(), Instance.new('CurveAnimation')\n"
                             "twin.Parent = workspace\n"
                             "pcall(function() return twin.Head.Position end)\n"
                             "local rotation = Instance.new('EulerRotationCurve', Instance.new('Folder', clip))\n"
                             "rotation.Name, rotation.Parent.Name = 'Rotation', 'Head'\n"
                             "pcall(function() rotation:X():InsertKey(FloatCurveKey.new(1, 1)) end)\n"
                             "local animation = Instance.new('Animation')\n"
                             "animation.AnimationId = game.AnimationClipProvider:RegisterAnimationClip(clip)\n"
                             "pcall(function() character.Humanoid:LoadAnimation(animation):Play() end)\n"
                             "task.wait()\n"
                             "character.Head:Destroy()\n"
                             "pcall(workspace.Raycast, workspace, Vector3.one * 9, -Vector3.one * 20)\n"
                             "game.TweenService:Create(twin.Head, TweenInfo.new(), { Transparency = 1 }):Play()\n";

static void ignore(void *user, const sinew_script_report *report)
{
    (void)user;
    (void)report;
}

/* Whether the script ran to its end. */
static bool run(void)
{
    sinew_script_desc desc;
    sinew_script_desc_init(&desc, sizeof desc);
    desc.report = ignore;
    desc.recorded = true;
    sinew_script *script;
    sinew_result result = sinew_script_create(context, path, &desc, &script, &error);
    for (int frame = 0; frame < FRAMES && result == SINEW_OK; frame++) {
        result = sinew_script_step(script, &error);
    }
    const bool finished = result == SINEW_OK && sinew_script_failure_count(script) == 0;
    sinew_script_release(script);
    return finished;
}

static void a_refused_allocation_leaks_nothing(void **state)
{
    (void)state;
    const size_t first = allocations.calls, live = allocations.live_bytes;
    REQUIRE(run());
    const size_t count = allocations.calls - first;
    int failures = 0;
    seed_random(7);
    for (int i = 0; i < ATTEMPTS; i++) {
        allocations.failing_call = allocations.calls + 1 + (size_t)random_below((int32_t)count);
        failures += !run();
        assert_int_equal(allocations.live_bytes, live);
    }
    allocations.failing_call = 0;
    REQUIRE(failures > 0);
}

int main(void)
{
    const int file = mkstemp(path);
    if (file < 0 || write(file, source, sizeof source - 1) < 0 || close(file) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {TEST(a_refused_allocation_leaks_nothing)};
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return remove(path) != 0 || failed;
}
