# FOLDER/NAME.c and FOLDER/NAME.sh each become the test FOLDER.NAME, labelled FOLDER. Exit status 77
# means skipped. A NAME that ends in "threads" is also labelled so, for the thread sanitizer.
# One that holds a hash as a constant, in a function with "same_bits" in its name, is labelled determinism.
# A folder's own CMakeLists.txt, if it has one, is read afterwards, to add libraries or settings.

find_path(SINEW_CMOCKA_INCLUDE_DIR cmocka.h)
find_library(SINEW_CMOCKA_LIBRARY cmocka)
if(SINEW_BUILD_TOOLS AND (NOT SINEW_CMOCKA_INCLUDE_DIR OR NOT SINEW_CMOCKA_LIBRARY))
    message(STATUS "sinew: the tests are left out; `make test` installs what they need")
    return()
endif()

# The tests' own code takes longer to optimise than to run.
add_compile_options($<$<AND:$<CONFIG:Release>,$<C_COMPILER_ID:GNU,Clang>>:-O1>)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support})
sinew_configure_target(test-support)
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-support PUBLIC sinew $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
add_custom_target(determinism-tests)
add_custom_target(threaded-tests)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c */*.sh)
list(FILTER tests EXCLUDE REGEX "^support/")
if(SINEW_BUILD_TOOLS)
    target_include_directories(test-support SYSTEM PUBLIC ${SINEW_CMOCKA_INCLUDE_DIR})
    target_link_libraries(test-support PUBLIC sinew::formats ${SINEW_CMOCKA_LIBRARY})
else()
    include(support/portable/core_alone.cmake)
endif()

foreach(file IN LISTS tests)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file STEM stem)
    set(name ${folder}.${stem})
    set(labels ${folder})
    if(file MATCHES "\\.sh$")
        add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    else()
        add_executable(${name} ${file})
        sinew_configure_target(${name})
        target_link_libraries(${name} PRIVATE test-support)
        add_test(NAME ${name} COMMAND ${name})
        file(READ ${file} text)
        if(text MATCHES "same_bits" AND text MATCHES "0x[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]")
            list(APPEND labels determinism)
            add_dependencies(determinism-tests ${name})
        endif()
    endif()
    if(stem MATCHES "threads$")
        list(APPEND labels threads)
        add_dependencies(threaded-tests ${name})
    endif()
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
        "SINEW_BUILD=${PROJECT_BINARY_DIR};SINEW_SOURCE=${PROJECT_SOURCE_DIR};SINEW_SHARED=${PROJECT_SOURCE_DIR}/../shared")
endforeach()

file(GLOB folder_lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(SINEW_BUILD_TOOLS)
    foreach(list IN LISTS folder_lists)
        include(${list})
    endforeach()
endif()
