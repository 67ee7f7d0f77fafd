/* quad.c: the kernels for SSE2 and NEON. */
#define WIDTH 4
#define KERNELS sinewi_quad_kernels
#include "playback/kernels/all.h"
