/* studio.h: what the renderer's tests share: a renderer, a list, a small picture, and a camera that
 * looks down -Z at the square from -1 to 1, so that a pixel's place follows from x and y alone. */
#ifndef TEST_STUDIO_H
#define TEST_STUDIO_H

#include "support/support.h"

#include <sinew/render.h>

enum { SIDE = 64 };

extern sinew_renderer *renderer;
extern sinew_draw_list *list;
extern sinew_picture *picture;
extern sinew_camera camera;
extern sinew_render_desc look; /* Transparent, with no ground, shadows or antialiasing. */
extern char last_warning[1024];
extern int warning_count;

int open_studio(void **state);
int close_studio(void **state);
#define STUDIO_TEST(function) cmocka_unit_test_setup_teardown(function, open_studio, close_studio)

/* Gives the list the camera, finishes it, draws it and clears it. */
void shoot(void);

sinew_pixel pixel_at(float x, float y);
void check_pixel(sinew_pixel got, sinew_pixel want, int tolerance, const char *file, int line);
#define PIXEL_NEAR(got, red, green, blue, alpha, tolerance)                                                            \
    check_pixel(got, (sinew_pixel){red, green, blue, alpha}, tolerance, __FILE__, __LINE__)
/* The pixels that are not transparent, and their middle in the camera's x and y. */
int count_covered(float *out_x, float *out_y);

/* Faces +Z, from -1 to 1, with uvs from its top left. Change the desc and then create it. */
sinew_mesh_desc square_desc(void);
sinew_mesh *make_mesh(const sinew_mesh_desc *desc);
sinew_material unlit(float red, float green, float blue, float alpha);
sinew_instance placed(float x, float y, float z, float scale);
void add(sinew_mesh *mesh, const sinew_material *material, sinew_asset *images, sinew_instance instance);

/* A path in a folder that is removed at exit, which must be empty by then. Valid until the next call. */
const char *scratch_path(const char *name);
int count_scratch_files(void);
/* To be freed with free(). */
uint8_t *read_whole(const char *path, size_t *out_size);
/* The picture as a PNG file's bytes, likewise. */
uint8_t *encode_png(const sinew_picture *source, size_t *out_size);

#endif
