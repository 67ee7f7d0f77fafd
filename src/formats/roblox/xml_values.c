#include "formats/roblox/xml_values.h"

#include "formats/roblox/cursor.h"
#include "formats/roblox/layouts.h"
#include "formats/roblox/xml_text.h"

#include <inttypes.h>

/* Its data is NULL when there is no such leaf. */
static sinewi_bytes leaf_at(const sinewi_xml_leaves *leaves, const char *path, size_t length)
{
    for (int32_t i = 0; i < leaves->count; i++) {
        if (strncmp(leaves->items[i].path, path, length) == 0 && leaves->items[i].path[length] == '\0') {
            return (sinewi_bytes){leaves->text + leaves->items[i].start, leaves->items[i].size};
        }
    }
    return (sinewi_bytes){NULL, 0};
}

static sinewi_bytes leaf(const sinewi_xml_leaves *leaves, const char *path)
{
    return leaf_at(leaves, path, strlen(path));
}

static bool copy(sinewi_outfile *out, sinewi_bytes text)
{
    sinewi_outfile_write(out, text.data, text.size);
    return text.data != NULL;
}

static bool parse_field(sinewi_outfile *out, sinewi_bytes text, char field)
{
    uint8_t value[8];
    const bool parsed = text.data != NULL && sinewi_parse_field(text, field, value);
    sinewi_outfile_write(out, value, parsed ? sinewi_field_size(field) : 0);
    return parsed;
}

static bool parse_fields(const sinewi_xml_leaves *leaves, const char *fields, const char *elements, sinewi_outfile *out)
{
    for (; *fields != '\0'; fields++) {
        const size_t length = strcspn(elements, " ");
        if (!parse_field(out, leaf_at(leaves, elements, length), *fields)) {
            return false;
        }
        elements += length + (elements[length] == ' ');
    }
    return true;
}

static bool parse_flag(sinewi_bytes text, uint8_t *out_flag)
{
    *out_flag = sinewi_spells(text, "true") || sinewi_spells(text, "1");
    return *out_flag || sinewi_spells(text, "false") || sinewi_spells(text, "0");
}

static bool parse_floats(sinewi_bytes text, sinewi_outfile *out)
{
    for (text = sinewi_trim(text); text.size > 0;) {
        size_t length = 0;
        while (length < text.size && text.data[length] > ' ') {
            length++;
        }
        if (!parse_field(out, (sinewi_bytes){text.data, length}, 'F')) {
            return false;
        }
        text = sinewi_trim((sinewi_bytes){text.data + length, text.size - length});
    }
    return text.data != NULL;
}

/* As one number: 0xAARRGGBB. */
static bool parse_packed_color(sinewi_bytes text, sinewi_type type, sinewi_outfile *out)
{
    uint32_t packed = 0;
    const bool parsed = sinewi_parse_field(text, 'u', &packed);
    for (int shift = 16; shift >= 0; shift -= 8) {
        const uint8_t byte = (uint8_t)(packed >> shift);
        const float fraction = (float)byte / 255;
        sinewi_outfile_write(out, type == SINEWI_TYPE_COLOR3 ? (const void *)&fraction : &byte,
                             type == SINEWI_TYPE_COLOR3 ? sizeof fraction : 1);
    }
    return parsed;
}

static bool parse_physical(const sinewi_xml_leaves *leaves, sinewi_outfile *out)
{
    uint8_t flags;
    const bool parsed = parse_flag(leaf(leaves, "CustomPhysics"), &flags);
    flags |= leaf(leaves, "AcousticAbsorption").data ? 2 : 0;
    sinewi_outfile_write(out, &flags, 1);
    const char *fields = &"FFFFFF"[6 - sinewi_physical_size(flags) / sizeof(float)];
    return parsed && parse_fields(leaves, fields, sinewi_layouts[SINEWI_TYPE_PHYSICAL].elements, out);
}

static bool parse_font(const sinewi_xml_leaves *leaves, sinewi_outfile *out)
{
    const sinewi_bytes family = leaf(leaves, "Family.url"), face = leaf(leaves, "CachedFaceId.url");
    const uint8_t italic = sinewi_spells(leaf(leaves, "Style"), "italic");
    sinewi_outfile_u32(out, (uint32_t)family.size);
    copy(out, family);
    const bool parsed = parse_field(out, leaf(leaves, "Weight"), 'H');
    sinewi_outfile_write(out, &italic, 1);
    sinewi_outfile_u32(out, (uint32_t)face.size);
    copy(out, face);
    return parsed;
}

