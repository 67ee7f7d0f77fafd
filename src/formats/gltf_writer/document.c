/* document.c: has each part of the document written, and wraps it as a file. */
#include "formats/cast.h"
#include "formats/gltf_writer/draft.h"
#include "formats/gltf_writer/gltf_writer.h"

#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, FLOAT_DIGITS = 9 };

static void write_figures(gltf_draft *draft, const sinewi_cast *cast, gltf_figure *figures)
{
    sinewi_sink *sink = draft->sink;
    const int32_t scene = sinewi_draft_append(draft, draft->root, "scenes", json_object());
    sinewi_draft_set(draft, draft->root, "scene", json_integer(scene));
    for (int32_t i = 0; i < cast->count && gltf_draft_ok(draft); i++) {
        figures[i] = (gltf_figure){.asset = cast->members[i].asset, .rig_index = cast->members[i].rig};
        sinewi_draft_figure(draft, &figures[i]);
    }
    for (int32_t i = 0; i < sink->clip_count && gltf_draft_ok(draft); i++) {
        sinewi_draft_clip(draft, &figures[cast->member_of_clip[i]], sink->clips[i]);
    }
    if (gltf_draft_ok(draft)) {
        sinewi_draft_name(draft, json_array_get(json_object_get(draft->root, "scenes"), 0),
                          sinew_rig_describe(figures[0].rig)->name);
    }
}

static void write_scene(gltf_draft *draft)
{
    sinewi_cast cast = sinewi_cast_choose(draft->sink);
    gltf_figure *figures = sinewi_sink_allocate(draft->sink, (size_t)cast.count, sizeof *figures);
    if (figures != NULL) {
        write_figures(draft, &cast, figures);
    }
    sinewi_cast_release(&cast);
}

static json_t *make_data_uri(gltf_draft *draft)
{
    static const char start[] = "data:application/octet-stream;base64,";
    const uint8_t *bytes = draft->buffer.memory;
    const size_t size = (size_t)draft->buffer.size;
    char *text = sinewi_draft_allocate(draft, sizeof start + (size + 2) / 3 * 4, 1);
    if (text == NULL) {
        return NULL;
    }
    char *end = (char *)memcpy(text, start, sizeof start) + sizeof start - 1;
    sinewi_base64_encode(bytes, size, end);
    return json_string_nocheck(text);
}

static int take_text(const char *text, size_t size, void *out)
{
    sinewi_outfile_write(out, text, size);
    return sinewi_outfile_ok(out) ? 0 : -1;
}

static void dump(const gltf_draft *draft, size_t layout, sinewi_outfile *out)
{
    if (json_dump_callback(draft->root, take_text, out, layout | JSON_REAL_PRECISION(FLOAT_DIGITS)) != 0) {
        sinewi_outfile_fail(out, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static void write_chunk(sinewi_outfile *out, const char *type, const sinewi_outfile *content)
{
    if (content->size > 0) {
        sinewi_outfile_u32(out, (uint32_t)content->size);
        sinewi_outfile_write(out, type, 4);
        sinewi_outfile_write(out, content->memory, (size_t)content->size);
    }
}

static void wrap_binary(gltf_draft *draft)
{
    sinewi_outfile *out = &draft->sink->out, text;
    sinewi_outfile_open(&text, draft->sink->context, NULL);
    dump(draft, JSON_COMPACT, &text);
    sinewi_outfile_write(&text, "   ", (size_t)(-text.size % 4));
    sinewi_sink_check(draft->sink, text.result, &text.error);
    const uint64_t size = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE + text.size +
                          (draft->buffer.size > 0 ? CHUNK_HEADER_SIZE + draft->buffer.size : 0);
    if (size > UINT32_MAX) {
        sinewi_outfile_fail(out, SINEW_ERROR_LIMIT, "a .glb holds at most 4 GiB; write fewer clips at a time");
    }
    sinewi_outfile_text(out, "glTF");
    sinewi_outfile_u32(out, 2);
    sinewi_outfile_u32(out, (uint32_t)size);
    write_chunk(out, "JSON", &text);
    write_chunk(out, "BIN", &draft->buffer);
    sinewi_outfile_discard(&text);
}

static void write_document(sinewi_sink *sink, bool binary)
{
    gltf_draft draft = {
        .sink = sink, .root = json_object(), .written = json_object(), .scratch = {sink->context, NULL}};
    sinewi_outfile_open(&draft.buffer, sink->context, NULL);
    sinewi_draft_set(&draft, draft.root, "asset", json_pack("{ss ss}", "version", "2.0", "generator", "sinew"));
    write_scene(&draft);
    if (draft.buffer.size > 0) {
        json_t *buffer = json_pack("{sI}", "byteLength", (json_int_t)draft.buffer.size);
        if (!binary) {
            sinewi_draft_set(&draft, buffer, "uri", make_data_uri(&draft));
        }
        sinewi_draft_append(&draft, draft.root, "buffers", buffer);
    }
    if (gltf_draft_ok(&draft) && binary) {
        wrap_binary(&draft);
    } else if (gltf_draft_ok(&draft)) {
        dump(&draft, JSON_INDENT(1), &sink->out);
        sinewi_outfile_text(&sink->out, "\n");
    }
    sinewi_outfile_discard(&draft.buffer);
    sinewi_arena_free(&draft.scratch);
    json_decref(draft.written);
    json_decref(draft.root);
}

static void write_glb(sinewi_sink *sink)
{
    write_document(sink, true);
}

static void write_gltf(sinewi_sink *sink)
{
    write_document(sink, false);
}

const sinewi_format_writer sinewi_glb_writer = {.extension = "glb", .write = write_glb};
const sinewi_format_writer sinewi_gltf_writer = {.extension = "gltf", .write = write_gltf};
