# The corpus's answers are JSON.
sinew_link_dependencies(formats.skins jansson)

# In these, each item of an arena is an allocation of its own, so that running out of memory is tried at every one.
add_library(test-unshared-arenas OBJECT ${PROJECT_SOURCE_DIR}/src/base/memory.c)
sinew_configure_target(test-unshared-arenas)
target_compile_definitions(test-unshared-arenas PRIVATE SINEWI_LARGEST_SHARED_CHUNK=0)
target_link_libraries(test-unshared-arenas PRIVATE test-support)
foreach(name bedrock_parts bvh fbx_parts gltf_parts loads_and_saves roblox_import roblox_properties
        scene_components sheets_and_maps)
    target_link_libraries(formats.${name} PRIVATE test-unshared-arenas)
endforeach()
