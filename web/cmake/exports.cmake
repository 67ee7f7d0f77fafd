# Writes exports.txt: a linker flag for each function that the scripts under WEB call. So the core holds
# nothing that is not used, and a name that is misspelt fails the build.

file(GLOB_RECURSE scripts ${WEB}/lib/*.js ${WEB}/page/*.js)
set(names)
foreach(script IN LISTS scripts)
    file(READ ${script} text)
    string(REGEX MATCHALL "api\\.(sinew|web)_[a-z0-9_]+|desc\\(\"sinew_[a-z_]+" found "${text}")
    list(APPEND names ${found})
endforeach()
list(TRANSFORM names REPLACE "^api\\.(.+)$" "-Wl,--export=\\1\n")
list(TRANSFORM names REPLACE "^desc\\(\"(.+)$" "-Wl,--export=\\1_init\n")
list(REMOVE_DUPLICATES names)
file(WRITE exports.txt ${names})
