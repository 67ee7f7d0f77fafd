/* hierarchy.c: the joints of a BVH file. It keeps no stack, so they may nest to any depth. */
#include "formats/bvh/reader.h"

#include <float.h>
#include <math.h>

/* A name runs to its brace or the end of its line, so it may hold spaces. */
static const char *read_name(bvh_reader *reader)
{
    bvh_text *text = &reader->text;
    const uint8_t *b = text->bytes.data;
    const size_t start = text->at;
    while (text->at < text->bytes.size && b[text->at] != '{' && b[text->at] != '\n' && b[text->at] != '\r') {
        text->at++;
    }
    return sinewi_source_string(reader->source, sinewi_trim((sinewi_bytes){b + start, text->at - start}));
}

static int32_t open_joint(bvh_reader *reader, int32_t parent, bool is_end_site)
{
    const bvh_joint joint = {.name = read_name(reader), .parent = parent, .is_end_site = is_end_site};
    const sinewi_bytes brace = sinewi_bvh_word(&reader->text);
    if (!sinewi_spells(brace, "{")) {
        sinewi_bvh_expected(reader, "\"{\"", brace);
    }
    if (sinewi_source_spend_joint(reader->source, joint.name,
                                  parent == SINEW_NONE ? "" : reader->joints.items[parent].name) &&
        !SINEWI_PUSH(reader->source->context, reader->joints, joint)) {
        sinewi_source_fail(reader->source, SINEW_ERROR_MEMORY, "out of memory");
    }
    return reader->joints.count - 1;
}

static float read_coordinate(bvh_reader *reader)
{
    const sinewi_bytes word = sinewi_bvh_word(&reader->text);
    double value = 0;
    if (!sinewi_bvh_number(reader, word, &value) || !(fabs(value) <= FLT_MAX)) {
        sinewi_bvh_expected(reader, "one of OFFSET's three numbers", word);
        return 0;
    }
    return (float)value;
}

static int channel_named(sinewi_bytes word)
{
    static const char *const names[] = {"xposition", "yposition", "zposition", "xrotation", "yrotation",
                                        "zrotation", "xscale",    "yscale",    "zscale"};
    for (int i = 0; i < (int)SINEWI_COUNT(names); i++) {
        if (sinewi_spells(word, names[i])) {
            return i;
        }
    }
    return SINEW_NONE;
}

static void read_channels(bvh_reader *reader, bvh_joint *joint)
{
    const sinewi_bytes word = sinewi_bvh_word(&reader->text);
    const int32_t line = reader->text.line;
    uint64_t stated = 0;
    if (joint->channel_count > 0 || !sinewi_parse_integer(word, &stated) || stated > sizeof joint->channels) {
        sinewi_bvh_expected(reader, "a joint's one count of CHANNELS, from 0 to 9", word);
        return;
    }
    joint->first_column = reader->column_count;
    while (joint->channel_count < (int32_t)sizeof joint->channels && reader->column_count < INT32_MAX) {
        bvh_text ahead = reader->text;
        const sinewi_bytes name = sinewi_bvh_word(&ahead);
        const int channel = channel_named(name);
        if (channel == SINEW_NONE) {
            if ((uint64_t)joint->channel_count < stated && ahead.line == line) {
                sinewi_bvh_expected(reader, "a channel such as Xposition or Zrotation", name);
            }
            break;
        }
        reader->text = ahead;
        joint->channels[joint->channel_count++] = (uint8_t)channel;
        reader->column_count++;
    }
    if ((uint64_t)joint->channel_count != stated) {
        sinewi_source_warn(reader->source, "line %d: CHANNELS says %d but names %d; the names were believed", line,
                           (int)stated, joint->channel_count);
    }
}

/* Returns the joint that is open afterwards. */
static int32_t read_member(bvh_reader *reader, int32_t open, sinewi_bytes word)
{
    bvh_joint *joint = &reader->joints.items[open];
    const bool is_joint = sinewi_spells(word, "joint");
    if (sinewi_spells(word, "}")) {
        return joint->parent;
    }
    if (!joint->is_end_site && (is_joint || sinewi_spells(word, "end") || sinewi_spells(word, "endsite"))) {
        return open_joint(reader, open, !is_joint);
    }
    if (sinewi_spells(word, "offset")) {
        joint->offset.x = read_coordinate(reader);
        joint->offset.y = read_coordinate(reader);
        joint->offset.z = read_coordinate(reader);
    } else if (sinewi_spells(word, "channels")) {
        read_channels(reader, joint);
    } else {
        sinewi_bvh_expected(
            reader, joint->is_end_site ? "OFFSET or \"}\"" : "OFFSET, CHANNELS, JOINT, End Site or \"}\"", word);
    }
    return open;
}

/* It stops after the word MOTION, or at the end. */
void sinewi_bvh_read_hierarchy(bvh_reader *reader)
{
    for (int32_t open = SINEW_NONE; sinewi_source_ok(reader->source);) {
        const sinewi_bytes word = sinewi_bvh_word(&reader->text);
        if (open != SINEW_NONE) {
            open = read_member(reader, open, word);
        } else if (sinewi_spells(word, "root")) {
            open = open_joint(reader, SINEW_NONE, false);
        } else if (reader->joints.count > 0 && (word.size == 0 || sinewi_spells(word, "motion"))) {
            return;
        } else if (!sinewi_spells(word, "hierarchy")) {
            sinewi_bvh_expected(reader, reader->joints.count > 0 ? "ROOT or MOTION" : "ROOT", word);
        }
    }
}
