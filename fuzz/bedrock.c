/* bedrock.c: Bedrock's geometry and animations. What is not JSON is taken for one expression of Molang.
 * Dictionary: src/formats/bedrock */
#include "support/assets.h"
#include "support/mutate.h"

#include <sinew/bedrock.h>
#include <stdio.h>
#include <stdlib.h>

void make_seeds(void)
{
}

static void try_molang(const uint8_t *data, size_t size)
{
    static const char format[] =
        "{\"animations\": {\"a\": {\"animation_length\": 0.2, \"bones\": {\"b\": {\"scale\": [1, \"%.*s\", 1]}}}}}";
    char *text = malloc(sizeof format + size);
    REQUIRE(text != NULL);
    sinew_load_desc desc = confined_load_desc();
    desc.molang = "v.speed = 2;";
    try_file(text, (size_t)snprintf(text, sizeof format + size, format, (int)size, (const char *)data), &desc);
    free(text);
}

static void fit_to_player(const uint8_t *data, size_t size)
{
    const sinew_load_desc desc = confined_load_desc();
    sinew_asset *asset;
    sinew_clip *fitted;
    if (sinew_asset_load_memory(context, data, size, NULL, &desc, &asset, NULL) == SINEW_OK &&
        sinew_bedrock_fit_player(sinew_asset_clip(asset, 0), NULL, &fitted, NULL) == SINEW_OK) {
        sinew_clip_release(fitted);
    }
    sinew_asset_release(asset);
}

void try_input(const uint8_t *data, size_t size)
{
    if (size > 0 && data[0] != '{' && data[0] != '/' && data[0] < 0x80) {
        try_molang(data, size);
    } else if (choice_for(data, size) % 32 == 31) {
        fit_to_player(data, size);
    } else {
        try_file(data, size, NULL);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
