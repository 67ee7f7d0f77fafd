# They need everything that was released, as a shared library.
if(TARGET sinew-full AND TARGET sinew::render AND TARGET sinew::script AND NOT WIN32)
    foreach(name IN ITEMS interface programs)
        add_test(NAME compat.${name} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/${name}.py ${PROJECT_BINARY_DIR})
        set_tests_properties(compat.${name} PROPERTIES LABELS compat TIMEOUT 600)
    endforeach()
endif()
