# The sinew command. It sees only the public headers. Each file of commands/ defines <name>_command.

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
if(NOT TARGET sinew::render)
    list(FILTER sources EXCLUDE REGEX "/(stage/[a-z_]+|running/filming|commands/render|commands/view)\\.c$")
endif()
if(NOT TARGET sinew::script)
    list(FILTER sources EXCLUDE REGEX "/(running/[a-z_]+|commands/run)\\.c$")
endif()
set(command_files ${sources})
list(FILTER command_files INCLUDE REGEX "/commands/[a-z]+\\.c$")
list(TRANSFORM command_files REPLACE "^.*/([a-z]+)\\.c$" "COMMAND(\\1)\n" OUTPUT_VARIABLE commands)
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

add_executable(sinew-cli ${sources})
sinew_configure_target(sinew-cli)
target_include_directories(sinew-cli PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sinew-cli PRIVATE sinew::formats $<TARGET_NAME_IF_EXISTS:sinew::render>
    $<TARGET_NAME_IF_EXISTS:sinew::script>)
target_compile_definitions(sinew-cli PRIVATE $<$<TARGET_EXISTS:sinew::render>:CLI_HAS_RENDER>
    $<$<TARGET_EXISTS:sinew::script>:CLI_HAS_SCRIPT>)
set_target_properties(sinew-cli PROPERTIES OUTPUT_NAME sinew RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# On Windows it asks for the stack that it has elsewhere: deep files and scripts are limited to fit that.
if(MSVC)
    target_sources(sinew-cli PRIVATE sinew.manifest)
    target_link_options(sinew-cli PRIVATE /STACK:8388608)
elseif(WIN32)
    target_link_options(sinew-cli PRIVATE $<$<BOOL:${MINGW}>:LINKER:--stack,8388608>)
    enable_language(RC)
    file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"${CMAKE_CURRENT_SOURCE_DIR}/sinew.manifest\"\n")
    target_sources(sinew-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc)
endif()
