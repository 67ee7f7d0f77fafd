# Without Lua there are no scripts to test.

if(TARGET sinew::script)
    target_link_libraries(script.host PRIVATE sinew::script)
else()
    message(STATUS "sinew: the tests of scripts are left out; `make test` installs what they need")
    file(GLOB script_tests RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.c ${CMAKE_CURRENT_LIST_DIR}/*.sh)
    list(TRANSFORM script_tests REPLACE "^(.*)\\.[a-z]+$" "script.\\1")
    set_target_properties(script.host PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(${script_tests} PROPERTIES DISABLED ON)
endif()
