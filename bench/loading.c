/* From a model's bytes in memory until its clips can be played, beside the same from .sinew.
 * Usage: loading MODEL [TOLERANCE] */
#include "bench.h"

#include <sinew/load.h>
#include <sinew/save.h>

enum { RUNS = 15 };

/* In milliseconds: until it is loaded, until the first clip is ready, and until all are. */
static void time_loading(sinew_context *context, const char *label, const void *bytes, size_t size)
{
    double samples[3][RUNS];
    for (int run = 0; run < RUNS; run++) {
        const double start = seconds_now();
        sinew_asset *asset;
        must(sinew_asset_load_memory(context, bytes, size, NULL, NULL, &asset, &error));
        samples[0][run] = samples[1][run] = seconds_now() - start;
        for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
            must(sinew_clip_bind(sinew_asset_clip(asset, i), sinew_asset_rig(asset, 0), NULL, &error));
            samples[1][run] = i == 0 ? seconds_now() - start : samples[1][run];
        }
        samples[2][run] = seconds_now() - start;
        sinew_asset_release(asset);
    }
    printf("%-9s%10zu%10.2f%12.2f%11.2f\n", label, size, 1e3 * median(samples[0], RUNS), 1e3 * median(samples[1], RUNS),
           1e3 * median(samples[2], RUNS));
}

int main(int argc, char **argv)
{
    static char bytes[1 << 27];
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) {
        puts("Usage: loading MODEL [TOLERANCE]");
        return 2;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    sinew_context *context = lone_context();
    sinew_asset *asset;
    must(sinew_asset_load_memory(context, bytes, size, NULL, NULL, &asset, &error));
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.format = "sinew";
    desc.pack_tolerance = argc > 2 ? strtof(argv[2], NULL) : 0;
    sinew_saved *saved;
    must(sinew_asset_save_memory(asset, &desc, &saved, &error));

    puts("              bytes   load ms  1 clip, ms    all, ms");
    time_loading(context, sinew_asset_format(asset), bytes, size);
    time_loading(context, "sinew", sinew_saved_bytes(saved), sinew_saved_byte_count(saved));
    sinew_saved_release(saved);
    sinew_asset_release(asset);
    sinew_context_release(context);
    return 0;
}
