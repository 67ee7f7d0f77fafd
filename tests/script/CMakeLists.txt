# Without Lua there are no scripts to test.

set(script_programs script.host script.locale script.roblox_memory script.roblox_page)
if(TARGET sinew::script)
    foreach(program IN LISTS script_programs)
        target_link_libraries(${program} PRIVATE sinew::script)
    endforeach()
    # It reads the binding's tables, whose header includes Lua's.
    target_include_directories(script.roblox_page SYSTEM PRIVATE $<TARGET_PROPERTY:sinew-script,INCLUDE_DIRECTORIES>)
    # A locale with a decimal comma, so that none need be installed. localedef ends with 1 for all that it lacks.
    set(locale ${PROJECT_BINARY_DIR}/comma-locale)
    file(WRITE ${locale}.map "CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n")
    file(WRITE ${locale}.txt "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n")
    execute_process(COMMAND localedef -c --quiet -f ${locale}.map -i ${locale}.txt ${locale} RESULT_VARIABLE ignored)
else()
    message(STATUS "sinew: the tests of scripts are left out; `make test` installs what they need")
    file(GLOB script_tests RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.c ${CMAKE_CURRENT_LIST_DIR}/*.sh)
    list(TRANSFORM script_tests REPLACE "^(.*)\\.[a-z]+$" "script.\\1")
    set_target_properties(${script_programs} PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(${script_tests} PROPERTIES DISABLED ON)
endif()
