/* xml_read.c: an XML model or place, into the tree, as Expat streams it. */
#include "formats/roblox/layouts.h"
#include "formats/roblox/xml_text.h"
#include "formats/roblox/xml_values.h"
#include "formats/text.h"

#include <expat.h>
#include <string.h>

enum { LONGEST_TAG_MIB = 4, PIECE_SIZE = 1 << 20, RECOGNISING_REACH = 1 << 16 };

typedef enum place { OUTSIDE, IN_ITEM, IN_PROPERTIES, IN_SHARED_STRINGS, FINISHED } place;

/* A property that names something which may come later in the file. */
typedef struct pending {
    sinewi_property *property;
    const char *key;
    size_t key_size;
} pending;

typedef struct xml_reader {
    sinewi_tree_reader *base;
    sinewi_source *source;
    sinewi_tree *tree;
    XML_Parser parser;
    unsigned long skipped_lines;

    place place;
    sinewi_instance *item; /* The tree's root, directly inside <roblox>. */
    int32_t item_depth;
    int32_t skip_depth; /* How far inside an element that is being passed over. */

    /* The value being read: a property, a Meta or a shared string. */
    int32_t value_depth;
    const char *name;
    sinewi_type type;
    sinewi_xml_leaves leaves;
    char path[sizeof(((sinewi_xml_leaves *)NULL)->items[0].path)];
    size_t leaf_start;
    bool in_leaf, misshapen;
    sinewi_outfile text, value;
    sinewi_outfile element; /* All of it, in case it has to be kept as it is. */

    sinewi_table referents;
    sinewi_table shared; /* The reader itself stands for a string that is wanted and not yet read. */
    sinewi_arena keys;
    SINEWI_ARRAY(pending) pendings;
} xml_reader;

/* In UTF-8 or UTF-16, and after any declarations and comments. */
bool sinewi_is_roblox_xml(sinewi_bytes bytes)
{
    const char *root = "<roblox", *wanted = root;
    for (size_t at = 0; at < SINEWI_MIN(bytes.size, RECOGNISING_REACH) && *wanted != '\0'; at++) {
        if (bytes.data[at] != 0) {
            wanted = bytes.data[at] == (uint8_t)*wanted ? wanted + 1 : root + (bytes.data[at] == '<');
        }
    }
    return *wanted == '\0' && sinewi_first_character(bytes) == '<';
}

static unsigned long line_of(const xml_reader *r)
{
    return r->skipped_lines + (unsigned long)XML_GetCurrentLineNumber(r->parser);
}

static bool enough_memory(xml_reader *r, bool allocated)
{
    allocated =
        allocated && sinewi_outfile_ok(&r->text) && sinewi_outfile_ok(&r->value) && sinewi_outfile_ok(&r->element);
    r->tree->out_of_memory = r->tree->out_of_memory || !allocated;
    return sinewi_reader_ok(r->base) && allocated;
}

static sinewi_bytes bytes_of(const char *text)
{
    return (sinewi_bytes){(const uint8_t *)text, strlen(text)};
}

static sinewi_bytes gathered(const sinewi_outfile *buffer)
{
    return buffer->size > 0 ? (sinewi_bytes){buffer->memory, (size_t)buffer->size} : bytes_of("");
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; attributes[0] != NULL; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return NULL;
}

/* Valid until the next value is read. */
static sinewi_bytes unhidden(xml_reader *r, const char *text)
{
    r->value.size = 0;
    sinewi_outfile_text(&r->value, text);
    r->value.size = sinewi_unhide(r->value.memory, (size_t)r->value.size);
    return gathered(&r->value);
}

static void record_tag(xml_reader *r, const char *opening, const char *tag, const char **attributes)
{
    if (!r->base->keep_all) {
        return;
    }
    sinewi_outfile_text(&r->element, opening);
    sinewi_outfile_text(&r->element, tag);
    for (; attributes != NULL && attributes[0] != NULL; attributes += 2) {
        sinewi_outfile_text(&r->element, " ");
        sinewi_outfile_text(&r->element, attributes[0]);
        sinewi_outfile_text(&r->element, "=\"");
        sinewi_write_escaped(&r->element, bytes_of(attributes[1]), true);
        sinewi_outfile_text(&r->element, "\"");
    }
    sinewi_outfile_text(&r->element, ">");
}

