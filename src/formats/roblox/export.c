#include "formats/roblox/export.h"

#include "formats/rig_choice.h"
#include "formats/roblox/containers.h"
#include "formats/roblox/roblox.h"
#include "formats/roblox/vocabulary.h"

#include <string.h>

bool sinewi_export_ok(sinewi_exporter *exporter, bool allocated)
{
    if (!allocated || exporter->tree->out_of_memory) {
        sinewi_outfile_fail(&exporter->sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    return allocated && sinewi_sink_ok(exporter->sink);
}

static const sinew_curve *leading_curve(const sinewi_drivers *drivers, sinewi_part part)
{
    const sinew_curve *const *axes = drivers->curves[part];
    return axes[0] ? axes[0] : axes[1] ? axes[1] : axes[2];
}

sinewi_value sinewi_outline_sample(const sinewi_outline *node, sinewi_part part, double time)
{
    const sinew_rig *rig = node->exporter->rig;
    if (node->kind == SINEWI_NUMBER_POSE) {
        return sinewi_drivers_sample(node->drivers, rig, node->slot, part, time);
    }
    const sinew_curve *lead = leading_curve(node->drivers, part);
    if (lead == NULL || lead->space == SINEW_CURVE_AFTER_REST) {
        return sinewi_drivers_sample(node->drivers, node->exporter->neutral, 0, part, time);
    }
    sinewi_value value = sinewi_drivers_sample(node->drivers, rig, node->slot, part, time);
    sinewi_value undo = sinewi_rest_value(rig, node->slot, SINEWI_ROTATION);
    undo.q[3] = -undo.q[3];
    if (part == SINEWI_ROTATION) {
        return sinewi_dquat_multiply(undo, value);
    }
    const sinewi_value rest = sinewi_rest_value(rig, node->slot, part);
    const sinewi_value scale = sinewi_rest_value(rig, node->slot, SINEWI_SCALE);
    if (part == SINEWI_TRANSLATION) {
        const double moved[3] = {value.q[0] - rest.q[0], value.q[1] - rest.q[1], value.q[2] - rest.q[2]};
        sinewi_dquat_rotate(undo, moved, value.q);
    }
    for (int axis = 0; axis < 3; axis++) {
        value.q[axis] = scale.q[axis] != 0 ? value.q[axis] / scale.q[axis] : part == SINEWI_SCALE;
    }
    return value;
}

sinewi_instance *sinewi_outline_place(sinewi_exporter *exporter, sinewi_outline *node, sinewi_instance *top,
                                      sinewi_kind joint_kind)
{
    sinewi_outline *highest = NULL, *above = node;
    for (; above != NULL && above->inside != top; above = above->parent) {
        above->below = highest;
        highest = above;
    }
    sinewi_instance *instance = above ? above->instance : top;
    for (; highest != NULL; highest = highest->below) {
        const sinewi_kind kind = highest->kind == SINEWI_POSE ? joint_kind : highest->kind;
        instance = highest->instance = sinewi_instance_add(exporter->tree, instance, kind, highest->name);
        highest->inside = top;
        if (kind == SINEWI_POSE) {
            /* Only a link in the chain, until a key says otherwise. */
            sinewi_set_number(exporter->tree, instance, "Weight", 0);
            sinewi_set_number(exporter->tree, instance, "EasingStyle", 0);
            sinewi_set_number(exporter->tree, instance, "EasingDirection", 0);
            sinewi_set(exporter->tree, instance, "CFrame", SINEWI_TYPE_CFRAME, &sinewi_cframe_identity,
                       sizeof sinewi_cframe_identity);
        }
    }
    return instance;
}

/* Whether the part ever leaves its rest. */
static bool moves(const sinewi_outline *node, sinewi_part part)
{
    const double one = part == SINEWI_SCALE, slight = node->exporter->sink->desc.tolerance;
    const sinewi_value rest = {{one, one, one, part == SINEWI_ROTATION}};
    return sinewi_value_distance(part, sinewi_outline_sample(node, part, 0), rest) > slight ||
           sinewi_drivers_spread(node->drivers, node->exporter->rig, node->slot, part) > slight;
}

static sinewi_outline *add_node(sinewi_exporter *e, const char *name, sinewi_outline *parent, sinewi_kind kind)
{
    sinewi_outline *node = &e->outline[e->outline_count];
    *node = (sinewi_outline){name, parent, kind, .exporter = e, .slot = e->outline_count++};
    return node;
}

/* The node that a Roblox rig gains in glTF, to turn studs into metres. */
static bool only_changes_units(const sinewi_outline *node)
{
    const sinew_joint *joint = sinew_rig_joint(node->exporter->rig, node->slot);
    return joint->parent == SINEW_NONE && node->drivers == NULL && joint->rest.scale.x == 0.28F;
}

static void outline_joints(sinewi_exporter *e, const sinewi_drivers *drivers, sinewi_outline *spare_root)
{
    const char *scaled = NULL;
    for (int32_t j = 0; j < sinew_rig_joint_count(e->rig); j++) {
        const sinew_joint *joint = sinew_rig_joint(e->rig, j);
        const bool is_root = strcmp(joint->name, SINEWI_ROOT_PART) == 0;
        const sinewi_drivers *own = &drivers[j];
        sinewi_outline *parent = joint->parent == SINEW_NONE ? NULL : &e->outline[joint->parent];
        sinewi_outline *node =
            add_node(e, joint->name, parent && only_changes_units(parent) ? NULL : parent, SINEWI_POSE);
        node->drivers = own;
        scaled = scaled == NULL && moves(node, SINEWI_SCALE) ? node->name : scaled;
        const bool moved = moves(node, SINEWI_TRANSLATION) || moves(node, SINEWI_ROTATION);
        if (!sinewi_drives_part(own, SINEWI_TRANSLATION) && !sinewi_drives_part(own, SINEWI_ROTATION)) {
            node->drivers = NULL;
        }
        if (is_root && !moved) {
            node->parent = NULL;
            node->drivers = NULL;
        } else if (node->parent == NULL && moved) {
            /* The top pose drives nothing, so a joint that moves needs one above it. */
            node->parent = spare_root;
        }
        if (node->drivers != NULL && node->name[0] == '\0') {
            sinewi_sink_warn(e->sink, "clip \"%s\": joint %d has no name, so its motion will match nothing", e->name,
                             j);
        }
    }
    if (scaled != NULL) {
        sinewi_sink_warn(e->sink, "clip \"%s\": Roblox cannot scale a joint, so scaling is left out, first of \"%s\"",
                         e->name, scaled);
    }
}

static bool make_outline(sinewi_exporter *e)
{
    const int32_t joints = sinew_rig_joint_count(e->rig), channels = sinew_rig_channel_count(e->rig);
    sinewi_drivers *drivers = SINEWI_NEW(&e->arena, sinewi_drivers, joints + channels);
    e->outline = SINEWI_NEW(&e->arena, sinewi_outline, joints + channels);
    /* A face's Folder for each joint, one for no joint, and a root. */
    sinewi_outline *spare = SINEWI_NEW(&e->arena, sinewi_outline, joints + 2);
    if (!sinewi_export_ok(e, drivers != NULL && e->outline != NULL && spare != NULL)) {
        return false;
    }
    sinewi_drivers_match(e->clip, e->rig, drivers);
    spare[joints + 1] = (sinewi_outline){.name = SINEWI_ROOT_PART, .kind = SINEWI_POSE};
    outline_joints(e, drivers, &spare[joints + 1]);
    for (int32_t c = 0; c < channels; c++) {
        const sinew_channel *channel = sinew_rig_channel(e->rig, c);
        sinewi_outline *owner = channel->joint == SINEW_NONE ? NULL : &e->outline[channel->joint];
        if (sinewi_is_face_control(channel->name)) {
            spare[channel->joint + 1] = (sinewi_outline){"FaceControls", owner, SINEWI_FOLDER, .drivers = NULL};
            owner = &spare[channel->joint + 1];
        }
        add_node(e, channel->name, owner, SINEWI_NUMBER_POSE)->drivers =
            sinewi_drives_any(&drivers[joints + c]) ? &drivers[joints + c] : NULL;
    }
    return true;
}

static sinew_result make_neutral_rig(sinew_context *context, sinew_rig **out_rig, sinew_error *error)
{
    sinew_rig_builder *builder;
    SINEWI_TRY(sinew_rig_builder_create(context, NULL, &builder, error));
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    sinew_result result = sinew_rig_builder_add_joint(builder, &joint, NULL, error);
    result = result == SINEW_OK ? sinew_rig_create(builder, out_rig, error) : result;
    sinew_rig_builder_release(builder);
    return result;
}

static void warn_of_missing_rests(sinewi_exporter *e, const sinew_rig *rig)
{
    for (int32_t i = 0; i < sinew_clip_curve_count(e->clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(e->clip, i);
        if (curve->space == SINEW_CURVE_ABSOLUTE && curve->property != SINEW_PROPERTY_CHANNEL &&
            sinew_curve_find_target(curve, rig) == SINEW_NONE) {
            sinewi_sink_warn(e->sink,
                             "clip \"%s\": \"%s\" is not on the rig, so it has no rest to be measured from, and is "
                             "written as it is",
                             e->name, curve->target);
            return;
        }
    }
}

static bool agrees_on_parents(const sinew_rig *rig, const sinew_clip *clip)
{
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        const sinew_joint *joint = sinew_rig_joint(rig, sinew_curve_find_target(curve, rig));
        const sinew_joint *parent = joint ? sinew_rig_joint(rig, joint->parent) : NULL;
        if (curve->property != SINEW_PROPERTY_CHANNEL && parent != NULL && curve->target_parent != NULL &&
            strcmp(parent->name, curve->target_parent) != 0) {
            return false;
        }
    }
    return true;
}

/* The rig gives the rests, and the links of each chain that the clip does not key. */
static sinew_result make_rigs(sinewi_exporter *e, sinew_error *error)
{
    /* Only its count of references changes. */
    sinew_asset *given = (sinew_asset *)e->sink->desc.body, *body = NULL;
    int32_t index = e->sink->desc.rig;
    if (index == SINEW_NONE) {
        SINEWI_TRY(sinew_clip_choose_body(e->clip, given, &body, &index, error));
    }
    const sinew_rig *rig = sinew_asset_rig(body ? body : given, index);
    const bool guessed = body != NULL && body != given;
    warn_of_missing_rests(e, guessed ? NULL : rig);
    rig = guessed && !agrees_on_parents(rig, e->clip) ? NULL : rig;
    const sinew_result result = sinewi_rig_complete(rig, e->clip, &e->rig, error);
    sinew_asset_release(body);
    return result == SINEW_OK ? make_neutral_rig(e->sink->context, &e->neutral, error) : result;
}

/* Curves hold Euler angles and cubics as they are. But how they hold markers is less sure, so a
 * clip with markers has them only if it is made axis by axis, as they are. */
static bool suits_curves(const sinew_clip *clip)
{
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        const bool curved = curve->property == SINEW_PROPERTY_EULER || curve->in_slopes != NULL;
        if (curve->axis != SINEW_NONE || (curved && sinew_clip_marker_count(clip) == 0)) {
            return true;
        }
    }
    return false;
}

sinewi_instance *sinewi_export_clip(sinewi_sink *sink, sinewi_tree *tree, sinewi_instance *parent,
                                    const sinew_clip *clip)
{
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    sinewi_exporter e = {sink, tree, clip, desc->name, sinew_clip_duration(clip), .arena.context = sink->context};
    if (!(e.duration * SINEWI_TICKS_A_SECOND < INT32_MAX)) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_LIMIT, "clip \"%s\" %s", e.name,
                            isinf(e.duration) ? "has no end; give it a duration" : "is longer than Roblox can count");
        return NULL;
    }
    const sinew_clip_form form = sink->desc.clip_form;
    const bool curves = form == SINEW_CLIP_FORM_AUTO ? suits_curves(clip) : form == SINEW_CLIP_FORM_CURVES;
    sinewi_instance *made =
        sinewi_instance_add(tree, parent, curves ? SINEWI_CURVE_ANIMATION : SINEWI_KEYFRAME_SEQUENCE, e.name);
    sinewi_set_number(tree, made, "Loop", desc->loop == SINEW_LOOP_REPEAT);
    sinewi_set_number(tree, made, "Priority", sinewi_priority_to_roblox(desc->priority));
    sinew_error error;
    if (sinewi_export_ok(&e, true) && sinewi_sink_check(sink, make_rigs(&e, &error), &error) && make_outline(&e)) {
        (curves ? sinewi_export_curves : sinewi_export_keyframes)(&e, made);
        if (!sinewi_export_ok(&e, true) && sink->out.result != SINEW_ERROR_MEMORY) {
            sinewi_error_prefix(&sink->out.error, "clip \"%s\"", e.name);
        }
    }
    if (e.fit.baked) {
        sinewi_sink_warn(sink,
                         "clip \"%s\": a %s cannot say all of its motion, so some was baked, to within %g radians or "
                         "studs on each joint and 1/%d s",
                         e.name, made->class->name, (double)sink->desc.tolerance, SINEWI_TICKS_A_SECOND);
    }
    if (desc->loop == SINEW_LOOP_HOLD) {
        sinewi_sink_warn(sink, "clip \"%s\": Roblox cannot hold a last pose, so it will play once and stop", e.name);
    }
    sinew_rig_release(e.rig);
    sinew_rig_release(e.neutral);
    sinewi_fit_free(&e.fit, sink->context);
    sinewi_arena_free(&e.arena);
    return sinewi_sink_ok(sink) ? made : NULL;
}

