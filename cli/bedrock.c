#include "bedrock.h"

#include "print.h"

#include <sinew/bedrock.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct bone_census {
    int64_t player_curves, other_curves;
    int64_t foreign_curves; /* Those of the others that no player has. */
    char others[400];       /* As ", NAME, NAME,". */
} bone_census;

/* What a player wears and holds. */
static bool is_players_extra(const char *bone)
{
    static const char *const extras[] = {"leftItem",   "rightItem",   "left_item", "right_item", "cape",      "hat",
                                         "leftSleeve", "rightSleeve", "jacket",    "leftPants",  "rightPants"};
    bool found = false;
    for (size_t i = 0; i < sizeof extras / sizeof *extras; i++) {
        found |= same_letters(bone, extras[i]);
    }
    return found;
}

static bone_census count_bones(const sinew_asset *asset)
{
    bone_census census = {.others = ","};
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        const sinew_clip *clip = sinew_asset_clip(asset, i);
        for (int32_t c = 0; c < sinew_clip_curve_count(clip); c++) {
            const sinew_curve *curve = sinew_clip_curve(clip, c);
            if (sinew_bedrock_drives_player(curve)) {
                census.player_curves++;
                continue;
            }
            census.other_curves++;
            census.foreign_curves += !is_players_extra(curve->target);
            char entry[64];
            const size_t used = strlen(census.others);
            const int length = snprintf(entry, sizeof entry, ", %s,", curve->target);
            if ((size_t)length < sizeof entry && used + sizeof entry < sizeof census.others &&
                strstr(census.others, entry) == NULL) {
                memcpy(census.others + used, entry + 1, (size_t)length);
            }
        }
    }
    census.others[strlen(census.others) - 1] = '\0';
    return census;
}

exit_status fit_bedrock_clips(const subject *s)
{
    if (!has_format(s->asset, "bedrock") || sinew_asset_clip_count(s->asset) == 0 ||
        (s->rig != NULL && strcmp(sinew_rig_describe(s->rig)->name, "block") != 0)) {
        return EXIT_DONE;
    }
    const bone_census census = count_bones(s->asset);
    if (s->rig == NULL && census.player_curves <= 2 * census.foreign_curves) {
        print_warning(s->path, "no geometry of its name is beside it, so its bones have no places; give --rig a "
                               ".geo.json, a skin or block");
        return EXIT_DONE;
    }
    if (census.other_curves > 0) {
        char message[512];
        (void)snprintf(message, sizeof message, "a block body lacks some of its bones, which were left out:%s",
                       census.others + (census.others[0] == ','));
        print_warning(s->path, message);
    }
    sinew_error error;
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; result == SINEW_OK && i < sinew_asset_clip_count(s->asset); i++) {
        sinew_clip *fitted;
        result = sinew_bedrock_fit_player(sinew_asset_clip(s->asset, i), s->rig, &fitted, &error);
        if (result == SINEW_OK) {
            sinew_asset_set_clip(s->asset, i, fitted);
        }
        sinew_clip_release(fitted);
    }
    return report(result, &error);
}

static bool repeats_after(const sinew_clip *clip, double period)
{
    static const double probes[] = {0.013, 0.377, 0.941, 2.719};
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        const int32_t width = curve->property == SINEW_PROPERTY_ROTATION ? 4 : 3;
        for (size_t p = 0; p < sizeof probes / sizeof *probes; p++) {
            double now[4] = {0}, later[4] = {0};
            curve->function(curve->user, &(sinew_curve_call){sizeof(sinew_curve_call), width, probes[p], now});
            curve->function(curve->user,
                            &(sinew_curve_call){sizeof(sinew_curve_call), width, probes[p] + period, later});
            for (int32_t axis = 0; axis < width; axis++) {
                const double change = later[axis] - now[axis];
                if (fabs(curve->property == SINEW_PROPERTY_EULER ? 2 * sin(change / 2) : change) > 1e-4) {
                    return false;
                }
            }
        }
    }
    return true;
}

static double latest_time(const arguments *args)
{
    double latest = 0;
    for (const char *text = option_value(args, "--time"); text != NULL; text = strchr(text, ',')) {
        text += *text == ',';
        latest = fmax(latest, strtod(text, NULL));
    }
    return latest;
}

exit_status end_endless_clips(const subject *s, const arguments *args)
{
    enum { LONGEST_PERIOD = 30, OTHERWISE = 4 };
    sinew_error error;
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; result == SINEW_OK && i < sinew_asset_clip_count(s->asset); i++) {
        sinew_clip *clip = sinew_asset_clip(s->asset, i);
        if (isfinite(sinew_clip_duration(clip)) || (s->clip != NULL && s->clip != clip)) {
            continue;
        }
        int period = 1;
        while (period <= LONGEST_PERIOD && !repeats_after(clip, period)) {
            period++;
        }
        const double least = period <= LONGEST_PERIOD ? period : OTHERWISE;
        const int32_t markers = sinew_clip_marker_count(clip);
        const double latest = fmax(latest_time(args), markers > 0 ? sinew_clip_marker(clip, markers - 1)->time : 0);
        sinew_clip_desc desc = *sinew_clip_describe(clip);
        desc.duration = least * fmax(ceil(latest / least), 1);
        result = sinew_clip_configure(clip, &desc, &error);
        if (period > LONGEST_PERIOD && strcmp(args->command->name, "convert") == 0) {
            char message[256];
            (void)snprintf(message, sizeof message,
                           "\"%.120s\" has no end and does not repeat; it was cut at %g s, and --trim says otherwise",
                           desc.name, desc.duration);
            print_warning(s->path, message);
        }
    }
    return report(result, &error);
}
