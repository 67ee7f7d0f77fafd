#include "edit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option edit_options[] = {
    {"--name", "NAME", "rename a clip; this and those below edit the --add before them, or else the input's clips",
     true},
    {"--trim", "START:END", "keep that part, in seconds; either may be left out", true},
    {"--drop-joint", "NAME", "remove a joint's or a channel's keys; * stands for any text; may be repeated", true},
    {"--close-loop", "S", "add that many seconds, in which it goes back to its first pose", true},
    {"--loop", NULL, "make it repeat", true},
    {"--once", NULL, "make it play once", true},
    {"--hold", NULL, "make it keep its last pose", true},
    {"--priority", "NAME", "Core, Idle, Movement, Action, Action2, Action3 or Action4", true},
    {"--marker", "TIME:NAME[=VALUE]", "add a marker, at seconds into the trimmed clip; may be repeated", true},
    {0}};

static exit_status trim(sinew_asset *asset, int32_t index, const arguments *edits)
{
    const char *text = option_value(edits, "--trim");
    if (text == NULL) {
        return EXIT_DONE;
    }
    char *colon, *rest = NULL;
    const double start = strtod(text, &colon);
    const double end = *colon == ':' && colon[1] != '\0' ? strtod(colon + 1, &rest) : HUGE_VAL;
    if (*colon != ':' || (rest != NULL && *rest != '\0') || !(start >= 0 && start <= end)) {
        return usage_error(edits, "--trim must be two times in order, such as 0.5:2, 0.5: or :2");
    }
    sinew_clip *cut;
    sinew_error error;
    const sinew_result result = sinew_clip_trim(sinew_asset_clip(asset, index), start, end, &cut, &error);
    if (result == SINEW_OK) {
        sinew_asset_set_clip(asset, index, cut);
    }
    sinew_clip_release(cut);
    return report(result, &error);
}

static exit_status close_loop(sinew_asset *asset, int32_t index, const arguments *edits)
{
    double seconds = 0;
    if (!number_option(edits, "--close-loop", 0.001, 1000, &seconds)) {
        return EXIT_USAGE;
    }
    if (seconds == 0) {
        return EXIT_DONE;
    }
    sinew_clip *closed;
    sinew_error error;
    const sinew_result result = sinew_clip_close_loop(sinew_asset_clip(asset, index), seconds, &closed, &error);
    if (result == SINEW_OK) {
        sinew_asset_set_clip(asset, index, closed);
    }
    sinew_clip_release(closed);
    return report(result, &error);
}

/* From every clip from `first` on. A clip keeps its length, even if the joint had its last key. */
static exit_status drop_joint(sinew_asset *asset, int32_t first, const char *pattern)
{
    sinew_error error = {SINEW_ERROR_NOT_FOUND, ""};
    bool found = false;
    for (int32_t i = first; i < sinew_asset_clip_count(asset); i++) {
        sinew_clip *clip = sinew_asset_clip(asset, i);
        sinew_clip_desc desc = *sinew_clip_describe(clip);
        desc.duration = isinf(sinew_clip_duration(clip)) ? desc.duration : sinew_clip_duration(clip);
        if (sinew_clip_configure(clip, &desc, &error) != SINEW_OK) {
            return report(error.code, &error);
        }
        for (int32_t c = sinew_clip_curve_count(clip); c-- > 0;) {
            const char *target = sinew_clip_curve(clip, c)->target;
            found |= matches_pattern(pattern, target) && sinew_clip_remove_curve(clip, c) == SINEW_OK;
        }
    }
    (void)snprintf(error.message, sizeof error.message,
                   "--drop-joint: no clip has keys for \"%.200s\"; 'sinew info' lists the joints", pattern);
    return report(found ? SINEW_OK : SINEW_ERROR_NOT_FOUND, &error);
}

static bool read_priority(const char *text, sinew_priority *out_priority)
{
    for (sinew_priority priority = SINEW_PRIORITY_CORE; sinew_priority_name(priority) != NULL; priority++) {
        if (same_letters(text, sinew_priority_name(priority))) {
            *out_priority = priority;
            return true;
        }
    }
    return false;
}

