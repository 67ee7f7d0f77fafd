/* avx2.c: the kernels for AVX2. Only this file is compiled with it. */
#define WIDTH 8
#define KERNELS sinewi_avx2_kernels
#include "playback/kernels/all.h"
