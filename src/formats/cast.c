#include "formats/cast.h"

#include "sinew/rig_choice.h"

#include <string.h>

static bool is_builtin(const sinew_asset *asset)
{
    return strcmp(sinew_asset_format(asset), "builtin") == 0;
}

static const char *rig_name(sinewi_cast_member member)
{
    return sinew_rig_describe(sinew_asset_rig(member.asset, member.rig))->name;
}

/* A built-in is made afresh each time that it is chosen, so it is known by its name. */
static bool same_member(sinewi_cast_member a, sinewi_cast_member b)
{
    return a.asset == b.asset ? a.rig == b.rig
                              : is_builtin(a.asset) && is_builtin(b.asset) && strcmp(rig_name(a), rig_name(b)) == 0;
}

static int32_t enrol(sinewi_cast *cast, sinewi_cast_member member)
{
    for (int32_t i = 0; i < cast->count; i++) {
        if (same_member(cast->members[i], member)) {
            return i;
        }
    }
    sinew_asset_retain(member.asset);
    cast->members[cast->count] = member;
    return cast->count++;
}

static int32_t enrol_for_clip(sinewi_sink *sink, sinewi_cast *cast, sinew_asset *body, const sinew_clip *clip)
{
    sinewi_cast_member member = {body, sinewi_sink_rig_for(sink, clip)};
    if (sink->rigs_are_given && member.rig != SINEW_NONE) {
        return enrol(cast, member);
    }
    sinew_error error;
    if (!sinewi_sink_check(sink, sinew_clip_choose_body(clip, body, &member.asset, &member.rig, &error), &error)) {
        return SINEW_NONE;
    }
    const int32_t index = enrol(cast, member);
    sinew_asset_release(member.asset);
    return index;
}

sinewi_cast sinewi_cast_choose(sinewi_sink *sink)
{
    sinew_asset *body = (sinew_asset *)sink->desc.body; /* Only its count of references changes. */
    const int32_t rig_count = sinew_asset_rig_count(body);
    sinewi_cast cast = {0};
    cast.members = sinewi_sink_allocate(sink, (size_t)rig_count + (size_t)sink->clip_count, sizeof *cast.members);
    cast.member_of_clip = sinewi_sink_allocate(sink, (size_t)sink->clip_count, sizeof *cast.member_of_clip);
    for (int32_t i = 0; i < sink->clip_count && sinewi_sink_ok(sink); i++) {
        cast.member_of_clip[i] = enrol_for_clip(sink, &cast, body, sink->clips[i]);
    }
    const bool keeps_idle_rigs = sink->clip_count == 0 || !sink->rigs_are_given;
    for (int32_t i = 0; keeps_idle_rigs && i < rig_count && sinewi_sink_ok(sink); i++) {
        if (sink->desc.rig == SINEW_NONE || sink->desc.rig == i) {
            enrol(&cast, (sinewi_cast_member){body, i});
        }
    }
    if (cast.count == 0) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_DATA, "there is no rig and no clip to write");
    }
    return cast;
}

void sinewi_cast_release(sinewi_cast *cast)
{
    while (cast->count > 0) {
        sinew_asset_release(cast->members[--cast->count].asset);
    }
}
