#include "formats/strangers.h"

#include "formats/text.h"
#include "formats/words.h"

#include <string.h>

typedef struct stranger {
    const char *start;
    size_t size;
    const char *cause;
} stranger;

#define START(text) text, sizeof(text) - 1

static const char archive[] = "it is compressed, or an archive; unpack it first";
static const char picture[] = "it is a picture, but not a PNG, as a skin sheet must be; save it as one";
static const char utf32[] = "it is text in UTF-32; save it as UTF-8";
static const char web_page[] = "it is a web page; if it was downloaded, follow the page's link to the file itself";

static const char comment[] = "it starts with a comment or a code fence, which glTF does not allow; take that out";
static const char script[] = "it looks like a Luau script; run it with `sinew run`, or end its name in .luau";

static const stranger by_bytes[] = {
    {START("PK\3\4"), archive},
    {START("\x1f\x8b"), archive},
    {START("7z\xbc\xaf"), archive},
    {START("Rar!"), archive},
    {START("\x28\xb5\x2f\xfd"), "it is compressed: an archive to unpack, or a Blender file to export as glTF"},
    {START("BLENDER"), "it is a Blender file; export it as glTF"},
    {START("\xff\xd8\xff"), picture},
    {START("GIF8"), picture},
    {START("\xff\xfe\0\0"), utf32},
    {START("\0\0\xfe\xff"), utf32},
    {START("\0\5\x16\7"), "it is what macOS keeps beside a file; give the file whose name has no \"._\""}};

static const stranger by_text[] = {
    {START("version https://git-lfs"), "it is only a pointer to a file in Git LFS; fetch that with `git lfs pull`"},
    {START("<!doctype html"), web_page},
    {START("<html"), web_page},
    {START("//"), comment},
    {START("/*"), comment},
    {START("```"), comment},
    {START("--"), script},
    {START("local "), script}};

static const char *find_cause(sinewi_bytes bytes)
{
    for (const stranger *s = by_bytes; s < by_bytes + SINEWI_COUNT(by_bytes); s++) {
        if (bytes.size >= s->size && memcmp(bytes.data, s->start, s->size) == 0) {
            return s->cause;
        }
    }
    uint8_t room[256];
    const sinewi_bytes text = sinewi_trim(sinewi_peek_text(bytes, room, sizeof room));
    for (const stranger *s = by_text; s < by_text + SINEWI_COUNT(by_text); s++) {
        if (sinewi_starts_like(text, s->start)) {
            return s->cause;
        }
    }
    return "its content is not .sinew, glTF 2.0 (.gltf or .glb), FBX, BVH, Bedrock JSON, a PNG skin sheet, nor a "
           "Roblox model or place";
}

void sinewi_refuse_stranger(sinewi_source *source)
{
    if (source->bytes.size == 0) {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "the file is empty");
    } else {
        sinewi_source_fail(source, SINEW_ERROR_UNSUPPORTED, "%s", find_cause(source->bytes));
    }
}
