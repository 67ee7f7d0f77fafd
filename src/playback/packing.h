/* packing.h: a clip's motion on one rig, in the form that the kernels read. It never changes.
 *
 * Each part of each block is at rest, constant, or animated. Animated parts whose keys fall at
 * much the same times share a stream: one table of times, and for each time one frame that holds
 * all those parts side by side. Nothing is resampled, and there is no cursor to keep. */
#ifndef SINEWI_PACKING_H
#define SINEWI_PACKING_H

#include "asset/clip.h"
#include "asset/drivers.h"
#include "asset/rig.h"
#include "sinew/packing.h"

/* Translations, scales and channels are stored less their rest, so that a part at rest adds
 * nothing to a blend and can be skipped without changing a bit. */
typedef enum sinewi_form {
    SINEWI_FORM_REST = 0, /* For a rotation, `constants` points to the rig's rest. */
    SINEWI_FORM_CONSTANT, /* `constants` holds the rows. */
    /* 16 bits. A rotation is two rows of 32-bit words, x under y and z under w. Other rows are
     * plain, and `constants` holds a row of centres and a row of steps for each. */
    SINEWI_FORM_SHORT,
    SINEWI_FORM_FLOAT,
    /* Floats: the rows of a, c and d in a + f (b - a) + f (1 - f) (c + f d), where b is the next a. */
    SINEWI_FORM_CUBIC
} sinewi_form;

/* What 1 is stored as, in a short rotation's upper half word. */
#define SINEWI_WORD_ONE (32767.0F * 65536.0F)

/* Beside a block's moved bits: its lanes are not all keyed alike, so each needs its own weights. */
enum { SINEWI_RAGGED = 8 };

typedef struct sinewi_key {
    double time;    /* A jump is two keys at one time. The last key's time is infinite. */
    float rate;     /* 1 over the time to the next key. */
    int32_t bucket; /* Not about this key: a key that is not after the start of this bucket of time. */
} sinewi_key;

typedef struct sinewi_stream {
    const sinewi_key *keys;
    const char *frames;
    double buckets_per_second;
    int32_t key_count; /* At least 2. */
    int32_t frame_size;
} sinewi_stream;

typedef struct sinewi_packed_part {
    const sinewi_row *constants;
    int32_t stream;
    uint16_t offset; /* In a frame. */
    uint8_t form;
} sinewi_packed_part;

typedef struct sinewi_packed_block {
    sinewi_packed_part parts[SINEWI_PART_COUNT];
} sinewi_packed_block;

typedef struct sinewi_packing {
    sinewi_object object;
    /* Not a reference: whoever reaches a packing holds its clip and its rig. */
    const sinew_clip *clip;
    double duration;
    sinewi_stream *streams;
    sinewi_packed_block *blocks;
    uint8_t *flags;    /* For each block: moved bits, and SINEWI_RAGGED. */
    sinewi_row *keyed; /* For each block: 1 in the lanes that the clip keys, else 0. */
    int32_t stream_count;
    bool follows_rest; /* Its curves came after the rest, and unpack that way, to suit other rigs. */
    sinew_bind_report report;
    sinewi_arena arena;
} sinewi_packing;

/* One slot's share of a packed part. */
typedef struct sinewi_packed_lane {
    int32_t slot;
    sinewi_part which;
    int rows, lane;
    const sinewi_packed_part *part;
    const sinewi_stream *stream; /* NULL unless it is animated. */
} sinewi_packed_lane;

enum { SINEWI_LARGEST_FRAME = 1 << 15 };

/* The bytes that an animated part takes in each frame. */
static inline size_t sinewi_size_in_frame(sinewi_form form, int rows)
{
    const size_t floats = (size_t)rows * sizeof(sinewi_row);
    return form == SINEWI_FORM_SHORT ? floats / 2 : form == SINEWI_FORM_CUBIC ? 3 * floats : floats;
}

/* The rows that a part keeps in `constants` of its own. */
static inline int sinewi_constant_rows(sinewi_form form, sinewi_part part, int rows)
{
    return form == SINEWI_FORM_CONSTANT ? rows : form == SINEWI_FORM_SHORT && part != SINEWI_ROTATION ? 2 * rows : 0;
}

