/* import_rigs.c: finding the rigs in a tree. A rig is a set of parts and Bones that motors join,
 * with whatever is welded to them, wherever in the hierarchy each of them is. */
#include "base/maths.h"
#include "formats/roblox/import.h"
#include "formats/roblox/vocabulary.h"
#include "instances/parts.h"

#include <string.h>

/* A part or a Bone that some link holds. */
typedef struct piece {
    const sinewi_instance *instance;
    struct piece *leader; /* Toward the one that stands for its set. */
    struct piece *next;   /* In its rig. */
    int32_t part;         /* In the assembly. */
    int32_t moving_count; /* Of the set that motors alone join it to. */
    bool is_moved;
    bool is_carried; /* Moved, or welded to one that is. */

    /* Only a leader's count. */
    int32_t motor_count;
    bool is_character;
    struct piece *first, *last;
    struct link *first_link, *last_link;
} piece;

typedef struct link {
    piece *ends[2];
    sinew_transform frames[2];
    bool is_motor, as_placed;
    struct link *next;
} link;

typedef struct rig_finder {
    sinewi_importer *file;
    sinewi_source *source;
    sinewi_arena arena;
    piece **pieces; /* By an instance's number. */
    link *first, **last;
} rig_finder;

static sinew_transform frame_of(rig_finder *f, const sinewi_instance *instance, const char *property)
{
    const sinewi_cframe cframe = sinewi_get_cframe(instance, property);
    sinew_transform frame;
    if (!sinewi_cframe_split(&cframe, &frame)) {
        sinewi_source_warn(f->source, "the %s of \"%s\" is NaN or infinite, and was read as identity", property,
                           sinewi_import_name(f->file, instance));
    }
    return frame;
}

static piece *piece_for(rig_finder *f, const sinewi_instance *instance)
{
    piece **slot = &f->pieces[instance->number];
    if (*slot == NULL && (*slot = sinewi_source_allocate(f->source, &f->arena, 1, sizeof(piece))) != NULL) {
        **slot = (piece){instance, *slot, .is_character = strcmp(sinewi_name_of(instance), SINEWI_ROOT_PART) == 0};
    }
    return *slot;
}

static void gather_links(rig_finder *f)
{
    const sinewi_instance *root = f->file->tree->root;
    for (const sinewi_instance *at = root;
         sinewi_source_ok(f->source) && (at = sinewi_instance_walk(root, at, NULL));) {
        sinewi_tie tie;
        if (!sinewi_read_tie(at, &tie)) {
            continue;
        }
        link read = {.is_motor = tie.is_motor, .as_placed = tie.as_placed};
        for (int side = 0; side < 2; side++) {
            const sinewi_tie_end *end = &tie.ends[side];
            read.ends[side] = piece_for(f, end->piece);
            read.frames[side] = end->holder ? frame_of(f, end->holder, end->property) : sinew_transform_identity();
        }
        link *kept = sinewi_source_allocate(f->source, &f->arena, 1, sizeof *kept);
        if (kept != NULL) {
            *kept = read;
            *f->last = kept;
            f->last = &kept->next;
        }
    }
}

static piece *leader_of(piece *p)
{
    for (; p->leader != p; p = p->leader) {
        p->leader = p->leader->leader;
    }
    return p;
}

/* Welds do not join two characters, such as two that sit on one bench. */
static void join(rig_finder *f, bool motors)
{
    for (link *l = f->first; l != NULL; l = l->next) {
        piece *a = leader_of(l->ends[0]), *b = leader_of(l->ends[1]);
        if (l->is_motor == motors && a != b && (motors || !a->is_character || !b->is_character)) {
            b->leader = a;
            a->motor_count += b->motor_count + motors;
            a->is_character = a->is_character || b->is_character;
        }
        l->ends[1]->is_moved = l->ends[1]->is_moved || l->is_motor;
    }
}

/* It borrows the leaders, for the sets that welds alone join. */
static void mark_carried(rig_finder *f)
{
    for (link *l = f->first; l != NULL; l = l->next) {
        if (!l->is_motor) {
            piece *leader = leader_of(l->ends[0]);
            leader_of(l->ends[1])->leader = leader;
        }
    }
    for (link *l = f->first; l != NULL; l = l->next) {
        leader_of(l->ends[1])->is_carried |= l->is_motor;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (link *l = f->first; l != NULL; l = l->next) {
            for (int side = 0; side < 2; side++) {
                piece *p = l->ends[side];
                p->leader = pass == 0 ? p->leader : p;
                p->is_carried = leader_of(p)->is_carried;
            }
        }
    }
}

/* Lists each rig's links and pieces, in document order. */
static void sort_into_rigs(rig_finder *f)
{
    mark_carried(f);
    join(f, true);
    for (link *l = f->first; l != NULL; l = l->next) {
        l->ends[0]->moving_count = l->is_motor ? leader_of(l->ends[0])->motor_count : l->ends[0]->moving_count;
    }
    join(f, false);
    for (link *l = f->first, *next; l != NULL; l = next) {
        piece *leader = leader_of(l->ends[0]);
        next = l->next;
        l->next = NULL;
        if (leader == leader_of(l->ends[1])) {
            *(leader->last_link ? &leader->last_link->next : &leader->first_link) = l;
            leader->last_link = l;
        }
    }
    const sinewi_instance *root = f->file->tree->root;
    for (const sinewi_instance *at = root; (at = sinewi_instance_walk(root, at, NULL));) {
        piece *p = f->pieces[at->number], *leader = p ? leader_of(p) : NULL;
        if (p != NULL) {
            *(leader->last ? &leader->last->next : &leader->first) = p;
            leader->last = p;
        }
    }
}

