/* check.c: what is wrong with the animations in some files, or with a script's syntax. */
#include "adapt.h"
#include "print.h"

#ifdef CLI_HAS_SCRIPT
#include "running/runner.h"
#endif

#include <string.h>

typedef struct tally {
    sinew_check_desc desc;
    json_writer *json; /* NULL for people. */
    int checked, errors, warnings;
    bool any_script, any_seam, any_spare_keys;
} tally;

/* `clip` is NULL for a script. */
static void show(tally *t, const char *file, const char *clip, const char *kind, const sinew_finding *finding)
{
    const bool is_error = finding->severity == SINEW_SEVERITY_ERROR;
    const char *severity = is_error ? "error" : "warning";
    t->errors += is_error;
    t->warnings += !is_error;
    if (t->json != NULL) {
        json_open(t->json, NULL, '{');
        json_text(t->json, "kind", kind);
        json_text(t->json, "severity", severity);
        json_text(t->json, "joint", finding->joint);
        json_number(t->json, "time", finding->time);
        json_text(t->json, "message", finding->message);
        json_text(t->json, "file", file);
        json_text(t->json, "clip", clip ? clip : "");
        json_close(t->json, '}');
        return;
    }
    if (clip != NULL) {
        print_text(stdout, file);
        printf(": ");
        print_text(stdout, clip);
        printf(" at %.2f s: %s: ", finding->time, severity);
    }
    print_text(stdout, finding->message);
    printf(" [%s]\n", kind);
}

static bool comes_from(const sinew_asset *asset, const char *format)
{
    return strcmp(sinew_asset_origin(asset), format) == 0;
}

static exit_status check_clip(const subject *s, const arguments *args, tally *t)
{
    sinew_check_desc desc = t->desc;
    desc.loop_is_guessed = comes_from(s->asset, "gltf") || comes_from(s->asset, "fbx");
    desc.priority_is_guessed = !comes_from(s->asset, "roblox") && !comes_from(s->asset, "builtin");
    sinew_rig *rig = sinew_rig_retain(s->rig);
    sinew_findings *findings = NULL;
    sinew_error error;
    exit_status status = has_option(args, "--to") ? EXIT_DONE : apply_maps(args, &rig, NULL);
    if (status == EXIT_DONE && sinew_clip_check(s->clip, rig, &desc, &findings, &error) != SINEW_OK) {
        status = refuse(s->path, error.message);
    }
    for (int32_t i = 0; i < sinew_findings_count(findings); i++) {
        const sinew_finding *finding = sinew_findings_at(findings, i);
        t->any_seam |= finding->kind == SINEW_FINDING_LOOP_SEAM;
        t->any_spare_keys |= finding->kind == SINEW_FINDING_UNMATCHED || finding->kind == SINEW_FINDING_FROZEN_JOINT;
        show(t, s->path, sinew_clip_describe(s->clip)->name, sinew_finding_kind_name(finding->kind), finding);
    }
    t->checked += status == EXIT_DONE;
    sinew_findings_release(findings);
    sinew_rig_release(rig);
    return status;
}

static exit_status check_model(const arguments *args, tally *t)
{
    subject s;
    exit_status status = open_subject(&s, args, NULL);
    const bool chosen = has_option(args, "--clip") || has_option(args, "--clip-index");
    const int32_t count = chosen ? 1 : sinew_asset_clip_count(s.asset);
    if (status == EXIT_DONE && count == 0) {
        print_warning(s.path, "it holds no clip to check");
    }
    for (int32_t i = 0; status == EXIT_DONE && i < count; i++) {
        status = chosen ? choose_clip(&s, args) : use_clip(&s, args, sinew_asset_clip(s.asset, i));
        status = status == EXIT_DONE ? check_clip(&s, args, t) : status;
    }
    close_subject(&s);
    return status;
}

