/* roblox.h: what the targets for Roblox's two containers share. */
#ifndef FUZZ_ROBLOX_H
#define FUZZ_ROBLOX_H

#include "formats/roblox/containers.h"
#include "support/assets.h"

static inline sinewi_source source_of(const void *bytes, size_t size)
{
    sinewi_source source = {
        .context = context, .desc = confined_load_desc(), .bytes = {bytes, size}, .arena = {context, NULL}};
    REQUIRE(sinew_asset_create(context, "roblox", &source.asset, NULL) == SINEW_OK);
    return source;
}

static inline void close_source(sinewi_source *source)
{
    sinewi_source_close(source);
    sinew_asset_release(source->asset);
}

/* Reads every property, as sinew_roblox_convert() does, and gives `take` the tree as it is written again. */
static inline void rewrite_tree(const void *bytes, size_t size, bool as_xml, void (*take)(const void *, size_t))
{
    sinewi_source source = source_of(bytes, size);
    sinewi_tree tree;
    sinewi_read_tree(&source, &tree, true);
    if (sinewi_source_ok(&source)) {
        sinewi_sink sink = {.context = context, .arena = {context, NULL}};
        sinewi_outfile_open(&sink.out, context, NULL);
        (as_xml ? sinewi_write_xml_tree : sinewi_write_binary_tree)(&sink, &tree);
        if (sinewi_sink_ok(&sink)) {
            take(sink.out.memory, (size_t)sink.out.size);
        }
        sinewi_outfile_discard(&sink.out);
        sinewi_arena_free(&sink.arena);
    }
    sinewi_tree_free(&tree);
    close_source(&source);
}

static inline void require_readable(const void *bytes, size_t size)
{
    sinewi_source source = source_of(bytes, size);
    sinewi_tree tree;
    sinewi_read_tree(&source, &tree, true);
    if (source.result == SINEW_ERROR_DATA) {
        fail_at(__FILE__, __LINE__, source.error.message);
    }
    sinewi_tree_free(&tree);
    close_source(&source);
}

static inline void try_roblox_file(const uint8_t *data, size_t size)
{
    try_file(data, size, NULL);
    const sinewi_bytes bytes = {data, size};
    const uint32_t choice = choice_for(data, size) >> 12;
    if (choice % 4 < 2 && (sinewi_is_roblox_binary(bytes) || sinewi_is_roblox_xml(bytes))) {
        rewrite_tree(data, size, choice % 2, require_readable);
    }
}

#endif