static void begin_value(xml_reader *r, sinewi_type type, const char *name)
{
    const sinewi_bytes plain = unhidden(r, name);
    r->name = sinewi_tree_intern(r->tree, (const char *)plain.data, plain.size);
    r->type = type;
    r->value_depth = 1;
    r->text.size = r->element.size = r->leaf_start = 0;
    r->leaves.count = 0;
    r->path[0] = '\0';
    r->in_leaf = true;
    r->misshapen = false;
}

static void begin_part(xml_reader *r, const char *tag)
{
    const size_t length = strlen(r->path), added = strlen(tag);
    r->misshapen = r->misshapen || length + added + 2 > sizeof r->path || strchr(tag, '.') != NULL;
    if (!r->misshapen) {
        r->path[length] = '.';
        memcpy(r->path + length + (length > 0), tag, added + 1);
    }
    r->value_depth++;
    r->leaf_start = (size_t)r->text.size;
    r->in_leaf = true;
}

static void end_part(xml_reader *r)
{
    r->misshapen = r->misshapen || (r->in_leaf && r->leaves.count == SINEWI_MOST_LEAVES);
    if (r->in_leaf && !r->misshapen) {
        size_t size = (size_t)r->text.size - r->leaf_start;
        size = size > 0 ? sinewi_unhide(r->text.memory + r->leaf_start, size) : 0;
        memcpy(r->leaves.items[r->leaves.count].path, r->path, sizeof r->path);
        r->leaves.items[r->leaves.count].start = r->leaf_start;
        r->leaves.items[r->leaves.count++].size = size;
    }
    char *dot = strrchr(r->path, '.');
    *(dot ? dot : r->path) = '\0';
    r->in_leaf = false;
    r->value_depth--;
}

static void add_pending(xml_reader *r, sinewi_bytes key)
{
    const void *nothing = NULL;
    sinewi_property *property = sinewi_reader_push(r->base, r->item, r->name, r->type, &nothing, sizeof nothing);
    if (property != NULL && key.size > 0 && !sinewi_spells(key, "null") && !sinewi_spells(key, "nil")) {
        const pending later = {property, sinewi_arena_copy(&r->keys, key.data, key.size, 1), key.size};
        enough_memory(r, later.key != NULL && SINEWI_PUSH(r->source->context, r->pendings, later));
        if (r->type != SINEWI_TYPE_REFERENCE) {
            sinewi_table_entry *entry = sinewi_table_enter(&r->shared, key.data, key.size);
            if (enough_memory(r, entry != NULL) && entry->value == NULL) {
                entry->value = r;
            }
        }
    }
}

static void add_shared(xml_reader *r, sinewi_bytes bytes)
{
    sinewi_table_entry *entry = sinewi_table_enter(&r->shared, r->name, strlen(r->name));
    if (enough_memory(r, entry != NULL)) {
        entry->value = sinewi_tree_share(r->tree, bytes.data, bytes.size);
    }
}

static void keep_unparsed(xml_reader *r)
{
    const bool needed = r->place != IN_PROPERTIES ||
                        (r->item->class->kind != SINEWI_INSTANCE && sinewi_kind_member(r->item->class->kind, r->name));
    if (needed && r->type != SINEWI_TYPE_FOREIGN) {
        const sinewi_bytes text = r->leaves.count == 1 ? sinewi_trim(gathered(&r->text)) : bytes_of("");
        const bool quotable = text.size > 0 && text.size <= 40;
        sinewi_source_fail(r->source, SINEW_ERROR_DATA, "line %lu: the %s of a %s is not a valid %s%s%.*s", line_of(r),
                           r->name, r->place == IN_SHARED_STRINGS ? "shared string" : r->item->class->name,
                           sinewi_layouts[r->type].tag, quotable ? ": " : "", quotable ? (int)text.size : 0, text.data);
    } else if (needed) {
        sinewi_source_warn(r->source, "line %lu: %s.%s has an unknown type, so its default was used", line_of(r),
                           r->item->class->name, r->name);
    }
    if (r->base->keep_all) {
        r->element.size = sinewi_unhide(r->element.memory, (size_t)r->element.size);
        const sinewi_bytes element = gathered(&r->element);
        sinewi_reader_push(r->base, r->item, r->name, SINEWI_TYPE_FOREIGN, element.data, element.size);
    }
}

