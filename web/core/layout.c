/* layout.c: where the fields are that the JavaScript reads and writes, so that it holds no offsets. */
#include "exports.h"

/* clang-format off */
#define KIND_OF(value) _Generic(value, \
    float: 'f', float *: 'f', sinew_vec3: 'f', sinew_box: 'f', double: 'd', bool: 'b', const char *: 't', \
    char *: 'a', sinew_buffer: 'a', sinew_texture: 'a', sinew_track: 'k', default: 'i')
#define MEMBER(type, name) (((sinew_##type *)0)->name)
#define STRUCT(type) {"sinew_" #type, 'S', 0, sizeof(sinew_##type)}
#define F(type, name) {#name, KIND_OF(MEMBER(type, name)), offsetof(sinew_##type, name), sizeof MEMBER(type, name)}

static const web_layout_entry entries[] = {
    STRUCT(error), F(error, message),
    STRUCT(buffer), F(buffer, data), F(buffer, size), F(buffer, stride),
    STRUCT(rig_desc), F(rig_desc, name), F(rig_desc, metres_per_unit), F(rig_desc, forward),
    STRUCT(joint), F(joint, name), F(joint, parent),
    STRUCT(channel), F(channel, name), F(channel, joint),
    STRUCT(attachment), F(attachment, name), F(attachment, joint),
    STRUCT(skin), F(skin, name), F(skin, joint_count), F(skin, joints),
    STRUCT(clip_desc), F(clip_desc, name), F(clip_desc, loop), F(clip_desc, priority),
    STRUCT(marker), F(marker, time), F(marker, name), F(marker, value),
    STRUCT(play_desc), F(play_desc, weight), F(play_desc, speed), F(play_desc, loop), F(play_desc, priority),
        F(play_desc, group), F(play_desc, fade_seconds), F(play_desc, end_fade_seconds), F(play_desc, time),
        F(play_desc, mask), F(play_desc, additive), F(play_desc, paused),
    STRUCT(track_status), F(track_status, time), F(track_status, speed), F(track_status, weight),
        F(track_status, target_weight), F(track_status, loop), F(track_status, priority), F(track_status, paused),
        F(track_status, stopping), F(track_status, finished),
    STRUCT(event), F(event, kind), F(event, animator_index), F(event, track), F(event, name), F(event, value),
        F(event, time), F(event, offset),
    STRUCT(output), F(output, layout), F(output, palettes), F(output, frames), F(output, parts), F(output, attachments),
        F(output, locals), F(output, channels), F(output, bounds), F(output, events),
    STRUCT(image), F(image, name), F(image, media_type), F(image, bytes), F(image, byte_count),
    STRUCT(texture), F(texture, image), F(texture, uv_set), F(texture, wrap_u), F(texture, wrap_v), F(texture, nearest),
        F(texture, offset), F(texture, scale), F(texture, rotation),
    STRUCT(material), F(material, alpha_mode), F(material, base_color), F(material, emissive), F(material, metallic),
        F(material, roughness), F(material, normal_scale), F(material, occlusion_strength), F(material, alpha_cutoff),
        F(material, unlit), F(material, base_color_texture), F(material, metallic_roughness_texture),
        F(material, normal_texture), F(material, occlusion_texture), F(material, emissive_texture),
    STRUCT(mesh_desc), F(mesh_desc, topology), F(mesh_desc, vertex_count), F(mesh_desc, index_count),
        F(mesh_desc, indices), F(mesh_desc, positions), F(mesh_desc, normals), F(mesh_desc, uvs[0]),
        F(mesh_desc, uvs[1]), F(mesh_desc, colors), F(mesh_desc, flat_shaded), F(mesh_desc, influence_count),
        F(mesh_desc, joints), F(mesh_desc, weights), F(mesh_desc, morph_count), F(mesh_desc, morph_positions),
        F(mesh_desc, morph_normals),
    STRUCT(look), F(look, skeleton), F(look, color), F(look, wash), F(look, additive), F(look, casts_shadow),
    STRUCT(draw), F(draw, cull), F(draw, mesh), F(draw, material), F(draw, images), F(draw, additive),
        F(draw, casts_shadow), F(draw, skinned), F(draw, mirrored), F(draw, first_instance), F(draw, instance_count),
    STRUCT(draw_contents), F(draw_contents, draw_count), F(draw_contents, light_count),
        F(draw_contents, instance_count), F(draw_contents, matrix_count), F(draw_contents, weight_count),
        F(draw_contents, line_count), F(draw_contents, instances), F(draw_contents, palette), F(draw_contents, weights),
        F(draw_contents, lines), F(draw_contents, bounds), F(draw_contents, ambient), F(draw_contents, has_ambient),
    STRUCT(light), F(light, kind), F(light, color), F(light, intensity), F(light, position), F(light, range),
        F(light, direction), F(light, casts_shadow),
    STRUCT(camera), F(camera, eye), F(camera, target), F(camera, up), F(camera, fov_y), F(camera, near_plane),
        F(camera, far_plane), F(camera, half_height), F(camera, orthographic),
    STRUCT(view_desc), F(view_desc, yaw), F(view_desc, pitch), F(view_desc, aspect), F(view_desc, fov_y),
        F(view_desc, fill), F(view_desc, orthographic), F(view_desc, turntable),
    {0}};
/* clang-format on */

const web_layout_entry *web_layout(void)
{
    return entries;
}
