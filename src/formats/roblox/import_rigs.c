/* import_rigs.c: finding the rigs in a tree. A rig is a set of parts and Bones that motors join,
 * with whatever is welded to them, wherever in the hierarchy each of them is. */
#include "base/maths.h"
#include "formats/roblox/import.h"
#include "formats/roblox/vocabulary.h"
#include "sinew/assembly.h"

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

static bool is_piece(const sinewi_instance *instance)
{
    return sinewi_is_a(instance, SINEWI_BASE_PART) || sinewi_is_a(instance, SINEWI_BONE);
}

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

/* Fills in the link's frames, and gives the instances at its ends. False if it is no link. */
static bool read_link(rig_finder *f, const sinewi_instance *at, link *l, const sinewi_instance *ends[2])
{
    static const char *const names[][2] = {
        {"Part0", "Part1"}, {"C0", "C1"}, {"Part0Internal", "Part1Internal"}, {"Attachment0", "Attachment1"}};
    const bool is_constraint = sinewi_is_a(at, SINEWI_CONSTRAINT), is_bone = sinewi_is_a(at, SINEWI_BONE);
    l->as_placed = sinewi_is_a(at, SINEWI_WELD_CONSTRAINT);
    if (!is_constraint && !is_bone && !l->as_placed && !sinewi_is_a(at, SINEWI_JOINT_INSTANCE)) {
        return false;
    }
    l->is_motor = is_bone || sinewi_is_a(at, SINEWI_MOTOR) || sinewi_is_a(at, SINEWI_ANIMATION_CONSTRAINT);
    for (int side = 0; side < 2; side++) {
        l->frames[side] = sinew_transform_identity();
        ends[side] = sinewi_get_instance(at, names[is_constraint ? 3 : 0][side]);
        if (is_bone) {
            ends[side] = side == 0 ? at->parent : at;
            l->frames[side] = side == 0 ? frame_of(f, at, "CFrame") : l->frames[side];
        } else if (l->as_placed) {
            ends[side] = ends[side] ? ends[side] : sinewi_get_instance(at, names[2][side]);
        } else if (!is_constraint) {
            l->frames[side] = frame_of(f, at, names[1][side]);
        } else if (sinewi_is_a(ends[side], SINEWI_ATTACHMENT) && (l->is_motor || !is_piece(ends[side]))) {
            l->frames[side] = frame_of(f, ends[side], "CFrame");
            ends[side] = ends[side]->parent;
        }
    }
    /* The lowest bit of a WeldConstraint's State is its Enabled. */
    const bool enabled = is_bone || (sinewi_get_number(at, "Enabled") != 0 &&
                                     (!l->as_placed || fmod(sinewi_get_number(at, "State"), 2) != 0));
    return enabled && is_piece(ends[0]) && is_piece(ends[1]) && ends[0] != ends[1];
}

