/* dresser.c: turns an outfit and a posture into instances, palettes, morph weights and bones. */
#include "asset/mesh.h"
#include "base/error.h"
#include "base/maths.h"
#include "scene/outfit.h"

#include <string.h>

/* Of a joint that is left out of the overlay, and of one that is in it and has nothing above it. */
enum { NO_BONE = -2, ROOT_BONE = SINEW_NONE };

/* One wearer, while it is being added. */
typedef struct wearer {
    const sinewi_dresser *dresser;
    sinew_posture posture;
    sinew_mat4 transform;
    sinew_instance instance;
    int32_t own_palette;
    const sinewi_piece *last_fitted; /* The shapes of one skin of another rig share a palette. */
    int32_t last_fitted_palette;
} wearer;

void sinew_look_init(sinew_look *look, size_t size)
{
    static const sinew_look defaults = {.color = {1, 1, 1, 1}, .casts_shadow = true};
    sinewi_desc_init(look, size, &defaults, sizeof defaults);
}

sinew_result sinewi_read_look(const sinew_look *given, sinewi_look *out_look, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_look, look, given, error);
    if ((unsigned)look.skeleton > SINEW_SKELETON_ONLY || (unsigned)look.cull > SINEW_CULL_FRONT ||
        sinewi_first_not_finite(look.color, 4) < 4 || sinewi_first_not_finite(look.wash, 4) < 4) {
        return SINEWI_REFUSE(error, "the look's skeleton or culling is unknown, or a colour is not finite");
    }
    if (look.material != NULL) {
        SINEWI_TRY(sinewi_read_material(look.material, &out_look->material, error));
        look.material = &out_look->material;
    }
    out_look->desc = look;
    return SINEW_OK;
}

/* Animators' handles, such as IK targets, move nothing, and would only clutter the overlay. The tip
 * of a limb is kept. `useful` is scratch. */
static void drop_handles(const sinew_rig *rig, int32_t *parents, int32_t *useful)
{
    const sinew_joint *joints = rig->parts.joints.items;
    memset(useful, 0, (size_t)rig->parts.joints.count * sizeof *useful);
    for (int32_t j = rig->parts.joints.count; j-- > 0;) {
        const int32_t parent = joints[j].parent;
        useful[j] |= !sinewi_box_is_empty(joints[j].bounds);
        if (parent != SINEW_NONE) {
            useful[parent] |= useful[j];
        }
        if (!useful[j] && (parent == SINEW_NONE || sinewi_box_is_empty(joints[parent].bounds))) {
            parents[j] = NO_BONE;
        }
    }
}

/* A skinned file has nodes that are not bones, such as its meshes' and its cameras'. */
static void find_bones(const sinew_rig *rig, int32_t *parents, int32_t *nearest)
{
    const int32_t count = rig->parts.joints.count;
    for (int32_t j = 0; j < count; j++) {
        parents[j] = rig->parts.palette_count > 0 ? NO_BONE : ROOT_BONE;
    }
    bool wears_skin = false;
    for (int32_t i = 0; i < rig->parts.palette_count; i++) {
        parents[rig->palette_joints[i]] = ROOT_BONE;
        wears_skin |= !sinewi_box_is_empty(rig->parts.joints.items[rig->palette_joints[i]].bounds);
    }
    if (wears_skin) {
        drop_handles(rig, parents, nearest);
    }
    for (int32_t j = 0; j < count; j++) {
        const int32_t parent = rig->parts.joints.items[j].parent;
        const int32_t above = parent == SINEW_NONE ? ROOT_BONE : nearest[parent];
        nearest[j] = parents[j] == NO_BONE ? above : j;
        parents[j] = parents[j] == NO_BONE ? NO_BONE : above;
    }
}

static void count_piece(sinewi_dresser *dresser, const sinewi_piece *piece)
{
    const bool skinned = piece->shape.skin != SINEW_NONE;
    dresser->room.instances++;
    dresser->room.matrices += skinned ? piece->link_count : 0;
    dresser->room.weights += piece->shape.mesh->desc.morph_count;
    dresser->needs_palette |= skinned && piece->links == NULL;
    dresser->needs_frames |= skinned && piece->links != NULL;
}

