/* check.c: runs the checks of a clip, and keeps what they find. */
#include "body/check.h"

#include "asset/clip.h"
#include "base/suggest.h"

#include <string.h>

#define ENDLESS_SECONDS 10
#define SAMPLES_A_SECOND 60

/* Past this many, the clip is simply for another rig. */
enum { MOST_UNMATCHED = 24 };

struct sinew_findings {
    sinewi_object object;
    sinewi_arena strings;
    SINEWI_ARRAY(sinew_finding) list;
};

void sinew_check_desc_init(sinew_check_desc *desc, size_t size)
{
    static const sinew_check_desc defaults = {.kinds = (2U << SINEW_FINDING_FROZEN_JOINT) - 1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinewi_add_finding(sinewi_checking *c, sinew_finding_kind kind, bool is_error, const char *joint, double time,
                        const char *format, ...)
{
    if ((c->desc.kinds >> kind & 1) == 0) {
        return;
    }
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    sinew_findings *all = c->findings;
    const sinew_finding found = {sizeof found,
                                 kind,
                                 is_error ? SINEW_SEVERITY_ERROR : SINEW_SEVERITY_WARNING,
                                 sinewi_arena_string(&all->strings, joint),
                                 time,
                                 sinewi_arena_string(&all->strings, text)};
    if (!found.joint || !found.message || !SINEWI_MAKE_ROOM(all->object.context, all->list)) {
        c->out_of_memory = true;
        return;
    }
    int32_t at = all->list.count++;
    for (; at > 0 && all->list.items[at - 1].kind > kind; at--) {
        all->list.items[at] = all->list.items[at - 1];
    }
    all->list.items[at] = found;
}

static int small(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sinewi_clip_is_named(const sinew_clip *clip, const char *const *words)
{
    for (; *words != NULL; words++) {
        for (const char *at = clip->desc.name; *at != '\0'; at++) {
            size_t same = 0;
            while ((*words)[same] != '\0' && small(at[same]) == (*words)[same]) {
                same++;
            }
            const bool within_word = at > clip->desc.name && *at >= 'a' && small(at[-1]) >= 'a' && small(at[-1]) <= 'z';
            if ((*words)[same] == '\0' && !within_word) {
                return true;
            }
        }
    }
    return false;
}

static const char *joint_at(const void *rig, int32_t index)
{
    return sinew_rig_joint(rig, index)->name;
}

static const char *channel_at(const void *rig, int32_t index)
{
    return sinew_rig_channel(rig, index)->name;
}

static void check_targets(sinewi_checking *c)
{
    const sinew_clip *clip = c->sampler.clip;
    const char *told[MOST_UNMATCHED];
    int count = 0;
    bool any_matches = false;
    for (int32_t slot = 0; slot < sinewi_slot_count(c->rig); slot++) {
        any_matches |= sinewi_drives_any(&c->sampler.drivers[slot]);
    }
    for (int32_t i = 0; i < sinew_clip_curve_count(clip) && count < MOST_UNMATCHED; i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        bool skip = sinew_curve_find_target(curve, c->rig) != SINEW_NONE;
        for (int k = 0; !skip && k < count; k++) {
            skip = strcmp(told[k], curve->target) == 0;
        }
        if (skip) {
            continue;
        }
        told[count++] = curve->target;
        const bool channel = curve->property == SINEW_PROPERTY_CHANNEL;
        const int32_t choices = channel ? sinew_rig_channel_count(c->rig) : sinew_rig_joint_count(c->rig);
        char nearest[400];
        sinewi_suggest(nearest, sizeof nearest, curve->target, choices, channel ? channel_at : joint_at, c->rig);
        sinewi_add_finding(
            c, SINEW_FINDING_UNMATCHED, !any_matches, curve->target, curve->key_count > 0 ? curve->times[0] : 0,
            "The rig \"%.100s\" has no %s \"%.100s\", so its keys do nothing. %s%s%s.", c->rig->parts.desc.name,
            channel ? "channel" : "joint", curve->target,
            any_matches ? "Remove them, or correct the name" : "The clip is for another rig: retarget it",
            any_matches && choices > 0 ? "; the nearest: " : "", any_matches && choices > 0 ? nearest : "");
    }
}

static sinew_result run_checks(sinewi_checking *c, sinew_error *error)
{
    const sinew_rig *rig = c->rig;
    check_targets(c);
    /* Nobody sees what a control or an IK target does. */
    for (int32_t j = 0; j < rig->parts.joints.count; j++) {
        if (!rig->anatomy->has_shapes || !sinewi_box_is_empty(rig->parts.joints.items[j].bounds)) {
            sinewi_sampler_want(&c->sampler, j);
        }
    }
    sinewi_sampler_want_roles(&c->sampler);
    c->sampler.duration = isfinite(c->sampler.duration) ? c->sampler.duration : ENDLESS_SECONDS;
    SINEWI_TRY(sinewi_sampler_times(&c->sampler, SAMPLES_A_SECOND, &c->times, error));
    SINEWI_TRY(sinewi_check_motion(c, error));
    SINEWI_TRY(rig->anatomy->facts.is_humanoid ? sinewi_check_body(c, error) : SINEW_OK);
    return c->out_of_memory ? SINEWI_NO_MEMORY(error) : SINEW_OK;
}

static void destroy_findings(void *object)
{
    sinew_findings *findings = object;
    SINEWI_FREE_ARRAY(findings->object.context, findings->list);
    sinewi_arena_free(&findings->strings);
}

sinew_result sinew_clip_check(sinew_clip *clip, const sinew_rig *rig, const sinew_check_desc *desc,
                              sinew_findings **out_findings, sinew_error *error)
{
    SINEWI_NEED(out_findings, error);
    *out_findings = NULL;
    SINEWI_NEED(clip, error);
    SINEWI_NEED(rig, error);
    SINEWI_READ_DESC(sinew_check_desc, settings, desc, error);
    sinewi_checking c = {.rig = rig, .desc = settings};
    c.findings = sinewi_object_create(clip->object.context, sizeof *c.findings, destroy_findings);
    if (c.findings == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    c.findings->strings.context = clip->object.context;
    sinew_result result = sinewi_sampler_open(&c.sampler, clip, rig, error);
    result = result == SINEW_OK ? run_checks(&c, error) : result;
    sinewi_sampler_close(&c.sampler);
    *out_findings = sinewi_keep_if_ok(c.findings, result);
    return result;
}

void sinew_findings_release(sinew_findings *findings)
{
    sinewi_release(findings);
}

int32_t sinew_findings_count(const sinew_findings *findings)
{
    return findings ? findings->list.count : 0;
}

const sinew_finding *sinew_findings_at(const sinew_findings *findings, int32_t index)
{
    return findings && SINEWI_HAS(findings->list, index) ? &findings->list.items[index] : NULL;
}

const char *sinew_finding_kind_name(sinew_finding_kind kind)
{
    static const char *const names[] = {"hyperextension", "loop-seam", "foot-slide",  "below-floor",
                                        "jitter",         "unmatched", "frozen-joint"};
    return (size_t)kind < SINEWI_COUNT(names) ? names[kind] : NULL;
}
