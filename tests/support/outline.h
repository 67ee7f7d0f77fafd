/* outline.h: an asset in words, a line for each thing in it, for tables of cases to look into. Numbers are rounded
 * to three places, and only the start of a long list is given. */
#ifndef TEST_OUTLINE_H
#define TEST_OUTLINE_H

#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { OUTLINE_SIZE = 1 << 15, LONGEST_LIST = 12 };

static char outline[OUTLINE_SIZE];

static inline void say(const char *format, ...) SINEWI_PRINTF(1, 2);
static inline void say(const char *format, ...)
{
    const size_t used = strlen(outline);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(outline + used, sizeof outline - used, format, arguments);
    va_end(arguments);
}

static inline double rounded(double number)
{
    return round(number * 1000) / 1000 + 0;
}

static inline void say_floats(const char *label, const void *floats, int32_t count)
{
    for (int32_t i = 0; floats != NULL && i < count && i < LONGEST_LIST; i++) {
        say("%s %g", i == 0 ? label : "", rounded(((const float *)floats)[i]));
    }
}

static inline void say_indices(const char *label, const uint32_t *indices, int32_t count)
{
    for (int32_t i = 0; indices != NULL && i < count && i < LONGEST_LIST; i++) {
        say("%s %u", i == 0 ? label : "", indices[i]);
    }
}

static inline void say_transform(const sinew_transform *t)
{
    say_floats(" at", &t->translation, 3);
    say_floats(", turned", fabs(rounded(t->rotation.w)) == 1 ? NULL : &t->rotation, 4);
    const bool scaled = rounded(t->scale.x) != 1 || rounded(t->scale.y) != 1 || rounded(t->scale.z) != 1;
    say_floats(", scaled", scaled ? &t->scale : NULL, 3);
}

static inline const char *joint_name(const sinew_rig *rig, int32_t joint)
{
    return joint == SINEW_NONE ? "nothing" : sinew_rig_joint(rig, joint)->name;
}

static inline void say_rig(const sinew_rig *rig)
{
    const sinew_rig_desc *desc = sinew_rig_describe(rig);
    say("rig %s, unit %g", desc->name, rounded(desc->metres_per_unit));
    say_floats(", forward", &desc->forward, 3);
    for (int32_t i = 0; i < sinew_rig_joint_count(rig); i++) {
        const sinew_joint *joint = sinew_rig_joint(rig, i);
        say("\njoint %s under %s", joint->name, joint_name(rig, joint->parent));
        say_transform(&joint->rest);
        if (sinew_role_name(joint->role) != NULL) {
            say(", as %s", sinew_role_name(joint->role));
        }
    }
    for (int32_t i = 0; i < sinew_rig_channel_count(rig); i++) {
        const sinew_channel *channel = sinew_rig_channel(rig, i);
        say("\nchannel %s of %s rests at %g", channel->name, joint_name(rig, channel->joint), rounded(channel->rest));
    }
    for (int32_t i = 0; i < sinew_rig_attachment_count(rig); i++) {
        const sinew_attachment *attachment = sinew_rig_attachment(rig, i);
        say("\nattachment %s on %s", attachment->name, joint_name(rig, attachment->joint));
        say_transform(&attachment->offset);
    }
    for (int32_t i = 0; i < sinew_rig_skin_count(rig); i++) {
        say("\nskin %d of", i);
        for (int32_t j = 0; j < sinew_rig_skin(rig, i)->joint_count; j++) {
            say(" %s", joint_name(rig, sinew_rig_skin(rig, i)->joints[j]));
        }
    }
    say("\n");
}

static inline void say_shape(const sinew_shape *shape)
{
    static const char *const topologies[] = {"\n triangles", "\n lines", "\n points"};
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    const int32_t count = mesh->vertex_count;
    float low[3] = {INFINITY, INFINITY, INFINITY}, size[3] = {0};
    for (int32_t i = 0; i < 6 * count; i++) {
        low[i % 3] = fminf(low[i % 3], mesh->positions[i % (3 * count)]);
        size[i % 3] = fmaxf(size[i % 3], mesh->positions[i % (3 * count)] - low[i % 3]);
    }
    say("shape %s, material %d, skin %d, %d vertices", shape->name, shape->material, shape->skin, count);
    say_floats(", size", size, 3);
    say_indices(topologies[mesh->topology], mesh->indices, mesh->index_count);
    say_floats("\n positions", mesh->positions, 3 * count);
    say_floats("\n normals", mesh->normals, 3 * count);
    say_floats("\n tangents", mesh->tangents, 4 * count);
    say_floats("\n uvs", mesh->uvs[0], 2 * count);
    say_floats("\n second uvs", mesh->uvs[1], 2 * count);
    say_floats("\n colors", mesh->colors, 4 * count);
    say_indices("\n joints", mesh->joints, mesh->influence_count * count);
    say_floats("\n weights", mesh->weights, mesh->influence_count * count);
    say_floats("\n morph positions", mesh->morph_positions, 3 * mesh->morph_count * count);
    say_floats("\n morph normals", mesh->morph_normals, 3 * mesh->morph_count * count);
    say("\n");
}

