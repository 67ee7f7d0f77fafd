# Each file is a program, built as build/bench/NAME by `cmake --build build --target benchmarks`.

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(bench-${name} EXCLUDE_FROM_ALL ${source})
    sinew_configure_target(bench-${name})
    target_link_libraries(bench-${name} PRIVATE sinew::formats)
    set_target_properties(bench-${name} PROPERTIES OUTPUT_NAME ${name})
    add_dependencies(benchmarks bench-${name})
endforeach()