bool sinewi_dresser_begin(sinewi_dresser *dresser, const sinew_outfit *outfit, const sinew_look *look,
                          sinew_draw_list *list)
{
    const sinew_rig *rig = outfit->rig;
    *dresser = (sinewi_dresser){.outfit = outfit, .look = look, .list = list};
    dresser->meshes = look->skeleton != SINEW_SKELETON_ONLY;
    dresser->skeleton =
        look->skeleton == SINEW_SKELETON_AUTO ? outfit->slots.count == 0 : look->skeleton != SINEW_SKELETON_OFF;
    for (int32_t s = 0; dresser->meshes && s < outfit->slots.count; s++) {
        const sinewi_slot *slot = &outfit->slots.items[s];
        for (int32_t p = 0; !slot->hidden && p < slot->pieces.count; p++) {
            count_piece(dresser, &slot->pieces.items[p]);
        }
    }
    dresser->needs_frames |= dresser->skeleton;
    dresser->room.batches = dresser->room.instances;
    dresser->room.matrices += dresser->needs_palette ? rig->parts.palette_count : 0;
    dresser->room.lines = dresser->skeleton ? rig->parts.joints.count : 0;

    sinew_context *context = list->object.context;
    if (!SINEWI_RESERVE(context, list->piece_batches, 2 * dresser->room.instances) ||
        !SINEWI_RESERVE(context, list->bone_parents, 2 * dresser->room.lines) ||
        !SINEWI_RESERVE(context, list->frames, rig->parts.joints.count)) {
        return false;
    }
    for (int64_t i = 0; i < 2 * dresser->room.instances; i++) {
        list->piece_batches.items[i] = SINEW_NONE;
    }
    if (dresser->room.lines > 0) {
        find_bones(rig, list->bone_parents.items, list->bone_parents.items + dresser->room.lines);
    }
    return true;
}

static int32_t find_batch(const sinewi_dresser *dresser, const sinewi_piece *piece, bool mirrored)
{
    const sinew_look *look = dresser->look;
    sinew_material material = piece->material;
    if (look->material != NULL) {
        memcpy(material.base_color, look->material->base_color, sizeof material.base_color);
        memcpy(material.emissive, look->material->emissive, sizeof material.emissive);
        material.metallic = look->material->metallic;
        material.roughness = look->material->roughness;
        material.alpha_mode = look->material->alpha_mode;
        material.alpha_cutoff = look->material->alpha_cutoff;
    }
    const sinew_draw draw = {.size = sizeof draw,
                             .cull = look->cull,
                             .mesh = piece->shape.mesh,
                             .material = &material,
                             .images = piece->images,
                             .additive = look->additive,
                             .casts_shadow = look->casts_shadow,
                             .skinned = piece->shape.skin != SINEW_NONE,
                             .mirrored = mirrored};
    return sinewi_draw_list_batch(dresser->list, &draw, look->transparent || look->color[3] < 1);
}

static sinew_mat4 follow(const sinew_posture *posture, const sinewi_link *link)
{
    if (link->joint == SINEW_NONE) {
        return link->offset;
    }
    const sinew_mat4 frame =
        link->on_part ? sinewi_posture_part(posture, link->joint) : sinewi_posture_frame(posture, link->joint);
    return sinew_mat4_multiply(&frame, &link->offset);
}

static int32_t push_own_palette(sinew_draw_list *list, const sinew_posture *posture)
{
    const sinew_rig *rig = posture->rig;
    sinew_mat4 *palette = list->palette.items + list->palette.count;
    if (posture->palette != NULL) {
        memcpy(palette, posture->palette, (size_t)rig->parts.palette_count * sizeof *palette);
    }
    for (int32_t i = 0; posture->palette == NULL && i < rig->parts.palette_count; i++) {
        palette[i] = sinew_mat4_multiply(&posture->frames[rig->palette_joints[i]], &rig->inverse_binds[i]);
    }
    list->palette.count += rig->parts.palette_count;
    return list->palette.count - rig->parts.palette_count;
}

static int32_t palette_for(wearer *w, const sinewi_piece *piece)
{
    if (piece->links == NULL) {
        return w->own_palette + piece->source->palette_starts[piece->shape.skin];
    }
    const sinewi_piece *last = w->last_fitted;
    if (last == NULL || last->source != piece->source || last->shape.skin != piece->shape.skin) {
        sinew_draw_list *list = w->dresser->list;
        w->last_fitted = piece;
        w->last_fitted_palette = list->palette.count;
        for (int32_t i = 0; i < piece->link_count; i++) {
            list->palette.items[list->palette.count++] = follow(&w->posture, &piece->links[i]);
        }
    }
    return w->last_fitted_palette;
}

static int32_t push_weights(sinew_draw_list *list, const sinew_posture *posture, const sinewi_piece *piece)
{
    const int32_t first = list->weights.count;
    const sinew_channel *own = piece->source->parts.channels.items + piece->shape.first_channel;
    for (int32_t i = 0; i < piece->shape.mesh->desc.morph_count; i++) {
        const int32_t channel = piece->channels[i];
        const bool posed = channel != SINEW_NONE && posture->channels != NULL;
        list->weights.items[list->weights.count++] = posed ? posture->channels[channel] : own[i].rest;
    }
    return first;
}

