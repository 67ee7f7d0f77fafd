/* A game's own loop and its own OpenGL 3.3 code, with only sinew's core: the vertices are uploaded once,
 * and each frame a row of characters is updated in one call and drawn instanced from their matrices.
 * Usage: opengl Knight.sinew Walking_A [SHOT.png]     With a third argument it saves a frame and ends. */
#include <sinew/sinew.h>

#include <epoxy/gl.h> /* Before GLFW, which would include the system's. */

#include <GLFW/glfw3.h>
#include <png.h>

#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 4, WIDTH = 800, HEIGHT = 320 };

typedef struct vertex {
    float position[3], normal[3], uv[2], weights[4];
    uint16_t joints[4];
} vertex;

/* A character's matrices are its palette, for skinned shapes, and then its parts, for rigid ones. */
static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 weights;\n"
    "layout(location = 4) in ivec4 joints;\n"
    "uniform samplerBuffer matrices;\n"
    "uniform int first, per_character, count;\n"
    "uniform bool skinned;\n"
    "uniform vec3 centre, zoom;\n"
    "out vec3 facing;\n"
    "out vec2 place;\n"
    "mat3x4 matrix(int index) {\n"
    "    int row = 3 * (gl_InstanceID * per_character + first + index);\n"
    "    return mat3x4(texelFetch(matrices, row), texelFetch(matrices, row + 1), texelFetch(matrices, row + 2));\n"
    "}\n"
    "void main() {\n"
    "    mat3x4 m = !skinned ? matrix(0) : matrix(joints.x) * weights.x + matrix(joints.y) * weights.y +\n"
    "                                      matrix(joints.z) * weights.z + matrix(joints.w) * weights.w;\n"
    "    float turn = 0.5 * float(gl_InstanceID) - 0.75;\n"
    "    mat3 view = mat3(cos(turn), 0, -sin(turn), 0, 1, 0, sin(turn), 0, cos(turn));\n"
    "    gl_Position = vec4(view * (vec4(position, 1) * m - centre) * zoom, 1);\n"
    "    gl_Position.x += float(2 * gl_InstanceID + 1) / float(count) - 1.0;\n"
    "    facing = view * (vec4(normal, 0) * m) * sign(zoom) * vec3(1, 1, -1);\n"
    "    place = uv;\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "uniform sampler2D picture;\n"
    "uniform vec4 tint;\n"
    "in vec3 facing;\n"
    "in vec2 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec4 base = texture(picture, place) * tint;\n"
    "    if (base.a < 0.5) discard;\n"
    "    float light = 0.3 + 0.7 * max(dot(normalize(facing), normalize(vec3(1, 2, 2))), 0.0);\n"
    "    color = vec4(pow(base.rgb * light, vec3(1.0 / 2.2)), 1);\n"
    "}\n";

static sinew_error error;

static void require(bool holds, const char *fault)
{
    if (!holds) {
        (void)fprintf(stderr, "%s\n", fault);
        exit(1);
    }
}

static void must(sinew_result result)
{
    require(result == SINEW_OK, error.message);
}

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    require(memory != NULL, "out of memory");
    return memory;
}

static sinew_asset *load(sinew_context *context, const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL && fseek(file, 0, SEEK_END) == 0, "the file cannot be opened");
    const size_t size = (size_t)ftell(file);
    void *bytes = allocate(size);
    require(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size, "the file cannot be read");
    sinew_asset *model;
    must(sinew_asset_load_baked(context, bytes, size, NULL, &model, &error));
    free(bytes);
    (void)fclose(file);
    return model;
}

static GLuint make_program(void)
{
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &(const char *){i == 0 ? vertex_shader : fragment_shader}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, "the shaders do not compile");
    return program;
}