static void end_value(xml_reader *r)
{
    r->leaves.text = gathered(&r->text).data;
    r->value.size = 0;
    const bool parsed = !r->misshapen && sinewi_parse_xml_value(r->source, &r->leaves, &r->type, &r->value);
    const sinewi_bytes value = gathered(&r->value);
    if (!enough_memory(r, true)) {
        return;
    }
    if (!parsed) {
        keep_unparsed(r);
    } else if (r->place == IN_SHARED_STRINGS) {
        add_shared(r, value);
    } else if (r->type == SINEWI_TYPE_REFERENCE || r->type == SINEWI_TYPE_SHARED || r->type == SINEWI_TYPE_NET_ASSET) {
        add_pending(r, value);
    } else {
        sinewi_reader_push(r->base, r->item, r->name, r->type, value.data, value.size);
    }
}

static bool ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) && strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static bool begin_property(xml_reader *r, const char *tag, const char **attributes)
{
    const char *name = attribute(attributes, "name");
    /* Converters write the names that scripts use, and Studio takes them. */
    if (name != NULL && sinewi_is_a(r->item, SINEWI_BASE_PART)) {
        name = strcmp(name, "Size") == 0 ? "size" : strcmp(name, "Shape") == 0 ? "shape" : name;
    }
    if (name == NULL || !sinewi_reader_wants(r->base, r->item->class, name)) {
        return false;
    }
    sinewi_type type = sinewi_type_of_tag(tag);
    if (type == SINEWI_TYPE_INT && sinewi_is_brick_color(r->item->class->name, name)) {
        type = SINEWI_TYPE_BRICK_COLOR;
    } else if (type == SINEWI_TYPE_CONTENT_ID && ends_with(name, "Content")) {
        type = SINEWI_TYPE_CONTENT;
    }
    begin_value(r, type, name);
    record_tag(r, "<", tag, attributes);
    return true;
}

static void begin_item(xml_reader *r, const char **attributes)
{
    const char *class_name = attribute(attributes, "class"), *referent = attribute(attributes, "referent");
    if (class_name == NULL) {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA, "line %lu: an Item has no class", line_of(r));
        return;
    }
    const sinewi_bytes plain = unhidden(r, class_name);
    sinewi_class *class = sinewi_tree_class(r->tree, (const char *)plain.data, plain.size);
    sinewi_instance *item = sinewi_reader_create(r->base, class);
    if (item == NULL) {
        return;
    }
    sinewi_instance_append(r->item, item);
    r->item = item;
    r->item_depth++;
    if (referent != NULL) {
        sinewi_table_entry *entry = sinewi_table_enter(&r->referents, referent, strlen(referent));
        if (enough_memory(r, entry != NULL) && entry->value == NULL) {
            entry->value = item;
        }
    }
}

