/* draco.h: a C face for Draco's decoder, which has only a C++ one. */
#ifndef SINEWI_DRACO_H
#define SINEWI_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sinewi_draco sinewi_draco;

typedef struct sinewi_draco_attribute {
    int32_t width; /* 0 when there is no such attribute. */
    bool integers;
} sinewi_draco_attribute;

/* The triangles and vertices that its header claims, together. Draco allocates for them before it finds a lie. */
uint64_t sinewi_draco_claimed_count(const uint8_t *bytes, size_t size);

/* NULL for data that is damaged. */
sinewi_draco *sinewi_draco_decode(const uint8_t *bytes, size_t size);
void sinewi_draco_free(sinewi_draco *draco);

uint32_t sinewi_draco_vertex_count(const sinewi_draco *draco);
uint32_t sinewi_draco_triangle_count(const sinewi_draco *draco);
void sinewi_draco_read_indices(const sinewi_draco *draco, uint32_t *indices);

sinewi_draco_attribute sinewi_draco_find(const sinewi_draco *draco, uint32_t id);
/* Integers come out as they are, not normalised. */
bool sinewi_draco_read(sinewi_draco *draco, uint32_t id, float *values);

#ifdef __cplusplus
}
#endif

#endif
