/* crc32.c: eight bytes a step. Making the tables costs as much as a few kilobytes of input, and spares
 * the library a global and the WebAssembly build their size. */
#include "baked/file.h"

#include <string.h>

uint32_t sinewi_crc32(const uint8_t *bytes, size_t size)
{
    uint32_t tables[8][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xedb88320) : 0);
        }
        tables[0][byte] = crc;
    }
    for (int depth = 1; depth < 8; depth++) {
        for (int byte = 0; byte < 256; byte++) {
            tables[depth][byte] = tables[depth - 1][byte] >> 8 ^ tables[0][tables[depth - 1][byte] & 255];
        }
    }
    uint32_t crc = UINT32_MAX;
    for (; size >= 8; bytes += 8, size -= 8) {
        uint32_t low;
        memcpy(&low, bytes, sizeof low);
        low ^= crc;
        crc = tables[3][bytes[4]] ^ tables[2][bytes[5]] ^ tables[1][bytes[6]] ^ tables[0][bytes[7]] ^
              tables[7][low & 255] ^ tables[6][low >> 8 & 255] ^ tables[5][low >> 16 & 255] ^ tables[4][low >> 24];
    }
    for (; size > 0; bytes++, size--) {
        crc = crc >> 8 ^ tables[0][(crc ^ *bytes) & 255];
    }
    return ~crc;
}
