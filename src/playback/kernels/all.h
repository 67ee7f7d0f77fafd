/* all.h: one set of kernels, for the WIDTH and under the name KERNELS that the includer defines. */
#include "playback/kernels/bound.h"
#include "playback/kernels/compose.h"
#include "playback/kernels/mix.h"
#include "playback/kernels/skin.h"

const sinewi_kernels KERNELS = {WIDTH, mix_characters, compose, fence, bound, SINEWI_SMALL_CORE ? NULL : skin};
