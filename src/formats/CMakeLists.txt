# libsinew-formats: reading and writing files, and the instance tree.

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c ../instances/*.c)
sinew_add_library(sinew-formats formats ${sources})
target_link_libraries(sinew-formats PUBLIC sinew)

foreach(name jansson expat lz4 zstd)
    sinew_find_all(found ${name})
    if(NOT found)
        message(FATAL_ERROR "${name} was not found. Run `make setup`, or pass -DSINEW_BUILD_TOOLS=OFF for the core alone.")
    endif()
    sinew_link_dependencies(sinew-formats ${name})
endforeach()

sinew_add_feature(sinew-formats PNG "skin sheets will be refused" NEEDS png)
sinew_add_feature(sinew-formats MESHOPT "glTF files compressed with it will be refused" NEEDS meshopt)
sinew_add_feature(sinew-formats DRACO "glTF files compressed with it will be refused" NEEDS draco SOURCES gltf/draco.cpp)
file(GLOB assimp_sources CONFIGURE_DEPENDS fbx/assimp/*.c fbx/assimp/*.cpp)
sinew_add_feature(sinew-formats ASSIMP "FBX files will be refused" NEEDS assimp zlib SOURCES ${assimp_sources})