static inline bool sinewi_packing_keys(const sinewi_packing *packing, const sinew_rig *rig, int32_t slot)
{
    return packing->keyed[rig->lane_of[slot] / SINEWI_LANES].lane[rig->lane_of[slot] % SINEWI_LANES] != 0;
}

/* Rows that a part has in a block: channels have one, as their translation, and no other part. */
static inline int sinewi_rows_in(const sinew_rig *rig, int32_t block, sinewi_part part)
{
    return block < rig->joint_blocks ? sinewi_row_count(part) : part == SINEWI_TRANSLATION;
}

static inline int32_t sinewi_bucket_of(const sinewi_stream *stream, double time)
{
    const int32_t bucket = (int32_t)(time * stream->buckets_per_second);
    return SINEWI_MIN(bucket, stream->key_count - 1);
}

/* The last key that is not after `time`, which is from 0 to the duration. */
static inline int32_t sinewi_key_at(const sinewi_stream *stream, double time)
{
    const sinewi_key *keys = stream->keys;
    const int32_t bucket = sinewi_bucket_of(stream, time);
    int32_t key = keys[bucket].bucket;
    key += time >= keys[key + 1].time;
    if (time >= keys[key + 1].time) {
        /* Keys are crowded here. */
        int32_t after = bucket + 1 < stream->key_count ? keys[bucket + 1].bucket + 1 : stream->key_count - 1;
        while (after - key > 1) {
            const int32_t middle = key + (after - key) / 2;
            *(time >= keys[middle].time ? &key : &after) = middle;
        }
    }
    return key;
}

/* Slerp gives a key the weight sin(f a) / sin(a), for keys an angle a apart. This is the start of its
 * series about a = 0, as terms[0] + terms[1] cos(a) + terms[2] cos(a)^2. */
static inline void sinewi_slerp_terms(float f, float terms[3])
{
    const float first = (f * f - 1) * (f * (1.0F / 3)), second = first * (f * f * 0.1F - 0.4F);
    terms[0] = (f - first) + second;
    terms[1] = (first - second) - second;
    terms[2] = second;
}

/* ---- Filling one: layout.c. ---- */

/* It keys nothing yet. NULL when out of memory. */
sinewi_packing *sinewi_packing_create(const sinew_clip *clip, const sinew_rig *rig);
/* Zeroed memory that is counted in the report. */
void *sinewi_packing_take(sinewi_packing *packing, size_t count, size_t item_size);
/* Works out the flags and the report's counts, once `keyed` and the parts' forms are set. */
void sinewi_packing_summarise(sinewi_packing *packing, const sinew_rig *rig);
/* Completes keys that have only their times, which run from 0 to the duration, and gives them to the stream. */
void sinewi_stream_index(sinewi_stream *stream, sinewi_key *keys);
/* Results differ by multiples of `grain`. */
int16_t sinewi_to_short(double value, int grain);
void sinewi_put_short_rotation(void *rows, int lane, sinewi_value rotation, int grain);

/* ---- Reading one back: unpack.c. ---- */

sinewi_packed_lane sinewi_packing_lane(const sinewi_packing *packing, const sinew_rig *rig, int32_t slot,
                                       sinewi_part which);
/* Still less its rest. A cubic's c and d follow as further rows. */
float sinewi_packed_number(const sinewi_packed_lane *packed, int32_t key, int row);
/* Whether a keyed slot needs a curve for this part. */
bool sinewi_packed_lane_matters(const sinewi_packed_lane *packed);
/* Adds it to `clip` as a curve. */
sinew_result sinewi_unpack_lane(const sinewi_packed_lane *packed, const sinew_rig *rig, bool follows_rest,
                                sinew_clip *clip, sinew_error *error);

/* ---- Binding. ---- */

/* A new reference to the clip's packing for the rig, from the cache or made now. */
sinew_result sinewi_bind(sinew_clip *clip, sinew_rig *rig, sinewi_packing **out_packing, sinew_error *error);

/* Packs a clip of curves. `desc` is whole, and has been checked. */
sinew_result sinewi_pack(const sinew_clip *clip, const sinew_rig *rig, const sinew_pack_desc *desc,
                         sinewi_packing **out_packing, sinew_error *error);

#endif