/* Its 32 digits are the value's 16 bytes as one number. */
static bool parse_unique_id(sinewi_bytes text, sinewi_outfile *out)
{
    static const char digits[] = "0123456789abcdef";
    uint8_t bytes[16] = {0};
    for (size_t i = 0; text.size == 32 && i < 32; i++) {
        const char *digit = strchr(digits, text.data[i] | 0x20);
        if (digit == NULL) {
            return false;
        }
        bytes[15 - i / 2] |= (uint8_t)((digit - digits) << (i % 2 ? 0 : 4));
    }
    sinewi_outfile_write(out, bytes, sizeof bytes);
    return text.size == 32;
}

static bool parse_base64(sinewi_source *source, sinewi_bytes text, sinewi_outfile *out)
{
    sinewi_arena scratch = {source->context, NULL};
    sinewi_bytes bytes;
    const bool parsed =
        text.data && (text.size == 0 || (sinewi_decode_base64(source, &scratch, text, &bytes) && copy(out, bytes)));
    sinewi_arena_free(&scratch);
    return parsed;
}

bool sinewi_parse_xml_value(sinewi_source *source, const sinewi_xml_leaves *leaves, sinewi_type *type,
                            sinewi_outfile *out)
{
    const sinewi_layout *layout = &sinewi_layouts[*type];
    const sinewi_bytes own = leaf(leaves, "");
    uint8_t flag;
    switch (*type) {
    case SINEWI_TYPE_STRING:
    case SINEWI_TYPE_SOURCE: return copy(out, own);
    case SINEWI_TYPE_BLOB: return parse_base64(source, own, out);
    case SINEWI_TYPE_CONTENT_ID:
    case SINEWI_TYPE_CONTENT:
        *type = leaf(leaves, "uri").data ? SINEWI_TYPE_CONTENT : *type;
        return copy(out, leaf(leaves, "url")) || copy(out, leaf(leaves, "uri")) || leaf(leaves, "null").data != NULL ||
               copy(out, sinewi_trim(own));
    case SINEWI_TYPE_REFERENCE:
    case SINEWI_TYPE_SHARED:
    case SINEWI_TYPE_NET_ASSET: return copy(out, sinewi_trim(own));
    case SINEWI_TYPE_BOOL: return parse_flag(own, &flag) && copy(out, (sinewi_bytes){&flag, 1});
    case SINEWI_TYPE_NUMBER_RANGE: return parse_floats(own, out) && out->size == sinewi_point_size(*type);
    case SINEWI_TYPE_NUMBER_SEQUENCE:
    case SINEWI_TYPE_COLOR_SEQUENCE: return parse_floats(own, out) && out->size % sinewi_point_size(*type) == 0;
    case SINEWI_TYPE_PHYSICAL: return parse_physical(leaves, out);
    case SINEWI_TYPE_FONT: return parse_font(leaves, out);
    case SINEWI_TYPE_UNIQUE_ID: return parse_unique_id(sinewi_trim(own), out);
    case SINEWI_TYPE_FOREIGN: return false;
    default: break;
    }
    if (own.data != NULL && (*type == SINEWI_TYPE_COLOR3 || *type == SINEWI_TYPE_COLOR3_UINT8)) {
        return parse_packed_color(own, *type, out);
    }
    if (own.data != NULL && *type == SINEWI_TYPE_OPTIONAL_CFRAME) {
        return sinewi_trim(own).size == 0;
    }
    return parse_fields(leaves, layout->fields, layout->elements, out);
}

static void write_tag(sinewi_outfile *out, const char *opening, const char *name, size_t length)
{
    if (length > 0) {
        sinewi_outfile_text(out, opening);
        sinewi_outfile_write(out, name, length);
        sinewi_outfile_text(out, ">");
    }
}

static void write_field(sinewi_outfile *out, sinewi_cursor *value, char field)
{
    static const uint8_t zero[8] = {0};
    const uint8_t *bytes = sinewi_take(value, 1, sinewi_field_size(field));
    char text[SINEWI_NUMBER_ROOM];
    sinewi_print_field(text, field, bytes ? bytes : zero);
    sinewi_outfile_text(out, text);
}