static inline void say_texture(const char *slot, const sinew_texture *t)
{
    if (t->image != SINEW_NONE) {
        say("\n %s is image %d, uv set %d, wraps %d %d", slot, t->image, t->uv_set, t->wrap_u, t->wrap_v);
        say_floats(", offset", t->offset, 2);
        say_floats(", scale", t->scale, 2);
    }
}

static inline void say_material(const sinew_material *m)
{
    static const char *const modes[] = {"opaque", "masked", "blended"};
    say("material %s, %s%s%s", m->name, modes[m->alpha_mode], m->double_sided ? ", two-sided" : "",
        m->unlit ? ", unlit" : "");
    say_floats(", color", m->base_color, 4);
    say_floats(", glow", m->emissive, 3);
    say(", metallic %g, roughness %g", rounded(m->metallic), rounded(m->roughness));
    say_texture("color", &m->base_color_texture);
    say_texture("normal", &m->normal_texture);
    say_texture("glow", &m->emissive_texture);
    say("\n");
}

/* A function is given by its value at 0.25 s. */
static inline void say_curve(const sinew_curve *curve)
{
    static const char *const properties[] = {"translation", "rotation", "scale", "angles", "channel"};
    static const char *const axes[] = {"", " x", " y", " z"}, *const ways[] = {"", " step", " cubic"};
    static const int32_t widths[] = {3, 4, 3, 3, 1};
    const int32_t width = curve->axis == SINEW_NONE ? widths[curve->property] : 1;
    say(" %s%s of %s%s%s", properties[curve->property], axes[curve->axis + 1], curve->target,
        curve->target_parent && curve->target_parent[0] ? " under " : "",
        curve->target_parent ? curve->target_parent : "");
    if (curve->function != NULL) {
        double values[4] = {0};
        curve->function(curve->user, &(sinew_curve_call){sizeof(sinew_curve_call), width, 0.25, values});
        say_floats(" by function:", (float[]){(float)values[0], (float)values[1], (float)values[2], (float)values[3]},
                   width);
    }
    for (int32_t key = 0; key < curve->key_count && key < LONGEST_LIST; key++) {
        const sinew_segment segment = curve->segments ? curve->segments[key] : curve->segment;
        say(" [%g", rounded(curve->times[key]));
        say_floats(":", curve->values + key * width, width);
        say("%s", ways[segment.interpolation]);
        if (segment.easing != SINEW_EASING_NONE) {
            say(" eased %d %d", segment.easing, segment.direction);
        }
        say("]");
    }
    say("\n");
}

static inline void say_clip(const sinew_clip *clip)
{
    static const char *const loops[] = {"", "repeats", "plays once", "holds"};
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    say("clip %s of %g s %s at %s\n", desc->name, rounded(sinew_clip_duration(clip)), loops[desc->loop],
        sinew_priority_name(desc->priority));
    for (int32_t i = 0; i < sinew_clip_curve_count(clip); i++) {
        say_curve(sinew_clip_curve(clip, i));
    }
    for (int32_t i = 0; i < sinew_clip_marker_count(clip); i++) {
        const sinew_marker *marker = sinew_clip_marker(clip, i);
        say(" marker %s=%s at %g\n", marker->name, marker->value, rounded(marker->time));
    }
}

static inline void say_asset(const sinew_asset *asset)
{
    for (int32_t i = 0; i < sinew_asset_rig_count(asset); i++) {
        say_rig(sinew_asset_rig(asset, i));
    }
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        say_shape(sinew_asset_shape(asset, i));
    }
    for (int32_t i = 0; i < sinew_asset_material_count(asset); i++) {
        say_material(sinew_asset_material(asset, i));
    }
    for (int32_t i = 0; i < sinew_asset_image_count(asset); i++) {
        say("image %s of %zu bytes\n", sinew_asset_image(asset, i)->name, sinew_asset_image(asset, i)->byte_count);
    }
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        say_clip(sinew_asset_clip(asset, i));
    }
    for (int32_t i = 0; i < sinew_asset_warning_count(asset); i++) {
        say("warning: %s\n", sinew_asset_warning(asset, i));
    }
}

#endif
