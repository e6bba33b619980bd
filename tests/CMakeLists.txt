add_executable(pinned-runs core/pinned_runs.cpp)
set_target_properties(pinned-runs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pinned-runs PRIVATE carom_internals)
add_test(NAME core/pinned_runs COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:pinned-runs>
         "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/core/pinned_runs.cmake)

# Compiled here so that the linter reads it. The package test builds it as a game would.
add_library(carom_game_example OBJECT ${PROJECT_SOURCE_DIR}/resources/game-example/game.cpp)
target_link_libraries(carom_game_example PRIVATE carom::core)

if(WIN32)
    add_executable(system-test windows/system_test.cpp)
    set_target_properties(system-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(system-test PRIVATE carom_internals)
    add_test(NAME windows/system COMMAND system-test)
endif()

if(NOT CAROM_BUILD_APP)
    return()
endif()

find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
find_package(Qt6 QUIET OPTIONAL_COMPONENTS Svg)
find_program(CAROM_LUPDATE NAMES lupdate-qt6 lupdate HINTS ${QT_HOST_PATH} ${QT6_INSTALL_PREFIX}
             PATH_SUFFIXES lib/qt6/bin bin REQUIRED)

# Qt Test gives up on a function after five minutes, which a build or a pile can take on a busy machine.
set(environment QT_QPA_PLATFORM=offscreen QTEST_FUNCTION_TIMEOUT=1800000)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    find_program(CAROM_WINE wine REQUIRED)
    configure_file(windows/carom.in wine/carom @ONLY)
    list(APPEND environment QT_QPA_FONTDIR=/usr/share/fonts/truetype/dejavu QT_FORCE_STDERR_LOGGING=1)
    list(TRANSFORM environment REPLACE "^QT_" WINEQT_) # Wine passes on Qt's variables only under these names.
endif()

# What the tests, the benchmarks and the fuzzers share.
add_library(carom_test_support STATIC support/command.cpp support/floors.cpp support/map_edits.cpp support/overlap.cpp
            support/random_edits.cpp support/random_linkages.cpp support/random_scenes.cpp support/workloads.cpp
            support/shell.cpp)
carom_compile_by_folder(carom_test_support)
target_include_directories(carom_test_support PUBLIC .)
target_link_libraries(carom_test_support PUBLIC carom_shared Qt6::Test)
target_compile_definitions(carom_test_support PUBLIC CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    CAROM_BUILD_DIR="${PROJECT_BINARY_DIR}" CAROM_COMMAND="$<TARGET_FILE:carom>" CAROM_LUPDATE="${CAROM_LUPDATE}")
add_dependencies(carom_test_support carom)

add_library(carom_test_session STATIC support/session.cpp)
target_link_libraries(carom_test_session PUBLIC carom_test_support carom_editor)

# One program, FOLDER-tests, from all of FOLDER/*_test.cpp. CTest runs each file's tests in a process of its own.
function(add_test_program folder)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    add_executable(${folder}-tests ${files})
    carom_compile_by_folder(${folder}-tests)
    target_sources(${folder}-tests PRIVATE support/main.cpp)
    set_target_properties(${folder}-tests PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${folder}-tests PRIVATE carom_test_support ${ARGN})
    target_compile_options(${folder}-tests PRIVATE $<${like_gcc}:-O0>) # Optimising a test's own code would only slow the build.
    # g++ takes an included source for a header, which several units could include.
    target_compile_options(${folder}-tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" name ${file})
        add_test(NAME ${folder}/${name} COMMAND ${folder}-tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES ENVIRONMENT "${environment}")
    endforeach()
endfunction()

add_test_program(core)
add_test_program(cli)
add_test_program(app carom_test_session)
# tests/run leaves the tests with this label to tests/slow.
set_tests_properties(cli/limits app/monkey PROPERTIES LABELS slow)

find_library(GEOS_LIBRARY geos_c)
if(GEOS_LIBRARY)
    add_test_program(reference ${GEOS_LIBRARY})
elseif(NOT WIN32)
    message(WARNING "GEOS (libgeos-dev) is missing, so the geometry is not tested against it.")
endif()

if(CAROM_INSTALL AND NOT CAROM_SANITIZE AND NOT WIN32)
    add_test_program(package)
    add_dependencies(package-tests carom-editor)
    set_tests_properties(package/package PROPERTIES LABELS slow COST 100)
endif()

add_library(carom_thread_hooks OBJECT support/thread_sanitizer_hooks.cpp)
target_link_libraries(carom_thread_hooks PRIVATE carom_internals Qt6::Core)
if(CAROM_SANITIZE STREQUAL thread)
    file(READ support/thread_sanitizer_hooks.cpp hooks)
    string(REGEX MATCHALL "_ZN[A-Za-z0-9]+" symbols "${hooks}")
    list(TRANSFORM symbols PREPEND LINKER:--wrap=)
    target_link_options(app-tests PRIVATE ${symbols})
    target_link_libraries(app-tests PRIVATE carom_thread_hooks)
endif()

if(NOT WIN32 AND (NOT CAROM_SANITIZE OR CAROM_SANITIZE MATCHES fuzzer))
    add_subdirectory(fuzz)
endif()

option(CAROM_BUILD_BENCH "Offer the carom-bench target, which needs the peers' libraries" OFF)
if(CAROM_BUILD_BENCH)
    add_subdirectory(bench)
endif()