static exit_status check_file(const arguments *args, tally *t)
{
#ifdef CLI_HAS_SCRIPT
    const char *path = file_argument(args);
    if (is_script_path(path)) {
        sinew_error error;
        const sinew_result result = check_script(path, &error);
        if (result != SINEW_OK && result != SINEW_ERROR_DATA) {
            return report(result, &error);
        }
        if (result == SINEW_ERROR_DATA) {
            show(t, path, NULL, "syntax",
                 &(sinew_finding){.severity = SINEW_SEVERITY_ERROR, .joint = "", .message = error.message});
        }
        t->checked++;
        t->any_script = true;
        return EXIT_DONE;
    }
#endif
    return check_model(args, t);
}

/* Each --ignore may list several, with commas. */
static exit_status read_ignored(const arguments *args, uint32_t *kinds)
{
    for (int i = 0; i < argument_count(args, "--ignore"); i++) {
        for (const char *word = argument_at(args, "--ignore", i); word != NULL;) {
            const size_t length = strcspn(word, ",");
            char known[256] = "";
            const char *name;
            sinew_finding_kind kind = 0;
            for (; (name = sinew_finding_kind_name(kind)) != NULL &&
                   (strlen(name) != length || strncmp(word, name, length) != 0);
                 kind++) {
                (void)snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", kind > 0 ? ", " : "", name);
            }
            if (name == NULL) {
                return usage_error(args, "--ignore takes one of: %s", known);
            }
            *kinds &= ~(1U << kind);
            word = word[length] == ',' ? word + length + 1 : NULL;
        }
    }
    return EXIT_DONE;
}

static void sum_up(const tally *t)
{
    if (t->any_seam) {
        printf("To mend a seam, give 'sinew convert' --close-loop 0.2, or --once.\n");
    }
    if (t->any_spare_keys) {
        printf("To remove a joint's keys, give 'sinew convert' --drop-joint NAME.\n");
    }
    printf("Checked %d %s%s: ", t->checked, t->any_script ? "item" : "clip", t->checked == 1 ? "" : "s");
    if (t->errors + t->warnings == 0) {
        printf("nothing found.\n");
    } else {
        printf("%d error%s, %d warning%s.\n", t->errors, t->errors == 1 ? "" : "s", t->warnings,
               t->warnings == 1 ? "" : "s");
    }
}

static exit_status run(const arguments *args)
{
    json_writer json = {0};
    tally t = {.json = has_option(args, "--json") ? &json : NULL};
    sinew_check_desc_init(&t.desc, sizeof t.desc);
    exit_status worst = read_ignored(args, &t.desc.kinds);
    if (worst != EXIT_DONE) {
        return worst;
    }
    if (t.json != NULL) {
        json_open(&json, NULL, '{');
        json_open(&json, "findings", '[');
    }
    for (int i = 0; worst != EXIT_USAGE && i < argument_count(args, NULL); i++) {
        const arguments own = arguments_for_file(args, argument_at(args, NULL, i));
        const exit_status status = check_file(&own, &t);
        worst = status > worst ? status : worst;
        free_block(own.items);
    }
    if (t.json != NULL) {
        json_close(&json, ']');
        json_number(&json, "checked", t.checked);
        json_close(&json, '}');
    } else if (t.checked > 0) {
        sum_up(&t);
    }
    return worst == EXIT_DONE && t.errors + t.warnings > 0 ? EXIT_FAULTS_FOUND : worst;
}

static const option own_options[] = {
    {"--ignore", "KIND",
     "hyperextension, loop-seam, foot-slide, below-floor, jitter, unmatched or frozen-joint; may be repeated", true},
    {"--clip", "NAME", "check only this clip (default: all)", false},
    {"--clip-index", "N", "the same by its place in the file, from 0", false},
    {"--rig", "RIG", "check it on this rig, by joint names: a file, r15, r6, block or none", false},
    {0}};

const command check_command = {
    .name = "check",
    .usage = "FILE... [options]",
    .summary = "Say what is wrong with an animation, or with a script's syntax",
    .example = "sinew check punch.rbxm --ignore foot-slide",
    .options = (const option *const[]){own_options, adapt_options, map_options, json_options, load_options, NULL},
    .many_files = true,
    .run = run};
