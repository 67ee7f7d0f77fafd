/* avx2.c: the kernels for AVX2. Only this file is compiled with it. */
#if defined(SINEWI_KERNELS_X86)
#define WIDTH 8
#define KERNELS sinewi_avx2_kernels
#include "playback/kernels/all.h"
#else
/* The ARM half of a universal build. C allows no empty file. */
#include "playback/kernels.h"
#endif
