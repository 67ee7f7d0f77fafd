#include "formats/fbx/fbx.h"

#include "formats/text.h"
#include "formats/words.h"

#include <string.h>

bool sinewi_fbx_is_binary(sinewi_bytes bytes)
{
    static const char signature[] = "Kaydara FBX Binary";
    return bytes.size >= strlen("Kaydara") &&
           memcmp(bytes.data, signature, SINEWI_MIN(bytes.size, strlen(signature))) == 0;
}

static bool recognises(sinewi_bytes bytes)
{
    uint8_t room[2048];
    sinewi_bytes text = sinewi_trim(sinewi_peek_text(bytes, room, sizeof room));
    while (text.size > 0 && text.data[0] == ';' && !sinewi_starts_like(text, "; FBX ")) {
        const uint8_t *end = memchr(text.data, '\n', text.size);
        text = sinewi_trim((sinewi_bytes){end, end ? text.size - (size_t)(end - text.data) : 0});
    }
    return sinewi_fbx_is_binary(bytes) || sinewi_starts_like(text, "; FBX ") ||
           sinewi_starts_like(text, "FBXHeaderExtension");
}

#if !defined(SINEWI_HAS_ASSIMP)
void sinewi_fbx_read(sinewi_source *source)
{
    sinewi_source_fail(source, SINEW_ERROR_UNSUPPORTED,
                       "it is FBX, and sinew was built without assimp; install that and build again, or export glTF");
}
#endif

const sinewi_format_reader sinewi_fbx_reader = {"fbx", recognises, sinewi_fbx_read};
