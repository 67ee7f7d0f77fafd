/* pack.c: runs the packer's stages, more strictly each time, until the tolerance is met. */
#include "base/error.h"
#include "playback/packer.h"

#include <float.h>

enum { MOST_TRIES = 4, SPARE_KNOTS = 1 << 17, MOST_FUNCTION_KNOTS = 1 << 22 };

/* The error is measured at some times and not all, so it must clear the tolerance by a margin. */
static const double accepted_share = 0.8;

/* NULL when out of memory. */
static sinewi_packing *try_packing(sinewi_packer *packer, double strictness)
{
    sinewi_packing *packing = sinewi_packing_create(packer->clip, packer->rig);
    if (packing == NULL) {
        return NULL;
    }
    packer->spare_knots = SPARE_KNOTS;
    packing->follows_rest = sinewi_clip_follows_rest(packer->clip);
    bool done = sinewi_share_budget(packer, strictness);
    for (int32_t i = 0; done && i < packer->rig->block_count * SINEWI_PART_COUNT; i++) {
        done = sinewi_fit_part(packer, &packer->fits[i]);
    }
    double error = 0;
    done = done && sinewi_encode(packer, packing) && sinewi_measure(packer, packing, &error);
    packing->report.tolerance = (float)packer->tolerance;
    packing->report.error = (float)fmin(error, FLT_MAX);
    return sinewi_keep_if_ok(packing, done ? SINEW_OK : SINEW_ERROR_MEMORY);
}

static sinew_result pack(sinewi_packer *packer, sinewi_packing **out_packing, sinew_error *error)
{
    const sinew_rig *rig = packer->rig;
    for (int32_t i = 0; i < rig->block_count * SINEWI_PART_COUNT; i++) {
        sinewi_fit *fit = &packer->fits[i];
        fit->block = i / SINEWI_PART_COUNT;
        fit->part = (sinewi_part)(i % SINEWI_PART_COUNT);
        fit->rows = sinewi_rows_in(rig, fit->block, fit->part);
    }
    const int32_t unmatched = sinewi_drivers_match(packer->clip, rig, packer->drivers);
    if (!sinewi_find_moving_extent(packer)) {
        return SINEWI_NO_MEMORY(error);
    }
    packer->tolerance = packer->tolerance > 0 ? packer->tolerance : packer->extent / 6000;
    packer->reach = packer->reach > 0 ? packer->reach : packer->extent / 20;
    double strictness = 1;
    for (int tries = 1;; tries++) {
        sinewi_packing *packing = try_packing(packer, strictness);
        if (packing == NULL) {
            return SINEWI_NO_MEMORY(error);
        }
        if (packer->bad_slot != SINEW_NONE) {
            sinewi_release(packing);
            return SINEWI_FAIL(error, SINEW_ERROR_DATA, "clip \"%s\": \"%s\" is NaN or infinite at %g s",
                               packer->clip->desc.name, sinewi_slot_name(rig, packer->bad_slot), packer->bad_time);
        }
        const double excess = packing->report.error / (accepted_share * packer->tolerance);
        if (excess <= 1 || tries == MOST_TRIES) {
            packing->report.unmatched_curve_count = unmatched;
            *out_packing = packing;
            return SINEW_OK;
        }
        strictness *= 1.5 * fmin(excess, 16);
        sinewi_release(packing);
    }
}

static int32_t count_functions(const sinew_clip *clip)
{
    int32_t count = 0;
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        count += sinew_clip_curve(clip, i)->function != NULL;
    }
    return count;
}

sinew_result sinewi_pack(const sinew_clip *clip, const sinew_rig *rig, const sinew_pack_desc *desc,
                         sinewi_packing **out_packing, sinew_error *error)
{
    sinewi_packer packer = {.context = rig->object.context,
                            .clip = clip,
                            .rig = rig,
                            .duration = sinew_clip_duration(clip),
                            .tolerance = desc->tolerance,
                            .reach = desc->reach,
                            .compact = desc->compact,
                            .scratch = {rig->object.context, NULL},
                            .bad_slot = SINEW_NONE};
    if (isinf(packer.duration)) {
        return SINEWI_REFUSE(error, "clip \"%s\" has no end; give it a duration with sinew_clip_configure()",
                             clip->desc.name);
    }
    if (count_functions(clip) * packer.duration * SINEWI_FUNCTION_KNOTS_PER_SECOND > MOST_FUNCTION_KNOTS) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "clip \"%s\" is %g s long, so its functions take more than %d keys; trim it",
                           clip->desc.name, packer.duration, MOST_FUNCTION_KNOTS);
    }
    const int32_t fit_count = rig->block_count * SINEWI_PART_COUNT;
    packer.drivers = SINEWI_NEW(&packer.scratch, sinewi_drivers, sinewi_slot_count(rig));
    packer.budget = sinewi_arena_allocate(&packer.scratch, (size_t)sinewi_slot_count(rig), sizeof *packer.budget);
    packer.fits = SINEWI_NEW(&packer.scratch, sinewi_fit, fit_count);
    const sinew_result result =
        packer.drivers && packer.budget && packer.fits ? pack(&packer, out_packing, error) : SINEWI_NO_MEMORY(error);
    for (int32_t i = 0; packer.fits != NULL && i < fit_count; i++) {
        SINEWI_FREE_ARRAY(packer.context, packer.fits[i].knots);
    }
    sinewi_arena_free(&packer.scratch);
    return result;
}
