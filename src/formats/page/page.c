/* page.c: the asset goes in as a .sinew file in base64, so that no name of the user's is ever markup. */
#include "formats/page/page.h"

#include "formats/baked/baked.h"

#include <string.h>

/* Writes the template up to the gap, and returns what follows that. */
static const char *write_until(sinewi_outfile *out, const char *text, const char *gap)
{
    const char *at = strstr(text, gap);
    sinewi_outfile_write(out, text, (size_t)(at - text));
    return at + strlen(gap);
}

static void write_escaped(sinewi_outfile *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '<' || *text == '&') {
            sinewi_outfile_text(out, *text == '<' ? "&lt;" : "&amp;");
        } else {
            sinewi_outfile_write(out, text, 1);
        }
    }
}

static void write_asset(sinewi_sink *sink)
{
    sinewi_outfile page = sink->out;
    sinewi_outfile_open(&sink->out, sink->context, NULL);
    sinewi_baked_writer.write(sink);
    sinewi_outfile baked = sink->out;
    sink->out = page;
    if (sinewi_sink_check(sink, baked.result, &baked.error)) {
        sinewi_outfile_base64(&sink->out, baked.memory, (size_t)baked.size);
    }
    sinewi_outfile_discard(&baked);
}

static void write_page(sinewi_sink *sink)
{
    sinewi_outfile *out = &sink->out;
    const char *rest = sinewi_web_player.page, *title = sink->desc.title;
    if (rest == NULL) {
        sinewi_outfile_fail(out, SINEW_ERROR_UNSUPPORTED,
                            "this build of sinew has no WebAssembly, so it cannot write a page; install Clang, "
                            "wasm-ld and wasi-libc (`make setup` does), and build with SINEW_BUILD_WEB on");
        return;
    }
    rest = write_until(out, rest, "@TITLE@");
    write_escaped(out, title != NULL && title[0] != '\0' ? title : "Animation");
    rest = write_until(out, rest, "@CORE@");
    sinewi_outfile_base64(out, sinewi_web_player.core, sinewi_web_player.core_size);
    rest = write_until(out, rest, "@ASSET@");
    write_asset(sink);
    sinewi_outfile_text(out, rest);
}

const sinewi_format_writer sinewi_page_writer = {.extension = "html", .write = write_page, .takes_packed_clips = true};
