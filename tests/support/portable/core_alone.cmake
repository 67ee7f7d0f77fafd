# Without the tools, the core's tests need no library, so they run wherever the core does.

get_property(sources TARGET test-support PROPERTY SOURCES)
list(FILTER sources EXCLUDE REGEX "/corpus\\.c$")
set_property(TARGET test-support PROPERTY SOURCES ${sources} ${CMAKE_CURRENT_LIST_DIR}/no_files.c)
target_include_directories(test-support SYSTEM PUBLIC ${CMAKE_CURRENT_LIST_DIR})

list(FILTER tests INCLUDE REGEX "^(base|asset|playback|baked|procedural|control|body|scene)/.*\\.c$")
if(NOT TARGET Threads::Threads)
    foreach(file IN LISTS tests)
        file(STRINGS ${file} uses_threads REGEX "^#include <pthread")
        if(uses_threads)
            list(REMOVE_ITEM tests ${file})
        endif()
    endforeach()
elseif(MINGW)
    target_link_libraries(test-support PUBLIC pthread)
endif()