static void write_clips(sinewi_sink *sink, void (*write_tree)(sinewi_sink *sink, const sinewi_tree *tree))
{
    if (sink->clip_count == 0) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_UNSUPPORTED,
                            "there is no clip to write, and clips are all that sinew writes for Roblox");
        return;
    }
    sinewi_tree tree;
    if (!sinewi_tree_init(&tree, sink->context) ||
        !sinewi_set(&tree, tree.root, "ExplicitAutoJoints", SINEWI_TYPE_STRING, "true", strlen("true"))) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    for (int32_t i = 0; i < sink->clip_count && sinewi_sink_ok(sink); i++) {
        sinewi_export_clip(sink, &tree, tree.root, sink->clips[i]);
    }
    if (sinewi_sink_ok(sink)) {
        write_tree(sink, &tree);
    }
    sinewi_tree_free(&tree);
}

static void write_binary(sinewi_sink *sink)
{
    write_clips(sink, sinewi_write_binary_tree);
}

static void write_xml(sinewi_sink *sink)
{
    write_clips(sink, sinewi_write_xml_tree);
}

const sinewi_format_writer sinewi_rbxm_writer = {.extension = "rbxm", .write = write_binary};
const sinewi_format_writer sinewi_rbxmx_writer = {.extension = "rbxmx", .write = write_xml};
