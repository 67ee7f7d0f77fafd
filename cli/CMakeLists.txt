# The sinew command. It sees only the public headers. Each file of commands/ defines <name>_command.

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
if(NOT TARGET sinew::render)
    list(FILTER sources EXCLUDE REGEX "/(stage/[a-z_]+|script/filming|commands/render|commands/view)\\.c$")
endif()
if(NOT TARGET sinew::script)
    list(FILTER sources EXCLUDE REGEX "/(script/[a-z_]+|commands/run)\\.c$")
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
