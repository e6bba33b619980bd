find_package(Qt6 6.2 REQUIRED COMPONENTS Test Svg LinguistTools)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-stringop-overflow) # With precompiled headers, its false overlap has this name.
endif()

add_library(carom_test_support STATIC support/workloads.cpp support/random_scenes.cpp support/random_edits.cpp
                                      support/overlap.cpp support/floors.cpp)
carom_compile_by_folder(carom_test_support)
target_include_directories(carom_test_support PUBLIC .)
target_link_libraries(carom_test_support PUBLIC carom_internals)
target_compile_definitions(carom_test_support PUBLIC CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A kind of test program: those of one kind share their libraries, options and precompiled headers.
function(add_test_kind kind)
    file(CONFIGURE OUTPUT ${kind}.cpp CONTENT "// Only here to own the precompiled headers.\n")
    add_library(${kind} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${kind}.cpp)
    target_link_libraries(${kind} PUBLIC carom_test_support Qt6::Test ${ARGN})
    target_compile_options(${kind} PUBLIC -O0) # Optimising a test's own code would only slow the build.
    if(CAROM_SANITIZE)
        target_compile_options(${kind} PUBLIC -g0) # A report still names the test's function.
    endif()
    target_precompile_headers(${kind} PRIVATE <QTest> <filesystem> <variant>)
endfunction()

# One program for each FOLDER/*_test.cpp.
function(add_tests_in folder kind)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        # AUTOMOC would read all of Qt's headers for each test, and its class needs none of them.
        add_custom_command(OUTPUT ${name}.moc COMMAND Qt6::moc -i ${file} -o ${name}.moc DEPENDS ${file})
        add_executable(${name} ${file} ${name}.moc)
        target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE ${kind} ${ARGN})
        target_precompile_headers(${name} REUSE_FROM ${kind})
        add_test(NAME ${folder}/${name} COMMAND ${name})
        # Qt Test gives up on a function after five minutes, which a build or a pile can take on a busy machine.
        set_tests_properties(${folder}/${name} PROPERTIES
                             ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=1800000")
    endforeach()
endfunction()

add_library(carom_test_command STATIC support/command.cpp)
target_link_libraries(carom_test_command PUBLIC carom_test_support Qt6::Core)
target_compile_definitions(carom_test_command PUBLIC CAROM_COMMAND="$<TARGET_FILE:carom>")
target_compile_definitions(carom_test_command PUBLIC CAROM_LUPDATE="$<TARGET_FILE:Qt6::lupdate>")
if(NOT CAROM_SANITIZE STREQUAL thread) # The tests of threads do not run the command.
    add_dependencies(carom_test_command carom)
endif()

add_library(carom_test_maps STATIC support/map_edits.cpp)
target_include_directories(carom_test_maps PUBLIC .)
target_link_libraries(carom_test_maps PUBLIC carom_shared)
target_compile_options(carom_test_maps PRIVATE -O0)

add_test_kind(carom_plain_test Qt6::Gui)
add_tests_in(core carom_plain_test)
target_link_libraries(lint_test PRIVATE carom_level)
target_link_libraries(surface_test PRIVATE carom_level)
find_library(GEOS_LIBRARY geos_c)
if(GEOS_LIBRARY)
    add_tests_in(reference carom_plain_test ${GEOS_LIBRARY})
else()
    message(WARNING "GEOS (libgeos-dev) is missing, so the geometry is not tested against it.")
endif()
add_tests_in(cli carom_plain_test carom_test_command Qt6::Svg)
target_link_libraries(diff_test PRIVATE carom_shared)
target_link_libraries(save_back_test PRIVATE carom_test_maps)
if(CAROM_INSTALL AND NOT CAROM_SANITIZE)
    add_tests_in(package carom_plain_test carom_test_command)
    target_compile_definitions(package_test PRIVATE CAROM_BUILD_DIR="${PROJECT_BINARY_DIR}")
    add_dependencies(package_test carom-editor)
    set_tests_properties(package/package_test PROPERTIES COST 100)
endif()

add_library(carom_test_session STATIC support/session.cpp)
target_link_libraries(carom_test_session PUBLIC carom_test_support carom_editor Qt6::Test)
add_library(carom_thread_hooks OBJECT support/thread_sanitizer_hooks.cpp)
target_link_libraries(carom_thread_hooks PRIVATE carom_internals Qt6::Core)
if(CAROM_SANITIZE STREQUAL thread)
    file(READ support/thread_sanitizer_hooks.cpp hooks)
    string(REGEX MATCHALL "_ZN[A-Za-z0-9]+" symbols "${hooks}")
    list(TRANSFORM symbols PREPEND LINKER:--wrap=)
    target_link_options(carom_test_session INTERFACE ${symbols})
    target_sources(carom_test_session INTERFACE $<TARGET_OBJECTS:carom_thread_hooks>)
endif()
add_test_kind(carom_window_test carom_test_session)
target_precompile_headers(carom_window_test PRIVATE support/session.h)
add_tests_in(app carom_window_test carom_test_command)

# The longest start first, so that no core idles at the end of a first run.
set_tests_properties(cli/limits_test app/monkey_test core/simulation_test PROPERTIES COST 100)

if(NOT CAROM_SANITIZE OR CAROM_SANITIZE MATCHES fuzzer)
    add_subdirectory(fuzz)
endif()

option(CAROM_BUILD_BENCH "Offer the carom-bench target, which needs the peers' libraries" OFF)
if(CAROM_BUILD_BENCH)
    add_subdirectory(bench)
endif()

# Never built: it tells the linter how to compile the units that tests/lint merges.
if(CAROM_BUILD_BENCH)
    set(merged core app tests bench)
    list(TRANSFORM merged REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/merged_\\0.cpp")
    file(TOUCH ${merged})
    add_library(carom_merged OBJECT EXCLUDE_FROM_ALL ${merged})
    find_package(Qt6 REQUIRED COMPONENTS Concurrent)
    target_link_libraries(carom_merged PRIVATE carom_test_session carom_test_command carom_test_maps
                                               Qt6::Concurrent)
    target_compile_definitions(carom_merged PRIVATE CAROM_BUILD_DIR="build" CAROM_EDITOR="carom-editor")
endif()
