# NAME.c, with any NAME/*.c, is a libFuzzer target, built as fuzz/NAME by scripts/fuzz. Without SINEW_BUILD_FUZZERS, the
# sources are only listed, which gives clang-tidy and editors their flags.

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(fuzz-support STATIC EXCLUDE_FROM_ALL ${support})
sinew_configure_target(fuzz-support)
target_include_directories(fuzz-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz-support PUBLIC sinew::formats)

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    if(SINEW_BUILD_FUZZERS)
        add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer
            LINKER:--wrap=__sanitizer_cov_trace_cmp8 LINKER:--wrap=__sanitizer_cov_trace_const_cmp8)
        set_target_properties(fuzz-${name} PROPERTIES OUTPUT_NAME ${name})
    else()
        add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${source})
    endif()
    file(GLOB parts CONFIGURE_DEPENDS ${name}/*.c)
    target_sources(fuzz-${name} PRIVATE ${parts})
    sinew_configure_target(fuzz-${name})
    target_link_libraries(fuzz-${name} PRIVATE fuzz-support $<TARGET_NAME_IF_EXISTS:sinew::script>)
endforeach()

if(SINEW_BUILD_FUZZERS)
    # Optimised and sanitized, the kernels take Clang minutes each.
    file(GLOB kernels ${PROJECT_SOURCE_DIR}/src/playback/kernels/*.c)
    set_property(SOURCE ${kernels} TARGET_DIRECTORY sinew APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()

target_link_libraries(fuzz-luau PRIVATE $<TARGET_NAME_IF_EXISTS:sinew::dependency::lua>)
# Scripts are run, so luau.c takes the place of every way to the file system.
foreach(function IN ITEMS read_file find_real_path find_real_folder listing_next outfile_open)
    target_link_options(fuzz-luau PRIVATE LINKER:--wrap=sinewi_${function})
endforeach()

# api.c hashes its input, so watching comparisons would take half of its time and teach nothing.
foreach(hook IN ITEMS cmp4 cmp8 const_cmp4 const_cmp8)
    set(hook __sanitizer_cov_trace_${hook})
    target_link_options(fuzz-api PRIVATE LINKER:--wrap=${hook},--defsym=__wrap_${hook}=ignore_comparison)
endforeach()
