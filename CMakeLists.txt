cmake_minimum_required(VERSION 3.22)
project(carom VERSION 0.3.0 LANGUAGES CXX DESCRIPTION "An editor and exact simulator for 2D collisions")

option(CAROM_BUILD_APP "Build the editor and the command, which need Qt" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_BUILD_TESTS "Build the tests" ${CAROM_BUILD_APP})
option(CAROM_INSTALL "Offer the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(CAROM_UNITY_BUILD "Compile each folder as one unit, which is several times faster" ON)
set(CAROM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

# The condition of flags that are in GCC's dialect. Clang speaks it too, except as clang-cl.
set(like_gcc "$<AND:$<CXX_COMPILER_ID:GNU,Clang,AppleClang>,$<NOT:$<BOOL:${MSVC}>>>")
add_compile_options("$<${like_gcc}:-Wall;-Wextra;-Wpedantic;$<$<BOOL:${CAROM_WARNINGS_AS_ERRORS}>:-Werror>>")
if(MSVC)
    add_compile_options(/utf-8 /bigobj /permissive-)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ spills AVX registers as if Windows aligned the stack for them (GCC bug 54412).
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj;-Wa,-muse-unaligned-vector-move>")
endif()
if(WIN32)
    # Threads get the stack that they have on Linux.
    add_link_options($<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wunused-const-variable=2) # Level 2 also looks into the files of a unity build.
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        add_compile_options(-Wno-restrict) # g++ 12 reports a false overlap inside std::string.
    endif()
endif()

if(CAROM_SANITIZE)
    add_compile_options(-fsanitize=${CAROM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/sanitizer-ignorelist.txt>)
    add_compile_definitions(CAROM_SANITIZED _GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${CAROM_SANITIZE})
endif()

# Most of a file's time goes to its headers, so each folder is compiled as one unit. Two files in one folder
# therefore cannot share a private name. Clang's analyser looks into the files that a unit includes only if the
# unit has "UnifiedSource" in its name.
function(carom_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${CAROM_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${name})
    endforeach()
endfunction()

if(CAROM_BUILD_TESTS AND MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include \"${PROJECT_SOURCE_DIR}/tests/windows/no_narrow_paths.h\">")
endif()

add_subdirectory(core)
if(CAROM_BUILD_APP)
    add_subdirectory(app)
endif()
if(CAROM_INSTALL)
    include(resources/install/install.cmake)
endif()
if(CAROM_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
