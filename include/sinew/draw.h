/* draw.h: the draw list: all that a renderer needs for one frame, and nothing of where it came from.
 * A scene fills one (scene.h), and so can you: clear it, add to it, finish it. It keeps its room,
 * so a list that is used again allocates nothing. Everything in it is in world space, and colours
 * are linear. It holds copies and references, so it stays valid whatever happens to its sources.
 *
 * Meshes and images never change. To cache an upload, key it by the mesh, or by the asset and the
 * image's index, and retain that object for as long as the entry lasts. */
#ifndef SINEW_DRAW_H
#define SINEW_DRAW_H

#include "asset.h"

typedef struct sinew_draw_list sinew_draw_list;

typedef enum sinew_cull {
    SINEW_CULL_FROM_MATERIAL = 0, /* Only for adding: back faces, unless the material is double-sided. */
    SINEW_CULL_NONE = 1,
    SINEW_CULL_BACK = 2,
    SINEW_CULL_FRONT = 3,
    SINEW_CULL_FORCE_32 = 0x7fffffff
} sinew_cull;

/* One copy of a mesh. A vertex is morphed, then skinned, then moved by `transform`.
 * The layout is fixed, at 112 bytes, and is that of std430, so an array can be uploaded as it is. */
typedef struct sinew_instance {
    sinew_mat4 transform;
    float color[4];       /* Multiplies the base colour and its alpha. */
    float wash[4];        /* The surface's colour is mixed towards the first three, by the fourth. */
    int32_t first_matrix; /* Where the vertices' joints count from in the list's palette; SINEW_NONE when rigid. */
    int32_t first_weight; /* Where the mesh's morph weights start in the list's; SINEW_NONE for all 0. */
    uint64_t tag;         /* Yours, for picking. A scene writes its node's id. */
} sinew_instance;

/* One draw call: instances that share a mesh and a material. */
typedef struct sinew_draw {
    uint32_t size;
    sinew_cull cull;                /* Default: from the material. */
    sinew_mesh *mesh;               /* Required. */
    const sinew_material *material; /* Default NULL: that of sinew_material_init(). Never NULL when read. */
    sinew_asset *images;            /* The material's textures are its images. Required if it has any. */
    sinew_box bounds;               /* Round all the instances. Default empty. */
    bool additive;                  /* Its colour, times its alpha, is added to what is behind. Default false. */
    bool casts_shadow;              /* Default true. */
    /* Drawn last, over the world, against a depth that was cleared: a first-person arm. Default false. */
    bool foreground;

    /* The list works these out. */
    bool skinned;  /* Every instance has a first_matrix. Otherwise none has: ignore the mesh's weights. */
    bool mirrored; /* Every instance's transform turns it inside out, so front faces are clockwise. */
    int32_t first_instance, instance_count;
} sinew_draw;

/* A bone of a skeleton overlay, to be drawn over all else. It may have no length. */
typedef struct sinew_line {
    sinew_vec3 from, to;
    float color[4];
} sinew_line;

typedef struct sinew_camera {
    uint32_t size;
    sinew_vec3 eye;    /* Default (0, 0, 5). */
    sinew_vec3 target; /* Default the origin. */
    sinew_vec3 up;     /* Default +Y. */
    float fov_y;       /* Radians, from the bottom of the picture to the top. Default 60 degrees. */
    float near_plane;  /* Default 0.1. */
    float far_plane;   /* Default 100. */
    float half_height; /* Of an orthographic picture. Default 2.07. */
    bool orthographic; /* Default false. */
} sinew_camera;

typedef enum sinew_light_kind {
    SINEW_LIGHT_POINT = 0,
    SINEW_LIGHT_DIRECTIONAL = 1,
    SINEW_LIGHT_AMBIENT = 2,
    SINEW_LIGHT_FORCE_32 = 0x7fffffff
} sinew_light_kind;

