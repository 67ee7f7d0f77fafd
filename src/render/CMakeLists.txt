# libsinew-render: the Vulkan renderer, pictures, films and windows. Vulkan and GLFW are needed only for
# their headers, and are loaded when they are first used.

sinew_find_all(found png vulkan)
find_program(SINEW_GLSLANG NAMES glslangValidator glslang HINTS $ENV{VULKAN_SDK}/bin)
if(NOT found OR NOT SINEW_GLSLANG)
    message(NOTICE "sinew: libpng, the Vulkan headers or glslang was not found, so `sinew render` and `sinew view` "
                   "are left out. `make setup` installs them.")
    return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
file(GLOB shader_includes CONFIGURE_DEPENDS shaders/*.glsl shaders/*.h)
set(compiled_shaders)
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME file)
    add_custom_command(OUTPUT ${file}.inc
        COMMAND ${SINEW_GLSLANG} --quiet --target-env vulkan1.1 -x -o ${file}.inc ${shader}
        DEPENDS ${shader} ${shader_includes} VERBATIM)
    list(APPEND compiled_shaders ${CMAKE_CURRENT_BINARY_DIR}/${file}.inc)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.c vulkan/*.c)
sinew_add_library(sinew-render render ${sources} film/child.c film/film.c film/mp4.c film/quantise.c ${compiled_shaders})
target_include_directories(sinew-render SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sinew-render PUBLIC sinew::formats PRIVATE ${CMAKE_DL_LIBS})
sinew_link_dependencies(sinew-render png vulkan)

sinew_add_feature(sinew-render JPEG "JPEG textures are left out of pictures" NEEDS jpeg)
sinew_add_feature(sinew-render WEBP "WebP textures and films are not supported" NEEDS webp SOURCES film/webp.c)
sinew_add_feature(sinew-render GIF "GIFs cannot be written" NEEDS gif SOURCES film/gif.c)
sinew_add_feature(sinew-render GLFW "no window can be opened" NEEDS glfw SOURCES window/window.c window/swapchain.c)
target_sources(sinew-render PRIVATE window/descs.c window/absent.c)
