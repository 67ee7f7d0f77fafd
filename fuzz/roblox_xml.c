/* roblox_xml.c: Roblox's XML container.
 * Dictionary: src/formats/roblox src/instances */
#include "support/mutate.h"
#include "support/roblox.h"

void make_seeds(void)
{
    convert_seeds("rbxmx", add_seed);
}

void try_input(const uint8_t *data, size_t size)
{
    try_roblox_file(data, size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
