# The shared libraries, linked from the static ones' objects: libsinew is the core, and libsinew-full is
# all that was built. The other libraries use the core's internals, so as shared libraries of their own
# they would need those exported, and then promised.

get_property(libraries GLOBAL PROPERTY SINEW_LIBRARIES)

# Windows takes a list of names. Marking the functions instead would make the static libraries export them.
function(sinew_write_def_file path parts)
    file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/sinew/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(names "")
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        if(NOT text MATCHES "This is lib(sinew-[a-z]+)" OR CMAKE_MATCH_1 IN_LIST parts)
            string(REGEX MATCHALL "\nSINEW_API [^(;]+" declarations "${text}")
            list(TRANSFORM declarations REPLACE "^.*[ *\n](sinew_[a-z0-9_]+)$" "\\1\n")
            string(APPEND names ${declarations})
        endif()
    endforeach()
    file(CONFIGURE OUTPUT ${path} CONTENT "EXPORTS\n${names}")
endfunction()

function(sinew_add_shared_library target alias file_name)
    list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
    add_library(${target} SHARED ${objects})
    add_library(sinew::${alias} ALIAS ${target})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # Every object is there already, so this brings only what the static libraries depend on.
    target_link_libraries(${target} PRIVATE ${ARGN})
    # The ABI only ever grows, so the number in the name never does.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${alias} LINKER_LANGUAGE C
        VERSION ${PROJECT_VERSION} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    if(WIN32)
        sinew_write_def_file(${PROJECT_BINARY_DIR}/${target}.def "${ARGN}")
        target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${target}.def)
        set_target_properties(${target} PROPERTIES PREFIX "" ARCHIVE_OUTPUT_NAME ${target})
        if(MSVC)
            # Or sinew.dll and sinew.exe would share a sinew.pdb and a sinew.ilk.
            set_target_properties(${target} PROPERTIES PDB_NAME ${target})
            target_link_options(${target} PRIVATE /INCREMENTAL:NO)
        endif()
    elseif(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_sinew_*")
    else()
        target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions
            LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/package/exports.map)
    endif()
    set_property(GLOBAL APPEND PROPERTY SINEW_SHARED_LIBRARIES ${target})
endfunction()

sinew_add_shared_library(sinew-shared shared sinew sinew)
if(SINEW_BUILD_TOOLS)
    sinew_add_shared_library(sinew-full full sinew-full ${libraries})
endif()
