/* simd.h: vectors of WIDTH floats, for kernels that are written once. The file that includes it
 * defines WIDTH: 8 for AVX2, 4 for SSE2, NEON and WebAssembly, or 1 for plain C, where a vector is a
 * float. Every operation here is exact or correctly rounded, so all widths give the same bits. */
#ifndef SINEWI_SIMD_H
#define SINEWI_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) || defined(__clang__)
#define KERNEL static inline __attribute__((always_inline, unused))
#define UNROLLED_FOR _Pragma("GCC unroll 16") for
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define KERNEL static inline
#define UNROLLED_FOR for
#define RARELY(condition) (condition)
#endif

#if WIDTH == 1
typedef float vec;
typedef int32_t ivec;
typedef uint32_t uvec;
#else
typedef float vec __attribute__((vector_size(4 * WIDTH)));
typedef int32_t ivec __attribute__((vector_size(4 * WIDTH)));
typedef uint32_t uvec __attribute__((vector_size(4 * WIDTH)));
/* Four floats at any width: a column of a matrix. */
typedef float quad __attribute__((vector_size(16)));
#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif
#endif

KERNEL vec load(const void *from)
{
    vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

KERNEL void store(void *to, vec value)
{
    memcpy(to, &value, sizeof value);
}

KERNEL vec splat(float value)
{
    /* Subtracting zero keeps every value, -0 included, and compiles to a broadcast. */
    return value - (vec){0};
}

KERNEL uvec bits_of(vec value)
{
    uvec bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

KERNEL vec from_bits(uvec bits)
{
    return load(&bits);
}

KERNEL uvec sign_of(vec value)
{
    return bits_of(value) & 0x80000000U;
}

KERNEL vec flip(vec value, uvec sign)
{
    return from_bits(bits_of(value) ^ sign);
}

KERNEL vec magnitude(vec value)
{
    return from_bits(bits_of(value) & 0x7fffffffU);
}

/* a < b ? yes : no */
KERNEL vec if_less(vec a, vec b, vec yes, vec no)
{
#if WIDTH == 1
    return a < b ? yes : no;
#else
    const uvec less = (uvec)(a < b);
    return from_bits((bits_of(yes) & less) | (bits_of(no) & ~less));
#endif
}

KERNEL vec minimum(vec a, vec b)
{
#if WIDTH == 8
    return _mm256_min_ps(a, b);
#elif WIDTH == 4 && defined(__SSE2__)
    return _mm_min_ps(a, b);
#elif WIDTH == 4 && defined(__wasm_simd128__)
    return (vec)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return if_less(a, b, a, b);
#endif
}

KERNEL vec maximum(vec a, vec b)
{
#if WIDTH == 8
    return _mm256_max_ps(a, b);
#elif WIDTH == 4 && defined(__SSE2__)
    return _mm_max_ps(a, b);
#elif WIDTH == 4 && defined(__wasm_simd128__)
    return (vec)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return if_less(b, a, a, b);
#endif
}

KERNEL vec square_root(vec value)
{
#if WIDTH == 1
    return sqrtf(value);
#elif WIDTH == 8
    return _mm256_sqrt_ps(value);
#elif defined(__SSE2__)
    return _mm_sqrt_ps(value);
#elif defined(__wasm_simd128__)
    return (vec)wasm_f32x4_sqrt((v128_t)value);
#else
    return vsqrtq_f32(value);
#endif
}

/* Bits that are read as signed integers, to floats. */
KERNEL vec convert(uvec bits)
{
    ivec integers;
    memcpy(&integers, &bits, sizeof integers);
#if WIDTH == 1
    return (float)integers;
#else
    return __builtin_convertvector(integers, vec);
#endif
}

KERNEL uvec load_words(const void *from)
{
    uvec words;
    memcpy(&words, from, sizeof words);
    return words;
}

KERNEL vec load_shorts(const int16_t *from)
{
#if WIDTH == 1
    return (float)*from;
#elif WIDTH == 8
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)from)));
#elif defined(__SSE2__)
    const __m128i shorts = _mm_loadl_epi64((const void *)from);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(shorts, shorts), 16));
