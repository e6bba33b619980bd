find_package(CLI11 REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Concurrent Svg LinguistTools)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
# The loops that gain from -O3 are in the core. Here it would only slow the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-fno-math-errno)

function(sources_in result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE code)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB found CONFIGURE_DEPENDS ${code} ${headers})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# What the editor and the command share.
sources_in(shared strings preferences document recording explaining drawing formats formats/tiled)
add_library(carom_shared STATIC ${shared})
target_include_directories(carom_shared PUBLIC .)
target_compile_definitions(carom_shared PUBLIC CAROM_VERSION="${PROJECT_VERSION}")
target_include_directories(carom_shared SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
target_link_libraries(carom_shared PUBLIC carom_level Qt6::Gui Qt6::Svg PRIVATE ZLIB::ZLIB ${ZSTD_LIBRARY})

sources_in(command cli)
add_executable(carom ${command})
target_link_libraries(carom PRIVATE carom_shared CLI11::CLI11)

# The whole editor but main(), so that tests can drive it.
sources_in(editor playback canvas tools panels dialogs files window menus)
add_library(carom_editor STATIC ${editor})
target_link_libraries(carom_editor PUBLIC carom_shared Qt6::Widgets
                                   PRIVATE Qt6::Concurrent ${MUPARSER_LIBRARY})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB built_in CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/examples/*.carom ${resources}/manual/*.md)
qt_add_resources(carom_editor carom_files PREFIX / BASE ${resources} FILES ${built_in})
qt_add_translation(translations ${resources}/translations/carom_zh_CN.ts OPTIONS -silent)
qt_add_resources(carom_editor carom_translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${translations})

add_executable(carom-editor main.cpp)
target_link_libraries(carom-editor PRIVATE carom_editor)

foreach(target carom_shared carom carom_editor)
    carom_compile_by_folder(${target})
endforeach()
# Optimising CLI11 would take a tenth of the whole build, and it reads a few arguments once.
set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
