# libsinew-render: the Vulkan renderer, pictures, films and windows. Vulkan and GLFW are needed only for
# their headers, and are loaded when they are first used.

find_package(PNG QUIET)
find_path(SINEW_VULKAN_INCLUDE_DIR vulkan/vulkan.h HINTS $ENV{VULKAN_SDK}/include)
find_program(SINEW_GLSLANG NAMES glslangValidator glslang HINTS $ENV{VULKAN_SDK}/bin)
if(NOT PNG_FOUND OR NOT SINEW_VULKAN_INCLUDE_DIR OR NOT SINEW_GLSLANG)
    message(WARNING "sinew: libpng, the Vulkan headers or glslang was not found, so `sinew render` and `sinew view` "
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
sinew_add_library(sinew-render render ${sources} film/film.c film/mp4.c film/quantise.c ${compiled_shaders})
target_include_directories(sinew-render SYSTEM PRIVATE ${SINEW_VULKAN_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sinew-render PUBLIC sinew::formats PRIVATE PNG::PNG ${CMAKE_DL_LIBS})

# sinew_render_feature(NAME HEADER LIBRARY LOSS [SOURCE...]) defines SINEWI_HAS_<NAME>, or says what is lost.
function(sinew_render_feature name header library loss)
    find_path(SINEW_${name}_INCLUDE_DIR ${header})
    if(library)
        find_library(SINEW_${name}_LIBRARY ${library})
    endif()
    if(SINEW_${name}_INCLUDE_DIR AND (NOT library OR SINEW_${name}_LIBRARY))
        target_sources(sinew-render PRIVATE ${ARGN})
        target_include_directories(sinew-render SYSTEM PRIVATE ${SINEW_${name}_INCLUDE_DIR})
        target_link_libraries(sinew-render PRIVATE ${SINEW_${name}_LIBRARY})
        target_compile_definitions(sinew-render PRIVATE SINEWI_HAS_${name})
    else()
        message(WARNING "sinew: ${header} or its library was not found, so ${loss}. `make setup` installs it.")
    endif()
endfunction()

sinew_render_feature(JPEG jpeglib.h jpeg "JPEG textures are left out of pictures")
sinew_render_feature(WEBP webp/encode.h webp "WebP textures and films are not supported" film/webp.c)
sinew_render_feature(GIF gif_lib.h gif "GIFs cannot be written" film/gif.c)
sinew_render_feature(GLFW GLFW/glfw3.h "" "no window can be opened" window/window.c window/swapchain.c)
target_sources(sinew-render PRIVATE window/descs.c window/absent.c)