static GLuint upload_mesh(const sinew_mesh *mesh)
{
    sinew_vertex_layout layout;
    sinew_vertex_layout_init(&layout, sizeof layout);
    layout.position = offsetof(vertex, position);
    layout.normal = offsetof(vertex, normal);
    layout.uv[0] = offsetof(vertex, uv);
    layout.weights = offsetof(vertex, weights);
    layout.joints = offsetof(vertex, joints);
    const sinew_mesh_desc *desc = sinew_mesh_describe(mesh);
    const size_t size = (size_t)desc->vertex_count * sizeof(vertex);
    vertex *vertices = allocate(size);
    must(sinew_mesh_write_vertices(mesh, &layout, (sinew_buffer){vertices, size, sizeof(vertex)}, &error));

    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)desc->index_count * 4, desc->indices, GL_STATIC_DRAW);
    free(vertices);
    /* NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers. */
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, position));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, normal));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, uv));
    glVertexAttribPointer(3, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, weights));
    glVertexAttribIPointer(4, 4, GL_UNSIGNED_SHORT, sizeof(vertex), (void *)offsetof(vertex, joints));
    /* NOLINTEND(performance-no-int-to-ptr) */
    for (GLuint attribute = 0; attribute < 5; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
    return array;
}

/* sinew keeps images as they were in the file. Anything but a PNG is white here. */
static GLuint upload_image(const sinew_image *image)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    void *pixels = NULL;
    if (image != NULL && image->bytes != NULL &&
        png_image_begin_read_from_memory(&png, image->bytes, image->byte_count)) {
        png.format = PNG_FORMAT_RGBA;
        pixels = allocate((size_t)png.width * png.height * 4);
        require(png_image_finish_read(&png, NULL, pixels, 0, NULL), png.message);
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, pixels ? (GLsizei)png.width : 1, pixels ? (GLsizei)png.height : 1,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels ? pixels : "\xff\xff\xff\xff");
    glGenerateMipmap(GL_TEXTURE_2D);
    free(pixels);
    return texture;
}

static void draw(GLuint program, const sinew_asset *model, int32_t index, GLuint array, const GLuint *textures)
{
    const sinew_shape *shape = sinew_asset_shape(model, index);
    const sinew_rig *rig = sinew_asset_rig(model, shape->rig);
    const sinew_material *material = sinew_asset_material(model, shape->material);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    const bool skinned = shape->skin != SINEW_NONE;
    glUniform1i(glGetUniformLocation(program, "skinned"), skinned);
    glUniform1i(glGetUniformLocation(program, "first"),
                skinned ? sinew_rig_palette_start(rig, shape->skin) : sinew_rig_palette_count(rig) + shape->joint);
    glUniform4fv(glGetUniformLocation(program, "tint"), 1, material ? material->base_color : (float[]){1, 1, 1, 1});
    glBindTexture(GL_TEXTURE_2D, textures[material ? material->base_color_texture.image + 1 : 0]);
    glBindVertexArray(array);
    glDrawElementsInstanced((GLenum[]){GL_TRIANGLES, GL_LINES, GL_POINTS}[mesh->topology], mesh->index_count,
                            GL_UNSIGNED_INT, NULL, CROWD);
}

static void save_frame(const char *path, int width, int height)
{
    void *pixels = allocate((size_t)width * (size_t)height * 4);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = (uint32_t)width, .height = (uint32_t)height, .format = PNG_FORMAT_RGBA};
    require(png_image_write_to_file(&png, path, 0, pixels, -4 * width, NULL), png.message);
    free(pixels);
}