/* `batches` remembers the piece's two: plain, and mirrored. */
static void push_piece(wearer *w, const sinewi_piece *piece, int32_t batches[2])
{
    sinew_draw_list *list = w->dresser->list;
    sinew_instance *instance = &w->instance;
    const bool skinned = piece->shape.skin != SINEW_NONE;
    if (skinned) {
        instance->transform = w->transform;
    } else {
        const sinew_mat4 part =
            piece->links ? follow(&w->posture, piece->links) : sinewi_posture_part(&w->posture, piece->shape.joint);
        instance->transform = sinew_mat4_multiply(&w->transform, &part);
    }
    instance->first_matrix = skinned ? palette_for(w, piece) : SINEW_NONE;
    instance->first_weight = piece->channels ? push_weights(list, &w->posture, piece) : SINEW_NONE;

    const bool mirrored = sinewi_is_mirrored(&instance->transform);
    if (batches[mirrored] == SINEW_NONE) {
        batches[mirrored] = find_batch(w->dresser, piece, mirrored);
    }
    const sinew_box bounds =
        sinewi_hull_bound(piece->hull, skinned ? list->palette.items + instance->first_matrix : NULL,
                          piece->channels ? list->weights.items + instance->first_weight : NULL);
    sinewi_draw_list_push(list, batches[mirrored], instance, sinew_box_transform(bounds, &instance->transform));
}

static void push_bones(const wearer *w)
{
    sinew_draw_list *list = w->dresser->list;
    const sinew_mat4 *frames = w->posture.frames;
    for (int32_t j = 0; j < w->posture.rig->parts.joints.count; j++) {
        const int32_t parent = list->bone_parents.items[j];
        if (parent != NO_BONE) {
            const sinew_vec3 from = sinewi_mat4_column(&frames[parent == ROOT_BONE ? j : parent], 3);
            list->lines.items[list->lines.count++] =
                (sinew_line){sinew_mat4_apply(&w->transform, from),
                             sinew_mat4_apply(&w->transform, sinewi_mat4_column(&frames[j], 3)),
                             {1, 0.35F, 0.02F, 1}};
        }
    }
}

/* Keeps the matrix's place and scale. */
static void face_camera(sinew_mat4 *matrix, const sinew_camera *camera)
{
    const sinew_vec3 back = sinewi_vec3_subtract(camera->eye, camera->target);
    const sinew_vec3 right = sinewi_vec3_cross(camera->up, back);
    const sinew_vec3 axes[3] = {right, sinewi_vec3_cross(back, right), back};
    for (int column = 0; sinewi_vec3_length(axes[1]) > 0 && column < 3; column++) {
        const float scale = sinewi_vec3_length(sinewi_mat4_column(matrix, column)) / sinewi_vec3_length(axes[column]);
        const sinew_vec3 axis = sinewi_vec3_scale(axes[column], scale);
        memcpy(&matrix->m[4 * column], &axis, sizeof axis);
    }
}

bool sinewi_dress(const sinewi_dresser *dresser, sinew_posture posture, sinew_mat4 transform, uint64_t tag)
{
    sinew_draw_list *list = dresser->list;
    if (!sinewi_draw_list_reserve(list, dresser->room)) {
        return false;
    }
    if (posture.frames == NULL && (dresser->needs_frames || (dresser->needs_palette && posture.palette == NULL))) {
        sinewi_posture_frames(&posture, list->frames.items);
        posture.frames = list->frames.items;
    }
    if (dresser->look->billboard && list->contents.camera != NULL) {
        face_camera(&transform, list->contents.camera);
    }
    wearer w = {.dresser = dresser, .posture = posture, .transform = transform, .instance = {.tag = tag}};
    memcpy(w.instance.color, dresser->look->color, sizeof w.instance.color);
    memcpy(w.instance.wash, dresser->look->wash, sizeof w.instance.wash);
    w.own_palette = dresser->needs_palette ? push_own_palette(list, &posture) : SINEW_NONE;

    int32_t *batches = list->piece_batches.items;
    for (int32_t s = 0; dresser->meshes && s < dresser->outfit->slots.count; s++) {
        const sinewi_slot *slot = &dresser->outfit->slots.items[s];
        for (int32_t p = 0; !slot->hidden && p < slot->pieces.count; p++, batches += 2) {
            push_piece(&w, &slot->pieces.items[p], batches);
        }
    }
    if (dresser->skeleton) {
        push_bones(&w);
    }
    return true;
}

sinew_result sinew_outfit_draw(const sinew_outfit *outfit, const sinew_posture *posture, const sinew_mat4 *transform,
                               const sinew_look *look, uint64_t tag, sinew_draw_list *list, sinew_error *error)
{
    SINEWI_NEED(outfit, error);
    SINEWI_NEED(list, error);
    sinew_posture whole = {.rig = outfit->rig};
    if (posture != NULL) {
        SINEWI_TRY(sinewi_read_posture(posture, &whole, error));
    }
    if (whole.rig != outfit->rig) {
        return SINEWI_REFUSE(error, "the posture is of another rig than the outfit; see sinew_outfit_copy()");
    }
    sinewi_look style;
    SINEWI_TRY(sinewi_read_look(look, &style, error));
    sinewi_dresser dresser;
    const bool added = sinewi_dresser_begin(&dresser, outfit, &style.desc, list) &&
                       sinewi_dress(&dresser, whole, transform ? *transform : sinew_mat4_identity(), tag);
    return added ? SINEW_OK : SINEWI_NO_MEMORY(error);
}