#elif defined(__wasm_simd128__)
    return (vec)wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(from));
#else
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(from)));
#endif
}

#if WIDTH > 1
KERNEL quad load_quad(const void *from)
{
    quad value;
    memcpy(&value, from, sizeof value);
    return value;
}

KERNEL void store_quad(void *to, quad value)
{
    memcpy(to, &value, sizeof value);
}

/* Writes past the cache. `to` is aligned to the vector's size, and stream_fence() must follow. */
KERNEL void stream(void *to, vec value)
{
#if WIDTH == 8
    _mm256_stream_ps(to, value);
#elif defined(__SSE2__)
    _mm_stream_ps(to, value);
#else
    store(to, value);
#endif
}

KERNEL void stream_fence(void)
{
#if defined(__SSE2__)
    _mm_sfence();
#endif
}

/* Picks from two vectors, within each quad: 0 to 3 from the first and 4 to 7 from the second. */
#if WIDTH == 8
#define PICK_AT(i, half) ((i) + ((i) > 3 ? 4 : 0) + (half))
#define SHUFFLE(a, b, i, j, k, l)                                                                                      \
    __builtin_shufflevector(a, b, PICK_AT(i, 0), PICK_AT(j, 0), PICK_AT(k, 0), PICK_AT(l, 0), PICK_AT(i, 4),           \
                            PICK_AT(j, 4), PICK_AT(k, 4), PICK_AT(l, 4))
#else
#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

/* A 4x4 transpose within each quad of the four vectors. */
KERNEL void transpose_quads(vec v[4])
{
    const vec low01 = SHUFFLE(v[0], v[1], 0, 4, 1, 5), high01 = SHUFFLE(v[0], v[1], 2, 6, 3, 7);
    const vec low23 = SHUFFLE(v[2], v[3], 0, 4, 1, 5), high23 = SHUFFLE(v[2], v[3], 2, 6, 3, 7);
    v[0] = SHUFFLE(low01, low23, 0, 1, 4, 5);
    v[1] = SHUFFLE(low01, low23, 2, 3, 6, 7);
    v[2] = SHUFFLE(high01, high23, 0, 1, 4, 5);
    v[3] = SHUFFLE(high01, high23, 2, 3, 6, 7);
}

/* A vector from one quad at each address; the second is read only at width 8. */
KERNEL vec load_quads(const void *low, const void *high)
{
#if WIDTH == 8
    return _mm256_insertf128_ps(_mm256_castps128_ps256(load_quad(low)), load_quad(high), 1);
#else
    (void)high;
    return load_quad(low);
#endif
}

/* One quad in every quad of a vector. */
KERNEL vec load_twice(const void *from)
{
#if WIDTH == 8
    return _mm256_broadcast_ps(from);
#else
    return load_quad(from);
#endif
}

/* The same quad of each of two vectors, side by side. At width 4 that is just the first. */
KERNEL vec join_quads(vec low, vec high, int which)
{
#if WIDTH == 8
    return which ? _mm256_permute2f128_ps(low, high, 0x31) : _mm256_permute2f128_ps(low, high, 0x20);
#else
    (void)high, (void)which;
    return low;
#endif
}

#if WIDTH == 8
/* The first floats of the two quads, then their second, and so on. */
KERNEL vec interleave_quads(vec value)
{
    return _mm256_permutevar8x32_ps(value, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}
#endif

KERNEL quad quad_of(vec value, int which)
{
#if WIDTH == 8
    return which ? _mm256_extractf128_ps(value, 1) : _mm256_castps256_ps128(value);
#else
    (void)which;
    return value;
#endif
}
#endif

#endif
