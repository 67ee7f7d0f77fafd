/* products.c: the clips that a run writes: its recording for -o, and what it registered for --export. */
#include "print.h"
#include "running/runner.h"
#include "subject.h"

#include <sinew/save.h>

#include <ctype.h>
#include <string.h>

const char *clip_format_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (int32_t i = 0; dot != NULL && sinew_save_format(i) != NULL; i++) {
        const char *format = sinew_save_format(i);
        size_t same = 0;
        while (format[same] != '\0' && tolower((unsigned char)dot[same + 1]) == format[same]) {
            same++;
        }
        if (format[same] == '\0' && dot[same + 1] == '\0') {
            return format;
        }
    }
    return NULL;
}

static void warn(void *path, const char *message)
{
    print_warning(path, message);
}

static exit_status save_product(const runner *r, const char *path, sinew_script_product product)
{
    static const char *const kinds[] = {"keyframes", "curves", NULL};
    int kind = -1;
    if (!choice_option(r->args, "--as", kinds, &kind)) {
        return EXIT_USAGE;
    }
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.format = clip_format_of(path);
    desc.clip_form = (sinew_clip_form)(SINEW_CLIP_FORM_KEYFRAMES + kind);
    desc.body = sinew_script_body(r->script, &desc.rig);
    desc.title = without_folders(file_argument(r->args));
    desc.warn = warn;
    desc.user = (void *)path;
    sinew_asset *asset = NULL;
    sinew_error error;
    const bool failed = sinew_script_make_asset(r->script, product, &asset, &error) ||
                        (product == SINEW_SCRIPT_REGISTERED ? sinew_script_export(r->script, path, &desc, &error)
                                                            : sinew_asset_save(asset, path, &desc, &error));
    if (!failed) {
        const int32_t count = sinew_asset_clip_count(asset);
        print_text(stderr, path);
        if (product == SINEW_SCRIPT_RECORDING) {
            (void)fprintf(stderr, ": %g s of motion\n", sinew_clip_duration(sinew_asset_clip(asset, 0)));
        } else {
            (void)fprintf(stderr, ": %d clip%s\n", count, count == 1 ? "" : "s");
        }
    }
    sinew_asset_release(asset);
    return report(failed ? error.code : SINEW_OK, &error);
}

exit_status save_products(const runner *r)
{
    const char *recording = option_value(r->args, "-o"), *exported = option_value(r->args, "--export");
    const exit_status status = exported ? save_product(r, exported, SINEW_SCRIPT_REGISTERED) : EXIT_DONE;
    return status == EXIT_DONE && clip_format_of(recording) ? save_product(r, recording, SINEW_SCRIPT_RECORDING)
                                                            : status;
}