/* False for an element to pass over. */
static bool begin_element(xml_reader *r, const char *tag, const char **attributes)
{
    const bool at_top = r->place == IN_ITEM && r->item_depth == 0;
    if (r->value_depth > 0) {
        begin_part(r, tag);
        record_tag(r, "<", tag, attributes);
    } else if (r->place == IN_PROPERTIES) {
        return begin_property(r, tag, attributes);
    } else if (r->place == OUTSIDE) {
        r->place = IN_ITEM;
        if (strcmp(tag, "roblox") != 0) {
            sinewi_source_fail(r->source, SINEW_ERROR_UNSUPPORTED, "it is XML, but starts with <%s>, not <roblox>",
                               tag);
        }
    } else if (r->place == IN_SHARED_STRINGS) {
        const char *key = attribute(attributes, "md5");
        if (key == NULL || !(r->base->keep_all || sinewi_table_find(&r->shared, key, strlen(key)) != NULL)) {
            return false;
        }
        begin_value(r, SINEWI_TYPE_BLOB, key);
    } else if (strcmp(tag, "Item") == 0) {
        begin_item(r, attributes);
    } else if (!at_top && strcmp(tag, "Properties") == 0) {
        r->place = IN_PROPERTIES;
    } else if (at_top && strcmp(tag, "Meta") == 0 && attribute(attributes, "name") != NULL) {
        begin_value(r, SINEWI_TYPE_STRING, attribute(attributes, "name"));
    } else if (at_top && strcmp(tag, "SharedStrings") == 0) {
        r->place = IN_SHARED_STRINGS;
    } else {
        return false;
    }
    return true;
}

static void stop_if_over(xml_reader *r)
{
    if (!sinewi_reader_ok(r->base) || r->place == FINISHED) {
        XML_StopParser(r->parser, XML_FALSE);
    }
}

static void XMLCALL on_start(void *user, const char *tag, const char **attributes)
{
    xml_reader *r = user;
    if (r->skip_depth > 0 || (sinewi_source_ok(r->source) && !begin_element(r, tag, attributes))) {
        r->skip_depth++;
    }
    if (SINEWI_MAX(r->item_depth, SINEWI_MAX(r->skip_depth, r->value_depth)) > SINEWI_DEEPEST_INSTANCE) {
        sinewi_reader_too_deep(r->base);
    }
    stop_if_over(r);
}

static void XMLCALL on_end(void *user, const char *tag)
{
    xml_reader *r = user;
    if (r->skip_depth > 0 || !sinewi_source_ok(r->source)) {
        r->skip_depth--;
    } else if (r->value_depth > 0) {
        record_tag(r, "</", tag, NULL);
        end_part(r);
        if (r->value_depth == 0) {
            end_value(r);
        }
    } else if (r->place != IN_ITEM) {
        r->place = IN_ITEM;
    } else if (r->item_depth > 0) {
        r->item = r->item->parent;
        r->item_depth--;
    } else {
        r->place = FINISHED;
    }
    stop_if_over(r);
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    xml_reader *r = user;
    if (r->value_depth > 0) {
        sinewi_outfile_write(&r->text, text, r->in_leaf ? (size_t)length : 0);
        if (r->base->keep_all) {
            sinewi_write_escaped(&r->element, (sinewi_bytes){(const uint8_t *)text, (size_t)length}, false);
        }
    }
}

static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public, int has_subset)
{
    (void)name;
    (void)public;
    xml_reader *r = user;
    if (has_subset || system != NULL) {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA,
                           "line %lu: its DOCTYPE can define entities, which no Roblox file has and which sinew never "
                           "expands or fetches",
                           line_of(r));
    }
    stop_if_over(r);
}

static void report_syntax(xml_reader *r, bool at_end)
{
    const enum XML_Error code = XML_GetErrorCode(r->parser);
    if (code == XML_ERROR_NO_MEMORY) {
        enough_memory(r, false);
    } else if (at_end) {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA, "line %lu: the file is cut off: it ends before </roblox>",
                           line_of(r));
    } else {
        sinewi_source_fail(r->source, SINEW_ERROR_DATA, "line %lu, column %lu: the XML is damaged: %s", line_of(r),
                           (unsigned long)XML_GetCurrentColumnNumber(r->parser) + 1, XML_ErrorString(code));
    }
}

