/* quad.c: the kernels for SSE2, NEON and WebAssembly. */
#define WIDTH 4
#define KERNELS sinewi_quad_kernels
#include "playback/kernels/all.h"
