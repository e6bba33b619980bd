find_package(Qt6 6.2 REQUIRED COMPONENTS Test Charts Svg)
set(CMAKE_AUTOMOC ON)

add_library(carom_test_support STATIC support/workloads.cpp support/random_scenes.cpp)
target_include_directories(carom_test_support PUBLIC .)
target_link_libraries(carom_test_support PUBLIC carom_internals)
target_compile_definitions(carom_test_support PUBLIC CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each FOLDER/*_test.cpp.
function(add_tests_in folder)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE carom_test_support Qt6::Test ${ARGN})
        add_test(NAME ${folder}/${name} COMMAND ${name})
        set_tests_properties(${folder}/${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

add_library(carom_test_command STATIC support/command.cpp)
target_link_libraries(carom_test_command PUBLIC carom_test_support Qt6::Core)
target_compile_definitions(carom_test_command PUBLIC CAROM_COMMAND="$<TARGET_FILE:carom>")
add_dependencies(carom_test_command carom)

add_tests_in(core)
find_library(GEOS_LIBRARY geos_c)
if(GEOS_LIBRARY)
    add_tests_in(reference ${GEOS_LIBRARY})
else()
    message(WARNING "GEOS (libgeos-dev) is missing, so the geometry is not tested against it.")
endif()
add_tests_in(cli carom_test_command Qt6::Svg)
if(CAROM_INSTALL AND NOT CAROM_SANITIZE)
    add_tests_in(package carom_test_command)
    target_compile_definitions(package_test PRIVATE CAROM_BUILD_DIR="${PROJECT_BINARY_DIR}")
    add_dependencies(package_test carom-editor)
endif()

add_library(carom_test_session STATIC support/session.cpp)
target_link_libraries(carom_test_session PUBLIC carom_test_support carom_editor Qt6::Test)
add_tests_in(app carom_test_session carom_test_command Qt6::Charts)

add_subdirectory(fuzz)

# Only so that the linter knows how to compile the manual's example; package_test builds it as a game would.
add_library(carom_game_example OBJECT ${PROJECT_SOURCE_DIR}/resources/game-example/game.cpp)
target_link_libraries(carom_game_example PRIVATE carom::core)

option(CAROM_BUILD_BENCH "Offer the carom-bench target, which needs the peers' libraries" OFF)
if(CAROM_BUILD_BENCH)
    add_subdirectory(bench)
endif()