static void write_fields(sinewi_outfile *out, sinewi_cursor *value, const char *fields, const char *elements)
{
    const char *outer = "";
    size_t outer_length = 0;
    for (; *fields != '\0'; fields++) {
        const size_t first = strcspn(elements, " .");
        if (elements[first] == '.' && (first != outer_length || strncmp(outer, elements, first) != 0)) {
            write_tag(out, "</", outer, outer_length);
            write_tag(out, "<", outer = elements, outer_length = first);
        }
        elements += elements[first] == '.' ? first + 1 : 0;
        const size_t length = strcspn(elements, " ");
        write_tag(out, "<", elements, length);
        write_field(out, value, *fields);
        write_tag(out, "</", elements, length);
        elements += length + (elements[length] == ' ');
    }
    write_tag(out, "</", outer, outer_length);
}

static void write_address(sinewi_outfile *out, const char *tag, sinewi_bytes address)
{
    tag = address.size > 0 ? tag : "null";
    write_tag(out, "<", tag, strlen(tag));
    sinewi_write_escaped(out, address, false);
    write_tag(out, "</", tag, strlen(tag));
}

static void write_font(sinewi_outfile *out, sinewi_cursor *value)
{
    sinewi_outfile_text(out, "<Family>");
    write_address(out, "url", sinewi_take_counted(value, 1));
    sinewi_outfile_text(out, "</Family>");
    write_fields(out, value, "H", "Weight");
    sinewi_outfile_text(out, sinewi_take_u8(value) ? "<Style>Italic</Style>" : "<Style>Normal</Style>");
    const sinewi_bytes face = sinewi_take_counted(value, 1);
    if (face.size > 0) {
        sinewi_outfile_text(out, "<CachedFaceId>");
        write_address(out, "url", face);
        sinewi_outfile_text(out, "</CachedFaceId>");
    }
}

static void write_physical(sinewi_outfile *out, sinewi_cursor *value)
{
    const uint8_t flags = sinewi_take_u8(value);
    sinewi_outfile_text(out,
                        flags & 1 ? "<CustomPhysics>true</CustomPhysics>" : "<CustomPhysics>false</CustomPhysics>");
    write_fields(out, value, &"FFFFFF"[6 - sinewi_physical_size(flags) / sizeof(float)],
                 sinewi_layouts[SINEWI_TYPE_PHYSICAL].elements);
}

void sinewi_write_xml_value(sinewi_outfile *out, sinewi_type type, sinewi_bytes value)
{
    sinewi_cursor in = {value.data, value.size, false};
    char text[SINEWI_NUMBER_ROOM];
    uint32_t packed = 0xff;
    switch (type) {
    case SINEWI_TYPE_STRING:
    case SINEWI_TYPE_SOURCE: sinewi_write_escaped(out, value, false); break;
    case SINEWI_TYPE_BLOB: sinewi_outfile_base64(out, value.data, value.size); break;
    case SINEWI_TYPE_CONTENT_ID: write_address(out, "url", value); break;
    case SINEWI_TYPE_CONTENT: write_address(out, "uri", value); break;
    case SINEWI_TYPE_BOOL: sinewi_outfile_text(out, sinewi_take_u8(&in) ? "true" : "false"); break;
    case SINEWI_TYPE_PHYSICAL: write_physical(out, &in); break;
    case SINEWI_TYPE_FONT: write_font(out, &in); break;
    case SINEWI_TYPE_NUMBER_RANGE:
    case SINEWI_TYPE_NUMBER_SEQUENCE:
    case SINEWI_TYPE_COLOR_SEQUENCE:
        while (in.left >= sizeof(float)) {
            write_field(out, &in, 'F');
            sinewi_outfile_text(out, " ");
        }
        break;
    case SINEWI_TYPE_COLOR3_UINT8:
        for (int i = 0; i < 3; i++) {
            packed = packed << 8 | sinewi_take_u8(&in);
        }
        sinewi_print_field(text, 'u', &packed);
        sinewi_outfile_text(out, text);
        break;
    case SINEWI_TYPE_UNIQUE_ID:
        for (size_t end = value.size; end >= 4; end -= 4) {
            sinewi_format(text, sizeof text, "%08" PRIx32, sinewi_read_u32(value.data + end - 4));
            sinewi_outfile_text(out, text);
        }
        break;
    default:
        if (value.size > 0) {
            write_fields(out, &in, sinewi_layouts[type].fields, sinewi_layouts[type].elements);
        }
    }
}
