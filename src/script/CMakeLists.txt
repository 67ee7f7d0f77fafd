# libsinew-script: the Luau host and its vocabularies.

sinew_find_all(found lua)
if(NOT found)
    message(NOTICE "sinew: Lua 5.4 was not found, so `sinew run` is left out. `make setup` installs it.")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
sinew_add_library(sinew-script script ${sources})
target_link_libraries(sinew-script PUBLIC sinew::formats)
sinew_link_dependencies(sinew-script lua jansson)