/* A part that no motor moves: the HumanoidRootPart, or else the one that the most motors hang from. */
static const piece *choose_root(const piece *first)
{
    const piece *best = first;
    int64_t best_score = -1;
    for (const piece *p = first; p != NULL; p = p->next) {
        const bool named = strcmp(sinewi_name_of(p->instance), SINEWI_ROOT_PART) == 0;
        const int64_t score = named && !p->is_moved ? INT64_MAX : p->is_carried ? named : 2 + (int64_t)p->moving_count;
        if (score > best_score && !sinewi_is_a(p->instance, SINEWI_BONE)) {
            best = p;
            best_score = score;
        }
    }
    return best;
}

static sinew_result add_piece(rig_finder *f, sinew_assembly *assembly, piece *p, bool is_character, sinew_error *error)
{
    sinew_assembly_part part;
    sinew_assembly_part_init(&part, sizeof part);
    part.name = sinewi_import_name(f->file, p->instance);
    part.solid = SINEW_SOLID_NONE;
    if (!sinewi_is_a(p->instance, SINEWI_BONE)) {
        part.placement = frame_of(f, p->instance, "CFrame");
        sinewi_describe_part(p->instance, &part);
        part.face = is_character && p->is_moved && strcmp(part.name, "Head") == 0;
    }
    SINEWI_TRY(sinew_assembly_add_part(assembly, &part, &p->part, error));
    for (const sinewi_instance *child = p->instance->first_child; child != NULL; child = child->next) {
        if (child->class->kind == SINEWI_ATTACHMENT) {
            const sinew_attachment attachment = {sizeof attachment, p->part, sinewi_import_name(f->file, child),
                                                 frame_of(f, child, "CFrame")};
            SINEWI_TRY(sinew_assembly_add_attachment(assembly, &attachment, error));
        }
    }
    return SINEW_OK;
}

static sinew_result assemble(rig_finder *f, sinew_assembly *assembly, const piece *leader, const piece *root,
                             sinew_error *error)
{
    for (piece *p = leader->first; p != NULL; p = p->next) {
        SINEWI_TRY(add_piece(f, assembly, p, leader->is_character, error));
    }
    for (const link *l = leader->first_link; l != NULL; l = l->next) {
        sinew_assembly_link added;
        sinew_assembly_link_init(&added, sizeof added);
        added.kind = l->is_motor ? SINEW_LINK_MOTOR : SINEW_LINK_WELD;
        added.part0 = l->ends[0]->part;
        added.part1 = l->ends[1]->part;
        added.c0 = l->frames[0];
        added.c1 = l->frames[1];
        added.as_placed = l->as_placed;
        SINEWI_TRY(sinew_assembly_add_link(assembly, &added, error));
    }
    return sinew_assembly_build(assembly, root->part, f->source->asset, NULL, error);
}

static bool afford_rig(rig_finder *f, const piece *leader)
{
    enum { RIG_BYTES = 8192, PART_MESH_BYTES = 10240 };
    for (const link *l = leader->first_link; l != NULL; l = l->next) {
        sinewi_source_spend_joint(f->source, sinewi_name_of(l->ends[1]->instance),
                                  sinewi_name_of(l->ends[0]->instance));
    }
    for (const piece *p = leader->first; p != NULL; p = p->next) {
        sinewi_source_spend(f->source, !sinewi_is_a(p->instance, SINEWI_BONE), PART_MESH_BYTES);
    }
    return sinewi_source_spend(f->source, 1, RIG_BYTES);
}

static void import_rig(rig_finder *f, const piece *leader)
{
    if (!afford_rig(f, leader)) {
        return;
    }
    const piece *root = choose_root(leader->first);
    const sinewi_instance *model = root->instance;
    while (model != NULL && !sinewi_is_a(model, SINEWI_MODEL)) {
        model = model->parent;
    }
    sinew_assembly_desc desc;
    sinew_assembly_desc_init(&desc, sizeof desc);
    desc.name = sinewi_import_name(f->file, model && model->class->kind != SINEWI_WORKSPACE ? model : root->instance);
    sinew_assembly *assembly;
    sinew_error error;
    sinew_result result = sinew_assembly_create(f->source->context, &desc, &assembly, &error);
    result = result == SINEW_OK ? assemble(f, assembly, leader, root, &error) : result;
    sinew_assembly_release(assembly);
    if (result == SINEW_ERROR_ARGUMENT) {
        sinewi_source_warn(f->source, "left out the rig \"%s\": %s", desc.name, error.message);
    } else {
        sinewi_source_check(f->source, result, &error, desc.name);
    }
}

void sinewi_import_rigs(sinewi_importer *importer)
{
    sinewi_source *source = importer->source;
    const sinewi_tree *tree = importer->tree;
    rig_finder f = {importer, source, {source->context, NULL}, .last = &f.first};
    f.pieces = sinewi_source_allocate(source, &f.arena, (size_t)tree->instance_count, sizeof *f.pieces);
    gather_links(&f);
    if (sinewi_source_ok(source)) {
        sort_into_rigs(&f);
    }
    const sinewi_instance *at = tree->root;
    while (sinewi_source_ok(source) && (at = sinewi_instance_walk(tree->root, at, NULL)) != NULL) {
        const piece *leader = f.pieces[at->number] ? leader_of(f.pieces[at->number]) : NULL;
        if (leader != NULL && leader->motor_count > 0 && leader->first->instance == at) {
            import_rig(&f, leader);
        }
    }
    sinewi_arena_free(&f.arena);
}
