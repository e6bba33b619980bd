find_package(CLI11 REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)
find_path(MUPARSER_INCLUDE_DIR muParser.h REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Concurrent)
# Carom builds without these two, and says so where it would need them.
find_package(Qt6 QUIET OPTIONAL_COMPONENTS Svg)
find_library(ZSTD_LIBRARY zstd)
find_path(ZSTD_INCLUDE_DIR zstd.h)
# These run on the machine that builds, also when it builds for another.
find_program(CAROM_LRELEASE NAMES lrelease-qt6 lrelease HINTS ${QT_HOST_PATH} ${QT6_INSTALL_PREFIX}
             PATH_SUFFIXES lib/qt6/bin bin REQUIRED)
find_program(CAROM_RSVG_CONVERT rsvg-convert REQUIRED)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
# The loops that gain from -O3 are in the core. Here it would only slow the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options($<${like_gcc}:-fno-math-errno>)

function(sources_in result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE code)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB found CONFIGURE_DEPENDS ${code} ${headers})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# What the editor and the command share.
sources_in(shared system strings preferences document recording explaining drawing formats formats/tiled)
add_library(carom_shared STATIC ${shared})
target_include_directories(carom_shared PUBLIC .)
target_compile_definitions(carom_shared PUBLIC CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom_shared PUBLIC carom_level Qt6::Gui $<TARGET_NAME_IF_EXISTS:Qt6::Svg> PRIVATE ZLIB::ZLIB)
if(ZSTD_LIBRARY AND ZSTD_INCLUDE_DIR)
    target_compile_definitions(carom_shared PUBLIC CAROM_HAS_ZSTD)
    target_include_directories(carom_shared SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
    target_link_libraries(carom_shared PRIVATE ${ZSTD_LIBRARY})
endif()

sources_in(command cli)
add_executable(carom ${command})
target_compile_definitions(carom PRIVATE CLI11_HAS_FILESYSTEM=0) # It would take names for narrow strings.
target_link_libraries(carom PRIVATE carom_shared CLI11::CLI11)

# The whole editor but main(), so that tests can drive it.
sources_in(editor playback canvas tools panels dialogs files window menus)
add_library(carom_editor STATIC ${editor})
target_link_libraries(carom_editor PUBLIC carom_shared Qt6::Widgets
                                   PRIVATE Qt6::Concurrent ${MUPARSER_LIBRARY})

target_include_directories(carom_editor SYSTEM PRIVATE ${MUPARSER_INCLUDE_DIR})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB built_in CONFIGURE_DEPENDS ${resources}/examples/*.carom ${resources}/manual/*.md)
qt_add_resources(carom_editor carom_files PREFIX / BASE ${resources} FILES ${built_in})

# Draws resources/icons/NAME.svg into the build folder's `picture`, so that the editor needs no reader of SVG.
function(draw_icon name pixels picture)
    cmake_path(GET picture PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${picture} DEPENDS ${resources}/icons/${name}.svg VERBATIM
                       COMMAND ${CAROM_RSVG_CONVERT} -w ${pixels} -h ${pixels} -o ${picture} ${resources}/icons/${name}.svg)
endfunction()

set(made ${CMAKE_CURRENT_BINARY_DIR}/i18n/carom_zh_CN.qm)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/i18n)
add_custom_command(OUTPUT ${made} DEPENDS ${resources}/translations/carom_zh_CN.ts VERBATIM
                   COMMAND ${CAROM_LRELEASE} -silent ${resources}/translations/carom_zh_CN.ts -qm ${made})
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
foreach(icon IN LISTS icons)
    cmake_path(GET icon STEM name)
    draw_icon(${name} 192 ${CMAKE_CURRENT_BINARY_DIR}/icons/${name}.png)
    list(APPEND made ${CMAKE_CURRENT_BINARY_DIR}/icons/${name}.png)
endforeach()
qt_add_resources(carom_editor carom_made_files PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${made})

add_executable(carom-editor WIN32 MACOSX_BUNDLE main.cpp)
target_link_libraries(carom-editor PRIVATE carom_editor)
if(WIN32)
    include(system/windows.cmake)
endif()

foreach(target carom_shared carom carom_editor)
    carom_compile_by_folder(${target})
endforeach()
# Optimising CLI11 would take a tenth of the whole build, and it reads a few arguments once.
set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<${like_gcc}:-O0>)
