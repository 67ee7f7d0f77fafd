/* retarget.c: how long retargeting takes, and how like its source the result is, for every pair of
 * the bodies named.
 *
 *     bench-retarget FILE[=CLIP]...
 *
 * A FILE may be a built-in body. One with no clip, or with "=", is only a target. */
#include "../tests/support/likeness.h"
#include "bench.h"

#include <sinew/load.h>
#include <sinew/rig_choice.h>

#include <string.h>

typedef struct body {
    const char *name;
    sinew_asset *asset;
    sinew_rig *rig;
    sinew_clip *clip;
} body;

static body open_body(sinew_context *context, char *argument)
{
    char *clip = strrchr(argument, '=');
    if (clip != NULL) {
        *clip++ = '\0';
    }
    body b = {strrchr(argument, '/') ? strrchr(argument, '/') + 1 : argument, NULL, NULL, NULL};
    if (sinew_builtin_create(context, argument, &b.asset, NULL) != SINEW_OK) {
        must(sinew_asset_load(context, argument, NULL, &b.asset, &error));
    }
    b.clip = clip == NULL ? sinew_asset_clip(b.asset, 0) : sinew_asset_find_clip(b.asset, clip, &error);
    must(clip != NULL && *clip != '\0' && b.clip == NULL ? SINEW_ERROR_NOT_FOUND : SINEW_OK);
    sinew_asset *owner = NULL;
    int32_t rig = 0;
    must(b.clip ? sinew_clip_choose_body(b.clip, b.asset, &owner, &rig, &error) : SINEW_OK);
    b.rig = sinew_rig_retain(sinew_asset_rig(owner ? owner : b.asset, rig));
    sinew_asset_release(owner);
    return b;
}

static likeness retarget(const body *from, const body *to, bool plant_feet, double *seconds)
{
    sinew_retarget_desc desc;
    sinew_retarget_desc_init(&desc, sizeof desc);
    desc.plant_feet = plant_feet;
    desc.whole_body = true;
    sinew_clip *made;
    const double start = seconds_now();
    must(sinew_clip_retarget(from->clip, from->rig, to->rig, &desc, &made, &error));
    *seconds = seconds_now() - start;
    const likeness l = measure_likeness((sinew_rig *[]){from->rig, to->rig}, (sinew_clip *[]){from->clip, made}, 47);
    sinew_clip_release(made);
    return l;
}

int main(int argc, char **argv)
{
    sinew_context *context = lone_context();
    body *bodies = calloc((size_t)argc, sizeof *bodies);
    must(bodies ? SINEW_OK : SINEW_ERROR_MEMORY);
    for (int i = 1; i < argc; i++) {
        bodies[i] = open_body(context, argv[i]);
    }
    printf("%-34s %-20s %11s %11s %11s %7s %6s %9s %10s\n", "source", "target", "limbs", "spine", "facing", "lowest",
           "slide", "unplanted", "ms/second");
    for (const body *from = bodies + 1; from < bodies + argc; from++) {
        for (const body *to = bodies + 1; from->clip != NULL && to < bodies + argc; to++) {
            bool repeated = strcmp(to->name, from->name) == 0;
            for (const body *earlier = bodies + 1; earlier < to; earlier++) {
                repeated |= strcmp(to->name, earlier->name) == 0;
            }
            if (repeated) {
                continue;
            }
            double seconds;
            const likeness loose = retarget(from, to, false, &seconds), l = retarget(from, to, true, &seconds);
            printf("%-19.19s %-14.14s %-20.20s %5.1f %5.1f %5.1f %5.1f %5.1f %5.1f %7.3f %6.2f %9.2f %10.2f\n",
                   from->name, sinew_clip_describe(from->clip)->name, to->name, l.limbs.mean, l.limbs.worst,
                   l.spine.mean, l.spine.worst, l.facing.mean, l.facing.worst, l.lowest_foot, l.slide, loose.slide,
                   1000 * seconds / sinew_clip_duration(from->clip));
        }
    }
    for (int i = 1; i < argc; i++) {
        sinew_rig_release(bodies[i].rig);
        sinew_asset_release(bodies[i].asset);
    }
    free(bodies);
    sinew_context_release(context);
    return 0;
}