/* From the front, whichever way along z the rig faces. */
static void aim_camera(GLuint program, sinew_animator *animator)
{
    sinew_box box;
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.bounds = (sinew_buffer){&box, sizeof box, 0};
    must(sinew_animator_pose(animator, &output, &error));
    const sinew_rig *rig = sinew_animator_rig(animator);
    const float zoom = 1.5F / sinew_rig_extent(rig), side = sinew_rig_describe(rig)->forward.z < 0 ? -zoom : zoom;
    glUniform3f(glGetUniformLocation(program, "centre"), (box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2,
                (box.min.z + box.max.z) / 2);
    glUniform3f(glGetUniformLocation(program, "zoom"), side * HEIGHT / WIDTH, zoom, -side / 4);
}

static void run(GLFWwindow *window, const sinew_asset *model, sinew_animator *const *crowd, const char *shot)
{
    const sinew_rig *rig = sinew_animator_rig(crowd[0]);
    const int32_t shape_count = sinew_asset_shape_count(model), image_count = sinew_asset_image_count(model);
    GLuint *arrays = allocate((size_t)(shape_count + image_count + 1) * sizeof *arrays),
           *textures = arrays + shape_count;
    for (int32_t i = 0; i < shape_count; i++) {
        arrays[i] = upload_mesh(sinew_asset_shape(model, i)->mesh);
    }
    for (int32_t i = SINEW_NONE; i < image_count; i++) {
        textures[i + 1] = upload_image(sinew_asset_image(model, i));
    }

    /* sinew writes both kinds of matrix straight into the one array that is uploaded. */
    const int32_t palette_count = sinew_rig_palette_count(rig), count = palette_count + sinew_rig_joint_count(rig);
    const size_t stride = (size_t)count * sizeof(sinew_mat3x4), size = CROWD * stride;
    sinew_mat3x4 *matrices = allocate(size);
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.layout = SINEW_MATRIX_3X4;
    output.palettes = (sinew_buffer){matrices, size, stride};
    output.parts = (sinew_buffer){matrices + palette_count, size - (size_t)palette_count * sizeof *matrices, stride};

    GLuint buffer, buffer_texture;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glGenTextures(1, &buffer_texture);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_BUFFER, buffer_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
    glActiveTexture(GL_TEXTURE0);
    const GLuint program = make_program();
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "matrices"), 1);
    glUniform1i(glGetUniformLocation(program, "per_character"), count);
    glUniform1i(glGetUniformLocation(program, "count"), CROWD);
    aim_camera(program, crowd[0]);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.87F, 0.89F, 0.92F, 1);

    for (double then = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double now = glfwGetTime();
        must(sinew_crowd_update(crowd, CROWD, now - then, &output, &error));
        then = now;
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, matrices, GL_STREAM_DRAW);

        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (int32_t i = 0; i < shape_count; i++) {
            if (sinew_asset_rig(model, sinew_asset_shape(model, i)->rig) == rig) {
                draw(program, model, i, arrays[i], textures);
            }
        }
        if (shot != NULL) {
            save_frame(shot, width, height);
            break;
        }
        glfwSwapBuffers(window);
    }
    free(matrices);
    free(arrays);
}

int main(int argc, char **argv)
{
    require(argc == 3 || argc == 4, "Usage: opengl MODEL.sinew CLIP [SHOT.png]");
    sinew_context *context;
    must(sinew_context_create(NULL, &context, &error));
    sinew_asset *model = load(context, argv[1]);
    sinew_clip *clip = sinew_asset_find_clip(model, argv[2], &error);
    require(clip != NULL, error.message);
    sinew_animator *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        sinew_play_desc play;
        sinew_play_desc_init(&play, sizeof play);
        play.loop = SINEW_LOOP_REPEAT;
        play.time = sinew_clip_duration(clip) * i / CROWD;
        must(sinew_animator_create(sinew_clip_packed_rig(clip), NULL, &crowd[i], &error));
        must(sinew_animator_play(crowd[i], clip, &play, NULL, &error));
    }

    require(glfwInit(), "there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, argv[2], NULL, NULL);
    require(window != NULL, "there is no OpenGL 3.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    run(window, model, crowd, argv[3]);
    glfwTerminate();

    for (int i = 0; i < CROWD; i++) {
        sinew_animator_release(crowd[i]);
    }
    sinew_asset_release(model);
    sinew_context_release(context);
    return 0;
}
