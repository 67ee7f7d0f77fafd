/* baked.c: .sinew files, whose size and checksum are put right first. */
#include "baked/file.h"
#include "support/assets.h"
#include "support/mutate.h"

#include <stdlib.h>
#include <string.h>

void make_seeds(void)
{
    convert_seeds("sinew", add_seed);
}

void try_input(const uint8_t *data, size_t size)
{
    sinewi_baked_header header = {SINEWI_BAKED_MAGIC, 0, SINEWI_BAKED_VERSION, size};
    if (size < sizeof header) {
        try_file(data, size, NULL);
        return;
    }
    uint8_t *sealed = malloc(size);
    REQUIRE(sealed != NULL);
    memcpy(memcpy(sealed, data, size), &header, sizeof header);
    header.checksum = sinewi_crc32(sealed + SINEWI_BAKED_CHECKED_FROM, size - SINEWI_BAKED_CHECKED_FROM);
    try_file(memcpy(sealed, &header, sizeof header), size, NULL);
    free(sealed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_binary(data, size, room, seed);
}