typedef struct sinew_light {
    uint32_t size;
    sinew_light_kind kind; /* Default point. */
    float color[3];        /* Default white. */
    float intensity;       /* At 1, a white matt surface that faces it, close by, shows its colour. Default 1. */
    sinew_vec3 position;   /* Of a point light. Default the origin. */
    float range;           /* A point light fades to nothing at this distance. Default 10. */
    sinew_vec3 direction;  /* Towards a directional light; of unit length when read. Default (0.4, 0.8, 0.4). */
    float shadow_distance; /* How far from the camera its shadows are wanted. Default 100. */
    bool casts_shadow;     /* Default true. */
} sinew_light;

/* What a finished list holds. */
typedef struct sinew_draw_contents {
    uint32_t size;
    int32_t draw_count;  /* For sinew_draw_list_draw(). */
    int32_t light_count; /* For sinew_draw_list_light(): point and directional lights. */
    int32_t instance_count, matrix_count, weight_count, line_count;
    const sinew_instance *instances; /* Those of one draw lie together. */
    const sinew_mat4 *palette;
    const float *weights;
    const sinew_line *lines;
    const sinew_camera *camera; /* NULL: the renderer's choice. */
    sinew_box bounds;           /* Round every draw and line. */
    float ambient[3];           /* The sum of the ambient lights' colours times their intensities. */
    bool has_ambient;           /* With none, and no lights either, lighting is the renderer's choice. */
} sinew_draw_contents;

SINEW_API void sinew_draw_init(sinew_draw *draw, size_t size);
SINEW_API void sinew_camera_init(sinew_camera *camera, size_t size);
SINEW_API void sinew_light_init(sinew_light *light, size_t size);
/* At the origin, white, rigid and with no morphs. */
SINEW_API sinew_instance sinew_instance_default(void);

SINEW_API sinew_result sinew_draw_list_create(sinew_context *context, sinew_draw_list **out_list, sinew_error *error);
SINEW_API void sinew_draw_list_release(sinew_draw_list *list);

/* ---- Filling. outfit.h adds whole characters. ---- */

SINEW_API void sinew_draw_list_clear(sinew_draw_list *list);

/* Each copies to the end of the list's own, and tells where they start. */
SINEW_API sinew_result sinew_draw_list_add_palette(sinew_draw_list *list, const sinew_mat4 *matrices, int32_t count,
                                                   int32_t *out_first, sinew_error *error);
SINEW_API sinew_result sinew_draw_list_add_weights(sinew_draw_list *list, const float *weights, int32_t count,
                                                   int32_t *out_first, sinew_error *error);
/* The instances join an earlier draw that looks the same, if there is one. Add their palettes and
 * weights first. One whose colour has an alpha below 1 is blended, whatever its material says. */
SINEW_API sinew_result sinew_draw_list_add(sinew_draw_list *list, const sinew_draw *draw,
                                           const sinew_instance *instances, int32_t count, sinew_error *error);
SINEW_API sinew_result sinew_draw_list_add_lines(sinew_draw_list *list, const sinew_line *lines, int32_t count,
                                                 sinew_error *error);
SINEW_API sinew_result sinew_draw_list_add_light(sinew_draw_list *list, const sinew_light *light, sinew_error *error);
/* NULL for none. It leaves a finished list finished. */
SINEW_API sinew_result sinew_draw_list_set_camera(sinew_draw_list *list, const sinew_camera *camera,
                                                  sinew_error *error);

/* Puts the draws in order: opaque, masked, then blended and additive, each as first added. Sorting
 * the blended ones by depth is the renderer's part. More can be added, and the list finished again. */
SINEW_API void sinew_draw_list_finish(sinew_draw_list *list);

/* ---- Reading. NULL while the list is unfinished, and valid until it is next changed. ---- */

SINEW_API const sinew_draw_contents *sinew_draw_list_contents(const sinew_draw_list *list);
SINEW_API const sinew_draw *sinew_draw_list_draw(const sinew_draw_list *list, int32_t index);
SINEW_API const sinew_light *sinew_draw_list_light(const sinew_draw_list *list, int32_t index);

#endif
