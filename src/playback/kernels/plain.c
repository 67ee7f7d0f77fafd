/* plain.c: the kernels for any compiler, one float at a time. */
#define WIDTH 1
#define KERNELS sinewi_plain_kernels
#include "playback/kernels/all.h"