static void parse(xml_reader *r)
{
    sinewi_xml_filter filter = {sinewi_to_utf8(r->source, r->source->bytes), 0, NULL};
    /* Expat allows nothing before an XML declaration. */
    for (; filter.at < filter.text.size && filter.text.data[filter.at] <= ' '; filter.at++) {
        r->skipped_lines += filter.text.data[filter.at] == '\n';
    }
    XML_SetUserData(r->parser, r);
    XML_SetElementHandler(r->parser, on_start, on_end);
    XML_SetCharacterDataHandler(r->parser, on_text);
    XML_SetStartDoctypeDeclHandler(r->parser, on_doctype);
    const size_t room = SINEWI_MIN(filter.text.size + 2 * SINEWI_FILTER_STEP, PIECE_SIZE);
    for (int64_t fed = 0, digested = 0; sinewi_source_ok(r->source) && r->place != FINISHED;) {
        uint8_t *piece = XML_GetBuffer(r->parser, (int)room);
        if (!enough_memory(r, piece != NULL)) {
            return;
        }
        const size_t size = sinewi_xml_filter_next(&filter, piece, room);
        const bool parsed = XML_ParseBuffer(r->parser, (int)size, size == 0) == XML_STATUS_OK;
        if (r->place != FINISHED && (!parsed || size == 0)) {
            report_syntax(r, size == 0);
        }
        /* Expat holds a tag whole, and scans it again with each piece, or each time that it has doubled. */
        fed += (int64_t)size;
        digested = SINEWI_MAX(digested, (int64_t)XML_GetCurrentByteIndex(r->parser));
        if (r->place != FINISHED && fed - digested > (int64_t)2 * LONGEST_TAG_MIB << 20) {
            sinewi_source_fail(r->source, SINEW_ERROR_LIMIT,
                               "line %lu: a tag or a comment runs past the limit of %d MiB", line_of(r),
                               LONGEST_TAG_MIB);
        }
    }
}

static void resolve(xml_reader *r)
{
    for (int32_t i = 0; i < r->pendings.count; i++) {
        const pending *later = &r->pendings.items[i];
        const sinewi_table *table = later->property->type == SINEWI_TYPE_REFERENCE ? &r->referents : &r->shared;
        void *target = sinewi_table_find(table, later->key, later->key_size);
        target = target == r ? NULL : target;
        memcpy(later->property->data, &target, sizeof target);
        r->base->dangling_count += target == NULL;
    }
}

/* XML does not mark services. They are the top level of a place, and a place has a Workspace. */
static void mark_services(sinewi_tree *tree)
{
    const bool is_place = sinewi_instance_child(tree->root, SINEWI_WORKSPACE, NULL) != NULL;
    for (sinewi_instance *top = tree->root->first_child; is_place && top != NULL; top = top->next) {
        top->class->is_service = top->class->kind == SINEWI_INSTANCE || top->class->kind == SINEWI_WORKSPACE;
    }
}

void sinewi_read_xml_tree(sinewi_tree_reader *reader)
{
    sinew_context *context = reader->source->context;
    const sinewi_arena arena = {context, NULL};
    xml_reader r = {.base = reader,
                    .source = reader->source,
                    .tree = reader->tree,
                    .parser = XML_ParserCreate("UTF-8"),
                    .item = reader->tree->root,
                    .referents.keys = arena,
                    .shared.keys = arena,
                    .keys = arena};
    sinewi_outfile *const buffers[] = {&r.text, &r.value, &r.element};
    for (size_t i = 0; i < SINEWI_COUNT(buffers); i++) {
        sinewi_outfile_open(buffers[i], context, NULL);
    }
    if (enough_memory(&r, r.parser != NULL)) {
        parse(&r);
        resolve(&r);
        mark_services(r.tree);
    }
    XML_ParserFree(r.parser);
    for (size_t i = 0; i < SINEWI_COUNT(buffers); i++) {
        sinewi_outfile_discard(buffers[i]);
    }
    sinewi_table_free(&r.referents);
    sinewi_table_free(&r.shared);
    sinewi_arena_free(&r.keys);
    SINEWI_FREE_ARRAY(context, r.pendings);
}