static exit_status configure(sinew_clip *clip, const arguments *edits)
{
    static const char *const loops[] = {
        [SINEW_LOOP_REPEAT] = "--loop", [SINEW_LOOP_ONCE] = "--once", [SINEW_LOOP_HOLD] = "--hold"};
    sinew_clip_desc desc = *sinew_clip_describe(clip);
    int loop_count = 0;
    for (sinew_loop loop = SINEW_LOOP_REPEAT; loop <= SINEW_LOOP_HOLD; loop++) {
        loop_count += has_option(edits, loops[loop]);
        desc.loop = has_option(edits, loops[loop]) ? loop : desc.loop;
    }
    if (loop_count > 1) {
        return usage_error(edits, "give a clip only one of --loop, --once and --hold");
    }
    if (has_option(edits, "--priority") && !read_priority(option_value(edits, "--priority"), &desc.priority)) {
        return usage_error(edits, "--priority must be Core, Idle, Movement, Action, Action2, Action3 or Action4");
    }
    desc.name = has_option(edits, "--name") ? option_value(edits, "--name") : desc.name;
    sinew_error error;
    return report(sinew_clip_configure(clip, &desc, &error), &error);
}

static exit_status add_marker(sinew_clip *clip, const arguments *edits, const char *text)
{
    sinew_marker marker;
    sinew_marker_init(&marker, sizeof marker);
    char *colon;
    marker.time = strtod(text, &colon);
    if (colon == text || *colon != ':' || strcspn(colon + 1, "=") == 0) {
        return usage_error(edits, "--marker must be a time and a name, such as 0.4:Hit or 0.25:Footstep=Left");
    }
    sinew_error error;
    if (marker.time > sinew_clip_duration(clip) * (1 + 1e-6)) {
        (void)snprintf(error.message, sizeof error.message, "clip \"%.200s\" ends at %g s, before its --marker %.200s",
                       sinew_clip_describe(clip)->name, sinew_clip_duration(clip), text);
        return report(SINEW_ERROR_ARGUMENT, &error);
    }
    const size_t length = strcspn(colon + 1, "=");
    char *name = copy_part(colon + 1, length);
    marker.name = name;
    marker.value = colon + 1 + length + (colon[1 + length] == '=');
    const sinew_result result = sinew_clip_add_marker(clip, &marker, &error);
    free_block(name);
    return report(result, &error);
}

exit_status edit_clips(sinew_asset *asset, int32_t first, const arguments *edits)
{
    const int32_t count = sinew_asset_clip_count(asset) - first;
    for (const option *o = edit_options; o->name != NULL; o++) {
        const bool repeats = strcmp(o->name, "--marker") == 0 || strcmp(o->name, "--drop-joint") == 0;
        if (argument_count(edits, o->name) > 1 && !repeats) {
            return usage_error(edits, "%s is given twice for one clip; put each after its own --add", o->name);
        }
        if (count == 0 && has_option(edits, o->name)) {
            return usage_error(edits, "%s comes before any --add, and the input has no clip for it to edit", o->name);
        }
    }
    if (count > 1 && has_option(edits, "--name")) {
        return usage_error(edits, "--name would give %d clips one name; pick one with --clip, or --add FILE#CLIP",
                           count);
    }
    exit_status status = EXIT_DONE;
    for (int j = 0; status == EXIT_DONE && j < argument_count(edits, "--drop-joint"); j++) {
        status = drop_joint(asset, first, argument_at(edits, "--drop-joint", j));
    }
    for (int32_t i = first; status == EXIT_DONE && i < first + count; i++) {
        status = trim(asset, i, edits);
        status = status == EXIT_DONE ? close_loop(asset, i, edits) : status;
        status = status == EXIT_DONE ? configure(sinew_asset_clip(asset, i), edits) : status;
        for (int m = 0; status == EXIT_DONE && m < argument_count(edits, "--marker"); m++) {
            status = add_marker(sinew_asset_clip(asset, i), edits, argument_at(edits, "--marker", m));
        }
    }
    return status;
}
