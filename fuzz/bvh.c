/* bvh.c: motion capture.
 * Dictionary: src/formats/bvh src/asset/joint_words.c */
#include "support/assets.h"
#include "support/mutate.h"

void make_seeds(void)
{
}

void try_input(const uint8_t *data, size_t size)
{
    try_file(data, size, NULL);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