static void gather_links(rig_finder *f)
{
    const sinewi_instance *root = f->file->tree->root;
    for (const sinewi_instance *at = root;
         sinewi_source_ok(f->source) && (at = sinewi_instance_walk(root, at, NULL));) {
        link read = {0};
        const sinewi_instance *ends[2];
        if (at->class->kind == SINEWI_INSTANCE || !read_link(f, at, &read, ends)) {
            continue;
        }
        read.ends[0] = piece_for(f, ends[0]);
        read.ends[1] = piece_for(f, ends[1]);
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

static float positive(float size)
{
    const float least = 0.001F, most = 1e6F;
    return fabsf(size) > least ? fminf(fabsf(size), most) : least;
}

static sinew_solid solid_of_part(const sinewi_instance *instance)
{
    static const sinew_solid shapes[] = {SINEW_SOLID_BALL, SINEW_SOLID_BLOCK, SINEW_SOLID_CYLINDER, SINEW_SOLID_WEDGE,
                                         SINEW_SOLID_CORNER_WEDGE};
    const double shape = sinewi_get_number(instance, "shape");
    if (sinewi_is_a(instance, SINEWI_PART) && shape >= 0 && shape <= 4) {
        return shapes[(int)shape];
    }
    return sinewi_is_a(instance, SINEWI_WEDGE_PART)          ? SINEW_SOLID_WEDGE
           : sinewi_is_a(instance, SINEWI_CORNER_WEDGE_PART) ? SINEW_SOLID_CORNER_WEDGE
                                                             : SINEW_SOLID_BLOCK;
}

/* A mesh inside a part is drawn in its place. One on Roblox's servers has a size that we cannot know. */
static void apply_mesh(const sinewi_instance *mesh, sinew_assembly_part *part)
{
    enum { HEAD, TORSO, WEDGE, SPHERE, CYLINDER, FILE_MESH };
    const double type = sinewi_is_a(mesh, SINEWI_SPECIAL_MESH)    ? sinewi_get_number(mesh, "MeshType")
                        : sinewi_is_a(mesh, SINEWI_CYLINDER_MESH) ? HEAD
                                                                  : TORSO;
    const bool remote_head = type == FILE_MESH && strcmp(part->name, "Head") == 0;
    sinew_vec3 *size = &part->dimensions;
    const sinew_vec3 scale = type == FILE_MESH ? (sinew_vec3){1, 1, 1} : sinewi_get_vector(mesh, "Scale");
    part->solid = type == HEAD || remote_head ? SINEW_SOLID_HEAD
                  : type == WEDGE             ? SINEW_SOLID_WEDGE
                  : type == SPHERE            ? SINEW_SOLID_BALL
                  : type == CYLINDER          ? SINEW_SOLID_CYLINDER
                                              : SINEW_SOLID_BLOCK;
    *size = (sinew_vec3){size->x * scale.x, size->y * scale.y, size->z * scale.z};
    if (part->solid == SINEW_SOLID_HEAD) {
        size->x = size->z = fminf(size->x, size->z);
        *size = sinewi_vec3_scale(*size, remote_head ? 1.2F : 1);
    }
}

static void describe_part(rig_finder *f, const sinewi_instance *instance, sinew_assembly_part *part)
{
    part->placement = frame_of(f, instance, "CFrame");
    part->solid = solid_of_part(instance);
    sinew_vec3 *size = &part->dimensions;
    *size = sinewi_get_vector(instance, "size");
    const sinewi_instance *mesh = sinewi_instance_child(instance, SINEWI_DATA_MODEL_MESH, NULL);
    if (mesh != NULL) {
        apply_mesh(mesh, part);
    } else if (part->solid == SINEW_SOLID_CYLINDER) {
        size->y = size->z = fminf(size->y, size->z);
    } else if (part->solid == SINEW_SOLID_BALL) {
        size->x = size->y = size->z = fminf(size->x, fminf(size->y, size->z));
    }
    *size = (sinew_vec3){positive(size->x), positive(size->y), positive(size->z)};
    const sinew_vec3 color = sinewi_get_vector(instance, "Color3uint8");
    const float channels[] = {color.x, color.y, color.z};
    for (int i = 0; i < 3; i++) {
        part->color[i] = fminf(fmaxf(channels[i] / 255, 0), 1);
    }
    part->transparency = (float)fmin(fmax(sinewi_get_number(instance, "Transparency"), 0), 1);
    part->face_controls = sinewi_instance_child(instance, SINEWI_FACE_CONTROLS, NULL) != NULL;
}

static sinew_result add_piece(rig_finder *f, sinew_assembly *assembly, piece *p, bool is_character, sinew_error *error)
{
    sinew_assembly_part part;
    sinew_assembly_part_init(&part, sizeof part);
    part.name = sinewi_import_name(f->file, p->instance);
    part.solid = SINEW_SOLID_NONE;
    if (!sinewi_is_a(p->instance, SINEWI_BONE)) {
        describe_part(f, p->instance, &part);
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
        sinew_link added;
        sinew_link_init(&added, sizeof added);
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

static void import_rig(rig_finder *f, const piece *leader)
{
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
