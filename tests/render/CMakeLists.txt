# Whatever draws does so under Vulkan's validation layer, and a message from it fails the test.

file(GLOB render_tests RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.c)
list(TRANSFORM render_tests REPLACE "^(.*)\\.c$" "render.\\1")
set(drawing_tests ${render_tests} cli.render cli.view script.outputs)

find_library(SINEW_WEBPDEMUX_LIBRARY webpdemux)
sinew_find_all(found jpeg gif webp)
if(NOT TARGET sinew::render OR NOT found OR NOT SINEW_WEBPDEMUX_LIBRARY)
    message(STATUS "sinew: the renderer's tests are left out; `make test` installs what they need")
    set_target_properties(${render_tests} PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(${drawing_tests} PROPERTIES DISABLED ON)
    return()
endif()

add_library(render-test-support STATIC ${CMAKE_CURRENT_LIST_DIR}/support/studio.c)
sinew_configure_target(render-test-support)
target_link_libraries(render-test-support PUBLIC test-support sinew::render ${CMAKE_DL_LIBS}
    sinew::dependency::jpeg sinew::dependency::gif ${SINEW_WEBPDEMUX_LIBRARY} sinew::dependency::webp sinew::dependency::jansson)
foreach(test IN LISTS render_tests)
    target_link_libraries(${test} PRIVATE render-test-support)
endforeach()

set_tests_properties(${drawing_tests} PROPERTIES FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance)")
set_property(TEST ${drawing_tests} APPEND PROPERTY ENVIRONMENT
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_LIST_DIR}/support
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_LIST_DIR}/support/leaks.txt:print_suppressions=0)
